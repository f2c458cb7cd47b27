// Compiles a string and calls it through LLVM's JIT. Link with -lportico_llvm and the shared libLLVM.
#include <llvm-c/LLJIT.h>
#include <llvm-c/Core.h>
#include <portico_llvm.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

constexpr std::string_view source = R"(
    #include <stdio.h>
    int triangle(int n) {
        int sum = 0;
        for (int i = 1; i <= n; i++) sum += i;
        printf("compiled by Portico: %d\n", __PORTICO__);
        return sum;
    }
)";

[[noreturn]] void fail(const char *reason) {
    std::fprintf(stderr, "%s\n", reason);
    std::exit(1);
}

void check(PorticoStatus status) {
    if (status != PORTICO_STATUS_OK) fail(portico_status_text(status));
}

void check(LLVMErrorRef error) {
    if (error) fail(LLVMGetErrorMessage(error));
}

// The module outlives the unit that it came from.
LLVMModuleRef compile(LLVMContextRef context) {
    const char *arguments[] = {"-std=c17", "-fPIC"};
    PorticoOptions *options;
    PorticoUnit *unit;
    LLVMModuleRef module;
    check(portico_options_create(arguments, 2, &options, nullptr));
    check(portico_parse_buffer(options, "triangle.c", source.data(), source.size(), &unit));
    check(portico_llvm_create_module(unit, context, &module));
    portico_unit_free(unit);
    portico_options_free(options);
    return module;
}

} // namespace

int main() {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMOrcLLJITRef jit;
    check(LLVMOrcCreateLLJIT(&jit, nullptr));

#if LLVM_VERSION_MAJOR >= 21
    LLVMContextRef context = LLVMContextCreate();
    LLVMOrcThreadSafeContextRef shared = LLVMOrcCreateNewThreadSafeContextFromLLVMContext(context);
#else
    LLVMOrcThreadSafeContextRef shared = LLVMOrcCreateNewThreadSafeContext();
    LLVMContextRef context = LLVMOrcThreadSafeContextGetContext(shared);
#endif
    LLVMOrcThreadSafeModuleRef module = LLVMOrcCreateNewThreadSafeModule(compile(context), shared);
    LLVMOrcDisposeThreadSafeContext(shared);
    check(LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), module));

    LLVMOrcExecutorAddress address;
    check(LLVMOrcLLJITLookup(jit, &address, "triangle"));
    std::printf("triangle(100) = %d\n", reinterpret_cast<int (*)(int)>(address)(100));
    check(LLVMOrcDisposeLLJIT(jit));
}
