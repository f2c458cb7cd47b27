//! Returns, conditions, switches and dead code.

use crate::graph::Reach;
use crate::prelude::*;

/// How many enumerators a message names.
const SHOWN_ENUMERATORS: usize = 3;

/// The values that a switch has cases for.
pub struct Coverage {
    ranges: Vec<(i128, i128)>,
    pub has_default: bool,
}

fn enumeration_of(unit: &Unit, value: ExprId) -> Option<EnumId> {
    if let TypeKind::Enum(id) = unit.kind_of(unit.as_written(value)) { Some(id) } else { None }
}

impl Coverage {
    pub fn of(unit: &Unit, cases: &[CaseId]) -> Self {
        let range = |&case: &CaseId| match unit[case] {
            Case::Values { low, high, .. } => Some((low, high)),
            Case::Default => None,
        };
        let mut ranges: Vec<_> = cases.iter().filter_map(range).collect();
        ranges.sort_unstable();
        Self { has_default: ranges.len() < cases.len(), ranges }
    }

    pub fn has(&self, value: i128) -> bool {
        let after = self.ranges.partition_point(|range| range.0 <= value);
        after > 0 && value <= self.ranges[after - 1].1
    }

    /// `None` unless `value` is of an enumeration that has enumerators.
    pub fn missing(&self, unit: &Unit, value: ExprId) -> Option<Vec<EnumeratorId>> {
        let enumerators = &unit[unit[enumeration_of(unit, value)?].enumerators];
        (!enumerators.is_empty())
            .then(|| enumerators.iter().copied().filter(|&id| !self.has(unit[id].value)).collect())
    }
}

/// The automatic variable or temporary that `expr` designates, or points into.
fn local_behind(unit: &Unit, mut expr: ExprId, mut is_pointer: bool) -> Option<ExprId> {
    use {Conversion::*, ExprKind::*};
    loop {
        expr = unit.without_parens(expr);
        (expr, is_pointer) = match (unit[expr].kind, is_pointer) {
            (Variable(id) | CompoundLiteral { variable: id, .. }, false) => {
                let is_local =
                    unit[id].duration == Duration::Automatic && !unit.types.kind(unit[id].ty).is_reference();
                return is_local.then_some(expr);
            }
            (Materialize { extended_by: None, .. }, false) => return Some(expr),
            (
                Unary { op: UnaryOp::AddressOf, operand } | Convert { conversion: ArrayToPointer, operand },
                true,
            ) => (operand, false),
            (Unary { op: UnaryOp::Dereference, operand } | Index { left: operand, .. }, false) => {
                (operand, true)
            }
            (Member { base, field, is_arrow }, false) if !unit.types.kind(unit[field].ty).is_reference() => {
                (base, is_arrow)
            }
            (Binary { op: BinaryOp::Add | BinaryOp::Subtract, left, .. }, true) => (left, true),
            (NamedCast { operand, .. }, _) => (operand, is_pointer),
            (Convert { conversion, operand } | Cast { conversion, operand, .. }, _)
                if matches!(conversion, Identity | PointerToPointer | ToBase | ToDerived | Rebind) =>
            {
                (operand, is_pointer)
            }
            _ => return None,
        };
    }
}

impl Linter<'_> {
    pub(crate) fn check_control(&mut self, graph: &Graph, id: FunctionId, body: Body) {
        let unit = self.unit;
        let Some(signature) = unit.types.function_signature(unit[id].ty) else { return };
        let result = unit.types.kind(signature.result);
        for stmt in graph.live(&graph.statements) {
            match unit[stmt].kind {
                StmtKind::If { condition, .. }
                | StmtKind::While { condition, .. }
                | StmtKind::DoWhile { condition, .. }
                | StmtKind::For { condition: Some(condition), .. } => self.check_condition(condition),
                StmtKind::Switch { value, cases, .. } => self.check_switch(stmt, value, &unit[cases]),
                StmtKind::Return(Some(value)) if result.is_pointer() || result.is_reference() => {
                    self.check_returned_address(id, value, result.is_pointer());
                }
                _ => {}
            }
        }
        let is_main = unit.text(unit[id].name) == "main" && unit.owner_of(Entity::Function(id)).is_none();
        let needs_return =
            unit.coroutine_of(id).map_or(result != TypeKind::Void, |it| it.on_fallthrough.is_none());
        if needs_return
            && graph.reach[graph.current] == Reach::Likely
            && !is_main
            && !unit[id].properties.has(Traits::NAKED)
        {
            let kind = if self.is_cxx { d::NO_RETURN } else { d::NO_RETURN_IN_C };
            self.warn(kind, unit[body.block].span.last, &[self.name(Entity::Function(id))]);
        }
        if self.wants(d::FALLTHROUGH) {
            self.check_falls(graph);
        }
        if self.wants(d::UNREACHABLE) && !unit[id].properties.is(Marks::INSTANTIATED) {
            self.check_reach(graph);
        }
    }

    fn check_condition(&mut self, mut condition: ExprId) {
        while let ExprKind::Convert { operand, .. } = self.unit[condition].kind {
            condition = operand;
        }
        if let ExprKind::Assign { .. } = self.unit[condition].kind {
            self.warn(d::ASSIGNMENT_AS_CONDITION, self.unit[condition].pos, &[]);
        }
    }

    fn check_returned_address(&mut self, function: FunctionId, value: ExprId, is_pointer: bool) {
        let unit = self.unit;
        let Some(local) = local_behind(unit, value, is_pointer) else { return };
        let what = match unit[local].kind {
            // A lambda may name a constant of the function around it.
            ExprKind::Variable(id) if unit[id].owner != Some(function) => return,
            ExprKind::Variable(id) => self.name(Entity::Variable(id)),
            ExprKind::CompoundLiteral { .. } => "a compound literal".into(),
            _ => "a temporary".into(),
        };
        let how = if is_pointer { "the address of" } else { "a reference to" };
        self.warn(d::RETURNS_LOCAL, unit.start_of(value), &[how.into(), what]);
    }

    fn check_switch(&mut self, stmt: StmtId, value: ExprId, cases: &[CaseId]) {
        let unit = self.unit;
        let Some(id) = enumeration_of(unit, value) else { return };
        let coverage = Coverage::of(unit, cases);
        let enumerators = &unit[unit[id].enumerators];
        if enumerators.is_empty() {
            return;
        }
        let needs_all = !coverage.has_default || self.wants(d::LEFT_TO_DEFAULT);
        let mut missing = needs_all.then(|| coverage.missing(unit, value)).flatten().unwrap_or_default();
        missing.retain(|&id| {
            !unit[id].properties.has(Traits::UNUSED | Traits::DEPRECATED | Traits::UNAVAILABLE)
        });
        if !missing.is_empty() && crate::values::constant(unit, value).is_none() {
            let shown = missing.iter().take(SHOWN_ENUMERATORS).map(|&id| self.name(Entity::Enumerator(id)));
            let mut names = shown.collect::<Vec<_>>().join(", ");
            if missing.len() > SHOWN_ENUMERATORS {
                names += &format!(" and {} more", missing.len() - SHOWN_ENUMERATORS);
            }
            let is_switch =
                !coverage.has_default && (self.wants(d::UNHANDLED) || !self.wants(d::LEFT_TO_DEFAULT));
            self.warn(
                if is_switch { d::UNHANDLED } else { d::LEFT_TO_DEFAULT },
                unit[stmt].span.first,
                &[names],
            );
        }
        let values =
            std::cell::LazyCell::new(|| FxHashSet::from_iter(enumerators.iter().map(|&id| unit[id].value)));
        let is_own_name = |label, low| matches!(unit[unit.as_written(label)].kind, ExprKind::Enumerator(it) if unit[it].owner == id && unit[it].value == low);
        for &case in cases {
            if let Case::Values { first, last: None, low, .. } = unit[case]
                && !is_own_name(first, low)
                && !values.contains(&low)
            {
                let arguments = [low.to_string(), self.type_name(unit[unit.as_written(value)].ty)];
                self.warn(d::CASE_OUTSIDE_ENUM, unit.start_of(first), &arguments);
            }
        }
    }

    /// Whether the text from one token to another, which holds little but comments, speaks of falling through.
    fn is_fall_explained(&self, from: Pos, to: Pos) -> bool {
        let sources = &self.unit.compilation.sources;
        let explains = |from: Pos, to: Pos| {
            let ((text, start), (other, end)) = sources.text_at(from).zip(sources.text_at(to))?;
            let between =
                text.bytes().get(start as usize..end as usize).filter(|_| std::ptr::eq(text, other))?;
            let comments = &between[between.iter().position(|&byte| byte == b'/')?..];
            let letters: String = String::from_utf8_lossy(comments)
                .to_lowercase()
                .chars()
                .filter(char::is_ascii_alphabetic)
                .collect();
            Some(["fallthr", "fallsthr", "nobreak"].iter().any(|words| letters.contains(words)))
        };
        explains(from, to) == Some(true)
            || explains(sources.spelling(from), sources.spelling(to)) == Some(true)
    }

    fn check_falls(&mut self, graph: &Graph) {
        let unit = self.unit;
        // Running into a case that only leaves the switch is harmless.
        let (mut harmless, mut leaves) = (FxHashSet::default(), true);
        for (index, &(_, stmt)) in graph.statements.iter().enumerate().rev() {
            leaves |= graph.switch_ends.contains(&(index + 1));
            match unit[stmt].kind {
                StmtKind::Case { .. } if leaves => _ = harmless.insert(stmt),
                StmtKind::Case { .. } | StmtKind::Empty | StmtKind::Block { .. } => {}
                StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_) | StmtKind::Return(None) => {
                    leaves = true
                }
                _ => leaves = false,
            }
        }
        for &(block, last, case) in &graph.falls {
            let (last, label) = (unit[last].span, unit[case].span.first);
            if graph.reach[block] == Reach::Likely
                && !harmless.contains(&case)
                && !self.is_fall_explained(last.last, label)
            {
                self.warn(d::FALLTHROUGH, last.first, &[]);
                self.note(d::NEXT_CASE, label);
            }
        }
    }

    /// Statements that only keep other compilers quiet are no mistake.
    fn does_something(&self, stmt: StmtId) -> bool {
        use StmtKind::*;
        let unit = self.unit;
        match unit[stmt].kind {
            Expr(expr) => !matches!(unit[unit.without_parens(expr)].kind, ExprKind::Call { callee, .. }
                if unit.called_function(callee).is_some_and(|id| unit[id].properties.has(Traits::NO_RETURN))),
            Declaration(id) => unit
                .declared_variables(id)
                .any(|id| unit[id].init.is_some() && unit[id].duration == Duration::Automatic),
            Return(value) => value.is_some_and(|value| crate::values::constant(unit, value).is_none()),
            If { .. } | While { .. } | For { .. } | Switch { .. } | Goto(_) | ComputedGoto(_) | Asm(_) => {
                true
            }
            _ => false,
        }
    }

    fn check_reach(&mut self, graph: &Graph) {
        let mut is_reported = false;
        for &(block, stmt) in &graph.statements {
            let pos = self.unit[stmt].span.first;
            if graph.reach[block] != Reach::Never {
                is_reported = false;
            } else if !is_reported && self.does_something(stmt) && !self.is_from_macro(pos) {
                is_reported = true;
                self.warn(d::UNREACHABLE, pos, &[]);
            }
        }
    }
}
