//! Complex arithmetic, on the parts.

use portico_il as il;
use portico_lowered::*;
use portico_target::FloatFormat;

use crate::Lowerer;
use crate::build::Steps;
use crate::operator::wrapping;

/// The letter for a format in the names of libgcc's routines.
pub(crate) fn mode_letter(format: FloatFormat) -> char {
    match format {
        FloatFormat::Binary16 => 'h',
        FloatFormat::Binary32 => 's',
        FloatFormat::Binary64 => 'd',
        FloatFormat::X87Extended => 'x',
        FloatFormat::Binary128 => 't',
    }
}

impl Lowerer<'_> {
    /// The real part, and the imaginary part unless the value is real. Both may be used many times.
    fn parts(&mut self, steps: &mut Steps, value: ExprId) -> (ExprId, Option<ExprId>) {
        let TypeKind::Complex(part) = self.out.kind_of(value) else { return (self.bind(steps, value), None) };
        if let ExprKind::MakeComplex { real, imaginary } = self.out[value].kind {
            return (self.bind(steps, real), Some(self.bind(steps, imaginary)));
        }
        let whole = self.bind(steps, value);
        let [real, imaginary] =
            [UnaryOp::RealPart, UnaryOp::ImaginaryPart].map(|op| self.node(ExprKind::Unary(op, whole), part));
        (real, Some(imaginary))
    }

    fn make_complex(&mut self, [real, imaginary]: [ExprId; 2], ty: TypeId) -> ExprId {
        self.node(ExprKind::MakeComplex { real, imaginary }, ty)
    }

    pub fn convert_complex(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let mut steps = Steps::default();
        let (real, imaginary) = self.parts(&mut steps, value);
        let result = match (self.out[ty].kind, imaginary) {
            (TypeKind::Complex(part), _) => {
                let imaginary = imaginary.unwrap_or_else(|| self.zero(part));
                let parts = [real, imaginary].map(|value| self.convert(value, part));
                self.make_complex(parts, ty)
            }
            (TypeKind::Bool, Some(imaginary)) => {
                let [real, imaginary] = [real, imaginary].map(|part| self.is_true(part));
                self.binary(BinaryOp::Or, real, imaginary)
            }
            _ => self.convert(real, ty),
        };
        self.after(steps, result)
    }

    pub fn complex_unary(&mut self, op: il::UnaryOp, operand: ExprId) -> ExprId {
        let ty = self.out[operand].ty;
        let mut steps = Steps::default();
        let (real, imaginary) = self.parts(&mut steps, operand);
        let imaginary = imaginary.expect("the operand is complex");
        let result = match op {
            il::UnaryOp::Real => real,
            il::UnaryOp::Imag => imaginary,
            il::UnaryOp::Negate => {
                let parts = [real, imaginary].map(|part| self.unary(UnaryOp::Negate, part));
                self.make_complex(parts, ty)
            }
            il::UnaryOp::Complement => {
                let parts = [real, self.unary(UnaryOp::Negate, imaginary)];
                self.make_complex(parts, ty)
            }
            _ => self.make_complex([real, imaginary], ty),
        };
        self.after(steps, result)
    }

    /// One operand may be real, and then has no imaginary zero to spoil a sign or an infinity (C23 G.5).
    pub fn complex_binary(&mut self, op: il::BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        use il::BinaryOp::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
        let mut steps = Steps::default();
        let ((a, b), (c, d)) = (self.parts(&mut steps, left), self.parts(&mut steps, right));
        let ty = self.out[if b.is_some() { left } else { right }].ty;
        let zero = self.zero(self.out[a].ty);
        let mut apply = |left, right| self.binary(wrapping(op), left, right);
        let parts = match (op, b, d) {
            (Add | Subtract, Some(b), Some(d)) => [apply(a, c), apply(b, d)],
            (Add | Subtract, Some(only), None) | (Add, None, Some(only)) => [apply(a, c), only],
            (Subtract, None, Some(d)) => [apply(a, c), self.unary(UnaryOp::Negate, d)],
            (Multiply | Divide, Some(b), None) => [apply(a, c), apply(b, c)],
            (Multiply, None, Some(d)) => [apply(a, c), apply(a, d)],
            _ => {
                let operands = [a, b.unwrap_or(zero), c, d.unwrap_or(zero)];
                let result = match op {
                    Equal => self.complex_equal(operands),
                    NotEqual => {
                        let equal = self.complex_equal(operands);
                        self.unary(UnaryOp::Not, equal)
                    }
                    Multiply => self.complex_product(&mut steps, operands, ty),
                    _ => self.complex_quotient(&mut steps, operands, ty),
                };
                return self.after(steps, result);
            }
        };
        let result = self.make_complex(parts, ty);
        self.after(steps, result)
    }

    fn complex_equal(&mut self, [a, b, c, d]: [ExprId; 4]) -> ExprId {
        let [real, imaginary] =
            [(a, c), (b, d)].map(|(left, right)| self.compare(Comparison::Equal, left, right));
        self.binary(BinaryOp::And, real, imaginary)
    }

    /// `a * b op c * d`.
    fn products(&mut self, (a, b): (ExprId, ExprId), op: BinaryOp, (c, d): (ExprId, ExprId)) -> ExprId {
        let (left, right) = (self.binary(BinaryOp::Multiply, a, b), self.binary(BinaryOp::Multiply, c, d));
        self.binary(op, left, right)
    }

    fn complex_product(&mut self, steps: &mut Steps, operands: [ExprId; 4], ty: TypeId) -> ExprId {
        let [a, b, c, d] = operands;
        let parts =
            [self.products((a, c), BinaryOp::Subtract, (b, d)), self.products((a, d), BinaryOp::Add, (b, c))];
        let TypeKind::Float(format) = self.out.kind_of(a) else { return self.make_complex(parts, ty) };
        // Only a NaN can hide the infinity that the library recovers.
        let parts = parts.map(|part| self.bind(steps, part));
        let has_nan = self.compare(Comparison::Unordered, parts[0], parts[1]);
        let careful = self.call_runtime(&format!("__mul{}c3", mode_letter(format)), &operands, ty);
        let plain = self.make_complex(parts, ty);
        self.choose(has_nan, careful, plain)
    }

    fn complex_quotient(&mut self, steps: &mut Steps, operands: [ExprId; 4], ty: TypeId) -> ExprId {
        let part = self.out[operands[0]].ty;
        if let TypeKind::Float(format) = self.out[part].kind {
            return self.call_runtime(&format!("__div{}c3", mode_letter(format)), &operands, ty);
        }
        let wide = if self.out[part].size < self.out[self.types.int].size { self.types.int } else { part };
        let [a, b, c, d] = operands.map(|operand| self.convert(operand, wide));
        let norm = self.products((c, c), BinaryOp::Add, (d, d));
        let norm = self.bind(steps, norm);
        let numerators =
            [self.products((a, c), BinaryOp::Add, (b, d)), self.products((b, c), BinaryOp::Subtract, (a, d))];
        let parts = numerators.map(|numerator| {
            let quotient = self.binary(BinaryOp::Divide, numerator, norm);
            self.convert(quotient, part)
        });
        self.make_complex(parts, ty)
    }
}
