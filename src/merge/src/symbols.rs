//! Matches functions and variables, and chooses their definitions as a linker would.

use portico_base::Feature;
use portico_il::*;
use portico_mangle::Mangler;
use rustc_hash::FxHashSet;

use crate::{Merger, bodies, groups, link_name, messages};

/// How good a claim a declaration has to its symbol, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declared,
    /// It has a body or a value, which defines no symbol.
    ForInlining,
    Weak,
    Common,
    /// Any unit that uses it defines it.
    Everywhere,
    /// An explicit instantiation.
    Required,
    Strong,
}

impl Merger {
    pub fn properties_mut(&mut self, entity: Entity) -> &mut Properties {
        self.unit.properties_mut(entity).expect("what is matched has properties")
    }

    fn claim(&self, entity: Entity) -> Claim {
        let (unit, properties) = (&self.unit, self.properties(entity));
        let is_alias = properties.details().indirection.is_some();
        let (has_contents, defines, is_inline) = match entity {
            Entity::Function(id) => (
                unit[id].body.is_some(),
                unit[id].body.is_some() && !unit[id].is_inline_only,
                unit[id].is_inline,
            ),
            Entity::Variable(id) => (
                unit[id].init.is_some(),
                unit[id].definition != Definition::Elsewhere,
                unit[id].linkage == Linkage::None,
            ),
            _ => unreachable!("symbols are functions and variables"),
        };
        let is_elsewhere =
            properties.is(Marks::INSTANTIATED_ELSEWHERE) && !properties.is(Marks::INSTANTIATED_HERE);
        let is_common = matches!(entity, Entity::Variable(id) if unit[id].definition == Definition::Tentative)
            && (properties.has(Traits::COMMON)
                || unit.compilation.dialect.has(Feature::CommonSymbols)
                    && !properties.has(Traits::NO_COMMON));
        match () {
            () if !(defines || is_alias) || is_elsewhere => {
                if has_contents {
                    Claim::ForInlining
                } else {
                    Claim::Declared
                }
            }
            () if properties.is(Marks::INSTANTIATED_HERE) => Claim::Required,
            () if self.is_cxx && (is_inline || properties.is(Marks::INSTANTIATED | Marks::INLINE)) => {
                Claim::Everywhere
            }
            () if properties.has(Traits::WEAK) => Claim::Weak,
            () if is_common && !is_alias => Claim::Common,
            () => Claim::Strong,
        }
    }

    fn type_of(&self, entity: Entity) -> TypeId {
        match entity {
            Entity::Function(id) => self.unit[id].ty,
            Entity::Variable(id) => self.unit[id].ty,
            _ => unreachable!("symbols are functions and variables"),
        }
    }

    pub fn match_symbols(&mut self) {
        let mangler = Mangler::new(&self.unit);
        let external = |entity| {
            Some((entity, link_name(&self.unit, &mangler, entity).filter(|it| !it.is_internal)?.text))
        };
        let names: rustc_hash::FxHashMap<_, _> = self.symbols().filter_map(external).collect();
        // Declarations of other names that share a symbol by `asm` labels stay apart, as they do within a unit.
        let key = |entity| Some(((names.get(&entity)?, self.unit.name_and_pos(entity).0), entity));
        let alias = |entity| match self.properties(entity).details().indirection? {
            Indirection::Alias(target) | Indirection::IFunc(target) => {
                Some((self.part_of(entity), self.unit.text(target).into_owned()))
            }
            Indirection::WeakRef(_) => None,
        };
        let aliased: FxHashSet<_> = self.symbols().filter_map(alias).collect();
        let mut unordered = FxHashSet::default();
        for group in groups(self.symbols().filter_map(key)) {
            let kept = group
                .iter()
                .copied()
                .rev()
                .max_by_key(|&entity| self.rank(entity))
                .expect("a group is not empty");
            for entity in group.into_iter().filter(|&entity| entity != kept) {
                let claim = self.claim(entity);
                if claim >= Claim::Weak && aliased.contains(&(self.part_of(entity), names[&entity].clone())) {
                    self.refuse(entity, "an alias names this definition, and another file's replaces it");
                } else if self.are_one(kept, entity) {
                    unordered.extend((claim != Claim::Everywhere).then_some(entity));
                    self.absorb(kept, entity);
                }
            }
            self.link_names.push((kept, names[&kept].clone()));
        }
        self.unit.initialization_order.retain(|&variable| !unordered.contains(&Entity::Variable(variable)));
    }

    fn rank(&self, entity: Entity) -> impl Ord + use<> {
        let (unit, ty) = (&self.unit, self.type_of(entity));
        // The initialiser of a local variable belongs to one body.
        let owner =
            if let Entity::Variable(id) = entity { unit[id].owner.map(Entity::Function) } else { None };
        let is_in_kept_body = owner.is_none_or(|owner| self.same.kept(owner) == owner);
        let is_known = match unit.types.function_signature(ty) {
            Some(signature) => signature.form.has_prototype && unit.types.flags(ty).is_empty(),
            None => unit.is_complete(ty),
        };
        (is_in_kept_body, self.claim(entity), is_known)
    }

    /// Reports why not, unless both only declare what the system's headers have in several forms.
    fn are_one(&mut self, kept: Entity, entity: Entity) -> bool {
        let (unit, claims) = (&self.unit, [kept, entity].map(|it| self.claim(it)));
        let (name, places) = (unit.qualified_name(entity), [entity, kept].map(|it| (it, self.pos_of(it))));
        let is_of_system = [kept, entity].map(|it| self.is_of_system(it));
        let conflict = match (kept, entity) {
            (Entity::Function(_), Entity::Function(_)) => None,
            (Entity::Variable(kept), Entity::Variable(id)) => {
                (unit[kept].duration != unit[id].duration).then_some("only one is thread-local")
            }
            _ => Some("only one is a function"),
        };
        if let Some(conflict) = conflict {
            self.report_pair(
                (messages::DECLARATIONS_CONFLICT, &[&name, &conflict]),
                messages::OTHER_DECLARATION,
                places,
            );
            return false;
        }
        match self.compare_types(self.type_of(kept), self.type_of(entity)) {
            Ok(tags) => self.join_tags(tags),
            Err(_) if is_of_system == [true; 2] && claims[0] <= Claim::ForInlining => return false,
            Err(clash) => {
                let [theirs, ours] = [kept, entity].map(|it| self.unit.type_text(self.type_of(it)));
                if self.report_tags(clash) {
                    self.unit.compilation.report(messages::SHARED_THROUGH, places[0].1, &[&name]);
                } else {
                    self.report_pair(
                        (messages::TYPES_CONFLICT, &[&name, &ours, &theirs]),
                        messages::OTHER_DECLARATION,
                        places,
                    );
                }
                return false;
            }
        }
        if claims == [Claim::Strong; 2] {
            self.report_pair((messages::DEFINED_TWICE, &[&name]), messages::OTHER_DEFINITION, places);
            return false;
        }
        // The library's own definitions are left alone: they may depend on feature test macros.
        let is_made = self.properties(entity).is(Marks::IMPLICIT | Marks::DEFAULTED);
        let may_differ =
            [kept, entity].into_iter().any(|it| self.properties(it).has(Traits::WEAK | Traits::GNU_INLINE));
        let is_repeated = self.is_cxx && !may_differ && is_of_system == [false; 2] && !is_made;
        if let Some([pos, other]) =
            is_repeated.then(|| bodies::difference(&self.unit, [entity, kept])).flatten()
        {
            self.report_pair(
                (messages::BODIES_DIFFER, &[&name]),
                messages::OTHER_DEFINITION,
                [(entity, pos), (kept, other)],
            );
            return false;
        }
        true
    }

    /// What a declaration promises holds only for its own unit's calls, so little of it is taken over.
    fn absorb(&mut self, kept: Entity, entity: Entity) {
        self.same.join(kept, entity);
        let (other, is_defined) = (self.properties(entity).clone(), self.claim(kept) > Claim::ForInlining);
        let properties = self.properties_mut(kept);
        properties.marks |= other.marks & Marks::USED;
        properties.traits |= other.traits & (Traits::RETURNS_TWICE | Traits::USED | Traits::RETAIN);
        if !is_defined {
            let promises = Traits::WEAK
                | Traits::CONST
                | Traits::PURE
                | Traits::NO_RETURN
                | Traits::MALLOC
                | Traits::LEAF;
            let promises = promises | Traits::NO_THROW | Traits::ALL_NONNULL | Traits::RETURNS_NONNULL;
            properties.traits -= promises - other.traits;
            properties.nonnull &= other.nonnull;
        }
        if properties.details().visibility.is_none() && other.details().visibility.is_some() {
            properties.details_mut().visibility = other.details().visibility;
        }
        let unit = &mut self.unit;
        match (kept, entity) {
            (Entity::Function(kept), Entity::Function(id)) => {
                unit[kept].is_referenced |= unit[id].is_referenced;
                if unit[kept].builtin != unit[id].builtin {
                    (unit[kept].builtin, unit[kept].is_in_library) = (None, false);
                }
            }
            (Entity::Variable(kept), Entity::Variable(id)) => {
                let flags = unit[id].flags;
                unit[kept].flags |= flags & VariableFlags::REFERENCED;
                if unit[kept].definition == Definition::Tentative {
                    unit[kept].properties.align = unit[kept].properties.align.max(other.align);
                }
            }
            _ => unreachable!("only symbols of one kind are one"),
        }
    }
}
