//! Exact integers: a machine word where that will do.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use portico_il::IntFormat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Integer(Digits);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Digits {
    Small(i128),
    /// Never a value that `Small` can hold.
    Big(Box<BigInt>),
}

macro_rules! from_small {
    ($($small:ty),*) => {$(
        impl From<$small> for Integer {
            #[inline]
            fn from(value: $small) -> Self {
                Self(Digits::Small(value.into()))
            }
        }
    )*};
}

from_small!(bool, u32, i32, u64, i64, i128);

impl From<u128> for Integer {
    fn from(value: u128) -> Self {
        i128::try_from(value).map_or_else(|_| BigInt::from(value).into(), Self::from)
    }
}

impl From<BigInt> for Integer {
    fn from(value: BigInt) -> Self {
        i128::try_from(&value).map_or_else(|_| Self(Digits::Big(Box::new(value))), Self::from)
    }
}

macro_rules! operations {
    ($($name:ident: $small:expr, $operator:tt;)*) => {$(
        #[inline]
        #[must_use]
        pub fn $name(&self, other: &Self) -> Self {
            if let (Digits::Small(left), Digits::Small(right)) = (&self.0, &other.0)
                && let Some(result) = $small(*left, *right)
            {
                return result.into();
            }
            (&*self.big() $operator &*other.big()).into()
        }
    )*};
}

impl Integer {
    pub const ZERO: Self = Self(Digits::Small(0));

    operations! {
        plus: i128::checked_add, +;
        minus: i128::checked_sub, -;
        times: i128::checked_mul, *;
        quotient: i128::checked_div, /;
        remainder: i128::checked_rem, %;
        and: |left: i128, right: i128| Some(left & right), &;
        or: |left: i128, right: i128| Some(left | right), |;
        xor: |left: i128, right: i128| Some(left ^ right), ^;
    }

    pub(crate) fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Digits::Small(value) => Cow::Owned((*value).into()),
            Digits::Big(value) => Cow::Borrowed(value),
        }
    }

    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        if let Digits::Small(value) = self.0 { Some(value) } else { None }
    }

    pub fn saturated(&self) -> i128 {
        self.to_i128().unwrap_or(if self.is_negative() { i128::MIN } else { i128::MAX })
    }

    /// In two's complement.
    #[inline]
    pub fn low_bits(&self) -> u128 {
        match &self.0 {
            Digits::Small(value) => *value as u128,
            Digits::Big(value) => u128::try_from(&**value & BigInt::from(u128::MAX)).unwrap_or(0),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Digits::Small(0))
    }

    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Digits::Small(value) => *value < 0,
            Digits::Big(value) => value.sign() == Sign::Minus,
        }
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        Self::ZERO.minus(self)
    }

    #[must_use]
    pub fn complement(&self) -> Self {
        Self::from(-1).minus(self)
    }

    #[must_use]
    pub fn shifted_left(&self, count: u32) -> Self {
        match self.0 {
            Digits::Small(value) if count < 128 && (value << count) >> count == value => {
                (value << count).into()
            }
            _ => (&*self.big() << count).into(),
        }
    }

    #[must_use]
    pub fn shifted_right(&self, count: u32) -> Self {
        match &self.0 {
            Digits::Small(value) => (value >> count.min(127)).into(),
            Digits::Big(value) => (&**value >> count).into(),
        }
    }

    /// The value of the format that is congruent to this one.
    #[inline]
    #[must_use]
    pub fn wrapped(&self, format: IntFormat) -> Self {
        if let Digits::Small(value) = self.0
            && (1..128).contains(&format.bits)
        {
            let unused = 128 - format.bits;
            let high = value << unused;
            return if format.signed { high >> unused } else { (high as u128 >> unused) as i128 }.into();
        }
        self.wrapped_wide(format)
    }

    fn wrapped_wide(&self, format: IntFormat) -> Self {
        let modulus = BigInt::from(1) << format.bits;
        let low = &*self.big() & (&modulus - 1u8);
        let is_negative = format.signed && format.bits > 0 && low.bit(u64::from(format.bits) - 1);
        if is_negative { low - modulus } else { low }.into()
    }

    /// The least and the greatest value of a format.
    pub fn limits(format: IntFormat) -> (Self, Self) {
        let past = Self::from(1).shifted_left(format.bits - u32::from(format.signed));
        (if format.signed { past.negated() } else { Self::ZERO }, past.minus(&1.into()))
    }

    /// The low `bits` bits in two's complement.
    pub(crate) fn unsigned_bits(&self, bits: u32) -> BigUint {
        self.wrapped(IntFormat { bits, signed: false }).big().magnitude().clone()
    }

    /// The low `bits` bits, least significant word first.
    pub fn words(&self, bits: u32) -> Vec<u64> {
        let mut words = self.unsigned_bits(bits).to_u64_digits();
        words.resize(bits.div_ceil(64) as usize, 0);
        words
    }

    /// Fills `bytes` in two's complement, least significant first.
    #[inline]
    pub(crate) fn write_bytes(&self, bytes: &mut [u8]) {
        let mut write = |digits: &[u8]| {
            let used = digits.len().min(bytes.len());
            bytes[..used].copy_from_slice(&digits[..used]);
            bytes[used..].fill(if self.is_negative() { 0xff } else { 0 });
        };
        match &self.0 {
            Digits::Small(value) => write(&value.to_le_bytes()),
            Digits::Big(value) => write(&value.to_signed_bytes_le()),
        }
    }
}

impl Ord for Integer {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Digits::Small(left), Digits::Small(right)) => left.cmp(right),
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Integer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Small(value) => value.fmt(f),
            Digits::Big(value) => value.fmt(f),
        }
    }
}
