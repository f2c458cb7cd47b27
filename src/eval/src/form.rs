//! What the form of an expression says, whatever its value.

use portico_il::{
    BinaryOp, Builtin, Category, Code, Conversion, ExprId, ExprKind, Linkage, Marks, Measure, Operand,
    Qualifiers, Traits, TypeKind, Unit, VariableFlags,
};
use portico_target::FloatKind;

use crate::evaluator::{Evaluator, Purpose};
use crate::{Constant, Limits, Reason, constant};

/// The builtin that a call means. An inline body for a library function, as in fortified headers, replaces it.
pub fn called_builtin(unit: &Unit, callee: ExprId) -> Option<Builtin> {
    let function = &unit[unit.called_function(callee)?];
    function
        .builtin
        .filter(|_| function.body.is_none() || function.linkage == Linkage::External && !function.is_inline)
}

/// The parts of an arithmetic operation on `_Float16`, which is done in `float` (C23 5.2.5.3.3, H.3).
#[inline]
pub fn excess_precision_operands(unit: &Unit, expr: ExprId) -> Option<(BinaryOp, ExprId, ExprId)> {
    if unit.kind_of(expr) != TypeKind::Float(FloatKind::Float16) {
        return None;
    }
    match unit[unit.without_parens(expr)].kind {
        ExprKind::Binary { op, left, right } if op != BinaryOp::Comma => Some((op, left, right)),
        _ => None,
    }
}

/// Whether the expression is one that C23 6.6p8 allows. As in GCC, calls of builtins that fold count.
pub fn is_integer_constant_expression(unit: &Unit, expr: ExprId) -> bool {
    if let ExprKind::Integer { .. } = unit[expr].kind {
        return true;
    }
    let mut evaluator = Evaluator::new(unit, Purpose::Required);
    if evaluator.is_cxx {
        let outcome = constant(unit, expr, Limits::default()).map_err(|failure| failure.reason);
        return matches!(outcome, Ok(Constant::Integer(_)) | Err(Reason::Error));
    }
    match evaluator.integer(expr) {
        // A comma operator may stand only where it is not evaluated.
        Ok(_) => !evaluator.met_comma && has_integer_constant_form(&mut evaluator, expr),
        Err(failure) => failure.reason == Reason::Error,
    }
}

fn has_integer_constant_form(evaluator: &mut Evaluator, expr: ExprId) -> bool {
    let unit = evaluator.unit;
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        let expr = unit.without_parens(expr);
        match unit[expr].kind {
            _ if unit.kind_of(expr).is_error() => {}
            _ if !unit.kind_of(expr).is_integer() => return false,
            ExprKind::Integer { .. }
            | ExprKind::BigInteger { .. }
            | ExprKind::Character { .. }
            | ExprKind::Enumerator(_)
            | ExprKind::TypesCompatible { .. }
            | ExprKind::HasAttribute { .. }
            | ExprKind::Zero => {}
            ExprKind::Convert { conversion: Conversion::Load, .. } if is_named_constant(unit, expr) => {}
            ExprKind::Cast { operand, .. } if is_floating_constant(unit, operand) => {}
            ExprKind::Convert { conversion: Conversion::Load, .. } => return false,
            ExprKind::Measure { what, operand } if evaluator.measure(what, operand).is_some() => {}
            ExprKind::Call { .. } if evaluator.value(expr).is_ok() => {}
            // GCC looks only at the branch that `__builtin_constant_p` selects.
            ExprKind::Conditional { condition, then, otherwise } if is_constant_p(unit, condition) => {
                pending.push(if evaluator.condition(condition) == Ok(true) { then } else { otherwise });
            }
            ExprKind::Convert { .. }
            | ExprKind::Cast { .. }
            | ExprKind::Unary { .. }
            | ExprKind::Binary { .. }
            | ExprKind::Conditional { .. }
            | ExprKind::OrElse { .. }
            | ExprKind::Offsetof { .. } => unit.for_each_evaluated_child(Code::Expr(expr), &mut |child| {
                if let Code::Expr(operand) = child {
                    pending.push(operand);
                }
            }),
            _ => return false,
        }
    }
    true
}

fn is_constant_p(unit: &Unit, expr: ExprId) -> bool {
    matches!(unit[unit.as_written(expr)].kind,
        ExprKind::Call { callee, .. } if called_builtin(unit, callee) == Some(Builtin::ConstantP))
}

fn is_floating_constant(unit: &Unit, expr: ExprId) -> bool {
    matches!(unit[unit.without_parens(expr)].kind, ExprKind::Float { .. })
        || unit.kind_of(expr).is_arithmetic() && is_named_constant(unit, expr)
}

/// A `constexpr` object or compound literal, or a member of one (C23 6.6p6).
fn is_named_constant(unit: &Unit, mut expr: ExprId) -> bool {
    loop {
        expr = match unit[unit.without_parens(expr)].kind {
            ExprKind::Convert { conversion: Conversion::Load, operand: whole }
            | ExprKind::Member { base: whole, is_arrow: false, .. } => whole,
            ExprKind::Variable(variable) | ExprKind::CompoundLiteral { variable, .. } => {
                return unit[variable].flags.contains(VariableFlags::CONSTEXPR);
            }
            _ => return false,
        };
    }
}

/// Whether running the expression may do more than give a value.
pub fn has_side_effects(unit: &Unit, expr: ExprId) -> bool {
    let mut pending = vec![Code::Expr(expr)];
    while let Some(code) = pending.pop() {
        let Code::Expr(expr) = code else { return true };
        let acts = match unit[expr].kind {
            ExprKind::Step { .. }
            | ExprKind::Assign { .. }
            | ExprKind::CompoundAssign { .. }
            | ExprKind::VaArg { .. }
            | ExprKind::MemberCall { .. }
            | ExprKind::MemberPointerCall { .. }
            | ExprKind::InheritedConstruct(_)
            | ExprKind::New(_)
            | ExprKind::Delete(_)
            | ExprKind::Throw(_)
            | ExprKind::Await(_)
            | ExprKind::Typeid { operand: Some(_), .. }
            | ExprKind::Pattern(_) => true,
            _ if unit[expr].category == Category::Rvalue && unit.destructor_of(unit[expr].ty).is_some() => {
                true
            }
            ExprKind::Construct { constructor, .. } => !unit[constructor].properties.is(Marks::TRIVIAL),
            // A cast to a reference may throw.
            ExprKind::Convert { conversion: Conversion::Dynamic, .. }
            | ExprKind::Cast { conversion: Conversion::Dynamic, .. } => {
                unit[expr].category != Category::Rvalue
            }
            ExprKind::Convert { conversion: Conversion::Load, operand }
            | ExprKind::Cast { conversion: Conversion::Load, operand, .. } => {
                unit.types.qualifiers(unit[operand].ty).intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
            }
            ExprKind::Cast { type_name, .. }
            | ExprKind::CompoundLiteral { type_name, .. }
            | ExprKind::Measure { what: Measure::Size, operand: Operand::Type(type_name) } => {
                unit.types.is_variably_modified(unit[type_name].ty)
            }
            ExprKind::Call { callee, .. } => match called_builtin(unit, callee) {
                Some(Builtin::ConstantP | Builtin::IsConstantEvaluated | Builtin::ObjectSize { .. }) => {
                    continue;
                }
                Some(builtin) if only_computes(builtin) => false,
                _ => !unit
                    .called_function(callee)
                    .is_some_and(|function| unit[function].properties.has(Traits::CONST | Traits::PURE)),
            },
            _ => false,
        };
        if acts {
            return true;
        }
        unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
    }
    false
}

fn only_computes(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(
        builtin,
        Abs | RealPart | ImagPart | Conjugate | MakeComplex | Memcmp | Strlen | Strcmp | Strncmp
    ) || matches!(builtin, LeadingZeros | TrailingZeros | LeadingSignBits | FirstSet | PopCount | Parity)
        || matches!(builtin, ByteSwap | OverflowTest(_) | Infinity | Nan { .. } | Classify(_) | FpClassify)
        || matches!(builtin, QuietCompare(_) | Expect | Identity | Shuffle | ShuffleVector | VaArgPackLength)
}
