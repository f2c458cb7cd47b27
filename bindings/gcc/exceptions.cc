// Cleanups and handlers.

#include "generator.h"

namespace portico {

// Not a TRY_CATCH_EXPR, whose handler does not go on unwinding in C.
void Generator::cleanup(const PorticoLowStmtInfo &info) {
    tree body = nested(info.body), on_unwind = nested(info.other);
    // The gimplifier drops both arms if either is empty.
    size_t start = code.size();
    assign(temporary(integer_type_node), integer(0));
    tree arms = build2(EH_ELSE_EXPR, void_type_node, take(start), on_unwind);
    emit(build2_loc(here, TRY_FINALLY_EXPR, void_type_node, body, arms));
}

void Generator::try_statement(PorticoLowStmt handle, const PorticoLowStmtInfo &info) {
    location_t start = here;
    tree body = nested(info.body), handlers = alloc_stmt_list();
    for (size_t index = 0; index < info.case_count; ++index) {
        PorticoLowHandler handler = ask(portico_low_try_handler, module, handle, index);
        tree taken = NULL_TREE;
        if (exists(handler.type_info)) {
            // GCC takes a NOP_EXPR for what goes into the exception tables, and asks no hook about it.
            tree &known = handled_types[handler.type_info.id.index];
            if (!known) {
                mark_addressable(global(handler.type_info));
                known = build1(NOP_EXPR, ptr_type_node, build_fold_addr_expr(global(handler.type_info)));
            }
            taken = known;
        }
        append_to_statement_list_force(build2(CATCH_EXPR, void_type_node, taken, nested(handler.body)),
                                       &handlers);
    }
    emit(build2_loc(start, TRY_CATCH_EXPR, void_type_node, body, handlers));
}

// Region 0 stands for that of the enclosing handler.
tree Generator::caught_exception() {
    return pin(build_call_expr_loc(here, builtin_decl_explicit(BUILT_IN_EH_POINTER), 1, integer(0)));
}

} // namespace portico
