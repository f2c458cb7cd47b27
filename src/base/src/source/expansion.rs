//! The positions of tokens that macros produce.

use super::{POSITIONS, Pos, Shift, SourceMap};
use crate::ids::make_room;
use crate::stored::Link;
use crate::{Id, Stored, Symbol, Table, define_ids};

define_ids! {
    /// A macro definition that has been expanded.
    pub struct MacroSource;
}

#[derive(Clone, Debug, Stored)]
struct Definition {
    name: Symbol,
    pos: Pos,
    last: Pos,
    /// Where the positions of the replacement list start in `origins`.
    origins: u32,
}

#[derive(Clone, Debug, Stored)]
struct Expansion {
    start: u32,
    site: Pos,
    definition: MacroSource,
    origins: u32,
}

#[derive(Clone, Debug, Default, Stored)]
pub(super) struct Expansions {
    definitions: Table<MacroSource, Definition>,
    list: Vec<Expansion>,
    /// For each token of an expansion, its position in the definition or in the argument.
    origins: Vec<Pos>,
    positions_used: u32,
}

impl Expansions {
    pub(super) fn positions_used(&self) -> u32 {
        self.positions_used
    }

    /// Whether each position has an expansion, and each step from one leads to an earlier position.
    pub(super) fn is_sound(&self) -> bool {
        let mut end = POSITIONS.checked_add(self.positions_used);
        for expansion in self.list.iter().rev() {
            let count = end.and_then(|end| end.checked_sub(expansion.start));
            let origins =
                count.and_then(|count| self.origins.get(expansion.origins as usize..)?.get(..count as usize));
            let is_earlier = |pos: &Pos| pos.0 < expansion.start;
            if !origins.is_some_and(|origins| origins.iter().all(is_earlier))
                || !is_earlier(&expansion.site)
                || self.definitions.get(expansion.definition).is_none()
            {
                return false;
            }
            end = Some(expansion.start);
        }
        end == Some(POSITIONS)
    }

    pub(super) fn name_links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        self.definitions.items.iter_mut().for_each(|definition| definition.name.links(visit));
    }

    pub(super) fn append(&mut self, other: Self, shift: Shift) -> Option<()> {
        self.positions_used =
            Some(self.positions_used + other.positions_used).filter(|&used| used < POSITIONS)?;
        u32::try_from(self.origins.len() + other.origins.len()).ok()?;
        let (definitions, origins) = (self.definitions.len(), self.origins.len() as u32);
        self.definitions.items.extend(other.definitions.items.into_iter().map(|definition| Definition {
            name: definition.name,
            pos: shift.apply(definition.pos),
            last: shift.apply(definition.last),
            origins: origins.saturating_add(definition.origins),
        }));
        self.list.extend(other.list.into_iter().map(|expansion| Expansion {
            start: shift.apply(Pos(expansion.start)).0,
            site: shift.apply(expansion.site),
            definition: MacroSource::from_index(definitions + expansion.definition.index()),
            origins: origins + expansion.origins,
        }));
        self.origins.extend(other.origins.into_iter().map(|pos| shift.apply(pos)));
        Some(())
    }
}

/// One step from a token towards the source that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacroFrame {
    pub name: Symbol,
    /// The macro's name in its `#define`.
    pub definition: Pos,
    /// The macro's name in its invocation.
    pub site: Pos,
    /// The token before this expansion: in the replacement list, or in an argument.
    pub origin: Pos,
    pub is_argument: bool,
    /// The first token of the expansion.
    pub start: Pos,
}

impl SourceMap {
    /// Records a macro's name and the positions of its replacement list.
    pub fn add_macro(&mut self, name: Symbol, pos: Pos, body: impl Iterator<Item = Pos>) -> MacroSource {
        let expansions = &mut self.expansions;
        let origins = expansions.origins.len();
        expansions.origins.extend(body);
        let last = expansions.origins[origins..].last().copied().unwrap_or(pos);
        expansions.definitions.push(Definition { name, pos, last, origins: origins as u32 })
    }

    /// Gives consecutive positions to an unchanged copy of a replacement list of `count` tokens.
    /// `None` when positions have run out.
    #[inline]
    pub fn expand_verbatim(&mut self, definition: MacroSource, site: Pos, count: usize) -> Option<Pos> {
        let origins = self.expansions.definitions[definition].origins;
        self.add_expansion(definition, site, origins, count)
    }

    /// Gives consecutive positions to the tokens of an expansion, which were at `origins`.
    #[inline]
    pub fn expand(
        &mut self,
        definition: MacroSource,
        site: Pos,
        origins: impl ExactSizeIterator<Item = Pos>,
    ) -> Option<Pos> {
        let first = u32::try_from(self.expansions.origins.len()).ok()?;
        let start = self.add_expansion(definition, site, first, origins.len())?;
        make_room(&mut self.expansions.origins, origins.len());
        self.expansions.origins.extend(origins);
        Some(start)
    }

    #[inline]
    fn add_expansion(
        &mut self,
        definition: MacroSource,
        site: Pos,
        origins: u32,
        count: usize,
    ) -> Option<Pos> {
        let expansions = &mut self.expansions;
        let used = expansions.positions_used;
        if count >= (POSITIONS - used) as usize {
            return None;
        }
        expansions.positions_used += count as u32;
        if count > 0 {
            make_room(&mut expansions.list, 1);
            expansions.list.push(Expansion { start: POSITIONS + used, site, definition, origins });
        }
        Some(Pos(POSITIONS + used))
    }

    /// The innermost expansion that holds `pos`; `None` for a position in a file.
    pub fn macro_frame(&self, pos: Pos) -> Option<MacroFrame> {
        let Expansions { definitions, list, origins, positions_used } = &self.expansions;
        if pos.0.checked_sub(POSITIONS)? >= *positions_used {
            return None;
        }
        // Most questions are about the latest expansions.
        let latest = list.iter().rev().take(8).find(|expansion| expansion.start <= pos.0);
        let expansion =
            latest.unwrap_or_else(|| &list[list.partition_point(|expansion| expansion.start <= pos.0) - 1]);
        let definition = &definitions[expansion.definition];
        let origin = origins[expansion.origins as usize + (pos.0 - expansion.start) as usize];
        Some(MacroFrame {
            name: definition.name,
            definition: definition.pos,
            site: expansion.site,
            origin,
            is_argument: !(definition.pos.0..=definition.last.0).contains(&origin.0),
            start: Pos(expansion.start),
        })
    }

    /// The file position of the outermost macro invocation that produced `pos`.
    #[inline]
    pub fn expansion_point(&self, mut pos: Pos) -> Pos {
        while pos.is_in_macro() {
            pos = self.macro_frame(pos).map_or(Pos::NONE, |frame| frame.site);
        }
        pos
    }

    /// The file position where the token was written.
    pub fn spelling(&self, mut pos: Pos) -> Pos {
        while pos.is_in_macro() {
            pos = self.macro_frame(pos).map_or(Pos::NONE, |frame| frame.origin);
        }
        pos
    }

    /// The macros whose replacement lists produced the token, innermost first. Those that only
    /// passed it on as an argument are left out.
    pub fn macro_chain(&self, pos: Pos) -> impl Iterator<Item = MacroFrame> {
        let outer =
            |frame: &MacroFrame| self.macro_frame(if frame.is_argument { frame.origin } else { frame.site });
        std::iter::successors(self.macro_frame(pos), outer).filter(|frame| !frame.is_argument)
    }

    /// The token that a diagnostic about `pos` points at: itself, or if it was written in a system
    /// header's macro, the first invocation that was not.
    pub fn blamed(&self, pos: Pos) -> Pos {
        let mut blamed = pos;
        for frame in self.macro_chain(pos) {
            if !self.is_in_system_header(frame.origin) {
                break;
            }
            blamed = frame.site;
        }
        blamed
    }
}
