//! `-march`, `-mcpu` and their kin on the machines other than x86. Features have LLVM's names.

use crate::Architecture::{self, AArch64, Arm, RiscV64, SystemZ};
use crate::Target;

/// Each name for `-march` or `-mcpu`, the row that it extends, and the features that it adds.
const MODELS: &[(Architecture, &str, &str, &str)] = &[
    (AArch64, "armv8-a", "", "fp-armv8 neon"),
    (AArch64, "armv8.1-a", "armv8-a", "v8.1a crc lse rdm"),
    (AArch64, "armv8.2-a", "armv8.1-a", "v8.2a"),
    (AArch64, "armv8.3-a", "armv8.2-a", "v8.3a rcpc"),
    (AArch64, "armv8.4-a", "armv8.3-a", "v8.4a dotprod"),
    (AArch64, "armv8.5-a", "armv8.4-a", "v8.5a"),
    (AArch64, "armv8.6-a", "armv8.5-a", "v8.6a i8mm"),
    (AArch64, "cortex-a53", "armv8-a", "crc"),
    (AArch64, "cortex-a57", "armv8-a", "crc"),
    (AArch64, "cortex-a72", "armv8-a", "crc"),
    (AArch64, "cortex-a55", "armv8.2-a", "dotprod fullfp16 rcpc"),
    (AArch64, "cortex-a76", "armv8.2-a", "dotprod fullfp16 rcpc"),
    (AArch64, "neoverse-n1", "armv8.2-a", "dotprod fullfp16 rcpc"),
    (Arm, "armv7-a", "", "vfp3d16"),
    (Arm, "armv7ve", "armv7-a", "hwdiv hwdiv-arm mp"),
    (Arm, "cortex-a8", "armv7-a", ""),
    (Arm, "cortex-a9", "armv7-a", "mp"),
    (Arm, "cortex-a7", "armv7ve", ""),
    (Arm, "cortex-a15", "armv7ve", ""),
    (SystemZ, "z196", "", ""),
    (SystemZ, "arch9", "", ""),
    (SystemZ, "zEC12", "", ""),
    (SystemZ, "arch10", "", ""),
];

/// What follows `+` in `-march`, `-mfpu=` on ARM, or `_` in a RISC-V architecture string.
const EXTENSIONS: &[(Architecture, &str, &str)] = &[
    (AArch64, "fp", "fp-armv8"),
    (AArch64, "simd", "neon"),
    (AArch64, "crc", "crc"),
    (AArch64, "lse", "lse"),
    (AArch64, "rdma", "rdm"),
    (AArch64, "rcpc", "rcpc"),
    (AArch64, "dotprod", "dotprod"),
    (AArch64, "fp16", "fullfp16"),
    (AArch64, "aes", "aes"),
    (AArch64, "sha2", "sha2"),
    (AArch64, "crypto", "aes sha2"),
    (Arm, "fp", "vfp3d16"),
    (Arm, "vfpv3-d16", "vfp3d16"),
    (Arm, "vfpv3", "vfp3"),
    (Arm, "vfpv4-d16", "vfp4d16"),
    (Arm, "vfpv4", "vfp4 vfp4d16"),
    (Arm, "simd", "vfp3 neon"),
    (Arm, "neon", "vfp3 neon"),
    (Arm, "neon-vfpv4", "vfp4 vfp4d16 neon"),
    (RiscV64, "zicsr", "zicsr"),
    (RiscV64, "zifencei", "zifencei"),
    (RiscV64, "zba", "zba"),
    (RiscV64, "zbb", "zbb"),
    (RiscV64, "zbc", "zbc"),
    (RiscV64, "zbs", "zbs"),
];

/// Macros that a feature defines. Those of vector units are left out: they promise headers of intrinsics.
const FEATURE_MACROS: &[(Architecture, &str, &str)] = &[
    (AArch64, "", "__ARM_ARCH=8 __ARM_FEATURE_CLZ __ARM_FEATURE_FMA __ARM_FEATURE_IDIV"),
    (AArch64, "lse", "__ARM_FEATURE_ATOMICS"),
    (Arm, "", "__ARM_FEATURE_CLZ __ARM_ARCH_ISA_ARM __ARM_ARCH_ISA_THUMB=2"),
    (Arm, "hwdiv", "__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__"),
    (Arm, "vfp4d16", "__ARM_FEATURE_FMA"),
    (RiscV64, "c", "__riscv_compressed"),
    (RiscV64, "zba", "__riscv_zba=1000000"),
    (RiscV64, "zbb", "__riscv_zbb=1000000"),
    (RiscV64, "zbc", "__riscv_zbc=1000000"),
    (RiscV64, "zbs", "__riscv_zbs=1000000"),
];

/// Options that ask for what is so already.
const ALREADY_SO: &[(Architecture, &str)] = &[
    (AArch64, "abi=lp64 little-endian no-strict-align no-outline-atomics"),
    (Arm, "abi=aapcs-linux float-abi=hard little-endian unaligned-access"),
    (RiscV64, "abi=lp64d little-endian"),
    (SystemZ, "zarch hard-float long-double-128 no-vx"),
];

fn model_features(architecture: Architecture, name: &str) -> Option<Vec<String>> {
    let &(.., parent, added) = MODELS.iter().find(|row| (row.0, row.1) == (architecture, name))?;
    let mut features = model_features(architecture, parent).unwrap_or_default();
    features.extend(added.split_whitespace().map(String::from));
    Some(features)
}

impl Target {
    pub(crate) fn apply_variant_option(&mut self, option: &str) -> Result<(), String> {
        let architecture = self.architecture;
        let is_so = |row: &(_, &str)| row.0 == architecture && row.1.split(' ').any(|so| so == option);
        let mut change = |feature: &str, is_on| self.processor.changes.push((feature.into(), is_on));
        match (architecture, option.split_once('=').unwrap_or((option, ""))) {
            _ if ALREADY_SO.iter().any(is_so) => {}
            (AArch64 | Arm | RiscV64 | SystemZ, ("tune", name)) if name.starts_with("generic") => {}
            (_, ("arch" | "cpu" | "tune", name)) if name == self.processor.name => {}
            (Arm, ("arm" | "thumb", "")) => change("thumb-mode", option == "thumb"),
            (AArch64, ("strict-align", "")) | (Arm, ("no-unaligned-access", "")) => {
                change("strict-align", true)
            }
            (RiscV64, ("relax" | "no-relax", "")) => change("relax", option == "relax"),
            (Arm, ("fpu", name)) => self.extend(name)?,
            (RiscV64, ("arch", name)) => self.choose_riscv_extensions(name)?,
            (_, (key @ ("arch" | "cpu" | "tune"), value)) => {
                let mut parts = value.split('+');
                let name = parts.next().unwrap_or_default();
                let features = model_features(architecture, name)
                    .ok_or_else(|| format!("unknown processor '{name}' for {}", self.triple))?;
                if key != "tune" {
                    self.processor.base_features = features;
                }
                // LLVM's processors imply optional features that GCC's do not, so they only tune.
                if architecture == SystemZ && key != "tune" {
                    self.processor.name = name.into();
                } else if architecture != Arm && !name.starts_with("armv") {
                    self.processor.tune = Some(name.into());
                }
                parts.try_for_each(|extension| self.extend(extension))?;
            }
            (Architecture::Other, _) => {
                return Err("give the features of this machine in the target field 'processor'".into());
            }
            _ => return Err(format!("unknown feature '{option}' for {}", self.triple)),
        }
        Ok(())
    }

    fn extend(&mut self, extension: &str) -> Result<(), String> {
        let (name, is_on) = extension.strip_prefix("no").map_or((extension, true), |name| (name, false));
        let row = EXTENSIONS.iter().find(|row| (row.0, row.1) == (self.architecture, name));
        let row = row.ok_or_else(|| format!("unknown extension '{extension}' for {}", self.triple))?;
        self.processor.changes.extend(row.2.split(' ').map(|feature| (feature.into(), is_on)));
        Ok(())
    }

    fn choose_riscv_extensions(&mut self, name: &str) -> Result<(), String> {
        let mut parts = name.split('_');
        let is_compressed = match parts.next() {
            Some("rv64g" | "rv64imafd") => false,
            Some("rv64gc" | "rv64imafdc") => true,
            _ => return Err(format!("{} needs rv64g or rv64gc, not '{name}'", self.triple)),
        };
        self.processor.changes.retain(|change| change.0 == "relax");
        self.processor.changes.push(("c".into(), is_compressed));
        parts.try_for_each(|extension| self.extend(extension))
    }

    fn is_turned_off(&self, feature: &str) -> bool {
        self.processor.changes.iter().rfind(|change| change.0 == feature).is_some_and(|change| !change.1)
    }

    /// Refuses a processor on which LLVM would pass arguments otherwise than our plans expect.
    pub(crate) fn check_variant(&self) -> Result<(), String> {
        let needed: &[&str] = match self.architecture {
            AArch64 => &["fp-armv8", "neon"],
            Arm => &["vfp2", "vfp3d16", "fpregs", "fp64"],
            RiscV64 => &["m", "a", "f", "d"],
            _ => &[],
        };
        if let Some(feature) = needed.iter().find(|feature| self.is_turned_off(feature)) {
            return Err(format!("{} is not supported without the feature '{feature}'", self.triple));
        }
        let is_soft = self.has_feature("soft-float")
            || self.processor.llvm_features.iter().any(|feature| feature == "+soft-float");
        let has_vector_abi = self.architecture == SystemZ
            && (self.has_feature("vector")
                || !(matches!(self.processor.name.as_str(), "" | "z10" | "arch8")
                    || model_features(SystemZ, &self.processor.name).is_some()
                    || self.is_turned_off("vector")));
        match (is_soft, has_vector_abi) {
            (true, _) => Err("the feature 'soft-float' is not supported".into()),
            (_, true) => Err("the vector ABI of z13 and later is not supported".into()),
            _ => Ok(()),
        }
    }

    /// As `NAME` or `NAME=VALUE`.
    pub(crate) fn variant_macros(&self) -> impl Iterator<Item = &'static str> {
        let is_had = |row: &&(_, &str, _)| row.0 == self.architecture && self.has_feature(row.1);
        let chosen = match self.architecture {
            Arm => [
                if self.has_feature("vfp4d16") { "__ARM_FP=14" } else { "__ARM_FP=12" },
                if self.is_turned_off("thumb-mode") { "" } else { "__thumb__ __thumb2__ __THUMBEL__" },
            ],
            SystemZ if matches!(self.processor.name.as_str(), "zEC12" | "arch10") => ["__ARCH__=10", ""],
            SystemZ if matches!(self.processor.name.as_str(), "z10" | "arch8") => ["__ARCH__=8", ""],
            SystemZ => ["__ARCH__=9", ""],
            _ => [""; 2],
        };
        FEATURE_MACROS.iter().filter(is_had).map(|row| row.2).chain(chosen).flat_map(str::split_whitespace)
    }
}
