//! The `-f` options.

use portico_base::Feature;
use portico_lowered::{FastMath, FpContract, Relocation, StackProtector, TlsModel, Visibility};
use portico_preprocess::Charset;

use super::{Outcome, Parser, shown, unknown};
use crate::toolchain::parse_version;

const FEATURES: &[(&str, &[Feature])] = &[
    ("asm", &[Feature::GnuKeywords]),
    ("builtin", &[Feature::LibraryBuiltins]),
    ("common", &[Feature::CommonSymbols]),
    ("dollars-in-identifiers", &[Feature::DollarsInIdentifiers]),
    ("exceptions", &[Feature::Exceptions]),
    ("gnu-keywords", &[Feature::GnuKeywords]),
    ("gnu89-inline", &[Feature::Gnu89Inline]),
    ("hosted", &[Feature::Hosted, Feature::LibraryBuiltins]),
    ("math-errno", &[Feature::MathErrno]),
    ("ms-extensions", &[Feature::MicrosoftAnonymousMembers]),
    ("short-enums", &[Feature::ShortEnums]),
    ("strict-aliasing", &[Feature::StrictAliasing]),
    ("trapv", &[Feature::TrappingOverflow]),
    ("unsigned-bitfields", &[Feature::UnsignedBitFields]),
    ("wrapv", &[Feature::WrappingOverflow]),
    ("wrapv-pointer", &[Feature::WrappingPointers]),
];

/// Each means the negation of the other.
const OPPOSITES: &[(&str, &str)] = &[
    ("freestanding", "hosted"),
    ("signed-bitfields", "unsigned-bitfields"),
    ("unsigned-char", "signed-char"),
];

/// On or off, these steer only GCC's optimisers or the look of its output. A `*` ends a prefix.
const WITHOUT_EFFECT: &str = "\
    aggressive-loop-optimizations align-functions align-jumps* align-labels* align-loops* allocation-dce \
    auto-inc-dec bit-tests branch-count-reg caller-saves canonical-system-headers code-hoisting \
    combine-stack-adjustments compare-elim conserve-stack cprop-registers crossjumping cse-* \
    cx-fortran-rules cx-limited-range dce debug-types-section declone-ctor-dtor default-inline defer-pop \
    delayed-branch delete-dead-exceptions devirtualize* diagnostics-show-labels \
    diagnostics-show-line-numbers diagnostics-show-location=* diagnostics-urls* dse dwarf2-cfi-asm \
    early-inlining eliminate-unused-debug-* emit-class-debug-always emit-struct-debug-* \
    expensive-optimizations fat-lto-objects fold-simple-inlines force-addr forward-propagate \
    function-cse gcse* graphite* guess-branch-probability hoist-adjacent-loads ident if-conversion* \
    indirect-inlining inline-functions* inline-limit-* inline-limit=* inline-small-functions ipa-* ira-* \
    isolate-erroneous-paths-* ivopts large-source-files live-range-shrinkage loop-* lra-remat lto-* \
    merge-all-constants merge-constants merge-debug-strings message-length=* modulo-sched* \
    move-loop-invariants move-loop-stores optimize-register-move optimize-strlen partial-inlining \
    peel-loops peephole* predictive-commoning prefetch-loop-arrays printf-return-value random-seed=* \
    record-gcc-switches ree regmove rename-registers reorder-* rerun-* sched* section-anchors sel-sched* \
    selective-scheduling* shrink-wrap* split-ivs-in-unroller split-loops split-paths split-wide-types \
    ssa-* stdarg-opt store-merging strength-reduce thread-jumps tracer track-macro-expansion* tree-* \
    unit-at-a-time unroll-all-loops unsafe-loop-optimizations unswitch-loops use-linker-plugin \
    var-tracking* variable-expansion-in-unroller vect-cost-model* verbose-asm version-loops-for-strides \
    web whole-program";

/// These ask for what Portico does anyway, or allow what it does not do.
const ALREADY_SO: &str = "\
    allow-store-data-races no-allow-store-data-races excess-precision=fast exec-charset=UTF-8 \
    exec-charset=utf-8 extended-identifiers finite-loops no-finite-loops no-instrument-functions \
    no-keep-inline-functions no-keep-static-consts no-keep-static-functions no-non-call-exceptions \
    no-openmp no-openmp-simd pch-deps pch-preprocess no-profile-arcs no-rounding-math \
    sanitize-address-use-after-scope no-sanitize-recover* no-signaling-nans no-single-precision-constant \
    no-split-stack no-stack-check no-stack-limit strict-flex-arrays=0 no-test-coverage toplevel-reorder \
    no-trapping-math trivial-auto-var-init=uninitialized";

pub(super) fn is_listed(list: &str, name: &str) -> bool {
    list.split_whitespace()
        .any(|entry| entry.strip_suffix('*').map_or(entry == name, |prefix| name.starts_with(prefix)))
}

impl Parser {
    pub(super) fn flag(&mut self, argument: &[u8]) -> Outcome {
        let text = shown(argument);
        let written = &text[2..];
        let (name, is_on) = written.strip_prefix("no-").map_or((written, true), |name| (name, false));
        let is_known = match memchr::memchr(b'=', argument) {
            Some(_) if let Some(list) = name.strip_prefix("sanitize=") => self.sanitizers(list, is_on),
            Some(equal) => {
                is_on && self.valued_flag(&shown(&argument[2..equal]), &argument[equal + 1..]).is_some()
            }
            None => self.switch(name, is_on),
        };
        if is_known || is_listed(WITHOUT_EFFECT, name) || is_listed(ALREADY_SO, written) {
            Ok(())
        } else {
            unknown(&text)
        }
    }

    pub(super) fn fast_math(&mut self, parts: FastMath, is_on: bool) {
        let options = &mut self.line.options;
        options.codegen.fast_math.set(parts, is_on);
        if parts.is_all() {
            options.features.push((Feature::MathErrno, !is_on));
            // The toolchain then links the code that flushes subnormals to zero.
            self.for_linker(if is_on { "-ffast-math" } else { "-fno-fast-math" });
        }
    }

    fn sanitizers(&mut self, list: &str, is_on: bool) -> bool {
        if list.split(',').any(|name| matches!(name, "address" | "all")) {
            self.line.options.codegen.sanitizes_addresses = is_on;
        }
        // The address sanitizer looks for leaks too.
        !is_on
            || self.line.options.codegen.sanitizes_addresses
                && list.split(',').all(|name| matches!(name, "address" | "leak"))
    }

    fn switch(&mut self, name: &str, is_on: bool) -> bool {
        if let Some((_, opposite)) = OPPOSITES.iter().find(|pair| pair.0 == name) {
            return self.switch(opposite, !is_on);
        }
        let options = &mut self.line.options;
        if let Some((_, features)) = FEATURES.iter().find(|row| row.0 == name) {
            options.features.extend(features.iter().map(|&feature| (feature, is_on)));
            // Of -fwrapv and -ftrapv, the later holds.
            match name {
                "wrapv" if is_on => options.features.push((Feature::TrappingOverflow, false)),
                "trapv" if is_on => options.features.push((Feature::WrappingOverflow, false)),
                _ => {}
            }
            return true;
        }
        let codegen = &mut options.codegen;
        match name {
            "strict-overflow" => return self.switch("wrapv", !is_on) && self.switch("wrapv-pointer", !is_on),
            "signed-char" => self.target.char_is_signed = Some(is_on),
            "short-wchar" => self.target.has_short_wchar = is_on,
            "pack-struct" => options.sema.pack_struct = is_on.then_some(1),
            "preprocessed" => options.preprocessor.is_preprocessed = is_on,
            "pic" | "PIC" | "pie" | "PIE" => {
                options.pic_level = if name.starts_with('P') { 2 } else { 1 };
                codegen.relocation = match (is_on, name.eq_ignore_ascii_case("pic")) {
                    (true, true) => Relocation::Pic,
                    (true, false) => Relocation::Pie,
                    (false, _) => Relocation::Static,
                };
            }
            "float-store" => self.target.stores_floats = is_on,
            "lto" => codegen.optimizes_at_link_time = is_on,
            "working-directory" => self.names_working_directory = Some(is_on),
            "plt" => codegen.no_plt = !is_on,
            "semantic-interposition" => codegen.no_semantic_interposition = !is_on,
            "stack-protector" | "stack-protector-strong" | "stack-protector-all" if !is_on => {
                codegen.stack_protector = StackProtector::None
            }
            "stack-protector" => codegen.stack_protector = StackProtector::Basic,
            "stack-protector-strong" => codegen.stack_protector = StackProtector::Strong,
            "stack-protector-all" => codegen.stack_protector = StackProtector::All,
            "stack-clash-protection" => codegen.stack_clash_protection = is_on,
            "cf-protection" => (codegen.protect_branches, codegen.protect_returns) = (is_on, is_on),
            "omit-frame-pointer" => codegen.omit_frame_pointer = Some(is_on),
            "asynchronous-unwind-tables" => codegen.no_unwind_tables = !is_on,
            "unwind-tables" => codegen.no_unwind_tables &= !is_on,
            "function-sections" => codegen.function_sections = is_on,
            "data-sections" => codegen.data_sections = is_on,
            "zero-initialized-in-bss" => codegen.no_zero_initialized_in_bss = !is_on,
            "inline" => codegen.no_inline = !is_on,
            "unroll-loops" => codegen.unroll_loops = Some(is_on),
            "tree-vectorize" | "vectorize" => codegen.vectorize = Some(is_on),
            "optimize-sibling-calls" => codegen.no_sibling_calls = !is_on,
            "jump-tables" => codegen.no_jump_tables = !is_on,
            "delete-null-pointer-checks" => codegen.null_pointer_is_valid = !is_on,
            "fast-math" => self.fast_math(FastMath::all(), is_on),
            "unsafe-math-optimizations" => self.fast_math(!FastMath::FINITE, is_on),
            "finite-math-only" => self.fast_math(FastMath::FINITE, is_on),
            "signed-zeros" => self.fast_math(FastMath::NO_SIGNED_ZEROS, !is_on),
            "associative-math" => self.fast_math(FastMath::ASSOCIATIVE, is_on),
            "reciprocal-math" => self.fast_math(FastMath::RECIPROCAL, is_on),
            "diagnostics-show-caret" => options.rendering.show_source = is_on,
            "diagnostics-show-option" => options.rendering.show_option = is_on,
            "diagnostics-parseable-fixits" => options.rendering.lists_fixes = is_on,
            "diagnostics-color" | "color-diagnostics" => self.line.has_color = Some(is_on),
            "diagnostics-plain-output" => {
                (options.rendering.show_source, self.line.has_color) = (false, Some(false))
            }
            "permissive" => options.diagnostics.is_permissive = is_on,
            "show-column" => options.rendering.show_column = is_on,
            _ => {
                let Some(function) = name.strip_prefix("builtin-").filter(|_| !is_on) else { return false };
                options.sema.disabled_builtins.push(function.into());
                codegen.no_builtin_functions.push(function.into());
            }
        }
        true
    }

    fn valued_flag(&mut self, name: &str, bytes: &[u8]) -> Option<()> {
        let options = &mut self.line.options;
        let (codegen, value) = (&mut options.codegen, shown(bytes));
        let power_of_two = || value.parse().ok().filter(|number: &u32| number.is_power_of_two());
        match (name, value.as_str()) {
            ("visibility", "default") => options.visibility = Visibility::Default,
            ("visibility", "hidden") => options.visibility = Visibility::Hidden,
            ("visibility", "protected") => options.visibility = Visibility::Protected,
            ("visibility", "internal") => options.visibility = Visibility::Internal,
            ("tls-model", "global-dynamic") => codegen.tls_model = TlsModel::GlobalDynamic,
            ("tls-model", "local-dynamic") => codegen.tls_model = TlsModel::LocalDynamic,
            ("tls-model", "initial-exec") => codegen.tls_model = TlsModel::InitialExec,
            ("tls-model", "local-exec") => codegen.tls_model = TlsModel::LocalExec,
            ("fp-contract", "off") => self.fp_contract = Some(FpContract::Off),
            ("fp-contract", "on") => self.fp_contract = Some(FpContract::On),
            ("fp-contract", "fast") => self.fp_contract = Some(FpContract::Fast),
            ("cf-protection", kind @ ("full" | "branch" | "return" | "none")) => {
                codegen.protect_branches = matches!(kind, "full" | "branch");
                codegen.protect_returns = matches!(kind, "full" | "return");
            }
            ("lto", _) => codegen.optimizes_at_link_time = true,
            ("debug-compilation-dir" | "file-compilation-dir", _) => {
                codegen.compilation_directory = bytes.into()
            }
            ("excess-precision", "standard") => self.target.wants_standard_precision = true,
            ("align-functions", _) => codegen.function_alignment = Some(power_of_two()?),
            ("pack-struct", _) => {
                options.sema.pack_struct = Some(power_of_two().filter(|&align| align <= 16)?)
            }
            ("diagnostics-color", "auto") => self.line.has_color = None,
            ("diagnostics-color", "always" | "never") => self.line.has_color = Some(value == "always"),
            ("diagnostics-format", "text" | "sarif" | "sarif-stderr") => {
                self.line.writes_sarif = value != "text"
            }
            ("max-errors", _) => options.diagnostics.max_errors = value.parse().ok()?,
            ("max-include-depth", _) => options.preprocessor.max_include_depth = value.parse().ok()?,
            ("input-charset", _) => options.preprocessor.charset = Some(Charset::named(bytes)?),
            ("gnuc-version", _) => options.gcc_version = Some(parse_version(&value)?),
            ("file-prefix-map" | "debug-prefix-map" | "macro-prefix-map", _) => {
                let equal = memchr::memrchr(b'=', bytes)?;
                let map = (bytes[..equal].to_vec(), bytes[equal + 1..].to_vec());
                codegen.debug_prefix_map.extend((name != "macro-prefix-map").then(|| map.clone()));
                options.preprocessor.macro_prefix_map.extend((name != "debug-prefix-map").then_some(map));
            }
            _ => return None,
        }
        Some(())
    }
}
