//! Syntax errors, and how the parser finds its way after one.

use portico_base::{TokenFlags, with_stack};

use crate::MAX_NESTING;
use crate::prelude::*;

/// A syntax error that has been reported. It travels up to a construct that can resume.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SyntaxError;

pub(crate) type Parse<R> = Result<R, SyntaxError>;

fn closer(open: T) -> T {
    match open {
        T::LeftParen => T::RightParen,
        T::LeftBracket => T::RightBracket,
        _ => T::RightBrace,
    }
}

impl Parser<'_> {
    #[cold]
    fn report_expected(&mut self, what: &str, pos: Pos) -> SyntaxError {
        if std::mem::replace(&mut self.last_error, self.token.pos) != self.token.pos
            || self.token.pos == Pos::NONE
        {
            let place = match self.token.kind {
                T::End => "at the end of the input".into(),
                T::String => "before a string literal".into(),
                T::Number | T::Character => "before a constant".into(),
                T::Annotation => {
                    let symbol = self.annotated_symbol();
                    format!("before '{}'", self.sema.unit.text(symbol))
                }
                T::Identifier | T::Keyword(_) => {
                    format!("before '{}'", self.sema.unit.text(self.token.symbol))
                }
                kind => format!("before '{}'", kind.spelling().unwrap_or_default()),
            };
            let pos = if self.at(T::End) && self.previous.pos != Pos::NONE { self.previous.pos } else { pos };
            self.sema.report(d::EXPECTED, pos, &[&what, &place]);
        }
        SyntaxError
    }

    pub(crate) fn expected(&mut self, what: &str) -> SyntaxError {
        self.report_expected(what, self.token.pos)
    }

    fn error_count(&self) -> usize {
        self.sema.unit.compilation.diagnostics.error_count()
    }

    fn starts_line(&self) -> bool {
        self.token.flags.contains(TokenFlags::STARTS_LINE)
    }

    /// What is missing at the end of a line is reported on that line.
    #[cold]
    pub(crate) fn missing(&mut self, kind: T) -> SyntaxError {
        let is_closer = matches!(kind, T::Semicolon | T::RightParen | T::RightBracket | T::Colon | T::Comma);
        let pos = if is_closer && self.starts_line() { self.previous.pos } else { self.token.pos };
        let (spelling, errors) = (kind.spelling().unwrap_or_default(), self.error_count());
        self.report_expected(&format!("'{spelling}'"), pos);
        let is_plain =
            self.starts_line() || matches!(self.token.kind, T::Semicolon | T::LeftBrace | T::RightBrace);
        if is_closer && is_plain && self.error_count() > errors {
            let compilation = &mut self.sema.unit.compilation;
            let Token { kind, symbol, pos, .. } = self.previous;
            if kind != T::Annotation {
                let before =
                    kind.spelling().map_or_else(|| compilation.lexicon.bytes(symbol), str::as_bytes).to_vec();
                compilation.offer_insertion(pos, &before, spelling);
            }
        }
        SyntaxError
    }

    /// Where the line ends instead, goes on as if the `;` were there.
    #[inline]
    pub(crate) fn expect_semicolon(&mut self) -> Parse<()> {
        self.expect(T::Semicolon)
            .or_else(|error| if self.starts_line() || self.at(T::RightBrace) { Ok(()) } else { Err(error) })
    }

    /// Reads something that may hold more of its own kind.
    #[inline]
    pub(crate) fn nested<R>(&mut self, read: impl FnOnce(&mut Self) -> Parse<R>) -> Parse<R> {
        if self.nesting == MAX_NESTING {
            self.sema.report(d::NESTING_TOO_DEEP, self.token.pos, &[&MAX_NESTING]);
            return Err(SyntaxError);
        }
        self.nesting += 1;
        let result = with_stack(|| read(self));
        self.nesting -= 1;
        result
    }

    /// Reads between `open` and its closer. After an error, skips past the closer if it is near.
    #[inline]
    pub(crate) fn enclosed<R>(&mut self, open: T, read: impl FnOnce(&mut Self) -> Parse<R>) -> Parse<R> {
        self.expect(open)?;
        let opened = self.previous.pos;
        let in_angles = std::mem::take(&mut self.cxx.in_angles);
        let result = self.nested(read);
        self.cxx.in_angles = in_angles;
        let result = result.and_then(|value| self.close(open, opened).map(|()| value));
        if result.is_err() {
            self.skip_past(closer(open));
        }
        result
    }

    #[inline]
    pub(crate) fn parenthesized<R>(&mut self, read: impl FnOnce(&mut Self) -> Parse<R>) -> Parse<R> {
        self.enclosed(T::LeftParen, read)
    }

    /// Skips one token, or a whole pair of brackets.
    pub(crate) fn skip_balanced(&mut self) {
        let (mut braces, mut others) = (0usize, 0usize);
        loop {
            match self.token.kind {
                T::End => return,
                // A bracket that is never closed does not reach past its statement.
                T::Semicolon | T::RightBrace if braces == 0 && others > 0 => return,
                T::LeftBrace => braces += 1,
                T::RightBrace => braces = braces.saturating_sub(1),
                T::LeftParen | T::LeftBracket if braces == 0 => others += 1,
                T::RightParen | T::RightBracket if braces == 0 => others = others.saturating_sub(1),
                _ => {}
            }
            self.advance();
            if braces + others == 0 {
                return;
            }
        }
    }

    #[cold]
    pub(crate) fn skip_past(&mut self, close: T) {
        while !self.eat(close) {
            match self.token.kind {
                T::End | T::RightBrace | T::Semicolon => return,
                T::LeftBrace if close != T::RightBrace && self.last_error == self.token.pos => return,
                _ => self.skip_balanced(),
            }
        }
    }

    /// Skips to the next item of a list in braces, or to its end.
    pub(crate) fn skip_to_comma(&mut self) {
        while !matches!(self.token.kind, T::Comma | T::RightBrace | T::Semicolon | T::End) {
            self.skip_balanced();
        }
    }

    /// Skips what is left of a statement or declaration.
    #[cold]
    pub(crate) fn skip_to_next_item(&mut self) {
        while !self.eat(T::Semicolon) && !matches!(self.token.kind, T::RightBrace | T::End) {
            let is_block = self.at(T::LeftBrace);
            self.skip_balanced();
            if is_block
                && !matches!(self.token.kind, T::Semicolon | T::Comma | T::RightParen)
                && (self.starts_line() || !self.at(T::Identifier))
            {
                return;
            }
        }
    }

    /// Reads the `}` of a block or record, and gives its position.
    pub(crate) fn close_brace(&mut self, open: Pos) -> Pos {
        _ = self.close(T::LeftBrace, open);
        self.previous.pos
    }

    #[inline]
    fn close(&mut self, open: T, opened: Pos) -> Parse<()> {
        if self.eat(closer(open)) {
            return Ok(());
        }
        Err(self.report_unclosed(open, opened))
    }

    #[cold]
    fn report_unclosed(&mut self, open: T, opened: Pos) -> SyntaxError {
        let errors = self.error_count();
        self.missing(closer(open));
        if self.error_count() > errors {
            self.sema.report(d::OPENED_HERE, opened, &[&open.spelling().unwrap_or_default()]);
        }
        SyntaxError
    }

    /// After a function's declarator: whether the next line is indented as a body would be, with no `{`.
    #[inline]
    pub(crate) fn at_body_without_brace(&self, name: Pos) -> bool {
        let sources = &self.sema.unit.compilation.sources;
        let indent = |pos| {
            let (text, offset) = sources.text_at(pos)?;
            Some(
                text.bytes()[text.line_range(offset)]
                    .iter()
                    .take_while(|byte| byte.is_ascii_whitespace())
                    .count(),
            )
        };
        matches!(self.token.kind, T::Identifier | T::Keyword(_) | T::Annotation)
            && self.starts_line()
            && indent(self.token.pos) > indent(name)
    }

    /// Reads the `{` of a function's body. Where the line ends instead, goes on as if it were there.
    pub(crate) fn open_body(&mut self) -> Parse<()> {
        self.expect(T::LeftBrace).or_else(|error| if self.starts_line() { Ok(()) } else { Err(error) })
    }

    /// If the line after a class or enumeration starts another declaration, goes on as if a `;` ended this one.
    #[inline]
    pub(crate) fn supply_semicolon_after_tag(&mut self) {
        if let T::Keyword(keyword) = self.token.kind
            && self.starts_line()
            && (crate::specifiers::type_word(keyword).is_some()
                || matches!(keyword, K::Struct | K::Class | K::Union | K::Enum | K::Template | K::Namespace))
        {
            self.missing(T::Semicolon);
            self.ahead.push_front(self.token);
            self.token = Token { kind: T::Semicolon, symbol: Symbol::EMPTY, ..self.previous };
        }
    }

    /// Skips template arguments after a type that takes none, so that the declarator is still read.
    #[cold]
    pub(crate) fn skip_stray_arguments(&mut self, ty: TypeId, pos: Pos) {
        if ty != TypeId::ERROR {
            self.sema.report(portico_sema::messages::NOT_A_TEMPLATE, pos, &[&ty]);
        }
        let mut depth = 0;
        while !matches!(self.token.kind, T::Semicolon | T::LeftBrace | T::RightBrace | T::RightParen | T::End)
        {
            depth += match self.token.kind {
                T::Less => 1,
                T::Greater => -1,
                T::GreaterGreater => -2,
                _ => 0,
            };
            self.skip_balanced();
            if depth <= 0 {
                return;
            }
        }
    }
}
