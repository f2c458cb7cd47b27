//! Where tokens, blanks and lines end (C23 6.4).
//!
//! Every text here ends with a newline, so looking one byte past any other byte is in bounds.

use portico_base::chunk::{CHUNK, Chunk};
use portico_base::{Dialect, Feature, Language, Lexicon, Token, TokenFlags, TokenKind};

use crate::identifier;

/// The parts of the dialect that decide where tokens end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub line_comments: bool,
    pub dollars: bool,
    pub extended_identifiers: bool,
    pub c23: bool,
    pub cxx: bool,
    /// Literals may have user-defined suffixes, and `<::` may start a template argument.
    pub cxx11: bool,
    cxx20: bool,
    pub operator_words: bool,
    utf8_characters: bool,
    digraphs: bool,
    unicode_literals: bool,
    raw_strings: bool,
    digit_separators: bool,
    binary_exponents: bool,
    scope_token: bool,
}

impl Rules {
    pub fn new(dialect: &Dialect) -> Self {
        let is_c = dialect.language != Language::Assembly;
        Self {
            line_comments: dialect.has(Feature::LineComments),
            dollars: dialect.has(Feature::DollarsInIdentifiers),
            extended_identifiers: is_c && dialect.has(Feature::C99),
            c23: dialect.has(Feature::C23),
            cxx: dialect.has(Feature::Cxx),
            cxx11: dialect.has(Feature::Cxx11),
            cxx20: dialect.has(Feature::Cxx20),
            operator_words: dialect.has(Feature::Cxx) && !dialect.has(Feature::NoOperatorNames),
            utf8_characters: dialect.has(Feature::C23) || dialect.has(Feature::Cxx17),
            digraphs: is_c && dialect.has(Feature::Digraphs),
            unicode_literals: is_c && dialect.has(Feature::UnicodeLiterals),
            raw_strings: is_c && dialect.has(Feature::RawStrings),
            digit_separators: is_c && dialect.has(Feature::DigitSeparators),
            binary_exponents: dialect.has(Feature::C99) || dialect.has(Feature::Gnu),
            scope_token: dialect.has(Feature::ScopeToken),
        }
    }
}

/// What is unusual about a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    Digraph,
    /// An identifier with `$`, UTF-8 or a universal character name.
    Extended,
    /// A literal with a user-defined suffix; a raw one is `Raw`.
    Suffixed,
    UnclosedQuote,
    Raw,
    UnclosedRaw,
    BadRawDelimiter,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scanned {
    pub kind: TokenKind,
    pub form: Form,
    pub end: usize,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The end of a run of ASCII letters, digits and underscores.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], mut at: usize) -> usize {
    loop {
        let length = Chunk::of(&text[at..]).word_bytes().leading();
        at += length;
        if length < CHUNK {
            return at;
        }
    }
}

/// Whether the ASCII word before `byte` could be a literal's prefix, or part of a longer identifier.
#[inline(always)]
pub(crate) fn may_continue_word(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = matches!(byte as u8, b'"' | b'\'' | b'$' | b'\\' | 0x80..);
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The punctuator that `byte` is, if it surely ends before `next` and starts no directive.
#[inline(always)]
pub(crate) fn lone_punctuator(byte: u8, next: u8) -> Option<TokenKind> {
    use TokenKind::*;
    /// Each with the bytes that could go on from it.
    const PUNCTUATORS: [(u8, TokenKind, &[u8]); 21] = [
        (b'(', LeftParen, b""),
        (b')', RightParen, b""),
        (b'[', LeftBracket, b""),
        (b']', RightBracket, b""),
        (b'{', LeftBrace, b""),
        (b'}', RightBrace, b""),
        (b',', Comma, b""),
        (b';', Semicolon, b""),
        (b'?', Question, b""),
        (b'~', Tilde, b""),
        (b'*', Star, b"="),
        (b'!', Bang, b"="),
        (b'=', Equal, b"="),
        (b'^', Caret, b"="),
        (b'.', Dot, b".*0123456789"),
        (b'+', Plus, b"+="),
        (b'-', Minus, b"-=>"),
        (b'&', Amp, b"&="),
        (b':', Colon, b":>"),
        (b'<', Less, b"<=:%"),
        (b'>', Greater, b">="),
    ];
    // Those bytes are all below 64, so a set of them is one word.
    static TABLE: [(Option<TokenKind>, u64); 256] = {
        let (mut table, mut index) = ([(None, 0); 256], 0);
        while index < PUNCTUATORS.len() {
            let (byte, kind, mut followers) = PUNCTUATORS[index];
            table[byte as usize].0 = Some(kind);
            while let [follower, rest @ ..] = followers {
                table[byte as usize].1 |= 1 << *follower;
                followers = rest;
            }
            index += 1;
        }
        table
    };
    let (kind, followers) = TABLE[usize::from(byte)];
    kind.filter(|_| followers.unbounded_shr(next.into()) & 1 == 0)
}

/// How many spaces and tabs `text` starts with, up to a chunk of them.
#[inline(always)]
pub(crate) fn indentation(text: &[u8]) -> usize {
    let chunk = Chunk::of(text);
    (chunk.equal_to(b' ') | chunk.equal_to(b'\t')).leading()
}

/// Scans the token at `start`, which is neither a blank nor a newline.
#[inline(always)]
pub(crate) fn scan(text: &[u8], start: usize, rules: &Rules) -> Scanned {
    use TokenKind::*;
    let plain = |kind, length: usize| Scanned { kind, form: Form::Plain, end: start + length };
    let digraph = |kind, length: usize| Scanned { kind, form: Form::Digraph, end: start + length };
    let next = |distance: usize| text[start + distance];
    let or_assigning = |kind, assigning| if next(1) == b'=' { plain(assigning, 2) } else { plain(kind, 1) };
    match text[start] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
            let end = word_end(text, start + 1);
            if may_continue_word(text[end]) {
                unusual_word(text, start, end, rules)
            } else {
                Scanned { kind: Identifier, form: Form::Plain, end }
            }
        }
        b'0'..=b'9' => number(text, start, rules),
        b'(' => plain(LeftParen, 1),
        b')' => plain(RightParen, 1),
        b'[' => plain(LeftBracket, 1),
        b']' => plain(RightBracket, 1),
        b'{' => plain(LeftBrace, 1),
        b'}' => plain(RightBrace, 1),
        b',' => plain(Comma, 1),
        b';' => plain(Semicolon, 1),
        b'?' => plain(Question, 1),
        b'~' => plain(Tilde, 1),
        b'*' => or_assigning(Star, StarEqual),
        b'/' => or_assigning(Slash, SlashEqual),
        b'^' => or_assigning(Caret, CaretEqual),
        b'!' => or_assigning(Bang, BangEqual),
        b'=' => or_assigning(Equal, EqualEqual),
        b'"' | b'\'' => with_suffix(text, quoted(text, start), rules),
        b'.' => match next(1) {
            b'0'..=b'9' => number(text, start, rules),
            b'.' if next(2) == b'.' => plain(Ellipsis, 3),
            b'*' if rules.cxx => plain(DotStar, 2),
            _ => plain(Dot, 1),
        },
        b'+' if next(1) == b'+' => plain(PlusPlus, 2),
        b'+' => or_assigning(Plus, PlusEqual),
        b'-' => match next(1) {
            b'>' if rules.cxx && next(2) == b'*' => plain(ArrowStar, 3),
            b'>' => plain(Arrow, 2),
            b'-' => plain(MinusMinus, 2),
            _ => or_assigning(Minus, MinusEqual),
        },
        b'&' if next(1) == b'&' => plain(AmpAmp, 2),
        b'&' => or_assigning(Amp, AmpEqual),
        b'|' if next(1) == b'|' => plain(PipePipe, 2),
        b'|' => or_assigning(Pipe, PipeEqual),
        b'#' if next(1) == b'#' => plain(HashHash, 2),
        b'#' => plain(Hash, 1),
        b':' => match next(1) {
            b':' if rules.scope_token => plain(ColonColon, 2),
            b'>' if rules.digraphs => digraph(RightBracket, 2),
            _ => plain(Colon, 1),
        },
        b'<' => match next(1) {
            b'<' if next(2) == b'=' => plain(LessLessEqual, 3),
            b'<' => plain(LessLess, 2),
            b'=' if rules.cxx20 && next(2) == b'>' => plain(Spaceship, 3),
            // [lex.pptoken]p3.2
            b':' if rules.cxx11 && next(2) == b':' && !matches!(next(3), b':' | b'>') => plain(Less, 1),
            b':' if rules.digraphs => digraph(LeftBracket, 2),
            b'%' if rules.digraphs => digraph(LeftBrace, 2),
            _ => or_assigning(Less, LessEqual),
        },
        b'>' => match next(1) {
            b'>' if next(2) == b'=' => plain(GreaterGreaterEqual, 3),
            b'>' => plain(GreaterGreater, 2),
            _ => or_assigning(Greater, GreaterEqual),
        },
        b'%' => match next(1) {
            b':' if rules.digraphs && text[start + 2..].starts_with(b"%:") => digraph(HashHash, 4),
            b':' if rules.digraphs => digraph(Hash, 2),
            b'>' if rules.digraphs => digraph(RightBrace, 2),
            _ => or_assigning(Percent, PercentEqual),
        },
        _ => unusual_word(text, start, start, rules),
    }
}

/// [`scan`] for the paths that need not have a copy of it inline.
#[inline(never)]
pub(crate) fn scan_rarely(text: &[u8], start: usize, rules: &Rules) -> Scanned {
    scan(text, start, rules)
}

/// A prefixed literal, an extended identifier or a stray character; ASCII runs to `ascii_end`.
#[cold]
fn unusual_word(text: &[u8], start: usize, ascii_end: usize, rules: &Rules) -> Scanned {
    match (&text[start..ascii_end], text[ascii_end]) {
        (b"L", b'"' | b'\'') => return with_suffix(text, quoted(text, ascii_end), rules),
        (b"u" | b"U", b'"' | b'\'') | (b"u8", b'"') if rules.unicode_literals => {
            return with_suffix(text, quoted(text, ascii_end), rules);
        }
        (b"u8", b'\'') if rules.utf8_characters => return with_suffix(text, quoted(text, ascii_end), rules),
        (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", b'"') if rules.raw_strings => {
            return with_suffix(text, raw_string(text, ascii_end), rules);
        }
        _ => {}
    }
    let mut end = ascii_end;
    while let Some(length) = identifier::extended_character_length(&text[end..], rules) {
        end = word_end(text, end + length);
    }
    if end == start {
        let length = identifier::first_character(&text[start..]).map_or(1, char::len_utf8);
        return Scanned { kind: TokenKind::Stray, form: Form::Plain, end: start + length };
    }
    Scanned {
        kind: TokenKind::Identifier,
        form: if end == ascii_end { Form::Plain } else { Form::Extended },
        end,
    }
}

fn number(text: &[u8], start: usize, rules: &Rules) -> Scanned {
    let mut end = start + 1;
    loop {
        end = word_end(text, end);
        end += match (text[end - 1], text[end]) {
            (_, b'.') => 1,
            // A letter after a separator starts no exponent ([lex.ppnumber]).
            (_, b'+' | b'-') if end > start + 1 && text[end - 2] == b'\'' => break,
            (b'e' | b'E', b'+' | b'-') => 1,
            (b'p' | b'P', b'+' | b'-') if rules.binary_exponents => 1,
            (_, b'\'') if rules.digit_separators && is_word_byte(text[end + 1]) => 1,
            (_, b'$' | b'\\' | 0x80..) => match identifier::extended_character_length(&text[end..], rules) {
                Some(length) => length,
                None => break,
            },
            _ => break,
        };
    }
    Scanned { kind: TokenKind::Number, form: Form::Plain, end }
}

/// Takes in the identifier that touches a C++ literal's closing quote.
fn with_suffix(text: &[u8], literal: Scanned, rules: &Rules) -> Scanned {
    if !rules.cxx11 || literal.kind == TokenKind::Stray || text[literal.end].is_ascii_digit() {
        return literal;
    }
    let mut end = word_end(text, literal.end);
    while let Some(length) = identifier::extended_character_length(&text[end..], rules) {
        end = word_end(text, end + length);
    }
    let form = if end > literal.end && literal.form == Form::Plain { Form::Suffixed } else { literal.form };
    Scanned { form, end, ..literal }
}

/// The operators that C++ also spells as words ([lex.digraph]).
pub(crate) const OPERATOR_WORDS: [(&str, TokenKind); 11] = [
    ("and", TokenKind::AmpAmp),
    ("and_eq", TokenKind::AmpEqual),
    ("bitand", TokenKind::Amp),
    ("bitor", TokenKind::Pipe),
    ("compl", TokenKind::Tilde),
    ("not", TokenKind::Bang),
    ("not_eq", TokenKind::BangEqual),
    ("or", TokenKind::PipePipe),
    ("or_eq", TokenKind::PipeEqual),
    ("xor", TokenKind::Caret),
    ("xor_eq", TokenKind::CaretEqual),
];

/// The operator that an identifier token stands for, if any. It keeps its symbol, for its spelling.
pub(crate) fn operator_word(token: Token, lexicon: &Lexicon, rules: &Rules) -> Option<Token> {
    let word =
        (rules.operator_words && token.kind == TokenKind::Identifier).then(|| lexicon.bytes(token.symbol))?;
    let &(_, kind) = OPERATOR_WORDS.iter().find(|row| row.0.as_bytes() == word)?;
    Some(Token { kind, flags: token.flags | TokenFlags::DIGRAPH, ..token })
}

fn quoted(text: &[u8], opening: usize) -> Scanned {
    let quote = text[opening];
    let mut at = opening + 1;
    loop {
        match text[at] {
            b'\n' => return Scanned { kind: TokenKind::Stray, form: Form::UnclosedQuote, end: at },
            b'\\' if text[at + 1] != b'\n' => at += 2,
            byte if byte == quote => break,
            _ => at += 1,
        }
    }
    let kind = if quote == b'"' { TokenKind::String } else { TokenKind::Character };
    Scanned { kind, form: Form::Plain, end: at + 1 }
}

fn raw_string(text: &[u8], opening: usize) -> Scanned {
    const LONGEST_DELIMITER: usize = 16;
    let is_allowed = |byte: &&u8| byte.is_ascii_graphic() && !b"()\\$@`".contains(byte);
    let length = text[opening + 1..].iter().take(LONGEST_DELIMITER).take_while(is_allowed).count();
    let parenthesis = opening + 1 + length;
    if text[parenthesis] != b'(' {
        return Scanned {
            kind: TokenKind::Stray,
            form: Form::BadRawDelimiter,
            end: quoted(text, opening).end,
        };
    }
    let closing = [b")", &text[opening + 1..parenthesis], b"\""].concat();
    match memchr::memmem::find(&text[parenthesis..], &closing) {
        Some(distance) => {
            Scanned { kind: TokenKind::String, form: Form::Raw, end: parenthesis + distance + closing.len() }
        }
        None => Scanned { kind: TokenKind::Stray, form: Form::UnclosedRaw, end: text.len() - 1 },
    }
}

/// The end of the `/*` comment at `start`; `None` if it is never closed.
#[inline]
pub(crate) fn block_comment_end(text: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 3;
    loop {
        at += memchr::memchr(b'/', &text[at..])? + 1;
        if text[at - 2] == b'*' {
            return Some(at);
        }
    }
}

pub(crate) fn next_newline(text: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |distance| at + distance)
}

/// Skips blanks and closed comments, up to a token or the end of the line.
#[inline]
pub(crate) fn blank_end(text: &[u8], mut at: usize, rules: &Rules) -> usize {
    loop {
        at = match text[at] {
            b' ' | b'\t' | 0x0b | 0x0c | 0 => at + 1,
            b'/' if text[at + 1] == b'/' && rules.line_comments => next_newline(text, at),
            b'/' if text[at + 1] == b'*' => match block_comment_end(text, at) {
                Some(end) => end,
                None => return at,
            },
            _ => return at,
        };
    }
}

/// The start of the next token on any line, or the end of the text.
#[inline]
pub(crate) fn next_token_start(text: &[u8], mut at: usize, rules: &Rules) -> usize {
    while at < text.len() {
        at = blank_end(text, at, rules);
        if text[at] != b'\n' {
            break;
        }
        at += 1;
    }
    at
}

/// The newline that ends the logical line, or as an error the start of an unclosed comment.
pub(crate) fn line_end(text: &[u8], mut at: usize, rules: &Rules) -> Result<usize, usize> {
    // Only a comment or a raw string can hide a newline, so tokens are scanned just as far as one
    // might start. `boundary` is known to be between tokens.
    let mut boundary = at;
    loop {
        at += memchr::memchr3(b'\n', b'/', b'"', &text[at..]).unwrap_or(0);
        match text[at] {
            b'\n' => return Ok(at),
            b'/' if !matches!(text[at + 1], b'*' | b'/') => {
                at += 1;
                continue;
            }
            b'/' if !text[boundary..at].contains(&b'\'') => boundary = at,
            _ => {}
        }
        while boundary <= at {
            boundary = match blank_end(text, boundary, rules) {
                end if end > boundary => end,
                start if text[start..].starts_with(b"/*") => return Err(start),
                start => scan_rarely(text, start, rules).end,
            };
        }
        at = boundary;
    }
}

/// The kinds and ranges of the tokens from `at` to the end of the line, without side effects.
pub(crate) fn line_tokens(
    text: &[u8],
    mut at: usize,
    rules: Rules,
) -> impl Iterator<Item = (usize, Scanned)> {
    std::iter::from_fn(move || {
        let start = blank_end(text, at, &rules);
        let scanned = (text[start] != b'\n').then(|| scan_rarely(text, start, &rules))?;
        at = scanned.end;
        Some((start, scanned))
    })
}

#[inline(always)]
pub(crate) fn has_symbol(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, Identifier | Number | Character | String | Stray)
}

/// A token as it was written.
pub fn spelling(token: Token, lexicon: &Lexicon) -> &[u8] {
    if !token.flags.contains(TokenFlags::DIGRAPH) {
        return token.kind.spelling().map_or_else(|| lexicon.bytes(token.symbol), str::as_bytes);
    }
    match token.kind {
        TokenKind::LeftBracket => b"<:",
        TokenKind::RightBracket => b":>",
        TokenKind::LeftBrace => b"<%",
        TokenKind::RightBrace => b"%>",
        TokenKind::Hash => b"%:",
        TokenKind::HashHash => b"%:%:",
        _ => lexicon.bytes(token.symbol),
    }
}

/// Appends tokens as they were written, with one space for each run of blanks between them.
pub(crate) fn spell_all(tokens: impl IntoIterator<Item = Token>, lexicon: &Lexicon, text: &mut Vec<u8>) {
    for (index, token) in tokens.into_iter().enumerate() {
        if index > 0 && token.flags.contains(TokenFlags::AFTER_SPACE) {
            text.push(b' ');
        }
        text.extend_from_slice(spelling(token, lexicon));
    }
}

/// A string literal whose value is `bytes`.
pub fn quote(bytes: &[u8]) -> Vec<u8> {
    let mut text = vec![b'"'];
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => text.extend([b'\\', byte]),
            ..b' ' => text.extend(format!("\\{byte:03o}").bytes()),
            _ => text.push(byte),
        }
    }
    text.push(b'"');
    text
}

#[cfg(test)]
mod tests {
    use portico_base::Standard;

    use super::*;

    #[test]
    fn a_lone_punctuator_is_what_scanning_finds() {
        let rules = Rules {
            cxx: true,
            cxx20: true,
            digraphs: true,
            scope_token: true,
            ..Rules::new(&Dialect::new(
                Language::C,
                Standard::C23,
                true,
                portico_base::Version { major: 12, minor: 2, patch: 0 },
            ))
        };
        for [byte, next] in (0..=u16::MAX).map(u16::to_le_bytes) {
            if let Some(kind) = lone_punctuator(byte, next) {
                let scanned = scan(&[byte, next, next, b'\n'], 0, &rules);
                assert_eq!((scanned.kind, scanned.form, scanned.end), (kind, Form::Plain, 1));
            }
        }
    }
}
