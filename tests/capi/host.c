#include <portico.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "host.c:%d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == PORTICO_STATUS_OK)
#define SAME(text, expected) CHECK(strcmp(text, expected) == 0)

static PorticoOptions *options;

static PorticoUnit *parse(const char *text) {
    PorticoUnit *unit;
    OK(portico_parse_buffer(options, "buffer.c", text, strlen(text), &unit));
    return unit;
}

static size_t error_count(const PorticoUnit *unit) {
    size_t count;
    OK(portico_unit_error_count(unit, &count));
    return count;
}

static PorticoDeclInfo decl_at(const PorticoUnit *unit, size_t index) {
    PorticoDecl decl;
    PorticoDeclInfo info;
    OK(portico_unit_decl(unit, index, &decl));
    OK(portico_decl_info(unit, decl, &info));
    return info;
}

static void lists_declarations(void) {
    PorticoUnit *unit = parse("#include <point.h>\n"
                              "typedef struct point Point;\n"
                              "Point path[LENGTH];\n"
                              "int length(const Point *p) { int local = p->x; return local; }\n"
                              "DECLARE\n");
    static const struct {
        PorticoDeclKind kind;
        const char *name, *type, *file;
        uint32_t line, column;
    } expected[] = {
        {PORTICO_DECL_KIND_STRUCT, "point", "struct point", "memory/point.h", 1, 8},
        {PORTICO_DECL_KIND_TYPEDEF, "Point", "struct point", "buffer.c", 2, 22},
        {PORTICO_DECL_KIND_VARIABLE, "path", "Point[3]", "buffer.c", 3, 7},
        {PORTICO_DECL_KIND_FUNCTION, "length", "int (const Point *)", "buffer.c", 4, 5},
        {PORTICO_DECL_KIND_VARIABLE, "made", "long", "buffer.c", 5, 1},
    };
    size_t count;
    PorticoLocation location;
    CHECK(error_count(unit) == 0);
    OK(portico_unit_decl_count(unit, &count));
    CHECK(count == sizeof expected / sizeof *expected);
    for (size_t index = 0; index < count; index++) {
        PorticoDeclInfo info = decl_at(unit, index);
        const char *type;
        OK(portico_type_spelling(unit, info.declared_type, &type));
        OK(portico_pos_location(unit, info.pos, &location));
        CHECK(info.kind == expected[index].kind);
        SAME(info.name, expected[index].name);
        SAME(type, expected[index].type);
        SAME(location.file, expected[index].file);
        CHECK(location.line == expected[index].line && location.column == expected[index].column);
    }
    OK(portico_pos_spelling(unit, decl_at(unit, 4).pos, &location));
    CHECK(strcmp(location.file, "memory/point.h") == 0 && location.line == 2 && location.column == 22);

    PorticoLayout layout;
    OK(portico_type_layout(unit, decl_at(unit, 2).declared_type, &layout));
    CHECK(layout.size == 6 * sizeof(int) && layout.alignment == _Alignof(int));
    CHECK(portico_type_layout(unit, decl_at(unit, 3).declared_type, &layout) == PORTICO_STATUS_NOT_APPLICABLE);
    portico_unit_free(unit);
}

static void reads_diagnostics(void) {
    PorticoUnit *unit = parse("#warning early\nint x = missing;\n");
    PorticoDiagnostic diagnostic;
    size_t count;
    const char *text;
    OK(portico_unit_diagnostic_count(unit, &count));
    CHECK(count == 2 && error_count(unit) == 1);
    OK(portico_unit_diagnostic(unit, 0, &diagnostic));
    CHECK(diagnostic.severity == PORTICO_SEVERITY_WARNING);
    SAME(diagnostic.tag, "cpp");
    SAME(diagnostic.message, "#warning early");
    OK(portico_unit_diagnostic(unit, 1, &diagnostic));
    CHECK(diagnostic.severity == PORTICO_SEVERITY_ERROR && strstr(diagnostic.message, "missing"));
    CHECK(diagnostic.location.line == 2 && diagnostic.location.column == 9);
    CHECK(portico_unit_diagnostic(unit, 2, &diagnostic) == PORTICO_STATUS_OUT_OF_RANGE);
    OK(portico_unit_diagnostics_text(unit, &text));
    CHECK(strstr(text, "buffer.c:2:9: error: "));
    portico_unit_free(unit);
}

static void reads_files(void) {
    PorticoUnit *unit;
    PorticoDiagnostic diagnostic;
    OK(portico_parse_file(options, "disk.c", &unit));
    OK(portico_unit_diagnostic(unit, 0, &diagnostic));
    CHECK(diagnostic.severity == PORTICO_SEVERITY_FATAL && diagnostic.location.file == NULL);
    portico_unit_free(unit);

    FILE *file = fopen("disk.c", "w");
    CHECK(file && fputs("#include <stdio.h>\nFILE *log_file;\n", file) >= 0 && fclose(file) == 0);
    size_t count;
    PorticoLocation location;
    OK(portico_parse_file(options, "disk.c", &unit));
    OK(portico_unit_decl_count(unit, &count));
    CHECK(error_count(unit) == 0);
    SAME(decl_at(unit, count - 1).name, "log_file");
    OK(portico_pos_location(unit, decl_at(unit, 0).pos, &location));
    CHECK(location.is_in_system_header);
    portico_unit_free(unit);
}

static void refuses_misuse(void) {
    const char *unknown[] = {"-fno-such-option"};
    PorticoOptions *refused = NULL;
    char *message;
    CHECK(portico_options_create(unknown, 1, &refused, &message) == PORTICO_STATUS_INVALID_OPTIONS);
    CHECK(refused == NULL && strstr(message, "-fno-such-option"));
    portico_message_free(message);

    PorticoUnit *one = parse("int a;"), *other = parse("int b;");
    PorticoDecl decl, zeroed = {{0, 0}};
    PorticoDeclInfo info;
    OK(portico_unit_decl(one, 0, &decl));
    CHECK(portico_decl_info(other, decl, &info) == PORTICO_STATUS_INVALID_HANDLE);
    CHECK(portico_decl_info(one, zeroed, &info) == PORTICO_STATUS_INVALID_HANDLE);
    CHECK(portico_decl_info(NULL, decl, &info) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_decl_info(one, decl, NULL) == PORTICO_STATUS_NULL_POINTER);
    CHECK(portico_unit_decl(one, 1, &decl) == PORTICO_STATUS_OUT_OF_RANGE);
    CHECK(portico_parse_file(options, NULL, &one) == PORTICO_STATUS_NULL_POINTER);
    portico_unit_free(one);
    portico_unit_free(other);
    portico_unit_free(NULL);
}

static void *parse_nested(void *unused) {
    enum { DEPTH = 500 };
    char text[2 * DEPTH + 16] = "int x = ";
    char *end = text + strlen(text);
    memset(end, '(', DEPTH);
    end[DEPTH] = '1';
    memset(end + DEPTH + 1, ')', DEPTH);
    end[2 * DEPTH + 1] = ';';
    PorticoUnit *unit = parse(text);
    CHECK(error_count(unit) == 0);
    portico_unit_free(unit);
    lists_declarations();
    return unused;
}

static void works_on_threads_with_small_stacks(void) {
    pthread_t threads[8];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 256 * 1024) == 0);
    for (int index = 0; index < 8; index++)
        CHECK(pthread_create(&threads[index], &attributes, parse_nested, NULL) == 0);
    for (int index = 0; index < 8; index++)
        CHECK(pthread_join(threads[index], NULL) == 0);
}

int main(void) {
    const char *arguments[] = {"-std=c11", "-Imemory", "-D", "LENGTH=3", "-c", "-o", "unused.o"};
    const char header[] = "struct point { int x, y; };\n#define DECLARE long made;\n";
    OK(portico_options_create(arguments, sizeof arguments / sizeof *arguments, &options, NULL));
    OK(portico_options_add_file(options, "memory/point.h", header, strlen(header)));
    lists_declarations();
    reads_diagnostics();
    reads_files();
    refuses_misuse();
    works_on_threads_with_small_stacks();
    portico_options_free(options);
    printf("portico %s\n", portico_version());
}
