//! Assembling and linking, through the system's toolchain.

use std::ffi::OsStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use portico_frontend::CommandLine;
use portico_lowered::DebugLevel;
use tempfile::TempDir;

use crate::interrupt::remove_if_interrupted;
use crate::{Failure, Outcome, output, path_of, say};

/// Well under what Linux allows a command line; longer ones go through a response file.
const LONGEST_COMMAND: usize = 100_000;

pub struct Tools<'a> {
    line: &'a CommandLine,
    folder: Option<TempDir>,
    files_made: usize,
}

/// A path that no tool can take for an option or a response file.
pub fn as_operand(path: &[u8]) -> Vec<u8> {
    if matches!(path, [b'-' | b'@', _, ..]) { [b"./", path].concat() } else { path.to_vec() }
}

impl<'a> Tools<'a> {
    pub fn new(line: &'a CommandLine) -> Self {
        Self { line, folder: None, files_made: 0 }
    }

    /// A new path that ends in `name`, in a folder that is removed at the end.
    pub fn scratch_path(&mut self, name: &[u8]) -> Outcome<PathBuf> {
        let failure = |error| format!("cannot make a temporary folder: {error}");
        let folder = match &self.folder {
            Some(folder) => folder,
            None => {
                let folder = TempDir::with_prefix("portico").map_err(failure)?;
                remove_if_interrupted(folder.path());
                self.folder.insert(folder)
            }
        };
        self.files_made += 1;
        let folder = folder.path().join(self.files_made.to_string());
        let path = folder.join(path_of(name));
        remove_if_interrupted(&folder);
        remove_if_interrupted(&path);
        std::fs::create_dir(&folder).map_err(failure)?;
        Ok(path)
    }

    pub fn scratch_file(&mut self, name: &[u8], bytes: &[u8]) -> Outcome<Vec<u8>> {
        let path = self.scratch_path(name)?.into_os_string().into_vec();
        std::fs::write(path_of(&path), bytes).map_err(|error| output::write_failure(&path, error))?;
        Ok(path)
    }

    pub fn run(&mut self, arguments: Vec<Vec<u8>>) -> Outcome {
        let line = self.line;
        let (program, selection) =
            line.options.toolchain.command.split_first().expect("a command has a name");
        let selection = selection.iter().map(|word| word.as_bytes().to_vec());
        let verbose = line.is_verbose.then(|| b"-v".to_vec());
        let arguments =
            selection.chain(line.toolchain_options.iter().cloned()).chain(arguments).chain(verbose);
        self.run_program(program, arguments.collect())
    }

    fn run_program(&mut self, program: &str, mut arguments: Vec<Vec<u8>>) -> Outcome {
        if arguments.iter().map(Vec::len).sum::<usize>() > LONGEST_COMMAND {
            let escaped =
                |argument: Vec<u8>| argument.into_iter().flat_map(|byte| [b'\\', byte]).chain([b'\n']);
            let text: Vec<u8> = arguments.into_iter().flat_map(escaped).collect();
            arguments = vec![[b"@", &self.scratch_file(b"arguments", &text)?[..]].concat()];
        }
        let mut command = Command::new(program);
        command.args(arguments.iter().map(|argument| OsStr::from_bytes(argument)));
        if self.line.is_verbose {
            say(&format!(" {command:?}\n"));
        }
        let status = command.status().map_err(|error| format!("cannot run '{program}': {error}"))?;
        match status.code() {
            Some(0) => Ok(()),
            Some(_) => Err(Failure::Reported),
            None => Err(format!("'{program}' was stopped: {status}").into()),
        }
    }

    /// Makes a temporary archive called `name`, of members that `plugin` helps to index.
    pub fn archive(&mut self, name: &[u8], plugin: &Path, members: Vec<Vec<u8>>) -> Outcome<Vec<u8>> {
        let path = self.scratch_path(name)?.into_os_string().into_vec();
        let options = [b"--plugin", plugin.as_os_str().as_bytes(), b"qcs", &path].map(Vec::from);
        self.run_program("ar", [options.into(), members].concat()).map(|()| path)
    }

    /// Runs the toolchain to make a temporary file called `name`.
    fn make(&mut self, name: &[u8], mut arguments: Vec<Vec<u8>>) -> Outcome<PathBuf> {
        let path = self.scratch_path(name)?;
        arguments.extend([b"-o".to_vec(), path.as_os_str().as_bytes().to_vec()]);
        self.run(arguments).map(|()| path)
    }

    pub fn assemble(&mut self, source: &[u8], name: &[u8]) -> Outcome<PathBuf> {
        let mut arguments = vec![b"-c".to_vec(), b"-xassembler".to_vec(), as_operand(source)];
        if self.line.options.codegen.debug != DebugLevel::None {
            arguments.push(b"-g".into());
        }
        let maps = self.line.options.codegen.debug_prefix_map.iter();
        arguments.extend(maps.map(|(old, new)| [b"-fdebug-prefix-map=", &old[..], b"=", new].concat()));
        // For the assembler's own `.include` and `.incbin`.
        let directories = self.line.options.preprocessor.directories.iter();
        let user = directories.filter(|directory| directory.kind == portico_preprocess::DirectoryKind::User);
        arguments.extend(user.flat_map(|directory| [b"-I".to_vec(), directory.path.clone()]));
        arguments.extend(
            self.line.assembler_options.iter().flat_map(|option| [b"-Xassembler".to_vec(), option.clone()]),
        );
        self.make(name, arguments)
    }

    pub fn link(&mut self, arguments: Vec<Vec<u8>>, output: &[u8]) -> Outcome {
        // The name is kept, since the linker may record it.
        let name = path_of(output).file_name().map_or(&b"a.out"[..], OsStr::as_bytes);
        let made = self.make(name, arguments)?;
        // Given `--version`, for one, the linker succeeds and makes nothing.
        if made.exists() { output::install(&made, output) } else { Ok(()) }
    }
}
