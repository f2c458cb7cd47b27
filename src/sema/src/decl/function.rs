//! Declarations and definitions of functions (C23 6.9.2).

use super::{Context, Declarator};
use crate::prelude::*;
use crate::scope::Namespace;
use crate::spelling::Among;
use crate::stmt::OpenFunction;

impl Sema {
    pub(crate) fn new_function(
        &mut self,
        name: Symbol,
        pos: Pos,
        ty: TypeId,
        linkage: Linkage,
    ) -> FunctionId {
        self.unit.functions.push(Function {
            name,
            pos,
            ty,
            linkage,
            is_inline: false,
            is_inline_only: false,
            is_referenced: false,
            builtin: None,
            is_in_library: false,
            body: None,
            method: None,
            latest: None,
            properties: Properties::default(),
        })
    }

    pub(super) fn declare_function(&mut self, decl: DeclId, name: Symbol, is_definition: bool) -> Entity {
        let Decl { pos, ty, derivations, .. } = self.unit[decl];
        let (storage, flags) = self.storage_of(decl);
        if self.function.is_some() && (is_definition || storage == StorageClass::Auto) {
            return Entity::Function(self.declare_nested_function(decl, name, is_definition));
        }
        let is_static = storage == StorageClass::Static && self.is_at_file_scope();
        if !(is_static || matches!(storage, StorageClass::None | StorageClass::Extern))
            || flags.intersects(SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR)
        {
            self.report(d::FUNCTION_STORAGE_CLASS, pos, &[&name]);
        }
        if self.unit.types.is_variably_modified(ty) {
            self.report(d::VARIABLY_MODIFIED_WITH_LINKAGE, pos, &[&name]);
        }
        if !is_definition
            && let Some(DerivationKind::Function { parameters, has_prototype: false, .. }) =
                self.first_derivation(derivations)
            && !parameters.is_empty()
        {
            self.report(d::PARAMETER_NAMES_WITHOUT_TYPES, pos, &[]);
        }
        let linkage = if is_static { Linkage::Internal } else { self.inherited_linkage(name) };
        let id = match self.redeclared(name, pos, linkage, true) {
            Some(Entity::Function(id)) if self.merge_function(id, decl, linkage, is_definition) => id,
            _ => {
                let id = self.new_function(name, pos, ty, linkage);
                if linkage == Linkage::External {
                    self.recognize_library_function(id);
                }
                self.introduce_linked(name, Entity::Function(id));
                id
            }
        };
        let is_main = self.has(Feature::Hosted) && self.unit.compilation.lexicon.bytes(name) == b"main";
        if is_main && flags.intersects(SpecifierFlags::INLINE | SpecifierFlags::NORETURN) {
            self.report(d::MAIN_WITH_FUNCTION_SPECIFIER, pos, &[]);
        } else {
            self.unit[id].is_inline |= flags.contains(SpecifierFlags::INLINE);
        }
        if flags.contains(SpecifierFlags::NORETURN) {
            self.unit[id].properties.traits |= Traits::NO_RETURN;
        }
        self.bind_linked(name, Entity::Function(id), ty);
        Entity::Function(id)
    }

    /// Adds a declaration to a function; false if they do not go together.
    pub(super) fn merge_function(
        &mut self,
        id: FunctionId,
        decl: DeclId,
        linkage: Linkage,
        is_definition: bool,
    ) -> bool {
        let Decl { ty, pos, .. } = self.unit[decl];
        let Function { name, ty: earlier, body, latest, .. } = self.unit[id];
        let previous = Entity::Function(id);
        let Some(signature) = self.unit.types.function_signature(ty) else { return false };
        // An old-style definition is checked against the prototype once its parameters are known.
        let is_old_style_definition = is_definition && !signature.form.has_prototype;
        let agrees = match (body, self.unit.types.function_signature(earlier)) {
            (_, Some(old)) if is_old_style_definition => {
                self.compatible_unqualified(signature.result, old.result)
            }
            (Some(body), _) if signature.form.has_prototype => self.compatible(ty, body.passed_as),
            _ => self.compatible(ty, earlier),
        };
        let was_implicit = std::iter::successors(latest, |&decl| self.unit[decl].previous)
            .all(|decl| self.unit[decl].is_implicit);
        if agrees {
            self.unit[id].ty = self.composite(ty, earlier);
        } else if was_implicit && (self.kind(signature.result).is_void() || self.unit[id].builtin.is_some()) {
            self.report(d::CONFLICTS_WITH_IMPLICIT, pos, &[&name]);
            self.note_previous(self.unit[id].pos);
            (self.unit[id].ty, self.unit[id].builtin) = (ty, None);
        } else {
            self.report_conflict(name, pos, ty, previous, earlier);
            return false;
        }
        // A GNU `extern inline` body gives way to a real definition, or to a static function.
        let gives_way = self.follows_gnu_inline(id) && self.is_inline_only(id);
        if gives_way && linkage == Linkage::Internal {
            return false;
        }
        if is_definition && (body.is_some() || self.unit[id].properties.details().indirection.is_some()) {
            let (storage, flags) = self.storage_of(decl);
            if !gives_way || storage == StorageClass::Extern && flags.contains(SpecifierFlags::INLINE) {
                self.report_redefinition(name, pos, previous);
                return false;
            }
            self.unit[id].properties.traits -= Traits::ALWAYS_INLINE | Traits::ARTIFICIAL;
        }
        self.check_same_linkage(name, pos, linkage, previous);
        true
    }

    pub(super) fn follows_gnu_inline(&self, id: FunctionId) -> bool {
        self.has(Feature::Gnu89Inline) || self.unit[id].properties.has(Traits::GNU_INLINE)
    }

    /// Whether, by the declarations so far, the body defines no symbol (C23 6.7.5p7).
    pub(super) fn is_inline_only(&self, id: FunctionId) -> bool {
        let function = &self.unit[id];
        if !function.is_inline || function.linkage != Linkage::External {
            return false;
        }
        let form = |decl| {
            let (storage, flags) = self.storage_of(decl);
            (flags.contains(SpecifierFlags::INLINE), storage == StorageClass::Extern)
        };
        let mut forms = std::iter::successors(function.latest, |&decl| self.unit[decl].previous)
            .filter(|&decl| self.unit[decl].scope == self.unit.file_scope())
            .map(form);
        if self.follows_gnu_inline(id) {
            function.body.is_none_or(|body| form(body.decl) == (true, true))
                && !forms.any(|form| form == (true, false))
        } else {
            forms.all(|form| form == (true, false))
        }
    }

    /// Declares a function that is called without a declaration.
    pub(crate) fn declare_implicitly(&mut self, name: Symbol, pos: Pos) -> (FunctionId, TypeId) {
        if self.has(Feature::C99) {
            self.report_outdated(d::IMPLICIT_FUNCTION_DECLARATION, pos, &[&name]);
            self.suggest(name, pos, Among::Visible);
        }
        let unknown = self.unit.types.function(TypeId::INT, &[], SignatureForm::default());
        let id = match self.linked.get(&name) {
            Some(&Entity::Function(id)) => id,
            _ => {
                let ty = self.library_function_type(name).unwrap_or(unknown);
                let id = self.new_function(name, pos, ty, Linkage::External);
                self.recognize_library_function(id);
                if let Some(&previous) = self.linked.get(&name) {
                    self.report_redeclaration(name, pos, previous, false);
                }
                self.introduce_linked(name, Entity::Function(id));
                id
            }
        };
        let ty = self.unit[id].ty;
        let decl = self.new_decl(None, &Declarator::bare(Some(name), pos), ty);
        self.unit[decl].is_implicit = true;
        self.attach(decl, Entity::Function(id));
        self.scopes.bind(Namespace::Ordinary, name, Entity::Function(id), ty);
        (id, ty)
    }

    /// Starts a definition, whose declarator ends in a parameter list. Old-style declarations,
    /// [`Sema::begin_body`] and [`Sema::finish_function`] follow.
    pub fn begin_function(&mut self, specifiers: SpecifiersId, declarator: &Declarator) -> DeclId {
        let (name, pos) = (declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos);
        let (parameters, scope) = match self.first_derivation(declarator.derivations) {
            Some(DerivationKind::Function { parameters, scope, .. }) => (parameters, scope),
            _ => (List::EMPTY, None),
        };
        let is_nested = self.function.is_some();
        let context = if is_nested { Context::Block } else { Context::File };
        let mut ty = self.declarator_type(specifiers, declarator, context);
        if !self.kind(ty).is_function() {
            ty = self.unit.types.function(TypeId::ERROR, &[], SignatureForm::default());
        }
        let decl = self.new_decl(Some(specifiers), declarator, ty);
        self.unit[decl].is_definition = true;
        let earlier = match is_nested {
            true => self.scopes.find_here(Namespace::Ordinary, name).map(|binding| binding.entity),
            false => self.linked.get(&name).copied(),
        };
        let earlier = match earlier {
            Some(Entity::Function(id)) => self.unit.types.function_signature(self.unit[id].ty),
            _ => None,
        };
        let entity = self.declare_function(decl, name, true);
        self.attach(decl, entity);
        self.apply_decl_attributes(decl);
        let Entity::Function(id) = entity else { return decl };
        self.unit[id].pos = pos;
        let mut result =
            self.unit.types.function_signature(ty).map_or(TypeId::ERROR, |signature| signature.result);
        if !self.kind(result).is_void() && !self.unit.is_complete(result) {
            result = self.fail_type(d::INCOMPLETE_RESULT, pos, &[&result]);
        }
        let result = self.unit.types.unqualified(result);
        self.scopes.reopen(scope);
        self.undeclared.clear();
        let outer = self.function.take().map(Box::new);
        self.function.insert(OpenFunction::new(id, decl, result, parameters, earlier)).outer = outer;
        decl
    }

    /// Gives a name of the identifier list its type.
    pub fn declare_old_style_parameter(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
    ) -> DeclId {
        let ty = self.parameter_type(specifiers, declarator);
        let decl = self.new_decl(Some(specifiers), declarator, ty);
        let (name, pos) = (declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos);
        let Some(entity @ Entity::Variable(id)) =
            self.scopes.find_here(Namespace::Ordinary, name).map(|b| b.entity)
        else {
            self.report(d::NO_SUCH_PARAMETER, pos, &[&name]);
            return decl;
        };
        if self.unit[id].latest.is_some_and(|latest| self.unit[latest].specifiers.is_some()) {
            self.report_redeclaration(name, pos, entity, true);
        }
        let is_register = self.unit[specifiers].storage == StorageClass::Register;
        let variable = &mut self.unit[id];
        (variable.ty, variable.pos) = (ty, pos);
        variable.flags.set(VariableFlags::REGISTER, is_register);
        self.scopes.bind(Namespace::Ordinary, name, entity, ty);
        self.attach(decl, entity);
        self.apply_decl_attributes(decl);
        decl
    }

    /// Checks the parameters, now that all have their types.
    pub fn begin_body(&mut self, old_style_declarations: &[DeclarationId]) {
        let Some(function) = &self.function else { return };
        let (id, decl, declared, earlier) =
            (function.id, function.decl, function.parameters, function.earlier);
        let mut parameters = SmallVec::<[VariableId; 8]>::new();
        for index in 0..declared.len() {
            if let Entity::Variable(parameter) = self.unit[self.unit[declared][index]].entity {
                self.check_defined_parameter(parameter, id);
                parameters.push(parameter);
            }
        }
        let mut passed_as = self.unit[decl].ty;
        if let Some(signature) = self.unit.types.function_signature(passed_as)
            && !signature.form.has_prototype
        {
            passed_as = self.old_style_type(
                id,
                signature,
                &parameters,
                earlier.filter(|earlier| earlier.form.has_prototype),
            );
        }
        // The block is not read yet, but the function counts as defined within it.
        let block = self.statement(StmtKind::Empty, self.unit[decl].span);
        if let Some(replaced) = self.unit[id].body {
            self.unit.written.replaced_bodies.insert(replaced.decl, replaced);
        }
        self.unit[id].body = Some(Body {
            coroutine: None,
            decl,
            passed_as,
            parameters: self.unit.variable_lists.add(parameters),
            old_style_declarations: self.unit.declaration_lists.add(old_style_declarations.iter().copied()),
            block,
            labels: List::EMPTY,
        });
    }

    fn check_defined_parameter(&mut self, id: VariableId, function: FunctionId) {
        self.unit[id].owner = Some(function);
        let Variable { name, pos, ty, latest: Some(decl), .. } = self.unit[id] else { return };
        self.unit[decl].is_definition = true;
        let has_star =
            |derivation: &Derivation| matches!(derivation.kind, DerivationKind::Array { is_star: true, .. });
        if self.unit[decl].specifiers.is_none() {
            self.note_implicit_int(name, pos);
        } else if !self.unit.is_complete(ty) {
            self.unit[id].ty = self.fail_type(d::INCOMPLETE_PARAMETER, pos, &[&name, &ty]);
            if let Some(name) = name {
                self.scopes.bind(Namespace::Ordinary, name, Entity::Variable(id), TypeId::ERROR);
            }
        } else if self.unit[self.unit[decl].derivations].iter().any(has_star) {
            self.report(d::STAR_OUTSIDE_PROTOTYPE, pos, &[]);
        } else if name.is_none() {
            self.needs(Feature::C23, pos, "unnamed parameters in a definition");
        }
    }

    /// What callers pass to an old-style definition: promoted values, unless a prototype came first.
    fn old_style_type(
        &mut self,
        id: FunctionId,
        signature: Signature,
        parameters: &[VariableId],
        prototype: Option<Signature>,
    ) -> TypeId {
        let mut types: Vec<_> =
            parameters.iter().map(|&parameter| self.argument_promotion(self.unit[parameter].ty)).collect();
        let Function { name, pos, .. } = self.unit[id];
        if let Some(prototype) = prototype {
            let expected = self.unit.types.parameters(prototype).to_vec();
            if expected.len() != types.len() {
                self.report(d::PARAMETER_COUNT_MISMATCH, pos, &[&name]);
            }
            for ((passed, expected), &parameter) in types.iter_mut().zip(expected).zip(parameters) {
                let Variable { name, pos, ty, .. } = self.unit[parameter];
                if self.compatible_unqualified(*passed, expected) {
                    continue;
                } else if self.compatible_unqualified(ty, expected) {
                    self.extension(
                        pos,
                        "an old-style parameter whose promoted type differs from the prototype's",
                    );
                } else {
                    self.report(d::PARAMETER_MISMATCH, pos, &[&name, &expected]);
                }
                *passed = expected;
            }
        }
        let form = prototype
            .map_or(SignatureForm { has_prototype: true, ..signature.form }, |prototype| prototype.form);
        self.unit.types.function(signature.result, &types, form)
    }

    pub fn finish_function(&mut self, items: &[StmtId], span: Span) {
        let labels = self.check_jumps();
        let scope = self.scopes.pop();
        let items = self.unit.stmt_lists.add(items.iter().copied());
        self.undeclared.clear();
        let Some(function) = self.function.take() else { return };
        self.check_nested_functions(&function.nested);
        self.function = function.outer.map(|outer| *outer);
        self.unit[function.decl].span.last = span.last;
        if let Some(body) = &mut self.unit.functions[function.id].body {
            body.labels = labels;
            self.unit.stmts[body.block] = Stmt { kind: StmtKind::Block { items, scope }, span };
        }
    }
}
