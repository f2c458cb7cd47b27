//! A function's frame: its parameters, locals, blocks and returns.

use std::ptr::null_mut;
use std::rc::Rc;

use portico_base::Id;
use portico_lowered::{
    ExprId, Function, FunctionFlags, GlobalId, LabelId, LocalId, LocationId, ParameterFlags, PlaceId,
    StmtKind, TypeId, TypeKind,
};
use portico_target::convention::Passing;
use portico_target::{FloatFormat, Target};
use rustc_hash::FxHashMap;

use crate::attributes::FUNCTION;
use crate::call::Abi;
use crate::generator::Generator;
use crate::ir::*;
use crate::lifetime::Lifetimes;
use crate::place::Slot;
use crate::stmt::Exit;
use crate::unwind::Unwinding;

/// What is known while one function is built.
#[derive(Default)]
pub struct Frame {
    pub function: Value,
    /// A placeholder in the entry block, before which stack slots go.
    pub end_of_slots: Value,
    pub flags: FunctionFlags,
    pub abi: Option<Rc<Abi>>,
    /// What a `target` attribute makes of the module's target.
    pub own_target: Option<Rc<Target>>,
    /// The target is an x86 without the x87, and no error has said so yet.
    pub lacks_x87: bool,
    pub result_slot: Option<Slot>,
    /// The last instruction ended its block, and no other block has been started.
    pub is_closed: bool,
    /// The latest location seen, for errors.
    pub location: Option<LocationId>,
    /// How many tests in a row lead here.
    pub chain: u32,
    pub calls_in_block: u32,
    pub bound: FxHashMap<ExprId, Value>,
    pub updated: Vec<(PlaceId, Value)>,
    pub breaks: Vec<Exit>,
    pub continues: Vec<Exit>,
    pub unwinding: Unwinding,
    /// The block that all computed `goto`s share, and the phi of their addresses.
    pub dispatch: Option<(Block, Value)>,
    pub addressed_labels: Vec<Block>,
    pub lifetimes: Lifetimes,
}

impl Generator<'_> {
    fn target_of(&mut self, id: GlobalId, function: &Function) -> Option<Rc<Target>> {
        let text = self.module.names.text(function.target?);
        let target = self.module.target.with_attribute(&text);
        target.map_err(|error| self.error(error, self.module[id].location)).ok().map(Rc::new)
    }

    pub fn declare_function(&mut self, id: GlobalId, function: &Function) -> Value {
        self.frame.own_target = function.body.and_then(|_| self.target_of(id, function));
        let abi = self.abi(function.signature);
        self.frame.own_target = None;
        unsafe {
            let value = LLVMAddFunction(self.ir.module, UNNAMED, self.own_type(abi.ty, function.flags));
            LLVMSetFunctionCallConv(value, abi.convention);
            let mut add = |index, attribute| LLVMAddAttributeAtIndex(value, index, attribute);
            if function.flags.contains(FunctionFlags::STATIC_CHAIN) {
                add(LLVMCountParams(value), self.ir.flag("nest"));
            }
            abi.attributes.iter().for_each(|&(index, attribute)| add(index, attribute));
            self.declaration_attributes(function, &abi, &mut add);
            value
        }
    }

    /// A definition may take more than its callers know of: a chain, or whatever is in the other registers.
    fn own_type(&self, ty: Type, flags: FunctionFlags) -> Type {
        if !flags.intersects(FunctionFlags::STATIC_CHAIN | FunctionFlags::SAVES_ARGUMENTS) {
            return ty;
        }
        unsafe {
            let mut parameters = vec![null_mut(); LLVMCountParamTypes(ty) as usize];
            LLVMGetParamTypes(ty, parameters.as_mut_ptr());
            parameters.extend(flags.contains(FunctionFlags::STATIC_CHAIN).then_some(self.ir.pointer));
            let is_variadic = LLVMIsFunctionVarArg(ty) != 0 || flags.contains(FunctionFlags::SAVES_ARGUMENTS);
            function_type(LLVMGetReturnType(ty), &parameters, is_variadic)
        }
    }

    pub fn target(&self) -> &Target {
        self.frame.own_target.as_deref().unwrap_or(&self.module.target)
    }

    pub fn define_function(&mut self, id: GlobalId, function: &Function) {
        let Some(body) = function.body else { return };
        let (module, value) = (self.module, self.global(id));
        let own_target =
            function.target.and_then(|text| module.target.with_attribute(&module.names.text(text)).ok());
        self.frame = Frame {
            function: value,
            flags: function.flags,
            own_target: own_target.map(Rc::new),
            location: module[id].location,
            ..Frame::default()
        };
        let abi = self.abi(function.signature);
        self.frame.abi = Some(abi.clone());
        self.frame.lacks_x87 = self.target().architecture.is_x86() && !self.target().has_feature("80387");
        let signature = module[function.signature];
        for &ty in module[signature.parameters].iter().chain([&signature.result]) {
            self.check_x87(ty);
            self.check_argument_size(ty);
        }
        if let Some(align) = function.align.max(self.options.function_alignment) {
            unsafe { LLVMSetAlignment(value, align) };
        }

        self.start(self.ir.new_block());
        self.frame.end_of_slots = unsafe {
            let marker = LLVMBuildAlloca(self.ir.builder, self.ir.i8, UNNAMED);
            LLVMPositionBuilderBefore(self.ir.slot_builder, marker);
            marker
        };
        self.begin_function_debug_info(id);
        let is_naked = function.flags.contains(FunctionFlags::NAKED);
        if !is_naked {
            self.receive_parameters(function, &abi);
        }
        self.locate(module[id].location);
        // The outermost block shares the function's scope, and its locals need no lifetime.
        if let StmtKind::Block { locals, body, end } = module[body].kind {
            module[locals].iter().for_each(|&local| self.describe_local(local, None));
            module[body].iter().for_each(|&stmt| self.stmt(stmt));
            self.locate(end);
        } else {
            self.stmt(body);
        }
        if is_naked || function.flags.contains(FunctionFlags::NO_RETURN) {
            self.close_unreachable();
        } else if !self.frame.is_closed {
            self.return_from_function(None);
        }
        self.finish_dispatch();
        let own = self.frame.own_target.as_deref().map(|target| self.processor_attributes(target));
        let processor = own.as_ref().unwrap_or(&self.processor_attributes);
        let shared = self.common_attributes.iter().chain(processor).copied();
        for attribute in shared.chain(self.definition_attributes(self.frame.flags)) {
            unsafe { LLVMAddAttributeAtIndex(value, FUNCTION, attribute) };
        }
        self.finish_lifetimes();
        self.finish_function_debug_info();
        unsafe { LLVMInstructionEraseFromParent(self.frame.end_of_slots) };
        self.frame = Frame::default();
    }

    /// LLVM would end the process over it.
    #[inline]
    pub fn check_x87(&mut self, ty: TypeId) {
        if self.frame.lacks_x87 {
            let part = if let TypeKind::Complex(part) = self.module[ty].kind { part } else { ty };
            if self.module[part].kind == TypeKind::Float(FloatFormat::X87Extended) {
                self.frame.lacks_x87 = false;
                self.error("'long double' needs the x87, which the target options turn off".into(), None);
            }
        }
    }

    pub fn check_argument_size(&mut self, ty: TypeId) {
        if self.module[ty].size >= 1 << 31 {
            self.error("passing a value of 2 GiB or more is not supported".into(), None);
        }
    }

    fn receive_parameters(&mut self, function: &Function, abi: &Abi) {
        let (module, value) = (self.module, self.frame.function);
        let parameter = |index: u32| unsafe { LLVMGetParam(value, index) };
        if let Some(what) = abi.plan.refusal {
            self.error(format!("{what} is not supported"), None);
        }
        if abi.plan.result == Passing::Reference {
            self.frame.result_slot = Some(Slot::new(parameter(0), module[abi.result].align));
        }
        for (number, &id) in module[function.parameters].iter().enumerate() {
            let (local, first) = (module[id], abi.first_values[number]);
            match &abi.plan.arguments[number] {
                Passing::Ignored => {}
                Passing::Direct(_) => {
                    let slot = self.local(id);
                    self.store(parameter(first), slot, local.ty);
                    let promises =
                        [(ParameterFlags::RESTRICT, "noalias"), (ParameterFlags::NON_NULL, "nonnull")];
                    for (flag, name) in promises {
                        if local.flags.contains(flag) && type_of(parameter(first)) == self.ir.pointer {
                            unsafe { LLVMAddAttributeAtIndex(value, first + 1, self.ir.flag(name)) };
                        }
                    }
                }
                passing @ (Passing::Parts(_) | Passing::Block { .. }) => {
                    let slot = self.padded_temporary(local.ty, local.align, passing);
                    self.locals[id.index()] = slot.pointer;
                    self.store_parts(slot, passing, |_, index| parameter(first + index));
                }
                passing @ (Passing::Stack { .. } | Passing::Reference) => {
                    let align =
                        if let Passing::Stack { align } = *passing { align } else { module[local.ty].align };
                    if align >= local.align {
                        self.locals[id.index()] = parameter(first);
                    } else {
                        let slot = self.local(id);
                        self.copy(slot, Slot::new(parameter(first), align), module[local.ty].size);
                    }
                }
            }
            self.describe_local(id, Some(number as u32 + 1));
        }
    }

    pub fn return_from_function(&mut self, value: Option<ExprId>) {
        let abi = self.frame.abi.clone().expect("a return is in a function");
        let location = self.frame.location;
        let result_type = unsafe { LLVMGetReturnType(abi.ty) };
        let result = match (value, &abi.plan.result) {
            (None, _) => undefined(result_type),
            (Some(value), Passing::Ignored) => {
                self.discard(value);
                null_mut()
            }
            (Some(value), Passing::Direct(_)) => self.value(value),
            (Some(value), Passing::Reference | Passing::Stack { .. }) => {
                self.evaluate_into(value, self.frame.result_slot.expect("the caller gave room"));
                null_mut()
            }
            (Some(value), passing) => {
                let slot = self.in_memory(value);
                match self.load_parts(slot, abi.result, passing)[..] {
                    [part] => part,
                    ref parts => (0..)
                        .zip(parts)
                        .fold(undefined(result_type), |all, (i, &part)| self.ir.insert(all, part, i)),
                }
            }
        };
        self.locate(location);
        unsafe {
            if result_type == self.ir.void {
                LLVMBuildRetVoid(self.ir.builder)
            } else {
                LLVMBuildRet(self.ir.builder, result)
            }
        };
        self.frame.is_closed = true;
    }

    pub fn local(&mut self, id: LocalId) -> Slot {
        let local = &self.module[id];
        if self.locals[id.index()].is_null() {
            self.locals[id.index()] = self.ir.stack_slot(self.storage_type(local.ty), local.align);
        }
        Slot::new(self.locals[id.index()], local.align)
    }

    pub fn temporary(&self, ty: TypeId) -> Slot {
        let align = self.module[ty].align;
        Slot::new(self.ir.stack_slot(self.storage_type(ty), align), align)
    }

    pub fn label(&mut self, id: LabelId) -> Block {
        if self.labels[id.index()].is_null() {
            self.labels[id.index()] = self.ir.new_block();
        }
        self.labels[id.index()]
    }

    pub fn label_address(&mut self, id: LabelId) -> Value {
        let (function, block) = (self.global(self.module[id].function), self.label(id));
        unsafe {
            if LLVMGetBasicBlockParent(block).is_null() {
                LLVMAppendExistingBasicBlock(function, block);
            }
            LLVMBlockAddress(function, block)
        }
    }

    /// Goes on in `block`. The one before must be closed.
    pub fn start(&mut self, block: Block) {
        unsafe {
            if !LLVMGetBasicBlockParent(block).is_null() {
                LLVMRemoveBasicBlockFromParent(block);
            }
            LLVMAppendExistingBasicBlock(self.frame.function, block);
            LLVMPositionBuilderAtEnd(self.ir.builder, block);
        }
        (self.frame.is_closed, self.frame.calls_in_block) = (false, 0);
    }

    /// Falls through into `block`.
    pub fn enter(&mut self, block: Block) {
        self.jump(block);
        self.start(block);
    }

    /// Code after a jump gets a block that nothing reaches, which LLVM drops at every level.
    pub fn reopen(&mut self) {
        if self.frame.is_closed {
            self.start(self.ir.new_block());
        }
    }

    pub fn jump(&mut self, to: Block) {
        if !std::mem::replace(&mut self.frame.is_closed, true) {
            unsafe { LLVMBuildBr(self.ir.builder, to) };
        }
    }

    /// A constant condition leaves no edge to the dead side, whose calls need not link.
    pub fn branch(&mut self, condition: Value, then: Block, otherwise: Block) {
        match known_int(condition) {
            Some(known) => self.jump(if known != 0 { then } else { otherwise }),
            None => {
                unsafe { LLVMBuildCondBr(self.ir.builder, condition, then, otherwise) };
                self.frame.is_closed = true;
            }
        }
    }

    pub fn close_unreachable(&mut self) {
        if !std::mem::replace(&mut self.frame.is_closed, true) {
            unsafe { LLVMBuildUnreachable(self.ir.builder) };
        }
    }

    fn finish_dispatch(&mut self) {
        let Some((block, address)) = self.frame.dispatch else { return };
        self.start(block);
        let labels = &self.frame.addressed_labels;
        unsafe {
            let jump = LLVMBuildIndirectBr(self.ir.builder, address, labels.len() as u32);
            labels.iter().for_each(|&label| LLVMAddDestination(jump, label));
        }
    }
}
