//! C++ declarations and function definitions ([dcl.dcl]).

use portico_sema::{DeferredKind, Ending, SpecifierList};

use super::class::{class_key, tag_reference};
use super::declarator::unnamed;
use super::name::NameUse;
use super::prelude::*;
use super::written::flag_if;

/// What stands before a declaration's specifiers.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix<'a> {
    pub heads: &'a [TemplateHead],
    /// `template` without parameters; `true` with `extern` before it.
    pub instantiation: Option<bool>,
    /// `extern "C"` without braces.
    pub is_linkage: bool,
}

impl Parser<'_> {
    /// Declarations up to a `}` or the end of the input.
    pub(crate) fn cxx_declarations(&mut self, context: Context) -> Vec<DeclarationId> {
        let (mut declarations, records) = (Vec::new(), self.cxx.records);
        loop {
            declarations.extend(self.take_pragmas());
            if matches!(self.token.kind, T::RightBrace | T::End) {
                self.cxx.records = records;
                return declarations;
            }
            if context == Context::File {
                self.forget_names();
                self.choose_recording(self.token.pos);
            }
            match self.cxx_declaration(context, Attributes::new()) {
                Ok(declaration) => declarations.push(declaration),
                Err(SyntaxError) => self.skip_to_next_item(),
            }
        }
    }

    pub(crate) fn cxx_declaration(
        &mut self,
        context: Context,
        attributes: Attributes,
    ) -> Parse<DeclarationId> {
        self.prefixed_declaration(context, attributes, Prefix::default())
    }

    /// Whatever a declaration enters, it leaves again.
    pub(super) fn prefixed_declaration(
        &mut self,
        context: Context,
        attributes: Attributes,
        prefix: Prefix,
    ) -> Parse<DeclarationId> {
        let (first, scope) = (self.token.pos, self.sema.scope());
        let kind = self.nested(|p| p.declaration_kind(context, attributes, prefix));
        self.sema.settle_access(None);
        self.sema.set_scope(scope);
        let written = self.cxx.declaration.take();
        let id = match kind? {
            Ok(kind) => self.sema.declaration(kind, self.span_from(first)),
            Err(made) => made,
        };
        if let Some(written) = written {
            self.sema.unit.written.declarations.insert(id, written);
        }
        Ok(id)
    }

    /// The inner `Err` is a declaration that is made already.
    fn declaration_kind(
        &mut self,
        context: Context,
        mut attributes: Attributes,
        prefix: Prefix,
    ) -> Parse<Result<DeclarationKind, DeclarationId>> {
        self.standard_attributes(&mut attributes)?;
        let (kind, next) = (self.token.kind, self.peek(1).kind);
        Ok(Ok(match kind {
            T::Keyword(K::Extension) => {
                let kind = self.as_extension(|p| p.declaration_kind(context, attributes, prefix))?;
                if let Ok(DeclarationKind::Simple { specifiers, .. }) = kind {
                    self.sema.unit[specifiers].flags |= SpecifierFlags::EXTENSION;
                }
                return Ok(kind);
            }
            T::Keyword(K::StaticAssert) => return self.static_assertion().map(Err),
            T::Keyword(K::Asm) if context == Context::File => return self.file_scope_asm().map(Err),
            T::Semicolon => {
                self.advance();
                DeclarationKind::Empty(self.sema.unit.attributes.add(attributes))
            }
            T::Keyword(keyword @ (K::Public | K::Protected | K::Private)) if context == Context::Member => {
                let access = access_of(keyword).unwrap_or_default();
                self.advance();
                self.sema.set_access(access);
                self.expect(T::Colon).map(|()| DeclarationKind::Access(access))?
            }
            T::Keyword(K::Namespace) => self.namespace()?,
            T::Keyword(K::Inline) if next == T::Keyword(K::Namespace) => self.namespace()?,
            T::Keyword(K::Extern) if next == T::String => self.linkage_specification(context)?,
            T::Keyword(K::Using) => self.using(prefix.heads)?,
            T::Keyword(K::Concept) => self.concept_definition(prefix.heads)?,
            T::Keyword(K::Export) | T::Identifier if context == Context::File && self.at_module_syntax() => {
                self.sema.unsupported(self.token.pos, "modules");
                self.advance();
                while !matches!(self.token.kind, T::Semicolon | T::RightBrace | T::End)
                    && self.previous.kind != T::RightBrace
                {
                    self.skip_balanced();
                }
                self.eat(T::Semicolon);
                DeclarationKind::Empty(List::EMPTY)
            }
            T::Keyword(K::Template) if next == T::Less => self.template_declaration(context, prefix)?,
            T::Keyword(K::Template) => return self.explicit_instantiation(context),
            T::Keyword(K::Extern) if next == T::Keyword(K::Template) => {
                return self.explicit_instantiation(context);
            }
            _ => self.simple_declaration(context, attributes, prefix)?,
        }))
    }

    /// `export`, `module` or `import`, where that is not the name of a type.
    fn at_module_syntax(&mut self) -> bool {
        let is_word =
            matches!(self.sema.unit.compilation.lexicon.bytes(self.token.symbol), b"module" | b"import");
        self.at_keyword(K::Export)
            || is_word
                && matches!(self.peek(1).kind, T::Identifier | T::Semicolon | T::Colon | T::Less | T::String)
                && !self.at_simple_type()
    }

    fn explicit_instantiation(&mut self, context: Context) -> Parse<Result<DeclarationKind, DeclarationId>> {
        let is_extern = self.eat(T::Keyword(K::Extern));
        self.advance();
        let kind = self.simple_declaration(
            context,
            Attributes::new(),
            Prefix { instantiation: Some(is_extern), ..Prefix::default() },
        );
        self.sema.waive_access();
        kind.map(Ok)
    }

    fn braced_declarations(&mut self) -> Parse<List<DeclarationId>> {
        let open = self.token.pos;
        self.expect(T::LeftBrace)?;
        let members = self.cxx_declarations(Context::File);
        self.close_brace(open);
        Ok(self.sema.unit.declaration_lists.add(members))
    }

    fn namespace(&mut self) -> Parse<DeclarationKind> {
        let is_inline = self.eat(T::Keyword(K::Inline));
        let pos = self.advance().pos;
        let mut attributes = Attributes::new();
        self.attributes(&mut attributes)?;
        let mut path: SmallVec<[_; 2]> =
            self.at(T::Identifier).then(|| self.identifier()).transpose()?.into_iter().collect();
        let mut name = path.first().map(|&(name, _)| name);
        if let Some(alias) = name
            && self.eat(T::Equal)
        {
            let target = self.written_name(NameUse::Plain)?;
            self.expect_semicolon()?;
            let written = WrittenDeclaration::NamespaceAlias {
                alias: self.record_identifiers(&path),
                target: target.written,
            };
            self.record_declaration(written);
            return Ok(self.sema.namespace_alias(alias, target.name, target.pos));
        }
        let (mut inline_parts, mut is_last_inline) = (0u64, is_inline);
        while self.eat(T::ColonColon) {
            self.sema.open_namespace(name, is_last_inline, List::EMPTY, pos);
            is_last_inline = self.eat(T::Keyword(K::Inline));
            match 1u64.checked_shl(path.len() as u32) {
                _ if !is_last_inline => {}
                Some(bit) => inline_parts |= bit,
                None => self.sema.unsupported(pos, "'inline' past the 64th part of a namespace's name"),
            }
            path.push(self.identifier()?);
            name = Some(self.previous.symbol);
        }
        self.attributes(&mut attributes)?;
        let attributes = self.sema.unit.attributes.add(attributes);
        let namespace = self.sema.open_namespace(name, is_last_inline, attributes, pos);
        let (name, members) = (self.record_identifiers(&path), self.braced_declarations()?);
        self.record_declaration(WrittenDeclaration::Namespace { name, is_inline, inline_parts, attributes });
        Ok(DeclarationKind::Namespace { namespace, members })
    }

    fn linkage_specification(&mut self, context: Context) -> Parse<DeclarationKind> {
        self.advance();
        let (pos, language) = (self.token.pos, self.string_literal()?);
        let language = self.sema.narrow_text(language).unwrap_or_default();
        if language != "C" && language != "C++" {
            self.sema.report(d::UNKNOWN_LINKAGE, pos, &[&language]);
        }
        let outer = self.sema.set_extern_c(language == "C");
        let members = if self.at(T::LeftBrace) {
            self.braced_declarations()
        } else {
            let declaration = self.prefixed_declaration(
                context,
                Attributes::new(),
                Prefix { is_linkage: true, ..Prefix::default() },
            );
            declaration.map(|declaration| self.sema.unit.declaration_lists.add([declaration]))
        };
        self.sema.set_extern_c(outer);
        Ok(DeclarationKind::Linkage { is_c: language == "C", members: members? })
    }

    fn using(&mut self, heads: &[TemplateHead]) -> Parse<DeclarationKind> {
        self.advance();
        let next = self.peek(1).kind;
        let kind = if self.eat(T::Keyword(K::Namespace)) {
            let parsed = self.written_name(NameUse::Plain)?;
            let mention =
                Mention { name: parsed.written, attributes: self.attribute_list()?, ..Mention::default() };
            self.record_declaration(WrittenDeclaration::UsingNamespace(mention));
            self.sema.using_directive(parsed.name, parsed.pos)
        } else if self.eat(T::Keyword(K::Enum)) {
            let parsed = self.written_name(NameUse::Plain)?;
            self.record_declaration(WrittenDeclaration::UsingEnum(parsed.written));
            self.sema.using_enum(parsed.name, parsed.pos)
        } else if self.at(T::Identifier)
            && matches!(next, T::Equal | T::LeftBracket | T::Keyword(K::Attribute))
        {
            let (name, pos) = self.identifier()?;
            let attributes = self.attribute_list()?;
            self.expect(T::Equal)?;
            self.cxx.is_alias_type = heads.is_empty();
            let ty = self.type_name();
            self.cxx.is_alias_type = false;
            let ty = ty?;
            let kind = self.sema.alias_declaration(name, pos, ty, attributes, heads);
            if let DeclarationKind::Simple { declarators, .. } = kind
                && let [decl] = self.sema.unit[declarators]
            {
                self.record_declaration(WrittenDeclaration::Alias { decl, ty });
            }
            kind
        } else {
            let names = self.comma_list(|p| {
                let is_typename = p.eat(T::Keyword(K::Typename));
                let parsed = p.written_name(NameUse::Plain)?;
                let is_expansion = p.eat(T::Ellipsis);
                p.sema.using_declaration(
                    parsed.name,
                    is_typename,
                    parsed.repeats_qualifier,
                    is_expansion,
                    parsed.pos,
                );
                let flags = flag_if(MentionFlags::TYPENAME, is_typename)
                    | flag_if(MentionFlags::EXPANSION, is_expansion);
                Ok((parsed.name, Mention { name: parsed.written, flags, ..Mention::default() }))
            })?;
            self.attribute_list()?;
            let mentions = self.record_mentions(names.iter().map(|&(_, mention)| mention));
            self.record_declaration(WrittenDeclaration::Using(mentions));
            DeclarationKind::Using(names[0].0)
        };
        self.expect_semicolon().map(|()| kind)
    }

    pub(super) fn declaration_specifiers(
        &mut self,
        attributes: Attributes,
        prefix: Prefix,
    ) -> Parse<SpecifiersId> {
        let (first, mut list) = (self.token.pos, SpecifierList::default());
        list.attributes = attributes;
        self.cxx.heads = prefix.heads.into();
        let gathered = self.gather_specifiers(&mut list, Allowed::All, false);
        self.cxx.heads.clear();
        gathered?;
        if prefix.is_linkage {
            list.default_to(StorageClass::Extern);
        }
        Ok(self.sema.finish_specifiers(list, self.span_from(first)))
    }

    pub(super) fn simple_declaration(
        &mut self,
        context: Context,
        attributes: Attributes,
        prefix: Prefix,
    ) -> Parse<DeclarationKind> {
        let is_class_instantiation = prefix.instantiation.is_some()
            && matches!(self.token.kind, T::Keyword(K::Class | K::Struct | K::Union))
            && self.tentatively(|p| {
                p.advance();
                p.peek_name().is_none() || p.peek(1).kind == T::Semicolon
            });
        if let Some(is_extern) = prefix.instantiation.filter(|_| is_class_instantiation) {
            let Token { kind: key, pos, .. } = self.advance();
            let attributes = self.attribute_list()?;
            let parsed = self.written_name(NameUse::Plain)?;
            self.record_declaration(WrittenDeclaration::ClassInstantiation(tag_reference(
                class_key(key),
                attributes,
                parsed.written,
            )));
            let ty = self.sema.type_named(parsed.name, parsed.pos);
            let entity = if let TypeKind::Record(id) = self.sema.unit.types.kind(ty) {
                Entity::Record(id)
            } else {
                Entity::Error
            };
            self.sema.explicit_instantiation(entity, is_extern, pos);
            return self.expect_semicolon().map(|()| DeclarationKind::Instantiation { entity, is_extern });
        }
        let specifiers = self.declaration_specifiers(attributes, prefix)?;
        if self.eat(T::Semicolon) {
            let anonymous = self.sema.declare_without_declarator(specifiers);
            return Ok(DeclarationKind::Simple {
                specifiers,
                declarators: self.sema.unit.decl_lists.add(anonymous),
            });
        }
        if self.at_structured_binding() {
            let decl = self.structured_binding(specifiers, context, None)?;
            self.expect_semicolon()?;
            self.record_declaration(WrittenDeclaration::Declarator(decl));
            return Ok(self.sema.variables_of(decl));
        }
        let (scope, mut decls) = (self.sema.scope(), SmallVec::<[DeclId; 4]>::new());
        loop {
            let (decl, has_body) = self.cxx_init_declarator(specifiers, context, prefix)?;
            self.sema.set_scope(scope);
            if let Some(&first) = decls.first() {
                self.sema.check_further_declarator(first, decl);
            }
            decls.push(decl);
            if !has_body && prefix.heads.is_empty() && prefix.instantiation.is_none() && self.eat(T::Comma) {
                continue;
            }
            if !has_body {
                self.expect_semicolon()?;
            }
            return Ok(match prefix.instantiation {
                Some(is_extern) => {
                    let Decl { entity, pos, .. } = self.sema.unit[decl];
                    self.record_declaration(WrittenDeclaration::Declarator(decl));
                    self.sema.explicit_instantiation(entity, is_extern, pos);
                    DeclarationKind::Instantiation { entity, is_extern }
                }
                None => {
                    DeclarationKind::Simple { specifiers, declarators: self.sema.unit.decl_lists.add(decls) }
                }
            });
        }
    }

    pub(super) fn at_structured_binding(&mut self) -> bool {
        let distance = usize::from(matches!(self.token.kind, T::Amp | T::AmpAmp));
        self.peek(distance).kind == T::LeftBracket && self.peek(distance + 1).kind == T::Identifier
    }

    /// In a range `for`, `range` receives the expression after the colon, and nothing is initialised.
    pub(super) fn structured_binding(
        &mut self,
        specifiers: SpecifiersId,
        context: Context,
        range: Option<&mut Option<ExprId>>,
    ) -> Parse<DeclId> {
        let mut declarator = unnamed(self.token.pos);
        if !self.at(T::LeftBracket) {
            let reference = DerivationKind::Reference { is_rvalue: self.advance().kind == T::AmpAmp };
            let reference = self.derivation(reference, declarator.base.pos, Attributes::new());
            declarator.base.derivations = self.sema.unit.derivations.add([reference]);
        }
        let names = self.enclosed(T::LeftBracket, |p| p.comma_list(Self::identifier))?;
        let written = match range {
            Some(range) if self.eat(T::Colon) => {
                *range = Some(self.braces_or(Self::expression)?);
                None
            }
            _ => Some(self.cxx_initializer()?.ok_or_else(|| self.expected("an initializer"))?),
        };
        let decl = self.sema.declare_cxx(specifiers, &declarator, &[], context, Ending::Initializer);
        self.sema.declare_bindings(decl, &names);
        let bindings = self.record_identifiers(&names);
        self.record_declarator(decl, |written| written.bindings = bindings);
        if written.is_some() {
            self.sema.finish_cxx_declarator(decl, written);
        }
        Ok(decl)
    }

    /// A declarator with all that follows it but an initialiser or body.
    pub(super) fn whole_declarator(
        &mut self,
        specifiers: SpecifiersId,
        context: Context,
    ) -> Parse<CxxDeclarator> {
        let mut attributes = Attributes::new();
        self.attributes(&mut attributes)?;
        let Specifiers { flags, storage, .. } = self.sema.unit[specifiers];
        let may_be_initialized = context != Context::Member
            && storage != StorageClass::Typedef
            && !flags.contains(SpecifierFlags::IMPLICIT_INT);
        let mut declarator = if context == Context::Member && self.at(T::Colon) {
            unnamed(self.token.pos)
        } else {
            self.cxx.declares_member_function = context == Context::Member
                && storage != StorageClass::Typedef
                && !flags.contains(SpecifierFlags::FRIEND);
            self.cxx_declarator(Naming::Named, !flags.contains(SpecifierFlags::FRIEND), may_be_initialized)?
        };
        self.cxx.invents = None;
        declarator.constraint = self.trailing_clause(declarator.base.derivations)?;
        loop {
            self.attributes(&mut attributes)?;
            match (self.token.kind, self.sema.unit.compilation.lexicon.bytes(self.token.symbol)) {
                (T::Identifier, b"override") if !declarator.says_override => declarator.says_override = true,
                (T::Identifier, b"final" | b"__final") if !declarator.says_final => {
                    declarator.says_final = true
                }
                (T::Keyword(K::Asm), _) => {
                    self.advance();
                    declarator.base.asm_label = Some(self.parenthesized(Self::narrow_string_literal)?);
                    continue;
                }
                _ => break,
            }
            self.advance();
        }
        if context == Context::Member && !self.declares_function(&declarator) && self.eat(T::Colon) {
            declarator.width = Some(self.conditional_expression()?);
        }
        self.extend_declarator(&mut declarator.base, attributes).map(|()| declarator)
    }

    fn declares_function(&self, declarator: &CxxDeclarator) -> bool {
        matches!(
            self.sema.first_derivation(declarator.base.derivations),
            Some(DerivationKind::Function { .. })
        )
    }

    fn is_zero_next(&mut self) -> bool {
        let symbol = self.peek(1).symbol;
        self.sema.unit.compilation.lexicon.bytes(symbol) == b"0"
    }

    fn ending(&mut self, is_function: bool) -> Ending {
        let ending = match (self.token.kind, self.peek(1).kind) {
            (T::Equal, T::Keyword(K::Default)) => Ending::Defaulted,
            (T::Equal, T::Keyword(K::Delete)) if is_function => Ending::Deleted,
            (T::Equal, T::Number) if is_function && self.is_zero_next() => Ending::Pure,
            (T::LeftBrace | T::Colon | T::Keyword(K::Try), _) if is_function => return Ending::Body,
            (T::Equal | T::LeftParen | T::LeftBrace, _) => return Ending::Initializer,
            _ => return Ending::Nothing,
        };
        self.advance();
        self.advance();
        ending
    }

    /// Also says whether a function body ended it.
    fn cxx_init_declarator(
        &mut self,
        specifiers: SpecifiersId,
        context: Context,
        prefix: Prefix,
    ) -> Parse<(DeclId, bool)> {
        self.cxx.invents = (self.sema.has(Feature::Cxx20) && context != Context::Block)
            .then(|| prefix.heads.last().copied());
        let declarator = self.whole_declarator(specifiers, context)?;
        let Some(invented) = declarator.invented else {
            return self.finish_init_declarator(specifiers, &declarator, context, prefix);
        };
        let is_other = |head: &TemplateHead| head.parameters.is_empty() || head.depth != invented.depth;
        let heads: SmallVec<[_; 2]> =
            prefix.heads.iter().copied().filter(is_other).chain([invented]).collect();
        if heads.len() > prefix.heads.len() {
            self.sema.check_template_place(declarator.base.pos);
            self.sema.begin_template_parameters(false);
        }
        self.finish_init_declarator(specifiers, &declarator, context, Prefix { heads: &heads, ..prefix })
    }

    pub(super) fn finish_init_declarator(
        &mut self,
        specifiers: SpecifiersId,
        declarator: &CxxDeclarator,
        context: Context,
        prefix: Prefix,
    ) -> Parse<(DeclId, bool)> {
        let ending = if prefix.instantiation.is_some() {
            Ending::Instantiation
        } else if context == Context::File
            && self.declares_function(declarator)
            && self.at_body_without_brace(declarator.base.pos)
        {
            Ending::Body
        } else {
            let is_named_function_type = declarator.base.derivations.is_empty()
                && self.sema.unit.types.kind(self.sema.unit[specifiers].ty).is_function();
            self.ending(self.declares_function(declarator) || is_named_function_type)
        };
        let decl = self.sema.declare_cxx(specifiers, declarator, prefix.heads, context, ending);
        match (ending, self.sema.unit[decl].entity) {
            (Ending::Body, _) if context == Context::Block => {
                return Err(self.expected("';', since a function cannot be defined in another,"));
            }
            (Ending::Body, _) if self.sema.defers_body(decl) => {
                let tokens = self.body_tokens();
                self.sema.defer(decl, tokens, DeferredKind::Body(decl));
            }
            (Ending::Body, _) => self.cxx_function_body(decl)?,
            (Ending::Initializer, Entity::Field(_)) => self.default_initializer(decl)?,
            (Ending::Initializer, entity) => {
                if matches!(entity, Entity::Function(_) | Entity::Typedef(_)) {
                    return Err(self.expected("';'"));
                }
                self.look_again_for(declarator.base.name);
                let written = self.cxx_initializer();
                let faulty = Written { expr: self.sema.error_expr(declarator.base.pos), is_direct: false };
                self.sema.finish_cxx_declarator(decl, written.unwrap_or(Some(faulty)));
                written?;
            }
            (Ending::Instantiation, _) => {}
            _ => self.sema.finish_cxx_declarator(decl, None),
        }
        Ok((decl, ending == Ending::Body))
    }

    pub(super) fn cxx_initializer(&mut self) -> Parse<Option<Written>> {
        Ok(Some(match self.token.kind {
            T::Equal => {
                self.advance();
                Written { expr: self.braces_or(Self::assignment_expression)?, is_direct: false }
            }
            T::LeftParen | T::LeftBrace => {
                let expr = self.argument_list()?;
                self.mark_direct(expr);
                Written { expr, is_direct: true }
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn cxx_function_body(&mut self, decl: DeclId) -> Parse<()> {
        let (first, scope) = (self.token.pos, self.sema.scope());
        if !self.sema.begin_cxx_body(decl) {
            self.body_tokens();
            return Ok(());
        }
        let items = self.body_items(decl);
        self.sema.close_body(items.as_deref().unwrap_or_default(), self.span_from(first));
        self.sema.set_scope(scope);
        items.map(|_| ())
    }

    fn body_items(&mut self, decl: DeclId) -> Parse<Vec<StmtId>> {
        let (first, is_try) = (self.token.pos, self.eat(T::Keyword(K::Try)));
        let initializers =
            if self.eat(T::Colon) { self.comma_list(Self::member_initializer) } else { Ok(SmallVec::new()) };
        match initializers {
            Ok(initializers) => {
                let mentions = self.record_mentions(initializers.iter().map(|&(_, mention)| mention));
                self.record_declarator(decl, |written| written.member_initializers = mentions);
                self.sema
                    .set_member_initializers(initializers.into_iter().filter_map(|(made, _)| made).collect())
            }
            Err(SyntaxError) => {
                while !matches!(self.token.kind, T::LeftBrace | T::RightBrace | T::Semicolon | T::End) {
                    self.skip_balanced();
                }
            }
        }
        if is_try {
            return self.try_block(first, true).map(|statement| vec![statement]);
        }
        let open = self.token.pos;
        self.open_body()?;
        Ok(self.block_items(open))
    }

    fn member_initializer(&mut self) -> Parse<(Option<portico_sema::MemberInitializer>, Mention)> {
        let parsed = self.written_name(NameUse::Declared)?;
        let list = self.argument_list()?;
        let is_expansion = self.eat(T::Ellipsis);
        let named = if let Meaning::Type(ty) = parsed.meaning { Err(ty) } else { Ok(parsed.name) };
        self.mark_direct(list);
        let flags = flag_if(MentionFlags::EXPANSION, is_expansion);
        let mention = Mention { name: parsed.written, flags, initializer: Some(list), ..Mention::default() };
        Ok((self.sema.member_initializer(named, list, is_expansion, parsed.pos), mention))
    }
}

pub(super) fn access_of(keyword: K) -> Option<Access> {
    [(K::Public, Access::Public), (K::Protected, Access::Protected), (K::Private, Access::Private)]
        .into_iter()
        .find(|entry| entry.0 == keyword)
        .map(|entry| entry.1)
}
