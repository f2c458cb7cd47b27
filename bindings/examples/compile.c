/* Compiles a C file to an object: compile SOURCE OBJECT [OPTION...]
 * Link with -lportico_llvm. It needs none of LLVM's headers. */
#include <portico_llvm.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s SOURCE OBJECT [OPTION...]\n", argv[0]);
        return 2;
    }
    PorticoOptions *options = NULL;
    PorticoUnit *unit = NULL;
    char *refusal = NULL;
    const char *diagnostics = "";

    PorticoStatus status =
        portico_options_create((const char *const *)argv + 3, (size_t)argc - 3, &options, &refusal);
    if (status == PORTICO_STATUS_OK) status = portico_parse_file(options, argv[1], &unit);
    if (status == PORTICO_STATUS_OK) {
        status = portico_llvm_emit_to_file(unit, PORTICO_LLVM_FORMAT_OBJECT, argv[2]);
        portico_unit_diagnostics_text(unit, &diagnostics);
        fputs(diagnostics, stderr);
    }
    if (status != PORTICO_STATUS_OK) fprintf(stderr, "%s\n", refusal ? refusal : portico_status_text(status));

    portico_unit_free(unit);
    portico_options_free(options);
    portico_message_free(refusal);
    return status != PORTICO_STATUS_OK;
}
