//! Sizes, alignments and offsets, as GCC gives them, from the target record alone.

mod class;
mod hierarchy;
mod i386;
mod record;
mod vtable;

use portico_il::{ArrayLength, ClassFacts, FieldId, Qualifiers, Traits, TypeId, TypeKind, Unit, VariableId};
use portico_target::{IntKind, Storage, Target};

pub use class::{base_offset, class_layout, data_size_of, fixed_base_offset, virtual_base_offset};
pub use hierarchy::{Hierarchy, Subobject};
pub use record::{TooLarge, lay_out_record, natural_record_align};
pub use vtable::{Adjustment, Entry, TableGroup, Thunk, VirtualTables, Vtt};

/// The largest size whose end is still a `ptrdiff_t` away from its start.
pub fn max_object_size(target: &Target) -> u64 {
    u64::MAX >> (65 - target.int_bits(target.ptrdiff_type).min(64))
}

/// `None` if `ty` is incomplete or of variable length. As in GNU C, void and functions have size 1.
pub fn size_of(unit: &Unit, mut ty: TypeId) -> Option<u64> {
    let mut count = 1u64;
    loop {
        let (inner, factor) = match unit.types.kind(ty) {
            TypeKind::Array { element, length: ArrayLength::Fixed(length) } => (element, length),
            TypeKind::Array { .. } => return None,
            TypeKind::Complex(part) => (part, 2),
            TypeKind::Vector { element, lanes } => (element, u64::from(lanes).next_power_of_two()),
            TypeKind::Record(_) | TypeKind::Enum(_) if !unit.is_complete(ty) => return None,
            TypeKind::Record(_) if unit.types.is_variable_record(ty) => return None,
            TypeKind::Record(id) => return Some(count.saturating_mul(unit[id].size)),
            _ => return Some(count.saturating_mul(scalar_storage(unit, ty).size.into())),
        };
        (ty, count) = (inner, count.saturating_mul(factor));
    }
}

/// What `_Alignof` says, and members get.
pub fn align_of(unit: &Unit, ty: TypeId) -> u32 {
    alignment(unit, ty, false)
}

/// What `__alignof__` says, and whole variables get.
pub fn preferred_align_of(unit: &Unit, ty: TypeId) -> u32 {
    alignment(unit, ty, true)
}

/// The alignment of a member within its record, after packing and attributes.
pub fn field_align(unit: &Unit, field: FieldId) -> u32 {
    let field = &unit[field];
    let record = &unit[field.record];
    let asked = field.properties.align.unwrap_or(1);
    let is_packed = field.properties.has(Traits::PACKED)
        || record.properties.has(Traits::PACKED) && !resists_packing(unit, field.ty);
    let align = if is_packed { asked } else { asked.max(align_of(unit, field.ty)) };
    record.pack.map_or(align, |limit| align.min(limit))
}

/// GCC does not pack a member whose class is neither a POD nor packed itself.
fn resists_packing(unit: &Unit, ty: TypeId) -> bool {
    let TypeKind::Record(id) = unit.types.kind(unit.types.innermost_element(ty)) else { return false };
    unit[id].class.as_ref().is_some_and(|class| !class.facts.contains(ClassFacts::POD_FOR_LAYOUT))
        && !unit[id].properties.has(Traits::PACKED)
}

/// What `__alignof__` says of a variable. An attribute may lower it.
pub fn variable_align(unit: &Unit, variable: VariableId) -> u32 {
    let variable = &unit[variable];
    variable.properties.align.unwrap_or_else(|| preferred_align_of(unit, variable.ty))
}

fn alignment(unit: &Unit, mut ty: TypeId, is_preferred: bool) -> u32 {
    let target = &unit.target;
    let is_atomic = unit.types.qualifiers(ty).contains(Qualifiers::ATOMIC);
    let is_preferred = is_preferred || is_atomic;
    // GCC gives an array of atomic elements the alignment of the plain ones.
    let atomic_size = (is_atomic && !unit.types.kind(ty).is_array()).then(|| size_of(unit, ty)).flatten();
    let is_word = |size: &u64| size.is_power_of_two() && *size <= target.max_atomic_align.into();
    let mut least = atomic_size.filter(is_word).unwrap_or(1) as u32;
    let as_member = |ty, align| if is_preferred { align } else { i386::member_align(unit, ty, align) };
    loop {
        if let Some(align) = unit.types.adornment(ty).align {
            return least.max(align.get());
        }
        let align = match unit.types.kind(ty) {
            TypeKind::Array { element, .. } => {
                least = least.max(target.min_array_align);
                ty = element;
                continue;
            }
            TypeKind::Complex(part) => {
                ty = part;
                continue;
            }
            TypeKind::Vector { .. } => {
                let size = size_of(unit, ty).unwrap_or(1);
                as_member(ty, (size & size.wrapping_neg()).min(target.max_vector_align.into()) as u32)
            }
            TypeKind::Record(id) => as_member(ty, unit[id].align),
            _ if is_preferred => scalar_storage(unit, ty).preferred_align,
            _ => scalar_storage(unit, ty).align,
        };
        return least.max(align);
    }
}

const ONE_UNIT: Storage = Storage { size: 1, align: 1, preferred_align: 1 };

fn scalar_storage(unit: &Unit, ty: TypeId) -> Storage {
    let target = &unit.target;
    match unit.types.kind(ty) {
        TypeKind::Bool => target.bool,
        // A pointer to a member function is an address and an adjustment (Itanium ABI 2.3).
        TypeKind::MemberPointer { member, .. } if unit.types.kind(member).is_function() => {
            Storage { size: 2 * target.pointer.size, ..target.pointer }
        }
        TypeKind::MemberPointer { .. } => target.int_storage(target.ptrdiff_type),
        TypeKind::Pointer(_) | TypeKind::NullPtr | TypeKind::Reference { .. } => target.pointer,
        TypeKind::Character(kind) => target.int_storage(unit.character_underlying(kind)),
        TypeKind::Int(kind) => target.int_storage(kind),
        TypeKind::BitInt { bits, .. } => bit_int_storage(target, bits),
        TypeKind::Float(kind) => target.float_type(kind).map_or(ONE_UNIT, |float| float.storage),
        TypeKind::Enum(id) => scalar_storage(unit, unit[id].underlying),
        _ => ONE_UNIT,
    }
}

/// The storage of `_BitInt(bits)`.
pub fn bit_int_storage(target: &Target, bits: u32) -> Storage {
    [IntKind::SignedChar, IntKind::Short, IntKind::Int, IntKind::Long, IntKind::LongLong]
        .into_iter()
        .find(|&kind| target.int_bits(kind) >= bits)
        .map(|kind| target.int_storage(kind))
        .unwrap_or_else(|| {
            let limb = target.bit_int_limb;
            Storage { size: bits.div_ceil(limb.size * target.char_bits) * limb.size, ..limb }
        })
}
