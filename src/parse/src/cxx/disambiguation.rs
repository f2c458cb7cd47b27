//! Telling declarations and types from expressions, by looking ahead ([stmt.ambig], [dcl.ambig.res]).

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Yes,
    No,
    /// One type specifier, and then `(`.
    Maybe,
}

impl Parser<'_> {
    /// Looks ahead with `look`, and comes back.
    pub(super) fn tentatively<R>(&mut self, look: impl FnOnce(&mut Self) -> R) -> R {
        let (passed, previous) = (self.cxx.history.len(), self.previous);
        self.cxx.marks += 1;
        let result = portico_base::with_stack(|| look(self));
        self.cxx.marks -= 1;
        while self.cxx.history.len() > passed
            && let Some(earlier) = self.cxx.history.pop()
        {
            self.ahead.push_front(std::mem::replace(&mut self.token, earlier));
        }
        self.previous = previous;
        result
    }

    /// Whether a type specifier that could also start a cast is here.
    pub(super) fn at_simple_type(&mut self) -> bool {
        match self.token.kind {
            T::Keyword(
                K::Typename
                | K::WideChar
                | K::Char8
                | K::Char16
                | K::Char32
                | K::Typeof
                | K::UnderlyingType
                | K::Transform
                | K::PackElement
                | K::Auto,
            ) => true,
            T::Keyword(keyword) if crate::specifiers::type_word(keyword).is_some() => true,
            _ => self.peek_name().is_some_and(|parsed| {
                matches!(parsed.meaning, Meaning::Type(_) | Meaning::Template(_))
                    || self.at_concept() == Some(true)
            }),
        }
    }

    fn skip_specifiers(&mut self, allowed: Allowed) -> Verdict {
        if !self.at_simple_type() {
            let is_specifier = matches!(self.token.kind, T::Keyword(_))
                && self.starts_specifiers(self.token, allowed)
                || self.at_keyword(K::Class);
            let is_unknown_type = self.at(T::Annotation) && self.peek(1).kind == T::Identifier;
            return if is_specifier || is_unknown_type { Verdict::Yes } else { Verdict::No };
        }
        match self.advance().kind {
            T::Keyword(K::Typename) if self.peek_name().is_some() => _ = self.advance(),
            T::Keyword(K::Auto | K::PackElement) => return Verdict::Yes,
            T::Keyword(K::Typeof | K::UnderlyingType | K::Transform) => self.skip_balanced(),
            _ => {}
        }
        match self.token.kind {
            T::LeftParen => Verdict::Maybe,
            T::LeftBrace => Verdict::No,
            _ => Verdict::Yes,
        }
    }

    /// Whether `name::*` starts here. A lone identifier is not looked up.
    pub(super) fn at_member_pointer(&mut self) -> bool {
        let may_be_qualified =
            !self.at(T::Identifier) || matches!(self.peek(1).kind, T::ColonColon | T::Less);
        may_be_qualified
            && !self.at_keyword(K::Operator)
            && self.has_scope_before_star()
            && self.peek_name().is_some_and(|parsed| parsed.is_scope_only)
    }

    /// Scans for `:: *` without looking anything up, since the name may be one that is being declared.
    fn has_scope_before_star(&mut self) -> bool {
        let (mut distance, mut angles) = (0, 0i32);
        if self.at(T::Annotation) {
            return true;
        }
        loop {
            match self.peek(distance).kind {
                T::ColonColon if angles == 0 && self.peek(distance + 1).kind == T::Star => return true,
                T::Less => angles += 1,
                T::Greater => angles -= 1,
                T::GreaterGreater => angles -= 2,
                T::Semicolon | T::LeftBrace | T::End => return false,
                T::Identifier | T::ColonColon | T::Keyword(K::Template) => {}
                _ if angles <= 0 => return false,
                _ => {}
            }
            distance += 1;
        }
    }

    /// False if no declarator stands here.
    fn skip_declarator(&mut self, naming: Naming) -> bool {
        while self.eat(T::Keyword(K::Attribute)) {
            self.skip_balanced();
        }
        while matches!(
            self.token.kind,
            T::Star | T::Amp | T::AmpAmp | T::Keyword(K::Const | K::Volatile | K::Restrict)
        ) || self.at_member_pointer()
        {
            self.advance();
        }
        if naming != Naming::Abstract {
            self.eat(T::Ellipsis);
        }
        if naming != Naming::Abstract && self.at_name() {
            let parsed = (!self.at(T::Identifier) || self.peek(1).kind == T::ColonColon)
                .then(|| self.peek_name())
                .flatten();
            // The name of a parameter is never qualified.
            if naming == Naming::Either
                && parsed.is_some_and(|parsed| parsed.name.qualifier != Qualifier::None)
            {
                return false;
            }
            self.advance();
        } else if self.at(T::LeftParen) && (naming == Naming::Named || !self.at_parameters()) {
            self.advance();
            let is_empty = self.at(T::RightParen);
            if is_empty
                || !portico_base::with_stack(|| self.skip_declarator(naming))
                || !self.eat(T::RightParen)
            {
                return false;
            }
        } else if naming == Naming::Named {
            return false;
        }
        while self.at(T::LeftBracket) || self.at(T::LeftParen) && self.at_parameters() {
            self.skip_balanced();
            while matches!(self.token.kind, T::Keyword(K::Const | K::Volatile)) {
                self.advance();
            }
            // With no operand after it, this is a ref-qualifier.
            if matches!(self.token.kind, T::Amp | T::AmpAmp)
                && matches!(
                    self.peek(1).kind,
                    T::RightParen | T::Comma | T::Equal | T::Semicolon | T::LeftBrace
                )
            {
                self.advance();
            }
            if (self.eat(T::Keyword(K::Noexcept)) || self.eat(T::Keyword(K::Throw))) && self.at(T::LeftParen)
            {
                self.skip_balanced();
            }
        }
        while naming != Naming::Named && self.eat(T::Keyword(K::Attribute)) {
            self.skip_balanced();
        }
        true
    }

    /// Whether the current `(` opens parameters.
    pub(super) fn at_parameters(&mut self) -> bool {
        self.tentatively(|p| {
            p.advance();
            loop {
                if matches!(p.token.kind, T::RightParen | T::Ellipsis) || p.at_standard_attribute() {
                    return true;
                }
                match p.skip_specifiers(Allowed::All) {
                    Verdict::Maybe if p.skip_declarator(Naming::Either) => {}
                    verdict => return verdict == Verdict::Yes,
                }
                if !p.eat(T::Comma) {
                    return matches!(p.token.kind, T::RightParen | T::Equal | T::Ellipsis);
                }
            }
        })
    }

    pub(crate) fn at_type_id(&mut self) -> bool {
        self.tentatively(|p| match p.skip_specifiers(Allowed::Types) {
            Verdict::Maybe => {
                p.skip_declarator(Naming::Abstract)
                    && (p.at_closing_angle()
                        || matches!(
                            p.token.kind,
                            T::RightParen | T::Comma | T::Ellipsis | T::Semicolon | T::Amp | T::AmpAmp
                        ))
                    && !p.at_operator_after_value()
            }
            verdict => verdict == Verdict::Yes,
        })
    }

    /// After `T()`, whether what follows makes it an operand and not a function type with more to it.
    fn at_operator_after_value(&mut self) -> bool {
        let next = self.peek(1).kind;
        match self.token.kind {
            T::Amp | T::AmpAmp => !matches!(
                next,
                T::Greater | T::GreaterGreater | T::Comma | T::RightParen | T::Keyword(K::Noexcept)
            ),

            T::Greater | T::GreaterGreater | T::GreaterEqual | T::GreaterGreaterEqual => !self.cxx.in_angles,
            _ => false,
        }
    }

    /// Whether the current `(` holds a type name. With `is_cast`, `(T())` does so only before an operand.
    pub(super) fn at_parenthesized_type(&mut self, is_cast: bool) -> bool {
        let outer = std::mem::take(&mut self.cxx.in_angles);
        let is_type = self.at(T::LeftParen)
            && self.tentatively(|p| {
                p.advance();
                if !p.at_type_id() {
                    return false;
                }
                if p.skip_specifiers(Allowed::Types) != Verdict::Maybe {
                    return true;
                }
                let is_call_like = p.peek(1).kind == T::RightParen;
                let is_function = p.tentatively(|p| {
                    p.advance();
                    !p.at_member_pointer() && p.at_simple_type()
                });
                p.skip_declarator(Naming::Abstract);
                // No cast gives a function, so `(T(U(x)))` is a value whatever follows it.
                let lacks_operand = p.at(T::RightParen)
                    && (is_function
                        || matches!(
                            p.peek(1).kind,
                            T::Semicolon | T::Comma | T::RightParen | T::Dot | T::Arrow
                        ));
                !(p.at(T::Comma) || is_cast && (is_call_like || lacks_operand))
            });
        self.cxx.in_angles = outer;
        is_type
    }

    /// Whether a declaration starts here. In a condition, only one with an initialiser counts.
    pub(crate) fn at_cxx_declaration(&mut self, is_condition: bool) -> bool {
        self.tentatively(|p| {
            while p.eat(T::Keyword(K::Extension)) {}
            if matches!(p.token.kind, T::Keyword(K::Using | K::Namespace | K::StaticAssert | K::Template)) {
                return true;
            }
            while p.at_standard_attribute() {
                p.skip_balanced();
            }
            match p.skip_specifiers(Allowed::All) {
                Verdict::Maybe => {
                    p.skip_declarator(Naming::Named)
                        && match p.token.kind {
                            T::Equal | T::LeftBrace | T::Colon => true,
                            T::Semicolon | T::Comma | T::LeftParen | T::Keyword(K::Attribute | K::Asm) => {
                                !is_condition
                            }
                            _ => false,
                        }
                }
                verdict => verdict == Verdict::Yes,
            }
        })
    }
}
