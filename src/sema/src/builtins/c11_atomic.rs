//! Clang's `__c11_atomic` builtins. Each means an `__atomic` one, on an `_Atomic` object of any type.

use super::check::Call;
use super::table::{Answer, GENERIC, Meaning, Row};
use crate::prelude::*;

/// The `__atomic` builtin for the rest of a name, and the number of arguments.
fn counterpart(name: &str) -> Option<(&str, usize)> {
    Some(match name.strip_prefix("__c11_atomic_")? {
        "init" => ("store_n", 2),
        "load" => ("load_n", 2),
        "store" => ("store_n", 3),
        "exchange" => ("exchange_n", 3),
        "compare_exchange_strong" | "compare_exchange_weak" => ("compare_exchange_n", 5),
        same @ ("fetch_add" | "fetch_sub" | "fetch_and" | "fetch_or" | "fetch_xor" | "fetch_nand") => {
            (same, 3)
        }
        same @ ("is_lock_free" | "thread_fence" | "signal_fence") => (same, 1),
        _ => return None,
    })
}

pub(super) fn find(name: &str) -> Option<Row> {
    counterpart(name)
        .map(|_| Row { meaning: Meaning::Answer(Answer::C11Atomic), ..Row::new(Builtin::Identity, GENERIC) })
}

impl Sema {
    pub(super) fn c11_atomic_call(&mut self, call: &mut Call, close: Pos) -> Option<ExprId> {
        let (name, pos) = (self.unit.text(call.name).into_owned(), call.pos);
        let (counterpart, count) = counterpart(&name)?;
        self.expect_count(call, count, count)?;
        let function = self.intern(&format!("__atomic_{counterpart}"));
        let function = self.find_builtin(function)?;
        let callee = self.builtin_callee(function, pos);
        let (mut operands, result) = match self.unit[function].builtin? {
            Builtin::Atomic(AtomicOp::ThreadFence | AtomicOp::SignalFence) => {
                self.convert_operand(call, 0, TypeId::INT);
                (call.arguments.to_vec(), TypeId::VOID)
            }
            Builtin::Atomic(op) => self.c11_atomic_operands(op, call)?,
            _ => {
                self.convert_operand(call, 0, self.size_type());
                let pointer = self.unit.types.pointer(TypeId::VOID);
                (vec![call.arguments[0], self.rvalue(ExprKind::Zero, pointer, pos, pos)], TypeId::BOOL)
            }
        };
        if name.ends_with("init") {
            // `memory_order_relaxed`.
            operands.push(self.integer_node(0, TypeId::INT, pos));
        } else if name.contains("compare") {
            operands.insert(3, self.integer_node(name.ends_with("weak").into(), TypeId::BOOL, pos));
        }
        let is_sound = operands.iter().all(|&operand| !self.is_error(operand));
        is_sound.then(|| self.call_node(callee, &operands, result, close))
    }

    /// The operands, and the type of the result.
    fn c11_atomic_operands(&mut self, op: AtomicOp, call: &mut Call) -> Option<(Vec<ExprId>, TypeId)> {
        let pointer =
            self.operand(call, 0, "a pointer to an '_Atomic' object that it can act on", |sema, kind| {
                let TypeKind::Pointer(object) = kind else { return false };
                let (qualifiers, kind) = (sema.qualifiers(object), sema.kind(object));
                let takes_op = match op {
                    AtomicOp::Update { op: AtomicUpdate::Add | AtomicUpdate::Subtract, .. } => match kind {
                        TypeKind::Pointer(pointee) => {
                            sema.unit.is_complete(pointee) && sema.size_of(pointee).is_some()
                        }
                        _ => kind.is_real(),
                    },
                    AtomicOp::Update { .. } => kind.is_integer(),
                    _ => sema.unit.is_complete(object),
                };
                takes_op
                    && qualifiers.contains(Qualifiers::ATOMIC)
                    && (op == AtomicOp::Load || !qualifiers.contains(Qualifiers::CONST))
            })?;
        let object = self.unit.types.unqualified(self.unit.types.pointee(pointer)?);
        let offset = TypeId::int(self.unit.target.ptrdiff_type);
        let stride = self.unit.types.pointee(object).filter(|_| matches!(op, AtomicOp::Update { .. }));
        let (values, result): (&[TypeId], _) = match op {
            AtomicOp::Load => (&[], object),
            AtomicOp::Store => (&[object], TypeId::VOID),
            AtomicOp::CompareExchange => (&[self.unit.types.pointer(object), object], TypeId::BOOL),
            _ => (&[if stride.is_some() { offset } else { object }], object),
        };
        for index in 1..call.arguments.len() {
            self.convert_operand(call, index, values.get(index - 1).copied().unwrap_or(TypeId::INT));
        }
        let mut operands = call.arguments.to_vec();
        if let Some(size) = stride.and_then(|pointee| self.size_of(pointee)) {
            let size = self.integer_node(size.into(), offset, call.pos);
            operands[1] = self.binary(BinaryOp::Multiply, operands[1], size, call.pos);
        }
        Some((operands, result))
    }
}
