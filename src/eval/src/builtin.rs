//! Calls of builtins with constant operands.

use std::cmp::Ordering;

use num_bigint::BigInt;
use portico_il::{
    BinaryOp, Builtin, ExprId, FloatClass, IntFormat, MathFunction, QuietComparison, TypeId, UnaryOp,
};
use portico_layout::align_of;
use portico_target::IntKind;
use rustc_apfloat::Round;

use crate::evaluator::{Evaluator, Outcome, Purpose};
use crate::{Address, Base, Float, Integer, Value, called_builtin, has_side_effects, object_size};

impl Evaluator<'_> {
    /// `None` if the call itself is what is not constant.
    pub fn call(&mut self, ty: TypeId, callee: ExprId, arguments: &[ExprId]) -> Outcome<Option<Value>> {
        let unit = self.unit;
        let Some(builtin) = called_builtin(unit, callee) else { return Ok(None) };
        let is_required = self.purpose == Purpose::Required;
        Ok(match (builtin, arguments) {
            (Builtin::ConstantP, &[operand]) => {
                let is_constant = self.is_known_constant(operand);
                (is_constant || is_required || has_side_effects(unit, operand)).then(|| is_constant.into())
            }
            (Builtin::IsConstantEvaluated, _) => Some(is_required.into()),
            (Builtin::ObjectSize { .. }, &[pointer, kind]) => {
                let kind = self.integer(kind)?.low_bits() as u32;
                object_size(unit, pointer, kind).and_then(|size| self.typed(size, ty))
            }
            (Builtin::Expect | Builtin::Identity, &[first, ref others @ ..]) => {
                let value = self.value(first)?;
                others.iter().all(|&other| !has_side_effects(unit, other)).then_some(value)
            }
            (Builtin::Abs, &[operand]) => {
                let value = self.integer(operand)?;
                let magnitude = if value.is_negative() { value.negated() } else { value };
                unit.int_format(ty).map(|format| self.fit(&magnitude, format).into())
            }
            (Builtin::Math(function), _) => {
                let operands =
                    arguments.iter().map(|&operand| self.float(operand)).collect::<Outcome<Vec<_>>>()?;
                self.math(function, &operands).map(Value::from)
            }
            (Builtin::RealPart | Builtin::ImagPart | Builtin::Conjugate, &[operand]) => {
                let op = match builtin {
                    Builtin::RealPart => UnaryOp::Real,
                    Builtin::ImagPart => UnaryOp::Imag,
                    _ => UnaryOp::Complement,
                };
                let value = self.value(operand)?;
                self.unary(op, value, unit[operand].ty)
            }
            (Builtin::MakeComplex, &[real, imaginary]) => {
                Some(Value::Parts(vec![self.value(real)?, self.value(imaginary)?]))
            }
            (Builtin::Strlen, &[string]) => {
                let string = self.value(string)?;
                self.string(&string).and_then(|text| self.typed(text.len() as u64, ty))
            }
            (Builtin::Strcmp | Builtin::Strncmp | Builtin::Memcmp, &[left, right, ref limit @ ..]) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let limit = limit.first().map(|&limit| self.integer(limit)).transpose()?;
                let limit = limit.map_or(u64::MAX, |limit| limit.low_bits() as u64);
                let order = self.compare_bytes(&left, &right, limit, builtin != Builtin::Memcmp);
                order.and_then(|order| self.typed(order as i32, ty))
            }
            (
                Builtin::LeadingZeros
                | Builtin::TrailingZeros
                | Builtin::LeadingSignBits
                | Builtin::FirstSet
                | Builtin::PopCount
                | Builtin::Parity
                | Builtin::ByteSwap,
                &[operand],
            ) => {
                let value = self.integer(operand)?;
                let format = unit.int_format(unit[operand].ty);
                format.and_then(|format| self.typed(self.count_bits(builtin, &value, format.bits)?, ty))
            }
            (Builtin::LeadingZeros | Builtin::TrailingZeros, &[operand, of_zero]) => {
                let (value, of_zero) = (self.integer(operand)?, self.value(of_zero)?);
                match unit.int_format(unit[operand].ty) {
                    _ if value.is_zero() => Some(of_zero),
                    format => format
                        .and_then(|format| self.typed(self.count_bits(builtin, &value, format.bits)?, ty)),
                }
            }
            (Builtin::OverflowTest(op), &[left, right, model]) => {
                let (left, right) = (self.integer(left)?, self.integer(right)?);
                let exact = match op {
                    BinaryOp::Add => left.plus(&right),
                    BinaryOp::Subtract => left.minus(&right),
                    _ => left.times(&right),
                };
                let width = unit.bit_field(model).and_then(|field| unit[field].bit_width);
                let format = unit.int_format(unit[model].ty).filter(|_| !has_side_effects(unit, model));
                format.map(|format| {
                    (exact.wrapped(IntFormat { bits: width.unwrap_or(format.bits), ..format }) != exact)
                        .into()
                })
            }
            (Builtin::Infinity, []) => unit.float_format(ty).map(|format| Float::infinity(format).into()),
            (Builtin::Nan { is_signaling }, &[payload]) => {
                let payload = self.value(payload)?;
                let payload = self.string(&payload).and_then(|text| nan_payload(&text));
                let format = unit.float_format(ty);
                payload.zip(format).map(|(payload, format)| Float::nan(format, is_signaling, payload).into())
            }
            (Builtin::Classify(class), &[operand]) => Some(classify(class, self.float(operand)?).into()),
            (Builtin::FpClassify, &[nan, infinite, normal, subnormal, zero, operand]) => {
                let value = self.float(operand)?;
                let answers = [
                    (value.is_nan(), nan),
                    (value.is_infinite(), infinite),
                    (value.is_normal(), normal),
                    (value.is_zero(), zero),
                ];
                let chosen = answers.into_iter().find(|&(holds, _)| holds);
                Some(self.value(chosen.map_or(subnormal, |(_, answer)| answer))?)
            }
            (Builtin::QuietCompare(comparison), &[left, right]) => {
                let order = self.float(left)?.compare(self.float(right)?);
                Some(compare_quietly(comparison, order).into())
            }
            (Builtin::IsLockFree { is_always }, &[size, pointer]) => {
                let size = self.integer(size)?.low_bits();
                let is_lock_free = self.is_always_lock_free(size, pointer);
                (is_lock_free || is_always).then(|| is_lock_free.into())
            }
            (Builtin::ShuffleVector, &[left, right, ref indexes @ ..]) => {
                let (Value::Parts(left), Value::Parts(right)) = (self.value(left)?, self.value(right)?)
                else {
                    return Ok(None);
                };
                let lanes = [left, right].concat();
                let indexes =
                    indexes.iter().map(|&index| self.integer(index)).collect::<Outcome<Vec<_>>>()?;
                let picked =
                    indexes.iter().map(|index| lanes.get(index.saturated().max(0) as usize).cloned());
                picked.collect::<Option<_>>().map(Value::Parts)
            }
            _ => None,
        })
    }

    fn is_known_constant(&mut self, operand: ExprId) -> bool {
        if self.unit[operand].ty == TypeId::VOID {
            return false;
        }
        let (overflowed, met_comma) = (self.overflowed, self.met_comma);
        let value = self.value(operand);
        (self.overflowed, self.met_comma) = (overflowed, met_comma);
        matches!(
            value,
            Ok(Value::Integer(_)
                | Value::Float(_)
                | Value::Parts(_)
                | Value::Address(Address { base: Base::String(_), offset: 0 }))
        )
    }

    /// A null pointer stands for an object with the usual alignment of its size.
    fn is_always_lock_free(&mut self, size: u128, pointer: ExprId) -> bool {
        let unit = self.unit;
        if !size.is_power_of_two() || size > unit.target.max_lock_free_size.into() {
            return false;
        }
        if let Ok(address) = self.integer(pointer) {
            return address.low_bits().is_multiple_of(size);
        }
        let pointee = unit.types.pointee(unit[unit.as_written(pointer)].ty);
        size <= pointee.map_or(1, |pointee| align_of(unit, pointee)).into()
    }

    fn math(&self, function: MathFunction, operands: &[Float]) -> Option<Float> {
        let is_required = self.purpose == Purpose::Required;
        Some(match (function, operands) {
            (MathFunction::Fabs, [x]) => x.with_sign(false),
            (MathFunction::CopySign, [x, sign]) => x.with_sign(sign.is_negative()),
            (MathFunction::Sqrt, [x]) => x.square_root()?,
            (MathFunction::Floor, [x]) => x.rounded(Round::TowardNegative),
            (MathFunction::Ceil, [x]) => x.rounded(Round::TowardPositive),
            (MathFunction::Trunc, [x]) => x.rounded(Round::TowardZero),
            (MathFunction::Round, [x]) => x.rounded(Round::NearestTiesToAway),
            // These two exist to follow the rounding mode of the running program.
            (MathFunction::Rint | MathFunction::NearbyInt, [x]) if is_required => {
                x.rounded(Round::NearestTiesToEven)
            }
            (MathFunction::Fma, &[x, y, z]) => x.fused(y, z),
            (MathFunction::Fmin | MathFunction::Fmax, &[x, y]) => match x.compare(y) {
                None if x.is_nan() => y,
                None => x,
                Some(Ordering::Equal) if x.is_negative() == (function == MathFunction::Fmin) => x,
                Some(order) if order.is_ne() && order.is_lt() == (function == MathFunction::Fmin) => x,
                Some(_) => y,
            },
            _ => return None,
        })
    }

    fn count_bits(&self, builtin: Builtin, value: &Integer, width: u32) -> Option<Integer> {
        let bits = value.unsigned_bits(width);
        let total = u64::from(width);
        let count = match builtin {
            Builtin::LeadingZeros | Builtin::TrailingZeros if value.is_zero() => {
                (self.purpose == Purpose::Required).then_some(total)?
            }
            Builtin::LeadingZeros => total - bits.bits(),
            Builtin::TrailingZeros => bits.trailing_zeros()?,
            Builtin::LeadingSignBits if bits.bit(total - 1) => {
                total - 1 - value.complement().unsigned_bits(width).bits()
            }
            Builtin::LeadingSignBits => total - 1 - bits.bits(),
            Builtin::FirstSet => bits.trailing_zeros().map_or(0, |zeros| zeros + 1),
            Builtin::PopCount => bits.count_ones(),
            Builtin::Parity => bits.count_ones() & 1,
            _ => {
                let mut bytes = vec![0; width as usize / 8];
                value.write_bytes(&mut bytes);
                return Some(BigInt::from_bytes_be(num_bigint::Sign::Plus, &bytes).into());
            }
        };
        Some(count.into())
    }

    fn byte(&mut self, pointer: &Value, index: u64) -> Option<u8> {
        let Value::Address(at) = self.displaced(pointer.clone(), &index.into())? else { return None };
        let Value::Integer(byte) = self.read(at, TypeId::int(IntKind::UnsignedChar), None, false)? else {
            return None;
        };
        u8::try_from(byte.low_bits()).ok()
    }

    fn string(&mut self, pointer: &Value) -> Option<Vec<u8>> {
        (0..).map(|index| self.byte(pointer, index)).take_while(|&byte| byte != Some(0)).collect()
    }

    fn compare_bytes(
        &mut self,
        left: &Value,
        right: &Value,
        limit: u64,
        are_strings: bool,
    ) -> Option<Ordering> {
        // Arrays of zeros cost nothing to declare, so the library gets the long comparisons.
        const LONGEST: u64 = 1 << 16;
        for index in 0..limit.min(LONGEST) {
            let (a, b) = (self.byte(left, index)?, self.byte(right, index)?);
            if a != b || are_strings && a == 0 {
                return Some(a.cmp(&b));
            }
        }
        (limit <= LONGEST).then_some(Ordering::Equal)
    }
}

/// Reads the text as `strtoull` would.
fn nan_payload(text: &[u8]) -> Option<u128> {
    let text = std::str::from_utf8(text).ok()?;
    match text.as_bytes() {
        [] => Some(0),
        [b'0', b'x' | b'X', ..] => u128::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u128::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

fn classify(class: FloatClass, value: Float) -> Integer {
    match class {
        FloatClass::Nan => value.is_nan().into(),
        FloatClass::InfiniteSign if value.is_infinite() && value.is_negative() => (-1).into(),
        FloatClass::Infinite | FloatClass::InfiniteSign => value.is_infinite().into(),
        FloatClass::Finite => value.is_finite().into(),
        FloatClass::Normal => value.is_normal().into(),
        FloatClass::SignBit => value.is_negative().into(),
    }
}

fn compare_quietly(comparison: QuietComparison, order: Option<Ordering>) -> bool {
    match comparison {
        QuietComparison::Greater => order.is_some_and(Ordering::is_gt),
        QuietComparison::GreaterEqual => order.is_some_and(Ordering::is_ge),
        QuietComparison::Less => order.is_some_and(Ordering::is_lt),
        QuietComparison::LessEqual => order.is_some_and(Ordering::is_le),
        QuietComparison::LessGreater => order.is_some_and(Ordering::is_ne),
        QuietComparison::Unordered => order.is_none(),
    }
}
