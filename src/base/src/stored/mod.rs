//! Values as bytes: the encoding of IL files and precompiled headers.
//!
//! A value is its parts in order, without names. An IL file also holds the [`Shape`] of its contents, so that
//! a release whose types have grown can match the parts by name.

mod bytes;
mod standard;
mod tables;

use std::any::{Any, TypeId};

pub use bytes::{Decoder, Encoder};

/// What the build that wrote it can read back.
pub trait Encoded: Sized {
    fn encode(&self, output: &mut Encoder);

    /// After a fault, which `input` remembers, the value is any at all.
    fn decode(input: &mut Decoder) -> Self;

    fn encode_all(items: &[Self], output: &mut Encoder) {
        output.number(items.len() as u64);
        items.iter().for_each(|item| item.encode(output));
    }

    fn decode_all(input: &mut Decoder) -> Vec<Self> {
        (0..input.length()).map(|_| Self::decode(input)).collect()
    }
}

/// What every later release can read back. `docs/architecture.md` says how such a type may change.
pub trait Stored: Encoded {
    fn shape() -> Shape;

    /// Visits each id, list and position in the value, and takes over what `visit` makes of it.
    fn links(&mut self, visit: &mut dyn FnMut(&mut Link));
}

pub type Fields = &'static [(&'static str, fn() -> Shape)];

/// How a type is encoded. All numbers but a `Byte` are LEB128.
#[derive(Clone, Debug)]
pub enum Shape {
    Bool,
    Byte,
    Unsigned,
    /// In zigzag order: 0, -1, 1...
    Signed,
    /// An index, and the name of its type.
    Id(&'static str),
    /// A start and a length, in the pool of these items.
    List(fn() -> Shape),
    /// A `Bool`, and the value if there is one.
    Option(fn() -> Shape),
    /// A length, and the items.
    Sequence(fn() -> Shape),
    /// A `Sequence` that lists lead into.
    Pool(fn() -> Shape),
    Struct {
        name: &'static str,
        fields: Fields,
    },
    /// The index of the variant, and its fields.
    Enum {
        name: &'static str,
        variants: &'static [(&'static str, Fields)],
        default: Option<usize>,
    },
    Flags {
        name: &'static str,
        flags: Vec<(&'static str, u64)>,
    },
}

/// What a link leads into: the type of the id or list, or `Pos`.
pub type Space = TypeId;

/// A reference to `count` items from `index` on.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub space: Space,
    pub index: u32,
    pub count: u32,
}

impl Link {
    /// Has `visit` look at one index of type `T`, and gives what it has made of it.
    #[inline]
    pub fn follow<T: Any>(index: u32, visit: &mut dyn FnMut(&mut Self)) -> u32 {
        let mut link = Self { space: Space::of::<T>(), index, count: 1 };
        visit(&mut link);
        link.index
    }

    #[inline]
    pub fn is<T: Any>(&self) -> bool {
        self.space == Space::of::<T>()
    }
}

/// A table or pool, for work that treats all alike.
pub trait Store: Any {
    fn space(&self) -> Space;
    fn item_count(&self) -> usize;
    fn item_links(&mut self, index: usize, visit: &mut dyn FnMut(&mut Link));
    /// Moves over those items of `other`, a store of the same type, for whose index `keeps` is true.
    fn take_from(&mut self, other: &mut dyn Store, keeps: &dyn Fn(usize) -> bool);
}

/// Implements [`Stored`] for a type that files hold in another form, which is checked as it is read.
/// The ids in that form are not its links.
#[macro_export]
macro_rules! stored_as {
    ($type:ty, $form:ty, $to_form:expr, $from_form:expr, $stand_in:expr) => {
        impl $crate::Encoded for $type {
            fn encode(&self, output: &mut $crate::stored::Encoder) {
                let to_form: fn(&Self) -> $form = $to_form;
                to_form(self).encode(output);
            }

            fn decode(input: &mut $crate::stored::Decoder) -> Self {
                let from_form: fn($form) -> Option<Self> = $from_form;
                let form = <$form>::decode(input);
                let value = input.is_sound().then(|| from_form(form)).flatten();
                input.require(value.is_some());
                value.unwrap_or_else($stand_in)
            }
        }

        impl $crate::Stored for $type {
            #[inline]
            fn shape() -> $crate::stored::Shape {
                <$form>::shape()
            }

            #[inline]
            fn links(&mut self, _: &mut dyn FnMut(&mut $crate::stored::Link)) {}
        }
    };
}
