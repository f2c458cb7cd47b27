//! The `__atomic` and `__sync` builtins.

use super::check::Call;
use super::table::{GENERIC, Row};
use crate::prelude::*;

/// `fetch_and_add` or `add_and_fetch`, and their like, with `joint` for `_and_`.
fn update(name: &str, joint: &str) -> Option<AtomicOp> {
    let (operation, gives_new) = match name.split_once(joint)? {
        ("fetch", operation) => (operation, false),
        (operation, "fetch") => (operation, true),
        _ => return None,
    };
    let op = match operation {
        "add" => AtomicUpdate::Add,
        "sub" => AtomicUpdate::Subtract,
        "and" => AtomicUpdate::And,
        "or" => AtomicUpdate::Or,
        "xor" => AtomicUpdate::Xor,
        "nand" => AtomicUpdate::Nand,
        _ => return None,
    };
    Some(AtomicOp::Update { op, gives_new })
}

pub(super) fn find(name: &str) -> Option<Row> {
    if let Some(name) = name.strip_prefix("__sync_") {
        let builtin = match name {
            "synchronize" => return Some(Row::new(Builtin::Sync(AtomicOp::ThreadFence), "void")),
            "bool_compare_and_swap" => Builtin::Sync(AtomicOp::CompareExchange),
            "val_compare_and_swap" => Builtin::SyncCompareSwapValue,
            "lock_test_and_set" => Builtin::Sync(AtomicOp::Exchange),
            "lock_release" => Builtin::Sync(AtomicOp::Clear),
            _ => Builtin::Sync(update(name, "_and_")?),
        };
        return Some(Row::new(builtin, GENERIC));
    }
    let (op, signature) = match name.strip_prefix("__atomic_")? {
        "always_lock_free" => {
            return Some(Row::new(Builtin::IsLockFree { is_always: true }, "bool size cvvoid*"));
        }
        "is_lock_free" => {
            return Some(Row::new(Builtin::IsLockFree { is_always: false }, "bool size cvvoid*"));
        }
        "test_and_set" => (AtomicOp::TestAndSet, "bool cvvoid* int"),
        "clear" => (AtomicOp::Clear, "void cvvoid* int"),
        "thread_fence" => (AtomicOp::ThreadFence, "void int"),
        "signal_fence" => (AtomicOp::SignalFence, "void int"),
        "load_n" => (AtomicOp::Load, GENERIC),
        "store_n" => (AtomicOp::Store, GENERIC),
        "exchange_n" => (AtomicOp::Exchange, GENERIC),
        "compare_exchange_n" => (AtomicOp::CompareExchange, GENERIC),
        "load" => (AtomicOp::LoadIndirect, GENERIC),
        "store" => (AtomicOp::StoreIndirect, GENERIC),
        "exchange" => (AtomicOp::ExchangeIndirect, GENERIC),
        "compare_exchange" => (AtomicOp::CompareExchangeIndirect, GENERIC),
        name => (update(name, "_")?, GENERIC),
    };
    Some(Row::new(Builtin::Atomic(op), signature))
}

/// What an operand after the first is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Value,
    /// What an update adds.
    Amount,
    /// A pointer to another object of the same size.
    Pointer,
    Flag,
    Order,
}

impl Sema {
    pub(super) fn atomic_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<TypeId> {
        use AtomicOp as A;
        use Role::*;
        // A result of `None` is the object's type.
        let (roles, result): (&[Role], _) = match builtin {
            Builtin::Atomic(A::Load) => (&[Order], None),
            Builtin::Atomic(A::Store) => (&[Value, Order], Some(TypeId::VOID)),
            Builtin::Atomic(A::Exchange) => (&[Value, Order], None),
            Builtin::Atomic(A::CompareExchange) => {
                (&[Pointer, Value, Flag, Order, Order], Some(TypeId::BOOL))
            }
            Builtin::Atomic(A::LoadIndirect | A::StoreIndirect) => (&[Pointer, Order], Some(TypeId::VOID)),
            Builtin::Atomic(A::ExchangeIndirect) => (&[Pointer, Pointer, Order], Some(TypeId::VOID)),
            Builtin::Atomic(A::CompareExchangeIndirect) => {
                (&[Pointer, Pointer, Flag, Order, Order], Some(TypeId::BOOL))
            }
            Builtin::Atomic(_) => (&[Amount, Order], None),
            Builtin::Sync(A::CompareExchange) => (&[Value, Value], Some(TypeId::BOOL)),
            Builtin::Sync(A::Exchange) => (&[Value], None),
            Builtin::Sync(A::Clear) => (&[], Some(TypeId::VOID)),
            Builtin::Sync(_) => (&[Amount], None),
            _ => (&[Value, Value], None),
        };
        let count = roles.len() + 1;
        // After its operands, a `__sync` builtin may list variables that it protects; it protects all.
        self.expect_count(
            call,
            count,
            if matches!(builtin, Builtin::Atomic(_)) { count } else { usize::MAX },
        )?;
        call.arguments = &mut std::mem::take(&mut call.arguments)[..count];
        let is_indirect = matches!(
            builtin,
            Builtin::Atomic(
                A::LoadIndirect | A::StoreIndirect | A::ExchangeIndirect | A::CompareExchangeIndirect
            )
        );
        let object = self.atomic_object(
            call,
            is_indirect,
            roles.contains(&Amount),
            matches!(builtin, Builtin::Atomic(A::Load | A::LoadIndirect)),
        )?;
        for (index, role) in (1..).zip(roles) {
            match role {
                Amount if self.kind(object).is_pointer() => {
                    self.cast_operand(call, index, TypeId::int(self.unit.target.ptrdiff_type))?
                }
                Value | Amount => self.cast_operand(call, index, object)?,
                Flag => self.convert_operand(call, index, TypeId::BOOL),
                Order => {
                    self.operand(call, index, "an integer memory order", |_, kind| kind.is_integer())?;
                    self.convert_operand(call, index, TypeId::INT);
                }
                Pointer => {
                    self.operand(call, index, "a pointer to an object of the same size as the first", |sema, kind| {
                        matches!(kind, TypeKind::Pointer(other) if !is_indirect || sema.size_of(other) == sema.size_of(object))
                    })?;
                }
            }
        }
        Some(result.unwrap_or(object))
    }

    /// The unqualified type of the object that the first operand points to.
    fn atomic_object(
        &mut self,
        call: &mut Call,
        is_indirect: bool,
        is_updated: bool,
        is_only_read: bool,
    ) -> Option<TypeId> {
        let needed = if is_indirect {
            "a pointer to an object of fixed size"
        } else {
            "a pointer to an integer or a pointer"
        };
        let pointer = self.operand(call, 0, needed, |sema, kind| {
            let TypeKind::Pointer(object) = kind else { return false };
            let size = sema.size_of(object).filter(|_| sema.unit.is_complete(object)).unwrap_or(0);
            match sema.kind(object) {
                _ if is_indirect => size > 0,
                TypeKind::Bool => !is_updated,
                kind => (kind.is_integer() || kind.is_pointer()) && size.is_power_of_two() && size <= 16,
            }
        })?;
        let object = self.unit.types.pointee(pointer)?;
        if !is_only_read && self.qualifiers(object).contains(Qualifiers::CONST) {
            let (purpose, pos) = (crate::expr::Purpose::Argument(0, Some(call.name)), call.pos);
            self.report(d::DISCARDED_QUALIFIER, pos, &[&purpose, &"const"]);
        }
        Some(self.unit.types.unqualified(object))
    }

    /// GCC converts between integers and pointers here without a word.
    fn cast_operand(&mut self, call: &mut Call, index: usize, ty: TypeId) -> Option<()> {
        let from = self.operand(call, index, "a scalar", |_, kind| kind.is_scalar())?;
        match self.cast_conversion(call.arguments[index], ty) {
            Some(conversion) if !self.same_unqualified(from, ty) => {
                call.arguments[index] = self.convert(conversion, call.arguments[index], ty)
            }
            _ => self.convert_operand(call, index, ty),
        }
        Some(())
    }
}
