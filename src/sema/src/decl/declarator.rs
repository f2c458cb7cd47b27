//! The type that a declarator gives (C23 6.7.7); parameters and type names.

use crate::prelude::*;
use crate::scope::Namespace;

/// The longest chain of pointers, arrays and functions in one type.
const MAX_TYPE_DEPTH: usize = 1024;

/// Where a declarator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    File,
    Block,
    ForInit,
    Member,
    Parameter,
    TypeName,
}

#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub span: Span,
    pub derivations: List<Derivation>,
    pub attributes: List<Attribute>,
    pub asm_label: Option<ExprId>,
}

impl Declarator {
    /// A name alone, or nothing at all.
    pub fn bare(name: Option<Symbol>, pos: Pos) -> Self {
        Self {
            name,
            pos,
            span: Span::at(pos),
            derivations: List::EMPTY,
            attributes: List::EMPTY,
            asm_label: None,
        }
    }
}

impl Sema {
    /// The derivation that says what the declared name is.
    pub fn first_derivation(&self, derivations: List<Derivation>) -> Option<DerivationKind> {
        let mut kinds = self.unit[derivations].iter().map(|derivation| derivation.kind);
        kinds.find(|kind| !matches!(kind, DerivationKind::Parentheses))
    }

    pub(crate) fn declarator_type(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
    ) -> TypeId {
        if self.is_cxx() {
            return self.type_of_declarator(specifiers, declarator, context);
        }
        let Specifiers { ty, flags, .. } = self.unit[specifiers];
        if flags.contains(SpecifierFlags::DEDUCED) {
            return self.fail_type(d::CANNOT_DEDUCE, declarator.pos, &[]);
        }
        if flags.contains(SpecifierFlags::IMPLICIT_INT) {
            self.note_implicit_int(declarator.name, declarator.pos);
        }
        self.derive_type(ty, specifiers, declarator, context)
    }

    pub(crate) fn note_implicit_int(&mut self, name: Option<Symbol>, pos: Pos) {
        if self.has(Feature::C23) {
            self.report(d::MISSING_TYPE, pos, &[&name]);
        } else if self.has(Feature::C99) {
            self.report_outdated(d::IMPLICIT_INT, pos, &[&name]);
        }
    }

    pub(super) fn derive_type(
        &mut self,
        base: TypeId,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
    ) -> TypeId {
        let Specifiers { storage, attributes, .. } = self.unit[specifiers];
        let lists = [attributes, declarator.attributes].into_iter().filter(|list| !list.is_empty());
        let mut ty = lists.clone().fold(base, |ty, list| self.apply_element_attributes(ty, list));
        let is_static = matches!(storage, StorageClass::Static | StorageClass::Extern);
        let needs_constant = matches!(context, Context::File | Context::Member) || is_static;
        let first = self.unit[declarator.derivations]
            .iter()
            .position(|d| !matches!(d.kind, DerivationKind::Parentheses));
        for index in (0..declarator.derivations.len()).rev() {
            let Derivation { kind, span, attributes } = self.unit[declarator.derivations][index];
            let pos = if declarator.name.is_some() { declarator.pos } else { span.first };
            ty = match kind {
                DerivationKind::Parentheses
                | DerivationKind::Reference { .. }
                | DerivationKind::MemberPointer { .. }
                | DerivationKind::FunctionTail { .. } => ty,
                DerivationKind::Pointer(_) if self.kind(ty).is_error() => ty,
                DerivationKind::Pointer(qualifiers) => {
                    let pointer = self.unit.types.pointer(ty);
                    self.qualify(pointer, qualifiers, span.first)
                }
                DerivationKind::Array { size, qualifiers, is_static, is_star } => {
                    if (is_static || !qualifiers.is_empty())
                        && !(context == Context::Parameter && first == Some(index))
                    {
                        self.report(d::ARRAY_QUALIFIERS_MISPLACED, span.first, &[]);
                    }
                    match self.array_length(size, is_star, needs_constant, pos) {
                        Some(length) => self.array_type(ty, length, pos),
                        None => TypeId::ERROR,
                    }
                }
                DerivationKind::Function { parameters, is_variadic, has_prototype, .. } => {
                    let form = SignatureForm { is_variadic, has_prototype, ..SignatureForm::default() };
                    self.function_type(ty, parameters, form, pos)
                }
            };
            if !attributes.is_empty() {
                ty = self.apply_element_attributes(ty, attributes);
                ty = self.apply_type_attributes(ty, attributes, true);
            }
            if self.unit.types.depth(ty) > MAX_TYPE_DEPTH {
                return self.fail_type(d::TYPE_TOO_DEEP, pos, &[&MAX_TYPE_DEPTH]);
            }
        }
        ty = self.apply_inner_conventions(ty, declarator.derivations);
        let names_type = storage == StorageClass::Typedef || context == Context::TypeName;
        ty = lists.fold(ty, |ty, list| self.apply_type_attributes(ty, list, names_type));
        if context == Context::File && self.unit.types.is_variably_modified(ty) {
            return self.fail_type(d::VARIABLY_MODIFIED_AT_FILE_SCOPE, declarator.pos, &[&declarator.name]);
        }
        ty
    }

    fn array_length(
        &mut self,
        size: Option<ExprId>,
        is_star: bool,
        needs_constant: bool,
        pos: Pos,
    ) -> Option<ArrayLength> {
        if is_star && self.scopes.kind() != ScopeKind::Parameters {
            self.report(d::STAR_OUTSIDE_PROTOTYPE, pos, &[]);
            return None;
        }
        let Some(size) = size else {
            return Some(if is_star { ArrayLength::Unspecified } else { ArrayLength::Unknown });
        };
        if !self.require_integer(size, "the size of an array") {
            return None;
        }
        let is_constant = portico_eval::is_integer_constant_expression(&self.unit, size);
        let folded = match portico_eval::fold_integer(&self.unit, size) {
            Ok(folded) if is_constant || !self.reads_object(size) => Some(folded),
            Err(failure) if matches!(failure.reason, portico_eval::Reason::Error) => return None,
            _ => None,
        };
        let is_signed = self.unit.int_format(self.unit[size].ty).is_some_and(|format| format.signed);
        if folded.is_some_and(|folded| folded.value < 0 && is_signed) {
            self.report(d::NEGATIVE_ARRAY_SIZE, pos, &[]);
            return None;
        }
        let Some(folded) = folded.filter(|_| is_constant || needs_constant) else {
            self.needs(Feature::C99, pos, "variable length arrays");
            return Some(ArrayLength::Variable(size));
        };
        if !is_constant || folded.overflowed {
            self.report(d::FOLDED_ARRAY_SIZE, pos, &[]);
        }
        if folded.value == 0 {
            self.extension(pos, "arrays of size zero");
        }
        Some(ArrayLength::Fixed(folded.value.try_into().unwrap_or(u64::MAX)))
    }

    pub(crate) fn array_type(&mut self, element: TypeId, length: ArrayLength, pos: Pos) -> TypeId {
        match self.kind(element) {
            TypeKind::Error => return TypeId::ERROR,
            TypeKind::Function(_) => return self.fail_type(d::ARRAY_OF_FUNCTIONS, pos, &[]),
            _ if !self.unit.is_complete(element) => {
                return self.fail_type(d::INCOMPLETE_ELEMENT, pos, &[&element]);
            }
            TypeKind::Record(id) if self.unit[id].is_flexible => {
                self.extension(pos, "an array of structures with a flexible array member");
            }
            _ => {}
        }
        let size = self.size_of(element);
        let align = self.unit.types.adornment(element).align;
        if size.zip(align).is_some_and(|(size, align)| size % u64::from(align.get()) != 0) {
            return self.fail_type(d::OVERALIGNED_ELEMENT, pos, &[&element]);
        }
        if let ArrayLength::Fixed(length) = length {
            let limit = portico_layout::max_object_size(&self.unit.target);
            if size.unwrap_or(1).max(1).checked_mul(length).is_none_or(|size| size > limit) {
                return self.fail_type(d::ARRAY_TOO_LARGE, pos, &[&limit]);
            }
        }
        self.unit.types.array(element, length)
    }

    fn function_type(
        &mut self,
        mut result: TypeId,
        parameters: List<DeclId>,
        form: SignatureForm,
        pos: Pos,
    ) -> TypeId {
        if matches!(self.kind(result), TypeKind::Array { .. } | TypeKind::Function(_)) {
            result = self.fail_type(d::INVALID_RESULT_TYPE, pos, &[&result]);
        }
        let parameters = if form.has_prototype { &self.unit[parameters] } else { &[] };
        let types: SmallVec<[TypeId; 8]> = parameters.iter().map(|&decl| self.unit[decl].ty).collect();
        self.unit.types.function(result, &types, form)
    }

    pub fn type_name(&mut self, specifiers: SpecifiersId, declarator: &Declarator, span: Span) -> TypeNameId {
        let ty = self.declarator_type(specifiers, declarator, Context::TypeName);
        self.unit.type_names.push(TypeName { ty, specifiers, derivations: declarator.derivations, span })
    }

    /// The type of a parameter, with arrays and functions made pointers (C23 6.7.7.4p6).
    pub(super) fn parameter_type(&mut self, specifiers: SpecifiersId, declarator: &Declarator) -> TypeId {
        let Specifiers { storage, flags, .. } = self.unit[specifiers];
        if !matches!(storage, StorageClass::None | StorageClass::Register)
            || flags.intersects(SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTANT)
        {
            self.report(d::PARAMETER_STORAGE_CLASS, declarator.pos, &[&declarator.name]);
        }
        self.forbid_function_specifiers(specifiers, declarator);
        let written = self.declarator_type(specifiers, declarator, Context::Parameter);
        let pointee = match self.kind(written) {
            TypeKind::Function(_) => Some(written),
            _ => self.unit.types.element(written),
        };
        let Some(pointee) = pointee else { return written };
        let pointer = self.unit.types.pointer(pointee);
        let adjusted = self.unit.types.sugared(Sugar::Adjusted(written), pointer);
        match self.first_derivation(declarator.derivations) {
            Some(DerivationKind::Array { qualifiers, .. }) => adjusted.with(qualifiers),
            _ => adjusted,
        }
    }

    pub fn declare_parameter(&mut self, specifiers: SpecifiersId, declarator: &Declarator) -> DeclId {
        let ty = self.parameter_type(specifiers, declarator);
        let decl = self.add_parameter(Some(specifiers), declarator, ty);
        self.apply_decl_attributes(decl);
        decl
    }

    /// Declares a name of an old-style identifier list; it is an `int` until a declaration says more.
    pub fn declare_parameter_name(&mut self, name: Symbol, pos: Pos) -> DeclId {
        self.add_parameter(None, &Declarator::bare(Some(name), pos), TypeId::INT)
    }

    fn add_parameter(
        &mut self,
        specifiers: Option<SpecifiersId>,
        declarator: &Declarator,
        ty: TypeId,
    ) -> DeclId {
        let decl = self.new_decl(specifiers, declarator, ty);
        if let Some(binding) =
            declarator.name.and_then(|name| self.scopes.find_here(Namespace::Ordinary, name))
            && let Entity::Variable(id) = binding.entity
            && self.unit[id].definition == Definition::Elsewhere
        {
            if !self.compatible(ty, binding.ty) {
                self.report_conflict(
                    declarator.name.unwrap_or(Symbol::EMPTY),
                    declarator.pos,
                    ty,
                    binding.entity,
                    binding.ty,
                );
            }
            (self.unit[id].definition, self.unit[id].pos) = (Definition::Here, declarator.pos);
            self.attach(decl, binding.entity);
            return decl;
        }
        let id = self.new_variable(
            declarator.name,
            declarator.pos,
            ty,
            VariableKind::Parameter,
            Duration::Automatic,
        );
        self.unit[id].owner = None;
        if self.storage_of(decl).0 == StorageClass::Register {
            self.unit[id].flags |= VariableFlags::REGISTER;
        }
        if let Some(name) = declarator.name {
            if let Some(previous) = self.scopes.find_here(Namespace::Ordinary, name) {
                self.report_redeclaration(
                    name,
                    declarator.pos,
                    previous.entity,
                    matches!(previous.entity, Entity::Variable(_)),
                );
            }
            self.scopes.bind(Namespace::Ordinary, name, Entity::Variable(id), ty);
        }
        self.attach(decl, Entity::Variable(id));
        decl
    }

    /// Makes the parameters before a `;` mere declarations, which let the bounds of others name them.
    pub fn declare_forward(&mut self, parameters: &[DeclId], pos: Pos) {
        self.extension(pos, "forward declarations of parameters");
        for &decl in parameters {
            if let Entity::Variable(id) = self.unit[decl].entity {
                self.unit[id].definition = Definition::Elsewhere;
            }
        }
    }

    pub fn check_forward_parameters(&mut self, forward: &[DeclId]) {
        for &decl in forward {
            let Decl { entity, name, pos, .. } = self.unit[decl];
            if matches!(entity, Entity::Variable(id) if self.unit[id].definition == Definition::Elsewhere) {
                self.report(d::ONLY_FORWARD_PARAMETER, pos, &[&name]);
            }
        }
    }

    /// Checks a prototype's parameters, of which a lone `void` leaves none.
    pub fn parameter_list(&mut self, parameters: &[DeclId], is_variadic: bool) -> List<DeclId> {
        for &parameter in parameters {
            let Decl { ty, name, pos, .. } = self.unit[parameter];
            if !self.kind(ty).is_void() {
                continue;
            }
            if name.is_some() {
                self.report(d::VOID_PARAMETER, pos, &[&name]);
                continue;
            }
            if parameters.len() > 1
                || is_variadic
                || !self.qualifiers(ty).is_empty()
                || self.storage_of(parameter).0 != StorageClass::None
            {
                self.report(d::VOID_NOT_ALONE, pos, &[]);
            }
            if parameters.len() == 1 {
                return List::EMPTY;
            }
            self.unit[parameter].ty = TypeId::ERROR;
        }
        self.unit.decl_lists.add(parameters.iter().copied())
    }
}
