/* Two passes that print each call of theirs. The option `fail=STEP` makes that step fail. */
#include <portico.h>
#include <stdio.h>
#include <string.h>

struct tracer {
    const char *name;
    char failing[16];
};

static bool step(void *payload, const char *what, const char *subject) {
    const struct tracer *tracer = payload;
    printf("%s %s%s%s\n", tracer->name, what, *subject ? " " : "", subject);
    fflush(stdout);
    return strcmp(tracer->failing, what) != 0;
}

static bool set_option(void *payload, const char *name, const char *value) {
    struct tracer *tracer = payload;
    if (strcmp(name, "fail") == 0) snprintf(tracer->failing, sizeof tracer->failing, "%s", value);
    return step(payload, "option", name);
}

static bool start(void *payload) { return step(payload, "start", ""); }
static bool finish(void *payload) { return step(payload, "finish", ""); }

static bool on_node(void *payload, const char *what, PorticoUnit *unit, PorticoNode node) {
    PorticoNodeInfo info;
    if (portico_node_info(unit, node, &info) != PORTICO_STATUS_OK) return false;
    if (strcmp(info.name, "suspect") == 0) portico_node_report(unit, node, PORTICO_SEVERITY_WARNING, "it is suspect");
    return step(payload, what, info.name);
}

static bool on_unit(void *payload, PorticoUnit *unit) {
    PorticoNode root;
    return portico_unit_root(unit, &root) == PORTICO_STATUS_OK && on_node(payload, "unit", unit, root);
}

static bool on_routine(void *payload, PorticoUnit *unit, PorticoNode routine) {
    return on_node(payload, "routine", unit, routine);
}

void portico_register_passes(PorticoPasses *passes) {
    static struct tracer tracers[] = {{"one", ""}, {"two", ""}};
    const PorticoPassOption options[] = {{"fail", "STEP", "Makes it fail"}, {"flag", NULL, "Does nothing"}};
    for (int index = 0; index < 2; index++) {
        struct tracer *tracer = &tracers[index];
        PorticoPass pass = {tracer->name, "2.5", options, 2, tracer, set_option, start, on_unit, on_routine, finish};
        portico_passes_add(passes, &pass);
    }
}
