//! Edits to the text of source files. A patch holds the texts that it needs, so it may span units and outlive them.

mod diff;
mod disk;
mod file;
mod range;

use std::collections::BTreeMap;
use std::ops::{Bound, Range};
use std::path::Path;
use std::sync::Arc;

pub use file::{Files, Shelf, Site, SourceFile};
pub use range::first_token;

pub type Outcome<T = ()> = Result<T, String>;

struct Edits {
    file: Arc<SourceFile>,
    /// By their ranges in the cleaned text. Only an empty range has several texts.
    texts: BTreeMap<(usize, usize), Vec<Vec<u8>>>,
}

#[derive(Default)]
pub struct Patch(BTreeMap<Arc<Path>, Edits>);

/// The bytes of a file before and after.
pub struct Change<'a> {
    pub path: &'a Path,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// `before` is what the file holds now.
    is_current: bool,
}

impl Patch {
    /// An edit that is there already is not made twice. Insertions at one place keep their order.
    pub fn add(&mut self, file: &Arc<SourceFile>, range: Range<usize>, text: &[u8]) -> Outcome {
        let new = || Edits { file: file.clone(), texts: BTreeMap::new() };
        let Edits { file: known, texts } = self.0.entry(file.path.clone()).or_insert_with(new);
        if !Arc::ptr_eq(known, file) && known.text.bytes() != file.text.bytes() {
            return Err(file.changed());
        }
        let key = (range.start, range.end);
        let before = texts.range(..key).next_back().filter(|(other, _)| other.1 > range.start);
        let after = texts
            .range((Bound::Excluded(key), Bound::Unbounded))
            .next()
            .filter(|(other, _)| other.0 < range.end);
        let same = texts.get_key_value(&key).filter(|(_, other)| !range.is_empty() && other[0] != text);
        if let Some((other, _)) = before.or(same).or(after) {
            return Err(format!(
                "the edit at {} overlaps the one at {}",
                file.place(range.start),
                file.place(other.0)
            ));
        }
        let texts = texts.entry(key).or_default();
        if texts.iter().all(|other| other != text) {
            texts.push(text.into());
        }
        Ok(())
    }

    pub fn changes(&self) -> Outcome<Vec<Change<'_>>> {
        let changes = self.0.values().map(|edits| disk::encode(&edits.file, edits.edited()));
        changes.filter(|change| !change.as_ref().is_ok_and(|it| it.before == it.after)).collect()
    }

    /// In the form that `git apply` and `patch -p1` take in the working directory.
    pub fn diff(&self) -> Outcome<Vec<u8>> {
        Ok(self.changes()?.iter().flat_map(diff::unified).collect())
    }

    /// Changes all the files, or none.
    pub fn apply(&self) -> Outcome {
        disk::replace_all(&self.changes()?)
    }
}

impl Edits {
    /// In UTF-8, with the line ends and splices of the file.
    fn edited(&self) -> Vec<u8> {
        let (original, in_original) = (self.file.text.original(), self.file.text.original_ranges());
        let line_end: &[u8] =
            match original.iter().position(|byte| b"\r\n".contains(byte)).map(|at| &original[at..]) {
                Some([b'\r', b'\n', ..]) => b"\r\n",
                Some([b'\r', ..]) => b"\r",
                _ => b"\n",
            };
        let (mut edited, mut next) = (Vec::new(), 0);
        for (&(start, end), texts) in &self.texts {
            let range = in_original(start..end);
            edited.extend_from_slice(&original[next..range.start.max(next)]);
            for line in texts.concat().split_inclusive(|&byte| byte == b'\n') {
                match line.strip_suffix(b"\n") {
                    Some(line) => {
                        edited.extend([line.strip_suffix(b"\r").unwrap_or(line), line_end].concat())
                    }
                    None => edited.extend_from_slice(line),
                }
            }
            next = range.end.max(next);
        }
        edited.extend_from_slice(&original[next..]);
        edited
    }
}
