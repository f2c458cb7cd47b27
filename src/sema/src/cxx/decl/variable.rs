//! Variables, static data members, variable templates and structured bindings.

use super::{Declaring, Ending};
use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn cxx_duration(
        &self,
        scope: ScopeId,
        storage: StorageClass,
        flags: SpecifierFlags,
    ) -> Duration {
        match () {
            () if flags.contains(SpecifierFlags::THREAD_LOCAL) => Duration::Thread,
            () if self.is_namespace(scope)
                || self.record_of_scope(scope).is_some()
                || matches!(storage, StorageClass::Static | StorageClass::Extern) =>
            {
                Duration::Static
            }
            () => Duration::Automatic,
        }
    }

    pub(super) fn declare_cxx_variable(&mut self, declaring: &Declaring) -> Entity {
        let Declaring { decl, name, symbol, pos, mut ty, storage, flags, mut scope, head, ending, .. } =
            *declaring;
        let is_constexpr = flags.contains(SpecifierFlags::CONSTEXPR);
        if is_constexpr {
            ty = self.with_qualifiers(ty, Qualifiers::CONST);
        }
        if self.kind(ty).is_void() {
            ty = self.fail_type(d::VOID_VARIABLE, pos, &[&symbol]);
        }
        self.unit[decl].ty = ty;
        let (class, is_local_extern) =
            (self.record_of_scope(scope), storage == StorageClass::Extern && !self.is_namespace(scope));
        let duration = self.cxx_duration(scope, storage, flags);
        if is_local_extern && self.is_dependent(ty) {
            // Each instance declares the variable of the namespace.
            let id = self.new_variable(Some(symbol), pos, ty, VariableKind::Ordinary, duration);
            self.adopt(Entity::Variable(id), scope);
            self.unit[id].definition = Definition::Elsewhere;
            self.bind(scope, symbol, Entity::Variable(id));
            return Entity::Variable(id);
        } else if is_local_extern {
            scope = self.namespace_around(scope);
        }
        let is_inline = flags.contains(SpecifierFlags::INLINE)
            || is_constexpr && class.is_some() && self.has(Feature::Cxx17);
        let is_in_class = class.is_some() && name.qualifier == Qualifier::None;
        let defines = if is_in_class {
            is_inline || head.is_some() && ending == Ending::Initializer
        } else {
            ending == Ending::Initializer || storage != StorageClass::Extern && !declaring.is_specialization
        };
        self.unit[decl].is_definition = defines;
        let id = match self.redeclared_variable(declaring, scope, ty) {
            Some(id) => id,
            None => {
                let id = self.new_variable(
                    Some(symbol).filter(|&symbol| symbol != Symbol::EMPTY),
                    pos,
                    ty,
                    VariableKind::Ordinary,
                    duration,
                );
                self.adopt(Entity::Variable(id), scope);
                if self.is_namespace(scope) || class.is_some() {
                    let is_constant = self.qualifiers(ty) == Qualifiers::CONST
                        && storage != StorageClass::Extern
                        && !is_inline
                        && head.is_none();
                    let linkage = if class.is_none() && (storage == StorageClass::Static || is_constant) {
                        Linkage::Internal
                    } else {
                        Linkage::External
                    };
                    let is_extern_c =
                        self.cxx.place.is_extern_c && class.is_none() && linkage == Linkage::External;
                    let variable = &mut self.unit[id];
                    (variable.linkage, variable.owner, variable.definition) =
                        (linkage, None, Definition::Elsewhere);
                    variable.properties.marks.set(Marks::EXTERN_C, is_extern_c);
                    variable
                        .properties
                        .marks
                        .set(Marks::TEMPLATED, !is_local_extern && variable.properties.is(Marks::TEMPLATED));
                }
                self.bind_variable(id, declaring, scope);
                id
            }
        };
        if is_local_extern {
            self.bind(declaring.scope, symbol, Entity::Variable(id));
        }
        if ending == Ending::Instantiation {
            return Entity::Variable(id);
        }
        let variable = &mut self.unit[id];
        // Repeating a `constexpr` member outside its class defines nothing more ([depr.static_constexpr]).
        let may_repeat = variable.properties.is(Marks::INLINE)
            && variable.flags.contains(VariableFlags::CONSTEXPR)
            || head.is_some();
        let is_repeat = may_repeat && class.is_some() && !is_in_class;
        let is_initialized_again = ending == Ending::Initializer && variable.properties.is(Marks::DEFINED);
        let is_redefinition = defines
            && variable.definition == Definition::Here
            && variable.linkage != Linkage::None
            && !is_repeat;
        if defines {
            (variable.definition, variable.pos) = (Definition::Here, pos);
        }
        variable
            .flags
            .set(VariableFlags::CONSTEXPR, is_constexpr || variable.flags.contains(VariableFlags::CONSTEXPR));
        variable.properties.marks.set(Marks::INLINE, is_inline || variable.properties.is(Marks::INLINE));
        if flags.contains(SpecifierFlags::CONSTINIT) {
            variable.properties.marks |= Marks::CONSTINIT;
        }
        if is_redefinition || is_initialized_again {
            self.report(d::REDEFINITION, pos, &[&Entity::Variable(id)]);
        }
        if let Some(class) = class.filter(|_| is_in_class && !declaring.is_specialization) {
            self.check_static_member(id, class, ending == Ending::Initializer);
        }
        self.cxx.place.initialized = Some(Entity::Variable(id));
        Entity::Variable(id)
    }

    /// The variable that `extern T name;` in a function template declares.
    pub(crate) fn instantiate_extern(&mut self, pattern: VariableId) -> VariableId {
        let (Variable { name, pos, ty, duration, .. }, scope) =
            (self.unit[pattern].clone(), self.namespace_around(self.scope()));
        let (symbol, ty) = (name.unwrap_or(Symbol::EMPTY), self.substitute_type(ty, pos));
        if let Some(&known @ Entity::Variable(id)) = self.declared_in(scope, symbol).last() {
            if !self.compatible(ty, self.unit[id].ty) {
                self.report_conflict(symbol, pos, ty, known, self.unit[id].ty);
            }
            return id;
        }
        let id = self.new_variable(name, pos, ty, VariableKind::Ordinary, duration);
        self.adopt(Entity::Variable(id), scope);
        let variable = &mut self.unit[id];
        (variable.linkage, variable.owner, variable.definition) =
            (Linkage::External, None, Definition::Elsewhere);
        self.bind_as(scope, symbol, Entity::Variable(id), Access::Public, true);
        id
    }

    fn bind_variable(&mut self, id: VariableId, declaring: &Declaring, scope: ScopeId) {
        let Declaring { symbol, pos, name, .. } = *declaring;
        let entity = match (declaring.head, name.arguments) {
            (Some(head), Some(written)) => {
                let template = self
                    .lookup_in(scope, symbol, Want::Any, pos)
                    .first()
                    .and_then(|&entity| self.template_named_by(entity));
                match template.and_then(|template| {
                    Some((template, self.convert_template_arguments(template, written, pos)?.flat))
                }) {
                    Some((template, arguments)) => {
                        self.add_partial(template, head, arguments, Entity::Variable(id), pos)
                    }
                    None => self.report(d::NOT_A_TEMPLATE, pos, &[&symbol]),
                }
                return;
            }
            _ if name.qualifier != Qualifier::None => {
                return self.report_not_found(name.qualifier, symbol, pos);
            }
            (Some(head), None) => {
                self.check_parameter_order(head.parameters);
                Entity::Template(self.new_template(symbol, pos, head, Entity::Variable(id), scope))
            }
            (None, _) => Entity::Variable(id),
        };
        if self.unit[id].properties.is(Marks::EXTERN_C) {
            self.introduce_linked(symbol, entity);
        }
        if scope != declaring.scope {
            self.bind_as(scope, symbol, entity, Access::Public, true);
        } else if symbol != Symbol::EMPTY {
            self.bind_new(scope, symbol, entity, pos);
        }
        self.add_to_pattern(scope, Member::Entity(entity));
    }

    fn redeclared_variable(
        &mut self,
        declaring: &Declaring,
        scope: ScopeId,
        ty: TypeId,
    ) -> Option<VariableId> {
        let Declaring { symbol, pos, name, head, .. } = *declaring;
        if !self.is_namespace(scope) && name.qualifier == Qualifier::None && !declaring.is_specialization
            || head.is_some() && name.arguments.is_some()
        {
            return None;
        }
        let is_own = |entity: &Entity| {
            matches!(self.pattern_of(*entity), Entity::Variable(_))
                && (self.scope_of(*entity) == scope
                    || name.qualifier != Qualifier::None
                    || name.arguments.is_some() && self.is_from_inline_namespace(*entity, scope))
        };
        let linked = self.linked.get(&symbol).copied().filter(|_| self.cxx.place.is_extern_c);
        let previous = self.declared_in(scope, symbol).into_iter().find(is_own).or(linked)?;
        let id = match (previous, name.arguments, self.pattern_of(previous)) {
            (Entity::Template(template), Some(written), _) => {
                self.variable_specialization(template, written, pos)?
            }
            (_, _, Entity::Variable(id)) => id,
            _ => return None,
        };
        let earlier = self.unit[id].ty;
        if declaring.is_specialization
            && name.arguments.is_none()
            && !self.has_placeholder(ty)
            && !self.has_placeholder(earlier)
            && !self.kind(ty).is_array()
            && !self.compatible(ty, earlier)
        {
            self.report_conflict(symbol, pos, ty, previous, earlier);
        } else if declaring.is_specialization {
            self.make_specialized(Entity::Variable(id));
            (self.unit[id].ty, self.unit[id].init) =
                (ty, self.unit[id].init.filter(|_| declaring.ending != Ending::Initializer));
        } else if !self.unit.types.flags(ty).is_empty() || self.is_dependent(earlier) {
            self.unit[id].ty = if self.kind(earlier).is_array() { ty } else { earlier };
        } else if self.compatible(ty, earlier) {
            self.unit[id].ty = self.composite(ty, earlier);
        } else {
            self.report_conflict(symbol, pos, ty, previous, earlier);
        }
        if declaring.storage == StorageClass::Static && self.unit[id].linkage == Linkage::External {
            self.report(d::STATIC_AFTER_NON_STATIC, pos, &[&symbol]);
        }
        if name.qualifier == Qualifier::None && scope == declaring.scope {
            self.bind(scope, symbol, previous);
        }
        Some(id)
    }

    /// Gives a declarator its initialiser, or lets it do without.
    pub fn finish_cxx_declarator(&mut self, decl: DeclId, written: Option<Written>) {
        self.unit[decl].value = written.map(|written| written.expr);
        if let Entity::Variable(id) = self.unit[decl].entity {
            let is_initialized = self.unit[id].properties.is(Marks::DEFINED);
            if written.is_some() || self.unit[decl].is_definition && !is_initialized {
                self.initialize_local(id, written);
            } else if self.unit[decl].is_definition {
                self.enter_definition(id);
            }
        }
        self.cxx.place.initialized = None;
    }

    /// Initialises a variable, and gives it and the names that it is decomposed into.
    pub(crate) fn initialize_local(
        &mut self,
        id: VariableId,
        written: Option<Written>,
    ) -> SmallVec<[VariableId; 1]> {
        let entity = Entity::Variable(id);
        let mut variables = smallvec![id];
        if written.is_some() {
            self.mark(entity, Marks::DEFINED);
        }
        if self.is_marked(entity, Marks::TEMPLATED) {
            self.initialize_pattern(id, written);
            variables.extend(self.cxx.bindings.get(&id).into_iter().flatten().copied());
            return variables;
        }
        self.initialize_cxx_variable(id, written);
        let Variable { name, pos, duration, linkage, ty, init, .. } = self.unit[id];
        if self.function.as_ref().is_some_and(|function| self.is_checked_constexpr(function.id)) {
            self.require_literal(ty, pos);
        }
        if duration != Duration::Automatic && linkage == Linkage::None {
            self.refuse_in_constexpr("a static or thread-local variable", pos);
        }
        if duration == Duration::Automatic {
            self.guard_variable(id);
            if init.is_some() || self.unit.destructor_of(ty).is_some() {
                self.guard_initialization(name, pos);
            }
        } else if linkage == Linkage::None && self.is_in_function() {
            self.discriminate(entity, name.unwrap_or(Symbol::EMPTY), TypeId::VOID);
        } else {
            self.enter_definition(id);
        }
        for (index, name) in self.cxx.bindings.get(&id).cloned().unwrap_or_default().into_iter().enumerate() {
            self.initialize_binding(id, name, index);
            if self.unit[name].linkage != Linkage::None {
                self.enter_definition(name);
            } else if duration != Duration::Automatic {
                self.discriminate(
                    Entity::Variable(name),
                    self.unit[name].name.unwrap_or(Symbol::EMPTY),
                    TypeId::VOID,
                );
            }
            variables.push(name);
        }
        variables
    }

    /// Gives a local the function that its `cleanup` attribute names.
    pub(crate) fn apply_cxx_cleanup(&mut self, id: VariableId, name: Symbol, pos: Pos) {
        let is_settled = !self.is_templated() && !self.has_placeholder(self.unit[id].ty);
        let ([Entity::Function(function)], true) = (&self.lookup(name, Want::Any, pos)[..], is_settled)
        else {
            return self
                .unsupported(pos, "a 'cleanup' attribute that needs overloading, deduction or a template");
        };
        let (function, pointer) = (*function, self.unit.types.pointer(self.unit[id].ty));
        // The address is passed as it is, so only a conversion that keeps it will do.
        let keeps_address = matches!(self.unit.types.parameters(self.signature(function)), &[ty]
            if self.unit.types.pointee(ty).is_some_and(|to| self.kind(to).is_void() || self.same_unqualified(to, self.unit[id].ty)));
        if !keeps_address || self.record(self.signature(function).result).is_some() {
            let ty = self.unit[function].ty;
            return self.report(d::NO_CONVERSION, pos, &[&pointer, &ty]);
        }
        self.need(Entity::Function(function), pos);
        self.unit[id].properties.details_mut().cleanup = Some(function);
    }

    fn enter_definition(&mut self, id: VariableId) {
        if self.unit[id].definition == Definition::Here
            && !self.unit[id].properties.is(Marks::TEMPLATED)
            && self.cxx.functions.defined.insert(id)
        {
            self.unit.initialization_order.push(id);
            if !self.unit[id].properties.is(Marks::INSTANTIATED) {
                self.unit[id].properties.marks -= Marks::USED;
                self.need(Entity::Variable(id), self.unit[id].pos);
            }
        }
    }

    /// Keeps the initialiser as written, and checks as much as does not wait for arguments.
    fn initialize_pattern(&mut self, id: VariableId, written: Option<Written>) {
        let Some(written) = written else { return };
        self.cxx.written.insert(Entity::Variable(id), written);
        self.forbid_packs_in(written.expr);
        let (ty, is_local) = (self.unit[id].ty, self.unit[id].owner.is_some());
        match self
            .checked(written.expr)
            .filter(|_| !self.is_dependent(ty) && is_local && !self.cxx.bindings.contains_key(&id))
        {
            Some(expr) => self.initialize_cxx_variable(id, Some(Written { expr, ..written })),
            None if is_local
                && (self.has_placeholder(ty) || self.kind(ty).is_array() && !self.unit.is_complete(ty)) =>
            {
                self.unit[id].ty = TypeId::UNKNOWN
            }
            None => {}
        }
    }

    pub(crate) fn initialize_cxx_variable(&mut self, id: VariableId, mut written: Option<Written>) {
        let Variable { mut ty, pos, definition, .. } = self.unit[id];
        if let Some(written) =
            written.as_mut().filter(|written| written.is_direct && self.cxx.bindings.contains_key(&id))
            && let Some(&[only]) = self.list_items(written.expr).as_deref()
            && self.unit.kind_of(only).is_array()
        {
            written.expr = only;
        }
        let is_array_copy = self.cxx.bindings.contains_key(&id)
            && !self.kind(ty).is_reference()
            && written.is_some_and(|written| self.unit.kind_of(written.expr).is_array());
        let is_made_in_place =
            written.is_some_and(|written| self.unit[written.expr].category == Category::Rvalue);
        ty = match written {
            Some(written) if is_array_copy => self.bare(self.type_of(written.expr)).with(self.qualifiers(ty)),
            _ if !self.has_placeholder(ty) => ty,
            Some(written) => self.deduce_placeholder(ty, written),
            None if matches!(self.kind(ty), TypeKind::Dependent(Dependent::DeducedClass(_))) => {
                let expr = self.build(Form::Parentheses, &[], Span::at(pos));
                self.deduce_placeholder(ty, Written { expr, is_direct: true })
            }
            None => self.fail_type(d::CANNOT_DEDUCE, pos, &[]),
        };
        let is_unbounded = matches!(self.kind(ty), TypeKind::Array { length: ArrayLength::Unknown, .. })
            && written.is_some();
        if !self
            .require_object_type(if is_unbounded { self.unit.types.innermost_element(ty) } else { ty }, pos)
        {
            ty = TypeId::ERROR;
        }
        self.unit[id].ty = ty;
        let init = match written {
            Some(written) if is_array_copy && is_made_in_place => Some(written.expr),
            Some(written) if is_array_copy => Some(self.copy_elements(ty, written.expr, written.is_direct)),
            Some(written) => Some(self.initialize(ty, written.expr, written.is_direct)),
            None => self.default_initialize(ty, pos),
        };
        if definition == Definition::Here && !init.is_some_and(|init| self.is_error(init)) {
            self.check_destructible(ty, pos);
        }
        let Some(init) = init else { return };
        if is_unbounded {
            self.unit[id].ty = if self.is_error(init) {
                TypeId::ERROR
            } else {
                self.bare(self.type_of(init)).with(self.qualifiers(ty))
            };
        }
        self.unit[id].init = Some(self.with_extended_temporaries(init, id));
        if !self.is_error(init) && !self.is_templated() {
            self.check_constant_variable(id);
        }
    }

    /// Brings an instance up to date with its pattern, and defines it if its type needs that.
    pub(crate) fn prepare_variable(&mut self, id: VariableId, pos: Pos) {
        let entity = Entity::Variable(id);
        if self.unit[id].linkage == Linkage::None
            || self.unit[id].init.is_some()
            || !self.is_marked(entity, Marks::INSTANTIATED)
        {
            return;
        }
        if self
            .cxx
            .templates
            .origins
            .get(&entity)
            .is_some_and(|origin| self.cxx.written.contains_key(&origin.pattern))
        {
            self.mark(entity, Marks::DEFINED);
            let ty = self.unit[id].ty;
            if self.has_placeholder(ty) || self.kind(ty).is_array() && !self.unit.is_complete(ty) {
                self.define_variable(id, pos);
            }
        }
    }

    /// Instantiates what the pattern has of an initialiser and a definition; false if there is no pattern.
    pub(crate) fn define_variable(&mut self, id: VariableId, pos: Pos) -> bool {
        let entity = Entity::Variable(id);
        let Some(origin @ Origin { pattern: Entity::Variable(pattern), .. }) =
            self.cxx.templates.origins.get(&entity).copied()
        else {
            return false;
        };
        let is_elsewhere =
            self.is_marked(entity, Marks::INSTANTIATED_ELSEWHERE) && !self.is_marked(entity, Marks::INLINE);
        if self.unit[pattern].definition == Definition::Here && !is_elsewhere {
            self.unit[id].definition = Definition::Here;
        }
        let written = self.cxx.written.get(&origin.pattern).copied();
        if self.unit[id].init.is_none()
            && (written.is_some() || self.unit[id].definition == Definition::Here)
            && self.cxx.functions.defining.insert(entity)
        {
            let env = self.fresh_env(origin.env);
            self.instantiating(entity, pos, |sema| {
                sema.elsewhere(origin.scope, Some(env), |sema| {
                    sema.cxx.place.initialized = Some(entity);
                    if sema.kind(sema.unit[id].ty).is_array() {
                        sema.unit[id].ty = sema.substitute_type(sema.unit[pattern].ty, pos);
                    }
                    let written = written.map(|written| sema.substitute_written(written));
                    sema.initialize_cxx_variable(id, written);
                });
                Some(())
            });
            self.cxx.functions.defining.remove(&entity);
        }
        self.enter_definition(id);
        true
    }

    /// Declares the names of a structured binding, whose unnamed variable `decl` declares ([dcl.struct.bind]).
    pub fn declare_bindings(&mut self, decl: DeclId, names: &[(Symbol, Pos)]) {
        let Entity::Variable(whole) = self.unit[decl].entity else { return };
        let (scope, duration) = (self.home_scope(), self.unit[whole].duration);
        self.deprecate_volatile(
            self.unit.types.referee(self.unit[whole].ty),
            "structured binding",
            self.unit[whole].pos,
        );
        let names = names
            .iter()
            .map(|&(name, pos)| {
                let id =
                    self.new_variable(Some(name), pos, TypeId::UNKNOWN, VariableKind::Ordinary, duration);
                self.adopt(Entity::Variable(id), scope);
                if self.is_namespace(scope) {
                    // Nothing else can declare them.
                    (self.unit[id].linkage, self.unit[whole].linkage) =
                        (Linkage::Internal, Linkage::Internal);
                    self.unit[id].definition = Definition::Here;
                }
                self.bind_new(scope, name, Entity::Variable(id), pos);
                self.cxx.binding_types.insert(id, TypeId::UNKNOWN);
                id
            })
            .collect();
        self.cxx.bindings.insert(whole, names);
    }

    /// The variables that a finished declarator stands for.
    pub fn variables_of(&mut self, decl: DeclId) -> DeclarationKind {
        let Entity::Variable(id) = self.unit[decl].entity else { return DeclarationKind::Empty(List::EMPTY) };
        let names = self.cxx.bindings.get(&id).cloned().unwrap_or_default();
        DeclarationKind::Variables(self.unit.variable_lists.add([id].into_iter().chain(names)))
    }

    /// Each name is a reference, to a part of the whole or to what `get` gives.
    fn initialize_binding(&mut self, whole: VariableId, name: VariableId, index: usize) {
        let (pos, count) = (self.unit[name].pos, self.cxx.bindings.get(&whole).map_or(0, Vec::len));
        let object = self.variable_expr(whole, pos);
        let (declared, value) = match self.binding_part(whole, object, index) {
            Some((length, ..)) if length != count => {
                if index == 0 {
                    self.report(d::BINDING_COUNT, pos, &[&self.type_of(object), &length, &count]);
                }
                (TypeId::ERROR, self.error_expr(pos))
            }
            Some((_, declared, value)) if let Some(field) = self.unit.bit_field(value) => {
                // No reference can stand for it, so each use of the name becomes the member itself.
                self.cxx.bound_bit_fields.insert(name, (whole, field));
                self.cxx.binding_types.insert(name, declared);
                self.unit[name].ty = self.bare(declared);
                return self.initialize_cxx_variable(name, Some(Written { expr: value, is_direct: false }));
            }
            Some((_, declared, value)) => (declared, value),
            None if self.is_error(object) => (TypeId::ERROR, object),
            None => (TypeId::ERROR, self.fail(d::CANNOT_DECOMPOSE, pos, &[&self.type_of(object)])),
        };
        self.unit[name].ty = self.reference_to(declared, !self.is_lvalue(value), pos);
        self.cxx.binding_types.insert(name, declared);
        self.initialize_cxx_variable(name, Some(Written { expr: value, is_direct: false }));
        if self.unit[name].duration == Duration::Automatic {
            self.guard_variable(name);
        }
    }

    /// How many parts there are, and the type and value of one.
    fn binding_part(
        &mut self,
        whole: VariableId,
        object: ExprId,
        index: usize,
    ) -> Option<(usize, TypeId, ExprId)> {
        let (ty, pos) = (self.type_of(object), self.pos_of(object));
        let position = self.integer_node(index as i128, self.size_type(), pos);
        if let TypeKind::Array { length: ArrayLength::Fixed(length), .. } = self.kind(ty) {
            let element = self.build(Form::Index, &[object, position], Span::at(pos));
            return Some((length as usize, self.type_of(element), element));
        }
        let mut class = self.record(ty).filter(|_| self.require_complete(ty, pos))?;
        let (argument, number) = (self.type_argument(ty), self.expr_argument(position));
        if let Some(size) = self.library_class("tuple_size", &[argument], pos) {
            let length = self.qualified_value(size, "value", pos);
            let length = self.integer_value(length, "'std::tuple_size'");
            let length = self.constant_integer(length, "'std::tuple_size'")? as usize;
            if index >= length {
                return Some((length, TypeId::ERROR, object));
            }
            let element = self.library_class("tuple_element", &[number, argument], pos)?;
            let (member, get) = (self.intern("type"), self.intern("get"));
            let declared = self.type_named(
                Name {
                    qualifier: Qualifier::Type(element),
                    id: Unqualified::Identifier(member),
                    arguments: None,
                },
                pos,
            );
            let name = Name {
                qualifier: Qualifier::None,
                id: Unqualified::Identifier(get),
                arguments: Some(self.unit.types.intern_arguments(&[number])),
            };
            let object =
                if matches!(self.kind(self.unit[whole].ty), TypeKind::Reference { is_rvalue: false, .. }) {
                    object
                } else {
                    self.as_xvalue(object)
                };
            let is_member = self
                .lookup_member(class, get, Want::Any, pos)
                .iter()
                .any(|&entity| matches!(entity, Entity::Template(id) if matches!(self.unit[self.unit[self.unit[id].parameters][0]].kind, TemplateParameterKind::Value(_))));
            return Some((length, declared, self.call_member_or_free(name, object, is_member)));
        }
        let (whole_class, mut holders) = (class, Vec::new());
        let mut pending = vec![class];
        while let Some(next) = pending.pop() {
            pending.extend(
                self.direct_bases(next)
                    .into_iter()
                    .filter(|&base| !self.class(base).facts.contains(ClassFacts::EMPTY)),
            );
            holders.extend(Some(next).filter(|next| {
                self.notes(*next).fields.iter().any(|&field| !self.is_padding(field))
                    && !holders.contains(next)
            }));
        }
        class = match holders[..] {
            [] => class,
            [only] => only,
            _ => return None,
        };
        let mut fields = self.notes(class).fields.clone();
        fields.retain(|&field| !self.is_padding(field));
        if fields.iter().any(|&field| self.unit[field].name.is_none()) {
            return None;
        }
        let Some(&field) = fields.get(index).filter(|_| self.unit[class].kind != TagKind::Union) else {
            return Some((fields.len(), TypeId::ERROR, object));
        };
        self.check_access(whole_class, Entity::Field(field), pos);
        let member = self.field_of(object, field, pos);
        Some((
            fields.len(),
            if self.kind(self.unit[field].ty).is_reference() {
                self.unit[field].ty
            } else {
                self.type_of(member)
            },
            member,
        ))
    }

    /// `std::name<arguments>`, if that is a complete class.
    fn library_class(&mut self, name: &str, arguments: &[TemplateArgument], pos: Pos) -> Option<TypeId> {
        let Entity::Template(template) = self.library_name(name)? else { return None };
        let arguments = self.unit.types.intern_arguments(arguments);
        let ty = self.specialize(TemplateName::Template(template), arguments, pos);
        let value = self.intern("value");
        let class = self.record(ty).filter(|_| self.try_complete(ty, pos))?;
        (name != "tuple_size" || !self.lookup_member(class, value, Want::Any, pos).is_empty()).then_some(ty)
    }

    pub(crate) fn qualified_value(&mut self, class: TypeId, member: &str, pos: Pos) -> ExprId {
        let name = Name {
            qualifier: Qualifier::Type(class),
            id: Unqualified::Identifier(self.intern(member)),
            arguments: None,
        };
        let meaning = self.meaning(name, pos);
        self.name_expr(name, meaning, Span::at(pos))
    }

    /// `object.name()`, or `name(object)` with only argument-dependent lookup.
    pub(crate) fn call_member_or_free(&mut self, name: Name, object: ExprId, is_member: bool) -> ExprId {
        let span = Span::at(self.pos_of(object));
        if is_member {
            let callee = self.build(Form::Member { name, is_arrow: false }, &[object], span);
            return self.build(Form::Call, &[callee], span);
        }
        let callee = self.build(Form::Name { name, found: List::EMPTY }, &[], span);
        self.build(Form::Call, &[callee, object], span)
    }
}
