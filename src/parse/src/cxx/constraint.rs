//! Concepts, requires-clauses and requires-expressions ([temp.concept], [expr.prim.req]).

use portico_sema::SpecifierList;

use super::name::NameUse;
use super::prelude::*;

impl Parser<'_> {
    pub(super) fn concept_definition(&mut self, heads: &[TemplateHead]) -> Parse<DeclarationKind> {
        self.advance();
        let (name, pos) = self.identifier()?;
        let attributes = self.attribute_list()?;
        self.expect(T::Equal)?;
        let constraint = self.unevaluated(Self::conditional_expression)?;
        let declarator =
            Declarator { attributes, span: self.span_from(pos), ..Declarator::bare(Some(name), pos) };
        let (decl, kind) = self.sema.declare_concept(&declarator, constraint, heads);
        self.expect_semicolon()?;
        self.record_declaration(WrittenDeclaration::Concept(decl));
        Ok(kind)
    }

    /// Whether the current name is that of a concept, and whether a placeholder follows it.
    pub(super) fn at_concept(&mut self) -> Option<bool> {
        let parsed = self.peek_name()?;
        self.sema.concept_named(parsed.meaning)?;
        Some(
            self.peek(1).kind == T::Keyword(K::Auto)
                || self.peek(1).kind == T::Keyword(K::Decltype) && self.peek(3).kind == T::Keyword(K::Auto),
        )
    }

    pub(super) fn type_constraint(&mut self) -> Parse<(TypeConstraint, WrittenName)> {
        let parsed = self.peek_name();
        let concept = parsed.and_then(|parsed| self.sema.concept_named(parsed.meaning));
        let (parsed, concept) = parsed.zip(concept).ok_or_else(|| self.expected("a concept"))?;
        self.written_name(NameUse::Plain)?;
        Ok((self.sema.type_constraint(concept, parsed.name, parsed.pos), parsed.written))
    }

    /// `C auto`, or `C decltype(auto)`.
    pub(super) fn constrained_placeholder(&mut self, list: &mut SpecifierList) -> Parse<TypeId> {
        let (constraint, concept) = self.type_constraint()?;
        let is_decltype = self.advance().kind == T::Keyword(K::Decltype);
        if is_decltype {
            self.parenthesized(|p| p.expect(T::Keyword(K::Auto)))?;
        }
        self.record_type(list, WrittenType::Constrained { concept, is_decltype });
        Ok(self.sema.constrained_auto(constraint, is_decltype))
    }

    /// `None` if there is no clause here.
    pub(super) fn requires_clause(&mut self) -> Parse<Option<ExprId>> {
        if !self.eat(T::Keyword(K::Requires)) {
            return Ok(None);
        }
        let conjunction = |p: &mut Self| p.joined(T::AmpAmp, BinaryOp::And, Self::constraint_primary);
        let clause = self.unevaluated(|p| p.joined(T::PipePipe, BinaryOp::Or, conjunction))?;
        self.sema.check_constraint(clause);
        Ok(Some(clause))
    }

    /// The clause after a declarator, which sees the parameters in `derivations`, and `this`.
    pub(super) fn trailing_clause(&mut self, derivations: List<Derivation>) -> Parse<Option<ExprId>> {
        if !self.at_keyword(K::Requires) {
            return Ok(None);
        }
        let (outer, mut qualifiers) = (self.sema.scope(), Qualifiers::empty());
        for index in (0..derivations.len()).rev() {
            match self.sema.unit[derivations][index].kind {
                DerivationKind::Function { scope: Some(scope), .. } => self.sema.set_scope(scope),
                DerivationKind::FunctionTail { form, .. } => qualifiers = form.qualifiers,
                _ => {}
            }
        }
        let this = self.sema.allow_this(qualifiers);
        let clause = self.requires_clause();
        self.sema.restore_this(this);
        self.sema.set_scope(outer);
        clause
    }

    fn joined(
        &mut self,
        token: T,
        op: BinaryOp,
        operand: impl Fn(&mut Self) -> Parse<ExprId>,
    ) -> Parse<ExprId> {
        let mut left = operand(self)?;
        while self.eat(token) {
            let (pos, right) = (self.previous.pos, operand(self)?);
            left = self.make(Form::Binary(op, List::EMPTY), &[left, right], pos);
        }
        Ok(left)
    }

    /// What follows a name here starts the declaration, whatever it could mean in an expression.
    fn constraint_primary(&mut self) -> Parse<ExprId> {
        let kind = self.token.kind;
        match kind {
            _ if self.peek_name().is_some() => self.named_expression(),
            T::Bang | T::Keyword(K::Sizeof) => Err(self.expected("parentheses around this constraint")),
            _ => self.cxx_primary_expression(),
        }
    }

    pub(super) fn requires_expression(&mut self) -> Parse<ExprId> {
        let (pos, outer) = (self.advance().pos, self.sema.scope());
        self.sema.enter_parameters();
        let read = |p: &mut Self| {
            let parameters = p.at(T::LeftParen).then(|| p.parenthesized(Self::cxx_parameters)).transpose()?;
            if parameters.is_some_and(|(_, is_variadic)| is_variadic) {
                p.sema.report(d::VARIADIC_REQUIRES, pos, &[]);
            }
            let requirements = p.enclosed(T::LeftBrace, |p| {
                let mut requirements = Exprs::new();
                while requirements.is_empty() || !p.at(T::RightBrace) {
                    requirements.push(p.requirement()?);
                    p.expect(T::Semicolon)?;
                }
                Ok(requirements)
            })?;
            let parameters = parameters.map(|(parameters, _)| parameters);
            let form = p.sema.requires_form(parameters.unwrap_or(List::EMPTY));
            Ok(p.make_as(form, Syntax::Requires { parameters }, &requirements, pos))
        };
        let is_in_type_name = std::mem::take(&mut self.is_in_type_name);
        let result = self.unevaluated(read);
        self.is_in_type_name = is_in_type_name;
        self.sema.set_scope(outer);
        result
    }

    fn requirement(&mut self) -> Parse<ExprId> {
        let pos = self.token.pos;
        let is_type = self.at_keyword(K::Typename)
            && self.tentatively(|p| {
                p.advance();
                p.peek_name().is_some() && p.peek(1).kind == T::Semicolon
            });
        if is_type {
            let name = self.type_name()?;
            self.sema.without_placeholder(self.sema.unit[name].ty, pos);
            return Ok(self.make_typed(|ty| Form::Requirement(Requirement::Type(ty)), name, &[], pos));
        } else if self.eat(T::Keyword(K::Requires)) {
            let constraint = self.conditional_expression()?;
            return Ok(self.make(Form::Requirement(Requirement::Nested), &[constraint], pos));
        } else if !self.at(T::LeftBrace) {
            let operand = self.expression()?;
            return Ok(self.make(Form::Requirement(Requirement::Simple), &[operand], pos));
        }
        let operand = self.enclosed(T::LeftBrace, Self::expression)?;
        let is_noexcept = self.eat(T::Keyword(K::Noexcept));
        let (constraint, written) = self.eat(T::Arrow).then(|| self.type_constraint()).transpose()?.unzip();
        let syntax = Syntax::CompoundRequirement { is_noexcept, constraint: written.unwrap_or(List::EMPTY) };
        Ok(self.make_as(
            Form::Requirement(Requirement::Compound { is_noexcept, constraint }),
            syntax,
            &[operand],
            pos,
        ))
    }
}
