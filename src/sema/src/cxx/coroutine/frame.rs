//! What surrounds the body of a coroutine: its storage, its promise, its result and its two ends.

use super::Promise;
use crate::cxx::convert::{Best, Request};
use crate::cxx::prelude::*;

const FAILURE: &str = "get_return_object_on_allocation_failure";

impl Sema {
    /// At the end of a function's body. `None` for any other function, in a template, and after an error.
    pub(crate) fn finish_coroutine(&mut self, body: Span) -> Option<CoroutineId> {
        let (promise, function) = (self.promise()?, self.function.as_ref()?);
        let (id, parameters, result) = (function.id, self.unit[function.variables].to_vec(), function.result);
        let (pos, end) = (self.unit[id].pos, Span::at(body.last));
        let (start, errors) = (Span::at(pos), self.unit.compilation.diagnostics.error_count());

        let on_allocation_failure = self.promise_has(promise, FAILURE, pos).then(|| {
            let callee = self.qualified_value(self.unit[promise.class].ty, FAILURE, pos);
            let value = self.call_with(callee, &[], start);
            self.coroutine_result(result, value)
        });
        let allocator = self.frame_allocator(id, &parameters, promise, on_allocation_failure.is_some(), pos);
        let deallocator = self.frame_deallocator(promise, pos);
        let copies: Exprs = parameters.iter().map(|&parameter| self.parameter_copy(parameter)).collect();
        self.construct_promise(id, &parameters, promise, pos);
        let (return_object, result) = self.return_object(promise, result, start);

        let initial_suspend = self.implicit_suspension(promise, AwaitKind::Initial, start);
        let on_fallthrough = self.promise_has(promise, "return_void", pos).then(|| {
            if self.promise_has(promise, "return_value", pos) {
                self.report(d::TWO_RETURN_FUNCTIONS, pos, &[&Entity::Record(promise.class)]);
            }
            self.promise_effect(promise, "return_void", end)
        });
        let on_exception =
            self.has(Feature::Exceptions).then(|| self.promise_effect(promise, "unhandled_exception", start));
        let final_suspend = self.implicit_suspension(promise, AwaitKind::Final, start);
        if self.has(Feature::Exceptions) && self.final_suspension_may_throw(final_suspend) {
            self.report(d::FINAL_SUSPEND_MAY_THROW, pos, &[&Entity::Record(promise.class)]);
        }
        let ((allocator, placement), deallocator) = (allocator?, deallocator?);
        let coroutine = Coroutine {
            allocator,
            placement: self.unit.expr_lists.add(placement),
            deallocator,
            on_allocation_failure,
            copies: self.unit.expr_lists.add(copies),
            promise: promise.variable,
            return_object,
            result,
            initial_suspend,
            on_fallthrough,
            on_exception,
            final_suspend,
        };
        (self.unit.compilation.diagnostics.error_count() == errors)
            .then(|| self.unit.coroutines.push(coroutine))
    }

    fn promise_effect(&mut self, promise: Promise, member: &str, span: Span) -> ExprId {
        let call = self.call_promise(promise, member, &[], span);
        self.without_value(call)
    }

    fn implicit_suspension(&mut self, promise: Promise, kind: AwaitKind, span: Span) -> ExprId {
        let member = if kind == AwaitKind::Initial { "initial_suspend" } else { "final_suspend" };
        let awaitable = self.call_promise(promise, member, &[], span);
        let form =
            self.with_operators_in_sight(Form::Await { is_yield: false, found: List::EMPTY }, span.first);
        let suspension = self.suspension(promise, kind, form, awaitable, span);
        self.unit[suspension].flags |= ExprFlags::IMPLICIT;
        self.without_value(suspension)
    }

    /// The library's `from_address` and `address` are no part of the expression, and need not be `noexcept`.
    fn final_suspension_may_throw(&mut self, suspension: ExprId) -> bool {
        let handles = self.library_name("coroutine_handle");
        self.may_throw_besides(&mut vec![Code::Expr(suspension)], &|unit, function| {
            let class = unit.owner_of(Entity::Function(function));
            class
                .and_then(|class| unit[class].properties.specialization)
                .map(|it| Entity::Template(it.template))
                == handles
        })
    }

    fn parameter_expr(&mut self, parameter: VariableId) -> ExprId {
        let named = self.variable_expr(parameter, self.unit[parameter].pos);
        self.unit[named].flags |= ExprFlags::IMPLICIT;
        named
    }

    fn parameter_copy(&mut self, parameter: VariableId) -> ExprId {
        let (Variable { ty, pos, .. }, original) =
            (self.unit[parameter].clone(), self.parameter_expr(parameter));
        if self.kind(ty).is_reference() || self.is_error_type(ty) {
            return original;
        }
        self.check_destructible(ty, pos);
        let moved = self.as_xvalue(original);
        let list = self.build(Form::Parentheses, &[moved], Span::at(pos));
        self.initialize(ty, list, true)
    }

    /// The object, if there is one, and the parameters, as lvalues.
    fn coroutine_arguments(&mut self, id: FunctionId, parameters: &[VariableId], pos: Pos) -> Exprs {
        let object = self.own_object_type(id).map(|ty| {
            let pointer = self.unit.types.pointer(ty);
            let this = self.rvalue(ExprKind::This, pointer, pos, pos);
            self.unit[this].flags |= ExprFlags::IMPLICIT;
            self.dereferenced(this)
        });
        object.into_iter().chain(parameters.iter().map(|&parameter| self.parameter_expr(parameter))).collect()
    }

    fn best_function(&mut self, found: &[Entity], arguments: &[ExprId], pos: Pos) -> Best {
        let mut candidates = Vec::new();
        self.add_candidates(found, &Request { arguments, ..Request::at(pos) }, &mut candidates);
        self.best_candidate(candidates, Some(arguments.len()))
    }

    fn construct_promise(&mut self, id: FunctionId, parameters: &[VariableId], promise: Promise, pos: Pos) {
        let arguments = self.coroutine_arguments(id, parameters, pos);
        let constructors = self.lookup_member(promise.class, self.cxx.known.constructor, Want::Any, pos);
        let takes_arguments = !arguments.is_empty()
            && !matches!(self.best_function(&constructors, &arguments, pos), Best::None);
        let written = takes_arguments.then(|| Written {
            expr: self.build(Form::Parentheses, &arguments, Span::at(pos)),
            is_direct: true,
        });
        self.initialize_cxx_variable(promise.variable, written);
    }

    fn frame_allocator(
        &mut self,
        id: FunctionId,
        parameters: &[VariableId],
        promise: Promise,
        may_fail: bool,
        pos: Pos,
    ) -> Option<(FunctionId, Exprs)> {
        let (operator, ty) = (Operator::New { is_array: false }, self.unit[promise.class].ty);
        let found = self.allocation_functions(operator, ty, false, pos);
        let mut arguments: Exprs = smallvec![self.integer_node(1, self.size_type(), pos)];
        if found.iter().any(|&entity| self.unit.owner_of(entity).is_some()) {
            arguments.extend(self.coroutine_arguments(id, parameters, pos));
            if matches!(self.best_function(&found, &arguments, pos), Best::None) {
                arguments.truncate(1);
            }
        } else if may_fail {
            let Some(Entity::Variable(nothrow)) = self.library_name("nothrow") else {
                self.report(d::MISSING_HEADER, pos, &[&format!("'{FAILURE}'"), &"new"]);
                return None;
            };
            arguments.push(self.variable_expr(nothrow, pos));
        }
        let function = match self.best_function(&found, &arguments, pos) {
            Best::One(candidate) if let Some(function) = candidate.function() => function,
            best => {
                let name = self.operator_name(operator);
                self.report_no_match(
                    best,
                    &name,
                    &found,
                    &Request { arguments: &arguments, ..Request::at(pos) },
                );
                return None;
            }
        };
        self.use_allocation_function(function, ty, pos).then_some(())?;
        if may_fail && self.function_may_throw(function) {
            self.report(d::ALLOCATOR_MAY_THROW, pos, &[&Entity::Function(function), &FAILURE]);
        }
        let converted =
            self.converted_arguments(self.signature(function), Some(function), &arguments, pos)?;
        Some((function, converted[1..].into()))
    }

    /// One that takes the size is preferred.
    fn frame_deallocator(&mut self, promise: Promise, pos: Pos) -> Option<FunctionId> {
        let (ty, size) = (self.unit[promise.class].ty, self.size_type());
        let found = self.allocation_functions(Operator::Delete { is_array: false }, ty, false, pos);
        let usual = found.iter().filter_map(|&entity| {
            let Entity::Function(id) = entity else { return None };
            match *self.unit.types.parameters(self.signature(id)) {
                [_] => Some((false, id)),
                [_, second] if self.same_unqualified(second, size) => Some((true, id)),
                _ => None,
            }
        });
        let Some((_, function)) = usual.max_by_key(|&(is_sized, _)| is_sized) else {
            self.report(d::NO_DEALLOCATOR, pos, &[&ty]);
            return None;
        };
        self.use_allocation_function(function, ty, pos).then_some(function)
    }

    fn coroutine_result(&mut self, ty: TypeId, value: ExprId) -> ExprId {
        if self.kind(ty).is_void() {
            return self.without_value(value);
        }
        self.check_destructible(ty, self.pos_of(value));
        self.initialize_moving(ty, value)
    }

    /// As in GCC and Clang, an object of another type than the result is converted late.
    fn return_object(
        &mut self,
        promise: Promise,
        result: TypeId,
        span: Span,
    ) -> (Option<VariableId>, ExprId) {
        let call = self.call_promise(promise, "get_return_object", &[], span);
        let ty = self.type_with_category(call);
        if self.is_error(call) || self.kind(ty).is_void() || self.same_unqualified(ty, result) {
            return (None, self.coroutine_result(result, call));
        }
        let object = self.hidden_variable("__return_object", ty, span.first);
        self.initialize_cxx_variable(object, Some(Written { expr: call, is_direct: false }));
        let named = self.variable_expr(object, span.first);
        (Some(object), self.coroutine_result(result, named))
    }
}
