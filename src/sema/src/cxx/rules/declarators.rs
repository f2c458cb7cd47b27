//! Where specifiers, placeholders and default arguments may stand ([dcl.spec], [dcl.fct.default]).

use crate::cxx::prelude::*;
use crate::{Context, Declarator};

impl Sema {
    /// What is wrong with one step of a declarator that is applied to `inner`.
    pub(crate) fn check_derivation(
        &mut self,
        declarator: &Declarator,
        index: usize,
        inner: TypeId,
        context: Context,
        storage: StorageClass,
    ) {
        let derivations = &self.unit[declarator.derivations];
        let Derivation { kind, span, .. } = derivations[index];
        match kind {
            DerivationKind::Function { parameters, .. } => {
                let declares_it = storage != StorageClass::Typedef
                    && !matches!(context, Context::Parameter | Context::TypeName)
                    && derivations[..index]
                        .iter()
                        .all(|outer| matches!(outer.kind, DerivationKind::Parentheses));
                let with_default = self.unit[parameters]
                    .iter()
                    .find(|&&decl| self.is_marked(self.unit[decl].entity, Marks::DEFINED));
                if let Some(&decl) = with_default.filter(|_| !declares_it) {
                    self.report(d::MISPLACED_DEFAULT_ARGUMENT, self.unit[decl].pos, &[]);
                }
                self.deprecate_volatile(inner, "return type", span.first);
                for index in 0..parameters.len() {
                    let Decl { ty, pos, .. } = self.unit[self.unit[parameters][index]];
                    self.deprecate_volatile(ty, "parameter", pos);
                }
                if self.is_decltype_auto(inner) && !self.qualifiers(inner).is_empty() {
                    self.report(d::DECLTYPE_AUTO_NOT_ALONE, span.first, &[]);
                }
            }
            DerivationKind::Parentheses | DerivationKind::FunctionTail { .. } => {}
            _ if self.is_decltype_auto(inner) => self.report(d::DECLTYPE_AUTO_NOT_ALONE, span.first, &[]),
            _ => {}
        }
    }

    /// [depr.volatile.type].
    pub(crate) fn deprecate_volatile(&mut self, ty: TypeId, what: &str, pos: Pos) {
        if self.has(Feature::Cxx20)
            && self.qualifiers(ty).contains(Qualifiers::VOLATILE)
            && !self.kind(ty).is_array()
        {
            self.report(d::DEPRECATED_VOLATILE, pos, &[&what]);
        }
    }

    pub(crate) fn is_decltype_auto(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Dependent(Dependent::Auto { is_decltype: true, .. }))
    }

    /// Refuses `auto` in a type that has nothing to deduce it from.
    pub fn without_placeholder(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.kind(ty) {
            _ if !self.has_placeholder(ty) => ty,
            TypeKind::Dependent(Dependent::DeducedClass(_)) => {
                self.fail_type(d::TEMPLATE_WITHOUT_ARGUMENTS, pos, &[&ty])
            }
            _ => self.fail_type(d::MISPLACED_AUTO, pos, &[]),
        }
    }

    /// Specifiers that no declarator follows.
    pub(crate) fn check_lone_specifiers(&mut self, specifiers: SpecifiersId) {
        let Specifiers { ty, flags, storage, span, tag, .. } = self.unit[specifiers];
        let is_anonymous = tag.is_some_and(|tag| self.unit[tag].name.is_none());
        let is_friend = flags.contains(SpecifierFlags::FRIEND);
        let for_declarators = SpecifierFlags::INLINE
            | SpecifierFlags::CONSTANT
            | SpecifierFlags::VIRTUAL
            | SpecifierFlags::EXPLICIT;
        let for_objects = flags.intersects(SpecifierFlags::MUTABLE | SpecifierFlags::THREAD_LOCAL)
            || !matches!(storage, StorageClass::None | StorageClass::Typedef | StorageClass::Extern)
            || !ty.written_qualifiers().is_empty();
        if flags.intersects(for_declarators) || for_objects && !is_anonymous {
            self.report(d::SPECIFIER_IN_EMPTY_DECLARATION, span.first, &[]);
        } else if is_friend && self.record_of_scope(self.home_scope()).is_none() {
            self.report(d::FRIEND_OUTSIDE_CLASS, span.first, &[]);
        } else if is_friend {
            self.without_placeholder(ty, span.first);
        }
    }

    /// What `auto` became, in a type that was written with it.
    fn deduced_part(&self, mut written: TypeId, mut deduced: TypeId) -> TypeId {
        (written, deduced) = (self.unit.types.referee(written), self.unit.types.referee(deduced));
        while let Some(inner) = self.similar_parts(written, deduced) {
            (written, deduced) = inner;
        }
        self.bare(deduced).with(self.qualifiers(deduced) - self.qualifiers(written))
    }

    /// Checks a later declarator of a declaration against the first ([dcl.spec.auto]/7).
    pub fn check_further_declarator(&mut self, first: DeclId, next: DeclId) {
        let Decl { specifiers, pos, .. } = self.unit[next];
        if !specifiers.is_some_and(|specifiers| self.has_placeholder(self.unit[specifiers].ty)) {
            return;
        }
        let parts = [first, next].map(|decl| match self.unit[decl].entity {
            Entity::Variable(id) => Some(self.deduced_part(self.unit[decl].ty, self.unit[id].ty)),
            Entity::Function(_) => None,
            _ => Some(TypeId::ERROR),
        });
        let is_settled = |ty| {
            self.unit.types.flags(ty).is_empty()
                && !self.is_error_type(ty)
                && !self.kind(ty).is_function()
                && !self.kind(ty).is_array()
        };
        match parts {
            [Some(a), Some(b)] if a == b || !is_settled(a) || !is_settled(b) => {}
            [Some(a), Some(b)] => self.report(d::INCONSISTENT_DEDUCTION, pos, &[&b, &a]),
            _ => self.report(d::AUTO_FUNCTION_NOT_ALONE, pos, &[]),
        }
    }

    /// What keeps a non-static data member from being one.
    pub(crate) fn check_field(&mut self, id: FieldId) {
        let Field { name, pos, ty, record, .. } = self.unit[id];
        let is_constant = self.qualifiers(ty).contains(Qualifiers::CONST);
        let fault = match self.kind(ty).is_reference() {
            is_reference if (is_reference || is_constant) && self.unit[id].properties.is(Marks::MUTABLE) => {
                "a constant or a reference cannot be mutable"
            }
            true if self.unit[record].kind == TagKind::Union => "a union cannot hold a reference",
            _ => return,
        };
        self.report(d::INVALID_DECLARATION, pos, &[&name, &fault]);
    }

    /// A static data member as its class declares it ([class.static.data]).
    pub(crate) fn check_static_member(&mut self, id: VariableId, class: RecordId, is_initialized: bool) {
        let Variable { name, pos, ty, flags, .. } = self.unit[id];
        let is_constexpr = flags.contains(VariableFlags::CONSTEXPR);
        let may_be_initialized = is_constexpr
            || self.unit[id].properties.is(Marks::INLINE)
            || !self.unit.types.flags(ty).is_empty()
            || self.is_error_type(ty)
            || self.qualifiers(ty).contains(Qualifiers::CONST)
                && (self.kind(ty).is_integer() || self.kind(ty).is_arithmetic() && !self.has(Feature::Cxx11));
        let fault = match () {
            () if self.unit[class].name.is_none() => "an unnamed class cannot have static data members",
            () if is_initialized && !may_be_initialized => {
                "only a constant integer, or an inline or 'constexpr' member, is initialized in its class"
            }
            () if !is_initialized
                && self.has_placeholder(ty)
                && !matches!(self.kind(ty), TypeKind::Dependent(Dependent::DeducedClass(_))) =>
            {
                "its type has nothing to be deduced from"
            }
            () if !is_initialized && is_constexpr && self.kind(ty).is_scalar() && self.is_templated() => {
                "it needs an initializer"
            }
            () => return,
        };
        self.report(d::INVALID_DECLARATION, pos, &[&name, &fault]);
    }
}
