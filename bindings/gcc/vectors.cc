// Building vectors and picking their lanes.

#include "generator.h"

namespace portico {

tree Generator::make_vector(tree result, const Trees &lanes) {
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (tree value : lanes)
        CONSTRUCTOR_APPEND_ELT(elements, NULL_TREE, cast(TREE_TYPE(result), value));
    if (std::all_of(lanes.begin(), lanes.end(), [](tree value) { return CONSTANT_CLASS_P(value); }))
        return build_vector_from_ctor(result, elements);
    tree vector = build_constructor(result, elements);
    // Addresses are constant, but GCC cannot write a vector of them as data.
    TREE_CONSTANT(vector) = false;
    return pin(vector);
}

tree Generator::lane(tree vector, tree index) {
    tree whole = TREE_TYPE(vector), element = TREE_TYPE(whole);
    if (tree_fits_uhwi_p(index) && known_lt(tree_to_uhwi(index), TYPE_VECTOR_SUBPARTS(whole))) {
        tree start = bitsize_int(tree_to_uhwi(index) * tree_to_uhwi(TYPE_SIZE(element)));
        return fold_build3_loc(here, BIT_FIELD_REF, element, pin(vector), TYPE_SIZE(element), start);
    }
    tree copy = temporary(whole);
    assign(copy, vector);
    return element_reference(copy, index);
}

tree Generator::shuffle(const PorticoLowExprInfo &info, tree left, tree right) {
    tree result = type(info.type);
    uint32_t count = TYPE_VECTOR_SUBPARTS(TREE_TYPE(left)).to_constant();
    tree index_type = integer_type(tree_to_uhwi(TYPE_SIZE(TREE_TYPE(result))), false);
    bool is_permutation = info.lane_count == count && int_fits_type_p(size_int(2 * count - 1), index_type);
    left = pin(left), right = pin(right);
    Trees lanes;
    for (size_t index = 0; index < info.lane_count; ++index) {
        uint32_t picked = info.lanes[index] == UINT32_MAX ? 0 : info.lanes[index];
        lanes.push_back(is_permutation ? build_int_cst(index_type, picked)
                                       : lane(picked < count ? left : right, size_int(picked % count)));
    }
    if (!is_permutation)
        return make_vector(result, lanes);
    tree mask = make_vector(build_vector_type(index_type, count), lanes);
    return fold_build3_loc(here, VEC_PERM_EXPR, result, left, right, mask);
}

// The lanes of `then` where the comparison holds, and elsewhere those of `otherwise`.
tree Generator::select(tree_code op, tree left, tree right, tree then, tree otherwise) {
    tree mask = build2_loc(here, op, truth_type_for(TREE_TYPE(left)), left, right);
    return build3_loc(here, VEC_COND_EXPR, TREE_TYPE(then), mask, then, otherwise);
}

} // namespace portico
