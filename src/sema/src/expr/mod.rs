//! Expressions.

mod arithmetic;
mod assignment;
mod binary;
mod call;
mod cast;
mod conditional;
mod constant;
mod literal;
mod postfix;
mod primary;
mod query;
mod unary;

pub(crate) use assignment::Purpose;
pub(crate) use literal::Scratch;
pub use query::OffsetStep;

use crate::prelude::*;

impl Sema {
    #[inline]
    pub(crate) fn rvalue(&mut self, kind: ExprKind, ty: TypeId, pos: Pos, last: Pos) -> ExprId {
        self.unit.exprs.push(Expr {
            kind,
            ty,
            pos,
            last,
            category: Category::Rvalue,
            flags: ExprFlags::empty(),
        })
    }

    #[inline]
    pub(crate) fn lvalue(&mut self, kind: ExprKind, ty: TypeId, pos: Pos, last: Pos) -> ExprId {
        self.unit.exprs.push(Expr {
            kind,
            ty,
            pos,
            last,
            category: Category::Lvalue,
            flags: ExprFlags::empty(),
        })
    }

    /// A node that has the type and category of `model`.
    pub(crate) fn like(&mut self, model: ExprId, kind: ExprKind, pos: Pos, last: Pos) -> ExprId {
        self.unit.exprs.push(Expr { kind, pos, last, flags: ExprFlags::empty(), ..self.unit[model] })
    }

    /// A value that was not written, placed at `at`.
    #[inline]
    pub(crate) fn implicit(&mut self, kind: ExprKind, ty: TypeId, at: ExprId) -> ExprId {
        let Expr { pos, last, .. } = self.unit[at];
        self.unit.exprs.push(Expr {
            kind,
            ty,
            pos,
            last,
            category: Category::Rvalue,
            flags: ExprFlags::IMPLICIT,
        })
    }

    #[inline]
    pub(crate) fn convert(&mut self, conversion: Conversion, operand: ExprId, ty: TypeId) -> ExprId {
        self.implicit(ExprKind::Convert { conversion, operand }, ty, operand)
    }

    pub fn error_expr(&mut self, pos: Pos) -> ExprId {
        self.rvalue(ExprKind::Error, TypeId::ERROR, pos, pos)
    }

    #[inline]
    pub(crate) fn is_error(&self, expr: ExprId) -> bool {
        self.unit.kind_of(expr).is_error()
    }

    #[inline]
    pub(crate) fn is_lvalue(&self, expr: ExprId) -> bool {
        self.unit[expr].category == Category::Lvalue
    }

    /// The type that an expression of type `ty` has as a value.
    pub(crate) fn value_type(&mut self, ty: TypeId) -> TypeId {
        match self.unit.types.element(ty) {
            Some(element) => self.unit.types.pointer(element),
            None if self.kind(ty).is_function() => self.unit.types.pointer(ty),
            None => self.unit.types.unqualified(ty),
        }
    }

    /// Reads an lvalue, and turns an array or function into a pointer (C23 6.3.2.1).
    pub fn value(&mut self, mut expr: ExprId) -> ExprId {
        if self.is_cxx() {
            match self.before_value(expr) {
                Ok(prepared) => expr = prepared,
                Err(value) => return value,
            }
        }
        let Expr { ty, category, pos, .. } = self.unit[expr];
        let conversion = match self.kind(ty) {
            TypeKind::Array { .. } => {
                if let Some(name) = self.register_variable(expr) {
                    return self.fail(d::ADDRESS_OF_REGISTER, pos, &[&name]);
                }
                Conversion::ArrayToPointer
            }
            _ if category == Category::Rvalue => return expr,
            TypeKind::Function(_) => {
                self.forbid_builtin_address(expr);
                Conversion::FunctionToPointer
            }
            TypeKind::Error => return expr,
            TypeKind::Void => Conversion::ToVoid,
            TypeKind::Record(_) | TypeKind::Enum(_) if !self.unit.is_complete(ty) => {
                return self.fail(d::INCOMPLETE_VALUE, pos, &[&ty]);
            }
            _ => Conversion::Load,
        };
        let ty = self.value_type(ty);
        self.convert(conversion, expr, ty)
    }

    /// A value that is compared with zero.
    pub fn condition(&mut self, expr: ExprId) -> ExprId {
        if self.is_cxx() {
            return self.cxx_condition(expr);
        }
        let expr = self.value(expr);
        if self.unit.kind_of(expr).is_scalar() || self.is_error(expr) {
            return expr;
        }
        let Expr { ty, pos, .. } = self.unit[expr];
        self.fail(d::SCALAR_REQUIRED, pos, &[&ty])
    }

    pub fn mark_extension(&mut self, expr: ExprId) {
        self.unit[expr].flags |= ExprFlags::EXTENSION;
    }

    /// The name of the `register` variable that `expr` is, or is part of.
    fn register_variable(&self, mut expr: ExprId) -> Option<Option<Symbol>> {
        loop {
            expr = match self.unit[self.unit.without_parens(expr)].kind {
                ExprKind::Member { base, is_arrow: false, .. }
                | ExprKind::Unary { op: UnaryOp::Real | UnaryOp::Imag, operand: base } => base,
                ExprKind::Index { left, .. } if self.unit.kind_of(left).is_vector() => left,
                ExprKind::Variable(id) | ExprKind::CompoundLiteral { variable: id, .. } => {
                    return self.unit[id]
                        .flags
                        .contains(VariableFlags::REGISTER)
                        .then_some(self.unit[id].name);
                }
                _ => return None,
            };
        }
    }

    fn forbid_builtin_address(&mut self, function: ExprId) {
        if let Some(id) = self.unit.called_function(function)
            && let Function { name, builtin: Some(_), is_in_library: false, .. } = self.unit[id]
        {
            self.report(d::BUILTIN_NOT_CALLED, self.unit[function].pos, &[&name]);
        }
    }
}
