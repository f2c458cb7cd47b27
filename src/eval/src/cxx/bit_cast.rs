//! `__builtin_bit_cast`: an object is laid out as the target would, and read back as another ([bit.cast]).

use std::sync::Arc;

use portico_base::with_stack;
use portico_il::{Entity, ExprId, FieldId, IntFormat, Qualifiers, RecordId, TagKind, TypeId, TypeKind};
use portico_layout::size_of;
use portico_target::{ByteOrder, IntKind};

use super::datum::{Datum, Elements, bases_of, field_slot, members_of};
use super::pointer::{Step, element_type, length_of};
use super::{At, Machine};
use crate::evaluator::Outcome;
use crate::value::{decode, parts_of};
use crate::{Integer, Reason, Value, encode};

/// The bytes of an object, and for each the bits that have a value.
struct Image {
    bytes: Vec<u8>,
    known: Vec<u8>,
}

/// Where an object lies in its image.
#[derive(Clone, Copy)]
struct Part {
    offset: usize,
    ty: TypeId,
    bit_field: Option<FieldId>,
}

impl Machine<'_> {
    pub(super) fn bit_cast(&mut self, expr: ExprId, operand: ExprId) -> Outcome<Datum> {
        let unit = self.unit;
        let size = size_of(unit, unit[operand].ty).at(expr)?;
        let source = self.load(operand)?;
        self.spend(size).at(expr)?;
        let mut image = Image { bytes: vec![0; size as usize], known: vec![0; size as usize] };
        let whole = |expr: ExprId| Part { offset: 0, ty: unit[expr].ty, bit_field: None };
        self.lay_out(&mut image, whole(operand), &source).at(expr)?;
        self.read_back(&image, whole(expr)).at(expr)
    }

    fn check_representable(&self, ty: TypeId) -> Result<(), Reason> {
        let is_refused = match self.unit.types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::Reference { .. } => true,
            TypeKind::Record(id) if self.unit[id].kind == TagKind::Union => true,
            _ => self.unit.types.qualifiers(ty).contains(Qualifiers::VOLATILE),
        };
        if is_refused { Err(Reason::Unrepresentable) } else { Ok(()) }
    }

    /// The bases and members of a class that starts at `offset`, each with its slot.
    fn class_parts(&self, class: RecordId, offset: usize) -> Vec<(usize, Step, Part)> {
        let unit = self.unit;
        let bases = (0..bases_of(unit, class).len())
            .map(|slot| (slot, Step::Base { derived: class, index: slot as u32 }, None));
        let fields = members_of(unit, class)
            .map(|field| (field_slot(unit, field), Step::Field(field), unit[field].bit_width.map(|_| field)));
        let place = |(slot, step, bit_field): (usize, Step, _)| {
            Some((
                slot,
                step,
                Part { offset: offset + step.offset(unit)? as usize, ty: step.ty(unit)?, bit_field },
            ))
        };
        bases.chain(fields).filter_map(place).collect()
    }

    fn element_part(&self, array: Part, index: u64) -> Part {
        let ty = element_type(self.unit, array.ty);
        Part {
            offset: array.offset + (index * size_of(self.unit, ty).unwrap_or(0)) as usize,
            ty,
            bit_field: None,
        }
    }

    /// The byte and the mask of each bit of a bit-field's value, from the least significant.
    fn bits_of(&self, part: Part, field: FieldId) -> impl Iterator<Item = (usize, u8)> + use<> {
        let unit = self.unit;
        let most = unit.int_format(part.ty).map_or(0, |format| format.bits);
        let (start, width) =
            (u32::from(unit[field].bit_offset), unit[field].bit_width.unwrap_or(0).min(most));
        let is_little = unit.target.byte_order == ByteOrder::Little;
        (0..width).map(move |bit| {
            let place = start + if is_little { bit } else { width - 1 - bit };
            (part.offset + place as usize / 8, if is_little { 1 << (place % 8) } else { 0x80 >> (place % 8) })
        })
    }

    /// The bytes of a number that are not padding.
    fn value_bytes(&self, part: Part) -> std::ops::Range<usize> {
        let size = size_of(self.unit, part.ty).unwrap_or(0) as usize;
        part.offset
            ..part.offset + self.unit.float_format(part.ty).map_or(size, |format| format.bits() as usize / 8)
    }

    fn lay_out(&mut self, image: &mut Image, part: Part, datum: &Datum) -> Result<(), Reason> {
        let unit = self.unit;
        self.spend(1).and(self.check_representable(part.ty))?;
        match (unit.types.kind(part.ty), datum) {
            (_, Datum::Dead) => return Err(Reason::Dead),
            (TypeKind::Record(class), _) => {
                for (_, step, inner) in self.class_parts(class, part.offset) {
                    with_stack(|| self.lay_out(image, inner, &datum.part(unit, &[step])?))?;
                }
            }
            (TypeKind::Array { .. } | TypeKind::Vector { .. } | TypeKind::Complex(_), _) => {
                for index in 0..length_of(unit, part.ty).unwrap_or(0) {
                    let element = datum.part(unit, &[Step::Element { whole: part.ty, index }])?;
                    with_stack(|| self.lay_out(image, self.element_part(part, index), &element))?;
                }
            }
            (TypeKind::NullPtr, _) | (_, Datum::Absent) => {}
            (_, Datum::Zero) => return self.lay_out(image, part, &Datum::zero(unit, part.ty)),
            (_, Datum::Number(Value::Integer(value))) if let Some(field) = part.bit_field => {
                for (bit, (byte, mask)) in (0..).zip(self.bits_of(part, field)) {
                    image.known[byte] |= mask;
                    image.bytes[byte] |= if value.shifted_right(bit).low_bits() & 1 == 1 { mask } else { 0 };
                }
            }
            (_, Datum::Number(value)) => {
                let end = part.offset + size_of(unit, part.ty).unwrap_or(0) as usize;
                encode(unit, value, part.ty, &mut image.bytes[part.offset..end])
                    .then_some(())
                    .ok_or(Reason::Unrepresentable)?;
                // As in GCC, the padding of a `long double` is zero: libstdc++ orders such numbers by their bits.
                image.known[part.offset..end].fill(u8::MAX);
            }
            _ => return Err(Reason::Unrepresentable),
        }
        Ok(())
    }

    fn read_back(&mut self, image: &Image, part: Part) -> Result<Datum, Reason> {
        let unit = self.unit;
        self.spend(1).and(self.check_representable(part.ty))?;
        match unit.types.kind(part.ty) {
            TypeKind::Record(class) => {
                let mut parts = vec![Datum::Absent; bases_of(unit, class).len() + unit[class].fields.len()];
                for (slot, _, inner) in self.class_parts(class, part.offset) {
                    parts[slot] = with_stack(|| self.read_back(image, inner))?;
                }
                Ok(Datum::Class(Arc::new(parts)))
            }
            TypeKind::Array { .. } | TypeKind::Vector { .. } | TypeKind::Complex(_) => {
                let element = |index| with_stack(|| self.read_back(image, self.element_part(part, index)));
                let first =
                    (0..length_of(unit, part.ty).unwrap_or(0)).map(element).collect::<Result<Vec<_>, _>>()?;
                if parts_of(unit, part.ty).is_none() {
                    return Ok(Datum::Array(Arc::new(Elements { first, rest: Datum::Absent })));
                }
                let lanes = first
                    .into_iter()
                    .map(|lane| if let Datum::Number(value) = lane { Some(value) } else { None });
                lanes
                    .collect::<Option<_>>()
                    .map(|lanes| Datum::Number(Value::Parts(lanes)))
                    .ok_or(Reason::Uninitialized)
            }
            TypeKind::NullPtr => Ok(Datum::zero(unit, part.ty)),
            _ => self.read_number(image, part),
        }
    }

    fn read_number(&self, image: &Image, part: Part) -> Result<Datum, Reason> {
        let unit = self.unit;
        let is_known = match part.bit_field {
            Some(field) => self.bits_of(part, field).all(|(byte, mask)| image.known[byte] & mask != 0),
            None => image.known[self.value_bytes(part)].iter().all(|&known| known == u8::MAX),
        };
        if !is_known {
            // Only a byte may hold an indeterminate value ([basic.indet]).
            let is_byte = match unit.types.kind(part.ty) {
                TypeKind::Int(kind) => {
                    matches!(kind, IntKind::Char | IntKind::UnsignedChar) && !unit.target.is_signed(kind)
                }
                TypeKind::Enum(id) => {
                    unit.is_in_std(Entity::Enum(id))
                        && unit[id].name.is_some_and(|name| unit.text(name) == "byte")
                }
                _ => false,
            };
            return if is_byte { Ok(Datum::Absent) } else { Err(Reason::Uninitialized) };
        }
        if let Some((field, format)) = part.bit_field.zip(unit.int_format(part.ty)) {
            let (mut value, mut bits) = (Integer::ZERO, 0);
            for (byte, mask) in self.bits_of(part, field) {
                value = value.plus(&Integer::from(image.bytes[byte] & mask != 0).shifted_left(bits));
                bits += 1;
            }
            return Ok(value.wrapped(IntFormat { bits, ..format }).into());
        }
        let bytes = &image.bytes[part.offset..part.offset + size_of(unit, part.ty).unwrap_or(0) as usize];
        if unit.types.kind(part.ty) == TypeKind::Bool && bytes.iter().any(|&byte| byte > 1) {
            return Err(Reason::InvalidBits);
        }
        decode(unit, part.ty, bytes).map(Datum::Number).ok_or(Reason::Unrepresentable)
    }
}
