// The declarations of functions, variables and aliases.

#include "generator.h"

namespace portico {
namespace {

void add_attribute(tree decl, const char *name, const char *argument = nullptr) {
    tree arguments = argument ? build_tree_list(NULL_TREE, string_literal(argument)) : NULL_TREE;
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), arguments, DECL_ATTRIBUTES(decl));
}

// For attributes that GCC has to check or act on.
void apply_attribute(tree decl, const char *name, const char *argument = nullptr) {
    tree arguments = argument ? build_tree_list(NULL_TREE, string_literal(argument)) : NULL_TREE;
    decl_attributes(&decl, build_tree_list(get_identifier(name), arguments), 0);
}

void add_type_attribute(tree decl, const char *name, tree arguments) {
    tree attributes = tree_cons(get_identifier(name), arguments, TYPE_ATTRIBUTES(TREE_TYPE(decl)));
    TREE_TYPE(decl) = build_type_attribute_variant(TREE_TYPE(decl), attributes);
}

bool travel_alike(tree ours, tree theirs) {
    return (POINTER_TYPE_P(ours) && POINTER_TYPE_P(theirs)) ||
           (VOID_TYPE_P(ours) == VOID_TYPE_P(theirs) && types_compatible_p(ours, theirs));
}

bool are_called_alike(tree ours, tree theirs) {
    tree a = TYPE_ARG_TYPES(ours), b = TYPE_ARG_TYPES(theirs);
    if (!a || TYPE_ATTRIBUTES(ours) || !travel_alike(TREE_TYPE(ours), TREE_TYPE(theirs)))
        return false;
    while (a && b && travel_alike(TREE_VALUE(a), TREE_VALUE(b)))
        a = TREE_CHAIN(a), b = TREE_CHAIN(b);
    return !a && !b;
}

tree source_name(const PorticoLowGlobalInfo &info) {
    return identifier(info.debug_name && *info.debug_name ? info.debug_name : info.name);
}

} // namespace

tree Generator::global(PorticoLowGlobal handle) {
    tree &known = globals[handle.id.index];
    if (known)
        return known;
    PorticoLowGlobalInfo info = ask(portico_low_global_info, module, handle), final = info;
    PorticoLowGlobal storage = handle;
    while (final.kind == PORTICO_LOW_GLOBAL_KIND_ALIAS)
        final = ask(portico_low_global_info, module, storage = final.target);

    if (final.kind == PORTICO_LOW_GLOBAL_KIND_VARIABLE) {
        PorticoLowVariableInfo variable = ask(portico_low_variable_info, module, storage);
        if (info.linkage == PORTICO_LOW_LINKAGE_PRIVATE && (known = as_string(storage, variable)))
            return known;
        known = declare_variable(info, storage);
        set_symbol(known, handle, info);
        if (variable.is_thread_local) {
            const char *const names[] = {"global-dynamic", "local-dynamic", "initial-exec", "local-exec"};
            set_decl_tls_model(known, decl_default_tls_model(known));
            if (variable.has_tls_model)
                apply_attribute(known, "tls_model", names[variable.tls_model]);
        }
    } else if (info.kind == PORTICO_LOW_GLOBAL_KIND_FUNCTION) {
        PorticoLowFunctionInfo function = ask(portico_low_function_info, module, handle);
        if ((known = library_function(info, function)))
            return known;
        known = declare_function(info, info.signature);
        set_symbol(known, handle, info);
        set_function_properties(known, function);
    } else {
        known = declare_function(info, final.signature);
        set_symbol(known, handle, info);
    }
    return known;
}

// GCC's own declaration of a library function, so that it can optimise the calls. GCC has left out those that
// -std and -fno-builtin rule out.
tree Generator::library_function(const PorticoLowGlobalInfo &info, const PorticoLowFunctionInfo &function) {
    if (info.is_definition || info.linkage != PORTICO_LOW_LINKAGE_EXTERNAL ||
        info.visibility != PORTICO_LOW_VISIBILITY_DEFAULT || function.error || function.warning ||
        function.flags & PORTICO_LOW_FUNCTION_NO_BUILTIN)
        return NULL_TREE;
    tree decl = identifier_global_value(get_identifier(info.name));
    // cc1plus hides it until the source declares it.
    if (decl && is_cxx && TREE_CODE(decl) != FUNCTION_DECL)
        decl = identifier_global_value(get_identifier((std::string("__builtin_") + info.name).c_str()));
    if (!decl || TREE_CODE(decl) != FUNCTION_DECL || !fndecl_built_in_p(decl, BUILT_IN_NORMAL) ||
        !are_called_alike(function_type(info.signature), TREE_TYPE(decl)))
        return NULL_TREE;
    if (function.flags & PORTICO_LOW_FUNCTION_RETURNS_TWICE)
        DECL_IS_RETURNS_TWICE(decl) = true;
    if (builtin_decl_explicit_p(DECL_FUNCTION_CODE(decl)))
        set_builtin_decl_declared_p(DECL_FUNCTION_CODE(decl), true);
    return decl;
}

tree Generator::declare_function(const PorticoLowGlobalInfo &info, PorticoLowSignature signature) {
    tree decl =
        build_decl(location(info.location), FUNCTION_DECL, source_name(info), function_type(signature));
    // Attributes ask whether there will be a body.
    DECL_INITIAL(decl) = info.is_definition ? error_mark_node : NULL_TREE;
    return decl;
}

tree Generator::declare_variable(const PorticoLowGlobalInfo &info, PorticoLowGlobal storage) {
    PorticoLowVariableInfo variable = ask(portico_low_variable_info, module, storage);
    tree declared = type(variable.type);
    // The definition may be larger than an empty type says, so GCC is told no size.
    if (!info.is_definition && variable.size == 0)
        declared = build_array_type(char_type_node, NULL_TREE);
    tree decl = build_decl(location(info.location), VAR_DECL, source_name(info), declared);
    if (info.is_definition) {
        DECL_SIZE_UNIT(decl) = size_int(variable.size);
        DECL_SIZE(decl) = size_binop(MULT_EXPR, bitsize_int(variable.size), bitsize_unit_node);
        if (!tree_int_cst_equal(DECL_SIZE(decl), TYPE_SIZE(declared)))
            SET_DECL_MODE(decl, BLKmode);
    }
    unsigned align = variable.align * BITS_PER_UNIT;
    DECL_USER_ALIGN(decl) = info.section || align != TYPE_ALIGN(declared);
    SET_DECL_ALIGN(decl, align);
    TREE_READONLY(decl) = variable.is_constant;
    DECL_IGNORED_P(decl) = !exists(info.debug_type);
    // Or a virtual table would be a unique symbol, whose library can never be unloaded.
    DECL_ARTIFICIAL(decl) = info.linkage == PORTICO_LOW_LINKAGE_LINK_ONCE && !exists(info.location);
    return decl;
}

void Generator::set_symbol(tree decl, PorticoLowGlobal handle, const PorticoLowGlobalInfo &info) {
    PorticoLowLinkage linkage = info.linkage;
    DECL_CONTEXT(decl) = translation_unit;
    TREE_USED(decl) = true;
    TREE_PUBLIC(decl) = linkage != PORTICO_LOW_LINKAGE_INTERNAL && linkage != PORTICO_LOW_LINKAGE_PRIVATE;
    TREE_STATIC(decl) = info.is_definition;
    DECL_EXTERNAL(decl) = !info.is_definition || linkage == PORTICO_LOW_LINKAGE_AVAILABLE_EXTERNALLY;
    if (linkage == PORTICO_LOW_LINKAGE_PRIVATE) {
        char name[64];
        ASM_GENERATE_INTERNAL_LABEL(name, "Lportico", handle.id.index);
        DECL_NAME(decl) = get_identifier(name);
        DECL_ARTIFICIAL(decl) = true;
        SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
    } else {
        SET_DECL_ASSEMBLER_NAME(decl, get_identifier(info.name));
    }
    const symbol_visibility visibilities[] = {VISIBILITY_DEFAULT, VISIBILITY_HIDDEN, VISIBILITY_PROTECTED,
                                              VISIBILITY_INTERNAL};
    DECL_VISIBILITY(decl) = visibilities[info.visibility];
    DECL_VISIBILITY_SPECIFIED(decl) = info.visibility != PORTICO_LOW_VISIBILITY_DEFAULT;
    if (linkage == PORTICO_LOW_LINKAGE_WEAK) {
        declare_weak(decl);
    } else if (linkage == PORTICO_LOW_LINKAGE_COMMON) {
        DECL_COMMON(decl) = true;
    } else if (linkage == PORTICO_LOW_LINKAGE_LINK_ONCE) {
        DECL_COMDAT(decl) = true;
        make_decl_one_only(decl, DECL_ASSEMBLER_NAME(decl));
    }
    if (info.section && info.is_definition) {
        set_decl_section_name(decl, info.section);
        add_attribute(decl, "section", info.section);
    }
    if (info.is_used) {
        DECL_PRESERVE_P(decl) = true;
        add_attribute(decl, "used");
    }
    if (info.is_retained && info.is_definition)
        apply_attribute(decl, "retain");
}

void Generator::set_function_properties(tree decl, const PorticoLowFunctionInfo &function) {
    auto has = [&](uint32_t flag) { return (function.flags & flag) != 0; };
    bool is_defined = exists(function.body);
    TREE_THIS_VOLATILE(decl) = has(PORTICO_LOW_FUNCTION_NO_RETURN);
    TREE_NOTHROW(decl) = has(PORTICO_LOW_FUNCTION_NO_THROW);
    TREE_READONLY(decl) = has(PORTICO_LOW_FUNCTION_CONST);
    DECL_PURE_P(decl) = has(PORTICO_LOW_FUNCTION_PURE) && !TREE_READONLY(decl);
    DECL_IS_MALLOC(decl) = has(PORTICO_LOW_FUNCTION_MALLOC) && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(decl)));
    DECL_IS_RETURNS_TWICE(decl) = has(PORTICO_LOW_FUNCTION_RETURNS_TWICE);
    DECL_UNINLINABLE(decl) = has(PORTICO_LOW_FUNCTION_NO_INLINE);
    DECL_DECLARED_INLINE_P(decl) = is_defined && has(PORTICO_LOW_FUNCTION_INLINE_HINT);
    if (is_defined && has(PORTICO_LOW_FUNCTION_ALWAYS_INLINE) && !DECL_UNINLINABLE(decl)) {
        DECL_DECLARED_INLINE_P(decl) = DECL_DISREGARD_INLINE_LIMITS(decl) = true;
        add_attribute(decl, "always_inline");
    }
    const std::pair<uint32_t, const char *> marks[] = {
        {PORTICO_LOW_FUNCTION_NO_INLINE, "noinline"},
        {PORTICO_LOW_FUNCTION_FLATTEN, "flatten"},
        {PORTICO_LOW_FUNCTION_COLD, "cold"},
        {PORTICO_LOW_FUNCTION_HOT, "hot"},
        {PORTICO_LOW_FUNCTION_NO_STACK_PROTECTOR, "no_stack_protector"},
        {PORTICO_LOW_FUNCTION_STACK_PROTECT, "stack_protect"},
    };
    for (auto [flag, name] : marks)
        if (has(flag))
            add_attribute(decl, name);
    if (has(PORTICO_LOW_FUNCTION_LEAF) && !is_defined)
        add_attribute(decl, "leaf");
    if (function.error)
        add_attribute(decl, "error", function.error);
    if (function.warning)
        add_attribute(decl, "warning", function.warning);
    if (has(PORTICO_LOW_FUNCTION_RETURNS_NON_NULL) && POINTER_TYPE_P(TREE_TYPE(TREE_TYPE(decl))))
        add_type_attribute(decl, "returns_nonnull", NULL_TREE);
    if (auto [size, count] = function.alloc_size; size >= 0) {
        tree rest = count >= 0 ? build_tree_list(NULL_TREE, integer(count + 1)) : NULL_TREE;
        add_type_attribute(decl, "alloc_size", tree_cons(NULL_TREE, integer(size + 1), rest));
    }
    if (!is_defined)
        return;

    input_location = DECL_SOURCE_LOCATION(decl);
    for (auto [flag, name] : {std::pair{PORTICO_LOW_FUNCTION_NAKED, "naked"},
                              std::pair{PORTICO_LOW_FUNCTION_REALIGN_STACK, "force_align_arg_pointer"}}) {
        if (has(flag) && !lookup_attribute_spec(get_identifier(name)))
            refuse(std::string("the attribute '") + name + "' on this machine");
        if (has(flag))
            apply_attribute(decl, name);
    }
    if (function.target)
        apply_attribute(decl, "target", function.target);
    if (has(PORTICO_LOW_FUNCTION_NO_OPTIMIZE))
        apply_attribute(decl, "optimize", "O0");
    if (function.align * BITS_PER_UNIT > DECL_ALIGN(decl)) {
        SET_DECL_ALIGN(decl, function.align * BITS_PER_UNIT);
        DECL_USER_ALIGN(decl) = true;
    }
    if (function.constructor_priority >= 0) {
        DECL_STATIC_CONSTRUCTOR(decl) = true;
        decl_init_priority_insert(decl, function.constructor_priority);
    }
    if (function.destructor_priority >= 0) {
        DECL_STATIC_DESTRUCTOR(decl) = true;
        decl_fini_priority_insert(decl, function.destructor_priority);
    }
}

void Generator::define_alias(PorticoLowGlobal handle, const PorticoLowGlobalInfo &info) {
    tree decl = global(handle), target = DECL_ASSEMBLER_NAME(global(info.target));
    if (info.kind == PORTICO_LOW_GLOBAL_KIND_INDIRECT_FUNCTION)
        add_attribute(decl, "ifunc", IDENTIFIER_POINTER(target));
    add_attribute(decl, "alias", IDENTIFIER_POINTER(target));
    assemble_alias(decl, target);
}

tree Generator::global_register(const char *name, tree type) {
    tree &decl = global_registers[name];
    if (!decl) {
        decl = build_decl(here, VAR_DECL, get_identifier(name), type);
        TREE_STATIC(decl) = TREE_PUBLIC(decl) = TREE_USED(decl) = DECL_IGNORED_P(decl) = true;
        DECL_REGISTER(decl) = DECL_HARD_REGISTER(decl) = true;
        set_user_assembler_name(decl, name);
        rest_of_decl_compilation(decl, true, false);
    }
    if (!types_compatible_p(TREE_TYPE(decl), type))
        refuse(std::string("global variables of two types in register '") + name + "'");
    return decl;
}

} // namespace portico
