//! How time and memory grow when a program is ten times as large.

use std::path::Path;

use crate::measure::{Line, in_turns};
use crate::{Compiler, Outcome};

const MOST_GROWTH: f64 = 12.0;

/// Writes any headers into the folder, and gives the main file.
type Maker = fn(usize, &Path) -> Outcome<String>;

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// What grows, the file's extension, the smaller size, and the program.
const SHAPES: [(&str, &str, usize, Maker); 8] = [
    ("functions", "c", 3000, |count, _| {
        Ok(each(count, |n| format!("int f{n}(int a) {{ return a > {n} ? f{}(a - 1) : a * {n}; }}", n / 2)))
    }),
    ("overloads, with 50 calls", "cpp", 2000, |count, _| {
        let calls = each(50, |n| format!("sum += f(S{n}());"));
        Ok(each(count, |n| format!("struct S{n} {{}}; int f(S{n});"))
            + &format!("int all(int sum) {{ {calls} return sum; }}"))
    }),
    ("members", "cpp", 2000, |count, _| {
        let members = each(count, |n| format!("int m{n} = {n}; int get{n}() const {{ return m{n}; }}"));
        let uses = each(count, |n| format!("int use{n}(const S &s) {{ return s.get{n}(); }}"));
        Ok(format!("struct S {{ {members} }}; {uses} S made(const S &s) {{ return s.m0 ? s : S(); }}"))
    }),
    ("macros", "c", 10_000, |count, _| {
        Ok(each(count, |n| format!("#define M{n}(x) ((x) + {n})\nint v{n} = M{n}(M{}(1));", n / 2)))
    }),
    ("instantiations", "cpp", 1000, |count, _| {
        let pattern = "template <int N> struct Tag {};
            template <class T> struct Box { T held; template <class U> int with(U) { return sizeof(U); } };";
        Ok(pattern.to_owned()
            + &each(count, |n| format!("int f{n}() {{ return Box<Tag<{n}>>().with(Tag<-{n}>()); }}")))
    }),
    ("include files", "c", 2000, |count, folder| {
        for n in 0..count {
            let text =
                format!("#ifndef H{n}\n#define H{n}\n#include \"{}.h\"\nint h{n}(void);\n#endif\n", n / 2);
            std::fs::write(folder.join(format!("{n}.h")), text)?;
        }
        Ok(each(count, |n| format!("#include \"{n}.h\"")))
    }),
    ("nesting of blocks", "cpp", 400, |depth, _| {
        let opening = each(depth, |n| format!("if (a > {n}) {{ int v{n} = a + outer; a += v{n};"));
        Ok("int outer;".to_owned()
            + &each(5, |n| format!("int f{n}(int a) {{ {opening} {} return a; }}", "}".repeat(depth))))
    }),
    ("nesting of expressions", "cpp", 400, |depth, _| {
        let nested = "f(a + ".repeat(depth) + "1" + &")".repeat(depth);
        Ok("int f(int);".to_owned() + &each(10, |n| format!("int g{n}(int a) {{ return {nested}; }}")))
    }),
];

pub fn check(portico: &Compiler) -> Outcome {
    let mut too_steep = Vec::new();
    println!("| ten times the | from | `-fsyntax-only` time | memory | `-O0 -c` time | memory |");
    println!("| --- |{}", " ---: |".repeat(5));
    for (name, extension, size, make) in SHAPES {
        let (folder, mut lines) = (tempfile::tempdir()?, Vec::<Line>::new());
        for size in [size, size * 10] {
            let path = folder.path().join(format!("main{size}.{extension}"));
            std::fs::write(&path, make(size, folder.path())?)?;
            let line = |mode: &str| {
                vec![
                    portico.c.clone().into(),
                    mode.into(),
                    path.clone().into(),
                    "-o".into(),
                    folder.path().join("made").into(),
                ]
            };
            lines.extend(["-fsyntax-only", "-c"].map(line));
        }
        let costs = in_turns(&lines)?;
        let growth = [0, 1]
            .map(|mode| {
                [
                    costs[mode + 2].seconds / costs[mode].seconds,
                    costs[mode + 2].mebibytes / costs[mode].mebibytes,
                ]
            })
            .concat();
        println!("| {name} | {size} |{}", growth.iter().map(|it| format!(" {it:.1} |")).collect::<String>());
        too_steep.extend(growth.iter().any(|&it| it > MOST_GROWTH).then_some(name));
    }
    println!();
    if too_steep.is_empty() {
        Ok(())
    } else {
        Err(format!("more than {MOST_GROWTH}-fold: {}", too_steep.join("; ")).into())
    }
}
