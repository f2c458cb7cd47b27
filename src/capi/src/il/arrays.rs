//! The arrays that a unit hands out. Asking again costs no more memory.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Node;
use super::passing::PorticoPiece;
use super::values::PorticoValue;

#[derive(Default)]
pub(crate) struct Arrays {
    pub(super) words: Kept<Vec<u64>, u64>,
    pub(super) bytes: Kept<Vec<u8>, u8>,
    pub(super) pieces: Kept<Vec<PorticoPiece>, PorticoPiece>,
    pub(super) tables: Kept<portico_il::RecordId, super::cxx::PorticoTableEntry>,
    pub(super) parts: Kept<Node, PorticoValue>,
}

impl Arrays {
    pub(crate) fn keep_bytes(&self, bytes: Vec<u8>) -> *const u8 {
        self.bytes.keep(bytes.clone(), || bytes)
    }
}

// SAFETY: the pointers in a value lead only to other arrays here, which never change.
unsafe impl Send for Arrays {}
unsafe impl Sync for Arrays {}

pub(super) struct Kept<K, T>(Mutex<FxHashMap<K, Vec<T>>>);

impl<K, T> Default for Kept<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, T> Kept<K, T> {
    pub(super) fn item(&self, key: K, items: impl FnOnce() -> Vec<T>, index: usize) -> (usize, Option<T>)
    where
        T: Copy,
    {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let items = all.entry(key).or_insert_with(items);
        (items.len(), items.get(index).copied())
    }

    pub(super) fn keep(&self, key: K, items: impl FnOnce() -> Vec<T>) -> *const T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(items).as_ptr()
    }
}
