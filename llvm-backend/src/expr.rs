//! Expressions whose values fit in registers.

use std::ptr::null_mut;

use portico_base::with_stack;
use portico_lowered::{ExprId, ExprKind, TypeId, TypeKind};

use crate::aggregate::Outcome;
use crate::generator::Generator;
use crate::ir::*;

impl Generator<'_> {
    /// Null for void. Always leaves a block open.
    pub fn value(&mut self, id: ExprId) -> Value {
        let outer = self.locate_expr(id);
        let value = with_stack(|| self.value_here(id, true));
        self.restore_location(outer);
        value
    }

    /// Evaluates an expression of any type for its effects.
    pub fn discard(&mut self, id: ExprId) {
        if self.module.kind_of(id).is_aggregate() {
            self.aggregate(id, None);
        } else {
            let outer = self.locate_expr(id);
            with_stack(|| self.value_here(id, false));
            self.restore_location(outer);
        }
    }

    fn value_if(&mut self, id: ExprId, is_wanted: bool) -> Value {
        if is_wanted && self.module.kind_of(id) != TypeKind::Void {
            return self.value(id);
        }
        self.discard(id);
        null_mut()
    }

    pub fn bind(&mut self, id: ExprId) {
        let value = self.value(id);
        self.frame.bound.insert(id, value);
    }

    fn constant(&self, words: &[u64], ty: TypeId) -> Value {
        let ir = &self.ir;
        let to = self.value_type(ty);
        match self.module[ty].kind {
            TypeKind::Float(format) => ir.bitcast(wide_int(ir.int_type(format.bits()), words), to),
            TypeKind::Pointer => ir.cast(Opcode::LLVMIntToPtr, wide_int(ir.size, words), to),
            _ => wide_int(to, words),
        }
    }

    /// If the value is not wanted, the result may be null.
    fn value_here(&mut self, id: ExprId, is_wanted: bool) -> Value {
        let module = self.module;
        let expr = &module[id];
        let ty = expr.ty;
        self.check_x87(ty);
        match expr.kind {
            ExprKind::Constant(word) => self.constant(&[word], ty),
            ExprKind::WideConstant(words) => self.constant(&module[words], ty),
            ExprKind::Zero | ExprKind::Undefined if module[ty].kind == TypeKind::Void => null_mut(),
            ExprKind::Zero => zero(self.value_type(ty)),
            ExprKind::Undefined => undefined(self.value_type(ty)),
            ExprKind::Address(place) => self.address(place),
            ExprKind::GlobalAddress(global) => self.global(global),
            ExprKind::LabelAddress(label) => self.label_address(label),
            ExprKind::Offset { pointer, index, element, in_bounds } => {
                let pointer = self.value(pointer);
                self.offset(pointer, index, element, in_bounds)
            }
            ExprKind::Load(place) => {
                let access = self.access(place);
                if is_wanted || module[place].is_volatile { self.read(access, ty) } else { null_mut() }
            }
            ExprKind::Store { place, value } => {
                let (value, ty) = (self.value(value), module[place].ty);
                let access = self.access(place);
                self.write(access, value, ty);
                if is_wanted { self.as_stored(access, value, ty) } else { null_mut() }
            }
            ExprKind::Initialize { place, value } => {
                if module.kind_of(value).is_aggregate() {
                    let slot = self.slot(place);
                    self.aggregate(value, Some(slot));
                } else {
                    let (access, value) = (self.access(place), self.value(value));
                    self.write(access, value, module[place].ty);
                }
                null_mut()
            }
            ExprKind::Update { place, value, gives_old } => {
                let (access, ty) = (self.access(place), module[place].ty);
                let old = self.read(access, ty);
                self.frame.updated.push((place, old));
                let new = self.value(value);
                self.frame.updated.pop();
                self.write(access, new, ty);
                if gives_old || !is_wanted { old } else { self.as_stored(access, new, ty) }
            }
            ExprKind::Current(place) => {
                self.frame.updated.iter().rfind(|update| update.0 == place).expect("verified").1
            }
            ExprKind::Let { value, body } => {
                self.bind(value);
                self.value_if(body, is_wanted)
            }
            ExprKind::Bound(value) => self.frame.bound[&value],
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Compare(comparison, left, right) => self.compare(comparison, left, right, ty),
            ExprKind::Convert(operand) if !is_wanted || module[ty].kind == TypeKind::Void => {
                self.value_if(operand, false)
            }
            ExprKind::Convert(operand) => self.convert(operand, ty),
            ExprKind::Reinterpret(operand) => {
                let value = self.value(operand);
                self.ir.bitcast(value, self.value_type(ty))
            }
            ExprKind::And(left, right) => self.short_circuit(left, right, false),
            ExprKind::Or(left, right) => self.short_circuit(left, right, true),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(
                condition,
                [then, otherwise],
                Some(ty).filter(|&ty| is_wanted && module[ty].kind != TypeKind::Void),
            ),
            ExprKind::Sequence(first, second) => {
                self.discard(first);
                self.value_if(second, is_wanted)
            }
            ExprKind::Statements { body, value } => self.block(body, |this| {
                this.reopen();
                value.map_or(null_mut(), |value| this.value_if(value, is_wanted))
            }),
            ExprKind::MakeComplex { real, imaginary } => {
                let (real, imaginary) = (self.value(real), self.value(imaginary));
                self.make_complex(real, imaginary, ty)
            }
            ExprKind::MakeVector(lanes) => {
                (0..).zip(&module[lanes]).fold(undefined(self.value_type(ty)), |vector, (index, &lane)| {
                    let lane = self.value(lane);
                    self.ir.with_lane(vector, lane, int(self.ir.i32, index))
                })
            }
            ExprKind::Splat(lane) => {
                let TypeKind::Vector { count, .. } = module[ty].kind else { unreachable!("verified") };
                let lane = self.value(lane);
                self.ir.splat(lane, count)
            }
            ExprKind::Lane { vector, index } => {
                let (vector, index) = (self.value(vector), self.value(index));
                self.ir.lane(vector, index)
            }
            ExprKind::Shuffle { left, right, lanes } => {
                let (left, right) = (self.value(left), self.value(right));
                self.ir.shuffle(left, right, module[lanes].iter().copied())
            }
            ExprKind::Call(call) => match self.call(&module[call], expr.location, None) {
                Outcome::Value(value) => value,
                Outcome::Memory(slot) => self.load(slot, ty),
            },
            ExprKind::Intrinsic(intrinsic, operands) => self.intrinsic(intrinsic, &module[operands], ty),
            ExprKind::TargetBuiltin(index, operands) => self.target_builtin(index, &module[operands], ty),
            ExprKind::VaArg(list) => {
                let slot = self.va_arg(list, ty);
                self.load(slot, ty)
            }
            ExprKind::Overflow { op, left, right, result } => self.overflow(op, left, right, result),
            ExprKind::AtomicLoad { .. }
            | ExprKind::AtomicStore { .. }
            | ExprKind::AtomicModify { .. }
            | ExprKind::CompareExchange { .. }
            | ExprKind::Fence { .. } => self.atomic(expr.kind),
        }
    }

    /// `decisive` is the value of the left side that makes the right needless.
    fn short_circuit(&mut self, left: ExprId, right: ExprId, decisive: bool) -> Value {
        let [rest, decided, end] = [(); 3].map(|()| self.ir.new_block());
        if decisive {
            self.branch_on(left, decided, rest)
        } else {
            self.branch_on(left, rest, decided)
        }
        self.start(rest);
        let computed = (self.value(right), self.ir.current_block());
        self.jump(end);
        self.start(decided);
        self.enter(end);
        let phi = self.ir.phi(self.ir.i1);
        add_incoming(phi, computed.0, computed.1);
        add_incoming(phi, int(self.ir.i1, decisive.into()), decided);
        phi
    }

    fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2], wanted: Option<TypeId>) -> Value {
        let is_literal = |arm: &ExprId| matches!(self.module[*arm].kind, ExprKind::Constant(_));
        if arms.iter().all(is_literal) {
            let (condition, [then, otherwise]) = (self.value(condition), arms.map(|arm| self.value(arm)));
            return self.ir.select(condition, then, otherwise);
        }
        let end = self.ir.new_block();
        let is_idle = |arm: ExprId| wanted.is_none() && matches!(self.module[arm].kind, ExprKind::Zero);
        let blocks = arms.map(|arm| if is_idle(arm) { end } else { self.ir.new_block() });
        self.branch_on(condition, blocks[0], blocks[1]);
        let chain = self.lengthen_chain();
        let incoming = [0, 1].map(|side| {
            (blocks[side] != end).then(|| {
                self.start(blocks[side]);
                let incoming = (self.value_if(arms[side], wanted.is_some()), self.ir.current_block());
                self.jump(end);
                incoming
            })
        });
        self.frame.chain = chain;
        self.start(end);
        let Some(ty) = wanted.map(|ty| self.value_type(ty)) else { return null_mut() };
        let phi = self.ir.phi(ty);
        for (value, block) in incoming.into_iter().flatten() {
            add_incoming(phi, if value.is_null() { undefined(ty) } else { value }, block);
        }
        phi
    }
}
