//! Tokens into text: spaces, indentation, and keeping each token on the line that it came from.
//!
//! A move takes effect at the next token, so of several only the last counts. That is why text which is
//! read and printed again comes out the same.

use portico_base::{Compilation, Feature, FileId, Id, Pos, Symbol, Token};

/// A longer gap is bridged by `#line`.
const MOST_BLANK_LINES: u32 = 8;
/// Deeper code is indented no further, so that the text grows no faster than the program.
const DEEPEST_INDENT: usize = 40;

/// The pairs of characters that two tokens may not bring together.
const JOINING: [&[u8; 2]; 30] = [
    b"++", b"--", b"->", b"&&", b"||", b"<<", b">>", b"::", b"..", b".*", b"<:", b":>", b"<%", b"%>", b"%:",
    b"/*", b"//", b">*", b"+=", b"-=", b"*=", b"/=", b"%=", b"&=", b"|=", b"^=", b"<=", b">=", b"==", b"!=",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Line {
    file: FileId,
    number: u32,
    is_system: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Last {
    LineStart,
    Word,
    Number,
    Mark,
    ClosingAngle,
}

pub(crate) struct Writer<'a> {
    compilation: &'a Compilation,
    pub text: Vec<u8>,
    /// What a reader takes the current line to be.
    line: Option<Line>,
    wanted: Option<Line>,
    /// The next token starts an item, and does not continue one.
    is_aligned: bool,
    wants_space: bool,
    is_glued: bool,
    last: Last,
    pub depth: usize,
    /// Tokens stay on the current line, but for those that start an item.
    pub is_pinned: bool,
    /// By symbol, the names and keywords that were written.
    pub used_words: Vec<bool>,
    /// Where the text has moved into a system header.
    pub system_places: Vec<Pos>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'"' | b'\'' | 0x80..)
}

impl<'a> Writer<'a> {
    pub fn new(compilation: &'a Compilation) -> Self {
        Self {
            compilation,
            text: Vec::new(),
            line: None,
            wanted: None,
            is_aligned: false,
            wants_space: false,
            is_glued: false,
            last: Last::LineStart,
            depth: 0,
            is_pinned: false,
            used_words: vec![false; compilation.lexicon.symbol_count()],
            system_places: Vec::new(),
        }
    }

    fn line_of(&self, pos: Pos) -> Option<Line> {
        let sources = &self.compilation.sources;
        let location = sources.locate(pos)?;
        Some(Line { file: location.file, number: location.line, is_system: sources.is_in_system_header(pos) })
    }

    fn want(&mut self, line: Line, pos: Pos) {
        if line.is_system && self.wanted.or(self.line).is_none_or(|now| now.file != line.file) {
            self.system_places.push(pos);
        }
        self.wanted = Some(line);
    }

    /// The next token starts a declaration, a statement or the like, which was at `pos`.
    pub fn start(&mut self, pos: Pos) {
        if let Some(line) = self.line_of(pos) {
            self.want(line, pos);
        }
        (self.is_aligned, self.wants_space) = (true, true);
    }

    /// The next token has no position of its own, and leads to one at `pos`. It takes the line before, if free.
    pub fn start_before(&mut self, pos: Pos) {
        self.start(pos);
        if let (Some(now), Some(wanted)) = (self.line, &mut self.wanted)
            && now.file == wanted.file
            && wanted.number.saturating_sub(now.number) > 1
        {
            wanted.number -= 1;
        }
    }

    /// The next token was at `pos`. Within an item the text never goes back.
    pub fn follow(&mut self, pos: Pos) {
        if !self.is_pinned
            && let Some(line) = self.line_of(pos)
            && self.wanted.or(self.line).is_none_or(|now| now.file != line.file || now.number < line.number)
        {
            self.want(line, pos);
        }
    }

    pub fn align(&mut self) {
        self.is_aligned = true;
    }

    pub fn space(&mut self) {
        self.wants_space = true;
    }

    /// The next token gets no space before it, even if it asks for one.
    pub fn glue(&mut self) {
        self.is_glued = true;
    }

    pub fn end_line(&mut self) {
        if self.last != Last::LineStart {
            self.append(b"\n");
            self.last = Last::LineStart;
        }
    }

    fn append(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
        if let Some(line) = &mut self.line {
            line.number =
                line.number.wrapping_add(bytes.iter().filter(|&&byte| byte == b'\n').count() as u32);
        }
    }

    fn move_to_wanted(&mut self) {
        let Some(wanted) = self.wanted.take().filter(|&wanted| Some(wanted) != self.line) else { return };
        self.end_line();
        let same_file = self.line.filter(|now| (now.file, now.is_system) == (wanted.file, wanted.is_system));
        let name = || portico_preprocess::quote(self.compilation.sources.file_name(wanted.file));
        let number = wanted.number;
        let directive = match same_file.map(|now| number.checked_sub(now.number)) {
            Some(Some(gap @ ..=MOST_BLANK_LINES)) => vec![b'\n'; gap as usize],
            Some(_) => format!("#line {number}\n").into(),
            // Only GCC's own form can say whether the text is that of a system header.
            None if wanted.is_system => [format!("# {number} ").as_bytes(), &name(), b" 3\n"].concat(),
            None if self.line.is_some_and(|now| now.is_system) => {
                [format!("# {number} ").as_bytes(), &name(), b"\n"].concat()
            }
            None => [format!("#line {number} ").as_bytes(), &name(), b"\n"].concat(),
        };
        self.text.extend(directive);
        self.line = Some(wanted);
    }

    /// A whole line, which was at `pos` if that is a place.
    pub fn directive(&mut self, pos: Pos, text: &[u8]) {
        self.end_line();
        self.wanted = self.line_of(pos);
        self.move_to_wanted();
        self.append(text);
        self.append(b"\n");
    }

    fn would_join(&self, next: u8) -> bool {
        let previous = self.text.last().copied().unwrap_or(b'\n');
        match self.last {
            Last::LineStart => false,
            Last::Word => is_word_byte(next),
            Last::Number => is_word_byte(next) || matches!(next, b'.' | b'+' | b'-'),
            Last::Mark | Last::ClosingAngle => JOINING.contains(&&[previous, next]),
        }
    }

    fn write(&mut self, token: &[u8]) {
        let Some(&first) = token.first() else { return };
        self.move_to_wanted();
        if self.last == Last::LineStart {
            let depth = self.depth.min(DEEPEST_INDENT) + usize::from(!self.is_aligned);
            self.text.resize(self.text.len() + 4 * depth, b' ');
        } else if self.wants_space && !self.is_glued || self.would_join(first) {
            self.text.push(b' ');
        }
        self.append(token);
        (self.is_aligned, self.wants_space, self.is_glued) = (false, false, false);
        self.last = match token {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Last::Number,
            [.., last] if is_word_byte(*last) => Last::Word,
            _ => Last::Mark,
        };
    }

    /// A keyword or a punctuator, or keywords with spaces between them.
    pub fn put(&mut self, text: &str) {
        if text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            for symbol in text.split(' ').filter_map(|word| self.compilation.lexicon.find(word.as_bytes())) {
                self.used_words[symbol.index()] = true;
            }
        }
        self.write(text.as_bytes());
    }

    /// With no space before it, unless one is needed.
    pub fn put_tight(&mut self, text: &str) {
        self.wants_space = false;
        self.put(text);
    }

    pub fn put_spaced(&mut self, text: &str) {
        self.space();
        self.put(text);
        self.space();
    }

    pub fn close_angle(&mut self) {
        if self.last == Last::ClosingAngle && self.compilation.dialect.has(Feature::Cxx11) {
            self.last = Last::Word;
        }
        self.put_tight(">");
        self.last = Last::ClosingAngle;
    }

    /// A name, or the spelling of a literal.
    pub fn symbol(&mut self, symbol: Symbol) {
        self.used_words[symbol.index()] = true;
        self.write(self.compilation.lexicon.bytes(symbol));
    }

    pub fn token(&mut self, token: Token) {
        match token.kind {
            portico_base::TokenKind::Keyword(_) => self.symbol(token.symbol),
            kind if let Some(punctuator) = kind.spelling() => self.put(punctuator),
            _ => self.symbol(token.symbol),
        }
    }

    /// Adjacent literals, each on its own line.
    pub fn literals(&mut self, pieces: &[Token]) {
        for &piece in pieces {
            self.follow(piece.pos);
            self.token(piece);
        }
    }

    pub fn pragma(&mut self, pos: Pos, tokens: &[Token]) {
        self.end_line();
        self.start(pos);
        self.move_to_wanted();
        self.append(b"#pragma");
        self.last = Last::Word;
        for &token in tokens {
            self.wants_space |= token.flags.contains(portico_base::TokenFlags::AFTER_SPACE);
            self.token(token);
        }
        self.end_line();
    }
}
