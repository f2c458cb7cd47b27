//! What the preprocessor refuses to go beyond. `docs/limits.md` lists them for users.

pub use crate::literal::MAX_INTEGER_DIGITS;

/// The default of `-fmax-include-depth`.
pub const INCLUDE_DEPTH: usize = 200;
/// Files entered by one unit, counting repeats.
pub const INCLUSIONS: usize = 1 << 20;
pub const FILE_BYTES: u64 = 1 << 30;
pub const EMBED_BYTES: u64 = 1 << 26;
/// Macro invocations within arguments, and operators within a `#if` expression.
pub const NESTING: u32 = 4096;
pub const MACRO_PARAMETERS: usize = 65_000;
/// Tokens, and bytes of pasted or stringified text, that one invocation in a file may produce,
/// counting every intermediate step.
pub const EXPANSION_WORK: usize = 1 << 25;
