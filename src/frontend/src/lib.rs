//! Options in, unit out: the one entry that the driver and the C API share.

mod arguments;
mod c_output;
mod edit;
mod emulation;
mod explain;
mod il_file;
mod listing;
mod make_rule;
pub mod messages;
mod options;
mod origin;
mod pipeline;
mod precompiled;
mod predefined;
mod reader;
mod sarif;
mod source_output;
mod timing;
mod toolchain;
mod whole_program;

pub use arguments::{Action, CommandLine, Item, ItemKind, Query};
pub use emulation::Emulation;
pub use explain::explain;
pub use make_rule::RuleOptions;
pub use options::Options;
pub use pipeline::{Parsed, Preprocessed, Source, SourceKind, is_header};
pub use portico_emit_c::{Dialect as CDialect, Options as COptions};
pub use portico_emit_source::Options as SourceOptions;
pub use portico_il_check::{DisplayOptions, display as display_il};
pub use portico_parse::Phrase;
pub use portico_preprocess::{Dependency, FileCache, Input};
pub use portico_sema::{Anchor, Edit, Inserted, Side};
pub use precompiled::Precompiled;
pub use reader::Reader;
pub use sarif::SarifLog;
pub use timing::{TimingOptions, time_report, time_trace};
pub use toolchain::Toolchain;

/// Portico's own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Every row of every crate's table of diagnostics.
pub fn all_diagnostics() -> impl Iterator<Item = &'static portico_base::DiagnosticKind> {
    [
        messages::ALL,
        portico_preprocess::messages::ALL,
        portico_parse::messages::ALL,
        portico_sema::messages::ALL,
        portico_merge::messages::ALL,
        portico_lower::messages::ALL,
        portico_lint::messages::ALL,
    ]
    .into_iter()
    .flatten()
    .copied()
}
