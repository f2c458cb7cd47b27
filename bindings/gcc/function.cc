// Function definitions, with their locals, labels and list of statements.

#include "generator.h"

namespace portico {
namespace {

tree chain(const Trees &nodes) {
    for (size_t index = 1; index < nodes.size(); ++index)
        TREE_CHAIN(nodes[index - 1]) = nodes[index];
    return nodes.empty() ? NULL_TREE : nodes[0];
}

tree new_variable(location_t location, tree_code code, const char *name, tree type) {
    tree decl = build_decl(location, code, identifier(name), type);
    DECL_CONTEXT(decl) = current_function_decl;
    TREE_USED(decl) = true;
    DECL_ARTIFICIAL(decl) = !DECL_NAME(decl);
    // At -O0 an ignored variable lives in a register, so a named one is ignored only to hide it from a
    // debugger.
    DECL_IGNORED_P(decl) = !DECL_NAME(decl) || debug_info_level >= DINFO_LEVEL_NORMAL;
    return decl;
}

} // namespace

void Generator::define_function(PorticoLowGlobal handle) {
    PorticoLowGlobalInfo info = ask(portico_low_global_info, module, handle);
    PorticoLowFunctionInfo function = ask(portico_low_function_info, module, handle);
    tree decl = current_function_decl = global(handle);
    Scope outermost{static_locals[decl], {}};
    function_scope = scope = &outermost;

    bool has_result_address = exists(result_object(function.signature));
    auto parameter = [&](size_t index) { return ask(portico_low_function_parameter, module, handle, index); };
    Trees parameters;
    for (size_t index = has_result_address; index < function.parameter_count; ++index)
        parameters.push_back(declare_parameter(parameter(index)));
    DECL_ARGUMENTS(decl) = chain(parameters);
    tree result = TREE_TYPE(TREE_TYPE(decl));
    DECL_RESULT(decl) =
        new_variable(here, RESULT_DECL, nullptr, has_result_address ? build_reference_type(result) : result);
    if (has_result_address) {
        DECL_BY_REFERENCE(DECL_RESULT(decl)) = true;
        assign(local(parameter(0)), DECL_RESULT(decl));
    }
    allocate_struct_function(decl, false);
    cfun->function_start_locus = cfun->function_end_locus = here;
    cfun->has_forced_label_in_static = has_label_in_data[decl];
    // Portico has judged the source; what GCC would judge is no longer that.
    suppress_warning(decl, OPT_Wreturn_type);

    PorticoLowStmtInfo body = ask(portico_low_stmt_info, module, function.body);
    if (body.kind == PORTICO_LOW_STMT_KIND_BLOCK) {
        for (size_t index = 0; index < body.local_count; ++index)
            declare_local(ask(portico_low_block_local, module, function.body, index), outermost);
        for (size_t index = 0; index < body.child_count; ++index)
            statement(ask(portico_low_block_child, module, function.body, index));
        cfun->function_end_locus = location(body.end);
    } else {
        statement(function.body);
    }

    if (has_result_address)
        return_statement({});

    describe(decl, decl, info.debug_type);
    describe_context(handle);
    for (auto [variable, description] : std::exchange(described_locals, {}))
        describe(decl, variable, description);
    for (tree variable : std::exchange(aggregate_temporaries, {}))
        outermost.variables.push_back(variable);
    DECL_INITIAL(decl) = make_node(BLOCK);
    BLOCK_SUPERCONTEXT(DECL_INITIAL(decl)) = decl;
    here = DECL_SOURCE_LOCATION(decl);
    DECL_SAVED_TREE(decl) = bind(outermost, take(0), DECL_INITIAL(decl));
    dump_function(TDI_original, decl);
    set_cfun(nullptr);
    current_function_decl = NULL_TREE;
    function_scope = scope = nullptr;
    cgraph_node::finalize_function(decl, true);
}

tree Generator::declare_parameter(PorticoLowLocal handle) {
    PorticoLowLocalInfo info = ask(portico_low_local_info, module, handle);
    tree passed = type(info.type);
    if (info.is_restrict && POINTER_TYPE_P(passed))
        passed = build_qualified_type(passed, TYPE_QUAL_RESTRICT);
    tree decl = new_variable(location(info.location), PARM_DECL, info.name, passed);
    bool is_promoted = INTEGRAL_TYPE_P(passed) &&
                       TYPE_PRECISION(passed) < TYPE_PRECISION(integer_type_node) &&
                       targetm.calls.promote_prototypes(TREE_TYPE(current_function_decl));
    DECL_ARG_TYPE(decl) = is_promoted ? integer_type_node : passed;
    // The caller gives it no more than its type's alignment.
    if (info.align * BITS_PER_UNIT > TYPE_ALIGN(passed)) {
        assign(declare_local(handle, *function_scope), decl);
        return decl;
    }
    if (exists(info.debug_type))
        DECL_IGNORED_P(decl) = false;
    if (is_cxx && strcmp(info.name, "this") == 0)
        DECL_ARTIFICIAL(decl) = true;
    // A class that is passed by address.
    if (info.is_indirect)
        show_instead(current_function_decl, decl, &TREE_TYPE(decl),
                     build_reference_type(debug_type(info.debug_type)));
    else
        described_locals.emplace_back(decl, info.debug_type);
    return locals[handle.id.index] = decl;
}

tree Generator::declare_local(PorticoLowLocal handle, Scope &owner) {
    PorticoLowLocalInfo info = ask(portico_low_local_info, module, handle);
    tree decl = new_variable(location(info.location), VAR_DECL, info.name, type(info.type));
    if (info.align * BITS_PER_UNIT > DECL_ALIGN(decl)) {
        SET_DECL_ALIGN(decl, info.align * BITS_PER_UNIT);
        DECL_USER_ALIGN(decl) = true;
    }
    owner.variables.push_back(decl);
    if (exists(info.debug_type)) {
        tree shown = decl;
        if (info.is_indirect) {
            shown = new_variable(location(info.location), VAR_DECL, info.name, char_type_node);
            SET_DECL_VALUE_EXPR(shown, build1(INDIRECT_REF, char_type_node, decl));
            DECL_HAS_VALUE_EXPR_P(shown) = true;
            owner.variables.push_back(shown);
            DECL_NAME(decl) = NULL_TREE;
            DECL_ARTIFICIAL(decl) = true;
        }
        DECL_IGNORED_P(decl) = DECL_IGNORED_P(shown) = false;
        described_locals.emplace_back(shown, info.debug_type);
    }
    return locals[handle.id.index] = decl;
}

tree Generator::local(PorticoLowLocal handle) {
    tree known = locals[handle.id.index];
    return known ? known : declare_local(handle, *function_scope);
}

tree Generator::label(PorticoLowLabel handle) {
    tree &known = labels[handle.id.index];
    if (!known) {
        PorticoLowLabelInfo info = ask(portico_low_label_info, module, handle);
        known = new_variable(here, LABEL_DECL, info.name, void_type_node);
        DECL_CONTEXT(known) = global(info.function);
        FORCED_LABEL(known) = info.is_address_taken;
    }
    return known;
}

tree Generator::new_label() { return create_artificial_label(here); }

tree Generator::temporary(tree type) {
    tree decl = new_variable(here, VAR_DECL, nullptr, TYPE_MAIN_VARIANT(type));
    (AGGREGATE_TYPE_P(type) ? aggregate_temporaries : function_scope->variables).push_back(decl);
    return decl;
}

// Without `block`, the variables are in no scope that a debugger sees.
tree Generator::bind(const Scope &contents, tree body, tree block) {
    tree variables = chain(contents.variables);
    if (block) {
        BLOCK_VARS(block) = variables;
        TREE_USED(block) = true;
        tree *link = &BLOCK_SUBBLOCKS(block);
        for (tree inner : contents.blocks) {
            BLOCK_SUPERCONTEXT(inner) = block;
            *link = inner;
            link = &BLOCK_CHAIN(inner);
        }
    }
    tree result = build3_loc(here, BIND_EXPR, void_type_node, variables, body, block);
    TREE_SIDE_EFFECTS(result) = true;
    return result;
}

void Generator::emit(tree statement) { code.push_back(statement); }

void Generator::assign(tree target, tree value) {
    emit(build2_loc(here, MODIFY_EXPR, void_type_node, target, cast(TREE_TYPE(target), value)));
}

// Removes the statements from `mark` on, and gives them as one.
tree Generator::take(size_t mark) {
    tree list = alloc_stmt_list();
    for (size_t index = mark; index < code.size(); ++index)
        append_to_statement_list_force(code[index], &list);
    code.resize(mark);
    return list;
}

} // namespace portico
