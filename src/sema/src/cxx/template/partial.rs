//! Partial specialisations of class and variable templates ([temp.class.spec]).

use super::TemplateHead;
use super::deduce::Deduction;
use crate::cxx::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Partial {
    head: TemplateHead,
    arguments: ArgumentsId,
    pattern: Entity,
}

impl Sema {
    pub(crate) fn find_partial(
        &self,
        template: TemplateId,
        head: &TemplateHead,
        arguments: ArgumentsId,
    ) -> Option<Entity> {
        let mut partials = self.cxx.templates.partials.get(&template)?.iter();
        partials
            .find(|partial| {
                partial.arguments == arguments
                    && self.have_same_shape(partial.head.parameters, head.parameters)
            })
            .map(|partial| partial.pattern)
    }

    pub(crate) fn add_partial(
        &mut self,
        template: TemplateId,
        head: &TemplateHead,
        arguments: ArgumentsId,
        pattern: Entity,
        pos: Pos,
    ) {
        if self.unit.types.list_flags(arguments).is_empty() {
            self.report(d::PARTIAL_WITHOUT_PARAMETERS, pos, &[]);
        }
        self.mark(pattern, Marks::TEMPLATED);
        self.cxx.templates.partials.entry(template).or_default().push(Partial {
            head: *head,
            arguments,
            pattern,
        });
    }

    /// The environment in which a partial specialisation's arguments are `given`, if there is one.
    fn match_partial(
        &mut self,
        template: TemplateId,
        partial: Partial,
        outer: Option<EnvId>,
        given: &[TemplateArgument],
        pos: Pos,
    ) -> Option<EnvId> {
        self.attempt(|sema| {
            let own = sema.with_env(outer, |sema| sema.substitute_arguments(partial.arguments, pos));
            let mut state = Deduction::new(partial.head.depth, partial.head.parameters);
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
        let matches: SmallVec<[_; 2]> = partials
            .into_iter()
            .filter_map(|(partial, outer)| {
                Some((partial, outer, self.match_partial(template, partial, outer, &given, pos)?))
            })
            .collect();
        let covers = |sema: &mut Self, general: usize, special: usize| {
            let arguments = sema.with_env(matches[special].1, |sema| {
                sema.substitute_arguments(matches[special].0.arguments, pos)
            });
            let arguments = sema
                .attempt(|sema| sema.convert_template_arguments(template, arguments, pos))
                .map_or(arguments, |converted| converted.flat);
            let arguments = sema.with_aliases_expanded(arguments);
            sema.match_partial(template, matches[general].0, matches[general].1, &arguments, pos).is_some()
        };
        let mut beats = |a: usize, b: usize| covers(self, b, a) && !covers(self, a, b);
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
