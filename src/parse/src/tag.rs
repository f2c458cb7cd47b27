//! Structure, union and enumeration specifiers.

use portico_sema::{SpecifierList, TagHead, TagUse};

use crate::attribute::Attributes;
use crate::declarator::Naming;
use crate::prelude::*;
use crate::specifiers::Allowed;

impl Parser<'_> {
    pub(crate) fn tag_specifier(&mut self, kind: TagKind, list: &mut SpecifierList) -> Parse<TypeId> {
        let first = self.advance().pos;
        let attributes = self.attribute_list()?;
        let pos = self.token.pos;
        let name = self.at(T::Identifier).then(|| self.advance().symbol);
        let mut underlying = None;
        // Before anything but a type, the colon belongs to a bit-field or an association.
        if kind == TagKind::Enum
            && self.at(T::Colon)
            && let next = self.peek(1)
            && self.starts_specifiers(next, Allowed::Types)
        {
            self.advance();
            let specifiers = self.nested(|p| p.required_specifiers(Allowed::Types, "a type"))?;
            underlying = Some(self.sema.enum_underlying_type(specifiers));
        }
        let head = TagHead { kind, name, pos, span: self.span_from(first), attributes, underlying };
        let (ty, decl) = if self.at(T::LeftBrace) {
            self.nested(|p| {
                Ok(if kind == TagKind::Enum { p.enum_body(&head) } else { p.record_body(&head) })
            })?
        } else if name.is_none() || underlying.is_some() && !self.at(T::Semicolon) {
            return Err(self.expected(if name.is_none() { "a tag or '{'" } else { "'{' or ';'" }));
        } else {
            let stands_alone = self.at(T::Semicolon) && (list.is_empty() || underlying.is_some());
            self.sema.tag_type(&head, if stands_alone { TagUse::Declaration } else { TagUse::Reference })
        };
        list.tag = decl;
        if decl.is_some_and(|decl| self.sema.unit[decl].is_definition)
            && self.is_missing_semicolon_after_tag()
        {
            self.missing(T::Semicolon);
            self.ahead.push_front(self.token);
            self.token.kind = T::Semicolon;
        }
        Ok(ty)
    }

    /// Whether another type follows a definition, so that it must start the next declaration.
    fn is_missing_semicolon_after_tag(&mut self) -> bool {
        match self.token.kind {
            T::Keyword(
                K::Struct
                | K::Union
                | K::Enum
                | K::Void
                | K::Char
                | K::Short
                | K::Int
                | K::Long
                | K::Float
                | K::Double
                | K::Signed
                | K::Unsigned,
            ) => true,
            T::Identifier => {
                self.sema.is_typedef_name(self.token.symbol)
                    && matches!(self.peek(1).kind, T::Identifier | T::Star)
            }
            _ => false,
        }
    }

    /// The GNU attributes after a closing brace, which belong to the type.
    pub(crate) fn trailing_attributes(&mut self) -> Attributes {
        let mut attributes = Attributes::new();
        while self.at_keyword(K::Attribute) && self.gnu_attribute_specifier(&mut attributes).is_ok() {}
        attributes
    }

    fn record_body(&mut self, head: &TagHead) -> (TypeId, Option<DeclId>) {
        let open = self.advance().pos;
        self.sema.begin_record(head);
        let mut members = Vec::new();
        loop {
            members.extend(self.take_pragmas());
            if matches!(self.token.kind, T::RightBrace | T::End) {
                break;
            }
            match self.member_declaration() {
                Ok(member) => members.push(member),
                Err(SyntaxError) => self.skip_to_next_item(),
            }
        }
        let close = self.close_brace(open);
        let trailing = self.trailing_attributes();
        self.sema.finish_record(&members, &trailing, close)
    }

    fn member_declaration(&mut self) -> Parse<DeclarationId> {
        let first = self.token.pos;
        match self.token.kind {
            T::Keyword(K::Extension) => {
                return self.as_extension(Self::member_declaration).map(|member| self.mark_extension(member));
            }
            T::Keyword(K::StaticAssert) => return self.static_assertion(),
            T::Semicolon => return Ok(self.extra_semicolon()),
            _ => {}
        }
        let specifiers = self.required_specifiers(Allowed::Types, "a member declaration")?;
        let declarators = if matches!(self.token.kind, T::Semicolon | T::RightBrace) {
            self.sema.declare_anonymous_member(specifiers).into_iter().collect()
        } else {
            self.comma_list(|p| p.member_declarator(specifiers))?
        };
        if self.at(T::RightBrace) {
            self.sema.report(d::NO_SEMICOLON_AT_END, self.previous.pos, &[]);
        } else {
            self.expect_semicolon()?;
        }
        Ok(self.sema.simple_declaration(specifiers, &declarators, self.span_from(first)))
    }

    fn member_declarator(&mut self, specifiers: SpecifiersId) -> Parse<DeclId> {
        let mut attributes = Attributes::new();
        self.attributes(&mut attributes)?;
        let mut declarator = if self.at(T::Colon) {
            Declarator::bare(None, self.token.pos)
        } else {
            self.declarator(Naming::Named, false)?
        };
        let width = if self.eat(T::Colon) { Some(self.conditional_expression()?) } else { None };
        self.extend_declarator(&mut declarator, attributes)?;
        Ok(self.sema.declare_member(specifiers, &declarator, width))
    }

    fn enum_body(&mut self, head: &TagHead) -> (TypeId, Option<DeclId>) {
        let open = self.advance().pos;
        self.sema.begin_enum(head);
        loop {
            if self.enumerator().is_err() {
                self.skip_to_comma();
            } else if !matches!(self.token.kind, T::Comma | T::RightBrace) {
                self.missing(T::Comma);
                if self.at(T::Identifier) {
                    continue;
                }
                self.skip_to_comma();
            }
            if !self.eat(T::Comma) {
                break;
            }
            if self.at(T::RightBrace) {
                self.sema.needs(Feature::C99, self.previous.pos, "a comma after the last enumerator");
                break;
            }
        }
        if self.at(T::Semicolon) && self.peek(1).kind == T::RightBrace {
            self.missing(T::RightBrace);
            self.advance();
        }
        let close = self.close_brace(open);
        let trailing = self.trailing_attributes();
        self.sema.finish_enum(&trailing, close)
    }

    fn enumerator(&mut self) -> Parse<()> {
        let (name, pos) = self.identifier()?;
        let attributes = self.attribute_list()?;
        let value = self.eat(T::Equal).then(|| self.conditional_expression()).transpose();
        let declarator =
            Declarator { attributes, span: self.span_from(pos), ..Declarator::bare(Some(name), pos) };
        self.sema.declare_enumerator(&declarator, value.unwrap_or(None));
        value.map(|_| ())
    }
}
