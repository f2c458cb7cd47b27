//! Numbers that `scalar_storage_order` keeps in the byte order that the target does not have.
//!
//! Their places are marked, and `load`, `store` and `initialize` come here for them.

use portico_il as il;
use portico_layout::size_of;
use portico_lowered::*;
use portico_target::ByteOrder;

use crate::build::Steps;
use crate::data::Image;
use crate::{Lowerer, messages};

/// The part of a bit-field that lies in one byte.
struct Slice {
    byte: PlaceId,
    in_byte: u32,
    in_value: u32,
    width: u32,
}

impl Lowerer<'_> {
    #[inline]
    pub fn is_reversed(&self, place: PlaceId) -> bool {
        !self.reversed.is_empty() && self.reversed.contains(&place)
    }

    pub fn reversed_order(&self) -> ByteOrder {
        if self.unit.target.byte_order == ByteOrder::Little { ByteOrder::Big } else { ByteOrder::Little }
    }

    fn bit_field_of(&self, place: PlaceId) -> Option<(PlaceId, u64, BitField)> {
        let PlaceKind::Field { base, index } = self.out[place].kind else { return None };
        let field = self.out.fields_of(self.out[base].ty)[index as usize];
        Some((base, field.offset, field.bits?))
    }

    /// The same place, found once in `steps`.
    pub fn pin_reversed(&mut self, steps: &mut Steps, place: PlaceId) -> PlaceId {
        let whole = self.bit_field_of(place).map_or(place, |(base, ..)| base);
        let address = self.address(whole);
        let address = self.bind(steps, address);
        let mut pinned = self.place_like(whole, PlaceKind::Deref(address));
        if let (PlaceKind::Field { index, .. }, true) = (self.out[place].kind, whole != place) {
            pinned = self.place_like(place, PlaceKind::Field { base: pinned, index });
        }
        self.reversed.insert(pinned);
        pinned
    }

    fn slices(&mut self, place: PlaceId, (base, offset, bits): (PlaceId, u64, BitField)) -> Vec<Slice> {
        let (record, end) = (self.address(base), bits.start + bits.width);
        let slice = |index: u32| {
            let (low, high) = (bits.start.max(8 * index), end.min(8 * index + 8));
            let distance = self.size_constant(offset + u64::from(index));
            let address = self.displace(record, distance);
            let byte =
                self.raw_place(PlaceKind::Deref(address), self.types.byte, 1, self.out[place].is_volatile);
            let (in_byte, in_value) = match self.reversed_order() {
                ByteOrder::Little => (low - 8 * index, low - bits.start),
                ByteOrder::Big => (8 * index + 8 - high, end - high),
            };
            Slice { byte, in_byte, in_value, width: high - low }
        };
        (0..end.div_ceil(8)).map(slice).collect()
    }

    fn with_number(&mut self, op: BinaryOp, value: ExprId, number: u32) -> ExprId {
        let number = self.number(number, self.out[value].ty);
        self.binary(op, value, number)
    }

    fn storage_bits(&mut self, ty: TypeId) -> TypeId {
        self.int_type(self.out[ty].size as u32 * 8, false)
    }

    /// The value of a bit-field of type `ty` whose bits are the low ones of `bits`.
    fn cut_to_width(&mut self, bits: ExprId, width: u32, ty: TypeId) -> ExprId {
        let unused = self.out[ty].size as u32 * 8 - width;
        let top = self.with_number(BinaryOp::ShiftLeft, bits, unused);
        let top = if ty == self.types.bool { top } else { self.convert(top, ty) };
        let value = self.with_number(BinaryOp::ShiftRight, top, unused);
        self.convert(value, ty)
    }

    fn swapped(&mut self, bits: ExprId) -> ExprId {
        let ty = self.out[bits].ty;
        if self.out[ty].size == 1 { bits } else { self.intrinsic(Intrinsic::ByteSwap, &[bits], ty) }
    }

    fn same_bits(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let is_float = |ty: TypeId| matches!(self.out[ty].kind, TypeKind::Float(_));
        if is_float(ty) || is_float(self.out[value].ty) {
            self.node(ExprKind::Reinterpret(value), ty)
        } else {
            self.convert(value, ty)
        }
    }

    /// The storage of a scalar, or of one part of a complex number, as an unsigned integer.
    fn raw_part(&mut self, place: PlaceId, part: TypeId, index: u64) -> PlaceId {
        let Place { align, is_volatile, .. } = self.out[place];
        let offset = index * self.out[part].size;
        let (start, distance, ty) =
            (self.address(place), self.size_constant(offset), self.storage_bits(part));
        let address = self.displace(start, distance);
        self.raw_place(PlaceKind::Deref(address), ty, crate::place::align_at(align, offset), is_volatile)
    }

    #[cold]
    pub fn load_reversed(&mut self, place: PlaceId) -> ExprId {
        let (mut steps, ty) = (Steps::default(), self.out[place].ty);
        if self.out[ty].kind.is_aggregate() {
            return self.node(ExprKind::Load(place), ty);
        }
        let place = self.pin_reversed(&mut steps, place);
        let part = |this: &mut Self, ty, index| {
            let raw = this.raw_part(place, ty, index);
            let bits = this.load(raw);
            let bits = this.swapped(bits);
            this.same_bits(bits, ty)
        };
        let value = match (self.bit_field_of(place), self.out[ty].kind) {
            (Some(field), _) => {
                let wide = self.storage_bits(ty);
                let bits = self.slices(place, field).into_iter().fold(self.zero(wide), |bits, slice| {
                    let byte = self.load(slice.byte);
                    let low = self.with_number(BinaryOp::ShiftRight, byte, slice.in_byte);
                    let own = self.with_number(BinaryOp::And, low, (1 << slice.width) - 1);
                    let own = self.convert(own, wide);
                    let placed = self.with_number(BinaryOp::ShiftLeft, own, slice.in_value);
                    self.binary(BinaryOp::Or, bits, placed)
                });
                self.cut_to_width(bits, field.2.width, ty)
            }
            (_, TypeKind::Complex(half)) => {
                let (real, imaginary) = (part(self, half, 0), part(self, half, 1));
                self.node(ExprKind::MakeComplex { real, imaginary }, ty)
            }
            _ => part(self, ty, 0),
        };
        self.after(steps, value)
    }

    /// Gives what was stored.
    #[cold]
    pub fn store_reversed(&mut self, place: PlaceId, value: ExprId) -> ExprId {
        let (mut steps, ty) = (Steps::default(), self.out[place].ty);
        if self.out[ty].kind.is_aggregate() {
            return self.node(ExprKind::Store { place, value }, ty);
        }
        let mut value = self.bind(&mut steps, value);
        let place = self.pin_reversed(&mut steps, place);
        let part = |this: &mut Self, value: ExprId, index| {
            let raw = this.raw_part(place, this.out[value].ty, index);
            let bits = this.same_bits(value, this.out[raw].ty);
            let bits = this.swapped(bits);
            this.store(raw, bits)
        };
        match (self.bit_field_of(place), self.out[ty].kind) {
            (Some(field), _) => {
                let wide = self.storage_bits(ty);
                let bits = self.convert(value, wide);
                for slice in self.slices(place, field) {
                    let mask = ((1 << slice.width) - 1) << slice.in_byte;
                    let low = self.with_number(BinaryOp::ShiftRight, bits, slice.in_value);
                    let low = self.convert(low, self.types.byte);
                    let placed = self.with_number(BinaryOp::ShiftLeft, low, slice.in_byte);
                    let (own, old) = (self.with_number(BinaryOp::And, placed, mask), self.load(slice.byte));
                    let others = self.with_number(BinaryOp::And, old, !mask & 0xff);
                    let byte = self.binary(BinaryOp::Or, own, others);
                    steps.run(self.store(slice.byte, byte));
                }
                value = self.cut_to_width(bits, field.2.width, ty);
            }
            (_, TypeKind::Complex(half)) => {
                for (index, op) in (0..).zip([UnaryOp::RealPart, UnaryOp::ImaginaryPart]) {
                    let own = self.node(ExprKind::Unary(op, value), half);
                    steps.run(part(self, own, index));
                }
            }
            _ => steps.run(part(self, value, 0)),
        }
        self.after(steps, value)
    }

    /// Like `write_data`, for a number or an array of them.
    pub fn write_reversed(&mut self, image: &mut Image, offset: u64, ty: il::TypeId, init: il::ExprId) {
        let unit = self.unit;
        let element = unit.types.innermost_element(ty);
        let part = if let il::TypeKind::Complex(part) = unit.types.kind(element) { part } else { element };
        let mut own = Image::default();
        self.write_data(&mut own, 0, ty, init);
        if !image.add_reversed(&own, offset, size_of(unit, part).unwrap_or(1)) {
            self.error(messages::NOT_STATIC_DATA, unit.start_of(init), "");
        }
    }
}
