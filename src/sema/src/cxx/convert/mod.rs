//! Implicit conversion sequences and overload resolution ([over.best.ics], [over.match]).
//!
//! Nothing here builds IL or reports: once a function is chosen, initialisation does both.

mod address;
mod early;
mod overload;
mod ranking;
mod sequence;
mod standard;

pub(crate) use self::early::UserConversions;
pub(crate) use address::OverloadSet;
pub(crate) use overload::{Best, Candidate, Choice, Request, Rewriting};
pub(crate) use sequence::Goal;

use super::prelude::*;

/// What a conversion starts from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub ty: TypeId,
    pub category: Category,
    pub expr: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Exact,
    Promotion,
    Conversion,
    /// GNU: from a real type to a complex one.
    ToComplex,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub is_rvalue_reference: bool,
    pub binds_rvalue: bool,
    /// The object of a member function without a ref-qualifier.
    pub is_plain_object: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard {
    pub rank: Rank,
    /// Canonical, and after any array or function has become a pointer.
    pub from: TypeId,
    /// Canonical; qualified only if a reference is bound to it.
    pub to: TypeId,
    pub binding: Option<Binding>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Steps {
    Standard(Standard),
    /// Without a function: aggregate initialisation, or an ambiguous conversion.
    User(Option<FunctionId>, Standard),
    Ellipsis,
    /// The object of a static member function: neither better nor worse than any other.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sequence {
    pub steps: Steps,
    pub makes_initializer_list: bool,
    /// Of the array that a list makes, and whether its bound is unknown.
    pub array_length: Option<(u64, bool)>,
}

impl From<Steps> for Sequence {
    fn from(steps: Steps) -> Self {
        Self { steps, makes_initializer_list: false, array_length: None }
    }
}

impl Sema {
    pub(crate) fn source(&self, expr: ExprId) -> Source {
        Source { ty: self.unit[expr].ty, category: self.unit[expr].category, expr: Some(expr) }
    }

    /// What a call of a function with this result type gives.
    pub(crate) fn result_source(&self, ty: TypeId) -> Source {
        let (ty, category) = match self.kind(ty) {
            TypeKind::Reference { referee, is_rvalue } if is_rvalue && !self.kind(referee).is_function() => {
                (referee, Category::Xvalue)
            }
            TypeKind::Reference { referee, .. } => (referee, Category::Lvalue),
            TypeKind::Record(_) => (ty, Category::Rvalue),
            _ => (self.bare_of_value(ty), Category::Rvalue),
        };
        Source { ty, category, expr: None }
    }
}
