//! Making declarations from patterns: classes and their members, and specialisations ([temp.inst]).

use super::TemplateHead;
use crate::cxx::BaseSpecifier;
use crate::cxx::prelude::*;
use crate::cxx::types::Types;

impl Sema {
    /// Gives an instance the properties of its pattern, as a member of `scope`.
    pub(crate) fn copy_properties(&mut self, pattern: Entity, instance: Entity, scope: ScopeId) {
        let Some(mut properties) = self.unit.properties(pattern).cloned() else { return };
        let explicit = self.record_of_scope(scope).map_or(Marks::empty(), |class| {
            self.unit[class].properties.marks & Marks::INSTANTIATED_ELSEWHERE
        });
        let own = self
            .unit
            .properties(instance)
            .map(|own| {
                (own.specialization, own.marks & (Marks::INSTANTIATED_ELSEWHERE | Marks::INSTANTIATED_HERE))
            })
            .unwrap_or_default();
        properties.marks = (properties.marks - Marks::TEMPLATED - Marks::USED - Marks::RETURNED)
            | Marks::INSTANTIATED
            | own.1;
        if own.0.is_none() && !properties.has(Traits::ALWAYS_IMPLICIT) {
            properties.marks |= explicit;
        }
        (properties.scope, properties.specialization) = (Some(scope), own.0);
        if let Some(target) = self.unit.properties_mut(instance) {
            *target = properties;
        }
        for attribute in self.cxx.templates.alignments.get(&pattern).cloned().unwrap_or_default() {
            self.apply_substituted_alignment(instance, attribute);
        }
    }

    fn set_origin(&mut self, instance: Entity, pattern: Entity) {
        let pattern = self.cxx.templates.origins.get(&pattern).map_or(pattern, |origin| origin.pattern);
        let origin = Origin { pattern, env: self.cxx.place.env, scope: self.scope() };
        self.cxx.templates.origins.insert(instance, origin);
    }

    pub(crate) fn instantiate_class(&mut self, id: RecordId, pos: Pos) {
        let entity = Entity::Record(id);
        if !self.is_marked(entity, Marks::INSTANTIATED) {
            return;
        }
        let scope = self.scope_of(entity);
        self.instantiating(entity, pos, |sema| {
            sema.elsewhere(scope, None, |sema| {
                let (pattern, env) = match sema.unit[id].properties.specialization {
                    Some(specialization) => Some(sema.select_pattern(specialization, pos))
                        .map(|(pattern, env)| (pattern, Some(env)))?,
                    None => {
                        sema.cxx.templates.origins.get(&entity).map(|origin| (origin.pattern, origin.env))?
                    }
                };
                let Entity::Record(pattern) = pattern else { return None };
                if sema.unit[pattern].completion == Completion::Complete
                    && sema.unit[id].completion == Completion::Declared
                {
                    sema.notes_mut(id).made_with = sema
                        .parameters_of_pattern(pattern)
                        .zip(env.and_then(|env| sema.cxx.templates.envs[env].level).map(|level| level.1));
                    let env = sema.fresh_env(env);
                    sema.cxx.place.env = Some(env);
                    sema.fill_class(id, pattern, env);
                }
                Some(())
            })
        });
    }

    fn fill_class(&mut self, id: RecordId, pattern: RecordId, env: EnvId) {
        let (access, pos) = (self.unit[id].properties.access, self.unit[pattern].pos);
        self.copy_properties(Entity::Record(pattern), Entity::Record(id), self.scope());
        (self.unit[id].properties.access, self.unit[id].pos) = (access, pos);
        (self.unit[id].kind, self.unit[id].pack) = (self.unit[pattern].kind, self.unit[pattern].pack);
        self.notes_mut(id).env = Some(env);
        self.cxx.templates.substituted.insert((self.bare(self.unit[pattern].ty), env), self.unit[id].ty);
        self.open_class(id);
        for base in self.class(pattern).bases.clone() {
            let mut types = Types::new();
            self.substitute_type_into(base.ty, base.pos, &mut types);
            for ty in types {
                self.add_base(
                    id,
                    BaseSpecifier {
                        ty,
                        pos: base.pos,
                        access: Some(base.access),
                        is_virtual: base.is_virtual,
                    },
                );
            }
        }
        for index in 0..self.notes(pattern).members.len() {
            self.instantiate_member(id, self.notes(pattern).members[index]);
        }
        self.complete_class(id);
    }

    fn instantiate_member(&mut self, class: RecordId, member: Member) {
        match member {
            Member::Entity(entity) => {
                self.notes_mut(class).access =
                    self.unit.properties(entity).map_or(Access::Public, |properties| properties.access);
                self.instantiate_member_entity(class, entity);
            }
            Member::StaticAssert(id) => _ = self.substitute_static_assertion(id),
            Member::UsingEnum(id, access, pos) => self.bring_in_enumerators(id, access, pos),
            Member::Using { name, inherits, is_expansion, access, pos } => {
                let packs = self.packs_in(|packs| {
                    if let (Qualifier::Type(ty), true) = (name.qualifier, is_expansion) {
                        packs.ty(ty)
                    }
                });
                self.for_each_element(&packs, pos, |sema, _| {
                    let name = sema.substitute_name(name, pos);
                    let inherits = inherits || sema.names_constructor(name);
                    sema.bring_in(name, inherits, access, pos);
                });
            }
            Member::FriendType(ty, pos) => {
                let ty = self.substitute_type(ty, pos);
                self.befriend_type(ty, pos);
            }
            Member::FriendNamed(name, pos) => {
                let name = self.substitute_name(name, pos);
                self.befriend_named(name, pos);
            }
            Member::Friend(entity) => {
                let name =
                    self.unit.name_and_pos(entity).0.filter(|_| self.is_marked(entity, Marks::TEMPLATED));
                let found = name.map_or(smallvec![entity], |name| self.lookup(name, Want::Any, Pos::NONE));
                for friend in found {
                    let template =
                        self.template_named_by(friend).filter(|_| matches!(entity, Entity::Template(_)));
                    self.befriend(template.map_or(friend, Entity::Template));
                }
            }
            Member::Guide(pattern) => {
                let template = self
                    .unit
                    .name_and_pos(pattern)
                    .0
                    .and_then(|name| self.declared_in(self.scope(), name).first().copied());
                if let (Some(Entity::Template(template)), Some(guide)) =
                    (template, self.instantiate_callable(pattern, self.scope()))
                {
                    self.add_guide(template, guide);
                }
            }
            Member::FriendFunction(pattern) => {
                if let Some(entity) = self.instantiate_callable(pattern, self.namespace_around(self.scope()))
                {
                    let entity = self.introduce_friend(entity);
                    self.befriend(entity);
                }
            }
        }
    }

    fn instantiate_member_entity(&mut self, class: RecordId, pattern: Entity) {
        let (scope, (name, pos)) = (self.scope(), self.unit.name_and_pos(pattern));
        let instance = match pattern {
            Entity::Record(id) => return self.instantiate_nested_class(id, scope, name.is_none()),
            Entity::Enum(id) => return self.instantiate_enum(id, scope),
            _ if self.function_of(pattern).is_some() => {
                if let Some(entity) = self.instantiate_callable(pattern, scope) {
                    let says_override = matches!(pattern, Entity::Function(id) if self.cxx.functions.overriders.contains(&id));
                    self.introduce_member(class, entity, says_override);
                }
                return;
            }
            Entity::Field(id) => {
                let ty = self.substitute_type(self.unit[id].ty, pos);
                let width =
                    self.cxx.templates.widths.get(&id).copied().map(|width| self.substitute_expr(width));
                let field = Entity::Field(self.add_field(class, name, pos, ty, width));
                self.copy_properties(pattern, field, scope);
                if self.is_marked(pattern, Marks::DEFINED) {
                    self.set_origin(field, pattern);
                }
                return;
            }
            Entity::Typedef(id) => {
                let ty = self.substitute_type(self.unit[id].underlying, pos);
                Entity::Typedef(self.new_typedef(self.unit[id].name, pos, ty))
            }
            Entity::Variable(id) => Entity::Variable(self.instantiate_static(id)),
            Entity::Template(id) => Entity::Template(self.unit.templates.push(self.unit[id].clone())),
            _ => return,
        };
        self.copy_properties(pattern, instance, scope);
        if !matches!(instance, Entity::Typedef(_)) {
            self.set_origin(instance, pattern);
        }
        self.bind(scope, name.unwrap_or(Symbol::EMPTY), instance);
    }

    /// Declares the instance of a static member or variable template.
    fn instantiate_static(&mut self, pattern: VariableId) -> VariableId {
        let Variable { name, pos, ty, duration, linkage, flags, latest, .. } = self.unit[pattern];
        let written = latest.map_or(ty, |decl| self.unit[decl].ty);
        let ty = self.substitute_type(if self.has_placeholder(written) { written } else { ty }, pos);
        let id = self.new_variable(name, pos, ty, VariableKind::Ordinary, duration);
        let variable = &mut self.unit[id];
        (variable.linkage, variable.definition, variable.owner) = (linkage, Definition::Elsewhere, None);
        variable.flags = flags & VariableFlags::CONSTEXPR;
        id
    }

    /// Declares the instance of a class that is inside a pattern, and defines it if `at_once`.
    pub(super) fn instantiate_nested_class(&mut self, pattern: RecordId, scope: ScopeId, at_once: bool) {
        let Record { kind, name, pos, .. } = self.unit[pattern];
        let known = self
            .cxx
            .place
            .env
            .and_then(|env| self.cxx.templates.instances.get(&(Entity::Record(pattern), env)));
        if known.is_some() {
            return;
        }
        let id = self.new_class(kind, name, pos, scope);
        self.copy_properties(Entity::Record(pattern), Entity::Record(id), scope);
        self.set_origin(Entity::Record(id), Entity::Record(pattern));
        self.set_instances(Entity::Record(pattern), smallvec![Entity::Record(id)]);
        if let Some(name) = name {
            self.bind(scope, name, Entity::Record(id));
        }
        if at_once {
            self.instantiate_class(id, pos);
        }
    }

    pub(super) fn instantiate_enum(&mut self, pattern: EnumId, scope: ScopeId) {
        let Enum { name, pos, underlying, is_fixed, enumerators, completion, .. } = self.unit[pattern];
        let underlying = is_fixed.then(|| {
            let ty = self.substitute_type(underlying, pos);
            self.checked_underlying_type(ty, pos)
        });
        let id = self.new_enum(name, pos, underlying, self.unit[pattern].properties.is(Marks::SCOPED), scope);
        self.copy_properties(Entity::Enum(pattern), Entity::Enum(id), scope);
        self.set_instances(Entity::Enum(pattern), smallvec![Entity::Enum(id)]);
        if completion != Completion::Complete {
            return;
        }
        self.open_enum(id);
        let mut made = Vec::new();
        for index in 0..enumerators.len() {
            let Enumerator { name, pos, decl, .. } = self.unit[self.unit[enumerators][index]];
            let value = self.unit[decl].value.map(|value| self.substitute_expr(value));
            made.push(self.add_enumerator(
                id,
                &crate::Declarator::bare(Some(name), pos),
                value,
                made.last().copied(),
            ));
        }
        self.close_enum(id, &made, None);
    }

    /// The instances of a function parameter: any number, of a pack.
    pub(crate) fn instantiate_parameter(&mut self, pattern: VariableId) -> SmallVec<[VariableId; 2]> {
        let Variable { name, pos, ty, .. } = self.unit[pattern];
        let mut types = Types::new();
        let written =
            if self.unit[pattern].properties.is(Marks::PACK) { self.type_expanded_if_pack(ty) } else { ty };
        self.substitute_type_into(written, pos, &mut types);
        let made: SmallVec<[VariableId; 2]> = types
            .into_iter()
            .map(|ty| {
                let each = self.expanded_type(ty);
                let ty = self.adjusted(each.unwrap_or(ty), pos);
                let id = self.new_parameter(name, pos, ty);
                let is_dependent = self.is_dependent(ty);
                let marks = &mut self.unit[id].properties.marks;
                marks.set(Marks::PACK, each.is_some());
                marks.set(Marks::TEMPLATED, is_dependent);
                if self.unit[pattern].properties.is(Marks::DEFINED) {
                    self.mark(Entity::Variable(id), Marks::DEFINED);
                    self.set_origin(Entity::Variable(id), Entity::Variable(pattern));
                }
                id
            })
            .collect();
        self.set_instances(Entity::Variable(pattern), made.iter().copied().map(Entity::Variable).collect());
        made
    }

    fn has_leading_result(&self, id: FunctionId) -> bool {
        let written = self
            .cxx
            .templates
            .origins
            .get(&Entity::Function(id))
            .and_then(|origin| self.function_of(origin.pattern));
        let derivations =
            self.unit[written.unwrap_or(id)].latest.map_or(List::EMPTY, |decl| self.unit[decl].derivations);
        !derivations.is_empty()
            && self.unit[derivations]
                .iter()
                .all(|it| !matches!(it.kind, DerivationKind::FunctionTail { result: Some(_), .. }))
    }

    /// Declares the instance of a function, as a member of `scope`; `None` if substitution failed.
    pub(crate) fn instantiate_function(&mut self, pattern: FunctionId, scope: ScopeId) -> Option<FunctionId> {
        let Function { name, pos, linkage, is_inline, .. } = self.unit[pattern];
        let (signature, &Method { kind, parameters: written, constraint, explicit_condition, .. }) =
            (self.signature(pattern), self.method(pattern));
        // Substitution goes in the order of the text, and stops at the first failure ([temp.deduct]/7).
        if self.cxx.place.trap.is_some() && self.has_leading_result(pattern) {
            self.substitute_type(signature.result, pos);
        }
        let mut parameters = SmallVec::<[VariableId; 8]>::new();
        for index in 0..written.len() {
            parameters.extend(self.instantiate_parameter(self.unit[written][index]));
        }
        let types: Types =
            parameters.iter().map(|&parameter| self.type_expanded_if_pack(self.unit[parameter].ty)).collect();
        let this = self
            .record_of_scope(scope)
            .filter(|_| self.unit[pattern].properties.is(Marks::HAS_THIS))
            .map(|class| self.unit[class].ty.with(signature.form.qualifiers));
        let outer = std::mem::replace(&mut self.cxx.place.this, this);
        let ty = self.substitute_function_type(signature, &types, pos);
        self.cxx.place.this = outer;
        if self.has_failed() || self.is_error_type(ty) {
            return None;
        }
        let id = self.new_function(name, pos, ty, linkage);
        let parameters = self.unit.variable_lists.add(parameters);
        (self.unit[id].method, self.unit[id].is_inline) = (
            Some(Box::new(Method { kind, parameters, constraint, explicit_condition, ..Method::default() })),
            is_inline,
        );
        self.copy_properties(Entity::Function(pattern), Entity::Function(id), scope);
        self.set_origin(Entity::Function(id), Entity::Function(pattern));
        self.inherit_pending_exceptions(pattern, id);
        Some(id)
    }

    /// Likewise for a function or a function template, which stays one.
    pub(crate) fn instantiate_callable(&mut self, pattern: Entity, scope: ScopeId) -> Option<Entity> {
        let function = self.instantiate_function(self.function_of(pattern)?, scope)?;
        let Entity::Template(written) = pattern else { return Some(Entity::Function(function)) };
        let Template { name, pos, depth, parameters, .. } = self.unit[written];
        let template = self.new_template(
            name,
            pos,
            &TemplateHead { parameters, depth },
            Entity::Function(function),
            scope,
        );
        self.unit[template].properties.access = self.unit[written].properties.access;
        self.unit[function].properties.marks -= Marks::INSTANTIATED_ELSEWHERE;
        self.set_origin(Entity::Template(template), pattern);
        Some(Entity::Template(template))
    }

    /// The function for these arguments; `None` if they cannot be substituted.
    pub(super) fn function_specialization(
        &mut self,
        template: TemplateId,
        arguments: ArgumentsId,
    ) -> Option<FunctionId> {
        if let Some(&Entity::Function(id)) = self.cxx.templates.specializations.get(&(template, arguments)) {
            return Some(id);
        }
        let entity = Entity::Template(template);
        let pattern = self.function_of(entity)?;
        let env = self.level_env(self.outer_env(template), self.unit[template].depth, arguments);
        let id =
            self.with_env(Some(env), |sema| sema.instantiate_function(pattern, sema.scope_of(entity)))?;
        self.unit[id].properties.specialization = Some(Specialization { template, arguments });
        self.unit[id].properties.marks -= Marks::INSTANTIATED_ELSEWHERE;
        match *self.cxx.templates.specializations.entry((template, arguments)).or_insert(Entity::Function(id))
        {
            Entity::Function(first) => Some(first),
            _ => None,
        }
    }

    /// What an instance's definition is made from, as things stand now.
    pub(crate) fn function_origin(&mut self, id: FunctionId) -> Option<Origin> {
        let origin = self.cxx.templates.origins.get(&Entity::Function(id)).copied()?;
        let Some(Specialization { template, arguments }) = self.unit[id].properties.specialization else {
            return Some(origin);
        };
        let outer = self.cxx.templates.origins.get(&Entity::Template(template)).copied();
        let written = if let Some(Origin { pattern: Entity::Template(written), .. }) = outer {
            written
        } else {
            template
        };
        let env = self.level_env(self.outer_env(template), self.unit[written].depth, arguments);
        Some(Origin {
            pattern: self.unit[written].pattern,
            env: Some(env),
            scope: outer.map_or(origin.scope, |outer| outer.scope),
        })
    }

    /// The variable `template<written>`; `None` after an error.
    pub(crate) fn variable_specialization(
        &mut self,
        template: TemplateId,
        written: ArgumentsId,
        pos: Pos,
    ) -> Option<VariableId> {
        let arguments = self.convert_template_arguments(template, written, pos)?.grouped?;
        if let Some(&Entity::Variable(id)) = self.cxx.templates.specializations.get(&(template, arguments)) {
            return Some(id);
        }
        self.require_admitted(template, arguments, pos).then_some(())?;
        let (scope, specialization) =
            (self.scope_of(Entity::Template(template)), Specialization { template, arguments });
        let is_trapped = self.cxx.place.trap.is_some();
        let made = self.instantiating(Entity::Template(template), pos, |sema| {
            sema.elsewhere(scope, None, |sema| {
                let (entity @ Entity::Variable(pattern), env) = sema.select_pattern(specialization, pos)
                else {
                    return None;
                };
                sema.cxx.place.env = Some(env);
                // Its type is in the immediate context of a deduction, though its initialiser is not.
                let id = if is_trapped {
                    sema.attempt(|sema| Some(sema.instantiate_static(pattern)))?
                } else {
                    sema.instantiate_static(pattern)
                };
                sema.unit[id].properties.specialization = Some(specialization);
                sema.copy_properties(entity, Entity::Variable(id), scope);
                sema.set_origin(Entity::Variable(id), entity);
                sema.cxx.templates.specializations.insert((template, arguments), Entity::Variable(id));
                Some(id)
            })
        });
        if made.is_none() && is_trapped {
            self.cxx.place.trap = Some(true);
        }
        made
    }
}
