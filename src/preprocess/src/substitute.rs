//! Building a macro's replacement: arguments, `#`, `##` and `__VA_OPT__` (C23 6.10.5.2 to 6.10.5.4).

use std::ops::Range;

use portico_base::chunk::CHUNK;
use portico_base::{Compilation, Language, List, Pos, Symbol, Token, TokenFlags, TokenKind};

use crate::define::parenthesized;
use crate::expand::Invocation;
use crate::lexer::{bare_token, finish_token};
use crate::macros::{BodyToken, Role};
use crate::messages::*;
use crate::preprocessor::shown;
use crate::scan::{self, Form};
use crate::{MacroId, MacroKind, Preprocessor, spelling};

const PLACEMARKER: TokenKind = TokenKind::End;

struct Substitution<'a> {
    preprocessor: &'a mut Preprocessor,
    compilation: &'a mut Compilation,
    invocation: &'a mut Invocation,
    body: List<BodyToken>,
    variadic_parameter: Option<usize>,
    site: Pos,
}

impl Preprocessor {
    /// Fills `invocation.result`.
    pub(crate) fn substitute(
        &mut self,
        name: Token,
        id: MacroId,
        invocation: &mut Invocation,
        compilation: &mut Compilation,
    ) -> Option<()> {
        let definition = &self.macros.definitions[id];
        let body = definition.body;
        let variadic_parameter =
            (definition.kind == MacroKind::Variadic).then(|| definition.parameters.len() - 1);
        self.spend(body.len(), name.pos, compilation)?;
        Substitution { preprocessor: self, compilation, invocation, body, variadic_parameter, site: name.pos }
            .list(0..body.len())
    }
}

impl Substitution<'_> {
    fn body(&self) -> &[BodyToken] {
        &self.preprocessor.macros.bodies[self.body]
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.preprocessor.spend(work, self.site, self.compilation)
    }

    /// Substitutes the body, or the content of a `__VA_OPT__`, which cannot hold another.
    fn list(&mut self, range: Range<usize>) -> Option<()> {
        let mut index = range.start;
        let mut follows_paste = false;
        while index < range.end {
            if !follows_paste {
                let body = &self.preprocessor.macros.bodies[self.body][..range.end];
                while let Some(item) = body.get(index).filter(|item| item.is_verbatim()) {
                    self.invocation.result.push(item.token.copied());
                    index += 1;
                }
                if index == range.end {
                    break;
                }
            }
            let (token, role) = (self.body()[index].token.copied(), self.body()[index].role);
            if token.kind == TokenKind::HashHash {
                follows_paste = true;
                index += 1;
                continue;
            }
            let start = self.invocation.result.len();
            let precedes_paste = || {
                self.body()[index + 1..range.end]
                    .first()
                    .is_some_and(|next| next.token.kind == TokenKind::HashHash)
            };
            index = match role {
                // The comma of `x ## , ## __VA_ARGS__` goes before it could be pasted to `x`.
                Role::Plain if follows_paste && self.is_dropped_comma(index) => index + 1,
                Role::Plain => {
                    self.invocation.result.push(token.copied());
                    index + 1
                }
                Role::Parameter(parameter) if follows_paste && self.is_gnu_comma(index, parameter) => {
                    if self.invocation.omits_variadic {
                        self.invocation.result[start - 1] = bare_token(PLACEMARKER, token.pos);
                        self.invocation.placemarkers += 1;
                    }
                    self.argument(parameter, true)?;
                    follows_paste = false;
                    index += 1;
                    continue;
                }
                Role::Parameter(parameter) => {
                    self.argument(parameter, follows_paste || precedes_paste())?;
                    index + 1
                }
                Role::VaOpt => self.va_opt(index)?,
                Role::Stringify => {
                    let next = match self.body()[index + 1].role {
                        Role::Parameter(parameter) => self.argument(parameter, true).map(|()| index + 2)?,
                        _ => self.va_opt(index + 1)?,
                    };
                    self.stringify(start, token.pos)?;
                    next
                }
            };
            let result = &mut self.invocation.result;
            if result.len() == start {
                result.push(bare_token(PLACEMARKER, token.pos));
                self.invocation.placemarkers += 1;
            }
            result[start].flags.set(TokenFlags::AFTER_SPACE, token.flags.contains(TokenFlags::AFTER_SPACE));
            if std::mem::take(&mut follows_paste) {
                self.paste(start)?;
            }
        }
        Some(())
    }

    /// Whether the parameter at `index` is the last of `, ## __VA_ARGS__`, which pastes nothing and
    /// drops the comma when there is no argument.
    fn is_gnu_comma(&self, index: usize, parameter: u16) -> bool {
        self.variadic_parameter == Some(parameter.into())
            && self.invocation.result.last().is_some_and(|token| token.kind == TokenKind::Comma)
            && self.body().get(index + 1).is_none_or(|next| next.token.kind != TokenKind::HashHash)
    }

    fn is_dropped_comma(&self, index: usize) -> bool {
        let [comma, paste, BodyToken { role: Role::Parameter(parameter), .. }, ..] = self.body()[index..]
        else {
            return false;
        };
        (comma.token.kind, paste.token.kind) == (TokenKind::Comma, TokenKind::HashHash)
            && self.invocation.omits_variadic
            && self.variadic_parameter == Some(parameter.into())
    }

    #[inline(always)]
    fn argument(&mut self, parameter: u16, as_written: bool) -> Option<()> {
        let range = if as_written {
            self.invocation.arguments[usize::from(parameter)].written.clone()
        } else {
            self.preprocessor.expanded_argument(
                self.invocation,
                parameter.into(),
                self.site,
                self.compilation,
            )?
        };
        self.spend(range.len())?;
        match &self.invocation.tokens[range] {
            [only] => self.invocation.result.push(only.copied()),
            tokens => self.invocation.result.extend_from_slice(tokens),
        }
        Some(())
    }

    /// Returns the index after the closing parenthesis.
    fn va_opt(&mut self, index: usize) -> Option<usize> {
        let content = index + 2..index + 2 + parenthesized(&self.body()[index + 1..])?.len();
        let parameter = self.variadic_parameter?;
        if !self
            .preprocessor
            .expanded_argument(self.invocation, parameter, self.site, self.compilation)?
            .is_empty()
        {
            self.list(content.clone())?;
        }
        Some(content.end + 1)
    }

    /// Turns the result from `start` on into one string literal.
    fn stringify(&mut self, start: usize, pos: Pos) -> Option<()> {
        let mut text = std::mem::take(&mut self.preprocessor.spelled);
        text.clear();
        text.push(b'"');
        let mut has_space = false;
        for index in start..self.invocation.result.len() {
            let token = self.invocation.result[index];
            has_space |= token.flags.contains(TokenFlags::AFTER_SPACE);
            if token.kind == PLACEMARKER {
                continue;
            } else if std::mem::take(&mut has_space) && text.len() > 1 {
                text.push(b' ');
            }
            let is_quoted = matches!(token.kind, TokenKind::String | TokenKind::Character);
            let before = text.len();
            for &byte in spelling(token, &self.compilation.lexicon) {
                match byte {
                    b'\n' => text.extend(b"\\n"),
                    b'"' => text.extend(b"\\\""),
                    b'\\' if is_quoted => text.extend(b"\\\\"),
                    _ => text.push(byte),
                }
            }
            self.spend(text.len() - before)?;
        }
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            self.compilation.report(STRINGIFIED_BACKSLASH, self.site, &[]);
            text.pop();
        }
        text.push(b'"');
        let symbol = self.compilation.lexicon.intern(&text);
        self.preprocessor.spelled = text;
        self.invocation.result.truncate(start);
        self.invocation.result.push(Token { symbol, ..bare_token(TokenKind::String, pos) });
        Some(())
    }

    /// Joins the token of the result at `index` to the one before it.
    fn paste(&mut self, index: usize) -> Option<()> {
        let (left, right) =
            (self.invocation.result[index - 1].copied(), self.invocation.result[index].copied());
        let mut joined = match (left.kind, right.kind) {
            (_, PLACEMARKER) | (PLACEMARKER, _) => {
                self.invocation.placemarkers -= 1;
                if right.kind == PLACEMARKER { left } else { right }
            }
            (TokenKind::Identifier, TokenKind::Identifier | TokenKind::Number)
                if let Some(symbol) = self.joined_word(left.symbol, right.symbol) =>
            {
                self.spend(self.compilation.lexicon.bytes(symbol).len())?;
                Token { symbol, ..bare_token(left.kind, left.pos) }
            }
            _ => {
                let text = &mut self.preprocessor.spelled;
                text.clear();
                text.extend_from_slice(spelling(left.copied(), &self.compilation.lexicon));
                text.extend_from_slice(spelling(right.copied(), &self.compilation.lexicon));
                let length = text.len();
                text.push(b'\n');
                self.spend(length)?;
                let Preprocessor { spelled, rules, .. } = &*self.preprocessor;
                let scanned = scan::scan_rarely(spelled, 0, rules);
                if scanned.end != length || scanned.kind == TokenKind::Stray && scanned.form != Form::Plain {
                    self.invocation.result[index].flags.remove(TokenFlags::AFTER_SPACE);
                    if self.compilation.dialect.language != Language::Assembly {
                        let [left, right] =
                            [left.copied(), right.copied()].map(|token| shown(token, self.compilation));
                        self.compilation.report(INVALID_PASTE, self.site, &[&left, &right]);
                    }
                    return Some(());
                }
                finish_token(&spelled[..length], scanned, left.pos, rules, self.compilation).copied()
            }
        };
        joined.flags.set(TokenFlags::AFTER_SPACE, left.flags.contains(TokenFlags::AFTER_SPACE));
        let result = &mut self.invocation.result;
        result[index - 1] = joined.copied();
        if index + 1 == result.len() {
            result.pop();
        } else {
            result.remove(index);
        }
        Some(())
    }

    /// The ordinary ASCII identifier that two spellings make, if they make one.
    fn joined_word(&mut self, left: Symbol, right: Symbol) -> Option<Symbol> {
        let (text, lexicon) = (&mut self.preprocessor.spelled, &mut self.compilation.lexicon);
        text.clear();
        lexicon.append_to(text, left);
        lexicon.append_to(text, right);
        let length = text.len();
        text.extend_from_slice(&[0; CHUNK]);
        let symbol = (scan::word_end(text, 0) == length).then(|| lexicon.intern_prefix(text, length));
        symbol.filter(|&symbol| !self.preprocessor.macros.name(symbol).is_restricted)
    }
}
