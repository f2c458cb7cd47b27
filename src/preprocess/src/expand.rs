//! Finding macro invocations, collecting their arguments, and rescanning (C23 6.10.5).

use std::ops::Range;

use portico_base::{
    Compilation, Feature, MacroSource, Pos, Symbol, Token, TokenFlags, TokenKind, with_stack,
};

use crate::lexer::{SPACING, bare_token};
use crate::messages::*;
use crate::preprocessor::{fail, shown};
use crate::{MacroId, MacroKind, Preprocessor, limits};

#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub written: Range<usize>,
    /// `None` until the body needs it.
    pub expanded: Option<Range<usize>>,
}

/// The working space of one expansion. It is kept for later ones, so that none allocates.
#[derive(Debug, Default)]
pub(crate) struct Invocation {
    /// The arguments as written, then those that have been expanded.
    pub tokens: Vec<Token>,
    pub arguments: Vec<Argument>,
    /// No argument at all was given for `...`, not even an empty one.
    pub omits_variadic: bool,
    /// The replacement, in which an `End` is a placemarker.
    pub result: Vec<Token>,
    /// No fewer than `result` has.
    pub placemarkers: usize,
    /// Pragmas met among the arguments, which come out before the replacement.
    pragmas: Vec<Token>,
}

/// Each hands its spacing to the next token. `spacing` is for the first, and what the last hands on is returned.
fn remove_placemarkers(tokens: &mut Vec<Token>, mut spacing: TokenFlags) -> TokenFlags {
    let mut kept = 0;
    for index in 0..tokens.len() {
        let token = tokens[index].copied();
        let (flags, is_placemarker) = (token.flags | spacing, token.kind == TokenKind::End);
        tokens[kept] = Token { flags, ..token };
        spacing = if is_placemarker { flags & SPACING } else { TokenFlags::empty() };
        kept += usize::from(!is_placemarker);
    }
    tokens.truncate(kept);
    spacing
}

impl Preprocessor {
    /// The next fully expanded token. `End` for ever at the end of the unit, or once diagnostics stop.
    #[allow(
        clippy::should_implement_trait,
        reason = "it needs the compilation, which an iterator cannot take"
    )]
    #[inline(never)]
    pub fn next(&mut self, compilation: &mut Compilation) -> Token {
        self.next_inline(compilation)
    }

    /// [`Self::next`] for the few loops that nearly every token passes through.
    #[inline(always)]
    pub fn next_inline(&mut self, compilation: &mut Compilation) -> Token {
        while !compilation.diagnostics.is_stopped() {
            let mut token = self.next_unexpanded_inline(compilation);
            // Only an identifier's symbol can have a definition.
            let name = self.macros.name(token.symbol);
            let Some(id) = name.definition else { return token };
            if name.is_disabled || token.flags.contains(TokenFlags::NEVER_EXPAND) {
                token.flags |= TokenFlags::NEVER_EXPAND;
                return token;
            } else if let Some(token) = self.expand(token.copied(), id, compilation) {
                return token.copied();
            }
        }
        bare_token(TokenKind::End, self.lexer.pos())
    }

    #[inline(always)]
    fn next_unexpanded_inline(&mut self, compilation: &mut Compilation) -> Token {
        loop {
            let Some(token) = self.pending.last().map(Token::copied) else {
                match self.lex(compilation) {
                    Some(token) => return token,
                    None if compilation.diagnostics.is_stopped() => {
                        return bare_token(TokenKind::End, self.lexer.pos());
                    }
                    None => continue,
                }
            };
            if token.kind != TokenKind::End {
                self.pending.pop();
                return token;
            } else if token.symbol == Symbol::EMPTY {
                return token;
            }
            self.end_replacement(token);
        }
    }

    #[inline(never)]
    pub(crate) fn next_unexpanded(&mut self, compilation: &mut Compilation) -> Token {
        self.next_unexpanded_inline(compilation)
    }

    /// Pops the mark at the end of a replacement.
    #[inline]
    fn end_replacement(&mut self, mark: Token) {
        self.pending.pop();
        self.macros.name_mut(mark.symbol).is_disabled = false;
        self.carry(mark.flags);
    }

    /// Gives the next token the spacing of something that came to nothing.
    #[inline]
    pub(crate) fn carry(&mut self, spacing: TokenFlags) {
        *self.pending.last_mut().map_or(&mut self.lexer.carried, |next| &mut next.flags) |= spacing;
    }

    /// The next pending token or barrier, past the ends of replacements.
    #[inline]
    pub(crate) fn peek_pending(&mut self) -> Option<Token> {
        loop {
            let token = self.pending.last()?.copied();
            if token.kind != TokenKind::End || token.symbol == Symbol::EMPTY {
                return Some(token);
            }
            self.end_replacement(token);
        }
    }

    /// Runs `read` with `tokens` as all the input there is.
    pub(crate) fn reading<R>(
        &mut self,
        tokens: &[Token],
        pos: Pos,
        compilation: &mut Compilation,
        read: impl FnOnce(&mut Self, &mut Compilation) -> Option<R>,
    ) -> Option<R> {
        let floor = self.pending.len();
        self.pending.push(bare_token(TokenKind::End, pos));
        self.pending.extend(tokens.iter().rev());
        let result = self.nested(pos, compilation, read);
        self.drop_pending(floor);
        result
    }

    /// Runs `read` one level deeper.
    pub(crate) fn nested<R>(
        &mut self,
        pos: Pos,
        compilation: &mut Compilation,
        read: impl FnOnce(&mut Self, &mut Compilation) -> Option<R>,
    ) -> Option<R> {
        if self.depth == limits::NESTING {
            return fail(
                compilation,
                NESTED_TOO_DEEPLY,
                compilation.sources.expansion_point(pos),
                &[&limits::NESTING],
            );
        }
        self.depth += 1;
        let result = with_stack(|| read(self, compilation));
        self.depth -= 1;
        result
    }

    pub(crate) fn drop_pending(&mut self, floor: usize) {
        for token in self.pending.drain(floor..).filter(|token| token.kind == TokenKind::End) {
            self.macros.name_mut(token.symbol).is_disabled = false;
        }
    }

    /// Appends the expansion of everything up to the end of the line or the next barrier.
    #[inline(never)]
    pub(crate) fn expand_rest(&mut self, expanded: &mut Vec<Token>, compilation: &mut Compilation) {
        loop {
            match self.next_inline(compilation) {
                Token { kind: TokenKind::End, .. } => return,
                token => expanded.push(token.copied()),
            }
        }
    }

    /// Where the fully expanded form of an argument is in `invocation.tokens`.
    #[inline(always)]
    pub(crate) fn expanded_argument(
        &mut self,
        invocation: &mut Invocation,
        index: usize,
        site: Pos,
        compilation: &mut Compilation,
    ) -> Option<Range<usize>> {
        let Invocation { tokens, arguments, .. } = invocation;
        let argument = &mut arguments[index];
        if argument.expanded.is_none() {
            let written = &tokens[argument.written.clone()];
            let is_macro = |token: &Token| self.macros.lookup(token.symbol).is_some();
            argument.expanded = Some(if written.iter().any(is_macro) {
                let (floor, start) = (self.pending.len(), tokens.len());
                self.pending.push(bare_token(TokenKind::End, site));
                self.pending.extend(written.iter().rev().map(Token::copied));
                let outcome = self.nested(site, compilation, |this, compilation| {
                    this.expand_rest(tokens, compilation);
                    Some(())
                });
                self.drop_pending(floor);
                outcome.map(|()| start..tokens.len())?
            } else {
                argument.written.clone()
            });
        }
        argument.expanded.clone()
    }

    /// Counts `work` against the limit of the outermost invocation.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize, site: Pos, compilation: &mut Compilation) -> Option<()> {
        let Some(left) = self.budget.checked_sub(work) else {
            let pos = compilation.sources.expansion_point(site);
            return fail(compilation, EXPANSION_TOO_LARGE, pos, &[&limits::EXPANSION_WORK]);
        };
        self.budget = left;
        Some(())
    }

    /// Replaces an invocation. Returns the next token if it needs no rescanning.
    #[inline(never)]
    fn expand(&mut self, name: Token, id: MacroId, compilation: &mut Compilation) -> Option<Token> {
        if self.depth == 0 && !name.pos.is_in_macro() {
            self.budget = limits::EXPANSION_WORK;
        }
        let definition = &self.macros.definitions[id];
        let (kind, is_verbatim) = (definition.kind, definition.is_verbatim);
        if let Some(builtin) = definition.builtin {
            return self.expand_builtin(name, builtin, compilation);
        } else if kind != MacroKind::Object && !self.is_before_parenthesis() {
            return Some(name);
        }
        self.macros.uses.push((name.symbol, name.pos));
        if kind == MacroKind::Object && is_verbatim {
            return self.replace_verbatim(name, id, compilation);
        }
        let mut invocation = self.spare_invocations.pop().unwrap_or_default();
        let is_valid = kind == MacroKind::Object
            || self.collect_arguments(name, id, &mut invocation, compilation).is_some();
        if is_valid {
            self.replace(name, id, &mut invocation, compilation);
        }
        while let Some(token) = invocation.pragmas.pop() {
            self.pending.push(token);
        }
        invocation.tokens.clear();
        invocation.arguments.clear();
        invocation.result.clear();
        invocation.placemarkers = 0;
        self.spare_invocations.push(invocation);
        // As in GCC, a bad invocation leaves the bare name.
        (!is_valid).then_some(Token { flags: name.flags | TokenFlags::NEVER_EXPAND, ..name })
    }

    /// The kind of the token that `next` will give.
    #[cold]
    pub fn peek(&mut self, compilation: &mut Compilation) -> TokenKind {
        let token = self.next(compilation);
        if token.kind != TokenKind::End {
            self.pending.push(Token { flags: token.flags | TokenFlags::NEVER_EXPAND, ..token });
        }
        token.kind
    }

    pub(crate) fn is_before_parenthesis(&mut self) -> bool {
        match self.peek_pending() {
            Some(token) => token.kind == TokenKind::LeftParen,
            None => self.peek_byte() == Some(b'('),
        }
    }

    #[inline]
    fn source_of(&mut self, id: MacroId, compilation: &mut Compilation) -> MacroSource {
        let definition = &mut self.macros.definitions[id];
        let body = self.macros.bodies[definition.body].iter().map(|item| item.token.pos);
        *definition
            .source
            .get_or_insert_with(|| compilation.sources.add_macro(definition.name, definition.pos, body))
    }

    /// Disables the macro until the tokens pushed next have been read. `spacing` follows them.
    #[inline]
    fn begin_replacement(&mut self, name: Token, spacing: TokenFlags) {
        self.macros.name_mut(name.symbol).is_disabled = true;
        self.pending.push(Token { kind: TokenKind::End, flags: spacing, ..name });
    }

    fn replace_verbatim(&mut self, name: Token, id: MacroId, compilation: &mut Compilation) -> Option<Token> {
        let body = self.macros.definitions[id].body;
        if body.is_empty() {
            self.carry(name.flags & SPACING);
            return None;
        }
        self.spend(body.len(), name.pos, compilation)?;
        let source = self.source_of(id, compilation);
        let Some(start) = compilation.sources.expand_verbatim(source, name.pos, body.len()) else {
            return fail(compilation, OUT_OF_POSITIONS, name.pos, &[&"tokens from macros"]);
        };
        if let [only] = &self.macros.bodies[body]
            && only.token.kind != TokenKind::Identifier
        {
            return Some(Token { pos: start, flags: only.token.flags | name.flags & SPACING, ..only.token });
        }
        self.begin_replacement(name, TokenFlags::empty());
        let tokens = self.macros.bodies[body].iter().enumerate().rev();
        self.pending
            .extend(tokens.map(|(index, item)| Token { pos: Pos(start.0 + index as u32), ..item.token }));
        self.carry(name.flags & SPACING);
        None
    }

    fn replace(
        &mut self,
        name: Token,
        id: MacroId,
        invocation: &mut Invocation,
        compilation: &mut Compilation,
    ) -> Option<()> {
        self.substitute(name, id, invocation, compilation)?;
        let result = &mut invocation.result;
        let mut spacing = name.flags & SPACING;
        match result.first_mut() {
            Some(first) if invocation.placemarkers == 0 => first.flags |= std::mem::take(&mut spacing),
            _ => spacing = remove_placemarkers(result, spacing),
        }
        let source = self.source_of(id, compilation);
        let Some(start) = compilation.sources.expand(source, name.pos, result.iter().map(|token| token.pos))
        else {
            return fail(compilation, OUT_OF_POSITIONS, name.pos, &[&"tokens from macros"]);
        };
        self.begin_replacement(name, spacing);
        let tokens = result.iter().enumerate().rev();
        self.pending
            .extend(tokens.map(|(index, token)| Token { pos: Pos(start.0 + index as u32), ..*token }));
        Some(())
    }

    fn collect_arguments(
        &mut self,
        name: Token,
        id: MacroId,
        invocation: &mut Invocation,
        compilation: &mut Compilation,
    ) -> Option<()> {
        let definition = &self.macros.definitions[id];
        let (wanted, is_variadic) = (definition.parameters.len(), definition.kind == MacroKind::Variadic);
        let was_collecting = std::mem::replace(&mut self.is_collecting_arguments, true);
        let closing =
            self.read_arguments(if is_variadic { wanted } else { usize::MAX }, invocation, compilation);
        self.is_collecting_arguments = was_collecting;
        if closing.kind == TokenKind::End {
            return fail(compilation, UNCLOSED_ARGUMENTS, name.pos, &[&shown(name, compilation)]);
        }
        self.spend(invocation.tokens.len(), name.pos, compilation)?;
        let arguments = &mut invocation.arguments;
        if wanted == 0 && arguments.len() == 1 && invocation.tokens.is_empty() {
            arguments.clear();
        }
        let given = arguments.len();
        let dialect = compilation.dialect;
        // With `...` alone, `f()` is ambiguous: GCC takes it as no argument, except in strict modes.
        invocation.omits_variadic = is_variadic
            && (given < wanted || wanted == 1 && invocation.tokens.is_empty() && dialect.has(Feature::Gnu));
        if is_variadic && given + 1 == wanted {
            if !self.rules.c23 && !compilation.sources.is_in_system_header(self.macros.definitions[id].pos) {
                compilation.report(VARIADIC_ARGUMENT_OMITTED, closing.pos, &[]);
            }
            arguments.push(Argument { written: 0..0, expanded: None });
        } else if given != wanted {
            let kind = if given < wanted { TOO_FEW_ARGUMENTS } else { TOO_MANY_ARGUMENTS };
            compilation.report(kind, closing.pos, &[&shown(name, compilation), &wanted, &given]);
            return fail(
                compilation,
                MACRO_DEFINED_HERE,
                self.macros.definitions[id].pos,
                &[&shown(name, compilation)],
            );
        } else if !dialect.has(Feature::C99) && arguments.iter().any(|argument| argument.written.is_empty()) {
            compilation.report(C99_EMPTY_ARGUMENT, closing.pos, &[&shown(name, compilation)]);
        }
        Some(())
    }

    /// From the opening parenthesis, reads at most `most` arguments, and returns the closing parenthesis or `End`.
    fn read_arguments(
        &mut self,
        most: usize,
        invocation: &mut Invocation,
        compilation: &mut Compilation,
    ) -> Token {
        let Invocation { tokens, arguments, pragmas, .. } = invocation;
        let (mut start, mut depth) = (0, 0usize);
        if self.pending.pop().is_none() {
            self.next_unexpanded(compilation);
        }
        loop {
            let mut token = self.next_unexpanded_inline(compilation);
            let (opens, closes) = (token.kind == TokenKind::LeftParen, token.kind == TokenKind::RightParen);
            let separates =
                (depth == 0) & (closes | (token.kind == TokenKind::Comma) & (arguments.len() + 1 != most));
            if separates | (token.kind == TokenKind::End) {
                arguments.push(Argument { written: start..tokens.len(), expanded: None });
                if token.kind != TokenKind::Comma {
                    return token.copied();
                }
                start = tokens.len();
                continue;
            } else if token.kind == TokenKind::PragmaStart {
                self.read_pragma(token.copied(), pragmas, compilation);
                continue;
            }
            depth = depth + usize::from(opens) - usize::from(closes);
            // Painted now, since the macro may be enabled again before the argument is expanded.
            if self.macros.name(token.symbol).is_disabled {
                token.flags |= TokenFlags::NEVER_EXPAND;
            }
            token.flags.remove(TokenFlags::STARTS_LINE);
            tokens.push(token.copied());
        }
    }

    #[cold]
    fn read_pragma(&mut self, first: Token, tokens: &mut Vec<Token>, compilation: &mut Compilation) {
        tokens.push(first);
        while tokens.last().is_some_and(|last| !matches!(last.kind, TokenKind::PragmaEnd | TokenKind::End)) {
            tokens.push(self.next_unexpanded(compilation));
        }
    }
}
