//! What the back end writes, and what it refuses.

use crate::support::{Folder, PORTICO, Ran, limited, run};

fn compile(source: &str, flags: &[&str]) -> Ran {
    let folder = Folder::new();
    std::fs::write(folder.path("input.c"), source).unwrap();
    let ran = run(limited(PORTICO).current_dir(folder.path("")).args(["--verify-il", "input.c"]).args(flags));
    assert!(ran.status == Some(0) || !folder.path("input.o").exists());
    ran
}

fn assembly(source: &str, flags: &[&str]) -> String {
    let ran = compile(source, &[flags, &["-S", "-o", "-"]].concat());
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran.stdout
}

#[test]
fn errors_of_code_generation_have_their_line() {
    let cases = [
        ("", r#"__asm__("nop\n frobnicate %eax");"#, "invalid instruction mnemonic 'frobnicate'"),
        ("", r#"__asm__("" : : "i"(n));"#, "invalid operand for inline asm constraint 'i'"),
        ("", r#"__asm__("" : : "x"(*(struct { char c[3]; } *)&n));"#, "fits no register"),
        (r#"void bad(void) __attribute__((error("too big")));"#, "if (n) bad();", "attribute error: too big"),
    ];
    for (declaration, statement, message) in cases {
        for level in ["-O0", "-O2"] {
            let ran = compile(&format!("{declaration}\nvoid f(int n) {{\n{statement}\n}}\n"), &["-c", level]);
            let is_it = |line: &str| {
                line.starts_with("input.c:3:") && line.contains("error: ") && line.contains(message)
            };
            assert!(ran.status == Some(1) && ran.stderr.lines().any(is_it), "{statement} {level}: {ran:?}");
        }
    }
}

#[test]
fn an_error_in_assembly_at_file_scope_has_its_line() {
    let ran = compile("__asm__(\"nop\");\n__asm__(\".nonsense\");\n", &["-c"]);
    assert!(ran.status == Some(1) && ran.stderr.starts_with("input.c:2:"), "{ran:?}");
}

#[test]
fn what_llvm_cannot_do_is_refused_by_name() {
    let cases = [
        (r#"register long r __asm__("r12");"#, "reserving 'r12' for a global register variable"),
        (r#"register long r __asm__("r12"); void f(void) { r = 1; }"#, "variable in 'r12' is not supported"),
        (r#"void f(float x) { __asm__("" : "=f"(x)); }"#, "must name its register"),
        (r#"void f(int x) { __asm__("%w0" : : "x"(x)); }"#, "invalid operand in inline asm: '${0:w}'"),
        (r#"__attribute__((target("no-80387"))) int f(long double *p) { return *p; }"#, "needs the x87"),
        ("struct s { char a[1L << 33]; }; void g(struct s); void f(struct s *p) { g(*p); }", "2 GiB or more"),
    ];
    for (source, message) in cases {
        let ran = compile(source, &["-c"]);
        assert!(ran.status == Some(1) && ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn the_optimiser_is_told_what_c_promises() {
    let cases = [
        "int f(int n) { return n + 1 > n; }",
        "int f(int *i, float *x) { *i = 1; *x = 0; return *i; }",
        "struct s { int a, b[4]; }; struct t { int c; }; int f(struct s *p, struct t *q) { p->a = 1; q->c = 0; return p->a; }",
        "int f(int *restrict a, int *restrict b) { *a = 1; *b = 0; return *a; }",
        "int g(int) __attribute__((const)); int f(int n) { return g(n) == g(n); }",
        "int f(unsigned n) { while (n != 7) n += 2; return 1; }",
    ];
    for source in cases {
        let ir = assembly(source, &["-O2", "-emit-llvm"]);
        assert!(ir.contains("ret i32 1") && !ir.contains("br ") && !ir.contains("call "), "{source}\n{ir}");
    }
}

#[test]
fn only_expressions_lose_their_allocations() {
    let replaced =
        "extern int count; void *take(); void *operator new(decltype(sizeof 0)) { count++; return take(); }";
    for (before, body, left) in [
        ("", "delete new int(1);", None),
        ("", "delete[] new int[4]();", None),
        ("struct V { virtual ~V() {} };", "delete new V;", None),
        ("", "operator delete(operator new(4));", Some("@_Znwm")),
        ("", "operator delete(new int);", Some("@_Znwm")),
        ("struct S { void *operator new(decltype(sizeof 0)); };", "delete new S;", Some("@_ZN1SnwEm")),
        (replaced, "delete new int;", Some("@count")),
    ] {
        let folder = Folder::with(&[("a.cpp", &format!("{before} void f() {{ {body} }}"))]);
        let ir = folder.portico(&["-O2", "-S", "-emit-llvm", "a.cpp", "-o", "-"]).output();
        let function = ir.split_once("@_Z1fv()").unwrap().1.split_once("\n}").unwrap().0;
        assert!(left.map_or(!function.contains("@_Z"), |name| function.contains(name)), "{body}\n{function}");
    }
}

#[test]
fn options_reach_the_machine_code() {
    let source = "int data = 1; void g(char *); int f(void) { char b[100000]; g(b); return data; }";
    let cases = [
        ("-fPIC", "data@GOTPCREL"),
        ("-fno-plt", "g@GOTPCREL"),
        ("-ffunction-sections", ".text.f"),
        ("-fdata-sections", ".data.data"),
        ("-fstack-protector", "__stack_chk_fail"),
        ("-fstack-clash-protection", "$4096, %rsp"),
        ("-fcf-protection", "endbr64"),
        ("-fno-omit-frame-pointer", "%rsp, %rbp"),
        ("-fvisibility=hidden", ".hidden"),
    ];
    let plain = assembly(source, &["-O2"]);
    for (option, text) in cases {
        assert!(!plain.contains(text) && assembly(source, &["-O2", option]).contains(text), "{option}");
    }
    let product = "double f(double a, double b) { return a * b - 1; }";
    assert!(assembly(product, &["-O2", "-march=haswell"]).contains("vfm"));
    assert!(!assembly(product, &["-O2", "-march=haswell", "-ffp-contract=off"]).contains("vfm"));
}

#[test]
fn a_chain_of_tests_too_long_for_the_optimiser_bypasses_it() {
    for (links, is_bypassed) in [(100, false), (20_000, true)] {
        let chain: String = (0..links).map(|n| format!("if (x < {n}) return {}; else ", n % 7)).collect();
        let ir = assembly(&format!("int f(int x) {{ {chain} return -1; }}"), &["-O2", "-emit-llvm"]);
        assert_eq!(ir.contains("optnone"), is_bypassed, "{links}");
    }
}

#[test]
fn a_retained_symbol_gets_a_section_that_the_linker_keeps() {
    assert!(assembly("__attribute__((retain)) int kept = 1;", &[]).contains("\"awR\""));
    assert!(!assembly("__attribute__((used)) int kept = 1;", &[]).contains("\"awR\""));
}

#[test]
fn the_zeros_of_a_huge_array_are_not_spelt_out() {
    let text = assembly("char big[1L << 32] = {1, [1L << 31] = 2};", &[]);
    assert!(text.len() < 2000 && text.contains("2147483647"), "{text}");
}

#[test]
fn options_for_inline_functions_and_statics_hold() {
    let source = "int next(); struct __attribute__((visibility(\"default\"))) S { int f() { static int n = next(); return n; } };
        __attribute__((visibility(\"default\"))) inline int shown() { return 1; }
        template <class T> int instance() { return 2; }
        int use() { return S().f() + shown() + instance<int>(); }";
    let folder = Folder::with(&[("a.cpp", source)]);
    let assembly = |option| folder.portico(&["-S", "-fPIC", option, "a.cpp", "-o", "-"]).output();
    let hidden = |option| -> Vec<String> {
        assembly(option)
            .lines()
            .filter_map(|line| Some(line.trim().strip_prefix(".hidden")?.split_whitespace().next()?.into()))
            .collect()
    };
    assert_eq!(
        hidden("-fvisibility-inlines-hidden")
            .iter()
            .filter(|name| name.starts_with("_Z"))
            .collect::<Vec<_>>(),
        ["_ZN1S1fEv"]
    );
    assert!(hidden("-fno-visibility-inlines-hidden").iter().all(|name| !name.starts_with("_Z")));
    assert!(assembly("-fthreadsafe-statics").contains("__cxa_guard_acquire"));
    let unlocked = assembly("-fno-threadsafe-statics");
    assert!(unlocked.contains("_ZGVZN1S1fEvE1n") && !unlocked.contains("__cxa_guard"));
    for option in ["-frounding-math", "-ftrapping-math"] {
        folder.portico(&["-c", option, "a.cpp"]).assert_refused(option);
    }
}
