//! The preprocessor's part of a precompiled header.

use portico_base::stored::{Decoder, Encoder};
use portico_base::{Compilation, Encoded, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::files::{self, Files};
use crate::include::ForcedInclude;
use crate::scan;
use crate::target_pragmas::TargetOptions;
use crate::{Input, MacroId, Macros, Preprocessor, SystemInclude};

impl Preprocessor {
    /// What has been read that another run might read differently, though no file or option has changed.
    pub fn passing_influence(&self) -> Option<&'static str> {
        self.passing_influence
    }

    /// The paths that `-include name` tries, up to the first that is a file.
    pub fn places_of(&self, name: &[u8]) -> Vec<Vec<u8>> {
        let directories = self.options.directories.iter().filter(|_| !name.starts_with(b"/"));
        let mut places: Vec<Vec<u8>> = Vec::new();
        for directory in [&[][..]].into_iter().chain(directories.map(|directory| &directory.path[..])) {
            if places.last().is_some_and(|last| files::is_present(last, &self.options)) {
                break;
            }
            files::join(directory, name, places.push_mut(Vec::new()));
        }
        places
    }

    /// Whether the file at `path` has been read, and holds nothing but comments.
    pub fn is_blank(&self, path: &[u8]) -> bool {
        let text = self.files.known(path).map(|file| file.text.bytes());
        text.is_some_and(|text| scan::next_token_start(text, 0, &self.rules) == text.len())
    }

    /// At the end of the input: writes what [`Self::reread_files`] and then [`Self::resume`] read.
    pub fn save(&self, output: &mut Encoder) {
        let Self {
            files,
            inclusions,
            macros,
            pushed_macros,
            target_options,
            assertions,
            counter,
            system_includes,
            // These follow from the options, or belong to one run.
            options: _,
            queries: _,
            target: _,
            rules: _,
            words: _,
            main_name: _,
            clock: _,
            passing_influence: _,
            events: _,
            keeps_comments: _,
            // These are at rest at the end of the input.
            lexer: _,
            includers: _,
            forced: _,
            conditionals: _,
            is_in_directive: _,
            is_collecting_arguments: _,
            new_parameters: _,
            new_body: _,
            pending: _,
            spare_invocations: _,
            spelled: _,
            depth: _,
            budget: _,
        } = self;
        files.save(output);
        (*inclusions, *counter).encode(output);
        macros.encode(output);
        pushed_macros.encode(output);
        assertions.encode(output);
        system_includes.encode(output);
        target_options.encode(output);
    }

    /// The files as a precompiled header knew them, or else what has changed.
    pub fn reread_files(&self, input: &mut Decoder, compilation: &Compilation) -> Result<Saved, String> {
        let files = Files::reread(input, &self.options, self.cleaning(compilation))?;
        let (inclusions, counter) = Encoded::decode(input);
        let (macros, pushed_macros, assertions, system_includes) = Encoded::decode(input);
        let target_options = Encoded::decode(input);
        Ok(Saved {
            files,
            inclusions,
            counter,
            macros,
            pushed_macros,
            assertions,
            system_includes,
            target_options,
        })
    }

    /// In place of [`Self::start`], with the precompiled header's own `compilation`. `includes` come next.
    pub fn resume(
        &mut self,
        saved: Saved,
        input: Input,
        includes: &[Vec<u8>],
        compilation: &mut Compilation,
    ) {
        let Saved {
            files,
            inclusions,
            counter,
            macros,
            pushed_macros,
            assertions,
            system_includes,
            target_options,
        } = saved;
        (self.files, self.inclusions, self.counter) = (files, inclusions, counter);
        (self.macros, self.pushed_macros, self.assertions) = (macros, pushed_macros, assertions);
        (self.system_includes, self.target_options) = (system_includes, target_options);
        let earlier = self.files.dependencies.len();
        if self.enter_main_file(input, compilation).is_some() {
            // The main file is the first that a make rule names.
            self.files.dependencies.rotate_left(earlier);
            self.forced = includes.iter().rev().cloned().map(ForcedInclude::Named).collect();
            self.enter_next_forced(compilation);
        }
    }
}

/// What reading the headers left behind.
pub struct Saved {
    files: Files,
    inclusions: usize,
    counter: u32,
    system_includes: Vec<SystemInclude>,
    target_options: TargetOptions,
    macros: Macros,
    pushed_macros: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    assertions: FxHashMap<Symbol, FxHashSet<Vec<u8>>>,
}
