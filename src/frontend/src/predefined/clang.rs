//! The macros that Clang has and GCC has not.

use portico_base::Version;
use portico_target::{ByteOrder, IntKind};

use super::Definitions;

impl Definitions<'_> {
    pub(super) fn clang(&mut self, Version { major, minor, patch }: Version) {
        let target = self.target;
        self.flags(true, &["__clang__", "__llvm__"]);
        self.define("__clang_major__", major);
        self.define("__clang_minor__", minor);
        self.define("__clang_patchlevel__", patch);
        self.define("__clang_version__", format_args!("\"{major}.{minor}.{patch}\""));
        self.define("__VERSION__", format_args!("\"Clang {major}.{minor}.{patch}\""));
        self.define("__clang_literal_encoding__", "\"UTF-8\"");
        let wide = target.int_bits(target.wchar_type);
        self.define("__clang_wide_literal_encoding__", format_args!("\"UTF-{wide}\""));
        self.define(
            if target.byte_order == ByteOrder::Big { "__BIG_ENDIAN__" } else { "__LITTLE_ENDIAN__" },
            1,
        );
        self.define("__BOOL_WIDTH__", 1);
        self.define("__LLONG_WIDTH__", target.int_bits(IntKind::LongLong));
        self.define("__POINTER_WIDTH__", target.pointer_bits());
        self.define("__UINTMAX_WIDTH__", "__INTMAX_WIDTH__");
        self.define("__UINTPTR_WIDTH__", "__INTPTR_WIDTH__");
        self.flags(!target.is_signed(target.wint_type), &["__WINT_UNSIGNED__"]);
        self.flags(target.float128.is_some() && target.architecture.is_x86(), &["__FLOAT128__"]);
        for name in "BOOL CHAR CHAR16_T CHAR32_T WCHAR_T SHORT INT LONG LLONG POINTER".split(' ') {
            self.define(
                format_args!("__CLANG_ATOMIC_{name}_LOCK_FREE"),
                format_args!("__GCC_ATOMIC_{name}_LOCK_FREE"),
            );
        }
        self.define("__CLANG_ATOMIC_CHAR8_T_LOCK_FREE", "__GCC_ATOMIC_CHAR_LOCK_FREE");
    }
}
