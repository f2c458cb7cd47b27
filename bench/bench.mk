# make bench: see docs/performance.md. PARTS chooses among the three benchmarks.

PARTS ?= compile run scale

.PHONY: bench lint-bench
bench: build
	@scripts/install-packages clang-22 tcc time googletest
	$(CARGO) run --locked -q -p portico-bench --example portico-bench -- $(BUILD)/release $(BUILD)/speed.svg $(PARTS)

lint: lint-bench
lint-bench: packages
	c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only bench/programs/*.cpp
