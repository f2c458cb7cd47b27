//! Parsing, and the unit that owns the result.

use std::ffi::{CString, c_char};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use portico_base::{Pos, RenderOptions};
use portico_frontend::{Input, Parsed, Source, SourceKind};
use portico_il::DeclId;
use rustc_hash::FxHashSet;

use crate::boundary::{Outcome, PorticoStatus, answer, array_argument, c_string, guarded, string_argument};
use crate::options::PorticoOptions;

/// A parsed translation unit, with its diagnostics.
pub struct PorticoUnit {
    pub(crate) parsed: Parsed,
    pub(crate) rendering: RenderOptions,
    pub(crate) file_scope_decls: Vec<DeclId>,
    /// Every string handed out. Asking again costs no more memory.
    strings: Mutex<FxHashSet<CString>>,
    is_poisoned: AtomicBool,
}

// The header promises that threads may share these.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<PorticoUnit>();
    is_shareable::<PorticoOptions>();
};

/// What every handle holds. Hosts may copy and compare it, but not look inside.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoHandle {
    owner: usize,
    value: u32,
}

/// A place in a file or in a macro expansion.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoPos {
    handle: PorticoHandle,
}

/// A place as the user sees it, with `#line` applied. Lines and columns start at 1, and columns count
/// characters. Where there is no place, `file` is null and the numbers are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLocation {
    pub file: *const c_char,
    pub line: u32,
    pub column: u32,
    pub is_in_system_header: bool,
}

impl PorticoUnit {
    pub(crate) fn string(&self, text: impl AsRef<[u8]>) -> *const c_char {
        let text = c_string(text.as_ref());
        let mut strings = self.strings.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let pointer = strings.get(&text).unwrap_or(&text).as_ptr();
        strings.insert(text);
        pointer
    }

    pub(crate) fn handle(&self, value: u32) -> PorticoHandle {
        PorticoHandle { owner: std::ptr::from_ref(self).addr(), value }
    }

    pub(crate) fn value_of(&self, handle: PorticoHandle) -> Outcome<u32> {
        if handle.owner == self.handle(0).owner {
            Ok(handle.value)
        } else {
            Err(PorticoStatus::InvalidHandle)
        }
    }

    pub(crate) fn pos(&self, pos: Pos) -> PorticoPos {
        PorticoPos { handle: self.handle(pos.0) }
    }

    pub(crate) fn location(&self, pos: Pos) -> PorticoLocation {
        let sources = &self.parsed.unit.compilation.sources;
        let location = sources.locate(pos);
        PorticoLocation {
            file: location.map_or(std::ptr::null(), |location| self.string(sources.file_name(location.file))),
            line: location.map_or(0, |location| location.line),
            column: location.map_or(0, |location| location.column),
            is_in_system_header: sources.is_in_system_header(pos),
        }
    }
}

/// The whole of an entry point that asks a unit something.
pub(crate) unsafe fn ask<T>(
    unit: *const PorticoUnit,
    result: *mut T,
    question: impl FnOnce(&PorticoUnit) -> Outcome<T>,
) -> PorticoStatus {
    let Some(unit) = (unsafe { unit.as_ref() }) else { return PorticoStatus::NullPointer };
    if unit.is_poisoned.load(Ordering::Relaxed) {
        return PorticoStatus::InternalError;
    }
    let status = guarded(|| unsafe { answer(result, || question(unit)) });
    if status == PorticoStatus::InternalError {
        unit.is_poisoned.store(true, Ordering::Relaxed);
    }
    status
}

unsafe fn parse(options: *const PorticoOptions, input: Input) -> Outcome<*mut PorticoUnit> {
    let options = &unsafe { options.as_ref() }.ok_or(PorticoStatus::NullPointer)?.0;
    let (Input::File(name) | Input::Buffer { name, .. }) = &input;
    let kind = match SourceKind::of_path(name) {
        Some(SourceKind::Cxx | SourceKind::PreprocessedCxx) => return Err(PorticoStatus::CxxNotSupported),
        Some(SourceKind::Preprocessed) => SourceKind::Preprocessed,
        _ => SourceKind::C,
    };
    let parsed = options.parse(Source { input, kind });
    Ok(Box::into_raw(Box::new(PorticoUnit {
        file_scope_decls: crate::declarations::at_file_scope(&parsed.unit),
        parsed,
        rendering: options.rendering,
        strings: Mutex::default(),
        is_poisoned: AtomicBool::new(false),
    })))
}

/// Parses and checks the file at `path`. A name that ends in `.i` is taken as preprocessed. A file that
/// cannot be read gives a unit with a fatal diagnostic. The caller frees `*unit` with `portico_unit_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_parse_file(
    options: *const PorticoOptions,
    path: *const c_char,
    unit: *mut *mut PorticoUnit,
) -> PorticoStatus {
    guarded(|| unsafe { answer(unit, || parse(options, Input::File(string_argument(path)?.into()))) })
}

/// Like `portico_parse_file`, for a file called `name` that holds `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_parse_buffer(
    options: *const PorticoOptions,
    name: *const c_char,
    bytes: *const c_char,
    length: usize,
    unit: *mut *mut PorticoUnit,
) -> PorticoStatus {
    let parse_buffer = || unsafe {
        let (name, bytes) =
            (string_argument(name)?.into(), array_argument(bytes.cast::<u8>(), length)?.into());
        parse(options, Input::Buffer { name, bytes })
    };
    guarded(|| unsafe { answer(unit, parse_buffer) })
}

/// Frees a unit, and with it every handle and string that it gave out. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_free(unit: *mut PorticoUnit) {
    if !unit.is_null() {
        drop(unsafe { Box::from_raw(unit) });
    }
}

/// The place of `pos`, or of the outermost macro invocation that produced it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_pos_location(
    unit: *const PorticoUnit,
    pos: PorticoPos,
    location: *mut PorticoLocation,
) -> PorticoStatus {
    unsafe { ask(unit, location, |unit| Ok(unit.location(Pos(unit.value_of(pos.handle)?)))) }
}

/// The place where the token at `pos` was written, which may be in a macro's definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_pos_spelling(
    unit: *const PorticoUnit,
    pos: PorticoPos,
    location: *mut PorticoLocation,
) -> PorticoStatus {
    let spelling = |unit: &PorticoUnit| {
        Ok(unit.location(unit.parsed.unit.compilation.sources.spelling(Pos(unit.value_of(pos.handle)?))))
    };
    unsafe { ask(unit, location, spelling) }
}
