//! `--emit=c`.

use crate::cases::{build_and_run_at, judge_all};
use crate::support::{Folder, limited, run, through_c};

const STRICT_C89: [&str; 3] = ["-std=c89", "-pedantic-errors", "-Wno-long-long"];

#[test]
fn programs_behave_alike() {
    judge_all("run", |case| {
        if let Some(reason) = case.texts("c-refuses").first() {
            case.compile(&["--emit=c"]).assert_refused(reason);
            return Ok(());
        }
        build_and_run_at(case, through_c(""), "-O0")?;
        build_and_run_at(case, through_c("--c-inline"), "-O2")
    });
}

#[test]
fn later_features_are_lowered_for_c89() {
    judge_all("c89", |case| {
        build_and_run_at(case, through_c("--c-dialect=c89"), "-O2")?;
        build_and_run_at(case, through_c("--c-dialect=c89 --c-inline"), "-O0")
    });
}

#[test]
fn programs_in_c89_behave_alike_or_are_refused() {
    judge_all("run", |case| match build_and_run_at(case, through_c("--c-dialect=c89"), "-O0") {
        Err(problem) if problem.contains("cannot be written in C89") => Ok(()),
        verdict => verdict,
    });
}

#[test]
fn text_is_as_recorded() {
    let source = "struct point { int x, y; };\nint puts(const char *);\n\
        static inline int twice(int n) { return 2 * n; }\n\
        int sum(struct point *points, int count) {\n\
          int total = 0;\n\
          for (int i = 0; i < count; i++) total += twice(points[i].x);\n\
          if (!total) puts(\"none\");\n\
          return total;\n\
        }\n";
    let folder = Folder::with(&[("a.c", source)]);
    let texts = [&[][..], &["--c-dialect=c89", "--c-inline"]].map(|options| {
        folder.portico(&[&["--emit=c", "--target=x86_64-linux-gnu", "a.c"], options].concat()).output()
    });
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("c89");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("both_dialects", texts.join("\n")));
}

#[test]
fn names_and_strings_stay_text() {
    let name = "odd \"name*/\\\n#error??=.c";
    let source = r#"int puts(const char *), strcmp(const char *, const char *);
        struct é { int $, typeof, asm; } ü = {1, 2, 3};
        static int linux = 4, portico_move = 5, portico_data_1 = 6, size_t = 7;
        int main(void) {
          int t = ü.$ + ü.typeof + ü.asm, t1 = linux + portico_move + portico_data_1 + size_t;
          puts(__builtin_FILE());
          return t != 6 || t1 != 22 || strcmp("?\?/ \1" "2 \" \\ */ \377", "\77\77\57 \0012 \42 \134 \52/ \xff");
        }"#;
    let folder = Folder::with(&[(name, &source.replace("struct é", "static struct é"))]);
    for (ours, theirs) in [("--c-dialect=gnu", &["-trigraphs"][..]), ("--c-dialect=c89", &STRICT_C89)] {
        folder.portico(&["--emit=c", ours, "-std=c11", "-g", name, "-o", "emitted.c"]).output();
        assert!(folder.read("emitted.c").is_ascii());
        run(folder.command("gcc", &["emitted.c"]).args(theirs)).output();
        assert_eq!(run(&mut limited(folder.path("a.out"))).output(), format!("{name}\n"));
    }
}

#[test]
fn refusals_name_their_cause_and_place() {
    for (source, what) in [
        ("_Thread_local int x;", "a thread-local variable"),
        ("__int128 x;", "an integer of 16 bytes"),
        ("int __attribute__((weak)) x;", "a weak symbol"),
        ("_Alignas(64) int x;", "a variable that is aligned to 64 bytes"),
        ("struct __attribute__((packed)) { char c; int i; } x;", "a packed structure"),
        ("int __attribute__((vector_size(16))) x;", "a vector"),
        ("_Atomic int x; int f(void) { return x++; }", "an atomic operation"),
        ("void f(void) { __asm__(\"\"); }", "'asm'"),
    ] {
        let folder = Folder::with(&[("a.c", &format!("\n{source}"))]);
        let ran = folder.portico(&["--emit=c", "--c-dialect=c89", "a.c", "-o", "emitted.c"]);
        ran.assert_refused(&format!("error: {what} cannot be written in C89"));
        assert!(ran.stderr.contains("a.c:2:"), "{}", ran.stderr);
        assert_eq!(folder.names(), ["a.c"]);
        folder.portico(&["--emit=c", "a.c"]).output();
    }
    let folder = Folder::with(&[("a.c", "int x;")]);
    folder.portico(&["--c-inline", "-c", "a.c"]).assert_refused("need '--emit=c'");
    folder.portico(&["--emit=c", "--c-dialect=c11", "a.c"]).assert_refused("'--c-dialect=c11'");
}

#[test]
fn a_compiler_that_would_get_it_wrong_rejects_it() {
    let folder = Folder::with(&[("a.cpp", "struct pair { char c; int i; } x;\nint main() { return x.i; }")]);
    folder.portico(&["--emit=c", "a.cpp", "-o", "a.c"]).output();
    let compile = |compiler, options: &[&str]| run(folder.command(compiler, options).args(["-c", "a.c"]));
    compile("gcc", &["-fexceptions"]).output();
    compile("gcc", &[]).assert_refused("needs -fexceptions");
    compile("gcc", &["-fexceptions", "-fpack-struct"]).assert_refused("the layout of struct pair");
    compile("gcc", &["-fexceptions", "-m32"]).assert_refused("GNU C for x86_64");
    compile("clang-22", &["-fexceptions", "-O2"]).assert_refused("-fno-strict-aliasing");
}

#[test]
fn gdb_shows_the_original_lines() {
    let program = "struct Adder {\n  int add(int a, int b) {\n    return a + b; // here\n  }\n};\n\
        int main() {\n  return Adder().add(40, 2) != 42;\n}\n";
    let folder = Folder::with(&[("main.cpp", program)]);
    run(through_c("").current_dir(folder.path("")).args(["-g", "main.cpp"])).output();
    let mut gdb = folder.command("gdb", &["-nx", "-batch", "a.out"]);
    let session =
        run(gdb.args(["break main.cpp:3", "run", "backtrace"].iter().flat_map(|it| ["-ex", it]))).stdout;
    for wanted in ["a=40, b=2) at ", "main.cpp:3", "return a + b; // here", "main.cpp:7"] {
        assert!(session.contains(wanted), "no {wanted:?} in\n{session}");
    }
}

#[test]
fn long_chains_and_deep_nests_take_linear_room() {
    let (chain, depth) = (20_000, 4_000);
    let text = format!(
        "int f(int x) {{\nx = x{};\n{}x++;\n{}{};\nreturn x;\n}}\n",
        " + x".repeat(chain),
        "if (x--) x++;\nelse ".repeat(chain / 4),
        "{ int y = x;\n".repeat(depth),
        "}\n".repeat(depth)
    );
    let emitted = Folder::with(&[("long.c", &text)]).portico(&["--emit=c", "-w", "long.c"]).output();
    assert!(emitted.matches(" + x").count() >= chain);
    assert!(emitted.len() < 30 * text.len(), "{} bytes from {}", emitted.len(), text.len());
}
