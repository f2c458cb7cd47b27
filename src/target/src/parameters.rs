//! The parameter record that travels with each unit. Sizes and alignments are in addressable units.
//!
//! These types are also the format of target files, which every later release must read: no name may change,
//! and a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{FloatFormat, FloatKind, IntKind, Processor};

/// Chooses the calling convention, the registers and constraints of `asm`, and the target builtins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Architecture {
    X86_64,
    X86,
    AArch64,
    Arm,
    RiscV64,
    SystemZ,
    /// Passes scalars directly and aggregates in memory.
    Other,
}

impl Architecture {
    pub fn is_x86(self) -> bool {
        matches!(self, Self::X86_64 | Self::X86)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ByteOrder {
    Little,
    Big,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    pub size: u32,
    /// What members get, and `_Alignof` says.
    pub align: u32,
    /// What whole variables get, and `__alignof__` says.
    pub preferred_align: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloatType {
    pub format: FloatFormat,
    pub storage: Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BitFieldRules {
    /// A bit-field stays within one aligned unit of its declared type, and aligns the record to it.
    pub type_matters: bool,
    /// Unnamed bit-fields align the record too.
    pub unnamed_affects_align: bool,
}

/// The shape of `__builtin_va_list`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VaListKind {
    #[serde(rename = "char *")]
    CharPointer,
    #[serde(rename = "void *")]
    VoidPointer,
    X86_64,
    AArch64,
    Arm,
    SystemZ,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The GNU name of the machine, such as `x86_64-linux-gnu`.
    pub triple: String,
    /// LLVM's name for it.
    pub llvm_triple: String,
    pub architecture: Architecture,
    #[serde(default)]
    pub processor: Processor,
    pub byte_order: ByteOrder,
    /// Bits in the addressable unit, which is `char`.
    pub char_bits: u32,
    pub char_is_signed: bool,
    pub bool: Storage,
    pub short: Storage,
    pub int: Storage,
    pub long: Storage,
    pub long_long: Storage,
    pub int128: Option<Storage>,
    pub pointer: Storage,
    pub float: FloatType,
    pub double: FloatType,
    pub long_double: FloatType,
    pub float16: Option<FloatType>,
    pub float128: Option<FloatType>,
    pub size_type: IntKind,
    pub ptrdiff_type: IntKind,
    pub wchar_type: IntKind,
    pub wint_type: IntKind,
    pub intmax_type: IntKind,
    /// The size of the `word` machine mode.
    pub word_size: u32,
    pub min_struct_align: u32,
    pub min_array_align: u32,
    /// What `__attribute__((aligned))` without an argument asks for.
    pub biggest_align: u32,
    /// A vector is aligned to its size, up to this.
    pub max_vector_align: u32,
    /// An atomic type whose size is a power of two up to this is aligned to its size.
    pub max_atomic_align: u32,
    /// The largest object that the machine updates atomically without a lock.
    pub max_lock_free_size: u32,
    /// A `_BitInt` wider than `long long` is an array of these.
    pub bit_int_limb: Storage,
    pub bit_fields: BitFieldRules,
    pub va_list: VaListKind,
    /// Predefined macros, with their values, beyond those that follow from the other fields.
    #[serde(default)]
    pub macros: BTreeMap<String, String>,
}

impl Target {
    /// The storage of an integer type; `__int128` only where the target has it.
    pub fn int_storage(&self, kind: IntKind) -> Storage {
        match kind.to_signed() {
            IntKind::SignedChar => Storage { size: 1, align: 1, preferred_align: 1 },
            IntKind::Short => self.short,
            IntKind::Int => self.int,
            IntKind::Long => self.long,
            IntKind::LongLong => self.long_long,
            _ => self.int128.expect("__int128 is refused where the target lacks it"),
        }
    }

    pub fn int_bits(&self, kind: IntKind) -> u32 {
        self.int_storage(kind).size * self.char_bits
    }

    pub fn is_signed(&self, kind: IntKind) -> bool {
        if kind == IntKind::Char { self.char_is_signed } else { kind == kind.to_signed() }
    }

    pub fn pointer_bits(&self) -> u32 {
        self.pointer.size * self.char_bits
    }

    /// The integer type of exactly `bits` bits, chosen as GCC does for machine modes.
    pub fn int_of_width(&self, bits: u32, signed: bool) -> Option<IntKind> {
        [IntKind::Int, IntKind::SignedChar, IntKind::Short, IntKind::Long, IntKind::LongLong]
            .into_iter()
            .chain(self.int128.map(|_| IntKind::Int128))
            .find(|&kind| self.int_bits(kind) == bits)
            .map(|kind| if signed { kind } else { kind.to_unsigned() })
    }

    /// The type of `char16_t` or `char32_t`: `uint_leastN_t`.
    pub fn unsigned_at_least(&self, bits: u32) -> IntKind {
        [IntKind::UnsignedChar, IntKind::UnsignedShort, IntKind::UnsignedInt, IntKind::UnsignedLong]
            .into_iter()
            .find(|&kind| self.int_bits(kind) >= bits)
            .unwrap_or(IntKind::UnsignedLongLong)
    }

    /// `None` where the target lacks the type.
    pub fn float_type(&self, kind: FloatKind) -> Option<FloatType> {
        let all = [Some(self.float), Some(self.double), Some(self.long_double), self.float128];
        let first =
            |wanted: &dyn Fn(FloatFormat) -> bool| all.into_iter().flatten().find(|t| wanted(t.format));
        match kind {
            FloatKind::Float => Some(self.float),
            FloatKind::Double => Some(self.double),
            FloatKind::LongDouble => Some(self.long_double),
            FloatKind::Float16 => self.float16,
            FloatKind::Float32 => first(&|format| format == FloatFormat::Binary32),
            FloatKind::Float64 | FloatKind::Float32x => first(&|format| format == FloatFormat::Binary64),
            FloatKind::Float64x => first(&|format| format > FloatFormat::Binary64),
            FloatKind::Float128 => first(&|format| format == FloatFormat::Binary128),
        }
    }
}
