//! The builtins that belong to one architecture, under GCC's names and signatures.

use crate::{Architecture, Target};

#[derive(Clone, Copy, Debug)]
pub struct TargetBuiltin {
    pub name: &'static str,
    /// The result type and then the parameter types, separated by spaces. A type is a name such as `uint`, or a
    /// vector such as `4xfloat`; a prefix `k` makes it const, a suffix `*` a pointer, and a prefix `#` asks for an
    /// integer constant.
    pub signature: &'static str,
    /// What the calling function's target must have; see [`Target::has_feature`].
    pub feature: &'static str,
}

macro_rules! x86_builtins {
    ($($feature:literal, $signature:literal: $($name:ident)*;)*) => {
        &[$($(TargetBuiltin {
            name: concat!("__builtin_ia32_", stringify!($name)),
            signature: $signature,
            feature: $feature,
        },)*)*]
    };
}

const X86: &[TargetBuiltin] = x86_builtins! {
    "", "void": pause;
    "", "ullong": rdtsc;
    "mmx", "void": emms;
    "sse", "4xfloat 4xfloat": sqrtps sqrtss rcpps rcpss rsqrtps rsqrtss;
    "sse", "4xfloat 4xfloat 4xfloat": minps minss maxps maxss cmpeqps cmpltps cmpleps cmpunordps cmpneqps
        cmpnltps cmpnleps cmpordps cmpeqss cmpltss cmpless cmpunordss cmpneqss cmpnltss cmpnless cmpordss;
    "sse", "int 4xfloat 4xfloat": comieq comilt comile comigt comige comineq ucomieq ucomilt ucomile ucomigt
        ucomige ucomineq;
    "sse", "int 4xfloat": cvtss2si cvttss2si movmskps;
    "sse", "llong 4xfloat": cvtss2si64 cvttss2si64;
    "sse", "uint": stmxcsr;
    "sse", "void uint": ldmxcsr;
    "sse", "void": sfence;
    "sse", "void float* 4xfloat": movntps;
    "sse2", "2xdouble 2xdouble": sqrtpd sqrtsd;
    "sse2", "2xdouble 2xdouble 2xdouble": minpd minsd maxpd maxsd cmpeqpd cmpltpd cmplepd cmpunordpd
        cmpneqpd cmpnltpd cmpnlepd cmpordpd cmpeqsd cmpltsd cmplesd cmpunordsd cmpneqsd cmpnltsd cmpnlesd
        cmpordsd;
    "sse2", "int 2xdouble 2xdouble": comisdeq comisdlt comisdle comisdgt comisdge comisdneq ucomisdeq
        ucomisdlt ucomisdle ucomisdgt ucomisdge ucomisdneq;
    "sse2", "int 2xdouble": cvtsd2si cvttsd2si movmskpd;
    "sse2", "llong 2xdouble": cvtsd2si64 cvttsd2si64;
    "sse2", "4xint 2xdouble": cvtpd2dq cvttpd2dq;
    "sse2", "4xfloat 2xdouble": cvtpd2ps;
    "sse2", "4xint 4xfloat": cvtps2dq cvttps2dq;
    "sse2", "16xchar 16xchar 16xchar": paddsb128 paddusb128 psubsb128 psubusb128 pavgb128 pmaxub128
        pminub128;
    "sse2", "8xshort 8xshort 8xshort": paddsw128 paddusw128 psubsw128 psubusw128 pavgw128 pmaxsw128
        pminsw128 pmulhw128 pmulhuw128 psllw128 psrlw128 psraw128;
    "sse2", "4xint 4xint 4xint": pslld128 psrld128 psrad128;
    "sse2", "2xllong 2xllong 2xllong": psllq128 psrlq128;
    "sse2", "8xshort 8xshort int": psllwi128 psrlwi128 psrawi128;
    "sse2", "4xint 4xint int": pslldi128 psrldi128 psradi128;
    "sse2", "2xllong 2xllong int": psllqi128 psrlqi128;
    "sse2", "2xllong 2xllong #int": pslldqi128 psrldqi128;
    "sse2", "16xchar 8xshort 8xshort": packsswb128 packuswb128;
    "sse2", "8xshort 4xint 4xint": packssdw128;
    "sse2", "4xint 8xshort 8xshort": pmaddwd128;
    "sse2", "2xllong 4xint 4xint": pmuludq128;
    "sse2", "2xllong 16xchar 16xchar": psadbw128;
    "sse2", "int 16xchar": pmovmskb128;
    "sse2", "void 16xchar 16xchar char*": maskmovdqu;
    "sse2", "void double* 2xdouble": movntpd;
    "sse2", "void 2xllong* 2xllong": movntdq;
    "sse2", "void int* int": movnti;
    "sse2", "void llong* llong": movnti64;
    "sse2", "void kvoid*": clflush;
    "sse2", "void": lfence mfence;
};

impl Target {
    /// Both ILs refer to a builtin by its index here.
    pub fn builtins(&self) -> &'static [TargetBuiltin] {
        match self.architecture {
            Architecture::X86_64 | Architecture::X86 => X86,
            _ => &[],
        }
    }
}
