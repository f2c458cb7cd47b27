//! The source map in files, and the joining of two.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::expansion::Expansions;
use super::{Cleaning, Inclusion, POSITIONS, Pos, Presumed, SourceMap, SourceText};
use crate::stored::{Decoder, Encoder, Link, Shape};
use crate::{Encoded, FileId, Id, Stored};

impl Encoded for Pos {
    #[inline]
    fn encode(&self, output: &mut Encoder) {
        // With the half in the low bit, early positions are short in both.
        self.0.rotate_left(1).encode(output);
    }

    #[inline]
    fn decode(input: &mut Decoder) -> Self {
        Self(u32::decode(input).rotate_right(1))
    }
}

impl Stored for Pos {
    fn shape() -> Shape {
        Shape::Struct { name: "Pos", fields: &[("number", u32::shape)] }
    }

    #[inline]
    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        self.0 = Link::follow::<Self>(self.0, visit);
    }
}

#[derive(Stored)]
struct Text {
    written: Vec<u8>,
    cleaning: Cleaning,
}

#[derive(Stored)]
struct Included {
    text: usize,
    stretches: Vec<(u32, Presumed)>,
}

#[derive(Stored)]
struct Sources {
    files: Vec<Vec<u8>>,
    texts: Vec<Text>,
    inclusions: Vec<Included>,
    expansions: Expansions,
}

impl Sources {
    fn of(map: &SourceMap) -> Self {
        let SourceMap { names, ids: _, starts: _, inclusions, file_positions_used: _, expansions } = map;
        let (mut texts, mut numbers) = (Vec::new(), FxHashMap::default());
        let included = |Inclusion { text, stretches, counted: _ }: &Inclusion| {
            let add = || {
                texts.push(Text { written: text.original(), cleaning: text.cleaning() });
                texts.len() - 1
            };
            Included {
                text: *numbers.entry(Arc::as_ptr(text)).or_insert_with(add),
                stretches: stretches.clone(),
            }
        };
        let inclusions = inclusions.iter().map(included).collect();
        let files = names.as_slice().iter().map(|name| name.to_vec()).collect();
        Self { files, texts, inclusions, expansions: expansions.clone() }
    }

    fn into_map(self) -> Option<SourceMap> {
        let mut map = SourceMap {
            expansions: Some(self.expansions).filter(Expansions::is_sound)?,
            ..SourceMap::default()
        };
        self.files.iter().for_each(|name| _ = map.file_id(name));
        let text = |text: Text| Arc::new(SourceText::new(text.written, text.cleaning));
        let texts: Vec<_> = self.texts.into_iter().map(text).collect();
        for Included { text, stretches } in self.inclusions {
            let text = texts.get(text)?.clone();
            let start = map.take_positions(&text)?;
            // Each includer comes before what it includes, so no stack of them is endless.
            let is_sound = |&(offset, presumed): &(u32, Presumed)| {
                presumed.file.index() < map.names.len()
                    && offset as usize <= text.bytes().len()
                    && map.expansion_point(presumed.included_from).0 < start.0 + offset
            };
            if stretches.first()?.0 != 0
                || !stretches.is_sorted_by_key(|it| it.0)
                || !stretches.iter().all(is_sound)
            {
                return None;
            }
            map.inclusions.push(Inclusion::new(text, stretches));
        }
        (map.names.len() == self.files.len()).then_some(map)
    }
}

impl Encoded for SourceMap {
    fn encode(&self, output: &mut Encoder) {
        Sources::of(self).encode(output);
    }

    fn decode(input: &mut Decoder) -> Self {
        let map = Sources::decode(input).into_map();
        input.require(map.is_some());
        map.unwrap_or_default()
    }
}

impl Stored for SourceMap {
    #[inline]
    fn shape() -> Shape {
        Sources::shape()
    }

    /// The names of macros are all that leads outside it.
    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        self.expansions.name_links(visit);
    }
}

/// What becomes of the positions of a source map that is appended to another.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    in_files: u32,
    in_macros: u32,
}

impl Shift {
    pub fn apply(self, pos: Pos) -> Pos {
        match pos {
            Pos::NONE => pos,
            _ if pos.is_in_macro() => Pos(pos.0.saturating_add(self.in_macros)),
            _ => Pos((pos.0 + self.in_files).min(POSITIONS - 1)),
        }
    }
}

impl SourceMap {
    /// Adds all of `other`, whose macros must be named by this one's symbols. `None` if positions run out.
    pub fn append(&mut self, other: Self) -> Option<Shift> {
        let shift = Shift { in_files: self.file_positions_used, in_macros: self.expansions.positions_used() };
        let files: Vec<FileId> = other.names.as_slice().iter().map(|name| self.file_id(name)).collect();
        for mut inclusion in other.inclusions {
            self.take_positions(&inclusion.text)?;
            for (_, presumed) in &mut inclusion.stretches {
                presumed.file = files[presumed.file.index()];
                presumed.included_from = shift.apply(presumed.included_from);
            }
            self.inclusions.push(inclusion);
        }
        self.expansions.append(other.expansions, shift).map(|()| shift)
    }
}
