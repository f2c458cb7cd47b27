// Conversions, arithmetic and comparisons.

#include "generator.h"

namespace portico {

// Between two of GCC's types for one type of the IL, or between integers and pointers, keeping the low bits.
tree Generator::cast(tree to, tree value) {
    if (AGGREGATE_TYPE_P(to) || TREE_TYPE(value) == to)
        return value;
    to = TYPE_MAIN_VARIANT(to);
    // Folding might drop or copy the statements inside such a tree.
    if (TREE_SIDE_EFFECTS(value) && TREE_CODE(value) != CALL_EXPR && !REFERENCE_CLASS_P(value))
        value = pin(value);
    return fold_convert_loc(here, to, value);
}

tree Generator::convert(tree to, tree value) {
    tree from = TREE_TYPE(value);
    if (VECTOR_TYPE_P(to) && !types_compatible_p(to, from))
        return build_call_expr_internal_loc(here, IFN_VEC_CONVERT, to, 1, value);
    if (TREE_CODE(to) == BOOLEAN_TYPE && TREE_CODE(from) != BOOLEAN_TYPE)
        return fold_build2_loc(here, NE_EXPR, to, value, build_zero_cst(from));
    if (POINTER_TYPE_P(to) != POINTER_TYPE_P(from))
        value = cast(integer_type(POINTER_SIZE, !TYPE_UNSIGNED(POINTER_TYPE_P(to) ? from : to)), value);
    if (SCALAR_FLOAT_TYPE_P(to) && INTEGRAL_TYPE_P(from)) {
        if (TYPE_PRECISION(from) < TYPE_PRECISION(integer_type_node))
            value = cast(integer_type_node, value);
        return fold_build1_loc(here, FLOAT_EXPR, to, value);
    }
    if (INTEGRAL_TYPE_P(to) && SCALAR_FLOAT_TYPE_P(from))
        return fold_build1_loc(here, FIX_TRUNC_EXPR, to, value);
    return cast(to, value);
}

tree Generator::reinterpret(tree to, tree value) {
    // GCC views whole objects only, and an integer may have fewer bits than its storage.
    auto whole = [](tree type) {
        return INTEGRAL_TYPE_P(type) ? integer_type(tree_to_uhwi(TYPE_SIZE(type)), !TYPE_UNSIGNED(type))
                                     : type;
    };
    tree from = whole(TREE_TYPE(value));
    if (!tree_int_cst_equal(TYPE_SIZE(from), TYPE_SIZE(to)))
        refuse("the bits of a value as a type of another size");
    return cast(to, fold_build1_loc(here, VIEW_CONVERT_EXPR, whole(to), cast(from, value)));
}

// `right` is null for a unary operation.
tree Generator::wrapping(tree_code op, tree left, tree right) {
    tree result = TREE_TYPE(left);
    tree computed = FLOAT_TYPE_P(result) || TYPE_OVERFLOW_WRAPS(result) ? result : unsigned_type_for(result);
    return cast(result, right
                            ? fold_build2_loc(here, op, computed, cast(computed, left), cast(computed, right))
                            : fold_build1_loc(here, op, computed, cast(computed, left)));
}

tree Generator::unary(PorticoLowUnaryOp op, tree result, tree operand) {
    bool is_logical = op == PORTICO_LOW_UNARY_OP_NOT && TREE_CODE(result) == BOOLEAN_TYPE;
    if (is_logical && TREE_SIDE_EFFECTS(operand))
        return build1_loc(here, TRUTH_NOT_EXPR, result, operand);
    if (TREE_SIDE_EFFECTS(operand))
        operand = pin(operand);
    switch (op) {
    case PORTICO_LOW_UNARY_OP_NEGATE:
        return wrapping(NEGATE_EXPR, operand, NULL_TREE);
    case PORTICO_LOW_UNARY_OP_NEGATE_NO_WRAP:
        return fold_build1_loc(here, NEGATE_EXPR, result, operand);
    case PORTICO_LOW_UNARY_OP_NOT:
        return fold_build1_loc(here, is_logical ? TRUTH_NOT_EXPR : BIT_NOT_EXPR, result, operand);
    case PORTICO_LOW_UNARY_OP_REAL_PART:
        return fold_build1_loc(here, REALPART_EXPR, result, operand);
    case PORTICO_LOW_UNARY_OP_IMAGINARY_PART:
        return fold_build1_loc(here, IMAGPART_EXPR, result, operand);
    }
    refuse("the unary operator " + std::to_string(op));
}

tree Generator::rotate(tree_code op, tree value, tree count) {
    tree result = TREE_TYPE(value), bits = unsigned_type_for(result);
    unsigned width = element_precision(result);
    if (!pow2p_hwi(width) || width < BITS_PER_UNIT)
        refuse("a rotation of " + std::to_string(width) + " bits");
    tree counter = VECTOR_TYPE_P(TREE_TYPE(count)) ? TREE_TYPE(count) : unsigned_type_node;
    tree mask = build_uniform_cst(
        counter, build_int_cst(VECTOR_TYPE_P(counter) ? TREE_TYPE(counter) : counter, width - 1));
    count = fold_build2_loc(here, BIT_AND_EXPR, counter, cast(counter, count), mask);
    return cast(result, fold_build2_loc(here, op, bits, cast(bits, value), count));
}

tree Generator::binary(PorticoLowBinaryOp op, tree left, tree right) {
    tree result = TREE_TYPE(left);
    auto plain = [&](tree_code code) { return fold_build2_loc(here, code, result, left, right); };
    auto shift = [&](tree_code code) {
        tree counter = TREE_TYPE(right);
        if (!VECTOR_TYPE_P(counter))
            right = cast(integer_type_node, right);
        else if (element_precision(counter) != element_precision(result))
            right = convert(result, right);
        return plain(code);
    };
    switch (op) {
    case PORTICO_LOW_BINARY_OP_ADD:
        return wrapping(PLUS_EXPR, left, right);
    case PORTICO_LOW_BINARY_OP_SUBTRACT:
        return wrapping(MINUS_EXPR, left, right);
    case PORTICO_LOW_BINARY_OP_MULTIPLY:
        return wrapping(MULT_EXPR, left, right);
    case PORTICO_LOW_BINARY_OP_ADD_NO_WRAP:
        return plain(PLUS_EXPR);
    case PORTICO_LOW_BINARY_OP_SUBTRACT_NO_WRAP:
        return plain(MINUS_EXPR);
    case PORTICO_LOW_BINARY_OP_MULTIPLY_NO_WRAP:
        return plain(MULT_EXPR);
    case PORTICO_LOW_BINARY_OP_DIVIDE:
        return plain(FLOAT_TYPE_P(result) ? RDIV_EXPR : TRUNC_DIV_EXPR);
    case PORTICO_LOW_BINARY_OP_DIVIDE_EXACT:
        return plain(EXACT_DIV_EXPR);
    case PORTICO_LOW_BINARY_OP_REMAINDER:
        return plain(TRUNC_MOD_EXPR);
    case PORTICO_LOW_BINARY_OP_AND:
        return plain(BIT_AND_EXPR);
    case PORTICO_LOW_BINARY_OP_OR:
        return plain(BIT_IOR_EXPR);
    case PORTICO_LOW_BINARY_OP_XOR:
        return plain(BIT_XOR_EXPR);
    case PORTICO_LOW_BINARY_OP_SHIFT_LEFT:
        return shift(LSHIFT_EXPR);
    case PORTICO_LOW_BINARY_OP_SHIFT_RIGHT:
        return shift(RSHIFT_EXPR);
    case PORTICO_LOW_BINARY_OP_ROTATE_LEFT:
        return rotate(LROTATE_EXPR, left, right);
    case PORTICO_LOW_BINARY_OP_ROTATE_RIGHT:
        return rotate(RROTATE_EXPR, left, right);
    }
    refuse("the binary operator " + std::to_string(op));
}

tree Generator::compare(PorticoLowComparison comparison, tree result, tree left, tree right) {
    const tree_code codes[] = {EQ_EXPR, NE_EXPR, LT_EXPR,   LE_EXPR,
                               GT_EXPR, GE_EXPR, LTGT_EXPR, UNORDERED_EXPR};
    tree_code op = codes[comparison];
    // LTGT_EXPR raises an exception for a NaN, as `islessgreater` may not.
    bool is_inverted = op == LTGT_EXPR;
    if (is_inverted)
        op = UNEQ_EXPR;
    if (VECTOR_TYPE_P(result)) {
        tree answers[] = {build_zero_cst(result), build_minus_one_cst(result)};
        return select(op, left, right, answers[!is_inverted], answers[is_inverted]);
    }
    tree test = fold_build2_loc(here, op, result, left, right);
    return is_inverted ? fold_build1_loc(here, TRUTH_NOT_EXPR, result, test) : test;
}

tree Generator::offset(const PorticoLowExprInfo &info, tree pointer, tree index) {
    tree size = size_int(ask(portico_low_type_info, module, info.element).size);
    tree distance = fold_build2_loc(here, MULT_EXPR, sizetype, cast(sizetype, index), size);
    if (info.is_in_bounds)
        return fold_build_pointer_plus_loc(here, pointer, distance);
    return cast(ptr_type_node, fold_build2_loc(here, PLUS_EXPR, sizetype, cast(sizetype, pointer), distance));
}

tree Generator::overflow(const PorticoLowExprInfo &info, const Exprs &operands) {
    Exprs all = operands;
    add_place_operands(info.place, all);
    Trees results = values(all);
    tree target = reference(info.place, results.data() + 2), part = TYPE_MAIN_VARIANT(TREE_TYPE(target));
    for (int index : {0, 1})
        if (TREE_CODE(TREE_TYPE(results[index])) == BOOLEAN_TYPE)
            results[index] = cast(integer_type_node, results[index]);
    if (TREE_CODE(part) == BOOLEAN_TYPE)
        part = integer_type(1, false);
    internal_fn function = info.binary_op == PORTICO_LOW_BINARY_OP_ADD        ? IFN_ADD_OVERFLOW
                           : info.binary_op == PORTICO_LOW_BINARY_OP_SUBTRACT ? IFN_SUB_OVERFLOW
                                                                              : IFN_MUL_OVERFLOW;
    tree pair = pin(
        build_call_expr_internal_loc(here, function, build_complex_type(part), 2, results[0], results[1]));
    assign(target, fold_build1_loc(here, REALPART_EXPR, part, pair));
    return convert(boolean_type_node, fold_build1_loc(here, IMAGPART_EXPR, part, pair));
}

} // namespace portico
