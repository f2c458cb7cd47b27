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
        Some(Entity::Template(self.new_template(name, pos, &head, Entity::Function(guide), scope)))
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

    pub(super) fn deduce_class(&mut self, name: TemplateName, written: Written) -> TypeId {
        let pos = self.pos_of(written.expr);
        let TemplateName::Template(template) = name else { return TypeId::ERROR };
        if self.cxx.templates.guides.get(&template).is_none_or(|guides| guides.implicit.is_none()) {
            let implicit = self.elsewhere(self.scope_of(Entity::Template(template)), None, |sema| {
                sema.implicit_guides(template)
            });
            self.cxx.templates.guides.entry(template).or_default().implicit = Some(implicit);
        }
        let guides = self.cxx.templates.guides.get(&template);
        let guides: Found = guides
            .into_iter()
            .flat_map(|guides| guides.written.iter().chain(guides.implicit.iter().flatten()))
            .copied()
            .collect();
        let mut arguments = self.list_items(written.expr).unwrap_or_else(|| smallvec![written.expr]);
        arguments.iter_mut().for_each(|argument| *argument = self.try_settle(*argument));
        let is_copy = matches!(arguments[..], [only] if self.record(self.type_of(only)).and_then(|id| self.template_named_by(Entity::Record(id))) == Some(template));
        let mut best = None;
        if self.braced_items(written.expr).is_some_and(|items| !items.is_empty()) && !is_copy {
            let mut from_lists = guides.clone();
            from_lists.retain(|guide| self.takes_initializer_list(*guide));
            best = self.best_guide(&from_lists, &[written.expr], true, pos);
        }
        match best.or_else(|| {
            self.best_guide(
                &guides,
                &arguments,
                written.is_direct || self.braced_items(written.expr).is_some(),
                pos,
            )
        }) {
            Some(guide) => self.signature(guide).result,
            None => self.fail_type(d::CANNOT_DEDUCE_CLASS, pos, &[&Entity::Template(template)]),
        }
    }
}
