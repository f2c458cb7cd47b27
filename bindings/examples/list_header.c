/* Lists what a header declares, with layouts, linker names and the values of its macros.
 *
 *     cc list_header.c $(pkg-config --cflags --libs portico) -o list_header
 *     ./list_header HEADER [OPTION...]
 */
#include <inttypes.h>
#include <portico.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PorticoUnit *unit;
static const char *header;

static void check(PorticoStatus status) {
    if (status == PORTICO_STATUS_OK) return;
    fprintf(stderr, "list_header: %s\n", portico_status_text(status));
    exit(1);
}

static PorticoNodeInfo describe(PorticoNode node) {
    PorticoNodeInfo info;
    check(portico_node_info(unit, node, &info));
    return info;
}

/* False past the last node in the role. */
static bool get(PorticoNode node, PorticoRole role, size_t index, PorticoNode *related) {
    PorticoStatus status = portico_node_get(unit, node, role, index, related);
    if (status != PORTICO_STATUS_OUT_OF_RANGE) check(status);
    return status == PORTICO_STATUS_OK;
}

static bool is_in_header(PorticoNode node) {
    PorticoLocation location;
    check(portico_pos_location(unit, describe(node).pos, &location));
    return location.file && strcmp(location.file, header) == 0;
}

static void print_name(const char *what, const char *name, PorticoType type) {
    const char *spelling;
    check(portico_type_spelling(unit, type, &spelling));
    printf("%s %s: %s", what, name, spelling);
}

static void print_value(PorticoValue value) {
    PorticoTypeInfo type;
    check(portico_type_info(unit, value.type, &type));
    if (value.kind == PORTICO_VALUE_KIND_INTEGER && value.count == 1)
        printf(type.flags & PORTICO_TYPE_FLAG_SIGNED ? " = %" PRId64 : " = %" PRIu64, value.integer);
    else if (value.kind == PORTICO_VALUE_KIND_FLOAT)
        printf(" = %.17g", value.real);
    else if (value.text)
        printf(" = %s", value.text);
}

static void list_field(PorticoNode field) {
    PorticoFieldLayout layout;
    check(portico_field_layout(unit, field, &layout));
    print_name("  field", describe(field).name, describe(field).type);
    printf(", offset %" PRIu64, layout.offset);
    if (layout.is_bit_field) printf(", %" PRIu32 " bits from bit %" PRIu32, layout.bit_width, layout.bit_offset);
    puts("");
}

static void list_declarator(PorticoNode declarator) {
    PorticoNode entity, member;
    PorticoEntityInfo details;
    PorticoLayout layout;
    PorticoValue value;
    bool is_definition;
    get(declarator, PORTICO_ROLE_ENTITY, 0, &entity);
    check(portico_entity_info(unit, entity, &details));
    check(portico_node_has(unit, declarator, PORTICO_FLAG_DEFINITION, &is_definition));
    PorticoNodeInfo info = describe(declarator);
    PorticoNodeKind kind = describe(entity).kind;

    print_name(portico_node_kind_name(kind), info.name, info.type);
    if (portico_evaluate(unit, entity, &value) == PORTICO_STATUS_OK)
        print_value(value);
    else if (portico_type_layout(unit, info.type, &layout) == PORTICO_STATUS_OK)
        printf(", size %" PRIu64 ", alignment %" PRIu64, layout.size, layout.alignment);
    if (details.link_name) printf(", symbol %s", details.link_name);
    puts("");
    if (is_definition && kind != PORTICO_NODE_KIND_ENUM)
        for (size_t index = 0; get(entity, PORTICO_ROLE_MEMBER, index, &member); index++) list_field(member);
}

static void list_macro(PorticoNode macro) {
    PorticoNode expr;
    PorticoValue value;
    if (portico_parse_macro(unit, macro, &expr, NULL) != PORTICO_STATUS_OK) return;
    if (portico_evaluate(unit, expr, &value) != PORTICO_STATUS_OK) return;
    print_name("macro", describe(macro).name, value.type);
    print_value(value);
    puts("");
}

int main(int count, char **arguments) {
    PorticoOptions *options;
    PorticoNode root, scope, node;
    char *message = NULL;
    const char *diagnostics;
    size_t errors;
    if (count < 2) return fputs("usage: list_header HEADER [OPTION...]\n", stderr), 2;
    header = arguments[1];
    PorticoStatus status = portico_options_create((const char **)arguments + 2, count - 2, &options, &message);
    if (message) fprintf(stderr, "list_header: %s\n", message);
    portico_message_free(message);
    check(status);
    check(portico_parse_file(options, header, &unit));
    portico_options_free(options);

    check(portico_unit_diagnostics_text(unit, &diagnostics));
    fputs(diagnostics, stderr);
    check(portico_unit_error_count(unit, &errors));
    if (errors == 0) {
        check(portico_unit_root(unit, &root));
        get(root, PORTICO_ROLE_SCOPE, 0, &scope);
        for (size_t index = 0; get(scope, PORTICO_ROLE_DECLARED, index, &node); index++)
            if (is_in_header(node)) list_declarator(node);
        for (size_t index = 0; get(root, PORTICO_ROLE_MACRO, index, &node); index++)
            if (is_in_header(node)) list_macro(node);
    }
    portico_unit_free(unit);
    return errors != 0;
}
