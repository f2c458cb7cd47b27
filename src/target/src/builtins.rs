//! The builtins that belong to one architecture, under GCC's names and signatures.

use crate::{Architecture, Target};

#[derive(Clone, Copy, Debug)]
pub struct TargetBuiltin {
    pub name: &'static str,
    /// The result type and then the parameter types, separated by spaces. A type is a name such as `uint`, or a
    /// vector such as `4xfloat`; a prefix `k` makes it const, and a suffix `*` a pointer. A word that starts
    /// with `#` is a constant `int`: any for `#int`, one below 16 for `#16`, and 1, 2, 4 or 8 for `#scale`.
    pub signature: &'static str,
    /// What the calling function's target must have; see [`Target::missing_feature`].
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
    "sse,64", "llong 4xfloat": cvtss2si64 cvttss2si64;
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
    "sse2,64", "llong 2xdouble": cvtsd2si64 cvttsd2si64;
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
    "sse2,64", "void llong* llong": movnti64;
    "sse2", "void kvoid*": clflush;
    "sse2", "void": lfence mfence;
    "sse3", "4xfloat 4xfloat 4xfloat": addsubps haddps hsubps;
    "sse3", "2xdouble 2xdouble 2xdouble": addsubpd haddpd hsubpd;
    "sse3", "16xchar kchar*": lddqu;
    "sse3", "void kvoid* uint uint": monitor;
    "sse3", "void uint uint": mwait;
    "ssse3", "16xchar 16xchar": pabsb128;
    "ssse3", "8xshort 8xshort": pabsw128;
    "ssse3", "4xint 4xint": pabsd128;
    "ssse3", "16xchar 16xchar 16xchar": pshufb128 psignb128;
    "ssse3", "8xshort 8xshort 8xshort": phaddw128 phaddsw128 phsubw128 phsubsw128 pmulhrsw128 psignw128;
    "ssse3", "4xint 4xint 4xint": phaddd128 phsubd128 psignd128;
    "ssse3", "8xshort 16xchar 16xchar": pmaddubsw128;
    "ssse3", "2xllong 2xllong 2xllong #2048": palignr128;
    "sse4.1", "16xchar 16xchar 16xchar": pmaxsb128 pminsb128;
    "sse4.1", "8xshort 8xshort 8xshort": pmaxuw128 pminuw128;
    "sse4.1", "4xint 4xint 4xint": pmaxsd128 pmaxud128 pminsd128 pminud128;
    "sse4.1", "2xllong 4xint 4xint": pmuldq128;
    "sse4.1", "8xshort 4xint 4xint": packusdw128;
    "sse4.1", "8xshort 8xshort": phminposuw128;
    "sse4.1", "16xchar 16xchar 16xchar #256": mpsadbw128;
    "sse4.1", "8xshort 8xshort 8xshort #256": pblendw128;
    "sse4.1", "16xchar 16xchar 16xchar 16xchar": pblendvb128;
    "sse4.1", "4xfloat 4xfloat 4xfloat 4xfloat": blendvps;
    "sse4.1", "2xdouble 2xdouble 2xdouble 2xdouble": blendvpd;
    "sse4.1", "4xfloat 4xfloat 4xfloat #256": dpps insertps128;
    "sse4.1", "2xdouble 2xdouble 2xdouble #256": dppd;
    "sse4.1", "4xfloat 4xfloat 4xfloat #16": blendps roundss;
    "sse4.1", "2xdouble 2xdouble 2xdouble #4": blendpd;
    "sse4.1", "2xdouble 2xdouble 2xdouble #16": roundsd;
    "sse4.1", "4xfloat 4xfloat #16": roundps;
    "sse4.1", "2xdouble 2xdouble #16": roundpd;
    "sse4.1", "int 2xllong 2xllong": ptestz128 ptestc128 ptestnzc128;
    "sse4.1", "2xllong 2xllong*": movntdqa;
    "sse4.2", "16xchar 16xchar 16xchar #256": pcmpistrm128;
    "sse4.2", "int 16xchar 16xchar #256": pcmpistri128 pcmpistria128 pcmpistric128 pcmpistrio128 pcmpistris128
        pcmpistriz128;
    "sse4.2", "16xchar 16xchar int 16xchar int #256": pcmpestrm128;
    "sse4.2", "int 16xchar int 16xchar int #256": pcmpestri128 pcmpestria128 pcmpestric128 pcmpestrio128
        pcmpestris128 pcmpestriz128;
    "crc32", "uint uint uchar": crc32qi;
    "crc32", "uint uint ushort": crc32hi;
    "crc32", "uint uint uint": crc32si;
    "crc32,64", "ullong ullong ullong": crc32di;
    "aes", "2xllong 2xllong 2xllong": aesdec128 aesdeclast128 aesenc128 aesenclast128;
    "aes", "2xllong 2xllong": aesimc128;
    "aes", "2xllong 2xllong #256": aeskeygenassist128;
    "pclmul", "2xllong 2xllong 2xllong #256": pclmulqdq128;
    "sha", "4xint 4xint 4xint": sha1msg1 sha1msg2 sha1nexte sha256msg1 sha256msg2;
    "sha", "4xint 4xint 4xint 4xint": sha256rnds2;
    "sha", "4xint 4xint 4xint #4": sha1rnds4;
    "avx", "void": vzeroall vzeroupper;
    "avx", "8xfloat 8xfloat": rcpps256 rsqrtps256 sqrtps256;
    "avx", "4xdouble 4xdouble": sqrtpd256;
    "avx", "8xfloat 8xfloat 8xfloat": addsubps256 haddps256 hsubps256 maxps256 minps256;
    "avx", "4xdouble 4xdouble 4xdouble": addsubpd256 haddpd256 hsubpd256 maxpd256 minpd256;
    "avx", "8xfloat 8xfloat 8xfloat 8xfloat": blendvps256;
    "avx", "4xdouble 4xdouble 4xdouble 4xdouble": blendvpd256;
    "avx", "8xfloat 8xfloat 8xfloat #256": blendps256 dpps256 shufps256 vperm2f128_ps256;
    "avx", "4xdouble 4xdouble 4xdouble #256": shufpd256 vperm2f128_pd256;
    "avx", "8xint 8xint 8xint #256": vperm2f128_si256;
    "avx", "4xdouble 4xdouble 4xdouble #16": blendpd256;
    "avx", "4xfloat 4xfloat 4xfloat #32": cmpps cmpss;
    "avx", "2xdouble 2xdouble 2xdouble #32": cmppd cmpsd;
    "avx", "8xfloat 8xfloat 8xfloat #32": cmpps256;
    "avx", "4xdouble 4xdouble 4xdouble #32": cmppd256;
    "avx", "4xfloat 4xfloat #256": vpermilps;
    "avx", "2xdouble 2xdouble #4": vpermilpd;
    "avx", "8xfloat 8xfloat #256": vpermilps256;
    "avx", "8xfloat 8xfloat #16": roundps256;
    "avx", "4xdouble 4xdouble #16": roundpd256 vpermilpd256;
    "avx", "4xfloat 4xfloat 4xint": vpermilvarps;
    "avx", "2xdouble 2xdouble 2xllong": vpermilvarpd;
    "avx", "8xfloat 8xfloat 8xint": vpermilvarps256;
    "avx", "4xdouble 4xdouble 4xllong": vpermilvarpd256;
    "avx", "4xfloat 8xfloat #2": vextractf128_ps256;
    "avx", "2xdouble 4xdouble #2": vextractf128_pd256;
    "avx", "4xint 8xint #2": vextractf128_si256;
    "avx", "8xfloat 8xfloat 4xfloat #2": vinsertf128_ps256;
    "avx", "4xdouble 4xdouble 2xdouble #2": vinsertf128_pd256;
    "avx", "8xint 8xint 4xint #2": vinsertf128_si256;
    "avx", "4xfloat 4xdouble": cvtpd2ps256;
    "avx", "4xint 4xdouble": cvtpd2dq256 cvttpd2dq256;
    "avx", "8xint 8xfloat": cvtps2dq256 cvttps2dq256;
    "avx", "int 8xfloat": movmskps256;
    "avx", "int 4xdouble": movmskpd256;
    "avx", "int 4xfloat 4xfloat": vtestzps vtestcps vtestnzcps;
    "avx", "int 2xdouble 2xdouble": vtestzpd vtestcpd vtestnzcpd;
    "avx", "int 8xfloat 8xfloat": vtestzps256 vtestcps256 vtestnzcps256;
    "avx", "int 4xdouble 4xdouble": vtestzpd256 vtestcpd256 vtestnzcpd256;
    "avx", "int 4xllong 4xllong": ptestz256 ptestc256 ptestnzc256;
    "avx", "32xchar kchar*": lddqu256;
    "avx", "void float* 8xfloat": movntps256;
    "avx", "void double* 4xdouble": movntpd256;
    "avx", "void 4xllong* 4xllong": movntdq256;
    "avx", "4xfloat k4xfloat* 4xint": maskloadps;
    "avx", "2xdouble k2xdouble* 2xllong": maskloadpd;
    "avx", "8xfloat k8xfloat* 8xint": maskloadps256;
    "avx", "4xdouble k4xdouble* 4xllong": maskloadpd256;
    "avx", "void 4xfloat* 4xint 4xfloat": maskstoreps;
    "avx", "void 2xdouble* 2xllong 2xdouble": maskstorepd;
    "avx", "void 8xfloat* 8xint 8xfloat": maskstoreps256;
    "avx", "void 4xdouble* 4xllong 4xdouble": maskstorepd256;
    "avx2", "32xchar 32xchar": pabsb256;
    "avx2", "16xshort 16xshort": pabsw256;
    "avx2", "8xint 8xint": pabsd256;
    "avx2", "32xchar 32xchar 32xchar": paddsb256 paddusb256 psubsb256 psubusb256 pavgb256 pmaxsb256 pmaxub256
        pminsb256 pminub256 pshufb256 psignb256;
    "avx2", "16xshort 16xshort 16xshort": paddsw256 paddusw256 psubsw256 psubusw256 pavgw256 pmaxsw256
        pmaxuw256 pminsw256 pminuw256 phaddw256 phaddsw256 phsubw256 phsubsw256 pmulhrsw256 pmulhw256
        pmulhuw256 psignw256;
    "avx2", "8xint 8xint 8xint": pmaxsd256 pmaxud256 pminsd256 pminud256 phaddd256 phsubd256 psignd256
        permvarsi256 psllv8si psrlv8si psrav8si;
    "avx2", "4xllong 4xllong 4xllong": psllv4di psrlv4di;
    "avx2", "4xint 4xint 4xint": psllv4si psrlv4si psrav4si;
    "avx2", "2xllong 2xllong 2xllong": psllv2di psrlv2di;
    "avx2", "16xshort 32xchar 32xchar": pmaddubsw256 psadbw256;
    "avx2", "8xint 16xshort 16xshort": pmaddwd256;
    "avx2", "4xllong 8xint 8xint": pmuldq256 pmuludq256;
    "avx2", "32xchar 16xshort 16xshort": packsswb256 packuswb256;
    "avx2", "16xshort 8xint 8xint": packssdw256 packusdw256;
    "avx2", "16xshort 16xshort 8xshort": psllw256 psrlw256 psraw256;
    "avx2", "8xint 8xint 4xint": pslld256 psrld256 psrad256;
    "avx2", "4xllong 4xllong 2xllong": psllq256 psrlq256;
    "avx2", "16xshort 16xshort int": psllwi256 psrlwi256 psrawi256;
    "avx2", "8xint 8xint int": pslldi256 psrldi256 psradi256;
    "avx2", "4xllong 4xllong int": psllqi256 psrlqi256;
    "avx2", "4xllong 4xllong #2048": pslldqi256 psrldqi256;
    "avx2", "4xllong 4xllong 4xllong #2048": palignr256;
    "avx2", "32xchar 32xchar 32xchar #256": mpsadbw256;
    "avx2", "16xshort 16xshort 16xshort #256": pblendw256;
    "avx2", "4xint 4xint 4xint #256": pblendd128;
    "avx2", "8xint 8xint 8xint #256": pblendd256;
    "avx2", "32xchar 32xchar 32xchar 32xchar": pblendvb256;
    "avx2", "16xshort 16xshort #256": pshufhw256 pshuflw256;
    "avx2", "8xint 8xint #256": pshufd256;
    "avx2", "4xllong 4xllong #256": permdi256;
    "avx2", "4xdouble 4xdouble #256": permdf256;
    "avx2", "8xfloat 8xfloat 8xint": permvarsf256;
    "avx2", "4xllong 4xllong 4xllong #256": permti256;
    "avx2", "2xllong 4xllong #2": extract128i256;
    "avx2", "4xllong 4xllong 2xllong #2": insert128i256;
    "avx2", "int 32xchar": pmovmskb256;
    "avx2", "4xllong 4xllong*": movntdqa256;
    "avx2", "4xint k4xint* 4xint": maskloadd;
    "avx2", "2xllong k2xllong* 2xllong": maskloadq;
    "avx2", "8xint k8xint* 8xint": maskloadd256;
    "avx2", "4xllong k4xllong* 4xllong": maskloadq256;
    "avx2", "void 4xint* 4xint 4xint": maskstored;
    "avx2", "void 2xllong* 2xllong 2xllong": maskstoreq;
    "avx2", "void 8xint* 8xint 8xint": maskstored256;
    "avx2", "void 4xllong* 4xllong 4xllong": maskstoreq256;
    "avx2", "4xfloat 4xfloat kfloat* 4xint 4xfloat #scale": gathersiv4sf;
    "avx2", "8xfloat 8xfloat kfloat* 8xint 8xfloat #scale": gathersiv8sf;
    "avx2", "4xfloat 4xfloat kfloat* 2xllong 4xfloat #scale": gatherdiv4sf;
    "avx2", "4xfloat 4xfloat kfloat* 4xllong 4xfloat #scale": gatherdiv4sf256;
    "avx2", "4xint 4xint kint* 4xint 4xint #scale": gathersiv4si;
    "avx2", "8xint 8xint kint* 8xint 8xint #scale": gathersiv8si;
    "avx2", "4xint 4xint kint* 2xllong 4xint #scale": gatherdiv4si;
    "avx2", "4xint 4xint kint* 4xllong 4xint #scale": gatherdiv4si256;
    "avx2", "2xdouble 2xdouble kdouble* 4xint 2xdouble #scale": gathersiv2df;
    "avx2", "4xdouble 4xdouble kdouble* 4xint 4xdouble #scale": gathersiv4df;
    "avx2", "2xdouble 2xdouble kdouble* 2xllong 2xdouble #scale": gatherdiv2df;
    "avx2", "4xdouble 4xdouble kdouble* 4xllong 4xdouble #scale": gatherdiv4df;
    "avx2", "2xllong 2xllong kllong* 4xint 2xllong #scale": gathersiv2di;
    "avx2", "4xllong 4xllong kllong* 4xint 4xllong #scale": gathersiv4di;
    "avx2", "2xllong 2xllong kllong* 2xllong 2xllong #scale": gatherdiv2di;
    "avx2", "4xllong 4xllong kllong* 4xllong 4xllong #scale": gatherdiv4di;
    "fma", "4xfloat 4xfloat 4xfloat 4xfloat": vfmaddps vfmaddss3 vfmaddsubps;
    "fma", "2xdouble 2xdouble 2xdouble 2xdouble": vfmaddpd vfmaddsd3 vfmaddsubpd;
    "fma", "8xfloat 8xfloat 8xfloat 8xfloat": vfmaddps256 vfmaddsubps256;
    "fma", "4xdouble 4xdouble 4xdouble 4xdouble": vfmaddpd256 vfmaddsubpd256;
    "f16c", "4xfloat 8xshort": vcvtph2ps;
    "f16c", "8xfloat 8xshort": vcvtph2ps256;
    "f16c", "8xshort 4xfloat #256": vcvtps2ph;
    "f16c", "8xshort 8xfloat #256": vcvtps2ph256;
    "vaes", "32xchar 32xchar 32xchar": vaesdec_v32qi vaesdeclast_v32qi vaesenc_v32qi vaesenclast_v32qi;
    "vpclmulqdq", "4xllong 4xllong 4xllong #256": vpclmulqdq_v4di;
    "gfni", "16xchar 16xchar 16xchar": vgf2p8mulb_v16qi;
    "gfni", "16xchar 16xchar 16xchar #256": vgf2p8affineqb_v16qi vgf2p8affineinvqb_v16qi;
    "gfni,avx", "32xchar 32xchar 32xchar": vgf2p8mulb_v32qi;
    "gfni,avx", "32xchar 32xchar 32xchar #256": vgf2p8affineqb_v32qi vgf2p8affineinvqb_v32qi;
    "bmi", "uint uint uint": bextr_u32;
    "bmi,64", "ullong ullong ullong": bextr_u64;
    "bmi2", "uint uint uint": bzhi_si pdep_si pext_si;
    "bmi2,64", "ullong ullong ullong": bzhi_di pdep_di pext_di;
    "", "uchar uchar uint uint uint*": addcarryx_u32 sbb_u32;
    "64", "uchar uchar ullong ullong ullong*": addcarryx_u64 sbb_u64;
    "", "ullong int": rdpmc;
    "", "ullong uint*": rdtscp;
    "32", "uint": readeflags_u32;
    "32", "void uint": writeeflags_u32;
    "64", "ullong": readeflags_u64;
    "64", "void ullong": writeeflags_u64;
    "rdrnd", "int ushort*": rdrand16_step;
    "rdrnd", "int uint*": rdrand32_step;
    "rdrnd,64", "int ullong*": rdrand64_step;
    "rdseed", "int ushort*": rdseed_hi_step;
    "rdseed", "int uint*": rdseed_si_step;
    "rdseed,64", "int ullong*": rdseed_di_step;
    "rdpid", "uint": rdpid;
    "fxsr", "void void*": fxsave fxrstor;
    "fxsr,64", "void void*": fxsave64 fxrstor64;
    "xsave", "ullong uint": xgetbv;
    "xsave", "void uint ullong": xsetbv;
    "xsave", "void void* llong": xsave xrstor;
    "xsave,64", "void void* llong": xsave64 xrstor64;
    "xsaveopt", "void void* llong": xsaveopt;
    "xsaveopt,64", "void void* llong": xsaveopt64;
    "xsavec", "void void* llong": xsavec;
    "xsavec,64", "void void* llong": xsavec64;
    "xsaves", "void void* llong": xsaves xrstors;
    "xsaves,64", "void void* llong": xsaves64 xrstors64;
    "fsgsbase,64", "uint": rdfsbase32 rdgsbase32;
    "fsgsbase,64", "ullong": rdfsbase64 rdgsbase64;
    "fsgsbase,64", "void uint": wrfsbase32 wrgsbase32;
    "fsgsbase,64", "void ullong": wrfsbase64 wrgsbase64;
    "clflushopt", "void kvoid*": clflushopt;
    "clwb", "void kvoid*": clwb;
    "rtm", "uint": xbegin;
    "rtm", "void": xend;
    "rtm", "int": xtest;
    "rtm", "void #256": xabort;
};

impl Target {
    /// Both ILs refer to a builtin by its index here.
    pub fn builtins(&self) -> &'static [TargetBuiltin] {
        match self.architecture {
            Architecture::X86_64 | Architecture::X86 => X86,
            _ => &[],
        }
    }

    /// Whether a name is of a family that the architecture's intrinsic headers keep for themselves.
    pub fn is_reserved_for_intrinsics(&self, name: &[u8]) -> bool {
        const FAMILIES: [&[u8]; 4] = [b"_mm_", b"_mm256_", b"_mm512_", b"_tile_"];
        let is_on_masks = || {
            name.windows(5).any(|part| part == b"_mask")
                && [&b"_k"[..], b"_cvt", b"_load_mask", b"_store_mask"].iter().any(|it| name.starts_with(it))
        };
        self.architecture.is_x86() && (FAMILIES.iter().any(|it| name.starts_with(it)) || is_on_masks())
    }
}
