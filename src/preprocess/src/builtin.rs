//! Macros and operators whose replacement is computed (C23 6.10.10).

use chrono::{DateTime, Local, NaiveDateTime};
use portico_base::{Compilation, Encoded, Feature, List, Pos, Token, TokenKind};

use crate::lexer::SPACING;
use crate::messages::*;
use crate::preprocessor::{fail, shown};
use crate::{Macro, MacroKind, Preprocessor, literal, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(crate) enum Builtin {
    Line,
    File,
    FileName,
    BaseFile,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    HasFunction,
    HasAttribute,
    HasCxxAttribute,
    HasStandardAttribute,
    HasFeature,
    HasExtension,
    HasWarning,
    HasDeclspec,
    IsIdentifier,
    BuildingModule,
}

const BUILTINS: [(&str, Builtin); 17] = [
    ("__LINE__", Builtin::Line),
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__COUNTER__", Builtin::Counter),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::HasInclude),
    ("__has_include_next", Builtin::HasIncludeNext),
    ("__has_embed", Builtin::HasEmbed),
    ("__has_builtin", Builtin::HasFunction),
    ("__has_attribute", Builtin::HasAttribute),
    ("__has_cpp_attribute", Builtin::HasCxxAttribute),
    ("__has_c_attribute", Builtin::HasStandardAttribute),
];

/// Clang's, which GCC has too from release 14.
const FEATURE_TESTS: [(&str, Builtin); 2] =
    [("__has_feature", Builtin::HasFeature), ("__has_extension", Builtin::HasExtension)];

const OF_CLANG: [(&str, Builtin); 4] = [
    ("__has_warning", Builtin::HasWarning),
    ("__has_declspec_attribute", Builtin::HasDeclspec),
    ("__is_identifier", Builtin::IsIdentifier),
    ("__building_module", Builtin::BuildingModule),
];

/// The time of translation, read once so that `__DATE__` and `__TIME__` stay constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock(NaiveDateTime);

impl Preprocessor {
    pub(crate) fn define_builtins(&mut self, compilation: &mut Compilation) {
        let dialect = compilation.dialect;
        let tests = FEATURE_TESTS.into_iter().filter(|_| dialect.is_at_least(14, 0));
        let of_clang = OF_CLANG.into_iter().filter(|_| dialect.has(Feature::Clang));
        for (name, builtin) in BUILTINS.into_iter().chain(tests).chain(of_clang) {
            let name = compilation.lexicon.intern_str(name);
            let id = self.macros.definitions.push(Macro {
                name,
                pos: Pos::NONE,
                kind: MacroKind::Builtin,
                ended_at: None,
                parameters: List::EMPTY,
                body: List::EMPTY,
                builtin: Some(builtin),
                is_verbatim: false,
                source: None,
            });
            self.macros.bind(name, Some(id), Pos::NONE);
        }
    }

    pub(crate) fn expand_builtin(
        &mut self,
        name: Token,
        builtin: Builtin,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        let number = |value: u32| (TokenKind::Number, value.to_string().into_bytes());
        let string = |value: &[u8]| (TokenKind::String, scan::quote(value));
        let (kind, text) = match builtin {
            Builtin::Line => number(compilation.sources.line_in_passing(name.pos).unwrap_or(0)),
            Builtin::File | Builtin::FileName => {
                let sources = &compilation.sources;
                let path =
                    sources.presumed(name.pos).map_or(&[][..], |presumed| sources.file_name(presumed.file));
                match builtin {
                    Builtin::File => string(&self.with_prefix_mapped(path)),
                    _ => string(&path[memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)..]),
                }
            }
            Builtin::BaseFile => {
                self.passing_influence = Some("the name of the main file");
                string(&self.with_prefix_mapped(&self.main_name))
            }
            Builtin::IncludeLevel => number(self.includers.len() as u32),
            Builtin::Counter => {
                self.counter += 1;
                number(self.counter - 1)
            }
            Builtin::Date | Builtin::Time | Builtin::Timestamp => {
                self.passing_influence = Some("the date or time");
                compilation.report(DATE_TIME, name.pos, &[&shown(name, compilation)]);
                string(self.time_text(builtin).as_bytes())
            }
            // As in GCC, the operator waits until its argument has been substituted.
            Builtin::Pragma if self.depth > 0 || self.is_in_directive => return Some(name),
            Builtin::Pragma => {
                self.pragma_operator(name, compilation);
                return None;
            }
            _ => {
                let query =
                    |this: &mut Self, compilation: &mut Compilation| this.query(name, builtin, compilation);
                number(self.nested(name.pos, compilation, query).unwrap_or(0))
            }
        };
        Some(Token {
            kind,
            flags: name.flags & SPACING,
            pos: name.pos,
            symbol: compilation.lexicon.intern(&text),
        })
    }

    fn with_prefix_mapped(&self, path: &[u8]) -> Vec<u8> {
        portico_base::map_prefix(&self.options.macro_prefix_map, path)
    }

    fn time_text(&mut self, builtin: Builtin) -> String {
        let fixed = self.options.source_date.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
        let now = || Clock(fixed.map_or_else(|| Local::now().naive_local(), |time| time.naive_utc()));
        match builtin {
            Builtin::Date => self.clock.get_or_insert_with(now).0.format("%b %e %Y").to_string(),
            Builtin::Time => self.clock.get_or_insert_with(now).0.format("%T").to_string(),
            _ => match self.lexer.found.and_then(|found| self.files[found.file].modified) {
                Some(time) => DateTime::<Local>::from(time).format("%a %b %e %T %Y").to_string(),
                None => "??? ??? ?? ??:??:?? ????".into(),
            },
        }
    }

    /// The next expanded token, which `operator` needs to be of `kind`.
    pub(crate) fn expect_operand(
        &mut self,
        kind: TokenKind,
        operator: Token,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        let token = self.next(compilation);
        self.check_operand(token, kind, operator, compilation)
    }

    fn check_operand(
        &self,
        token: Token,
        kind: TokenKind,
        operator: Token,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        if literal::has_user_suffix(token, compilation) {
            return fail(compilation, SUFFIX_IN_DIRECTIVE, token.pos, &[]);
        } else if token.kind == kind {
            return Some(token);
        }
        let wanted = match kind {
            TokenKind::Identifier => "an identifier".into(),
            TokenKind::String => "a string literal".into(),
            _ => format!("'{}'", kind.spelling().unwrap_or_default()),
        };
        fail(compilation, EXPECTED_IN_OPERATOR, operator.pos, &[&wanted, &shown(operator, compilation)])
    }

    fn query(&mut self, operator: Token, builtin: Builtin, compilation: &mut Compilation) -> Option<u32> {
        let is_about_files =
            matches!(builtin, Builtin::HasInclude | Builtin::HasIncludeNext | Builtin::HasEmbed);
        if is_about_files && !self.is_in_directive {
            compilation.report(OPERATOR_OUTSIDE_DIRECTIVE, operator.pos, &[&shown(operator, compilation)]);
        }
        self.expect_operand(TokenKind::LeftParen, operator, compilation)?;
        let answer = match builtin {
            Builtin::HasEmbed => return self.has_embed(operator, compilation),
            Builtin::HasInclude | Builtin::HasIncludeNext => {
                self.has_include(operator, builtin == Builtin::HasIncludeNext, compilation)?.into()
            }
            Builtin::HasFunction => {
                let name = self.expect_operand(TokenKind::Identifier, operator, compilation)?;
                let name = compilation.lexicon.text(name.symbol);
                let is_hosts = self.options.host_builtins.iter().any(|builtin| *builtin == name);
                (is_hosts || (self.queries.has_builtin)(&name, &compilation.dialect, &self.target)).into()
            }
            Builtin::HasFeature | Builtin::HasExtension | Builtin::HasDeclspec | Builtin::BuildingModule => {
                let name = self.next_unexpanded(compilation);
                let name = self.check_operand(name, TokenKind::Identifier, operator, compilation)?;
                let name = compilation.lexicon.text(name.symbol);
                let counts_extensions = builtin == Builtin::HasExtension;
                (matches!(builtin, Builtin::HasFeature | Builtin::HasExtension)
                    && (self.queries.has_feature)(&name, counts_extensions, &compilation.dialect))
                .into()
            }
            Builtin::IsIdentifier => {
                let token = self.next_unexpanded(compilation);
                (token.kind == TokenKind::Identifier
                    && !(self.queries.is_keyword)(&shown(token, compilation), &compilation.dialect))
                .into()
            }
            Builtin::HasWarning => {
                let option = self.expect_operand(TokenKind::String, operator, compilation)?;
                let option = shown(option, compilation);
                option.trim_matches('"').strip_prefix("-W").is_some_and(self.queries.has_warning).into()
            }
            Builtin::HasCxxAttribute => return self.has_attribute(operator, self.rules.cxx, compilation),
            _ => return self.has_attribute(operator, builtin == Builtin::HasStandardAttribute, compilation),
        };
        self.expect_operand(TokenKind::RightParen, operator, compilation).map(|_| answer)
    }

    fn has_attribute(
        &mut self,
        operator: Token,
        is_standard: bool,
        compilation: &mut Compilation,
    ) -> Option<u32> {
        let mut scope = None;
        let mut name = self.expect_operand(TokenKind::Identifier, operator, compilation)?;
        let mut after = self.next(compilation);
        if matches!(after.kind, TokenKind::Colon | TokenKind::ColonColon) {
            if after.kind == TokenKind::Colon {
                self.expect_operand(TokenKind::Colon, operator, compilation)?;
            }
            scope = Some(shown(name, compilation));
            name = self.expect_operand(TokenKind::Identifier, operator, compilation)?;
            after = self.next(compilation);
        }
        self.check_operand(after, TokenKind::RightParen, operator, compilation)?;
        Some((self.queries.has_attribute)(
            scope.as_deref(),
            &shown(name, compilation),
            is_standard || scope.is_some(),
            self.rules.cxx,
        ))
    }
}
