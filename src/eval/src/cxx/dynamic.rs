//! What depends on the dynamic type of an object. No class with virtual bases is ever made here.

use portico_il::{Access, ClassFacts, FunctionId, Marks, RecordId, TypeId, Unit};

use super::Machine;
use super::datum::{Datum, bases_of, record_of};
use super::memory::class_facts;
use super::pointer::{Pointer, Root, Step};
use crate::{Base, Reason};

fn is_public(unit: &Unit, steps: &[Step]) -> bool {
    steps.iter().all(|step| {
        matches!(*step, Step::Base { derived, index } if bases_of(unit, derived)[index as usize].access == Access::Public)
    })
}

impl Machine<'_> {
    /// From here on, and until the caller says otherwise, the object's dynamic type is `class` ([class.cdtor]/4).
    pub(super) fn begin_phase(&mut self, object: &Pointer, class: RecordId) {
        if class_facts(self.unit, self.unit[class].ty)
            .is_some_and(|facts| facts.contains(ClassFacts::POLYMORPHIC))
        {
            self.phases.push(object.clone());
        }
    }

    fn class_at(&self, object: &Pointer) -> Result<RecordId, Reason> {
        self.object_type(object).and_then(|ty| record_of(self.unit, ty)).ok_or(Reason::Reinterpretation)
    }

    /// The object that `part` is a base of, or `part` itself.
    pub(super) fn most_derived(&mut self, mut part: Pointer) -> Result<(Pointer, RecordId), Reason> {
        self.check_alive(&part)?;
        let unit = self.unit;
        let contents = match (self.own_object(part.root)?, part.root) {
            (Some(object), _) => object.datum.part(unit, &part.path)?,
            (None, Root::Symbol(Base::Variable(variable))) => {
                self.outer_variable(variable)?.part(unit, &part.path)?
            }
            (None, Root::Extended { variable, index, .. }) => {
                self.outer_temporary(variable, index)?.part(unit, &part.path)?
            }
            _ => return Err(Reason::UnknownValue),
        };
        if matches!(contents, Datum::Dead | Datum::Absent) {
            return Err(Reason::Dead);
        }
        let complete =
            part.path.iter().rposition(|step| !matches!(step, Step::Base { .. })).map_or(0, |last| last + 1);
        let phase = self.phases.iter().rfind(|phase| phase.path.len() >= complete && phase.holds(&part));
        part.path.truncate(phase.map_or(complete, |phase| phase.path.len()));
        self.class_at(&part).map(|class| (part, class))
    }

    /// With the object of the overrider's class.
    pub(super) fn final_overrider(
        &mut self,
        function: FunctionId,
        object: Pointer,
    ) -> Result<(FunctionId, Pointer), Reason> {
        let unit = self.unit;
        let (mut candidate, _) = self.most_derived(object.clone())?;
        let overrides = |&&other: &&FunctionId| {
            other == function
                || unit[other].method.as_ref().is_some_and(|method| method.overrides.contains(&function))
        };
        loop {
            let class = &unit[self.class_at(&candidate)?].class;
            match class.iter().flat_map(|class| &class.virtual_functions).find(overrides) {
                Some(&found) if unit[found].properties.is(Marks::PURE_VIRTUAL) => {
                    return Err(Reason::PureVirtualCall);
                }
                Some(&found) => return Ok((found, candidate)),
                None => {
                    candidate.path.push(*object.path.get(candidate.path.len()).ok_or(Reason::WrongClass)?)
                }
            }
        }
    }

    /// The bases of `whole`, or `whole` itself, that have the class `wanted`.
    fn parts_of_class(&mut self, whole: Pointer, wanted: RecordId) -> Result<Vec<Pointer>, Reason> {
        let (mut pending, mut found) = (vec![whole], Vec::new());
        while let Some(part) = pending.pop() {
            self.spend(1)?;
            let derived = self.class_at(&part)?;
            pending.extend(
                (0..bases_of(self.unit, derived).len() as u32)
                    .map(|index| part.then(Step::Base { derived, index })),
            );
            found.extend((derived == wanted).then_some(part));
        }
        Ok(found)
    }

    /// What `overrider` gave, as a result of `function`.
    pub(super) fn covariant_result(
        &mut self,
        result: Pointer,
        overrider: FunctionId,
        function: FunctionId,
    ) -> Result<Pointer, Reason> {
        let types = &self.unit.types;
        let class = |id| {
            let ty = self.result_type(id)?;
            record_of(self.unit, types.pointee(ty).unwrap_or(types.referee(ty)))
        };
        match class(function).filter(|&wanted| Some(wanted) != class(overrider) && !result.is_null()) {
            Some(wanted) => self.parts_of_class(result, wanted)?.pop().ok_or(Reason::WrongClass),
            None => Ok(result),
        }
    }

    /// [expr.dynamic.cast]/8. Null if it fails.
    pub(super) fn dynamic_cast(&mut self, part: Pointer, to: TypeId) -> Result<Pointer, Reason> {
        let unit = self.unit;
        let (whole, _) = self.most_derived(part.clone())?;
        let Some(wanted) = record_of(unit, to) else { return Ok(whole) };
        let (start, found) = (whole.path.len(), self.parts_of_class(whole, wanted)?);
        let around = found.iter().find(|it| it.holds(&part) && is_public(unit, &part.path[it.path.len()..]));
        Ok(match (around, &found[..]) {
            (Some(around), _) => around.clone(),
            (_, [only]) if is_public(unit, &part.path[start..]) && is_public(unit, &only.path[start..]) => {
                only.clone()
            }
            _ => Pointer::NULL,
        })
    }
}
