//! Functions, variables and the other symbols of an object file.

use std::ffi::c_char;

use portico_lowered::*;

use super::handles::*;
use super::{PorticoModule, ask, item};
use crate::boundary::{Outcome, PorticoStatus};

/// The kinds of global.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowGlobalKind {
    /// See `portico_low_function_info`.
    #[default]
    Function = 0,
    /// See `portico_low_variable_info`.
    Variable = 1,
    /// Another name for `target`, which is defined in this module.
    Alias = 2,
    /// `ifunc`: the loader calls `target`, a function defined here, for the address of one with `signature`.
    IndirectFunction = 3,
}

/// How the linker treats a global.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowLinkage {
    #[default]
    External = 0,
    Internal = 1,
    /// Internal and left out of the symbol table: literals.
    Private = 2,
    /// A definition that another may replace, or a declaration that may stay undefined and is then null.
    Weak = 3,
    /// A tentative definition under `-fcommon`.
    Common = 4,
    /// A body for inlining only; the symbol is defined elsewhere. One that calls its own symbol, as fortified
    /// wrappers do, must instead be an `Internal` function of another name.
    AvailableExternally = 5,
    /// One of many equal definitions, of which the linker keeps one: C++ inline functions and templates.
    LinkOnce = 6,
}

mirror! {
    Linkage => PorticoLowLinkage:
    External Internal Private Weak Common AvailableExternally LinkOnce
}

/// The visibility of an ELF symbol.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowVisibility {
    #[default]
    Default = 0,
    Hidden = 1,
    Protected = 2,
    Internal = 3,
}

mirror! {
    Visibility => PorticoLowVisibility:
    Default Hidden Protected Internal
}

/// How a thread-local variable is reached.
/// From the most general to the most efficient.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowTlsModel {
    #[default]
    GlobalDynamic = 0,
    LocalDynamic = 1,
    InitialExec = 2,
    LocalExec = 3,
}

mirror! {
    TlsModel => PorticoLowTlsModel:
    GlobalDynamic LocalDynamic InitialExec LocalExec
}

/// A global. A back end emits them all: lowering leaves out what nothing needs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowGlobalInfo {
    pub kind: PorticoLowGlobalKind,
    /// The linker's name, unique in the module. Only that of a private global may be empty.
    pub name: *const c_char,
    pub linkage: PorticoLowLinkage,
    pub visibility: PorticoLowVisibility,
    /// Null for the default.
    pub section: *const c_char,
    pub is_definition: bool,
    /// Kept although nothing refers to it.
    pub is_used: bool,
    /// Kept by the linker too, under `--gc-sections`.
    pub is_retained: bool,
    pub location: PorticoLowLocation,
    pub target: PorticoLowGlobal,
    /// Of a function or an indirect function.
    pub signature: PorticoLowSignature,
    /// These are absent unless a debugger is to see the global: its name and type in the source, and the
    /// function that holds a static local.
    pub debug_name: *const c_char,
    pub debug_type: PorticoLowDebugType,
    pub debug_function: PorticoLowGlobal,
}

/// The global at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_global(
    module: *const PorticoModule,
    index: usize,
    global: *mut PorticoLowGlobal,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| module.nth(index);
    unsafe { ask(module, global, describe) }
}

/// Describes a global.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_global_info(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    info: *mut PorticoLowGlobalInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowGlobalKind as Kind;
        let global = &module.il[module.node(handle)?];
        let (kind, target, signature) = match global.kind {
            GlobalKind::Function(ref function) => (Kind::Function, None, Some(function.signature)),
            GlobalKind::Variable(_) => (Kind::Variable, None, None),
            GlobalKind::Alias(target) => (Kind::Alias, Some(target), None),
            GlobalKind::IndirectFunction { resolver, signature } => {
                (Kind::IndirectFunction, Some(resolver), Some(signature))
            }
        };
        Ok(PorticoLowGlobalInfo {
            kind,
            name: module.name(global.name),
            linkage: global.linkage.into(),
            visibility: global.visibility.into(),
            section: module.optional_name(global.section),
            is_definition: global.is_definition(),
            is_used: global.is_used,
            is_retained: global.is_retained,
            location: module.optional(global.location),
            target: module.optional(target),
            signature: module.optional(signature),
            debug_name: module.optional_name(global.debug.map(|debug| debug.name)),
            debug_type: module.optional(global.debug.map(|debug| debug.ty)),
            debug_function: module.optional(global.debug.and_then(|debug| debug.function)),
        })
    };
    unsafe { ask(module, info, describe) }
}

impl PorticoModule {
    fn variable(&self, handle: PorticoLowGlobal) -> Outcome<&Variable> {
        match &self.il[self.node(handle)?].kind {
            GlobalKind::Variable(variable) => Ok(variable),
            _ => Err(PorticoStatus::NotApplicable),
        }
    }

    fn function(&self, handle: PorticoLowGlobal) -> Outcome<&Function> {
        self.il.function(self.node(handle)?).ok_or(PorticoStatus::NotApplicable)
    }
}

/// A global variable.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowVariableInfo {
    pub r#type: PorticoLowType,
    /// More than the type's when a flexible array member is initialised.
    pub size: u64,
    pub align: u32,
    /// The pieces of a definition's data ascend and do not overlap. What they leave out is zero.
    pub piece_count: usize,
    /// Never written, and not volatile.
    pub is_constant: bool,
    /// Its address means nothing, so it may share storage with equal data.
    pub is_mergeable: bool,
    pub is_thread_local: bool,
    /// Whether an attribute gave `tls_model`.
    pub has_tls_model: bool,
    pub tls_model: PorticoLowTlsModel,
}

/// Describes a global that is a variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_variable_info(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    info: *mut PorticoLowVariableInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let variable = module.variable(handle)?;
        Ok(PorticoLowVariableInfo {
            r#type: module.handle(variable.ty),
            size: variable.size,
            align: variable.align,
            piece_count: variable.data.as_ref().map_or(0, Vec::len),
            is_constant: variable.is_constant,
            is_mergeable: variable.is_mergeable,
            is_thread_local: variable.is_thread_local,
            has_tls_model: variable.tls_model.is_some(),
            tls_model: variable.tls_model.unwrap_or_default().into(),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// The kinds of static data.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowPieceKind {
    /// `bytes`, as they lie in the target's memory.
    #[default]
    Bytes = 0,
    /// The address of `global`, plus `addend`.
    Address = 1,
    /// The address of `label`, plus `addend`.
    LabelAddress = 2,
    /// The address of `label` less that of `subtracted`, plus `addend`, as an integer.
    LabelDifference = 3,
}

/// A part of a variable's data.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowPiece {
    pub kind: PorticoLowPieceKind,
    pub offset: u64,
    pub size: u64,
    pub bytes: *const u8,
    pub global: PorticoLowGlobal,
    pub label: PorticoLowLabel,
    pub subtracted: PorticoLowLabel,
    pub addend: i64,
}

/// The piece at `index` of a variable's data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_variable_piece(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    index: usize,
    piece: *mut PorticoLowPiece,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowPieceKind as Kind;
        let Piece { offset, kind } =
            item(module.variable(handle)?.data.as_deref().unwrap_or_default(), index)?;
        let mut it = PorticoLowPiece { offset, size: module.il.piece_size(kind), ..Default::default() };
        match kind {
            PieceKind::Bytes(bytes) => (it.kind, it.bytes) = (Kind::Bytes, module.il[bytes].as_ptr()),
            PieceKind::Address { global, addend } => {
                (it.kind, it.global, it.addend) = (Kind::Address, module.handle(global), addend)
            }
            PieceKind::LabelAddress { label, addend } => {
                (it.kind, it.label, it.addend) = (Kind::LabelAddress, module.handle(label), addend)
            }
            PieceKind::LabelDifference { left, right, addend, .. } => {
                (it.kind, it.addend) = (Kind::LabelDifference, addend);
                (it.label, it.subtracted) = (module.handle(left), module.handle(right));
            }
        }
        Ok(it)
    };
    unsafe { ask(module, piece, describe) }
}

/// The flags of functions and calls. Most are the GCC attributes of the same name.
pub const PORTICO_LOW_FUNCTION_NO_RETURN: u32 = 1;
/// Without `-fexceptions`, every function has it.
pub const PORTICO_LOW_FUNCTION_NO_THROW: u32 = 1 << 1;
pub const PORTICO_LOW_FUNCTION_PURE: u32 = 1 << 2;
pub const PORTICO_LOW_FUNCTION_CONST: u32 = 1 << 3;
pub const PORTICO_LOW_FUNCTION_MALLOC: u32 = 1 << 4;
/// Lowering sets it for `setjmp`, `vfork` and their kin too.
pub const PORTICO_LOW_FUNCTION_RETURNS_TWICE: u32 = 1 << 5;
pub const PORTICO_LOW_FUNCTION_RETURNS_NON_NULL: u32 = 1 << 6;
pub const PORTICO_LOW_FUNCTION_NO_INLINE: u32 = 1 << 7;
pub const PORTICO_LOW_FUNCTION_ALWAYS_INLINE: u32 = 1 << 8;
/// Declared `inline`.
pub const PORTICO_LOW_FUNCTION_INLINE_HINT: u32 = 1 << 9;
pub const PORTICO_LOW_FUNCTION_FLATTEN: u32 = 1 << 10;
pub const PORTICO_LOW_FUNCTION_COLD: u32 = 1 << 11;
pub const PORTICO_LOW_FUNCTION_HOT: u32 = 1 << 12;
pub const PORTICO_LOW_FUNCTION_NAKED: u32 = 1 << 13;
pub const PORTICO_LOW_FUNCTION_LEAF: u32 = 1 << 14;
/// `optnone`, or `optimize("O0")`.
pub const PORTICO_LOW_FUNCTION_NO_OPTIMIZE: u32 = 1 << 15;
pub const PORTICO_LOW_FUNCTION_NO_STACK_PROTECTOR: u32 = 1 << 16;
pub const PORTICO_LOW_FUNCTION_STACK_PROTECT: u32 = 1 << 17;
/// Not the library function of this name: `-fno-builtin-NAME`.
pub const PORTICO_LOW_FUNCTION_NO_BUILTIN: u32 = 1 << 18;
/// `force_align_arg_pointer`.
pub const PORTICO_LOW_FUNCTION_REALIGN_STACK: u32 = 1 << 19;
pub const PORTICO_LOW_FUNCTION_NO_SANITIZE_ADDRESS: u32 = 1 << 20;
/// Only of a call: a `new` or `delete` expression makes it, so it may go if the memory is not needed.
pub const PORTICO_LOW_FUNCTION_OMISSIBLE: u32 = 1 << 21;
/// It asks for `PORTICO_LOW_INTRINSIC_APPLY_ARGUMENTS`.
pub const PORTICO_LOW_FUNCTION_SAVES_ARGUMENTS: u32 = 1 << 29;
/// It asks for `PORTICO_LOW_INTRINSIC_STATIC_CHAIN`, and only trampolines call it.
pub const PORTICO_LOW_FUNCTION_STATIC_CHAIN: u32 = 1 << 30;

// cbindgen copies only literal values.
const _: () = {
    assert!(PORTICO_LOW_FUNCTION_NO_RETURN == FunctionFlags::NO_RETURN.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_THROW == FunctionFlags::NO_THROW.bits());
    assert!(PORTICO_LOW_FUNCTION_PURE == FunctionFlags::PURE.bits());
    assert!(PORTICO_LOW_FUNCTION_CONST == FunctionFlags::CONST.bits());
    assert!(PORTICO_LOW_FUNCTION_MALLOC == FunctionFlags::MALLOC.bits());
    assert!(PORTICO_LOW_FUNCTION_RETURNS_TWICE == FunctionFlags::RETURNS_TWICE.bits());
    assert!(PORTICO_LOW_FUNCTION_RETURNS_NON_NULL == FunctionFlags::RETURNS_NON_NULL.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_INLINE == FunctionFlags::NO_INLINE.bits());
    assert!(PORTICO_LOW_FUNCTION_ALWAYS_INLINE == FunctionFlags::ALWAYS_INLINE.bits());
    assert!(PORTICO_LOW_FUNCTION_INLINE_HINT == FunctionFlags::INLINE_HINT.bits());
    assert!(PORTICO_LOW_FUNCTION_FLATTEN == FunctionFlags::FLATTEN.bits());
    assert!(PORTICO_LOW_FUNCTION_COLD == FunctionFlags::COLD.bits());
    assert!(PORTICO_LOW_FUNCTION_HOT == FunctionFlags::HOT.bits());
    assert!(PORTICO_LOW_FUNCTION_NAKED == FunctionFlags::NAKED.bits());
    assert!(PORTICO_LOW_FUNCTION_LEAF == FunctionFlags::LEAF.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_OPTIMIZE == FunctionFlags::NO_OPTIMIZE.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_STACK_PROTECTOR == FunctionFlags::NO_STACK_PROTECTOR.bits());
    assert!(PORTICO_LOW_FUNCTION_STACK_PROTECT == FunctionFlags::STACK_PROTECT.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_BUILTIN == FunctionFlags::NO_BUILTIN.bits());
    assert!(PORTICO_LOW_FUNCTION_REALIGN_STACK == FunctionFlags::REALIGN_STACK.bits());
    assert!(PORTICO_LOW_FUNCTION_NO_SANITIZE_ADDRESS == FunctionFlags::NO_SANITIZE_ADDRESS.bits());
    assert!(PORTICO_LOW_FUNCTION_OMISSIBLE == FunctionFlags::OMISSIBLE.bits());
    assert!(PORTICO_LOW_FUNCTION_SAVES_ARGUMENTS == FunctionFlags::SAVES_ARGUMENTS.bits());
    assert!(PORTICO_LOW_FUNCTION_STATIC_CHAIN == FunctionFlags::STATIC_CHAIN.bits());
};

/// A function.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowFunctionInfo {
    pub signature: PorticoLowSignature,
    /// `PORTICO_LOW_FUNCTION_*` bits.
    pub flags: u32,
    /// Absent for a declaration.
    pub body: PorticoLowStmt,
    /// A definition has a local for each parameter of its signature.
    pub parameter_count: usize,
    /// 0 for the default.
    pub align: u32,
    /// The priority with which it runs before `main`, or after it: 65535 if none was given, and -1 if it does not.
    pub constructor_priority: i32,
    pub destructor_priority: i32,
    /// The parameters, counted from 0, whose product is the size of the result; -1 for each that is absent.
    pub alloc_size: [i32; 2],
    /// The text of the `target` attribute, such as "avx2,arch=haswell", or null.
    pub target: *const c_char,
    /// If not null, a call that survives optimisation is an error, or draws a warning, with this text.
    pub error: *const c_char,
    pub warning: *const c_char,
}

/// Describes a global that is a function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_function_info(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    info: *mut PorticoLowFunctionInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let function = module.function(handle)?;
        let (size, count) = function.alloc_size.unzip();
        Ok(PorticoLowFunctionInfo {
            signature: module.handle(function.signature),
            flags: function.flags.bits(),
            body: module.optional(function.body),
            parameter_count: function.parameters.len(),
            align: function.align.unwrap_or(0),
            constructor_priority: function.constructor.map_or(-1, i32::from),
            destructor_priority: function.destructor.map_or(-1, i32::from),
            alloc_size: [size, count.flatten()].map(|index| index.map_or(-1, u32::cast_signed)),
            target: module.optional_name(function.target),
            error: module.optional_name(function.error),
            warning: module.optional_name(function.warning),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// The local that holds the parameter at `index` of a function's definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_function_parameter(
    module: *const PorticoModule,
    handle: PorticoLowGlobal,
    index: usize,
    local: *mut PorticoLowLocal,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        Ok(module.handle(item(&module.il[module.function(handle)?.parameters], index)?))
    };
    unsafe { ask(module, local, describe) }
}
