//! Renaming. The new name may not be that of anything in the same scope, in one around it or in one inside it,
//! so no use of either changes its meaning.

use super::index::{Part, descendants};
use super::visibility::namespace_of;
use super::{EditIndex, Outcome};
use crate::prelude::*;

impl Sema {
    pub(super) fn rename(&mut self, entity: Entity, name: Symbol, index: &mut EditIndex) -> Outcome {
        let (old, pos) = self.unit.name_and_pos(entity);
        let old = old.ok_or("the entity has no name")?;
        let mut decls: Vec<_> = index.named(old).filter(|&decl| self.unit[decl].entity == entity).collect();
        let is_foreign = |pos| pos == Pos::NONE || self.unit.compilation.sources.is_in_system_header(pos);
        if is_foreign(pos) || decls.iter().any(|&decl| is_foreign(self.unit[decl].pos)) {
            return Err("what is built in, or declared in a system header, cannot be renamed".into());
        } else if name == old {
            return Ok(());
        } else if self.linkage_of(entity) != Linkage::None && self.is_named_in_text(old) {
            return Err(format!("an alias or a pragma names '{}' as text", self.unit.text(old)));
        } else if self.clashes(entity, name, &decls, index) {
            return Err(format!(
                "'{}' would hide, be hidden by or clash with another declaration",
                self.unit.text(name)
            ));
        }
        if self.is_cxx() {
            decls.extend(self.rename_written(entity, old, name, index)?);
        }
        decls.into_iter().for_each(|decl| index.rename(&mut self.unit, decl, name));
        self.rename_entity(entity, old, name);
        if self.linked.get(&old) == Some(&entity) {
            self.linked.remove(&old);
            self.linked.insert(name, entity);
        }
        let namespace = namespace_of(entity);
        if let Some(binding) = self.scopes.find(namespace, old).filter(|binding| binding.entity == entity) {
            self.scopes.conceal(namespace, old);
            self.scopes.bind(namespace, name, entity, binding.ty);
        }
        Ok(())
    }

    fn is_named_in_text(&self, name: Symbol) -> bool {
        let unit = &self.unit;
        let variables = unit.variables.as_slice().iter().map(|it| &it.properties);
        let is_alias = |properties: &Properties| matches!(properties.details().indirection, Some(Indirection::Alias(to) | Indirection::WeakRef(to) | Indirection::IFunc(to)) if to == name);
        let is_in_pragma = |declaration: &Declaration| matches!(declaration.kind, DeclarationKind::Pragma(tokens) if unit[tokens].iter().any(|token| token.symbol == name));
        variables.chain(unit.functions.as_slice().iter().map(|it| &it.properties)).any(is_alias)
            || unit.declarations.as_slice().iter().any(is_in_pragma)
    }

    /// The records in which `field` is found by its name: its own, and those that hold that anonymously.
    fn records_reaching(&self, field: FieldId, name: Symbol) -> Vec<RecordId> {
        let named = self.members.keys().filter(|key| key.1 == name).map(|key| key.0);
        named
            .filter(|&record| self.member_path(record, name).is_some_and(|path| path.last() == Some(&field)))
            .collect()
    }

    fn clashes(&self, entity: Entity, name: Symbol, decls: &[DeclId], index: &EditIndex) -> bool {
        if let (Entity::Field(field), Some(old), false) =
            (entity, self.unit.name_and_pos(entity).0, self.is_cxx())
        {
            return self
                .records_reaching(field, old)
                .into_iter()
                .any(|record| self.members.contains_key(&(record, name)));
        } else if self.is_cxx() {
            return self.clashes_in_cxx(entity, name, index);
        }
        let encloses = |outer, inner| self.scopes_from(inner).any(|scope| scope == outer);
        let is_near = |other: Decl| {
            let mut scopes = decls.iter().map(|&decl| self.unit[decl].scope);
            namespace_of(other.entity) == namespace_of(entity)
                && !matches!(other.entity, Entity::Field(_))
                && scopes.any(|scope| encloses(scope, other.scope) || encloses(other.scope, scope))
        };
        self.scopes.find(namespace_of(entity), name).is_some()
            || self.is_reserved_for_builtins(name)
            || self.linkage_of(entity) != Linkage::None && self.linked.contains_key(&name)
            || index.named(name).any(|other| is_near(self.unit[other]))
    }

    fn rename_entity(&mut self, entity: Entity, old: Symbol, name: Symbol) {
        match entity {
            Entity::Variable(id) => self.unit[id].name = Some(name),
            Entity::Function(id) => self.rename_function(id, old, name),
            Entity::Typedef(id) => self.unit[id].name = name,
            Entity::Record(id) => self.unit[id].name = Some(name),
            Entity::Enum(id) => self.unit[id].name = Some(name),
            Entity::Enumerator(id) => self.unit[id].name = name,
            Entity::Namespace(id) => self.unit[id].name = Some(name),
            Entity::Field(id) => {
                for record in self.records_reaching(id, old) {
                    let outermost = self.members.remove(&(record, old));
                    self.members.extend(outermost.map(|outermost| ((record, name), outermost)));
                }
                self.unit[id].name = Some(name);
                for designator in self.unit.designators.as_mut_slice() {
                    if let Designator::Name(written, pos) = designator
                        && self.unit.written.referents.get(&(*pos, *written)) == Some(&entity)
                    {
                        *written = name;
                        self.unit.written.referents.insert((*pos, name), entity);
                    }
                }
            }
            Entity::Error | Entity::Template(_) | Entity::TemplateParameter(_) => {}
        }
    }

    fn rename_function(&mut self, id: FunctionId, old: Symbol, name: Symbol) {
        let function = &mut self.unit[id];
        (function.name, function.builtin, function.is_in_library) = (name, None, false);
        let cleaned =
            self.unit.variables.as_slice().iter().filter(|it| it.properties.details().cleanup == Some(id));
        for decl in cleaned.filter_map(|variable| variable.latest).collect::<Vec<_>>() {
            for attribute in self.attributes_of(decl) {
                for argument in &mut self.unit.attribute_arguments[attribute.arguments] {
                    if matches!(*argument, AttributeArgument::Identifier(word) if word == old) {
                        *argument = AttributeArgument::Identifier(name);
                    }
                }
            }
        }
        self.renew_function_names(id);
    }

    /// Makes `__func__` and its like say what they now would.
    pub(super) fn renew_function_names(&mut self, id: FunctionId) {
        let mut made = IdMap::default();
        for part in descendants(&self.unit, Part::Function(id)) {
            if let Part::Expr(expr) = part
                && let ExprKind::FunctionName { spelling, .. } = self.unit[expr].kind
            {
                let is_heading = self.is_cxx() && self.unit.text(spelling) == "__PRETTY_FUNCTION__";
                let text = if is_heading { self.pretty_function(id) } else { self.unit.function_name(id) };
                let (string, ty) =
                    *made.entry(is_heading).or_insert_with(|| self.made_string(text.as_bytes()));
                (self.unit[expr].kind, self.unit[expr].ty) =
                    (ExprKind::FunctionName { string, spelling }, ty);
            }
        }
    }

    pub(super) fn rename_label(&mut self, label: LabelId, name: Symbol) -> Outcome {
        let unit = &self.unit;
        let function = &unit[unit[label].function];
        let siblings = function.body.map_or(List::EMPTY, |body| body.labels);
        if unit.compilation.sources.is_in_system_header(unit[label].pos)
            || function.properties.is(Marks::INSTANTIATED)
        {
            return Err(
                "a label of a system header, or of an instance of a template, cannot be renamed".into()
            );
        } else if unit[siblings].iter().any(|&other| other != label && unit[other].name == name) {
            return Err(format!("the function has a label '{}' already", unit.text(name)));
        } else if unit.asms.as_slice().iter().any(|asm| unit[asm.labels].contains(&label)) {
            return Err("an 'asm' may name the label as text".into());
        }
        self.unit[label].name = name;
        Ok(())
    }
}
