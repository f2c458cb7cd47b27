//! Interned spellings.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::stored::{Decoder, Encoder, Link, Shape};
use crate::{Encoded, Id, Stored, Table, define_ids};

define_ids! {
    /// A name or the spelling of a literal. Symbols are dense, so side tables can be vectors.
    pub struct Symbol;
}

impl Symbol {
    /// The empty spelling.
    pub const EMPTY: Self = Self(std::num::NonZeroU32::MIN);
}

/// Spellings are bytes: a string literal need not be UTF-8. Identifiers always are.
#[derive(Debug)]
pub struct Lexicon {
    text: Vec<u8>,
    ranges: Table<Symbol, (u32, u32)>,
    entries: HashTable<Entry>,
}

/// Most spellings are told apart, and the table is grown, without a look at the text.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The first bytes of the spelling, padded with zeros.
    head: u64,
    /// The hash, with the length in its low four bits if the spelling is all in `head`.
    check: u32,
    symbol: Symbol,
}

const HEAD: usize = size_of::<u64>();

#[inline(always)]
fn head_of(spelling: &[u8]) -> u64 {
    match spelling.first_chunk() {
        Some(&head) => u64::from_le_bytes(head),
        None => spelling.iter().rev().fold(0, |head, &byte| head << 8 | u64::from(byte)),
    }
}

#[inline(always)]
fn check_of(spelling: &[u8], head: u64) -> u32 {
    let mut hasher = FxHasher::default();
    if spelling.len() <= HEAD {
        hasher.write_u64(head);
    } else {
        hasher.write(spelling);
    }
    (hasher.finish() ^ hasher.finish() >> 32) as u32 & !0xf | spelling.len().min(HEAD + 1) as u32
}

#[inline(always)]
fn table_hash(check: u32) -> u64 {
    u64::from(check).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}

impl Default for Lexicon {
    fn default() -> Self {
        let mut lexicon =
            Self { text: Vec::new(), ranges: Table::default(), entries: HashTable::with_capacity(1024) };
        lexicon.intern(b"");
        lexicon
    }
}

impl Lexicon {
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        self.intern_with_head(spelling, head_of(spelling))
    }

    /// Interns the first `length` bytes of `text`, at least one. Reading past them saves a branch.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &[u8], length: usize) -> Symbol {
        self.intern_with_head(&text[..length], head_of(text) & u64::MAX >> (8 * (HEAD - length.min(HEAD))))
    }

    pub fn intern_str(&mut self, spelling: &str) -> Symbol {
        self.intern(spelling.as_bytes())
    }

    pub fn find(&self, spelling: &[u8]) -> Option<Symbol> {
        let head = head_of(spelling);
        self.look_up(spelling, head, check_of(spelling, head))
    }

    #[inline(always)]
    fn intern_with_head(&mut self, spelling: &[u8], head: u64) -> Symbol {
        let check = check_of(spelling, head);
        self.look_up(spelling, head, check).unwrap_or_else(|| self.insert(spelling, head, check))
    }

    #[inline(always)]
    fn look_up(&self, spelling: &[u8], head: u64, check: u32) -> Option<Symbol> {
        let is_match = |entry: &Entry| {
            entry.check == check
                && entry.head == head
                && (spelling.len() <= HEAD || self.bytes(entry.symbol) == spelling)
        };
        self.entries.find(table_hash(check), is_match).map(|entry| entry.symbol)
    }

    #[inline(never)]
    fn insert(&mut self, spelling: &[u8], head: u64, check: u32) -> Symbol {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(spelling);
        let end = u32::try_from(self.text.len()).expect("spellings fit in 4 GiB");
        let symbol = self.ranges.push((start, end));
        self.entries
            .insert_unique(table_hash(check), Entry { head, check, symbol }, |entry| table_hash(entry.check));
        symbol
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let (start, end) = self.ranges[symbol];
        &self.text[start as usize..end as usize]
    }

    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// One more than the highest symbol index.
    pub fn symbol_count(&self) -> usize {
        self.ranges.len()
    }
}

impl Encoded for Lexicon {
    fn encode(&self, output: &mut Encoder) {
        self.symbol_count().encode(output);
        self.ranges.ids().for_each(|symbol| output.run(self.bytes(symbol)));
    }

    fn decode(input: &mut Decoder) -> Self {
        let (mut lexicon, count) = (Self::default(), input.length());
        lexicon.entries.reserve(count, |entry| table_hash(entry.check));
        for index in 0..count {
            let symbol = lexicon.intern(input.run());
            input.require(symbol.index() == index);
        }
        lexicon
    }
}

impl Stored for Lexicon {
    fn shape() -> Shape {
        <Vec<Vec<u8>>>::shape()
    }

    fn links(&mut self, _: &mut dyn FnMut(&mut Link)) {}
}
