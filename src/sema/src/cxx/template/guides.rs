//! Class template argument deduction ([over.match.class.deduct]).

use super::TemplateHead;
use super::deduce::Deduction;
use crate::cxx::prelude::*;

#[derive(Default, Encoded)]
pub(super) struct Guides {
    written: Vec<Entity>,
    /// Made from the constructors, once the template is defined.
    implicit: Option<Vec<Entity>>,
}

/// What a guide that sema made stands for. Its constraints are still in the terms of that.
#[derive(Clone, Copy, Encoded)]
pub(super) enum Source {
    /// The class template, and the depth of the constructor's own parameters, which follow the class's.
    Constructor(TemplateId, Option<u16>),
    /// A guide of the template behind an alias, and its arguments.
    Alias(TemplateId, ArgumentsId),
}

impl Sema {
    pub fn deduced_class(&mut self, template: TemplateName) -> TypeId {
        self.unit.types.dependent(Dependent::DeducedClass(template))
    }

    pub(crate) fn add_guide(&mut self, template: TemplateId, guide: Entity) {
        self.cxx.templates.guides.entry(template).or_default().written.push(guide);
    }

    /// In an implicit guide, `T&&` of the class's own parameter is no forwarding reference.
    pub(super) fn is_class_parameter(&self, place: ParameterRef, state: &Deduction) -> bool {
        self.unit[state.parameters]
            .get(usize::from(place.index))
            .is_some_and(|id| self.cxx.functions.class_parameters.contains(id))
    }

    /// A function template with the class's parameters and then `own`, which takes `parameters` and gives the class.
    fn implicit_guide(
        &mut self,
        template: TemplateId,
        own: Option<TemplateId>,
        model: Option<FunctionId>,
        parameters: &[TypeId],
    ) -> Option<Entity> {
        let Template { name, pos, depth, parameters: outer, pattern: Entity::Record(class), .. } =
            self.unit[template]
        else {
            return None;
        };
        let mut all = Vec::new();
        for index in 0..outer.len() {
            let id = self.unit.template_parameters.push(self.unit[self.unit[outer][index]]);
            self.cxx.functions.class_parameters.insert(id);
            all.push(id);
        }
        let mut env = self.fresh_env(self.outer_env(template));
        if let Some(Template { depth: inner, parameters, .. }) = own.map(|own| self.unit[own].clone()) {
            let renaming = self.renaming(parameters, depth, outer.len() as u16);
            env = self.level_env(Some(env), inner, renaming);
            for index in 0..parameters.len() {
                let mut parameter = self.unit[self.unit[parameters][index]];
                parameter.place = ParameterRef { depth, index: all.len() as u16, ..parameter.place };
                self.with_env(Some(env), |sema| {
                    parameter.default =
                        parameter.default.map(|default| sema.substitute_argument(default, pos));
                    if let TemplateParameterKind::Value(ty) = &mut parameter.kind {
                        *ty = sema.substitute_type(*ty, pos);
                    }
                });
                all.push(self.unit.template_parameters.push(parameter));
            }
        }
        let scope = self.scope_of(Entity::Template(template));
        let guide = match model {
            Some(constructor) => {
                self.with_env(Some(env), |sema| sema.instantiate_function(constructor, scope))?
            }
            None => {
                let ty = self.function_of_parts(TypeId::VOID, parameters, SignatureForm::default(), pos);
                self.implicit_member(class, name, FunctionKind::Guide, ty, Marks::empty())
            }
        };
        let arguments = self.own_arguments(outer);
        let result = self
            .unit
            .types
            .dependent(Dependent::Specialization { template: TemplateName::Template(template), arguments });
        self.unit[guide].ty = self.with_signature(self.unit[guide].ty, |signature| signature.result = result);
        self.method_mut(guide).kind = FunctionKind::Guide;
        let marks = &mut self.unit[guide].properties.marks;
        *marks = *marks & Marks::EXPLICIT | Marks::IMPLICIT;
        marks.set(Marks::TRIVIAL, model.is_none() && !parameters.is_empty());
        marks.set(Marks::USER_PROVIDED, own.is_none());
        let head = TemplateHead { parameters: self.unit.template_parameter_lists.add(all), depth };
        let made = self.new_template(name, pos, &head, Entity::Function(guide), scope);
        let source = Source::Constructor(template, own.map(|own| self.unit[own].depth));
        self.cxx.templates.guide_sources.insert(made, source);
        Some(Entity::Template(made))
    }

    /// The environment for what `template` holds as it was written, when it is given `arguments`.
    pub(crate) fn written_env(
        &mut self,
        template: TemplateId,
        with_outer: bool,
        arguments: ArgumentsId,
    ) -> EnvId {
        let Template { depth, pos, .. } = self.unit[template];
        match self.cxx.templates.guide_sources.get(&template).copied() {
            None => self.level_env(self.outer_env(template).filter(|_| with_outer), depth, arguments),
            Some(Source::Constructor(class, inner)) => {
                let all = self.argument_list(arguments);
                let (outer, own) = all.split_at(self.unit[class].parameters.len());
                let [outer, own] = [outer, own].map(|part| self.unit.types.intern_arguments(part));
                let env = self.written_env(class, with_outer, outer);
                inner.map_or(env, |inner| self.level_env(Some(env), inner, own))
            }
            Some(Source::Alias(guide, mapping)) => {
                let env = self.level_env(None, depth, arguments);
                let (mapping, outer) = (
                    self.with_env(Some(env), |sema| sema.substitute_arguments(mapping, pos)),
                    self.outer_env(guide),
                );
                let mut state =
                    super::deduce::Deduction::new(self.unit[guide].depth, self.unit[guide].parameters);
                state.slots = self.argument_list(mapping).into_iter().map(Some).collect();
                let converted = self.finish_deduction(&state, outer, pos).unwrap_or(mapping);
                self.written_env(guide, with_outer, converted)
            }
        }
    }

    /// The guide that is made for an aggregate from its initialiser ([over.match.class.deduct]/1).
    fn aggregate_guide(&mut self, template: TemplateId, list: ExprId) -> Option<Entity> {
        let Entity::Record(class) = self.unit[template].pattern else { return None };
        let (items, is_braced) =
            (self.list_items(list).filter(|items| !items.is_empty())?, self.braced_items(list).is_some());
        let mut fields = self.notes(class).fields.clone();
        fields.retain(|&field| !self.is_padding(field));
        let bases = &self.class(class).bases;
        let is_aggregate = self.declared_in(self.class(class).scope, self.cxx.known.constructor).is_empty()
            && bases.iter().all(|base| base.access == Access::Public && !base.is_virtual)
            && fields.iter().all(|&field| self.unit[field].properties.access == Access::Public);
        // The next element comes last.
        let mut elements: Vec<_> = bases
            .iter()
            .map(|base| base.ty)
            .chain(fields.iter().map(|&field| self.unit[field].ty))
            .rev()
            .collect();
        let (mut types, mut rest) = (Vec::new(), Some(&items[..]).filter(|_| is_aggregate)?);
        while let Some((&(mut item), more)) = rest.split_first() {
            let ty = match self.designation(item) {
                Some((name, value)) => {
                    item = value;
                    self.unit[*fields.iter().find(|&&field| self.unit[field].name == Some(name))?].ty
                }
                None => elements.pop()?,
            };
            if self.expanded_type(ty).is_some() {
                if elements.is_empty() {
                    types.push(ty);
                    break;
                }
                continue;
            }
            let (is_list, is_string) =
                (self.braced_items(item).is_some(), matches!(self.unit[item].kind, ExprKind::String(_)));
            let may_elide = is_braced && !is_list && self.designation(rest[0]).is_none();
            match self.kind(ty) {
                TypeKind::Array { .. } | TypeKind::Dependent(Dependent::Array { .. })
                    if is_list || is_string =>
                {
                    types.push(self.reference_to(
                        if is_list { ty } else { ty.with(Qualifiers::CONST) },
                        is_list,
                        Pos::NONE,
                    ));
                }
                TypeKind::Array { element, length: ArrayLength::Fixed(length) } if may_elide => {
                    elements.extend(std::iter::repeat_n(element, rest.len().min(length as usize)));
                    continue;
                }
                TypeKind::Record(part)
                    if may_elide
                        && self.class_facts(ty).contains(ClassFacts::AGGREGATE)
                        && self.implicit_sequence(item, ty, true).is_none() =>
                {
                    elements.extend(self.subobject_types(part).into_iter().rev());
                    continue;
                }
                _ => types.push(self.adjusted(ty, Pos::NONE)),
            }
            rest = more;
        }
        let guide = self.elsewhere(self.scope_of(Entity::Template(template)), None, |sema| {
            sema.attempt(|sema| {
                let outer = sema.outer_env(template);
                let types: Vec<_> = types
                    .into_iter()
                    .map(|ty| sema.with_env(outer, |sema| sema.substitute_type(ty, Pos::NONE)))
                    .collect();
                sema.implicit_guide(template, None, None, &types)
            })
        })?;
        let function = self.function_of(guide)?;
        self.unit[function].properties.marks -= Marks::TRIVIAL;
        Some(guide)
    }

    fn implicit_guides(&mut self, template: TemplateId) -> Vec<Entity> {
        let Entity::Record(class) = self.unit[template].pattern else { return Vec::new() };
        let constructors = self.declared_in(self.class(class).scope, self.cxx.known.constructor);
        let mut guides = Vec::new();
        for &constructor in &constructors {
            let own = if let Entity::Template(own) = constructor { Some(own) } else { None };
            guides.extend(
                self.attempt(|sema| sema.implicit_guide(template, own, sema.function_of(constructor), &[])),
            );
        }
        if constructors.is_empty() {
            guides.extend(self.implicit_guide(template, None, None, &[]));
        }
        guides.extend(self.implicit_guide(template, None, None, &[self.unit[class].ty]));
        guides
    }

    /// The guides of a class or alias template, for an initialiser.
    pub(super) fn guides_for(&mut self, template: TemplateId, initializer: ExprId) -> Found {
        if let Entity::Typedef(_) = self.unit[template].pattern {
            return self.alias_guides(template, initializer);
        }
        if self.cxx.templates.guides.get(&template).is_none_or(|guides| guides.implicit.is_none()) {
            let implicit = self.elsewhere(self.scope_of(Entity::Template(template)), None, |sema| {
                sema.implicit_guides(template)
            });
            self.cxx.templates.guides.entry(template).or_default().implicit = Some(implicit);
        }
        let Guides { written, implicit } = &self.cxx.templates.guides[&template];
        let mut guides: Found = written.iter().chain(implicit.iter().flatten()).copied().collect();
        if written.is_empty() && self.has(Feature::Cxx20) {
            guides.extend(self.aggregate_guide(template, initializer));
        }
        guides
    }

    pub(super) fn deduce_class(&mut self, name: TemplateName, written: Written) -> TypeId {
        let pos = self.pos_of(written.expr);
        let TemplateName::Template(template) = name else { return TypeId::ERROR };
        let (mut guides, class) = (self.guides_for(template, written.expr), self.class_behind(template));
        let mut arguments = self.list_items(written.expr).unwrap_or_else(|| smallvec![written.expr]);
        for argument in &mut arguments {
            *argument = self.try_settle(self.designation(*argument).map_or(*argument, |(_, value)| value));
        }
        let is_copy = matches!(arguments[..], [only] if self.record(self.type_of(only)).and_then(|id| self.template_named_by(Entity::Record(id))) == class);
        let items = self.braced_items(written.expr);
        // A guide of an alias is viable only if the alias can name its result.
        loop {
            let mut best = None;
            if items.as_ref().is_some_and(|items| !items.is_empty()) && !is_copy {
                let mut from_lists = guides.clone();
                from_lists.retain(|guide| self.takes_initializer_list(*guide));
                best = self.best_guide(&from_lists, &[written.expr], true, pos);
            }
            let Some(guide) = best
                .or_else(|| self.best_guide(&guides, &arguments, written.is_direct || items.is_some(), pos))
            else {
                return self.fail_type(d::CANNOT_DEDUCE_CLASS, pos, &[&Entity::Template(template)]);
            };
            if self.is_named_by(template, self.signature(guide).result, pos) {
                return self.signature(guide).result;
            }
            let source = self.unit[guide]
                .properties
                .specialization
                .map_or(Entity::Function(guide), |it| Entity::Template(it.template));
            guides.retain(|other| *other != source);
        }
    }
}
