//! The link names of C++ entities are those that g++ gives.

use std::collections::BTreeSet;

use crate::support::{Folder, PORTICO, run};

#[test]
fn names_agree_with_gcc() {
    let folder = Folder::with(&[("a.cpp", include_str!("names.cpp"))]);
    let [ours, theirs] = [PORTICO, "g++"].map(|compiler| {
        run(&mut folder.command(compiler, &["-c", "-w", "a.cpp"])).output();
        let listed = run(&mut folder.command("nm", &["-gj", "--defined-only", "a.o"])).output();
        listed.lines().filter(|name| !name.starts_with("DW.ref.")).map(String::from).collect::<BTreeSet<_>>()
    });
    // GCC also emits the complete variant of an inline constructor.
    let different: Vec<_> = ours.symmetric_difference(&theirs).collect();
    assert_eq!(different, ["_ZN6InlineC1Ev"]);
}
