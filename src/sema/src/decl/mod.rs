//! Declarations.

mod declarator;
mod end_of_unit;
mod enumeration;
mod function;
mod linkage;
mod nested;
mod record;
mod specifiers;
mod tag;
mod variable;

pub use declarator::{Context, Declarator};
pub(crate) use end_of_unit::EndChecks;
pub(crate) use enumeration::OpenEnum;
pub(crate) use record::OpenRecord;
pub(crate) use specifiers::BIT_INT_MAX_WIDTH;
pub use specifiers::{SpecifierList, TypeSpecifier};
pub use tag::{TagHead, TagUse};

use crate::prelude::*;
use crate::report::{Argument, PlainName};
use crate::scope::Namespace;

impl Sema {
    /// Declares one declarator of a declaration at file or block scope. For a variable,
    /// [`Sema::finish_declarator`] follows.
    pub fn declare(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
        has_initializer: bool,
    ) -> DeclId {
        let ty = self.declarator_type(specifiers, declarator, context);
        self.declare_with_type(specifiers, declarator, context, ty, has_initializer)
    }

    fn declare_with_type(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
        ty: TypeId,
        has_initializer: bool,
    ) -> DeclId {
        let decl = self.new_decl(Some(specifiers), declarator, ty);
        let (storage, name, pos) =
            (self.unit[specifiers].storage, declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos);
        let is_function = self.kind(ty).is_function();
        if storage == StorageClass::Typedef || !is_function {
            self.forbid_function_specifiers(specifiers, declarator);
        }
        if context == Context::ForInit
            && !self.has(Feature::C23)
            && (is_function
                || !matches!(storage, StorageClass::None | StorageClass::Auto | StorageClass::Register))
        {
            self.report(d::FOR_DECLARES_NON_LOCAL, pos, &[&name]);
        }
        let entity = if storage == StorageClass::Typedef {
            self.declare_typedef(decl, name)
        } else if is_function {
            self.declare_function(decl, name, false)
        } else {
            self.declare_variable(decl, name, has_initializer)
        };
        if has_initializer && matches!(entity, Entity::Typedef(_) | Entity::Function(_)) {
            self.report(d::INITIALIZED_NON_VARIABLE, pos, &[&name]);
        }
        self.attach(decl, entity);
        self.apply_decl_attributes(decl);
        decl
    }

    pub(crate) fn new_decl(
        &mut self,
        specifiers: Option<SpecifiersId>,
        declarator: &Declarator,
        ty: TypeId,
    ) -> DeclId {
        let scope = self.current_scope();
        self.unit.decls.push(Decl {
            entity: Entity::Error,
            name: declarator.name,
            pos: declarator.pos,
            span: declarator.span,
            scope,
            ty,
            specifiers,
            derivations: declarator.derivations,
            attributes: declarator.attributes,
            asm_label: declarator.asm_label,
            value: None,
            previous: None,
            is_definition: false,
            is_implicit: false,
        })
    }

    /// Makes `decl` the latest declaration of `entity`.
    pub(crate) fn attach(&mut self, decl: DeclId, entity: Entity) {
        let previous = match entity {
            Entity::Variable(id) => self.unit[id].latest.replace(decl),
            Entity::Function(id) => self.unit[id].latest.replace(decl),
            Entity::Typedef(id) => self.unit[id].latest.replace(decl),
            Entity::Record(id) => self.unit[id].latest.replace(decl),
            Entity::Enum(id) => self.unit[id].latest.replace(decl),
            _ => None,
        };
        self.unit[decl].entity = entity;
        self.unit[decl].previous = previous;
    }

    pub(crate) fn storage_of(&self, decl: DeclId) -> (StorageClass, SpecifierFlags) {
        self.unit[decl].specifiers.map_or((StorageClass::None, SpecifierFlags::empty()), |id| {
            (self.unit[id].storage, self.unit[id].flags)
        })
    }

    fn forbid_function_specifiers(&mut self, specifiers: SpecifiersId, declarator: &Declarator) {
        for (flag, word) in [(SpecifierFlags::INLINE, "inline"), (SpecifierFlags::NORETURN, "_Noreturn")] {
            if self.unit[specifiers].flags.contains(flag) {
                self.report(d::FUNCTION_SPECIFIER_MISPLACED, declarator.pos, &[&declarator.name, &word]);
            }
        }
    }

    /// Reports that `name` is already declared in this scope, as something that it cannot be again.
    pub(crate) fn report_redeclaration(
        &mut self,
        name: Symbol,
        pos: Pos,
        previous: Entity,
        is_same_kind: bool,
    ) {
        if previous == Entity::Error {
            return;
        }
        let kind = if is_same_kind { d::REDECLARATION } else { d::DIFFERENT_KIND };
        self.report(kind, pos, &[&self.shared_name(name, previous)]);
        self.note_previous(self.unit.name_and_pos(previous).1);
    }

    /// The name that a declaration shares with `previous`, in quotes.
    fn shared_name(&self, name: Symbol, previous: Entity) -> String {
        match self.function_of(previous) {
            Some(id) => PlainName(Entity::Function(id)).text(&self.unit),
            None => name.text(&self.unit),
        }
    }

    pub(crate) fn report_conflict(
        &mut self,
        name: Symbol,
        pos: Pos,
        ty: TypeId,
        previous: Entity,
        previous_type: TypeId,
    ) {
        self.report(d::CONFLICTING_TYPES, pos, &[&self.shared_name(name, previous), &ty, &previous_type]);
        self.note_previous(self.unit.name_and_pos(previous).1);
    }

    fn declare_typedef(&mut self, decl: DeclId, name: Symbol) -> Entity {
        let Decl { ty: underlying, pos, .. } = self.unit[decl];
        let is_variably_modified = self.unit.types.is_variably_modified(underlying);
        match self.scopes.find_here(Namespace::Ordinary, name).map(|binding| binding.entity) {
            Some(previous @ Entity::Typedef(id)) if self.unit[id].pos != Pos::NONE => {
                let (types, earlier) = (&self.unit.types, self.unit[id].underlying);
                let is_same = types.canonical(earlier) == types.canonical(underlying)
                    || matches!(self.kind(earlier), TypeKind::Error)
                    || matches!(self.kind(underlying), TypeKind::Error);
                if is_variably_modified && self.compatible(earlier, underlying) {
                    self.report(d::VARIABLE_TYPEDEF_REDEFINED, pos, &[&name]);
                } else if !is_same {
                    self.report_conflict(name, pos, underlying, previous, earlier);
                } else {
                    self.needs(Feature::C11, pos, "the redefinition of a typedef");
                    if self.unit.types.adornment(underlying) == Adornment::default() {
                        return previous;
                    }
                }
            }
            Some(Entity::Typedef(_)) | None => {}
            Some(previous) => self.report_redeclaration(name, pos, previous, false),
        }
        if is_variably_modified {
            self.guard_variably_modified(name, pos);
        }
        self.unit[decl].is_definition = true;
        Entity::Typedef(self.define_typedef(name, pos, underlying))
    }

    pub(crate) fn define_typedef(&mut self, name: Symbol, pos: Pos, underlying: TypeId) -> TypedefId {
        let id = self.unit.typedefs.next_id();
        let ty = self.unit.types.sugared(Sugar::Typedef(id), underlying);
        self.unit.typedefs.push(Typedef {
            name,
            pos,
            underlying,
            ty,
            latest: None,
            properties: Properties::default(),
        });
        if self.is_cxx() {
            self.bind(self.scope(), name, Entity::Typedef(id));
        } else {
            self.scopes.bind(Namespace::Ordinary, name, Entity::Typedef(id), ty);
        }
        id
    }

    pub fn declaration(&mut self, kind: DeclarationKind, span: Span) -> DeclarationId {
        self.unit.declarations.push(Declaration { kind, span })
    }

    pub fn simple_declaration(
        &mut self,
        specifiers: SpecifiersId,
        declarators: &[DeclId],
        span: Span,
    ) -> DeclarationId {
        let declarators = self.unit.decl_lists.add(declarators.iter().copied());
        self.declaration(DeclarationKind::Simple { specifiers, declarators }, span)
    }

    /// Checks specifiers that no declarator follows, outside a record (C23 6.7.1p2).
    pub fn check_without_declarators(&mut self, specifiers: SpecifiersId, context: Context) {
        let Specifiers { span, storage, flags, ty, tag, .. } = self.unit[specifiers];
        let declares_something = tag.is_some_and(|tag| {
            self.unit[tag].name.is_some() || matches!(self.unit[tag].entity, Entity::Enum(_) | Entity::Error)
        });
        if flags.intersects(
            SpecifierFlags::INLINE
                | SpecifierFlags::NORETURN
                | SpecifierFlags::CONSTANT
                | SpecifierFlags::DEDUCED,
        ) {
            self.report(d::SPECIFIER_IN_EMPTY_DECLARATION, span.first, &[]);
        } else if context == Context::File && matches!(storage, StorageClass::Auto | StorageClass::Register) {
            self.report(d::AUTOMATIC_AT_FILE_SCOPE, span.first, &[&storage.spelling()]);
        } else if context == Context::ForInit && declares_something && !self.has(Feature::C23) {
            self.report(d::FOR_DECLARES_NON_LOCAL, span.first, &[&ty]);
        } else if self.qualifiers(ty).contains(Qualifiers::RESTRICT) && !self.kind(ty).is_pointer() {
            self.report(d::RESTRICT_NON_POINTER, span.first, &[&ty]);
        } else if !declares_something && !self.kind(ty).is_error() {
            self.report(d::DECLARES_NOTHING, span.first, &[]);
        } else if storage != StorageClass::None || !ty.written_qualifiers().is_empty() {
            self.report(d::USELESS_SPECIFIER, span.first, &[]);
        }
    }

    pub fn static_assertion(
        &mut self,
        condition: ExprId,
        message: Option<ExprId>,
        span: Span,
    ) -> DeclarationId {
        if self.is_cxx() {
            return self.cxx_static_assertion(condition, message, span);
        }
        self.needs(Feature::C11, span.first, "'_Static_assert'");
        if message.is_none() {
            self.needs(Feature::C23, span.first, "'_Static_assert' without a message");
        }
        let condition = self.value(condition);
        if self.integer_constant(condition, "the condition of a static assertion") == Some(0) {
            let text = message.and_then(|message| self.unit.narrow_string(message));
            let text = text.map_or(String::new(), |text| format!(": {:?}", String::from_utf8_lossy(text)));
            self.report(d::STATIC_ASSERTION_FAILED, span.first, &[&text]);
        }
        self.declaration(DeclarationKind::StaticAssert { condition, message }, span)
    }
}
