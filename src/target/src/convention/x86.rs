//! The System V i386 psABI: arguments on the stack, aggregates returned through memory.

use portico_base::with_stack;

use super::{Call, CallPlan, Passing, ShapeId, ShapeKind, Types, VaArgPlan};
use crate::FloatFormat;

/// Only a value that is itself aligned to 16, not a record that an attribute aligns, raises a slot's alignment.
fn holds_aligned_value(types: Types, ty: ShapeId) -> bool {
    let shape = types.of(ty);
    shape.align >= 16
        && with_stack(|| match shape.kind {
            ShapeKind::Record { .. } => types.fields(ty).any(|field| holds_aligned_value(types, field.ty)),
            ShapeKind::Array { element, .. } => holds_aligned_value(types, element),
            _ => true,
        })
}

fn slot_align(types: Types, ty: ShapeId) -> u32 {
    if holds_aligned_value(types, ty) { types.of(ty).align } else { 4 }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let types = call.types;
    let has_sse = types.target.has_feature("sse");
    let shape = types.of(call.result);
    let result = match (shape.kind, shape.size) {
        (ShapeKind::Void, _) => Passing::Ignored,
        (ShapeKind::Float(FloatFormat::Binary128), _) | (ShapeKind::Int { .. }, 9..) => Passing::Reference,
        _ if shape.is_scalar() => shape.direct(32),
        (ShapeKind::Vector { .. }, 16) if has_sse => shape.direct(32),
        (ShapeKind::Complex(_), ..=8) | (ShapeKind::Vector { .. }, ..8) => shape.as_one_integer(),
        _ => Passing::Reference,
    };
    let mut free_sse = if has_sse && call.fixed.is_none() { 3 } else { 0 };
    let pass = |&ty: &ShapeId| {
        let shape = types.of(ty);
        match (shape.kind, shape.size) {
            (_, 0) => Passing::Ignored,
            (_, ..=12) if shape.is_scalar() => shape.direct(32),
            (ShapeKind::Vector { .. }, 16) if free_sse > 0 => {
                free_sse -= 1;
                shape.direct(32)
            }
            _ => Passing::Stack { align: slot_align(types, ty) },
        }
    };
    CallPlan { result, arguments: call.arguments.iter().map(pass).collect() }
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let size = types.of(ty).size;
    VaArgPlan::on_stack(0, size, if size == 0 { 4 } else { slot_align(types, ty) }, 4)
}
