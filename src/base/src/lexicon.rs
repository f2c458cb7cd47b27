//! Interned spellings.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::chunk::{CHUNK, Chunk};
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
    spellings: Table<Symbol, Spelling>,
    /// A hash table with linear probing. Every identifier is looked up here, and a general table takes twice as long.
    slots: Vec<Option<Symbol>>,
}

/// The first bytes of a spelling, padded with zeros. They tell most apart without a look at the text.
type Head = [u64; 2];

#[derive(Clone, Copy, Debug)]
struct Spelling {
    head: Head,
    start: u32,
    length: u32,
}

/// With fewer, a search too often meets another symbol first.
const SLOTS_PER_SYMBOL: usize = 3;

/// By the length: the bits of a head that are the spelling's.
const HEAD_MASKS: [Head; CHUNK + 1] = {
    let (mut masks, mut length) = ([[0; 2]; CHUNK + 1], 1);
    while length <= CHUNK {
        let bits = u128::MAX >> (8 * (CHUNK - length));
        masks[length] = [bits as u64, (bits >> 64) as u64];
        length += 1;
    }
    masks
};

#[inline(always)]
fn head_of(text: &[u8], length: usize) -> Head {
    let (bits, mask) = (u128::from_le_bytes(Chunk::of(text).bytes()), HEAD_MASKS[length.min(CHUNK)]);
    [bits as u64 & mask[0], (bits >> 64) as u64 & mask[1]]
}

#[inline(always)]
fn hash(head: Head, spelling: &[u8]) -> usize {
    let product = u128::from(head[0] ^ 0x243f_6a88_85a3_08d3) * u128::from(head[1] ^ 0x9e37_79b9_7f4a_7c15);
    let short = (product as u64 ^ (product >> 64) as u64) as usize;
    if spelling.len() <= CHUNK { short } else { short ^ FxBuildHasher.hash_one(&spelling[CHUNK..]) as usize }
}

impl Default for Lexicon {
    fn default() -> Self {
        let mut lexicon = Self { text: Vec::new(), spellings: Table::default(), slots: vec![None; 1 << 13] };
        lexicon.intern(b"");
        lexicon
    }
}

impl Lexicon {
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        self.intern_prefix(spelling, spelling.len())
    }

    /// Interns the first `length` bytes of `text`. Reading past them saves a branch.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &[u8], length: usize) -> Symbol {
        let (head, spelling) = (head_of(text, length), &text[..length]);
        self.look_up(head, spelling).unwrap_or_else(|slot| self.insert(slot, head, spelling))
    }

    pub fn intern_str(&mut self, spelling: &str) -> Symbol {
        self.intern(spelling.as_bytes())
    }

    pub fn find(&self, spelling: &[u8]) -> Option<Symbol> {
        self.find_prefix(spelling, spelling.len())
    }

    #[inline(always)]
    pub fn find_prefix(&self, text: &[u8], length: usize) -> Option<Symbol> {
        self.look_up(head_of(text, length), &text[..length]).ok()
    }

    /// The symbol, or the free slot where it belongs.
    #[inline(always)]
    fn look_up(&self, head: Head, spelling: &[u8]) -> Result<Symbol, usize> {
        let mut slot = hash(head, spelling);
        loop {
            slot &= self.slots.len() - 1;
            let symbol = self.slots[slot].ok_or(slot)?;
            let known = &self.spellings[symbol];
            let differences = known.head[0] ^ head[0]
                | known.head[1] ^ head[1]
                | u64::from(known.length) ^ spelling.len() as u64;
            if differences == 0 && (spelling.len() <= CHUNK || self.bytes(symbol) == spelling) {
                return Ok(symbol);
            }
            slot += 1;
        }
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, head: Head, spelling: &[u8]) -> Symbol {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(spelling);
        let end = u32::try_from(self.text.len()).expect("spellings fit in 4 GiB");
        let symbol = self.spellings.push(Spelling { head, start, length: end - start });
        self.slots[slot] = Some(symbol);
        self.make_room(self.spellings.len());
        symbol
    }

    #[inline]
    fn make_room(&mut self, symbols: usize) {
        if symbols * SLOTS_PER_SYMBOL > self.slots.len() {
            self.slots = vec![None; (symbols * SLOTS_PER_SYMBOL).next_power_of_two()];
            let last = self.slots.len() - 1;
            for (symbol, spelling) in self.spellings.iter() {
                let mut slot = hash(spelling.head, self.bytes(symbol)) & last;
                while self.slots[slot].is_some() {
                    slot = (slot + 1) & last;
                }
                self.slots[slot] = Some(symbol);
            }
        }
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let Spelling { start, length, .. } = self.spellings[symbol];
        &self.text[start as usize..][..length as usize]
    }

    /// Appends a spelling. A copy of fixed size needs no call.
    #[inline(always)]
    pub fn append_to(&self, text: &mut Vec<u8>, symbol: Symbol) {
        let Spelling { head, length, .. } = self.spellings[symbol];
        if length as usize > CHUNK {
            return text.extend_from_slice(self.bytes(symbol));
        }
        let end = text.len() + length as usize;
        text.extend_from_slice(head.map(u64::to_le_bytes).as_flattened());
        text.truncate(end);
    }

    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// One more than the highest symbol index.
    pub fn symbol_count(&self) -> usize {
        self.spellings.len()
    }
}

impl Encoded for Lexicon {
    fn encode(&self, output: &mut Encoder) {
        self.symbol_count().encode(output);
        self.spellings.ids().for_each(|symbol| output.run(self.bytes(symbol)));
    }

    fn decode(input: &mut Decoder) -> Self {
        let (mut lexicon, count) = (Self::default(), input.length());
        lexicon.make_room(count);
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
