//! What a possibly qualified name means, which the parser must know to go on.

use super::prelude::*;
use crate::spelling::Among;

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Type(TypeId),
    /// A class or alias template without arguments.
    Template(TemplateName),
    Namespace(NamespaceId),
    /// A value, a dependent name, or nothing at all.
    Other(List<Entity>),
}

/// Where a qualified name is looked up.
pub(crate) enum Target {
    Scope(ScopeId),
    /// The class being defined, which may have more members in its dependent bases.
    Current(ScopeId),
    Dependent,
    Error,
}

impl Sema {
    pub(crate) fn type_of_entity(&self, entity: Entity) -> Option<TypeId> {
        match entity {
            Entity::Typedef(id) => Some(self.unit[id].ty),
            Entity::Record(id) => Some(self.unit[id].ty),
            Entity::Enum(id) => Some(self.unit[id].ty),
            _ => None,
        }
    }

    /// The template that `entity` is, or whose name it is inside one of its classes.
    pub(crate) fn template_named_by(&self, entity: Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(id) => Some(id),
            Entity::Record(id) => self.unit[id]
                .properties
                .specialization
                .map(|specialization| specialization.template)
                .or(self.notes(id).template),
            _ => None,
        }
    }

    pub(crate) fn template_name(&self, entity: Entity) -> Option<TemplateName> {
        if let Entity::TemplateParameter(id) = entity
            && self.is_type_template(entity)
        {
            return Some(TemplateName::Parameter(self.unit[id].place));
        }
        let id = self.template_named_by(entity).filter(|&id| self.is_type_template(Entity::Template(id)))?;
        // A member of a pattern is found again in each instance of its class.
        Some(
            match self
                .unit
                .owner_of(Entity::Template(id))
                .filter(|&owner| self.unit[owner].properties.is(Marks::TEMPLATED))
            {
                Some(owner) => TemplateName::Member {
                    qualifier: self.bare(self.unit[owner].ty),
                    name: self.unit[id].name,
                },
                None => TemplateName::Template(id),
            },
        )
    }

    pub(crate) fn operator_name(&mut self, operator: Operator) -> Symbol {
        *self
            .cxx
            .operator_names
            .entry(operator)
            .or_insert_with(|| self.unit.compilation.lexicon.intern_str(&operator.name()))
    }

    /// The symbol that a name is bound to.
    pub fn symbol_of(&mut self, id: Unqualified) -> Symbol {
        match id {
            Unqualified::Identifier(name) => name,
            Unqualified::Operator(operator) => self.operator_name(operator),
            Unqualified::Conversion(_) => self.cxx.known.conversion,
            Unqualified::Literal(suffix) => self.intern(&format!("operator\"\"{}", self.unit.text(suffix))),
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => self.cxx.known.destructor,
        }
    }

    /// Of patterns that only constraints tell apart: the one being read, or that which the heads in force repeat.
    fn pattern_of_type(&mut self, ty: TypeId) -> Option<RecordId> {
        let all = self.cxx.templates.patterns_by_type.get(&ty)?.clone();
        if let [only] = all[..] {
            return Some(only);
        }
        let open = self
            .wide_scopes_from(self.scope())
            .filter_map(|scope| self.record_of_scope(scope))
            .find(|class| all.contains(class));
        let is_repeated = |pattern: &RecordId| {
            self.parameters_of_pattern(*pattern).is_some_and(|parameters| {
                let written = self.constraints_at(self.unit[self.unit[parameters][0]].place.depth);
                self.are_equivalent(&self.constraints_in(parameters), &written)
            })
        };
        open.or_else(|| all.iter().copied().rfind(is_repeated)).or(all.last().copied())
    }

    /// The pattern class or enumeration that a dependent type spells.
    pub(crate) fn pattern_spelled_by(&mut self, ty: TypeId) -> Option<Entity> {
        let ty = self.bare(ty);
        if let Some(record) = self.pattern_of_type(ty) {
            return Some(Entity::Record(record));
        }
        let TypeKind::Dependent(dependent) = self.kind(ty) else {
            return self.record(ty).map(Entity::Record);
        };
        let rebuilt = match dependent {
            Dependent::Nested(entity) => return Some(entity),
            Dependent::Member { qualifier, name } => {
                let Entity::Record(owner) = self.pattern_spelled_by(qualifier)? else { return None };
                let member = *self.lookup_member(owner, name, Want::Type, Pos::NONE).first()?;
                self.type_of_entity(member)?
            }
            Dependent::Specialization { template: TemplateName::Member { qualifier, name }, arguments } => {
                let Entity::Record(owner) = self.pattern_spelled_by(qualifier)? else { return None };
                let template = TemplateName::Member { qualifier: self.bare(self.unit[owner].ty), name };
                self.unit.types.dependent(Dependent::Specialization { template, arguments })
            }
            _ => return None,
        };
        if self.bare(rebuilt) == ty { None } else { with_stack(|| self.pattern_spelled_by(rebuilt)) }
    }

    pub(crate) fn scope_of_tag(&self, tag: Entity) -> Option<ScopeId> {
        match tag {
            Entity::Record(id) => Some(self.class(id).scope),
            Entity::Enum(id) => self.cxx.templates.enum_scopes.get(&id).copied(),
            _ => None,
        }
    }

    pub(crate) fn target_of(&mut self, qualifier: Qualifier, pos: Pos) -> Target {
        let ty = match qualifier {
            Qualifier::None => return Target::Scope(self.scope()),
            Qualifier::Scope(scope) => return Target::Scope(scope),
            Qualifier::Type(ty) => ty,
        };
        match self.kind(ty) {
            TypeKind::Error => Target::Error,
            TypeKind::Record(id)
                if self.try_complete(ty, pos) || self.unit[id].completion == Completion::BeingDefined =>
            {
                Target::Scope(self.class(id).scope)
            }
            TypeKind::Record(_) => {
                self.report(d::INCOMPLETE_QUALIFIER, pos, &[&ty]);
                Target::Error
            }
            TypeKind::Enum(id) => self.scope_of_tag(Entity::Enum(id)).map_or(Target::Error, Target::Scope),
            // While arguments are substituted, no pattern is the current instantiation.
            TypeKind::Dependent(_) if self.cxx.place.env.is_some() => Target::Dependent,
            TypeKind::Dependent(dependent) => {
                let pattern = match dependent {
                    Dependent::Nested(entity) => Some(entity),
                    _ => self.pattern_of_type(self.bare(ty)).map(Entity::Record),
                };
                let is_current = |scope: &ScopeId| {
                    matches!(dependent, Dependent::Nested(_))
                        || self.scopes_from(self.scope()).any(|outer| outer == *scope)
                };
                pattern
                    .and_then(|pattern| self.scope_of_tag(pattern))
                    .filter(is_current)
                    .map_or(Target::Dependent, Target::Current)
            }
            _ if self.is_dependent(ty) => Target::Dependent,
            _ => {
                self.report(d::NOT_A_SCOPE, pos, &[&ty]);
                Target::Error
            }
        }
    }

    /// `None` if the lookup waits for template arguments.
    pub(crate) fn lookup_qualified(
        &mut self,
        qualifier: Qualifier,
        name: Symbol,
        want: Want,
        pos: Pos,
    ) -> Option<Found> {
        if qualifier == Qualifier::None {
            return Some(self.lookup(name, want, pos));
        }
        match self.target_of(qualifier, pos) {
            Target::Scope(scope) => Some(self.lookup_in(scope, name, want, pos)),
            Target::Current(scope) => {
                Some(self.lookup_in(scope, name, want, pos)).filter(|found| !found.is_empty())
            }
            Target::Dependent => None,
            Target::Error => Some(smallvec![Entity::Error]),
        }
    }

    pub(crate) fn report_not_found(&mut self, qualifier: Qualifier, name: Symbol, pos: Pos) {
        match qualifier {
            Qualifier::Type(ty) => _ = self.no_such_member(ty, name, pos),
            Qualifier::Scope(scope) => {
                let owner = match self.unit[scope].kind {
                    ScopeKind::Namespace(id) => {
                        format!("namespace '{}'", self.unit.qualified_name(Entity::Namespace(id)))
                    }
                    _ => "the global namespace".into(),
                };
                self.report(d::NO_SUCH_MEMBER, pos, &[&owner, &name]);
                self.suggest(name, pos, Among::Scope(scope));
            }
            Qualifier::None => _ = self.undeclared_name(name, pos),
        }
    }

    /// Looks a name up as the parser meets it: in the class of `object` first, if it follows `.` or `->`.
    fn lookup_written(
        &mut self,
        qualifier: Qualifier,
        name: Symbol,
        object: Option<(ExprId, bool)>,
        want: Want,
        pos: Pos,
    ) -> Option<Found> {
        if let Some((object, is_arrow)) = object.filter(|_| qualifier == Qualifier::None) {
            let found = self
                .class_of_object(object, is_arrow)
                .map(|class| self.lookup_member(class, name, want, pos))
                .unwrap_or_default();
            return Some(if found.is_empty() { self.lookup(name, Want::Scope, pos) } else { found });
        }
        self.lookup_qualified(qualifier, name, want, pos)
    }

    /// Whether a `<` after this name opens template arguments.
    pub fn is_template_name(
        &mut self,
        qualifier: Qualifier,
        id: Unqualified,
        object: Option<(ExprId, bool)>,
        pos: Pos,
    ) -> bool {
        let name = self.symbol_of(id);
        let found = self.attempt(|sema| {
            match (sema.lookup_written(qualifier, name, object, Want::Any, pos), qualifier) {
                (None, Qualifier::Type(ty)) if !sema.is_in_function() => {
                    // The name of a declarator needs no `template` before it.
                    let Entity::Record(pattern) = sema.pattern_spelled_by(ty)? else { return None };
                    Some(sema.lookup_member(pattern, name, Want::Any, pos))
                }
                (found, _) => found,
            }
        });
        found.is_some_and(|found| {
            found
                .iter()
                .any(|&entity| self.template_named_by(entity).is_some() || self.is_type_template(entity))
        })
    }

    /// Whether `name<...>(` is taken for a template that only its arguments will find ([temp.names]/2).
    pub fn may_name_hidden_template(&mut self, id: Unqualified, pos: Pos) -> bool {
        let (Unqualified::Identifier(name), true) = (id, self.has(Feature::Cxx20)) else { return false };
        let found = self.attempt(|sema| Some(sema.lookup(name, Want::Any, pos)));
        found.is_some_and(|found| found.iter().all(|&entity| self.function_of(entity).is_some()))
    }

    /// Whether a qualified name that is being declared, and whose scope is current, is that of functions.
    pub fn names_functions(&mut self, name: Name, pos: Pos) -> bool {
        let symbol = self.symbol_of(name.id);
        let scope = self
            .attempt(|sema| sema.declarator_target(name.qualifier, pos))
            .filter(|_| name.qualifier != Qualifier::None);
        scope.is_some_and(|scope| {
            self.names_constructor(name)
                || self.declared_in(scope, symbol).into_iter().any(|it| self.function_of(it).is_some())
        })
    }

    /// The qualifier that `name` makes when `::` follows it.
    pub fn qualifier(&mut self, name: Name, object: Option<(ExprId, bool)>, pos: Pos) -> Qualifier {
        match self.meaning_as(name, object, Want::Scope, pos) {
            Meaning::Namespace(id) => Qualifier::Scope(self.unit[id].scope),
            meaning => Qualifier::Type(self.required_type(name, meaning, pos)),
        }
    }

    pub fn meaning(&mut self, name: Name, pos: Pos) -> Meaning {
        self.meaning_as(name, None, Want::Any, pos)
    }

    fn meaning_as(&mut self, name: Name, object: Option<(ExprId, bool)>, want: Want, pos: Pos) -> Meaning {
        let symbol = self.symbol_of(name.id);
        let found = self.lookup_written(name.qualifier, symbol, object, want, pos).unwrap_or_default();
        self.meaning_of(name, found, pos)
    }

    fn meaning_of(&mut self, name: Name, found: Found, pos: Pos) -> Meaning {
        let first = found.first().copied().unwrap_or(Entity::Error);
        let (ty, template) = (self.type_of_entity(first), self.template_name(first));
        if (ty.is_some() || template.is_some()) && self.cxx.place.env.is_none() {
            self.check_named_access(name.qualifier, first, pos);
            self.check_availability(first, pos);
        }
        match (first, ty, template, name.arguments) {
            (Entity::Namespace(id), ..) => Meaning::Namespace(id),
            (Entity::TemplateParameter(id), _, Some(template), Some(written)) => {
                let arguments = self.with_own_defaults(id, written, pos);
                Meaning::Type(
                    arguments.map_or(TypeId::ERROR, |arguments| self.specialize(template, arguments, pos)),
                )
            }
            (_, _, Some(template), Some(arguments)) => {
                Meaning::Type(self.specialize(template, arguments, pos))
            }
            (_, Some(ty), _, None) => Meaning::Type(ty),
            (_, None, Some(template), None) => Meaning::Template(template),
            _ => Meaning::Other(self.found_list(found)),
        }
    }

    /// What a lookup found, for the IL. The uses of a much overloaded name share one list, also while the name gains
    /// overloads: a list that has grown gets room to grow further, and earlier uses keep their part of it.
    pub(crate) fn found_list(&mut self, found: Found) -> List<Entity> {
        if found.len() <= found.inline_size() {
            return self.unit.entity_lists.add(found);
        }
        let (lists, (room, used)) =
            (&mut self.unit.entity_lists, self.cxx.overload_lists.entry(found[0]).or_default());
        let common = found.len().min(*used);
        let agrees = lists[*room][..common] == found[..common];
        if agrees && found.len() <= room.len() {
            lists[*room][common..found.len()].copy_from_slice(&found[common..]);
            *used = found.len().max(*used);
        } else {
            let spare = std::iter::repeat_n(found[0], if agrees { common / 2 } else { 0 });
            (*room, *used) = (lists.add(found.iter().copied().chain(spare)), found.len());
        }
        room.prefix(found.len())
    }

    /// The type that `name` has to be: after `typename`, as a base, or before `::`.
    pub fn required_type(&mut self, name: Name, meaning: Meaning, pos: Pos) -> TypeId {
        let symbol = self.symbol_of(name.id);
        match (meaning, name.qualifier) {
            (Meaning::Type(ty), _) => ty,
            (Meaning::Other(found), _) if self.unit[found].contains(&Entity::Error) => TypeId::ERROR,
            (Meaning::Other(found), Qualifier::Type(qualifier))
                if self.is_dependent(qualifier)
                    && self.unit[found].iter().all(|&entity| self.is_dependent_using(entity)) =>
            {
                let qualifier = self.bare(qualifier);
                self.unit.types.dependent(match name.arguments {
                    Some(arguments) => Dependent::Specialization {
                        template: TemplateName::Member { qualifier, name: symbol },
                        arguments,
                    },
                    None => Dependent::Member { qualifier, name: symbol },
                })
            }
            (Meaning::Other(found), qualifier) if found.is_empty() && qualifier != Qualifier::None => {
                self.report_not_found(qualifier, symbol, pos);
                TypeId::ERROR
            }
            (Meaning::Template(_), _) => self.fail_type(d::TEMPLATE_WITHOUT_ARGUMENTS, pos, &[&symbol]),
            _ => self.fail_type(d::NOT_A_TYPE, pos, &[&symbol]),
        }
    }

    /// Like [`Sema::required_type`], for a name whose lookup ignores all but types.
    pub fn type_named(&mut self, name: Name, pos: Pos) -> TypeId {
        let meaning = self.meaning_as(name, None, Want::Type, pos);
        self.required_type(name, meaning, pos)
    }

    /// The `name` of `~name`.
    pub fn destructor_name(&mut self, name: Name, object: Option<(ExprId, bool)>, pos: Pos) -> Unqualified {
        let symbol = self.symbol_of(name.id);
        if let Qualifier::Type(ty) = name.qualifier
            && let Some(Entity::Record(id)) = self.pattern_spelled_by(ty)
            && self.unit[id].name == Some(symbol)
        {
            return Unqualified::Destructor(self.bare(ty));
        }
        match self.meaning_as(Name { qualifier: Qualifier::None, ..name }, object, Want::Type, pos) {
            Meaning::Type(ty) => Unqualified::Destructor(self.bare(ty)),
            _ => Unqualified::DestructorNamed(symbol),
        }
    }

    /// Whether `name` is that of a constructor: of the class being defined, or `C::C`.
    pub fn names_constructor(&mut self, name: Name) -> bool {
        let class = match name.qualifier {
            Qualifier::None => self.record_of_scope(self.home_scope()),
            Qualifier::Type(ty) => {
                if let Some(Entity::Record(id)) = self.pattern_spelled_by(ty) {
                    Some(id)
                } else {
                    None
                }
            }
            Qualifier::Scope(_) => None,
        };
        class.is_some_and(|class| self.unit[class].name.map(Unqualified::Identifier) == Some(name.id))
    }

    /// The template that a template argument without `<` names, if it names one.
    pub fn template_argument_name(
        &mut self,
        name: Name,
        meaning: Meaning,
        has_keyword: bool,
    ) -> Option<TemplateName> {
        match (meaning, name.qualifier, name.id) {
            (Meaning::Template(template), ..) => Some(template),
            (Meaning::Other(_), Qualifier::Type(ty), Unqualified::Identifier(symbol))
                if has_keyword && name.arguments.is_none() =>
            {
                Some(TemplateName::Member { qualifier: self.bare(ty), name: symbol })
            }
            _ => None,
        }
    }

    /// Like [`Sema::enter_declarator_scope`], for the name that a declarator declares.
    pub fn enter_member_scope(&mut self, qualifier: Qualifier, pos: Pos) {
        if qualifier != Qualifier::None {
            if let Some(target) = self.attempt(|sema| sema.declarator_target(qualifier, pos)) {
                self.check_enclosing(target, self.scope(), pos);
            }
            self.enter_declarator_scope(qualifier, pos);
        }
    }

    /// Goes on in the scope that qualifies a declarator. Its own template parameters stay nearest.
    pub fn enter_declarator_scope(&mut self, qualifier: Qualifier, pos: Pos) {
        let Some(target) = self.declarator_target(qualifier, pos).filter(|_| qualifier != Qualifier::None)
        else {
            return;
        };
        let is_list = |scope: &ScopeId| self.unit[*scope].kind == ScopeKind::TemplateParameters;
        match self.scopes_from(self.scope()).take_while(is_list).last() {
            // A class that the same declaration defines lies inside the lists already.
            Some(outermost) if !self.scopes_from(target).any(|scope| scope == outermost) => {
                self.unit[outermost].parent = Some(target);
                self.cxx.names.outside_heads.insert(outermost);
            }
            _ => self.set_scope(target),
        }
    }

    /// `None` if the qualifier names nothing that could have members.
    pub(crate) fn declarator_target(&mut self, qualifier: Qualifier, pos: Pos) -> Option<ScopeId> {
        match qualifier {
            Qualifier::None => Some(self.home_scope()),
            Qualifier::Type(ty) if self.is_dependent(ty) => {
                self.pattern_spelled_by(ty).and_then(|pattern| self.scope_of_tag(pattern))
            }
            _ => {
                if let Target::Scope(scope) = self.target_of(qualifier, pos) {
                    Some(scope)
                } else {
                    None
                }
            }
        }
    }
}
