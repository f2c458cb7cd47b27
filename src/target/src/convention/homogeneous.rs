//! The homogeneous aggregates of both ARM standards: one to four floats, or short vectors, of one kind.

use portico_base::with_stack;

use super::{Class, ShapeId, ShapeKind, Types};
use crate::FloatFormat;

/// The class and number of the members.
pub(super) fn members(types: Types, ty: ShapeId) -> Option<(Class, u32)> {
    // On AArch64, GCC goes by the machine mode first, which arrays of length zero do not affect.
    let filling = super::riscv64::filling_member(types, ty);
    let has_mode = matches!(types.of(filling).kind, ShapeKind::Vector { .. } | ShapeKind::Complex(_));
    let ty = if has_mode && types.target.architecture == crate::Architecture::AArch64 { filling } else { ty };
    let mut class = None;
    let count = count(types, ty, &mut class)?;
    class.zip((1..=4).contains(&count).then_some(count as u32))
}

fn count(types: Types, ty: ShapeId, common: &mut Option<Class>) -> Option<u64> {
    let shape = types.of(ty);
    let mut one = |class| (*common.get_or_insert(class) == class).then_some(1);
    let count = match shape.kind {
        ShapeKind::Float(format) => return one(Class::Float(format)),
        ShapeKind::Vector { .. } if matches!(shape.size, 8 | 16) => {
            return one(Class::Vector { lane: FloatFormat::Binary32, count: shape.size as u32 / 4 });
        }
        ShapeKind::Complex(element) => count(types, element, common)? * 2,
        ShapeKind::Array { element, count: length @ 1.. } => {
            with_stack(|| count(types, element, common))?.checked_mul(length)?
        }
        ShapeKind::Record { is_union, .. } => {
            let mut total = 0;
            for field in types.fields(ty).filter(|field| is_union || !field.is_zero_width()) {
                let inner = with_stack(|| count(types, field.ty, common))?;
                total = if is_union { inner.max(total) } else { inner + total };
            }
            total
        }
        _ => return None,
    };
    // There may be no padding.
    (count * u64::from(common.map_or(0, size_of_member)) == shape.size).then_some(count)
}

pub(super) fn size_of_member(class: Class) -> u32 {
    match class {
        Class::Float(format) => format.bits() / 8,
        Class::Vector { lane, count } => lane.bits() / 8 * count,
        Class::Int { .. } | Class::Pointer => unreachable!("members are floats or vectors"),
    }
}
