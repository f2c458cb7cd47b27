//! `-ffile-prefix-map` and its parts.

/// `map` holds pairs of an old prefix and a new one. The last that matches holds.
pub fn map_prefix(map: &[(Vec<u8>, Vec<u8>)], path: &[u8]) -> Vec<u8> {
    let mapped = |(old, new): &(Vec<u8>, Vec<u8>)| Some([new, path.strip_prefix(&old[..])?].concat());
    map.iter().rev().find_map(mapped).unwrap_or_else(|| path.into())
}
