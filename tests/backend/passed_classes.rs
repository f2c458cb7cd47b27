//! Random small classes travel by value between code of Portico and of g++, on every machine.

use std::fmt::Write;

use super::mixed::{assert_halves_agree, machines};
use crate::support::{Folder, Random, seeds};

const CLASSES: usize = 40;
const SCALARS: [&str; 9] =
    ["float", "float", "float", "double", "double", "char", "int", "long", "long long"];

/// What makes a class no POD, or not trivial for calls.
const EXTRAS: [&str; 10] =
    ["", "", "", "", "", "@() {}", "@() {}", "~@() {}", "int : 0;", "@() = default; @(const @ &) = default;"];

/// The definition of `C{n}`, and of `each`, which visits its numbers.
fn class(random: &mut Random, n: usize) -> String {
    let (mut bases, mut members, mut visits) = (Vec::new(), String::new(), String::new());
    if random.below(3) == 0 {
        bases.push(format!("Empty<{n}>"));
    }
    if n > 0 && random.below(3) == 0 {
        let base = random.below(n);
        bases.insert(random.below(bases.len() + 1), format!("C{base}"));
        write!(visits, "each(static_cast<C{base} &>(c), visit); ").unwrap();
    }
    for index in 0..random.pick(&[0, 1, 1, 1, 2, 2, 3]) {
        let (declaration, is_visited) = match random.below(10) {
            0 => (format!("Empty<{}> @", random.below(2)), false),
            1 | 2 => (format!("[[no_unique_address]] Empty<{}> @", random.below(2)), false),
            3 if n > 0 => (format!("C{} @", random.below(n)), true),
            4 if n > 0 => (format!("[[no_unique_address]] C{} @", random.below(n)), true),
            _ => (format!("{} @", random.pick(&SCALARS)), true),
        };
        write!(members, "{}; ", declaration.replace('@', &format!("m{index}"))).unwrap();
        if is_visited {
            write!(visits, "each(c.m{index}, visit); ").unwrap();
        }
    }
    let extra = random.pick(&EXTRAS).replace('@', &format!("C{n}"));
    let colon = if bases.is_empty() { "" } else { ": " };
    format!(
        "struct C{n} {colon}{} {{ {members}{extra} }};\nstatic void each(C{n} &c, Visit &visit) {{ {visits}}}\n",
        bases.join(", ")
    )
}

fn program(seed: u64) -> String {
    let mut random = Random(seed);
    let mut source = String::from(
        "template <int> struct Empty {};
struct Visit { int next; bool writes, agrees; };
template <class T> static void each(T &number, Visit &visit) {
  if (visit.writes) number = visit.next++; else visit.agrees &= number == visit.next++;
}
#define FILLED(T, first) [] { T c; Visit visit{first, true, true}; each(c, visit); return c; }()
#define HOLDS(c, first) [&] { Visit visit{first, false, true}; each(c, visit); return visit.agrees; }()
",
    );
    (0..CLASSES).for_each(|n| source += &class(&mut random, n));
    let mut calls = String::new();
    for n in 0..CLASSES {
        let (other, result) = (random.below(CLASSES), random.below(CLASSES));
        let heading =
            format!("C{result} f{n}(C{n} a, int i, float x, C{other} b, long j, double y, bool &arrived)");
        let arrived = "HOLDS(a, 1) && HOLDS(b, 20) && i == 1 && x == 2 && j == 3 && y == 4";
        writeln!(
            source,
            "{heading}\n#ifdef LIBRARY\n{{ arrived = {arrived}; return FILLED(C{result}, 40); }}\n#endif\n;"
        )
        .unwrap();
        let call = format!("f{n}(FILLED(C{n}, 1), 1, 2, FILLED(C{other}, 20), 3, 4, arrived)");
        writeln!(calls, "  {{ C{result} c = {call}; if (!arrived || !HOLDS(c, 40)) return {}; }}", 100 + n)
            .unwrap();
    }
    format!("{source}#ifndef LIBRARY\nint main() {{\n  bool arrived;\n{calls}}}\n#endif\n")
}

#[test]
fn classes_are_passed_as_by_gcc() {
    for (machine, triple) in (0..).zip(machines()) {
        for seed in seeds(1).map(|seed| 1000 * machine + seed) {
            let kept = format!("{}/passed-{triple}.cpp", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&kept, program(seed)).unwrap();
            assert_halves_agree(
                &Folder::with(&[("a.cpp", &program(seed))]),
                triple,
                &format!("seed {seed}, {kept}"),
            );
        }
    }
}
