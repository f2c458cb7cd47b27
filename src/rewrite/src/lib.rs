//! `portico-rewrite`. Each unit is surveyed alone and gives proposals; an edit is made where all agree.
//! The result is then read again, to see that it compiles and that each renamed name means what it did.

#![expect(
    clippy::mutable_key_type,
    reason = "a site is ordered by its path and token, not by its cache of lines"
)]

mod arguments;
mod calls;
mod commands;
mod edits;
mod names;
mod rename;
mod replacement;
mod rules;
mod survey;
mod types;
mod untraced;
mod written_calls;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use portico_patch::{Outcome, Patch, Shelf};

use crate::arguments::{Arguments, Request};
use crate::commands::{Command, Overlay};
use crate::rules::Rules;
use crate::survey::Survey;

fn say(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

fn print(text: &[u8]) -> Outcome {
    let mut output = std::io::stdout();
    output
        .write_all(text)
        .and_then(|()| output.flush())
        .map_err(|error| failure(format!("standard output: {error}")))
}

/// A message that has no place.
fn failure(message: impl std::fmt::Display) -> String {
    format!("portico-rewrite: error: {message}")
}

pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let outcome = arguments::parse(arguments).map_err(failure).and_then(|request| match request {
        Request::Help => print(include_bytes!("help.txt")),
        Request::Version => print(format!("portico-rewrite {}\n", portico_frontend::VERSION).as_bytes()),
        Request::Rewrite(arguments) => rewrite(&arguments),
    });
    outcome.map_or_else(
        |message| {
            say(&message);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

struct Run {
    rules: Rules,
    commands: Vec<Command>,
    threads: usize,
}

fn rewrite(arguments: &Arguments) -> Outcome {
    let rules = Rules::read(&arguments.rules)?;
    let run =
        Run { rules, commands: commands::gather(arguments).map_err(failure)?, threads: arguments.threads };
    let shelf = Shelf::default();
    let surveys = run.each("reading", |_, command| Survey::of(command, &run.rules, &shelf))?;
    run.check_rules(&surveys)?;
    let renames = rename::proposals(&run.rules, &surveys)?;
    let (mut edits, mut left) = edits::agreed(renames.iter());
    let is_renaming_whole = left.is_empty();
    let renaming = edits::patch(&edits).map_err(failure)?;
    let (more, more_left) = edits::agreed(surveys.iter().flat_map(|survey| &survey.proposals));
    let has_more = !more.is_empty();
    edits.splice(0..0, more);
    left.extend(more_left.into_iter().chain(untraced::places(&run.rules, &surveys)));
    left.sort();
    for (site, line, why) in &left {
        say(&format!("{site}: warning: not rewritten: {why} (rule at {})", run.rules.place(*line)));
    }
    let patch = edits::patch(&edits).map_err(failure)?;
    let mut verdict = if renames.is_empty() { Ok(()) } else { run.check_renaming(&renaming, &surveys) };
    if is_renaming_whole {
        verdict.clone()?;
    }
    if has_more {
        verdict = verdict.and_then(|()| run.check_compiles(&patch, &surveys));
    }
    if arguments.is_in_place {
        verdict.map_err(|message| message + "\nportico-rewrite: no file was changed")?;
        patch.apply().map_err(failure)
    } else {
        print(&patch.diff().map_err(failure)?).and(verdict)
    }
}

impl Run {
    /// Does `work` for all the commands, in parallel. Of several failures, that of the earliest is given.
    fn each<T: Send>(
        &self,
        title: &str,
        work: impl Fn(usize, &Command) -> Outcome<T> + Sync,
    ) -> Outcome<Vec<T>> {
        let style = ProgressStyle::with_template("{msg:9} {wide_bar} {pos}/{len}").map_err(failure)?;
        let bar =
            ProgressBar::new(self.commands.len() as u64).with_style(style).with_message(title.to_owned());
        let next = AtomicUsize::new(0);
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let outcome = work(index, self.commands.get(index)?);
            if outcome.is_err() {
                next.fetch_max(self.commands.len(), Ordering::Relaxed);
            }
            bar.inc(1);
            Some((index, outcome))
        };
        bar.tick();
        let parts: Vec<_> = std::thread::scope(|scope| {
            let spawn =
                |_| scope.spawn(|| portico_base::with_stack(|| std::iter::from_fn(take).collect::<Vec<_>>()));
            let workers: Vec<_> = (0..self.threads.min(self.commands.len())).map(spawn).collect();
            workers.into_iter().map(|worker| worker.join().ok()).collect()
        });
        bar.finish_and_clear();
        let parts: Option<Vec<_>> = parts.into_iter().collect();
        let parts = parts
            .ok_or_else(|| failure("internal error: this is a fault in Portico, not in your program"))?;
        let mut results: Vec<_> = parts.into_iter().flatten().collect();
        results.sort_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }

    fn check_rules(&self, surveys: &[Survey]) -> Outcome {
        let idle = self
            .rules
            .all
            .iter()
            .filter(|rule| surveys.iter().all(|survey| !survey.resolved.contains(&rule.line)));
        let messages: Vec<_> = idle.map(|rule| self.rules.error(rule.line, &rule.names_nothing())).collect();
        if messages.is_empty() { Ok(()) } else { Err(messages.join("\n")) }
    }

    fn check_renaming(&self, patch: &Patch, surveys: &[Survey]) -> Outcome {
        let (overlay, shelf) = (Overlay::of(patch).map_err(failure)?, Shelf::default());
        let check = |index: usize, command: &Command| {
            let Some((parsed, reader)) = command.parse_changed(&overlay, &surveys[index].sources) else {
                return Ok(());
            };
            let symbols = survey::symbols_of(command, &parsed, &reader, &self.rules, &shelf);
            let kept = rename::check_meanings(&self.rules, &surveys[index].symbols, &symbols);
            match (kept, command.errors(&parsed, "would not compile after renaming")) {
                (Err(rule), Err(errors)) => Err(format!("{rule}\n{errors}")),
                (kept, compiles) => kept.and(compiles),
            }
        };
        self.each("checking", check).map(drop)
    }

    fn check_compiles(&self, patch: &Patch, surveys: &[Survey]) -> Outcome {
        let overlay = Overlay::of(patch).map_err(failure)?;
        let check = |index: usize, command: &Command| match command
            .parse_changed(&overlay, &surveys[index].sources)
        {
            Some((parsed, _)) => command.errors(&parsed, "would not compile after rewriting"),
            None => Ok(()),
        };
        self.each("checking", check).map(drop)
    }
}
