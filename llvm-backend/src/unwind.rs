//! Exceptions: landing pads, cleanups and the choice of a handler.

use portico_lowered::{Handler, StmtId};

use crate::generator::Generator;
use crate::ir::*;

#[derive(Default)]
pub struct Unwinding {
    regions: Vec<Region>,
    /// Hold the exception, and which clause it matched, while cleanups run. LLVM's fast instruction selector could not
    /// load or store the two as a pair.
    slots: Option<[Value; 2]>,
}

/// Its blocks are made when something needs them.
#[derive(Default)]
struct Region {
    /// What each handler takes, with null for everything. Empty for a cleanup.
    clauses: Vec<Value>,
    landing_pad: Option<Block>,
    /// Where unwinding goes on from a region inside.
    entry: Option<Block>,
}

impl Generator<'_> {
    /// Where a call that unwinds goes, if it is inside a region.
    pub fn landing_pad(&mut self) -> Option<Block> {
        let region = self.frame.unwinding.regions.last_mut()?;
        Some(*region.landing_pad.get_or_insert_with(|| self.ir.new_block()))
    }

    pub fn cleanup(&mut self, body: StmtId, on_unwind: StmtId) {
        let Some(after) = self.region(body, Vec::new()) else { return };
        self.stmt(on_unwind);
        self.unwind_further();
        self.start(after);
    }

    pub fn try_block(&mut self, body: StmtId, handlers: &[Handler]) {
        let clause =
            |handler: &Handler| handler.type_info.map_or(zero(self.ir.pointer), |id| self.global(id));
        let clauses: Vec<_> = handlers.iter().map(clause).collect();
        let after = self.region(body, clauses.clone());
        // Static data may hold the address of a label in a handler that nothing reaches.
        let after = match after {
            Some(after) => after,
            None if handlers.iter().all(|handler| self.is_expression(handler.body)) => return,
            None => self.skip(),
        };
        for (handler, clause) in handlers.iter().zip(clauses) {
            let (taken, next) = (self.ir.new_block(), self.ir.new_block());
            if handler.type_info.is_some() {
                let selector = self.selector();
                let wanted = self.ir.intrinsic("llvm.eh.typeid.for", &[self.ir.pointer], &[clause]);
                self.branch(self.ir.compare(IntPredicate::LLVMIntEQ, selector, wanted), taken, next);
            } else {
                self.jump(taken);
            }
            self.start(taken);
            self.stmt(handler.body);
            self.jump(after);
            self.start(next);
        }
        if handlers.iter().any(|handler| handler.type_info.is_none()) {
            self.close_unreachable();
        } else {
            self.unwind_further();
        }
        self.start(after);
    }

    fn is_expression(&self, stmt: StmtId) -> bool {
        matches!(self.module[stmt].kind, portico_lowered::StmtKind::Expr(_))
    }

    /// Jumps past what is built next, to the block that this gives.
    fn skip(&mut self) -> Block {
        let after = self.ir.new_block();
        self.jump(after);
        self.reopen();
        self.make_exception_slots();
        after
    }

    fn exception_type(&self) -> Type {
        self.ir.struct_type(&[self.ir.pointer, self.ir.i32], false)
    }

    fn make_exception_slots(&mut self) -> [Value; 2] {
        let (ir, align) = (&self.ir, self.module.target.pointer.align);
        *self
            .frame
            .unwinding
            .slots
            .get_or_insert_with(|| [ir.pointer, ir.i32].map(|ty| ir.stack_slot(ty, align)))
    }

    fn landed(&self, index: usize, ty: Type) -> Value {
        let slots = self.frame.unwinding.slots.expect("an exception has landed");
        self.ir.load(ty, slots[index], self.module.target.pointer.align)
    }

    pub fn caught_exception(&self) -> Value {
        self.landed(0, self.ir.pointer)
    }

    fn selector(&self) -> Value {
        self.landed(1, self.ir.i32)
    }

    /// Builds `body`. If it can unwind, goes on where the exception arrives, and gives the block that
    /// follows the statement.
    fn region(&mut self, body: StmtId, clauses: Vec<Value>) -> Option<Block> {
        self.frame.unwinding.regions.push(Region { clauses, ..Region::default() });
        self.stmt(body);
        let &Region { landing_pad, entry, .. } = self.frame.unwinding.regions.last().expect("pushed above");
        let after = landing_pad.or(entry).map(|_| self.ir.new_block());
        after.into_iter().for_each(|after| self.jump(after));
        if let Some(block) = landing_pad {
            self.start(block);
            self.land();
        }
        if let Some(block) = entry {
            self.enter(block);
        }
        self.frame.unwinding.regions.pop();
        after
    }

    /// The search for a handler ends at this pad, so it lists those of every region around it.
    fn land(&mut self) {
        let (slots, everything) = (self.make_exception_slots(), zero(self.ir.pointer));
        let regions = &self.frame.unwinding.regions;
        let mut clauses = Vec::new();
        for &clause in regions.iter().rev().flat_map(|region| &region.clauses) {
            if !clauses.contains(&clause) && clauses.last() != Some(&everything) {
                clauses.push(clause);
            }
        }
        let cleans =
            clauses.last() != Some(&everything) && regions.iter().any(|region| region.clauses.is_empty());
        unsafe {
            let pad =
                LLVMBuildLandingPad(self.ir.builder, self.exception_type(), self.personality(), 0, UNNAMED);
            clauses.into_iter().for_each(|clause| LLVMAddClause(pad, clause));
            LLVMSetCleanup(pad, cleans.into());
            for (index, slot) in (0..).zip(slots) {
                self.ir.store(self.ir.extract(pad, index), slot, self.module.target.pointer.align);
            }
        }
    }

    fn unwind_further(&mut self) {
        self.reopen();
        if let Some(outer) = self.frame.unwinding.regions.last_mut() {
            let block = *outer.entry.get_or_insert_with(|| self.ir.new_block());
            self.jump(block);
        } else {
            let (exception, selector) = (self.caught_exception(), self.selector());
            let pair =
                self.ir.insert(self.ir.insert(undefined(self.exception_type()), exception, 0), selector, 1);
            unsafe {
                LLVMSetPersonalityFn(self.frame.function, self.personality());
                LLVMBuildResume(self.ir.builder, pair);
            }
        }
    }

    fn personality(&self) -> Value {
        let name = self.module.language.personality().as_ptr();
        unsafe {
            let known = LLVMGetNamedFunction(self.ir.module, name);
            if known.is_null() {
                LLVMAddFunction(self.ir.module, name, function_type(self.ir.i32, &[], true))
            } else {
                known
            }
        }
    }
}
