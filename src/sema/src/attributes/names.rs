//! The table of attributes.

use portico_il::{Convention, Traits};

/// How the parser reads an attribute's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentForm {
    Expressions,
    /// An identifier that is not looked up, and then expressions.
    IdentifierFirst,
    /// Any balanced tokens.
    Tokens,
}

/// The entities that take an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Any,
    Function,
    Variable,
    /// A function or a variable.
    Symbol,
    /// A function, or a type that one returns.
    FunctionOrType,
    /// A record, an enumeration or a member.
    Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Trait(Traits, Subject),
    /// Serves only warnings or optimisation: the program means the same without it.
    Hint,
    /// Changes what the program means in a way that Portico does not implement.
    Refused,
    /// A calling convention of 32-bit x86, which means nothing elsewhere.
    Convention32,
    Convention(Convention),
    AbiTag,
    Regparm,
    Stdcall,
    Alias,
    Aligned,
    Alignas,
    AllocSize,
    CallDiagnostic {
        is_error: bool,
    },
    Cleanup,
    Copy,
    Deprecated(Traits),
    Fallthrough,
    Format,
    FormatArg,
    IFunc,
    MayAlias,
    Mode,
    NonNull,
    Optimize,
    NoSanitize,
    Priority {
        is_constructor: bool,
    },
    InitPriority,
    Section,
    StorageOrder,
    Symver,
    Target,
    TlsModel,
    TransparentUnion,
    VectorSize {
        counts_lanes: bool,
    },
    Visibility,
    Weak,
    WeakRef,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub(super) effect: Effect,
    pub(super) form: ArgumentForm,
    least: u8,
    most: u8,
}

impl Known {
    pub(super) fn takes(self, count: usize) -> bool {
        self.form == ArgumentForm::Tokens
            || count >= self.least.into() && (self.most == MANY || count <= self.most.into())
    }
}

const MANY: u8 = u8::MAX;

const fn known(effect: Effect, least: u8, most: u8) -> Known {
    Known { effect, form: ArgumentForm::Expressions, least, most }
}

const fn with_identifier(effect: Effect, least: u8, most: u8) -> Known {
    Known { effect, form: ArgumentForm::IdentifierFirst, least, most }
}

const fn flag(traits: Traits, subject: Subject) -> Known {
    known(Effect::Trait(traits, subject), 0, 0)
}

pub(super) const ALIGNAS: Known = known(Effect::Alignas, 1, 1);

/// `name` for `__name__`.
pub(super) fn plain(name: &str) -> &str {
    name.strip_prefix("__").and_then(|name| name.strip_suffix("__")).unwrap_or(name)
}

pub(super) fn is_gnu_scope(scope: &str) -> bool {
    plain(scope) == "gnu"
}

/// An attribute of C23 6.7.13, with the value of `__has_c_attribute` for it.
pub(super) fn standard(name: &str) -> Option<(Known, u32)> {
    Some(match plain(name) {
        "deprecated" => (known(Effect::Deprecated(Traits::DEPRECATED), 0, 1), 201904),
        "fallthrough" => (known(Effect::Fallthrough, 0, 0), 201910),
        "maybe_unused" => (flag(Traits::UNUSED, Subject::Any), 202106),
        "nodiscard" => (known(Effect::Trait(Traits::NO_DISCARD, Subject::FunctionOrType), 0, 1), 202003),
        "noreturn" | "_Noreturn" => (flag(Traits::NO_RETURN, Subject::Function), 202202),
        "no_unique_address" => (flag(Traits::NO_UNIQUE_ADDRESS, Subject::Layout), 201803),
        "likely" | "unlikely" | "carries_dependency" => (known(Effect::Hint, 0, 0), 201803),
        "reproducible" | "unsequenced" => (known(Effect::Hint, 0, 0), 202207),
        _ => return None,
    })
}

pub(super) fn gnu(name: &str) -> Option<Known> {
    let function = |traits| flag(traits, Subject::Function);
    Some(match plain(name) {
        "abi_tag" => known(Effect::AbiTag, 0, MANY),
        "access" => with_identifier(Effect::Hint, 2, 3),
        "alias" => known(Effect::Alias, 1, 1),
        "aligned" => known(Effect::Aligned, 0, 1),
        "alloc_align" | "warn_if_not_aligned" => known(Effect::Hint, 1, 1),
        "alloc_size" => known(Effect::AllocSize, 1, 2),
        "always_inline" => function(Traits::ALWAYS_INLINE),
        "artificial" => function(Traits::ARTIFICIAL),
        "assume_aligned" => known(Effect::Hint, 1, 2),
        "cleanup" => with_identifier(Effect::Cleanup, 1, 1),
        "cold" => function(Traits::COLD),
        "common" => flag(Traits::COMMON, Subject::Variable),
        "const" | "__const" => function(Traits::CONST),
        "constructor" => known(Effect::Priority { is_constructor: true }, 0, 1),
        "copy" => known(Effect::Copy, 1, 1),
        "deprecated" => known(Effect::Deprecated(Traits::DEPRECATED), 0, 1),
        "destructor" => known(Effect::Priority { is_constructor: false }, 0, 1),
        "error" => known(Effect::CallDiagnostic { is_error: true }, 1, 1),
        "exclude_from_explicit_instantiation" => flag(Traits::ALWAYS_IMPLICIT, Subject::Any),
        "ext_vector_type" => known(Effect::VectorSize { counts_lanes: true }, 1, 1),
        "fallthrough" => known(Effect::Fallthrough, 0, 0),
        "flatten" => function(Traits::FLATTEN),
        "force_align_arg_pointer" => function(Traits::FORCE_ALIGN_ARG_POINTER),
        "format" => with_identifier(Effect::Format, 3, 3),
        "format_arg" => known(Effect::FormatArg, 1, 1),
        "gnu_inline" => function(Traits::GNU_INLINE),
        "hot" => function(Traits::HOT),
        "ifunc" => known(Effect::IFunc, 1, 1),
        "leaf" => function(Traits::LEAF),
        "malloc" => known(Effect::Trait(Traits::MALLOC, Subject::Function), 0, 2),
        "may_alias" => known(Effect::MayAlias, 0, 0),
        "mode" => with_identifier(Effect::Mode, 1, 1),
        "ms_abi" => known(Effect::Convention(Convention::Microsoft), 0, 0),
        "ms_struct" => flag(Traits::MS_STRUCT, Subject::Layout),
        "naked" => function(Traits::NAKED),
        "no_sanitize" => known(Effect::NoSanitize, 1, MANY),
        "no_sanitize_address" | "no_address_safety_analysis" => {
            flag(Traits::NO_SANITIZE_ADDRESS, Subject::Any)
        }
        "no_stack_protector" => function(Traits::NO_STACK_PROTECTOR),
        "nocommon" => flag(Traits::NO_COMMON, Subject::Variable),
        "noinline" => function(Traits::NO_INLINE),
        "noipa" => function(Traits::NO_IPA.union(Traits::NO_INLINE)),
        "nonnull" => known(Effect::NonNull, 0, MANY),
        "noplt" => function(Traits::NO_PLT),
        "noreturn" | "volatile" => function(Traits::NO_RETURN),
        "nothrow" => function(Traits::NO_THROW),
        "optimize" => known(Effect::Optimize, 1, MANY),
        "packed" => flag(Traits::PACKED, Subject::Layout),
        "pure" => function(Traits::PURE),
        "regparm" => known(Effect::Regparm, 1, 1),
        "callee_pop_aggregate_return" => known(Effect::Convention32, 1, 1),
        "retain" => flag(Traits::RETAIN, Subject::Symbol),
        "returns_nonnull" => function(Traits::RETURNS_NONNULL),
        "returns_twice" => function(Traits::RETURNS_TWICE),
        "init_priority" => known(Effect::InitPriority, 1, 1),
        "section" => known(Effect::Section, 1, 1),
        "sentinel" | "simd" => known(Effect::Hint, 0, 1),
        "stack_protect" => function(Traits::STACK_PROTECT),
        "stdcall" => known(Effect::Stdcall, 0, 0),
        "fastcall" | "thiscall" | "sseregparm" => known(Effect::Convention32, 0, 0),
        "symver" => known(Effect::Symver, 1, MANY),
        "sysv_abi" => known(Effect::Convention(Convention::Default), 0, 0),
        "target" => known(Effect::Target, 1, MANY),
        "tls_model" => known(Effect::TlsModel, 1, 1),
        "transparent_union" => known(Effect::TransparentUnion, 0, 0),
        "unavailable" => known(Effect::Deprecated(Traits::UNAVAILABLE), 0, 1),
        "unused" => flag(Traits::UNUSED, Subject::Any),
        "used" => flag(Traits::USED, Subject::Any),
        "vector_size" => known(Effect::VectorSize { counts_lanes: false }, 1, 1),
        "visibility" => known(Effect::Visibility, 1, 1),
        "warn_unused_result" => function(Traits::NO_DISCARD),
        "warning" => known(Effect::CallDiagnostic { is_error: false }, 1, 1),
        "weak" => known(Effect::Weak, 0, 0),
        "weakref" => known(Effect::WeakRef, 0, 1),
        "cdecl"
        | "designated_init"
        | "externally_visible"
        | "gcc_struct"
        | "no_icf"
        | "no_instrument_function"
        | "no_profile_instrument_function"
        | "no_reorder"
        | "no_sanitize_coverage"
        | "no_sanitize_thread"
        | "no_sanitize_undefined"
        | "no_split_stack"
        | "no_stack_limit"
        | "noclone"
        | "nocf_check"
        | "nodebug"
        | "nonstring"
        | "tainted_args"
        | "uninitialized"
        | "warn_unused" => known(Effect::Hint, 0, 0),
        "scalar_storage_order" => known(Effect::StorageOrder, 1, 1),
        "cf_check"
        | "fentry_name"
        | "fentry_section"
        | "function_return"
        | "indirect_branch"
        | "indirect_return"
        | "interrupt"
        | "ms_hook_prologue"
        | "no_caller_saved_registers"
        | "noinit"
        | "patchable_function_entry"
        | "pcs"
        | "persistent"
        | "target_clones"
        | "zero_call_used_regs" => Known { form: ArgumentForm::Tokens, ..known(Effect::Refused, 0, MANY) },
        _ => return None,
    })
}

/// [cpp.cond], table of `__has_cpp_attribute` values.
fn cxx_version(name: &str) -> Option<u32> {
    Some(match plain(name) {
        "noreturn" => 200809,
        "deprecated" => 201309,
        "fallthrough" | "maybe_unused" => 201603,
        "likely" | "unlikely" | "no_unique_address" => 201803,
        "nodiscard" => 201907,
        _ => return None,
    })
}

/// The value of `__has_attribute`, or with `standard_syntax` of `__has_c_attribute`.
pub fn has_attribute(scope: Option<&str>, name: &str, standard_syntax: bool, is_cxx: bool) -> u32 {
    // Code that asks for `ext_vector_type` goes on to use the names of lanes, which are missing.
    let is_whole =
        |known: Known| !matches!(known.effect, Effect::Refused | Effect::VectorSize { counts_lanes: true });
    let is_gnu = gnu(name).is_some_and(is_whole);
    match (scope, standard(name)) {
        (Some(scope), _) => u32::from(is_gnu && is_gnu_scope(scope)),
        (None, _) if is_cxx => cxx_version(name).unwrap_or(is_gnu.into()),
        (None, Some((_, version))) if standard_syntax || plain(name) != "noreturn" => version,
        (None, _) => u32::from(is_gnu && !standard_syntax),
    }
}
