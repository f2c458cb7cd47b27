//! Promotions and the usual arithmetic conversions (C23 6.3.1).

use crate::prelude::*;

impl Sema {
    /// Converts a value between arithmetic types, if they differ.
    #[inline]
    pub(crate) fn convert_arithmetic(&mut self, expr: ExprId, ty: TypeId) -> ExprId {
        if self.same_unqualified(self.unit[expr].ty, ty) {
            return expr;
        }
        let conversion =
            if self.kind(ty) == TypeKind::Bool { Conversion::ToBool } else { Conversion::Arithmetic };
        self.convert(conversion, expr, ty)
    }

    fn int_bits(&self) -> u32 {
        self.unit.target.int_bits(IntKind::Int)
    }

    /// `int` if it holds all values of `format`, and else `unsigned int`.
    fn int_for(&self, format: IntFormat) -> TypeId {
        if format.bits < self.int_bits() || format.signed {
            TypeId::INT
        } else {
            TypeId::int(IntKind::UnsignedInt)
        }
    }

    #[inline]
    pub(crate) fn integer_promotion(&self, ty: TypeId) -> TypeId {
        match self.kind(ty) {
            TypeKind::Int(kind) if kind.rank() >= IntKind::Int.rank() => ty,
            TypeKind::Enum(id) => self
                .cxx
                .promotions
                .get(&id)
                .copied()
                .unwrap_or_else(|| self.integer_promotion(self.unit[id].underlying)),
            TypeKind::Character(kind) => {
                self.integer_promotion(TypeId::int(self.unit.character_underlying(kind)))
            }
            TypeKind::Bool | TypeKind::Int(_) => {
                self.unit.int_format(ty).map_or(ty, |format| self.int_for(format))
            }
            _ => ty,
        }
    }

    /// The type in which an argument travels when no parameter describes it (C23 6.5.3.3p6).
    pub(crate) fn argument_promotion(&self, ty: TypeId) -> TypeId {
        if self.kind(ty) == TypeKind::Float(FloatKind::Float) {
            TypeId::DOUBLE
        } else {
            self.integer_promotion(ty)
        }
    }

    /// The bit-field whose width the value of `expr` has.
    fn source_bit_field(&self, mut expr: ExprId) -> Option<FieldId> {
        loop {
            expr = match self.unit[self.unit.without_parens(expr)].kind {
                ExprKind::Member { field, .. } => return self.unit[field].bit_width.map(|_| field),
                ExprKind::Convert { conversion: Conversion::Load, operand: source }
                | ExprKind::Assign { target: source, .. }
                | ExprKind::CompoundAssign { target: source, .. }
                | ExprKind::Step { target: source, .. }
                | ExprKind::Binary { op: BinaryOp::Comma, right: source, .. } => source,
                _ => return None,
            };
        }
    }

    /// The promoted type of an operand, which for a bit-field depends on its width.
    pub(crate) fn promoted_type(&mut self, expr: ExprId) -> TypeId {
        let ty = self.unit.types.unqualified(self.unit[expr].ty);
        if let Some(field) = self.source_bit_field(expr)
            && let Some((bits, declared)) = self.unit[field].bit_width.zip(self.unit.int_format(ty))
            && !matches!(self.kind(ty), TypeKind::BitInt { .. })
            && !(self.is_cxx() && matches!(self.kind(ty), TypeKind::Enum(_)))
        {
            if bits <= self.int_bits() {
                return self.int_for(IntFormat { bits, ..declared });
            }
            // GCC computes with a wider bit-field in exactly its width.
            if bits < declared.bits && !self.is_cxx() {
                let standard = self.unit.target.int_of_width(bits, declared.signed).map(TypeId::int);
                return standard.unwrap_or_else(|| {
                    self.unit.types.intern(TypeKind::BitInt { bits, signed: declared.signed })
                });
            }
        }
        self.integer_promotion(ty)
    }

    #[inline]
    pub(crate) fn promote(&mut self, value: ExprId) -> ExprId {
        let ty = self.promoted_type(value);
        self.convert_arithmetic(value, ty)
    }

    /// The default argument promotions.
    pub(crate) fn promote_argument(&mut self, value: ExprId) -> ExprId {
        let mut ty = self.promoted_type(value);
        // What was computed in a wide bit-field's width must fill the slot that `printf` reads.
        if let TypeKind::BitInt { bits, signed } = self.kind(ty)
            && bits > self.int_bits()
        {
            let wider = self.unit.target.int_of_width(bits.next_power_of_two(), signed);
            let is_same_slot = |kind: &IntKind| {
                self.size_of(TypeId::int(*kind)) == self.size_of(ty)
                    && *kind != IntKind::Int128
                    && *kind != IntKind::UnsignedInt128
            };
            ty = wider.filter(is_same_slot).map_or(ty, TypeId::int);
        }
        self.convert_arithmetic(value, self.argument_promotion(ty))
    }

    /// The type of the parts of a complex type; any other type itself.
    pub(crate) fn real_type(&self, ty: TypeId) -> TypeId {
        if let TypeKind::Complex(part) = self.kind(ty) { part } else { ty }
    }

    pub(crate) fn is_complex(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Complex(_))
    }

    /// The common type of two promoted arithmetic types (C23 6.3.1.8).
    pub(crate) fn common_type(&mut self, a: TypeId, b: TypeId) -> TypeId {
        if self.same_unqualified(a, b) {
            return if a == b { a } else { self.unit.types.canonical_unqualified(a) };
        }
        let real = self.common_real_type(self.real_type(a), self.real_type(b));
        if self.is_complex(a) || self.is_complex(b) {
            self.unit.types.intern(TypeKind::Complex(real))
        } else {
            real
        }
    }

    fn common_real_type(&mut self, a: TypeId, b: TypeId) -> TypeId {
        let (Some(first), Some(second)) = (self.unit.int_format(a), self.unit.int_format(b)) else {
            // Among types of one format: extended, then standard, then interchange (C23 H.4.2).
            let rank = |ty| match self.kind(ty) {
                TypeKind::Float(FloatKind::Float32x | FloatKind::Float64x) => 0,
                TypeKind::Float(kind) => 1 + kind as u8,
                _ => 0,
            };
            return std::cmp::max_by_key(a, b, |&ty| (self.unit.float_format(ty), rank(ty)));
        };
        let rank = |ty, format: IntFormat| {
            (format.bits, if let TypeKind::Int(kind) = self.kind(ty) { kind.rank() } else { 0 })
        };
        let ((higher, wide), narrow) =
            if rank(a, first) >= rank(b, second) { ((a, first), second) } else { ((b, second), first) };
        if !wide.signed || narrow.signed || wide.bits > narrow.bits {
            return higher;
        }
        match self.kind(higher) {
            TypeKind::Int(kind) => TypeId::int(kind.to_unsigned()),
            _ => self.unit.types.intern(TypeKind::BitInt { bits: wide.bits, signed: false }),
        }
    }

    /// The common type of two arithmetic values.
    pub(crate) fn common_type_of(&mut self, left: ExprId, right: ExprId) -> TypeId {
        let (a, b) = (self.promoted_type(left), self.promoted_type(right));
        self.common_type(a, b)
    }
}
