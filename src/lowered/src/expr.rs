//! Places, which name objects, and expressions, which compute values.

use portico_base::{List, Symbol};

use crate::{
    AliasId, CallId, ExprId, FunctionFlags, GlobalId, LabelId, LocalId, LocationId, PlaceId, SignatureId,
    StmtId, TypeId,
};

/// An object and the way to access it. Only the properties of the outermost place count for an access.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub kind: PlaceKind,
    pub ty: TypeId,
    /// The alignment that the address is known to have, which may be less than the type's.
    /// For a bit-field, that of the record that holds it.
    pub align: u32,
    pub is_volatile: bool,
    /// `None` overlaps with everything: character types, `may_alias`, access through a union, aggregates,
    /// and all places under `-fno-strict-aliasing`. A back end may refine a class by the path of fields.
    pub alias: Option<AliasId>,
}

#[derive(Clone, Copy, Debug)]
pub enum PlaceKind {
    /// The place's type may differ from the local's, which reinterprets its storage; so too for a global.
    Local(LocalId),
    Global(GlobalId),
    /// The object at an address.
    Deref(ExprId),
    /// A field of a place of record type, by its index in [`crate::Record::fields`].
    Field {
        base: PlaceId,
        index: u32,
    },
    /// An element of a place of array or vector type, or part 0 or 1 of a complex one.
    /// The index has any integer type.
    Element {
        base: PlaceId,
        index: ExprId,
    },
    /// A global register variable, by the register's name. It has no address.
    Register(Symbol),
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    /// `None` continues the location of what came before.
    pub location: Option<LocationId>,
}

const _: () = assert!(size_of::<Expr>() <= 32 && size_of::<Place>() <= 28);

/// "Scalar" below means bool, integer, float or pointer. An aggregate value comes only from `Zero`,
/// `Undefined`, `Load`, `Store`, `Call`, `VaArg`, `Conditional`, `Sequence`, `Let` and `Statements`;
/// to reach inside one, store it in a local.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// The bits of a scalar, extended with zeros: -1 of a 32-bit type is `0xffff_ffff`.
    Constant(u64),
    /// The same with more bits, least significant word first.
    WideConstant(List<u64>),
    /// All bits zero, padding included, of any type. Of type void, it does nothing.
    Zero,
    /// Any value of any type.
    Undefined,

    /// The address of a place that is not a bit-field.
    Address(PlaceId),
    /// The address of a function or variable; for a thread-local one, in the running thread.
    GlobalAddress(GlobalId),
    /// The label may be of an earlier function, in which this one is nested.
    LabelAddress(LabelId),
    /// `pointer + index * sizeof(element)`, with an index of any integer type. With `in_bounds`, the result
    /// is within the same object or just past it.
    Offset {
        pointer: ExprId,
        index: ExprId,
        element: TypeId,
        in_bounds: bool,
    },

    Load(PlaceId),
    /// Evaluates `value` and then `place`. Gives what was stored, cut to width for a bit-field, without
    /// reading it back. An aggregate may overlap its source exactly.
    Store {
        place: PlaceId,
        value: ExprId,
    },
    /// Like `Store` of type void, but evaluates `place` first, and `value` does not read or write the object,
    /// so an aggregate can be built where it belongs.
    Initialize {
        place: PlaceId,
        value: ExprId,
    },
    /// Evaluates `place` once and reads it, then stores `value`, in which [`ExprKind::Current`] is what was
    /// read. Gives the old or the new value. Not for aggregates. Where the right side of `+=` must run before
    /// the read, put it in a `Let` outside.
    Update {
        place: PlaceId,
        value: ExprId,
        gives_old: bool,
    },
    /// What the enclosing `Update` of this place read.
    Current(PlaceId),
    /// Evaluates `value`, which is no aggregate, and then gives `body`, in which `Bound(value)` stands for it.
    /// Cheaper than a local.
    Let {
        value: ExprId,
        body: ExprId,
    },
    Bound(ExprId),

    Unary(UnaryOp, ExprId),
    /// Both operands have the result's type, except that the count of a shift or rotation has any integer
    /// type, or is a vector of as many integers. Vectors work lane by lane. Not for bools, except the bitwise
    /// operations.
    Binary(BinaryOp, ExprId, ExprId),
    /// Of two scalars of one type, giving bool; or of two vectors, giving a vector of integers that are 0 or
    /// all ones.
    Compare(Comparison, ExprId, ExprId),
    /// Converts a value as C does: between integers, floats and bool (which tests for nonzero); between
    /// pointers and integers or bool; between vectors of equal length, lane by lane; and from anything to void.
    Convert(ExprId),
    /// The same bits as another integer, float or vector type of the same width.
    Reinterpret(ExprId),

    /// Short-circuit operators on bools.
    And(ExprId, ExprId),
    Or(ExprId, ExprId),
    /// Evaluates one arm. An arm of type void in a conditional of another type must not complete.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Discards the first and gives the second.
    Sequence(ExprId, ExprId),
    /// Runs `body`, which may jump out, then gives `value`; void without one. If `body` is a block, `value`
    /// is evaluated at its end, while its locals still live.
    Statements {
        body: StmtId,
        value: Option<ExprId>,
    },

    MakeComplex {
        real: ExprId,
        imaginary: ExprId,
    },
    /// One operand for each lane.
    MakeVector(List<ExprId>),
    /// A scalar in every lane.
    Splat(ExprId),
    Lane {
        vector: ExprId,
        index: ExprId,
    },
    /// Picks lanes from two vectors of one type, numbered through both. `u32::MAX` picks any value.
    Shuffle {
        left: ExprId,
        right: ExprId,
        lanes: List<u32>,
    },

    Call(CallId),
    Intrinsic(Intrinsic, List<ExprId>),
    /// A builtin by its index in `Target::builtins`, with operands of the types in its signature.
    /// Those that must be constant are `Constant`.
    TargetBuiltin(u32, List<ExprId>),
    /// Takes the next variable argument, of this expression's type. The operand is the address of the
    /// `va_list` object.
    VaArg(ExprId),
    /// Computes `Add`, `Subtract` or `Multiply` exactly, on integers or bools of any two types, stores it
    /// wrapped in an integer place of any type, and gives whether that lost anything.
    Overflow {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        result: PlaceId,
    },

    /// Atomic places are integers, pointers, floats or bools whose size is a power of two. Lowering turns
    /// other types into one of these, or calls the library. So does a back end, with what the machine cannot do.
    AtomicLoad {
        place: PlaceId,
        order: Ordering,
    },
    /// Of type void.
    AtomicStore {
        place: PlaceId,
        value: ExprId,
        order: Ordering,
    },
    /// Gives the old value. Only `Exchange` takes a place that is not an integer.
    AtomicModify {
        op: AtomicOp,
        place: PlaceId,
        value: ExprId,
        order: Ordering,
    },
    /// Gives whether `place` had the bits of `expected` and now has `desired`; if not, writes what it had to
    /// `expected`, an ordinary place of the same type.
    CompareExchange {
        place: PlaceId,
        expected: PlaceId,
        desired: ExprId,
        success: Ordering,
        failure: Ordering,
        is_weak: bool,
    },
    /// `signal_only` orders against handlers in the same thread alone.
    Fence {
        order: Ordering,
        signal_only: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// Of a float, or of an integer, wrapping.
    Negate,
    /// Of a signed integer that is not the least.
    NegateNoWrap,
    /// Flips every bit; of a bool, logical negation.
    Not,
    RealPart,
    ImaginaryPart,
}

/// Whether an operation is signed, unsigned or floating follows from its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// These three wrap on integers.
    Add,
    Subtract,
    Multiply,
    /// On integers whose result is known to fit: signed arithmetic without `-fwrapv`.
    AddNoWrap,
    SubtractNoWrap,
    MultiplyNoWrap,
    Divide,
    /// Of integers, known to leave no remainder: the difference of pointers.
    DivideExact,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// The count is taken modulo the width.
    RotateLeft,
    RotateRight,
}

/// With a NaN, only `NotEqual` and `Unordered` hold. Pointers compare as unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// Floats only.
    LessOrGreater,
    Unordered,
}

/// `memory_order_consume` is `Acquire`; an order that is not constant is `SequentiallyConsistent`.
/// A back end strengthens one that makes no sense for its operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Exchange,
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// An address. A call of a `GlobalAddress` is direct and has that function's flags as well.
    pub callee: ExprId,
    pub signature: SignatureId,
    /// An aggregate argument is copied at some time between its evaluation and the call.
    pub arguments: List<ExprId>,
    /// What is known beyond the callee's declaration, such as `NO_RETURN` from a pointer's type.
    pub flags: FunctionFlags,
}

/// Enough on every target.
pub const TRAMPOLINE_SIZE: u32 = 64;

/// Operations that are no call. Each comment gives operands and result; a `#` marks a `Constant`, and `size`
/// is any integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// `(integer)`, giving any integer type. The first two are undefined for zero.
    CountLeadingZeros,
    CountTrailingZeros,
    CountOnes,
    /// `(integer)`, giving its type.
    ByteSwap,
    BitReverse,
    /// `(T) -> T` for integers, wrapping; or for floats; or vectors of them.
    Abs,
    /// `(T, T) -> T` for integers or floats, or vectors of them; for floats as `fmin` and `fmax`.
    Min,
    Max,
    /// `(T...) -> T` for floats or vectors of them, as in `<math.h>` but leaving `errno` alone.
    CopySign,
    Sqrt,
    Fma,
    Floor,
    Ceil,
    Trunc,
    Round,
    Rint,
    NearbyInt,
    /// `(float) -> bool`, raising no exception.
    SignBit,
    IsNan,
    IsInfinite,
    IsFinite,
    IsNormal,
    IsSubnormal,
    /// `(mask, T, T) -> T` for vectors: the first's lane where the mask's is nonzero, else the second's.
    Select,
    /// `(T, mask) -> T` or `(T, T, mask) -> T`: GCC's `__builtin_shuffle`. Indexes wrap.
    Permute,

    /// `(to, from, size) -> void`. For `MemCopy` the two are disjoint or the same.
    MemCopy,
    MemMove,
    /// `(to, integer, size) -> void`.
    MemSet,
    /// `(size, #alignment) -> pointer`: stack memory until the function returns or the stack is restored.
    Alloca,
    /// `() -> pointer`.
    StackSave,
    /// `(pointer) -> void`.
    StackRestore,
    /// `(list) -> void`, where `list` is the address of a `va_list` object.
    VaStart,
    VaEnd,
    /// `(to, from) -> void`, both such addresses.
    VaCopy,

    /// `(T, T) -> T` for an integer or bool: the first, which probably equals the second.
    Expect,
    /// `(bool) -> void`: the operand is true.
    Assume,
    /// `(pointer, #alignment)` or `(pointer, #alignment, size offset)`, giving the pointer.
    AssumeAligned,
    /// `(scalar) -> bool`: whether optimisation found the operand constant. It is evaluated, so it must have no
    /// effects.
    IsConstant,
    /// `(pointer, #kind) -> size`, as `__builtin_object_size`. The pointer is evaluated.
    ObjectSize,
    DynamicObjectSize,
    /// `(pointer, #is_write, #locality) -> void`.
    Prefetch,
    /// `(begin, end) -> void`.
    ClearCache,
    /// `(#level) -> pointer`.
    ReturnAddress,
    FrameAddress,
    /// `() -> pointer`.
    ThreadPointer,
    /// `() -> pointer`: the unwinder's record of the exception that has just entered a handler.
    CaughtException,
    /// `() -> pointer`: the canonical frame address of the unwinding tables.
    CallFrameAddress,
    /// `(buffer) -> integer` and `(buffer) -> void`: `__builtin_setjmp` and `__builtin_longjmp`.
    SetJump,
    LongJump,
    /// `() -> void`. `Trap` and `Unreachable` do not complete.
    Trap,
    DebugTrap,
    Unreachable,
    /// `() -> void`: saves every callee-saved register in the frame.
    UnwindInit,
    /// `(memory, function, chain) -> pointer`: code in [`TRAMPOLINE_SIZE`] units of the stack that calls a
    /// `STATIC_CHAIN` function.
    Trampoline,
    /// `() -> pointer`: in such a function, the chain of the trampoline that called it.
    StaticChain,
    /// `() -> pointer`, `(function, arguments, size) -> pointer` and `(result) -> void`: `__builtin_apply_args` in a
    /// `SAVES_ARGUMENTS` function, `__builtin_apply`, and `__builtin_return`, which does not complete.
    ApplyArguments,
    Apply,
    Return,
}
