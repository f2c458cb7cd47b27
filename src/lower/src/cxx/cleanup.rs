//! When destructors run: at the end of a full-expression, on leaving a scope, and while unwinding.
//!
//! A variable's cleanup is a region around the rest of its block. A temporary comes to life in the middle
//! of an expression, so one region covers the whole full-expression, and run-time marks say what is due.

use portico_il::{self as il, Code};
use portico_lowered::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::build::Steps;
use crate::{Lowerer, messages};

/// Something that undoes what has been built. It uses no bound value.
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub effect: ExprId,
    pub may_throw: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    /// At the end of the full-expression, however that comes.
    AtEnd,
    /// Only if an exception or a jump leaves the full-expression.
    OnUnwind,
    /// As `OnUnwind`, and afterwards with the variable that is being initialised.
    WithVariable,
}

#[derive(Clone, Copy)]
struct Pending {
    action: Action,
    due: Due,
    is_armed: ExprId,
    disarm: ExprId,
}

struct FullExpression {
    roots: SmallVec<[il::ExprId; 1]>,
    pending: Vec<Pending>,
    /// What clears the marks.
    resets: Vec<ExprId>,
    /// Whether part of it may be skipped; found when first needed.
    has_branches: Option<bool>,
    /// Without branches, temporaries come in one order, and this counts those that live.
    counter: Option<(PlaceId, u32)>,
}

/// What C++ adds to an exit of the frame.
struct Region {
    /// Where its statements start in the frame.
    start: usize,
    on_unwind: Option<StmtId>,
    may_throw: bool,
    /// The stub that all suspensions in it share, on the way to destroying their coroutine.
    shared_stub: Option<LabelId>,
    /// It destroys the variable that is built in the function's result, so a `return` skips it.
    is_result: bool,
}

#[derive(Default)]
pub(super) struct Cleanups {
    full: Option<FullExpression>,
    /// The cleanups of temporaries that wait for their variable.
    extended: Vec<Action>,
    /// By the index of the exit.
    regions: FxHashMap<usize, Region>,
}

impl Lowerer<'_> {
    /// Lowers `root` by `lower`, and then destroys its temporaries.
    #[inline]
    pub(crate) fn full_expression(
        &mut self,
        root: il::ExprId,
        lower: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        if self.is_cxx { self.full_expression_of(&[root], lower) } else { self.freeing_temporaries(lower) }
    }

    /// Likewise for a call that has no node, by its arguments.
    pub(super) fn full_expression_of(
        &mut self,
        roots: &[il::ExprId],
        lower: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let full = FullExpression {
            roots: roots.into(),
            pending: Vec::new(),
            resets: Vec::new(),
            has_branches: None,
            counter: None,
        };
        let outer = self.frame.cxx.cleanups.full.replace(full);
        let value = lower(self);
        match std::mem::replace(&mut self.frame.cxx.cleanups.full, outer) {
            Some(full) if !full.pending.is_empty() => self.end_full_expression(full, value),
            _ => value,
        }
    }

    /// A full-expression whose value is not wanted.
    pub(crate) fn full_effect(&mut self, expr: il::ExprId) -> ExprId {
        if !self.is_cxx {
            return self.freeing_temporaries(|this| this.discard(expr));
        }
        self.full_expression(expr, |this| {
            let effect = this.discard(expr);
            if this.out[effect].ty == this.types.void {
                effect
            } else {
                this.convert(effect, this.types.void)
            }
        })
    }

    pub(crate) fn full_value(&mut self, expr: il::ExprId) -> ExprId {
        self.full_expression(expr, |this| this.value(expr))
    }

    fn end_full_expression(&mut self, full: FullExpression, value: ExprId) -> ExprId {
        let ty = self.out[value].ty;
        let result = (ty != self.types.void).then(|| self.temporary(ty));
        let mut work = Steps::default();
        work.run(result.map_or(value, |result| self.initialize(result, value)));
        for pending in full.pending.iter().rev() {
            if pending.due == Due::AtEnd {
                let effect = self.preceded(
                    Some(pending.disarm).filter(|_| pending.action.may_throw),
                    pending.action.effect,
                );
                work.run(if full.has_branches == Some(true) {
                    self.when(pending.is_armed, effect)
                } else {
                    effect
                });
            }
        }
        for pending in full.pending.iter().filter(|pending| pending.due == Due::WithVariable) {
            let mut action = pending.action;
            if full.has_branches == Some(true) {
                action.effect = self.when(pending.is_armed, action.effect);
            }
            self.frame.cxx.cleanups.extended.push(action);
        }
        let work = self.finish(work);
        let mut body = self.as_statement(work);
        if self.has_exceptions() {
            let on_unwind = self.unwind_temporaries(&full);
            body = self.statement(StmtKind::Cleanup { body, on_unwind });
        }
        let mut all: Vec<_> = full.resets.into_iter().map(|reset| self.as_statement(reset)).collect();
        all.push(body);
        let (body, value) = (self.group(&all), result.map(|result| self.load(result)));
        self.node(ExprKind::Statements { body, value }, ty)
    }

    /// Many counted temporaries are reached by one jump, as an optimiser is slow on a long chain of tests.
    fn unwind_temporaries(&mut self, full: &FullExpression) -> StmtId {
        const LONGEST_CHAIN: u32 = 8;
        let may_throw = full.pending.iter().any(|pending| pending.action.may_throw);
        let mut counter = full.counter.filter(|&(_, count)| count > LONGEST_CHAIN && !may_throw);
        let (mut body, mut cases) = (Vec::new(), Vec::new());
        let mut add_case = |this: &mut Self, body: &mut Vec<StmtId>, living: u32| {
            let (label, low) =
                (this.new_label(portico_base::Symbol::EMPTY, false), this.number(living, this.types.int));
            cases.push(Case { low, high: low, label });
            body.push(this.statement(StmtKind::Label(label)));
        };
        if let Some((_, count)) = counter {
            add_case(self, &mut body, count);
        }
        for pending in full.pending.iter().rev() {
            if let Some((_, count)) = counter.as_mut().filter(|_| pending.due == Due::AtEnd) {
                body.push(self.as_statement(pending.action.effect));
                *count -= 1;
                add_case(self, &mut body, *count);
            } else {
                let effect = self.when(pending.is_armed, pending.action.effect);
                body.push(self.unwinding_statement(Action { effect, ..pending.action }));
            }
        }
        let body = self.group(&body);
        let Some((counter, _)) = counter else { return body };
        let (value, cases) = (self.load(counter), self.out.cases.add(cases));
        self.statement(StmtKind::Switch { value, cases, default: None, body })
    }

    /// An exception from a destructor that runs while unwinding ends the program ([except.terminate]).
    fn unwinding_statement(&mut self, action: Action) -> StmtId {
        let statement = self.as_statement(action.effect);
        if action.may_throw { self.or_terminate(statement) } else { statement }
    }

    /// Whether any part of an expression is of a kind.
    pub(super) fn contains(&self, root: il::ExprId, is_wanted: fn(il::ExprKind) -> bool) -> bool {
        let mut pending = vec![Code::Expr(root)];
        while let Some(code) = pending.pop() {
            if matches!(code, Code::Expr(expr) if is_wanted(self.unit[expr].kind)) {
                return true;
            }
            self.unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
        }
        false
    }

    /// Makes an action due once the steps so far have run, and gives what takes that back.
    /// Calls must come in the order of evaluation.
    pub(super) fn arm(
        &mut self,
        steps: &mut Steps,
        action: Action,
        due: Due,
        pos: portico_base::Pos,
    ) -> ExprId {
        if due == Due::OnUnwind && !self.may_abandon() {
            return self.nothing();
        }
        let Some(mut full) = self.frame.cxx.cleanups.full.take() else {
            self.error(messages::UNSUPPORTED, pos, "here, an object with a destructor");
            return self.nothing();
        };
        let branches = |kind| {
            use il::{BinaryOp::*, ExprKind::*};
            matches!(kind, Conditional { .. } | OrElse { .. } | Binary { op: And | Or, .. } | New(_))
        };
        let has_branches = *full
            .has_branches
            .get_or_insert_with(|| full.roots.iter().any(|&root| self.contains(root, branches)));
        let is_counted = due == Due::AtEnd && !has_branches;
        let (mark, level) = match full.counter.filter(|_| is_counted) {
            Some((counter, count)) => (counter, count + 1),
            None => {
                let ty = if is_counted { self.types.int } else { self.types.bool };
                let (mark, zero) = (self.lasting_temporary(ty), self.zero(ty));
                full.resets.push(self.initialize(mark, zero));
                (mark, 1)
            }
        };
        if is_counted {
            full.counter = Some((mark, level));
        }
        let [armed, disarmed] = [level, level - 1].map(|level| self.number(level, self.out[mark].ty));
        steps.run(self.initialize(mark, armed));
        let current = self.load(mark);
        let is_armed =
            if is_counted { self.compare(Comparison::GreaterEqual, current, armed) } else { current };
        let disarm = self.initialize(mark, disarmed);
        full.pending.push(Pending { action, due, is_armed, disarm });
        self.frame.cxx.cleanups.full = Some(full);
        disarm
    }

    /// Whether ending the current full-expression may throw.
    pub(super) fn temporaries_may_throw(&self) -> bool {
        let full = self.frame.cxx.cleanups.full.as_ref();
        full.is_some_and(|full| full.pending.iter().any(|it| it.due == Due::AtEnd && it.action.may_throw))
    }

    /// Lowers statements that stand in an expression. A jump out of them destroys its temporaries.
    pub(super) fn within_expression(&mut self, lower: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        let (full, chain) = (self.frame.cxx.cleanups.full.take(), self.frame.chain);
        let extended = std::mem::take(&mut self.frame.cxx.cleanups.extended);
        for pending in full.iter().flat_map(|full| &full.pending) {
            let effect = self.sequence(pending.disarm, pending.action.effect);
            let effect = self.when(pending.is_armed, effect);
            self.push_exit(effect, false).ends_with_scope = false;
        }
        let value = lower(self);
        (self.frame.cxx.cleanups.full, self.frame.cxx.cleanups.extended, self.frame.chain) =
            (full, extended, chain);
        value
    }

    /// Gives the temporaries that the last initialiser extended to the current scope.
    pub(super) fn adopt_extended_temporaries(&mut self) {
        for action in std::mem::take(&mut self.frame.cxx.cleanups.extended) {
            self.push_cleanup(action);
        }
    }

    fn push_region(&mut self, normal: Option<Action>, unwinding: Option<Action>, is_result: bool) {
        let effect = normal.map_or_else(|| self.nothing(), |action| action.effect);
        self.push_exit(effect, false);
        let region = Region {
            start: self.frame.statements.len(),
            on_unwind: unwinding
                .filter(|_| self.has_exceptions())
                .map(|action| self.unwinding_statement(action)),
            may_throw: normal.is_some_and(|action| action.may_throw),
            shared_stub: None,
            is_result,
        };
        self.frame.cxx.cleanups.regions.insert(self.frame.exits.len() - 1, region);
    }

    /// Runs an action however the rest of the current scope is left.
    pub(super) fn push_cleanup(&mut self, action: Action) {
        self.push_region(Some(action), Some(action), false);
    }

    /// Runs an action if an exception leaves the rest of the current scope.
    pub(super) fn push_unwinding_cleanup(&mut self, action: Action) {
        if self.has_exceptions() {
            self.push_region(None, Some(action), false);
        }
    }

    /// Marks the scope of the variable that is built in the result.
    pub(super) fn push_result_cleanup(&mut self, action: Option<Action>) {
        self.push_region(action, action, true);
    }

    fn region(&self, exit: usize) -> Option<&Region> {
        self.frame.cxx.cleanups.regions.get(&exit)
    }

    pub(crate) fn destroys_result(&self, exit: usize) -> bool {
        self.region(exit).is_some_and(|region| region.is_result)
    }

    /// An action that may throw must not run in its own region, so a jump goes out to a stub for it.
    pub(crate) fn must_run_outside(&self, exit: usize) -> bool {
        self.region(exit).is_some_and(|region| region.may_throw)
    }

    pub(super) fn is_result_built(&self) -> bool {
        std::iter::successors(self.frame.chain, |&exit| self.frame.exits[exit].outer)
            .any(|exit| self.destroys_result(exit))
    }

    /// Folds the statements since an exit became due into its region, if it has one.
    pub(crate) fn close_region(&mut self, exit: usize) {
        if let Some(&Region { start, on_unwind: Some(on_unwind), .. }) = self.region(exit) {
            let inside = self.frame.statements.split_off(start);
            let body = self.group(&inside);
            self.emit(StmtKind::Cleanup { body, on_unwind });
        }
    }

    /// Leaves all scopes for `end`, which is the same in every call. Each variable's action is written only once.
    pub(super) fn leave_by_shared_stubs(&mut self, end: LabelId) {
        let (mut chain, mut owner, mut statements) = (self.frame.chain, None::<usize>, Vec::new());
        loop {
            let stub = chain.and_then(|exit| Some(self.region(exit)?.shared_stub));
            if let (Some(exit), None) = (chain, stub) {
                statements.extend(self.next_exit(chain, &mut None).map(|exit| self.frame.exits[exit].action));
                chain = self.frame.exits[exit].outer;
                continue;
            }
            let target = stub.map_or(end, |known| {
                known.unwrap_or_else(|| self.new_label(portico_base::Symbol::EMPTY, false))
            });
            statements.push(self.statement(StmtKind::Goto(target)));
            match owner {
                Some(exit) => self.frame.exits[exit].stubs.append(&mut statements),
                None => self.frame.statements.append(&mut statements),
            }
            let (Some(exit), Some(None)) = (chain, stub) else { return };
            self.frame.cxx.cleanups.regions.entry(exit).and_modify(|it| it.shared_stub = Some(target));
            statements.extend([self.statement(StmtKind::Label(target)), self.frame.exits[exit].action]);
            (chain, owner) = (self.frame.exits[exit].outer, Some(exit));
        }
    }
}
