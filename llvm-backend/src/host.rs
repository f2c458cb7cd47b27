//! Working with a host's own context, module and target machine.

use std::ffi::CStr;
use std::mem::ManuallyDrop;

use inkwell::context::ContextRef;
use inkwell::llvm_sys::LLVMLinkage;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::module::Module as LlvmModule;
use inkwell::targets::TargetMachine;
use inkwell::values::AsValueRef;
use portico_lowered::{CodegenOptions, Linkage, Module};
use portico_target::Target;

use crate::machine::Machine;
use crate::messages::{Listener, Message, Messages};
use crate::{LLVM_STACK, failure, fill_module};

/// The target that `machine` generates code for.
pub fn target_of(machine: &TargetMachine) -> Result<Target, String> {
    Target::from_llvm(
        &machine.get_triple().as_str().to_string_lossy(),
        &machine.get_cpu().to_string_lossy(),
        &machine.get_feature_string().to_string_lossy(),
    )
}

/// A new module in `context`, with the unit's unoptimised IR.
pub fn create_module<'a>(
    module: &Module,
    options: &CodegenOptions,
    context: ContextRef<'a>,
) -> Result<LlvmModule<'a>, Messages> {
    stacker::grow(LLVM_STACK, || {
        let ir = Machine::new(&module.target, options).map_err(failure)?.create_module(context);
        ir.set_name(&String::from_utf8_lossy(module.names.bytes(module.source_name)));
        fill_module(module, options, &ir).map(|()| ir)
    })
}

/// Adds the unit's unoptimised IR to `into`, as a linker would.
pub fn add_to_module(
    module: &Module,
    options: &CodegenOptions,
    into: &LlvmModule<'_>,
) -> Result<(), Messages> {
    let ir = create_module(module, options, into.get_context())?;
    check_same_machine(&ir, into).map_err(failure)?;
    let clashes = redefinitions(module, into);
    if !clashes.is_empty() {
        return Err(clashes);
    }
    let listener = Listener::attach(into.get_context());
    let ir = ManuallyDrop::new(ir);
    // SAFETY: both modules are of one context, and the linker frees the second.
    let has_failed =
        stacker::grow(LLVM_STACK, || unsafe { LLVMLinkModules2(into.as_mut_ptr(), ir.as_mut_ptr()) });
    if has_failed == 0 {
        return Ok(());
    }
    let mut messages = listener.messages(module);
    messages.extend(failure("the unit cannot be linked into the host's module".into()));
    Err(messages)
}

/// LLVM's linker would only warn.
fn check_same_machine<'a>(ours: &LlvmModule<'a>, theirs: &LlvmModule<'a>) -> Result<(), String> {
    // SAFETY: the modules own the strings, which are copied.
    let [ours, theirs] = [ours, theirs].map(|module| unsafe {
        [LLVMGetTarget(module.as_mut_ptr()), LLVMGetDataLayoutStr(module.as_mut_ptr())]
            .map(|text| CStr::from_ptr(text).to_string_lossy().into_owned())
    });
    let machine = |triple: &str| Target::from_triple(triple).map_or(triple.into(), |target| target.triple);
    if !theirs[0].is_empty() && machine(&theirs[0]) != machine(&ours[0]) {
        Err(format!("target field 'llvm_triple' is {}, but the host's module is for {}", ours[0], theirs[0]))
    } else if !theirs[1].is_empty() && theirs[1] != ours[1] {
        Err(format!(
            "the target's data layout is {}, but that of the host's module is {}",
            ours[1], theirs[1]
        ))
    } else {
        Ok(())
    }
}

/// Found beforehand, so that each has a place in the source and the host's module stays as it was.
fn redefinitions(module: &Module, into: &LlvmModule<'_>) -> Messages {
    let strong = module
        .globals
        .iter()
        .filter(|(_, global)| global.is_definition() && global.linkage == Linkage::External);
    let clash = |(_, global): (_, &portico_lowered::Global)| {
        let name = String::from_utf8_lossy(module.names.bytes(global.name));
        let function = into.get_function(&name).map(|function| function.as_value_ref());
        let other = function.or_else(|| into.get_global(&name).map(|variable| variable.as_value_ref()))?;
        // SAFETY: only reads a symbol of the module.
        let is_strong = unsafe {
            LLVMIsDeclaration(other) == 0 && LLVMGetLinkage(other) == LLVMLinkage::LLVMExternalLinkage
        };
        let location = global.location.map(|location| module[location]);
        is_strong
            .then(|| Message::error(format!("'{name}' is already defined in the host's module"), location))
    };
    strong.filter_map(clash).collect()
}
