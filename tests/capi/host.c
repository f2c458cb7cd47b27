/* Each question of the API, asked of a small source. */
#include "check.h"

static PorticoOptions *options;

static PorticoOptions *options_for(const char *target) {
    const char *arguments[] = {"-std=gnu2x", "-Imemory", "-D", "LENGTH=3", "-c", "-o", "unused.o", target};
    PorticoOptions *made;
    OK(portico_options_create(arguments, LENGTH(arguments) - (target == NULL), &made, NULL));
    return made;
}

static PorticoUnit *parse_with(const PorticoOptions *with, const char *text) {
    PorticoUnit *unit;
    OK(portico_parse_buffer(with, "buffer.c", text, strlen(text), &unit));
    return unit;
}

static PorticoUnit *parse(const char *text) { return without_errors(parse_with(options, text)); }

static PorticoUnit *parse_for(const char *target, const char *text) {
    PorticoOptions *own = options_for(target);
    PorticoUnit *unit = parse_with(own, text);
    portico_options_free(own);
    return without_errors(unit);
}

static PorticoNode find(const PorticoUnit *unit, PorticoNode from, uint32_t role, const char *name) {
    for (size_t index = 0;; index++) {
        PorticoNode node = get(unit, from, role, index);
        if (strcmp(info_of(unit, node).name, name) == 0) return node;
    }
}

static PorticoNode declarator(const PorticoUnit *unit, const char *name) {
    return find(unit, get(unit, root_of(unit), PORTICO_ROLE_SCOPE, 0), PORTICO_ROLE_DECLARED, name);
}

static PorticoNode entity(const PorticoUnit *unit, const char *name) {
    return get(unit, declarator(unit, name), PORTICO_ROLE_ENTITY, 0);
}

static PorticoType type_named(PorticoUnit *unit, const char *text) {
    PorticoNode node;
    OK(portico_parse_type_name(unit, text, &node, NULL));
    return info_of(unit, node).type;
}

static PorticoValue value_of(PorticoUnit *unit, const char *text, PorticoValueKind kind, const char *type) {
    PorticoNode expr;
    PorticoValue value;
    OK(portico_parse_expression(unit, text, &expr, NULL));
    OK(portico_evaluate(unit, expr, &value));
    CHECK(value.kind == kind);
    SAME(spelling_of(unit, value.type), type);
    return value;
}

static int64_t integer_of(PorticoUnit *unit, const char *text, const char *type) {
    return value_of(unit, text, PORTICO_VALUE_KIND_INTEGER, type).integer;
}

static void lists_declarations(void) {
    PorticoUnit *unit = parse("#include <point.h>\n"
                              "typedef struct point Point;\n"
                              "Point path[LENGTH];\n"
                              "int length(const Point *p) { int local = p->x; return local; }\n"
                              "OUTER(made)\n");
    static const struct {
        PorticoNodeKind kind;
        const char *name, *type, *file;
        uint32_t line, column;
    } expected[] = {
        {PORTICO_NODE_KIND_STRUCT, "point", "struct point", "memory/point.h", 1, 8},
        {PORTICO_NODE_KIND_TYPEDEF, "Point", "struct point", "buffer.c", 2, 22},
        {PORTICO_NODE_KIND_VARIABLE, "path", "Point[3]", "buffer.c", 3, 7},
        {PORTICO_NODE_KIND_FUNCTION, "length", "int (const Point *)", "buffer.c", 4, 5},
        {PORTICO_NODE_KIND_VARIABLE, "made", "long", "buffer.c", 5, 1},
    };
    PorticoNode scope = get(unit, root_of(unit), PORTICO_ROLE_SCOPE, 0);
    CHECK(count_of(unit, scope, PORTICO_ROLE_DECLARED) == LENGTH(expected));
    for (size_t index = 0; index < LENGTH(expected); index++) {
        PorticoNode node = get(unit, scope, PORTICO_ROLE_DECLARED, index);
        PorticoNodeInfo info = info_of(unit, node);
        PorticoLocation location = location_of(unit, info.pos);
        CHECK(info_of(unit, get(unit, node, PORTICO_ROLE_ENTITY, 0)).kind == expected[index].kind);
        SAME(info.name, expected[index].name);
        SAME(spelling_of(unit, info.type), expected[index].type);
        SAME(location.file, expected[index].file);
        CHECK(location.line == expected[index].line && location.column == expected[index].column);
    }

    PorticoPos pos = info_of(unit, get(unit, declarator(unit, "made"), PORTICO_ROLE_DECLARED_WITH, 0)).pos;
    PorticoLocation location;
    PorticoExpansion inner, outer;
    OK(portico_pos_spelling(unit, pos, &location));
    CHECK(strcmp(location.file, "memory/point.h") == 0 && location.line == 2 && location.column == 21);
    OK(portico_pos_expansion(unit, pos, &inner));
    OK(portico_pos_expansion(unit, inner.site, &outer));
    SAME(info_of(unit, inner.definition).name, "INNER");
    SAME(info_of(unit, outer.definition).name, "OUTER");
    GIVES(NOT_APPLICABLE, portico_pos_expansion(unit, outer.site, &outer));
    OK(portico_pos_includer(unit, inner.origin, &pos));
    SAME(location_of(unit, pos).file, "buffer.c");
    GIVES(NOT_APPLICABLE, portico_pos_includer(unit, pos, &pos));

    PorticoNode routine, length = entity(unit, "length");
    size_t cursor = 0;
    OK(portico_unit_next_routine(unit, &cursor, &routine));
    CHECK(EQUAL(routine, length));
    GIVES(OUT_OF_RANGE, portico_unit_next_routine(unit, &cursor, &routine));
    portico_unit_free(unit);
}

static void describes_types(void) {
    PorticoUnit *unit = parse("typedef const unsigned short Id; volatile Id *ids[4]; int f(Id a[2], ...);");
    PorticoTypeInfo array = step_of(unit, info_of(unit, entity(unit, "ids")).type);
    PorticoTypeInfo pointer = step_of(unit, array.inner), name = step_of(unit, pointer.inner);
    CHECK(array.kind == PORTICO_TYPE_KIND_ARRAY && array.count == 4);
    CHECK(pointer.kind == PORTICO_TYPE_KIND_POINTER && name.kind == PORTICO_TYPE_KIND_TYPEDEF);
    CHECK(name.written_qualifiers == PORTICO_TYPE_FLAG_VOLATILE && name.flags & PORTICO_TYPE_FLAG_CONST);
    CHECK(name.bits == 16 && !(name.flags & PORTICO_TYPE_FLAG_SIGNED));
    SAME(info_of(unit, name.node).name, "Id");
    CHECK(step_of(unit, name.canonical).kind == PORTICO_TYPE_KIND_UNSIGNED_SHORT);
    PorticoType same = step_of(unit, type_named(unit, "unsigned short const volatile *[4]")).canonical;
    CHECK(EQUAL(array.canonical, same));

    PorticoType function = info_of(unit, entity(unit, "f")).type, parameter;
    PorticoLayout layout;
    CHECK(step_of(unit, function).count == 1 && step_of(unit, function).flags & PORTICO_TYPE_FLAG_VARIADIC);
    OK(portico_type_parameter(unit, function, 0, &parameter));
    CHECK(step_of(unit, parameter).kind == PORTICO_TYPE_KIND_ADJUSTED);
    SAME(spelling_of(unit, step_of(unit, parameter).original), "Id[2]");
    GIVES(OUT_OF_RANGE, portico_type_parameter(unit, function, 1, &parameter));
    GIVES(WRONG_KIND, portico_type_parameter(unit, same, 0, &parameter));
    GIVES(NOT_APPLICABLE, portico_type_layout(unit, function, &layout));
    portico_unit_free(unit);
}

static void gives_layouts_and_link_names(void) {
    PorticoUnit *unit = parse_for("--target=i686-linux-gnu",
                                  "struct s { char c; int a : 3, b : 11; double d; };\n"
                                  "int open(void) __asm__(\"open64\"); static _Thread_local int t;\n"
                                  "[[gnu::section(\".x\"), gnu::weak, gnu::aligned(32)]] int w;");
    PorticoNode record = entity(unit, "s");
    PorticoLayout layout;
    PorticoFieldLayout field;
    OK(portico_type_layout(unit, info_of(unit, record).type, &layout));
    CHECK(layout.size == 12 && layout.alignment == 4);
    OK(portico_field_layout(unit, find(unit, record, PORTICO_ROLE_MEMBER, "b"), &field));
    CHECK(field.is_bit_field && field.offset == 1 && field.bit_offset == 3 && field.bit_width == 11);
    OK(portico_field_layout(unit, find(unit, record, PORTICO_ROLE_MEMBER, "d"), &field));
    CHECK(!field.is_bit_field && field.offset == 4);
    GIVES(WRONG_KIND, portico_field_layout(unit, record, &field));

    PorticoEntityInfo info;
    const char *text;
    OK(portico_entity_info(unit, entity(unit, "open"), &info));
    SAME(info.link_name, "open64");
    OK(portico_entity_info(unit, entity(unit, "t"), &info));
    CHECK(info.linkage == PORTICO_ENTITY_LINKAGE_INTERNAL && info.duration == PORTICO_ENTITY_DURATION_THREAD);
    OK(portico_entity_info(unit, entity(unit, "w"), &info));
    CHECK(info.alignment == 32 && has(unit, entity(unit, "w"), PORTICO_FLAG_WEAK));
    OK(portico_entity_setting(unit, entity(unit, "w"), PORTICO_SETTING_SECTION, &text));
    SAME(text, ".x");
    OK(portico_entity_setting(unit, entity(unit, "w"), PORTICO_SETTING_ALIAS, &text));
    CHECK(text == NULL);
    portico_unit_free(unit);
}

static void says_how_arguments_travel(void) {
    const char *source = "struct mixed { double d; int i; }; struct big { long a[4]; };\n"
                         "struct floats { float x, y, z; }; struct open;\n"
                         "struct big f(struct mixed, short, struct big, ...); void g(struct open);";
    PorticoUnit *unit = parse_for("--target=x86_64-linux-gnu", source);
    PorticoType function = info_of(unit, entity(unit, "f")).type, extra = type_named(unit, "struct floats");
    PorticoPassing ways[5];
    OK(portico_type_passing(unit, function, &extra, 1, ways, 5));
    CHECK(ways[0].kind == PORTICO_PASSING_KIND_REFERENCE);
    CHECK(ways[1].kind == PORTICO_PASSING_KIND_PIECES && ways[1].piece_count == 2);
    CHECK(ways[1].pieces[0].kind == PORTICO_PIECE_KIND_FLOAT && ways[1].pieces[0].bits == 64);
    CHECK(ways[1].pieces[1].kind == PORTICO_PIECE_KIND_INTEGER && ways[1].pieces[1].offset == 8);
    CHECK(ways[2].kind == PORTICO_PASSING_KIND_SIGN_EXTENDED && ways[3].kind == PORTICO_PASSING_KIND_STACK);
    GIVES(OUT_OF_RANGE, portico_type_passing(unit, function, &extra, 1, ways, 4));
    GIVES(WRONG_KIND, portico_type_passing(unit, extra, NULL, 0, ways, 5));
    GIVES(NOT_APPLICABLE, portico_type_passing(unit, info_of(unit, entity(unit, "g")).type, NULL, 0, ways, 5));
    portico_unit_free(unit);

    unit = parse_for("--target=aarch64-linux-gnu", source);
    OK(portico_type_passing(unit, type_named(unit, "void (struct floats, struct big)"), NULL, 0, ways, 5));
    CHECK(ways[0].kind == PORTICO_PASSING_KIND_IGNORED && ways[2].kind == PORTICO_PASSING_KIND_REFERENCE);
    CHECK(ways[1].kind == PORTICO_PASSING_KIND_BLOCK && ways[1].piece_count == 3);
    CHECK(ways[1].pieces[2].kind == PORTICO_PIECE_KIND_FLOAT && ways[1].pieces[2].offset == 8);
    portico_unit_free(unit);
}

static void evaluates_expressions(void) {
    PorticoUnit *unit = parse_for("--target=x86_64-linux-gnu",
                                  "typedef unsigned char u8; struct s { int a; long b[3]; } v; int n;\n"
                                  "enum { LOW = -2 }; struct later;\n#define BIT(n) (1u << (n))\n");
    CHECK(integer_of(unit, "(u8)(BIT(8) + 5)", "u8") == 5);
    CHECK(integer_of(unit, "sizeof v + __builtin_offsetof(struct s, b[1])", "unsigned long") == 48);
    CHECK(integer_of(unit, "LOW * LENGTH", "int") == -6);
    CHECK(integer_of(unit, "(void *)-1", "void *") == -1);
    PorticoValue value = value_of(unit, "-((__int128)1 << 64)", PORTICO_VALUE_KIND_INTEGER, "__int128");
    CHECK(value.count == 2 && value.words[0] == 0 && value.words[1] == UINT64_MAX);
    value = value_of(unit, "3 / 2.0L", PORTICO_VALUE_KIND_FLOAT, "long double");
    CHECK(value.real == 1.5 && value.words[0] == UINT64_C(3) << 62 && value.words[1] == 0x3fff);
    value = value_of(unit, "(\"a\\0\" \"b\")", PORTICO_VALUE_KIND_STRING, "char[4]");
    CHECK(value.count == 3 && memcmp(value.text, "a\0b", 4) == 0);
    value = value_of(unit, "L\"\\u20ac\"", PORTICO_VALUE_KIND_STRING, "int[2]");
    CHECK(value.count == 1 && value.words[0] == 0x20ac && value.text == NULL);
    value = value_of(unit, "&v.b[2]", PORTICO_VALUE_KIND_ADDRESS, "long *");
    CHECK(value.integer == 24 && strcmp(info_of(unit, value.node).name, "v") == 0);
    value = value_of(unit, "1.0 + 2.0i", PORTICO_VALUE_KIND_PARTS, "_Complex double");
    CHECK(value.count == 2 && value.parts[0].real == 1 && value.parts[1].real == 2);
    OK(portico_evaluate(unit, entity(unit, "LOW"), &value));
    CHECK(value.integer == -2);

    PorticoNode expr;
    const char *error;
    OK(portico_parse_expression(unit, "n + 1", &expr, &error));
    GIVES(NOT_CONSTANT, portico_evaluate(unit, expr, &value));
    GIVES(WRONG_KIND, portico_evaluate(unit, root_of(unit), &value));
    const char *wrong[] = {"", "missing", "missing", "(void)missing", "1 +", "1 2", "BIT(", "({ 1; })", "/*", "\"",
                           "#include <none.h>", "#if 1", "&&label", "int"};
    for (size_t index = 0; index < LENGTH(wrong); index++) {
        error = "";
        GIVES(SOURCE_ERRORS, portico_parse_expression(unit, wrong[index], &expr, &error));
        CHECK(*error && integer_of(unit, "BIT(1)", "unsigned int") == 2);
    }
    CHECK(integer_of(unit, "sizeof(struct later { char c[7]; })", "unsigned long") == 7);
    GIVES(SOURCE_ERRORS, portico_parse_expression(unit, "sizeof(struct later)", &expr, NULL));
    CHECK(error_count(unit) == 0);
    portico_unit_free(unit);
}

static void evaluates_macros(void) {
    PorticoUnit *unit = parse("#define A ((short)sizeof(char[5]) + B)\n#define B 1\n#undef A\n#define F(x) x\n");
    PorticoNode macro = find(unit, root_of(unit), PORTICO_ROLE_MACRO, "A"), expr;
    PorticoMacroInfo info;
    PorticoValue value;
    OK(portico_macro_info(unit, macro, &info));
    SAME(info.definition, "#define A ((short)sizeof(char[5]) + B)");
    CHECK(has(unit, macro, PORTICO_FLAG_ENDED) && location_of(unit, info.end).line == 3);
    OK(portico_parse_macro(unit, macro, &expr, NULL));
    OK(portico_evaluate(unit, expr, &value));
    CHECK(value.integer == 6);
    GIVES(SOURCE_ERRORS, portico_parse_expression(unit, "A", &expr, NULL));
    GIVES(WRONG_KIND, portico_parse_macro(unit, find(unit, root_of(unit), PORTICO_ROLE_MACRO, "F"), &expr, NULL));
    portico_unit_free(unit);
}

static void note_diagnostic(void *log, const PorticoUnit *unit, const PorticoDiagnostic *diagnostic) {
    CHECK(location_of(unit, diagnostic->pos).line == diagnostic->location.line);
    char *end = strchr(log, 0);
    sprintf(end, "%u:%d:%.14s;", (unsigned)diagnostic->location.line, (int)diagnostic->severity, diagnostic->message);
}

static void check_lanes(void *total, PorticoUnit *unit, PorticoNode pragma) {
    PorticoNodeInfo operand = info_of(unit, get(unit, pragma, PORTICO_ROLE_TOKEN, 2));
    if (operand.kind == PORTICO_NODE_KIND_NUMBER_TOKEN)
        *(int64_t *)total += integer_of(unit, operand.name, "int");
    else
        OK(portico_unit_report(unit, PORTICO_SEVERITY_ERROR, operand.pos, "not a number"));
}

static void takes_the_hosts_extensions(void) {
    PorticoOptions *own = options_for(NULL);
    char log[200] = "";
    int64_t lanes = 0;
    OK(portico_options_set_diagnostic_handler(own, note_diagnostic, log));
    OK(portico_options_predefine(own, "TWICE(x)", "(2 * (x))"));
    OK(portico_options_predefine(own, "__GNUC__", NULL));
    OK(portico_options_add_builtin(own, "__builtin_lane", "__SIZE_TYPE__ (int)"));
    OK(portico_options_add_pragma(own, "acme lanes", true, check_lanes, &lanes));
    GIVES(INVALID_OPTIONS, portico_options_predefine(own, "A", "1\n#error"));
    GIVES(INVALID_OPTIONS, portico_options_predefine(own, "A B", "1"));
    GIVES(INVALID_OPTIONS, portico_options_add_builtin(own, "f", "int) x; (int"));
    GIVES(INVALID_OPTIONS, portico_options_add_pragma(own, "", false, NULL, NULL));
    PorticoUnit *unit = parse_with(own, "#if __has_builtin(__builtin_lane) && !defined __GNUC__\n"
                                        "#warning known\n"
                                        "#endif\n"
                                        "static_assert(TWICE(LENGTH) == 6);\n"
                                        "#pragma acme lanes LENGTH\n"
                                        "#pragma acme other\n"
                                        "long f(void) { _Pragma(\"acme lanes 4\") return __builtin_lane(0); }\n"
                                        "long g(void) { return __builtin_lane(); }\n"
                                        "#pragma acme lanes many\n");
    portico_options_free(own);
    SAME(log, "2:1:#warning known;8:2:too few argume;9:2:not a number;");
    CHECK(lanes == 7 && error_count(unit) == 2);
    CHECK(has(unit, entity(unit, "__builtin_lane"), PORTICO_FLAG_BUILTIN));
    portico_unit_free(unit);
}

static void reads_diagnostics(void) {
    PorticoUnit *unit = parse_with(options, "#warning early\nint x = missing;\n");
    PorticoDiagnostic diagnostic;
    size_t count;
    const char *text;
    OK(portico_unit_diagnostic_count(unit, &count));
    CHECK(count == 2 && error_count(unit) == 1);
    OK(portico_unit_diagnostic(unit, 1, &diagnostic));
    CHECK(diagnostic.severity == PORTICO_SEVERITY_ERROR && strstr(diagnostic.message, "missing"));
    CHECK(diagnostic.location.line == 2 && diagnostic.location.column == 9);
    GIVES(OUT_OF_RANGE, portico_unit_diagnostic(unit, 2, &diagnostic));
    OK(portico_unit_diagnostics_text(unit, &text));
    CHECK(strstr(text, "buffer.c:2:9: error: "));
    PorticoFix fix;
    GIVES(NOT_APPLICABLE, portico_unit_diagnostic_fix(unit, 1, &fix));
    portico_unit_free(unit);

    unit = parse_with(options, "int total, x = totel;");
    OK(portico_unit_diagnostic_fix(unit, 1, &fix));
    CHECK(fix.first.column == 16 && fix.end.column == 21 && strcmp(fix.text, "total") == 0);
    portico_unit_free(unit);
}

static void reads_files(void) {
    PorticoUnit *unit;
    PorticoDiagnostic diagnostic;
    OK(portico_parse_file(options, "disk.c", &unit));
    OK(portico_unit_diagnostic(unit, 0, &diagnostic));
    CHECK(diagnostic.severity == PORTICO_SEVERITY_FATAL && diagnostic.location.file == NULL);
    CHECK(integer_of(unit, "1 + 1", "int") == 2);
    portico_unit_free(unit);

    FILE *file = fopen("disk.c", "w");
    CHECK(file && fputs("#include <stdio.h>\nFILE *log_file;\n", file) >= 0 && fclose(file) == 0);
    OK(portico_parse_file(options, "disk.c", &unit));
    CHECK(remove("disk.c") == 0);
    CHECK(location_of(without_errors(unit), info_of(unit, entity(unit, "fopen")).pos).is_in_system_header);
    size_t count;
    PorticoDependency first, last;
    OK(portico_unit_dependency_count(unit, &count));
    OK(portico_unit_dependency(unit, 0, &first));
    OK(portico_unit_dependency(unit, count - 1, &last));
    CHECK(strcmp(first.path, "disk.c") == 0 && !first.is_system && last.is_system);
    portico_unit_free(unit);
}

static uint32_t steer(void *trace, const PorticoUnit *unit, const PorticoVisit *visit) {
    if (visit->kind != PORTICO_NODE_KIND_DECLARATOR) return PORTICO_WALK_CONTINUE;
    const char *name = info_of(unit, visit->node).name;
    strcat(trace, name);
    return *name == 's' ? PORTICO_WALK_SKIP : *name == 'z' ? PORTICO_WALK_STOP : PORTICO_WALK_CONTINUE;
}

static void steers_a_walk(void) {
    PorticoUnit *unit = parse("int f(int a), s(int b), z(int c), g;");
    char trace[20] = "";
    OK(portico_node_walk(unit, root_of(unit), PORTICO_VIEW_WRITTEN, steer, steer, trace));
    SAME(trace, "faafssz");
    portico_unit_free(unit);
}

static void refuses_misuse(void) {
    const char *unknown[] = {"-fno-such-option"};
    PorticoOptions *refused = NULL;
    char *message;
    GIVES(INVALID_OPTIONS, portico_options_create(unknown, 1, &refused, &message));
    CHECK(refused == NULL && strstr(message, "-fno-such-option"));
    portico_message_free(message);

    PorticoUnit *one = parse("int a;"), *other = parse("int b;");
    PorticoNode node = declarator(one, "a"), zeroed;
    PorticoNodeInfo info = info_of(one, node);
    PorticoExprInfo expr;
    PorticoTypeInfo type;
    PorticoLocation location;
    bool answer;
    memset(&zeroed, 0, sizeof zeroed);
    GIVES(INVALID_HANDLE, portico_type_info(other, info.type, &type));
    GIVES(INVALID_HANDLE, portico_pos_location(other, info.pos, &location));
    GIVES(INVALID_HANDLE, portico_node_info(other, node, &info));
    GIVES(INVALID_HANDLE, portico_node_info(one, zeroed, &info));
    GIVES(NULL_POINTER, portico_node_info(NULL, node, &info));
    GIVES(NULL_POINTER, portico_node_info(one, node, NULL));
    GIVES(NULL_POINTER, portico_parse_file(options, NULL, &one));
    GIVES(NULL_POINTER, portico_parse_expression(one, NULL, &zeroed, NULL));
    GIVES(NULL_POINTER, portico_unit_next_routine(one, NULL, &zeroed));
    GIVES(WRONG_KIND, portico_expr_info(one, node, &expr));
    GIVES(OUT_OF_RANGE, portico_node_get(one, node, PORTICO_ROLE_ENTITY, 1, &zeroed));
    GIVES(OUT_OF_RANGE, portico_node_get(one, node, 99, 0, &zeroed));
    GIVES(OUT_OF_RANGE, portico_node_has(one, node, 0, &answer));
    GIVES(OUT_OF_RANGE, portico_node_walk(one, node, 7, NULL, NULL, NULL));
    portico_unit_free(one);
    one = parse("int a;");
    GIVES(INVALID_HANDLE, portico_node_info(one, node, &info));
    portico_unit_free(one);
    portico_unit_free(other);
    portico_unit_free(NULL);
    SAME(portico_status_text(PORTICO_STATUS_WRONG_KIND), "the node is of the wrong kind");
}

int main(void) {
    const char header[] = "struct point { int x, y; };\n#define INNER(name) long name;\n#define OUTER(x) INNER(x)\n";
    options = options_for(NULL);
    OK(portico_options_add_file(options, "memory/point.h", header, strlen(header)));
    lists_declarations();
    describes_types();
    gives_layouts_and_link_names();
    says_how_arguments_travel();
    evaluates_expressions();
    evaluates_macros();
    takes_the_hosts_extensions();
    reads_diagnostics();
    reads_files();
    steers_a_walk();
    refuses_misuse();
    portico_options_free(options);
    printf("portico %s\n", portico_version());
}
