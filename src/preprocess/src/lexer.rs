//! Tokens from the current file.

use std::sync::Arc;

use portico_base::chunk::{CHUNK, Chunk};
use portico_base::timeline::Begun;
use portico_base::{Compilation, Feature, Language, Pos, SourceText, Symbol, Token, TokenFlags, TokenKind};

use crate::conditional::Guard;
use crate::files::Found;
use crate::messages::*;
use crate::preprocessor::Event;
use crate::scan::{self, Form, Rules, Scanned};
use crate::{Preprocessor, identifier, literal};

/// How far one inclusion of a file has been read.
#[derive(Debug)]
pub(crate) struct Lexer {
    pub text: Arc<SourceText>,
    pub at: usize,
    start: Pos,
    /// The spacing of a macro that expanded to nothing, for the next token.
    pub carried: TokenFlags,
    /// `None` for text that is no file.
    pub found: Option<Found>,
    pub is_system: bool,
    /// How many conditionals were open when the file was entered.
    pub outer_conditionals: usize,
    pub guard: Guard,
    /// Reading stops at the end of this text, rather than going on in the includer.
    pub is_isolated: bool,
    pub begun: Option<Begun>,
    has_reported_line_comment: bool,
    has_reported_null: bool,
}

impl Lexer {
    pub fn new(text: Arc<SourceText>, start: Pos) -> Self {
        Self {
            text,
            at: 0,
            start,
            carried: SPACING,
            found: None,
            is_system: false,
            outer_conditionals: 0,
            guard: Guard::Unseen,
            is_isolated: false,
            begun: None,
            has_reported_line_comment: false,
            has_reported_null: false,
        }
    }

    #[inline]
    pub fn pos_at(&self, offset: usize) -> Pos {
        Pos(self.start.0 + offset as u32)
    }

    pub fn pos(&self) -> Pos {
        self.pos_at(self.at)
    }
}

pub(crate) const SPACING: TokenFlags = TokenFlags::STARTS_LINE.union(TokenFlags::AFTER_SPACE);

#[inline]
pub(crate) fn bare_token(kind: TokenKind, pos: Pos) -> Token {
    Token { kind, flags: TokenFlags::empty(), pos, symbol: Symbol::EMPTY }
}

/// Makes a token of `written`, which was scanned as `scanned`, and reports what is wrong with it.
pub(crate) fn finish_token(
    written: &[u8],
    scanned: Scanned,
    pos: Pos,
    rules: &Rules,
    compilation: &mut Compilation,
) -> Token {
    let mut token = bare_token(scanned.kind, pos);
    match scanned.form {
        Form::Plain | Form::Raw | Form::Suffixed => {}
        Form::Digraph => token.flags = TokenFlags::DIGRAPH,
        Form::Extended => {
            return Token { symbol: identifier::intern_extended(written, pos, rules, compilation), ..token };
        }
        Form::UnclosedQuote if compilation.dialect.language == Language::Assembly => {}
        Form::UnclosedQuote => {
            let quote = written.iter().find(|byte| b"\"'".contains(byte)).map_or('"', |&quote| quote.into());
            compilation.report(UNCLOSED_QUOTE, pos, &[&quote]);
        }
        Form::UnclosedRaw => compilation.report(UNCLOSED_RAW_STRING, pos, &[]),
        Form::BadRawDelimiter => compilation.report(BAD_RAW_DELIMITER, pos, &[]),
    }
    if scan::has_symbol(token.kind) {
        token.symbol = compilation.lexicon.intern(written);
    }
    scan::operator_word(token, &compilation.lexicon, rules).unwrap_or(token)
}

impl Preprocessor {
    /// The next token of the file, or `End` at the end of a directive's line. `None` after something
    /// that may have changed where tokens come from, such as a directive.
    #[inline(always)]
    pub(crate) fn lex(&mut self, compilation: &mut Compilation) -> Option<Token> {
        // Most tokens are words and single punctuators. They are told apart without a jump, which would be mispredicted.
        let (text, mut at) = (self.lexer.text.bytes(), self.lexer.at);
        let mut flags = SPACING;
        if text.get(at) != Some(&b'\n') {
            let is_space = text.get(at) == Some(&b' ');
            (at, flags) = (
                at + usize::from(is_space),
                if is_space { TokenFlags::AFTER_SPACE } else { TokenFlags::empty() },
            );
        } else if self.is_in_directive {
            return Some(bare_token(TokenKind::End, self.lexer.pos()));
        } else {
            at += 1 + scan::indentation(&text[at + 1..]);
        }
        let pos = self.lexer.pos_at(at);
        if let Some(bytes) = text[at..].first_chunk::<{ CHUNK + 1 }>() {
            let length = Chunk::of(bytes).word_bytes().leading().min(CHUNK);
            if length == 0 {
                if let Some(kind) = scan::lone_punctuator(bytes[0], bytes[1]) {
                    self.lexer.at = at + 1;
                    return Some(Token {
                        flags: flags | std::mem::take(&mut self.lexer.carried),
                        ..bare_token(kind, pos)
                    });
                }
            } else if (length < CHUNK) & (bytes[0] > b'9') & !scan::may_continue_word(bytes[length]) {
                let symbol = compilation.lexicon.intern_prefix(bytes, length);
                if !self.macros.name(symbol).is_restricted {
                    self.lexer.at = at + length;
                    return Some(Token {
                        kind: TokenKind::Identifier,
                        flags: flags | std::mem::take(&mut self.lexer.carried),
                        pos,
                        symbol,
                    });
                }
            }
        }
        self.lex_from(at, flags, compilation).as_ref().map(Token::copied)
    }

    /// [`Self::lex`] for any token, past blanks that gave `flags`.
    #[inline(never)]
    fn lex_from(
        &mut self,
        mut at: usize,
        mut flags: TokenFlags,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        let mut text = self.lexer.text.bytes();
        if self.lexer.at == 0 {
            flags = SPACING;
        }
        loop {
            match text.get(at) {
                Some(b' ' | b'\t') => at += 1,
                Some(b'\n') if self.is_in_directive => {
                    self.lexer.at = at;
                    return Some(bare_token(TokenKind::End, self.lexer.pos()));
                }
                Some(b'\n') => {
                    at += 1 + scan::indentation(&text[at + 1..]);
                    flags = SPACING;
                }
                Some(b'/') if !matches!(text[at + 1], b'*' | b'/') => break,
                Some(b'/' | 0x0b | 0x0c | 0) => {
                    let end = self.skip_unusual_blank(at, compilation);
                    text = self.lexer.text.bytes();
                    if end == at {
                        break;
                    }
                    at = end;
                }
                Some(_) => break,
                None => {
                    self.lexer.at = at;
                    return self.reach_end_of_file(compilation);
                }
            }
            flags |= TokenFlags::AFTER_SPACE;
        }
        let scanned = scan::scan(text, at, &self.rules);
        let Scanned { kind, form, end } = scanned;
        self.lexer.at = end;
        let starts_directive = kind == TokenKind::Hash && flags.contains(TokenFlags::STARTS_LINE);
        flags |= std::mem::take(&mut self.lexer.carried);
        if starts_directive && form == Form::Plain {
            return self.directive(
                Token { flags, ..bare_token(kind, self.lexer.pos_at(at)) },
                at,
                compilation,
            );
        } else if form != Form::Plain {
            return self
                .unusual(at, scanned, flags, starts_directive, compilation)
                .as_ref()
                .map(Token::copied);
        }
        let (pos, mut symbol) = (self.lexer.pos_at(at), Symbol::EMPTY);
        if scan::has_symbol(kind) {
            symbol = compilation.lexicon.intern_prefix(&text[at..], end - at);
            if self.macros.name(symbol).is_restricted {
                return Some(self.restricted_word(Token { kind, flags, pos, symbol }, compilation));
            }
        }
        Some(Token { kind, flags, pos, symbol })
    }

    #[inline(never)]
    fn unusual(
        &mut self,
        start: usize,
        scanned: Scanned,
        flags: TokenFlags,
        starts_directive: bool,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        let mut token = self.unusual_token(start, scanned, compilation);
        token.flags |= flags;
        if self.macros.name(token.symbol).is_restricted {
            token = self.restricted_word(token, compilation);
        }
        if starts_directive { self.directive(token, start, compilation) } else { Some(token) }
    }

    /// The next token of a directive's line, as written.
    #[inline(never)]
    pub(crate) fn directive_token(&mut self, compilation: &mut Compilation) -> Token {
        debug_assert!(self.is_in_directive);
        self.lex(compilation).unwrap_or(bare_token(TokenKind::End, self.lexer.pos()))
    }

    #[inline(never)]
    fn restricted_word(&self, token: Token, compilation: &mut Compilation) -> Token {
        scan::operator_word(token, &compilation.lexicon, &self.rules).unwrap_or_else(|| {
            self.report_restricted(token.symbol, token.pos, compilation);
            token
        })
    }

    /// As in GCC, a macro's name is no suffix unless it starts with one underscore: C code writes `"%"PRIu16`.
    fn without_macro_suffix(
        &mut self,
        start: usize,
        literal: Scanned,
        compilation: &mut Compilation,
    ) -> Scanned {
        let written = &self.lexer.text.bytes()[start..literal.end];
        let Some(length) = literal::user_suffix(written, literal.kind, &compilation.dialect) else {
            return literal;
        };
        let suffix = &written[length..];
        let is_macro =
            compilation.lexicon.find(suffix).is_some_and(|name| self.macros.lookup(name).is_some());
        if !is_macro || suffix.starts_with(b"_") && !suffix.starts_with(b"__") {
            return literal;
        }
        self.lexer.at = start + length;
        compilation.report(MACRO_AS_SUFFIX, self.lexer.pos(), &[]);
        Scanned { end: self.lexer.at, ..literal }
    }

    fn unusual_token(&mut self, start: usize, scanned: Scanned, compilation: &mut Compilation) -> Token {
        let scanned = self.without_macro_suffix(start, scanned, compilation);
        let (text, pos) = (&self.lexer.text, self.lexer.pos_at(start));
        let written = &text.bytes()[start..scanned.end];
        if scanned.form != Form::Raw {
            return finish_token(written, scanned, pos, &self.rules, compilation);
        }
        if self.is_in_directive && written.contains(&b'\n') {
            compilation.report(UNCLOSED_RAW_STRING, pos, &[]);
        }
        // Splices and trigraphs are undone between the parentheses of a raw string.
        let opening = memchr::memchr(b'(', written).map_or(0, |at| at + 1);
        let closing = memchr::memrchr(b')', written).map_or(opening, |at| at + 1);
        let body = text.as_written(start + opening..start + closing);
        let restored = [&written[..opening], &body, &written[closing..]].concat();
        finish_token(&restored, scanned, pos, &self.rules, compilation)
    }

    /// Skips a comment or a rare blank. Returns `start` if there is none after all.
    #[inline(never)]
    fn skip_unusual_blank(&mut self, start: usize, compilation: &mut Compilation) -> usize {
        let lexer = &mut self.lexer;
        let (text, pos) = (lexer.text.bytes(), lexer.pos_at(start));
        let end = match text[start..] {
            [b'/', b'*', ..] => scan::block_comment_end(text, start).unwrap_or_else(|| {
                compilation.report(UNCLOSED_COMMENT, pos, &[]);
                text.len() - 1
            }),
            [b'/', b'/', after, ..] => {
                // Strict C89 reads two slashes wherever they might be valid.
                let is_refused = !self.rules.line_comments && !lexer.is_system;
                if is_refused && (after == b'*' || self.is_in_directive) {
                    return start;
                }
                let is_standard = compilation.dialect.has(Feature::C99) || lexer.is_system;
                if !is_standard && !std::mem::replace(&mut lexer.has_reported_line_comment, true) {
                    compilation.report(if is_refused { LINE_COMMENT } else { GNU_LINE_COMMENT }, pos, &[]);
                }
                scan::next_newline(text, start)
            }
            _ => {
                if text[start] == 0 && !std::mem::replace(&mut lexer.has_reported_null, true) {
                    compilation.report(NULL_CHARACTER, pos, &[]);
                }
                return start + 1;
            }
        };
        if self.keeps_comments && !self.is_in_directive {
            let text = text[start..end].to_vec();
            self.record(|| Event::Comment { pos, text });
        }
        end
    }

    /// Moves to the newline that ends the current line.
    #[inline]
    pub(crate) fn skip_line(&mut self, compilation: &mut Compilation) {
        let text = self.lexer.text.bytes();
        if text[self.lexer.at] != b'\n' {
            self.lexer.at = scan::line_end(text, self.lexer.at, &self.rules).unwrap_or_else(|comment| {
                compilation.report(UNCLOSED_COMMENT, self.lexer.pos_at(comment), &[]);
                text.len() - 1
            });
        }
    }

    /// The first byte of the file's next token, on this line if in a directive.
    #[inline]
    pub(crate) fn peek_byte(&self) -> Option<u8> {
        let text = self.lexer.text.bytes();
        let skip = if self.is_in_directive { scan::blank_end } else { scan::next_token_start };
        text.get(skip(text, self.lexer.at, &self.rules)).copied()
    }

    /// The tokens of one line of text that is in no file. All are given the position `pos`.
    pub(crate) fn tokenize(&self, mut line: Vec<u8>, pos: Pos, compilation: &mut Compilation) -> Vec<Token> {
        line.push(b'\n');
        let mut previous_end = 0;
        let finish = |(start, scanned): (usize, Scanned)| {
            let mut token = finish_token(&line[start..scanned.end], scanned, pos, &self.rules, compilation);
            token
                .flags
                .set(TokenFlags::AFTER_SPACE, start > std::mem::replace(&mut previous_end, scanned.end));
            token
        };
        scan::line_tokens(&line, 0, self.rules).map(finish).collect()
    }
}
