//! Statements.

use portico_base::{Feature, Id, List, Symbol, with_stack};
use portico_eval::{Integer, Value, evaluate};
use portico_il::{self as il, Code};
use portico_lowered::*;

use crate::Lowerer;

/// The ways in which a jump can enter some code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Entries {
    None,
    Cases,
    Labels,
}

impl Lowerer<'_> {
    pub fn emit(&mut self, kind: StmtKind) -> StmtId {
        let stmt = self.statement(kind);
        self.frame.statements.push(stmt);
        stmt
    }

    pub fn emit_expr(&mut self, effect: ExprId) {
        if !matches!(self.out[effect].kind, ExprKind::Constant(_) | ExprKind::Zero) {
            self.emit(StmtKind::Expr(effect));
        }
    }

    /// Adds a statement to the block that is being built.
    pub fn stmt(&mut self, stmt: il::StmtId) {
        let outer = self.frame.location;
        self.frame.location = self.location(self.unit[stmt].span.first);
        with_stack(|| self.lower_stmt(stmt));
        self.frame.location = outer;
    }

    pub fn substatement(&mut self, stmt: il::StmtId) -> StmtId {
        let start = self.frame.statements.len();
        self.dependent_stmt(stmt);
        if self.frame.statements.len() == start + 1
            && let Some(only) = self.frame.statements.pop()
        {
            return only;
        }
        let body = self.out.stmt_lists.add(self.frame.statements.drain(start..));
        self.statement(StmtKind::Block { locals: List::EMPTY, body, end: None })
    }

    fn lower_stmt(&mut self, stmt: il::StmtId) {
        use il::StmtKind as Kind;
        let unit = self.unit;
        match unit[stmt].kind {
            _ if self.is_cxx && self.cxx_stmt(stmt) => {}
            Kind::Error | Kind::Empty => {}
            Kind::LocalLabels(labels) => self.declare_local_labels(&unit[labels]),
            Kind::Expr(expr) => {
                let effect = self.full_effect(expr);
                self.emit_expr(effect);
            }
            Kind::Declaration(declaration) => self.declaration(declaration),
            Kind::Block { items, .. } => {
                let scope = self.open_scope();
                unit[items].iter().for_each(|&item| self.stmt(item));
                let end = self.location(unit[stmt].span.last);
                let block = self.close_scope(scope, self.frame.location, end);
                self.frame.statements.push(block);
            }
            Kind::If { condition, then, otherwise } => self.if_stmt(condition, then, otherwise),
            Kind::While { condition, body } => self.loop_stmt(Some(condition), None, body, true),
            Kind::DoWhile { body, condition } => self.loop_stmt(Some(condition), None, body, false),
            Kind::For { init: Some(init), condition, step, body }
                if matches!(unit[init].kind, Kind::Declaration(_)) =>
            {
                let scope = self.open_scope();
                self.stmt(init);
                self.loop_stmt(condition, step, body, true);
                let block = self.close_scope(scope, self.frame.location, None);
                self.frame.statements.push(block);
            }
            Kind::For { init, condition, step, body } => {
                init.into_iter().for_each(|init| self.stmt(init));
                self.loop_stmt(condition, step, body, true);
            }
            Kind::Switch { value, body, cases } => self.switch(value, body, &unit[cases]),
            Kind::Case { case, body } => {
                let label = self.entities.cases[case.index()].expect("a case is in a switch");
                self.emit(StmtKind::Label(label));
                body.into_iter().for_each(|body| self.stmt(body));
            }
            Kind::Label { label, body } => {
                let label = self.label(label);
                self.frame.addressed_labels.extend(self.out[label].is_address_taken.then_some(label));
                self.frame.label_chains.extend(self.frame.chain.map(|chain| (label, chain)));
                self.emit(StmtKind::Label(label));
                body.into_iter().for_each(|body| self.stmt(body));
            }
            Kind::Goto(label) if !self.is_own_label(label) => {
                self.nonlocal_goto(label, unit[stmt].span.first)
            }
            Kind::Goto(label) => {
                let label = self.label(label);
                let goto = self.emit(StmtKind::Goto(label));
                if self.frame.chain.is_some() {
                    self.frame.jumps.gotos.push((goto, label, self.frame.chain));
                }
            }
            Kind::ComputedGoto(target) => {
                let target = self.full_value(target);
                let target = self.convert(target, self.types.pointer);
                self.emit(StmtKind::ComputedGoto(target));
                self.frame.computed_gotos.push((unit[stmt].span.first, self.frame.chain));
            }
            Kind::Break => self.leave(self.frame.break_chain, StmtKind::Break),
            Kind::Continue => self.leave(self.frame.continue_chain, StmtKind::Continue),
            Kind::Return(value) => self.return_stmt(value),
            Kind::Asm(asm) => self.asm(asm, unit[stmt].span.first),
            Kind::Attributed { body, .. } => self.stmt(body),
            _ => unreachable!("a statement of C++"),
        }
    }

    /// A condition with the location of its own line.
    pub fn test(&mut self, condition: il::ExprId) -> ExprId {
        if let Some(holds) = self.unit[condition].known_truth() {
            return self.truth(holds);
        }
        let truth = self.full_expression(condition, |this| this.condition(condition));
        self.located(truth, self.unit[condition].pos)
    }

    fn if_stmt(&mut self, condition: il::ExprId, then: il::StmtId, otherwise: Option<il::StmtId>) {
        let condition = self.test(condition);
        if let Some((effect, truth)) = self.settled(condition) {
            let (live, dead) = if truth != 0 { (Some(then), otherwise) } else { (otherwise, Some(then)) };
            if !dead.is_some_and(|dead| self.has_label(Code::Stmt(dead))) {
                effect.into_iter().for_each(|effect| self.emit_expr(effect));
                return live.into_iter().for_each(|live| self.dependent_stmt(live));
            }
        }
        let hint = self.likelihood(then).or_else(|| self.likelihood(otherwise?).map(|is_likely| !is_likely));
        let condition = hint.filter(|_| self.frame.is_optimized).map_or(condition, |holds| {
            let expected = self.truth(holds);
            self.intrinsic(Intrinsic::Expect, &[condition, expected], self.types.bool)
        });
        let (then, otherwise) = (self.substatement(then), otherwise.map(|stmt| self.substatement(stmt)));
        self.emit(StmtKind::If { condition, then, otherwise });
    }

    /// Whether a branch is marked `[[likely]]` or `[[unlikely]]`.
    fn likelihood(&self, branch: il::StmtId) -> Option<bool> {
        let unit = self.unit;
        let il::StmtKind::Attributed { attributes, .. } = unit[branch].kind else { return None };
        unit[attributes].iter().find_map(|attribute| match unit.text(attribute.name).trim_matches('_') {
            "likely" => Some(true),
            "unlikely" => Some(false),
            _ => None,
        })
    }

    fn loop_stmt(
        &mut self,
        condition: Option<il::ExprId>,
        step: Option<il::ExprId>,
        body: il::StmtId,
        tests_first: bool,
    ) {
        let mut condition = condition.map(|condition| self.test(condition));
        let constant = condition.map_or(Some(1), |condition| self.small_constant(condition));
        if constant == Some(1) {
            condition = None;
        } else if constant == Some(0)
            && tests_first
            && !self.has_label(Code::Stmt(body))
            && !step.is_some_and(|step| self.has_label(Code::Expr(step)))
        {
            return;
        }
        let step = step.map(|step| self.full_effect(step));
        let frame = &mut self.frame;
        let outer = (frame.break_chain, frame.continue_chain);
        (frame.break_chain, frame.continue_chain) = (frame.chain, frame.chain);
        let body = self.substatement(body);
        (self.frame.break_chain, self.frame.continue_chain) = outer;
        let must_progress = constant.is_none() && self.has(Feature::C11);
        self.emit(StmtKind::Loop { condition, body, step, tests_first, must_progress });
    }

    fn switch(&mut self, value: il::ExprId, body: il::StmtId, written: &[il::CaseId]) {
        let unit = self.unit;
        let known = portico_eval::fold(unit, value);
        let value = self.full_value(value);
        // A scoped enumeration is not promoted, even from `bool`.
        let ty = if self.out[value].ty == self.types.bool { self.types.int } else { self.out[value].ty };
        let value = self.convert(value, ty);
        let format = self.int_format(ty).expect("a switch is on an integer");
        let (mut cases, mut default, mut taken) = (Vec::with_capacity(written.len()), None, None);
        for &case in written {
            let label = self.new_label(Symbol::EMPTY, false);
            self.entities.cases[case.index()] = Some(label);
            let il::Case::Values { first, last, low, high } = unit[case] else {
                default = Some(label);
                continue;
            };
            let [low, high] = [(first, low), (last.unwrap_or(first), high)].map(|(expr, bound)| {
                let wide = (format.bits > 128).then(|| evaluate(unit, expr));
                if let Some(Ok(Value::Integer(exact))) = wide { exact } else { Integer::from(bound) }
                    .wrapped(format)
            });
            if let Some(Value::Integer(known)) = &known {
                taken = taken.or((&low..=&high).contains(&known).then_some(label));
            } else if low <= high {
                let first = self.integer(&low, ty);
                let last = if low == high { first } else { self.integer(&high, ty) };
                cases.push(Case { low: first, high: last, label });
            }
        }
        let outer = std::mem::replace(&mut self.frame.break_chain, self.frame.chain);
        let body = self.substatement(body);
        self.frame.break_chain = outer;
        let cases = self.out.cases.add(cases);
        self.emit(StmtKind::Switch { value, cases, default: taken.or(default), body });
    }

    fn return_stmt(&mut self, value: Option<il::ExprId>) {
        let mut value = value.map(|written| match (self.value(written), self.frame.result_address) {
            (value, Some(holder)) => {
                let room = self.load(holder);
                self.copy_record(room, value, self.unit[written].ty)
            }
            (value, None) => value,
        });
        if let Some(effect) = value.take_if(|_| !self.frame.has_result) {
            self.emit_expr(effect);
        }
        let value =
            value.map(|value| self.waiting_result(value).unwrap_or_else(|| self.outlasting(value, None)));
        self.leave(None, StmtKind::Return(value));
    }

    /// A value computed before the exits that lead out to `chain` are run.
    fn outlasting(&mut self, value: ExprId, chain: crate::scope::Chain) -> ExprId {
        if self.frame.chain == chain {
            return value;
        }
        let copy = self.temporary(self.out[value].ty);
        let save = self.initialize(copy, value);
        self.emit_expr(save);
        self.load(copy)
    }

    pub fn statement_expression(&mut self, block: il::StmtId, ty: TypeId) -> ExprId {
        let unit = self.unit;
        let il::StmtKind::Block { items, .. } = unit[block].kind else { unreachable!("the body is a block") };
        let items = &unit[items];
        let is_value =
            |&item: &il::StmtId| ty != self.types.void && matches!(unit[item].kind, il::StmtKind::Expr(_));
        let last = items.iter().rposition(is_value);
        let scope = self.open_scope();
        let mut value = None;
        for (index, &item) in items.iter().enumerate() {
            match unit[item].kind {
                // The object that holds it may be one of the block's own.
                il::StmtKind::Expr(expr)
                    if Some(index) == last && unit.types.is_variable_record(unit[expr].ty) =>
                {
                    let (original, copy) = (self.value(expr), self.stack_temporary(unit[expr].ty));
                    let result = self.copy_record(copy, original, unit[expr].ty);
                    self.keep_stack_within(scope.chain);
                    value = Some(self.outlasting(result, scope.chain));
                }
                il::StmtKind::Expr(expr) if Some(index) == last => {
                    let result = self.full_value(expr);
                    value = Some(self.outlasting(result, scope.chain));
                }
                _ => self.stmt(item),
            }
        }
        let (start, end) = (self.location(unit[block].span.first), self.location(unit[block].span.last));
        let body = self.close_scope(scope, start, end);
        self.node(ExprKind::Statements { body, value }, ty)
    }

    pub fn new_label(&mut self, name: Symbol, is_address_taken: bool) -> LabelId {
        let function = self.frame.global.expect("labels are in functions");
        self.out.labels.push(Label { name, function, is_address_taken })
    }

    pub fn label(&mut self, id: il::LabelId) -> LabelId {
        self.entities.labels[id.index()].expect("labels are made with their function")
    }

    pub fn make_labels(&mut self, labels: &[il::LabelId]) {
        for &id in labels {
            let name = self.name(self.unit[id].name);
            self.entities.labels[id.index()] = Some(self.new_label(name, self.unit[id].is_address_taken));
        }
    }

    /// Whether a jump can enter code that control does not flow into.
    pub fn has_label(&mut self, code: Code) -> bool {
        self.entries(code) != Entries::None
    }

    fn entries(&mut self, code: Code) -> Entries {
        let unit = self.unit;
        let stmt = if let Code::Stmt(stmt) = code { Some(stmt) } else { None };
        if let Some(&known) = stmt.and_then(|stmt| self.frame.entries.get(&stmt)) {
            return known;
        }
        let mut found = Entries::None;
        with_stack(|| {
            unit.for_each_evaluated_child(code, &mut |child| found = found.max(self.entries(child)))
        });
        let Some(stmt) = stmt else { return found };
        match unit[stmt].kind {
            il::StmtKind::Label { label, .. }
                if unit[label].is_referenced || unit[label].is_address_taken =>
            {
                found = Entries::Labels;
            }
            il::StmtKind::Case { .. } => found = found.max(Entries::Cases),
            il::StmtKind::Switch { .. } if found == Entries::Cases => found = Entries::None,
            // Each `if` of a chain may ask about the rest of it.
            il::StmtKind::If { .. } => drop(self.frame.entries.insert(stmt, found)),
            _ => {}
        }
        found
    }
}
