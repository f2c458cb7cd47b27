//! Statements, and the locals and labels that they use.

use portico_base::{List, Symbol};

use crate::{AsmId, DebugVariable, ExprId, GlobalId, LabelId, LocalId, LocationId, PlaceId, StmtId, TypeId};

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub location: Option<LocationId>,
}

const _: () = assert!(size_of::<Stmt>() <= 28);

/// Conditions are bools. A jump may enter any statement, except from outside a `Cleanup`, a `Try` or an expression.
/// No jump runs anything on its way: lowering writes out cleanups and stack restores before it.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    /// Evaluates and discards.
    Expr(ExprId),
    /// The locals live from any entry to the block until it is left, and form a scope for the debugger.
    /// `end` is the closing brace.
    Block {
        locals: List<LocalId>,
        body: List<StmtId>,
        end: Option<LocationId>,
    },
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    /// `while` and `for`; without `tests_first`, `do`. `Continue` goes to `step`, then to the condition.
    /// With `must_progress`, a loop that has no effects may be taken to end (C23 6.8.6.1).
    Loop {
        condition: Option<ExprId>,
        body: StmtId,
        step: Option<ExprId>,
        tests_first: bool,
        must_progress: bool,
    },
    /// Jumps on an integer to one of the labels, which are anywhere in `body`; with no match and no `default`,
    /// past the body.
    Switch {
        value: ExprId,
        cases: List<Case>,
        default: Option<LabelId>,
        body: StmtId,
    },
    /// These bind to the innermost loop (or switch, for `Break`) that has them in its `body`.
    Break,
    Continue,
    /// Marks this point. Each label that is used is marked once.
    Label(LabelId),
    Goto(LabelId),
    /// To any label of this function whose address is taken.
    ComputedGoto(ExprId),
    /// Without a value in a function that has a result, the result is undefined; so too at the body's end.
    Return(Option<ExprId>),
    Asm(AsmId),
    /// If an exception leaves `body`, runs `on_unwind` and unwinds further. Other exits run nothing.
    Cleanup {
        body: StmtId,
        on_unwind: StmtId,
    },
    /// If an exception leaves `body`, runs the first handler that takes it; without one, unwinds further.
    Try {
        body: StmtId,
        handlers: List<Handler>,
    },
}

/// Its body tells the runtime when the catch begins and ends, and starts by asking for
/// [`Intrinsic::CaughtException`](crate::Intrinsic::CaughtException).
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    /// What the personality routine matches the exception against; `None` takes all.
    pub type_info: Option<GlobalId>,
    pub body: StmtId,
}

/// `low` and `high` are constants of the switch's type, equal unless this is a range. Cases do not overlap, and
/// no range is empty. Several may share a label.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: ExprId,
    pub high: ExprId,
    pub label: LabelId,
}

/// A parameter or automatic variable of one function. A local that no block lists lives through the whole call.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    /// May be empty and need not be unique.
    pub name: Symbol,
    pub ty: TypeId,
    pub align: u32,
    /// For parameters only.
    pub flags: ParameterFlags,
    pub debug: Option<DebugVariable>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ParameterFlags: u8 {
        const RESTRICT = 1;
        const NON_NULL = 1 << 1;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// May be empty and need not be unique.
    pub name: Symbol,
    pub function: GlobalId,
    /// Set if any expression or static data holds its address.
    pub is_address_taken: bool,
}

/// An `asm` statement, with template, constraints and clobbers as GCC spells them. Its statement always has a
/// location, for the assembler's errors.
#[derive(Clone, Copy, Debug)]
pub struct Asm {
    /// Operands are numbered through outputs, inputs and labels, with `%[name]` left for the back end. As in
    /// GCC, each `+` output counts once more before the labels.
    pub template: Symbol,
    /// Without colons: `%` means nothing in the template.
    pub is_basic: bool,
    /// As written. One without outputs or with labels is volatile anyway.
    pub is_volatile: bool,
    pub outputs: List<AsmOperand>,
    pub inputs: List<AsmOperand>,
    pub clobbers: List<Symbol>,
    pub labels: List<AsmLabel>,
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand {
    /// The name in brackets, or empty.
    pub name: Symbol,
    pub constraint: Symbol,
    pub value: AsmValue,
    /// The register of a variable declared `register ... asm("name")`.
    pub register: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub enum AsmValue {
    /// Every output, and each input that is an lvalue and whose constraint allows only memory.
    Place(PlaceId),
    /// Any other input, folded to a constant where it is one.
    Value(ExprId),
}

#[derive(Clone, Copy, Debug)]
pub struct AsmLabel {
    /// The name that `%l[name]` uses.
    pub name: Symbol,
    pub label: LabelId,
}
