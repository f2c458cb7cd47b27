//! Lets control reach each suspension from the start of the function.
//!
//! No jump enters an expression, so one that suspends becomes statements, with locals for what is half computed.
//! Nor does a jump enter a region. So control goes to the region's start, where a switch sends it further in.

use portico_base::{Symbol, with_stack};
use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Node, Parts, children, suspending, walk};
use crate::Lowerer;

/// The way to the suspensions with these numbers.
struct Entrance {
    first: u32,
    last: u32,
    label: LabelId,
}

struct Splitter<'s, 'a> {
    lowerer: &'s mut Lowerer<'a>,
    suspensions: &'s FxHashMap<LabelId, ExprId>,
    suspending: FxHashSet<Node>,
    heading_for: PlaceId,
    count: u32,
    /// Those that no switch leads to yet.
    entrances: Vec<Entrance>,
}

impl Lowerer<'_> {
    pub(super) fn split(
        &mut self,
        body: StmtId,
        suspensions: &FxHashMap<LabelId, ExprId>,
        heading_for: PlaceId,
    ) -> StmtId {
        let suspending = suspending(&self.out, body, suspensions);
        Splitter { lowerer: self, suspensions, suspending, heading_for, count: 0, entrances: Vec::new() }
            .dispatching(|this| this.stmt(body))
    }
}

impl Splitter<'_, '_> {
    fn suspends(&self, expr: ExprId) -> bool {
        self.suspending.contains(&Node::Expr(expr))
    }

    /// What `emit` emits, as one statement.
    fn collected(&mut self, emit: impl FnOnce(&mut Self)) -> StmtId {
        let start = self.lowerer.frame.statements.len();
        emit(self);
        let body = self.lowerer.frame.statements.split_off(start);
        self.lowerer.group(&body)
    }

    fn new_label(&mut self) -> LabelId {
        self.lowerer.new_label(Symbol::EMPTY, false)
    }

    /// Likewise, after a switch that leads to each suspension in it.
    fn dispatching(&mut self, emit: impl FnOnce(&mut Self)) -> StmtId {
        let outer = std::mem::take(&mut self.entrances);
        let body = self.collected(emit);
        let (mut cases, mut jumps) = (Vec::new(), Vec::new());
        for Entrance { first, last, label } in std::mem::replace(&mut self.entrances, outer) {
            let (case, lowerer) = (self.new_label(), &mut *self.lowerer);
            let low = lowerer.number(first, lowerer.types.int);
            let high = if first == last { low } else { lowerer.number(last, lowerer.types.int) };
            cases.push(Case { low, high, label: case });
            jumps.extend([StmtKind::Label(case), StmtKind::Goto(label)].map(|kind| lowerer.statement(kind)));
        }
        let lowerer = &mut *self.lowerer;
        let (value, cases, jumps) =
            (lowerer.load(self.heading_for), lowerer.out.cases.add(cases), lowerer.group(&jumps));
        let switch = lowerer.statement(StmtKind::Switch { value, cases, default: None, body: jumps });
        lowerer.group(&[switch, body])
    }

    /// Emits the label by which a region is entered, and gives the region's body.
    fn region(&mut self, emit: impl FnOnce(&mut Self)) -> StmtId {
        let (first, label) = (self.count + 1, self.new_label());
        let body = self.dispatching(emit);
        self.entrances.extend((first <= self.count).then_some(Entrance { first, last: self.count, label }));
        self.lowerer.emit(StmtKind::Label(label));
        body
    }

    fn substatement(&mut self, stmt: StmtId) -> StmtId {
        self.collected(|this| this.stmt(stmt))
    }

    fn stmt(&mut self, id: StmtId) {
        if !self.suspending.contains(&Node::Stmt(id)) {
            return self.lowerer.frame.statements.push(id);
        }
        let (Stmt { kind, location }, outer) = (self.lowerer.out[id], self.lowerer.frame.location);
        self.lowerer.frame.location = location.or(outer);
        with_stack(|| self.suspending_stmt(id, kind));
        self.lowerer.frame.location = outer;
    }

    fn suspending_stmt(&mut self, id: StmtId, kind: StmtKind) {
        let kind = match kind {
            StmtKind::Label(label) => {
                self.count += 1;
                self.lowerer.out[self.suspensions[&label]].kind = ExprKind::Constant(self.count.into());
                self.entrances.push(Entrance { first: self.count, last: self.count, label });
                kind
            }
            StmtKind::Expr(effect) => return self.effect(effect),
            StmtKind::Block { .. } => return self.block(id, |_| {}),
            StmtKind::If { condition, then, otherwise } => StmtKind::If {
                condition: self.value(condition),
                then: self.substatement(then),
                otherwise: otherwise.map(|otherwise| self.substatement(otherwise)),
            },
            StmtKind::Loop { condition, body, step, tests_first, .. }
                if condition.into_iter().chain(step).any(|it| self.suspends(it)) =>
            {
                return self.unrolled_head(condition, step, body, tests_first);
            }
            StmtKind::Loop { condition, body, step, tests_first, must_progress } => {
                StmtKind::Loop { condition, body: self.substatement(body), step, tests_first, must_progress }
            }
            StmtKind::Switch { value, cases, default, body } => {
                StmtKind::Switch { value: self.value(value), cases, default, body: self.substatement(body) }
            }
            StmtKind::ComputedGoto(target) => StmtKind::ComputedGoto(self.value(target)),
            StmtKind::Return(value) => StmtKind::Return(value.map(|value| self.value(value))),
            StmtKind::Asm(asm) => self.asm(id, asm),
            // A handler cannot suspend ([expr.await]/2).
            StmtKind::Cleanup { body, on_unwind } => {
                StmtKind::Cleanup { body: self.region(|this| this.stmt(body)), on_unwind }
            }
            StmtKind::Try { body, handlers } => {
                StmtKind::Try { body: self.region(|this| this.stmt(body)), handlers }
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) => kind,
        };
        self.lowerer.emit(kind);
    }

    /// `finish` emits what comes last, while any locals of the statement still live.
    fn block(&mut self, id: StmtId, finish: impl FnOnce(&mut Self)) {
        let StmtKind::Block { locals, body, end } = self.lowerer.out[id].kind else {
            self.stmt(id);
            return finish(self);
        };
        let items = self.lowerer.out[body].to_vec();
        let emit = |this: &mut Self| {
            items.into_iter().for_each(|item| this.stmt(item));
            finish(this);
        };
        // The start of a block tells a debugger where its variables are, so control must pass there.
        let is_shown = self.lowerer.out[locals].iter().any(|&local| self.lowerer.out[local].debug.is_some());
        let body = if is_shown { self.region(emit) } else { self.collected(emit) };
        let body = self.lowerer.out.stmt_lists.add([body]);
        self.lowerer.emit(StmtKind::Block { locals, body, end });
    }

    /// The condition and the step become statements around a loop, which stays for `break` and `continue`.
    fn unrolled_head(
        &mut self,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
        tests_first: bool,
    ) {
        let [test, start, next, end] = [(); 4].map(|()| self.new_label());
        if !tests_first {
            self.lowerer.emit(StmtKind::Goto(start));
        }
        self.lowerer.emit(StmtKind::Label(test));
        if let Some(holds) = condition.map(|condition| self.value(condition)) {
            let (condition, then) =
                (self.lowerer.unary(UnaryOp::Not, holds), self.lowerer.statement(StmtKind::Goto(end)));
            self.lowerer.emit(StmtKind::If { condition, then, otherwise: None });
        }
        let (body, leave) = (self.substatement(body), self.lowerer.statement(StmtKind::Goto(next)));
        let leave = Some(self.lowerer.as_expression(leave));
        let once =
            StmtKind::Loop { condition: None, body, step: leave, tests_first: true, must_progress: false };
        for kind in [StmtKind::Label(start), once, StmtKind::Goto(end), StmtKind::Label(next)] {
            self.lowerer.emit(kind);
        }
        step.into_iter().for_each(|step| self.effect(step));
        self.lowerer.emit(StmtKind::Goto(test));
        self.lowerer.emit(StmtKind::Label(end));
    }

    fn asm(&mut self, stmt: StmtId, id: AsmId) -> StmtKind {
        let (mut parts, out) = (self.parts(Node::Stmt(stmt)), &mut self.lowerer.out);
        let [outputs, inputs] = [out[id].outputs, out[id].inputs].map(|list| {
            let mut operands = out[list].to_vec();
            for operand in &mut operands {
                operand.value = match operand.value {
                    AsmValue::Place(_) => AsmValue::Place(parts.place()),
                    AsmValue::Value(_) => AsmValue::Value(parts.expr()),
                };
            }
            out.asm_operands.add(operands)
        });
        StmtKind::Asm(out.asms.push(Asm { outputs, inputs, ..out[id] }))
    }

    fn effect(&mut self, expr: ExprId) {
        let rest = self.value(expr);
        self.lowerer.emit_expr(rest);
    }

    /// Emits an expression as far as its last suspension, and gives the rest, to be evaluated next.
    fn value(&mut self, id: ExprId) -> ExprId {
        if self.suspends(id) { with_stack(|| self.suspending_value(id)) } else { id }
    }

    fn suspending_value(&mut self, id: ExprId) -> ExprId {
        let Expr { kind, ty, location } = self.lowerer.out[id];
        match kind {
            ExprKind::Sequence(first, second) => {
                self.effect(first);
                self.value(second)
            }
            ExprKind::Let { value, body } => {
                let held = self.held(value);
                let is_inner = |kind| matches!(kind, ExprKind::Let { value: same, .. } if same == value);
                self.replace(body, |kind| matches!(kind, ExprKind::Bound(it) if it == value), is_inner, held);
                self.value(body)
            }
            ExprKind::Update { place: target, value, gives_old } => {
                let place = self.pinned(target);
                let old = self.lowerer.load(place);
                let old = self.held(old);
                self.replace(
                    value,
                    |kind| matches!(kind, ExprKind::Current(it) if it == target),
                    |_| false,
                    old,
                );
                let new = self.value(value);
                let store = self.lowerer.store(place, new);
                if gives_old { self.lowerer.sequence(store, old) } else { store }
            }
            ExprKind::And(first, second) if self.suspends(second) => {
                let no = self.lowerer.truth(false);
                self.branches(first, [second, no], ty)
            }
            ExprKind::Or(first, second) if self.suspends(second) => {
                let yes = self.lowerer.truth(true);
                self.branches(first, [yes, second], ty)
            }
            ExprKind::Conditional { condition, then, otherwise }
                if self.suspends(then) || self.suspends(otherwise) =>
            {
                self.branches(condition, [then, otherwise], ty)
            }
            ExprKind::Statements { body, value } => self.through_local(ty, |this, result| {
                this.block(body, |this| value.into_iter().for_each(|value| this.deliver(value, result)))
            }),
            _ => {
                let kind = self.parts(Node::Expr(id)).into_expr(&mut self.lowerer.out, kind);
                self.lowerer.out.add_expr(kind, ty, location)
            }
        }
    }

    /// Gives what `emit` delivers.
    fn through_local(&mut self, ty: TypeId, emit: impl FnOnce(&mut Self, Option<PlaceId>)) -> ExprId {
        let result = (ty != self.lowerer.types.void).then(|| self.lowerer.lasting_temporary(ty));
        emit(self, result);
        match result {
            Some(result) => self.lowerer.load(result),
            None => self.lowerer.nothing(),
        }
    }

    fn deliver(&mut self, expr: ExprId, result: Option<PlaceId>) {
        let (value, lowerer) = (self.value(expr), &mut *self.lowerer);
        match result.filter(|_| lowerer.out[value].ty != lowerer.types.void) {
            Some(result) => {
                let effect = lowerer.initialize(result, value);
                lowerer.emit_expr(effect);
            }
            None => lowerer.emit_expr(value),
        }
    }

    fn branches(&mut self, condition: ExprId, arms: [ExprId; 2], ty: TypeId) -> ExprId {
        let condition = self.value(condition);
        self.through_local(ty, |this, result| {
            let [then, otherwise] = arms.map(|arm| this.collected(|this| this.deliver(arm, result)));
            this.lowerer.emit(StmtKind::If { condition, then, otherwise: Some(otherwise) });
        })
    }

    /// Evaluates an expression now, and gives one for the same value.
    fn held(&mut self, expr: ExprId) -> ExprId {
        let (value, out) = (self.value(expr), &self.lowerer.out);
        match out[value].kind {
            ExprKind::Constant(_) | ExprKind::WideConstant(_) | ExprKind::Zero | ExprKind::Undefined => value,
            // The address of a variable may depend on the thread.
            ExprKind::GlobalAddress(global) if !matches!(&out[global].kind, GlobalKind::Variable(it) if it.is_thread_local) => {
                value
            }
            ExprKind::Address(place) if matches!(out[place].kind, PlaceKind::Local(_)) => value,
            _ => self.through_local(out[value].ty, |this, result| this.deliver(value, result)),
        }
    }

    /// Finds an object now, and gives a place for it.
    fn pinned(&mut self, place: PlaceId) -> PlaceId {
        let parts: Vec<_> = children(&self.lowerer.out, Node::Place(place))
            .into_iter()
            .map(|part| self.settled(part))
            .collect();
        self.place_of(place, Parts(parts.into_iter()))
    }

    fn place_of(&mut self, model: PlaceId, parts: Parts) -> PlaceId {
        let kind = parts.into_place(self.lowerer.out[model].kind);
        self.lowerer.place_like(model, kind)
    }

    fn settled(&mut self, node: Node) -> Node {
        with_stack(|| match node {
            Node::Expr(id) => Node::Expr(self.held(id)),
            Node::Place(id) => Node::Place(self.pinned(id)),
            Node::Stmt(_) => unreachable!("not an operand"),
        })
    }

    /// The children of a node, evaluated in order as far as the last suspension.
    fn parts(&mut self, node: Node) -> Parts {
        let mut parts = children(&self.lowerer.out, node);
        let last = parts.iter().rposition(|part| self.suspending.contains(part)).expect("a child suspends");
        parts[..last].iter_mut().for_each(|part| *part = self.settled(*part));
        parts[last] = match parts[last] {
            Node::Expr(id) => Node::Expr(self.value(id)),
            Node::Place(id) => {
                let parts = with_stack(|| self.parts(Node::Place(id)));
                Node::Place(self.place_of(id, parts))
            }
            Node::Stmt(_) => unreachable!("not an operand"),
        };
        Parts(parts.into_iter())
    }

    /// Overwrites the nodes that stand for a value. In the body of a `Let` that `hides` it, they mean another.
    fn replace(
        &mut self,
        root: ExprId,
        stands_for: impl Fn(ExprKind) -> bool,
        hides: impl Fn(ExprKind) -> bool,
        value: ExprId,
    ) {
        let (out, mut found) = (&mut self.lowerer.out, Vec::new());
        walk(out, Node::Expr(root), |node| {
            let Node::Expr(id) = node else { return true };
            found.extend(stands_for(out[id].kind).then_some(id));
            !hides(out[id].kind)
        });
        found.into_iter().for_each(|id| out[id] = out[value]);
    }
}
