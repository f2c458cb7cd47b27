//! Atomic operations. LLVM calls the library for those that the machine lacks.

use inkwell::llvm_sys::LLVMAtomicOrdering::{self, *};
use inkwell::llvm_sys::LLVMAtomicRMWBinOp::*;
use portico_lowered::{AtomicOp, ExprId, ExprKind, Ordering, PlaceId, TypeId, TypeKind};

use crate::generator::Generator;
use crate::ir::*;
use crate::place::Slot;

fn ordering(order: Ordering, reads: bool, writes: bool) -> LLVMAtomicOrdering {
    match order {
        Ordering::Relaxed => LLVMAtomicOrderingMonotonic,
        Ordering::Acquire if reads => LLVMAtomicOrderingAcquire,
        Ordering::Release if writes => LLVMAtomicOrderingRelease,
        Ordering::AcquireRelease if reads && writes => LLVMAtomicOrderingAcquireRelease,
        _ => LLVMAtomicOrderingSequentiallyConsistent,
    }
}

impl Generator<'_> {
    /// As in GCC, an object that is used atomically is taken to be aligned to its size.
    fn atomic_slot(&mut self, place: PlaceId) -> Slot {
        Slot { align: self.module[self.module[place].ty].size as u32, ..self.slot(place) }
    }

    /// A pointer, or the integer that fills the type's storage.
    fn atomic_type(&self, ty: TypeId) -> Type {
        if self.module[ty].kind == TypeKind::Pointer {
            self.ir.pointer
        } else {
            self.ir.int_type(self.module[ty].size as u32 * 8)
        }
    }

    fn atomic_operand(&mut self, id: ExprId) -> Value {
        let (value, ty) = (self.value(id), self.module[id].ty);
        let bits = match self.module[ty].kind {
            TypeKind::Pointer => return value,
            TypeKind::Float(format) => self.ir.bitcast(value, self.ir.int_type(format.bits())),
            _ => value,
        };
        self.ir.int_cast(bits, self.atomic_type(ty), self.is_signed(ty))
    }

    fn atomic_result(&self, bits: Value, ty: TypeId) -> Value {
        let ir = &self.ir;
        match self.module[ty].kind {
            TypeKind::Pointer => bits,
            TypeKind::Float(format) => {
                ir.bitcast(ir.int_cast(bits, ir.int_type(format.bits()), false), self.value_type(ty))
            }
            _ => ir.int_cast(bits, self.value_type(ty), false),
        }
    }

    pub fn atomic(&mut self, kind: ExprKind) -> Value {
        let builder = self.ir.builder;
        match kind {
            ExprKind::AtomicLoad { place, order } => {
                let (slot, ty) = (self.atomic_slot(place), self.module[place].ty);
                let load = self.load_as(self.atomic_type(ty), slot);
                unsafe { LLVMSetOrdering(load, ordering(order, true, false)) };
                self.atomic_result(load, ty)
            }
            ExprKind::AtomicStore { place, value, order } => {
                let (slot, value) = (self.atomic_slot(place), self.atomic_operand(value));
                unsafe { LLVMSetOrdering(self.store_as_is(value, slot), ordering(order, false, true)) };
                std::ptr::null_mut()
            }
            ExprKind::AtomicModify { op, place, value, order } => {
                let (slot, value) = (self.atomic_slot(place), self.atomic_operand(value));
                let op = match op {
                    AtomicOp::Exchange => LLVMAtomicRMWBinOpXchg,
                    AtomicOp::Add => LLVMAtomicRMWBinOpAdd,
                    AtomicOp::Subtract => LLVMAtomicRMWBinOpSub,
                    AtomicOp::And => LLVMAtomicRMWBinOpAnd,
                    AtomicOp::Or => LLVMAtomicRMWBinOpOr,
                    AtomicOp::Xor => LLVMAtomicRMWBinOpXor,
                    AtomicOp::Nand => LLVMAtomicRMWBinOpNand,
                };
                let old = unsafe {
                    LLVMBuildAtomicRMW(builder, op, slot.pointer, value, ordering(order, true, true), 0)
                };
                unsafe { LLVMSetVolatile(old, slot.is_volatile.into()) };
                self.atomic_result(old, self.module[place].ty)
            }
            ExprKind::CompareExchange { place, expected, desired, success, failure, is_weak } => {
                let (slot, expected, desired) =
                    (self.atomic_slot(place), self.slot(expected), self.atomic_operand(desired));
                let (success, failure) = (ordering(success, true, true), ordering(failure, true, false));
                let old = self.load_as(type_of(desired), expected);
                let pair = unsafe {
                    let pair =
                        LLVMBuildAtomicCmpXchg(builder, slot.pointer, old, desired, success, failure, 0);
                    LLVMSetWeak(pair, is_weak.into());
                    LLVMSetVolatile(pair, slot.is_volatile.into());
                    pair
                };
                // After a success, `expected` may belong to another thread.
                let (found, succeeded) = (self.ir.extract(pair, 0), self.ir.extract(pair, 1));
                let (failed, end) = (self.ir.new_block(), self.ir.new_block());
                self.branch(succeeded, end, failed);
                self.start(failed);
                self.store_as_is(found, expected);
                self.enter(end);
                succeeded
            }
            ExprKind::Fence { order, signal_only } => {
                if order != Ordering::Relaxed {
                    unsafe {
                        LLVMBuildFence(builder, ordering(order, true, true), signal_only.into(), UNNAMED)
                    };
                }
                std::ptr::null_mut()
            }
            _ => unreachable!("called for atomic operations"),
        }
    }
}
