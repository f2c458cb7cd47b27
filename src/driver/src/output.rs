//! Writing results, so that a file is either whole or untouched.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use crate::{Failure, Outcome, path_of};

pub const STANDARD_OUTPUT: &[u8] = b"-";

pub fn write_failure(name: &[u8], error: io::Error) -> Failure {
    match error.kind() {
        // The reader has had enough, as `head` does.
        io::ErrorKind::BrokenPipe => Failure::Reported,
        _ if name == STANDARD_OUTPUT => format!("cannot write to standard output: {error}").into(),
        _ => format!("cannot write {}: {error}", path_of(name).display()).into(),
    }
}

pub fn write(name: &[u8], mut bytes: &[u8]) -> Outcome {
    copy(&mut bytes, name, Permissions::from_mode(0o666)).map_err(|error| write_failure(name, error))
}

/// Makes the finished temporary file at `made` the output `name`.
pub fn install(made: &Path, name: &[u8]) -> Outcome {
    if is_replaceable(name) && fs::rename(made, path_of(name)).is_ok() {
        return Ok(());
    }
    let copied = File::open(made).and_then(|file| copy(&mut &file, name, file.metadata()?.permissions()));
    copied.map_err(|error| write_failure(name, error))
}

/// A device or a pipe is written to, not replaced; so is whatever an open descriptor leads to.
pub fn is_replaceable(name: &[u8]) -> bool {
    let path = path_of(name);
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    name != STANDARD_OUTPUT && !is_descriptor && fs::metadata(path).ok().is_none_or(|found| found.is_file())
}

fn copy(content: &mut impl Read, name: &[u8], permissions: Permissions) -> io::Result<()> {
    let path = path_of(name);
    if name == STANDARD_OUTPUT {
        io::copy(content, &mut io::stdout())?;
        return io::stdout().flush();
    } else if !is_replaceable(name) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new().prefix(".portico").permissions(permissions).tempfile_in(folder);
    // The message should not name the temporary file.
    let mut file = file.map_err(|error| io::Error::from(error.kind()))?;
    crate::interrupt::remove_if_interrupted(file.path());
    io::copy(content, file.as_file_mut())?;
    file.persist(path)?;
    Ok(())
}

pub fn is_same_file(first: &[u8], second: &[u8]) -> bool {
    let identity =
        |name| fs::metadata(path_of(name)).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
