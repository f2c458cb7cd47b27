//! Atomic lvalues, and the `__atomic` and `__sync` builtins.

use portico_eval::{Value, fold};
use portico_il as il;
use portico_lowered::*;

use crate::Lowerer;
use crate::build::Steps;

const SEQ_CST: Ordering = Ordering::SequentiallyConsistent;

/// An object to operate on, which may be named many times.
#[derive(Clone, Copy)]
struct Object {
    address: ExprId,
    ty: TypeId,
    /// The object as the machine takes it; `None` if only the library can.
    word: Option<PlaceId>,
}

#[derive(Clone, Copy)]
struct Orders {
    success: Ordering,
    failure: Ordering,
    is_weak: bool,
}

const STRONG: Orders = Orders { success: SEQ_CST, failure: SEQ_CST, is_weak: false };

/// The orders by their numbers in `<stdatomic.h>`.
const ORDERS: [Ordering; 6] = [
    Ordering::Relaxed,
    Ordering::Acquire,
    Ordering::Acquire,
    Ordering::Release,
    Ordering::AcquireRelease,
    SEQ_CST,
];

type Combine<'a, L> = &'a dyn Fn(&mut L, ExprId) -> ExprId;

impl Lowerer<'_> {
    pub fn is_atomic(&self, ty: il::TypeId) -> bool {
        self.unit.types.qualifiers(ty).contains(il::Qualifiers::ATOMIC)
    }

    fn atomic_object(&mut self, steps: &mut Steps, place: PlaceId) -> Object {
        let Place { ty, align, is_volatile, .. } = self.out[place];
        let address = self.address(place);
        let address = self.bind(steps, address);
        let target = &self.unit.target;
        let size = self.out[ty].size;
        // Like GCC, this trusts an integer or a pointer to be aligned to its size.
        let is_aligned = u64::from(align) >= size || self.int_format(ty).is_some();
        let fits =
            size.is_power_of_two() && size <= target.max_atomic_align.max(target.max_lock_free_size).into();
        let word = (fits && is_aligned).then(|| {
            let bits = size as u32 * target.char_bits;
            let is_whole = self.int_format(ty).is_some_and(|format| format.bits == bits);
            let word = if is_whole { ty } else { self.int_type(bits, false) };
            self.raw_place(PlaceKind::Deref(address), word, size as u32, is_volatile)
        });
        Object { address, ty, word }
    }

    /// Goes between an object's own type and its word.
    fn recast(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let from = self.out[value].ty;
        if self.int_format(from).is_some() && self.int_format(ty).is_some() {
            self.convert(value, ty)
        } else if self.out.scalar_bits(from).is_some_and(|bits| Some(bits) == self.out.scalar_bits(ty)) {
            self.node(ExprKind::Reinterpret(value), ty)
        } else {
            self.through_memory(value, ty)
        }
    }

    /// A temporary with the value, and zeros for padding.
    fn spill(&mut self, steps: &mut Steps, value: ExprId) -> PlaceId {
        let ty = self.out[value].ty;
        let copy = self.temporary(ty);
        let (address, zero, size) =
            (self.address(copy), self.zero(self.types.int), self.size_constant(self.out[ty].size));
        steps.run(self.effect(Intrinsic::MemSet, &[address, zero, size]));
        steps.run(self.initialize(copy, value));
        copy
    }

    /// Calls one of libatomic's routines for objects of any size.
    fn atomic_call(
        &mut self,
        name: &str,
        object: Object,
        buffers: &[PlaceId],
        orders: &[Ordering],
    ) -> ExprId {
        let mut arguments = vec![self.size_constant(self.out[object.ty].size), object.address];
        arguments.extend(buffers.iter().map(|&buffer| self.address(buffer)));
        for order in orders {
            let number = ORDERS.iter().rposition(|other| other == order).unwrap_or(0);
            arguments.push(self.number(number as u32, self.types.int));
        }
        let result = if orders.len() == 2 { self.types.bool } else { self.types.void };
        self.call_runtime(name, &arguments, result)
    }

    fn load_object(&mut self, object: Object, order: Ordering) -> ExprId {
        if let Some(place) = object.word {
            let word = self.node(ExprKind::AtomicLoad { place, order }, self.out[place].ty);
            return self.recast(word, object.ty);
        }
        let result = self.temporary(object.ty);
        let (call, value) =
            (self.atomic_call("__atomic_load", object, &[result], &[order]), self.load(result));
        self.sequence(call, value)
    }

    fn store_object(&mut self, object: Object, value: ExprId, order: Ordering) -> ExprId {
        if let Some(place) = object.word {
            let value = self.recast(value, self.out[place].ty);
            return self.node(ExprKind::AtomicStore { place, value, order }, self.types.void);
        }
        let mut steps = Steps::default();
        let source = self.spill(&mut steps, value);
        let call = self.atomic_call("__atomic_store", object, &[source], &[order]);
        self.after(steps, call)
    }

    fn exchange(&mut self, object: Object, value: ExprId, order: Ordering) -> ExprId {
        if let Some(place) = object.word {
            let ty = self.out[place].ty;
            let value = self.recast(value, ty);
            let old = self.node(ExprKind::AtomicModify { op: AtomicOp::Exchange, place, value, order }, ty);
            return self.recast(old, object.ty);
        }
        let mut steps = Steps::default();
        let buffers = [self.spill(&mut steps, value), self.temporary(object.ty)];
        steps.run(self.atomic_call("__atomic_exchange", object, &buffers, &[order]));
        let old = self.load(buffers[1]);
        self.after(steps, old)
    }

    /// `expected` has the object's size. Its bits are compared, padding and all.
    fn compare_exchange(
        &mut self,
        object: Object,
        expected: PlaceId,
        desired: ExprId,
        orders: Orders,
    ) -> ExprId {
        let Orders { success, failure, is_weak } = orders;
        if let Some(place) = object.word {
            let ty = self.out[place].ty;
            let address = self.address(expected);
            let expected = self.raw_place(PlaceKind::Deref(address), ty, self.out[expected].align, false);
            let desired = self.recast(desired, ty);
            let kind = ExprKind::CompareExchange { place, expected, desired, success, failure, is_weak };
            return self.node(kind, self.types.bool);
        }
        let mut steps = Steps::default();
        let buffers = [expected, self.spill(&mut steps, desired)];
        let call = self.atomic_call("__atomic_compare_exchange", object, &buffers, &[success, failure]);
        self.after(steps, call)
    }

    pub fn atomic_read(&mut self, place: PlaceId) -> ExprId {
        let mut steps = Steps::default();
        let object = self.atomic_object(&mut steps, place);
        let value = self.load_object(object, SEQ_CST);
        self.after(steps, value)
    }

    pub fn atomic_write(&mut self, place: PlaceId, value: ExprId) -> ExprId {
        let mut steps = Steps::default();
        let value = self.bind(&mut steps, value);
        let object = self.atomic_object(&mut steps, place);
        steps.run(self.store_object(object, value, SEQ_CST));
        self.after(steps, value)
    }

    /// A compound assignment, in which `combine` makes the new value from the old.
    pub fn atomic_update(
        &mut self,
        place: PlaceId,
        op: BinaryOp,
        right: ExprId,
        gives_old: bool,
        combine: Combine<Self>,
    ) -> ExprId {
        let mut steps = Steps::default();
        let object = self.atomic_object(&mut steps, place);
        let direct = match op {
            BinaryOp::Add => Some(AtomicOp::Add),
            BinaryOp::Subtract => Some(AtomicOp::Subtract),
            BinaryOp::And => Some(AtomicOp::And),
            BinaryOp::Or => Some(AtomicOp::Or),
            BinaryOp::Xor => Some(AtomicOp::Xor),
            _ => None,
        };
        let are_integers = [object.ty, self.out[right].ty]
            .iter()
            .all(|&ty| matches!(self.out[ty].kind, TypeKind::Int { .. }));
        let result = match direct.filter(|_| are_integers) {
            Some(op) => self.modify(object, op, right, SEQ_CST, gives_old),
            None => self.update_in_loop(object, SEQ_CST, gives_old, combine),
        };
        self.after(steps, result)
    }

    /// Wrapping arithmetic on an integer, or on a pointer as one. `right` may be evaluated many times.
    fn modify(
        &mut self,
        object: Object,
        op: AtomicOp,
        right: ExprId,
        order: Ordering,
        gives_old: bool,
    ) -> ExprId {
        let is_integer = matches!(self.out[object.ty].kind, TypeKind::Int { .. });
        let bits = self.out[object.ty].size as u32 * self.unit.target.char_bits;
        let ty = if is_integer { object.ty } else { self.int_type(bits, false) };
        let value = self.convert(right, ty);
        let combine = move |this: &mut Self, old| {
            let old = this.convert(old, ty);
            let binary = match op {
                AtomicOp::Add => BinaryOp::Add,
                AtomicOp::Subtract => BinaryOp::Subtract,
                AtomicOp::Or => BinaryOp::Or,
                AtomicOp::Xor => BinaryOp::Xor,
                _ => BinaryOp::And,
            };
            let new = this.binary(binary, old, value);
            let new = if op == AtomicOp::Nand { this.unary(UnaryOp::Not, new) } else { new };
            this.convert(new, object.ty)
        };
        let Some(word) = object.word.filter(|&word| self.out[word].ty == object.ty) else {
            return self.update_in_loop(object, order, gives_old, &combine);
        };
        let Place { kind, align, is_volatile, .. } = self.out[word];
        let place = self.raw_place(kind, ty, align, is_volatile);
        let old = self.node(ExprKind::AtomicModify { op, place, value, order }, ty);
        if gives_old { self.convert(old, object.ty) } else { combine(self, old) }
    }

    fn update_in_loop(
        &mut self,
        object: Object,
        order: Ordering,
        gives_old: bool,
        combine: Combine<Self>,
    ) -> ExprId {
        let mut steps = Steps::default();
        let first = self.load_object(object, Ordering::Relaxed);
        let (old, new) = (self.spill(&mut steps, first), self.temporary(object.ty));
        let seen = self.load(old);
        let computed = combine(self, seen);
        let compute = self.initialize(new, computed);
        let body = self.statement(StmtKind::Expr(compute));
        let desired = self.load(new);
        let orders = Orders { success: order, failure: Ordering::Relaxed, is_weak: true };
        let stored = self.compare_exchange(object, old, desired, orders);
        let condition = Some(self.unary(UnaryOp::Not, stored));
        let body = self.statement(StmtKind::Loop {
            condition,
            body,
            step: None,
            tests_first: false,
            must_progress: false,
        });
        let value = Some(if gives_old { seen } else { desired });
        let result = self.node(ExprKind::Statements { body, value }, object.ty);
        self.after(steps, result)
    }

    /// The value of a constant operand; one that is not constant is evaluated for its effects.
    fn constant_operand(&mut self, steps: &mut Steps, operand: il::ExprId) -> Option<u128> {
        if let Some(Value::Integer(value)) = fold(self.unit, operand) {
            return Some(value.low_bits());
        }
        steps.run(self.discard(operand));
        None
    }

    fn order(&mut self, steps: &mut Steps, operand: Option<&il::ExprId>) -> Ordering {
        // The bits above the order are hints for particular processors.
        let number = operand.and_then(|&operand| self.constant_operand(steps, operand));
        number.and_then(|number| ORDERS.get((number & 0xffff) as usize).copied()).unwrap_or(SEQ_CST)
    }

    fn pointed_at(&mut self, steps: &mut Steps, pointer: il::ExprId, ty: TypeId) -> PlaceId {
        let pointee = self.unit.types.pointee(self.unit[pointer].ty).unwrap_or(il::TypeId::VOID);
        let address = self.value(pointer);
        let address = self.bind(steps, address);
        let is_volatile = self.unit.types.qualifiers(pointee).contains(il::Qualifiers::VOLATILE);
        self.raw_place(
            PlaceKind::Deref(address),
            ty,
            portico_layout::align_of(self.unit, pointee),
            is_volatile,
        )
    }

    /// The value of an operand, which the indirect forms pass by its address.
    fn atomic_operand(&mut self, steps: &mut Steps, operand: il::ExprId, indirect: Option<TypeId>) -> ExprId {
        let value = match indirect {
            Some(ty) => {
                let place = self.pointed_at(steps, operand, ty);
                self.load(place)
            }
            None => self.value(operand),
        };
        self.bind(steps, value)
    }

    pub fn atomic_builtin(
        &mut self,
        builtin: il::Builtin,
        arguments: &[il::ExprId],
        result: TypeId,
    ) -> ExprId {
        let mut steps = Steps::default();
        let value = match builtin {
            il::Builtin::Atomic(op @ (il::AtomicOp::ThreadFence | il::AtomicOp::SignalFence))
            | il::Builtin::Sync(op @ (il::AtomicOp::ThreadFence | il::AtomicOp::SignalFence)) => {
                let order = self.order(&mut steps, arguments.first());
                let signal_only = op == il::AtomicOp::SignalFence;
                let kind = if order == Ordering::Relaxed {
                    ExprKind::Zero
                } else {
                    ExprKind::Fence { order, signal_only }
                };
                self.node(kind, self.types.void)
            }
            _ => {
                let pointee = self.unit.types.pointee(self.unit[arguments[0]].ty).unwrap_or(il::TypeId::CHAR);
                let is_flag =
                    matches!(builtin, il::Builtin::Atomic(il::AtomicOp::TestAndSet | il::AtomicOp::Clear));
                let ty = if is_flag { self.types.byte } else { self.ty(pointee) };
                let place = self.pointed_at(&mut steps, arguments[0], ty);
                let object = self.atomic_object(&mut steps, place);
                match builtin {
                    il::Builtin::Atomic(op) => {
                        self.ordered_operation(&mut steps, op, object, &arguments[1..])
                    }
                    _ => self.sync_operation(&mut steps, builtin, object, &arguments[1..]),
                }
            }
        };
        let value = self.convert(value, result);
        self.after(steps, value)
    }

    fn sync_operation(
        &mut self,
        steps: &mut Steps,
        builtin: il::Builtin,
        object: Object,
        rest: &[il::ExprId],
    ) -> ExprId {
        match builtin {
            il::Builtin::Sync(il::AtomicOp::Exchange) => {
                let value = self.atomic_operand(steps, rest[0], None);
                self.exchange(object, value, Ordering::Acquire)
            }
            il::Builtin::Sync(il::AtomicOp::Clear) => {
                let zero = self.zero(object.ty);
                self.store_object(object, zero, Ordering::Release)
            }
            il::Builtin::Sync(op @ il::AtomicOp::Update { .. }) => {
                self.ordered_operation(steps, op, object, &rest[..1])
            }
            _ => {
                let [expected, desired] =
                    [rest[0], rest[1]].map(|operand| self.atomic_operand(steps, operand, None));
                let seen = self.temporary(object.ty);
                steps.run(self.initialize(seen, expected));
                let stored = self.compare_exchange(object, seen, desired, STRONG);
                if builtin != il::Builtin::SyncCompareSwapValue {
                    return stored;
                }
                steps.run(stored);
                self.load(seen)
            }
        }
    }

    fn ordered_operation(
        &mut self,
        steps: &mut Steps,
        op: il::AtomicOp,
        object: Object,
        rest: &[il::ExprId],
    ) -> ExprId {
        use il::AtomicOp::*;
        let is_indirect = matches!(op, StoreIndirect | ExchangeIndirect | CompareExchangeIndirect);
        let indirect = is_indirect.then_some(object.ty);
        match op {
            Load => {
                let order = self.order(steps, rest.first());
                self.load_object(object, order)
            }
            LoadIndirect => {
                let (result, order) =
                    (self.pointed_at(steps, rest[0], object.ty), self.order(steps, rest.get(1)));
                let value = self.load_object(object, order);
                self.store(result, value)
            }
            Store | StoreIndirect => {
                let (value, order) =
                    (self.atomic_operand(steps, rest[0], indirect), self.order(steps, rest.get(1)));
                self.store_object(object, value, order)
            }
            Exchange | ExchangeIndirect => {
                let value = self.atomic_operand(steps, rest[0], indirect);
                let result = indirect.map(|ty| self.pointed_at(steps, rest[1], ty));
                let order = self.order(steps, rest.last());
                let old = self.exchange(object, value, order);
                result.map_or(old, |result| self.store(result, old))
            }
            CompareExchange | CompareExchangeIndirect => {
                let expected = self.pointed_at(steps, rest[0], object.ty);
                let desired = self.atomic_operand(steps, rest[1], indirect);
                let orders = Orders {
                    is_weak: self.constant_operand(steps, rest[2]).is_some_and(|weak| weak != 0),
                    success: self.order(steps, rest.get(3)),
                    failure: self.order(steps, rest.get(4)),
                };
                self.compare_exchange(object, expected, desired, orders)
            }
            Update { op, gives_new } => {
                let op = match op {
                    il::AtomicUpdate::Add => AtomicOp::Add,
                    il::AtomicUpdate::Subtract => AtomicOp::Subtract,
                    il::AtomicUpdate::And => AtomicOp::And,
                    il::AtomicUpdate::Or => AtomicOp::Or,
                    il::AtomicUpdate::Xor => AtomicOp::Xor,
                    il::AtomicUpdate::Nand => AtomicOp::Nand,
                };
                let (value, order) =
                    (self.atomic_operand(steps, rest[0], None), self.order(steps, rest.get(1)));
                if matches!(self.out[object.ty].kind, TypeKind::Float(_)) {
                    let op = if op == AtomicOp::Add { BinaryOp::Add } else { BinaryOp::Subtract };
                    return self
                        .update_in_loop(object, order, !gives_new, &|this, old| this.binary(op, old, value));
                }
                self.modify(object, op, value, order, !gives_new)
            }
            TestAndSet => {
                let (set, order) = (self.number(1, object.ty), self.order(steps, rest.first()));
                let old = self.exchange(object, set, order);
                self.is_true(old)
            }
            Clear => {
                let (clear, order) = (self.zero(object.ty), self.order(steps, rest.first()));
                self.store_object(object, clear, order)
            }
            ThreadFence | SignalFence => unreachable!("a fence has no object"),
        }
    }
}
