//! The types and values of literals (C23 6.4.4 and 6.4.5).

use portico_base::Token;
use portico_preprocess::literal::{self, Encoding, FloatSuffix, IntegerSize, IntegerValue, Number};
use portico_target::FloatFormat;

use crate::decl::BIT_INT_MAX_WIDTH;
use crate::prelude::*;

/// Buffers that every literal reuses.
#[derive(Default)]
pub(crate) struct Scratch {
    spelling: Vec<u8>,
    units: Vec<u32>,
}

impl Sema {
    pub fn number(&mut self, spelling: Symbol, pos: Pos) -> ExprId {
        self.scratch.spelling.clear();
        self.scratch.spelling.extend_from_slice(self.unit.compilation.lexicon.bytes(spelling));
        let (real, is_imaginary) =
            match literal::number(&self.scratch.spelling, pos, &mut self.unit.compilation) {
                None => return self.error_expr(pos),
                Some(Number::Integer {
                    value,
                    is_unsigned,
                    size: IntegerSize::BitPrecise,
                    is_imaginary,
                    ..
                }) => (self.bit_precise_constant(value, is_unsigned, spelling, pos), is_imaginary),
                Some(Number::Integer { value, is_decimal, is_unsigned, size, is_imaginary }) => {
                    let value = match value {
                        IntegerValue::Small(value) => value,
                        IntegerValue::Big(value) => {
                            self.report(d::INTEGER_TOO_LARGE, pos, &[]);
                            value.iter_u64_digits().next().unwrap_or(0)
                        }
                    };
                    let ty = self.integer_constant_type(value, is_decimal, is_unsigned, size, pos);
                    (self.rvalue(ExprKind::Integer { value, spelling }, ty, pos, pos), is_imaginary)
                }
                Some(Number::Float { text, suffix, is_imaginary }) => {
                    (self.floating_constant(&text, suffix, spelling, pos), is_imaginary)
                }
            };
        if !is_imaginary || self.is_error(real) {
            return real;
        }
        let ty = self.unit.types.intern(TypeKind::Complex(self.unit[real].ty));
        self.rvalue(ExprKind::Imaginary(real), ty, pos, pos)
    }

    fn integer_constant_type(
        &mut self,
        value: u64,
        is_decimal: bool,
        is_unsigned: bool,
        size: IntegerSize,
        pos: Pos,
    ) -> TypeId {
        let least = match size {
            IntegerSize::Plain => IntKind::Int,
            IntegerSize::Long => IntKind::Long,
            _ => IntKind::LongLong,
        };
        for &kind in &IntKind::ALL[least as usize..=IntKind::UnsignedLongLong as usize] {
            let is_allowed = if kind == kind.to_signed() {
                !is_unsigned
            } else {
                is_unsigned || !is_decimal || kind == IntKind::UnsignedLong && !self.has(Feature::C99)
            };
            if is_allowed && self.holds(TypeId::int(kind), value.into()) {
                return TypeId::int(kind);
            }
        }
        self.report(d::INTEGER_TOO_LARGE, pos, &[]);
        TypeId::int(if self.unit.target.int128.is_some() {
            IntKind::Int128
        } else {
            IntKind::UnsignedLongLong
        })
    }

    fn bit_precise_constant(
        &mut self,
        value: IntegerValue,
        is_unsigned: bool,
        spelling: Symbol,
        pos: Pos,
    ) -> ExprId {
        let (needed, kind) = match value {
            IntegerValue::Small(value) => {
                (u64::from(64 - value.leading_zeros()), ExprKind::Integer { value, spelling })
            }
            IntegerValue::Big(value) => {
                (value.bits(), ExprKind::BigInteger { value: self.unit.big_ints.push(value), spelling })
            }
        };
        let bits = needed.max(1) + u64::from(!is_unsigned);
        if bits > BIT_INT_MAX_WIDTH.into() {
            return self.fail(d::BIT_INT_WIDTH, pos, &[&bits, &BIT_INT_MAX_WIDTH]);
        }
        let ty = self.unit.types.intern(TypeKind::BitInt { bits: bits as u32, signed: !is_unsigned });
        self.rvalue(kind, ty, pos, pos)
    }

    fn floating_constant(&mut self, text: &str, suffix: FloatSuffix, spelling: Symbol, pos: Pos) -> ExprId {
        let kind = match suffix {
            FloatSuffix::Kind(kind) => kind,
            FloatSuffix::X87 if self.unit.target.long_double.format == FloatFormat::X87Extended => {
                FloatKind::LongDouble
            }
            FloatSuffix::X87 => return self.fail(d::TYPE_NOT_ON_TARGET, pos, &[&"__float80"]),
        };
        let ty = TypeId::float(kind);
        let Some(format) = self.unit.float_format(ty) else {
            return self.fail(d::TYPE_NOT_ON_TARGET, pos, &[&kind.spelling()]);
        };
        let parsed = portico_eval::parse_float(text, format);
        if parsed.overflowed || parsed.underflowed_to_zero {
            self.report(d::FLOAT_OUT_OF_RANGE, pos, &[&ty]);
        }
        let bits = self.unit.floats.push(parsed.bits);
        self.rvalue(ExprKind::Float { bits, spelling }, ty, pos, pos)
    }

    fn unit_type(&self, encoding: Encoding) -> IntKind {
        match encoding {
            Encoding::Utf8 if self.has(Feature::C23) => IntKind::UnsignedChar,
            Encoding::Plain | Encoding::Utf8 => IntKind::Char,
            Encoding::Wide => self.unit.target.wchar_type,
            Encoding::Utf16 => self.unit.target.unsigned_at_least(16),
            Encoding::Utf32 => self.unit.target.unsigned_at_least(32),
        }
    }

    pub fn character(&mut self, token: Token) -> ExprId {
        let (value, encoding) = literal::character(token, &self.unit.target, &mut self.unit.compilation);
        let ty =
            if encoding == Encoding::Plain { TypeId::INT } else { TypeId::int(self.unit_type(encoding)) };
        self.rvalue(ExprKind::Character { value, spelling: token.symbol }, ty, token.pos, token.pos)
    }

    /// Joins one or more adjacent string literals.
    pub fn string(&mut self, pieces: &[Token]) -> ExprId {
        let (pos, last) = (pieces[0].pos, pieces[pieces.len() - 1].pos);
        let mut encoding = Encoding::Plain;
        for piece in pieces {
            match literal::encoding_of(self.unit.compilation.lexicon.bytes(piece.symbol)) {
                Encoding::Plain => {}
                other if encoding == Encoding::Plain || encoding == other => encoding = other,
                _ => return self.fail(d::MIXED_STRING_PREFIXES, piece.pos, &[]),
            }
        }
        let element = self.unit_type(encoding);
        let bits = self.unit.target.int_bits(element);
        self.scratch.units.clear();
        for &piece in pieces {
            literal::decode(piece, bits, &mut self.scratch.units, &mut self.unit.compilation);
        }
        let (string, ty) = self.string_from_scratch(TypeId::int(element), pieces);
        self.lvalue(ExprKind::String(string), ty, pos, last)
    }

    fn string_from_scratch(&mut self, element: TypeId, pieces: &[Token]) -> (StringId, TypeId) {
        let source = self.scratch.units.iter().copied();
        let units = if self.unit.int_format(element).is_some_and(|format| format.bits == 8) {
            StringUnits::Narrow(self.unit.narrow_units.add(source.map(|unit| unit as u8)))
        } else {
            StringUnits::Wide(self.unit.wide_units.add(source))
        };
        let pieces = self.unit.tokens.add(pieces.iter().copied());
        let ty = self.unit.types.array(element, ArrayLength::Fixed(self.scratch.units.len() as u64 + 1));
        (self.unit.strings.push(StringLiteral { units, pieces }), ty)
    }

    /// A string that no literal spells, and its type: an array of `const char`.
    pub(crate) fn made_string(&mut self, text: &[u8]) -> (StringId, TypeId) {
        self.scratch.units.clear();
        self.scratch.units.extend(text.iter().map(|&byte| u32::from(byte)));
        self.string_from_scratch(TypeId::CHAR.with(Qualifiers::CONST), &[])
    }

    pub fn boolean(&mut self, value: bool, spelling: Symbol, pos: Pos) -> ExprId {
        self.rvalue(ExprKind::Integer { value: value.into(), spelling }, TypeId::BOOL, pos, pos)
    }

    pub fn null_pointer(&mut self, pos: Pos) -> ExprId {
        self.rvalue(ExprKind::NullPtr, TypeId::NULLPTR, pos, pos)
    }
}
