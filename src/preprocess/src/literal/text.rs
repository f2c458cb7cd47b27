//! Character constants and string literals (C23 6.4.4.5, 6.4.5).

use portico_base::{Compilation, Feature, Pos, Token};
use portico_target::{IntKind, Target};

use crate::messages::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Wide,
    Utf8,
    Utf16,
    Utf32,
}

pub fn encoding_of(spelling: &[u8]) -> Encoding {
    match spelling {
        [b'u', b'8', ..] => Encoding::Utf8,
        [b'u', ..] => Encoding::Utf16,
        [b'U', ..] => Encoding::Utf32,
        [b'L', ..] => Encoding::Wide,
        _ => Encoding::Plain,
    }
}

/// The text between a literal's delimiters, and whether the literal is raw.
pub(crate) fn body_of(spelling: &[u8]) -> (&[u8], bool) {
    let quote = spelling.iter().position(|&byte| byte == b'"' || byte == b'\'').unwrap_or(0);
    let inside = spelling.get(quote + 1..spelling.len().saturating_sub(1)).unwrap_or_default();
    if !spelling[..quote].ends_with(b"R") {
        return (inside, false);
    }
    let delimiter = memchr::memchr(b'(', inside).map_or(0, |parenthesis| parenthesis + 1);
    (inside.get(delimiter..inside.len() - delimiter).unwrap_or_default(), true)
}

/// Appends the code units of a string or character token, without a terminator: UTF-8, UTF-16 or
/// UTF-32 by `unit_bits`. Bytes that are not UTF-8 pass through into 8-bit units.
pub fn decode(token: Token, unit_bits: u32, units: &mut Vec<u32>, compilation: &mut Compilation) {
    let spelling = compilation.lexicon.bytes(token.symbol);
    let (body, is_raw) = body_of(spelling);
    if unit_bits < 16 && (is_raw || memchr::memchr(b'\\', body).is_none()) {
        units.extend(body.iter().map(|&byte| u32::from(byte)));
    } else {
        let spelling = spelling.to_vec();
        decode_spelling(&spelling, token.pos, unit_bits, units, compilation);
    }
}

pub(crate) fn decode_spelling(
    spelling: &[u8],
    pos: Pos,
    unit_bits: u32,
    units: &mut Vec<u32>,
    compilation: &mut Compilation,
) {
    let (mut rest, is_raw) = body_of(spelling);
    let mut decoder = Decoder { pos, unit_bits, units, compilation };
    while !is_raw && let Some(backslash) = memchr::memchr(b'\\', rest) {
        decoder.source_text(&rest[..backslash]);
        rest = &rest[backslash + decoder.escape(&rest[backslash..])..];
    }
    decoder.source_text(rest);
}

/// Whether a universal character name may designate `code` in an identifier, or before C23 anywhere
/// (C17 6.4.3p2).
pub(crate) fn is_valid_ucn(code: char) -> bool {
    code >= '\u{a0}' || matches!(code, '$' | '@' | '`')
}

struct Decoder<'a> {
    pos: Pos,
    unit_bits: u32,
    units: &'a mut Vec<u32>,
    compilation: &'a mut Compilation,
}

impl Decoder<'_> {
    fn source_text(&mut self, text: &[u8]) {
        if self.unit_bits < 16 {
            return self.units.extend(text.iter().map(|&byte| u32::from(byte)));
        }
        match str::from_utf8(text) {
            Ok(text) => text.chars().for_each(|character| self.character(character)),
            Err(_) => {
                self.compilation.report(WIDE_LITERAL_NOT_UTF8, self.pos, &[]);
                self.character(char::REPLACEMENT_CHARACTER);
            }
        }
    }

    fn character(&mut self, character: char) {
        match self.unit_bits {
            ..16 => self.units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            16..21 => {
                self.units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit)))
            }
            _ => self.units.push(character.into()),
        }
    }

    /// Decodes the escape sequence that starts `text`, and returns its length.
    fn escape(&mut self, text: &[u8]) -> usize {
        let Some(&letter) = text.get(1) else { return 1 };
        let value = match letter {
            b'0'..=b'7' => return 1 + self.numeric_escape(&text[1..text.len().min(4)], 8, "octal"),
            b'x' => return 2 + self.numeric_escape(&text[2..], 16, "hex"),
            b'u' => return self.universal_character(text, 4),
            b'U' => return self.universal_character(text, 8),
            b'\\' | b'\'' | b'"' | b'?' => letter,
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            b'e' | b'E' | b'(' | b'{' | b'[' | b'%' => {
                self.compilation.report(NONSTANDARD_ESCAPE, self.pos, &[&char::from(letter)]);
                if letter.is_ascii_alphabetic() { 27 } else { letter }
            }
            _ => {
                self.compilation.report(UNKNOWN_ESCAPE, self.pos, &[&letter.escape_ascii()]);
                return 1;
            }
        };
        self.units.push(value.into());
        2
    }

    fn numeric_escape(&mut self, text: &[u8], radix: u32, name: &str) -> usize {
        let mask = u64::from(u32::MAX >> 32u32.saturating_sub(self.unit_bits));
        let (mut value, mut length, mut overflowed) = (0u64, 0, false);
        for digit in text.iter().map_while(|&byte| char::from(byte).to_digit(radix)) {
            value = value * u64::from(radix) + u64::from(digit);
            overflowed |= value > mask;
            value &= mask;
            length += 1;
        }
        if length == 0 {
            self.compilation.report(HEX_ESCAPE_WITHOUT_DIGITS, self.pos, &[]);
        } else if overflowed {
            self.compilation.report(ESCAPE_OUT_OF_RANGE, self.pos, &[&name]);
        }
        self.units.push(value as u32);
        length
    }

    fn universal_character(&mut self, text: &[u8], wanted: usize) -> usize {
        let digits = text[2..].iter().take(wanted).map_while(|&byte| char::from(byte).to_digit(16));
        let (code, count) = digits.fold((0, 0), |(code, count), digit| (code << 4 | digit, count + 1));
        let written = String::from_utf8_lossy(&text[..2 + count]);
        let dialect = self.compilation.dialect;
        if !dialect.has(Feature::C99) {
            self.compilation.report(UCN_BEFORE_C99, self.pos, &[]);
        }
        match char::from_u32(code)
            .filter(|&code| dialect.has(Feature::C23) || dialect.has(Feature::Cxx11) || is_valid_ucn(code))
        {
            Some(character) if count == wanted => self.character(character),
            _ => {
                let kind = if count == wanted { INVALID_UCN } else { INCOMPLETE_UCN };
                self.compilation.report(kind, self.pos, &[&written]);
                self.units.push(b'?'.into());
            }
        }
        2 + count
    }
}

/// The value of a character constant, as its type has it.
pub fn character(token: Token, target: &Target, compilation: &mut Compilation) -> (i64, Encoding) {
    let encoding = encoding_of(compilation.lexicon.bytes(token.symbol));
    let kind = match encoding {
        Encoding::Plain => IntKind::Char,
        Encoding::Utf8 if compilation.dialect.has(Feature::Cxx) => IntKind::Char,
        Encoding::Utf8 => IntKind::UnsignedChar,
        Encoding::Wide => target.wchar_type,
        Encoding::Utf16 => target.unsigned_at_least(16),
        Encoding::Utf32 => target.unsigned_at_least(32),
    };
    let bits = target.int_bits(kind);
    let as_type = |value: u64, kind: IntKind| {
        let unused = 64 - target.int_bits(kind);
        if target.is_signed(kind) {
            (value << unused) as i64 >> unused
        } else {
            (value << unused >> unused) as i64
        }
    };
    let mut units = Vec::new();
    decode(token, bits, &mut units, compilation);
    let value = match units[..] {
        [] => {
            compilation.report(EMPTY_CHARACTER, token.pos, &[]);
            0
        }
        [unit] => as_type(unit.into(), kind),
        _ if encoding == Encoding::Plain => {
            let fits = units.len() <= (target.int_bits(IntKind::Int) / bits) as usize;
            compilation.report(if fits { MULTI_CHARACTER } else { CHARACTER_TOO_LONG }, token.pos, &[]);
            as_type(units.iter().fold(0, |value, &unit| value << bits | u64::from(unit)), IntKind::Int)
        }
        [.., last] => {
            // C23 6.4.4.5p10 made the UTF forms a constraint; otherwise GCC takes the last unit.
            let is_error = encoding == Encoding::Utf8
                || encoding != Encoding::Wide
                    && (compilation.dialect.has(Feature::C23) || compilation.dialect.has(Feature::Cxx));
            compilation.report(
                if is_error { CHARACTER_NOT_ONE_UNIT } else { CHARACTER_TOO_LONG },
                token.pos,
                &[],
            );
            as_type(last.into(), kind)
        }
    };
    (value, encoding)
}
