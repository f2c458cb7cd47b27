//! The preprocessor's output as text (`-E`).

mod plain;

use std::io::{self, Write};

use portico_base::{Compilation, FileId, Language, Pos, Symbol, Token, TokenFlags, TokenKind};

use crate::preprocessor::{Event, Jump};
use crate::scan::{self, Rules};
use crate::{Input, MacroKind, Prelude, Preprocessor, spelling};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShownMacros {
    #[default]
    None,
    /// Each `#define` and `#undef` in its place (`-dD`).
    InPlace,
    /// Only the macros defined at the end (`-dM`).
    Only,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub omits_line_markers: bool,
    pub keeps_comments: bool,
    pub macros: ShownMacros,
}

/// A longer gap is bridged by a line marker.
const MOST_BLANK_LINES: u32 = 8;
const DEEPEST_INDENT: u32 = 256;
const FLUSH_SIZE: usize = 1 << 16;

struct Printer {
    options: PrintOptions,
    rules: Rules,
    text: Vec<u8>,
    /// The file and line that a reader would give the line being written.
    file: Option<FileId>,
    line: u32,
    /// The rest of the source line that was last located, with its file and number.
    located: (std::ops::Range<u32>, Option<FileId>, u32),
    /// Where the lexer stood when a token of a macro was last located. Until it moves, the invocation is the same.
    located_invocation: Pos,
    /// The file name in the last marker, quoted.
    quoted_name: (Option<FileId>, Vec<u8>),
    is_at_line_start: bool,
    is_in_pragma: bool,
    previous: Option<Token>,
    joined: Vec<u8>,
    /// Until it has been named, after the first marker.
    working_directory: Option<Vec<u8>>,
}

impl Preprocessor {
    /// Preprocesses `input` to text. This takes the place of [`Self::start`] and [`Self::next`].
    pub fn print(
        &mut self,
        input: Input,
        prelude: Prelude,
        options: PrintOptions,
        output: &mut dyn Write,
        compilation: &mut Compilation,
    ) -> io::Result<()> {
        let mut printer = Printer {
            options,
            rules: self.rules,
            text: Vec::new(),
            file: None,
            line: 0,
            located: (0..0, None, 0),
            located_invocation: Pos::NONE,
            quoted_name: (None, Vec::new()),
            is_at_line_start: true,
            is_in_pragma: false,
            previous: None,
            joined: Vec::new(),
            working_directory: self.options.working_directory.clone(),
        };
        let shows_tokens = options.macros != ShownMacros::Only;
        let copies_plain_text = !options.keeps_comments && compilation.dialect.language != Language::Assembly;
        (self.events, self.keeps_comments) = (Some(Vec::new()), options.keeps_comments);
        self.start(input, prelude, compilation);
        loop {
            let token = self.next_inline(compilation);
            if self.events.as_ref().is_some_and(|events| !events.is_empty()) {
                for event in self.events.replace(Vec::new()).into_iter().flatten().filter(|_| shows_tokens) {
                    printer.event(event, self, compilation);
                }
            }
            if token.kind == TokenKind::End {
                break;
            } else if shows_tokens {
                printer.token(token.copied(), self.lexer.pos(), compilation);
                if copies_plain_text && self.peek_pending().is_none() {
                    printer.copy_plain_text(self, compilation);
                }
            }
            if printer.text.len() >= FLUSH_SIZE {
                output.write_all(&printer.text)?;
                printer.text.clear();
            }
        }
        printer.end_line();
        for (id, definition) in self.macros.all().iter().filter(|_| !shows_tokens) {
            if definition.kind != MacroKind::Builtin && self.macros.lookup(definition.name) == Some(id) {
                self.macros.spell(id, &compilation.lexicon, &mut printer.text);
                printer.text.push(b'\n');
            }
        }
        output.write_all(&printer.text)
    }
}

#[inline]
fn stands_alone(token: Token) -> bool {
    use TokenKind::*;
    matches!(
        token.kind,
        LeftParen | RightParen | LeftBracket | RightBracket | LeftBrace | RightBrace | Comma | Semicolon
    ) & !token.flags.contains(TokenFlags::DIGRAPH)
}

impl Printer {
    fn write(&mut self, bytes: &[u8]) {
        self.text.extend_from_slice(bytes);
        self.is_at_line_start = false;
    }

    fn write_lines(&mut self, bytes: &[u8]) {
        self.write(bytes);
        self.line = self.line.wrapping_add(memchr::memchr_iter(b'\n', bytes).count() as u32);
    }

    fn end_line(&mut self) {
        if !std::mem::replace(&mut self.is_at_line_start, true) {
            self.text.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
        self.previous = None;
    }

    fn marker(&mut self, pos: Pos, kind: Jump, compilation: &Compilation) {
        let sources = &compilation.sources;
        let Some(location) = sources.locate(pos) else { return };
        self.end_line();
        (self.file, self.line) = (Some(location.file), location.line);
        if self.options.omits_line_markers {
            return;
        }
        if self.quoted_name.0 != self.file {
            self.quoted_name = (self.file, scan::quote(sources.file_name(location.file)));
        }
        _ = write!(self.text, "# {} ", location.line);
        self.text.extend_from_slice(&self.quoted_name.1);
        self.text.extend(match kind {
            Jump::Enter => &b" 1"[..],
            Jump::Leave => b" 2",
            Jump::Rename => b"",
        });
        self.text.extend(if sources.is_in_system_header(pos) { &b" 3 4\n"[..] } else { b"\n" });
        if let Some(directory) = self.working_directory.take() {
            self.text.extend([b"# 1 ", &scan::quote(&[&directory, &b"//"[..]].concat())[..], b"\n"].concat());
            self.marker(pos, Jump::Rename, compilation);
        }
    }

    /// Goes on to the line of `pos`, and returns its column if nothing is on that line yet. Only `may_go_back` repeats a line.
    fn move_to(&mut self, pos: Pos, may_go_back: bool, compilation: &Compilation) -> u32 {
        let (sources, pos) = (&compilation.sources, compilation.sources.expansion_point(pos));
        if !self.is_at_line_start
            && self.located.0.contains(&pos.0)
            && (self.located.1, self.located.2) == (self.file, self.line)
        {
            return 1;
        }
        let Some((location, (text, offset))) = sources.locate(pos).zip(sources.text_at(pos)) else {
            return 1;
        };
        self.located =
            (pos.0..pos.0 - offset + text.line_range(offset).end as u32, Some(location.file), location.line);
        let is_same_file = self.file == Some(location.file);
        if is_same_file && (location.line == self.line || location.line < self.line && !may_go_back) {
            return location.column;
        }
        self.end_line();
        match location.line.checked_sub(self.line) {
            Some(gap @ ..MOST_BLANK_LINES) if is_same_file && !self.options.omits_line_markers => {
                self.text.extend(std::iter::repeat_n(b'\n', gap as usize));
                self.line = location.line;
            }
            _ => self.marker(pos, Jump::Rename, compilation),
        }
        location.column
    }

    fn start_directive(&mut self, pos: Pos, text: &[u8], compilation: &Compilation) {
        self.end_line();
        self.move_to(pos, true, compilation);
        self.write(text);
    }

    fn event(&mut self, event: Event, preprocessor: &Preprocessor, compilation: &Compilation) {
        let shows_macros = self.options.macros == ShownMacros::InPlace;
        let lexicon = &compilation.lexicon;
        match event {
            Event::Jump { pos, kind } => {
                // A reader takes the marker's own line for that of the `#include`.
                if let (Jump::Enter, Some(from)) = (kind, compilation.sources.include_stack(pos).next()) {
                    self.end_line();
                    self.move_to(from, true, compilation);
                }
                return self.marker(pos, kind, compilation);
            }
            Event::Skip { .. } => return,
            Event::Comment { pos, text } => {
                let column = self.move_to(pos, false, compilation);
                self.indent(column, true);
                self.write_lines(&text);
                if !text.starts_with(b"//") {
                    self.previous = None;
                    return;
                }
            }
            Event::Define(id) if shows_macros => {
                self.start_directive(preprocessor.macros.all()[id].pos, b"", compilation);
                preprocessor.macros.spell(id, lexicon, &mut self.text);
            }
            Event::Undefine(name) if shows_macros => {
                self.start_directive(name.pos, &[b"#undef ", spelling(name, lexicon)].concat(), compilation);
            }
            Event::Ident(text) => {
                self.start_directive(text.pos, &[b"#ident ", spelling(text, lexicon)].concat(), compilation);
            }
            Event::Define(_) | Event::Undefine(_) => return,
        }
        self.end_line();
    }

    /// Keeps the column of the first thing on a line, and a space before any other.
    fn indent(&mut self, column: u32, has_space: bool) {
        if self.is_at_line_start {
            self.text.extend(std::iter::repeat_n(b' ', (column - 1).min(DEEPEST_INDENT) as usize));
        } else {
            self.text.push(b' ');
            self.text.truncate(self.text.len() - usize::from(!has_space));
        }
    }

    fn token(&mut self, token: Token, lexer: Pos, compilation: &Compilation) {
        if token.kind == TokenKind::PragmaStart {
            self.is_in_pragma = true;
            return self.start_directive(token.pos, b"#pragma", compilation);
        } else if token.kind == TokenKind::PragmaEnd {
            self.is_in_pragma = false;
            return self.end_line();
        }
        // An assembler statement must stay on one line, however a macro invocation in it is spread.
        let is_assembly = compilation.dialect.language == Language::Assembly;
        let follows_lines = !is_assembly && !self.options.omits_line_markers;
        let starts_line = token.flags.contains(TokenFlags::STARTS_LINE);
        let has_space = token.flags.contains(TokenFlags::AFTER_SPACE);
        let follows_macro = self.previous.is_some_and(|previous| previous.pos.is_in_macro());
        let mut column = 1;
        let invocation = if token.pos.is_in_macro() { lexer } else { Pos::NONE };
        let is_located = token.pos.is_in_macro() && invocation == self.located_invocation;
        if !self.is_in_pragma
            && (self.is_at_line_start
                || starts_line
                || !is_located && follows_lines && (has_space || follows_macro))
        {
            self.located_invocation = invocation;
            column = self.move_to(token.pos, self.is_at_line_start || starts_line, compilation);
        }
        if token.kind == TokenKind::Hash && (!is_assembly || token.pos.is_in_macro()) {
            // It must not be read back as a directive.
            column = column.max(2);
        }
        let has_space = has_space
            || self
                .previous
                .map_or(self.is_in_pragma, |previous| self.would_join(previous, token, compilation));
        self.indent(column, has_space);
        if token.kind == TokenKind::String || token.flags.contains(TokenFlags::DIGRAPH) {
            self.write_lines(spelling(token, &compilation.lexicon));
        } else if token.symbol != Symbol::EMPTY {
            compilation.lexicon.append_to(&mut self.text, token.symbol);
        } else {
            let padded = token.kind.padded_spelling();
            self.text.extend_from_slice(&padded.to_le_bytes());
            self.text.truncate(self.text.len() - padded.leading_zeros() as usize / 8);
        }
        (self.previous, self.is_at_line_start) = (Some(token.copied()), false);
    }

    /// Whether two tokens would be read differently with nothing between them.
    #[inline]
    fn would_join(&mut self, previous: Token, token: Token, compilation: &Compilation) -> bool {
        !(stands_alone(previous) | stands_alone(token))
            && self.would_spellings_join(previous, token, compilation)
    }

    fn would_spellings_join(&mut self, previous: Token, token: Token, compilation: &Compilation) -> bool {
        let [left, right] = [previous, token].map(|token| spelling(token, &compilation.lexicon));
        let were_adjacent =
            !token.pos.is_in_macro() && previous.pos.0 as usize + left.len() == token.pos.0 as usize;
        let follows_literal = matches!(previous.kind, TokenKind::String | TokenKind::Character);
        match (left, right) {
            (_, [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80.., ..]) if follows_literal => {
                self.rules.cxx11
            }
            _ if were_adjacent || follows_literal => false,

            (b"<", [b':', ..]) if self.rules.cxx11 => true,
            (b"/", [b'/' | b'*', ..]) | (b".", [b'.', ..]) | (b"%:", [b'%', ..]) => true,
            _ => {
                self.joined.clear();
                self.joined.extend(left.iter().chain(right.iter().take(16)).chain(b"\n"));
                scan::scan_rarely(&self.joined, 0, &self.rules).end != left.len()
            }
        }
    }
}
