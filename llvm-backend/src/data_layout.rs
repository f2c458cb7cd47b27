//! Checks the target's parameters against what LLVM knows of the machine.

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::target::*;
use inkwell::module::Module as LlvmModule;
use portico_target::{ByteOrder, Target};

use crate::ir::Ir;

/// A refusal names the field, as a target file spells it.
pub(crate) fn check(target: &Target, module: &LlvmModule<'_>) -> Result<(), String> {
    let agree = |field: &str, ours: String, theirs: String| {
        if ours == theirs {
            return Ok(());
        }
        Err(format!(
            "target field '{field}' is {ours}, but LLVM's data layout for {} has {theirs}",
            target.llvm_triple
        ))
    };
    let numbers = |field: &str, ours: u32, theirs: u32| agree(field, ours.to_string(), theirs.to_string());
    let order = |is_big| if is_big { "big" } else { "little" }.to_string();
    numbers("char_bits", target.char_bits, 8)?;
    let ir = Ir::new(module.as_mut_ptr(), target.pointer_bits());
    // SAFETY: only reads the module, which owns the layout.
    unsafe {
        let layout = LLVMGetModuleDataLayout(ir.module);
        let is_big = matches!(LLVMByteOrder(layout), LLVMByteOrdering::LLVMBigEndian);
        agree("byte_order", order(target.byte_order == ByteOrder::Big), order(is_big))?;
        numbers("pointer.size", target.pointer.size, LLVMPointerSize(layout))?;
        numbers("pointer.align", target.pointer.align, LLVMABIAlignmentOfType(layout, ir.pointer))?;
        for (field, storage) in [
            ("short", target.short),
            ("int", target.int),
            ("long", target.long),
            ("long_long", target.long_long),
        ] {
            let align = LLVMABIAlignmentOfType(layout, ir.int_type(storage.size * 8));
            numbers(&format!("{field}.align"), storage.align, align)?;
        }
        for (field, float) in
            [("float", target.float), ("double", target.double), ("long_double", target.long_double)]
        {
            let ty = ir.float_type(float.format);
            numbers(
                &format!("{field}.storage.size"),
                float.storage.size,
                LLVMABISizeOfType(layout, ty) as u32,
            )?;
            numbers(
                &format!("{field}.storage.align"),
                float.storage.align,
                LLVMABIAlignmentOfType(layout, ty),
            )?;
        }
        let text = std::ffi::CStr::from_ptr(LLVMGetDataLayoutStr(ir.module)).to_string_lossy();
        if text.split('-').any(|part| part.starts_with(['P', 'A', 'G']) && &part[1..] != "0") {
            return Err(format!(
                "target field 'llvm_triple': {} has separate address spaces, which are not supported",
                target.llvm_triple
            ));
        }
    }
    Ok(())
}
