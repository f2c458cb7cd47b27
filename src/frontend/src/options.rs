//! Everything that decides what a source file means.

use portico_base::{DiagnosticOptions, Dialect, Feature, Language, RenderOptions, Standard, Version};
use portico_lowered::{CodegenOptions, FpContract, Optimization, Visibility};
use portico_preprocess::{Directory, Prelude};
use portico_target::Target;

use crate::emulation::GCC_OF_CLANG;
use crate::{Emulation, Parsed, Toolchain, origin};

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub toolchain: Toolchain,
    pub standard: Standard,
    pub is_gnu: bool,
    pub cxx_standard: Standard,
    pub is_gnu_cxx: bool,
    /// What `-f` options change from the standard's defaults, in order.
    pub features: Vec<(Feature, bool)>,
    /// Overrides the toolchain's version (`-fgnuc-version=`).
    pub gcc_version: Option<Version>,
    pub emulation: Option<Emulation>,
    /// `-stdlib=libc++`.
    pub uses_libcxx: bool,
    pub preprocessor: portico_preprocess::Options,
    /// What C++ searches, in place of the preprocessor's own `directories`.
    pub cxx_directories: Vec<Directory>,
    /// Its predefined macros come after those that follow from the other options.
    pub prelude: Prelude,
    /// Source text that declares the builtins of a host.
    pub host_declarations: Vec<u8>,
    /// `-undef`.
    pub omits_predefined_macros: bool,
    pub sema: portico_sema::Options,
    pub visibility: Visibility,
    /// `-fvisibility-inlines-hidden`.
    pub hides_inline_functions: bool,
    /// `-fno-threadsafe-statics`.
    pub has_unlocked_statics: bool,
    pub codegen: CodegenOptions,
    /// The value of `__PIC__`: 1 for `-fpic`, 2 for `-fPIC`.
    pub pic_level: u8,
    pub diagnostics: DiagnosticOptions,
    pub rendering: RenderOptions,
    pub verifies_il: bool,
    /// Record where the time goes, with each interval that is at least this long.
    pub timing: Option<std::time::Duration>,
    /// Another compiler's precompiled header is an error. For a host, which may be that compiler, it is not.
    pub refuses_foreign_headers: bool,
}

impl Options {
    /// libc++ is written for the Clang of its own release, and for few others.
    pub fn emulation_for(&self, language: Language) -> Emulation {
        let libcxx = self.toolchain.libcxx_version.filter(|_| language == Language::Cxx);
        self.emulation.or(libcxx.map(Emulation::Clang)).unwrap_or(Emulation::Gcc(self.toolchain.version))
    }

    pub fn dialect(&self, language: Language) -> Dialect {
        let emulation = self.emulation_for(language);
        let version = self.gcc_version.unwrap_or(match emulation {
            Emulation::Gcc(version) => version,
            Emulation::Clang(_) => GCC_OF_CLANG,
        });
        let mut dialect = match language {
            Language::Cxx => Dialect::new(language, self.cxx_standard, self.is_gnu_cxx, version),
            _ => Dialect::new(language, self.standard, self.is_gnu, version),
        };
        if let Emulation::Clang(version) = emulation {
            dialect.emulate_clang(version);
        }
        dialect.set(Feature::AddressSanitizer, self.codegen.sanitizes_addresses);
        let level = self.codegen.optimization;
        dialect.set(Feature::Optimize, level != Optimization::O0);
        // GCC assumes strict aliasing only from -O2 on, and programs built with less rely on that.
        dialect.set(Feature::StrictAliasing, !matches!(level, Optimization::O0 | Optimization::O1));
        for &(feature, is_on) in &self.features {
            dialect.set(feature, is_on);
        }
        dialect
    }

    pub fn directories(&self, language: Language) -> &[Directory] {
        if language == Language::Cxx { &self.cxx_directories } else { &self.preprocessor.directories }
    }

    /// The options for the code of one unit.
    pub fn codegen_for(&self, parsed: &Parsed) -> CodegenOptions {
        let (dialect, mut codegen) = (&parsed.unit.compilation.dialect, self.codegen.clone());
        codegen.exceptions = dialect.has(Feature::Exceptions);
        if let Some(directory) = origin::original_directory(&parsed.unit.compilation.sources) {
            codegen.compilation_directory = directory.into();
        }
        // What the source was checked under holds, though these options do not repeat it.
        if parsed.il_file.is_some() {
            codegen.verify = true;
            codegen.no_builtin |= !dialect.has(Feature::LibraryBuiltins);
            let more = parsed
                .disabled_builtins
                .iter()
                .filter(|name| !self.codegen.no_builtin_functions.contains(name));
            codegen.no_builtin_functions.extend(more.cloned());
            let is_strict_c = dialect.language == Language::C && !dialect.has(Feature::Gnu);
            if is_strict_c && self.is_gnu && codegen.fp_contract == FpContract::On {
                codegen.fp_contract = FpContract::Off;
            }
        }
        codegen
    }
}
