//! The predefined macros: GCC's, computed from the target record, the dialect and the options.

mod clang;
mod cxx;
mod floats;
mod integers;

use std::fmt::{Display, Write};

use portico_base::{Dialect, Feature, Language, Standard, Version};
use portico_lowered::{CodeModel, FastMath, Optimization, Relocation, StackProtector};
use portico_target::{Architecture, ByteOrder, IntKind, Target};

use crate::Options;

struct Definitions<'a> {
    text: String,
    target: &'a Target,
}

/// `#define` lines.
pub(crate) fn definitions(options: &Options, dialect: &Dialect) -> String {
    let mut all = Definitions { text: String::with_capacity(1 << 15), target: &options.target };
    all.standard(dialect);
    if !options.omits_predefined_macros {
        all.compiler(dialect);
        all.system(dialect);
        if dialect.language == Language::Cxx {
            all.gnu_cxx(options, dialect);
        }
        all.code(options, dialect);
        all.integers(dialect);
        all.floats(dialect, options.codegen.fast_math);
        all.atomics();
    }
    all.text
}

impl Definitions<'_> {
    fn define(&mut self, name: impl Display, value: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "#define {name} {value}");
    }

    fn flags(&mut self, is_defined: bool, names: &[&str]) {
        names.iter().filter(|_| is_defined).for_each(|name| self.define(name, 1));
    }

    fn standard(&mut self, dialect: &Dialect) {
        self.define("__STDC__", 1);
        self.define("__STDC_HOSTED__", u8::from(dialect.has(Feature::Hosted)));
        if dialect.language == Language::Assembly {
            return self.define("__ASSEMBLER__", 1);
        }
        let version = match dialect.standard {
            Standard::C89 => None,
            Standard::C95 => Some("199409L"),
            Standard::C99 => Some("199901L"),
            Standard::C11 => Some("201112L"),
            Standard::C17 => Some("201710L"),
            Standard::C23 => Some("202311L"),
            Standard::Cxx98 => Some("199711L"),
            Standard::Cxx11 => Some("201103L"),
            Standard::Cxx14 => Some("201402L"),
            Standard::Cxx17 => Some("201703L"),
            Standard::Cxx20 => Some("202002L"),
        };
        if let Some(version) = version {
            self.define(if dialect.has(Feature::Cxx) { "__cplusplus" } else { "__STDC_VERSION__" }, version);
        }
        if dialect.has(Feature::Cxx) {
            self.cxx_features(dialect);
        }
        self.flags(dialect.has(Feature::UnicodeLiterals), &["__STDC_UTF_16__", "__STDC_UTF_32__"]);
        for (value, name) in ["NOT_FOUND", "FOUND", "EMPTY"].into_iter().enumerate() {
            self.define(format_args!("__STDC_EMBED_{name}__"), value);
        }
    }

    fn compiler(&mut self, dialect: &Dialect) {
        self.define("__PORTICO__", 1);
        self.define("__PORTICO_VERSION__", format_args!("\"{}\"", crate::VERSION));
        let Version { major, minor, patch } = dialect.gcc_version;
        self.define("__GNUC__", major);
        self.define("__GNUC_MINOR__", minor);
        self.define("__GNUC_PATCHLEVEL__", patch);
        match dialect.clang_version {
            Some(version) => self.clang(version),
            None => self.define("__VERSION__", format_args!("\"{major}.{minor}.{patch}\"")),
        }
        self.define(
            if dialect.has(Feature::Gnu89Inline) || dialect.standard == Standard::Cxx98 {
                "__GNUC_GNU_INLINE__"
            } else {
                "__GNUC_STDC_INLINE__"
            },
            1,
        );
        self.flags(!dialect.has(Feature::Gnu), &["__STRICT_ANSI__"]);
        self.define("__PRAGMA_REDEFINE_EXTNAME", 1);
        self.define("__GNUC_EXECUTION_CHARSET_NAME", "\"UTF-8\"");
        let (bits, is_big) =
            (self.target.int_bits(self.target.wchar_type), self.target.byte_order == ByteOrder::Big);
        let order = if is_big { "BE" } else { "LE" };
        self.define("__GNUC_WIDE_EXECUTION_CHARSET_NAME", format_args!("\"UTF-{bits}{order}\""));
    }

    fn system(&mut self, dialect: &Dialect) {
        let target = self.target;
        let is_linux = target.triple.contains("linux");
        self.flags(is_linux, &["__linux", "__linux__", "__unix", "__unix__"]);
        self.flags(is_linux && !target.uses_musl(), &["__gnu_linux__"]);
        self.flags(is_linux && dialect.has(Feature::Gnu), &["linux", "unix"]);
        self.flags(target.architecture == Architecture::X86 && dialect.has(Feature::Gnu), &["i386"]);
        self.define("__ELF__", 1);
        self.define("__REGISTER_PREFIX__", "");
        self.define("__USER_LABEL_PREFIX__", "");
        let widths = [target.int_bits(IntKind::Int), target.int_bits(IntKind::Long), target.pointer_bits()];
        self.flags(widths == [32, 64, 64], &["_LP64", "__LP64__"]);
        self.flags(widths == [32; 3] && target.architecture.is_x86(), &["_ILP32", "__ILP32__"]);
        self.define("__ORDER_LITTLE_ENDIAN__", 1234);
        self.define("__ORDER_BIG_ENDIAN__", 4321);
        self.define("__ORDER_PDP_ENDIAN__", 3412);
        let order = match target.byte_order {
            ByteOrder::Little => "__ORDER_LITTLE_ENDIAN__",
            ByteOrder::Big => "__ORDER_BIG_ENDIAN__",
        };
        self.define("__BYTE_ORDER__", order);
        self.define("__FLOAT_WORD_ORDER__", order);
        self.define("__BIGGEST_ALIGNMENT__", target.biggest_align);
        for (name, value) in target.machine_macros() {
            self.define(name, value);
        }
    }

    fn code(&mut self, options: &Options, dialect: &Dialect) {
        let code = &options.codegen;
        self.flags(dialect.has(Feature::Optimize), &["__OPTIMIZE__"]);
        self.flags(matches!(code.optimization, Optimization::Os | Optimization::Oz), &["__OPTIMIZE_SIZE__"]);
        self.flags(!dialect.has(Feature::Optimize) || code.no_inline, &["__NO_INLINE__"]);
        self.flags(dialect.has(Feature::Exceptions), &["__EXCEPTIONS"]);
        self.flags(dialect.has(Feature::AddressSanitizer), &["__SANITIZE_ADDRESS__"]);
        self.flags(!code.no_unwind_tables, &["__GCC_HAVE_DWARF2_CFI_ASM"]);
        let pic_names: &[_] = match code.relocation {
            Relocation::Static => &[],
            Relocation::Pic => &["__pic__", "__PIC__"],
            Relocation::Pie => &["__pic__", "__PIC__", "__pie__", "__PIE__"],
        };
        pic_names.iter().for_each(|name| self.define(name, options.pic_level));
        match code.stack_protector {
            StackProtector::None => {}
            StackProtector::Basic => self.define("__SSP__", 1),
            StackProtector::All => self.define("__SSP_ALL__", 2),
            StackProtector::Strong => self.define("__SSP_STRONG__", 3),
        }
        if code.protect_branches || code.protect_returns {
            self.define("__CET__", u8::from(code.protect_branches) | u8::from(code.protect_returns) << 1);
        }
        if self.target.architecture == Architecture::X86_64 {
            let model = match code.code_model {
                CodeModel::Default | CodeModel::Small => "small",
                CodeModel::Kernel => "kernel",
                CodeModel::Medium => "medium",
                CodeModel::Large => "large",
            };
            self.define(format_args!("__code_model_{model}__"), 1);
        }
        self.define("__FINITE_MATH_ONLY__", u8::from(code.fast_math.contains(FastMath::FINITE)));
        self.flags(!dialect.has(Feature::MathErrno), &["__NO_MATH_ERRNO__"]);
        self.flags(code.fast_math.is_all() && !dialect.has(Feature::MathErrno), &["__FAST_MATH__"]);
        self.flags(code.fast_math.contains(FastMath::NO_SIGNED_ZEROS), &["__NO_SIGNED_ZEROS__"]);
        self.flags(code.fast_math.contains(FastMath::ASSOCIATIVE), &["__ASSOCIATIVE_MATH__"]);
        self.flags(code.fast_math.contains(FastMath::RECIPROCAL), &["__RECIPROCAL_MATH__"]);
    }

    fn atomics(&mut self) {
        let target = self.target;
        for (value, order) in
            ["RELAXED", "CONSUME", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST"].iter().enumerate()
        {
            self.define(format_args!("__ATOMIC_{order}"), value);
        }
        let size = |kind| target.int_storage(kind).size;
        for (name, size) in [
            ("BOOL", target.bool.size),
            ("CHAR", 1),
            ("CHAR16_T", size(target.unsigned_at_least(16))),
            ("CHAR32_T", size(target.unsigned_at_least(32))),
            ("WCHAR_T", size(target.wchar_type)),
            ("SHORT", target.short.size),
            ("INT", target.int.size),
            ("LONG", target.long.size),
            ("LLONG", target.long_long.size),
            ("POINTER", target.pointer.size),
        ] {
            self.define(
                format_args!("__GCC_ATOMIC_{name}_LOCK_FREE"),
                1 + u8::from(size <= target.max_lock_free_size),
            );
        }
        self.define("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", 1);
        for size in [1, 2, 4, 8, 16].into_iter().filter(|&size| size <= target.max_lock_free_size) {
            self.define(format_args!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}"), 1);
        }
    }
}
