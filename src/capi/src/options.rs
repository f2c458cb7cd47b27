//! Options, from a command line.

use std::ffi::{CString, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use portico_frontend::{CommandLine, Input, Options, Source, SourceKind};
use portico_preprocess::PrintOptions;
use portico_target::Target;

use crate::boundary::{
    Outcome, Payload, PorticoStatus, answer, array_argument, guarded, refuse, string_argument,
};
use crate::diagnostics::PorticoDiagnosticHandler;
use crate::host::HostPragma;

/// How source is read: dialect, target, search path, macros and warnings.
#[derive(Clone)]
pub struct PorticoOptions {
    /// Shared with the units that were made from it; changed through [`Self::edit`].
    pub(crate) frontend: Arc<Options>,
    pub(crate) print: PrintOptions,
    language: Option<SourceKind>,
    is_cxx_driver: bool,
    pub(crate) diagnostic_handler: (PorticoDiagnosticHandler, Payload),
    pub(crate) pragmas: Vec<HostPragma>,
}

impl PorticoOptions {
    /// The input in the language that `-x`, or else its name, says.
    pub(crate) fn source(&self, input: Input) -> Source {
        let (Input::File(name) | Input::Buffer { name, .. }) = &input;
        let named = SourceKind::of_path(name);
        let kind = match (self.language.or(named), self.is_cxx_driver && self.language.is_none()) {
            _ if named == Some(SourceKind::IlFile) => SourceKind::IlFile,
            (Some(kind @ (SourceKind::Cxx | SourceKind::PreprocessedCxx | SourceKind::IlFile)), _) => kind,
            (Some(SourceKind::Preprocessed), true) => SourceKind::PreprocessedCxx,
            (Some(SourceKind::Preprocessed), false) => SourceKind::Preprocessed,
            (_, true) => SourceKind::Cxx,
            (_, false) => SourceKind::C,
        };
        Source { input, kind }
    }

    pub(crate) fn edit(&mut self) -> &mut Options {
        Arc::make_mut(&mut self.frontend)
    }
}

/// The whole of an entry point that changes options.
pub(crate) unsafe fn configure(
    options: *mut PorticoOptions,
    change: impl FnOnce(&mut PorticoOptions) -> Outcome,
) -> PorticoStatus {
    guarded(|| change(unsafe { options.as_mut() }.ok_or(PorticoStatus::NullPointer)?))
}

/// Makes options from `count` arguments of a GCC-style command line, without the program's name.
/// `-x c++` or `-x c` chooses the language of every unit; without one, each file's name does.
/// Input files, and options about outputs and linking, are accepted and have no effect.
///
/// The caller frees `*options` with `portico_options_free`. With `PORTICO_STATUS_INVALID_OPTIONS`, if
/// `error` is not null, `*error` is a message that the caller frees with `portico_message_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_create(
    arguments: *const *const c_char,
    count: usize,
    options: *mut *mut PorticoOptions,
    error: *mut *mut c_char,
) -> PorticoStatus {
    unsafe { create_options(|| Ok(Ok(None)), arguments, count, options, error) }
}

/// The whole of an entry point that makes options. `target` may fix the target, or give a reason to refuse.
pub unsafe fn create_options(
    target: impl FnOnce() -> Outcome<Result<Option<Target>, String>>,
    arguments: *const *const c_char,
    count: usize,
    options: *mut *mut PorticoOptions,
    error: *mut *mut c_char,
) -> PorticoStatus {
    let create = || {
        let owned = |&argument| Ok(OsStr::from_bytes(unsafe { string_argument(argument) }?).to_owned());
        let arguments =
            unsafe { array_argument(arguments, count) }?.iter().map(owned).collect::<Outcome<Vec<_>>>()?;
        match target()?.and_then(|target| CommandLine::parse_for(target, arguments)) {
            Ok(line) => Ok(Box::into_raw(Box::new(PorticoOptions {
                frontend: Arc::new(line.options),
                print: line.print,
                language: line.selected_language,
                is_cxx_driver: line.is_cxx_driver,
                diagnostic_handler: (None, Payload(std::ptr::null_mut())),
                pragmas: Vec::new(),
            }))),
            Err(message) => unsafe { refuse(error, &message) },
        }
    };
    guarded(|| unsafe { answer(options, create) })
}

/// Makes a copy of `length` bytes stand in for the file at `path`, whether or not there is one on disk.
/// The path is matched as a search spells it: a directory as it was given, then the included name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_add_file(
    options: *mut PorticoOptions,
    path: *const c_char,
    bytes: *const c_char,
    length: usize,
) -> PorticoStatus {
    let add = |options: &mut PorticoOptions| {
        let (path, bytes) = unsafe { (string_argument(path)?, array_argument(bytes.cast::<u8>(), length)?) };
        let files = &mut options.edit().preprocessor.memory_files;
        files.insert(path.strip_prefix(b"./").unwrap_or(path).into(), bytes.into());
        Ok(())
    };
    unsafe { configure(options, add) }
}

/// Has `handler` called for each diagnostic of the units made from these options; null for none.
/// `payload` is passed back to it, and must stay valid for as long as any of those units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_set_diagnostic_handler(
    options: *mut PorticoOptions,
    handler: PorticoDiagnosticHandler,
    payload: *mut c_void,
) -> PorticoStatus {
    let set = |options: &mut PorticoOptions| {
        options.diagnostic_handler = (handler, Payload(payload));
        Ok(())
    };
    unsafe { configure(options, set) }
}

/// Frees options. Units made with them stay valid. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_free(options: *mut PorticoOptions) {
    if !options.is_null() {
        drop(unsafe { Box::from_raw(options) });
    }
}

/// Frees a message that says why options were refused. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_message_free(message: *mut c_char) {
    if !message.is_null() {
        drop(unsafe { CString::from_raw(message) });
    }
}
