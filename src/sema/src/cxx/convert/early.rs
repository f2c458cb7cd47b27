//! Ruling a conversion out without trying it, which is the fate of most candidates.

use crate::cxx::class::Special;
use crate::cxx::prelude::*;

/// Which user-defined conversions a complete class has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UserConversions {
    from_it: bool,
    to_it: bool,
}

impl Sema {
    /// `None` unless the class is complete.
    #[inline]
    fn user_conversions(&mut self, id: RecordId) -> Option<UserConversions> {
        self.notes(id).user_conversions.or_else(|| self.find_user_conversions(id))
    }

    fn find_user_conversions(&mut self, id: RecordId) -> Option<UserConversions> {
        if self.unit[id].completion != Completion::Complete
            || self.is_dependent(self.unit[id].ty)
            || self.cxx.open_classes.contains(&id)
        {
            return None;
        }
        let converts = |entity: Entity| match entity {
            Entity::Function(id) => {
                let signature = self.signature(id);
                (!signature.parameters.is_empty() || signature.form.is_variadic)
                    && !self.unit[id].properties.is(Marks::EXPLICIT)
                    && !matches!(
                        self.special_kind(id),
                        Some(Special::CopyConstructor | Special::MoveConstructor)
                    )
            }
            _ => true,
        };
        let constructors = self.declared_in(self.class(id).scope, self.cxx.known.constructor);
        let to_it = !self.notes(id).inherited.is_empty() || constructors.into_iter().any(converts);
        let from_it =
            self.notes(id).closure.is_some() || !self.conversion_functions(self.unit[id].ty).is_empty();
        Some(*self.notes_mut(id).user_conversions.insert(UserConversions { from_it, to_it }))
    }

    /// Whether no implicit conversion can take a value of type `from` to `to`. A no means nothing.
    #[inline]
    pub(super) fn cannot_convert(&mut self, from: TypeId, to: TypeId) -> bool {
        let is_plain =
            |kind: TypeKind| kind.is_arithmetic() || matches!(kind, TypeKind::Pointer(_) | TypeKind::Enum(_));
        let is_closed = |sema: &mut Self, id| sema.user_conversions(id).is_some_and(|it| !it.from_it);
        let is_sealed = |sema: &mut Self, id| sema.user_conversions(id).is_some_and(|it| !it.to_it);
        match (self.kind(from), self.kind(self.unit.types.referee(to))) {
            (TypeKind::Record(from), TypeKind::Record(to)) => {
                from != to
                    && is_closed(self, from)
                    && is_sealed(self, to)
                    && (self.class(from).bases.is_empty() || !self.is_base_of(to, from))
            }
            (TypeKind::Record(from), to) => is_plain(to) && is_closed(self, from),
            (from, TypeKind::Record(to)) => is_plain(from) && is_sealed(self, to),
            _ => false,
        }
    }
}
