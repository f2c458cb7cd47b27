//! Changing a finished unit.

use portico_base::{DiagnosticOptions, Diagnostics, Pos, Severity};
use portico_sema::{Edit, Inserted};

use crate::messages::{BROKEN_EDIT, BROKEN_IL};
use crate::{Parsed, Reader};

impl Parsed {
    /// Gives what was added, or else the first mistake, and then the program is as it was. Only a mistake in
    /// something that the text has instantiated cannot be taken back, and becomes an error of the unit.
    pub fn edit(&mut self, reader: &mut Reader, edit: Edit, text: &[u8]) -> Result<Option<Inserted>, String> {
        let unit = &mut self.unit;
        if unit.compilation.diagnostics.error_count() > 0 {
            return Err("a unit with errors cannot be changed".into());
        } else if !reader.scope.can_read() || !self.merged.is_empty() {
            return Err("a unit that was merged, or a C++ unit from an IL file, cannot be changed".into());
        } else if text
            .split(|&byte| matches!(byte, b'\n' | b'\r'))
            .any(|line| matches!(line.trim_ascii_start(), [b'#', ..] | [b'%', b':', ..]))
        {
            return Err("the text of an edit cannot hold a directive".into());
        }
        let quiet = Diagnostics::new(DiagnosticOptions { no_warnings: true, ..DiagnosticOptions::default() });
        let own = std::mem::replace(&mut unit.compilation.diagnostics, quiet);
        let outcome = reader.scope.edit(edit, text, unit, &mut reader.preprocessor);
        let found = std::mem::replace(&mut unit.compilation.diagnostics, own);
        let errors = || found.all().iter().filter(|diagnostic| diagnostic.severity >= Severity::Error);
        let sources = &unit.compilation.sources;
        let is_in_text =
            |pos| sources.locate(pos).is_none_or(|place| sources.file_name(place.file) == b"<edit>");
        if let Some(lasting) = errors().find(|error| outcome.is_ok() || !is_in_text(error.pos)) {
            unit.compilation.report(BROKEN_EDIT, lasting.pos, &[&lasting.message]);
        }
        errors().next().map_or(outcome, |error| Err(error.message.clone()))
    }

    /// Runs the verifier, if the unit has been changed since it last ran.
    pub fn verify_edits(&mut self) {
        let unit = &mut self.unit;
        if std::mem::take(&mut unit.is_unverified)
            && unit.compilation.diagnostics.error_count() == 0
            && let Err(fault) = portico_il_check::verify(unit)
        {
            unit.compilation.report(BROKEN_IL, Pos::NONE, &[&"edited IL", &fault]);
        }
    }
}
