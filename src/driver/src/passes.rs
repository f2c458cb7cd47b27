//! `--pass`. Passes work through the C API, so here the driver is a host like any other: the library reads the
//! source and runs the passes, and the result comes back as an IL file.

#![allow(unsafe_code, reason = "it calls libraries that are loaded at run time")]

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use portico_frontend::{Action, CommandLine, Dependency, DisplayOptions, Input, Source, SourceKind};

use crate::library::{self, Library, OK, Owner, Sink, Status, bytes_of, c_string};
use crate::{Failure, Outcome, say};

pub struct Passes {
    library: Library,
    list: Owner,
}

pub struct Passed {
    /// The text display if that was asked for, since passes may print their own annotations; else an IL file.
    pub bytes: Vec<u8>,
    pub dependencies: Vec<Dependency>,
}

struct Unit<'a>(&'a Library, Owner);

impl Drop for Unit<'_> {
    fn drop(&mut self) {
        unsafe { (self.0.unit_free)(self.1) }
    }
}

impl Drop for Passes {
    fn drop(&mut self) {
        unsafe { (self.library.passes_free)(self.list) }
    }
}

fn collected(write: impl FnOnce(Sink, *mut c_void) -> Status) -> Result<Vec<u8>, Status> {
    unsafe extern "C" fn append(all: *mut c_void, bytes: *const c_char, length: usize) {
        unsafe { (*all.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(bytes.cast::<u8>(), length)) }
    }
    let mut all = Vec::<u8>::new();
    match write(append, (&raw mut all).cast()) {
        OK => Ok(all),
        status => Err(status),
    }
}

impl Passes {
    /// `None` if the command line names none.
    pub fn load(line: &CommandLine) -> Outcome<Option<Self>> {
        if line.passes.is_empty() {
            return Ok(None);
        }
        let mut passes = Self { library: Library::load()?, list: null_mut() };
        let Self { library, list } = &mut passes;
        library.check(unsafe { (library.passes_create)(list) })?;
        let steps = [(&line.passes, library.passes_load), (&line.pass_options, library.passes_set_option)];
        for (text, step) in
            steps.into_iter().flat_map(|(texts, step)| texts.iter().map(move |text| (text, step)))
        {
            let text = c_string(&text[..])?;
            library.check_explained(|message| unsafe { step(*list, text.as_ptr(), message) })?;
        }
        Ok(Some(passes))
    }

    pub fn description(&self) -> Outcome<String> {
        let mut text = null();
        self.library.check(unsafe { (self.library.passes_describe)(self.list, &mut text) })?;
        Ok(String::from_utf8_lossy(unsafe { bytes_of(text) }).into())
    }

    pub fn start(&self) -> Outcome {
        self.library.check_explained(|message| unsafe { (self.library.passes_start)(self.list, message) })
    }

    pub fn finish(self) -> Outcome {
        self.library.check_explained(|message| unsafe { (self.library.passes_finish)(self.list, message) })
    }

    fn parse(&self, line: &CommandLine, source: Source) -> Outcome<Unit<'_>> {
        let library = &self.library;
        let language = match source.kind {
            SourceKind::C | SourceKind::Assembly => "-xc",
            SourceKind::Preprocessed => "-xcpp-output",
            SourceKind::Cxx => "-xc++",
            SourceKind::PreprocessedCxx => "-xc++-cpp-output",
            SourceKind::IlFile => "-xil-file",
        };
        let arguments = line.arguments.iter().map(Vec::as_slice).chain([language.as_bytes()]);
        let arguments = arguments.map(c_string).collect::<Outcome<Vec<_>>>()?;
        let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let (Input::File(name) | Input::Buffer { name, .. }) = &source.input;
        let (name, mut options, mut unit) = (c_string(&name[..])?, null_mut(), Unit(library, null_mut()));
        unsafe {
            library.check_explained(|message| {
                (library.options_create)(pointers.as_ptr(), pointers.len(), &mut options, message)
            })?;
            let status = match &source.input {
                Input::File(_) => (library.parse_file)(options, name.as_ptr(), &mut unit.1),
                Input::Buffer { bytes, .. } => (library.parse_buffer)(
                    options,
                    name.as_ptr(),
                    bytes.as_ptr().cast(),
                    bytes.len(),
                    &mut unit.1,
                ),
            };
            (library.options_free)(options);
            library.check(status).map(|()| unit)
        }
    }

    /// Several sources are merged first. The diagnostics are shown.
    pub fn run(&self, line: &CommandLine, sources: Vec<Source>) -> Outcome<Passed> {
        let library = &self.library;
        let mut units =
            sources.into_iter().map(|source| self.parse(line, source)).collect::<Outcome<Vec<_>>>()?;
        if units.len() > 1 {
            let parts: Vec<_> = units.iter_mut().map(|unit| std::mem::take(&mut unit.1)).collect();
            library.check(unsafe { (library.unit_merge)(parts.as_ptr(), parts.len(), &mut units[0].1) })?;
        }
        let (unit, mut text, mut errors) = (units[0].1, null(), 0);
        unsafe {
            let status = (library.passes_run)(self.list, unit);
            library.check((library.unit_diagnostics_text)(unit, &mut text))?;
            library.check((library.unit_error_count)(unit, &mut errors))?;
            say(&String::from_utf8_lossy(bytes_of(text)));
            if errors > 0 { Err(Failure::Reported) } else { library.check(status) }?;
        }
        let dependency = |index| {
            let mut found = library::Dependency { path: null(), is_system: false };
            let is_there = unsafe { (library.unit_dependency)(unit, index, &mut found) } == OK;
            is_there.then(|| Dependency {
                path: unsafe { bytes_of(found.path) }.into(),
                is_system: found.is_system,
            })
        };
        Ok(Passed { bytes: self.result(line, unit)?, dependencies: (0..).map_while(dependency).collect() })
    }

    fn result(&self, line: &CommandLine, unit: Owner) -> Outcome<Vec<u8>> {
        let (library, DisplayOptions { omits_types, omits_symbols, ref entity }) =
            (&self.library, line.display.clone());
        let name = entity.clone().map(c_string).transpose()?;
        let options = library::DisplayOptions {
            omits_types,
            omits_symbols,
            entity: name.as_ref().map_or(null(), |it| it.as_ptr()),
        };
        collected(|sink, all| match line.action {
            Action::ShowIl => unsafe { (library.unit_write_il_text)(unit, options, sink, all) },
            _ => unsafe { (library.unit_write_il_file)(unit, sink, all) },
        })
        .or_else(|status| match entity {
            Some(name) => Err(format!("nothing is called '{}'", name.escape_debug()).into()),
            None => library.check(status).map(|()| Vec::new()),
        })
    }
}
