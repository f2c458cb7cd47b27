//! A unit's errors, warnings and notes.

use std::ffi::{c_char, c_void};

use portico_base::{Fix, Pos, Severity};

use crate::boundary::{Outcome, PorticoStatus};
use crate::unit::{PorticoLocation, PorticoPos, PorticoUnit, ask};

/// How serious a diagnostic is, once options and pragmas have had their say.
#[repr(C)]
#[derive(Clone, Copy, Debug, strum::FromRepr)]
pub enum PorticoSeverity {
    /// Says more about the diagnostic before it.
    Note = 0,
    Warning = 1,
    Error = 2,
    /// An error after which nothing more was read.
    Fatal = 3,
    /// A warning that is not turned on. Only `--remarks` brings these.
    Remark = 4,
}

impl From<Severity> for PorticoSeverity {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Note => Self::Note,
            Severity::Remark => Self::Remark,
            Severity::Warning => Self::Warning,
            Severity::Error => Self::Error,
            Severity::Fatal => Self::Fatal,
        }
    }
}

/// One message about the source.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDiagnostic {
    pub severity: PorticoSeverity,
    /// The same for every diagnostic of one kind.
    pub code: u32,
    /// The name that `-W` options and `--explain` know it by.
    pub tag: *const c_char,
    pub message: *const c_char,
    pub pos: PorticoPos,
    /// The place that the driver would name.
    pub location: PorticoLocation,
}

/// Receives each diagnostic once, in order, on the thread of the call that found it (parsing, lowering)
/// and before that call returns. It may pass `unit` to any function that takes it as const, and must
/// return normally. `diagnostic` lasts for the call; its strings last as long as the unit.
pub type PorticoDiagnosticHandler = Option<
    unsafe extern "C" fn(
        payload: *mut c_void,
        unit: *const PorticoUnit,
        diagnostic: *const PorticoDiagnostic,
    ),
>;

impl PorticoUnit {
    fn diagnostic(&self, index: usize) -> Outcome<PorticoDiagnostic> {
        let compilation = &self.parsed.unit.compilation;
        let found = compilation.diagnostics.all().get(index).ok_or(PorticoStatus::OutOfRange)?;
        Ok(PorticoDiagnostic {
            severity: found.severity.into(),
            code: found.kind.code.into(),
            tag: self.string(found.kind.tag),
            message: self.string(&found.message),
            pos: self.pos(found.pos),
            location: self.location(found.place(&compilation.sources)),
        })
    }

    /// Gives the host's handler the diagnostics that it has not yet seen.
    pub(crate) fn deliver_diagnostics(&mut self) {
        let (Some(handler), payload) = self.options.diagnostic_handler else { return };
        while let Ok(diagnostic) = self.diagnostic(self.delivered_diagnostics) {
            self.delivered_diagnostics += 1;
            unsafe { handler(payload.0, self, &diagnostic) };
        }
    }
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
    unsafe { ask(unit, diagnostic, |unit| unit.diagnostic(index)) }
}

/// An edit that would put the source right: `text` takes the place of what lies from `first` up to `end`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoFix {
    pub first: PorticoLocation,
    pub end: PorticoLocation,
    pub text: *const c_char,
}

/// The fix that the diagnostic at `index` offers; `PORTICO_STATUS_NOT_APPLICABLE` if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_diagnostic_fix(
    unit: *const PorticoUnit,
    index: usize,
    fix: *mut PorticoFix,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let found =
            unit.parsed.unit.compilation.diagnostics.all().get(index).ok_or(PorticoStatus::OutOfRange)?;
        let Fix { pos, length, text } = found.fix.as_ref().ok_or(PorticoStatus::NotApplicable)?;
        Ok(PorticoFix {
            first: unit.location(*pos),
            end: unit.location(Pos(pos.0 + length)),
            text: unit.string(text),
        })
    };
    unsafe { ask(unit, fix, find) }
}

/// All the diagnostics as the driver prints them, with source lines, include stacks and macro chains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_diagnostics_text(
    unit: *const PorticoUnit,
    text: *mut *const c_char,
) -> PorticoStatus {
    let render = |unit: &PorticoUnit| {
        let compilation = &unit.parsed.unit.compilation;
        Ok(unit.string(compilation.render(compilation.diagnostics.all(), unit.options.frontend.rendering)))
    };
    unsafe { ask(unit, text, render) }
}
