//! Expressions: the order of their effects, and those that steer it.

use portico_base::with_stack;
use portico_lowered::*;

use crate::Emitter;
use crate::value::{Timing, Value};

/// Longer text goes into a variable, so that no line is deeper than a compiler can take.
const LONGEST_TEXT: usize = 400;

impl Emitter<'_> {
    /// It may have effects, so it must go into the very next statement.
    pub fn last_value(&mut self, id: ExprId) -> Value {
        self.evaluate(id, true)
    }

    /// It has no effects, but reads memory only when the statement that holds it runs.
    pub fn value(&mut self, id: ExprId) -> Value {
        let value = self.last_value(id);
        if value.timing == Timing::Acts { self.copy(&value, self.module[id].ty) } else { value }
    }

    pub fn pinned(&mut self, id: ExprId) -> Value {
        let value = self.last_value(id);
        self.pin(value, self.module[id].ty)
    }

    /// Like [`Self::value`], but no operand sees the effects of a later one.
    pub fn values(&mut self, ids: &[ExprId]) -> Vec<Value> {
        let evaluate = |&id: &ExprId| {
            let value = self.value(id);
            ((value.timing == Timing::Reads).then(|| self.gap()), self.frame.statements, value)
        };
        let found: Vec<_> = ids.iter().map(evaluate).collect();
        let end = self.frame.statements;
        let settle = |((gap, statements, value), &id): ((_, usize, Value), &ExprId)| match gap {
            Some(gap) if statements != end => {
                let (ty, copy) = (self.module[id].ty, self.temporary(self.module[id].ty));
                let assignment = self.assignment(&copy, &value, ty);
                self.fill(gap, assignment);
                copy
            }
            _ => value,
        };
        found.into_iter().zip(ids).map(settle).collect()
    }

    pub fn pair(&mut self, left: ExprId, right: ExprId) -> [Value; 2] {
        self.values(&[left, right]).try_into().expect("there are two")
    }

    pub fn discard(&mut self, id: ExprId) {
        let value = self.evaluate(id, false);
        self.run(value);
    }

    pub fn run(&mut self, value: Value) {
        if value.timing == Timing::Acts {
            self.line(format!("{value};"));
        }
    }

    fn evaluate(&mut self, id: ExprId, is_used: bool) -> Value {
        let Expr { ty, location, .. } = self.module[id];
        let outer = self.frame.location;
        self.frame.location = location.or(outer);
        let is_void = self.module[ty].kind == TypeKind::Void;
        let mut value = with_stack(|| self.compute(id, is_used && !is_void));
        if is_void {
            self.run(std::mem::take(&mut value));
        } else if is_used && value.is_nothing() {
            // It does not complete, but its user needs text.
            value = self.temporary(ty);
        } else if value.text.len() > LONGEST_TEXT {
            value = self.copy(&value, ty);
        }
        self.frame.location = outer;
        value
    }

    fn compute(&mut self, id: ExprId, is_used: bool) -> Value {
        let module = self.module;
        let Expr { kind, ty, .. } = module[id];
        match kind {
            ExprKind::Constant(bits) => self.constant(ty, bits.into()),
            ExprKind::WideConstant(words) => self.constant(
                ty,
                module[words].iter().take(2).rfold(0, |high, &low| high << 64 | u128::from(low)),
            ),
            ExprKind::Zero | ExprKind::Undefined if !is_used => Value::default(),
            ExprKind::Zero | ExprKind::Undefined => self.zero(ty),
            ExprKind::Address(place) => self.place(place).address(),
            ExprKind::GlobalAddress(global) => self.global_address(global),
            ExprKind::LabelAddress(label) => {
                if Some(module[label].function) != self.frame.function {
                    self.refuse("the address of a label outside its function");
                }
                self.label_address(label)
            }
            ExprKind::Offset { pointer, index, element, in_bounds } => {
                let [pointer, index] = self.pair(pointer, index);
                self.offset(&pointer, &index, module[element].size, in_bounds)
            }
            ExprKind::Load(place) => {
                let object = self.place(place);
                self.read(&object, ty)
            }
            ExprKind::Store { place, value } => self.store(place, value, is_used),
            ExprKind::Initialize { place, value } => {
                self.initialize(place, value);
                Value::default()
            }
            ExprKind::Update { place, value, gives_old } => self.update(place, value, gives_old, is_used),
            ExprKind::Current(place) => self.frame.activation.current[&place].clone(),
            ExprKind::Let { value, body } => {
                let bound = self.pinned(value);
                let outer = self.frame.activation.bound.insert(value, bound);
                let result = self.evaluate(body, is_used);
                self.frame.activation.bound.extend(outer.map(|outer| (value, outer)));
                result
            }
            ExprKind::Bound(value) => self.frame.activation.bound[&value].clone(),
            ExprKind::Unary(op, operand) => self.unary(op, operand, ty),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Compare(comparison, left, right) => self.compare(comparison, left, right, ty),
            ExprKind::Convert(operand) if !is_used => self.evaluate(operand, false),
            ExprKind::Convert(operand) => {
                let value = self.last_value(operand);
                self.convert(value, module[operand].ty, ty)
            }
            ExprKind::Reinterpret(operand) => {
                let value = self.last_value(operand);
                self.reinterpret(&value, module[operand].ty, ty)
            }
            ExprKind::And(left, right) => self.logical(true, left, right, ty),
            ExprKind::Or(left, right) => self.logical(false, left, right, ty),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], is_used.then_some(ty))
            }
            ExprKind::Sequence(first, second) => {
                self.discard(first);
                self.evaluate(second, is_used)
            }
            ExprKind::Statements { body, value } => self.block(body, |this| match value {
                Some(value) if is_used => {
                    // Even stable text may name one of the block's locals.
                    let result = this.last_value(value);
                    this.copy(&result, ty)
                }
                _ => {
                    value.into_iter().for_each(|value| this.discard(value));
                    Value::default()
                }
            }),
            ExprKind::MakeComplex { real, imaginary } => {
                let (parts, whole) = (self.pair(real, imaginary), self.temporary(ty));
                for (index, part) in parts.iter().enumerate() {
                    self.line(format!("{} = {part};", self.complex_part(&whole, index)));
                }
                whole
            }
            ExprKind::MakeVector(lanes) => {
                let lanes = self.values(&module[lanes]);
                self.vector(ty, &lanes)
            }
            ExprKind::Splat(scalar) => {
                let scalar = self.pinned(scalar);
                self.lane_by_lane(ty, |_, _| scalar.clone())
            }
            ExprKind::Lane { vector, index } => {
                let [vector, index] = self.pair(vector, index);
                vector.indexed(&index)
            }
            ExprKind::Shuffle { left, right, lanes } => {
                let TypeKind::Vector { count, .. } = module.kind_of(left) else {
                    unreachable!("it has lanes")
                };
                let sources = [left, right].map(|source| self.pinned(source));
                self.lane_by_lane(ty, |_, lane| {
                    let picked = module[lanes][lane as usize] % (2 * count);
                    sources[(picked / count) as usize].suffixed(&format!("[{}]", picked % count))
                })
            }
            ExprKind::Call(call) => self.call(&module[call], ty),
            ExprKind::Intrinsic(which, operands) => self.intrinsic(which, &module[operands], ty),
            ExprKind::TargetBuiltin(index, operands) => self.target_builtin(index, &module[operands], ty),
            ExprKind::VaArg(list) => self.variable_argument(list, ty),
            ExprKind::Overflow { op, left, right, result } => self.overflow(op, [left, right], result, ty),
            ExprKind::AtomicLoad { .. }
            | ExprKind::AtomicStore { .. }
            | ExprKind::AtomicModify { .. }
            | ExprKind::CompareExchange { .. }
            | ExprKind::Fence { .. } => self.atomic(kind, ty),
        }
    }

    fn zero(&mut self, ty: TypeId) -> Value {
        if self.module.scalar_bits(ty).is_some() {
            return self.constant(ty, 0);
        }
        let blank = self.temporary(ty);
        self.clear(&blank.prefixed("&"), self.module[ty].size);
        blank
    }

    fn logical(&mut self, is_and: bool, left: ExprId, right: ExprId, ty: TypeId) -> Value {
        let left = self.last_value(left);
        let (keep, test, before) = (self.gap(), self.gap(), self.frame.statements);
        let right = self.indented(|this| this.last_value(right));
        if self.frame.statements == before {
            return left.infix(if is_and { "&&" } else { "||" }, &right);
        }
        let result = self.temporary(ty);
        self.fill(keep, format!("{result} = {left};"));
        self.fill(test, format!("if ({}{result}) {{", if is_and { "" } else { "!" }));
        self.indented(|this| this.assign(&result, &right, ty));
        self.line("}");
        result
    }

    /// `ty` is `None` if no value is wanted.
    fn conditional(&mut self, condition: ExprId, arms: [ExprId; 2], ty: Option<TypeId>) -> Value {
        let condition = self.last_value(condition);
        let before = self.frame.statements;
        let [first, second] = arms.map(|arm| {
            let opening = self.gap();
            self.indented(|this| {
                let start = this.frame.statements;
                let value = if ty.is_some() {
                    this.last_value(arm)
                } else {
                    this.discard(arm);
                    Value::default()
                };
                (opening, value, this.gap(), this.frame.statements == start)
            })
        });
        let is_plain = ty.is_some_and(|ty| !self.module[ty].kind.is_aggregate())
            && !first.1.is_nothing()
            && !second.1.is_nothing();
        if is_plain && self.frame.statements == before {
            return condition.choose(&first.1, &second.1);
        }
        let result = ty.map(|ty| self.temporary(ty)).unwrap_or_default();
        self.fill(first.0, format!("if ({condition}) {{"));
        if ty.is_some() || !second.3 {
            self.fill(second.0, "} else {".into());
        }
        for (_, value, gap, _) in [first, second] {
            if let Some(ty) = ty.filter(|_| !value.is_nothing()) {
                let assignment = self.assignment(&result, &value, ty);
                self.fill(gap, assignment);
            }
        }
        self.line("}");
        result
    }
}
