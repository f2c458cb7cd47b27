//! Standard conversions ([conv]).

use super::{Rank, Source, Standard};
use crate::cxx::prelude::*;

impl Sema {
    pub(crate) fn is_scoped_enum(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Enum(id) if self.unit[id].properties.is(Marks::SCOPED))
    }

    /// An arithmetic type or an unscoped enumeration.
    pub(crate) fn is_numeric(&self, ty: TypeId) -> bool {
        self.kind(ty).is_arithmetic() && !self.is_scoped_enum(ty)
    }

    /// [conv.ptr]/1.
    pub(crate) fn is_null_constant(&self, source: Source) -> bool {
        let is_zero = |expr| matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::Integer { value: 0, spelling } if spelling != Symbol::EMPTY);
        match self.kind(source.ty) {
            TypeKind::NullPtr => true,
            TypeKind::Int(_) if self.has(Feature::Cxx11) => source.expr.is_some_and(is_zero),
            TypeKind::Int(_) | TypeKind::Bool if !self.has(Feature::Cxx11) => {
                source.expr.is_some_and(|expr| self.folded(expr) == Some(0))
            }
            _ => false,
        }
    }

    /// The types one level inside two pointers, pointers to members of one class, or arrays.
    pub(crate) fn similar_parts(&self, a: TypeId, b: TypeId) -> Option<(TypeId, TypeId)> {
        match (self.kind(a), self.kind(b)) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => Some((a, b)),
            (
                TypeKind::MemberPointer { class: c, member: a },
                TypeKind::MemberPointer { class: d, member: b },
            ) if self.same_unqualified(c, d) => Some((a, b)),
            _ => None,
        }
    }

    /// Whether a function of type `from` can be known as one of type `to` ([conv.fctptr]).
    pub(crate) fn is_same_or_less_noexcept(&mut self, from: TypeId, to: TypeId) -> bool {
        self.same_unqualified(from, to)
            || self.kind(from).is_function() && {
                let weakened = self.without_noexcept(from);
                self.same_unqualified(weakened, to)
            }
    }

    /// From `T[n]` to `T[]`, which C++20 allows under a pointer or reference.
    pub(crate) fn only_loses_bound(&self, from: TypeId, to: TypeId) -> bool {
        matches!((self.kind(from), self.kind(to)), (TypeKind::Array { element: a, .. }, TypeKind::Array { element: b, length: ArrayLength::Unknown }) if self.has(Feature::Cxx20) && self.same_unqualified(a, b))
    }

    /// Whether a pointer to `from` becomes a pointer to `to` by gaining qualifiers ([conv.qual]).
    pub(crate) fn only_gains_qualifiers(&mut self, mut from: TypeId, mut to: TypeId) -> bool {
        if self.kind(from).is_function() {
            return self.is_same_or_less_noexcept(from, to);
        }
        let mut is_const_so_far = true;
        loop {
            let (had, has) =
                (self.qualifiers(from) - Qualifiers::RESTRICT, self.qualifiers(to) - Qualifiers::RESTRICT);
            if !has.contains(had) || has != had && !is_const_so_far {
                return false;
            }
            let is_outer_const = is_const_so_far;
            is_const_so_far &= has.contains(Qualifiers::CONST);
            while let (TypeKind::Array { element: a, length: m }, TypeKind::Array { element: b, length: n }) =
                (self.kind(from), self.kind(to))
                && (m == n || n == ArrayLength::Unknown && is_outer_const && self.has(Feature::Cxx20))
            {
                (from, to) = (a, b);
            }
            match self.similar_parts(from, to) {
                Some(inner) => (from, to) = inner,
                None => return self.same_unqualified(from, to),
            }
        }
    }

    /// To a type that is no reference. Classes convert only to themselves and their bases.
    pub(crate) fn standard_conversion(&mut self, source: Source, to: TypeId) -> Option<Standard> {
        use TypeKind as K;
        let to = self.bare(to);
        let mut from = source.ty;
        if from == TypeId::OVERLOADS {
            from = self.address_for(source.expr?, to)?.1;
        }
        from = self.value_type(from);
        from = self.bare(from);
        let rank = match (self.kind(from), self.kind(to)) {
            _ if from == to => Rank::Exact,
            (K::Error, _) | (_, K::Error) => Rank::Exact,
            (K::Record(_), K::Record(_)) if self.derives_from(from, to) => Rank::Conversion,
            (K::Pointer(_) | K::MemberPointer { .. } | K::Complex(_), K::Bool) => Rank::Conversion,
            (_, K::Enum(_)) => return None,
            // The lanes of a comparison have a size, but no one integer type.
            (K::Vector { lanes: m, .. }, K::Vector { element, lanes: n })
                if m == n
                    && self.kind(element).is_integer()
                    && self.size_of(from) == self.size_of(to)
                    && source.expr.is_some_and(|expr| self.is_lane_mask(expr)) =>
            {
                Rank::Conversion
            }
            (_, target) if self.is_numeric(from) && target.is_arithmetic() => {
                if self.is_complex(from) && !self.is_complex(to) {
                    return None;
                }
                if self.is_complex(to) && !self.is_complex(from) {
                    Rank::ToComplex
                } else if self.is_promotion(source, from, to) {
                    Rank::Promotion
                } else {
                    Rank::Conversion
                }
            }
            (_, K::Pointer(_) | K::MemberPointer { .. } | K::NullPtr) if self.is_null_constant(source) => {
                Rank::Conversion
            }
            _ if self.similar_parts(from, to).is_some_and(|(a, b)| self.only_gains_qualifiers(a, b)) => {
                Rank::Exact
            }
            // GCC still lets a string literal lose its `const`.
            (K::Pointer(a), K::Pointer(b))
                if self.bare(a) == b
                    && source.expr.is_some_and(|expr| {
                        matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::String(_))
                    }) =>
            {
                Rank::Exact
            }
            (K::Pointer(a), K::Pointer(b))
                if self.qualifiers(b).contains(self.qualifiers(a) - Qualifiers::RESTRICT)
                    && (self.kind(b) == K::Void && !self.kind(a).is_function()
                        || self.derives_from(a, b)) =>
            {
                Rank::Conversion
            }
            (K::MemberPointer { class: base, member: a }, K::MemberPointer { class: derived, member: b })
                if self.derives_from(derived, base) && self.only_gains_qualifiers(a, b) =>
            {
                Rank::Conversion
            }
            _ => return None,
        };
        Some(Standard { rank, from, to, binding: None })
    }

    fn is_promotion(&mut self, source: Source, from: TypeId, to: TypeId) -> bool {
        match self.kind(from) {
            TypeKind::Float(FloatKind::Float) => to == TypeId::DOUBLE,
            TypeKind::Enum(id) if self.unit[id].is_fixed && self.bare(self.unit[id].underlying) == to => true,
            kind if kind.is_integer() => {
                let promoted = source
                    .expr
                    .filter(|&expr| self.unit.bit_field(expr).is_some())
                    .map_or(self.integer_promotion(from), |expr| self.promoted_type(expr));
                self.bare(promoted) == to
            }
            _ => false,
        }
    }

    /// The first of `int` and the types above it that holds all from `low` to `high` ([conv.prom]).
    pub(crate) fn promotion_for_range(&self, low: i128, high: i128) -> TypeId {
        let mut kinds = IntKind::ALL[IntKind::Int as usize..=IntKind::UnsignedLongLong as usize]
            .iter()
            .map(|&kind| TypeId::int(kind));
        kinds.find(|&ty| self.holds(ty, low) && self.holds(ty, high)).unwrap_or(TypeId::int(IntKind::Int128))
    }

    /// Whether converting `expr` to the arithmetic type `to` may lose its value ([dcl.init.list]/7).
    pub(crate) fn narrows(&mut self, expr: ExprId, to: TypeId) -> bool {
        let from = self.type_of(expr);
        let is_float = |ty| matches!(self.kind(ty), TypeKind::Float(_));
        let may_lose = match (self.unit.int_format(from), self.unit.int_format(to)) {
            _ if !self.has(Feature::Cxx11) || self.same_unqualified(from, to) => false,
            (Some(a), Some(b)) => {
                let bits =
                    self.unit.bit_field(expr).and_then(|field| self.unit[field].bit_width).unwrap_or(a.bits);
                a.signed && !b.signed || bits + u32::from(b.signed && !a.signed) > b.bits
            }
            (None, Some(_)) => return is_float(from) || self.kind(from).is_pointer(),
            (Some(_), None) => is_float(to),
            (None, None) => {
                is_float(from) && is_float(to) && self.unit.float_format(from) > self.unit.float_format(to)
            }
        };
        if !may_lose || self.is_scoped_enum(from) {
            return false;
        }
        let value = self.value(expr);
        match self.constant(value) {
            Ok(portico_eval::Constant::Integer(value)) if self.kind(to).is_integer() => {
                !self.holds(to, value)
            }
            Ok(portico_eval::Constant::Integer(_)) => {
                let converted = self.convert_arithmetic(value, to);
                !portico_eval::is_representable(&self.unit, converted)
            }
            Ok(_) => false,
            Err(_) => true,
        }
    }
}
