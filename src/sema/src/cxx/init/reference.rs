//! Binding references, and the lifetimes of the temporaries that they bind ([dcl.init.ref]).

use crate::cxx::convert::Best;
use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn bind_reference(
        &mut self,
        referee: TypeId,
        is_rvalue: bool,
        mut expr: ExprId,
        is_direct: bool,
    ) -> ExprId {
        let pos = self.pos_of(expr);
        if self.kind(referee).is_function()
            && let Some(set) = self.overload_set(expr)
            && let Some((function, _)) = self.address_for(expr, referee)
        {
            expr = self.chosen_from(&set, function);
        }
        // GCC makes this an lvalue, so a copy would behave differently.
        if let ExprKind::OrElse { first, otherwise } = self.unit[self.unit.without_parens(expr)].kind
            && !self.is_in_function()
            && [first, otherwise].iter().all(|&operand| self.is_lvalue(self.unit.as_written(operand)))
        {
            return self.fail(
                d::UNSUPPORTED,
                pos,
                &[&"binding a reference to '?:' without a middle operand outside a function"],
            );
        }
        let source = self.source(expr);
        let is_bit_field = self.designates_bit_field(expr);
        if !is_bit_field && self.direct_binding(source, referee, is_rvalue).is_some() {
            return self.bound_to(expr, referee, is_rvalue);
        }
        let (is_related, is_compatible) = self.reference_relation(referee, source.ty);
        if !is_related && self.record(source.ty).is_some() {
            match self.best_direct_conversion(source, referee, is_rvalue, is_direct) {
                Best::One(candidate) if let Some(function) = candidate.function() => {
                    let converted = self.call_conversion(function, expr);
                    return self.bound_to(converted, referee, is_rvalue);
                }
                Best::None => {}
                best => return self.report_no_conversion(expr, referee, &best),
            }
        }
        if !self.may_bind_rvalue(referee, is_rvalue) || is_related && !(is_bit_field && is_compatible) {
            let reference = self.reference_to(referee, is_rvalue, pos);
            let category = if source.category == Category::Lvalue { "an lvalue" } else { "an rvalue" };
            return self.fail(d::CANNOT_BIND, pos, &[&reference, &category, &source.ty]);
        }
        let value = self.initialize(referee, expr, false);
        self.bound_to(value, referee, is_rvalue)
    }

    /// Also through the operators whose result is one of their operands.
    fn designates_bit_field(&self, mut expr: ExprId) -> bool {
        while let ExprKind::Binary { op: BinaryOp::Comma, right: inner, .. }
        | ExprKind::Assign { target: inner, .. }
        | ExprKind::CompoundAssign { target: inner, .. }
        | ExprKind::Step { target: inner, is_postfix: false, .. } =
            self.unit[self.unit.without_parens(expr)].kind
        {
            expr = inner;
        }
        self.unit.bit_field(expr).is_some()
    }

    /// A glvalue of exactly the type referred to.
    pub(super) fn bound_to(&mut self, expr: ExprId, referee: TypeId, is_rvalue: bool) -> ExprId {
        let expr = self.with_identity(expr);
        let mut object = self.materialized(expr);
        if let Some(base) = self.record(referee) {
            object = self.convert_to_base(object, base, true);
        }
        self.rebound(
            object,
            referee,
            if is_rvalue && !self.kind(referee).is_function() { Category::Xvalue } else { Category::Lvalue },
        )
    }

    /// `init`, with the temporaries that `variable` keeps alive marked so ([class.temporary]/6).
    /// Nodes may be shared, so those on the way are copied.
    pub(crate) fn with_extended_temporaries(&mut self, init: ExprId, variable: VariableId) -> ExprId {
        let Expr { kind, category, ty, .. } = self.unit[init];
        let mut inner = |expr| with_stack(|| self.with_extended_temporaries(expr, variable));
        let kind = match kind {
            ExprKind::Materialize { value, .. } => {
                ExprKind::Materialize { value: inner(value), extended_by: Some(variable) }
            }
            ExprKind::Paren(operand) => ExprKind::Paren(inner(operand)),
            ExprKind::NamedCast { style, operand } => ExprKind::NamedCast { style, operand: inner(operand) },
            ExprKind::Convert {
                conversion:
                    conversion @ (Conversion::Rebind
                    | Conversion::ToBase
                    | Conversion::ToVirtualBase
                    | Conversion::ToDerived),
                operand,
            } if category != Category::Rvalue => ExprKind::Convert { conversion, operand: inner(operand) },
            ExprKind::Binary { op: BinaryOp::Comma, left, right } => {
                ExprKind::Binary { op: BinaryOp::Comma, left, right: inner(right) }
            }
            ExprKind::Conditional { condition, then, otherwise } if category != Category::Rvalue => {
                ExprKind::Conditional { condition, then: inner(then), otherwise: inner(otherwise) }
            }
            ExprKind::Member { base, field, is_arrow: false }
                if !self.kind(self.unit[field].ty).is_reference() =>
            {
                ExprKind::Member {
                    base: self.with_extended_temporaries(base, variable),
                    field,
                    is_arrow: false,
                }
            }
            ExprKind::MemberPointerAccess { object, pointer } => ExprKind::MemberPointerAccess {
                object: self.with_extended_temporaries(object, variable),
                pointer,
            },
            ExprKind::Index { left, right } if category != Category::Rvalue => {
                let [left, right] = [left, right].map(|operand| self.with_extended_array(operand, variable));
                ExprKind::Index { left, right }
            }
            ExprKind::Aggregate(id)
                if !self.unit[init].flags.contains(ExprFlags::PARENTHESIZED)
                    && self.record(self.unit.types.innermost_element(ty)).is_some() =>
            {
                let (aggregate, is_list) = (self.unit[id], self.initializer_list_element(ty).is_some());
                let mut elements = self.unit[aggregate.elements].to_vec();
                for element in &mut elements {
                    element.value = if is_list {
                        self.with_extended_array(element.value, variable)
                    } else {
                        with_stack(|| self.with_extended_temporaries(element.value, variable))
                    };
                }
                let elements = self.unit.elements.add(elements);
                ExprKind::Aggregate(self.unit.aggregates.push(Aggregate { elements, ..aggregate }))
            }
            _ => return init,
        };
        self.unit.exprs.push(Expr { kind, ..self.unit[init] })
    }

    /// Likewise for a pointer that an array has just become.
    fn with_extended_array(&mut self, pointer: ExprId, variable: VariableId) -> ExprId {
        let ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand } = self.unit[pointer].kind
        else {
            return pointer;
        };
        let array = with_stack(|| self.with_extended_temporaries(operand, variable));
        self.convert(Conversion::ArrayToPointer, array, self.type_of(pointer))
    }
}
