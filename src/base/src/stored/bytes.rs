//! Numbers and runs of bytes.

use super::Space;

#[derive(Debug, Default)]
pub struct Encoder {
    pub bytes: Vec<u8>,
}

impl Encoder {
    pub fn number(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }

    pub fn wide_number(&mut self, mut value: u128) {
        while value > u64::MAX.into() {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.number(value as u64);
    }

    pub fn run(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.bytes.extend_from_slice(bytes);
    }
}

/// After a fault every number is 0, so that its users need not stop to look.
#[derive(Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
    is_sound: bool,
    /// For interned things, the new index of each. The links that were read still have the old ones.
    pub renumberings: Vec<(Space, Vec<u32>)>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, is_sound: true, renumberings: Vec::new() }
    }

    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    /// Whether all was read, without a fault.
    pub fn is_finished(&self) -> bool {
        self.is_sound && self.rest.is_empty()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub fn require(&mut self, holds: bool) {
        if !holds {
            (self.rest, self.is_sound) = (&[], false);
        }
    }

    #[inline]
    pub fn byte(&mut self) -> u8 {
        let byte = self.rest.split_off_first();
        self.require(byte.is_some());
        byte.map_or(0, |&byte| byte)
    }

    pub fn number(&mut self) -> u64 {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            value |= u64::from(byte & 0x7f) << shift;
            if shift == 63 {
                self.require(byte <= 1);
                return value;
            } else if byte < 0x80 {
                return value;
            }
            shift += 7;
        }
    }

    pub fn wide_number(&mut self) -> u128 {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte();
            value |= u128::from(byte & 0x7f) << shift;
            if shift == 126 {
                self.require(byte <= 3);
                return value;
            } else if byte < 0x80 {
                return value;
            }
            shift += 7;
        }
    }

    #[inline]
    pub fn narrow<T: TryFrom<u64> + Default>(&mut self) -> T {
        let value = T::try_from(self.number()).ok();
        self.require(value.is_some());
        value.unwrap_or_default()
    }

    /// 0 if the number is not below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let value = self.number();
        self.require(value < bound as u64);
        if self.is_sound { value as usize } else { 0 }
    }

    /// A count of items. Each takes at least a byte, which bounds what a damaged count can cost.
    pub fn length(&mut self) -> usize {
        self.below(self.rest.len())
    }

    pub fn run(&mut self) -> &'a [u8] {
        let length = self.length();
        let run = self.rest.split_off(..length);
        self.require(run.is_some());
        run.unwrap_or_default()
    }
}
