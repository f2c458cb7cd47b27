//! Explicit specialisation and instantiation ([temp.expl.spec], [temp.explicit]).

use crate::cxx::prelude::*;

impl Sema {
    /// Parts an instance from its pattern: the program defines it itself.
    pub(crate) fn make_specialized(&mut self, entity: Entity) {
        if self.is_marked(entity, Marks::SPECIALIZED) {
            return;
        }
        self.cxx.templates.origins.remove(&entity);
        let inherited = Marks::INSTANTIATED
            | Marks::INSTANTIATED_ELSEWHERE
            | Marks::DEFINED
            | Marks::DELETED
            | Marks::INLINE;
        if let Some(properties) = self.unit.properties_mut(entity) {
            properties.marks = (properties.marks - inherited) | Marks::SPECIALIZED;
        }
        if let Entity::Function(id) = entity {
            self.unit[id].is_inline = false;
            self.unit[id].properties.marks -= Marks::CONSTEXPR | Marks::CONSTEVAL;
        }
    }

    /// The function of an instantiated class, or the specialisation, that is declared with this name and type.
    pub(crate) fn find_instance(
        &mut self,
        scope: ScopeId,
        symbol: Symbol,
        explicit: Option<ArgumentsId>,
        ty: TypeId,
        pos: Pos,
    ) -> Option<FunctionId> {
        let mut matches = SmallVec::<[FunctionId; 2]>::new();
        let mut members = matches.clone();
        let mut found = self.lookup_in(scope, symbol, Want::Any, pos);
        let friends: Found =
            self.declared_in(scope, symbol).into_iter().filter(|entity| !found.contains(entity)).collect();
        found.extend(friends);
        for entity in found {
            match entity {
                Entity::Function(id)
                    if explicit.is_none()
                        && self.is_marked(
                            entity,
                            Marks::INSTANTIATED | Marks::SPECIALIZED | Marks::IMPLICIT,
                        )
                        && self.has_same_type(id, ty) =>
                {
                    members.push(id);
                }
                Entity::Template(template) if self.function_of(entity).is_some() => {
                    matches.extend(
                        self.deduce_address(template, explicit, Some(ty), pos)
                            .filter(|&id| self.has_same_type(id, ty)),
                    );
                }
                _ => {}
            }
        }
        if members.len() > 1 {
            members.retain(|&mut id| self.is_satisfied(id, pos));
        }
        let best = self
            .most_specialized(&members)
            .or(members.first().copied())
            .or_else(|| self.most_specialized(&matches));
        if best.is_none() {
            self.report(d::NO_MATCHING_TEMPLATE, pos, &[&symbol]);
        }
        best
    }

    /// Whether a function has type `ty`, whatever either may throw or leaves to be deduced.
    pub(crate) fn has_same_type(&mut self, id: FunctionId, ty: TypeId) -> bool {
        let Some(other) = self.unit.types.function_signature(ty) else { return false };
        let result = self.signature(id).result;
        self.parameters_key(self.unit[id].ty) == self.parameters_key(ty)
            && (self.canonical(result) == self.canonical(other.result)
                || self.has_placeholder(result)
                || self.has_placeholder(other.result))
    }

    pub(crate) fn most_specialized(&mut self, functions: &[FunctionId]) -> Option<FunctionId> {
        let template = |id: FunctionId| {
            self.unit[id].properties.specialization.map(|specialization| specialization.template)
        };
        let templates: SmallVec<[_; 4]> = functions.iter().map(|&id| template(id)).collect();
        let mut beats = |a: usize, b: usize| match (templates[a], templates[b]) {
            _ if a == b => true,
            (Some(a), Some(b)) => self.is_more_specialized(a, b, None),
            (None, None) => {
                self.is_more_constrained(Entity::Function(functions[a]), Entity::Function(functions[b]))
            }
            _ => false,
        };
        (0..functions.len())
            .find(|&best| (0..functions.len()).all(|other| beats(best, other)))
            .map(|best| functions[best])
    }

    /// Marks an instance, and the members of a class, as defined here or elsewhere.
    pub(crate) fn instantiate_explicitly(&mut self, entity: Entity, is_extern: bool, pos: Pos) {
        if self.is_marked(entity, Marks::SPECIALIZED)
            || !self.is_marked(entity, Marks::INSTANTIATED)
            || is_extern && self.is_marked(entity, Marks::INSTANTIATED_HERE)
        {
            return;
        }
        if let Some(properties) = self.unit.properties_mut(entity) {
            properties.marks.set(Marks::INSTANTIATED_ELSEWHERE, is_extern);
            properties.marks.set(Marks::INSTANTIATED_HERE, !is_extern);
        }
        match entity {
            // The members of a class that is instantiated later take the mark from it.
            Entity::Record(id)
                if self.unit[id].completion == Completion::Complete
                    || !is_extern && self.try_complete(self.unit[id].ty, pos) =>
            {
                if !is_extern {
                    self.need_virtual_functions(id, pos);
                }
                for member in self.members_of(id) {
                    let is_excluded =
                        self.unit.properties(member).is_some_and(|it| it.has(Traits::ALWAYS_IMPLICIT));
                    if !is_excluded && (is_extern || self.is_eligible(member, pos)) {
                        self.instantiate_explicitly(member, is_extern, pos);
                    }
                }
            }
            Entity::Function(id) if self.unit[id].properties.is(Marks::DELETED | Marks::PURE_VIRTUAL) => {}
            Entity::Function(_) | Entity::Variable(_) if !is_extern => self.need(entity, pos),
            _ => {}
        }
    }

    /// The functions, static variables and classes that an instance declares.
    fn members_of(&self, class: RecordId) -> Vec<Entity> {
        let env = self.notes(class).env;
        let origins = self
            .cxx
            .templates
            .origins
            .iter()
            .filter(|(entity, origin)| origin.env == env && self.unit.owner_of(**entity) == Some(class));
        let mut members: Vec<_> = origins
            .map(|(&entity, _)| entity)
            .filter(|&entity| {
                !self.is_marked(entity, Marks::TEMPLATED)
                    && !matches!(entity, Entity::Template(_) | Entity::Field(_))
            })
            .collect();
        members.sort_by_key(|&entity| self.unit.name_and_pos(entity).1.0);
        members
    }

    /// Whether a member's constraints hold, and no other with its parameters is more constrained ([special]/6).
    pub(crate) fn is_eligible(&mut self, member: Entity, pos: Pos) -> bool {
        let (Entity::Function(id), true) = (member, self.has(Feature::Cxx20)) else { return true };
        let outdoes = |sema: &mut Self, other: Entity| matches!(other, Entity::Function(rival) if rival != id && sema.is_constrained(other) && sema.have_same_parameters(member, other) && sema.is_satisfied(rival, pos) && sema.is_more_constrained(other, member));
        self.is_satisfied(id, pos)
            && !self
                .declared_in(self.scope_of(member), self.unit[id].name)
                .into_iter()
                .any(|other| outdoes(self, other))
    }
}
