//! From a source file to text, to the IL, and on to the lowered IL.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use portico_base::{Compilation, DiagnosticOptions, Feature, Language, Pos};
use portico_il::Unit;
use portico_lowered::Module;
use portico_preprocess::{Dependency, FeatureQueries, Input, Prelude, Preprocessor, PrintOptions};
use portico_sema::Sema;
use portico_target::Target;

use crate::il_file::distrusting;
use crate::messages::{BROKEN_IL, UNUSABLE_FILE};
use crate::precompiled::Resumption;
use crate::{Options, Reader, emulation, origin, predefined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    C,
    Preprocessed,
    /// Assembly language that has yet to be preprocessed.
    Assembly,
    Cxx,
    PreprocessedCxx,
    /// A unit that has been checked, of either language.
    IlFile,
}

impl SourceKind {
    /// What a file's name says that it holds.
    pub fn of_path(path: &[u8]) -> Option<Self> {
        Some(match extension(path) {
            b"c" | b"h" => Self::C,
            b"i" => Self::Preprocessed,
            b"S" | b"sx" => Self::Assembly,
            b"cc" | b"cp" | b"cpp" | b"cxx" | b"c++" | b"C" | b"CPP" => Self::Cxx,
            b"ii" => Self::PreprocessedCxx,
            b"pil" => Self::IlFile,
            _ => return is_header(path).then_some(Self::Cxx),
        })
    }

    /// An IL file tells its own only once it is read.
    pub fn language(self) -> Language {
        match self {
            Self::C | Self::Preprocessed | Self::IlFile => Language::C,
            Self::Cxx | Self::PreprocessedCxx => Language::Cxx,
            Self::Assembly => Language::Assembly,
        }
    }
}

fn extension(path: &[u8]) -> &[u8] {
    Path::new(OsStr::from_bytes(path)).extension().unwrap_or_default().as_bytes()
}

pub fn is_header(path: &[u8]) -> bool {
    matches!(extension(path), b"h" | b"hh" | b"hp" | b"hpp" | b"hxx" | b"h++" | b"H" | b"HPP" | b"tcc")
}

#[derive(Clone, Debug)]
pub struct Source {
    pub input: Input,
    pub kind: SourceKind,
}

#[derive(Debug)]
pub struct Preprocessed {
    pub compilation: Compilation,
    pub dependencies: Vec<Dependency>,
}

#[derive(Debug)]
pub struct Parsed {
    /// The main file's name.
    pub name: Vec<u8>,
    pub unit: Unit,
    pub dependencies: Vec<Dependency>,
    /// The main files of the units that were merged with it.
    pub merged: Vec<Vec<u8>>,
    /// The names in `-fno-builtin-NAME`, when it was checked.
    pub disabled_builtins: Vec<String>,
    /// The IL file that it was read from.
    pub il_file: Option<Vec<u8>>,
}

impl Parsed {
    /// Does `work`. In a unit from an IL file, a panic is reported as damage to the file.
    pub fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        if self.il_file.is_none() {
            return Some(work(self));
        }
        distrusting(|| work(self)).map_err(|fault| self.report_broken("IL", &fault)).ok()
    }

    /// Frees the IL, and keeps what diagnostics need.
    pub fn release_il(&mut self) {
        let empty = Compilation::new(self.unit.compilation.dialect, DiagnosticOptions::default());
        self.unit = Unit::new(std::mem::replace(&mut self.unit.compilation, empty), self.unit.target.clone());
    }

    pub(crate) fn verify(&mut self) {
        if is_sound(&self.unit)
            && let Err(fault) = portico_il_check::verify(&self.unit)
        {
            self.report_broken("IL", &fault);
        }
    }

    fn report_broken(&mut self, what: &str, fault: &str) {
        let compilation = &mut self.unit.compilation;
        match &self.il_file {
            Some(path) => {
                let why = format!("the IL file is damaged: {fault}");
                compilation.report(UNUSABLE_FILE, Pos::NONE, &[&String::from_utf8_lossy(path), &why]);
            }
            None => compilation.report(BROKEN_IL, Pos::NONE, &[&what, &fault]),
        }
    }
}

fn is_sound(unit: &Unit) -> bool {
    unit.compilation.diagnostics.error_count() == 0
}

impl Options {
    pub(crate) fn new_preprocessor(
        &self,
        is_preprocessed: bool,
        target: Target,
        compilation: &mut Compilation,
    ) -> Preprocessor {
        let mut options = self.preprocessor.clone();
        options.is_preprocessed |= is_preprocessed;
        options.directories = self.directories(compilation.dialect.language).to_vec();
        let queries = FeatureQueries {
            has_builtin: portico_sema::has_builtin,
            has_attribute: portico_sema::has_attribute,
            has_feature: emulation::has_feature,
            has_warning: crate::arguments::is_known_warning,
            is_keyword: emulation::is_keyword,
        };
        Preprocessor::new(options, queries, target, compilation)
    }

    pub(crate) fn prepare(&self, kind: SourceKind) -> (Compilation, Preprocessor, Prelude) {
        let dialect = self.dialect(kind.language());
        let mut diagnostics = self.diagnostics.clone();
        // In C it takes `-Wextra`.
        if dialect.has(Feature::Cxx) && diagnostics.enabled.get("all") == Some(&true) {
            diagnostics.enabled.entry("sign-compare".into()).or_insert(true);
        }
        let mut compilation = Compilation::new(dialect, diagnostics);
        compilation.timeline = self.timeline();
        let is_preprocessed = matches!(kind, SourceKind::Preprocessed | SourceKind::PreprocessedCxx);
        let preprocessor = self.new_preprocessor(is_preprocessed, self.target.clone(), &mut compilation);
        let prelude = Prelude {
            predefined: [predefined::definitions(self, &dialect).as_bytes(), &self.prelude.predefined]
                .concat(),
            implicit_header: self.prelude.implicit_header.filter(|_| dialect.has(Feature::Hosted)),
            ..self.prelude.clone()
        };
        (compilation, preprocessor, prelude)
    }

    /// Fails only if `output` does; mistakes in the source are diagnostics.
    pub fn preprocess(
        &self,
        source: Source,
        print: PrintOptions,
        output: &mut dyn Write,
    ) -> io::Result<Preprocessed> {
        let (mut compilation, mut preprocessor, prelude) = self.prepare(source.kind);
        let begun = compilation.timeline.begin();
        preprocessor.print(source.input, prelude, print, output, &mut compilation)?;
        compilation.timeline.end_phase(begun, "preprocessing");
        Ok(Preprocessed { compilation, dependencies: preprocessor.dependencies().to_vec() })
    }

    pub fn parse(&self, source: Source) -> Parsed {
        self.parse_with_reader(source).0
    }

    pub fn parse_with_reader(&self, source: Source) -> (Parsed, Reader) {
        if source.kind == SourceKind::IlFile {
            return self.load(source.input);
        }
        let (mut compilation, mut preprocessor, prelude) = self.prepare(source.kind);
        let (Input::File(name) | Input::Buffer { name, .. }) = &source.input;
        let (name, reading) = (name.clone(), compilation.timeline.begin());
        let is_text = !matches!(source.kind, SourceKind::Preprocessed | SourceKind::PreprocessedCxx)
            && !self.preprocessor.is_preprocessed;
        let sema =
            match is_text.then(|| self.find_precompiled(&preprocessor, &prelude, &mut compilation)).flatten()
            {
                Some(Resumption { mut sema, saved, count }) => {
                    sema.unit.compilation.timeline = compilation.timeline;
                    preprocessor.resume(
                        saved,
                        source.input,
                        &prelude.includes[count..],
                        &mut sema.unit.compilation,
                    );
                    sema
                }
                None => {
                    preprocessor.start(source.input, prelude, &mut compilation);
                    if !self.host_declarations.is_empty() {
                        preprocessor.prepend(b"<host>", self.host_declarations.clone(), &mut compilation);
                    }
                    Sema::new(Unit::new(compilation, self.target.clone()), &self.sema)
                }
            };
        let (mut unit, scope) = portico_parse::parse(&mut preprocessor, sema, reading);
        let linting = unit.compilation.timeline.begin();
        portico_lint::lint(&mut unit);
        unit.compilation.timeline.end_phase(linting, "warnings about valid code");
        let dependencies = preprocessor.dependencies().to_vec();
        let disabled_builtins = self.sema.disabled_builtins.clone();
        let mut parsed =
            Parsed { name, unit, dependencies, merged: Vec::new(), disabled_builtins, il_file: None };
        if self.verifies_il {
            parsed.verify();
        }
        (parsed, Reader { preprocessor, scope })
    }

    /// `None` if the unit has errors, or lowering finds some.
    pub fn lower(&self, parsed: &mut Parsed) -> Option<Module> {
        parsed.verify_edits();
        let options = portico_lower::Options {
            source_name: origin::original_name(&parsed.unit.compilation.sources)
                .unwrap_or(&parsed.name)
                .into(),
            debug: self.codegen.debug,
            optimize: parsed.unit.compilation.dialect.has(Feature::Optimize),
            visibility: self.visibility,
            hides_inline_functions: self.hides_inline_functions,
            has_unlocked_statics: self.has_unlocked_statics,
        };
        let lower = |parsed: &mut Parsed| {
            let begun = parsed.unit.compilation.timeline.begin();
            let module = is_sound(&parsed.unit).then(|| portico_lower::lower(&mut parsed.unit, &options))?;
            parsed.unit.compilation.timeline.end_phase(begun, "lowering");
            if (self.verifies_il || parsed.il_file.is_some())
                && is_sound(&parsed.unit)
                && let Err(fault) = portico_lowered::verify(&module)
            {
                parsed.report_broken("lowered IL", &fault);
            }
            is_sound(&parsed.unit).then_some(module)
        };
        parsed.guarded(lower).flatten()
    }
}
