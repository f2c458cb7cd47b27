//! What the command line tells a back end. The default is `-O0` for a position-independent executable.

use crate::TlsModel;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodegenOptions {
    pub optimization: Optimization,
    pub debug: DebugLevel,
    /// `-gdwarf-N`; 5 if not given.
    pub dwarf_version: Option<u8>,
    /// `-gcolumn-info`. Preprocessing moves columns, so with them distcc gives other objects.
    pub debug_columns: bool,
    /// The directory that relative file names in debug information start from.
    pub compilation_directory: Vec<u8>,
    /// `-fdebug-prefix-map=OLD=NEW`; the last that matches holds.
    pub debug_prefix_map: Vec<(Vec<u8>, Vec<u8>)>,
    pub relocation: Relocation,
    pub code_model: CodeModel,
    /// `-ftls-model`. A more efficient one is used where it is known to be right.
    pub tls_model: TlsModel,
    /// `-fno-plt`.
    pub no_plt: bool,
    /// `-fno-semantic-interposition`: a shared library's own definitions are the ones that it uses.
    pub no_semantic_interposition: bool,
    pub stack_protector: StackProtector,
    /// `--param ssp-buffer-size=N`: the least array that `-fstack-protector` guards; 8 if not given.
    pub protected_buffer_size: Option<u32>,
    pub stack_clash_protection: bool,
    /// `-fsanitize=address`.
    pub sanitizes_addresses: bool,
    /// `-flto`: an object also holds its code in a form that the linker can optimise with the others.
    pub optimizes_at_link_time: bool,
    /// `-fcf-protection=branch` and `=return`; `full` is both.
    pub protect_branches: bool,
    pub protect_returns: bool,
    /// `-f[no-]omit-frame-pointer`; if not given, it is omitted when optimising.
    pub omit_frame_pointer: Option<bool>,
    pub no_red_zone: bool,
    /// `-fno-asynchronous-unwind-tables`.
    pub no_unwind_tables: bool,
    /// `-fexceptions`: calls may unwind.
    pub exceptions: bool,
    pub function_sections: bool,
    pub data_sections: bool,
    /// `-fno-zero-initialized-in-bss`.
    pub no_zero_initialized_in_bss: bool,
    /// `-falign-functions=N`.
    pub function_alignment: Option<u32>,
    pub fast_math: FastMath,
    pub fp_contract: FpContract,
    /// `-fno-builtin` and `-ffreestanding`: no function is the library's by its name alone.
    pub no_builtin: bool,
    /// The names in `-fno-builtin-NAME`.
    pub no_builtin_functions: Vec<String>,
    /// `-fno-inline`: only `always_inline` functions are inlined.
    pub no_inline: bool,
    /// `-f[no-]unroll-loops` and `-f[no-]tree-vectorize`; if not given, on from `-O2`.
    pub unroll_loops: Option<bool>,
    pub vectorize: Option<bool>,
    /// `-fno-optimize-sibling-calls`.
    pub no_sibling_calls: bool,
    pub no_jump_tables: bool,
    /// `-fno-delete-null-pointer-checks`.
    pub null_pointer_is_valid: bool,
    /// `-masm=intel`: the dialect of `asm` statements.
    pub intel_asm: bool,
    /// Runs the back end's own verifier on what it builds.
    pub verify: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimization {
    #[default]
    O0,
    O1,
    O2,
    O3,
    Os,
    Oz,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DebugLevel {
    #[default]
    None,
    /// `-g1`.
    Lines,
    Full,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relocation {
    /// `-fno-pic`, `-fno-pie`.
    Static,
    #[default]
    Pie,
    Pic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeModel {
    #[default]
    Default,
    Small,
    Kernel,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StackProtector {
    #[default]
    None,
    /// `-fstack-protector`.
    Basic,
    Strong,
    All,
}

/// Whether a multiplication and an addition may become one fused operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FpContract {
    Off,
    /// Within one expression, as C allows.
    #[default]
    On,
    Fast,
}

bitflags::bitflags! {
    /// `-ffast-math` is all of them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FastMath: u8 {
        /// `-ffinite-math-only`.
        const FINITE = 1;
        const NO_SIGNED_ZEROS = 1 << 1;
        const ASSOCIATIVE = 1 << 2;
        const RECIPROCAL = 1 << 3;
        /// Library functions may be approximated: part of `-funsafe-math-optimizations`.
        const APPROXIMATE = 1 << 4;
    }
}
