# make fuzz: each target for SECONDS_EACH, starting from the project's own test cases. Findings go to .fuzz/artifacts.
# The folder is hidden because `cargo install --git` refuses a repository in which it finds a second package of executables.

SECONDS_EACH ?= 1200
FUZZ_TARGETS ?= preprocessor c cxx il_file
CORPUS := $(abspath $(BUILD))/fuzz/corpus
# The crates under test have no unsafe code, so no sanitizer is needed, nor a nightly Rust.
FUZZ := --fuzz-dir .fuzz --sanitizer none --codegen-units 16 --target-dir $(abspath $(BUILD))/fuzz

.PHONY: fuzz fuzz-seeds lint-fuzz
fuzz: fuzz-seeds
	$(CARGO) fuzz --version >/dev/null 2>&1 || $(CARGO) install --locked cargo-fuzz
	set -e; for target in $(FUZZ_TARGETS); do \
	    $(CARGO) fuzz run $(FUZZ) $$target $(CORPUS)/$$target -- -max_total_time=$(SECONDS_EACH) -timeout=30 -rss_limit_mb=3072 \
	        -entropic=0; \
	done

fuzz-seeds: packages
	$(CARGO) build --locked --profile quick $(CRATES) --bin portico
	mkdir -p $(addprefix $(CORPUS)/,preprocessor c cxx il_file)
	cp $$(find tests/preprocess -type f) --backup=numbered $(CORPUS)/preprocessor
	for file in $$(find tests/check tests/run tests/source -name '*.c' -o -name '*.cpp'); do \
	    case $$file in *.c) target=c;; *) target=cxx;; esac; \
	    grep -v '#include' $$file | split -l 40 - $(CORPUS)/$$target/$$(echo $$file | tr / -); \
	done
	for file in $(CORPUS)/c/tests-*aa $(CORPUS)/cxx/tests-*aa; do \
	    case $$file in */c/*) language=c;; *) language=c++;; esac; \
	    $(BUILD)/quick/portico -nostdinc -undef -std=gnu23 -std=gnu++20 -w -x $$language $$file --emit=il-file \
	        -o $(CORPUS)/il_file/$$(basename $$file) 2>/dev/null || true; \
	done

lint: lint-fuzz
lint-fuzz:
	$(CARGO) fmt --manifest-path .fuzz/Cargo.toml --check
	$(CARGO) clippy --locked --manifest-path .fuzz/Cargo.toml --target-dir $(BUILD) -- -D warnings
