//! The variables outside an evaluation. Each initialiser is evaluated once for the whole unit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use portico_base::with_stack;
use portico_il::{
    Category, Duration, Entity, ExprId, Marks, Qualifiers, TagKind, Traits, TypeId, TypeKind, Unit,
    VariableFlags, VariableId, VariableKind,
};
use rustc_hash::FxHashMap;

use super::datum::{Datum, bases_of, field_slot, members_of, record_of};
use super::memory::{Object, needs_destruction};
use super::pointer::{Root, element_type, length_of};
use super::{At, Machine, Mode};
use crate::evaluator::Outcome;
use crate::{Base, Limits, NotConstant, Reason, Value};

/// A variable's object, and then the temporaries that it keeps alive.
pub(super) type Objects = Arc<[Object]>;

/// By the initialiser and its variable, or by an immediate invocation.
type Known = FxHashMap<(Option<VariableId>, ExprId), Outcome<Objects>>;

fn known(unit: &Unit) -> MutexGuard<'_, Known> {
    let table = unit.constant_objects.get_or_init(|| Box::new(Mutex::<Known>::default()));
    let table: &Mutex<Known> = table.downcast_ref().expect("only the evaluator fills the slot");
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a variable has a constant initialiser ([basic.start.static]p2), or none.
pub fn constant_initializer(unit: &Unit, variable: VariableId, limits: Limits) -> Result<(), NotConstant> {
    let Some(init) = unit[variable].init else { return Ok(()) };
    Machine::new(unit, Mode::Strict, limits).initial_objects(variable, init).map(drop)
}

/// Whether a variable with a constant initialiser has constant destruction ([expr.const]p7).
pub fn constant_destruction(unit: &Unit, variable: VariableId, limits: Limits) -> Result<(), NotConstant> {
    let Some(init) = unit[variable].init else { return Ok(()) };
    let mut machine = Machine::new(unit, Mode::Strict, limits);
    machine.subject_objects = machine.initial_objects(variable, init)?.to_vec();
    machine.subject = Some(variable);
    machine.completely(|machine| {
        machine.destroy(&Root::Symbol(Base::Variable(variable)).into(), unit[variable].ty, init)
    })
}

/// Whether a call of a `consteval` function is a constant expression.
pub fn immediate_invocation(unit: &Unit, call: ExprId, limits: Limits) -> Result<(), NotConstant> {
    immediate_result(unit, call, limits).map(drop)
}

/// The one object that the call makes: for a glvalue, a reference. Running code destroys it.
pub(super) fn immediate_result(unit: &Unit, call: ExprId, limits: Limits) -> Outcome<Objects> {
    if let Some(outcome) = known(unit).get(&(None, call)) {
        return outcome.clone();
    }
    let mut machine = Machine::new(unit, Mode::Strict, limits);
    let ty = match unit[call].category {
        Category::Rvalue => unit[call].ty,
        _ => unit.immediate_callee(call).and_then(|function| machine.result_type(function)).at(call)?,
    };
    let cell = machine.new_cell(ty);
    let place = machine.cell_pointer(cell);
    machine.completely(|machine| machine.initialize(&place, ty, call))?;
    let datum = machine.cells[cell as usize].object.datum.clone();
    machine.check_result(&datum, ty).at(call)?;
    let objects: Objects = [Object { ty, datum }].into();
    known(unit).insert((None, call), Ok(objects.clone()));
    Ok(objects)
}

/// Whether an object of the type holds no value at all.
pub(super) fn is_hollow(unit: &Unit, ty: TypeId) -> bool {
    let element = unit.types.innermost_element(ty);
    let Some(record) = record_of(unit, element) else {
        return unit.types.kind(ty).is_array() && length_of(unit, ty).unwrap_or(0) == 0;
    };
    let layout = portico_layout::class_layout(unit, record);
    layout.is_empty
        || !layout.is_dynamic
            && members_of(unit, record)
                .map(|field| unit[field].ty)
                .chain(bases_of(unit, record).iter().map(|base| base.ty))
                .all(|part| with_stack(|| is_hollow(unit, part)))
}

impl Machine<'_> {
    pub(super) fn initial_objects(&mut self, variable: VariableId, init: ExprId) -> Outcome<Objects> {
        if let Some(outcome) = known(self.unit).get(&(Some(variable), init)) {
            return outcome.clone();
        } else if !self.waiting.insert(variable) {
            return Err(Reason::UnknownValue).at(init);
        }
        let limits = if self.mode == Mode::Strict { self.limits } else { Limits::default() };
        let mut inner = Machine::new(self.unit, Mode::Strict, limits);
        inner.waiting = std::mem::take(&mut self.waiting);
        let outcome = with_stack(|| inner.run_initializer(variable, init));
        self.waiting = inner.waiting;
        self.waiting.remove(&variable);
        if !matches!(outcome, Err(NotConstant { reason: Reason::NeedsDefinition(_), .. })) {
            known(self.unit).insert((Some(variable), init), outcome.clone());
        }
        outcome
    }

    pub(super) fn run_initializer(&mut self, variable: VariableId, init: ExprId) -> Outcome<Objects> {
        let declared = &self.unit[variable];
        // Static storage starts as zeros, but no constant may rely on that.
        let is_zeroed = declared.duration != Duration::Automatic && !self.is_usable(variable);
        self.subject = Some(variable);
        self.subject_objects
            .push(Object { ty: declared.ty, datum: if is_zeroed { Datum::Zero } else { Datum::Absent } });
        self.completely(|machine| {
            machine.initialize(&Root::Symbol(Base::Variable(variable)).into(), declared.ty, init)
        })?;
        let objects: Objects = std::mem::take(&mut self.subject_objects).into();
        objects.iter().try_for_each(|object| self.check_result(&object.datum, object.ty)).at(init)?;
        Ok(objects)
    }

    /// Whether the standard lets a constant expression read the variable, given a constant initialiser.
    fn is_usable(&self, id: VariableId) -> bool {
        let (variable, types) = (&self.unit[id], &self.unit.types);
        variable.flags.contains(VariableFlags::CONSTEXPR)
            || types.kind(variable.ty).is_reference()
            || types.kind(variable.ty).is_integer()
                && types.qualifiers(variable.ty).contains(Qualifiers::CONST)
    }

    fn outer_objects(&mut self, id: VariableId) -> Result<Objects, Reason> {
        let variable = &self.unit[id];
        let Some(init) = variable.init else {
            let is_pending = variable.properties.is(Marks::DEFINED);
            return Err(if is_pending {
                Reason::NeedsDefinition(Entity::Variable(id))
            } else {
                Reason::UnknownValue
            });
        };
        self.initial_objects(id, init).map_err(|failure| match failure.reason {
            Reason::Error | Reason::NeedsDefinition(_) | Reason::TooDeep | Reason::TooManySteps => {
                failure.reason
            }
            _ => Reason::UnknownValue,
        })
    }

    pub(super) fn outer_variable(&mut self, id: VariableId) -> Result<Datum, Reason> {
        let unit = self.unit;
        let variable = &unit[id];
        let qualifiers = unit.types.qualifiers(variable.ty);
        // An automatic one is initialised by running code, to which `__builtin_is_constant_evaluated` says no.
        let never_changes = || {
            variable.duration != Duration::Automatic
                && qualifiers.contains(Qualifiers::CONST)
                && !needs_destruction(unit, variable.ty)
        };
        if qualifiers.contains(Qualifiers::VOLATILE) {
            return Err(Reason::Volatile);
        } else if !(self.is_usable(id) || self.mode == Mode::Folding && never_changes())
            // A parameter's `init` is its default argument.
            || variable.kind == VariableKind::Parameter
            || variable.properties.has(Traits::WEAK)
        {
            return Err(Reason::UnknownValue);
        }
        Ok(self.outer_objects(id)?[0].datum.clone())
    }

    pub(super) fn outer_temporary(&mut self, id: VariableId, index: u32) -> Result<Datum, Reason> {
        let types = &self.unit.types;
        let is_const =
            |ty| types.qualifiers(ty) & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST;
        let referee = types.referee(self.unit[id].ty);
        let objects = self.outer_objects(id)?;
        let object = objects.get(index as usize + 1).ok_or(Reason::UnknownValue)?;
        let is_bound_as_const =
            types.kind(self.unit[id].ty).is_reference() && index == 0 && is_const(referee);
        if is_const(object.ty) || is_bound_as_const {
            Ok(object.datum.clone())
        } else {
            Err(Reason::UnknownValue)
        }
    }

    /// Whether a value may be the result of a constant expression ([expr.const]p5).
    pub(super) fn check_result(&mut self, datum: &Datum, ty: TypeId) -> Result<(), Reason> {
        let unit = self.unit;
        self.spend(1)?;
        match (datum, unit.types.kind(ty)) {
            (Datum::Absent, TypeKind::Record(id)) if unit[id].kind == TagKind::Union => Ok(()),
            (Datum::Absent, _) if !is_hollow(unit, ty) => Err(Reason::Uninitialized),
            (Datum::Dead, _) => Err(Reason::Dead),
            (Datum::MemberPointer(Some(member)), _)
                if unit.properties(member.entity).is_some_and(|it| it.is(Marks::CONSTEVAL)) =>
            {
                Err(Reason::ImmediateAddress)
            }
            (Datum::Union(_, value), _) if matches!(**value, Datum::Dead) => Ok(()),
            (Datum::Pointer(pointer), _) => self.check_static(pointer),
            (Datum::Number(Value::Address(address)), _) if !address.is_static(unit) => Err(Reason::NotStatic),
            (Datum::Union(field, value), _) => with_stack(|| self.check_result(value, unit[*field].ty)),
            (Datum::Class(parts), TypeKind::Record(id)) => {
                let bases = bases_of(unit, id).iter().map(|base| base.ty).enumerate();
                let fields = members_of(unit, id).map(|field| (field_slot(unit, field), unit[field].ty));
                with_stack(|| {
                    bases.chain(fields).try_for_each(|(slot, ty)| self.check_result(&parts[slot], ty))
                })
            }
            (Datum::Array(elements), _) => {
                let has_rest = length_of(unit, ty).is_some_and(|length| length > elements.first.len() as u64);
                let mut all = elements.first.iter().chain(has_rest.then_some(&elements.rest));
                with_stack(|| all.try_for_each(|element| self.check_result(element, element_type(unit, ty))))
            }
            _ => Ok(()),
        }
    }
}
