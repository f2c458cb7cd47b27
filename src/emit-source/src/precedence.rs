//! How tightly operators bind.

use portico_il::BinaryOp;

/// From the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Comma,
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    ThreeWay,
    Shift,
    Additive,
    Multiplicative,
    MemberPointer,
    Cast,
    Unary,
    Postfix,
}

impl Precedence {
    /// That of the operator, which its left operand needs too, and what its right operand needs.
    pub fn of_binary(op: BinaryOp) -> (Self, Self) {
        use BinaryOp::*;
        match op {
            Comma => (Self::Comma, Self::Assignment),
            Or => (Self::Or, Self::And),
            And => (Self::And, Self::BitOr),
            BitOr => (Self::BitOr, Self::BitXor),
            BitXor => (Self::BitXor, Self::BitAnd),
            BitAnd => (Self::BitAnd, Self::Equality),
            Equal | NotEqual => (Self::Equality, Self::Relational),
            Less | Greater | LessEqual | GreaterEqual => (Self::Relational, Self::ThreeWay),
            ThreeWay => (Self::ThreeWay, Self::Shift),
            ShiftLeft | ShiftRight => (Self::Shift, Self::Additive),
            Add | Subtract => (Self::Additive, Self::Multiplicative),
            Multiply | Divide | Remainder => (Self::Multiplicative, Self::MemberPointer),
        }
    }
}
