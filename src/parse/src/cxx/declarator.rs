//! C++ declarators ([dcl.decl]).

use portico_sema::DeferredKind;

use super::name::NameUse;
use super::prelude::*;

struct Parts {
    naming: Naming,
    /// A qualified name moves the parser into its scope.
    enters_scope: bool,
    /// Parentheses after the name may hold an initialiser.
    may_be_initialized: bool,
    /// If it declares a function, that is a member of the class being defined.
    may_be_member: bool,
    /// As `State::invents`, for the function that it declares.
    invents: Option<Option<TemplateHead>>,
    declarator: CxxDeclarator,
    attributes: Attributes,
    derivations: SmallVec<[Derivation; 4]>,
}

pub(super) fn unnamed(pos: Pos) -> CxxDeclarator {
    CxxDeclarator {
        base: Declarator::bare(None, pos),
        name: None,
        written_name: List::EMPTY,
        is_pack: false,
        says_override: false,
        says_final: false,
        says_throwing: false,
        allowed_exceptions: None,
        width: None,
        constraint: None,
        invented: None,
    }
}

impl Parser<'_> {
    pub(crate) fn cxx_declarator(
        &mut self,
        naming: Naming,
        enters_scope: bool,
        may_be_initialized: bool,
    ) -> Parse<CxxDeclarator> {
        let first = self.token.pos;
        let mut parts = Parts {
            naming,
            enters_scope,
            may_be_initialized,
            may_be_member: std::mem::take(&mut self.cxx.declares_member_function),
            invents: self.cxx.invents.take(),
            declarator: unnamed(first),
            attributes: Attributes::new(),
            derivations: SmallVec::new(),
        };
        self.cxx_declarator_parts(&mut parts)?;
        let mut declarator = parts.declarator;
        declarator.base.span = self.span_from(first);
        declarator.base.derivations = self.sema.unit.derivations.add(parts.derivations);
        declarator.base.attributes = self.sema.unit.attributes.add(parts.attributes);
        Ok(declarator)
    }

    /// Innermost first, as they are written.
    fn pointer_operators(&mut self) -> Parse<SmallVec<[Derivation; 2]>> {
        let mut pointers = SmallVec::new();
        loop {
            let (first, mut attributes) = (self.token.pos, Attributes::new());
            let class = if self.at_member_pointer() {
                let parsed = self.written_name(NameUse::Plain)?;
                if !parsed.written.is_empty() {
                    self.sema.unit.written.member_classes.insert(first, parsed.written);
                }
                Some(parsed.name.qualifier)
            } else {
                None
            };
            if !matches!(self.token.kind, T::Star | T::Amp | T::AmpAmp) {
                return Ok(pointers);
            }
            let operator = self.advance().kind;
            let qualifiers = self.qualifier_list(&mut attributes)?;
            let kind = match (operator, class) {
                (T::Star, Some(Qualifier::Type(class))) => {
                    DerivationKind::MemberPointer { class, qualifiers }
                }
                (T::Star, None) => DerivationKind::Pointer(qualifiers),
                (T::Star, _) => return Err(self.expected("a class before '::*'")),
                _ => DerivationKind::Reference { is_rvalue: operator == T::AmpAmp },
            };
            pointers.push(self.derivation(kind, first, attributes));
        }
    }

    fn cxx_declarator_parts(&mut self, parts: &mut Parts) -> Parse<()> {
        let pointers = self.pointer_operators()?;
        if parts.naming != Naming::Abstract && self.at(T::Ellipsis) {
            // Without a name after it, `...` may still be that of a variadic function; sema knows.
            parts.declarator.is_pack = true;
            self.advance();
        }
        if parts.naming != Naming::Abstract && (self.at_name() || self.at(T::Tilde)) {
            let ParsedName { name, pos, written, .. } =
                self.written_name(if parts.naming == Naming::Named {
                    NameUse::Declared
                } else {
                    NameUse::Plain
                })?;
            (parts.declarator.name, parts.declarator.base.name, parts.declarator.base.pos) =
                (Some(name), Some(self.sema.symbol_of(name.id)), pos);
            parts.declarator.written_name = written;
            if parts.may_be_initialized
                && self.sema.has(Feature::Cxx20)
                && self.sema.names_functions(name, pos)
            {
                parts.may_be_initialized = false;
            }
            if parts.enters_scope {
                self.sema.enter_member_scope(name.qualifier, pos);
            }
            self.attributes(&mut parts.attributes)?;
        } else if self.at(T::LeftParen)
            && (parts.naming == Naming::Named || !self.at_parameters() || self.is_nested_attribute())
        {
            let (first, mut attributes) = (self.token.pos, Attributes::new());
            let may_be_initialized = std::mem::take(&mut parts.may_be_initialized);
            self.parenthesized(|p| {
                p.attributes(&mut attributes)?;
                p.cxx_declarator_parts(parts)
            })?;
            parts.may_be_initialized = may_be_initialized;
            parts.derivations.push(self.derivation(DerivationKind::Parentheses, first, attributes));
        } else if parts.naming == Naming::Named {
            return Err(self.expected("a name to declare"));
        }
        loop {
            let Token { kind, pos: first, .. } = self.token;
            match kind {
                T::LeftBracket if !self.at_standard_attribute() => {
                    parts.derivations.push(self.cxx_array_bound()?)
                }
                T::LeftParen if !parts.may_be_initialized || self.at_parameters() => {
                    self.cxx.declares_member_function = parts.may_be_member && parts.derivations.is_empty();
                    let is_declared =
                        parts.derivations.iter().all(|it| matches!(it.kind, DerivationKind::Parentheses));
                    self.cxx.invents = parts.invents.filter(|_| is_declared);
                    let (derivations, says_throwing) =
                        self.parameters_and_tail(first, &mut parts.attributes, None)?;
                    let listed = self.cxx.listed_exceptions.take();
                    if is_declared {
                        parts.declarator.invented = self.cxx.invented.take();
                        (parts.declarator.says_throwing, parts.declarator.allowed_exceptions) =
                            (says_throwing, listed);
                    }
                    parts.derivations.extend(derivations);
                }
                _ => break,
            }
        }
        parts.derivations.extend(pointers.into_iter().rev());
        Ok(())
    }

    /// `(__attribute__((...)) *`.
    fn is_nested_attribute(&mut self) -> bool {
        let distance = self.peek_past_attributes(1);
        distance > 1 && self.peek(distance).kind == T::Star
    }

    fn cxx_array_bound(&mut self) -> Parse<Derivation> {
        let first = self.token.pos;
        let size =
            self.enclosed(T::LeftBracket, |p| (!p.at(T::RightBracket)).then(|| p.expression()).transpose())?;
        Ok(self.derivation(
            DerivationKind::Array { size, qualifiers: Qualifiers::empty(), is_static: false, is_star: false },
            first,
            Attributes::new(),
        ))
    }

    /// The type of `new` or of a conversion function. For `new`, also gives the first array bound.
    pub(super) fn unparenthesized_type(
        &mut self,
        allows_arrays: bool,
    ) -> Parse<(TypeNameId, Option<ExprId>)> {
        let pos = self.token.pos;
        let outer = std::mem::replace(&mut self.is_in_type_name, true);
        let specifiers = self.required_specifiers(Allowed::Types, "a type");
        self.is_in_type_name = outer;
        let specifiers = specifiers?;
        let pointers = self.pointer_operators()?;
        let mut bounds = SmallVec::<[Derivation; 2]>::new();
        while allows_arrays && self.at(T::LeftBracket) {
            bounds.push(self.cxx_array_bound()?);
        }
        let count = match bounds.first().map(|bound| bound.kind) {
            Some(DerivationKind::Array { size: None, .. })
                if !matches!(self.token.kind, T::LeftBrace | T::LeftParen) =>
            {
                return Err(self.expected("the size of the array"));
            }
            Some(DerivationKind::Array { size, .. }) => size,
            _ => None,
        };
        let derivations = self
            .sema
            .unit
            .derivations
            .add(bounds.into_iter().skip(usize::from(count.is_some())).chain(pointers.into_iter().rev()));
        let declarator = Declarator { derivations, ..Declarator::bare(None, pos) };
        let ty = self.sema.type_of_declarator(specifiers, &declarator, Context::TypeName);
        Ok((self.record_type_name(ty, specifiers, derivations), count))
    }

    /// A `Function` and its `FunctionTail`, and whether the tail allows exceptions in so many words.
    /// For a lambda the parentheses may be missing, and `is_mutable` is set.
    pub(super) fn parameters_and_tail(
        &mut self,
        first: Pos,
        attributes: &mut Attributes,
        is_mutable: Option<&mut bool>,
    ) -> Parse<([Derivation; 2], bool)> {
        let may_wait = std::mem::take(&mut self.cxx.declares_member_function);
        self.sema.enter_parameters();
        let invents = self.cxx.invents.take().map(|head| self.sema.begin_invention(head)).is_some();
        let mut invented = None;
        let mut written = WrittenTail { omits_parameters: !self.at(T::LeftParen), ..WrittenTail::default() };
        let earlier_attributes = attributes.len();
        let read = |p: &mut Self| {
            let list = if p.at(T::LeftParen) {
                p.parenthesized(Self::cxx_parameters)
            } else {
                Ok((List::EMPTY, false))
            };
            if invents {
                invented = p.sema.finish_invention(list.as_ref().map_or(List::EMPTY, |list| list.0));
            }
            let (parameters, is_variadic) = list?;
            Ok((parameters, is_variadic, p.function_tail(attributes, is_mutable, &mut written, may_wait)?))
        };
        let (scope, result) = (self.sema.scope(), read(self));
        self.sema.set_scope(scope);
        let scope = self.sema.leave_parameters(false);
        let (parameters, is_variadic, (tail, says_throwing)) = result?;
        self.cxx.invented = invented;
        if let Some(scope) = scope.filter(|_| self.cxx.records) {
            written.attributes =
                self.sema.unit.attributes.add(attributes[earlier_attributes..].iter().copied());
            self.sema.unit.written.tails.insert(scope, written);
        }
        let function = DerivationKind::Function { parameters, is_variadic, has_prototype: true, scope };
        Ok(([function, tail].map(|kind| self.derivation(kind, first, Attributes::new())), says_throwing))
    }

    fn function_tail(
        &mut self,
        attributes: &mut Attributes,
        is_mutable: Option<&mut bool>,
        tail: &mut WrittenTail,
        may_wait: bool,
    ) -> Parse<(DerivationKind, bool)> {
        tail.qualifiers = self.qualifier_list(attributes)?;
        let mut form =
            SignatureForm { qualifiers: tail.qualifiers - Qualifiers::RESTRICT, ..SignatureForm::default() };
        if let Some(is_mutable) = is_mutable {
            while matches!(self.token.kind, T::Keyword(K::Mutable | K::Constexpr | K::Consteval)) {
                tail.is_constexpr |= self.at_keyword(K::Constexpr);
                tail.is_consteval |= self.at_keyword(K::Consteval);
                *is_mutable |= self.advance().kind == T::Keyword(K::Mutable);
            }
            tail.is_mutable = *is_mutable;
            if tail.is_consteval {
                self.sema.make_lambda_immediate(tail.is_constexpr, self.previous.pos);
            }
        } else if matches!(self.token.kind, T::Amp | T::AmpAmp) {
            form.ref_qualifier =
                if self.advance().kind == T::Amp { RefQualifier::Lvalue } else { RefQualifier::Rvalue };
        }
        let outer = self.sema.allow_this(form.qualifiers);
        let mut read = |p: &mut Self| {
            let written = p.exception_specification(may_wait, &mut tail.exceptions)?;
            form.exceptions = written.unwrap_or_default();
            p.attributes(attributes)?;
            tail.result = p.eat(T::Arrow).then(|| p.type_name()).transpose()?;
            Ok((tail.result.map(|name| p.sema.unit[name].ty), written == Some(Exceptions::Any)))
        };
        let result = read(self);
        self.sema.restore_this(outer);
        result.map(|(result, says_throwing)| (DerivationKind::FunctionTail { form, result }, says_throwing))
    }

    fn exception_specification(
        &mut self,
        may_wait: bool,
        written: &mut WrittenExceptions,
    ) -> Parse<Option<Exceptions>> {
        let pos = self.token.pos;
        if self.eat(T::Keyword(K::Noexcept)) {
            *written = WrittenExceptions::Noexcept(None);
            if !self.at(T::LeftParen) {
                return Ok(Some(Exceptions::None));
            }
            if may_wait && !matches!(self.peek(1).kind, T::Keyword(K::True | K::False)) {
                let mut tokens = Vec::new();
                self.take_balanced(&mut tokens);
                self.sema.defer_exceptions(tokens);
                return Ok(Some(Exceptions::Any));
            }
            let condition = self.parenthesized(|p| p.unevaluated(Self::conditional_expression))?;
            *written = WrittenExceptions::Noexcept(Some(condition));
            return Ok(Some(self.sema.exception_specification(condition)));
        }
        if !self.eat(T::Keyword(K::Throw)) {
            return Ok(None);
        }
        if self.peek(1).kind == T::RightParen {
            *written = WrittenExceptions::Throw(List::EMPTY);
            if !self.sema.has(Feature::Cxx17) {
                self.cxx.listed_exceptions = Some(self.sema.unit.types.intern_arguments(&[]));
            }
            return self.parenthesized(|_| Ok(Some(Exceptions::None)));
        }
        let (types, listed) = self.parenthesized(|p| p.argument_sequence(false))?;
        *written = WrittenExceptions::Throw(listed);
        self.sema.check_listed_exceptions(types, pos);
        self.cxx.listed_exceptions = Some(types);
        if self.sema.has(Feature::Cxx17) {
            self.sema.report(d::DYNAMIC_EXCEPTION_SPECIFICATION, pos, &[]);
        }
        Ok(Some(Exceptions::Any))
    }

    pub(super) fn cxx_parameters(&mut self) -> Parse<(List<DeclId>, bool)> {
        let mut parameters = SmallVec::<[DeclId; 8]>::new();
        let mut is_variadic = false;
        while !self.at(T::RightParen) || self.previous.kind == T::Comma {
            is_variadic = self.eat(T::Ellipsis);
            if is_variadic {
                break;
            }
            let specifiers = self.required_specifiers(Allowed::All, "a parameter declaration")?;
            let mut declarator = self.cxx_declarator(Naming::Either, false, false)?;
            self.extend_declarator(&mut declarator.base, Attributes::new())?;
            let decl = self.sema.declare_cxx_parameter(specifiers, &declarator, parameters.len());
            parameters.push(decl);
            if self.at(T::Equal) {
                self.default_initializer(decl)?;
            }
            is_variadic = declarator.is_pack && !self.sema.is_parameter_pack(decl) || self.eat(T::Ellipsis);
            if is_variadic || !self.eat(T::Comma) {
                break;
            }
        }
        Ok((self.sema.parameter_list(&parameters, is_variadic), is_variadic))
    }

    /// A default argument or default member initialiser, which in a class waits for its end.
    pub(super) fn default_initializer(&mut self, decl: DeclId) -> Parse<()> {
        if self.sema.is_in_class_body() {
            let tokens = self.initializer_tokens();
            self.sema.defer(decl, tokens, DeferredKind::Initializer);
            return Ok(());
        }
        let outer = self.sema.set_in_default(true);
        let written = self.cxx_initializer();
        self.sema.set_in_default(outer);
        if let Some(written) = written? {
            self.sema.set_default_initializer(self.sema.unit[decl].entity, written);
        }
        Ok(())
    }
}
