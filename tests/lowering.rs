//! What lowering keeps, drops and refuses, as the lowered IL shows it.

use crate::support::{Folder, Ran};

fn lower(flags: &[&str], text: &str) -> Ran {
    let arguments = [flags, &["--verify-il", "--emit=lowered-il", "-w", "a.c"]].concat();
    Folder::with(&[("a.c", text)]).portico(&arguments)
}

#[test]
fn only_what_is_reached_is_emitted() {
    let text = "int missing(void); static int dropped(void) { return missing(); }
        static int reached(void) { return 1; } int (*root)(void) = reached;
        __attribute__((used)) static int kept; inline int offered(void) { return 2; }
        int caller(void) { return offered(); }";
    let (plain, optimized) = (lower(&[], text).output(), lower(&["-O2"], text).output());
    for (name, is_there) in [("@missing", false), ("@dropped", false), ("@reached", true), ("@kept", true)] {
        assert_eq!(plain.contains(name), is_there, "{name} in\n{plain}");
    }
    assert!(!plain.contains("return 2") && optimized.contains("return 2"), "{plain}{optimized}");
}

#[test]
fn signed_overflow_follows_the_options() {
    let text = "int next(int n) { return n + 1; }";
    assert!(lower(&[], text).output().contains("add_no_wrap"));
    assert!(!lower(&["-fwrapv"], text).output().contains("no_wrap"));
    assert!(lower(&["-ftrapv"], text).output().contains("trap"));
}

#[test]
fn data_follows_the_byte_order() {
    let text = "struct { int a : 3, b : 9; short c; } x = {1, 2, 0x304};";
    assert!(lower(&["--target=x86_64-linux-gnu"], text).output().contains(r#""\x11\x00\x04\x03""#));
    assert!(lower(&["--target=s390x-linux-gnu"], text).output().contains(r#""  \x03\x04""#));
}

#[test]
fn symbols_that_cannot_be_made() {
    for (text, reason) in [
        ("int a = 1; int b __asm__(\"a\") = 2;", "symbol 'a' is already defined"),
        ("int a(void) __attribute__((alias(\"b\")));", "aliased to undefined symbol 'b'"),
        (
            "int a(void) __attribute__((alias(\"b\"))); int b(void) __attribute__((alias(\"a\")));",
            "alias cycle",
        ),
        ("int b; int a(void) __attribute__((ifunc(\"b\")));", "resolver 'b' is not a function"),
    ] {
        lower(&[], text).assert_refused(reason);
    }
}

#[test]
fn builtins_out_of_place() {
    let wrapper = "extern inline __attribute__((gnu_inline, always_inline))";
    for (text, reason) in [
        (
            "int g(int, ...); int f(int n, ...) { return g(n, __builtin_va_arg_pack()); }".into(),
            "invalid use",
        ),
        (
            format!(
                "{wrapper} int f(int n, ...) {{ return f(n, n, __builtin_va_arg_pack()); }} int g() {{ return f(1); }}"
            ),
            "recursion",
        ),
        (
            "struct s { char a[1 << 21]; }; void f(struct s *p) { __builtin_clear_padding(p); }".into(),
            "limit of 1048576",
        ),
    ] {
        lower(&[], &text).assert_refused(reason);
    }
}

#[test]
fn a_computed_goto_skips_no_cleanup() {
    let jump = |local: &str, label_inside: &str, label_outside: &str| {
        format!(
            "void f(int n) {{ void *to = &&there; {{ {local}; goto *to; {label_inside}; }} {label_outside}; }}"
        )
    };
    let cleaned = "void close(int *); __attribute__((cleanup(close))) int handle";
    lower(&[], &jump(cleaned, "", "there:")).assert_refused("a computed 'goto' runs no destructors");
    let destroyed = jump("struct Guard { ~Guard() {} } guard", "", "there:");
    Folder::with(&[("a.cpp", &destroyed)])
        .portico(&["--emit=lowered-il", "a.cpp"])
        .assert_refused("a computed 'goto' runs no destructors");
    assert!(lower(&[], &jump(cleaned, "there:", "")).output().contains("@close"));
    assert!(lower(&[], &jump("int array[n]", "", "there:")).output().contains("alloca"));
}

#[test]
fn a_lambda_does_not_know_the_size_of_a_captured_array() {
    let lower = |body: &str| {
        let text =
            format!("int size; int f() {{ int row[size]; size++; return [&] {{ return {body}; }}(); }}");
        Folder::with(&[("a.cpp", &text)]).portico(&["--emit=lowered-il", "a.cpp"])
    };
    lower("sizeof row").assert_refused("a variable length array of an enclosing function");
    assert!(lower("row[1]").output().contains("alloca"));
}

#[test]
fn casts_of_the_library_are_not_called() {
    let text = "#include <memory>\n#include <utility>
        int &own(int &x) { return x; }
        int sum(int x) { return std::move(x) + std::forward<int>(x) + *std::addressof(x) + std::as_const(own(x)); }";
    let lowered = lower(&["-xc++"], text).output();
    assert!(!lowered.contains("_ZSt") && lowered.matches("@_Z3ownRi").count() == 2, "{lowered}");
}
