# make run, test, lint, install. LLVM=no leaves the back end out; the rest builds and tests without it.

PREFIX ?= /usr/local
LLVM ?= yes
# 19 to 22.
LLVM_VERSION ?= 22
CARGO ?= cargo
BUILD := $(or $(CARGO_TARGET_DIR),target)

PACKAGES := gcc g++ libc6-dev binutils
ifeq ($(LLVM),yes)
PACKAGES += llvm-$(LLVM_VERSION)-dev llvm-$(LLVM_VERSION)-linker-tools libpolly-$(LLVM_VERSION)-dev libzstd-dev zlib1g-dev libxml2-dev libffi-dev
CRATES := --workspace --no-default-features --features llvm$(LLVM_VERSION)
EXECUTABLES := portico portico-codegen portico-rewrite
else
CRATES := --workspace --exclude portico-llvm-backend --exclude portico-llvm --no-default-features
EXECUTABLES := portico portico-rewrite
endif
TEST_PACKAGES := g++ gdb git valgrind
ifeq ($(LLVM),yes)
CROSS := aarch64-linux-gnu:arm64 riscv64-linux-gnu:riscv64 i686-linux-gnu:i386 arm-linux-gnueabihf:armhf \
    s390x-linux-gnu:s390x
TEST_PACKAGES += clang-22 qemu-user $(foreach pair,$(CROSS),g++-$(subst :, libc6-dev-,$(pair))-cross)
endif

.PHONY: build run test test-real test-api lint header clean packages test-packages

build: built-release
	ln -sf portico $(BUILD)/release/portico++

run: build
	$(BUILD)/release/portico -O2 examples/hello.c -o $(BUILD)/hello
	$(BUILD)/hello

test: test-packages
	$(CARGO) test --locked --profile quick $(CRATES)

# On each target: 34 seeds of 60 signatures, 10 each of hierarchies and of passed classes, and the C++ programs.
.PHONY: test-abi
test-abi: test-packages
	ABI_SEEDS=34 SEEDS=10 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- \
	    --include-ignored abi:: hierarchies:: passed_classes:: cxx_programs_on_every_machine

# Every x86 intrinsic against GCC's, at both levels.
.PHONY: test-intrinsics
test-intrinsics: test-packages
	SEEDS=3 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- --include-ignored intrinsics::

# The seeded programs and the checks of both ABIs, on every target, by way of generated C.
.PHONY: test-c-output
test-c-output: test-packages
	THROUGH_C= $(CARGO) test --locked --profile quick $(CRATES) --test integration -- --include-ignored \
	    c_output:: generated:: abi:: mixed:: passed_classes:: cxx_programs_on_every_machine

# The driver loads libportico.so for passes, and only a build puts that beside it.
.PHONY: test-passes
test: test-passes
test-passes: test-packages
	$(CARGO) build --locked --profile quick $(CRATES)
	$(CARGO) test --locked --profile quick $(CRATES) --test integration -- --ignored passes::

.PHONY: test-real-programs
test-real: test-real-programs
test-real-programs: test-packages
	$(CARGO) build --locked --profile quick $(CRATES)
	$(CARGO) test --locked --profile quick $(CRATES) --test integration -- --ignored --nocapture real_programs::

# Autotools, CMake, Meson, ccache and distcc on tests/project; the address sanitizer, musl, libc++, Eigen and Boost.
.PHONY: test-builds
test-builds: test-packages
	@scripts/install-packages autoconf automake libtool dpkg-dev cmake meson ninja-build ccache distcc musl-dev \
	    libclang-rt-$(LLVM_VERSION)-dev libc++-$(LLVM_VERSION)-dev libc++abi-$(LLVM_VERSION)-dev lld-$(LLVM_VERSION) \
	    libeigen3-dev libboost-dev
	EVERY=1 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- --include-ignored \
	    build_systems:: packaging:: sanitizer::

# Every symbol of the test programs renamed in turn, rules on GoogleTest, and the listing of SQLite.
.PHONY: test-rewriting
test-rewriting: test-packages
	@scripts/install-packages googletest
	EVERY=1 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- --include-ignored --nocapture rewriting::

# Every test program through an IL file and a precompiled header, and 2,000 corruptions of an IL file.
.PHONY: test-il-files il-fixtures
test-il-files: test-packages
	EVERY=1 SEEDS=2000 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- il_files:: precompiled::

# Stores IL files as this release writes them. Those of a release that is out are never written again.
il-fixtures: packages
	NEW_IL_FIXTURES=$(VERSION) $(CARGO) test --locked --profile quick $(CRATES) --test integration il_files::stored

# Cargo cannot tell that the C compiler has changed, so the libraries are built afresh each time.
REAL := --locked --manifest-path tests/real/Cargo.toml --target-dir $(BUILD)/real
test-real: build
	set -e; for flags in "-O0" "-O2 -D_FORTIFY_SOURCE=2"; do \
	    $(CARGO) clean -q $(REAL) $(addprefix -p ,portico-real libsqlite3-sys libz-sys zstd-sys); \
	    CC="$(abspath $(BUILD))/release/portico" CFLAGS="$$flags" $(CARGO) test $(REAL); \
	done

# A C host on all of SQLite: every node, eight threads, 1,000 cycles, valgrind.
test-api: test-packages
	$(CARGO) test --locked --release -p portico-capi -- --ignored --nocapture sqlite

lint: packages
	$(CARGO) fmt --all --check
	$(CARGO) fmt --manifest-path tests/real/Cargo.toml --check
	$(CARGO) clippy --locked $(CRATES) --all-targets -- -D warnings
	cc -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only -Iinclude -D__PORTICO_VERSION__='""' \
	    tests/capi/*.c examples/*.c bindings/examples/list_header.c bindings/examples/count_calls*.c \
	    tests/passes/trace.c tests/passes/entries.c
	c++ -std=c++17 -pedantic -Wall -Wextra -Werror -fsyntax-only -Iinclude tests/capi/*.cpp

# Brings include/portico.h up to date with src/capi.
header: packages
	UPDATE_HEADER=1 $(CARGO) test --locked --profile quick -p portico-capi header
ifeq ($(LLVM),yes)
	UPDATE_HEADER=1 $(CARGO) test --locked --profile quick $(CRATES) --test llvm header
endif

clean:
	$(CARGO) clean

packages:
	@scripts/install-packages $(PACKAGES)

test-packages:
	@scripts/install-packages $(PACKAGES) $(TEST_PACKAGES)

include bindings/gcc/plugin.mk
include bindings/clang/plugin.mk
include packaging/install.mk
include packaging/tuned.mk
include bench/bench.mk
include .fuzz/fuzz.mk
