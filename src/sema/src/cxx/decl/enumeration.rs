//! Enumerations in C++ ([dcl.enum]).

use crate::cxx::prelude::*;
use crate::{Declarator, TagHead};

impl Sema {
    pub(crate) fn new_enum(
        &mut self,
        name: Option<Symbol>,
        pos: Pos,
        underlying: Option<TypeId>,
        is_scoped: bool,
        scope: ScopeId,
    ) -> EnumId {
        let id = self.unit.enums.next_id();
        let ty = self.unit.types.intern(if self.is_templated() {
            TypeKind::Dependent(Dependent::Nested(Entity::Enum(id)))
        } else {
            TypeKind::Enum(id)
        });
        let underlying = underlying.map(|ty| self.bare(ty)).or(is_scoped.then_some(TypeId::INT));
        let (completion, is_fixed) = (Completion::Declared, underlying.is_some());
        let underlying = underlying.unwrap_or(TypeId::int(IntKind::UnsignedInt));
        self.unit.enums.push(Enum {
            name,
            pos,
            ty,
            completion,
            underlying,
            is_fixed,
            enumerators: List::EMPTY,
            latest: None,
            properties: Properties::default(),
        });
        let (entity, own) = (Entity::Enum(id), self.new_scope(ScopeKind::Enum(id), self.scope()));
        self.cxx.templates.enum_scopes.insert(id, own);
        self.adopt(entity, scope);
        self.unit[id].properties.marks.set(Marks::SCOPED, is_scoped);
        if name.is_none() || !self.is_namespace(scope) && self.record_of_scope(scope).is_none() {
            self.discriminate(entity, name.unwrap_or(Symbol::EMPTY), TypeId::VOID);
        }
        if let Some(name) = name {
            self.bind(scope, name, entity);
        }
        self.add_to_pattern(scope, Member::Entity(entity));
        id
    }

    pub(crate) fn checked_underlying_type(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        if self.is_dependent(ty) || self.kind(ty).is_integer() && !matches!(self.kind(ty), TypeKind::Enum(_))
        {
            return ty;
        }
        self.report(d::INVALID_UNDERLYING_TYPE, pos, &[&ty]);
        TypeId::INT
    }

    pub fn enum_reference(&mut self, head: &TagHead, name: Name) -> TypeId {
        self.elaborated_type(head, name, false)
    }

    /// Declares an enumeration that braces or a `;` follow.
    pub fn declare_enum(
        &mut self,
        head: &TagHead,
        qualifier: Qualifier,
        is_scoped: bool,
        is_definition: bool,
    ) -> (EnumId, DeclId) {
        let (pos, scope) =
            (head.pos, self.declarator_target(qualifier, head.pos).unwrap_or(self.home_scope()));
        let underlying = head.underlying.map(|ty| self.checked_underlying_type(ty, pos));
        let known = head.name.and_then(|name| {
            self.declared_in(scope, name).into_iter().find(|&entity| {
                (self.scope_of(entity) == scope || qualifier != Qualifier::None)
                    && self.type_of_entity(entity).is_some()
            })
        });
        let id = match known {
            Some(Entity::Enum(id)) if !is_definition || self.unit[id].completion == Completion::Declared => {
                let wanted = underlying.or(is_scoped.then_some(TypeId::INT));
                let is_same = |ty| {
                    self.same_unqualified(ty, self.unit[id].underlying)
                        || self.is_dependent(ty)
                        || self.is_dependent(self.unit[id].underlying)
                };
                if self.unit[id].properties.is(Marks::SCOPED) != is_scoped
                    || wanted.is_some() != self.unit[id].is_fixed
                    || !wanted.is_none_or(is_same)
                {
                    self.report(d::DIFFERENT_UNDERLYING_TYPE, pos, &[&head.name]);
                }
                id
            }
            _ => {
                if let Some((name, known)) = head.name.zip(known) {
                    self.report_redefinition(name, pos, known);
                    self.unbind(scope, name, known);
                }
                let id = self.new_enum(head.name, pos, underlying, is_scoped, scope);
                if self.has(Feature::Cxx17)
                    && head
                        .name
                        .is_some_and(|name| self.unit.compilation.lexicon.bytes(name) == b"align_val_t")
                    && self.library_name("align_val_t") == Some(Entity::Enum(id))
                {
                    self.declare_allocation_functions(Some(self.unit[id].ty));
                }
                id
            }
        };
        let declarator =
            Declarator { span: head.span, attributes: head.attributes, ..Declarator::bare(head.name, pos) };
        let decl = self.new_decl(None, &declarator, self.unit[id].ty);
        self.unit[decl].is_definition = is_definition;
        self.attach(decl, Entity::Enum(id));
        if let Some(name) = head.name.filter(|_| qualifier == Qualifier::None) {
            self.check_declared_name(name, Entity::Enum(id), pos);
        }
        (id, decl)
    }

    pub fn open_enum(&mut self, id: EnumId) {
        self.unit[id].completion = Completion::BeingDefined;
        let (outer, own) = (self.scope(), self.scope_of_tag(Entity::Enum(id)).unwrap_or(self.scope()));
        let home = self.scope_of(Entity::Enum(id));
        self.unit[own].parent =
            Some(if home == self.home_scope() || self.is_templated() { outer } else { home });
        self.set_scope(own);
    }

    pub fn add_enumerator(
        &mut self,
        owner: EnumId,
        declarator: &Declarator,
        written: Option<ExprId>,
        previous: Option<EnumeratorId>,
    ) -> EnumeratorId {
        let (name, pos) = (declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos);
        let (value, ty, written) = if self.is_templated() {
            (0, TypeId::UNKNOWN, written)
        } else {
            self.enumerator_value(owner, written, previous, pos)
        };
        let decl = self.new_decl(None, declarator, ty);
        (self.unit[decl].value, self.unit[decl].is_definition) = (written, true);
        let id = self.unit.enumerators.push(Enumerator {
            name,
            pos,
            ty,
            owner,
            value,
            decl,
            properties: Properties::default(),
        });
        let (entity, outer) = (Entity::Enumerator(id), self.scope_of(Entity::Enum(owner)));
        self.adopt(entity, self.scope());
        self.check_declared_name(name, entity, pos);
        self.bind_new(self.scope(), name, entity, pos);
        if !self.unit[owner].properties.is(Marks::SCOPED) {
            self.unit[id].properties.access = self.unit[owner].properties.access;
            self.bind_new(outer, name, entity, pos);
        }
        self.attach(decl, entity);
        id
    }

    /// Until the closing brace, an enumerator has the underlying type, or that of its value.
    fn enumerator_value(
        &mut self,
        owner: EnumId,
        written: Option<ExprId>,
        previous: Option<EnumeratorId>,
        pos: Pos,
    ) -> (i128, TypeId, Option<ExprId>) {
        const WHAT: &str = "the value of an enumerator";
        let written = written.map(|written| self.integer_value(written, WHAT));
        let given =
            written.and_then(|written| Some((self.constant_integer(written, WHAT)?, self.type_of(written))));
        let (value, mut ty) = given.unwrap_or(previous.map_or((0, TypeId::INT), |previous| {
            (self.unit[previous].value.wrapping_add(1), self.unit[previous].ty)
        }));
        if self.is_scoped_enum(ty) {
            self.report(d::NO_CONVERSION, pos, &[&ty, &TypeId::INT]);
        }
        if self.unit[owner].is_fixed {
            ty = self.unit[owner].underlying;
            if !self.holds(ty, value) {
                self.report(d::ENUMERATOR_OUT_OF_RANGE, pos, &[&value, &ty]);
            }
        } else if !self.holds(ty, value) || matches!(self.kind(ty), TypeKind::Enum(_)) {
            ty = self.promotion_for_range(value, value);
        }
        (value, ty, written)
    }

    pub fn close_enum(
        &mut self,
        id: EnumId,
        enumerators: &[EnumeratorId],
        decl: Option<(DeclId, &[Attribute])>,
    ) {
        self.pop_scope();
        if let Some((decl, trailing)) = decl {
            self.add_trailing_attributes(decl, trailing);
        }
        self.unit[id].enumerators = self.unit.enumerator_lists.add(enumerators.iter().copied());
        self.unit[id].completion = Completion::Complete;
        if self.is_templated() {
            return;
        }
        if !self.unit[id].is_fixed {
            let values = enumerators.iter().map(|&enumerator| self.unit[enumerator].value);
            let (low, high) = values.fold((0, 0), |(low, high), value| (value.min(low), value.max(high)));
            let is_short = self.has(Feature::ShortEnums) || self.unit[id].properties.has(Traits::PACKED);
            self.unit[id].underlying = self
                .type_for_range(low, high, if is_short { IntKind::SignedChar } else { IntKind::Int }, low < 0)
                .unwrap_or(TypeId::INT);
            self.cxx.promotions.insert(id, self.promotion_for_range(low, high));
        }
        for &enumerator in enumerators {
            self.unit[enumerator].ty = self.unit[id].ty;
        }
    }
}
