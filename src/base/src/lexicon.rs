//! Interned spellings.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::{Table, define_ids};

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
    symbols: HashTable<Symbol>,
}

#[inline]
fn hash(spelling: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(spelling);
    hasher.finish()
}

impl Default for Lexicon {
    fn default() -> Self {
        let mut lexicon =
            Self { text: Vec::new(), ranges: Table::default(), symbols: HashTable::with_capacity(4096) };
        lexicon.intern(b"");
        lexicon
    }
}

impl Lexicon {
    #[inline]
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        self.find(spelling).unwrap_or_else(|| self.insert(spelling))
    }

    pub fn intern_str(&mut self, spelling: &str) -> Symbol {
        self.intern(spelling.as_bytes())
    }

    #[inline]
    pub fn find(&self, spelling: &[u8]) -> Option<Symbol> {
        self.symbols.find(hash(spelling), |&symbol| self.bytes(symbol) == spelling).copied()
    }

    fn insert(&mut self, spelling: &[u8]) -> Symbol {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(spelling);
        let end = u32::try_from(self.text.len()).expect("spellings fit in 4 GiB");
        let symbol = self.ranges.push((start, end));
        let (text, ranges) = (&self.text, &self.ranges);
        self.symbols.insert_unique(hash(spelling), symbol, |&other| {
            let (start, end) = ranges[other];
            hash(&text[start as usize..end as usize])
        });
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
