//! Measures Portico beside GCC, Clang and tcc, and prints Markdown. `docs/performance.md` has the method.

mod chart;
mod compiling;
mod inputs;
mod measure;
mod running;
mod scaling;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The commands for C and, if it takes that, for C++.
struct Compiler {
    name: &'static str,
    c: PathBuf,
    cxx: Option<PathBuf>,
}

impl Compiler {
    fn command_for(&self, source: &Path) -> Option<&PathBuf> {
        if source.extension().is_some_and(|it| it == "c") { Some(&self.c) } else { self.cxx.as_ref() }
    }
}

fn run() -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [built, chart, parts @ ..] = &arguments[..] else {
        return Err("usage: portico-bench FOLDER-OF-PORTICO CHART.svg compile|run|scale...".into());
    };
    let built = std::fs::canonicalize(built)?;
    let [portico, gcc, clang, tcc] = [
        Compiler { name: "Portico", c: built.join("portico"), cxx: Some(built.join("portico++")) },
        Compiler { name: "GCC", c: "gcc".into(), cxx: Some("g++".into()) },
        Compiler { name: "Clang", c: "clang-22".into(), cxx: Some("clang++-22".into()) },
        Compiler { name: "tcc", c: "tcc".into(), cxx: None },
    ];
    parts.iter().try_for_each(|part| match part.as_str() {
        "compile" => {
            Ok(std::fs::write(chart, chart::draw(&compiling::compare([&portico, &gcc, &clang, &tcc])?))?)
        }
        "run" => running::compare([&portico, &gcc, &clang]),
        "scale" => scaling::check(&portico),
        _ => Err(format!("there is no benchmark '{part}'").into()),
    })
}

fn main() -> ExitCode {
    run()
        .map_err(|error| eprintln!("portico-bench: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
