//! Matches what follows from the rest: members, namespaces, templates and their scopes.

use portico_il::*;
use rustc_hash::FxHashMap;

use crate::Merger;

type Scopes = FxHashMap<ScopeId, ScopeId>;

impl Merger {
    /// Gives the scopes that are dropped, each with the one that is kept.
    pub fn match_members_and_scopes(&mut self) -> Scopes {
        let mut scopes = Scopes::default();
        for tag in self.tags() {
            match (self.same.kept(tag), tag) {
                (kept, tag) if kept == tag => {}
                (Entity::Record(kept), Entity::Record(id)) => self.match_members(kept, id, &mut scopes),
                (Entity::Enum(kept), Entity::Enum(id)) => {
                    let unit = &self.unit;
                    for (&kept, &id) in unit[unit[kept].enumerators].iter().zip(&unit[unit[id].enumerators]) {
                        self.same.join(Entity::Enumerator(kept), Entity::Enumerator(id));
                    }
                }
                _ => unreachable!("tags of two kinds do not agree"),
            }
        }
        self.match_namespaces(&mut scopes);
        self.match_templates(&scopes);
        self.demote_dropped_definitions(&scopes);
        self.chain_declarations();
        scopes
    }

    /// A unit works out some parts of a class only when it needs them, so each may have parts that the other lacks.
    fn match_members(&mut self, kept: RecordId, dropped: RecordId, scopes: &mut Scopes) {
        let unit = &mut self.unit;
        let fields: Vec<_> =
            unit[unit[kept].fields].iter().copied().zip(unit[unit[dropped].fields].to_vec()).collect();
        for (kept, dropped) in fields {
            unit[kept].init = unit[kept].init.or(unit[dropped].init);
            self.same.join(Entity::Field(kept), Entity::Field(dropped));
        }
        let other =
            unit[dropped].class.as_ref().map(|class| (class.scope, class.destructor, class.operator_delete));
        if let (Some(class), Some((scope, destructor, operator_delete))) = (&mut unit[kept].class, other) {
            scopes.insert(scope, class.scope);
            class.destructor = class.destructor.or(destructor);
            class.operator_delete = class.operator_delete.or(operator_delete);
        }
    }

    /// An unnamed namespace is its unit's own, and so is all within it.
    fn match_namespaces(&mut self, scopes: &mut Scopes) {
        let mut first = FxHashMap::default();
        for (id, namespace) in self.unit.namespaces.iter().filter(|(_, namespace)| namespace.name.is_some()) {
            let parent = self.unit[namespace.scope].parent.map(|scope| *scopes.get(&scope).unwrap_or(&scope));
            let kept = *first.entry((parent, namespace.name)).or_insert(id);
            if kept != id {
                scopes.insert(namespace.scope, self.unit[kept].scope);
                self.same.join(Entity::Namespace(kept), Entity::Namespace(id));
            }
        }
    }

    /// Function templates of one name are told apart by their types and by where they were written. Any that
    /// this leaves apart still have their specialisations matched.
    fn match_templates(&mut self, scopes: &Scopes) {
        let (unit, mut first) = (&self.unit, FxHashMap::default());
        let is_defined = |template: &Template| match template.pattern {
            Entity::Record(pattern) => unit[pattern].completion == Completion::Complete,
            Entity::Function(pattern) => unit[pattern].body.is_some(),
            _ => true,
        };
        let (defined, declared): (Vec<_>, Vec<_>) = unit.templates.iter().partition(|it| is_defined(it.1));
        for (id, template) in defined.into_iter().chain(declared) {
            let overload = match template.pattern {
                Entity::Function(pattern) if unit[pattern].linkage == Linkage::Internal => continue,
                Entity::Variable(pattern) if unit[pattern].linkage == Linkage::Internal => continue,
                Entity::Function(pattern) => {
                    let sources = &unit.compilation.sources;
                    let places =
                        [template.pos, sources.spelling(template.pos)].map(|pos| sources.locate(pos));
                    Some((
                        places.map(|place| place.map(|it| (it.line, it.column))),
                        unit.type_text(unit[pattern].ty),
                    ))
                }
                _ => None,
            };
            let scope = template.properties.scope.map(|scope| *scopes.get(&scope).unwrap_or(&scope));
            let kept = *first.entry((scope, template.name, overload)).or_insert(id);
            self.same.join(Entity::Template(kept), Entity::Template(id));
        }
    }

    /// What is written must remain a tree, so only one declaration of an entity leads to its members or its body.
    fn demote_dropped_definitions(&mut self, scopes: &Scopes) {
        let unit = &mut self.unit;
        for id in unit.decls.ids() {
            let Decl { entity, scope, is_definition, .. } = unit[id];
            let kept = self.same.kept(entity);
            if kept == entity {
                continue;
            }
            // The class that is kept may be from a unit that had no need to read this member's body.
            if let Entity::Function(function) = kept
                && let Some(body) = unit[function].body.filter(|_| is_definition)
                && matches!(unit[scope].kind, ScopeKind::Record(_))
                && scopes.get(&unit[body.decl].scope) == Some(&scope)
            {
                unit[function].body = Some(Body { decl: id, ..body });
            } else {
                unit[id].is_definition = false;
                unit[id].value = unit[id].value.filter(|_| !matches!(entity, Entity::Variable(_)));
            }
        }
    }

    /// Makes one chain of the declarations that an entity has in all the units.
    fn chain_declarations(&mut self) {
        let (unit, mut latest) = (&mut self.unit, FxHashMap::default());
        for id in unit.decls.ids() {
            let entity = self.same.kept(unit[id].entity);
            let own = match entity {
                // How it was first declared decides whether it is a key function, and must be the kept one's.
                Entity::Function(function) if self.is_cxx && unit[function].is_inline => continue,
                Entity::Function(function) => &mut unit[function].latest,
                Entity::Variable(variable) => &mut unit[variable].latest,
                Entity::Record(record) => &mut unit[record].latest,
                Entity::Enum(enumeration) => &mut unit[enumeration].latest,
                _ => continue,
            };
            if let Some(previous) = latest.insert(entity, id) {
                *own = Some(id);
                unit[id].previous.get_or_insert(previous);
            }
        }
    }
}
