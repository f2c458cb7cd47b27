//! Whichever way control leaves a scope, its cleanups run as they do under GCC.

use super::assert_agrees_in;
use crate::support::{Random, seeds};

const PRELUDE: &str = r#"
#include <stdio.h>
static unsigned state = 1;
static int fuel;
static int coin(void) { state = state * 1103515245 + 12345; return fuel-- > 0 && state >> 20 & 1; }
static void leave(int *name) { printf(" %d", *name); }
#ifdef __cplusplus
#include <exception>
struct Quiet { int name; ~Quiet() { leave(&name); } };
struct Loud {
    int name;
    ~Loud() noexcept(false) { leave(&name); if (!std::uncaught_exceptions() && coin() && coin()) throw name; }
};
#define CALL(f) try { printf(" = %d\n", f()); } catch (int name) { printf(" threw %d\n", name); }
#else
#define CALL(f) printf(" = %d\n", f());
#endif
"#;

struct Writer {
    random: Random,
    is_cxx: bool,
    names: usize,
    /// The labels that a jump can reach without entering the scope of a variable.
    labels: Vec<usize>,
}

impl Writer {
    fn name(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> String {
        let outer = self.labels.len();
        let mut text = String::from("{ ");
        for _ in 0..=self.random.below(4) {
            let name = self.name();
            text += &match self.random.below(8) {
                0..=2 if self.is_cxx => {
                    format!("{} v{name}{{{name}}}; ", self.random.pick(&["Quiet", "Quiet", "Loud"]))
                }
                0..=2 => format!("__attribute__((cleanup(leave))) int v{name} = {name}; "),
                3 => format!("volatile char a{name}[fuel * 0 + {name}]; a{name}[0] = 1; "),
                4 => {
                    self.labels.push(name);
                    format!("l{name}:; ")
                }
                _ => {
                    self.labels.push(name);
                    let statement = self.statement(depth, in_loop) + &self.statement(0, in_loop);
                    format!("{statement} l{name}:; ")
                }
            };
        }
        self.labels.truncate(outer);
        text + "} "
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        match self.random.below(if depth == 0 { 4 } else { 14 }) {
            0 if in_loop => format!("if (coin()) {};", self.random.pick(&["break", "continue"])),
            0 | 1 => format!("if (coin() && coin()) return {};", self.name()),
            2 | 3 => format!("if (coin()) goto l{};", self.random.pick(&self.labels)),
            4..8 => format!("while (coin() || coin()) {}", self.block(depth - 1, true)),
            8 | 9 => format!(
                "switch (coin()) {{ case 0: {} default: {} }}",
                self.block(depth - 1, in_loop),
                self.block(depth - 1, in_loop)
            ),
            10 => format!("printf(\" (%d)\", ({{ {} {}; }}));", self.block(depth - 1, in_loop), self.name()),
            11 if self.is_cxx => format!(
                "try {} catch (int) {}",
                self.block(depth - 1, in_loop),
                self.block(depth - 1, in_loop)
            ),
            _ => format!(
                "if (coin()) {} else {}",
                self.block(depth - 1, in_loop),
                self.block(depth - 1, in_loop)
            ),
        }
    }
}

fn check(file: &str) {
    for seed in seeds(2) {
        let mut writer =
            Writer { random: Random(seed), is_cxx: file.ends_with(".cpp"), names: 0, labels: Vec::new() };
        let (mut functions, mut calls) = (String::new(), String::new());
        for index in 0..25 {
            let body = writer.block(4, false);
            functions += &format!("int f{index}(void) {{ {body} return 0; }}\n");
            calls += &format!("fuel = 60; printf(\"f{index}:\"); CALL(f{index}) ");
        }
        let main = format!("int main(void) {{ for (int i = 0; i < 8; i++) {{ {calls}}} }}\n");
        assert_agrees_in(file, seed, &format!("{PRELUDE}{functions}{main}"));
    }
}

#[test]
fn cleanups_agree_with_gcc() {
    check("a.c");
}

#[test]
fn destructors_agree_with_gcc() {
    check("a.cpp");
}
