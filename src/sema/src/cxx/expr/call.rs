//! Function calls ([expr.call], [over.match.call]).

use crate::cxx::convert::{Best, Choice, OverloadSet, Request, Source};
use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn cxx_call(&mut self, callee: ExprId, arguments: &[ExprId], span: Span) -> ExprId {
        let span = Span::new(self.pos_of(callee), span.last);
        if let Some(set) = self.overload_set(callee).filter(|set| {
            !(matches!(set.found[..], [Entity::Field(_)]) || (set.is_address && set.found.len() == 1))
        }) {
            return self.call_by_name(set, arguments, span);
        }
        if let ExprKind::Unresolved(id) = self.unit[self.unit.without_parens(callee)].kind
            && let [object, pointer] = self.unit[self.unit[id].operands]
            && matches!(self.unit[id].form, Form::MemberPointer { .. })
        {
            return self.call_through_member_pointer(object, pointer, arguments, span);
        }
        let callee = self.settle(callee);
        if let Some(class) = self.record(self.type_of(callee)) {
            return self.call_object(callee, class, arguments, span);
        }
        let callee = self.value(callee);
        let ty = self.type_of(callee);
        match self.unit.types.pointee(ty).and_then(|pointee| self.unit.types.function_signature(pointee)) {
            Some(signature) => self.finish_call(signature, None, None, arguments, span, |arguments| {
                ExprKind::Call { callee, arguments }
            }),
            None if self.is_error(callee) => callee,
            None => self.fail(d::NOT_CALLABLE, span.first, &[&ty]),
        }
    }

    fn call_by_name(&mut self, mut set: OverloadSet, arguments: &[ExprId], span: Span) -> ExprId {
        let (symbol, pos) = (self.symbol_of(set.name.id), span.first);
        if let (Some(object), []) = (set.object, &set.found[..]) {
            // A scalar's destructor does nothing ([expr.pseudo]).
            self.check_argument_count(arguments.len(), 0, 0, None, pos);
            let call = self.convert(Conversion::ToVoid, object, TypeId::VOID);
            let ends_lifetime = self.has(Feature::Cxx20) && self.unit[object].category != Category::Rvalue;
            self.unit[call].flags.set(ExprFlags::DESTROYS, ends_lifetime);
            return call;
        }
        if let [Entity::Function(id)] = set.found[..]
            && self.unit[id].method.is_none()
        {
            return self.call_builtin(id, arguments, span);
        }
        let owner = set.found.iter().find_map(|&entity| self.unit.owner_of(entity));
        if set.name.qualifier == Qualifier::None
            && set.object.is_none()
            && owner.is_none()
            && !set.is_parenthesized
            && (self.cxx.block_functions.is_empty()
                || !self
                    .scopes_from(self.scope())
                    .any(|scope| self.cxx.block_functions.contains(&(scope, symbol))))
        {
            self.lookup_by_arguments(symbol, arguments, &mut set.found);
        }
        if set.found.is_empty() {
            return if self.is_reserved_for_builtins(symbol) {
                self.fail(d::UNKNOWN_BUILTIN, pos, &[&symbol])
            } else {
                self.undeclared_name(symbol, pos)
            };
        }
        let naming = if let Qualifier::Type(ty) = set.name.qualifier { self.record(ty) } else { None };
        let this = self.cxx.place.this.filter(|&this| {
            self.record(this)
                .zip(naming.or(owner))
                .is_some_and(|(class, owner)| self.is_base_of(owner, class))
        });
        let object = set.object.map(|object| self.source(object)).or(this.map(|ty| Source {
            ty,
            category: Category::Lvalue,
            expr: None,
        }));
        let request = Request { object, arguments, explicit: set.name.arguments, ..Request::at(pos) };
        let mut candidates = Vec::new();
        self.add_candidates(&set.found, &request, &mut candidates);
        let function = match self.best_candidate(candidates, Some(arguments.len())) {
            Best::One(candidate) if let Some(function) = candidate.function() => function,
            Best::None if let Some(function) = self.permitted(&set.found, &request) => function,
            best => return self.report_no_match(best, &symbol, &set.found, &request),
        };
        let (entity, has_this) =
            (Entity::Function(function), self.unit[function].properties.is(Marks::HAS_THIS));
        match set.object.and_then(|object| self.record(self.type_of(object))) {
            Some(class) => {
                self.check_member_access(class, naming.unwrap_or(class), entity, pos);
                if has_this {
                    self.check_protected_object(class, entity, pos);
                }
            }
            None => self.check_named_access(set.name.qualifier, entity, pos),
        }
        if !has_this {
            let call = self.call_function(function, None, arguments, span);
            return set.object.map_or(call, |object| self.after_effects_of(object, call));
        }
        let Some(mut object) = set.object.or_else(|| self.implicit_object(naming.or(owner)?, pos)) else {
            return self.fail(d::MEMBER_WITHOUT_OBJECT, pos, &[&entity]);
        };
        if let Some(naming) = naming {
            object = self.convert_to_base(object, naming, false);
        }
        let call = self.call_function(function, Some(object), arguments, span);
        if set.name.qualifier != Qualifier::None {
            self.unit[call].flags -= ExprFlags::VIRTUAL;
        }
        call
    }

    fn call_builtin(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) -> ExprId {
        let name = self.unit[id].name;
        match (self.unit.compilation.lexicon.bytes(name), arguments) {
            (b"__builtin_addressof", &[operand]) => self.address_of(operand, span.first),
            (b"__builtin_launder", &[operand]) => self.value(operand),
            (b"__builtin_source_location", []) => self.source_location(id, span),
            (b"__builtin_is_pointer_interconvertible_with_class", _) => {
                self.member_relation(id, arguments, 1, span)
            }
            (b"__builtin_is_corresponding_member", _) => self.member_relation(id, arguments, 2, span),
            (b"__builtin_operator_new", _) => {
                self.call_global(Operator::New { is_array: false }, arguments, span)
            }
            (b"__builtin_operator_delete", _) => {
                self.call_global(Operator::Delete { is_array: false }, arguments, span)
            }
            _ => {
                let callee = self.lvalue(ExprKind::Function(id), self.unit[id].ty, span.first, span.first);
                let mut arguments: Exprs = arguments.into();
                self.call(callee, &mut arguments, span.last)
            }
        }
    }

    fn call_global(&mut self, operator: Operator, arguments: &[ExprId], span: Span) -> ExprId {
        let qualifier = Qualifier::Scope(self.unit.file_scope());
        let name = Name { qualifier, id: Unqualified::Operator(operator), arguments: None };
        let meaning = self.meaning(name, span.first);
        let callee = self.name_expr(name, meaning, Span::at(span.first));
        self.cxx_call(callee, arguments, span)
    }

    /// Under `-fpermissive` a name's only function is called even so, and each conversion says what is wrong.
    fn permitted(&mut self, found: &[Entity], request: &Request) -> Option<FunctionId> {
        let &[entity @ Entity::Function(only)] = found else { return None };
        (self.unit.compilation.diagnostics.options.is_permissive
            && self.cxx.place.trap.is_none()
            && self.is_refused_for_argument(entity, request))
        .then_some(only)
    }

    /// [over.call.object].
    fn call_object(&mut self, object: ExprId, class: RecordId, arguments: &[ExprId], span: Span) -> ExprId {
        let (ty, pos) = (self.type_of(object), span.first);
        if self.unit[class].completion != Completion::BeingDefined && !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        let found = self.lookup_member(class, self.cxx.known.call, Want::Any, pos);
        let request = Request { object: Some(self.source(object)), arguments, ..Request::at(pos) };
        let mut candidates = Vec::new();
        self.add_candidates(&found, &request, &mut candidates);
        self.add_surrogates(self.source(object), &request, &mut candidates);
        match self.best_candidate(candidates, Some(arguments.len())) {
            Best::One(candidate) if let Some(function) = candidate.function() => {
                self.check_access(class, Entity::Function(function), pos);
                let call = self.call_function(function, Some(object), arguments, span);
                if self.unit[function].properties.is(Marks::HAS_THIS) {
                    call
                } else {
                    self.after_effects_of(object, call)
                }
            }
            Best::One(candidate) if let Choice::Surrogate(conversion) = candidate.choice => {
                self.check_access(class, Entity::Function(conversion), pos);
                let pointer = self.call_function(conversion, Some(object), &[], span);
                self.cxx_call(pointer, arguments, span)
            }
            best => self.report_no_match(best, &ty, &found, &request),
        }
    }

    fn call_through_member_pointer(
        &mut self,
        object: ExprId,
        pointer: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let TypeKind::MemberPointer { member, .. } = self.unit.kind_of(pointer) else {
            return self.error_expr(span.first);
        };
        let Some(signature) = self.unit.types.function_signature(member) else {
            return self.error_expr(span.first);
        };
        let fits = match signature.form.ref_qualifier {
            RefQualifier::None => true,
            RefQualifier::Lvalue => {
                self.is_lvalue(object)
                    || self.has(Feature::Cxx20) && signature.form.qualifiers == Qualifiers::CONST
            }
            RefQualifier::Rvalue => !self.is_lvalue(object),
        };
        if !fits || !signature.form.qualifiers.contains(self.qualifiers(self.type_of(object))) {
            return self.fail(d::OBJECT_DOES_NOT_FIT, span.first, &[&self.type_of(object), &member]);
        }
        self.finish_call(signature, None, Some(object), arguments, span, |arguments| {
            ExprKind::MemberPointerCall { pointer, arguments }
        })
    }

    /// Calls a function that has been chosen.
    pub(crate) fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        if !self.use_function(function, span.first) {
            return self.error_expr(span.first);
        }
        let signature = self.signature(function);
        let (Some(object), Some(owner)) = (
            object.filter(|_| self.unit[function].properties.is(Marks::HAS_THIS)),
            self.unit.owner_of(Entity::Function(function)),
        ) else {
            let named =
                self.lvalue(ExprKind::Function(function), self.unit[function].ty, span.first, span.first);
            let pointer = self.unit.types.pointer(self.unit[function].ty);
            let callee = self.convert(Conversion::FunctionToPointer, named, pointer);
            return self.finish_call(signature, Some(function), None, arguments, span, |arguments| {
                ExprKind::Call { callee, arguments }
            });
        };
        let object = if self.unit[owner].completion == Completion::Complete {
            self.materialized(object)
        } else {
            object
        };
        let is_final =
            self.unit[function].properties.is(Marks::FINAL) || self.unit[owner].properties.is(Marks::FINAL);
        let object = self.convert_to_base(object, owner, false);
        let call = self.finish_call(signature, Some(function), Some(object), arguments, span, |arguments| {
            ExprKind::MemberCall { function, arguments }
        });
        let is_virtual = self.unit[function].properties.is(Marks::VIRTUAL) && !is_final;
        self.unit[call].flags.set(ExprFlags::VIRTUAL, is_virtual);
        call
    }

    /// The arguments as their parameters take them, default ones included; `None` after an error.
    pub(crate) fn converted_arguments(
        &mut self,
        signature: Signature,
        function: Option<FunctionId>,
        arguments: &[ExprId],
        pos: Pos,
    ) -> Option<Exprs> {
        let named = signature.parameters.len();
        let least = function.map_or(named, |function| self.required_arguments(function));
        let most = if signature.form.is_variadic { usize::MAX } else { named };
        self.check_argument_count(
            arguments.len(),
            least,
            most,
            function.map(|function| self.unit[function].name),
            pos,
        )
        .then_some(())?;
        let mut converted = Exprs::new();
        for index in 0..named.max(arguments.len()) {
            let value = match (
                arguments.get(index).copied(),
                self.unit.types.parameters(signature).get(index).copied(),
            ) {
                (Some(argument), Some(ty)) => self.initialize_parameter(ty, argument),
                (Some(argument), None) => self.variadic_argument(argument),
                (None, _) => self.default_argument(function?, index, pos)?,
            };
            converted.push(Some(value).filter(|&value| !self.is_error(value))?);
        }
        Some(converted)
    }

    pub(crate) fn initialize_parameter(&mut self, ty: TypeId, argument: ExprId) -> ExprId {
        let pos = self.pos_of(argument);
        if self.record(ty).is_some() {
            if !self.require_object_type(ty, pos) {
                return self.error_expr(pos);
            }
            self.check_destructible(ty, pos);
        }
        self.initialize(ty, argument, false)
    }

    /// [expr.call]/9.
    fn variadic_argument(&mut self, argument: ExprId) -> ExprId {
        match self.unit.kind_of(argument) {
            // Only its type matters, as in the classic test for conversions.
            TypeKind::Record(_) if self.unevaluated_depth > 0 => argument,
            TypeKind::NullPtr => {
                let pointer = self.unit.types.pointer(TypeId::VOID);
                self.initialize(pointer, argument, false)
            }
            _ => {
                let value = self.non_void_value(argument);
                self.promote_argument(value)
            }
        }
    }

    fn finish_call(
        &mut self,
        signature: Signature,
        function: Option<FunctionId>,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
        kind: impl FnOnce(List<ExprId>) -> ExprKind,
    ) -> ExprId {
        let Some(arguments) = self
            .converted_arguments(signature, function, arguments, span.first)
            .filter(|_| object.is_none_or(|object| !self.is_error(object)))
        else {
            return self.error_expr(span.first);
        };
        let Source { ty, category, .. } = self.result_source(signature.result);
        // In `decltype`, the result need not be complete ([dcl.type.simple]/5).
        if category == Category::Rvalue && self.record(ty).is_some() && self.unevaluated_depth == 0 {
            if !self.require_complete(ty, span.first) {
                return self.error_expr(span.first);
            }
            self.check_destructible(ty, span.first);
        }
        let arguments = self.unit.expr_lists.add(object.into_iter().chain(arguments));
        self.node(kind(arguments), ty, category, span)
    }
}
