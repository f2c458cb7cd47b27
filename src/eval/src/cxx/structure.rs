//! The whole value of a constant, part by part, for a template argument.

use portico_base::with_stack;
use portico_il::{ArrayLength, Category, ExprId, FieldId, TagKind, TypeId, TypeKind, Unit};

use super::datum::{Datum, bases_of, members_of};
use super::pointer::Step;
use super::{At, Machine, Mode};
use crate::{Constant, Limits, NotConstant, Reason, Value};

#[derive(Clone, Debug)]
pub enum Structure {
    Scalar(Constant),
    /// In the format of its type.
    Float(u128),
    /// The direct bases and members of a class, the elements of an array, or the active member of a union.
    Parts(Option<FieldId>, Vec<(TypeId, Structure)>),
}

/// Of a prvalue; or of a glvalue, for its address.
pub fn structure(unit: &Unit, expr: ExprId, limits: Limits) -> Result<Structure, NotConstant> {
    if unit[expr].category != Category::Rvalue {
        return super::constant(unit, expr, limits).map(Structure::Scalar);
    }
    let mut machine = Machine::new(unit, Mode::Strict, limits);
    let datum = machine.value(expr)?;
    machine.check_result(&datum, unit[expr].ty).at(expr)?;
    machine.structure_of(datum, unit[expr].ty).at(expr)
}

impl Machine<'_> {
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
            (kind, _) => return self.constant_of(&datum, ty, !kind.is_reference()).map(Structure::Scalar),
        };
        let mut parts = Vec::new();
        for (step, ty) in steps {
            let part = datum.part(unit, &[step])?;
            parts.push((ty, with_stack(|| self.structure_of(part, ty))?));
        }
        Ok(Structure::Parts(active, parts))
    }
}
