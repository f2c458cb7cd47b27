//! Keywords, their spellings, and the dialects that have them.

use crate::{Dialect, Feature};

macro_rules! keywords {
    ($($name:ident: $first:literal $(if $first_feature:ident)? $(, $other:literal $(if $feature:ident)?)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, crate::Stored)]
        pub enum Keyword {
            $($name),*
        }

        impl Keyword {
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$name => $first),*
                }
            }
        }

        const SPELLINGS: &[(&str, Keyword, &[Feature])] = &[$(
            ($first, Keyword::$name, &[$(Feature::$first_feature)?]),
            $(($other, Keyword::$name, &[$(Feature::$feature)?]),)*
        )*];
    };
}

keywords! {
    Alignas: "_Alignas", "alignas" if C23, "alignas" if Cxx11;
    Alignof: "_Alignof", "alignof" if C23, "alignof" if Cxx11;
    Asm: "asm" if GnuKeywords, "asm" if Cxx, "__asm", "__asm__";
    Atomic: "_Atomic";
    Attribute: "__attribute__", "__attribute";
    Auto: "auto";
    AutoType: "__auto_type";
    BitInt: "_BitInt";
    Bool: "_Bool", "bool" if C23, "bool" if Cxx;
    Break: "break";
    Case: "case";
    Char: "char";
    ChooseExpr: "__builtin_choose_expr";
    Complex: "_Complex", "__complex", "__complex__";
    Const: "const", "__const", "__const__";
    Constexpr: "constexpr" if C23, "constexpr" if Cxx11;
    Continue: "continue";
    ConvertVector: "__builtin_convertvector";
    Decimal: "_Decimal32", "_Decimal64", "_Decimal128";
    Default: "default";
    Do: "do";
    Double: "double";
    Else: "else";
    Enum: "enum";
    Extension: "__extension__";
    Extern: "extern";
    False: "false" if C23, "false" if Cxx;
    Float: "float";
    Float16: "_Float16";
    Float32: "_Float32";
    Float32x: "_Float32x";
    Float64: "_Float64";
    Float64x: "_Float64x";
    Float128: "_Float128";
    For: "for";
    Func: "__func__";
    Function: "__FUNCTION__";
    Generic: "_Generic";
    GnuAlignof: "__alignof__", "__alignof";
    Goto: "goto";
    HasAttribute: "__builtin_has_attribute";
    If: "if";
    Imag: "__imag__", "__imag";
    Imaginary: "_Imaginary";
    Inline: "inline" if InlineKeyword, "__inline", "__inline__";
    Int: "int";
    Int128: "__int128", "__int128__";
    Label: "__label__";
    Long: "long";
    Noreturn: "_Noreturn";
    Nullptr: "nullptr" if C23, "nullptr" if Cxx11;
    Offsetof: "__builtin_offsetof";
    PrettyFunction: "__PRETTY_FUNCTION__";
    Real: "__real__", "__real";
    Register: "register";
    Restrict: "restrict" if C99, "__restrict", "__restrict__";
    Return: "return";
    Short: "short";
    Signed: "signed", "__signed", "__signed__";
    Sizeof: "sizeof";
    Static: "static";
    StaticAssert: "_Static_assert", "static_assert" if C23, "static_assert" if Cxx11;
    Struct: "struct";
    Switch: "switch";
    ThreadLocal: "_Thread_local", "thread_local" if C23, "thread_local" if Cxx11, "__thread";
    True: "true" if C23, "true" if Cxx;
    Typedef: "typedef";
    Typeof: "typeof" if GnuKeywords, "typeof" if C23, "__typeof", "__typeof__";
    TypeofUnqual: "typeof_unqual" if C23, "__typeof_unqual", "__typeof_unqual__";
    TypesCompatible: "__builtin_types_compatible_p";
    Union: "union";
    Unsigned: "unsigned";
    VaArg: "__builtin_va_arg";
    Void: "void";
    Volatile: "volatile", "__volatile", "__volatile__";
    While: "while";

    BitCast: "__builtin_bit_cast" if Cxx;
    Catch: "catch" if Cxx;
    Char8: "char8_t" if Char8;
    Char16: "char16_t" if Cxx11;
    Char32: "char32_t" if Cxx11;
    Class: "class" if Cxx;
    CoAwait: "co_await" if Coroutines;
    CoReturn: "co_return" if Coroutines;
    CoYield: "co_yield" if Coroutines;
    Concept: "concept" if Cxx20;
    Consteval: "consteval" if Cxx20;
    Constinit: "constinit" if Cxx20, "__constinit" if Cxx;
    ConstCast: "const_cast" if Cxx;
    Decltype: "decltype" if Cxx11, "__decltype" if Cxx;
    Delete: "delete" if Cxx;
    DynamicCast: "dynamic_cast" if Cxx;
    Explicit: "explicit" if Cxx;
    Export: "export" if Cxx;
    Friend: "friend" if Cxx;
    Mutable: "mutable" if Cxx;
    Namespace: "namespace" if Cxx;
    New: "new" if Cxx;
    Noexcept: "noexcept" if Cxx11;
    Null: "__null" if Cxx;
    Operator: "operator" if Cxx;
    Private: "private" if Cxx;
    Protected: "protected" if Cxx;
    Public: "public" if Cxx;
    ReinterpretCast: "reinterpret_cast" if Cxx;
    Requires: "requires" if Cxx20;
    StaticCast: "static_cast" if Cxx;
    Template: "template" if Cxx;
    This: "this" if Cxx;
    Throw: "throw" if Cxx;
    Try: "try" if Cxx;
    Typeid: "typeid" if Cxx;
    Typename: "typename" if Cxx;
    UnderlyingType: "__underlying_type" if Cxx;
    Using: "using" if Cxx;
    Virtual: "virtual" if Cxx;
    WideChar: "wchar_t" if Cxx;
    // Made by the parser, for the names that sema knows as type traits.
    Trait: "__is_same" if Cxx;
    // Likewise for those that give a type. They are never looked up by these spellings.
    Transform: "__remove_cv()" if Cxx;
    PackElement: "__type_pack_element<>" if Cxx;
}

impl Keyword {
    /// Every spelling that is a keyword in `dialect`.
    pub fn all_in(dialect: &Dialect) -> impl Iterator<Item = (&'static str, Self)> {
        SPELLINGS
            .iter()
            .filter(|(_, _, needs)| needs.iter().all(|&feature| dialect.has(feature)))
            .filter(|(spelling, ..)| is_reserved(spelling, dialect))
            .map(|&(spelling, keyword, _)| (spelling, keyword))
    }
}

/// Some keywords of C are in C++ only for some compilers, and glibc declares the types that a compiler lacks.
fn is_reserved(spelling: &str, dialect: &Dialect) -> bool {
    let is_cxx = dialect.has(Feature::Cxx);
    match spelling {
        "_Bool" | "restrict" | "_Imaginary" => !is_cxx,
        "_Atomic" | "_Generic" | "_Noreturn" => !is_cxx || dialect.has(Feature::Clang),
        "_Float16" => dialect.is_at_least(7, 6),
        _ if spelling.starts_with("_Float") => dialect.gcc_version.major >= if is_cxx { 13 } else { 7 },
        _ => true,
    }
}
