//! LLVM's target machine: the optimiser and the code generator.

use std::ffi::{CStr, CString};
use std::path::Path;
use std::sync::Once;

use inkwell::context::ContextRef;
use inkwell::llvm_sys::target::*;
use inkwell::llvm_sys::target_machine::*;
use inkwell::module::Module as LlvmModule;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{FileType, Target as LlvmTarget, TargetMachine, TargetTriple};
use portico_lowered::{CodeModel, CodegenOptions, FunctionFlags, Module, Optimization, Relocation};
use portico_target::{Architecture, Target};

use crate::Format;

pub(crate) struct Machine(TargetMachine);

/// Registers the back ends that are linked in. Registration is not thread-safe, so all happen at once.
fn register_targets() {
    static ONCE: Once = Once::new();
    macro_rules! call {
        ($($function:ident)*) => { $($function();)* };
    }
    // SAFETY: these only fill LLVM's registry, and may be repeated if the host has called them.
    ONCE.call_once(|| unsafe {
        call!(LLVM_InitializeAllTargetInfos LLVM_InitializeAllTargets LLVM_InitializeAllTargetMCs);
        call!(LLVM_InitializeAllAsmPrinters LLVM_InitializeAllAsmParsers);
    });
}

fn c_string(text: &str) -> Result<CString, String> {
    CString::new(text).map_err(|_| format!("a null character in the target's {text:?}"))
}

impl Machine {
    pub fn new(target: &Target, options: &CodegenOptions) -> Result<Self, String> {
        register_targets();
        let triple = c_string(&target.llvm_triple)?;
        let llvm_target =
            LlvmTarget::from_triple(&TargetTriple::create(&target.llvm_triple)).map_err(|_| {
                format!("target field 'llvm_triple': LLVM has no code generator for {}", target.llvm_triple)
            })?;
        let (processor, features) = (c_string(&target.processor.name)?, c_string(&target.llvm_features())?);
        let abi: &CStr = if target.architecture == Architecture::RiscV64 { c"lp64d" } else { c"" };
        let level = match options.optimization {
            Optimization::O0 => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
            Optimization::O1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            Optimization::O3 => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
            _ => LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault,
        };
        let relocation = match options.relocation {
            Relocation::Static => LLVMRelocMode::LLVMRelocStatic,
            Relocation::Pie | Relocation::Pic => LLVMRelocMode::LLVMRelocPIC,
        };
        let code_model = match options.code_model {
            CodeModel::Default => LLVMCodeModel::LLVMCodeModelDefault,
            _ if target.architecture != Architecture::X86_64 => {
                return Err(format!("'-mcmodel' is not supported for {}", target.triple));
            }
            CodeModel::Small => LLVMCodeModel::LLVMCodeModelSmall,
            CodeModel::Kernel => LLVMCodeModel::LLVMCodeModelKernel,
            CodeModel::Medium => LLVMCodeModel::LLVMCodeModelMedium,
            CodeModel::Large => LLVMCodeModel::LLVMCodeModelLarge,
        };
        // SAFETY: the strings are copied, and the settings are freed once the machine is made.
        unsafe {
            let settings = LLVMCreateTargetMachineOptions();
            LLVMTargetMachineOptionsSetCPU(settings, processor.as_ptr());
            LLVMTargetMachineOptionsSetFeatures(settings, features.as_ptr());
            LLVMTargetMachineOptionsSetABI(settings, abi.as_ptr());
            LLVMTargetMachineOptionsSetCodeGenOptLevel(settings, level);
            LLVMTargetMachineOptionsSetRelocMode(settings, relocation);
            LLVMTargetMachineOptionsSetCodeModel(settings, code_model);
            let machine =
                LLVMCreateTargetMachineWithOptions(llvm_target.as_mut_ptr(), triple.as_ptr(), settings);
            LLVMDisposeTargetMachineOptions(settings);
            if machine.is_null() {
                return Err(format!("LLVM has no code generator for {}", target.llvm_triple));
            }
            Ok(Self(TargetMachine::new(machine)))
        }
    }

    pub fn create_module<'a>(&self, context: ContextRef<'a>) -> LlvmModule<'a> {
        let ir = context.create_module("");
        ir.set_triple(&self.0.get_triple());
        ir.set_data_layout(&self.0.get_target_data().get_data_layout());
        ir
    }

    pub fn optimize(
        &self,
        ir: &LlvmModule<'_>,
        module: &Module,
        options: &CodegenOptions,
    ) -> Result<(), String> {
        let must_inline = |id| {
            module
                .function(id)
                .is_some_and(|f| f.body.is_some() && f.flags.contains(FunctionFlags::ALWAYS_INLINE))
        };
        let optimizer = match options.optimization {
            Optimization::O0 => module.globals.ids().any(must_inline).then_some("always-inline"),
            Optimization::O1 => Some("default<O1>"),
            Optimization::O2 => Some("default<O2>"),
            Optimization::O3 => Some("default<O3>"),
            Optimization::Os => Some("default<Os>"),
            Optimization::Oz => Some("default<Oz>"),
        };
        let sanitizer = if crate::LLVM_VERSION >= 22 { "asan<use-after-scope>" } else { "asan" };
        let passes: Vec<_> =
            optimizer.into_iter().chain(options.sanitizes_addresses.then_some(sanitizer)).collect();
        if passes.is_empty() {
            return Ok(());
        }
        let is_thorough = !matches!(options.optimization, Optimization::O0 | Optimization::O1);
        let unrolls = options.unroll_loops.unwrap_or(is_thorough);
        let vectorizes = options.vectorize.unwrap_or(is_thorough && options.optimization != Optimization::Oz);
        let settings = PassBuilderOptions::create();
        settings.set_loop_unrolling(unrolls);
        settings.set_loop_interleaving(unrolls);
        settings.set_loop_vectorization(vectorizes);
        settings.set_loop_slp_vectorization(vectorizes);
        settings.set_call_graph_profile(false);
        ir.run_passes(&passes.join(","), &self.0, settings).map_err(|text| text.to_string())
    }

    pub fn emit(&self, ir: &LlvmModule<'_>, format: Format) -> Result<Vec<u8>, String> {
        let buffer = match file_type(format) {
            Some(file_type) => {
                self.0.write_to_memory_buffer(ir, file_type).map_err(|text| text.to_string())?
            }
            None if format == Format::Ir => return Ok(ir.print_to_string().to_bytes().to_vec()),
            None => ir.write_bitcode_to_memory(),
        };
        // SAFETY: the buffer owns that many bytes. Inkwell's own view of it has a terminator too.
        Ok(unsafe {
            use inkwell::llvm_sys::core::{LLVMGetBufferSize, LLVMGetBufferStart};
            let buffer = buffer.as_mut_ptr();
            std::slice::from_raw_parts(LLVMGetBufferStart(buffer).cast::<u8>(), LLVMGetBufferSize(buffer))
                .to_vec()
        })
    }

    pub fn emit_to_file(&self, ir: &LlvmModule<'_>, format: Format, path: &Path) -> Result<(), String> {
        let failure = |reason: String| format!("cannot write {}: {reason}", path.display());
        // LLVM ends the process if a write fails, so it gets only what might not fit in memory.
        match file_type(format).filter(|_| path.to_str().is_some() && holds_huge_data(ir, &self.0)) {
            Some(file_type) => {
                self.0.write_to_file(ir, file_type, path).map_err(|text| failure(text.to_string()))
            }
            None => std::fs::write(path, self.emit(ir, format)?).map_err(|error| failure(error.to_string())),
        }
    }
}

fn holds_huge_data(ir: &LlvmModule<'_>, machine: &TargetMachine) -> bool {
    use inkwell::values::BasicValue;
    let layout = machine.get_target_data();
    let data = ir.get_globals().filter_map(|global| global.get_initializer());
    data.map(|data| layout.get_abi_size(&data.as_basic_value_enum().get_type())).sum::<u64>() > 64 << 20
}

fn file_type(format: Format) -> Option<FileType> {
    match format {
        Format::Assembly => Some(FileType::Assembly),
        Format::Object => Some(FileType::Object),
        Format::Ir | Format::Bitcode => None,
    }
}
