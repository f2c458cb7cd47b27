//! Precompiled headers: the state of the preprocessor and of sema after some `-include` options.
//!
//! One is used only where reading the headers themselves would give the same.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use portico_base::stored::Decoder;
use portico_base::{Compilation, DiagnosticOptions, Dialect, Encoded, Pos};
use portico_il::Unit;
use portico_il_file::Envelope;
use portico_preprocess::{Dependency, Input, Prelude, Preprocessor, Saved};
use portico_sema::Sema;

use crate::il_file::{read_sealed, reason};
use crate::messages::{HEADER_NOT_REUSABLE, HEADER_NOT_USED, UNUSABLE_FILE};
use crate::{Options, SourceKind};

/// What follows the `Key` is for one build alone, so the version need never change.
const ENVELOPE: Envelope = Envelope { what: "precompiled header", magic: *b"\x89PCH\r\n\x1a\n", version: 1 };

/// Of the source of all the crates that decide what is in one.
const BUILD: &str = env!("PORTICO_SOURCE_DIGEST");

/// All that must be the same when it is used, but for the contents of files.
#[derive(Encoded)]
struct Key {
    build: String,
    triple: String,
    /// Each group of options, with what a message calls it.
    options: Vec<(String, String)>,
    headers: Vec<Vec<u8>>,
    passing_influence: Option<String>,
}

pub struct Precompiled {
    pub compilation: Compilation,
    pub dependencies: Vec<Dependency>,
    /// Not to be used if there are errors.
    pub bytes: Vec<u8>,
}

/// Sema and the preprocessor after the first `count` of the `-include` options.
pub(crate) struct Resumption {
    pub sema: Sema,
    pub saved: Saved,
    pub count: usize,
}

enum Unfit {
    /// It is out of date, as any cache may be.
    Stale(String),
    /// It is for another compiler or machine.
    Foreign(String),
    Damaged(String),
}

fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn is_same_file(first: &[u8], second: &[u8]) -> bool {
    let real = |path| path_of(path).canonicalize().ok();
    first == second || real(first).is_some_and(|first| Some(first) == real(second))
}

impl Options {
    fn option_texts(&self, dialect: &Dialect, prelude: &Prelude) -> Vec<(String, String)> {
        let Prelude { predefined, command_line, macro_files, implicit_header, includes: _ } = prelude;
        // Builtin headers are part of the build, files in memory are compared as files, and dates are not kept.
        let portico_preprocess::Options {
            directories: _,
            builtin_headers: _,
            memory_files: _,
            source_date: _,
            working_directory: _,
            embed_directories,
            charset,
            is_preprocessed,
            allows_missing_headers,
            max_include_depth,
            macro_prefix_map,
            host_builtins,
            expanded_pragmas,
            file_cache: _,
        } = &self.preprocessor;
        let reading = (charset, is_preprocessed, allows_missing_headers, max_include_depth, macro_prefix_map);
        let sorted = |tags: &rustc_hash::FxHashMap<String, bool>| {
            format!("{:?}", BTreeMap::from_iter(tags.iter().filter(|tag| tag.0 != HEADER_NOT_USED.tag)))
        };
        let DiagnosticOptions { enabled, as_error, .. } = &self.diagnostics;
        let others = DiagnosticOptions {
            enabled: Default::default(),
            as_error: Default::default(),
            ..self.diagnostics
        };
        let groups = [
            ("the language, or an option that changes it,", format!("{dialect:?} {:?}", self.sema)),
            ("a target parameter", format!("{:?}", self.target)),
            ("a predefined macro", String::from_utf8_lossy(predefined).into()),
            (
                "a '-D', '-U' or '-imacros' option",
                format!("{command_line:?} {macro_files:?} {implicit_header:?}"),
            ),
            ("the search path", format!("{:?} {embed_directories:?}", self.directories(dialect.language))),
            (
                "a preprocessor option",
                format!("{reading:?} {host_builtins:?} {expanded_pragmas:?} {:?}", self.host_declarations),
            ),
            ("a warning option", format!("{others:?} {} {}", sorted(enabled), sorted(as_error))),
        ];
        groups.map(|(name, text)| (name.into(), text)).into()
    }

    /// Reads the header at `path` as a last `-include` option would.
    pub fn precompile(&self, path: &[u8], kind: SourceKind) -> Precompiled {
        let (mut compilation, mut preprocessor, mut prelude) = self.prepare(kind);
        let options = self.option_texts(&compilation.dialect, &prelude);
        if let Err(error) = std::fs::metadata(path_of(path)) {
            compilation.report(UNUSABLE_FILE, Pos::NONE, &[&path_of(path).display(), &reason(error)]);
            return Precompiled { compilation, dependencies: Vec::new(), bytes: Vec::new() };
        }
        prelude.includes.push(path.into());
        let mut headers: Vec<_> =
            prelude.includes.iter().filter_map(|name| preprocessor.places_of(name).pop()).collect();
        let main = Input::Buffer { name: b"<precompiled header>".into(), bytes: Vec::new() };
        preprocessor.start(main, prelude, &mut compilation);
        let mut sema = portico_parse::parse_headers(
            &mut preprocessor,
            Unit::new(compilation, self.target.clone()),
            &self.sema,
        );
        // CMake names the header by `-include`, and gives a file of comments as the input.
        if headers.len() > 1 && preprocessor.is_blank(path) {
            headers.pop();
        }
        let passing_influence = preprocessor.passing_influence().map(String::from);
        if let Some(what) = &passing_influence {
            sema.unit.compilation.report(HEADER_NOT_REUSABLE, Pos::NONE, &[&path_of(path).display(), what]);
        }
        let key = Key {
            build: BUILD.into(),
            triple: self.target.triple.clone(),
            options,
            headers,
            passing_influence,
        };
        let bytes = ENVELOPE.seal(|output| {
            key.encode(output);
            preprocessor.save(output);
            sema.encode(output);
        });
        Precompiled {
            compilation: sema.unit.compilation,
            dependencies: preprocessor.dependencies().to_vec(),
            bytes,
        }
    }

    /// Finds a precompiled header for as many of the `-include` options as there is one for. What is wrong with
    /// those that are passed over is reported.
    pub(crate) fn find_precompiled(
        &self,
        preprocessor: &Preprocessor,
        prelude: &Prelude,
        compilation: &mut Compilation,
    ) -> Option<Resumption> {
        let places: Vec<_> = prelude.includes.iter().map(|name| preprocessor.places_of(name)).collect();
        for count in (1..=places.len()).rev() {
            let headers: Vec<_> = places[..count].iter().filter_map(|places| places.last()).collect();
            for place in &places[count - 1] {
                let path = [place, &b".gch"[..]].concat();
                let alternatives = std::fs::read_dir(path_of(&path)).map(|entries| {
                    let mut paths: Vec<_> =
                        entries.flatten().map(|it| it.path().into_os_string().into_vec()).collect();
                    paths.sort();
                    paths
                });
                let is_alone = alternatives.is_err();
                for path in alternatives
                    .unwrap_or_else(|_| Vec::from_iter(path_of(&path).exists().then(|| path.clone())))
                {
                    let (kind, why) =
                        match self.open_precompiled(&path, &headers, preprocessor, prelude, compilation) {
                            Ok((sema, saved)) => return Some(Resumption { sema, saved, count }),
                            Err(Unfit::Damaged(why)) => (UNUSABLE_FILE, why),
                            Err(Unfit::Foreign(why)) if is_alone && self.refuses_foreign_headers => {
                                (UNUSABLE_FILE, why)
                            }
                            Err(Unfit::Foreign(why) | Unfit::Stale(why)) => (HEADER_NOT_USED, why),
                        };
                    compilation.report(kind, Pos::NONE, &[&path_of(&path).display(), &why]);
                }
            }
        }
        None
    }

    fn open_precompiled(
        &self,
        path: &[u8],
        headers: &[&Vec<u8>],
        preprocessor: &Preprocessor,
        prelude: &Prelude,
        compilation: &Compilation,
    ) -> Result<(Sema, Saved), Unfit> {
        let bytes = read_sealed(path, ENVELOPE).map_err(|error| Unfit::Foreign(reason(error)))?;
        let unfit = if bytes.starts_with(&ENVELOPE.magic) { Unfit::Damaged } else { Unfit::Foreign };
        let mut input = Decoder::new(ENVELOPE.open(&bytes).map_err(unfit)?);
        if String::decode(&mut Decoder::new(input.rest())) != BUILD {
            return Err(Unfit::Stale("it was made by another build of Portico".into()));
        }
        let (key, options) = (Key::decode(&mut input), self.option_texts(&compilation.dialect, prelude));
        if key.triple != self.target.triple {
            let (theirs, ours) = (key.triple.escape_debug(), &self.target.triple);
            return Err(Unfit::Foreign(format!(
                "the precompiled header is for the target {theirs}, not {ours}"
            )));
        } else if let Some(((name, _), _)) =
            options.iter().zip(&key.options).find(|(ours, theirs)| ours != theirs)
        {
            return Err(Unfit::Stale(format!("{name} differs")));
        } else if key.headers.len() != headers.len()
            || !key.headers.iter().zip(headers).all(|(a, b)| is_same_file(a, b))
        {
            return Err(Unfit::Stale("it was made from other headers".into()));
        } else if let Some(what) = key.passing_influence {
            return Err(Unfit::Stale(format!("it uses {what}")));
        }
        let saved = preprocessor.reread_files(&mut input, compilation).map_err(Unfit::Stale)?;
        let mut sema = Sema::decode(&mut input);
        let is_in_place =
            |(_, indices): &(_, Vec<u32>)| indices.iter().zip(0..).all(|(&new, old)| new == old);
        if !input.is_finished() || !input.renumberings.iter().all(is_in_place) {
            return Err(Unfit::Damaged(
                "the precompiled header is damaged: its contents cannot be read".into(),
            ));
        }
        sema.unit.compilation.diagnostics.options = self.diagnostics.clone();
        sema.set_options(&self.sema);
        Ok((sema, saved))
    }
}
