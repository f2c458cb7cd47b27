//! Trampolines, through which a pointer to a nested function brings it its chain.

use portico_lowered::{CallingConvention, ExprId, ExprKind};
use portico_target::Architecture;

use crate::generator::Generator;
use crate::ir::*;

impl Generator<'_> {
    pub fn trampoline(&mut self, function: ExprId, values: &[Value]) -> Value {
        let module = self.module;
        let ExprKind::GlobalAddress(global) = module[function].kind else {
            unreachable!("it is made for a function")
        };
        let convention = module.function(global).map(|function| module[function.signature].convention);
        let is_possible = match module.target.architecture {
            Architecture::X86_64 => true,
            // The chain's register would also hold an argument.
            Architecture::X86 => convention != Some(CallingConvention::Regparm3),
            Architecture::AArch64 | Architecture::RiscV64 => crate::LLVM_VERSION >= 21,
            _ => false,
        };
        if !is_possible {
            let text =
                "the address of a nested function that uses its surroundings is not supported on this target";
            self.error(text.into(), module[global].location);
            return values[1];
        }
        // The sanitizer would move the frame to memory that cannot be run, but it leaves those with assembly.
        if self.options.sanitizes_addresses {
            self.assembly(function_type(self.ir.void, &[], false), "", "", &[]);
        }
        self.ir.intrinsic("llvm.init.trampoline", &[], values);
        self.ir.intrinsic("llvm.adjust.trampoline", &[], &values[..1])
    }

    /// The chain is one more parameter, after all that the signature has.
    pub fn static_chain(&self) -> Value {
        unsafe { LLVMGetLastParam(self.frame.function) }
    }

    /// Left to itself, LLVM omits the note, which linkers are ceasing to take as a request.
    pub fn ask_for_executable_stack(&self) {
        let note = "\n.pushsection .note.GNU-stack,\"x\",%progbits\n.popsection\n";
        unsafe { LLVMAppendModuleInlineAsm(self.ir.module, note.as_ptr().cast(), note.len()) };
    }
}
