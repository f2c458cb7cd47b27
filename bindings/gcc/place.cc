// Places, and the expressions that write to them.
//
// An access that has an aliasing class goes by GCC's own types, which are never finer than the classes.

#include "generator.h"

namespace portico {

// Appends what must be evaluated to find the place, in order.
void Generator::add_place_operands(PorticoLowPlace handle, Exprs &operands) {
    PorticoLowPlaceInfo info = ask(portico_low_place_info, module, handle);
    if (exists(info.base))
        add_place_operands(info.base, operands);
    if (exists(info.operand))
        operands.push_back(info.operand);
}

tree Generator::address(tree object) {
    mark_addressable(object);
    return cast(ptr_type_node, build_fold_addr_expr_loc(here, object));
}

tree Generator::memory(tree pointer, tree type, unsigned align, bool overlaps_all) {
    if (VOID_TYPE_P(type))
        type = char_type_node;
    tree aliasing = build_pointer_type_for_mode(type, ptr_mode, overlaps_all);
    if (align * BITS_PER_UNIT < TYPE_ALIGN(type))
        type = build_aligned_type(type, align * BITS_PER_UNIT);
    return build2_loc(here, MEM_REF, type, pointer, build_int_cst(aliasing, 0));
}

tree Generator::root_reference(const PorticoLowPlaceInfo &root, const PorticoLowPlaceInfo &access,
                               tree pointer) {
    tree wanted = type(root.type);
    bool overlaps_all = !exists(access.alias_class);
    if (root.kind == PORTICO_LOW_PLACE_KIND_REGISTER)
        return global_register(root.register_name, wanted);
    if (root.kind != PORTICO_LOW_PLACE_KIND_DEREF) {
        tree object = exists(root.local) ? local(root.local) : global(root.global);
        bool is_variable = VAR_P(object) || TREE_CODE(object) == PARM_DECL;
        // Else GCC may keep it in a register, which `longjmp` would restore.
        if (access.is_volatile && exists(root.local))
            TREE_THIS_VOLATILE(object) = TREE_SIDE_EFFECTS(object) = true;
        // The gimplifier would copy a constant's initial value, which is a record of another type.
        bool is_whole_constant = &root == &access && TREE_READONLY(object) && VAR_P(object) &&
                                 DECL_INITIAL(object) && TREE_CODE(DECL_INITIAL(object)) == CONSTRUCTOR;
        // A class may hold objects that are none of its fields, such as virtual bases.
        bool hides_objects = is_cxx && AGGREGATE_TYPE_P(type(access.type));
        if (is_variable && TYPE_MAIN_VARIANT(TREE_TYPE(object)) == wanted && !access.is_volatile &&
            !is_whole_constant && !hides_objects)
            return object;
        pointer = address(object);
        overlaps_all = true;
    }
    bool is_misaligned = access.align < ask(portico_low_type_info, module, access.type).align;
    return memory(pointer, wanted, is_misaligned ? std::min(root.align, access.align) : root.align,
                  overlaps_all);
}

tree Generator::element_reference(tree base, tree index) {
    tree whole = TREE_TYPE(base), element = TREE_TYPE(whole);
    if (TREE_CODE(whole) == COMPLEX_TYPE && TREE_CODE(index) == INTEGER_CST)
        return build1_loc(here, integer_zerop(index) ? REALPART_EXPR : IMAGPART_EXPR, element, base);
    if (TREE_CODE(whole) != ARRAY_TYPE) {
        uint64_t count = VECTOR_TYPE_P(whole) ? TYPE_VECTOR_SUBPARTS(whole).to_constant() : 2;
        mark_addressable(base);
        base = build1_loc(here, VIEW_CONVERT_EXPR, array_type(element, count), base);
    }
    if (TREE_CODE(TREE_TYPE(index)) == BOOLEAN_TYPE ||
        TYPE_PRECISION(TREE_TYPE(index)) > TYPE_PRECISION(sizetype))
        index = cast(ssizetype, index);
    return build4_loc(here, ARRAY_REF, element, base, index, NULL_TREE, NULL_TREE);
}

// `operands` are the values of what `add_place_operands` lists. A bit-field has a type of its own width.
tree Generator::reference(PorticoLowPlace handle, const tree *operands) {
    std::vector<PorticoLowPlaceInfo> path = {ask(portico_low_place_info, module, handle)};
    while (exists(path.back().base))
        path.push_back(ask(portico_low_place_info, module, path.back().base));
    const PorticoLowPlaceInfo &access = path.front();
    tree result = NULL_TREE;
    for (auto step = path.rbegin(); step != path.rend(); ++step) {
        tree operand = exists(step->operand) ? *operands++ : NULL_TREE;
        bool is_retyped = false;
        if (step->kind == PORTICO_LOW_PLACE_KIND_FIELD) {
            PorticoLowType record = std::prev(step)->type;
            tree field = fields[record.id.index][step->field];
            result = build3_loc(here, COMPONENT_REF, TREE_TYPE(field), result, field, NULL_TREE);
            is_retyped = !DECL_BIT_FIELD(field) &&
                         !same(ask(portico_low_type_field, module, record, step->field).type, step->type);
        } else if (step->kind == PORTICO_LOW_PLACE_KIND_ELEMENT) {
            result = element_reference(result, operand);
            is_retyped = !same(ask(portico_low_type_info, module, std::prev(step)->type).element, step->type);
        } else {
            result = root_reference(*step, access, operand);
        }
        if (is_retyped)
            result = memory(address(result), type(step->type), std::min(step->align, access.align), true);
        if (access.is_volatile && !DECL_P(result))
            TREE_THIS_VOLATILE(result) = TREE_SIDE_EFFECTS(result) = true;
    }
    return result;
}

tree Generator::place(PorticoLowPlace handle) {
    Exprs operands;
    add_place_operands(handle, operands);
    return reference(handle, values(operands).data());
}

// A reference that names the same object whatever runs later.
tree Generator::pinned_place(PorticoLowPlace handle) {
    Exprs operands;
    add_place_operands(handle, operands);
    Trees results;
    for (PorticoLowExpr operand : operands)
        results.push_back(pin(last_value(operand)));
    return reference(handle, results.data());
}

tree Generator::store(const PorticoLowExprInfo &info, PorticoLowExpr source, bool is_used) {
    Exprs operands = {source};
    add_place_operands(info.place, operands);
    Trees results = operands.size() == 1 ? Trees{last_value(source)} : values(operands);
    tree target = reference(info.place, results.data() + 1), stored = cast(TREE_TYPE(target), results[0]);
    if (is_used)
        stored = pin(stored);
    assign(target, stored);
    return is_used ? cast(type(info.type), stored) : NULL_TREE;
}

tree Generator::update(const PorticoLowExprInfo &info, PorticoLowExpr source, bool is_used) {
    tree target = pinned_place(info.place), old = pin(cast(type(info.type), target));
    tree outer = std::exchange(current_values[info.place.id.index], old);
    tree stored = cast(TREE_TYPE(target), last_value(source));
    current_values[info.place.id.index] = outer;
    if (is_used && !info.gives_old)
        stored = pin(stored);
    assign(target, stored);
    return !is_used ? NULL_TREE : info.gives_old ? old : cast(type(info.type), stored);
}

} // namespace portico
