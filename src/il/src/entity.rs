//! Entities: what all the declarations of one name add up to.

use bitflags::bitflags;
use portico_base::{List, Pos, Stored, StoredFlags, Symbol, define_ids};

use crate::{Builtin, DeclId, DeclarationId, ExprId, Properties, StmtId, TypeId};

define_ids! {
    pub struct ScopeId;
    pub struct VariableId;
    pub struct FunctionId;
    pub struct TypedefId;
    pub struct RecordId;
    pub struct FieldId;
    pub struct EnumId;
    pub struct EnumeratorId;
    pub struct LabelId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Stored)]
pub enum Entity {
    /// Stands for a name whose declaration was in error, so that its uses draw no more messages.
    Error,
    Variable(VariableId),
    Function(FunctionId),
    Typedef(TypedefId),
    Record(RecordId),
    Field(FieldId),
    Enum(EnumId),
    Enumerator(EnumeratorId),
    Namespace(crate::NamespaceId),
    Template(crate::TemplateId),
    TemplateParameter(crate::TemplateParameterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum ScopeKind {
    File,
    /// Parameters: of a prototype, or of a definition and then shared with its outermost block.
    Parameters,
    Block,
    Record(RecordId),
    Namespace(crate::NamespaceId),
    Enum(EnumId),
    TemplateParameters,
    /// The parameters and outermost block of a C++ function's definition.
    Function(FunctionId),
}

/// Only scopes that declare something, and those around them, are recorded.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Linkage {
    None,
    Internal,
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Duration {
    Automatic,
    Static,
    Thread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum VariableKind {
    Ordinary,
    Parameter,
    /// The unnamed object of a compound literal.
    CompoundLiteral,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Stored)]
pub enum Definition {
    /// Defined in another unit, if at all.
    Elsewhere,
    Tentative,
    Here,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct VariableFlags: u8 {
        /// With an asm label, the label names the machine register.
        const REGISTER = 1;
        const CONSTEXPR = 1 << 1;
        /// Named in some expression, evaluated or not.
        const REFERENCED = 1 << 2;
        /// A jump enters its scope past its declaration, so its lifetime starts with its block.
        const BYPASSED = 1 << 3;
        /// An automatic variable that the body of a nested function names.
        const CAPTURED = 1 << 7;
    }
}

#[derive(Clone, Debug, Stored)]
pub struct Variable {
    pub name: Option<Symbol>,
    /// Of its definition, or else of its first declaration.
    pub pos: Pos,
    /// The composite of all its declarations, completed by its initialiser.
    pub ty: TypeId,
    pub kind: VariableKind,
    pub duration: Duration,
    pub linkage: Linkage,
    pub definition: Definition,
    pub flags: VariableFlags,
    /// A value of the variable's type, an [`Aggregate`](crate::Aggregate), or a string literal for an
    /// array (cut or padded with zeros to fit). Never `Braces`. In C++ it is a full-expression, and
    /// need not be constant; for a reference it is a glvalue; a prvalue of class type is evaluated in
    /// place. A variable with a destructor is destroyed at the end of its lifetime.
    pub init: Option<ExprId>,
    /// The function whose body declares it, unless it has linkage.
    pub owner: Option<FunctionId>,
    pub latest: Option<DeclId>,
    pub properties: Properties,
}

#[derive(Clone, Debug, Stored)]
pub struct Function {
    pub name: Symbol,
    /// Of its definition, or else of its first declaration.
    pub pos: Pos,
    /// The composite of all its declarations.
    pub ty: TypeId,
    pub linkage: Linkage,
    pub is_inline: bool,
    /// The body is only for inlining, and defines no symbol: a C99 inline definition, or GNU `extern inline`.
    pub is_inline_only: bool,
    /// Named in some expression, evaluated or not.
    pub is_referenced: bool,
    pub builtin: Option<Builtin>,
    /// A builtin that is also a library function: it may be called by its link name like any other.
    pub is_in_library: bool,
    pub body: Option<Body>,
    /// In a C++ unit, for all but builtins.
    pub method: Option<Box<crate::Method>>,
    /// `None` for a builtin that the program never declares.
    pub latest: Option<DeclId>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Body {
    pub decl: DeclId,
    /// A prototyped function type for what callers pass. In an old-style definition its parameter
    /// types may differ from those of `parameters`, and the values are converted on entry.
    pub passed_as: TypeId,
    pub parameters: List<VariableId>,
    /// The declarations between an old-style parameter list and the body.
    pub old_style_declarations: List<DeclarationId>,
    pub block: StmtId,
    pub labels: List<LabelId>,
    /// `None` in a template.
    pub coroutine: Option<crate::CoroutineId>,
}

#[derive(Clone, Debug, Stored)]
pub struct Typedef {
    pub name: Symbol,
    pub pos: Pos,
    pub underlying: TypeId,
    /// The type written as this name.
    pub ty: TypeId,
    pub latest: Option<DeclId>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum TagKind {
    Struct,
    Union,
    Enum,
}

impl TagKind {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Union => "union",
            Self::Enum => "enum",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Completion {
    Declared,
    BeingDefined,
    Complete,
}

#[derive(Clone, Debug, Stored)]
pub struct Record {
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub kind: TagKind,
    pub ty: TypeId,
    pub completion: Completion,
    /// Unnamed bit-fields and anonymous members included.
    pub fields: List<FieldId>,
    pub members: List<DeclarationId>,
    /// The limit that `#pragma pack` puts on the alignment of members.
    pub pack: Option<u32>,
    /// The qualifiers of any member, at any depth.
    pub member_qualifiers: crate::Qualifiers,
    /// Ends in a flexible array member, or is a union that holds such a structure.
    pub is_flexible: bool,
    pub class: Option<Box<crate::Class>>,
    /// Set by layout, once complete. The size leaves out members of variable length.
    pub size: u64,
    pub align: u32,
    pub latest: Option<DeclId>,
    pub properties: Properties,
}

#[derive(Clone, Debug, Stored)]
pub struct Field {
    /// `None` for an unnamed bit-field or an anonymous structure or union.
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub ty: TypeId,
    pub record: RecordId,
    /// Its place in the record's `fields`.
    pub index: u32,
    pub bit_width: Option<u32>,
    /// Its default member initialiser, once that is known.
    pub init: Option<ExprId>,
    /// Set by layout: the unit that holds its first bit. See [`Unit::has_variable_offset`](crate::Unit).
    pub offset: u64,
    /// Set by layout: how many bits of that unit were allocated before it.
    pub bit_offset: u8,
    pub properties: Properties,
}

#[derive(Clone, Debug, Stored)]
pub struct Enum {
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub ty: TypeId,
    pub completion: Completion,
    /// The compatible integer type; `unsigned int` until it is known.
    pub underlying: TypeId,
    /// `enum E : T`, which is a complete type even without its enumerators.
    pub is_fixed: bool,
    pub enumerators: List<EnumeratorId>,
    pub latest: Option<DeclId>,
    pub properties: Properties,
}

#[derive(Clone, Debug, Stored)]
pub struct Enumerator {
    pub name: Symbol,
    pub pos: Pos,
    pub ty: TypeId,
    pub owner: EnumId,
    /// Extended from its type's width as its signedness says.
    pub value: i128,
    pub decl: DeclId,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Label {
    pub name: Symbol,
    /// Of its definition.
    pub pos: Pos,
    pub function: FunctionId,
    pub is_defined: bool,
    pub is_referenced: bool,
    pub is_address_taken: bool,
    /// A `goto` in a nested function leads here.
    pub is_nonlocal: bool,
}
