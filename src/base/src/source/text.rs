//! The text of a file after translation phases 1 and 2.
//!
//! Line ends, trigraphs and line splices are dealt with here, once and in place, so the lexer never
//! meets them. What was taken out is kept, for line numbers and for showing the text as written.

use crate::Stored;
use crate::chunk::for_each_newline;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Cleaning {
    /// For text that has been preprocessed already.
    LineEnds,
    Splices,
    SplicesAndTrigraphs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EditKind {
    Splice,
    Trigraph,
    LineEnd,
}

#[derive(Debug)]
struct Edit {
    /// The offset of the byte that replaced the written ones, or that follows a splice.
    at: u32,
    kind: EditKind,
    written: Range<u32>,
}

#[derive(Debug)]
struct Lines {
    starts: Vec<u32>,
    trigraphs: Vec<u32>,
    /// The bytes of UTF-8 characters after their first, which take no column.
    continuations: Vec<u32>,
    /// The index of the line that was last found.
    latest: AtomicU32,
}

/// The line breaks from the first byte to an offset.
#[derive(Debug, Default)]
pub(super) struct LineCount {
    offset: u32,
    breaks: u32,
}

const NEARBY_LINES: usize = 16;
const NEARBY_BYTES: u32 = 4096;

/// Ends with a newline, and has no carriage return. Offsets count the cleaned bytes.
#[derive(Debug)]
pub struct SourceText {
    bytes: Vec<u8>,
    edits: Vec<Edit>,
    written: Vec<u8>,
    ends_with_splice: bool,
    lacks_final_newline: bool,
    cleaning: Cleaning,
    lines: OnceLock<Lines>,
}

fn trigraph(text: &[u8]) -> Option<u8> {
    let [b'?', b'?', third, ..] = text else { return None };
    b"=/'()!<>-".iter().position(|known| known == third).map(|index| b"#\\^[]|{}~"[index])
}

fn line_end_length(text: &[u8]) -> Option<usize> {
    match text {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// The edit that starts `text`: its kind, its written length, and the byte that replaces it.
fn edit_at(text: &[u8]) -> Option<(EditKind, usize, Option<u8>)> {
    let (character, length) = trigraph(text).map_or((text[0], 1), |character| (character, 3));
    if character == b'\\' {
        // As in GCC, blanks may stand between the backslash and the end of the line.
        let end = length + text[length..].iter().take_while(|byte| b" \t\x0b\x0c".contains(byte)).count();
        if let Some(line_end) = line_end_length(&text[end..]) {
            return Some((EditKind::Splice, end + line_end, None));
        }
    }
    match length {
        3 => Some((EditKind::Trigraph, 3, Some(character))),
        _ => line_end_length(text).map(|length| (EditKind::LineEnd, length, Some(b'\n'))),
    }
}

impl SourceText {
    /// `bytes` must be shorter than 4 GiB.
    pub fn new(mut bytes: Vec<u8>, cleaning: Cleaning) -> Self {
        let (mut edits, mut written) = (Vec::new(), Vec::new());
        // The bytes before `kept` are final; those from `unmoved` to `read` are to follow them.
        let (mut kept, mut unmoved, mut read) = (0, 0, 0);
        let find = |text: &[u8]| match cleaning {
            Cleaning::LineEnds => memchr::memchr(b'\r', text),
            Cleaning::Splices => memchr::memchr2(b'\r', b'\\', text),
            Cleaning::SplicesAndTrigraphs => memchr::memchr3(b'\r', b'\\', b'?', text),
        };
        while let Some(distance) = find(&bytes[read..]) {
            read += distance;
            let Some((kind, length, replacement)) = edit_at(&bytes[read..]) else {
                read += 1;
                continue;
            };
            let start = written.len() as u32;
            written.extend_from_slice(&bytes[read..read + length]);
            bytes.copy_within(unmoved..read, kept);
            kept += read - unmoved;
            edits.push(Edit { at: kept as u32, kind, written: start..written.len() as u32 });
            if let Some(byte) = replacement {
                bytes[kept] = byte;
                kept += 1;
            }
            read += length;
            unmoved = read;
        }
        bytes.drain(kept..unmoved);
        let ends_with_splice = edits.last().is_some_and(|edit| edit.at as usize == bytes.len());
        let lacks_final_newline = bytes.last() != Some(&b'\n');
        if lacks_final_newline {
            bytes.push(b'\n');
        }
        Self {
            bytes,
            edits,
            written,
            ends_with_splice,
            lacks_final_newline,
            cleaning,
            lines: OnceLock::new(),
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Differs if anything that was written does, within one build of Portico.
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.bytes, &self.written).hash(&mut hasher);
        self.edits.iter().for_each(|edit| edit.at.hash(&mut hasher));
        hasher.finish()
    }

    pub(super) fn cleaning(&self) -> Cleaning {
        self.cleaning
    }

    /// The bytes that it was made from.
    pub fn original(&self) -> Vec<u8> {
        let (mut text, mut next) = (Vec::with_capacity(self.bytes.len() + self.written.len()), 0);
        for edit in &self.edits {
            text.extend_from_slice(&self.bytes[next..edit.at as usize]);
            text.extend_from_slice(&self.written[edit.written.start as usize..edit.written.end as usize]);
            next = edit.at as usize + usize::from(edit.kind != EditKind::Splice);
        }
        text.extend_from_slice(&self.bytes[next..self.bytes.len() - usize::from(self.lacks_final_newline)]);
        text
    }

    /// Takes a range to the same text in [`Self::original`]. A splice at either end stays outside.
    pub fn original_ranges(&self) -> impl Fn(Range<usize>) -> Range<usize> {
        let mut removed = vec![0];
        for edit in &self.edits {
            let length = edit.written.len() - usize::from(edit.kind != EditKind::Splice);
            removed.push(removed[removed.len() - 1] + length);
        }
        move |range| {
            let is_before =
                |edit: &Edit| (edit.at as usize, edit.kind != EditKind::Splice) <= (range.start, false);
            let start = range.start + removed[self.edits.partition_point(is_before)];
            let end = range.end + removed[self.edits.partition_point(|edit| (edit.at as usize) < range.end)];
            start..end.max(start)
        }
    }

    /// C23 5.1.1.2p1 forbids it.
    pub fn ends_with_splice(&self) -> bool {
        self.ends_with_splice
    }

    /// A range with its splices and trigraphs restored. Line ends are plain newlines.
    pub fn as_written(&self, range: Range<usize>) -> Vec<u8> {
        let mut text = Vec::with_capacity(range.len());
        let mut next = range.start;
        let first = self.edits.partition_point(|edit| (edit.at as usize) < range.start);
        for edit in self.edits[first..].iter().take_while(|edit| (edit.at as usize) < range.end) {
            text.extend_from_slice(&self.bytes[next..edit.at as usize]);
            let written = &self.written[edit.written.start as usize..edit.written.end as usize];
            text.extend(written.iter().filter(|byte| !b"\r\n".contains(byte)));
            if edit.kind != EditKind::Trigraph {
                text.push(b'\n');
            }
            next = edit.at as usize + usize::from(edit.kind != EditKind::Splice);
        }
        text.extend_from_slice(&self.bytes[next..range.end]);
        text
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            let edits = |kind| self.edits.iter().filter(move |edit| edit.kind == kind).map(|edit| edit.at);
            let mut starts = vec![0];
            let mut splices = edits(EditKind::Splice).peekable();
            for_each_newline(&self.bytes, |newline| {
                while let Some(splice) = splices.next_if(|&splice| splice as usize <= newline) {
                    starts.push(splice);
                }
                starts.push(newline as u32 + 1);
            });
            starts.extend(splices);
            Lines {
                latest: AtomicU32::new(0),
                starts,
                trigraphs: edits(EditKind::Trigraph).collect(),
                continuations: self.continuations(),
            }
        })
    }

    fn continuations(&self) -> Vec<u32> {
        let (mut offsets, mut start) = (Vec::new(), 0);
        if self.bytes.is_ascii() {
            return offsets;
        }
        for chunk in self.bytes.utf8_chunks() {
            let valid = chunk.valid().bytes().zip(start..);
            offsets.extend(valid.filter(|(byte, _)| byte & 0xc0 == 0x80).map(|(_, offset)| offset));
            start += (chunk.valid().len() + chunk.invalid().len()) as u32;
        }
        offsets
    }

    /// The physical line, from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        let (lines, reaches) = (self.lines(), |&start: &u32| start <= offset);
        // Lines are mostly asked for in order.
        let hint = lines.latest.load(Ordering::Relaxed) as usize;
        let line = match lines.starts.get(hint..hint + NEARBY_LINES) {
            Some(near) if reaches(&near[0]) && !reaches(&near[NEARBY_LINES - 1]) => {
                hint + near.iter().filter(|start| reaches(start)).count()
            }
            _ => lines.starts.partition_point(reaches),
        };
        lines.latest.store(line as u32 - 1, Ordering::Relaxed);
        line as u32
    }

    /// [`Self::line_of`] by counting from `last`, which is several times cheaper than to list the lines.
    pub(super) fn count_lines_to(&self, offset: u32, last: &mut LineCount) -> u32 {
        // Only splices can come before the first byte.
        let first =
            1 + self.edits.partition_point(|edit| edit.at == 0 && edit.kind == EditKind::Splice) as u32;
        if offset >= last.offset {
            *last = LineCount { offset, breaks: last.breaks + self.breaks_between(last.offset, offset) };
            first + last.breaks
        } else if last.offset - offset <= NEARBY_BYTES {
            first + last.breaks - self.breaks_between(offset, last.offset)
        } else {
            self.line_of(offset)
        }
    }

    /// How many physical lines start after `from`, up to `to`.
    fn breaks_between(&self, from: u32, to: u32) -> u32 {
        let later = &self.edits[self.edits.partition_point(|edit| edit.at <= from)..];
        let splices =
            later.iter().take_while(|edit| edit.at <= to).filter(|edit| edit.kind == EditKind::Splice);
        (splices.count() + memchr::memchr_iter(b'\n', &self.bytes[from as usize..to as usize]).count()) as u32
    }

    /// Where each physical line starts. One that follows a splice has no newline before it.
    pub fn line_starts(&self) -> &[u32] {
        &self.lines().starts
    }

    pub(super) fn line_start(&self, line: u32) -> Option<u32> {
        self.lines().starts.get((line as usize).checked_sub(1)?).copied()
    }

    /// The physical line and the column, both from 1. Columns count the characters as written.
    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let (lines, line) = (self.lines(), self.line_of(offset));
        let start = lines.starts[line as usize - 1];
        let on_line = |offsets: &[u32]| {
            (offsets.partition_point(|&at| at < offset) - offsets.partition_point(|&at| at < start)) as u32
        };
        (line, offset - start - on_line(&lines.continuations) + 2 * on_line(&lines.trigraphs) + 1)
    }

    /// The physical line that holds `offset`, without its line end.
    pub fn line_range(&self, offset: u32) -> Range<usize> {
        let (starts, line) = (&self.lines().starts, self.line_of(offset) as usize);
        let start = starts[line - 1] as usize;
        let end = starts.get(line).map_or(start, |&next| next as usize);
        start..end - usize::from(self.bytes[start..end].ends_with(b"\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_keeps_lines_columns_and_the_written_text() {
        let text = SourceText::new("a\\ \r\nb\r??=é c??/\nd".into(), Cleaning::SplicesAndTrigraphs);
        assert_eq!(text.bytes(), "ab\n#é cd\n".as_bytes());
        let place = |byte| text.line_and_column(memchr::memchr(byte, text.bytes()).unwrap() as u32);
        assert_eq!([b'a', b'b', b'#', b'c', b'd'].map(place), [(1, 1), (2, 1), (3, 1), (3, 6), (4, 1)]);
        assert_eq!(text.as_written(0..text.bytes().len()), "a\\ \nb\n??=é c??/\nd\n".as_bytes());
    }

    #[test]
    fn counted_lines_are_the_listed_ones() {
        let pieces = ["x", "\n", "\r\n", "\r", "\\\n", "??/\r\n", "??="];
        for number in 0..pieces.len().pow(4) {
            let written = [0, 1, 2, 3].map(|digit| pieces[number / pieces.len().pow(digit) % pieces.len()]);
            let text = SourceText::new(written.concat().into(), Cleaning::SplicesAndTrigraphs);
            for stride in 1..4 {
                let (offsets, mut count) = (0..=text.bytes().len() as u32, LineCount::default());
                for offset in offsets.clone().step_by(stride).chain(offsets.rev()) {
                    assert_eq!(text.count_lines_to(offset, &mut count), text.line_of(offset), "{written:?}");
                }
            }
        }
    }

    #[test]
    fn a_splice_is_removed_once() {
        let text = SourceText::new("\\\\\n\nx\\\n".into(), Cleaning::Splices);
        assert_eq!(text.bytes(), b"\\\nx\n");
        assert!(text.ends_with_splice());
    }
}
