//! The primary expressions of C++, lambdas and folds among them.

use portico_sema::{Capture, CaptureDefault, OffsetStep, SpecifierList};

use super::name::NameUse;
use super::prelude::*;
use super::written::flag_if;
use crate::expr::{binary_operator, compound_operator};

/// The operator of a fold, and whether it assigns. A plain `=` is the assigning comma.
fn fold_operator(kind: T) -> Option<(BinaryOp, bool)> {
    let other = [(T::Comma, (BinaryOp::Comma, false)), (T::Equal, (BinaryOp::Comma, true))]
        .into_iter()
        .find(|entry| entry.0 == kind)
        .map(|entry| entry.1);
    binary_operator(kind)
        .filter(|_| kind != T::Spaceship)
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
                let literal = self.sema.cxx_literal(&tokens);
                let tokens = if self.cxx.records { self.sema.unit.tokens.add(tokens) } else { List::EMPTY };
                Ok(self.wrote(literal, Syntax::Literal(tokens), &[], pos))
            }
            T::LeftParen if self.peek(1).kind == T::LeftBrace => self.statement_expression(),
            T::LeftParen => {
                let (form, operands) = self.parenthesized(Self::parenthesized_or_fold)?;
                Ok(self.make(form, &operands, pos))
            }
            T::LeftBracket => self.nested(Self::lambda),
            _ if self.at_simple_type() => self.functional_cast(),
            _ if self.at(T::Annotation) => self.named_expression(),
            T::Keyword(K::Requires) => self.requires_expression(),
            T::Keyword(keyword) => self.cxx_keyword_expression(keyword),
            _ => Err(self.expected("an expression")),
        }
    }

    /// The name that has been looked at.
    pub(super) fn named_expression(&mut self) -> Parse<ExprId> {
        let (pos, parsed) = (self.token.pos, self.written_name(NameUse::Plain)?);
        let named = self.sema.name_expr(parsed.name, parsed.meaning, Span::new(parsed.pos, parsed.last));
        Ok(self.wrote(named, Syntax::Name(parsed.written), &[], pos))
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
        let name = self.record_type_name(ty, specifiers, List::EMPTY);
        let arguments = self.argument_list()?;
        Ok(self.make_typed(|ty| Form::Cast { style: CastStyle::Functional, ty }, name, &[arguments], pos))
    }

    fn named_cast(&mut self, style: CastStyle) -> Parse<ExprId> {
        let pos = self.advance().pos;
        let (name, operand) = (self.angled(Self::type_name)?, self.parenthesized(Self::expression)?);
        Ok(self.make_typed(|ty| Form::Cast { style, ty }, name, &[operand], pos))
    }

    fn cxx_offsetof(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        let (ty, steps) = self.pair(Self::type_name, Self::member_designator)?;
        let start = self.sema.null_pointer_to(self.sema.unit[ty].ty, pos);
        self.wrote(start, Syntax::Origin, &[], pos);
        let member = steps.into_iter().fold(start, |object, step| match step {
            OffsetStep::Member(name, pos) => {
                let (written, is_arrow) = (self.record_identifiers(&[(name, pos)]), object == start);
                let name =
                    Name { qualifier: Qualifier::None, id: Unqualified::Identifier(name), arguments: None };
                self.make_as(
                    Form::Member { name, is_arrow },
                    Syntax::Member { name: written, is_arrow },
                    &[object],
                    pos,
                )
            }
            OffsetStep::Index(index) => self.make(Form::Index, &[object, index], self.sema.unit[index].pos),
        });
        Ok(self.make_typed(Form::Offsetof, ty, &[member], pos))
    }

    fn cxx_keyword_expression(&mut self, keyword: K) -> Parse<ExprId> {
        let Token { pos, symbol, .. } = self.token;
        Ok(match keyword {
            K::True | K::False | K::Nullptr => {
                let literal = self.keyword_expression(keyword)?;
                self.wrote(literal, Syntax::Plain, &[], pos)
            }
            K::Null => {
                self.advance();
                let null = self.sema.gnu_null(symbol, pos);
                self.wrote(null, Syntax::Plain, &[], pos)
            }
            K::VaArg | K::ConvertVector => {
                let (operand, name) = self.pair(Self::assignment_expression, Self::type_name)?;
                self.make_typed(
                    if keyword == K::VaArg { Form::VaArg } else { Form::ConvertVector },
                    name,
                    &[operand],
                    pos,
                )
            }
            K::BitCast => {
                let (name, operand) = self.pair(Self::type_name, Self::assignment_expression)?;
                self.make_typed(|ty| Form::Cast { style: CastStyle::Bit, ty }, name, &[operand], pos)
            }
            K::Offsetof => self.cxx_offsetof()?,
            K::This | K::Func | K::Function | K::PrettyFunction => {
                self.advance();
                self.make(if keyword == K::This { Form::This } else { Form::FunctionName(symbol) }, &[], pos)
            }
            K::StaticCast => self.named_cast(CastStyle::Static)?,
            K::DynamicCast => self.named_cast(CastStyle::Dynamic)?,
            K::ConstCast => self.named_cast(CastStyle::Const)?,
            K::ReinterpretCast => self.named_cast(CastStyle::Reinterpret)?,
            K::Typeid => {
                self.advance();
                if self.at_parenthesized_type(false) {
                    let name = self.parenthesized(Self::type_name)?;
                    self.make_typed(|ty| Form::Typeid(Some(ty)), name, &[], pos)
                } else {
                    let operand = self.parenthesized(Self::expression)?;
                    self.make(Form::Typeid(None), &[operand], pos)
                }
            }
            K::Trait => {
                self.advance();
                let (arguments, written) = self.parenthesized(|p| p.argument_sequence(false))?;
                self.make_as(Form::Trait(symbol, arguments), Syntax::Trait(symbol, written), &[], pos)
            }
            _ => return Err(self.expected("an expression")),
        })
    }

    /// Adds each capture, and any default, to `written`.
    fn capture_list(
        &mut self,
        written: &mut Vec<Mention>,
    ) -> Parse<(CaptureDefault, SmallVec<[Capture; 8]>)> {
        let default = match (self.token.kind, self.peek(1).kind) {
            (T::Equal, _) => CaptureDefault::Copy,
            (T::Amp, T::Comma | T::RightBracket) => CaptureDefault::Reference,
            _ => CaptureDefault::None,
        };
        if default != CaptureDefault::None {
            self.advance();
            written.push(Mention {
                flags: flag_if(MentionFlags::REFERENCE, default == CaptureDefault::Reference),
                ..Mention::default()
            });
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
                written.push(Mention {
                    flags: MentionFlags::THIS | flag_if(MentionFlags::REFERENCE, !is_copy_of_this),
                    ..Mention::default()
                });
                return p.expect(T::Keyword(K::This)).map(|()| Capture {
                    name: None,
                    pos,
                    is_reference: !is_copy_of_this,
                    is_expansion: false,
                    init: None,
                });
            }
            let is_reference = p.eat(T::Amp);
            let is_pack = p.eat(T::Ellipsis);
            let (name, pos) = p.identifier()?;
            let is_expansion = is_pack || p.eat(T::Ellipsis);
            let flags = flag_if(MentionFlags::REFERENCE, is_reference)
                | flag_if(MentionFlags::EXPANSION, is_expansion);
            let init = if is_expansion && !is_pack { None } else { p.cxx_initializer()? };
            if is_pack && init.is_none() {
                return Err(p.expected("an initializer"));
            }
            written.push(Mention {
                name: p.record_identifiers(&[(name, pos)]),
                flags,
                initializer: init.map(|init| init.expr),
                ..Mention::default()
            });
            Ok(Capture { name: Some(name), pos, is_reference, is_expansion, init })
        })?;
        Ok((default, captures))
    }

    fn lambda(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        let mut written = Vec::new();
        let (default, captures) = self.enclosed(T::LeftBracket, |p| p.capture_list(&mut written))?;
        let (scope, in_angles) = (self.sema.scope(), std::mem::take(&mut self.cxx.in_angles));
        let is_in_type_name = std::mem::take(&mut self.is_in_type_name);
        let closure = self.sema.begin_lambda(default, &captures, pos);
        let result = self.rest_of_lambda(closure, written, pos);
        self.sema.set_scope(scope);
        (self.cxx.in_angles, self.is_in_type_name) = (in_angles, is_in_type_name);
        result
    }

    fn rest_of_lambda(&mut self, closure: RecordId, captures: Vec<Mention>, pos: Pos) -> Parse<ExprId> {
        let head = self.at(T::Less).then(|| self.template_parameters()).transpose()?;
        let mut is_mutable = false;
        self.cxx.invents = Some(head);
        let (derivations, _) =
            self.parameters_and_tail(pos, &mut Attributes::new(), Some(&mut is_mutable))?;
        if self
            .cxx
            .listed_exceptions
            .take()
            .is_some_and(|types| !self.sema.unit.types.arguments(types).is_empty())
        {
            self.sema.unsupported(pos, "a lambda that lists its exceptions");
        }
        let (derivations, parameters) =
            (self.sema.unit.derivations.add(derivations), self.cxx.invented.take().or(head));
        let clause = self.trailing_clause(derivations)?;
        let open = self.token.pos;
        self.expect(T::LeftBrace)?;
        self.sema.begin_lambda_body(
            closure,
            derivations,
            is_mutable,
            parameters.filter(|it| !it.parameters.is_empty()),
            clause,
        );
        let items = self.block_items(open);
        self.sema.close_body(&items, self.span_from(open));
        let lambda = self.sema.finish_lambda(closure, self.span_from(pos));
        let (captures, template_parameters) =
            (self.record_mentions(captures), head.map_or(List::EMPTY, |head| head.parameters));
        Ok(self.wrote(
            lambda,
            Syntax::Lambda { closure, captures, declarator: derivations, template_parameters },
            &[],
            pos,
        ))
    }
}
