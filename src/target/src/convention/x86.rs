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

/// Gives `regparm`'s registers to the first integers and pointers, until one does not fit.
fn use_registers(call: &Call, mut free: u64, plan: &mut CallPlan) {
    let has_hidden_result = plan.result == Passing::Reference;
    if call.fixed.is_some() {
        // The registers go unused, yet the callee no longer pops that address.
        if has_hidden_result {
            plan.refusal = Some("an aggregate result from a variadic 'regparm' function");
        }
        return;
    }
    plan.in_registers = has_hidden_result.into();
    free -= u64::from(has_hidden_result);
    for shape in call.arguments.iter().map(|&ty| call.types.of(ty)) {
        match (shape.kind, free.checked_sub(shape.size.div_ceil(4))) {
            _ if free == 0 => break,
            (ShapeKind::Float(_), _) if shape.size <= 12 => {}
            (ShapeKind::Int { .. } | ShapeKind::Pointer, None) => break,
            (ShapeKind::Int { .. } | ShapeKind::Pointer, Some(left)) if shape.size <= 8 => {
                (free, plan.in_registers) = (left, plan.in_registers + 1);
            }
            _ => plan.refusal = Some("passing an aggregate in the registers of 'regparm'"),
        }
    }
}

pub(super) fn plan(call: &Call, registers: u64) -> CallPlan {
    let types = call.types;
    let has_sse = types.target.has_feature("sse");
    let has_register = |size| match size {
        16 => has_sse,
        32 => types.target.has_feature("avx"),
        _ => size == 64 && types.target.has_feature("avx512f"),
    };
    let shape = types.of(call.result);
    let result = match (shape.kind, shape.size) {
        (ShapeKind::Void, _) => Passing::Ignored,
        (ShapeKind::Float(FloatFormat::Binary128), _) | (ShapeKind::Int { .. }, 9..) => Passing::Reference,
        _ if shape.is_scalar() => shape.direct(32),
        (ShapeKind::Vector { .. }, size) if has_register(size) => shape.direct(32),
        (ShapeKind::Complex(_), ..=8) | (ShapeKind::Vector { .. }, ..8) => shape.as_one_integer(),
        _ => Passing::Reference,
    };
    let mut free_sse = if has_sse && call.fixed.is_none() { 3 } else { 0 };
    let pass = |&ty: &ShapeId| {
        let shape = types.of(ty);
        match (shape.kind, shape.size) {
            (_, 0) => Passing::Ignored,
            (_, ..=12) if shape.is_scalar() => shape.direct(32),
            (ShapeKind::Vector { .. }, size) if free_sse > 0 && has_register(size) => {
                free_sse -= 1;
                shape.direct(32)
            }
            _ => Passing::Stack { align: slot_align(types, ty) },
        }
    };
    let in_registers = call.arguments.iter().filter(|_| call.fixed.is_none()).chain([&call.result]);
    let has_mmx_value = in_registers
        .map(|&ty| types.of(ty))
        .any(|shape| matches!((shape.kind, shape.size), (ShapeKind::Vector { count: 2.., .. }, 8)));
    let refusal = (has_mmx_value && types.target.has_feature("mmx"))
        .then_some("passing an 8-byte vector in an MMX register");
    let mut plan = CallPlan { refusal, ..CallPlan::new(result, call.arguments.iter().map(pass).collect()) };
    if registers > 0 {
        use_registers(call, registers, &mut plan);
    }
    plan
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let size = types.of(ty).size;
    VaArgPlan::on_stack(0, size, if size == 0 { 4 } else { slot_align(types, ty) }, 4)
}
