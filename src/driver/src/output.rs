//! Writing results, so that a file is either whole or untouched.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use crate::{Failure, Outcome, path_of};

pub const STANDARD_OUTPUT: &[u8] = b"-";
/// Before the umask.
pub const PLAIN_FILE: u32 = 0o666;

pub fn write_failure(name: &[u8], error: io::Error) -> Failure {
    match error.kind() {
        // The reader has had enough, as `head` does.
        io::ErrorKind::BrokenPipe => Failure::Reported,
        _ if name == STANDARD_OUTPUT => format!("cannot write to standard output: {error}").into(),
        _ => format!("cannot write {}: {error}", path_of(name).display()).into(),
    }
}

pub fn write(name: &[u8], bytes: &[u8], mode: u32) -> Outcome {
    let written = if name == STANDARD_OUTPUT {
        io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
    } else {
        replace(path_of(name), bytes, mode)
    };
    written.map_err(|error| write_failure(name, error))
}

fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // A device or a pipe is written to, not replaced; so is whatever an open descriptor leads to.
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    if is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    let file = builder.prefix(".portico").permissions(Permissions::from_mode(mode)).tempfile_in(folder);
    // The message should not name the temporary file.
    let mut file = file.map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

pub fn is_same_file(first: &[u8], second: &[u8]) -> bool {
    let identity =
        |name| fs::metadata(path_of(name)).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}
