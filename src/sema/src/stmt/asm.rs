//! GNU `asm` statements.

use portico_target::AsmConstraint;

use crate::prelude::*;

/// The most operands that one statement may have, as in GCC.
const MAX_OPERANDS: usize = 30;

#[derive(Default)]
pub struct AsmParts {
    pub flags: AsmFlags,
    pub outputs: Vec<AsmOperand>,
    pub inputs: Vec<AsmOperand>,
    pub clobbers: Vec<ExprId>,
    pub labels: Vec<LabelId>,
}

impl Sema {
    /// The text of a string literal that must be narrow; `None` after an error.
    pub fn narrow_text(&mut self, string: ExprId) -> Option<String> {
        let text = self.unit.narrow_string(string).map(|text| String::from_utf8_lossy(text).into_owned());
        if text.is_none() && !self.is_error(string) {
            self.report(d::NARROW_STRING_REQUIRED, self.unit[string].pos, &[]);
        }
        text
    }

    pub fn asm_statement(&mut self, template: ExprId, mut parts: AsmParts, span: Span) -> StmtId {
        let mut constraints = Vec::new();
        let (outputs, inputs) =
            if self.is_templated() { (0, 0) } else { (parts.outputs.len(), parts.inputs.len()) };
        for output in &mut parts.outputs[..outputs] {
            constraints.push(self.asm_output(output));
        }
        for input in &mut parts.inputs[..inputs] {
            self.asm_input(input, &constraints, &parts.outputs);
        }
        for &clobber in &parts.clobbers {
            if let Some(name) = self.narrow_text(clobber)
                && self.unit.target.asm_clobber(&name).is_none()
            {
                self.report(d::UNKNOWN_REGISTER, self.unit[clobber].pos, &[&name]);
            }
        }
        let operands = parts.outputs.iter().chain(&parts.inputs).map(|operand| operand.name);
        let names: Vec<_> =
            operands.chain(parts.labels.iter().map(|&label| Some(self.unit[label].name))).collect();
        if names.len() > MAX_OPERANDS {
            self.report(d::TOO_MANY_ASM_OPERANDS, span.first, &[&MAX_OPERANDS]);
        } else if let Some(index) =
            (0..names.len()).find(|&index| names[index].is_some() && names[..index].contains(&names[index]))
        {
            self.report(d::DUPLICATE_ASM_OPERAND, span.first, &[&names[index]]);
        }
        if let Some(text) = self.narrow_text(template)
            && parts.flags.contains(AsmFlags::EXTENDED)
            && !self.is_templated()
        {
            let read_write =
                constraints.iter().flatten().filter(|constraint| constraint.is_read_write).count();
            self.check_template(&text, &names, names.len() + read_write, self.unit[template].pos);
        }
        let asm = Asm {
            flags: parts.flags,
            template,
            outputs: self.unit.asm_operands.add(parts.outputs),
            inputs: self.unit.asm_operands.add(parts.inputs),
            clobbers: self.unit.expr_lists.add(parts.clobbers),
            labels: self.unit.label_lists.add(parts.labels),
        };
        let asm = self.unit.asms.push(asm);
        self.statement(StmtKind::Asm(asm), span)
    }

    fn check_template(&mut self, mut text: &str, names: &[Option<Symbol>], count: usize, pos: Pos) {
        while let Some((_, rest)) = text.split_once('%') {
            text = rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest);
            let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            if let Some(after) = rest.strip_prefix('%') {
                text = after;
            } else if let Some(named) = text.strip_prefix('[') {
                let name = named.split_once(']').map_or(named, |(name, _)| name);
                if !named.contains(']') || !names.iter().flatten().any(|&known| self.unit.text(known) == name)
                {
                    return self.report(d::UNKNOWN_ASM_OPERAND, pos, &[&name]);
                }
            } else if digits > 0 && text[..digits].parse().is_ok_and(|number: usize| number >= count) {
                return self.report(d::UNKNOWN_ASM_OPERAND, pos, &[&&text[..digits]]);
            }
        }
    }

    fn constraint(&mut self, operand: &AsmOperand, is_output: bool) -> Option<(String, AsmConstraint)> {
        let text = self.narrow_text(operand.constraint)?;
        let pos = self.unit[operand.constraint].pos;
        match self.unit.target.asm_constraint(&text) {
            Ok(constraint)
                if constraint.is_output == is_output
                    && (is_output || !constraint.is_early_clobber)
                    && !(is_output && constraint.tied_to.is_some()) =>
            {
                return Some((text, constraint));
            }
            _ => {
                self.report(d::INVALID_CONSTRAINT, pos, &[&text, &if is_output { "output" } else { "input" }])
            }
        }
        None
    }

    fn asm_output(&mut self, operand: &mut AsmOperand) -> Option<AsmConstraint> {
        let (_, constraint) = self.constraint(operand, true)?;
        // GCC sees through casts that change nothing.
        while let ExprKind::Cast { operand: inner, .. } =
            self.unit[self.unit.without_parens(operand.value)].kind
            && let written = self.unit.as_written(inner)
            && self.size_of(self.unit[written].ty) == self.size_of(self.unit[operand.value].ty)
        {
            operand.value = written;
        }
        let Expr { ty, pos, .. } = self.unit[operand.value];
        let is_whole_memory = self.is_lvalue(operand.value)
            && constraint.allows_memory
            && (self.kind(ty).is_array() || self.kind(ty).is_void());
        if (is_whole_memory || self.check_modifiable(operand.value, "an 'asm' output", pos))
            && !constraint.allows_register
        {
            self.address_of(operand.value, pos);
        }
        Some(constraint)
    }

    fn asm_input(
        &mut self,
        operand: &mut AsmOperand,
        constraints: &[Option<AsmConstraint>],
        outputs: &[AsmOperand],
    ) {
        let Some((text, constraint)) = self.constraint(operand, false) else { return };
        let pos = self.unit[operand.value].pos;
        let tied = match text.split_once('[').and_then(|(_, rest)| rest.split_once(']')) {
            Some((name, _)) => {
                let is_named =
                    |output: &AsmOperand| output.name.is_some_and(|known| self.unit.text(known) == name);
                Some(outputs.iter().position(is_named).unwrap_or(usize::MAX))
            }
            None => constraint.tied_to.map(|index| index as usize),
        };
        if tied.is_some_and(|index| index >= constraints.len()) {
            self.report(d::INVALID_CONSTRAINT, pos, &[&text, &"input"]);
        }
        let needs_memory = constraint.allows_memory
            && !constraint.allows_register
            && !constraint.allows_immediate
            && tied.is_none();
        if needs_memory {
            self.address_of(operand.value, pos);
        } else {
            operand.value = self.non_void_value(operand.value);
        }
    }
}
