//! Clang's `ext_vector_type`. Such a vector is the GNU vector of its shape, which a cast also fills from a scalar.
//! One of `bool` is a record with a bit for each lane, so it takes no operator.

use portico_target::ByteOrder;

use crate::prelude::*;

impl Sema {
    /// The qualifiers of the element do not pass to the vector.
    pub(super) fn extended_vector(&mut self, element: TypeId, lanes: i128, pos: Pos) -> TypeId {
        let lanes = u32::try_from(lanes).ok().filter(|lanes| lanes.is_power_of_two());
        let what = match lanes {
            Some(lanes) if self.kind(element) != TypeKind::Bool => {
                let size = i128::from(lanes) * i128::from(self.size_of(element).unwrap_or(1));
                let ty = self.vector_of_size(element, size, pos);
                self.builtins.extended_vectors.insert(self.unit.types.canonical_unqualified(ty));
                return self.unit.types.unqualified(ty);
            }
            Some(lanes @ ..=64) if self.is_cxx() => {
                return self.bool_vector(lanes);
            }
            Some(_) => "a vector of 'bool' in C, or of more than 64",
            None => "an 'ext_vector_type' whose length is no power of two",
        };
        self.fail_type(d::UNSUPPORTED, pos, &[&what])
    }

    fn bool_vector(&mut self, lanes: u32) -> TypeId {
        if let Some(&(ty, _)) = self.builtins.bool_vectors.iter().find(|known| known.1 == lanes) {
            return ty;
        }
        let bits = self.bits_for_lanes(lanes);
        let ty = self.elsewhere(self.unit.file_scope(), None, |sema| {
            sema.builtin_record(&format!("__bool_vector{lanes}"), &[("__bits", bits)])
        });
        self.builtins.bool_vectors.push((ty, lanes));
        ty
    }

    fn bits_for_lanes(&self, lanes: u32) -> TypeId {
        let target = &self.unit.target;
        target.int_of_width(lanes.max(target.char_bits), false).map_or(TypeId::ERROR, TypeId::int)
    }

    pub(crate) fn bool_vector_lanes(&self, ty: TypeId) -> Option<u32> {
        self.builtins
            .bool_vectors
            .iter()
            .find(|known| self.same_unqualified(known.0, ty))
            .map(|known| known.1)
    }

    /// Whether all, or any, of the lanes of a vector of `bool` are true.
    pub(crate) fn reduce_bools(&mut self, vector: ExprId, lanes: u32, wants_all: bool, pos: Pos) -> ExprId {
        let ty = self.bits_for_lanes(lanes);
        let is_big = self.unit.target.byte_order == ByteOrder::Big;
        let all =
            ((1 << lanes) - 1) << if is_big { self.unit.target.char_bits.saturating_sub(lanes) } else { 0 };
        let (bits, other) =
            (self.bit_cast(vector, ty, pos), self.integer_node(if wants_all { all } else { 0 }, ty, pos));
        self.binary(if wants_all { BinaryOp::Equal } else { BinaryOp::NotEqual }, bits, other, pos)
    }

    /// What a cast of `operand` to `ty` gives, if it puts a scalar in every lane.
    pub(crate) fn splat_cast(&mut self, operand: ExprId, ty: TypeId) -> Option<ExprId> {
        let TypeKind::Vector { element, .. } = self.kind(ty) else { return None };
        let (from, ty) = (self.unit[operand].ty, self.unit.types.canonical_unqualified(ty));
        if !self.kind(from).is_real() || !self.builtins.extended_vectors.contains(&ty) {
            return None;
        }
        if self.kind(from).is_integer()
            && self.size_of(from) == self.size_of(ty)
            && !self.same_unqualified(from, element)
        {
            // A GNU vector would take its bits instead.
            self.unsupported(
                self.unit[operand].pos,
                "a cast to an 'ext_vector_type' from an integer of the same size",
            );
        }
        let value = self.value(operand);
        let lane = self.convert_arithmetic(value, element);
        Some(self.convert(Conversion::Splat, lane, ty))
    }
}
