//! Expressions. An operand that is used for its value has had every conversion made explicit.

use bitflags::bitflags;
use portico_base::{List, Pos, Symbol, Token, define_ids};

use crate::{Attribute, EnumeratorId, FieldId, FunctionId, LabelId, StmtId, TypeId, TypeNameId, VariableId};

define_ids! {
    pub struct ExprId;
    pub struct StringId;
    pub struct FloatId;
    pub struct BigIntId;
    pub struct AggregateId;
    pub struct GenericId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    /// A value. It may be a structure, or an array inside one, that lives in a temporary.
    Rvalue,
    /// Designates an object or a function.
    Lvalue,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ExprFlags: u8 {
        /// Not written in the source.
        const IMPLICIT = 1;
        /// The value of a range designator that was later split: several elements share it, and it
        /// is evaluated once.
        const SHARED = 1 << 1;
        /// `__extension__` stands before it.
        const EXTENSION = 1 << 2;
    }
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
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
    /// The condition is any scalar; both branches have the result's type.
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
    ConvertVector {
        operand: ExprId,
        type_name: TypeNameId,
    },
    /// An initialiser list as written. It has no type, and is never evaluated.
    Braces(List<InitItem>),
    /// An initialiser for an array, structure, union, vector or complex number.
    Aggregate(AggregateId),
    /// The value of `{}` for a scalar.
    Zero,
}

define_ids! {
    pub struct AttributeQueryId;
}

#[derive(Clone, Copy, Debug)]
pub struct AttributeQuery {
    pub operand: Operand,
    pub attribute: Attribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Expr(ExprId),
    Type(TypeNameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Size,
    /// `_Alignof`.
    Align,
    /// `__alignof__`.
    PreferredAlign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// From a null pointer constant or a `nullptr_t` value, to a pointer or `nullptr_t`.
    Null,
    /// Between a vector and a vector or integer of the same size.
    Reinterpret,
    /// From a value of the element type to a vector of its copies.
    Splat,
    /// To a union, from a value of the type of its first member that is compatible with it.
    ToUnion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug)]
pub enum StringUnits {
    Narrow(List<u8>),
    Wide(List<u32>),
}

#[derive(Clone, Copy, Debug)]
pub struct StringLiteral {
    pub units: StringUnits,
    /// The adjacent literals that were joined.
    pub pieces: List<Token>,
}

#[derive(Clone, Copy, Debug)]
pub struct GenericSelection {
    pub control: Operand,
    pub associations: List<Association>,
}

#[derive(Clone, Copy, Debug)]
pub struct Association {
    /// `None` for `default`.
    pub type_name: Option<TypeNameId>,
    pub value: ExprId,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator {
    /// `.name` in an initialiser, as written.
    Name(Symbol, Pos),
    /// A member in `offsetof`.
    Field(FieldId),
    Index(ExprId),
    Range(ExprId, ExprId),
}

#[derive(Clone, Copy, Debug)]
pub struct InitItem {
    pub designators: List<Designator>,
    /// Unconverted; `Braces` for a nested list.
    pub value: ExprId,
}

/// What an initialiser list comes to. Whatever it leaves out is zero.
#[derive(Clone, Copy, Debug)]
pub struct Aggregate {
    /// A value or string literal for the whole, of which `elements` then replace parts.
    pub base: Option<ExprId>,
    /// In rising order and without overlap; a union has at most one. Those of a flexible array
    /// member make a static object larger than its type.
    pub elements: List<Element>,
}

#[derive(Clone, Copy, Debug)]
pub struct Element {
    /// The index of an array element, a lane, a part or a record's field.
    pub index: u64,
    /// How many array elements from there get the value, which is evaluated once.
    pub count: u64,
    /// Of the same forms as [`Variable::init`](crate::Variable::init). The array for a flexible member
    /// has a type with its length.
    pub value: ExprId,
}
