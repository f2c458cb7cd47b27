//! Where a unit was written, which its object must name wherever it is compiled.

use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use portico_base::{Pos, SourceMap};

/// As the shell names it, with its symbolic links, so that a prefix map that is made from `$PWD` applies.
pub(crate) fn working_directory() -> Vec<u8> {
    let real = std::env::current_dir().unwrap_or_default();
    let named = std::env::var_os("PWD").map(PathBuf::from);
    let named = named.filter(|path| path.is_absolute() && path.canonicalize().is_ok_and(|path| path == real));
    named.unwrap_or(real).into_os_string().into_vec()
}

/// What the line markers at the very start of the main file name.
fn leading_markers(sources: &SourceMap) -> impl Iterator<Item = &[u8]> {
    let start = sources.inclusion_starts().next().unwrap_or(Pos::NONE);
    let text = sources.text_at(start).map_or(&[][..], |(text, _)| text.bytes());
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let markers = lines.take_while(|line| matches!(line, [b'#', b' ', b'0'..=b'9', ..]));
    markers.scan(start, |pos, line| {
        pos.0 += line.len() as u32;
        Some(sources.file_name(sources.presumed(*pos)?.file))
    })
}

/// The source that preprocessed text was made from.
pub(crate) fn original_name(sources: &SourceMap) -> Option<&[u8]> {
    leading_markers(sources).next()
}

/// The folder where that was done. As in GCC, a second marker names it, with two slashes after it.
pub(crate) fn original_directory(sources: &SourceMap) -> Option<&[u8]> {
    leading_markers(sources).nth(1)?.strip_suffix(b"//")
}
