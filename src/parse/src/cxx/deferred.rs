//! Putting tokens aside, and reading them when sema asks.

use portico_sema::{DeferredKind, Sema};

use super::prelude::*;

pub(crate) fn read_deferred(sema: &mut Sema, tokens: &[Token], kind: DeferredKind) -> Option<Written> {
    let mut parser = Parser::replaying(sema, tokens);
    parser.choose_recording(parser.token.pos);
    let result = match kind {
        DeferredKind::Body(decl) => parser.cxx_function_body(decl).map(|()| None),
        DeferredKind::Initializer => parser.cxx_initializer(),
        DeferredKind::Exceptions(scope) => {
            parser.parenthesized(|p| p.unevaluated(Parser::conditional_expression)).map(|expr| {
                if let Some(tail) = parser.sema.unit.written.tails.get_mut(&scope) {
                    tail.exceptions = WrittenExceptions::Noexcept(Some(expr));
                }
                Some(Written { expr, is_direct: false })
            })
        }
    };
    if result.is_ok() && !parser.at(T::End) {
        parser.expected("the end of this member");
    }
    result.ok().flatten()
}

impl Parser<'_> {
    /// Takes one token, or a whole pair of brackets.
    pub(super) fn take_balanced(&mut self, tokens: &mut Vec<Token>) {
        let mut depth = 0usize;
        while !self.at(T::End) {
            if depth > 0 && self.ahead.is_empty() {
                self.defer_pragmas(tokens);
            }
            match self.token.kind {
                T::LeftParen | T::LeftBracket | T::LeftBrace => depth += 1,
                T::RightParen | T::RightBracket | T::RightBrace => depth = depth.saturating_sub(1),
                _ => {}
            }
            tokens.push(self.advance());
            if depth == 0 {
                return;
            }
        }
    }

    /// From `try`, `:` or `{` to the end of the body and its handlers.
    pub(super) fn body_tokens(&mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        let has_handlers = self.at_keyword(K::Try);
        // The braces of a member initialiser follow a name; those of the body do not.
        while !matches!(self.token.kind, T::End | T::Semicolon | T::RightBrace) {
            let is_body = self.at(T::LeftBrace)
                && tokens.last().is_none_or(|last: &Token| {
                    matches!(last.kind, T::RightParen | T::RightBrace | T::Ellipsis | T::Keyword(K::Try))
                });
            self.take_balanced(&mut tokens);
            if is_body && !(has_handlers && self.at_keyword(K::Catch)) {
                break;
            }
        }
        tokens
    }

    /// From `=` or `{` to the `,`, `)` or `;` that ends an initialiser.
    pub(super) fn initializer_tokens(&mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut angles = 0usize;
        loop {
            let kind = self.token.kind;
            match kind {
                T::End | T::Semicolon | T::RightParen | T::RightBrace => return tokens,
                T::Comma if angles == 0 || !self.has_closing_angle_ahead() => return tokens,
                T::Less => angles += 1,
                T::Greater => angles = angles.saturating_sub(1),
                T::GreaterGreater => angles = angles.saturating_sub(2),
                _ => {}
            }
            self.take_balanced(&mut tokens);
        }
    }

    /// A later declarator would have its own `=` before any `>` that closes this `<`.
    fn has_closing_angle_ahead(&mut self) -> bool {
        self.tentatively(|p| {
            let mut open = 0;
            while open >= 0
                && !matches!(p.token.kind, T::End | T::Semicolon | T::RightParen | T::RightBrace | T::Equal)
            {
                open += [(T::Less, 1), (T::Greater, -1), (T::GreaterGreater, -2)]
                    .into_iter()
                    .find(|&(kind, _)| p.at(kind))
                    .map_or(0, |(_, change)| change);
                p.skip_balanced();
            }
            open < 0
        })
    }
}
