//! Typed 32-bit ids and the tables that they index.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares id types. `Option<SomeId>` is four bytes, like the id itself.
#[macro_export]
macro_rules! define_ids {
    ($($(#[$attribute:meta])* $visibility:vis struct $name:ident;)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $crate::Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                let number = u32::try_from(index + 1).ok().and_then(::std::num::NonZeroU32::new);
                Self(number.expect("ids fit in 32 bits"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::Encoded for $name {
            #[inline]
            fn encode(&self, output: &mut $crate::stored::Encoder) {
                output.number((self.0.get() - 1).into());
            }

            #[inline]
            fn decode(input: &mut $crate::stored::Decoder) -> Self {
                Self(::std::num::NonZeroU32::MIN.saturating_add(input.narrow()))
            }
        }

        impl $crate::Stored for $name {
            #[inline]
            fn shape() -> $crate::stored::Shape {
                $crate::stored::Shape::Id(stringify!($name))
            }

            #[inline]
            fn links(&mut self, visit: &mut dyn FnMut(&mut $crate::stored::Link)) {
                let index = $crate::stored::Link::follow::<Self>(self.0.get() - 1, visit);
                self.0 = ::std::num::NonZeroU32::MIN.saturating_add(index);
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.get() - 1)
            }
        }
    )*};
}

/// Makes room for `count` more items. A large vector grows by a quarter, as spare room in a huge page takes memory.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, count: usize) {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, count: usize) {
        let is_small = size_of_val(&items[..]) < 64 << 10;
        if is_small { items.reserve(count) } else { items.reserve_exact(count.max(items.len() / 4)) }
    }
    if items.capacity() - items.len() < count {
        grow(items, count);
    }
}

/// A growing vector that only ids of type `I` index.
#[derive(Clone, Debug)]
pub struct Table<I, T> {
    pub(crate) items: Vec<T>,
    id: PhantomData<fn(I)>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I, T> From<Vec<T>> for Table<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        make_room(&mut self.items, 1);
        self.items.push(item);
        id
    }

    #[inline]
    pub fn next_id(&self) -> I {
        I::from_index(self.items.len())
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::from_index(index), item))
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// A run of items in a [`Pool`].
pub struct List<T> {
    pub(crate) start: u32,
    pub(crate) len: u32,
    pub(crate) item: PhantomData<fn(T)>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    /// The list of one item, by its place in [`Pool::as_slice`].
    pub fn single(place: usize) -> Self {
        Self { start: place as u32, len: 1, item: PhantomData }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Its first `count` items, or all if it has fewer.
    pub fn prefix(self, count: usize) -> Self {
        Self { len: self.len().min(count) as u32, ..self }
    }

    /// Where its items are in [`Pool::as_slice`].
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.range() == other.range()
    }
}

impl<T> Eq for List<T> {}

impl<T> std::hash::Hash for List<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.range().hash(state);
    }
}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "List({:?})", self.range())
    }
}

/// Holds many immutable lists end to end, so that a node refers to one in eight bytes.
#[derive(Clone, Debug)]
pub struct Pool<T> {
    pub(crate) items: Vec<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<T> From<Vec<T>> for Pool<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items }
    }
}

impl<T> Pool<T> {
    #[inline]
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.items.len();
        let items = items.into_iter();
        // Most lists of attributes, for one, are empty.
        if items.size_hint().1 != Some(0) {
            make_room(&mut self.items, items.size_hint().0);
            self.items.extend(items);
        }
        let end = u32::try_from(self.items.len()).expect("pools fit in 32 bits");
        List { start: start as u32, len: end - start as u32, item: PhantomData }
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.items[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.items[list.range()]
    }
}
