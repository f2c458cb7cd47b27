// Atomic operations, as GCC's builtins on unsigned integers.

#include "generator.h"

#include <memmodel.h>

namespace portico {
namespace {

memmodel model_of(PorticoLowOrdering order) {
    const memmodel models[] = {MEMMODEL_RELAXED, MEMMODEL_ACQUIRE, MEMMODEL_RELEASE, MEMMODEL_ACQ_REL,
                               MEMMODEL_SEQ_CST};
    return models[order];
}

// An order that makes no sense for a plain read or write becomes the strongest.
memmodel one_way(PorticoLowOrdering order, memmodel sensible) {
    memmodel model = model_of(order);
    return model == MEMMODEL_RELAXED || model == sensible ? model : MEMMODEL_SEQ_CST;
}

} // namespace

tree Generator::atomic(const PorticoLowExprInfo &info, const Exprs &operands) {
    if (info.kind == PORTICO_LOW_EXPR_KIND_FENCE)
        return builtin(info.is_signal_only ? "__atomic_signal_fence" : "__atomic_thread_fence",
                       {integer(model_of(info.order))});
    tree pointer = address(pinned_place(info.place));
    tree expected = exists(info.expected) ? pinned_place(info.expected) : NULL_TREE;
    tree held = type(ask(portico_low_place_info, module, info.place).type);
    tree bits = integer_type(tree_to_uhwi(TYPE_SIZE(held)), false);
    auto as = [&](tree to, tree value) {
        return SCALAR_FLOAT_TYPE_P(held) ? reinterpret(to, pin(value)) : cast(to, value);
    };
    tree operand = operands.empty() ? NULL_TREE : as(bits, value(operands[0]));
    auto sized = [&](const char *name, const Trees &arguments) {
        return builtin(std::string("__atomic_") + name + "_" + std::to_string(int_size_in_bytes(bits)),
                       arguments);
    };
    if (info.kind == PORTICO_LOW_EXPR_KIND_ATOMIC_LOAD)
        return as(held, sized("load", {pointer, integer(one_way(info.order, MEMMODEL_ACQUIRE))}));
    if (info.kind == PORTICO_LOW_EXPR_KIND_ATOMIC_STORE)
        return sized("store", {pointer, operand, integer(one_way(info.order, MEMMODEL_RELEASE))});
    if (info.kind == PORTICO_LOW_EXPR_KIND_ATOMIC_MODIFY) {
        const char *const names[] = {"exchange", "fetch_add", "fetch_sub", "fetch_and",
                                     "fetch_or", "fetch_xor", "fetch_nand"};
        return as(held, sized(names[info.atomic_op], {pointer, operand, integer(model_of(info.order))}));
    }
    // GCC wants the order of success to be no weaker than that of failure.
    memmodel success = model_of(info.order), failure = one_way(info.failure_order, MEMMODEL_ACQUIRE);
    if (failure == MEMMODEL_ACQUIRE && success == MEMMODEL_RELEASE)
        success = MEMMODEL_ACQ_REL;
    return sized("compare_exchange", {pointer, address(expected), operand, integer(info.is_weak),
                                      integer(std::max(success, failure)), integer(failure)});
}

} // namespace portico
