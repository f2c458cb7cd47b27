/* The cross-reference and the patcher. */
#include "check.h"

static const char source[] = "#define TWICE(x) ((x) * 2)\r\n"
                             "int count;\r\n"
                             "int f(int n) {\r\n"
                             "    count += TWICE(n + 1); /* kept */\r\n"
                             "    n = 7;\r\n"
                             "    return n;\r\n"
                             "}";

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static const char *read_file(const char *name) {
    static char text[512];
    FILE *file = fopen(name, "rb");
    CHECK(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    return text;
}

static void references(const PorticoUnit *unit) {
    char letters[32] = "";
    size_t count;
    PorticoReference reference, definition;
    OK(portico_unit_reference_count(unit, &count));
    CHECK(count < sizeof letters);
    for (size_t index = 0; index < count; index++) {
        OK(portico_unit_reference(unit, index, &reference));
        letters[index] = (char)reference.kind;
    }
    SAME(letters, "DDDDCRUMU");
    GIVES(OUT_OF_RANGE, portico_unit_reference(unit, count, &reference));
    OK(portico_unit_reference_at(unit, "a.c", 2, 5, &definition));
    OK(portico_unit_reference_at(unit, "a.c", 4, 9, &reference));
    CHECK(reference.symbol == definition.symbol && EQUAL(reference.node, definition.node) && reference.is_written);
    CHECK(reference.kind == PORTICO_REFERENCE_KIND_CHANGE && reference.location.column == 5);
    SAME(reference.name, "count");
    OK(portico_unit_reference_at(unit, "a.c", 4, 14, &reference));
    SAME(info_of(unit, reference.node).name, "TWICE");
    GIVES(NOT_APPLICABLE, portico_unit_reference_at(unit, "a.c", 4, 10, &reference));
    GIVES(NOT_APPLICABLE, portico_unit_reference_at(unit, "b.c", 1, 1, &reference));
}

struct Search {
    const char *marked;
    PorticoNode found;
    bool is_found;
};

static uint32_t try_marking(void *payload, const PorticoUnit *unit, const PorticoVisit *visit) {
    struct Search *search = payload;
    PorticoPatch *patch;
    const char *diff;
    size_t length;
    OK(portico_patch_create(&patch));
    if (portico_patch_edit(patch, unit, visit->node, PORTICO_PATCH_ACTION_INSERT_BEFORE, "<:", NULL) == PORTICO_STATUS_OK) {
        OK(portico_patch_edit(patch, unit, visit->node, PORTICO_PATCH_ACTION_INSERT_AFTER, ":>", NULL));
        OK(portico_patch_diff(patch, &diff, &length, NULL));
        CHECK(length == strlen(diff));
        search->is_found = strstr(diff, search->marked);
        search->found = visit->node;
    }
    portico_patch_free(patch);
    return search->is_found ? PORTICO_WALK_STOP : PORTICO_WALK_CONTINUE;
}

static struct Search search_for(const PorticoUnit *unit, const char *marked) {
    struct Search search = {.marked = marked};
    OK(portico_node_walk(unit, root_of(unit), PORTICO_VIEW_WRITTEN, try_marking, NULL, &search));
    return search;
}

/* The first node whose text is what stands between the marks. */
static PorticoNode node_of(const PorticoUnit *unit, const char *marked) {
    struct Search search = search_for(unit, marked);
    if (!search.is_found) fprintf(stderr, "no node is %s\n", marked);
    CHECK(search.is_found);
    return search.found;
}

static void patches(PorticoUnit *unit) {
    PorticoPatch *patch;
    const char *diff, *error;
    size_t length;
    PorticoNode sum = node_of(unit, "<:n + 1:>"), invocation = node_of(unit, "<:TWICE(n + 1):>");
    PorticoNode last = node_of(unit, "<:return n;:>");
    OK(portico_patch_create(&patch));
    OK(portico_patch_edit(patch, unit, sum, PORTICO_PATCH_ACTION_REPLACE, "n", NULL));
    OK(portico_patch_edit(patch, unit, sum, PORTICO_PATCH_ACTION_REPLACE, "n", NULL));
    GIVES(PATCH_REFUSED, portico_patch_edit(patch, unit, sum, PORTICO_PATCH_ACTION_DELETE, NULL, NULL));
    GIVES(PATCH_REFUSED, portico_patch_edit(patch, unit, invocation, PORTICO_PATCH_ACTION_REPLACE, "0", &error));
    SAME(error, "the edit at a.c:4:14 overlaps the one at a.c:4:20");
    PorticoNode product = get(unit, invocation, PORTICO_ROLE_CHILD, 0);
    GIVES(PATCH_REFUSED, portico_patch_edit(patch, unit, product, PORTICO_PATCH_ACTION_DELETE, NULL, &error));
    SAME(error, "the node is only a part of what a macro expands to");
    GIVES(PATCH_REFUSED, portico_patch_edit(patch, unit, root_of(unit), PORTICO_PATCH_ACTION_DELETE, NULL, NULL));
    GIVES(OUT_OF_RANGE, portico_patch_edit(patch, unit, sum, 4, "", NULL));
    GIVES(NULL_POINTER, portico_patch_edit(patch, unit, sum, PORTICO_PATCH_ACTION_REPLACE, NULL, NULL));
    OK(portico_patch_edit(patch, unit, node_of(unit, "<:n = 7:>"), PORTICO_PATCH_ACTION_DELETE, NULL, NULL));
    OK(portico_patch_edit(patch, unit, last, PORTICO_PATCH_ACTION_INSERT_BEFORE, "n++;\n", NULL));
    OK(portico_patch_edit(patch, unit, last, PORTICO_PATCH_ACTION_INSERT_BEFORE, "    ", NULL));
    portico_unit_free(unit);

    OK(portico_patch_diff(patch, &diff, &length, NULL));
    SAME(diff, "--- a/a.c\n+++ b/a.c\n@@ -1,7 +1,8 @@\n #define TWICE(x) ((x) * 2)\r\n int count;\r\n int f(int n) {\r\n"
               "-    count += TWICE(n + 1); /* kept */\r\n-    n = 7;\r\n"
               "+    count += TWICE(n); /* kept */\r\n+    ;\r\n+    n++;\r\n     return n;\r\n }\n"
               "\\ No newline at end of file\n");
    write_file("a.c", "int meanwhile;");
    GIVES(PATCH_REFUSED, portico_patch_apply(patch, &error));
    SAME(error, "a.c: the file is not as it was read, and is not overwritten");
    SAME(read_file("a.c"), "int meanwhile;");
    write_file("a.c", source);
    OK(portico_patch_apply(patch, NULL));
    CHECK(strstr(read_file("a.c"), "TWICE(n); /* kept */\r\n    ;\r\n    n++;\r\n    return n;\r\n}"));
    portico_patch_free(patch);
}

static void ranges_in_cxx(const PorticoOptions *options) {
    static const char text[] = "#define ADD(a, b) a + b\n#define SAME(a) a\n#define NESTED SAME(4)\n"
                               "namespace n { int v; template <class T> int g(T); struct S { int m(int), x; }; }\n"
                               "int f(n::S *s) { return s->m(n::v) * n::g<int>(ADD(1, 2)) - SAME(s->x) * NESTED; }\n";
    static const char *const marked[] = {"<:s->m(n::v):>", "<:n::v:>", "<:n::g<int>(ADD(1, 2)):>", "<:ADD(1, 2):>",
                                         "<:s->x:>",       "<:2:>",    "<:SAME(s->x) * NESTED:>",  "<:n::S:>"};
    PorticoUnit *unit;
    OK(portico_parse_buffer(options, "b.cpp", text, strlen(text), &unit));
    for (size_t index = 0; index < LENGTH(marked); index++) node_of(without_errors(unit), marked[index]);
    CHECK(!search_for(unit, "<:1, 2:>").is_found && !search_for(unit, "::<:v").is_found);
    portico_unit_free(unit);
}

int main(void) {
    PorticoOptions *options;
    PorticoUnit *unit;
    write_file("a.c", source);
    OK(portico_options_create(NULL, 0, &options, NULL));
    OK(portico_parse_file(options, "a.c", &unit));
    references(without_errors(unit));
    patches(unit);
    ranges_in_cxx(options);
    portico_options_free(options);
    puts("done");
}
