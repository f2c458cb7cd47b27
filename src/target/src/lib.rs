//! The target machine, as data. Nothing here knows LLVM or the host.

mod arithmetic;
mod convention;
mod machines;
mod parameters;

pub use arithmetic::{FloatFormat, FloatKind, IntKind};
pub use convention::CallingConvention;
pub use parameters::{BitFieldRules, ByteOrder, FloatType, Storage, Target, VaListKind};
