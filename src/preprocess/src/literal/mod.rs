//! The values of number, character and string tokens. `#if` and sema share these rules.

mod number;
mod suffix;
mod text;

pub use number::{FloatSuffix, IntegerSize, IntegerValue, MAX_INTEGER_DIGITS, Number, number};
pub(crate) use suffix::has_user_suffix;
pub use suffix::user_suffix;
pub use text::{Encoding, character, decode, encoding_of};
pub(crate) use text::{body_of, decode_spelling, is_valid_ucn};
