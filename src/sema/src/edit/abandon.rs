//! Taking back an edit that failed. Ids are never reused, so what it made stays in the tables, as nodes that
//! declare and define nothing.

use portico_base::Id;

use super::{EditIndex, Site, Text};
use crate::prelude::*;
use crate::scope::{Innermost, Namespace};

/// An entity that the text may declare again, as it was before.
#[derive(Clone)]
enum Saved {
    Variable(VariableId, Variable),
    Function(FunctionId, Function),
    Typedef(TypedefId, Typedef),
    Record(RecordId, Record),
    Enum(EnumId, Enum),
}

/// The unit before an edit: how long its tables were, and what the names of the text meant.
pub(super) struct Checkpoint {
    pub decls: usize,
    pub exprs: usize,
    pub initializations: usize,
    variables: usize,
    functions: usize,
    records: usize,
    saved: IdMap<Entity, Saved>,
    bindings: Vec<Innermost>,
    linked: Vec<(Symbol, Option<Entity>)>,
}

impl Checkpoint {
    pub fn take(sema: &Sema, site: &Site, text: Text, index: &EditIndex) -> Self {
        let unit = &sema.unit;
        let names: IdSet<_> = text.names().collect();
        let save = |entity| {
            let saved = match entity {
                Entity::Variable(id) if unit[id].linkage != Linkage::None => {
                    Saved::Variable(id, unit[id].clone())
                }
                Entity::Function(id) => Saved::Function(id, unit[id].clone()),
                Entity::Typedef(id) => Saved::Typedef(id, unit[id].clone()),
                Entity::Record(id) => Saved::Record(id, unit[id].clone()),
                Entity::Enum(id) => Saved::Enum(id, unit[id].clone()),
                _ => return None,
            };
            Some((entity, saved))
        };
        let reaches_any_scope = site.function().is_none() || sema.is_cxx();
        let declared = names
            .iter()
            .filter(|_| reaches_any_scope)
            .flat_map(|&name| index.named(name))
            .map(|decl| unit[decl].entity);
        Self {
            decls: unit.decls.len(),
            exprs: unit.exprs.len(),
            initializations: unit.initialization_order.len(),
            variables: unit.variables.len(),
            functions: unit.functions.len(),
            records: unit.records.len(),
            saved: declared
                .chain(names.iter().filter_map(|name| sema.linked.get(name).copied()))
                .filter_map(save)
                .collect(),
            bindings: names
                .iter()
                .flat_map(|&name| {
                    [Namespace::Ordinary, Namespace::Tag].map(|space| sema.scopes.innermost(space, name))
                })
                .collect(),
            linked: names.iter().map(|&name| (name, sema.linked.get(&name).copied())).collect(),
        }
    }
}

impl Sema {
    pub(super) fn abandon(&mut self, checkpoint: &Checkpoint, text: Text) {
        checkpoint.bindings.iter().for_each(|&innermost| self.scopes.restore(innermost));
        for &(name, entity) in &checkpoint.linked {
            match entity {
                Some(entity) => self.linked.insert(name, entity),
                None => self.linked.remove(&name),
            };
        }
        self.unbind_where(|unit, entity| {
            text.holds(unit, unit.name_and_pos(entity).1) && !checkpoint.saved.contains_key(&entity)
        });
        self.abandon_entities(checkpoint, text);
        self.abandon_decls(checkpoint, text);
        let mut order = std::mem::take(&mut self.unit.initialization_order);
        order.retain(|&id| {
            self.unit[id].definition == Definition::Here && self.unit[id].duration != Duration::Automatic
        });
        self.unit.initialization_order = order;
    }

    fn abandon_entities(&mut self, checkpoint: &Checkpoint, text: Text) {
        let pattern = if self.is_cxx() { Marks::TEMPLATED } else { Marks::empty() };
        let procedure = self.unit.types.function(TypeId::VOID, &[], SignatureForm::default());
        for id in (checkpoint.variables..self.unit.variables.len()).map(VariableId::from_index) {
            if text.holds(&self.unit, self.unit[id].pos) {
                let variable = &mut self.unit[id];
                (variable.ty, variable.init, variable.latest) = (TypeId::INT, None, None);
                (variable.duration, variable.linkage) = (Duration::Automatic, Linkage::None);
                (variable.definition, variable.properties.marks) = (Definition::Elsewhere, pattern);
            }
        }
        for id in (checkpoint.functions..self.unit.functions.len()).map(FunctionId::from_index) {
            if text.holds(&self.unit, self.unit[id].pos) {
                let function = &mut self.unit[id];
                (function.ty, function.body, function.latest, function.is_inline) =
                    (procedure, None, None, false);
                (function.linkage, function.properties) = (Linkage::None, Properties::default());
                function.properties.marks = pattern;
            }
        }
        for id in (checkpoint.records..self.unit.records.len()).map(RecordId::from_index) {
            if text.holds(&self.unit, self.unit[id].pos) {
                (self.unit[id].completion, self.unit[id].latest) = (Completion::Declared, None);
            }
        }
    }

    fn abandon_decls(&mut self, checkpoint: &Checkpoint, text: Text) {
        let mut made = (checkpoint.decls..self.unit.decls.len()).map(DeclId::from_index).collect::<Vec<_>>();
        made.retain(|&id| text.holds(&self.unit, self.unit[id].pos));
        if made.is_empty() {
            return;
        }
        let nothing =
            self.new_variable(None, Pos::NONE, TypeId::INT, VariableKind::Ordinary, Duration::Automatic);
        let scope = self.new_detached_scope();
        for id in made {
            match checkpoint.saved.get(&self.unit[id].entity).cloned() {
                Some(Saved::Variable(id, saved)) => self.unit[id] = saved,
                Some(Saved::Function(id, saved)) => self.unit[id] = saved,
                Some(Saved::Typedef(id, saved)) => self.unit[id] = saved,
                Some(Saved::Enum(id, saved)) => self.unit[id] = saved,
                Some(Saved::Record(id, saved)) => {
                    if saved.completion == Completion::Declared {
                        self.members.retain(|&(record, _), _| record != id);
                    }
                    self.unit[id] = saved;
                }
                None => {}
            }
            let decl = &mut self.unit[id];
            (decl.entity, decl.name, decl.scope, decl.previous, decl.is_definition) =
                (Entity::Variable(nothing), None, scope, None, false);
        }
    }

    fn new_detached_scope(&mut self) -> ScopeId {
        let file = self.unit.file_scope();
        if self.is_cxx() {
            self.new_scope(ScopeKind::Block, file)
        } else {
            self.unit.scopes.push(Scope { kind: ScopeKind::Block, parent: Some(file) })
        }
    }
}
