//! Expressions, type names and macros, read as if they stood at the end of a finished unit.

use portico_base::{DiagnosticOptions, Diagnostics, Severity};
use portico_il::{Entity, Operand, Unit};
use portico_parse::{FileScope, Phrase};
use portico_preprocess::{MacroId, Macros, Preprocessor};

/// The macros and names of the unit that it was made with.
pub struct Reader {
    pub(crate) preprocessor: Preprocessor,
    pub(crate) scope: FileScope,
}

impl Reader {
    /// Makes a definition that was put off. Its errors are the unit's own, as they would be after a use.
    /// `None` if the unit no longer has what that takes.
    pub fn define(&mut self, entity: Entity, unit: &mut Unit) -> Option<()> {
        self.scope.can_read().then(|| self.scope.define(entity, unit))
    }

    pub fn macros(&self) -> &Macros {
        self.preprocessor.macros()
    }

    /// Adds the phrase to `unit`, or gives the first error. The unit's diagnostics stay as they were.
    /// `revived` is a definition that holds meanwhile, even if it has ended.
    pub fn read(
        &mut self,
        phrase: Phrase,
        text: &[u8],
        revived: Option<MacroId>,
        unit: &mut Unit,
    ) -> Result<Operand, String> {
        if !self.scope.can_read() {
            return Err("text cannot be read in a C++ unit that was merged or comes from an IL file".into());
        }
        let quiet = Diagnostics::new(DiagnosticOptions { no_warnings: true, ..DiagnosticOptions::default() });
        let own = std::mem::replace(&mut unit.compilation.diagnostics, quiet);
        let postscript = self.preprocessor.begin_postscript(text.into(), revived, &mut unit.compilation);
        let operand = self.scope.read(phrase, unit, &mut self.preprocessor);
        self.preprocessor.end_postscript(postscript);
        let found = std::mem::replace(&mut unit.compilation.diagnostics, own);
        if let Some(error) = found.all().iter().find(|diagnostic| diagnostic.severity >= Severity::Error) {
            return Err(error.message.clone());
        }
        // Sema says nothing more about a name that it has reported once.
        let is_sound =
            |&operand: &Operand| unit.types.kind(unit.operand_type(operand)) != portico_il::TypeKind::Error;
        operand.filter(is_sound).ok_or_else(|| "it uses a name that is undeclared or in error".into())
    }
}
