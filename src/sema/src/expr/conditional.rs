//! The conditional operator (C23 6.5.16).

use crate::prelude::*;

impl Sema {
    /// Without `then`, this is GNU's `condition ?: otherwise`.
    pub fn conditional(
        &mut self,
        condition: ExprId,
        then: Option<ExprId>,
        otherwise: ExprId,
        pos: Pos,
    ) -> ExprId {
        let condition = self.condition(condition);
        let first = then.map_or(condition, |then| self.value(then));
        let second = self.value(otherwise);
        if self.is_error(condition) || self.is_error(first) || self.is_error(second) {
            return self.error_expr(pos);
        }
        let Some(ty) = self.branch_type(first, second, pos) else {
            let types = (self.unit[first].ty, self.unit[second].ty);
            return self.fail(d::BRANCH_MISMATCH, pos, &[&types.0, &types.1]);
        };
        let otherwise = self.convert_branch(second, ty);
        let kind = if then.is_some() {
            ExprKind::Conditional { condition, then: self.convert_branch(first, ty), otherwise }
        } else {
            self.extension(pos, "omitting the middle operand of '?:'");
            ExprKind::OrElse { first, otherwise }
        };
        self.rvalue(kind, ty, pos, self.unit[otherwise].last)
    }

    fn convert_branch(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        match self.cast_conversion(value, ty) {
            Some(conversion) if !self.same_unqualified(self.unit[value].ty, ty) => {
                self.convert(conversion, value, ty)
            }
            _ => value,
        }
    }

    fn branch_type(&mut self, first: ExprId, second: ExprId, pos: Pos) -> Option<TypeId> {
        let (a, b) = (self.unit[first].ty, self.unit[second].ty);
        let (pointer, other) = match (self.kind(a), self.kind(b)) {
            (x, y) if x.is_arithmetic() && y.is_arithmetic() => {
                return Some(self.common_type_of(first, second));
            }
            _ if self.same_unqualified(a, b) => return Some(a),
            (TypeKind::Void, _) | (_, TypeKind::Void) => {
                self.extension(pos, "a conditional expression with only one 'void' branch");
                return Some(TypeId::VOID);
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) if self.is_null_pointer_constant(first) => {
                return Some(b);
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) if self.is_null_pointer_constant(second) => {
                return Some(a);
            }
            (TypeKind::Pointer(p), TypeKind::Pointer(q)) => return Some(self.common_pointer(p, q, pos)),
            (TypeKind::Pointer(_), _) => (a, second),
            (_, TypeKind::Pointer(_)) => (b, first),
            _ => return self.compatible_unqualified(a, b).then_some(a),
        };
        let kind = self.unit.kind_of(other);
        if kind.is_integer() && !self.is_null_pointer_constant(other) {
            self.report_outdated(d::POINTER_INTEGER_BRANCHES, pos, &[]);
        }
        (kind.is_integer() || kind == TypeKind::NullPtr).then_some(pointer)
    }

    fn common_pointer(&mut self, p: TypeId, q: TypeId, pos: Pos) -> TypeId {
        let qualifiers = self.qualifiers(p) | self.qualifiers(q);
        let pointee = if self.compatible_pointees(p, q) {
            self.composite(p, q).with(qualifiers)
        } else if self.kind(p).is_void() || self.kind(q).is_void() {
            if self.kind(p).is_function() || self.kind(q).is_function() {
                self.extension(pos, "a conditional expression between 'void *' and a pointer to a function");
            }
            TypeId::VOID.with(qualifiers - Qualifiers::ATOMIC - Qualifiers::RESTRICT)
        } else {
            self.report_outdated(d::POINTER_BRANCHES, pos, &[]);
            TypeId::VOID
        };
        self.unit.types.pointer(pointee)
    }
}
