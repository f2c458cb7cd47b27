//! `--whole-program`.

use crate::support::Folder;

/// Each folder holds a program, whose `main` says what it prints.
#[cfg(feature = "llvm")]
#[test]
fn merged_programs_run() {
    use crate::support::{limited, project_root, run, source_files};

    for name in ["c", "cxx"] {
        let (folder, sources) =
            (Folder::new(), source_files(&project_root().join("tests/whole_program").join(name)));
        let main = std::fs::read_to_string(&sources[0]).unwrap();
        let expected: Vec<_> = main.lines().filter_map(|line| line.strip_prefix("// stdout: ")).collect();
        let mut inputs: Vec<_> = sources.iter().map(|path| path.to_str().unwrap()).collect();
        let merge = |inputs: &[&str], options: &[&str]| {
            folder.portico(&[&["--whole-program", "--verify-il", "-w"], inputs, options].concat()).output();
        };
        let check = || {
            assert_eq!(run(&mut limited(folder.path("a.out"))).output().lines().collect::<Vec<_>>(), expected)
        };
        merge(&inputs, &["-g"]);
        check();
        // In the other order, with one part from an IL file, and with the whole through one.
        inputs.reverse();
        folder.portico(&["-w", "--emit=il-file", inputs[0], "-o", "part.pil"]).output();
        inputs[0] = "part.pil";
        merge(&inputs, &["--emit=il-file", "-o", "whole.pil"]);
        folder.portico(&[if name == "c" { "-O2" } else { "-O0" }, "whole.pil"]).output();
        check();
    }
}

fn merged(extension: &str, first: &str, second: &str) -> crate::support::Ran {
    let names = ["a", "b"].map(|stem| format!("{stem}.{extension}"));
    let folder = Folder::with(&[(&names[0], first), (&names[1], second)]);
    folder.portico(&["--whole-program", "--verify-il", "--emit=il", &names[0], &names[1]])
}

#[track_caller]
fn assert_clashes(extension: &str, rows: &[[&str; 3]]) {
    for [first, second, message] in rows {
        let ran = merged(extension, first, second);
        ran.assert_refused(message);
        let has_place =
            |stem| ran.stderr.lines().any(|line| line.starts_with(&format!("{stem}.{extension}:1:")));
        assert!(
            has_place("a") && has_place("b") && ran.stderr.matches("error: ").count() == 1,
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_clash_in_c_is_reported_with_both_places() {
    assert_clashes(
        "c",
        &[
            ["int x;", "extern long x;", "'x' has type 'long' here, but 'int' in another file"],
            ["int x[3];", "extern int x[4];", "has type 'int[4]' here"],
            ["const int x = 1;", "extern int x;", "has type 'int' here"],
            ["int f(int);", "int f(int, int);", "has type 'int (int, int)' here"],
            ["int f(float x) { return x; }", "int f();", "has type 'int ()' here"],
            ["int x;", "int x;", "multiple definition of 'x'"],
            ["void f(void) {}", "void f(void) {}", "multiple definition of 'f'"],
            ["int x;", "void x(void);", "only one is a function"],
            ["_Thread_local int x;", "extern int x;", "only one is thread-local"],
            [
                "struct s { int a; } *p, *q;",
                "extern struct s { long a; } *p, *q;",
                "the member 'a' has type 'long' here",
            ],
            ["struct s { int a; } p;", "extern struct s { int b; } p;", "the member 'a' in place of 'b'"],
            ["struct s { int a; } p;", "extern struct s { int a, b; } p;", "different numbers of members"],
            ["struct s { int a : 2; } p;", "extern struct s { int a : 3; } p;", "the width of 'a' differs"],
            [
                "struct s { char c; int a; } p;",
                "extern struct __attribute__((packed)) s { char c; int a; } p;",
                "layouts differ",
            ],
            ["struct s { int a; } p;", "extern struct t { int a; } p;", "has type 'struct t' here"],
            ["enum e { A, B } p;", "extern enum e { A, B = 2 } p;", "the enumerator 'B' differs"],
        ],
    );
}

#[test]
fn a_broken_one_definition_rule_is_reported_with_both_places() {
    assert_clashes(
        "cpp",
        &[
            ["struct S { int a; };", "struct S { float a; };", "'S' is defined differently in another file"],
            ["struct B {}; struct S : B {};", "struct S {};", "their bases differ"],
            [
                "struct S { virtual void f(), g(); };",
                "struct S { virtual void g(), f(); };",
                "virtual functions differ",
            ],
            ["struct S { ~S(); };", "struct S {};", "constructors, destructors or access differ"],
            ["enum class E : char {};", "enum class E : int {};", "their underlying types differ"],
            ["struct E {};", "enum E {};", "only one is an enumeration"],
            ["int f(int);", "long f(int);", "'f' has type 'long (int)' here"],
            ["namespace n { int x; }", "namespace n { extern char x; }", "'n::x' has type 'char' here"],
            ["struct S { S(); }; S::S() {}", "struct S { S(); }; S::S() {}", "multiple definition of 'S::S'"],
            [
                "inline int f() { return 1; }",
                "inline int f() { return 2; }",
                "against the one-definition rule",
            ],
            [
                "inline int f(int a) { return a + 1; }",
                "int f(int a) { return a - 1; }",
                "one-definition rule",
            ],
            ["inline int x = 1;", "inline int x = 2;", "one-definition rule"],
            [
                "const int n = 1; inline int f() { return n; }",
                "const int n = 2; inline int f() { return n; }",
                "one-definition",
            ],
            [
                "template <class T> T f() { return 1; } int a = f<int>();",
                "template <class T> T f() { return 2; } int b = f<int>();",
                "'f<int>' is defined differently",
            ],
        ],
    );
}

#[test]
fn each_entity_is_kept_once() {
    let shared = "struct s { int a; }; extern struct s v; enum e { A }; int f(struct s *);";
    let folder =
        Folder::with(&[("a.c", shared), ("b.c", &format!("{shared} struct s v;")), ("c.c", "struct s *p;")]);
    let json = folder.portico(&["--whole-program", "--emit=il-json", "a.c", "b.c", "c.c"]).output();
    let il: serde_json::Value = serde_json::from_str(&json).unwrap();
    for (table, name) in
        [("records", "s"), ("fields", "a"), ("variables", "v"), ("functions", "f"), ("enumerators", "A")]
    {
        assert_eq!(il[table].as_array().unwrap().iter().filter(|it| it["name"] == name).count(), 1, "{name}");
    }
    assert_eq!(il["origin"]["merged"], serde_json::json!(["b.c", "c.c"]));
}

#[test]
fn a_repeated_definition_becomes_a_declaration() {
    let shared = "struct S { int field; int get() { return 41; } }; enum E { ONLY }; inline int value = 42;\n\
                  template <class T> struct Box { T item; };";
    let tree = merged("cpp", shared, shared).output();
    let tree = &tree[..tree.find("\nscope 0").unwrap()];
    for line in ["field field ", "integer 41 ", "enumerator ONLY ", "integer 42 "] {
        assert_eq!(tree.matches(line).count(), 1, "{line}\n{tree}");
    }
    assert_eq!(tree.matches("struct S ").count(), 2, "{tree}");
}

#[test]
fn what_cannot_be_merged_is_refused() {
    merged("c", "static int x; asm(\".long x\");", "int x;").assert_refused("an 'asm' names it");
    let named_after = "static void nop(void) { asm(\"nop\"); }";
    merged("c", named_after, named_after).output();
    let weak = "__attribute__((weak)) void f(void) {} void g(void) __attribute__((alias(\"f\")));";
    merged("c", weak, "void f(void) {}").assert_refused("an alias names this definition");
    merged("c", "int x = y;", "int z = w;").assert_refused("b.c:1:9: error");
    let folder = Folder::with(&[("a.c", "int x;"), ("b.c", "int y;"), ("c.cpp", "int z;")]);
    let merge = |other| folder.portico(&["--whole-program", "-fsyntax-only", "a.c", other]);
    merge("c.cpp").assert_refused("c.cpp cannot be merged with a.c: one is C and the other C++");
    merge("none.pil").assert_refused("none.pil: No such file");
    folder.portico(&["-ftrapv", "--emit=il-file", "b.c"]).output();
    merge("b.pil").assert_refused("only one has the feature TrappingOverflow");
}
