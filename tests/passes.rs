//! `--pass`. The driver needs `libportico.so` beside it, so `make test-passes` runs these.

use serde_json::Value;

use crate::support::{Folder, project_root, run};

/// Builds a library of passes in `folder`.
pub fn build_pass(folder: &Folder, source: &str, library: &str) {
    let options =
        ["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o", library, "-I"];
    run(folder.command("cc", &options).args(["include", source].map(|path| project_root().join(path))))
        .output();
}

pub const COUNT_CALLS: &str = "bindings/examples/count_calls_pass.c";

/// From the JSON: each function that has a counter, with the offset of that.
pub fn counters(json: &str) -> Vec<(String, u64)> {
    let il: Value = serde_json::from_str(json).unwrap();
    let counter = |annotation: &Value| {
        let (values, index) = (&annotation["values"], |id: &Value| id.as_u64().unwrap() as usize);
        let function = &il["functions"][index(&annotation["subject"]["Entity"]["Function"])];
        assert_eq!((&annotation["name"], &values[0]["String"]), (&"counter".into(), &function["name"]));
        assert_eq!(il["variables"][index(&values[1]["Symbol"]["entity"]["Variable"])]["name"], "call_counts");
        (function["name"].as_str().unwrap().into(), values[1]["Symbol"]["offset"].as_u64().unwrap())
    };
    il["annotations"].as_array().unwrap().iter().map(counter).collect()
}

fn traced(options: &[&str]) -> crate::support::Ran {
    let folder = Folder::with(&[
        ("a.c", "int f(void) { return 1; }\nvoid suspect(void);"),
        ("b.c", "void suspect(void) {}"),
    ]);
    build_pass(&folder, "tests/passes/trace.c", "trace.so");
    folder.portico(&[&["--pass=trace.so", "-fsyntax-only"], options].concat())
}

fn calls(ran: &crate::support::Ran) -> String {
    ran.stdout.lines().collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "run by `make test-passes`"]
fn passes_start_in_order_and_finish_in_reverse() {
    let ran = traced(&["--pass-option=two.flag", "a.c", "b.c"]);
    let units = "one unit a.c, one routine f, two unit a.c, two routine f, \
                 one unit b.c, one routine suspect, two unit b.c, two routine suspect";
    assert_eq!(
        calls(&ran),
        format!("two option flag, one start, two start, {units}, two finish, one finish")
    );
    assert!(ran.status == Some(0) && ran.stderr.starts_with("b.c:1:6: warning: it is suspect ["), "{ran:?}");
    let merged = traced(&["--whole-program", "-w", "a.c", "b.c"]).output();
    assert!(merged.contains("one unit a.c\none routine f\none routine suspect\ntwo unit a.c\n"), "{merged}");
}

#[test]
#[ignore = "run by `make test-passes`"]
fn a_pass_that_fails_stops_the_compilation() {
    for (option, message, expected) in [
        ("two.fail=start", "the pass 'two' failed to start", "two start, one finish"),
        ("one.fail=unit", "the pass 'one' failed", "two start, one unit a.c, two finish, one finish"),
        (
            "one.fail=routine",
            "a.c:1:5: error: the pass 'one' failed",
            "one routine f, two finish, one finish",
        ),
        ("two.fail=finish", "the pass 'two' failed to finish", "two routine f, two finish, one finish"),
    ] {
        let ran = traced(&["--pass-option", option, "a.c"]);
        ran.assert_refused(message);
        assert!(calls(&ran).ends_with(expected), "{ran:?}");
    }
    let ran = traced(&["-Werror", "b.c"]);
    ran.assert_refused("b.c:1:6: error: it is suspect");
    assert!(!ran.stdout.contains("two unit"));
}

#[test]
#[ignore = "run by `make test-passes`"]
fn libraries_and_options_are_checked() {
    for (option, message) in [
        ("--pass-option=three.flag", "there is no pass 'three'"),
        ("--pass-option=one.other", "the option 'other' of the pass 'one' is unknown"),
        ("--pass-option=one.fail", "needs a value"),
        ("--pass-option=one.flag=1", "takes no value"),
        ("--pass-option=one.fail=option", "is refused"),
        ("--pass=none.so", "cannot load a pass: ./none.so"),
        ("--pass=a.c", "cannot load a pass: ./a.c"),
        ("--pass=trace.so", "trace.so: there is a pass 'two' already"),
    ] {
        traced(&[option, "a.c"]).assert_refused(message);
    }
    assert!(traced(&["--help"]).output().contains("pass two 2.5\n  two.fail=STEP "));
    let folder = Folder::with(&[("a.c", "int x;")]);
    run(&mut folder.command("cc", &["-shared", "a.c", "-o", "other.so"])).output();
    folder
        .portico(&["--pass=other.so", "-fsyntax-only", "a.c"])
        .assert_refused("does not define portico_register_passes");
}

const PROGRAM: &str = "#include <stdio.h>\nstatic int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n\
                       int main(void) { return fib(10) != 55; }\n";

#[test]
#[ignore = "run by `make test-passes`"]
fn the_result_is_written_in_any_form() {
    for (source, compiler) in [("fib.c", "gcc"), ("fib.cpp", "g++")] {
        let folder = Folder::with(&[(source, PROGRAM)]);
        build_pass(&folder, COUNT_CALLS, "count.so");
        let pass = ["--pass=count.so", "--pass-option=count-calls.output=the \"counts\""];
        let passed = |options: &[&str]| folder.portico(&[&pass[..], options].concat()).output();
        let check_counts = || {
            folder.write("the \"counts\"", "");
            run(&mut folder.command("./a.out", &[])).output();
            assert_eq!(folder.read("the \"counts\""), "fib 177\nmain 1\n");
        };
        passed(&[source, "--emit=il-file", "-MD"]);
        assert!(folder.read("fib.d").contains("stdio.h"));
        let stored = counters(&folder.portico(&["--emit=il-json", "fib.pil"]).output());
        assert_eq!(stored, [("fib".into(), 0), ("main".into(), size_of::<usize>() as u64)]);
        assert!(
            folder
                .portico(&["--emit=il", "fib.pil"])
                .output()
                .contains("annotation counter \"fib\" &call_counts+0\n")
        );
        assert!(
            passed(&[source, "--emit=il", "--il-entity=main"]).contains("\n  annotation counter number 1\n")
        );
        let emitted = format!("emitted-{source}");
        passed(&[source, "--emit=source", "--keep-includes", "-o", &emitted]);
        run(&mut folder.command(compiler, &[&emitted])).output();
        check_counts();
        if cfg!(feature = "llvm") {
            passed(&[source, "-O2"]);
            check_counts();
        }
    }
}

#[cfg(feature = "llvm")]
#[test]
#[ignore = "run by `make test-passes`"]
fn a_pass_changes_c_from_an_il_file_and_the_results_merge() {
    let folder =
        Folder::with(&[("fib.c", PROGRAM), ("more.c", "#include <stdio.h>\nstatic int fib; int *p = &fib;")]);
    build_pass(&folder, COUNT_CALLS, "count.so");
    folder.portico(&["--emit=il-file", "fib.c"]).output();
    folder.portico(&["--pass=count.so", "--emit=il-file", "fib.pil", "-o", "counted.pil"]).output();
    folder.portico(&["--pass=count.so", "--emit=il-file", "more.c"]).output();
    folder.portico(&["--whole-program", "counted.pil", "more.pil"]).output();
    assert_eq!(run(&mut folder.command("./a.out", &[])).stderr, "fib 177\nmain 1\n");
}
