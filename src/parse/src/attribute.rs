//! Attributes in GNU and standard syntax.

use portico_base::TokenFlags;
use portico_sema::ArgumentForm;

use crate::prelude::*;

pub(crate) type Attributes = SmallVec<[Attribute; 2]>;

impl Parser<'_> {
    #[inline]
    pub(crate) fn at_standard_attribute(&mut self) -> bool {
        self.at(T::LeftBracket) && self.peek(1).kind == T::LeftBracket
    }

    /// Any number of attribute specifiers, in either syntax.
    #[inline(always)]
    pub(crate) fn attributes(&mut self, list: &mut Attributes) -> Parse<()> {
        if matches!(self.token.kind, T::Keyword(K::Attribute | K::Alignas) | T::LeftBracket) {
            self.possible_attributes(list)
        } else {
            Ok(())
        }
    }

    fn possible_attributes(&mut self, list: &mut Attributes) -> Parse<()> {
        loop {
            if self.at_keyword(K::Attribute) {
                self.gnu_attribute_specifier(list)?;
            } else if self.is_cxx && self.at_keyword(K::Alignas) {
                list.push(self.alignment_specifier()?);
            } else if self.at_standard_attribute() {
                self.standard_attributes(list)?;
            } else {
                return Ok(());
            }
        }
    }

    pub(crate) fn attribute_list(&mut self) -> Parse<List<Attribute>> {
        let mut list = Attributes::new();
        self.attributes(&mut list)?;
        Ok(self.sema.unit.attributes.add(list))
    }

    #[inline]
    pub(crate) fn standard_attributes(&mut self, list: &mut Attributes) -> Parse<()> {
        while self.at_standard_attribute() {
            self.sema.needs(Feature::C23, self.token.pos, "'[[ ]]' attributes");
            self.enclosed(T::LeftBracket, |p| {
                p.enclosed(T::LeftBracket, |p| p.attribute_sequence(AttributeSyntax::Standard, list))
            })?;
        }
        Ok(())
    }

    pub(crate) fn gnu_attribute_specifier(&mut self, list: &mut Attributes) -> Parse<()> {
        self.advance();
        self.parenthesized(|p| p.parenthesized(|p| p.attribute_sequence(AttributeSyntax::Gnu, list)))
    }

    fn attribute_sequence(&mut self, syntax: AttributeSyntax, list: &mut Attributes) -> Parse<()> {
        let mut scope = None;
        if syntax == AttributeSyntax::Standard && self.eat(T::Keyword(K::Using)) {
            scope = Some(self.attribute_name()?);
            self.expect(T::Colon)?;
        }
        loop {
            if self.at_attribute_name() {
                list.push(self.attribute_in(scope, syntax)?);
            }
            if !self.eat(T::Comma) {
                return Ok(());
            }
        }
    }

    /// Keywords count, and operators that are written as words ([dcl.attr.grammar]).
    fn at_attribute_name(&self) -> bool {
        matches!(self.token.kind, T::Identifier | T::Keyword(_))
            || self.token.flags.contains(TokenFlags::DIGRAPH) && self.token.symbol != Symbol::EMPTY
    }

    fn attribute_name(&mut self) -> Parse<Symbol> {
        if !self.at_attribute_name() {
            return Err(self.expected("the name of an attribute"));
        }
        Ok(self.advance().symbol)
    }

    pub(crate) fn attribute(&mut self, syntax: AttributeSyntax) -> Parse<Attribute> {
        self.attribute_in(None, syntax)
    }

    fn attribute_in(&mut self, mut scope: Option<Symbol>, syntax: AttributeSyntax) -> Parse<Attribute> {
        let first = self.token.pos;
        let mut name = self.attribute_name()?;
        if syntax == AttributeSyntax::Standard
            && (self.eat(T::ColonColon) || self.eat(T::Colon) && self.expect(T::Colon).is_ok())
        {
            (scope, name) = (Some(name), self.attribute_name()?);
        }
        let mut arguments = SmallVec::new();
        if self.at(T::LeftParen) {
            let form = self.sema.attribute_form(syntax, scope, name);
            arguments = self.parenthesized(|p| p.attribute_arguments(form))?;
        }
        let span = self.span_from(first);
        Ok(self.checked_attribute(syntax, scope, name, &arguments, span))
    }

    fn checked_attribute(
        &mut self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Symbol,
        written: &[AttributeArgument],
        span: Span,
    ) -> Attribute {
        let mut arguments = SmallVec::<[_; 8]>::from_slice(written);
        let attribute = self.sema.attribute(syntax, scope, name, &mut arguments, span);
        for pair in written.iter().zip(arguments) {
            if let (&AttributeArgument::Expr(original), AttributeArgument::Expr(converted)) = pair {
                self.keep_form(original, converted);
            }
        }
        attribute
    }

    fn attribute_arguments(&mut self, form: ArgumentForm) -> Parse<SmallVec<[AttributeArgument; 8]>> {
        if form == ArgumentForm::Tokens || self.at(T::RightParen) {
            let mut tokens = SmallVec::new();
            let mut depth = 0usize;
            loop {
                match self.token.kind {
                    T::End => return Ok(tokens),
                    T::LeftParen | T::LeftBracket | T::LeftBrace => depth += 1,
                    T::RightParen | T::RightBracket | T::RightBrace | T::Semicolon if depth == 0 => {
                        return Ok(tokens);
                    }
                    T::RightParen | T::RightBracket | T::RightBrace => depth -= 1,
                    _ => {}
                }
                tokens.push(AttributeArgument::Token(self.advance()));
            }
        }
        let mut takes_identifier = form == ArgumentForm::IdentifierFirst;
        self.comma_list(|p| {
            if std::mem::take(&mut takes_identifier) && p.at(T::Identifier) {
                return Ok(AttributeArgument::Identifier(p.advance().symbol));
            }
            p.unevaluated(Self::assignment_expression).map(AttributeArgument::Expr)
        })
    }

    /// `_Alignas(...)`, which the IL keeps as an attribute.
    pub(crate) fn alignment_specifier(&mut self) -> Parse<Attribute> {
        let keyword = self.advance();
        self.sema.needs(Feature::C11, keyword.pos, "'_Alignas'");
        let operand = self.parenthesized(|p| {
            let operand = p.type_or(Self::conditional_expression)?;
            Ok(if p.is_cxx && p.eat(T::Ellipsis) {
                let expanded = p.sema.expanded_alignment(operand, keyword.pos);
                if let (Operand::Expr(pattern), Operand::Expr(expansion)) = (operand, expanded) {
                    p.wrote(expansion, Syntax::Operation(Form::Expansion), &[pattern], keyword.pos);
                }
                expanded
            } else {
                operand
            })
        })?;
        let argument = match operand {
            Operand::Type(name) => AttributeArgument::Type(name),
            Operand::Expr(value) => AttributeArgument::Expr(value),
        };
        let span = self.span_from(keyword.pos);
        Ok(self.checked_attribute(AttributeSyntax::Alignas, None, keyword.symbol, &[argument], span))
    }

    /// The distance of the first token, from `distance` on, that is not part of a GNU attribute.
    pub(crate) fn peek_past_attributes(&mut self, mut distance: usize) -> usize {
        while self.peek(distance).kind == T::Keyword(K::Attribute) {
            let mut depth = 0usize;
            loop {
                distance += 1;
                match self.peek(distance).kind {
                    T::LeftParen => depth += 1,
                    T::RightParen => depth = depth.saturating_sub(1),
                    T::End | T::Semicolon => return distance,
                    _ => {}
                }
                if depth == 0 {
                    break;
                }
            }
            distance += 1;
        }
        distance
    }
}
