//! The lines for statements and expressions.

use portico_il::*;

use super::{Node, Printer};

impl Printer<'_> {
    pub fn stmt(&mut self, id: StmtId) {
        let unit = self.unit;
        let (expr, stmt) = (Node::Expr, Node::Stmt);
        match unit[id].kind {
            StmtKind::Declaration(declaration) => return self.declaration(declaration),
            StmtKind::Error => self.word("error"),
            StmtKind::Empty => self.word("empty"),
            StmtKind::Expr(value) => self.line("expression", [("", Some(expr(value)))]),
            StmtKind::Block { items, .. } => {
                self.word("block");
                self.all("", items, stmt);
            }
            StmtKind::If { condition, then, otherwise } => {
                self.line(
                    "if",
                    [("", Some(expr(condition))), ("then", Some(stmt(then))), ("else", otherwise.map(stmt))],
                );
            }
            StmtKind::While { condition, body } => {
                self.line("while", [("", Some(expr(condition))), ("", Some(stmt(body)))])
            }
            StmtKind::DoWhile { body, condition } => {
                self.line("do", [("", Some(stmt(body))), ("while", Some(expr(condition)))]);
            }
            StmtKind::For { init, condition, step, body } => self.line(
                "for",
                [
                    ("init", init.map(stmt)),
                    ("while", condition.map(expr)),
                    ("step", step.map(expr)),
                    ("", Some(stmt(body))),
                ],
            ),
            StmtKind::Switch { value, body, .. } => {
                self.line("switch", [("", Some(expr(value))), ("", Some(stmt(body)))])
            }
            StmtKind::Case { case, body } => match unit[case] {
                Case::Default => self.line("default", [("", body.map(stmt))]),
                Case::Values { first, last, low, high } => {
                    self.line(
                        "case",
                        [("from", Some(expr(first))), ("to", last.map(expr)), ("", body.map(stmt))],
                    );
                    self.word(if last.is_some() { format!("{low} ... {high}") } else { low.to_string() });
                }
            },
            StmtKind::Label { label, body } => {
                self.line("label", [("", body.map(stmt))]);
                self.word_if(unit[label].is_nonlocal, "nonlocal");
                self.name(unit[label].name);
            }
            StmtKind::LocalLabels(labels) => {
                self.word("local-labels");
                unit[labels].iter().for_each(|&label| self.name(unit[label].name));
            }
            StmtKind::Goto(label) => self.word(format_args!("goto {}", unit.text(unit[label].name))),
            StmtKind::ComputedGoto(target) => self.line("computed-goto", [("", Some(expr(target)))]),
            StmtKind::Break => self.word("break"),
            StmtKind::Continue => self.word("continue"),
            StmtKind::Return(value) => self.line("return", [("", value.map(expr))]),
            StmtKind::Asm(asm) => self.asm(unit[asm]),
            StmtKind::Attributed { attributes, body } => {
                self.all("", attributes, Node::Attribute);
                self.line("attributed", [("", Some(stmt(body)))]);
            }
            StmtKind::Headed { init, declared, statement } => self.line(
                "headed",
                [("init", init.map(stmt)), ("declared", declared.map(stmt)), ("", Some(stmt(statement)))],
            ),
            StmtKind::CoReturn { operand, call: None, .. } => {
                self.line("co-return", [("", operand.map(expr))])
            }
            StmtKind::CoReturn { effect, call, .. } => {
                self.line("co-return", [("effect", effect.map(expr)), ("call", call.map(expr))])
            }
            StmtKind::RangeFor { meaning } => self.line("range-for", [("meaning", Some(stmt(meaning)))]),
            StmtKind::RangeForPattern { declared, range, body } => self.line(
                "range-for",
                [("", Some(stmt(declared))), ("range", Some(expr(range))), ("", Some(stmt(body)))],
            ),
            StmtKind::ConstantIf { condition, then, otherwise } => self.line(
                "if-constexpr",
                [("", Some(expr(condition))), ("then", Some(stmt(then))), ("else", otherwise.map(stmt))],
            ),
            StmtKind::Try { body, handlers, is_function_body } => {
                self.line(if is_function_body { "function-try" } else { "try" }, [("", Some(stmt(body)))]);
                self.all("", handlers, Node::Handler);
            }
        }
        self.pos(unit[id].span.first);
    }

    fn line<const N: usize>(&mut self, kind: &str, children: [(&str, Option<Node>); N]) {
        self.word(kind);
        children.into_iter().for_each(|(role, node)| self.child(role, node));
    }

    fn asm(&mut self, asm: Asm) {
        let unit = self.unit;
        self.line("asm", [("", Some(Node::Expr(asm.template)))]);
        asm.flags.iter_names().for_each(|(name, _)| self.keyword(name));
        for (role, operands) in [("output", asm.outputs), ("input", asm.inputs)] {
            for operand in &unit[operands] {
                let name = operand.name.map_or(String::new(), |name| format!(" [{}]", unit.text(name)));
                let constraint = unit.narrow_string(operand.constraint).unwrap_or_default().escape_ascii();
                self.child(format!("{role}{name} \"{constraint}\""), Node::Expr(operand.value));
            }
        }
        self.all("clobber", asm.clobbers, Node::Expr);
        unit[asm.labels].iter().for_each(|&label| self.name(unit[label].name));
    }

    pub fn expr(&mut self, id: ExprId) {
        let expr = self.unit[id];
        self.expr_kind(expr.kind);
        if !matches!(expr.kind, ExprKind::Braces(_)) {
            self.ty(expr.ty);
        }
        self.word_if(expr.category == Category::Lvalue, "lvalue");
        self.word_if(expr.category == Category::Xvalue, "xvalue");
        expr.flags.iter_names().for_each(|(name, _)| self.keyword(name));
        self.pos(expr.pos);
        // An initialiser as written and its meaning have their operands in common.
        if !self.children.is_empty() && !self.shown.insert(id) {
            self.children.clear();
            self.word("(as above)");
        }
    }

    pub fn operands(&mut self, kind: impl std::fmt::Display, operands: &[ExprId]) {
        self.word(kind);
        operands.iter().for_each(|&operand| self.child("", Node::Expr(operand)));
    }

    fn operand(&mut self, role: &str, operand: Operand) {
        let node = match operand {
            Operand::Expr(expr) => Node::Expr(expr),
            Operand::Type(name) => Node::TypeName(name),
        };
        self.child(role, node);
    }

    fn named(&mut self, kind: &str, name: impl Into<Option<portico_base::Symbol>>) {
        self.word(kind);
        self.name(name);
    }

    fn expr_kind(&mut self, kind: ExprKind) {
        use ExprKind::*;
        let unit = self.unit;
        match kind {
            Error => self.word("error"),
            Integer { value, .. } => self.word(format_args!("integer {value}")),
            BigInteger { value, .. } => self.word(format_args!("integer {}", unit[value])),
            Character { value, .. } => self.word(format_args!("character {value}")),
            Float { spelling, .. } => self.named("float", spelling),
            Imaginary(part) => self.operands("imaginary", &[part]),
            String(string) => {
                self.word("string");
                self.string(string);
            }
            FunctionName { string, spelling } => {
                self.name(spelling);
                self.string(string);
            }
            NullPtr => self.word("nullptr"),
            Zero => self.word("zero"),
            Variable(id) => self.named("variable", unit[id].name),
            Function(id) => self.named("function", unit[id].name),
            Enumerator(id) => self.named("enumerator", unit[id].name),
            LabelAddress(id) => self.named("label-address", unit[id].name),
            Paren(inner) => self.operands("parentheses", &[inner]),
            Convert { conversion, operand } => {
                self.keyword(conversion);
                self.child("", Node::Expr(operand));
            }
            Cast { conversion, operand, type_name } => {
                self.child("", Node::TypeName(type_name));
                self.operands("cast", &[operand]);
                self.keyword(conversion);
            }
            Unary { op, operand } => self.operands(format_args!("unary {}", op.spelling()), &[operand]),
            Step { target, is_increment, is_postfix } => {
                self.word(if is_postfix { "postfix" } else { "prefix" });
                self.operands(if is_increment { "++" } else { "--" }, &[target]);
            }
            Binary { op, left, right } => {
                self.operands(format_args!("binary {}", op.spelling()), &[left, right])
            }
            Assign { target, value } => self.operands("assign", &[target, value]),
            CompoundAssign { op, target, value, computation } => {
                self.operands(format_args!("assign {}= in", op.spelling()), &[target, value]);
                self.ty(computation);
            }
            Conditional { condition, then, otherwise } => {
                self.operands("conditional", &[condition, then, otherwise])
            }
            OrElse { first, otherwise } => self.operands("or-else", &[first, otherwise]),
            Call { callee, arguments } => {
                self.operands("call", &[callee]);
                self.all("", arguments, Node::Expr);
            }
            Index { left, right } => self.operands("index", &[left, right]),
            Member { base, field, is_arrow } => {
                let name = unit[field].name.map_or("(anonymous)".into(), |name| unit.text(name));
                self.operands(format_args!("member {}{name}", if is_arrow { "->" } else { "." }), &[base]);
            }
            Measure { what, operand } => {
                self.word("measure");
                self.keyword(what);
                self.operand("", operand);
            }
            Offsetof { type_name, path } => {
                self.child("", Node::TypeName(type_name));
                let path = self.designators(&unit[path]);
                self.word(format_args!("offsetof {path}"));
            }
            TypesCompatible { left, right, value } => {
                self.word(format_args!("types-compatible {value}"));
                [left, right].into_iter().for_each(|name| self.child("", Node::TypeName(name)));
            }
            HasAttribute { query, value } => {
                self.word(format_args!("has-attribute {value}"));
                self.operand("", unit[query].operand);
                self.child("", Node::Attribute(unit[query].attribute));
            }
            Generic { selection, chosen } => {
                self.word("generic");
                self.operand("control", unit[selection].control);
                for association in &unit[unit[selection].associations] {
                    let ty = association
                        .type_name
                        .map_or("default".into(), |name| format!("'{}'", unit.type_text(unit[name].ty)));
                    let mark = if association.value == chosen { " (chosen)" } else { "" };
                    self.child(ty + mark, Node::Expr(association.value));
                }
            }
            Choose { condition, first, second, chose_first } => {
                self.operands(
                    if chose_first { "choose first" } else { "choose second" },
                    &[condition, first, second],
                );
            }
            Answered { call, meaning } => {
                self.operands("answered", &[call]);
                self.child("meaning", Node::Expr(meaning));
            }
            CompoundLiteral { variable, type_name, braces } => {
                self.word("compound-literal");
                self.keyword(unit[variable].duration);
                self.child("", Node::TypeName(type_name));
                self.initializer(Some(braces), unit[variable].init);
            }
            Statements(block) => self.line("statements", [("", Some(Node::Stmt(block)))]),
            VaArg { list, type_name } => {
                self.operands("va-arg", &[list]);
                self.child("", Node::TypeName(type_name));
            }
            ConvertVector { operand, type_name } => {
                self.operands("convert-vector", &[operand]);
                self.child("", Node::TypeName(type_name));
            }
            Braces(items) => {
                self.word("braces");
                for item in &unit[items] {
                    let role = self.designators(&unit[item.designators]);
                    self.child(role, Node::Expr(item.value));
                }
            }
            Aggregate(id) => {
                self.line("aggregate", [("base", unit[id].base.map(Node::Expr))]);
                self.all("base class", unit[id].bases, Node::Expr);
                for element in &unit[unit[id].elements] {
                    let role = match element.count {
                        1 => format!("#{}", element.index),
                        count => format!("#{} ... #{}", element.index, element.index + count - 1),
                    };
                    self.child(role, Node::Expr(element.value));
                }
            }
            This => self.word("this"),
            Caught => self.word("caught"),
            MemberCall { function, arguments } => self.called("member-call", function, &unit[arguments]),
            Construct { constructor, arguments } => self.called("construct", constructor, &unit[arguments]),
            InheritedConstruct(constructor) => self.called("inherited-construct", constructor, &[]),
            MemberPointerCall { pointer, arguments } => {
                self.operands("member-pointer-call", &[pointer]);
                self.all("", arguments, Node::Expr);
            }
            MemberPointerAccess { object, pointer } => {
                self.operands("member-pointer-access", &[object, pointer])
            }
            MemberAddress(member) => {
                self.word("member-address");
                self.entity_name(member);
            }
            Materialize { value, extended_by } => {
                self.operands("materialize", &[value]);
                extended_by.into_iter().for_each(|variable| self.named("extended-by", unit[variable].name));
            }
            NamedCast { style, operand } => {
                self.keyword(style);
                self.operands("cast", &[operand]);
            }
            DefaultMemberInit(field) => self.named("default-member-init", unit[field].name),
            ArrayLoop { each, count } => self.operands(format_args!("array-loop {count}"), &[each]),
            LoopIndex(level) => self.word(format_args!("loop-index {level}")),
            New(id) => self.new_object(unit[id]),
            Delete(id) => self.delete(unit[id]),
            Await(id) => self.suspension(unit[id]),
            Awaiter => self.word("awaiter"),
            Throw(operand) => self.operands("throw", operand.as_slice()),
            Typeid { ty, operand } => {
                self.operands("typeid", operand.as_slice());
                self.ty(ty);
            }
            Lambda { init } => self.operands("lambda", &[init]),
            Query { written, value } => self.pattern(format_args!("query = {value}"), written),
            Pattern(id) => self.pattern("pattern", id),
            Unresolved(id) => self.pattern("unresolved", id),
        }
    }

    /// Spells a path. Its indexes become children, which come before what the path leads to.
    fn designators(&mut self, path: &[Designator]) -> String {
        let unit = self.unit;
        let spell = |&step: &Designator| match step {
            Designator::Name(name, _) => format!(".{}", unit.text(name)),
            Designator::Field(id) => {
                format!(".{}", unit[id].name.map_or("(anonymous)".into(), |name| unit.text(name)))
            }
            Designator::Index(index) => {
                self.child("index", Node::Expr(index));
                "[]".into()
            }
            Designator::Range(first, last) => {
                self.child("from", Node::Expr(first));
                self.child("to", Node::Expr(last));
                "[...]".into()
            }
        };
        path.iter().map(spell).collect()
    }
}
