# Builds $(BUILD)/PROFILE/portico_clang.so, and the portico_clang_action.so that it loads, beside
# libportico_llvm.so.

CLANG_PLUGIN_PACKAGES := clang-$(LLVM_VERSION) libclang-$(LLVM_VERSION)-dev
CLANG_PLUGIN_BUILD := $(BUILD)/clang-plugin/$(LLVM_VERSION)
CLANG_PLUGIN_OBJECTS := $(patsubst bindings/clang/%.cpp,$(CLANG_PLUGIN_BUILD)/%.o,$(wildcard bindings/clang/*.cpp))
CLANG_PLUGIN_FLAGS := -O1 -fPIC -fvisibility=hidden -Wall -Wextra -Werror
LLVM_CONFIG ?= llvm-config-$(LLVM_VERSION)

.PHONY: clang-plugin clang-plugin-packages test-clang-plugin test-real-clang-plugin lint-clang-plugin
.SECONDARY: $(CLANG_PLUGIN_OBJECTS) $(CLANG_PLUGIN_BUILD)/loader.o

clang-plugin: build
	$(MAKE) $(BUILD)/release/portico_clang.so

# Warnings are errors in every build of it.
lint-clang-plugin: $(CLANG_PLUGIN_OBJECTS) $(CLANG_PLUGIN_BUILD)/loader.o

test-clang-plugin: test-packages
	$(CARGO) build --locked --profile quick $(CRATES)
	$(MAKE) $(BUILD)/quick/portico_clang.so
	$(CARGO) test --locked --profile quick $(CRATES) --test integration -- --ignored clang_plugin

# Installed, both files are in lib/portico, one folder below the library.
$(BUILD)/%/portico_clang.so: $(CLANG_PLUGIN_BUILD)/loader.o $(CLANG_PLUGIN_OBJECTS) $(BUILD)/%/libportico_llvm.so
	$(CXX) -shared -o $(@D)/portico_clang_action.so $(CLANG_PLUGIN_OBJECTS) -L$(@D) -lportico_llvm \
	    '-Wl,-rpath,$$ORIGIN:$$ORIGIN/..' $(shell $(LLVM_CONFIG) --link-shared --ldflags --libs) -Wl,-z,defs \
	    $(firstword $(wildcard $(shell $(LLVM_CONFIG) --libdir)/libclang-cpp.so*))
	$(CC) -shared -o $@ $< -ldl

$(CLANG_PLUGIN_BUILD)/loader.o: bindings/clang/loader.c
	@mkdir -p $(@D)
	$(CC) -std=c11 $(CLANG_PLUGIN_FLAGS) -DCLANG_MAJOR=$(LLVM_VERSION) -DACTION_FILE='"portico_clang_action.so"' \
	    -c $< -o $@

$(CLANG_PLUGIN_BUILD)/%.o: bindings/clang/%.cpp $(wildcard bindings/clang/*.h) include/portico.h \
    include/portico_llvm.h | clang-plugin-packages
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(CLANG_PLUGIN_FLAGS) -fno-rtti -fno-exceptions -Iinclude \
	    -isystem $(shell $(LLVM_CONFIG) --includedir) -c $< -o $@

clang-plugin-packages:
	@scripts/install-packages $(CLANG_PLUGIN_PACKAGES)

test-real-clang-plugin: clang-plugin
	$(CARGO) clean -q $(REAL) $(addprefix -p ,portico-real libsqlite3-sys libz-sys zstd-sys)
	CC=clang-$(LLVM_VERSION) CFLAGS="-O2 -g -fplugin=$(abspath $(BUILD))/release/portico_clang.so" $(CARGO) test $(REAL)

# The plugin is written against the interface of Clang 22.
ifeq ($(LLVM)$(LLVM_VERSION),yes22)
test: test-clang-plugin
lint: lint-clang-plugin
test-real: test-real-clang-plugin
endif
