//! A unit's errors, warnings and notes.

use std::ffi::c_char;

use portico_base::Severity;

use crate::boundary::PorticoStatus;
use crate::unit::{PorticoLocation, PorticoPos, PorticoUnit, ask};

/// How serious a diagnostic is, once options and pragmas have had their say.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoSeverity {
    /// Says more about the diagnostic before it.
    Note,
    Warning,
    Error,
    /// An error after which nothing more was read.
    Fatal,
}

/// One message about the source.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDiagnostic {
    pub severity: PorticoSeverity,
    /// The same for every diagnostic of one kind.
    pub code: u32,
    /// The name of its `-W` option, or "".
    pub tag: *const c_char,
    pub message: *const c_char,
    pub pos: PorticoPos,
    /// The place that the driver would name.
    pub location: PorticoLocation,
}

/// How many of the unit's diagnostics are errors. With none, the source is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_error_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.parsed.unit.compilation.diagnostics.error_count())) }
}

/// How many diagnostics the unit has, notes included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_diagnostic_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.parsed.unit.compilation.diagnostics.all().len())) }
}

/// The diagnostic at `index`, in the order reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_diagnostic(
    unit: *const PorticoUnit,
    index: usize,
    diagnostic: *mut PorticoDiagnostic,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let compilation = &unit.parsed.unit.compilation;
        let found = compilation.diagnostics.all().get(index).ok_or(PorticoStatus::OutOfRange)?;
        Ok(PorticoDiagnostic {
            severity: match found.severity {
                Severity::Note => PorticoSeverity::Note,
                Severity::Warning => PorticoSeverity::Warning,
                Severity::Error => PorticoSeverity::Error,
                Severity::Fatal => PorticoSeverity::Fatal,
            },
            code: found.kind.code.into(),
            tag: unit.string(found.kind.tag),
            message: unit.string(&found.message),
            pos: unit.pos(found.pos),
            location: unit.location(found.place(&compilation.sources)),
        })
    };
    unsafe { ask(unit, diagnostic, describe) }
}

/// All the diagnostics as the driver prints them, with source lines, include stacks and macro chains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_diagnostics_text(
    unit: *const PorticoUnit,
    text: *mut *const c_char,
) -> PorticoStatus {
    let render = |unit: &PorticoUnit| {
        let compilation = &unit.parsed.unit.compilation;
        Ok(unit.string(compilation.render(compilation.diagnostics.all(), unit.rendering)))
    };
    unsafe { ask(unit, text, render) }
}
