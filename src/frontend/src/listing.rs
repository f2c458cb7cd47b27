//! `--emit=listing`. The source is read twice: once for the diagnostics, and once for its lines.

use portico_base::{Compilation, Severity};
use portico_preprocess::{ListedMessage, quote};

use crate::{Options, Parsed, Source};

impl Options {
    pub fn listing(&self, source: Source) -> (Parsed, Vec<u8>) {
        let parsed = self.parse(source.clone());
        let (mut compilation, mut preprocessor, prelude) = self.prepare(source.kind);
        let text =
            preprocessor.list(source.input, prelude, messages(&parsed.unit.compilation), &mut compilation);
        (parsed, text)
    }
}

/// A note is a follow-on line of the diagnostic before it.
fn messages(compilation: &Compilation) -> Vec<ListedMessage> {
    let sources = &compilation.sources;
    let place = |pos| {
        sources.locate(pos).map_or((&[][..], 0, 0), |at| (sources.file_name(at.file), at.line, at.column))
    };
    let (mut messages, mut key) = (Vec::<ListedMessage>::new(), b'E');
    for diagnostic in compilation.diagnostics.all() {
        key = match diagnostic.severity {
            Severity::Note => key.to_ascii_lowercase(),
            Severity::Fatal => b'C',
            Severity::Error => b'E',
            Severity::Warning => b'W',
            Severity::Remark => b'R',
        };
        if key.is_ascii_uppercase() {
            let (file, line, _) = place(diagnostic.pos);
            messages.push(ListedMessage { file: file.into(), line, text: Vec::new() });
        }
        let Some(message) = messages.last_mut() else { continue };
        let (file, line, column) = place(diagnostic.place(sources));
        for part in diagnostic.message.split(['\n', '\r']) {
            let rest = format!(" {line} {column} {part}\n");
            message.text.extend([&[key, b' '], &quote(file)[..], rest.as_bytes()].concat());
            key.make_ascii_lowercase();
        }
    }
    messages
}
