//! Binary operators (C23 6.5.6 to 6.5.15, and 6.5.18).

use crate::prelude::*;

/// Operands after conversion, and the type of the result.
pub(super) struct Operands {
    pub left: ExprId,
    pub right: ExprId,
    pub result: TypeId,
}

fn needs_integers(op: BinaryOp) -> bool {
    op.is_shift() || matches!(op, BinaryOp::Remainder | BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::BitOr)
}

fn is_equality(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
}

impl Sema {
    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, pos: Pos) -> ExprId {
        let (left, right) = match op {
            BinaryOp::And | BinaryOp::Or => (self.condition(left), self.condition(right)),
            _ => (self.value(left), self.value(right)),
        };
        let Some(Operands { left, right, result }) = self.operands(op, left, right, pos) else {
            return self.error_expr(pos);
        };
        self.rvalue(ExprKind::Binary { op, left, right }, result, pos, self.unit[right].last)
    }

    /// Checks and converts two values for `op`; `None` after an error.
    pub(super) fn operands(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        pos: Pos,
    ) -> Option<Operands> {
        let (a, b) = (self.unit.kind_of(left), self.unit.kind_of(right));
        let types = (self.unit[left].ty, self.unit[right].ty);
        let unconverted = |result| Some(Operands { left, right, result });
        let operands = match (op, a, b) {
            (_, TypeKind::Error, _) | (_, _, TypeKind::Error) => return None,
            (BinaryOp::Comma, ..) => unconverted(types.1),
            (BinaryOp::And | BinaryOp::Or, ..) => unconverted(TypeId::INT),
            _ if a.is_arithmetic() && b.is_arithmetic() => self.arithmetic_operands(op, left, right),
            _ if a.is_vector() || b.is_vector() => self.vector_operands(op, left, right),
            (BinaryOp::Add | BinaryOp::Subtract, TypeKind::Pointer(pointee), _) if b.is_integer() => {
                return unconverted(types.0).filter(|_| self.check_pointer_step(pointee, pos));
            }
            (BinaryOp::Add, _, TypeKind::Pointer(pointee)) if a.is_integer() => {
                return unconverted(types.1).filter(|_| self.check_pointer_step(pointee, pos));
            }
            (BinaryOp::Subtract, TypeKind::Pointer(p), TypeKind::Pointer(q))
                if self.compatible_pointees(p, q) =>
            {
                let is_valid = self.check_pointer_step(p, pos)
                    && (self.same_unqualified(p, q) || self.check_pointer_step(q, pos));
                if is_valid && self.size_of(p) == Some(0) {
                    self.report(d::DIFFERENCE_OF_EMPTY, pos, &[&p]);
                    return None;
                }
                return unconverted(TypeId::int(self.unit.target.ptrdiff_type)).filter(|_| is_valid);
            }
            _ if op.is_comparison() => self.pointer_comparison(op, left, right, pos),
            _ => None,
        };
        if operands.is_none() {
            self.report(d::INVALID_OPERANDS, pos, &[&op.spelling(), &types.0, &types.1]);
        }
        operands
    }

    fn arithmetic_operands(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<Operands> {
        if needs_integers(op)
            && !(self.unit.kind_of(left).is_integer() && self.unit.kind_of(right).is_integer())
        {
            return None;
        }
        if op.is_shift() {
            let (left, right) = (self.promote(left), self.promote(right));
            return Some(Operands { left, right, result: self.unit[left].ty });
        }
        let common = self.common_type_of(left, right);
        if op.is_comparison() && !is_equality(op) && self.is_complex(common) {
            return None;
        }
        let [left, right] = [left, right].map(|operand| {
            let stays_real = !op.is_comparison() && !self.is_complex(self.unit[operand].ty);
            self.convert_arithmetic(operand, if stays_real { self.real_type(common) } else { common })
        });
        Some(Operands { left, right, result: if op.is_comparison() { TypeId::INT } else { common } })
    }

    fn pointer_comparison(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        pos: Pos,
    ) -> Option<Operands> {
        let (a, b) = (self.unit.kind_of(left), self.unit.kind_of(right));
        let (left, right) = match (a, b) {
            (TypeKind::Pointer(p), TypeKind::Pointer(q)) => {
                let is_void =
                    |ty| self.kind(ty).is_void() && !self.qualifiers(ty).contains(Qualifiers::ATOMIC);
                let has_function = self.kind(p).is_function() || self.kind(q).is_function();
                if self.compatible_pointees(p, q) {
                    if has_function && !is_equality(op) {
                        self.extension(pos, "ordered comparisons of pointers to functions");
                    }
                } else if !is_equality(op) || !is_void(p) && !is_void(q) {
                    let types = (self.unit[left].ty, self.unit[right].ty);
                    self.report(d::DISTINCT_POINTER_COMPARISON, pos, &[&types.0, &types.1]);
                } else if has_function
                    && !self.is_null_pointer_constant(left)
                    && !self.is_null_pointer_constant(right)
                {
                    self.extension(pos, "the comparison of 'void *' with a pointer to a function");
                }
                (left, self.convert_pointer(right, self.unit[left].ty))
            }
            (TypeKind::NullPtr, TypeKind::NullPtr) if is_equality(op) => (left, right),
            (TypeKind::Pointer(_), _) => (left, self.compared_with_pointer(op, right, left, pos)?),
            (_, TypeKind::Pointer(_)) => (self.compared_with_pointer(op, left, right, pos)?, right),
            (TypeKind::NullPtr, _) => (left, self.compared_with_pointer(op, right, left, pos)?),
            (_, TypeKind::NullPtr) => (self.compared_with_pointer(op, left, right, pos)?, right),
            _ => return None,
        };
        Some(Operands { left, right, result: TypeId::INT })
    }

    /// Converts what is no pointer to the type of the pointer or `nullptr_t` beside it.
    fn compared_with_pointer(
        &mut self,
        op: BinaryOp,
        other: ExprId,
        pointer: ExprId,
        pos: Pos,
    ) -> Option<ExprId> {
        let (ty, kind) = (self.unit[pointer].ty, self.unit.kind_of(other));
        let is_null = kind == TypeKind::NullPtr || self.is_null_pointer_constant(other);
        if !(is_null && is_equality(op)) {
            if !kind.is_integer() || !self.kind(ty).is_pointer() {
                return None;
            }
            if !is_null {
                self.report(d::POINTER_INTEGER_COMPARISON, pos, &[]);
                return Some(self.convert(Conversion::IntegerToPointer, other, ty));
            }
            self.extension(pos, "the ordered comparison of a pointer with zero");
        }
        Some(self.convert(Conversion::Null, other, ty))
    }

    pub(crate) fn convert_pointer(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        if self.same_unqualified(self.unit[value].ty, ty) {
            value
        } else {
            self.convert(Conversion::PointerToPointer, value, ty)
        }
    }

    fn vector_operands(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<Operands> {
        let ty = self.unit[if self.unit.kind_of(left).is_vector() { left } else { right }].ty;
        let TypeKind::Vector { element, lanes } = self.kind(ty) else { return None };
        if needs_integers(op) && !self.kind(element).is_integer() {
            return None;
        }
        let left = self.as_vector(left, ty, false)?;
        let right = self.as_vector(right, ty, op.is_shift())?;
        if !op.is_comparison() {
            return Some(Operands { left, right, result: ty });
        }
        let bits = self.size_of(element)? as u32 * self.unit.target.char_bits;
        let element = TypeId::int(self.unit.target.int_of_width(bits, true)?);
        Some(Operands { left, right, result: self.unit.types.intern(TypeKind::Vector { element, lanes }) })
    }

    /// Brings the other operand of a vector operation to the vector's type, if nothing is lost.
    fn as_vector(&mut self, value: ExprId, ty: TypeId, is_count: bool) -> Option<ExprId> {
        let TypeKind::Vector { element, lanes } = self.kind(ty) else { return None };
        let (from, is_integer) = (self.unit[value].ty, self.kind(element).is_integer());
        if let TypeKind::Vector { element: other, lanes: other_lanes } = self.kind(from) {
            let fits = lanes == other_lanes
                && self.size_of(other) == self.size_of(element)
                && self.kind(other).is_integer() == is_integer;
            return fits.then(|| {
                if self.same_unqualified(from, ty) {
                    value
                } else {
                    self.convert(Conversion::Reinterpret, value, ty)
                }
            });
        }
        if !self.kind(from).is_real() || is_integer && !self.kind(from).is_integer() {
            return None;
        }
        let lane = self.convert_arithmetic(value, element);
        let (from_size, lane_size) = (self.size_of(from)?, self.size_of(element)?);
        let is_exact = is_count
            || from_size < lane_size
            || from_size == lane_size && self.kind(from).is_integer() == is_integer
            || match self.folded(value).filter(|_| is_integer) {
                Some(constant) => {
                    matches!(constant >> (lane_size as u32 * self.unit.target.char_bits).min(127), 0 | -1)
                }
                None => {
                    portico_eval::fold(&self.unit, value).is_some()
                        && portico_eval::is_representable(&self.unit, lane)
                }
            };
        is_exact.then(|| self.convert(Conversion::Splat, lane, ty))
    }
}
