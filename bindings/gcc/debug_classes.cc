// What a debugger is told of C++ alone: scopes, bases, member functions and template arguments.

#include "generator.h"

#define IS_INLINE_NAMESPACE(decl) DECL_LANG_FLAG_0(decl)

namespace portico {
namespace {

// DWARF 5, table 7.5. GCC does not install its list.
const int DW_AT_export_symbols = 0x89;

struct Instance {
    tree parameters, arguments;
};
// By class or function.
std::unordered_map<const_tree, Instance> instances;

Instance instance_of(const_tree owner) {
    auto found = instances.find(owner);
    return found == instances.end() ? Instance{} : found->second;
}

} // namespace

void Generator::start_class_descriptions() {
    lang_hooks.get_innermost_generic_parms = [](const_tree owner) { return instance_of(owner).parameters; };
    lang_hooks.get_innermost_generic_args = [](const_tree owner) { return instance_of(owner).arguments; };
    lang_hooks.decls.decl_dwarf_attribute = [](const_tree decl, int attribute) {
        bool exports = attribute == DW_AT_export_symbols && TREE_CODE(decl) == NAMESPACE_DECL &&
                       IS_INLINE_NAMESPACE(decl);
        return exports ? 1 : -1;
    };
    for (size_t index = 0; index < summary.global_count; ++index) {
        PorticoLowGlobal handle = ask(portico_module_global, module, index);
        PorticoLowDebugContext context = ask(portico_low_global_debug_context, module, handle);
        if (context.is_method)
            method_definitions.emplace(std::pair{context.scope.id.index, context.method}, handle);
    }
}

// Null at file scope.
tree Generator::debug_scope(PorticoLowDebugType handle) {
    PorticoLowDebugType scope = ask(portico_low_debug_type_context, module, handle).scope;
    return exists(scope) ? debug_type(scope) : NULL_TREE;
}

tree Generator::debug_namespace(const PorticoLowDebugTypeInfo &info) {
    tree space = build_decl(UNKNOWN_LOCATION, NAMESPACE_DECL, identifier(info.name), void_type_node);
    DECL_NAMELESS(space) = !DECL_NAME(space);
    IS_INLINE_NAMESPACE(space) = info.kind == PORTICO_LOW_DEBUG_KIND_INLINE_NAMESPACE;
    return space;
}

tree Generator::debug_member_pointer(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info) {
    tree member = debug_type(info.inner);
    return build_offset_type(debug_scope(handle),
                             TREE_CODE(member) == FUNCTION_TYPE ? method_type(info.inner) : member);
}

// The function type's first parameter is `this`.
tree Generator::method_type(PorticoLowDebugType handle) {
    tree plain = debug_type(handle), parameters = TYPE_ARG_TYPES(plain);
    return build_method_type_directly(TREE_TYPE(TREE_VALUE(parameters)), TREE_TYPE(plain),
                                      TREE_CHAIN(parameters));
}

void Generator::add_base(tree record, const PorticoLowDebugMember &base, bool is_virtual, size_t most) {
    auto new_binfo = [](tree type, size_t room) {
        tree binfo = make_tree_binfo(room);
        BINFO_TYPE(binfo) = type;
        BINFO_OFFSET(binfo) = size_zero_node;
        return binfo;
    };
    if (!TYPE_BINFO(record))
        TYPE_BINFO(record) = new_binfo(record, most);
    tree binfo = new_binfo(debug_type(base.type), 0);
    BINFO_VIRTUAL_P(binfo) = is_virtual;
    if (is_virtual)
        BINFO_VPTR_FIELD(binfo) = ssize_int(-HOST_WIDE_INT(base.position.offset));
    else
        BINFO_OFFSET(binfo) = size_int(base.position.offset);
    BINFO_BASE_APPEND(TYPE_BINFO(record), binfo);
}

tree Generator::declare_method(PorticoLowDebugType owner, size_t index) {
    PorticoLowDebugMethod method = ask(portico_low_debug_type_method, module, owner, index);
    tree decl = build_decl(location(method.location), FUNCTION_DECL, get_identifier(method.name),
                           method.has_this ? method_type(method.type) : debug_type(method.type));
    TREE_PUBLIC(decl) = DECL_EXTERNAL(decl) = true;
    DECL_ARTIFICIAL(decl) = method.is_implicit;
    SET_DECL_ASSEMBLER_NAME(decl, *method.link_name ? get_identifier(method.link_name) : DECL_NAME(decl));
    if (method.is_virtual)
        DECL_VINDEX(decl) = size_int(method.slot);
    // GCC finds what it has said of a declaration by this number, and so links the definition to it.
    if (auto defined = method_definitions.find({owner.id.index, index}); defined != method_definitions.end())
        DECL_UID(decl) = DECL_UID(global(defined->second));
    return decl;
}

void Generator::set_template_arguments(tree owner, const std::vector<PorticoLowDebugArgument> &arguments) {
    if (arguments.empty())
        return;
    Instance instance = {make_tree_vec(arguments.size()), make_tree_vec(arguments.size())};
    for (size_t index = 0; index < arguments.size(); ++index) {
        const PorticoLowDebugArgument &argument = arguments[index];
        tree its_type = debug_type(argument.type);
        tree parameter = build_decl(UNKNOWN_LOCATION, argument.is_type ? TYPE_DECL : PARM_DECL,
                                    get_identifier(argument.name), void_type_node);
        TREE_VEC_ELT(instance.parameters, index) = build_tree_list(NULL_TREE, parameter);
        TREE_VEC_ELT(instance.arguments, index) =
            argument.is_type ? its_type
            : argument.is_integer
                ? double_int_to_tree(its_type, double_int::from_pair(argument.high, argument.low))
                : build1(NOP_EXPR, its_type, error_mark_node);
    }
    instances[owner] = instance;
    for (tree node : {owner, instance.parameters, instance.arguments})
        keep_from_collection(node);
}

// Appends the member functions.
void Generator::describe_class(PorticoLowDebugType handle, Trees &members) {
    PorticoLowDebugContext context = ask(portico_low_debug_type_context, module, handle);
    for (size_t index = 0; index < context.method_count; ++index)
        members.push_back(declare_method(handle, index));
    std::vector<PorticoLowDebugArgument> arguments;
    for (size_t index = 0; index < context.template_argument_count; ++index)
        arguments.push_back(ask(portico_low_debug_type_template_argument, module, handle, index));
    set_template_arguments(debug_type(handle), arguments);
}

void Generator::describe_context(PorticoLowGlobal handle) {
    PorticoLowDebugContext context = ask(portico_low_global_debug_context, module, handle);
    tree decl = global(handle);
    if (exists(context.scope))
        show_instead(decl, decl, &DECL_CONTEXT(decl), debug_type(context.scope));
    std::vector<PorticoLowDebugArgument> arguments;
    for (size_t index = 0; index < context.template_argument_count; ++index)
        arguments.push_back(ask(portico_low_global_template_argument, module, handle, index));
    set_template_arguments(decl, arguments);
}

} // namespace portico
