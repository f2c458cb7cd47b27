//! Substitution into types and template arguments. What the environment does not bind stays as it is.

use crate::cxx::prelude::*;
use crate::cxx::types::Types;

impl Sema {
    #[inline]
    pub(crate) fn substitute_type(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.cxx.place.env.filter(|_| self.is_dependent(ty)) {
            Some(env) => self.substitute_dependent_type(ty, env, pos),
            None => ty,
        }
    }

    fn substitute_dependent_type(&mut self, ty: TypeId, env: EnvId, pos: Pos) -> TypeId {
        let (bare, qualifiers, adornment) =
            (self.bare_of_value(ty), self.qualifiers(ty), self.unit.types.adornment(ty));
        let is_costly = matches!(
            self.kind(bare),
            TypeKind::Dependent(Dependent::Specialization { .. } | Dependent::Member { .. })
        ) && !self.has_pack(bare);
        let mut result = match self.cxx.templates.substituted.get(&(bare, env)).filter(|_| is_costly) {
            Some(&known) => known,
            None if self.has_failed() => return TypeId::ERROR,
            None => {
                let result = with_stack(|| self.substitute_kind(bare, pos));
                if is_costly && !self.has_failed() && !self.is_error_type(result) {
                    self.cxx.templates.substituted.insert((bare, env), result);
                }
                result
            }
        };
        if adornment != Adornment::default() {
            result = self.unit.types.sugared(Sugar::Adorned(adornment), result);
        }
        self.with_qualifiers(result, qualifiers)
    }

    fn substitute_kind(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.kind(ty) {
            TypeKind::Pointer(pointee) => {
                let pointee = self.substitute_type(pointee, pos);
                self.pointer_to(pointee, pos)
            }
            TypeKind::Reference { referee, is_rvalue } => {
                let referee = self.substitute_type(referee, pos);
                self.reference_to(referee, is_rvalue, pos)
            }
            TypeKind::MemberPointer { class, member } => {
                let (class, member) = (self.substitute_type(class, pos), self.substitute_type(member, pos));
                self.member_pointer(class, member, pos)
            }
            TypeKind::Array { element, length } => {
                let element = self.substitute_type(element, pos);
                self.array_of(element, length, pos)
            }
            TypeKind::Function(id) => {
                let signature = self.unit.types.signature(id);
                let mut parameters = Types::new();
                for parameter in self.parameter_types(signature) {
                    self.substitute_type_into(parameter, pos, &mut parameters);
                }
                parameters.iter_mut().for_each(|parameter| *parameter = self.adjusted(*parameter, pos));
                self.substitute_function_type(signature, &parameters, pos)
            }
            TypeKind::Dependent(dependent) => self.substitute_dependent(ty, dependent, pos),
            _ => ty,
        }
    }

    /// The type for `signature`, whose parameters are substituted already.
    pub(super) fn substitute_function_type(
        &mut self,
        signature: Signature,
        parameters: &[TypeId],
        pos: Pos,
    ) -> TypeId {
        let result = self.substitute_type(signature.result, pos);
        let mut form = signature.form;
        if let Exceptions::Dependent(condition) = form.exceptions {
            let condition = self.substitute_expr(condition.expr);
            form.exceptions = self.exception_specification(condition);
        }
        self.function_of_parts(result, parameters, form, pos)
    }

    /// Adds what `ty` becomes: any number of types, if it is an expansion.
    pub(crate) fn substitute_type_into(&mut self, ty: TypeId, pos: Pos, types: &mut Types) {
        let Some(pattern) = self.expanded_type(ty) else { return types.push(self.substitute_type(ty, pos)) };
        self.for_each_element(&self.packs_in(|packs| packs.ty(pattern)), pos, |sema, is_expansion| {
            let element = sema.substitute_type(pattern, pos);
            types.push(if is_expansion { sema.type_expanded_if_pack(element) } else { element });
        });
    }

    fn as_type(&mut self, argument: TemplateArgument, pos: Pos) -> TypeId {
        match argument {
            TemplateArgument::Type(ty) => ty,
            TemplateArgument::Pack(elements) => self.unit.types.dependent(Dependent::KnownPack(elements)),
            _ => self.fail_type(d::WRONG_KIND_OF_ARGUMENT, pos, &[&1usize, &"a type"]),
        }
    }

    fn substitute_dependent(&mut self, ty: TypeId, dependent: Dependent, pos: Pos) -> TypeId {
        match dependent {
            Dependent::Parameter(place) => {
                self.argument_for(place).map_or(ty, |argument| self.as_type(argument, pos))
            }
            Dependent::KnownPack(elements) => {
                let element = self.current_element(elements);
                self.as_type(element, pos)
            }
            Dependent::Specialization { template, arguments } => {
                let Some(template) = self.substitute_template_name(template, pos) else {
                    return TypeId::ERROR;
                };
                let arguments = self.substitute_arguments(arguments, pos);
                if self.has_failed() { TypeId::ERROR } else { self.specialize(template, arguments, pos) }
            }
            Dependent::DeducedClass(template) => match self.substitute_template_name(template, pos) {
                Some(template) => self.unit.types.dependent(Dependent::DeducedClass(template)),
                None => TypeId::ERROR,
            },
            Dependent::Member { qualifier, name } => {
                let qualifier = self.substitute_type(qualifier, pos);
                let name = Name {
                    qualifier: Qualifier::Type(qualifier),
                    id: Unqualified::Identifier(name),
                    arguments: None,
                };
                self.member_type(name, pos)
            }
            Dependent::Decltype(operand) => {
                let operand = self.without_evaluation(|sema| sema.substitute_expr(operand.expr));
                self.without_evaluation(|sema| sema.decltype(operand))
            }
            Dependent::Underlying(inner) => {
                let inner = self.substitute_type(inner, pos);
                self.underlying_type(inner, pos)
            }
            Dependent::Nested(entity) => self
                .instances_of(entity, pos)
                .first()
                .and_then(|&instance| self.type_of_entity(instance))
                .unwrap_or(TypeId::ERROR),
            Dependent::Expansion(pattern) => {
                let pattern = self.with_env(self.cxx.place.env, |sema| sema.substitute_type(pattern, pos));
                self.type_expanded_if_pack(pattern)
            }
            Dependent::Array { element, length } => {
                let (element, length) =
                    (self.substitute_type(element, pos), self.substitute_expr(length.expr));
                self.array_with_bound(element, length, self.is_in_function(), pos)
            }
            Dependent::Aligned { element, align } => {
                let (element, align) = (self.substitute_type(element, pos), self.substitute_expr(align.expr));
                self.aligned_type(element, align)
            }
            Dependent::Transformed { name, arguments } => {
                let arguments = self.substitute_arguments(arguments, pos);
                if self.has_failed() { TypeId::ERROR } else { self.transformed_type(name, arguments, pos) }
            }
            Dependent::Vector { element, size, counts_lanes } => {
                let (element, size) = (self.substitute_type(element, pos), self.substitute_expr(size.expr));
                self.cxx_vector_type(element, size, counts_lanes, pos)
            }
            Dependent::Auto { is_decltype, constraint } => {
                let constraint = self.substitute_type_constraint(constraint, pos);
                self.unit.types.dependent(Dependent::Auto { is_decltype, constraint })
            }
            Dependent::Unknown | Dependent::Overloads => ty,
        }
    }

    /// `typename qualifier::name`.
    fn member_type(&mut self, name: Name, pos: Pos) -> TypeId {
        let symbol = self.symbol_of(name.id);
        let found = self.lookup_qualified(name.qualifier, symbol, Want::Any, pos).unwrap_or_default();
        self.unit.written.substituted_members.extend(found.first().map(|&entity| Use { entity, pos }));
        match found.first().and_then(|&entity| self.type_of_entity(entity)) {
            Some(ty) => {
                // Elsewhere the type may have come through a typedef, whose rights are not known here.
                if self.cxx.place.trap.is_some() {
                    self.check_named_access(name.qualifier, found[0], pos);
                }
                ty
            }
            // After `struct`, a type is found behind what hides it.
            None if self.cxx.place.trap.is_none()
                && let Some(tags) = self.lookup_qualified(name.qualifier, symbol, Want::Type, pos)
                && let Some(ty) = tags.first().and_then(|&tag| self.type_of_entity(tag)) =>
            {
                ty
            }
            None => {
                let found = self.unit.entity_lists.add(found);
                self.required_type(name, crate::cxx::Meaning::Other(found), pos)
            }
        }
    }

    /// `None` after an error.
    fn substitute_template_name(&mut self, template: TemplateName, pos: Pos) -> Option<TemplateName> {
        match template {
            TemplateName::Template(_) => Some(template),
            TemplateName::Parameter(place) => match self.argument_for(place) {
                Some(TemplateArgument::Template(name)) => Some(name),
                _ => Some(template),
            },
            TemplateName::Member { qualifier, name } => {
                let qualifier = self.substitute_type(qualifier, pos);
                let Some(found) = self.lookup_qualified(Qualifier::Type(qualifier), name, Want::Any, pos)
                else {
                    return Some(TemplateName::Member { qualifier: self.bare(qualifier), name });
                };
                self.unit
                    .written
                    .substituted_members
                    .extend(found.first().map(|&entity| Use { entity, pos }));
                let template = found.first().and_then(|&entity| self.template_name(entity));
                if template.is_some() && self.cxx.place.trap.is_some() {
                    self.check_named_access(Qualifier::Type(qualifier), found[0], pos);
                }
                if template.is_none() && !found.contains(&Entity::Error) {
                    self.report(d::NO_MEMBER_TEMPLATE, pos, &[&qualifier, &name]);
                }
                template
            }
        }
    }

    pub(crate) fn substitute_argument(&mut self, argument: TemplateArgument, pos: Pos) -> TemplateArgument {
        match argument {
            _ if self.unit.types.argument_flags(argument).is_empty() => argument,
            TemplateArgument::Type(ty) => {
                let ty = self.substitute_type(ty, pos);
                self.type_argument(ty)
            }
            TemplateArgument::Template(name) => self
                .substitute_template_name(name, pos)
                .map_or(TemplateArgument::Type(TypeId::ERROR), TemplateArgument::Template),
            TemplateArgument::Expr(value) => {
                if let Some(place) = self.parameter_named_by(value.expr)
                    && let Some(argument) = self
                        .argument_for(place)
                        .filter(|argument| !matches!(argument, TemplateArgument::Pack(_)))
                {
                    return argument;
                }
                // A constant expression captures nothing.
                let is_in_lambda =
                    self.function.as_ref().is_some_and(|function| self.closure_of(function.id).is_some());
                let substitute = |sema: &mut Self| sema.substitute_expr(value.expr);
                let expr = if is_in_lambda { self.without_evaluation(substitute) } else { substitute(self) };
                self.expr_argument(expr)
            }
            TemplateArgument::Pack(elements) => {
                TemplateArgument::Pack(self.substitute_arguments(elements, pos))
            }
            _ => argument,
        }
    }

    /// The template parameter that `expr` is, and no more.
    pub(crate) fn parameter_named_by(&self, expr: ExprId) -> Option<ParameterRef> {
        let ExprKind::Pattern(id) = self.unit[expr].kind else { return None };
        if let Form::Parameter(place) = self.unit[id].form { Some(place) } else { None }
    }

    pub(crate) fn substitute_arguments(&mut self, arguments: ArgumentsId, pos: Pos) -> ArgumentsId {
        if self.unit.types.list_flags(arguments).is_empty() {
            return arguments;
        }
        let mut result = Arguments::new();
        for argument in self.argument_list(arguments) {
            match self.expansion_pattern(argument) {
                None => result.push(self.substitute_argument(argument, pos)),
                Some(pattern) => self.for_each_element(
                    &self.packs_in(|packs| packs.argument(pattern)),
                    pos,
                    |sema, is_expansion| {
                        let element = sema.substitute_argument(pattern, pos);
                        result.push(if is_expansion { sema.expanded_if_pack(element) } else { element });
                    },
                ),
            }
        }
        self.unit.types.intern_arguments(&result)
    }

    /// What a local entity or nested type of a pattern is here: itself, if nothing has replaced it.
    pub(crate) fn instances_of(&mut self, pattern: Entity, pos: Pos) -> SmallVec<[Entity; 1]> {
        // What an outer environment made of a parameter may wait for the arguments of an inner one.
        let is_final = |env, instances: &[Entity]| {
            Some(env) == self.cxx.place.env
                || instances.iter().all(|&instance| !self.is_marked(instance, Marks::TEMPLATED))
        };
        if let Some(instances) = self.envs_in_force().find_map(|env| {
            self.cxx.templates.instances.get(&(pattern, env)).filter(|instances| is_final(env, instances))
        }) {
            return instances.clone();
        }
        if !self.is_marked(pattern, Marks::TEMPLATED) {
            return smallvec![pattern];
        }
        if let Entity::Variable(id) = pattern
            && self.unit[id].kind == VariableKind::Parameter
        {
            // A parameter that a type or a specification mentions need only have the right type.
            return self
                .with_env(self.cxx.place.env, |sema| sema.instantiate_parameter(id))
                .into_iter()
                .map(Entity::Variable)
                .collect();
        }
        let Some(owner) = self.unit.owner_of(pattern) else { return smallvec![pattern] };
        let ty = self.substitute_type(self.unit[owner].ty, pos);
        match (self.record(ty), self.unit.name_and_pos(pattern).0) {
            (Some(class), name) => {
                self.try_complete(ty, pos);
                let made = self
                    .notes(class)
                    .env
                    .and_then(|env| self.cxx.templates.instances.get(&(pattern, env)).cloned());
                made.unwrap_or_else(|| {
                    name.map(|name| self.lookup_member(class, name, Want::Type, pos).into_iter().collect())
                        .unwrap_or_default()
                })
            }
            _ => smallvec![pattern],
        }
    }
}
