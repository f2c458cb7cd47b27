//! The primary expressions of C++, lambdas and folds among them.

use portico_sema::{Capture, CaptureDefault, OffsetStep, SpecifierList};

use super::name::NameUse;
use super::prelude::*;
use crate::expr::{binary_operator, compound_operator};

/// The operator of a fold, and whether it assigns. A plain `=` is the assigning comma.
fn fold_operator(kind: T) -> Option<(BinaryOp, bool)> {
    let other = [(T::Comma, (BinaryOp::Comma, false)), (T::Equal, (BinaryOp::Comma, true))]
        .into_iter()
        .find(|entry| entry.0 == kind)
        .map(|entry| entry.1);
    binary_operator(kind)
        .map(|(op, _)| (op, false))
        .or(compound_operator(kind).map(|op| (op, true)))
        .or(other)
}

impl Parser<'_> {
    pub(super) fn cxx_primary_expression(&mut self) -> Parse<ExprId> {
        let Token { kind, pos, .. } = self.token;
        match kind {
            T::Number | T::Character | T::String => {
                let mut tokens: SmallVec<[Token; 2]> = smallvec::smallvec![self.advance()];
                while kind == T::String && self.at(T::String) {
                    tokens.push(self.advance());
                }
                Ok(self.sema.cxx_literal(&tokens))
            }
            T::LeftParen if self.peek(1).kind == T::LeftBrace => self.statement_expression(),
            T::LeftParen => {
                let (form, operands) = self.parenthesized(Self::parenthesized_or_fold)?;
                Ok(self.make(form, &operands, pos))
            }
            T::LeftBracket => self.nested(Self::lambda),
            _ if self.at_simple_type() => self.functional_cast(),
            _ if self.at(T::Annotation) => {
                let parsed = self.written_name(NameUse::Plain)?;
                Ok(self.sema.name_expr(parsed.name, parsed.meaning, Span::new(parsed.pos, parsed.last)))
            }
            T::Keyword(keyword) => self.cxx_keyword_expression(keyword),
            _ => Err(self.expected("an expression")),
        }
    }

    fn parenthesized_or_fold(&mut self) -> Parse<(Form, Exprs)> {
        let mut operands = Exprs::new();
        if !self.at(T::Ellipsis) {
            operands.push(self.expression()?);
            if self.at(T::RightParen) || self.peek(1).kind != T::Ellipsis {
                return Ok((Form::Paren, operands));
            }
        }
        let before = (!operands.is_empty()).then(|| self.advance().kind);
        self.advance();
        let after = (!self.at(T::RightParen)).then(|| self.advance().kind);
        if after.is_some() {
            operands.push(self.cxx_cast_expression()?);
        }
        let operator = before
            .or(after)
            .filter(|_| before.is_none() || after.is_none() || before == after)
            .and_then(fold_operator);
        let (op, is_assignment) =
            operator.ok_or_else(|| self.expected("the same binary operator around '...'"))?;
        let is_left = before.is_none()
            || after.is_some() && !self.sema.unit[operands[0]].flags.contains(ExprFlags::PACK);
        Ok((Form::Fold { op, is_assignment, is_left, found: List::EMPTY }, operands))
    }

    fn functional_cast(&mut self) -> Parse<ExprId> {
        let (pos, mut list) = (self.token.pos, SpecifierList::default());
        self.gather_specifiers(&mut list, Allowed::Types, true)?;
        let specifiers = self.sema.finish_specifiers(list, self.span_from(pos));
        let ty = self.sema.unit[specifiers].ty;
        if !matches!(self.token.kind, T::LeftParen | T::LeftBrace) {
            return if ty == TypeId::ERROR {
                Ok(self.sema.error_expr(pos))
            } else {
                Err(self.expected("'(' or '{' after a type in an expression,"))
            };
        }
        let arguments = self.argument_list()?;
        Ok(self.make(Form::Cast { style: CastStyle::Functional, ty }, &[arguments], pos))
    }

    fn named_cast(&mut self, style: CastStyle) -> Parse<(Form, Exprs)> {
        let ty = self.angled(Self::cxx_type)?;
        Ok((Form::Cast { style, ty }, smallvec::smallvec![self.parenthesized(Self::expression)?]))
    }

    fn cxx_keyword_expression(&mut self, keyword: K) -> Parse<ExprId> {
        let Token { pos, symbol, .. } = self.token;
        let (form, operands) = match keyword {
            K::True | K::False | K::Nullptr => return self.keyword_expression(keyword),
            K::VaArg => self
                .pair(Self::assignment_expression, Self::cxx_type)
                .map(|(list, ty)| (Form::VaArg(ty), smallvec::smallvec![list]))?,
            K::Offsetof => {
                let (ty, steps) = self.pair(Self::cxx_type, Self::member_designator)?;
                let start = self.sema.null_pointer_to(ty, pos);
                let member = steps.into_iter().fold(start, |object, step| match step {
                    OffsetStep::Member(name, pos) => {
                        let name = Name {
                            qualifier: Qualifier::None,
                            id: Unqualified::Identifier(name),
                            arguments: None,
                        };
                        self.make(Form::Member { name, is_arrow: object == start }, &[object], pos)
                    }
                    OffsetStep::Index(index) => self.make(Form::Index, &[object, index], pos),
                });
                (Form::Offsetof(ty), smallvec::smallvec![member])
            }
            K::This
            | K::Null
            | K::Func
            | K::Function
            | K::PrettyFunction
            | K::StaticCast
            | K::DynamicCast
            | K::ConstCast
            | K::ReinterpretCast
            | K::Typeid
            | K::Trait => {
                self.advance();
                match keyword {
                    K::This => (Form::This, Exprs::new()),
                    K::Null => return Ok(self.sema.gnu_null(symbol, pos)),
                    K::StaticCast => self.named_cast(CastStyle::Static)?,
                    K::DynamicCast => self.named_cast(CastStyle::Dynamic)?,
                    K::ConstCast => self.named_cast(CastStyle::Const)?,
                    K::ReinterpretCast => self.named_cast(CastStyle::Reinterpret)?,
                    K::Typeid if self.at_parenthesized_type(false) => {
                        (Form::Typeid(Some(self.parenthesized(Self::cxx_type)?)), Exprs::new())
                    }
                    K::Typeid => {
                        (Form::Typeid(None), smallvec::smallvec![self.parenthesized(Self::expression)?])
                    }
                    K::Trait => {
                        let arguments = self.parenthesized(|p| p.comma_list(Self::expandable_argument))?;
                        (Form::Trait(symbol, self.sema.unit.types.intern_arguments(&arguments)), Exprs::new())
                    }
                    _ => (Form::FunctionName(symbol), Exprs::new()),
                }
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.make(form, &operands, pos))
    }

    fn capture_list(&mut self) -> Parse<(CaptureDefault, SmallVec<[Capture; 8]>)> {
        let default = match (self.token.kind, self.peek(1).kind) {
            (T::Equal, _) => CaptureDefault::Copy,
            (T::Amp, T::Comma | T::RightBracket) => CaptureDefault::Reference,
            _ => CaptureDefault::None,
        };
        if default != CaptureDefault::None {
            self.advance();
        }
        if self.at(T::RightBracket) {
            return Ok((default, SmallVec::new()));
        }
        if default != CaptureDefault::None {
            self.expect(T::Comma)?;
        }
        let captures = self.comma_list(|p| {
            let (pos, is_copy_of_this) = (p.token.pos, p.eat(T::Star));
            if is_copy_of_this || p.at_keyword(K::This) {
                return p.expect(T::Keyword(K::This)).map(|()| Capture {
                    name: None,
                    pos,
                    is_reference: !is_copy_of_this,
                    init: None,
                });
            }
            let is_reference = p.eat(T::Amp);
            let (name, pos) = p.identifier()?;
            p.eat(T::Ellipsis);
            Ok(Capture { name: Some(name), pos, is_reference, init: p.cxx_initializer()? })
        })?;
        Ok((default, captures))
    }

    fn lambda(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        let (default, captures) = self.enclosed(T::LeftBracket, Self::capture_list)?;
        let (scope, in_angles) = (self.sema.scope(), std::mem::take(&mut self.cxx.in_angles));
        let closure = self.sema.begin_lambda(default, &captures, pos);
        let mut is_mutable = false;
        let declarator = self.parameters_and_tail(pos, &mut Attributes::new(), Some(&mut is_mutable));
        let open = self.token.pos;
        let result = declarator.and_then(|declarator| self.expect(T::LeftBrace).map(|()| declarator)).map(
            |(derivations, _)| {
                let derivations = self.sema.unit.derivations.add(derivations);
                self.sema.begin_lambda_body(closure, derivations, is_mutable);
                let items = self.block_items(open);
                self.sema.close_body(&items, self.span_from(open));
                self.sema.finish_lambda(closure, self.span_from(pos))
            },
        );
        self.sema.set_scope(scope);
        self.cxx.in_angles = in_angles;
        result
    }
}
