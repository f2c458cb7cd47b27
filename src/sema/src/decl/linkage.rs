//! Linkage, and what all redeclarations of variables and functions share (C23 6.2.2).

use crate::prelude::*;
use crate::scope::Namespace;

impl Sema {
    pub(crate) fn linkage_of(&self, entity: Entity) -> Linkage {
        match entity {
            Entity::Variable(id) => self.unit[id].linkage,
            Entity::Function(id) => self.unit[id].linkage,
            _ => Linkage::None,
        }
    }

    /// The linkage that `extern` gives `name` here.
    pub(super) fn inherited_linkage(&self, name: Symbol) -> Linkage {
        match self.scopes.find(Namespace::Ordinary, name).map(|binding| self.linkage_of(binding.entity)) {
            Some(Linkage::Internal) => Linkage::Internal,
            _ => Linkage::External,
        }
    }

    /// The entity that a declaration of `name` declares again, if it may.
    pub(super) fn redeclared(
        &mut self,
        name: Symbol,
        pos: Pos,
        linkage: Linkage,
        is_function: bool,
    ) -> Option<Entity> {
        let here = self.scopes.find_here(Namespace::Ordinary, name).map(|binding| binding.entity);
        let previous =
            here.or_else(|| self.linked.get(&name).copied().filter(|_| linkage != Linkage::None))?;
        let is_same_kind = match previous {
            Entity::Variable(_) => !is_function,
            Entity::Function(_) => is_function,
            _ => false,
        };
        if is_same_kind && linkage != Linkage::None && self.linkage_of(previous) != Linkage::None {
            return Some(previous);
        }
        self.report_redeclaration(name, pos, previous, is_same_kind);
        None
    }

    pub(super) fn check_same_linkage(&mut self, name: Symbol, pos: Pos, linkage: Linkage, previous: Entity) {
        let kind = match (self.linkage_of(previous), linkage) {
            (Linkage::External, Linkage::Internal) => d::STATIC_AFTER_NON_STATIC,
            (Linkage::Internal, Linkage::External) => d::NON_STATIC_AFTER_STATIC,
            _ => return,
        };
        self.report(kind, pos, &[&name]);
        self.note_previous(self.unit.name_and_pos(previous).1);
    }

    /// Makes `name` mean `entity`, with the composite of `ty` and the type visible so far.
    pub(super) fn bind_linked(&mut self, name: Symbol, entity: Entity, ty: TypeId) {
        let visible = self.scopes.find(Namespace::Ordinary, name).filter(|binding| binding.entity == entity);
        let ty = match visible {
            Some(visible) if self.compatible(ty, visible.ty) => self.composite(ty, visible.ty),
            _ => ty,
        };
        self.scopes.bind(Namespace::Ordinary, name, entity, ty);
    }

    pub(crate) fn introduce_linked(&mut self, name: Symbol, entity: Entity) {
        self.linked.insert(name, entity);
        self.apply_pending_pragmas(name, entity);
    }

    pub(crate) fn report_redefinition(&mut self, name: Symbol, pos: Pos, previous: Entity) {
        self.report(d::REDEFINITION, pos, &[&name]);
        self.note_previous(self.unit.name_and_pos(previous).1);
    }
}
