//! The C and C++ files that carry their own expectation.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use crate::support::{
    PORTICO, Ran, compiler, compiler_for, is_through_gcc, limited, project_root, run, source_files,
};

pub type Verdict = Result<(), String>;

pub struct Case {
    pub path: PathBuf,
    /// The line, the word before the colon and the text after it, of each comment that has them.
    pub comments: Vec<(usize, String, String)>,
}

impl Case {
    pub fn read(path: &Path) -> Self {
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
        let mut comments = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let blocks = line.split("/* ").skip(1).filter_map(|rest| Some(rest.split_once(" */")?.0));
            for (key, text) in line.split("// ").skip(1).chain(blocks).filter_map(|it| it.split_once(':')) {
                comments.push((number, key.into(), text.strip_prefix(' ').unwrap_or(text).trim_end().into()));
            }
        }
        Self { path: path.into(), comments }
    }

    pub fn texts(&self, key: &str) -> Vec<&str> {
        self.comments.iter().filter(|comment| comment.1 == key).map(|comment| comment.2.as_str()).collect()
    }

    pub fn name(&self) -> &str {
        self.path.file_name().unwrap().to_str().unwrap()
    }

    pub fn compile(&self, arguments: &[&str]) -> Ran {
        self.compile_with(limited(PORTICO), arguments)
    }

    pub fn compile_with(&self, mut compiler: Command, arguments: &[&str]) -> Ran {
        let flags = self.texts("flags").into_iter().flat_map(str::split_whitespace);
        run(compiler.current_dir(self.path.parent().unwrap()).arg(self.name()).args(arguments).args(flags))
    }

    /// Each expected diagnostic's line, severity and text.
    fn expected_diagnostics(&self) -> Vec<(usize, &'static str, &str)> {
        let mut expected = Vec::new();
        for (line, key, text) in &self.comments {
            for severity in ["error", "warning"] {
                let shift = key
                    .strip_prefix(severity)
                    .and_then(|shift| if shift.is_empty() { Some(0) } else { shift.parse().ok() });
                expected
                    .extend(shift.map(|shift| (line.wrapping_add_signed(shift), severity, text.as_str())));
            }
        }
        expected
    }

    fn check_diagnostics(&self, ran: &Ran) -> Verdict {
        let mut expected = self.expected_diagnostics();
        let status = i32::from(expected.iter().any(|diagnostic| diagnostic.1 == "error"));
        let mut problems = Vec::new();
        for line in ran.stderr.lines().filter(|line| !line.starts_with(' ')) {
            let split =
                |(mark, severity)| line.split_once(mark).map(|(place, message)| (place, severity, message));
            let marks = [(": error: ", "error"), (": fatal error: ", "error"), (": warning: ", "warning")];
            let Some((place, severity, message)) = marks.into_iter().find_map(split) else { continue };
            let is_match = |&(number, wanted, text): &(usize, &str, &str)| {
                place.starts_with(&format!("{}:{number}:", self.name()))
                    && severity == wanted
                    && message.contains(text)
            };
            match expected.iter().position(is_match) {
                Some(index) => _ = expected.remove(index),
                None => problems.push(format!("unexpected: {line}")),
            }
        }
        problems.extend(
            expected.iter().map(|(line, severity, text)| format!("missing: line {line}: {severity}: {text}")),
        );
        if problems.is_empty() && ran.status != Some(status) || !matches!(ran.status, Some(0 | 1)) {
            problems.push(format!("exit status {:?}\n{}", ran.status, ran.stderr));
        }
        if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
    }
}

pub fn compare_lines(what: &str, expected: &[impl AsRef<str>], actual: &[impl AsRef<str>]) -> Verdict {
    let pair = |index| (expected.get(index).map(AsRef::as_ref), actual.get(index).map(AsRef::as_ref));
    match (0..expected.len().max(actual.len())).map(pair).find(|(expected, actual)| expected != actual) {
        Some((expected, actual)) => {
            Err(format!("{what}: expected {expected:?}\n{what}: but got  {actual:?}"))
        }
        None => Ok(()),
    }
}

/// Judges every case under `folder`, on all cores, and reports all that fail.
pub fn judge_all(folder: &str, judge: fn(&Case) -> Verdict) {
    let filter = std::env::var("CASES").unwrap_or_default();
    let root = project_root().join("tests");
    let mut paths = source_files(&root.join(folder));
    assert!(!paths.is_empty(), "no cases in tests/{folder}");
    paths.retain(|path| path.to_string_lossy().contains(&filter));
    let (queue, failures) = (Mutex::new(paths.iter()), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(path) = { queue.lock().unwrap().next() } {
                    if let Err(problem) = judge(&Case::read(path)) {
                        let name = path.strip_prefix(&root).unwrap().display();
                        failures.lock().unwrap().push(format!("--- {name}\n{problem}"));
                    }
                }
            });
        }
    });
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    assert!(
        failures.is_empty(),
        "{} of {} cases failed\n{}",
        failures.len(),
        paths.len(),
        failures.join("\n")
    );
}

#[test]
fn check() {
    judge_all("check", |case| case.check_diagnostics(&case.compile(&["-fsyntax-only", "--verify-il"])));
}

#[test]
fn preprocess() {
    judge_all("preprocess", |case| {
        let ran = case.compile(&["-E", "-P"]);
        case.check_diagnostics(&ran)?;
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let actual: Vec<_> = ran.stdout.lines().map(squeezed).filter(|line| !line.is_empty()).collect();
        compare_lines("output", &case.texts("expect").into_iter().map(squeezed).collect::<Vec<_>>(), &actual)
    });
}

fn build_and_run(case: &Case) -> Verdict {
    build_and_run_with(case, || compiler_for(&case.path))
}

fn build_and_run_with(case: &Case, compiler: impl Fn() -> Command) -> Verdict {
    ["-O0", "-O2"].into_iter().try_for_each(|level| build_and_run_at(case, compiler(), level))
}

pub fn build_and_run_at(case: &Case, compiler: Command, level: &str) -> Verdict {
    let folder = crate::support::Folder::new();
    let program = folder.path("program");
    let built = case.compile_with(compiler, &[level, "-lm", "-o", program.to_str().unwrap()]);
    if built.status != Some(0) {
        return Err(format!("{level}: compiling gave status {:?}\n{}", built.status, built.stderr));
    }
    let ran = run(limited(&program).current_dir(folder.path("")));
    if ran.status != Some(0) {
        return Err(format!("{level}: running gave status {:?}\n{}{}", ran.status, ran.stdout, ran.stderr));
    }
    let expected = case.texts("stdout");
    if expected.is_empty() {
        return Ok(());
    }
    compare_lines(level, &expected, &ran.stdout.lines().map(str::trim_end).collect::<Vec<_>>())
}

#[cfg(feature = "llvm")]
#[test]
fn programs() {
    judge_all("run", build_and_run);
}

#[test]
#[ignore = "run by `make test-gcc-plugin`"]
fn programs_through_gcc_plugin() {
    assert!(is_through_gcc(), "set THROUGH_GCC");
    for folder in ["backend", "constants", "cxx", "gcc", "gnu", "headers", "intrinsics", "lowering"] {
        judge_all(&format!("run/{folder}"), |case| match case.texts("gcc-refuses").first() {
            Some(reason) => {
                case.compile_with(compiler(), &["-S", "-o", "/dev/null"]).assert_refused(reason);
                Ok(())
            }
            None => build_and_run(case),
        });
    }
}

#[cfg(feature = "llvm")]
#[test]
#[ignore = "run by `make test-clang-plugin`"]
fn cxx_programs_through_clang_plugin() {
    judge_all("run/cxx", |case| {
        build_and_run_with(case, || {
            let mut clang = limited("clang++-22");
            clang.arg(format!("-fplugin={}", crate::clang_plugin::plugin()));
            clang
        })
    });
}

#[cfg(feature = "llvm")]
#[test]
#[ignore = "run by `make test-abi`"]
fn cxx_programs_on_every_machine() {
    judge_all("run/cxx", |case| {
        for (triple, level) in crate::targets::TRIPLES[1..].iter().flat_map(|it| [(it, "-O0"), (it, "-O2")]) {
            let folder = crate::support::Folder::new();
            let program = folder.path("a.out");
            let built = case.compile_with(
                compiler(),
                &["--target", triple, level, "-static", "-o", program.to_str().unwrap()],
            );
            let ran = if built.status == Some(0) {
                run(&mut crate::backend::program_for(triple, &folder))
            } else {
                built
            };
            if ran.status != Some(0) {
                return Err(format!(
                    "{triple} {level}: status {:?}\n{}{}",
                    ran.status, ran.stdout, ran.stderr
                ));
            }
        }
        Ok(())
    });
}

/// Without a back end, the programs can still be taken as far as the lowered IL.
#[cfg(not(feature = "llvm"))]
#[test]
fn programs() {
    judge_all("run", |case| {
        let ran = case.compile(&["--verify-il", "--emit=lowered-il", "-O2"]);
        if ran.status == Some(0) { Ok(()) } else { Err(format!("status {:?}\n{}", ran.status, ran.stderr)) }
    });
}
