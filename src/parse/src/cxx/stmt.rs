//! The statements whose C++ forms differ from C's.

use portico_sema::Ending;

use super::declaration::Prefix;
use super::prelude::*;

/// What stands in the parentheses of `if`, `switch`, `while` or `for`.
#[derive(Clone, Copy, Default)]
struct Header {
    init: Option<StmtId>,
    declared: Option<StmtId>,
    /// Not yet converted.
    value: Option<ExprId>,
}

impl Parser<'_> {
    /// `None` if C's grammar does for the statement here.
    pub(crate) fn cxx_statement(&mut self) -> Option<Parse<StmtId>> {
        let (first, scope) = (self.token.pos, self.sema.scope());
        let kind = self.token.kind;
        let statement = match kind {
            T::Keyword(K::If) => self.cxx_if_chain(),
            T::Keyword(K::Switch | K::While) => self.scoped(Self::headed_statement),
            T::Keyword(K::For) => self.scoped(Self::cxx_for),
            T::Keyword(K::Try) => {
                self.advance();
                self.try_block(first, false)
            }
            _ if self.at_cxx_declaration(false) => self
                .cxx_declaration(Context::Block, Attributes::new())
                .map(|declaration| self.declaration_statement(declaration)),
            _ => return None,
        };
        self.sema.set_scope(scope);
        Some(statement)
    }

    fn declared_statement(&mut self, kind: DeclarationKind, first: Pos) -> StmtId {
        let declaration = self.sema.declaration(kind, self.span_from(first));
        self.declaration_statement(declaration)
    }

    /// Whether a `;` comes before the `)` that closes the header.
    fn has_init_statement(&mut self) -> bool {
        self.tentatively(|p| {
            while !matches!(p.token.kind, T::Semicolon | T::RightParen | T::RightBrace | T::End) {
                p.skip_balanced();
            }
            p.at(T::Semicolon)
        })
    }

    fn init_statement(&mut self) -> Parse<StmtId> {
        if self.at_cxx_declaration(false) {
            return self
                .cxx_declaration(Context::Block, Attributes::new())
                .map(|declaration| self.declaration_statement(declaration));
        }
        let first = self.token.pos;
        let kind = if self.at(T::Semicolon) {
            StmtKind::Empty
        } else {
            StmtKind::Expr(self.discarded_expression()?)
        };
        self.expect(T::Semicolon)?;
        Ok(self.sema.statement(kind, self.span_from(first)))
    }

    fn cxx_condition(&mut self, header: &mut Header) -> Parse<()> {
        if !self.at_cxx_declaration(true) {
            header.value = Some(self.expression()?);
            return Ok(());
        }
        let first = self.token.pos;
        let specifiers = self.declaration_specifiers(Attributes::new(), Prefix::default())?;
        let declarator = self.whole_declarator(specifiers, Context::Block)?;
        if !matches!(self.token.kind, T::Equal | T::LeftBrace) {
            return Err(self.expected("an initializer"));
        }
        let (decl, _) =
            self.finish_init_declarator(specifiers, &declarator, Context::Block, Prefix::default())?;
        let declarators = self.sema.unit.decl_lists.add([decl]);
        header.declared =
            Some(self.declared_statement(DeclarationKind::Simple { specifiers, declarators }, first));
        header.value = Some(self.sema.declared_condition(decl));
        Ok(())
    }

    /// If the header is faulty, the statement is still read.
    fn cxx_header(&mut self, allows_init: bool) -> Parse<(Header, ExprId)> {
        let (pos, mut header) = (self.token.pos, Header::default());
        let result = self.parenthesized(|p| {
            header.init = (allows_init && p.has_init_statement()).then(|| p.init_statement()).transpose()?;
            p.cxx_condition(&mut header)
        });
        if result.is_err() && self.previous.kind != T::RightParen && !self.at(T::LeftBrace) {
            return Err(SyntaxError);
        }
        Ok((header, header.value.unwrap_or_else(|| self.sema.error_expr(pos))))
    }

    /// Reads a substatement, which may not declare again what its header does.
    fn governed(&mut self, header: Header, read: fn(&mut Self) -> StmtId) -> StmtId {
        if header.init.is_some() || header.declared.is_some() {
            self.guard_header_names();
        }
        read(self)
    }

    fn guard_header_names(&mut self) {
        self.sema.guard_names(if self.at(T::LeftBrace) { 2 } else { 1 });
    }

    fn with_header(&mut self, header: Header, statement: StmtId) -> StmtId {
        let Header { init, declared, .. } = header;
        if init.is_none() && declared.is_none() {
            statement
        } else {
            self.sema
                .statement(StmtKind::Headed { init, declared, statement }, self.sema.unit[statement].span)
        }
    }

    fn constant_branch(&mut self) -> StmtId {
        let first = self.token.pos;
        let branch = self.scoped(|parser| {
            parser.sema.guard_constant_if();
            parser.nested(Self::statement)
        });
        branch.unwrap_or_else(|SyntaxError| self.skip_statement(first))
    }

    fn cxx_if_chain(&mut self) -> Parse<StmtId> {
        let mut arms = SmallVec::<[_; 2]>::new();
        let (mut scopes, kept) = (0, self.sema.discard_returns(false));
        let otherwise = loop {
            self.sema.enter_block();
            scopes += 1;
            let (first, is_constant) = (self.advance().pos, self.eat(T::Keyword(K::Constexpr)));
            let Ok((header, value)) = self.cxx_header(true) else { break Err(SyntaxError) };
            let (condition, holds) = if is_constant {
                self.sema.constant_if_condition(value)
            } else {
                (self.sema.condition(value), None)
            };
            self.keep_form(value, condition);
            let kept = self.sema.discard_returns(holds == Some(false));
            let then =
                self.governed(header, if is_constant { Self::constant_branch } else { Self::substatement });
            self.sema.keep_returns(kept);
            if is_constant {
                self.sema.guard_constant_if();
            }
            self.sema.discard_returns(holds == Some(true));
            arms.push((first, header, condition, is_constant.then_some(holds), then));
            if !self.eat(T::Keyword(K::Else)) {
                break Ok(None);
            } else if !self.at_keyword(K::If) {
                break Ok(Some(self.governed(header, Self::substatement)));
            }
            if header.init.is_some() || header.declared.is_some() {
                self.sema.guard_names(0);
            }
        };
        self.sema.keep_returns(kept);
        (0..scopes).for_each(|_| _ = self.sema.leave_block());
        let chain =
            arms.into_iter().rfold(otherwise?, |otherwise, (first, header, condition, constant, then)| {
                let span = self.span_from(first);
                let statement = match constant {
                    Some(holds) => {
                        let statement = self.sema.constant_if(condition, holds, then, otherwise, span);
                        self.record_statement(
                            statement,
                            WrittenStmt::ConstantIf { condition, then, otherwise },
                        )
                    }
                    None => self.sema.statement(StmtKind::If { condition, then, otherwise }, span),
                };
                Some(self.with_header(header, statement))
            });
        chain.ok_or(SyntaxError)
    }

    fn headed_statement(&mut self) -> Parse<StmtId> {
        let keyword = self.advance();
        let (header, value) = self.cxx_header(keyword.kind == T::Keyword(K::Switch))?;
        let statement = if keyword.kind == T::Keyword(K::Switch) {
            self.sema.begin_switch(value);
            let body = self.governed(header, Self::substatement);
            let statement = self.sema.finish_switch(body, self.span_from(keyword.pos));
            self.keep_forms([value], statement)
        } else {
            let kind = StmtKind::While {
                condition: self.converted_condition(value),
                body: self.governed(header, Self::loop_body),
            };
            self.sema.statement(kind, self.span_from(keyword.pos))
        };
        Ok(self.with_header(header, statement))
    }

    fn cxx_for(&mut self) -> Parse<StmtId> {
        let first = self.advance().pos;
        self.expect(T::LeftParen)?;
        if !self.has_init_statement() {
            return self.range_for(first);
        }
        let mut header = Header { init: Some(self.init_statement()?), ..Header::default() };
        if !self.has_init_statement() && self.at_cxx_declaration(false) {
            let statement = self.scoped(|p| p.range_for(first))?;
            return Ok(self.with_header(header, statement));
        }
        if !self.at(T::Semicolon) {
            self.cxx_condition(&mut header)?;
        }
        let condition = header.value.map(|value| self.converted_condition(value));
        self.expect(T::Semicolon)?;
        let step = (!self.at(T::RightParen)).then(|| self.discarded_expression()).transpose()?;
        self.expect(T::RightParen)?;
        let body = self.governed(header, Self::loop_body);
        let init = header.init.take_if(|_| header.declared.is_none());
        let kind = StmtKind::For { init, condition, step, body };
        let statement = self.sema.statement(kind, self.span_from(first));
        Ok(self.with_header(header, statement))
    }

    /// The range is read before the variable is declared.
    fn range_for(&mut self, first: Pos) -> Parse<StmtId> {
        let specifiers = self.declaration_specifiers(Attributes::new(), Prefix::default())?;
        let mut range = None;
        let decl = if self.at_structured_binding() {
            self.structured_binding(specifiers, Context::Block, Some(&mut range))?
        } else {
            let declarator = self.whole_declarator(specifiers, Context::Block)?;
            self.expect(T::Colon)?;
            range = Some(self.braces_or(Self::expression)?);
            self.sema.declare_cxx(specifiers, &declarator, &[], Context::Block, Ending::Initializer)
        };
        self.expect(T::RightParen)?;
        let (Entity::Variable(variable), Some(range)) = (self.sema.unit[decl].entity, range) else {
            return Err(self.expected("a variable and a range"));
        };
        let head = self.sema.begin_range_for(variable, range);
        self.guard_header_names();
        let body = self.loop_body();
        let statement = self.sema.finish_range_for(head, body, self.span_from(first));
        Ok(self.record_statement(statement, WrittenStmt::RangeFor { decl, range, body }))
    }

    fn guarded_block(&mut self) -> Parse<StmtId> {
        if !self.at(T::LeftBrace) {
            return Err(self.missing(T::LeftBrace));
        }
        self.nested(|p| {
            p.sema.enter_block();
            Ok(p.rest_of_block())
        })
    }

    pub(super) fn try_block(&mut self, first: Pos, is_function_body: bool) -> Parse<StmtId> {
        self.sema.enter_try();
        let body = self.guarded_block();
        self.sema.leave_block();
        let (body, mut handlers) = (body?, Vec::new());
        while handlers.is_empty() || self.at_keyword(K::Catch) {
            self.expect(T::Keyword(K::Catch))?;
            self.sema.enter_handler();
            let outer = self.sema.set_in_handler(true);
            let handler = self.handler();
            self.sema.set_in_handler(outer);
            self.sema.leave_block();
            handlers.push(handler?);
        }
        Ok(self.sema.try_statement(body, &handlers, is_function_body, self.span_from(first)))
    }

    fn handler(&mut self) -> Parse<Handler> {
        let variable = self.parenthesized(|p| {
            if p.eat(T::Ellipsis) {
                return Ok(None);
            }
            let specifiers = p.required_specifiers(Allowed::Types, "a type or '...'")?;
            let declarator = p.cxx_declarator(Naming::Either, false, false)?;
            let decl = p.sema.declare_cxx(specifiers, &declarator, &[], Context::Block, Ending::Initializer);
            Ok(if let Entity::Variable(id) = p.sema.unit[decl].entity { Some(id) } else { None })
        })?;
        self.sema.guard_names(1);
        Ok(Handler {
            ty: variable.map(|variable| self.sema.catch_into(variable)),
            variable,
            body: self.guarded_block()?,
        })
    }
}
