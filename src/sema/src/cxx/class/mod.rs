//! Classes: their definitions, bases and members ([class]).

mod comparisons;
mod completion;
mod defaulted;
mod head;
mod special;

pub(crate) use special::Special;

use super::expr::Closure;
use super::prelude::*;

/// The steps from a class to one of its bases, each with whether it is virtual.
type BasePath = SmallVec<[(RecordId, bool); 4]>;

/// What a class template's definition holds, in order, for each instance to repeat.
#[derive(Clone, Copy, Debug, Encoded)]
pub(crate) enum Member {
    Entity(Entity),
    StaticAssert(DeclarationId),
    UsingEnum(EnumId, Access, Pos),
    Using {
        name: Name,
        inherits: bool,
        is_expansion: bool,
        access: Access,
        pos: Pos,
    },
    FriendType(TypeId, Pos),
    /// A function or function template that the class itself declares.
    FriendFunction(Entity),
    /// What a qualified name, or one with template arguments, finds.
    FriendNamed(Name, Pos),
    Friend(Entity),
    /// A deduction guide for a member template.
    Guide(Entity),
}

/// What sema knows of a class, beyond the IL.
#[derive(Default, Encoded)]
pub(crate) struct Notes {
    /// The access of the next member.
    pub access: Access,
    pub fields: Vec<FieldId>,
    pub members: Vec<Member>,
    pub friends: Vec<Entity>,
    /// The bases whose constructors it inherits.
    pub inherited: Vec<RecordId>,
    /// The template that this pattern defines or partially specialises.
    pub template: Option<TemplateId>,
    /// The arguments that this instance was made with.
    pub env: Option<EnvId>,
    /// The parameters of the template or partial specialisation that it was made from, and their arguments.
    pub made_with: Option<(List<TemplateParameterId>, ArgumentsId)>,
    /// The unnamed field or variable of an anonymous union or structure.
    pub holder: Option<Entity>,
    pub closure: Option<Box<Closure>>,
    /// The special members that are still to be declared implicitly.
    pub implicit: SmallVec<[Special; 6]>,
    pub deletes_copies: bool,
    /// Whether its copy constructor, and its copy assignment, cannot take a const object.
    pub copies_modify: [bool; 2],
    pub has_user_default_constructor: bool,
    /// The pure virtual functions that nothing has overridden yet.
    pub pure: Vec<FunctionId>,
    #[stored(skip)]
    pub user_conversions: Option<super::convert::UserConversions>,
}

#[derive(Clone, Copy, Debug)]
pub struct BaseSpecifier {
    pub ty: TypeId,
    pub pos: Pos,
    pub access: Option<Access>,
    pub is_virtual: bool,
}

impl Sema {
    /// Gives a new record of a C++ unit its scope and class.
    pub(crate) fn make_class(&mut self, id: RecordId) {
        let scope = self.new_scope(ScopeKind::Record(id), self.scope());
        self.unit[id].class = Some(Box::new(Class {
            scope,
            bases: Vec::new(),
            virtual_bases: Vec::new(),
            virtual_functions: Vec::new(),
            facts: ClassFacts::empty(),
            destructor: None,
            operator_delete: None,
            lambda: None,
            layout: Default::default(),
        }));
        self.cxx.classes.push(Notes::default());
    }

    #[inline]
    pub(crate) fn class(&self, id: RecordId) -> &Class {
        self.unit[id].class.as_deref().expect("every record of a C++ unit is a class")
    }

    pub(crate) fn class_mut(&mut self, id: RecordId) -> &mut Class {
        self.unit[id].class.as_deref_mut().expect("every record of a C++ unit is a class")
    }

    #[inline]
    pub(crate) fn notes(&self, id: RecordId) -> &Notes {
        &self.cxx.classes[portico_base::Id::index(id)]
    }

    pub(crate) fn notes_mut(&mut self, id: RecordId) -> &mut Notes {
        &mut self.cxx.classes[portico_base::Id::index(id)]
    }

    /// Empty unless `ty` is a complete class.
    pub(crate) fn class_facts(&self, ty: TypeId) -> ClassFacts {
        self.record(ty).map_or(ClassFacts::empty(), |id| self.class(id).facts)
    }

    pub(crate) fn direct_bases(&self, id: RecordId) -> SmallVec<[RecordId; 4]> {
        self.class(id).bases.iter().filter_map(|base| self.record(base.ty)).collect()
    }

    /// A class counts as its own base.
    pub(crate) fn is_base_of(&self, base: RecordId, derived: RecordId) -> bool {
        let class = self.class(derived);
        base == derived
            || class.virtual_bases.contains(&base)
            || class.bases.iter().any(|direct| {
                self.record(direct.ty).is_some_and(|id| with_stack(|| self.is_base_of(base, id)))
            })
    }

    /// Whether `derived` is a class derived from the other class `base`.
    pub(crate) fn derives_from(&mut self, derived: TypeId, base: TypeId) -> bool {
        match (self.record(derived), self.record(base)) {
            (Some(from), Some(to)) if from != to => {
                self.try_complete(derived, Pos::NONE);
                self.is_base_of(to, from)
            }
            _ => false,
        }
    }

    /// The ways from `derived` to its distinct subobjects of class `base`, two at most. Each step says
    /// whether it is to a virtual base; only a first one can be.
    pub(crate) fn paths_to_base(&self, derived: RecordId, base: RecordId) -> SmallVec<[BasePath; 1]> {
        let mut paths = SmallVec::new();
        let starts = self.class(derived).virtual_bases.iter().map(|&id| (id, smallvec![(id, true)]));
        let mut pending: Vec<(RecordId, BasePath)> = starts.chain([(derived, SmallVec::new())]).collect();
        while let Some((class, path)) = pending.pop().filter(|_| paths.len() < 2) {
            if class == base {
                paths.push(path);
                continue;
            }
            for id in self
                .class(class)
                .bases
                .iter()
                .filter(|base| !base.is_virtual)
                .filter_map(|base| self.record(base.ty))
            {
                pending.push((id, path.iter().copied().chain([(id, false)]).collect()));
            }
        }
        paths
    }

    /// The types of all that a constructor or destructor of `class` sees to.
    pub(crate) fn subobject_types(&self, class: RecordId) -> Vec<TypeId> {
        let bases =
            self.direct_bases(class).into_iter().chain(self.class(class).virtual_bases.iter().copied());
        bases
            .map(|base| self.unit[base].ty)
            .chain(self.notes(class).fields.iter().map(|&field| self.unit[field].ty))
            .collect()
    }

    /// An unnamed bit-field is no member.
    pub(crate) fn is_padding(&self, field: FieldId) -> bool {
        self.unit[field].name.is_none() && self.unit[field].bit_width.is_some()
    }

    pub fn set_access(&mut self, access: Access) {
        if let Some(class) = self.record_of_scope(self.scope()) {
            self.notes_mut(class).access = access;
        }
    }

    /// Records a member of the pattern being defined, if one is.
    pub(crate) fn add_to_pattern(&mut self, scope: ScopeId, member: Member) {
        if let Some(class) = self.record_of_scope(scope).filter(|_| self.depth_of(scope) > 0) {
            self.notes_mut(class).members.push(member);
        }
    }

    pub fn add_base(&mut self, class: RecordId, base: BaseSpecifier) {
        let BaseSpecifier { ty, pos, is_virtual, .. } = base;
        let default =
            if self.unit[class].properties.is(Marks::CLASS_KEY) { Access::Private } else { Access::Public };
        let (ty, access) = (self.bare(ty), base.access.unwrap_or(default));
        let fault = match self.record(ty) {
            _ if self.is_error_type(ty) => return,
            _ if self.unit[class].kind == TagKind::Union => "a union has no bases",
            None if self.is_dependent(ty) => {
                return self.class_mut(class).bases.push(Base { ty, pos, access, is_virtual });
            }
            None => "it is not a class",
            Some(_) if !self.require_complete(ty, pos) => return,
            Some(id) if self.unit[id].kind == TagKind::Union => "it is a union",
            Some(id) if self.unit[id].properties.is(Marks::FINAL) => "it is final",
            Some(id) if self.direct_bases(class).contains(&id) => "it is a direct base already",
            Some(id) => {
                let inherited = self.class(id).virtual_bases.clone();
                let class = self.class_mut(class);
                for id in inherited.into_iter().chain(is_virtual.then_some(id)) {
                    if !class.virtual_bases.contains(&id) {
                        class.virtual_bases.push(id);
                    }
                }
                return class.bases.push(Base { ty, pos, access, is_virtual });
            }
        };
        self.report(d::INVALID_BASE, pos, &[&ty, &fault]);
    }

    /// Adds a data member to the class whose scope is current.
    pub(crate) fn add_field(
        &mut self,
        record: RecordId,
        name: Option<Symbol>,
        pos: Pos,
        mut ty: TypeId,
        width: Option<ExprId>,
    ) -> FieldId {
        let is_flexible = matches!(self.kind(ty), TypeKind::Array { length: ArrayLength::Unknown, .. });
        if self.has_placeholder(ty) || self.kind(ty).is_function() {
            ty = self.fail_type(d::INVALID_MEMBER_TYPE, pos, &[&name, &ty]);
        } else if !self.is_dependent(ty)
            && !self.require_object_type(
                if is_flexible { self.unit.types.innermost_element(ty) } else { ty },
                pos,
            )
        {
            ty = TypeId::ERROR;
        }
        let mut bit_width = None;
        if let Some(width) = width.and_then(|width| self.checked(width)).filter(|_| !self.is_dependent(ty)) {
            let width = self.integer_value(width, "the width of a bit-field");
            bit_width = self.bit_field_width(ty, name, pos, width);
        }
        let index = self.notes(record).fields.len() as u32;
        let id = self.unit.fields.push(Field {
            name,
            pos,
            ty,
            record,
            index,
            bit_width,
            init: None,
            offset: 0,
            bit_offset: 0,
            properties: Properties::default(),
        });
        let (entity, scope) = (Entity::Field(id), self.class(record).scope);
        self.notes_mut(record).fields.push(id);
        self.adopt(entity, scope);
        self.add_to_pattern(scope, Member::Entity(entity));
        if let Some(width) = width.filter(|_| self.is_templated()) {
            self.cxx.templates.widths.insert(id, width);
        }
        match name {
            Some(name) => self.bind_new(scope, name, entity, pos),
            None if width.is_none() => self.expose_members(entity, ty, scope),
            None => {}
        }
        id
    }

    /// Binds a name that nothing else in `scope` may have, but for a class or enumeration.
    pub(crate) fn bind_new(&mut self, scope: ScopeId, name: Symbol, entity: Entity, pos: Pos) {
        let clashes = |other: &Entity| {
            !matches!(other, Entity::Record(_) | Entity::Enum(_))
                && !self.is_from_inline_namespace(*other, scope)
                && (self.scope_of(*other) == scope
                    || self.record_of_scope(scope).is_none()
                    || matches!(other, Entity::Field(id) if self.notes(self.unit[*id].record).holder.is_some()))
        };
        match self.declared_in(scope, name).into_iter().find(clashes) {
            Some(other) => self.report_redeclaration(
                name,
                pos,
                other,
                std::mem::discriminant(&other) == std::mem::discriminant(&entity),
            ),
            None => self.bind(scope, name, entity),
        }
    }

    /// Makes the members of an anonymous union or structure names of `scope` ([class.union.anon]).
    pub(crate) fn expose_members(&mut self, holder: Entity, ty: TypeId, scope: ScopeId) {
        let Some(Entity::Record(anonymous)) = self.pattern_spelled_by(ty) else { return };
        self.class_mut(anonymous).facts |= ClassFacts::ANONYMOUS;
        self.notes_mut(anonymous).holder = Some(holder);
        let access = self.unit.properties(holder).map_or(Access::Public, |properties| properties.access);
        let mut pending = self.notes(anonymous).fields.clone();
        while let Some(field) = pending.pop() {
            let Field { name, ty, pos, .. } = self.unit[field];
            match (name, self.pattern_spelled_by(ty)) {
                (Some(name), _) => match self.declared_in(scope, name).first() {
                    Some(&other) => self.report_redeclaration(name, pos, other, true),
                    None => self.bind_as(scope, name, Entity::Field(field), access, false),
                },
                (None, Some(Entity::Record(inner))) => pending.extend(&self.notes(inner).fields),
                _ => {}
            }
        }
    }

    pub(crate) fn befriend(&mut self, entity: Entity) {
        let scope = self.wide_scopes_from(self.scope()).find(|&scope| self.record_of_scope(scope).is_some());
        if let Some(class) = scope.and_then(|scope| self.record_of_scope(scope)) {
            self.notes_mut(class).friends.push(entity);
        }
    }

    pub(crate) fn befriend_type(&mut self, ty: TypeId, pos: Pos) {
        self.add_to_pattern(self.home_scope(), Member::FriendType(ty, pos));
        if let Some(id) = self.record(ty) {
            self.befriend(Entity::Record(id));
        }
    }

    /// The `A` of `A<T>::B<U>`.
    fn outermost_template(&self, ty: TypeId) -> Option<TemplateId> {
        match self.kind(ty) {
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(template),
                ..
            }) => Some(template),
            TypeKind::Dependent(
                Dependent::Member { qualifier, .. }
                | Dependent::Specialization { template: TemplateName::Member { qualifier, .. }, .. },
            ) => self.outermost_template(qualifier),
            _ => None,
        }
    }

    /// Befriends all that `name` finds.
    pub(crate) fn befriend_named(&mut self, name: Name, pos: Pos) {
        let symbol =
            if self.names_constructor(name) { self.cxx.known.constructor } else { self.symbol_of(name.id) };
        let want = if name.qualifier == Qualifier::None { Want::NonMember } else { Want::Any };
        let Some(found) = self.lookup_qualified(name.qualifier, symbol, want, pos) else {
            // `template <class T> friend void A<T>::f();` stands for every `A`.
            if let Qualifier::Type(ty) = name.qualifier
                && self.scope() != self.home_scope()
                && let Some(template) = self.outermost_template(ty)
            {
                self.add_to_pattern(self.home_scope(), Member::Friend(Entity::Template(template)));
                return self.befriend(Entity::Template(template));
            }
            return self.add_to_pattern(self.home_scope(), Member::FriendNamed(name, pos));
        };
        if found.is_empty() {
            self.report_not_found(name.qualifier, symbol, pos);
        }
        for entity in found {
            self.add_to_pattern(self.home_scope(), Member::Friend(entity));
            self.befriend(entity);
        }
    }
}
