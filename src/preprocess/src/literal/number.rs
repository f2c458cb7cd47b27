//! Integer and floating constants (C23 6.4.4.2, 6.4.4.3).

use num_bigint::BigUint;
use portico_base::{Compilation, DiagnosticKind, Feature, Pos};
use portico_target::FloatKind;

use crate::messages::*;

/// Enough for the widest `_BitInt` in binary. Converting digits is quadratic, hence a limit.
pub const MAX_INTEGER_DIGITS: usize = 65_536;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Integer {
        value: IntegerValue,
        is_decimal: bool,
        is_unsigned: bool,
        size: IntegerSize,
        is_imaginary: bool,
    },
    Float {
        /// The digits and exponent, without suffix or separators.
        text: String,
        suffix: FloatSuffix,
        is_imaginary: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IntegerValue {
    Small(u64),
    /// Never a value that fits in 64 bits.
    Big(BigUint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSize {
    Plain,
    Long,
    LongLong,
    BitPrecise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    Kind(FloatKind),
    /// `w`: the x87 extended type, whatever its name on the target.
    X87,
}

/// Reads a preprocessing number as a constant. `None` after reporting an error.
#[inline]
pub fn number(spelling: &[u8], pos: Pos, compilation: &mut Compilation) -> Option<Number> {
    if matches!(spelling, [b'0'] | [b'1'..=b'9', ..])
        && spelling.len() < 20
        && spelling.iter().all(u8::is_ascii_digit)
    {
        let value = spelling.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
        return Some(Number::Integer {
            value: IntegerValue::Small(value),
            is_decimal: true,
            is_unsigned: false,
            size: IntegerSize::Plain,
            is_imaginary: false,
        });
    }
    Reader { pos, compilation }.number(spelling)
}

struct Reader<'a> {
    pos: Pos,
    compilation: &'a mut Compilation,
}

/// The length of the run of digits, and of separators among them, that starts `text`.
pub(super) fn digit_run(text: &[u8], radix: u32) -> usize {
    let is_digit = |byte: u8| if radix == 16 { byte.is_ascii_hexdigit() } else { byte.is_ascii_digit() };
    text.iter().take_while(|&&byte| is_digit(byte) || byte == b'\'').count()
}

/// The parts of a suffix before and after its `i` or `j`, and whether it has one.
fn strip_imaginary(suffix: &[u8]) -> (&[u8], &[u8], bool) {
    match suffix.iter().position(|byte| b"iIjJ".contains(byte)) {
        Some(at) => (&suffix[..at], &suffix[at + 1..], true),
        None => (suffix, &[], false),
    }
}

/// The type; for an extended suffix, whether C23 adopted it; and whether the constant is imaginary.
pub(super) fn float_suffix(written: &[u8]) -> Option<(FloatSuffix, Option<bool>, bool)> {
    let (letters, is_imaginary) = match strip_imaginary(written) {
        (letters, [], is_imaginary) | ([], letters, is_imaginary) => (letters, is_imaginary),
        _ => (written, false),
    };
    let kind = FloatSuffix::Kind;
    let (suffix, extended) = match letters {
        [] => (kind(FloatKind::Double), None),
        b"f" | b"F" => (kind(FloatKind::Float), None),
        b"l" | b"L" => (kind(FloatKind::LongDouble), None),
        b"d" | b"D" => (kind(FloatKind::Double), Some(false)),
        b"q" | b"Q" => (kind(FloatKind::Float128), Some(false)),
        b"w" | b"W" => (FloatSuffix::X87, Some(false)),
        b"f16" | b"F16" => (kind(FloatKind::Float16), Some(true)),
        b"f32" | b"F32" => (kind(FloatKind::Float32), Some(true)),
        b"f64" | b"F64" => (kind(FloatKind::Float64), Some(true)),
        b"f128" | b"F128" => (kind(FloatKind::Float128), Some(true)),
        b"f32x" | b"F32x" => (kind(FloatKind::Float32x), Some(true)),
        b"f64x" | b"F64x" => (kind(FloatKind::Float64x), Some(true)),
        _ => return None,
    };
    Some((suffix, extended, is_imaginary))
}

/// Whether the constant is unsigned, its size, and whether it is imaginary.
pub(super) fn integer_suffix(suffix: &[u8]) -> Option<(bool, IntegerSize, bool)> {
    let (mut is_unsigned, mut is_imaginary, mut size) = (false, false, IntegerSize::Plain);
    let mut rest = suffix;
    while !rest.is_empty() {
        let is_plain = size == IntegerSize::Plain;
        let length;
        match rest {
            [b'u' | b'U', ..] if !is_unsigned => (is_unsigned, length) = (true, 1),
            [b'i' | b'I' | b'j' | b'J', ..] if !is_imaginary => (is_imaginary, length) = (true, 1),
            [b'l', b'l', ..] | [b'L', b'L', ..] if is_plain => (size, length) = (IntegerSize::LongLong, 2),
            [b'l' | b'L', ..] if is_plain => (size, length) = (IntegerSize::Long, 1),
            [b'w', b'b', ..] | [b'W', b'B', ..] if is_plain => (size, length) = (IntegerSize::BitPrecise, 2),
            _ => break,
        }
        rest = &rest[length..];
    }
    let is_valid = rest.is_empty() && !(is_imaginary && size == IntegerSize::BitPrecise);
    is_valid.then_some((is_unsigned, size, is_imaginary))
}

/// The radix, and what follows its prefix.
pub(super) fn split_radix(spelling: &[u8]) -> (u32, &[u8]) {
    match spelling {
        [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || b".'".contains(next) => {
            (16, &spelling[2..])
        }
        [b'0', b'b' | b'B', b'0' | b'1' | b'\'', ..] => (2, &spelling[2..]),
        [b'0', ..] => (8, spelling),
        _ => (10, spelling),
    }
}

impl Reader<'_> {
    fn fail<T>(&mut self, kind: &'static DiagnosticKind, arguments: &[&dyn std::fmt::Display]) -> Option<T> {
        self.compilation.report(kind, self.pos, arguments);
        None
    }

    fn needs(&mut self, feature: Feature, kind: &'static DiagnosticKind, what: &str) {
        if !self.compilation.dialect.has(feature) {
            self.compilation.report(kind, self.pos, &[&what]);
        }
    }

    fn digits<'t>(&mut self, text: &mut &'t [u8], radix: u32) -> Option<&'t [u8]> {
        let (digits, rest) = text.split_at(digit_run(text, radix));
        if digits.contains(&b'\'') && digits.split(|&byte| byte == b'\'').any(<[u8]>::is_empty) {
            return self.fail(MISPLACED_SEPARATOR, &[]);
        }
        *text = rest;
        Some(digits)
    }

    fn number(&mut self, spelling: &[u8]) -> Option<Number> {
        let (radix, mut rest) = split_radix(spelling);
        let whole = self.digits(&mut rest, radix)?;
        let exponent_letter = if radix == 16 { b'p' } else { b'e' };
        let starts_exponent = |text: &[u8]| text.first().map(u8::to_ascii_lowercase) == Some(exponent_letter);
        if !rest.starts_with(b".") && !starts_exponent(rest) {
            return self.integer(whole, radix, rest);
        }
        if radix == 2 {
            return self.fail(BINARY_FLOAT, &[]);
        }
        let mut fraction: &[u8] = &[];
        if let [b'.', after @ ..] = rest {
            rest = after;
            fraction = self.digits(&mut rest, radix)?;
        }
        if rest.starts_with(b".") {
            return self.fail(TOO_MANY_POINTS, &[]);
        }
        if whole.is_empty() && fraction.is_empty() {
            return self.fail(HEX_FLOAT_WITHOUT_DIGITS, &[]);
        }
        if starts_exponent(rest) {
            rest = &rest[if matches!(rest.get(1), Some(b'+' | b'-')) { 2 } else { 1 }..];
            if self.digits(&mut rest, 10)?.is_empty() {
                return self.fail(EXPONENT_WITHOUT_DIGITS, &[]);
            }
        } else if radix == 16 {
            return self.fail(HEX_FLOAT_WITHOUT_EXPONENT, &[]);
        }
        if radix == 16 {
            self.needs(Feature::C99, C99_HEX_FLOAT, "");
        }
        let digits = &spelling[..spelling.len() - rest.len()];
        let text = digits.iter().filter(|&&byte| byte != b'\'').map(|&byte| char::from(byte)).collect();
        self.float(text, rest)
    }

    fn float(&mut self, text: String, written: &[u8]) -> Option<Number> {
        let Some((suffix, extended, is_imaginary)) = float_suffix(written) else {
            if matches!(written, b"df" | b"DF" | b"dd" | b"DD" | b"dl" | b"DL") {
                return self.fail(DECIMAL_FLOAT, &[]);
            }
            return self.fail(INVALID_SUFFIX, &[&String::from_utf8_lossy(written), &"floating"]);
        };
        if extended.is_some_and(|is_in_c23| !is_in_c23 || !self.compilation.dialect.has(Feature::C23)) {
            self.compilation.report(NONSTANDARD_FLOAT_SUFFIX, self.pos, &[]);
        }
        if is_imaginary {
            self.compilation.report(IMAGINARY_CONSTANT, self.pos, &[]);
        }
        Some(Number::Float { text, suffix, is_imaginary })
    }

    fn integer(&mut self, digits: &[u8], radix: u32, suffix: &[u8]) -> Option<Number> {
        let value = self.integer_value(digits, radix)?;
        let Some((is_unsigned, size, is_imaginary)) = integer_suffix(suffix) else {
            return self.fail(INVALID_SUFFIX, &[&String::from_utf8_lossy(suffix), &"integer"]);
        };
        match size {
            IntegerSize::LongLong => self.needs(Feature::C99, C99_LONG_LONG, ""),
            IntegerSize::BitPrecise => self.needs(Feature::C23, C23_FEATURE, "the suffix 'wb'"),
            _ => {}
        }
        if radix == 2 && !self.compilation.dialect.has(Feature::Cxx14) {
            self.needs(Feature::C23, C23_FEATURE, "a binary constant");
        }
        if is_imaginary {
            self.compilation.report(IMAGINARY_CONSTANT, self.pos, &[]);
        }
        Some(Number::Integer { value, is_decimal: radix == 10, is_unsigned, size, is_imaginary })
    }

    fn integer_value(&mut self, digits: &[u8], radix: u32) -> Option<IntegerValue> {
        let values = || digits.iter().filter_map(|&byte| char::from(byte).to_digit(16));
        if let Some(digit) = values().find(|&digit| digit >= radix) {
            return self.fail(INVALID_DIGIT, &[&digit, &if radix == 2 { "binary" } else { "octal" }]);
        }
        let small = values()
            .try_fold(0u64, |value, digit| value.checked_mul(radix.into())?.checked_add(digit.into()));
        if let Some(value) = small {
            return Some(IntegerValue::Small(value));
        }
        let significant: Vec<u8> =
            values().skip_while(|&digit| digit == 0).map(|digit| digit as u8).collect();
        if significant.len() > MAX_INTEGER_DIGITS {
            return self.fail(INTEGER_TOO_LONG, &[&MAX_INTEGER_DIGITS]);
        }
        BigUint::from_radix_be(&significant, radix).map(IntegerValue::Big)
    }
}
