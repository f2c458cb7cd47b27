//! Writing a unit's IL out, and merging units.

use std::ffi::{c_char, c_void};

use portico_frontend::{DisplayOptions, display_il};

use crate::boundary::{Outcome, PorticoStatus, answer, array_argument, guarded, string_argument};
use crate::unit::{PorticoUnit, ask};

/// Receives output, in pieces that are not NUL-terminated and last only for the call. It runs on the calling
/// thread, and must return normally.
pub type PorticoByteSink =
    Option<unsafe extern "C" fn(payload: *mut c_void, bytes: *const c_char, length: usize)>;

unsafe fn write(
    unit: *const PorticoUnit,
    sink: PorticoByteSink,
    payload: *mut c_void,
    make: impl FnOnce(&PorticoUnit) -> Outcome<Vec<u8>>,
) -> PorticoStatus {
    let write = |unit: &PorticoUnit| {
        let sink = sink.ok_or(PorticoStatus::NullPointer)?;
        if unit.il().compilation.diagnostics.error_count() > 0 {
            return Err(PorticoStatus::SourceErrors);
        }
        let bytes = make(unit)?;
        unsafe { sink(payload, bytes.as_ptr().cast(), bytes.len()) };
        Ok(())
    };
    unsafe { ask(unit, &mut (), write) }
}

/// Writes a unit without errors as an IL file, with its annotations. `portico_parse_file` and
/// `portico_parse_buffer` read one whose name ends in `.pil`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_write_il_file(
    unit: *const PorticoUnit,
    sink: PorticoByteSink,
    payload: *mut c_void,
) -> PorticoStatus {
    unsafe {
        write(unit, sink, payload, |unit| {
            unit.parsed.il_file(&unit.reader).map_err(|_| PorticoStatus::InternalError)
        })
    }
}

/// Writes a unit without errors as `--emit=il-json` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_write_il_json(
    unit: *const PorticoUnit,
    sink: PorticoByteSink,
    payload: *mut c_void,
) -> PorticoStatus {
    unsafe { write(unit, sink, payload, |unit| Ok(unit.parsed.il_json(&unit.reader))) }
}

/// What the text display leaves out. With all zero it shows everything.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDisplayOptions {
    pub omits_types: bool,
    pub omits_symbols: bool,
    /// If not null, only what has this plain or qualified name is shown.
    pub entity: *const c_char,
}

/// Writes a unit without errors as `--emit=il` does. If nothing has the name that is asked for, the status is
/// `PORTICO_STATUS_NOT_APPLICABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_write_il_text(
    unit: *const PorticoUnit,
    options: PorticoDisplayOptions,
    sink: PorticoByteSink,
    payload: *mut c_void,
) -> PorticoStatus {
    let PorticoDisplayOptions { omits_types, omits_symbols, entity } = options;
    let display = |unit: &PorticoUnit| {
        let entity = unsafe { string_argument(entity) }.ok().map(|name| String::from_utf8_lossy(name).into());
        let options = DisplayOptions { omits_types, omits_symbols, entity };
        let text = display_il(unit.il(), &options, &|annotation| unit.printed_annotation(annotation));
        text.map(Vec::from).map_err(|_| PorticoStatus::NotApplicable)
    };
    unsafe { write(unit, sink, payload, display) }
}

/// Makes one unit of `count` different ones, as `--whole-program` does. It has the options of the first, and the
/// diagnostics and annotations of all. Types that differ and definitions that clash are more diagnostics.
///
/// With `PORTICO_STATUS_OK`, and with `PORTICO_STATUS_INTERNAL_ERROR` unless one was poisoned before, the units are
/// used up, as if freed. The caller frees `*merged` with `portico_unit_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_merge(
    units: *const *mut PorticoUnit,
    count: usize,
    merged: *mut *mut PorticoUnit,
) -> PorticoStatus {
    let merge = || {
        let units = unsafe { array_argument(units, count) }?;
        if units.is_empty() || units.iter().collect::<rustc_hash::FxHashSet<_>>().len() < count {
            return Err(PorticoStatus::OutOfRange);
        }
        units.iter().try_for_each(|&unit| unsafe { ask(unit, &mut (), |_| Ok(())) }.outcome())?;
        let units: Vec<_> = units.iter().map(|&unit| unsafe { Box::from_raw(unit) }).collect();
        let options = units[0].options.clone();
        let delivered = units.iter().map(|unit| unit.il().compilation.diagnostics.all().len()).sum();
        let printers: Vec<_> = units.iter().flat_map(|unit| unit.annotations.printers.clone()).collect();
        let (parsed, reader) =
            options.frontend.merge(units.into_iter().map(|unit| (unit.parsed, unit.reader)));
        let mut unit = PorticoUnit::new(parsed, reader, options);
        unit.delivered_diagnostics = delivered;
        unit.annotations.printers.extend(printers);
        unit.deliver_diagnostics();
        Ok(Box::into_raw(unit))
    };
    guarded(|| unsafe { answer(merged, merge) })
}
