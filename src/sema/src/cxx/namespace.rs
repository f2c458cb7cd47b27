//! Namespaces, and the declarations that bring names in from elsewhere ([basic.namespace]).

use super::Meaning;
use super::names::Target;
use super::prelude::*;

impl Sema {
    /// Enters a namespace, new or not. The caller goes back with [`Sema::set_scope`].
    pub fn open_namespace(
        &mut self,
        name: Option<Symbol>,
        is_inline: bool,
        attributes: List<Attribute>,
        pos: Pos,
    ) -> NamespaceId {
        let (outer, symbol) = (self.scope(), name.unwrap_or(Symbol::EMPTY));
        if !self.is_namespace(outer) {
            self.report(d::MISPLACED_NAMESPACE, pos, &[]);
        }
        let id = match self.declared_in(outer, symbol).first() {
            Some(&Entity::Namespace(id)) => {
                if self.unit[id].pos == Pos::NONE {
                    self.unit[id].pos = pos;
                }
                if is_inline && !self.unit[id].properties.is(Marks::INLINE) {
                    self.report(d::REOPENED_AS_INLINE, pos, &[]);
                }
                id
            }
            other => {
                if let Some(&other) = other {
                    self.report_redeclaration(symbol, pos, other, false);
                }
                let id = self.unit.namespaces.next_id();
                let scope = self.new_scope(ScopeKind::Namespace(id), outer);
                self.unit.namespaces.push(Namespace { name, pos, scope, properties: Properties::default() });
                self.adopt(Entity::Namespace(id), outer);
                self.unit[id].properties.marks.set(Marks::INLINE, is_inline);
                self.bind(outer, symbol, Entity::Namespace(id));
                if name.is_none() && !is_inline {
                    self.add_directive(outer, scope);
                }
                id
            }
        };
        self.apply_attribute_list(Entity::Namespace(id), attributes);
        self.set_scope(self.unit[id].scope);
        id
    }

    fn namespace_named(&mut self, name: Name, pos: Pos) -> Option<NamespaceId> {
        let symbol = self.symbol_of(name.id);
        match self.lookup_qualified(name.qualifier, symbol, Want::Namespace, pos).unwrap_or_default().first()
        {
            Some(&Entity::Namespace(id)) => return Some(id),
            Some(_) => {}
            None => self.report(d::NOT_A_NAMESPACE, pos, &[&symbol]),
        }
        None
    }

    pub fn using_directive(&mut self, name: Name, pos: Pos) -> DeclarationKind {
        let Some(id) = self.namespace_named(name, pos) else { return DeclarationKind::Empty(List::EMPTY) };
        if self.record_of_scope(self.scope()).is_some() {
            self.report(d::DIRECTIVE_IN_CLASS, pos, &[]);
        }
        self.add_directive(self.scope(), self.unit[id].scope);
        DeclarationKind::UsingNamespace(id)
    }

    pub fn namespace_alias(&mut self, alias: Symbol, name: Name, pos: Pos) -> DeclarationKind {
        let Some(namespace) = self.namespace_named(name, pos) else {
            return DeclarationKind::Empty(List::EMPTY);
        };
        if let Some(&other) =
            self.declared_in(self.scope(), alias).iter().find(|&&other| other != Entity::Namespace(namespace))
        {
            self.report_redeclaration(alias, pos, other, false);
        }
        self.bind(self.scope(), alias, Entity::Namespace(namespace));
        DeclarationKind::NamespaceAlias { name: alias, namespace }
    }

    /// Sets the language linkage, and gives the one that was in force.
    pub fn set_extern_c(&mut self, is_c: bool) -> bool {
        std::mem::replace(&mut self.cxx.place.is_extern_c, is_c)
    }

    /// `using A::name;`. `inherits` says that the name repeats the last part of its qualifier.
    pub fn using_declaration(
        &mut self,
        name: Name,
        is_typename: bool,
        inherits: bool,
        is_expansion: bool,
        pos: Pos,
    ) {
        let scope = self.scope();
        let class = self.record_of_scope(scope);
        let inherits = class.is_some() && (inherits || self.names_constructor(name));
        let access = class.map_or(Access::Public, |class| self.notes(class).access);
        if let Some(class) = class.filter(|_| self.is_templated()) {
            self.notes_mut(class).members.push(Member::Using { name, inherits, is_expansion, access, pos });
        }
        match (self.target_of(name.qualifier, pos), name.qualifier) {
            (_, Qualifier::None) => self.report(d::USING_UNQUALIFIED, pos, &[]),
            (Target::Error, _) => {}
            _ if name.arguments.is_some() && !inherits => self.report(d::USING_SPECIALIZATION, pos, &[]),
            (Target::Scope(_), _) if !(inherits && self.is_templated()) => {
                self.bring_in(name, inherits, access, pos)
            }
            _ if inherits => {}
            _ => {
                let symbol = self.symbol_of(name.id);
                let entity = if is_typename {
                    let ty = self.required_type(name, Meaning::Other(List::EMPTY), pos);
                    Entity::Typedef(self.new_typedef(symbol, pos, ty))
                } else {
                    let id = self.new_variable(
                        Some(symbol),
                        pos,
                        TypeId::UNKNOWN,
                        VariableKind::Ordinary,
                        Duration::Static,
                    );
                    self.unit[id].properties.marks |= Marks::IMPLICIT;
                    Entity::Variable(id)
                };
                self.adopt(entity, scope);
                self.bind(scope, symbol, entity);
            }
        }
    }

    /// Binds here what a qualified name finds ([namespace.udecl]).
    pub(crate) fn bring_in(&mut self, name: Name, inherits: bool, access: Access, pos: Pos) {
        let (scope, symbol) = (self.scope(), self.symbol_of(name.id));
        let source = if let Qualifier::Type(ty) = name.qualifier { self.record(ty) } else { None };
        let is_enumerator = self.has(Feature::Cxx20)
            && !inherits
            && matches!(
                self.attempt(|sema| sema.lookup_qualified(name.qualifier, symbol, Want::Any, pos)).as_deref(),
                Some([Entity::Enumerator(_)])
            );
        match (self.record_of_scope(scope), source) {
            _ if is_enumerator => {}
            (Some(class), Some(base))
                if self.is_templated() || self.is_base_of(base, class) && base != class =>
            {
                if inherits
                    && !self.is_templated()
                    && (!self.direct_bases(class).contains(&base)
                        || self.notes(class).inherited.contains(&base))
                {
                    return self.report(d::INHERITS_WRONG_BASE, pos, &[]);
                } else if inherits {
                    return self.notes_mut(class).inherited.push(base);
                }
            }
            (None, None) => {}
            _ if matches!(name.qualifier, Qualifier::Type(ty) if self.is_error_type(ty)) => return,
            _ => return self.report(d::USING_WRONG_SCOPE, pos, &[]),
        }
        let mut found = self.lookup_qualified(name.qualifier, symbol, Want::Any, pos).unwrap_or_default();
        if let Unqualified::Conversion(target) = name.id {
            found.retain(|&mut entity| matches!(entity, Entity::Function(id) if self.canonical(self.signature(id).result) == target));
        }
        if found.is_empty() && name.qualifier == Qualifier::Scope(self.unit.file_scope()) {
            found.extend(self.find_builtin(symbol).map(Entity::Function));
        }
        if found.is_empty() {
            return self.report_not_found(name.qualifier, symbol, pos);
        }
        if self.type_of_entity(found[0]).is_none() && source.is_none() {
            let tags = self.attempt(|sema| sema.lookup_qualified(name.qualifier, symbol, Want::Type, pos));
            found.extend(tags.unwrap_or_default());
        }
        if matches!(found[0], Entity::Namespace(_)) {
            return self.report(d::USING_NAMESPACE_NAME, pos, &[]);
        }
        self.check_member_name(scope, symbol, pos);
        for entity in found {
            self.unit.note_use(entity, pos);
            self.check_named_access(name.qualifier, entity, pos);
            if source.is_none() && self.function_of(entity).is_some() {
                for own in self.declared_in(scope, symbol) {
                    if self.scope_of(own) == scope {
                        self.check_used_function(own, entity, pos);
                    }
                }
            }
            // A member function hides the base's that has the same parameters.
            let is_hidden = source.is_some()
                && self.declared_in(scope, symbol).into_iter().any(|own| {
                    self.scope_of(own) == scope
                        && self.have_same_parameters(own, entity)
                        && self.have_same_constraints(own, entity)
                });
            if !is_hidden {
                self.bind_as(scope, symbol, entity, access, false);
            }
        }
    }

    /// `using enum name;` ([enum.udecl]).
    pub fn using_enum(&mut self, name: Name, pos: Pos) -> DeclarationKind {
        let (ty, scope) = (self.type_named(name, pos), self.scope());
        let access = self.record_of_scope(scope).map_or(Access::Public, |class| self.notes(class).access);
        match self.kind(ty) {
            TypeKind::Enum(id) if self.unit[id].completion == Completion::Complete => {
                self.add_to_pattern(scope, Member::UsingEnum(id, access, pos));
                self.bring_in_enumerators(id, access, pos);
                return DeclarationKind::UsingEnum(id);
            }
            // Its enumerators are known, though their values wait.
            TypeKind::Dependent(Dependent::Nested(Entity::Enum(id)))
                if self.record_of_scope(scope).is_none() =>
            {
                self.bring_in_enumerators(id, access, pos);
                return DeclarationKind::UsingEnum(id);
            }
            TypeKind::Error => {}
            _ => self.report(d::INVALID_USING_ENUM, pos, &[&ty]),
        }
        DeclarationKind::Empty(List::EMPTY)
    }

    pub(crate) fn bring_in_enumerators(&mut self, id: EnumId, access: Access, pos: Pos) {
        let (scope, enumerators) = (self.scope(), self.unit[id].enumerators);
        for index in 0..enumerators.len() {
            let enumerator = self.unit[enumerators][index];
            let (name, entity) = (self.unit[enumerator].name, Entity::Enumerator(enumerator));
            let clashes = |&other: &Entity| {
                !matches!(other, Entity::Record(_) | Entity::Enum(_))
                    && (other != entity || self.record_of_scope(scope).is_some())
            };
            match self.declared_in(scope, name).into_iter().find(clashes) {
                Some(other) => self.report_redeclaration(name, pos, other, true),
                None => self.bind_as(scope, name, entity, access, false),
            }
        }
    }

    /// Whether `entity` is bound in `scope` only as a member of an inline namespace inside it.
    pub(crate) fn is_from_inline_namespace(&self, entity: Entity, scope: ScopeId) -> bool {
        let is_inline = |&inner: &ScopeId| matches!(self.unit[inner].kind, ScopeKind::Namespace(id) if self.unit[id].properties.is(Marks::INLINE));
        self.scopes_from(self.namespace_around(self.scope_of(entity)))
            .take_while(is_inline)
            .any(|inner| self.unit[inner].parent == Some(scope))
    }

    /// As in GCC, `using namespace std;` needs no header before it.
    pub(crate) fn declare_std(&mut self) {
        let (name, outer) = (self.intern("std"), self.scope());
        self.open_namespace(Some(name), false, List::EMPTY, Pos::NONE);
        self.set_scope(outer);
    }
}
