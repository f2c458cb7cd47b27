//! What is done through the address of a frame, whichever compiler made that.

use portico_il::{self as il, CoroutineOp};
use portico_lowered::*;

use super::Request;
use crate::Lowerer;
use crate::build::Steps;

impl Lowerer<'_> {
    pub(super) fn frame_signature(&mut self, result: TypeId) -> SignatureId {
        self.intern_signature(result, [self.types.pointer][..].into(), Arity::Fixed, CallingConvention::C)
    }

    pub(super) fn call_with_frame(&mut self, callee: ExprId, frame: ExprId, result: TypeId) -> ExprId {
        let signature = self.frame_signature(result);
        self.call_node(callee, signature, &[frame], FunctionFlags::empty())
    }

    /// Runs one of our own coroutines to its next suspension, and gives the one that it hands over to.
    pub(super) fn run_body(&mut self, body: ExprId, frame: ExprId, request: Request) -> ExprId {
        let tagged = self.moved_by(frame, request as i64);
        self.call_with_frame(body, tagged, self.types.pointer)
    }

    /// One for the whole program, which every unit that needs it defines.
    fn shared_global(
        &mut self,
        name: &str,
        kind: GlobalKind,
        define: impl FnOnce(&mut Self, GlobalId),
    ) -> GlobalId {
        let name = self.out.names.intern_str(name);
        self.symbols.by_name.get(&name).copied().unwrap_or_else(|| {
            let global = self.add_global(Global { linkage: Linkage::LinkOnce, ..Global::new(name, kind) });
            define(self, global);
            global
        })
    }

    /// The function that all our frames name for resuming. It knows them by that, and runs one after another in a
    /// loop, so that a chain of transfers needs no stack and no tail call.
    pub(super) fn resumer(&mut self) -> GlobalId {
        let kind = GlobalKind::Function(Function::new(self.frame_signature(self.types.void)));
        self.shared_global("__portico_coroutine_resume", kind, |this, global| {
            this.synthesize(global, |this, arguments| this.resume_in_turn(global, arguments[0]))
        })
    }

    fn resume_in_turn(&mut self, resumer: GlobalId, first: ExprId) {
        let pointer = self.types.pointer;
        let next = self.lasting_temporary(pointer);
        self.assign_now(next, first);
        let (frame, own) = (self.load(next), self.global_address(resumer));
        let (resume, destroy) =
            (self.load_at(frame, 0, pointer), self.load_at(frame, self.word_size(), pointer));
        let body = self.scoped(|this| {
            let after = this.run_body(destroy, frame, Request::Resume);
            this.assign_now(next, after);
            let has_next = this.is_true(frame);
            let is_last = this.unary(UnaryOp::Not, has_next);
            this.emit_if(is_last, |this| _ = this.emit(StmtKind::Return(None)));
        });
        let condition = Some(self.compare(Comparison::Equal, resume, own));
        self.emit(StmtKind::Loop { condition, body, step: None, tests_first: true, must_progress: false });
        let foreign = self.call_with_frame(resume, frame, self.types.void);
        self.emit_expr(foreign);
    }

    fn idle_frame(&mut self) -> GlobalId {
        let kind = GlobalKind::Function(Function::new(self.frame_signature(self.types.void)));
        let idle = self.shared_global("__portico_coroutine_idle", kind, |this, global| {
            this.synthesize(global, |_, _| {})
        });
        // The third word is room for an empty promise.
        let (ty, word) = (self.array_type(self.types.pointer, 3), self.out[self.types.pointer]);
        let data = [0, word.size]
            .map(|offset| Piece { offset, kind: PieceKind::Address { global: idle, addend: 0 } });
        let frame = Variable {
            data: Some(data.into()),
            is_constant: true,
            ..Variable::new(ty, self.out[ty].size, word.align)
        };
        self.shared_global("__portico_coroutine_noop", GlobalKind::Variable(frame), |_, _| {})
    }

    pub(crate) fn coroutine_builtin(
        &mut self,
        steps: &mut Steps,
        op: CoroutineOp,
        arguments: &[il::ExprId],
    ) -> Option<ExprId> {
        let (pointer, void) = (self.types.pointer, self.types.void);
        let mut values = Vec::new();
        for &argument in arguments {
            let value = self.value(argument);
            values.push(self.bind(steps, value));
        }
        Some(match (op, &values[..]) {
            (CoroutineOp::Resume, &[frame]) => {
                let resumer = self.resumer();
                let callee = self.global_address(resumer);
                self.call_with_frame(callee, frame, void)
            }
            (CoroutineOp::Destroy, &[frame]) => {
                let callee = self.load_at(frame, self.word_size(), pointer);
                self.call_with_frame(callee, frame, void)
            }
            (CoroutineOp::Done, &[frame]) => {
                let resume = self.load_at(frame, 0, pointer);
                let can_resume = self.is_true(resume);
                self.unary(UnaryOp::Not, can_resume)
            }
            (CoroutineOp::Promise, &[address, align, is_from_promise]) => {
                let (align, least) = (
                    self.convert(align, self.types.difference),
                    self.number(2 * self.word_size(), self.types.difference),
                );
                let is_farther = self.compare(Comparison::Greater, align, least);
                let ahead = self.choose(is_farther, align, least);
                let back = self.unary(UnaryOp::Negate, ahead);
                let distance = self.choose(is_from_promise, back, ahead);
                self.displace(address, distance)
            }
            // A node of its own, since it will get a location.
            (CoroutineOp::Frame, []) => {
                self.node(self.out[self.frame.cxx.coroutine.as_ref()?.frame].kind, pointer)
            }
            (CoroutineOp::Noop, []) => {
                let frame = self.idle_frame();
                self.global_address(frame)
            }
            _ => return None,
        })
    }
}
