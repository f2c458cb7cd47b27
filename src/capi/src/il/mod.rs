//! The IL as it was written, and what it means.

mod arrays;
mod cxx;
mod details;
mod flags;
mod index;
mod kinds;
mod node;
mod passing;
mod phrases;
mod roles;
mod shapes;
mod types;
mod values;
mod walk;

pub(crate) use arrays::Arrays;
pub(crate) use index::Index;
pub(crate) use node::{Node, PorticoNode};
use roles::PorticoRole;
pub(crate) use types::PorticoType;
