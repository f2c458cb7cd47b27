//! Seeded programs that check folding against running code, and layout and lowering against GCC.

mod exits;
mod folding;
mod objects;

use crate::support::{Folder, PORTICO, run};

/// What the program prints when `compiler` builds it.
fn output(folder: &Folder, compiler: &str, flags: &[&str]) -> String {
    run(folder.command(compiler, &["-w", "a.c", "-o", "a"]).args(flags)).output();
    run(&mut folder.command("./a", &[])).output()
}

fn assert_agrees_with_gcc(seed: u64, program: &str) {
    let folder = Folder::with(&[("a.c", program)]);
    let expected = output(&folder, "gcc", &["-Wno-packed-bitfield-compat"]);
    assert!(!expected.is_empty());
    for level in ["-O0", "-O2"] {
        let actual = output(&folder, PORTICO, &["--verify-il", level]);
        let difference = expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual);
        assert!(
            expected == actual,
            "seed {seed}, {level}: GCC and Portico print {difference:?} for\n{program}"
        );
    }
}
