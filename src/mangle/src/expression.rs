//! The expressions in the signatures of function templates.

use portico_base::{Id, Symbol, with_stack};
use portico_il::*;

use crate::Writer;

/// The code of an operator, and that of its compound assignment.
fn binary_codes(op: BinaryOp) -> (&'static str, &'static str) {
    match op {
        BinaryOp::Multiply => ("ml", "mL"),
        BinaryOp::Divide => ("dv", "dV"),
        BinaryOp::Remainder => ("rm", "rM"),
        BinaryOp::Add => ("pl", "pL"),
        BinaryOp::Subtract => ("mi", "mI"),
        BinaryOp::ShiftLeft => ("ls", "lS"),
        BinaryOp::ShiftRight => ("rs", "rS"),
        BinaryOp::BitAnd => ("an", "aN"),
        BinaryOp::BitXor => ("eo", "eO"),
        BinaryOp::BitOr => ("or", "oR"),
        BinaryOp::Less => ("lt", "aS"),
        BinaryOp::Greater => ("gt", "aS"),
        BinaryOp::LessEqual => ("le", "aS"),
        BinaryOp::GreaterEqual => ("ge", "aS"),
        BinaryOp::Equal => ("eq", "aS"),
        BinaryOp::NotEqual => ("ne", "aS"),
        BinaryOp::And => ("aa", "aS"),
        BinaryOp::Or => ("oo", "aS"),
        BinaryOp::Comma => ("cm", "aS"),
        BinaryOp::ThreeWay => ("ss", "aS"),
    }
}

fn unary_code(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Plus => "ps",
        UnaryOp::Negate => "ng",
        UnaryOp::Complement => "co",
        UnaryOp::Not => "nt",
        UnaryOp::AddressOf => "ad",
        UnaryOp::Dereference => "de",
        UnaryOp::Real => "v18__real__",
        UnaryOp::Imag => "v18__imag__",
    }
}

pub(crate) fn operator_code(operator: Operator, is_unary: bool) -> &'static str {
    match operator {
        Operator::New { is_array: false } => "nw",
        Operator::New { is_array: true } => "na",
        Operator::Delete { is_array: false } => "dl",
        Operator::Delete { is_array: true } => "da",
        Operator::Binary(BinaryOp::Add) if is_unary => "ps",
        Operator::Binary(BinaryOp::Subtract) if is_unary => "ng",
        Operator::Binary(BinaryOp::Multiply) if is_unary => "de",
        Operator::Binary(BinaryOp::BitAnd) if is_unary => "ad",
        Operator::Binary(op) => binary_codes(op).0,
        Operator::Assign(op) => op.map_or("aS", |op| binary_codes(op).1),
        Operator::Not => "nt",
        Operator::Complement => "co",
        Operator::Step { is_increment: true } => "pp",
        Operator::Step { is_increment: false } => "mm",
        Operator::Arrow => "pt",
        Operator::ArrowStar => "pm",
        Operator::Call => "cl",
        Operator::Index => "ix",
        Operator::CoAwait => "aw",
    }
}

fn cast_code(style: CastStyle) -> &'static str {
    match style {
        CastStyle::C | CastStyle::Functional => "cv",
        CastStyle::Static => "sc",
        CastStyle::Dynamic => "dc",
        CastStyle::Const => "cc",
        CastStyle::Reinterpret => "rc",
        // A vendor's operator with two operands.
        CastStyle::Bit => "v218__builtin_bit_cast",
    }
}

impl Writer<'_> {
    /// Looks through what the source does not show, and through parentheses.
    fn bare(&self, mut expr: ExprId) -> ExprId {
        let unit = self.unit;
        loop {
            expr = unit.as_written(expr);
            expr = match unit[expr].kind {
                ExprKind::Materialize { value, .. } => value,
                ExprKind::Pattern(id) if unit[id].form == Form::Paren => unit[unit[id].operands][0],
                _ => return expr,
            };
        }
    }

    /// Writes a number, if that is what the expression is.
    pub(crate) fn literal(&mut self, expr: ExprId) -> bool {
        let (unit, expr) = (self.unit, self.bare(expr));
        let ty = unit[expr].ty;
        match unit[expr].kind {
            ExprKind::Integer { value, .. } => self.integer(value.into(), ty),
            ExprKind::Character { value, .. } => self.integer(value.into(), ty),
            ExprKind::Enumerator(id) => self.integer(unit[id].value, ty),
            ExprKind::NullPtr => self.put("LDnE"),
            ExprKind::Float { bits, .. } => self.float(unit[bits], ty),
            ExprKind::Pattern(id) if let Some(checked) = unit[id].checked => return self.literal(checked),
            _ => return false,
        }
        true
    }

    fn apply(&mut self, code: &str, operands: &[ExprId]) {
        self.put(code);
        operands.iter().for_each(|&operand| self.expression(operand));
    }

    fn list(&mut self, code: &str, operands: &[ExprId]) {
        self.apply(code, operands);
        self.put("E");
    }

    fn of_type(&mut self, code: &str, ty: TypeId) {
        self.put(code);
        self.ty(ty);
    }

    pub(crate) fn expression(&mut self, expr: ExprId) {
        if !self.literal(expr) {
            with_stack(|| self.compound_expression(self.bare(expr)));
        }
    }

    fn variable(&mut self, id: VariableId) {
        if self.unit[id].kind != VariableKind::Parameter {
            return self.entity_literal(Entity::Variable(id));
        }
        let position = self.mangler.parameter_position(id).map(|position| position.1);
        // How many parameter lists, from its own inwards, are still open (ABI 5.1.6).
        let unit = self.unit;
        let around =
            std::iter::successors(unit[id].properties.scope.and_then(|own| unit[own].parent), |&scope| {
                unit[scope].parent
            });
        let level = around
            .take_while(|&scope| matches!(unit[scope].kind, ScopeKind::Parameters | ScopeKind::Function(_)))
            .count() as u32;
        match self.open_lists.checked_sub(level + 1) {
            Some(open) => self.put(&format!("fL{open}p")),
            None => self.put("fp"),
        }
        self.ordinal(position.unwrap_or(self.unit[id].properties.details().discriminator as usize));
    }

    fn compound_expression(&mut self, expr: ExprId) {
        let unit = self.unit;
        let ty = unit[expr].ty;
        match unit[expr].kind {
            ExprKind::Pattern(id) | ExprKind::Unresolved(id) | ExprKind::Query { written: id, .. } => {
                self.pattern(unit[id].form, &unit[unit[id].operands]);
            }
            ExprKind::Variable(id) => self.variable(id),
            ExprKind::Function(id) => self.entity_literal(Entity::Function(id)),
            ExprKind::Throw(None) => self.put("tr"),
            ExprKind::Throw(Some(operand)) => self.apply("tw", &[operand]),
            ExprKind::Typeid { operand: Some(operand), .. } => self.apply("te", &[operand]),
            ExprKind::Typeid { ty, operand: None } => self.of_type("ti", ty),
            ExprKind::This => self.put("fpT"),
            ExprKind::String(_) => {
                self.of_type("L", ty);
                self.put("E");
            }
            ExprKind::Unary { op, operand } => self.apply(unary_code(op), &[operand]),
            ExprKind::Binary { op, left, right } => self.apply(binary_codes(op).0, &[left, right]),
            ExprKind::Index { left, right } => self.apply("ix", &[left, right]),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.apply("qu", &[condition, then, otherwise])
            }
            ExprKind::Call { callee, arguments } => {
                self.apply("cl", &[callee]);
                self.list("", &unit[arguments]);
            }
            ExprKind::MemberCall { function, arguments } => {
                let (object, rest) = unit[arguments].split_at(1);
                self.apply("cldt", object);
                self.entity_literal(Entity::Function(function));
                self.list("", rest);
            }
            ExprKind::Member { base, field, is_arrow } => {
                self.apply(if is_arrow { "pt" } else { "dt" }, &[base]);
                unit[field].name.into_iter().for_each(|name| self.source_name(name));
            }
            ExprKind::MemberAddress(member) => {
                self.put("ad");
                self.entity_literal(member);
            }
            ExprKind::Cast { operand, .. } => {
                self.of_type("cv", ty);
                self.expression(operand);
            }
            // Sema makes `void()` of a zero that nobody wrote.
            ExprKind::NamedCast { style: CastStyle::Functional, operand }
                if matches!(
                    unit[self.bare(operand)].kind,
                    ExprKind::Integer { spelling: Symbol::EMPTY, .. }
                ) && ty == TypeId::VOID =>
            {
                self.put("cvv_E");
            }
            ExprKind::NamedCast { style, operand } => {
                self.of_type(cast_code(style), ty);
                self.expression(operand);
            }
            ExprKind::Construct { arguments, .. } => {
                self.of_type("cv", ty);
                self.list("_", &unit[arguments]);
            }
            ExprKind::Zero => {
                self.of_type("cv", ty);
                self.put("_E");
            }
            ExprKind::Aggregate(id) => {
                let values = unit[unit[id].elements].iter().map(|element| element.value);
                self.of_type("tl", ty);
                self.list("", &unit[unit[id].bases].iter().copied().chain(values).collect::<Vec<_>>());
            }
            ExprKind::Measure { what, operand: Operand::Expr(operand) } => {
                self.pattern(Form::Measure(what, None), &[operand]);
            }
            ExprKind::Measure { what, operand: Operand::Type(name) } => {
                self.pattern(Form::Measure(what, Some(unit[name].ty)), &[]);
            }
            _ => match unit.int_format(ty).and_then(|_| portico_eval::fold_integer(unit, expr).ok()) {
                Some(folded) => self.integer(folded.value, ty),
                None => self.unsupported = Some("this kind of expression"),
            },
        }
    }

    fn unresolved_name(&mut self, name: Name, found: &[Entity]) {
        if let Qualifier::Type(qualifier) = name.qualifier {
            self.of_type("sr", qualifier);
        }
        match name.id {
            Unqualified::Identifier(id) => self.source_name(id),
            Unqualified::Operator(operator) => self.put(&format!("on{}", operator_code(operator, false))),
            Unqualified::Conversion(ty) => self.of_type("oncv", ty),
            Unqualified::Destructor(ty) => self.of_type("dn", ty),
            Unqualified::Literal(id) | Unqualified::DestructorNamed(id) => {
                self.put(if matches!(name.id, Unqualified::Literal(_)) { "onli" } else { "dn" });
                self.source_name(id);
            }
        }
        match (name.arguments, found) {
            (None, _) => {}
            (Some(arguments), &[Entity::Template(id)])
                if matches!(self.unit[id].pattern, Entity::Variable(_)) =>
            {
                self.written_arguments(TemplateName::Template(id), arguments);
            }
            (Some(arguments), _) => self.arguments(self.unit.types.arguments(arguments)),
        }
    }

    /// The form and operands of a list in parentheses or braces.
    fn items(&self, list: ExprId) -> Option<(Form, Vec<ExprId>)> {
        let (ExprKind::Pattern(id) | ExprKind::Unresolved(id)) = self.unit[list].kind else { return None };
        let Pattern { form, operands, .. } = self.unit[id];
        matches!(form, Form::Parentheses | Form::Braces).then(|| (form, self.unit[operands].to_vec()))
    }

    fn pattern(&mut self, form: Form, operands: &[ExprId]) {
        let unit = self.unit;
        let code = match form {
            Form::Name { name, found } => {
                return match (&unit[found], name.qualifier) {
                    (&[Entity::Variable(id)], Qualifier::None | Qualifier::Scope(_))
                        if unit[id].kind == VariableKind::Parameter
                            || !unit[id].properties.is(Marks::TEMPLATED) =>
                    {
                        self.variable(id)
                    }
                    (&[member @ Entity::Field(id)], Qualifier::Type(_))
                        if !unit[id].properties.is(Marks::TEMPLATED) =>
                    {
                        self.entity_literal(member)
                    }
                    (found, _) => self.unresolved_name(name, found),
                };
            }
            Form::Parameter(place) => return self.template_parameter(place),
            Form::KnownPack(elements) => return self.argument(TemplateArgument::Pack(elements)),
            Form::This => "fpT",
            Form::Paren => "",
            Form::Unary(op) => unary_code(op),
            Form::Step { is_increment, is_postfix } => {
                self.put(if is_increment { "pp" } else { "mm" });
                if is_postfix { "" } else { "_" }
            }
            Form::Binary(op, _) => binary_codes(op).0,
            Form::Assign(op, _) => operator_code(Operator::Assign(op), false),
            Form::Conditional if operands.len() == 3 => "qu",
            Form::Index => "ix",
            Form::Call => return self.list("cl", operands),
            Form::Member { name, is_arrow } => {
                self.apply(if is_arrow { "pt" } else { "dt" }, operands);
                return self.unresolved_name(name, &[]);
            }
            Form::MemberPointer { is_arrow: true } => "pm",
            Form::MemberPointer { is_arrow: false } => "ds",
            Form::Cast { style, ty } => {
                let items = operands.first().and_then(|&list| self.items(list));
                let is_braced = matches!(items, Some((Form::Braces, _)));
                self.of_type(if is_braced { "tl" } else { cast_code(style) }, ty);
                return match items {
                    Some((_, items)) if is_braced => self.list("", &items),
                    Some((_, items)) if items.len() != 1 => self.list("_", &items),
                    Some((_, items)) => self.apply("", &items),
                    None => self.apply("", operands),
                };
            }
            Form::Braces => return self.list("il", operands),
            Form::Parentheses => return self.list("pi", operands),
            Form::Designated(name) | Form::DesignatedList(name) => {
                self.put("di");
                self.source_name(name);
                ""
            }
            Form::DesignatedIndex => "dx",
            Form::Measure(Measure::Size, Some(ty)) => return self.of_type("st", ty),
            Form::Measure(_, Some(ty)) => return self.of_type("at", ty),
            Form::Measure(Measure::Size, None) => "sz",
            Form::Measure(_, None) => "az",
            Form::PackSize(pack) => return self.pack_size(unit.types.arguments(pack)),
            Form::Noexcept => "nx",
            Form::Typeid(Some(ty)) => return self.of_type("ti", ty),
            Form::Typeid(None) => "te",
            Form::Trait(keyword, arguments) => {
                self.put("u");
                self.source_name(keyword);
                unit.types.arguments(arguments).iter().for_each(|&argument| self.argument(argument));
                "E"
            }
            Form::New { ty, is_global, is_array } => {
                return self.new_expression(ty, is_global, is_array, operands);
            }
            Form::Delete { is_global, is_array } => {
                self.put(if is_global { "gs" } else { "" });
                operator_code(Operator::Delete { is_array }, false)
            }
            Form::Throw if operands.is_empty() => "tr",
            Form::Throw => "tw",
            Form::Await { .. } => "aw",
            Form::Expansion => "sp",
            Form::Fold { op, is_assignment, is_left, .. } => {
                self.put([["fr", "fl"], ["fR", "fL"]][usize::from(operands.len() > 1)][usize::from(is_left)]);
                if is_assignment { binary_codes(op).1 } else { binary_codes(op).0 }
            }
            Form::Offsetof(ty) => {
                self.of_type("u18__builtin_offsetof", ty);
                self.list("X", operands);
                return self.put("E");
            }
            Form::Requires { types, .. } => {
                let types = unit.types.arguments(types);
                self.put(if types.is_empty() { "rq" } else { "rQ" });
                types.iter().for_each(|&ty| self.argument(ty));
                return self.list(if types.is_empty() { "" } else { "_" }, operands);
            }
            // No lambda is equivalent to another, so no other unit can declare this function ([temp.over.link]/5).
            Form::Lambda(closure) => {
                self.is_internal = true;
                self.put("tl");
                self.spelled(&format!("._anon_{}", closure.index()));
                "E"
            }
            Form::Requirement(Requirement::Simple) => "X",
            Form::Requirement(Requirement::Nested) => "Q",
            Form::Requirement(Requirement::Type(ty)) => return self.of_type("T", ty),
            Form::Requirement(Requirement::Compound { is_noexcept, constraint }) => {
                self.apply("X", operands);
                self.put(if is_noexcept { "N" } else { "" });
                if let Some(TypeConstraint { concept, arguments }) = constraint {
                    self.put("R");
                    self.name(Entity::Template(concept), None);
                    let arguments = unit.types.arguments(arguments);
                    if !arguments.is_empty() {
                        self.arguments(arguments);
                    }
                }
                return;
            }
            Form::Conditional
            | Form::FunctionName(_)
            | Form::Statements(_)
            | Form::ConvertVector(_)
            | Form::LabelAddress(_)
            | Form::VaArg(_) => {
                return self.unsupported = Some("this kind of expression");
            }
        };
        self.apply(code, operands);
    }

    fn pack_size(&mut self, pack: &[TemplateArgument]) {
        let unit = self.unit;
        match *pack {
            [TemplateArgument::Type(ty)]
                if let TypeKind::Dependent(Dependent::Expansion(pattern)) = unit.types.kind(ty) =>
            {
                self.put("sZ");
                match unit.types.kind(pattern) {
                    TypeKind::Dependent(Dependent::Parameter(place)) => self.template_parameter(place),
                    _ => self.ty(pattern),
                }
            }
            [TemplateArgument::Expr(value)]
                if let ExprKind::Pattern(id) = unit[value.expr].kind
                    && unit[id].form == Form::Expansion =>
            {
                self.apply("sZ", &unit[unit[id].operands]);
            }
            _ => {
                self.put("sP");
                pack.iter().for_each(|&argument| self.argument(argument));
                self.put("E");
            }
        }
    }

    fn new_expression(&mut self, ty: TypeId, is_global: bool, is_array: bool, operands: &[ExprId]) {
        let placement =
            operands.first().and_then(|&list| self.items(list)).map_or(Vec::new(), |items| items.1);
        let (length, init) = operands[1..].split_at(usize::from(is_array).min(operands.len() - 1));
        self.put(if is_global { "gs" } else { "" });
        self.apply(operator_code(Operator::New { is_array }, false), &placement);
        self.put("_");
        if is_array {
            self.apply("A", length);
            self.put("_");
        }
        self.ty(ty);
        self.apply(if init.is_empty() { "E" } else { "" }, init);
    }
}
