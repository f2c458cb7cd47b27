//! What a variable with a constant initialiser holds, as it lies in memory.

use portico_base::with_stack;
use portico_il::{
    Entity, ExprId, FieldId, FunctionId, RecordId, TagKind, TypeId, TypeKind, Unit, VariableId,
};
use portico_layout::{class_layout, size_of};
use rustc_hash::FxHashSet;

use super::datum::{Datum, bases_of, field_slot, members_of};
use super::pointer::{Root, Step, element_type, length_of};
use super::{Machine, Mode};
use crate::{Address, Integer, Limits, Value};

/// The parts of an object that are not zero, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaticObject {
    pub ty: TypeId,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A scalar, in the form that C's have. A reference is an address; a pointer to a data member is an
    /// integer, and has `ptrdiff_t` for its `ty`.
    Value { value: Value, ty: TypeId },
    /// The piece's offset is that of the field's first unit.
    Bits { value: Integer, field: FieldId },
    /// An address that C has no form for.
    Address { referent: Referent, addend: i64 },
    /// A pointer to a member function, which may be virtual, with what it adds to `this`.
    Method { function: FunctionId, adjustment: i64 },
    /// The virtual table pointer of the base that lies `offset` units into a `complete` object.
    VirtualTable { complete: RecordId, offset: u64 },
    /// `count` copies of the pieces, whose offsets count from each copy's start.
    Repeated { pieces: Vec<Piece>, count: u64, stride: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    /// The object after the variable's own in its [`static_data`] has index 0.
    Temporary {
        variable: VariableId,
        index: u32,
    },
    TypeInfo(TypeId),
}

/// A C++ variable's object, and then the temporaries that it keeps alive; `None` if only running code can
/// initialise it. There is data whenever [`constant_initializer`](super::constant_initializer) succeeds,
/// and, as with GCC, also for addresses that are reinterpreted.
pub fn static_data(unit: &Unit, variable: VariableId) -> Option<Vec<StaticObject>> {
    let mut machine = Machine::new(unit, Mode::Strict, Limits::default());
    let Some(init) = unit[variable].init else { return Some(vec![zero_data(unit, unit[variable].ty)]) };
    let objects = match machine.initial_objects(variable, init) {
        Ok(objects) => objects,
        Err(failure) if failure.reason.may_fold() => {
            Machine::new(unit, Mode::Folding, Limits::default()).run_initializer(variable, init).ok()?
        }
        Err(_) => return None,
    };
    let data = |object: &super::Object| {
        Some(StaticObject { ty: object.ty, pieces: machine.pieces(&object.datum, object.ty)? })
    };
    objects.iter().map(data).collect()
}

/// The result of a call that [`immediate_invocation`](super::immediate_invocation) accepts; of a glvalue, a reference.
pub fn immediate_data(unit: &Unit, call: ExprId) -> Option<StaticObject> {
    let [object] = &*super::variable::immediate_result(unit, call, Limits::default()).ok()? else {
        return None;
    };
    let pieces = match object.datum {
        Datum::Number(Value::Void) => Vec::new(),
        _ => Machine::new(unit, Mode::Strict, Limits::default()).pieces(&object.datum, object.ty)?,
    };
    Some(StaticObject { ty: object.ty, pieces })
}

/// A zero-initialised object. Its null pointers to data members are not zero.
pub fn zero_data(unit: &Unit, ty: TypeId) -> StaticObject {
    let pieces = Machine::new(unit, Mode::Strict, Limits::default()).pieces(&Datum::Zero, ty);
    StaticObject { ty, pieces: pieces.unwrap_or_default() }
}

/// Whether `test` holds of the type of an object or of any subobject.
fn has_part(unit: &Unit, ty: TypeId, test: impl Fn(TypeKind) -> bool) -> bool {
    let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match unit.types.kind(unit.types.innermost_element(ty)) {
            kind if test(kind) => return true,
            TypeKind::Record(id) if seen.insert(id) => {
                pending.extend(bases_of(unit, id).iter().map(|base| base.ty));
                pending.extend(members_of(unit, id).map(|field| unit[field].ty));
            }
            _ => {}
        }
    }
    false
}

/// Whether the type of an initialiser is one that C could have declared.
pub(crate) fn is_like_c(unit: &Unit, init: ExprId) -> bool {
    !has_part(unit, unit[init].ty, |kind| match kind {
        TypeKind::Record(id) => !bases_of(unit, id).is_empty() || class_layout(unit, id).is_dynamic,
        _ => matches!(
            kind,
            TypeKind::Reference { .. } | TypeKind::MemberPointer { .. } | TypeKind::Dependent(_)
        ),
    })
}

/// A complete object of class type, and where it starts.
type Complete = (RecordId, u64);

impl Machine<'_> {
    fn pieces(&self, datum: &Datum, ty: TypeId) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        self.add(&mut pieces, 0, datum, ty, None)?;
        // Bases are not laid out in the order of their declaration, and primary ones share a pointer.
        pieces.sort_by_key(|piece| piece.offset);
        pieces.dedup_by(|a, b| matches!(a.content, Content::VirtualTable { .. }) && a == b);
        Some(pieces)
    }

    /// `outer` is the object that this is a base of.
    fn add(
        &self,
        pieces: &mut Vec<Piece>,
        offset: u64,
        datum: &Datum,
        ty: TypeId,
        outer: Option<Complete>,
    ) -> Option<()> {
        let unit = self.unit;
        let is_member_pointer = |kind| matches!(kind, TypeKind::MemberPointer { .. });
        let data_member = |offset: i64| Content::Value {
            value: Integer::from(offset).into(),
            ty: TypeId::int(unit.target.ptrdiff_type),
        };
        let content = match (datum, unit.types.kind(ty)) {
            (Datum::Zero | Datum::MemberPointer(None), TypeKind::MemberPointer { member, .. }) => {
                if unit.types.kind(member).is_function() {
                    return Some(());
                }
                data_member(-1)
            }
            (Datum::Absent | Datum::Dead, _) => return Some(()),
            (Datum::Zero, _) if !has_part(unit, ty, is_member_pointer) => return Some(()),
            (_, TypeKind::Record(id)) => {
                return with_stack(|| self.add_class(pieces, offset, datum, id, outer));
            }
            (_, TypeKind::Array { .. }) => return with_stack(|| self.add_array(pieces, offset, datum, ty)),
            (Datum::Number(Value::Integer(value)), _) if value.is_zero() => return Some(()),
            (Datum::Number(value), _) => Content::Value { value: value.clone(), ty },
            (Datum::Pointer(pointer), _) if pointer.is_null() => return Some(()),
            (Datum::Pointer(pointer), _) => {
                let addend = self.offset(pointer)?;
                match pointer.root {
                    Root::Symbol(base) => {
                        Content::Value { value: Value::Address(Address { base, offset: addend }), ty }
                    }
                    Root::Extended { variable, index, .. } => {
                        Content::Address { referent: Referent::Temporary { variable, index }, addend }
                    }
                    Root::TypeInfo(ty) => Content::Address { referent: Referent::TypeInfo(ty), addend },
                    Root::Null | Root::Cell { .. } => Content::Value { value: self.flattened(pointer)?, ty },
                }
            }
            (Datum::MemberPointer(Some(member)), _) => match member.entity {
                Entity::Function(function) => {
                    Content::Method { function, adjustment: member.adjustment(unit)? }
                }
                _ => data_member(member.data_offset(unit)?),
            },
            _ => return None,
        };
        pieces.push(Piece { offset, content });
        Some(())
    }

    fn add_class(
        &self,
        pieces: &mut Vec<Piece>,
        offset: u64,
        datum: &Datum,
        id: RecordId,
        outer: Option<Complete>,
    ) -> Option<()> {
        let unit = self.unit;
        let (complete, start) = outer.unwrap_or((id, offset));
        let part = |slot: usize| match datum {
            Datum::Class(parts) => &parts[slot],
            Datum::Union(_, value) => value,
            whole => whole,
        };
        // Only a constructor gives a class its parts, and its table.
        if class_layout(unit, id).is_dynamic && matches!(datum, Datum::Class(_)) {
            pieces
                .push(Piece { offset, content: Content::VirtualTable { complete, offset: offset - start } });
        }
        for (index, base) in (0..).zip(bases_of(unit, id)).filter(|(_, base)| !base.is_virtual) {
            let at = offset + Step::Base { derived: id, index }.offset(unit)? as u64;
            self.add(pieces, at, part(index as usize), base.ty, Some((complete, start)))?;
        }
        for &base in unit[id].class.iter().filter(|_| outer.is_none()).flat_map(|class| &class.virtual_bases)
        {
            let at = offset + Step::VirtualBase { complete, base }.offset(unit)? as u64;
            self.add(pieces, at, &Datum::Zero, unit[base].ty, Some((complete, start)))?;
        }
        let active = match datum {
            Datum::Union(field, _) => Some(*field),
            _ => members_of(unit, id).next().filter(|_| unit[id].kind == TagKind::Union),
        };
        for field in members_of(unit, id).filter(|&field| active.is_none_or(|active| active == field)) {
            let offset = offset + unit[field].offset;
            match part(field_slot(unit, field)) {
                Datum::Number(Value::Integer(value)) if unit[field].bit_width.is_some() => {
                    pieces.push(Piece { offset, content: Content::Bits { value: value.clone(), field } });
                }
                value => self.add(pieces, offset, value, unit[field].ty, None)?,
            }
        }
        Some(())
    }

    fn add_array(&self, pieces: &mut Vec<Piece>, offset: u64, datum: &Datum, ty: TypeId) -> Option<()> {
        let element = element_type(self.unit, ty);
        let stride = size_of(self.unit, element)?;
        let (first, rest) = if let Datum::Array(elements) = datum {
            (&elements.first[..], &elements.rest)
        } else {
            (&[][..], datum)
        };
        for (index, value) in (0..).zip(first) {
            self.add(pieces, offset + index * stride, value, element, None)?;
        }
        let written = first.len() as u64;
        let count = length_of(self.unit, ty).unwrap_or(0).saturating_sub(written);
        let each = if count > 0 { self.pieces(rest, element)? } else { Vec::new() };
        if !each.is_empty() {
            let content = Content::Repeated { pieces: each, count, stride };
            pieces.push(Piece { offset: offset + written * stride, content });
        }
        Some(())
    }
}
