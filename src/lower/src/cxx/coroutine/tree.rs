//! Walks over lowered code of any kind.

use portico_base::with_stack;
use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Expr(ExprId),
    Place(PlaceId),
    Stmt(StmtId),
}

/// Those of an expression or a place come in the order of evaluation.
pub(super) fn children(module: &Module, node: Node) -> Vec<Node> {
    let mut all = Vec::new();
    match node {
        Node::Expr(id) if let ExprKind::Store { place, value } = module[id].kind => {
            all.extend([Node::Expr(value), Node::Place(place)])
        }
        Node::Expr(id) => module.for_each_operand(id, |operand| {
            all.push(match operand {
                Operand::Expr(id) => Node::Expr(id),
                Operand::Place(id) => Node::Place(id),
                Operand::Stmt(id) => Node::Stmt(id),
            })
        }),
        Node::Place(id) => match module[id].kind {
            PlaceKind::Deref(pointer) => all.push(Node::Expr(pointer)),
            PlaceKind::Field { base, .. } => all.push(Node::Place(base)),
            PlaceKind::Element { base, index } => all.extend([Node::Place(base), Node::Expr(index)]),
            PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Register(_) => {}
        },
        Node::Stmt(id) => match module[id].kind {
            StmtKind::Expr(only) | StmtKind::ComputedGoto(only) | StmtKind::Return(Some(only)) => {
                all.push(Node::Expr(only))
            }
            StmtKind::Block { body, .. } => all.extend(module[body].iter().copied().map(Node::Stmt)),
            StmtKind::If { condition, then, otherwise } => all.extend(
                [Node::Expr(condition), Node::Stmt(then)].into_iter().chain(otherwise.map(Node::Stmt)),
            ),
            StmtKind::Loop { condition, body, step, .. } => {
                all.extend(condition.into_iter().chain(step).map(Node::Expr).chain([Node::Stmt(body)]))
            }
            StmtKind::Switch { value, body, .. } => all.extend([Node::Expr(value), Node::Stmt(body)]),
            StmtKind::Asm(asm) => {
                let operands = module[module[asm].outputs].iter().chain(&module[module[asm].inputs]);
                all.extend(operands.map(|operand| match operand.value {
                    AsmValue::Place(place) => Node::Place(place),
                    AsmValue::Value(value) => Node::Expr(value),
                }));
            }
            StmtKind::Cleanup { body, on_unwind } => all.extend([body, on_unwind].map(Node::Stmt)),
            StmtKind::Try { body, handlers } => all
                .extend([body].into_iter().chain(module[handlers].iter().map(|it| it.body)).map(Node::Stmt)),
            StmtKind::Break
            | StmtKind::Continue
            | StmtKind::Label(_)
            | StmtKind::Goto(_)
            | StmtKind::Return(None) => {}
        },
    }
    all
}

/// Visits `root`, and goes on beneath each node for which `visit` holds.
pub(super) fn walk(module: &Module, root: Node, mut visit: impl FnMut(Node) -> bool) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if visit(node) {
            pending.extend(children(module, node));
        }
    }
}

/// The nodes that hold a suspension. Unlike others, each of these stands in one place only.
pub(super) fn suspending(
    module: &Module,
    root: StmtId,
    suspensions: &FxHashMap<LabelId, ExprId>,
) -> FxHashSet<Node> {
    fn mark(
        module: &Module,
        node: Node,
        labels: &FxHashMap<LabelId, ExprId>,
        found: &mut FxHashSet<Node>,
    ) -> bool {
        let mut holds = matches!(node, Node::Stmt(id) if matches!(module[id].kind, StmtKind::Label(label) if labels.contains_key(&label)));
        for child in children(module, node) {
            holds |= with_stack(|| mark(module, child, labels, found));
        }
        found.extend(holds.then_some(node));
        holds
    }
    let mut found = FxHashSet::default();
    mark(module, Node::Stmt(root), suspensions, &mut found);
    found
}

/// New children for a node, in the order of [`children`].
pub(super) struct Parts(pub std::vec::IntoIter<Node>);

impl Parts {
    pub fn expr(&mut self) -> ExprId {
        let Some(Node::Expr(id)) = self.0.next() else { unreachable!("an expression is due") };
        id
    }

    pub fn place(&mut self) -> PlaceId {
        let Some(Node::Place(id)) = self.0.next() else { unreachable!("a place is due") };
        id
    }

    fn list(&mut self, module: &mut Module) -> portico_base::List<ExprId> {
        let operands: Vec<_> = (0..self.0.len()).map(|_| self.expr()).collect();
        module.expr_lists.add(operands)
    }

    pub fn into_place(mut self, mut kind: PlaceKind) -> PlaceKind {
        match &mut kind {
            PlaceKind::Deref(pointer) => *pointer = self.expr(),
            PlaceKind::Field { base, .. } => *base = self.place(),
            PlaceKind::Element { base, index } => (*base, *index) = (self.place(), self.expr()),
            PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Register(_) => {}
        }
        kind
    }

    pub fn into_expr(mut self, module: &mut Module, mut kind: ExprKind) -> ExprKind {
        use ExprKind::*;
        match &mut kind {
            Address(place) | Load(place) | AtomicLoad { place, .. } => *place = self.place(),
            Store { place, value } => (*value, *place) = (self.expr(), self.place()),
            Initialize { place, value }
            | AtomicStore { place, value, .. }
            | AtomicModify { place, value, .. } => (*place, *value) = (self.place(), self.expr()),
            Unary(_, only) | Convert(only) | Reinterpret(only) | Splat(only) | VaArg(only) => {
                *only = self.expr()
            }
            Offset { pointer: left, index: right, .. }
            | Binary(_, left, right)
            | Compare(_, left, right)
            | And(left, right)
            | Or(left, right)
            | MakeComplex { real: left, imaginary: right }
            | Lane { vector: left, index: right }
            | Shuffle { left, right, .. } => (*left, *right) = (self.expr(), self.expr()),
            Conditional { condition, then, otherwise } => {
                (*condition, *then, *otherwise) = (self.expr(), self.expr(), self.expr())
            }
            MakeVector(list) | Intrinsic(_, list) | TargetBuiltin(_, list) => *list = self.list(module),
            Call(call) => {
                let (callee, arguments) = (self.expr(), self.list(module));
                *call = module.calls.push(portico_lowered::Call { callee, arguments, ..module[*call] });
            }
            Overflow { left, right, result, .. } => {
                (*left, *right, *result) = (self.expr(), self.expr(), self.place())
            }
            CompareExchange { place, expected, desired, .. } => {
                (*place, *expected, *desired) = (self.place(), self.place(), self.expr())
            }
            Constant(_)
            | WideConstant(_)
            | Zero
            | Undefined
            | GlobalAddress(_)
            | LabelAddress(_)
            | Current(_)
            | Bound(_)
            | Fence { .. } => {}
            Sequence(..) | Let { .. } | Update { .. } | Statements { .. } => {
                unreachable!("these become statements")
            }
        }
        kind
    }
}
