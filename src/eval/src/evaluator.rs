//! The walk over an expression.

use num_bigint::BigInt;
use portico_base::{Feature, with_stack};
use portico_il::{
    AggregateId, BinaryOp, Category, Conversion, ExprId, ExprKind, TypeId, TypeKind, UnaryOp, Unit,
};
use portico_layout::size_of;
use portico_target::FloatFormat;
use rustc_hash::FxHashMap;

use crate::value::{decode, number_format, parts_of};
use crate::{
    Address, Base, Float, Integer, NotConstant, Reason, Value, cxx, encode, excess_precision_operands,
};

/// Optional folding is tried at each level of an expression, so it looks no deeper than this.
const DEEPEST_OPTIONAL: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The program is wrong unless there is a value.
    Required,
    /// Code will compute whatever is not folded.
    Optional,
}

pub(crate) type Outcome<T> = Result<T, NotConstant>;

pub(crate) struct Evaluator<'a> {
    pub unit: &'a Unit,
    pub purpose: Purpose,
    pub is_cxx: bool,
    /// The operands that the interpreter of C++ has evaluated for the operation that it hands over.
    pub given: Vec<(ExprId, Value)>,
    depth: u32,
    pub overflowed: bool,
    pub met_comma: bool,
    /// The initialisers that have been read; `None` for one that is being read or is not constant.
    pub initializers: FxHashMap<ExprId, Option<Value>>,
    /// Whether each object that has been copied is known to be static data.
    pub static_objects: FxHashMap<ExprId, bool>,
}

pub(crate) fn not_constant(expr: ExprId) -> NotConstant {
    NotConstant { expr, reason: Reason::NotConstant }
}

impl<'a> Evaluator<'a> {
    pub fn new(unit: &'a Unit, purpose: Purpose) -> Self {
        Self {
            unit,
            purpose,
            is_cxx: unit.compilation.dialect.has(Feature::Cxx),
            given: Vec::new(),
            depth: 0,
            overflowed: false,
            met_comma: false,
            initializers: FxHashMap::default(),
            static_objects: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn value(&mut self, expr: ExprId) -> Outcome<Value> {
        match self.unit[expr].kind {
            ExprKind::Integer { value, .. } if value < 128 => Ok(Integer::from(value).into()),
            _ if self.is_cxx => self.cxx_value(expr),
            _ => self.nested(expr, Self::compute),
        }
    }

    fn cxx_value(&mut self, expr: ExprId) -> Outcome<Value> {
        let unit = self.unit;
        if let Some((_, value)) = self.given.iter().find(|given| given.0 == expr) {
            return Ok(value.clone());
        }
        match (unit[expr].kind, unit.kind_of(expr)) {
            (
                ExprKind::Aggregate(_) | ExprKind::String(_) | ExprKind::Zero,
                TypeKind::Array { .. } | TypeKind::Record(_),
            ) if cxx::is_like_c(unit, expr) => self.compute(expr),
            _ => cxx::scalar(unit, expr, self.purpose),
        }
    }

    #[inline]
    pub fn nested(&mut self, expr: ExprId, work: fn(&mut Self, ExprId) -> Outcome<Value>) -> Outcome<Value> {
        if self.purpose == Purpose::Optional && self.depth == DEEPEST_OPTIONAL {
            return Err(not_constant(expr));
        }
        self.depth += 1;
        let outcome = with_stack(|| work(self, expr));
        self.depth -= 1;
        outcome
    }

    pub fn integer(&mut self, expr: ExprId) -> Outcome<Integer> {
        if let Value::Integer(value) = self.value(expr)? { Ok(value) } else { Err(not_constant(expr)) }
    }

    pub fn float(&mut self, expr: ExprId) -> Outcome<Float> {
        if let Value::Float(value) = self.value(expr)? { Ok(value) } else { Err(not_constant(expr)) }
    }

    pub fn condition(&mut self, expr: ExprId) -> Outcome<bool> {
        let value = self.value(expr)?;
        self.truth(&value).ok_or(not_constant(expr))
    }

    /// `value` wrapped into an integer type.
    pub fn typed(&self, value: impl Into<Integer>, ty: TypeId) -> Option<Value> {
        Some(value.into().wrapped(number_format(self.unit, ty)?).into())
    }

    pub fn compute(&mut self, expr: ExprId) -> Outcome<Value> {
        let unit = self.unit;
        let ty = unit[expr].ty;
        if unit.types.kind(ty).is_error() {
            return Err(NotConstant { expr, reason: Reason::Error });
        }
        let value = match unit[expr].kind {
            ExprKind::Error => return Err(NotConstant { expr, reason: Reason::Error }),
            ExprKind::Integer { value, .. } => self.typed(value, ty),
            ExprKind::BigInteger { value, .. } => self.typed(BigInt::from(unit[value].clone()), ty),
            ExprKind::Character { value, .. } => self.typed(value, ty),
            ExprKind::Enumerator(id) => self.typed(unit[id].value, ty),
            ExprKind::Float { bits, .. } => {
                unit.float_format(ty).map(|format| Float { bits: unit[bits], format }.into())
            }
            ExprKind::Imaginary(part) => {
                Some(Value::Parts(vec![Value::zero(unit, unit[part].ty), self.value(part)?]))
            }
            ExprKind::NullPtr | ExprKind::Zero => Some(Value::zero(unit, ty)),
            ExprKind::LabelAddress(label) => {
                Some(Value::Address(Address { base: Base::Label(label), offset: 0 }))
            }
            ExprKind::TypesCompatible { value, .. } | ExprKind::HasAttribute { value, .. } => {
                Some(value.into())
            }
            ExprKind::Paren(_)
            | ExprKind::Generic { .. }
            | ExprKind::Choose { .. }
            | ExprKind::Answered { .. } => {
                return self.value(unit.without_parens(expr));
            }
            ExprKind::String(_) | ExprKind::FunctionName { .. } => Some(Value::Object(Some(expr))),
            _ if unit[expr].category == Category::Lvalue => return self.load(expr),
            ExprKind::Cast { type_name, .. } if unit.types.is_variably_modified(unit[type_name].ty) => None,
            ExprKind::Convert { conversion, operand } | ExprKind::Cast { conversion, operand, .. } => {
                return self.conversion(expr, conversion, operand);
            }
            ExprKind::Binary { .. } if excess_precision_operands(unit, expr).is_some() => {
                Some(self.widened(expr)?.converted(FloatFormat::Binary16).into())
            }
            ExprKind::Unary { op: UnaryOp::AddressOf, operand } => return self.address(operand),
            ExprKind::Unary { op: UnaryOp::Not, operand } => Some((!self.condition(operand)?).into()),
            ExprKind::Unary { op, operand } => {
                let value = self.value(operand)?;
                self.unary(op, value, unit[operand].ty)
            }
            ExprKind::Binary { op, left, right } => return self.binary_expr(expr, op, left, right),
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = if self.condition(condition)? { then } else { otherwise };
                return self.value(chosen);
            }
            ExprKind::OrElse { first, otherwise } => {
                let value = self.value(first)?;
                match self.truth(&value) {
                    Some(true) => self.convert(value, unit[first].ty, ty),
                    Some(false) => return self.value(otherwise),
                    None => None,
                }
            }
            ExprKind::Call { callee, arguments } => self.call(ty, callee, &unit[arguments])?,
            ExprKind::Index { .. } | ExprKind::Member { .. } => return self.load(expr),
            ExprKind::Measure { what, operand } => {
                self.measure(what, operand).and_then(|n| self.typed(n, ty))
            }
            ExprKind::Offsetof { type_name, path } => {
                let offset = self.offset_of(expr, unit[type_name].ty, &unit[path])?;
                self.typed(offset, ty)
            }
            ExprKind::ConvertVector { operand, .. } if unit.types.kind(ty).is_vector() => {
                let value = self.value(operand)?;
                self.convert(value, unit[operand].ty, ty)
            }
            ExprKind::Aggregate(id) => return self.aggregate(expr, id),
            _ => None,
        };
        value.ok_or(not_constant(expr))
    }

    /// The value of a `_Float16` expression before it is rounded to its type.
    fn widened(&mut self, expr: ExprId) -> Outcome<Float> {
        let Some((op, left, right)) = excess_precision_operands(self.unit, expr) else {
            return Ok(self.float(expr)?.converted(self.unit.target.float.format));
        };
        let (left, right) = with_stack(|| Ok((self.widened(left)?, self.widened(right)?)))?;
        self.floats(op, left, right).map_err(|reason| NotConstant { expr, reason })
    }

    fn binary_expr(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Outcome<Value> {
        match op {
            BinaryOp::And => Ok((self.condition(left)? && self.condition(right)?).into()),
            BinaryOp::Or => Ok((self.condition(left)? || self.condition(right)?).into()),
            BinaryOp::Comma => {
                self.discard(left)?;
                self.met_comma = true;
                self.value(right)
            }
            _ => {
                let unit = self.unit;
                let operands = [(self.value(left)?, unit[left].ty), (self.value(right)?, unit[right].ty)];
                self.binary(op, operands, unit[expr].ty).map_err(|reason| NotConstant { expr, reason })
            }
        }
    }

    /// Succeeds if running `expr` does nothing but give a constant.
    pub fn discard(&mut self, expr: ExprId) -> Outcome<()> {
        match self.value(expr)? {
            Value::Object(Some(object)) => self.check_static(object),
            _ => Ok(()),
        }
    }

    fn conversion(&mut self, expr: ExprId, conversion: Conversion, operand: ExprId) -> Outcome<Value> {
        let unit = self.unit;
        let (from, to) = (unit[operand].ty, unit[expr].ty);
        let value = match conversion {
            Conversion::Load => return self.load(operand),
            Conversion::ArrayToPointer | Conversion::FunctionToPointer => return self.address(operand),
            Conversion::Identity | Conversion::PointerToPointer => return self.value(operand),
            Conversion::ToVoid => self.discard(operand).map(|()| Some(Value::Void))?,
            Conversion::ToBool => Some(self.condition(operand)?.into()),
            Conversion::Null => self.discard(operand).map(|()| Some(Integer::ZERO.into()))?,
            Conversion::Arithmetic | Conversion::IntegerToPointer | Conversion::PointerToInteger => {
                let value = self.value(operand)?;
                self.convert(value, from, to)
            }
            Conversion::Reinterpret => {
                let value = self.value(operand)?;
                let mut bytes = vec![0; size_of(unit, from).unwrap_or(0) as usize];
                encode(unit, &value, from, &mut bytes).then(|| decode(unit, to, &bytes)).flatten()
            }
            Conversion::Splat => {
                let value = self.value(operand)?;
                parts_of(unit, to).map(|(_, lanes)| Value::Parts(vec![value; lanes]))
            }
            Conversion::ToUnion => self.discard(operand).map(|()| Some(Value::Object(Some(expr))))?,
            _ => None,
        };
        value.ok_or(not_constant(expr))
    }

    fn aggregate(&mut self, expr: ExprId, id: AggregateId) -> Outcome<Value> {
        let unit = self.unit;
        if parts_of(unit, unit[expr].ty).is_none() {
            return Ok(Value::Object(Some(expr)));
        }
        let whole = match unit[id].base {
            Some(base) => self.value(base)?,
            None => Value::zero(unit, unit[expr].ty),
        };
        let Value::Parts(mut parts) = whole else { return Err(not_constant(expr)) };
        for element in &unit[unit[id].elements] {
            let value = self.value(element.value)?;
            let range = element.index as usize..(element.index + element.count) as usize;
            parts.get_mut(range).ok_or(not_constant(expr))?.fill(value);
        }
        Ok(Value::Parts(parts))
    }
}
