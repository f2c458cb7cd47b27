//! Local variables, and what must run when control leaves their scope.

use portico_base::{Feature, Id, List, Symbol};
use portico_il as il;
use portico_layout::variable_align;
use portico_lowered::*;
use rustc_hash::FxHashSet;

use crate::{Lowerer, messages};

/// The way to each place repeats the exits on it, so their total can grow as the square of a function's length.
const MOST_EXITS: usize = 1 << 20;

/// Something to do on leaving a scope. Those that are due form a chain, from the innermost outwards.
pub(crate) struct Exit {
    pub outer: Chain,
    depth: u32,
    pub action: StmtId,
    frees_stack: bool,
    /// False if only jumps run it. It then has no place for stubs.
    pub ends_with_scope: bool,
    pub earlier_gotos: usize,
    pub stubs: Vec<StmtId>,
    /// The statement that the stubs replace.
    pub holder: Option<StmtId>,
}

/// The innermost exit that is due, by its index in the frame.
pub(crate) type Chain = Option<usize>;

/// Where a block's statements, locals and exits start in the frame.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    statements: usize,
    locals: usize,
    nonlocal_labels: usize,
    pub chain: Chain,
}

impl Lowerer<'_> {
    pub fn open_scope(&self) -> Scope {
        Scope {
            statements: self.frame.statements.len(),
            locals: self.frame.locals.len(),
            nonlocal_labels: self.frame.nonlocal_labels.len(),
            chain: self.frame.chain,
        }
    }

    /// A block of all that was emitted since the scope was opened.
    pub fn close_scope(
        &mut self,
        scope: Scope,
        start: Option<LocationId>,
        end: Option<LocationId>,
    ) -> StmtId {
        self.end_exits(scope.chain);
        self.frame.nonlocal_labels.truncate(scope.nonlocal_labels);
        let locals = self.out.local_lists.add(self.frame.locals.drain(scope.locals..));
        let body = self.out.stmt_lists.add(self.frame.statements.drain(scope.statements..));
        self.out.add_stmt(StmtKind::Block { locals, body, end }, start)
    }

    /// Emits the exits of a scope that ends, as far as `outer`.
    pub fn end_exits(&mut self, outer: Chain) {
        while let Some(exit) = self.frame.chain.filter(|_| self.frame.chain != outer) {
            self.close_region(exit);
            self.make_room_for_stubs(exit);
            self.frame.statements.push(self.frame.exits[exit].action);
            self.frame.chain = self.frame.exits[exit].outer;
        }
    }

    pub fn exits_due(&self, chain: Chain) -> u32 {
        chain.map_or(0, |exit| self.frame.exits[exit].depth + 1)
    }

    /// The exit at `from`, if the way to `to` leaves it. `to` moves out of the scopes that the way enters.
    pub fn next_exit(&mut self, from: Chain, to: &mut Chain) -> Option<usize> {
        while let Some(entered) = to.filter(|_| self.exits_due(*to) > self.exits_due(from)) {
            *to = self.frame.exits[entered].outer;
        }
        let exit = from.filter(|_| from != *to)?;
        self.frame.exits_written += 1;
        if self.frame.exits_written == MOST_EXITS + 1 {
            self.error(messages::TOO_MANY_EXITS, self.frame.pos, MOST_EXITS.to_string());
        }
        (self.frame.exits_written <= MOST_EXITS).then_some(exit)
    }

    fn skips_cleanup(&mut self, mut from: Chain, mut to: Chain) -> bool {
        while let Some(exit) = self.next_exit(from, &mut to) {
            if !self.frame.exits[exit].frees_stack {
                return true;
            }
            from = self.frame.exits[exit].outer;
        }
        false
    }

    /// GCC would skip the cleanups, and Clang refuses. As in GCC, an array that is left stays on the stack.
    pub fn check_computed_gotos(&mut self) {
        let labels = std::mem::take(&mut self.frame.addressed_labels);
        let targets: FxHashSet<Chain> =
            labels.iter().map(|it| self.frame.label_chains.get(it).copied()).collect();
        let mut checked = FxHashSet::default();
        for (pos, chain) in std::mem::take(&mut self.frame.computed_gotos) {
            if checked.insert(chain) && targets.iter().any(|&target| self.skips_cleanup(chain, target)) {
                self.error(messages::COMPUTED_GOTO_SKIPS_CLEANUP, pos, "");
            }
        }
    }

    /// Stack memory until the function returns or the stack is restored.
    pub fn allocate(&mut self, size: ExprId, align: u32) -> ExprId {
        let align = self.size_constant(align.into());
        let memory = self.intrinsic(Intrinsic::Alloca, &[size, align], self.types.pointer);
        self.ready_for_jumps(memory)
    }

    pub fn push_exit(&mut self, action: ExprId, frees_stack: bool) -> &mut Exit {
        let exit = Exit {
            outer: self.frame.chain,
            depth: self.exits_due(self.frame.chain),
            action: self.statement(StmtKind::Expr(action)),
            frees_stack,
            ends_with_scope: true,
            earlier_gotos: self.frame.jumps.gotos.len(),
            stubs: Vec::new(),
            holder: None,
        };
        self.frame.chain = Some(self.frame.exits.len());
        self.frame.exits.push_mut(exit)
    }

    /// Memory from `alloca` lasts until the function returns, so the arrays beneath it must as well.
    pub fn keep_stack(&mut self) {
        self.frame.allocas += 1;
        self.keep_stack_within(None);
    }

    /// Leaves the arrays on the stack that have been declared since `end` was due.
    pub fn keep_stack_within(&mut self, end: Chain) {
        let mut chain = self.frame.chain;
        while let Some(index) = chain.filter(|_| chain != end) {
            let Exit { outer, action, frees_stack, .. } = self.frame.exits[index];
            if frees_stack {
                self.out[action].kind = StmtKind::Block { locals: List::EMPTY, body: List::EMPTY, end: None };
            }
            chain = outer;
        }
    }

    /// Whether an array of variable length is in scope.
    pub fn holds_stack(&self) -> bool {
        std::iter::successors(self.frame.chain, |&exit| self.frame.exits[exit].outer)
            .any(|exit| self.frame.exits[exit].frees_stack)
    }

    /// A local that lives through the whole call, unless a block then lists it.
    pub fn new_local(&mut self, name: Symbol, ty: TypeId, align: u32) -> LocalId {
        self.out.locals.push(Local { name, ty, align, flags: ParameterFlags::empty(), debug: None })
    }

    /// A nameless object that lives through the whole call.
    pub fn lasting_temporary(&mut self, ty: TypeId) -> PlaceId {
        let local = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
        self.plain_place(PlaceKind::Local(local), ty)
    }

    /// The local for a variable, which no block lists yet.
    pub fn variable_local(&mut self, id: il::VariableId) -> (LocalId, PlaceId) {
        let variable = &self.unit[id];
        let is_indirect = self.unit.types.is_variable_length(variable.ty);
        let ty = if is_indirect { self.types.pointer } else { self.ty(variable.ty) };
        let (name, align) = (self.name(variable.name), self.storage_align(id));
        let local = self.new_local(name, ty, if is_indirect { self.out[ty].align } else { align });
        self.out[local].debug = self.describe_local(id, is_indirect);
        let kind = if is_indirect {
            let pointer = self.plain_place(PlaceKind::Local(local), ty);
            PlaceKind::Deref(self.load(pointer))
        } else {
            PlaceKind::Local(local)
        };
        let is_overlaid = variable.properties.has(il::Traits::MAY_ALIAS);
        let place = self.typed_place(kind, variable.ty, variable_align(self.unit, id), is_overlaid);
        self.entities.locals[id.index()] = Some(place);
        (local, place)
    }

    pub fn declare_local(&mut self, id: il::VariableId) -> PlaceId {
        let (local, place) = self.variable_local(id);
        self.frame.locals.push(local);
        place
    }

    pub fn declaration(&mut self, id: il::DeclarationId) {
        let unit = self.unit;
        let il::DeclarationKind::Simple { specifiers, declarators } = unit[id].kind else { return };
        self.emit_bounds(unit[specifiers].ty);
        for &decl in &unit[declarators] {
            self.frame.location = self.location(unit[decl].pos);
            self.emit_bounds(unit[decl].ty);
            let il::Entity::Variable(variable) = unit[decl].entity else { continue };
            if self.is_cxx {
                self.local_variable(variable);
            } else if unit[variable].duration == il::Duration::Automatic {
                self.automatic_variable(variable);
            } else if unit[variable].linkage == il::Linkage::None
                && self.is_kept(il::Entity::Variable(variable))
            {
                self.global(il::Entity::Variable(variable));
            }
        }
    }

    fn emit_bounds(&mut self, ty: il::TypeId) {
        if let Some(bounds) = self.evaluate_bounds(ty) {
            self.emit_expr(bounds);
        }
    }

    fn automatic_variable(&mut self, id: il::VariableId) {
        let variable = &self.unit[id];
        let cleanup = variable.properties.details().cleanup;
        let unwinds = cleanup.is_some() && self.has(Feature::Exceptions);
        let (local, object) = self.variable_local(id);
        if !unwinds {
            self.frame.locals.push(local);
        }
        if self.unit.types.is_variable_length(variable.ty) {
            self.allocate_array(id, local);
        } else if let Some(init) = variable.init {
            if self.out[object].ty == self.types.void {
                return self.error(messages::UNSUPPORTED, variable.pos, "a variable without a size");
            }
            let fill = self.freeing_temporaries(|this| this.initializer(object, variable.ty, init));
            self.emit_expr(fill);
        }
        let Some(cleanup) = cleanup else { return };
        let mut call = self.cleanup_call(cleanup, object, variable.pos);
        if unwinds {
            // One region around the whole body serves every variable, as a jump may enter any scope.
            let is_due = self.temporary(self.types.bool);
            let [clear, set] = [false, true].map(|due| {
                let due = self.truth(due);
                self.store(is_due, due)
            });
            self.emit_expr(set);
            call = self.sequence(clear, call);
            self.frame.unwinding.push((is_due, clear, call));
        }
        self.push_exit(call, false);
    }

    pub fn allocate_array(&mut self, id: il::VariableId, local: LocalId) {
        let pointer = self.types.pointer;
        let saved = self.temporary(pointer);
        let top = self.intrinsic(Intrinsic::StackSave, &[], pointer);
        let (save, top) = (self.initialize(saved, top), self.load(saved));
        self.emit_expr(save);
        let restore = self.effect(Intrinsic::StackRestore, &[top]);
        self.push_exit(restore, true);

        let align = variable_align(self.unit, id).max(self.unit.target.biggest_align);
        let size = self.size_value(self.unit[id].ty);
        let (memory, holder) =
            (self.allocate(size, align), self.plain_place(PlaceKind::Local(local), pointer));
        let mut effect = self.store(holder, memory);
        // The only initialiser that such an array may have is `{}`.
        if self.unit[id].init.is_some() && !self.is_cxx {
            let zero = self.zero(self.types.int);
            effect = self.effect(Intrinsic::MemSet, &[effect, zero, size]);
        }
        self.emit_expr(effect);
    }

    /// Makes an exception that leaves `body` run the cleanups that are due.
    pub fn with_unwinding(&mut self, body: StmtId) -> StmtId {
        let cleanups = std::mem::take(&mut self.frame.unwinding);
        if cleanups.is_empty() {
            return body;
        }
        let (mut start, mut handlers) = (Vec::new(), Vec::new());
        for (is_due, clear, call) in cleanups.into_iter().rev() {
            start.push(self.statement(StmtKind::Expr(clear)));
            let (condition, then) = (self.load(is_due), self.statement(StmtKind::Expr(call)));
            handlers.push(self.statement(StmtKind::If { condition, then, otherwise: None }));
        }
        let on_unwind = self.group(&handlers);
        start.push(self.statement(StmtKind::Cleanup { body, on_unwind }));
        self.group(&start)
    }
}
