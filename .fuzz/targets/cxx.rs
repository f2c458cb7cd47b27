#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| portico_fuzz::compile(bytes, portico_frontend::SourceKind::Cxx));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    portico_fuzz::tokens::mutate(data, size, most, seed)
});
