//! The types that literals have in C++, and user-defined literals ([lex.ext]).

use portico_base::{Token, TokenKind};
use portico_preprocess::literal::{self, Encoding};

use crate::cxx::prelude::*;

impl Sema {
    /// A number, a character, or adjacent strings.
    pub fn cxx_literal(&mut self, tokens: &[Token]) -> ExprId {
        let (mut suffix, written) = (None, tokens);
        let tokens: SmallVec<[Token; 4]> = tokens
            .iter()
            .map(|&token| {
                let compilation = &mut self.unit.compilation;
                let Some(start) = literal::user_suffix(
                    compilation.lexicon.bytes(token.symbol),
                    token.kind,
                    &compilation.dialect,
                ) else {
                    return token;
                };
                let spelling = compilation.lexicon.bytes(token.symbol).to_vec();
                suffix = Some(compilation.lexicon.intern(&spelling[start..]));
                Token { symbol: compilation.lexicon.intern(&spelling[..start]), ..token }
            })
            .collect();
        match suffix {
            Some(suffix) if self.is_gnu_imaginary(written[0], suffix) => self.plain_literal(written),
            Some(suffix) => self.user_literal(&tokens, suffix),
            None => self.plain_literal(&tokens),
        }
    }

    /// The suffixes of `<complex>` keep their GNU meaning where its operators are not in sight.
    fn is_gnu_imaginary(&mut self, token: Token, suffix: Symbol) -> bool {
        let name = self.symbol_of(Unqualified::Literal(suffix));
        token.kind == TokenKind::Number
            && self.has(Feature::Gnu)
            && matches!(self.unit.compilation.lexicon.bytes(suffix), b"i" | b"il" | b"if")
            && self.lookup(name, Want::Any, token.pos).is_empty()
    }

    fn plain_literal(&mut self, tokens: &[Token]) -> ExprId {
        let first = tokens[0];
        let value = match first.kind {
            TokenKind::Number => return self.number(first.symbol, first.pos),
            TokenKind::Character => self.character(first),
            _ => self.string(tokens),
        };
        let mut encodings = tokens
            .iter()
            .map(|token| literal::encoding_of(self.unit.compilation.lexicon.bytes(token.symbol)));
        let unit = match encodings.find(|&encoding| encoding != Encoding::Plain) {
            Some(Encoding::Wide) => self.unit.types.intern(TypeKind::Character(CharKind::Wide)),
            Some(Encoding::Utf8) if self.has(Feature::Char8) => {
                self.unit.types.intern(TypeKind::Character(CharKind::Utf8))
            }
            Some(Encoding::Utf16) => self.unit.types.intern(TypeKind::Character(CharKind::Utf16)),
            Some(Encoding::Utf32) => self.unit.types.intern(TypeKind::Character(CharKind::Utf32)),
            _ => TypeId::CHAR,
        };
        match (self.unit[value].kind, self.unit.kind_of(value)) {
            (ExprKind::Character { value: code, .. }, _)
                if unit != TypeId::CHAR || self.holds(unit, code.into()) =>
            {
                self.unit[value].ty = unit
            }
            (_, TypeKind::Array { length, .. }) => {
                self.unit[value].ty = self.unit.types.array(unit.with(Qualifiers::CONST), length)
            }
            _ => {}
        }
        value
    }

    /// `__null`.
    pub fn gnu_null(&mut self, spelling: Symbol, pos: Pos) -> ExprId {
        self.rvalue(
            ExprKind::Integer { value: 0, spelling },
            TypeId::int(self.unit.target.ptrdiff_type),
            pos,
            pos,
        )
    }

    pub(crate) fn is_gnu_null(&self, expr: ExprId) -> bool {
        matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::Integer { spelling, .. } if self.unit.compilation.lexicon.bytes(spelling) == b"__null")
    }

    fn user_literal(&mut self, tokens: &[Token], suffix: Symbol) -> ExprId {
        let (first, span) = (tokens[0], Span::new(tokens[0].pos, tokens[tokens.len() - 1].pos));
        let mut name = Name { qualifier: Qualifier::None, id: Unqualified::Literal(suffix), arguments: None };
        let symbol = self.symbol_of(name.id);
        let found = self.lookup(symbol, Want::Any, first.pos);
        let takes = |sema: &Self, ty: TypeId| {
            found.iter().any(|&entity| matches!(entity, Entity::Function(id) if matches!(sema.unit.types.parameters(sema.signature(id)), &[only] if sema.same_unqualified(only, ty))))
        };
        let text = self.unit.compilation.lexicon.bytes(first.symbol).to_vec();
        let is_hex = text.starts_with(b"0x") || text.starts_with(b"0X");
        let is_float = text
            .iter()
            .any(|byte| *byte == b'.' || byte.eq_ignore_ascii_case(if is_hex { &b'p' } else { &b'e' }));
        let (cooked, widening) = if is_float {
            (TypeId::float(FloatKind::LongDouble), "L")
        } else {
            (TypeId::int(IntKind::UnsignedLongLong), "ULL")
        };
        let raw = self.unit.types.pointer(TypeId::CHAR.with(Qualifiers::CONST));
        let arguments: Exprs = match first.kind {
            TokenKind::Character => smallvec![self.plain_literal(tokens)],
            TokenKind::String
                if self.has(Feature::Cxx20)
                    && let string = self.plain_literal(tokens)
                    && let Some(arguments) = self.string_as_argument(&found, string) =>
            {
                name.arguments = Some(arguments);
                Exprs::new()
            }
            // GNU: `template <class Char, Char...>`.
            TokenKind::String
                if !found.is_empty() && found.iter().all(|entity| matches!(entity, Entity::Template(_))) =>
            {
                let string = self.plain_literal(tokens);
                let (ExprKind::String(id), Some(element)) =
                    (self.unit[string].kind, self.unit.types.element(self.type_of(string)))
                else {
                    return string;
                };
                let ty = self.bare(element);
                let spare = 128
                    - self
                        .unit
                        .int_format(ty)
                        .filter(|format| format.signed)
                        .map_or(128, |format| format.bits);
                let units = self
                    .unit
                    .string_units(id)
                    .map(|unit| TemplateArgument::Integer { value: i128::from(unit) << spare >> spare, ty });
                let arguments: Arguments = [TemplateArgument::Type(ty)].into_iter().chain(units).collect();
                name.arguments = Some(self.unit.types.intern_arguments(&arguments));
                Exprs::new()
            }
            TokenKind::String => {
                let string = self.plain_literal(tokens);
                let length = if let ExprKind::String(id) = self.unit[string].kind {
                    self.unit.string_length(id)
                } else {
                    0
                };
                smallvec![string, self.integer_node(length as i128, self.size_type(), first.pos)]
            }
            _ if takes(self, cooked) => {
                let spelling = self.unit.compilation.lexicon.intern(&[&text, widening.as_bytes()].concat());
                smallvec![self.number(spelling, first.pos)]
            }
            _ if takes(self, raw) => {
                let (string, ty) = self.made_string(&text);
                smallvec![self.lvalue(ExprKind::String(string), ty, first.pos, first.pos)]
            }
            _ => {
                let characters: Arguments = text
                    .iter()
                    .map(|&byte| TemplateArgument::Integer { value: byte.into(), ty: TypeId::CHAR })
                    .collect();
                name.arguments = Some(self.unit.types.intern_arguments(&characters));
                Exprs::new()
            }
        };
        let found = self.unit.entity_lists.add(found);
        let callee = self.build(Form::Name { name, found }, &[], span);
        self.build(Form::Call, &[&[callee], &arguments[..]].concat(), span)
    }

    /// The list `<string>`, if a literal operator template takes it as an object of a class ([lex.ext]/5).
    fn string_as_argument(&mut self, operators: &[Entity], string: ExprId) -> Option<ArgumentsId> {
        let argument = self.expr_argument(string);
        let (list, pos) = (self.unit.types.intern_arguments(&[argument]), self.pos_of(string));
        let takes_it = |&entity: &Entity| matches!(entity, Entity::Template(id) if self.deduce_call(id, Some(list), &[], pos).is_some());
        operators.iter().any(takes_it).then_some(list)
    }
}
