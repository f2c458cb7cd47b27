// Takes the place of GCC's parser.

#include "plugin.h"

#include <plugin-version.h>

int plugin_is_GPL_compatible;

namespace portico {
namespace {

// GCC reads its input before it calls the parser, so what can be read only once is taken ahead of it.
std::unique_ptr<std::string> piped_source;

void take_piped_source() {
    const char *path = num_in_fnames == 0 ? "-" : in_fnames[0];
    bool is_standard_input = strcmp(path, "-") == 0;
    struct stat status;
    if (!is_standard_input &&
        (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return;
    FILE *stream = is_standard_input ? stdin : fopen(path, "rb");
    if (!stream)
        fatal_error(UNKNOWN_LOCATION, "cannot read %qs: %m", path);
    piped_source = std::make_unique<std::string>();
    char buffer[1 << 16];
    while (size_t count = fread(buffer, 1, sizeof buffer, stream))
        piped_source->append(buffer, count);
    if (ferror(stream))
        fatal_error(UNKNOWN_LOCATION, "cannot read %qs: %m", path);
    // GCC opens the file again, and would wait for a writer if it is a named pipe.
    if (!is_standard_input) {
        fclose(stream);
        if (S_ISFIFO(status.st_mode) && !startswith(path, "/dev/") && !startswith(path, "/proc/"))
            fatal_error(UNKNOWN_LOCATION, "the Portico plugin cannot compile the named pipe %qs", path);
    }
}

PorticoUnit *parse(const PorticoOptions *options) {
    PorticoUnit *unit;
    const char *path = in_fnames[0];
    if (piped_source) {
        const char *name = *path == '\0' || strcmp(path, "-") == 0 ? "<stdin>" : path;
        check(portico_parse_buffer(options, name, piped_source->data(), piped_source->size(), &unit));
    } else {
        check(portico_parse_file(options, path, &unit));
    }
    return unit;
}

// GCC writes the make rule, and has already listed the main file.
void list_dependencies(const PorticoUnit *unit) {
    cpp_deps_style style = cpp_get_options(parse_in)->deps.style;
    if (style == DEPS_NONE)
        return;
    size_t count = ask(portico_unit_dependency_count, unit);
    for (size_t index = 0; index < count; ++index) {
        PorticoDependency dependency = ask(portico_unit_dependency, unit, index);
        if (strcmp(dependency.path, in_fnames[0]) != 0 && (style == DEPS_SYSTEM || !dependency.is_system))
            deps_add_dep(cpp_get_deps(parse_in), dependency.path);
    }
}

void parse_file() {
    // Else, on closing the main file, GCC's preprocessor would open those of -include.
    cpp_get_callbacks(parse_in)->file_change = nullptr;
    if (lang_GNU_CXX())
        replace_cxx_hooks();
    PorticoOptions *options = host_options();
    check(portico_options_set_diagnostic_handler(options, report_diagnostic, nullptr));
    PorticoUnit *unit = parse(options);
    portico_options_free(options);
    list_dependencies(unit);
    PorticoModule *module = nullptr;
    if (!flag_syntax_only && !seen_error()) {
        PorticoStatus status = portico_unit_lower(unit, &module);
        if (!seen_error())
            check(status);
    }
    portico_unit_free(unit);
    if (module)
        generate(module);
    portico_module_free(module);
}

bool only_preprocesses() {
    auto is_preprocessing = [](const cl_decoded_option &option) { return option.opt_index == OPT_E; };
    return std::any_of(save_decoded_options, save_decoded_options + save_decoded_options_count,
                       is_preprocessing);
}

} // namespace
} // namespace portico

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *host) {
    if (!plugin_default_version_check(host, &gcc_version)) {
        error("the Portico plugin was built for GCC %s (%s), and this is another build, GCC %s (%s); "
              "rebuild the plugin",
              gcc_version.basever, gcc_version.datestamp, host->basever, host->datestamp);
        return 1;
    }
    if (plugin->argc > 0) {
        error("the Portico plugin takes no argument %qs", plugin->argv[0].key);
        return 1;
    }
    static plugin_info about = {portico_version(), "Parses C and C++ with Portico"};
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &about);
    if (strcmp(lang_hooks.name, "GNU GIMPLE") == 0 || portico::only_preprocesses())
        return 0;
    if (!lang_GNU_C() && !lang_GNU_CXX()) {
        error("the Portico plugin compiles C and C++, and not %s", lang_hooks.name);
        return 1;
    }
    portico::take_piped_source();
    portico::register_debug_roots(plugin->base_name);
    lang_hooks.parse_file = portico::parse_file;
    return 0;
}
