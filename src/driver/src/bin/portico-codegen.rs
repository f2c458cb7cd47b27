//! The driver with the LLVM back end. `portico` runs it when code is to be made.

use std::path::Path;

use portico_base::Compilation;
use portico_driver::Format;
use portico_frontend::messages::{BACKEND_ERROR, BACKEND_WARNING};
use portico_llvm_backend as backend;
use portico_lowered::{CodegenOptions, Module};

fn generate(
    module: &Module,
    options: &CodegenOptions,
    format: Format,
    path: &Path,
    compilation: &mut Compilation,
) {
    let format = match format {
        Format::Object => backend::Format::Object,
        Format::Assembly => backend::Format::Assembly,
        Format::LlvmBitcode => backend::Format::Bitcode,
        Format::LlvmText => backend::Format::Ir,
    };
    let (Ok(messages) | Err(messages)) = backend::compile_to_file(module, options, format, path);
    for message in messages {
        message.report(module, compilation, [BACKEND_ERROR, BACKEND_WARNING]);
    }
}

fn main() -> std::process::ExitCode {
    portico_driver::main(Some(generate))
}
