//! Objects, libraries and programs.

use crate::support::{Folder, run};

const MAIN: &str = "#include <stdio.h>\nint answer(void);\nint main(void) { printf(\"%d\\n\", answer()); }\n";
const ANSWER: &str = "int answer(void) { return 42; }\n";

fn answer_folder() -> Folder {
    Folder::with(&[("main.c", MAIN), ("src/answer.c", ANSWER)])
}

#[track_caller]
fn assert_answers(folder: &Folder, program: &str) {
    assert_eq!(run(folder.command(program, &[]).env("LD_LIBRARY_PATH", ".")).output(), "42\n");
}

#[test]
fn outputs_have_their_usual_names() {
    let folder = answer_folder();
    folder.portico(&["-c", "-MMD", "main.c", "src/answer.c"]).output();
    folder.portico(&["-S", "src/answer.c"]).output();
    folder.portico(&["-S", "-emit-llvm", "src/answer.c"]).output();
    folder.portico(&["main.o", "answer.s"]).output();
    assert_eq!(
        folder.names().join(" "),
        "a.out answer.d answer.ll answer.o answer.s main.c main.d main.o src"
    );
    assert_eq!(folder.read("answer.d"), "answer.o: src/answer.c\n");
    assert!(folder.read("answer.ll").contains("@answer("));
    assert_answers(&folder, "./a.out");
    assert!(folder.portico(&["-S", "-o", "-", "src/answer.c"]).output().contains("answer:"));
    folder.portico(&["-c", "-o", "/dev/null", "main.c"]).output();
}

#[test]
fn programs_link_in_every_way() {
    let folder = answer_folder();
    for options in
        [&["-O2"][..], &["-static"], &["-fno-pie", "-no-pie"], &["-pthread", "-Wl,--gc-sections", "-lm"]]
    {
        folder.portico(&[&["main.c", "src/answer.c", "-o", "my program"], options].concat()).output();
        assert_answers(&folder, "./my program");
    }
    folder.portico(&["-shared", "-fPIC", "src/answer.c", "-o", "libanswer.so"]).output();
    folder.portico(&["main.c", "-L.", "-lanswer", "-o", "dynamic"]).output();
    assert_answers(&folder, "./dynamic");
    folder
        .portico(&["-shared", "-fPIC", "-fvisibility=hidden", "src/answer.c", "-o", "libhidden.so"])
        .output();
    folder.portico(&["main.c", "-L.", "-lhidden"]).assert_refused("answer");
}

#[test]
fn assembly_is_preprocessed_and_assembled() {
    let data = "\t.data\n\t.globl value\nvalue:\t.int VALUE\n\t.section .note.GNU-stack,\"\",%progbits\n";
    let folder = Folder::with(&[
        ("main.c", MAIN),
        ("data.S", data),
        ("get.c", "extern int value; int answer(void) { return value; }"),
    ]);
    folder.portico(&["-DVALUE=42", "main.c", "get.c", "data.S"]).output();
    assert_answers(&folder, "./a.out");
}

#[test]
fn a_failed_build_leaves_nothing() {
    let folder = Folder::with(&[
        ("main.c", MAIN),
        ("bad.c", "int x = ;"),
        ("asm.c", "void f(void) {\n  __asm__(\"no such instruction\");\n}"),
    ]);
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let build =
        |arguments| run(folder.command(crate::support::PORTICO, arguments).env("TMPDIR", folder.path("tmp")));
    build(&["main.c"]).assert_refused("answer");
    build(&["main.c", "bad.c"]).assert_refused("bad.c:1:9: error: ");
    build(&["-c", "-MD", "bad.c"]).assert_refused("bad.c:1:9: error: ");
    build(&["-c", "asm.c"]).assert_refused("asm.c:2:");
    assert_eq!(folder.names(), ["asm.c", "bad.c", "main.c", "tmp"]);
    assert_eq!(std::fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
}

#[test]
fn gdb_stops_on_a_line_and_prints_a_local_struct() {
    let source = "struct point { int x; double y; const char *name; };\n\
        int main(void) {\n  struct point here = { 3, 1.5, 0 };\n  here.x++;\n  return here.x - 4;\n}\n";
    let folder = Folder::with(&[("a.c", source)]);
    folder.portico(&["-g", "a.c"]).output();
    let ran = run(&mut folder.command(
        "gdb",
        &["-nx", "-batch", "-ex", "break a.c:5", "-ex", "run", "-ex", "print here", "a.out"],
    ));
    assert!(
        ran.stdout.contains("at a.c:5") && ran.stdout.contains("{x = 4, y = 1.5, name = 0x0}"),
        "{ran:#?}"
    );
}

#[test]
fn an_interrupted_build_leaves_the_old_output_and_no_scratch_folder() {
    use std::os::unix::process::ExitStatusExt;
    let source: String =
        (0..5000).map(|n| format!("int f{n}(int *p) {{ return p[{n}] / p[0]; }}\n")).collect();
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGKILL] {
        let folder = Folder::with(&[("a.c", &source), ("a.o", "old"), ("tmp/.keep", "")]);
        // The tests may have been started with signals ignored.
        let mut command = std::process::Command::new("env");
        command.args(["--default-signal", crate::support::PORTICO, "-O2", "-c", "a.c"]);
        let mut child =
            command.current_dir(folder.path("")).env("TMPDIR", folder.path("tmp")).spawn().unwrap();
        let scratch =
            || folder.path("tmp").read_dir().unwrap().flatten().map(|it| it.path()).find(|it| it.is_dir());
        // The folder for the object appears when the back end starts.
        while !scratch().is_some_and(|path| path.join("1").exists()) && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        run(&mut folder.command("sh", &["-c", &format!("kill -{signal} {}", child.id())])).output();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(folder.names(), ["a.c", "a.o", "tmp"]);
        assert_eq!(folder.read("a.o"), "old");
        assert_eq!(scratch().is_some(), signal == libc::SIGKILL);
    }
}

#[test]
fn long_forms_of_linking_options() {
    let folder = answer_folder();
    folder.portico(&["--shared", "-fPIC", "src/answer.c", "-o", "libanswer.so"]).output();
    folder.portico(&["--pie", "main.c", "-L.", "-lanswer"]).output();
    assert_answers(&folder, "./a.out");
}
