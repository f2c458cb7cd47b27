//! The library functions that are known by name, with or without `__builtin_`.

use portico_target::Target;

use super::table::{Row, Since, by_float_suffix};
use crate::prelude::*;

pub(super) fn find(name: &str, target: &Target) -> Option<Row> {
    let row = standard(name).or_else(|| gnu(name)).or_else(|| by_float_suffix(name, target, mathematical))?;
    Some(Row { is_in_library: true, ..row })
}

/// The functions that come back a second time, whatever their declarations say.
pub(super) fn returns_twice(name: &[u8]) -> bool {
    let name = name.strip_prefix(b"__").or(name.strip_prefix(b"_")).unwrap_or(name);
    matches!(name, b"setjmp" | b"sigsetjmp" | b"savectx" | b"vfork" | b"getcontext")
}

fn call(signature: &'static str) -> Row {
    Row::new(Builtin::Library, signature)
}

fn c99(row: Row) -> Row {
    Row { since: Since::C99, ..row }
}

fn standard(name: &str) -> Option<Row> {
    Some(match name {
        "_Exit" => c99(call("void int").with(Traits::NO_RETURN)),
        "abort" => call("void").with(Traits::NO_RETURN),
        "abs" => Row::new(Builtin::Abs, "int int"),
        "aligned_alloc" => c99(call("void* size size")),
        "calloc" => call("void* size size"),
        "exit" => call("void int").with(Traits::NO_RETURN),
        "fprintf" | "fscanf" => call("int void* kchar* ..."),
        "fputc" | "putc" => call("int int void*"),
        "fputs" => call("int kchar* void*"),
        "free" => call("void void*"),
        "fwrite" => call("size kvoid* size size void*"),
        "imaxabs" => c99(Row::new(Builtin::Abs, "intmax intmax")),
        "isalnum" | "isalpha" | "iscntrl" | "isdigit" | "isgraph" | "islower" | "isprint" | "ispunct"
        | "isspace" | "isupper" | "isxdigit" | "putchar" | "tolower" | "toupper" => call("int int"),
        "isblank" => c99(call("int int")),
        "iswalnum" | "iswalpha" | "iswblank" | "iswcntrl" | "iswdigit" | "iswgraph" | "iswlower"
        | "iswprint" | "iswpunct" | "iswspace" | "iswupper" | "iswxdigit" => c99(call("int wint")),
        "labs" => Row::new(Builtin::Abs, "long long"),
        "llabs" => c99(Row::new(Builtin::Abs, "llong llong")),
        "malloc" => call("void* size"),
        "memchr" => call("void* kvoid* int size"),
        "memcmp" => Row::new(Builtin::Memcmp, "int kvoid* kvoid* size"),
        "memcpy" => Row::new(Builtin::Memcpy, "void* void* kvoid* size"),
        "memmove" => Row::new(Builtin::Memmove, "void* void* kvoid* size"),
        "memset" => Row::new(Builtin::Memset, "void* void* int size"),
        "printf" | "scanf" => call("int kchar* ..."),
        "puts" => call("int kchar*"),
        "realloc" => call("void* void* size"),
        "snprintf" => c99(call("int char* size kchar* ...")),
        "sprintf" => call("int char* kchar* ..."),
        "sscanf" => call("int kchar* kchar* ..."),
        "strcat" | "strcpy" => call("char* char* kchar*"),
        "strchr" | "strrchr" => call("char* kchar* int"),
        "strcmp" => Row::new(Builtin::Strcmp, "int kchar* kchar*"),
        "strcspn" | "strspn" => call("size kchar* kchar*"),
        "strftime" => call("size char* size kchar* kvoid*"),
        "strlen" => Row::new(Builtin::Strlen, "size kchar*"),
        "strncat" | "strncpy" => call("char* char* kchar* size"),
        "strncmp" => Row::new(Builtin::Strncmp, "int kchar* kchar* size"),
        "strpbrk" | "strstr" => call("char* kchar* kchar*"),
        "towlower" | "towupper" => c99(call("wint wint")),
        "vfprintf" | "vfscanf" => call("int void* kchar* valist"),
        "vprintf" | "vscanf" => call("int kchar* valist"),
        "vsnprintf" => c99(call("int char* size kchar* valist")),
        "vsprintf" => call("int char* kchar* valist"),
        "vsscanf" => c99(call("int kchar* kchar* valist")),
        _ => return None,
    })
}

fn gnu(name: &str) -> Option<Row> {
    let row = match name {
        "__fprintf_chk" => call("int void* int kchar* ..."),
        "__memcpy_chk" | "__memmove_chk" | "__mempcpy_chk" => call("void* void* kvoid* size size"),
        "__memset_chk" => call("void* void* int size size"),
        "__printf_chk" => call("int int kchar* ..."),
        "__snprintf_chk" => call("int char* size int size kchar* ..."),
        "__sprintf_chk" => call("int char* int size kchar* ..."),
        "__stpcpy_chk" | "__strcat_chk" | "__strcpy_chk" => call("char* char* kchar* size"),
        "__stpncpy_chk" | "__strncat_chk" | "__strncpy_chk" => call("char* char* kchar* size size"),
        "__vfprintf_chk" => call("int void* int kchar* valist"),
        "__vprintf_chk" => call("int int kchar* valist"),
        "__vsnprintf_chk" => call("int char* size int size kchar* valist"),
        "__vsprintf_chk" => call("int char* int size kchar* valist"),
        "_exit" => call("void int").with(Traits::NO_RETURN),
        "alloca" => Row::new(Builtin::Alloca, "void* size"),
        "bcmp" => call("int kvoid* kvoid* size"),
        "bcopy" => call("void kvoid* void* size"),
        "bzero" => call("void void* size"),
        "ffs" => Row::new(Builtin::FirstSet, "int int"),
        "ffsl" => Row::new(Builtin::FirstSet, "int long"),
        "ffsll" => Row::new(Builtin::FirstSet, "int llong"),
        "fork" => call("int"),
        "fprintf_unlocked" => call("int void* kchar* ..."),
        "fputc_unlocked" | "putc_unlocked" => call("int int void*"),
        "fputs_unlocked" => call("int kchar* void*"),
        "fwrite_unlocked" => call("size kvoid* size size void*"),
        "index" | "rindex" => call("char* kchar* int"),
        "isascii" | "putchar_unlocked" | "toascii" => call("int int"),
        "mempcpy" => call("void* void* kvoid* size"),
        "posix_memalign" => call("int void** size size"),
        "stpcpy" => call("char* char* kchar*"),
        "stpncpy" => call("char* char* kchar* size"),
        "strcasecmp" => call("int kchar* kchar*"),
        "strdup" => call("char* kchar*"),
        "strncasecmp" => call("int kchar* kchar* size"),
        "strndup" => call("char* kchar* size"),
        "strnlen" => call("size kchar* size"),
        _ => return None,
    };
    Some(Row { since: Since::Gnu, ..row })
}

/// By the name of the `double` form.
fn mathematical(name: &str) -> Option<Row> {
    let math = |function, signature| Row::new(Builtin::Math(function), signature);
    let extra = |signature| Row { since: Since::Gnu, ..call(signature) };
    Some(match name {
        "acos" | "asin" | "atan" | "cos" | "cosh" | "exp" | "log" | "log10" | "sin" | "sinh" | "tan"
        | "tanh" => call("T T"),
        "atan2" | "fmod" | "pow" => call("T T T"),
        "ceil" => math(MathFunction::Ceil, "T T"),
        "fabs" => math(MathFunction::Fabs, "T T"),
        "floor" => math(MathFunction::Floor, "T T"),
        "frexp" => call("T T int*"),
        "ldexp" => call("T T int"),
        "modf" => call("T T T*"),
        "sqrt" => math(MathFunction::Sqrt, "T T"),
        "drem" | "scalb" => extra("T T T"),
        "exp10" | "gamma" | "j0" | "j1" | "roundeven" | "significand" | "y0" | "y1" => extra("T T"),
        "jn" | "yn" => extra("T int T"),
        "sincos" => extra("void T T* T*"),
        _ => c99(match name {
            "acosh" | "asinh" | "atanh" | "cbrt" | "erf" | "erfc" | "exp2" | "expm1" | "lgamma" | "log1p"
            | "log2" | "logb" | "tgamma" => call("T T"),
            "cabs" | "carg" => call("T cT"),
            "cacos" | "cacosh" | "casin" | "casinh" | "catan" | "catanh" | "ccos" | "ccosh" | "cexp"
            | "clog" | "cproj" | "csin" | "csinh" | "csqrt" | "ctan" | "ctanh" => call("cT cT"),
            "cimag" => Row::new(Builtin::ImagPart, "T cT"),
            "conj" => Row::new(Builtin::Conjugate, "cT cT"),
            "copysign" => math(MathFunction::CopySign, "T T T"),
            "cpow" => call("cT cT cT"),
            "creal" => Row::new(Builtin::RealPart, "T cT"),
            "fdim" | "hypot" | "nextafter" | "remainder" => call("T T T"),
            "fma" => math(MathFunction::Fma, "T T T T"),
            "fmax" => math(MathFunction::Fmax, "T T T"),
            "fmin" => math(MathFunction::Fmin, "T T T"),
            "ilogb" => call("int T"),
            "llrint" | "llround" => call("llong T"),
            "lrint" | "lround" => call("long T"),
            "nan" => Row::new(Builtin::Nan { is_signaling: false }, "T kchar*"),
            "nearbyint" => math(MathFunction::NearbyInt, "T T"),
            "nexttoward" => call("T T ldouble"),
            "remquo" => call("T T T int*"),
            "rint" => math(MathFunction::Rint, "T T"),
            "round" => math(MathFunction::Round, "T T"),
            "scalbln" => call("T T long"),
            "scalbn" => call("T T int"),
            "trunc" => math(MathFunction::Trunc, "T T"),
            _ => return None,
        }),
    })
}
