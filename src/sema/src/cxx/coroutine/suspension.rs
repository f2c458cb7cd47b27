//! `co_await` and `co_yield` ([expr.await], [expr.yield]).

use super::Promise;
use crate::cxx::prelude::*;

impl Sema {
    /// Checks the place of a `co_await` or `co_yield`; false after an error.
    pub(crate) fn may_suspend(&mut self, is_yield: bool, pos: Pos) -> bool {
        let keyword = if is_yield { "co_yield" } else { "co_await" };
        let function = self.function.as_ref();
        let is_in_static = matches!(self.cxx.place.initialized, Some(Entity::Variable(id))
            if self.unit[id].duration != Duration::Automatic && self.unit[id].owner == function.map(|it| it.id));
        let place = match () {
            () if self.cxx.place.in_default.is_some() => "in a default argument or initializer",
            () if function.is_none() => "outside a function",
            () if self.unevaluated_depth > 0 => "in an unevaluated operand",
            () if is_in_static => "to initialize a static or thread-local variable",
            () if function.is_some_and(|it| it.is_in_handler) => "in a handler",
            () => return self.open_coroutine(keyword, pos),
        };
        self.report(d::MISPLACED_SUSPENSION, pos, &[&keyword, &place]);
        false
    }

    pub(crate) fn written_await(
        &mut self,
        form: Form,
        is_yield: bool,
        operand: ExprId,
        span: Span,
    ) -> ExprId {
        let Some(promise) = self.promise() else { return self.error_expr(span.first) };
        let awaitable = if is_yield {
            self.call_promise(promise, "yield_value", &[operand], span)
        } else if self.promise_has(promise, "await_transform", span.first) {
            self.call_promise(promise, "await_transform", &[operand], span)
        } else {
            self.settle(operand)
        };
        self.suspension(
            promise,
            if is_yield { AwaitKind::Yield } else { AwaitKind::Await },
            form,
            awaitable,
            span,
        )
    }

    pub(super) fn suspension(
        &mut self,
        promise: Promise,
        kind: AwaitKind,
        form: Form,
        awaitable: ExprId,
        span: Span,
    ) -> ExprId {
        let pos = span.first;
        let awaiter = self.apply_await_operator(form, awaitable, span);
        let ty = self.type_of(awaiter);
        if self.record(ty).is_none() && !self.is_error(awaiter) {
            return self.fail(d::NOT_AWAITABLE, pos, &[&ty]);
        }
        let awaiter = self.materialized(awaiter);
        if self.is_error(awaiter) {
            return awaiter;
        }
        let call = |sema: &mut Self, member, arguments: &[ExprId]| {
            let object = sema.lvalue(ExprKind::Awaiter, ty, pos, pos);
            sema.unit[object].flags |= ExprFlags::IMPLICIT;
            Some(sema.call_member(object, member, arguments, span)).filter(|&call| !sema.is_error(call))
        };
        let parts = call(self, "await_ready", &[]).and_then(|ready| {
            let (ready, handle) = (self.convert_to_bool(ready), self.own_handle(promise, span));
            let suspend = call(self, "await_suspend", &[handle])?;
            let suspend = self.suspension_result(suspend, span)?;
            Some(Await { kind, awaiter, ready, suspend, resume: call(self, "await_resume", &[])? })
        });
        let Some(parts) = parts.filter(|it| !self.is_error(it.ready) && !self.is_error(it.suspend)) else {
            return self.error_expr(pos);
        };
        let (id, Expr { ty, category, .. }) = (self.unit.awaits.push(parts), self.unit[parts.resume]);
        self.node(ExprKind::Await(id), ty, category, span)
    }

    fn own_handle(&mut self, promise: Promise, span: Span) -> ExprId {
        let id = Unqualified::Identifier(self.intern("__builtin_coro_frame"));
        let name = Name { qualifier: Qualifier::Scope(self.unit.file_scope()), id, arguments: None };
        let builtin = self.build(Form::Name { name, found: List::EMPTY }, &[], span);
        let frame = self.call_with(builtin, &[], span);
        if let ExprKind::Call { callee, .. } = self.unit[frame].kind
            && let Some(id) = self.unit.called_function(callee)
        {
            self.mark(Entity::Function(id), Marks::IMPLICIT);
        }
        let callee = self.qualified_value(promise.handle, "from_address", span.first);
        self.call_with(callee, &[frame], span)
    }

    /// What `await_suspend` gives, with a handle turned into its address.
    fn suspension_result(&mut self, call: ExprId, span: Span) -> Option<ExprId> {
        let (Expr { ty, category, .. }, handles) = (self.unit[call], self.library_name("coroutine_handle"));
        match self.kind(ty) {
            TypeKind::Void | TypeKind::Bool if category == Category::Rvalue => return Some(call),
            TypeKind::Record(class)
                if category == Category::Rvalue
                    && self.unit[class].properties.specialization.map(|it| Entity::Template(it.template))
                        == handles =>
            {
                let (address, pointer) =
                    (self.call_member(call, "address", &[], span), self.unit.types.pointer(TypeId::VOID));
                return Some(self.initialize(pointer, address, false));
            }
            _ => {}
        }
        let found = self.type_with_category(call);
        self.report(
            d::COROUTINE_CALL_TYPE,
            span.first,
            &[&"await_suspend", &"'void', 'bool' or a 'std::coroutine_handle'", &found],
        );
        None
    }
}
