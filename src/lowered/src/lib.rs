//! The lowered IL: structured trees at the level of C, with everything that depends on the source
//! language settled. A [`Module`] is all that a back end reads.
//!
//! Rules that hold throughout:
//! - Nothing converts implicitly. Operands have exactly the types that their node asks for.
//! - Operands are evaluated in the order in which their node lists them, unless it says otherwise.
//! - A node may have several parents in one function, and is then evaluated at each, provided that it
//!   defines no label and declares no local.
//! - Sizes, offsets and alignments are in addressable units.

mod debug;
mod display;
mod expr;
mod global;
mod module;
mod operands;
mod options;
mod shapes;
mod stmt;
mod types;
mod verify;

pub use debug::*;
pub use display::display;
pub use expr::*;
pub use global::*;
pub use module::*;
pub use operands::Operand;
pub use options::*;
pub use portico_target::CallingConvention;
pub use stmt::*;
pub use types::*;
pub use verify::verify;
