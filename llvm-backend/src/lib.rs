//! Turns a lowered module into LLVM IR and machine code. This is the only crate that knows LLVM.
//!
//! [`compile`] and [`compile_to_file`] do the whole job; [`create_module`] and [`add_to_module`] build IR for a host.

mod aggregate;
mod apply;
mod asm;
mod asm_template;
mod atomic;
mod attributes;
mod call;
mod constructors;
mod data;
mod data_layout;
mod debug;
mod expr;
mod function;
mod generator;
mod host;
mod intrinsic;
mod ir;
mod lifetime;
mod lto;
mod machine;
mod messages;
mod nested;
mod operator;
mod place;
mod stmt;
mod tbaa;
mod unwind;
mod varargs;
mod x86;

use std::path::Path;

pub use host::{add_to_module, create_module, target_of};
pub use inkwell;
use inkwell::context::{Context, ContextRef};
use inkwell::llvm_sys::core::LLVMContextSetDiscardValueNames;
use inkwell::module::Module as LlvmModule;
pub use messages::{Message, Messages};
use portico_base::timeline::Timeline;
use portico_lowered::{CodegenOptions, Module};

use crate::machine::Machine;
use crate::messages::Listener;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ir,
    Bitcode,
    Assembly,
    Object,
}

#[derive(Debug)]
pub struct Output {
    pub bytes: Vec<u8>,
    pub warnings: Messages,
}

/// What a compilation is part of.
#[derive(Debug, Default)]
pub struct Setting {
    pub timeline: Timeline,
    /// The process is about to end, so freeing the IR would only cost time.
    pub is_last: bool,
}

/// The major version of the LLVM that this was built for.
pub const LLVM_VERSION: u32 = match u32::from_str_radix(env!("LLVM_VERSION"), 10) {
    Ok(version) => version,
    Err(_) => panic!("build.rs gives a number"),
};

/// LLVM recurses without a guard, and a host's thread may have little stack. Pages cost only once touched.
const LLVM_STACK: usize = 256 << 20;

/// Optimises as `options` say and gives the result. A failure holds at least one error, and any warnings.
pub fn compile(module: &Module, options: &CodegenOptions, format: Format) -> Result<Output, Messages> {
    let (bytes, warnings) = run(module, options, &mut Setting::default(), |machine, ir| {
        prepare(ir, module, format);
        machine.emit(ir, format)
    })?;
    Ok(Output { bytes, warnings })
}

/// Like [`compile`], but streams machine code to `path`, so that a huge array of zeros takes no memory.
/// Gives the warnings. After a failure the file may be partly written.
pub fn compile_to_file(
    module: &Module,
    options: &CodegenOptions,
    format: Format,
    path: &Path,
    setting: &mut Setting,
) -> Result<Messages, Messages> {
    run(module, options, setting, |machine, ir| {
        prepare(ir, module, format);
        machine.emit_to_file(ir, format, path)
    })
    .map(|((), warnings)| warnings)
}

/// Writes an object as [`compile_to_file`] does. With `-flto`, if the unit can be optimised together with others,
/// `attach` is then given the same code as bitcode.
pub fn compile_to_object(
    module: &Module,
    options: &CodegenOptions,
    path: &Path,
    setting: &mut Setting,
    attach: impl FnOnce(&[u8]) -> Result<(), String>,
) -> Result<Messages, Messages> {
    run(module, options, setting, |machine, ir| {
        let bitcode =
            lto::takes_part(module, options).then(|| machine.emit(ir, Format::Bitcode)).transpose()?;
        prepare(ir, module, Format::Object);
        machine.emit_to_file(ir, Format::Object, path)?;
        bitcode.map_or(Ok(()), |bitcode| attach(&bitcode))
    })
    .map(|((), warnings)| warnings)
}

fn prepare(ir: &LlvmModule<'_>, module: &Module, format: Format) {
    if matches!(format, Format::Object | Format::Assembly) {
        constructors::move_to_arrays(ir, &module.target);
    }
}

/// Adds the unit's unoptimised IR to an empty module that already has its triple and data layout.
fn fill_module(module: &Module, options: &CodegenOptions, into: &LlvmModule<'_>) -> Result<(), Messages> {
    data_layout::check(&module.target, into).map_err(failure)?;
    let errors = generator::generate(module, options, into.as_mut_ptr());
    if !errors.is_empty() {
        return Err(errors);
    }
    if options.verify {
        into.verify().map_err(|text| {
            vec![Message::error(format!("invalid LLVM IR: {}", text.to_string_lossy()), None)]
        })?;
    }
    Ok(())
}

fn failure(text: String) -> Messages {
    vec![Message::error(text, None)]
}

fn run<T>(
    module: &Module,
    options: &CodegenOptions,
    Setting { timeline, is_last }: &mut Setting,
    emit: impl FnOnce(&Machine, &LlvmModule<'_>) -> Result<T, String>,
) -> Result<(T, Messages), Messages> {
    stacker::grow(LLVM_STACK, || {
        let machine =
            timeline.phase("starting LLVM", || Machine::new(&module.target, options)).map_err(failure)?;
        let context = Context::create();
        // SAFETY: the context outlives all that borrows it here.
        let borrowed = unsafe {
            LLVMContextSetDiscardValueNames(context.raw(), 1);
            ContextRef::new(context.raw())
        };
        let listener = Listener::attach(borrowed);
        let ir = machine.create_module(borrowed);
        timeline.phase("making LLVM's IR", || fill_module(module, options, &ir))?;
        let result = timeline.phase("optimising", || machine.optimize(&ir, module, options)).and_then(|()| {
            listener.note_marked_calls(&ir);
            timeline.phase("making machine code", || emit(&machine, &ir))
        });
        let mut messages = listener.messages(module);
        if *is_last {
            std::mem::forget((ir, listener));
            std::mem::forget((context, machine));
        }
        match result {
            Ok(result) if !messages.iter().any(|message| message.is_error) => return Ok((result, messages)),
            Ok(_) => {}
            Err(text) => messages.push(Message::error(text, None)),
        }
        Err(messages)
    })
}
