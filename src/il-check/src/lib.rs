//! Shows the IL as text, and checks its invariants. Both walk with a list, so depth costs no stack.

mod display;
mod verify;

pub use display::{DisplayOptions, display};
pub use verify::verify;
