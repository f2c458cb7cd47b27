//! The whole value of a constant, part by part, for a template argument.

use portico_base::with_stack;
use portico_il::{ArrayLength, Category, ExprId, FieldId, TagKind, TypeId, TypeKind, Unit, VariableId};

use super::datum::{Datum, bases_of, members_of};
use super::pointer::{Pointer, Root, Step};
use super::{At, Machine, Mode};
use crate::{Base, Constant, Limits, NotConstant, Reason, Value};

#[derive(Clone, Debug)]
pub enum Structure {
    Scalar(Constant),
    /// In the format of its type.
    Float(u128),
    /// The direct bases and members of a class, the elements of an array, or the active member of a union.
    Parts(Option<FieldId>, Vec<(TypeId, Structure)>),
    /// A pointer or reference into a variable.
    Subobject(VariableId, Vec<Part>),
}

/// One step towards a subobject.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Base(TypeId),
    Field(FieldId),
    Element(u64),
    Past,
}

/// Of a prvalue; or of a glvalue, for its address.
pub fn structure(unit: &Unit, expr: ExprId, limits: Limits) -> Result<Structure, NotConstant> {
    let mut machine = Machine::new(unit, Mode::Strict, limits);
    if unit[expr].category != Category::Rvalue {
        let referent = machine.completely(|machine| machine.referent(expr).map(Datum::Pointer))?;
        return machine.scalar_structure(&referent, unit[expr].ty, false).at(expr);
    }
    let datum = machine.completely(|machine| machine.value(expr))?;
    machine.check_result(&datum, unit[expr].ty).at(expr)?;
    machine.structure_of(datum, unit[expr].ty).at(expr)
}

impl Machine<'_> {
    fn scalar_structure(&mut self, datum: &Datum, ty: TypeId, is_value: bool) -> Result<Structure, Reason> {
        let (unit, constant) = (self.unit, self.constant_of(datum, ty, is_value)?);
        let (
            Constant::Other,
            Datum::Pointer(Pointer { root: Root::Symbol(Base::Variable(id)), path, is_past }),
        ) = (constant, datum)
        else {
            return Ok(Structure::Scalar(constant));
        };
        let parts = path.iter().map(|&step| match step {
            Step::Base { derived, index } => {
                bases_of(unit, derived).get(index as usize).map(|base| Part::Base(base.ty))
            }
            Step::VirtualBase { base, .. } => Some(Part::Base(unit[base].ty)),
            Step::Field(field) => Some(Part::Field(field)),
            Step::Element { index, .. } => Some(Part::Element(index)),
            Step::Slot { .. } | Step::Bytes(_) => None,
        });
        let goes_past = *is_past && !matches!(path.last(), Some(Step::Element { .. }));
        let way: Option<_> = parts.chain(goes_past.then_some(Some(Part::Past))).collect();
        Ok(way.map_or(Structure::Scalar(constant), |way| Structure::Subobject(*id, way)))
    }

    fn structure_of(&mut self, datum: Datum, ty: TypeId) -> Result<Structure, Reason> {
        let unit = self.unit;
        self.spend(16)?;
        let member = |field: FieldId| (Step::Field(field), unit[field].ty);
        let mut active = None;
        let steps: Box<dyn Iterator<Item = (Step, TypeId)>> = match (unit.types.kind(ty), &datum) {
            (TypeKind::Record(id), _) if unit[id].kind == TagKind::Union => {
                active = match datum {
                    Datum::Union(field, _) => Some(field),
                    Datum::Zero => members_of(unit, id).next(),
                    _ => None,
                };
                Box::new(active.map(member).into_iter())
            }
            (TypeKind::Record(derived), _) => {
                let bases = (0..).zip(bases_of(unit, derived));
                let bases = bases.map(move |(index, base)| (Step::Base { derived, index }, base.ty));
                Box::new(bases.chain(members_of(unit, derived).map(member)))
            }
            (TypeKind::Array { element, length }, _) => {
                let count = if let ArrayLength::Fixed(count) = length { count } else { 0 };
                Box::new((0..count).map(move |index| (Step::Element { whole: ty, index }, element)))
            }
            (_, Datum::Zero) => return self.structure_of(Datum::zero(unit, ty), ty),
            (_, Datum::Number(Value::Float(value))) => return Ok(Structure::Float(value.bits)),
            (kind, _) => return self.scalar_structure(&datum, ty, !kind.is_reference()),
        };
        let mut parts = Vec::new();
        for (step, ty) in steps {
            let part = datum.part(unit, &[step])?;
            parts.push((ty, with_stack(|| self.structure_of(part, ty))?));
        }
        Ok(Structure::Parts(active, parts))
    }
}
