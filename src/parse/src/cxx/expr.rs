//! Casts, and the unary and postfix expressions of C++.

use super::name::NameUse;
use super::prelude::*;

impl Parser<'_> {
    /// Builds a form that ends at the last token read.
    pub(crate) fn make(&mut self, form: Form, operands: &[ExprId], pos: Pos) -> ExprId {
        self.make_as(form, Syntax::Operation(form), operands, pos)
    }

    pub(crate) fn member_pointer_expression(&mut self) -> Parse<ExprId> {
        let mut left = self.cxx_cast_expression()?;
        while matches!(self.token.kind, T::DotStar | T::ArrowStar) {
            let operator = self.advance();
            let right = self.cxx_cast_expression()?;
            left = self.make(
                Form::MemberPointer { is_arrow: operator.kind == T::ArrowStar },
                &[left, right],
                operator.pos,
            );
        }
        Ok(left)
    }

    pub(super) fn cxx_cast_expression(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        if !self.at_parenthesized_type(true) {
            return self.cxx_unary_expression();
        }
        let name = self.parenthesized(Self::type_name)?;
        if self.at(T::LeftBrace) {
            let list = self.argument_list()?;
            let form = Form::Cast { style: CastStyle::Functional, ty: self.sema.unit[name].ty };
            let literal = self.make_as(form, Syntax::CompoundLiteral(name), &[list], pos);
            return self.cxx_postfix_operators(literal);
        }
        let operand = self.nested(Self::cxx_cast_expression)?;
        Ok(self.make_typed(|ty| Form::Cast { style: CastStyle::C, ty }, name, &[operand], pos))
    }

    fn cxx_unary_expression(&mut self) -> Parse<ExprId> {
        let Token { kind, pos, .. } = self.token;
        let form = match kind {
            T::Amp => Form::Unary(UnaryOp::AddressOf),
            T::Star => Form::Unary(UnaryOp::Dereference),
            T::Plus => Form::Unary(UnaryOp::Plus),
            T::Minus => Form::Unary(UnaryOp::Negate),
            T::Tilde => Form::Unary(UnaryOp::Complement),
            T::Bang => Form::Unary(UnaryOp::Not),
            T::Keyword(K::Real) => Form::Unary(UnaryOp::Real),
            T::Keyword(K::Imag) => Form::Unary(UnaryOp::Imag),
            T::Keyword(K::CoAwait) => Form::Await { is_yield: false, found: List::EMPTY },
            T::PlusPlus | T::MinusMinus => {
                Form::Step { is_increment: kind == T::PlusPlus, is_postfix: false }
            }
            T::AmpAmp => {
                self.advance();
                let (name, last) = self.identifier()?;
                let address = self.sema.build(Form::LabelAddress(name), &[], Span::new(pos, last));
                return Ok(self.wrote(address, Syntax::Plain, &[], pos));
            }
            T::Keyword(K::Extension) => {
                let operand = self.as_extension(|p| p.nested(Self::cxx_cast_expression))?;
                return Ok(self.wrote(operand, Syntax::Extension, &[operand], pos));
            }
            T::Keyword(K::Sizeof) => return self.cxx_measure(Measure::Size),
            T::Keyword(K::Alignof) => return self.cxx_measure(Measure::Align),
            T::Keyword(K::GnuAlignof) => return self.cxx_measure(Measure::PreferredAlign),
            T::Keyword(K::Noexcept) => {
                self.advance();
                let operand = self.parenthesized(|p| p.unevaluated(Self::expression))?;
                return Ok(self.make(Form::Noexcept, &[operand], pos));
            }
            T::Keyword(K::New | K::Delete) => return self.allocation(),
            T::ColonColon if !self.at_name() => return self.allocation(),
            _ => {
                let primary = self.cxx_primary_expression()?;
                return self.cxx_postfix_operators(primary);
            }
        };
        self.advance();
        let operand = self.nested(Self::cxx_cast_expression)?;
        Ok(self.make(form, &[operand], pos))
    }

    fn cxx_measure(&mut self, what: Measure) -> Parse<ExprId> {
        let pos = self.advance().pos;
        if self.eat(T::Ellipsis) {
            let (name, name_pos) = self.parenthesized(Self::identifier)?;
            let span = self.span_from(pos);
            let size = self.unevaluated(|p| {
                p.sema.pack_size(
                    Name { qualifier: Qualifier::None, id: Unqualified::Identifier(name), arguments: None },
                    name_pos,
                    span,
                )
            });
            let syntax = Syntax::PackSize(self.record_identifiers(&[(name, name_pos)]));
            return Ok(self.wrote(size, syntax, &[], pos));
        }
        if self.at_parenthesized_type(false) {
            let name = self.parenthesized(Self::type_name)?;
            return Ok(self.make_typed(|ty| Form::Measure(what, Some(ty)), name, &[], pos));
        }
        self.unevaluated(|p| {
            p.nested(Self::cxx_unary_expression)
                .map(|operand| p.make(Form::Measure(what, None), &[operand], pos))
        })
    }

    fn allocation(&mut self) -> Parse<ExprId> {
        let (pos, is_global) = (self.token.pos, self.eat(T::ColonColon));
        if self.advance().kind == T::Keyword(K::Delete) {
            let is_array = self.at(T::LeftBracket) && self.peek(1).kind == T::RightBracket;
            if is_array {
                self.skip_balanced();
            }
            let pointer = self.nested(Self::cxx_cast_expression)?;
            return Ok(self.make(Form::Delete { is_global, is_array }, &[pointer], pos));
        }
        let placement = if self.at(T::LeftParen) && !self.at_parenthesized_type(false) {
            self.argument_list()?
        } else {
            self.make(Form::Parentheses, &[], pos)
        };
        let is_parenthesized = self.at(T::LeftParen);
        let (ty, count) = if is_parenthesized {
            (self.parenthesized(Self::type_name)?, None)
        } else {
            self.unparenthesized_type(true)?
        };
        let init = matches!(self.token.kind, T::LeftParen | T::LeftBrace)
            .then(|| self.argument_list())
            .transpose()?;
        let operands: Exprs = [placement].into_iter().chain(count).chain(init).collect();
        let is_array = count.is_some();
        let form = Form::New { ty: self.sema.unit[ty].ty, is_global, is_array };
        Ok(self.make_as(form, Syntax::New { ty, is_global, is_array, is_parenthesized }, &operands, pos))
    }

    pub(crate) fn throw_expression(&mut self) -> Parse<ExprId> {
        let pos = self.advance().pos;
        let is_alone = matches!(
            self.token.kind,
            T::Semicolon | T::RightParen | T::RightBracket | T::RightBrace | T::Colon | T::Comma
        );
        let operand = (!is_alone).then(|| self.nested(Self::assignment_expression)).transpose()?;
        Ok(self.make(Form::Throw, operand.as_slice(), pos))
    }

    pub(crate) fn yield_expression(&mut self) -> Parse<ExprId> {
        let pos = self.advance().pos;
        let operand = self.nested(|p| p.braces_or(Self::assignment_expression))?;
        Ok(self.make(Form::Await { is_yield: true, found: List::EMPTY }, &[operand], pos))
    }

    fn cxx_postfix_operators(&mut self, mut left: ExprId) -> Parse<ExprId> {
        loop {
            let Token { kind, pos, .. } = self.token;
            left = match kind {
                T::LeftBracket => {
                    let right = self.enclosed(T::LeftBracket, |p| p.braces_or(Self::subscript))?;
                    self.make(Form::Index, &[left, right], pos)
                }
                T::LeftParen => {
                    let mut operands = self.list_items(T::LeftParen)?;
                    operands.insert(0, left);
                    self.make(Form::Call, &operands, self.sema.unit[left].pos)
                }
                T::Dot | T::Arrow => {
                    self.advance();
                    let parsed = self.written_name(NameUse::Member(left, kind == T::Arrow))?;
                    let is_arrow = kind == T::Arrow;
                    self.make_as(
                        Form::Member { name: parsed.name, is_arrow },
                        Syntax::Member { name: parsed.written, is_arrow },
                        &[left],
                        parsed.pos,
                    )
                }
                T::PlusPlus | T::MinusMinus => {
                    self.advance();
                    self.make(
                        Form::Step { is_increment: kind == T::PlusPlus, is_postfix: true },
                        &[left],
                        pos,
                    )
                }
                _ => return Ok(left),
            };
        }
    }

    /// [depr.comma.subscript].
    fn subscript(&mut self) -> Parse<ExprId> {
        let first = self.assignment_expression()?;
        if self.at(T::Comma) && self.sema.has(Feature::Cxx20) {
            self.sema.report(d::COMMA_IN_SUBSCRIPT, self.token.pos, &[]);
        }
        self.expression_from(first)
    }

    pub(crate) fn braces_or(&mut self, expression: fn(&mut Self) -> Parse<ExprId>) -> Parse<ExprId> {
        if self.at(T::LeftBrace) { self.argument_list() } else { expression(self) }
    }

    /// A list in parentheses or braces.
    pub(super) fn argument_list(&mut self) -> Parse<ExprId> {
        let (pos, is_braced) = (self.token.pos, self.at(T::LeftBrace));
        let items = self.list_items(if is_braced { T::LeftBrace } else { T::LeftParen })?;
        Ok(self.make(if is_braced { Form::Braces } else { Form::Parentheses }, &items, pos))
    }

    fn list_items(&mut self, open: T) -> Parse<Exprs> {
        self.enclosed(open, |p| {
            let mut items = Exprs::new();
            while !(p.at(T::RightBrace) || p.at(T::RightParen) && items.is_empty()) {
                items.push(p.list_item()?);
                if !p.eat(T::Comma) {
                    break;
                }
            }
            Ok(items)
        })
    }

    fn list_item(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        let is_old_style = self.at(T::Identifier) && self.peek(1).kind == T::Colon;
        if is_old_style || self.eat(T::Dot) {
            let (name, pos) = self.identifier()?;
            let is_direct = self.at(T::LeftBrace);
            if !is_direct {
                self.expect(if is_old_style { T::Colon } else { T::Equal })?;
            }
            let value = self.braces_or(Self::assignment_expression)?;
            return Ok(self.make(
                if is_direct { Form::DesignatedList(name) } else { Form::Designated(name) },
                &[value],
                pos,
            ));
        }
        if self.at(T::LeftBracket)
            && self.tentatively(|p| {
                p.skip_balanced();
                p.at(T::Equal)
            })
        {
            let index = self.enclosed(T::LeftBracket, Self::conditional_expression)?;
            self.advance();
            let value = self.braces_or(Self::assignment_expression)?;
            return Ok(self.make(Form::DesignatedIndex, &[index, value], pos));
        }
        let item = self.braces_or(Self::assignment_expression)?;
        Ok(if self.eat(T::Ellipsis) { self.make(Form::Expansion, &[item], pos) } else { item })
    }
}
