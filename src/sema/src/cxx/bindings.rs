//! The names that each scope declares.

use std::hash::{BuildHasher, Hash, Hasher};

use portico_base::Id;

use super::prelude::*;

/// A name with more declarations than this gets an index.
const FEW_OVERLOADS: usize = 16;

#[derive(Clone, Copy, Debug, Encoded)]
pub(crate) struct Bound {
    pub entity: Entity,
    pub sequence: u32,
    pub access: Access,
}

type Lists = IdMap<(ScopeId, Symbol), SmallVec<[Bound; 1]>>;

#[derive(Default, Encoded)]
pub(crate) struct Names {
    pub(super) bound: Lists,
    /// Friends that nothing else has declared yet.
    hidden: Lists,
    /// The declarations of much overloaded names, by the digests of their parameters.
    #[stored(skip)]
    indexes: IdMap<(ScopeId, Symbol), IdMap<u64, Found>>,
    /// For each name, the newest block that declares it. A using-directive declares the empty name.
    pub(super) newest_blocks: IdMap<Symbol, ScopeId>,
    /// Where the lookup of a name goes on after a block that is deep inside others.
    #[stored(skip)]
    pub(super) shortcuts: IdMap<(ScopeId, Symbol), ScopeId>,
    pub(super) directives: IdMap<ScopeId, Vec<(ScopeId, u32)>>,
    pub sequence: u32,
    /// The outermost parameter lists of declarations with qualified names.
    pub outside_heads: IdSet<ScopeId>,
}

impl Sema {
    pub(crate) fn bind(&mut self, scope: ScopeId, name: Symbol, entity: Entity) {
        let access = self.unit.properties(entity).map_or(Access::Public, |properties| properties.access);
        self.bind_as(scope, name, entity, access, false);
    }

    /// The members of an inline namespace are bound in the one around it too.
    pub(crate) fn bind_as(
        &mut self,
        mut scope: ScopeId,
        name: Symbol,
        entity: Entity,
        access: Access,
        is_hidden: bool,
    ) {
        self.cxx.names.sequence += 1;
        let bound = Bound { entity, sequence: self.cxx.names.sequence, access };
        self.note_in_block(scope, name);
        loop {
            self.bind_once((scope, name), bound, is_hidden);
            match self.unit[scope] {
                Scope { kind: ScopeKind::Namespace(id), parent: Some(parent) }
                    if self.unit[id].properties.is(Marks::INLINE) =>
                {
                    scope = parent
                }
                _ => return,
            }
        }
    }

    pub(super) fn note_in_block(&mut self, scope: ScopeId, name: Symbol) {
        if self.unit[scope].kind == ScopeKind::Block {
            let newest = self.cxx.names.newest_blocks.entry(name).or_insert(scope);
            *newest = if newest.index() < scope.index() { scope } else { *newest };
        }
    }

    fn bind_once(&mut self, key: (ScopeId, Symbol), bound: Bound, is_hidden: bool) {
        let is_known = self.rivals_in(key.0, key.1, bound.entity).contains(&bound.entity);
        let digest = self.cxx.names.indexes.contains_key(&key).then(|| self.parameters_digest(bound.entity));
        let names = &mut self.cxx.names;
        if !is_known {
            if let Some((index, digest)) = names.indexes.get_mut(&key).zip(digest) {
                index.entry(digest).or_default().push(bound.entity);
            }
            if is_hidden { &mut names.hidden } else { &mut names.bound }.entry(key).or_default().push(bound);
        } else if let Some(hidden) = names.hidden.get_mut(&key).filter(|_| !is_hidden)
            && let Some(place) = hidden.iter().rposition(|other| other.entity == bound.entity)
        {
            hidden.remove(place);
            names.bound.entry(key).or_default().push(bound);
        }
    }

    /// Zero for what is no function. Two functions with the same parameters have the same digest.
    fn parameters_digest(&self, entity: Entity) -> u64 {
        let Some(id) = self.function_of(entity) else { return 0 };
        let mut hasher = rustc_hash::FxBuildHasher.build_hasher();
        for &ty in self.unit.types.parameters(self.signature(id)) {
            self.digest_type(self.bare(ty), &mut hasher);
        }
        hasher.finish() | 1
    }

    /// Of a dependent type it takes only what does not change when template parameters are renamed.
    fn digest_type(&self, ty: TypeId, hasher: &mut impl Hasher) {
        let types = &self.unit.types;
        if !self.is_dependent(ty) {
            return ty.hash(hasher);
        }
        if let TypeKind::Dependent(Dependent::Specialization {
            template: TemplateName::Template(id),
            arguments,
        }) = self.kind(types.referee(ty))
            && matches!(self.unit[id].pattern, Entity::Record(_))
            && self.is_namespace(self.scope_of(Entity::Template(id)))
        {
            id.hash(hasher);
            let known =
                types.arguments(arguments).iter().take_while(|&&it| types.argument_flags(it).is_empty());
            known.for_each(|argument| argument.hash(hasher));
        }
    }

    /// The declarations of `name` in `scope`, less some functions whose parameters differ from those of `entity`.
    pub(crate) fn rivals_in(&mut self, scope: ScopeId, name: Symbol, entity: Entity) -> Found {
        let key = (scope, name);
        if !self.cxx.names.indexes.contains_key(&key) {
            let all = self.declared_in(scope, name);
            if all.len() <= FEW_OVERLOADS {
                return all;
            }
            let mut index = IdMap::<_, Found>::default();
            all.into_iter()
                .for_each(|other| index.entry(self.parameters_digest(other)).or_default().push(other));
            self.cxx.names.indexes.insert(key, index);
        }
        let digests = [Some(0), Some(self.parameters_digest(entity)).filter(|&digest| digest != 0)];
        digests
            .into_iter()
            .flatten()
            .filter_map(|digest| self.cxx.names.indexes[&key].get(&digest))
            .flatten()
            .copied()
            .collect()
    }

    pub(crate) fn unbind(&mut self, scope: ScopeId, name: Symbol, entity: Entity) {
        let (Names { bound, hidden, indexes, .. }, key) = (&mut self.cxx.names, (scope, name));
        indexes.remove(&key);
        for list in [bound, hidden].into_iter().filter_map(|lists| lists.get_mut(&key)) {
            list.retain(|bound| bound.entity != entity);
        }
    }

    pub(crate) fn unbind_where(&mut self, is_gone: impl Fn(&Unit, Entity) -> bool) {
        let Names { bound, hidden, indexes, .. } = &mut self.cxx.names;
        indexes.clear();
        for list in bound.values_mut().chain(hidden.values_mut()) {
            list.retain(|bound| !is_gone(&self.unit, bound.entity));
        }
    }

    /// Binds `entity` as `name` wherever it was bound as `old`.
    pub(crate) fn rebind(&mut self, entity: Entity, old: Symbol, name: Symbol) {
        let Names { bound, hidden, indexes, .. } = &mut self.cxx.names;
        indexes.clear();
        for lists in [bound, hidden] {
            let mut moved = Vec::new();
            for (&(scope, _), list) in lists.iter_mut().filter(|(key, _)| key.1 == old) {
                moved.extend(
                    list.iter().position(|bound| bound.entity == entity).map(|at| (scope, list.remove(at))),
                );
            }
            moved.into_iter().for_each(|(scope, bound)| lists.entry((scope, name)).or_default().push(bound));
        }
        self.note_in_block(self.scope_of(entity), name);
        self.cxx.names.shortcuts.clear();
    }

    /// What lookup can find in `scope` itself.
    #[inline]
    pub(crate) fn bindings(&self, scope: ScopeId, name: Symbol) -> &[Bound] {
        self.cxx.names.bound.get(&(scope, name)).map_or(&[], |list| list)
    }

    /// All that `scope` itself declares by `name`, hidden friends included.
    pub(crate) fn declared_in(&self, scope: ScopeId, name: Symbol) -> Found {
        let hidden = self.cxx.names.hidden.get(&(scope, name)).into_iter().flatten();
        self.bindings(scope, name).iter().chain(hidden).map(|bound| bound.entity).collect()
    }
}
