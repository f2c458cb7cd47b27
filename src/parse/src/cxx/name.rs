//! Qualified names and template arguments. A name that was looked at stays as one token, so that
//! going back never reads it twice.

use portico_base::Id;
use portico_sema::{SpecifierList, TypeSpecifier};

use super::prelude::*;
use super::written::plain_part;
use crate::expr::{binary_operator, compound_operator};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ParsedName {
    pub name: Name,
    pub written: WrittenName,
    pub meaning: Meaning,
    /// Of the last part.
    pub pos: Pos,
    pub last: Pos,
    pub has_template_keyword: bool,
    /// It ends in `::`, before a `*`.
    pub is_scope_only: bool,
    /// The last part repeats the one before it.
    pub repeats_qualifier: bool,
}

/// Where a name stands.
#[derive(Clone, Copy)]
pub(crate) enum NameUse {
    Plain,
    /// After `.`, or with `true` after `->`.
    Member(ExprId, bool),
    /// Nothing but template arguments can follow it with a `<`.
    Declared,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn at_name(&mut self) -> bool {
        match self.token.kind {
            T::Identifier | T::Annotation | T::Keyword(K::Decltype | K::Operator) => true,
            T::ColonColon => !matches!(self.peek(1).kind, T::Keyword(K::New | K::Delete)),
            _ => false,
        }
    }

    /// The name that starts here, which stays the current token.
    pub(super) fn peek_name(&mut self) -> Option<ParsedName> {
        if self.at(T::Annotation) {
            return Some(self.cxx.names[self.token.symbol.index()]);
        }
        if !self.at_name() {
            return None;
        }
        let (first, previous, passed) = (self.token, self.previous, self.cxx.history.len());
        let mut parsed = self
            .written_name(NameUse::Plain)
            .unwrap_or_else(|SyntaxError| self.nameless(Meaning::Type(TypeId::ERROR), first.pos));
        if !parsed.is_scope_only && !matches!(parsed.meaning, Meaning::Type(_)) {
            parsed.meaning = self.sema.meaning(parsed.name, parsed.pos);
        }
        self.cxx.history.truncate(passed);
        self.ahead.push_front(self.token);
        (self.token, self.previous) = (
            Token { kind: T::Annotation, symbol: Symbol::from_index(self.cxx.names.len()), ..first },
            previous,
        );
        self.cxx.names.push(parsed);
        Some(parsed)
    }

    /// Looking ahead in `T x(x)` has found whatever `x` meant before it was declared.
    pub(super) fn look_again_for(&mut self, declared: Option<Symbol>) {
        let name = Name {
            qualifier: Qualifier::None,
            id: Unqualified::Identifier(declared.unwrap_or(Symbol::EMPTY)),
            arguments: None,
        };
        for token in self.ahead.iter().filter(|token| token.kind == T::Annotation && declared.is_some()) {
            let parsed = &mut self.cxx.names[token.symbol.index()];
            if parsed.name == name {
                parsed.meaning = self.sema.meaning(name, parsed.pos);
            }
        }
    }

    pub(super) fn forget_names(&mut self) {
        if !self.at(T::Annotation) && self.ahead.iter().all(|token| token.kind != T::Annotation) {
            self.cxx.names.clear();
        }
    }

    pub(crate) fn annotated_symbol(&mut self) -> Symbol {
        self.sema.symbol_of(self.cxx.names[self.token.symbol.index()].name.id)
    }

    fn nameless(&self, meaning: Meaning, pos: Pos) -> ParsedName {
        let name =
            Name { qualifier: Qualifier::None, id: Unqualified::Identifier(Symbol::EMPTY), arguments: None };
        ParsedName {
            name,
            written: List::EMPTY,
            meaning,
            pos,
            last: self.previous.pos,
            has_template_keyword: false,
            is_scope_only: false,
            repeats_qualifier: false,
        }
    }

    /// Reads a name. Its meaning is known only if it had been looked at, or is a `decltype`.
    pub(super) fn written_name(&mut self, usage: NameUse) -> Parse<ParsedName> {
        if self.at(T::Annotation) {
            let index = self.advance().symbol.index();
            self.previous.pos = self.cxx.names[index].last;
            return Ok(self.cxx.names[index]);
        }
        let object =
            if let NameUse::Member(object, is_arrow) = usage { Some((object, is_arrow)) } else { None };
        let (mut qualifier, mut before) = (Qualifier::None, None);
        let mut parts = SmallVec::<[NamePart; 4]>::new();
        if self.eat(T::ColonColon) {
            qualifier = Qualifier::Scope(self.sema.unit.file_scope());
            parts.push(plain_part(NamePartKind::Nothing, self.previous.pos));
        } else if self.at_keyword(K::Decltype) {
            let (pos, (ty, operand)) = (self.token.pos, self.decltype_specifier()?);
            parts.push(plain_part(NamePartKind::Decltype(operand), pos));
            if !self.eat(T::ColonColon) {
                return Ok(ParsedName {
                    written: self.record_name(parts),
                    ..self.nameless(Meaning::Type(ty), pos)
                });
            }
            qualifier = Qualifier::Type(self.sema.unit.types.canonical(ty));
        }
        loop {
            let has_template_keyword = self.eat(T::Keyword(K::Template));
            let mut parsed = ParsedName {
                has_template_keyword,
                ..self.nameless(Meaning::Other(List::EMPTY), self.token.pos)
            };
            parsed.name.qualifier = qualifier;
            if self.at(T::Star) && qualifier != Qualifier::None {
                parts.push(plain_part(NamePartKind::Nothing, parsed.pos));
                return Ok(ParsedName { is_scope_only: true, written: self.record_name(parts), ..parsed });
            }
            let mut part = NamePart { has_template_keyword, ..plain_part(NamePartKind::Nothing, parsed.pos) };
            let id = match (self.unqualified_id(qualifier, object, &mut part)?, qualifier) {
                // In `T::~T`, the second name is looked up like the first ([basic.lookup.qual]/6).
                (Unqualified::DestructorNamed(name), Qualifier::Type(ty))
                    if object.is_some() && before == Some(Unqualified::Identifier(name)) =>
                {
                    Unqualified::Destructor(self.sema.unit.types.canonical_unqualified(ty))
                }
                (id, _) => id,
            };
            parsed.name.id = id;
            if self.at(T::Less)
                && (has_template_keyword
                    || matches!(usage, NameUse::Declared)
                    || self.sema.is_template_name(qualifier, id, object, parsed.pos)
                    || qualifier == Qualifier::None
                        && object.is_none()
                        && self.sema.may_name_hidden_template(id, parsed.pos)
                        && self.at_arguments_of_call())
            {
                parsed.name.arguments = Some(self.template_arguments(&mut part)?);
            }
            parts.push(part);
            if !self.at(T::ColonColon) || !matches!(id, Unqualified::Identifier(_)) {
                return Ok(ParsedName {
                    last: self.previous.pos,
                    repeats_qualifier: before == Some(id),
                    written: self.record_name(parts),
                    ..parsed
                });
            }
            (qualifier, before) = (self.sema.qualifier(parsed.name, object, parsed.pos), Some(id));
            self.advance();
        }
    }

    /// The type, and the operand unless it is `auto`.
    fn decltype_specifier(&mut self) -> Parse<(TypeId, Option<ExprId>)> {
        self.advance();
        self.parenthesized(|p| {
            if p.eat(T::Keyword(K::Auto)) {
                return Ok((p.sema.auto_type(true), None));
            }
            p.unevaluated(|p| p.expression().map(|operand| (p.sema.decltype(operand), Some(operand))))
        })
    }

    fn unqualified_id(
        &mut self,
        qualifier: Qualifier,
        object: Option<(ExprId, bool)>,
        part: &mut NamePart,
    ) -> Parse<Unqualified> {
        if self.eat(T::Keyword(K::Operator)) {
            let id = self.operator_id(qualifier, part)?;
            match id {
                Unqualified::Operator(operator) => part.kind = NamePartKind::Operator(operator),
                Unqualified::Literal(suffix) => part.kind = NamePartKind::Literal(suffix),
                _ => {}
            }
            return Ok(id);
        }
        if !self.eat(T::Tilde) {
            part.kind = NamePartKind::Identifier(self.token.symbol);
            return self.identifier().map(|(name, _)| Unqualified::Identifier(name));
        }
        if self.at_keyword(K::Decltype) {
            let (ty, operand) = self.decltype_specifier()?;
            part.kind = operand.map_or(NamePartKind::Nothing, NamePartKind::DestructorOfDecltype);
            return Ok(Unqualified::Destructor(ty));
        }
        let (name, pos) = self.identifier()?;
        (part.kind, part.pos) = (NamePartKind::Destructor(name), pos);
        let arguments = self.at(T::Less).then(|| self.template_arguments(part)).transpose()?;
        Ok(self.sema.destructor_name(
            Name { qualifier, id: Unqualified::Identifier(name), arguments },
            object,
            pos,
        ))
    }

    fn operator_id(&mut self, qualifier: Qualifier, part: &mut NamePart) -> Parse<Unqualified> {
        let kind = self.token.kind;
        let operator = match kind {
            T::Keyword(K::New | K::Delete) => {
                self.advance();
                let is_array = self.at(T::LeftBracket) && self.peek(1).kind == T::RightBracket;
                if is_array {
                    self.skip_balanced();
                }
                return Ok(Unqualified::Operator(if kind == T::Keyword(K::New) {
                    Operator::New { is_array }
                } else {
                    Operator::Delete { is_array }
                }));
            }
            T::LeftParen | T::LeftBracket => {
                return self.enclosed(kind, |_| {
                    Ok(Unqualified::Operator(if kind == T::LeftParen {
                        Operator::Call
                    } else {
                        Operator::Index
                    }))
                });
            }
            T::String => {
                let symbol = self.advance().symbol;
                let suffix = self.sema.unit.text(symbol).trim_start_matches('"').to_owned();
                let suffix = if suffix.is_empty() {
                    self.identifier()?.0
                } else {
                    self.sema.unit.compilation.lexicon.intern_str(&suffix)
                };
                return Ok(Unqualified::Literal(suffix));
            }
            T::Equal => Operator::Assign(None),
            T::Comma => Operator::Binary(BinaryOp::Comma),
            T::Bang => Operator::Not,
            T::Tilde => Operator::Complement,
            T::PlusPlus | T::MinusMinus => Operator::Step { is_increment: kind == T::PlusPlus },
            T::Arrow => Operator::Arrow,
            T::ArrowStar => Operator::ArrowStar,
            T::Keyword(K::CoAwait) => Operator::CoAwait,
            _ if let Some((op, _)) = binary_operator(kind) => Operator::Binary(op),
            _ if let Some(op) = compound_operator(kind) => Operator::Assign(Some(op)),
            _ => {
                let (name, _) = self.in_scope_of(qualifier, |p| p.unparenthesized_type(false))?;
                part.kind = NamePartKind::Conversion(name);
                let ty = self.sema.unit[name].ty;
                return Ok(Unqualified::Conversion(self.sema.unit.types.canonical(ty)));
            }
        };
        self.advance();
        Ok(Unqualified::Operator(operator))
    }

    fn in_scope_of<R>(&mut self, qualifier: Qualifier, read: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.sema.scope();
        if !self.sema.is_in_function() && !self.sema.is_in_class_body() {
            self.sema.enter_declarator_scope(qualifier, self.token.pos);
        }
        let result = read(self);
        self.sema.set_scope(outer);
        result
    }

    /// Reads between `<` and `>`, which may be the first half of a longer token.
    pub(super) fn angled<R>(&mut self, read: impl FnOnce(&mut Self) -> Parse<R>) -> Parse<R> {
        self.expect(T::Less)?;
        let outer = std::mem::replace(&mut self.cxx.in_angles, true);
        let result = self.nested(read);
        self.cxx.in_angles = outer;
        let rest = match self.token.kind {
            T::GreaterGreater => T::Greater,
            T::GreaterEqual => T::Equal,
            T::GreaterGreaterEqual => T::GreaterEqual,
            _ => return result.and_then(|result| self.expect(T::Greater).map(|()| result)),
        };
        self.previous = Token { kind: T::Greater, ..self.token };
        self.token.kind = rest;
        result
    }

    pub(super) fn at_closing_angle(&self) -> bool {
        matches!(self.token.kind, T::Greater | T::GreaterGreater | T::GreaterEqual | T::GreaterGreaterEqual)
    }

    fn template_arguments(&mut self, part: &mut NamePart) -> Parse<ArgumentsId> {
        let (arguments, written) = self.angled(|p| p.argument_sequence(p.at_closing_angle()))?;
        part.arguments = Some(written);
        Ok(arguments)
    }

    pub(super) fn argument_sequence(
        &mut self,
        is_empty: bool,
    ) -> Parse<(ArgumentsId, List<WrittenArgument>)> {
        let (mut arguments, mut written) = (SmallVec::<[_; 8]>::new(), SmallVec::<[_; 4]>::new());
        while !is_empty && (arguments.is_empty() || self.eat(T::Comma)) {
            let (argument, kind) = self.template_argument()?;
            let is_expansion = self.eat(T::Ellipsis);
            arguments.push(if is_expansion {
                self.sema.expand_argument(argument, self.previous.pos)
            } else {
                argument
            });
            written.push(WrittenArgument { kind, is_expansion });
        }
        Ok((self.sema.unit.types.intern_arguments(&arguments), self.record_arguments(written)))
    }

    pub(super) fn template_argument(&mut self) -> Parse<(TemplateArgument, ArgumentKind)> {
        if let Some(parsed) = self.peek_name()
            && !matches!(self.peek(1).kind, T::LeftParen | T::LeftBrace)
            && let Some(template) =
                self.sema.template_argument_name(parsed.name, parsed.meaning, parsed.has_template_keyword)
        {
            self.advance();
            return Ok((TemplateArgument::Template(template), ArgumentKind::Template(parsed.written)));
        }
        if self.at_type_id() {
            return self.type_argument();
        }
        self.braces_or(Self::conditional_expression)
            .map(|value| (self.sema.expr_argument(value), ArgumentKind::Expr(value)))
    }

    pub(super) fn type_argument(&mut self) -> Parse<(TemplateArgument, ArgumentKind)> {
        let (pos, name) = (self.token.pos, self.type_name()?);
        let ty = self.sema.without_placeholder(self.sema.unit[name].ty, pos);
        Ok((self.sema.type_argument(ty), ArgumentKind::Type(name)))
    }

    /// Whether the current `<` has a `>` that a `(` follows. Nothing is looked up.
    fn at_arguments_of_call(&mut self) -> bool {
        self.tentatively(|p| {
            let mut open = 0;
            while !matches!(p.token.kind, T::End | T::Semicolon | T::RightParen | T::RightBrace) {
                open += match p.token.kind {
                    T::Less => 1,
                    T::Greater => -1,
                    T::GreaterGreater => -2,
                    _ => 0,
                };
                p.skip_balanced();
                if open <= 0 {
                    return p.at(T::LeftParen);
                }
            }
            false
        })
    }

    /// A type specifier that only C++ has, or that is a name; `None` if there is none here.
    pub(crate) fn cxx_type_specifier(
        &mut self,
        list: &mut SpecifierList,
        needs_type: bool,
    ) -> Parse<Option<TypeSpecifier>> {
        let pos = self.token.pos;
        let character = |p: &mut Self, kind| {
            p.advance();
            p.sema.unit.types.intern(TypeKind::Character(kind))
        };
        let kind = self.token.kind;
        let ty = match kind {
            T::Keyword(K::Class | K::Struct | K::Union) => self.class_specifier(list)?,
            T::Keyword(K::Enum) => self.enum_specifier(list)?,
            T::Keyword(K::WideChar) => character(self, CharKind::Wide),
            T::Keyword(K::Char8) => character(self, CharKind::Utf8),
            T::Keyword(K::Char16) => character(self, CharKind::Utf16),
            T::Keyword(K::Char32) => character(self, CharKind::Utf32),
            T::Keyword(K::Auto) if self.sema.has(Feature::Cxx11) => {
                self.advance();
                self.record_type(list, WrittenType::Auto);
                self.sema.auto_type(false)
            }
            T::Keyword(K::Typeof) => {
                self.advance();
                let operand = self.parenthesized(|p| p.unevaluated(|p| p.type_or(Self::expression)))?;
                self.record_type(list, WrittenType::Typeof(operand));
                self.sema.cxx_typeof(operand)
            }
            T::Keyword(keyword @ (K::Transform | K::PackElement)) => {
                let (name, has_angles) = (self.advance().symbol, keyword == K::PackElement);
                let read = |p: &mut Self| p.argument_sequence(false);
                let (arguments, written) =
                    if has_angles { self.angled(read)? } else { self.parenthesized(read)? };
                self.record_type(list, WrittenType::Transformed { name, arguments: written, has_angles });
                self.sema.transformed_type(name, arguments, pos)
            }
            T::Keyword(K::BitInt) => {
                self.advance();
                let width = self.parenthesized(Self::conditional_expression)?;
                let word = self.sema.bit_int_specifier(width, pos);
                if matches!(word, TypeSpecifier::DependentBitInt(_)) {
                    self.record_type(list, WrittenType::BitInt(width));
                }
                return Ok(Some(word));
            }
            T::Keyword(K::UnderlyingType) => {
                self.advance();
                let operand = self.parenthesized(Self::type_name)?;
                self.record_type(list, WrittenType::Underlying(operand));
                self.sema.underlying_type(self.sema.unit[operand].ty, pos)
            }
            T::Keyword(K::Typename) => {
                self.advance();
                let parsed = self.peek_name().ok_or_else(|| self.expected("a qualified name"))?;
                self.record_type(list, WrittenType::Named { name: parsed.written, has_typename: true });
                self.written_name(NameUse::Plain)?;
                self.named_or_deduced_type(parsed)
            }
            _ if list.has_type() => return Ok(None),
            _ if self.at_concept() == Some(true) => self.constrained_placeholder(list)?,
            _ => match self.peek_name().filter(|parsed| self.is_type_specifier(parsed, needs_type)) {
                Some(parsed) => {
                    self.written_name(NameUse::Plain)?;
                    self.record_type(list, WrittenType::Named { name: parsed.written, has_typename: false });
                    let is_dependent = matches!(parsed.name.qualifier, Qualifier::Type(ty) if !self.sema.unit.types.flags(ty).is_empty());
                    // Where only a type can stand, C++20 does without `typename` ([temp.res.general]/4).
                    let is_implied =
                        self.sema.has(Feature::Cxx20) && (needs_type || !self.sema.is_in_function_scope());
                    if is_dependent
                        && !is_implied
                        && matches!(parsed.meaning, Meaning::Other(found) if found.is_empty())
                    {
                        self.sema.report(d::MISSING_TYPENAME, pos, &[]);
                    } else if !is_dependent
                        && parsed.name.qualifier != Qualifier::None
                        && self.sema.names_constructor(parsed.name)
                    {
                        self.sema.report(d::NAMES_CONSTRUCTOR, pos, &[]);
                    }
                    self.named_or_deduced_type(parsed)
                }
                None => return Ok(None),
            },
        };
        Ok(Some(TypeSpecifier::Named(ty)))
    }

    fn named_or_deduced_type(&mut self, parsed: ParsedName) -> TypeId {
        match parsed.meaning {
            Meaning::Template(template) if self.sema.has(Feature::Cxx17) => self.sema.deduced_class(template),
            meaning => self.sema.required_type(parsed.name, meaning, parsed.pos),
        }
    }

    /// Whether the current name is a type, and not the start of a declarator that has none.
    fn is_type_specifier(&mut self, parsed: &ParsedName, needs_type: bool) -> bool {
        let (next, after) = (self.peek(1).kind, self.peek(2).kind);
        match parsed.meaning {
            _ if parsed.is_scope_only => false,
            Meaning::Type(_) if next == T::LeftParen && !needs_type && !self.sema.is_in_function_scope() => {
                !self.sema.names_constructor(parsed.name)
                    || matches!(after, T::Star | T::Amp | T::LeftParen)
                    || (after, self.peek(3).kind, self.peek(4).kind)
                        == (T::Identifier, T::RightParen, T::LeftParen)
            }
            Meaning::Type(_) => true,
            Meaning::Template(_) => next != T::LeftParen || needs_type || !self.at_deduction_guide(),
            _ => {
                matches!(parsed.name.id, Unqualified::Identifier(_))
                    && (needs_type
                        || matches!(next, T::Identifier | T::Star | T::Amp | T::AmpAmp)
                        || self.sema.has(Feature::Cxx20)
                            && parsed.name.qualifier != Qualifier::None
                            && (matches!(next, T::Keyword(_) | T::Ellipsis)
                                || next == T::LeftParen && matches!(after, T::Star | T::Amp)
                                || next == T::Semicolon && self.previous.kind == T::Keyword(K::Friend)))
            }
        }
    }

    fn at_deduction_guide(&mut self) -> bool {
        self.tentatively(|p| {
            p.advance();
            p.skip_balanced();
            p.at(T::Arrow)
        })
    }
}
