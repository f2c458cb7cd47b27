//! Recognising directives, and those that need no file of their own (C23 6.10).

use portico_base::{Compilation, Feature, Language, Pos, Presumed, Token, TokenKind};

use crate::conditional::Branch;
use crate::messages::*;
use crate::preprocessor::{Event, Jump, fail, shown};
use crate::{Preprocessor, literal, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    Branch(Branch),
    Define,
    Undef,
    Include,
    IncludeNext,
    Import,
    Embed,
    Line,
    LineMarker,
    Error,
    Warning,
    Pragma,
    Ident,
    Assert,
    Unassert,
    Null,
    Unknown,
}

impl Preprocessor {
    /// Reads the name after a `#`, and returns the directive and the name's offset.
    #[inline]
    pub(crate) fn directive_name(&mut self, compilation: &Compilation) -> (Directive, usize) {
        let text = self.lexer.text.bytes();
        let start = scan::blank_end(text, self.lexer.at, &self.rules);
        let end = scan::word_end(text, start);
        let has_elifdef = || self.rules.c23 || compilation.dialect.has(Feature::Gnu);
        let directive = match &text[start..end] {
            b"define" => Directive::Define,
            b"undef" => Directive::Undef,
            b"if" => Directive::Branch(Branch::If),
            b"ifdef" => Directive::Branch(Branch::Ifdef),
            b"ifndef" => Directive::Branch(Branch::Ifndef),
            b"elif" => Directive::Branch(Branch::Elif),
            b"elifdef" if has_elifdef() => Directive::Branch(Branch::Elifdef),
            b"elifndef" if has_elifdef() => Directive::Branch(Branch::Elifndef),
            b"else" => Directive::Branch(Branch::Else),
            b"endif" => Directive::Branch(Branch::Endif),
            b"include" => Directive::Include,
            b"include_next" => Directive::IncludeNext,
            b"import" => Directive::Import,
            b"embed" => Directive::Embed,
            b"line" => Directive::Line,
            b"error" => Directive::Error,
            b"warning" => Directive::Warning,
            b"pragma" => Directive::Pragma,
            b"ident" | b"sccs" => Directive::Ident,
            b"assert" => Directive::Assert,
            b"unassert" => Directive::Unassert,
            [] if text[start] == b'\n' => Directive::Null,
            [b'0'..=b'9', ..] if compilation.dialect.language != Language::Assembly => Directive::LineMarker,
            _ => Directive::Unknown,
        };
        if !matches!(directive, Directive::LineMarker | Directive::Unknown) {
            self.lexer.at = end;
        }
        (directive, start)
    }

    /// Carries out the directive that `hash`, at `offset`, starts. Returns the token if it starts none.
    #[inline(never)]
    pub(crate) fn directive(
        &mut self,
        hash: Token,
        offset: usize,
        compilation: &mut Compilation,
    ) -> Option<Token> {
        use Directive::*;
        let after_hash = self.lexer.at;
        let (directive, name_offset) = self.directive_name(compilation);
        let is_text = if self.options.is_preprocessed {
            // A `#` that a macro produced is printed indented.
            let is_indented = offset > 0 && self.lexer.text.bytes()[offset - 1] != b'\n';
            is_indented && directive != Pragma
                || !matches!(directive, LineMarker | Line | Pragma | Ident | Define | Undef)
        } else {
            directive == Unknown && compilation.dialect.language == Language::Assembly
        };
        if is_text {
            self.lexer.at = after_hash;
            return Some(hash);
        }
        let pos = self.lexer.pos_at(name_offset);
        self.is_in_directive = true;
        if self.is_collecting_arguments {
            compilation.report(DIRECTIVE_IN_ARGUMENTS, hash.pos, &[]);
        }
        let mut is_skipping = false;
        match directive {
            Branch(branch) => is_skipping = self.branch(branch, offset, pos, false, compilation),
            Define => _ = self.define(compilation),
            Undef => _ = self.undefine(compilation),
            Include | IncludeNext | Import => _ = self.include(directive, pos, compilation),
            Embed => _ = self.embed(pos, compilation),
            Line => _ = self.line(compilation),
            LineMarker => _ = self.line_marker(pos, compilation),
            Error | Warning => self.report_line(directive, pos, compilation),
            Pragma => self.pragma_directive(hash.pos, compilation),
            Ident => self.ident(pos, compilation),
            Assert | Unassert => _ = self.assert(directive == Assert, pos, compilation),
            Null => {}
            Unknown => {
                let name = self.directive_token(compilation);
                compilation.report(UNKNOWN_DIRECTIVE, pos, &[&shown(name, compilation)]);
            }
        }
        self.end_directive(compilation);
        if is_skipping {
            self.skip_groups(compilation);
        }
        None
    }

    /// Drops what is left of the directive's line. Those that go on to produce tokens call it first.
    pub(crate) fn end_directive(&mut self, compilation: &mut Compilation) {
        if std::mem::take(&mut self.is_in_directive) {
            self.drop_pending(0);
            self.skip_line(compilation);
        }
    }

    /// Reports a token left on the line.
    pub(crate) fn expect_line_end(&mut self, directive: &str, compilation: &mut Compilation) {
        let token = self.next_unexpanded(compilation);
        if token.kind != TokenKind::End {
            let kind = if matches!(directive, "else" | "endif") { ENDIF_LABEL } else { EXTRA_TOKENS };
            compilation.report(kind, token.pos, &[&directive]);
        }
    }

    /// `#error` and `#warning`, whose text need not be valid tokens.
    fn report_line(&mut self, directive: Directive, pos: Pos, compilation: &mut Compilation) {
        let text = self.lexer.text.bytes();
        let (mut message, mut previous_end) = (Vec::new(), self.lexer.at);
        for (start, scanned) in scan::line_tokens(text, self.lexer.at, self.rules) {
            if start > std::mem::replace(&mut previous_end, scanned.end) {
                message.push(b' ');
            }
            message.extend_from_slice(&text[start..scanned.end]);
        }
        let message = String::from_utf8_lossy(&message);
        if directive == Directive::Error {
            return compilation.report(ERROR_DIRECTIVE, pos, &[&message]);
        } else if !self.rules.c23 {
            compilation.report(C23_FEATURE, pos, &[&"#warning"]);
        }
        // A system header means its `#warning` to be seen.
        let in_system_headers =
            std::mem::replace(&mut compilation.diagnostics.options.in_system_headers, true);
        compilation.report(WARNING_DIRECTIVE, pos, &[&message]);
        compilation.diagnostics.options.in_system_headers = in_system_headers;
    }

    fn ident(&mut self, pos: Pos, compilation: &mut Compilation) {
        compilation.report(GNU_DIRECTIVE, pos, &[&"ident"]);
        let text = self.next(compilation);
        if text.kind != TokenKind::String {
            return compilation.report(INVALID_IDENT, pos, &[]);
        }
        self.record(|| Event::Ident(text));
        self.expect_line_end("ident", compilation);
    }

    /// The number and the optional file name that `#line` and a line marker start with.
    fn line_operands(
        &mut self,
        directive: &str,
        compilation: &mut Compilation,
    ) -> Option<(u64, Pos, Presumed)> {
        let number = self.next(compilation);
        let mut digits = compilation.lexicon.bytes(number.symbol).iter().filter(|&&byte| byte != b'\'');
        let add = |line: u64, &byte: &u8| {
            Some(line.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?.into()))
        };
        let Some(line) = digits.try_fold(0, add).filter(|_| number.kind == TokenKind::Number) else {
            return fail(
                compilation,
                INVALID_LINE_NUMBER,
                number.pos,
                &[&shown(number, compilation), &directive],
            );
        };
        let mut presumed = compilation.sources.presumed(self.lexer.pos())?;
        let name = self.next(compilation);
        if name.kind != TokenKind::End {
            let Some(name) = plain_string_value(name, compilation) else {
                return fail(compilation, INVALID_FILE_NAME, name.pos, &[&shown(name, compilation)]);
            };
            presumed.file = compilation.sources.file_id(&name);
        }
        Some((line, number.pos, presumed))
    }

    fn line(&mut self, compilation: &mut Compilation) -> Option<()> {
        let (line, pos, presumed) = self.line_operands("#line", compilation)?;
        let highest = if compilation.dialect.has(Feature::C99) { 2_147_483_647 } else { 32_767 };
        if line > u32::MAX.into() {
            compilation.report(LINE_NUMBER_WRAPS, pos, &[]);
        } else if !(1..=highest).contains(&line) {
            compilation.report(LINE_NUMBER_OUT_OF_RANGE, pos, &[]);
        }
        self.expect_line_end("line", compilation);
        self.presume(Some(line as u32), presumed, Jump::Rename, compilation);
        Some(())
    }

    /// `# 12 "file" 1 3`, as a preprocessor prints it.
    fn line_marker(&mut self, pos: Pos, compilation: &mut Compilation) -> Option<()> {
        if !self.options.is_preprocessed {
            compilation.report(GNU_LINE_MARKER, pos, &[]);
        }
        let has_name = scan::line_tokens(self.lexer.text.bytes(), self.lexer.at, self.rules).nth(1).is_some();
        let (line, _, mut presumed) = self.line_operands("#", compilation)?;
        presumed.is_system &= !has_name;
        let (mut jump, mut previous) = (Jump::Rename, 0);
        loop {
            let flag = self.next(compilation);
            previous = match (compilation.lexicon.bytes(flag.symbol), previous) {
                _ if flag.kind == TokenKind::End => break,
                (b"1", 0) => {
                    (jump, presumed.included_from) = (Jump::Enter, pos);
                    1
                }
                (b"2", 0) => {
                    let includer = compilation.sources.presumed(presumed.included_from);
                    (jump, presumed.included_from) =
                        (Jump::Leave, includer.map_or(Pos::NONE, |it| it.included_from));
                    2
                }
                (b"3", ..3) => {
                    presumed.is_system = true;
                    3
                }
                (b"4", 3) => 4,
                _ => return fail(compilation, INVALID_LINE_FLAG, flag.pos, &[&shown(flag, compilation)]),
            };
        }
        self.presume(Some(line as u32), presumed, jump, compilation);
        Some(())
    }

    /// Changes what is presumed from the next line on.
    pub(crate) fn presume(
        &mut self,
        line: Option<u32>,
        presumed: Presumed,
        kind: Jump,
        compilation: &mut Compilation,
    ) {
        self.end_directive(compilation);
        let text = self.lexer.text.bytes();
        let end = scan::next_newline(text, self.lexer.at).min(text.len() - 1);
        compilation.sources.presume(self.lexer.pos_at(end), line, presumed);
        self.lexer.is_system = presumed.is_system;
        let pos = self.lexer.pos_at(end + 1);
        self.record(|| Event::Jump { pos, kind });
    }
}

/// The bytes of a string literal without a prefix.
pub(crate) fn plain_string_value(token: Token, compilation: &mut Compilation) -> Option<Vec<u8>> {
    let spelling = compilation.lexicon.bytes(token.symbol).to_vec();
    if token.kind != TokenKind::String
        || !spelling.ends_with(b"\"")
        || literal::encoding_of(&spelling) != literal::Encoding::Plain
    {
        return None;
    }
    let mut units = Vec::new();
    literal::decode_spelling(&spelling, token.pos, 8, &mut units, compilation);
    Some(units.into_iter().map(|unit| unit as u8).collect())
}
