//! Processors and their optional features: what `-march` and `-m<feature>` choose, and the macros that say so.

use serde::{Deserialize, Serialize};

use crate::{Architecture, Target};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Processor {
    /// As `-march` names it.
    pub name: String,
    /// As `-mtune` names it.
    pub tune: Option<String>,
    /// The features of the processor itself.
    pub base_features: Vec<String>,
    /// What `-m<feature>` and `-mno-<feature>` changed, in order. These hold whatever `-march` comes later.
    pub changes: Vec<(String, bool)>,
    /// For LLVM alone, after the others and in its notation, such as `+amx-tile`.
    pub llvm_features: Vec<String>,
}

impl Processor {
    pub(crate) fn new(name: &str, features: &[&str]) -> Self {
        let base_features = features.iter().map(|&feature| feature.into()).collect();
        Self { name: name.into(), base_features, ..Self::default() }
    }
}

/// Each x86 feature, by GCC's name, with those that it directly needs.
const X86_FEATURES: &[(&str, &str)] = &[
    ("80387", ""),
    ("fxsr", ""),
    ("mmx", ""),
    ("sse", ""),
    ("sse2", "sse"),
    ("sse3", "sse2"),
    ("ssse3", "sse3"),
    ("sse4.1", "ssse3"),
    ("sse4.2", "sse4.1"),
    ("sse4a", "sse3"),
    ("avx", "sse4.2 xsave"),
    ("avx2", "avx"),
    ("fma", "avx"),
    ("f16c", "avx"),
    ("avx512f", "avx2"),
    ("avx512cd", "avx512f"),
    ("avx512dq", "avx512f"),
    ("avx512bw", "avx512f"),
    ("avx512vl", "avx512f"),
    ("avx512vbmi", "avx512bw"),
    ("avx512vbmi2", "avx512bw"),
    ("avx512vnni", "avx512f"),
    ("avx512vpopcntdq", "avx512f"),
    ("avx512ifma", "avx512f"),
    ("avx512bitalg", "avx512bw"),
    ("avx512bf16", "avx512bw"),
    ("avx512fp16", "avx512bw"),
    ("avxvnni", "avx2"),
    ("fma4", "avx sse4a"),
    ("xop", "fma4"),
    ("aes", "sse2"),
    ("pclmul", "sse2"),
    ("sha", "sse2"),
    ("gfni", "sse2"),
    ("vaes", "avx2 aes"),
    ("vpclmulqdq", "avx pclmul"),
    ("popcnt", ""),
    ("crc32", ""),
    ("lzcnt", ""),
    ("bmi", ""),
    ("bmi2", ""),
    ("adx", ""),
    ("movbe", ""),
    ("cx16", ""),
    ("sahf", ""),
    ("xsave", ""),
    ("xsaveopt", "xsave"),
    ("xsavec", "xsave"),
    ("xsaves", "xsave"),
    ("fsgsbase", ""),
    ("rdrnd", ""),
    ("rdseed", ""),
    ("prfchw", ""),
    ("clflushopt", ""),
    ("clwb", ""),
    ("rtm", ""),
    ("rdpid", ""),
];

/// Code takes a feature's macro to promise its intrinsics, so these features define none.
fn lacks_intrinsics(feature: &str) -> bool {
    feature.starts_with("avx512") || matches!(feature, "avxvnni" | "sse4a" | "fma4" | "xop")
}

/// Each x86 processor, the one that it extends, and what it adds.
const X86_PROCESSORS: &[(&str, &str, &str)] = &[
    ("i686", "", "80387"),
    ("pentium4", "i686", "fxsr mmx sse2"),
    ("x86-64", "pentium4", ""),
    ("k8", "x86-64", ""),
    ("x86-64-v2", "x86-64", "cx16 sahf sse4.2"),
    ("x86-64-v3", "x86-64-v2", "avx2 bmi bmi2 f16c fma lzcnt movbe"),
    ("x86-64-v4", "x86-64-v3", "avx512bw avx512cd avx512dq avx512vl"),
    ("nocona", "x86-64", "cx16 sse3"),
    ("core2", "nocona", "sahf ssse3"),
    ("silvermont", "nehalem", "movbe pclmul prfchw rdrnd"),
    ("nehalem", "x86-64-v2", ""),
    ("corei7", "nehalem", ""),
    ("westmere", "nehalem", "pclmul"),
    ("sandybridge", "westmere", "avx xsaveopt"),
    ("ivybridge", "sandybridge", "f16c fsgsbase rdrnd"),
    ("corei7-avx", "sandybridge", ""),
    ("core-avx-i", "ivybridge", ""),
    ("haswell", "ivybridge", "avx2 bmi bmi2 fma lzcnt movbe"),
    ("core-avx2", "haswell", ""),
    ("broadwell", "haswell", "adx prfchw rdseed"),
    ("skylake", "broadwell", "aes clflushopt xsavec xsaves"),
    ("skylake-avx512", "skylake", "avx512bw avx512cd avx512dq avx512vl clwb"),
    ("cascadelake", "skylake-avx512", "avx512vnni"),
    ("cannonlake", "skylake", "avx512cd avx512dq avx512ifma avx512vbmi avx512vl sha"),
    (
        "icelake-client",
        "cannonlake",
        "avx512bitalg avx512vbmi2 avx512vnni avx512vpopcntdq gfni rdpid vaes vpclmulqdq",
    ),
    ("icelake-server", "icelake-client", "clwb"),
    ("tigerlake", "icelake-client", "clwb"),
    ("sapphirerapids", "icelake-server", "avx512bf16 avx512fp16 avxvnni"),
    ("alderlake", "skylake", "avxvnni clwb gfni rdpid sha vaes vpclmulqdq"),
    ("znver1", "skylake", "sha sse4a"),
    ("znver2", "znver1", "clwb rdpid"),
    ("znver3", "znver2", "vaes vpclmulqdq"),
];

fn needs(feature: &str) -> impl Iterator<Item = &'static str> + use<> {
    X86_FEATURES.iter().find(|row| row.0 == feature).map_or("", |row| row.1).split_whitespace()
}

fn depends_on(feature: &str, other: &str) -> bool {
    feature == other || needs(feature).any(|needed| depends_on(needed, other))
}

fn x86_processor_features(name: &str) -> Option<Vec<String>> {
    let &(_, parent, added) = X86_PROCESSORS.iter().find(|row| row.0 == name)?;
    let mut features = x86_processor_features(parent).unwrap_or_default();
    features.extend(added.split_whitespace().map(String::from));
    Some(features)
}

/// The highest x86-64 level that the machine we run on has, and what it has besides.
#[cfg(target_arch = "x86_64")]
fn native_processor() -> Option<(&'static str, Vec<&'static str>)> {
    macro_rules! has {
        ($($feature:tt)*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
    }
    let levels = [
        ("x86-64-v2", has!("cmpxchg16b" "popcnt" "sse4.2")),
        ("x86-64-v3", has!("avx2" "bmi1" "bmi2" "f16c" "fma" "lzcnt" "movbe")),
        ("x86-64-v4", has!("avx512bw" "avx512cd" "avx512dq" "avx512vl")),
    ];
    macro_rules! each {
        ($($feature:tt)*) => { [$(($feature, has!($feature))),*] };
    }
    let same_name =
        each!("sse3" "ssse3" "sse4.1" "avx" "f16c" "aes" "sha" "adx" "rdseed" "gfni" "vaes" "vpclmulqdq");
    let others = same_name.into_iter().chain([("pclmul", has!("pclmulqdq")), ("rdrnd", has!("rdrand"))]);
    let level = levels.iter().take_while(|level| level.1).last().map_or("x86-64", |level| level.0);
    Some((level, others.filter(|feature| feature.1).map(|feature| feature.0).collect()))
}

#[cfg(not(target_arch = "x86_64"))]
fn native_processor() -> Option<(&'static str, Vec<&'static str>)> {
    None
}

impl Target {
    /// Applies what follows `-m` in `-march=haswell`, `-mtune=generic`, `-mavx2` or `-mno-sse`.
    pub fn apply_machine_option(&mut self, option: &str) -> Result<(), String> {
        let unknown = |what: &str, name: &str| format!("unknown {what} '{name}' for {}", self.triple);
        if !self.architecture.is_x86() {
            return self.apply_variant_option(option);
        }
        if let Some((key @ ("arch" | "tune" | "cpu"), name)) = option.split_once('=') {
            let (name, extra) =
                (name == "native").then(native_processor).flatten().unwrap_or((name, Vec::new()));
            let features = x86_processor_features(name)
                .filter(|_| self.architecture == Architecture::X86 || !matches!(name, "i686" | "pentium4"));
            match (key, features) {
                ("arch", Some(features)) => {
                    self.processor.name = name.into();
                    self.processor.base_features = features;
                    self.processor.base_features.extend(extra.into_iter().map(String::from));
                }
                (_, Some(_)) => self.processor.tune = Some(name.into()),
                ("tune", None) if name == "generic" => self.processor.tune = Some(name.into()),
                _ if name == self.processor.name => {}
                _ => return Err(unknown("processor", name)),
            }
            return Ok(());
        }
        let (name, is_on) = option.strip_prefix("no-").map_or((option, true), |name| (name, false));
        let names: &[&str] = match (name, is_on) {
            ("fpmath=sse", true) if self.architecture == Architecture::X86_64 => &[],
            ("general-regs-only", true) => {
                return ["no-80387", "no-mmx", "no-sse"]
                    .iter()
                    .try_for_each(|o| self.apply_machine_option(o));
            }
            ("sse4", true) => &["sse4.2"],
            ("sse4", false) => &["sse4.1"],
            ("abm", _) => &["lzcnt", "popcnt"],
            // These only tune GCC's code.
            (
                "prefer-avx128"
                | "avx256-split-unaligned-load"
                | "avx256-split-unaligned-store"
                | "vzeroupper",
                _,
            ) => &[],
            (_, true)
                if matches!(
                    name.strip_prefix("prefer-vector-width="),
                    Some("none" | "128" | "256" | "512")
                ) =>
            {
                &[]
            }
            _ if X86_FEATURES.iter().any(|row| row.0 == name) => &[name],
            _ => return Err(unknown("feature", name)),
        };
        self.processor.changes.extend(names.iter().map(|&name| (name.into(), is_on)));
        Ok(())
    }

    /// The target that an LLVM target machine with these settings generates code for.
    pub fn from_llvm(triple: &str, processor: &str, features: &str) -> Result<Self, String> {
        let mut target = Self::from_triple(triple)
            .ok_or_else(|| format!("unknown target '{triple}': describe it in a target file"))?;
        target.llvm_triple = triple.into();
        let features: Vec<_> = features.split(',').filter(|feature| !feature.is_empty()).collect();
        let is_x86 = target.architecture.is_x86();
        if !matches!(processor, "" | "generic") {
            target.processor.name = processor.into();
            match x86_processor_features(processor) {
                _ if !is_x86 => {}
                Some(own) => target.processor.base_features = own,
                // Whether it has AVX decides how vectors are passed.
                None if features.is_empty() => {
                    return Err(format!("unknown processor '{processor}': list its features too"));
                }
                None => {}
            }
        }
        if triple.starts_with("arm") {
            target.processor.changes.push(("thumb-mode".into(), false));
        }
        for feature in features {
            let (name, is_on) = (feature.trim_start_matches(['+', '-']), !feature.starts_with('-'));
            let name = if name == "x87" { "80387" } else { name };
            if !is_x86 || X86_FEATURES.iter().any(|row| row.0 == name) {
                target.processor.changes.push((name.into(), is_on));
            } else {
                target.processor.llvm_features.push(feature.into());
            }
        }
        target.check().map(|()| target)
    }

    /// This target as a function with `__attribute__((target(text)))` sees it.
    pub fn with_attribute(&self, text: &str) -> Result<Self, String> {
        let mut target = self.clone();
        for option in text.split(',').map(str::trim).filter(|&option| option != "default") {
            target.apply_machine_option(option)?;
        }
        Ok(target)
    }

    /// By GCC's name for it. The empty name is always had.
    pub fn has_feature(&self, feature: &str) -> bool {
        let last_change = self.processor.changes.iter().rfind(|(changed, is_on)| {
            if *is_on { depends_on(changed, feature) } else { depends_on(feature, changed) }
        });
        last_change.map(|change| change.1).unwrap_or_else(|| {
            feature.is_empty()
                || self.processor.base_features.iter().any(|had| depends_on(had, feature))
                || (matches!(feature, "popcnt" | "crc32") && self.has_feature("sse4.2"))
        })
    }

    /// The first that this target lacks of what a builtin's features or a `target` attribute's text ask for.
    /// `32` and `64` ask for that width of pointer.
    pub fn missing_feature(&self, options: &str) -> Option<String> {
        // Most ask for one feature, and it is there.
        if self.has_feature(options) {
            return None;
        }
        let mut asked = Self { processor: Processor::default(), ..self.clone() };
        for option in options.split(',').map(str::trim) {
            if option.parse().is_ok_and(|bits: u32| bits != self.pointer_bits() && matches!(bits, 32 | 64)) {
                return Some(option.into());
            }
            _ = asked.apply_machine_option(option);
        }
        let named =
            asked.processor.changes.iter().map(|change| &change.0).chain(&asked.processor.base_features);
        named.rev().find(|name| asked.has_feature(name) && !self.has_feature(name)).cloned()
    }

    /// The features in LLVM's notation, such as `+sse2,-avx`.
    pub fn llvm_features(&self) -> String {
        let mut features: Vec<String> = if self.architecture.is_x86() {
            let is_off = |name| self.processor.changes.iter().any(|change| depends_on(name, &change.0));
            let off = X86_FEATURES.iter().filter(|row| !self.has_feature(row.0) && is_off(row.0));
            let on = X86_FEATURES.iter().filter(|row| self.has_feature(row.0));
            let signed = on.map(|row| ('+', row.0)).chain(off.map(|row| ('-', row.0)));
            signed
                .map(|(sign, name)| format!("{sign}{}", if name == "80387" { "x87" } else { name }))
                .collect()
        } else {
            let base = self.processor.base_features.iter().map(|name| format!("+{name}"));
            let signed = |(name, is_on): &(String, bool)| format!("{}{name}", if *is_on { '+' } else { '-' });
            base.chain(self.processor.changes.iter().map(signed)).collect()
        };
        features.extend(self.processor.llvm_features.iter().cloned());
        features.join(",")
    }

    /// The predefined macros, with their values, that name the architecture, the processor and its features.
    pub fn machine_macros(&self) -> Vec<(String, String)> {
        let mut names: Vec<String> = match self.architecture {
            Architecture::X86_64 => "__x86_64__ __x86_64 __amd64__ __amd64",
            Architecture::X86 => "__i386__ __i386 __i686__ __i686",
            Architecture::AArch64 => {
                "__aarch64__ __AARCH64EL__ __ARM_64BIT_STATE __ARM_ARCH_8A __ARM_ARCH_ISA_A64 \
                 __ARM_ARCH_PROFILE=65 __ARM_FP=14 __ARM_PCS_AAPCS64 __ARM_FEATURE_UNALIGNED"
            }
            Architecture::Arm => {
                "__arm__ __ARMEL__ __ARM_32BIT_STATE __ARM_ARCH=7 __ARM_ARCH_7A__ __ARM_ARCH_PROFILE=65 \
                 __ARM_EABI__ __ARM_PCS_VFP __VFP_FP__ \
                 __ARM_FEATURE_UNALIGNED"
            }
            Architecture::RiscV64 => {
                "__riscv __riscv_xlen=64 __riscv_flen=64 __riscv_float_abi_double __riscv_mul __riscv_div \
                 __riscv_muldiv __riscv_atomic __riscv_fdiv __riscv_fsqrt __riscv_cmodel_medany"
            }
            Architecture::SystemZ => "__s390__ __s390x__ __zarch__ __LONG_DOUBLE_128__",
            Architecture::Other => "",
        }
        .split_whitespace()
        .map(String::from)
        .collect();
        names.extend(self.variant_macros().map(String::from));
        if self.architecture.is_x86() {
            names.push("__GCC_ASM_FLAG_OUTPUTS__".into());
            for &(feature, _) in X86_FEATURES.iter().filter(|row| self.has_feature(row.0)) {
                let upper = feature.to_uppercase().replace('.', "_");
                match feature {
                    "80387" | "cx16" => {}
                    _ if lacks_intrinsics(feature) => {}
                    "sahf" => names.push("__LAHF_SAHF__".into()),
                    _ => names.push(format!("__{upper}__")),
                }
                if matches!(feature, "sse" | "sse2") && self.architecture == Architecture::X86_64 {
                    names.push(format!("__{upper}_MATH__"));
                }
            }
        }
        let split = |name: &String| {
            let (name, value) = name.split_once('=').unwrap_or((name, "1"));
            (name.into(), value.into())
        };
        names.iter().map(split).chain(self.macros.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::Target;

    fn with(options: &str) -> Target {
        Target::x86_64_linux().with_attribute(options).unwrap()
    }

    #[test]
    fn a_feature_brings_what_it_needs_and_takes_away_what_needs_it() {
        assert!(with("avx2").has_feature("ssse3") && with("avx2").has_feature("popcnt"));
        let target = with("avx2,no-sse4.1");
        assert!(target.has_feature("ssse3") && !target.has_feature("avx") && !target.has_feature("popcnt"));
    }

    #[test]
    fn a_named_feature_outlasts_a_later_processor() {
        let target = with("no-avx,arch=haswell");
        assert!(target.has_feature("bmi2") && !target.has_feature("fma"));
        assert!(target.llvm_features().contains("-avx2"));
    }

    #[test]
    fn macros_follow_features() {
        let has = |target: Target, name| target.machine_macros().iter().any(|row| row.0 == name);
        assert!(has(with("sse4.2"), "__SSE4_1__") && !has(with("no-sse2"), "__SSE2__"));
    }

    #[test]
    fn a_feature_without_intrinsics_has_no_macro() {
        let names: Vec<_> = with("arch=x86-64-v4").machine_macros().into_iter().map(|row| row.0).collect();
        assert!(names.contains(&"__AVX2__".into()) && !names.iter().any(|name| name.contains("AVX512")));
    }

    #[test]
    fn the_missing_feature_is_one_that_was_asked_for() {
        let missing = |has: &str, asked: &str| with(has).missing_feature(asked);
        assert_eq!(missing("avx", "sse4.1,avx2").as_deref(), Some("avx2"));
        assert_eq!(missing("avx2", "sse4,64,no-bmi"), None);
        assert_eq!(missing("sse3", "32").as_deref(), Some("32"));
        assert!(
            missing("avx2", "arch=haswell").is_some() && missing("arch=skylake", "arch=haswell").is_none()
        );
    }

    #[test]
    fn unknown_names_are_refused() {
        let refusal = Target::x86_64_linux().with_attribute("arch=i686").unwrap_err();
        assert_eq!(refusal, "unknown processor 'i686' for x86_64-linux-gnu");
    }
}
