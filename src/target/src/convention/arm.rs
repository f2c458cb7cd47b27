//! AAPCS32, section 6.5, with the VFP variant for functions that are not variadic.
//!
//! A back end places words and doubles rightly by itself, but not everything that is made of them. So this
//! follows where each argument goes, and spells out the padding before those.

use super::homogeneous::{members, size_of_member};
use super::{Call, CallPlan, Class, Part, Passing, ShapeId, ShapeKind, Types, VaArgPlan};
use crate::FloatFormat;

/// Above this size a back end is better off copying an argument as memory, which comes to the same.
const LARGEST_BLOCK: u64 = 64;
const CORE_REGISTERS: u64 = 4;
const SINGLE_REGISTERS: u32 = 16;
const WORD: Class = Class::Int { size: 4 };
const DOUBLE: Class = Class::Float(FloatFormat::Binary64);

fn slot_align(types: Types, ty: ShapeId) -> u32 {
    types.natural_align(ty).clamp(4, 8)
}

/// The members of an argument that goes in VFP registers.
fn vfp_members(call: &Call, ty: ShapeId) -> Option<(Class, u32)> {
    members(call.types, ty).filter(|_| call.fixed.is_none())
}

fn pass(call: &Call, ty: ShapeId, is_result: bool) -> Passing {
    let shape = call.types.of(ty);
    let align = slot_align(call.types, ty);
    let words = |size: u32| Passing::Block {
        class: Class::Int { size },
        count: shape.size.div_ceil(size.into()) as u32,
        align,
    };
    match (shape.kind, shape.size, vfp_members(call, ty)) {
        (_, 0, _) => Passing::Ignored,
        (_, ..=8, _) if shape.is_scalar() => shape.direct(32),
        // Without NEON there are no vector registers, only the pairs of doubles that make them up.
        (.., Some((Class::Vector { .. }, _))) => {
            Passing::Block { class: DOUBLE, count: shape.size as u32 / 8, align }
        }
        (.., Some((class, count))) => Passing::Block { class, count, align },
        (ShapeKind::Vector { .. }, ..=16, _) | (_, ..=4, _) if is_result => words(4),
        _ if is_result => Passing::Reference,
        (_, ..=LARGEST_BLOCK, _) => words(align),
        _ => Passing::Stack { align },
    }
}

/// An object's bytes as values of `size` bytes each, after `padding` that hold nothing.
fn padded(padding: u64, class: Class, size: u64, object_size: u64) -> Passing {
    let count = object_size.div_ceil(size);
    let indices = std::iter::repeat_n(count, padding as usize).chain(0..count);
    let parts: Vec<_> = indices.map(|index| Part { offset: (index * size) as u32, class }).collect();
    if parts.is_empty() { Passing::Ignored } else { Passing::Parts(parts) }
}

#[derive(Default)]
struct Used {
    core_registers: u64,
    stack_words: u64,
    /// A bit for each single-precision register.
    singles: u32,
    /// An argument has found no VFP registers, so none after it may use them (C.2.vfp).
    is_vfp_closed: bool,
}

impl Used {
    fn has_gap_before(&self, first: u32) -> bool {
        first > 0 && self.singles >> (first - 2) & 3 == 0
    }

    /// Gives the word of padding, if any.
    fn take_stack(&mut self, words: u64, align: u32) -> u64 {
        let padding = if align == 8 { self.stack_words % 2 } else { 0 };
        self.stack_words += padding + words;
        padding
    }

    /// Rules C.3 to C.8. Gives the registers and words of the stack that are passed over. As in GCC, an empty
    /// record needs a place, though it takes up none.
    fn take_core(&mut self, words: u64, align: u32) -> u64 {
        let before = self.core_registers;
        let first = before.next_multiple_of(u64::from(align) / 4);
        self.core_registers = CORE_REGISTERS.min(first + words);
        if first + words.max(1) <= CORE_REGISTERS {
            first - before
        } else if first < CORE_REGISTERS && self.stack_words == 0 {
            self.stack_words = first + words - CORE_REGISTERS;
            first - before
        } else {
            CORE_REGISTERS - before + self.take_stack(words, align)
        }
    }

    /// The first of the lowest run of free registers, each `width` singles wide (C.1.vfp).
    fn take_vfp(&mut self, width: u32, count: u32) -> Option<u32> {
        let run = (1 << (width * count)) - 1;
        let first = (0..=SINGLE_REGISTERS - width * count)
            .step_by(width as usize)
            .find(|first| !self.is_vfp_closed && self.singles & run << first == 0);
        self.is_vfp_closed = first.is_none();
        self.singles |= run << first?;
        first
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let mut plan = CallPlan::new(pass(call, call.result, true), Vec::new());
    let mut used = Used { core_registers: (plan.result == Passing::Reference).into(), ..Used::default() };
    let (mut first_singles, mut quads) = (Vec::new(), Vec::<(usize, u32)>::new());
    for (index, &ty) in call.arguments.iter().enumerate() {
        let (size, align) = (call.types.of(ty).size, slot_align(call.types, ty));
        let (mut passing, words, mut first_single) = (pass(call, ty, false), size.div_ceil(4), None);
        if let Some((class, count)) = vfp_members(call, ty) {
            let width = size_of_member(class).div_ceil(4);
            let was_closed = used.is_vfp_closed;
            first_single = used.take_vfp(width, count);
            match first_single {
                Some(first) => quads.extend((width == 4).then_some((index, first))),
                // More than four doubles are no block, so the registers that are left are used up first.
                None if size > 32 => {
                    let gaps = quads.iter().filter(|quad| used.has_gap_before(quad.1)).count() as u32;
                    let left = SINGLE_REGISTERS - used.singles.count_ones() - 2 * gaps;
                    let padding = used.take_stack(words, align) + if was_closed { 0 } else { left.into() };
                    passing = padded(padding, Class::Float(FloatFormat::Binary32), 4, size);
                }
                None => drop(used.take_stack(words, align)),
            }
        } else {
            let padding = used.take_core(words, align);
            // An empty record, or a packed one with a `long long` bit-field, is no whole number of double words.
            if align == 8 && size <= LARGEST_BLOCK && (words == 0 || words % 2 == 1) {
                passing = padded(padding, WORD, 4, size);
            }
        }
        first_singles.push(first_single.unwrap_or(SINGLE_REGISTERS));
        plan.arguments.push(passing);
    }
    // A 16-byte vector starts at an even double, and a later argument may fill the gap that this leaves.
    for &(index, first) in &quads {
        if used.has_gap_before(first) {
            plan.arguments[index] = padded(1, DOUBLE, 8, call.types.of(call.arguments[index]).size);
        }
    }
    if !quads.is_empty() {
        plan.order = (0..call.arguments.len()).collect();
        plan.order.sort_by_key(|&index| first_singles[index]);
    }
    plan
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let size = types.of(ty).size;
    VaArgPlan::on_stack(0, size, if size == 0 { 4 } else { slot_align(types, ty) }, 4)
}
