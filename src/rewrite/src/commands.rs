//! The sources to read, each with its options.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use portico_frontend::{CommandLine, Input, ItemKind, Options, Parsed, Reader, Source, SourceKind};
use portico_patch::{Outcome, Patch};
use portico_preprocess::DirectoryKind;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::arguments::Arguments;
use crate::failure;

pub struct Command {
    pub options: Options,
    source: Source,
}

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// The new contents of files, by their canonical paths.
pub struct Overlay(FxHashMap<PathBuf, Arc<[u8]>>);

impl Overlay {
    pub fn of(patch: &Patch) -> Outcome<Self> {
        Ok(Self(
            patch.changes()?.into_iter().map(|change| (change.path.into(), change.after.into())).collect(),
        ))
    }
}

pub fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

pub fn gather(arguments: &Arguments) -> Outcome<Vec<Command>> {
    let Some(directory) = &arguments.build_directory else {
        let command = |file: &PathBuf| {
            let line = CommandLine::parse_for(None, arguments.flags.iter().cloned().chain([file.into()]))?;
            Command::new(line, file)?.ok_or_else(|| format!("{}: not a C or C++ source", file.display()))
        };
        return arguments.files.iter().map(command).collect();
    };
    let path = if directory.is_file() { directory.clone() } else { directory.join("compile_commands.json") };
    let in_database = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
    let bytes = std::fs::read(&path).and_then(|bytes| portico_preprocess::to_utf8(bytes, None));
    let mut entries: Vec<Entry> =
        serde_json::from_slice(&bytes.map_err(|it| in_database(&it))?).map_err(|it| in_database(&it))?;
    let here = std::env::current_dir().map_err(|error| format!("the working directory: {error}"))?;
    for entry in &mut entries {
        entry.directory = here.join(&path).with_file_name("").join(&entry.directory);
    }
    let canonical = |entry: &Entry| entry.directory.join(&entry.file).canonicalize().ok();
    if !arguments.files.is_empty() {
        let wanted: Vec<_> = arguments.files.iter().map(|file| file.canonicalize().ok()).collect();
        entries.retain(|entry| canonical(entry).is_some() && wanted.contains(&canonical(entry)));
        let kept: Vec<_> = entries.iter().map(canonical).collect();
        if let Some(index) = wanted.iter().position(|file| !kept.contains(file)) {
            return Err(in_database(&format_args!("no command for '{}'", arguments.files[index].display())));
        }
    }
    let of_entry = |entry: &Entry| {
        let command = Command::of_entry(entry, &arguments.flags);
        command.map_err(|error| in_database(&format_args!("'{}': {error}", entry.file.display()))).transpose()
    };
    let commands = entries.iter().filter_map(of_entry).collect::<Outcome<Vec<_>>>();
    std::env::set_current_dir(here).map_err(|error| format!("the working directory: {error}"))?;
    commands.and_then(|commands| {
        Some(commands).filter(|it| !it.is_empty()).ok_or_else(|| in_database(&"no C or C++ sources"))
    })
}

impl Command {
    /// `None` if the file is in another language.
    fn new(mut line: CommandLine, file: &Path) -> Outcome<Option<Self>> {
        let identity = file.canonicalize().map_err(|error| format!("{}: {error}", file.display()))?;
        let is_the_file = |text: &[u8]| path_of(text).canonicalize().is_ok_and(|path| path == identity);
        let item = line
            .items
            .into_iter()
            .find(|item| is_the_file(&item.text))
            .ok_or("the command does not name it")?;
        let (ItemKind::Source(kind @ (SourceKind::C | SourceKind::Cxx)) | ItemKind::Header(kind)) = item.kind
        else {
            return Ok(None);
        };
        line.options.diagnostics.no_warnings = true;
        Ok(Some(Self { options: line.options, source: Source { input: Input::File(item.text), kind } }))
    }

    /// Options are read in the entry's directory, and their paths made absolute, since threads share theirs.
    fn of_entry(entry: &Entry, flags: &[OsString]) -> Outcome<Option<Self>> {
        let words = entry.arguments.clone().or_else(|| shlex::split(entry.command.as_ref()?));
        let words = words.ok_or("it has no 'arguments', nor a 'command' with matching quotes")?;
        let is_launcher = |word: &&String| {
            ["ccache", "sccache", "distcc"].iter().any(|name| Path::new(word).ends_with(name))
        };
        let mut words = words.iter().skip_while(is_launcher);
        let is_cxx = words
            .next()
            .and_then(|compiler| compiler.rsplit('/').next())
            .is_some_and(|name| name.contains("++"));
        let words: Vec<_> = words.map(OsString::from).chain(flags.iter().cloned()).collect();
        let is_c = matches!(
            SourceKind::of_path(entry.file.as_os_str().as_bytes()),
            Some(SourceKind::C | SourceKind::Cxx)
        );
        if !is_c && !words.iter().any(|word| word.as_bytes().starts_with(b"-x")) {
            return Ok(None);
        }
        std::env::set_current_dir(&entry.directory)
            .map_err(|error| format!("{}: {error}", entry.directory.display()))?;
        let line = CommandLine::parse_for(
            None,
            is_cxx.then(|| "--driver-mode=g++".into()).into_iter().chain(words),
        )?;
        let Some(mut command) = Self::new(line, &entry.file)? else { return Ok(None) };
        let anchor =
            |path: &mut Vec<u8>| *path = entry.directory.join(path_of(path)).into_os_string().into_vec();
        let Options { preprocessor, cxx_directories, prelude, .. } = &mut command.options;
        let directories = preprocessor.directories.iter_mut().chain(cxx_directories);
        directories
            .filter(|it| it.kind != DirectoryKind::Builtin)
            .for_each(|directory| anchor(&mut directory.path));
        preprocessor.embed_directories.iter_mut().for_each(anchor);
        prelude
            .includes
            .iter_mut()
            .chain(&mut prelude.macro_files)
            .filter(|path| path_of(path).exists())
            .for_each(anchor);
        let (Input::File(name) | Input::Buffer { name, .. }) = &mut command.source.input;
        anchor(name);
        Ok(Some(command))
    }

    pub fn parse(&self) -> (Parsed, Reader) {
        self.options.parse_with_reader(self.source.clone())
    }

    /// `None` if none of `sources`, which are the unit's files as it spells them, is changed.
    pub fn parse_changed(&self, overlay: &Overlay, sources: &[Vec<u8>]) -> Option<(Parsed, Reader)> {
        let mut options = self.options.clone();
        let contents = |name: &Vec<u8>| {
            let bytes = overlay.0.get(&path_of(name).canonicalize().ok()?)?;
            Some((name.strip_prefix(b"./").unwrap_or(name).to_vec(), bytes.clone()))
        };
        options.preprocessor.memory_files = sources.iter().filter_map(contents).collect();
        (!options.preprocessor.memory_files.is_empty())
            .then(|| options.parse_with_reader(self.source.clone()))
    }

    pub fn errors(&self, parsed: &Parsed, verdict: &str) -> Outcome {
        let compilation = &parsed.unit.compilation;
        if compilation.diagnostics.error_count() == 0 {
            return Ok(());
        }
        let errors = compilation.render(compilation.diagnostics.all(), self.options.rendering);
        Err(errors + &failure(format_args!("{} {verdict}", path_of(&parsed.name).display())))
    }
}
