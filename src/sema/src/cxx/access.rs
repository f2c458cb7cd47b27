//! Member access control ([class.access]).

use super::prelude::*;

/// A check that failed before it was known what the declaration declares.
#[derive(Clone, Copy, Encoded)]
pub(crate) struct Check {
    naming: RecordId,
    member: Entity,
    pos: Pos,
}

impl Sema {
    /// The entity that is bound, or befriended, in place of a specialisation.
    fn generic_form(&self, entity: Entity) -> Entity {
        match (self.unit.properties(entity).and_then(|properties| properties.specialization), entity) {
            (Some(specialization), _) => Entity::Template(specialization.template),
            (None, Entity::Record(id)) => self.notes(id).template.map_or(entity, Entity::Template),
            (None, Entity::Function(id)) => {
                self.cxx.templates.of_function.get(&id).map_or(entity, |&id| Entity::Template(id))
            }
            _ => entity,
        }
    }

    /// The classes and functions whose rights the current place has.
    pub(crate) fn holders(&self) -> impl Iterator<Item = Entity> {
        self.wide_scopes_from(self.scope())
            .filter_map(|scope| match self.unit[scope].kind {
                ScopeKind::Record(id) => Some(Entity::Record(id)),
                ScopeKind::Function(id) => Some(Entity::Function(id)),
                _ => None,
            })
            .chain(std::iter::successors(self.cxx.place.on_behalf_of.map(Entity::Template), |&inner| {
                self.unit.owner_of(inner).map(Entity::Record)
            }))
    }

    /// Does `work` with the rights of `template` as well.
    pub(crate) fn on_behalf_of<R>(&mut self, template: TemplateId, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.cxx.place.on_behalf_of.replace(template);
        let result = work(self);
        self.cxx.place.on_behalf_of = outer;
        result
    }

    pub(crate) fn is_member_or_friend(&self, class: RecordId) -> bool {
        let friends = &self.notes(class).friends;
        self.has(Feature::NoAccessControl)
            || self.holders().any(|holder| {
                holder == Entity::Record(class)
                    || friends.contains(&holder)
                    || friends.contains(&self.generic_form(holder))
            })
    }

    fn may_use(&self, class: RecordId, access: Access) -> bool {
        access == Access::Public
            || self.is_member_or_friend(class)
            || access == Access::Protected
                && self
                    .holders()
                    .any(|holder| matches!(holder, Entity::Record(id) if self.is_base_of(class, id)))
    }

    /// The access that `member` has as a member of `class`, if any; and whether it can be used from here.
    fn reach(&self, class: RecordId, member: Entity, name: Symbol) -> (Option<Access>, bool) {
        let mut bindings = self.bindings(self.class(class).scope, name).iter();
        if let Some(bound) =
            bindings.find(|bound| bound.entity == member || bound.entity == self.generic_form(member))
        {
            return (Some(bound.access), self.may_use(class, bound.access));
        }
        self.reach_through_bases(class, |base| self.reach(base, member, name))
    }

    fn reach_through_bases(
        &self,
        class: RecordId,
        reach: impl Fn(RecordId) -> (Option<Access>, bool),
    ) -> (Option<Access>, bool) {
        let (mut best, mut is_usable) = (None::<Access>, false);
        for base in &self.class(class).bases {
            let Some(id) = self.record(base.ty) else { continue };
            let (inner, is_usable_there) = with_stack(|| reach(id));
            let access = inner.filter(|&inner| inner != Access::Private).map(|inner| inner.max(base.access));
            is_usable |= is_usable_there && self.may_use(class, base.access)
                || access.is_some_and(|access| self.may_use(class, access));
            best = best.into_iter().chain(access).min();
        }
        (best, is_usable)
    }

    /// [class.access.base]/4.
    pub(crate) fn is_accessible_base(&self, base: RecordId, derived: RecordId) -> bool {
        self.reach_base(base, derived).1
    }

    fn reach_base(&self, base: RecordId, class: RecordId) -> (Option<Access>, bool) {
        if base == class {
            (Some(Access::Public), true)
        } else {
            self.reach_through_bases(class, |inner| self.reach_base(base, inner))
        }
    }

    fn is_accessible(&self, naming: RecordId, member: Entity) -> bool {
        let is_public =
            self.unit.properties(member).is_none_or(|properties| properties.access == Access::Public);
        is_public && self.unit.owner_of(member) == Some(naming)
            || member == Entity::Record(naming)
            || self.unit.name_and_pos(member).0.is_none_or(|name| self.reach(naming, member, name).1)
    }

    /// A guide made from a constructor has the rights of a class that does not exist yet.
    fn is_deducing_class(&self) -> bool {
        let function =
            self.cxx.place.on_behalf_of.and_then(|template| self.function_of(Entity::Template(template)));
        function.is_some_and(|id| {
            self.unit.function_kind(id) == FunctionKind::Guide && self.unit[id].properties.is(Marks::IMPLICIT)
        })
    }

    /// Checks the use of `member`, found by lookup in the class `naming`.
    pub(crate) fn check_access(&mut self, naming: RecordId, member: Entity, pos: Pos) {
        if member == Entity::Error
            || self.is_accessible(naming, member)
            || self.is_templated()
            || self.is_deducing_class()
        {
            return;
        }
        // At the start of a declaration it may yet prove to be a member's, or a friend's.
        if self.cxx.place.trap.is_none() && self.cxx.place.env.is_none() && !self.is_in_function() {
            return self.cxx.pending_access.push(Check { naming, member, pos });
        }
        self.report_inaccessible(member, pos);
    }

    /// Likewise in an `object` of a derived class, whose friends may use a protected member too ([class.access.base]/5.3).
    pub(crate) fn check_member_access(
        &mut self,
        object: RecordId,
        naming: RecordId,
        member: Entity,
        pos: Pos,
    ) {
        let is_protected =
            self.unit.properties(member).is_some_and(|properties| properties.access == Access::Protected);
        if !(is_protected && object != naming && self.has_rights_between(naming, object)) {
            self.check_access(naming, member, pos);
        }
    }

    fn report_inaccessible(&mut self, member: Entity, pos: Pos) {
        let access = match self.unit.properties(member).map(|properties| properties.access) {
            Some(Access::Private) => "private",
            Some(Access::Protected) => "protected",
            _ => "inaccessible",
        };
        self.report(d::INACCESSIBLE_MEMBER, pos, &[&member, &access]);
        self.report(d::DECLARED_HERE, self.unit.name_and_pos(member).1, &[]);
    }

    /// Checks a member that was named with `qualifier`, or found from inside a class.
    pub(crate) fn check_named_access(&mut self, qualifier: Qualifier, member: Entity, pos: Pos) {
        let naming = match (qualifier, self.unit.owner_of(member)) {
            (Qualifier::Type(ty), _) => self.record(ty),
            (Qualifier::None, Some(owner)) => self.holders().find_map(|holder| match holder {
                Entity::Record(id) if self.is_base_of(owner, id) => Some(id),
                _ => None,
            }),
            _ => None,
        };
        if let Some(naming) = naming {
            self.check_access(naming, member, pos);
        }
    }

    /// [class.protected]: a derived class reaches a protected member only in objects of its own kind.
    pub(crate) fn check_protected_object(&mut self, object: RecordId, member: Entity, pos: Pos) {
        let Some(owner) = self
            .unit
            .owner_of(member)
            .filter(|_| self.unit.properties(member).is_some_and(|p| p.access == Access::Protected))
        else {
            return;
        };
        let is_republished = self
            .unit
            .name_and_pos(member)
            .0
            .is_some_and(|name| self.reach(object, member, name).0 == Some(Access::Public));
        if !is_republished
            && !self.is_templated()
            && self.is_accessible(object, member)
            && !self.has_rights_between(owner, object)
        {
            self.report_inaccessible(member, pos);
        }
    }

    fn has_rights_between(&self, owner: RecordId, class: RecordId) -> bool {
        self.is_base_of(owner, class)
            && (self.is_member_or_friend(class)
                || self
                    .class(class)
                    .bases
                    .iter()
                    .filter_map(|base| self.record(base.ty))
                    .any(|base| self.has_rights_between(owner, base)))
    }

    /// Settles the checks of a declaration's specifiers and declarator, with the rights of what it declares.
    pub fn settle_access(&mut self, declared: Option<Entity>) {
        if self.cxx.pending_access.is_empty() {
            return;
        }
        let outer = self.scope();
        match declared {
            Some(Entity::Function(id)) => {
                self.cxx.place.scope =
                    self.new_scope(ScopeKind::Function(id), self.scope_of(Entity::Function(id)))
            }
            Some(Entity::Record(id)) => self.cxx.place.scope = self.class(id).scope,
            Some(entity) if self.unit.owner_of(entity).is_some() => {
                self.cxx.place.scope = self.scope_of(entity)
            }
            _ => {}
        }
        for Check { naming, member, pos } in std::mem::take(&mut self.cxx.pending_access) {
            if !self.is_accessible(naming, member) {
                self.report_inaccessible(member, pos);
            }
        }
        self.set_scope(outer);
    }

    /// An explicit instantiation may name anything ([temp.explicit]/12).
    pub fn waive_access(&mut self) {
        self.cxx.pending_access.clear();
    }
}
