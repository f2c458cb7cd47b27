//! The flow of control through a function, and what happens on the way.

use portico_base::with_stack;

use crate::is_named;
use crate::prelude::*;

pub type Block = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Never,
    /// Only in another configuration, or with a value that no enumerator has.
    Unlikely,
    Likely,
}

/// What happens to an automatic variable.
#[derive(Clone, Copy)]
pub enum Event {
    /// Its declaration is reached, before any initialiser.
    Cleared,
    /// It is assigned to, or its address is let out.
    Set,
    Read(Pos),
}

#[derive(Clone, Copy, Default)]
struct Exits {
    on_break: Block,
    on_continue: Block,
    /// The innermost switch: where it chooses, and the value if that is constant.
    switch: (Block, Option<i128>),
    handlers: Option<Block>,
}

pub struct Graph<'a> {
    unit: &'a Unit,
    /// Sorted by where they start, once the graph is whole.
    edges: Vec<(Block, Block, Reach)>,
    first_edges: Vec<usize>,
    pub reach: Vec<Reach>,
    /// Where the end of the code is, or so far.
    pub current: Block,
    /// The events of one block are adjacent and in order.
    pub events: Vec<(Block, VariableId, Event)>,
    pub exprs: Vec<(Block, ExprId)>,
    pub discarded: Vec<(Block, ExprId)>,
    pub statements: Vec<(Block, StmtId)>,
    /// A statement, and the case label that it runs into.
    pub falls: Vec<(Block, StmtId, StmtId)>,
    /// For each switch, how many of `statements` there are at its end.
    pub switch_ends: FxHashSet<usize>,
    /// The conversions that a cast asks for.
    pub casts: FxHashSet<ExprId>,
    /// The assignments of C++ whose targets are then read.
    pub read_assignments: FxHashSet<ExprId>,
    pub calls_setjmp: bool,
    exits: Exits,
    labels: FxHashMap<LabelId, Block>,
    computed_goto: Block,
    since_label: Option<StmtId>,
    marked_falls: Vec<Block>,
}

impl<'a> Graph<'a> {
    fn new(unit: &'a Unit) -> Self {
        Self {
            unit,
            edges: Vec::new(),
            first_edges: Vec::new(),
            reach: vec![Reach::Never; 2],
            current: 0,
            events: Vec::new(),
            exprs: Vec::new(),
            discarded: Vec::new(),
            statements: Vec::new(),
            falls: Vec::new(),
            switch_ends: FxHashSet::default(),
            casts: FxHashSet::default(),
            read_assignments: FxHashSet::default(),
            calls_setjmp: false,
            exits: Exits::default(),
            labels: FxHashMap::default(),
            computed_goto: 1,
            since_label: None,
            marked_falls: Vec::new(),
        }
    }

    pub fn of_function(unit: &'a Unit, id: FunctionId, body: Body) -> Self {
        let mut graph = Self::new(unit);
        for initializer in unit[id].method.iter().flat_map(|method| &unit[method.initializers]) {
            graph.expr(initializer.value);
        }
        graph.statement(body.block);
        graph.finish()
    }

    pub fn of_expression(unit: &'a Unit, expr: ExprId) -> Self {
        let mut graph = Self::new(unit);
        graph.expr(expr);
        graph.finish()
    }

    fn finish(mut self) -> Self {
        self.edges.sort_unstable();
        self.first_edges =
            (0..=self.reach.len()).map(|block| self.edges.partition_point(|edge| edge.0 < block)).collect();
        let mut pending = vec![(0, Reach::Likely)];
        while let Some((block, reach)) = pending.pop() {
            if self.reach[block] < reach {
                self.reach[block] = reach;
                pending.extend(self.edges_from(block).iter().map(|edge| (edge.1, edge.2.min(reach))));
            }
        }
        self
    }

    /// Labels or switches, that is.
    pub fn has_jump_targets(&self) -> bool {
        !self.labels.is_empty() || !self.switch_ends.is_empty()
    }

    fn edges_from(&self, block: Block) -> &[(Block, Block, Reach)] {
        &self.edges[self.first_edges[block]..self.first_edges[block + 1]]
    }

    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.edges_from(block).iter().map(|edge| edge.1)
    }

    /// The items that are in blocks that run.
    pub fn live<'s, T: Copy>(&'s self, items: &'s [(Block, T)]) -> impl Iterator<Item = T> {
        items.iter().filter(|item| self.reach[item.0] == Reach::Likely).map(|item| item.1)
    }

    fn blocks<const N: usize>(&mut self) -> [Block; N] {
        let first = self.reach.len();
        self.reach.extend([Reach::Never; N]);
        std::array::from_fn(|index| first + index)
    }

    fn link(&mut self, to: Block, reach: Reach) {
        if reach != Reach::Never {
            self.edges.push((self.current, to, reach));
        }
    }

    fn start(&mut self, block: Block) {
        self.current = block;
        if let Some(handlers) = self.exits.handlers {
            self.link(handlers, Reach::Likely);
        }
    }

    fn run_into(&mut self, block: Block) {
        self.link(block, Reach::Likely);
        self.start(block);
    }

    fn stop(&mut self) {
        let [nowhere] = self.blocks();
        self.start(nowhere);
    }

    fn jump(&mut self, to: Block) {
        self.link(to, Reach::Likely);
        self.stop();
    }

    fn label(&mut self, label: LabelId) -> Block {
        let [new] = self.blocks();
        *self.labels.entry(label).or_insert(new)
    }

    /// `if_literal` is the reach of the way that a plain `0` or `1` rules out.
    fn branch(&mut self, condition: ExprId, [yes, no]: [Block; 2], if_literal: Reach) {
        match self.unit[condition].kind {
            ExprKind::Paren(inner) | ExprKind::Convert { conversion: Conversion::ToBool, operand: inner } => {
                with_stack(|| self.branch(inner, [yes, no], if_literal));
            }
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                with_stack(|| self.branch(operand, [no, yes], if_literal));
            }
            ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } => with_stack(|| {
                let [second] = self.blocks();
                self.branch(
                    left,
                    if op == BinaryOp::And { [second, no] } else { [yes, second] },
                    Reach::Unlikely,
                );
                self.start(second);
                self.branch(right, [yes, no], Reach::Unlikely);
            }),
            kind => {
                self.expr(condition);
                let is_scalar = self.unit.kind_of(condition).is_scalar();
                let holds = is_scalar.then(|| portico_eval::fold_condition(self.unit, condition)).flatten();
                let ruled_out =
                    if matches!(kind, ExprKind::Integer { .. }) { if_literal } else { Reach::Unlikely };
                self.link(yes, if holds == Some(false) { ruled_out } else { Reach::Likely });
                self.link(no, if holds == Some(true) { ruled_out } else { Reach::Likely });
            }
        }
    }

    fn choose(&mut self, condition: ExprId, then: Option<Code>, otherwise: Option<Code>) {
        let [yes, no, end] = self.blocks();
        self.branch(condition, [yes, no], Reach::Unlikely);
        for (block, code) in [(yes, then), (no, otherwise)] {
            self.start(block);
            // A label that opens a branch is not run into from the case before.
            self.since_label.take_if(|_| matches!(code, Some(Code::Stmt(_))));
            code.into_iter().for_each(|code| self.code(code));
            self.link(end, Reach::Likely);
        }
        self.start(end);
    }

    fn code(&mut self, code: Code) {
        match code {
            Code::Expr(expr) => self.expr(expr),
            Code::Stmt(stmt) => self.statement(stmt),
        }
    }

    fn children(&mut self, code: Code) {
        let unit = self.unit;
        with_stack(|| unit.for_each_evaluated_child(code, &mut |child| self.code(child)));
    }

    fn variable(&self, expr: ExprId) -> Option<VariableId> {
        if let ExprKind::Variable(id) = self.unit[self.unit.without_parens(expr)].kind {
            Some(id)
        } else {
            None
        }
    }

    fn record(&mut self, variable: VariableId, event: Event) {
        if self.unit[variable].duration == Duration::Automatic {
            self.events.push((self.current, variable, event));
        }
    }

    fn read(&mut self, mut place: ExprId) {
        let inner = self.unit.without_parens(place);
        match self.unit[inner].kind {
            // `co_return` takes a local as an xvalue.
            ExprKind::Convert { conversion: Conversion::Rebind, operand }
                if self.unit[operand].ty == self.unit[inner].ty =>
            {
                place = operand
            }
            ExprKind::Assign { .. } => _ = self.read_assignments.insert(inner),
            _ => {}
        }
        match self.variable(place) {
            Some(id) => self.record(id, Event::Read(self.unit[self.unit.without_parens(place)].pos)),
            None => with_stack(|| self.expr(place)),
        }
    }

    fn call(&mut self, function: Option<FunctionId>) {
        let Some(properties) = function.map(|id| &self.unit[id].properties) else { return };
        self.calls_setjmp |= properties.has(Traits::RETURNS_TWICE);
        if properties.has(Traits::NO_RETURN) {
            self.stop();
        }
    }

    fn discard(&mut self, expr: ExprId) {
        self.discarded.push((self.current, expr));
        self.expr(expr);
    }

    fn expr(&mut self, expr: ExprId) {
        let unit = self.unit;
        match unit[expr].kind {
            ExprKind::Integer { .. } | ExprKind::Function(_) => return,
            ExprKind::Variable(id) => return self.record(id, Event::Set),
            ExprKind::Convert { conversion: Conversion::Load, operand } => return self.read(operand),
            ExprKind::Cast { conversion: Conversion::ToVoid, operand, .. }
            | ExprKind::Convert { conversion: Conversion::ToVoid, operand }
                if self.variable(unit.as_written(operand)).is_some() =>
            {
                return;
            }
            _ => self.exprs.push((self.current, expr)),
        }
        match unit[expr].kind {
            ExprKind::Step { target, .. } => self.read(target),
            ExprKind::CompoundAssign { target, value, .. } => with_stack(|| {
                self.expr(value);
                self.read(target);
            }),
            ExprKind::Assign { target, value } => with_stack(|| {
                self.expr(value);
                self.expr(target);
            }),
            ExprKind::Binary { op: BinaryOp::Comma, left, right } => with_stack(|| {
                self.discard(left);
                self.expr(right);
            }),
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => self.choose(expr, None, None),
            ExprKind::Conditional { condition, then, otherwise } => {
                with_stack(|| self.choose(condition, Some(Code::Expr(then)), Some(Code::Expr(otherwise))));
            }
            ExprKind::OrElse { first, otherwise } => {
                with_stack(|| self.choose(first, None, Some(Code::Expr(otherwise))));
            }
            ExprKind::Statements(block) => self.statement_expression(block),
            _ => self.children(Code::Expr(expr)),
        }
        match unit[expr].kind {
            ExprKind::Call { callee, .. } => self.call(unit.called_function(callee)),
            ExprKind::MemberCall { function, .. } if !unit[expr].flags.contains(ExprFlags::VIRTUAL) => {
                self.call(Some(function));
            }
            ExprKind::Construct { constructor, .. } => self.call(Some(constructor)),
            ExprKind::Throw(_) => self.stop(),
            ExprKind::NamedCast { operand, .. } => _ = self.casts.insert(operand),
            _ => {}
        }
        if let ExprKind::Construct { .. } | ExprKind::Materialize { .. } = unit[expr].kind
            && unit.destructor_of(unit[expr].ty).is_some_and(|id| unit[id].properties.has(Traits::NO_RETURN))
        {
            // The object is used first, so what follows is not dead code.
            let [rest] = self.blocks();
            self.link(rest, Reach::Unlikely);
            self.start(rest);
        }
    }

    fn statement_expression(&mut self, block: StmtId) {
        let unit = self.unit;
        let since_label = self.since_label;
        with_stack(|| self.statement(block));
        self.since_label = since_label;
        if let StmtKind::Block { items, .. } = unit[block].kind
            && let Some(&StmtKind::Expr(value)) = unit[items].last().map(|&last| &unit[last].kind)
            && let Some(index) = self.discarded.iter().rposition(|item| item.1 == value)
        {
            self.discarded.remove(index);
        }
    }

    fn loop_body(&mut self, body: StmtId, on_break: Block, on_continue: Block) {
        let outer = self.exits;
        self.exits = Exits { on_break, on_continue, ..outer };
        self.since_label = None;
        self.statement(body);
        self.exits = outer;
    }

    fn repeat(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId) {
        let [head, inside, next, end] = self.blocks();
        self.run_into(head);
        match condition {
            Some(condition) => self.branch(condition, [inside, end], Reach::Never),
            None => self.link(inside, Reach::Likely),
        }
        self.start(inside);
        self.loop_body(body, end, next);
        self.run_into(next);
        step.into_iter().for_each(|step| self.discard(step));
        self.link(head, Reach::Likely);
        self.start(end);
    }

    fn switch(&mut self, value: ExprId, body: StmtId, cases: &[CaseId]) {
        let unit = self.unit;
        self.expr(value);
        let constant = crate::values::constant(unit, value);
        let (coverage, [end]) = (crate::control::Coverage::of(unit, cases), self.blocks());
        let is_covered = match constant {
            Some(value) => coverage.has(value),
            None => coverage.missing(unit, value).is_some_and(|missing| missing.is_empty()),
        };
        if !coverage.has_default {
            self.link(end, if is_covered { Reach::Unlikely } else { Reach::Likely });
        }
        let (outer, marked) = (self.exits, std::mem::take(&mut self.marked_falls));
        self.exits = Exits { on_break: end, switch: (self.current, constant), ..outer };
        self.stop();
        self.statement(body);
        self.switch_ends.insert(self.statements.len());
        self.exits = outer;
        self.run_into(end);
        self.land_marked_falls();
        self.marked_falls = marked;
    }

    fn land_marked_falls(&mut self) {
        self.edges.extend(self.marked_falls.drain(..).map(|from| (from, self.current, Reach::Likely)));
    }

    fn case(&mut self, stmt: StmtId, case: CaseId) {
        if let Some(last) = self.since_label.take() {
            self.falls.push((self.current, last, stmt));
        }
        let ([block], (chooser, constant)) = (self.blocks(), self.exits.switch);
        let is_ruled_out = matches!((self.unit[case], constant),
            (Case::Values { low, high, .. }, Some(value)) if !(low..=high).contains(&value));
        self.edges.push((chooser, block, if is_ruled_out { Reach::Unlikely } else { Reach::Likely }));
        self.run_into(block);
        self.land_marked_falls();
    }

    fn mark_fall(&mut self) {
        self.marked_falls.push(self.current);
        let [rest] = self.blocks();
        self.link(rest, Reach::Unlikely);
        self.start(rest);
    }

    fn declaration(&mut self, id: DeclarationId) {
        let unit = self.unit;
        if let DeclarationKind::Empty(attributes) = unit[id].kind
            && unit[attributes].iter().any(|attribute| is_named(unit, attribute, "fallthrough"))
        {
            self.mark_fall();
        }
        for variable in unit.declared_variables(id).filter(|&id| unit[id].duration == Duration::Automatic) {
            self.record(variable, Event::Cleared);
            let Some(init) = unit[variable].init else { continue };
            // `int x = x;` is how C programs ask for silence.
            let uncast = match unit[unit.as_written(init)].kind {
                ExprKind::Cast { operand, .. } => operand,
                _ => init,
            };
            if unit.compilation.dialect.has(portico_base::Feature::Cxx)
                || self.variable(unit.as_written(uncast)) != Some(variable)
            {
                self.expr(init);
            }
            self.record(variable, Event::Set);
        }
    }

    fn try_block(&mut self, body: StmtId, handlers: &[Handler]) {
        let ([inside, dispatch, end], outer) = (self.blocks(), self.exits.handlers);
        self.exits.handlers = Some(dispatch);
        self.run_into(inside);
        self.statement(body);
        self.link(end, Reach::Likely);
        self.exits.handlers = outer;
        self.start(dispatch);
        for handler in handlers {
            let [block] = self.blocks();
            self.edges.push((dispatch, block, Reach::Likely));
            self.start(block);
            self.statement(handler.body);
            self.link(end, Reach::Likely);
        }
        self.start(end);
    }

    fn statement(&mut self, stmt: StmtId) {
        use StmtKind::*;
        let unit = self.unit;
        self.statements.push((self.current, stmt));
        with_stack(|| match unit[stmt].kind {
            Expr(expr) => self.discard(expr),
            Declaration(id) => self.declaration(id),
            If { condition, then, otherwise } if let Some(holds) = unit[condition].known_truth() => {
                self.expr(condition);
                let [kept, end] = self.blocks();
                // With other template arguments, what follows may run.
                self.link(end, Reach::Unlikely);
                self.run_into(kept);
                (if holds { Some(then) } else { otherwise })
                    .into_iter()
                    .for_each(|kept| self.statement(kept));
                self.run_into(end);
            }
            If { condition, then, otherwise } => {
                self.choose(condition, Some(Code::Stmt(then)), otherwise.map(Code::Stmt));
            }
            While { condition, body } => self.repeat(Some(condition), None, body),
            For { init, condition, step, body } => {
                init.into_iter().for_each(|init| self.statement(init));
                self.repeat(condition, step, body);
            }
            DoWhile { body, condition } => {
                let [inside, next, end] = self.blocks();
                self.run_into(inside);
                self.loop_body(body, end, next);
                self.run_into(next);
                self.branch(condition, [inside, end], Reach::Never);
                self.start(end);
            }
            Switch { value, body, cases } => self.switch(value, body, &unit[cases]),
            Case { case, .. } => {
                self.case(stmt, case);
                self.children(Code::Stmt(stmt));
            }
            Label { label, .. } => {
                let block = self.label(label);
                if unit[label].is_nonlocal {
                    self.calls_setjmp = true;
                    self.edges.push((0, block, Reach::Likely));
                }
                if unit[label].is_address_taken {
                    self.edges.push((self.computed_goto, block, Reach::Likely));
                }
                self.run_into(block);
                self.land_marked_falls();
                self.since_label = None;
                self.children(Code::Stmt(stmt));
            }
            Goto(label) => {
                let block = self.label(label);
                self.jump(block);
            }
            Break => self.jump(self.exits.on_break),
            Continue => self.jump(self.exits.on_continue),
            ComputedGoto(target) => {
                self.expr(target);
                self.jump(self.computed_goto);
            }
            Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.stop();
            }
            CoReturn { .. } => {
                self.children(Code::Stmt(stmt));
                self.stop();
            }
            Asm(id) => {
                self.children(Code::Stmt(stmt));
                for &label in &unit[unit[id].labels] {
                    let block = self.label(label);
                    self.link(block, Reach::Likely);
                }
            }
            Attributed { attributes, .. }
                if unit[attributes].iter().any(|attribute| is_named(unit, attribute, "fallthrough")) =>
            {
                self.mark_fall();
            }
            Try { body, handlers, .. } => self.try_block(body, &unit[handlers]),
            _ => self.children(Code::Stmt(stmt)),
        });
        if !matches!(unit[stmt].kind, Empty | Block { .. } | Case { .. } | Label { .. } | Attributed { .. }) {
            self.since_label = Some(stmt);
        }
    }
}
