//! What every entry point does with pointers and panics.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

/// Whether a call succeeded, and if not, why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PorticoStatus {
    Ok,
    /// A pointer that may not be null is.
    NullPointer,
    /// The command line was refused.
    InvalidOptions,
    /// The handle is not one of this unit's.
    InvalidHandle,
    /// The index is not below the count.
    OutOfRange,
    /// The question has no answer for this node, as for the size of an incomplete type.
    NotApplicable,
    /// A fault in Portico. A unit that met one refuses every later call but `portico_unit_free`.
    InternalError,
    /// The file's name or an option says that the source is C++, which this interface does not expose.
    CxxNotSupported,
}

pub(crate) type Outcome<T = ()> = Result<T, PorticoStatus>;

/// Runs the body of an entry point, which no panic may leave.
pub(crate) fn guarded(body: impl FnOnce() -> Outcome) -> PorticoStatus {
    // The shared library has its own copy of Rust's runtime, so this silences no one else's panics.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(PorticoStatus::InternalError));
    outcome.err().unwrap_or(PorticoStatus::Ok)
}

/// Computes a result and stores it, unless there is nowhere to.
pub(crate) unsafe fn answer<T>(result: *mut T, compute: impl FnOnce() -> Outcome<T>) -> Outcome {
    if result.is_null() {
        return Err(PorticoStatus::NullPointer);
    }
    unsafe { result.write(compute()?) };
    Ok(())
}

pub(crate) unsafe fn string_argument<'a>(string: *const c_char) -> Outcome<&'a [u8]> {
    if string.is_null() {
        Err(PorticoStatus::NullPointer)
    } else {
        Ok(unsafe { CStr::from_ptr(string) }.to_bytes())
    }
}

/// An empty array may be null.
pub(crate) unsafe fn array_argument<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err(PorticoStatus::NullPointer),
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

/// A NUL inside the text would hide the rest, so it is shown as an escape.
pub(crate) fn c_string(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).collect::<Vec<_>>().join(&b"\\0"[..])).unwrap_or_default()
}
