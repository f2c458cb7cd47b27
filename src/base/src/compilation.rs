//! The state that the preprocessor and sema both work on.

use std::fmt::Display;

use crate::timeline::Timeline;
use crate::{
    DiagnosticKind, DiagnosticOptions, Diagnostics, Dialect, Fix, Lexicon, Pos, Severity, SourceMap, Stored,
};

#[derive(Debug, Stored)]
pub struct Compilation {
    pub dialect: Dialect,
    pub lexicon: Lexicon,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    #[stored(skip)]
    pub timeline: Timeline,
}

impl Compilation {
    pub fn new(dialect: Dialect, options: DiagnosticOptions) -> Self {
        Self {
            dialect,
            lexicon: Lexicon::default(),
            sources: SourceMap::default(),
            diagnostics: Diagnostics::new(options),
            timeline: Timeline::default(),
        }
    }

    /// How a diagnostic would be shown at `pos`, if at all. Ask before formatting costly arguments.
    pub fn severity(&mut self, kind: &DiagnosticKind, pos: Pos) -> Option<Severity> {
        self.diagnostics.severity(kind, pos, &self.sources)
    }

    /// Reports `kind`, with `arguments` in place of `{0}`, `{1}`... in its text.
    #[cold]
    pub fn report(&mut self, kind: &'static DiagnosticKind, pos: Pos, arguments: &[&dyn Display]) {
        if let Some(severity) = self.severity(kind, pos) {
            self.diagnostics.add(kind, severity, pos, arguments);
        }
    }

    /// Where a token that is spelled `text` stands in a file, unless a macro's replacement list wrote it.
    fn written_at(&self, pos: Pos, text: &[u8]) -> Option<Pos> {
        let written = self.sources.spelling(pos);
        let (file, offset) = self.sources.text_at(written)?;
        let is_plain = self.sources.macro_chain(pos).next().is_none();
        (is_plain && file.bytes()[offset as usize..].starts_with(text)).then_some(written)
    }

    /// Adds a fix to the last diagnostic: `new` in place of the token `old` at `pos`.
    pub fn offer_replacement(&mut self, pos: Pos, old: &[u8], new: &str) {
        if let Some(pos) = self.written_at(pos, old) {
            self.diagnostics.offer(Fix { pos, length: old.len() as u32, text: new.into() });
        }
    }

    /// Likewise, `new` after the token.
    pub fn offer_insertion(&mut self, pos: Pos, token: &[u8], new: &str) {
        if let Some(pos) = self.written_at(pos, token).filter(|_| !pos.is_in_macro()) {
            self.diagnostics.offer(Fix { pos: Pos(pos.0 + token.len() as u32), length: 0, text: new.into() });
        }
    }
}
