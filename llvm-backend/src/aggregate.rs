//! Values that live in memory: arrays and records.

use portico_base::with_stack;
use portico_lowered::{ExprId, ExprKind, TypeId, TypeKind};

use crate::generator::Generator;
use crate::ir::*;
use crate::place::Slot;

/// A result of any type.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// Null for void.
    Value(Value),
    Memory(Slot),
}

impl Generator<'_> {
    pub fn copy(&self, to: Slot, from: Slot, size: u64) {
        if size > 0 {
            let size = int(self.ir.size, size);
            let call = unsafe {
                LLVMBuildMemCpy(self.ir.builder, to.pointer, to.align, from.pointer, from.align, size)
            };
            self.set_volatile_operand(call, to.is_volatile || from.is_volatile);
        }
    }

    fn clear(&self, slot: Slot, size: u64) {
        if size > 0 {
            let size = int(self.ir.size, size);
            let call =
                unsafe { LLVMBuildMemSet(self.ir.builder, slot.pointer, zero(self.ir.i8), size, slot.align) };
            self.set_volatile_operand(call, slot.is_volatile);
        }
    }

    fn set_volatile_operand(&self, memory_intrinsic: Value, is_volatile: bool) {
        if is_volatile {
            unsafe { LLVMSetOperand(memory_intrinsic, 3, int(self.ir.i1, 1)) };
        }
    }

    pub fn evaluate(&mut self, id: ExprId) -> Outcome {
        if self.module.kind_of(id).is_aggregate() {
            Outcome::Memory(self.aggregate(id, None))
        } else {
            Outcome::Value(self.value(id))
        }
    }

    /// `slot` overlaps nothing that the expression reads.
    pub fn evaluate_into(&mut self, id: ExprId, slot: Slot) {
        if self.module.kind_of(id).is_aggregate() {
            self.aggregate(id, Some(slot));
        } else {
            let value = self.value(id);
            self.store(value, slot, self.module[id].ty);
        }
    }

    pub fn in_memory(&mut self, id: ExprId) -> Slot {
        let outcome = self.evaluate(id);
        self.spill(outcome, self.module[id].ty)
    }

    pub fn spill(&self, outcome: Outcome, ty: TypeId) -> Slot {
        match outcome {
            Outcome::Memory(slot) => slot,
            Outcome::Value(value) => {
                let slot = self.temporary(ty);
                self.store(value, slot, ty);
                slot
            }
        }
    }

    /// Gives where the value is: in `into` if there is one, or else perhaps in the object that it was read from.
    pub fn aggregate(&mut self, id: ExprId, into: Option<Slot>) -> Slot {
        let outer = self.locate_expr(id);
        let slot = with_stack(|| self.aggregate_here(id, into));
        self.restore_location(outer);
        slot
    }

    fn aggregate_here(&mut self, id: ExprId, into: Option<Slot>) -> Slot {
        let expr = &self.module[id];
        let size = self.module[expr.ty].size;
        let room = |this: &Self| into.unwrap_or_else(|| this.temporary(expr.ty));
        let found = match expr.kind {
            ExprKind::Undefined => room(self),
            ExprKind::Zero => {
                let slot = room(self);
                self.clear(slot, size);
                slot
            }
            ExprKind::Load(place) => self.slot(place),
            ExprKind::Store { place, value }
                if matches!(self.module[value].kind, ExprKind::Zero) && !self.module[place].is_volatile =>
            {
                let slot = self.slot(place);
                self.clear(slot, size);
                slot
            }
            ExprKind::Store { place, value } => {
                let from = self.aggregate(value, None);
                let to = self.slot(place);
                self.copy(to, from, size);
                if to.is_volatile { from } else { to }
            }
            ExprKind::Call(call) => match self.call(&self.module[call], expr.location, into) {
                Outcome::Memory(slot) => slot,
                Outcome::Value(_) => unreachable!("the result is an aggregate"),
            },
            ExprKind::VaArg(list) => {
                let (from, to) = (self.va_arg(list, expr.ty), room(self));
                self.copy(to, from, size);
                to
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let slot = room(self);
                let [then_block, else_block, end] = [(); 3].map(|()| self.ir.new_block());
                self.branch_on(condition, then_block, else_block);
                for (block, arm) in [(then_block, then), (else_block, otherwise)] {
                    self.start(block);
                    if self.module.kind_of(arm) == TypeKind::Void {
                        self.discard(arm)
                    } else {
                        self.evaluate_into(arm, slot)
                    }
                    self.jump(end);
                }
                self.start(end);
                slot
            }
            ExprKind::Sequence(first, second) => {
                self.discard(first);
                self.aggregate(second, into)
            }
            ExprKind::Let { value, body } => {
                self.bind(value);
                self.aggregate(body, into)
            }
            ExprKind::Statements { body, value: Some(value) } => {
                let slot = room(self);
                self.block(body, |this| {
                    this.reopen();
                    this.aggregate(value, Some(slot))
                })
            }
            ref kind => unreachable!("{kind:?} gives no aggregate"),
        };
        if into.map_or(!found.is_volatile, |into| into.pointer == found.pointer) {
            return found;
        }
        let slot = room(self);
        self.copy(slot, found, size);
        slot
    }
}
