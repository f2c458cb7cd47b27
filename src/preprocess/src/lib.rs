//! Translation phases 1 to 4: bytes in, fully expanded tokens out.

pub mod literal;
pub mod messages;
