//! `asm` statements: GCC's constraints and operands as an LLVM call.

use inkwell::llvm_sys::LLVMInlineAsmDialect;
use portico_base::Symbol;
use portico_lowered::{Asm, AsmOperand, AsmValue, ExprKind, LocationId, TypeId, TypeKind};
use portico_target::{AsmClobber, AsmConstraint, Target};

use crate::aggregate::Outcome;
use crate::asm_template::{TemplateOperand, translate, translate_basic};
use crate::attributes::FUNCTION;
use crate::generator::Generator;
use crate::ir::*;
use crate::messages::{assembler_marker, cookie};
use crate::place::Access;

/// With more operands than this, registers may run out, so an input that can be in memory is allowed to.
const MOST_IN_REGISTERS: usize = 6;

/// An operand with one alternative of its constraint chosen.
struct Operand {
    source: AsmOperand,
    ty: TypeId,
    facts: AsmConstraint,
    codes: Vec<String>,
}

/// An output that comes back as a value.
struct Returned {
    access: Access,
    ty: TypeId,
    llvm_type: Type,
}

#[derive(Default)]
struct Assembled {
    constraints: Vec<String>,
    arguments: Vec<Value>,
    /// The arguments that are addresses, with the types that they point to.
    indirect: Vec<(u32, Type)>,
    returned: Vec<Returned>,
    writes_memory: bool,
}

fn alternatives(constraint: &str) -> impl Iterator<Item = String> {
    let body = constraint.trim_start_matches(['=', '+']);
    let prefix = &constraint[..constraint.len() - body.len()];
    body.split(',')
        .map(move |alternative| format!("{prefix}{}", alternative.split('#').next().unwrap_or_default()))
}

fn llvm_code(code: &str, target: &Target) -> String {
    let fixed = match code {
        _ if !target.architecture.is_x86() => None,
        "a" => Some("ax"),
        "b" => Some("bx"),
        "c" => Some("cx"),
        "d" => Some("dx"),
        "S" => Some("si"),
        "D" => Some("di"),
        "t" => Some("st"),
        "u" => Some("st(1)"),
        _ => code.starts_with('@').then_some(code),
    };
    match code {
        _ if let Some(register) = fixed => format!("{{{register}}}"),
        "p" | "U" => "r".into(),
        "G" | "C" => "F".into(),
        "V" | "<" | ">" => "m".into(),
        _ if code.len() == 2 => format!("^{code}"),
        _ => code.into(),
    }
}

impl Generator<'_> {
    pub fn asm(&mut self, asm: &Asm, location: Option<LocationId>) {
        if let Err(text) = self.try_asm(asm, location) {
            self.error(text, location);
        }
    }

    /// GCC picks the alternative that suits the operands best; this takes the first that they can satisfy.
    fn choose_alternative(&self, asm: &Asm) -> Result<Vec<Operand>, String> {
        let (module, target) = (self.module, &self.module.target);
        let sources: Vec<_> = module[asm.outputs].iter().chain(&module[asm.inputs]).collect();
        let texts: Vec<Vec<_>> = sources
            .iter()
            .map(|source| alternatives(&module.names.text(source.constraint)).collect())
            .collect();
        let count = texts.first().map_or(1, Vec::len);
        if texts.iter().any(|texts| texts.len() != count) {
            return Err("operand constraints for 'asm' differ in number of alternatives".into());
        }
        let is_satisfied = |choice: &usize| {
            sources.iter().zip(&texts).all(|(source, texts)| {
                let is_constant = matches!(source.value, AsmValue::Value(value) if matches!(module[value].kind, ExprKind::Constant(_)));
                is_constant || target.asm_constraint(&texts[*choice]).is_ok_and(|facts| facts.allows_register || facts.allows_memory)
            })
        };
        let choice = (0..count).find(is_satisfied).unwrap_or(0);
        let operand = |(&&source, texts): (&&AsmOperand, &Vec<String>)| {
            let text = &texts[choice];
            let mut facts = target
                .asm_constraint(text)
                .map_err(|code| format!("invalid constraint '{code}' in 'asm'"))?;
            let (mut codes, mut rest) = (Vec::new(), text.as_str());
            while !rest.is_empty() {
                let code;
                (code, rest) = target.split_constraint_code(rest);
                if let Some(name) = code.strip_prefix('[').and_then(|code| code.strip_suffix(']')) {
                    let output = module[asm.outputs]
                        .iter()
                        .position(|output| module.names.bytes(output.name) == name.as_bytes());
                    facts.tied_to =
                        Some(output.ok_or_else(|| format!("undefined named operand '{name}' in 'asm'"))?
                            as u32);
                } else if code == "g" {
                    codes.extend(["i", "r", "m"].map(String::from));
                } else if code.starts_with(|first: char| first.is_ascii_alphabetic() || "@<>".contains(first))
                {
                    codes.push(code.into());
                }
            }
            if facts.tied_to.is_some_and(|output| output as usize >= asm.outputs.len()) {
                return Err("a matching constraint in 'asm' refers to no output".into());
            }
            if facts.is_output && target.architecture.is_x86() && codes.iter().any(|code| code == "f") {
                return Err("an output of 'asm' on the x87 stack must name its register, 't' or 'u'".into());
            }
            if codes.is_empty() && facts.tied_to.is_none() {
                return Err(format!("impossible constraint '{text}' in 'asm'"));
            }
            let ty = match source.value {
                AsmValue::Place(place) => module[place].ty,
                AsmValue::Value(value) => module[value].ty,
            };
            Ok(Operand { source, ty, facts, codes })
        };
        sources.iter().zip(&texts).map(operand).collect()
    }

    /// Given the choice, LLVM always takes memory. So choose here: a register, if the value is sure to fit one.
    fn goes_in_memory(&self, operand: &Operand) -> bool {
        let ty = self.module[operand.ty];
        let fits = matches!(ty.kind, TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Pointer)
            && ty.size <= self.module.target.word_size.into();
        let is_constant = matches!(operand.source.value, AsmValue::Value(value) if matches!(self.module[value].kind, ExprKind::Constant(_)));
        let has_other_way = (operand.facts.allows_register && fits)
            || (operand.facts.allows_immediate && is_constant && fits);
        operand.facts.allows_memory && !has_other_way
    }

    fn codes(&self, operand: &Operand, keeps: impl Fn(AsmConstraint) -> bool) -> Result<String, String> {
        let target = &self.module.target;
        if let Some(name) =
            operand.source.register.filter(|_| operand.facts.allows_register && !self.goes_in_memory(operand))
        {
            let name = self.module.names.text(name);
            let register =
                target.asm_register(&name).ok_or_else(|| format!("invalid register name '{name}'"))?;
            return Ok(format!("{{{register}}}"));
        }
        let kept = operand.codes.iter().filter(|code| target.asm_constraint(code).map_or(true, &keeps));
        let anywhere = if self.goes_in_memory(operand) {
            "m"
        } else if operand.facts.is_output {
            "r"
        } else {
            "X"
        };
        Ok(kept.map(|code| if code == "X" { anywhere.into() } else { llvm_code(code, target) }).collect())
    }

    /// The type in which a value sits in a register.
    fn register_type(&self, ty: TypeId) -> Result<Type, String> {
        match (self.module[ty].kind, self.module[ty].size) {
            (TypeKind::Float(_) | TypeKind::Pointer | TypeKind::Vector { .. }, _) => Ok(self.value_type(ty)),
            (_, size @ (1 | 2 | 4 | 8 | 16)) => Ok(self.ir.int_type(size as u32 * 8)),
            (_, size) => Err(format!("an operand of {size} bytes in 'asm' fits no register")),
        }
    }

    fn register_value(&self, outcome: Outcome, ty: TypeId) -> Result<Value, String> {
        let register = self.register_type(ty)?;
        Ok(match (outcome, self.module[ty].kind) {
            (Outcome::Value(value), TypeKind::Bool | TypeKind::Int { .. }) => {
                self.ir.int_cast(value, register, self.is_signed(ty))
            }
            (Outcome::Value(value), _) if type_of(value) == register => value,
            _ => self.load_as(register, self.spill(outcome, ty)),
        })
    }

    fn read_outcome(&mut self, access: Access, ty: TypeId) -> Outcome {
        match access {
            Access::Memory(slot) if self.module[ty].kind.is_aggregate() => Outcome::Memory(slot),
            _ => Outcome::Value(self.read(access, ty)),
        }
    }

    fn add_address(&self, all: &mut Assembled, constraint: String, pointer: Value, ty: TypeId) {
        all.constraints.push(constraint);
        all.indirect.push((all.arguments.len() as u32, self.storage_type(ty)));
        all.arguments.push(pointer);
    }

    /// Changes the size of a scalar's bits, for operands that share a register.
    fn resize(&self, value: Value, from: TypeId, to: Type) -> Value {
        let ir = &self.ir;
        let bits = match self.module[from].kind {
            _ if type_of(value) == to => return value,
            TypeKind::Pointer => ir.cast(Opcode::LLVMPtrToInt, value, ir.size),
            TypeKind::Float(format) => ir.bitcast(value, ir.int_type(format.bits())),
            _ => value,
        };
        if to == ir.pointer {
            ir.cast(Opcode::LLVMIntToPtr, ir.int_cast(bits, ir.size, false), to)
        } else {
            ir.int_cast(bits, to, false)
        }
    }

    fn assemble_operands(&mut self, outputs: &[Operand], inputs: &[Operand]) -> Result<Assembled, String> {
        let module = self.module;
        let is_integral =
            |ty: TypeId| matches!(module[ty].kind, TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Pointer);
        let mut all = Assembled::default();
        // For each output: where it is, and its type if it is in a register.
        let mut places = Vec::new();
        for (number, output) in (0..).zip(outputs) {
            let AsmValue::Place(place) = output.source.value else { unreachable!("verified") };
            let access = self.access(place);
            let tied = inputs.iter().find(|input| input.facts.tied_to == Some(number));
            let early = if output.facts.is_early_clobber { "&" } else { "" };
            if self.goes_in_memory(output) {
                let Access::Memory(slot) = access else {
                    return Err("an output of 'asm' is not directly addressable".into());
                };
                let codes = self.codes(output, |facts| facts.allows_memory)?;
                self.add_address(&mut all, format!("=*{codes}"), slot.pointer, output.ty);
                all.writes_memory = true;
                places.push((access, None));
            } else if output.facts.allows_register {
                let wider = tied.filter(|input| {
                    is_integral(input.ty)
                        && is_integral(output.ty)
                        && module[input.ty].size > module[output.ty].size
                });
                let llvm_type = match wider {
                    Some(input) => self.ir.int_type(module[input.ty].size as u32 * 8),
                    None => self.register_type(output.ty)?,
                };
                all.constraints
                    .push(format!("={early}{}", self.codes(output, |facts| facts.allows_register)?));
                all.returned.push(Returned { access, ty: output.ty, llvm_type });
                places.push((access, Some(llvm_type)));
            } else {
                return Err("impossible constraint for an output of 'asm'".into());
            }
        }
        let is_crowded = outputs.len() + inputs.len() > MOST_IN_REGISTERS;
        for input in inputs {
            let in_memory = self.goes_in_memory(input) && input.facts.tied_to.is_none();
            let outcome = match input.source.value {
                AsmValue::Value(value) => self.evaluate(value),
                AsmValue::Place(place) => match self.access(place) {
                    Access::Memory(slot) if in_memory => Outcome::Memory(slot),
                    access => self.read_outcome(access, input.ty),
                },
            };
            if in_memory {
                let codes = self.codes(input, |facts| facts.allows_memory)?;
                self.add_address(
                    &mut all,
                    format!("*{codes}"),
                    self.spill(outcome, input.ty).pointer,
                    input.ty,
                );
                continue;
            }
            let mut value = self.register_value(outcome, input.ty)?;
            match input.facts.tied_to.map(|output| (output as usize, places[output as usize])) {
                None => all.constraints.push(
                    self.codes(input, |facts| is_crowded || !facts.allows_memory || facts.allows_register)?,
                ),
                Some((number, (_, Some(llvm_type)))) => {
                    let output = outputs[number].ty;
                    let is_floating = |ty: TypeId| matches!(module[ty].kind, TypeKind::Float(_));
                    value = if is_integral(output) && module.scalar_bits(input.ty).is_some() {
                        self.resize(value, input.ty, llvm_type)
                    } else if is_floating(output)
                        && is_floating(input.ty)
                        && outputs[number].codes.iter().any(|code| "ftu".contains(code))
                    {
                        self.ir.float_cast(value, llvm_type)
                    } else if module[output].size == module[input.ty].size {
                        self.load_as(llvm_type, self.spill(Outcome::Value(value), input.ty))
                    } else {
                        return Err(
                            "an input of 'asm' and the output that it matches have incompatible types".into(),
                        );
                    };
                    all.constraints.push(number.to_string());
                }
                Some((number, (access, None))) => {
                    let (Access::Memory(slot), output) = (access, &outputs[number]) else {
                        unreachable!("checked above")
                    };
                    if module[output.ty].size != module[input.ty].size {
                        return Err("an input of 'asm' and the output that it matches differ in size".into());
                    }
                    self.store_as_is(value, self.part(slot, 0));
                    self.add_address(&mut all, "*m".into(), slot.pointer, output.ty);
                    continue;
                }
            }
            all.arguments.push(value);
        }
        for (number, (output, &(access, register))) in outputs.iter().zip(&places).enumerate() {
            match (access, register) {
                _ if !output.facts.is_read_write => {}
                (Access::Memory(slot), None) => {
                    self.add_address(&mut all, "*m".into(), slot.pointer, output.ty)
                }
                _ => {
                    let old = self.read_outcome(access, output.ty);
                    all.arguments.push(self.register_value(old, output.ty)?);
                    all.constraints.push(number.to_string());
                }
            }
        }
        Ok(all)
    }

    fn template(
        &self,
        asm: &Asm,
        operands: &[Operand],
        location: Option<LocationId>,
    ) -> Result<Vec<u8>, String> {
        let module = self.module;
        let template = module.names.bytes(asm.template);
        if template.contains(&0) {
            return Err("a null character in the template of 'asm'".into());
        }
        let named = |name: Symbol, ty: Option<TypeId>| TemplateOperand {
            name: module.names.bytes(name),
            size: ty.map_or(0, |ty| module[ty].size),
            is_floating: ty.is_some_and(|ty| self.is_floating(ty)),
        };
        let read_again = operands.iter().filter(|operand| operand.facts.is_read_write);
        let numbered =
            operands.iter().chain(read_again).map(|operand| named(operand.source.name, Some(operand.ty)));
        let numbered: Vec<_> =
            numbered.chain(module[asm.labels].iter().map(|label| named(label.name, None))).collect();
        let text = match asm.is_basic {
            true => translate_basic(template),
            false => translate(template, &numbered, module.target.architecture.is_x86())?,
        };
        let marker =
            location.filter(|_| !text.trim_ascii().is_empty()).map(assembler_marker).unwrap_or_default();
        Ok([marker.as_bytes(), &text].concat())
    }

    fn try_asm(&mut self, asm: &Asm, location: Option<LocationId>) -> Result<(), String> {
        let module = self.module;
        let is_x86 = module.target.architecture.is_x86();
        let operands = self.choose_alternative(asm)?;
        let template = self.template(asm, &operands, location)?;
        let (outputs, inputs) = operands.split_at(asm.outputs.len());
        let mut all = self.assemble_operands(outputs, inputs)?;
        all.constraints.extend(module[asm.labels].iter().map(|_| "!i".into()));
        // GCC takes a basic `asm` to touch any memory.
        let mut clobbers: Vec<String> = asm.is_basic.then(|| "memory".into()).into_iter().collect();
        for &name in &module[asm.clobbers] {
            let name = module.names.text(name);
            clobbers.push(
                match module
                    .target
                    .asm_clobber(&name)
                    .ok_or_else(|| format!("unknown register name '{name}' in 'asm'"))?
                {
                    AsmClobber::Memory => "memory".into(),
                    AsmClobber::Flags => "cc".into(),
                    AsmClobber::Register(register) => register,
                },
            );
        }
        if is_x86 {
            clobbers.extend(["dirflag", "fpsr", "flags"].map(String::from));
        }
        all.writes_memory |= clobbers.iter().any(|clobber| clobber == "memory");
        all.constraints.extend(clobbers.iter().map(|clobber| format!("~{{{clobber}}}")));

        let ir = &self.ir;
        let results: Vec<_> = all.returned.iter().map(|returned| returned.llvm_type).collect();
        let result = match results[..] {
            [] => ir.void,
            [one] => one,
            _ => ir.struct_type(&results, false),
        };
        let ty = function_type(
            result,
            &all.arguments.iter().map(|&value| type_of(value)).collect::<Vec<_>>(),
            false,
        );
        let is_volatile = asm.is_volatile || outputs.is_empty() || !asm.labels.is_empty();
        let constraints = all.constraints.join(",");
        let dialect = match self.options.intel_asm && is_x86 {
            true => LLVMInlineAsmDialect::LLVMInlineAsmDialectIntel,
            false => LLVMInlineAsmDialect::LLVMInlineAsmDialectATT,
        };
        let callee = unsafe {
            let (text, codes) = (template.as_ptr().cast(), constraints.as_ptr().cast());
            LLVMGetInlineAsm(
                ty,
                text,
                template.len(),
                codes,
                constraints.len(),
                is_volatile.into(),
                0,
                dialect,
                0,
            )
        };
        // Each way out has a block of its own, in which the outputs are stored.
        let mut exits: Vec<_> = module[asm.labels].iter().map(|_| ir.new_block()).collect();
        let next = (!exits.is_empty()).then(|| ir.new_block());
        let call = match next {
            None => ir.call(ty, callee, &all.arguments),
            Some(next) => unsafe {
                let (arguments, count) = (all.arguments.as_mut_ptr(), all.arguments.len() as u32);
                let (to, ways) = (exits.as_mut_ptr(), exits.len() as u32);
                LLVMBuildCallBr(
                    ir.builder,
                    ty,
                    callee,
                    next,
                    to,
                    ways,
                    arguments,
                    count,
                    std::ptr::null_mut(),
                    0,
                    UNNAMED,
                )
            },
        };
        let add = |index, attribute| unsafe { LLVMAddCallSiteAttribute(call, index, attribute) };
        add(FUNCTION, ir.flag("nounwind"));
        all.indirect.iter().for_each(|&(index, ty)| add(index + 1, ir.type_attribute("elementtype", ty)));
        if !is_volatile && !all.writes_memory {
            self.pure_asm_attributes(!all.indirect.is_empty())
                .into_iter()
                .for_each(|attribute| add(FUNCTION, attribute));
        }
        if let Some(location) = location {
            ir.attach(call, "srcloc", ir.node(&[ir.number(ir.i64, cookie(location))]));
        }
        for (&exit, label) in exits.iter().zip(&module[asm.labels]) {
            self.start(exit);
            self.store_outputs(call, &all.returned);
            let target = self.jump_target(label.label);
            self.jump(target);
        }
        if let Some(next) = next {
            self.start(next);
        }
        self.store_outputs(call, &all.returned);
        Ok(())
    }

    fn store_outputs(&mut self, call: Value, outputs: &[Returned]) {
        for (index, output) in (0..).zip(outputs) {
            let value = if outputs.len() == 1 { call } else { self.ir.extract(call, index) };
            let value = match (self.module[output.ty].kind, output.access) {
                _ if output.llvm_type == self.value_type(output.ty) => value,
                (TypeKind::Bool | TypeKind::Int { .. }, _) => {
                    self.ir.int_cast(value, self.value_type(output.ty), false)
                }
                (TypeKind::Pointer, _) => self.convert_integer(value, false, output.ty),
                (_, Access::Memory(slot)) => {
                    self.store_as_is(value, slot);
                    continue;
                }
                _ => unreachable!("only scalars are bit-fields or registers"),
            };
            self.write(output.access, value, output.ty);
        }
    }
}
