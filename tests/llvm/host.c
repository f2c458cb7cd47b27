/* Calls the functions of portico_llvm.h, and those that describe a target. */
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <portico_llvm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
#define OK(call) CHECK((call) == PORTICO_STATUS_OK)

static PorticoUnit *parse_with(PorticoOptions *options, const char *source) {
    PorticoUnit *unit;
    OK(portico_parse_buffer(options, "unit.c", source, strlen(source), &unit));
    portico_options_free(options);
    return unit;
}

static PorticoUnit *parse(const char *argument, const char *source) {
    PorticoOptions *options;
    OK(portico_options_create(&argument, 1, &options, NULL));
    return parse_with(options, source);
}

/* Frees the unit. */
static bool reports(PorticoUnit *unit, const char *text) {
    const char *all;
    OK(portico_unit_diagnostics_text(unit, &all));
    bool is_there = strstr(all, text) != NULL;
    portico_unit_free(unit);
    return is_there;
}

static void buffers(void) {
    PorticoUnit *unit = parse("-O2", "int answer(void) { int six = 6; return six * 7; }");
    const char *starts[] = {"", "BC\xc0\xde", "\t.", "\177ELF"};
    const char *holds[] = {"ret i32 42", "", "answer:", ""};
    PorticoLlvmBuffer buffer;
    for (uint32_t format = PORTICO_LLVM_FORMAT_IR; format <= PORTICO_LLVM_FORMAT_OBJECT; format++) {
        OK(portico_llvm_emit_to_buffer(unit, format, &buffer));
        CHECK(!strncmp(buffer.bytes, starts[format], strlen(starts[format])));
        CHECK(strstr(buffer.bytes, holds[format]) && buffer.bytes[buffer.size] == 0);
        portico_llvm_buffer_free(buffer);
    }
    CHECK(portico_llvm_emit_to_buffer(unit, 4, &buffer) == PORTICO_STATUS_OUT_OF_RANGE);
    CHECK(portico_llvm_emit_to_buffer(unit, 0, NULL) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_llvm_emit_to_buffer(NULL, 0, &buffer) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_llvm_emit_to_file(unit, 0, NULL) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_llvm_add_to_module(unit, NULL) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_llvm_emit_to_file(unit, 0, "absent/x.ll") == PORTICO_STATUS_GENERATION_FAILED);
    CHECK(reports(unit, "cannot write absent/x.ll"));

    unit = parse("-O0", "int f(void) { return x; }");
    CHECK(portico_llvm_emit_to_buffer(unit, 0, &buffer) == PORTICO_STATUS_SOURCE_ERRORS);
    portico_unit_free(unit);
}

static void a_failure_leaves_the_old_file(void) {
    char text[8] = "";
    FILE *file = fopen("kept.o", "w");
    CHECK(file && fputs("old", file) >= 0 && fclose(file) == 0);
    PorticoUnit *unit = parse("-O0", "void f(void) {\n__asm__(\"nonsense\"); }");
    CHECK(portico_llvm_emit_to_file(unit, PORTICO_LLVM_FORMAT_OBJECT, "kept.o") == PORTICO_STATUS_GENERATION_FAILED);
    CHECK(reports(unit, "unit.c:2:"));
    CHECK((file = fopen("kept.o", "r")) && fgets(text, sizeof text, file) && !strcmp(text, "old"));
    fclose(file);
}

static void handler(LLVMDiagnosticInfoRef info, void *payload) {
    (void)info, (void)payload;
}

static void modules(void) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, handler, NULL);
    LLVMModuleRef module;
    PorticoUnit *unit = parse("-g", "static int own = 1; int second(void); int first(void) { return second() + own; }");
    OK(portico_llvm_create_module(unit, context, &module));
    CHECK(LLVMGetModuleContext(module) == context && LLVMIsDeclaration(LLVMGetNamedFunction(module, "second")));
    CHECK(portico_llvm_add_to_module(unit, module) == PORTICO_STATUS_GENERATION_FAILED);
    CHECK(reports(unit, "'first' is already defined"));

    unit = parse("-g", "static int own = 2; int second(void) { return own; }");
    OK(portico_llvm_add_to_module(unit, module));
    portico_unit_free(unit);
    CHECK(!LLVMIsDeclaration(LLVMGetNamedFunction(module, "second")));
    CHECK(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    CHECK(LLVMContextGetDiagnosticHandler(context) == handler && !LLVMContextShouldDiscardValueNames(context));

    unit = parse("--target=s390x-linux-gnu", "int third;");
    CHECK(portico_llvm_add_to_module(unit, module) == PORTICO_STATUS_GENERATION_FAILED);
    CHECK(reports(unit, "llvm_triple") && !LLVMGetNamedGlobal(module, "third"));
    LLVMDisposeModule(module);

    module = LLVMModuleCreateWithNameInContext("empty", context);
    unit = parse("--target=s390x-linux-gnu", "int third;");
    OK(portico_llvm_add_to_module(unit, module));
    CHECK(!strncmp(LLVMGetTarget(module), "s390x", 5) && LLVMGetDataLayoutStr(module)[0] == 'E');
    portico_unit_free(unit);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
}

static PorticoStatus options_for(const char *triple, const char *processor, const char *features,
                                 const char *argument, PorticoOptions **options, char **error) {
    LLVMTargetRef target;
    CHECK(!LLVMGetTargetFromTriple(triple, &target, NULL));
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        target, triple, processor, features, LLVMCodeGenLevelNone, LLVMRelocPIC, LLVMCodeModelDefault);
    PorticoStatus status = portico_llvm_options_create(machine, &argument, 1, options, error);
    LLVMDisposeTargetMachine(machine);
    return status;
}

static void machines(void) {
    PorticoOptions *options;
    PorticoLlvmBuffer buffer;
    char *text;
    OK(options_for("x86_64-unknown-linux-gnu", "nehalem", "+avx2,+amx-tile", "-O1", &options, NULL));
    PorticoUnit *unit = parse_with(options, "int f(void) { return __AVX2__ + __SSE4_2__; }");
    OK(portico_llvm_emit_to_buffer(unit, PORTICO_LLVM_FORMAT_IR, &buffer));
    CHECK(strstr(buffer.bytes, "\"nehalem\"") && strstr(buffer.bytes, "+amx-tile"));
    portico_llvm_buffer_free(buffer);
    portico_unit_free(unit);

    OK(options_for("armv7-unknown-linux-gnueabihf", "", "", "-O1", &options, NULL));
    OK(portico_options_target(options, &text));
    portico_options_free(options);
    OK(portico_options_create_for_target(text, NULL, 0, &options, NULL));
    unit = parse_with(options, "char size[sizeof(long) == 4 && __arm__ ? 1 : -1];");
    OK(portico_llvm_emit_to_buffer(unit, PORTICO_LLVM_FORMAT_OBJECT, &buffer));
    CHECK(buffer.bytes[18] == 40); /* EM_ARM */
    portico_llvm_buffer_free(buffer);
    portico_unit_free(unit);

    char *refusal;
    strstr(text, "\"word_size\": 4")[13] = '3';
    CHECK(portico_options_create_for_target(text, NULL, 0, &options, &refusal) == PORTICO_STATUS_INVALID_OPTIONS);
    CHECK(strstr(refusal, "'word_size'"));
    portico_message_free(refusal);
    portico_message_free(text);

    const char *refused[][4] = {
        {"x86_64-unknown-linux-gnu", "", "-m32", "contradicts"},
        {"x86_64-unknown-linux-gnu", "", "--target=s390x-linux-gnu", "cannot replace"},
        {"x86_64-pc-windows-msvc", "", "-O1", "unknown target"},
        {"s390x-unknown-linux-gnu", "z15", "-O1", "vector ABI"},
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        const char **row = refused[i];
        CHECK(options_for(row[0], row[1], "", row[2], &options, &refusal) == PORTICO_STATUS_INVALID_OPTIONS);
        CHECK(strstr(refusal, row[3]));
        portico_message_free(refusal);
    }
    CHECK(portico_llvm_options_create(NULL, NULL, 0, &options, NULL) == PORTICO_STATUS_NULL_POINTER);
}

int main(void) {
    CHECK(portico_llvm_version() == LLVM_VERSION_MAJOR);
    buffers();
    a_failure_leaves_the_old_file();
    modules();
    machines();
    puts("passed");
}
