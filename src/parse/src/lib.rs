//! Recursive descent over the preprocessor's tokens. Each construct goes to a builder of sema as
//! soon as it is read, so there is no untyped tree.

mod asm;
mod attribute;
mod cursor;
mod cxx;
mod declaration;
mod declarator;
mod edit;
mod expr;
mod file_scope;
mod initializer;
pub mod messages;
mod pragma;
mod primary;
mod recovery;
mod specifiers;
mod stmt;
mod tag;

mod prelude {
    pub(crate) use portico_base::timeline::Begun;
    pub(crate) use portico_base::{Feature, Keyword as K, List, Pos, Span, Symbol, Token, TokenKind as T};
    pub(crate) use portico_il::*;
    pub(crate) use portico_sema::{Context, Declarator};
    pub(crate) use smallvec::SmallVec;

    pub(crate) use crate::recovery::{Parse, SyntaxError};
    pub(crate) use crate::{Parser, messages as d};
}

pub use file_scope::{FileScope, Phrase};
use portico_preprocess::Preprocessor;
use portico_sema::{Options, Sema};
use prelude::*;

/// How deep brackets, statements and prefix or right-associative operators may nest.
pub const MAX_NESTING: u32 = 16_384;

struct Parser<'a> {
    /// `None` while tokens that were put aside are read, from `replay`.
    preprocessor: Option<&'a mut Preprocessor>,
    replay: std::slice::Iter<'a, Token>,
    sema: &'a mut Sema,
    is_cxx: bool,
    cxx: cxx::State,
    is_in_type_name: bool,
    /// The current token.
    token: Token,
    previous: Token,
    ahead: std::collections::VecDeque<Token>,
    keywords: Vec<Option<K>>,
    /// Pragmas that were passed, and wait for the start of a declaration or statement.
    pragmas: Vec<(Vec<Token>, Span)>,
    nesting: u32,
    /// The token that the last syntax error was about.
    last_error: Pos,
    /// The variable whose `auto` type the current initialiser decides.
    deducing: Option<Symbol>,
}

/// Reads the whole input into the unit of `sema`, which may hold a precompiled header already. Faults are left in
/// the unit's diagnostics.
/// `reading` began before the preprocessor started.
pub fn parse(preprocessor: &mut Preprocessor, mut sema: Sema, reading: Option<Begun>) -> (Unit, FileScope) {
    sema.set_reader(cxx::read_deferred);
    let mut parser = Parser::new(preprocessor, &mut sema);
    if !parser.is_cxx && parser.at(T::End) && parser.sema.unit.top_level.is_empty() {
        parser.sema.extension(parser.token.pos, "an empty translation unit");
    }
    parser.translation_unit();
    sema.unit.compilation.timeline.end_phase(reading, "reading and checking");
    let finishing = sema.unit.compilation.timeline.begin();
    sema.finish();
    sema.unit.compilation.timeline.end_phase(finishing, "defining what is used");
    FileScope::part_from_unit(sema)
}

/// Reads the whole input as the start of a unit, for a precompiled header.
pub fn parse_headers(preprocessor: &mut Preprocessor, unit: Unit, options: &Options) -> Sema {
    let mut sema = Sema::new(unit, options);
    sema.set_reader(cxx::read_deferred);
    Parser::new(preprocessor, &mut sema).translation_unit();
    sema
}
