//! The cross-reference: which symbol each name in the source means, and what is done with it there.
//!
//! A symbol is one declared name. A template, its specialisations and their members' instances are one symbol
//! each, because they are written once.

mod collect;
mod partition;
mod symbols;
mod text;
mod usage;

use portico_base::{Pos, Symbol, Table, define_ids};
use portico_il::{Entity, LabelId, Unit};
use portico_preprocess::{MacroId, Macros, token_at};

pub use partition::Partition;

define_ids! {
    pub struct NamedId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Entity(Entity),
    Label(LabelId),
    /// The first definition; all those of one name are one symbol.
    Macro(MacroId),
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Named {
    pub name: Symbol,
    /// As written, and not an instance, where there is a choice.
    pub subject: Subject,
    /// The symbol that stands for all the virtual functions that must have one name with this.
    pub family: NamedId,
}

/// Of several at one place, the earliest is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    Definition,
    Declaration,
    Change,
    Modification,
    Address,
    Use,
    Other,
    Error,
    FullInstantiation,
    PartialInstantiation,
}

impl Code {
    pub fn letter(self) -> u8 {
        b"DdCMAURETt"[self as usize]
    }

    pub fn declares(self) -> bool {
        self <= Self::Declaration
    }

    pub fn is_instantiation(self) -> bool {
        self >= Self::FullInstantiation
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub symbol: NamedId,
    /// Which instance or specialisation it is.
    pub subject: Subject,
    pub code: Code,
    /// The token, as the parser met it. Each expansion of a macro has its own.
    pub pos: Pos,
    /// The name stands in a file at the spelling of `pos`: the use is not implicit, nor made by `##`.
    pub is_spelled: bool,
}

impl Reference {
    /// The position in a file that stands for it.
    pub fn place(&self, unit: &Unit) -> Pos {
        let sources = &unit.compilation.sources;
        let spelling = sources.spelling(self.pos);
        if self.is_spelled && !sources.is_in_system_header(spelling) {
            spelling
        } else {
            sources.expansion_point(self.pos)
        }
    }
}

/// It has what user code refers to, and what refers to user code. The rest of the system headers is left out.
#[derive(Debug, Default)]
pub struct CrossReference {
    pub symbols: Table<NamedId, Named>,
    /// By place, and then by symbol and code.
    pub references: Vec<Reference>,
}

impl CrossReference {
    pub fn new(unit: &Unit, macros: &Macros) -> Self {
        collect::cross_reference(unit, macros)
    }

    /// One for each place, symbol and code, however often a macro or a template repeats it.
    pub fn distinct(&self, unit: &Unit) -> Vec<Reference> {
        let mut distinct = self.references.clone();
        distinct.dedup_by_key(|it| {
            (it.place(unit), it.symbol, it.code, it.code.is_instantiation().then_some(it.subject))
        });
        distinct
    }
}

/// The first of `references`, which are in order, whose name is written over the file position `pos`.
pub fn reference_at(references: &[Reference], unit: &Unit, pos: Pos) -> Option<usize> {
    let sources = &unit.compilation.sources;
    let end = references.partition_point(|it| it.place(unit) <= pos);
    let place = references[..end].last()?.place(unit);
    let (text, offset) = sources.text_at(place)?;
    let (_, token) = token_at(text, offset, &unit.compilation.dialect)?;
    let start = references.partition_point(|it| it.place(unit) < place);
    let is_written =
        |&index: &usize| references[index].is_spelled && sources.spelling(references[index].pos) == place;
    Some((start..end).find(is_written).unwrap_or(start))
        .filter(|_| ((pos.0 - place.0) as usize) < token.len())
}
