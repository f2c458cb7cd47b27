//! The conditional operator ([expr.cond]).

use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn cxx_conditional(&mut self, operands: &[ExprId], span: Span) -> ExprId {
        let pos = span.first;
        let operands: Exprs = operands.iter().map(|&operand| self.settle(operand)).collect();
        let [condition, then, otherwise] = operands[..] else {
            let first = self.value(operands[0]);
            if self.record(self.type_of(first)).is_some() {
                return self.fail(d::UNSUPPORTED, pos, &[&"'?:' without a middle operand for classes"]);
            }
            return self.conditional(first, None, operands[1], pos);
        };
        let condition = self.convert_to_bool(condition);
        if [condition, then, otherwise].iter().any(|&operand| self.is_error(operand)) {
            return self.error_expr(pos);
        }
        let is_throw = |expr| matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::Throw(_));
        if is_throw(then) || is_throw(otherwise) {
            return self.like(
                if is_throw(then) { otherwise } else { then },
                ExprKind::Conditional { condition, then, otherwise },
                pos,
                span.last,
            );
        }
        match self.common_branches(then, otherwise) {
            Some((then, otherwise)) if self.is_error(then) || self.is_error(otherwise) => {
                self.error_expr(pos)
            }
            Some((then, otherwise)) => {
                self.like(then, ExprKind::Conditional { condition, then, otherwise }, pos, span.last)
            }
            None => self.fail(d::BRANCH_MISMATCH, pos, &[&self.type_of(then), &self.type_of(otherwise)]),
        }
    }

    /// The type to which `from` converts so as to match `to` ([expr.cond]/4).
    fn matching_type(&mut self, from: ExprId, to: ExprId) -> Option<TypeId> {
        let (source, Expr { ty, category, .. }) = (self.source(from), self.unit[to]);
        if category != Category::Rvalue {
            let is_rvalue = category == Category::Xvalue;
            let binds = (is_rvalue || source.category == Category::Lvalue)
                && self.direct_binding(source, ty, is_rvalue).is_some()
                || self.record(source.ty).is_some()
                    && !self.reference_relation(ty, source.ty).0
                    && !is_rvalue
                    && {
                        let reference = self.reference_to(ty, false, Pos::NONE);
                        !matches!(
                            self.best_conversion(source, reference, crate::cxx::convert::Goal::Lvalue, false),
                            crate::cxx::convert::Best::None
                        )
                    };
            if binds {
                return Some(self.type_with_category(to));
            }
        }
        if self.record(source.ty).is_none() && self.record(ty).is_none() {
            return None;
        }
        if self.reference_relation(ty, source.ty).0 || self.derives_from(ty, source.ty) {
            return self.reference_relation(ty, source.ty).1.then_some(ty);
        }
        let ty = self.value_type(ty);
        self.implicit_sequence(from, ty, true).map(|_| ty)
    }

    fn common_branches(&mut self, mut a: ExprId, mut b: ExprId) -> Option<(ExprId, ExprId)> {
        let is_void = |expr| self.unit.kind_of(expr) == TypeKind::Void;
        if is_void(a) || is_void(b) {
            return (is_void(a) && is_void(b)).then_some((a, b));
        }
        let is_same = |sema: &Self, a, b| sema.canonical(sema.type_of(a)) == sema.canonical(sema.type_of(b));
        if !is_same(self, a, b) {
            match (self.matching_type(a, b), self.matching_type(b, a)) {
                (Some(_), Some(_)) => return None,
                (Some(ty), None) => a = self.initialize(ty, a, false),
                (None, Some(ty)) => b = self.initialize(ty, b, false),
                (None, None) => {}
            }
        }
        let (category, has_bit_field) =
            (self.unit[a].category, self.unit.bit_field(a).is_some() || self.unit.bit_field(b).is_some());
        if category != Category::Rvalue
            && category == self.unit[b].category
            && is_same(self, a, b)
            && !has_bit_field
        {
            return Some((a, b));
        }
        if self.record(self.type_of(a)).is_some() && self.same_unqualified(self.type_of(a), self.type_of(b)) {
            let ty = self.type_of(a).with(self.qualifiers(self.type_of(b)));
            let (a, b) = (self.initialize(ty, a, false), self.initialize(ty, b, false));
            return Some((self.retyped(a, ty), b));
        }
        let [a, b] = [a, b].map(|branch| self.contextual_value(branch, TypeKind::is_scalar));
        let (x, y) = (self.type_of(a), self.type_of(b));
        let ty = match () {
            () if self.same_unqualified(x, y) => x,
            () if self.is_numeric(x) && self.is_numeric(y) => self.common_type_of(a, b),
            () => self.composite_pointer(self.source(a), self.source(b))?,
        };
        Some((self.initialize(ty, a, false), self.initialize(ty, b, false)))
    }

    /// A prvalue of class type with other qualifiers.
    pub(crate) fn retyped(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        if self.is_error(value) || self.canonical(self.type_of(value)) == self.canonical(ty) {
            return value;
        }
        self.unit.exprs.push(Expr { ty, ..self.unit[value] })
    }
}
