/* Adds a call counter to every function of a C or C++ file: count_calls SOURCE OUTPUT [OPTION...]
 * An OUTPUT that ends in ".o" is an object, and any other is source. The program prints its counts as it ends.
 * Link with -lportico_llvm. */
#include <portico_llvm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PorticoUnit *unit;

static void check(PorticoStatus status) {
    if (status == PORTICO_STATUS_OK) return;
    const char *diagnostics = "";
    portico_unit_diagnostics_text(unit, &diagnostics);
    fprintf(stderr, "%scount_calls: %s\n", diagnostics, portico_status_text(status));
    exit(1);
}

/* Gives the reason for a refusal, or null. */
static const char *insert(PorticoNode anchor, PorticoInsertion place, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = malloc(size);
    if (!text) abort();
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);

    const char *refusal = NULL;
    PorticoStatus status = portico_insert(unit, anchor, place, text, NULL, &refusal);
    free(text);
    if (!refusal) check(status);
    return refusal;
}

static void require(const char *refusal) {
    if (!refusal) return;
    fprintf(stderr, "count_calls: %s\n", refusal);
    exit(1);
}

/* As a string literal: the name of an operator may hold quotes. The caller frees it. */
static char *quoted(const char *name) {
    char *literal = malloc(2 * strlen(name) + 3), *end = literal;
    if (!literal) abort();
    *end++ = '"';
    for (; *name; *end++ = *name++)
        if (*name == '"' || *name == '\\') *end++ = '\\';
    strcpy(end, "\"");
    return literal;
}

static bool has(PorticoNode node, PorticoFlag flag) {
    bool answer = false;
    check(portico_node_has(unit, node, flag, &answer));
    return answer;
}

static void add_counters(void) {
    PorticoNode root, function, report;
    check(portico_unit_root(unit, &root));
    size_t count = 0, cursor = 0;
    while (portico_unit_next_routine(unit, &cursor, &function) == PORTICO_STATUS_OK) count++;

    require(insert(root, PORTICO_INSERTION_AT_START, "static unsigned long call_counts[%zu];", count + 1));
    require(insert(root, PORTICO_INSERTION_AT_END, "__attribute__((destructor)) static void show_call_counts(void) {}"));
    check(portico_unit_next_routine(unit, &cursor, &report));

    cursor = 0;
    for (size_t index = 0; index < count; index++) {
        PorticoNodeInfo info;
        PorticoLocation location;
        check(portico_unit_next_routine(unit, &cursor, &function));
        check(portico_node_info(unit, function, &info));
        check(portico_pos_location(unit, info.pos, &location));
        /* An instance gets its counter from its template. */
        if (location.is_in_system_header || has(function, PORTICO_FLAG_INSTANTIATED) ||
            has(function, PORTICO_FLAG_IMPLICIT) || has(function, PORTICO_FLAG_DEFAULTED))
            continue;

        const char *refusal = insert(function, PORTICO_INSERTION_AT_START, "++call_counts[%zu];", index);
        if (refusal) {
            fprintf(stderr, "%s:%u: %s is not counted: %s\n", location.file, (unsigned)location.line, info.name, refusal);
            continue;
        }
        char *name = quoted(info.name);
        require(insert(report, PORTICO_INSERTION_AT_END,
                       "if (call_counts[%zu]) __builtin_printf(\"%%s: %%lu\\n\", %s, call_counts[%zu]);", index, name, index));
        free(name);
    }
}

static void write_source(const char *path) {
    const char *text;
    size_t length;
    check(portico_emit_source(unit, PORTICO_SOURCE_FLAG_KEEP_INCLUDES, &text, &length));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text, 1, length, file) != length || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: %s SOURCE OUTPUT [OPTION...]\n", argv[0]);
        return 2;
    }
    PorticoOptions *options = NULL;
    char *refusal = NULL;
    PorticoStatus status = portico_options_create((const char *const *)argv + 3, (size_t)argc - 3, &options, &refusal);
    require(refusal);
    check(status);
    check(portico_parse_file(options, argv[1], &unit));
    size_t errors;
    check(portico_unit_error_count(unit, &errors));
    if (errors) check(PORTICO_STATUS_SOURCE_ERRORS);

    add_counters();
    const char *extension = strrchr(argv[2], '.');
    if (extension && strcmp(extension, ".o") == 0)
        check(portico_llvm_emit_to_file(unit, PORTICO_LLVM_FORMAT_OBJECT, argv[2]));
    else
        write_source(argv[2]);

    portico_unit_free(unit);
    portico_options_free(options);
    return 0;
}
