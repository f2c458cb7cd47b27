//! The suffixes of user-defined literals ([lex.ext]).

use portico_base::{Compilation, Dialect, Feature, Token, TokenKind};

use super::number::{digit_run, float_suffix, integer_suffix, split_radix};

/// The offset at which a literal's user-defined suffix starts, if it has one.
pub fn user_suffix(token_spelling: &[u8], kind: TokenKind, dialect: &Dialect) -> Option<usize> {
    let start = match kind {
        _ if !dialect.has(Feature::Cxx11) => return None,
        TokenKind::String => memchr::memrchr(b'"', token_spelling)? + 1,
        TokenKind::Character => memchr::memrchr(b'\'', token_spelling)? + 1,
        TokenKind::Number => token_spelling.len() - number_suffix(token_spelling, dialect)?.len(),
        _ => return None,
    };
    (start < token_spelling.len()).then_some(start)
}

pub(crate) fn has_user_suffix(token: Token, compilation: &Compilation) -> bool {
    user_suffix(compilation.lexicon.bytes(token.symbol), token.kind, &compilation.dialect).is_some()
}

fn number_suffix<'a>(spelling: &'a [u8], dialect: &Dialect) -> Option<&'a [u8]> {
    let after_digits = |text: &'a [u8], radix| &text[digit_run(text, radix)..];
    let (radix, digits) = split_radix(spelling);
    let after_whole = after_digits(digits, radix);
    let mut rest = after_whole;
    if let [b'.', fraction @ ..] = rest {
        rest = after_digits(fraction, radix);
    }
    if let [letter, b'+' | b'-', exponent @ ..] | [letter, exponent @ ..] = rest
        && letter.to_ascii_lowercase() == if radix == 16 { b'p' } else { b'e' }
    {
        exponent.first().filter(|digit| digit.is_ascii_digit())?;
        rest = after_digits(exponent, 10);
    }
    let is_built_in = match rest {
        // `<complex>` has these.
        b"i" | b"il" | b"if" if dialect.has(Feature::Cxx14) => false,
        _ if rest.len() == after_whole.len() => integer_suffix(rest).is_some(),
        _ => float_suffix(rest).is_some(),
    };
    (!is_built_in && !rest.iter().any(|byte| b".+-'".contains(byte))).then_some(rest)
}

#[cfg(test)]
mod tests {
    use portico_base::{Language, Standard, Version};

    use super::*;

    fn suffix(spelling: &str, standard: Standard) -> &str {
        let kind = match spelling.as_bytes()[0] {
            b'0'..=b'9' | b'.' => TokenKind::Number,
            b'\'' => TokenKind::Character,
            _ => TokenKind::String,
        };
        let dialect = Dialect::new(Language::Cxx, standard, true, Version { major: 12, minor: 2, patch: 0 });
        user_suffix(spelling.as_bytes(), kind, &dialect).map_or("", |start| &spelling[start..])
    }

    #[test]
    fn a_suffix_is_what_is_not_built_in() {
        for built_in in
            ["1", "1ull", "0x1f", "1.f", "1e+5L", "0x1p-2f", "1.0q", "1.2.3_x", "1e", "1_a.b", "'\"'"]
        {
            assert_eq!(suffix(built_in, Standard::Cxx17), "", "{built_in}");
        }
        for (literal, wanted) in [
            ("1'000", "us"),
            ("0xfe", "_e"),
            ("0b1", "_b"),
            (".5e-3", "min"),
            ("1", "if"),
            ("2.", "i"),
            ("'\\''", "_c"),
            ("R\"(\")\"", "sv"),
        ] {
            assert_eq!(suffix(&format!("{literal}{wanted}"), Standard::Cxx17), wanted);
        }
        assert_eq!(suffix("2.i", Standard::Cxx11), "");
        assert_eq!(suffix("2_x", Standard::Cxx98), "");
    }
}
