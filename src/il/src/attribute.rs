//! Attributes as written, and the properties that they give an entity.

use bitflags::bitflags;
use portico_base::{List, Span, Stored, StoredFlags, Symbol, Token};

use crate::{ExprId, FunctionId, StringId, TypeNameId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum AttributeSyntax {
    /// `__attribute__((name))`.
    Gnu,
    /// `[[scope::name]]`.
    Standard,
    /// `_Alignas(...)`.
    Alignas,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum AttributeArgument {
    Identifier(Symbol),
    Expr(ExprId),
    Type(TypeNameId),
    /// One token of the arguments of an unknown attribute.
    Token(Token),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Attribute {
    pub syntax: AttributeSyntax,
    pub scope: Option<Symbol>,
    /// As written, with any underscores.
    pub name: Symbol,
    pub arguments: List<AttributeArgument>,
    pub span: Span,
}

bitflags! {
    /// Named after the attributes that set them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct Traits: u64 {
        const ALWAYS_INLINE = 1;
        const ARTIFICIAL = 1 << 1;
        const COLD = 1 << 2;
        const COMMON = 1 << 3;
        const CONST = 1 << 4;
        const DEPRECATED = 1 << 5;
        const FLATTEN = 1 << 6;
        const GNU_INLINE = 1 << 7;
        const HOT = 1 << 8;
        const LEAF = 1 << 9;
        const MALLOC = 1 << 10;
        const MAY_ALIAS = 1 << 11;
        const MS_STRUCT = 1 << 12;
        const NAKED = 1 << 13;
        const NO_COMMON = 1 << 14;
        const NO_INLINE = 1 << 15;
        /// No conclusion about the function crosses a call of it.
        const NO_IPA = 1 << 16;
        const NO_RETURN = 1 << 17;
        const NO_STACK_PROTECTOR = 1 << 18;
        const NO_THROW = 1 << 19;
        const NO_DISCARD = 1 << 20;
        /// `optimize("O0")`.
        const NO_OPTIMIZE = 1 << 21;
        const PACKED = 1 << 22;
        const PURE = 1 << 23;
        const RETAIN = 1 << 24;
        const RETURNS_NONNULL = 1 << 25;
        const RETURNS_TWICE = 1 << 26;
        const STACK_PROTECT = 1 << 27;
        const TRANSPARENT_UNION = 1 << 28;
        const UNAVAILABLE = 1 << 29;
        const UNUSED = 1 << 30;
        const USED = 1 << 31;
        const WEAK = 1 << 32;
        /// Every pointer parameter is non-null; otherwise see `Properties::nonnull`.
        const ALL_NONNULL = 1 << 33;
        const FORCE_ALIGN_ARG_POINTER = 1 << 34;
        const NO_PLT = 1 << 35;
        /// `optimize("wrapv")`.
        const WRAPPING_OVERFLOW = 1 << 36;
        /// `optimize("no-strict-aliasing")`.
        const NO_STRICT_ALIASING = 1 << 37;
        const NO_UNIQUE_ADDRESS = 1 << 38;
        const NO_SANITIZE_ADDRESS = 1 << 48;
        /// `exclude_from_explicit_instantiation`.
        const ALWAYS_IMPLICIT = 1 << 61;
        /// The two forms of `scalar_storage_order`.
        const BIG_ENDIAN = 1 << 62;
        const LITTLE_ENDIAN = 1 << 63;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Visibility {
    Default,
    Protected,
    Hidden,
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum TlsModel {
    GlobalDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

/// Defines a symbol by the link name of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Indirection {
    Alias(Symbol),
    /// A local name for a weak reference.
    WeakRef(Symbol),
    /// Resolved at load time by the named function.
    IFunc(Symbol),
}

/// The priority of a constructor or destructor that names none.
pub const DEFAULT_PRIORITY: u16 = 65535;

/// The properties that few entities have.
#[derive(Clone, Debug, Default, Stored)]
pub struct Details {
    /// Replaces the name as link name. `__builtin_memcpy` has `memcpy` here.
    pub asm_label: Option<Symbol>,
    pub section: Option<Symbol>,
    pub indirection: Option<Indirection>,
    pub visibility: Option<Visibility>,
    pub tls_model: Option<TlsModel>,
    /// For a variable, its `init_priority`.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    /// Called with the variable's address when its scope is left.
    pub cleanup: Option<FunctionId>,
    /// For a nested function of GNU C, the function whose body declares it.
    pub enclosing_function: Option<FunctionId>,
    /// The comma-separated text of `target`.
    pub target: Option<Symbol>,
    /// The parameters, counted from 0, whose product is the size of the result.
    pub alloc_size: Option<(u32, Option<u32>)>,
    /// The message of `deprecated` or `unavailable`.
    pub message: Option<StringId>,
    /// The reason that `nodiscard` gives.
    pub reason_to_use: Option<StringId>,
    /// `error` and `warning`: reported if a call survives optimisation.
    pub call_error: Option<StringId>,
    pub call_warning: Option<StringId>,
    /// The `name@version` texts of `symver`.
    pub versions: Vec<Symbol>,
    /// The names of `abi_tag`.
    pub abi_tags: Vec<Symbol>,
    /// The typedef name that an unnamed class or enumeration has for linkage.
    pub linkage_name: Option<Symbol>,
    /// How many came before it in its function or scope: of local entities with its name, of closure
    /// types, or of unnamed types.
    pub discriminator: u32,
    /// The variable or member in whose initialiser a closure type stands, outside any function.
    pub context: Option<crate::Entity>,
    /// For a template parameter object, a list of the one argument that it holds.
    pub argument: Option<crate::ArgumentsId>,
}

#[derive(Clone, Debug, Default, Stored)]
pub struct Properties {
    pub traits: Traits,
    /// The strictest of its `aligned` and `_Alignas`.
    pub align: Option<u32>,
    /// Bit `n` is set if parameter `n`, counted from 0, is never null.
    pub nonnull: u32,
    /// In C++, the scope that it is a member of: never one of template parameters.
    pub scope: Option<crate::ScopeId>,
    pub access: crate::Access,
    pub marks: crate::Marks,
    pub specialization: Option<crate::Specialization>,
    details: Option<Box<Details>>,
}

static NO_DETAILS: Details = Details {
    asm_label: None,
    section: None,
    indirection: None,
    visibility: None,
    tls_model: None,
    constructor: None,
    destructor: None,
    cleanup: None,
    enclosing_function: None,
    target: None,
    alloc_size: None,
    message: None,
    reason_to_use: None,
    call_error: None,
    call_warning: None,
    versions: Vec::new(),
    abi_tags: Vec::new(),
    linkage_name: None,
    discriminator: 0,
    context: None,
    argument: None,
};

impl Properties {
    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    #[inline]
    pub fn is(&self, marks: crate::Marks) -> bool {
        self.marks.intersects(marks)
    }

    #[inline]
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}
