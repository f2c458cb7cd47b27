//! Declarations as they were written.

use bitflags::bitflags;
use portico_base::{List, Pos, Span, Stored, StoredFlags, Symbol, Token, define_ids};

use crate::{Attribute, Entity, ExprId, Qualifiers, ScopeId, TypeId};

define_ids! {
    pub struct DeclarationId;
    pub struct DeclId;
    pub struct SpecifiersId;
    pub struct TypeNameId;
}

/// One item of a file, block or record.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum DeclarationKind {
    /// Specifiers and any number of declarators. A function definition is one too.
    Simple {
        specifiers: SpecifiersId,
        declarators: List<DeclId>,
    },
    StaticAssert {
        condition: ExprId,
        message: Option<ExprId>,
    },
    /// File-scope `asm`, with its string literal.
    Asm(ExprId),
    Pragma(List<Token>),
    /// A lone `;`, with any attributes before it.
    Empty(List<Attribute>),
    /// One body of a namespace.
    Namespace {
        namespace: crate::NamespaceId,
        members: List<DeclarationId>,
    },
    /// `extern "C"` or `extern "C++"`, and what it covers.
    Linkage {
        is_c: bool,
        members: List<DeclarationId>,
    },
    /// `template<...>` before a declaration.
    Template {
        parameters: List<crate::TemplateParameterId>,
        declaration: DeclarationId,
    },
    /// An explicit instantiation.
    Instantiation {
        entity: Entity,
        is_extern: bool,
    },
    Using(crate::Name),
    UsingNamespace(crate::NamespaceId),
    UsingEnum(crate::EnumId),
    NamespaceAlias {
        name: Symbol,
        namespace: crate::NamespaceId,
    },
    Access(crate::Access),
    /// Variables that sema made, in the order of their initialisation: a structured binding's unnamed
    /// object and its names, or those of a range `for`.
    Variables(List<crate::VariableId>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Stored)]
pub enum StorageClass {
    #[default]
    None,
    Auto,
    Register,
    Static,
    Extern,
    Typedef,
}

impl StorageClass {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Auto => "auto",
            Self::Register => "register",
            Self::Static => "static",
            Self::Extern => "extern",
            Self::Typedef => "typedef",
        }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct SpecifierFlags: u16 {
        const INLINE = 1;
        const NORETURN = 1 << 1;
        const THREAD_LOCAL = 1 << 2;
        const CONSTEXPR = 1 << 3;
        /// `__extension__` stands before the declaration.
        const EXTENSION = 1 << 4;
        /// No type specifier was written, and `int` is understood.
        const IMPLICIT_INT = 1 << 5;
        const WROTE_SIGNED = 1 << 6;
        /// The type comes from the initialiser.
        const DEDUCED = 1 << 7;
        const VIRTUAL = 1 << 8;
        const EXPLICIT = 1 << 9;
        const FRIEND = 1 << 10;
        const MUTABLE = 1 << 11;
        const CONSTEVAL = 1 << 13;
        const CONSTINIT = 1 << 14;
        /// `__thread` or `__auto_type` was written, which differ a little from the standard keywords.
        const GNU_SPELLING = 1 << 15;
    }
}

impl SpecifierFlags {
    /// A declaration has at most one of these.
    pub const CONSTANT: Self = Self::CONSTEXPR.union(Self::CONSTEVAL).union(Self::CONSTINIT);
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Specifiers {
    pub span: Span,
    pub storage: StorageClass,
    pub flags: SpecifierFlags,
    pub ty: TypeId,
    /// The structure, union or enumeration that these specifiers declare or define.
    pub tag: Option<DeclId>,
    /// `_Alignas` is among them.
    pub attributes: List<Attribute>,
}

/// One step of a declarator. A list of them starts next to the name and ends next to the specifiers.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Derivation {
    pub kind: DerivationKind,
    pub span: Span,
    pub attributes: List<Attribute>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum DerivationKind {
    Parentheses,
    Pointer(Qualifiers),
    Reference {
        is_rvalue: bool,
    },
    MemberPointer {
        class: TypeId,
        qualifiers: Qualifiers,
    },
    /// What follows the parameters of the `Function` before it in the list, in C++.
    FunctionTail {
        form: crate::SignatureForm,
        result: Option<TypeId>,
    },
    Array {
        size: Option<ExprId>,
        qualifiers: Qualifiers,
        is_static: bool,
        is_star: bool,
    },
    /// `(void)` has a prototype and no parameters.
    Function {
        parameters: List<DeclId>,
        is_variadic: bool,
        has_prototype: bool,
        scope: Option<ScopeId>,
    },
}

/// One declaration of one entity: a declarator, a parameter, a tag or an enumerator.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Decl {
    pub entity: Entity,
    pub name: Option<Symbol>,
    /// Of the name, or of where it would stand.
    pub pos: Pos,
    pub span: Span,
    pub scope: ScopeId,
    /// As this declaration alone gives it.
    pub ty: TypeId,
    /// `None` for tags, enumerators, names in an identifier list and implicit declarations.
    pub specifiers: Option<SpecifiersId>,
    pub derivations: List<Derivation>,
    pub attributes: List<Attribute>,
    pub asm_label: Option<ExprId>,
    /// As written: an initialiser, the width of a bit-field or the value of an enumerator.
    pub value: Option<ExprId>,
    /// The declaration of the same entity before this one.
    pub previous: Option<DeclId>,
    pub is_definition: bool,
    /// Made by a call of an undeclared function.
    pub is_implicit: bool,
}

/// A type written in a cast, `sizeof` and the like.
#[derive(Clone, Copy, Debug, Stored)]
pub struct TypeName {
    pub ty: TypeId,
    pub specifiers: SpecifiersId,
    pub derivations: List<Derivation>,
    pub span: Span,
}
