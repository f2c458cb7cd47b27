//! Makes lowered nodes, folding small integer constants as it goes.

use portico_base::{List, Symbol};
use portico_eval::{Float, Integer, Value};
use portico_il::IntFormat;
use portico_lowered::*;
use smallvec::SmallVec;

use crate::Lowerer;

#[derive(Clone, Copy)]
enum Step {
    Bind(ExprId),
    Run(ExprId),
}

/// What must happen, in order, before a value is computed. [`Lowerer::after`] puts them together.
#[derive(Default)]
pub(crate) struct Steps(SmallVec<[Step; 4]>);

impl Steps {
    pub fn run(&mut self, effect: ExprId) {
        self.0.push(Step::Run(effect));
    }
}

impl Lowerer<'_> {
    #[inline]
    pub fn node(&mut self, kind: ExprKind, ty: TypeId) -> ExprId {
        self.out.add_expr(kind, ty, None)
    }

    /// Evaluates `value` now, and gives an expression for it that may be used many times.
    pub fn bind(&mut self, steps: &mut Steps, value: ExprId) -> ExprId {
        let Expr { kind, ty, .. } = self.out[value];
        match kind {
            ExprKind::Constant(_) | ExprKind::WideConstant(_) | ExprKind::Bound(_) | ExprKind::Current(_) => {
                value
            }
            _ if self.out[ty].kind.is_aggregate() => {
                let copy = self.temporary(ty);
                steps.run(self.initialize(copy, value));
                self.load(copy)
            }
            _ => {
                steps.0.push(Step::Bind(value));
                self.node(ExprKind::Bound(value), ty)
            }
        }
    }

    pub fn after(&mut self, steps: Steps, result: ExprId) -> ExprId {
        steps.0.into_iter().rev().fold(result, |body, step| match step {
            Step::Bind(value) => self.node(ExprKind::Let { value, body }, self.out[body].ty),
            Step::Run(effect) => self.sequence(effect, body),
        })
    }

    pub fn sequence(&mut self, first: ExprId, second: ExprId) -> ExprId {
        if matches!(self.out[first].kind, ExprKind::Constant(_) | ExprKind::Zero) {
            return second;
        }
        // A constant stays within sight at the end, so that the branches it decides can still be dropped.
        if let ExprKind::Sequence(effect, last) = self.out[second].kind
            && self.small_constant(last).is_some()
        {
            let effects = self.node(ExprKind::Sequence(first, effect), self.out[effect].ty);
            return self.node(ExprKind::Sequence(effects, last), self.out[last].ty);
        }
        self.node(ExprKind::Sequence(first, second), self.out[second].ty)
    }

    pub fn nothing(&mut self) -> ExprId {
        self.node(ExprKind::Zero, self.types.void)
    }

    pub fn zero(&mut self, ty: TypeId) -> ExprId {
        let is_scalar = self.out.scalar_bits(ty).is_some();
        self.node(if is_scalar { ExprKind::Constant(0) } else { ExprKind::Zero }, ty)
    }

    pub fn int_format(&self, ty: TypeId) -> Option<IntFormat> {
        match self.out[ty].kind {
            TypeKind::Bool => Some(IntFormat { bits: 1, signed: false }),
            TypeKind::Int { bits, signed } => Some(IntFormat { bits, signed }),
            TypeKind::Pointer => Some(IntFormat { bits: self.unit.target.pointer_bits(), signed: false }),
            _ => None,
        }
    }

    /// A constant of any arithmetic, pointer or vector type.
    pub fn number(&mut self, value: impl Into<i128>, ty: TypeId) -> ExprId {
        let value = value.into();
        match self.out[ty].kind {
            TypeKind::Float(format) => {
                self.out.add_constant(ty, Float::from_integer(&value.into(), format).bits)
            }
            TypeKind::Int { bits: 129.., .. } => self.integer(&value.into(), ty),
            TypeKind::Vector { element, .. } => {
                let lane = self.number(value, element);
                self.node(ExprKind::Splat(lane), ty)
            }
            _ => self.out.add_constant(ty, value as u128),
        }
    }

    pub fn size_constant(&mut self, size: u64) -> ExprId {
        self.number(size, self.types.size)
    }

    pub fn truth(&mut self, holds: bool) -> ExprId {
        self.node(ExprKind::Constant(holds.into()), self.types.bool)
    }

    pub fn integer(&mut self, value: &Integer, ty: TypeId) -> ExprId {
        match self.out[ty].kind {
            TypeKind::Int { bits: bits @ 129.., .. } => {
                let words = self.out.words.add(value.words(bits));
                self.node(ExprKind::WideConstant(words), ty)
            }
            _ => self.out.add_constant(ty, value.low_bits()),
        }
    }

    /// `None` unless the value is made of numbers alone.
    pub fn constant(&mut self, value: &Value, ty: TypeId) -> Option<ExprId> {
        let kind = match (value, self.out[ty].kind) {
            (Value::Integer(integer), _) => return Some(self.integer(integer, ty)),
            (Value::Float(float), _) => return Some(self.out.add_constant(ty, float.bits)),
            (Value::Parts(parts), TypeKind::Complex(part)) => ExprKind::MakeComplex {
                real: self.constant(&parts[0], part)?,
                imaginary: self.constant(&parts[1], part)?,
            },
            (Value::Parts(lanes), TypeKind::Vector { element, .. }) => {
                let lanes: Option<Vec<_>> = lanes.iter().map(|lane| self.constant(lane, element)).collect();
                ExprKind::MakeVector(self.out.expr_lists.add(lanes?))
            }
            _ => return None,
        };
        Some(self.node(kind, ty))
    }

    /// The value of a constant integer, bool or pointer of at most 64 bits.
    #[inline]
    pub fn small_constant(&self, expr: ExprId) -> Option<i128> {
        let ExprKind::Constant(bits) = self.out[expr].kind else { return None };
        let format = self.int_format(self.out[expr].ty).filter(|format| format.bits <= 64)?;
        let unused = 64 - format.bits;
        Some(if format.signed { ((bits << unused) as i64 >> unused).into() } else { bits.into() })
    }

    /// A constant, and what runs before it.
    pub fn settled(&self, expr: ExprId) -> Option<(Option<ExprId>, i128)> {
        match self.out[expr].kind {
            ExprKind::Sequence(effect, last) => Some((Some(effect), self.small_constant(last)?)),
            _ => Some((None, self.small_constant(expr)?)),
        }
    }

    pub fn preceded(&mut self, effect: Option<ExprId>, value: ExprId) -> ExprId {
        effect.map_or(value, |effect| self.sequence(effect, value))
    }

    /// Converts as C does, complex types included.
    pub fn convert(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let from = self.out[value].ty;
        if from == ty {
            return value;
        }
        match (self.out[from].kind, self.out[ty].kind) {
            (_, TypeKind::Void) => {}
            (TypeKind::Complex(_), _) | (_, TypeKind::Complex(_)) => return self.convert_complex(value, ty),
            (TypeKind::Float(format), TypeKind::Int { bits, signed })
                if let ExprKind::Constant(word) = self.out[value].kind =>
            {
                let (whole, _) = Float { bits: word.into(), format }.to_integer(IntFormat { bits, signed });
                return self.integer(&whole, ty);
            }
            (_, to) => {
                if let Some((effect, constant)) = self.settled(value) {
                    let converted =
                        self.number(if to == TypeKind::Bool { (constant != 0).into() } else { constant }, ty);
                    return self.preceded(effect, converted);
                }
                // A truth value that was only widened to be tested again.
                if let (ExprKind::Convert(inner), TypeKind::Bool) = (self.out[value].kind, to)
                    && self.out[inner].ty == ty
                {
                    return inner;
                }
            }
        }
        self.node(ExprKind::Convert(value), ty)
    }

    pub fn is_true(&mut self, value: ExprId) -> ExprId {
        self.convert(value, self.types.bool)
    }

    /// The bits of `value` as another type, by way of memory. Any further bits are zero.
    pub fn through_memory(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        let from = self.out[value].ty;
        if from == ty {
            return value;
        }
        let larger = if self.out[from].size > self.out[ty].size { from } else { ty };
        let local = self.new_local(Symbol::EMPTY, larger, self.out[from].align.max(self.out[ty].align));
        let [whole, source, result] =
            [larger, from, ty].map(|ty| self.plain_place(PlaceKind::Local(local), ty));
        let mut steps = Steps::default();
        let zero = self.zero(larger);
        steps.run(self.initialize(whole, zero));
        steps.run(self.initialize(source, value));
        let result = self.load(result);
        self.after(steps, result)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ExprId) -> ExprId {
        let ty = self.out[operand].ty;
        match (op, self.settled(operand)) {
            (UnaryOp::Negate | UnaryOp::NegateNoWrap | UnaryOp::Not, Some((effect, constant))) => {
                let result = self.number(if op == UnaryOp::Not { !constant } else { -constant }, ty);
                self.preceded(effect, result)
            }
            _ => self.node(ExprKind::Unary(op, operand), ty),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let ty = self.out[left].ty;
        if let (Some(b), Some(a)) = (self.small_constant(right), self.small_constant(left)) {
            let is_shift_defined =
                || self.out.scalar_bits(ty).is_some_and(|bits| (0..bits.into()).contains(&b));
            let folded = match op {
                BinaryOp::Add | BinaryOp::AddNoWrap => Some(a + b),
                BinaryOp::Subtract | BinaryOp::SubtractNoWrap => Some(a - b),
                BinaryOp::Multiply | BinaryOp::MultiplyNoWrap => Some(a.wrapping_mul(b)),
                BinaryOp::Divide | BinaryOp::DivideExact => a.checked_div(b),
                BinaryOp::Remainder => a.checked_rem(b),
                BinaryOp::And => Some(a & b),
                BinaryOp::Or => Some(a | b),
                BinaryOp::Xor => Some(a ^ b),
                BinaryOp::ShiftLeft => is_shift_defined().then(|| a << b),
                BinaryOp::ShiftRight => is_shift_defined().then(|| a >> b),
                BinaryOp::RotateLeft | BinaryOp::RotateRight => None,
            };
            if let Some(value) = folded {
                return self.number(value, ty);
            }
        }
        self.node(ExprKind::Binary(op, left, right), ty)
    }

    pub fn compare(&mut self, comparison: Comparison, left: ExprId, right: ExprId) -> ExprId {
        let (Some(b), Some((effect, a))) = (self.small_constant(right), self.settled(left)) else {
            return self.node(ExprKind::Compare(comparison, left, right), self.types.bool);
        };
        let result = self.truth(match comparison {
            Comparison::Equal => a == b,
            Comparison::NotEqual | Comparison::LessOrGreater => a != b,
            Comparison::Less => a < b,
            Comparison::LessEqual => a <= b,
            Comparison::Greater => a > b,
            Comparison::GreaterEqual => a >= b,
            Comparison::Unordered => false,
        });
        self.preceded(effect, result)
    }

    pub fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let ty = self.out[otherwise].ty;
        self.node(ExprKind::Conditional { condition, then, otherwise }, ty)
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[ExprId], ty: TypeId) -> ExprId {
        let operands = self.out.expr_lists.add(operands.iter().copied());
        self.node(ExprKind::Intrinsic(intrinsic, operands), ty)
    }

    pub fn effect(&mut self, intrinsic: Intrinsic, operands: &[ExprId]) -> ExprId {
        self.intrinsic(intrinsic, operands, self.types.void)
    }

    #[inline]
    pub fn load(&mut self, place: PlaceId) -> ExprId {
        if self.is_reversed(place) {
            return self.load_reversed(place);
        }
        self.node(ExprKind::Load(place), self.out[place].ty)
    }

    pub fn store(&mut self, place: PlaceId, value: ExprId) -> ExprId {
        if self.is_reversed(place) {
            return self.store_reversed(place, value);
        }
        self.node(ExprKind::Store { place, value }, self.out[place].ty)
    }

    pub fn initialize(&mut self, place: PlaceId, value: ExprId) -> ExprId {
        if self.is_reversed(place) {
            let stored = self.store_reversed(place, value);
            return self.convert(stored, self.types.void);
        }
        self.node(ExprKind::Initialize { place, value }, self.types.void)
    }

    /// `pointer` moved by a number of addressable units.
    pub fn displace(&mut self, pointer: ExprId, units: ExprId) -> ExprId {
        if self.small_constant(units) == Some(0) {
            return pointer;
        }
        let kind = ExprKind::Offset { pointer, index: units, element: self.types.byte, in_bounds: false };
        self.node(kind, self.types.pointer)
    }

    pub fn statement(&mut self, kind: StmtKind) -> StmtId {
        self.out.add_stmt(kind, self.frame.location)
    }

    pub fn group(&mut self, body: &[StmtId]) -> StmtId {
        if let &[only] = body {
            return only;
        }
        let body = self.out.stmt_lists.add(body.iter().copied());
        self.statement(StmtKind::Block { locals: List::EMPTY, body, end: None })
    }

    /// An expression of type void that runs `body` for each `size_t` index in a range.
    pub fn repeat(
        &mut self,
        from: u64,
        end: ExprId,
        body: &mut dyn FnMut(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let counter = self.temporary(self.types.size);
        let (from, one, index) = (self.size_constant(from), self.size_constant(1), self.load(counter));
        let start = self.initialize(counter, from);
        let condition = Some(self.compare(Comparison::Less, index, end));
        let next = self.binary(BinaryOp::Add, index, one);
        let step = Some(self.store(counter, next));
        let work = body(self, index);
        let body = self.statement(StmtKind::Expr(work));
        let body =
            self.statement(StmtKind::Loop { condition, body, step, tests_first: true, must_progress: true });
        let run = self.node(ExprKind::Statements { body, value: None }, self.types.void);
        self.sequence(start, run)
    }
}
