//! The C API. `include/portico.h` is generated from this crate, documentation included.

mod boundary;
mod declarations;
mod diagnostics;
mod options;
mod unit;

use std::ffi::c_char;

/// Portico's version, such as "0.1.0". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
