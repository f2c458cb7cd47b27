//! Assignment, and conversion as if by assignment (C23 6.5.17).

use super::binary::Operands;
use crate::Argument;
use crate::prelude::*;

/// Why a value is converted, for messages.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Assignment,
    Initialization,
    Return,
    /// With the argument's index, and the function's name.
    Argument(usize, Option<Symbol>),
}

impl Argument for Purpose {
    fn text(&self, unit: &Unit) -> String {
        match *self {
            Self::Assignment => "assignment".into(),
            Self::Initialization => "initialization".into(),
            Self::Return => "return".into(),
            Self::Argument(index, None) => format!("passing argument {}", index + 1),
            Self::Argument(index, Some(name)) => {
                format!("passing argument {} of {}", index + 1, name.text(unit))
            }
        }
    }
}

const TARGET: &str = "the left operand of an assignment";

impl Sema {
    pub fn assign(&mut self, target: ExprId, value: ExprId, pos: Pos) -> ExprId {
        if !self.check_modifiable(target, TARGET, pos) {
            return self.error_expr(pos);
        }
        let ty = self.unit.types.unqualified(self.unit[target].ty);
        let value = self.assign_to(value, ty, Purpose::Assignment);
        if self.is_error(value) {
            return value;
        }
        self.rvalue(ExprKind::Assign { target, value }, ty, pos, self.unit[value].last)
    }

    pub fn compound_assign(&mut self, op: BinaryOp, target: ExprId, value: ExprId, pos: Pos) -> ExprId {
        if !self.check_modifiable(target, TARGET, pos) {
            return self.error_expr(pos);
        }
        let (old, value) = (self.value(target), self.value(value));
        let ty = self.unit[old].ty;
        let Some(Operands { right: value, result: computation, .. }) = self.operands(op, old, value, pos)
        else {
            return self.error_expr(pos);
        };
        if !(self.same_unqualified(ty, computation)
            || self.kind(ty).is_arithmetic() && self.kind(computation).is_arithmetic())
        {
            return self.fail(d::INCOMPATIBLE_TYPES, pos, &[&Purpose::Assignment, &ty, &computation]);
        }
        self.rvalue(
            ExprKind::CompoundAssign { op, target, value, computation },
            ty,
            pos,
            self.unit[value].last,
        )
    }

    /// The value of `expr`, converted to `ty` without its qualifiers.
    pub(crate) fn assign_to(&mut self, expr: ExprId, ty: TypeId, purpose: Purpose) -> ExprId {
        if self.is_cxx() {
            return self.initialize(ty, expr, false);
        }
        let value = self.non_void_value(expr);
        let Expr { ty: from, pos, .. } = self.unit[value];
        if self.same_unqualified(from, ty) {
            return value;
        }
        let ty = self.unit.types.unqualified(ty);
        let (source, target) = (self.kind(from), self.kind(ty));
        let conversion = match (source, target) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return self.error_expr(pos),
            (_, TypeKind::Bool) if source.is_scalar() => Conversion::ToBool,
            _ if source.is_arithmetic() && target.is_arithmetic() => Conversion::Arithmetic,
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => {
                self.check_pointer_assignment(value, ty, purpose);
                Conversion::PointerToPointer
            }
            (TypeKind::NullPtr, TypeKind::Pointer(_)) => Conversion::Null,
            (_, TypeKind::Pointer(_) | TypeKind::NullPtr) if self.is_null_pointer_constant(value) => {
                Conversion::Null
            }
            (_, TypeKind::Pointer(_)) if source.is_integer() => {
                self.report_outdated(d::POINTER_FROM_INTEGER, pos, &[&purpose, &ty, &from]);
                Conversion::IntegerToPointer
            }
            (TypeKind::Pointer(_), TypeKind::Int(_) | TypeKind::BitInt { .. }) => {
                self.report_outdated(d::INTEGER_FROM_POINTER, pos, &[&purpose, &ty, &from]);
                Conversion::PointerToInteger
            }
            (TypeKind::Record(_), TypeKind::Record(_)) if self.compatible_unqualified(from, ty) => {
                Conversion::Identity
            }
            (TypeKind::Vector { .. }, TypeKind::Vector { .. })
                if self.compatible_unqualified(from, ty)
                    || self.is_lane_mask(value) && self.size_of(from) == self.size_of(ty) =>
            {
                Conversion::Reinterpret
            }
            _ => {
                if let Purpose::Argument(..) = purpose
                    && let Some(member) = self.transparent_member(value, ty, purpose)
                {
                    return self.convert(Conversion::ToUnion, member, ty);
                }
                return self.fail(d::INCOMPATIBLE_TYPES, pos, &[&purpose, &ty, &from]);
            }
        };
        self.convert(conversion, value, ty)
    }

    /// Whether `value` comes from a comparison of vectors, which GCC lets become any vector of its size.
    pub(crate) fn is_lane_mask(&self, mut value: ExprId) -> bool {
        loop {
            value = match self.unit[self.unit.as_written(value)].kind {
                ExprKind::Binary { op, .. } if op.is_comparison() => return true,
                ExprKind::Binary { left: operand, .. }
                | ExprKind::Unary { op: UnaryOp::Complement | UnaryOp::Negate, operand } => operand,
                _ => return false,
            };
        }
    }

    /// Converts an argument to the member of a transparent union that takes it.
    fn transparent_member(&mut self, value: ExprId, ty: TypeId, purpose: Purpose) -> Option<ExprId> {
        let (record, from) = (self.transparent_union(ty)?, self.unit[value].ty);
        let takes = |member: &TypeId| match (self.kind(*member), self.kind(from)) {
            _ if self.compatible_unqualified(*member, from) => true,
            (TypeKind::Pointer(p), TypeKind::Pointer(q)) => {
                self.kind(p).is_void() || self.kind(q).is_void() || self.compatible_pointees(p, q)
            }
            (TypeKind::Pointer(_), source) => {
                source == TypeKind::NullPtr || self.is_null_pointer_constant(value)
            }
            _ => false,
        };
        let member =
            self.unit[self.unit[record].fields].iter().map(|&field| self.unit[field].ty).find(takes)?;
        Some(self.assign_to(value, member, purpose))
    }

    fn check_pointer_assignment(&mut self, value: ExprId, ty: TypeId, purpose: Purpose) {
        let Expr { ty: from, pos, .. } = self.unit[value];
        let (Some(target), Some(source)) = (self.unit.types.pointee(ty), self.unit.types.pointee(from))
        else {
            return;
        };
        let kinds = (self.kind(target), self.kind(source));
        if kinds.0.is_void() || kinds.1.is_void() {
            if (kinds.0.is_function() || kinds.1.is_function()) && !self.is_null_pointer_constant(value) {
                self.extension(pos, "conversions between 'void *' and a pointer to a function");
            }
        } else if !self.compatible_pointees(target, source) {
            let rank = |ty| match self.kind(ty) {
                TypeKind::Enum(id) => self.kind(self.unit[id].underlying),
                kind => kind,
            };
            if let (TypeKind::Int(a), TypeKind::Int(b)) = (rank(target), rank(source))
                && a != b
                && a.rank() == b.rank()
            {
                return self.report(d::POINTER_SIGN, pos, &[&purpose, &ty, &from]);
            }
            return self.report_outdated(d::INCOMPATIBLE_POINTERS, pos, &[&purpose, &ty, &from]);
        } else if kinds.0.is_array() && self.qualifiers(target) != self.qualifiers(source) {
            self.needs(Feature::C23, pos, "mixing pointers to arrays with different qualifiers");
        }
        if let Some(lost) =
            (self.qualifiers(source) - self.qualifiers(target) - Qualifiers::ATOMIC).spellings().next()
        {
            self.report(d::DISCARDED_QUALIFIER, pos, &[&purpose, &lost]);
        }
    }
}
