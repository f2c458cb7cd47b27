//! The invariants of statements.

use portico_il::*;

use super::{Checked, Context, Fault, Verifier, require};

impl Verifier<'_> {
    /// Gives the body of a loop or switch, and the context within it.
    pub(super) fn stmt(&mut self, id: StmtId, context: Context) -> Result<Option<(StmtId, Context)>, Fault> {
        let unit = self.unit;
        let pos = unit[id].span.first;
        let in_loop = Context { in_loop: true, ..context };
        match unit[id].kind {
            StmtKind::Error => require(false, pos, "a statement is in error")?,
            StmtKind::Expr(expr) => self.discarded(expr)?,
            StmtKind::If { condition, .. } => self.value_that(condition, TypeKind::is_scalar)?,
            StmtKind::While { condition, body } | StmtKind::DoWhile { body, condition } => {
                self.value_that(condition, TypeKind::is_scalar)?;
                return Ok(Some((body, in_loop)));
            }
            StmtKind::For { condition, step, body, .. } => {
                condition.map_or(Ok(()), |condition| self.value_that(condition, TypeKind::is_scalar))?;
                step.map_or(Ok(()), |step| self.discarded(step))?;
                return Ok(Some((body, in_loop)));
            }
            StmtKind::Switch { value, body, cases } => {
                self.value_that(value, TypeKind::is_integer)?;
                self.cases(id, unit[value].ty, &unit[cases])?;
                return Ok(Some((body, Context { switch: Some(id), ..context })));
            }
            StmtKind::Case { case, .. } => {
                let is_listed =
                    context.switch.is_some_and(|switch| self.listed_cases.remove(&(switch, case)));
                require(is_listed, pos, "a case is listed by the switch around it")?;
            }
            StmtKind::Label { label, .. } => {
                self.label(label, context)?;
                require(self.placed_labels.insert(label), pos, "a label marks one place")?;
            }
            StmtKind::Goto(label) => {
                self.visible_label(label, context)?;
                let is_known = unit[label].is_nonlocal || context.function == Some(unit[label].function);
                require(is_known, pos, "a label knows of a jump from a nested function")?;
            }
            StmtKind::ComputedGoto(target) => self.value_that(target, TypeKind::is_pointer)?,
            StmtKind::Break => {
                require(context.in_loop || context.switch.is_some(), pos, "break is in a loop or switch")?
            }
            StmtKind::Continue => require(context.in_loop, pos, "continue is in a loop")?,
            StmtKind::Return(Some(value)) => {
                let signature =
                    context.function.and_then(|function| unit.types.function_signature(unit[function].ty));
                match signature.map_or(TypeId::ERROR, |signature| signature.result) {
                    result if unit.types.kind(result) == TypeKind::Void => self.discarded(value)?,
                    result => self.passed(value, result)?,
                }
            }
            StmtKind::CoReturn { effect, call, .. } => {
                self.in_coroutine(context, pos)?;
                require(call.is_some(), pos, "co_return calls the promise")?;
                effect.into_iter().chain(call).try_for_each(|part| self.discarded(part))?;
            }
            StmtKind::Asm(asm) => self.asm(unit[asm], context)?,
            StmtKind::Declaration(declaration) if self.is_cxx => self.local_variables(declaration)?,
            StmtKind::Headed { statement, .. } => {
                use StmtKind::{For, If, RangeFor, Switch, While};
                let has_head = matches!(
                    unit[statement].kind,
                    If { .. } | Switch { .. } | While { .. } | For { .. } | RangeFor { .. }
                );
                require(has_head, pos, "a head belongs to a selection or a loop")?;
            }
            StmtKind::Try { handlers, .. } => {
                require(!handlers.is_empty(), pos, "a try block has a handler")?;
                unit[handlers].iter().try_for_each(|&handler| self.handler(handler, context))?;
            }
            StmtKind::RangeForPattern { .. } | StmtKind::ConstantIf { .. } => {
                require(false, pos, "a pattern is in a template")?;
            }
            StmtKind::Empty
            | StmtKind::RangeFor { .. }
            | StmtKind::Declaration(_)
            | StmtKind::Block { .. }
            | StmtKind::LocalLabels(_)
            | StmtKind::Return(None)
            | StmtKind::Attributed { .. } => {}
        }
        Ok(None)
    }

    pub(super) fn label(&self, id: LabelId, context: Context) -> Checked {
        let label = self.unit[id];
        require(
            label.is_defined && context.function == Some(label.function),
            label.pos,
            "a label is defined in its function",
        )
    }

    /// It may also be of a function that this one is nested in.
    pub(super) fn visible_label(&self, id: LabelId, context: Context) -> Checked {
        let mut functions = context.function.into_iter().flat_map(|it| self.unit.function_and_enclosing(it));
        self.label(id, Context { function: functions.find(|&it| it == self.unit[id].function), ..context })
    }

    fn cases(&mut self, switch: StmtId, ty: TypeId, cases: &[CaseId]) -> Checked {
        let unit = self.unit;
        let pos = unit[switch].span.first;
        self.listed_cases.extend(cases.iter().map(|&case| (switch, case)));
        let defaults = cases.iter().filter(|&&case| matches!(unit[case], Case::Default)).count();
        require(defaults <= 1, pos, "a switch has at most one default")?;
        // Unsigned bounds of 128 bits wrap, so flipping the top bit orders them.
        let flip = if unit.int_format(ty).is_some_and(|format| !format.signed && format.bits == 128) {
            i128::MIN
        } else {
            0
        };
        let range = |&case: &CaseId| match unit[case] {
            Case::Values { low, high, .. } => {
                Some((low ^ flip, high ^ flip)).filter(|(low, high)| low <= high)
            }
            Case::Default => None,
        };
        let mut ranges: Vec<_> = cases.iter().filter_map(range).collect();
        ranges.sort_unstable();
        require(ranges.windows(2).all(|pair| pair[0].1 < pair[1].0), pos, "cases do not overlap")
    }

    fn asm(&self, asm: Asm, context: Context) -> Checked {
        let unit = self.unit;
        let constraints = unit[asm.outputs].iter().chain(&unit[asm.inputs]).map(|operand| operand.constraint);
        for text in constraints.chain(unit[asm.clobbers].iter().copied()).chain([asm.template]) {
            require(
                unit.narrow_string(text).is_some(),
                unit[text].pos,
                "the texts of an asm are narrow strings",
            )?;
        }
        unit[asm.outputs].iter().try_for_each(|output| self.lvalue(output.value))?;
        unit[asm.labels].iter().try_for_each(|&label| self.label(label, context))
    }
}
