//! Coroutines: the calls that [dcl.fct.def.coroutine] and [expr.await] add to what is written.

use portico_base::{List, Stored, define_ids};

use crate::{ExprId, FunctionId, Unit, VariableId};

define_ids! {
    pub struct CoroutineId;
    pub struct AwaitId;
}

/// What surrounds the body of a coroutine. Each expression is a full-expression.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Coroutine {
    /// Takes the size of the frame, and then `placement`.
    pub allocator: FunctionId,
    pub placement: List<ExprId>,
    /// Takes the address, and perhaps the size.
    pub deallocator: FunctionId,
    /// Initialises the function's result if the allocator gives null.
    pub on_allocation_failure: Option<ExprId>,
    /// Initialises a copy of each parameter. From then on, the parameter's name means its copy.
    pub copies: List<ExprId>,
    pub promise: VariableId,
    /// What `get_return_object` gives, unless that has the type of the function's result.
    pub return_object: Option<VariableId>,
    /// Initialises the function's result: before the coroutine starts or, with a `return_object`, when
    /// control first goes back to the caller.
    pub result: ExprId,
    pub initial_suspend: ExprId,
    /// The call of `return_void` at the end of the body, if the promise has one.
    pub on_fallthrough: Option<ExprId>,
    /// The call of `unhandled_exception`, if exceptions are enabled.
    pub on_exception: Option<ExprId>,
    pub final_suspend: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum AwaitKind {
    Await,
    Yield,
    Initial,
    Final,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Await {
    pub kind: AwaitKind,
    /// A glvalue, for which [`ExprKind::Awaiter`](crate::ExprKind::Awaiter) stands in the three calls.
    pub awaiter: ExprId,
    /// A `bool`.
    pub ready: ExprId,
    /// A full-expression: void; a `bool`, false to go on at once; or the address of the frame to resume.
    pub suspend: ExprId,
    /// The result, in every respect.
    pub resume: ExprId,
}

impl Unit {
    pub fn coroutine_of(&self, function: FunctionId) -> Option<Coroutine> {
        self[function].body?.coroutine.map(|id| self[id])
    }

    /// Every expression around the body of a function, if it is a coroutine.
    pub fn coroutine_exprs(&self, function: FunctionId) -> Vec<ExprId> {
        let Some(it) = self.coroutine_of(function) else { return Vec::new() };
        let rest = [
            it.on_allocation_failure,
            self[it.promise].init,
            it.return_object.and_then(|id| self[id].init),
            Some(it.result),
            Some(it.initial_suspend),
            it.on_fallthrough,
            it.on_exception,
            Some(it.final_suspend),
        ];
        self[it.placement].iter().chain(&self[it.copies]).copied().chain(rest.into_iter().flatten()).collect()
    }
}
