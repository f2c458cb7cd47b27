//! Source positions, and the map that turns one into a file, line, column and macro chain.
//!
//! Each inclusion of a file takes a range of the lower half of the positions, one for each byte.
//! Each macro expansion takes a range of the upper half, one for each token that it produces.

mod expansion;
mod stored;
mod text;

use std::sync::Arc;

pub use expansion::{MacroFrame, MacroSource};
use rustc_hash::FxHashMap;
pub use stored::Shift;
pub use text::{Cleaning, SourceText};

use crate::{Stored, Table, define_ids};

/// A place in a file or in a macro expansion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(pub u32);

/// How many positions there are for files, and again for macro expansions.
pub const POSITIONS: u32 = 1 << 31;

impl Pos {
    /// The position of what has no source: builtins and command-line problems.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn is_in_macro(self) -> bool {
        self.0 >= POSITIONS
    }
}

/// From the first token of a construct to the start of its last token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Stored)]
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

/// What is presumed of a stretch of a file. `#line` and line markers start a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub struct Presumed {
    pub file: FileId,
    pub is_system: bool,
    /// The directive that included the file; `Pos::NONE` for the main file.
    pub included_from: Pos,
    /// Added, wrapping, to a physical line number.
    line_shift: u32,
}

#[derive(Debug)]
struct Inclusion {
    text: Arc<SourceText>,
    /// By the offset where each starts; the first is at 0.
    stretches: Vec<(u32, Presumed)>,
    counted: text::LineCount,
}

impl Inclusion {
    fn new(text: Arc<SourceText>, stretches: Vec<(u32, Presumed)>) -> Self {
        Self { text, stretches, counted: Default::default() }
    }

    fn presumed(&self, offset: u32) -> Presumed {
        self.stretches[self.stretches.partition_point(|&(start, _)| start <= offset) - 1].1
    }
}

#[derive(Debug, Default)]
pub struct SourceMap {
    names: Table<FileId, Arc<[u8]>>,
    ids: FxHashMap<Arc<[u8]>, FileId>,
    /// The first position of each inclusion, apart from the rest so that searching is quick.
    starts: Vec<u32>,
    inclusions: Vec<Inclusion>,
    file_positions_used: u32,
    expansions: expansion::Expansions,
}

impl SourceMap {
    pub fn file_id(&mut self, name: &[u8]) -> FileId {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let name = Arc::<[u8]>::from(name);
        let id = self.names.push(name.clone());
        self.ids.insert(name, id);
        id
    }

    pub fn file_name(&self, file: FileId) -> &[u8] {
        &self.names[file]
    }

    pub fn file_count(&self) -> usize {
        self.names.len()
    }

    /// Gives positions to one inclusion of a file, and returns that of its first byte; `None` when
    /// positions have run out.
    pub fn enter_file(
        &mut self,
        name: &[u8],
        text: Arc<SourceText>,
        is_system: bool,
        included_from: Pos,
    ) -> Option<Pos> {
        let start = self.take_positions(&text)?;
        let presumed = Presumed { file: self.file_id(name), is_system, included_from, line_shift: 0 };
        self.inclusions.push(Inclusion::new(text, vec![(0, presumed)]));
        Some(start)
    }

    fn take_positions(&mut self, text: &SourceText) -> Option<Pos> {
        // One position is left unused before the file, and one stands for its end.
        let start = self.file_positions_used + 1;
        let end = u32::try_from(start as usize + text.bytes().len() + 1).ok()?;
        self.file_positions_used = Some(end).filter(|&end| end < POSITIONS)?;
        self.starts.push(start);
        Some(Pos(start))
    }

    /// Applies a directive that ends with the newline at `end`. The next line is numbered `line`,
    /// or keeps its number.
    pub fn presume(&mut self, end: Pos, line: Option<u32>, mut presumed: Presumed) {
        let Some((index, offset)) = self.decompose(end) else { return };
        let inclusion = &mut self.inclusions[index];
        presumed.line_shift = match line {
            Some(line) => line.wrapping_sub(inclusion.text.line_of(offset) + 1),
            None => inclusion.presumed(offset).line_shift,
        };
        inclusion.stretches.push((offset + 1, presumed));
    }

    /// The inclusion that holds a file position, and the offset in its text.
    #[inline]
    fn decompose(&self, pos: Pos) -> Option<(usize, u32)> {
        let index = self.starts.partition_point(|&start| start <= pos.0).checked_sub(1)?;
        let offset = pos.0 - self.starts[index];
        (offset as usize <= self.inclusions[index].text.bytes().len()).then_some((index, offset))
    }

    /// The text and offset of `pos`, outside all macros.
    pub fn text_at(&self, pos: Pos) -> Option<(&SourceText, u32)> {
        self.shared_text_at(pos).map(|(text, offset)| (&**text, offset))
    }

    pub fn shared_text_at(&self, pos: Pos) -> Option<(&Arc<SourceText>, u32)> {
        let (index, offset) = self.decompose(self.expansion_point(pos))?;
        Some((&self.inclusions[index].text, offset))
    }

    /// The first position of each inclusion of a file.
    pub fn inclusion_starts(&self) -> impl Iterator<Item = Pos> {
        self.starts.iter().map(|&start| Pos(start))
    }

    /// The file that really holds `pos`, outside all macros: `#line` has no say.
    pub fn physical_file(&self, pos: Pos) -> Option<FileId> {
        Some(self.inclusions[self.decompose(self.expansion_point(pos))?.0].stretches[0].1.file)
    }

    /// What is presumed at `pos`, outside all macros.
    pub fn presumed(&self, pos: Pos) -> Option<Presumed> {
        let (index, offset) = self.decompose(self.expansion_point(pos))?;
        Some(self.inclusions[index].presumed(offset))
    }

    /// Whether `pos` is in a system header, or in a macro that one invokes.
    pub fn is_in_system_header(&self, pos: Pos) -> bool {
        self.presumed(pos).is_some_and(|presumed| presumed.is_system)
    }

    /// Whether the token was written in a system header, wherever its macro was then invoked.
    pub fn is_spelled_in_system_header(&self, pos: Pos) -> bool {
        self.is_in_system_header(self.spelling(pos))
    }

    /// The place of `pos`, or of the outermost macro invocation that produced it.
    pub fn locate(&self, pos: Pos) -> Option<Location> {
        let (index, offset) = self.decompose(self.expansion_point(pos))?;
        let inclusion = &self.inclusions[index];
        let presumed = inclusion.presumed(offset);
        let (line, column) = inclusion.text.line_and_column(offset);
        Some(Location { file: presumed.file, line: line.wrapping_add(presumed.line_shift), column })
    }

    /// The line that [`Self::locate`] gives, for one who asks in the order of the text.
    pub fn line_in_passing(&mut self, pos: Pos) -> Option<u32> {
        let (index, offset) = self.decompose(self.expansion_point(pos))?;
        let inclusion = &mut self.inclusions[index];
        let line = inclusion.text.count_lines_to(offset, &mut inclusion.counted);
        Some(line.wrapping_add(inclusion.presumed(offset).line_shift))
    }

    /// A position that [`Self::locate`] takes to this place. It searches, so it is for rare use.
    pub fn find(&self, file_name: &[u8], line: u32, column: u32) -> Option<Pos> {
        let wanted = Location { file: *self.ids.get(file_name)?, line, column };
        self.inclusions.iter().zip(&self.starts).find_map(|(inclusion, start)| {
            let stretches = inclusion.stretches.iter().filter(|stretch| stretch.1.file == wanted.file);
            let lines = stretches
                .filter_map(|stretch| inclusion.text.line_start(line.wrapping_sub(stretch.1.line_shift)));
            let offsets = lines.flat_map(|first| first..=inclusion.text.line_range(first).end as u32);
            offsets.map(|offset| Pos(start + offset)).find(|&pos| self.locate(pos) == Some(wanted))
        })
    }

    /// The directives that included the file of `pos`, innermost first.
    pub fn include_stack(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let includer = |pos: &Pos| Some(self.presumed(*pos)?.included_from).filter(|&from| from != Pos::NONE);
        std::iter::successors(includer(&pos), includer)
    }
}
