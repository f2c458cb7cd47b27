//! An expression has one value, be it folded for static data, folded in code or computed.

use super::output;
use crate::support::{Folder, Random, compiler, is_through_c, is_through_gcc, seeds};

const INTEGERS: &[&str] = &[
    "_Bool",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "__int128",
    "unsigned __int128",
    "_BitInt(13)",
    "unsigned _BitInt(70)",
    "_BitInt(190)",
];
const FLOATS: &[&str] = &["float", "double", "long double", "_Float128"];
const WHOLE: &[&str] =
    &["0", "1", "-1", "7", "128", "-32768", "0x7fffffff", "0x80000000", "0x9e3779b97f4a7c15"];
const REAL: &[&str] =
    &["0.0", "-0.0", "1", "0.1L", "-2.5", "16777217", "1e-40", "1e30", "0x1.fffffffffffff8p62L"];

/// Each leaf is wrapped in `L`, which may hide its value from the compiler. Nothing in it is undefined under
/// `-fwrapv`.
fn integer(random: &mut Random, depth: u32) -> String {
    let ty = random.pick(INTEGERS);
    if depth == 0 {
        return format!("L({ty}, {})", random.pick(WHOLE));
    }
    let (a, b) = (integer(random, depth - 1), integer(random, depth - 1));
    match random.below(9) {
        0..=2 => format!("({a} {} {b})", random.pick(&["+", "-", "*", "&", "|", "^"])),
        3 => format!("({a} {} (({b} & 0x7fe) + 2))", random.pick(&["/", "%"])),
        4 => format!("({a} {} ({b} & 7))", random.pick(&["<<", ">>"])),
        5 => format!("({a} {} {b})", random.pick(&["<", ">=", "==", "&&", "||"])),
        6 => format!("({}({ty}){a})", random.pick(&["-", "~", "!", "+"])),
        7 => format!(
            "({} {} {} ? {a} : {b})",
            real(random, depth - 1),
            random.pick(&["<", "!=", ">="]),
            real(random, 0)
        ),
        _ => format!("(long)(({})(int){a} / 3)", random.pick(FLOATS)),
    }
}

fn real(random: &mut Random, depth: u32) -> String {
    let ty = random.pick(FLOATS);
    match if depth == 0 { 0 } else { 1 + random.below(4) } {
        0 => format!("L({ty}, {})", random.pick(REAL)),
        1 => format!("({ty}){}", integer(random, depth - 1)),
        2 => format!("(-({ty}){})", real(random, depth - 1)),
        _ => format!(
            "({} {} {})",
            real(random, depth - 1),
            random.pick(&["+", "-", "*", "/"]),
            real(random, depth - 1)
        ),
    }
}

#[test]
fn folding_agrees_with_running() {
    for seed in seeds(3) {
        let mut random = Random(seed);
        let mut program = String::from(
            "int printf(const char *, ...);\n#define SAME(a, b) (a == b || a != a && b != b)\nint main(void) {\n",
        );
        for case in 0..150 {
            let expr = if case % 3 == 0 { real(&mut random, 3) } else { integer(&mut random, 3) };
            program += &format!(
                "#define L(T, v) ((T)(v))\n\
                 {{ static __typeof__({expr}) data = {expr}; __typeof__(data) code = {expr};\n\
                 #undef L\n#define L(T, v) ((volatile T){{v}})\n\
                 __typeof__(data) computed = {expr};\n#undef L\n\
                 if (!SAME(data, computed) || !SAME(code, computed)) printf(\"%s\\n\", \"{expr}\"); }}\n"
            );
        }
        if is_through_gcc() || is_through_c() {
            program = program.replace("_BitInt(190)", "_BitInt(120)");
        }
        let folder = Folder::with(&[("a.c", &(program + "printf(\"done\"); }\n"))]);
        assert_eq!(output(&folder, compiler(), "a.c", &["-fwrapv"]), "done", "seed {seed}");
    }
}
