//! The `-W` options. Every warning name of GCC's is accepted, whether or not Portico gives that warning.

use portico_base::DiagnosticOptions;
use portico_base::warning_groups::{GROUPS, members};

use super::Parser;

/// GCC's names that are in no group.
const OTHER_NAMES: &str = "\
    NSObject-attribute abi address-of-packed-member aggregate-return aggressive-loop-optimizations \
    alloc-size-larger-than alloc-zero alloca alloca-larger-than arith-conversion attribute-alias \
    attribute-warning attributes bad-function-cast bidi-chars builtin-declaration-mismatch \
    builtin-macro-redefined c++-compat c11-c2x-compat c90-c99-compat c99-c11-compat cannot-profile \
    cast-align cast-qual chkp comments coverage-invalid-line-number coverage-mismatch cpp date-time \
    declaration-after-statement deprecated deprecated-declarations designated-init \
    disabled-optimization discarded-array-qualifiers discarded-qualifiers div-by-zero \
    double-promotion duplicated-branches duplicated-cond endif-labels \
    error-implicit-function-declaration float-equal format-diag format-nonliteral format-security \
    format-signedness format-y2k frame-larger-than free-nonheap-object hsa if-not-aligned \
    ignored-attributes incompatible-pointer-types init-self inline int-conversion \
    int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init larger-than logical-op \
    long-long lto-type-mismatch missing-declarations missing-format-attribute missing-include-dirs \
    missing-noreturn missing-profile missing-prototypes multichar narrowing nested-externs \
    normalized null-dereference odr old-style-definition openmp-simd overflow overlength-strings \
    override-init-side-effects packed packed-bitfield-compat padded pedantic pointer-arith \
    pointer-compare pointer-to-int-cast pragmas prio-ctor-dtor psabi redundant-decls \
    return-local-addr scalar-storage-order shadow shadow-compatible-local shadow-local \
    shift-count-negative shift-count-overflow shift-overflow sizeof-array-argument stack-protector \
    stack-usage strict-prototypes stringop-overflow stringop-overread suggest-attribute \
    suggest-final-methods suggest-final-types switch-bool switch-default switch-enum \
    switch-outside-range switch-unreachable sync-nand system-headers traditional \
    traditional-conversion trampolines trivial-auto-var-init tsan undef unreachable-code \
    unsafe-loop-optimizations unsuffixed-float-constants unused-but-set-parameter unused-macros \
    unused-result use-after-free varargs variadic-macros vector-operation-performance vla \
    vla-larger-than write-strings \
    abi-tag c++0x-compat c++11-extensions c++14-extensions c++17-extensions c++1z-compat \
    c++20-extensions c++23-extensions c++2a-compat class-conversion comma-subscript \
    conditionally-supported conversion-null ctad-maybe-unsupported ctor-dtor-privacy delete-incomplete \
    deprecated-copy-dtor deprecated-enum-enum-conversion deprecated-enum-float-conversion effc++ \
    exceptions extra-semi inaccessible-base inherited-variadic-ctor init-list-lifetime \
    interference-size invalid-imported-macros invalid-offsetof literal-suffix mismatched-tags \
    missing-requires missing-template-keyword multiple-inheritance namespaces noexcept \
    non-template-friend non-virtual-dtor old-style-cast overloaded-virtual placement-new \
    pmf-conversions redundant-tags register sign-promo strict-null-sentinel subobject-linkage \
    suggest-override synth templates terminate useless-cast vexing-parse virtual-inheritance \
    virtual-move-assign volatile zero-as-null-pointer-constant";

/// What groups imply. A warning's own option overrides that, wherever it stands.
#[derive(Debug, Default)]
pub(super) struct WarningOptions {
    enabled: Vec<(&'static str, bool)>,
    as_error: Vec<(&'static str, bool)>,
    /// An error for GCC. Clang, whose names Portico does not list, lets them pass.
    pub unknown: Vec<String>,
}

pub(crate) fn is_known_warning(name: &str) -> bool {
    GROUPS
        .iter()
        .flat_map(|row| [row.0, row.1])
        .chain([OTHER_NAMES])
        .flat_map(|list| list.split(' '))
        .any(|known| known == name)
        || name.starts_with("analyzer-")
        || !name.is_empty() && crate::all_diagnostics().any(|kind| kind.tag == name)
}

impl WarningOptions {
    pub fn apply(self, options: &mut DiagnosticOptions) {
        let is_on = |group| {
            options.enabled.get(group).or(self.enabled.iter().rfind(|row| row.0 == group).map(|row| &row.1))
        };
        if is_on("extra") == Some(&true) && is_on("unused") == Some(&true) {
            for name in ["unused-parameter", "unused-but-set-parameter"] {
                options.enabled.entry(name.into()).or_insert(true);
            }
        }
        for (implied, named) in [(self.enabled, &mut options.enabled), (self.as_error, &mut options.as_error)]
        {
            for (name, is_on) in implied.into_iter().rev() {
                named.entry(name.into()).or_insert(is_on);
            }
        }
    }
}

impl Parser {
    /// `written` is what follows `-W`.
    pub(super) fn warning(&mut self, written: &str) {
        let options = &mut self.line.options.diagnostics;
        let (rest, is_on) = written.strip_prefix("no-").map_or((written, true), |rest| (rest, false));
        let (rest, is_about_error) = match rest.strip_prefix("error=") {
            None if rest == "error-implicit-function-declaration" => (&rest[6..], true),
            name => (name.unwrap_or(rest), name.is_some()),
        };
        let (name, level) =
            rest.split_once('=').unwrap_or((if rest.is_empty() { "extra" } else { rest }, ""));
        match name {
            "error" => options.warnings_are_errors = is_on,
            "fatal-errors" => options.max_errors = is_on.into(),
            "system-headers" => options.in_system_headers = is_on,
            // As in GCC, turning off a warning that does not exist is no mistake.
            _ if is_on && !is_known_warning(name) => self.warnings.unknown.push(format!("-W{written}")),
            _ => {
                let is_on = is_on && level != "0";
                // `-Wno-all` takes back `-Wall`; it does not silence what is on by default.
                if !is_on && matches!(name, "all" | "extra") && !is_about_error {
                    let members = members(name);
                    self.warnings.enabled.retain(|row| !members.contains(&row.0));
                    options.enabled.remove(name);
                    return;
                }
                let implied = || members(name).into_iter().map(|member| (member, is_on));
                if is_about_error {
                    options.as_error.insert(name.into(), is_on);
                    self.warnings.as_error.extend(implied());
                }
                if name == "pedantic" && (is_on || !is_about_error) {
                    options.pedantic = is_on;
                } else if is_on || !is_about_error {
                    options.enabled.insert(name.into(), is_on);
                    if name == "format" && level == "2" {
                        self.warnings.enabled.push(("format-security", true));
                    }
                    self.warnings.enabled.extend(implied());
                }
            }
        }
    }
}
