//! The compiler that Portico presents itself as: its defaults, and its answers to `__has_feature`.

use portico_base::Feature::{self, AddressSanitizer, C11, C23, Clang, Cxx, Cxx11, Cxx14, Exceptions, Rtti};
use portico_base::{Dialect, Keyword, Standard, Version};

use crate::toolchain::parse_version;

/// What `__GNUC__` and its companions give in every release of Clang.
pub(crate) const GCC_OF_CLANG: Version = Version { major: 4, minor: 2, patch: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emulation {
    Gcc(Version),
    Clang(Version),
}

impl Emulation {
    /// The value of `--emulate=`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let release = |name| parse_version(text.strip_prefix(name)?).filter(|version| version.major >= 4);
        // GCC numbers its releases from N.1, as Clang does from 18 on.
        let first = |version: Version, since| match text.contains('.') || version.major < since {
            true => version,
            false => Version { minor: 1, ..version },
        };
        (release("gcc-").map(|version| Self::Gcc(first(version, 5))))
            .or(release("clang-").map(|version| Self::Clang(first(version, 18))))
            .ok_or_else(|| format!("'--emulate' takes gcc-N or clang-N, from release 4 on, not '{text}'"))
    }

    /// The standards of C and of C++ that hold without `-std`.
    pub(crate) fn default_standards(self) -> (Standard, Standard) {
        use Standard::*;
        let (Self::Gcc(version) | Self::Clang(version)) = self;
        match (self, version.major) {
            (Self::Gcc(_), ..=4) => (C89, Cxx98),
            (_, ..=5) => (C11, Cxx98),
            (Self::Gcc(_), ..=7) | (Self::Clang(_), ..=10) => (C11, Cxx14),
            (Self::Gcc(_), ..=10) | (Self::Clang(_), ..=15) => (C17, Cxx14),
            (Self::Gcc(_), ..=14) | (Self::Clang(_), _) => (C17, Cxx17),
            (Self::Gcc(_), 15) => (C23, Cxx17),
            (Self::Gcc(_), _) => (C23, Cxx20),
        }
    }
}

type Needs = &'static [Feature];

/// What makes each name a feature, and what makes it at least an extension. Only what Portico has is listed.
const FEATURES: &[(Option<Needs>, Needs, &str)] = &[
    (
        Some(&[]),
        &[],
        "attribute_deprecated_with_message attribute_unavailable_with_message attribute_unused_on_fields \
         enumerator_attributes tls",
    ),
    (None, &[], "gnu_asm gnu_asm_goto_with_outputs statement_attributes_with_gnu_syntax"),
    (Some(&[AddressSanitizer]), &[AddressSanitizer], "address_sanitizer leak_sanitizer"),
    (Some(&[C11]), &[], "c_alignas c_alignof c_static_assert c_thread_local"),
    (Some(&[C11]), &[Clang], "c_atomic c_generic_selections"),
    (Some(&[C23]), &[C23], "c_attributes c_fixed_enum"),
    (Some(&[Cxx, Exceptions]), &[Cxx, Exceptions], "cxx_exceptions"),
    (Some(&[Cxx, Rtti]), &[Cxx, Rtti], "cxx_rtti"),
    (Some(&[Cxx11, Clang]), &[Cxx, Clang], "cxx_atomic"),
    (
        Some(&[Cxx11]),
        &[Cxx11],
        "cxx_access_control_sfinae cxx_alias_templates cxx_alignas cxx_alignof cxx_attributes cxx_auto_type \
         cxx_constexpr cxx_constexpr_string_builtins cxx_decltype cxx_decltype_incomplete_return_types \
         cxx_default_function_template_args cxx_defaulted_functions cxx_delegating_constructors \
         cxx_deleted_functions cxx_explicit_conversions cxx_generalized_initializers cxx_implicit_moves \
         cxx_inheriting_constructors cxx_inline_namespaces cxx_lambdas cxx_local_type_template_args \
         cxx_noexcept cxx_nonstatic_member_init cxx_nullptr cxx_override_control cxx_range_for \
         cxx_raw_string_literals cxx_reference_qualified_functions cxx_rvalue_references cxx_static_assert \
         cxx_strong_enums cxx_thread_local cxx_trailing_return cxx_unicode_literals cxx_unrestricted_unions \
         cxx_user_literals cxx_variadic_templates",
    ),
    (Some(&[Cxx14]), &[], "cxx_binary_literals"),
    (
        Some(&[Cxx14]),
        &[Cxx14],
        "cxx_aggregate_nsdmi cxx_contextual_conversions cxx_decltype_auto cxx_generic_lambdas \
         cxx_init_captures cxx_relaxed_constexpr cxx_return_type_deduction cxx_variable_templates",
    ),
];

pub(crate) fn has_feature(name: &str, counts_extensions: bool, dialect: &Dialect) -> bool {
    let name = name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name);
    // C++ has the bit of C11 for what it shares with C, but the features of C are not its own.
    let has = |&feature: &Feature| dialect.has(feature) && (feature != C11 || !dialect.has(Cxx));
    match FEATURES.iter().find(|row| row.2.split(' ').any(|known| known == name)) {
        Some((standard, extension, _)) => {
            standard.is_some_and(|needs| needs.iter().all(has))
                || counts_extensions && extension.iter().all(has)
        }
        // The older type traits are features too, under their names without the underscores.
        None => {
            (name.starts_with("is_") || name.starts_with("has_")) && is_keyword(&format!("__{name}"), dialect)
        }
    }
}

pub(crate) fn is_keyword(name: &str, dialect: &Dialect) -> bool {
    Keyword::all_in(dialect).chain(portico_sema::trait_keywords(dialect)).any(|(keyword, _)| keyword == name)
}
