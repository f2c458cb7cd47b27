//! The encodings of lists, tables and pools.

use std::any::Any;
use std::marker::PhantomData;

use super::{Decoder, Encoded, Encoder, Link, Shape, Space, Store, Stored};
use crate::{List, Pool, Table};

impl<T> Encoded for List<T> {
    fn encode(&self, output: &mut Encoder) {
        (if self.len == 0 { 0 } else { self.start }, self.len).encode(output);
    }

    fn decode(input: &mut Decoder) -> Self {
        Self { start: input.narrow(), len: input.narrow(), item: PhantomData }
    }
}

impl<T: Stored + Any> Stored for List<T> {
    fn shape() -> Shape {
        Shape::List(T::shape)
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        let mut link = Link { space: Space::of::<Self>(), index: self.start, count: self.len };
        visit(&mut link);
        self.start = link.index;
    }
}

macro_rules! stores {
    ($($store:ident<$($id:ident)?>, $space:ty, $shape:ident;)*) => {$(
        impl<$($id,)? T: Encoded> Encoded for $store<$($id,)? T> {
            fn encode(&self, output: &mut Encoder) {
                self.items.encode(output);
            }

            fn decode(input: &mut Decoder) -> Self {
                Self::from(T::decode_all(input))
            }
        }

        impl<$($id,)? T: Stored> Stored for $store<$($id,)? T> {
            fn shape() -> Shape {
                Shape::$shape(T::shape)
            }

            fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
                self.items.links(visit);
            }
        }

        impl<$($id: Any,)? T: Stored + Any> Store for $store<$($id,)? T> {
            fn space(&self) -> Space {
                Space::of::<$space>()
            }

            fn item_count(&self) -> usize {
                self.items.len()
            }

            fn item_links(&mut self, index: usize, visit: &mut dyn FnMut(&mut Link)) {
                self.items[index].links(visit);
            }

            fn take_from(&mut self, other: &mut dyn Store, keeps: &dyn Fn(usize) -> bool) {
                let other: &mut Self = (other as &mut dyn Any).downcast_mut().expect("the stores have one type");
                for (index, item) in std::mem::take(&mut other.items).into_iter().enumerate() {
                    if keeps(index) {
                        self.items.push(item);
                    }
                }
            }
        }
    )*};
}

stores! {
    Table<I>, I, Sequence;
    Pool<>, List<T>, Pool;
}
