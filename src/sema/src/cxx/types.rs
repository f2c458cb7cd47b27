//! Forming C++ types, for declarators and for substitution alike ([dcl.meaning]).

use super::prelude::*;
use crate::{Context, Declarator};

pub(crate) type Types = SmallVec<[TypeId; 8]>;

impl Sema {
    pub fn auto_type(&mut self, is_decltype: bool) -> TypeId {
        self.unit.types.dependent(Dependent::Auto { is_decltype, constraint: None })
    }

    pub(crate) fn parameter_types(&self, signature: Signature) -> Types {
        self.unit.types.parameters(signature).into()
    }

    /// The signature of a function, or an empty one after an error.
    pub(crate) fn signature(&self, function: FunctionId) -> Signature {
        let empty =
            Signature { result: TypeId::ERROR, parameters: List::EMPTY, form: SignatureForm::default() };
        self.unit.types.function_signature(self.unit[function].ty).unwrap_or(empty)
    }

    /// A function type with some of its parts changed.
    pub(crate) fn with_signature(&mut self, ty: TypeId, change: impl FnOnce(&mut Signature)) -> TypeId {
        let Some(mut signature) = self.unit.types.function_signature(ty) else { return ty };
        change(&mut signature);
        self.unit.types.function(signature.result, &self.parameter_types(signature), signature.form)
    }

    pub(crate) fn without_noexcept(&mut self, ty: TypeId) -> TypeId {
        match self.unit.types.function_signature(ty) {
            Some(signature) if signature.form.exceptions != Exceptions::Any => {
                self.with_signature(ty, |signature| signature.form.exceptions = Exceptions::Any)
            }
            _ => ty,
        }
    }

    /// Qualifiers that a typedef or template argument cannot take are dropped ([dcl.ref]/1).
    pub(crate) fn with_qualifiers(&self, ty: TypeId, qualifiers: Qualifiers) -> TypeId {
        match self.kind(ty) {
            TypeKind::Reference { .. } | TypeKind::Function(_) | TypeKind::Error => ty,
            _ => ty.with(qualifiers),
        }
    }

    pub(super) fn has_object_qualifiers(&self, ty: TypeId) -> bool {
        self.unit.types.function_signature(ty).is_some_and(|signature| {
            !signature.form.qualifiers.is_empty() || signature.form.ref_qualifier != RefQualifier::None
        })
    }

    pub(crate) fn pointer_to(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.kind(ty) {
            TypeKind::Error => ty,
            kind if kind.is_reference() || self.has_object_qualifiers(ty) => {
                self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"pointer to", &ty])
            }
            _ => self.unit.types.pointer(ty),
        }
    }

    /// References collapse ([dcl.ref]/6).
    pub(crate) fn reference_to(&mut self, ty: TypeId, is_rvalue: bool, pos: Pos) -> TypeId {
        match self.kind(ty) {
            TypeKind::Error => ty,
            TypeKind::Reference { referee, is_rvalue: inner } => {
                self.unit.types.intern(TypeKind::Reference { referee, is_rvalue: is_rvalue && inner })
            }
            kind if kind.is_void() || self.has_object_qualifiers(ty) => {
                self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"reference to", &ty])
            }
            _ => self.unit.types.intern(TypeKind::Reference { referee: ty, is_rvalue }),
        }
    }

    pub(crate) fn member_pointer(&mut self, class: TypeId, member: TypeId, pos: Pos) -> TypeId {
        match (self.kind(class), self.kind(member)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => TypeId::ERROR,
            (_, TypeKind::Void | TypeKind::Reference { .. }) => {
                self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"pointer to a member of type", &member])
            }
            (TypeKind::Record(_) | TypeKind::Dependent(_), _) => {
                self.unit.types.intern(TypeKind::MemberPointer { class: self.bare(class), member })
            }
            _ => self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"pointer to a member of", &class]),
        }
    }

    pub(crate) fn array_of(&mut self, element: TypeId, length: ArrayLength, pos: Pos) -> TypeId {
        match self.kind(element) {
            TypeKind::Error => element,
            TypeKind::Void
            | TypeKind::Reference { .. }
            | TypeKind::Function(_)
            | TypeKind::Array { length: ArrayLength::Unknown, .. } => {
                self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"array of", &element])
            }
            _ if self.unit.types.flags(element).is_empty()
                && self.unit.is_complete(self.unit.types.innermost_element(element)) =>
            {
                self.array_type(element, length, pos)
            }
            _ => self.unit.types.array(element, length),
        }
    }

    /// An array whose bound is the expression `size`.
    pub(crate) fn array_with_bound(
        &mut self,
        element: TypeId,
        size: ExprId,
        may_vary: bool,
        pos: Pos,
    ) -> TypeId {
        let Some(size) = self.checked(size) else {
            let length = self.type_expr(size);
            return self.unit.types.dependent(Dependent::Array { element, length });
        };
        let size = self.integer_value(size, "the size of an array");
        if self.is_error(size) {
            return TypeId::ERROR;
        }
        if may_vary && self.constant(size).is_err() {
            self.extension(pos, "variable length arrays");
            return self.array_of(element, ArrayLength::Variable(size), pos);
        }
        match self.constant_integer(size, "the size of an array") {
            None => TypeId::ERROR,
            Some(length) if length < 0 || length == 0 && self.cxx.place.trap.is_some() => {
                self.fail_type(d::NEGATIVE_ARRAY_SIZE, pos, &[])
            }
            Some(length) => {
                self.array_of(element, ArrayLength::Fixed(length.try_into().unwrap_or(u64::MAX)), pos)
            }
        }
    }

    /// The type of a parameter that was written with type `ty`.
    pub(crate) fn adjusted(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.kind(ty) {
            TypeKind::Dependent(Dependent::Array { element, .. }) => {
                self.unit.types.pointer(element.with(self.qualifiers(ty)))
            }
            TypeKind::Array { .. } => self.value_type(ty),
            TypeKind::Function(_) => self.pointer_to(ty, pos),
            _ => ty,
        }
    }

    pub(crate) fn function_of_parts(
        &mut self,
        result: TypeId,
        parameters: &[TypeId],
        form: SignatureForm,
        pos: Pos,
    ) -> TypeId {
        if matches!(self.kind(result), TypeKind::Array { .. } | TypeKind::Function(_)) {
            return self.fail_type(d::INVALID_RESULT_TYPE, pos, &[&result]);
        }
        if let Some(&void) = parameters.iter().find(|&&ty| self.kind(ty).is_void()) {
            return self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"parameter of type", &void]);
        }
        if self.cxx.place.trap.is_some()
            && parameters.iter().chain([&result]).any(|&ty| self.is_error_type(ty))
        {
            return TypeId::ERROR;
        }
        self.unit.types.function(result, parameters, SignatureForm { has_prototype: true, ..form })
    }

    /// The condition of `noexcept(...)`.
    pub fn exception_specification(&mut self, condition: ExprId) -> Exceptions {
        match self.checked(condition) {
            None => Exceptions::Dependent(self.type_expr(condition)),
            Some(condition)
                if self.constant_condition(condition, "the condition of 'noexcept'") == Some(true) =>
            {
                Exceptions::None
            }
            Some(_) => Exceptions::Any,
        }
    }

    pub(crate) fn cxx_declarator_type(
        &mut self,
        base: TypeId,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
    ) -> TypeId {
        let Specifiers { storage, attributes, .. } = self.unit[specifiers];
        let lists = [attributes, declarator.attributes];
        let mut ty = lists.into_iter().fold(base, |ty, list| self.apply_element_attributes(ty, list));
        let may_vary = context == Context::Block
            && (storage == StorageClass::None || storage == StorageClass::Typedef && !self.is_templated());
        let mut tail = (SignatureForm::default(), None);
        for index in (0..declarator.derivations.len()).rev() {
            let Derivation { kind, span, attributes } = self.unit[declarator.derivations][index];
            let pos = span.first;
            self.check_derivation(declarator, index, ty, context, storage);
            ty = match kind {
                DerivationKind::Parentheses => ty,
                DerivationKind::Pointer(qualifiers) => self.pointer_to(ty, pos).with(qualifiers),
                DerivationKind::Reference { .. }
                    if matches!(
                        self.unit[declarator.derivations].get(index + 1),
                        Some(Derivation { kind: DerivationKind::Reference { .. }, .. })
                    ) =>
                {
                    self.fail_type(d::CANNOT_FORM_TYPE, pos, &[&"reference to", &ty])
                }
                DerivationKind::Reference { is_rvalue } => self.reference_to(ty, is_rvalue, pos),
                DerivationKind::MemberPointer { class, qualifiers } => {
                    self.member_pointer(class, ty, pos).with(qualifiers)
                }
                DerivationKind::Array { size: Some(size), .. } => {
                    self.array_with_bound(ty, size, may_vary, pos)
                }
                DerivationKind::Array { size: None, .. } => self.array_of(ty, ArrayLength::Unknown, pos),
                DerivationKind::FunctionTail { form, result } => {
                    tail = (form, result);
                    ty
                }
                DerivationKind::Function { parameters, is_variadic, .. } => {
                    let (form, result) = std::mem::take(&mut tail);
                    if result.is_some()
                        && self.canonical(ty) != self.auto_type(false)
                        && !self.unit[specifiers].flags.contains(SpecifierFlags::IMPLICIT_INT)
                    {
                        self.report(d::TRAILING_RESULT_WITHOUT_AUTO, pos, &[]);
                    }
                    let types: Types = self.unit[parameters].iter().map(|&decl| self.unit[decl].ty).collect();
                    self.function_of_parts(
                        result.unwrap_or(ty),
                        &types,
                        SignatureForm { is_variadic, ..form },
                        pos,
                    )
                }
            };
            ty = self.apply_type_attributes(ty, attributes, true);
        }
        let names_type = storage == StorageClass::Typedef || context == Context::TypeName;
        lists.into_iter().fold(ty, |ty, list| self.apply_type_attributes(ty, list, names_type))
    }

    /// `decltype(operand)` ([dcl.type.simple]/4).
    pub fn decltype(&mut self, operand: ExprId) -> TypeId {
        let Some(expr) = self.checked(operand) else {
            let operand = self.type_expr(operand);
            return self.unit.types.dependent(Dependent::Decltype(operand));
        };
        let expr = self.settle(expr);
        match self.unit[expr].kind {
            ExprKind::Variable(id) => self.cxx.binding_types.get(&id).copied().unwrap_or(self.unit[id].ty),
            ExprKind::Member { field, .. } => self.captured_type(field).unwrap_or(self.unit[field].ty),
            ExprKind::Function(id) => self.unit[id].ty,
            _ => self.type_with_category(expr),
        }
    }

    /// The type of an expression, as a reference if it is a glvalue.
    pub(crate) fn type_with_category(&mut self, expr: ExprId) -> TypeId {
        let Expr { ty, category, pos, .. } = self.unit[expr];
        if category == Category::Rvalue || self.kind(ty).is_void() {
            ty
        } else {
            self.reference_to(ty, category == Category::Xvalue, pos)
        }
    }

    pub fn underlying_type(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        match self.kind(ty) {
            TypeKind::Enum(id) => self.unit[id].underlying,
            TypeKind::Error => ty,
            TypeKind::Dependent(_) => self.unit.types.dependent(Dependent::Underlying(self.bare(ty))),
            _ => self.fail_type(d::NOT_AN_ENUMERATION, pos, &[&ty]),
        }
    }

    /// `ty`, where what it points or refers to has the `aligned` and `may_alias` that it has in an initialiser's type.
    pub(crate) fn adorned_as_in(&mut self, ty: TypeId, model: TypeId) -> TypeId {
        let (inner, model) = match (self.kind(ty), self.kind(model)) {
            (TypeKind::Reference { referee, .. }, _) => (referee, model),
            (TypeKind::Pointer(inner), TypeKind::Pointer(model) | TypeKind::Array { element: model, .. }) => {
                (inner, model)
            }
            _ => return ty,
        };
        let (mut adorned, adornment) = (self.adorned_as_in(inner, model), self.unit.types.adornment(model));
        if adornment != Adornment::default() {
            adorned = self.unit.types.sugared(Sugar::Adorned(adornment), adorned);
        }
        match self.kind(ty) {
            _ if adorned == inner => ty,
            TypeKind::Reference { is_rvalue, .. } => {
                self.unit.types.intern(TypeKind::Reference { referee: adorned, is_rvalue })
            }
            _ => self.unit.types.pointer(adorned).with(self.qualifiers(ty)),
        }
    }

    /// Instantiates what `ty` needs to be complete, and says whether it is.
    pub(crate) fn try_complete(&mut self, ty: TypeId, pos: Pos) -> bool {
        let element = self.unit.types.innermost_element(ty);
        if let Some(id) = self.record(element)
            && self.unit[id].completion == Completion::Declared
        {
            self.instantiate_class(id, pos);
        }
        self.unit.is_complete(ty) && self.unit.is_complete(element)
    }

    pub(crate) fn require_complete(&mut self, ty: TypeId, pos: Pos) -> bool {
        let is_complete = self.try_complete(ty, pos);
        if !is_complete {
            self.report(d::INCOMPLETE_VALUE, pos, &[&ty]);
        }
        is_complete && !self.is_error_type(ty)
    }

    /// Whether an object of this type can exist on its own.
    pub(crate) fn require_object_type(&mut self, ty: TypeId, pos: Pos) -> bool {
        if !self.require_complete(ty, pos) {
            return false;
        }
        let is_abstract =
            self.class_facts(self.unit.types.innermost_element(ty)).contains(ClassFacts::ABSTRACT);
        if is_abstract {
            self.report(d::ABSTRACT_OBJECT, pos, &[&ty]);
        }
        !is_abstract
    }

    /// Reports a pack that nothing expands.
    pub fn forbid_packs_in_type(&mut self, ty: TypeId, pos: Pos) {
        if self.has_pack(ty) && !self.leave_packs_to_lambda(self.packs_in(|packs| packs.ty(ty))) {
            self.report(d::UNEXPANDED_PACK, pos, &[]);
        }
    }

    /// GNU `typeof`, which is never a reference.
    pub fn cxx_typeof(&mut self, operand: Operand) -> TypeId {
        match operand {
            Operand::Type(name) => self.unit[name].ty,
            Operand::Expr(expr) => match self.checked(expr) {
                Some(expr) => {
                    let expr = self.settle(expr);
                    self.type_of(expr)
                }
                None => self.decltype(expr),
            },
        }
    }
}
