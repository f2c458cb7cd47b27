//! The IL as it was written, and what it means.

mod arrays;
mod details;
mod flags;
mod index;
mod kinds;
mod node;
mod passing;
mod phrases;
mod roles;
mod types;
mod values;
mod walk;

pub(crate) use arrays::Arrays;
pub(crate) use index::Index;
pub(crate) use node::{Node, PorticoNode};
use roles::PorticoRole;

/// For the forms of the IL that no unit here has: C++ is refused before it is read.
fn only_in_cxx() -> ! {
    unreachable!("the unit is not of C++")
}
