//! Declaration specifiers and type names.

use portico_sema::{SpecifierList, TypeSpecifier};
use portico_target::FloatKind;

use crate::declarator::Naming;
use crate::prelude::*;

/// The specifiers that may stand in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Allowed {
    All,
    /// Types, qualifiers and alignment.
    Types,
    /// Those and storage classes, as in a compound literal.
    TypesAndStorage,
}

pub(crate) fn qualifier(kind: T) -> Option<Qualifiers> {
    Some(match kind {
        T::Keyword(K::Const) => Qualifiers::CONST,
        T::Keyword(K::Volatile) => Qualifiers::VOLATILE,
        T::Keyword(K::Restrict) => Qualifiers::RESTRICT,
        T::Keyword(K::Atomic) => Qualifiers::ATOMIC,
        _ => return None,
    })
}

pub(crate) fn type_word(keyword: K) -> Option<TypeSpecifier> {
    Some(match keyword {
        K::Void => TypeSpecifier::Void,
        K::Bool => TypeSpecifier::Bool,
        K::Char => TypeSpecifier::Char,
        K::Short => TypeSpecifier::Short,
        K::Int => TypeSpecifier::Int,
        K::Long => TypeSpecifier::Long,
        K::Int128 => TypeSpecifier::Int128,
        K::Signed => TypeSpecifier::Signed,
        K::Unsigned => TypeSpecifier::Unsigned,
        K::Complex => TypeSpecifier::Complex,
        K::AutoType => TypeSpecifier::AutoType,
        K::Float => TypeSpecifier::Float(FloatKind::Float),
        K::Double => TypeSpecifier::Float(FloatKind::Double),
        K::Float16 => TypeSpecifier::Float(FloatKind::Float16),
        K::Float32 => TypeSpecifier::Float(FloatKind::Float32),
        K::Float32x => TypeSpecifier::Float(FloatKind::Float32x),
        K::Float64 => TypeSpecifier::Float(FloatKind::Float64),
        K::Float64x => TypeSpecifier::Float(FloatKind::Float64x),
        K::Float128 => TypeSpecifier::Float(FloatKind::Float128),
        _ => return None,
    })
}

fn storage_class(keyword: K) -> Option<StorageClass> {
    Some(match keyword {
        K::Auto => StorageClass::Auto,
        K::Register => StorageClass::Register,
        K::Static => StorageClass::Static,
        K::Extern => StorageClass::Extern,
        K::Typedef => StorageClass::Typedef,
        _ => return None,
    })
}

fn specifier_flag(keyword: K, allowed: Allowed) -> Option<SpecifierFlags> {
    match keyword {
        K::ThreadLocal if allowed != Allowed::Types => Some(SpecifierFlags::THREAD_LOCAL),
        K::Constexpr if allowed != Allowed::Types => Some(SpecifierFlags::CONSTEXPR),
        K::Consteval if allowed != Allowed::Types => Some(SpecifierFlags::CONSTEVAL),
        K::Constinit if allowed != Allowed::Types => Some(SpecifierFlags::CONSTINIT),
        K::Virtual if allowed == Allowed::All => Some(SpecifierFlags::VIRTUAL),
        K::Explicit if allowed == Allowed::All => Some(SpecifierFlags::EXPLICIT),
        K::Friend if allowed == Allowed::All => Some(SpecifierFlags::FRIEND),
        K::Mutable if allowed == Allowed::All => Some(SpecifierFlags::MUTABLE),
        K::Inline if allowed == Allowed::All => Some(SpecifierFlags::INLINE),
        K::Noreturn if allowed == Allowed::All => Some(SpecifierFlags::NORETURN),
        _ => None,
    }
}

impl Parser<'_> {
    #[inline]
    pub(crate) fn starts_specifiers(&self, token: Token, allowed: Allowed) -> bool {
        match token.kind {
            T::Identifier => self.sema.is_typedef_name(token.symbol),
            T::Keyword(
                K::Struct
                | K::Union
                | K::Enum
                | K::Typeof
                | K::TypeofUnqual
                | K::BitInt
                | K::Decimal
                | K::Imaginary
                | K::Attribute
                | K::Alignas,
            ) => true,
            T::Keyword(keyword) => {
                type_word(keyword).is_some()
                    || qualifier(token.kind).is_some()
                    || allowed != Allowed::Types && storage_class(keyword).is_some()
                    || specifier_flag(keyword, allowed).is_some()
            }
            _ => false,
        }
    }

    /// Whether the token at `distance` is an undeclared name that can only be meant as a type.
    pub(crate) fn is_unknown_type(&mut self, distance: usize) -> bool {
        let token = self.peek(distance);
        token.kind == T::Identifier
            && !self.sema.is_declared(token.symbol)
            && matches!(self.peek(distance + 1).kind, T::Identifier | T::Star)
    }

    /// Reads specifiers into `list`. With `needs_type`, a leading name is a type whatever follows it.
    pub(crate) fn gather_specifiers(
        &mut self,
        list: &mut SpecifierList,
        allowed: Allowed,
        needs_type: bool,
    ) -> Parse<()> {
        loop {
            let Token { kind, pos, symbol, .. } = self.token;
            let word = match kind {
                _ if self.is_cxx
                    && let Some(word) = self.cxx_type_specifier(list, needs_type)? =>
                {
                    word
                }
                T::Identifier if self.is_cxx => return Ok(()),
                T::Identifier if list.has_type() => return Ok(()),
                T::Identifier
                    if self.sema.is_typedef_name(symbol)
                        || needs_type && list.is_empty()
                        || self.is_unknown_type(0) =>
                {
                    self.advance();
                    TypeSpecifier::Named(self.sema.named_type(symbol, pos))
                }
                T::LeftBracket if self.at_standard_attribute() => {
                    self.standard_attributes(&mut list.attributes)?;
                    continue;
                }
                T::Keyword(keyword) => match self.type_specifier(keyword, list)? {
                    Some(word) => word,
                    None if self.other_specifier(keyword, list, allowed)? => continue,
                    None => return Ok(()),
                },
                _ => return Ok(()),
            };
            self.sema.add_type_specifier(list, word, pos);
            match (kind, word) {
                _ if allowed != Allowed::All => {}
                (T::Keyword(K::Struct | K::Class | K::Union | K::Enum), _) => {
                    self.supply_semicolon_after_tag()
                }
                (T::Identifier | T::Annotation, TypeSpecifier::Named(ty))
                    if self.is_cxx && self.at(T::Less) =>
                {
                    self.skip_stray_arguments(ty, pos);
                }
                _ => {}
            }
        }
    }

    fn type_specifier(&mut self, keyword: K, list: &mut SpecifierList) -> Parse<Option<TypeSpecifier>> {
        let pos = self.token.pos;
        if let Some(word) = type_word(keyword) {
            self.advance();
            return Ok(Some(word));
        }
        Ok(Some(TypeSpecifier::Named(match keyword {
            K::Struct => self.tag_specifier(TagKind::Struct, list)?,
            K::Union => self.tag_specifier(TagKind::Union, list)?,
            K::Enum => self.tag_specifier(TagKind::Enum, list)?,
            K::Typeof | K::TypeofUnqual => {
                self.advance();
                let operand = self.parenthesized(|p| p.unevaluated(|p| p.type_or(Self::expression)))?;
                self.sema.typeof_type(operand, keyword == K::TypeofUnqual, pos)
            }
            K::Atomic if self.peek(1).kind == T::LeftParen => {
                self.advance();
                let name = self.parenthesized(Self::type_name)?;
                self.sema.atomic_type(name, pos)
            }
            K::BitInt => {
                self.advance();
                let width = self.parenthesized(Self::conditional_expression)?;
                return Ok(Some(self.sema.bit_int_specifier(width, pos)));
            }
            K::Decimal | K::Imaginary => {
                self.advance();
                self.sema.unsupported(
                    pos,
                    if keyword == K::Decimal { "decimal floating types" } else { "imaginary types" },
                );
                TypeId::ERROR
            }
            _ => return Ok(None),
        })))
    }

    /// Whether `keyword` was a specifier.
    fn other_specifier(&mut self, keyword: K, list: &mut SpecifierList, allowed: Allowed) -> Parse<bool> {
        let pos = self.token.pos;
        if keyword == K::Attribute {
            return self.gnu_attribute_specifier(&mut list.attributes).map(|()| true);
        } else if keyword == K::Alignas {
            list.attributes.push(self.alignment_specifier()?);
            return Ok(true);
        } else if let Some(added) = qualifier(self.token.kind) {
            self.sema.add_qualifier(&mut list.qualifiers, added, pos);
        } else if let Some(storage) = storage_class(keyword).filter(|_| allowed != Allowed::Types) {
            self.sema.add_storage_class(list, storage, pos);
        } else if let Some(flag) = specifier_flag(keyword, allowed) {
            if keyword == K::ThreadLocal && self.sema.unit.text(self.token.symbol) == "__thread" {
                list.flags |= SpecifierFlags::GNU_SPELLING;
            } else if matches!(keyword, K::Noreturn | K::ThreadLocal) {
                self.sema.needs(Feature::C11, pos, "this specifier");
            }
            self.sema.add_specifier_flag(list, flag, pos);
            let takes_condition = self.sema.has(Feature::Cxx20) || self.sema.has(Feature::Clang);
            if keyword == K::Explicit && takes_condition && self.peek(1).kind == T::LeftParen {
                self.advance();
                list.explicit_condition = Some(self.parenthesized(Self::conditional_expression)?);
                return Ok(true);
            }
        } else {
            return Ok(false);
        }
        self.advance();
        Ok(true)
    }

    /// Specifiers, of which there must be at least one.
    pub(crate) fn required_specifiers(&mut self, allowed: Allowed, what: &str) -> Parse<SpecifiersId> {
        let (first, mut list) = (self.token.pos, SpecifierList::default());
        self.gather_specifiers(&mut list, allowed, true)?;
        if list.is_empty() && list.attributes.is_empty() {
            return Err(self.expected(what));
        }
        Ok(self.sema.finish_specifiers(list, self.span_from(first)))
    }

    pub(crate) fn type_name(&mut self) -> Parse<TypeNameId> {
        let name = self.type_name_with(Allowed::Types)?;
        self.sema.check_plain_type_name(name);
        Ok(name)
    }

    pub(crate) fn type_name_with(&mut self, allowed: Allowed) -> Parse<TypeNameId> {
        let first = self.token.pos;
        let outer = std::mem::replace(&mut self.is_in_type_name, true);
        let specifiers = self.required_specifiers(allowed, "a type name");
        self.is_in_type_name = outer;
        let specifiers = specifiers?;
        let declarator = if self.is_cxx {
            self.cxx_declarator(Naming::Abstract, false, false)?.base
        } else {
            self.declarator(Naming::Abstract, false)?
        };
        Ok(self.sema.type_name(specifiers, &declarator, self.span_from(first)))
    }

    /// A type name if one starts here, and else an expression.
    pub(crate) fn type_or(&mut self, expression: fn(&mut Self) -> Parse<ExprId>) -> Parse<Operand> {
        if if self.is_cxx { self.at_type_id() } else { self.starts_specifiers(self.token, Allowed::Types) } {
            self.type_name().map(Operand::Type)
        } else {
            expression(self).map(Operand::Expr)
        }
    }
}
