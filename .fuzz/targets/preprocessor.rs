#![no_main]

use portico_frontend::SourceKind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let kind = if bytes.len() % 8 < 4 { SourceKind::C } else { SourceKind::Cxx };
    if let Some((options, source)) = portico_fuzz::prepare(bytes, kind) {
        let compilation = options
            .preprocess(source, Default::default(), &mut std::io::sink())
            .expect("a sink takes all")
            .compilation;
        compilation.render(compilation.diagnostics.all(), options.rendering);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    portico_fuzz::tokens::mutate(data, size, most, seed)
});
