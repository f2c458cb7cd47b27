/* Prints a file's tree, initialisers in both forms, and fails unless it holds every kind of written node. */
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
    return PORTICO_WALK_CONTINUE;
}

static uint32_t print_resolved(void *indent, const PorticoUnit *unit, const PorticoVisit *visit) {
    if (count_of(unit, visit->node, PORTICO_ROLE_RESOLVED) == 0) return PORTICO_WALK_CONTINUE;
    size_t depth = *(size_t *)indent + visit->depth + 1;
    PorticoNode resolved = get(unit, visit->node, PORTICO_ROLE_RESOLVED, 0);
    OK(portico_node_walk(unit, resolved, PORTICO_VIEW_RESOLVED, print, NULL, &depth));
    return PORTICO_WALK_CONTINUE;
}

int main(int count, char **arguments) {
    const char *flags[] = {"-std=gnu2x", "--target=x86_64-linux-gnu", "-nostdinc", "-w"};
    PorticoOptions *options;
    PorticoUnit *unit;
    size_t indent = 0;
    CHECK(count == 2);
    OK(portico_options_create(flags, LENGTH(flags), &options, NULL));
    OK(portico_parse_file(options, arguments[1], &unit));
    PorticoNode root = root_of(without_errors(unit));
    OK(portico_node_walk(unit, root, PORTICO_VIEW_WRITTEN, print, print_resolved, &indent));
    for (size_t index = 0; index < count_of(unit, root, PORTICO_ROLE_MACRO); index++) {
        PorticoNode macro = get(unit, root, PORTICO_ROLE_MACRO, index);
        const char *file = location_of(unit, info_of(unit, macro).pos).file;
        if (file ? strcmp(file, arguments[1]) == 0 : strcmp(info_of(unit, macro).name, "__LINE__") == 0)
            OK(portico_node_walk(unit, macro, PORTICO_VIEW_WRITTEN, print, NULL, &indent));
    }
    for (uint32_t kind = PORTICO_NODE_KIND_DECLARATION; kind < NUMBERS; kind++) {
        const char *name = portico_node_kind_name(kind);
        if (name && !is_seen[kind] && !strstr(name, "invalid")) fprintf(stderr, "no %s\n", name);
    }
    portico_unit_free(unit);
    portico_options_free(options);
}
