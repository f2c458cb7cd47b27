//! C++ declarations.

mod body;
mod enumeration;
mod exceptions;
mod function;
mod redeclaration;
mod variable;

use std::sync::Arc;

pub use body::{Deferred, DeferredKind};

use super::TemplateHead;
use super::init::MemberInitializer;
use super::prelude::*;
use crate::{Context, Declarator};

#[derive(Clone, Copy, Debug)]
pub struct CxxDeclarator {
    pub base: Declarator,
    pub name: Option<Name>,
    pub written_name: WrittenName,
    /// `...` stands before the name.
    pub is_pack: bool,
    pub says_override: bool,
    pub says_final: bool,
    /// An exception specification was written that allows exceptions.
    pub says_throwing: bool,
    /// The types in `throw(...)`.
    pub allowed_exceptions: Option<ArgumentsId>,
    /// Of a bit-field.
    pub width: Option<ExprId>,
    /// The trailing requires-clause.
    pub constraint: Option<ExprId>,
    /// The template parameters of a function, if `auto` in its parameters has added some.
    pub invented: Option<TemplateHead>,
}

/// What follows a declarator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    Initializer,
    Body,
    Defaulted,
    Deleted,
    Pure,
    /// Nothing, in an explicit instantiation.
    Instantiation,
}

/// What sema knows of functions, beyond the IL.
#[derive(Default, Encoded)]
pub(crate) struct Functions {
    /// Defaulted members not yet tried out, and whether that also decides what they throw.
    pub unchecked: IdMap<FunctionId, bool>,
    /// The dependent conditions of `noexcept`, by the pattern that has them.
    conditions: IdMap<FunctionId, ExprId>,
    /// Instances and destructors whose types do not say yet whether they throw.
    pending: IdSet<FunctionId>,
    /// What is being defined, so that nothing asks for its own definition.
    defining: IdSet<Entity>,
    /// The variables that are in the order of initialisation already.
    defined: IdSet<VariableId>,
    pub initializers: IdMap<FunctionId, Vec<MemberInitializer>>,
    pub inheriting: IdMap<(RecordId, FunctionId), FunctionId>,
    /// What a closure's conversion function gives, and what that calls.
    pub forwards: IdMap<FunctionId, FunctionId>,
    /// The patterns that are coroutines, and where each first shows it.
    pub coroutines: IdMap<FunctionId, Pos>,
    /// How often the body of a template has asked where it is. The answer names the function, so each instance asks again.
    pub sites_in_patterns: u32,
    /// Tells apart the parameters of a pattern by their places, and by whether their list is inside another.
    pub positions: IdMap<VariableId, u32>,
    pub class_parameters: IdSet<TemplateParameterId>,
    /// The built-in `<=>` for each type of operand.
    pub three_way: IdMap<TypeId, FunctionId>,
    /// An operator has failed for want of any viable candidate.
    pub had_no_operator: bool,
    /// The members of patterns that say `override`.
    pub overriders: IdSet<FunctionId>,
    /// The default arguments that ask where they are called, each with its scope.
    per_call: IdMap<Entity, (ExprId, ScopeId)>,
    /// The members whose addresses are taken, which need a body even if they are trivial.
    pub addressed: IdSet<FunctionId>,
    /// The conditions of `noexcept` whose tokens wait for the end of a class.
    unread: IdMap<FunctionId, Arc<Deferred>>,
    /// Those functions and their instances, each with the function that has the tokens.
    late: IdMap<FunctionId, FunctionId>,
    /// The one whose function is not declared yet.
    unclaimed: Option<Arc<Deferred>>,
    /// The user's, which are read as soon as they can be.
    awaiting_class: Vec<FunctionId>,
}

/// One declarator, on its way to becoming an entity.
#[derive(Clone, Copy)]
struct Declaring<'a> {
    decl: DeclId,
    declarator: &'a CxxDeclarator,
    name: Name,
    symbol: Symbol,
    pos: Pos,
    ty: TypeId,
    storage: StorageClass,
    flags: SpecifierFlags,
    scope: ScopeId,
    head: Option<&'a TemplateHead>,
    /// It follows `template <>`.
    is_specialization: bool,
    ending: Ending,
}

impl Sema {
    pub(crate) fn method(&self, id: FunctionId) -> &Method {
        self.unit[id].method.as_deref().expect("every C++ function but a builtin has a method")
    }

    pub(crate) fn method_mut(&mut self, id: FunctionId) -> &mut Method {
        self.unit[id].method.get_or_insert_default()
    }

    /// The parser is in the declarator's scope. `heads` are the template parameter lists before it.
    pub fn declare_cxx(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &CxxDeclarator,
        heads: &[TemplateHead],
        context: Context,
        ending: Ending,
    ) -> DeclId {
        let Specifiers { ty: base, storage, flags, .. } = self.unit[specifiers];
        let (pos, name) = (
            declarator.base.pos,
            declarator.name.unwrap_or(Name {
                qualifier: Qualifier::None,
                id: Unqualified::Identifier(Symbol::EMPTY),
                arguments: None,
            }),
        );
        let has_no_type = flags.contains(SpecifierFlags::IMPLICIT_INT);
        let base = match name.id {
            Unqualified::Conversion(ty) => ty,
            _ if has_no_type => TypeId::VOID,
            _ => base,
        };
        let ty = self.cxx_declarator_type(base, specifiers, &declarator.base, context);
        let decl = self.new_decl(Some(specifiers), &declarator.base, ty);
        self.record_declarator(decl, declarator, ending);
        let symbol = self.symbol_of(name.id);
        let is_friend = flags.contains(SpecifierFlags::FRIEND);
        let Some(scope) = (if is_friend {
            Some(self.namespace_around(self.scope()))
        } else {
            self.declarator_target(name.qualifier, pos)
        }) else {
            self.report(d::NO_SCOPE_FOR_DECLARATOR, pos, &[&symbol]);
            return decl;
        };
        self.forbid_packs_in_type(ty, pos);
        let head = if is_friend { heads.last() } else { self.own_head(heads, scope) };
        let is_specialization = !heads.is_empty() && !self.is_templated();
        if name.qualifier != Qualifier::None && !is_friend && ending != Ending::Instantiation {
            self.check_member_heads(scope, heads, pos);
        }
        let declaring = Declaring {
            decl,
            declarator,
            name,
            symbol,
            pos,
            ty,
            storage,
            flags,
            scope,
            head,
            is_specialization,
            ending,
        };
        let is_function = self.kind(ty).is_function() && storage != StorageClass::Typedef;
        if has_no_type && !is_function && !self.is_error_type(ty) {
            self.report(d::MISSING_TYPE, pos, &[&symbol]);
            self.unit[decl].ty = TypeId::ERROR;
            return decl;
        }
        if !is_function
            && flags.intersects(SpecifierFlags::VIRTUAL | SpecifierFlags::EXPLICIT | SpecifierFlags::FRIEND)
            && !self.is_error_type(ty)
        {
            self.report(d::ONLY_FOR_FUNCTIONS, pos, &[&symbol]);
        }
        if let Some(fault) = self.misplaced_specifier(&declaring, is_function) {
            self.report(d::INVALID_DECLARATION, pos, &[&symbol, &fault]);
        }
        let entity = match self.record_of_scope(scope) {
            _ if is_function => self.declare_cxx_function(&declaring),
            _ if storage == StorageClass::Typedef => self.declare_alias(symbol, pos, ty, &[]),
            Some(class) if storage != StorageClass::Static && name.qualifier == Qualifier::None => {
                self.declare_field(class, &declaring)
            }
            _ => self.declare_cxx_variable(&declaring),
        };
        self.attach(decl, entity);
        if declarator.name.is_some() && name.qualifier == Qualifier::None && !has_no_type {
            self.check_declared_name(symbol, entity, pos);
        }
        if ending != Ending::Instantiation {
            self.apply_decl_attributes(decl);
            self.settle_access(Some(entity));
        }
        decl
    }

    fn record_declarator(&mut self, decl: DeclId, declarator: &CxxDeclarator, ending: Ending) {
        let CxxDeclarator { written_name: name, width, constraint, .. } = *declarator;
        if name.is_empty() && width.is_none() && !declarator.is_pack {
            return;
        }
        let mut flags = match ending {
            Ending::Nothing | Ending::Initializer | Ending::Instantiation => DeclaratorFlags::empty(),
            Ending::Body => DeclaratorFlags::HAS_BODY,
            Ending::Defaulted => DeclaratorFlags::DEFAULTED,
            Ending::Deleted => DeclaratorFlags::DELETED,
            Ending::Pure => DeclaratorFlags::PURE,
        };
        flags.set(DeclaratorFlags::PACK, declarator.is_pack);
        flags.set(DeclaratorFlags::OVERRIDE, declarator.says_override);
        flags.set(DeclaratorFlags::FINAL, declarator.says_final);
        self.unit
            .written
            .declarators
            .insert(decl, WrittenDeclarator { name, flags, width, constraint, ..Default::default() });
    }

    /// [basic.start.main].
    fn main_fault(&self, declaring: &Declaring, is_function: bool) -> Option<&'static str> {
        if self.unit.compilation.lexicon.bytes(declaring.symbol) != b"main" || !self.has(Feature::Hosted) {
            return None;
        }
        let result =
            self.unit.types.function_signature(declaring.ty).map(|signature| self.bare(signature.result));
        Some(match result {
            _ if !is_function => "a global variable cannot be called 'main'",
            _ if declaring.head.is_some() => "'main' cannot be a template",
            _ if declaring.flags.intersects(SpecifierFlags::INLINE | SpecifierFlags::CONSTANT)
                || declaring.storage == StorageClass::Static =>
            {
                "'main' cannot be 'inline', 'constexpr' or 'static'"
            }
            Some(TypeId::INT | TypeId::ERROR) => return None,
            _ if declaring.flags.contains(SpecifierFlags::IMPLICIT_INT) => return None,
            _ => "'main' must return 'int'",
        })
    }

    fn misplaced_specifier(&self, declaring: &Declaring, is_function: bool) -> Option<&'static str> {
        let Declaring { storage, flags, scope, head, .. } = *declaring;
        let (is_typedef, is_member) =
            (storage == StorageClass::Typedef, self.record_of_scope(scope).is_some());
        Some(match () {
            () if declaring.declarator.is_pack => "only a parameter can be a pack",
            () if declaring.declarator.constraint.is_some() && !is_function => {
                "only a function has a trailing requires-clause"
            }
            () if declaring.declarator.constraint.is_some() && flags.contains(SpecifierFlags::VIRTUAL) => {
                "a virtual function cannot be constrained"
            }
            () if declaring.declarator.constraint.is_some()
                && flags.contains(SpecifierFlags::FRIEND)
                && head.is_none()
                && declaring.ending == Ending::Nothing
                && declaring.name.arguments.is_none()
                && declaring.name.qualifier == Qualifier::None =>
            {
                "a constrained friend that is no template must be a definition"
            }
            () if declaring.declarator.width.is_some() && (is_function || storage != StorageClass::None) => {
                "only a non-static data member can be a bit-field"
            }
            () if is_typedef && declaring.ending == Ending::Body => "a typedef cannot have a body",
            () if scope == self.unit.file_scope()
                && !is_typedef
                && let Some(fault) = self.main_fault(declaring, is_function) =>
            {
                fault
            }
            () if !is_function
                && (declaring.declarator.says_override || declaring.declarator.says_final)
                && !self.is_dependent(declaring.ty) =>
            {
                "only a virtual function can be 'override' or 'final'"
            }
            () if !is_function
                && !matches!(declaring.name.id, Unqualified::Identifier(_))
                && !self.is_error_type(declaring.ty)
                && !self.is_dependent(declaring.ty) =>
            {
                "only a function can have this name"
            }
            () if !is_function
                && flags.contains(SpecifierFlags::MUTABLE)
                && (!is_member || storage != StorageClass::None) =>
            {
                "only a non-static data member can be mutable"
            }
            () if flags.contains(SpecifierFlags::FRIEND)
                && self.record_of_scope(self.home_scope()).is_none() =>
            {
                "only a class has friends"
            }
            () if flags.contains(SpecifierFlags::FRIEND) && declaring.is_specialization => {
                "a friend cannot declare a specialization"
            }
            () if is_function
                && (storage == StorageClass::Register || is_member && storage == StorageClass::Extern) =>
            {
                "a function cannot have this storage class here"
            }
            () if storage == StorageClass::Static
                && is_member
                && declaring.name.qualifier != Qualifier::None =>
            {
                "'static' is not repeated outside the class"
            }
            () if declaring.ending == Ending::Instantiation
                && (storage != StorageClass::None
                    || flags.intersects(SpecifierFlags::INLINE | SpecifierFlags::CONSTANT)
                        && is_function) =>
            {
                "an explicit instantiation cannot have this specifier"
            }
            () if !is_function && flags.contains(SpecifierFlags::CONSTEVAL) => {
                "only a function can be 'consteval'"
            }
            () if flags.contains(SpecifierFlags::CONSTINIT)
                && (is_function || self.cxx_duration(scope, storage, flags) == Duration::Automatic) =>
            {
                "only a variable with static or thread storage duration can be 'constinit'"
            }
            () if is_typedef && head.is_some() => "a typedef cannot be a template",
            () if is_typedef && flags.intersects(SpecifierFlags::INLINE | SpecifierFlags::CONSTANT) => {
                "a typedef cannot have this specifier"
            }
            () if flags.contains(SpecifierFlags::FRIEND) && storage != StorageClass::None => {
                "a friend cannot have a storage class"
            }
            () if !is_function && flags.contains(SpecifierFlags::INLINE) && self.is_in_function_scope() => {
                "a variable in a block cannot be inline"
            }
            () if !is_function && is_member && storage == StorageClass::Static && self.is_local(scope) => {
                "a local class cannot have static data members"
            }
            () => return None,
        })
    }

    fn declare_field(&mut self, class: RecordId, declaring: &Declaring) -> Entity {
        if declaring.head.is_some()
            || declaring.storage != StorageClass::None
            || declaring
                .flags
                .intersects(SpecifierFlags::CONSTANT | SpecifierFlags::INLINE | SpecifierFlags::THREAD_LOCAL)
        {
            self.report(d::INVALID_DATA_MEMBER, declaring.pos, &[&declaring.symbol]);
        }
        let name = Some(declaring.symbol).filter(|&symbol| symbol != Symbol::EMPTY);
        let id = self.add_field(class, name, declaring.pos, declaring.ty, declaring.declarator.width);
        let marks = &mut self.unit[id].properties.marks;
        marks.set(Marks::MUTABLE, declaring.flags.contains(SpecifierFlags::MUTABLE));
        marks.set(Marks::DEFINED, declaring.ending == Ending::Initializer);
        self.check_field(id);
        Entity::Field(id)
    }

    /// Specifiers that no declarator follows: they may make a friend, or an anonymous union.
    pub fn declare_without_declarator(&mut self, specifiers: SpecifiersId) -> Option<DeclId> {
        let Specifiers { ty, tag, flags, storage, span, .. } = self.unit[specifiers];
        let pos = span.first;
        let class = tag.map(|tag| self.unit[tag].entity);
        self.settle_access(class);
        self.check_lone_specifiers(specifiers);
        if flags.contains(SpecifierFlags::FRIEND) {
            if !self.is_error_type(ty) {
                self.befriend_type(self.bare(ty), pos);
            }
            return None;
        }
        if !matches!(class, Some(Entity::Record(id)) if self.unit[id].name.is_none()) {
            if class.is_none()
                && !self.is_error_type(ty)
                && !matches!(self.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_))
            {
                self.report(d::DECLARES_NOTHING, pos, &[]);
            }
            return None;
        }
        let (scope, decl) =
            (self.home_scope(), self.new_decl(Some(specifiers), &Declarator::bare(None, pos), ty));
        let entity = match self.record_of_scope(scope) {
            Some(owner) => Entity::Field(self.add_field(owner, None, pos, ty, None)),
            None => {
                let duration = self.cxx_duration(scope, storage, flags);
                let id = self.new_variable(None, pos, ty, VariableKind::Ordinary, duration);
                self.adopt(Entity::Variable(id), scope);
                self.expose_members(Entity::Variable(id), ty, scope);
                self.initialize_local(id, None);
                Entity::Variable(id)
            }
        };
        self.attach(decl, entity);
        Some(decl)
    }

    pub(crate) fn new_typedef(&mut self, name: Symbol, pos: Pos, underlying: TypeId) -> TypedefId {
        let id = self.unit.typedefs.next_id();
        let ty = self.unit.types.sugared(Sugar::Typedef(id), underlying);
        self.unit.typedefs.push(Typedef {
            name,
            pos,
            underlying,
            ty,
            latest: None,
            properties: Properties::default(),
        })
    }

    /// A typedef, or `using name = ty`.
    pub fn declare_alias(
        &mut self,
        name: Symbol,
        pos: Pos,
        mut ty: TypeId,
        heads: &[TemplateHead],
    ) -> Entity {
        let scope = self.home_scope();
        if self.has_placeholder(ty) {
            ty = self.fail_type(d::MISPLACED_AUTO, pos, &[]);
        }
        let id = self.new_typedef(name, pos, ty);
        self.adopt(Entity::Typedef(id), scope);
        let entity = heads.last().map_or(Entity::Typedef(id), |head| {
            Entity::Template(self.new_template(name, pos, head, Entity::Typedef(id), scope))
        });
        for other in self.declared_in(scope, name) {
            let known = self.type_of_entity(self.pattern_of(other));
            match known {
                Some(known)
                    if self.canonical(known) == self.canonical(ty)
                        || self.is_error_type(ty)
                        || self.is_error_type(known) =>
                {
                    if matches!(other, Entity::Typedef(_) | Entity::Template(_)) {
                        return other;
                    }
                }
                _ if self.scope_of(other) != scope => self.unbind(scope, name, other),
                Some(known) => self.report_conflict(name, pos, ty, other, known),
                None => self.report_redeclaration(name, pos, other, false),
            }
        }
        // An unnamed class takes its first typedef name for linkage ([dcl.typedef]/9).
        let tag = match self.kind(ty) {
            TypeKind::Record(id) => Entity::Record(id),
            TypeKind::Enum(id) => Entity::Enum(id),
            TypeKind::Dependent(Dependent::Nested(tag)) => tag,
            _ => Entity::Error,
        };
        if self.unit.name_and_pos(tag).0.is_none()
            && self.scope_of(tag) == scope
            && self.unit.types.sugar(ty).is_none()
            && let Some(properties) = self.unit.properties_mut(tag)
        {
            properties.details_mut().linkage_name.get_or_insert(name);
        }
        self.bind(scope, name, entity);
        self.add_to_pattern(scope, Member::Entity(entity));
        entity
    }

    pub(crate) fn new_parameter(&mut self, name: Option<Symbol>, pos: Pos, ty: TypeId) -> VariableId {
        let id = self.new_variable(name, pos, ty, VariableKind::Parameter, Duration::Automatic);
        self.unit[id].owner = None;
        id
    }

    pub fn declare_cxx_parameter(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &CxxDeclarator,
        position: usize,
    ) -> DeclId {
        let Declarator { name, pos, .. } = declarator.base;
        let written = self.type_of_declarator(specifiers, &declarator.base, Context::Parameter);
        let mut ty = self.adjusted(written, pos);
        if self.is_decltype_auto(ty) {
            ty = self.without_placeholder(ty, pos);
        } else if self.has_placeholder(ty) {
            ty = self.invent_parameter(ty, declarator.is_pack, pos);
        }
        let is_pack = declarator.is_pack && self.has_pack(ty);
        let Specifiers { flags, storage, .. } = self.unit[specifiers];
        if declarator.is_pack && !is_pack && name.is_some() && !self.is_error_type(ty) {
            self.report(d::NOTHING_TO_EXPAND, pos, &[]);
        } else if !(flags
            - SpecifierFlags::WROTE_SIGNED
            - SpecifierFlags::IMPLICIT_INT
            - SpecifierFlags::EXTENSION
            - SpecifierFlags::DEDUCED)
            .is_empty()
            || matches!(storage, StorageClass::Static | StorageClass::Extern | StorageClass::Typedef)
        {
            self.report(d::PARAMETER_STORAGE_CLASS, pos, &[&name]);
        } else if self.kind(ty).is_void() && name.is_some() {
            ty = self.fail_type(d::VOID_VARIABLE, pos, &[&name]);
        }
        let listed = if is_pack { self.type_expanded_if_pack(ty) } else { ty };
        let (decl, id) =
            (self.new_decl(Some(specifiers), &declarator.base, listed), self.new_parameter(name, pos, ty));
        self.record_declarator(decl, declarator, Ending::Nothing);
        self.adopt(Entity::Variable(id), self.scope());
        self.unit[id].properties.marks.set(Marks::PACK, is_pack);
        if self.is_templated() {
            // That of a prototype inside a parameter list belongs to no function, which could tell its place.
            let is_inner = self.unit[self.scope()]
                .parent
                .is_some_and(|outer| self.unit[outer].kind == ScopeKind::Parameters);
            if is_inner {
                self.unit[id].properties.details_mut().discriminator = position as u32;
            }
            self.cxx.functions.positions.insert(id, position as u32 * 2 + u32::from(is_inner));
        }
        if let Some(name) = name {
            self.check_declared_name(name, Entity::Variable(id), pos);
            self.bind_new(self.scope(), name, Entity::Variable(id), pos);
        }
        self.attach(decl, Entity::Variable(id));
        self.apply_decl_attributes(decl);
        decl
    }

    /// The type that specifiers and a declarator give, where a type must be written.
    pub fn type_of_declarator(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
    ) -> TypeId {
        let Specifiers { ty, flags, span, .. } = self.unit[specifiers];
        if flags.contains(SpecifierFlags::IMPLICIT_INT) {
            return self.fail_type(d::MISSING_TYPE, span.first, &[&declarator.name]);
        }
        self.cxx_declarator_type(ty, specifiers, declarator, context)
    }

    pub(crate) fn cxx_static_assertion(
        &mut self,
        condition: ExprId,
        message: Option<ExprId>,
        span: Span,
    ) -> DeclarationId {
        let declaration = self.declaration(DeclarationKind::StaticAssert { condition, message }, span);
        // Since CWG 2518, an assertion in a template has no effect until that is instantiated.
        let waits = self.is_templated() && self.unit.compilation.dialect.is_at_least(13, 17);
        let Some(checked) = self.checked(condition).filter(|_| !waits) else {
            self.forbid_packs_in(condition);
            self.add_to_pattern(self.scope(), Member::StaticAssert(declaration));
            return declaration;
        };
        let checked = self.convert_to_bool(checked);
        if !self.is_templated() {
            self.unit[declaration].kind = DeclarationKind::StaticAssert { condition: checked, message };
        }
        if self.constant_integer(checked, "the condition of a static assertion") == Some(0) {
            let text = message.and_then(|message| self.unit.narrow_string(message));
            let text = text.map_or(String::new(), |text| format!(": {:?}", String::from_utf8_lossy(text)));
            self.report(d::STATIC_ASSERTION_FAILED, span.first, &[&text]);
        }
        declaration
    }

    pub fn is_parameter_pack(&self, decl: DeclId) -> bool {
        self.is_marked(self.unit[decl].entity, Marks::PACK)
    }

    /// Whether a declaration here would be a local one.
    pub fn is_in_function_scope(&self) -> bool {
        matches!(
            self.unit[self.home_scope()].kind,
            ScopeKind::Block | ScopeKind::Function(_) | ScopeKind::Parameters
        )
    }

    /// `using name = written;`.
    pub fn alias_declaration(
        &mut self,
        name: Symbol,
        pos: Pos,
        written: TypeNameId,
        attributes: List<Attribute>,
        heads: &[TemplateHead],
    ) -> DeclarationKind {
        let TypeName { ty, specifiers, derivations, .. } = self.unit[written];
        let ty = self.apply_element_attributes(ty, attributes);
        let ty = self.apply_type_attributes(ty, attributes, true);
        self.forbid_packs_in_type(ty, pos);
        let decl = self.new_decl(
            Some(specifiers),
            &Declarator { derivations, attributes, ..Declarator::bare(Some(name), pos) },
            ty,
        );
        let entity = self.declare_alias(name, pos, ty, heads);
        self.attach(decl, self.pattern_of(entity));
        self.check_declared_name(name, entity, pos);
        heads.last().into_iter().for_each(|head| self.check_parameter_order(head.parameters));
        self.apply_attribute_list(self.pattern_of(entity), attributes);
        DeclarationKind::Simple { specifiers, declarators: self.unit.decl_lists.add([decl]) }
    }
}
