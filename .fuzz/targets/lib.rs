//! What the targets share.

pub mod tokens;

use std::sync::LazyLock;

use portico_frontend::{CommandLine, Input, Options, Parsed, Source, SourceKind};

const STANDARDS: [[&str; 2]; 4] =
    [["gnu17", "gnu++17"], ["gnu23", "gnu++20"], ["c89", "gnu++98"], ["c11", "c++20"]];

static OPTIONS: LazyLock<[Options; 4]> = LazyLock::new(|| {
    // libFuzzer's hook would end the run at a panic that Portico catches and reports.
    drop(std::panic::take_hook());
    STANDARDS.map(|standards| {
        let limits = "-nostdinc -Wall -Wextra -fconstexpr-ops-limit=100000 -ftemplate-depth=100"
            .split(' ')
            .map(String::from);
        let arguments = limits.chain(standards.map(|name| format!("-std={name}")));
        CommandLine::parse(arguments.map(Into::into)).expect("the options are valid").options
    })
});

/// The length chooses the standard. `None` for an input that could name a file of this machine by its full path.
pub fn prepare(bytes: &[u8], kind: SourceKind) -> Option<(&'static Options, Source)> {
    let leaves_folder = |pair: &[u8]| matches!(pair, b"\"/" | b"</" | b"./");
    let source = Source { input: Input::Buffer { name: b"input".into(), bytes: bytes.into() }, kind };
    (kind == SourceKind::IlFile || !bytes.windows(2).any(leaves_folder))
        .then(|| (&OPTIONS[bytes.len() % 4], source))
}

/// Checks a source, lowers it, and renders its diagnostics.
pub fn compile(bytes: &[u8], kind: SourceKind) {
    if let Some((options, source)) = prepare(bytes, kind) {
        let mut parsed = options.parse(source);
        options.lower(&mut parsed);
        let Parsed { unit, .. } = &parsed;
        unit.compilation.render(unit.compilation.diagnostics.all(), options.rendering);
    }
}
