//! The encodings of numbers and containers.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::{Array, SmallVec};

use super::{Decoder, Encoded, Encoder, Link, Shape, Stored};

macro_rules! numbers {
    ($($type:ty: $shape:ident, |$value:ident, $output:ident| $encode:expr, |$input:ident| $decode:expr;)*) => {$(
        impl Encoded for $type {
            #[inline]
            fn encode(&self, $output: &mut Encoder) {
                let $value = *self;
                $encode;
            }

            #[inline]
            fn decode($input: &mut Decoder) -> Self {
                $decode
            }
        }

        impl Stored for $type {
            fn shape() -> Shape {
                Shape::$shape
            }

            #[inline]
            fn links(&mut self, _: &mut dyn FnMut(&mut Link)) {}
        }
    )*};
}

fn decode_signed<T: TryFrom<i128> + Default>(input: &mut Decoder) -> T {
    let zigzag = input.wide_number();
    let value = T::try_from((zigzag >> 1) as i128 ^ -((zigzag & 1) as i128)).ok();
    input.require(value.is_some());
    value.unwrap_or_default()
}

numbers! {
    bool: Bool, |value, output| output.number(value.into()), |input| input.below(2) == 1;
    u16: Unsigned, |value, output| output.number(value.into()), |input| input.narrow();
    u32: Unsigned, |value, output| output.number(value.into()), |input| input.narrow();
    u64: Unsigned, |value, output| output.number(value), |input| input.number();
    usize: Unsigned, |value, output| output.number(value as u64), |input| input.narrow();
    u128: Unsigned, |value, output| output.wide_number(value), |input| input.wide_number();
    i32: Signed, |value, output| i128::from(value).encode(output), |input| decode_signed(input);
    i64: Signed, |value, output| i128::from(value).encode(output), |input| decode_signed(input);
    i128: Signed, |value, output| output.wide_number((value << 1 ^ value >> 127) as u128), |input| decode_signed(input);
}

crate::stored_as!(NonZeroU32, u32, |value| value.get(), NonZeroU32::new, || NonZeroU32::MIN);
crate::stored_as!(
    BigUint,
    Vec<u32>,
    BigUint::to_u32_digits,
    |digits| Some(BigUint::new(digits)),
    BigUint::default
);
crate::stored_as!(
    String,
    Vec<u8>,
    |text| text.clone().into(),
    |bytes| String::from_utf8(bytes).ok(),
    String::new
);

impl Encoded for u8 {
    #[inline]
    fn encode(&self, output: &mut Encoder) {
        output.bytes.push(*self);
    }

    #[inline]
    fn decode(input: &mut Decoder) -> Self {
        input.byte()
    }

    fn encode_all(items: &[Self], output: &mut Encoder) {
        output.run(items);
    }

    fn decode_all(input: &mut Decoder) -> Vec<Self> {
        input.run().to_vec()
    }
}

impl Stored for u8 {
    fn shape() -> Shape {
        Shape::Byte
    }

    #[inline]
    fn links(&mut self, _: &mut dyn FnMut(&mut Link)) {}
}

impl<T: Encoded> Encoded for Option<T> {
    fn encode(&self, output: &mut Encoder) {
        self.is_some().encode(output);
        if let Some(value) = self {
            value.encode(output);
        }
    }

    fn decode(input: &mut Decoder) -> Self {
        if bool::decode(input) { Some(T::decode(input)) } else { None }
    }
}

impl<T: Stored> Stored for Option<T> {
    fn shape() -> Shape {
        Shape::Option(T::shape)
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        if let Some(value) = self {
            value.links(visit);
        }
    }
}

impl<T: Encoded> Encoded for Vec<T> {
    fn encode(&self, output: &mut Encoder) {
        T::encode_all(self, output);
    }

    fn decode(input: &mut Decoder) -> Self {
        T::decode_all(input)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn shape() -> Shape {
        Shape::Sequence(T::shape)
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        self.iter_mut().for_each(|item| item.links(visit));
    }
}

impl<T: Encoded> Encoded for Box<T> {
    fn encode(&self, output: &mut Encoder) {
        T::encode(self, output);
    }

    fn decode(input: &mut Decoder) -> Self {
        Self::new(T::decode(input))
    }
}

impl<T: Stored> Stored for Box<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        T::links(self, visit);
    }
}

/// What was shared is read back as copies.
impl<T: Encoded> Encoded for Arc<T> {
    fn encode(&self, output: &mut Encoder) {
        T::encode(self, output);
    }

    fn decode(input: &mut Decoder) -> Self {
        Self::new(T::decode(input))
    }
}

impl<T: Encoded, const N: usize> Encoded for [T; N] {
    fn encode(&self, output: &mut Encoder) {
        self.iter().for_each(|item| item.encode(output));
    }

    fn decode(input: &mut Decoder) -> Self {
        std::array::from_fn(|_| T::decode(input))
    }
}

macro_rules! slices {
    ($([$($parameters:tt)*] $type:ty;)*) => {$(
        impl<$($parameters)*> Encoded for $type {
            fn encode(&self, output: &mut Encoder) {
                Encoded::encode_all(self, output);
            }

            fn decode(input: &mut Decoder) -> Self {
                (0..input.length()).map(|_| Encoded::decode(input)).map(|item: T| item).collect()
            }
        }
    )*};
}

slices! {
    [T: Encoded] Box<[T]>;
    [T: Encoded] Arc<[T]>;
    [T: Encoded, A: Array<Item = T>] SmallVec<A>;
}

macro_rules! collections {
    ($([$($parameters:tt)*] $type:ty, $item:ty, $pattern:pat => $($part:ident)*;)*) => {$(
        impl<$($parameters)*> Encoded for $type {
            fn encode(&self, output: &mut Encoder) {
                self.len().encode(output);
                for $pattern in self {
                    $($part.encode(output);)*
                }
            }

            fn decode(input: &mut Decoder) -> Self {
                (0..input.length()).map(|_| <$item>::decode(input)).collect()
            }
        }
    )*};
}

collections! {
    [T: Encoded] VecDeque<T>, T, item => item;
    [T: Encoded + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, T, item => item;
    [K: Encoded + Eq + Hash, V: Encoded, S: BuildHasher + Default] HashMap<K, V, S>, (K, V), (key, value) => key value;
    [K: Encoded + Ord, V: Encoded] BTreeMap<K, V>, (K, V), (key, value) => key value;
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn shape() -> Shape {
        <Vec<(K, V)>>::shape()
    }

    fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
        let mut entries = Vec::from_iter(std::mem::take(self));
        entries.links(visit);
        self.extend(entries);
    }
}

macro_rules! tuples {
    ($([$($index:tt $type:ident)*])*) => {$(
        impl<$($type: Encoded),*> Encoded for ($($type,)*) {
            fn encode(&self, output: &mut Encoder) {
                $(self.$index.encode(output);)*
            }

            fn decode(input: &mut Decoder) -> Self {
                ($($type::decode(input),)*)
            }
        }

        impl<$($type: Stored),*> Stored for ($($type,)*) {
            fn shape() -> Shape {
                Shape::Struct { name: "tuple", fields: &[$((stringify!($index), $type::shape)),*] }
            }

            fn links(&mut self, visit: &mut dyn FnMut(&mut Link)) {
                $(self.$index.links(visit);)*
            }
        }
    )*};
}

tuples! {
    [0 A 1 B]
    [0 A 1 B 2 C]
    [0 A 1 B 2 C 3 D]
    [0 A 1 B 2 C 3 D 4 E]
}
