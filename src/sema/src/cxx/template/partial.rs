//! Partial specialisations of class and variable templates ([temp.class.spec]).

use super::TemplateHead;
use super::deduce::Deduction;
use crate::cxx::prelude::*;

#[derive(Clone, Copy, Encoded)]
pub(super) struct Partial {
    head: TemplateHead,
    arguments: ArgumentsId,
    pattern: Entity,
}

impl Sema {
    pub(crate) fn find_partial(
        &mut self,
        template: TemplateId,
        head: &TemplateHead,
        arguments: ArgumentsId,
    ) -> Option<Entity> {
        let alike: SmallVec<[_; 2]> = self
            .cxx
            .templates
            .partials
            .get(&template)?
            .iter()
            .copied()
            .filter(|partial| {
                partial.arguments == arguments
                    && self.have_same_shape(partial.head.parameters, head.parameters)
                    && self.value_types(partial.head.parameters).eq(self.value_types(head.parameters))
            })
            .collect();
        let constraints = self.constraints_in(head.parameters);
        alike
            .into_iter()
            .find(|partial| self.are_equivalent(&self.constraints_in(partial.head.parameters), &constraints))
            .map(|partial| partial.pattern)
    }

    /// The types of the parameters that are values.
    pub(crate) fn value_types(&self, parameters: List<TemplateParameterId>) -> impl Iterator<Item = TypeId> {
        self.unit[parameters].iter().filter_map(|&id| {
            if let TemplateParameterKind::Value(ty) = self.unit[id].kind { Some(ty) } else { None }
        })
    }

    pub(crate) fn add_partial(
        &mut self,
        template: TemplateId,
        head: &TemplateHead,
        arguments: ArgumentsId,
        pattern: Entity,
        pos: Pos,
    ) {
        self.mark(pattern, Marks::TEMPLATED);
        if self.unit.types.list_flags(arguments).is_empty() {
            self.report(d::PARTIAL_WITHOUT_PARAMETERS, pos, &[]);
        } else if !self.check_partial(template, head, arguments, pos) {
            return;
        }
        self.cxx.templates.partials.entry(template).or_default().push(Partial {
            head: *head,
            arguments,
            pattern,
        });
    }

    /// Those of a class template's own pattern, or of a partial specialisation.
    pub(crate) fn parameters_of_pattern(&self, pattern: RecordId) -> Option<List<TemplateParameterId>> {
        let template = self.notes(pattern).template?;
        let partial = self
            .cxx
            .templates
            .partials
            .get(&template)
            .and_then(|all| all.iter().find(|it| it.pattern == Entity::Record(pattern)));
        Some(partial.map_or(self.unit[template].parameters, |partial| partial.head.parameters))
    }

    /// A parameter that matching the arguments against themselves leaves unknown.
    pub(crate) fn undeducible_parameter(
        &mut self,
        head: &TemplateHead,
        arguments: ArgumentsId,
    ) -> Option<TemplateParameterId> {
        let (mut state, list) =
            (Deduction::new(head.depth, head.parameters), self.with_aliases_expanded(arguments));
        self.attempt(|sema| sema.deduce_list(&list, &list, &mut state).then_some(()))?;
        let in_types: SmallVec<[_; 4]> =
            self.value_types(head.parameters).flat_map(|ty| self.parameters_in(ty)).collect();
        self.unit[head.parameters]
            .iter()
            .zip(&state.slots)
            .find(|&(&id, slot)| slot.is_none() && !in_types.contains(&self.unit[id].place))
            .map(|(&id, _)| id)
    }

    /// The environment in which a partial specialisation's arguments are `given`, if there is one.
    fn match_partial(
        &mut self,
        template: TemplateId,
        partial: Partial,
        outer: Option<EnvId>,
        given: &[TemplateArgument],
        drops_defaults: bool,
        pos: Pos,
    ) -> Option<EnvId> {
        self.attempt(|sema| {
            let own = sema.with_env(outer, |sema| sema.substitute_arguments(partial.arguments, pos));
            let mut state = Deduction::new(partial.head.depth, partial.head.parameters);
            state.drops_defaults = drops_defaults;
            sema.deduce_list(&sema.argument_list(own), given, &mut state).then_some(())?;
            let deduced = sema.finish_deduction(&state, outer, pos)?;
            let env = sema.level_env(outer, partial.head.depth, deduced);
            let substituted =
                sema.with_env(Some(env), |sema| sema.substitute_arguments(partial.arguments, pos));
            let flat = sema.convert_template_arguments(template, substituted, pos)?.flat;
            (sema.with_aliases_expanded(flat)[..] == *given).then_some(env)
        })
    }

    /// The pattern that a specialisation is made from, and the arguments for that pattern.
    pub(super) fn select_pattern(&mut self, specialization: Specialization, pos: Pos) -> (Entity, EnvId) {
        let Specialization { template, arguments } = specialization;
        let origin = self.cxx.templates.origins.get(&Entity::Template(template)).copied();
        let written = if let Some(Origin { pattern: Entity::Template(written), .. }) = origin {
            Some(written)
        } else {
            None
        };
        let outer = self.outer_env(template);
        let of = |template: Option<TemplateId>, env| {
            template
                .and_then(|id| self.cxx.templates.partials.get(&id))
                .into_iter()
                .flatten()
                .map(move |&partial| (partial, env))
        };
        let partials: SmallVec<[_; 8]> = of(Some(template), None).chain(of(written, outer)).collect();
        let given = self.flattened(arguments);
        let matching = |sema: &mut Self, drops_defaults: bool| -> SmallVec<[_; 2]> {
            let matches = partials.iter().filter_map(|&(partial, outer)| {
                let takes_template = |&id: &TemplateParameterId| {
                    matches!(sema.unit[id].kind, TemplateParameterKind::Template(_))
                };
                (!drops_defaults || sema.unit[partial.head.parameters].iter().any(takes_template))
                    .then_some(())?;
                let env = sema.match_partial(template, partial, outer, &given, drops_defaults, pos)?;
                sema.satisfies_all(&sema.constraints_in(partial.head.parameters), Some(env))
                    .then_some((partial, outer, env))
            });
            matches.collect()
        };
        // A match that needs default arguments dropped gives way to any other.
        let matches = Some(matching(self, false))
            .filter(|matches| !matches.is_empty())
            .unwrap_or_else(|| matching(self, true));
        let covers = |sema: &mut Self, general: usize, special: usize| {
            let arguments = sema.with_env(matches[special].1, |sema| {
                sema.substitute_arguments(matches[special].0.arguments, pos)
            });
            let arguments = sema
                .attempt(|sema| sema.convert_template_arguments(template, arguments, pos))
                .map_or(arguments, |converted| converted.flat);
            let arguments = sema.with_aliases_expanded(arguments);
            sema.match_partial(template, matches[general].0, matches[general].1, &arguments, false, pos)
                .is_some()
        };
        let mut beats = |a: usize, b: usize| {
            covers(self, b, a)
                && (!covers(self, a, b)
                    || self.is_head_more_constrained([matches[a].0.head, matches[b].0.head], pos))
        };
        let Some(best) =
            (0..matches.len()).reduce(|best, other| if beats(other, best) { other } else { best })
        else {
            let primary = written.unwrap_or(template);
            return (self.unit[primary].pattern, self.level_env(outer, self.unit[primary].depth, arguments));
        };
        if !(0..matches.len()).all(|other| other == best || beats(best, other)) {
            let (name, list) = (self.unit[template].name, self.unit.arguments_text(arguments));
            self.report(d::AMBIGUOUS_PARTIAL, pos, &[&name, &list]);
        }
        (matches[best].0.pattern, matches[best].2)
    }

    /// In ordering, `void_t<T>` is just `void`.
    fn with_aliases_expanded(&mut self, arguments: ArgumentsId) -> Arguments {
        let mut arguments = self.argument_list(arguments);
        for argument in &mut arguments {
            if let TemplateArgument::Type(ty) = *argument
                && let Some(expanded) = self.expanded_alias(ty)
            {
                *argument = self.type_argument(expanded);
            }
        }
        arguments
    }
}
