//! Writing results, so that a file is either whole or untouched.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Failure, Outcome, path_of};

pub const STANDARD_OUTPUT: &[u8] = b"-";
const USUAL_MODE: u32 = 0o666;

pub fn write_failure(name: &[u8], error: io::Error) -> Failure {
    match error.kind() {
        // The reader has had enough, as `head` does.
        io::ErrorKind::BrokenPipe => Failure::Reported,
        _ if name == STANDARD_OUTPUT => format!("cannot write to standard output: {error}").into(),
        _ => format!("cannot write {}: {error}", path_of(name).display()).into(),
    }
}

pub fn write(name: &[u8], mut bytes: &[u8]) -> Outcome {
    copy(&mut bytes, name, Permissions::from_mode(USUAL_MODE))
}

/// Makes the finished temporary file at `made` the output `name`.
pub fn install(made: &Path, name: &[u8]) -> Outcome {
    if is_replaceable(name) && fs::rename(made, path_of(name)).is_ok() {
        return Ok(());
    }
    let opened = File::open(made).and_then(|file| Ok((file.metadata()?.permissions(), file)));
    let (permissions, mut file) = opened.map_err(|error| write_failure(name, error))?;
    copy(&mut file, name, permissions)
}

/// A device or a pipe is written to, not replaced; so is whatever an open descriptor leads to.
pub fn is_replaceable(name: &[u8]) -> bool {
    let path = path_of(name);
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    name != STANDARD_OUTPUT && !is_descriptor && fs::metadata(path).ok().is_none_or(|found| found.is_file())
}

fn copy(content: &mut impl Read, name: &[u8], permissions: Permissions) -> Outcome {
    let copied = if name == STANDARD_OUTPUT {
        io::copy(content, &mut io::stdout()).and_then(|_| io::stdout().flush())
    } else if !is_replaceable(name) {
        File::create(path_of(name)).and_then(|mut file| io::copy(content, &mut file)).map(drop)
    } else {
        let mut draft = Draft::with_permissions(name, permissions)?;
        io::copy(content, draft.file()).map_err(|error| write_failure(name, error))?;
        return draft.finish();
    };
    copied.map_err(|error| write_failure(name, error))
}

/// A file that takes its name only once it is finished.
pub struct Draft<'a> {
    name: &'a [u8],
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    pub fn new(name: &'a [u8]) -> Outcome<Self> {
        Self::with_permissions(name, Permissions::from_mode(USUAL_MODE))
    }

    fn with_permissions(name: &'a [u8], permissions: Permissions) -> Outcome<Self> {
        let folder =
            path_of(name).parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().prefix(".portico").permissions(permissions).tempfile_in(folder);
        // The message should not name the temporary file.
        let file = file.map_err(|error| write_failure(name, error.kind().into()))?;
        crate::interrupt::remove_if_interrupted(file.path());
        Ok(Self { name, file })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn finish(self) -> Outcome {
        self.file
            .persist(path_of(self.name))
            .map(drop)
            .map_err(|error| write_failure(self.name, error.into()))
    }
}

pub fn is_same_file(first: &[u8], second: &[u8]) -> bool {
    let identity =
        |name| fs::metadata(path_of(name)).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
