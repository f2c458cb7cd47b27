//! Labels, and what a jump to one may not pass (C23 6.8.7.2p1).
//!
//! Events in a body are numbered in order. A guard covers the events from its declaration to the
//! end of its scope, and a jump enters it if it covers the label but not the jump.

use crate::prelude::*;

#[derive(Clone, Copy)]
enum Guarded {
    Variable(VariableId),
    VariablyModified(Symbol),
    StatementExpression,
    Initialization(Option<Symbol>),
    Try,
    Handler,
    ConstantIf,
}

struct Guard {
    guarded: Guarded,
    pos: Pos,
    depth: u32,
    covers: std::ops::Range<u32>,
    outer: Option<usize>,
}

/// Guards that nest. Plain variables have a chain of their own, since they are many and never an error.
#[derive(Default)]
struct Chain {
    guards: Vec<Guard>,
    open: Vec<usize>,
}

/// Where a label stands: the innermost guard of each chain.
#[derive(Clone, Copy)]
pub(super) struct Landing([Option<usize>; 2]);

const VARIABLES: usize = 0;
const BARRIERS: usize = 1;

#[derive(Default)]
pub(super) struct Jumps {
    clock: u32,
    chains: [Chain; 2],
    labels: Vec<LabelId>,
    names: IdMap<Symbol, LabelId>,
    /// For each `__label__` in scope: its depth, its name, and the label that it hides.
    locals: Vec<(u32, Symbol, Option<LabelId>)>,
    landings: IdMap<LabelId, Landing>,
    gotos: Vec<(LabelId, u32, Pos)>,
    /// When each `__label__` was declared, and the jumps to one from nested functions.
    declared_at: IdMap<LabelId, u32>,
    nonlocal_gotos: Vec<(LabelId, Pos)>,
}

impl Jumps {
    pub fn now(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    pub fn landing(&self) -> Landing {
        Landing([VARIABLES, BARRIERS].map(|chain| self.chains[chain].open.last().copied()))
    }

    /// Ends all that was declared deeper than `depth`.
    pub fn leave_scope(&mut self, depth: u32) {
        let now = self.now();
        for chain in &mut self.chains {
            while let Some(guard) = chain.open.pop_if(|&mut guard| chain.guards[guard].depth > depth) {
                chain.guards[guard].covers.end = now;
            }
        }
        while let Some((_, name, hidden)) = self.locals.pop_if(|local| local.0 > depth) {
            match hidden {
                Some(hidden) => self.names.insert(name, hidden),
                None => self.names.remove(&name),
            };
        }
    }
}

impl Sema {
    fn add_guard(&mut self, chain: usize, guarded: Guarded, pos: Pos) {
        let Some(function) = &mut self.function else { return };
        let covers = function.jumps.now()..u32::MAX;
        let chain = &mut function.jumps.chains[chain];
        chain.guards.push(Guard {
            guarded,
            pos,
            depth: self.scopes.depth(),
            covers,
            outer: chain.open.last().copied(),
        });
        chain.open.push(chain.guards.len() - 1);
    }

    pub(crate) fn guard_variable(&mut self, id: VariableId) {
        self.add_guard(VARIABLES, Guarded::Variable(id), Pos::NONE);
    }

    pub(crate) fn guard_variably_modified(&mut self, name: Symbol, pos: Pos) {
        self.add_guard(BARRIERS, Guarded::VariablyModified(name), pos);
    }

    pub(crate) fn guard_initialization(&mut self, name: Option<Symbol>, pos: Pos) {
        self.add_guard(BARRIERS, Guarded::Initialization(name), pos);
    }

    pub(crate) fn guard_try(&mut self, is_handler: bool) {
        self.add_guard(BARRIERS, if is_handler { Guarded::Handler } else { Guarded::Try }, Pos::NONE);
    }

    /// No jump may enter the rest of this block ([stmt.if]/2).
    pub fn guard_constant_if(&mut self) {
        self.add_guard(BARRIERS, Guarded::ConstantIf, Pos::NONE);
    }

    /// Whether `expr` names a variable that was declared inside the innermost try block or handler.
    pub(crate) fn ends_before_any_handler(&self, expr: ExprId) -> bool {
        let Some((variable, function)) = self.expiring_variable(expr).zip(self.function.as_ref()) else {
            return false;
        };
        let [variables, barriers] = &function.jumps.chains;
        let start = |chain: &Chain, fits: &dyn Fn(Guarded) -> bool| {
            chain
                .open
                .iter()
                .rev()
                .map(|&guard| &chain.guards[guard])
                .find(|guard| fits(guard.guarded))
                .map(|guard| guard.covers.start)
        };
        start(variables, &|guarded| matches!(guarded, Guarded::Variable(id) if id == variable))
            > start(barriers, &|guarded| matches!(guarded, Guarded::Try))
    }

    pub(super) fn guard_statement_expression(&mut self, pos: Pos) {
        self.add_guard(BARRIERS, Guarded::StatementExpression, pos);
    }

    /// Checks a jump made at time `from`. A computed one, from nowhere in particular, has no `pos`.
    pub(super) fn check_jump(&mut self, from: u32, to: Landing, pos: Option<Pos>) {
        let Some(function) = &mut self.function else { return };
        let [variables, barriers] = &mut function.jumps.chains;
        let mut entered = SmallVec::<[usize; 8]>::new();
        let mut next = to.0[VARIABLES];
        while let Some(guard) = next.filter(|&guard| !variables.guards[guard].covers.contains(&from)) {
            entered.push(guard);
            next = variables.guards[guard].outer;
        }
        for guard in entered {
            // What is marked need not be visited again.
            variables.guards[guard].outer = next;
            if let Guarded::Variable(id) = variables.guards[guard].guarded {
                self.unit[id].flags |= VariableFlags::BYPASSED;
            }
        }
        let barrier =
            to.0[BARRIERS].map(|guard| &barriers.guards[guard]).filter(|guard| !guard.covers.contains(&from));
        if let Some((&Guard { guarded, pos: start, .. }, pos)) = barrier.zip(pos) {
            match guarded {
                Guarded::VariablyModified(name) => {
                    self.report(d::JUMP_INTO_VARIABLY_MODIFIED, pos, &[&name]);
                }
                Guarded::Initialization(name) => self.report(d::JUMP_PAST_INITIALIZATION, pos, &[&name]),
                Guarded::Try | Guarded::Handler => return self.report(d::JUMP_INTO_TRY, pos, &[]),
                Guarded::ConstantIf => return self.report(d::JUMP_INTO_CONSTANT_IF, pos, &[]),
                _ => self.report(d::JUMP_INTO_STATEMENT_EXPRESSION, pos, &[]),
            }
            self.report(d::STARTS_HERE, start, &[]);
        }
    }

    fn new_label(&mut self, name: Symbol, pos: Pos) -> Option<(LabelId, Option<LabelId>)> {
        let function = self.function.as_mut()?;
        let label = Label {
            name,
            pos,
            function: function.id,
            is_defined: false,
            is_referenced: false,
            is_address_taken: false,
            is_nonlocal: false,
        };
        let id = self.unit.labels.push(label);
        function.jumps.labels.push(id);
        Some((id, function.jumps.names.insert(name, id)))
    }

    /// `None` outside a function.
    fn label_named(&mut self, name: Symbol, pos: Pos) -> Option<LabelId> {
        let function = self.function.as_ref()?;
        // A nested function sees only the labels that `__label__` declares around it.
        let mut around = std::iter::successors(function.outer.as_deref(), |outer| outer.outer.as_deref());
        let declared = |outer: &super::OpenFunction| {
            outer.jumps.names.get(&name).copied().filter(|id| outer.jumps.declared_at.contains_key(id))
        };
        match function.jumps.names.get(&name).copied().or_else(|| around.find_map(declared)) {
            None => Some(self.new_label(name, pos)?.0),
            found => found,
        }
    }

    fn refer_to_label(&mut self, name: Symbol, pos: Pos) -> Option<LabelId> {
        let id = self.label_named(name, pos)?;
        let label = &mut self.unit[id];
        if !std::mem::replace(&mut label.is_referenced, true) && !label.is_defined {
            label.pos = pos;
        }
        Some(id)
    }

    pub fn local_labels(&mut self, names: &[(Symbol, Pos)], span: Span) -> StmtId {
        self.extension(span.first, "label declarations");
        let depth = self.scopes.depth();
        let mut labels = SmallVec::<[LabelId; 4]>::new();
        for &(name, pos) in names {
            let Some(((id, hidden), function)) = self.new_label(name, pos).zip(self.function.as_mut()) else {
                continue;
            };
            let mut here = function.jumps.locals.iter().rev().take_while(|local| local.0 == depth);
            let is_repeated = hidden.is_some() && here.any(|local| local.1 == name);
            function.jumps.locals.push((depth, name, hidden));
            let now = function.jumps.now();
            function.jumps.declared_at.insert(id, now);
            if is_repeated {
                self.report(d::DUPLICATE_LABEL, pos, &[&name]);
            }
            labels.push(id);
        }
        let labels = self.unit.label_lists.add(labels);
        self.statement(StmtKind::LocalLabels(labels), span)
    }

    /// Gives a label statement without a body.
    pub fn define_label(&mut self, name: Symbol, span: Span) -> StmtId {
        self.refuse_in_constexpr("a label", span.first);
        let Some((label, function)) = self.label_named(name, span.first).zip(self.function.as_mut()) else {
            return self.statement(StmtKind::Error, span);
        };
        let landing = function.jumps.landing();
        if function.jumps.landings.insert(label, landing).is_some()
            || self.unit[label].function != function.id
        {
            self.report(d::DUPLICATE_LABEL, span.first, &[&name]);
            self.note_previous(self.unit[label].pos);
        }
        (self.unit[label].is_defined, self.unit[label].pos) = (true, span.first);
        self.statement(StmtKind::Label { label, body: None }, span)
    }

    /// Puts `statement` under a label or case that stands outside a block.
    pub fn set_label_body(&mut self, label: StmtId, statement: StmtId) {
        self.unit[label].span.last = self.unit[statement].span.last;
        if let StmtKind::Label { body, .. } | StmtKind::Case { body, .. } = &mut self.unit[label].kind {
            *body = Some(statement);
        }
    }

    /// The label of a `goto` or `asm goto`.
    pub fn jump_target(&mut self, name: Symbol, pos: Pos) -> Option<LabelId> {
        let id = self.refer_to_label(name, pos)?;
        let mut function = self.function.as_mut()?;
        if self.unit[id].function == function.id {
            let now = function.jumps.now();
            function.jumps.gotos.push((id, now, pos));
            return Some(id);
        }
        while self.unit[id].function != function.id {
            function = function.outer.as_mut()?;
        }
        function.jumps.nonlocal_gotos.push((id, pos));
        self.unit[id].is_nonlocal = true;
        Some(id)
    }

    pub fn label_address(&mut self, name: Symbol, span: Span) -> ExprId {
        self.extension(span.first, "taking the address of a label");
        let Some(id) = self.refer_to_label(name, span.last) else {
            return self.fail(d::LABEL_OUTSIDE_FUNCTION, span.last, &[&name]);
        };
        self.unit[id].is_address_taken = true;
        let ty = self.unit.types.pointer(TypeId::VOID);
        self.rvalue(ExprKind::LabelAddress(id), ty, span.first, span.last)
    }

    /// Such a jump may come at any time in the label's block. Only a statement expression keeps it out.
    fn check_nonlocal_gotos(&mut self) {
        let Some(jumps) = self.function.as_mut().map(|function| &mut function.jumps) else { return };
        let mut faults = Vec::new();
        for (label, pos) in std::mem::take(&mut jumps.nonlocal_gotos) {
            let guards = &jumps.chains[BARRIERS].guards;
            let innermost = jumps.landings.get(&label).and_then(|landing| landing.0[BARRIERS]);
            let mut around =
                std::iter::successors(innermost, |&guard| guards[guard].outer).map(|it| &guards[it]);
            let is_entered = |guard: &&Guard| {
                matches!(guard.guarded, Guarded::StatementExpression)
                    && !guard.covers.contains(&jumps.declared_at[&label])
            };
            faults.extend(around.find(is_entered).map(|guard| (pos, guard.pos)));
        }
        for (pos, start) in faults {
            self.report(d::JUMP_INTO_STATEMENT_EXPRESSION, pos, &[]);
            self.report(d::STARTS_HERE, start, &[]);
        }
    }

    /// Checks the jumps of the function that ends, and gives its labels.
    pub(crate) fn check_jumps(&mut self) -> List<LabelId> {
        self.check_nonlocal_gotos();
        let Some(function) = &mut self.function else { return List::EMPTY };
        let Jumps { labels, landings, gotos, .. } = &mut function.jumps;
        let (labels, landings, gotos) =
            (std::mem::take(labels), std::mem::take(landings), std::mem::take(gotos));
        for (label, from, pos) in gotos {
            if let Some(&landing) = landings.get(&label) {
                self.check_jump(from, landing, Some(pos));
            }
        }
        for &id in &labels {
            let Label { name, pos, is_referenced, is_address_taken, is_nonlocal, .. } = self.unit[id];
            match landings.get(&id) {
                Some(&landing) if is_address_taken || is_nonlocal => self.check_jump(0, landing, None),
                None if is_referenced => self.report(d::UNDEFINED_LABEL, pos, &[&name]),
                _ => {}
            }
        }
        self.unit.label_lists.add(labels)
    }
}
