//! Operators, by precedence climbing. A chain of left-associative ones is read in a loop.

use crate::prelude::*;
use crate::specifiers::Allowed;

/// The operator, and how tightly it binds.
#[inline]
pub(crate) fn binary_operator(kind: T) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        T::Star => (BinaryOp::Multiply, 11),
        T::Slash => (BinaryOp::Divide, 11),
        T::Percent => (BinaryOp::Remainder, 11),
        T::Plus => (BinaryOp::Add, 10),
        T::Minus => (BinaryOp::Subtract, 10),
        T::LessLess => (BinaryOp::ShiftLeft, 9),
        T::GreaterGreater => (BinaryOp::ShiftRight, 9),
        T::Spaceship => (BinaryOp::ThreeWay, 8),
        T::Less => (BinaryOp::Less, 7),
        T::Greater => (BinaryOp::Greater, 7),
        T::LessEqual => (BinaryOp::LessEqual, 7),
        T::GreaterEqual => (BinaryOp::GreaterEqual, 7),
        T::EqualEqual => (BinaryOp::Equal, 6),
        T::BangEqual => (BinaryOp::NotEqual, 6),
        T::Amp => (BinaryOp::BitAnd, 5),
        T::Caret => (BinaryOp::BitXor, 4),
        T::Pipe => (BinaryOp::BitOr, 3),
        T::AmpAmp => (BinaryOp::And, 2),
        T::PipePipe => (BinaryOp::Or, 1),
        _ => return None,
    })
}

#[inline]
pub(crate) fn compound_operator(kind: T) -> Option<BinaryOp> {
    Some(match kind {
        T::StarEqual => BinaryOp::Multiply,
        T::SlashEqual => BinaryOp::Divide,
        T::PercentEqual => BinaryOp::Remainder,
        T::PlusEqual => BinaryOp::Add,
        T::MinusEqual => BinaryOp::Subtract,
        T::LessLessEqual => BinaryOp::ShiftLeft,
        T::GreaterGreaterEqual => BinaryOp::ShiftRight,
        T::AmpEqual => BinaryOp::BitAnd,
        T::CaretEqual => BinaryOp::BitXor,
        T::PipeEqual => BinaryOp::BitOr,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(crate) fn expression(&mut self) -> Parse<ExprId> {
        let first = self.assignment_expression()?;
        self.expression_from(first)
    }

    #[inline]
    pub(crate) fn expression_from(&mut self, mut left: ExprId) -> Parse<ExprId> {
        while self.at(T::Comma) && !self.at_fold() {
            self.advance();
            let pos = self.previous.pos;
            let right = self.assignment_expression()?;
            left = self.binary(BinaryOp::Comma, left, right, pos);
        }
        Ok(left)
    }

    pub(crate) fn assignment_expression(&mut self) -> Parse<ExprId> {
        if self.at_keyword(K::Throw) {
            return self.throw_expression();
        }
        if self.at_keyword(K::CoYield) {
            return self.yield_expression();
        }
        let target = self.conditional_expression()?;
        let op = compound_operator(self.token.kind);
        if op.is_none() && !self.at(T::Equal) || self.at_fold() {
            return Ok(target);
        }
        let pos = self.advance().pos;
        if self.is_cxx {
            let value = self.nested(|p| p.braces_or(Self::assignment_expression))?;
            return Ok(self.make(Form::Assign(op, List::EMPTY), &[target, value], pos));
        }
        let value = self.nested(Self::assignment_expression)?;
        Ok(match op {
            Some(op) => self.sema.compound_assign(op, target, value, pos),
            None => self.sema.assign(target, value, pos),
        })
    }

    pub(crate) fn conditional_expression(&mut self) -> Parse<ExprId> {
        let last = self.binary_expression(0)?;
        if self.at(T::Question) { self.conditional_chain(last) } else { Ok(last) }
    }

    /// `a ? b : c ? d : e` is read in a loop, and built from the right.
    fn conditional_chain(&mut self, mut last: ExprId) -> Parse<ExprId> {
        let mut chain = SmallVec::<[_; 2]>::new();
        while self.eat(T::Question) {
            let pos = self.previous.pos;
            let then = if self.at(T::Colon) { None } else { Some(self.nested(Self::expression)?) };
            self.expect(T::Colon)?;
            if self.is_cxx {
                // In C++ an assignment may follow the colon.
                let otherwise = self.nested(Self::assignment_expression)?;
                let operands: SmallVec<[_; 3]> = [last].into_iter().chain(then).chain([otherwise]).collect();
                return Ok(self.make(Form::Conditional, &operands, pos));
            }
            chain.push((last, then, pos));
            last = self.binary_expression(0)?;
        }
        Ok(chain.into_iter().rfold(last, |otherwise, (condition, then, pos)| {
            self.sema.conditional(condition, then, otherwise, pos)
        }))
    }

    /// Whether the current operator is that of a fold.
    #[inline]
    fn at_fold(&mut self) -> bool {
        self.is_cxx && self.peek(1).kind == T::Ellipsis
    }

    #[inline]
    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, pos: Pos) -> ExprId {
        if self.is_cxx {
            self.make(Form::Binary(op, List::EMPTY), &[left, right], pos)
        } else {
            self.sema.binary(op, left, right, pos)
        }
    }

    /// Takes the operators that bind tighter than `floor`.
    fn binary_expression(&mut self, floor: u8) -> Parse<ExprId> {
        let mut left = if self.is_cxx { self.member_pointer_expression()? } else { self.cast_expression()? };
        while let Some((op, strength)) =
            binary_operator(self.token.kind).filter(|&(_, strength)| strength > floor)
        {
            if self.is_cxx
                && (self.at_fold()
                    || self.cxx.in_angles
                        && (op == BinaryOp::Greater
                            || op == BinaryOp::ShiftRight && self.sema.has(Feature::Cxx11)))
            {
                break;
            }
            let pos = self.advance().pos;
            let right = self.binary_expression(strength)?;
            left = self.binary(op, left, right, pos);
        }
        Ok(left)
    }

    /// The type name in parentheses that starts here, if one does.
    #[inline]
    fn parenthesized_type(&mut self) -> Parse<Option<TypeNameId>> {
        if !self.at(T::LeftParen) {
            return Ok(None);
        }
        let allowed = if self.sema.has(Feature::C23) { Allowed::TypesAndStorage } else { Allowed::Types };
        let next = self.peek(1);
        if !self.starts_specifiers(next, allowed) {
            return Ok(None);
        }
        let name = self.parenthesized(|p| p.type_name_with(allowed))?;
        if !self.at(T::LeftBrace) {
            self.sema.check_plain_type_name(name);
        }
        Ok(Some(name))
    }

    fn compound_literal(&mut self, name: TypeNameId, pos: Pos) -> Parse<ExprId> {
        let braces = self.braced_initializer()?;
        let literal = self.sema.compound_literal(name, braces, pos);
        self.postfix_operators(literal)
    }

    fn cast_expression(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        match self.parenthesized_type()? {
            None => self.unary_expression(),
            Some(name) if self.at(T::LeftBrace) => self.compound_literal(name, pos),
            Some(name) => {
                let operand = self.nested(Self::cast_expression)?;
                Ok(self.sema.cast(name, operand, pos))
            }
        }
    }

    fn unary_expression(&mut self) -> Parse<ExprId> {
        let Token { kind, pos, .. } = self.token;
        let op = match kind {
            T::Amp => UnaryOp::AddressOf,
            T::Star => UnaryOp::Dereference,
            T::Plus => UnaryOp::Plus,
            T::Minus => UnaryOp::Negate,
            T::Tilde => UnaryOp::Complement,
            T::Bang => UnaryOp::Not,
            T::Keyword(K::Real) => UnaryOp::Real,
            T::Keyword(K::Imag) => UnaryOp::Imag,
            T::PlusPlus | T::MinusMinus => {
                self.advance();
                let target = self.nested(Self::cast_expression)?;
                return Ok(self.sema.step(target, kind == T::PlusPlus, false, pos));
            }
            T::AmpAmp => {
                self.advance();
                let (name, last) = self.identifier()?;
                return Ok(self.sema.label_address(name, Span::new(pos, last)));
            }
            T::Keyword(K::Extension) => {
                let operand = self.as_extension(|p| p.nested(Self::cast_expression))?;
                self.sema.mark_extension(operand);
                return Ok(operand);
            }
            T::Keyword(K::Sizeof) => return self.measure(Measure::Size),
            T::Keyword(K::Alignof) => return self.measure(Measure::Align),
            T::Keyword(K::GnuAlignof) => return self.measure(Measure::PreferredAlign),
            _ => {
                let primary = self.primary_expression()?;
                return self.postfix_operators(primary);
            }
        };
        self.advance();
        let operand = self.nested(Self::cast_expression)?;
        Ok(self.sema.unary(op, operand, pos))
    }

    pub(crate) fn unevaluated<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        self.sema.enter_unevaluated();
        let result = read(self);
        self.sema.leave_unevaluated();
        result
    }

    fn measure(&mut self, what: Measure) -> Parse<ExprId> {
        let first = self.advance().pos;
        let open = self.token.pos;
        let operand = self.unevaluated(|p| match p.parenthesized_type()? {
            Some(name) if p.at(T::LeftBrace) => p.compound_literal(name, open).map(Operand::Expr),
            Some(name) => Ok(Operand::Type(name)),
            None => p.nested(Self::unary_expression).map(Operand::Expr),
        })?;
        Ok(self.sema.measure(what, operand, self.span_from(first)))
    }

    #[inline]
    fn postfix_operators(&mut self, mut left: ExprId) -> Parse<ExprId> {
        loop {
            let Token { kind, pos, .. } = self.token;
            left = match kind {
                T::LeftBracket => {
                    let right = self.enclosed(T::LeftBracket, Self::expression)?;
                    self.sema.index(left, right, self.span_from(pos))
                }
                T::LeftParen => self.call(left)?,
                T::Dot | T::Arrow => {
                    self.advance();
                    let (name, name_pos) = self.identifier()?;
                    self.sema.member(left, kind == T::Arrow, name, pos, name_pos)
                }
                T::PlusPlus | T::MinusMinus => {
                    self.advance();
                    self.sema.step(left, kind == T::PlusPlus, true, pos)
                }
                _ => return Ok(left),
            };
        }
    }

    fn call(&mut self, callee: ExprId) -> Parse<ExprId> {
        let mut arguments = self.parenthesized(|p| {
            if p.at(T::RightParen) { Ok(SmallVec::new()) } else { p.comma_list(Self::assignment_expression) }
        })?;
        Ok(self.sema.call(callee, &mut arguments, self.previous.pos))
    }
}
