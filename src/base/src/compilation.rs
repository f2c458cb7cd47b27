//! The state that the preprocessor and sema both work on.

use std::fmt::Display;

use crate::{
    DiagnosticKind, DiagnosticOptions, Diagnostics, Dialect, Lexicon, Pos, Severity, SourceMap, Stored,
};

#[derive(Debug, Stored)]
pub struct Compilation {
    pub dialect: Dialect,
    pub lexicon: Lexicon,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
}

impl Compilation {
    pub fn new(dialect: Dialect, options: DiagnosticOptions) -> Self {
        Self {
            dialect,
            lexicon: Lexicon::default(),
            sources: SourceMap::default(),
            diagnostics: Diagnostics::new(options),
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
}
