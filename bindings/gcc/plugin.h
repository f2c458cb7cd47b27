// What the parts of the plugin ask of each other.
#ifndef PORTICO_GCC_PLUGIN_H
#define PORTICO_GCC_PLUGIN_H

#include "gcc.h"

#include <portico.h>

namespace portico {

inline void check(PorticoStatus status) {
    if (status != PORTICO_STATUS_OK)
        fatal_error(UNKNOWN_LOCATION, "internal error in Portico (status %d)", int(status));
}

// Calls a function of the API that answers through its last parameter.
template <class Owner, class Result>
Result ask(PorticoStatus (*function)(const Owner *, Result *), const Owner *owner) {
    Result result;
    check(function(owner, &result));
    return result;
}

template <class Owner, class Key, class Result>
Result ask(PorticoStatus (*function)(const Owner *, Key, Result *), const Owner *owner, Key key) {
    Result result;
    check(function(owner, key, &result));
    return result;
}

template <class Owner, class Key, class Result>
Result ask(PorticoStatus (*function)(const Owner *, Key, size_t, Result *), const Owner *owner, Key key,
           size_t index) {
    Result result;
    check(function(owner, key, index, &result));
    return result;
}

// Portico's options for GCC's command line.
PorticoOptions *host_options();

// Enters a place in GCC's line table, which is smallest when places come in order. `file` may be null.
location_t make_location(const char *file, unsigned line, unsigned column);

void report_diagnostic(void *payload, const PorticoUnit *unit, const PorticoDiagnostic *diagnostic);

// Hands the whole module to GCC's middle end.
void generate(const PorticoModule *module);

// The hooks of GCC's C++ front end expect trees that its parser made. This leaves neutral ones in their
// place.
void replace_cxx_hooks();

void register_debug_roots(const char *plugin_name);

} // namespace portico

#endif
