//! What a command line asks for as a whole.

use portico_base::Language;
use portico_frontend::{Action, CommandLine, Item, ItemKind, SourceKind};

use crate::{Outcome, output, path_of, say};

/// Headers alone are only precompiled.
pub fn links(line: &CommandLine) -> bool {
    let is_header = |item: &Item| matches!(item.kind, ItemKind::Header(_));
    let files = || line.items.iter().filter(|item| item.kind != ItemKind::LinkerOption);
    line.action == Action::Link && !(files().any(is_header) && files().all(is_header))
}

/// Whether the item is a part of the whole program.
pub fn is_merged(line: &CommandLine, item: &Item) -> bool {
    line.is_whole_program
        && line.action > Action::Preprocess
        && matches!(item.kind, ItemKind::Source(kind) if kind != SourceKind::Assembly)
}

/// Refuses a command line that cannot be carried out, before anything is written.
pub fn check(line: &CommandLine) -> Outcome {
    let files = || line.items.iter().filter(|item| item.kind != ItemKind::LinkerOption);
    let sources = files().filter(|item| item.kind != ItemKind::LinkerFile).count()
        - files().filter(|item| is_merged(line, item)).count().saturating_sub(1);
    let links_something = line.action == Action::Link
        && line
            .items
            .iter()
            .any(|item| matches!(&item.text[..], b"-l" | b"-Xlinker" | [b'-', b'W', b'l', ..]));
    if files().next().is_none() && !links_something {
        return Err("no input files".into());
    } else if line.output.is_some() && sources > 1 && !links(line) && line.action != Action::Check {
        return Err("cannot specify '-o' with '-c', '-S' or '-E' with multiple files".into());
    } else if line.is_whole_program && files().any(|item| matches!(item.kind, ItemKind::Header(_))) {
        return Err("a header cannot be a part of '--whole-program'".into());
    } else if line.action == Action::Listing
        && (line.is_whole_program
            || !line.passes.is_empty()
            || files().any(|item| item.kind == ItemKind::Source(SourceKind::IlFile)))
    {
        return Err("'--emit=listing' is for source, without '--whole-program' or '--pass'".into());
    } else if line.emits_llvm && line.action == Action::Link {
        return Err("'-emit-llvm' needs '-c' or '-S'".into());
    }
    for output in line.output.iter().chain(line.rule.iter().flat_map(|rule| &rule.file)) {
        if let Some(input) = files().find(|item| output::is_same_file(output, &item.text)) {
            return Err(format!(
                "input file '{}' is the same as an output file",
                path_of(&input.text).display()
            )
            .into());
        }
    }
    if line.action >= Action::Assembly {
        // LLVM assembles compiled code itself, and never marks the stack executable.
        let compiles =
            files().any(|item| matches!(item.kind, ItemKind::Source(kind) if kind != SourceKind::Assembly));
        if let Some(option) =
            line.assembler_options.iter().find(|option| compiles && *option != b"--noexecstack")
        {
            return Err(format!(
                "the assembler option '{}' is not supported for C or C++",
                option.escape_ascii()
            )
            .into());
        }
    }
    Ok(())
}

/// Build tools recognise this warning, so it has GCC's form.
pub fn warn_of_other_languages(line: &CommandLine) {
    for (own, option) in line.language_options.iter().filter(|_| !line.options.diagnostics.no_warnings) {
        let (other, names) =
            if *own == Language::C { (Language::Cxx, ["C", "C++"]) } else { (Language::C, ["C++", "C"]) };
        if line
            .items
            .iter()
            .any(|item| matches!(item.kind, ItemKind::Source(kind) if kind.language() == other && kind != SourceKind::IlFile))
        {
            let [own, other] = names;
            say(&format!(
                "portico: warning: command-line option '{option}' is valid for {own} but not for {other}\n"
            ));
        }
    }
}
