//! What an expression comes to, and how it lies in memory.

use num_bigint::{BigInt, Sign};
use portico_il::{Duration, ExprId, FunctionId, IntFormat, LabelId, TypeId, TypeKind, Unit, VariableId};
use portico_layout::size_of;
use portico_target::ByteOrder;

use crate::{Float, Integer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Void,
    /// Also a pointer that has no symbol in it, such as null.
    Integer(Integer),
    Float(Float),
    /// The two parts of a complex number, or the lanes of a vector.
    Parts(Vec<Value>),
    /// A pointer, or an integer of a pointer's size.
    Address(Address),
    /// `&&left - &&right + addend`.
    LabelDifference {
        left: LabelId,
        right: LabelId,
        addend: i64,
    },
    /// An array, structure or union, by its initialiser: an `Aggregate`, a string literal or a conversion to
    /// a union, whose own parts need not be constant. `None` is all zeros.
    Object(Option<ExprId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Variable(VariableId),
    Function(FunctionId),
    /// A string literal or `__func__`.
    String(ExprId),
    Label(LabelId),
}

impl Address {
    /// Whether it is settled before the program starts.
    pub fn is_static(self, unit: &Unit) -> bool {
        match self.base {
            Base::Variable(id) => unit[id].duration == Duration::Static,
            Base::Function(id) => unit.enclosing_function(id).is_none(),
            Base::String(_) | Base::Label(_) => true,
        }
    }
}

impl From<Integer> for Value {
    #[inline]
    fn from(value: Integer) -> Self {
        Self::Integer(value)
    }
}

impl From<Float> for Value {
    fn from(value: Float) -> Self {
        Self::Float(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Integer(value.into())
    }
}

impl Value {
    pub fn zero(unit: &Unit, ty: TypeId) -> Self {
        if let Some((part, count)) = parts_of(unit, ty) {
            return Self::Parts(vec![Self::zero(unit, part); count]);
        }
        match unit.types.kind(ty) {
            TypeKind::Void => Self::Void,
            TypeKind::Array { .. } | TypeKind::Record(_) => Self::Object(None),
            _ => unit.float_format(ty).map_or(Integer::ZERO.into(), |format| Float::zero(format).into()),
        }
    }

    /// Whether two arithmetic values are mathematically one, or both NaNs that signal alike.
    pub(crate) fn is_same_number(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Parts(left), Self::Parts(right)) => {
                left.iter().zip(right).all(|(a, b)| a.is_same_number(b))
            }
            (Self::Parts(parts), real) | (real, Self::Parts(parts)) => {
                parts[0].is_same_number(real) && parts[1].is_same_number(&false.into())
            }
            (Self::Float(left), Self::Float(right)) if left.is_nan() => {
                right.is_nan() && left.is_signaling() == right.is_signaling()
            }
            (Self::Float(left), Self::Float(right)) => {
                left.compare(*right).is_some_and(|order| order.is_eq())
            }
            (Self::Float(float), Self::Integer(integer)) | (Self::Integer(integer), Self::Float(float)) => {
                float.truncated().as_ref() == Some(integer)
                    && Float::from_integer(integer, float.format).compare(*float).is_some_and(|o| o.is_eq())
            }
            _ => self == other,
        }
    }
}

/// The type and number of the parts of a complex or vector type.
pub(crate) fn parts_of(unit: &Unit, ty: TypeId) -> Option<(TypeId, usize)> {
    match unit.types.kind(ty) {
        TypeKind::Complex(part) => Some((part, 2)),
        TypeKind::Vector { element, lanes } => Some((element, lanes as usize)),
        _ => None,
    }
}

/// The format of an integer type, or of a pointer taken as a number.
#[inline]
pub(crate) fn number_format(unit: &Unit, ty: TypeId) -> Option<IntFormat> {
    unit.int_format(ty).or_else(|| {
        matches!(unit.types.kind(ty), TypeKind::Pointer(_) | TypeKind::NullPtr)
            .then(|| IntFormat { bits: unit.target.pointer_bits(), signed: false })
    })
}

/// Fills `bytes`, which has the size of `ty`, as the target would. False if only a linker can.
pub fn encode(unit: &Unit, value: &Value, ty: TypeId, bytes: &mut [u8]) -> bool {
    match value {
        Value::Integer(integer) => integer.write_bytes(bytes),
        Value::Float(float) => Integer::from(float.bits).write_bytes(bytes),
        Value::Parts(parts) => {
            let Some((part_type, _)) = parts_of(unit, ty) else { return false };
            let places = bytes.chunks_mut(size_of(unit, part_type).unwrap_or(1) as usize);
            return parts.iter().zip(places).all(|(part, place)| encode(unit, part, part_type, place));
        }
        _ => return false,
    }
    if unit.target.byte_order == ByteOrder::Big {
        bytes.reverse();
    }
    true
}

/// The inverse of [`encode`].
pub(crate) fn decode(unit: &Unit, ty: TypeId, bytes: &[u8]) -> Option<Value> {
    if let Some((part, count)) = parts_of(unit, ty) {
        let parts = bytes.chunks(size_of(unit, part)? as usize).take(count);
        return parts.map(|bytes| decode(unit, part, bytes)).collect::<Option<_>>().map(Value::Parts);
    }
    let number = Integer::from(match unit.target.byte_order {
        ByteOrder::Little => BigInt::from_bytes_le(Sign::Plus, bytes),
        ByteOrder::Big => BigInt::from_bytes_be(Sign::Plus, bytes),
    });
    Some(match unit.float_format(ty) {
        Some(format) => {
            let bits = number.wrapped(IntFormat { bits: format.bits(), signed: false }).low_bits();
            Float { bits, format }.into()
        }
        None => number.wrapped(number_format(unit, ty)?).into(),
    })
}
