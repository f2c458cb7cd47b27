// Machine-level types. Records take Portico's layout as it is.

#include "generator.h"

namespace portico {

tree integer_type(unsigned bits, bool is_signed) {
    if (bits == TYPE_PRECISION(char_type_node) && is_signed != bool(TYPE_UNSIGNED(char_type_node)))
        return char_type_node;
    tree standard = lang_hooks.types.type_for_size(bits, !is_signed);
    if (standard && TYPE_PRECISION(standard) == bits)
        return standard;
    return build_nonstandard_integer_type(bits, !is_signed);
}

static void set_size(tree type, uint64_t size) {
    TYPE_SIZE_UNIT(type) = size_int(size);
    TYPE_SIZE(type) = size_binop(MULT_EXPR, bitsize_int(size), bitsize_unit_node);
}

static tree unbounded_array_type(tree element) {
    return build_array_type(element, build_range_type(sizetype, size_zero_node, NULL_TREE));
}

tree array_type(tree element, uint64_t count) {
    if (count > 0)
        return build_array_type_nelts(element, count);
    tree empty = build_distinct_type_copy(unbounded_array_type(element));
    set_size(empty, 0);
    SET_TYPE_STRUCTURAL_EQUALITY(empty);
    return empty;
}

tree make_field(location_t location, const char *name, tree type, const PorticoLowPosition &position) {
    tree field = build_decl(location, FIELD_DECL, identifier(name), type);
    tree start = size_binop(MULT_EXPR, bitsize_int(position.offset), bitsize_unit_node);
    start = size_binop(PLUS_EXPR, start, bitsize_int(position.bit_start));
    SET_DECL_OFFSET_ALIGN(field, BIGGEST_ALIGNMENT);
    pos_from_bit(&DECL_FIELD_OFFSET(field), &DECL_FIELD_BIT_OFFSET(field), BIGGEST_ALIGNMENT, start);
    DECL_SIZE(field) = TYPE_SIZE(type);
    DECL_SIZE_UNIT(field) = TYPE_SIZE_UNIT(type);
    SET_DECL_ALIGN(field, TYPE_ALIGN(type));
    DECL_UNSIGNED(field) = TYPE_UNSIGNED(type);
    if (position.is_bit_field) {
        unsigned width = position.bit_width;
        if (width > 0 && width != TYPE_PRECISION(type))
            TREE_TYPE(field) = build_nonstandard_integer_type(width, TYPE_UNSIGNED(type));
        DECL_BIT_FIELD(field) = DECL_NONADDRESSABLE_P(field) = true;
        DECL_BIT_FIELD_TYPE(field) = type;
        DECL_PADDING_P(field) = !DECL_NAME(field);
        DECL_SIZE(field) = bitsize_int(width);
        DECL_SIZE_UNIT(field) = size_int(CEIL(width, BITS_PER_UNIT));
        SET_DECL_ALIGN(field, 1);
    }
    SET_DECL_MODE(field, TYPE_MODE(TREE_TYPE(field)));
    return field;
}

void start_record(tree record, uint64_t size, unsigned align) {
    set_size(record, size);
    SET_TYPE_ALIGN(record, align * BITS_PER_UNIT);
    SET_TYPE_MODE(record, BLKmode);
}

void finish_record(tree record, const Trees &fields) {
    tree *link = &TYPE_FIELDS(record);
    for (tree field : fields) {
        DECL_CONTEXT(field) = record;
        *link = field;
        link = &DECL_CHAIN(field);
    }
    compute_record_mode(record);
    TYPE_EMPTY_P(record) = targetm.calls.empty_record_p(record);
}

tree Generator::scalar_type(const PorticoLowTypeInfo &info) {
    if (info.kind == PORTICO_LOW_TYPE_KIND_INT) {
        unsigned widest = targetm.scalar_mode_supported_p(TImode) ? 128 : 64;
        if (info.bits > widest)
            refuse("an integer of " + std::to_string(info.bits) + " bits");
        return integer_type(info.bits, info.is_signed);
    }
    const int precisions[] = {11, 24, 53, 64, 113};
    for (tree candidate :
         {float_type_node, double_type_node, long_double_type_node, float16_type_node, float128_type_node})
        if (candidate && REAL_MODE_FORMAT(TYPE_MODE(candidate))->p == precisions[info.format])
            return candidate;
    refuse("a floating type of " + std::to_string(info.bits) + " bits on this machine");
}

// GCC's own code reads a `va_list`, so aliasing needs both to have one type for it.
static tree as_va_list_record(const PorticoLowTypeInfo &info) {
    tree record =
        TREE_CODE(va_list_type_node) == ARRAY_TYPE ? TREE_TYPE(va_list_type_node) : va_list_type_node;
    record = TYPE_MAIN_VARIANT(record);
    bool is_same = TREE_CODE(record) == RECORD_TYPE && TYPE_IDENTIFIER(record) == identifier(info.name) &&
                   tree_to_uhwi(TYPE_SIZE_UNIT(record)) == info.size &&
                   uint64_t(list_length(TYPE_FIELDS(record))) == info.count;
    return is_same ? record : NULL_TREE;
}

// Ends a field at `next`, if another starts there inside it: GCC takes fields not to overlap.
static void cede_tail_padding(tree field, uint64_t next) {
    if (DECL_BIT_FIELD(field) || !DECL_SIZE_UNIT(field))
        return;
    uint64_t start = int_byte_position(field);
    if (start < next && next < start + tree_to_uhwi(DECL_SIZE_UNIT(field))) {
        DECL_SIZE_UNIT(field) = size_int(next - start);
        DECL_SIZE(field) = bitsize_int((next - start) * BITS_PER_UNIT);
        SET_DECL_MODE(field, BLKmode);
    }
}

tree Generator::record_type(PorticoLowType handle, const PorticoLowTypeInfo &info) {
    Trees &members = fields[handle.id.index];
    if (tree record = as_va_list_record(info)) {
        for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
            members.push_back(field);
        return record;
    }
    tree record = make_node(info.kind == PORTICO_LOW_TYPE_KIND_UNION ? UNION_TYPE : RECORD_TYPE);
    TYPE_NAME(record) = identifier(info.name);
    TYPE_STUB_DECL(record) = build_decl(UNKNOWN_LOCATION, TYPE_DECL, NULL_TREE, record);
    start_record(record, info.size, info.align);
    TYPE_USER_ALIGN(record) = info.align > info.natural_align;
    for (size_t index = 0; index < info.count; ++index) {
        PorticoLowField member = ask(portico_low_type_field, module, handle, index);
        tree member_type = type(member.type);
        if (info.has_flexible_array && index + 1 == info.count)
            member_type = unbounded_array_type(TREE_TYPE(member_type));
        tree field = make_field(UNKNOWN_LOCATION, member.name, member_type, member.position);
        if (!member.position.is_bit_field) {
            // The greatest of these is the natural alignment, which some calling conventions go by.
            unsigned known = least_bit_hwi(member.position.offset | info.natural_align) * BITS_PER_UNIT;
            DECL_PACKED(field) = known < TYPE_ALIGN(member_type);
            SET_DECL_ALIGN(field, known);
        } else {
            DECL_PACKED(field) = info.natural_align * BITS_PER_UNIT < TYPE_ALIGN(member_type);
        }
        // An empty member that takes no room.
        if (is_cxx && RECORD_OR_UNION_TYPE_P(member_type) && !TYPE_FIELDS(member_type) &&
            integer_zerop(TYPE_SIZE(member_type)))
            SET_DECL_FIELD_ABI_IGNORED(field, true);
        if (is_cxx && info.kind == PORTICO_LOW_TYPE_KIND_STRUCT && !members.empty())
            cede_tail_padding(members.back(), member.position.offset);
        members.push_back(field);
    }
    finish_record(record, members);
    // GCC asks how far a write to a bit-field may reach.
    static uint64_t data_size;
    data_size = ask(portico_low_type_data_size, module, handle);
    auto &reach = lang_hooks.types.unit_size_without_reusable_padding;
    auto host_reach = std::exchange(reach, [](tree) { return size_int(data_size); });
    finish_bitfield_layout(record);
    reach = host_reach;
    return record;
}

// Bytes that GCC may not copy, and so returns through an address.
tree Generator::result_object_type(PorticoLowType handle) {
    tree &known = result_object_types[handle.id.index];
    if (!known) {
        PorticoLowTypeInfo info = ask(portico_low_type_info, module, handle);
        start_record(known = make_node(RECORD_TYPE), info.size, 1);
        finish_record(known,
                      {make_field(UNKNOWN_LOCATION, nullptr, array_type(char_type_node, info.size), {})});
        TREE_ADDRESSABLE(known) = TYPE_TYPELESS_STORAGE(known) = true;
        SET_TYPE_MODE(known, BLKmode);
    }
    return known;
}

PorticoLowType Generator::result_object(PorticoLowSignature handle) const {
    return ask(portico_low_signature_result_object, module, handle);
}

tree Generator::type(PorticoLowType handle) {
    tree &known = types[handle.id.index];
    if (known)
        return known;
    PorticoLowTypeInfo info = ask(portico_low_type_info, module, handle);
    switch (info.kind) {
    case PORTICO_LOW_TYPE_KIND_VOID:
        return known = void_type_node;
    case PORTICO_LOW_TYPE_KIND_BOOL:
        known = boolean_type_node;
        break;
    case PORTICO_LOW_TYPE_KIND_POINTER:
        known = ptr_type_node;
        break;
    case PORTICO_LOW_TYPE_KIND_INT:
    case PORTICO_LOW_TYPE_KIND_FLOAT:
        known = scalar_type(info);
        break;
    case PORTICO_LOW_TYPE_KIND_COMPLEX:
        known = build_complex_type(type(info.element));
        break;
    case PORTICO_LOW_TYPE_KIND_VECTOR:
        if (!pow2p_hwi(info.count))
            refuse("a vector of " + std::to_string(info.count) + " lanes");
        known = build_vector_type(type(info.element), info.count);
        break;
    case PORTICO_LOW_TYPE_KIND_ARRAY:
        known = array_type(VOID_TYPE_P(type(info.element)) ? char_type_node : type(info.element), info.count);
        if (!tree_fits_uhwi_p(TYPE_SIZE_UNIT(known)) || tree_to_uhwi(TYPE_SIZE_UNIT(known)) != info.size) {
            known = build_distinct_type_copy(known);
            set_size(known, info.size);
            SET_TYPE_MODE(known, BLKmode);
        }
        break;
    case PORTICO_LOW_TYPE_KIND_STRUCT:
    case PORTICO_LOW_TYPE_KIND_UNION:
        known = record_type(handle, info);
        break;
    }
    if (!known || tree_to_uhwi(TYPE_SIZE_UNIT(known)) != info.size)
        refuse("a type of " + std::to_string(info.size) + " bytes that it would give another size");
    return known;
}

tree Generator::function_type(PorticoLowSignature handle) {
    tree &known = function_types[handle.id.index];
    if (known)
        return known;
    PorticoLowSignatureInfo info = ask(portico_low_signature_info, module, handle);
    Trees parameters;
    PorticoLowType object = result_object(handle);
    for (size_t index = exists(object);
         index < info.parameter_count && info.arity != PORTICO_LOW_ARITY_UNPROTOTYPED; ++index)
        parameters.push_back(type(ask(portico_low_signature_parameter, module, handle, index)));
    // A parameter of incomplete type, in a function that is only named.
    bool is_unknown = std::find(parameters.begin(), parameters.end(), void_type_node) != parameters.end();
    tree result = exists(object) ? result_object_type(object) : type(info.result);
    known = info.arity == PORTICO_LOW_ARITY_FIXED && !is_unknown
                ? build_function_type_array(result, parameters.size(), parameters.data())
                : build_varargs_function_type_array(result, is_unknown ? 0 : parameters.size(),
                                                    parameters.data());
    if (info.convention == PORTICO_LOW_CONVENTION_MICROSOFT)
        known = build_type_attribute_variant(known, build_tree_list(get_identifier("ms_abi"), NULL_TREE));
    else if (info.convention == PORTICO_LOW_CONVENTION_STDCALL)
        known = build_type_attribute_variant(known, build_tree_list(get_identifier("stdcall"), NULL_TREE));
    else if (info.convention != PORTICO_LOW_CONVENTION_C) {
        tree count = build_int_cst(integer_type_node, info.convention - PORTICO_LOW_CONVENTION_REGPARM1 + 1);
        known = build_type_attribute_variant(
            known, build_tree_list(get_identifier("regparm"), build_tree_list(NULL_TREE, count)));
    }
    return known;
}

} // namespace portico
