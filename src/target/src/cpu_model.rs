//! What libgcc records of the running x86 processor, for `__builtin_cpu_is` and `__builtin_cpu_supports`.
//!
//! `__cpu_model` is four 32-bit words: vendor, type, subtype, and the first 32 features. `__cpu_features2` has the rest.

/// In the order of their bits.
const FEATURES: &str = "cmov mmx popcnt sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 sse4a fma4 xop fma avx512f bmi \
    bmi2 aes pclmul avx512vl avx512bw avx512dq avx512cd avx512er avx512pf avx512vbmi avx512ifma avx5124vnniw \
    avx5124fmaps avx512vpopcntdq avx512vbmi2 gfni vpclmulqdq avx512vnni avx512bitalg avx512bf16 \
    avx512vp2intersect 3dnow 3dnowp adx abm cldemote clflushopt clwb clzero cmpxchg16b cmpxchg8b enqcmd f16c \
    fsgsbase fxsave hle ibt lahf_lm lm lwp lzcnt movbe movdir64b movdiri mwaitx osxsave pconfig pku \
    prefetchwt1 prfchw ptwrite rdpid rdrnd rdseed rtm serialize sgx sha shstk tbm tsxldtrk vaes waitpkg \
    wbnoinvd xsave xsavec xsaveopt xsaves amx-tile amx-int8 amx-bf16 uintr hreset kl aeskle widekl avxvnni \
    avx512fp16 x86-64 x86-64-v2 x86-64-v3 x86-64-v4";

/// For each of the first three words, its values from 1. A `/` parts two names for one.
const MODELS: [&str; 3] = [
    "intel amd",
    "bonnell/atom core2 corei7 amdfam10h amdfam15h silvermont/slm knl btver1 btver2 amdfam17h knm goldmont \
     goldmont-plus tremont amdfam19h",
    "nehalem westmere sandybridge barcelona shanghai istanbul bdver1 bdver2 bdver3 bdver4 znver1 ivybridge \
     haswell broadwell skylake skylake-avx512 cannonlake icelake-client icelake-server znver2 cascadelake \
     tigerlake cooperlake sapphirerapids alderlake znver3 rocketlake",
];

/// Holds if a word of a libgcc variable, under a mask, has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuTest {
    pub variable: &'static str,
    pub word: u32,
    pub mask: u32,
    pub value: u32,
}

impl CpuTest {
    pub fn for_feature(name: &[u8]) -> Option<Self> {
        let bit = FEATURES.split(' ').position(|known| known.as_bytes() == name)? as u32;
        let (variable, word) = if bit < 32 { ("__cpu_model", 3) } else { ("__cpu_features2", bit / 32 - 1) };
        Some(Self { variable, word, mask: 1 << (bit % 32), value: 1 << (bit % 32) })
    }

    pub fn for_model(name: &[u8]) -> Option<Self> {
        (0..).zip(MODELS).find_map(|(word, names)| {
            let index =
                names.split(' ').position(|it| it.split('/').any(|known| known.as_bytes() == name))?;
            Some(Self { variable: "__cpu_model", word, mask: u32::MAX, value: index as u32 + 1 })
        })
    }
}
