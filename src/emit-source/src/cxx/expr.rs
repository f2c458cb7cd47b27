//! C++ expressions as they were written.

use super::Place;
use crate::prelude::*;

impl Printer<'_> {
    pub(super) fn placed_expr(&mut self, id: ExprId, place: Place) {
        match self.unit.written_form(id) {
            Some(written) => self.written_expr(written, place),
            None => self.refuse_unrecorded(self.unit[id].pos),
        }
    }

    /// A whole expression whose type may be taken as by `decltype`.
    pub(crate) fn exact_expr(&mut self, id: ExprId) {
        if self.is_cxx {
            self.placed_expr(id, Place::at(Precedence::Comma).exact())
        } else {
            self.expr(id, Precedence::Comma)
        }
    }

    pub(crate) fn written_expr(&mut self, id: WrittenExprId, place: Place) {
        let inner = self.without_parentheses(id);
        self.nested(|p| {
            if inner != id && p.needs_parentheses(inner, place) {
                p.parenthesized(|p| p.whole(inner));
            } else {
                p.syntax(inner, place);
            }
        });
    }

    /// An expression that has brackets to itself.
    pub(super) fn whole(&mut self, id: WrittenExprId) {
        self.written_expr(id, Place::at(Precedence::Comma));
    }

    fn syntax(&mut self, id: WrittenExprId, place: Place) {
        let unit = self.unit;
        let WrittenExpr { syntax, operands, pos, meaning, .. } = unit[id];
        let operands = &unit[operands];
        if !matches!(syntax, Syntax::Name(_) | Syntax::Member { .. } | Syntax::Operation(_) | Syntax::Origin)
        {
            self.out.follow(pos);
        }
        match (syntax, operands) {
            (Syntax::Plain, _) => self.leading_operation(unit.checked(meaning).unwrap_or(meaning)),
            (Syntax::Literal(tokens), _) => self.out.literals(&unit[tokens]),
            (Syntax::Name(name), _) => self.name(name),
            (Syntax::Origin, _) => {}
            (Syntax::Member { name, is_arrow }, &[object]) => {
                if !matches!(unit[object].syntax, Syntax::Origin) {
                    self.written_expr(object, place.operand(Precedence::Postfix));
                    self.out.follow(unit[name].first().map_or(pos, |part| part.pos));
                    self.out.put(if is_arrow { "->" } else { "." });
                }
                self.name(name);
            }
            (Syntax::Operation(form), _) => self.written_operation(form, id, place),
            (Syntax::Typed(form, ty), _) => self.typed_operation(form, ty, id, place),
            (Syntax::CompoundLiteral(ty), &[list]) => {
                self.parenthesized(|p| p.type_name(ty));
                self.whole(list);
            }
            (Syntax::New { ty, is_global, is_array, is_parenthesized }, &[placement, ref rest @ ..]) => {
                self.allocation_keyword("new", is_global);
                if !unit[placement].operands.is_empty() {
                    self.whole(placement);
                    self.out.space();
                }
                let (count, init) = rest.split_at(usize::from(is_array).min(rest.len()));
                let bound =
                    |p: &mut Self| count.iter().for_each(|&count| p.enclosed("[", "]", |p| p.whole(count)));
                if is_parenthesized {
                    self.parenthesized(|p| p.type_name_around(ty, bound))
                } else {
                    self.type_name_around(ty, bound)
                }
                init.iter().for_each(|&init| self.written_expr(init, Place::at(Precedence::Postfix).exact()));
            }
            (Syntax::Trait(name, arguments), _) => {
                self.out.symbol(name);
                self.parenthesized(|p| p.arguments(arguments));
            }
            (Syntax::PackSize(name), _) => {
                self.out.put("sizeof");
                self.applied("...", |p| p.name(name));
            }
            (Syntax::Lambda { closure, captures, declarator, template_parameters }, _) => {
                self.lambda(closure, captures, template_parameters, declarator, pos)
            }
            (Syntax::Requires { parameters }, _) => self.requires_expression(parameters, operands),
            (Syntax::Extension, &[operand]) => {
                self.keyword("__extension__");
                self.written_expr(operand, place.last_operand(Precedence::Cast).exact());
            }
            _ => self.refuse_unrecorded(pos),
        }
    }

    fn allocation_keyword(&mut self, keyword: &str, is_global: bool) {
        if is_global {
            self.out.put("::");
        }
        self.keyword(keyword);
    }

    fn items(&mut self, items: &[WrittenExprId], place: Place) {
        self.parenthesized(|p| p.separated(items, |p, &item| p.written_expr(item, place.item())));
    }

    /// An operation that starts with an operand.
    fn written_operation(&mut self, form: Form, id: WrittenExprId, place: Place) {
        let WrittenExpr { operands, pos, .. } = self.unit[id];
        match (form, &self.unit[operands]) {
            (Form::Binary(op, _), &[left, right]) => {
                let (own, tighter) = Precedence::of_binary(op);
                self.written_expr(left, place.operand(own).before_less(op == BinaryOp::Less));
                self.binary_operator(op, pos);
                self.written_expr(right, place.last_operand(tighter));
            }
            (Form::Assign(op, _), &[target, value]) => {
                self.written_expr(target, place.operand(Precedence::Or));
                self.assignment_operator(op, pos);
                self.written_expr(value, place.last_operand(Precedence::Assignment));
            }
            (Form::Conditional, &[condition, ref then @ .., otherwise]) => {
                self.written_expr(condition, place.operand(Precedence::Or));
                self.out.follow(pos);
                self.out.put_spaced("?");
                then.iter().for_each(|&then| self.written_expr(then, place.operand(Precedence::Assignment)));
                self.out.put_spaced(":");
                self.written_expr(otherwise, place.last_operand(Precedence::Assignment));
            }
            (Form::MemberPointer { is_arrow }, &[object, pointer]) => {
                self.written_expr(object, place.operand(Precedence::MemberPointer));
                self.out.put(if is_arrow { "->*" } else { ".*" });
                self.written_expr(pointer, place.last_operand(Precedence::Cast));
            }
            (Form::Step { is_increment, is_postfix: true }, &[target]) => {
                self.written_expr(target, place.operand(Precedence::Postfix));
                self.out.put(if is_increment { "++" } else { "--" });
            }
            (Form::Index, &[left, right]) => {
                self.written_expr(left, place.operand(Precedence::Postfix));
                self.enclosed("[", "]", |p| p.written_expr(right, Place::at(Precedence::Assignment)));
            }
            (Form::Call, &[callee, ref arguments @ ..]) => {
                // Parentheses around a name turn off argument-dependent lookup.
                self.written_expr(callee, place.operand(Precedence::Postfix).exact());
                self.items(arguments, Place::at(Precedence::Assignment));
            }
            (Form::Expansion, &[pattern]) => {
                self.written_expr(pattern, place);
                self.out.put("...");
            }
            _ => {
                self.out.follow(pos);
                self.leading_written_operation(form, id, place);
            }
        }
    }

    fn leading_written_operation(&mut self, form: Form, id: WrittenExprId, place: Place) {
        let WrittenExpr { operands, pos, meaning, .. } = self.unit[id];
        match (form, &self.unit[operands]) {
            (Form::This, _) => self.out.put("this"),
            (Form::FunctionName(spelling), _) => self.out.symbol(spelling),
            (Form::Unary(op), &[operand]) => {
                self.out.put(op.spelling());
                let place = place.last_operand(Precedence::Cast);
                // `&(C::m)` is no pointer to a member.
                let is_qualified = matches!(self.unit[self.without_parentheses(operand)].syntax, Syntax::Name(name) if name.len() > 1);
                self.written_expr(
                    operand,
                    if op == UnaryOp::AddressOf && is_qualified { place.exact() } else { place },
                );
            }
            (Form::Step { is_increment, .. }, &[target]) => {
                self.out.put(if is_increment { "++" } else { "--" });
                self.written_expr(target, place.last_operand(Precedence::Cast));
            }
            (Form::Parentheses, items) => self.items(items, place),
            (Form::Braces, items) => self
                .braced_list(items, self.unit[meaning].last, |p, &item| p.written_expr(item, place.item())),
            (Form::Designated(name) | Form::DesignatedList(name), &[value]) => {
                self.out.put(".");
                self.out.symbol(name);
                if form == Form::Designated(name) {
                    self.out.put_spaced("=");
                }
                self.written_expr(value, Place::at(Precedence::Assignment));
            }
            (Form::DesignatedIndex, &[index, value]) => {
                self.enclosed("[", "]", |p| p.written_expr(index, Place::at(Precedence::Conditional)));
                self.out.put_spaced("=");
                self.written_expr(value, Place::at(Precedence::Assignment));
            }
            (Form::Measure(what, _), &[operand]) => {
                self.keyword(self.measure_keyword(what));
                match self.without_parentheses(operand) {
                    inner if inner != operand => {
                        self.out.glue();
                        // A second pair keeps `sizeof((T()))` from measuring a function type.
                        let is_doubled =
                            self.unit[self.unit[operand].operands].first().is_some_and(|&next| next != inner);
                        self.parenthesized(|p| p.whole(if is_doubled { operand } else { inner }));
                    }
                    _ => self.written_expr(operand, place.last_operand(Precedence::Unary)),
                }
            }
            (Form::Noexcept, &[operand]) => self.applied("noexcept", |p| p.whole(operand)),
            (Form::Typeid(_), &[operand]) => self.applied("typeid", |p| p.whole(operand)),
            (Form::Delete { is_global, is_array }, &[pointer]) => {
                self.allocation_keyword("delete", is_global);
                if is_array {
                    self.out.put_tight("[]");
                    self.out.space();
                }
                self.written_expr(pointer, place.last_operand(Precedence::Cast));
            }
            (Form::Await { is_yield, .. }, &[operand]) => {
                self.keyword(if is_yield { "co_yield" } else { "co_await" });
                self.written_expr(
                    operand,
                    place.last_operand(if is_yield { Precedence::Assignment } else { Precedence::Cast }),
                );
            }
            (Form::Throw, operand) => {
                self.keyword("throw");
                operand.iter().for_each(|&operand| {
                    self.written_expr(operand, place.last_operand(Precedence::Assignment).exact())
                });
            }
            (Form::Fold { op, is_assignment, is_left, .. }, operands) => {
                self.parenthesized(|p| p.fold(op, is_assignment, is_left, operands))
            }
            (Form::Statements(block), _) => self.statement_expression(block),
            _ => self.refuse_unrecorded(pos),
        }
    }

    fn fold(&mut self, op: BinaryOp, is_assignment: bool, is_left: bool, operands: &[WrittenExprId]) {
        let parts = match *operands {
            [pack] if is_left => vec![None, Some(pack)],
            [pack] => vec![Some(pack), None],
            [first, second] => vec![Some(first), None, Some(second)],
            _ => return self.refuse_unrecorded(Pos::NONE),
        };
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 && is_assignment {
                self.assignment_operator(Some(op).filter(|&op| op != BinaryOp::Comma), Pos::NONE);
            } else if index > 0 {
                self.binary_operator(op, Pos::NONE);
            }
            match part {
                Some(operand) => {
                    self.written_expr(operand, Place::at(Precedence::Cast).before_less(op == BinaryOp::Less))
                }
                None => self.out.put("..."),
            }
        }
    }

    fn typed_operation(&mut self, form: Form, ty: TypeNameId, id: WrittenExprId, place: Place) {
        let WrittenExpr { operands, pos, .. } = self.unit[id];
        match (form, &self.unit[operands]) {
            (Form::Cast { style, .. }, &[operand]) => self.cast(style, ty, operand, place),
            (Form::Measure(what, _), _) => self.applied(self.measure_keyword(what), |p| p.type_name(ty)),
            (Form::Typeid(_), _) => self.applied("typeid", |p| p.type_name(ty)),
            (Form::VaArg(_) | Form::ConvertVector(_), &[list]) => self.applied(
                if matches!(form, Form::VaArg(_)) { "__builtin_va_arg" } else { "__builtin_convertvector" },
                |p| {
                    p.written_expr(list, Place::at(Precedence::Assignment));
                    p.comma();
                    p.type_name(ty);
                },
            ),
            (Form::Offsetof(_), &[member]) => self.applied("__builtin_offsetof", |p| {
                p.type_name(ty);
                p.comma();
                p.whole(member);
            }),
            _ => self.refuse_unrecorded(pos),
        }
    }

    fn cast(&mut self, style: CastStyle, ty: TypeNameId, operand: WrittenExprId, place: Place) {
        let keyword = match style {
            CastStyle::C => {
                self.parenthesized(|p| p.type_name(ty));
                return self.written_expr(operand, place.last_operand(Precedence::Cast));
            }
            CastStyle::Functional => {
                self.one_word_type(ty);
                return self.written_expr(operand, Place::at(Precedence::Postfix).after_type());
            }
            CastStyle::Bit => {
                return self.applied("__builtin_bit_cast", |p| {
                    p.type_name(ty);
                    p.comma();
                    p.written_expr(operand, Place::at(Precedence::Assignment));
                });
            }
            CastStyle::Static => "static_cast",
            CastStyle::Dynamic => "dynamic_cast",
            CastStyle::Const => "const_cast",
            CastStyle::Reinterpret => "reinterpret_cast",
        };
        self.out.put(keyword);
        self.out.put("<");
        self.type_name(ty);
        self.out.close_angle();
        self.parenthesized(|p| p.whole(operand));
    }

    /// A functional cast takes one simple type specifier ([expr.type.conv]).
    fn one_word_type(&mut self, name: TypeNameId) {
        let TypeName { ty, specifiers, .. } = self.unit[name];
        match ty {
            _ if self.unit.written.types.contains_key(&specifiers) => self.type_name(name),
            TypeId::INT => self.out.put("int"),
            _ if ty == TypeId::int(portico_target::IntKind::UnsignedInt) => self.out.put("unsigned"),
            _ => self.type_name(name),
        }
    }
}
