//! The symbol tables: what each scope declares.

use portico_base::Id;
use portico_il::*;
use rustc_hash::FxHashSet;

use super::{Node, Printer};

impl Printer<'_> {
    pub fn symbol_tables(&mut self) {
        let unit = self.unit;
        let (mut tables, mut seen) = (vec![Vec::new(); unit.scopes.len()], FxHashSet::default());
        for (id, decl) in unit.decls.iter() {
            if decl.name.is_some() && seen.insert((decl.scope, decl.entity)) {
                tables[decl.scope.index()].push(id);
            }
        }
        for (scope, table) in unit.scopes.ids().zip(tables).filter(|(_, table)| !table.is_empty()) {
            self.table = table;
            self.tree(Node::Scope(scope));
        }
    }

    pub fn scope(&mut self, id: ScopeId) {
        let Scope { kind, parent } = self.unit[id];
        self.word(format_args!("scope {}", id.index()));
        match kind {
            ScopeKind::Record(id) => self.scope_of(Entity::Record(id)),
            ScopeKind::Namespace(id) => self.scope_of(Entity::Namespace(id)),
            ScopeKind::Enum(id) => self.scope_of(Entity::Enum(id)),
            ScopeKind::Function(id) => self.scope_of(Entity::Function(id)),
            _ => self.keyword(kind),
        }
        parent.into_iter().for_each(|parent| self.word(format_args!("in {}", parent.index())));
        std::mem::take(&mut self.table).into_iter().for_each(|decl| self.child("", Node::Symbol(decl)));
    }

    fn scope_of(&mut self, entity: Entity) {
        self.word("of");
        self.entity_name(entity);
    }

    pub fn symbol(&mut self, id: DeclId) {
        let unit = self.unit;
        let decl = unit[id];
        self.entity_kind(decl.entity);
        self.name(decl.name);
        self.ty(match decl.entity {
            Entity::Variable(id) => unit[id].ty,
            Entity::Function(id) => unit[id].ty,
            _ => decl.ty,
        });
        self.pos(unit.name_and_pos(decl.entity).1);
    }
}
