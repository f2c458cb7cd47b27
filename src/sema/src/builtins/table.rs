//! The builtins that are no library functions, by name.

use portico_base::Dialect;
use portico_target::Target;

use super::library;
use crate::prelude::*;

/// A builtin whose value sema knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(super) enum Answer {
    Line,
    File,
    Function,
    ClassifyType,
    TypeGeneric,
    /// A `__c11_atomic` builtin, which means an `__atomic` one.
    C11Atomic,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Builtin(Builtin),
    Answer(Answer),
}

/// The dialects in which a library function is known by its plain name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Since {
    C89,
    C99,
    Gnu,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub meaning: Meaning,
    /// See `signature.rs`.
    pub signature: &'static str,
    /// The `T` of the signature.
    pub varying: TypeId,
    pub traits: Traits,
    pub is_in_library: bool,
    pub since: Since,
}

/// The signature of a builtin that takes operands of any type.
pub(super) const GENERIC: &str = "int ...";

impl Row {
    pub fn new(builtin: Builtin, signature: &'static str) -> Self {
        Self {
            meaning: Meaning::Builtin(builtin),
            signature,
            varying: TypeId::VOID,
            traits: Traits::empty(),
            is_in_library: false,
            since: Since::C89,
        }
    }

    pub fn with(self, traits: Traits) -> Self {
        Self { traits, ..self }
    }

    pub fn is_known_in(&self, dialect: &Dialect) -> bool {
        self.since == Since::C89
            || dialect.has(Feature::Gnu)
            || self.since == Since::C99 && dialect.has(Feature::C99)
    }
}

/// Tries `find` on `name` without each suffix that names a floating type.
pub(super) fn by_float_suffix(
    name: &str,
    target: &Target,
    find: impl Fn(&str) -> Option<Row>,
) -> Option<Row> {
    const SUFFIXES: [(&str, FloatKind); 10] = [
        ("", FloatKind::Double),
        ("f", FloatKind::Float),
        ("l", FloatKind::LongDouble),
        ("f16", FloatKind::Float16),
        ("f32", FloatKind::Float32),
        ("f64", FloatKind::Float64),
        ("f128", FloatKind::Float128),
        ("f32x", FloatKind::Float32x),
        ("f64x", FloatKind::Float64x),
        ("q", FloatKind::Float128),
    ];
    SUFFIXES.into_iter().find_map(|(suffix, kind)| {
        let row = find(name.strip_suffix(suffix)?).filter(|_| target.float_type(kind).is_some())?;
        let since = match kind {
            FloatKind::Double => row.since,
            FloatKind::Float | FloatKind::LongDouble if row.since != Since::Gnu => Since::C99,
            _ => Since::Gnu,
        };
        Some(Row { varying: TypeId::float(kind), since, ..row })
    })
}

pub(super) fn find(name: &str, target: &Target) -> Option<Row> {
    let Some(rest) = name.strip_prefix("__builtin_") else {
        return super::atomic::find(name).or_else(|| super::c11_atomic::find(name));
    };
    plain(rest)
        .or_else(|| by_float_suffix(rest, target, floating))
        .or_else(|| bit_counting(rest, target))
        .or_else(|| overflow(rest))
        .or_else(|| processor(rest).filter(|_| target.architecture.is_x86()))
        .or_else(|| library::find(rest, target))
        .or_else(|| {
            let index = target.builtins().iter().position(|builtin| builtin.name == name)?;
            Some(Row::new(Builtin::Target(index as u16), target.builtins()[index].signature))
        })
}

fn plain(name: &str) -> Option<Row> {
    use Builtin as B;
    let generic = |builtin| Row::new(builtin, GENERIC);
    let answer =
        |answer, signature| Row { meaning: Meaning::Answer(answer), ..Row::new(B::Identity, signature) };
    Some(match name {
        "FILE" => answer(Answer::File, "kchar*"),
        "FUNCTION" => answer(Answer::Function, "kchar*"),
        "LINE" => answer(Answer::Line, "int"),
        "__clear_cache" => Row::new(B::ClearCache, "void void* void*"),
        "add_overflow" => generic(B::Overflow(BinaryOp::Add)),
        "add_overflow_p" => generic(B::OverflowTest(BinaryOp::Add)),
        "alloca" => Row::new(B::Alloca, "void* size"),
        "alloca_with_align" => Row::new(B::Alloca, "void* size #size"),
        "apply" => generic(B::Apply),
        "apply_args" => Row::new(B::ApplyArguments, "void*"),
        "assume" => Row::new(B::Assume, "void bool"),
        "assume_aligned" => generic(B::AssumeAligned),
        "bswap16" => Row::new(B::ByteSwap, "u16 u16"),
        "bswap32" => Row::new(B::ByteSwap, "u32 u32"),
        "bswap64" => Row::new(B::ByteSwap, "u64 u64"),
        "bswap128" => Row::new(B::ByteSwap, "u128 u128"),
        "c23_va_start" | "va_start" => generic(B::VaStart),
        "clzg" => generic(B::LeadingZeros),
        "ctzg" => generic(B::TrailingZeros),
        "popcountg" => generic(B::PopCount),
        "classify_type" => answer(Answer::ClassifyType, GENERIC),
        "tgmath" => answer(Answer::TypeGeneric, GENERIC),
        "clear_padding" => generic(B::ClearPadding),
        "complex" => generic(B::MakeComplex),
        "constant_p" => generic(B::ConstantP),
        "coro_destroy" => Row::new(B::Coroutine(CoroutineOp::Destroy), "void void*"),
        "coro_done" => Row::new(B::Coroutine(CoroutineOp::Done), "bool void*"),
        "coro_frame" => Row::new(B::Coroutine(CoroutineOp::Frame), "void*"),
        "coro_noop" => Row::new(B::Coroutine(CoroutineOp::Noop), "void*"),
        "coro_promise" => Row::new(B::Coroutine(CoroutineOp::Promise), "void* kvoid* size bool"),
        "coro_resume" => Row::new(B::Coroutine(CoroutineOp::Resume), "void void*"),
        "dwarf_cfa" => Row::new(B::CallFrameAddress, "void*"),
        "dynamic_object_size" => Row::new(B::ObjectSize { is_dynamic: true }, "size kvoid* #int"),
        "expect" => Row::new(B::Expect, "long long long"),
        "expect_with_probability" => Row::new(B::Expect, "long long long double"),
        "extract_return_addr" | "frob_return_addr" => Row::new(B::Identity, "void* void*"),
        "fpclassify" => generic(B::FpClassify),
        "frame_address" => Row::new(B::FrameAddress, "void* #uint"),
        "addressof" | "launder" | "operator_new" | "operator_delete" => generic(B::Identity),
        "source_location" => Row::new(B::Identity, "kvoid*"),
        "is_constant_evaluated" => Row::new(B::IsConstantEvaluated, "bool"),
        "is_corresponding_member" | "is_pointer_interconvertible_with_class" => generic(B::MembersAt),
        "isfinite" => generic(B::Classify(FloatClass::Finite)),
        "isgreater" => generic(B::QuietCompare(QuietComparison::Greater)),
        "isgreaterequal" => generic(B::QuietCompare(QuietComparison::GreaterEqual)),
        "isinf" => generic(B::Classify(FloatClass::Infinite)),
        "isinf_sign" => generic(B::Classify(FloatClass::InfiniteSign)),
        "isless" => generic(B::QuietCompare(QuietComparison::Less)),
        "islessequal" => generic(B::QuietCompare(QuietComparison::LessEqual)),
        "islessgreater" => generic(B::QuietCompare(QuietComparison::LessGreater)),
        "isnan" => generic(B::Classify(FloatClass::Nan)),
        "isnormal" => generic(B::Classify(FloatClass::Normal)),
        "isunordered" => generic(B::QuietCompare(QuietComparison::Unordered)),
        "longjmp" => Row::new(B::LongJump, "void void* #int").with(Traits::NO_RETURN),
        "mul_overflow" => generic(B::Overflow(BinaryOp::Multiply)),
        "mul_overflow_p" => generic(B::OverflowTest(BinaryOp::Multiply)),
        "object_size" => Row::new(B::ObjectSize { is_dynamic: false }, "size kvoid* #int"),
        "prefetch" => Row::new(B::Prefetch, "void kvoid* ..."),
        "reduce_add" => generic(B::Reduce(BinaryOp::Add)),
        "reduce_and" => generic(B::Reduce(BinaryOp::BitAnd)),
        "reduce_mul" => generic(B::Reduce(BinaryOp::Multiply)),
        "reduce_or" => generic(B::Reduce(BinaryOp::BitOr)),
        "reduce_xor" => generic(B::Reduce(BinaryOp::BitXor)),
        "return" => Row::new(B::Return, "void void*").with(Traits::NO_RETURN),
        "return_address" => Row::new(B::ReturnAddress, "void* #uint"),
        "setjmp" => Row::new(B::SetJump, "int void*").with(Traits::RETURNS_TWICE),
        "shuffle" => generic(B::Shuffle),
        "shufflevector" => generic(B::ShuffleVector),
        "signbit" => generic(B::Classify(FloatClass::SignBit)),
        "sub_overflow" => generic(B::Overflow(BinaryOp::Subtract)),
        "sub_overflow_p" => generic(B::OverflowTest(BinaryOp::Subtract)),
        "thread_pointer" => Row::new(B::ThreadPointer, "void*"),
        "trap" => Row::new(B::Trap, "void").with(Traits::NO_RETURN),
        "unreachable" => Row::new(B::Unreachable, "void").with(Traits::NO_RETURN),
        "unwind_init" => Row::new(B::UnwindInit, "void"),
        "va_arg_pack" => Row::new(B::VaArgPack, "int"),
        "va_arg_pack_len" => Row::new(B::VaArgPackLength, "int"),
        "va_copy" => generic(B::VaCopy),
        "va_end" => generic(B::VaEnd),
        _ => return None,
    })
}

fn processor(name: &str) -> Option<Row> {
    Some(match name {
        "cpu_init" => Row::new(Builtin::CpuInit, "int"),
        "cpu_is" => Row::new(Builtin::CpuIs, "int kchar*"),
        "cpu_supports" => Row::new(Builtin::CpuSupports, "int kchar*"),
        _ => return None,
    })
}

fn floating(name: &str) -> Option<Row> {
    Some(match name {
        "copysign" => Row::new(Builtin::Math(MathFunction::CopySign), "T T T"),
        "fabs" => Row::new(Builtin::Math(MathFunction::Fabs), "T T"),
        "finite" => Row::new(Builtin::Classify(FloatClass::Finite), "int T"),
        "huge_val" | "inf" => Row::new(Builtin::Infinity, "T"),
        "isinf" => Row::new(Builtin::Classify(FloatClass::Infinite), "int T"),
        "isnan" => Row::new(Builtin::Classify(FloatClass::Nan), "int T"),
        "nan" => Row { is_in_library: true, ..Row::new(Builtin::Nan { is_signaling: false }, "T kchar*") },
        "nans" => Row::new(Builtin::Nan { is_signaling: true }, "T kchar*"),
        "powi" => Row::new(Builtin::PowInteger, "T T int"),
        "signbit" => Row::new(Builtin::Classify(FloatClass::SignBit), "int T"),
        _ => return None,
    })
}

fn bit_counting(name: &str, target: &Target) -> Option<Row> {
    let suffixes =
        [("", IntKind::Int), ("l", IntKind::Long), ("ll", IntKind::LongLong), ("imax", target.intmax_type)];
    suffixes.into_iter().find_map(|(suffix, signed)| {
        let (builtin, kind) = match name.strip_suffix(suffix)? {
            "clrsb" => (Builtin::LeadingSignBits, signed),
            "clz" => (Builtin::LeadingZeros, signed.to_unsigned()),
            "ctz" => (Builtin::TrailingZeros, signed.to_unsigned()),
            "ffs" => (Builtin::FirstSet, signed),
            "parity" => (Builtin::Parity, signed.to_unsigned()),
            "popcount" => (Builtin::PopCount, signed.to_unsigned()),
            _ => return None,
        };
        Some(Row { varying: TypeId::int(kind), ..Row::new(builtin, "int T") })
    })
}

/// `sadd_overflow` to `umulll_overflow`.
fn overflow(name: &str) -> Option<Row> {
    let (sign, rest) = name.strip_suffix("_overflow")?.split_at_checked(1)?;
    let (operation, size) = rest.split_at_checked(3)?;
    let op = [("add", BinaryOp::Add), ("sub", BinaryOp::Subtract), ("mul", BinaryOp::Multiply)]
        .into_iter()
        .find(|row| row.0 == operation)?
        .1;
    let kind = [("", IntKind::Int), ("l", IntKind::Long), ("ll", IntKind::LongLong)]
        .into_iter()
        .find(|row| row.0 == size)?
        .1;
    let kind = [("s", kind), ("u", kind.to_unsigned())].into_iter().find(|row| row.0 == sign)?.1;
    Some(Row { varying: TypeId::int(kind), ..Row::new(Builtin::Overflow(op), "bool T T T*") })
}
