//! Source positions, and the map that turns one into a file, line and column.

use crate::{Table, define_ids};

/// A place in a file or in a macro expansion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos(pub u32);

impl Pos {
    /// The position of what has no source: builtins and command-line problems.
    pub const NONE: Self = Self(0);
}

/// From the first token of a construct to the start of its last token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub first: Pos,
    pub last: Pos,
}

impl Span {
    pub fn new(first: Pos, last: Pos) -> Self {
        Self { first, last }
    }

    pub fn at(pos: Pos) -> Self {
        Self { first: pos, last: pos }
    }
}

define_ids! {
    /// A file name as positions report it.
    pub struct FileId;
}

/// A position as the user sees it: outside all macros, with `#line` applied. Counts start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
struct File {
    name: Vec<u8>,
    text: Vec<u8>,
    start: Pos,
    is_system: bool,
}

#[derive(Debug, Default)]
pub struct SourceMap {
    files: Table<FileId, File>,
}

impl SourceMap {
    /// Returns the position of the file's first byte.
    pub fn add_file(&mut self, name: &[u8], text: Vec<u8>, is_system: bool) -> Pos {
        let last = self.files.as_slice().last();
        let start = Pos(last.map_or(1, |file| file.start.0 + file.text.len() as u32 + 1));
        self.files.push(File { name: name.to_vec(), text, start, is_system });
        start
    }

    fn file_at(&self, pos: Pos) -> Option<(FileId, &File)> {
        self.files.iter().rfind(|(_, file)| file.start.0 <= pos.0)
    }

    pub fn file_name(&self, file: FileId) -> &[u8] {
        &self.files[file].name
    }

    pub fn is_in_system_header(&self, pos: Pos) -> bool {
        self.file_at(pos).is_some_and(|(_, file)| file.is_system)
    }

    pub fn locate(&self, pos: Pos) -> Option<Location> {
        let (id, file) = self.file_at(pos)?;
        let before = &file.text[..(pos.0 - file.start.0) as usize];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before).count() as u32 + 1;
        let column = String::from_utf8_lossy(&before[line_start..]).chars().count() as u32 + 1;
        Some(Location { file: id, line, column })
    }
}
