use libz_sys as z;
use zstd_sys as zstd;

/// Seeded text with repeats near and far, and some noise.
fn sample() -> Vec<u8> {
    let words = ["portico ", "column ", "frieze ", "architrave\n", "pediment, ", "stylobate. "];
    let (mut state, mut text) = (1u64, Vec::new());
    while text.len() < 1 << 20 {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        match (state >> 33) as usize % 50 {
            0 => text.extend(state.to_le_bytes()),
            1 => text.extend_from_within(text.len() / 2..text.len().min(text.len() / 2 + 300)),
            choice => text.extend(words[choice % words.len()].bytes()),
        }
    }
    text
}

#[test]
fn zlib_checksums_match_their_definitions() {
    let text = sample();
    let step = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    let crc = !text.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    let (low, high) = text.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u64::from(byte)) % 65521;
        (low, (high + low) % 65521)
    });
    unsafe {
        assert_eq!(z::crc32(0, text.as_ptr(), text.len() as u32), crc.into());
        assert_eq!(z::adler32(1, text.as_ptr(), text.len() as u32), high << 16 | low);
    }
}

#[test]
fn zlib_round_trips_and_notices_damage() {
    let text = sample();
    for level in [1, 6, 9] {
        let (mut packed, mut unpacked) = (vec![0; text.len()], vec![0; text.len()]);
        let (mut size, mut length) = (packed.len() as _, text.len() as _);
        unsafe {
            assert_eq!(z::compress2(packed.as_mut_ptr(), &mut size, text.as_ptr(), length, level), z::Z_OK);
            assert_eq!(z::uncompress(unpacked.as_mut_ptr(), &mut length, packed.as_ptr(), size), z::Z_OK);
            assert!(unpacked == text && size < length / 4, "level {level}: {size} bytes");
            packed[size as usize - 1] ^= 1;
            assert_eq!(
                z::uncompress(unpacked.as_mut_ptr(), &mut length, packed.as_ptr(), size),
                z::Z_DATA_ERROR
            );
        }
    }
}

#[test]
fn zstd_round_trips_with_every_strategy() {
    let text = sample();
    for level in [-3, 1, 3, 5, 7, 10, 13, 16, 19] {
        let (mut packed, mut unpacked) = (vec![0u8; text.len()], vec![0u8; text.len()]);
        unsafe {
            let size = zstd::ZSTD_compress(
                packed.as_mut_ptr().cast(),
                packed.len(),
                text.as_ptr().cast(),
                text.len(),
                level,
            );
            assert!(size < text.len() / 2, "level {level}: {size} bytes");
            let mut unpack = |size| {
                zstd::ZSTD_decompress(unpacked.as_mut_ptr().cast(), text.len(), packed.as_ptr().cast(), size)
            };
            assert_eq!(zstd::ZSTD_isError(unpack(size - 1)), 1);
            assert_eq!(unpack(size), text.len());
        }
        assert!(unpacked == text, "level {level}");
    }
}
