# make install and make dist. Nothing installed holds the prefix, so the tree works wherever it is put.

PROFILE ?= release
BUILT = $(BUILD)/$(PROFILE)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
MAJOR := $(firstword $(subst ., ,$(VERSION)))
DIST = portico-$(VERSION)-$(shell uname -m)-linux
ROOT = $(DESTDIR)$(PREFIX)
FILL_IN = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@MAJOR@/$(MAJOR)/' -e 's/@LLVM_VERSION@/$(LLVM_VERSION)/'

LIBRARIES := portico
HEADERS := portico.h portico.hpp
# Which plugins to build and install; may be empty.
PLUGINS ?= $(filter gcc $(if $(filter yes22,$(LLVM)$(LLVM_VERSION)),clang),$(notdir $(wildcard bindings/*)))
ifeq ($(LLVM),yes)
LIBRARIES += portico_llvm
HEADERS += portico_llvm.h
endif

.PHONY: install dist test-install

install: built-$(PROFILE)
	install -D -t "$(ROOT)/bin" $(addprefix $(BUILT)/,$(EXECUTABLES))
	ln -sf portico "$(ROOT)/bin/portico++"
	install -D -m 644 -t "$(ROOT)/include" $(addprefix include/,$(HEADERS))
	install -D -m 644 -t "$(ROOT)/share/doc/portico" LICENSE-* docs/*.md docs/*.svg
	install -D -m 644 -t "$(ROOT)/share/doc/portico/examples" bindings/examples/*
	install -d "$(ROOT)/lib/pkgconfig" "$(ROOT)/lib/cmake/Portico"
	set -e; for name in $(LIBRARIES); do \
	    install $(BUILT)/lib$$name.so "$(ROOT)/lib/lib$$name.so.$(VERSION)"; \
	    ln -sf lib$$name.so.$(VERSION) "$(ROOT)/lib/lib$$name.so.$(MAJOR)"; \
	    ln -sf lib$$name.so.$(MAJOR) "$(ROOT)/lib/lib$$name.so"; \
	done
	set -e; for file in $(patsubst %,pkgconfig/%.pc,$(subst _,-,$(LIBRARIES))) \
	    cmake/Portico/PorticoConfig.cmake cmake/Portico/PorticoConfigVersion.cmake; do \
	    $(FILL_IN) "packaging/$$(basename $$file).in" >"$(ROOT)/lib/$$file"; \
	    chmod 644 "$(ROOT)/lib/$$file"; \
	done
	set -e; for host in $(PLUGINS); do \
	    $(MAKE) $(BUILT)/portico_$$host.so; \
	    install -D -t "$(ROOT)/lib/portico" $(BUILT)/portico_$$host*.so; \
	done

dist:
	rm -rf "$(BUILD)/dist"
	$(MAKE) install DESTDIR= PREFIX="$(abspath $(BUILD))/dist/$(DIST)"
	tar -C "$(BUILD)/dist" --sort=name --owner=0 --group=0 -czf "$(BUILD)/dist/$(DIST).tar.gz" $(DIST)
	@echo "$(BUILD)/dist/$(DIST).tar.gz"

test-install:
	@scripts/install-packages $(PACKAGES) cmake pkg-config git
	PROFILE="$(PROFILE)" PLUGINS="$(PLUGINS)" LLVM_VERSION=$(LLVM_VERSION) tests/install/check
