// `asm` statements.

#include "generator.h"

namespace portico {

// A constraint may name the output that it matches.
static std::string with_numbers(std::string constraint, const std::vector<PorticoLowAsmOperand> &operands) {
    for (size_t index = 0; index < operands.size() && constraint.find('[') != constraint.npos; ++index) {
        std::string name = std::string("[") + operands[index].name + "]";
        for (size_t at; (at = constraint.find(name)) != constraint.npos;)
            constraint.replace(at, name.size(), std::to_string(index));
    }
    return constraint;
}

tree Generator::hard_register(const char *name, tree type) {
    tree decl = temporary(type);
    DECL_NAME(decl) = get_identifier(name);
    DECL_REGISTER(decl) = DECL_HARD_REGISTER(decl) = true;
    set_user_assembler_name(decl, name);
    return decl;
}

void Generator::asm_statement(PorticoLowStmt handle) {
    PorticoLowAsmInfo info = ask(portico_low_asm_info, module, handle);
    input_location = here;
    std::vector<PorticoLowAsmOperand> operands;
    std::vector<const char *> constraints;
    Exprs evaluated;
    std::vector<size_t> starts;
    std::vector<std::string> numbered(info.output_count + info.input_count);
    for (size_t index = 0; index < numbered.size(); ++index) {
        operands.push_back(ask(portico_low_asm_operand, module, handle, index));
        numbered[index] = with_numbers(operands[index].constraint, operands);
        constraints.push_back(numbered[index].c_str());
        starts.push_back(evaluated.size());
        if (exists(operands[index].place))
            add_place_operands(operands[index].place, evaluated);
        else
            evaluated.push_back(operands[index].value);
    }
    // Nothing is left to compute once the named registers are being filled.
    Trees results = values(evaluated);
    bool names_registers =
        std::any_of(operands.begin(), operands.end(), [](auto &it) { return it.register_name; });
    if (names_registers)
        for (tree &result : results)
            result = pin(result);

    tree outputs = NULL_TREE, inputs = NULL_TREE, clobbers = NULL_TREE, targets = NULL_TREE;
    auto add = [](tree &list, tree purpose, tree value) {
        list = chainon(list, build_tree_list(purpose, value));
    };
    std::map<std::string, tree> registers;
    std::vector<std::pair<tree, tree>> copied_out;
    for (size_t index = 0; index < operands.size(); ++index) {
        const PorticoLowAsmOperand &operand = operands[index];
        const char *constraint = constraints[index];
        bool is_output = index < info.output_count, allows_memory, allows_register, is_read = !is_output;
        bool is_valid = is_output
                            ? parse_output_constraint(&constraint, index, info.input_count, info.output_count,
                                                      &allows_memory, &allows_register, &is_read)
                            : parse_input_constraint(&constraint, index - info.output_count, info.input_count,
                                                     info.output_count, 0, constraints.data(), &allows_memory,
                                                     &allows_register);
        if (!is_valid)
            return;
        tree given = exists(operand.place) ? reference(operand.place, results.data() + starts[index])
                                           : results[starts[index]];
        tree used = given;
        if (operand.register_name && allows_register) {
            tree &named = registers[operand.register_name];
            if (!named || !types_compatible_p(TREE_TYPE(named), TREE_TYPE(given)))
                named = hard_register(operand.register_name, TREE_TYPE(given));
            used = named;
        } else if (is_output && allows_register && TREE_CODE(given) == COMPONENT_REF &&
                   DECL_BIT_FIELD(TREE_OPERAND(given, 1))) {
            used = temporary(DECL_BIT_FIELD_TYPE(TREE_OPERAND(given, 1)));
        } else if (!allows_register && allows_memory) {
            used = exists(operand.place) ? given : temporary(TREE_TYPE(given));
            mark_addressable(used);
        }
        if (used != given && is_read)
            assign(used, given);
        if (used != given && is_output)
            copied_out.emplace_back(given, used);
        tree name = *operand.name ? build_string(strlen(operand.name), operand.name) : NULL_TREE;
        add(is_output ? outputs : inputs, build_tree_list(name, string_literal(constraints[index])), used);
    }
    for (size_t index = 0; index < info.clobber_count; ++index)
        add(clobbers, NULL_TREE, string_literal(ask(portico_low_asm_clobber, module, handle, index)));

    // Outputs are copied on the way to each label too.
    std::vector<std::pair<tree, tree>> exits;
    for (size_t index = 0; index < info.label_count; ++index) {
        PorticoLowAsmLabel target = ask(portico_low_asm_label, module, handle, index);
        tree first = copied_out.empty() ? label(target.label) : new_label();
        if (!copied_out.empty())
            exits.emplace_back(first, label(target.label));
        add(targets, build_string(strlen(target.name), target.name), first);
    }

    tree text = string_literal(info.text);
    if (!info.is_basic)
        text = resolve_asm_operand_names(text, outputs, inputs, targets);
    tree result = build5(ASM_EXPR, void_type_node, text, outputs, inputs, clobbers, targets);
    SET_EXPR_LOCATION(result, here);
    TREE_SIDE_EFFECTS(result) = true;
    ASM_INPUT_P(result) = info.is_basic;
    ASM_VOLATILE_P(result) = info.is_volatile || info.output_count == 0 || info.label_count > 0;
    emit(result);

    tree after = new_label();
    exits.insert(exits.begin(), {new_label(), after});
    for (auto [first, last] : exits) {
        mark(first);
        for (auto [object, copy] : copied_out)
            assign(object, copy);
        emit(jump(last));
    }
    mark(after);
}

} // namespace portico
