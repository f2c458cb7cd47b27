//! The macros of C++.

use portico_base::Feature::{Char8, Coroutines, Cxx, Cxx11, Cxx14, Cxx17, Cxx20, Exceptions, Gnu, Rtti};
use portico_base::{Dialect, Feature};
use portico_target::Architecture;

use super::Definitions;
use crate::Options;

/// Each `__cpp_` macro has the last of its values whose feature is on.
const FEATURE_TESTS: &[(&str, &[(Feature, u32)])] = &[
    ("aggregate_bases", &[(Cxx17, 201603)]),
    ("aggregate_nsdmi", &[(Cxx14, 201304)]),
    ("aggregate_paren_init", &[(Cxx20, 201902)]),
    ("alias_templates", &[(Cxx11, 200704)]),
    ("aligned_new", &[(Cxx17, 201606)]),
    ("attributes", &[(Cxx11, 200809)]),
    ("binary_literals", &[(Cxx, 201304)]),
    ("capture_star_this", &[(Cxx17, 201603)]),
    ("char8_t", &[(Char8, 201811)]),
    ("concepts", &[(Cxx20, 202002)]),
    ("conditional_explicit", &[(Cxx20, 201806)]),
    ("consteval", &[(Cxx20, 201811)]),
    ("constexpr", &[(Cxx11, 200704), (Cxx14, 201304), (Cxx17, 201603), (Cxx20, 202002)]),
    ("constexpr_dynamic_alloc", &[(Cxx20, 201907)]),
    ("constexpr_in_decltype", &[(Cxx20, 201711)]),
    ("constinit", &[(Cxx20, 201907)]),
    ("decltype", &[(Cxx11, 200707)]),
    ("decltype_auto", &[(Cxx14, 201304)]),
    ("deduction_guides", &[(Cxx17, 201703), (Cxx20, 201907)]),
    ("delegating_constructors", &[(Cxx11, 200604)]),
    ("designated_initializers", &[(Cxx20, 201707)]),
    ("digit_separators", &[(Cxx14, 201309)]),
    ("enumerator_attributes", &[(Cxx17, 201411)]),
    ("exceptions", &[(Exceptions, 199711)]),
    ("fold_expressions", &[(Cxx17, 201603)]),
    ("generic_lambdas", &[(Cxx14, 201304), (Cxx20, 201707)]),
    ("guaranteed_copy_elision", &[(Cxx17, 201606)]),
    ("hex_float", &[(Cxx, 201603)]),
    ("if_constexpr", &[(Cxx17, 201606)]),
    ("impl_coroutine", &[(Coroutines, 201902)]),
    ("impl_destroying_delete", &[(Cxx20, 201806)]),
    ("impl_three_way_comparison", &[(Cxx20, 201907)]),
    ("inheriting_constructors", &[(Cxx11, 201511)]),
    ("init_captures", &[(Cxx14, 201304), (Cxx20, 201803)]),
    ("initializer_lists", &[(Cxx11, 200806)]),
    ("inline_variables", &[(Cxx17, 201606)]),
    ("lambdas", &[(Cxx11, 200907)]),
    ("namespace_attributes", &[(Cxx17, 201411)]),
    ("nested_namespace_definitions", &[(Cxx17, 201411)]),
    ("noexcept_function_type", &[(Cxx17, 201510)]),
    ("nontype_template_args", &[(Cxx17, 201411), (Cxx20, 201911)]),
    ("nontype_template_parameter_auto", &[(Cxx17, 201606)]),
    ("nontype_template_parameter_class", &[(Cxx20, 201806)]),
    ("nsdmi", &[(Cxx11, 200809)]),
    ("range_based_for", &[(Cxx11, 200907), (Cxx17, 201603)]),
    ("raw_strings", &[(Cxx11, 200710)]),
    ("ref_qualifiers", &[(Cxx11, 200710)]),
    ("return_type_deduction", &[(Cxx14, 201304)]),
    ("rtti", &[(Rtti, 199711)]),
    ("runtime_arrays", &[(Cxx, 198712)]),
    ("rvalue_reference", &[(Cxx11, 200610)]),
    ("rvalue_references", &[(Cxx11, 200610)]),
    ("sized_deallocation", &[(Cxx14, 201309)]),
    ("static_assert", &[(Cxx11, 200410), (Cxx17, 201411)]),
    ("structured_bindings", &[(Cxx17, 201606)]),
    ("template_auto", &[(Cxx17, 201606)]),
    ("template_template_args", &[(Cxx17, 201611)]),
    ("unicode_characters", &[(Cxx11, 200704), (Cxx17, 201411)]),
    ("unicode_literals", &[(Cxx11, 200710)]),
    ("user_defined_literals", &[(Cxx11, 200809)]),
    ("using_enum", &[(Cxx20, 201907)]),
    ("variable_templates", &[(Cxx14, 201304)]),
    ("variadic_templates", &[(Cxx11, 200704)]),
    ("variadic_using", &[(Cxx17, 201611)]),
];

impl Definitions<'_> {
    pub(super) fn cxx_features(&mut self, dialect: &Dialect) {
        for (name, values) in FEATURE_TESTS {
            if let Some((_, value)) = values.iter().rfind(|row| dialect.has(row.0)) {
                self.define(format_args!("__cpp_{name}"), format_args!("{value}L"));
            }
        }
        self.flags(dialect.has(Cxx11), &["__STDCPP_THREADS__"]);
        if dialect.has(Char8) {
            self.define("__CHAR8_TYPE__", "unsigned char");
            self.define("__GCC_ATOMIC_CHAR8_T_LOCK_FREE", 2);
        }
        if dialect.has(Cxx17) {
            // What `malloc` gives, however wide the vectors are.
            self.define("__STDCPP_DEFAULT_NEW_ALIGNMENT__", self.target.biggest_align.min(16));
        }
    }

    pub(super) fn gnu_cxx(&mut self, options: &Options, dialect: &Dialect) {
        let target = self.target;
        self.define("__GNUG__", dialect.gcc_version.major);
        self.define("__GXX_WEAK__", 1);
        if !options.has_unlocked_statics {
            self.define("__cpp_threadsafe_static_init", "200806L");
        }
        // GCC 12's, whose layout and mangling Portico has.
        self.define("__GXX_ABI_VERSION", 1017);
        let cache_lines = match target.architecture {
            Architecture::X86_64 | Architecture::X86 | Architecture::Arm => Some((64, 64)),
            Architecture::AArch64 => Some((64, 256)),
            Architecture::RiscV64 => Some((32, 32)),
            Architecture::SystemZ => Some((256, 256)),
            Architecture::Other => None,
        };
        if let Some((shared, apart)) = cache_lines {
            self.define("__GCC_CONSTRUCTIVE_SIZE", shared);
            self.define("__GCC_DESTRUCTIVE_SIZE", apart);
        }
        if target.architecture == Architecture::Arm {
            self.define("__GXX_TYPEINFO_EQUALITY_INLINE", 0);
        }
        // libstdc++ uses the C library's extensions in every mode.
        self.flags(target.triple.contains("linux"), &["_GNU_SOURCE"]);
        self.flags(options.diagnostics.enabled.get("deprecated") != Some(&false), &["__DEPRECATED"]);
        self.flags(dialect.has(Rtti), &["__GXX_RTTI"]);
        self.flags(dialect.has(Cxx11), &["__GXX_EXPERIMENTAL_CXX0X__"]);
        self.flags(!target.is_signed(target.wchar_type), &["__WCHAR_UNSIGNED__"]);
        if dialect.has(Gnu) && target.int128.is_some() {
            self.define("__GLIBCXX_TYPE_INT_N_0", "__int128");
            self.define("__GLIBCXX_BITSIZE_INT_N_0", 128);
        }
    }
}
