//! Which entities are one symbol. An instance has the position of its pattern, so a name and a position will do.

use portico_base::{Pos, Symbol};
use portico_il::*;
use rustc_hash::FxHashMap;

use crate::{Partition, Subject};

pub struct Symbols<'a> {
    unit: &'a Unit,
    numbers: FxHashMap<(Pos, Symbol), usize>,
    /// By number.
    pub subjects: Vec<(Symbol, Subject)>,
    same: Partition,
    families: Partition,
}

/// What is no instance comes first, to stand for its symbol.
pub fn entities(unit: &Unit) -> impl Iterator<Item = Entity> {
    let all = || {
        (unit.template_parameters.ids().map(Entity::TemplateParameter))
            .chain(unit.templates.ids().map(Entity::Template))
            .chain(unit.namespaces.ids().map(Entity::Namespace))
            .chain(unit.records.ids().map(Entity::Record))
            .chain(unit.enums.ids().map(Entity::Enum))
            .chain(unit.enumerators.ids().map(Entity::Enumerator))
            .chain(unit.typedefs.ids().map(Entity::Typedef))
            .chain(unit.functions.ids().map(Entity::Function))
            .chain(unit.variables.ids().map(Entity::Variable))
            .chain(unit.fields.ids().map(Entity::Field))
    };
    let is_instance = |entity| is_marked(unit, entity, Marks::INSTANTIATED);
    all().filter(move |&it| !is_instance(it)).chain(all().filter(move |&it| is_instance(it)))
}

pub fn is_marked(unit: &Unit, entity: Entity, marks: Marks) -> bool {
    unit.properties(entity).is_some_and(|properties| properties.is(marks))
}

impl<'a> Symbols<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let (numbers, subjects, same, families) = Default::default();
        let mut symbols = Self { unit, numbers, subjects, same, families };
        for entity in entities(unit) {
            let own = symbols.of_entity(entity);
            let template = symbols.template_of(entity).and_then(|template| symbols.of_entity(template));
            if let Some((own, template)) = own.zip(template) {
                symbols.same.join(own, template);
            }
        }
        for decl in unit.decls.as_slice() {
            if let Some(own) = symbols.of_entity(decl.entity) {
                let declared =
                    symbols.number(decl.pos, symbols.subjects[own].0, Subject::Entity(decl.entity));
                symbols.same.join(own, declared);
            }
        }
        for (id, function) in unit.functions.iter() {
            for &base in function.method.iter().flat_map(|method| &method.overrides) {
                if let [Some(own), Some(base)] = [id, base].map(|id| symbols.of_entity(Entity::Function(id)))
                {
                    symbols.families.join(own, base);
                }
            }
        }
        symbols
    }

    fn template_of(&self, entity: Entity) -> Option<Entity> {
        let unit = self.unit;
        if let Entity::Template(id) = entity {
            return Some(unit[id].pattern);
        } else if let Some(specialization) = unit.properties(entity)?.specialization {
            return Some(Entity::Template(specialization.template));
        }
        let Entity::Record(id) = entity else { return None };
        match unit.types.kind(unit[id].ty) {
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(id), ..
            }) => Some(Entity::Template(id)),
            // A partial specialisation of a member template.
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Member { name, .. },
                ..
            }) => {
                let is_primary =
                    |it: &Template| it.name == name && it.properties.scope == unit[id].properties.scope;
                let found = unit.written.referents.get(&(unit[id].pos, name));
                found.copied().filter(|found| matches!(*found, Entity::Template(id) if is_primary(&unit[id])))
            }
            _ => None,
        }
    }

    pub fn number(&mut self, pos: Pos, name: Symbol, subject: Subject) -> usize {
        let number = *self.numbers.entry((pos, name)).or_insert_with(|| {
            self.subjects.push((name, subject));
            self.subjects.len() - 1
        });
        self.same.find(number)
    }

    /// `None` if it has no name.
    pub fn of_entity(&mut self, entity: Entity) -> Option<usize> {
        self.of_entity_called(entity, self.unit.name_and_pos(entity).0?)
    }

    /// Another name than its own is that of a namespace alias.
    pub fn of_entity_called(&mut self, entity: Entity, name: Symbol) -> Option<usize> {
        let (own, pos) = self.unit.name_and_pos(entity);
        let is_its_name =
            own == Some(name) && name != Symbol::EMPTY || matches!(entity, Entity::Namespace(_));
        is_its_name.then(|| self.number(pos, name, Subject::Entity(entity)))
    }

    pub fn family_of(&mut self, number: usize) -> usize {
        self.families.find(number)
    }
}
