//! Whether a parameter record describes a machine that C, and Portico, can have.

use std::fmt::Display;

use crate::{Architecture, FloatFormat, FloatType, IntKind, Storage, Target, VaListKind};

type Outcome = Result<(), String>;

const LARGEST_ALIGN: u32 = 1 << 28;
const WIDEST_SCALAR: u64 = 128;

fn require(holds: bool, field: impl Display, rule: impl Display) -> Outcome {
    if holds { Ok(()) } else { Err(format!("target field '{field}': {rule}")) }
}

fn alignment(field: impl Display, align: u32) -> Outcome {
    require(align.is_power_of_two() && align <= LARGEST_ALIGN, field, "must be a power of two, up to 2^28")
}

/// Such a name is safe in a path, on a command line and in LLVM's lists.
fn plain_name(field: &str, name: &str) -> Outcome {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    require(is_plain, field, format_args!("{name:?} must be a name of letters, digits, '_', '.' and '-'"))
}

impl Target {
    /// A refusal names the field, as a target file spells it.
    pub fn check(&self) -> Outcome {
        self.check_names()?;
        require(matches!(self.char_bits, 8 | 16 | 32 | 64), "char_bits", "must be 8, 16, 32 or 64")?;
        self.check_integers()?;
        self.check_floats()?;
        for (field, align) in [
            ("min_struct_align", self.min_struct_align),
            ("min_array_align", self.min_array_align),
            ("biggest_align", self.biggest_align),
            ("max_vector_align", self.max_vector_align),
            ("max_atomic_align", self.max_atomic_align),
        ] {
            alignment(field, align)?;
        }
        let most = [self.long_long, self.pointer, self.long_double.storage].map(|storage| storage.align);
        let rule = "must be at least the alignment of every standard type";
        require(most.iter().all(|&align| align <= self.biggest_align), "biggest_align", rule)?;
        let lock_free = self.max_lock_free_size;
        let fits = lock_free == 0 || (lock_free.is_power_of_two() && lock_free <= self.max_atomic_align);
        require(fits, "max_lock_free_size", "must be 0, or a power of two up to 'max_atomic_align'")?;
        self.check_architecture()
    }

    fn bits(&self, size: u32) -> u64 {
        u64::from(size) * u64::from(self.char_bits)
    }

    fn check_names(&self) -> Outcome {
        plain_name("triple", &self.triple)?;
        plain_name("llvm_triple", &self.llvm_triple)?;
        let processor = &self.processor;
        if !processor.name.is_empty() {
            plain_name("processor.name", &processor.name)?;
        }
        processor.tune.iter().try_for_each(|name| plain_name("processor.tune", name))?;
        processor.base_features.iter().try_for_each(|name| plain_name("processor.base_features", name))?;
        processor.changes.iter().try_for_each(|change| plain_name("processor.changes", &change.0))?;
        for feature in &processor.llvm_features {
            require(
                feature.starts_with(['+', '-']),
                "processor.llvm_features",
                "each must start with + or -",
            )?;
            plain_name("processor.llvm_features", &feature[1..])?;
        }
        for (name, value) in &self.macros {
            let field = format_args!("macros.{}", name.escape_debug());
            let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            require(is_identifier, field, "the name must be an identifier")?;
            // Any of these would take in the definitions that follow.
            let runs_on = value.contains(char::is_control)
                || value.contains("/*")
                || ["\\", "??/"].iter().any(|splice| value.trim_end().ends_with(splice));
            require(!runs_on, field, "the value must be one line, without a comment")?;
        }
        Ok(())
    }

    fn check_storage(&self, field: &str, storage: Storage) -> Outcome {
        let fits = (1..=WIDEST_SCALAR).contains(&self.bits(storage.size));
        require(fits, format_args!("{field}.size"), "must be at least 1, and no more than 128 bits")?;
        alignment(format_args!("{field}.align"), storage.align)?;
        let rule = "must divide the size, or an array's elements could not all be aligned";
        require(storage.size.is_multiple_of(storage.align), format_args!("{field}.align"), rule)?;
        let preferred = format_args!("{field}.preferred_align");
        alignment(preferred, storage.preferred_align)?;
        require(storage.preferred_align >= storage.align, preferred, "must be at least 'align'")
    }

    /// The least widths are those of C23 5.2.5.3.2.
    fn check_integers(&self) -> Outcome {
        let ranked = [
            ("short", self.short, 16..=64),
            ("int", self.int, 16..=64),
            ("long", self.long, 32..=64),
            ("long_long", self.long_long, 64..=64),
        ];
        let others = [
            ("bool", self.bool, 8..=64),
            ("pointer", self.pointer, 16..=64),
            ("bit_int_limb", self.bit_int_limb, 8..=128),
        ];
        let wide = self.int128.map(|storage| ("int128", storage, 128..=128));
        for (field, storage, widths) in ranked.iter().chain(&others).chain(&wide) {
            let (bits, least, most) = (self.bits(storage.size), widths.start(), widths.end());
            let rule = format_args!("must give a power of two from {least} to {most} bits, not {bits}");
            require(widths.contains(&bits) && bits.is_power_of_two(), format_args!("{field}.size"), rule)?;
            self.check_storage(field, *storage)?;
        }
        for [(lesser, below, _), (field, storage, _)] in ranked.array_windows() {
            let rule = format_args!("must be at least '{lesser}.size'");
            require(storage.size >= below.size, format_args!("{field}.size"), rule)?;
        }
        for (field, kind, sign) in [
            ("size_type", self.size_type, Some(false)),
            ("ptrdiff_type", self.ptrdiff_type, Some(true)),
            ("intmax_type", self.intmax_type, Some(true)),
            ("wchar_type", self.wchar_type, None),
            ("wint_type", self.wint_type, None),
        ] {
            require(kind.to_signed() != IntKind::Int128, field, "must be a standard integer type")?;
            let Some(is_signed) = sign else { continue };
            let rule = if is_signed { "must be a signed type" } else { "must be an unsigned type" };
            require(self.is_signed(kind) == is_signed, field, rule)?;
            let (other, size) = match field {
                "intmax_type" => ("long_long", self.long_long.size),
                _ => ("pointer", self.pointer.size),
            };
            require(
                self.int_storage(kind).size == size,
                field,
                format_args!("must be as wide as '{other}'"),
            )?;
        }
        let holds_wchar = self.int_bits(self.wint_type) >= self.int_bits(self.wchar_type);
        require(holds_wchar, "wint_type", "must be at least as wide as 'wchar_type'")?;
        require(self.int_bits(self.wchar_type) >= 16, "wchar_type", "must have at least 16 bits")?;
        let word_bits = u32::try_from(self.bits(self.word_size)).ok();
        let is_integer = word_bits.and_then(|bits| self.int_of_width(bits, true)).is_some();
        require(is_integer, "word_size", "must be the size of an integer type")
    }

    fn check_floats(&self) -> Outcome {
        use FloatFormat::{Binary16, Binary32, Binary128, X87Extended};
        for (field, float, formats, rule) in [
            ("float", Some(self.float), Binary32..=Binary128, "must be binary32 or wider"),
            ("double", Some(self.double), self.float.format..=Binary128, "must be at least that of 'float'"),
            (
                "long_double",
                Some(self.long_double),
                self.double.format..=Binary128,
                "must be at least that of 'double'",
            ),
            ("float16", self.float16, Binary16..=Binary16, "must be binary16"),
            ("float128", self.float128, Binary128..=Binary128, "must be binary128"),
        ] {
            let Some(FloatType { format, storage }) = float else { continue };
            require(formats.contains(&format), format_args!("{field}.format"), rule)?;
            let is_available = format != X87Extended || self.architecture.is_x86();
            require(is_available, format_args!("{field}.format"), "only x86 has x87_extended")?;
            self.check_storage(&format!("{field}.storage"), storage)?;
            let (bits, needed) = (self.bits(storage.size), u64::from(format.bits()));
            let fits = if format == X87Extended { bits >= needed } else { bits == needed };
            let rule = format_args!("gives {bits} bits, but the format has {needed}");
            require(fits, format_args!("{field}.storage.size"), rule)?;
        }
        Ok(())
    }

    /// A named architecture's calling convention takes some parameters for granted.
    fn check_architecture(&self) -> Outcome {
        let (own, spellings): (_, &[&str]) = match self.architecture {
            Architecture::X86_64 => (Self::x86_64_linux(), &["x86_64", "amd64"]),
            Architecture::X86 => (Self::i686_linux(), &["i386", "i486", "i586", "i686"]),
            Architecture::AArch64 => (Self::aarch64_linux(), &["aarch64", "arm64"]),
            Architecture::Arm => (Self::arm_linux(), &["armv7", "armv8", "thumbv7", "thumbv8"]),
            Architecture::RiscV64 => (Self::riscv64_linux(), &["riscv64"]),
            Architecture::SystemZ => (Self::s390x_linux(), &["s390x"]),
            Architecture::Other => {
                let is_pointer = matches!(self.va_list, VaListKind::CharPointer | VaListKind::VoidPointer);
                return require(is_pointer, "va_list", "must be a pointer where 'architecture' is 'other'");
            }
        };
        let llvm_triple = &self.llvm_triple;
        let is_own_triple = spellings.iter().any(|name| llvm_triple.starts_with(name))
            && (self.architecture != Architecture::Arm || llvm_triple.ends_with("hf"))
            && !["windows", "darwin", "apple", "mingw"].iter().any(|system| llvm_triple.contains(system));
        for (field, agrees) in [
            ("llvm_triple", is_own_triple),
            ("byte_order", self.byte_order == own.byte_order),
            ("char_bits", self.char_bits == own.char_bits),
            ("pointer.size", self.pointer.size == own.pointer.size),
            ("int.size", self.int_of_width(32, true).is_some() && self.int.size <= own.int.size),
            ("word_size", self.word_size == own.word_size),
            ("va_list", self.va_list == own.va_list),
        ] {
            let rule =
                format_args!("contradicts 'architecture', whose conventions are those of {}", own.triple);
            require(agrees, field, rule)?;
        }
        self.check_variant().map_err(|rule| format!("target field 'processor': {rule}"))
    }
}
