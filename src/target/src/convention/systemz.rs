//! The s390x ELF ABI, without the vector facility.

use super::{Bank, Call, CallPlan, Class, Part, Passing, SavedBytes, ShapeId, ShapeKind, Types, VaArgPlan};
use crate::FloatFormat;

/// The format of a float, or of a struct of one field that is such a type.
fn single_float(types: Types, mut ty: ShapeId) -> Option<FloatFormat> {
    let size = types.of(ty).size;
    while matches!(types.of(ty).kind, ShapeKind::Record { is_union: false, .. })
        && types.fields(ty).count() == 1
    {
        ty = types.fields(ty).next()?.ty;
    }
    match (types.of(ty).kind, size) {
        (ShapeKind::Float(_), 4) => Some(FloatFormat::Binary32),
        (ShapeKind::Float(_), 8) => Some(FloatFormat::Binary64),
        _ => None,
    }
}

fn pass(types: Types, ty: ShapeId) -> Passing {
    let shape = types.of(ty);
    match (shape.kind, shape.size, single_float(types, ty)) {
        (_, ..=8, _) if shape.is_scalar() => shape.direct(64),
        (.., Some(format)) => Passing::Parts(vec![Part { offset: 0, class: Class::Float(format) }]),
        (ShapeKind::Record { .. }, 1 | 2 | 4 | 8, _) => shape.as_one_integer(),
        _ => Passing::Reference,
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let shape = call.types.of(call.result);
    let result = match shape.kind {
        ShapeKind::Void => Passing::Ignored,
        _ if shape.is_scalar() && shape.size <= 8 => shape.direct(64),
        _ => Passing::Reference,
    };
    CallPlan::new(result, call.arguments.iter().map(|&ty| pass(call.types, ty)).collect())
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let is_reference = pass(types, ty) == Passing::Reference;
    let size = if is_reference { 8 } else { types.of(ty).size as u32 };
    // A general register's value is at the end of its doubleword, a floating one's at the start.
    let (counter_field, limit, from) =
        if single_float(types, ty).is_some() { (8, 4, 128) } else { (0, 5, 24 - size) };
    let copies = vec![SavedBytes { from, to: 0, size }];
    let bank = Bank {
        counter_field,
        counter_size: 8,
        round_to: 1,
        take: 1,
        limit,
        closes: false,
        area_field: 24,
        scale: 8,
        copies,
    };
    let mut plan = VaArgPlan { is_reference, banks: vec![bank], ..VaArgPlan::on_stack(16, 8, 8, 8) };
    plan.stack.skip = 8 - size;
    plan
}
