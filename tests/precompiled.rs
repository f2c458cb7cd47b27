//! Precompiled headers.

use std::fs;

use crate::support::{Folder, Ran, project_root, source_files};

/// Its warning is shown only when its text is read, which tells whether it was.
const HEADER: &str = "#pragma once\n#warning text\n#include \"inner.h\"\n#include <stddef.h>\n\
                      enum { FIRST = __COUNTER__ };\n#pragma pack(1)\nstatic inline int get(void) { return INNER; }\n";
const MAIN: &str = "#include \"common.h\"\nstruct s { char c; int i; };\n\
                    _Static_assert(sizeof(struct s) == 5 && __COUNTER__ == 1, \"\");\nint f(void) { return get(); }\n";

fn precompiled() -> Folder {
    let folder =
        Folder::with(&[("common.h", HEADER), ("late/inner.h", "#define INNER 7\n"), ("main.c", MAIN)]);
    assert_eq!(folder.portico(&["-Iearly", "-Ilate", "common.h"]).status, Some(0));
    folder
}

fn compile(folder: &Folder, options: &[&str]) -> Ran {
    let usual = ["-Iearly", "-Ilate", "-Winvalid-pch", "-include", "common.h", "--emit=lowered-il", "main.c"];
    folder.portico(&[options, &usual].concat())
}

#[track_caller]
fn assert_not_used(ran: Ran, reason: &str) -> String {
    let is_explained = ran.stderr.contains(&format!("common.h.gch is not used: {reason}"));
    assert!(ran.status == Some(0) && is_explained && ran.stderr.contains("#warning text"), "{ran:#?}");
    ran.stdout
}

#[test]
fn it_stands_in_for_the_text() {
    let folder = precompiled();
    let lowered = compile(&folder, &["--verify-il", "-MD", "-MF", "with.d"]).output();
    fs::remove_file(folder.path("common.h.gch")).unwrap();
    assert_eq!(compile(&folder, &["-MD", "-MF", "without.d"]).stdout, lowered);
    assert_eq!(folder.read("with.d"), folder.read("without.d"));
}

#[test]
fn one_from_other_options_is_not_used() {
    let folder = precompiled();
    for (option, reason) in [
        ("-DINNER=7", "a '-D', '-U' or '-imacros' option differs"),
        ("-std=c11", "the language, or an option that changes it, differs"),
        ("-fpack-struct", "the language, or an option that changes it, differs"),
        ("-fshort-wchar", "a target parameter differs"),
        ("-fPIC", "a predefined macro differs"),
        ("-Ilate", "the search path differs"),
        ("-Wall", "a warning option differs"),
    ] {
        assert_not_used(compile(&folder, &[option]), reason);
    }
    compile(&folder, &["-g"]).output();
}

#[test]
fn one_from_other_files_is_not_used() {
    let folder = precompiled();
    let (before, inner) = (compile(&folder, &[]).output(), folder.path("late/inner.h"));
    let modified = fs::metadata(&inner).unwrap().modified().unwrap();
    folder.write("late/inner.h", "#define INNER 8\n");
    fs::File::open(&inner).unwrap().set_modified(modified).unwrap();
    assert_ne!(assert_not_used(compile(&folder, &[]), "late/inner.h has changed"), before);
    folder.write("late/inner.h", "#define INNER 7\n");
    assert_eq!(compile(&folder, &[]).output(), before);
    folder.write("inner.h", "#define INNER 9\n");
    assert_ne!(assert_not_used(compile(&folder, &[]), "inner.h has appeared"), before);
    folder.portico(&["-Iearly", "-Ilate", "inner.h", "-o", "common.h.gch"]).output();
    assert_not_used(compile(&folder, &[]), "it was made from other headers");
}

#[test]
fn one_from_another_build_is_not_used() {
    let folder = precompiled();
    let mut bytes = fs::read(folder.path("common.h.gch")).unwrap();
    let envelope = portico_il_file::Envelope { what: "", magic: bytes[..8].try_into().unwrap(), version: 1 };
    let mut body = bytes.split_off(portico_il_file::Envelope::HEADER_BYTES);
    // The body starts with the length of the build's digest.
    body[1] = b'-';
    folder.write("common.h.gch", envelope.seal(|output| output.bytes.extend(body)));
    assert_not_used(compile(&folder, &[]), "it was made by another build of Portico");
}

#[test]
fn one_that_would_differ_in_each_run_is_not_used() {
    let folder = precompiled();
    folder.write("common.h", format!("{HEADER}const char *name = __BASE_FILE__;"));
    assert!(folder.portico(&["-Iearly", "-Ilate", "common.h"]).stderr.contains("will never be used"));
    assert_not_used(compile(&folder, &[]), "it uses the name of the main file");
}

#[test]
fn a_bad_one_is_an_error() {
    let folder = precompiled();
    let good = fs::read(folder.path("common.h.gch")).unwrap();
    for (bytes, reason) in [
        (&good[..good.len() / 2], "the precompiled header is truncated"),
        (&[&good[..99], &[!good[99]], &good[100..]].concat(), "the precompiled header is damaged"),
        (b"gpch+014 and so on", "this is not a Portico precompiled header"),
        (b"", "the precompiled header is empty"),
    ] {
        folder.write("common.h.gch", bytes);
        compile(&folder, &[]).assert_refused(&format!("common.h.gch: {reason}"));
    }
    folder.portico(&["-w", "--target=s390x-linux-gnu", "-Ilate", "common.h"]).output();
    compile(&folder, &["--target=i686-linux-gnu"])
        .assert_refused("is for the target s390x-linux-gnu, not i686");
    folder.write("wrong.h", "int x = y;");
    folder.portico(&["wrong.h"]).assert_refused("'y'");
    folder.portico(&["none.h"]).assert_refused("none.h: No such file");
    assert!(!folder.path("wrong.h.gch").exists());
}

#[test]
fn a_folder_holds_one_for_each_set_of_options() {
    let folder = precompiled();
    fs::remove_file(folder.path("common.h.gch")).unwrap();
    folder.write("common.h.gch/by-gcc", "gpch+014");
    for level in ["-O0", "-O2"] {
        folder.portico(&[
            "-Iearly",
            "-Ilate",
            level,
            "-xc-header",
            "common.h",
            "-o",
            &format!("common.h.gch/{level}"),
        ]);
    }
    assert_eq!(["-O0", "-O2"].map(|level| compile(&folder, &[level]).stderr), ["", ""]);
    assert!(compile(&folder, &["-Os"]).stderr.contains("#warning text"));
}

#[test]
fn the_commands_of_cmake_work() {
    let folder = Folder::with(&[
        ("pch.hxx", "#warning text\nstruct S {};"),
        ("pch.hxx.cxx", "/* made */\n"),
        ("a.cpp", "S s;"),
    ]);
    let usual = ["-Winvalid-pch", "-include", "pch.hxx"];
    folder.portico(
        &[&usual[..], &["-x", "c++-header", "-MD", "-o", "pch.hxx.gch", "-c", "pch.hxx.cxx"]].concat(),
    );
    assert!(folder.read("pch.hxx.d").contains(" pch.hxx "));
    folder.portico(&[&usual[..], &["-fsyntax-only", "a.cpp"]].concat()).output();
}

/// Each program is taken whole as a header, so that all that sema knows of it has to be kept.
#[test]
fn programs_give_the_same_code() {
    let every = std::env::var("EVERY").map_or(12, |count| count.parse().unwrap());
    let code = if cfg!(feature = "llvm") { "-c" } else { "--emit=lowered-il" };
    let mut compared = 0;
    for source in source_files(&project_root().join("tests/run")).iter().step_by(every) {
        let (folder, text) = (Folder::new(), fs::read(source).unwrap());
        if text.windows(7).any(|window| window == b"flags: ") {
            continue;
        }
        let language = if source.extension().unwrap() == "c" { "c" } else { "c++" };
        folder.write("all.h", text);
        folder.write("empty", "");
        let usual =
            ["-g", "-iquote", source.parent().unwrap().to_str().unwrap(), "-Werror=invalid-pch", "-x"];
        let make = || {
            let ran = folder.portico(
                &[&usual[..], &[language, "-include", "all.h", "empty", code, "-o", "out"]].concat(),
            );
            assert!(ran.status == Some(0), "{source:?}: {}", ran.stderr);
            fs::read(folder.path("out")).unwrap()
        };
        let without = make();
        let made = folder.portico(&[&usual[..], &[&format!("{language}-header"), "all.h"]].concat());
        if !made.stderr.contains("will never be used") {
            assert!(folder.path("all.h.gch").exists() && make() == without, "{source:?}");
            compared += 1;
        }
    }
    assert!(compared > 3);
}
