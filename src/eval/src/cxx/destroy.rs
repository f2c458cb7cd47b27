//! The end of an object's lifetime ([class.dtor]).

use portico_base::with_stack;
use portico_il::{ClassFacts, ExprId, Marks, RecordId, TagKind, TypeId, Unit};

use super::datum::{Datum, bases_of, members_of, record_of};
use super::memory::{class_facts, needs_destruction};
use super::pointer::{Pointer, Step, length_of};
use super::{At, Machine};
use crate::Reason;
use crate::evaluator::Outcome;

/// A complete object whose destructor has yet to run.
pub(super) struct Due {
    place: Pointer,
    ty: TypeId,
    /// What made it.
    origin: ExprId,
}

impl Due {
    #[inline]
    pub fn new(unit: &Unit, place: &Pointer, ty: TypeId, origin: ExprId) -> Option<Self> {
        needs_destruction(unit, ty).then(|| Self { place: place.clone(), ty, origin })
    }
}

impl Machine<'_> {
    /// Whether an object of the type may be made, given that it must also be destroyed.
    #[inline]
    pub(super) fn check_destructible(&self, ty: TypeId) -> Result<(), Reason> {
        let unit = self.unit;
        match () {
            () if !needs_destruction(unit, ty) => Ok(()),
            () if !self.is_cxx20() => Err(Reason::Destructor),
            () if unit.destructor_of(ty).is_some_and(|id| unit[id].properties.is(Marks::CONSTEXPR)) => Ok(()),
            () => Err(Reason::NotConstexprDestructor),
        }
    }

    pub(super) fn destroy_all(&mut self, objects: Vec<Due>) -> Outcome<()> {
        objects.iter().rev().try_for_each(|due| self.destroy(&due.place, due.ty, due.origin))
    }

    pub(super) fn destroy(&mut self, place: &Pointer, ty: TypeId, origin: ExprId) -> Outcome<()> {
        let unit = self.unit;
        self.spend(1).and_then(|()| self.check_own(place)).at(origin)?;
        if let Datum::Dead = self.contents(place.root, &place.path, false).at(origin)? {
            return Err(Reason::Dead).at(origin);
        }
        if needs_destruction(unit, ty) {
            with_stack(|| match (unit.types.element(ty), record_of(unit, ty)) {
                (Some(element), _) => (0..length_of(unit, ty).unwrap_or(0)).rev().try_for_each(|index| {
                    self.destroy(&place.then(Step::Element { whole: ty, index }), element, origin)
                }),
                (_, class) => self.destroy_class(place, class.at(origin)?, origin),
            })?;
        }
        *self.contents(place.root, &place.path, false).at(origin)? = Datum::Dead;
        Ok(())
    }

    fn destroy_class(&mut self, place: &Pointer, class: RecordId, origin: ExprId) -> Outcome<()> {
        let unit = self.unit;
        self.check_destructible(unit[class].ty).at(origin)?;
        let destructor = unit.destructor_of(unit[class].ty).at(origin)?;
        let (constructing, phases) = (self.constructing.len(), self.phases.len());
        self.constructing.push((place.root, place.path.len()));
        self.begin_phase(place, class);
        self.run_destructor(origin, destructor, place)?;
        self.destroy_members(place, class, origin)?;
        for (index, base) in bases_of(unit, class).iter().enumerate().rev() {
            if needs_destruction(unit, base.ty) {
                self.destroy(
                    &place.then(Step::Base { derived: class, index: index as u32 }),
                    base.ty,
                    origin,
                )?;
            }
        }
        self.constructing.truncate(constructing);
        self.phases.truncate(phases);
        Ok(())
    }

    /// The members of a union are never destroyed for it.
    fn destroy_members(&mut self, place: &Pointer, class: RecordId, origin: ExprId) -> Outcome<()> {
        let unit = self.unit;
        let is_due =
            |&field: &_| unit[class].kind != TagKind::Union && needs_destruction(unit, unit.fields[field].ty);
        for field in members_of(unit, class).filter(is_due).collect::<Vec<_>>().into_iter().rev() {
            let (ty, member) = (unit[field].ty, place.then(Step::Field(field)));
            let is_anonymous =
                class_facts(unit, ty).is_some_and(|facts| facts.contains(ClassFacts::ANONYMOUS));
            match record_of(unit, ty).filter(|_| is_anonymous) {
                Some(inner) => self.destroy_members(&member, inner, origin)?,
                None => self.destroy(&member, ty, origin)?,
            }
        }
        Ok(())
    }
}
