//! Constraints on declarations that only refuse a program, and change the meaning of none.

mod declarators;
mod functions;
mod names;
mod templates;

use super::prelude::*;

#[derive(Default, Encoded)]
pub(crate) struct Rules {
    /// For the scope of a condition or handler, how many blocks further in its names may not be declared again.
    guards: IdMap<ScopeId, usize>,
    /// What explicit instantiations have defined, in order.
    instantiated: Vec<(Entity, Pos)>,
    instantiated_set: IdSet<Entity>,
}

impl Sema {
    /// GCC lets its own headers bend some rules.
    pub(crate) fn is_users(&self, pos: Pos) -> bool {
        !self.unit.compilation.sources.is_in_system_header(pos)
    }
}
