//! The translation unit, declarations and function definitions.

use portico_sema::SpecifierList;

use crate::attribute::Attributes;
use crate::declarator::Naming;
use crate::prelude::*;
use crate::specifiers::Allowed;

impl Parser<'_> {
    pub(crate) fn translation_unit(&mut self) {
        while self.is_cxx {
            let declarations = self.cxx_declarations(Context::File);
            self.sema.unit.top_level.extend(declarations);
            if self.at(T::End) {
                return;
            }
            self.expected("a declaration");
            self.advance();
        }
        loop {
            let pragmas = self.take_pragmas();
            self.sema.unit.top_level.extend(pragmas);
            if self.at(T::End) {
                return;
            }
            match self.external_declaration() {
                Ok(declaration) => self.sema.unit.top_level.push(declaration),
                Err(SyntaxError) => {
                    self.skip_to_next_item();
                    if self.at(T::RightBrace) && self.last_error == self.token.pos
                        || self.at(T::RightBrace) && self.previous.kind != T::Semicolon
                    {
                        self.advance();
                    }
                }
            }
        }
    }

    pub(crate) fn external_declaration(&mut self) -> Parse<DeclarationId> {
        match self.token.kind {
            T::Semicolon => Ok(self.extra_semicolon()),
            T::Keyword(K::Asm) => self.file_scope_asm(),
            _ => self.declaration(Context::File, Attributes::new()),
        }
    }

    pub(crate) fn extra_semicolon(&mut self) -> DeclarationId {
        let pos = self.advance().pos;
        self.sema.extension(pos, "an extra ';' outside a function");
        self.sema.declaration(DeclarationKind::Empty(List::EMPTY), Span::at(pos))
    }

    pub(crate) fn mark_extension(&mut self, declaration: DeclarationId) -> DeclarationId {
        if let DeclarationKind::Simple { specifiers, .. } = self.sema.unit[declaration].kind {
            self.sema.unit[specifiers].flags |= SpecifierFlags::EXTENSION;
        }
        declaration
    }

    pub(crate) fn static_assertion(&mut self) -> Parse<DeclarationId> {
        let first = self.advance().pos;
        let (condition, message) = self.parenthesized(|p| {
            Ok((p.conditional_expression()?, p.eat(T::Comma).then(|| p.string_literal()).transpose()?))
        })?;
        let assertion = self.sema.static_assertion(condition, message, self.span_from(first));
        if let DeclarationKind::StaticAssert { condition: converted, .. } = self.sema.unit[assertion].kind {
            self.keep_form(condition, converted);
        }
        self.expect_semicolon().map(|()| assertion)
    }

    /// Whether a declaration starts here, inside a function.
    #[inline]
    pub(crate) fn at_declaration(&mut self) -> bool {
        if self.is_cxx {
            return self.at_cxx_declaration(false);
        }
        let mut distance = 0;
        while self.peek(distance).kind == T::Keyword(K::Extension) {
            distance += 1;
        }
        let token = self.peek(distance);
        token.kind == T::Keyword(K::StaticAssert)
            || self.starts_specifiers(token, Allowed::All)
            || self.is_unknown_type(distance)
    }

    /// A declaration up to its `;`, or a function definition. `attributes` stood before it.
    pub(crate) fn declaration(&mut self, context: Context, attributes: Attributes) -> Parse<DeclarationId> {
        match self.token.kind {
            T::Keyword(K::Extension) => {
                let read = |p: &mut Self| {
                    if p.at_keyword(K::Asm) { p.file_scope_asm() } else { p.declaration(context, attributes) }
                };
                return self.as_extension(read).map(|declaration| self.mark_extension(declaration));
            }
            T::Keyword(K::StaticAssert) => return self.static_assertion(),
            _ => {}
        }
        let first = attributes.first().map_or(self.token.pos, |attribute| attribute.span.first);
        let mut list = SpecifierList::default();
        list.attributes = attributes;
        self.gather_specifiers(&mut list, Allowed::All, false)?;
        let (is_bare, deduces_from_itself) = (list.is_empty(), !list.has_type());
        if is_bare && self.eat(T::Semicolon) {
            self.sema.check_statement_attributes(&list.attributes, true, false);
            let attributes = self.sema.unit.attributes.add(list.attributes);
            return Ok(self.sema.declaration(DeclarationKind::Empty(attributes), self.span_from(first)));
        }
        let has_attributes = !list.attributes.is_empty();
        let specifiers = self.sema.finish_specifiers(list, self.span_from(first));
        let mut decls = SmallVec::<[DeclId; 4]>::new();
        if self.at(T::Semicolon) {
            self.sema.check_without_declarators(specifiers, context);
        }
        while !decls.is_empty() && self.eat(T::Comma) || decls.is_empty() && !self.at(T::Semicolon) {
            let mut before = Attributes::new();
            self.attributes(&mut before)?;
            let mut declarator = self.declarator(Naming::Named, decls.is_empty())?;
            if self.at_keyword(K::Asm) {
                self.advance();
                declarator.asm_label = Some(self.parenthesized(Self::narrow_string_literal)?);
            }
            self.extend_declarator(&mut declarator, before)?;
            if decls.is_empty() && self.at_function_body(&declarator, context) {
                decls.push(self.nested(|p| p.function_definition(specifiers, &declarator))?);
                return Ok(self.sema.simple_declaration(specifiers, &decls, self.span_from(first)));
            }
            if is_bare && decls.is_empty() && !has_attributes {
                if !matches!(self.token.kind, T::Equal | T::Comma | T::Semicolon) {
                    return Err(self.expected("'=', ',' or ';'"));
                }
                self.sema.report(d::NO_SPECIFIERS, first, &[]);
            }
            let is_deduced = self.sema.unit[specifiers].flags.contains(SpecifierFlags::DEDUCED);
            decls.push(if is_deduced && decls.is_empty() && self.eat(T::Equal) {
                // `__auto_type` leaves an outer variable of the same name visible; `auto` does not.
                let outer =
                    std::mem::replace(&mut self.deducing, declarator.name.filter(|_| deduces_from_itself));
                let initializer = self.initializer();
                self.deducing = outer;
                self.sema.declare_deduced(specifiers, &declarator, context, initializer?)
            } else {
                self.init_declarator(specifiers, &declarator, context)?
            });
        }
        self.expect_semicolon()?;
        Ok(self.sema.simple_declaration(specifiers, &decls, self.span_from(first)))
    }

    fn init_declarator(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &Declarator,
        context: Context,
    ) -> Parse<DeclId> {
        let decl = self.sema.declare(specifiers, declarator, context, self.at(T::Equal));
        let initializer = self.eat(T::Equal).then(|| self.initializer()).transpose();
        let value = initializer.unwrap_or_else(|SyntaxError| Some(self.sema.error_expr(declarator.pos)));
        self.sema.finish_declarator(decl, value);
        initializer.map(|_| decl)
    }

    fn at_function_body(&mut self, declarator: &Declarator, context: Context) -> bool {
        match self.sema.first_derivation(declarator.derivations) {
            Some(DerivationKind::Function { parameters, has_prototype, .. }) => {
                self.at(T::LeftBrace)
                    || !has_prototype && !parameters.is_empty() && self.at_declaration()
                    || context == Context::File && self.at_body_without_brace(declarator.pos)
            }
            _ => false,
        }
    }

    fn function_definition(&mut self, specifiers: SpecifiersId, declarator: &Declarator) -> Parse<DeclId> {
        if declarator.asm_label.is_some() {
            self.sema.report(d::ASM_LABEL_ON_DEFINITION, declarator.pos, &[]);
        }
        let decl = self.sema.begin_function(specifiers, declarator);
        let mut old_style = Vec::new();
        let has_names = matches!(self.sema.first_derivation(declarator.derivations),
            Some(DerivationKind::Function { parameters, has_prototype: false, .. }) if !parameters.is_empty());
        while has_names && !matches!(self.token.kind, T::LeftBrace | T::RightBrace | T::End) {
            match self.old_style_declaration() {
                Ok(declaration) => old_style.push(declaration),
                Err(SyntaxError) => {
                    while !self.eat(T::Semicolon)
                        && !matches!(self.token.kind, T::LeftBrace | T::RightBrace | T::End)
                    {
                        self.skip_balanced();
                    }
                }
            }
        }
        self.sema.begin_body(&old_style);
        let open = self.token.pos;
        let opened = self.open_body();
        let items = if opened.is_ok() { self.block_items(open) } else { Vec::new() };
        self.sema.finish_function(&items, self.span_from(open));
        opened.map(|()| decl)
    }

    fn old_style_declaration(&mut self) -> Parse<DeclarationId> {
        let first = self.token.pos;
        let specifiers = self.required_specifiers(Allowed::All, "a parameter declaration or '{'")?;
        let mut decls = SmallVec::new();
        if self.at(T::Semicolon) {
            self.sema.check_without_declarators(specifiers, Context::Parameter);
        } else {
            decls = self.comma_list(|p| {
                let mut declarator = p.declarator(Naming::Named, false)?;
                p.extend_declarator(&mut declarator, Attributes::new())?;
                Ok(p.sema.declare_old_style_parameter(specifiers, &declarator))
            })?;
        }
        self.expect_semicolon()?;
        Ok(self.sema.simple_declaration(specifiers, &decls, self.span_from(first)))
    }
}
