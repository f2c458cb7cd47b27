//! Mutations of whole tokens. Unlike most changes to bytes, they leave text that gets past the parser.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Words, and other bytes one by one, each with the blanks after it.
fn split(text: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    text.chunk_by(|first, second| {
        second.is_ascii_whitespace()
            || is_word(first) && is_word(second)
            || first == second && b":.&".contains(first)
    })
    .collect()
}

const WORDS: &str = "0 1 -1 1.5 \"s\" 0x7fffffffffffffff * & && ... () [] {} <> , ; :: = ~ auto int char void long double bool unsigned \
    const volatile static extern inline typedef struct union enum class template typename using namespace virtual friend operator \
    constexpr consteval decltype sizeof alignof noexcept requires concept this nullptr new delete return goto _Complex _Atomic __typeof__";

/// Changes the first `size` bytes of `data`, and gives their new number.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut count = 0;
    let mut below = |bound: usize| {
        count += 1;
        BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, count)) as usize % bound
    };
    let mut tokens = split(&data[..size]);
    if tokens.is_empty() || below(4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let words: Vec<_> = WORDS.split_inclusive(' ').map(str::as_bytes).collect();
    let mut run = |longest: usize| {
        let start = below(tokens.len());
        start..tokens.len().min(start + below(longest + 1))
    };
    let (removed, copied) = (run(2), run(8));
    let added = match below(4) {
        0 => Vec::new(),
        1 => vec![b" ", words[below(words.len())]],
        2 => vec![tokens[copied.start]],
        _ => tokens[copied].to_vec(),
    };
    tokens.splice(removed, added);
    let mut text = tokens.concat();
    // The length chooses the standard, which should mostly stay.
    text.truncate(text.trim_ascii_end().len());
    text.resize(text.len() + size.wrapping_sub(text.len()) % 8, b' ');
    text.truncate(most);
    data[..text.len()].copy_from_slice(&text);
    text.len()
}
