//! `sizeof`, `alignof`, `offsetof` and `__builtin_object_size`.

use portico_il::{
    BinaryOp, Conversion, Designator, ExprId, ExprKind, Measure, Operand, RecordId, TagKind, TypeId,
    TypeKind, UnaryOp, Unit,
};
use portico_layout::{Hierarchy, align_of, field_align, preferred_align_of, size_of, variable_align};

use crate::evaluator::{Evaluator, Outcome, Purpose, not_constant};
use crate::{Address, Base, Integer, Value, has_side_effects};

impl Evaluator<'_> {
    pub fn measure(&self, what: Measure, operand: Operand) -> Option<u64> {
        let unit = self.unit;
        let ty = unit.operand_type(operand);
        let align = match (what, operand) {
            (Measure::Size, _) => return size_of(unit, ty),
            (Measure::Align, Operand::Type(_)) => align_of(unit, ty),
            (_, Operand::Type(_)) => preferred_align_of(unit, ty),
            (_, Operand::Expr(expr)) => match unit[unit.without_parens(expr)].kind {
                ExprKind::Variable(id) if !unit.types.kind(unit[id].ty).is_reference() => {
                    variable_align(unit, id)
                }
                ExprKind::Function(id) => unit[id].properties.align.unwrap_or(1),
                ExprKind::Member { field, .. } if !unit.types.kind(unit[field].ty).is_reference() => {
                    field_align(unit, field)
                }
                _ => preferred_align_of(unit, ty),
            },
        };
        Some(align.into())
    }

    pub fn offset_of(&mut self, expr: ExprId, mut ty: TypeId, path: &[Designator]) -> Outcome<Integer> {
        let unit = self.unit;
        let mut offset = Integer::ZERO;
        for &step in path {
            let distance = match step {
                Designator::Field(field) if unit.has_variable_offset(field) => {
                    return Err(not_constant(expr));
                }
                Designator::Field(field) => {
                    let base = self.offset_of_base(ty, unit[field].record).ok_or(not_constant(expr))?;
                    ty = unit[field].ty;
                    (base + unit[field].offset).into()
                }
                Designator::Index(index) => {
                    ty = unit.types.element(ty).ok_or(not_constant(expr))?;
                    self.integer(index)?.times(&size_of(unit, ty).ok_or(not_constant(expr))?.into())
                }
                Designator::Name(..) | Designator::Range(..) => return Err(not_constant(expr)),
            };
            offset = offset.plus(&distance);
        }
        Ok(offset)
    }

    /// Where the class that declares a member lies in the class that it is named in.
    fn offset_of_base(&self, ty: TypeId, owner: RecordId) -> Option<u64> {
        match self.unit.types.kind(ty) {
            TypeKind::Record(class) if self.is_cxx && class != owner => {
                let parts = Hierarchy::new(self.unit, class).parts;
                parts
                    .iter()
                    .find(|part| part.class == owner && part.virtual_root.is_none())
                    .map(|part| part.offset)
            }
            _ => Some(0),
        }
    }

    /// The units from `pointer` to the end of the variable or literal that it points into.
    fn rest_of_object(&mut self, pointer: ExprId) -> Option<u64> {
        let unit = self.unit;
        let Ok(Value::Address(Address { base, offset })) = self.value(pointer) else { return None };
        let ty = match base {
            Base::Variable(id) => unit[id].ty,
            Base::String(literal) => unit[literal].ty,
            Base::Function(_) | Base::Label(_) => return None,
        };
        if matches!(unit.types.kind(ty), TypeKind::Record(id) if unit[id].is_flexible) {
            return None;
        }
        let size = size_of(unit, ty)?;
        Some(u64::try_from(offset).map_or(0, |offset| size.saturating_sub(offset)))
    }

    /// Likewise to the end of the closest member or inner array, where the expression names one.
    fn rest_of_subobject(&mut self, mut pointer: ExprId) -> Option<u64> {
        let unit = self.unit;
        let mut passed = Integer::ZERO;
        let object = loop {
            pointer = unit.without_parens(pointer);
            let (base, index) = match unit[pointer].kind {
                ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand } => break operand,
                ExprKind::Convert {
                    conversion: Conversion::PointerToPointer | Conversion::Identity,
                    operand,
                }
                | ExprKind::Cast {
                    conversion: Conversion::PointerToPointer | Conversion::Identity,
                    operand,
                    ..
                } => (operand, None),
                ExprKind::Binary { op: BinaryOp::Add, left, right } => (left, Some(right)),
                ExprKind::Unary { op: UnaryOp::AddressOf, operand } => {
                    match unit[unit.without_parens(operand)].kind {
                        ExprKind::Index { left, right } => (left, Some(right)),
                        _ => break operand,
                    }
                }
                _ => return None,
            };
            if let Some(index) = index {
                let stride = size_of(unit, unit.types.pointee(unit[base].ty)?)?;
                passed = passed.plus(&self.integer(index).ok()?.times(&stride.into()));
            }
            pointer = base;
        };
        let object = unit.without_parens(object);
        if !matches!(unit[object].kind, ExprKind::Member { .. }) || self.may_run_on(object) {
            return None;
        }
        let size = size_of(unit, unit[object].ty)?;
        Some(u64::try_from(passed.saturated()).map_or(0, |passed| size.saturating_sub(passed)))
    }

    /// Whether a member ends an object that is reached through a pointer: programs let those grow.
    fn may_run_on(&self, mut member: ExprId) -> bool {
        let unit = self.unit;
        loop {
            match unit[unit.without_parens(member)].kind {
                ExprKind::Member { base, field, is_arrow } => {
                    let record = &unit[unit[field].record];
                    let is_last = unit[field].index as usize + 1 == record.fields.len();
                    if !is_last && record.kind != TagKind::Union {
                        return false;
                    }
                    if is_arrow {
                        return true;
                    }
                    member = base;
                }
                ExprKind::Variable(_) => return false,
                _ => return true,
            }
        }
    }
}

/// What `__builtin_object_size(pointer, kind)` gives, where the expression alone settles it.
pub fn object_size(unit: &Unit, pointer: ExprId, kind: u32) -> Option<u64> {
    if has_side_effects(unit, pointer) {
        return Some(if kind & 2 == 0 { u64::MAX } else { 0 });
    }
    let mut evaluator = Evaluator::new(unit, Purpose::Optional);
    let whole = evaluator.rest_of_object(pointer);
    if kind & 1 == 0 {
        return whole;
    }
    match (evaluator.rest_of_subobject(pointer), whole) {
        (Some(part), Some(whole)) => Some(part.min(whole)),
        (part, whole) => part.or(whole),
    }
}
