//! AAPCS64, section 6.8, as Linux uses it.

use super::homogeneous::{members, size_of_member};
use super::{
    Bank, Call, CallPlan, Class, Extension, Passing, SavedBytes, ShapeId, ShapeKind, Types, VaArgPlan,
};

fn slot_align(types: Types, ty: ShapeId) -> u32 {
    types.natural_align(ty).clamp(8, 16)
}

fn pass(types: Types, ty: ShapeId) -> Passing {
    let shape = types.of(ty);
    let align = slot_align(types, ty);
    match (shape.kind, shape.size) {
        (_, 0) => Passing::Ignored,
        (_, ..=16) if shape.is_scalar() => Passing::Direct(Extension::None),
        (ShapeKind::Vector { count: 2.., .. }, 8 | 16) => Passing::Direct(Extension::None),
        (_, size) => match members(types, ty) {
            Some((class, count)) => Passing::Block { class, count, align },
            None if size > 16 => Passing::Reference,
            None if align == 16 && size > 8 => {
                Passing::Block { class: Class::Int { size: 16 }, count: 1, align }
            }
            None => Passing::Block { class: Class::Int { size: 8 }, count: size.div_ceil(8) as u32, align },
        },
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let pass = |&ty: &ShapeId| pass(call.types, ty);
    CallPlan::new(pass(&call.result), call.arguments.iter().map(pass).collect())
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let is_reference = pass(types, ty) == Passing::Reference;
    let (size, align) = if is_reference { (8, 8) } else { (types.of(ty).size, slot_align(types, ty)) };
    if size == 0 {
        return VaArgPlan::on_stack(0, 0, 8, 8);
    }
    let general = Bank {
        counter_field: 24,
        counter_size: 4,
        round_to: if size > 8 { align } else { 1 },
        take: size.next_multiple_of(8) as i32,
        limit: 0,
        closes: true,
        area_field: 8,
        scale: 1,
        copies: vec![SavedBytes { from: 0, to: 0, size: size as u32 }],
    };
    let bank = match members(types, ty) {
        Some((class, count)) => {
            let size = size_of_member(class);
            let copies =
                (0..count).map(|index| SavedBytes { from: index * 16, to: index * size, size }).collect();
            Bank {
                counter_field: 28,
                round_to: 1,
                take: count as i32 * 16,
                area_field: 16,
                copies,
                ..general
            }
        }
        None => general,
    };
    VaArgPlan { is_reference, banks: vec![bank], ..VaArgPlan::on_stack(0, size, align, 8) }
}
