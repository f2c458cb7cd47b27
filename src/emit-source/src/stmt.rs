//! Statements.

use crate::prelude::*;

/// What a C++ statement has in its parentheses besides expressions.
#[derive(Clone, Copy, Default)]
struct Header {
    init: Option<StmtId>,
    declared: Option<StmtId>,
}

impl Printer<'_> {
    pub(crate) fn stmt(&mut self, id: StmtId) {
        self.nested(|p| p.headed_stmt(id, Header::default()));
    }

    fn headed_stmt(&mut self, id: StmtId, header: Header) {
        let Stmt { kind, span } = self.unit[id];
        self.out.start(span.first);
        match kind {
            _ if self.if_parts(id).is_some() => self.if_chain(id, header),
            _ if let Some(&WrittenStmt::RangeFor { decl, range, body }) =
                self.unit.written.statements.get(&id) =>
            {
                self.control("for", |p| {
                    if let Some(init) = header.init {
                        p.init_statement(init);
                        p.out.space();
                    }
                    p.lone_declaration(decl);
                    p.out.put_spaced(":");
                    p.expr(range, Precedence::Comma);
                });
                self.substatement(body);
            }
            StmtKind::Empty => self.out.put(";"),
            StmtKind::Expr(value) => {
                self.expr(value, Precedence::Comma);
                self.out.put_tight(";");
            }
            StmtKind::Declaration(declaration) => self.declaration(declaration, true),
            StmtKind::Block { items, .. } => self.block(items, span.last),
            StmtKind::Headed { init, declared, statement } => {
                self.nested(|p| p.headed_stmt(statement, Header { init, declared }))
            }
            StmtKind::While { condition, body } => {
                self.control("while", |p| p.header(header, condition));
                self.substatement(body);
            }
            StmtKind::Switch { value, body, .. } => {
                self.control("switch", |p| p.header(header, value));
                self.substatement(body);
            }
            StmtKind::DoWhile { body, condition } => {
                self.out.put("do");
                self.substatement(body);
                self.out.space();
                self.control("while", |p| p.expr(condition, Precedence::Comma));
                self.out.put(";");
            }
            StmtKind::For { init, condition, step, body } => {
                self.control("for", |p| {
                    p.for_clauses(Header { init: init.or(header.init), ..header }, condition, step)
                });
                self.substatement(body);
            }
            StmtKind::Case { .. } | StmtKind::Label { .. } => self.labeled(id, &[]),
            StmtKind::Attributed { attributes, body }
                if matches!(self.unit[body].kind, StmtKind::Label { .. }) =>
            {
                self.standard_attributes(&self.unit[attributes]);
                self.labeled(body, &self.unit[attributes]);
            }
            StmtKind::Attributed { attributes, body } => {
                self.attributes(attributes);
                self.stmt(body);
            }
            StmtKind::LocalLabels(labels) => self.ended("__label__", |p| p.labels(labels)),
            StmtKind::Goto(label) => self.ended("goto", |p| p.out.symbol(p.unit[label].name)),
            StmtKind::ComputedGoto(target) => self.ended("goto", |p| {
                p.out.put("*");
                p.expr(target, Precedence::Cast);
            }),
            StmtKind::Break => self.ended("break", |_| {}),
            StmtKind::Continue => self.ended("continue", |_| {}),
            StmtKind::Return(value) => {
                self.ended("return", |p| value.into_iter().for_each(|value| p.exact_expr(value)))
            }
            StmtKind::CoReturn { operand, .. } => {
                self.ended("co_return", |p| operand.into_iter().for_each(|value| p.exact_expr(value)))
            }
            StmtKind::Asm(asm) => self.ended("__asm__", |p| p.asm(p.unit[asm])),
            StmtKind::Try { body, handlers, .. } => {
                self.out.put("try");
                self.guarded(body, handlers);
            }
            StmtKind::Error
            | StmtKind::If { .. }
            | StmtKind::ConstantIf { .. }
            | StmtKind::RangeFor { .. }
            | StmtKind::RangeForPattern { .. } => self.refuse_unrecorded(span.first),
        }
    }

    /// `keyword ...;`.
    pub(crate) fn ended(&mut self, keyword: &str, print: impl FnOnce(&mut Self)) {
        self.keyword(keyword);
        print(self);
        self.out.put_tight(";");
    }

    fn control(&mut self, keyword: &str, print: impl FnOnce(&mut Self)) {
        self.keyword(keyword);
        self.parenthesized(print);
    }

    pub(crate) fn block(&mut self, items: List<StmtId>, close: Pos) {
        let unit = self.unit;
        let is_loop = |id: StmtId| {
            use StmtKind::*;
            let inner = if let Headed { statement, .. } = unit[id].kind { statement } else { id };
            matches!(
                unit[inner].kind,
                For { .. } | While { .. } | DoWhile { .. } | RangeFor { .. } | RangeForPattern { .. }
            )
        };
        self.braced(close, |p| {
            let is_hint = |p: &Self, item: StmtId| matches!(unit[item].kind, StmtKind::Declaration(id) if p.is_loop_hint(id));
            let items = &unit[items];
            for (index, &item) in items.iter().enumerate() {
                if !is_hint(p, item) || items[index..].iter().copied().find(|&next| !is_hint(p, next)).is_some_and(is_loop) {
                    p.stmt(item);
                }
            }
        });
    }

    fn substatement(&mut self, id: StmtId) {
        let indent = usize::from(!matches!(self.unit[id].kind, StmtKind::Block { .. }));
        self.out.depth += indent;
        self.stmt(id);
        self.out.depth -= indent;
    }

    /// Up to its `;`, which ends a declaration anyway.
    fn init_statement(&mut self, id: StmtId) {
        match self.unit[id].kind {
            StmtKind::Expr(value) => self.expr(value, Precedence::Comma),
            StmtKind::Declaration(declaration) => return self.declaration_here(declaration, true),
            _ => {}
        }
        self.out.put_tight(";");
    }

    fn condition(&mut self, declared: Option<StmtId>, condition: ExprId) {
        let Some(declared) = declared else { return self.expr(condition, Precedence::Comma) };
        if let StmtKind::Declaration(id) = self.unit[declared].kind
            && let DeclarationKind::Simple { specifiers, declarators } = self.unit[id].kind
        {
            self.simple_declaration(specifiers, declarators, true);
        } else {
            self.refuse_unrecorded(self.unit[declared].span.first);
        }
    }

    fn header(&mut self, header: Header, condition: ExprId) {
        if let Some(init) = header.init {
            self.init_statement(init);
            self.out.space();
        }
        self.condition(header.declared, condition);
    }

    fn for_clauses(&mut self, header: Header, condition: Option<ExprId>, step: Option<ExprId>) {
        match header.init {
            Some(init) => self.init_statement(init),
            None => self.out.put(";"),
        }
        self.out.space();
        if let Some(condition) = condition {
            self.condition(header.declared, condition);
        }
        self.out.put_tight(";");
        self.out.space();
        if let Some(step) = step {
            self.expr(step, Precedence::Comma);
        }
    }

    /// The keyword, the condition and the branches of an `if`.
    fn if_parts(&self, id: StmtId) -> Option<(&'static str, ExprId, StmtId, Option<StmtId>)> {
        match (self.unit.written.statements.get(&id), self.unit[id].kind) {
            (Some(&WrittenStmt::ConstantIf { condition, then, otherwise }), _) => {
                Some(("if constexpr", condition, then, otherwise))
            }
            (_, StmtKind::If { condition, then, otherwise }) => Some(("if", condition, then, otherwise)),
            _ => None,
        }
    }

    fn if_chain(&mut self, mut id: StmtId, mut header: Header) {
        for _ in 0..self.unit.stmts.len() {
            let Some((keyword, condition, then, otherwise)) = self.if_parts(id) else { return };
            self.control(keyword, |p| p.header(header, condition));
            self.substatement(then);
            let Some(otherwise) = otherwise else { return };
            (id, header) = match self.unit[otherwise].kind {
                StmtKind::Headed { init, declared, statement } => (statement, Header { init, declared }),
                _ => (otherwise, Header::default()),
            };
            let (Stmt { kind, span }, is_if) = (self.unit[otherwise], self.if_parts(id).is_some());
            if is_if || matches!(kind, StmtKind::Block { .. }) {
                self.out.start(span.first);
            } else {
                self.out.start_before(span.first);
            }
            self.keyword("else");
            if !is_if {
                return self.substatement(otherwise);
            }
        }
        self.refuse("IL that contains itself", Pos::NONE);
    }

    /// GNU `attributes` follow the colon.
    fn labeled(&mut self, id: StmtId, attributes: &[Attribute]) {
        let unit = self.unit;
        let (StmtKind::Label { body, .. } | StmtKind::Case { body, .. }) = unit[id].kind else { return };
        self.outdented(|p| match unit[id].kind {
            StmtKind::Label { label, .. } => p.out.symbol(unit[label].name),
            StmtKind::Case { case, .. } if let Case::Values { first, last, .. } = unit[case] => {
                p.keyword("case");
                p.expr(first, Precedence::Conditional);
                if let Some(last) = last {
                    p.out.put_spaced("...");
                    p.expr(last, Precedence::Conditional);
                }
            }
            _ => p.out.put("default"),
        });
        self.out.put_tight(":");
        self.gnu_attributes(attributes);
        if let Some(body) = body {
            self.stmt(body);
        }
    }

    fn labels(&mut self, labels: List<LabelId>) {
        self.separated(&self.unit[labels], |p, &label| p.out.symbol(p.unit[label].name));
    }

    fn asm(&mut self, Asm { flags, template, outputs, inputs, clobbers, labels }: Asm) {
        for (flag, keyword) in
            [(AsmFlags::VOLATILE, "volatile"), (AsmFlags::INLINE, "__inline__"), (AsmFlags::GOTO, "goto")]
        {
            if flags.contains(flag) {
                self.keyword(keyword);
            }
        }
        let is_used = [
            flags.contains(AsmFlags::EXTENDED),
            !inputs.is_empty(),
            !clobbers.is_empty(),
            !labels.is_empty(),
        ];
        let sections = is_used.iter().rposition(|&is_used| is_used).map_or(0, |last| last + 1);
        self.parenthesized(|p| {
            p.expr(template, Precedence::Postfix);
            for section in 0..sections {
                p.out.put_spaced(":");
                match section {
                    0 => p.separated(&p.unit[outputs], Self::asm_operand),
                    1 => p.separated(&p.unit[inputs], Self::asm_operand),
                    2 => p.separated(&p.unit[clobbers], |p, &clobber| p.expr(clobber, Precedence::Postfix)),
                    _ => p.labels(labels),
                }
            }
        });
    }

    fn asm_operand(&mut self, &AsmOperand { name, constraint, value }: &AsmOperand) {
        if let Some(name) = name {
            self.enclosed("[", "]", |p| p.out.symbol(name));
            self.out.space();
        }
        self.expr(constraint, Precedence::Postfix);
        self.parenthesized(|p| p.expr(value, Precedence::Comma));
    }

    /// What follows `try` and any member initialisers.
    pub(crate) fn guarded(&mut self, body: StmtId, handlers: List<Handler>) {
        self.stmt(body);
        for &Handler { variable, body, .. } in &self.unit[handlers] {
            let decl = variable.and_then(|variable| self.unit[variable].latest);
            let specifiers = decl.and_then(|decl| self.unit[decl].specifiers);
            self.out.start(specifiers.map_or(self.unit[body].span, |id| self.unit[id].span).first);
            self.control("catch", |p| match decl {
                Some(decl) => p.lone_declaration(decl),
                None => p.out.put("..."),
            });
            self.stmt(body);
        }
    }
}
