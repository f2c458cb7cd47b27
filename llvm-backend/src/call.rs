//! Calls: the target's plan for each argument, in LLVM's terms.

use std::rc::Rc;

use inkwell::llvm_sys::LLVMCallConv;
use portico_lowered::{
    Arity, Call, CallingConvention, ExprKind, FunctionFlags, LocationId, SignatureId, TypeId, TypeKind,
};
use portico_target::Architecture;
use portico_target::convention::{CallPlan, Class, Extension, Passing};
use smallvec::{SmallVec, smallvec};

use crate::aggregate::Outcome;
use crate::attributes::{FUNCTION, RESULT};
use crate::generator::Generator;
use crate::ir::*;
use crate::messages::cookie;
use crate::place::Slot;

/// A signature, with any variable arguments of one call, as LLVM sees it.
pub struct Abi {
    pub ty: Type,
    pub convention: u32,
    pub attributes: Vec<(u32, Attribute)>,
    pub plan: CallPlan,
    pub result: TypeId,
    /// For each argument, the number of its first LLVM value.
    pub first_values: Vec<u32>,
    /// Something travels through a pointer that the source does not show.
    pub uses_memory: bool,
    value_types: Vec<Type>,
}

impl Abi {
    /// The LLVM parameter that an integer parameter is.
    pub fn direct_integer(&self, parameter: usize) -> Option<u32> {
        let Passing::Direct(_) = self.plan.arguments.get(parameter)? else { return None };
        let index = self.first_values[parameter];
        let kind = unsafe { LLVMGetTypeKind(self.value_types[index as usize]) };
        (kind == inkwell::llvm_sys::LLVMTypeKind::LLVMIntegerTypeKind).then_some(index)
    }
}

/// At each call, LLVM's fast register allocator goes over all the values that the block still needs.
const MOST_CALLS_IN_BLOCK: u32 = 64;

type Parts = SmallVec<[(u64, Type); 2]>;

impl Generator<'_> {
    fn class_type(&self, class: Class) -> Type {
        match class {
            Class::Int { size } => self.ir.int_type(size * 8),
            Class::Pointer => self.ir.pointer,
            Class::Float(format) => self.ir.float_type(format),
            Class::Vector { lane, count } => vector_type(self.ir.float_type(lane), count),
        }
    }

    /// The offset and type of each value that carries part of an object.
    fn parts(&self, passing: &Passing) -> Parts {
        match *passing {
            Passing::Parts(ref parts) => {
                parts.iter().map(|part| (part.offset.into(), self.class_type(part.class))).collect()
            }
            Passing::Block { class: class @ Class::Int { .. }, count: 1, .. } => {
                [(0, self.class_type(class))][..].into()
            }
            Passing::Block { class, count, .. } => {
                [(0, array_type(self.class_type(class), count.into()))][..].into()
            }
            _ => Parts::new(),
        }
    }

    /// How far into an object its parts reach, which may be past its end.
    fn extent(&self, passing: &Passing) -> u64 {
        use inkwell::llvm_sys::target::{LLVMGetModuleDataLayout, LLVMStoreSizeOfType};
        let end = |&(offset, ty): &(u64, Type)| {
            offset + unsafe { LLVMStoreSizeOfType(LLVMGetModuleDataLayout(self.ir.module), ty) }
        };
        self.parts(passing).iter().map(end).max().unwrap_or(0)
    }

    pub fn padded_temporary(&self, ty: TypeId, align: u32, passing: &Passing) -> Slot {
        let size = self.module[ty].size.max(self.extent(passing));
        Slot::new(self.ir.stack_slot(self.ir.bytes_type(size), align), align)
    }

    pub fn load_parts(&self, mut slot: Slot, ty: TypeId, passing: &Passing) -> SmallVec<[Value; 2]> {
        let size = self.module[ty].size;
        if self.extent(passing) > size {
            let padded = self.padded_temporary(ty, self.module[ty].align, passing);
            self.copy(padded, slot, size);
            slot = padded;
        }
        self.parts(passing).iter().map(|&(offset, ty)| self.load_as(ty, self.part(slot, offset))).collect()
    }

    pub fn store_parts(&self, padded: Slot, passing: &Passing, value: impl Fn(usize, u32) -> Value) {
        let parts = self.parts(passing);
        for (index, &(offset, _)) in (0..).zip(&parts) {
            self.store_as_is(value(parts.len(), index), self.part(padded, offset));
        }
    }

    pub fn abi(&mut self, signature: SignatureId) -> Rc<Abi> {
        if self.frame.own_target.is_some() {
            return self.build_abi(signature, &[]);
        }
        if let Some(abi) = self.abis.get(&signature) {
            return abi.clone();
        }
        let abi = self.build_abi(signature, &[]);
        self.abis.insert(signature, abi.clone());
        abi
    }

    fn build_abi(&self, id: SignatureId, extra: &[TypeId]) -> Rc<Abi> {
        let (module, ir) = (self.module, &self.ir);
        let signature = module[id];
        let architecture = module.target.architecture;
        let plan = module.plan_call(self.target(), id, extra);
        let (mut types, mut attributes) = (Vec::new(), Vec::new());
        let extension = |extension| match extension {
            Extension::None => None,
            Extension::Sign => Some(ir.flag("signext")),
            Extension::Zero => Some(ir.flag("zeroext")),
        };
        let result = match plan.result {
            Passing::Ignored => ir.void,
            Passing::Direct(kind) => {
                attributes.extend(extension(kind).map(|attribute| (RESULT, attribute)));
                self.value_type(signature.result)
            }
            Passing::Reference | Passing::Stack { .. } => {
                let align = ir.number_attribute("align", module[signature.result].align.into());
                let room = ir.type_attribute("sret", self.storage_type(signature.result));
                attributes.extend([room, align, ir.flag("noalias")].map(|attribute| (1, attribute)));
                types.push(ir.pointer);
                ir.void
            }
            ref passing => match self.parts(passing)[..] {
                [(_, ty)] => ty,
                ref parts => ir.struct_type(&parts.iter().map(|part| part.1).collect::<Vec<_>>(), false),
            },
        };
        if signature.has_result_address() {
            attributes.push((1, ir.type_attribute("sret", ir.i8)));
        }
        let mut first_values = vec![0; plan.arguments.len()];
        let named = &module[signature.parameters];
        for number in plan.register_order() {
            let ty = named.get(number).copied().unwrap_or_else(|| extra[number - named.len()]);
            let passing = &plan.arguments[number];
            first_values[number] = types.len() as u32;
            let index = types.len() as u32 + 1;
            match *passing {
                Passing::Direct(kind) => {
                    attributes.extend(extension(kind).map(|attribute| (index, attribute)));
                    types.push(self.value_type(ty));
                }
                Passing::Stack { align } => {
                    attributes.push((index, ir.type_attribute("byval", ir.bytes_type(module[ty].size))));
                    attributes.push((index, ir.number_attribute("align", align.into())));
                    types.push(ir.pointer);
                }
                Passing::Reference => types.push(ir.pointer),
                Passing::Block { class: Class::Float(_) | Class::Vector { .. }, align, .. } => {
                    attributes.push((index, ir.number_attribute("alignstack", align.into())));
                    types.push(self.parts(passing)[0].1);
                }
                _ => types.extend(self.parts(passing).iter().map(|part| part.1)),
            }
        }
        let is_general = |&(_, &ty): &(u32, &Type)| {
            ty == ir.pointer
                || unsafe { LLVMGetTypeKind(ty) } == inkwell::llvm_sys::LLVMTypeKind::LLVMIntegerTypeKind
        };
        let in_registers = (1..).zip(&types).filter(is_general).take(plan.in_registers);
        attributes.extend(in_registers.map(|(index, _)| (index, ir.flag("inreg"))));
        let is_microsoft =
            signature.convention == CallingConvention::Microsoft && architecture == Architecture::X86_64;
        // An unprototyped callee may be variadic, and then wants the number of vector registers in `al`.
        let is_variadic = match signature.arity {
            Arity::Fixed => false,
            Arity::Variadic => true,
            Arity::Unprototyped => architecture == Architecture::X86_64 && !is_microsoft,
        };
        let fixed = first_values.get(signature.parameters.len()).map_or(types.len(), |&first| first as usize);
        let is_indirect = |passing: &Passing| matches!(passing, Passing::Stack { .. } | Passing::Reference);
        Rc::new(Abi {
            ty: function_type(result, &types[..fixed], is_variadic),
            convention: if is_microsoft {
                LLVMCallConv::LLVMWin64CallConv
            } else if signature.convention == CallingConvention::Stdcall && !is_variadic {
                LLVMCallConv::LLVMX86StdcallCallConv
            } else {
                LLVMCallConv::LLVMCCallConv
            } as u32,
            attributes,
            uses_memory: signature.has_result_address()
                || is_indirect(&plan.result)
                || plan.arguments.iter().any(is_indirect),
            plan,
            result: signature.result,
            first_values,
            value_types: types,
        })
    }

    /// An aggregate result may be built in `into`, which the callee cannot otherwise reach.
    pub fn call(&mut self, call: &Call, location: Option<LocationId>, into: Option<Slot>) -> Outcome {
        let module = self.module;
        let arguments = &module[call.arguments];
        let abi = match &arguments[module[call.signature].parameters.len()..] {
            [] => self.abi(call.signature),
            extra => self
                .build_abi(call.signature, &extra.iter().map(|&extra| module[extra].ty).collect::<Vec<_>>()),
        };
        let callee = self.value(call.callee);
        let result = module[abi.result];
        let room = (abi.plan.result == Passing::Reference).then(|| {
            into.filter(|slot| slot.align >= result.align && !slot.is_volatile)
                .unwrap_or_else(|| self.temporary(abi.result))
        });
        let mut values: SmallVec<[Value; 8]> = room.iter().map(|slot| slot.pointer).collect();
        if let Some(what) = abi.plan.refusal {
            self.error(format!("{what} is not supported"), location);
        }
        let mut ends: SmallVec<[usize; 8]> = smallvec![values.len()];
        for (&argument, passing) in arguments.iter().zip(&abi.plan.arguments) {
            let ty = module[argument].ty;
            match *passing {
                Passing::Ignored => self.discard(argument),
                Passing::Direct(_) => values.push(self.value(argument)),
                Passing::Parts(_) | Passing::Block { .. } => {
                    let slot = self.in_memory(argument);
                    values.extend(self.load_parts(slot, ty, passing));
                }
                Passing::Stack { align } => {
                    self.check_argument_size(ty);
                    let mut slot = self.in_memory(argument);
                    if slot.align < align {
                        let aligned = self.padded_temporary(ty, align, passing);
                        self.copy(aligned, slot, module[ty].size);
                        slot = aligned;
                    }
                    values.push(slot.pointer);
                }
                Passing::Reference => {
                    let slot = self.temporary(ty);
                    self.evaluate_into(argument, slot);
                    values.push(slot.pointer);
                }
            }
            ends.push(values.len());
        }
        if !abi.plan.order.is_empty() {
            let ordered =
                abi.plan.register_order().flat_map(|number| &values[ends[number]..ends[number + 1]]);
            values = values[..ends[0]].iter().chain(ordered).copied().collect();
        }
        let returned = self.invoke(call, &abi, callee, &values, location);
        match abi.plan.result {
            Passing::Ignored if result.kind == TypeKind::Void => Outcome::Value(std::ptr::null_mut()),
            Passing::Ignored => Outcome::Memory(into.unwrap_or_else(|| self.temporary(abi.result))),
            Passing::Direct(_) => Outcome::Value(returned),
            Passing::Reference | Passing::Stack { .. } => Outcome::Memory(room.expect("made above")),
            ref passing => {
                let slot = self.padded_temporary(abi.result, result.align, passing);
                self.store_parts(slot, passing, |count, index| {
                    if count == 1 { returned } else { self.ir.extract(returned, index) }
                });
                Outcome::Memory(slot)
            }
        }
    }

    fn invoke(
        &mut self,
        call: &Call,
        abi: &Abi,
        callee: Value,
        values: &[Value],
        location: Option<LocationId>,
    ) -> Value {
        let module = self.module;
        let declared = if let ExprKind::GlobalAddress(global) = module[call.callee].kind {
            module.function(global)
        } else {
            None
        };
        let flags = call.flags | declared.map_or(FunctionFlags::empty(), |function| function.flags);
        let is_defined = declared.is_some_and(|function| function.body.is_some());
        let mut ty = abi.ty;
        // LLVM inlines only a call whose type is the callee's.
        if is_defined && module[call.signature].arity == Arity::Unprototyped {
            let exact = function_type(unsafe { LLVMGetReturnType(ty) }, &abi.value_types, false);
            if exact == unsafe { LLVMGlobalGetValueType(callee) } {
                ty = exact;
            }
        }
        let landing_pad = if self.may_unwind(flags) { self.landing_pad() } else { None };
        let instruction = match landing_pad {
            None => self.ir.call(ty, callee, values),
            Some(pad) => {
                let (next, values, count) =
                    (self.ir.new_block(), values.as_ptr().cast_mut(), values.len() as u32);
                let invoke = unsafe {
                    LLVMBuildInvoke2(self.ir.builder, ty, callee, values, count, next, pad, UNNAMED)
                };
                self.start(next);
                invoke
            }
        };
        let ir = &self.ir;
        let mut add = |index, attribute| unsafe { LLVMAddCallSiteAttribute(instruction, index, attribute) };
        unsafe { LLVMSetInstructionCallConv(instruction, abi.convention) };
        abi.attributes.iter().for_each(|&(index, attribute)| add(index, attribute));
        // A callee's own attributes count only where its type is the call's.
        let mut repeated = flags & (FunctionFlags::RETURNS_TWICE | FunctionFlags::NO_BUILTIN);
        if flags.contains(FunctionFlags::OMISSIBLE) {
            repeated.remove(FunctionFlags::NO_BUILTIN);
        }
        if !(call.flags | repeated).is_empty() {
            self.promises(call.flags | repeated, abi, &mut add);
        }
        if declared.is_none() && !self.may_unwind(flags) {
            add(FUNCTION, ir.flag("nounwind"));
        }
        if self.frame.flags.contains(FunctionFlags::FLATTEN)
            && is_defined
            && !flags.contains(FunctionFlags::NO_INLINE)
            && self.is_optimizing
        {
            add(FUNCTION, ir.flag("alwaysinline"));
        }
        if let Some(location) = location.filter(|_| declared.is_some_and(|f| f.error.or(f.warning).is_some()))
        {
            ir.attach(instruction, "srcloc", ir.node(&[ir.number(ir.i64, cookie(location))]));
        }
        self.relax(instruction);
        if flags.contains(FunctionFlags::NO_RETURN) {
            self.close_unreachable();
            self.reopen();
        }
        self.frame.calls_in_block += 1;
        if self.frame.calls_in_block == MOST_CALLS_IN_BLOCK && !self.is_optimizing {
            self.enter(self.ir.new_block());
        }
        instruction
    }
}
