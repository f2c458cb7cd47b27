//! Places that need a constant (C23 6.6).

use portico_eval::{NotConstant, Reason};

use crate::prelude::*;

impl Sema {
    pub(crate) fn require_integer(&mut self, value: ExprId, what: &str) -> bool {
        let is_integer = self.unit.kind_of(value).is_integer();
        if !is_integer && !self.is_error(value) {
            let Expr { pos, ty, .. } = self.unit[value];
            self.report(d::INTEGER_REQUIRED, pos, &[&what, &ty]);
        }
        is_integer
    }

    /// The value of an integer constant expression, or of what GCC would fold to one.
    pub(crate) fn integer_constant(&mut self, value: ExprId, what: &str) -> Option<i128> {
        if !self.require_integer(value, what) {
            return None;
        }
        if self.is_cxx() {
            return self.constant_integer(value, what);
        }
        let pos = self.unit[value].pos;
        let folded = match portico_eval::fold_integer(&self.unit, value) {
            Ok(folded) => folded,
            Err(failure) => {
                self.report_not_constant(failure, what);
                return None;
            }
        };
        if !portico_eval::is_integer_constant_expression(&self.unit, value) {
            if self.reads_object(value) {
                self.report(d::NOT_CONSTANT, pos, &[&what]);
                return None;
            }
            self.report(d::FOLDED_CONSTANT, pos, &[&what]);
        } else if folded.overflowed {
            self.report(d::CONSTANT_OVERFLOW, pos, &[]);
        }
        Some(folded.value)
    }

    pub(crate) fn report_not_constant(&mut self, failure: NotConstant, what: &str) {
        let pos = self.unit[failure.expr].pos;
        match failure.reason {
            Reason::Error => {}
            Reason::DivisionByZero => self.report(d::CONSTANT_DIVISION_BY_ZERO, pos, &[&what]),
            _ => self.report(d::NOT_CONSTANT, pos, &[&what]),
        }
    }

    /// Whether a foldable value rests on a `const` variable, which GCC looks into only when optimising.
    pub(crate) fn reads_object(&self, value: ExprId) -> bool {
        let mut pending: SmallVec<[ExprId; 8]> = smallvec::smallvec![value];
        while let Some(expr) = pending.pop().filter(|_| !self.has(Feature::Optimize)) {
            let expr = self.unit.without_parens(expr);
            match self.unit[expr].kind {
                ExprKind::Convert { conversion: Conversion::Load, .. }
                    if portico_eval::is_integer_constant_expression(&self.unit, expr) => {}
                ExprKind::Convert { conversion: Conversion::Load, .. } => {
                    return true;
                }
                ExprKind::Convert { operand, .. }
                | ExprKind::Cast { operand, .. }
                | ExprKind::Unary { operand, .. } => pending.push(operand),
                ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, left, .. }
                | ExprKind::OrElse { first: left, .. } => pending.push(left),
                ExprKind::Binary { left, right, .. } => pending.extend([left, right]),
                ExprKind::Conditional { condition, then, otherwise } => {
                    let holds = portico_eval::fold_condition(&self.unit, condition) == Some(true);
                    pending.extend([condition, if holds { then } else { otherwise }]);
                }
                _ => {}
            }
        }
        false
    }

    /// The value of an integer expression, if it can be had; nothing is reported.
    pub(crate) fn folded(&self, value: ExprId) -> Option<i128> {
        let is_integer = self.unit.kind_of(value).is_integer();
        is_integer
            .then(|| portico_eval::fold_integer(&self.unit, value).ok())
            .flatten()
            .map(|folded| folded.value)
    }

    /// C23 6.3.2.3p3.
    pub(crate) fn is_null_pointer_constant(&self, value: ExprId) -> bool {
        let value = self.unit.without_parens(value);
        match (self.unit[value].kind, self.unit.kind_of(value)) {
            (ExprKind::Integer { value, .. }, _) => value == 0,
            (ExprKind::NullPtr, _) => true,
            (ExprKind::Cast { conversion: Conversion::Null, operand, .. }, TypeKind::Pointer(pointee)) => {
                self.unit.types.canonical(pointee) == TypeId::VOID && self.unit.kind_of(operand).is_integer()
            }
            (_, kind) => {
                kind.is_integer()
                    && portico_eval::is_integer_constant_expression(&self.unit, value)
                    && self.folded(value) == Some(0)
            }
        }
    }
}
