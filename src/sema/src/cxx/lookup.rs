//! Name lookup ([basic.lookup]). Scopes outlive their text, so that a body can be read later.

use portico_base::Id;

use super::bindings::Bound;
use super::prelude::*;

/// After this many blocks, a lookup takes shortcuts.
const FEW_BLOCKS: usize = 12;
/// Beyond this many, a set of functions is searched by hashing.
const FEW_FUNCTIONS: usize = 32;
/// Likewise for nominated namespaces.
const FEW_DIRECTIVES: usize = 16;

pub(crate) type Found = SmallVec<[Entity; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Any,
    /// What may follow `struct` or name a base.
    Type,
    /// What may precede `::`.
    Scope,
    Namespace,
    /// Anything outside classes, for an operator.
    NonMember,
}

/// A member's declarations, and the base subobject that has them.
struct MemberSet {
    found: Found,
    class: RecordId,
    is_virtual: bool,
}

/// Adds those of `more`, which differ from one another, that `found` lacks.
#[inline]
fn add_distinct(found: &mut Found, more: impl Iterator<Item = Entity>) {
    let (count, mut next, mut known) = (found.len(), 0, None::<IdSet<_>>);
    for entity in more {
        let earlier = &found[..count];
        // Argument-dependent lookup mostly finds the same functions again, in the same order.
        if earlier.get(next) == Some(&entity) {
            next += 1;
            continue;
        }
        let is_known = match count {
            0..=FEW_FUNCTIONS => earlier.contains(&entity),
            _ => known.get_or_insert_with(|| earlier.iter().copied().collect()).contains(&entity),
        };
        if !is_known {
            found.push(entity);
        }
    }
}

fn is_tag(entity: Entity) -> bool {
    matches!(entity, Entity::Record(_) | Entity::Enum(_))
}

impl Sema {
    /// All the names in some scopes, in their bases, and in the namespaces that they nominate.
    pub(crate) fn names_in(&self, scopes: impl IntoIterator<Item = ScopeId>) -> Vec<Symbol> {
        let (mut pending, mut seen): (Vec<_>, IdSet<_>) = (scopes.into_iter().collect(), IdSet::default());
        while let Some(scope) = pending.pop() {
            if seen.insert(scope) {
                pending.extend(self.cxx.names.directives.get(&scope).into_iter().flatten().map(|it| it.0));
                let bases = self.record_of_scope(scope).into_iter().flat_map(|id| &self.class(id).bases);
                pending.extend(bases.filter_map(|base| Some(self.class(self.record(base.ty)?).scope)));
            }
        }
        self.cxx.names.bound.keys().filter(|key| seen.contains(&key.0)).map(|key| key.1).collect()
    }

    /// The shortest qualified name that finds `name` in a namespace that is not being searched.
    pub(crate) fn in_other_namespace(&self, name: Symbol) -> Option<String> {
        let open: IdSet<_> = self.scopes_from(self.scope()).collect();
        let others = self.unit.namespaces.iter().filter(|(_, it)| !open.contains(&it.scope));
        others
            .filter(|(_, it)| it.name.is_some() && !self.bindings(it.scope, name).is_empty())
            .map(|(id, _)| {
                format!("{}::{}", self.unit.qualified_name(Entity::Namespace(id)), self.unit.text(name))
            })
            .filter(|qualified| !qualified.contains("__"))
            .min_by_key(String::len)
    }

    pub fn record_lookups(&mut self, is_on: bool) {
        self.cxx.place.records_lookups = is_on;
    }

    #[inline]
    pub(crate) fn record_lookup(&mut self, found: &Found, name: Symbol, pos: Pos) {
        if self.cxx.place.records_lookups && self.cxx.place.env.is_none() && !found.is_empty() {
            self.unit
                .written
                .referents
                .insert((pos, name), if found.len() == 1 { found[0] } else { Entity::Error });
            if found.len() > 1 {
                let found = self.found_list(found.clone());
                self.unit.written.overloaded_uses.push((found, pos));
            }
        }
    }

    pub(crate) fn add_directive(&mut self, scope: ScopeId, nominated: ScopeId) {
        self.note_in_block(scope, Symbol::EMPTY);
        let names = &mut self.cxx.names;
        names.sequence += 1;
        let list = names.directives.entry(scope).or_default();
        if list.iter().all(|&(other, _)| other != nominated) {
            list.push((nominated, names.sequence));
        }
    }

    pub(crate) fn horizon_now(&self) -> u32 {
        self.cxx.place.horizon.min(self.cxx.names.sequence + 1)
    }

    pub(crate) fn is_type_template(&self, entity: Entity) -> bool {
        match entity {
            Entity::Template(id) => matches!(self.unit[id].pattern, Entity::Record(_) | Entity::Typedef(_)),
            Entity::TemplateParameter(id) => matches!(self.unit[id].kind, TemplateParameterKind::Template(_)),
            _ => false,
        }
    }

    /// The function that `entity` is, or is the template of.
    #[inline]
    pub(crate) fn function_of(&self, entity: Entity) -> Option<FunctionId> {
        match entity {
            Entity::Function(id) => Some(id),
            Entity::Template(id) => {
                if let Entity::Function(id) = self.unit[id].pattern {
                    Some(id)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    fn is_wanted(&self, entity: Entity, want: Want) -> bool {
        match (want, entity) {
            (Want::Any | Want::NonMember, _) | (Want::Scope | Want::Namespace, Entity::Namespace(_)) => true,
            (Want::Namespace, _) => false,
            _ => self.type_of_entity(entity).is_some() || self.is_type_template(entity),
        }
    }

    #[inline]
    fn collect(&self, scope: ScopeId, name: Symbol, want: Want, found: &mut Found) {
        let bindings = self.bindings(scope, name);
        if bindings.is_empty() {
            return;
        }
        let horizon = if self.is_namespace(scope) { self.cxx.place.horizon } else { u32::MAX };
        let edited = self.cxx.place.edited.filter(|_| self.record_of_scope(scope).is_none());
        let is_visible = |bound: &&Bound| {
            bound.sequence < horizon
                && self.is_wanted(bound.entity, want)
                && edited.is_none_or(|end| self.is_declared_before(bound.entity, end))
        };
        // Any other kind of name hides a class or enumeration of the same scope.
        let hides_tags = bindings.len() > 1
            && bindings
                .iter()
                .filter(is_visible)
                .any(|bound| !is_tag(bound.entity) && !matches!(bound.entity, Entity::Typedef(_)));
        add_distinct(
            found,
            bindings
                .iter()
                .filter(is_visible)
                .map(|bound| bound.entity)
                .filter(|&entity| !(hides_tags && is_tag(entity))),
        );
    }

    fn nominated_by(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let directives = self.cxx.names.directives.get(&scope).into_iter().flatten();
        let horizon = if self.is_namespace(scope) { self.cxx.place.horizon } else { u32::MAX };
        directives.filter(move |directive| directive.1 < horizon).map(|directive| directive.0)
    }

    /// Unqualified lookup from the current scope ([basic.lookup.unqual]).
    pub(crate) fn lookup(&mut self, name: Symbol, want: Want, pos: Pos) -> Found {
        self.lookup_until(None, name, want, pos)
    }

    /// A friend is looked for only as far as the nearest namespace ([namespace.memdef]/3).
    pub(crate) fn lookup_friend(&mut self, name: Symbol, pos: Pos) -> Found {
        self.lookup_until(Some(self.namespace_around(self.scope())), name, Want::Type, pos)
    }

    /// Whether `scope` is a parameter list that a declaration outside its class has written anew.
    pub(crate) fn is_superseded(&self, scope: ScopeId) -> bool {
        self.unit[scope].kind == ScopeKind::TemplateParameters
            && self
                .scopes_from(self.scope())
                .take_while(|&inner| inner != scope)
                .any(|inner| self.cxx.names.outside_heads.contains(&inner))
    }

    /// Outside its class template, a member hides the parameters of that template ([temp.local]/7).
    fn member_before_parameter(
        &mut self,
        list: ScopeId,
        name: Symbol,
        want: Want,
        pos: Pos,
    ) -> Option<Found> {
        let outermost = self
            .scopes_from(list)
            .take_while(|&scope| self.unit[scope].kind == ScopeKind::TemplateParameters)
            .last()?;
        let owner = self.unit[outermost].parent.filter(|&owner| {
            self.cxx.names.outside_heads.contains(&outermost) && self.depth_of(owner) >= self.depth_of(list)
        })?;
        Some(self.lookup_member(self.record_of_scope(owner)?, name, want, pos))
            .filter(|found| !found.is_empty())
    }

    /// The first scope around the block `from` that may have a say about `name`. Those blocks gain no names while `from` is open.
    #[cold]
    fn past_silent_blocks(&mut self, from: ScopeId, name: Symbol) -> ScopeId {
        let (names, outside) = (&self.cxx.names, self.cxx.outside_blocks[from.index()]);
        let is_older =
            |name| names.newest_blocks.get(&name).is_none_or(|newest| newest.index() < outside.index());
        if is_older(name) && is_older(Symbol::EMPTY) {
            return outside;
        }
        let has_say = |scope: ScopeId| {
            scope == outside
                || !self.bindings(scope, name).is_empty()
                || names.directives.contains_key(&scope)
        };
        let end = self.scopes_from(from).skip(1).find_map(|scope| {
            if has_say(scope) { Some(scope) } else { names.shortcuts.get(&(scope, name)).copied() }
        });
        *self.cxx.names.shortcuts.entry((from, name)).insert_entry(end.unwrap_or(outside)).get()
    }

    fn lookup_until(&mut self, last: Option<ScopeId>, name: Symbol, want: Want, pos: Pos) -> Found {
        let mut found = Found::new();
        let mut nominated = SmallVec::<[ScopeId; 8]>::new();
        let mut later_nominated = IdSet::default();
        let (mut next, mut blocks) = (Some(self.scope()), 0);
        while let Some(scope) = next.filter(|_| found.is_empty()) {
            next = self.unit[scope].parent.filter(|_| last != Some(scope));
            blocks += usize::from(self.unit[scope].kind == ScopeKind::Block);
            if blocks == FEW_BLOCKS && self.cxx.place.edited.is_none() {
                (next, blocks) = (Some(self.past_silent_blocks(scope, name)), 0);
            }
            if let Some(record) = self.record_of_scope(scope) {
                let is_own_operator = name == self.cxx.known.call && self.notes(record).closure.is_some();
                if want != Want::NonMember && !is_own_operator {
                    found = self.lookup_member(record, name, want, pos);
                }
                continue;
            }
            self.collect(scope, name, want, &mut found);
            if !found.is_empty() && self.unit[scope].kind == ScopeKind::TemplateParameters {
                if self.is_superseded(scope) {
                    found.clear();
                } else if let Some(member) = self.member_before_parameter(scope, name, want, pos) {
                    found = member;
                }
            }
            let mut pending: SmallVec<[ScopeId; 4]> = self.nominated_by(scope).collect();
            while let Some(namespace) = pending.pop() {
                let first = &nominated[..nominated.len().min(FEW_DIRECTIVES)];
                if !first.contains(&namespace)
                    && (first.len() < FEW_DIRECTIVES || later_nominated.insert(namespace))
                {
                    nominated.push(namespace);
                    pending.extend(self.nominated_by(namespace));
                }
            }
            if self.is_namespace(scope) {
                // Their names appear in the nearest namespace around both them and the directive.
                for &namespace in nominated
                    .iter()
                    .filter(|&&namespace| self.scopes_from(namespace).any(|outer| outer == scope))
                {
                    self.collect(namespace, name, want, &mut found);
                }
            }
        }
        self.without_ambiguity(found, name, pos)
    }

    /// Qualified lookup ([basic.lookup.qual]).
    pub(crate) fn lookup_in(&mut self, scope: ScopeId, name: Symbol, want: Want, pos: Pos) -> Found {
        if let Some(record) = self.record_of_scope(scope) {
            return self.lookup_member(record, name, want, pos);
        }
        let mut found = Found::new();
        let mut scopes: SmallVec<[ScopeId; 4]> = smallvec![scope];
        let mut index = 0;
        while let Some(&scope) = scopes.get(index) {
            let mut here = Found::new();
            self.collect(scope, name, want, &mut here);
            if here.is_empty() {
                let further: SmallVec<[ScopeId; 4]> =
                    self.nominated_by(scope).filter(|other| !scopes.contains(other)).collect();
                scopes.extend(further);
            }
            here.retain(|entity| !found.contains(entity));
            found.extend(here);
            index += 1;
        }
        self.without_ambiguity(found, name, pos)
    }

    fn without_ambiguity(&mut self, found: Found, name: Symbol, pos: Pos) -> Found {
        self.record_lookup(&found, name, pos);
        if found.len() < 2
            || found
                .iter()
                .all(|&entity| self.function_of(entity).is_some() || self.is_dependent_using(entity))
        {
            return found;
        }
        let ty = |entity| self.type_of_entity(entity).map(|ty| self.canonical(ty));
        if ty(found[0]).is_some() && found.iter().all(|&entity| ty(entity) == ty(found[0])) {
            // A typedef may add an alignment to the class that it is named after.
            let is_adorned = |ty| self.unit.types.adornment(ty) != Adornment::default();
            let adorned = found.iter().find(|&&entity| self.type_of_entity(entity).is_some_and(is_adorned));
            return smallvec![*adorned.unwrap_or(&found[0])];
        }
        self.report_ambiguous_name(name, &found, pos)
    }

    fn report_ambiguous_name(&mut self, name: Symbol, found: &[Entity], pos: Pos) -> Found {
        if !found.contains(&Entity::Error) {
            self.report(d::AMBIGUOUS_NAME, pos, &[&name]);
            for &entity in found {
                self.report(d::CANDIDATE, self.unit.name_and_pos(entity).1, &[&entity, &""]);
            }
        }
        smallvec![Entity::Error]
    }

    /// What a using-declaration brings from a dependent base stands as a variable of unknown type.
    pub(crate) fn is_dependent_using(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Variable(id) if self.unit[id].ty == TypeId::UNKNOWN && self.unit[id].properties.is(Marks::IMPLICIT))
    }

    /// [class.member.lookup].
    pub(crate) fn lookup_member(&mut self, record: RecordId, name: Symbol, want: Want, pos: Pos) -> Found {
        let known = self.cxx.known;
        if name == known.constructor || name == known.destructor || name == known.assign {
            self.declare_implicit_members(record, name);
            return self.declared_in(self.class(record).scope, name);
        }
        let mut sets = SmallVec::<[MemberSet; 2]>::new();
        self.member_sets(record, name, want, false, &mut sets);
        // What a class declares hides the same name in its virtual bases, by any path.
        let is_hidden = |set: &MemberSet| {
            set.is_virtual
                && sets
                    .iter()
                    .any(|other| other.class != set.class && self.is_base_of(set.class, other.class))
        };
        let mut visible = sets.iter().filter(|set| !is_hidden(set));
        let Some(first) = visible.next() else { return Found::new() };
        let same_meaning = |a: Entity, b: Entity| {
            let ty = |entity| self.type_of_entity(entity).map(|ty| self.canonical(ty));
            a == b
                || ty(a).is_some() && ty(a) == ty(b)
                || is_tag(a)
                    && self.template_named_by(a).is_some()
                    && self.template_named_by(a) == self.template_named_by(b)
        };
        match visible.find(|set| !same_meaning(set.found[0], first.found[0])) {
            Some(other) => self.report_ambiguous_name(name, &[first.found[0], other.found[0]], pos),
            None => self.without_ambiguity(first.found.clone(), name, pos),
        }
    }

    /// The class in which lookup from `record` finds `name`; a using-declaration counts as a declaration.
    pub(crate) fn declaring_class(&self, record: RecordId, name: Symbol) -> Option<RecordId> {
        let mut sets = SmallVec::new();
        self.member_sets(record, name, Want::Any, false, &mut sets);
        sets.iter().min_by_key(|set| set.is_virtual).map(|set| set.class)
    }

    fn member_sets(
        &self,
        class: RecordId,
        name: Symbol,
        want: Want,
        is_virtual: bool,
        sets: &mut SmallVec<[MemberSet; 2]>,
    ) {
        let mut found = Found::new();
        self.collect(self.class(class).scope, name, want, &mut found);
        if !found.is_empty() {
            return sets.push(MemberSet { found, class, is_virtual });
        }
        for base in &self.class(class).bases {
            if let Some(id) = self.record(base.ty) {
                with_stack(|| self.member_sets(id, name, want, is_virtual || base.is_virtual, sets));
            }
        }
    }

    /// Adds the functions that argument-dependent lookup finds ([basic.lookup.argdep]).
    pub(crate) fn lookup_by_arguments(&mut self, name: Symbol, arguments: &[ExprId], found: &mut Found) {
        let mut associated = Associated::default();
        for &argument in arguments {
            match self.overload_set(argument) {
                Some(set) => {
                    for &entity in &set.found {
                        if let Entity::Function(id) = entity {
                            self.associate(self.unit[id].ty, true, &mut associated);
                        }
                    }
                }
                None => self.associate(self.type_of(argument), true, &mut associated),
            }
        }
        let horizon = self.cxx.place.horizon;
        for &namespace in &associated.namespaces {
            let is_visible = |bound: &&Bound| {
                bound.sequence < horizon
                    && self.cxx.place.edited.is_none_or(|end| self.is_declared_before(bound.entity, end))
            };
            let visible = self.bindings(namespace, name).iter().filter(is_visible).map(|bound| bound.entity);
            add_distinct(found, visible.filter(|&entity| self.function_of(entity).is_some()));
        }
        for &friend in associated.classes.iter().flat_map(|&class| &self.notes(class).friends) {
            if self.function_of(friend).is_some_and(|id| {
                self.unit[id].name == name && self.unit[id].properties.specialization.is_none()
            }) && self.unit.owner_of(friend).is_none()
                && self
                    .namespace_of(friend)
                    .is_some_and(|namespace| associated.namespaces.contains(&namespace))
                && !found.contains(&friend)
            {
                found.push(friend);
            }
        }
    }

    /// The nearest one that is not inline.
    fn namespace_of(&self, entity: Entity) -> Option<ScopeId> {
        let is_inline = |scope: ScopeId| matches!(self.unit[scope].kind, ScopeKind::Namespace(id) if self.unit[id].properties.is(Marks::INLINE));
        self.wide_scopes_from(self.scope_of(entity))
            .find(|&scope| self.is_namespace(scope) && !is_inline(scope))
    }

    fn associate_home(&self, entity: Entity, associated: &mut Associated) {
        let scope = self.scope_of(entity);
        if let Some(owner) = self.record_of_scope(scope).filter(|owner| !associated.classes.contains(owner)) {
            associated.classes.push(owner);
        }
        if let Some(namespace) =
            self.namespace_of(entity).filter(|namespace| !associated.namespaces.contains(namespace))
        {
            associated.namespaces.push(namespace);
        }
    }

    fn associate(&mut self, ty: TypeId, with_arguments: bool, associated: &mut Associated) {
        let kind = self.kind(ty);
        if kind.is_arithmetic() && !matches!(kind, TypeKind::Enum(_))
            || !associated.seen.insert((self.bare(ty), with_arguments))
        {
            return;
        }
        with_stack(|| match kind {
            TypeKind::Pointer(inner)
            | TypeKind::Array { element: inner, .. }
            | TypeKind::Reference { referee: inner, .. } => self.associate(inner, true, associated),
            TypeKind::MemberPointer { class, member } => {
                [class, member].into_iter().for_each(|part| self.associate(part, true, associated))
            }
            TypeKind::Function(id) => {
                let signature = self.unit.types.signature(id);
                for part in self.parameter_types(signature).into_iter().chain([signature.result]) {
                    self.associate(part, true, associated);
                }
            }
            TypeKind::Enum(id) => self.associate_home(Entity::Enum(id), associated),
            TypeKind::Record(id) => {
                self.try_complete(ty, Pos::NONE);
                associated.classes.push(id);
                self.associate_home(Entity::Record(id), associated);
                if let Some(specialization) =
                    self.unit[id].properties.specialization.filter(|_| with_arguments)
                {
                    for argument in self.flattened(specialization.arguments) {
                        match argument {
                            TemplateArgument::Type(ty) => self.associate(ty, true, associated),
                            TemplateArgument::Template(TemplateName::Template(id)) => {
                                self.associate_home(Entity::Template(id), associated)
                            }
                            _ => {}
                        }
                    }
                }
                for index in 0..self.class(id).bases.len() {
                    self.associate(self.class(id).bases[index].ty, false, associated);
                }
            }
            _ => {}
        });
    }

    /// A name of the namespace `std` that the language relies on.
    pub(crate) fn library_name(&mut self, name: &str) -> Option<Entity> {
        let (std, name) = (self.intern("std"), self.intern(name));
        let Entity::Namespace(std) = self.bindings(self.unit.file_scope(), std).first()?.entity else {
            return None;
        };
        Some(self.bindings(self.unit[std].scope, name).first()?.entity)
    }
}

#[derive(Default)]
struct Associated {
    namespaces: SmallVec<[ScopeId; 4]>,
    classes: SmallVec<[RecordId; 8]>,
    seen: IdSet<(TypeId, bool)>,
}
