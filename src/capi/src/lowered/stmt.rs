//! Statements, `asm` among them.

use std::ffi::c_char;

use portico_lowered::*;

use super::handles::*;
use super::{PorticoModule, ask, item};
use crate::boundary::{Outcome, PorticoStatus};

/// The kinds of statement. Each comment names the fields of `PorticoLowStmtInfo` that it uses.
///
/// Conditions are bools. A jump may enter any statement, except from outside a cleanup, a try or an expression.
/// No jump runs anything on its way: lowering writes out cleanups and stack restores before it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowStmtKind {
    /// Evaluates `value` and discards it.
    #[default]
    Expr = 0,
    /// `child_count` statements. Its `local_count` locals live from any entry until it is left, and form a
    /// scope for the debugger. `end` is the closing brace.
    Block = 1,
    /// Tests `value`, and runs `body` or, if there is one, `other`.
    If = 2,
    /// Runs `body` and then `step` while `value` holds; those two may be absent. Without `tests_first` it is a
    /// `do`. With `must_progress`, a loop that has no effects may be taken to end.
    Loop = 3,
    /// Jumps on the integer `value` to one of `case_count` labels anywhere in `body`; with no match to `label`,
    /// or if that is absent, past the body.
    Switch = 4,
    /// Leaves the innermost loop or switch that has it in its `body`.
    Break = 5,
    /// Goes to the step of the innermost loop that has it in its `body`.
    Continue = 6,
    /// Marks this point as `label`. Each label that is used is marked once.
    Label = 7,
    /// To `label`.
    Goto = 8,
    /// To `value`, the address of a label of this function.
    ComputedGoto = 9,
    /// With `value`. Without one, as at the end of the body, any result is undefined.
    Return = 10,
    /// See `portico_low_asm_info`.
    Asm = 11,
    /// If an exception leaves `body`, runs `other` and unwinds further. Other exits run nothing.
    Cleanup = 12,
    /// If an exception leaves `body`, runs the first of `case_count` handlers that takes it; without one, unwinds
    /// further. See `portico_low_try_handler`.
    Try = 13,
}

/// A statement.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowStmtInfo {
    pub kind: PorticoLowStmtKind,
    pub location: PorticoLowLocation,
    pub value: PorticoLowExpr,
    pub step: PorticoLowExpr,
    pub body: PorticoLowStmt,
    pub other: PorticoLowStmt,
    pub label: PorticoLowLabel,
    pub end: PorticoLowLocation,
    pub child_count: usize,
    pub local_count: usize,
    pub case_count: usize,
    pub tests_first: bool,
    pub must_progress: bool,
}

/// Describes a statement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_stmt_info(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    info: *mut PorticoLowStmtInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowStmtKind as Kind;
        let stmt = module.il[module.node(handle)?];
        let mut it = PorticoLowStmtInfo { location: module.optional(stmt.location), ..Default::default() };
        match stmt.kind {
            StmtKind::Expr(value) => (it.kind, it.value) = (Kind::Expr, module.handle(value)),
            StmtKind::Block { locals, body, end } => {
                (it.kind, it.end) = (Kind::Block, module.optional(end));
                (it.local_count, it.child_count) = (locals.len(), body.len());
            }
            StmtKind::If { condition, then, otherwise } => {
                (it.kind, it.value) = (Kind::If, module.handle(condition));
                (it.body, it.other) = (module.handle(then), module.optional(otherwise));
            }
            StmtKind::Loop { condition, body, step, tests_first, must_progress } => {
                (it.kind, it.body) = (Kind::Loop, module.handle(body));
                (it.value, it.step) = (module.optional(condition), module.optional(step));
                (it.tests_first, it.must_progress) = (tests_first, must_progress);
            }
            StmtKind::Switch { value, cases, default, body } => {
                (it.kind, it.value, it.body) = (Kind::Switch, module.handle(value), module.handle(body));
                (it.case_count, it.label) = (cases.len(), module.optional(default));
            }
            StmtKind::Break => it.kind = Kind::Break,
            StmtKind::Continue => it.kind = Kind::Continue,
            StmtKind::Label(label) => (it.kind, it.label) = (Kind::Label, module.handle(label)),
            StmtKind::Goto(label) => (it.kind, it.label) = (Kind::Goto, module.handle(label)),
            StmtKind::ComputedGoto(address) => {
                (it.kind, it.value) = (Kind::ComputedGoto, module.handle(address))
            }
            StmtKind::Return(value) => (it.kind, it.value) = (Kind::Return, module.optional(value)),
            StmtKind::Try { body, handlers } => {
                (it.kind, it.body, it.case_count) = (Kind::Try, module.handle(body), handlers.len())
            }
            StmtKind::Asm(_) => it.kind = Kind::Asm,
            StmtKind::Cleanup { body, on_unwind } => {
                (it.kind, it.body, it.other) = (Kind::Cleanup, module.handle(body), module.handle(on_unwind))
            }
        }
        Ok(it)
    };
    unsafe { ask(module, info, describe) }
}

/// The statement at `index` in a block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_block_child(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    child: *mut PorticoLowStmt,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| match module.il[module.node(handle)?].kind {
        StmtKind::Block { body, .. } => Ok(module.handle(item(&module.il[body], index)?)),
        _ => Err(PorticoStatus::NotApplicable),
    };
    unsafe { ask(module, child, describe) }
}

/// The local at `index` in a block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_block_local(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    local: *mut PorticoLowLocal,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| match module.il[module.node(handle)?].kind {
        StmtKind::Block { locals, .. } => Ok(module.handle(item(&module.il[locals], index)?)),
        _ => Err(PorticoStatus::NotApplicable),
    };
    unsafe { ask(module, local, describe) }
}

/// `low` and `high` are constants of the switch's type, equal unless this is a range. Cases do not overlap, and
/// no range is empty. Several may share a label.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowCase {
    pub low: PorticoLowExpr,
    pub high: PorticoLowExpr,
    pub label: PorticoLowLabel,
}

/// The case at `index` in a switch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_switch_case(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    result: *mut PorticoLowCase,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let StmtKind::Switch { cases, .. } = module.il[module.node(handle)?].kind else {
            return Err(PorticoStatus::NotApplicable);
        };
        let Case { low, high, label } = item(&module.il[cases], index)?;
        Ok(PorticoLowCase { low: module.handle(low), high: module.handle(high), label: module.handle(label) })
    };
    unsafe { ask(module, result, describe) }
}

/// A handler. Its body starts by asking for `PORTICO_LOW_INTRINSIC_CAUGHT_EXCEPTION`, and itself tells the runtime
/// when the catch begins and ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowHandler {
    /// What the personality routine matches the exception against. If absent, the handler takes all.
    pub type_info: PorticoLowGlobal,
    pub body: PorticoLowStmt,
}

/// The handler at `index` in a try.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_try_handler(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    handler: *mut PorticoLowHandler,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let StmtKind::Try { handlers, .. } = module.il[module.node(handle)?].kind else {
            return Err(PorticoStatus::NotApplicable);
        };
        let Handler { type_info, body } = item(&module.il[handlers], index)?;
        Ok(PorticoLowHandler { type_info: module.optional(type_info), body: module.handle(body) })
    };
    unsafe { ask(module, handler, describe) }
}

/// An `asm` statement, with template, constraints and clobbers as GCC spells them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowAsmInfo {
    /// The template. Operands are numbered through outputs, inputs and labels, with `%[name]` left for the back
    /// end. As in GCC, each `+` output counts once more before the labels.
    pub text: *const c_char,
    /// Without colons: `%` means nothing in the template.
    pub is_basic: bool,
    /// As written. One without outputs or with labels is volatile anyway.
    pub is_volatile: bool,
    pub output_count: usize,
    pub input_count: usize,
    pub clobber_count: usize,
    pub label_count: usize,
}

impl PorticoModule {
    fn asm(&self, handle: PorticoLowStmt) -> Outcome<Asm> {
        match self.il[self.node(handle)?].kind {
            StmtKind::Asm(asm) => Ok(self.il[asm]),
            _ => Err(PorticoStatus::NotApplicable),
        }
    }
}

/// Describes an `asm` statement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_asm_info(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    info: *mut PorticoLowAsmInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let asm = module.asm(handle)?;
        Ok(PorticoLowAsmInfo {
            text: module.name(asm.template),
            is_basic: asm.is_basic,
            is_volatile: asm.is_volatile,
            output_count: asm.outputs.len(),
            input_count: asm.inputs.len(),
            clobber_count: asm.clobbers.len(),
            label_count: asm.labels.len(),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// An output or input of an `asm`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowAsmOperand {
    /// The name in brackets, or empty.
    pub name: *const c_char,
    pub constraint: *const c_char,
    /// For every output, and each input that is an lvalue and whose constraint allows only memory.
    pub place: PorticoLowPlace,
    /// For any other input, folded to a constant where it is one.
    pub value: PorticoLowExpr,
    /// The register of a variable declared `register ... asm("name")`, or null.
    pub register_name: *const c_char,
}

/// The operand at `index`, counting through the outputs and then the inputs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_asm_operand(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    operand: *mut PorticoLowAsmOperand,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let asm = module.asm(handle)?;
        let found = match index.checked_sub(asm.outputs.len()) {
            Some(input) => item(&module.il[asm.inputs], input)?,
            None => module.il[asm.outputs][index],
        };
        let (place, value) = match found.value {
            AsmValue::Place(place) => (Some(place), None),
            AsmValue::Value(value) => (None, Some(value)),
        };
        Ok(PorticoLowAsmOperand {
            name: module.name(found.name),
            constraint: module.name(found.constraint),
            place: module.optional(place),
            value: module.optional(value),
            register_name: module.optional_name(found.register),
        })
    };
    unsafe { ask(module, operand, describe) }
}

/// The clobber at `index` in an `asm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_asm_clobber(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    clobber: *mut *const c_char,
) -> PorticoStatus {
    let describe =
        |module: &PorticoModule| Ok(module.name(item(&module.il[module.asm(handle)?.clobbers], index)?));
    unsafe { ask(module, clobber, describe) }
}

/// Where an `asm goto` may jump.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowAsmLabel {
    /// The name that `%l[name]` uses.
    pub name: *const c_char,
    pub label: PorticoLowLabel,
}

/// The label at `index` in an `asm goto`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_asm_label(
    module: *const PorticoModule,
    handle: PorticoLowStmt,
    index: usize,
    result: *mut PorticoLowAsmLabel,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let AsmLabel { name, label } = item(&module.il[module.asm(handle)?.labels], index)?;
        Ok(PorticoLowAsmLabel { name: module.name(name), label: module.handle(label) })
    };
    unsafe { ask(module, result, describe) }
}
