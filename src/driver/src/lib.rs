//! The command-line driver, apart from its back end.

mod check;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod interrupt;
mod job;
mod library;
mod link;
mod output;
mod parallel;
mod passes;
mod query;
mod tools;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::ffi::{OsStr, OsString};
use std::io::{IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::{Mutex, PoisonError};

use portico_base::Compilation;
use portico_frontend::{Action, CommandLine, FileCache, ItemKind, SourceKind};
use portico_lowered::{CodegenOptions, Module};

pub use crate::link::attach_bitcode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Object,
    Assembly,
    LlvmBitcode,
    LlvmText,
}

/// Writes code to a file. Its errors and warnings become diagnostics of the compilation. It need not free anything if it
/// is the last.
pub type Backend = fn(&Module, &CodegenOptions, Format, &Path, bool, &mut Compilation);

enum Failure {
    /// The reason has been shown already.
    Reported,
    Message(String),
}

impl<T: Into<String>> From<T> for Failure {
    fn from(message: T) -> Self {
        Self::Message(message.into())
    }
}

impl Failure {
    fn show(self) {
        if let Self::Message(message) = self {
            say(&format!("portico: error: {message}\n"));
        }
    }
}

type Outcome<T = ()> = Result<T, Failure>;

/// GCC's status for an internal error.
const INTERNAL_ERROR: u8 = 4;
const CODEGEN_EXECUTABLE: &str = "portico-codegen";

/// Writes to standard error. If that fails, there is nowhere left to say so.
fn say(text: &str) {
    if !parallel::holds_back(text) {
        let _ = std::io::stderr().write_all(text.as_bytes());
    }
}

fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

pub fn main(backend: Option<Backend>) -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    heap::prepare();
    // A panic that a damaged IL file causes is caught further in, and reported as that.
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    let last_panic = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    std::panic::set_hook(Box::new(move |panic| {
        let trace = Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        *last_panic() = format!("{panic}\n{}", trace.map(|trace| trace.to_string()).unwrap_or_default());
    }));
    match std::panic::catch_unwind(|| run(backend)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(failure)) => {
            failure.show();
            ExitCode::FAILURE
        }
        Err(_) => {
            say("portico: internal compiler error: this is a fault in Portico, not in your program\n");
            say(&last_panic());
            ExitCode::from(INTERNAL_ERROR)
        }
    }
}

/// `portico++` is a link to this executable, which knows itself by its name.
fn arguments() -> impl Iterator<Item = OsString> {
    let mut arguments = std::env::args_os();
    let is_cxx = arguments.next().is_some_and(|name| name.as_bytes().ends_with(b"++"));
    is_cxx.then(|| "--driver-mode=g++".into()).into_iter().chain(arguments)
}

fn terminal_takes_color() -> bool {
    std::io::stderr().is_terminal()
        && std::env::var_os("TERM").is_some_and(|name| name != "dumb")
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

fn run(backend: Option<Backend>) -> Outcome {
    let mut line = CommandLine::parse(arguments())?;
    line.options.rendering.is_colored = line.has_color.unwrap_or_else(terminal_takes_color);
    if let Some(query) = &line.query {
        return query::answer(query, &line);
    }
    let is_compiled = |kind| matches!(kind, ItemKind::Source(kind) if kind != SourceKind::Assembly);
    if backend.is_none()
        && line.action >= Action::Assembly
        && line.items.iter().any(|item| is_compiled(item.kind))
    {
        return Err(hand_over(&line));
    }
    if line.is_verbose {
        query::describe(&line);
        if line.items.is_empty() {
            return Ok(());
        }
    }
    if line.items.iter().filter(|item| is_compiled(item.kind)).count() > 1 {
        line.options.preprocessor.file_cache = Some(FileCache::default());
    }
    job::run(&line, backend)
}

/// Becomes the executable that has the back end. Returns only if that fails.
fn hand_over(line: &CommandLine) -> Failure {
    let path = std::env::current_exe().unwrap_or_default().with_file_name(CODEGEN_EXECUTABLE);
    // A response file may be a pipe, which cannot be read twice, or too long for a command line.
    let mut error =
        Command::new(&path).args(line.arguments.iter().map(|argument| OsStr::from_bytes(argument))).exec();
    if error.kind() == std::io::ErrorKind::ArgumentListTooLong {
        error = Command::new(&path).args(arguments()).exec();
    }
    format!("making code needs the LLVM back end, but {} cannot be run: {error}", path.display()).into()
}
