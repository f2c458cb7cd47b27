//! The cross-reference, the listing and `portico-rewrite`.

mod files;
mod googletest;
mod listing;
#[cfg(feature = "llvm")]
mod renaming;

use crate::cases::{Case, Verdict, compare_lines, judge_all};
use crate::support::{Folder, Ran, run};

const REWRITE: &str = env!("CARGO_BIN_EXE_portico-rewrite");

/// Runs with `rules` as the file of that name.
fn rewrite(folder: &Folder, rules: &str, arguments: &[&str]) -> Ran {
    folder.write("rules", rules);
    run(folder.command(REWRITE, &["--rules", "rules"]).args(arguments))
}

#[derive(Clone, Copy)]
struct Reference<'a> {
    symbol: &'a str,
    name: &'a str,
    code: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
}

fn references(text: &str) -> Vec<Reference<'_>> {
    let fields =
        text.lines().map(|line| <[&str; 6]>::try_from(line.split('\t').collect::<Vec<_>>()).unwrap());
    let number = |text: &str| text.parse().unwrap();
    fields
        .map(|[symbol, name, code, file, line, column]| Reference {
            symbol,
            name,
            code,
            file,
            line: number(line),
            column: number(column),
        })
        .collect()
}

/// Symbols that share a name are told apart by primes, in the order in which they appear.
#[test]
fn cross_references() {
    judge_all("xref", |case| {
        let ran = case.compile(&["--emit=xref"]);
        let (mut actual, mut symbols) = (Vec::<(usize, Vec<String>)>::new(), Vec::new());
        for it in references(&ran.stdout).into_iter().filter(|it| it.file == case.name()) {
            let plain = it.name.split('<').next().unwrap();
            if !symbols.contains(&(plain, it.symbol)) {
                symbols.push((plain, it.symbol));
            }
            let primes =
                symbols.iter().filter(|other| other.0 == plain).take_while(|other| other.1 != it.symbol);
            if actual.last().is_none_or(|last| last.0 != it.line) {
                actual.push((it.line, Vec::new()));
            }
            actual.last_mut().unwrap().1.push(format!(
                "{}{} {}",
                it.name,
                "'".repeat(primes.count()),
                it.code
            ));
        }
        let actual: Vec<_> =
            actual.iter().map(|(line, items)| format!("{line}: {}", items.join(", "))).collect();
        let expected =
            case.comments.iter().filter(|it| it.1 == "xref").map(|(line, _, text)| format!("{line}: {text}"));
        compare_lines("references", &expected.collect::<Vec<_>>(), &actual)
            .map_err(|it| format!("{it}\n{}", actual.join("\n")))
    });
}

fn code_of(line: &str) -> &str {
    line.split("// ").next().unwrap().trim()
}

fn rewrite_case(case: &Case) -> Verdict {
    let (text, name) = (std::fs::read_to_string(&case.path).unwrap(), case.name());
    let folder = Folder::with(&[(name, &text)]);
    let ran = rewrite(&folder, &case.texts("rule").join("\n"), &[name, "--in-place"]);
    if ran.status != Some(0) {
        return Err(ran.stderr);
    }
    let comment =
        |line, key| case.comments.iter().find(|it| it.0 == line && it.1 == key).map(|it| it.2.as_str());
    let expected: Vec<_> =
        text.lines().zip(1..).map(|(old, line)| comment(line, "becomes").unwrap_or(code_of(old))).collect();
    compare_lines("text", &expected, &folder.read(name).lines().map(code_of).collect::<Vec<_>>())?;
    let left: Vec<_> = case.comments.iter().filter(|it| it.1 == "left").collect();
    let is_reported = |((line, _, why), message): (&&(usize, String, String), &str)| {
        message.starts_with(&format!("{name}:{line}:")) && message.contains(why)
    };
    if left.len() != ran.stderr.lines().count() || !left.iter().zip(ran.stderr.lines()).all(is_reported) {
        return Err(format!("not the places expected:\n{}", ran.stderr));
    }
    run(&mut folder.command(if name.ends_with(".c") { "gcc" } else { "g++" }, &["-w", name])).output();
    compare_lines(
        "output",
        &case.texts("stdout"),
        &run(&mut folder.command("./a.out", &[])).output().lines().collect::<Vec<_>>(),
    )
}

#[test]
fn rules() {
    judge_all("rewrites", rewrite_case);
}
