//! The machines that Portico knows by name.

use crate::{BitFieldRules, ByteOrder, FloatFormat, FloatType, IntKind, Storage, Target, VaListKind};

const fn natural(size: u32) -> Storage {
    Storage { size, align: size, preferred_align: size }
}

const fn float(format: FloatFormat, size: u32) -> FloatType {
    FloatType { format, storage: natural(size) }
}

impl Target {
    pub fn x86_64_linux() -> Self {
        Self {
            triple: "x86_64-linux-gnu".into(),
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
            float: float(FloatFormat::Binary32, 4),
            double: float(FloatFormat::Binary64, 8),
            long_double: float(FloatFormat::X87Extended, 16),
            float16: Some(float(FloatFormat::Binary16, 2)),
            float128: Some(float(FloatFormat::Binary128, 16)),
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
        }
    }
}
