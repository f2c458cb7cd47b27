//! Functions, variables and the other symbols of an object file.

use portico_base::{List, Symbol};

use crate::{DebugGlobal, GlobalId, LabelId, LocalId, LocationId, SignatureId, StmtId, TypeId};

/// A back end emits every global of a module: lowering leaves out what nothing needs.
#[derive(Clone, Debug)]
pub struct Global {
    /// The linker's name, unique in the module: declarations that an `asm` label or `weakref` gives one name
    /// are one global. Only a `Private` one may have an empty name.
    pub name: Symbol,
    pub kind: GlobalKind,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub section: Option<Symbol>,
    /// Kept although nothing refers to it.
    pub is_used: bool,
    /// Kept by the linker too, under `--gc-sections`.
    pub is_retained: bool,
    pub location: Option<LocationId>,
    pub debug: Option<DebugGlobal>,
}

impl Global {
    /// An external symbol with default properties.
    pub fn new(name: Symbol, kind: GlobalKind) -> Self {
        Self {
            name,
            kind,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            section: None,
            is_used: false,
            is_retained: false,
            location: None,
            debug: None,
        }
    }

    pub fn is_definition(&self) -> bool {
        match &self.kind {
            GlobalKind::Function(function) => function.body.is_some(),
            GlobalKind::Variable(variable) => variable.data.is_some(),
            GlobalKind::Alias(_) | GlobalKind::IndirectFunction { .. } => true,
        }
    }
}

#[derive(Clone, Debug)]
pub enum GlobalKind {
    Function(Function),
    Variable(Variable),
    /// Another name for a definition in this module.
    Alias(GlobalId),
    /// `ifunc`: the loader calls `resolver`, a function defined here, for the address.
    IndirectFunction {
        resolver: GlobalId,
        signature: SignatureId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// Internal and left out of the symbol table: literals.
    Private,
    /// A definition that another may replace, or a declaration that may stay undefined and is then null.
    Weak,
    /// A tentative definition under `-fcommon`.
    Common,
    /// A body for inlining only; the symbol is defined elsewhere. One that calls its own symbol, as fortified
    /// wrappers do, must instead be an `Internal` function of another name.
    AvailableExternally,
    /// One of many equal definitions, of which the linker keeps one: C++ inline functions and templates.
    LinkOnce,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
    Internal,
}

/// From the most general to the most efficient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TlsModel {
    #[default]
    GlobalDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub ty: TypeId,
    /// More than the type's when a flexible array member is initialised.
    pub size: u64,
    pub align: u32,
    /// `None` for a declaration. Pieces ascend and do not overlap; what they leave out is zero.
    pub data: Option<Vec<Piece>>,
    /// Never written, and not volatile.
    pub is_constant: bool,
    /// Its address means nothing, so it may share storage with equal data: literals.
    pub is_mergeable: bool,
    pub is_thread_local: bool,
    /// From an attribute. Without one, [`crate::CodegenOptions::tls_model`] holds.
    pub tls_model: Option<TlsModel>,
}

impl Variable {
    /// A declaration with default properties.
    pub fn new(ty: TypeId, size: u64, align: u32) -> Self {
        Self {
            ty,
            size,
            align,
            data: None,
            is_constant: false,
            is_mergeable: false,
            is_thread_local: false,
            tls_model: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub offset: u64,
    pub kind: PieceKind,
}

#[derive(Clone, Copy, Debug)]
pub enum PieceKind {
    /// As they lie in the target's memory.
    Bytes(List<u8>),
    /// These two have the size of a pointer.
    Address {
        global: GlobalId,
        addend: i64,
    },
    LabelAddress {
        label: LabelId,
        addend: i64,
    },
    /// `&&left - &&right + addend`, as an integer of `size` units.
    LabelDifference {
        left: LabelId,
        right: LabelId,
        addend: i64,
        size: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Function {
    pub signature: SignatureId,
    pub flags: FunctionFlags,
    /// For a definition, a local for each parameter of the signature, of its type.
    pub parameters: List<LocalId>,
    pub body: Option<StmtId>,
    pub align: Option<u32>,
    /// Runs before `main`, or after it, with this priority; [`DEFAULT_PRIORITY`] if none is given.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    /// The text of the `target` attribute, such as `avx2,no-sse4a,arch=haswell`.
    pub target: Option<Symbol>,
    /// `alloc_size`: the parameter, or two to multiply, counted from 0, that give the size of the result.
    pub alloc_size: Option<(u32, Option<u32>)>,
    /// `error`: a call that survives optimisation is an error with this text.
    pub error: Option<Symbol>,
    /// `warning`: likewise.
    pub warning: Option<Symbol>,
}

pub const DEFAULT_PRIORITY: u16 = u16::MAX;

impl Function {
    /// A declaration with default properties.
    pub fn new(signature: SignatureId) -> Self {
        Self {
            signature,
            flags: FunctionFlags::empty(),
            parameters: List::EMPTY,
            body: None,
            align: None,
            constructor: None,
            destructor: None,
            target: None,
            alloc_size: None,
            error: None,
            warning: None,
        }
    }
}

bitflags::bitflags! {
    /// Most are the GCC attributes of the same name.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u32 {
        const NO_RETURN = 1;
        /// Without [`crate::CodegenOptions::exceptions`], every function is.
        const NO_THROW = 1 << 1;
        const PURE = 1 << 2;
        const CONST = 1 << 3;
        const MALLOC = 1 << 4;
        /// Lowering sets it for `setjmp`, `vfork` and their kin too.
        const RETURNS_TWICE = 1 << 5;
        const RETURNS_NON_NULL = 1 << 6;
        const NO_INLINE = 1 << 7;
        const ALWAYS_INLINE = 1 << 8;
        /// Declared `inline`.
        const INLINE_HINT = 1 << 9;
        const FLATTEN = 1 << 10;
        const COLD = 1 << 11;
        const HOT = 1 << 12;
        const NAKED = 1 << 13;
        const LEAF = 1 << 14;
        /// `optnone`, or `optimize("O0")`.
        const NO_OPTIMIZE = 1 << 15;
        const NO_STACK_PROTECTOR = 1 << 16;
        const STACK_PROTECT = 1 << 17;
        /// Not the library function of this name: `-fno-builtin-NAME`.
        const NO_BUILTIN = 1 << 18;
        /// `force_align_arg_pointer`.
        const REALIGN_STACK = 1 << 19;
        const NO_SANITIZE_ADDRESS = 1 << 20;
        /// Only of a call: a `new` or `delete` expression makes it, so it may go if the memory is not needed.
        const OMISSIBLE = 1 << 21;
        /// It asks for `Intrinsic::StaticChain`, and only trampolines call it.
        const STATIC_CHAIN = 1 << 30;
        /// It asks for `Intrinsic::ApplyArguments`.
        const SAVES_ARGUMENTS = 1 << 29;
    }
}
