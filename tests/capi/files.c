/* Annotations, IL files, merging and passes, through the C API. */
#include "check.h"

struct buffer {
    char *bytes;
    size_t length;
};

static void append(void *payload, const char *bytes, size_t length) {
    struct buffer *buffer = payload;
    CHECK(buffer->bytes = realloc(buffer->bytes, buffer->length + length + 1));
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->bytes[buffer->length += length] = 0;
}

static PorticoOptions *options;

static PorticoUnit *parse(const char *name, const char *text) {
    PorticoUnit *unit;
    OK(portico_parse_buffer(options, name, text, strlen(text), &unit));
    return without_errors(unit);
}

/* Frees the unit, and gives what its IL file holds. */
static PorticoUnit *reloaded(PorticoUnit *unit) {
    struct buffer file = {0};
    OK(portico_unit_write_il_file(unit, append, &file));
    portico_unit_free(unit);
    OK(portico_parse_buffer(options, "unit.pil", file.bytes, file.length, &unit));
    free(file.bytes);
    return without_errors(unit);
}

static bool display_has(const PorticoUnit *unit, const char *wanted) {
    struct buffer text = {0};
    OK(portico_unit_write_il_text(unit, (PorticoDisplayOptions){0}, append, &text));
    bool is_there = strstr(text.bytes, wanted) != NULL;
    free(text.bytes);
    return is_there;
}

static PorticoNode first_routine(const PorticoUnit *unit) {
    PorticoNode routine;
    size_t cursor = 0;
    OK(portico_unit_next_routine(unit, &cursor, &routine));
    return routine;
}

static PorticoAnnotationValue value_of(const PorticoUnit *unit, PorticoNode node, const char *name, size_t index) {
    PorticoAnnotation annotation;
    PorticoAnnotationValue value;
    OK(portico_node_find_annotation(unit, node, name, &annotation));
    CHECK(EQUAL(annotation.node, node));
    OK(portico_annotation_value(unit, annotation.index, index, &value));
    return value;
}

static int64_t evaluated(const PorticoUnit *unit, PorticoNode expression) {
    PorticoValue value;
    OK(portico_evaluate(unit, expression, &value));
    return value.integer;
}

static const char *print_own(void *payload, const PorticoUnit *unit, const PorticoAnnotation *annotation) {
    CHECK(unit && annotation->value_count == 6);
    return payload;
}

static void values_of_each_kind_come_back(void) {
    PorticoUnit *unit = parse("a.c", "#define TWICE(x) (2 * (x))\nstruct s { char c; union { int i; }; }; int f(void) { return 1; }");
    PorticoNode f = first_routine(unit), sum;
    OK(portico_parse_expression(unit, "TWICE(20) + 2", &sum, NULL));
    PorticoAnnotationValue values[] = {
        {.kind = PORTICO_ANNOTATION_KIND_INTEGER, .integer = INT64_MIN},
        {.kind = PORTICO_ANNOTATION_KIND_FLOAT, .real = 0.1},
        {.kind = PORTICO_ANNOTATION_KIND_STRING, .string = "a\n\"b\""},
        {.kind = PORTICO_ANNOTATION_KIND_TYPE, .type = info_of(unit, f).type},
        {.kind = PORTICO_ANNOTATION_KIND_SYMBOL, .node = f, .integer = -4},
        {.kind = PORTICO_ANNOTATION_KIND_EXPRESSION, .node = sum},
    };
    OK(portico_node_annotate(unit, f, "gone", NULL, 0));
    OK(portico_node_annotate(unit, f, "all", values, 1));
    OK(portico_node_annotate(unit, f, "all", values, LENGTH(values)));
    OK(portico_node_remove_annotation(unit, f, "gone"));
    GIVES(NOT_APPLICABLE, portico_node_remove_annotation(unit, f, "gone"));
    GIVES(WRONG_KIND, portico_node_annotate(unit, f, "bad", &(PorticoAnnotationValue){.kind = 5, .node = f}, 1));
    GIVES(OUT_OF_RANGE, portico_node_annotate(unit, f, "bad", &(PorticoAnnotationValue){.kind = 6}, 1));
    CHECK(value_of(unit, f, "all", 1).real == 0.1);
    /* What a mistake leaves behind does not keep a unit from being stored. */
    GIVES(SOURCE_ERRORS, portico_parse_expression(unit, "(struct { int a; unknown b; }){missing}.a + (int[]){", &sum, NULL));

    unit = reloaded(unit);
    GIVES(INVALID_HANDLE, portico_node_annotate(unit, f, "stale", NULL, 0));
    f = first_routine(unit);
    size_t count;
    OK(portico_node_annotation_count(unit, f, &count));
    CHECK(count == 1 && value_of(unit, f, "all", 0).integer == INT64_MIN && value_of(unit, f, "all", 1).real == 0.1);
    SAME(value_of(unit, f, "all", 2).string, "a\n\"b\"");
    SAME(spelling_of(unit, value_of(unit, f, "all", 3).type), "int (void)");
    PorticoAnnotationValue symbol = value_of(unit, f, "all", 4);
    CHECK(EQUAL(symbol.node, f) && symbol.integer == -4 && evaluated(unit, value_of(unit, f, "all", 5).node) == 42);
    CHECK(display_has(unit, "annotation all -9223372036854775808 0.1 \"a\\n\\\"b\\\"\" 'int (void)' &f-4 (expression)\n"));
    OK(portico_unit_set_annotation_printer(unit, "all", print_own, "my\nown"));
    CHECK(display_has(unit, "\n    annotation all my own\n"));

    /* A C unit from a file still has its macros and names. */
    OK(portico_parse_expression(unit, "TWICE(__builtin_offsetof(struct s, i)) + sizeof f()", &sum, NULL));
    CHECK(evaluated(unit, sum) == 12);
    OK(portico_node_report(unit, f, PORTICO_SEVERITY_ERROR, "not wanted"));
    const char *text;
    OK(portico_unit_diagnostics_text(unit, &text));
    CHECK(strstr(text, "a.c:2:45: error: not wanted\n    2 | struct s {") == text);
    GIVES(SOURCE_ERRORS, portico_unit_write_il_file(unit, append, NULL));
    portico_unit_free(unit);
}

struct nodes {
    PorticoNode all[8192];
    size_t count;
};

static uint32_t gather(void *payload, const PorticoUnit *unit, const PorticoVisit *visit) {
    struct nodes *nodes = payload;
    CHECK(unit && nodes->count < LENGTH(nodes->all));
    nodes->all[nodes->count++] = visit->node;
    return PORTICO_WALK_CONTINUE;
}

/* The tree, and then each macro with its parts. */
static const struct nodes *nodes_of(const PorticoUnit *unit) {
    static struct nodes nodes;
    PorticoNode root = root_of(unit);
    nodes.count = 0;
    OK(portico_node_walk(unit, root, PORTICO_VIEW_WRITTEN, gather, NULL, &nodes));
    for (size_t index = 0; index < count_of(unit, root, PORTICO_ROLE_MACRO); index++)
        OK(portico_node_walk(unit, get(unit, root, PORTICO_ROLE_MACRO, index), PORTICO_VIEW_WRITTEN, gather, NULL, &nodes));
    return &nodes;
}

static void any_node_keeps_an_annotation(const char *name, const char *text) {
    PorticoUnit *unit = parse(name, text);
    const struct nodes *nodes = nodes_of(unit);
    size_t before = nodes->count, count;
    for (size_t index = 0; index < nodes->count; index++) {
        PorticoAnnotationValue kind = {.integer = info_of(unit, nodes->all[index]).kind};
        OK(portico_node_annotate(unit, nodes->all[index], "kind", &kind, 1));
    }
    unit = reloaded(unit);
    nodes = nodes_of(unit);
    CHECK(nodes->count == before && display_has(unit, "\nannotation kind of macro __LINE__ "));
    for (size_t index = 0; index < nodes->count; index++)
        CHECK(value_of(unit, nodes->all[index], "kind", 0).integer == info_of(unit, nodes->all[index]).kind);
    OK(portico_unit_annotation_count(unit, &count));
    PorticoAnnotation annotation;
    OK(portico_unit_annotation(unit, count - 1, &annotation));
    GIVES(OUT_OF_RANGE, portico_unit_annotation(unit, count, &annotation));
    portico_unit_free(unit);
}

static void units_are_merged(void) {
    PorticoUnit *units[] = {parse("a.c", "int f(void); static int own; enum { N = 1 };"),
                            parse("b.c", "static long own; enum { N = 1 }; int f(void) { return own; }")};
    PorticoUnit *merged, *twice[] = {units[0], units[0]};
    PorticoAnnotationValue type = {.kind = PORTICO_ANNOTATION_KIND_TYPE, .type = info_of(units[1], first_routine(units[1])).type};
    OK(portico_node_annotate(units[1], first_routine(units[1]), "kept", &type, 1));
    GIVES(OUT_OF_RANGE, portico_unit_merge(twice, 2, &merged));
    OK(portico_unit_merge(units, 2, &merged));
    merged = reloaded(without_errors(merged));
    PorticoNode f = first_routine(merged), node;
    SAME(spelling_of(merged, value_of(merged, f, "kept", 0).type), "int (void)");
    SAME(location_of(merged, info_of(merged, f).pos).file, "b.c");
    PorticoNode earlier = get(merged, get(merged, f, PORTICO_ROLE_LATEST, 0), PORTICO_ROLE_PREVIOUS, 0);
    SAME(location_of(merged, info_of(merged, earlier).pos).file, "a.c");
    OK(portico_parse_expression(merged, "N + f()", &node, NULL));
    GIVES(SOURCE_ERRORS, portico_parse_expression(merged, "own", &node, NULL));

    units[0] = merged, units[1] = parse("c.c", "char f(void);");
    OK(portico_unit_merge(units, 2, &merged));
    CHECK(error_count(merged) == 1);
    portico_unit_free(merged);
}

static void a_bad_file_is_a_diagnostic(void) {
    PorticoUnit *unit;
    const char *text;
    OK(portico_parse_buffer(options, "bad.pil", "int x;", 6, &unit));
    OK(portico_unit_diagnostics_text(unit, &text));
    SAME(text, "portico: fatal error: bad.pil: this is not a Portico IL file\n");
    CHECK(count_of(unit, root_of(unit), PORTICO_ROLE_ITEM) == 0);
    portico_unit_free(unit);
}

static bool count_routine(void *payload, PorticoUnit *unit, PorticoNode routine) {
    ++*(int *)payload;
    return portico_node_annotate(unit, routine, "seen", NULL, 0) == PORTICO_STATUS_OK;
}

static bool finish(void *payload) { return *(int *)payload *= 10; }

static void a_host_runs_its_own_pass(void) {
    int count = 0;
    PorticoPasses *passes;
    PorticoUnit *unit = parse("a.cpp", "struct S { int f() { return 1; } }; int g() { return S().f(); }");
    PorticoPass pass = {.name = "no name", .version = "1", .payload = &count, .run_on_routine = count_routine, .finish = finish};
    OK(portico_passes_create(&passes));
    GIVES(INVALID_OPTIONS, portico_passes_add(passes, &pass));
    pass.name = "own";
    OK(portico_passes_add(passes, &pass));
    GIVES(NOT_APPLICABLE, portico_passes_run(passes, unit));
    OK(portico_passes_start(passes, NULL));
    GIVES(NOT_APPLICABLE, portico_passes_add(passes, &pass));
    OK(portico_passes_run(passes, unit));
    portico_passes_free(passes);
    CHECK(count == 20 && display_has(unit, "annotation seen\n"));
    portico_unit_free(unit);
}

int main(void) {
    OK(portico_options_create((const char *[]){"--target=x86_64-linux-gnu", "-nostdinc"}, 2, &options, NULL));
    values_of_each_kind_come_back();
    any_node_keeps_an_annotation("a.c", "#pragma mine 1\n__attribute__((section(\"s\"), cold)) int f(int *p) {"
                                        "  int a[] = {[1] = 2}; __asm__(\"\" : : \"r\"(p)); return _Generic(p, default: a[0]); }");
    any_node_keeps_an_annotation("a.cpp", "namespace n { struct B {}; template <class T = int> struct D : B { T t; D() : t(1) {} }; }"
                                          "void f() try { n::D<> d; } catch (int) {}");
    units_are_merged();
    a_bad_file_is_a_diagnostic();
    a_host_runs_its_own_pass();
    portico_options_free(options);
    puts("done");
}
