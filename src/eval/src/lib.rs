//! The constant evaluator: one for folding, initialisers and `constexpr`, in the target's arithmetic.

mod arithmetic;
mod builtin;
mod evaluator;
mod float;
mod form;
mod integer;
mod measure;
mod object;
mod value;

use portico_il::{Conversion, ExprId, ExprKind, Unit};

use evaluator::{Evaluator, Purpose};
pub use float::{Float, ParsedFloat, parse_float};
pub use form::{called_builtin, excess_precision_operands, has_side_effects, is_integer_constant_expression};
pub use integer::Integer;
pub use measure::object_size;
pub use value::{Address, Base, Value, encode};

/// Why an expression has no constant value, and the part of it that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotConstant {
    pub expr: ExprId,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NotConstant,
    DivisionByZero,
    /// An error node, which has been reported.
    Error,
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
    Evaluator::new(unit, Purpose::Required).value(expr)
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
    let is_narrow = unit.int_format(unit[expr].ty).is_some_and(|format| format.bits <= 128);
    let value = if is_narrow { integer.low_bits() as i128 } else { integer.saturated() };
    Ok(Folded { value, overflowed: evaluator.overflowed })
}

/// Whether a variable's initialiser can be static data.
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
