//! What builtin functions do. One with a fixed signature (`__builtin_clzl`, `fabsf`) has its
//! arguments converted like any call, so a variant here serves every width.

use portico_base::Stored;

use crate::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Builtin {
    /// A library function that is only called.
    Library,
    /// A row of the target's table of builtins.
    Target(u16),

    // Library functions that may also be folded or expanded.
    Abs,
    Math(MathFunction),
    RealPart,
    ImagPart,
    Conjugate,
    Memcpy,
    Memmove,
    Memset,
    Memcmp,
    Strlen,
    Strcmp,
    Strncmp,

    /// `(size)` or `(size, constant alignment in bits)`.
    Alloca,
    /// `(value, expected)` or `(value, expected, constant probability)`: gives `value`.
    Expect,
    /// `(any value)`, which is not evaluated.
    ConstantP,
    /// Gives whether a C++ constant expression is being evaluated; false in running code.
    IsConstantEvaluated,
    /// `(pointer, constant kind)`; the pointer is not evaluated.
    ObjectSize {
        is_dynamic: bool,
    },
    Unreachable,
    Trap,
    /// `(pointer, alignment)` or `(pointer, alignment, misalignment)`, the last two as `size_t`.
    AssumeAligned,
    /// `(pointer)`, then perhaps the constants `is_write` and `locality`.
    Prefetch,
    ClearCache,
    /// `(pointer to a complete type)`.
    ClearPadding,
    /// `(condition)`, which is not evaluated.
    Assume,
    /// `(pointer to a member..., constant offset...)`: whether all the pointers hold the same one of the offsets.
    MembersAt,
    /// Gives its first operand, and evaluates the others.
    Identity,

    /// `(integer)`, or `(integer, the result if that is zero)`.
    LeadingZeros,
    TrailingZeros,
    LeadingSignBits,
    FirstSet,
    PopCount,
    Parity,
    ByteSwap,
    /// `(any integer, any integer, pointer to any integer)`: stores the exact result, wrapped, and
    /// gives whether it did not fit. `Add`, `Subtract` or `Multiply`.
    Overflow(BinaryOp),
    /// Likewise, but the third operand is an unpromoted value, perhaps of a bit-field, that only
    /// names the type.
    OverflowTest(BinaryOp),

    Infinity,
    /// `(payload string)`.
    Nan {
        is_signaling: bool,
    },
    /// `(any floating value)`.
    Classify(FloatClass),
    /// `(nan, infinite, normal, subnormal, zero, any floating value)`: gives one of the five `int`s.
    FpClassify,
    /// Two floating values of one type, compared without raising an exception.
    QuietCompare(QuietComparison),
    /// `(floating value, int)`.
    PowInteger,
    /// `(real, imaginary)`, of one floating type.
    MakeComplex,

    /// Each list operand is a pointer to the state, as in `VaArg`. Others are not evaluated.
    VaStart,
    VaEnd,
    /// `(to, from)`.
    VaCopy,
    /// Stands, as a call's last argument, for the variable arguments of the enclosing inline function.
    VaArgPack,
    VaArgPackLength,

    /// `(constant level)`.
    FrameAddress,
    ReturnAddress,
    CallFrameAddress,
    ThreadPointer,
    UnwindInit,
    SetJump,
    LongJump,
    /// `__builtin_apply_args`.
    ApplyArguments,
    /// `(pointer to a function, saved arguments, size of those on the stack)`: gives the saved result.
    Apply,
    /// `(saved result)`.
    Return,
    /// `__builtin_cpu_init`.
    CpuInit,
    /// `(string literal)`: whether the running processor is of this model, or has this feature.
    CpuIs,
    CpuSupports,

    /// `(vector, mask)` or `(vector, vector, mask)`; the mask's lanes count modulo the choices.
    Shuffle,
    /// `(vector, vector, constant index...)`; -1 leaves a lane unspecified.
    ShuffleVector,
    /// `(vector of integers)`: combines its lanes, wrapping.
    Reduce(BinaryOp),

    /// The `__atomic_*` family. Orders are `int` values, and need not be constant.
    Atomic(AtomicOp),
    /// The `__sync_*` family: as the `__atomic` operation but without order operands, and
    /// sequentially consistent, except that `Exchange` acquires and `Clear` releases (and stores
    /// a zero of the pointee's size). `CompareExchange` is `(pointer, expected value, desired)`.
    Sync(AtomicOp),
    /// `__sync_val_compare_and_swap(pointer, expected value, desired)`: gives the old value.
    SyncCompareSwapValue,
    /// `(size, pointer)`.
    IsLockFree {
        is_always: bool,
    },

    Coroutine(CoroutineOp),
}

/// What `<coroutine>` is built on. A coroutine is known by the address of its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum CoroutineOp {
    /// These three take the frame.
    Resume,
    Destroy,
    Done,
    /// `(address, alignment of the promise, is_from_promise)`: from the frame to its promise, or back.
    Promise,
    /// Gives the frame of the enclosing coroutine.
    Frame,
    /// Gives a frame for which nothing happens.
    Noop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum MathFunction {
    Fabs,
    CopySign,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Rint,
    NearbyInt,
    Round,
    Fma,
    Fmin,
    Fmax,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum FloatClass {
    Nan,
    Infinite,
    /// Gives -1, 0 or 1.
    InfiniteSign,
    Finite,
    Normal,
    SignBit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum QuietComparison {
    Greater,
    GreaterEqual,
    Less,
    LessEqual,
    LessGreater,
    Unordered,
}

/// The first operand points to the object. Values have its type, an integer or a pointer (to which
/// arithmetic adds bytes). The `Indirect` forms take any type, and pass values by pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum AtomicOp {
    /// `(pointer, order)`.
    Load,
    /// `(pointer, value, order)`.
    Store,
    Exchange,
    /// `(pointer, pointer to expected, desired, is_weak, success order, failure order)`: gives a `bool`.
    CompareExchange,
    /// `(pointer, pointer to result, order)`.
    LoadIndirect,
    /// `(pointer, pointer to value, order)`.
    StoreIndirect,
    /// `(pointer, pointer to value, pointer to result, order)`.
    ExchangeIndirect,
    CompareExchangeIndirect,
    /// `(pointer, value, order)`. For a pointer object, the value is a `ptrdiff_t`.
    Update {
        op: AtomicUpdate,
        gives_new: bool,
    },
    /// `(pointer to a byte, order)`.
    TestAndSet,
    Clear,
    /// `(order)`.
    ThreadFence,
    SignalFence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum AtomicUpdate {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
}
