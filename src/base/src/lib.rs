//! What every part of Portico shares: names, positions, tokens, the dialect and diagnostics.

mod compilation;
mod diagnostic;
mod dialect;
mod ids;
mod keyword;
mod lexicon;
mod source;
mod stack;
mod token;

pub use compilation::Compilation;
pub use diagnostic::{Diagnostic, DiagnosticKind, DiagnosticOptions, Diagnostics, Level, Severity};
pub use dialect::{Dialect, Feature, Language, Standard, Version};
pub use ids::{Id, List, Pool, Table};
pub use keyword::Keyword;
pub use lexicon::{Lexicon, Symbol};
pub use source::{FileId, Location, Pos, SourceMap, Span};
pub use stack::with_stack;
pub use token::{Token, TokenFlags, TokenKind};
