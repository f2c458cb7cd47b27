#![no_main]

use portico_il_file::{Envelope, IL_FILE};

// The header is written anew, or its checksum would refuse every mutation.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sealed = IL_FILE.seal(|output| output.bytes.extend(bytes.iter().skip(Envelope::HEADER_BYTES)));
    portico_fuzz::compile(&sealed, portico_frontend::SourceKind::IlFile);
});
