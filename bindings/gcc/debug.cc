// Types for the debugger.
//
// GCC describes a declaration by its type, and code is built on machine-level types. So a declaration wears
// its source type only while GCC writes the early debug information, which holds all that is said of types.
// Optimised code is then the same with and without -g.

#include "generator.h"

namespace portico {
namespace {

// For each function or variable at file scope: the fields of it and of what it holds, each with its other
// value.
std::unordered_map<tree, std::vector<std::pair<tree *, tree>>> source_values;
// All of those trees, where the garbage collector finds them.
tree kept_trees;

const gcc_debug_hooks *host_hooks;

void describe_with_source_types(tree owner) {
    auto swap_values = [&] {
        if (auto found = source_values.find(owner); found != source_values.end())
            for (auto &[slot, other] : found->second)
                std::swap(*slot, other);
    };
    swap_values();
    host_hooks->early_global_decl(owner);
    swap_values();
}

tree float_of_size(uint64_t size) {
    for (tree candidate :
         {float_type_node, double_type_node, long_double_type_node, float16_type_node, float128_type_node})
        if (candidate && tree_to_uhwi(TYPE_SIZE_UNIT(candidate)) == size)
            return candidate;
    return long_double_type_node;
}

tree base_type(const PorticoLowDebugTypeInfo &info) {
    PorticoLowEncoding encoding = info.encoding;
    unsigned bits = std::min<uint64_t>(info.size * BITS_PER_UNIT, 128);
    bool is_signed = encoding == PORTICO_LOW_ENCODING_SIGNED || encoding == PORTICO_LOW_ENCODING_SIGNED_CHAR;
    tree model =
        encoding == PORTICO_LOW_ENCODING_BOOL            ? boolean_type_node
        : encoding == PORTICO_LOW_ENCODING_FLOAT         ? float_of_size(info.size)
        : encoding == PORTICO_LOW_ENCODING_COMPLEX_FLOAT ? build_complex_type(float_of_size(info.size / 2))
        : encoding == PORTICO_LOW_ENCODING_COMPLEX_INT   ? build_complex_type(integer_type(bits / 2, true))
                                                         : integer_type(bits, is_signed);
    tree result = build_distinct_type_copy(model);
    TYPE_NAME(result) = identifier(info.name);
    // GCC knows these by the declaration of their name.
    if (encoding == PORTICO_LOW_ENCODING_UNICODE)
        TYPE_NAME(result) = build_decl(BUILTINS_LOCATION, TYPE_DECL, TYPE_NAME(result), result);
    return result;
}

tree tagged_type(tree_code code, const char *name, location_t location) {
    tree result = make_node(code);
    TYPE_NAME(result) = identifier(name);
    TYPE_STUB_DECL(result) = build_decl(location, TYPE_DECL, NULL_TREE, result);
    return result;
}

} // namespace

void register_debug_roots(const char *plugin_name) {
    static ggc_root_tab roots[] = {
        {&kept_trees, 1, sizeof(tree), gt_ggc_mx_tree_node, gt_pch_nx_tree_node},
        LAST_GGC_ROOT_TAB,
    };
    register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr, roots);
}

void Generator::start_debug_information() {
    static gcc_debug_hooks hooks = *debug_hooks;
    hooks.early_global_decl = describe_with_source_types;
    host_hooks = std::exchange(debug_hooks, &hooks);
    if (is_cxx)
        start_class_descriptions();
}

void keep_from_collection(tree node) { kept_trees = tree_cons(NULL_TREE, node, kept_trees); }

void show_instead(tree owner, tree holder, tree *slot, tree value) {
    source_values[owner].emplace_back(slot, value);
    for (tree node : {owner, holder, value})
        keep_from_collection(node);
}

void Generator::describe(tree owner, tree decl, PorticoLowDebugType handle) {
    if (exists(handle))
        show_instead(owner, decl, &TREE_TYPE(decl), debug_type(handle));
}

tree Generator::debug_type(PorticoLowDebugType handle) {
    if (!exists(handle))
        return void_type_node;
    tree &known = debug_types[handle.id.index];
    if (!known) {
        tree made = new_debug_type(handle, ask(portico_low_debug_type_info, module, handle));
        // A cycle through a record may have come back here already.
        known = known ? known : made;
    }
    return known;
}

tree Generator::debug_record(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info) {
    tree_code code = info.kind == PORTICO_LOW_DEBUG_KIND_UNION ? UNION_TYPE : RECORD_TYPE;
    tree record = debug_types[handle.id.index] = tagged_type(code, info.name, location(info.location));
    if (info.is_complete)
        start_record(record, info.size, 1);
    TYPE_CONTEXT(record) = DECL_CONTEXT(TYPE_STUB_DECL(record)) = debug_scope(handle);
    if (!info.is_complete)
        return record;
    Trees members;
    for (size_t index = 0; index < info.count; ++index) {
        PorticoLowDebugMember member = ask(portico_low_debug_type_member, module, handle, index);
        PorticoLowMemberKind kind = ask(portico_low_debug_type_member_kind, module, handle, index);
        if (kind == PORTICO_LOW_MEMBER_KIND_BASE || kind == PORTICO_LOW_MEMBER_KIND_VIRTUAL_BASE) {
            add_base(record, member, kind == PORTICO_LOW_MEMBER_KIND_VIRTUAL_BASE, info.count);
            continue;
        }
        members.push_back(
            make_field(location(member.location), member.name, debug_type(member.type), member.position));
        DECL_ARTIFICIAL(members.back()) = kind == PORTICO_LOW_MEMBER_KIND_HIDDEN;
    }
    describe_class(handle, members);
    finish_record(record, members);
    for (tree variant = TYPE_NEXT_VARIANT(record); variant; variant = TYPE_NEXT_VARIANT(variant)) {
        TYPE_FIELDS(variant) = TYPE_FIELDS(record);
        SET_TYPE_MODE(variant, TYPE_MODE(record));
    }
    return record;
}

tree Generator::debug_enum(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info) {
    tree result = tagged_type(ENUMERAL_TYPE, info.name, location(info.location));
    TYPE_CONTEXT(result) = DECL_CONTEXT(TYPE_STUB_DECL(result)) = debug_scope(handle);
    if (!info.is_complete)
        return result;
    tree underlying = TREE_TYPE(result) = debug_type(info.inner);
    TYPE_PRECISION(result) = TYPE_PRECISION(underlying);
    TYPE_UNSIGNED(result) = TYPE_UNSIGNED(underlying);
    TYPE_MIN_VALUE(result) = TYPE_MIN_VALUE(underlying);
    TYPE_MAX_VALUE(result) = TYPE_MAX_VALUE(underlying);
    layout_type(result);
    for (size_t index = info.count; index-- > 0;) {
        PorticoLowEnumerator entry = ask(portico_low_debug_type_enumerator, module, handle, index);
        tree number = double_int_to_tree(underlying, double_int::from_pair(entry.high, entry.low));
        TYPE_VALUES(result) = tree_cons(identifier(entry.name), number, TYPE_VALUES(result));
    }
    return result;
}

tree Generator::new_debug_type(PorticoLowDebugType handle, const PorticoLowDebugTypeInfo &info) {
    tree inner = debug_type(info.inner);
    switch (info.kind) {
    case PORTICO_LOW_DEBUG_KIND_BASE:
        return base_type(info);
    case PORTICO_LOW_DEBUG_KIND_POINTER:
        return build_pointer_type(inner);
    case PORTICO_LOW_DEBUG_KIND_REFERENCE:
        return build_reference_type(inner);
    case PORTICO_LOW_DEBUG_KIND_RVALUE_REFERENCE: {
        tree reference = build_distinct_type_copy(build_reference_type(inner));
        TYPE_REF_IS_RVALUE(reference) = true;
        return reference;
    }
    case PORTICO_LOW_DEBUG_KIND_MEMBER_POINTER:
        return debug_member_pointer(handle, info);
    case PORTICO_LOW_DEBUG_KIND_NULL: {
        tree null = make_node(NULLPTR_TYPE);
        TYPE_NAME(null) = get_identifier("decltype(nullptr)");
        start_record(null, summary.pointer_size, 1);
        return null;
    }
    case PORTICO_LOW_DEBUG_KIND_NAMESPACE:
    case PORTICO_LOW_DEBUG_KIND_INLINE_NAMESPACE: {
        tree space = debug_namespace(info), outer = debug_scope(handle);
        DECL_CONTEXT(space) = outer ? outer : translation_unit;
        return space;
    }
    case PORTICO_LOW_DEBUG_KIND_QUALIFIED: {
        const int qualifiers[] = {TYPE_QUAL_CONST, TYPE_QUAL_VOLATILE, TYPE_QUAL_RESTRICT, TYPE_QUAL_ATOMIC};
        return build_qualified_type(inner, TYPE_QUALS(inner) | qualifiers[info.qualifier]);
    }
    case PORTICO_LOW_DEBUG_KIND_TYPEDEF: {
        tree named = build_variant_type_copy(inner);
        TYPE_NAME(named) = build_decl(location(info.location), TYPE_DECL, identifier(info.name), named);
        DECL_ORIGINAL_TYPE(TYPE_NAME(named)) = inner;
        DECL_CONTEXT(TYPE_NAME(named)) = debug_scope(handle);
        return named;
    }
    case PORTICO_LOW_DEBUG_KIND_ARRAY: {
        tree count = exists(info.count_local) ? locals[info.count_local.id.index] : NULL_TREE;
        if (count) {
            DECL_IGNORED_P(count) = false;
            tree last = build2(MINUS_EXPR, TREE_TYPE(count), count, build_one_cst(TREE_TYPE(count)));
            return build_array_type(inner, build_index_type(last));
        }
        return info.is_complete && !exists(info.count_local) ? array_type(inner, info.count)
                                                             : build_array_type(inner, NULL_TREE);
    }
    case PORTICO_LOW_DEBUG_KIND_VECTOR:
        return pow2p_hwi(info.count) ? build_vector_type(inner, info.count) : array_type(inner, info.count);
    case PORTICO_LOW_DEBUG_KIND_STRUCT:
    case PORTICO_LOW_DEBUG_KIND_UNION:
        return debug_record(handle, info);
    case PORTICO_LOW_DEBUG_KIND_ENUM:
        return debug_enum(handle, info);
    case PORTICO_LOW_DEBUG_KIND_FUNCTION: {
        Trees parameters;
        for (size_t index = 0; index < info.count && info.is_prototyped; ++index)
            parameters.push_back(debug_type(ask(portico_low_debug_type_parameter, module, handle, index)));
        return info.is_prototyped && !info.is_variadic
                   ? build_function_type_array(inner, parameters.size(), parameters.data())
                   : build_varargs_function_type_array(inner, parameters.size(), parameters.data());
    }
    }
    refuse("a debug type of kind " + std::to_string(info.kind));
}

} // namespace portico
