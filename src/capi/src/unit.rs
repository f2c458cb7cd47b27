//! Parsing, and the unit that owns the result.

use std::ffi::{CString, c_char};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, OnceLock};

use portico_base::Pos;
use portico_frontend::{Input, Parsed, Reader};
use portico_il::Unit;
use portico_preprocess::Macros;
use rustc_hash::FxHashSet;

use crate::annotations::Annotations;
use crate::boundary::{Outcome, PorticoStatus, answer, array_argument, c_string, guarded, string_argument};
use crate::il::{Arrays, Index};
use crate::options::PorticoOptions;

/// A parsed translation unit, with its diagnostics.
pub struct PorticoUnit {
    pub(crate) parsed: Parsed,
    pub(crate) options: PorticoOptions,
    pub(crate) delivered_diagnostics: usize,
    /// Kept once a back end has asked for it.
    pub(crate) lowered: Option<portico_lowered::Module>,
    owner: Owner,
    pub(crate) reader: Reader,
    pub(crate) index: Index,
    pub(crate) arrays: Arrays,
    pub(crate) annotations: Annotations,
    pub(crate) references: OnceLock<crate::xref::References>,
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
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoHandle {
    owner: u32,
    value: u32,
}

/// Marks the handles of one owner. An address would not do: a later owner may be given the same one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner(pub(crate) u32);

impl Owner {
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        // Never 0, so that a zeroed handle is no one's.
        Self(COUNT.fetch_add(1, Ordering::Relaxed) | 1 << 31)
    }

    pub(crate) fn handle(self, value: u32) -> PorticoHandle {
        PorticoHandle { owner: self.0, value }
    }

    pub(crate) fn value_of(self, handle: PorticoHandle) -> Outcome<u32> {
        if handle.owner == self.0 { Ok(handle.value) } else { Err(PorticoStatus::InvalidHandle) }
    }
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
    pub(crate) fn new(parsed: Parsed, reader: Reader, options: PorticoOptions) -> Box<Self> {
        Box::new(Self {
            annotations: Annotations::new(&parsed.unit),
            index: Index::new(&parsed.unit, reader.macros()),
            arrays: Arrays::default(),
            parsed,
            reader,
            options,
            delivered_diagnostics: 0,
            lowered: None,
            references: OnceLock::new(),
            owner: Owner::new(),
            strings: Mutex::default(),
            is_poisoned: AtomicBool::new(false),
        })
    }

    pub(crate) fn il(&self) -> &Unit {
        &self.parsed.unit
    }

    pub(crate) fn macros(&self) -> &Macros {
        self.reader.macros()
    }

    pub(crate) fn string(&self, text: impl AsRef<[u8]>) -> *const c_char {
        let text = c_string(text.as_ref());
        let mut strings = self.strings.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let pointer = strings.get(&text).unwrap_or(&text).as_ptr();
        strings.insert(text);
        pointer
    }

    pub(crate) fn handle(&self, value: u32) -> PorticoHandle {
        self.owner.handle(value)
    }

    pub(crate) fn value_of(&self, handle: PorticoHandle) -> Outcome<u32> {
        self.owner.value_of(handle)
    }

    pub(crate) fn pos(&self, pos: Pos) -> PorticoPos {
        PorticoPos { handle: self.handle(pos.0) }
    }

    pub(crate) fn pos_of(&self, pos: PorticoPos) -> Outcome<Pos> {
        self.value_of(pos.handle).map(Pos)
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

/// The whole of an entry point that adds to a unit. New diagnostics go to the host's handler.
pub(crate) unsafe fn update<T>(
    unit: *mut PorticoUnit,
    result: *mut T,
    work: impl FnOnce(&mut PorticoUnit) -> Outcome<T>,
) -> PorticoStatus {
    let Some(unit) = (unsafe { unit.as_mut() }) else { return PorticoStatus::NullPointer };
    if *unit.is_poisoned.get_mut() {
        return PorticoStatus::InternalError;
    }
    let work_and_deliver = || {
        let outcome = work(unit);
        unit.deliver_diagnostics();
        outcome
    };
    let status = guarded(|| unsafe { answer(result, work_and_deliver) });
    *unit.is_poisoned.get_mut() |= status == PorticoStatus::InternalError;
    status
}

unsafe fn parse(options: *const PorticoOptions, input: Input) -> Outcome<*mut PorticoUnit> {
    let options = unsafe { options.as_ref() }.ok_or(PorticoStatus::NullPointer)?;
    let (parsed, reader) = options.frontend.parse_with_reader(options.source(input));
    let mut unit = PorticoUnit::new(parsed, reader, options.clone());
    unit.deliver_diagnostics();
    unit.deliver_pragmas();
    Ok(Box::into_raw(unit))
}

/// Parses and checks the file at `path`. Unless the options have `-x`, a name that ends in `.cpp`, `.hpp` or the
/// like is C++, one in `.i` or `.ii` is preprocessed, one in `.pil` is an IL file, and any other is C. A file that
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
    unsafe { ask(unit, location, |unit| Ok(unit.location(unit.pos_of(pos)?))) }
}

/// The place where the token at `pos` was written, which may be in a macro's definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_pos_spelling(
    unit: *const PorticoUnit,
    pos: PorticoPos,
    location: *mut PorticoLocation,
) -> PorticoStatus {
    let spelling = |unit: &PorticoUnit| {
        Ok(unit.location(unit.parsed.unit.compilation.sources.spelling(unit.pos_of(pos)?)))
    };
    unsafe { ask(unit, location, spelling) }
}

/// A file that was read from disk.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDependency {
    /// As the search spelled it, with no escapes for make.
    pub path: *const c_char,
    pub is_system: bool,
}

/// How many files the unit read from disk, the main one included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_dependency_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.parsed.dependencies.len())) }
}

/// The file at `index`, in the order first read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_dependency(
    unit: *const PorticoUnit,
    index: usize,
    dependency: *mut PorticoDependency,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let found = unit.parsed.dependencies.get(index).ok_or(PorticoStatus::OutOfRange)?;
        Ok(PorticoDependency { path: unit.string(&found.path), is_system: found.is_system })
    };
    unsafe { ask(unit, dependency, find) }
}
