//! The macros that describe integer types.

use portico_base::{Dialect, Feature};
use portico_target::IntKind::{self, *};

use super::Definitions;

/// The widest `_BitInt`.
const BIT_INT_MAX_WIDTH: u32 = 65535;

/// As GCC spells it.
fn spelling(kind: IntKind) -> &'static str {
    match kind {
        Short => "short int",
        UnsignedShort => "short unsigned int",
        Long => "long int",
        UnsignedLong => "long unsigned int",
        LongLong => "long long int",
        UnsignedLongLong => "long long unsigned int",
        _ => kind.spelling(),
    }
}

impl Definitions<'_> {
    /// The suffix that gives a constant the promoted type of `kind`.
    fn suffix(&self, kind: IntKind) -> &'static str {
        match kind {
            Long => "L",
            UnsignedLong => "UL",
            LongLong => "LL",
            UnsignedLongLong => "ULL",
            _ if !self.target.is_signed(kind) && self.target.int_bits(kind) == self.target.int_bits(Int) => {
                "U"
            }
            _ => "",
        }
    }

    fn maximum(&mut self, name: &str, kind: IntKind) {
        let value = u128::MAX >> (128 - self.target.int_bits(kind) + u32::from(self.target.is_signed(kind)));
        self.define(format_args!("__{name}_MAX__"), format_args!("{value:#x}{}", self.suffix(kind)));
    }

    fn minimum(&mut self, name: &str, kind: IntKind) {
        let value = match self.target.is_signed(kind) {
            true => format!("(-__{name}_MAX__ - 1)"),
            false => format!("0{}", self.suffix(kind)),
        };
        self.define(format_args!("__{name}_MIN__"), value);
    }

    fn width(&mut self, name: &str, kind: IntKind) {
        self.define(format_args!("__{name}_WIDTH__"), self.target.int_bits(kind));
    }

    fn named_type(&mut self, name: &str, kind: IntKind) {
        self.define(format_args!("__{name}_TYPE__"), spelling(kind));
        self.maximum(name, kind);
    }

    fn signed_and_unsigned(&mut self, name: &str, kind: IntKind) {
        self.named_type(name, kind.to_signed());
        self.named_type(&format!("U{name}"), kind.to_unsigned());
    }

    fn constant_makers(&mut self, name: &str, kind: IntKind) {
        for (prefix, kind) in [("", kind.to_signed()), ("U", kind.to_unsigned())] {
            let suffix = self.suffix(kind);
            let paste = if suffix.is_empty() { "" } else { " ## " };
            self.define(format_args!("__{prefix}{name}_C(c)"), format_args!("c{paste}{suffix}"));
        }
    }

    pub(super) fn integers(&mut self, dialect: &Dialect) {
        let target = self.target;
        self.define("__CHAR_BIT__", target.char_bits);
        self.define("__BITINT_MAXWIDTH__", BIT_INT_MAX_WIDTH);
        self.flags(!target.char_is_signed, &["__CHAR_UNSIGNED__"]);
        for (name, kind) in
            [("SCHAR", SignedChar), ("SHRT", Short), ("INT", Int), ("LONG", Long), ("LONG_LONG", LongLong)]
        {
            self.maximum(name, kind);
            self.width(name, kind);
        }
        for (name, kind, has_minimum) in [
            ("SIZE", target.size_type, false),
            ("PTRDIFF", target.ptrdiff_type, false),
            ("WCHAR", target.wchar_type, true),
            ("WINT", target.wint_type, true),
            ("SIG_ATOMIC", Int, true),
        ] {
            self.named_type(name, kind);
            self.width(name, kind);
            if has_minimum {
                self.minimum(name, kind);
            }
        }
        for bits in [8, 16, 32].into_iter().filter(|&bits| bits > 8 || dialect.has(Feature::C23)) {
            self.define(format_args!("__CHAR{bits}_TYPE__"), spelling(target.unsigned_at_least(bits)));
        }
        self.sized_types();
        self.sizes();
    }

    /// The types of `<stdint.h>`, as the C library chooses them.
    fn sized_types(&mut self) {
        let target = self.target;
        let pointer = target.unsigned_at_least(target.pointer_bits());
        let pointer = target.int_of_width(target.int_bits(pointer), true).unwrap_or(pointer);
        for (name, kind) in [("INTMAX", target.intmax_type), ("INTPTR", pointer)] {
            self.signed_and_unsigned(name, kind);
            self.width(name, kind);
        }
        self.constant_makers("INTMAX", target.intmax_type);
        for bits in [8, 16, 32, 64] {
            let exact = target.int_of_width(bits, true);
            let least = exact.unwrap_or(target.unsigned_at_least(bits));
            let word = target.int_of_width(target.word_size * target.char_bits, true).unwrap_or(Int);
            let word = if target.uses_musl() { Int } else { word };
            let fast = if bits > 8 && target.int_bits(word) >= bits { word } else { least };
            if let Some(kind) = exact {
                self.signed_and_unsigned(&format!("INT{bits}"), kind);
            }
            self.constant_makers(&format!("INT{bits}"), least);
            for (name, kind) in [(format!("INT_LEAST{bits}"), least), (format!("INT_FAST{bits}"), fast)] {
                self.signed_and_unsigned(&name, kind);
                self.width(&name, kind);
            }
        }
    }

    fn sizes(&mut self) {
        let target = self.target;
        let of = |kind| Some(target.int_storage(kind));
        for (name, storage) in [
            ("SHORT", of(Short)),
            ("INT", of(Int)),
            ("LONG", of(Long)),
            ("LONG_LONG", of(LongLong)),
            ("INT128", target.int128),
            ("POINTER", Some(target.pointer)),
            ("SIZE_T", of(target.size_type)),
            ("PTRDIFF_T", of(target.ptrdiff_type)),
            ("WCHAR_T", of(target.wchar_type)),
            ("WINT_T", of(target.wint_type)),
        ] {
            if let Some(storage) = storage {
                self.define(format_args!("__SIZEOF_{name}__"), storage.size);
            }
        }
    }
}
