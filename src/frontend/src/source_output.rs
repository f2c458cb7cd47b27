//! Printing a unit as source.

use portico_base::Pos;
use portico_emit_source::Refusal;

use crate::messages::UNPRINTABLE;
use crate::{Parsed, Reader, SourceOptions};

impl Parsed {
    /// `None` if the unit has errors, or has something that cannot be printed; its diagnostics then say what.
    pub fn source_text(&mut self, reader: &Reader, options: SourceOptions) -> Option<Vec<u8>> {
        self.verify_edits();
        let refusal = |what| Err(Refusal { what, pos: Pos::NONE });
        let text = match () {
            () if self.unit.compilation.diagnostics.error_count() > 0 => return None,
            () if !self.merged.is_empty() => refusal("a unit that was merged from several"),
            () => portico_emit_source::emit(&self.unit, &reader.preprocessor, options),
        };
        text.map_err(|Refusal { what, pos }| self.unit.compilation.report(UNPRINTABLE, pos, &[&what])).ok()
    }
}
