//! A coroutine does what GCC makes of the same code as a plain function. There each suspension is a call, and
//! destroying the coroutine is an exception that no handler in it takes.

use crate::support::{Folder, Random, compiler_for, limited, run, seeds};

const PRELUDE: &str = r#"
extern "C" int printf(const char *, ...);
static unsigned state;
static int fuel, pauses_left;
static bool coin() { state = state * 1103515245 + 12345; return fuel-- > 0 && state >> 20 & 1; }
static unsigned show(unsigned value) { printf(" %u", value); return value; }
static unsigned cells[4];
struct Noisy {
  unsigned value, name;
  const Noisy *self = this;
  Noisy(unsigned name, unsigned value) : value(value), name(name) { printf(" +%u", name); }
  Noisy(const Noisy &other) : value(other.get()), name(other.name) { printf(" =%u", name); }
  ~Noisy() { printf(" -%u", self == this ? name : 0); self = nullptr; }
  unsigned get() const { return self == this ? value : 99999; }
  const Noisy &with(unsigned other) const { show(get() + other); return *this; }
};
struct Plain { unsigned first, second; unsigned sum() const { return first + 3 * second; } };
struct Both { Noisy first, second; unsigned sum() const { return first.get() + 3 * second.get(); } };
struct Owned {
  unsigned value;
  Owned(unsigned value) : value(value) {}
  static void *operator new(decltype(sizeof 0) size) { printf(" new"); return ::operator new(size); }
  static void operator delete(void *memory) { printf(" delete"); ::operator delete(memory); }
};
static unsigned take(Owned *owned) { unsigned value = owned->value; delete owned; return value; }
static unsigned by_value(Noisy noisy) { return noisy.get(); }
static unsigned mix(unsigned first, Plain second, const Noisy &third) { return first + second.sum() + third.get(); }
struct Pause {
  Noisy held;
  Pause(unsigned name, unsigned value) : held(name, value) {}
  bool await_ready() { return coin() && coin(); }
  template <class Handle> bool await_suspend(Handle) { return coin() || !coin(); }
  unsigned await_resume() { if (coin() && coin() && coin()) throw held.get(); return held.get() + 1; }
};
#ifdef AS_FUNCTION
struct Destroyed {};
static unsigned wait(Pause &&pause) {
  if (!pause.await_ready() && pause.await_suspend(0)) {
    printf(" |");
    if (pauses_left-- == 0) throw Destroyed();
  }
  return pause.await_resume();
}
#define AWAIT(...) wait(Pause(__VA_ARGS__))
#define RETURN(value) return (void)show(value)
typedef void Task;
static void drive(Task (*function)(unsigned)) {
  try { function(7); } catch (Destroyed) {} catch (unsigned) { printf(" thrown"); }
}
#else
#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(unsigned value) { show(value); }
    void unhandled_exception() { printf(" thrown"); }
  };
  std::coroutine_handle<> handle;
};
#define AWAIT(...) (co_await Pause(__VA_ARGS__))
#define RETURN(value) co_return value
// Whatever a coroutine has wrongly left on the stack is gone when it goes on.
__attribute__((noinline)) static void scribble() { volatile char junk[4096]; for (auto &it : junk) it = 0x5a; }
static void drive(Task (*function)(unsigned)) {
  auto handle = function(7).handle;
  for (handle(); !handle.done() && (printf(" |"), scribble(), pauses_left-- != 0);) handle();
  handle.destroy();
}
#endif
"#;

const FUNCTIONS: usize = 6;

struct Writer {
    random: Random,
    names: usize,
    variables: Vec<String>,
    /// Whether operands may be evaluated in an order that each compiler chooses.
    leaves_order_open: bool,
    may_suspend: bool,
}

impl Writer {
    fn name(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    fn variable(&mut self) -> String {
        self.variables[self.random.below(self.variables.len())].clone()
    }

    fn noisy(&mut self, depth: u32) -> String {
        format!("Noisy({}, {})", self.name(), self.value(depth))
    }

    fn value(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return if self.random.below(2) == 0 { self.variable() } else { format!("{}u", self.name()) };
        };
        let shapes = [
            "@",
            "@",
            "@",
            "@",
            "@",
            "show($)",
            "(coin() ? $ : $)",
            "unsigned(($ & 1) && ($ & 2))",
            "unsigned(($ & 1) || ($ & 2))",
            "(show($), $)",
            "#.get()",
            "#.with($).with($).get()",
            "Plain{$, $}.sum()",
            "Both{#, #}.sum()",
            "(coin() ? # : #).get()",
            "by_value(#)",
            "take(new Owned($))",
            "+(cells[$ % 4] += show($))",
            "+(cells[$ % 4] = show($))",
            "(show($) << $ % 4)",
            "([held = #] { return held.get(); }())",
            "($ + $)",
            "mix($, Plain{$, $}, #)",
            "cells[$ % 4]++",
        ];
        let shape = self.random.pick(&shapes[..shapes.len() - if self.leaves_order_open { 0 } else { 3 }]);
        self.filled(shape, depth)
    }

    /// `$` is a value, `#` an object with a destructor, and `@` a suspension.
    fn filled(&mut self, shape: &str, depth: u32) -> String {
        let fill = |c| match c {
            '@' if self.may_suspend => format!("AWAIT({}, {})", self.name(), self.value(depth)),
            '$' | '@' => self.value(depth),
            '#' => self.noisy(depth),
            _ => c.into(),
        };
        shape.chars().map(fill).collect()
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> String {
        let outer = self.variables.len();
        let mut text = String::from("{\n");
        for _ in 0..=self.random.below(4) {
            let declarations = [
                ("unsigned V = $;", "V"),
                ("Noisy V = #;", "V.get()"),
                ("const Noisy &V = #;", "V.get()"),
                ("Noisy V[] = {#, #, #};", "V[1].get()"),
                ("auto [V, V_] = Plain{$, $};", "V_"),
            ];
            let line = match declarations.get(self.random.below(12)) {
                Some((declaration, value)) => {
                    let name = format!("v{}", self.name());
                    let line = self.filled(declaration, 2).replace('V', &name);
                    self.variables.push(value.replace('V', &name));
                    line
                }
                None => self.statement(depth, in_loop),
            };
            text += &(line + "\n");
        }
        text += &format!("show({}); }}\n", self.variable());
        self.variables.truncate(outer);
        text
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        // Each has what stands before a block, and after it, and whether the block is the body of a loop.
        let compounds = [
            ("if ($ & 1)", "", false),
            ("if (Noisy held = #; $ & 1)", "else show($);", false),
            ("while ((show($), coin()))", "", true),
            ("do", "while (coin() && $);", true),
            ("for (unsigned i = $; coin(); i += show($))", "", true),
            ("for (unsigned parts[] = {$, $}; unsigned part : parts)", "", true),
            ("switch ($ % 3) { case 0: show($); case 1:", "break; default: show($); }", false),
        ];
        let choice = self.random.below(if depth == 0 { 4 } else { 6 + compounds.len() });
        match choice {
            0 if in_loop => format!("if (coin()) {};", self.random.pick(&["break", "continue"])),
            1 => self.filled("if (coin() && coin()) RETURN(($));", 2),
            0..4 => self.filled("show($);", 3),
            4 | 5 => {
                let body = self.block(depth - 1, in_loop);
                let outer = std::mem::replace(&mut self.may_suspend, false);
                let handler = self.block(0, in_loop);
                self.may_suspend = outer;
                format!("try {body} catch (unsigned caught) {{ show(caught); {handler} }}")
            }
            _ => {
                let (before, after, is_loop) = compounds[choice - 6];
                [self.filled(before, 2), self.block(depth - 1, in_loop || is_loop), self.filled(after, 2)]
                    .join(" ")
            }
        }
    }
}

fn program(seed: u64, leaves_order_open: bool) -> String {
    let variables = vec!["argument".into()];
    let mut writer =
        Writer { random: Random(seed), names: 0, variables, leaves_order_open, may_suspend: true };
    let mut text = String::from(PRELUDE);
    for index in 0..FUNCTIONS {
        text += &format!("Task f{index}(unsigned argument) {{ {} RETURN(0); }}\n", writer.block(2, false));
    }
    let functions: String = (0..FUNCTIONS).map(|index| format!("f{index}, ")).collect();
    text + &format!(
        r#"Task (*functions[])(unsigned) = {{{functions}}};
int main() {{
  for (auto function : functions)
    for (int round = 0; round < 120; round++) {{
      state = round, fuel = 200, pauses_left = round / 3;
      drive(function);
      printf("\n");
    }}
}}
"#
    )
}

#[test]
fn coroutines_do_what_functions_would() {
    for seed in seeds(4) {
        // Where the order is open, the function is ours too.
        let leaves_order_open = seed % 4 == 3;
        let text = program(seed, leaves_order_open);
        let folder = Folder::with(&[("a.cpp", &text)]);
        let ours = || compiler_for(&folder.path("a.cpp"));
        let output = |mut compiler: std::process::Command, flag: &str| {
            run(compiler.current_dir(folder.path("")).args(["-w", "-std=c++20", flag, "a.cpp", "-o", "a"]))
                .output();
            run(&mut folder.command("./a", &[])).output()
        };
        let expected = output(if leaves_order_open { ours() } else { limited("g++") }, "-DAS_FUNCTION");
        assert!(expected.contains('|'), "seed {seed} never suspends");
        let level = if seed % 2 == 0 { "-O0" } else { "-O1" };
        let actual = output(ours(), level);
        let difference = expected
            .lines()
            .zip(actual.lines())
            .enumerate()
            .find(|(_, (expected, actual))| expected != actual);
        assert!(
            expected == actual,
            "seed {seed}, {level}: the function and the coroutine print {difference:?} for\n{text}"
        );
    }
}
