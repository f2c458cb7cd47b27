//! Expressions, from their checked nodes. Written parentheses are dropped, and needed ones put in.

use crate::prelude::*;

fn precedence_of(kind: ExprKind) -> Precedence {
    match kind {
        ExprKind::Binary { op, .. } => Precedence::of_binary(op).0,
        ExprKind::Assign { .. } | ExprKind::CompoundAssign { .. } => Precedence::Assignment,
        ExprKind::Conditional { .. } | ExprKind::OrElse { .. } => Precedence::Conditional,
        ExprKind::Cast { .. } => Precedence::Cast,
        ExprKind::Unary { .. }
        | ExprKind::Step { is_postfix: false, .. }
        | ExprKind::Measure { .. }
        | ExprKind::LabelAddress(_) => Precedence::Unary,
        _ => Precedence::Postfix,
    }
}

impl Printer<'_> {
    /// Prints `id` where an operator must bind at least as tightly as `floor`.
    pub(crate) fn expr(&mut self, id: ExprId, floor: Precedence) {
        match self.unit.written_form(id).filter(|_| self.is_cxx) {
            Some(written) => self.written_expr(written, crate::cxx::Place::at(floor)),
            // The strings of `asm` and `static_assert` are read as in C.
            None if self.is_cxx && !matches!(self.unit[id].kind, ExprKind::String(_)) => {
                self.refuse_unrecorded(self.unit[id].pos)
            }
            None => self.nested(|p| p.checked_expr(id, floor)),
        }
    }

    pub(crate) fn operand(&mut self, operand: Operand, floor: Precedence) {
        match operand {
            Operand::Expr(value) => self.expr(value, floor),
            Operand::Type(name) => self.type_name(name),
        }
    }

    fn parenthesized_if(&mut self, is_needed: bool, print: impl FnOnce(&mut Self)) {
        if is_needed { self.parenthesized(print) } else { print(self) }
    }

    fn checked_expr(&mut self, id: ExprId, floor: Precedence) {
        if !self.unit[id].flags.contains(ExprFlags::EXTENSION) {
            return self.unmarked_expr(id, floor);
        }
        self.parenthesized_if(floor > Precedence::Unary, |p| {
            p.keyword("__extension__");
            p.unmarked_expr(id, Precedence::Cast);
        });
    }

    fn unmarked_expr(&mut self, id: ExprId, floor: Precedence) {
        let Expr { kind, flags, .. } = self.unit[id];
        match kind {
            ExprKind::Paren(inner)
            | ExprKind::Convert { operand: inner, .. }
            | ExprKind::Answered { call: inner, .. } => self.expr(inner, floor),
            ExprKind::Unary { operand, .. } if flags.contains(ExprFlags::IMPLICIT) => {
                self.expr(operand, floor)
            }
            _ => self.parenthesized_if(precedence_of(kind) < floor, |p| p.operation(id)),
        }
    }

    pub(crate) fn binary_operator(&mut self, op: BinaryOp, pos: Pos) {
        if op == BinaryOp::Comma {
            return self.comma();
        }
        self.out.follow(pos);
        self.out.put_spaced(op.spelling());
    }

    pub(crate) fn assignment_operator(&mut self, op: Option<BinaryOp>, pos: Pos) {
        self.out.follow(pos);
        self.out.put_spaced(&format!("{}=", op.map_or("", BinaryOp::spelling)));
    }

    pub(crate) fn measure_keyword(&self, what: Measure) -> &'static str {
        match what {
            Measure::Size => "sizeof",
            Measure::Align if self.has(Feature::Cxx11) => "alignof",
            Measure::Align => "_Alignof",
            Measure::PreferredAlign => "__alignof__",
        }
    }

    /// Items in braces, of which the closing one was at `close`.
    pub(crate) fn braced_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        close: Pos,
        print: impl FnMut(&mut Self, T),
    ) {
        self.enclosed("{", "}", |p| {
            p.separated(items, print);
            p.out.follow(close);
            p.out.align();
        });
    }

    /// An operation that starts with an operand.
    fn operation(&mut self, id: ExprId) {
        let Expr { kind, pos, .. } = self.unit[id];
        match kind {
            ExprKind::Binary { op, left, right } => {
                let (own, tighter) = Precedence::of_binary(op);
                self.expr(left, own);
                self.binary_operator(op, pos);
                self.expr(right, tighter);
            }
            ExprKind::Assign { target, value } => self.assignment(None, target, value, pos),
            ExprKind::CompoundAssign { op, target, value, .. } => {
                self.assignment(Some(op), target, value, pos)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, Some(then), otherwise, pos)
            }
            ExprKind::OrElse { first, otherwise } => self.conditional(first, None, otherwise, pos),
            ExprKind::Step { target, is_increment, is_postfix: true } => {
                self.expr(target, Precedence::Postfix);
                self.out.put(if is_increment { "++" } else { "--" });
            }
            ExprKind::Call { callee, arguments } => self.call(callee, arguments),
            ExprKind::Index { left, right } => {
                self.expr(left, Precedence::Postfix);
                self.enclosed("[", "]", |p| p.expr(right, Precedence::Comma));
            }
            ExprKind::Member { base, field, is_arrow } => self.member_access(base, field, is_arrow, pos),
            _ => {
                self.out.follow(pos);
                self.leading_operation(id);
            }
        }
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId, pos: Pos) {
        self.expr(target, Precedence::Unary);
        self.assignment_operator(op, pos);
        self.expr(value, Precedence::Assignment);
    }

    fn conditional(&mut self, condition: ExprId, then: Option<ExprId>, otherwise: ExprId, pos: Pos) {
        self.expr(condition, Precedence::Or);
        self.out.follow(pos);
        self.out.put_spaced("?");
        if let Some(then) = then {
            self.expr(then, Precedence::Comma);
        }
        self.out.put_spaced(":");
        self.expr(otherwise, Precedence::Conditional);
    }

    fn call(&mut self, callee: ExprId, arguments: List<ExprId>) {
        let unit = self.unit;
        self.expr(callee, Precedence::Postfix);
        self.parenthesized(|p| {
            p.separated(&unit[arguments], |p, &argument| p.expr(argument, Precedence::Assignment));
            // Its second operand is never evaluated, so the IL has none; it can only be the last parameter.
            if unit.called_function(callee).is_some_and(|id| unit[id].builtin == Some(Builtin::VaStart)) {
                p.comma();
                match unit[p.parameters].last().and_then(|&last| unit[last].name) {
                    Some(name) => p.out.symbol(name),
                    None => p.out.put("0"),
                }
            }
        });
    }

    fn member_access(&mut self, mut base: ExprId, field: FieldId, mut is_arrow: bool, pos: Pos) {
        while let ExprKind::Member { base: outer, field: anonymous, is_arrow: arrow } = self.unit[base].kind
            && self.unit[anonymous].name.is_none()
            && outer < base
        {
            (base, is_arrow) = (outer, arrow);
        }
        self.expr(base, Precedence::Postfix);
        self.out.follow(pos);
        self.out.put(if is_arrow { "->" } else { "." });
        self.out.symbol(self.unit[field].name.unwrap_or(Symbol::EMPTY));
    }

    /// A primary expression, or an operation that starts with a token of its own.
    pub(crate) fn leading_operation(&mut self, id: ExprId) {
        let unit = self.unit;
        let Expr { kind, pos, last, .. } = unit[id];
        match kind {
            ExprKind::Integer { value, spelling: Symbol::EMPTY } => self.out.put(&value.to_string()),
            ExprKind::Integer { spelling, .. }
            | ExprKind::BigInteger { spelling, .. }
            | ExprKind::Character { spelling, .. }
            | ExprKind::Float { spelling, .. }
            | ExprKind::FunctionName { spelling, .. } => self.out.symbol(spelling),
            // The spelling of the real part has the suffix.
            ExprKind::Imaginary(real) => self.expr(real, Precedence::Postfix),
            ExprKind::String(string) => self.out.literals(&unit[unit[string].pieces]),
            ExprKind::NullPtr => self.out.put("nullptr"),
            ExprKind::Variable(id) if let Some(name) = unit[id].name => self.out.symbol(name),
            ExprKind::Function(id) => self.out.symbol(unit[id].name),
            ExprKind::Enumerator(id) => self.out.symbol(unit[id].name),
            ExprKind::LabelAddress(label) => {
                self.out.put("&&");
                self.out.symbol(unit[label].name);
            }
            ExprKind::Cast { operand, type_name, .. } => {
                self.parenthesized(|p| p.type_name(type_name));
                self.expr(operand, Precedence::Cast);
            }
            ExprKind::Unary { op, operand } => {
                self.out.put(op.spelling());
                self.expr(operand, Precedence::Cast);
            }
            ExprKind::Step { target, is_increment, .. } => {
                self.out.put(if is_increment { "++" } else { "--" });
                self.expr(target, Precedence::Unary);
            }
            ExprKind::Measure { what, operand } => {
                self.applied(self.measure_keyword(what), |p| p.operand(operand, Precedence::Comma))
            }
            ExprKind::CompoundLiteral { type_name, braces, .. } => {
                self.parenthesized(|p| p.type_name(type_name));
                self.expr(braces, Precedence::Postfix);
            }
            ExprKind::Braces(items) => self.braced_list(&unit[items], last, Self::init_item),
            ExprKind::Statements(block) => self.statement_expression(block),
            _ => self.builtin_operation(kind, pos),
        }
    }

    pub(crate) fn statement_expression(&mut self, block: StmtId) {
        let Stmt { kind: StmtKind::Block { items, .. }, span } = self.unit[block] else {
            return self.refuse_unrecorded(self.unit[block].span.first);
        };
        self.parenthesized(|p| {
            p.out.glue();
            p.block(items, span.last);
        });
    }

    fn builtin_operation(&mut self, kind: ExprKind, pos: Pos) {
        let unit = self.unit;
        let (keyword, operands) = match kind {
            ExprKind::VaArg { list, type_name } => {
                ("__builtin_va_arg", vec![Operand::Expr(list), Operand::Type(type_name)])
            }
            ExprKind::ConvertVector { operand, type_name } => {
                ("__builtin_convertvector", vec![Operand::Expr(operand), Operand::Type(type_name)])
            }
            ExprKind::TypesCompatible { left, right, .. } => {
                ("__builtin_types_compatible_p", [left, right].map(Operand::Type).into())
            }
            ExprKind::Choose { condition, first, second, .. } => {
                ("__builtin_choose_expr", [condition, first, second].map(Operand::Expr).into())
            }
            ExprKind::Offsetof { type_name, .. } => ("__builtin_offsetof", vec![Operand::Type(type_name)]),
            ExprKind::HasAttribute { query, .. } => ("__builtin_has_attribute", vec![unit[query].operand]),
            ExprKind::Generic { selection, .. } => ("_Generic", vec![unit[selection].control]),
            _ => return self.refuse("an expression that only the compiler can make", pos),
        };
        self.applied(keyword, |p| {
            p.separated(operands, |p, operand| p.operand(operand, Precedence::Assignment));
            match kind {
                ExprKind::Offsetof { path, .. } => {
                    p.comma();
                    let is_written = |step: &&Designator| !matches!(step, &&Designator::Field(id) if unit[id].name.is_none());
                    for (index, &step) in unit[path].iter().filter(is_written).enumerate() {
                        p.designator(step, index > 0);
                    }
                }
                ExprKind::HasAttribute { query, .. } => {
                    p.comma();
                    p.attribute(&unit[query].attribute);
                }
                ExprKind::Generic { selection, .. } => unit[unit[selection].associations].iter().for_each(|item| p.association(item)),
                _ => {}
            }
        });
    }

    fn association(&mut self, &Association { type_name, value, pos }: &Association) {
        self.comma();
        self.out.follow(pos);
        match type_name {
            Some(name) => self.type_name(name),
            None => self.out.put("default"),
        }
        self.out.put_tight(":");
        self.out.space();
        self.expr(value, Precedence::Assignment);
    }

    fn init_item(&mut self, &InitItem { designators, value }: &InitItem) {
        self.unit[designators].iter().for_each(|&designator| self.designator(designator, true));
        if !designators.is_empty() {
            self.out.put_spaced("=");
        }
        self.expr(value, Precedence::Assignment);
    }

    fn designator(&mut self, designator: Designator, has_dot: bool) {
        let (name, pos) = match designator {
            Designator::Name(name, pos) => (name, pos),
            Designator::Field(id) => (self.unit[id].name.unwrap_or(Symbol::EMPTY), Pos::NONE),
            Designator::Index(first) | Designator::Range(first, _) => {
                return self.enclosed("[", "]", |p| {
                    p.expr(first, Precedence::Conditional);
                    if let Designator::Range(_, last) = designator {
                        p.out.put_spaced("...");
                        p.expr(last, Precedence::Conditional);
                    }
                });
            }
        };
        self.out.follow(pos);
        if has_dot {
            self.out.put(".");
        }
        self.out.symbol(name);
    }
}
