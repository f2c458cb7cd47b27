//! Running the driver, and the programs that it builds.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const PORTICO: &str = env!("CARGO_BIN_EXE_portico");

pub fn project_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

/// The option that makes GCC parse with Portico.
pub fn gcc_plugin_option() -> String {
    format!("-fplugin={}", run(limited(PORTICO).arg("--print-gcc-plugin")).output().trim_end())
}

/// Whether the tests of generated code are to use GCC with the plugin in place of the driver.
pub fn is_through_gcc() -> bool {
    std::env::var_os("THROUGH_GCC").is_some()
}

/// Whether they are to use `--emit=c` and GCC.
pub fn is_through_c() -> bool {
    std::env::var_os("THROUGH_C").is_some()
}

/// A compiler that takes the driver's options, and goes by way of `--emit=c` with these more.
pub fn through_c(options: &str) -> Command {
    let mut command = limited(project_root().join("tests/through-c"));
    command.env("PORTICO", PORTICO).env("C_OPTIONS", options).arg("--verify-il");
    command
}

/// The compiler whose code is under test, with its own checks on.
pub fn compiler() -> Command {
    compiler_for(Path::new("a.c"))
}

/// The same, as it is run to link this source.
pub fn compiler_for(source: &Path) -> Command {
    if is_through_c() {
        return through_c(&std::env::var("THROUGH_C").unwrap());
    }
    let gcc = if source.extension().is_some_and(|it| it == "cpp") { "g++" } else { "gcc" };
    let mut command = limited(if is_through_gcc() { gcc } else { PORTICO });
    match is_through_gcc() {
        true => command.args([&gcc_plugin_option(), "-fchecking"]),
        false => command.arg("--verify-il"),
    };
    command
}

#[derive(Debug)]
pub struct Ran {
    /// `None` after a signal.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The output of a command that must have succeeded without a message.
    #[track_caller]
    pub fn output(self) -> String {
        assert!(
            self.status == Some(0) && self.stderr.is_empty(),
            "status {:?}\n{}",
            self.status,
            self.stderr
        );
        self.stdout
    }

    #[track_caller]
    pub fn assert_refused(&self, reason: &str) {
        assert!(self.status == Some(1) && self.stderr.contains(reason), "wanted {reason:?}, got {self:#?}");
    }
}

/// A command that is stopped if it hangs.
pub fn limited(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new("timeout");
    command.arg("120").arg(program).stdin(Stdio::null());
    command
        .env_remove("CPATH")
        .env_remove("C_INCLUDE_PATH")
        .env_remove("CPLUS_INCLUDE_PATH")
        .env_remove("SOURCE_DATE_EPOCH");
    command
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// An empty working folder, removed when dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// What the folder itself holds, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = limited(program);
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    pub fn portico(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(PORTICO, arguments))
    }

    /// Runs a script that must succeed, with `portico` and `portico++` as `CC` and `CXX`. Gives all that it printed.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let programs = self.path(".bin");
        if fs::create_dir(&programs).is_ok() {
            for name in ["portico", "portico++"] {
                std::os::unix::fs::symlink(PORTICO, programs.join(name)).unwrap();
            }
        }
        let mut command = self.command("sh", &["-ec", script]);
        command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        command.env("CC", "portico").env("CXX", "portico++");
        // Those of the `make` that runs the tests.
        let ran = run(command.env_remove("MAKEFLAGS").env_remove("MAKELEVEL"));
        assert_eq!(ran.status, Some(0), "{script}\n{}\n{}", ran.stdout, ran.stderr);
        ran.stdout + &ran.stderr
    }
}

/// The files under `folder` that end in `.c` or `.cpp`, sorted.
pub fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "c" || extension == "cpp") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// A seeded generator (SplitMix64), so that a failure can be repeated.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// How many seeds a property test tries: `SEEDS` if it is set, for a longer search.
pub fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(default, |count| count.parse().unwrap())
}
