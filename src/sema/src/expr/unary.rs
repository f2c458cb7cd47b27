//! Unary operators, `++` and `--` (C23 6.5.4).

use crate::prelude::*;

impl Sema {
    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, pos: Pos) -> ExprId {
        let last = self.unit[operand].last;
        let keeps_lvalue = match op {
            UnaryOp::AddressOf => return self.address_of(operand, pos),
            UnaryOp::Real | UnaryOp::Imag => self.is_complex(self.unit[operand].ty),
            _ => false,
        };
        let operand = if keeps_lvalue
            || op == UnaryOp::Real
                && self.unit.kind_of(operand).is_real()
                && self.unit.bit_field(operand).is_none()
        {
            operand
        } else {
            self.value(operand)
        };
        let (ty, kind) = (self.unit[operand].ty, self.unit.kind_of(operand));
        let is_valid = match (op, kind) {
            (_, TypeKind::Error) => return self.error_expr(pos),
            (UnaryOp::Dereference, TypeKind::Pointer(pointee)) => {
                return self.lvalue(ExprKind::Unary { op, operand }, pointee, pos, last);
            }
            (UnaryOp::Not, _) if kind.is_scalar() => {
                return self.rvalue(ExprKind::Unary { op, operand }, TypeId::INT, pos, last);
            }
            (UnaryOp::Real | UnaryOp::Imag, _) if kind.is_arithmetic() => {
                let part = self.like(operand, ExprKind::Unary { op, operand }, pos, last);
                self.unit[part].ty = self.real_type(ty).with(self.qualifiers(ty) - Qualifiers::ATOMIC);
                return part;
            }
            (UnaryOp::Plus | UnaryOp::Negate, _) => kind.is_arithmetic() || kind.is_vector(),
            (UnaryOp::Complement, TypeKind::Complex(_)) => {
                self.extension(pos, "'~' for complex conjugation");
                true
            }
            (UnaryOp::Complement, _) => self.kind(self.lane_type(ty)).is_integer(),
            _ => false,
        };
        if !is_valid {
            return self.fail(d::INVALID_OPERAND, pos, &[&op.spelling(), &ty]);
        }
        let operand = self.promote(operand);
        self.rvalue(ExprKind::Unary { op, operand }, self.unit[operand].ty, pos, last)
    }

    /// The element type of a vector; any other type itself.
    pub(crate) fn lane_type(&self, ty: TypeId) -> TypeId {
        if let TypeKind::Vector { element, .. } = self.kind(ty) { element } else { ty }
    }

    pub(crate) fn address_of(&mut self, operand: ExprId, pos: Pos) -> ExprId {
        let Expr { ty, last, .. } = self.unit[operand];
        if self.is_error(operand) {
            return self.error_expr(pos);
        }
        if !self.is_lvalue(operand) {
            return self.fail(d::LVALUE_REQUIRED, pos, &[&"the operand of unary '&'"]);
        }
        if let Some(field) = self.unit.bit_field(operand) {
            let name = self.unit[field].name;
            return self.fail(d::ADDRESS_OF_BIT_FIELD, pos, &[&name]);
        }
        if self.unit.designates_reversed(operand) && !self.kind(ty).is_array() {
            return self.fail(d::ADDRESS_OF_REVERSED, pos, &[]);
        }
        if let Some(name) = self.register_variable(operand) {
            return self.fail(d::ADDRESS_OF_REGISTER, pos, &[&name]);
        }
        self.forbid_builtin_address(operand);
        let pointer = self.unit.types.pointer(ty);
        self.rvalue(ExprKind::Unary { op: UnaryOp::AddressOf, operand }, pointer, pos, last)
    }

    pub fn step(&mut self, target: ExprId, is_increment: bool, is_postfix: bool, pos: Pos) -> ExprId {
        let Expr { ty, last, .. } = self.unit[target];
        let (operator, role) =
            if is_increment { ("++", "the operand of '++'") } else { ("--", "the operand of '--'") };
        if !self.check_modifiable(target, role, pos) {
            return self.error_expr(pos);
        }
        match self.kind(ty) {
            TypeKind::Pointer(pointee) if !self.check_pointer_step(pointee, pos) => {
                return self.error_expr(pos);
            }
            TypeKind::Complex(_) => self.extension(pos, "'++' and '--' on complex types"),
            kind if kind.is_real() || kind.is_pointer() || kind.is_vector() => {}
            _ => return self.fail(d::INVALID_OPERAND, pos, &[&operator, &ty]),
        }
        let ty = self.unit.types.unqualified(ty);
        self.rvalue(
            ExprKind::Step { target, is_increment, is_postfix },
            ty,
            pos,
            if is_postfix { pos } else { last },
        )
    }

    /// Whether a pointer to `pointee` can take part in arithmetic.
    pub(crate) fn check_pointer_step(&mut self, pointee: TypeId, pos: Pos) -> bool {
        if matches!(self.kind(pointee), TypeKind::Void | TypeKind::Function(_)) {
            self.report(d::UNSIZED_POINTER_ARITHMETIC, pos, &[&pointee]);
        } else if !self.unit.is_complete(pointee) {
            self.report(d::INCOMPLETE_POINTER_ARITHMETIC, pos, &[&pointee]);
            return false;
        }
        true
    }

    /// Whether `target` is a modifiable lvalue (C23 6.3.2.1p1).
    pub(crate) fn check_modifiable(&mut self, target: ExprId, role: &str, pos: Pos) -> bool {
        let ty = self.unit[target].ty;
        let kind = match self.kind(ty) {
            TypeKind::Error => return false,
            kind if !self.is_lvalue(target) || kind.is_function() => d::LVALUE_REQUIRED,
            TypeKind::Array { .. } => d::ARRAY_NOT_MODIFIABLE,
            _ if !self.unit.is_complete(ty) => d::INCOMPLETE_TARGET,
            _ if self.qualifiers(ty).contains(Qualifiers::CONST) => d::READ_ONLY,
            TypeKind::Record(id) if self.unit[id].member_qualifiers.contains(Qualifiers::CONST) => {
                d::READ_ONLY_MEMBER
            }
            _ => return true,
        };
        self.report(kind, pos, &[&role, &ty]);
        false
    }
}
