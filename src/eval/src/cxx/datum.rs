//! Values, and the contents of objects. Copies share their parts until one is written.

use std::sync::Arc;

use portico_il::{Entity, FieldId, RecordId, TagKind, TypeId, TypeKind, Unit};

use super::pointer::{Pointer, Step};
use crate::value::parts_of;
use crate::{Integer, Reason, Value};

#[derive(Clone, Debug)]
pub(super) enum Datum {
    /// Not initialised, in any part.
    Absent,
    /// Destroyed: only a new object can take its place.
    Dead,
    /// Zero-initialised, in every part. The value of a scalar is never this.
    Zero,
    /// Of an arithmetic, vector or void type.
    Number(Value),
    /// Also `nullptr`, and what a reference holds.
    Pointer(Pointer),
    MemberPointer(Option<Arc<Member>>),
    /// The direct bases, and then the fields.
    Class(Arc<Vec<Datum>>),
    /// With its active member.
    Union(FieldId, Arc<Datum>),
    Array(Arc<Elements>),
}

#[derive(Clone, Debug)]
pub(super) struct Elements {
    pub first: Vec<Datum>,
    /// The value of each element after those.
    pub rest: Datum,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Member {
    pub entity: Entity,
    /// The class that its address was taken in.
    pub class: RecordId,
    pub conversions: Vec<MemberConversion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberConversion {
    pub derived: RecordId,
    pub base: RecordId,
    pub is_to_derived: bool,
}

pub(super) fn record_of(unit: &Unit, ty: TypeId) -> Option<RecordId> {
    if let TypeKind::Record(id) = unit.types.kind(ty) { Some(id) } else { None }
}

pub(super) fn bases_of(unit: &Unit, record: RecordId) -> &[portico_il::Base] {
    unit[record].class.as_ref().map_or(&[], |class| &class.bases)
}

/// Whether a prvalue of the type needs an object to initialise.
pub(super) fn is_composite(unit: &Unit, ty: TypeId) -> bool {
    matches!(unit.types.kind(ty), TypeKind::Record(_) | TypeKind::Array { .. })
}

/// The fields but unnamed bit-fields.
pub(super) fn members_of(unit: &Unit, record: RecordId) -> impl Iterator<Item = FieldId> {
    let is_member = |&field: &FieldId| unit[field].name.is_some() || unit[field].bit_width.is_none();
    unit[unit[record].fields].iter().copied().filter(is_member)
}

pub(super) fn field_slot(unit: &Unit, field: FieldId) -> usize {
    bases_of(unit, unit[field].record).len() + unit[field].index as usize
}

/// The anonymous members that lead from a class to a field, and the field.
pub(super) fn way_to(unit: &Unit, class: RecordId, field: FieldId) -> Option<Vec<FieldId>> {
    let mut pending = vec![(class, Vec::new())];
    while let Some((record, way)) = pending.pop() {
        if record == unit[field].record {
            return Some([way, vec![field]].concat());
        }
        for member in members_of(unit, record).filter(|&member| unit[member].name.is_none()) {
            pending.push((record_of(unit, unit[member].ty)?, [&way[..], &[member]].concat()));
        }
    }
    None
}

impl From<bool> for Datum {
    fn from(value: bool) -> Self {
        Self::Number(value.into())
    }
}

impl From<Integer> for Datum {
    fn from(value: Integer) -> Self {
        Self::Number(value.into())
    }
}

impl Datum {
    pub const VOID: Self = Self::Number(Value::Void);

    pub fn zero(unit: &Unit, ty: TypeId) -> Self {
        match unit.types.kind(ty) {
            TypeKind::Record(_) | TypeKind::Array { .. } => Self::Zero,
            TypeKind::Pointer(_) | TypeKind::NullPtr => Self::Pointer(Pointer::NULL),
            TypeKind::MemberPointer { .. } => Self::MemberPointer(None),
            TypeKind::Reference { .. } => Self::Absent,
            _ => Self::Number(Value::zero(unit, ty)),
        }
    }

    /// The contents of the subobject at the end of `path`.
    pub fn part(&self, unit: &Unit, path: &[Step]) -> Result<Self, Reason> {
        let mut datum = self;
        for (passed, &step) in path.iter().enumerate() {
            datum = match (datum, step) {
                (_, Step::Bytes(_)) => return Err(Reason::Reinterpretation),
                (Self::Zero, Step::Field(field))
                    if unit[unit[field].record].kind == TagKind::Union
                        && members_of(unit, unit[field].record).next() != Some(field) =>
                {
                    return Err(Reason::InactiveMember);
                }
                (Self::Dead, _) => return Err(Reason::Dead),
                (Self::Zero | Self::Absent, _) => datum,
                (Self::Class(parts), Step::Base { index, .. }) => &parts[index as usize],
                (Self::Class(parts), Step::Field(field)) => &parts[field_slot(unit, field)],
                (Self::Union(active, value), Step::Field(field)) if *active == field => value,
                (Self::Union(..), _) => return Err(Reason::InactiveMember),
                (Self::Array(elements), Step::Element { index, .. } | Step::Slot { index, .. }) => {
                    elements.first.get(index as usize).unwrap_or(&elements.rest)
                }
                (Self::Number(Value::Parts(parts)), Step::Element { index, .. })
                    if passed + 1 == path.len() =>
                {
                    return parts.get(index as usize).cloned().map(Self::Number).ok_or(Reason::OutOfBounds);
                }
                _ => return Err(Reason::NotConstant),
            };
        }
        Ok(datum.clone())
    }

    /// Gives a class, that is no union, a place for each of its parts.
    pub fn split_class(&mut self, unit: &Unit, record: RecordId) {
        if matches!(self, Self::Zero | Self::Absent) && unit[record].kind != TagKind::Union {
            let count = bases_of(unit, record).len() + unit[record].fields.len();
            *self = Self::Class(Arc::new(vec![self.clone(); count]));
        }
    }

    /// Only initialisation may change the active member of a union, or reuse what was destroyed.
    /// `allowance` is how many elements may be made.
    pub fn part_mut(
        &mut self,
        unit: &Unit,
        step: Step,
        is_initializing: bool,
        allowance: &mut u64,
    ) -> Result<&mut Self, Reason> {
        match self {
            Self::Dead if is_initializing => *self = Self::Absent,
            Self::Dead => return Err(Reason::Dead),
            _ => {}
        }
        match step {
            Step::Field(field) if unit[unit[field].record].kind == TagKind::Union => match self {
                Self::Union(active, _) if *active == field => {}
                Self::Zero
                    if is_initializing || members_of(unit, unit[field].record).next() == Some(field) =>
                {
                    *self = Self::Union(field, Arc::new(Self::Zero));
                }
                _ if is_initializing => *self = Self::Union(field, Arc::new(Self::Absent)),
                _ => return Err(Reason::InactiveMember),
            },
            Step::Field(field) => self.split_class(unit, unit[field].record),
            Step::Base { derived, .. } => self.split_class(unit, derived),
            Step::Element { .. } | Step::Slot { .. } if matches!(self, Self::Zero | Self::Absent) => {
                *self = Self::Array(Arc::new(Elements { first: Vec::new(), rest: self.clone() }));
            }
            _ => {}
        }
        let mut spend = |count: u64| {
            allowance.checked_sub(count).map(|left| *allowance = left).ok_or(Reason::TooManySteps)
        };
        Ok(match (self, step) {
            (Self::Class(parts), Step::Base { index, .. }) => &mut Arc::make_mut(parts)[index as usize],
            (Self::Class(parts), Step::Field(field)) => &mut Arc::make_mut(parts)[field_slot(unit, field)],
            (Self::Union(_, value), Step::Field(_)) => Arc::make_mut(value),
            (Self::Array(elements), Step::Element { index, .. } | Step::Slot { index, .. }) => {
                let length = elements.first.len() as u64;
                spend((index + 1).saturating_sub(length))?;
                if Arc::strong_count(elements) > 1 {
                    spend(length / 8)?;
                }
                let Elements { first, rest } = Arc::make_mut(elements);
                if index >= length {
                    first.resize(index as usize + 1, rest.clone());
                }
                &mut first[index as usize]
            }
            _ => return Err(Reason::NotConstant),
        })
    }

    /// Sets a lane of a vector, or a part of a complex number.
    pub fn set_lane(&mut self, unit: &Unit, ty: TypeId, index: u64, value: Self) -> Result<(), Reason> {
        if let Self::Zero = self {
            *self = Self::zero(unit, ty);
        }
        match (self, value, parts_of(unit, ty)) {
            (Self::Number(Value::Parts(parts)), Self::Number(value), Some(_)) => {
                *parts.get_mut(index as usize).ok_or(Reason::OutOfBounds)? = value;
                Ok(())
            }
            _ => Err(Reason::Uninitialized),
        }
    }
}
