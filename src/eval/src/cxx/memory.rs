//! The objects that an evaluation makes, their lifetimes, and access to them.

use portico_il::{
    ClassFacts, ExprId, ExprKind, IntFormat, Marks, Qualifiers, StringId, StringUnits, TypeId, TypeKind,
    Unit, VariableId,
};

use super::Machine;
use super::datum::{Datum, is_composite, record_of};
use super::pointer::{Pointer, Root, Step, element_type};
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
    fn new_cell(&mut self, ty: TypeId) -> Result<u32, Reason> {
        if needs_destruction(self.unit, ty) {
            return Err(Reason::Destructor);
        }
        let object = Object { ty, datum: Datum::Absent };
        let Some(index) = self.free_cells.pop() else {
            self.cells.push(Cell { life: 0, object });
            return Ok(self.cells.len() as u32 - 1);
        };
        self.cells[index as usize].object = object;
        Ok(index)
    }

    pub(super) fn cell_pointer(&self, index: u32) -> Pointer {
        let cell = &self.cells[index as usize];
        Root::Cell { index, life: cell.life, ty: cell.object.ty }.into()
    }

    /// An object that lives to the end of the block.
    pub(super) fn bind(&mut self, variable: Option<VariableId>, ty: TypeId) -> Result<Pointer, Reason> {
        let cell = self.new_cell(ty)?;
        self.bindings.push(Binding { variable, cell });
        Ok(self.cell_pointer(cell))
    }

    /// An object that lives to the end of the full-expression.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Result<Pointer, Reason> {
        let cell = self.new_cell(ty)?;
        self.temporaries.push(cell);
        Ok(self.cell_pointer(cell))
    }

    fn free(&mut self, index: u32) {
        let cell = &mut self.cells[index as usize];
        (cell.life, cell.object.datum) = (cell.life.wrapping_add(1), Datum::Absent);
        self.free_cells.push(index);
    }

    #[inline]
    pub(super) fn block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bindings.len();
        let result = work(self);
        while self.bindings.len() > outer
            && let Some(binding) = self.bindings.pop()
        {
            self.free(binding.cell);
        }
        result
    }

    #[inline]
    pub(super) fn full_expression<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.temporaries.len();
        let result = work(self);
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
    fn own_object(&mut self, root: Root) -> Result<Option<&mut Object>, Reason> {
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

    /// Changes an object whose lifetime has begun.
    pub(super) fn assign(&mut self, pointer: &Pointer, datum: Datum) -> Result<(), Reason> {
        self.check_alive(pointer)?;
        if self.own_object(pointer.root)?.is_none() {
            return Err(Reason::OuterWrite);
        }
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
        *self.contents(pointer.root, &pointer.path, is_initializing)? = datum;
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
