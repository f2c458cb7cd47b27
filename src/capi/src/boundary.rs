//! What every entry point does with pointers and panics.

use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

/// Whether a call succeeded, and if not, why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PorticoStatus {
    Ok = 0,
    /// A pointer that may not be null is.
    NullPointer = 1,
    /// The command line, or another setting, was refused.
    InvalidOptions = 2,
    /// The handle is not one of this owner's.
    InvalidHandle = 3,
    /// The index is not below the count, or a number is not one of its enumeration's.
    OutOfRange = 4,
    /// The question has no answer for this node, as for the size of an incomplete type.
    NotApplicable = 5,
    /// A fault in Portico. A unit that met one refuses every later call but `portico_unit_free`.
    InternalError = 6,
    /// The function is for another kind of node or type.
    WrongKind = 7,
    /// The source has errors, and the work needs source without any.
    SourceErrors = 8,
    /// The expression is valid, but is not a constant.
    NotConstant = 9,
    /// Code could not be generated or written. The unit's diagnostics say why.
    GenerationFailed = 10,
    /// A pass said that it failed, or reported an error.
    PassFailed = 11,
    /// An edit of source text cannot be made, or a patch cannot be written.
    PatchRefused = 12,
}

impl PorticoStatus {
    pub(crate) fn outcome(self) -> Outcome {
        if self == Self::Ok { Ok(()) } else { Err(self) }
    }
}

/// What a status means, in a few words. The string is static. Any thread may call this at any time.
#[unsafe(no_mangle)]
pub extern "C" fn portico_status_text(status: u32) -> *const c_char {
    const TEXTS: [&CStr; 13] = [
        c"success",
        c"a pointer is null",
        c"the options are invalid",
        c"the handle belongs to something else",
        c"a number is out of range",
        c"the question has no answer for this node",
        c"internal error in Portico",
        c"the node is of the wrong kind",
        c"the source has errors",
        c"the expression is not constant",
        c"code could not be generated",
        c"a pass failed",
        c"the patch was refused",
    ];
    TEXTS.get(status as usize).unwrap_or(&c"unknown status").as_ptr()
}

pub type Outcome<T = ()> = Result<T, PorticoStatus>;

/// Runs the body of an entry point, which no panic may leave.
pub(crate) fn guarded(body: impl FnOnce() -> Outcome) -> PorticoStatus {
    // The shared library has its own copy of Rust's runtime, so this silences no one else's panics.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| {})));
    let outcome = catch_unwind(AssertUnwindSafe(|| portico_base::with_stack(body)))
        .unwrap_or(Err(PorticoStatus::InternalError));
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

pub unsafe fn string_argument<'a>(string: *const c_char) -> Outcome<&'a [u8]> {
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

/// The name of an enumerator, whose enumeration has strum end each with a NUL.
pub(crate) fn enumerator_name(enumerator: Option<impl Into<&'static str>>) -> *const c_char {
    enumerator.map_or(std::ptr::null(), |enumerator| enumerator.into().as_ptr().cast())
}

/// A NUL inside the text would hide the rest, so it is shown as an escape.
pub(crate) fn c_string(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).collect::<Vec<_>>().join(&b"\\0"[..])).unwrap_or_default()
}

/// Refuses options, with a message for `portico_message_free` if the caller wants one.
pub(crate) unsafe fn refuse<T>(error: *mut *mut c_char, message: &str) -> Outcome<T> {
    if !error.is_null() {
        unsafe { error.write(c_string(message.as_bytes()).into_raw()) };
    }
    Err(PorticoStatus::InvalidOptions)
}

/// A host's pointer, which is only ever handed back to its callback.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payload(pub *mut c_void);

// SAFETY: it is never dereferenced here, and the header says on which threads callbacks run.
unsafe impl Send for Payload {}
unsafe impl Sync for Payload {}
