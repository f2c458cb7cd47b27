//! The target's parameters, as the JSON of a target file.

use std::ffi::c_char;

use portico_target::Target;

use crate::boundary::{PorticoStatus, answer, c_string, guarded, string_argument};
use crate::options::{PorticoOptions, create_options};

/// Like `portico_options_create`, for the machine that `description` gives in the JSON of a target file.
/// The arguments may adjust that machine, but not name another. Parameters that are missing or inconsistent
/// give `PORTICO_STATUS_INVALID_OPTIONS`, with a message that names the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_create_for_target(
    description: *const c_char,
    arguments: *const *const c_char,
    count: usize,
    options: *mut *mut PorticoOptions,
    error: *mut *mut c_char,
) -> PorticoStatus {
    let target = || Ok(Target::from_json(unsafe { string_argument(description) }?).map(Some));
    unsafe { create_options(target, arguments, count, options, error) }
}

/// The parameters of the options' machine, as `--print-target` writes them. The caller frees `*description`
/// with `portico_message_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_target(
    options: *const PorticoOptions,
    description: *mut *mut c_char,
) -> PorticoStatus {
    let describe = || {
        let options = unsafe { options.as_ref() }.ok_or(PorticoStatus::NullPointer)?;
        Ok(c_string(options.frontend.target.to_json().as_bytes()).into_raw())
    };
    guarded(|| unsafe { answer(description, describe) })
}
