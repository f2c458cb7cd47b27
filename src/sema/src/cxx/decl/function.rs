//! Declarations of functions and function templates ([dcl.fct]).

use super::{Declaring, Ending};
use crate::Declarator;
use crate::cxx::prelude::*;

impl Sema {
    /// The parameters that a declarator writes, or unnamed ones for a function type that a typedef gives.
    fn parameter_variables(
        &mut self,
        derivations: List<Derivation>,
        ty: TypeId,
        pos: Pos,
    ) -> List<VariableId> {
        let variables: SmallVec<[VariableId; 8]> = match self.first_derivation(derivations) {
            Some(DerivationKind::Function { parameters, .. }) => self.unit[parameters]
                .iter()
                .filter_map(
                    |&decl| if let Entity::Variable(id) = self.unit[decl].entity { Some(id) } else { None },
                )
                .collect(),
            _ => {
                let types = self
                    .unit
                    .types
                    .function_signature(ty)
                    .map(|signature| self.parameter_types(signature))
                    .unwrap_or_default();
                types.into_iter().map(|ty| self.new_parameter(None, pos, ty)).collect()
            }
        };
        self.unit.variable_lists.add(variables)
    }

    /// A function that is not yet bound, nor matched with earlier declarations.
    fn propose_function(
        &mut self,
        name: Symbol,
        kind: FunctionKind,
        decl: DeclId,
        scope: ScopeId,
    ) -> FunctionId {
        let Decl { ty, pos, derivations, .. } = self.unit[decl];
        let id = self.new_function(name, pos, ty, Linkage::External);
        let parameters = self.parameter_variables(derivations, ty, pos);
        self.unit[id].method = Some(Box::new(Method { kind, parameters, ..Method::default() }));
        self.adopt(Entity::Function(id), scope);
        self.set_aside_exceptions(id);
        self.claim_exceptions(id);
        id
    }

    pub(crate) fn lambda_operator(
        &mut self,
        derivations: List<Derivation>,
        is_mutable: bool,
        pos: Pos,
    ) -> (FunctionId, DeclId) {
        let auto = self.auto_type(false);
        let specifiers = self.unit.specifiers.push(Specifiers {
            span: Span::at(pos),
            storage: StorageClass::None,
            flags: SpecifierFlags::empty(),
            ty: auto,
            tag: None,
            attributes: List::EMPTY,
        });
        let declarator = Declarator { derivations, ..Declarator::bare(Some(self.cxx.known.call), pos) };
        let ty = self.cxx_declarator_type(auto, specifiers, &declarator, crate::Context::Member);
        let ty = self
            .with_signature(ty, |signature| signature.form.qualifiers.set(Qualifiers::CONST, !is_mutable));
        let decl = self.new_decl(Some(specifiers), &declarator, ty);
        let id = self.propose_function(
            self.cxx.known.call,
            FunctionKind::Operator(Operator::Call),
            decl,
            self.home_scope(),
        );
        self.unit[id].is_inline = true;
        self.unit[id].properties.marks |= Marks::HAS_THIS | Marks::DEFINED | Marks::CONSTEXPR;
        if self.cxx.immediate_lambdas.remove(&self.scope()) {
            self.unit[id].properties.marks |= Marks::CONSTEVAL;
        }
        self.attach(decl, Entity::Function(id));
        (id, decl)
    }

    fn kind_of_function(&mut self, declaring: &Declaring) -> (FunctionKind, Symbol) {
        let (known, has_type) = (self.cxx.known, !declaring.flags.contains(SpecifierFlags::IMPLICIT_INT));
        let (kind, name) = match declaring.name.id {
            Unqualified::Identifier(_) if !has_type && self.names_constructor(declaring.name) => {
                (FunctionKind::Constructor, known.constructor)
            }
            Unqualified::Identifier(name)
                if !has_type
                    && self
                        .lookup(name, Want::Type, declaring.pos)
                        .first()
                        .is_some_and(|&entity| self.is_type_template(entity)) =>
            {
                (FunctionKind::Guide, name)
            }
            Unqualified::Identifier(name) => (FunctionKind::Ordinary, name),
            Unqualified::Operator(operator) => (FunctionKind::Operator(operator), declaring.symbol),
            Unqualified::Literal(suffix) => (FunctionKind::Literal(suffix), declaring.symbol),
            Unqualified::Conversion(_) => (FunctionKind::Conversion, known.conversion),
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => {
                (FunctionKind::Destructor, known.destructor)
            }
        };
        let needs_type =
            matches!(kind, FunctionKind::Ordinary | FunctionKind::Operator(_) | FunctionKind::Literal(_));
        let specifiers = self.unit[declaring.decl].specifiers;
        let is_qualified = specifiers.is_some_and(|id| !self.qualifiers(self.unit[id].ty).is_empty());
        if needs_type != has_type || !needs_type && is_qualified {
            let unwanted = d::UNWANTED_RESULT_TYPE;
            match kind {
                _ if needs_type => self.report(d::MISSING_TYPE, declaring.pos, &[&declaring.symbol]),
                FunctionKind::Destructor => self.report(unwanted, declaring.pos, &[&"a destructor"]),
                FunctionKind::Conversion => self.report(unwanted, declaring.pos, &[&"a conversion function"]),
                _ => self.report(unwanted, declaring.pos, &[&declaring.symbol]),
            }
        }
        (kind, name)
    }

    pub(super) fn declare_cxx_function(&mut self, declaring: &Declaring) -> Entity {
        let Declaring { decl, name, pos, storage, flags, head, ending, .. } = *declaring;
        let (kind, symbol) = self.kind_of_function(declaring);
        let is_local = !self.is_namespace(declaring.scope) && self.record_of_scope(declaring.scope).is_none();
        let scope = if is_local { self.namespace_around(declaring.scope) } else { declaring.scope };
        let (class, is_friend) = (
            self.record_of_scope(scope).filter(|_| kind != FunctionKind::Guide),
            flags.contains(SpecifierFlags::FRIEND),
        );
        let id = self.propose_function(symbol, kind, decl, scope);
        self.constrain_function(id, declaring.declarator.constraint);
        if is_friend && (name.qualifier != Qualifier::None || name.arguments.is_some()) {
            if ending == Ending::Body {
                let fault = "a friend defined in a class must have a plain name";
                self.report(d::INVALID_FUNCTION, pos, &[&symbol, &fault]);
            } else if flags.contains(SpecifierFlags::EXPLICIT) {
                self.report(d::INVALID_FUNCTION, pos, &[&symbol, &"it cannot be explicit"]);
            }
            self.check_named_friend(id, name.qualifier, pos);
            self.befriend_named(name, pos);
            self.mark(Entity::Function(id), Marks::TEMPLATED);
            return Entity::Function(id);
        }
        if declaring.declarator.says_throwing
            && !self.has_pending_exceptions(id)
            && (kind == FunctionKind::Destructor || ending == Ending::Defaulted)
        {
            self.keep_throwing(id);
        }
        self.method_mut(id).allowed_exceptions = declaring
            .declarator
            .allowed_exceptions
            .map(|types| AllowedExceptions { types, replacement: None });
        let is_in_class = name.qualifier == Qualifier::None && (class.is_some() || is_friend);
        let is_defined = matches!(ending, Ending::Body | Ending::Defaulted | Ending::Deleted);
        let is_allocation =
            matches!(kind, FunctionKind::Operator(Operator::New { .. } | Operator::Delete { .. }));
        let is_extern_c = self.cxx.place.is_extern_c && class.is_none() && head.is_none();
        let waits = is_local && self.is_dependent(declaring.ty);
        let function = &mut self.unit[id];
        function.is_inline = flags.intersects(SpecifierFlags::INLINE | SpecifierFlags::CONSTANT)
            || is_in_class && is_defined
            || ending == Ending::Deleted;
        if storage == StorageClass::Static && class.is_none() {
            function.linkage = Linkage::Internal;
        }
        for (mark, holds) in [
            (Marks::HAS_THIS, class.is_some() && storage != StorageClass::Static && !is_allocation),
            (Marks::CONSTEXPR, flags.intersects(SpecifierFlags::CONSTANT)),
            (Marks::CONSTEVAL, flags.contains(SpecifierFlags::CONSTEVAL)),
            (Marks::VIRTUAL, flags.contains(SpecifierFlags::VIRTUAL)),
            (Marks::EXPLICIT, flags.contains(SpecifierFlags::EXPLICIT)),
            (Marks::FINAL, declaring.declarator.says_final),
            (Marks::PURE_VIRTUAL, ending == Ending::Pure),
            (Marks::DELETED, ending == Ending::Deleted),
            (Marks::DEFAULTED, ending == Ending::Defaulted),
            (Marks::DEFINED, is_defined),
            (Marks::USER_PROVIDED, !matches!(ending, Ending::Defaulted | Ending::Deleted)),
            (Marks::EXTERN_C, is_extern_c && storage != StorageClass::Static),
        ] {
            function.properties.marks.set(mark, holds);
        }
        if is_local && !waits {
            function.properties.marks -= Marks::TEMPLATED;
        }
        if let Some(&condition) =
            self.unit[decl].specifiers.and_then(|it| self.unit.written.explicit_conditions.get(&it))
        {
            let checked = self.checked(condition);
            let holds =
                checked.and_then(|checked| self.constant_condition(checked, "the condition of 'explicit'"));
            self.unit[id].properties.marks.set(Marks::EXPLICIT, holds == Some(true));
            self.method_mut(id).explicit_condition = Some(condition).filter(|_| checked.is_none());
        }
        self.unit[decl].is_definition = is_defined;
        self.check_function(id, declaring, is_in_class);
        if declaring.is_specialization || ending == Ending::Instantiation {
            return self.redeclare_instance(id, declaring);
        }
        let entity = head.map_or(Entity::Function(id), |head| {
            Entity::Template(self.new_template(symbol, pos, head, Entity::Function(id), scope))
        });
        let entity = match class {
            _ if kind == FunctionKind::Guide => {
                let template = self
                    .lookup(symbol, Want::Type, pos)
                    .first()
                    .and_then(|&entity| self.template_named_by(entity));
                match (self.guide_fault(id, template), template) {
                    (None, Some(template)) => {
                        self.add_guide(template, entity);
                        self.add_to_pattern(scope, Member::Guide(entity));
                    }
                    (fault, _) => {
                        self.report(d::INVALID_FUNCTION, pos, &[&symbol, &fault.unwrap_or_default()])
                    }
                }
                entity
            }
            _ if is_friend && self.depth_of(self.home_scope()) > 0 => {
                self.add_to_pattern(self.home_scope(), Member::FriendFunction(entity));
                entity
            }
            _ if is_friend => {
                let entity = self.introduce_friend(entity);
                self.befriend(entity);
                entity
            }
            _ if waits => entity,
            _ if name.qualifier != Qualifier::None => self.redeclare_qualified(entity, name.qualifier),
            Some(class) => self.introduce_member(class, entity, declaring.declarator.says_override),
            None => self.introduce_function(entity, is_local),
        };
        if is_local {
            self.bind(declaring.scope, symbol, entity);
            self.cxx.block_functions.insert((declaring.scope, symbol));
        }
        self.function_of(entity).into_iter().for_each(|merged| self.check_default_arguments(merged, pos));
        self.pattern_of(entity)
    }

    fn check_function(&mut self, id: FunctionId, declaring: &Declaring, is_in_class: bool) {
        let (signature, kind, marks) =
            (self.signature(id), self.unit.function_kind(id), self.unit[id].properties.marks);
        let is_member = self.unit.owner_of(Entity::Function(id)).is_some();
        let operands = signature.parameters.len() + usize::from(marks.contains(Marks::HAS_THIS));
        let takes_own_type = self.unit.types.parameters(signature).iter().any(|&ty| {
            let ty = self.unit.types.referee(ty);
            self.is_dependent(ty)
                || matches!(self.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_) | TypeKind::Error)
        });
        let is_qualified =
            !signature.form.qualifiers.is_empty() || signature.form.ref_qualifier != RefQualifier::None;
        let is_local_friend = declaring.flags.contains(SpecifierFlags::FRIEND) && self.is_local(self.scope());
        let is_structor = matches!(kind, FunctionKind::Constructor | FunctionKind::Destructor);
        let fault = match kind {
            _ if is_qualified && (!marks.contains(Marks::HAS_THIS) || is_structor) => {
                "only an ordinary non-static member function has qualifiers"
            }
            _ if marks.contains(Marks::VIRTUAL)
                && (!is_in_class
                    || !marks.contains(Marks::HAS_THIS)
                    || kind == FunctionKind::Constructor
                    || declaring.head.is_some()) =>
            {
                "it cannot be virtual"
            }
            _ if declaring.flags.contains(SpecifierFlags::EXPLICIT)
                && kind != FunctionKind::Guide
                && !(is_in_class && matches!(kind, FunctionKind::Constructor | FunctionKind::Conversion)) =>
            {
                "it cannot be explicit"
            }
            _ if declaring.flags.intersects(SpecifierFlags::MUTABLE | SpecifierFlags::THREAD_LOCAL) => {
                "a function cannot have this specifier"
            }
            FunctionKind::Constructor
            | FunctionKind::Destructor
            | FunctionKind::Conversion
            | FunctionKind::Operator(
                Operator::Assign(None) | Operator::Call | Operator::Index | Operator::Arrow,
            ) if !marks.contains(Marks::HAS_THIS) && !self.may_be_static_call(id) => {
                "it must be a non-static member function"
            }
            _ if is_local_friend && marks.contains(Marks::DEFINED) => "a local class cannot define a friend",
            _ if is_local_friend
                && !self
                    .scopes_from(self.scope())
                    .any(|scope| self.cxx.block_functions.contains(&(scope, declaring.symbol))) =>
            {
                "a friend of a local class must be declared in the block before it"
            }
            _ if declaring.name.arguments.is_some()
                && (declaring.head.is_some()
                    || is_structor
                        && !declaring.is_specialization
                        && declaring.ending != Ending::Instantiation
                        && !is_in_class) =>
            {
                "a function cannot be partially specialized"
            }
            _ if declaring.declarator.says_override && !is_in_class => {
                "only a declaration in the class can be 'override'"
            }
            FunctionKind::Destructor
                if self.unit.owner_of(Entity::Function(id)).is_some_and(|class| {
                    match declaring.name.id {
                        Unqualified::Destructor(ty) => {
                            !self.is_dependent(ty) && !self.same_unqualified(ty, self.unit[class].ty)
                        }
                        id => self.unit[class].name.map(Unqualified::DestructorNamed) != Some(id),
                    }
                }) =>
            {
                "a destructor has the name of its class"
            }
            FunctionKind::Destructor if declaring.head.is_some() => "a destructor cannot be a template",
            FunctionKind::Constructor
                if declaring.head.is_none()
                    && is_in_class
                    && self.required_arguments(id) <= 1
                    && self
                        .unit
                        .types
                        .parameters(signature)
                        .first()
                        .zip(self.unit.owner_of(Entity::Function(id)))
                        .is_some_and(|(&first, class)| self.same_unqualified(first, self.unit[class].ty)) =>
            {
                "a constructor cannot take its own class by value"
            }
            FunctionKind::Destructor
            | FunctionKind::Operator(Operator::New { .. } | Operator::Delete { .. })
                if marks.contains(Marks::CONSTEVAL) =>
            {
                "it cannot be consteval"
            }
            FunctionKind::Destructor if marks.contains(Marks::CONSTEXPR) && !self.has(Feature::Cxx20) => {
                "a destructor cannot be constexpr"
            }
            FunctionKind::Literal(_) if is_member => "a literal operator cannot be a member",
            FunctionKind::Literal(_) if marks.contains(Marks::EXTERN_C) => {
                "a literal operator cannot have C linkage"
            }
            FunctionKind::Literal(_) if declaring.head.is_some() && operands > 0 => {
                "a literal operator template takes no parameters"
            }
            FunctionKind::Literal(_)
                if declaring.head.is_none()
                    && !declaring.is_specialization
                    && declaring.ending != Ending::Instantiation
                    && !self.has_literal_parameters(id) =>
            {
                "no literal gives these arguments"
            }
            FunctionKind::Destructor | FunctionKind::Conversion if operands > 1 => "it takes no parameters",
            FunctionKind::Operator(operator @ (Operator::New { .. } | Operator::Delete { .. })) => {
                let Some(fault) = self.allocation_fault(
                    id,
                    matches!(operator, Operator::New { .. }),
                    declaring.head.is_some(),
                ) else {
                    return;
                };
                fault
            }
            FunctionKind::Operator(Operator::Call) => return,
            FunctionKind::Operator(_) if is_member && !marks.contains(Marks::HAS_THIS) => {
                "an operator cannot be a static member"
            }
            FunctionKind::Operator(_)
                if self.required_arguments(id) < signature.parameters.len() && !self.is_templated() =>
            {
                "an operator cannot have default arguments"
            }
            FunctionKind::Operator(_) if !is_member && !takes_own_type => {
                "an operator needs a parameter of class or enumeration type"
            }
            FunctionKind::Operator(operator)
                if !self.has_operand_count(operator, operands) && !self.is_templated() =>
            {
                "it has the wrong number of parameters"
            }
            FunctionKind::Operator(Operator::Step { .. })
                if operands == 2
                    && self.unit.types.parameters(signature).last().is_some_and(|&ty| {
                        !matches!(self.bare(ty), TypeId::INT | TypeId::ERROR) && !self.is_dependent(ty)
                    }) =>
            {
                "the last parameter of a postfix operator must be an 'int'"
            }
            _ if marks.contains(Marks::DEFAULTED)
                && !self.is_templated()
                && let Some(fault) = self.defaulted_fault(id) =>
            {
                fault
            }
            _ => return,
        };
        self.report(d::INVALID_FUNCTION, declaring.pos, &[&Entity::Function(id), &fault]);
    }

    fn has_operand_count(&self, operator: Operator, count: usize) -> bool {
        match operator {
            Operator::Binary(BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::BitAnd)
            | Operator::Step { .. } => matches!(count, 1 | 2),
            Operator::Not | Operator::Complement | Operator::Arrow | Operator::CoAwait => count == 1,
            _ => count == 2,
        }
    }

    /// Enters a member function, written or instantiated, in its class.
    pub(crate) fn introduce_member(
        &mut self,
        class: RecordId,
        entity: Entity,
        says_override: bool,
    ) -> Entity {
        let (scope, Some(id)) = (self.class(class).scope, self.function_of(entity)) else { return entity };
        let Function { name, pos, .. } = self.unit[id];
        let is_instance = self.cxx.place.env.is_some();
        for other in self.rivals_in(scope, name, entity) {
            if self.scope_of(other) != scope {
                if self.have_same_parameters(entity, other) && self.have_same_constraints(entity, other) {
                    self.unbind(scope, name, other);
                }
            } else if !is_instance
                && !matches!(other, Entity::Record(_) | Entity::Enum(_))
                && !self.is_dependent_using(other)
                && (self.function_of(other).is_none()
                    || self.declare_the_same(entity, other)
                    || self.mixes_ref_qualifiers(entity, other))
            {
                self.report_redeclaration(name, pos, other, self.function_of(other).is_some());
                return entity;
            }
        }
        self.bind(scope, name, entity);
        self.add_to_pattern(scope, Member::Entity(entity));
        if !self.is_marked(self.pattern_of(entity), Marks::TEMPLATED) {
            if self.unit[id].properties.is(Marks::DEFAULTED)
                && !self.unit[id].properties.is(Marks::USER_PROVIDED)
            {
                self.leave_to_be_checked(id);
            } else if self.unit.function_kind(id) == FunctionKind::Destructor {
                self.leave_destructor_pending(id);
            }
            self.settle_virtual(class, id, says_override);
        } else if says_override {
            self.cxx.functions.overriders.insert(id);
        }
        entity
    }

    /// Later compilers take C++23's static `operator()` in every dialect.
    fn may_be_static_call(&self, id: FunctionId) -> bool {
        self.unit.function_kind(id) == FunctionKind::Operator(Operator::Call)
            && self.unit.owner_of(Entity::Function(id)).is_some()
            && self.unit.compilation.dialect.is_at_least(13, 16)
    }
}
