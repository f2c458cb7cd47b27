//! `asm`, as a statement and at file scope.

use portico_base::{Pos, Symbol};
use portico_eval::fold;
use portico_il as il;
use portico_lowered::*;

use crate::{Lowerer, messages};

impl Lowerer<'_> {
    fn literal_text(&mut self, literal: il::ExprId) -> Symbol {
        self.out.names.intern(self.unit.narrow_string(literal).unwrap_or_default())
    }

    pub fn top_level_asm(&mut self, literal: il::ExprId) {
        let asm = TopLevelAsm {
            text: self.literal_text(literal),
            location: self.exact_location(self.unit[literal].pos),
        };
        self.out.top_level_asm.push(asm);
    }

    pub fn asm(&mut self, id: il::AsmId, pos: Pos) {
        let unit = self.unit;
        let written = unit[id];
        let [outputs, inputs] = [written.outputs, written.inputs].map(|operands| {
            let operands: Vec<_> = unit[operands].iter().map(|&operand| self.asm_operand(operand)).collect();
            self.out.asm_operands.add(operands)
        });
        let clobbers: Vec<_> =
            unit[written.clobbers].iter().map(|&clobber| self.literal_text(clobber)).collect();
        if unit[written.labels].iter().any(|&label| !self.is_own_label(label)) {
            self.error(messages::UNSUPPORTED, pos, "an 'asm goto' out of a nested function");
        }
        let label =
            |&label: &il::LabelId| AsmLabel { name: self.name(unit[label].name), label: self.label(label) };
        let labels: Vec<_> = unit[written.labels].iter().map(label).collect();
        let asm = Asm {
            template: self.literal_text(written.template),
            is_basic: !written.flags.contains(il::AsmFlags::EXTENDED),
            is_volatile: written.flags.contains(il::AsmFlags::VOLATILE),
            outputs,
            inputs,
            clobbers: self.out.name_lists.add(clobbers),
            labels: self.out.asm_labels.add(labels),
        };
        self.frame.location = self.exact_location(pos);
        let asm = self.out.asms.push(asm);
        self.emit(StmtKind::Asm(asm));
    }

    fn asm_operand(&mut self, operand: il::AsmOperand) -> AsmOperand {
        let unit = self.unit;
        let value = if unit[operand.value].category == il::Category::Lvalue {
            if unit.designates_reversed(operand.value) {
                self.error(
                    messages::UNSUPPORTED,
                    unit[operand.value].pos,
                    "an 'asm' operand in reverse storage order",
                );
            }
            AsmValue::Place(self.place(operand.value))
        } else {
            let ty = self.type_of(operand.value);
            let constant = fold(unit, operand.value).and_then(|value| self.constant(&value, ty));
            AsmValue::Value(constant.unwrap_or_else(|| self.value(operand.value)))
        };
        let register = match unit[unit.as_written(operand.value)].kind {
            il::ExprKind::Variable(id) if unit[id].flags.contains(il::VariableFlags::REGISTER) => {
                unit[id].properties.details().asm_label.map(|register| self.name(register))
            }
            _ => None,
        };
        AsmOperand {
            name: self.name(operand.name),
            constraint: self.literal_text(operand.constraint),
            value,
            register,
        }
    }
}
