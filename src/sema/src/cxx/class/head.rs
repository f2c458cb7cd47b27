//! Declaring, finding and beginning classes and class templates.

use crate::cxx::prelude::*;
use crate::cxx::{Meaning, TemplateHead};
use crate::{Declarator, TagHead, TagUse};

impl Sema {
    pub(crate) fn new_class(
        &mut self,
        kind: TagKind,
        name: Option<Symbol>,
        pos: Pos,
        scope: ScopeId,
    ) -> RecordId {
        let id = self.new_record(kind, name, pos);
        self.adopt(Entity::Record(id), scope);
        let inner = self.class(id).scope;
        self.unit[inner].parent = Some(scope);
        if self.is_templated() {
            self.unit[id].ty = self.unit.types.dependent(Dependent::Nested(Entity::Record(id)));
        }
        if name.is_none() || !self.is_namespace(scope) && self.record_of_scope(scope).is_none() {
            self.discriminate(Entity::Record(id), name.unwrap_or(Symbol::EMPTY), TypeId::VOID);
        }
        id
    }

    /// The class that a class specifier names, declares or is about to define.
    /// `heads` are the template parameter lists before it.
    pub fn class_specifier(
        &mut self,
        head: &TagHead,
        name: Option<Name>,
        usage: TagUse,
        heads: &[TemplateHead],
        is_friend: bool,
    ) -> (TypeId, Option<DeclId>) {
        let entity = match name {
            None => {
                let id = self.new_class(head.kind, None, head.pos, self.home_scope());
                self.add_to_pattern(self.home_scope(), Member::Entity(Entity::Record(id)));
                Some(id)
            }
            Some(name) if is_friend && !heads.is_empty() => {
                self.friend_class_template(head, name, &heads[heads.len() - 1]);
                return (TypeId::ERROR, None);
            }
            Some(name) if usage == TagUse::Reference || is_friend => {
                return (self.elaborated_type(head, name, is_friend), None);
            }
            Some(name) => self.declare_class(head, name, usage == TagUse::Definition, heads),
        };
        // A faulty definition is still read, into a class of its own.
        let id = entity.unwrap_or_else(|| self.new_class(head.kind, head.name, head.pos, self.home_scope()));
        let declarator = Declarator {
            span: head.span,
            attributes: head.attributes,
            ..Declarator::bare(head.name, head.pos)
        };
        let decl = self.new_decl(None, &declarator, self.unit[id].ty);
        self.unit[decl].is_definition = usage == TagUse::Definition;
        self.attach(decl, Entity::Record(id));
        if usage != TagUse::Definition {
            self.apply_decl_attributes(decl);
        }
        (self.unit[id].ty, Some(decl))
    }

    /// `struct name`, which declares the class if nothing else has ([basic.lookup.elab]).
    pub(crate) fn elaborated_type(&mut self, head: &TagHead, name: Name, is_friend: bool) -> TypeId {
        let symbol = self.symbol_of(name.id);
        if name.qualifier != Qualifier::None
            || head.kind == TagKind::Enum
            || !if is_friend && name.arguments.is_none() {
                self.lookup_friend(symbol, head.pos)
            } else {
                self.lookup(symbol, Want::Type, head.pos)
            }
            .is_empty()
        {
            let ty = self.type_named(name, head.pos);
            let fits = match self.kind(ty) {
                TypeKind::Record(id) => {
                    (self.unit[id].kind == TagKind::Union) == (head.kind == TagKind::Union)
                        && head.kind != TagKind::Enum
                }
                TypeKind::Enum(_) => head.kind == TagKind::Enum,
                kind => matches!(kind, TypeKind::Error | TypeKind::Dependent(_)),
            };
            return if fits && !self.is_dependent(ty) {
                self.bare(ty)
            } else if fits {
                ty
            } else {
                self.fail_type(d::WRONG_KIND_OF_TAG, head.pos, &[&symbol])
            };
        }
        let is_home = |scope: &ScopeId| {
            self.is_namespace(*scope)
                || matches!(self.unit[*scope].kind, ScopeKind::Block | ScopeKind::Function(_))
        };
        let scope = self.scopes_from(self.scope()).find(is_home).unwrap_or(self.scope());
        let hidden = self
            .declared_in(scope, symbol)
            .into_iter()
            .find_map(|entity| if let Entity::Record(id) = entity { Some(id) } else { None });
        let id = hidden.unwrap_or_else(|| {
            self.elsewhere(scope, None, |sema| sema.new_class(head.kind, Some(symbol), head.pos, scope))
        });
        self.bind_as(scope, symbol, Entity::Record(id), Access::Public, is_friend);
        self.unit[id].ty
    }

    fn friend_class_template(&mut self, tag: &TagHead, name: Name, head: &TemplateHead) {
        let symbol = self.symbol_of(name.id);
        let found = if name.qualifier == Qualifier::None {
            self.lookup_friend(symbol, tag.pos)
        } else {
            self.lookup_qualified(name.qualifier, symbol, Want::Type, tag.pos).unwrap_or_default()
        };
        if name.arguments.is_some() || head.parameters.is_empty() {
            return self.report(
                d::INVALID_DECLARATION,
                tag.pos,
                &[&symbol, &"a friend cannot declare a specialization"],
            );
        }
        let scope = self.namespace_around(self.scope());
        let known = found
            .into_iter()
            .chain(self.declared_in(scope, symbol))
            .find_map(|entity| self.template_named_by(entity));
        let template = match known {
            Some(template) => template,
            None if name.qualifier != Qualifier::None => return self.befriend_named(name, tag.pos),
            None => {
                let template = self.new_class_template(tag, symbol, head, scope);
                self.bind_as(scope, symbol, Entity::Template(template), Access::Public, true);
                template
            }
        };
        self.add_to_pattern(self.home_scope(), Member::Friend(Entity::Template(template)));
        self.befriend(Entity::Template(template));
    }

    fn new_class_template(
        &mut self,
        tag: &TagHead,
        name: Symbol,
        head: &TemplateHead,
        scope: ScopeId,
    ) -> TemplateId {
        let pattern = self.new_class(tag.kind, Some(name), tag.pos, scope);
        let template = self.new_template(name, tag.pos, head, Entity::Record(pattern), scope);
        self.notes_mut(pattern).template = Some(template);
        let arguments = self.own_arguments(head.parameters);
        self.name_pattern(pattern, template, arguments);
        template
    }

    /// Gives a pattern the type that spells it: its template with these arguments.
    fn name_pattern(&mut self, pattern: RecordId, template: TemplateId, arguments: ArgumentsId) {
        let template =
            self.template_name(Entity::Template(template)).unwrap_or(TemplateName::Template(template));
        let ty = self.unit.types.dependent(Dependent::Specialization { template, arguments });
        self.unit[pattern].ty = ty;
        self.cxx.templates.patterns_by_type.entry(ty).or_default().push(pattern);
    }

    fn declare_class(
        &mut self,
        tag: &TagHead,
        name: Name,
        is_definition: bool,
        heads: &[TemplateHead],
    ) -> Option<RecordId> {
        let (symbol, pos) = (self.symbol_of(name.id), tag.pos);
        let Some(scope) = self.declarator_target(name.qualifier, pos) else {
            self.report(d::NO_SCOPE_FOR_DECLARATOR, pos, &[&symbol]);
            return None;
        };
        let head = self.own_head(heads, scope);
        if name.qualifier != Qualifier::None {
            self.check_member_heads(scope, heads, pos);
            if name.arguments.is_none() {
                self.check_enclosing(scope, self.scope(), pos);
            }
        }
        let id = if name.arguments.is_some() {
            self.class_specialization(tag, name, head, !heads.is_empty())?
        } else {
            let is_own = |entity: &Entity| {
                self.is_wanted_tag(*entity)
                    && (self.scope_of(*entity) == scope || name.qualifier != Qualifier::None)
                    && Some(*entity) != self.record_of_scope(scope).map(Entity::Record)
            };
            match (self.declared_in(scope, symbol).into_iter().find(is_own), head) {
                (Some(Entity::Record(id)), None) => {
                    if !heads.is_empty() && !self.is_templated() {
                        self.make_specialized(Entity::Record(id));
                    }
                    self.bind(scope, symbol, Entity::Record(id));
                    id
                }
                (Some(Entity::Template(template)), Some(head)) => {
                    self.redeclare_class_template(template, tag, head, is_definition)?
                }
                (Some(other), _) => {
                    self.report_redeclaration(symbol, pos, other, false);
                    return None;
                }
                (None, _) if name.qualifier != Qualifier::None => {
                    self.report_not_found(name.qualifier, symbol, pos);
                    return None;
                }
                (None, head) => {
                    let entity = match head {
                        Some(head) => Entity::Template(self.new_class_template(tag, symbol, head, scope)),
                        None => Entity::Record(self.new_class(tag.kind, Some(symbol), pos, scope)),
                    };
                    self.check_declared_name(symbol, entity, pos);
                    let hidden = self.declared_in(scope, symbol).into_iter().find(|&other| {
                        self.scope_of(other) == scope
                            && (head.is_some() || matches!(other, Entity::Typedef(_)))
                    });
                    if let Some(other) = hidden {
                        self.report_redeclaration(symbol, pos, other, false);
                    }
                    head.into_iter().for_each(|head| self.check_parameter_order(head.parameters));
                    self.bind(scope, symbol, entity);
                    self.add_to_pattern(scope, Member::Entity(entity));
                    let Entity::Record(id) = self.pattern_of(entity) else { return None };
                    id
                }
            }
        };
        if (self.unit[id].kind == TagKind::Union) != (tag.kind == TagKind::Union)
            && !self.unit[id].properties.is(Marks::SPECIALIZED)
        {
            self.report(d::WRONG_KIND_OF_TAG, pos, &[&symbol]);
        } else if is_definition && self.unit[id].completion != Completion::Declared {
            self.report_redefinition(symbol, pos, Entity::Record(id));
            return None;
        }
        self.unit[id].kind = tag.kind;
        Some(id)
    }

    fn is_wanted_tag(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Record(_) | Entity::Enum(_) | Entity::Namespace(_))
            || self.is_type_template(entity)
    }

    fn redeclare_class_template(
        &mut self,
        template: TemplateId,
        tag: &TagHead,
        head: &TemplateHead,
        is_definition: bool,
    ) -> Option<RecordId> {
        let (entity, name) = (Entity::Template(template), self.unit[template].name);
        let Entity::Record(mut pattern) = self.unit[template].pattern else {
            self.report_redeclaration(name, tag.pos, entity, false);
            return None;
        };
        let is_comparable = head.depth == self.unit[template].depth && self.outer_env(template).is_none();
        if !self.have_same_shape(self.unit[template].parameters, head.parameters)
            || is_comparable
                && !self.are_equivalent(&self.constraints_of(entity), &self.constraints_in(head.parameters))
        {
            self.report(d::DIFFERENT_TEMPLATE_PARAMETERS, tag.pos, &[&name]);
            return None;
        }
        self.bind(self.scope_of(entity), name, entity);
        // A member template of one instance can be given a definition of its own.
        if self.cxx.templates.origins.remove(&entity).is_some() {
            pattern = self.new_class(tag.kind, Some(name), tag.pos, self.scope_of(entity));
            self.notes_mut(pattern).template = Some(template);
            self.unit[template].pattern = Entity::Record(pattern);
        }
        let takes_over = is_definition && self.unit[pattern].completion == Completion::Declared
            || head.depth != self.unit[template].depth;
        self.merge_template_heads(template, head, takes_over);
        if takes_over {
            let arguments = self.own_arguments(head.parameters);
            self.name_pattern(pattern, template, arguments);
        }
        Some(pattern)
    }

    /// `struct name<...>`: a partial specialisation if it has parameters, and else an explicit one.
    fn class_specialization(
        &mut self,
        tag: &TagHead,
        name: Name,
        head: Option<&TemplateHead>,
        has_heads: bool,
    ) -> Option<RecordId> {
        let (symbol, pos) = (self.symbol_of(name.id), tag.pos);
        let found =
            match self.declarator_target(name.qualifier, pos).filter(|_| name.qualifier != Qualifier::None) {
                Some(scope) => self.lookup_in(scope, symbol, Want::Type, pos),
                None => self.lookup(symbol, Want::Type, pos),
            };
        let is_class = |template: &TemplateId| matches!(self.unit[*template].pattern, Entity::Record(_));
        let Some(template) = found
            .first()
            .and_then(|&entity| self.template_named_by(entity))
            .filter(is_class)
            .filter(|_| has_heads)
        else {
            self.report(d::NOT_A_SPECIALIZATION, pos, &[&symbol]);
            return None;
        };
        self.waive_access();
        self.check_specialization_scope(Entity::Template(template), pos);
        let Some(head) = head else {
            let Meaning::Type(ty) = self.meaning(name, pos) else { return None };
            let id = self.record(ty)?;
            if self.unit[id].completion != Completion::Declared
                && !self.unit[id].properties.is(Marks::SPECIALIZED)
            {
                self.report(d::SPECIALIZED_TOO_LATE, pos, &[&ty]);
                return None;
            }
            self.make_specialized(Entity::Record(id));
            return Some(id);
        };
        let arguments = self.convert_template_arguments(template, name.arguments?, pos)?.flat;
        if let Some(Entity::Record(id)) = self.find_partial(template, head, arguments) {
            return Some(id);
        }
        let pattern = self.new_class(tag.kind, Some(symbol), pos, self.scope_of(Entity::Template(template)));
        self.notes_mut(pattern).template = Some(template);
        self.name_pattern(pattern, template, arguments);
        self.add_partial(template, head, arguments, Entity::Record(pattern), pos);
        Some(pattern)
    }

    /// Enters the class, before its bases are read. [`Sema::finish_class`] follows.
    pub fn begin_class(&mut self, decl: DeclId, is_class_key: bool, is_final: bool) -> Option<RecordId> {
        let Decl { entity: Entity::Record(id), pos, .. } = self.unit[decl] else { return None };
        let marks = &mut self.unit[id].properties.marks;
        marks.set(Marks::CLASS_KEY, is_class_key);
        marks.set(Marks::FINAL, is_final);
        self.unit[id].pos = pos;
        self.unit[id].pack = self.pragmas.pack;
        self.cxx.open_classes.push(id);
        let (scope, outer) = (self.class(id).scope, self.scope());
        // A specialisation may be defined outside its namespace, whose names it still sees.
        let home = self.scope_of(Entity::Record(id));
        if self.home_scope() != home {
            self.enter_declarator_scope(Qualifier::Scope(home), pos);
        }
        self.unit[scope].parent = Some(self.scope());
        self.set_depth(scope, self.depth_of(outer));
        self.open_class(id);
        Some(id)
    }

    pub(crate) fn open_class(&mut self, id: RecordId) {
        let scope = self.class(id).scope;
        self.unit[id].completion = Completion::BeingDefined;
        self.notes_mut(id).access =
            if self.unit[id].properties.is(Marks::CLASS_KEY) { Access::Private } else { Access::Public };
        if let Some(name) = self.unit[id].name {
            self.bind_as(scope, name, Entity::Record(id), Access::Public, false);
        }
        self.set_scope(scope);
    }

    /// Completes the class, and reads what waited for that if it is the outermost.
    pub fn finish_class(
        &mut self,
        decl: DeclId,
        members: &[DeclarationId],
        trailing: &[Attribute],
        close: Pos,
    ) {
        let Some(id) = self.cxx.open_classes.pop() else { return };
        self.unit[id].members = self.unit.declaration_lists.add(members.iter().copied());
        self.unit[decl].span.last = close;
        self.add_trailing_attributes(decl, trailing);
        if let Some(name) = self.unit[id].name
            && !self.bindings(self.class(id).scope, self.cxx.known.constructor).is_empty()
            && let Some(&field) =
                self.notes(id).fields.iter().find(|&&field| self.unit[field].name == Some(name))
        {
            self.check_member_name(self.class(id).scope, name, self.unit[field].pos);
        }
        self.complete_class(id);
        let is_nested = self
            .record_of_scope(self.scope_of(Entity::Record(id)))
            .is_some_and(|owner| self.cxx.open_classes.last() == Some(&owner));
        if !is_nested {
            self.read_awaiting(id);
        }
    }
}
