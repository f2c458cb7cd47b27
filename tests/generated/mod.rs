//! Seeded programs that check folding against running code, and layout and lowering against GCC.

mod coroutines;
mod exits;
mod folding;
mod gnu_records;
mod objects;

use std::process::Command;

use crate::support::{Folder, compiler, limited, run};

/// What the program prints when `compiler` builds it.
fn output(folder: &Folder, mut compiler: Command, flags: &[&str]) -> String {
    run(compiler.current_dir(folder.path("")).args(["-w", "a.c", "-o", "a"]).args(flags)).output();
    run(&mut folder.command("./a", &[])).output()
}

fn assert_agrees_with_gcc(seed: u64, program: &str) {
    let folder = Folder::with(&[("a.c", program)]);
    let expected = output(&folder, limited("gcc"), &["-Wno-packed-bitfield-compat"]);
    assert!(!expected.is_empty());
    for level in ["-O0", "-O2"] {
        let actual = output(&folder, compiler(), &[level]);
        let difference = expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual);
        assert!(
            expected == actual,
            "seed {seed}, {level}: GCC and Portico print {difference:?} for\n{program}"
        );
    }
}
