//! Options, from a command line.

use std::ffi::{CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;

use portico_frontend::{CommandLine, Options};

use crate::boundary::{Outcome, PorticoStatus, answer, array_argument, c_string, guarded, string_argument};

/// How source is read: dialect, target, search path, macros and warnings.
pub struct PorticoOptions(pub(crate) Options);

/// Makes options from `count` arguments of a GCC-style command line, without the program's name.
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
    let create = || {
        let owned = |&argument| Ok(OsStr::from_bytes(unsafe { string_argument(argument) }?).to_owned());
        let arguments =
            unsafe { array_argument(arguments, count) }?.iter().map(owned).collect::<Outcome<Vec<_>>>()?;
        match CommandLine::parse(arguments) {
            Ok(line) if line.selects_cxx || line.is_cxx_driver => Err(PorticoStatus::CxxNotSupported),
            Ok(line) => Ok(Box::into_raw(Box::new(PorticoOptions(line.options)))),
            Err(message) => {
                if !error.is_null() {
                    unsafe { error.write(c_string(message.as_bytes()).into_raw()) };
                }
                Err(PorticoStatus::InvalidOptions)
            }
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
    guarded(|| {
        let options = unsafe { options.as_mut() }.ok_or(PorticoStatus::NullPointer)?;
        let (path, bytes) = unsafe { (string_argument(path)?, array_argument(bytes.cast::<u8>(), length)?) };
        options
            .0
            .preprocessor
            .memory_files
            .insert(path.strip_prefix(b"./").unwrap_or(path).into(), bytes.into());
        Ok(())
    })
}

/// Frees options. Units made with them stay valid. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_free(options: *mut PorticoOptions) {
    if !options.is_null() {
        drop(unsafe { Box::from_raw(options) });
    }
}

/// Frees a message from `portico_options_create`. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_message_free(message: *mut c_char) {
    if !message.is_null() {
        drop(unsafe { CString::from_raw(message) });
    }
}
