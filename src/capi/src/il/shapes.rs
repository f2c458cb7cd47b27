//! Lets the target's calling conventions read the IL's types.

use portico_il::*;
use portico_layout::class_layout;
use portico_target::convention::{FieldShape, Shape, ShapeId, ShapeKind, Shapes};

use super::cxx::bases;
use super::types::constant_size;
use crate::boundary::{Outcome, PorticoStatus};

// No type has numbers as low as these.
pub(super) const ADDRESS: ShapeId = 1;
/// What every convention returns through an address.
pub(super) const LARGE_OBJECT: ShapeId = 2;

pub(super) fn is_passed_by_address(il: &Unit, ty: TypeId) -> bool {
    let TypeKind::Record(id) = il.types.kind(ty) else { return false };
    il[id].class.as_ref().is_some_and(|class| class.facts.contains(ClassFacts::PASSED_BY_ADDRESS))
}

pub(super) struct IlShapes<'a>(pub &'a Unit);

impl IlShapes<'_> {
    fn type_of(&self, shape: ShapeId) -> TypeId {
        self.0.types.id_from_bits(shape).expect("shapes are types")
    }

    pub fn id(&self, ty: TypeId) -> ShapeId {
        self.0.types.canonical_unqualified(ty).bits()
    }

    /// A transparent union travels as its first member.
    pub fn argument(&self, ty: TypeId) -> Outcome<ShapeId> {
        let il = self.0;
        if il.types.kind(ty).is_reference() && il.types.flags(ty).is_empty() {
            return Ok(ADDRESS);
        }
        constant_size(il, ty)
            .filter(|_| !il.types.kind(ty).is_array())
            .ok_or(PorticoStatus::NotApplicable)?;
        if let TypeKind::Record(id) = il.types.kind(ty)
            && il[id].properties.has(Traits::TRANSPARENT_UNION)
            && let Some(&first) = il[il[id].fields].first()
            && !il.types.kind(il[first].ty).is_array()
        {
            return Ok(self.id(il[first].ty));
        }
        Ok(if is_passed_by_address(il, ty) { ADDRESS } else { self.id(ty) })
    }

    fn is_empty(&self, ty: TypeId) -> bool {
        matches!(self.0.types.kind(ty), TypeKind::Record(id) if class_layout(self.0, id).is_empty)
    }

    fn whole(&self, ty: TypeId, offset: u64) -> FieldShape {
        FieldShape {
            ty: self.id(ty),
            offset,
            bits: None,
            is_named: true,
            is_flexible_array: false,
            is_absent: false,
        }
    }

    fn own_field(&self, field: &Field) -> FieldShape {
        FieldShape {
            bits: field.bit_width.map(|width| (field.bit_offset.into(), width)),
            is_named: field.name.is_some(),
            is_flexible_array: !self.0.is_complete(field.ty),
            is_absent: field.properties.has(Traits::NO_UNIQUE_ADDRESS) && self.is_empty(field.ty),
            ..self.whole(field.ty, field.offset)
        }
    }
}

impl Shapes for IlShapes<'_> {
    fn shape(&self, shape: ShapeId) -> Shape {
        let il = self.0;
        let (word, pointer) = (TypeId::int(il.target.ptrdiff_type), il.target.pointer);
        let ty = match shape {
            ADDRESS => {
                return Shape { kind: ShapeKind::Pointer, size: pointer.size.into(), align: pointer.align };
            }
            LARGE_OBJECT => {
                let kind = ShapeKind::Array { element: ADDRESS, count: 64 };
                return Shape { kind, size: 64 * u64::from(pointer.size), align: pointer.align };
            }
            _ => self.type_of(shape),
        };
        let kind = match il.types.kind(ty) {
            TypeKind::Reference { .. } => return self.shape(ADDRESS),
            TypeKind::MemberPointer { member, .. } if il.types.kind(member).is_function() => {
                ShapeKind::Record { is_union: false, field_count: 2, natural_align: pointer.align }
            }
            TypeKind::MemberPointer { .. } => return self.shape(self.id(word)),
            TypeKind::Pointer(_) | TypeKind::NullPtr => ShapeKind::Pointer,
            TypeKind::Complex(part) => ShapeKind::Complex(self.id(part)),
            TypeKind::Vector { element, lanes } => {
                ShapeKind::Vector { element: self.id(element), count: lanes }
            }
            TypeKind::Array { element, length } => {
                let count = if let ArrayLength::Fixed(count) = length { count } else { 0 };
                ShapeKind::Array { element: self.id(element), count }
            }
            TypeKind::Record(id) => ShapeKind::Record {
                is_union: il[id].kind == TagKind::Union,
                field_count: (bases(il, id).len() + il[id].fields.len()) as u32,
                natural_align: portico_layout::natural_record_align(il, id),
            },
            _ => match (il.int_format(ty), il.float_format(ty)) {
                (Some(IntFormat { bits, signed }), _) => ShapeKind::Int { bits, signed },
                (_, Some(format)) => ShapeKind::Float(format),
                _ => ShapeKind::Void,
            },
        };
        Shape { kind, size: constant_size(il, ty).unwrap_or(0), align: portico_layout::align_of(il, ty) }
    }

    fn field(&self, record: ShapeId, index: u32) -> FieldShape {
        let il = self.0;
        let TypeKind::Record(id) = il.types.kind(self.type_of(record)) else {
            // The two words of a pointer to a member function.
            return self.whole(TypeId::int(il.target.ptrdiff_type), (index * il.target.pointer.size).into());
        };
        let (bases, index) = (bases(il, id), index as usize);
        match bases.get(index) {
            Some(base) => FieldShape {
                is_absent: self.is_empty(base.ty),
                ..self.whole(base.ty, class_layout(il, id).base_offsets[index])
            },
            None => self.own_field(&il[il[il[id].fields][index - bases.len()]]),
        }
    }
}
