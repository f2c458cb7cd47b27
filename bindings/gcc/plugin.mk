# Builds $(BUILD)/PROFILE/portico_gcc.so for the compiler $(GCC), beside the libportico.so that it loads.

GCC ?= gcc
GCC_PLUGIN_PACKAGES = g++ gcc-$(shell $(GCC) -dumpversion)-plugin-dev
GCC_PLUGIN_BUILD = $(BUILD)/gcc-plugin/$(GCC_PLUGIN_TRIPLE)-$(GCC_PLUGIN_VERSION)
GCC_PLUGIN_TRIPLE := $(shell $(GCC) -dumpmachine 2>/dev/null)
GCC_PLUGIN_VERSION := $(shell $(GCC) -dumpfullversion 2>/dev/null)
GCC_PLUGIN_OBJECTS := $(patsubst bindings/gcc/%.cc,$(GCC_PLUGIN_BUILD)/%.o,$(wildcard bindings/gcc/*.cc))
GCC_PLUGIN_FLAGS = -std=c++17 -O1 -fPIC -fno-rtti -fno-exceptions -Wall -Wextra -Werror \
    -Iinclude -isystem $(shell $(GCC) -print-file-name=plugin)/include \
    -DPORTICO_GCC_TRIPLE='"$(GCC_PLUGIN_TRIPLE)"' -DPORTICO_GCC_VERSION='"$(GCC_PLUGIN_VERSION)"'

.PHONY: gcc-plugin gcc-plugin-packages test-gcc-plugin test-real-gcc-plugin lint-gcc-plugin
.SECONDARY: $(GCC_PLUGIN_OBJECTS)

gcc-plugin: build
	$(MAKE) $(BUILD)/release/portico_gcc.so

# Warnings are errors in every build of it.
lint-gcc-plugin: $(GCC_PLUGIN_OBJECTS)

test-gcc-plugin: test-packages
	$(CARGO) build --locked --profile quick $(CRATES)
	$(MAKE) $(BUILD)/quick/portico_gcc.so
	THROUGH_GCC=1 $(CARGO) test --locked --profile quick $(CRATES) --test integration -- \
	    --include-ignored gcc_plugin generated:: debugger:: abi:: mixed:: hierarchies:: passed_classes::

# Installed, the plugin is in lib/portico, one folder below the library.
$(BUILD)/%/portico_gcc.so: $(GCC_PLUGIN_OBJECTS) bindings/gcc/exports.map $(BUILD)/%/libportico.so
	$(CXX) -shared -o $@ $(GCC_PLUGIN_OBJECTS) -Wl,--version-script=bindings/gcc/exports.map \
	    -L$(@D) -lportico '-Wl,-rpath,$$ORIGIN:$$ORIGIN/..'

$(GCC_PLUGIN_BUILD)/%.o: bindings/gcc/%.cc $(wildcard bindings/gcc/*.h) include/portico.h | gcc-plugin-packages
	@mkdir -p $(@D)
	$(CXX) $(GCC_PLUGIN_FLAGS) -c $< -o $@

gcc-plugin-packages:
	@scripts/install-packages $(GCC_PLUGIN_PACKAGES)

test: test-gcc-plugin
lint: lint-gcc-plugin
test-real: test-real-gcc-plugin

test-real-gcc-plugin: gcc-plugin
	$(CARGO) clean -q $(REAL) $(addprefix -p ,portico-real libsqlite3-sys libz-sys zstd-sys)
	CC="$(GCC)" CFLAGS="-O2 -g -fplugin=$(abspath $(BUILD))/release/portico_gcc.so" $(CARGO) test $(REAL)
