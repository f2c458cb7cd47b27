//! A unit as generated C.

use std::ffi::c_char;

use portico_frontend::{CDialect, COptions};

use crate::boundary::PorticoStatus;
use crate::unit::{PorticoUnit, update};

/// Choices for `portico_emit_c`, to be combined with `|`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoCFlag {
    /// As `--c-dialect=c89`.
    C89 = 1,
    /// As `--c-inline`.
    Inline = 2,
}

/// Lowers the unit and writes it as one C file, as `--emit=c` does. `flags` are `PorticoCFlag`s. The text belongs
/// to the unit, and has `*length` bytes and then a NUL.
///
/// A unit with errors gives `PORTICO_STATUS_SOURCE_ERRORS`. What cannot be lowered or written gives
/// `PORTICO_STATUS_GENERATION_FAILED`, and becomes an error of the unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_emit_c(
    unit: *mut PorticoUnit,
    flags: u32,
    text: *mut *const c_char,
    length: *mut usize,
) -> PorticoStatus {
    let emit = |unit: &mut PorticoUnit| {
        let (c89, inline) = (PorticoCFlag::C89 as u32, PorticoCFlag::Inline as u32);
        if length.is_null() {
            return Err(PorticoStatus::NullPointer);
        } else if flags & !(c89 | inline) != 0 {
            return Err(PorticoStatus::OutOfRange);
        } else if unit.il().compilation.diagnostics.error_count() > 0 {
            return Err(PorticoStatus::SourceErrors);
        }
        let options = COptions {
            dialect: if flags & c89 != 0 { CDialect::C89 } else { CDialect::Gnu },
            expands_inline_functions: flags & inline != 0,
        };
        let written = unit.options.frontend.c_text(&mut unit.parsed, options);
        let mut bytes = written.ok_or(PorticoStatus::GenerationFailed)?.into_bytes();
        unsafe { length.write(bytes.len()) };
        bytes.push(0);
        Ok(unit.arrays.keep_bytes(bytes).cast())
    };
    unsafe { update(unit, text, emit) }
}
