//! A map that hangs data beside some nodes.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use portico_base::IdMap;
use portico_base::stored::{Decoder, Encoder, Link, Shape};
use portico_base::{Encoded, Stored};

/// Hashed, since the parser fills it as it goes; stored in order, so that equal units give equal files.
#[derive(Debug)]
pub struct SideTable<K, V>(pub(crate) IdMap<K, V>);

impl<K, V> Default for SideTable<K, V> {
    fn default() -> Self {
        Self(IdMap::default())
    }
}

impl<K, V> Deref for SideTable<K, V> {
    type Target = IdMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> DerefMut for SideTable<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Encoded + Copy + Ord + Hash, V: Encoded + Copy> Encoded for SideTable<K, V> {
    fn encode(&self, output: &mut Encoder) {
        let mut entries: Vec<_> = self.iter().map(|(&key, &value)| (key, value)).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        entries.encode(output);
    }

    fn decode(input: &mut Decoder) -> Self {
        Self(Vec::<(K, V)>::decode(input).into_iter().collect())
    }
}

impl<K: Stored + Copy + Ord + Hash, V: Stored + Copy> Stored for SideTable<K, V> {
    fn shape() -> Shape {
        Vec::<(K, V)>::shape()
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        let mut entries = Vec::from_iter(std::mem::take(&mut self.0));
        entries.sort_unstable_by_key(|entry| entry.0);
        entries.links(visit);
        self.extend(entries);
    }
}
