//! Initialising an object in its place.

use std::sync::Arc;

use portico_base::with_stack;
use portico_il::{
    AggregateId, Category, Conversion, Element, Entity, ExprFlags, ExprId, ExprKind, FieldId, Marks,
    RecordId, TypeId, VariableId,
};

use super::datum::{Datum, Elements, bases_of, is_composite, record_of};
use super::destroy::Due;
use super::memory::{Object, string_of};
use super::pointer::{Pointer, Root, Step, element_type, length_of};
use super::{At, Machine};
use crate::Reason;
use crate::evaluator::Outcome;

impl Machine<'_> {
    pub(super) fn materialize(
        &mut self,
        value: ExprId,
        ty: TypeId,
        extended_by: Option<VariableId>,
    ) -> Outcome<Pointer> {
        match extended_by {
            Some(variable) if self.local(variable).is_some() => {
                let place = self.bind(None, ty).at(value)?;
                self.initialize(&place, ty, value)?;
                self.due_with_block.extend(Due::new(self.unit, &place, ty, value));
                Ok(place)
            }
            Some(variable) if self.subject == Some(variable) => {
                self.check_destructible(ty).at(value)?;
                self.subject_objects.push(Object { ty, datum: Datum::Absent });
                let place =
                    Root::Extended { variable, index: self.subject_objects.len() as u32 - 2, ty }.into();
                self.initialize(&place, ty, value).map(|()| place)
            }
            _ => {
                let place = self.temporary(ty).at(value)?;
                self.initialize(&place, ty, value)?;
                self.due_with_expression.extend(Due::new(self.unit, &place, ty, value));
                Ok(place)
            }
        }
    }

    /// `ty` is the declared type of the object or reference at `place`.
    pub(super) fn initialize(&mut self, place: &Pointer, ty: TypeId, init: ExprId) -> Outcome<()> {
        let datum = if self.unit.types.kind(ty).is_reference() {
            Datum::Pointer(self.referent(init)?)
        } else if is_composite(self.unit, ty) {
            return with_stack(|| self.initialize_composite(place, ty, init));
        } else {
            self.value(init)?
        };
        self.store_initial(place, datum).at(init)
    }

    fn initialize_composite(&mut self, place: &Pointer, ty: TypeId, init: ExprId) -> Outcome<()> {
        let unit = self.unit;
        let init = self.chosen(init)?;
        let datum = match unit[init].kind {
            _ if let Some(string) = string_of(unit, init) => {
                let length = length_of(unit, ty).map_or(usize::MAX, |length| length as usize);
                let code = |code| self.arithmetic.typed(code, element_type(unit, ty)).map(Datum::Number);
                let first: Vec<_> =
                    unit.string_units(string).take(length).map(code).collect::<Option<_>>().at(init)?;
                self.spend(first.len() as u64).at(init)?;
                Datum::Array(Arc::new(Elements { first, rest: Datum::Zero }))
            }
            _ if unit[init].category != Category::Rvalue => self.load(init)?,
            ExprKind::Convert { conversion: Conversion::Load, operand }
            | ExprKind::Cast { conversion: Conversion::Load, operand, .. } => self.load(operand)?,
            ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Assign { .. } => self.value(init)?,
            ExprKind::Zero => Datum::Zero,
            ExprKind::Statements(block) => return self.statement_value(init, block, Some(place)).map(drop),
            ExprKind::Convert { conversion: Conversion::BitCast, operand } => self.bit_cast(init, operand)?,
            ExprKind::Lambda { init } => return self.initialize(place, ty, init),
            ExprKind::Aggregate(id) => return self.aggregate(place, init, id),
            ExprKind::DefaultMemberInit(field) => {
                return self.default_member(init, field, |machine, init| machine.initialize(place, ty, init));
            }
            ExprKind::ArrayLoop { each, count } => {
                let (array, outer) = (
                    unit.copied_array(init).map(|(array, _)| self.place(array)).transpose()?,
                    self.copied_arrays.len(),
                );
                self.copied_arrays.extend(array);
                let outcome = self.repeat(count, |machine, index| {
                    machine.initialize(
                        &place.then(Step::Element { whole: ty, index }),
                        element_type(unit, ty),
                        each,
                    )
                });
                self.copied_arrays.truncate(outer);
                return outcome;
            }
            ExprKind::Construct { constructor, arguments } => {
                if unit[init].flags.contains(ExprFlags::ZEROED) {
                    self.store_initial(place, Datum::Zero).at(init)?;
                }
                return self.construct(place, ty, init, constructor, &unit[arguments]);
            }
            ExprKind::InheritedConstruct(constructor) => {
                return self.construct_inherited(place, init, constructor);
            }
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::MemberPointerCall { .. } => {
                return self.call(init, Some(place)).map(drop);
            }
            _ => return None.at(init),
        };
        self.store_initial(place, datum).at(init)
    }

    /// Runs the body of an `ArrayLoop`.
    pub(super) fn repeat(
        &mut self,
        count: u64,
        mut each: impl FnMut(&mut Self, u64) -> Outcome<()>,
    ) -> Outcome<()> {
        (0..count).try_for_each(|index| {
            self.loop_indexes.push(index);
            let outcome = self.full_expression(|machine| each(machine, index));
            self.loop_indexes.pop();
            outcome
        })
    }

    /// Runs `work` on a member's default initialiser.
    pub(super) fn default_member<T>(
        &mut self,
        expr: ExprId,
        field: FieldId,
        work: impl FnOnce(&mut Self, ExprId) -> Outcome<T>,
    ) -> Outcome<T> {
        let Some(init) = self.unit[field].init else {
            let is_pending = self.unit[field].properties.is(Marks::DEFINED);
            return Err(if is_pending {
                Reason::NeedsDefinition(Entity::Field(field))
            } else {
                Reason::NotConstant
            })
            .at(expr);
        };
        // A default initialiser may make an object of its own class, without any call.
        if self.depth > self.limits.depth {
            return Err(Reason::TooDeep).at(expr);
        }
        let outer = std::mem::replace(&mut self.frame.this, self.holder.clone());
        self.depth += 1;
        let outcome = work(self, init);
        self.depth -= 1;
        self.frame.this = outer;
        outcome
    }

    /// Runs `work`, which initialises members of the class object at `place`.
    pub(super) fn within<T>(&mut self, place: &Pointer, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.holder.replace(place.clone());
        let outcome = work(self);
        self.holder = outer;
        outcome
    }

    fn aggregate(&mut self, place: &Pointer, expr: ExprId, id: AggregateId) -> Outcome<()> {
        let unit = self.unit;
        let ty = unit[expr].ty;
        match unit[id].base {
            Some(base) => self.initialize(place, ty, base)?,
            None => self.store_initial(place, Datum::Zero).at(expr)?,
        }
        let Some(record) = record_of(unit, ty) else {
            return unit[unit[id].elements].iter().try_for_each(|element| self.elements(place, ty, element));
        };
        self.constructing.push((place.root, place.path.len()));
        let outcome = self.within(place, |machine| machine.members(place, record, id));
        self.constructing.pop();
        outcome
    }

    fn members(&mut self, place: &Pointer, derived: RecordId, id: AggregateId) -> Outcome<()> {
        let unit = self.unit;
        let bases =
            (0..).zip(&unit[unit[id].bases]).map(|(index, &init)| (Step::Base { derived, index }, init));
        let fields = &unit[unit[derived].fields];
        let members =
            unit[unit[id].elements].iter().map(|it| (Step::Field(fields[it.index as usize]), it.value));
        let parts = bases.take(bases_of(unit, derived).len()).chain(members);
        // A member is not zero before its turn, but uninitialised.
        for (step, init) in parts.clone() {
            self.store_initial(&place.then(step), Datum::Absent).at(init)?;
        }
        for (step, init) in parts {
            // No constant has elements in a flexible array member.
            let ty = step.ty(unit).filter(|&ty| unit.is_complete(ty)).at(init)?;
            self.initialize(&place.then(step), ty, init)?;
        }
        Ok(())
    }

    fn elements(&mut self, place: &Pointer, whole: TypeId, element: &Element) -> Outcome<()> {
        let unit = self.unit;
        let (ty, init, end) = (element_type(unit, whole), element.value, element.index + element.count);
        let at = |index| place.then(Step::Element { whole, index });
        self.initialize(&at(element.index), ty, init)?;
        let mut others = element.index + 1..end;
        if others.is_empty() {
            return Ok(());
        } else if unit[init].flags.contains(ExprFlags::EACH) && !self.is_same_each_time(init) {
            return others.try_for_each(|index| self.initialize(&at(index), ty, init));
        }
        let value = self.read(&at(element.index), ty).at(init)?;
        if length_of(unit, whole) != Some(end) {
            return others.try_for_each(|index| self.store_initial(&at(index), value.clone())).at(init);
        }
        let Datum::Array(elements) = self.contents(place.root, &place.path, true).at(init)? else {
            return None.at(init);
        };
        let elements = Arc::make_mut(elements);
        elements.first.truncate(element.index as usize + 1);
        elements.rest = value;
        Ok(())
    }

    fn is_same_each_time(&self, init: ExprId) -> bool {
        match self.unit[init].kind {
            ExprKind::Zero => true,
            ExprKind::Construct { constructor, arguments } => {
                arguments.is_empty() && self.unit[constructor].properties.is(Marks::TRIVIAL)
            }
            _ => false,
        }
    }
}
