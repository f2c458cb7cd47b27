//! `va_arg`, from the target's plan. LLVM's own instruction is wrong for aggregates and on several targets.

use portico_lowered::{ExprId, TypeId};
use portico_target::convention::{Bank, StackSlot};

use crate::generator::Generator;
use crate::ir::*;
use crate::place::Slot;

impl Generator<'_> {
    /// Where the next argument is. It stays there until this `va_arg` runs again.
    pub fn va_arg(&mut self, list: ExprId, ty: TypeId) -> Slot {
        let pointer = self.module.target.pointer;
        let list = Slot::new(self.value(list), pointer.align);
        let plan = self.module.plan_va_arg(ty);
        let value = self.module[ty];
        let (size, align) =
            if plan.is_reference { (pointer.size.into(), pointer.align) } else { (value.size, value.align) };
        let found = if plan.banks.is_empty() {
            self.next_on_stack(list, plan.stack)
        } else {
            let [in_registers, on_stack, end] = [(); 3].map(|()| self.ir.new_block());
            let counters: Vec<_> = plan.banks.iter().map(|bank| self.next_register(list, bank)).collect();
            let has_room = counters.iter().map(|counter| counter.2).reduce(|all, one| self.ir.and(all, one));
            self.branch(has_room.expect("there are banks"), in_registers, on_stack);

            self.start(in_registers);
            let gathered = Slot::new(self.ir.stack_slot(self.ir.bytes_type(size), align), align);
            for (bank, &(counter, advanced, _)) in plan.banks.iter().zip(&counters) {
                self.store_as_is(advanced, self.part(list, bank.counter_field.into()));
                let area = self.load_as(self.ir.pointer, self.part(list, bank.area_field.into()));
                let counter = self.ir.int_cast(counter, self.ir.size, true);
                let saved = Slot::new(
                    self.ir.index(self.ir.bytes_type(bank.scale.into()), area, counter, false),
                    pointer.align,
                );
                for copy in &bank.copies {
                    self.copy(
                        self.part(gathered, copy.to.into()),
                        self.part(saved, copy.from.into()),
                        copy.size.into(),
                    );
                }
            }
            self.jump(end);

            self.start(on_stack);
            for (bank, &(counter, ..)) in plan.banks.iter().zip(&counters).filter(|(bank, _)| bank.closes) {
                self.store_as_is(
                    signed_int(type_of(counter), bank.limit.into()),
                    self.part(list, bank.counter_field.into()),
                );
            }
            let stacked = self.next_on_stack(list, plan.stack);
            self.enter(end);
            let phi = self.ir.phi(self.ir.pointer);
            add_incoming(phi, gathered.pointer, in_registers);
            add_incoming(phi, stacked.pointer, on_stack);
            Slot::new(phi, align.min(stacked.align))
        };
        if plan.is_reference { Slot::new(self.load_as(self.ir.pointer, found), value.align) } else { found }
    }

    /// The bank's counter, its value after this argument, and whether there is room.
    fn next_register(&self, list: Slot, bank: &Bank) -> (Value, Value, Value) {
        let ir = &self.ir;
        let ty = ir.int_type(bank.counter_size * 8);
        let mut counter = self.load_as(ty, self.part(list, bank.counter_field.into()));
        if bank.round_to > 1 {
            counter = ir.and(
                ir.add(counter, int(ty, (bank.round_to - 1).into())),
                signed_int(ty, -i64::from(bank.round_to)),
            );
        }
        let advanced = ir.add(counter, signed_int(ty, bank.take.into()));
        (counter, advanced, ir.compare(IntPredicate::LLVMIntSLE, advanced, signed_int(ty, bank.limit.into())))
    }

    fn next_on_stack(&self, list: Slot, stack: StackSlot) -> Slot {
        let ir = &self.ir;
        let field = self.part(list, stack.field.into());
        let mut next = self.load_as(ir.pointer, field);
        if stack.align > self.module.target.word_size {
            let past = ir.index(ir.i8, next, int(ir.size, (stack.align - 1).into()), false);
            next = ir.intrinsic(
                "llvm.ptrmask",
                &[ir.pointer, ir.size],
                &[past, signed_int(ir.size, -i64::from(stack.align))],
            );
        }
        self.store_as_is(ir.index(ir.i8, next, int(ir.size, stack.size), false), field);
        self.part(Slot::new(next, stack.align), stack.skip.into())
    }
}
