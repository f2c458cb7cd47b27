//! `#define` and `#undef` (C23 6.10.5).

use portico_base::{Compilation, Feature, Language, Pos, Symbol, Token, TokenFlags, TokenKind};

use crate::macros::{BodyToken, Role};
use crate::messages::*;
use crate::preprocessor::{Event, fail, shown};
use crate::{Macro, MacroId, MacroKind, Preprocessor, limits};

impl Preprocessor {
    /// The identifier that a directive names.
    pub(crate) fn macro_name(&mut self, directive: &str, compilation: &mut Compilation) -> Option<Token> {
        let name = self.directive_token(compilation);
        match name.kind {
            TokenKind::Identifier => Some(name).filter(|name| !self.is_poisoned(name.symbol)),
            TokenKind::End => fail(compilation, NO_MACRO_NAME, name.pos, &[&directive]),
            _ => fail(compilation, MACRO_NAME_NOT_IDENTIFIER, name.pos, &[]),
        }
    }

    fn definable_name(&mut self, directive: &str, compilation: &mut Compilation) -> Option<Token> {
        let name = self.macro_name(directive, compilation)?;
        if name.symbol == self.words.defined {
            return fail(compilation, DEFINED_AS_MACRO_NAME, name.pos, &[]);
        }
        Some(name)
    }

    pub(crate) fn undefine(&mut self, compilation: &mut Compilation) -> Option<()> {
        let name = self.definable_name("undef", compilation)?;
        if let Some(old) = self.macros.lookup(name.symbol)
            && self.is_required_by_standard(old, compilation)
        {
            compilation.report(UNDEFINING_BUILTIN, name.pos, &[&shown(name, compilation)]);
        }
        self.macros.bind(name.symbol, None, name.pos);
        self.record(|| Event::Undefine(name));
        self.expect_line_end("undef", compilation);
        Some(())
    }

    fn is_required_by_standard(&self, id: MacroId, compilation: &Compilation) -> bool {
        let definition = &self.macros.definitions[id];
        let name = compilation.lexicon.bytes(definition.name);
        definition.kind == MacroKind::Builtin
            || matches!(name, b"__STDC__" | b"__STDC_VERSION__" | b"__STDC_HOSTED__" | b"__cplusplus")
    }

    pub(crate) fn define(&mut self, compilation: &mut Compilation) -> Option<()> {
        let name = self.definable_name("define", compilation)?;
        self.new_parameters.clear();
        self.new_body.clear();
        let kind = self.read_definition(compilation);
        for &parameter in &self.new_parameters {
            self.macros.name_mut(parameter).parameter = 0;
        }
        self.macros.name_mut(self.words.va_args).is_restricted = true;
        self.macros.name_mut(self.words.va_opt).is_restricted = true;
        let kind = kind?;
        if let Some(old) = self.macros.lookup(name.symbol)
            && !self.repeats(old, kind)
        {
            let old = &self.macros.definitions[old];
            let spelled = shown(name, compilation);
            if old.kind == MacroKind::Builtin {
                compilation.report(BUILTIN_REDEFINED, name.pos, &[&spelled]);
            } else {
                compilation.report(MACRO_REDEFINED, name.pos, &[&spelled]);
                compilation.report(PREVIOUS_DEFINITION, old.pos, &[]);
            }
        }

        let id = self.macros.definitions.push(Macro {
            name: name.symbol,
            pos: name.pos,
            kind,
            ended_at: None,
            parameters: self.macros.parameters.add(self.new_parameters.iter().copied()),
            body: self.macros.bodies.add(self.new_body.iter().copied()),
            builtin: None,
            is_verbatim: self.new_body.iter().all(BodyToken::is_verbatim),
            source: None,
        });
        if !self.options.is_preprocessed {
            self.macros.bind(name.symbol, Some(id), name.pos);
        }
        self.record(|| Event::Define(id));
        Some(())
    }

    /// Whether the definition just read is the same as `old` (C23 6.10.5p1).
    fn repeats(&self, old: MacroId, kind: MacroKind) -> bool {
        let essence = |token: Token| (token.kind, token.symbol, token.flags);
        self.macros.definitions[old].kind == kind
            && self.macros.parameters(old) == self.new_parameters
            && self.macros.body(old).map(essence).eq(self.new_body.iter().map(|item| essence(item.token)))
    }

    fn read_definition(&mut self, compilation: &mut Compilation) -> Option<MacroKind> {
        let mut kind = MacroKind::Object;
        let mut token = self.directive_token(compilation).copied();
        if token.kind != TokenKind::End && !token.flags.contains(TokenFlags::AFTER_SPACE) {
            if token.kind == TokenKind::LeftParen {
                kind = self.read_parameters(compilation)?;
                token = self.directive_token(compilation).copied();
            } else if compilation.dialect.has(Feature::C99) {
                compilation.report(NO_SPACE_AFTER_MACRO_NAME, token.pos, &[]);
            }
        }
        token.flags.remove(TokenFlags::AFTER_SPACE);
        while token.kind != TokenKind::End {
            let role = match token.kind {
                TokenKind::Identifier if kind == MacroKind::Variadic && token.symbol == self.words.va_opt => {
                    Role::VaOpt
                }
                TokenKind::Identifier if kind != MacroKind::Object => self
                    .macros
                    .name(token.symbol)
                    .parameter
                    .checked_sub(1)
                    .map_or(Role::Plain, Role::Parameter),
                TokenKind::Hash if kind != MacroKind::Object => Role::Stringify,
                _ => Role::Plain,
            };
            self.new_body.push(BodyToken { token: token.copied(), role });
            token = self.directive_token(compilation).copied();
        }
        self.check_operators(compilation)?;
        Some(kind)
    }

    fn read_parameters(&mut self, compilation: &mut Compilation) -> Option<MacroKind> {
        loop {
            let mut token = self.directive_token(compilation);
            let is_named = token.kind == TokenKind::Identifier;
            let name = match token.kind {
                TokenKind::RightParen if self.new_parameters.is_empty() => return Some(MacroKind::Function),
                TokenKind::Identifier => token.symbol,
                TokenKind::Ellipsis => self.words.va_args,
                _ => return fail(compilation, EXPECTED_IN_PARAMETERS, token.pos, &[&"a parameter name"]),
            };
            if self.macros.name(name).parameter != 0 {
                return fail(compilation, DUPLICATE_PARAMETER, token.pos, &[&shown(token, compilation)]);
            } else if self.new_parameters.len() == limits::MACRO_PARAMETERS {
                return fail(compilation, TOO_MANY_PARAMETERS, token.pos, &[&limits::MACRO_PARAMETERS]);
            }
            self.new_parameters.push(name);
            self.macros.name_mut(name).parameter = self.new_parameters.len() as u16;
            if is_named {
                token = self.directive_token(compilation);
            }
            match token.kind {
                TokenKind::Comma => continue,
                TokenKind::RightParen => return Some(MacroKind::Function),
                TokenKind::Ellipsis => {}
                _ => return fail(compilation, EXPECTED_IN_PARAMETERS, token.pos, &[&"',' or ')'"]),
            }
            if is_named {
                compilation.report(NAMED_VARIADIC, token.pos, &[]);
            } else if !compilation.dialect.has(Feature::C99) {
                compilation.report(C99_VARIADIC, token.pos, &[]);
            }
            self.macros.name_mut(self.words.va_args).is_restricted = is_named;
            self.macros.name_mut(self.words.va_opt).is_restricted = false;
            let closing = self.directive_token(compilation);
            if closing.kind != TokenKind::RightParen {
                return fail(compilation, EXPECTED_IN_PARAMETERS, closing.pos, &[&"')' after '...'"]);
            }
            return Some(MacroKind::Variadic);
        }
    }

    fn check_operators(&mut self, compilation: &mut Compilation) -> Option<()> {
        check_ends(&self.new_body, "a macro expansion", compilation)?;
        for index in 0..self.new_body.len() {
            let BodyToken { token, role } = self.new_body[index];
            let rest = &self.new_body[index + 1..];
            match role {
                Role::Stringify
                    if rest
                        .first()
                        .is_some_and(|next| matches!(next.role, Role::Parameter(_) | Role::VaOpt)) => {}
                Role::Stringify if compilation.dialect.language == Language::Assembly => {
                    self.new_body[index].role = Role::Plain;
                }
                Role::Stringify => return fail(compilation, STRINGIFY_WITHOUT_PARAMETER, token.pos, &[]),
                Role::VaOpt => {
                    if !self.rules.c23 {
                        compilation.report(C23_FEATURE, token.pos, &[&"__VA_OPT__"]);
                    }
                    let Some(content) = parenthesized(rest) else {
                        return fail(compilation, MALFORMED_VA_OPT, token.pos, &[]);
                    };
                    if let Some(nested) = content.iter().find(|item| item.role == Role::VaOpt) {
                        return fail(compilation, NESTED_VA_OPT, nested.token.pos, &[]);
                    }
                    check_ends(content, "__VA_OPT__", compilation)?;
                }
                _ => {}
            }
        }
        Some(())
    }

    pub(crate) fn is_poisoned(&self, name: Symbol) -> bool {
        self.macros.name(name).is_restricted && name != self.words.va_args && name != self.words.va_opt
    }

    #[cold]
    pub(crate) fn report_restricted(&self, name: Symbol, pos: Pos, compilation: &mut Compilation) {
        let kind = if self.is_poisoned(name) { POISONED } else { ONLY_IN_VARIADIC_MACRO };
        compilation.report(kind, pos, &[&compilation.lexicon.text(name).into_owned()]);
    }
}

fn check_ends(list: &[BodyToken], what: &str, compilation: &mut Compilation) -> Option<()> {
    match list.first().into_iter().chain(list.last()).find(|item| item.token.kind == TokenKind::HashHash) {
        Some(item) => fail(compilation, PASTE_AT_END, item.token.pos, &[&what]),
        None => Some(()),
    }
}

/// What is between the parenthesis that starts `list` and its match.
pub(crate) fn parenthesized(list: &[BodyToken]) -> Option<&[BodyToken]> {
    let mut depth = 0;
    let closing = list.iter().position(|item| {
        depth += i32::from(item.token.kind == TokenKind::LeftParen);
        depth -= i32::from(item.token.kind == TokenKind::RightParen);
        depth <= 0
    })?;
    list.get(1..closing)
}
