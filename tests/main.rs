//! The integration tests, in one binary. `README.md` describes the C files that it runs.

#[cfg(feature = "llvm")]
mod backend;
#[cfg(feature = "llvm")]
mod building;
mod cases;
mod command_line;
mod diagnostics;
mod limits;
mod preprocessing;
mod properties;
mod saved_files;
mod support;
