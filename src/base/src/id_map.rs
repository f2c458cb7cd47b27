//! Hash tables whose keys hold a few ids. A long list of ids needs an ordinary hash.
//!
//! Ids that were made together are used together. An ordinary hash scatters them, so that each use of a large table misses
//! the processor's caches. This one keeps neighbours in neighbouring slots.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use rustc_hash::FxHasher;

pub type IdMap<K, V> = HashMap<K, V, BuildHasherDefault<IdHasher>>;
pub type IdSet<T> = HashSet<T, BuildHasherDefault<IdHasher>>;

/// Ids that differ only in this many low bits are neighbours.
const NEAR_BITS: u32 = 3;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct IdHasher {
    neighbourhood: FxHasher,
    offset: u64,
}

impl Hasher for IdHasher {
    #[inline]
    fn write_u32(&mut self, id: u32) {
        self.neighbourhood.write_u32(id >> NEAR_BITS);
        // Each combination gets a slot of its own.
        self.offset = self.offset.rotate_left(NEAR_BITS) ^ u64::from(id % (1 << NEAR_BITS));
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.neighbourhood.write(bytes);
    }

    #[inline]
    fn write_u8(&mut self, number: u8) {
        self.neighbourhood.write_u8(number);
    }

    #[inline]
    fn write_u16(&mut self, number: u16) {
        self.neighbourhood.write_u16(number);
    }

    #[inline]
    fn write_u64(&mut self, number: u64) {
        self.neighbourhood.write_u64(number);
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.neighbourhood.write_usize(number);
    }

    /// The table takes the slot from the low bits, and tells neighbours apart by the top seven.
    #[inline]
    fn finish(&self) -> u64 {
        let tag = self.offset.wrapping_mul(GOLDEN_RATIO) >> 57 << 57;
        self.neighbourhood.finish().wrapping_add(tag | self.offset)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, Hash};

    use super::*;

    fn hash(key: impl Hash) -> u64 {
        BuildHasherDefault::<IdHasher>::default().hash_one(key)
    }

    #[test]
    fn neighbours_get_neighbouring_slots() {
        for id in 801..808u32 {
            assert_eq!(hash(id) as u32, (hash(id - 1) as u32).wrapping_add(1));
        }
    }

    /// Lookups would be slow if many keys had both the same tag and slots in one group of sixteen.
    #[test]
    fn dense_and_strided_keys_stay_apart() {
        let keys: [fn(u32) -> u64; 5] = [
            hash,
            |n| hash(n << 12),
            |n| hash((n, 7u32)),
            |n| hash((n >> 8, n & 255)),
            |n| hash((n >> 12, n >> 8 & 15, n >> 4 & 15, n & 15)),
        ];
        for (shape, key) in keys.into_iter().enumerate() {
            let mut alike = HashMap::<_, u32>::new();
            (0..1 << 16)
                .map(key)
                .for_each(|hash| *alike.entry((hash >> 57, hash >> 4 & 8191)).or_default() += 1);
            assert!(alike.values().all(|&count| count <= 6), "shape {shape}");
        }
    }
}
