//! The lowered IL: the module that owns it, and what all its accessors share.

/// Converts between two enums whose variants have the same names.
macro_rules! mirror {
    ($from:ident => $to:ident: $($variant:ident)*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $($from::$variant => Self::$variant,)*
                }
            }
        }
    };
}

mod debug;
mod debug_classes;
mod expr;
mod global;
mod handles;
mod operations;
mod place;
mod stmt;
mod types;

use std::ffi::{CString, c_char};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use portico_base::{Id, Symbol};
use portico_lowered::{Language, Module};
use portico_target::ByteOrder;

use self::handles::PorticoLowLocation;
use crate::boundary::{Outcome, PorticoStatus, answer, c_string, guarded};
use crate::unit::{Owner, PorticoUnit, update};

/// The lowered IL of one unit: structured trees at the level of C, which are all that a back end reads.
/// It owns every string and array that it hands out, never changes, and may outlive its unit.
///
/// - Nothing converts implicitly. Operands have exactly the types that their node asks for.
/// - Operands are evaluated in order, unless their node says otherwise.
/// - A node may have several parents in one function, and is then evaluated at each.
/// - Sizes, offsets and alignments are in addressable units.
/// - In a description, the fields that its kind does not use are zero.
pub struct PorticoModule {
    il: Module,
    owner: Owner,
    /// By symbol.
    names: Vec<OnceLock<CString>>,
    target_builtins: Vec<OnceLock<CString>>,
    triple: CString,
    is_poisoned: AtomicBool,
}

impl PorticoModule {
    fn name(&self, symbol: Symbol) -> *const c_char {
        self.names[symbol.index()].get_or_init(|| c_string(self.il.names.bytes(symbol))).as_ptr()
    }

    fn optional_name(&self, symbol: Option<Symbol>) -> *const c_char {
        symbol.map_or(std::ptr::null(), |symbol| self.name(symbol))
    }
}

/// The whole of an entry point that asks a module something.
unsafe fn ask<T>(
    module: *const PorticoModule,
    result: *mut T,
    question: impl FnOnce(&PorticoModule) -> Outcome<T>,
) -> PorticoStatus {
    let Some(module) = (unsafe { module.as_ref() }) else { return PorticoStatus::NullPointer };
    if module.is_poisoned.load(Ordering::Relaxed) {
        return PorticoStatus::InternalError;
    }
    let status = guarded(|| unsafe { answer(result, || question(module)) });
    if status == PorticoStatus::InternalError {
        module.is_poisoned.store(true, Ordering::Relaxed);
    }
    status
}

fn item<T: Copy>(list: &[T], index: usize) -> Outcome<T> {
    list.get(index).copied().ok_or(PorticoStatus::OutOfRange)
}

/// Lowers a unit. Lowering may add diagnostics to the unit; if it
/// then has errors, the status is `PORTICO_STATUS_NOT_APPLICABLE`. The caller frees `*module` with
/// `portico_module_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_lower(
    unit: *mut PorticoUnit,
    module: *mut *mut PorticoModule,
) -> PorticoStatus {
    let lower = |unit: &mut PorticoUnit| {
        let il = unit.options.frontend.lower(&mut unit.parsed).ok_or(PorticoStatus::NotApplicable)?;
        Ok(Box::into_raw(Box::new(PorticoModule {
            names: vec![OnceLock::new(); il.names.symbol_count()],
            target_builtins: vec![OnceLock::new(); il.target.builtins().len()],
            triple: c_string(il.target.triple.as_bytes()),
            is_poisoned: AtomicBool::new(false),
            owner: Owner::new(),
            il,
        })))
    };
    unsafe { update(unit, module, lower) }
}

/// Frees a module, and with it every handle, string and array that it gave out. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_free(module: *mut PorticoModule) {
    if !module.is_null() {
        drop(unsafe { Box::from_raw(module) });
    }
}

/// A module as a whole. Each count is above the `index` of every handle of its kind.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoModuleInfo {
    /// The name of the main source file.
    pub source_name: *const c_char,
    pub triple: *const c_char,
    pub is_big_endian: bool,
    /// The bits in an addressable unit.
    pub char_bits: u32,
    pub pointer_size: u32,
    pub long_size: u32,
    pub long_double_size: u32,
    pub top_level_asm_count: usize,
    pub global_count: usize,
    pub type_count: usize,
    pub signature_count: usize,
    pub alias_class_count: usize,
    pub local_count: usize,
    pub label_count: usize,
    pub place_count: usize,
    pub expr_count: usize,
    pub stmt_count: usize,
    pub location_count: usize,
    pub debug_type_count: usize,
}

/// Describes a module.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_info(
    module: *const PorticoModule,
    info: *mut PorticoModuleInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let (il, target) = (&module.il, &module.il.target);
        Ok(PorticoModuleInfo {
            source_name: module.name(il.source_name),
            triple: module.triple.as_ptr(),
            is_big_endian: target.byte_order == ByteOrder::Big,
            char_bits: target.char_bits,
            pointer_size: target.pointer.size,
            long_size: target.long.size,
            long_double_size: target.long_double.storage.size,
            top_level_asm_count: il.top_level_asm.len(),
            global_count: il.globals.len(),
            type_count: il.types().len(),
            signature_count: il.signatures.len(),
            alias_class_count: il.alias_classes.len(),
            local_count: il.locals.len(),
            label_count: il.labels.len(),
            place_count: il.places.len(),
            expr_count: il.exprs.len(),
            stmt_count: il.stmts.len(),
            location_count: il.locations.len(),
            debug_type_count: il.debug_types.len(),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// A source language.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoLanguage {
    C = 0,
    Cxx = 1,
}

mirror!(Language => PorticoLanguage: C Cxx);

/// What a debugger is told the source is. It also decides the personality routine that unwinds the module's
/// functions: `__gcc_personality_v0` for C, and `__gxx_personality_v0` for C++.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_language(
    module: *const PorticoModule,
    language: *mut PorticoLanguage,
) -> PorticoStatus {
    unsafe { ask(module, language, |module| Ok(module.il.language.into())) }
}

/// An `asm` at file scope.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLowTopLevelAsm {
    pub text: *const c_char,
    pub location: PorticoLowLocation,
}

/// The `asm` at file scope at `index`, in source order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_top_level_asm(
    module: *const PorticoModule,
    index: usize,
    result: *mut PorticoLowTopLevelAsm,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let asm = item(&module.il.top_level_asm, index)?;
        Ok(PorticoLowTopLevelAsm { text: module.name(asm.text), location: module.optional(asm.location) })
    };
    unsafe { ask(module, result, describe) }
}
