//! Statements and control flow.

use inkwell::llvm_sys::debuginfo::{LLVMMetadataReplaceAllUsesWith, LLVMTemporaryMDNode};
use portico_base::with_stack;
use portico_lowered::{Case, ExprId, ExprKind, FunctionFlags, LabelId, StmtId, StmtKind, UnaryOp};

use crate::generator::Generator;
use crate::ir::*;

/// Where `break` or `continue` goes, and the scope of lifetimes there.
#[derive(Clone, Copy)]
pub struct Exit {
    block: Block,
    scope: Option<usize>,
}

/// A longer range of cases is tested with a comparison.
const LONGEST_LISTED_RANGE: u64 = 64;

/// LLVM's optimiser takes quadratic time over tests that each depend on all before them. A function with a
/// longer chain of them than this is compiled as at `-O0`.
const LONGEST_OPTIMIZED_CHAIN: u32 = 2000;

impl Generator<'_> {
    /// Counts one more test on the way to what is built next, and gives the count to go back to.
    pub fn lengthen_chain(&mut self) -> u32 {
        self.frame.chain += 1;
        if self.frame.chain > LONGEST_OPTIMIZED_CHAIN {
            self.frame.flags |= FunctionFlags::NO_OPTIMIZE;
        }
        self.frame.chain - 1
    }

    pub fn stmt(&mut self, id: StmtId) {
        let stmt = &self.module[id];
        self.locate(stmt.location);
        match stmt.kind {
            StmtKind::Block { .. } => with_stack(|| self.block(id, |_| ())),
            StmtKind::Label(label) => {
                let block = self.label(label);
                self.enter(block);
                self.note_label(label);
                if self.module[label].is_address_taken {
                    self.frame.addressed_labels.push(block);
                }
            }
            StmtKind::Break => self.leave(*self.frame.breaks.last().expect("verified")),
            StmtKind::Continue => self.leave(*self.frame.continues.last().expect("verified")),
            StmtKind::Goto(label) => {
                let block = self.jump_target(label);
                self.jump(block);
            }
            kind => {
                self.reopen();
                with_stack(|| self.computing_stmt(id, kind));
            }
        }
    }

    fn computing_stmt(&mut self, id: StmtId, kind: StmtKind) {
        match kind {
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::If { .. } => self.if_chain(id),
            StmtKind::Loop { .. } => self.repeat(id),
            StmtKind::Switch { value, cases, default, body } => {
                self.switch(value, &self.module[cases], default, body)
            }
            StmtKind::ComputedGoto(address) => self.computed_goto(address),
            StmtKind::Return(value) => self.return_from_function(value),
            StmtKind::Asm(asm) => self.asm(&self.module[asm], self.module[id].location),
            StmtKind::Cleanup { body, on_unwind } => self.cleanup(body, on_unwind),
            StmtKind::Try { body, handlers } => self.try_block(body, &self.module[handlers]),
            _ => unreachable!("handled by `stmt`"),
        }
    }

    /// Runs a statement and then `last`; if it is a block, before its locals die.
    pub fn block<R>(&mut self, id: StmtId, last: impl FnOnce(&mut Self) -> R) -> R {
        let module = self.module;
        let StmtKind::Block { locals, body, end } = module[id].kind else {
            self.stmt(id);
            return last(self);
        };
        let has_debug_scope = self.open_debug_scope(&module[locals], module[id].location);
        let has_scope = self.open_scope(&module[locals]);
        module[body].iter().for_each(|&stmt| self.stmt(stmt));
        let result = last(self);
        self.locate(end);
        if has_scope {
            self.close_scope();
        }
        if has_debug_scope {
            self.close_debug_scope();
        }
        result
    }

    fn exit_to(&self, block: Block) -> Exit {
        Exit { block, scope: self.frame.lifetimes.innermost() }
    }

    fn leave(&mut self, exit: Exit) {
        self.end_lifetimes_within(exit.scope);
        self.jump(exit.block);
    }

    /// Jumps on a condition, without making a value of `&&`, `||` and `!`.
    pub fn branch_on(&mut self, condition: ExprId, then: Block, otherwise: Block) {
        with_stack(|| match self.module[condition].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => self.branch_on(operand, otherwise, then),
            kind @ (ExprKind::And(left, right) | ExprKind::Or(left, right)) => {
                let (next, chain) = (self.ir.new_block(), self.lengthen_chain());
                match kind {
                    ExprKind::And(..) => self.branch_on(left, next, otherwise),
                    _ => self.branch_on(left, then, next),
                }
                self.start(next);
                self.branch_on(right, then, otherwise);
                self.frame.chain = chain;
            }
            _ => {
                let value = self.value(condition);
                self.branch(value, then, otherwise);
            }
        });
    }

    /// A chain of `else if`s shares one end.
    fn if_chain(&mut self, first: StmtId) {
        let (end, chain) = (self.ir.new_block(), self.frame.chain);
        let mut next = Some(first);
        while let Some(id) = next {
            let StmtKind::If { condition, then, otherwise } = self.module[id].kind else {
                self.stmt(id);
                break;
            };
            self.locate(self.module[id].location);
            let then_block = self.ir.new_block();
            let else_block = if otherwise.is_some() { self.ir.new_block() } else { end };
            self.branch_on(condition, then_block, else_block);
            self.start(then_block);
            self.stmt(then);
            if otherwise.is_some() {
                self.jump(end);
                self.start(else_block);
            }
            self.lengthen_chain();
            next = otherwise;
        }
        self.frame.chain = chain;
        self.enter(end);
    }

    fn repeat(&mut self, id: StmtId) {
        let StmtKind::Loop { condition, body, step, tests_first, must_progress } = self.module[id].kind
        else {
            unreachable!("called for loops")
        };
        let (head, end) = (self.ir.new_block(), self.ir.new_block());
        let marks_progress = must_progress && self.is_optimizing;
        let has_tail = step.is_some() || !tests_first || marks_progress;
        let tail = if has_tail { self.ir.new_block() } else { head };
        self.enter(head);
        if let Some(condition) = condition.filter(|_| tests_first) {
            let inside = self.ir.new_block();
            self.branch_on(condition, inside, end);
            self.start(inside);
        }
        self.frame.breaks.push(self.exit_to(end));
        self.frame.continues.push(self.exit_to(tail));
        self.stmt(body);
        self.frame.breaks.pop();
        self.frame.continues.pop();
        if has_tail {
            self.enter(tail);
        }
        if tests_first {
            self.locate(self.module[id].location);
        }
        if let Some(step) = step {
            self.discard(step);
        }
        match condition.filter(|_| !tests_first) {
            // The mark belongs on the one edge that goes back.
            Some(condition) if marks_progress => {
                let again = self.ir.new_block();
                self.branch_on(condition, again, end);
                self.start(again);
            }
            Some(condition) => self.branch_on(condition, head, end),
            None => {}
        }
        self.jump(head);
        if marks_progress {
            self.mark_progress();
        }
        self.start(end);
    }

    fn mark_progress(&self) {
        let ir = &self.ir;
        unsafe {
            // A loop's node starts with itself.
            let itself = LLVMTemporaryMDNode(ir.context, std::ptr::null_mut(), 0);
            let node = ir.node(&[itself, ir.node(&[ir.string(b"llvm.loop.mustprogress")])]);
            LLVMMetadataReplaceAllUsesWith(itself, node);
            ir.attach(LLVMGetBasicBlockTerminator(ir.current_block()), "llvm.loop", node);
        }
    }

    fn switch(&mut self, value: ExprId, cases: &[Case], default: Option<LabelId>, body: StmtId) {
        let value = self.value(value);
        let end = self.ir.new_block();
        let otherwise = default.map_or(end, |label| self.jump_target(label));
        let mut listed = Vec::with_capacity(cases.len());
        for case in cases {
            let (low, high, block) =
                (self.value(case.low), self.value(case.high), self.jump_target(case.label));
            let span = self.ir.subtract(high, low);
            match if low == high { Some(0) } else { known_int(span) } {
                Some(span) if span < LONGEST_LISTED_RANGE => {
                    listed.extend((0..=span).map(|step| (self.ir.add(low, int(type_of(low), step)), block)));
                }
                _ => {
                    let next = self.ir.new_block();
                    self.branch(
                        self.ir.compare(IntPredicate::LLVMIntULE, self.ir.subtract(value, low), span),
                        block,
                        next,
                    );
                    self.start(next);
                }
            }
        }
        self.dispatch(value, &listed, otherwise);
        self.frame.breaks.push(self.exit_to(end));
        self.stmt(body);
        self.frame.breaks.pop();
        self.enter(end);
    }

    fn dispatch(&mut self, value: Value, cases: &[(Value, Block)], otherwise: Block) {
        if known_int(value).is_some() {
            return self.jump(cases.iter().find(|case| case.0 == value).map_or(otherwise, |case| case.1));
        }
        unsafe {
            let switch = LLVMBuildSwitch(self.ir.builder, value, otherwise, cases.len() as u32);
            cases.iter().for_each(|&(value, block)| LLVMAddCase(switch, value, block));
        }
        self.frame.is_closed = true;
    }

    /// One shared jump keeps the edges linear in number; LLVM copies it back to each `goto` at the end.
    fn computed_goto(&mut self, address: ExprId) {
        let address = self.value(address);
        let (ir, here) = (&self.ir, self.ir.current_block());
        let &mut (block, phi) = self.frame.dispatch.get_or_insert_with(|| unsafe {
            let block = LLVMAppendBasicBlockInContext(ir.context, self.frame.function, UNNAMED);
            LLVMPositionBuilderAtEnd(ir.builder, block);
            let phi = ir.phi(ir.pointer);
            LLVMPositionBuilderAtEnd(ir.builder, here);
            (block, phi)
        });
        add_incoming(phi, address, here);
        self.jump(block);
    }
}
