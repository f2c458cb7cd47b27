//! The links of C++ that the IL holds in one direction only, turned round.

use portico_base::Id;
use portico_il::*;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Links {
    /// By class or namespace; `None` is the global namespace.
    pub owned: FxHashMap<Option<Entity>, Vec<Entity>>,
    pub specializations: FxHashMap<TemplateId, Vec<Entity>>,
    /// The template of each pattern, and of each partial specialisation.
    pub templates: FxHashMap<Entity, TemplateId>,
    /// How much of each table of entities has been seen.
    seen: [usize; 8],
}

impl Links {
    /// Takes in the entities that were made since the last call.
    pub fn catch_up(&mut self, il: &Unit) {
        type EntityAt = fn(usize) -> Entity;
        let tables: [(usize, EntityAt); 8] = [
            (il.templates.len(), |at| Entity::Template(Id::from_index(at))),
            (il.namespaces.len(), |at| Entity::Namespace(Id::from_index(at))),
            (il.records.len(), |at| Entity::Record(Id::from_index(at))),
            (il.enums.len(), |at| Entity::Enum(Id::from_index(at))),
            (il.typedefs.len(), |at| Entity::Typedef(Id::from_index(at))),
            (il.fields.len(), |at| Entity::Field(Id::from_index(at))),
            (il.variables.len(), |at| Entity::Variable(Id::from_index(at))),
            (il.functions.len(), |at| Entity::Function(Id::from_index(at))),
        ];
        for (table, (count, entity)) in tables.into_iter().enumerate() {
            (std::mem::replace(&mut self.seen[table], count)..count).for_each(|at| self.add(il, entity(at)));
        }
    }

    fn add(&mut self, il: &Unit, entity: Entity) {
        if let Entity::Template(id) = entity {
            self.templates.entry(il[id].pattern).or_insert(id);
        }
        if self.templates.contains_key(&entity) {
            return;
        }
        let Some(properties) = il.properties(entity) else { return };
        if let Some(Specialization { template, .. }) = specialization(il, entity) {
            self.templates.insert(entity, template);
            return self.specializations.entry(template).or_default().push(entity);
        }
        let is_member = |&scope: &ScopeId| {
            matches!(il[scope].kind, ScopeKind::File | ScopeKind::Namespace(_) | ScopeKind::Record(_))
        };
        let is_parameter = matches!(entity, Entity::Variable(id) if il[id].kind == VariableKind::Parameter);
        if let Some(scope) = properties.scope.filter(|scope| is_member(scope) && !is_parameter) {
            self.owned.entry(super::entity_of_scope(il, scope)).or_default().push(entity);
        }
    }
}

/// A class that is a pattern has its template and arguments in its type.
pub(super) fn specialization(il: &Unit, entity: Entity) -> Option<Specialization> {
    il.properties(entity)?.specialization.or_else(|| match entity {
        // Without the guard the optimiser tests the inner variant first, which Valgrind takes for a fault.
        Entity::Record(id) if !il.types.flags(il[id].ty).is_empty() => match il.types.kind(il[id].ty) {
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(template),
                arguments,
            }) => Some(Specialization { template, arguments }),
            _ => None,
        },
        _ => None,
    })
}
