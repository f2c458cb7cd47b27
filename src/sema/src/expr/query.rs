//! Questions about types: `sizeof`, `_Alignof`, `offsetof` and compatibility.

use crate::prelude::*;

/// One step of the member designator of `offsetof`.
#[derive(Clone, Copy, Debug)]
pub enum OffsetStep {
    Member(Symbol, Pos),
    Index(ExprId),
}

impl Sema {
    pub fn measure(&mut self, what: Measure, operand: Operand, span: Span) -> ExprId {
        let (ty, pos) = (self.unit.operand_type(operand), span.first);
        let operator = if what == Measure::Size { "sizeof" } else { "_Alignof" };
        if let Operand::Expr(expr) = operand {
            if self.unit.bit_field(expr).is_some() {
                return self.fail(d::APPLIED_TO_BIT_FIELD, pos, &[&operator]);
            }
            if what == Measure::Align {
                self.extension(pos, "'_Alignof' of an expression");
            }
        }
        if what == Measure::Align {
            self.needs(Feature::C11, pos, "'_Alignof'");
        }
        match self.kind(ty) {
            TypeKind::Error => return self.error_expr(pos),
            TypeKind::Void | TypeKind::Function(_) => {
                self.report(d::MEASURE_OF_UNSIZED, pos, &[&operator, &ty]);
            }
            TypeKind::Array { .. } if what != Measure::Size && matches!(operand, Operand::Expr(_)) => {}
            _ if !self.unit.is_complete(ty) => {
                return self.fail(d::MEASURE_OF_INCOMPLETE, pos, &[&operator, &ty]);
            }
            _ => {}
        }
        self.rvalue(ExprKind::Measure { what, operand }, self.size_type(), pos, span.last)
    }

    pub fn offset_of(&mut self, type_name: TypeNameId, steps: &[OffsetStep], span: Span) -> ExprId {
        let mut ty = self.unit[type_name].ty;
        let mut path = SmallVec::<[Designator; 4]>::new();
        for &step in steps {
            match step {
                OffsetStep::Member(name, pos) => {
                    let Some(fields) = self.find_member(ty, name, pos) else { return self.error_expr(pos) };
                    for field in fields {
                        if self.unit[field].bit_width.is_some() {
                            return self.fail(d::APPLIED_TO_BIT_FIELD, pos, &[&"offsetof"]);
                        }
                        self.unit.note_use(Entity::Field(field), pos);
                        path.push(Designator::Field(field));
                        ty = self.unit[field].ty;
                    }
                }
                OffsetStep::Index(index) => {
                    let index = self.value(index);
                    if !self.require_integer(index, "the subscript") || self.kind(ty).is_error() {
                        return self.error_expr(span.first);
                    }
                    let Some(element) = self.unit.types.element(ty) else {
                        return self.fail(d::NOT_AN_ARRAY, self.unit[index].pos, &[&ty]);
                    };
                    path.push(Designator::Index(index));
                    ty = element;
                }
            }
        }
        let path = self.unit.designators.add(path);
        self.rvalue(ExprKind::Offsetof { type_name, path }, self.size_type(), span.first, span.last)
    }

    pub fn types_compatible(&mut self, left: TypeNameId, right: TypeNameId, span: Span) -> ExprId {
        let (a, b) = (self.unit[left].ty, self.unit[right].ty);
        if self.kind(a).is_error() || self.kind(b).is_error() {
            return self.error_expr(span.first);
        }
        let value = self.compatible_unqualified(a, b);
        self.rvalue(ExprKind::TypesCompatible { left, right, value }, TypeId::INT, span.first, span.last)
    }
}
