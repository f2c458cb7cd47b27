//! Diagnostics as text, in GCC's format.

use std::fmt::{self, Write};

use crate::{Compilation, Diagnostic, Fix, Level, Location, Pos, Severity, SourceMap};

/// How many bytes of a long line are shown on each side of the caret.
const CONTEXT: usize = 120;
/// How many macros are shown at each end of a long chain.
const CHAIN_ENDS: usize = 5;
const BOLD: &str = "01";
const GREEN: &str = "32";

#[derive(Clone, Copy, Debug)]
pub struct RenderOptions {
    pub show_source: bool,
    pub show_column: bool,
    pub show_option: bool,
    pub is_colored: bool,
    /// Each fix also gets a line in the form that editors read.
    pub lists_fixes: bool,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            show_source: true,
            show_column: true,
            show_option: true,
            is_colored: false,
            lists_fixes: false,
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Remark => "remark",
            Self::Warning => "warning",
            Self::Error => "error",
            Self::Fatal => "fatal error",
        }
    }

    fn color(self) -> &'static str {
        match self {
            Self::Note => "01;36",
            Self::Remark => "01;34",
            Self::Warning => "01;35",
            Self::Error | Self::Fatal => "01;31",
        }
    }
}

impl Diagnostic {
    /// The file position that the message names.
    pub fn place(&self, sources: &SourceMap) -> Pos {
        sources.spelling(sources.blamed(self.pos))
    }
}

impl Compilation {
    pub fn render(&self, diagnostics: &[Diagnostic], options: RenderOptions) -> String {
        let mut renderer = Renderer {
            compilation: self,
            options,
            includer: Pos::NONE,
            indent: String::new(),
            text: String::new(),
        };
        // Writing to a string cannot fail.
        let _ = diagnostics.iter().try_for_each(|diagnostic| renderer.diagnostic(diagnostic));
        renderer.text
    }
}

struct Renderer<'a> {
    compilation: &'a Compilation,
    options: RenderOptions,
    /// The innermost directive of the include stack shown last.
    includer: Pos,
    /// What stands before the last caret.
    indent: String,
    text: String,
}

/// Control characters from a source file must not reach a terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

impl Renderer<'_> {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> fmt::Result {
        let Compilation { sources, lexicon, .. } = self.compilation;
        let mut message = printable(&diagnostic.message);
        let (tag, level) = (diagnostic.kind.tag, diagnostic.kind.level);
        if self.options.show_option && !matches!(level, Level::Fatal | Level::Error | Level::Note) {
            let is_raised = diagnostic.severity == Severity::Error && level != Level::Lowerable;
            write!(message, " [-W{}{tag}]", if is_raised { "error=" } else { "" })?;
        }
        let blamed = sources.blamed(diagnostic.pos);
        self.message(blamed, diagnostic.severity, &message)?;
        diagnostic.fix.iter().try_for_each(|fix| self.fix(fix, diagnostic.place(sources)))?;
        let chain: Vec<_> = sources.macro_chain(blamed).collect();
        for (index, frame) in chain.iter().enumerate() {
            if index < CHAIN_ENDS || index + CHAIN_ENDS >= chain.len() {
                let message = format!("in expansion of macro '{}'", lexicon.text(frame.name));
                self.message(frame.site, Severity::Note, &message)?;
            } else if index == CHAIN_ENDS {
                let message =
                    format!("({} more macro expansions are not shown)", chain.len() - 2 * CHAIN_ENDS);
                self.message(Pos::NONE, Severity::Note, &message)?;
            }
        }
        Ok(())
    }

    fn painted(&self, color: &str, text: &str) -> String {
        if self.options.is_colored { format!("\x1b[{color}m{text}\x1b[m") } else { text.into() }
    }

    /// `caret` is where the source line above points.
    fn fix(&mut self, fix: &Fix, caret: Pos) -> fmt::Result {
        let sources = &self.compilation.sources;
        let end = Pos(fix.pos.0 + fix.length);
        let [Some(first), Some(end), Some(shown)] = [fix.pos, end, caret].map(|pos| sources.locate(pos))
        else {
            return Ok(());
        };
        if self.options.show_source && first.line == shown.line {
            let mut indent = self.indent.clone();
            let width = (indent.len() + first.column as usize).saturating_sub(shown.column as usize);
            indent.truncate(width);
            let (gutter, text) =
                (shown.line.to_string().len().max(5), self.painted(GREEN, &printable(&fix.text)));
            writeln!(self.text, "{:gutter$} | {indent:width$}{text}", "")?;
        }
        if self.options.lists_fixes {
            let range = format!("{{{}:{}-{}:{}}}", first.line, first.column, end.line, end.column);
            writeln!(self.text, "fix-it:{:?}:{range}:{:?}", self.file_name(first), fix.text)?;
        }
        Ok(())
    }

    fn file_name(&self, location: Location) -> String {
        printable(&String::from_utf8_lossy(self.compilation.sources.file_name(location.file)))
    }

    fn message(&mut self, pos: Pos, severity: Severity, message: &str) -> fmt::Result {
        let sources = &self.compilation.sources;
        let pos = sources.spelling(pos);
        let label = self.painted(severity.color(), &format!("{}:", severity.name()));
        let Some(location) = sources.locate(pos) else {
            return writeln!(self.text, "portico: {label} {message}");
        };
        self.include_stack(pos)?;
        let mut place = format!("{}:{}:", self.file_name(location), location.line);
        if self.options.show_column {
            write!(place, "{}:", location.column)?;
        }
        writeln!(self.text, "{} {label} {message}", self.painted(BOLD, &place))?;
        if self.options.show_source { self.source_line(pos, location.line, severity) } else { Ok(()) }
    }

    fn include_stack(&mut self, pos: Pos) -> fmt::Result {
        let sources = &self.compilation.sources;
        let includer = sources.include_stack(pos).next().unwrap_or_default();
        if std::mem::replace(&mut self.includer, includer) == includer || includer == Pos::NONE {
            return Ok(());
        }
        let mut lead = "In file included from";
        for location in sources.include_stack(pos).filter_map(|pos| sources.locate(pos)) {
            write!(self.text, "{lead} {}:{}", self.file_name(location), location.line)?;
            lead = ",\n                 from";
        }
        writeln!(self.text, ":")
    }

    fn source_line(&mut self, pos: Pos, number: u32, severity: Severity) -> fmt::Result {
        let Some((text, offset)) = self.compilation.sources.text_at(pos) else { return Ok(()) };
        let line = text.line_range(offset);
        let offset = (offset as usize).min(line.end);
        let mut shown = offset.saturating_sub(CONTEXT).max(line.start)..(offset + CONTEXT).min(line.end);
        let splits_character = |at: usize| text.bytes()[at] & 0xc0 == 0x80;
        while shown.start > line.start && shown.start < offset && splits_character(shown.start) {
            shown.start += 1;
        }
        while shown.end < line.end && shown.end > offset && splits_character(shown.end) {
            shown.end -= 1;
        }
        let piece = |range| {
            let written = text.as_written(range);
            // A splice at the start belongs to the line before.
            let start = memchr::memrchr(b'\n', &written).map_or(0, |newline| newline + 1);
            printable(&String::from_utf8_lossy(&written[start..]))
        };
        let ellipsis = |is_clipped| if is_clipped { "..." } else { "" };
        let before = format!("{}{}", ellipsis(shown.start > line.start), piece(shown.start..offset));
        let after = piece(offset..shown.end);
        let number = format!("{number:5}");
        writeln!(self.text, "{number} | {before}{after}{}", ellipsis(shown.end < line.end))?;
        self.indent = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        let caret = self.painted(severity.color(), "^");
        writeln!(self.text, "{:width$} | {}{caret}", "", self.indent, width = number.len())
    }
}
