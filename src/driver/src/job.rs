//! Taking each input as far as the command line asks.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use std::path::PathBuf;

use portico_base::{Compilation, Language};
use portico_frontend::{
    Action, CommandLine, Dependency, Input, Item, ItemKind, Parsed, Reader, SarifLog, Source, SourceKind,
    display_il, time_report, time_trace,
};

use portico_preprocess::{PrintOptions, ShownMacros, limits};
use portico_xref::CrossReference;

use crate::check::{check, is_merged, links, warn_of_other_languages};
use crate::link::{Argument, link};
use crate::output::{self, Draft, STANDARD_OUTPUT};
use crate::parallel::Slots;
use crate::passes::Passes;
use crate::tools::{Tools, as_operand};
use crate::{Backend, Failure, Format, Outcome, path_of, say};

struct Job<'a> {
    line: &'a CommandLine,
    backend: Option<Backend>,
    tools: Tools<'a>,
    linker_arguments: Vec<Argument>,
    /// The process is about to end, so freeing a unit would only cost time.
    is_last: bool,
    has_cxx: bool,
    passes: Option<Passes>,
    sarif: Option<RefCell<SarifLog>>,
}

pub fn run(line: &CommandLine, backend: Option<Backend>) -> Outcome {
    let slots = Slots::find(line.threads, line.items.len());
    check(line)?;
    warn_of_other_languages(line);
    let passes = if line.action > Action::Preprocess { Passes::load(line)? } else { None };
    passes.iter().try_for_each(Passes::start)?;
    let mut job = Job { passes, sarif: line.writes_sarif.then(RefCell::default), ..Job::new(line, backend) };
    let is_parallel = slots.are_several() && job.passes.is_none() && job.sarif.is_none();
    let mut compiled =
        if is_parallel { compile_at_once(line, backend, slots) } else { Vec::new() }.into_iter().peekable();
    let mut scratch = Vec::new();
    let last_source =
        line.items.iter().rposition(|item| matches!(item.kind, ItemKind::Source(_) | ItemKind::Header(_)));
    let first_merged = line.items.iter().position(|item| is_merged(line, item));
    let mut has_failed = false;
    for (index, item) in line.items.iter().enumerate() {
        if is_merged(line, item) && Some(index) != first_merged {
            continue;
        }
        job.is_last = Some(index) == last_source;
        let outcome = match compiled.next_if(|(_, done)| done.index == index) {
            Some((said, done)) => {
                say(&said);
                job.linker_arguments.extend(done.linker_arguments);
                job.has_cxx |= done.has_cxx;
                scratch.push(done.tools);
                done.outcome
            }
            None => job.item(item),
        };
        if let Err(failure) = outcome {
            failure.show();
            has_failed = true;
        }
    }
    job.sarif.iter().for_each(|log| say(&log.borrow().text()));
    job.passes.take().map_or(Ok(()), Passes::finish)?;
    if has_failed {
        Err(Failure::Reported)
    } else if links(line) {
        let libraries = line.cxx_libraries.iter().filter(|_| job.has_cxx);
        job.linker_arguments.extend(libraries.map(|&option| Argument::Option(option.into())));
        link(line, &mut job.tools, job.linker_arguments)
    } else {
        Ok(())
    }
}

/// What a worker leaves of one input.
struct Compiled<'a> {
    index: usize,
    outcome: Outcome,
    /// It owns the folder of the object.
    tools: Tools<'a>,
    linker_arguments: Vec<Argument>,
    has_cxx: bool,
}

/// Compiles the sources, with what each has to say; or none of them, if their order could show in a result.
fn compile_at_once(
    line: &CommandLine,
    backend: Option<Backend>,
    slots: Slots,
) -> Vec<(String, Compiled<'_>)> {
    let is_source = |&index: &usize| matches!(line.items[index].kind, ItemKind::Source(kind) if kind != SourceKind::Assembly);
    let sources: Vec<_> = (0..line.items.len()).filter(is_source).collect();
    let files = || line.items.iter().filter(|item| item.kind != ItemKind::LinkerOption);
    let stems: HashSet<_> = files().map(|item| renamed(&item.text, "")).collect();
    let shares_file = line.rule.as_ref().is_some_and(|rule| rule.file.is_some() || line.output.is_some())
        || line.timing.traces;
    let has_header = files().any(|item| matches!(item.kind, ItemKind::Header(_)));
    if sources.len() < 2
        || line.action < Action::Check
        || line.is_whole_program
        || shares_file
        || has_header
        || stems.len() < files().count()
    {
        return Vec::new();
    }
    slots.map(sources.len(), |turn| {
        let (index, mut job) = (sources[turn], Job::new(line, backend));
        let outcome = job.item(&line.items[index]);
        Compiled {
            index,
            outcome,
            tools: job.tools,
            linker_arguments: job.linker_arguments,
            has_cxx: job.has_cxx,
        }
    })
}

/// The input's name, without its folder and with another extension.
fn renamed(input: &[u8], extension: &str) -> Vec<u8> {
    [path_of(input).file_stem().unwrap_or_default().as_bytes(), b".", extension.as_bytes()].concat()
}

fn refuse_overwriting(item: &Item, output: &[u8]) -> Outcome {
    if output::is_same_file(output, &item.text) {
        return Err(
            format!("input file '{}' is the same as an output file", path_of(output).display()).into()
        );
    }
    Ok(())
}

fn source_of(item: &Item, kind: SourceKind) -> Outcome<Source> {
    if item.text != b"-" {
        return Ok(Source { input: Input::File(item.text.clone()), kind });
    }
    let mut bytes = Vec::new();
    let read = io::stdin().take(limits::FILE_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read standard input: {error}"))?;
    Ok(Source { input: Input::Buffer { name: b"<stdin>".into(), bytes }, kind })
}

impl<'a> Job<'a> {
    fn new(line: &'a CommandLine, backend: Option<Backend>) -> Self {
        Self {
            line,
            backend,
            tools: Tools::new(line),
            linker_arguments: Vec::new(),
            is_last: false,
            has_cxx: false,
            passes: None,
            sarif: None,
        }
    }

    fn item(&mut self, item: &Item) -> Outcome {
        let action = self.line.action;
        match item.kind {
            ItemKind::LinkerOption => self.linker_arguments.push(Argument::Option(item.text.clone())),
            ItemKind::LinkerFile | ItemKind::Assembly
                if item.text != b"-" && !path_of(&item.text).exists() =>
            {
                return Err(format!("{}: No such file or directory", path_of(&item.text).display()).into());
            }
            ItemKind::LinkerFile if action == Action::Link => {
                self.linker_arguments.push(Argument::File(as_operand(&item.text)))
            }
            ItemKind::Assembly if action >= Action::Object => {
                let object = self.tools.assemble(&item.text, &renamed(&item.text, "o"))?;
                self.deliver(item, object)?;
            }
            ItemKind::LinkerFile | ItemKind::Assembly if self.line.options.diagnostics.no_warnings => {}
            ItemKind::LinkerFile | ItemKind::Assembly => {
                say(&format!(
                    "portico: warning: {}: input file unused at this stage\n",
                    path_of(&item.text).display()
                ));
            }
            ItemKind::Source(SourceKind::IlFile) if action <= Action::Preprocess => {
                return Err(
                    format!("{}: an IL file cannot be preprocessed", path_of(&item.text).display()).into()
                );
            }
            ItemKind::Source(kind) if action <= Action::Preprocess || kind == SourceKind::Assembly => {
                self.preprocess(item, kind)?;
            }
            ItemKind::Source(kind) if action == Action::Listing => self.list(item, kind)?,
            ItemKind::Source(kind) => self.compile(item, kind)?,
            ItemKind::Header(kind) if action >= Action::Assembly => self.precompile(item, kind)?,
            ItemKind::Header(kind) => self.item(&Item { kind: ItemKind::Source(kind), ..item.clone() })?,
        }
        Ok(())
    }

    fn show_diagnostics(&self, compilation: &Compilation) -> Outcome {
        let diagnostics = &compilation.diagnostics;
        if let Some(log) = &self.sarif {
            log.borrow_mut().add(compilation);
        } else if !diagnostics.all().is_empty() {
            say(&compilation.render(diagnostics.all(), self.line.options.rendering));
        }
        if diagnostics.is_stopped() && self.sarif.is_none() {
            say("compilation terminated.\n");
        }
        if diagnostics.error_count() == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Moves the temporary file `made` to where it belongs, or keeps it for the linker.
    fn deliver(&mut self, item: &Item, made: PathBuf) -> Outcome {
        if self.line.action == Action::Link {
            self.linker_arguments.push(Argument::File(made.into_os_string().into_vec()));
            return Ok(());
        }
        let output = self.line.output.as_deref().unwrap_or(made.file_name().unwrap_or_default().as_bytes());
        refuse_overwriting(item, output)?;
        output::install(&made, output)
    }

    fn deliver_text(&self, text: &[u8]) -> Outcome {
        output::write(self.line.output.as_deref().unwrap_or(STANDARD_OUTPUT), text)
    }

    fn write_rule(&self, item: &Item, dependencies: &[Dependency]) -> Outcome {
        let CommandLine { rule: Some(options), action, output, .. } = self.line else { return Ok(()) };
        let object = renamed(&item.text, "o");
        let target = output.as_ref().filter(|_| *action > Action::Preprocess).unwrap_or(&object);
        let file = options.file.clone().unwrap_or_else(|| match output {
            _ if *action == Action::ListDependencies => output.as_deref().unwrap_or(STANDARD_OUTPUT).to_vec(),
            Some(output) => path_of(output).with_extension("d").into_os_string().into_vec(),
            None => renamed(&item.text, "d"),
        });
        output::write(&file, &options.rule(target, &item.text, dependencies)?)
    }

    fn write_times(&self, item: &Item, compilation: &Compilation) -> Outcome {
        let (CommandLine { timing, output, action, .. }, Some(recording)) =
            (self.line, compilation.timeline.recording())
        else {
            return Ok(());
        };
        if timing.reports {
            say(&time_report(&path_of(&item.text).to_string_lossy(), recording, compilation));
        }
        let beside = output.as_deref().filter(|&name| {
            matches!(action, Action::Assembly | Action::Object) && output::is_replaceable(name)
        });
        let own = beside.map_or(renamed(&item.text, "json"), |name| {
            path_of(name).with_extension("json").into_os_string().into_vec()
        });
        let name = match &timing.trace_path {
            _ if !timing.traces => return Ok(()),
            Some(folder) if path_of(folder).is_dir() => [folder, &b"/"[..], &renamed(&own, "json")].concat(),
            Some(file) => file.clone(),
            None => own,
        };
        refuse_overwriting(item, &name)?;
        output::write(&name, &time_trace(recording))
    }

    fn preprocess(&mut self, item: &Item, kind: SourceKind) -> Outcome {
        let CommandLine { action, options, output, .. } = self.line;
        let print = match action {
            Action::Preprocess => self.line.print,
            Action::ListDependencies => PrintOptions { macros: ShownMacros::Only, ..PrintOptions::default() },
            _ => PrintOptions::default(),
        };
        let is_streamed =
            *action == Action::Preprocess && output.as_deref().is_none_or(|name| name == STANDARD_OUTPUT);
        let name = output.as_deref().unwrap_or(STANDARD_OUTPUT);
        let is_drafted = *action == Action::Preprocess && output::is_replaceable(name);
        let mut draft = is_drafted.then(|| Draft::new(name)).transpose()?;
        let (mut text, mut stdout) = (Vec::new(), io::stdout());
        let sink: &mut dyn io::Write = match &mut draft {
            Some(draft) => draft.file(),
            None if is_streamed => &mut stdout,
            None => &mut text,
        };
        let result = options.preprocess(source_of(item, kind)?, print, sink);
        let result = result.map_err(|error| output::write_failure(name, error))?;
        self.show_diagnostics(&result.compilation)?;
        match action {
            Action::ListDependencies | Action::Check => {}
            Action::Object | Action::Link => {
                let source = self.tools.scratch_file(&renamed(&item.text, "s"), &text)?;
                let object = self.tools.assemble(&source, &renamed(&item.text, "o"))?;
                self.deliver(item, object)?;
            }
            _ => draft.map_or_else(|| self.deliver_text(&text), Draft::finish)?,
        }
        self.write_times(item, &result.compilation)?;
        self.write_rule(item, &result.dependencies)
    }

    fn list(&mut self, item: &Item, kind: SourceKind) -> Outcome {
        let (parsed, text) = self.line.options.listing(source_of(item, kind)?);
        self.deliver_text(&text)?;
        self.show_diagnostics(&parsed.unit.compilation)?;
        self.write_rule(item, &parsed.dependencies)
    }

    fn precompile(&mut self, item: &Item, kind: SourceKind) -> Outcome {
        let made = self.line.options.precompile(&item.text, kind);
        self.show_diagnostics(&made.compilation)?;
        let name = self.line.output.clone().filter(|_| !links(self.line));
        output::write(&name.unwrap_or_else(|| [&item.text, &b".gch"[..]].concat()), &made.bytes)?;
        self.write_rule(item, &made.dependencies)
    }

    /// The first part of a whole program stands for all.
    fn compile(&mut self, item: &Item, kind: SourceKind) -> Outcome {
        let (line, mut sources) = (self.line, vec![source_of(item, kind)?]);
        for part in line.items.iter().filter(|part| is_merged(line, item) && is_merged(line, part)).skip(1) {
            if let ItemKind::Source(kind) = part.kind {
                sources.push(source_of(part, kind)?);
            }
        }
        let (mut parsed, reader) = match &self.passes {
            None => line.options.parse_together(sources),
            Some(passes) if line.action == Action::ShowIl => {
                let passed = passes.run(line, sources)?;
                self.deliver_text(&passed.bytes)?;
                return self.write_rule(item, &passed.dependencies);
            }
            Some(passes) => {
                let passed = passes.run(line, sources)?;
                let input = Input::Buffer { name: b"<what the passes made>".into(), bytes: passed.bytes };
                let (parsed, reader) =
                    line.options.parse_with_reader(Source { input, kind: SourceKind::IlFile });
                (Parsed { dependencies: passed.dependencies, ..parsed }, reader)
            }
        };
        self.has_cxx |= parsed.unit.compilation.dialect.language == Language::Cxx;
        // Making code takes the most memory, and needs no more of the source.
        let backend = self.backend.filter(|_| line.action >= Action::Assembly);
        let reader = backend.is_none().then_some(reader);
        let outcome = parsed.guarded(|parsed| match &reader {
            Some(reader) => self.translate(item, parsed, reader),
            None => backend.map_or(Ok(()), |backend| self.generate(item, parsed, backend)),
        });
        let outcome = outcome.unwrap_or_else(|| self.show_diagnostics(&parsed.unit.compilation));
        let outcome = outcome.and_then(|()| self.write_rule(item, &parsed.dependencies));
        let outcome = outcome.and_then(|()| self.write_times(item, &parsed.unit.compilation));
        if self.is_last {
            std::mem::forget((parsed, reader));
        }
        outcome
    }

    fn translate(&mut self, item: &Item, parsed: &mut Parsed, reader: &Reader) -> Outcome {
        let CommandLine { action, options, .. } = self.line;
        if *action == Action::Source {
            let text = parsed.source_text(reader, self.line.source);
            self.show_diagnostics(&parsed.unit.compilation)?;
            return self.deliver_text(&text.ok_or(Failure::Reported)?);
        } else if *action == Action::CrossReference {
            self.deliver_text(&CrossReference::new(&parsed.unit, reader.macros()).text(&parsed.unit))?;
            return self.show_diagnostics(&parsed.unit.compilation);
        } else if *action == Action::C {
            let text = options.c_text(parsed, self.line.c);
            self.show_diagnostics(&parsed.unit.compilation)?;
            return self.deliver_text(text.ok_or(Failure::Reported)?.as_bytes());
        } else if *action < Action::ShowLoweredIl || *action == Action::Check {
            self.show_diagnostics(&parsed.unit.compilation)?;
            return self.emit_il(item, parsed, reader);
        }
        let module = options.lower(parsed);
        self.show_diagnostics(&parsed.unit.compilation)?;
        self.deliver_text(portico_lowered::display(&module.ok_or(Failure::Reported)?).as_bytes())
    }

    /// Writes one of the forms that need no lowering.
    fn emit_il(&self, item: &Item, parsed: &Parsed, reader: &Reader) -> Outcome {
        let CommandLine { action, display, output, .. } = self.line;
        match action {
            Action::ShowIl => self.deliver_text(display_il(&parsed.unit, display, &|_| None)?.as_bytes()),
            Action::IlJson => self.deliver_text(&parsed.il_json(reader)),
            Action::IlFile => {
                let name = output.clone().unwrap_or_else(|| renamed(&item.text, "pil"));
                refuse_overwriting(item, &name)?;
                output::write(&name, &parsed.il_file(reader)?)
            }
            _ => Ok(()),
        }
    }

    fn generate(&mut self, item: &Item, parsed: &mut Parsed, backend: Backend) -> Outcome {
        let CommandLine { action, options, emits_llvm, .. } = self.line;
        let (format, extension) = match (action, emits_llvm) {
            (Action::Assembly, false) => (Format::Assembly, "s"),
            (Action::Assembly, true) => (Format::LlvmText, "ll"),
            (_, true) => (Format::LlvmBitcode, "bc"),
            (_, false) => (Format::Object, "o"),
        };
        let Some(module) = options.lower(parsed) else {
            return self.show_diagnostics(&parsed.unit.compilation).and(Err(Failure::Reported));
        };
        parsed.release_il();
        let made = self.tools.scratch_path(&renamed(&item.text, extension))?;
        backend(
            &module,
            &options.codegen_for(parsed),
            format,
            &made,
            self.is_last,
            &mut parsed.unit.compilation,
        );
        if self.is_last {
            std::mem::forget(module);
        }
        self.show_diagnostics(&parsed.unit.compilation)?;
        self.deliver(item, made)
    }
}
