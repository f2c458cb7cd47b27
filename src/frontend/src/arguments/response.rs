//! Response files: `@file` stands for the arguments in `file`, quoted as for GCC.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::{Outcome, shown};

/// Ends a response file that names itself.
const MOST_FILES: usize = 2000;

pub(super) fn expand(arguments: impl Iterator<Item = Vec<u8>>) -> Outcome<Vec<Vec<u8>>> {
    let mut pending: Vec<_> = arguments.collect();
    pending.reverse();
    let (mut expanded, mut files) = (Vec::new(), 0);
    while let Some(argument) = pending.pop() {
        let Some(path) = argument.strip_prefix(b"@") else {
            expanded.push(argument);
            continue;
        };
        files += 1;
        if files > MOST_FILES {
            return Err(format!("more than the limit of {MOST_FILES} response files were read"));
        }
        let text =
            std::fs::read(OsStr::from_bytes(path)).and_then(|bytes| portico_preprocess::to_utf8(bytes, None));
        let text =
            text.map_err(|error| format!("cannot read the response file '{}': {error}", shown(path)))?;
        pending.extend(split(&text).into_iter().rev());
    }
    Ok(expanded)
}

fn split(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<Vec<u8>>, None);
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => word.get_or_insert_default().extend(bytes.next()),
            _ if quote == Some(byte) => quote = None,
            b'"' | b'\'' if quote.is_none() => {
                quote = Some(byte);
                word.get_or_insert_default();
            }
            _ if byte.is_ascii_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    words
}
