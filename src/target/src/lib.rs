//! The target machine, as data. Nothing here knows LLVM or the host.

mod arithmetic;
mod asm;
pub mod builtins;
mod consistency;
pub mod convention;
mod cpu_model;
mod features;
mod file;
mod machines;
mod parameters;
mod variants;

pub use arithmetic::{FloatFormat, FloatKind, IntKind};
pub use asm::{AsmClobber, AsmConstraint};
pub use builtins::TargetBuiltin;
pub use convention::CallingConvention;
pub use cpu_model::CpuTest;
pub use features::Processor;
pub use parameters::{Architecture, BitFieldRules, ByteOrder, FloatType, Storage, Target, VaListKind};
