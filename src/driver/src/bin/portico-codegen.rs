//! The driver with the LLVM back end. `portico` runs it when code is to be made.

use std::path::Path;

use portico_base::Compilation;
use portico_driver::{Format, attach_bitcode};
use portico_frontend::messages::{BACKEND_ERROR, BACKEND_WARNING};
use portico_llvm_backend as backend;
use portico_lowered::{CodegenOptions, Module};

fn generate(
    module: &Module,
    options: &CodegenOptions,
    format: Format,
    path: &Path,
    is_last: bool,
    compilation: &mut Compilation,
) {
    let mut setting = backend::Setting { timeline: std::mem::take(&mut compilation.timeline), is_last };
    let mut write = |format| backend::compile_to_file(module, options, format, path, &mut setting);
    let (Ok(messages) | Err(messages)) = match format {
        Format::Object => backend::compile_to_object(module, options, path, &mut setting, |bitcode| {
            attach_bitcode(path, bitcode)
        }),
        Format::Assembly => write(backend::Format::Assembly),
        Format::LlvmBitcode => write(backend::Format::Bitcode),
        Format::LlvmText => write(backend::Format::Ir),
    };
    compilation.timeline = setting.timeline;
    for message in messages {
        message.report(module, compilation, [BACKEND_ERROR, BACKEND_WARNING]);
    }
}

fn main() -> std::process::ExitCode {
    portico_driver::main(Some(generate))
}
