//! Statements.

use bitflags::bitflags;
use portico_base::{List, Span, Symbol, define_ids};

use crate::{Attribute, DeclarationId, ExprId, LabelId, ScopeId};

define_ids! {
    pub struct StmtId;
    pub struct CaseId;
    pub struct AsmId;
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

const _: () = assert!(size_of::<Stmt>() == 28);

/// Conditions are scalar values of any type. Directly in a block a label is an item of its own, with
/// no `body`; elsewhere it holds the statement after it.
#[derive(Clone, Copy, Debug)]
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
}

#[derive(Clone, Copy, Debug)]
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
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct AsmFlags: u8 {
        const VOLATILE = 1;
        const INLINE = 1 << 1;
        const GOTO = 1 << 2;
        /// It has a colon, so `%` in the template is special.
        const EXTENDED = 1 << 3;
    }
}

/// The template, constraints and clobbers are narrow string literals.
#[derive(Clone, Copy, Debug)]
pub struct Asm {
    pub flags: AsmFlags,
    pub template: ExprId,
    pub outputs: List<AsmOperand>,
    pub inputs: List<AsmOperand>,
    pub clobbers: List<ExprId>,
    pub labels: List<LabelId>,
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand {
    pub name: Option<Symbol>,
    pub constraint: ExprId,
    /// An lvalue for an output, and for an input whose constraint allows only memory; else a value.
    pub value: ExprId,
}
