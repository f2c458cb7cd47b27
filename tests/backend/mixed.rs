//! Library types, virtual calls, statics and exceptions cross between Portico's objects and g++'s.

use crate::support::{Folder, PORTICO, run};

#[test]
fn a_program_may_be_built_half_by_gcc() {
    let folder = Folder::with(&[("a.cpp", include_str!("mixed.cpp"))]);
    for (library, program) in [(PORTICO, "g++"), ("g++", PORTICO)] {
        run(&mut folder.command(library, &["-c", "a.cpp", "-DLIBRARY", "-o", "library.o"])).output();
        run(&mut folder.command(program, &["-c", "a.cpp", "-o", "program.o"])).output();
        run(&mut folder.command("g++", &["program.o", "library.o"])).output();
        let status = run(&mut folder.command("./a.out", &[])).status;
        assert_eq!(status, Some(0), "the line that failed, with the library by {library}");
    }
}
