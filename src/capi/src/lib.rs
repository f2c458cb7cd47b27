//! The C API. `include/portico.h` is generated from this crate, documentation included.
//!
//! Conventions:
//! - An entry point is one call of `ask` (reads a unit), `update` (adds to one), `configure` (changes
//!   options) or `guarded`, which deal with null pointers, panics and poisoning.
//! - Results go through the last parameter. A list is a `_count` function and one that takes an index.
//! - A handle wraps a `PorticoHandle` from an `Owner`, and its index is checked before use.
//! - Every enumerator has its number written out. A number from the host arrives as a `u32`, since a
//!   Rust enum may not hold a stray one.

mod annotations;
mod boundary;
mod c_output;
mod diagnostics;
mod edit;
pub mod extension;
mod file_cache;
mod host;
mod il;
mod il_files;
mod lowered;
mod options;
mod passes;
mod patch;
mod preprocess;
mod target;
mod unit;
mod xref;

use std::ffi::c_char;

pub use boundary::PorticoStatus;

/// Portico's version, such as "0.1.0". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
