//! The children of an expression, for walks that treat most nodes alike.

use crate::{ExprId, ExprKind, Module, PlaceId, StmtId};

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Expr(ExprId),
    Place(PlaceId),
    Stmt(StmtId),
}

impl Module {
    /// In the order in which the node lists them. `Bound` and `Current` only refer to theirs, and have none.
    pub fn for_each_operand(&self, id: ExprId, mut visit: impl FnMut(Operand)) {
        use Operand::{Expr, Place, Stmt};
        let mut all = |operands: &[Operand]| operands.iter().copied().for_each(&mut visit);
        match self[id].kind {
            ExprKind::Constant(_)
            | ExprKind::WideConstant(_)
            | ExprKind::Zero
            | ExprKind::Undefined
            | ExprKind::GlobalAddress(_)
            | ExprKind::LabelAddress(_)
            | ExprKind::Current(_)
            | ExprKind::Bound(_)
            | ExprKind::Fence { .. } => {}
            ExprKind::Address(place) | ExprKind::Load(place) | ExprKind::AtomicLoad { place, .. } => {
                all(&[Place(place)])
            }
            ExprKind::Store { place, value }
            | ExprKind::Initialize { place, value }
            | ExprKind::Update { place, value, .. }
            | ExprKind::AtomicStore { place, value, .. }
            | ExprKind::AtomicModify { place, value, .. } => all(&[Place(place), Expr(value)]),
            ExprKind::Unary(_, only)
            | ExprKind::Convert(only)
            | ExprKind::Reinterpret(only)
            | ExprKind::Splat(only)
            | ExprKind::VaArg(only) => all(&[Expr(only)]),
            ExprKind::Offset { pointer: left, index: right, .. }
            | ExprKind::Let { value: left, body: right }
            | ExprKind::Binary(_, left, right)
            | ExprKind::Compare(_, left, right)
            | ExprKind::And(left, right)
            | ExprKind::Or(left, right)
            | ExprKind::Sequence(left, right)
            | ExprKind::MakeComplex { real: left, imaginary: right }
            | ExprKind::Lane { vector: left, index: right }
            | ExprKind::Shuffle { left, right, .. } => all(&[Expr(left), Expr(right)]),
            ExprKind::Conditional { condition, then, otherwise } => {
                all(&[Expr(condition), Expr(then), Expr(otherwise)])
            }
            ExprKind::Statements { body, value: None } => all(&[Stmt(body)]),
            ExprKind::Statements { body, value: Some(value) } => all(&[Stmt(body), Expr(value)]),
            ExprKind::MakeVector(list) | ExprKind::Intrinsic(_, list) | ExprKind::TargetBuiltin(_, list) => {
                self[list].iter().for_each(|&operand| visit(Expr(operand)));
            }
            ExprKind::Call(call) => {
                visit(Expr(self[call].callee));
                self[self[call].arguments].iter().for_each(|&argument| visit(Expr(argument)));
            }
            ExprKind::Overflow { left, right, result, .. } => all(&[Expr(left), Expr(right), Place(result)]),
            ExprKind::CompareExchange { place, expected, desired, .. } => {
                all(&[Place(place), Place(expected), Expr(desired)])
            }
        }
    }
}
