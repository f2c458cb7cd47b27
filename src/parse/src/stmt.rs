//! Statements and blocks.

use crate::attribute::Attributes;
use crate::prelude::*;

impl Parser<'_> {
    /// Reads the items of a block, and its `}`.
    pub(crate) fn block_items(&mut self, open: Pos) -> Vec<StmtId> {
        let mut items = Vec::new();
        let mut has_statement = false;
        loop {
            // The last item of a statement expression gives its value, so what a pragma ends waits until after it.
            if !(self.at(T::RightBrace) && self.has_local_pragmas() && self.peek(1).kind == T::RightParen) {
                for pragma in self.take_pragmas() {
                    items.push(self.declaration_statement(pragma));
                }
            }
            if matches!(self.token.kind, T::RightBrace | T::End) {
                break;
            }
            let first = self.token.pos;
            let item = self
                .block_item(items.is_empty() || self.follows_local_labels(&items))
                .unwrap_or_else(|SyntaxError| self.skip_statement(first));
            let kind = self.sema.unit[item].kind;
            match kind {
                StmtKind::Declaration(_) if has_statement => {
                    self.sema.needs(Feature::C99, first, "declarations after statements")
                }
                StmtKind::Declaration(_) | StmtKind::LocalLabels(_) => {}
                StmtKind::Label { .. } | StmtKind::Case { .. }
                    if !self.is_cxx
                        && !self.at_label()
                        && (self.at(T::RightBrace)
                            || self.at_declaration() && !self.at_keyword(K::Attribute)) =>
                {
                    self.sema.needs(Feature::C23, first, "a label that no statement follows");
                }
                _ => has_statement = true,
            }
            items.push(item);
        }
        self.close_brace(open);
        items
    }

    fn follows_local_labels(&self, items: &[StmtId]) -> bool {
        items.last().is_some_and(|&last| matches!(self.sema.unit[last].kind, StmtKind::LocalLabels(_)))
    }

    pub(crate) fn skip_statement(&mut self, first: Pos) -> StmtId {
        self.skip_to_next_item();
        self.sema.statement(StmtKind::Error, self.span_from(first))
    }

    pub(crate) fn declaration_statement(&mut self, declaration: DeclarationId) -> StmtId {
        self.sema.statement(StmtKind::Declaration(declaration), self.sema.unit[declaration].span)
    }

    pub(crate) fn block_item(&mut self, is_at_start: bool) -> Parse<StmtId> {
        let first = self.token.pos;
        if is_at_start && self.eat(T::Keyword(K::Label)) {
            let names = self.comma_list(Self::identifier)?;
            self.expect_semicolon()?;
            return Ok(self.sema.local_labels(&names, self.span_from(first)));
        }
        let mut attributes = Attributes::new();
        self.attributes(&mut attributes)?;
        if self.at_label() {
            let label = self.label(&mut attributes)?;
            return Ok(self.attributed(attributes, label));
        }
        if self.at_declaration() {
            let declaration = if self.is_cxx {
                self.cxx_declaration(Context::Block, attributes)
            } else {
                self.declaration(Context::Block, attributes)
            };
            return declaration.map(|declaration| self.declaration_statement(declaration));
        }
        let statement = self.unlabeled_statement()?;
        Ok(self.attributed(attributes, statement))
    }

    #[inline]
    fn attributed(&mut self, attributes: Attributes, body: StmtId) -> StmtId {
        let Some(first) = attributes.first().map(|attribute| attribute.span.first) else { return body };
        let kind = self.sema.unit[body].kind;
        self.sema.check_statement_attributes(
            &attributes,
            matches!(kind, StmtKind::Empty),
            matches!(kind, StmtKind::Label { .. } | StmtKind::Case { .. }),
        );
        let attributes = self.sema.unit.attributes.add(attributes);
        self.sema.statement(StmtKind::Attributed { attributes, body }, self.span_from(first))
    }

    #[inline]
    fn at_label(&mut self) -> bool {
        match self.token.kind {
            T::Keyword(K::Case | K::Default) => true,
            T::Identifier => self.peek(1).kind == T::Colon,
            _ => false,
        }
    }

    /// A label, as a statement without a body.
    fn label(&mut self, attributes: &mut Attributes) -> Parse<StmtId> {
        let Token { kind, pos, symbol, .. } = self.advance();
        if kind == T::Identifier {
            self.advance();
            // In GNU C these belong to the label, but for the one that makes a statement of its own.
            if self.at_keyword(K::Attribute)
                && let name = self.peek(3).symbol
                && self.sema.unit.text(name).trim_matches('_') != "fallthrough"
            {
                self.gnu_attribute_specifier(attributes)?;
            }
            return Ok(self.sema.define_label(symbol, self.span_from(pos)));
        }
        let mut values = None;
        if kind == T::Keyword(K::Case) {
            values = Some((
                self.conditional_expression()?,
                self.eat(T::Ellipsis).then(|| self.conditional_expression()).transpose()?,
            ));
        }
        if self.expect(T::Colon).is_err() {
            self.eat(T::Semicolon);
        }
        let label = self.sema.case_label(values, self.span_from(pos));
        Ok(self
            .keep_forms(values.into_iter().flat_map(|(first, last)| [first].into_iter().chain(last)), label))
    }

    /// The statement that another one controls. It is a block of its own (C23 6.8.5.1p2).
    pub(crate) fn substatement(&mut self) -> StmtId {
        let first = self.token.pos;
        let pragmas = if self.has_local_pragmas() { self.take_pragmas() } else { Vec::new() };
        let statement = self
            .scoped(|p| p.nested(Self::statement))
            .unwrap_or_else(|SyntaxError| self.skip_statement(first));
        if pragmas.is_empty() {
            return statement;
        }
        // Only a block can hold them in their place.
        let span = Span::new(self.sema.unit[pragmas[0]].span.first, self.previous.pos);
        let items: Vec<_> =
            pragmas.into_iter().map(|pragma| self.declaration_statement(pragma)).chain([statement]).collect();
        self.sema.enter_block();
        let scope = self.sema.leave_block();
        self.sema.block(&items, scope, span)
    }

    #[inline]
    pub(crate) fn scoped<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        if !self.sema.has(Feature::C99) {
            return read(self);
        }
        self.sema.enter_block();
        let result = read(self);
        self.sema.leave_block();
        result
    }

    pub(crate) fn statement(&mut self) -> Parse<StmtId> {
        let mut labels = SmallVec::<[(StmtId, Attributes); 1]>::new();
        let mut attributes = Attributes::new();
        self.attributes(&mut attributes)?;
        while self.at_label() {
            labels.push((self.label(&mut attributes)?, std::mem::take(&mut attributes)));
            self.attributes(&mut attributes)?;
        }
        let mut statement = self.unlabeled_statement()?;
        statement = self.attributed(attributes, statement);
        for (label, attributes) in labels.into_iter().rev() {
            self.sema.set_label_body(label, statement);
            statement = self.attributed(attributes, label);
        }
        Ok(statement)
    }

    /// Reads a block whose scope is open, from its `{`.
    pub(crate) fn rest_of_block(&mut self) -> StmtId {
        let open = self.advance().pos;
        let items = self.block_items(open);
        let scope = self.sema.leave_block();
        self.sema.block(&items, scope, self.span_from(open))
    }

    fn unlabeled_statement(&mut self) -> Parse<StmtId> {
        let first = self.token.pos;
        if self.is_cxx
            && let Some(statement) = self.cxx_statement()
        {
            return statement;
        }
        let kind = match self.token.kind {
            T::LeftBrace => {
                return self.nested(|p| {
                    p.sema.enter_block();
                    Ok(p.rest_of_block())
                });
            }
            T::Keyword(K::If) => return self.if_chain(),
            T::Keyword(K::Switch) => return self.scoped(Self::switch_statement),
            T::Keyword(K::Asm) => return self.asm_statement(),
            T::Keyword(K::Goto | K::Continue | K::Break | K::Return | K::CoReturn) => {
                return self.jump_statement();
            }
            T::Keyword(K::While) => self.scoped(Self::while_statement)?,
            T::Keyword(K::Do) => self.scoped(Self::do_statement)?,
            T::Keyword(K::For) => {
                self.sema.enter_block();
                let kind = self.for_statement();
                self.sema.leave_block();
                kind?
            }
            T::Keyword(K::Else) => {
                self.advance();
                self.sema.report(d::ELSE_WITHOUT_IF, first, &[]);
                StmtKind::Error
            }
            T::Semicolon => {
                self.advance();
                StmtKind::Empty
            }
            _ => {
                let value = self.discarded_expression()?;
                self.expect_semicolon()?;
                StmtKind::Expr(value)
            }
        };
        Ok(self.sema.statement(kind, self.span_from(first)))
    }

    pub(crate) fn discarded_expression(&mut self) -> Parse<ExprId> {
        let expr = self.expression()?;
        let discarded = self.sema.discarded(expr);
        Ok(self.keep_form(expr, discarded))
    }

    /// The expression in parentheses after a keyword. If it is faulty, the statement is still read.
    fn header(&mut self) -> Parse<ExprId> {
        let pos = self.advance().pos;
        self.parenthesized(Self::expression).or_else(|error| {
            if self.previous.kind == T::RightParen || self.at(T::LeftBrace) {
                Ok(self.sema.error_expr(pos))
            } else {
                Err(error)
            }
        })
    }

    fn condition(&mut self) -> Parse<ExprId> {
        let expr = self.header()?;
        Ok(self.converted_condition(expr))
    }

    /// `else if` is followed in a loop, so a long chain does not count as nesting.
    fn if_chain(&mut self) -> Parse<StmtId> {
        let mut arms = SmallVec::<[(Pos, ExprId, StmtId); 2]>::new();
        let mut scopes = 0;
        let otherwise = loop {
            if self.sema.has(Feature::C99) {
                self.sema.enter_block();
                scopes += 1;
            }
            let first = self.token.pos;
            match self.condition() {
                Ok(condition) => arms.push((first, condition, self.substatement())),
                Err(error) => break Err(error),
            }
            if !self.eat(T::Keyword(K::Else)) {
                break Ok(None);
            } else if !self.at_keyword(K::If) {
                break Ok(Some(self.substatement()));
            }
        };
        for _ in 0..scopes {
            self.sema.leave_block();
        }
        let chain = arms.into_iter().rfold(otherwise?, |otherwise, (first, condition, then)| {
            Some(self.sema.statement(StmtKind::If { condition, then, otherwise }, self.span_from(first)))
        });
        chain.ok_or(SyntaxError)
    }

    fn switch_statement(&mut self) -> Parse<StmtId> {
        let first = self.token.pos;
        let value = self.header()?;
        self.sema.begin_switch(value);
        let body = self.substatement();
        Ok(self.sema.finish_switch(body, self.span_from(first)))
    }

    pub(crate) fn loop_body(&mut self) -> StmtId {
        self.sema.enter_loop_body();
        let body = self.substatement();
        self.sema.leave_loop_body();
        body
    }

    fn while_statement(&mut self) -> Parse<StmtKind> {
        Ok(StmtKind::While { condition: self.condition()?, body: self.loop_body() })
    }

    fn do_statement(&mut self) -> Parse<StmtKind> {
        self.advance();
        let body = self.loop_body();
        if !self.at_keyword(K::While) {
            return Err(self.expected("'while'"));
        }
        let condition = self.condition()?;
        self.expect_semicolon()?;
        Ok(StmtKind::DoWhile { body, condition })
    }

    fn for_statement(&mut self) -> Parse<StmtKind> {
        self.advance();
        self.expect(T::LeftParen)?;
        let (init, condition, step) = self.nested(Self::for_clauses).unwrap_or_else(|SyntaxError| {
            while !self.eat(T::RightParen)
                && !matches!(self.token.kind, T::LeftBrace | T::RightBrace | T::End)
            {
                self.skip_balanced();
            }
            (None, None, None)
        });
        Ok(StmtKind::For { init, condition, step, body: self.loop_body() })
    }

    fn for_clauses(&mut self) -> Parse<(Option<StmtId>, Option<ExprId>, Option<ExprId>)> {
        let first = self.token.pos;
        let init = if self.eat(T::Semicolon) {
            None
        } else if self.at_declaration() || self.at_standard_attribute() {
            if !self.sema.has(Feature::C99) {
                self.sema.report(d::FOR_DECLARATION_BEFORE_C99, first, &[]);
            }
            let declaration = self.declaration(Context::ForInit, Attributes::new())?;
            Some(self.declaration_statement(declaration))
        } else {
            let value = self.discarded_expression()?;
            self.expect(T::Semicolon)?;
            Some(self.sema.statement(StmtKind::Expr(value), self.span_from(first)))
        };
        let condition = (!self.at(T::Semicolon))
            .then(|| self.expression())
            .transpose()?
            .map(|expr| self.sema.condition(expr));
        self.expect(T::Semicolon)?;
        let step = (!self.at(T::RightParen)).then(|| self.discarded_expression()).transpose()?;
        self.expect(T::RightParen)?;
        Ok((init, condition, step))
    }

    fn jump_statement(&mut self) -> Parse<StmtId> {
        let Token { kind, pos, .. } = self.advance();
        let statement = match kind {
            T::Keyword(K::Break) => self.sema.break_statement(Span::at(pos)),
            T::Keyword(K::Continue) => self.sema.continue_statement(Span::at(pos)),
            T::Keyword(keyword @ (K::Return | K::CoReturn)) => {
                let read =
                    |p: &mut Self| if p.is_cxx { p.braces_or(Self::expression) } else { p.expression() };
                let value = (!self.at(T::Semicolon)).then(|| read(self)).transpose()?;
                let build = if keyword == K::Return {
                    portico_sema::Sema::return_statement
                } else {
                    portico_sema::Sema::co_return
                };
                let statement = build(self.sema, value, Span::at(pos));
                self.keep_forms(value, statement)
            }
            _ if self.eat(T::Star) => {
                let target = self.expression()?;
                let statement = self.sema.computed_goto(target, Span::at(pos));
                self.keep_forms([target], statement)
            }
            _ => {
                let (name, _) = self.identifier()?;
                let kind = self.sema.jump_target(name, pos).map_or(StmtKind::Error, StmtKind::Goto);
                self.sema.statement(kind, Span::at(pos))
            }
        };
        self.expect_semicolon()?;
        self.sema.unit[statement].span.last = self.previous.pos;
        Ok(statement)
    }
}
