//! AAPCS32, section 6.5, with the VFP variant for functions that are not variadic.

use super::homogeneous::members;
use super::{Call, CallPlan, Class, Part, Passing, ShapeId, ShapeKind, Types, VaArgPlan};
use crate::FloatFormat;

/// Above this size a back end is better off copying an argument as memory, which comes to the same.
const LARGEST_BLOCK: u64 = 64;

fn slot_align(types: Types, ty: ShapeId) -> u32 {
    types.natural_align(ty).clamp(4, 8)
}

fn pass(call: &Call, ty: ShapeId, is_result: bool) -> Passing {
    let shape = call.types.of(ty);
    let align = slot_align(call.types, ty);
    let words = |size: u32| Passing::Block {
        class: Class::Int { size },
        count: shape.size.div_ceil(size.into()) as u32,
        align,
    };
    match (shape.kind, shape.size, members(call.types, ty).filter(|_| call.fixed.is_none())) {
        (_, 0, _) => Passing::Ignored,
        (_, ..=8, _) if shape.is_scalar() => shape.direct(32),
        // Without NEON there are no vector registers, only the pairs of doubles that make them up.
        (.., Some((Class::Vector { .. }, _))) => {
            Passing::Block { class: Class::Float(FloatFormat::Binary64), count: shape.size as u32 / 8, align }
        }
        (.., Some((class, count))) => Passing::Block { class, count, align },
        (ShapeKind::Vector { .. }, ..=16, _) | (_, ..=4, _) if is_result => words(4),
        _ if is_result => Passing::Reference,
        (_, ..=LARGEST_BLOCK, _) if shape.size.next_multiple_of(4).is_multiple_of(align.into()) => {
            words(align)
        }
        // A packed record with a `long long` bit-field starts at an even register, but takes an odd number.
        (_, size @ ..=LARGEST_BLOCK, _) => {
            let part = |offset| Part {
                offset,
                class: Class::Int { size: if offset + 4 < size as u32 { 8 } else { 4 } },
            };
            Passing::Parts((0..size as u32).step_by(8).map(part).collect())
        }
        _ => Passing::Stack { align },
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let arguments = call.arguments.iter().map(|&ty| pass(call, ty, false)).collect();
    CallPlan { result: pass(call, call.result, true), arguments }
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let size = types.of(ty).size;
    VaArgPlan::on_stack(0, size, if size == 0 { 4 } else { slot_align(types, ty) }, 4)
}
