//! What every part of Portico shares: names, positions, tokens, the dialect and diagnostics.

// The derives name this crate as others do.
extern crate self as portico_base;

pub mod chunk;
mod compilation;
mod diagnostic;
mod dialect;
mod id_map;
mod ids;
mod keyword;
mod lexicon;
mod prefix_map;
mod render;
mod source;
mod stack;
pub mod stored;
pub mod timeline;
mod token;
pub mod warning_groups;
mod warning_pragmas;

pub use compilation::Compilation;
pub use diagnostic::{Diagnostic, DiagnosticKind, DiagnosticOptions, Diagnostics, Fix, Level, Severity};
pub use dialect::{Dialect, Feature, Language, Standard, Version};
pub use id_map::{IdHasher, IdMap, IdSet};
pub use ids::{Id, List, Pool, Table};
pub use keyword::Keyword;
pub use lexicon::{Lexicon, Symbol};
pub use portico_derive::{Encoded, Stored, StoredFlags};
pub use prefix_map::map_prefix;
pub use render::RenderOptions;
pub use source::{
    Cleaning, FileId, Location, MacroFrame, MacroSource, POSITIONS, Pos, Presumed, Shift, SourceMap,
    SourceText, Span,
};
pub use stack::with_stack;
pub use stored::{Encoded, Stored};
pub use token::{Token, TokenFlags, TokenKind};
pub use warning_pragmas::{WarningAction, WarningPragmas};
