//! What must be known of every function before any is written.

use portico_base::{Id, with_stack};
use portico_lowered::*;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// How many nodes its body has.
    pub size: usize,
    /// Its body means something else in another function's frame.
    pub needs_own_frame: bool,
    pub allocates: bool,
    pub takes_label_addresses: bool,
    may_throw: bool,
}

pub struct Survey {
    /// By global.
    facts: Vec<Facts>,
    /// Those that some access is volatile to. Only a volatile variable keeps its value across `longjmp`.
    pub volatile_locals: FxHashSet<LocalId>,
    has_exceptions: bool,
}

struct Walker<'a> {
    module: &'a Module,
    facts: Facts,
    /// The functions whose exceptions would leave this one.
    callees: Vec<GlobalId>,
    volatile_locals: &'a mut FxHashSet<LocalId>,
    /// Some handler around here takes everything.
    is_shielded: bool,
}

pub fn direct_callee(module: &Module, call: &Call) -> Option<GlobalId> {
    if let ExprKind::GlobalAddress(id) = module[call.callee].kind { Some(id) } else { None }
}

pub fn call_flags(module: &Module, call: &Call) -> FunctionFlags {
    let declared = direct_callee(module, call).and_then(|id| module.function(id));
    call.flags | declared.map_or(FunctionFlags::empty(), |function| function.flags)
}

impl Survey {
    pub fn new(module: &Module, has_exceptions: bool) -> Self {
        let (mut facts, mut volatile_locals) = (Vec::new(), FxHashSet::default());
        let mut callers = vec![Vec::new(); module.globals.len()];
        for (id, global) in module.globals.iter() {
            let mut walker = Walker {
                module,
                facts: Facts::default(),
                callees: Vec::new(),
                volatile_locals: &mut volatile_locals,
                is_shielded: false,
            };
            let body = module.function(id).and_then(|function| function.body);
            body.into_iter().for_each(|body| walker.visit(Operand::Stmt(body)));
            // Another definition may take the place of any other.
            let is_final = matches!(
                global.linkage,
                Linkage::Internal | Linkage::LinkOnce | Linkage::AvailableExternally
            );
            walker.facts.may_throw |= body.is_none() || !is_final;
            walker.callees.into_iter().for_each(|callee| callers[callee.index()].push(id.index()));
            facts.push(walker.facts);
        }
        for (_, label) in module.labels.iter().filter(|(_, label)| label.is_address_taken) {
            let owner = &mut facts[label.function.index()];
            (owner.takes_label_addresses, owner.needs_own_frame) = (true, true);
        }
        let mut throwing: Vec<_> = (0..facts.len()).filter(|&index| facts[index].may_throw).collect();
        while let Some(callee) = throwing.pop() {
            for &caller in &callers[callee] {
                throwing.extend((!std::mem::replace(&mut facts[caller].may_throw, true)).then_some(caller));
            }
        }
        Self { facts, volatile_locals, has_exceptions }
    }

    pub fn of(&self, function: GlobalId) -> Facts {
        self.facts[function.index()]
    }

    pub fn may_throw(&self, module: &Module, call: &Call) -> bool {
        self.has_exceptions
            && !call_flags(module, call).intersects(FunctionFlags::NO_THROW | FunctionFlags::RETURNS_TWICE)
            && direct_callee(module, call).is_none_or(|id| self.of(id).may_throw)
    }
}

impl Walker<'_> {
    fn visit(&mut self, node: Operand) {
        self.facts.size += 1;
        with_stack(|| match node {
            Operand::Expr(id) => self.expr(id),
            Operand::Place(id) => self.place(id),
            Operand::Stmt(id) => self.stmt(id),
        });
    }

    fn expr(&mut self, id: ExprId) {
        use Intrinsic::*;
        let module = self.module;
        match module[id].kind {
            ExprKind::Call(call) => {
                let flags = call_flags(module, &module[call]);
                self.facts.needs_own_frame |= flags.contains(FunctionFlags::RETURNS_TWICE);
                if !self.is_shielded && !flags.contains(FunctionFlags::NO_THROW) {
                    let callee = direct_callee(module, &module[call]);
                    self.facts.may_throw |= callee.is_none();
                    self.callees.extend(callee);
                }
            }
            ExprKind::Intrinsic(which, _) => {
                self.facts.allocates |= which == Alloca;
                self.facts.needs_own_frame |= matches!(
                    which,
                    Alloca
                        | VaStart
                        | ReturnAddress
                        | FrameAddress
                        | CallFrameAddress
                        | SetJump
                        | LongJump
                        | UnwindInit
                        | ApplyArguments
                        | Apply
                        | Return
                );
            }
            _ => {}
        }
        module.for_each_operand(id, |operand| self.visit(operand));
    }

    fn place(&mut self, mut id: PlaceId) {
        let is_volatile = self.module[id].is_volatile;
        loop {
            id = match self.module[id].kind {
                PlaceKind::Field { base, .. } => base,
                PlaceKind::Element { base, index } => {
                    self.visit(Operand::Expr(index));
                    base
                }
                PlaceKind::Deref(pointer) => return self.visit(Operand::Expr(pointer)),
                PlaceKind::Local(local) => return self.volatile_locals.extend(is_volatile.then_some(local)),
                PlaceKind::Global(_) | PlaceKind::Register(_) => return,
            };
        }
    }

    fn all(&mut self, exprs: &[Option<ExprId>], stmts: &[Option<StmtId>]) {
        exprs.iter().flatten().for_each(|&id| self.visit(Operand::Expr(id)));
        stmts.iter().flatten().for_each(|&id| self.visit(Operand::Stmt(id)));
    }

    fn stmt(&mut self, id: StmtId) {
        let module = self.module;
        match module[id].kind {
            StmtKind::Expr(value) | StmtKind::ComputedGoto(value) => self.visit(Operand::Expr(value)),
            StmtKind::Return(value) => self.all(&[value], &[]),
            StmtKind::Block { body, .. } => module[body].iter().for_each(|&id| self.visit(Operand::Stmt(id))),
            StmtKind::If { condition, then, otherwise } => {
                self.all(&[Some(condition)], &[Some(then), otherwise])
            }
            StmtKind::Loop { condition, body, step, .. } => self.all(&[condition, step], &[Some(body)]),
            StmtKind::Switch { value, body, .. } => self.all(&[Some(value)], &[Some(body)]),
            StmtKind::Cleanup { body, on_unwind } => self.all(&[], &[Some(body), Some(on_unwind)]),
            StmtKind::Try { body, handlers } => {
                let takes_all = module[handlers].iter().any(|handler| handler.type_info.is_none());
                let outer = self.is_shielded;
                self.is_shielded |= takes_all;
                self.visit(Operand::Stmt(body));
                self.is_shielded = outer;
                module[handlers].iter().for_each(|handler| self.visit(Operand::Stmt(handler.body)));
            }
            StmtKind::Asm(asm) => {
                // It may define a label.
                self.facts.needs_own_frame = true;
                for operand in module[module[asm].outputs].iter().chain(&module[module[asm].inputs]) {
                    self.visit(match operand.value {
                        AsmValue::Place(place) => Operand::Place(place),
                        AsmValue::Value(value) => Operand::Expr(value),
                    });
                }
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Label(_) | StmtKind::Goto(_) => {}
        }
    }
}
