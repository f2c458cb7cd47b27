//! Throwing and catching, on the system's runtime (Itanium exception ABI 2.4, 2.5).

use portico_il as il;
use portico_layout::size_of;
use portico_lowered::*;
use portico_mangle::Variant;

use super::cleanup::{Action, Due};
use super::init::Role;
use crate::Lowerer;
use crate::build::Steps;

impl Lowerer<'_> {
    /// Calls a routine of the runtime that may throw.
    pub(super) fn call_throwing(&mut self, name: &str, arguments: &[ExprId], flags: FunctionFlags) -> ExprId {
        let call = self.call_runtime(name, arguments, self.types.void);
        if let ExprKind::Call(id) = self.out[call].kind {
            self.out[id].flags = flags;
        }
        call
    }

    pub(super) fn throw(&mut self, operand: Option<il::ExprId>) -> ExprId {
        let Some(operand) = operand else {
            return self.call_throwing("__cxa_rethrow", &[], FunctionFlags::NO_RETURN);
        };
        let (unit, pointer) = (self.unit, self.types.pointer);
        let ty = unit.types.canonical_unqualified(unit[operand].ty);
        let mut steps = Steps::default();
        let size = self.size_constant(size_of(unit, ty).unwrap_or(0));
        let memory = self.call_runtime("__cxa_allocate_exception", &[size], pointer);
        let memory = self.keep(&mut steps, memory);
        let effect = self.call_runtime("__cxa_free_exception", &[memory], self.types.void);
        let disarm =
            self.arm(&mut steps, Action { effect, may_throw: false }, Due::OnUnwind, unit[operand].pos);
        let object = self.dereference(memory, ty);
        self.construct(&mut steps, object, ty, operand, Role::Complete);
        steps.run(disarm);
        let type_info = self.type_info_address(ty);
        let destructor = match unit.destructor_of(ty).map(|id| self.variant_global(id, Variant::Complete)) {
            Some(global) => self.global_address(global),
            None => self.zero(pointer),
        };
        let throw =
            self.call_throwing("__cxa_throw", &[memory, type_info, destructor], FunctionFlags::NO_RETURN);
        self.after(steps, throw)
    }

    fn begin_catch(&mut self, exception: ExprId) -> ExprId {
        self.call_runtime("__cxa_begin_catch", &[exception], self.types.pointer)
    }

    /// `body`, from which an exception ends the program.
    pub(super) fn or_terminate(&mut self, body: StmtId) -> StmtId {
        if !self.has_exceptions() {
            return body;
        }
        let exception = self.intrinsic(Intrinsic::CaughtException, &[], self.types.pointer);
        let begin = self.begin_catch(exception);
        let terminate =
            self.call_throwing("_ZSt9terminatev", &[], FunctionFlags::NO_RETURN | FunctionFlags::NO_THROW);
        let both = self.sequence(begin, terminate);
        let handler = Handler { type_info: None, body: self.as_statement(both) };
        let handlers = self.out.handlers.add([handler]);
        self.statement(StmtKind::Try { body, handlers })
    }

    /// `body`, from which any but the allowed exceptions go to `std::unexpected` ([except.unexpected]).
    pub(super) fn or_unexpected(&mut self, body: StmtId, allowed: il::AllowedExceptions) -> StmtId {
        if !self.has_exceptions() {
            return body;
        }
        self.filtered(body, allowed.types, |this| {
            let call = this.call_throwing("_ZSt10unexpectedv", &[], FunctionFlags::NO_RETURN);
            let call = this.as_statement(call);
            let filtered = this.filtered(call, allowed.types, |this| match allowed.replacement {
                Some(throw) => this.stmt(throw),
                None => {
                    let call = this.call_throwing(
                        "_ZSt9terminatev",
                        &[],
                        FunctionFlags::NO_RETURN | FunctionFlags::NO_THROW,
                    );
                    this.emit_expr(call);
                }
            });
            this.frame.statements.push(filtered);
        })
    }

    /// Lets exceptions of the listed types out of `body`, and handles the rest by `otherwise`.
    fn filtered(
        &mut self,
        body: StmtId,
        types: il::ArgumentsId,
        otherwise: impl FnOnce(&mut Self),
    ) -> StmtId {
        let unit = self.unit;
        let mut handlers = Vec::new();
        for &listed in unit.types.arguments(types) {
            let il::TemplateArgument::Type(ty) = listed else { continue };
            let type_info = Some(self.type_info(unit.types.canonical_unqualified(unit.types.referee(ty))));
            let body = self.while_caught(|this| {
                let rethrow = this.throw(None);
                this.emit_expr(rethrow);
            });
            handlers.push(Handler { type_info, body });
        }
        handlers.push(Handler { type_info: None, body: self.while_caught(otherwise) });
        let handlers = self.out.handlers.add(handlers);
        self.statement(StmtKind::Try { body, handlers })
    }

    pub(super) fn while_caught(&mut self, lower: impl FnOnce(&mut Self)) -> StmtId {
        self.scoped(|this| {
            let exception = this.intrinsic(Intrinsic::CaughtException, &[], this.types.pointer);
            let begin = this.begin_catch(exception);
            this.emit_expr(begin);
            let effect = this.call_throwing("__cxa_end_catch", &[], FunctionFlags::empty());
            this.push_cleanup(Action { effect, may_throw: true });
            lower(this);
        })
    }

    /// With `rethrows`, a handler that reaches its end throws the exception again.
    pub(super) fn try_block(
        &mut self,
        handlers: &[il::Handler],
        rethrows: bool,
        lower: impl FnOnce(&mut Self),
    ) {
        let body = self.scoped(lower);
        if !self.has_exceptions() {
            return self.frame.statements.push(body);
        }
        let lower_handler = |handler: &il::Handler| Handler {
            type_info: handler.ty.map(|ty| self.type_info(ty)),
            body: self.scoped(|this| this.handler(handler, rethrows)),
        };
        let handlers: Vec<_> = handlers.iter().map(lower_handler).collect();
        let handlers = self.out.handlers.add(handlers);
        self.emit(StmtKind::Try { body, handlers });
    }

    fn handler(&mut self, handler: &il::Handler, rethrows: bool) {
        let (unit, pointer) = (self.unit, self.types.pointer);
        self.frame.location = self.location(unit[handler.body].span.first);
        let mut steps = Steps::default();
        let exception = self.intrinsic(Intrinsic::CaughtException, &[], pointer);
        let exception = self.keep(&mut steps, exception);
        let begin = self.begin_catch(exception);
        let is_class = handler.ty.is_some_and(|ty| self.record_of(ty).is_some());
        // A class is copied before the exception counts as caught.
        let copied = handler.variable.filter(|&id| is_class && !self.is_reference(unit[id].ty));
        let found = if copied.is_some() {
            self.call_runtime("__cxa_get_exception_ptr", &[exception], pointer)
        } else {
            begin
        };
        let holder = self.lasting_temporary(pointer);
        steps.run(self.initialize(holder, found));
        let start = self.finish(steps);
        self.emit_expr(start);
        // The runtime gives a pointer itself, rather than its address.
        self.frame.cxx.caught = handler.ty.map(|ty| {
            let address =
                if unit.types.kind(ty).is_pointer() { self.address(holder) } else { self.load(holder) };
            self.dereference(address, ty)
        });
        let object = copied.map(|id| {
            let object = self.declare_local(id);
            if let Some(init) = unit[id].init {
                let copy =
                    self.scoped(|this| this.initialize_object(object, unit[id].ty, init, Role::Complete));
                let copy = self.or_terminate(copy);
                self.frame.statements.push(copy);
            }
            self.emit_expr(begin);
            (object, unit[id].ty)
        });
        // Ending the catch may destroy an exception of a class that is not known here.
        let may_throw = is_class || handler.ty.is_none();
        let flags = if may_throw { FunctionFlags::empty() } else { FunctionFlags::NO_THROW };
        let effect = self.call_throwing("__cxa_end_catch", &[], flags);
        self.push_cleanup(Action { effect, may_throw });
        if let Some((object, ty)) = object {
            self.destruction(object, ty, Role::Complete)
                .into_iter()
                .for_each(|action| self.push_cleanup(action));
        } else if let Some(variable) = handler.variable {
            self.local_variable(variable);
        }
        self.stmt(handler.body);
        if rethrows {
            let rethrow = self.throw(None);
            self.emit_expr(rethrow);
        }
    }
}
