//! The time and memory that compiling takes.

use crate::measure::{Cost, Line, in_turns};
use crate::{Compiler, Outcome, inputs};

pub const MODES: [&str; 4] = ["-E", "-fsyntax-only", "-O0 -c", "-O2 -c"];

pub struct Row {
    pub mode: &'static str,
    pub input: &'static str,
    /// The time of the faster of GCC and Clang over Portico's.
    pub speed: f64,
}

/// Portico, GCC, Clang and tcc, in that order.
pub fn compare(compilers: [&Compiler; 4]) -> Outcome<Vec<Row>> {
    let (inputs, scratch, mut rows) = (inputs::to_compile()?, tempfile::tempdir()?, Vec::new());
    println!("| work | input | {} | speed | memory |", compilers.map(|it| it.name).join(" | "));
    println!("| --- | --- |{}", " ---: |".repeat(6));
    for mode in MODES {
        for input in &inputs {
            // tcc neither optimises nor only checks.
            let takers = &compilers[..if matches!(mode, "-E" | "-O0 -c") { 4 } else { 3 }];
            let line = |compiler: &&Compiler| {
                let mut line: Line = vec![compiler.command_for(&input.path)?.into(), "-w".into()];
                line.extend(mode.split(' ').map(Into::into).chain(input.flags.iter().cloned()));
                line.extend([input.path.clone().into(), "-o".into(), scratch.path().join("made").into()]);
                Some(line)
            };
            let costs = in_turns(&takers.iter().filter_map(line).collect::<Vec<_>>())?;
            let cell = |index| {
                costs.get(index).map_or(String::new(), |Cost { seconds, mebibytes }| {
                    format!("{seconds:.3} s, {mebibytes:.0} MiB")
                })
            };
            let speed = costs[1].seconds.min(costs[2].seconds) / costs[0].seconds;
            let memory = costs[0].mebibytes / costs[1].mebibytes.min(costs[2].mebibytes);
            println!(
                "| `{mode}` | {} | {} | {speed:.2} | {memory:.2} |",
                input.name,
                [0, 1, 2, 3].map(cell).join(" | ")
            );
            rows.push(Row { mode, input: input.name, speed });
        }
    }
    println!();
    Ok(rows)
}
