//! Enumerations (C23 6.7.3.3).

use super::{Declarator, TagHead};
use crate::prelude::*;
use crate::scope::Namespace;

/// An enumeration whose enumerators are being read.
pub(crate) struct OpenEnum {
    id: EnumId,
    decl: DeclId,
    repeated: Option<TypeId>,
    enumerators: Vec<EnumeratorId>,
}

const WIDENING: [IntKind; 6] =
    [IntKind::SignedChar, IntKind::Short, IntKind::Int, IntKind::Long, IntKind::LongLong, IntKind::Int128];

impl Sema {
    /// Checks the `T` of `enum E : T`.
    pub fn enum_underlying_type(&mut self, specifiers: SpecifiersId) -> TypeId {
        let Specifiers { ty, span, .. } = self.unit[specifiers];
        self.needs(Feature::C23, span.first, "a fixed underlying type");
        match self.kind(ty) {
            TypeKind::Int(_) | TypeKind::Bool => return self.unit.types.unqualified(ty),
            TypeKind::Error => {}
            _ => self.report(d::INVALID_UNDERLYING_TYPE, span.first, &[&ty]),
        }
        TypeId::INT
    }

    pub fn begin_enum(&mut self, head: &TagHead) {
        let (decl, repeated) = self.begin_tag_definition(head);
        let Entity::Enum(id) = self.unit[decl].entity else { return };
        (self.unit[id].completion, self.unit[id].pos) = (Completion::BeingDefined, head.pos);
        self.enums.push(OpenEnum { id, decl, repeated, enumerators: Vec::new() });
    }

    pub(crate) fn holds(&self, ty: TypeId, value: i128) -> bool {
        self.unit.int_format(ty).is_some_and(|format| match (format.signed, format.bits) {
            (true, bits) => bits >= 128 || matches!(value >> (bits - 1), 0 | -1),
            (false, bits) => value >= 0 && (bits >= 128 || value >> bits == 0),
        })
    }

    /// The narrowest type of at least the rank of `least` that holds both bounds.
    pub(crate) fn type_for_range(
        &self,
        low: i128,
        high: i128,
        least: IntKind,
        signed: bool,
    ) -> Option<TypeId> {
        WIDENING
            .into_iter()
            .filter(|kind| {
                kind.rank() >= least.rank() && (*kind != IntKind::Int128 || self.unit.target.int128.is_some())
            })
            .map(|kind| TypeId::int(if signed { kind } else { kind.to_unsigned() }))
            .find(|&ty| self.holds(ty, low) && self.holds(ty, high))
    }

    pub fn declare_enumerator(&mut self, declarator: &Declarator, written: Option<ExprId>) {
        let Some(open) = self.enums.last() else { return };
        let (owner, previous, repeated) = (open.id, open.enumerators.last().copied(), open.repeated);
        let (name, pos) = (declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos);
        let written = written.map(|written| self.value(written));
        let given = written.and_then(|written| {
            Some((self.integer_constant(written, "the value of an enumerator")?, self.unit[written].ty))
        });
        let (value, mut ty) = given.unwrap_or_else(|| self.next_enumerator(previous, owner, pos));
        if self.unit[owner].is_fixed {
            ty = self.unit[owner].ty;
            if !self.holds(ty, value) {
                let underlying = self.unit[owner].underlying;
                self.report(d::ENUMERATOR_OUT_OF_RANGE, pos, &[&value, &underlying]);
            }
        } else if self.holds(TypeId::INT, value) {
            ty = TypeId::INT;
        } else {
            self.needs(Feature::C23, pos, "enumerators outside the range of 'int'");
        }
        let decl = self.new_decl(None, declarator, ty);
        (self.unit[decl].value, self.unit[decl].is_definition) = (written, true);
        let id = self.unit.enumerators.push(Enumerator {
            name,
            pos,
            ty,
            owner,
            value,
            decl,
            properties: Properties::default(),
        });
        match self.scopes.find_here(Namespace::Ordinary, name).map(|binding| binding.entity) {
            Some(Entity::Enumerator(earlier)) if repeated == Some(self.unit[self.unit[earlier].owner].ty) => {
            }
            found => {
                if let Some(found) = found {
                    self.report_redeclaration(name, pos, found, matches!(found, Entity::Enumerator(_)));
                }
                self.scopes.bind(Namespace::Ordinary, name, Entity::Enumerator(id), ty);
            }
        }
        self.attach(decl, Entity::Enumerator(id));
        self.apply_decl_attributes(decl);
        if let Some(open) = self.enums.last_mut() {
            open.enumerators.push(id);
        }
    }

    fn next_enumerator(&mut self, previous: Option<EnumeratorId>, owner: EnumId, pos: Pos) -> (i128, TypeId) {
        let Some(previous) = previous else { return (0, TypeId::INT) };
        let (value, ty) = (self.unit[previous].value.wrapping_add(1), self.unit[previous].ty);
        if self.holds(ty, value) || self.unit[owner].is_fixed {
            return (value, ty);
        }
        let signed = self.unit.int_format(ty).is_some_and(|format| format.signed);
        let wider = self.type_for_range(value, value, IntKind::Int, signed);
        match wider.filter(|&ty| {
            self.has(Feature::C23) && self.size_of(ty) <= Some(self.unit.target.long_long.size.into())
        }) {
            Some(wider) => (value, wider),
            None => {
                self.report(d::ENUMERATOR_OVERFLOW, pos, &[]);
                (0, TypeId::INT)
            }
        }
    }

    pub fn finish_enum(&mut self, trailing: &[Attribute], close: Pos) -> (TypeId, Option<DeclId>) {
        let Some(OpenEnum { id, decl, repeated, enumerators }) = self.enums.pop() else {
            return (TypeId::ERROR, None);
        };
        self.add_trailing_attributes(decl, trailing);
        if !self.unit[id].is_fixed {
            self.choose_underlying_type(id, decl, &enumerators);
        }
        self.unit[id].enumerators = self.unit.enumerator_lists.add(enumerators);
        self.unit[id].completion = Completion::Complete;
        (self.end_tag_definition(decl, repeated, close), Some(decl))
    }

    fn choose_underlying_type(&mut self, id: EnumId, decl: DeclId, enumerators: &[EnumeratorId]) {
        let values = enumerators.iter().map(|&enumerator| self.unit[enumerator].value);
        let (low, high) = values.fold((0, 0), |(low, high), value| (value.min(low), value.max(high)));
        let is_short = self.has(Feature::ShortEnums) || self.unit[id].properties.has(Traits::PACKED);
        let least = if is_short { IntKind::SignedChar } else { IntKind::Int };
        let natural = self.type_for_range(low, high, least, low < 0).unwrap_or(TypeId::INT);
        let underlying = self.apply_type_attributes(natural, self.unit[decl].attributes, false);
        let pos = self.unit[id].pos;
        if !self.holds(underlying, low) || !self.holds(underlying, high) {
            self.report(d::ENUM_TOO_NARROW, pos, &[]);
            self.unit[id].underlying = natural;
        } else {
            self.unit[id].underlying = underlying;
        }
        if self.size_of(natural) > Some(self.unit.target.long_long.size.into()) {
            self.report(d::ENUM_EXCEEDS_LARGEST_INTEGER, pos, &[]);
        }
        // Before C23, those that fit `int` keep that type even when others do not.
        let all_change =
            self.has(Feature::C23) && !(self.holds(TypeId::INT, low) && self.holds(TypeId::INT, high));
        for &enumerator in enumerators {
            if all_change || self.unit[enumerator].ty != TypeId::INT {
                self.unit[enumerator].ty = self.unit[id].ty;
            }
        }
    }
}
