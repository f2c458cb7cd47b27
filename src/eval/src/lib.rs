//! The constant evaluator: one for folding, initialisers and `constexpr`, in the target's arithmetic.

mod arithmetic;
mod builtin;
mod cxx;
mod evaluator;
mod failure;
mod float;
mod form;
mod integer;
mod measure;
mod object;
mod value;

use portico_base::Feature;
use portico_il::{Conversion, Entity, ExprId, ExprKind, TypeId, Unit};

pub use cxx::{
    Content, Part, Piece, Referent, StaticObject, Structure, constant, constant_destruction,
    constant_initializer, immediate_data, immediate_invocation, static_data, structure, zero_data,
};
use evaluator::{Evaluator, Purpose};
pub use failure::{NotConstant, Reason};
pub use float::{Float, ParsedFloat, parse_float};
pub use form::{called_builtin, excess_precision_operands, has_side_effects, is_integer_constant_expression};
pub use integer::Integer;
pub use measure::object_size;
pub use value::{Address, Base, Value, encode};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Of nested calls.
    pub depth: u32,
    /// Of the operations in one constant expression.
    pub steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: 512, steps: 1 << 25 }
    }
}

/// What a C++ constant expression comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// As [`Folded::value`].
    Integer(i128),
    /// A null pointer, a null pointer to member, or `nullptr`.
    Null,
    /// A whole variable, the first element of an array variable, or a function; or a pointer to that member.
    Address(Entity),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Folded {
    /// Extended as the type's signedness says. An unsigned 128-bit value wraps into it, and a wider value
    /// that does not fit saturates.
    pub value: i128,
    /// A signed overflow or a bad shift happened on the way.
    pub overflowed: bool,
}

/// The value of an expression where a constant is required. It may be the address of an automatic object.
pub fn evaluate(unit: &Unit, expr: ExprId) -> Result<Value, NotConstant> {
    // What `is_static_data` has accepted is for running code, whatever `__builtin_is_constant_evaluated` says.
    let plain = unit.compilation.dialect.has(Feature::Cxx).then(|| fold(unit, expr)).flatten();
    plain.map_or_else(|| Evaluator::new(unit, Purpose::Required).value(expr), Ok)
}

/// The value that running the expression is sure to give, if that is all that running it does. Questions that
/// optimisation may answer better, such as `__builtin_constant_p(x)`, are left open.
pub fn fold(unit: &Unit, expr: ExprId) -> Option<Value> {
    let mut evaluator = Evaluator::new(unit, Purpose::Optional);
    evaluator.value(expr).ok().filter(|_| !evaluator.overflowed)
}

/// The truth of a scalar, as [`fold`] would find it.
pub fn fold_condition(unit: &Unit, expr: ExprId) -> Option<bool> {
    let mut evaluator = Evaluator::new(unit, Purpose::Optional);
    evaluator.condition(expr).ok().filter(|_| !evaluator.overflowed)
}

/// The value of an expression of integer type.
pub fn fold_integer(unit: &Unit, expr: ExprId) -> Result<Folded, NotConstant> {
    let mut evaluator = Evaluator::new(unit, Purpose::Required);
    let integer = evaluator.integer(expr)?;
    Ok(Folded { value: narrowed(unit, &integer, unit[expr].ty), overflowed: evaluator.overflowed })
}

fn narrowed(unit: &Unit, integer: &Integer, ty: TypeId) -> i128 {
    let is_narrow = unit.int_format(ty).is_some_and(|format| format.bits <= 128);
    if is_narrow { integer.low_bits() as i128 } else { integer.saturated() }
}

/// Whether a variable's initialiser can be static data in the way of C. C++ has [`static_data`].
pub fn check_initializer(unit: &Unit, expr: ExprId) -> Result<(), NotConstant> {
    Evaluator::new(unit, Purpose::Required).check_static(expr)
}

/// Whether the initialiser of an automatic object can be copied from static data, as [`fold`] would find.
pub fn is_static_data(unit: &Unit, expr: ExprId) -> bool {
    let mut evaluator = Evaluator::new(unit, Purpose::Optional);
    evaluator.check_static(expr).is_ok() && !evaluator.overflowed
}

/// Whether the outermost implicit arithmetic conversion, if any, keeps a constant's value (C23 6.7.2p5).
pub fn is_representable(unit: &Unit, converted: ExprId) -> bool {
    let ExprKind::Convert { conversion: Conversion::Arithmetic | Conversion::ToBool, operand } =
        unit[converted].kind
    else {
        return true;
    };
    match (evaluate(unit, operand), evaluate(unit, converted)) {
        (Ok(before), Ok(after)) => before.is_same_number(&after),
        _ => true,
    }
}
