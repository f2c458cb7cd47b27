//! The RISC-V psABI's LP64D convention.

use portico_base::with_stack;

use super::{Call, CallPlan, Class, Extension, Part, Passing, ShapeId, ShapeKind, Types, VaArgPlan};
use crate::FloatFormat;

/// Adds the scalars of a type to `parts`, unless the floating-point convention cannot take it.
fn flatten(types: Types, ty: ShapeId, offset: u64, parts: &mut Vec<Part>) -> Option<()> {
    let shape = types.of(ty);
    let mut add = |class| (parts.len() < 2).then(|| parts.push(Part { offset: offset as u32, class }));
    let (element, count) = match shape.kind {
        ShapeKind::Int { .. } if shape.size <= 8 => return add(Class::Int { size: shape.size as u32 }),
        ShapeKind::Float(format) if format <= FloatFormat::Binary64 => return add(Class::Float(format)),
        ShapeKind::Complex(element) if matches!(types.of(element).kind, ShapeKind::Float(_)) => (element, 2),
        ShapeKind::Array { element, count: count @ 1..=2 } if shape.size > 0 => (element, count),
        ShapeKind::Record { is_union: false, .. } => {
            for field in types.fields(ty).filter(|field| !field.is_zero_width()) {
                let offset = offset + field.offset;
                match field.bits {
                    Some((_, width @ ..=64)) if parts.len() < 2 => {
                        let class = Class::Int { size: width.div_ceil(8).next_power_of_two() };
                        parts.push(Part { offset: offset as u32, class });
                    }
                    Some(_) => return None,
                    None => with_stack(|| flatten(types, field.ty, offset, parts))?,
                }
            }
            return Some(());
        }
        _ => return None,
    };
    let size = types.of(element).size;
    (0..count).try_for_each(|index| with_stack(|| flatten(types, element, offset + index * size, parts)))
}

/// The type whose machine mode GCC gives a struct or array: that of an aligned member that fills it.
pub(super) fn filling_member(types: Types, mut ty: ShapeId) -> ShapeId {
    loop {
        let shape = types.of(ty);
        let member = match shape.kind {
            ShapeKind::Array { element, count: 1 } => Some(element),
            ShapeKind::Record { is_union: false, .. }
                if !types.fields(ty).any(|field| field.is_flexible_array) =>
            {
                types
                    .fields(ty)
                    .find(|field| field.bits.is_none() && types.of(field.ty).size == shape.size)
                    .map(|field| field.ty)
            }
            _ => None,
        };
        match member.filter(|&member| types.of(member).align <= shape.align) {
            Some(member) => ty = member,
            None => return ty,
        }
    }
}

struct Free {
    general: usize,
    float: usize,
    /// The stack is 8 past a multiple of 16.
    is_stack_odd: bool,
}

fn pass(types: Types, ty: ShapeId, is_named: bool, free: &mut Free) -> Passing {
    let shape = types.of(ty);
    let aligns_stack = free.general == 0 && shape.align >= 16 && shape.size <= 16;
    if shape.size == 0 {
        // GCC aligns the stack even for an empty record, though its `va_arg` does not expect that.
        let padding = Part { offset: 0, class: Class::Int { size: 8 } };
        let is_padded = aligns_stack && is_named && std::mem::take(&mut free.is_stack_odd);
        return if is_padded { Passing::Parts(vec![padding]) } else { Passing::Ignored };
    }
    let mut parts = Vec::new();
    let is_floating =
        |&member: &ShapeId| matches!(types.of(member).kind, ShapeKind::Float(_) | ShapeKind::Complex(_));
    let flattened = Some(filling_member(types, ty)).filter(is_floating).unwrap_or(ty);
    if is_named && flatten(types, flattened, 0, &mut parts).is_some() {
        let floats = parts.iter().filter(|part| matches!(part.class, Class::Float(_))).count();
        if (1..=free.float).contains(&floats) && parts.len() - floats <= free.general {
            free.float -= floats;
            free.general -= parts.len() - floats;
            return if shape.is_scalar() { Passing::Direct(Extension::None) } else { Passing::Parts(parts) };
        }
    }
    let words: usize = if matches!(shape.size, 9..=16) { 2 } else { 1 };
    free.is_stack_odd = !aligns_stack && free.is_stack_odd != (words.saturating_sub(free.general) == 1);
    free.general = free.general.saturating_sub(words);
    let align = shape.align.clamp(8, 16);
    match (shape.kind, shape.size) {
        (_, 17..) => Passing::Reference,
        // 32-bit values are sign-extended whatever their type.
        (ShapeKind::Int { bits: 32, .. }, _) => Passing::Direct(Extension::Sign),
        _ if shape.is_scalar() => shape.direct(64),
        (_, 9..) if align == 16 => Passing::Block { class: Class::Int { size: 16 }, count: 1, align },
        (_, size) => {
            Passing::Block { class: Class::Int { size: 8 }, count: size.div_ceil(8) as u32, align: 8 }
        }
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let result = pass(call.types, call.result, true, &mut Free { general: 2, float: 2, is_stack_odd: false });
    let mut free =
        Free { general: if result == Passing::Reference { 7 } else { 8 }, float: 8, is_stack_odd: false };
    let arguments =
        call.named_arguments().map(|(ty, is_named)| pass(call.types, ty, is_named, &mut free)).collect();
    CallPlan::new(result, arguments)
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let shape = types.of(ty);
    match shape.size {
        17.. => VaArgPlan { is_reference: true, ..VaArgPlan::on_stack(0, 8, 8, 8) },
        9.. => VaArgPlan::on_stack(0, shape.size, shape.align.clamp(8, 16), 8),
        _ => VaArgPlan::on_stack(0, shape.size, 8, 8),
    }
}
