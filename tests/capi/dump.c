/* Prints the trees of a C file and a C++ file, initialisers in both forms, and fails unless they hold every kind of
 * written node. */
#include "check.h"

enum { NUMBERS = 1000 };
static bool is_seen[NUMBERS];

static uint32_t print(void *indent, const PorticoUnit *unit, const PorticoVisit *visit) {
    PorticoNodeInfo info = info_of(unit, visit->node);
    size_t depth = *(size_t *)indent + visit->depth;
    PorticoExprInfo expr;
    PorticoRange range;
    is_seen[info.kind] = true;
    printf("%*s%s: %s", (int)depth, "", portico_role_name(visit->role), portico_node_kind_name(info.kind));
    if (*info.name && info.kind != PORTICO_NODE_KIND_UNIT) printf(" %s", info.name);
    if (portico_expr_info(unit, visit->node, &expr) == PORTICO_STATUS_OK && expr.operation)
        printf(" %s", portico_operation_name(expr.operation));
    if (portico_node_range(unit, visit->node, &range) == PORTICO_STATUS_OK)
        printf(" %d..%d", (int)range.first[0], (int)range.last[0]);
    if (info.has_type) printf(" <%s>", spelling_of(unit, info.type));
    for (uint32_t flag = 0; flag < NUMBERS; flag++)
        if (portico_flag_name(flag) && has(unit, visit->node, flag)) printf(" +%s", portico_flag_name(flag));
    puts("");
    size_t deeper = depth + 1;
    for (size_t index = 0; index < count_of(unit, visit->node, PORTICO_ROLE_TEMPLATE_ARGUMENT); index++) {
        PorticoNode argument = get(unit, visit->node, PORTICO_ROLE_TEMPLATE_ARGUMENT, index);
        OK(portico_node_walk(unit, argument, PORTICO_VIEW_WRITTEN, print, NULL, &deeper));
    }
    return PORTICO_WALK_CONTINUE;
}

static uint32_t print_resolved(void *indent, const PorticoUnit *unit, const PorticoVisit *visit) {
    if (count_of(unit, visit->node, PORTICO_ROLE_RESOLVED) == 0) return PORTICO_WALK_CONTINUE;
    if (count_of(unit, visit->node, PORTICO_ROLE_INITIALIZER) == 0) return PORTICO_WALK_CONTINUE;
    size_t depth = *(size_t *)indent + visit->depth + 1;
    PorticoNode resolved = get(unit, visit->node, PORTICO_ROLE_RESOLVED, 0);
    OK(portico_node_walk(unit, resolved, PORTICO_VIEW_RESOLVED, print, NULL, &depth));
    return PORTICO_WALK_CONTINUE;
}

/* The functions that the language makes, which no declaration holds. */
static void print_made_functions(const PorticoUnit *unit) {
    PorticoNode routine;
    size_t none = 0, indent = 1;
    for (size_t cursor = 0; portico_unit_next_routine(unit, &cursor, &routine) == PORTICO_STATUS_OK;) {
        if (!has(unit, routine, PORTICO_FLAG_INSTANTIATED) && !has(unit, routine, PORTICO_FLAG_IMPLICIT)) continue;
        OK(portico_node_walk(unit, routine, PORTICO_VIEW_RESOLVED, print, NULL, &none));
        for (size_t index = 0; index < count_of(unit, routine, PORTICO_ROLE_MEMBER_INITIALIZER); index++) {
            PorticoNode member = get(unit, routine, PORTICO_ROLE_MEMBER_INITIALIZER, index);
            OK(portico_node_walk(unit, member, PORTICO_VIEW_RESOLVED, print, NULL, &indent));
        }
        OK(portico_node_walk(unit, get(unit, routine, PORTICO_ROLE_CODE, 0), PORTICO_VIEW_RESOLVED, print, NULL, &indent));
    }
}

static void print_file(const char *path, const char *standard) {
    const char *flags[] = {standard, "--target=x86_64-linux-gnu", "-nostdinc", "-w"};
    PorticoOptions *options;
    PorticoUnit *unit;
    size_t indent = 0;
    OK(portico_options_create(flags, LENGTH(flags), &options, NULL));
    OK(portico_parse_file(options, path, &unit));
    PorticoNode root = root_of(without_errors(unit));
    OK(portico_node_walk(unit, root, PORTICO_VIEW_WRITTEN, print, print_resolved, &indent));
    for (size_t index = 0; index < count_of(unit, root, PORTICO_ROLE_MACRO); index++) {
        PorticoNode macro = get(unit, root, PORTICO_ROLE_MACRO, index);
        const char *file = location_of(unit, info_of(unit, macro).pos).file;
        if (file ? strcmp(file, path) == 0 : strcmp(info_of(unit, macro).name, "__LINE__") == 0)
            OK(portico_node_walk(unit, macro, PORTICO_VIEW_WRITTEN, print, NULL, &indent));
    }
    print_made_functions(unit);
    portico_unit_free(unit);
    portico_options_free(options);
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    print_file(arguments[1], "-std=gnu2x");
    print_file(arguments[2], "-std=gnu++17");
    print_file(arguments[3], "-std=gnu++20");
    for (uint32_t kind = PORTICO_NODE_KIND_DECLARATION; kind < NUMBERS; kind++) {
        const char *name = portico_node_kind_name(kind);
        /* A pack is an expression only in the middle of a substitution. */
        if (name && !is_seen[kind] && !strstr(name, "invalid") && kind != PORTICO_NODE_KIND_PACK_EXPR)
            fprintf(stderr, "no %s\n", name);
    }
}
