//! Renames the symbols of the test programs, in turn and all at once. The edits must be at just the places that
//! the cross-reference lists, and the program must do what it did.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::{Reference, references, rewrite};
use crate::cases::{Case, Verdict, judge_all};
use crate::support::{Folder, Random, run};

const SUFFIX: &str = "_q7";
/// The documented reasons to leave a name, and so to refuse its rule.
const REASONS: [&str; 5] =
    ["used implicitly", "system header", "means several things", "do not agree", "nothing that is compiled"];

/// How many symbols had each outcome.
type Tally = Mutex<BTreeMap<&'static str, usize>>;
type Place = (usize, usize);

struct Program<'a> {
    case: &'a Case,
    text: String,
    folder: Folder,
    flags: Vec<&'a str>,
    tally: &'a Tally,
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

impl Program<'_> {
    fn portico(&self, arguments: &[&str]) -> crate::support::Ran {
        self.folder.portico(&[&[self.case.name(), "-w"], arguments, &self.flags[..]].concat())
    }

    fn count(&self, outcome: &'static str, count: usize) {
        *self.tally.lock().unwrap().entry(outcome).or_default() += count;
    }

    /// `None` if it does not link.
    fn behaviour(&self) -> Option<(Option<i32>, String)> {
        let ran = (self.portico(&["-lm"]).status == Some(0))
            .then(|| run(&mut self.folder.command("./a.out", &[])))?;
        Some((ran.status, ran.stdout))
    }

    fn is_written(&self, reference: &Reference) -> bool {
        let line = self.text.lines().nth(reference.line - 1).unwrap_or_default();
        line.chars().skip(reference.column - 1).take_while(|&it| is_word(it)).eq(reference.name.chars())
    }

    /// Where the old text has a name that now has the suffix.
    fn edited_places(&self) -> BTreeSet<Place> {
        let text = self.folder.read(self.case.name());
        assert_eq!(text.replace(SUFFIX, ""), self.text);
        let mut places = BTreeSet::new();
        for (line, number) in text.lines().zip(1..) {
            let before = |(at, _)| line[..at].trim_end_matches(is_word).replace(SUFFIX, "").chars().count();
            places.extend(line.match_indices(SUFFIX).map(|found| (number, before(found) + 1)));
        }
        places
    }

    /// One definition of each symbol that only this file has, but for those that the program can tell the names of.
    fn definitions<'r>(&self, all: &[Reference<'r>], written: &[Reference<'r>]) -> Vec<Reference<'r>> {
        let is_shared = |it: &&Reference| it.file != self.case.name() && !it.file.starts_with("/usr/");
        let mut seen: BTreeSet<_> = all.iter().filter(is_shared).map(|it| it.symbol).collect();
        let mut definitions: Vec<_> = written
            .iter()
            .copied()
            .filter(|it| it.code == "D" && it.name != "main" && seen.insert(it.symbol))
            .collect();
        // `__func__`, `typeid`, `#`, `asm` and `alias` make names into text, which is then printed or compared.
        let mut strings: Vec<_> =
            self.text.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
        strings.extend(self.case.texts("stdout"));
        let count = definitions.len();
        definitions.retain(|it| {
            let mangled = format!("{}{}", it.name.len(), it.name);
            !strings.iter().any(|string| {
                string.contains(&mangled) || string.split(|it| !is_word(it)).any(|word| word == it.name)
            })
        });
        self.count("not tried: named in a string", count - definitions.len());
        definitions
    }

    /// Rules that are refused for a documented reason are dropped, and the rest tried again.
    fn rename(
        &self,
        mut definitions: Vec<Reference>,
        written: &[Reference],
        behaviour: &(Option<i32>, String),
    ) -> Verdict {
        let file = self.case.name();
        self.folder.write(file, &self.text);
        let rule =
            |it: &Reference| format!("rename {file}:{}:{} => {}{SUFFIX}\n", it.line, it.column, it.name);
        while !definitions.is_empty() {
            let rules: String = definitions.iter().map(rule).collect();
            let ran = rewrite(&self.folder, &rules, &[&[file, "--in-place", "--"], &self.flags[..]].concat());
            if ran.status == Some(0) {
                break;
            }
            assert_eq!(self.folder.read(file), self.text);
            let blamed = |message: &str| {
                let line: String =
                    message.split_once("rules:")?.1.chars().take_while(char::is_ascii_digit).collect();
                Some((
                    definitions[line.parse::<usize>().ok()? - 1].name,
                    REASONS.into_iter().find(|it| message.contains(it))?,
                ))
            };
            let refused: BTreeMap<_, _> = ran.stderr.lines().filter_map(blamed).collect();
            if refused.is_empty() {
                return Err(format!("refused:\n{}", ran.stderr));
            }
            definitions.retain(|it| refused.get(it.name).inspect(|reason| self.count(reason, 1)).is_none());
        }
        // Overriders, and what one place declares in several expansions, go with a symbol.
        let (edited, names): (_, BTreeSet<_>) =
            (self.edited_places(), definitions.iter().map(|it| it.name).collect());
        let goes_with = |it: &&Reference| {
            matches!(it.code, "D" | "d") && names.contains(it.name) && edited.contains(&(it.line, it.column))
        };
        let symbols: BTreeSet<_> =
            written.iter().filter(goes_with).chain(&definitions).map(|it| it.symbol).collect();
        let expected: BTreeSet<_> =
            written.iter().filter(|it| symbols.contains(it.symbol)).map(|it| (it.line, it.column)).collect();
        let first = definitions.first().map(rule).unwrap_or_default();
        if edited != expected {
            return Err(format!(
                "{first}edited and listed places differ at {:?}",
                Vec::from_iter(edited.symmetric_difference(&expected))
            ));
        } else if self.behaviour().as_ref() != Some(behaviour) {
            return Err(format!("{first}the program's behaviour has changed"));
        }
        self.count("renamed", definitions.len());
        Ok(())
    }
}

/// `groups` says which symbols are renamed together.
fn rename_in(case: &Case, tally: &Tally, groups: fn(Vec<Reference>) -> Vec<Vec<Reference>>) -> Verdict {
    let text = std::fs::read_to_string(&case.path).unwrap();
    let flags = case.texts("flags").into_iter().flat_map(str::split_whitespace);
    let flags = flags.chain(["-iquote", case.path.parent().unwrap().to_str().unwrap()]).collect();
    let program = Program { case, folder: Folder::with(&[(case.name(), &text)]), text, flags, tally };
    let listed = program.portico(&["--emit=xref"]).output();
    let all = references(&listed);
    let mut written: Vec<_> =
        all.iter().copied().filter(|it| it.file == case.name() && program.is_written(it)).collect();
    // A constructor is declared by a use of its class's name.
    let others: BTreeSet<_> =
        written.iter().filter(|it| it.code == "R").map(|it| (it.line, it.column)).collect();
    written.retain(|it| !matches!(it.code, "D" | "d") || !others.contains(&(it.line, it.column)));
    let behaviour = program.behaviour().ok_or("the program does not build")?;
    groups(program.definitions(&all, &written))
        .into_iter()
        .try_for_each(|group| program.rename(group, &written, &behaviour))
}

/// `make test` takes a quarter of the programs.
fn is_chosen(case: &Case) -> bool {
    std::env::var_os("EVERY").is_some() || case.name().len().is_multiple_of(4)
}

fn judge_tally(tally: &Tally) {
    let tally = tally.lock().unwrap();
    println!("{tally:?}");
    let tried: usize = tally.iter().filter(|it| !it.0.starts_with("not tried")).map(|it| it.1).sum();
    assert!(tally["renamed"] * 10 >= tried * 8, "{tally:?}");
}

#[test]
fn all_symbols_at_once() {
    static TALLY: Tally = Mutex::new(BTreeMap::new());
    judge_all("run", |case| if is_chosen(case) { rename_in(case, &TALLY, |all| vec![all]) } else { Ok(()) });
    judge_tally(&TALLY);
}

/// `EVERY=N` takes a seeded one in `N`.
#[test]
#[ignore = "run by `make test-rewriting`"]
fn each_symbol_in_turn() {
    static TALLY: Tally = Mutex::new(BTreeMap::new());
    fn groups(all: Vec<Reference>) -> Vec<Vec<Reference>> {
        let (mut random, every) =
            (Random(all.len() as u64), std::env::var("EVERY").map_or(1, |it| it.parse().unwrap()));
        all.into_iter().filter(|_| random.below(every) == 0).map(|symbol| vec![symbol]).collect()
    }
    judge_all("run", |case| rename_in(case, &TALLY, groups));
    judge_tally(&TALLY);
}
