//! What every part of Portico shares: names, positions, tokens, the dialect and diagnostics.

mod compilation;
mod diagnostic;
mod dialect;
mod ids;
mod keyword;
mod lexicon;
mod render;
mod source;
mod stack;
mod token;
mod warning_pragmas;

pub use compilation::Compilation;
pub use diagnostic::{Diagnostic, DiagnosticKind, DiagnosticOptions, Diagnostics, Level, Severity};
pub use dialect::{Dialect, Feature, Language, Standard, Version};
pub use ids::{Id, List, Pool, Table};
pub use keyword::Keyword;
pub use lexicon::{Lexicon, Symbol};
pub use render::RenderOptions;
pub use source::{
    Cleaning, FileId, Location, MacroFrame, MacroSource, POSITIONS, Pos, Presumed, SourceMap, SourceText,
    Span,
};
pub use stack::with_stack;
pub use token::{Token, TokenFlags, TokenKind};
pub use warning_pragmas::{WarningAction, WarningPragmas};
