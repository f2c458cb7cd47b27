//! Expressions. An operand that is used for its value has had every conversion made explicit.
//!
//! In C++:
//! - a name or member of reference type, and a call that returns one, is a glvalue of the type
//!   referred to; where a reference is initialised, passed or returned, the operand is a glvalue;
//! - a prvalue of class or array type has no object of its own: it initialises the variable, member,
//!   parameter, result or [`ExprKind::Materialize`] that it stands in, through any `Paren`, `NamedCast`,
//!   `Conditional` or comma. An argument of class type is destroyed by the caller, with the temporaries;
//! - assignments and prefix steps are lvalues; `Conditional` and comma may be glvalues, and a branch
//!   may be a `Throw`; conditions are converted to `bool`, and comparisons give one;
//! - one node may be shared by several functions, or stand twice in one (a default argument).

use bitflags::bitflags;
use portico_base::{List, Pos, Stored, StoredFlags, Symbol, Token, define_ids};

use crate::{Attribute, EnumeratorId, FieldId, FunctionId, LabelId, StmtId, TypeId, TypeNameId, VariableId};

define_ids! {
    pub struct ExprId;
    pub struct StringId;
    pub struct FloatId;
    pub struct BigIntId;
    pub struct AggregateId;
    pub struct GenericId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Category {
    /// A value. It may be a structure, or an array inside one, that lives in a temporary.
    Rvalue,
    /// Designates an object or a function.
    Lvalue,
    /// Designates an object that may be moved from.
    Xvalue,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct ExprFlags: u16 {
        /// Not written in the source.
        const IMPLICIT = 1;
        /// The value of a range designator that was later split: several elements share it, and it
        /// is evaluated once. So is the array that an `ArrayLoop` copies, as a `Rebind`, before the loop.
        const SHARED = 1 << 1;
        /// `__extension__` stands before it.
        const EXTENSION = 1 << 2;
        /// A `MemberCall` that goes through the virtual table.
        const VIRTUAL = 1 << 3;
        /// A call written as an operator. For an assignment, the right operand is evaluated first.
        const OPERATOR = 1 << 4;
        /// A `Construct` whose object is first set to zero.
        const ZEROED = 1 << 5;
        /// The value of an `Element` that is evaluated anew for each of its `count`.
        const EACH = 1 << 6;
        /// A `Pattern` that names a parameter pack outside any expansion.
        const PACK = 1 << 7;
        /// Its result is wanted only for its type, as in `decltype`.
        const DECLTYPE = 1 << 8;
        /// The condition of `if constexpr`, which was found true, or false, and is not evaluated again.
        const KNOWN_TRUE = 1 << 11;
        const KNOWN_FALSE = 1 << 12;
        /// A comparison that is made of `==` or `<=>`, perhaps with the operands reversed.
        const REWRITTEN = 1 << 13;
        /// An `Aggregate` from a list in parentheses, which extends the life of no temporary.
        const PARENTHESIZED = 1 << 14;
        /// A `ToVoid` that stands for a pseudo-destructor, and ends the lifetime of its operand.
        const DESTROYS = 1 << 15;
    }
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    /// Of the operator, the member's name or the first token: where a message points.
    pub pos: Pos,
    /// Of the last token. [`Unit::span_of`](crate::Unit::span_of) finds the first.
    pub last: Pos,
    pub category: Category,
    pub flags: ExprFlags,
}

const _: () = assert!(size_of::<Expr>() == 32);

#[derive(Clone, Copy, Debug, Stored)]
pub enum ExprKind {
    Error,
    /// An integer constant, or `true` or `false`.
    Integer {
        value: u64,
        spelling: Symbol,
    },
    /// A bit-precise constant past 64 bits.
    BigInteger {
        value: BigIntId,
        spelling: Symbol,
    },
    Character {
        value: i64,
        spelling: Symbol,
    },
    /// The constant's bits, in the format of its type.
    Float {
        bits: FloatId,
        spelling: Symbol,
    },
    /// The complex value `0 + operand i`.
    Imaginary(ExprId),
    String(StringId),
    /// `__func__` and its GNU spellings: a static array of `const char`.
    FunctionName {
        string: StringId,
        spelling: Symbol,
    },
    NullPtr,
    Variable(VariableId),
    Function(FunctionId),
    Enumerator(EnumeratorId),
    /// `&&label`.
    LabelAddress(LabelId),
    Paren(ExprId),
    Convert {
        conversion: Conversion,
        operand: ExprId,
    },
    Cast {
        conversion: Conversion,
        operand: ExprId,
        type_name: TypeNameId,
    },
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `++` and `--`, as if by `+= 1`.
    Step {
        target: ExprId,
        is_increment: bool,
        is_postfix: bool,
    },
    /// See [`BinaryOp`] for the operands' types.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// `value` has the target's type, without qualifiers.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// The target's value is converted to `computation` (or stays real, if only `value` is complex),
    /// combined with `value` as by `Binary`, and converted back.
    CompoundAssign {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        computation: TypeId,
    },
    /// The condition is any scalar; both branches have the result's type. In C++ it may also be a vector of
    /// -1 and 0 as large as the result: then both branches are evaluated, and it chooses each lane.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// `first ?: otherwise`. `first` is evaluated once, and then converted to the result's type.
    OrElse {
        first: ExprId,
        otherwise: ExprId,
    },
    /// `callee` is a pointer to a function. For a [`Builtin`](crate::Builtin) that takes operands of
    /// any type, its signature says nothing, and the operands and the result are as documented there.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    /// One operand is a pointer and the other an integer; or `left` is a vector, as lvalue or rvalue.
    Index {
        left: ExprId,
        right: ExprId,
    },
    /// With an arrow, `base` is a pointer. An anonymous member on the way is an implicit `Member`.
    Member {
        base: ExprId,
        field: FieldId,
        is_arrow: bool,
    },
    /// The operand is evaluated only by `sizeof` of a variable length array.
    Measure {
        what: Measure,
        operand: Operand,
    },
    /// `path` starts at the named type; it has `Field` and `Index` steps, anonymous members included.
    Offsetof {
        type_name: TypeNameId,
        path: List<Designator>,
    },
    TypesCompatible {
        left: TypeNameId,
        right: TypeNameId,
        value: bool,
    },
    /// `__builtin_has_attribute`, with its one attribute.
    HasAttribute {
        query: AttributeQueryId,
        value: bool,
    },
    /// `_Generic`; it is `chosen` in every respect.
    Generic {
        selection: GenericId,
        chosen: ExprId,
    },
    /// `__builtin_choose_expr`; it is the chosen operand in every respect.
    Choose {
        condition: ExprId,
        first: ExprId,
        second: ExprId,
        chose_first: bool,
    },
    /// A call of a builtin that sema answers, such as `__builtin_LINE()`; only `meaning` is evaluated.
    Answered {
        call: ExprId,
        meaning: ExprId,
    },
    /// Each evaluation initialises the variable, if it is automatic.
    CompoundLiteral {
        variable: VariableId,
        type_name: TypeNameId,
        braces: ExprId,
    },
    /// `({ ... })`. Unless its type is void, the block ends in an expression statement with its value.
    Statements(StmtId),
    /// `list` is a pointer to the state: the address of a `va_list`, or of its element if it is an array.
    VaArg {
        list: ExprId,
        type_name: TypeNameId,
    },
    /// `__builtin_convertvector`: converts each lane.
    /// To a vector; or to the record that stands for a vector of `bool`, whose one member has a bit for each lane.
    ConvertVector {
        operand: ExprId,
        type_name: TypeNameId,
    },
    /// An initialiser list as written. It has no type, and is never evaluated.
    Braces(List<InitItem>),
    /// An initialiser for an array, structure, union, vector or complex number.
    Aggregate(AggregateId),
    /// The value of `{}` for a scalar. In C++, any zero-initialised object: a pointer to member is null.
    Zero,

    This,
    /// A call of a function that takes `this`, destructors included. The first argument is the
    /// object: a glvalue of the function's own class.
    MemberCall {
        function: FunctionId,
        arguments: List<ExprId>,
    },
    /// The first argument is the object: a glvalue of the pointer's class.
    MemberPointerCall {
        pointer: ExprId,
        arguments: List<ExprId>,
    },
    /// `object .* pointer`, for a data member. The object is a glvalue of the pointer's class.
    MemberPointerAccess {
        object: ExprId,
        pointer: ExprId,
    },
    /// `&C::member`, for a field or a function that takes `this`.
    MemberAddress(crate::Entity),
    /// Initialises an object of class type, or each element of an array of them.
    Construct {
        constructor: FunctionId,
        arguments: List<ExprId>,
    },
    /// In an inheriting constructor: calls the base's constructor with this one's own parameters.
    InheritedConstruct(FunctionId),
    /// A temporary that `value` initialises. It is destroyed at the end of its full-expression, or
    /// else lives as long as the variable `extended_by`, with the same storage duration.
    Materialize {
        value: ExprId,
        extended_by: Option<VariableId>,
    },
    /// A cast as written; it is its operand, which holds the conversions, in every respect.
    NamedCast {
        style: crate::CastStyle,
        operand: ExprId,
    },
    /// The default initialiser of a member. In it, `This` is the object being initialised.
    DefaultMemberInit(FieldId),
    /// With an array type, initialises each element by `each`; with type void, only evaluates `each`
    /// `count` times.
    ArrayLoop {
        each: ExprId,
        count: u64,
    },
    /// The `size_t` index of an `ArrayLoop`: the innermost for 0, and so on outwards.
    LoopIndex(u32),
    New(NewId),
    Delete(DeleteId),
    /// The operand initialises the exception object, and has its type. Without one, this rethrows.
    Throw(Option<ExprId>),
    /// In the initialiser of a handler's variable: the exception, an lvalue of the handler's type.
    Caught,
    /// Of `ty`; or, with an operand, of the dynamic type of that glvalue of polymorphic class type.
    Typeid {
        ty: TypeId,
        operand: Option<ExprId>,
    },
    /// A closure object: `init` is the `Aggregate` of its captures. In the call operator, a captured
    /// variable is a `Member` of `This`; a constant of an enclosing function may be named directly.
    Lambda {
        init: ExprId,
    },
    /// `noexcept`, `sizeof...`, a type trait, a concept-id, `requires`, or `sizeof` of a type: a question that
    /// sema answers.
    Query {
        written: crate::PatternId,
        value: u64,
    },
    /// An expression in a template that involves its parameters or its entities.
    Pattern(crate::PatternId),
    /// A `Name` or `Member` for one or more functions, until its use chooses one; or a list in
    /// `Braces` or `Parentheses`, until it initialises something. Neither is ever evaluated.
    Unresolved(crate::PatternId),
    /// `co_await`, `co_yield`, or one of the two suspensions that every coroutine has.
    Await(crate::AwaitId),
    /// In the calls that an `Await` makes: its awaiter, as an lvalue.
    Awaiter,
}

define_ids! {
    pub struct AttributeQueryId;
    pub struct NewId;
    pub struct DeleteId;
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct New {
    /// For an array, the type of its elements.
    pub ty: TypeId,
    /// The number of elements, as a `size_t`.
    pub count: Option<ExprId>,
    /// Takes the size, then the alignment if `is_aligned`, and then `placement`. If it cannot throw,
    /// and is not the reserved placement form, a null result is checked for.
    pub allocator: FunctionId,
    pub is_aligned: bool,
    pub placement: List<ExprId>,
    /// Called if initialisation throws: with the pointer, and then what `allocator` took after the size;
    /// or, without placement arguments, like the function of a `Delete`.
    pub deallocator: Option<FunctionId>,
    /// The element count is stored before the array (Itanium ABI 2.7).
    pub has_cookie: bool,
    /// The object's initialiser; for an array, that of its first elements, which has an array type.
    pub init: Option<ExprId>,
    /// The initialiser of each remaining element.
    pub filler: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Delete {
    pub pointer: ExprId,
    pub is_array: bool,
    /// `::delete`: even a virtual destructor does not free the object itself.
    pub is_global: bool,
    pub has_cookie: bool,
    /// Takes the pointer, then the size if it has a `size_t` parameter, then any alignment.
    pub deallocator: FunctionId,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct AttributeQuery {
    pub operand: Operand,
    pub attribute: Attribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Operand {
    Expr(ExprId),
    Type(TypeNameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Measure {
    Size,
    /// `_Alignof`.
    Align,
    /// `__alignof__`.
    PreferredAlign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Conversion {
    /// Reads an lvalue: atomically if its type is atomic.
    Load,
    /// The operand may be an rvalue: an array in a temporary structure.
    ArrayToPointer,
    FunctionToPointer,
    /// Between compatible types.
    Identity,
    /// The operand is a value, or an lvalue of type void.
    ToVoid,
    /// From any scalar.
    ToBool,
    /// Between any two of the integer, floating and complex types, but not to `bool`.
    Arithmetic,
    IntegerToPointer,
    PointerToInteger,
    PointerToPointer,
    /// From a null pointer constant or a `nullptr_t` value, to a pointer, a pointer to member or `nullptr_t`.
    Null,
    /// Between a vector and a vector or integer of the same size.
    Reinterpret,
    /// From a value of the element type to a vector of its copies.
    Splat,
    /// To a union, from a value of the type of its first member that is compatible with it.
    ToUnion,
    /// Of a glvalue or a pointer (null stays null), to a direct base that is not virtual.
    ToBase,
    /// Likewise, to a virtual base at any distance.
    ToVirtualBase,
    /// Likewise, from a direct base that is not virtual.
    ToDerived,
    /// `dynamic_cast` of a glvalue or a pointer, when it needs the dynamic type.
    Dynamic,
    /// Of a pointer to member: from that of a direct base that is not virtual, and back.
    MemberToDerived,
    MemberToBase,
    /// Between pointers to members, keeping the representation.
    MemberReinterpret,
    /// A glvalue for the same address, with another type or category.
    Rebind,
    /// From the bytes of a glvalue to a value of the same size.
    BitCast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum UnaryOp {
    Plus,
    Negate,
    /// Of a complex value, its conjugate.
    Complement,
    /// Of any scalar.
    Not,
    AddressOf,
    Dereference,
    /// `__real__` and `__imag__`: an lvalue if the operand is one. The operand may be real.
    Real,
    Imag,
}

/// Both operands have the same type, except that:
/// - each operand of a shift is promoted alone (for vectors both have the same number of lanes);
/// - `Add` takes a pointer and any integer in either order, and `Subtract` a pointer and then an
///   integer, or two pointers;
/// - beside a complex operand of arithmetic, a real one stays real, with the type of its parts;
/// - `And` and `Or` take any scalars; `Comma` takes any values.
///
/// A comparison of vectors gives -1 or 0 in each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
    Comma,
    /// `<=>`. No `Binary` node has it: even the built-in operator is a call.
    ThreeWay,
}

impl Expr {
    pub fn known_truth(&self) -> Option<bool> {
        let is_known = self.flags.intersects(ExprFlags::KNOWN_TRUE | ExprFlags::KNOWN_FALSE);
        is_known.then(|| self.flags.contains(ExprFlags::KNOWN_TRUE))
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessEqual => "<=",
            Self::GreaterEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::BitAnd => "&",
            Self::BitXor => "^",
            Self::BitOr => "|",
            Self::And => "&&",
            Self::Or => "||",
            Self::Comma => ",",
            Self::ThreeWay => "<=>",
        }
    }

    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Complement => "~",
            Self::Not => "!",
            Self::AddressOf => "&",
            Self::Dereference => "*",
            Self::Real => "__real__",
            Self::Imag => "__imag__",
        }
    }
}

/// The code units of a string literal, without its terminator.
#[derive(Clone, Copy, Debug, Stored)]
pub enum StringUnits {
    Narrow(List<u8>),
    Wide(List<u32>),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct StringLiteral {
    pub units: StringUnits,
    /// The adjacent literals that were joined.
    pub pieces: List<Token>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct GenericSelection {
    pub control: Operand,
    pub associations: List<Association>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Association {
    /// `None` for `default`.
    pub type_name: Option<TypeNameId>,
    pub value: ExprId,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum Designator {
    /// `.name` in an initialiser, as written.
    Name(Symbol, Pos),
    /// A member in `offsetof`.
    Field(FieldId),
    Index(ExprId),
    Range(ExprId, ExprId),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct InitItem {
    pub designators: List<Designator>,
    /// Unconverted; `Braces` for a nested list.
    pub value: ExprId,
}

/// What an initialiser list comes to. Whatever it leaves out is zero.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Aggregate {
    /// The initialisers of the direct bases of a C++ class.
    pub bases: List<ExprId>,
    /// A value or string literal for the whole, of which `elements` then replace parts.
    pub base: Option<ExprId>,
    /// In rising order and without overlap; a union has at most one. Those of a flexible array
    /// member make a static object larger than its type.
    pub elements: List<Element>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Element {
    /// The index of an array element, a lane, a part or a record's field.
    pub index: u64,
    /// How many array elements from there get the value, which is evaluated once.
    pub count: u64,
    /// Of the same forms as [`Variable::init`](crate::Variable::init). The array for a flexible member
    /// has a type with its length.
    pub value: ExprId,
}
