//! What a library that adds a back end to this API builds on.

use portico_base::Compilation;
use portico_lowered::{CodegenOptions, Module};

use crate::boundary::PorticoStatus;
pub use crate::boundary::{Outcome, string_argument};
pub use crate::options::{PorticoOptions, create_options};
pub use crate::unit::PorticoUnit;
use crate::unit::update;

/// The whole of an entry point that lowers a unit and generates code from it.
pub unsafe fn generate<T>(
    unit: *mut PorticoUnit,
    result: *mut T,
    back_end: impl FnOnce(&Module, &CodegenOptions, &mut Compilation) -> Outcome<T>,
) -> PorticoStatus {
    let work = |unit: &mut PorticoUnit| {
        let options = &unit.options.frontend;
        if unit.lowered.is_none() {
            unit.lowered = options.lower(&mut unit.parsed);
        }
        let module = unit.lowered.as_ref().ok_or(PorticoStatus::SourceErrors)?;
        back_end(module, &options.codegen_for(&unit.parsed), &mut unit.parsed.unit.compilation)
    };
    unsafe { update(unit, result, work) }
}
