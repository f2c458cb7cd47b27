//! `co_await` and `co_return`.

use portico_base::Symbol;
use portico_il as il;
use portico_lowered::*;

use super::Resumable;
use crate::build::Steps;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    /// A full-expression in a block of its own.
    pub(crate) fn scoped_effect(&mut self, expr: il::ExprId) {
        self.in_scope(|this| {
            let effect = this.full_effect(expr);
            this.emit_expr(effect);
        });
    }

    pub(crate) fn co_return(&mut self, parts: [Option<il::ExprId>; 2]) {
        parts.into_iter().flatten().for_each(|part| self.scoped_effect(part));
        let end = self.resumable().final_label;
        self.leave(None, StmtKind::Goto(end));
    }

    pub(crate) fn awaiter(&self) -> Option<PlaceId> {
        self.frame.cxx.coroutine.as_ref()?.awaiter
    }

    /// Notes in the frame that the coroutine goes on from a label.
    pub(super) fn set_state(&mut self, label: LabelId) {
        let number = self.node(ExprKind::Undefined, self.types.int);
        let resumable = self.resumable();
        resumable.suspensions.insert(label, number);
        let state = resumable.state;
        self.assign_now(state, number);
    }

    /// Does all that comes before `await_resume`, and gives that call, to be lowered next.
    pub(crate) fn suspend(&mut self, steps: &mut Steps, id: il::AwaitId) -> il::ExprId {
        let parts = self.unit[id];
        let il::Expr { ty, pos, .. } = self.unit[parts.awaiter];
        if self.holds_stack() {
            self.error(messages::UNSUPPORTED, pos, "suspending in the scope of a variable length array");
        }
        let mut address = self.address_of(parts.awaiter);
        if let ExprKind::Sequence(effect, last) = self.out[address].kind {
            steps.run(effect);
            address = last;
        }
        let address = self.keep(steps, address);
        self.resumable().awaiter = Some(self.dereference(address, ty));
        let ready = self.condition(parts.ready);
        let must_wait = self.unary(UnaryOp::Not, ready);
        let wait = self.within_expression(|this| {
            let body = this.scoped(|this| this.wait(parts));
            this.as_expression(body)
        });
        steps.run(self.when(must_wait, wait));
        if parts.kind == il::AwaitKind::Initial {
            steps.run(self.dismiss_starter());
        }
        parts.resume
    }

    fn dismiss_starter(&mut self) -> ExprId {
        let (starter, null) = (self.resumable().starter, self.zero(self.types.pointer));
        self.initialize(starter, null)
    }

    fn wait(&mut self, parts: il::Await) {
        let label = self.new_label(Symbol::EMPTY, false);
        self.set_state(label);
        // Once `await_suspend` is called, others may resume or destroy the coroutine. So this block, which holds no
        // suspension and thus keeps its temporaries on the stack, is the last to run.
        self.in_scope(|this| {
            let (result, null) = (this.full_value(parts.suspend), this.zero(this.types.pointer));
            match this.out.kind_of(result) {
                TypeKind::Pointer => _ = this.emit(StmtKind::Return(Some(result))),
                TypeKind::Bool => this.emit_if(result, |this| _ = this.emit(StmtKind::Return(Some(null)))),
                _ => {
                    this.emit_expr(result);
                    this.emit(StmtKind::Return(Some(null)));
                }
            }
        });
        self.emit(StmtKind::Label(label));
        let Resumable { heading_for, is_destroying, destroy_label, .. } = *self.resumable();
        let arrived = self.zero(self.types.int);
        self.assign_now(heading_for, arrived);
        self.emit_if(is_destroying, |this| {
            if parts.kind == il::AwaitKind::Initial {
                let effect = this.dismiss_starter();
                this.emit_expr(effect);
            }
            this.leave_by_shared_stubs(destroy_label);
        });
    }
}
