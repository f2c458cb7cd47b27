// Portico's places and messages, in GCC's line table and diagnostics.

#include "plugin.h"

namespace portico {

location_t make_location(const char *file, unsigned line, unsigned column) {
    if (!file)
        return UNKNOWN_LOCATION;
    const line_map_ordinary *last = LINEMAPS_LAST_ORDINARY_MAP(line_table);
    if (strcmp(LINEMAP_FILE(last), file) != 0)
        linemap_add(line_table, LC_RENAME, false, xstrdup(file), line);
    linemap_line_start(line_table, line, column + 1);
    return linemap_position_for_column(line_table, column);
}

void report_diagnostic(void *, const PorticoUnit *, const PorticoDiagnostic *diagnostic) {
    const PorticoLocation &place = diagnostic->location;
    location_t location = make_location(place.file, place.line, place.column);
    switch (diagnostic->severity) {
    case PORTICO_SEVERITY_NOTE:
    case PORTICO_SEVERITY_REMARK:
        inform(location, "%s", diagnostic->message);
        break;
    case PORTICO_SEVERITY_WARNING: {
        // Portico has applied -Werror, with the exceptions that options and pragmas make.
        bool was_requested = global_dc->warning_as_error_requested;
        global_dc->warning_as_error_requested = false;
        std::string text = diagnostic->message;
        if (*diagnostic->tag && global_dc->show_option_requested)
            text += std::string(" [-W") + diagnostic->tag + "]";
        warning_at(location, 0, "%s", text.c_str());
        global_dc->warning_as_error_requested = was_requested;
        break;
    }
    case PORTICO_SEVERITY_ERROR:
    case PORTICO_SEVERITY_FATAL:
        error_at(location, "%s", diagnostic->message);
        break;
    }
}

} // namespace portico
