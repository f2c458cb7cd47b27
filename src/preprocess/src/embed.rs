//! `#embed` and `__has_embed` (C23 6.10.4).

use portico_base::{Compilation, Pos, Token, TokenFlags, TokenKind};

use crate::include::{HeaderName, report_unreadable};
use crate::lexer::{SPACING, bare_token};
use crate::messages::*;
use crate::preprocessor::{fail, shown};
use crate::{Preprocessor, files, limits};

#[derive(Debug, Default)]
struct Parameters {
    limit: Option<u64>,
    offset: Option<u64>,
    prefix: Option<Vec<Token>>,
    suffix: Option<Vec<Token>>,
    if_empty: Option<Vec<Token>>,
    unknown: Option<(String, Pos)>,
}

/// The values of `__STDC_EMBED_NOT_FOUND__`, `__STDC_EMBED_FOUND__` and `__STDC_EMBED_EMPTY__`.
const NOT_FOUND: u32 = 0;
const FOUND: u32 = 1;
const EMPTY: u32 = 2;

impl Preprocessor {
    pub(crate) fn embed(&mut self, pos: Pos, compilation: &mut Compilation) -> Option<()> {
        if !self.rules.c23 {
            compilation.report(C23_FEATURE, pos, &[&"#embed"]);
        }
        let is_computed = !matches!(self.peek_byte(), Some(b'<' | b'"'));
        let header = self.header_name("#embed", compilation)?;
        let parameters = self.embed_parameters(TokenKind::End, is_computed, compilation)?;
        self.end_directive(compilation);
        if let Some((name, pos)) = &parameters.unknown {
            return fail(compilation, UNKNOWN_EMBED_PARAMETER, *pos, &[name]);
        }
        let Some((path, bytes)) = self.read_resource(&header, &parameters, u64::MAX, compilation) else {
            self.report_missing(header, compilation);
            return None;
        };
        self.files.add_dependency(path, self.lexer.is_system);
        if bytes.is_empty() {
            self.pending.extend(parameters.if_empty.iter().flatten().rev());
        } else {
            let mut symbols = [None; 256];
            self.pending.reserve(2 * bytes.len());
            self.pending.extend(parameters.suffix.iter().flatten().rev());
            for &byte in bytes.iter().rev() {
                let intern = || compilation.lexicon.intern_str(&byte.to_string());
                let symbol = *symbols[usize::from(byte)].get_or_insert_with(intern);
                self.pending.extend([
                    Token { symbol, ..bare_token(TokenKind::Number, pos) },
                    bare_token(TokenKind::Comma, pos),
                ]);
            }
            self.pending.pop();
            self.carry(TokenFlags::AFTER_SPACE);
            self.pending.extend(parameters.prefix.iter().flatten().rev());
        }
        self.carry(SPACING);
        Some(())
    }

    /// Reads up to and including the closing parenthesis.
    pub(crate) fn has_embed(&mut self, operator: Token, compilation: &mut Compilation) -> Option<u32> {
        let header = self.header_name(&shown(operator, compilation), compilation)?;
        let parameters = self.embed_parameters(TokenKind::RightParen, true, compilation)?;
        Some(match self.read_resource(&header, &parameters, 1, compilation) {
            Some((_, bytes)) if parameters.unknown.is_none() => {
                if bytes.is_empty() {
                    EMPTY
                } else {
                    FOUND
                }
            }
            _ => NOT_FOUND,
        })
    }

    /// The path of a resource, and at most `most` of the bytes that the parameters select.
    fn read_resource(
        &mut self,
        header: &HeaderName,
        parameters: &Parameters,
        most: u64,
        compilation: &mut Compilation,
    ) -> Option<(Vec<u8>, Vec<u8>)> {
        self.passing_influence = Some("an embedded resource");
        let offset = parameters.offset.unwrap_or(0);
        let wanted = parameters.limit.unwrap_or(u64::MAX).min(most).saturating_add(offset);
        let own = (!header.is_angled || header.name.starts_with(b"/")).then(|| self.current_directory());
        let mut path = Vec::new();
        for directory in own.into_iter().chain(self.options.embed_directories.iter().map(Vec::as_slice)) {
            files::join(directory, &header.name, &mut path);
            match files::read(&path, wanted, limits::EMBED_BYTES, &self.options) {
                Ok((mut bytes, _)) => {
                    bytes.drain(..offset.min(bytes.len() as u64) as usize);
                    return Some((path, bytes));
                }
                Err(error) if files::is_absence(&error) => {}
                Err(error) => return report_unreadable(&path, &error, header.pos, compilation),
            }
        }
        None
    }

    fn embed_parameters(
        &mut self,
        last: TokenKind,
        expands: bool,
        compilation: &mut Compilation,
    ) -> Option<Parameters> {
        let next = if expands { Self::next } else { Self::next_unexpanded };
        let mut parameters = Parameters::default();
        let mut token = next(self, compilation);
        while token.kind != last {
            let pos = token.pos;
            let mut name = String::new();
            loop {
                if token.kind != TokenKind::Identifier {
                    return fail(compilation, EXPECTED_IN_EMBED, token.pos, &[&"a parameter name"]);
                }
                let word = shown(token, compilation);
                name += word.strip_prefix("__").and_then(|word| word.strip_suffix("__")).unwrap_or(&word);
                token = next(self, compilation);
                if token.kind != TokenKind::ColonColon {
                    break;
                }
                name += "::";
                token = next(self, compilation);
            }
            let mut clause = None;
            if token.kind == TokenKind::LeftParen {
                clause = Some(self.embed_clause(next, compilation)?);
                token = next(self, compilation);
            }
            let is_repeated = match (name.as_str(), clause) {
                ("prefix", Some(clause)) => parameters.prefix.replace(clause).is_some(),
                ("suffix", Some(clause)) => parameters.suffix.replace(clause).is_some(),
                ("if_empty", Some(clause)) => parameters.if_empty.replace(clause).is_some(),
                ("limit", Some(clause)) => {
                    parameters.limit.replace(self.embed_count(&clause, pos, compilation)?).is_some()
                }
                ("gnu::offset" | "clang::offset", Some(clause)) => {
                    parameters.offset.replace(self.embed_count(&clause, pos, compilation)?).is_some()
                }
                ("prefix" | "suffix" | "if_empty" | "limit" | "gnu::offset" | "clang::offset", None) => {
                    return fail(compilation, EXPECTED_IN_EMBED, pos, &[&"'(' after the parameter name"]);
                }
                _ => {
                    parameters.unknown.get_or_insert((name.clone(), pos));
                    false
                }
            };
            if is_repeated {
                return fail(compilation, REPEATED_EMBED_PARAMETER, pos, &[&name]);
            }
        }
        Some(parameters)
    }

    /// The balanced tokens up to a closing parenthesis.
    fn embed_clause(
        &mut self,
        next: fn(&mut Self, &mut Compilation) -> Token,
        compilation: &mut Compilation,
    ) -> Option<Vec<Token>> {
        use TokenKind::*;
        let (mut tokens, mut closers) = (Vec::new(), vec![RightParen]);
        loop {
            let token = next(self, compilation);
            match token.kind {
                LeftParen => closers.push(RightParen),
                LeftBracket => closers.push(RightBracket),
                LeftBrace => closers.push(RightBrace),
                RightParen | RightBracket | RightBrace | End if closers.pop() != Some(token.kind) => {
                    return fail(compilation, EXPECTED_IN_EMBED, token.pos, &[&"balanced brackets"]);
                }
                _ if closers.is_empty() => return Some(tokens),
                _ => {}
            }
            tokens.push(token);
        }
    }

    fn embed_count(&mut self, clause: &[Token], pos: Pos, compilation: &mut Compilation) -> Option<u64> {
        if clause.iter().any(|token| token.symbol == self.words.defined) {
            return fail(compilation, EXPECTED_IN_EMBED, pos, &[&"an expression without \"defined\""]);
        }
        let value = self.reading(clause, pos, compilation, |this, compilation| {
            this.condition("embed", pos, compilation)
        })?;
        u64::try_from(value.exact())
            .ok()
            .or_else(|| fail(compilation, EXPECTED_IN_EMBED, pos, &[&"a count that is not negative"]))
    }
}
