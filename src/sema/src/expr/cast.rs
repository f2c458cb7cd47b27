//! Casts (C23 6.5.5).

use crate::prelude::*;

impl Sema {
    pub fn cast(&mut self, type_name: TypeNameId, operand: ExprId, pos: Pos) -> ExprId {
        let operand = self.value(operand);
        let ty = self.unit.types.unqualified(self.unit[type_name].ty);
        if self.is_error(operand) || self.kind(ty).is_error() {
            return self.error_expr(pos);
        }
        let operand = self.splat_cast(operand, ty).unwrap_or(operand);
        let from = self.unit[operand].ty;
        let Some(conversion) = self.cast_conversion(operand, ty) else {
            return self.fail(d::INVALID_CAST, pos, &[&from, &ty]);
        };
        match (conversion, self.kind(from), self.kind(ty)) {
            (_, _, TypeKind::Record(_)) => self.extension(pos, "casts to structure or union types"),
            (_, TypeKind::Pointer(p), TypeKind::Pointer(q))
                if self.kind(p).is_function() != self.kind(q).is_function()
                    && !self.is_null_pointer_constant(operand) =>
            {
                self.extension(pos, "casts between pointers to functions and pointers to objects");
            }
            _ => {}
        }
        self.rvalue(ExprKind::Cast { conversion, operand, type_name }, ty, pos, self.unit[operand].last)
    }

    /// How a cast takes `value` to `ty`, if it can.
    pub(crate) fn cast_conversion(&self, value: ExprId, ty: TypeId) -> Option<Conversion> {
        let from = self.unit[value].ty;
        let (source, target) = (self.kind(from), self.kind(ty));
        Some(match (source, target) {
            (_, TypeKind::Void) => Conversion::ToVoid,
            (_, TypeKind::Record(_) | TypeKind::Enum(_)) if !self.unit.is_complete(ty) => return None,
            _ if self.same_unqualified(from, ty) => Conversion::Identity,
            (_, TypeKind::Bool) if source.is_scalar() => Conversion::ToBool,
            _ if source.is_arithmetic() && target.is_arithmetic() => Conversion::Arithmetic,
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => Conversion::PointerToPointer,
            (TypeKind::NullPtr, TypeKind::Pointer(_)) => Conversion::Null,
            (_, TypeKind::Pointer(_) | TypeKind::NullPtr) if self.is_null_pointer_constant(value) => {
                Conversion::Null
            }
            (_, TypeKind::Pointer(_)) if source.is_integer() => Conversion::IntegerToPointer,
            (TypeKind::Pointer(_), _) if target.is_integer() => Conversion::PointerToInteger,
            (TypeKind::Record(_), TypeKind::Record(_)) if self.compatible_unqualified(from, ty) => {
                Conversion::Identity
            }
            (_, TypeKind::Record(id)) if self.unit[id].kind == TagKind::Union => {
                let mut fields = self.unit[self.unit[id].fields].iter().map(|&field| &self.unit[field]);
                fields
                    .find(|field| field.bit_width.is_none() && self.compatible_unqualified(field.ty, from))?;
                Conversion::ToUnion
            }
            (TypeKind::Vector { .. }, other) | (other, TypeKind::Vector { .. })
                if (other.is_vector() || other.is_integer() && other != TypeKind::Bool)
                    && self.size_of(from) == self.size_of(ty) =>
            {
                Conversion::Reinterpret
            }
            _ => return None,
        })
    }

    pub fn convert_vector(&mut self, operand: ExprId, type_name: TypeNameId, span: Span) -> ExprId {
        let operand = self.value(operand);
        let (from, ty) = (self.unit[operand].ty, self.unit.types.unqualified(self.unit[type_name].ty));
        match (self.kind(from), self.kind(ty)) {
            (TypeKind::Vector { lanes, .. }, to)
                if matches!(to, TypeKind::Vector { lanes: own, .. } if own == lanes)
                    || self.bool_vector_lanes(ty) == Some(lanes) =>
            {
                self.rvalue(ExprKind::ConvertVector { operand, type_name }, ty, span.first, span.last)
            }
            (TypeKind::Error, _) | (_, TypeKind::Error) => self.error_expr(span.first),
            _ => self.fail(d::INVALID_VECTOR_CONVERSION, span.first, &[&from, &ty]),
        }
    }
}
