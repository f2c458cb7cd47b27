//! Seeded programs that check folding against running code, and layout and lowering against GCC.

mod coroutines;
mod exits;
mod folding;
mod gnu_records;
mod objects;

use std::path::Path;
use std::process::Command;

use crate::support::{Folder, compiler_for, limited, run};

/// What the program prints when `compiler` builds it.
fn output(folder: &Folder, mut compiler: Command, file: &str, flags: &[&str]) -> String {
    run(compiler.current_dir(folder.path("")).args(["-w", file, "-o", "a"]).args(flags)).output();
    run(&mut folder.command("./a", &[])).output()
}

fn assert_agrees_with_gcc(seed: u64, program: &str) {
    assert_agrees_in("a.c", seed, program);
}

fn assert_agrees_in(file: &str, seed: u64, program: &str) {
    let folder = Folder::with(&[(file, program)]);
    let gcc = limited(if file.ends_with(".cpp") { "g++" } else { "gcc" });
    let expected = output(&folder, gcc, file, &["-Wno-packed-bitfield-compat"]);
    assert!(!expected.is_empty());
    for level in ["-O0", "-O2"] {
        let actual = output(&folder, compiler_for(Path::new(file)), file, &[level]);
        let difference = expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual);
        assert!(
            expected == actual,
            "seed {seed}, {level}: GCC and Portico print {difference:?} for\n{program}"
        );
    }
}
