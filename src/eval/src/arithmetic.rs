//! Operators and conversions on values.

use std::cmp::Ordering;

use portico_base::Feature;
use portico_il::{BinaryOp, ExprId, ExprKind, Indirection, IntFormat, Traits, TypeId, TypeKind, UnaryOp};
use portico_layout::size_of;
use portico_target::FloatFormat;

use crate::evaluator::{Evaluator, Purpose};
use crate::value::{number_format, parts_of};
use crate::{Address, Base, Float, Integer, Reason, Value};

/// Whether a comparison holds of operands in this order; `None` is unordered.
pub(crate) fn holds(op: BinaryOp, order: Option<Ordering>) -> bool {
    match op {
        BinaryOp::Less => order.is_some_and(Ordering::is_lt),
        BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
        BinaryOp::LessEqual => order.is_some_and(Ordering::is_le),
        BinaryOp::GreaterEqual => order.is_some_and(Ordering::is_ge),
        BinaryOp::Equal => order.is_some_and(Ordering::is_eq),
        _ => !order.is_some_and(Ordering::is_eq),
    }
}

impl Evaluator<'_> {
    pub fn truth(&self, value: &Value) -> Option<bool> {
        match value {
            Value::Integer(integer) => Some(!integer.is_zero()),
            Value::Float(float) => Some(!float.is_zero()),
            Value::Parts(parts) => Some(parts.iter().any(|part| self.truth(part) == Some(true))),
            Value::Address(address) => self.is_never_null(*address).then_some(true),
            _ => None,
        }
    }

    pub fn is_never_null(&self, address: Address) -> bool {
        let properties = match address.base {
            Base::Variable(id) => &self.unit[id].properties,
            Base::Function(id) => &self.unit[id].properties,
            Base::String(_) | Base::Label(_) => return true,
        };
        !properties.has(Traits::WEAK)
            && !matches!(properties.details().indirection, Some(Indirection::WeakRef(_)))
    }

    /// Wraps an exact result into its format, and notes a signed overflow.
    pub fn fit(&mut self, exact: &Integer, format: IntFormat) -> Integer {
        let wrapped = exact.wrapped(format);
        if format.signed && wrapped != *exact {
            self.overflowed |= !self.unit.compilation.dialect.has(Feature::WrappingOverflow);
        }
        wrapped
    }

    /// Converts between scalar types, or between vectors lane by lane.
    pub fn convert(&mut self, value: Value, from: TypeId, to: TypeId) -> Option<Value> {
        let unit = self.unit;
        if unit.types.kind(to) == TypeKind::Bool {
            return self.truth(&value).map(Value::from);
        }
        match (value, parts_of(unit, to)) {
            (Value::Parts(parts), to_parts) => {
                let (from_part, _) = parts_of(unit, from)?;
                let mut parts = parts.into_iter();
                let Some((to_part, _)) = to_parts else { return self.convert(parts.next()?, from_part, to) };
                parts
                    .map(|part| self.convert(part, from_part, to_part))
                    .collect::<Option<_>>()
                    .map(Value::Parts)
            }
            (real @ (Value::Integer(_) | Value::Float(_)), Some((part, _))) => {
                Some(Value::Parts(vec![self.convert(real, from, part)?, Value::zero(unit, part)]))
            }
            (Value::Integer(integer), None) => match number_format(unit, to) {
                Some(format) => Some(integer.wrapped(format).into()),
                None => Some(Float::from_integer(&integer, unit.float_format(to)?).into()),
            },
            (Value::Float(float), None) => match unit.float_format(to) {
                Some(format) => Some(float.converted(format).into()),
                None => Some(self.float_to_integer(float, unit.int_format(to)?).into()),
            },
            (address @ Value::Address(_), None) => {
                (number_format(unit, to)?.bits == unit.target.pointer_bits()).then_some(address)
            }
            (difference @ Value::LabelDifference { .. }, None) => {
                let (from, to) = (unit.int_format(from)?, unit.int_format(to)?);
                (to.bits <= from.bits).then_some(difference)
            }
            _ => None,
        }
    }

    fn float_to_integer(&mut self, float: Float, format: IntFormat) -> Integer {
        let (whole, fits) = float.to_integer(format);
        self.overflowed |= !fits;
        whole
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value, ty: TypeId) -> Option<Value> {
        let unit = self.unit;
        match (op, value) {
            (UnaryOp::Real, Value::Parts(mut parts)) => Some(parts.swap_remove(0)),
            (UnaryOp::Imag, Value::Parts(mut parts)) => parts.pop(),
            (UnaryOp::Plus | UnaryOp::Real, value) => Some(value),
            (UnaryOp::Imag, _) => Some(Value::zero(unit, ty)),
            (_, Value::Parts(mut parts)) => {
                let (part_type, _) = parts_of(unit, ty)?;
                let is_conjugate = op == UnaryOp::Complement && !unit.types.kind(ty).is_vector();
                let (op, first) = if is_conjugate { (UnaryOp::Negate, 1) } else { (op, 0) };
                for part in &mut parts[first..] {
                    *part = self.unary(op, part.clone(), part_type)?;
                }
                Some(Value::Parts(parts))
            }
            (UnaryOp::Negate, Value::Float(float)) => Some(float.negated().into()),
            (UnaryOp::Negate, Value::Integer(integer)) => {
                Some(self.fit(&integer.negated(), unit.int_format(ty)?).into())
            }
            (UnaryOp::Complement, Value::Integer(integer)) => self.typed(integer.complement(), ty),
            _ => None,
        }
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        operands: [(Value, TypeId); 2],
        ty: TypeId,
    ) -> Result<Value, Reason> {
        let unit = self.unit;
        let [(left, left_type), (right, right_type)] = operands;
        let has_pointer = unit.types.kind(left_type).is_pointer() || unit.types.kind(right_type).is_pointer();
        if has_pointer && !op.is_comparison() {
            let result = match (unit.types.pointee(left_type), unit.types.pointee(right_type)) {
                (Some(pointee), Some(_)) => self.pointer_difference(left, right, pointee, ty),
                (Some(pointee), None) => self.step_pointer(op, left, right, pointee),
                (None, pointee) => pointee.and_then(|pointee| self.step_pointer(op, right, left, pointee)),
            };
            return result.ok_or(Reason::NotConstant);
        }
        match (left, right) {
            (Value::Parts(left), Value::Parts(right)) if unit.types.kind(ty).is_vector() => {
                let lane = |ty| parts_of(unit, ty).map_or(ty, |(lane, _)| lane);
                let lanes = left.into_iter().zip(right).map(|(left, right)| {
                    match self.real(op, left, right, lane(ty))? {
                        Value::Integer(truth) if op.is_comparison() => {
                            self.typed(truth.negated(), lane(ty)).ok_or(Reason::NotConstant)
                        }
                        value => Ok(value),
                    }
                });
                lanes.collect::<Result<_, _>>().map(Value::Parts)
            }
            (left @ Value::Parts(_), right) | (left, right @ Value::Parts(_)) => {
                let part = parts_of(unit, left_type).map_or(left_type, |(part, _)| part);
                self.complex(op, left, right, part)
            }
            (left, right) => self.real(op, left, right, ty),
        }
    }

    /// `ty` is the type of the result.
    fn real(&mut self, op: BinaryOp, left: Value, right: Value, ty: TypeId) -> Result<Value, Reason> {
        match (left, right) {
            (Value::Integer(left), Value::Integer(right)) if op.is_comparison() => {
                Ok(holds(op, Some(left.cmp(&right))).into())
            }
            (Value::Integer(left), Value::Integer(right)) => {
                let format = self.unit.int_format(ty).ok_or(Reason::NotConstant)?;
                self.integers(op, &left, &right, format).map(Value::from)
            }
            (Value::Float(left), Value::Float(right)) if op.is_comparison() => {
                Ok(holds(op, left.compare(right)).into())
            }
            (Value::Float(left), Value::Float(right)) => self.floats(op, left, right).map(Value::from),
            (left, right) => self.symbolic(op, left, right, ty).ok_or(Reason::NotConstant),
        }
    }

    fn integers(
        &mut self,
        op: BinaryOp,
        left: &Integer,
        right: &Integer,
        format: IntFormat,
    ) -> Result<Integer, Reason> {
        let exact = match op {
            BinaryOp::Add => left.plus(right),
            BinaryOp::Subtract => left.minus(right),
            BinaryOp::Multiply => left.times(right),
            BinaryOp::Divide | BinaryOp::Remainder if right.is_zero() => return Err(Reason::DivisionByZero),
            BinaryOp::Divide => left.quotient(right),
            BinaryOp::Remainder => {
                // The remainder is undefined wherever the quotient is (C23 6.5.6p6).
                self.fit(&left.quotient(right), format);
                left.remainder(right)
            }
            BinaryOp::BitAnd => left.and(right),
            BinaryOp::BitOr => left.or(right),
            BinaryOp::BitXor => left.xor(right),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if !right.is_negative() => {
                let count = right.saturated().min(format.bits.into()) as u32;
                self.overflowed |= count == format.bits;
                if op == BinaryOp::ShiftRight {
                    return Ok(left.shifted_right(count));
                }
                // GNU C defines a shift into the sign bit, and of a negative value.
                let exact = left.shifted_left(count);
                let always_wraps = self.unit.compilation.dialect.has(portico_base::Feature::Cxx20);
                if always_wraps || exact.wrapped(IntFormat { signed: false, ..format }) == exact {
                    return Ok(exact.wrapped(format));
                }
                exact
            }
            _ => return Err(Reason::NotConstant),
        };
        Ok(self.fit(&exact, format))
    }

    pub fn floats(&self, op: BinaryOp, left: Float, right: Float) -> Result<Float, Reason> {
        let result = match op {
            BinaryOp::Add => left.plus(right),
            BinaryOp::Subtract => left.minus(right),
            BinaryOp::Multiply => left.times(right),
            BinaryOp::Divide => left.over(right),
            _ => return Err(Reason::NotConstant),
        };
        let raises = result.is_nan() && !left.is_nan() && !right.is_nan()
            || result.is_infinite() && left.is_finite() && right.is_finite();
        if raises && self.purpose == Purpose::Optional { Err(Reason::NotConstant) } else { Ok(result) }
    }

    fn complex(&mut self, op: BinaryOp, left: Value, right: Value, part: TypeId) -> Result<Value, Reason> {
        use BinaryOp::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
        let split = |value| match value {
            Value::Parts(mut parts) => (parts.swap_remove(0), parts.pop()),
            real => (real, None),
        };
        let ((a, b), (c, d)) = (split(left), split(right));
        let zero = Value::zero(self.unit, part);
        let mut real = |op, left: &Value, right: &Value| self.real(op, left.clone(), right.clone(), part);
        let parts = match (op, b, d) {
            (Equal | NotEqual, b, d) => {
                let (b, d) = (b.unwrap_or(zero.clone()), d.unwrap_or(zero));
                let is_equal = real(Equal, &a, &c)? == true.into() && real(Equal, &b, &d)? == true.into();
                return Ok((is_equal == (op == Equal)).into());
            }
            (Add | Subtract, Some(b), Some(d)) => [real(op, &a, &c)?, real(op, &b, &d)?],
            (Add | Subtract, Some(only), None) | (Add, None, Some(only)) => [real(op, &a, &c)?, only],
            (Subtract, None, Some(d)) => {
                [real(op, &a, &c)?, self.unary(UnaryOp::Negate, d, part).ok_or(Reason::NotConstant)?]
            }
            (Multiply | Divide, Some(b), None) => [real(op, &a, &c)?, real(op, &b, &c)?],
            (Multiply, None, Some(d)) => [real(op, &a, &c)?, real(op, &a, &d)?],
            (Multiply | Divide, b, Some(d)) => match [a, b.unwrap_or(zero), c, d] {
                // The library rounds differently, so code that runs leaves these to it.
                [Value::Float(_), ..] if self.purpose == Purpose::Optional => {
                    return Err(Reason::NotConstant);
                }
                [Value::Float(a), Value::Float(b), Value::Float(c), Value::Float(d)] => {
                    let wide = [a, b, c, d].map(|part| part.converted(FloatFormat::Binary128));
                    let result = if op == Multiply { complex_product(wide) } else { complex_quotient(wide) };
                    result.map(|part| part.converted(a.format).into())
                }
                [Value::Integer(a), Value::Integer(b), Value::Integer(c), Value::Integer(d)] => {
                    let format = self.unit.int_format(part).ok_or(Reason::NotConstant)?;
                    let (d, divisor) = match op {
                        Multiply => (d, 1.into()),
                        _ => (d.negated(), c.times(&c).plus(&d.times(&d)).wrapped(format)),
                    };
                    let mut divide =
                        |part: Integer| self.integers(Divide, &part.wrapped(format), &divisor, format);
                    [
                        divide(a.times(&c).minus(&b.times(&d)))?.into(),
                        divide(a.times(&d).plus(&b.times(&c)))?.into(),
                    ]
                }
                _ => return Err(Reason::NotConstant),
            },
            _ => return Err(Reason::NotConstant),
        };
        Ok(Value::Parts(parts.into()))
    }

    /// A pointer, or an address taken as an integer, moved by a number of units.
    pub fn displaced(&self, pointer: Value, units: &Integer) -> Option<Value> {
        let bits = self.unit.target.pointer_bits();
        let moved = |offset: i64| {
            units.plus(&offset.into()).wrapped(IntFormat { bits, signed: true }).low_bits() as i64
        };
        Some(match pointer {
            Value::Integer(number) => number.plus(units).wrapped(IntFormat { bits, signed: false }).into(),
            Value::Address(Address { base, offset }) => {
                Value::Address(Address { base, offset: moved(offset) })
            }
            Value::LabelDifference { left, right, addend } => {
                Value::LabelDifference { left, right, addend: moved(addend) }
            }
            _ => return None,
        })
    }

    pub fn step_pointer(&self, op: BinaryOp, pointer: Value, index: Value, pointee: TypeId) -> Option<Value> {
        let Value::Integer(index) = index else { return None };
        let units = index.times(&size_of(self.unit, pointee)?.into());
        self.displaced(pointer, &if op == BinaryOp::Subtract { units.negated() } else { units })
    }

    fn pointer_difference(
        &mut self,
        left: Value,
        right: Value,
        pointee: TypeId,
        ty: TypeId,
    ) -> Option<Value> {
        let size = size_of(self.unit, pointee).filter(|&size| size > 0)?;
        let units = match (left, right) {
            (Value::Integer(left), Value::Integer(right)) => self.typed(left.minus(&right), ty)?,
            (left, right) => self.symbolic(BinaryOp::Subtract, left, right, ty)?,
        };
        match units {
            Value::Integer(units) => Some(units.quotient(&size.into()).into()),
            symbolic => (size == 1).then_some(symbolic),
        }
    }

    /// An operation with a symbol in an operand.
    fn symbolic(&self, op: BinaryOp, left: Value, right: Value, ty: TypeId) -> Option<Value> {
        use BinaryOp::{Add, Equal, NotEqual, Subtract};
        match (op, left, right) {
            (Add, Value::Integer(units), other) | (Add, other, Value::Integer(units)) => {
                self.displaced(other, &units)
            }
            (Subtract, other, Value::Integer(units)) => self.displaced(other, &units.negated()),
            (_, Value::Address(left), Value::Address(right)) if self.is_same_base(left.base, right.base) => {
                match op {
                    Subtract => self.typed(i128::from(left.offset) - i128::from(right.offset), ty),
                    _ => op.is_comparison().then(|| holds(op, Some(left.offset.cmp(&right.offset))).into()),
                }
            }
            (Subtract, Value::Address(a), Value::Address(b)) => match (a.base, b.base) {
                (Base::Label(left), Base::Label(right)) => {
                    Some(Value::LabelDifference { left, right, addend: a.offset.wrapping_sub(b.offset) })
                }
                _ => None,
            },
            (Equal | NotEqual, Value::Address(left), Value::Address(right)) => {
                let are_literals = matches!((left.base, right.base), (Base::String(_), Base::String(_)));
                let differ =
                    !are_literals && self.is_inside_own_object(left) && self.is_inside_own_object(right);
                (differ && self.purpose == Purpose::Required).then(|| (op == NotEqual).into())
            }
            (Equal | NotEqual, Value::Address(address), Value::Integer(number))
            | (Equal | NotEqual, Value::Integer(number), Value::Address(address)) => {
                (number.is_zero() && self.is_never_null(address)).then(|| (op == NotEqual).into())
            }
            _ => None,
        }
    }

    pub fn is_same_base(&self, left: Base, right: Base) -> bool {
        let (Base::String(a), Base::String(b)) = (left, right) else { return left == right };
        // Equal literals are one array in the code that is generated.
        let unit = self.unit;
        let text = |expr: ExprId| match unit[expr].kind {
            ExprKind::String(string) | ExprKind::FunctionName { string, .. } => {
                Some(unit.string_units(string))
            }
            _ => None,
        };
        size_of(unit, unit[a].ty) == size_of(unit, unit[b].ty)
            && text(a).zip(text(b)).is_some_and(|(a, b)| a.eq(b))
    }

    /// Whether no address with another base can equal this one.
    fn is_inside_own_object(&self, address: Address) -> bool {
        let unit = self.unit;
        let (ty, properties) = match address.base {
            Base::Variable(id) => (unit[id].ty, Some(&unit[id].properties)),
            Base::Function(id) => (unit[id].ty, Some(&unit[id].properties)),
            Base::String(literal) => (unit[literal].ty, None),
            Base::Label(_) => return false,
        };
        let has_other_name = properties.is_some_and(|properties| {
            properties.details().indirection.is_some() || properties.details().asm_label.is_some()
        });
        let is_inside = u64::try_from(address.offset).is_ok_and(|at| at < size_of(unit, ty).unwrap_or(1));
        is_inside && !has_other_name && self.is_never_null(address)
    }
}

/// 1 or 0 with the sign of `part`, as it is infinite or not.
fn direction(part: Float) -> Float {
    Float::from_integer(&part.is_infinite().into(), part.format).with_sign(part.is_negative())
}

/// An infinite operand gives an infinite product, even beside a NaN (C23 G.5.2).
fn complex_product([a, b, c, d]: [Float; 4]) -> [Float; 2] {
    let product = |[a, b, c, d]: [Float; 4]| [a.fused(c, b.times(d).negated()), a.fused(d, b.times(c))];
    let plain = product([a, b, c, d]);
    if !plain.iter().all(|part| part.is_nan()) || ![a, b, c, d].iter().any(|part| part.is_infinite()) {
        return plain;
    }
    let tamed = |parts: [Float; 2]| {
        let is_infinite = parts.iter().any(|part| part.is_infinite());
        parts.map(|part| if is_infinite || part.is_nan() { direction(part) } else { part })
    };
    let ([a, b], [c, d]) = (tamed([a, b]), tamed([c, d]));
    product([a, b, c, d]).map(|part| part.times(Float::infinity(a.format)))
}

/// Scales the divisor so that its square cannot overflow, and keeps infinities and zeros (C23 G.5.2).
fn complex_quotient([a, b, c, d]: [Float; 4]) -> [Float; 2] {
    let numerator = |[a, b, c, d]: [Float; 4]| [a.fused(c, b.times(d)), b.fused(c, a.times(d).negated())];
    let larger = if c.with_sign(false).compare(d.with_sign(false)) == Some(Ordering::Less) { d } else { c };
    let scale = -larger.exponent();
    let (c, d) = (c.scaled(scale), d.scaled(scale));
    let norm = c.fused(c, d.times(d));
    let plain = numerator([a, b, c, d]).map(|part| part.over(norm).scaled(scale));
    let infinity = Float::infinity(a.format);
    if !plain.iter().all(|part| part.is_nan()) {
        plain
    } else if norm.is_zero() {
        [a, b].map(|part| part.times(infinity.with_sign(c.is_negative())))
    } else if (a.is_infinite() || b.is_infinite()) && norm.is_finite() {
        numerator([direction(a), direction(b), c, d]).map(|part| part.times(infinity))
    } else if (c.is_infinite() || d.is_infinite()) && a.is_finite() && b.is_finite() {
        numerator([a, b, direction(c), direction(d)]).map(|part| part.times(Float::zero(a.format)))
    } else {
        plain
    }
}
