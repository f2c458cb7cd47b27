//! The machines that Portico knows by name.

use crate::FloatFormat::{Binary16, Binary32, Binary64, Binary128, X87Extended};
use crate::{
    Architecture, BitFieldRules, ByteOrder, FloatFormat, FloatType, IntKind, Processor, Storage, Target,
    VaListKind,
};

const fn natural(size: u32) -> Storage {
    Storage { size, align: size, preferred_align: size }
}

const fn float(format: FloatFormat, size: u32) -> FloatType {
    FloatType { format, storage: natural(size) }
}

impl Target {
    /// The machine that a GNU or LLVM triple names, if it is one that Portico knows.
    pub fn from_triple(triple: &str) -> Option<Self> {
        let (architecture, system) = triple.split_once('-')?;
        let system =
            ["unknown-", "pc-", "ibm-"].iter().find_map(|v| system.strip_prefix(v)).unwrap_or(system);
        if let Some(abi) = system.strip_prefix("linux-musl") {
            let mut target = Self::from_triple(&format!("{architecture}-linux-gnu{abi}"))?;
            target.triple = target.triple.replace("-gnu", "-musl");
            target.llvm_triple = target.llvm_triple.replace("-gnu", "-musl");
            return Some(target);
        }
        match (architecture, system) {
            ("x86_64" | "amd64", "linux-gnu" | "linux") => Some(Self::x86_64_linux()),
            ("i386" | "i486" | "i586" | "i686", "linux-gnu" | "linux") => Some(Self::i686_linux()),
            ("aarch64" | "arm64", "linux-gnu" | "linux") => Some(Self::aarch64_linux()),
            ("arm" | "armv7" | "armv7a" | "armv7l" | "thumbv7", "linux-gnueabihf") => Some(Self::arm_linux()),
            ("riscv64", "linux-gnu" | "linux") => Some(Self::riscv64_linux()),
            ("s390x", "linux-gnu" | "linux") => Some(Self::s390x_linux()),
            _ => None,
        }
    }

    pub fn uses_musl(&self) -> bool {
        self.triple.contains("-linux-musl")
    }

    pub fn x86_64_linux() -> Self {
        Self {
            triple: "x86_64-linux-gnu".into(),
            llvm_triple: "x86_64-pc-linux-gnu".into(),
            architecture: Architecture::X86_64,
            processor: Processor::new("x86-64", &["80387", "fxsr", "mmx", "sse", "sse2"]),
            byte_order: ByteOrder::Little,
            char_bits: 8,
            char_is_signed: true,
            bool: natural(1),
            short: natural(2),
            int: natural(4),
            long: natural(8),
            long_long: natural(8),
            int128: Some(natural(16)),
            pointer: natural(8),
            float: float(Binary32, 4),
            double: float(Binary64, 8),
            long_double: float(X87Extended, 16),
            float16: Some(float(Binary16, 2)),
            float128: Some(float(Binary128, 16)),
            size_type: IntKind::UnsignedLong,
            ptrdiff_type: IntKind::Long,
            wchar_type: IntKind::Int,
            wint_type: IntKind::UnsignedInt,
            intmax_type: IntKind::Long,
            word_size: 8,
            min_struct_align: 1,
            min_array_align: 1,
            biggest_align: 16,
            max_vector_align: 1 << 28,
            max_atomic_align: 16,
            max_lock_free_size: 8,
            bit_int_limb: natural(8),
            bit_fields: BitFieldRules { type_matters: true, unnamed_affects_align: false },
            va_list: VaListKind::X86_64,
            macros: Default::default(),
        }
    }

    /// What the 32-bit machines share.
    fn ilp32() -> Self {
        Self {
            long: natural(4),
            int128: None,
            pointer: natural(4),
            float16: None,
            size_type: IntKind::UnsignedInt,
            ptrdiff_type: IntKind::Int,
            intmax_type: IntKind::LongLong,
            word_size: 4,
            ..Self::x86_64_linux()
        }
    }

    pub fn i686_linux() -> Self {
        let two_words = Storage { size: 8, align: 4, preferred_align: 8 };
        Self {
            triple: "i686-linux-gnu".into(),
            llvm_triple: "i686-pc-linux-gnu".into(),
            architecture: Architecture::X86,
            processor: Processor::new("i686", &["80387"]),
            long_long: two_words,
            double: FloatType { format: Binary64, storage: two_words },
            long_double: FloatType { format: X87Extended, storage: Storage { size: 12, ..natural(4) } },
            wchar_type: IntKind::Long,
            bit_int_limb: natural(4),
            va_list: VaListKind::CharPointer,
            ..Self::ilp32()
        }
    }

    pub fn arm_linux() -> Self {
        Self {
            triple: "arm-linux-gnueabihf".into(),
            llvm_triple: "thumbv7-unknown-linux-gnueabihf".into(),
            architecture: Architecture::Arm,
            processor: Processor::new("generic", &["vfp3d16"]),
            char_is_signed: false,
            long_double: float(Binary64, 8),
            float128: None,
            wchar_type: IntKind::UnsignedInt,
            biggest_align: 8,
            max_vector_align: 8,
            max_atomic_align: 8,
            bit_fields: BitFieldRules { type_matters: true, unnamed_affects_align: true },
            va_list: VaListKind::Arm,
            ..Self::ilp32()
        }
    }

    pub fn aarch64_linux() -> Self {
        Self {
            triple: "aarch64-linux-gnu".into(),
            llvm_triple: "aarch64-unknown-linux-gnu".into(),
            architecture: Architecture::AArch64,
            processor: Processor::new("generic", &["fp-armv8", "neon"]),
            char_is_signed: false,
            long_double: float(Binary128, 16),
            wchar_type: IntKind::UnsignedInt,
            max_vector_align: 16,
            bit_int_limb: natural(16),
            bit_fields: BitFieldRules { type_matters: true, unnamed_affects_align: true },
            va_list: VaListKind::AArch64,
            ..Self::x86_64_linux()
        }
    }

    pub fn riscv64_linux() -> Self {
        Self {
            triple: "riscv64-linux-gnu".into(),
            llvm_triple: "riscv64-unknown-linux-gnu".into(),
            architecture: Architecture::RiscV64,
            processor: Processor::new("generic-rv64", &["m", "a", "f", "d", "c", "zicsr", "zifencei"]),
            char_is_signed: false,
            long_double: float(Binary128, 16),
            float16: None,
            va_list: VaListKind::VoidPointer,
            ..Self::x86_64_linux()
        }
    }

    pub fn s390x_linux() -> Self {
        let four_words = Storage { size: 16, ..natural(8) };
        let quad = FloatType { format: Binary128, storage: four_words };
        Self {
            triple: "s390x-linux-gnu".into(),
            llvm_triple: "s390x-unknown-linux-gnu".into(),
            architecture: Architecture::SystemZ,
            processor: Processor::new("z196", &[]),
            byte_order: ByteOrder::Big,
            char_is_signed: false,
            int128: Some(four_words),
            long_double: quad,
            float16: None,
            float128: Some(quad),
            biggest_align: 8,
            max_atomic_align: 8,
            va_list: VaListKind::SystemZ,
            ..Self::x86_64_linux()
        }
    }
}
