//! Scalar constants, exactly.

use std::fmt::Write;

use portico_lowered::{TypeId, TypeKind};
use portico_target::{Architecture, ByteOrder, FloatFormat, IntKind};

use crate::Emitter;
use crate::names::string_literal;
use crate::types::{Integer, int_name};
use crate::value::Value;

fn signed(magnitude: Value, is_negative: bool) -> Value {
    if is_negative { magnitude.prefixed("-") } else { magnitude }
}

impl Emitter<'_> {
    pub fn integer_constant(&mut self, Integer { kind, bits, is_signed, .. }: Integer, raw: u128) -> Value {
        let shift = 128 - bits;
        let (unsigned, number) = (raw << shift >> shift, ((raw << shift) as i128) >> shift);
        let suffix = match kind {
            IntKind::UnsignedInt => "U",
            IntKind::Long => "L",
            IntKind::UnsignedLong => "UL",
            IntKind::LongLong => "LL",
            IntKind::UnsignedLongLong => "ULL",
            IntKind::Int128 | IntKind::UnsignedInt128 => {
                let whole = if is_signed { number as u128 } else { unsigned };
                let [high, low] =
                    [whole >> 64, whole].map(|half| Value::stable(format!("{:#x}ULL", half as u64)));
                let both = if whole >> 64 == 0 {
                    low
                } else {
                    high.cast("unsigned __int128").with("<<", 64).infix("|", &low)
                };
                return both.cast(int_name(kind));
            }
            _ => "",
        };
        let literal = |magnitude: u128| Value::stable(format!("{magnitude}{suffix}"));
        match is_signed {
            false => literal(unsigned),
            // Its magnitude would not fit the type.
            true if number == i128::MIN >> shift => {
                literal(number.unsigned_abs() - 1).prefixed("-").with("-", 1)
            }
            true => signed(literal(number.unsigned_abs()), number < 0),
        }
    }

    /// `None` for a value that no portable literal gives.
    pub fn float_literal(&mut self, ty: TypeId, format: FloatFormat, raw: u128) -> Option<Value> {
        let (single, double) = (f32::from_bits(raw as u32), f64::from_bits(raw as u64));
        // Rust writes the fewest digits that read back as the same number.
        let (digits, is_negative) = match format {
            _ if raw == 0 => ("0.0".into(), false),
            FloatFormat::Binary32 if single.is_finite() => {
                (format!("{:?}", single.abs()), single.is_sign_negative())
            }
            FloatFormat::Binary64 if double.is_finite() => {
                (format!("{:?}", double.abs()), double.is_sign_negative())
            }
            _ => return None,
        };
        let name = self.type_name(ty);
        let literal = signed(Value::stable(digits + if name == "float" { "F" } else { "" }), is_negative);
        // On the x87, a literal may have more precision than its type.
        let is_exact = matches!(name.as_str(), "float" | "double")
            && self.module.target.architecture != Architecture::X86;
        Some(if is_exact { literal } else { literal.cast(&name) })
    }

    /// A scalar from its bits.
    pub fn constant(&mut self, ty: TypeId, raw: u128) -> Value {
        match self.module[ty].kind {
            TypeKind::Float(format) => {
                self.float_literal(ty, format, raw).unwrap_or_else(|| self.stored_constant(ty, raw))
            }
            TypeKind::Pointer if raw == 0 => Value::stable("0").cast("void *"),
            kind => {
                let integer = self.integer(ty);
                let number = self.integer_constant(integer, raw);
                if kind == TypeKind::Pointer { number.cast("void *") } else { number }
            }
        }
    }

    fn stored_constant(&mut self, ty: TypeId, raw: u128) -> Value {
        let size = self.module[ty].size as usize;
        let mut bytes = raw.to_le_bytes()[..size].to_vec();
        if self.module.target.byte_order == ByteOrder::Big {
            bytes.reverse();
        }
        let (name, value, bytes) =
            (self.names.generated("constant"), self.declare(ty, "value"), string_literal(&bytes));
        _ = writeln!(
            self.file.support,
            "static const union {{ unsigned char bytes[{size}]; {value}; }} {name} = {{{bytes}}};"
        );
        Value::stable(format!("{name}.value"))
    }
}
