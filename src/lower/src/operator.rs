//! Arithmetic, comparison and assignment operators.

use portico_base::{Feature, with_stack};
use portico_eval::excess_precision_operands;
use portico_il as il;
use portico_lowered::*;
use portico_target::{FloatKind, IntKind};

use crate::Lowerer;
use crate::build::Steps;

const FLOAT: il::TypeId = il::TypeId::float(FloatKind::Float);

/// What signed overflow does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Overflow {
    #[default]
    Undefined,
    Wraps,
    Traps,
}

/// A lowered value, and its type in the source.
pub(crate) type Operand = (ExprId, il::TypeId);

fn comparison(op: il::BinaryOp) -> Option<Comparison> {
    Some(match op {
        il::BinaryOp::Less => Comparison::Less,
        il::BinaryOp::Greater => Comparison::Greater,
        il::BinaryOp::LessEqual => Comparison::LessEqual,
        il::BinaryOp::GreaterEqual => Comparison::GreaterEqual,
        il::BinaryOp::Equal => Comparison::Equal,
        il::BinaryOp::NotEqual => Comparison::NotEqual,
        _ => return None,
    })
}

/// The form of an arithmetic operator that wraps.
pub(crate) fn wrapping(op: il::BinaryOp) -> BinaryOp {
    match op {
        il::BinaryOp::Multiply => BinaryOp::Multiply,
        il::BinaryOp::Divide => BinaryOp::Divide,
        il::BinaryOp::Remainder => BinaryOp::Remainder,
        il::BinaryOp::Add => BinaryOp::Add,
        il::BinaryOp::Subtract => BinaryOp::Subtract,
        il::BinaryOp::ShiftLeft => BinaryOp::ShiftLeft,
        il::BinaryOp::ShiftRight => BinaryOp::ShiftRight,
        il::BinaryOp::BitAnd => BinaryOp::And,
        il::BinaryOp::BitXor => BinaryOp::Xor,
        il::BinaryOp::BitOr => BinaryOp::Or,
        _ => unreachable!("not an arithmetic operator"),
    }
}

impl Lowerer<'_> {
    fn is_signed(&self, value: ExprId) -> bool {
        matches!(self.out.kind_of(value), TypeKind::Int { signed: true, .. })
    }

    fn is_complex(&self, value: ExprId) -> bool {
        matches!(self.out.kind_of(value), TypeKind::Complex(_))
    }

    pub fn unary_operator(&mut self, op: il::UnaryOp, operand: ExprId) -> ExprId {
        let ty = self.out[operand].ty;
        match (op, self.frame.overflow) {
            _ if self.is_complex(operand) => self.complex_unary(op, operand),
            (il::UnaryOp::Negate, Overflow::Undefined) if self.is_signed(operand) => {
                self.unary(UnaryOp::NegateNoWrap, operand)
            }
            (il::UnaryOp::Negate, Overflow::Traps) if self.is_signed(operand) => {
                let zero = self.zero(ty);
                self.arithmetic(BinaryOp::Subtract, zero, operand)
            }
            (il::UnaryOp::Negate, _) => self.unary(UnaryOp::Negate, operand),
            (il::UnaryOp::Complement, _) => self.unary(UnaryOp::Not, operand),
            (il::UnaryOp::Imag, _) => {
                let zero = self.zero(ty);
                self.sequence(operand, zero)
            }
            _ => operand,
        }
    }

    /// `op`, with signed overflow as the options have it.
    fn arithmetic(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let exact = match op {
            _ if !self.is_signed(left) => return self.binary(op, left, right),
            BinaryOp::Add => BinaryOp::AddNoWrap,
            BinaryOp::Subtract => BinaryOp::SubtractNoWrap,
            BinaryOp::Multiply => BinaryOp::MultiplyNoWrap,
            _ => return self.binary(op, left, right),
        };
        match self.frame.overflow {
            Overflow::Undefined => self.binary(exact, left, right),
            Overflow::Wraps => self.binary(op, left, right),
            Overflow::Traps => {
                let result = self.temporary(self.out[left].ty);
                let overflows = self.node(ExprKind::Overflow { op, left, right, result }, self.types.bool);
                let (trap, value) = (self.effect(Intrinsic::Trap, &[]), self.load(result));
                self.choose(overflows, trap, value)
            }
        }
    }

    /// Any operator that evaluates both operands and gives a value of type `ty`.
    pub fn binary_operator(&mut self, op: il::BinaryOp, operands: [Operand; 2], ty: TypeId) -> ExprId {
        let [(left, left_type), (right, right_type)] = operands;
        if self.is_complex(left) || self.is_complex(right) {
            let result = self.complex_binary(op, left, right);
            return self.convert(result, ty);
        }
        if let Some(comparison) = comparison(op) {
            if let TypeKind::Vector { .. } = self.out[ty].kind {
                let right = self.same_lanes(right, self.out[left].ty);
                return self.node(ExprKind::Compare(comparison, left, right), ty);
            }
            let truth = self.compare(comparison, left, right);
            return self.convert(truth, ty);
        }
        match (self.unit.types.pointee(left_type), self.unit.types.pointee(right_type)) {
            (None, None) if op.is_shift() => self.binary(wrapping(op), left, right),
            (None, None) => {
                let (left, right) = (self.same_lanes(left, ty), self.same_lanes(right, ty));
                self.arithmetic(wrapping(op), left, right)
            }
            (Some(pointee), Some(_)) => self.pointer_difference(left, right, pointee, ty),
            (Some(pointee), None) if op == il::BinaryOp::Subtract => {
                let distance = self.convert(right, self.types.difference);
                let back = self.unary(UnaryOp::Negate, distance);
                self.step_pointer(left, back, pointee)
            }
            (Some(pointee), None) => self.step_pointer(left, right, pointee),
            (None, Some(pointee)) => self.step_pointer(right, left, pointee),
        }
    }

    /// The value of a `_Float16` expression before it is rounded to its type.
    pub fn widened(&mut self, expr: il::ExprId) -> ExprId {
        let Some((op, left, right)) = excess_precision_operands(self.unit, expr) else {
            let (value, ty) = (self.value(expr), self.ty(FLOAT));
            return self.convert(value, ty);
        };
        let (left, right) = with_stack(|| (self.widened(left), self.widened(right)));
        self.binary(wrapping(op), left, right)
    }

    /// Vectors that differ only in signedness may meet in one operation.
    fn same_lanes(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let differs = self.out[value].ty != ty && matches!(self.out[ty].kind, TypeKind::Vector { .. });
        if differs { self.node(ExprKind::Reinterpret(value), ty) } else { value }
    }

    pub fn step_pointer(&mut self, pointer: ExprId, index: ExprId, pointee: il::TypeId) -> ExprId {
        let (mut index, mut element) = (self.as_index(index), self.ty(pointee));
        if element == self.types.void {
            element = self.types.byte;
            if self.unit.types.is_variable_length(pointee) {
                let stride = self.size_value(pointee);
                let [count, stride] = [index, stride].map(|value| self.convert(value, self.types.difference));
                index = self.binary(BinaryOp::Multiply, count, stride);
            }
        }
        // An offset from null makes a pointer of an integer, which no object bounds.
        if self.small_constant(pointer).is_some() {
            let [start, count] = [pointer, index].map(|value| self.convert(value, self.types.difference));
            let stride = self.number(self.out[element].size, self.types.difference);
            let distance = self.binary(BinaryOp::Multiply, count, stride);
            let address = self.binary(BinaryOp::Add, start, distance);
            return self.convert(address, self.types.pointer);
        }
        let in_bounds = !self.has(Feature::WrappingPointers)
            && !self.unit.types.kind(pointee).is_function()
            && !matches!(self.out[pointer].kind, ExprKind::LabelAddress(_));
        self.node(ExprKind::Offset { pointer, index, element, in_bounds }, self.types.pointer)
    }

    fn pointer_difference(&mut self, left: ExprId, right: ExprId, pointee: il::TypeId, ty: TypeId) -> ExprId {
        let [left, right] = [left, right].map(|pointer| self.convert(pointer, ty));
        let units = self.binary(BinaryOp::Subtract, left, right);
        let stride = self.size_value(pointee);
        if matches!(self.small_constant(stride), Some(0 | 1)) {
            return units;
        }
        let stride = self.convert(stride, ty);
        self.binary(BinaryOp::DivideExact, units, stride)
    }

    pub fn assign(&mut self, target: il::ExprId, value: il::ExprId) -> ExprId {
        let (value, place) = (self.value(value), self.place(target));
        if self.unit.types.is_variable_record(self.unit[target].ty) {
            let address = self.address(place);
            self.copy_record(address, value, self.unit[target].ty)
        } else if self.is_atomic(self.unit[target].ty) {
            self.atomic_write(place, value)
        } else {
            self.store(place, value)
        }
    }

    pub fn step(&mut self, target: il::ExprId, is_increment: bool, is_postfix: bool) -> ExprId {
        let unit = self.unit;
        let written = unit[target].ty;
        let is_narrow = !matches!(unit.types.kind(written), il::TypeKind::BitInt { .. })
            && unit
                .int_format(written)
                .is_some_and(|format| format.bits < unit.target.int_bits(IntKind::Int));
        let computation = if is_narrow { il::TypeId::INT } else { written };
        let step_type = match unit.types.kind(computation) {
            il::TypeKind::Pointer(_) => il::TypeId::INT,
            il::TypeKind::Complex(part) => part,
            _ => computation,
        };
        let ty = self.ty(step_type);
        let one = (self.number(1, ty), step_type);
        let op = if is_increment { il::BinaryOp::Add } else { il::BinaryOp::Subtract };
        self.update(op, target, one, computation, is_postfix)
    }

    pub fn compound_assign(
        &mut self,
        op: il::BinaryOp,
        target: il::ExprId,
        value: il::ExprId,
        computation: il::TypeId,
    ) -> ExprId {
        // The read and the write are one evaluation as far as a call on the right can tell (C23 6.5.17.3p4).
        let mut steps = Steps::default();
        let is_widened = self.unit.types.kind(computation) == il::TypeKind::Float(FloatKind::Float16);
        let (right, computation) =
            if is_widened { (self.widened(value), FLOAT) } else { (self.value(value), computation) };
        let right = self.bind(&mut steps, right);
        let update = self.update(op, target, (right, self.unit[value].ty), computation, false);
        self.after(steps, update)
    }

    /// `right` may be evaluated any number of times.
    fn update(
        &mut self,
        op: il::BinaryOp,
        target: il::ExprId,
        right: Operand,
        computation: il::TypeId,
        gives_old: bool,
    ) -> ExprId {
        let place = self.place(target);
        let ty = self.out[place].ty;
        let result_type = self.ty(computation);
        let left_type = match (self.out[ty].kind, self.out[result_type].kind) {
            (TypeKind::Complex(_), _) => result_type,
            (_, TypeKind::Complex(part)) => part,
            _ => result_type,
        };
        let combine = move |this: &mut Self, old| {
            let left = this.convert(old, left_type);
            let result = this.binary_operator(op, [(left, computation), right], result_type);
            this.convert(result, ty)
        };
        if self.is_atomic(self.unit[target].ty) {
            return self.atomic_update(place, wrapping(op), right.0, gives_old, &combine);
        }
        if self.is_reversed(place) {
            let mut steps = Steps::default();
            let place = self.pin_reversed(&mut steps, place);
            let old = self.load(place);
            let old = self.bind(&mut steps, old);
            let value = combine(self, old);
            let stored = self.store(place, value);
            let result = if gives_old { self.sequence(stored, old) } else { stored };
            return self.after(steps, result);
        }
        let old = self.node(ExprKind::Current(place), ty);
        let value = combine(self, old);
        self.node(ExprKind::Update { place, value, gives_old }, ty)
    }
}
