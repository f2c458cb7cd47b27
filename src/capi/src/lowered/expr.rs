//! Expressions.

use std::ffi::c_char;

use portico_lowered::*;

use super::handles::*;
use super::operations::*;
use super::{PorticoModule, ask, item};
use crate::boundary::{PorticoStatus, c_string};

/// The kinds of expression. Each comment names the fields of `PorticoLowExprInfo` that it uses, and its
/// operands in brackets. A scalar is a bool, integer, float or pointer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowExprKind {
    /// The bits of a scalar in `words`, least significant first, extended with zeros.
    #[default]
    Constant = 0,
    /// All bits zero, padding included, of any type. Of type void, it does nothing.
    Zero = 1,
    /// Any value of any type.
    Undefined = 2,
    /// Of `place`, which is no bit-field.
    Address = 3,
    /// Of `global`; for a thread-local one, in the running thread.
    GlobalAddress = 4,
    /// Of `label`.
    LabelAddress = 5,
    /// (pointer, index): `pointer + index * sizeof(element)`, with an index of any integer type. With
    /// `is_in_bounds`, the result is within the same object or just past it.
    Offset = 6,
    /// Reads `place`.
    Load = 7,
    /// (value): evaluates it and then `place`. Gives what was stored, cut to width for a bit-field, without
    /// reading it back. An aggregate may overlap its source exactly.
    Store = 8,
    /// (value): a store of type void that evaluates `place` first. The value does not touch the object.
    Initialize = 9,
    /// (value): evaluates `place` once and reads it, then stores the value. Gives the old value with
    /// `gives_old`, else the new. Not for aggregates.
    Update = 10,
    /// What the enclosing update of `place` read.
    Current = 11,
    /// (value, body): evaluates the value, which is no aggregate, and gives the body.
    Let = 12,
    /// The result of `bound`, which is the value of an enclosing let.
    Bound = 13,
    /// (operand), by `unary_op`.
    Unary = 14,
    /// (left, right), by `binary_op`. Both have the result's type, except that the count of a shift or rotation
    /// has any integer type, or is a vector of as many integers. Vectors work lane by lane.
    Binary = 15,
    /// (left, right), by `comparison`: of scalars, giving bool; or of vectors, giving a vector of integers
    /// that are 0 or all ones.
    Compare = 16,
    /// (operand), as C converts: between integers, floats and bool; between pointers and integers or bool;
    /// between vectors, lane by lane; and from anything to void.
    Convert = 17,
    /// (operand): the same bits as another integer, float or vector type of the same width.
    Reinterpret = 18,
    /// (left, right): these two are the short-circuit operators on bools.
    And = 19,
    Or = 20,
    /// (condition, then, otherwise). An arm of type void in a conditional of another type does not complete.
    Conditional = 21,
    /// (first, second): discards the first and gives the second.
    Sequence = 22,
    /// () or (value): runs `body`, which may jump out, then gives the value. If the body is a block, the value
    /// is evaluated at its end, while its locals still live.
    Statements = 23,
    /// (real, imaginary).
    MakeComplex = 24,
    /// (lanes...).
    MakeVector = 25,
    /// (scalar), in every lane.
    Splat = 26,
    /// (vector, index).
    Lane = 27,
    /// (left, right): picks `lanes`, numbered through both vectors. `UINT32_MAX` picks any value.
    Shuffle = 28,
    /// (address, arguments...), by `signature` and with `call_flags`. A call of a global's address has that
    /// function's flags too. An aggregate is copied at some time between its evaluation and the call.
    Call = 29,
    /// (operands...), by `intrinsic`.
    Intrinsic = 30,
    /// (operands...): the machine's builtin that GCC calls `builtin_name`.
    TargetBuiltin = 31,
    /// (address of a `va_list`): takes the next variable argument.
    VaArg = 32,
    /// (left, right): computes `binary_op` exactly, on integers or bools of any two types, stores it wrapped in
    /// the integer `place`, and gives whether that lost anything.
    Overflow = 33,
    /// Reads `place` with `order`. An atomic place is a scalar whose size is a power of two.
    AtomicLoad = 34,
    /// (value): writes `place` with `order`. Of type void.
    AtomicStore = 35,
    /// (value): applies `atomic_op` to `place` with `order`, and gives the old value.
    AtomicModify = 36,
    /// (desired): gives whether `place` had the bits of `expected` and now has the desired ones; if not, writes
    /// what it had to `expected`. It uses `order`, `failure_order` and `is_weak`.
    CompareExchange = 37,
    /// Of `order`. With `is_signal_only`, it orders against handlers in the same thread alone.
    Fence = 38,
}

/// An expression. Places are evaluated before operands, except by a store and an overflow.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowExprInfo {
    pub kind: PorticoLowExprKind,
    pub r#type: PorticoLowType,
    /// If absent, the location of what came before goes on.
    pub location: PorticoLowLocation,
    pub operand_count: usize,
    pub place: PorticoLowPlace,
    pub expected: PorticoLowPlace,
    pub global: PorticoLowGlobal,
    pub label: PorticoLowLabel,
    pub element: PorticoLowType,
    pub bound: PorticoLowExpr,
    pub body: PorticoLowStmt,
    pub signature: PorticoLowSignature,
    /// `PORTICO_LOW_FUNCTION_*` bits.
    pub call_flags: u32,
    pub unary_op: PorticoLowUnaryOp,
    pub binary_op: PorticoLowBinaryOp,
    pub comparison: PorticoLowComparison,
    pub intrinsic: PorticoLowIntrinsic,
    pub atomic_op: PorticoLowAtomicOp,
    pub order: PorticoLowOrdering,
    pub failure_order: PorticoLowOrdering,
    pub is_in_bounds: bool,
    pub gives_old: bool,
    pub is_weak: bool,
    pub is_signal_only: bool,
    pub builtin_name: *const c_char,
    pub words: *const u64,
    pub word_count: usize,
    pub lanes: *const u32,
    pub lane_count: usize,
}

/// The operands that a node holds itself, then those in its list.
fn operands(il: &Module, id: ExprId) -> ([Option<ExprId>; 3], &[ExprId]) {
    use ExprKind::*;
    match il[id].kind {
        Constant(_)
        | WideConstant(_)
        | Zero
        | Undefined
        | Address(_)
        | GlobalAddress(_)
        | LabelAddress(_)
        | Load(_)
        | Current(_)
        | Bound(_)
        | AtomicLoad { .. }
        | Fence { .. } => ([None; 3], &[]),
        Store { value, .. }
        | Initialize { value, .. }
        | Update { value, .. }
        | Unary(_, value)
        | Convert(value)
        | Reinterpret(value)
        | Splat(value)
        | VaArg(value)
        | AtomicStore { value, .. }
        | AtomicModify { value, .. }
        | CompareExchange { desired: value, .. } => ([Some(value), None, None], &[]),
        Offset { pointer: left, index: right, .. }
        | Let { value: left, body: right }
        | Binary(_, left, right)
        | Compare(_, left, right)
        | And(left, right)
        | Or(left, right)
        | Sequence(left, right)
        | MakeComplex { real: left, imaginary: right }
        | Lane { vector: left, index: right }
        | Shuffle { left, right, .. }
        | Overflow { left, right, .. } => ([Some(left), Some(right), None], &[]),
        Conditional { condition, then, otherwise } => ([condition, then, otherwise].map(Some), &[]),
        Statements { value, .. } => ([value, None, None], &[]),
        MakeVector(list) | Intrinsic(_, list) | TargetBuiltin(_, list) => ([None; 3], &il[list]),
        Call(call) => ([Some(il[call].callee), None, None], &il[il[call].arguments]),
    }
}

fn fill(module: &PorticoModule, kind: &ExprKind, it: &mut PorticoLowExprInfo) {
    use PorticoLowExprKind as Kind;
    let il = &module.il;
    let mut at = |kind, place| {
        it.place = module.handle(place);
        kind
    };
    it.kind = match *kind {
        ExprKind::Constant(_) | ExprKind::WideConstant(_) => Kind::Constant,
        ExprKind::Zero => Kind::Zero,
        ExprKind::Undefined => Kind::Undefined,
        ExprKind::Address(place) => at(Kind::Address, place),
        ExprKind::GlobalAddress(_) => Kind::GlobalAddress,
        ExprKind::LabelAddress(_) => Kind::LabelAddress,
        ExprKind::Offset { .. } => Kind::Offset,
        ExprKind::Load(place) => at(Kind::Load, place),
        ExprKind::Store { place, .. } => at(Kind::Store, place),
        ExprKind::Initialize { place, .. } => at(Kind::Initialize, place),
        ExprKind::Update { place, .. } => at(Kind::Update, place),
        ExprKind::Current(place) => at(Kind::Current, place),
        ExprKind::Let { .. } => Kind::Let,
        ExprKind::Bound(_) => Kind::Bound,
        ExprKind::Unary(..) => Kind::Unary,
        ExprKind::Binary(..) => Kind::Binary,
        ExprKind::Compare(..) => Kind::Compare,
        ExprKind::Convert(_) => Kind::Convert,
        ExprKind::Reinterpret(_) => Kind::Reinterpret,
        ExprKind::And(..) => Kind::And,
        ExprKind::Or(..) => Kind::Or,
        ExprKind::Conditional { .. } => Kind::Conditional,
        ExprKind::Sequence(..) => Kind::Sequence,
        ExprKind::Statements { .. } => Kind::Statements,
        ExprKind::MakeComplex { .. } => Kind::MakeComplex,
        ExprKind::MakeVector(_) => Kind::MakeVector,
        ExprKind::Splat(_) => Kind::Splat,
        ExprKind::Lane { .. } => Kind::Lane,
        ExprKind::Shuffle { .. } => Kind::Shuffle,
        ExprKind::Call(_) => Kind::Call,
        ExprKind::Intrinsic(..) => Kind::Intrinsic,
        ExprKind::TargetBuiltin(..) => Kind::TargetBuiltin,
        ExprKind::VaArg(_) => Kind::VaArg,
        ExprKind::Overflow { result, .. } => at(Kind::Overflow, result),
        ExprKind::AtomicLoad { place, .. } => at(Kind::AtomicLoad, place),
        ExprKind::AtomicStore { place, .. } => at(Kind::AtomicStore, place),
        ExprKind::AtomicModify { place, .. } => at(Kind::AtomicModify, place),
        ExprKind::CompareExchange { place, .. } => at(Kind::CompareExchange, place),
        ExprKind::Fence { .. } => Kind::Fence,
    };
    match *kind {
        ExprKind::Constant(ref word) => (it.words, it.word_count) = (word, 1),
        ExprKind::WideConstant(words) => (it.words, it.word_count) = (il[words].as_ptr(), words.len()),
        ExprKind::GlobalAddress(global) => it.global = module.handle(global),
        ExprKind::LabelAddress(label) => it.label = module.handle(label),
        ExprKind::Offset { element, in_bounds, .. } => {
            (it.element, it.is_in_bounds) = (module.handle(element), in_bounds)
        }
        ExprKind::Update { gives_old, .. } => it.gives_old = gives_old,
        ExprKind::Bound(value) => it.bound = module.handle(value),
        ExprKind::Unary(op, _) => it.unary_op = op.into(),
        ExprKind::Binary(op, ..) | ExprKind::Overflow { op, .. } => it.binary_op = op.into(),
        ExprKind::Compare(comparison, ..) => it.comparison = comparison.into(),
        ExprKind::Statements { body, .. } => it.body = module.handle(body),
        ExprKind::Shuffle { lanes, .. } => (it.lanes, it.lane_count) = (il[lanes].as_ptr(), lanes.len()),
        ExprKind::Call(call) => {
            (it.signature, it.call_flags) = (module.handle(il[call].signature), il[call].flags.bits())
        }
        ExprKind::Intrinsic(intrinsic, _) => it.intrinsic = intrinsic.into(),
        ExprKind::TargetBuiltin(index, _) => {
            let name = || c_string(il.target.builtins()[index as usize].name.as_bytes());
            it.builtin_name = module.target_builtins[index as usize].get_or_init(name).as_ptr();
        }
        ExprKind::AtomicLoad { order, .. } | ExprKind::AtomicStore { order, .. } => it.order = order.into(),
        ExprKind::AtomicModify { op, order, .. } => (it.atomic_op, it.order) = (op.into(), order.into()),
        ExprKind::CompareExchange { expected, success, failure, is_weak, .. } => {
            (it.expected, it.is_weak) = (module.handle(expected), is_weak);
            (it.order, it.failure_order) = (success.into(), failure.into());
        }
        ExprKind::Fence { order, signal_only } => (it.order, it.is_signal_only) = (order.into(), signal_only),
        _ => {}
    }
}

/// Describes an expression.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_expr_info(
    module: *const PorticoModule,
    handle: PorticoLowExpr,
    info: *mut PorticoLowExprInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let id = module.node(handle)?;
        let (expr, (held, listed)) = (&module.il[id], operands(&module.il, id));
        let mut it = PorticoLowExprInfo {
            r#type: module.handle(expr.ty),
            location: module.optional(expr.location),
            operand_count: held.iter().flatten().count() + listed.len(),
            ..Default::default()
        };
        fill(module, &expr.kind, &mut it);
        Ok(it)
    };
    unsafe { ask(module, info, describe) }
}

/// The operand at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_expr_operand(
    module: *const PorticoModule,
    handle: PorticoLowExpr,
    index: usize,
    operand: *mut PorticoLowExpr,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let (held, listed) = operands(&module.il, module.node(handle)?);
        Ok(match index.checked_sub(held.iter().flatten().count()) {
            Some(rest) => module.handle(item(listed, rest)?),
            None => module.optional(held[index]),
        })
    };
    unsafe { ask(module, operand, describe) }
}
