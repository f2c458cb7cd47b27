//! Deducing the arguments of an alias template ([over.match.class.deduct]/2).

use super::TemplateHead;
use super::deduce::{Deduction, EXACT};
use super::guides::Source;
use crate::cxx::prelude::*;

impl Sema {
    /// The specialisation that an alias template stands for, and its template.
    fn aliased(&mut self, alias: TemplateId) -> Option<(TypeId, TemplateId)> {
        let (Entity::Typedef(id), true) = (self.unit[alias].pattern, self.has(Feature::Cxx20)) else {
            return None;
        };
        let (written, pos) = (self.bare(self.unit[id].underlying), self.unit[id].pos);
        let mut ty = self.with_env(self.outer_env(alias), |sema| sema.substitute_type(written, pos));
        while let Some(expanded) = self.expanded_alias(ty).filter(|&expanded| expanded != ty) {
            ty = self.bare(expanded);
        }
        match self.kind(ty) {
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(class),
                ..
            }) if matches!(self.unit[class].pattern, Entity::Record(_)) => Some((ty, class)),
            _ => Some(ty).zip(self.template_named_by(Entity::Record(self.record(ty)?))),
        }
    }

    /// A class template itself, or the one behind an alias template.
    pub(super) fn class_behind(&mut self, template: TemplateId) -> Option<TemplateId> {
        self.aliased(template).map_or(Some(template), |(_, class)| Some(class))
    }

    pub(crate) fn aliased_guide(&self, guide: TemplateId) -> Option<TemplateId> {
        if let Source::Alias(source, _) = *self.cxx.templates.guide_sources.get(&guide)? {
            Some(source)
        } else {
            None
        }
    }

    pub(super) fn alias_guides(&mut self, alias: TemplateId, initializer: ExprId) -> Found {
        let Some((ty, class)) = self.aliased(alias) else { return Found::new() };
        let guides = self.guides_for(class, initializer).into_iter();
        let adapted = guides.filter_map(|guide| match guide {
            Entity::Template(guide) => self.elsewhere(self.scope_of(Entity::Template(guide)), None, |sema| {
                sema.on_behalf_of(guide, |sema| sema.attempt(|sema| sema.adapted_guide(alias, ty, guide)))
            }),
            _ => Some(guide),
        });
        adapted.collect()
    }

    /// Adds copies of the parameters that are `kept` to `all`, and gives an argument for each of `parameters`.
    fn carry_over(
        &mut self,
        template: TemplateId,
        known: &[Option<TemplateArgument>],
        is_kept: impl Fn(ParameterRef) -> bool,
        depth: u16,
        all: &mut Vec<TemplateParameterId>,
    ) -> ArgumentsId {
        let Template { parameters, depth: own, pos, .. } = self.unit[template];
        let mut arguments = Arguments::new();
        for index in 0..parameters.len() {
            let id = self.unit[parameters][index];
            let mut parameter = TemplateParameter { constraint: None, clause: None, ..self.unit[id] };
            if !is_kept(parameter.place) {
                arguments.push(
                    known.get(index).copied().flatten().unwrap_or(TemplateArgument::Type(TypeId::VOID)),
                );
                continue;
            }
            parameter.place = ParameterRef { depth, index: all.len() as u16, ..parameter.place };
            self.with_prefix(self.outer_env(template), own, &arguments, |sema| {
                parameter.default = parameter.default.map(|default| sema.substitute_argument(default, pos));
                if let TemplateParameterKind::Value(ty) = &mut parameter.kind {
                    *ty = sema.substitute_type(*ty, pos);
                }
            });
            let copy = self.unit.template_parameters.push(parameter);
            if self.cxx.functions.class_parameters.contains(&id) || known.is_empty() {
                self.cxx.functions.class_parameters.insert(copy);
            }
            all.push(copy);
            let argument = self.own_argument(copy, parameter.place);
            let argument = self.expanded_if_pack(argument);
            let pack = parameter.place.is_pack.then(|| self.unit.types.intern_arguments(&[argument]));
            arguments.push(pack.map_or(argument, TemplateArgument::Pack));
        }
        self.unit.types.intern_arguments(&arguments)
    }

    /// `guide`, with what the aliased type `ty` says of its parameters put in.
    fn adapted_guide(&mut self, alias: TemplateId, ty: TypeId, guide: TemplateId) -> Option<Entity> {
        let Template { name, pos, depth, parameters, .. } = self.unit[guide];
        let (model, own) = (self.function_of(Entity::Template(guide))?, self.unit[alias].depth);
        let mut state = Deduction::new(depth, parameters);
        if !self.deduce(self.signature(model).result, ty, EXACT, &mut state) {
            state = Deduction::new(depth, parameters);
        }
        let mut used = self
            .parameters_shown(|mentions| state.slots.iter().flatten().for_each(|&it| mentions.argument(it)));
        for &id in self.unit[self.unit[alias].parameters].iter().rev() {
            if let Some(default) = self.unit[id].default.filter(|_| used.contains(&self.unit[id].place)) {
                used.extend(self.parameters_shown(|mentions| mentions.argument(default)));
            }
        }
        let mut all = Vec::new();
        let renaming = self.carry_over(alias, &[], |place| used.contains(&place), depth, &mut all);
        let env = self.level_env(None, own, renaming);
        for slot in state.slots.iter_mut().flatten() {
            *slot = self.with_env(Some(env), |sema| sema.substitute_argument(*slot, pos));
        }
        let is_open = |place: ParameterRef| state.slots[usize::from(place.index)].is_none();
        let mapping = self.carry_over(guide, &state.slots, is_open, depth, &mut all);
        let (env, scope) = (self.level_env(self.outer_env(guide), depth, mapping), self.scope());
        let function = self.with_env(Some(env), |sema| sema.instantiate_function(model, scope))?;
        let head = TemplateHead { parameters: self.unit.template_parameter_lists.add(all), depth };
        let made = self.new_template(name, pos, &head, Entity::Function(function), scope);
        self.cxx.templates.guide_sources.insert(made, Source::Alias(guide, mapping));
        Some(Entity::Template(made))
    }

    /// Whether `template`, if it is an alias, gives the class `deduced` for some arguments.
    pub(super) fn is_named_by(&mut self, template: TemplateId, deduced: TypeId, pos: Pos) -> bool {
        let Some((ty, _)) = self.aliased(template) else { return true };
        let mut state = Deduction::new(self.unit[template].depth, self.unit[template].parameters);
        let is_named = self.attempt(|sema| {
            sema.deduce(ty, deduced, EXACT, &mut state).then_some(())?;
            let arguments = sema.finish_deduction(&state, sema.outer_env(template), pos)?;
            let named = sema
                .template_admits(template, arguments, pos)
                .then(|| sema.expand_alias(template, arguments, pos))?;
            Some(sema.same_unqualified(named, deduced))
        });
        is_named == Some(true)
    }
}
