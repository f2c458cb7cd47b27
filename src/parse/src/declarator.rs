//! Declarators and parameter lists.

use crate::attribute::Attributes;
use crate::prelude::*;
use crate::specifiers::{Allowed, qualifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Named,
    Abstract,
    Either,
}

/// A declarator as it is gathered, from the name outwards.
struct Parts {
    naming: Naming,
    may_have_body: bool,
    name: Option<Symbol>,
    pos: Pos,
    attributes: Attributes,
    derivations: SmallVec<[Derivation; 4]>,
}

impl Parser<'_> {
    pub(crate) fn declarator(&mut self, naming: Naming, may_have_body: bool) -> Parse<Declarator> {
        let first = self.token.pos;
        let mut parts = Parts {
            naming,
            may_have_body,
            name: None,
            pos: first,
            attributes: Attributes::new(),
            derivations: SmallVec::new(),
        };
        self.declarator_parts(&mut parts)?;
        let Parts { name, pos, ref attributes, ref derivations, .. } = parts;
        let span = if name.is_none() && derivations.is_empty() {
            Span::at(self.previous.pos)
        } else {
            self.span_from(first)
        };
        Ok(Declarator {
            name,
            pos: if name.is_none() && derivations.is_empty() { self.previous.pos } else { pos },
            span,
            derivations: self.sema.unit.derivations.add(derivations.iter().copied()),
            attributes: self.sema.unit.attributes.add(attributes.iter().copied()),
            asm_label: None,
        })
    }

    /// Adds the attributes that came before a declarator, and reads those after it.
    pub(crate) fn extend_declarator(
        &mut self,
        declarator: &mut Declarator,
        mut attributes: Attributes,
    ) -> Parse<()> {
        self.attributes(&mut attributes)?;
        if !attributes.is_empty() {
            attributes.extend_from_slice(&self.sema.unit[declarator.attributes]);
            declarator.attributes = self.sema.unit.attributes.add(attributes.iter().copied());
        }
        declarator.span.last = self.previous.pos;
        Ok(())
    }

    pub(crate) fn derivation(
        &mut self,
        kind: DerivationKind,
        first: Pos,
        attributes: Attributes,
    ) -> Derivation {
        Derivation {
            kind,
            span: self.span_from(first),
            attributes: self.sema.unit.attributes.add(attributes.iter().copied()),
        }
    }

    fn declarator_parts(&mut self, parts: &mut Parts) -> Parse<()> {
        let mut pointers = SmallVec::<[Derivation; 2]>::new();
        while self.eat(T::Star) {
            let (first, mut attributes) = (self.previous.pos, Attributes::new());
            let qualifiers = self.qualifier_list(&mut attributes)?;
            pointers.push(self.derivation(DerivationKind::Pointer(qualifiers), first, attributes));
        }
        parts.pos = self.token.pos;
        if self.at(T::Identifier) && parts.naming != Naming::Abstract {
            parts.name = Some(self.advance().symbol);
            self.standard_attributes(&mut parts.attributes)?;
        } else if self.at(T::LeftParen)
            && (parts.naming == Naming::Named || !self.at_parameter_list(parts.naming))
        {
            let (first, mut attributes) = (self.token.pos, Attributes::new());
            self.parenthesized(|p| {
                p.attributes(&mut attributes)?;
                p.declarator_parts(parts)
            })?;
            parts.derivations.push(self.derivation(DerivationKind::Parentheses, first, attributes));
        } else if parts.naming == Naming::Named {
            return Err(self.expected("an identifier or '('"));
        }
        loop {
            let first = self.token.pos;
            let kind = match self.token.kind {
                T::LeftBracket => self.enclosed(T::LeftBracket, Self::array_bound)?,
                T::LeftParen => {
                    let is_first = parts
                        .derivations
                        .iter()
                        .all(|inner| matches!(inner.kind, DerivationKind::Parentheses));
                    self.function_suffix(parts.may_have_body && is_first, parts.name.is_some())?
                }
                _ => break,
            };
            let mut attributes = Attributes::new();
            self.standard_attributes(&mut attributes)?;
            parts.derivations.push(self.derivation(kind, first, attributes));
        }
        pointers.iter().rev().for_each(|&pointer| parts.derivations.push(pointer));
        Ok(())
    }

    /// Whether the current `(` opens the parameters of an unnamed function (C23 6.7.7.4p10).
    fn at_parameter_list(&mut self, naming: Naming) -> bool {
        let distance = self.peek_past_attributes(1);
        let next = self.peek(distance);
        match next.kind {
            T::Star | T::LeftParen => false,
            T::LeftBracket => self.peek(distance + 1).kind == T::LeftBracket,
            T::Identifier => naming == Naming::Abstract || self.sema.is_typedef_name(next.symbol),
            _ => true,
        }
    }

    pub(crate) fn qualifier_list(&mut self, attributes: &mut Attributes) -> Parse<Qualifiers> {
        let mut qualifiers = Qualifiers::empty();
        loop {
            self.attributes(attributes)?;
            let Some(added) = qualifier(self.token.kind) else { return Ok(qualifiers) };
            let pos = self.advance().pos;
            self.sema.add_qualifier(&mut qualifiers, added, pos);
        }
    }

    fn array_bound(&mut self) -> Parse<DerivationKind> {
        let first = self.token.pos;
        let mut is_static = self.eat(T::Keyword(K::Static));
        let qualifiers = self.qualifier_list(&mut Attributes::new())?;
        is_static = is_static || self.eat(T::Keyword(K::Static));
        let is_star =
            !is_static && self.at(T::Star) && self.peek(1).kind == T::RightBracket && self.eat(T::Star);
        if is_static || is_star || !qualifiers.is_empty() {
            self.sema.needs(Feature::C99, first, "'static', '*' or qualifiers in an array declarator");
        }
        let mut size = None;
        if is_static || !self.at(T::RightBracket) {
            let written = self.assignment_expression()?;
            size = Some(self.sema.value(written));
        }
        Ok(DerivationKind::Array { size, qualifiers, is_static, is_star })
    }

    fn function_suffix(&mut self, may_have_body: bool, is_named: bool) -> Parse<DerivationKind> {
        self.sema.enter_parameters();
        let list = self.parenthesized(|p| p.parameters(is_named));
        let scope = self.sema.leave_parameters(may_have_body);
        let (parameters, is_variadic, has_prototype) = list?;
        Ok(DerivationKind::Function { parameters, is_variadic, has_prototype, scope })
    }

    /// The parameters, whether `...` ends them, and whether they make a prototype.
    fn parameters(&mut self, is_named: bool) -> Parse<(List<DeclId>, bool, bool)> {
        let allows_old_style = self.sema.has(Feature::UnprototypedFunctions);
        if self.at(T::RightParen) {
            return Ok((List::EMPTY, false, !allows_old_style));
        }
        if allows_old_style
            && is_named
            && self.at(T::Identifier)
            && !self.sema.is_typedef_name(self.token.symbol)
            && matches!(self.peek(1).kind, T::Comma | T::RightParen)
        {
            let names = self.comma_list(|p| {
                if p.sema.is_typedef_name(p.token.symbol) {
                    return Err(p.expected("the name of a parameter"));
                }
                p.identifier().map(|(name, pos)| p.sema.declare_parameter_name(name, pos))
            })?;
            return Ok((self.sema.unit.decl_lists.add(names), false, false));
        }
        let mut parameters = SmallVec::<[DeclId; 8]>::new();
        let mut forward = SmallVec::<[DeclId; 8]>::new();
        let is_variadic = loop {
            if self.eat(T::Ellipsis) {
                if parameters.is_empty() && allows_old_style {
                    self.sema.report(d::ELLIPSIS_ALONE, self.previous.pos, &[]);
                }
                break true;
            }
            let specifiers = self.required_specifiers(Allowed::All, "a parameter declaration")?;
            let mut declarator = self.declarator(Naming::Either, false)?;
            self.extend_declarator(&mut declarator, Attributes::new())?;
            parameters.push(self.sema.declare_parameter(specifiers, &declarator));
            if self.at(T::Semicolon)
                && let next = self.peek(1)
                && self.starts_specifiers(next, Allowed::Types)
                && !next.flags.contains(portico_base::TokenFlags::STARTS_LINE)
            {
                self.sema.declare_forward(&parameters, self.token.pos);
                forward.append(&mut parameters);
                self.advance();
            } else if !self.eat(T::Comma) {
                break false;
            }
        };
        self.sema.check_forward_parameters(&forward);
        Ok((self.sema.parameter_list(&parameters, is_variadic), is_variadic, true))
    }
}
