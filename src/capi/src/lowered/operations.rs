//! The operators and intrinsics of expressions.

use portico_lowered::{AtomicOp, BinaryOp, Comparison, Intrinsic, Ordering, UnaryOp};

/// An operator with one operand.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowUnaryOp {
    /// Of a float, or of an integer, wrapping.
    #[default]
    Negate = 0,
    /// Of a signed integer that is not the least.
    NegateNoWrap = 1,
    /// Flips every bit; of a bool, logical negation.
    Not = 2,
    RealPart = 3,
    ImaginaryPart = 4,
}

mirror! {
    UnaryOp => PorticoLowUnaryOp:
    Negate NegateNoWrap Not RealPart ImaginaryPart
}

/// Whether an operation is signed, unsigned or floating follows from its type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowBinaryOp {
    /// These three wrap on integers.
    #[default]
    Add = 0,
    Subtract = 1,
    Multiply = 2,
    /// On integers whose result is known to fit: signed arithmetic without `-fwrapv`.
    AddNoWrap = 3,
    SubtractNoWrap = 4,
    MultiplyNoWrap = 5,
    Divide = 6,
    /// Of integers, known to leave no remainder: the difference of pointers.
    DivideExact = 7,
    Remainder = 8,
    And = 9,
    Or = 10,
    Xor = 11,
    ShiftLeft = 12,
    ShiftRight = 13,
    /// The count is taken modulo the width.
    RotateLeft = 14,
    RotateRight = 15,
}

mirror! {
    BinaryOp => PorticoLowBinaryOp:
    Add Subtract Multiply AddNoWrap SubtractNoWrap MultiplyNoWrap Divide DivideExact Remainder And Or
    Xor ShiftLeft ShiftRight RotateLeft RotateRight
}

/// With a NaN, only `NotEqual` and `Unordered` hold. Pointers compare as unsigned.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowComparison {
    #[default]
    Equal = 0,
    NotEqual = 1,
    Less = 2,
    LessEqual = 3,
    Greater = 4,
    GreaterEqual = 5,
    /// Floats only.
    LessOrGreater = 6,
    Unordered = 7,
}

mirror! {
    Comparison => PorticoLowComparison:
    Equal NotEqual Less LessEqual Greater GreaterEqual LessOrGreater Unordered
}

/// `memory_order_consume` is `Acquire`; an order that is not constant is `SequentiallyConsistent`.
/// A back end strengthens one that makes no sense for its operation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowOrdering {
    #[default]
    Relaxed = 0,
    Acquire = 1,
    Release = 2,
    AcquireRelease = 3,
    SequentiallyConsistent = 4,
}

mirror! {
    Ordering => PorticoLowOrdering:
    Relaxed Acquire Release AcquireRelease SequentiallyConsistent
}

/// What an atomic modification does.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowAtomicOp {
    #[default]
    Exchange = 0,
    Add = 1,
    Subtract = 2,
    And = 3,
    Or = 4,
    Xor = 5,
    Nand = 6,
}

mirror! {
    AtomicOp => PorticoLowAtomicOp:
    Exchange Add Subtract And Or Xor Nand
}

/// Operations that are no call. Each comment gives operands and result; a `#` marks a `Constant`, and `size`
/// is any integer type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowIntrinsic {
    /// `(integer)`, giving any integer type. The first two are undefined for zero.
    #[default]
    CountLeadingZeros = 0,
    CountTrailingZeros = 1,
    CountOnes = 2,
    /// `(integer)`, giving its type.
    ByteSwap = 3,
    BitReverse = 4,
    /// `(T) -> T` for integers, wrapping; or for floats; or vectors of them.
    Abs = 5,
    /// `(T, T) -> T` for integers or floats, or vectors of them; for floats as `fmin` and `fmax`.
    Min = 6,
    Max = 7,
    /// `(T...) -> T` for floats or vectors of them, as in `<math.h>` but leaving `errno` alone.
    CopySign = 8,
    Sqrt = 9,
    Fma = 10,
    Floor = 11,
    Ceil = 12,
    Trunc = 13,
    Round = 14,
    Rint = 15,
    NearbyInt = 16,
    /// `(float) -> bool`, raising no exception.
    SignBit = 17,
    IsNan = 18,
    IsInfinite = 19,
    IsFinite = 20,
    IsNormal = 21,
    IsSubnormal = 22,
    /// `(mask, T, T) -> T` for vectors: the first's lane where the mask's is nonzero, else the second's.
    Select = 23,
    /// `(T, mask) -> T` or `(T, T, mask) -> T`: GCC's `__builtin_shuffle`. Indexes wrap.
    Permute = 24,

    /// `(to, from, size) -> void`. For `MemCopy` the two are disjoint or the same.
    MemCopy = 25,
    MemMove = 26,
    /// `(to, integer, size) -> void`.
    MemSet = 27,
    /// `(size, #alignment) -> pointer`: stack memory until the function returns or the stack is restored.
    Alloca = 28,
    /// `() -> pointer`.
    StackSave = 29,
    /// `(pointer) -> void`.
    StackRestore = 30,
    /// `(list) -> void`, where `list` is the address of a `va_list` object.
    VaStart = 31,
    VaEnd = 32,
    /// `(to, from) -> void`, both such addresses.
    VaCopy = 33,

    /// `(T, T) -> T` for an integer or bool: the first, which probably equals the second.
    Expect = 34,
    /// `(bool) -> void`: the operand is true.
    Assume = 35,
    /// `(pointer, #alignment)` or `(pointer, #alignment, size offset)`, giving the pointer.
    AssumeAligned = 36,
    /// `(scalar) -> bool`: whether optimisation found the operand constant. It is evaluated, so it must have no
    /// effects.
    IsConstant = 37,
    /// `(pointer, #kind) -> size`, as `__builtin_object_size`. The pointer is evaluated.
    ObjectSize = 38,
    DynamicObjectSize = 39,
    /// `(pointer, #is_write, #locality) -> void`.
    Prefetch = 40,
    /// `(begin, end) -> void`.
    ClearCache = 41,
    /// `(#level) -> pointer`.
    ReturnAddress = 42,
    FrameAddress = 43,
    /// `() -> pointer`.
    ThreadPointer = 44,
    /// `() -> pointer`: the canonical frame address of the unwinding tables.
    CallFrameAddress = 45,
    /// `(buffer) -> integer` and `(buffer) -> void`: `__builtin_setjmp` and `__builtin_longjmp`.
    SetJump = 46,
    LongJump = 47,
    /// `() -> void`. `Trap` and `Unreachable` do not complete.
    Trap = 48,
    DebugTrap = 49,
    Unreachable = 50,
    /// `() -> void`: saves every callee-saved register in the frame.
    UnwindInit = 51,
    /// `() -> pointer`: the unwinder's record of the exception that has just entered a handler.
    CaughtException = 52,
    /// `(memory, function, chain) -> pointer`: code in 64 units of the stack that calls a function with
    /// `PORTICO_LOW_FUNCTION_STATIC_CHAIN`.
    Trampoline = 80,
    /// `() -> pointer`: in such a function, the chain of the trampoline that called it.
    StaticChain = 81,
    /// `() -> pointer`, `(function, arguments, size) -> pointer` and `(result) -> void`: `__builtin_apply_args`,
    /// `__builtin_apply`, and `__builtin_return`, which does not complete.
    ApplyArguments = 82,
    Apply = 83,
    Return = 84,
}

mirror! {
    Intrinsic => PorticoLowIntrinsic:
    CountLeadingZeros CountTrailingZeros CountOnes ByteSwap BitReverse Abs Min Max CopySign Sqrt Fma
    Floor Ceil Trunc Round Rint NearbyInt SignBit IsNan IsInfinite IsFinite IsNormal IsSubnormal Select
    Permute MemCopy MemMove MemSet Alloca StackSave StackRestore VaStart VaEnd VaCopy Expect Assume
    AssumeAligned IsConstant ObjectSize DynamicObjectSize Prefetch ClearCache ReturnAddress FrameAddress
    Trampoline StaticChain ApplyArguments Apply Return
    ThreadPointer CallFrameAddress SetJump LongJump Trap DebugTrap Unreachable UnwindInit CaughtException
}
