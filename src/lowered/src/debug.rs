//! What a debugger is told. Lowering fills these in only when debug information is wanted.

use portico_base::{List, Symbol};

use crate::{BitField, DebugTypeId, GlobalId, LocalId, LocationId};

/// Counts start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name as the compiler was given it.
    pub file: Symbol,
    pub line: u32,
    pub column: u32,
}

/// A type as the source has it. `None` in place of an id is `void`. Cycles pass through a `Record`: push it
/// without members, and fill them in afterwards. A `scope` is the `Namespace` or `Record` that declares it.
#[derive(Clone, Copy, Debug)]
pub enum DebugType {
    Base {
        name: Symbol,
        encoding: Encoding,
        size: u64,
    },
    Pointer(Option<DebugTypeId>),
    Reference {
        to: Option<DebugTypeId>,
        is_rvalue: bool,
    },
    MemberPointer {
        class: DebugTypeId,
        member: Option<DebugTypeId>,
        size: u64,
    },
    /// `std::nullptr_t`.
    Null,
    /// No type, but a scope of them.
    Namespace {
        name: Symbol,
        scope: Option<DebugTypeId>,
        is_inline: bool,
    },
    Qualified(Qualifier, Option<DebugTypeId>),
    Typedef {
        name: Symbol,
        scope: Option<DebugTypeId>,
        ty: Option<DebugTypeId>,
        location: Option<LocationId>,
    },
    /// `size` is 0 where it is not constant.
    Array {
        element: DebugTypeId,
        count: DebugCount,
        size: u64,
    },
    Vector {
        element: DebugTypeId,
        count: u32,
        size: u64,
    },
    /// `members` is `None` for an incomplete type. The name may be empty, here and below.
    Record {
        name: Symbol,
        scope: Option<DebugTypeId>,
        is_union: bool,
        size: u64,
        members: Option<List<DebugMember>>,
        methods: List<DebugMethod>,
        template_arguments: List<DebugArgument>,
        location: Option<LocationId>,
    },
    /// `underlying` is `None` for an incomplete type.
    Enum {
        name: Symbol,
        scope: Option<DebugTypeId>,
        underlying: Option<DebugTypeId>,
        size: u64,
        enumerators: List<Enumerator>,
        location: Option<LocationId>,
    },
    Function {
        result: Option<DebugTypeId>,
        parameters: List<DebugTypeId>,
        is_variadic: bool,
        is_prototyped: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Bool,
    Signed,
    Unsigned,
    SignedChar,
    UnsignedChar,
    Float,
    ComplexFloat,
    ComplexInt,
    /// A code unit of UTF-16 or UTF-32.
    Unicode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Copy, Debug)]
pub enum DebugCount {
    Unknown,
    Fixed(u64),
    /// The integer local that holds the number of elements. It needs no description of its own.
    Variable(LocalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Field,
    /// One that the source does not show.
    Hidden,
    Base,
    /// Its `offset` says how far before the address point the object's table holds the real one.
    VirtualBase,
}

#[derive(Clone, Copy, Debug)]
pub struct DebugMember {
    pub kind: MemberKind,
    pub name: Symbol,
    pub ty: DebugTypeId,
    /// As in [`crate::Field`].
    pub offset: u64,
    pub bits: Option<BitField>,
    pub location: Option<LocationId>,
}

/// The declaration of a member function.
#[derive(Clone, Copy, Debug)]
pub struct DebugMethod {
    pub name: Symbol,
    /// Empty for a constructor or destructor, which has several.
    pub link_name: Symbol,
    /// A `Function`. With `has_this`, that is its first parameter.
    pub ty: DebugTypeId,
    pub has_this: bool,
    /// The source does not show it.
    pub is_implicit: bool,
    /// For a virtual function, its place in the class's table, in pointers from the address point.
    pub slot: Option<u32>,
    pub location: Option<LocationId>,
}

/// An argument of the template that a class or function was made from. A pack is its elements, without names.
#[derive(Clone, Copy, Debug)]
pub struct DebugArgument {
    pub name: Symbol,
    /// The argument, or else its type; `None` for void and for a template.
    pub ty: Option<DebugTypeId>,
    pub is_type: bool,
    /// `None` unless it is an integer.
    pub value: Option<i128>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub name: Symbol,
    pub value: i128,
}

/// Describes a local, under the local's name. Its scope is the block that lists it, or else the function.
#[derive(Clone, Copy, Debug)]
pub struct DebugVariable {
    pub ty: DebugTypeId,
    pub location: Option<LocationId>,
    /// The local holds the variable's address: an array of variable length.
    pub is_indirect: bool,
}

/// Describes a function or variable that is defined here.
#[derive(Clone, Copy, Debug)]
pub struct DebugGlobal {
    /// The name in the source.
    pub name: Symbol,
    pub ty: DebugTypeId,
    pub scope: Option<DebugTypeId>,
    /// The function that holds a static local.
    pub function: Option<GlobalId>,
    /// Which of the methods of `scope` it defines.
    pub method: Option<u32>,
    pub template_arguments: List<DebugArgument>,
}
