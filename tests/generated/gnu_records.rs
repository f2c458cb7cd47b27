//! Records with members of variable length, or in the other byte order, hold the bytes that GCC gives them.

use std::fmt::Write;

use super::assert_agrees_with_gcc;
use crate::support::{Random, seeds};

const INTEGERS: [(&str, usize); 6] =
    [("char", 8), ("short", 16), ("unsigned short", 16), ("int", 32), ("unsigned", 32), ("long long", 64)];

/// A member's declaration, and an lvalue of it. `bound` is the length of an array.
fn member(random: &mut Random, index: usize, bound: &str) -> (String, String) {
    let (ty, bits) = random.pick(&INTEGERS);
    match random.below(6) {
        0 | 1 => (format!("{ty} m{index}[{bound}];"), format!("m{index}[{bound} - 1]")),
        2 | 3 => (format!("{ty} m{index} : {};", 1 + random.below(bits)), format!("m{index}")),
        4 => (format!("{} m{index};", random.pick(&["float", "double"])), format!("m{index}")),
        _ => (format!("{ty} m{index};"), format!("m{index}")),
    }
}

fn block(random: &mut Random) -> String {
    let (order, bound) = random.pick(&[("", "length"), ("scalar_storage_order(\"big-endian\"),", "3")]);
    let (packing, key) = (random.pick(&["", "", "packed"]), random.pick(&["struct", "struct", "union"]));
    let (members, places): (String, Vec<_>) =
        (0..2 + random.below(6)).map(|index| member(random, index, bound)).unzip();
    let mut text = format!(
        "{{ int length = one + {}; {key} __attribute__(({order}{packing})) {{ {members} }} a, b;\n\
         __builtin_memset((void *)&a, 0, sizeof a);\n",
        random.below(7)
    );
    for place in &places {
        writeln!(
            text,
            "a.{place} = {} * one; a.{place} -= 3; printf(\"%g \", (double)a.{place});",
            random.below(30_000)
        )
        .unwrap();
    }
    let last = &places[places.len() - 1];
    text + &format!("dump((void *)&a, sizeof a); b = a; printf(\"%g\\n\", (double)b.{last}); }}\n")
}

#[test]
fn bytes_agree_with_gcc() {
    for seed in seeds(2) {
        let mut random = Random(seed);
        let blocks: String = (0..30).map(|_| block(&mut random)).collect();
        let program = format!(
            "#include <stdio.h>\nvolatile int one = 1;\n\
             __attribute__((noinline)) void dump(unsigned char *at, int size) {{ while (size--) printf(\"%02x\", *at++); }}\n\
             int main(void) {{\n{blocks}}}\n"
        );
        assert_agrees_with_gcc(seed, &program);
    }
}
