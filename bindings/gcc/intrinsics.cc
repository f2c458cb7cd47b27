// Intrinsics, as GCC's builtins.

#include "generator.h"

namespace portico {

tree Generator::builtin(const std::string &name, Trees arguments) {
    tree function = identifier_global_value(get_identifier(name.c_str()));
    if (!function || TREE_CODE(function) != FUNCTION_DECL)
        refuse("'" + name + "', which it lacks under these options");
    tree parameter = TYPE_ARG_TYPES(TREE_TYPE(function));
    for (size_t index = 0; index < arguments.size() && parameter; ++index, parameter = TREE_CHAIN(parameter))
        arguments[index] = cast(TREE_VALUE(parameter), arguments[index]);
    return build_call_expr_loc_array(here, function, arguments.size(), arguments.data());
}

tree Generator::count_bits(PorticoLowIntrinsic which, tree operand) {
    std::string name = which == PORTICO_LOW_INTRINSIC_COUNT_LEADING_ZEROS    ? "__builtin_clz"
                       : which == PORTICO_LOW_INTRINSIC_COUNT_TRAILING_ZEROS ? "__builtin_ctz"
                                                                             : "__builtin_popcount";
    unsigned width = TYPE_PRECISION(TREE_TYPE(operand)), word = TYPE_PRECISION(long_long_unsigned_type_node);
    operand = cast(integer_type(width, false), operand);
    auto add = [&](tree left, tree right) {
        return fold_build2_loc(here, PLUS_EXPR, integer_type_node, left, right);
    };
    if (width <= word) {
        bool is_narrow = width <= TYPE_PRECISION(unsigned_type_node);
        int excess = (is_narrow ? TYPE_PRECISION(unsigned_type_node) : word) - width;
        tree count = builtin(is_narrow ? name : name + "ll", {operand});
        return which == PORTICO_LOW_INTRINSIC_COUNT_LEADING_ZEROS ? add(count, integer(-excess)) : count;
    }
    operand = pin(operand);
    tree shifted = fold_build2_loc(here, RSHIFT_EXPR, TREE_TYPE(operand), operand, integer(word));
    tree first = cast(long_long_unsigned_type_node, operand),
         second = cast(integer_type(width - word, false), shifted);
    if (which == PORTICO_LOW_INTRINSIC_COUNT_ONES)
        return add(count_bits(which, first), count_bits(which, second));
    if (which == PORTICO_LOW_INTRINSIC_COUNT_LEADING_ZEROS)
        std::swap(first, second);
    return fold_build3_loc(here, COND_EXPR, integer_type_node, convert(boolean_type_node, first),
                           count_bits(which, first),
                           add(count_bits(which, second), integer(TYPE_PRECISION(TREE_TYPE(first)))));
}

// Reverses the order of the groups of `group` bits.
tree Generator::reverse_bits(tree operand, unsigned group) {
    unsigned width = TYPE_PRECISION(TREE_TYPE(operand)), whole = std::max(8u, 1u << ceil_log2(width));
    tree bits = integer_type(whole, false);
    operand = cast(bits, operand);
    if (whole > 8)
        operand = cast(bits, builtin("__builtin_bswap" + std::to_string(whole), {operand}));
    auto apply = [&](tree_code op, tree left, tree right) {
        return fold_build2_loc(here, op, bits, left, right);
    };
    for (unsigned step = 4; step >= group; step /= 2) {
        // 0x0f0f..., 0x3333... and 0x5555...
        tree mask = apply(TRUNC_DIV_EXPR, build_all_ones_cst(bits), build_int_cst(bits, (1 << step) + 1));
        operand = pin(operand);
        operand = apply(BIT_IOR_EXPR, apply(LSHIFT_EXPR, apply(BIT_AND_EXPR, operand, mask), integer(step)),
                        apply(BIT_AND_EXPR, apply(RSHIFT_EXPR, operand, integer(step)), mask));
    }
    return apply(RSHIFT_EXPR, operand, integer(whole - width));
}

tree Generator::math(const char *name, Trees operands) {
    tree result = TYPE_MAIN_VARIANT(TREE_TYPE(operands[0]));
    if (VECTOR_TYPE_P(result)) {
        for (tree &operand : operands)
            operand = pin(operand);
        Trees lanes;
        for (uint64_t index = 0; known_lt(index, TYPE_VECTOR_SUBPARTS(result)); ++index) {
            Trees scalars;
            for (tree operand : operands)
                scalars.push_back(lane(operand, size_int(index)));
            lanes.push_back(pin(math(name, scalars)));
        }
        return make_vector(result, lanes);
    }
    // Half precision has no library, and double holds its results exactly enough.
    const char *suffix = result == float_type_node         ? "f"
                         : result == long_double_type_node ? "l"
                         : result == float128_type_node    ? "f128"
                                                           : "";
    return cast(result, builtin(std::string("__builtin_") + name + suffix, operands));
}

// GCC takes `__builtin_alloca_with_align` to end with its block, and may make it one fixed array.
tree Generator::allocate(tree size, uint64_t align) {
    if (align * BITS_PER_UNIT <= BIGGEST_ALIGNMENT)
        return builtin("__builtin_alloca", {size});
    auto apply = [&](tree_code op, tree left, tree right) {
        return fold_build2_loc(here, op, sizetype, left, right);
    };
    tree slack = size_int(align - 1);
    tree start = pin(builtin("__builtin_alloca", {apply(PLUS_EXPR, cast(sizetype, size), slack)}));
    tree skipped = apply(BIT_AND_EXPR, apply(MINUS_EXPR, size_zero_node, cast(sizetype, start)), slack);
    return fold_build_pointer_plus_loc(here, start, skipped);
}

tree Generator::intrinsic(PorticoLowIntrinsic which, tree result, Trees operands) {
    auto same_as = [&](const char *name) { return builtin(std::string("__builtin_") + name, operands); };
    auto test = [&](const char *name) { return convert(boolean_type_node, same_as(name)); };
    auto extreme = [&](tree_code op, const char *name) {
        return FLOAT_TYPE_P(result) ? math(name, operands)
                                    : fold_build2_loc(here, op, result, operands[0], operands[1]);
    };
    switch (which) {
    case PORTICO_LOW_INTRINSIC_COUNT_LEADING_ZEROS:
    case PORTICO_LOW_INTRINSIC_COUNT_TRAILING_ZEROS:
    case PORTICO_LOW_INTRINSIC_COUNT_ONES:
        return count_bits(which, operands[0]);
    case PORTICO_LOW_INTRINSIC_BYTE_SWAP:
        return reverse_bits(operands[0], 8);
    case PORTICO_LOW_INTRINSIC_BIT_REVERSE:
        return reverse_bits(operands[0], 1);
    case PORTICO_LOW_INTRINSIC_ABS:
        if (FLOAT_TYPE_P(result))
            return fold_build1_loc(here, ABS_EXPR, result, operands[0]);
        return TYPE_UNSIGNED(result)
                   ? operands[0]
                   : fold_build1_loc(here, ABSU_EXPR, unsigned_type_for(result), operands[0]);
    case PORTICO_LOW_INTRINSIC_MIN:
        return extreme(MIN_EXPR, "fmin");
    case PORTICO_LOW_INTRINSIC_MAX:
        return extreme(MAX_EXPR, "fmax");
    case PORTICO_LOW_INTRINSIC_COPY_SIGN:
        return math("copysign", operands);
    case PORTICO_LOW_INTRINSIC_SQRT:
        return math("sqrt", operands);
    case PORTICO_LOW_INTRINSIC_FMA:
        return math("fma", operands);
    case PORTICO_LOW_INTRINSIC_FLOOR:
        return math("floor", operands);
    case PORTICO_LOW_INTRINSIC_CEIL:
        return math("ceil", operands);
    case PORTICO_LOW_INTRINSIC_TRUNC:
        return math("trunc", operands);
    case PORTICO_LOW_INTRINSIC_ROUND:
        return math("round", operands);
    case PORTICO_LOW_INTRINSIC_RINT:
        return math("rint", operands);
    case PORTICO_LOW_INTRINSIC_NEARBY_INT:
        return math("nearbyint", operands);
    case PORTICO_LOW_INTRINSIC_SIGN_BIT:
        return test("signbit");
    case PORTICO_LOW_INTRINSIC_IS_NAN:
        return test("isnan");
    case PORTICO_LOW_INTRINSIC_IS_INFINITE:
        return test("isinf");
    case PORTICO_LOW_INTRINSIC_IS_FINITE:
        return test("isfinite");
    case PORTICO_LOW_INTRINSIC_IS_NORMAL:
        return test("isnormal");
    case PORTICO_LOW_INTRINSIC_IS_SUBNORMAL:
        operands.insert(operands.begin(), {integer(0), integer(0), integer(0), integer(1), integer(0)});
        return test("fpclassify");
    case PORTICO_LOW_INTRINSIC_SELECT:
        return select(NE_EXPR, operands[0], build_zero_cst(TREE_TYPE(operands[0])), operands[1], operands[2]);
    case PORTICO_LOW_INTRINSIC_PERMUTE: {
        tree first = pin(operands[0]);
        return build3_loc(here, VEC_PERM_EXPR, result, first, operands.size() == 3 ? operands[1] : first,
                          operands.back());
    }
    case PORTICO_LOW_INTRINSIC_MEM_COPY:
        return same_as("memcpy");
    case PORTICO_LOW_INTRINSIC_MEM_MOVE:
        return same_as("memmove");
    case PORTICO_LOW_INTRINSIC_MEM_SET:
        return same_as("memset");
    case PORTICO_LOW_INTRINSIC_ALLOCA:
        return allocate(operands[0], tree_to_uhwi(operands[1]));
    case PORTICO_LOW_INTRINSIC_STACK_SAVE:
        return same_as("stack_save");
    case PORTICO_LOW_INTRINSIC_STACK_RESTORE:
        return same_as("stack_restore");
    case PORTICO_LOW_INTRINSIC_VA_START:
        if (!stdarg_p(TREE_TYPE(current_function_decl)))
            refuse("'va_start' in a function without a named parameter");
        // Zero tells GCC that the last parameter has been checked.
        operands.push_back(integer(0));
        return same_as("va_start");
    case PORTICO_LOW_INTRINSIC_VA_END:
        return same_as("va_end");
    case PORTICO_LOW_INTRINSIC_VA_COPY:
        if (TREE_CODE(va_list_type_node) != ARRAY_TYPE)
            operands[1] = memory(operands[1], va_list_type_node, TYPE_ALIGN_UNIT(va_list_type_node), true);
        return same_as("va_copy");
    case PORTICO_LOW_INTRINSIC_EXPECT:
        if (TYPE_PRECISION(result) > TYPE_PRECISION(long_integer_type_node))
            return operands[0];
        return convert(result, same_as("expect"));
    case PORTICO_LOW_INTRINSIC_ASSUME:
        emit(build3_loc(here, COND_EXPR, void_type_node, operands[0], build_empty_stmt(here),
                        builtin("__builtin_unreachable", {})));
        return NULL_TREE;
    case PORTICO_LOW_INTRINSIC_ASSUME_ALIGNED:
        if (operands.size() == 3)
            operands[2] = cast(size_type_node, operands[2]);
        return same_as("assume_aligned");
    case PORTICO_LOW_INTRINSIC_IS_CONSTANT:
        return test("constant_p");
    case PORTICO_LOW_INTRINSIC_OBJECT_SIZE:
        return same_as("object_size");
    case PORTICO_LOW_INTRINSIC_DYNAMIC_OBJECT_SIZE:
        return same_as("dynamic_object_size");
    case PORTICO_LOW_INTRINSIC_PREFETCH:
        return same_as("prefetch");
    case PORTICO_LOW_INTRINSIC_CLEAR_CACHE:
        return same_as("__clear_cache");
    case PORTICO_LOW_INTRINSIC_RETURN_ADDRESS:
        return same_as("return_address");
    case PORTICO_LOW_INTRINSIC_FRAME_ADDRESS:
        return same_as("frame_address");
    case PORTICO_LOW_INTRINSIC_THREAD_POINTER:
        return same_as("thread_pointer");
    case PORTICO_LOW_INTRINSIC_CALL_FRAME_ADDRESS:
        return same_as("dwarf_cfa");
    case PORTICO_LOW_INTRINSIC_SET_JUMP:
        return same_as("setjmp");
    case PORTICO_LOW_INTRINSIC_LONG_JUMP:
        operands.push_back(integer(1));
        return same_as("longjmp");
    case PORTICO_LOW_INTRINSIC_TRAP:
        return same_as("trap");
    case PORTICO_LOW_INTRINSIC_DEBUG_TRAP:
        refuse("'__builtin_debugtrap'");
    case PORTICO_LOW_INTRINSIC_UNREACHABLE:
        return same_as("unreachable");
    case PORTICO_LOW_INTRINSIC_UNWIND_INIT:
        return same_as("unwind_init");
    case PORTICO_LOW_INTRINSIC_APPLY_ARGUMENTS:
        return same_as("apply_args");
    case PORTICO_LOW_INTRINSIC_APPLY:
        return same_as("apply");
    case PORTICO_LOW_INTRINSIC_RETURN:
        return same_as("return");
    case PORTICO_LOW_INTRINSIC_TRAMPOLINE:
    case PORTICO_LOW_INTRINSIC_STATIC_CHAIN:
        refuse("the address of a nested function that uses its surroundings");
    case PORTICO_LOW_INTRINSIC_CAUGHT_EXCEPTION:
        return caught_exception();
    }
    refuse("the intrinsic " + std::to_string(which));
}

} // namespace portico
