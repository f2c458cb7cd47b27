//! Library types, virtual calls, statics and exceptions cross between Portico's objects and g++'s.

use std::process::Command;

use super::program_for;
use crate::support::{Folder, compiler_for, is_through_gcc, run, through_c};
use crate::targets::TRIPLES;

/// The compiler under test, for a machine.
pub fn ours(folder: &Folder, triple: &str) -> Command {
    let mut compiler = compiler_for("a.cpp".as_ref());
    compiler.current_dir(folder.path(""));
    compiler.args(if is_through_gcc() { vec!["-Wno-psabi"] } else { vec!["--target", triple] });
    compiler
}

pub fn theirs(folder: &Folder, triple: &str) -> Command {
    folder.command(&format!("{triple}-g++"), &["-Wno-psabi"])
}

/// The machines that the compiler under test has.
pub fn machines() -> &'static [&'static str] {
    if is_through_gcc() { &TRIPLES[..1] } else { &TRIPLES }
}

/// What the linked objects print, or else how they fail.
pub fn link_and_run(folder: &Folder, triple: &str, objects: &[&str]) -> Result<String, String> {
    // qemu-i386 mixes the cross loader with any 32-bit C library of this machine.
    run(theirs(folder, triple).args(objects).args(triple.starts_with("i686").then_some("-static"))).output();
    let ran = run(&mut program_for(triple, folder));
    if ran.status == Some(0) {
        Ok(ran.stdout)
    } else {
        Err(format!("status {:?} {}", ran.status, ran.stderr))
    }
}

/// Builds `a.cpp` with and without `-DLIBRARY`, each half by each compiler. The program's status is a line that failed.
pub fn assert_halves_agree(folder: &Folder, triple: &str, context: &str) {
    assert_halves_agree_with(folder, triple, context, &[]);
}

fn assert_halves_agree_with(folder: &Folder, triple: &str, context: &str, flags: &[&str]) {
    for library_is_ours in [true, false] {
        let (our_half, their_half) =
            if library_is_ours { ("-DLIBRARY", "-O1") } else { ("-O1", "-DLIBRARY") };
        run(ours(folder, triple).args(["-c", "a.cpp", our_half, "-o", "ours.o"]).args(flags)).output();
        run(theirs(folder, triple).args(["-c", "a.cpp", their_half, "-O0", "-o", "theirs.o"]).args(flags))
            .output();
        let outcome = link_and_run(folder, triple, &["ours.o", "theirs.o"]);
        assert_eq!(outcome, Ok(String::new()), "{triple}, {context}, built by us with {our_half}");
    }
}

#[test]
fn a_program_may_be_built_half_by_gcc() {
    for triple in machines() {
        assert_halves_agree(&Folder::with(&[("a.cpp", include_str!("mixed.cpp"))]), triple, "mixed.cpp");
    }
}

#[test]
fn coroutines_await_those_of_gcc() {
    let folder = Folder::with(&[("a.cpp", include_str!("coroutines.cpp"))]);
    for triple in machines() {
        assert_halves_agree_with(&folder, triple, "coroutines.cpp", &["-std=c++20"]);
    }
}

#[test]
fn generated_c_mixes_with_gcc() {
    for triple in TRIPLES {
        let folder = Folder::with(&[("a.cpp", include_str!("mixed.cpp"))]);
        let build = |mut compiler: Command, arguments: &[&str]| {
            run(compiler.current_dir(folder.path("")).args(["-c", "a.cpp"]).args(arguments)).output();
        };
        let assert_runs = || {
            assert_eq!(link_and_run(&folder, triple, &["library.o", "a.o"]), Ok(String::new()), "{triple}")
        };
        build(through_c(""), &["--target", triple, "-DLIBRARY", "-o", "library.o"]);
        build(theirs(&folder, triple), &["-o", "a.o"]);
        assert_runs();
        // Two files of generated C share their inline definitions too.
        if triple == TRIPLES[0] {
            build(through_c("--c-inline"), &["-o", "a.o"]);
            assert_runs();
        }
    }
}
