# The builds that other targets need. With TUNED=yes, the release build is guided by a profile of Portico at work.

TUNED ?= no
TRAINING := $(abspath $(BUILD))/training
TRAINEE := $(TRAINING)/release/portico
# The tool has to be at least as new as the LLVM in rustc.
PROFDATA ?= llvm-profdata-$(shell rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')

.PHONY: built-release training
ifeq ($(TUNED),yes)
built-release: training
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-use=$$(ls $(TRAINING)/*.profdata)" $(CARGO) build --locked --release $(CRATES)
else
built-release: packages
	$(CARGO) build --locked --release $(CRATES)
endif

built-%: packages
	$(CARGO) build --locked --profile $* $(CRATES)

# Both builds must make the same targets, or Cargo gives the functions other symbols and the profile matches none.
# The profile is named after the executable that made it, so Cargo builds again just when that has changed.
training: packages
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-generate=$(TRAINING)/raw" $(CARGO) build --locked --release $(CRATES) --target-dir $(TRAINING)
	set -e; profile=$(TRAINING)/$$(cksum <$(TRAINEE) | cut -d' ' -f1).profdata; [ -f $$profile ] || { \
	    rm -rf $(TRAINING)/*.profdata $(TRAINING)/raw; \
	    LLVM_PROFILE_FILE=$(TRAINING)/raw/%m.profraw packaging/train $(TRAINEE); \
	    $(PROFDATA) merge -o $$profile $(TRAINING)/raw; }
