//! Statements.

use portico_base::with_stack;
use portico_il::{Case, CaseId, DeclarationId, Duration, ExprId, StmtId, StmtKind, TypeKind};

use super::datum::Datum;
use super::destroy::Due;
use super::pointer::Pointer;
use super::{At, Machine};
use crate::evaluator::Outcome;
use crate::{Integer, Reason};

/// How a statement ends.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Datum),
}

/// The statements of one call or statement expression.
struct Run {
    /// Statements have no place in a [`NotConstant`](crate::NotConstant), so this is blamed for them.
    origin: ExprId,
    /// A `switch` has chosen this case, and everything before it is passed over.
    sought: Option<CaseId>,
}

#[derive(Clone, Copy)]
struct Loop {
    declared: Option<StmtId>,
    condition: Option<ExprId>,
    step: Option<ExprId>,
    body: StmtId,
    tests_first: bool,
}

impl Machine<'_> {
    pub(super) fn run(&mut self, origin: ExprId, body: StmtId) -> Outcome<Flow> {
        self.statement(&mut Run { origin, sought: None }, body)
    }

    /// The value of `({ ... })`, which nothing may jump out of. That of a class initialises `result`.
    pub(super) fn statement_value(
        &mut self,
        expr: ExprId,
        block: StmtId,
        result: Option<&Pointer>,
    ) -> Outcome<Datum> {
        let unit = self.unit;
        let StmtKind::Block { items, .. } = unit[block].kind else { return None.at(expr) };
        let mut items = unit[items].iter().filter(|&&item| !matches!(unit[item].kind, StmtKind::Empty));
        let last = if unit.kind_of(expr).is_void() { None } else { items.next_back() };
        self.block(|machine| {
            for &item in items {
                let Flow::Next = machine.run(expr, item)? else { return None.at(expr) };
            }
            match last.map(|&last| unit[last].kind) {
                None => Ok(Datum::VOID),
                Some(StmtKind::Expr(value)) => machine.full_expression(|machine| match result {
                    Some(place) => machine.initialize(place, unit[expr].ty, value).map(|()| Datum::VOID),
                    None => machine.value(value),
                }),
                Some(_) => None.at(expr),
            }
        })
    }

    fn statement(&mut self, run: &mut Run, id: StmtId) -> Outcome<Flow> {
        self.spend(1).at(run.origin)?;
        with_stack(|| self.execute(run, id, None))
    }

    fn optional(&mut self, run: &mut Run, id: Option<StmtId>) -> Outcome<Flow> {
        id.map_or(Ok(Flow::Next), |id| self.statement(run, id))
    }

    fn substatement(&mut self, run: &mut Run, id: Option<StmtId>) -> Outcome<Flow> {
        self.block(|machine| machine.optional(run, id))
    }

    fn test(&mut self, condition: ExprId) -> Outcome<bool> {
        let known = self.unit[condition].known_truth();
        known.map_or_else(|| self.full_expression(|machine| machine.condition(condition)), Ok)
    }

    fn effect(&mut self, expr: ExprId) -> Outcome<()> {
        self.full_expression(|machine| machine.discard(expr))
    }

    /// `declared` is the declaration in the statement's condition.
    fn execute(&mut self, run: &mut Run, id: StmtId, declared: Option<StmtId>) -> Outcome<Flow> {
        let unit = self.unit;
        let repeated = |body| Loop { declared, condition: None, step: None, body, tests_first: true };
        match unit[id].kind {
            StmtKind::Block { items, .. } => self.block(|machine| {
                for &item in &unit[items] {
                    match machine.statement(run, item)? {
                        Flow::Next => {}
                        flow => return Ok(flow),
                    }
                }
                Ok(Flow::Next)
            }),
            StmtKind::Case { case, body } => {
                run.sought.take_if(|sought| *sought == case);
                self.optional(run, body)
            }
            StmtKind::Label { body, .. } => self.optional(run, body),
            // Nothing is ever thrown here, so no handler runs.
            StmtKind::Attributed { body, .. }
            | StmtKind::RangeFor { meaning: body }
            | StmtKind::Try { body, .. } => self.statement(run, body),
            StmtKind::Headed { init, declared, statement } => self.block(|machine| {
                machine.optional(run, init)?;
                machine.execute(run, statement, declared)
            }),
            StmtKind::If { then, otherwise, .. } if run.sought.is_some() => {
                let flow = self.substatement(run, Some(then))?;
                if run.sought.is_some() { self.substatement(run, otherwise) } else { Ok(flow) }
            }
            StmtKind::While { condition, body } => {
                self.iterate(run, Loop { condition: Some(condition), ..repeated(body) })
            }
            StmtKind::DoWhile { body, condition } => {
                self.iterate(run, Loop { condition: Some(condition), tests_first: false, ..repeated(body) })
            }
            StmtKind::For { init, condition, step, body } => self.block(|machine| {
                machine.optional(run, init)?;
                machine.iterate(run, Loop { condition, step, ..repeated(body) })
            }),
            StmtKind::Declaration(declaration) => self.declare(run, declaration).map(|()| Flow::Next),
            _ if run.sought.is_some() => Ok(Flow::Next),
            StmtKind::If { condition, then, otherwise } => {
                self.optional(run, declared)?;
                let chosen = if self.test(condition)? { Some(then) } else { otherwise };
                self.substatement(run, chosen)
            }
            StmtKind::Switch { value, body, cases } => {
                self.optional(run, declared)?;
                run.sought = self.matching_case(value, &unit[cases])?;
                match self.substatement(run, run.sought.map(|_| body))? {
                    Flow::Break => Ok(Flow::Next),
                    flow => Ok(flow),
                }
            }
            StmtKind::Expr(expr) => self.effect(expr).map(|()| Flow::Next),
            StmtKind::Empty | StmtKind::LocalLabels(_) => Ok(Flow::Next),
            StmtKind::Break => Ok(Flow::Break),
            StmtKind::Continue => Ok(Flow::Continue),
            StmtKind::Return(None) => Ok(Flow::Return(Datum::VOID)),
            StmtKind::Return(Some(value)) => {
                self.full_expression(|machine| machine.returned(value)).map(Flow::Return)
            }
            StmtKind::Error => Err(Reason::Error).at(run.origin),
            _ => None.at(run.origin),
        }
    }

    fn returned(&mut self, value: ExprId) -> Outcome<Datum> {
        let ty = self.frame.function.and_then(|function| self.result_type(function)).at(value)?;
        match (self.frame.result.clone(), self.unit.types.kind(ty)) {
            (Some(place), _) => self.initialize(&place, ty, value).map(|()| Datum::VOID),
            (_, TypeKind::Reference { .. }) => self.referent(value).map(Datum::Pointer),
            _ => self.value(value),
        }
    }

    fn declare(&mut self, run: &Run, declaration: DeclarationId) -> Outcome<()> {
        let unit = self.unit;
        for id in unit.declared_variables(declaration) {
            let variable = &unit[id];
            if variable.duration != Duration::Automatic {
                // An `extern` declaration does nothing; a definition may have to run.
                variable.owner.map_or(Ok(()), |_| None.at(run.origin))?;
                continue;
            }
            let place = self.bind(Some(id), variable.ty).at(run.origin)?;
            if let Some(init) = variable.init.filter(|_| run.sought.is_none()) {
                self.full_expression(|machine| machine.initialize(&place, variable.ty, init))?;
            }
            self.due_with_block.extend(Due::new(
                unit,
                &place,
                variable.ty,
                variable.init.unwrap_or(run.origin),
            ));
        }
        Ok(())
    }

    fn matching_case(&mut self, value: ExprId, cases: &[CaseId]) -> Outcome<Option<CaseId>> {
        let unit = self.unit;
        let format = unit.int_format(unit[value].ty).at(value)?;
        let found = self.full_expression(|machine| machine.integer(value))?;
        let bound = |bound: i128| Integer::from(bound).wrapped(format);
        let matches = |&&case: &&CaseId| matches!(unit[case], Case::Values { low, high, .. } if (bound(low)..=bound(high)).contains(&found));
        let default = || cases.iter().find(|&&case| matches!(unit[case], Case::Default));
        Ok(cases.iter().find(matches).or_else(default).copied())
    }

    fn iterate(&mut self, run: &mut Run, repeated: Loop) -> Outcome<Flow> {
        let mut tests = repeated.tests_first && run.sought.is_none();
        loop {
            let flow = self.block(|machine| {
                if tests {
                    machine.optional(run, repeated.declared)?;
                    if !repeated.condition.map_or(Ok(true), |condition| machine.test(condition))? {
                        return Ok(Flow::Break);
                    }
                }
                match machine.substatement(run, Some(repeated.body))? {
                    _ if run.sought.is_some() => Ok(Flow::Break),
                    Flow::Next | Flow::Continue => {
                        repeated.step.map_or(Ok(()), |step| machine.effect(step)).map(|()| Flow::Continue)
                    }
                    flow => Ok(flow),
                }
            })?;
            match flow {
                Flow::Continue => tests = true,
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
    }
}
