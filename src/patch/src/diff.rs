//! Unified diffs of bytes. Only a line feed ends a line, as in git.

use std::os::unix::ffi::OsStrExt;

use portico_preprocess::quote;
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::Change;
use crate::file::from_working_directory;

const CONTEXT_LINES: usize = 3;

fn header(mark: &str, side: &str, change: &Change) -> Vec<u8> {
    let path = from_working_directory(change.path);
    let name = [side.as_bytes(), path.as_os_str().as_bytes()].concat();
    let name = match () {
        () if name.iter().any(|&byte| byte < b' ' || b"\"\\".contains(&byte)) => quote(&name),
        // Without a tab, `patch` ends the name at a space.
        () if name.contains(&b' ') => [&name[..], b"\t"].concat(),
        () => name,
    };
    [mark.as_bytes(), &name, b"\n"].concat()
}

pub fn unified(change: &Change) -> Vec<u8> {
    let [old, new] = [&change.before, &change.after]
        .map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let mut text = [header("--- ", "a/", change), header("+++ ", "b/", change)].concat();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Patience, &old, &new), CONTEXT_LINES) {
        let (mut lines, mut counts) = (Vec::new(), [0, 0]);
        let mut write = |mark: u8, marked: &[&[u8]]| {
            counts[0] += if mark == b'+' { 0 } else { marked.len() };
            counts[1] += if mark == b'-' { 0 } else { marked.len() };
            for line in marked {
                let end: &[u8] =
                    if line.ends_with(b"\n") { b"" } else { b"\n\\ No newline at end of file\n" };
                lines.extend([&[mark], *line, end].concat());
            }
        };
        for operation in &hunk {
            if operation.tag() == DiffTag::Equal {
                write(b' ', &old[operation.old_range()]);
            } else {
                write(b'-', &old[operation.old_range()]);
                write(b'+', &new[operation.new_range()]);
            }
        }
        // An empty range is known by the line before it.
        let range = |start: usize, count: usize| format!("{},{count}", start + usize::from(count > 0));
        let (from, to) =
            (range(hunk[0].old_range().start, counts[0]), range(hunk[0].new_range().start, counts[1]));
        text.extend(format!("@@ -{from} +{to} @@\n").bytes().chain(lines));
    }
    text
}
