//! With `-flto` an object is followed by its bitcode, the length of that, and a mark.
//!
//! In a section, the plugins of `nm` and `ar` would take the bitcode for the whole object, even after `ld -r` or
//! `objcopy` had changed the rest. Here no other tool sees it: `ar` copies it, and whatever rewrites the object
//! drops it.

use std::io::Write;
use std::path::Path;

/// Another release of LLVM may be unable to read it.
const MARK: &str = concat!("Portico bitcode of LLVM ", env!("PORTICO_LLVM_VERSION"), "\n");

pub fn attach_bitcode(object: &Path, bitcode: &[u8]) -> Result<(), String> {
    let trailer = [bitcode, &(bitcode.len() as u64).to_le_bytes(), MARK.as_bytes()].concat();
    let written =
        std::fs::File::options().append(true).open(object).and_then(|mut file| file.write_all(&trailer));
    written.map_err(|error| format!("cannot write {}: {error}", object.display()))
}

pub fn bitcode_of(object: &[u8]) -> Option<&[u8]> {
    let (rest, length) =
        object.strip_prefix(b"\x7fELF")?.strip_suffix(MARK.as_bytes())?.split_last_chunk()?;
    rest.get(rest.len().checked_sub(u64::from_le_bytes(*length).try_into().ok()?)?..)
}
