//! `<=>`, and the comparisons that are rewritten with it or with `==` ([expr.spaceship], [over.match.oper]/3.4).

use crate::cxx::convert::{Candidate, Request, Rewriting};
use crate::cxx::prelude::*;

/// The comparison categories, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ordering {
    Partial,
    Weak,
    Strong,
}

impl Ordering {
    fn name(self) -> &'static str {
        ["partial_ordering", "weak_ordering", "strong_ordering"][self as usize]
    }
}

impl Sema {
    /// The operator whose functions also serve for `form`.
    pub(super) fn rewritten_with(&self, form: Form) -> Option<BinaryOp> {
        match form {
            _ if !self.has(Feature::Cxx20) => None,
            Form::Binary(op, _) | Form::Fold { op, is_assignment: false, .. } => match op {
                BinaryOp::Equal | BinaryOp::NotEqual => Some(BinaryOp::Equal),
                _ => (op.is_comparison() || op == BinaryOp::ThreeWay).then_some(BinaryOp::ThreeWay),
            },
            _ => None,
        }
    }

    pub(super) fn add_rewritten_candidates(
        &mut self,
        form: Form,
        operands: &[ExprId],
        candidates: &mut Vec<Candidate>,
        pos: Pos,
    ) {
        let (Some(target), Form::Binary(op, _), &[left, right]) = (self.rewritten_with(form), form, operands)
        else {
            return;
        };
        let likeness = |operand| (self.canonical(self.type_of(operand)), self.unit[operand].category);
        // With like operands, a reversed candidate could only tie with itself.
        let orders = [
            (op != target).then_some((Rewriting::InOrder, [left, right])),
            (likeness(left) != likeness(right)).then_some((Rewriting::Reversed, [right, left])),
        ];
        if orders.iter().all(Option::is_none) {
            return;
        }
        let name = self.operator_name(Operator::Binary(target));
        let others = self.non_member_operators(form, name, operands, pos);
        for (rewriting, pair) in orders.into_iter().flatten() {
            let (start, mut others) = (candidates.len(), others.clone());
            if let Some(class) = self.record(self.type_of(pair[0])) {
                self.try_complete(self.type_of(pair[0]), pos);
                let members = self.lookup_member(class, name, Want::Any, pos);
                let request =
                    Request { object: Some(self.source(pair[0])), arguments: &pair[1..], ..Request::at(pos) };
                self.add_candidates(&members, &request, candidates);
            }
            others.retain(|&mut other| rewriting != Rewriting::Reversed || !self.has_like_parameters(other));
            self.add_candidates(&others, &Request { arguments: &pair, ..Request::at(pos) }, candidates);
            for candidate in &mut candidates[start..] {
                candidate.rewriting = rewriting;
                if rewriting == Rewriting::Reversed {
                    candidate.sequences.reverse();
                }
            }
        }
    }

    fn has_like_parameters(&self, function: Entity) -> bool {
        let types = self.function_of(function).map(|id| self.unit.types.parameters(self.signature(id)));
        matches!(types, Some(&[a, b]) if self.canonical(a) == self.canonical(b))
    }

    /// `left op right`, by way of `function`.
    pub(super) fn rewritten_comparison(
        &mut self,
        op: BinaryOp,
        (function, rewriting): (FunctionId, Rewriting),
        operands: &[ExprId],
        span: Span,
    ) -> ExprId {
        let (is_reversed, mut pair) = (rewriting == Rewriting::Reversed, [operands[0], operands[1]]);
        if is_reversed {
            pair.reverse();
        }
        let call = self.call_operator(function, &pair, span);
        let result = match op {
            _ if self.is_error(call) => return call,
            BinaryOp::Equal | BinaryOp::NotEqual
                if self.bare(self.signature(function).result) != TypeId::BOOL =>
            {
                let kind = d::REWRITTEN_NOT_BOOL;
                return self.fail(kind, span.first, &[&Entity::Function(function)]);
            }
            BinaryOp::Equal => call,
            BinaryOp::NotEqual => self.build(Form::Unary(UnaryOp::Not), &[call], span),
            _ => self.compared_with_literal_zero(op, call, is_reversed, span),
        };
        self.unit[result].flags |= ExprFlags::REWRITTEN;
        result
    }

    /// `value op 0`, or `0 op value`.
    pub(crate) fn compared_with_literal_zero(
        &mut self,
        op: BinaryOp,
        value: ExprId,
        is_reversed: bool,
        span: Span,
    ) -> ExprId {
        let spelling = self.intern("0");
        let zero = self.rvalue(ExprKind::Integer { value: 0, spelling }, TypeId::INT, span.first, span.first);
        self.unit[zero].flags |= ExprFlags::IMPLICIT;
        self.build(
            Form::Binary(op, List::EMPTY),
            &if is_reversed { [zero, value] } else { [value, zero] },
            span,
        )
    }

    pub(crate) fn ordering_type(&mut self, ordering: Ordering, pos: Pos) -> TypeId {
        let ty = self.library_name(ordering.name()).and_then(|entity| self.type_of_entity(entity));
        ty.unwrap_or_else(|| self.fail_type(d::MISSING_HEADER, pos, &[&"'<=>'", &"compare"]))
    }

    pub(crate) fn ordering_of(&mut self, ty: TypeId) -> Option<Ordering> {
        let class = Entity::Record(self.record(ty)?);
        let all = [Ordering::Strong, Ordering::Weak, Ordering::Partial];
        all.into_iter().find(|ordering| self.library_name(ordering.name()) == Some(class))
    }

    /// `a == b ? equivalent : a < b ? less : greater`, which evaluates each operand several times ([class.spaceship]/1).
    pub(crate) fn ordering_from_relations(
        &mut self,
        ordering: Ordering,
        [a, b]: [ExprId; 2],
        span: Span,
    ) -> ExprId {
        let ty = self.ordering_type(ordering, span.first);
        let cases = [
            (BinaryOp::Equal, [a, b], "equivalent"),
            (BinaryOp::Less, [a, b], "less"),
            (BinaryOp::Less, [b, a], "greater"),
        ];
        let (count, last) = if ordering == Ordering::Partial { (3, "unordered") } else { (2, "greater") };
        let last = self.qualified_value(ty, last, span.first);
        cases[..count].iter().rfold(last, |otherwise, (op, operands, name)| {
            let form = self.with_operators_in_sight(Form::Binary(*op, List::EMPTY), span.first);
            let (test, then) = (self.build(form, operands, span), self.qualified_value(ty, name, span.first));
            self.build(Form::Conditional, &[test, then, otherwise], span)
        })
    }

    /// The built-in `<=>` is a call of a function that sema defines, so nothing after it knows the library's classes.
    pub(super) fn builtin_three_way(&mut self, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let are_arrays = [left, right].iter().all(|&operand| self.unit.kind_of(operand).is_array());
        let [left, right] = [left, right].map(|operand| self.value(operand));
        let (a, b) = (self.type_of(left), self.type_of(right));
        let common = match (self.kind(a), self.kind(b)) {
            (TypeKind::Enum(id), _) if self.same_unqualified(a, b) => Some(self.unit[id].underlying),
            (TypeKind::Enum(_), TypeKind::Enum(_) | TypeKind::Float(_))
            | (TypeKind::Float(_), TypeKind::Enum(_)) => None,
            (x, y) if (x == TypeKind::Bool) != (y == TypeKind::Bool) => None,
            (x, y) if x.is_real() && y.is_real() && self.is_numeric(a) && self.is_numeric(b) => {
                let ty = self.common_type_of(left, right);
                let [left, right] = [left, right].map(|operand| {
                    let promoted = self.promoted_type(operand);
                    self.convert_arithmetic(operand, promoted)
                });
                let is_float = !self.kind(ty).is_integer();
                Some(ty).filter(|_| is_float || !self.narrows(left, ty) && !self.narrows(right, ty))
            }
            (TypeKind::Pointer(x), TypeKind::Pointer(_)) if !self.kind(x).is_function() && !are_arrays => {
                self.composite_pointer(self.source(left), self.source(right))
            }
            _ => None,
        };
        let Some(ty) = common.map(|ty| self.bare(ty)) else {
            return self.fail(d::INVALID_OPERANDS, span.first, &[&"<=>", &a, &b]);
        };
        let is_pointer = self.kind(ty).is_pointer();
        let operands = [left, right]
            .map(|operand| if is_pointer { operand } else { self.convert_arithmetic(operand, ty) });
        match self.three_way_function(ty, span.first) {
            Some(function) => self.call_operator(function, &operands, span),
            None => self.error_expr(span.first),
        }
    }

    fn three_way_function(&mut self, ty: TypeId, pos: Pos) -> Option<FunctionId> {
        if let Some(&known) = self.cxx.functions.three_way.get(&ty) {
            return Some(known);
        }
        let ordering =
            if matches!(self.kind(ty), TypeKind::Float(_)) { Ordering::Partial } else { Ordering::Strong };
        let result = Some(self.ordering_type(ordering, pos)).filter(|&result| !self.is_error_type(result))?;
        let form = SignatureForm { exceptions: Exceptions::None, ..SignatureForm::default() };
        let (signature, operator) =
            (self.function_of_parts(result, &[ty, ty], form, pos), Operator::Binary(BinaryOp::ThreeWay));
        let (name, span) = (self.operator_name(operator), Span::at(pos));
        let id = self.elsewhere(self.unit.file_scope(), None, |sema| {
            let id =
                sema.implicit_function(sema.scope(), name, FunctionKind::Operator(operator), signature, pos);
            let function = &mut sema.unit[id];
            function.linkage = Linkage::Internal;
            function.properties.marks |= Marks::CONSTEXPR;
            function.properties.traits |= Traits::ALWAYS_INLINE | Traits::ARTIFICIAL;
            sema.open_made_body(id);
            let operands = sema.both_operands(id, pos);
            let value = sema.ordering_from_relations(ordering, operands, span);
            let statement = sema.return_statement(Some(value), span);
            sema.close_body(&[statement], span);
            id
        });
        self.cxx.functions.three_way.insert(ty, id);
        Some(id)
    }
}
