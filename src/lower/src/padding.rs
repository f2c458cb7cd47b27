//! `__builtin_clear_padding`.

use portico_base::{Symbol, with_stack};
use portico_il as il;
use portico_lowered::*;
use portico_target::ByteOrder;
use rustc_hash::FxHashSet;

use crate::build::Steps;
use crate::data::bit_mask;
use crate::{Lowerer, messages};

/// The largest structure or union whose padding is found. Arrays of them may be of any length.
const LARGEST_RECORD: u64 = 1 << 20;

impl Lowerer<'_> {
    pub fn clear_padding(&mut self, pointer: il::ExprId) -> Option<ExprId> {
        let whole = self.unit.types.pointee(self.unit[pointer].ty)?;
        let element = self.ty(self.unit.types.innermost_element(whole));
        let size = self.out[element].size;
        if size > LARGEST_RECORD {
            self.error(messages::PADDED_TOO_LARGE, self.unit[pointer].pos, LARGEST_RECORD.to_string());
            return Some(self.nothing());
        }
        let mut used = vec![0; size as usize];
        self.mark_used(element, 0, &mut used, &mut FxHashSet::default());

        let mut steps = Steps::default();
        let start = self.value(pointer);
        if used.iter().all(|&bits| bits == u8::MAX) {
            return Some(start);
        }
        let start = self.bind(&mut steps, start);
        let (total, stride) = (self.size_value(whole), self.size_constant(size));
        let count = self.binary(BinaryOp::Divide, total, stride);
        let clear = self.repeat(0, count, &mut |this, index| {
            let offset = this.binary(BinaryOp::Multiply, index, stride);
            let object = this.displace(start, offset);
            this.keep_only(object, &used)
        });
        Some(self.after(steps, clear))
    }

    fn keep_only(&mut self, object: ExprId, used: &[u8]) -> ExprId {
        let mut steps = Steps::default();
        let mut offset = 0;
        for run in used.chunk_by(|&a, &b| a == b && matches!(a, 0 | u8::MAX)) {
            let distance = self.size_constant(offset);
            let address = self.displace(object, distance);
            let mask = self.number(u32::from(run[0]), self.types.byte);
            if run[0] == 0 {
                let length = self.size_constant(run.len() as u64);
                steps.run(self.effect(Intrinsic::MemSet, &[address, mask, length]));
            } else if run[0] != u8::MAX {
                let place = self.plain_place(PlaceKind::Deref(address), self.types.byte);
                let old = self.load(place);
                let new = self.binary(BinaryOp::And, old, mask);
                steps.run(self.store(place, new));
            }
            offset += run.len() as u64;
        }
        let done = self.nothing();
        self.after(steps, done)
    }

    /// Sets the bits that hold some part of a value at `offset`. Unions can reach one record there by many paths.
    fn mark_used(&self, ty: TypeId, offset: u64, used: &mut [u8], seen: &mut FxHashSet<(TypeId, u64)>) {
        let order = self.unit.target.byte_order;
        let size = self.out[ty].size;
        let (start, end) = (offset as usize, (offset + size) as usize);
        match self.out[ty].kind {
            _ if size == 0 => {}
            TypeKind::Float(format) => {
                let length = format.bits() as usize / 8;
                used[if order == ByteOrder::Little { start..start + length } else { end - length..end }]
                    .fill(u8::MAX);
            }
            TypeKind::Array { element, .. }
            | TypeKind::Vector { element, .. }
            | TypeKind::Complex(element) => {
                for part in (offset..offset + size).step_by(self.out[element].size as usize) {
                    with_stack(|| self.mark_used(element, part, used, seen));
                }
            }
            TypeKind::Record(_) if !seen.insert((ty, offset)) => {}
            TypeKind::Record(_) => {
                for field in self.out.fields_of(ty) {
                    let offset = offset + field.offset;
                    match field.bits {
                        None => with_stack(|| self.mark_used(field.ty, offset, used, seen)),
                        Some(_) if field.name == Symbol::EMPTY => {}
                        Some(BitField { start, width }) => {
                            for bit in start..start + width {
                                used[offset as usize + bit as usize / 8] |= bit_mask(order, bit.into());
                            }
                        }
                    }
                }
            }
            _ => used[start..end].fill(u8::MAX),
        }
    }
}
