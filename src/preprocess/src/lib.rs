//! Translation phases 1 to 4: bytes in, fully expanded tokens out.
//!
//! [`Preprocessor::next`] takes tokens from a stack of pending ones, which macro expansion fills,
//! and from the current file when that is empty. Nothing is allocated for a token.

mod assertion;
mod builtin;
mod condition;
mod conditional;
mod define;
mod directive;
mod embed;
mod expand;
mod files;
mod host;
mod identifier;
mod include;
mod lexer;
pub mod limits;
mod listing;
pub mod literal;
mod macros;
pub mod messages;
mod options;
mod pragma;
mod precompiled;
mod preprocessor;
mod print;
mod restore;
mod scan;
mod substitute;
mod target_pragmas;
mod written_tokens;

pub use files::{Dependency, FileCache, to_utf8};
pub use include::SystemInclude;
pub use listing::ListedMessage;
pub use macros::{Binding, Macro, MacroId, MacroKind, Macros};
pub use options::{Charset, Directory, DirectoryKind, FeatureQueries, Input, MacroOption, Options, Prelude};
pub use precompiled::Saved;
pub use preprocessor::Preprocessor;
pub use print::{PrintOptions, ShownMacros};
pub use scan::{quote, spelling};
pub use written_tokens::{WrittenToken, token_at, written_tokens};
