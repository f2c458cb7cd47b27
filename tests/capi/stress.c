/* stress walk FILE...       asks everything of every node, and prints how many there are
 * stress cycles N FILE      parses and frees N times, and fails if memory grows
 * stress threads FILE       walks on eight threads with small stacks: their own units, and one that they share */
#include "check.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

static PorticoOptions *options;

static PorticoUnit *parse_file(const char *path) {
    PorticoUnit *unit;
    OK(portico_parse_file(options, path, &unit));
    return unit;
}

typedef struct {
    PorticoNode *items;
    size_t count, capacity;
    size_t left;
} Nodes;

static int compare(const void *left, const void *right) { return memcmp(left, right, sizeof(PorticoNode)); }

static void inspect_type(const PorticoUnit *unit, PorticoType type) {
    PorticoTypeInfo info = step_of(unit, type), canonical = step_of(unit, info.canonical);
    PorticoLayout layout;
    PorticoPassing ways[16];
    CHECK(portico_type_kind_name(info.kind) && canonical.kind < PORTICO_TYPE_KIND_TYPEDEF);
    CHECK(EQUAL(canonical.canonical, info.canonical));
    CHECK(portico_type_layout(unit, type, &layout) != PORTICO_STATUS_INTERNAL_ERROR);
    CHECK(portico_type_passing(unit, type, NULL, 0, ways, LENGTH(ways)) != PORTICO_STATUS_INTERNAL_ERROR);
}

static void inspect(const PorticoUnit *unit, PorticoNode node) {
    PorticoNodeInfo info = info_of(unit, node);
    PorticoEntityInfo entity;
    PorticoFieldLayout field;
    PorticoValue value;
    CHECK(portico_node_kind_name(info.kind) && info.name);
    if (info.kind / 100 == 4 && error_count(unit) == 0) CHECK(location_of(unit, info.first).file);
    if (info.has_type) inspect_type(unit, info.type);
    CHECK(portico_entity_info(unit, node, &entity) != PORTICO_STATUS_INTERNAL_ERROR);
    CHECK(portico_field_layout(unit, node, &field) != PORTICO_STATUS_INTERNAL_ERROR);
    CHECK(portico_evaluate(unit, node, &value) != PORTICO_STATUS_INTERNAL_ERROR);
}

static uint32_t enter(void *payload, const PorticoUnit *unit, const PorticoVisit *visit) {
    Nodes *nodes = payload;
    if (nodes->count == nodes->capacity) {
        nodes->capacity = 2 * nodes->capacity + 64;
        CHECK(nodes->items = realloc(nodes->items, nodes->capacity * sizeof *nodes->items));
    }
    nodes->items[nodes->count++] = visit->node;
    inspect(unit, visit->node);
    if (count_of(unit, visit->node, PORTICO_ROLE_ENTITY)) inspect(unit, get(unit, visit->node, PORTICO_ROLE_ENTITY, 0));
    return PORTICO_WALK_CONTINUE;
}

static uint32_t leave(void *payload, const PorticoUnit *unit, const PorticoVisit *visit) {
    (void)unit, (void)visit;
    ((Nodes *)payload)->left++;
    return PORTICO_WALK_CONTINUE;
}

static bool holds(const Nodes *sorted, PorticoNode node) {
    return bsearch(&node, sorted->items, sorted->count, sizeof node, compare) != NULL;
}

/* The scopes know their declarators by another way than the tree does. */
static void check_scope(const PorticoUnit *unit, PorticoNode scope, const Nodes *sorted) {
    for (size_t index = 0; index < count_of(unit, scope, PORTICO_ROLE_DECLARED); index++) {
        PorticoNode declarator = get(unit, scope, PORTICO_ROLE_DECLARED, index);
        if (holds(sorted, declarator) || has(unit, declarator, PORTICO_FLAG_IMPLICIT)) continue;
        PorticoLocation location = location_of(unit, info_of(unit, declarator).pos);
        fprintf(stderr, "%s:%u: a declarator is not in the tree\n", location.file, (unsigned)location.line);
    }
    for (size_t index = 0; index < count_of(unit, scope, PORTICO_ROLE_INNER_SCOPE); index++)
        check_scope(unit, get(unit, scope, PORTICO_ROLE_INNER_SCOPE, index), sorted);
}

/* Returns how many nodes are written. */
static size_t walk(const PorticoUnit *unit) {
    Nodes written = {0}, resolved = {0};
    PorticoNode root = root_of(unit), routine;
    OK(portico_node_walk(unit, root, PORTICO_VIEW_WRITTEN, enter, leave, &written));
    OK(portico_node_walk(unit, root, PORTICO_VIEW_RESOLVED, enter, leave, &resolved));
    CHECK(written.left == written.count && resolved.left == resolved.count);
    if (error_count(unit) == 0) {
        size_t children = 0;
        qsort(written.items, written.count, sizeof root, compare);
        for (size_t index = 0; index < written.count; index++) {
            children += count_of(unit, written.items[index], PORTICO_ROLE_CHILD);
            if (index == 0 || compare(&written.items[index - 1], &written.items[index])) continue;
            PorticoNodeInfo info = info_of(unit, written.items[index]);
            PorticoLocation at = location_of(unit, info.pos);
            fprintf(stderr, "%s:%u: %s met twice\n", at.file, (unsigned)at.line, portico_node_kind_name(info.kind));
        }
        CHECK(children + 1 == written.count);
        check_scope(unit, get(unit, root, PORTICO_ROLE_SCOPE, 0), &written);
        for (size_t cursor = 0; portico_unit_next_routine(unit, &cursor, &routine) == PORTICO_STATUS_OK;)
            CHECK(holds(&written, get(unit, routine, PORTICO_ROLE_CODE, 0)));
    }
    free(written.items);
    free(resolved.items);
    return written.count;
}

/* Returns how many of the macros are constants. */
static size_t evaluate_macros(PorticoUnit *unit) {
    size_t constants = 0, count = count_of(unit, root_of(unit), PORTICO_ROLE_MACRO);
    for (size_t index = 0; index < count; index++) {
        PorticoNode macro = get(unit, root_of(unit), PORTICO_ROLE_MACRO, index), expr;
        PorticoValue value;
        PorticoStatus status = portico_parse_macro(unit, macro, &expr, NULL);
        if (status == PORTICO_STATUS_OK) status = portico_evaluate(unit, expr, &value);
        CHECK(status != PORTICO_STATUS_INTERNAL_ERROR);
        constants += status == PORTICO_STATUS_OK;
    }
    return constants;
}

static void walk_files(char **paths) {
    size_t nodes = 0, constants = 0;
    for (; *paths; paths++) {
        PorticoUnit *unit = parse_file(*paths);
        nodes += walk(unit);
        constants += evaluate_macros(unit);
        portico_unit_free(unit);
    }
    printf("%zu nodes, %zu constant macros\n", nodes, constants);
}

static size_t bytes_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

static long peak_kib(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss;
}

static void cycle(int cycles, const char *path) {
    size_t settled = 0;
    long settled_peak = 0;
    for (int index = 0; index < cycles; index++) {
        PorticoUnit *unit = without_errors(parse_file(path));
        PorticoNode expr;
        OK(portico_parse_expression(unit, "sizeof(int)", &expr, NULL));
        inspect(unit, expr);
        portico_unit_free(unit);
        if (index == cycles / 10) settled = bytes_in_use(), settled_peak = peak_kib();
    }
    size_t in_use = bytes_in_use();
    printf("heap %zu to %zu bytes, peak %ld to %ld KiB\n", settled, in_use, settled_peak, peak_kib());
    CHECK(in_use <= settled + 1024 && peak_kib() <= settled_peak + settled_peak / 8 + 1024);
}

typedef struct {
    const char *path;
    const PorticoUnit *shared;
    size_t expected;
} Job;

/* Nesting that no recursion could follow on the thread's own stack. */
static void walk_deep_source(void) {
    enum { DEPTH = 5000 };
    char *text = calloc(2 * DEPTH + 16, 1);
    CHECK(text);
    char *end = text + sprintf(text, "int x = ");
    memset(end, '(', DEPTH);
    end[DEPTH] = '1';
    memset(end + DEPTH + 1, ')', DEPTH);
    end[2 * DEPTH + 1] = ';';
    PorticoUnit *unit;
    PorticoValue value;
    PorticoNode expr;
    Nodes nodes = {0};
    OK(portico_parse_buffer(options, "deep.c", text, strlen(text), &unit));
    OK(portico_node_walk(without_errors(unit), root_of(unit), PORTICO_VIEW_WRITTEN, NULL, leave, &nodes));
    end[2 * DEPTH + 1] = 0;
    OK(portico_parse_expression(unit, end, &expr, NULL));
    OK(portico_evaluate(unit, expr, &value));
    CHECK(nodes.left > DEPTH && value.integer == 1);
    portico_unit_free(unit);
    free(text);
}

static void *work(void *payload) {
    const Job *job = payload;
    PorticoUnit *unit = without_errors(parse_file(job->path));
    CHECK(walk(unit) == job->expected && walk(job->shared) == job->expected);
    portico_unit_free(unit);
    walk_deep_source();
    return NULL;
}

static void run_threads(const char *path) {
    PorticoUnit *shared = without_errors(parse_file(path));
    Job job = {path, shared, walk(shared)};
    pthread_t threads[8];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 256 * 1024) == 0);
    for (size_t index = 0; index < LENGTH(threads); index++)
        CHECK(pthread_create(&threads[index], &attributes, work, &job) == 0);
    for (size_t index = 0; index < LENGTH(threads); index++) CHECK(pthread_join(threads[index], NULL) == 0);
    portico_unit_free(shared);
    printf("%zu nodes on each of %zu threads\n", job.expected, LENGTH(threads));
}

int main(int count, char **arguments) {
    const char *flags[] = {"-w"};
    CHECK(count > 2);
    OK(portico_options_create(flags, LENGTH(flags), &options, NULL));
    if (strcmp(arguments[1], "walk") == 0)
        walk_files(arguments + 2);
    else if (strcmp(arguments[1], "cycles") == 0)
        cycle(atoi(arguments[2]), arguments[3]);
    else
        run_threads(arguments[2]);
    portico_options_free(options);
}
