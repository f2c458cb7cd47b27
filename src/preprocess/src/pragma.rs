//! `#pragma` and `_Pragma` (C23 6.10.8, 6.10.11): those of the preprocessor are carried out, and the
//! rest go to the parser.

use portico_base::{Compilation, Pos, Token, TokenFlags, TokenKind, WarningAction};

use crate::directive::plain_string_value;
use crate::include::HeaderName;
use crate::lexer::{SPACING, bare_token};
use crate::messages::*;
use crate::preprocessor::{Jump, fail, shown};
use crate::{Preprocessor, scan};

impl Preprocessor {
    pub(crate) fn pragma_directive(&mut self, pos: Pos, compilation: &mut Compilation) {
        let text = self.lexer.text.bytes();
        let words = scan::line_tokens(text, self.lexer.at, self.rules)
            .map(|(start, scanned)| &text[start..scanned.end]);
        let tokens = if words.take(2).eq([&b"GCC"[..], b"poison"]) {
            // Read aside, since poisoning a name twice is no use of it.
            let start = self.lexer.at;
            self.skip_line(compilation);
            self.tokenize(self.lexer.text.bytes()[start..self.lexer.at].to_vec(), pos, compilation)
        } else {
            let next =
                || Some(self.directive_token(compilation)).filter(|token| token.kind != TokenKind::End);
            std::iter::from_fn(next).collect()
        };
        self.end_directive(compilation);
        self.pragma(tokens, pos, compilation);
    }

    pub(crate) fn pragma_operator(&mut self, operator: Token, compilation: &mut Compilation) -> Option<()> {
        let string = self.nested(operator.pos, compilation, |this, compilation| {
            this.expect_operand(TokenKind::LeftParen, operator, compilation)?;
            let string = this.expect_operand(TokenKind::String, operator, compilation)?;
            this.expect_operand(TokenKind::RightParen, operator, compilation).map(|_| string)
        });
        self.carry(operator.flags & SPACING);
        let string = string?;
        let tokens =
            self.tokenize(destringize(compilation.lexicon.bytes(string.symbol)), operator.pos, compilation);
        self.pragma(tokens, operator.pos, compilation);
        Some(())
    }

    fn pragma(&mut self, mut tokens: Vec<Token>, pos: Pos, compilation: &mut Compilation) {
        let word = |index: usize| tokens.get(index).map_or(String::new(), |&token| shown(token, compilation));
        let (name, length) = match word(0) {
            space if space == "GCC" && tokens.len() > 1 => (format!("GCC {}", word(1)), 2),
            space
                if space == "clang"
                    && compilation.dialect.has(portico_base::Feature::Clang)
                    && matches!(&*word(1), "diagnostic" | "system_header" | "poison" | "dependency") =>
            {
                (format!("GCC {}", word(1)), 2)
            }
            name => (name, tokens.len().min(1)),
        };
        let operands = &tokens[length..];
        let mut expanded_from = self.expanded_pragma(&tokens, compilation);

        match name.as_str() {
            "once" => return self.pragma_once(operands, pos, compilation),
            "push_macro" | "pop_macro" => {
                return self.save_or_restore_macro(&name, operands, pos, compilation).unwrap_or(());
            }
            "GCC poison" => return self.poison(operands, compilation),
            "GCC system_header" => return self.become_system_header(pos, compilation),
            "GCC dependency" => return self.check_dependency(operands, pos, compilation).unwrap_or(()),
            "GCC warning" | "GCC error" => {
                let kind = if name == "GCC error" { PRAGMA_ERROR } else { PRAGMA_WARNING };
                return match operands.first().and_then(|&text| plain_string_value(text, compilation)) {
                    Some(text) => {
                        compilation.report(kind, operands[0].pos, &[&String::from_utf8_lossy(&text)])
                    }
                    None => compilation.report(INVALID_PRAGMA, pos, &[&name]),
                };
            }
            "GCC diagnostic" => self.control_warnings(operands, pos, compilation),
            "GCC target" | "GCC push_options" | "GCC pop_options" | "GCC reset_options" => {
                self.change_target(&name, operands, pos, compilation)
            }
            "pack" | "message" | "redefine_extname" | "GCC unroll" => expanded_from = Some(length),
            _ => {}
        }
        if let Some(length) = expanded_from {
            let operands = tokens.split_off(length);
            self.reading(&operands, pos, compilation, |this, compilation| {
                this.expand_rest(&mut tokens, compilation);
                Some(())
            });
        }
        let painted = |token: Token| Token { flags: token.flags | TokenFlags::NEVER_EXPAND, ..token };
        self.pending.push(bare_token(TokenKind::PragmaEnd, tokens.last().map_or(pos, |token| token.pos)));
        self.pending.extend(tokens.into_iter().rev().map(painted));
        self.pending.push(bare_token(TokenKind::PragmaStart, pos));
    }

    fn pragma_once(&mut self, operands: &[Token], pos: Pos, compilation: &mut Compilation) {
        if let Some(extra) = operands.first() {
            compilation.report(EXTRA_TOKENS, extra.pos, &[&"pragma"]);
        }
        if self.includers.is_empty() {
            compilation.report(PRAGMA_ONCE_IN_MAIN_FILE, pos, &[]);
        }
        if let Some(found) = self.lexer.found {
            self.files.mark_once(found.file);
        }
    }

    fn save_or_restore_macro(
        &mut self,
        pragma: &str,
        operands: &[Token],
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<()> {
        use TokenKind::{LeftParen, RightParen, String};
        let [
            Token { kind: LeftParen, .. },
            Token { kind: String, symbol, .. },
            Token { kind: RightParen, .. },
            ..,
        ] = operands
        else {
            return fail(compilation, INVALID_PRAGMA, pos, &[&pragma]);
        };
        let name =
            self.tokenize(destringize(compilation.lexicon.bytes(*symbol)), pos, compilation).first()?.symbol;
        let saved = self.pushed_macros.entry(name).or_default();
        if pragma == "push_macro" {
            saved.push(self.macros.lookup(name));
        } else if let Some(definition) = saved.pop().filter(|&saved| saved != self.macros.lookup(name)) {
            self.macros.bind(name, definition, pos);
        }
        Some(())
    }

    fn poison(&mut self, names: &[Token], compilation: &mut Compilation) {
        for &name in names {
            if name.kind != TokenKind::Identifier {
                return compilation.report(INVALID_PRAGMA, name.pos, &[&"GCC poison"]);
            } else if self.macros.lookup(name.symbol).is_some() {
                compilation.report(POISONING_MACRO, name.pos, &[&shown(name, compilation)]);
                self.macros.bind(name.symbol, None, name.pos);
            }
            self.macros.name_mut(name.symbol).is_restricted = true;
        }
    }

    fn become_system_header(&mut self, pos: Pos, compilation: &mut Compilation) {
        if self.includers.is_empty() {
            compilation.report(SYSTEM_HEADER_IN_MAIN_FILE, pos, &[]);
        } else if let Some(mut presumed) = compilation.sources.presumed(self.lexer.pos()) {
            presumed.is_system = true;
            self.presume(None, presumed, Jump::Rename, compilation);
        }
    }

    /// `#pragma GCC dependency "file"` warns if that file is newer than this one.
    fn check_dependency(
        &mut self,
        operands: &[Token],
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<()> {
        let read = |this: &mut Self, compilation: &mut Compilation| {
            this.header_name("#pragma GCC dependency", compilation)
        };
        let header: HeaderName = self.reading(operands, pos, compilation, read)?;
        match self.find_header(&header, false, compilation) {
            None => self.report_missing(header, compilation),
            Some(found) if self.files[found.file].modified > self.files[self.lexer.found?.file].modified => {
                compilation.report(OLDER_THAN_DEPENDENCY, pos, &[&String::from_utf8_lossy(&header.name)]);
            }
            Some(_) => {}
        }
        Some(())
    }

    fn control_warnings(&mut self, operands: &[Token], pos: Pos, compilation: &mut Compilation) {
        let verb = operands.first().map_or(String::new(), |&token| shown(token, compilation));
        let action = match verb.as_str() {
            "push" => return compilation.diagnostics.pragmas.push(),
            "pop" => return compilation.diagnostics.pragmas.pop(pos, &compilation.sources),
            "ignored" => WarningAction::Ignore,
            "warning" => WarningAction::Warn,
            "error" => WarningAction::Error,
            _ => {
                return compilation.report(
                    INVALID_DIAGNOSTIC_PRAGMA,
                    pos,
                    &[&"error, warning, ignored, push or pop"],
                );
            }
        };
        let option = operands.get(1).and_then(|&option| plain_string_value(option, compilation));
        match option.as_ref().and_then(|option| option.strip_prefix(b"-W")).filter(|tag| !tag.is_empty()) {
            Some(tag) => {
                let tag = String::from_utf8_lossy(tag).trim_end_matches('=').to_owned();
                compilation.diagnostics.pragmas.set(tag, action, pos, &compilation.sources);
            }
            None => compilation.report(
                INVALID_DIAGNOSTIC_PRAGMA,
                pos,
                &[&"a warning option, such as \"-Wundef\","],
            ),
        }
    }
}

/// C23 6.10.11p1.
fn destringize(literal: &[u8]) -> Vec<u8> {
    let (body, is_raw) = crate::literal::body_of(literal);
    let mut text = Vec::new();
    let mut bytes = body.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        text.push(bytes.next_if(|next| !is_raw && byte == b'\\' && b"\\\"".contains(next)).unwrap_or(byte));
    }
    text
}
