//! Primary expressions, and the builtins that have a syntax of their own.

use portico_sema::OffsetStep;

use crate::prelude::*;

impl Parser<'_> {
    #[inline]
    pub(crate) fn primary_expression(&mut self) -> Parse<ExprId> {
        let Token { kind, pos, symbol, .. } = self.token;
        match kind {
            T::Identifier if self.sema.is_typedef_name(symbol) => Err(self.expected("an expression")),
            T::Identifier => {
                self.advance();
                if self.deducing == Some(symbol) {
                    return Ok(self.sema.report_underspecified(symbol, pos));
                }
                Ok(self.sema.name(symbol, pos, self.at(T::LeftParen)))
            }
            T::Number => {
                self.advance();
                Ok(self.sema.number(symbol, pos))
            }
            T::Character => {
                self.advance();
                Ok(self.sema.character(self.previous))
            }
            T::String => self.string_literal(),
            T::LeftParen if self.peek(1).kind == T::LeftBrace => self.statement_expression(),
            T::LeftParen => {
                let inner = self.parenthesized(Self::expression)?;
                Ok(self.sema.parentheses(inner, self.span_from(pos)))
            }
            T::Keyword(keyword) => self.keyword_expression(keyword),
            _ => Err(self.expected("an expression")),
        }
    }

    pub(crate) fn string_literal(&mut self) -> Parse<ExprId> {
        let mut pieces = SmallVec::<[Token; 4]>::new();
        while self.at(T::String) {
            pieces.push(self.advance());
        }
        if pieces.is_empty() { Err(self.expected("a string literal")) } else { Ok(self.sema.string(&pieces)) }
    }

    pub(crate) fn narrow_string_literal(&mut self) -> Parse<ExprId> {
        let string = self.string_literal()?;
        self.sema.narrow_text(string);
        Ok(string)
    }

    pub(crate) fn statement_expression(&mut self) -> Parse<ExprId> {
        let first = self.token.pos;
        let block = self.parenthesized(|p| {
            if !p.sema.enter_statement_expression(first) {
                p.skip_balanced();
                return Ok(None);
            }
            let deducing = p.deducing.take();
            let block = p.rest_of_block();
            p.deducing = deducing;
            Ok(Some(block))
        })?;
        Ok(match block {
            Some(block) => self.valued_block(block, first),
            None => self.sema.error_expr(first),
        })
    }

    fn valued_block(&mut self, block: StmtId, first: Pos) -> ExprId {
        let unit = &self.sema.unit;
        let last = if let StmtKind::Block { items, .. } = unit[block].kind {
            unit[items].last().copied()
        } else {
            None
        };
        let discarded = last.map(|last| unit[last].kind);
        let value = self.sema.statement_expression(block, self.span_from(first));
        if let Some((last, StmtKind::Expr(discarded))) = last.zip(discarded) {
            self.keep_forms([discarded], last);
        }
        self.wrote(value, Syntax::Operation(Form::Statements(block)), &[], first)
    }

    /// Two operands in parentheses.
    pub(crate) fn pair<A, B>(
        &mut self,
        first: impl FnOnce(&mut Self) -> Parse<A>,
        second: impl FnOnce(&mut Self) -> Parse<B>,
    ) -> Parse<(A, B)> {
        self.advance();
        self.parenthesized(|p| {
            let first = first(p)?;
            p.expect(T::Comma)?;
            Ok((first, second(p)?))
        })
    }

    pub(crate) fn keyword_expression(&mut self, keyword: K) -> Parse<ExprId> {
        let Token { pos, symbol, .. } = self.token;
        let unevaluated_operand = |p: &mut Self| p.unevaluated(|p| p.type_or(Self::assignment_expression));
        Ok(match keyword {
            K::True | K::False => {
                self.advance();
                self.sema.boolean(keyword == K::True, symbol, pos)
            }
            K::Nullptr => {
                self.advance();
                self.sema.null_pointer(pos)
            }
            K::Func | K::Function | K::PrettyFunction => {
                if keyword == K::Func {
                    self.sema.needs(Feature::C99, pos, "'__func__'");
                }
                self.advance();
                self.sema.function_name(symbol, pos)
            }
            K::Generic => {
                let (control, associations) =
                    self.pair(unevaluated_operand, |p| p.comma_list(Self::association))?;
                self.sema.generic_selection(control, &associations, self.span_from(pos))
            }
            K::VaArg => {
                let (list, name) = self.pair(Self::assignment_expression, Self::type_name)?;
                self.sema.va_arg(list, name, self.span_from(pos))
            }
            K::ConvertVector => {
                let (operand, name) = self.pair(Self::assignment_expression, Self::type_name)?;
                self.sema.convert_vector(operand, name, self.span_from(pos))
            }
            K::Offsetof => {
                let (name, steps) = self.pair(Self::type_name, Self::member_designator)?;
                self.sema.offset_of(name, &steps, self.span_from(pos))
            }
            K::TypesCompatible => {
                let (left, right) = self.pair(Self::type_name, Self::type_name)?;
                self.sema.types_compatible(left, right, self.span_from(pos))
            }
            K::HasAttribute => {
                let (operand, attribute) =
                    self.pair(unevaluated_operand, |p| p.attribute(AttributeSyntax::Gnu))?;
                self.sema.query_attribute(operand, attribute, self.span_from(pos))
            }
            K::ChooseExpr => {
                let (condition, (first, second)) = self.pair(Self::assignment_expression, |p| {
                    let first = p.assignment_expression()?;
                    p.expect(T::Comma)?;
                    Ok((first, p.assignment_expression()?))
                })?;
                self.sema.choose_expr(condition, first, second, self.span_from(pos))
            }
            _ => return Err(self.expected("an expression")),
        })
    }

    fn association(&mut self) -> Parse<Association> {
        let pos = self.token.pos;
        let type_name = if self.eat(T::Keyword(K::Default)) { None } else { Some(self.type_name()?) };
        self.expect(T::Colon)?;
        Ok(Association { type_name, value: self.assignment_expression()?, pos })
    }

    pub(crate) fn member_designator(&mut self) -> Parse<SmallVec<[OffsetStep; 4]>> {
        let mut steps = SmallVec::new();
        loop {
            if steps.is_empty() || self.eat(T::Dot) {
                let (name, pos) = self.identifier()?;
                steps.push(OffsetStep::Member(name, pos));
            } else if self.at(T::LeftBracket) {
                steps.push(OffsetStep::Index(self.enclosed(T::LeftBracket, Self::expression)?));
            } else {
                return Ok(steps);
            }
        }
    }
}
