//! GCC's command line. An option is honoured, or is known to change nothing, or is refused.

mod cxx;
mod emulation;
mod flags;
mod response;
mod search;
mod target;
mod warnings;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use portico_base::{DiagnosticOptions, Feature, Language, RenderOptions, Standard};
use portico_lowered::{
    CodeModel, CodegenOptions, DebugLevel, FastMath, FpContract, Optimization, Visibility,
};
use portico_preprocess::{MacroOption, Prelude, PrintOptions, ShownMacros};
use portico_target::Target;

use self::cxx::CxxOptions;
use self::search::{DirectoryOption, SearchOptions};
use self::target::TargetOptions;
use self::warnings::WarningOptions;
pub(crate) use self::warnings::is_known_warning;
use crate::{
    DisplayOptions, Options, RuleOptions, SourceKind, TimingOptions, Toolchain, make_rule, origin, toolchain,
};

/// Where the work stops. Of several asked for, the earliest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// `-M` and `-MM`.
    ListDependencies,
    Preprocess,
    ShowIl,
    IlFile,
    IlJson,
    CrossReference,
    Listing,
    Source,
    ShowLoweredIl,
    C,
    Check,
    Assembly,
    Object,
    Link,
}

/// A request for information, in place of compiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Help,
    /// A diagnostic's tag or number.
    Explain(String),
    Version,
    GccMajorVersion,
    GccFullVersion,
    Machine,
    /// `--print-target`.
    Target,
    /// The path of the plugin for this compiler, "gcc" or "clang".
    Plugin(&'static str),
    /// An option such as `-print-file-name=`, which the linking toolchain answers.
    Toolchain(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Source(SourceKind),
    /// What is precompiled where a source would be compiled.
    Header(SourceKind),
    Assembly,
    /// An object or a library.
    LinkerFile,
    LinkerOption,
}

/// An input, or an option whose place among the inputs matters.
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// A path, `-` for standard input, or the option.
    pub text: Vec<u8>,
}

#[derive(Debug)]
pub struct CommandLine {
    pub options: Options,
    pub action: Action,
    pub query: Option<Query>,
    pub items: Vec<Item>,
    pub output: Option<Vec<u8>>,
    pub emits_llvm: bool,
    pub source: crate::SourceOptions,
    pub c: crate::COptions,
    /// All the sources are merged into one unit.
    pub is_whole_program: bool,
    /// The paths of libraries of passes, and the options for those.
    pub passes: Vec<Vec<u8>>,
    pub pass_options: Vec<Vec<u8>>,
    pub print: PrintOptions,
    pub display: DisplayOptions,
    /// What the linker needs if an IL file turns out to be of C++.
    pub cxx_libraries: Vec<&'static str>,
    /// `Some` if a make rule is wanted.
    pub rule: Option<RuleOptions>,
    pub assembler_options: Vec<Vec<u8>>,
    /// Options that every run of the toolchain's command needs.
    pub toolchain_options: Vec<Vec<u8>>,
    /// `None` to colour diagnostics only on a terminal.
    pub has_color: Option<bool>,
    pub writes_sarif: bool,
    pub timing: TimingOptions,
    /// The most inputs that are compiled at once; `None` for as many as there are processors.
    pub threads: Option<std::num::NonZeroUsize>,
    pub is_verbose: bool,
    /// `-static-libasan`.
    pub links_sanitizer_statically: bool,
    /// Run as `portico++`: C files are C++ too, and the C++ library is linked.
    pub is_cxx_driver: bool,
    /// What the last `-x` names.
    pub selected_language: Option<SourceKind>,
    /// The options that only one language takes.
    pub language_options: Vec<(Language, String)>,
    /// The arguments, with response files read.
    pub arguments: Vec<Vec<u8>>,
}

type Outcome<T = ()> = Result<T, String>;

fn shown(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn unknown<T>(option: &str) -> Outcome<T> {
    Err(format!("unrecognized or unsupported command-line option '{option}'"))
}

/// The command line so far, and what cannot be settled before its end.
struct Parser {
    line: CommandLine,
    rest: VecDeque<Vec<u8>>,
    /// From `-x`; `None` to go by the file's name.
    language: Option<ItemKind>,
    has_unnamed_stdin: bool,
    has_ansi: bool,
    names_working_directory: Option<bool>,
    rule: RuleOptions,
    wants_rule: bool,
    search: SearchOptions,
    cxx: CxxOptions,
    warnings: WarningOptions,
    target: TargetOptions,
    fp_contract: Option<FpContract>,
}

const LINKER_FLAGS: &[&str] = &[
    "-shared",
    "-static",
    "-static-pie",
    "-pie",
    "-no-pie",
    "-rdynamic",
    "-s",
    "-r",
    "-nostdlib",
    "-nostartfiles",
    "-nodefaultlibs",
    "-nolibc",
    "-static-libgcc",
    "-shared-libgcc",
    "-static-libstdc++",
    "-symbolic",
];

/// Options with a value, joined or in the next argument. A name comes before any that is a prefix of it.
const VALUED: &[&str] = &[
    "-o",
    "-x",
    "-D",
    "-U",
    "-I",
    "-include",
    "-imacros",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-isysroot",
    "-MF",
    "-MT",
    "-MQ",
    "-l",
    "-L",
    "-B",
    "-T",
    "-u",
    "-z",
    "-e",
    "-Xlinker",
    "-Xassembler",
    "-Xpreprocessor",
    "--sysroot",
    "--target-description",
    "--target-file",
    "--target",
    "-target",
    "--embed-dir",
    "--il-omit",
    "--il-entity",
    "--param",
    "--explain",
    "--emulate",
    "--pass-option",
    "--pass",
];

impl CommandLine {
    /// `arguments` do not include the program's name.
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, String> {
        let mut line = Self::parse_for(None, arguments)?;
        line.options.refuses_foreign_headers = true;
        Ok(line)
    }

    /// With a `target`, the arguments may adjust it but not name another.
    pub fn parse_for(
        target: Option<Target>,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<Self, String> {
        let arguments = response::expand(arguments.into_iter().map(OsString::into_vec))?;
        let mut parser = Parser::new(arguments);
        if let Some(target) = target {
            parser.line.options.target = target;
            parser.target.is_fixed = true;
        }
        while let Some(argument) = parser.rest.pop_front() {
            parser.argument(argument)?;
        }
        parser.finish()
    }
}

impl Parser {
    fn new(arguments: Vec<Vec<u8>>) -> Self {
        let options = Options {
            target: toolchain::host().unwrap_or_else(Target::x86_64_linux),
            toolchain: Toolchain::default(),
            standard: Standard::C17,
            is_gnu: true,
            cxx_standard: Standard::Cxx17,
            is_gnu_cxx: true,
            cxx_directories: Vec::new(),
            features: Vec::new(),
            gcc_version: None,
            emulation: None,
            uses_libcxx: false,
            preprocessor: portico_preprocess::Options::default(),
            prelude: Prelude::default(),
            host_declarations: Vec::new(),
            omits_predefined_macros: false,
            sema: Default::default(),
            visibility: Visibility::Default,
            hides_inline_functions: false,
            has_unlocked_statics: false,
            codegen: CodegenOptions::default(),
            pic_level: 2,
            diagnostics: DiagnosticOptions::default(),
            rendering: RenderOptions::default(),
            verifies_il: false,
            timing: None,
            refuses_foreign_headers: false,
        };
        Self {
            rest: arguments.iter().cloned().collect(),
            line: CommandLine {
                options,
                action: Action::Link,
                query: None,
                items: Vec::new(),
                output: None,
                emits_llvm: false,
                source: Default::default(),
                c: Default::default(),
                is_whole_program: false,
                passes: Vec::new(),
                pass_options: Vec::new(),
                print: PrintOptions::default(),
                display: DisplayOptions::default(),
                cxx_libraries: Vec::new(),
                rule: None,
                assembler_options: Vec::new(),
                toolchain_options: Vec::new(),
                has_color: None,
                writes_sarif: false,
                timing: TimingOptions::default(),
                threads: None,
                is_verbose: false,
                links_sanitizer_statically: false,
                is_cxx_driver: false,
                selected_language: None,
                language_options: Vec::new(),
                arguments,
            },
            language: None,
            has_unnamed_stdin: false,
            has_ansi: false,
            names_working_directory: None,
            rule: RuleOptions::default(),
            wants_rule: false,
            search: SearchOptions::default(),
            cxx: CxxOptions::default(),
            warnings: WarningOptions::default(),
            target: TargetOptions::default(),
            fp_contract: None,
        }
    }

    fn stop_at(&mut self, action: Action) {
        self.line.action = self.line.action.min(action);
    }

    fn for_linker(&mut self, text: impl Into<Vec<u8>>) {
        self.line.items.push(Item { kind: ItemKind::LinkerOption, text: text.into() });
    }

    fn argument(&mut self, argument: Vec<u8>) -> Outcome {
        if !argument.starts_with(b"-") || argument == b"-" {
            return self.input(argument);
        }
        if matches!(&argument[..], b"--shared" | b"--static" | b"--pie" | b"--static-pie") {
            return self.argument(argument[1..].to_vec());
        }
        let text = shown(&argument);
        if self.plain_option(&text) || self.cxx_option(&text)? || self.clang_option(&text) {
            return Ok(());
        }
        // `-Ttext=ADDRESS` is not `-T text=ADDRESS`.
        if text.starts_with("-T") && text != "-T" {
            self.for_linker(argument);
            return Ok(());
        }
        if let Some(name) = VALUED.iter().find(|name| text.starts_with(**name)) {
            let value = match &argument[name.len()..] {
                [] => self.rest.pop_front().ok_or_else(|| format!("missing argument to '{name}'"))?,
                [b'=', value @ ..] if name.starts_with("--") => value.to_vec(),
                // Joined, these could not be told from a mistyped option.
                _ if name.starts_with("--")
                    || matches!(*name, "-u" | "-z" | "-e" | "-target")
                    || name.starts_with("-X") =>
                {
                    return unknown(&text);
                }
                value => value.to_vec(),
            };
            return self.valued_option(name, value);
        }
        let after = |prefix| text.strip_prefix(prefix);
        if let Some(name) = after("-std=").or(after("--std=")) {
            self.standard(name)
        } else if text.starts_with("-Wl,")
            || text.starts_with("-fuse-ld=")
            || text == "-gz"
            || text.starts_with("-gz=")
        {
            self.for_linker(argument);
            Ok(())
        } else if text.starts_with("-Wa,") {
            self.line.assembler_options.extend(argument[4..].split(|&byte| byte == b',').map(<[u8]>::to_vec));
            Ok(())
        } else if text.starts_with("-Wp,") {
            self.preprocessor_options(&argument[4..]);
            Ok(())
        } else if let Some(name) = after("-W") {
            self.warning(name);
            Ok(())
        } else if text.starts_with("-ftime-") {
            self.line.timing.take(&argument).map_or_else(|| unknown(&text), Ok)?;
            self.line.options.timing = self.line.timing.granularity();
            Ok(())
        } else if let Some(count) = after("--threads=") {
            self.line.threads =
                Some(count.parse().map_err(|_| format!("'{text}' needs a number above zero"))?);
            Ok(())
        } else if text.starts_with("-f") {
            self.flag(&argument)
        } else if let Some(name) = after("-m") {
            self.machine_option(name)
        } else if let Some(level) = after("-O") {
            self.optimization(level).map_or_else(|| unknown(&text), Ok)
        } else if let Some(level) = after("-g") {
            self.debug_option(level).map_or_else(|| unknown(&text), Ok)
        } else if text.starts_with("-print-") || text.starts_with("--print-") {
            let argument = match &*text {
                "--print-prog-name" | "--print-file-name" => {
                    let name =
                        self.rest.pop_front().ok_or_else(|| format!("missing argument to '{text}'"))?;
                    [&argument[..], b"=", &name].concat()
                }
                _ => argument,
            };
            self.line.query = Some(Query::Toolchain(argument));
            Ok(())
        } else {
            unknown(&text)
        }
    }

    fn input(&mut self, path: Vec<u8>) -> Outcome {
        self.has_unnamed_stdin |= self.language.is_none() && path == b"-";
        let named = if path == b"-" { Some(SourceKind::C) } else { SourceKind::of_path(&path) };
        let kind = self.language.unwrap_or(match named {
            Some(SourceKind::C) if crate::is_header(&path) && !self.line.is_cxx_driver => {
                ItemKind::Header(SourceKind::C)
            }
            _ if crate::is_header(&path) => ItemKind::Header(SourceKind::Cxx),
            Some(SourceKind::C) if self.line.is_cxx_driver => ItemKind::Source(SourceKind::Cxx),
            Some(SourceKind::Preprocessed) if self.line.is_cxx_driver => {
                ItemKind::Source(SourceKind::PreprocessedCxx)
            }
            Some(kind) => ItemKind::Source(kind),
            None if path.ends_with(b".s") => ItemKind::Assembly,
            None => ItemKind::LinkerFile,
        });
        self.line.items.push(Item { kind, text: path });
        Ok(())
    }

    /// Returns whether `option` is one that takes no value.
    fn plain_option(&mut self, option: &str) -> bool {
        let options = &mut self.line.options;
        match option {
            "-c" => self.stop_at(Action::Object),
            "-S" => self.stop_at(Action::Assembly),
            "-E" => self.stop_at(Action::Preprocess),
            "-fsyntax-only" => self.stop_at(Action::Check),
            "--emit=il" => self.stop_at(Action::ShowIl),
            "--emit=il-file" => self.stop_at(Action::IlFile),
            "--emit=il-json" => self.stop_at(Action::IlJson),
            "--emit=xref" => self.stop_at(Action::CrossReference),
            "--emit=listing" => self.stop_at(Action::Listing),
            "--emit=source" => self.stop_at(Action::Source),
            "--keep-includes" => self.line.source.keeps_includes = true,
            "--emit=lowered-il" => self.stop_at(Action::ShowLoweredIl),
            "--emit=c" => self.stop_at(Action::C),
            "--c-dialect=gnu" => self.line.c.dialect = crate::CDialect::Gnu,
            "--c-dialect=c89" => self.line.c.dialect = crate::CDialect::C89,
            "--c-inline" => self.line.c.expands_inline_functions = true,
            "--whole-program" => self.line.is_whole_program = true,
            "-emit-llvm" => self.line.emits_llvm = true,
            "--verify-il" => (options.verifies_il, options.codegen.verify) = (true, true),
            "-P" => self.line.print.omits_line_markers = true,
            "-C" => self.line.print.keeps_comments = true,
            "-dM" => self.line.print.macros = ShownMacros::Only,
            "-dD" => self.line.print.macros = ShownMacros::InPlace,
            "-M" | "-MM" | "-MD" | "-MMD" => {
                (self.wants_rule, self.rule.omits_system_headers) = (true, option.starts_with("-MM"));
                if !option.ends_with('D') {
                    options.diagnostics.no_warnings = true;
                    self.stop_at(Action::ListDependencies);
                }
            }
            "-MP" => self.rule.has_phony_targets = true,
            "-MG" => options.preprocessor.allows_missing_headers = true,
            "-nostdinc" => self.search.omits_standard_directories = true,
            "-nostdlibinc" => self.search.omits_library_directories = true,
            "-undef" => options.omits_predefined_macros = true,
            "-trigraphs" => options.features.push((Feature::Trigraphs, true)),
            "-ansi" => {
                (options.standard, options.is_gnu) = (Standard::C89, false);
                (options.cxx_standard, options.is_gnu_cxx) = (Standard::Cxx98, false);
                self.has_ansi = true;
            }
            "--driver-mode=g++" => self.line.is_cxx_driver = true,
            "-w" => options.diagnostics.no_warnings = true,
            "--remarks" => options.diagnostics.shows_remarks = true,
            "-pedantic" | "--pedantic" => options.diagnostics.pedantic = true,
            "-pedantic-errors" | "--pedantic-errors" => {
                (options.diagnostics.pedantic, options.diagnostics.pedantic_errors) = (true, true);
            }
            "-pthread" => {
                options.prelude.command_line.insert(0, MacroOption::Define(b"_REENTRANT".into()));
                self.for_linker(option);
            }
            "-static-libasan" | "-shared-libasan" => {
                self.line.links_sanitizer_statically = option == "-static-libasan"
            }
            "-pipe" | "-no-canonical-prefixes" => {}
            "-v" | "--verbose" => self.line.is_verbose = true,
            "--help" => self.line.query = Some(Query::Help),
            "--version" => self.line.query = Some(Query::Version),
            "--print-gcc-plugin" => self.line.query = Some(Query::Plugin("gcc")),
            "--print-clang-plugin" => self.line.query = Some(Query::Plugin("clang")),
            "-dumpversion" => self.line.query = Some(Query::GccMajorVersion),
            "-dumpfullversion" => self.line.query = Some(Query::GccFullVersion),
            "--print-target" => self.line.query = Some(Query::Target),
            "-dumpmachine" => self.line.query = Some(Query::Machine),
            _ if LINKER_FLAGS.contains(&option) => self.for_linker(option),
            _ => return false,
        }
        true
    }

    fn valued_option(&mut self, name: &str, value: Vec<u8>) -> Outcome {
        let options = &mut self.line.options;
        match name {
            "-o" => self.line.output = Some(value),
            "--explain" => self.line.query = Some(Query::Explain(shown(&value))),
            "--emulate" => options.emulation = Some(crate::Emulation::parse(&shown(&value))?),
            "-x" => {
                self.language = match &value[..] {
                    b"none" => None,
                    b"c" => Some(ItemKind::Source(SourceKind::C)),
                    b"c-header" => Some(ItemKind::Header(SourceKind::C)),
                    b"cpp-output" => Some(ItemKind::Source(SourceKind::Preprocessed)),
                    b"c++" => Some(ItemKind::Source(SourceKind::Cxx)),
                    b"c++-header" => Some(ItemKind::Header(SourceKind::Cxx)),
                    b"c++-cpp-output" => Some(ItemKind::Source(SourceKind::PreprocessedCxx)),
                    b"assembler-with-cpp" => Some(ItemKind::Source(SourceKind::Assembly)),
                    b"il-file" => Some(ItemKind::Source(SourceKind::IlFile)),
                    b"assembler" => Some(ItemKind::Assembly),
                    _ => return Err(format!("language '{}' is not supported", shown(&value))),
                }
            }
            "-D" => options.prelude.command_line.push(MacroOption::Define(value)),
            "-U" => options.prelude.command_line.push(MacroOption::Undefine(value)),
            "-include" => options.prelude.includes.push(value),
            "-imacros" => options.prelude.macro_files.push(value),
            "-I" if value == b"-" => return Err("'-I-' is not supported; use '-iquote'".into()),
            "-I" => self.search.directories.push((DirectoryOption::User, value)),
            "-iquote" => self.search.directories.push((DirectoryOption::Quote, value)),
            "-isystem" => self.search.directories.push((DirectoryOption::System, value)),
            "-idirafter" => self.search.directories.push((DirectoryOption::After, value)),
            "--embed-dir" => options.preprocessor.embed_directories.push(value),
            "--pass" => self.line.passes.push(value),
            "--pass-option" => self.line.pass_options.push(value),
            "--il-entity" => self.line.display.entity = Some(shown(&value)),
            "--il-omit" => {
                for part in shown(&value).split(',') {
                    match part {
                        "types" => self.line.display.omits_types = true,
                        "symbols" => self.line.display.omits_symbols = true,
                        _ => return Err(format!("'--il-omit' takes 'types' and 'symbols', not '{part}'")),
                    }
                }
            }
            "-isysroot" | "--sysroot" => {
                if name == "--sysroot" {
                    self.line.toolchain_options.push([b"--sysroot=", &value[..]].concat());
                }
                self.search.sysroot = Some(PathBuf::from(OsString::from_vec(value)));
            }
            "--target" | "-target" | "--target-file" | "--target-description" => {
                self.choose_target(name, value)?
            }
            "-MF" => self.rule.file = Some(value),
            "-MT" => self.rule.targets.push(value),
            "-MQ" => self.rule.targets.push(make_rule::escape(&value)?),
            "-B" => self.line.toolchain_options.push([b"-B", &value[..]].concat()),
            "-Xassembler" => self.line.assembler_options.push(value),
            "-Xpreprocessor" => self.rest.push_front(value),
            "--param" if let Some(size) = shown(&value).strip_prefix("ssp-buffer-size=") => {
                let size = size
                    .parse()
                    .map_err(|_| format!("'--param ssp-buffer-size' takes a number, not '{size}'"))?;
                options.codegen.protected_buffer_size = Some(size);
            }
            // The others tune GCC's optimisers.
            "--param" => {}
            _ => {
                self.for_linker(name);
                self.for_linker(value);
            }
        }
        Ok(())
    }

    /// The list after `-Wp,`, in which `-MD` and `-MMD` take the name of their file.
    fn preprocessor_options(&mut self, list: &[u8]) {
        for option in list.rsplit(|&byte| byte == b',') {
            if matches!(option, b"-MD" | b"-MMD") && !list.ends_with(option) {
                self.rest.push_front(b"-MF".into());
            }
            self.rest.push_front(option.into());
        }
    }

    fn standard(&mut self, name: &str) -> Outcome {
        if let Some((family @ ("c" | "gnu"), year)) = name.split_once("++") {
            return self.cxx_standard(family, year);
        }
        self.line.language_options.push((Language::C, format!("-std={name}")));
        let year = name.strip_prefix("gnu").or(name.strip_prefix('c')).unwrap_or_default();
        self.line.options.is_gnu = name.starts_with("gnu");
        self.line.options.standard = match (year, name) {
            ("89" | "90", _) | (_, "iso9899:1990") => Standard::C89,
            (_, "iso9899:199409") => Standard::C95,
            ("99" | "9x", _) | (_, "iso9899:1999" | "iso9899:199x") => Standard::C99,
            ("11" | "1x", _) | (_, "iso9899:2011") => Standard::C11,
            ("17" | "18", _) | (_, "iso9899:2017" | "iso9899:2018") => Standard::C17,
            ("23" | "2x", _) | (_, "iso9899:2024") => Standard::C23,
            _ => return unknown(&format!("-std={name}")),
        };
        Ok(())
    }

    fn optimization(&mut self, level: &str) -> Option<()> {
        self.line.options.codegen.optimization = match level {
            "" | "g" => Optimization::O1,
            "s" => Optimization::Os,
            "z" => Optimization::Oz,
            "fast" => {
                self.fast_math(FastMath::all(), true);
                Optimization::O3
            }
            _ => [Optimization::O0, Optimization::O1, Optimization::O2, Optimization::O3]
                [level.parse::<usize>().ok()?.min(3)],
        };
        Some(())
    }

    fn debug_option(&mut self, option: &str) -> Option<()> {
        if let level @ ("0" | "1" | "2" | "3") = option.strip_prefix("gdb").unwrap_or(option) {
            self.line.source.defines_macros = level == "3";
        }
        let codegen = &mut self.line.options.codegen;
        codegen.debug = match option.strip_prefix("gdb").unwrap_or(option) {
            "0" => DebugLevel::None,
            "1" | "line-tables-only" => DebugLevel::Lines,
            "" | "2" | "3" | "dwarf" => DebugLevel::Full,
            "column-info" | "no-column-info" => {
                codegen.debug_columns = option == "column-info";
                codegen.debug
            }
            "record-gcc-switches"
            | "no-record-gcc-switches"
            | "strict-dwarf"
            | "no-strict-dwarf"
            | "no-split-dwarf"
            | "statement-frontiers"
            | "no-statement-frontiers"
            | "variable-location-views"
            | "no-variable-location-views"
            | "dwarf32" => codegen.debug,
            _ => {
                let version =
                    option.strip_prefix("dwarf-")?.parse().ok().filter(|version| (2..=5).contains(version));
                codegen.dwarf_version = Some(version?);
                DebugLevel::Full
            }
        };
        Some(())
    }

    fn machine_option(&mut self, name: &str) -> Outcome {
        let codegen = &mut self.line.options.codegen;
        match name {
            "red-zone" | "no-red-zone" => codegen.no_red_zone = name != "red-zone",
            "asm=att" | "asm=intel" => codegen.intel_asm = name == "asm=intel",
            "cmodel=small" => codegen.code_model = CodeModel::Small,
            "cmodel=kernel" => codegen.code_model = CodeModel::Kernel,
            "cmodel=medium" => codegen.code_model = CodeModel::Medium,
            "cmodel=large" => codegen.code_model = CodeModel::Large,
            // A frame pointer that is kept is kept in leaf functions too.
            "no-omit-leaf-frame-pointer" | "omit-leaf-frame-pointer" => {}
            _ => self.target.machine_options.push(name.into()),
        }
        Ok(())
    }

    fn finish(mut self) -> Outcome<CommandLine> {
        self.take_default_standards();
        self.finish_cxx()?;
        let Self { mut line, search, .. } = self;
        let options = &mut line.options;
        let target = &mut options.target;
        self.target.apply(target)?;
        options.toolchain = Toolchain::find(target, search.sysroot.as_deref());
        if options.uses_libcxx {
            options.toolchain.use_libcxx();
        }
        let is_clang = matches!(options.emulation, Some(crate::Emulation::Clang(_)));
        if let Some(option) = self.warnings.unknown.first().filter(|_| !is_clang) {
            return unknown(option);
        }
        let reads_cxx = |item: &Item| {
            matches!(item.kind, ItemKind::Source(SourceKind::Cxx) | ItemKind::Header(SourceKind::Cxx))
        };
        if options.uses_libcxx
            && options.toolchain.libcxx_version.is_none()
            && !search.omits_cxx_library
            && !search.omits_standard_directories
            && line.items.iter().any(reads_cxx)
        {
            return Err("'-stdlib=libc++': no folder of system headers has libc++ in 'c++/v1'".into());
        }
        search.apply(options);
        self.warnings.apply(&mut options.diagnostics);
        options.sema.file_prefix_map = options.preprocessor.macro_prefix_map.clone();
        options.sema.parse_all_bodies |= line.action == Action::Source;
        let dialect = options.dialect(Language::C);
        let codegen = &mut options.codegen;
        codegen.no_builtin = !dialect.has(Feature::LibraryBuiltins);
        // As in GCC, the strict standards fuse nothing unless asked to.
        codegen.fp_contract =
            self.fp_contract.unwrap_or(if options.is_gnu { FpContract::On } else { FpContract::Off });
        let is_debugged = codegen.debug != DebugLevel::None;
        if is_debugged && codegen.compilation_directory.is_empty() {
            codegen.compilation_directory = origin::working_directory();
        }
        if self.names_working_directory.unwrap_or(is_debugged) && line.action == Action::Preprocess {
            let directory = Some(codegen.compilation_directory.clone()).filter(|path| !path.is_empty());
            options.preprocessor.working_directory =
                Some(directory.unwrap_or_else(origin::working_directory));
        }
        if let Ok(seconds) = std::env::var("SOURCE_DATE_EPOCH") {
            let seconds = seconds.parse().ok().filter(|seconds| (0..=253_402_300_799).contains(seconds));
            options.preprocessor.source_date =
                Some(seconds.ok_or("SOURCE_DATE_EPOCH must be seconds since 1970")?);
        }
        if self.has_unnamed_stdin && line.action > Action::Preprocess {
            return Err("'-E' or '-x' is required when input is from standard input".into());
        } else if options.preprocessor.allows_missing_headers && line.action != Action::ListDependencies {
            return Err("'-MG' may only be used with '-M' or '-MM'".into());
        } else if line.passes.is_empty() && !line.pass_options.is_empty() {
            return Err("'--pass-option' needs '--pass'".into());
        } else if line.display != DisplayOptions::default() && line.action != Action::ShowIl {
            return Err("'--il-omit' and '--il-entity' need '--emit=il'".into());
        } else if line.source.keeps_includes
            && line.action > Action::Preprocess
            && line.action != Action::Source
        {
            return Err("'--keep-includes' needs '--emit=source'".into());
        } else if line.c != Default::default() && line.action > Action::Preprocess && line.action != Action::C
        {
            return Err("'--c-dialect=c89' and '--c-inline' need '--emit=c'".into());
        } else if !self.wants_rule && (self.rule.file.is_some() || !self.rule.targets.is_empty()) {
            return Err("to generate dependencies you must specify '-M', '-MM', '-MD' or '-MMD'".into());
        }
        line.rule = self.wants_rule.then_some(self.rule);
        Ok(line)
    }
}
