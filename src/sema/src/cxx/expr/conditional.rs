//! The conditional operator ([expr.cond]).

use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn cxx_conditional(&mut self, operands: &[ExprId], span: Span) -> ExprId {
        let pos = span.first;
        let operands: Exprs = operands.iter().map(|&operand| self.settle(operand)).collect();
        let [condition, then, otherwise] = operands[..] else {
            return self.or_else(operands[0], operands[1], span);
        };
        if self.unit.kind_of(condition).is_vector() {
            return self.select_lanes(condition, [then, otherwise], span);
        }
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
        let written = [then, otherwise].map(|branch| self.type_of(branch));
        match self.common_branches(then, otherwise) {
            Some((then, otherwise)) if self.is_error(then) || self.is_error(otherwise) => {
                self.error_expr(pos)
            }
            Some((then, otherwise)) => {
                let result =
                    self.like(then, ExprKind::Conditional { condition, then, otherwise }, pos, span.last);
                self.unit[result].ty = self.adorned_like(self.type_of(then), written);
                result
            }
            None => self.fail(d::BRANCH_MISMATCH, pos, &[&self.type_of(then), &self.type_of(otherwise)]),
        }
    }

    /// A pointer that may be either of two keeps what a typedef says of what they point to.
    fn adorned_like(&mut self, ty: TypeId, branches: [TypeId; 2]) -> TypeId {
        let Some(pointee) = self.unit.types.pointee(ty) else { return ty };
        let adorned = branches.into_iter().filter(|&branch| self.leads_to_adorned(branch));
        let model = adorned
            .filter_map(|branch| self.unit.types.pointee(branch))
            .find(|&model| self.same_unqualified(model, pointee));
        let Some(model) = model else { return ty };
        let pointee = self.with_qualifiers(model, self.qualifiers(pointee));
        self.unit.types.pointer(pointee).with(self.qualifiers(ty))
    }

    /// GNU: with a vector as its condition, `?:` chooses each lane.
    fn select_lanes(&mut self, condition: ExprId, branches: [ExprId; 2], span: Span) -> ExprId {
        let condition = self.compared_with_zero(BinaryOp::NotEqual, condition);
        let branches = branches.map(|branch| self.value(branch));
        let ty = self.bare(self.type_of(
            branches.into_iter().find(|&branch| self.unit.kind_of(branch).is_vector()).unwrap_or(condition),
        ));
        let lanes = |ty| {
            if let TypeKind::Vector { lanes, .. } = self.kind(ty) {
                Some((lanes, self.size_of(ty)))
            } else {
                None
            }
        };
        let TypeKind::Vector { element, .. } = self.kind(ty) else { return self.error_expr(span.first) };
        let fits = |&branch: &ExprId| {
            self.same_unqualified(self.type_of(branch), ty)
                || self.unit.kind_of(branch).is_integer()
                || self.unit.kind_of(branch).is_real() && !self.kind(element).is_integer()
        };
        if lanes(ty) != lanes(self.type_of(condition)) || !branches.iter().all(fits) {
            return self.fail(
                d::BRANCH_MISMATCH,
                span.first,
                &[&self.type_of(branches[0]), &self.type_of(branches[1])],
            );
        }
        let [then, otherwise] = branches.map(|branch| {
            if self.unit.kind_of(branch).is_vector() {
                branch
            } else {
                let lane = self.convert_arithmetic(branch, element);
                self.convert(Conversion::Splat, lane, ty)
            }
        });
        self.rvalue(ExprKind::Conditional { condition, then, otherwise }, ty, span.first, span.last)
    }

    /// GNU `first ?: otherwise`. An object is reached twice through a pointer to it.
    fn or_else(&mut self, first: ExprId, otherwise: ExprId, span: Span) -> ExprId {
        let (ty, pos) = (self.type_of(first), span.first);
        // Otherwise the first operand might need more than a change of representation.
        let has_class =
            [first, otherwise].iter().any(|&operand| self.record(self.type_of(operand)).is_some())
                || self
                    .unit
                    .types
                    .pointee(ty)
                    .zip(self.unit.types.pointee(self.type_of(otherwise)))
                    .is_some_and(|(from, to)| self.derives_from(from, to));
        let is_object = |operand| {
            self.is_lvalue(operand)
                && self.unit.bit_field(operand).is_none()
                && self.unit.kind_of(operand).is_scalar()
        };
        if !(has_class
            || is_object(first)
                && is_object(otherwise)
                && self.same_unqualified(ty, self.type_of(otherwise))
                && self.is_in_function())
        {
            let first = self.value(first);
            return match self.common_branches(first, otherwise) {
                Some((converted, otherwise))
                    if self.is_error(converted) || self.is_error(otherwise) || {
                        let test = self.convert_to_bool(first);
                        self.is_error(test)
                    } =>
                {
                    self.error_expr(pos)
                }
                Some((_, otherwise)) => {
                    self.like(otherwise, ExprKind::OrElse { first, otherwise }, pos, span.last)
                }
                None => self.fail(d::BRANCH_MISMATCH, pos, &[&ty, &self.type_of(otherwise)]),
            };
        }
        if !self.is_in_function() {
            return self.fail(
                d::UNSUPPORTED,
                pos,
                &[&"'?:' without a middle operand for classes outside a function"],
            );
        }
        let (object, pointer) = (self.materialized(first), self.unit.types.pointer(ty));
        let object = self.rebound(object, ty, Category::Lvalue);
        let address = self.address_of(object, pos);
        let variable =
            self.new_variable(None, pos, pointer, VariableKind::CompoundLiteral, Duration::Automatic);
        self.unit[variable].init = Some(address);
        let type_name = self.made_type_name(pointer, span);
        let keep = self.lvalue(
            ExprKind::CompoundLiteral { variable, type_name, braces: address },
            pointer,
            pos,
            pos,
        );
        let [test, mut then] =
            [keep, self.lvalue(ExprKind::Variable(variable), pointer, pos, pos)].map(|holder| {
                let kept = self.value(holder);
                self.dereferenced(kept)
            });
        if !self.is_lvalue(first) {
            then = self.as_xvalue(then);
        }
        let meaning = self.cxx_conditional(&[test, then, otherwise], span);
        if self.is_error(meaning) {
            return meaning;
        }
        let call = self.unresolved(Form::Conditional, &[first, otherwise], TypeId::VOID, span);
        self.like(meaning, ExprKind::Answered { call, meaning }, pos, span.last)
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
        let is_void = |expr| self.unit.kind_of(expr).is_void();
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
