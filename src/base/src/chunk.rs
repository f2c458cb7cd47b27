//! Sixteen bytes of text, compared at once. A loop over bytes would mispredict its exit once for every word.

use wide::u8x16;

pub const CHUNK: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Chunk(u8x16);

/// The bytes of a chunk that passed a test.
#[derive(Clone, Copy, Debug)]
pub struct Matches(u8x16);

impl Chunk {
    /// The start of `text`, padded with zeros.
    #[inline(always)]
    pub fn of(text: &[u8]) -> Self {
        Self(u8x16::from_array(text.first_chunk().copied().unwrap_or_else(|| padded(text))))
    }

    #[inline(always)]
    pub fn bytes(self) -> [u8; CHUNK] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> Matches {
        Matches(self.0.simd_eq(u8x16::splat(byte)))
    }

    #[inline(always)]
    pub fn within(self, first: u8, last: u8) -> Matches {
        let distances = self.0 - u8x16::splat(first);
        Matches(distances.min(u8x16::splat(last - first)).simd_eq(distances))
    }

    /// ASCII letters, digits and underscores.
    #[inline(always)]
    pub fn word_bytes(self) -> Matches {
        Self(self.0 | u8x16::splat(0x20)).within(b'a', b'z') | self.within(b'0', b'9') | self.equal_to(b'_')
    }
}

#[cold]
fn padded(text: &[u8]) -> [u8; CHUNK] {
    let mut bytes = [0; CHUNK];
    bytes[..text.len()].copy_from_slice(text);
    bytes
}

impl Matches {
    /// Bit `n` is for byte `n`.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask()
    }

    /// How many bytes match before one does not.
    #[inline(always)]
    pub fn leading(self) -> usize {
        self.bits().trailing_ones() as usize
    }
}

impl std::ops::BitOr for Matches {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Visits the offset of each newline. It is quicker than a search for each, since lines are short.
pub(crate) fn for_each_newline(text: &[u8], mut visit: impl FnMut(usize)) {
    let (blocks, rest) = text.as_chunks::<{ 4 * CHUNK }>();
    for (index, block) in blocks.iter().enumerate() {
        let part = |part: usize| {
            u64::from(Chunk::of(&block[part * CHUNK..]).equal_to(b'\n').bits()) << (part * CHUNK)
        };
        let mut bits = part(0) | part(1) | part(2) | part(3);
        while bits != 0 {
            visit(index * block.len() + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    memchr::memchr_iter(b'\n', rest).for_each(|offset| visit(text.len() - rest.len() + offset));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_bytes_are_those_of_ascii_identifiers() {
        for byte in 0..=u8::MAX {
            let is_word = byte.is_ascii_alphanumeric() || byte == b'_';
            assert_eq!(Chunk::of(&[b'a', byte]).word_bytes().leading(), 1 + usize::from(is_word), "{byte}");
        }
    }

    #[test]
    fn newlines_are_found_at_every_offset() {
        for length in 0..200 {
            let text: Vec<_> = (0..length).map(|at| if at * at % 7 < 2 { b'\n' } else { b'x' }).collect();
            let mut found = Vec::new();
            for_each_newline(&text, |offset| found.push(offset));
            assert_eq!(found, memchr::memchr_iter(b'\n', &text).collect::<Vec<_>>());
        }
    }
}
