//! Writing a unit's lowered IL as C.

use portico_base::Pos;
use portico_emit_c::Refusal;

use crate::messages::UNWRITABLE_AS_C;
use crate::{CDialect, COptions, Options, Parsed};

impl Options {
    /// `None` if the unit has errors, or has something that the dialect cannot say; its diagnostics then say what.
    pub fn c_text(&self, parsed: &mut Parsed, options: COptions) -> Option<String> {
        let module = self.lower(parsed)?;
        let Refusal { what, location } =
            match portico_emit_c::emit(&module, &self.codegen_for(parsed), options) {
                Ok(text) => return Some(text),
                Err(refusal) => refusal,
            };
        let compilation = &mut parsed.unit.compilation;
        let pos = location
            .map(|id| module[id])
            .and_then(|at| compilation.sources.find(module.names.bytes(at.file), at.line, at.column));
        let dialect = if options.dialect == CDialect::C89 { "C89" } else { "GNU C" };
        compilation.report(UNWRITABLE_AS_C, pos.unwrap_or(Pos::NONE), &[&what, &dialect]);
        None
    }
}
