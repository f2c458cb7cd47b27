//! The integration tests, in one binary. `README.md` describes the C files that it runs.

#[cfg(feature = "llvm")]
mod backend;
#[cfg(feature = "llvm")]
mod build_systems;
#[cfg(feature = "llvm")]
mod building;
mod c_output;
mod cases;
#[cfg(feature = "llvm")]
mod clang_plugin;
mod command_line;
mod diagnostics;
mod displays;
mod edits;
mod features;
mod gcc_plugin;
#[cfg(feature = "llvm")]
mod generated;
mod il_files;
#[cfg(all(feature = "llvm", target_arch = "x86_64"))]
mod intrinsics;
mod limits;
mod lowering;
#[cfg(feature = "llvm")]
mod lto;
#[cfg(feature = "llvm")]
mod packaging;
mod passes;
mod precompiled;
mod preprocessing;
mod properties;
#[cfg(feature = "llvm")]
mod real_programs;
mod rewriting;
#[cfg(feature = "llvm")]
mod sanitizer;
mod saved_files;
mod source_output;
mod support;
mod targets;
mod timing;
mod verifier;
mod whole_program;
