//! Statements.

use portico_base::{List, with_stack};
use portico_lowered::*;
use rustc_hash::FxHashMap;

use crate::Emitter;
use crate::frame::Spot;
use crate::signature::Travel;
use crate::value::Value;

/// A loop or a switch that is open in the C text.
pub struct Target {
    /// False in a loop's condition and step, where a jump belongs to the statement around the loop.
    is_in_body: bool,
    end: Spot,
    /// For a loop: where an iteration ends, and whether C's `continue` does the same.
    next: Option<(Spot, bool)>,
    /// For a switch, the C labels that each of the IL's stands for.
    cases: FxHashMap<LabelId, Vec<String>>,
}

impl Emitter<'_> {
    pub fn stmt(&mut self, id: StmtId) {
        with_stack(|| self.stmt_here(id));
    }

    fn stmt_here(&mut self, id: StmtId) {
        let module = self.module;
        self.frame.location = module[id].location.or(self.frame.location);
        match module[id].kind {
            StmtKind::Expr(value) => self.discard(value),
            StmtKind::Block { .. } => self.block(id, |_| ()),
            StmtKind::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise),
            StmtKind::Loop { condition, body, step, tests_first, .. } => {
                self.loop_statement(condition, body, step, tests_first)
            }
            StmtKind::Switch { value, cases, default, body } => self.switch(value, cases, default, body),
            StmtKind::Break => self.leave_iteration(false),
            StmtKind::Continue => self.leave_iteration(true),
            StmtKind::Label(label) => self.label_statement(label),
            StmtKind::Goto(label) => {
                let spot = self.spot_of(label);
                let jump = self.jump(spot);
                self.line(jump);
            }
            StmtKind::ComputedGoto(address) => {
                self.require_gnu("a computed 'goto'");
                let target = self.value(address).prefixed("*");
                self.line(format!("goto {target};"));
            }
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Asm(asm) => self.asm(module[asm]),
            StmtKind::Cleanup { body, on_unwind } => self.cleanup(body, on_unwind),
            StmtKind::Try { body, handlers } => self.try_statement(body, &module[handlers]),
        }
    }

    /// Writes any statement, and then what `finish` does while a block's locals still live.
    pub fn block<R>(&mut self, id: StmtId, finish: impl FnOnce(&mut Self) -> R) -> R {
        let module = self.module;
        let StmtKind::Block { locals, body, .. } = module[id].kind else {
            self.stmt(id);
            return finish(self);
        };
        let inside = |this: &mut Self| {
            for &local in &module[locals] {
                let declaration = this.declare_local(local);
                this.line(declaration);
            }
            module[body].iter().for_each(|&stmt| this.stmt(stmt));
            finish(this)
        };
        if locals.is_empty() { inside(self) } else { self.braces("{", inside) }
    }

    fn if_statement(&mut self, condition: ExprId, then: StmtId, mut otherwise: Option<StmtId>) {
        let module = self.module;
        let test = self.last_value(condition);
        self.line(format!("if ({test}) {{"));
        self.indented(|this| this.stmt(then));
        let mut opened = 1;
        while let Some(stmt) = otherwise {
            let gap = self.gap();
            let StmtKind::If { condition, then, otherwise: rest } = module[stmt].kind else {
                self.fill(gap, "} else {".into());
                self.indented(|this| this.stmt(stmt));
                break;
            };
            self.frame.location = module[stmt].location.or(self.frame.location);
            let before = self.frame.statements;
            let test = self.indented(|this| this.last_value(condition));
            if self.frame.statements == before {
                self.line(format!("}} else if ({test}) {{"));
            } else {
                self.fill(gap, "} else {".into());
                (self.frame.depth, opened) = (self.frame.depth + 1, opened + 1);
                self.line(format!("if ({test}) {{"));
            }
            self.indented(|this| this.stmt(then));
            otherwise = rest;
        }
        for level in 1..=opened {
            self.line("}");
            self.frame.depth -= usize::from(level < opened);
        }
    }

    fn set_in_body(&mut self, is_in_body: bool) {
        self.frame.activation.targets.last_mut().expect("a loop is open").is_in_body = is_in_body;
    }

    fn loop_statement(
        &mut self,
        condition: Option<ExprId>,
        body: StmtId,
        step: Option<ExprId>,
        tests_first: bool,
    ) {
        let (end, next, location) = (self.new_spot("end"), self.new_spot("next"), self.frame.location);
        let continues = step.is_none() && (tests_first || condition.is_none());
        self.frame.activation.targets.push(Target {
            is_in_body: false,
            end,
            next: Some((next, continues)),
            cases: FxHashMap::default(),
        });
        let heading = self.gap();
        let mut opening = String::from("for (;;) {");
        self.indented(|this| {
            if let Some(condition) = condition.filter(|_| tests_first) {
                let before = this.frame.statements;
                let test = this.last_value(condition);
                if this.frame.statements == before {
                    opening = format!("while ({test}) {{");
                } else {
                    this.line(format!("if ({}) break;", test.prefixed("!")));
                }
            }
            this.set_in_body(true);
            this.stmt(body);
            this.set_in_body(false);
            this.frame.location = location;
            this.mark(next);
            step.into_iter().for_each(|step| this.discard(step));
            if let Some(condition) = condition.filter(|_| !tests_first) {
                let test = this.last_value(condition);
                this.line(format!("if ({}) break;", test.prefixed("!")));
            }
        });
        self.fill(heading, opening);
        self.line("}");
        self.frame.activation.targets.pop();
        self.mark(end);
    }

    fn leave_iteration(&mut self, is_continue: bool) {
        let mut open = self
            .frame
            .activation
            .targets
            .iter()
            .rev()
            .filter(|target| !is_continue || target.next.is_some())
            .enumerate();
        let (skipped, target) =
            open.find(|(_, target)| target.is_in_body).expect("the verifier has found it");
        let text = match (target.next.filter(|_| is_continue), target.end) {
            (Some((_, true)), _) if skipped == 0 => "continue;".into(),
            (None, _) if skipped == 0 => "break;".into(),
            (Some((spot, _)), _) | (None, spot) => self.jump(spot),
        };
        self.line(text);
    }

    fn switch(&mut self, value: ExprId, cases: List<Case>, default: Option<LabelId>, body: StmtId) {
        let module = self.module;
        let (mut tested, mut labels) = (self.value(value), FxHashMap::<_, Vec<_>>::default());
        for &Case { low, high, label } in &module[cases] {
            let [low, high] = [low, high].map(|bound| self.value(bound));
            if low.text == high.text {
                labels.entry(label).or_default().push(format!("case {low}:"));
            } else if self.is_c89() {
                tested = self.pin(tested, module[value].ty);
                let (within, spot) =
                    (tested.infix(">=", &low).infix("&&", &tested.infix("<=", &high)), self.spot_of(label));
                let jump = self.jump(spot);
                self.line(format!("if ({within}) {jump}"));
            } else {
                labels.entry(label).or_default().push(format!("case {low} ... {high}:"));
            }
        }
        default.into_iter().for_each(|label| labels.entry(label).or_default().push("default:".into()));
        let end = self.new_spot("end");
        self.frame.activation.targets.push(Target { is_in_body: true, end, next: None, cases: labels });
        self.braces(format!("switch ({tested}) {{"), |this| this.stmt(body));
        let target = self.frame.activation.targets.pop().expect("pushed above");
        if !target.cases.is_empty() {
            self.refuse("a case label inside another switch");
        }
        self.mark(end);
    }

    fn label_statement(&mut self, label: LabelId) {
        let innermost = self.frame.activation.targets.iter_mut().rfind(|target| target.next.is_none());
        if let Some(cases) = innermost.and_then(|target| target.cases.remove(&label)) {
            self.line(cases.join(" ") + ";");
        }
        let spot = self.spot_of(label);
        self.mark(spot);
    }

    pub fn return_statement(&mut self, value: Option<ExprId>) {
        let module = self.module;
        let mut result = value.map(|value| self.last_value(value)).unwrap_or_default();
        let ty = value.map(|value| module[value].ty).filter(|_| !result.is_nothing());
        if let Some((holder, exit)) = self.frame.activation.exit.clone() {
            ty.into_iter().for_each(|ty| self.assign(&holder, &result, ty));
            let jump = self.jump(exit);
            return self.line(jump);
        }
        let function = self.frame.function.and_then(|id| module.function(id)).expect("a function is open");
        let shape = self.shape(function.signature, Vec::new());
        match (&shape.result, ty) {
            (Travel::Carried(carriers), Some(ty)) => {
                let object = self.copy(&result, ty);
                result = if carriers.is_empty() {
                    Value::default()
                } else {
                    self.temporary_of(&shape.result_type)
                };
                for (index, carrier) in carriers.iter().enumerate() {
                    self.load_carrier(&Self::result_part(&result, index, carriers.len()), &object, carrier);
                }
            }
            (_, Some(ty)) if self.frame.allocations.is_some() => result = self.pin(result, ty),
            (_, Some(_)) => {}
            _ if let Some(address) = &self.frame.result_address => result = Value::stable(address),
            // C wants a value, though nothing may use it.
            _ if shape.result_type != "void" => result = self.temporary_of(&shape.result_type),
            _ => {}
        }
        self.free_allocations();
        self.line(if result.is_nothing() { "return;".into() } else { format!("return {result};") });
    }
}
