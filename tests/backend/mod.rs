//! Tests of generated code that need more than running one C file.

mod abi;
mod debugger;
mod hierarchies;
mod machines;
mod mixed;
mod names;
mod output;
mod passed_classes;

pub use machines::program_for;
