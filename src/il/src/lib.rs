//! The high-level typed IL: data and accessors only.
//!
//! The IL keeps what was written ([`Declaration`], [`Decl`], parentheses, braces) beside what it
//! means ([`Entity`], implicit conversions, [`Aggregate`]). A unit without errors holds no error node.
//!
//! IL files hold these types by name, and must open in every later release. So each derives `Stored`, and
//! changes only as `docs/architecture.md` allows.

mod annotation;
mod attribute;
mod builtin;
mod class;
mod coroutine;
mod declaration;
mod entity;
mod expr;
mod gnu;
mod operands;
mod qualified_name;
mod queries;
mod side_table;
mod stmt;
mod template;
mod type_name;
mod types;
mod unit;
mod written;

pub use annotation::*;
pub use attribute::*;
pub use builtin::*;
pub use class::*;
pub use coroutine::*;
pub use declaration::*;
pub use entity::*;
pub use expr::*;
pub use operands::Code;
pub use queries::IntFormat;
pub use side_table::SideTable;
pub use stmt::*;
pub use template::*;
pub use types::*;
pub use unit::Unit;
pub use written::*;
