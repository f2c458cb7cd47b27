//! What C++ adds to entities: namespaces, classes and member functions.

use bitflags::bitflags;
use portico_base::{List, Pos, Stored, StoredFlags, Symbol, define_ids};

use crate::{BinaryOp, ExprId, FieldId, FunctionId, RecordId, ScopeId, TypeId, VariableId};

define_ids! {
    pub struct NamespaceId;
}

#[derive(Clone, Debug, Stored)]
pub struct Namespace {
    pub name: Option<Symbol>,
    pub pos: Pos,
    /// The scope of its members.
    pub scope: ScopeId,
    /// `Marks::INLINE` for an inline namespace.
    pub properties: crate::Properties,
}

/// Ordered from the most open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Stored)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

bitflags! {
    /// What C++ says of an entity.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct Marks: u32 {
        /// Part of a template. It is only a pattern: nothing is laid out, evaluated or emitted for it.
        const TEMPLATED = 1;
        /// Of a variable or namespace; a function has `is_inline`.
        const INLINE = 1 << 1;
        /// Of a function; a variable has a flag.
        const CONSTEXPR = 1 << 2;
        /// Declared so, or by overriding.
        const VIRTUAL = 1 << 3;
        const PURE_VIRTUAL = 1 << 4;
        const FINAL = 1 << 5;
        const DELETED = 1 << 6;
        const DEFAULTED = 1 << 7;
        const EXPLICIT = 1 << 8;
        /// A member function that takes `this`.
        const HAS_THIS = 1 << 9;
        const MUTABLE = 1 << 10;
        /// C language linkage: the name is not mangled.
        const EXTERN_C = 1 << 11;
        /// Declared by the compiler.
        const IMPLICIT = 1 << 12;
        /// A special member that does nothing, or only copies the object's bytes (for an assignment,
        /// without its tail padding). It is never called by name, and has a body only if its address is taken.
        const TRIVIAL = 1 << 13;
        /// `enum class`.
        const SCOPED = 1 << 14;
        /// Made from a template, or a member of something that is: any unit may define it.
        const INSTANTIATED = 1 << 15;
        /// `template class X<T>;`: this unit must define it, used or not.
        const INSTANTIATED_HERE = 1 << 16;
        /// `extern template`: another unit defines it, though a body may be here for inlining.
        const INSTANTIATED_ELSEWHERE = 1 << 17;
        /// `template<>`.
        const SPECIALIZED = 1 << 18;
        /// A special member that is neither implicit nor defaulted or deleted where first declared.
        const USER_PROVIDED = 1 << 19;
        /// The local variable that every `return` in its scope returns: it can live in the result.
        const RETURNED = 1 << 20;
        /// Written with the keyword `class`.
        const CLASS_KEY = 1 << 21;
        /// Odr-used: it has been, or will be, defined if this unit can.
        const USED = 1 << 22;
        /// Has been given a body or an initialiser, which may not have been read or made yet.
        const DEFINED = 1 << 23;
        /// A function parameter pack, in a pattern.
        const PACK = 1 << 24;
        /// A closure type that no other unit can name.
        const UNIT_LOCAL = 1 << 28;
        /// The variable that is the pattern of a concept. Its declaration's value is the constraint.
        const CONCEPT = 1 << 29;
        /// An immediate function, which is `CONSTEXPR` too. No code is emitted for it.
        const CONSTEVAL = 1 << 30;
        const CONSTINIT = 1 << 31;
    }
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Base {
    /// A class type, unless the class is a pattern.
    pub ty: TypeId,
    pub pos: Pos,
    pub access: Access,
    pub is_virtual: bool,
}

bitflags! {
    /// Known once the class is complete.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct ClassFacts: u32 {
        /// Declares or inherits a virtual function.
        const POLYMORPHIC = 1;
        const HAS_VIRTUAL_BASES = 1 << 1;
        const ABSTRACT = 1 << 2;
        /// As `std::is_empty` says.
        const EMPTY = 1 << 3;
        const AGGREGATE = 1 << 4;
        const STANDARD_LAYOUT = 1 << 5;
        /// A POD by the rules of C++03, whose tail padding is never reused (Itanium ABI 1.1).
        const POD_FOR_LAYOUT = 1 << 6;
        /// Non-trivial for the purposes of calls: passed and returned by address.
        const PASSED_BY_ADDRESS = 1 << 7;
        const TRIVIAL_DEFAULT_CONSTRUCTOR = 1 << 8;
        const TRIVIAL_COPY_CONSTRUCTOR = 1 << 9;
        const TRIVIAL_MOVE_CONSTRUCTOR = 1 << 10;
        const TRIVIAL_COPY_ASSIGNMENT = 1 << 11;
        const TRIVIAL_MOVE_ASSIGNMENT = 1 << 12;
        const TRIVIAL_DESTRUCTOR = 1 << 13;
        const HAS_MUTABLE_MEMBER = 1 << 14;
        /// An anonymous union or structure. Its owner's special members see to its members.
        const ANONYMOUS = 1 << 15;
    }
}

/// Every record of a C++ unit has one.
#[derive(Clone, Debug, Stored)]
pub struct Class {
    /// The scope of its members.
    pub scope: ScopeId,
    /// The direct bases, as declared.
    pub bases: Vec<Base>,
    /// Direct and indirect, in the order in which they are constructed.
    pub virtual_bases: Vec<RecordId>,
    /// Its virtual functions in the order of declaration; an implicit destructor comes last.
    pub virtual_functions: Vec<FunctionId>,
    pub facts: ClassFacts,
    /// Declared on demand, but always if it is virtual or if code may have to destroy an object of
    /// the class with a destructor that is not trivial.
    pub destructor: Option<FunctionId>,
    /// What a virtual destructor calls, when it also deletes. A second parameter is the size.
    pub operator_delete: Option<FunctionId>,
    /// The call operator of a closure type; for a generic lambda, that of its pattern.
    pub lambda: Option<FunctionId>,
    /// Set by layout, once complete.
    pub layout: ClassLayout,
}

/// Where the parts of a class lie (Itanium ABI 2.4).
#[derive(Clone, Debug, Default, Stored)]
pub struct ClassLayout {
    /// One for each of [`Class::bases`]; that of a virtual base holds only in a complete object.
    pub base_offsets: Vec<u64>,
    /// One for each of [`Class::virtual_bases`], in a complete object.
    pub virtual_base_offsets: Vec<u64>,
    /// The base whose virtual table pointer it shares, and whether that base is virtual.
    pub primary_base: Option<(RecordId, bool)>,
    /// The size and alignment as a base class: without virtual bases and reusable tail padding.
    pub base_size: u64,
    pub base_align: u32,
    /// The size of a complete object without reusable tail padding; 0 for an empty class.
    pub data_size: u64,
    /// The alignment before any attribute on the class itself.
    pub natural_align: u32,
    /// The size of the largest empty class in it, itself included.
    pub largest_empty: u64,
    /// It starts with a virtual table pointer.
    pub is_dynamic: bool,
    pub is_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Operator {
    New {
        is_array: bool,
    },
    Delete {
        is_array: bool,
    },
    /// With one operand, `Add`, `Subtract`, `Multiply` and `BitAnd` are the unary operators.
    Binary(BinaryOp),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>),
    Not,
    Complement,
    Step {
        is_increment: bool,
    },
    Arrow,
    ArrowStar,
    Call,
    Index,
    CoAwait,
}

impl Operator {
    pub fn name(self) -> String {
        let symbol = match self {
            Self::New { is_array: false } => " new",
            Self::New { is_array: true } => " new[]",
            Self::Delete { is_array: false } => " delete",
            Self::Delete { is_array: true } => " delete[]",
            Self::Binary(op) => op.spelling(),
            Self::Assign(op) => return format!("operator{}=", op.map_or("", BinaryOp::spelling)),
            Self::Not => "!",
            Self::Complement => "~",
            Self::Step { is_increment: true } => "++",
            Self::Step { is_increment: false } => "--",
            Self::Arrow => "->",
            Self::ArrowStar => "->*",
            Self::Call => "()",
            Self::Index => "[]",
            Self::CoAwait => " co_await",
        };
        format!("operator{symbol}")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Stored)]
pub enum FunctionKind {
    #[default]
    Ordinary,
    /// Its type has a void result, like a destructor's.
    Constructor,
    Destructor,
    /// To its result type.
    Conversion,
    Operator(Operator),
    /// A literal operator, with its suffix.
    Literal(Symbol),
    /// A deduction guide; never emitted.
    Guide,
}

/// What a function of a C++ unit has besides.
#[derive(Clone, Debug, Default, Stored)]
pub struct Method {
    pub kind: FunctionKind,
    /// As declared. The `init` of each is its default argument, once that is known.
    pub parameters: List<VariableId>,
    /// For a constructor with a body: all that is initialised before it, written or not, in order.
    /// What is left out is left uninitialised.
    pub initializers: List<MemberInit>,
    /// The virtual functions of bases, at any distance, that it overrides.
    pub overrides: Vec<FunctionId>,
    /// The constructor of a base that this implicit one stands for.
    pub inherits: Option<FunctionId>,
    /// Its `throw(...)`, before C++17.
    pub allowed_exceptions: Option<AllowedExceptions>,
    /// Its trailing requires-clause, as written: an instance has that of its pattern.
    pub constraint: Option<ExprId>,
    /// Likewise the operand of `explicit(...)`, while it waits for template arguments or for a use.
    pub explicit_condition: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct AllowedExceptions {
    /// As written. Any other exception goes to `std::unexpected`.
    pub types: crate::ArgumentsId,
    /// Throws a `std::bad_exception`, if one is allowed, in place of another that `std::unexpected` throws.
    pub replacement: Option<crate::StmtId>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum InitTarget {
    /// A direct base that is not virtual.
    Base(RecordId),
    /// Initialised only by the constructor of a complete object.
    VirtualBase(RecordId),
    /// A member, after the anonymous members that lead to it.
    Field(List<FieldId>),
    /// The whole object, by another constructor.
    Delegate,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct MemberInit {
    pub target: InitTarget,
    /// A full-expression, of the same forms as [`Variable::init`](crate::Variable::init).
    pub value: ExprId,
    pub is_written: bool,
}
