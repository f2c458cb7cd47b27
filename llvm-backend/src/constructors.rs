//! The lists of functions that run before and after `main`.

use inkwell::llvm_sys::LLVMLinkage;
use inkwell::llvm_sys::comdat::{LLVMGetComdat, LLVMSetComdat};
use inkwell::module::Module as LlvmModule;
use portico_lowered::DEFAULT_PRIORITY;
use portico_target::Target;

use crate::ir::*;

/// A sanitizer's pass lists its functions in `llvm.global_ctors`. Through the C API that comes out as `.ctors`,
/// which some linkers never run.
pub fn move_to_arrays(module: &LlvmModule<'_>, target: &Target) {
    for (name, array) in [(c"llvm.global_ctors", ".init_array"), (c"llvm.global_dtors", ".fini_array")] {
        unsafe {
            let list = LLVMGetNamedGlobal(module.as_mut_ptr(), name.as_ptr());
            if list.is_null() {
                continue;
            }
            let (ir, entries) =
                (Ir::new(module.as_mut_ptr(), target.pointer_bits()), LLVMGetInitializer(list));
            for index in 0..LLVMGetNumOperands(entries) as u32 {
                let [priority, function] =
                    [0, 1].map(|part| LLVMGetOperand(LLVMGetOperand(entries, index), part));
                let entry =
                    add_entry(&ir, function, array, LLVMConstIntGetZExtValue(priority) as u16, target);
                LLVMSetComdat(entry, LLVMGetComdat(function));
            }
            LLVMDeleteGlobal(list);
        }
    }
}

/// Puts `function` in `.init_array` or `.fini_array`, in the section that the linker sorts to its priority's place.
pub fn add_entry(ir: &Ir, function: Value, array: &str, priority: u16, target: &Target) -> Value {
    let section =
        if priority == DEFAULT_PRIORITY { format!("{array}\0") } else { format!("{array}.{priority:05}\0") };
    unsafe {
        let entry = LLVMAddGlobal(ir.module, ir.pointer, c".entry".as_ptr());
        LLVMSetLinkage(entry, LLVMLinkage::LLVMPrivateLinkage);
        LLVMSetInitializer(entry, function);
        LLVMSetSection(entry, section.as_ptr().cast());
        LLVMSetAlignment(entry, target.pointer.align);
        entry
    }
}
