//! Random types and signatures: callers built by Portico must agree with callees built by GCC, and the reverse.
//! So must layouts and static data. `ABI_SEEDS=100` runs more than the quick share, `ABI_TARGET=s390x-linux-gnu`
//! only one machine, and `ABI_FLAGS=-msse2` gives both compilers more options.

use std::fmt::Write;
use std::process::Command;

use super::machines::program_for;
use crate::support::{Folder, compiler, is_through_c, is_through_gcc, limited, run};
use crate::targets::TRIPLES;

const TYPES: usize = 40;
const SIGNATURES: usize = 60;

const PRELUDE: &str = "
#include <stdarg.h>
int printf(const char *, ...);
void exit(int);
#define CHECK(ok) ((ok) ? (void)0 : (printf(\"line %d\\n\", __LINE__), exit(1)))
#define VECTOR(type, size) type __attribute__((vector_size(size)))
#define LAYOUT(type) {sizeof(type), __alignof__(type), __builtin_offsetof(struct { char c; type m; }, m)}
#ifdef CALLEE
#define DATA(n) t##n data##n = INIT##n; int layout##n[] = LAYOUT(t##n);
#else
#define DATA(n) extern t##n data##n; extern int layout##n[];
#endif
#define CHECK_DATA(n) { t##n own = INIT##n; int layout[] = LAYOUT(t##n); \\
  CHECK(!__builtin_memcmp(layout, layout##n, sizeof layout) && same##n(own, data##n)); }
static inline int next(unsigned *seed) { return (*seed = *seed * 69069 + 1) >> 16; }
";

const INTEGERS: [(&str, usize); 6] = [
    ("_Bool", 1),
    ("signed char", 8),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long long", 64),
];
const FLOATS: [&str; 3] = ["float", "float", "double"];
const RARE: [&str; 7] = [
    "long double",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
    "__int128",
    "_Float128",
    "_Float16",
];
const VECTORS: [(&str, usize, usize); 6] = [
    ("short", 4, 2),
    ("char", 8, 8),
    ("float", 8, 2),
    ("float", 16, 4),
    ("long long", 16, 2),
    ("double", 32, 4),
];

struct Generator {
    architecture: String,
    state: u64,
    source: String,
    /// By type: whether `va_arg` can name it.
    is_promoted: Vec<bool>,
    /// By type: whether it takes no room.
    is_empty: Vec<bool>,
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Declares `tN`, with `setN` to fill one from a seed, `sameN` to compare two, and `dataN`, a static one.
    fn add_type(&mut self, definition: &str, set: &str, same: &str, initializer: &str, is_promoted: bool) {
        let n = self.is_promoted.len();
        self.is_promoted.push(is_promoted);
        self.is_empty.resize(n + 1, false);
        writeln!(
            self.source,
            "typedef {definition} t{n};\n#pragma pack()\n#define INIT{n} {initializer}\nDATA({n})"
        )
        .unwrap();
        writeln!(self.source, "static inline t{n} set{n}(unsigned *s) {{ t{n} v; {set} return v; }}")
            .unwrap();
        writeln!(self.source, "static inline int same{n}(t{n} a, t{n} b) {{ return {same}; }}").unwrap();
    }

    fn has_type(&self, name: &str) -> bool {
        match name {
            "__int128" => !matches!(&*self.architecture, "i686" | "arm"),
            "_Float128" => self.architecture != "arm",
            "_Float16" => matches!(&*self.architecture, "x86_64"),
            _ => true,
        }
    }

    fn add_basic_types(&mut self) {
        for name in INTEGERS.map(|integer| integer.0).into_iter().chain(FLOATS).chain(RARE) {
            if !self.has_type(name) {
                continue;
            }
            let is_promoted = !matches!(name, "_Bool" | "signed char" | "unsigned short" | "float");
            let imaginary = if name.contains("Complex") { "__imag__ v = next(s);" } else { "" };
            let value = if name == "_Float16" { "next(s) % 999" } else { "next(s) * -1234567LL" };
            let constant = match name {
                "_Float16" => "-12.5",
                "__int128" => "(__int128)-0x12345678 * 0x1122334455667788",
                _ if name.contains("Complex") => "1.0L / 3 - 7.1i",
                _ if INTEGERS.iter().any(|integer| integer.0 == name) => "0x1122334455667788",
                _ => "-1.0L / 3",
            };
            self.add_type(name, &format!("v = {value}; {imaginary}"), "a == b", constant, is_promoted);
        }
        self.add_type("char *", "v = (char *)(long)next(s);", "a == b", "(char *)0x1234", true);
        for (lane, size, count) in VECTORS {
            let set = format!("for (int i = 0; i < {count}; i++) v[i] = next(s);");
            self.add_type(
                &format!("VECTOR({lane}, {size})"),
                &set,
                "!__builtin_memcmp(&a, &b, sizeof a)",
                "{0x1234, -2}",
                true,
            );
        }
    }

    fn member_type(&mut self) -> usize {
        let limit = if self.below(4) == 0 { self.is_promoted.len() } else { INTEGERS.len() + FLOATS.len() };
        if self.below(3) == 0 { INTEGERS.len() + self.below(FLOATS.len()) } else { self.below(limit) }
    }

    fn add_record(&mut self) {
        let is_union = self.below(5) == 0;
        let (mut fields, mut checks, mut is_empty) = (String::new(), Vec::new(), true);
        for field in 0..self.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4, 5]) {
            let (ty, (integer, bits)) = (self.member_type(), self.pick(&INTEGERS));
            let member = |path: String| {
                [
                    format!("v.{path} = set{ty}(s);"),
                    format!("same{ty}(a.{path}, b.{path}) && "),
                    format!(".{path} = INIT{ty}, "),
                ]
            };
            match self.below(12) {
                0 => {
                    let width = self.below(2) * self.below(bits + 1);
                    is_empty &= width == 0;
                    write!(fields, "{integer} : {width}; ")
                }
                1 | 2 => {
                    checks.push([
                        format!("v.f{field} = next(s) * 0x10001000101LL;"),
                        format!("a.f{field} == b.f{field} && "),
                        format!(".f{field} = 0x7123456789abcd5bLL, "),
                    ]);
                    is_empty = false;
                    write!(fields, "{integer} f{field} : {}; ", 1 + self.below(bits))
                }
                3 | 4 => {
                    let count = self.below(4);
                    checks.extend((0..count).map(|index| member(format!("f{field}[{index}]"))));
                    is_empty &= count == 0 || self.is_empty[ty];
                    write!(fields, "t{ty} f{field}[{count}]; ")
                }
                _ => {
                    checks.push(member(format!("f{field}")));
                    is_empty &= self.is_empty[ty];
                    write!(fields, "t{ty} f{field}; ")
                }
            }
            .unwrap();
        }
        if is_union && !checks.is_empty() {
            checks = vec![checks.swap_remove(self.below(checks.len()))];
        }
        let attribute = self.pick(&["", "", "", "", "", "", "packed", "aligned(16)"]);
        let keyword = if is_union { "union" } else { "struct" };
        let [set, same, initializer]: [String; 3] =
            [0, 1, 2].map(|part| checks.iter().map(|check| &*check[part]).collect());
        let pack = self.pick(&["", "", "", "", "", "", "", "2", "4"]);
        writeln!(self.source, "#pragma pack({pack})").unwrap();
        let definition = format!("{keyword} __attribute__(({attribute})) {{ {fields}}}");
        // There GCC disagrees with itself: a call aligns an empty record, and `va_arg` does not.
        let is_promoted = !(is_empty && matches!(&*self.architecture, "arm" | "riscv64"));
        self.add_type(&definition, &set, &(same + "1"), &format!("{{{initializer}}}"), is_promoted);
        *self.is_empty.last_mut().unwrap() = is_empty;
    }

    /// Gives the call, for `main`.
    fn add_signature(&mut self, n: usize) -> String {
        let result = self.below(self.is_promoted.len());
        let types: Vec<_> = (0..1 + self.below(14)).map(|_| self.below(self.is_promoted.len())).collect();
        let last_unpromoted =
            types.iter().rposition(|&ty| !self.is_promoted[ty]).map_or(0, |index| index + 1);
        let fixed = if self.below(2) == 0 { types.len() } else { types.len().min(last_unpromoted + 1) };
        let is_variadic = fixed < types.len();
        let parameters: Vec<_> = (0..fixed).map(|index| format!("t{} a{index}", types[index])).collect();
        let convention = if !is_variadic && self.below(6) == 0 && self.architecture == "x86_64" {
            "__attribute__((ms_abi)) "
        } else {
            ""
        };
        let head = format!(
            "{convention}t{result} f{n}({}{})",
            parameters.join(", "),
            if is_variadic { ", ..." } else { "" }
        );
        let (mut body, mut values) = (String::new(), String::new());
        for (index, ty) in types.iter().enumerate() {
            if index == fixed {
                writeln!(body, "  va_list list; va_start(list, a{});", fixed - 1).unwrap();
            }
            let value = if index < fixed { format!("a{index}") } else { format!("va_arg(list, t{ty})") };
            writeln!(body, "  CHECK(same{ty}({value}, set{ty}(&s)));").unwrap();
            write!(values, "t{ty} a{index} = set{ty}(&s); ").unwrap();
        }
        let definition = format!("{head} {{\n  unsigned s = {n};\n{body}  return set{result}(&s);\n}}");
        writeln!(self.source, "{head};\n#ifdef CALLEE\n{definition}\n#endif").unwrap();
        let arguments: Vec<_> = (0..types.len()).map(|index| format!("a{index}")).collect();
        format!(
            "  {{ unsigned s = {n}; {values}CHECK(same{result}(f{n}({}), set{result}(&s))); }}\n",
            arguments.join(", ")
        )
    }
}

fn program(seed: u64, architecture: &str) -> String {
    let mut generator = Generator {
        architecture: architecture.into(),
        state: seed,
        source: PRELUDE.into(),
        is_promoted: Vec::new(),
        is_empty: Vec::new(),
    };
    generator.add_basic_types();
    (0..TYPES).for_each(|_| generator.add_record());
    let mut calls: String = (0..generator.is_empty.len()).map(|n| format!("  CHECK_DATA({n})\n")).collect();
    calls.extend((0..SIGNATURES).map(|n| generator.add_signature(n)));
    format!("{}#ifndef CALLEE\nint main(void) {{\n{calls}}}\n#endif\n", generator.source)
}

/// Builds each side of `source` with each compiler, and runs the mixed pairs.
fn disagreements(triple: &str, name: &str, source: &str, level: &str) -> Vec<String> {
    let folder = Folder::with(&[("abi.c", source)]);
    let (gcc, target) = (format!("{triple}-gcc"), format!("--target={triple}"));
    let flags = std::env::var("ABI_FLAGS").unwrap_or_default();
    let succeed = |command: &mut Command| {
        let ran = run(command.current_dir(folder.path("")).args(flags.split_whitespace()));
        assert_eq!(ran.status, Some(0), "{name}: {command:?}\n{}", ran.stderr);
    };
    for (side, define) in [("caller", "-DCALLER"), ("callee", "-DCALLEE")] {
        let common = ["-c", "-w", "abi.c", define, "-o"];
        succeed(limited(&gcc).args(common).arg(format!("gcc-{side}.o")));
        succeed(
            compiler()
                .args((!is_through_gcc()).then_some(&target))
                .arg(level)
                .args(common)
                .arg(format!("our-{side}.o")),
        );
    }
    let mut failures = Vec::new();
    for objects in [["our-caller.o", "gcc-callee.o"], ["gcc-caller.o", "our-callee.o"]] {
        succeed(limited(&gcc).args(objects));
        let ran = run(&mut program_for(triple, &folder));
        if ran.status != Some(0) {
            let kept = format!("{}/abi-{triple}-{name}.c", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&kept, source).unwrap();
            failures.push(format!("{objects:?} of {kept}: {:?} {}", ran.status, ran.stdout.trim()));
        }
    }
    failures
}

fn on_each_target(check: impl Fn(&'static str) -> Vec<String>) {
    let only = if is_through_gcc() { Some(TRIPLES[0].into()) } else { std::env::var("ABI_TARGET").ok() };
    let triples: Vec<_> =
        TRIPLES.into_iter().filter(|triple| only.as_ref().is_none_or(|only| only == triple)).collect();
    assert!(!triples.is_empty(), "ABI_TARGET is none of {TRIPLES:?}");
    let failures: Vec<_> = triples.into_iter().flat_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn calls_agree_with_gcc() {
    let seeds = std::env::var("ABI_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    on_each_target(|triple| {
        let check = |seed: u64| {
            let source = program(seed, triple.split('-').next().unwrap());
            disagreements(
                triple,
                &seed.to_string(),
                &source,
                // Optimising for the x87, GCC keeps more precision than the program's comparisons allow.
                if seed.is_multiple_of(2) || is_through_c() && triple.starts_with("i686") {
                    "-O0"
                } else {
                    "-O2"
                },
            )
        };
        (0..seeds).flat_map(check).collect()
    });
}

#[test]
fn corners_agree_with_gcc() {
    let check = |triple, level| disagreements(triple, "corners", include_str!("../targets/corners.c"), level);
    on_each_target(|triple| [check(triple, "-O0"), check(triple, "-O2")].concat());
}
