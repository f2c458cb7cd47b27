//! `switch` and its labels (C23 6.8.5.3).

use std::collections::BTreeMap;

use crate::prelude::*;

pub(super) struct OpenSwitch {
    value: ExprId,
    /// When the jump is made, by the clock of `Jumps`.
    time: u32,
    cases: Vec<CaseId>,
    /// From the low bound of each range to its high bound, in an order that follows the type's.
    taken: BTreeMap<i128, (i128, Pos)>,
    default: Option<Pos>,
}

impl Sema {
    pub fn begin_switch(&mut self, value: ExprId) {
        let mut value = match () {
            () if self.is_templated() => value,
            () if self.is_cxx() => self.contextual_value(value, TypeKind::is_integer),
            () => self.value(value),
        };
        value = if self.is_templated() || self.is_scoped_enum(self.unit[value].ty) {
            value
        } else if self.require_integer(value, "the value of a 'switch'") {
            self.promote(value)
        } else {
            self.error_expr(self.unit[value].pos)
        };
        if let Some(function) = &mut self.function {
            let time = function.jumps.now();
            function.switches.push(OpenSwitch {
                value,
                time,
                cases: Vec::new(),
                taken: BTreeMap::new(),
                default: None,
            });
        }
    }

    pub fn finish_switch(&mut self, body: StmtId, span: Span) -> StmtId {
        let kind = match self.function.as_mut().and_then(|function| function.switches.pop()) {
            Some(open) => {
                StmtKind::Switch { value: open.value, body, cases: self.unit.case_lists.add(open.cases) }
            }
            None => StmtKind::Error,
        };
        self.statement(kind, span)
    }

    pub(crate) fn is_in_switch(&self) -> bool {
        self.function.as_ref().is_some_and(|function| !function.switches.is_empty())
    }

    fn open_switch(&mut self) -> Option<&mut OpenSwitch> {
        self.function.as_mut()?.switches.last_mut()
    }

    /// Gives a `case` (with its value, and the end of its range) or `default` without a body.
    pub fn case_label(&mut self, values: Option<(ExprId, Option<ExprId>)>, span: Span) -> StmtId {
        let pos = span.first;
        let Some(&mut OpenSwitch { value, time, .. }) = self.open_switch() else {
            let keyword = if values.is_some() { "case" } else { "default" };
            self.report(d::CASE_OUTSIDE_SWITCH, pos, &[&keyword]);
            return self.statement(StmtKind::Error, span);
        };
        let case = match values {
            Some((first, last)) if self.is_templated() => Some(Case::Values { first, last, low: 0, high: 0 }),
            Some((first, last)) => self.case_values(self.unit[value].ty, first, last, pos),
            None => {
                if let Some(previous) = self.open_switch().and_then(|open| open.default.replace(pos)) {
                    self.report(d::DUPLICATE_DEFAULT, pos, &[]);
                    self.report(d::PREVIOUS_CASE, previous, &[]);
                }
                Some(Case::Default)
            }
        };
        if let Some(landing) = self.function.as_ref().map(|function| function.jumps.landing()) {
            self.check_jump(time, landing, Some(pos));
        }
        let Some(case) = case.map(|case| self.unit.cases.push(case)) else {
            return self.statement(StmtKind::Error, span);
        };
        if let Some(open) = self.open_switch() {
            open.cases.push(case);
        }
        self.statement(StmtKind::Case { case, body: None }, span)
    }

    /// A bound of a case, converted to the switch's type.
    fn case_bound(&mut self, ty: TypeId, written: ExprId) -> Option<(ExprId, i128)> {
        let value = if self.is_cxx() { self.initialize(ty, written, false) } else { self.value(written) };
        self.integer_constant(value, "the value of a 'case'")?;
        let format = self.unit.int_format(ty)?;
        let converted = self.convert_arithmetic(value, ty);
        let bound = self.folded(converted)?;
        if format.bits > 128 && matches!(bound, i128::MIN | i128::MAX) {
            self.unsupported(self.unit[value].pos, "'case' values wider than 127 bits");
        }
        Some((converted, bound))
    }

    fn case_values(&mut self, ty: TypeId, first: ExprId, last: Option<ExprId>, pos: Pos) -> Option<Case> {
        let (first, low) = self.case_bound(ty, first)?;
        let (last, high) = match last {
            Some(last) => {
                self.extension(pos, "ranges in 'case' labels");
                self.case_bound(ty, last).map(|(last, high)| (Some(last), high))?
            }
            None => (None, low),
        };
        // Unsigned values of 128 bits wrap into `i128`; flipping the top bit keeps their order.
        let flip = if self.unit.int_format(ty)?.signed { 0 } else { i128::MIN };
        let (from, to) = (low ^ flip, high ^ flip);
        let taken = &mut self.open_switch()?.taken;
        if to < from {
            self.report(d::EMPTY_CASE_RANGE, pos, &[]);
        } else if let Some((_, &(_, previous))) =
            taken.range(..=to).next_back().filter(|(_, (end, _))| *end >= from)
        {
            self.report(d::DUPLICATE_CASE, pos, &[]);
            self.report(d::PREVIOUS_CASE, previous, &[]);
        } else {
            taken.insert(from, (to, pos));
        }
        Some(Case::Values { first, last, low, high })
    }
}
