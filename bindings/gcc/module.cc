// The order in which a module is handed to GCC.

#include "generator.h"

namespace portico {

void generate(const PorticoModule *module) { Generator(module).run(); }

Generator::Generator(const PorticoModule *module)
    : module(module), summary(ask(portico_module_info, module)),
      is_cxx(ask(portico_module_language, module) == PORTICO_LANGUAGE_CXX), types(summary.type_count),
      function_types(summary.signature_count), globals(summary.global_count), locals(summary.local_count),
      labels(summary.label_count), debug_types(summary.debug_type_count), fields(summary.type_count),
      locations(summary.location_count) {}

void Generator::run() {
    check_machine();
    enter_locations();
    // cc1plus has made one already.
    if (vec_safe_is_empty(all_translation_units))
        debug_hooks->register_main_translation_unit(
            build_translation_unit_decl(get_identifier(summary.source_name)));
    translation_unit = all_translation_units->last();
    start_debug_information();
    if (flag_exceptions)
        using_eh_for_cleanups();
    // These two judge the shape of a switch, which is no longer the source's.
    warn_implicit_fallthrough = 0;
    warn_switch_unreachable = 0;

    for (size_t index = 0; index < summary.top_level_asm_count; ++index)
        symtab->finalize_toplevel_asm(string_literal(ask(portico_module_top_level_asm, module, index).text));
    // Variables come first, as a function must know its static locals and whether data holds its labels.
    for (PorticoLowGlobalKind kind :
         {PORTICO_LOW_GLOBAL_KIND_VARIABLE, PORTICO_LOW_GLOBAL_KIND_FUNCTION, PORTICO_LOW_GLOBAL_KIND_ALIAS,
          PORTICO_LOW_GLOBAL_KIND_INDIRECT_FUNCTION}) {
        for (size_t index = 0; index < summary.global_count; ++index) {
            PorticoLowGlobal handle = ask(portico_module_global, module, index);
            PorticoLowGlobalInfo info = ask(portico_low_global_info, module, handle);
            if (info.kind != kind || !info.is_definition)
                continue;
            here = location(info.location);
            if (kind == PORTICO_LOW_GLOBAL_KIND_VARIABLE)
                define_variable(handle);
            else if (kind == PORTICO_LOW_GLOBAL_KIND_FUNCTION)
                define_function(handle);
            else
                define_alias(handle, info);
        }
    }
}

void Generator::check_machine() {
    auto size = [](tree type) { return tree_to_uhwi(TYPE_SIZE_UNIT(type)); };
    if (summary.char_bits != BITS_PER_UNIT || summary.is_big_endian != bool(BYTES_BIG_ENDIAN) ||
        summary.pointer_size != size(ptr_type_node) || summary.long_size != size(long_integer_type_node) ||
        summary.long_double_size != size(long_double_type_node))
        refuse(std::string("a machine whose types are not those of ") + summary.triple);
}

void Generator::enter_locations() {
    // Files keep the order in which they first appear, so that the output does not depend on addresses.
    std::unordered_map<const char *, size_t> ranks;
    std::vector<std::tuple<size_t, unsigned, unsigned, size_t, const char *>> places;
    for (size_t index = 0; index < summary.location_count; ++index) {
        auto place = ask(portico_low_location_info, module, ask(portico_module_location, module, index));
        size_t rank = ranks.emplace(place.file, ranks.size()).first->second;
        places.emplace_back(rank, place.line, place.column, index, place.file);
    }
    std::sort(places.begin(), places.end());
    for (auto [rank, line, column, index, file] : places)
        locations[index] = make_location(file, line, column);
}

location_t Generator::location(PorticoLowLocation handle) const {
    return exists(handle) ? locations[handle.id.index] : here;
}

void Generator::refuse(const std::string &what) const {
    fatal_error(here, "the Portico plugin cannot give GCC %s", what.c_str());
}

} // namespace portico
