//! The link step: what it needs beyond the user's own arguments.

mod bitcode;
mod lto;
mod sanitizer;

use portico_frontend::{CommandLine, ItemKind};

pub use self::bitcode::attach_bitcode;
use crate::Outcome;
use crate::tools::Tools;

/// Of the LLVM that the back end was built with; empty if there is no back end.
const LLVM_VERSION: &str = env!("PORTICO_LLVM_VERSION");
const LLVM_LIBRARIES: &str = env!("PORTICO_LLVM_LIBRARIES");

pub enum Argument {
    /// An object or a library.
    File(Vec<u8>),
    /// An option, or the value of the one before.
    Option(Vec<u8>),
}

impl Argument {
    fn into_text(self) -> Vec<u8> {
        let (Self::File(text) | Self::Option(text)) = self;
        text
    }
}

pub fn link(line: &CommandLine, tools: &mut Tools<'_>, arguments: Vec<Argument>) -> Outcome {
    let sanitizer = sanitizer::arguments(line)?;
    // A partial link leaves every symbol visible, so there is little to gain.
    let arguments = if line.options.codegen.optimizes_at_link_time && !has(line, &["-r"]) {
        lto::arguments(line, tools, arguments)?
    } else {
        arguments.into_iter().map(Argument::into_text).collect()
    };
    tools.link([sanitizer, arguments].concat(), line.output.as_deref().unwrap_or(b"a.out"))
}

fn linker_options(line: &CommandLine) -> impl DoubleEndedIterator<Item = &[u8]> {
    line.items.iter().filter(|item| item.kind == ItemKind::LinkerOption).map(|item| &item.text[..])
}

fn has(line: &CommandLine, options: &[&str]) -> bool {
    linker_options(line).any(|given| options.iter().any(|option| given == option.as_bytes()))
}

fn for_linker<const N: usize>(words: [&[u8]; N]) -> Vec<Vec<u8>> {
    words.into_iter().flat_map(|word| [b"-Xlinker".to_vec(), word.to_vec()]).collect()
}
