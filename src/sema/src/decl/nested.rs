//! The nested functions of GNU C. They have no linkage, and `auto` declares one before its definition.

use crate::prelude::*;
use crate::scope::Namespace;

impl Sema {
    pub(super) fn declare_nested_function(
        &mut self,
        decl: DeclId,
        name: Symbol,
        is_definition: bool,
    ) -> FunctionId {
        let Decl { pos, ty, .. } = self.unit[decl];
        let (storage, flags) = self.storage_of(decl);
        self.extension(pos, "nested functions");
        if !matches!(storage, StorageClass::None | StorageClass::Auto)
            || flags.intersects(SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR)
        {
            self.report(d::FUNCTION_STORAGE_CLASS, pos, &[&name]);
        }
        let merged = match self.scopes.find_here(Namespace::Ordinary, name).map(|binding| binding.entity) {
            Some(Entity::Function(id)) if self.unit[id].linkage == Linkage::None => {
                self.merge_function(id, decl, Linkage::None, is_definition).then_some(id)
            }
            Some(previous @ Entity::Function(_)) => {
                self.report(d::STATIC_AFTER_NON_STATIC, pos, &[&name]);
                self.note_previous(self.unit.name_and_pos(previous).1);
                None
            }
            Some(previous) => {
                self.report_redeclaration(name, pos, previous, false);
                None
            }
            None => None,
        };
        let id = merged.unwrap_or_else(|| {
            let id = self.new_function(name, pos, ty, Linkage::None);
            if let Some(outer) = &mut self.function {
                outer.nested.push(id);
                self.unit[id].properties.details_mut().enclosing_function = Some(outer.id);
            }
            id
        });
        self.unit[id].is_inline |= flags.contains(SpecifierFlags::INLINE);
        if flags.contains(SpecifierFlags::NORETURN) {
            self.unit[id].properties.traits |= Traits::NO_RETURN;
        }
        self.bind_linked(name, Entity::Function(id), ty);
        id
    }

    /// At the end of the function that declares them.
    pub(super) fn check_nested_functions(&mut self, nested: &[FunctionId]) {
        for &id in nested {
            let Function { name, pos, body, ref properties, .. } = self.unit[id];
            let details = properties.details();
            if details.constructor.or(details.destructor).is_some() || details.indirection.is_some() {
                self.unsupported(pos, "a nested function as a constructor, a destructor or an alias");
            } else if body.is_none() {
                self.report(d::NESTED_FUNCTION_NOT_DEFINED, pos, &[&name]);
            }
        }
    }

    #[inline]
    pub(crate) fn note_capture(&mut self, id: VariableId) {
        if let Some(function) = self.function.as_ref().filter(|function| function.outer.is_some())
            && self.unit[id].duration == Duration::Automatic
            && self.unit[id].owner.is_some_and(|owner| owner != function.id)
        {
            self.unit[id].flags |= VariableFlags::CAPTURED;
        }
    }
}
