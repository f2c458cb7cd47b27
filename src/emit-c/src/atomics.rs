//! Atomic operations, as GNU C's builtins.

use portico_lowered::*;

use crate::Emitter;
use crate::value::Value;

fn order_name(order: Ordering) -> Value {
    Value::stable(match order {
        Ordering::Relaxed => "__ATOMIC_RELAXED",
        Ordering::Acquire => "__ATOMIC_ACQUIRE",
        Ordering::Release => "__ATOMIC_RELEASE",
        Ordering::AcquireRelease => "__ATOMIC_ACQ_REL",
        Ordering::SequentiallyConsistent => "__ATOMIC_SEQ_CST",
    })
}

/// An order that makes no sense for a plain read or write becomes the strongest.
fn one_way(order: Ordering, sensible: Ordering) -> Ordering {
    if order == Ordering::Relaxed || order == sensible { order } else { Ordering::SequentiallyConsistent }
}

impl Emitter<'_> {
    fn atomic_pointer(&mut self, place: PlaceId) -> Value {
        let Place { ty, is_volatile, .. } = self.module[place];
        let address = self.pinned_place(place).address();
        address.cast(&self.pointer_to(ty, u32::MAX, is_volatile))
    }

    /// The address of a copy of an operand. The builtins that take these serve floats too.
    fn address_of_copy(&mut self, id: ExprId) -> Value {
        let value = self.last_value(id);
        self.copy(&value, self.module[id].ty).prefixed("&")
    }

    pub fn atomic(&mut self, kind: ExprKind, ty: TypeId) -> Value {
        self.require_gnu("an atomic operation");
        let builtin =
            |name: &str, arguments: &[Value]| Value::stable(format!("__atomic_{name}")).call(arguments);
        match kind {
            ExprKind::Fence { order, signal_only } => {
                builtin(if signal_only { "signal_fence" } else { "thread_fence" }, &[order_name(order)])
            }
            ExprKind::AtomicLoad { place, order } => {
                let (pointer, result) = (self.atomic_pointer(place), self.temporary(ty));
                self.run(builtin(
                    "load",
                    &[pointer, result.prefixed("&"), order_name(one_way(order, Ordering::Acquire))],
                ));
                result
            }
            ExprKind::AtomicStore { place, value, order } => builtin(
                "store",
                &[
                    self.atomic_pointer(place),
                    self.address_of_copy(value),
                    order_name(one_way(order, Ordering::Release)),
                ],
            ),
            ExprKind::AtomicModify { op, place, value, order } => {
                let (pointer, order) = (self.atomic_pointer(place), order_name(order));
                let name = match op {
                    AtomicOp::Add => "fetch_add",
                    AtomicOp::Subtract => "fetch_sub",
                    AtomicOp::And => "fetch_and",
                    AtomicOp::Or => "fetch_or",
                    AtomicOp::Xor => "fetch_xor",
                    AtomicOp::Nand => "fetch_nand",
                    AtomicOp::Exchange => {
                        let (new, old) = (self.address_of_copy(value), self.temporary(ty));
                        self.run(builtin("exchange", &[pointer, new, old.prefixed("&"), order]));
                        return old;
                    }
                };
                builtin(name, &[pointer, self.value(value), order])
            }
            ExprKind::CompareExchange { place, expected, desired, success, failure, is_weak } => {
                let (pointer, expected) = (self.atomic_pointer(place), self.pinned_place(expected).address());
                let expected = expected.cast(&self.pointer_to(self.module[place].ty, u32::MAX, false));
                // GCC wants the order of success to be no weaker than that of failure.
                let failure = one_way(failure, Ordering::Acquire);
                let success = match (success, failure) {
                    (Ordering::Release, Ordering::Acquire) => Ordering::AcquireRelease,
                    (Ordering::Relaxed, _) | (_, Ordering::SequentiallyConsistent) => failure,
                    _ => success,
                };
                let (desired, is_weak) =
                    (self.address_of_copy(desired), Value::stable(u8::from(is_weak).to_string()));
                builtin(
                    "compare_exchange",
                    &[pointer, expected, desired, is_weak, order_name(success), order_name(failure)],
                )
            }
            _ => unreachable!("it is atomic"),
        }
    }
}
