//! Why an expression has no constant value.

use portico_il::{Entity, ExprId};

/// The reason, and the part of the expression that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotConstant {
    pub expr: ExprId,
    pub reason: Reason,
}

macro_rules! reasons {
    ($($(#[$doc:meta])* $name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($(#[$doc])* $name,)*
            /// A function, variable or default member initialiser that may yet be instantiated.
            NeedsDefinition(Entity),
        }

        impl Reason {
            /// For a note.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                    Self::NeedsDefinition(_) => "this is used before its definition",
                }
            }
        }
    };
}

reasons! {
    NotConstant "this is not allowed in a constant expression"
    DivisionByZero "this divides by zero"
    /// An error node, which has been reported.
    Error "this has an error"
    Overflow "the result is out of the range of its type"
    BadShift "the shift is undefined for these operands"
    NotConstexprFunction "the function is not 'constexpr'"
    Destructor "the destructor of this object is not trivial"
    NotConstexprDestructor "the destructor of this object is not 'constexpr'"
    PureVirtualCall "this calls a pure virtual function"
    ImmediateAddress "the address of a 'consteval' function cannot be the result"
    Leak "what is allocated here is not deallocated within the evaluation"
    Allocator "only 'new', 'delete' and 'std::allocator' can allocate, and only by the global functions"
    Placement "only the standard library can construct in place, as by 'std::construct_at'"
    NotAllocated "this does not point to the start of a live allocation"
    WrongDeallocation "this does not deallocate in the way that the object was allocated"
    WrongType "the object there has another type"
    Unrepresentable "the bits of a pointer, reference, union or volatile object are not constant"
    InvalidBits "the bits are no value of their type"
    VirtualCall "a virtual function cannot be called in a constant expression"
    UnknownValue "the value of this object is not known until the program runs"
    Volatile "a volatile object cannot be used in a constant expression"
    Mutable "a mutable member of another constant cannot be read"
    OuterWrite "this modifies an object that outlives the evaluation"
    ConstWrite "this modifies a constant object"
    Uninitialized "this object is not initialised"
    Dead "the lifetime of this object has ended"
    InactiveMember "this member of the union is not the active one"
    NullPointer "this uses a null pointer"
    OutOfBounds "this is outside the bounds of its array or object"
    UnrelatedPointers "the result is unspecified for these pointers"
    WrongClass "the object is not of this class"
    Reinterpretation "a constant expression cannot reinterpret an object or an address"
    NotStatic "this refers to an object without static storage duration"
    MissingReturn "the function ends without returning a value"
    Throw "this throws an exception"
    Unreachable "this was promised never to be reached"
    TooDeep "calls are nested too deeply (see -fconstexpr-depth=)"
    TooManySteps "the evaluation takes too many steps (see -fconstexpr-ops-limit=)"
}

impl Reason {
    /// Whether the standard refuses what GCC still computes before the program runs.
    pub(crate) fn may_fold(self) -> bool {
        use Reason::*;
        matches!(
            self,
            Reinterpretation | NullPointer | OutOfBounds | BadShift | UnrelatedPointers | UnknownValue
        )
    }
}
