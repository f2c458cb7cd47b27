//! The nested functions of GNU C.
//!
//! A function that declares some has an *environment*: an array with the addresses of those of its locals that they
//! use. Each takes the address of that array, its *chain*, as a last parameter. A function is lowered before those
//! inside it, which add to its environment as they go; the code that fills the array is made last.

use portico_base::{Id, List, Pos, Symbol};
use portico_il as il;
use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::Steps;
use crate::types::TypeList;
use crate::{Lowerer, messages};

/// The words of a `__builtin_setjmp` buffer.
const JUMP_BUFFER: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Address(LocalId),
    /// What a pointer to this member holds.
    Pointer(usize),
}

struct Member {
    function: il::FunctionId,
    global: GlobalId,
    parent: Option<usize>,
    /// The indexes of its statements, once it has been lowered.
    statements: std::ops::Range<usize>,
    first_local: Option<usize>,
    environment: Option<LocalId>,
    slots: FxHashMap<Slot, u64>,
    chain: Option<LocalId>,
    needs_chain: bool,
}

/// An outermost function, and the nested ones that it reaches. They are lowered in the order of `members`.
#[derive(Default)]
pub(crate) struct Family {
    members: Vec<Member>,
    numbers: FxHashMap<il::FunctionId, usize>,
    current: usize,
    /// The members that have called each one, and so need their chains if it needs its own.
    callers: Vec<(usize, usize)>,
    jump_buffers: FxHashMap<il::LabelId, LocalId>,
}

impl Family {
    fn add(&mut self, function: il::FunctionId, global: GlobalId, parent: Option<usize>) -> usize {
        self.numbers.insert(function, self.members.len());
        self.members.push(Member {
            function,
            global,
            parent,
            statements: 0..0,
            first_local: None,
            environment: None,
            slots: FxHashMap::default(),
            chain: None,
            needs_chain: false,
        });
        self.members.len() - 1
    }

    /// The members whose chains lead from `inner` to the environment of `outer`.
    fn path(&self, inner: usize, outer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(inner), |&member| self.members[member].parent)
            .take_while(move |&it| it != outer)
    }

    /// Gives whether that is news.
    fn need_chains(&mut self, inner: usize, outer: usize) -> bool {
        let lacking: Vec<_> = self.path(inner, outer).filter(|&it| !self.members[it].needs_chain).collect();
        lacking.iter().for_each(|&member| self.members[member].needs_chain = true);
        !lacking.is_empty()
    }

    fn settle_chains(&mut self) {
        let mut calls = std::mem::take(&mut self.callers);
        while !calls.is_empty() {
            let mut has_changed = false;
            calls.retain(|&(caller, callee)| match self.members[callee] {
                Member { needs_chain: true, parent: Some(parent), .. } => {
                    has_changed |= self.need_chains(caller, parent);
                    false
                }
                _ => true,
            });
            if !has_changed {
                break;
            }
        }
    }
}

impl Lowerer<'_> {
    /// Lowers a function, and what is nested in it.
    pub fn define_with_nested(
        &mut self,
        id: il::FunctionId,
        global: GlobalId,
        copied_for: Vec<il::FunctionId>,
    ) {
        self.family.add(id, global, None);
        let mut copied_for = Some(copied_for);
        while let Some(&Member { function, global, .. }) = self.family.members.get(self.family.current) {
            let (current, first) = (self.family.current, self.out.stmts.len());
            self.family.members[current].first_local = Some(self.out.locals.len());
            self.define_function(function, global, copied_for.take().unwrap_or_default());
            self.family.members[current].statements = first..self.out.stmts.len();
            self.family.current += 1;
        }
        if self.family.members.len() > 1 {
            self.family.settle_chains();
            (0..self.family.members.len()).for_each(|member| self.fill_environment(member));
        }
        self.family.members.clear();
        self.family.numbers.clear();
        self.family.jump_buffers.clear();
        self.family.current = 0;
    }

    #[inline]
    pub fn is_nested(&self) -> bool {
        self.family.current > 0
    }

    pub fn is_own_local(&self, local: LocalId) -> bool {
        !self.is_nested() || self.family.members[self.family.current].first_local <= Some(local.index())
    }

    /// The signature in the source.
    fn written_signature(&mut self, id: il::FunctionId) -> SignatureId {
        let function = &self.unit[id];
        self.signature(function.body.map_or(function.ty, |body| body.passed_as))
    }

    /// A variadic function has no last parameter, so it gets its chain from a trampoline.
    fn takes_chain(&mut self, id: il::FunctionId) -> bool {
        let signature = self.written_signature(id);
        self.out[signature].arity == Arity::Fixed
    }

    /// `None` unless the function that declares it is the current one or around it.
    fn member(&mut self, id: il::FunctionId, pos: Pos) -> Option<(usize, usize)> {
        let family = &self.family;
        let parent = self.unit.enclosing_function(id).and_then(|parent| family.numbers.get(&parent).copied());
        let Some(parent) =
            parent.filter(|&parent| family.path(family.current, usize::MAX).any(|it| it == parent))
        else {
            self.error(messages::UNSUPPORTED, pos, "the use of a nested function outside its scope");
            return None;
        };
        if let Some(&known) = family.numbers.get(&id) {
            return Some((known, parent));
        }
        let mut function = self.declare_function(id);
        // It reads and writes through its chain.
        function.flags -= FunctionFlags::CONST | FunctionFlags::PURE;
        if self.takes_chain(id) {
            let Signature { result, parameters, arity, convention, .. } = self.out[function.signature];
            let parameters = self.out[parameters].iter().copied().chain([self.types.pointer]).collect();
            function.signature = self.intern_signature(result, parameters, arity, convention);
        }
        let name = self.unique_name(&self.unit.text(self.unit[id].name));
        let global = Global {
            linkage: Linkage::Internal,
            section: self.unit[id].properties.details().section.map(|section| self.name(section)),
            location: self.exact_location(self.unit[id].pos),
            debug: self.describe_global(il::Entity::Function(id)),
            ..Global::new(name, GlobalKind::Function(function))
        };
        let global = self.out.globals.push(global);
        Some((self.family.add(id, global, Some(parent)), parent))
    }

    /// Gives the current function its chain, if it is nested, and the parameter if that is one.
    pub fn receive_chain(&mut self, id: il::FunctionId) -> Option<LocalId> {
        if !self.is_nested() {
            return None;
        }
        let chain = self.pointer_local();
        self.family.members[self.family.current].chain = Some(chain);
        self.takes_chain(id).then_some(chain)
    }

    fn pointer_local(&mut self) -> LocalId {
        self.new_local(Symbol::EMPTY, self.types.pointer, self.out[self.types.pointer].align)
    }

    fn local_address(&mut self, local: LocalId) -> ExprId {
        let place = self.plain_place(PlaceKind::Local(local), self.out[local].ty);
        self.address(place)
    }

    /// The address of the environment of the current function, or of one around it.
    fn environment(&mut self, owner: usize) -> ExprId {
        let pointer = self.types.pointer;
        let Some(inner) = self.family.path(self.family.current, owner).last() else {
            let local = self.family.members[owner].environment.unwrap_or_else(|| self.pointer_local());
            self.family.members[owner].environment = Some(local);
            // Its size is not known yet.
            let ty = self.array_type(pointer, 0);
            self.out[local].ty = ty;
            return self.local_address(local);
        };
        let chain = self.family.members[inner].chain.expect("a function is lowered before those inside it");
        let kind = if inner == self.family.current {
            PlaceKind::Local(chain)
        } else {
            PlaceKind::Deref(self.load_slot(inner, Slot::Address(chain)))
        };
        let place = self.plain_place(kind, pointer);
        self.load(place)
    }

    fn slot_place(&mut self, environment: ExprId, index: u64) -> PlaceId {
        let offset = self.size_constant(index * self.out[self.types.pointer].size);
        let address = self.displace(environment, offset);
        self.plain_place(PlaceKind::Deref(address), self.types.pointer)
    }

    fn load_slot(&mut self, owner: usize, slot: Slot) -> ExprId {
        let slots = &mut self.family.members[owner].slots;
        let count = slots.len() as u64;
        let index = *slots.entry(slot).or_insert(count);
        let environment = portico_base::with_stack(|| self.environment(owner));
        let place = self.slot_place(environment, index);
        self.load(place)
    }

    /// Where a local is, be it the current function's or that of one around it.
    pub fn reach_local(&mut self, local: LocalId) -> PlaceKind {
        if self.is_own_local(local) {
            return PlaceKind::Local(local);
        }
        let family = &mut self.family;
        let is_owner = |&member: &usize| family.members[member].first_local <= Some(local.index());
        let owner = family.path(family.current, usize::MAX).find(is_owner).unwrap_or(0);
        family.need_chains(family.current, owner);
        PlaceKind::Deref(self.load_slot(owner, Slot::Address(local)))
    }

    /// The place of a variable, as a nested function reaches it.
    pub fn reach_place(&mut self, place: PlaceId) -> PlaceId {
        let kind = match self.out[place].kind {
            PlaceKind::Local(local) if !self.is_own_local(local) => self.reach_local(local),
            PlaceKind::Deref(pointer) if let ExprKind::Load(holder) = self.out[pointer].kind => {
                let holder = self.reach_place(holder);
                PlaceKind::Deref(self.load(holder))
            }
            _ => return place,
        };
        self.place_like(place, kind)
    }

    pub fn nested_address(&mut self, id: il::FunctionId, pos: Pos) -> ExprId {
        let Some((member, parent)) = self.member(id, pos) else { return self.zero(self.types.pointer) };
        self.family.need_chains(self.family.current, parent);
        let pointer = self.load_slot(parent, Slot::Pointer(member));
        self.ready_for_jumps(pointer)
    }

    /// What to call for a nested function, with the signature and the arguments changed to suit it.
    pub fn nested_callee(
        &mut self,
        id: il::FunctionId,
        pos: Pos,
        signature: &mut SignatureId,
        values: &mut crate::call::Arguments,
    ) -> ExprId {
        let own = self.written_signature(id);
        let types = values.iter().map(|&value| self.out[value].ty);
        if !types.eq(self.out[self.out[own].parameters].iter().copied()) || !self.takes_chain(id) {
            return self.nested_address(id, pos);
        }
        let Some((member, parent)) = self.member(id, pos) else { return self.zero(self.types.pointer) };
        self.family.callers.push((self.family.current, member));
        let environment = self.environment(parent);
        values.push(self.ready_for_jumps(environment));
        let global = self.family.members[member].global;
        *signature = self.out.function(global).expect("a member is a function").signature;
        self.node(ExprKind::GlobalAddress(global), self.types.pointer)
    }

    /// A function with the written signature, which passes a chain on.
    fn entry_point(&mut self, member: usize) -> GlobalId {
        let Member { function, global, needs_chain, .. } = self.family.members[member];
        let (signature, pointer) = (self.written_signature(function), self.types.pointer);
        let types: TypeList = self.out[self.out[signature].parameters].into();
        let parameters: Vec<_> =
            types.iter().map(|&ty| self.new_local(Symbol::EMPTY, ty, self.out[ty].align)).collect();
        let pass = |(&local, &ty)| {
            let place = self.plain_place(PlaceKind::Local(local), ty);
            self.load(place)
        };
        let mut values: Vec<_> = parameters.iter().zip(&types).map(pass).collect();
        values.push(if needs_chain {
            self.intrinsic(Intrinsic::StaticChain, &[], pointer)
        } else {
            self.zero(pointer)
        });
        let callee = self.node(ExprKind::GlobalAddress(global), pointer);
        let own = self.out.function(global).expect("a member is a function").signature;
        let call = self.call_node(callee, own, &values, FunctionFlags::empty());
        let has_result = self.out[signature].result != self.types.void;
        let entry = Function {
            flags: if needs_chain { FunctionFlags::STATIC_CHAIN } else { FunctionFlags::empty() },
            parameters: self.out.local_lists.add(parameters),
            body: Some(self.statement(if has_result {
                StmtKind::Return(Some(call))
            } else {
                StmtKind::Expr(call)
            })),
            target: self.out.function(global).and_then(|function| function.target),
            ..Function::new(signature)
        };
        let name = self.unique_name(&format!("{}.entry", self.unit.text(self.unit[function].name)));
        let location = self.out[global].location;
        self.out.globals.push(Global {
            linkage: Linkage::Internal,
            location,
            ..Global::new(name, GlobalKind::Function(entry))
        })
    }

    fn function_pointer(&mut self, member: usize, environment: ExprId) -> ExprId {
        let Member { function, global, needs_chain, .. } = self.family.members[member];
        let entry = if self.takes_chain(function) { self.entry_point(member) } else { global };
        let entry = self.node(ExprKind::GlobalAddress(entry), self.types.pointer);
        if !needs_chain {
            return entry;
        }
        let ty = self.array_type(self.types.byte, TRAMPOLINE_SIZE.into());
        let memory = self.new_local(Symbol::EMPTY, ty, 16);
        let operands = [self.local_address(memory), entry, environment];
        self.intrinsic(Intrinsic::Trampoline, &operands, self.types.pointer)
    }

    /// Starts a member's body with the code that takes its chain and fills its environment.
    fn fill_environment(&mut self, member: usize) {
        let Member { function, global, environment, chain, needs_chain, .. } = self.family.members[member];
        let (mut effects, mut flags, pointer) = (Vec::new(), FunctionFlags::empty(), self.types.pointer);
        self.frame.location = None;
        if let Some(chain) = chain.filter(|_| !self.takes_chain(function)) {
            flags.set(FunctionFlags::STATIC_CHAIN, needs_chain);
            let value = if needs_chain {
                self.intrinsic(Intrinsic::StaticChain, &[], pointer)
            } else {
                self.zero(pointer)
            };
            let place = self.plain_place(PlaceKind::Local(chain), pointer);
            effects.push(self.initialize(place, value));
        }
        let mut slots: Vec<_> = std::mem::take(&mut self.family.members[member].slots).into_iter().collect();
        slots.sort_unstable_by_key(|slot| slot.1);
        let mut captured = FxHashSet::default();
        if let Some(local) = environment {
            self.out[local].ty = self.array_type(pointer, slots.len().max(1) as u64);
            for (slot, index) in slots {
                let environment = self.local_address(local);
                let value = match slot {
                    Slot::Address(local) => {
                        captured.insert(local);
                        self.local_address(local)
                    }
                    Slot::Pointer(member) => self.function_pointer(member, environment),
                };
                let place = self.slot_place(environment, index);
                effects.push(self.initialize(place, value));
            }
        }
        let locals = self.take_out_of_blocks(member, &captured);
        let mut body: Vec<_> =
            effects.into_iter().map(|effect| self.statement(StmtKind::Expr(effect))).collect();
        let (before, old) = (body.len(), self.out.function(global).and_then(|function| function.body));
        body.extend(old);
        if before > 0 {
            let body = self.out.stmt_lists.add(body);
            let block = self.statement(StmtKind::Block { locals, body, end: None });
            if let GlobalKind::Function(lowered) = &mut self.out[global].kind {
                (lowered.body, lowered.flags) = (Some(block), lowered.flags | flags);
            }
        }
    }

    /// The addresses of captured locals are taken on entry, so they must live through the whole call.
    fn take_out_of_blocks(&mut self, member: usize, captured: &FxHashSet<LocalId>) -> List<LocalId> {
        let mut taken = Vec::new();
        for stmt in self.family.members[member].statements.clone().map(StmtId::from_index) {
            if let StmtKind::Block { locals, body, end } = self.out[stmt].kind
                && self.out[locals].iter().any(|local| captured.contains(local))
            {
                let (moved, kept): (Vec<_>, Vec<_>) =
                    self.out[locals].iter().partition(|local| captured.contains(local));
                taken.extend(moved);
                self.out[stmt].kind = StmtKind::Block { locals: self.out.local_lists.add(kept), body, end };
            }
        }
        self.out.local_lists.add(taken)
    }

    /// From here to the end of the block, nested functions may jump to these labels.
    pub fn declare_local_labels(&mut self, labels: &[il::LabelId]) {
        for &label in labels.iter().filter(|&&label| self.unit[label].is_nonlocal) {
            let ty = self.array_type(self.types.pointer, JUMP_BUFFER);
            let buffer = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
            self.family.jump_buffers.insert(label, buffer);
            let label = self.label(label);
            self.frame.nonlocal_labels.push((label, buffer));
        }
    }

    /// Gives `value`, after noting the state in which a jump from a nested function finds this one. That is done
    /// wherever one is named, and whenever the stack grows.
    pub fn ready_for_jumps(&mut self, value: ExprId) -> ExprId {
        if self.frame.nonlocal_labels.is_empty() {
            return value;
        }
        let mut steps = Steps::default();
        let value = self.bind(&mut steps, value);
        for (label, buffer) in self.frame.nonlocal_labels.clone() {
            let buffer = self.local_address(buffer);
            let has_jumped = self.intrinsic(Intrinsic::SetJump, &[buffer], self.types.int);
            let (condition, then) = (self.is_true(has_jumped), self.statement(StmtKind::Goto(label)));
            let body = self.statement(StmtKind::If { condition, then, otherwise: None });
            steps.run(self.node(ExprKind::Statements { body, value: None }, self.types.void));
        }
        self.after(steps, value)
    }

    /// As in GCC, it runs no cleanups.
    pub fn nonlocal_goto(&mut self, label: il::LabelId, pos: Pos) {
        let Some(&buffer) = self.family.jump_buffers.get(&label) else {
            return self.error(messages::UNSUPPORTED, pos, "a jump to a label outside its scope");
        };
        let kind = self.reach_local(buffer);
        let place = self.plain_place(kind, self.out[buffer].ty);
        let address = self.address(place);
        let jump = self.effect(Intrinsic::LongJump, &[address]);
        self.emit_expr(jump);
    }

    pub fn is_own_label(&self, label: il::LabelId) -> bool {
        !self.is_nested() || self.family.members[self.family.current].function == self.unit[label].function
    }
}
