//! Copying text that has no macro, without making tokens of it. The output is what its tokens would give.

use portico_base::chunk::{CHUNK, Chunk};
use portico_base::{Compilation, Feature, Lexicon, Pos, TokenKind};

use super::{DEEPEST_INDENT, FLUSH_SIZE, MOST_BLANK_LINES, Printer};
use crate::lexer::{bare_token, finish_token};
use crate::scan::{self, Form, Rules};
use crate::{Macros, Preprocessor};

/// How far the text has been copied.
#[derive(Clone, Copy)]
struct Place {
    at: usize,
    written: usize,
    /// The physical line being written, from 1.
    line: usize,
    /// The start of a token not long before `at`.
    boundary: usize,
}

struct Copier<'a> {
    text: &'a [u8],
    line_starts: &'a [u32],
    output: &'a mut Vec<u8>,
    lexicon: &'a Lexicon,
    macros: &'a Macros,
    rules: &'a Rules,
    has_line_markers: bool,
    /// They draw no diagnostic.
    takes_line_comments: bool,
}

impl Printer {
    /// Goes on from the token just printed, up to one that needs the preprocessor.
    pub(super) fn copy_plain_text(&mut self, preprocessor: &mut Preprocessor, compilation: &mut Compilation) {
        let Preprocessor { lexer, macros, rules, .. } = preprocessor;
        let (text, start) = (lexer.text.bytes(), lexer.at);
        let is_on_line = self.located.0.contains(&(lexer.pos().0 - 1))
            && (self.located.1, self.located.2) == (self.file, self.line);
        let Some(previous) =
            self.previous.filter(|_| is_on_line && lexer.carried.is_empty() && !self.is_in_pragma)
        else {
            return;
        };
        let is_apart = super::stands_alone(previous)
            || text.get(start).is_some_and(|byte| b" \n()[]{},;".contains(byte));
        if !is_apart || compilation.diagnostics.is_stopped() {
            return;
        }
        let line = lexer.text.line_of(start as u32 - 1) as usize;
        let line_starts = lexer.text.line_starts();
        let first = Place { at: start, written: self.text.len(), line, boundary: start };
        let mut copier = Copier {
            text,
            line_starts,
            output: &mut self.text,
            lexicon: &compilation.lexicon,
            macros,
            rules,
            has_line_markers: !self.options.omits_line_markers,
            takes_line_comments: rules.line_comments
                && (compilation.dialect.has(Feature::C99) || lexer.is_system),
        };
        let last = if copier.ends_with_newline(line) { copier.copy(first) } else { first };
        self.text.truncate(last.written);
        if last.written > first.written {
            self.line = self.line.wrapping_add((last.line - line) as u32);
            let on_line = lexer.pos_at(line_starts[last.line - 1] as usize).0
                ..lexer.pos_at(line_starts[last.line] as usize - 1).0;
            self.located = (on_line, self.file, self.line);
            // Only a token that touches the next could join it.
            self.previous = Some(bare_token(TokenKind::Semicolon, Pos::NONE));
            if !matches!(text[last.at], b' ' | b'\n')
                && let Some((at, scanned)) =
                    scan::line_tokens(text, last.boundary, *rules).find(|token| token.1.end >= last.at)
            {
                self.previous =
                    Some(finish_token(&text[at..scanned.end], scanned, lexer.pos_at(at), rules, compilation));
            }
        }
        lexer.at = last.at;
    }
}

/// How many of a chunk's bytes are copied as they are: punctuation that starts no comment, and lone spaces.
#[inline(always)]
fn inert_length(chunk: Chunk) -> usize {
    let spaces = chunk.equal_to(b' ').bits();
    let punctuation = chunk.equal_to(b'!')
        | chunk.within(b'%', b'&')
        | chunk.within(b'(', b'.')
        | chunk.within(b':', b'?')
        | chunk.equal_to(b'[')
        | chunk.within(b']', b'^')
        | chunk.within(b'{', b'~');
    ((punctuation.bits() | spaces & !(spaces >> 1)).trailing_ones() as usize).min(CHUNK - 1)
}

impl Copier<'_> {
    /// Not with a splice, that is.
    #[inline(always)]
    fn ends_with_newline(&self, line: usize) -> bool {
        self.line_starts.get(line).is_some_and(|&next| self.text[next as usize - 1] == b'\n')
    }

    #[inline(always)]
    fn write(&mut self, chunk: Chunk, length: usize) {
        let end = self.output.len() + length;
        self.output.extend_from_slice(&chunk.bytes());
        self.output.truncate(end);
    }

    #[inline(always)]
    fn write_copies(&mut self, byte: u8, count: usize) {
        match count {
            ..=CHUNK => self.write(Chunk::of(&[byte; CHUNK]), count),
            _ => self.output.resize(self.output.len() + count, byte),
        }
    }

    /// Gives the place where the preprocessor is to go on. What is written past that is to be dropped.
    fn copy(&mut self, mut place: Place) -> Place {
        let (text, mut at, mut line, mut boundary) = (self.text, place.at, place.line, place.boundary);
        // No token lies between `place` and here.
        let mut after_gap = at;
        loop {
            let chunk = Chunk::of(&text[at..]);
            let length = inert_length(chunk);
            self.write(chunk, length);
            at += length;
            if let Some(end) = self.copy_token(at) {
                (boundary, at) = (at, end);
                continue;
            } else if length == CHUNK - 1 {
                continue;
            }
            if at > after_gap {
                let space = usize::from(text[at - 1] == b' ');
                place = Place { at: at - space, written: self.output.len() - space, line, boundary };
                self.output.truncate(place.written);
            }
            let (end, newline) = self.gap(at);
            if end == at {
                return place;
            }
            // The lexer need not read the comments before a newline again.
            place.at = newline.unwrap_or(place.at);
            if end == text.len() || self.output.len() >= FLUSH_SIZE {
                return place;
            }
            let Some(reached) = self.bridge(line, end, newline) else { return place };
            (line, at, after_gap) = (reached, end, end);
            boundary = end;
        }
    }

    /// The end of the word, literal or division sign at `at`, if it needs no more than to be copied.
    #[inline(always)]
    fn copy_token(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let chunk = Chunk::of(&text[at..]);
        let length = chunk.word_bytes().leading();
        if length == 0 || text[at].is_ascii_digit() {
            let is_token = length > 0
                || matches!(text[at..], [b'"' | b'\'', ..])
                || text[at] == b'/' && !matches!(text[at + 1], b'*' | b'/');
            let scanned = is_token
                .then(|| scan::scan_rarely(text, at, self.rules))
                .filter(|it| it.form == Form::Plain && !text[it.end].is_ascii_digit())?;
            self.output.extend_from_slice(&text[at..scanned.end]);
            return Some(scanned.end);
        }
        let end = if length < CHUNK { at + length } else { scan::word_end(text, at + length) };
        let is_special = |symbol| {
            let name = self.macros.name(symbol);
            name.definition.is_some() | name.is_restricted
        };
        if scan::may_continue_word(text[end])
            || self.lexicon.find_prefix(&text[at..], end - at).is_some_and(is_special)
        {
            return None;
        } else if length < CHUNK {
            self.write(chunk, length);
        } else {
            self.output.extend_from_slice(&text[at..end]);
        }
        Some(end)
    }

    /// The end of the blanks and comments at `at`, and the last newline among the blanks.
    #[inline(always)]
    fn gap(&self, mut at: usize) -> (usize, Option<usize>) {
        let (text, mut newline) = (self.text, None);
        loop {
            at += scan::indentation(&text[at..]);
            at = match text[at..] {
                [b'\n', ..] => *newline.insert(at) + 1,
                [b' ' | b'\t', ..] => at,
                [b'/', b'*', ..] if let Some(end) = scan::block_comment_end(text, at) => end,
                [b'/', b'/', ..] if self.takes_line_comments => scan::next_newline(text, at),
                _ => return (at, newline),
            };
        }
    }

    /// Writes what stands for a gap from `line` to `end`, and gives the line of `end`.
    #[inline(always)]
    fn bridge(&mut self, line: usize, end: usize, newline: Option<usize>) -> Option<usize> {
        let mut reached = line;
        while *self.line_starts.get(reached)? as usize <= end {
            reached += 1;
            if reached - line > MOST_BLANK_LINES as usize {
                return None;
            }
        }
        if reached == line {
            self.output.push(b' ');
            return Some(line);
        }
        let start = self.line_starts[reached - 1] as usize;
        let indent = end - start;
        let is_blank = scan::indentation(&self.text[start..]) == indent
            || self.text[start..end].iter().all(|&byte| byte == b' ');
        if newline? + 1 != start || !is_blank || self.text[end] == b'%' || !self.ends_with_newline(reached) {
            return None;
        }
        self.write_copies(b'\n', if self.has_line_markers { reached - line } else { 1 });
        self.write_copies(b' ', indent.min(DEEPEST_INDENT as usize));
        Some(reached)
    }
}
