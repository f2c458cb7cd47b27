//! The builtins that LLVM has as intrinsics of its own.

/// Each prefix after `llvm.x86.`, and the intrinsics under it. The builtin has the same name without the dots,
/// unless one follows `=`.
const INTRINSICS: &[(&str, &str)] = &[
    (
        "",
        "rdtsc rdpmc rdtscp rdpid sha1msg1 sha1msg2 sha1nexte sha1rnds4 sha256msg1 sha256msg2 sha256rnds2 \
         fxsave fxsave64 fxrstor fxrstor64 xgetbv xsetbv xsave xsave64 xrstor xrstor64 xsaveopt xsaveopt64 \
         xsavec xsavec64 xsaves xsaves64 xrstors xrstors64 rdfsbase.32 rdfsbase.64 rdgsbase.32 rdgsbase.64 \
         wrfsbase.32 wrfsbase.64 wrgsbase.32 wrgsbase.64 clflushopt clwb xbegin xend xtest xabort \
         flags.read.u32=readeflags_u32 flags.read.u64=readeflags_u64 flags.write.u32=writeeflags_u32 \
         flags.write.u64=writeeflags_u64 addcarry.32=addcarryx_u32 addcarry.64=addcarryx_u64 \
         subborrow.32=sbb_u32 subborrow.64=sbb_u64 rdrand.16=rdrand16_step rdrand.32=rdrand32_step \
         rdrand.64=rdrand64_step rdseed.16=rdseed_hi_step rdseed.32=rdseed_si_step rdseed.64=rdseed_di_step \
         pclmulqdq=pclmulqdq128 pclmulqdq.256=vpclmulqdq_v4di vcvtps2ph.128=vcvtps2ph vcvtps2ph.256 \
         vgf2p8mulb.128=vgf2p8mulb_v16qi vgf2p8mulb.256=vgf2p8mulb_v32qi \
         vgf2p8affineqb.128=vgf2p8affineqb_v16qi vgf2p8affineqb.256=vgf2p8affineqb_v32qi \
         vgf2p8affineinvqb.128=vgf2p8affineinvqb_v16qi vgf2p8affineinvqb.256=vgf2p8affineinvqb_v32qi",
    ),
    ("mmx.", "emms"),
    (
        "sse.",
        "rcp.ps rcp.ss rsqrt.ps rsqrt.ss min.ps min.ss max.ps max.ss cmp.ps cmp.ss cvtss2si cvttss2si \
         cvtss2si64 cvttss2si64 movmsk.ps sfence comieq.ss=comieq comilt.ss=comilt comile.ss=comile \
         comigt.ss=comigt comige.ss=comige comineq.ss=comineq ucomieq.ss=ucomieq ucomilt.ss=ucomilt \
         ucomile.ss=ucomile ucomigt.ss=ucomigt ucomige.ss=ucomige ucomineq.ss=ucomineq",
    ),
    (
        "sse2.",
        "pause min.pd min.sd max.pd max.sd cmp.pd cmp.sd cvtsd2si cvttsd2si cvtsd2si64 cvttsd2si64 \
         movmsk.pd cvtpd2dq cvttpd2dq cvtpd2ps cvtps2dq cvttps2dq packsswb.128 packuswb.128 packssdw.128 \
         pmovmskb.128 maskmov.dqu clflush lfence mfence pavg.b=pavgb128 pavg.w=pavgw128 pmulh.w=pmulhw128 \
         pmulhu.w=pmulhuw128 pmadd.wd=pmaddwd128 psad.bw=psadbw128 psll.w=psllw128 pslli.w=psllwi128 \
         psll.d=pslld128 pslli.d=pslldi128 psll.q=psllq128 pslli.q=psllqi128 psrl.w=psrlw128 \
         psrli.w=psrlwi128 psrl.d=psrld128 psrli.d=psrldi128 psrl.q=psrlq128 psrli.q=psrlqi128 \
         psra.w=psraw128 psrai.w=psrawi128 psra.d=psrad128 psrai.d=psradi128 comieq.sd=comisdeq \
         comilt.sd=comisdlt comile.sd=comisdle comigt.sd=comisdgt comige.sd=comisdge comineq.sd=comisdneq \
         ucomieq.sd=ucomisdeq ucomilt.sd=ucomisdlt ucomile.sd=ucomisdle ucomigt.sd=ucomisdgt \
         ucomige.sd=ucomisdge ucomineq.sd=ucomisdneq",
    ),
    ("sse3.", "addsub.ps addsub.pd hadd.ps hadd.pd hsub.ps hsub.pd ldu.dq=lddqu monitor mwait"),
    (
        "ssse3.",
        "phadd.w.128 phadd.d.128 phadd.sw.128 phsub.w.128 phsub.d.128 phsub.sw.128 pmadd.ub.sw.128 \
         pmul.hr.sw.128 pshuf.b.128 psign.b.128 psign.w.128 psign.d.128",
    ),
    (
        "sse41.",
        "blendvps blendvpd dpps dppd round.ps round.pd round.ss round.sd insertps=insertps128 \
         mpsadbw=mpsadbw128 packusdw=packusdw128 pblendvb=pblendvb128 phminposuw=phminposuw128 \
         ptestz=ptestz128 ptestc=ptestc128 ptestnzc=ptestnzc128",
    ),
    (
        "sse42.",
        "crc32.32.8=crc32qi crc32.32.16=crc32hi crc32.32.32=crc32si crc32.64.64=crc32di pcmpistrm128 \
         pcmpistri128 pcmpistria128 pcmpistric128 pcmpistrio128 pcmpistris128 pcmpistriz128 pcmpestrm128 \
         pcmpestri128 pcmpestria128 pcmpestric128 pcmpestrio128 pcmpestris128 pcmpestriz128",
    ),
    (
        "aesni.",
        "aesdec=aesdec128 aesdeclast=aesdeclast128 aesenc=aesenc128 aesenclast=aesenclast128 \
         aesimc=aesimc128 aeskeygenassist=aeskeygenassist128 aesdec.256=vaesdec_v32qi \
         aesdeclast.256=vaesdeclast_v32qi aesenc.256=vaesenc_v32qi aesenclast.256=vaesenclast_v32qi",
    ),
    (
        "avx.",
        "vzeroall vzeroupper ldu.dq.256=lddqu256 cvt.pd2.ps.256 cvt.pd2dq.256 cvt.ps2dq.256 cvtt.pd2dq.256 \
         cvtt.ps2dq.256 dp.ps.256 rcp.ps.256 rsqrt.ps.256 ptestz.256 ptestc.256 ptestnzc.256 addsub.ps.256 \
         addsub.pd.256 blendv.ps.256 blendv.pd.256 cmp.ps.256 cmp.pd.256 hadd.ps.256 hadd.pd.256 \
         hsub.ps.256 hsub.pd.256 max.ps.256 max.pd.256 min.ps.256 min.pd.256 movmsk.ps.256 movmsk.pd.256 \
         round.ps.256 round.pd.256 maskload.ps maskload.ps.256 maskload.pd maskload.pd.256 maskstore.ps \
         maskstore.ps.256 maskstore.pd maskstore.pd.256 vpermilvar.ps vpermilvar.ps.256 vpermilvar.pd \
         vpermilvar.pd.256 vtestz.ps vtestz.ps.256 vtestz.pd vtestz.pd.256 vtestc.ps vtestc.ps.256 \
         vtestc.pd vtestc.pd.256 vtestnzc.ps vtestnzc.ps.256 vtestnzc.pd vtestnzc.pd.256",
    ),
    (
        "avx2.",
        "phadd.w=phaddw256 phadd.d=phaddd256 phadd.sw=phaddsw256 phsub.w=phsubw256 phsub.d=phsubd256 \
         phsub.sw=phsubsw256 pmadd.ub.sw=pmaddubsw256 pmul.hr.sw=pmulhrsw256 pshuf.b=pshufb256 \
         psign.b=psignb256 psign.w=psignw256 psign.d=psignd256 mpsadbw=mpsadbw256 packssdw=packssdw256 \
         packsswb=packsswb256 packusdw=packusdw256 packuswb=packuswb256 pavg.b=pavgb256 pavg.w=pavgw256 \
         pblendvb=pblendvb256 permd=permvarsi256 permps=permvarsf256 pmadd.wd=pmaddwd256 \
         pmovmskb=pmovmskb256 pmulh.w=pmulhw256 pmulhu.w=pmulhuw256 psad.bw=psadbw256 psll.w=psllw256 \
         pslli.w=psllwi256 psll.d=pslld256 pslli.d=pslldi256 psll.q=psllq256 pslli.q=psllqi256 \
         psrl.w=psrlw256 psrli.w=psrlwi256 psrl.d=psrld256 psrli.d=psrldi256 psrl.q=psrlq256 \
         psrli.q=psrlqi256 psra.w=psraw256 psrai.w=psrawi256 psra.d=psrad256 psrai.d=psradi256 maskload.d \
         maskload.d.256 maskload.q maskload.q.256 maskstore.d maskstore.d.256 maskstore.q maskstore.q.256 \
         psllv.d=psllv4si psllv.d.256=psllv8si psrlv.d=psrlv4si psrlv.d.256=psrlv8si psrav.d=psrav4si \
         psrav.d.256=psrav8si psllv.q=psllv2di psllv.q.256=psllv4di psrlv.q=psrlv2di psrlv.q.256=psrlv4di \
         gather.d.ps=gathersiv4sf gather.d.ps.256=gathersiv8sf gather.q.ps=gatherdiv4sf \
         gather.q.ps.256=gatherdiv4sf256 gather.d.d=gathersiv4si gather.d.d.256=gathersiv8si \
         gather.q.d=gatherdiv4si gather.q.d.256=gatherdiv4si256 gather.d.pd=gathersiv2df \
         gather.d.pd.256=gathersiv4df gather.q.pd=gatherdiv2df gather.q.pd.256=gatherdiv4df \
         gather.d.q=gathersiv2di gather.d.q.256=gathersiv4di gather.q.q=gatherdiv2di \
         gather.q.q.256=gatherdiv4di",
    ),
    ("fma.", "vfmaddsub.ps vfmaddsub.pd vfmaddsub.ps.256 vfmaddsub.pd.256"),
    (
        "bmi.",
        "bextr.32=bextr_u32 bextr.64=bextr_u64 bzhi.32=bzhi_si bzhi.64=bzhi_di pdep.32=pdep_si \
         pdep.64=pdep_di pext.32=pext_si pext.64=pext_di",
    ),
];

pub fn intrinsic_for(builtin: &str) -> Option<String> {
    INTRINSICS.iter().find_map(|(prefix, entries)| {
        entries.split(' ').find_map(|entry| {
            let (intrinsic, is_match) = match entry.split_once('=') {
                Some((intrinsic, name)) => (intrinsic, name == builtin),
                None => (entry, entry.bytes().filter(|&byte| byte != b'.').eq(builtin.bytes())),
            };
            is_match.then(|| format!("llvm.x86.{prefix}{intrinsic}"))
        })
    })
}
