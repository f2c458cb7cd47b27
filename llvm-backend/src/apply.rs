//! `__builtin_apply_args`, `__builtin_apply` and `__builtin_return`, for the System V convention of x86-64.
//!
//! Saved arguments are the register save area of a `va_list`, and then the address of those on the stack. A saved
//! result is `rax` and `rdx`, then `xmm0` and `xmm1`, then `st0` and `st1`.

use inkwell::llvm_sys::target::{LLVMGetModuleDataLayout, LLVMStoreSizeOfType};
use inkwell::llvm_sys::{LLVMInlineAsmDialect, LLVMTypeKind as Kind};
use portico_lowered::{Intrinsic, TypeId};
use portico_target::Architecture;

use crate::attributes::FUNCTION;
use crate::generator::Generator;
use crate::ir::*;
use crate::place::Slot;

const GENERAL: std::ops::Range<u64> = 0..48;
const VECTORS: std::ops::Range<u64> = 48..176;
const STACK: u64 = 176;
const RESULT_VECTORS: u64 = 16;
const RESULT_X87: u64 = 48;
const RESULT_SIZE: u64 = 80;

/// Stores what the callee left on the x87's stack, if anything. `fxam` sets C3 and C0 alone for an empty register.
const POP_X87: &str =
    ".irp at,0,16\nfxam\nfnstsw %ax\nandb $$0x45, %ah\ncmpb $$0x41, %ah\nje 1f\nfstpt \\at($0)\n.endr\n1:";

#[derive(PartialEq, Eq)]
enum Bank {
    General,
    Vector,
    X87,
}

fn bank_of(ty: Type) -> Bank {
    match unsafe { LLVMGetTypeKind(ty) } {
        Kind::LLVMIntegerTypeKind | Kind::LLVMPointerTypeKind => Bank::General,
        Kind::LLVMX86_FP80TypeKind => Bank::X87,
        _ => Bank::Vector,
    }
}

impl Generator<'_> {
    pub fn apply_intrinsic(&mut self, which: Intrinsic, values: &[Value], ty: TypeId) -> Value {
        let is_system_v = self.module.target.architecture == Architecture::X86_64
            && self.target().has_feature("sse2")
            && self.frame.abi.as_ref().is_some_and(|abi| abi.convention == 0);
        let outcome = match which {
            _ if !is_system_v => Err("'__builtin_apply' outside the System V convention of x86-64"),
            Intrinsic::ApplyArguments => self.save_arguments(),
            Intrinsic::Apply => self.apply(values),
            _ => self.return_saved(values[0]),
        };
        outcome.unwrap_or_else(|what| {
            self.error(format!("{what} is not supported"), None);
            undefined(self.storage_type(ty))
        })
    }

    fn register_size(&self, ty: Type) -> Result<u64, &'static str> {
        let size = unsafe { LLVMStoreSizeOfType(LLVMGetModuleDataLayout(self.ir.module), ty) };
        if size > 16 { Err("'__builtin_apply' with a vector of more than 16 bytes") } else { Ok(size) }
    }

    /// The function has been made variadic, so `va_start` finds the registers that no parameter names.
    fn save_arguments(&mut self) -> Result<Value, &'static str> {
        let (ir, function) = (&self.ir, self.frame.function);
        // `mov $8, %al`: a caller that saw a prototype has not said how many vector registers it filled.
        unsafe { LLVMSetPrologueData(function, int(ir.int_type(16), 0x08b0)) };
        let (saved, list) =
            (ir.stack_slot(ir.bytes_type(STACK + 8), 16), ir.stack_slot(ir.bytes_type(24), 8));
        ir.generic_intrinsic("llvm.va_start", &[list]);
        let area = ir.load(ir.pointer, ir.part(list, 16), 8);
        self.copy(Slot::new(saved, 16), Slot::new(area, 16), STACK);
        let (mut general, mut vector) = (GENERAL.start, VECTORS.start);
        let sink = ir.stack_slot(ir.bytes_type(16), 16);
        for index in 0..unsafe { LLVMCountParams(function) } {
            let has = |name| unsafe {
                !LLVMGetEnumAttributeAtIndex(function, index + 1, Ir::attribute_kind(name)).is_null()
            };
            let mut value = unsafe { LLVMGetParam(function, index) };
            let size = self.register_size(type_of(value))?;
            // Callers in this unit would leave out an argument that nothing seems to read.
            unsafe { LLVMSetVolatile(ir.store(value, sink, 16), 1) };
            let (next, end, step) = match bank_of(type_of(value)) {
                _ if has("byval") || has("nest") => continue,
                Bank::X87 => continue,
                Bank::General => (&mut general, GENERAL.end, size.next_multiple_of(8)),
                Bank::Vector => (&mut vector, VECTORS.end, 16),
            };
            if has("signext") || has("zeroext") {
                value = ir.int_cast(value, ir.i64, has("signext"));
            }
            if *next + step <= end {
                ir.store(value, ir.part(saved, *next), 8);
                *next += step;
            }
        }
        let return_address = ir.intrinsic("llvm.addressofreturnaddress", &[ir.pointer], &[]);
        ir.store(ir.index(ir.i64, return_address, int(ir.i64, 1), false), ir.part(saved, STACK), 8);
        Ok(saved)
    }

    fn apply(&mut self, values: &[Value]) -> Result<Value, &'static str> {
        let (callee, saved) = (values[0], values[1]);
        let size = known_int(values[2]).filter(|&size| size < 1 << 31);
        let size = size.ok_or("'__builtin_apply' with a size that is not a constant below 2 GiB")?;
        let ir = &self.ir;
        let vector = vector_type(ir.i64, 2);
        let general = GENERAL.step_by(8).map(|at| ir.load(ir.i64, ir.part(saved, at), 8));
        let vectors = VECTORS.step_by(16).map(|at| ir.load(vector, ir.part(saved, at), 8));
        // Most of the registers hold nothing, which no optimisation may take for a fault.
        let freeze = |value| unsafe { LLVMBuildFreeze(ir.builder, value, UNNAMED) };
        let mut arguments: Vec<_> = general.chain(vectors).map(freeze).collect();
        arguments.push(ir.load(ir.pointer, ir.part(saved, STACK), 8));
        // A callee in plain sight would be called as its own type says.
        let hidden = self.assembly(function_type(ir.pointer, &[ir.pointer], false), "", "=r,0", &[callee]);
        let registers = ir.struct_type(&[ir.i64, ir.i64, vector, vector], false);
        let returned = ir.call(function_type(registers, &[], true), hidden, &arguments);
        let on_stack = [ir.type_attribute("byval", ir.bytes_type(size)), ir.number_attribute("align", 8)];
        for attribute in on_stack {
            unsafe { LLVMAddCallSiteAttribute(returned, arguments.len() as u32, attribute) };
        }
        if self.options.exceptions && self.landing_pad().is_some() {
            return Err("'__builtin_apply' where an exception would run a cleanup or a handler");
        }
        let ir = &self.ir;
        let result = ir.stack_slot(ir.bytes_type(RESULT_SIZE), 16);
        for (index, at) in (0..).zip([0, 8, RESULT_VECTORS, RESULT_VECTORS + 16]) {
            ir.store(ir.extract(returned, index), ir.part(result, at), 8);
        }
        if self.target().has_feature("80387") {
            let pop = function_type(ir.void, &[ir.pointer], false);
            self.assembly(
                pop,
                POP_X87,
                "r,~{rax},~{flags},~{fpsr},~{memory}",
                &[ir.part(result, RESULT_X87)],
            );
        }
        Ok(result)
    }

    pub fn assembly(&self, ty: Type, text: &str, constraints: &str, operands: &[Value]) -> Value {
        let dialect = LLVMInlineAsmDialect::LLVMInlineAsmDialectATT;
        unsafe {
            let (template, codes) = (text.as_ptr().cast(), constraints.as_ptr().cast());
            let callee =
                LLVMGetInlineAsm(ty, template, text.len(), codes, constraints.len(), 1, 0, dialect, 0);
            let call = self.ir.call(ty, callee, operands);
            LLVMAddCallSiteAttribute(call, FUNCTION, self.ir.flag("nounwind"));
            call
        }
    }

    /// Returns those of the registers that the function's own type uses.
    fn return_saved(&mut self, saved: Value) -> Result<Value, &'static str> {
        let ir = &self.ir;
        let ty = unsafe { LLVMGetReturnType(LLVMGlobalGetValueType(self.frame.function)) };
        let (mut general, mut vector, mut x87) = (0, RESULT_VECTORS, RESULT_X87);
        let mut take = |ty| {
            self.register_size(ty)?;
            let (next, step) = match bank_of(ty) {
                Bank::General => (&mut general, 8),
                Bank::Vector => (&mut vector, 16),
                Bank::X87 => (&mut x87, 16),
            };
            *next += step;
            let address = ir.part(saved, *next - step);
            Ok(if ty == ir.i1 {
                ir.int_cast(ir.load(ir.i8, address, 8), ty, false)
            } else {
                ir.load(ty, address, 8)
            })
        };
        unsafe {
            match LLVMGetTypeKind(ty) {
                Kind::LLVMVoidTypeKind => LLVMBuildRetVoid(ir.builder),
                Kind::LLVMStructTypeKind => {
                    let mut whole = undefined(ty);
                    for index in 0..LLVMCountStructElementTypes(ty) {
                        whole = ir.insert(whole, take(LLVMStructGetTypeAtIndex(ty, index))?, index);
                    }
                    LLVMBuildRet(ir.builder, whole)
                }
                _ => LLVMBuildRet(ir.builder, take(ty)?),
            };
        }
        self.frame.is_closed = true;
        self.reopen();
        Ok(std::ptr::null_mut())
    }
}
