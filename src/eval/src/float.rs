//! Floating values in the target's formats, rounded to nearest.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigInt;
use portico_il::IntFormat;
use portico_target::FloatFormat;
use rustc_apfloat::ieee::{Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Round};

use crate::Integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    pub bits: u128,
    pub format: FloatFormat,
}

/// Evaluates `$body` with `$t` naming the type that computes in `$format`.
macro_rules! in_format {
    ($format:expr, $t:ident => $body:expr) => {
        in_format!(@ $format, $t, $body,
            Binary16 Half, Binary32 Single, Binary64 Double, X87Extended X87DoubleExtended, Binary128 Quad)
    };
    (@ $format:expr, $t:ident, $body:expr, $($variant:ident $ty:ty),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $t = $ty;
                $body
            })*
        }
    };
}

/// Makes a `Float` of what `$body` computes, with each operand unpacked.
macro_rules! compute {
    ($format:expr, $t:ident $(, $name:ident = $operand:ident)* => $body:expr) => {
        Float {
            format: $format,
            bits: in_format!($format, $t => {
                $(let $name = $t::from_bits($operand.bits);)*
                $body.to_bits()
            }),
        }
    };
}

macro_rules! operations {
    ($($name:ident: $operator:tt;)*) => {$(
        #[must_use]
        pub fn $name(self, other: Self) -> Self {
            compute!(self.format, T, left = self, right = other => (left $operator right).value)
        }
    )*};
}

macro_rules! tests {
    ($($name:ident),*) => {$(
        pub fn $name(self) -> bool {
            in_format!(self.format, T => T::from_bits(self.bits).$name())
        }
    )*};
}

/// The bits of the widest format's significand.
const WIDEST_PRECISION: i32 = 113;

impl Float {
    operations! {
        plus: +;
        minus: -;
        times: *;
        over: /;
    }

    tests!(is_zero, is_nan, is_infinite, is_finite, is_normal, is_negative, is_signaling);

    pub fn zero(format: FloatFormat) -> Self {
        Self { bits: 0, format }
    }

    pub fn infinity(format: FloatFormat) -> Self {
        compute!(format, T => T::INFINITY)
    }

    pub fn nan(format: FloatFormat, is_signaling: bool, payload: u128) -> Self {
        compute!(format, T => if is_signaling { T::snan(Some(payload)) } else { T::qnan(Some(payload)) })
    }

    pub fn from_integer(value: &Integer, format: FloatFormat) -> Self {
        match value.to_i128() {
            Some(small) => compute!(format, T => T::from_i128(small).value),
            None => Self::from_scaled(&value.big(), 0, format),
        }
    }

    /// `significand * 2^exponent`, rounded once.
    fn from_scaled(significand: &BigInt, exponent: i32, format: FloatFormat) -> Self {
        let bits = parse_float(&format!("0x{:x}p{exponent}", significand.magnitude()), format).bits;
        Self { bits, format }.with_sign(significand.sign() == num_bigint::Sign::Minus)
    }

    /// A finite value as `significand * 2^exponent`.
    fn to_scaled(self) -> (Integer, i32) {
        let mut exponent = 0;
        let fraction = self.widest().frexp(&mut exponent);
        (fraction.scalbn(WIDEST_PRECISION).to_i128(128).value.into(), exponent - WIDEST_PRECISION)
    }

    /// Without the fraction; `None` unless finite.
    pub fn truncated(self) -> Option<Integer> {
        if !self.is_finite() {
            return None;
        }
        let (significand, exponent) = self.with_sign(false).to_scaled();
        let count = exponent.unsigned_abs();
        let whole =
            if exponent < 0 { significand.shifted_right(count) } else { significand.shifted_left(count) };
        Some(if self.is_negative() { whole.negated() } else { whole })
    }

    /// Without the fraction, and whether that is in range. If it is not, it saturates, as in GCC.
    pub fn to_integer(self, format: IntFormat) -> (Integer, bool) {
        if let Some(whole) = self.truncated().filter(|whole| whole.wrapped(format) == *whole) {
            return (whole, true);
        }
        let (least, greatest) = Integer::limits(format);
        let limit = if self.is_negative() { least } else { greatest };
        (if self.is_nan() { Integer::ZERO } else { limit }, false)
    }

    /// Exact, as every format is a subset of the widest.
    fn widest(self) -> Quad {
        in_format!(self.format, T => T::from_bits(self.bits).convert(&mut false).value)
    }

    #[must_use]
    pub fn converted(self, format: FloatFormat) -> Self {
        if format == self.format {
            return self;
        }
        compute!(format, T => FloatConvert::<T>::convert(self.widest(), &mut false).value)
    }

    #[must_use]
    pub fn with_sign(self, is_negative: bool) -> Self {
        let sign = 1 << (self.format.bits() - 1);
        Self { bits: if is_negative { self.bits | sign } else { self.bits & !sign }, ..self }
    }

    #[must_use]
    pub fn negated(self) -> Self {
        self.with_sign(!self.is_negative())
    }

    /// `None` if either is a NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.widest().partial_cmp(&other.widest())
    }

    pub(crate) fn rounded(self, direction: Round) -> Self {
        compute!(self.format, T, value = self => value.round_to_integral(direction).value)
    }

    pub(crate) fn fused(self, factor: Self, addend: Self) -> Self {
        compute!(self.format, T, a = self, b = factor, c = addend => a.mul_add(b, c).value)
    }

    /// The exponent of a finite value other than zero; else 0.
    pub(crate) fn exponent(self) -> i32 {
        if self.is_finite() && !self.is_zero() { self.widest().ilogb() } else { 0 }
    }

    pub(crate) fn scaled(self, exponent: i32) -> Self {
        compute!(self.format, T, value = self => value.scalbn(exponent))
    }

    /// `None` for a domain error.
    pub(crate) fn square_root(self) -> Option<Self> {
        if self.is_zero() || self.is_nan() || self.is_infinite() && !self.is_negative() {
            return Some(self);
        }
        if self.is_negative() {
            return None;
        }
        // The root has bits to spare, and a last one that says whether it is exact.
        let (significand, exponent) = self.to_scaled();
        let extra = 2 * WIDEST_PRECISION + (exponent & 1);
        let square = &*significand.big() << extra;
        let root = square.sqrt();
        let is_inexact = &root * &root != square;
        Some(Self::from_scaled(&(root * 2 + u8::from(is_inexact)), (exponent - extra) / 2 - 1, self.format))
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_format!(self.format, T => T::from_bits(self.bits).fmt(f))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedFloat {
    pub bits: u128,
    pub overflowed: bool,
    pub underflowed_to_zero: bool,
}

/// Reads a well-formed decimal or hexadecimal constant that has no suffix.
pub fn parse_float(text: &str, format: FloatFormat) -> ParsedFloat {
    if text.contains('\'') {
        return parse_float(&text.replace('\'', ""), format);
    }
    let hex_digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let bits = match format {
        FloatFormat::Binary32 if hex_digits.is_none() => text.parse::<f32>().map_or(0, f32::to_bits).into(),
        FloatFormat::Binary64 if hex_digits.is_none() => text.parse::<f64>().map_or(0, f64::to_bits).into(),
        _ => in_format!(format, T => text.parse::<T>().map_or(0, T::to_bits)),
    };
    let has_nonzero_digit = || {
        let (digits, exponent) = hex_digits.map_or((text, b'e'), |digits| (digits, b'p'));
        let mut significand = digits.bytes().take_while(|byte| byte.to_ascii_lowercase() != exponent);
        significand.any(|byte| !matches!(byte, b'0' | b'.'))
    };
    ParsedFloat {
        bits,
        overflowed: Float { bits, format }.is_infinite(),
        underflowed_to_zero: bits == 0 && has_nonzero_digit(),
    }
}
