//! Static data: the bytes and addresses that an initialiser comes to.

use std::ops::Range;

use portico_base::with_stack;
use portico_eval::{Address, Base, Integer, Value, encode, evaluate};
use portico_il as il;
use portico_layout::size_of;
use portico_lowered::*;
use portico_target::ByteOrder;

use crate::{Lowerer, messages};

/// A run of zeros longer than this is left out rather than spelled.
const LONGEST_GAP: u64 = 256;
/// The most that ranges and copies of constants may add to the data of one unit.
const MOST_DATA: u64 = 1 << 29;

/// The bit of its byte that is allocated in this place.
pub(crate) fn bit_mask(order: ByteOrder, bit: u128) -> u8 {
    if order == ByteOrder::Little { 1 << (bit % 8) } else { 0x80 >> (bit % 8) }
}

enum Chunk {
    Bytes(Vec<u8>),
    Linked(PieceKind, u64),
}

impl Chunk {
    fn len(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Linked(_, size) => *size,
        }
    }
}

/// The parts of an object that are not zero, written in rising order.
#[derive(Default)]
pub(crate) struct Image(Vec<(u64, Chunk)>);

impl Image {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |(offset, chunk)| offset + chunk.len())
    }

    /// About how many bytes of memory one more copy takes, `stride` units after the last.
    pub fn cost(&self, stride: u64) -> u64 {
        match &self.0[..] {
            [(_, Chunk::Bytes(bytes))] => stride.min(bytes.len() as u64 + LONGEST_GAP),
            chunks => chunks.iter().map(|(_, chunk)| chunk.len() + LONGEST_GAP).sum(),
        }
    }

    /// Sets bits, so that neighbouring bit-fields can share a byte.
    pub fn add_bytes(&mut self, offset: u64, added: &[u8]) {
        if added.iter().all(|&byte| byte == 0) {
            return;
        }
        let is_near = offset <= self.end() + LONGEST_GAP;
        match self.0.last_mut() {
            Some((start, Chunk::Bytes(bytes))) if is_near => {
                let at = (offset - *start) as usize;
                bytes.resize(bytes.len().max(at + added.len()), 0);
                bytes[at..].iter_mut().zip(added).for_each(|(byte, added)| *byte |= added);
            }
            _ => self.0.push((offset, Chunk::Bytes(added.to_vec()))),
        }
    }

    fn add_bits(&mut self, offset: u64, start: u8, width: u32, value: &Integer, order: ByteOrder) {
        let words = value.words(width);
        let mut bytes = vec![0; (u32::from(start) + width).div_ceil(8) as usize];
        for bit in (0..width).filter(|bit| words[*bit as usize / 64] >> (bit % 64) & 1 == 1) {
            let place = u32::from(start) + if order == ByteOrder::Little { bit } else { width - 1 - bit };
            bytes[place as usize / 8] |= bit_mask(order, place.into());
        }
        self.add_bytes(offset, &bytes);
    }

    pub fn add_address(&mut self, offset: u64, global: GlobalId, addend: i64, size: u64) {
        self.0.push((offset, Chunk::Linked(PieceKind::Address { global, addend }, size)));
    }

    /// Adds `source` with the bytes of each number of this size in the other order. False if it holds an address.
    pub fn add_reversed(&mut self, source: &Self, shift: u64, size: u64) -> bool {
        source.0.iter().all(|(offset, chunk)| {
            let Chunk::Bytes(bytes) = chunk else { return false };
            let mut whole = [&vec![0; (offset % size) as usize], &bytes[..]].concat();
            whole.resize(whole.len().next_multiple_of(size as usize), 0);
            whole.chunks_mut(size as usize).for_each(<[u8]>::reverse);
            self.add_bytes(shift + offset - offset % size, &whole);
            true
        })
    }

    /// Adds the bits of `source` that lie in a range, `shift` units further on.
    fn add_part(&mut self, source: &Self, bits: Range<u128>, shift: u64, order: ByteOrder) {
        if bits.is_empty() {
            return;
        }
        let (first, end) = ((bits.start / 8) as u64, bits.end.div_ceil(8) as u64);
        let skipped = source.0.partition_point(|(offset, chunk)| offset + chunk.len() <= first);
        for (offset, chunk) in source.0[skipped..].iter().take_while(|(offset, _)| *offset < end) {
            match chunk {
                Chunk::Linked(kind, size) => self.0.push((offset + shift, Chunk::Linked(*kind, *size))),
                Chunk::Bytes(bytes) => {
                    let (from, to) = (first.max(*offset), end.min(offset + chunk.len()));
                    let mut part = bytes[(from - offset) as usize..(to - offset) as usize].to_vec();
                    let outside = (u128::from(from) * 8..bits.start).chain(bits.end..u128::from(to) * 8);
                    outside.for_each(|bit| part[((bit / 8) as u64 - from) as usize] &= !bit_mask(order, bit));
                    self.add_bytes(from + shift, &part);
                }
            }
        }
    }

    pub fn add_image(&mut self, source: &Self, shift: u64) {
        for (offset, chunk) in &source.0 {
            match chunk {
                Chunk::Linked(kind, size) => self.0.push((offset + shift, Chunk::Linked(*kind, *size))),
                Chunk::Bytes(bytes) => self.add_bytes(offset + shift, bytes),
            }
        }
    }
}

impl Lowerer<'_> {
    pub fn pieces(&mut self, image: Image) -> Vec<Piece> {
        let piece = |(offset, chunk)| match chunk {
            Chunk::Bytes(bytes) => Piece { offset, kind: PieceKind::Bytes(self.out.bytes.add(bytes)) },
            Chunk::Linked(kind, _) => Piece { offset, kind },
        };
        image.0.into_iter().map(piece).collect()
    }

    /// The code units of a string literal as they lie in memory, without the terminator.
    pub fn string_bytes(&self, literal: il::ExprId) -> Vec<u8> {
        let unit = self.unit;
        let (il::ExprKind::String(string) | il::ExprKind::FunctionName { string, .. }) = unit[literal].kind
        else {
            unreachable!("only strings have code units")
        };
        let element = unit.types.innermost_element(unit[literal].ty);
        let width = size_of(unit, element).unwrap_or(1) as usize;
        if let (il::StringUnits::Narrow(units), 1) = (unit[string].units, width) {
            return unit[units].to_vec();
        }
        let mut bytes = vec![0; unit.string_length(string) * width];
        for (code, place) in unit.string_units(string).zip(bytes.chunks_mut(width)) {
            encode(unit, &Integer::from(code).into(), element, place);
        }
        bytes
    }

    /// Adds the object of type `ty` that `init` initialises.
    pub fn write_data(&mut self, image: &mut Image, offset: u64, ty: il::TypeId, init: il::ExprId) {
        let unit = self.unit;
        match unit[init].kind {
            il::ExprKind::String(_) | il::ExprKind::FunctionName { .. } => {
                let mut bytes = self.string_bytes(init);
                bytes.truncate(size_of(unit, ty).map_or(usize::MAX, |size| size as usize));
                image.add_bytes(offset, &bytes);
            }
            il::ExprKind::Convert { conversion: il::Conversion::ToUnion, operand }
            | il::ExprKind::Cast { conversion: il::Conversion::ToUnion, operand, .. } => {
                with_stack(|| self.write_data(image, offset, unit[operand].ty, operand));
            }
            il::ExprKind::Aggregate(id)
                if matches!(unit.types.kind(ty), il::TypeKind::Array { .. } | il::TypeKind::Record(_)) =>
            {
                with_stack(|| self.write_aggregate(image, offset, ty, id));
            }
            _ => match evaluate(unit, init) {
                Ok(Value::Object(Some(object))) => self.write_copy(image, offset, ty, object),
                Ok(value) if self.write_value(image, offset, ty, &value, unit[init].pos) => {}
                _ => self.error(messages::NOT_STATIC_DATA, unit.start_of(init), ""),
            },
        }
    }

    pub fn write_value(
        &mut self,
        image: &mut Image,
        offset: u64,
        ty: il::TypeId,
        value: &Value,
        pos: portico_base::Pos,
    ) -> bool {
        let size = size_of(self.unit, ty).unwrap_or(0);
        let kind = match *value {
            Value::Object(_) => return true,
            Value::Address(address) if !address.is_static(self.unit) => return false,
            Value::Address(Address { base, offset: addend }) => {
                let global = match base {
                    Base::Variable(id) => self.global(il::Entity::Variable(id)),
                    Base::Function(id) => self.function_global(id, pos),
                    Base::String(literal) => self.string_global(literal),
                    Base::Label(label) => {
                        let kind = PieceKind::LabelAddress { label: self.label(label), addend };
                        image.0.push((offset, Chunk::Linked(kind, size)));
                        return true;
                    }
                };
                PieceKind::Address { global, addend }
            }
            Value::LabelDifference { left, right, addend } => PieceKind::LabelDifference {
                left: self.label(left),
                right: self.label(right),
                addend,
                size: size as u32,
            },
            _ => {
                let mut bytes = smallvec::SmallVec::<[u8; 32]>::from_elem(0, size as usize);
                let is_encoded = encode(self.unit, value, ty, &mut bytes);
                image.add_bytes(offset, &bytes);
                return is_encoded;
            }
        };
        image.0.push((offset, Chunk::Linked(kind, size)));
        true
    }

    fn write_aggregate(&mut self, image: &mut Image, offset: u64, ty: il::TypeId, id: il::AggregateId) {
        let unit = self.unit;
        let is_reversed =
            matches!(unit.types.kind(ty), il::TypeKind::Record(id) if unit.has_reversed_storage(id));
        let order = if is_reversed { self.reversed_order() } else { unit.target.byte_order };
        let mut base = Image::default();
        if let Some(init) = unit[id].base {
            self.write_data(&mut base, 0, ty, init);
        }
        // The base shows through wherever no element replaces it.
        let mut written = 0;
        let mut reach = |image: &mut Image, start: u128, bits: u128| {
            if !base.is_empty() {
                image.add_part(&base, written..start, offset, order);
                written = start + bits;
            }
        };
        for element in &unit[unit[id].elements] {
            if let il::TypeKind::Record(record) = unit.types.kind(ty) {
                let id = unit[unit[record].fields][element.index as usize];
                let field = &unit[id];
                let ty = if unit.is_complete(field.ty) { field.ty } else { unit[element.value].ty };
                let bits = field.bit_width.map_or(u128::from(size_of(unit, ty).unwrap_or(0)) * 8, u128::from);
                reach(image, u128::from(field.offset) * 8 + u128::from(field.bit_offset), bits);
                match field.bit_width {
                    Some(width) => match evaluate(unit, element.value) {
                        Ok(Value::Integer(value)) => {
                            image.add_bits(offset + field.offset, field.bit_offset, width, &value, order)
                        }
                        _ => self.error(messages::NOT_STATIC_DATA, unit.start_of(element.value), ""),
                    },
                    None if unit.is_reversed(id) => {
                        self.write_reversed(image, offset + field.offset, ty, element.value)
                    }
                    None => self.write_data(image, offset + field.offset, ty, element.value),
                }
            } else if let Some(ty) = unit.types.element(ty) {
                let stride = size_of(unit, ty).unwrap_or(0);
                reach(image, u128::from(element.index * stride) * 8, u128::from(element.count * stride) * 8);
                self.write_elements(image, offset + element.index * stride, ty, element);
            }
        }
        reach(image, u128::from(base.end()) * 8, 0);
    }

    pub fn write_elements(&mut self, image: &mut Image, offset: u64, ty: il::TypeId, element: &il::Element) {
        if element.count == 1 {
            return self.write_data(image, offset, ty, element.value);
        }
        let mut one = Image::default();
        self.write_data(&mut one, 0, ty, element.value);
        let stride = size_of(self.unit, ty).unwrap_or(0);
        if one.is_empty()
            || !self.afford(one.cost(stride).saturating_mul(element.count), self.unit[element.value].pos)
        {
            return;
        }
        match &one.0[..] {
            [(start, Chunk::Bytes(bytes))] if stride <= LONGEST_GAP => {
                let mut whole = vec![0; stride as usize];
                whole[*start as usize..][..bytes.len()].copy_from_slice(bytes);
                image.add_bytes(offset, &whole.repeat(element.count as usize));
            }
            _ => (0..element.count).for_each(|index| image.add_image(&one, offset + index * stride)),
        }
    }

    /// Adds a copy of another constant, which may itself be made of copies.
    fn write_copy(&mut self, image: &mut Image, offset: u64, ty: il::TypeId, object: il::ExprId) {
        let copy = self.symbols.copied_images.remove(&(object, ty)).unwrap_or_else(|| {
            let mut copy = Image::default();
            with_stack(|| self.write_data(&mut copy, 0, ty, object));
            copy
        });
        if self.afford(copy.cost(copy.end()), self.unit[object].pos) {
            image.add_image(&copy, offset);
        }
        self.symbols.copied_images.insert((object, ty), copy);
    }

    pub fn afford(&mut self, cost: u64, pos: portico_base::Pos) -> bool {
        let before = self.symbols.repeated_data;
        self.symbols.repeated_data = before.saturating_add(cost);
        if before <= MOST_DATA && self.symbols.repeated_data > MOST_DATA {
            self.error(messages::DATA_TOO_LARGE, pos, MOST_DATA.to_string());
        }
        self.symbols.repeated_data <= MOST_DATA
    }

    pub fn add_bits(&self, image: &mut Image, offset: u64, start: u8, width: u32, value: &Integer) {
        image.add_bits(offset, start, width, value, self.unit.target.byte_order);
    }
}
