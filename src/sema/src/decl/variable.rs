//! Declarations and definitions of variables.

use super::{Context, Declarator};
use crate::prelude::*;
use crate::scope::Namespace;

impl Sema {
    pub(crate) fn new_variable(
        &mut self,
        name: Option<Symbol>,
        pos: Pos,
        ty: TypeId,
        kind: VariableKind,
        duration: Duration,
    ) -> VariableId {
        self.unit.variables.push(Variable {
            name,
            pos,
            ty,
            kind,
            duration,
            linkage: Linkage::None,
            definition: Definition::Here,
            flags: VariableFlags::empty(),
            init: None,
            owner: self.function.as_ref().map(|function| function.id),
            latest: None,
            properties: Properties::default(),
        })
    }

    pub(super) fn declare_variable(&mut self, decl: DeclId, name: Symbol, has_initializer: bool) -> Entity {
        let (storage, flags) = self.storage_of(decl);
        let (pos, at_file_scope) = (self.unit[decl].pos, self.is_at_file_scope());
        let is_constexpr = flags.contains(SpecifierFlags::CONSTEXPR);
        if is_constexpr {
            self.unit[decl].ty = self.constexpr_type(self.unit[decl].ty, pos);
        }
        let linkage = match storage {
            StorageClass::Extern => self.inherited_linkage(name),
            _ if !at_file_scope => Linkage::None,
            _ if storage == StorageClass::Static || is_constexpr => Linkage::Internal,
            _ => Linkage::External,
        };
        let duration = self.duration(storage, flags, pos);
        let definition = match storage {
            _ if has_initializer => Definition::Here,
            StorageClass::Extern | StorageClass::Register if linkage != Linkage::None => {
                Definition::Elsewhere
            }
            _ if at_file_scope => Definition::Tentative,
            _ => Definition::Here,
        };
        self.check_variable(decl, duration, linkage, has_initializer);
        self.unit[decl].is_definition = definition == Definition::Here;
        let ty = self.unit[decl].ty;
        let id = match self.redeclared(name, pos, linkage, false) {
            Some(Entity::Variable(id))
                if self.merge_variable(id, decl, name, linkage, duration, definition) =>
            {
                id
            }
            _ => {
                let id = self.new_variable(Some(name), pos, ty, VariableKind::Ordinary, duration);
                let variable = &mut self.unit[id];
                (variable.linkage, variable.definition) = (linkage, definition);
                variable.flags.set(VariableFlags::REGISTER, storage == StorageClass::Register);
                variable.flags.set(VariableFlags::CONSTEXPR, is_constexpr);
                if linkage != Linkage::None {
                    variable.owner = None;
                    self.introduce_linked(name, Entity::Variable(id));
                }
                id
            }
        };
        self.bind_linked(name, Entity::Variable(id), ty);
        if self.unit.types.is_variably_modified(ty) {
            self.guard_variably_modified(name, pos);
        }
        if duration == Duration::Automatic {
            self.guard_variable(id);
        } else if linkage == Linkage::None && !self.qualifiers(ty).contains(Qualifiers::CONST) {
            self.note_static_in_inline(name, pos);
        }
        Entity::Variable(id)
    }

    pub(crate) fn duration(&mut self, storage: StorageClass, flags: SpecifierFlags, pos: Pos) -> Duration {
        let is_static =
            self.is_at_file_scope() || matches!(storage, StorageClass::Static | StorageClass::Extern);
        if !flags.contains(SpecifierFlags::THREAD_LOCAL) {
            return if is_static { Duration::Static } else { Duration::Automatic };
        }
        if !is_static {
            self.report(d::AUTOMATIC_THREAD_LOCAL, pos, &[]);
        }
        Duration::Thread
    }

    fn check_variable(&mut self, decl: DeclId, duration: Duration, linkage: Linkage, has_initializer: bool) {
        let Decl { name, pos, ty, asm_label, .. } = self.unit[decl];
        let (storage, flags) = self.storage_of(decl);
        if self.is_at_file_scope() {
            if storage == StorageClass::Auto || storage == StorageClass::Register && asm_label.is_none() {
                self.report(d::AUTOMATIC_AT_FILE_SCOPE, pos, &[&storage.spelling()]);
            } else if storage == StorageClass::Register && has_initializer {
                self.report(d::INITIALIZED_GLOBAL_REGISTER, pos, &[&name]);
            }
        } else if storage == StorageClass::Extern && has_initializer {
            self.report(d::INITIALIZED_EXTERN, pos, &[&name]);
        }
        if flags.contains(SpecifierFlags::CONSTEXPR) && !has_initializer {
            self.report(d::CONSTEXPR_WITHOUT_INITIALIZER, pos, &[&name]);
        }
        let types = &self.unit.types;
        if linkage != Linkage::None && types.is_variably_modified(ty) {
            self.unit[decl].ty = self.fail_type(d::VARIABLY_MODIFIED_WITH_LINKAGE, pos, &[&name]);
        } else if duration != Duration::Automatic && types.is_variable_length(ty) {
            self.unit[decl].ty = self.fail_type(d::STATIC_VARIABLE_LENGTH, pos, &[&name]);
        } else if self.kind(ty).is_void() && storage != StorageClass::Extern {
            self.unit[decl].ty = self.fail_type(d::VOID_VARIABLE, pos, &[&name]);
        } else if has_initializer && !self.unit.is_complete(ty) && !self.kind(ty).is_array() {
            self.unit[decl].ty = self.fail_type(d::INCOMPLETE_VARIABLE, pos, &[&name, &ty]);
        } else if linkage == Linkage::Internal
            && storage == StorageClass::Static
            && !has_initializer
            && !self.unit.is_complete(ty)
        {
            self.extension(pos, "a tentative definition with internal linkage and an incomplete type");
        }
    }

    /// The type of a `constexpr` object written with type `ty` (C23 6.7.2p5).
    pub(crate) fn constexpr_type(&mut self, ty: TypeId, pos: Pos) -> TypeId {
        let inner = match self.kind(self.unit.types.innermost_element(ty)) {
            TypeKind::Record(id) => self.unit[id].member_qualifiers,
            _ => Qualifiers::empty(),
        };
        if !((self.qualifiers(ty) | inner) - Qualifiers::CONST).is_empty()
            || self.unit.types.is_variably_modified(ty)
        {
            return self.fail_type(d::INVALID_CONSTEXPR_TYPE, pos, &[&ty]);
        }
        ty.with(Qualifiers::CONST)
    }

    /// Adds a declaration to a variable; false if they do not go together.
    fn merge_variable(
        &mut self,
        id: VariableId,
        decl: DeclId,
        name: Symbol,
        linkage: Linkage,
        duration: Duration,
        definition: Definition,
    ) -> bool {
        let Decl { ty, pos, .. } = self.unit[decl];
        let (previous, earlier) = (Entity::Variable(id), self.unit[id].ty);
        if !self.compatible(ty, earlier) {
            self.report_conflict(name, pos, ty, previous, earlier);
            return false;
        }
        let is_constexpr = self.unit[id].flags.contains(VariableFlags::CONSTEXPR)
            || self.storage_of(decl).1.contains(SpecifierFlags::CONSTEXPR);
        if definition == Definition::Here && self.unit[id].definition == Definition::Here || is_constexpr {
            self.report_redefinition(name, pos, previous);
            return false;
        }
        self.check_same_linkage(name, pos, linkage, previous);
        if duration != self.unit[id].duration {
            self.report(d::THREAD_LOCAL_MISMATCH, pos, &[&name]);
            self.note_previous(self.unit[id].pos);
        }
        self.unit[id].ty = self.composite(ty, earlier);
        let variable = &mut self.unit[id];
        if definition > variable.definition {
            (variable.definition, variable.pos) = (definition, pos);
        }
        true
    }

    /// Declares a variable whose type comes from `initializer`, which was read without it in scope.
    pub fn declare_deduced(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
        mut initializer: ExprId,
    ) -> DeclId {
        let (pos, written) = (declarator.pos, initializer);
        if let ExprKind::Braces(items) = self.unit[initializer].kind
            && let [item] = self.unit[items]
        {
            initializer = item.value;
        }
        let ty = if self.first_derivation(declarator.derivations).is_some()
            || self.unit[specifiers].storage == StorageClass::Typedef
            || matches!(self.unit[initializer].kind, ExprKind::Braces(_))
        {
            self.fail_type(d::CANNOT_DEDUCE, pos, &[])
        } else if self.unit.bit_field(initializer).is_some() {
            self.fail_type(d::APPLIED_TO_BIT_FIELD, pos, &[&"auto"])
        } else {
            let deduced = self.value_type(self.unit[initializer].ty);
            let deduced = self.unit.types.sugared(Sugar::Deduced, deduced);
            let base = self.qualify(deduced, self.unit[specifiers].ty.written_qualifiers(), pos);
            self.unit[specifiers].ty = base;
            self.derive_type(base, specifiers, declarator, context)
        };
        let decl = self.declare_with_type(specifiers, declarator, context, ty, true);
        self.finish_declarator(decl, Some(written));
        decl
    }

    /// Gives a declarator its initialiser, or checks that it can do without one.
    pub fn finish_declarator(&mut self, decl: DeclId, initializer: Option<ExprId>) {
        self.unit[decl].value = initializer;
        let Decl { entity: entity @ Entity::Variable(id), name: Some(name), pos, .. } = self.unit[decl]
        else {
            return;
        };
        let ty = self.unit[id].ty;
        if let Some(initializer) = initializer {
            self.unit[decl].span.last = self.unit[initializer].last;
            self.initialize_variable(id, initializer);
        } else if self.unit[id].linkage == Linkage::None && !self.unit.is_complete(ty) {
            self.unit[id].ty = self.fail_type(d::INCOMPLETE_VARIABLE, pos, &[&name, &ty]);
        }
        if self.unit[id].ty != ty {
            self.scopes.bind(Namespace::Ordinary, name, entity, self.unit[id].ty);
        }
    }
}
