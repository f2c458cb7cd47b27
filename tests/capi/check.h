/* What the C hosts of the tests share. */
#include <portico.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define GIVES(status, call) CHECK((call) == PORTICO_STATUS_##status)
#define OK(call) GIVES(OK, call)
#define SAME(text, expected) CHECK(strcmp(text, expected) == 0)
#define EQUAL(left, right) (memcmp(&(left), &(right), sizeof(left)) == 0)
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static inline size_t error_count(const PorticoUnit *unit) {
    size_t count;
    OK(portico_unit_error_count(unit, &count));
    return count;
}

static inline PorticoUnit *without_errors(PorticoUnit *unit) {
    const char *text;
    OK(portico_unit_diagnostics_text(unit, &text));
    if (error_count(unit) != 0) fputs(text, stderr);
    CHECK(error_count(unit) == 0);
    return unit;
}

static inline PorticoNode root_of(const PorticoUnit *unit) {
    PorticoNode root;
    OK(portico_unit_root(unit, &root));
    return root;
}

static inline PorticoNodeInfo info_of(const PorticoUnit *unit, PorticoNode node) {
    PorticoNodeInfo info;
    OK(portico_node_info(unit, node, &info));
    return info;
}

static inline size_t count_of(const PorticoUnit *unit, PorticoNode node, uint32_t role) {
    size_t count;
    OK(portico_node_count(unit, node, role, &count));
    return count;
}

static inline PorticoNode get(const PorticoUnit *unit, PorticoNode node, uint32_t role, size_t index) {
    PorticoNode related;
    OK(portico_node_get(unit, node, role, index, &related));
    return related;
}

static inline bool has(const PorticoUnit *unit, PorticoNode node, uint32_t flag) {
    bool answer;
    OK(portico_node_has(unit, node, flag, &answer));
    return answer;
}

static inline const char *spelling_of(const PorticoUnit *unit, PorticoType type) {
    const char *spelling;
    OK(portico_type_spelling(unit, type, &spelling));
    return spelling;
}

static inline PorticoTypeInfo step_of(const PorticoUnit *unit, PorticoType type) {
    PorticoTypeInfo info;
    OK(portico_type_info(unit, type, &info));
    return info;
}

static inline PorticoLocation location_of(const PorticoUnit *unit, PorticoPos pos) {
    PorticoLocation location;
    OK(portico_pos_location(unit, pos, &location));
    return location;
}
