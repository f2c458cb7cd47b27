//! On i386, GCC aligns a member to no more than 4 if it would hold the member's type in an integer or `double`
//! register mode. For scalars the target's parameters say so; this finds the vectors and records of that kind.

use std::collections::HashSet;

use portico_il::{ArrayLength, TagKind, TypeId, TypeKind, Unit};
use portico_target::{Architecture, FloatFormat};

use crate::size_of;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Memory,
    IntegerOrDouble,
    Other,
}

/// The alignment that a member of the vector or record type `ty` gets, where `align` is the type's own.
pub(crate) fn member_align(unit: &Unit, ty: TypeId, align: u32) -> u32 {
    let target = &unit.target;
    let is_lowered = target.architecture == Architecture::X86
        && align > target.long_long.align
        && size_of(unit, ty) == Some(8)
        && mode(unit, ty) == Mode::IntegerOrDouble
        && parts_allow_it(unit, ty);
    if is_lowered { target.long_long.align } else { align }
}

/// Of the type as a whole, supposing that no part of it has to be in memory.
fn mode(unit: &Unit, mut ty: TypeId) -> Mode {
    let size = size_of(unit, ty);
    let float_format = |ty| match unit.types.kind(ty) {
        TypeKind::Float(kind) => unit.target.float_type(kind).map(|float| float.format),
        _ => None,
    };
    loop {
        ty = match unit.types.kind(ty) {
            TypeKind::Array { element, length: ArrayLength::Fixed(1) } => element,
            TypeKind::Record(id) if unit[id].kind != TagKind::Union => {
                let mut types = unit[unit[id].fields].iter().map(|&field| unit[field].ty);
                let Some(filling) = types.find(|&member| size_of(unit, member) == size) else { break };
                filling
            }
            TypeKind::Vector { element, .. } if float_format(element).is_some() => return Mode::Memory,
            TypeKind::Vector { .. } if unit.target.has_feature("mmx") => return Mode::Other,
            TypeKind::Complex(part) if float_format(part) == Some(FloatFormat::Binary32) => {
                return Mode::Other;
            }
            _ => break,
        };
    }
    if matches!(size, Some(1 | 2 | 4 | 8)) { Mode::IntegerOrDouble } else { Mode::Memory }
}

/// No attribute aligns any part of the type, and no part that takes room has to be in memory.
fn parts_allow_it(unit: &Unit, ty: TypeId) -> bool {
    let (mut pending, mut seen) = (vec![(ty, true)], HashSet::new());
    while let Some((ty, takes_room)) = pending.pop() {
        let takes_room = takes_room && size_of(unit, ty) != Some(0);
        if !seen.insert((ty, takes_room)) {
            continue;
        } else if unit.types.adornment(ty).align.is_some() || (takes_room && mode(unit, ty) == Mode::Memory) {
            return false;
        }
        match unit.types.kind(ty) {
            TypeKind::Array { element, .. } => pending.push((element, takes_room)),
            TypeKind::Record(id) => {
                let fields = unit[unit[id].fields].iter().map(|&field| &unit[field]);
                if fields
                    .clone()
                    .map(|field| &field.properties)
                    .chain([&unit[id].properties])
                    .any(|own| own.align.is_some())
                {
                    return false;
                }
                pending.extend(fields.map(|field| (field.ty, takes_room)));
            }
            _ => {}
        }
    }
    true
}
