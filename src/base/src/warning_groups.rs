//! GCC's groups of warnings.

/// Each group, and its direct members.
pub const GROUPS: &[(&str, &str)] = &[
    (
        "all",
        "\
        address array-bounds array-compare array-parameter bool-compare bool-operation \
        char-subscripts comment dangling-else dangling-pointer duplicate-decl-specifier enum-compare \
        format frame-address implicit infinite-recursion int-in-bool-context logical-not-parentheses \
        main maybe-uninitialized memset-elt-size memset-transposed-args misleading-indentation \
        mismatched-dealloc missing-attributes missing-braces multistatement-macros nonnull \
        nonnull-compare packed-not-aligned parentheses pointer-sign restrict return-type \
        sequence-point sizeof-array-div sizeof-pointer-div sizeof-pointer-memaccess strict-aliasing \
        strict-overflow stringop-truncation switch tautological-compare trigraphs uninitialized \
        unknown-pragmas unused vla-parameter volatile-register-var zero-length-bounds \
        aligned-new c++11-compat c++14-compat c++17-compat c++20-compat catch-value class-memaccess \
        delete-non-virtual-dtor mismatched-new-delete noexcept-type pessimizing-move \
        range-loop-construct reorder",
    ),
    (
        "extra",
        "\
        absolute-value cast-function-type clobbered empty-body enum-conversion expansion-to-defined \
        ignored-qualifiers implicit-fallthrough missing-field-initializers missing-parameter-type \
        old-style-declaration override-init shift-negative-value sign-compare string-compare \
        type-limits uninitialized deprecated-copy redundant-move sized-deallocation",
    ),
    (
        "unused",
        "\
        unused-but-set-variable unused-const-variable unused-function unused-label \
        unused-local-typedefs unused-value unused-variable",
    ),
    (
        "implicit",
        "\
        implicit-function-declaration implicit-int",
    ),
    (
        "format",
        "\
        format-contains-nul format-extra-args format-overflow format-truncation format-zero-length \
        nonnull",
    ),
    (
        "conversion",
        "\
        float-conversion sign-conversion",
    ),
];

/// Those of its subgroups too.
pub fn members(group: &str) -> Vec<&'static str> {
    let direct = GROUPS.iter().filter(|row| row.0 == group).flat_map(|row| row.1.split(' '));
    direct.flat_map(|name| members(name).into_iter().chain([name])).collect()
}

/// Whether `-W<name>` stands for the warning `tag`.
pub fn covers(name: &str, tag: &str) -> bool {
    name == tag
        || GROUPS.iter().any(|row| row.0 == name && row.1.split(' ').any(|member| covers(member, tag)))
}
