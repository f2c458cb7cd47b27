//! Large input is accepted; input past a limit is refused by the limit's name. A cost that grew faster
//! than the input would not end within the time that each command is given.

use crate::support::{Folder, Ran};

fn preprocess(text: &str) -> Ran {
    Folder::with(&[("a.c", text)]).portico(&["-E", "-P", "a.c"])
}

fn nested(opening: &str, middle: &str, closing: &str, depth: usize) -> String {
    [&opening.repeat(depth), middle, &closing.repeat(depth)].concat()
}

#[test]
fn include_depth() {
    preprocess("#include __FILE__\n#include __FILE__\n").assert_refused("limit of 200");
    let deep = "#if __INCLUDE_LEVEL__ < 500\n#include __FILE__\n#else\nbottom\n#endif\n";
    let ran = Folder::with(&[("a.c", deep)]).portico(&["-E", "-P", "-fmax-include-depth=600", "a.c"]);
    assert_eq!(ran.output(), "bottom\n");
}

#[test]
fn nesting_in_the_preprocessor() {
    let arguments = |depth| preprocess(&format!("#define F(x) x\n{}\n", nested("F(", "1", ")", depth)));
    assert_eq!(arguments(1000).output(), "1\n");
    let queries = preprocess(&nested("__has_builtin(", "x", ")", 100_000));
    queries.assert_refused("limit of 4096");
    let parentheses = |depth| preprocess(&format!("#if {}\nyes\n#endif\n", nested("(", "1", ")", depth)));
    assert_eq!(parentheses(4000).output(), "yes\n");
    parentheses(100_000).assert_refused("limit of 4096");
    assert_eq!(preprocess(&nested("#if 1\n", "yes\n", "#endif\n", 50_000)).output(), "yes\n");
}

#[test]
fn runaway_macros() {
    for definition in ["x x", "x ## x", "#x #x"] {
        let text = format!("#define G(x) {definition}\n#define F(x) G(x)\n{}\n", nested("F(", "a", ")", 64));
        preprocess(&text).assert_refused("limit of 33554432");
    }
}

#[test]
fn long_chains_in_the_preprocessor() {
    let chain: String = (0..50_000).map(|index| format!("#define M{index} M{}\n", index + 1)).collect();
    assert_eq!(preprocess(&(chain + "M0\n")).output(), "M50000\n");
    assert_eq!(
        preprocess(&format!("#if {}0 == 100000\nyes\n#endif\n", "1 + ".repeat(100_000))).output(),
        "yes\n"
    );
    assert_eq!(preprocess(&format!("{}__LINE__\n", "\\\n".repeat(200_000))).output(), "200001\n");
}

#[test]
fn oversized_files() {
    let folder = Folder::with(&[("embed.c", "#embed \"huge.c\"\n")]);
    std::fs::File::create(folder.path("huge.c")).unwrap().set_len(1 << 31).unwrap();
    folder.portico(&["-E", "huge.c"]).assert_refused("limit of 1073741824 bytes");
    folder.portico(&["-E", "embed.c"]).assert_refused("limit of 67108864 bytes");
}

#[test]
fn long_programs() {
    let folder = Folder::new();
    for text in [
        format!("int table[] = {{{}}};", "1,".repeat(1_000_000)),
        format!("int sum(int x) {{ return {}x; }}", "x + ".repeat(100_000)),
        format!("int find(int x) {{ {} return 0; }}", "if (x == 1) return 1; else ".repeat(20_000)),
        "char big[1L << 32] = {1};".into(),
        format!("int test(int x) {{ return {}; }}", nested("(", "x", " ? 2 : 0)", 5000)),
    ] {
        folder.write("a.c", text);
        folder.portico(&["--emit=lowered-il", "--verify-il", "a.c", "-o", "/dev/null"]).output();
    }
}

#[test]
fn uses_of_an_overloaded_name_share_its_list() {
    let stored_size = |count: usize, is_interleaved: bool| {
        let declaration = |n| format!("struct S{n} {{}}; int f(S{n});");
        let call = |n| format!("int g{n}() {{ return f(S{n}()); }}");
        let text: String = match is_interleaved {
            true => (0..count).flat_map(|n| [declaration(n), call(n)]).collect(),
            false => (0..count).map(declaration).chain((0..count).map(call)).collect(),
        };
        let folder = Folder::with(&[("a.cpp", &text)]);
        folder.portico(&["--emit=il-file", "a.cpp", "-o", "a.pil"]).output();
        std::fs::metadata(folder.path("a.pil")).unwrap().len()
    };
    for is_interleaved in [false, true] {
        assert!(stored_size(1000, is_interleaved) < 12 * stored_size(100, is_interleaved));
    }
}

#[test]
fn runaway_templates() {
    let folder = Folder::new();
    for text in [
        "template <int N> struct F { static const int v = F<N - 1>::v + F<N - 2>::v; }; int a[F<5>::v];",
        "template <int N> const int v = v<N + 1> + v<N + 2>; int a[v<0>];",
        "template <int N> constexpr int next(); template <int N> struct F { static const int v = next<N>(); };
         template <int N> constexpr int next() { return F<N + 1>::v; } int a[F<0>::v];",
        "template <int N> struct F { int v = F<N + 1>{}.v; }; constexpr int a = F<0>{}.v;",
        "template <class> struct A; template <class> struct B;
         template <class T> void f() { f<A<T>>(); f<B<T>>(); } template void f<int>();",
    ] {
        folder.write("a.cpp", text);
        folder.portico(&["-fsyntax-only", "a.cpp"]).assert_refused("limit of 900");
    }
    let sums = "template <int N> struct F { static const unsigned v = F<N - 1>::v + F<N - 2>::v; };
        template <> struct F<1> { static const unsigned v = 1; }; template <> struct F<0> { static const unsigned v = 0; };
        static_assert(F<800>::v == 1795713797u);";
    folder.write("a.cpp", sums);
    folder.portico(&["-fsyntax-only", "a.cpp"]).output();
}

#[test]
fn constants_made_of_constants() {
    let folder = Folder::new();
    let lower = |text: String| {
        folder.write("a.c", text);
        folder.portico(&["--emit=lowered-il", "a.c"])
    };
    let chain: String = (0..30_000).map(|n| format!("static const int a{} = a{n} + 1;", n + 1)).collect();
    assert!(
        lower(format!("static const int a0 = 1; {chain} int last = a30000;"))
            .output()
            .contains(r#""1u\x00\x00""#)
    );
    let doubled =
        |n| format!("typedef struct {{ T{n} a, b; }} T{m}; const T{m} v{m} = {{v{n}, v{n}}};", m = n + 1);
    let doubling: String = (0..40).map(doubled).collect();
    assert!(
        lower(format!("typedef struct {{ int x; }} T0; const T0 v0 = {{0}}; {doubling}"))
            .output()
            .contains("v40")
    );
    lower("char a[1L << 32] = {[0 ... (1L << 32) - 1] = 1};".into())
        .assert_refused("limit of 536870912 bytes");
    lower("char *a[1 << 26] = {[0 ... (1 << 26) - 1] = \"\"};".into())
        .assert_refused("limit of 536870912 bytes");
}

#[test]
fn ways_out_of_scopes() {
    let lower = |file, text: &str| Folder::with(&[(file, text)]).portico(&["--emit=lowered-il", file]);
    for (file, variable) in [("a.c", "__attribute__((cleanup(end))) int"), ("a.cpp", "struct S { ~S(); }")] {
        for jump in ["return n", "break", "continue", "goto out"] {
            let lines = |count: usize| {
                let exit = |n| format!("{{ {variable} v; if (n == {n}) {jump};");
                let body = (0..count).map(exit).collect::<String>() + &"}".repeat(count);
                let text = format!("void end(int *); int f(int n) {{ while (n--) {body} out: return 0; }}");
                lower(file, &text).output().lines().count()
            };
            assert!(lines(200) < 12 * lines(20), "{file}: {jump}");
        }
    }
    let exits: String = (0..2000).map(|n| format!("int a{n}[n]; if (n == {n}) goto l{n};")).collect();
    let labels: String = (0..2000).map(|n| format!("l{n}:;")).collect();
    lower("a.c", &format!("void f(int n) {{ {{ {exits} }} {labels} }}")).assert_refused("limit of 1048576");
}

#[test]
fn nesting_in_programs() {
    const DEPTH: usize = 1_000_000;
    let folder = Folder::new();
    for text in [
        format!("int x = {};", nested("(", "1", ")", DEPTH)),
        format!("int x = {};", nested("- ", "1", "", DEPTH)),
        format!("int x = {};", nested("{", "1", "}", DEPTH)),
        format!("int {};", nested("(", "x", ")", DEPTH)),
        format!("void f(void) {}", nested("{", "", "}", DEPTH)),
        nested("struct { ", "int x;", "} s;", DEPTH),
    ] {
        folder.write("a.c", text);
        folder.portico(&["-fsyntax-only", "-w", "a.c"]).assert_refused("limit");
    }
}
