// Statements. Loops and switches become labels and jumps.

#include "generator.h"

namespace portico {

tree Generator::jump(tree target) { return build1_loc(here, GOTO_EXPR, void_type_node, target); }

void Generator::mark(tree target) { emit(build1_loc(here, LABEL_EXPR, void_type_node, target)); }

tree Generator::nested(PorticoLowStmt handle) {
    size_t start = code.size();
    if (exists(handle))
        statement(handle);
    return take(start);
}

void Generator::statement(PorticoLowStmt handle) {
    PorticoLowStmtInfo info = ask(portico_low_stmt_info, module, handle);
    location_t start = here = location(info.location);
    switch (info.kind) {
    case PORTICO_LOW_STMT_KIND_EXPR:
        return expression_statement(info.value);
    case PORTICO_LOW_STMT_KIND_BLOCK:
        block(handle, nullptr);
        return;
    case PORTICO_LOW_STMT_KIND_IF: {
        tree condition = last_value(info.value), then = nested(info.body), otherwise = nested(info.other);
        return emit(build3_loc(start, COND_EXPR, void_type_node, condition, then, otherwise));
    }
    case PORTICO_LOW_STMT_KIND_LOOP:
        return loop(info);
    case PORTICO_LOW_STMT_KIND_SWITCH:
        return switch_statement(handle, info);
    case PORTICO_LOW_STMT_KIND_BREAK:
        return emit(jump(break_label));
    case PORTICO_LOW_STMT_KIND_CONTINUE:
        return emit(jump(continue_label));
    case PORTICO_LOW_STMT_KIND_LABEL:
        return mark(label(info.label));
    case PORTICO_LOW_STMT_KIND_GOTO:
        return emit(jump(label(info.label)));
    case PORTICO_LOW_STMT_KIND_COMPUTED_GOTO:
        return emit(jump(value(info.value)));
    case PORTICO_LOW_STMT_KIND_RETURN:
        return return_statement(info.value);
    case PORTICO_LOW_STMT_KIND_ASM:
        return asm_statement(handle);
    case PORTICO_LOW_STMT_KIND_CLEANUP:
        return cleanup(info);
    case PORTICO_LOW_STMT_KIND_TRY:
        return try_statement(handle, info);
    }
    refuse("a statement of kind " + std::to_string(info.kind));
}

// Gives the value of `result`, if there is one, as it is at the end of the block.
tree Generator::block(PorticoLowStmt handle, const PorticoLowExpr *result) {
    PorticoLowStmtInfo info = ask(portico_low_stmt_info, module, handle);
    Scope inner, *outer = scope;
    if (info.local_count > 0)
        scope = &inner;
    size_t start = code.size();
    for (size_t index = 0; index < info.local_count; ++index)
        declare_local(ask(portico_low_block_local, module, handle, index), inner);
    for (size_t index = 0; index < info.child_count; ++index)
        statement(ask(portico_low_block_child, module, handle, index));
    tree kept = result ? pin(last_value(*result)) : NULL_TREE;
    scope = outer;
    if (info.local_count > 0) {
        outer->blocks.push_back(make_node(BLOCK));
        BLOCK_SOURCE_END_LOCATION(outer->blocks.back()) = location(info.end);
        emit(bind(inner, take(start), outer->blocks.back()));
    }
    return kept;
}

void Generator::expression_statement(PorticoLowExpr handle) {
    size_t start = code.size();
    Trees outer = std::exchange(aggregate_temporaries, {});
    discard(handle);
    Trees inner = std::exchange(aggregate_temporaries, std::move(outer));
    if (!inner.empty())
        emit(bind({inner, {}}, take(start), NULL_TREE));
}

void Generator::loop(const PorticoLowStmtInfo &info) {
    location_t start = here;
    tree top = new_label(), next = new_label(), test = new_label(), end = new_label();
    if (info.tests_first && exists(info.value))
        emit(jump(test));
    mark(top);
    tree outer_break = std::exchange(break_label, end), outer_continue = std::exchange(continue_label, next);
    statement(info.body);
    break_label = outer_break, continue_label = outer_continue;
    here = start;
    mark(next);
    if (exists(info.step))
        expression_statement(info.step);
    mark(test);
    if (exists(info.value)) {
        here = location(ask(portico_low_expr_info, module, info.value).location);
        tree condition = last_value(info.value);
        emit(build3_loc(here, COND_EXPR, void_type_node, condition, jump(top), jump(end)));
    } else {
        emit(jump(top));
    }
    mark(end);
}

void Generator::switch_statement(PorticoLowStmt handle, const PorticoLowStmtInfo &info) {
    tree tested = value(info.value), end = new_label();
    // As a C front end would have promoted it.
    if (TYPE_PRECISION(TREE_TYPE(tested)) < TYPE_PRECISION(integer_type_node))
        tested = cast(integer_type_node, tested);
    tree tested_type = TREE_TYPE(tested);
    size_t start = code.size();
    auto add_case = [&](tree low, tree high, tree target) {
        emit(build_case_label(low, high, new_label()));
        emit(build1(GOTO_EXPR, void_type_node, target));
    };
    for (size_t index = 0; index < info.case_count; ++index) {
        PorticoLowCase entry = ask(portico_low_switch_case, module, handle, index);
        tree low = cast(tested_type, value(entry.low)), high = cast(tested_type, value(entry.high));
        add_case(low, tree_int_cst_equal(low, high) ? NULL_TREE : high, label(entry.label));
    }
    add_case(NULL_TREE, NULL_TREE, exists(info.label) ? label(info.label) : end);
    emit(build2_loc(here, SWITCH_EXPR, tested_type, tested, take(start)));
    tree outer_break = std::exchange(break_label, end);
    statement(info.body);
    break_label = outer_break;
    mark(end);
}

void Generator::return_statement(PorticoLowExpr value) {
    tree result = DECL_RESULT(current_function_decl);
    tree returned = exists(value) ? last_value(value) : NULL_TREE;
    if (returned)
        returned =
            build2_loc(here, MODIFY_EXPR, TREE_TYPE(result), result, cast(TREE_TYPE(result), returned));
    else if (DECL_BY_REFERENCE(result))
        returned = result;
    tree exit = build1_loc(here, RETURN_EXPR, void_type_node, returned);
    suppress_warning(exit, OPT_Wreturn_type);
    emit(exit);
}

} // namespace portico
