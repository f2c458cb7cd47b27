//! Pointers, and what may be done with them.

use std::cmp::Ordering;
use std::sync::Arc;

use portico_il::{
    ArrayLength, BinaryOp, Duration, Entity, FieldId, IntFormat, Marks, RecordId, TypeId, TypeKind, Unit,
    VariableId,
};
use portico_layout::{base_offset, class_layout, size_of, virtual_base_offset};

use super::datum::{Member, MemberConversion, bases_of, record_of, way_to};
use super::{Machine, Mode};
use crate::arithmetic::holds;
use crate::value::parts_of;
use crate::{Address, Base, Integer, Reason, Value};

/// A complete object, or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Root {
    Null,
    /// Something that exists outside the evaluation.
    Symbol(Base),
    /// A temporary that lives as long as such a variable.
    Extended {
        variable: VariableId,
        index: u32,
        ty: TypeId,
    },
    TypeInfo(TypeId),
    /// A cell is used again for other objects; `life` tells them apart.
    Cell {
        index: u32,
        life: u32,
        ty: TypeId,
        /// It is an allocated array of so many `ty`, for which the unit may have no type.
        length: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// By its place among the direct bases.
    Base {
        derived: RecordId,
        index: u32,
    },
    VirtualBase {
        complete: RecordId,
        base: RecordId,
    },
    Field(FieldId),
    /// Of an array, a vector or a complex number.
    Element {
        whole: TypeId,
        index: u64,
    },
    /// Of an allocated array.
    Slot {
        element: TypeId,
        index: u64,
    },
    /// What is left of a path once a pointer has been reinterpreted.
    Bytes(i64),
}

#[derive(Clone, Debug)]
pub(super) struct Pointer {
    pub root: Root,
    pub path: Vec<Step>,
    /// It points just past the object that the path leads to; in an array, the path leads there itself.
    pub is_past: bool,
}

impl From<Root> for Pointer {
    fn from(root: Root) -> Self {
        Self { root, path: Vec::new(), is_past: false }
    }
}

impl Pointer {
    pub const NULL: Self = Self { root: Root::Null, path: Vec::new(), is_past: false };

    pub fn is_null(&self) -> bool {
        self.root == Root::Null && matches!(self.path[..], [] | [Step::Bytes(0)])
    }

    pub fn then(&self, step: Step) -> Self {
        let step = match (self.root, step) {
            (Root::Cell { ty, length: Some(_), .. }, Step::Element { index, .. }) if self.path.is_empty() => {
                Step::Slot { element: ty, index }
            }
            _ => step,
        };
        Self { root: self.root, path: [&self.path[..], &[step]].concat(), is_past: false }
    }

    /// Whether `other` points to this object, or into it.
    pub fn holds(&self, other: &Self) -> bool {
        self.root == other.root && other.path.starts_with(&self.path)
    }

    fn is_opaque(&self) -> bool {
        matches!(self.path[..], [Step::Bytes(_)])
    }

    fn opaque(root: Root, offset: i64) -> Self {
        Self { root, path: vec![Step::Bytes(offset)], is_past: false }
    }
}

pub(super) fn element_type(unit: &Unit, whole: TypeId) -> TypeId {
    unit.types.element(whole).or(parts_of(unit, whole).map(|(part, _)| part)).unwrap_or(TypeId::ERROR)
}

/// `None` for an array of unknown bound.
pub(super) fn length_of(unit: &Unit, whole: TypeId) -> Option<u64> {
    match unit.types.kind(whole) {
        TypeKind::Array { length: ArrayLength::Fixed(length), .. } => Some(length),
        _ => parts_of(unit, whole).map(|(_, count)| count as u64),
    }
}

/// Whether two types differ only as qualification conversions, `noexcept` or an unknown bound make them.
pub(super) fn are_similar(unit: &Unit, mut left: TypeId, mut right: TypeId) -> bool {
    let types = &unit.types;
    loop {
        (left, right) = (types.canonical_unqualified(left), types.canonical_unqualified(right));
        (left, right) = match (types.kind(left), types.kind(right)) {
            _ if left == right => return true,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => (a, b),
            (
                TypeKind::MemberPointer { class, member: a },
                TypeKind::MemberPointer { class: other, member: b },
            ) if class == other => (a, b),
            (TypeKind::Array { element: a, length }, TypeKind::Array { element: b, length: other })
                if length == other || [length, other].contains(&ArrayLength::Unknown) =>
            {
                (a, b)
            }
            (TypeKind::Function(a), TypeKind::Function(b)) => {
                let (a, b) = (types.signature(a), types.signature(b));
                return a.result == b.result && types.parameters(a) == types.parameters(b);
            }
            _ => return false,
        };
    }
}

impl Step {
    pub fn ty(self, unit: &Unit) -> Option<TypeId> {
        Some(match self {
            Self::Base { derived, index } => bases_of(unit, derived)[index as usize].ty,
            Self::VirtualBase { base, .. } => unit[base].ty,
            Self::Field(field) => unit[field].ty,
            Self::Element { whole, .. } => element_type(unit, whole),
            Self::Slot { element, .. } => element,
            Self::Bytes(_) => return None,
        })
    }

    pub fn offset(self, unit: &Unit) -> Option<i64> {
        let offset = match self {
            Self::Base { derived, index } => *class_layout(unit, derived).base_offsets.get(index as usize)?,
            Self::VirtualBase { complete, base } => virtual_base_offset(unit, complete, base)?,
            Self::Field(field) => unit[field].offset,
            Self::Element { index: 0, .. } => 0,
            Self::Element { whole, index } => index.checked_mul(size_of(unit, element_type(unit, whole))?)?,
            Self::Slot { element, index } => index.checked_mul(size_of(unit, element)?)?,
            Self::Bytes(offset) => return Some(offset),
        };
        offset.try_into().ok()
    }
}

impl Member {
    pub fn converted(mut self: Arc<Self>, conversion: MemberConversion) -> Arc<Self> {
        let conversions = &mut Arc::make_mut(&mut self).conversions;
        let inverse = MemberConversion { is_to_derived: !conversion.is_to_derived, ..conversion };
        if conversions.pop_if(|last| *last == inverse).is_none() {
            conversions.push(conversion);
        }
        self
    }

    /// From an object of the pointer's class to that of the member's.
    pub fn adjustment(&self, unit: &Unit) -> Option<i64> {
        let distance = |step: &MemberConversion| {
            let offset = base_offset(unit, step.derived, step.base)? as i64;
            Some(if step.is_to_derived { offset } else { -offset })
        };
        self.conversions.iter().map(distance).sum()
    }

    /// What a pointer to a data member holds.
    pub fn data_offset(&self, unit: &Unit) -> Option<i64> {
        let Entity::Field(field) = self.entity else { return None };
        let offset: u64 = way_to(unit, self.class, field)?.iter().map(|&field| unit[field].offset).sum();
        Some(offset as i64 + self.adjustment(unit)?)
    }
}

impl Machine<'_> {
    pub(super) fn root_type(&self, root: Root) -> Option<TypeId> {
        match root {
            Root::Symbol(Base::Variable(id)) => Some(self.unit[id].ty),
            Root::Symbol(Base::Function(id)) => Some(self.unit[id].ty),
            Root::Symbol(Base::String(literal)) => Some(self.unit[literal].ty),
            Root::Extended { ty, .. } | Root::Cell { ty, .. } => Some(ty),
            Root::Null | Root::TypeInfo(_) | Root::Symbol(Base::Label(_)) => None,
        }
    }

    /// The type of the object itself, whatever the pointer's is.
    pub(super) fn object_type(&self, pointer: &Pointer) -> Option<TypeId> {
        pointer.path.last().map_or_else(|| self.root_type(pointer.root), |step| step.ty(self.unit))
    }

    /// From the start of the root.
    pub(super) fn offset(&self, pointer: &Pointer) -> Option<i64> {
        let start = match pointer.path.last() {
            Some(Step::Element { .. } | Step::Slot { .. }) => 0,
            _ if pointer.is_past => size_of(self.unit, self.object_type(pointer)?)? as i64,
            _ => 0,
        };
        pointer.path.iter().try_fold(start, |sum, step| sum.checked_add(step.offset(self.unit)?))
    }

    /// As a symbol and an offset, or a number.
    pub(super) fn flattened(&self, pointer: &Pointer) -> Option<Value> {
        let offset = self.offset(pointer)?;
        let format = IntFormat { bits: self.unit.target.pointer_bits(), signed: false };
        match pointer.root {
            Root::Null => Some(Integer::from(offset).wrapped(format).into()),
            Root::Symbol(base) => Some(Value::Address(Address { base, offset })),
            _ => None,
        }
    }

    pub(super) fn unflattened(&self, value: &Value) -> Option<Pointer> {
        match value {
            Value::Integer(number) if number.is_zero() => Some(Pointer::NULL),
            Value::Integer(number) => Some(Pointer::opaque(Root::Null, number.low_bits() as i64)),
            Value::Address(address) => Some(Pointer::opaque(Root::Symbol(address.base), address.offset)),
            _ => None,
        }
    }

    /// Forgets what a pointer points to, and moves it. Only folding may; `reason` is why the standard does not.
    fn displaced(&self, pointer: &Pointer, distance: Option<i64>, reason: Reason) -> Result<Pointer, Reason> {
        self.unless_folding(reason)?;
        let offset = self.offset(pointer).zip(distance).and_then(|(offset, more)| offset.checked_add(more));
        Ok(Pointer::opaque(pointer.root, offset.ok_or(reason)?))
    }

    /// A pointer to `from`, taken as one to `to`.
    pub(super) fn retyped(&self, pointer: Pointer, from: TypeId, to: TypeId) -> Result<Pointer, Reason> {
        let unit = self.unit;
        let is_void = |ty| unit.types.kind(ty).is_void();
        let is_own_type = || self.object_type(&pointer).is_some_and(|own| are_similar(unit, own, to));
        if is_void(to) || are_similar(unit, from, to) || is_void(from) && (pointer.is_null() || is_own_type())
        {
            Ok(pointer)
        } else {
            self.displaced(&pointer, Some(0), Reason::Reinterpretation)
        }
    }

    pub(super) fn subobject(&self, mut whole: Pointer, step: Step) -> Result<Pointer, Reason> {
        let reason = match whole.root {
            _ if whole.is_opaque() => Reason::Reinterpretation,
            _ if whole.is_past => Reason::OutOfBounds,
            Root::Null => Reason::NullPointer,
            _ => {
                whole.is_past =
                    matches!(step, Step::Element { whole, .. } if length_of(self.unit, whole) == Some(0));
                whole.path.push(step);
                return Ok(whole);
            }
        };
        self.displaced(&whole, step.offset(self.unit), reason)
    }

    pub(super) fn direct_base(
        &self,
        whole: Pointer,
        derived: RecordId,
        base: RecordId,
    ) -> Result<Pointer, Reason> {
        let index =
            bases_of(self.unit, derived).iter().position(|it| record_of(self.unit, it.ty) == Some(base));
        self.subobject(whole, Step::Base { derived, index: index.ok_or(Reason::WrongClass)? as u32 })
    }

    pub(super) fn virtual_base(&self, mut whole: Pointer, base: RecordId) -> Result<Pointer, Reason> {
        while whole.path.pop_if(|step| matches!(step, Step::Base { .. } | Step::VirtualBase { .. })).is_some()
        {
        }
        let complete = self.object_type(&whole).and_then(|ty| record_of(self.unit, ty));
        self.subobject(whole, Step::VirtualBase { complete: complete.ok_or(Reason::UnknownValue)?, base })
    }

    pub(super) fn derived_object(
        &self,
        mut part: Pointer,
        derived: RecordId,
        base: RecordId,
    ) -> Result<Pointer, Reason> {
        let is_its_base =
            |step: &mut Step| matches!(*step, Step::Base { derived: found, .. } if found == derived);
        if !part.is_past && part.path.pop_if(is_its_base).is_some() {
            return Ok(part);
        }
        self.displaced(
            &part,
            base_offset(self.unit, derived, base).map(|it| -(it as i64)),
            Reason::WrongClass,
        )
    }

    /// The object of a member's own class, from that of the class of a pointer to it.
    pub(super) fn owner(&self, object: Pointer, member: &Member) -> Result<Pointer, Reason> {
        member.conversions.iter().rev().try_fold(object, |object, step| match step.is_to_derived {
            true => self.direct_base(object, step.derived, step.base),
            false => self.derived_object(object, step.derived, step.base),
        })
    }

    /// [expr.add]p4: an object that is in no array counts as an array of one.
    pub(super) fn advanced(
        &self,
        mut pointer: Pointer,
        count: i128,
        pointee: TypeId,
    ) -> Result<Pointer, Reason> {
        if count == 0 {
            return Ok(pointer);
        }
        let within = |index: u64, length: u64| {
            u64::try_from(count.saturating_add(index.into())).ok().filter(|&index| index <= length)
        };
        let length = match (pointer.path.last(), pointer.root) {
            (Some(&Step::Element { whole, .. }), _) => length_of(self.unit, whole).unwrap_or(i64::MAX as u64),
            (_, Root::Cell { length: Some(length), .. }) => length.into(),
            _ => 1,
        };
        let is_void = self.unit.types.kind(pointee).is_void();
        let reason = match pointer.path.last_mut() {
            _ if is_void => Reason::Reinterpretation,
            _ if pointer.root == Root::Null => Reason::NullPointer,
            Some(Step::Bytes(_)) => Reason::Reinterpretation,
            Some(Step::Element { index, .. } | Step::Slot { index, .. }) => {
                if let Some(moved) = within(*index, length) {
                    (*index, pointer.is_past) = (moved, moved == length);
                    return Ok(pointer);
                }
                Reason::OutOfBounds
            }
            _ => match within(pointer.is_past.into(), 1) {
                Some(index) => return Ok(Pointer { is_past: index == 1, ..pointer }),
                None => Reason::OutOfBounds,
            },
        };
        let distance =
            size_of(self.unit, pointee).and_then(|size| count.checked_mul(size.into())?.try_into().ok());
        self.displaced(&pointer, distance, reason)
    }

    fn have_one_root(&self, left: &Pointer, right: &Pointer) -> bool {
        match (left.root, right.root) {
            (Root::Symbol(a), Root::Symbol(b)) => a == b || self.arithmetic.is_same_base(a, b),
            (a, b) => a == b,
        }
    }

    pub(super) fn difference(
        &self,
        left: &Pointer,
        right: &Pointer,
        pointee: TypeId,
    ) -> Result<i128, Reason> {
        let array = |pointer: &'_ Pointer| match pointer.path.last() {
            Some(Step::Element { .. } | Step::Slot { .. }) => pointer.path.len() - 1,
            _ => pointer.path.len(),
        };
        if !self.have_one_root(left, right) {
            return Err(Reason::UnrelatedPointers);
        } else if left.path[..array(left)] != right.path[..array(right)] {
            self.unless_folding(Reason::UnrelatedPointers)?;
        }
        let size = size_of(self.unit, pointee).filter(|&size| size > 0);
        let ((left, right), size) =
            self.offset(left).zip(self.offset(right)).zip(size).ok_or(Reason::NotConstant)?;
        Ok((i128::from(left) - i128::from(right)) / i128::from(size))
    }

    pub(super) fn compare(&self, op: BinaryOp, left: &Pointer, right: &Pointer) -> Result<bool, Reason> {
        if self.have_one_root(left, right) {
            let offsets = self.offset(left).zip(self.offset(right)).ok_or(Reason::NotConstant)?;
            let order = match left.root {
                Root::Null => self.flattened(left).zip(self.flattened(right)).and_then(|pair| match pair {
                    (Value::Integer(left), Value::Integer(right)) => Some(left.cmp(&right)),
                    _ => None,
                }),
                _ => Some(offsets.0.cmp(&offsets.1)),
            };
            return Ok(holds(op, order));
        }
        let differ = match (left.is_null(), right.is_null()) {
            (true, _) => self.pointer_truth(right)?,
            (_, true) => self.pointer_truth(left)?,
            // One object may end where another starts ([expr.eq]p2).
            _ => self.mode == Mode::Strict && !self.may_touch(left, right) && !self.may_touch(right, left),
        };
        if differ && matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            Ok(holds(op, Some(Ordering::Less)))
        } else {
            Err(Reason::UnrelatedPointers)
        }
    }

    fn may_touch(&self, end: &Pointer, start: &Pointer) -> bool {
        let size = self.root_type(end.root).and_then(|ty| size_of(self.unit, ty));
        let is_at_end = end.is_past && self.offset(end) == size.map(|size| size as i64);
        is_at_end && self.offset(start) == Some(0) || self.pointer_truth(end).is_err()
    }

    pub(super) fn pointer_truth(&self, pointer: &Pointer) -> Result<bool, Reason> {
        match pointer.root {
            Root::Symbol(base) if !self.arithmetic.is_never_null(Address { base, offset: 0 }) => {
                Err(Reason::UnknownValue)
            }
            _ => Ok(!pointer.is_null()),
        }
    }

    /// Whether the address is settled before the program starts.
    pub(super) fn check_static(&self, pointer: &Pointer) -> Result<(), Reason> {
        match pointer.root {
            Root::Cell { .. } => Err(Reason::NotStatic),
            Root::Symbol(Base::Function(id)) if self.unit[id].properties.is(Marks::CONSTEVAL) => {
                Err(Reason::ImmediateAddress)
            }
            Root::Symbol(Base::Variable(variable)) | Root::Extended { variable, .. }
                if self.unit[variable].duration != Duration::Static =>
            {
                Err(Reason::NotStatic)
            }
            _ => Ok(()),
        }
    }
}
