// Expressions: the order of their effects, control flow and calls.

#include "generator.h"

// Marks a temporary that is assigned before it is used, and not again.
#define IS_PINNED(decl) DECL_LANG_FLAG_7(decl)

namespace portico {
namespace {

bool keeps_its_value(tree value) {
    return !value || (VAR_P(value) ? IS_PINNED(value) : TREE_CONSTANT(value) && !TREE_SIDE_EFFECTS(value));
}

} // namespace

tree Generator::last_value(PorticoLowExpr handle, bool is_used) {
    PorticoLowExprInfo info = ask(portico_low_expr_info, module, handle);
    location_t outer = std::exchange(here, location(info.location));
    tree result = compute(handle, info, is_used), wanted = type(info.type);
    if (result && VOID_TYPE_P(wanted)) {
        if (TREE_SIDE_EFFECTS(result))
            emit(result);
        result = NULL_TREE;
    } else if (result) {
        result = cast(wanted, result);
    }
    here = outer;
    return result;
}

tree Generator::value(PorticoLowExpr handle) {
    tree result = last_value(handle);
    return result && TREE_SIDE_EFFECTS(result) ? pin(result) : result;
}

Trees Generator::values(const Exprs &handles) {
    Trees results;
    std::vector<size_t> ends;
    for (PorticoLowExpr handle : handles) {
        results.push_back(value(handle));
        ends.push_back(code.size());
    }
    if (handles.empty() || ends.front() == ends.back())
        return results;
    const Trees later(code.begin() + ends.front(), code.end());
    code.resize(ends.front());
    for (size_t index = 0; ends[index] != ends.back(); ++index) {
        results[index] = pin(results[index]);
        code.insert(code.end(), later.begin() + (ends[index] - ends.front()),
                    later.begin() + (ends[index + 1] - ends.front()));
    }
    return results;
}

tree Generator::pin(tree value) {
    if (keeps_its_value(value))
        return value;
    tree copy = temporary(TREE_TYPE(value));
    IS_PINNED(copy) = true;
    assign(copy, value);
    return copy;
}

void Generator::discard(PorticoLowExpr handle) {
    tree result = last_value(handle, false);
    if (!result || !TREE_SIDE_EFFECTS(result))
        return;
    if (TREE_CODE(tree_strip_nop_conversions(result)) == CALL_EXPR)
        emit(tree_strip_nop_conversions(result));
    else
        pin(result);
}

tree Generator::compute(PorticoLowExpr handle, const PorticoLowExprInfo &info, bool is_used) {
    tree result = type(info.type);
    Exprs operands;
    for (size_t index = 0; index < info.operand_count; ++index)
        operands.push_back(ask(portico_low_expr_operand, module, handle, index));
    auto of_two = [&](auto build) {
        Trees both = values(operands);
        return build(both[0], both[1]);
    };
    switch (info.kind) {
    case PORTICO_LOW_EXPR_KIND_CONSTANT:
        return constant(info);
    case PORTICO_LOW_EXPR_KIND_ZERO:
    case PORTICO_LOW_EXPR_KIND_UNDEFINED:
        return VOID_TYPE_P(result) ? NULL_TREE : build_zero_cst(result);
    case PORTICO_LOW_EXPR_KIND_ADDRESS:
        return address(place(info.place));
    case PORTICO_LOW_EXPR_KIND_GLOBAL_ADDRESS:
        return address(global(info.global));
    case PORTICO_LOW_EXPR_KIND_LABEL_ADDRESS:
        if (DECL_CONTEXT(label(info.label)) != current_function_decl)
            refuse("the address of a label outside its function");
        return address(label(info.label));
    case PORTICO_LOW_EXPR_KIND_OFFSET:
        return of_two([&](tree pointer, tree index) { return offset(info, pointer, index); });
    case PORTICO_LOW_EXPR_KIND_LOAD: {
        tree object = place(info.place);
        return VOID_TYPE_P(result) ? NULL_TREE : object;
    }
    case PORTICO_LOW_EXPR_KIND_STORE:
        return store(info, operands[0], is_used);
    case PORTICO_LOW_EXPR_KIND_INITIALIZE: {
        tree target = pinned_place(info.place);
        assign(target, last_value(operands[0]));
        return NULL_TREE;
    }
    case PORTICO_LOW_EXPR_KIND_UPDATE:
        return update(info, operands[0], is_used);
    case PORTICO_LOW_EXPR_KIND_CURRENT:
        return current_values[info.place.id.index];
    case PORTICO_LOW_EXPR_KIND_LET: {
        tree bound = pin(last_value(operands[0]));
        tree outer = std::exchange(bound_values[operands[0].id.index], bound);
        tree body = last_value(operands[1], is_used);
        bound_values[operands[0].id.index] = outer;
        return body;
    }
    case PORTICO_LOW_EXPR_KIND_BOUND:
        return bound_values[info.bound.id.index];
    case PORTICO_LOW_EXPR_KIND_UNARY:
        return unary(info.unary_op, result, last_value(operands[0]));
    case PORTICO_LOW_EXPR_KIND_BINARY:
        return of_two([&](tree left, tree right) { return binary(info.binary_op, left, right); });
    case PORTICO_LOW_EXPR_KIND_COMPARE:
        return of_two([&](tree left, tree right) { return compare(info.comparison, result, left, right); });
    case PORTICO_LOW_EXPR_KIND_CONVERT:
        if (!VOID_TYPE_P(result))
            return convert(result, value(operands[0]));
        discard(operands[0]);
        return NULL_TREE;
    case PORTICO_LOW_EXPR_KIND_REINTERPRET:
        return reinterpret(result, value(operands[0]));
    case PORTICO_LOW_EXPR_KIND_AND:
        return logical(TRUTH_ANDIF_EXPR, operands);
    case PORTICO_LOW_EXPR_KIND_OR:
        return logical(TRUTH_ORIF_EXPR, operands);
    case PORTICO_LOW_EXPR_KIND_CONDITIONAL:
        return conditional(result, operands, is_used);
    case PORTICO_LOW_EXPR_KIND_SEQUENCE:
        discard(operands[0]);
        return last_value(operands[1], is_used);
    case PORTICO_LOW_EXPR_KIND_STATEMENTS:
        if (ask(portico_low_stmt_info, module, info.body).kind == PORTICO_LOW_STMT_KIND_BLOCK)
            return block(info.body, operands.empty() ? nullptr : &operands[0]);
        statement(info.body);
        return operands.empty() ? NULL_TREE : last_value(operands[0], is_used);
    case PORTICO_LOW_EXPR_KIND_MAKE_COMPLEX:
        return of_two(
            [&](tree real, tree other) { return fold_build2_loc(here, COMPLEX_EXPR, result, real, other); });
    case PORTICO_LOW_EXPR_KIND_MAKE_VECTOR:
        return make_vector(result, values(operands));
    case PORTICO_LOW_EXPR_KIND_SPLAT:
        return build_vector_from_val(result, pin(last_value(operands[0])));
    case PORTICO_LOW_EXPR_KIND_LANE:
        return of_two([&](tree vector, tree index) { return lane(vector, index); });
    case PORTICO_LOW_EXPR_KIND_SHUFFLE:
        return of_two([&](tree left, tree right) { return shuffle(info, left, right); });
    case PORTICO_LOW_EXPR_KIND_CALL:
        return call(info, operands);
    case PORTICO_LOW_EXPR_KIND_INTRINSIC:
        return intrinsic(info.intrinsic, result, values(operands));
    case PORTICO_LOW_EXPR_KIND_TARGET_BUILTIN:
        return builtin(info.builtin_name, values(operands));
    case PORTICO_LOW_EXPR_KIND_VA_ARG:
        return variable_argument(result, value(operands[0]));
    case PORTICO_LOW_EXPR_KIND_OVERFLOW:
        return overflow(info, operands);
    case PORTICO_LOW_EXPR_KIND_ATOMIC_LOAD:
    case PORTICO_LOW_EXPR_KIND_ATOMIC_STORE:
    case PORTICO_LOW_EXPR_KIND_ATOMIC_MODIFY:
    case PORTICO_LOW_EXPR_KIND_COMPARE_EXCHANGE:
    case PORTICO_LOW_EXPR_KIND_FENCE:
        return atomic(info, operands);
    }
    refuse("an expression of kind " + std::to_string(info.kind));
}

tree Generator::constant(const PorticoLowExprInfo &info) {
    tree result = type(info.type);
    const uint64_t words[] = {info.words[0], info.word_count > 1 ? info.words[1] : 0};
    if (!SCALAR_FLOAT_TYPE_P(result)) {
        wide_int bits = wi::lshift(wi::uhwi(words[1], 128), 64) | wi::uhwi(words[0], 128);
        return wide_int_to_tree(result, wide_int::from(bits, TYPE_PRECISION(result), UNSIGNED));
    }
    long parts[4];
    for (unsigned index = 0; index < 4; ++index)
        parts[index] = uint32_t(words[index / 2] >> index % 2 * 32);
    if (FLOAT_WORDS_BIG_ENDIAN)
        std::reverse(parts, parts + CEIL(TYPE_PRECISION(result), 32));
    REAL_VALUE_TYPE number;
    real_from_target(&number, parts, TYPE_MODE(result));
    return build_real(result, number);
}

tree Generator::logical(tree_code op, const Exprs &operands) {
    tree left = last_value(operands[0]);
    size_t start = code.size();
    tree right = last_value(operands[1]);
    if (code.size() > start)
        right = build2_loc(here, COMPOUND_EXPR, boolean_type_node, take(start), right);
    // Folding could drop or copy statements, with their blocks and labels.
    if (TREE_SIDE_EFFECTS(left) || TREE_SIDE_EFFECTS(right))
        return build2_loc(here, op, boolean_type_node, left, right);
    return fold_build2_loc(here, op, boolean_type_node, left, right);
}

tree Generator::conditional(tree result, const Exprs &operands, bool is_used) {
    tree condition = last_value(operands[0]), arms[2], bodies[2];
    bool is_plain = !TREE_SIDE_EFFECTS(condition) && !AGGREGATE_TYPE_P(result);
    size_t start = code.size();
    for (int arm : {0, 1}) {
        arms[arm] = is_used ? last_value(operands[1 + arm]) : (discard(operands[1 + arm]), NULL_TREE);
        is_plain = is_plain && code.size() == start && arms[arm] && !TREE_SIDE_EFFECTS(arms[arm]);
        bodies[arm] = take(start);
    }
    if (is_plain)
        return fold_build3_loc(here, COND_EXPR, result, condition, arms[0], arms[1]);
    tree chosen = is_used && !VOID_TYPE_P(result) ? temporary(result) : NULL_TREE;
    for (int arm : {0, 1}) {
        if (arms[arm]) {
            assign(chosen, arms[arm]);
            append_to_statement_list_force(take(start), &bodies[arm]);
        }
    }
    emit(build3_loc(here, COND_EXPR, void_type_node, condition, bodies[0], bodies[1]));
    if (chosen)
        IS_PINNED(chosen) = true;
    return chosen;
}

tree Generator::call(const PorticoLowExprInfo &info, const Exprs &operands) {
    Trees arguments = values(operands);
    tree signature = function_type(info.signature), callee = arguments[0];
    bool has_result_address = exists(result_object(info.signature));
    tree result_address = has_result_address ? arguments[1] : NULL_TREE;
    arguments.erase(arguments.begin(), arguments.begin() + 1 + has_result_address);
    PorticoLowExprInfo named = ask(portico_low_expr_info, module, operands[0]);
    if (named.kind == PORTICO_LOW_EXPR_KIND_GLOBAL_ADDRESS &&
        TREE_CODE(global(named.global)) == FUNCTION_DECL) {
        callee = build_fold_addr_expr_loc(here, global(named.global));
        PorticoLowSignature declared = ask(portico_low_global_info, module, named.global).signature;
        if (exists(declared) && function_type(declared) == signature)
            signature = TREE_TYPE(global(named.global));
    }
    callee = cast(build_pointer_type(signature), callee);

    tree parameter = TYPE_ARG_TYPES(signature);
    for (tree &argument : arguments) {
        if (parameter && !VOID_TYPE_P(TREE_VALUE(parameter))) {
            argument = cast(TREE_VALUE(parameter), argument);
            parameter = TREE_CHAIN(parameter);
        }
        tree passed = TREE_TYPE(argument);
        if (INTEGRAL_TYPE_P(passed) && TYPE_PRECISION(passed) < TYPE_PRECISION(integer_type_node) &&
            targetm.calls.promote_prototypes(signature))
            argument = cast(integer_type_node, argument);
        // An aggregate travels by its own type, and not by the alignment of the place that it came from.
        if (AGGREGATE_TYPE_P(passed) && passed != TYPE_MAIN_VARIANT(passed))
            argument = pin(argument);
    }
    tree result =
        build_call_array_loc(here, TREE_TYPE(signature), callee, arguments.size(), arguments.data());
    TREE_SIDE_EFFECTS(result) = true;
    if (info.call_flags & PORTICO_LOW_FUNCTION_NO_THROW)
        TREE_NOTHROW(result) = true;
    if (has_result_address) {
        CALL_EXPR_RETURN_SLOT_OPT(result) = true;
        tree object = memory(result_address, TREE_TYPE(signature), 1, true);
        result = build2_loc(here, MODIFY_EXPR, void_type_node, object, result);
    }
    if (!(info.call_flags & PORTICO_LOW_FUNCTION_NO_RETURN) || !VOID_TYPE_P(TREE_TYPE(result)))
        return result;
    emit(result);
    return builtin("__builtin_unreachable", {});
}

tree Generator::variable_argument(tree result, tree list) {
    tree object =
        TREE_CODE(va_list_type_node) == ARRAY_TYPE ? TREE_TYPE(va_list_type_node) : va_list_type_node;
    // The gimplifier learns the kind of list from this operand's type, so the type must outlast folding.
    tree pointer = temporary(build_pointer_type(object));
    assign(pointer, list);
    tree argument = build1_loc(here, VA_ARG_EXPR, result, pointer);
    TREE_SIDE_EFFECTS(argument) = true;
    return pin(argument);
}

} // namespace portico
