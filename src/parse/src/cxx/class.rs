//! Class and enumeration specifiers in C++.

use portico_sema::{BaseSpecifier, SpecifierList, TagHead, TagUse};

use super::declaration::access_of;
use super::name::NameUse;
use super::prelude::*;
use super::written::flag_if;

impl Parser<'_> {
    fn tag_head(&mut self, key: TagKey, first: Pos) -> Parse<(TagHead, Option<Name>, WrittenTag)> {
        let kind = match key {
            TagKey::Struct | TagKey::Class => TagKind::Struct,
            TagKey::Union => TagKind::Union,
            _ => TagKind::Enum,
        };
        let attributes = self.attribute_list()?;
        let pos = self.token.pos;
        let parsed = self.at_name().then(|| self.written_name(NameUse::Declared)).transpose()?;
        let name = parsed.map(|parsed| self.sema.symbol_of(parsed.name.id));
        Ok((
            TagHead {
                kind,
                name,
                pos: parsed.map_or(pos, |parsed| parsed.pos),
                span: self.span_from(first),
                attributes,
                underlying: None,
            },
            parsed.map(|parsed| parsed.name),
            tag_reference(key, attributes, parsed.map_or(List::EMPTY, |parsed| parsed.written)),
        ))
    }

    pub(super) fn class_specifier(&mut self, list: &mut SpecifierList) -> Parse<TypeId> {
        let (heads, key) = (std::mem::take(&mut self.cxx.heads), self.advance());
        let (head, name, mut written) = self.tag_head(class_key(key.kind), key.pos)?;
        let is_final = self.at(T::Identifier)
            && matches!(self.sema.unit.compilation.lexicon.bytes(self.token.symbol), b"final" | b"__final")
            && matches!(self.peek(1).kind, T::LeftBrace | T::Colon);
        if is_final {
            self.advance();
        }
        let is_friend = list.flags.contains(SpecifierFlags::FRIEND);
        let usage = match self.token.kind {
            T::LeftBrace | T::Colon if !is_friend && !self.cxx.in_angles => TagUse::Definition,
            _ if name.is_none() => return Err(self.expected("a name or '{'")),
            T::Semicolon if !list.has_storage() && !self.is_in_type_name => TagUse::Declaration,
            _ => TagUse::Reference,
        };
        if usage == TagUse::Definition {
            self.check_definition_place(key.pos);
        }
        let heads = if usage == TagUse::Reference { &[] } else { &heads[..] };
        let (ty, decl) =
            self.sema.class_specifier(&head, name, usage, heads, is_friend && usage != TagUse::Reference);
        list.tag = decl;
        self.record_type(list, WrittenType::Tag(written));
        let Some(decl) = decl.filter(|_| usage == TagUse::Definition) else { return Ok(ty) };
        let (scope, is_in_type_name) = (self.sema.scope(), std::mem::take(&mut self.is_in_type_name));
        let is_extern_c = self.sema.set_extern_c(false);
        if let Some(class) = self.sema.begin_class(decl, key.kind == T::Keyword(K::Class), is_final) {
            written.bases = self.class_body(class, decl);
        }
        self.record_type(list, WrittenType::Tag(WrittenTag { is_final, has_body: true, ..written }));
        self.sema.set_extern_c(is_extern_c);
        self.sema.set_scope(scope);
        self.is_in_type_name = is_in_type_name;
        Ok(ty)
    }

    /// [dcl.type]/3.
    fn check_definition_place(&mut self, pos: Pos) {
        let is_parameter = self.sema.unit[self.sema.scope()].kind == ScopeKind::Parameters;
        if !std::mem::take(&mut self.cxx.is_alias_type) && self.is_in_type_name || is_parameter {
            self.sema.report(d::MISPLACED_TYPE_DEFINITION, pos, &[]);
        }
    }

    /// Gives the bases as written.
    fn class_body(&mut self, class: RecordId, decl: DeclId) -> List<Mention> {
        let bases = self.eat(T::Colon).then(|| self.comma_list(|p| p.base_specifier(class))).transpose();
        if bases.is_err() {
            while !matches!(self.token.kind, T::LeftBrace | T::RightBrace | T::Semicolon | T::End) {
                self.skip_balanced();
            }
        }
        self.sema.settle_access(Some(Entity::Record(class)));
        let open = self.token.pos;
        let mut members = Vec::new();
        if self.expect(T::LeftBrace).is_ok() {
            members = self.cxx_declarations(Context::Member);
            self.close_brace(open);
        }
        let (close, trailing) = (self.previous.pos, self.trailing_attributes());
        self.sema.finish_class(decl, &members, &trailing, close);
        self.record_mentions(bases.into_iter().flatten().flatten())
    }

    fn base_specifier(&mut self, class: RecordId) -> Parse<Mention> {
        let attributes = self.attribute_list()?;
        let (mut access, mut is_virtual) = (None, false);
        while let T::Keyword(keyword) = self.token.kind
            && (keyword == K::Virtual || access_of(keyword).is_some())
        {
            (access, is_virtual) = (access_of(keyword).or(access), is_virtual || keyword == K::Virtual);
            self.advance();
        }
        let ParsedName { name, meaning, pos, written, .. } = self.written_name(NameUse::Declared)?;
        let mut ty = if let Meaning::Type(ty) = meaning { ty } else { self.sema.type_named(name, pos) };
        let is_expansion = self.eat(T::Ellipsis);
        if is_expansion
            && let TemplateArgument::Type(expansion) =
                self.sema.expand_argument(self.sema.type_argument(ty), pos)
        {
            ty = expansion;
        }
        self.sema.forbid_packs_in_type(ty, pos);
        self.sema.add_base(class, BaseSpecifier { ty, pos, access, is_virtual });
        let flags =
            flag_if(MentionFlags::VIRTUAL, is_virtual) | flag_if(MentionFlags::EXPANSION, is_expansion);
        Ok(Mention { name: written, flags, access, attributes, initializer: None })
    }

    pub(super) fn enum_specifier(&mut self, list: &mut SpecifierList) -> Parse<TypeId> {
        let first = self.advance().pos;
        let key = match () {
            () if self.eat(T::Keyword(K::Class)) => TagKey::EnumClass,
            () if self.eat(T::Keyword(K::Struct)) => TagKey::EnumStruct,
            () => TagKey::Enum,
        };
        let is_scoped = key != TagKey::Enum;
        let (mut head, name, mut written) = self.tag_head(key, first)?;
        let has_base = self.at(T::Colon)
            && self.tentatively(|p| {
                p.advance();
                p.at_type_id() || p.at_simple_type()
            });
        if has_base {
            self.advance();
            let specifiers = self.nested(|p| p.required_specifiers(Allowed::Types, "a type"))?;
            head.underlying = Some(self.sema.unit[specifiers].ty);
            written.underlying = Some(specifiers);
        }
        let is_definition = self.at(T::LeftBrace);
        self.record_type(list, WrittenType::Tag(WrittenTag { has_body: is_definition, ..written }));
        if !(is_definition || self.at(T::Semicolon) && (is_scoped || has_base)) {
            return name
                .map(|name| self.sema.enum_reference(&head, name))
                .ok_or_else(|| self.expected("a name or '{'"));
        }
        let (id, decl) = self.sema.declare_enum(
            &head,
            name.map_or(Qualifier::None, |name| name.qualifier),
            is_scoped,
            is_definition,
        );
        list.tag = Some(decl);
        if is_definition {
            self.check_definition_place(first);
            self.sema.open_enum(id);
            let mut enumerators = Vec::new();
            let result = self.enclosed(T::LeftBrace, |p| {
                while !p.at(T::RightBrace) {
                    let (name, pos) = p.identifier()?;
                    let attributes = p.attribute_list()?;
                    let value = p.eat(T::Equal).then(|| p.conditional_expression()).transpose()?;
                    let declarator = Declarator {
                        attributes,
                        span: p.span_from(pos),
                        ..Declarator::bare(Some(name), pos)
                    };
                    let enumerator =
                        p.sema.add_enumerator(id, &declarator, value, enumerators.last().copied());
                    if let Some((original, converted)) =
                        value.zip(p.sema.unit[p.sema.unit[enumerator].decl].value)
                    {
                        p.keep_form(original, converted);
                    }
                    enumerators.push(enumerator);
                    if !p.eat(T::Comma) {
                        break;
                    }
                }
                Ok(())
            });
            let trailing = self.trailing_attributes();
            self.sema.close_enum(id, &enumerators, Some((decl, &trailing)));
            result?;
        }
        Ok(self.sema.unit[id].ty)
    }
}

pub(super) fn class_key(keyword: T) -> TagKey {
    match keyword {
        T::Keyword(K::Class) => TagKey::Class,
        T::Keyword(K::Union) => TagKey::Union,
        _ => TagKey::Struct,
    }
}

pub(super) fn tag_reference(key: TagKey, attributes: List<Attribute>, name: WrittenName) -> WrittenTag {
    WrittenTag {
        key,
        attributes,
        name,
        is_final: false,
        bases: List::EMPTY,
        underlying: None,
        has_body: false,
    }
}
