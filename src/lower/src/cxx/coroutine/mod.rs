//! Coroutines as state machines.
//!
//! The function itself makes the frame and the result. The body goes into a second function, which takes the frame:
//! with a [`Request`] added. That gives the coroutine to go on with, or null. The body is lowered like any other,
//! with a label at each suspension. `split` then makes those labels reachable from the function's start, and
//! `storage` moves what must last into the frame.

mod handle;
mod split;
mod storage;
mod suspension;
mod tree;

use portico_base::{Id, List, Pos, Symbol};
use portico_il as il;
use portico_layout::{max_object_size, variable_align};
use portico_lowered::*;
use portico_mangle::Variant;
use rustc_hash::FxHashMap;

use self::storage::Layout;
use super::cleanup::Action;
use super::init::Role;
use crate::function::Frame;
use crate::{Lowerer, messages};

/// What the function that holds a body is asked for, in the low bits of the frame's address.
#[derive(Clone, Copy)]
enum Request {
    /// As other compilers' code asks too.
    Destroy = 0,
    Resume = 1,
    /// The same, but a coroutine that runs off its end gives back its argument, and is left to the caller.
    ResumeAndKeep = 3,
}

/// Where both functions find things in the frame. It starts as in GCC and Clang: with a function that resumes, or
/// null once the coroutine is done; a function that destroys; and the promise.
struct Header {
    promise: u64,
    /// The number of the suspension to go on from; 0 at first.
    state: u64,
    /// Until the initial suspension ends: a flag of the starting function, set to hand the frame back to it.
    starter: u64,
    this: Option<u64>,
    parameters: Vec<u64>,
}

/// The state of the function that holds a body.
pub(super) struct Resumable {
    frame: ExprId,
    state: PlaceId,
    starter: PlaceId,
    /// The state, while control is on its way to that suspension; else 0.
    heading_for: PlaceId,
    is_destroying: ExprId,
    argument: ExprId,
    is_kept: ExprId,
    final_label: LabelId,
    destroy_label: LabelId,
    /// The label of each suspension, and the constant that `split` makes its number.
    suspensions: FxHashMap<LabelId, ExprId>,
    awaiter: Option<PlaceId>,
}

/// What to free, and its size.
#[derive(Clone, Copy)]
struct Allocation {
    memory: ExprId,
    size: ExprId,
}

/// An allocator aligns only so far. A frame that needs more lies inside a larger block, and notes its start.
#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    align: u32,
    block_start: Option<u64>,
}

impl Lowerer<'_> {
    fn frame_place(&mut self, frame: ExprId, offset: u64, ty: TypeId) -> PlaceId {
        let address = self.moved_by(frame, offset as i64);
        self.plain_place(PlaceKind::Deref(address), ty)
    }

    fn assign_now(&mut self, place: PlaceId, value: ExprId) {
        let effect = self.store(place, value);
        self.emit_expr(effect);
    }

    fn emit_if(&mut self, condition: ExprId, lower: impl FnOnce(&mut Self)) {
        let then = self.scoped(lower);
        self.emit(StmtKind::If { condition, then, otherwise: None });
    }

    fn header(&mut self, layout: &mut Layout, body: il::Body, promise: il::VariableId) -> Header {
        let (unit, word, state) = (self.unit, self.out[self.types.pointer], self.out[self.types.int]);
        layout.add(2 * word.size, word.align);
        let mut room = |this: &mut Self, id: il::VariableId| {
            let ty = this.ty(unit[id].ty);
            layout.add(this.out[ty].size, variable_align(unit, id))
        };
        Header {
            promise: room(self, promise),
            parameters: unit[body.parameters].iter().map(|&id| room(self, id)).collect(),
            this: self.frame.cxx.this.map(|_| layout.add(word.size, word.align)),
            starter: layout.add(word.size, word.align),
            state: layout.add(state.size, state.align),
        }
    }

    /// From here on, a variable is the object at an offset in the frame.
    fn in_frame(&mut self, id: il::VariableId, frame: ExprId, offset: u64) -> PlaceId {
        let address = self.moved_by(frame, offset as i64);
        let place = self.dereference(address, self.unit[id].ty);
        *self.entities.locals[id.index()].insert(place)
    }

    /// Lets a debugger find an object in the frame.
    fn show_at(&mut self, name: Symbol, debug: Option<DebugVariable>, object: PlaceId) {
        let (Some(debug), pointer) = (debug, self.types.pointer) else { return };
        let local = self.new_local(name, pointer, self.out[pointer].align);
        self.out[local].debug = Some(DebugVariable { is_indirect: true, ..debug });
        self.frame.locals.push(local);
        let (holder, address) = (self.plain_place(PlaceKind::Local(local), pointer), self.address(object));
        self.assign_now(holder, address);
    }

    fn freeing(&mut self, coroutine: il::Coroutine, Allocation { memory, size }: Allocation) -> Action {
        let effect = self.deallocate(coroutine.deallocator, memory, size, il::TypeId::VOID);
        Action { effect, may_throw: self.may_throw(coroutine.deallocator) }
    }

    /// Lowers the function that the program calls, once its parameters have their places.
    pub(super) fn start_coroutine(&mut self, id: il::FunctionId, body: il::Body, coroutine: il::Coroutine) {
        let (unit, pointer) = (self.unit, self.types.pointer);
        let parameters = &unit[body.parameters];
        let originals: Vec<_> = parameters.iter().map(|id| self.entities.locals[id.index()]).collect();
        let mut layout = Layout::default();
        let header = self.header(&mut layout, body, coroutine.promise);
        let (resumable, extent) = self.define_resumable(id, body, coroutine, &header, layout);
        parameters.iter().zip(originals).for_each(|(id, place)| self.entities.locals[id.index()] = place);

        let (frame, allocation) = self.allocate_frame(coroutine, extent);
        let (owns_frame, yes) = (self.lasting_temporary(self.types.bool), self.truth(true));
        self.assign_now(owns_frame, yes);
        // An object that is converted late may refer to the promise, which must last until then (CWG 2563).
        let converts_late = coroutine.return_object.is_some();
        let undo = |this: &mut Self, action: Option<Action>| {
            let Some(action) = action else { return };
            let owns_frame = this.load(owns_frame);
            let action = Action { effect: this.when(owns_frame, action.effect), ..action };
            if converts_late { this.push_cleanup(action) } else { this.push_unwinding_cleanup(action) }
        };
        let free = self.freeing(coroutine, allocation);
        undo(self, Some(free));

        let (resumer, state) = (self.resumer(), self.zero(self.types.int));
        let words = [
            (0, self.global_address(resumer)),
            (self.out[pointer].size, self.global_address(resumable)),
            (header.state, state),
            (header.starter, self.address(owns_frame)),
        ];
        for (offset, value) in words.into_iter().chain(header.this.zip(self.frame.cxx.this)) {
            let place = self.frame_place(frame, offset, self.out[value].ty);
            self.assign_now(place, value);
        }
        let copies = parameters.iter().zip(&header.parameters).zip(&unit[coroutine.copies]);
        for ((&parameter, &offset), &init) in copies {
            let (address, ty) = (self.moved_by(frame, offset as i64), unit[parameter].ty);
            let copy = self.dereference(address, ty);
            self.initialize_object(copy, ty, init, Role::Complete);
            self.in_frame(parameter, frame, offset);
            let action = self.destruction(copy, ty, Role::Complete);
            undo(self, action);
        }
        let (promise, ty) =
            (self.in_frame(coroutine.promise, frame, header.promise), unit[coroutine.promise].ty);
        if let Some(init) = unit[coroutine.promise].init {
            self.initialize_object(promise, ty, init, Role::Complete);
        }
        let action = self.destruction(promise, ty, Role::Complete);
        undo(self, action);

        self.return_around(id, coroutine, |this| {
            let no = this.truth(false);
            this.assign_now(owns_frame, no);
            let request = if converts_late { Request::ResumeAndKeep } else { Request::Resume };
            let (callee, next) = (this.global_address(resumable), this.lasting_temporary(pointer));
            let first = this.run_body(callee, frame, request);
            this.assign_now(next, first);
            let (next, callee) = (this.load(next), this.global_address(resumer));
            let (has_next, rest) = (this.is_true(next), this.call_with_frame(callee, next, this.types.void));
            let mut effect = this.when(has_next, rest);
            if converts_late {
                let argument = this.moved_by(frame, request as i64);
                let (has_ended, take) =
                    (this.compare(Comparison::Equal, next, argument), this.initialize(owns_frame, yes));
                effect = this.choose(has_ended, take, effect);
            }
            this.emit_expr(effect);
        });
    }

    /// Gives the frame. Returns from the function if there is no memory and the promise says what to do.
    fn allocate_frame(&mut self, coroutine: il::Coroutine, extent: Extent) -> (ExprId, Allocation) {
        let (unit, pointer) = (self.unit, self.types.pointer);
        let (size, holder) = (self.size_constant(extent.size), self.lasting_temporary(pointer));
        let placement = &unit[coroutine.placement];
        let call = self.full_expression_of(placement, |this| {
            let types = &this.parameter_types(unit[coroutine.allocator].ty)[1..];
            let arguments: Vec<_> = [size].into_iter().chain(this.passed_values(types, placement)).collect();
            this.call_variant(coroutine.allocator, Variant::Complete, &arguments)
        });
        self.assign_now(holder, call);
        let memory = self.load(holder);
        if let Some(result) = coroutine.on_allocation_failure {
            let exists = self.is_true(memory);
            let has_failed = self.unary(UnaryOp::Not, exists);
            self.emit_if(has_failed, |this| this.cxx_return(Some(result)));
        }
        let Some(block_start) = extent.block_start else { return (memory, Allocation { memory, size }) };
        let (number, mask) =
            (self.convert(memory, self.types.size), self.size_constant((extent.align - 1).into()));
        let negated = self.unary(UnaryOp::Negate, number);
        let gap = self.binary(BinaryOp::And, negated, mask);
        let frame = self.moved(memory, gap);
        let note = self.frame_place(frame, block_start, pointer);
        self.assign_now(note, memory);
        (frame, Allocation { memory, size })
    }

    /// Makes the result, lets `start` run the coroutine, and returns. By then the frame may be gone.
    fn return_around(&mut self, id: il::FunctionId, coroutine: il::Coroutine, start: impl FnOnce(&mut Self)) {
        let unit = self.unit;
        if let Some(object) = coroutine.return_object {
            self.local_variable(object);
            start(self);
            return self.cxx_return(Some(coroutine.result));
        }
        let ty = unit.types.function_signature(unit[id].ty).map_or(il::TypeId::VOID, |it| it.result);
        let mut returned = None;
        if unit.types.kind(ty) == il::TypeKind::Void {
            self.scoped_effect(coroutine.result);
        } else {
            let object = match self.frame.cxx.result {
                Some(address) => self.dereference(address, ty),
                None => {
                    let lowered = self.ty(ty);
                    let object = self.lasting_temporary(lowered);
                    returned = Some(self.load(object));
                    object
                }
            };
            self.initialize_object(object, ty, coroutine.result, Role::Complete);
            self.destruction(object, ty, Role::Complete)
                .into_iter()
                .for_each(|it| self.push_unwinding_cleanup(it));
        }
        start(self);
        self.leave(None, StmtKind::Return(returned));
    }

    /// Declares the function for the body, with those attributes of the coroutine that bear on its code.
    fn declare_resumable(&mut self, starter: GlobalId) -> GlobalId {
        let signature = self.frame_signature(self.types.pointer);
        let mut function = Function::new(signature);
        if let Some(model) = self.out.function(starter) {
            use FunctionFlags as F;
            function.flags = model.flags
                & (F::FLATTEN | F::COLD | F::HOT | F::NO_OPTIMIZE | F::NO_STACK_PROTECTOR | F::STACK_PROTECT);
            function.target = model.target;
        }
        let Global { name, section, location, debug, .. } = self.out[starter];
        let debug = debug.map(|debug| {
            let bare = DebugType::Function {
                result: None,
                parameters: List::EMPTY,
                is_variadic: false,
                is_prototyped: false,
            };
            DebugGlobal { ty: self.out.debug_types.push(bare), method: None, scope: None, ..debug }
        });
        let stem = format!("{}.resume", self.out.names.text(name));
        let name = self.unique_name(&stem);
        self.add_global(Global {
            linkage: Linkage::Internal,
            section,
            location,
            debug,
            ..Global::new(name, GlobalKind::Function(function))
        })
    }

    fn define_resumable(
        &mut self,
        id: il::FunctionId,
        body: il::Body,
        coroutine: il::Coroutine,
        header: &Header,
        mut layout: Layout,
    ) -> (GlobalId, Extent) {
        let (unit, pointer) = (self.unit, self.types.pointer);
        let global = self.declare_resumable(self.frame.global.expect("a coroutine is a function"));
        let Frame { pos, is_optimized, overflow, location, .. } = self.frame;
        let target = self.frame.target.clone();
        let inner = Frame {
            global: Some(global),
            pos,
            has_result: true,
            is_optimized,
            overflow,
            target,
            location,
            ..Frame::default()
        };
        let outer = std::mem::replace(&mut self.frame, inner);
        self.frame.cxx.function = Some(id);
        self.make_labels(&unit[body.labels]);

        let (parameter, argument) = self.hidden_parameter("", pointer);
        let scope = self.open_scope();
        let frame = self.enter_resumable(argument, header);
        for (&variable, &offset) in unit[body.parameters]
            .iter()
            .zip(&header.parameters)
            .chain([(&coroutine.promise, &header.promise)])
        {
            let (object, name) = (self.in_frame(variable, frame, offset), self.name(unit[variable].name));
            let debug = self.describe_local(variable, true);
            self.show_at(name, debug, object);
        }
        if let Some(holder) = header.this.map(|offset| self.frame_place(frame, offset, pointer)) {
            let (name, debug) = (self.out.names.intern_str("this"), self.describe_this(id));
            self.show_at(name, debug, holder);
            self.frame.cxx.this = Some(self.load(holder));
        }

        let first_local = self.out.locals.len();
        // These are known only once the frame is laid out.
        let allocation = Allocation {
            memory: self.node(ExprKind::Undefined, pointer),
            size: self.node(ExprKind::Undefined, self.types.size),
        };
        let machine = self.scoped(|this| this.coroutine_body(body, coroutine, allocation));
        self.finish_jumps();
        let Resumable { heading_for, suspensions, .. } =
            *self.frame.cxx.coroutine.take().expect("it was entered above");
        let machine = self.split(machine, &suspensions, heading_for);
        self.move_to_frame(machine, &suspensions, first_local, frame, &mut layout);
        self.frame.statements.push(machine);
        let null = self.zero(pointer);
        self.frame.location = self.location(unit[body.block].span.last);
        self.emit(StmtKind::Return(Some(null)));
        let whole = self.close_scope(scope, location, self.frame.location);
        self.finish_function(global, vec![parameter], whole);

        let extent = self.extent(layout, pos);
        let memory = extent.block_start.map_or(frame, |offset| self.load_at(frame, offset as i64, pointer));
        let size = self.size_constant(extent.size);
        (self.out[allocation.memory], self.out[allocation.size]) = (self.out[memory], self.out[size]);
        self.frame = outer;
        (global, extent)
    }

    fn extent(&mut self, mut layout: Layout, pos: Pos) -> Extent {
        let (word, given) = (self.out[self.types.pointer], self.unit.target.biggest_align);
        let block_start = (layout.align > given).then(|| layout.add(word.size, word.align));
        // Room for any address, since a promise's own allocator may align less.
        let slack = if block_start.is_some() { layout.align - 1 } else { 0 };
        let size =
            layout.size.saturating_add(slack.into()).checked_next_multiple_of(layout.align.min(given).into());
        let size = size.filter(|&size| size <= max_object_size(&self.unit.target)).unwrap_or_else(|| {
            self.error(messages::UNSUPPORTED, pos, "a coroutine whose frame is larger than any object");
            0
        });
        Extent { size, align: layout.align, block_start }
    }

    /// Finds the frame and what is wanted of it. Gives the frame.
    fn enter_resumable(&mut self, argument: ExprId, header: &Header) -> ExprId {
        let (pointer, int, word) = (self.types.pointer, self.types.int, self.types.difference);
        let [destroy, keep] =
            [Request::Destroy, Request::ResumeAndKeep].map(|it| self.number(it as u8, word));
        let number = self.convert(argument, word);
        let tag = self.binary(BinaryOp::And, number, keep);
        let back = self.unary(UnaryOp::Negate, tag);
        let (holder, address) = (self.lasting_temporary(pointer), self.moved(argument, back));
        self.assign_now(holder, address);
        let (frame, heading_for) = (self.load(holder), self.lasting_temporary(int));
        let state = self.frame_place(frame, header.state, int);
        let current = self.load(state);
        self.assign_now(heading_for, current);
        self.frame.cxx.coroutine = Some(Box::new(Resumable {
            frame,
            state,
            starter: self.frame_place(frame, header.starter, pointer),
            heading_for,
            is_destroying: self.compare(Comparison::Equal, tag, destroy),
            argument,
            is_kept: self.compare(Comparison::Equal, tag, keep),
            final_label: self.new_label(Symbol::EMPTY, false),
            destroy_label: self.new_label(Symbol::EMPTY, false),
            suspensions: FxHashMap::default(),
            awaiter: None,
        }));
        frame
    }

    fn resumable(&mut self) -> &mut Resumable {
        self.frame.cxx.coroutine.as_mut().expect("only a coroutine is suspended")
    }

    /// [dcl.fct.def.coroutine]/5.
    fn coroutine_body(&mut self, body: il::Body, coroutine: il::Coroutine, allocation: Allocation) {
        let unit = self.unit;
        let mut guarded = self.scoped(|this| {
            this.scoped_effect(coroutine.initial_suspend);
            this.stmt(body.block);
            this.frame.location = this.location(unit[body.block].span.last);
            coroutine.on_fallthrough.into_iter().for_each(|call| this.scoped_effect(call));
        });
        let Resumable { final_label, destroy_label, .. } = *self.resumable();
        if let Some(call) = coroutine.on_exception.filter(|_| self.has_exceptions()) {
            let handler =
                Handler { type_info: None, body: self.while_caught(|this| this.unhandled_exception(call)) };
            let handlers = self.out.handlers.add([handler]);
            guarded = self.statement(StmtKind::Try { body: guarded, handlers });
        }
        self.frame.statements.push(guarded);
        self.emit(StmtKind::Label(final_label));
        self.mark_done();
        self.scoped_effect(coroutine.final_suspend);
        self.emit(StmtKind::Label(destroy_label));
        if coroutine.return_object.is_some() {
            let Resumable { argument, is_kept, .. } = *self.resumable();
            self.emit_if(is_kept, |this| _ = this.emit(StmtKind::Return(Some(argument))));
        }
        self.in_scope(|this| {
            let free = this.freeing(coroutine, allocation);
            this.push_cleanup(free);
            for &variable in unit[body.parameters].iter().chain([&coroutine.promise]) {
                let object = this.variable_place(variable);
                this.destruction(object, unit[variable].ty, Role::Complete)
                    .into_iter()
                    .for_each(|it| this.push_cleanup(it));
            }
        });
    }

    fn mark_done(&mut self) {
        let (frame, pointer) = (self.resumable().frame, self.types.pointer);
        let (resumer, null) = (self.frame_place(frame, 0, pointer), self.zero(pointer));
        self.assign_now(resumer, null);
    }

    fn unhandled_exception(&mut self, call: il::ExprId) {
        let Resumable { starter, destroy_label, .. } = *self.resumable();
        let flag = self.load(starter);
        let is_starting = self.is_true(flag);
        self.emit_if(is_starting, |this| {
            let (flag, yes) = (this.plain_place(PlaceKind::Deref(flag), this.types.bool), this.truth(true));
            this.assign_now(flag, yes);
            let rethrow = this.throw(None);
            this.emit_expr(rethrow);
        });
        // If the call throws, the coroutine counts as suspended at its end ([dcl.fct.def.coroutine]/14).
        self.mark_done();
        self.set_state(destroy_label);
        self.scoped_effect(call);
    }

    /// A suspension would give back the memory.
    pub(crate) fn refuse_stack_in_coroutine(&mut self, pos: Pos) {
        if self.frame.cxx.coroutine.is_some() {
            self.error(messages::UNSUPPORTED, pos, "'alloca' in a coroutine");
        }
    }
}
