//! The objects that an evaluation makes, their lifetimes, and access to them.

use portico_il::{
    ClassFacts, Conversion, ExprId, ExprKind, IntFormat, Marks, Qualifiers, StringId, StringUnits, TagKind,
    TypeId, TypeKind, Unit, VariableId,
};

use super::Machine;
use super::datum::{Datum, is_composite, members_of, record_of};
use super::pointer::{Pointer, Root, Step, element_type};
use crate::evaluator::Outcome;
use crate::{Base, Reason, Value};

/// What it costs to keep one more element of an array, so that the limit on steps bounds memory too.
const STEPS_PER_ELEMENT: u64 = 4;

#[derive(Clone, Debug)]
pub(super) struct Object {
    pub ty: TypeId,
    pub datum: Datum,
}

pub(super) struct Cell {
    life: u32,
    pub object: Object,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    /// `None` for a temporary, and for a parameter until its function is entered.
    pub variable: Option<VariableId>,
    pub cell: u32,
    /// The cell is the caller's temporary, and outlives the binding.
    pub is_borrowed: bool,
}

pub(super) fn class_facts(unit: &Unit, ty: TypeId) -> Option<ClassFacts> {
    Some(unit[record_of(unit, unit.types.innermost_element(ty))?].class.as_ref()?.facts)
}

pub(super) fn needs_destruction(unit: &Unit, ty: TypeId) -> bool {
    class_facts(unit, ty).is_some_and(|facts| !facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR))
}

pub(super) fn string_of(unit: &Unit, literal: ExprId) -> Option<StringId> {
    match unit[literal].kind {
        ExprKind::String(string) | ExprKind::FunctionName { string, .. } => Some(string),
        _ => None,
    }
}

impl Machine<'_> {
    pub(super) fn new_cell(&mut self, ty: TypeId) -> u32 {
        let object = Object { ty, datum: Datum::Absent };
        let Some(index) = self.free_cells.pop() else {
            self.cells.push(Cell { life: 0, object });
            return self.cells.len() as u32 - 1;
        };
        self.cells[index as usize].object = object;
        index
    }

    pub(super) fn cell_pointer(&self, index: u32) -> Pointer {
        let cell = &self.cells[index as usize];
        Root::Cell { index, life: cell.life, ty: cell.object.ty, length: None }.into()
    }

    /// An object that lives to the end of the block.
    pub(super) fn bind(&mut self, variable: Option<VariableId>, ty: TypeId) -> Result<Pointer, Reason> {
        self.check_destructible(ty)?;
        let cell = self.new_cell(ty);
        self.bindings.push(Binding { variable, cell, is_borrowed: false });
        Ok(self.cell_pointer(cell))
    }

    /// An object that lives to the end of the full-expression.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Result<Pointer, Reason> {
        self.check_destructible(ty)?;
        let cell = self.new_cell(ty);
        self.temporaries.push(cell);
        Ok(self.cell_pointer(cell))
    }

    /// As in running code, a parameter with a destructor lives to the end of the caller's full-expression.
    pub(super) fn bind_parameter(&mut self, ty: TypeId) -> Result<(), Reason> {
        if !needs_destruction(self.unit, ty) {
            return self.bind(None, ty).map(drop);
        }
        self.temporary(ty)?;
        self.bindings.extend(self.temporaries.last().map(|&cell| Binding {
            variable: None,
            cell,
            is_borrowed: true,
        }));
        Ok(())
    }

    pub(super) fn free(&mut self, index: u32) {
        let cell = &mut self.cells[index as usize];
        (cell.life, cell.object.datum) = (cell.life.wrapping_add(1), Datum::Absent);
        self.free_cells.push(index);
    }

    #[inline]
    pub(super) fn block<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let (outer, due) = (self.bindings.len(), self.due_with_block.len());
        let mut result = work(self);
        if self.due_with_block.len() > due {
            let objects = self.due_with_block.split_off(due);
            result = result.and_then(|value| self.destroy_all(objects).map(|()| value));
        }
        while self.bindings.len() > outer
            && let Some(binding) = self.bindings.pop()
        {
            if !binding.is_borrowed {
                self.free(binding.cell);
            }
        }
        result
    }

    #[inline]
    pub(super) fn full_expression<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let (outer, due) = (self.temporaries.len(), self.due_with_expression.len());
        let mut result = work(self);
        if self.due_with_expression.len() > due {
            let objects = self.due_with_expression.split_off(due);
            result = result.and_then(|value| self.destroy_all(objects).map(|()| value));
        }
        while self.temporaries.len() > outer
            && let Some(cell) = self.temporaries.pop()
        {
            self.free(cell);
        }
        result
    }

    pub(super) fn local(&self, variable: VariableId) -> Option<u32> {
        let own = &self.bindings[self.frame.first_binding..];
        own.iter().rfind(|binding| binding.variable == Some(variable)).map(|binding| binding.cell)
    }

    /// The object, if its lifetime began within this evaluation.
    pub(super) fn own_object(&mut self, root: Root) -> Result<Option<&mut Object>, Reason> {
        let index = match root {
            Root::Cell { index, life, .. } => {
                let cell = &mut self.cells[index as usize];
                return if cell.life == life { Ok(Some(&mut cell.object)) } else { Err(Reason::Dead) };
            }
            Root::Symbol(Base::Variable(variable)) if self.subject == Some(variable) => 0,
            Root::Extended { variable, index, .. } if self.subject == Some(variable) => index as usize + 1,
            _ => return Ok(None),
        };
        self.subject_accesses += 1;
        Ok(self.subject_objects.get_mut(index))
    }

    /// Whether there is an object there.
    pub(super) fn check_alive(&mut self, pointer: &Pointer) -> Result<(), Reason> {
        match pointer.root {
            Root::Null => Err(Reason::NullPointer),
            _ if pointer.is_past => Err(Reason::OutOfBounds),
            Root::Cell { .. } => self.own_object(pointer.root).map(drop),
            _ => Ok(()),
        }
    }

    /// The value of the object, which has type `ty`.
    pub(super) fn read(&mut self, pointer: &Pointer, ty: TypeId) -> Result<Datum, Reason> {
        let unit = self.unit;
        self.check_alive(pointer)?;
        let datum = match self.own_object(pointer.root)? {
            Some(object) if unit.types.qualifiers(object.ty).contains(Qualifiers::VOLATILE) => {
                return Err(Reason::Volatile);
            }
            Some(object) => object.datum.part(unit, &pointer.path)?,
            None => self.read_outer(pointer, ty)?,
        };
        match if let Datum::Zero = datum { Datum::zero(unit, ty) } else { datum } {
            Datum::Absent if !is_composite(unit, ty) => Err(Reason::Uninitialized),
            Datum::Dead => Err(Reason::Dead),
            datum => Ok(datum),
        }
    }

    fn read_outer(&mut self, pointer: &Pointer, ty: TypeId) -> Result<Datum, Reason> {
        let unit = self.unit;
        let whole = match (pointer.root, &pointer.path[..]) {
            (Root::Symbol(Base::String(literal)), &[Step::Element { whole, index }]) => {
                let code = match unit[string_of(unit, literal).ok_or(Reason::NotConstant)?].units {
                    StringUnits::Narrow(units) => unit[units].get(index as usize).map(|&code| code.into()),
                    StringUnits::Wide(units) => unit[units].get(index as usize).copied(),
                };
                let value = self.arithmetic.typed(code.unwrap_or(0), element_type(unit, whole));
                return value.map(Datum::Number).ok_or(Reason::NotConstant);
            }
            (Root::Symbol(Base::Variable(variable)), _) => self.outer_variable(variable)?,
            (Root::Extended { variable, index, .. }, _) => self.outer_temporary(variable, index)?,
            _ => return Err(Reason::UnknownValue),
        };
        let is_mutable =
            |step: &Step| matches!(*step, Step::Field(id) if unit[id].properties.is(Marks::MUTABLE));
        if pointer.path.iter().any(is_mutable)
            || class_facts(unit, ty).is_some_and(|facts| facts.contains(ClassFacts::HAS_MUTABLE_MEMBER))
        {
            return Err(Reason::Mutable);
        }
        if pointer.path.is_empty() { Ok(whole) } else { whole.part(unit, &pointer.path) }
    }

    /// Whether this evaluation may change the object.
    pub(super) fn check_own(&mut self, pointer: &Pointer) -> Result<(), Reason> {
        self.check_alive(pointer)?;
        self.own_object(pointer.root)?.map(drop).ok_or(Reason::OuterWrite)
    }

    /// An assignment starts the lifetime of each union member that its target names ([class.union]/6).
    pub(super) fn activate(&mut self, mut target: ExprId, pointer: &Pointer) -> Result<(), Reason> {
        let unit = self.unit;
        let variant = |step: &Step| match *step {
            Step::Field(field) if unit[unit[field].record].kind == TagKind::Union => Some(field),
            _ => None,
        };
        if !self.is_cxx20() || !pointer.path.iter().any(|step| variant(step).is_some()) {
            return Ok(());
        }
        // GCC lets any assignment do so, even through a reference, and its own headers count on that.
        let is_lenient = unit.compilation.sources.is_in_system_header(unit[target].pos);
        let mut first = if is_lenient { 0 } else { pointer.path.len() };
        loop {
            target = match unit[unit.without_parens(target)].kind {
                ExprKind::Member { field, .. } if unit.types.kind(unit[field].ty).is_reference() => break,
                ExprKind::Member { base: whole, .. }
                | ExprKind::Convert { conversion: Conversion::ToBase, operand: whole } => whole,
                ExprKind::Index { left, right } => {
                    let array = [left, right].into_iter().find_map(|operand| match unit[operand].kind {
                        ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand } => {
                            Some(operand)
                        }
                        _ => None,
                    });
                    let Some(array) = array else { break };
                    array
                }
                _ => break,
            };
            first = first.saturating_sub(1);
            if unit.kind_of(target).is_pointer() {
                break;
            }
        }
        self.check_own(pointer)?;
        for (depth, step) in pointer.path.iter().enumerate().skip(first) {
            let Some(field) = variant(step) else { continue };
            let is_trivial = class_facts(unit, unit[field].ty)
                .is_none_or(|facts| facts.contains(ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR));
            let union = self.contents(pointer.root, &pointer.path[..depth], false)?;
            let is_active = match &*union {
                Datum::Union(active, value) => *active == field && !matches!(**value, Datum::Dead),
                Datum::Zero => members_of(unit, unit[field].record).next() == Some(field),
                other => matches!(other, Datum::Dead),
            };
            if is_trivial && !is_active {
                *union = Datum::Union(field, Datum::Absent.into());
            }
        }
        Ok(())
    }

    /// Changes an object whose lifetime has begun.
    pub(super) fn assign(&mut self, pointer: &Pointer, datum: Datum) -> Result<(), Reason> {
        self.check_own(pointer)?;
        let unit = self.unit;
        let is_const = |ty: Option<TypeId>, depth| {
            ty.is_some_and(|ty| {
                let is_whole = !unit.types.kind(ty).is_array() || depth == pointer.path.len();
                is_whole && unit.types.qualifiers(ty).contains(Qualifiers::CONST)
            }) && !self.constructing.contains(&(pointer.root, depth))
        };
        let mut is_refused = is_const(self.root_type(pointer.root), 0);
        for (step, depth) in pointer.path.iter().zip(1..) {
            is_refused &= !matches!(*step, Step::Field(id) if unit[id].properties.is(Marks::MUTABLE));
            is_refused |= is_const(step.ty(unit), depth);
            is_refused &= !self.constructing.contains(&(pointer.root, depth));
        }
        if is_refused { Err(Reason::ConstWrite) } else { self.write(pointer, datum, false) }
    }

    pub(super) fn store_initial(&mut self, pointer: &Pointer, datum: Datum) -> Result<(), Reason> {
        self.write(pointer, datum, true)
    }

    fn write(&mut self, pointer: &Pointer, mut datum: Datum, is_initializing: bool) -> Result<(), Reason> {
        let unit = self.unit;
        match pointer.path.split_last() {
            Some((&Step::Field(field), _)) if let Some(bits) = unit[field].bit_width => {
                datum = match (datum, unit.int_format(unit[field].ty)) {
                    (whole @ (Datum::Zero | Datum::Absent), _) => whole,
                    (Datum::Number(Value::Integer(value)), Some(format)) => {
                        value.wrapped(IntFormat { bits: bits.min(format.bits), ..format }).into()
                    }
                    _ => return Err(Reason::NotConstant),
                };
            }
            Some((&Step::Element { whole, index }, path))
                if !matches!(unit.types.kind(whole), TypeKind::Array { .. }) =>
            {
                return self
                    .contents(pointer.root, path, is_initializing)?
                    .set_lane(unit, whole, index, datum);
            }
            _ => {}
        }
        match self.contents(pointer.root, &pointer.path, is_initializing)? {
            Datum::Dead if !is_initializing => return Err(Reason::Dead),
            contents => *contents = datum,
        }
        Ok(())
    }

    pub(super) fn contents(
        &mut self,
        root: Root,
        path: &[Step],
        is_initializing: bool,
    ) -> Result<&mut Datum, Reason> {
        let unit = self.unit;
        let granted = self.limits.steps.saturating_sub(self.steps) / STEPS_PER_ELEMENT;
        let mut allowance = granted;
        let Self { cells, subject_objects, steps, .. } = self;
        let mut datum = match root {
            Root::Cell { index, .. } => &mut cells[index as usize].object.datum,
            Root::Extended { index, .. } => &mut subject_objects[index as usize + 1].datum,
            _ => &mut subject_objects.first_mut().ok_or(Reason::OuterWrite)?.datum,
        };
        for &step in path {
            datum = datum.part_mut(unit, step, is_initializing, &mut allowance)?;
        }
        *steps += (granted - allowance) * STEPS_PER_ELEMENT;
        Ok(datum)
    }
}
