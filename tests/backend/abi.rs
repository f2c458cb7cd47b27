//! Random types and signatures: callers built by Portico must agree with callees built by GCC, and the reverse.
//! `ABI_SEEDS=100` runs more than the quick share. `ABI_TARGET=aarch64-linux-gnu` tests another machine, with
//! its cross GCC and qemu.

use std::fmt::Write;

use crate::support::{Folder, compiler, is_through_gcc, limited, run};

const TYPES: usize = 40;
const SIGNATURES: usize = 60;

const PRELUDE: &str = "
#include <stdarg.h>
int printf(const char *, ...);
void exit(int);
#define CHECK(ok) ((ok) ? (void)0 : (printf(\"line %d\\n\", __LINE__), exit(1)))
#define VECTOR(type, size) type __attribute__((vector_size(size)))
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
    /// By type: whether it survives the default promotions, so that `va_arg` can name it.
    is_promoted: Vec<bool>,
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Declares `tN`, with `setN` to fill one from a seed and `sameN` to compare two.
    fn add_type(&mut self, definition: &str, set: &str, same: &str, is_promoted: bool) {
        let n = self.is_promoted.len();
        self.is_promoted.push(is_promoted);
        writeln!(self.source, "typedef {definition} t{n};").unwrap();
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
            self.add_type(name, &format!("v = {value}; {imaginary}"), "a == b", is_promoted);
        }
        self.add_type("char *", "v = (char *)(long)next(s);", "a == b", true);
        for (lane, size, count) in VECTORS {
            let set = format!("for (int i = 0; i < {count}; i++) v[i] = next(s);");
            self.add_type(
                &format!("VECTOR({lane}, {size})"),
                &set,
                "!__builtin_memcmp(&a, &b, sizeof a)",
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
        let (mut fields, mut checks) = (String::new(), Vec::new());
        for field in 0..self.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 4, 5]) {
            let (ty, (integer, bits)) = (self.member_type(), self.pick(&INTEGERS));
            let member =
                |path: String| (format!("v.{path} = set{ty}(s);"), format!("same{ty}(a.{path}, b.{path})"));
            match self.below(12) {
                0 => write!(fields, "{integer} : {}; ", self.below(2) * self.below(bits + 1)),
                1 | 2 => {
                    checks.push((
                        format!("v.f{field} = next(s) * 0x10001000101LL;"),
                        format!("a.f{field} == b.f{field}"),
                    ));
                    write!(fields, "{integer} f{field} : {}; ", 1 + self.below(bits))
                }
                3 | 4 => {
                    let count = self.below(4);
                    checks.extend((0..count).map(|index| member(format!("f{field}[{index}]"))));
                    write!(fields, "t{ty} f{field}[{count}]; ")
                }
                _ => {
                    checks.push(member(format!("f{field}")));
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
        let (set, same): (Vec<_>, Vec<_>) = checks.into_iter().chain([(String::new(), "1".into())]).unzip();
        let definition = format!("{keyword} __attribute__(({attribute})) {{ {fields}}}");
        self.add_type(&definition, &set.concat(), &same.join(" && "), true);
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
    };
    generator.add_basic_types();
    (0..TYPES).for_each(|_| generator.add_record());
    let calls: String = (0..SIGNATURES).map(|n| generator.add_signature(n)).collect();
    format!("{}#ifndef CALLEE\nint main(void) {{\n{calls}}}\n#endif\n", generator.source)
}

#[test]
fn calls_agree_with_gcc() {
    let seeds = std::env::var("ABI_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let triple = std::env::var("ABI_TARGET").unwrap_or_else(|_| "x86_64-linux-gnu".into());
    let (architecture, _) = triple.split_once('-').unwrap();
    let (gcc, target) = (format!("{triple}-gcc"), format!("--target={triple}"));
    let mut failures = Vec::new();
    for seed in 0..seeds {
        let (folder, source) = (Folder::new(), program(seed, architecture));
        std::fs::write(folder.path("abi.c"), &source).unwrap();
        let succeed = |program: &str, arguments: &[&str]| {
            let ran = run(limited(program).current_dir(folder.path("")).args(arguments));
            assert_eq!(ran.status, Some(0), "seed {seed}: {program} {arguments:?}\n{}", ran.stderr);
        };
        let level = if seed % 2 == 0 { "-O0" } else { "-O2" };
        for (side, define) in [("caller", "-DCALLER"), ("callee", "-DCALLEE")] {
            succeed(&gcc, &["-c", "-w", "abi.c", define, "-o", &format!("gcc-{side}.o")]);
            let built = run(compiler()
                .current_dir(folder.path(""))
                .args((!is_through_gcc()).then_some(&target))
                .args(["-c", "-w", level, "abi.c", define, "-o", &format!("our-{side}.o")]));
            assert_eq!(built.status, Some(0), "seed {seed}: {side}\n{}", built.stderr);
        }
        for objects in [["our-caller.o", "gcc-callee.o"], ["gcc-caller.o", "our-callee.o"]] {
            succeed(&gcc, &["-static", objects[0], objects[1]]);
            let ran = match architecture {
                "x86_64" => run(&mut limited(folder.path("a.out"))),
                _ => run(limited(format!("qemu-{}", architecture.replace("i686", "i386")))
                    .arg(folder.path("a.out"))),
            };
            if ran.status != Some(0) {
                let kept = format!("{}/abi-{architecture}-{seed}.c", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&kept, &source).unwrap();
                failures.push(format!("{objects:?} of {kept}: {:?} {}", ran.status, ran.stdout.trim()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
