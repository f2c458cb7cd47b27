//! `libportico_llvm.so`: all of the C API, and the LLVM back end. `include/portico_llvm.h` is generated from
//! this file.

use std::ffi::{OsStr, c_char};
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use backend::inkwell::context::ContextRef;
use backend::inkwell::llvm_sys::target_machine::LLVMOpaqueTargetMachine;
use backend::inkwell::llvm_sys::{LLVMContext, LLVMDiagnosticInfo, LLVMModule};
use backend::inkwell::module::Module as LlvmModule;
use backend::inkwell::targets::TargetMachine;
use backend::{Format, Message, Messages};
use portico::PorticoStatus;
use portico::extension::{Outcome, PorticoOptions, PorticoUnit, create_options, generate, string_argument};
use portico_frontend::messages::{BACKEND_ERROR, BACKEND_WARNING};
use portico_llvm_backend as backend;
use portico_lowered::{CodegenOptions, Module};

/// What to emit.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoLlvmFormat {
    /// LLVM IR, as text.
    Ir = 0,
    Bitcode = 1,
    Assembly = 2,
    Object = 3,
}

/// Bytes that the caller frees with `portico_llvm_buffer_free`. A NUL follows them, outside `size`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLlvmBuffer {
    pub bytes: *mut c_char,
    pub size: usize,
}

fn format_of(number: u32) -> Outcome<Format> {
    let formats = [Format::Ir, Format::Bitcode, Format::Assembly, Format::Object];
    formats.get(number as usize).copied().ok_or(PorticoStatus::OutOfRange)
}

fn non_null<T>(pointer: *mut T) -> Outcome<*mut T> {
    if pointer.is_null() { Err(PorticoStatus::NullPointer) } else { Ok(pointer) }
}

/// Runs the back end on a unit. Its messages become the unit's diagnostics.
unsafe fn run<T>(
    unit: *mut PorticoUnit,
    result: *mut T,
    work: impl FnOnce(&Module, &CodegenOptions) -> Outcome<Result<(T, Messages), Messages>>,
) -> PorticoStatus {
    let work_and_report =
        |module: &Module, options: &CodegenOptions, compilation: &mut portico_base::Compilation| {
            let (value, messages) = match work(module, options)? {
                Ok((value, warnings)) => (Ok(value), warnings),
                Err(messages) => (Err(PorticoStatus::GenerationFailed), messages),
            };
            for message in messages {
                message.report(module, compilation, [BACKEND_ERROR, BACKEND_WARNING]);
            }
            value
        };
    unsafe { generate(unit, result, work_and_report) }
}

/// The major version of the LLVM that this library uses. Any thread may call this at any time.
#[unsafe(no_mangle)]
pub extern "C" fn portico_llvm_version() -> u32 {
    backend::LLVM_VERSION
}

/// Like `portico_options_create`, with the triple, processor and features of the host's target machine, which
/// is not kept. The arguments may not name another target. LLVM does not tell a machine's relocation model or
/// level of optimisation: give those as `-fPIC` and `-O2`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_options_create(
    machine: *mut LLVMOpaqueTargetMachine,
    arguments: *const *const c_char,
    count: usize,
    options: *mut *mut PorticoOptions,
    error: *mut *mut c_char,
) -> PorticoStatus {
    let target = || {
        let machine = ManuallyDrop::new(unsafe { TargetMachine::new(non_null(machine)?) });
        Ok(backend::target_of(&machine).map(Some))
    };
    unsafe { create_options(target, arguments, count, options, error) }
}

/// Makes a module in the host's context, with the unit's IR and its target's triple and data layout. The IR is
/// prepared for the options' level of optimisation, but no pass has run, not even the one that inlines
/// `always_inline` functions. The caller owns `*module`, which may outlive the unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_create_module(
    unit: *mut PorticoUnit,
    context: *mut LLVMContext,
    module: *mut *mut LLVMModule,
) -> PorticoStatus {
    let create = |lowered: &Module, options: &CodegenOptions| {
        let context = unsafe { ContextRef::new(non_null(context)?) };
        let made = backend::create_module(lowered, options, context);
        Ok(made.map(|ir| (ManuallyDrop::new(ir).as_mut_ptr(), Messages::new())))
    };
    unsafe { run(unit, module, create) }
}

/// Adds the same IR to the host's own module, as a linker would: the declarations of each meet the definitions
/// of the other. A module without a triple or data layout gets the target's. One for another machine, or one
/// that already defines a symbol that the unit defines, is refused and left as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_add_to_module(
    unit: *mut PorticoUnit,
    module: *mut LLVMModule,
) -> PorticoStatus {
    let add = |lowered: &Module, options: &CodegenOptions| {
        let into = ManuallyDrop::new(unsafe { LlvmModule::new(non_null(module)?) });
        Ok(backend::add_to_module(lowered, options, &into).map(|()| ((), Messages::new())))
    };
    unsafe { run(unit, &mut (), add) }
}

/// For the diagnostic handler of a host that generates code from the unit's IR itself: makes LLVM's error or
/// warning a diagnostic of the unit, placed at the `asm` or call that caused it. `srcloc` is the cookie of a
/// `DiagnosticInfoDontCall`, which only LLVM's C++ interface tells, or else 0. Remarks and notes are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_report(
    unit: *mut PorticoUnit,
    info: *mut LLVMDiagnosticInfo,
    srcloc: u64,
) -> PorticoStatus {
    let translate = |lowered: &Module, _: &CodegenOptions| {
        Ok(Ok(((), Messages::from_iter(unsafe { Message::from_llvm(lowered, non_null(info)?, srcloc) }))))
    };
    unsafe { run(unit, &mut (), translate) }
}

/// Optimises as the unit's options say, and emits a `PorticoLlvmFormat` into a new buffer, which may outlive
/// the unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_emit_to_buffer(
    unit: *mut PorticoUnit,
    format: u32,
    buffer: *mut PorticoLlvmBuffer,
) -> PorticoStatus {
    let emit = |lowered: &Module, options: &CodegenOptions| {
        Ok(backend::compile(lowered, options, format_of(format)?).map(|mut output| {
            let size = output.bytes.len();
            output.bytes.push(0);
            let bytes = Box::into_raw(output.bytes.into_boxed_slice()).cast();
            (PorticoLlvmBuffer { bytes, size }, output.warnings)
        }))
    };
    unsafe { run(unit, buffer, emit) }
}

/// Frees a buffer, which must be as it was handed out. One whose `bytes` is null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_buffer_free(buffer: PorticoLlvmBuffer) {
    if !buffer.bytes.is_null() {
        drop(unsafe {
            Box::from_raw(std::ptr::slice_from_raw_parts_mut(buffer.bytes.cast::<u8>(), buffer.size + 1))
        });
    }
}

/// Like `portico_llvm_emit_to_buffer`, into the file at `path`. A regular file is replaced only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_llvm_emit_to_file(
    unit: *mut PorticoUnit,
    format: u32,
    path: *const c_char,
) -> PorticoStatus {
    let emit = |lowered: &Module, options: &CodegenOptions| {
        let (format, path) =
            (format_of(format)?, Path::new(OsStr::from_bytes(unsafe { string_argument(path) }?)));
        let written = replace(path, |path| {
            backend::compile_to_file(lowered, options, format, path, &mut Default::default())
        });
        Ok(written.map(|warnings| ((), warnings)))
    };
    unsafe { run(unit, &mut (), emit) }
}

fn replace(
    path: &Path,
    write: impl FnOnce(&Path) -> Result<Messages, Messages>,
) -> Result<Messages, Messages> {
    // Renaming would replace a device or a link itself.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return write(path);
    }
    let failure = |error: std::io::Error| {
        vec![Message {
            is_error: true,
            text: format!("cannot write {}: {}", path.display(), error.kind()),
            location: None,
        }]
    };
    let draft = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(path))
        .map_err(failure)?;
    let warnings = write(draft.path())?;
    draft.persist(path).map(|_| warnings).map_err(|refusal| failure(refusal.error))
}
