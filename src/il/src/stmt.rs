//! Statements.

use bitflags::bitflags;
use portico_base::{List, Span, Stored, StoredFlags, Symbol, define_ids};

use crate::{Attribute, DeclarationId, ExprId, LabelId, ScopeId};

define_ids! {
    pub struct StmtId;
    pub struct CaseId;
    pub struct AsmId;
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Stmt>() == 28);

/// Conditions are scalar values of any type. Directly in a block a label is an item of its own, with
/// no `body`; elsewhere it holds the statement after it.
#[derive(Clone, Copy, Debug, Stored)]
pub enum StmtKind {
    Error,
    Empty,
    /// A value, or an lvalue of type void.
    Expr(ExprId),
    Declaration(DeclarationId),
    Block {
        items: List<StmtId>,
        scope: Option<ScopeId>,
    },
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    /// `value` is promoted; `cases` are in source order, `default` among them.
    Switch {
        value: ExprId,
        body: StmtId,
        cases: List<CaseId>,
    },
    Case {
        case: CaseId,
        body: Option<StmtId>,
    },
    Label {
        label: LabelId,
        body: Option<StmtId>,
    },
    /// `__label__`.
    LocalLabels(List<LabelId>),
    Goto(LabelId),
    /// `goto *pointer`.
    ComputedGoto(ExprId),
    Break,
    Continue,
    /// The value has the function's result type, which may be void. It may be missing where one is due.
    Return(Option<ExprId>),
    Asm(AsmId),
    Attributed {
        attributes: List<Attribute>,
        body: StmtId,
    },

    /// An `If`, `Switch`, `While` or `For` whose parentheses hold more than expressions. Both parts live
    /// until the statement ends; in a loop, `declared` (the condition's variable) is made anew each time round.
    Headed {
        init: Option<StmtId>,
        declared: Option<StmtId>,
        statement: StmtId,
    },
    /// `meaning` is the equivalent block of [stmt.ranged].
    RangeFor {
        meaning: StmtId,
    },
    /// In a template: a range `for` whose variable has no initialiser yet.
    RangeForPattern {
        declared: StmtId,
        range: ExprId,
        body: StmtId,
    },
    /// In a template: `if constexpr`. Elsewhere it is an `If` whose discarded branch is `Empty`.
    ConstantIf {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    /// As the whole body of a function, it also covers member initialisers and destructors; the
    /// handlers of a constructor's or destructor's then end by rethrowing.
    Try {
        body: StmtId,
        handlers: List<Handler>,
        is_function_body: bool,
    },
    /// Evaluates the full-expressions `effect`, which is an operand of type void, and `call`, of `return_value` or
    /// `return_void`. Then it leaves for the final suspension. `operand` is as written; a template has only that.
    CoReturn {
        operand: Option<ExprId>,
        effect: Option<ExprId>,
        call: Option<ExprId>,
    },
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum Case {
    Default,
    /// The bounds are values of the switch's type, extended as its signedness says. `high` is `low`
    /// unless `last` is written; a range may be empty.
    Values {
        first: ExprId,
        last: Option<ExprId>,
        low: i128,
        high: i128,
    },
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct AsmFlags: u8 {
        const VOLATILE = 1;
        const INLINE = 1 << 1;
        const GOTO = 1 << 2;
        /// It has a colon, so `%` in the template is special.
        const EXTENDED = 1 << 3;
    }
}

/// The template, constraints and clobbers are narrow string literals.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Asm {
    pub flags: AsmFlags,
    pub template: ExprId,
    pub outputs: List<AsmOperand>,
    pub inputs: List<AsmOperand>,
    pub clobbers: List<ExprId>,
    pub labels: List<LabelId>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct AsmOperand {
    pub name: Option<Symbol>,
    pub constraint: ExprId,
    /// An lvalue for an output, and for an input whose constraint allows only memory; else a value.
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Handler {
    /// What it catches, without reference or qualifiers; `None` for `...`.
    pub ty: Option<crate::TypeId>,
    /// Initialised from [`ExprKind::Caught`](crate::ExprKind::Caught).
    pub variable: Option<crate::VariableId>,
    pub body: StmtId,
}
