// Makes cc1plus treat trees as those of no language in particular.

#include "plugin.h"

namespace portico {

void replace_cxx_hooks() {
    lang_hooks.free_lang_data = lhd_do_nothing_t;
    lang_hooks.missing_noreturn_ok_p = [](tree function) {
        return MAIN_NAME_P(DECL_ASSEMBLER_NAME(function));
    };
    lang_hooks.set_decl_assembler_name = lhd_set_decl_assembler_name;
    lang_hooks.overwrite_decl_assembler_name = lhd_overwrite_decl_assembler_name;
    lang_hooks.decl_printable_name = lhd_decl_printable_name;
    lang_hooks.dwarf_name = lhd_dwarf_name;
    lang_hooks.print_error_function = lhd_print_error_function;
    lang_hooks.types_compatible_p = lhd_types_compatible_p;
    lang_hooks.gimplify_expr = c_gimplify_expr;
    lang_hooks.function_parameter_pack_p = hook_bool_const_tree_false;
    // Lowering has written out what happens when a cleanup throws.
    lang_hooks.eh_protect_cleanup_actions = nullptr;

    lang_hooks.types.classify_record = nullptr;
    lang_hooks.types.generic_p = hook_bool_const_tree_false;
    lang_hooks.types.get_argument_pack_elems = hook_tree_const_tree_null;
    lang_hooks.types.get_debug_type = nullptr;
    lang_hooks.types.type_dwarf_attribute = lhd_type_dwarf_attribute;
    lang_hooks.types.classtype_as_base = hook_tree_const_tree_null;

    lang_hooks.decls.generic_generic_parameter_decl_p = hook_bool_const_tree_false;
    lang_hooks.decls.get_generic_function_decl = hook_tree_const_tree_null;
    lang_hooks.decls.warn_unused_global = lhd_warn_unused_global_decl;
}

} // namespace portico
