//! The grammar that C++ adds. Operators, attributes, most statements and recovery are shared with C.

mod class;
mod constraint;
mod declaration;
mod declarator;
mod deferred;
mod disambiguation;
mod expr;
mod name;
mod primary;
mod stmt;
mod template;
mod written;

pub(crate) use deferred::read_deferred;
pub(crate) use name::ParsedName;

mod prelude {
    pub(super) use portico_sema::{CxxDeclarator, Meaning, TemplateHead, Written};

    pub(super) use super::ParsedName;
    pub(super) use crate::attribute::Attributes;
    pub(super) use crate::declarator::Naming;
    pub(super) use crate::prelude::*;
    pub(super) use crate::specifiers::Allowed;

    pub(super) type Exprs = SmallVec<[ExprId; 8]>;
}

/// What the parser keeps for C++ alone.
#[derive(Default)]
pub(crate) struct State {
    /// The names that `Annotation` tokens stand for.
    names: Vec<ParsedName>,
    /// The tokens passed while looking ahead, and how many look-aheads are under way.
    pub history: Vec<portico_base::Token>,
    pub marks: u32,
    /// A `>` ends the expression.
    pub in_angles: bool,
    /// What is written is kept in the IL.
    records: bool,
    /// The written form of the declaration that is about to be made.
    declaration: Option<portico_il::WrittenDeclaration>,
    /// The types of the `throw(...)` just read.
    listed_exceptions: Option<portico_il::ArgumentsId>,
    /// The type name being read is that of an alias, which may define a class.
    pub is_alias_type: bool,
    /// The declarator, or the parameters, about to be read may be those of a member function.
    declares_member_function: bool,
    /// In the declarator or parameters about to be read, `auto` makes a template parameter. It has the last list before them.
    invents: Option<Option<portico_sema::TemplateHead>>,
    /// The template parameters of the function whose parameters have just been read, if that added some.
    invented: Option<portico_sema::TemplateHead>,
    /// The template parameter lists of the declaration whose specifiers are being read.
    heads: smallvec::SmallVec<[portico_sema::TemplateHead; 2]>,
}
