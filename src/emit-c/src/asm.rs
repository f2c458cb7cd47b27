//! `asm` statements.

use portico_base::Symbol;
use portico_lowered::{Asm, AsmOperand, AsmValue, ExprId, TypeId};

use crate::Emitter;
use crate::names::string_literal;
use crate::place::Object;
use crate::value::Value;

/// An operand that goes through a variable of its own.
struct Detour {
    variable: Value,
    object: Option<Object>,
    ty: TypeId,
}

impl Emitter<'_> {
    fn quoted(&self, text: Symbol) -> String {
        string_literal(self.module.names.bytes(text))
    }

    /// Whatever the operands need is computed first: nothing may be left once named registers are being filled.
    fn asm_operands(&mut self, operands: &[AsmOperand]) -> Vec<(Value, Option<Object>, TypeId)> {
        let module = self.module;
        let mut evaluated: Vec<ExprId> = Vec::new();
        for operand in operands {
            match operand.value {
                AsmValue::Place(place) => self.add_place_operands(place, &mut evaluated),
                AsmValue::Value(value) => evaluated.push(value),
            }
        }
        let mut values = self.values(&evaluated);
        if operands.iter().any(|operand| operand.register.is_some()) {
            values = values
                .into_iter()
                .zip(&evaluated)
                .map(|(value, &id)| self.pin(value, module[id].ty))
                .collect();
        }
        let mut values = values.into_iter();
        let find = |operand: &AsmOperand| match operand.value {
            AsmValue::Place(place) => {
                let object = self.object(place, &mut values);
                (object.lvalue.clone(), Some(object), module[place].ty)
            }
            AsmValue::Value(id) => {
                let (value, ty) = (values.next().expect("it was evaluated"), module[id].ty);
                // The text of a narrow integer may have been promoted.
                (
                    if module.scalar_bits(ty).is_some() { value.cast(&self.type_name(ty)) } else { value },
                    None,
                    ty,
                )
            }
        };
        operands.iter().map(find).collect()
    }

    pub fn asm(&mut self, asm: Asm) {
        self.require_gnu("'asm'");
        let module = self.module;
        if asm.is_basic {
            return self.line(format!("__asm__({});", self.quoted(asm.template)));
        }
        let operands = [&module[asm.outputs], &module[asm.inputs]].concat();
        let found = self.asm_operands(&operands);
        let (mut texts, mut copied_in, mut copied_out) = (Vec::new(), Vec::new(), Vec::new());
        let mut registers: Vec<(Symbol, TypeId, String)> = Vec::new();
        for (index, (operand, (mut used, object, ty))) in operands.iter().zip(found).enumerate() {
            let is_output = index < asm.outputs.len();
            if let Some(register) = operand.register {
                let known = registers.iter().find(|it| (it.0, it.1) == (register, ty)).map(|it| it.2.clone());
                let name = known.unwrap_or_else(|| {
                    let label = self.quoted(register);
                    let name = self.lasting_variable("r", |this, name| {
                        format!("register {} __asm__({label})", this.declare(ty, name))
                    });
                    registers.push((register, ty, name.clone()));
                    name
                });
                let variable = Value::stable(name);
                if !is_output || module.names.bytes(operand.constraint).contains(&b'+') {
                    copied_in.push((variable.clone(), used, ty));
                }
                copied_out.extend(is_output.then(|| Detour { variable: variable.clone(), object, ty }));
                used = variable;
            }
            let name = module.names.text(operand.name);
            if !name.is_empty() && !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                self.refuse(format!("the name of the 'asm' operand '{name}'"));
            }
            let name = if name.is_empty() { String::new() } else { format!("[{name}] ") };
            texts.push(format!("{name}{}({used})", self.quoted(operand.constraint)));
        }
        copied_in.iter().for_each(|(variable, value, ty)| self.assign(variable, value, *ty));

        // The template names labels as the source did, and outputs are copied on the way to each.
        let mut template = module.names.bytes(asm.template).to_vec();
        let mut exits = Vec::new();
        for target in &module[asm.labels] {
            let (first, last) = (self.new_spot("jumped"), self.spot_of(target.label));
            let (old, new) = ([b"%l[", module.names.bytes(target.name), b"]"].concat(), self.reach(first));
            while let Some(at) = template.windows(old.len()).position(|window| window == old) {
                template.splice(at..at + old.len(), format!("%l[{}{new}]", self.names.prefix).into_bytes());
            }
            exits.push((format!("{}{new}", self.names.prefix), last));
        }
        let clobbers: Vec<_> = module[asm.clobbers].iter().map(|&clobber| self.quoted(clobber)).collect();
        let (outputs, inputs) = texts.split_at(asm.outputs.len());
        let mut parts =
            vec![string_literal(&template), outputs.join(", "), inputs.join(", "), clobbers.join(", ")];
        parts.extend(
            (!exits.is_empty())
                .then(|| exits.iter().map(|exit| exit.0.as_str()).collect::<Vec<_>>().join(", ")),
        );
        let qualifier = if !exits.is_empty() {
            " __volatile__ goto"
        } else if asm.is_volatile {
            " __volatile__"
        } else {
            ""
        };
        self.line(format!("__asm__{qualifier}({});", parts.join(" : ")));
        self.copy_outputs(&copied_out);
        for (label, target) in exits {
            self.braces(format!("if (0) {{ {label}:"), |this| {
                this.copy_outputs(&copied_out);
                let jump = this.jump(target);
                this.line(jump);
            });
        }
    }

    fn copy_outputs(&mut self, detours: &[Detour]) {
        for Detour { variable, object, ty } in detours {
            object.iter().for_each(|object| self.write(object, variable, *ty));
        }
    }
}
