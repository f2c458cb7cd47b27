//! The types of builtins, from signatures such as `size kchar*`.
//!
//! A signature is the result and then the parameters. A word is a type's short name, or `NxT` for a
//! vector; `k` before it means `const`, `*` after it a pointer, and `#` before it that the argument
//! is a constant. `T` is the type that the builtin's suffix names, and `cT` its complex form.

use super::table::Row;
use crate::prelude::*;

impl Sema {
    /// `None` if the target lacks one of the types.
    pub(super) fn signature_type(&mut self, row: &Row) -> Option<TypeId> {
        let mut form = SignatureForm { has_prototype: true, ..SignatureForm::default() };
        let mut types = SmallVec::<[TypeId; 8]>::new();
        for word in row.signature.split(' ') {
            if word == "..." {
                form.is_variadic = true;
            } else {
                let word = match word.strip_prefix('#') {
                    Some(range) if range == "scale" || range.parse::<u32>().is_ok() => "int",
                    constant => constant.unwrap_or(word),
                };
                types.push(self.word_type(word, row.varying)?);
            }
        }
        Some(self.unit.types.function(types[0], &types[1..], form))
    }

    fn word_type(&mut self, word: &str, varying: TypeId) -> Option<TypeId> {
        if let Some(pointee) = word.strip_suffix('*') {
            let pointee = self.word_type(pointee, varying)?;
            return Some(self.unit.types.pointer(pointee));
        }
        if let Some(unqualified) = word.strip_prefix('k') {
            return Some(self.word_type(unqualified, varying)?.with(Qualifiers::CONST));
        }
        if let Some((lanes, element)) = word.split_once('x')
            && let Ok(lanes) = lanes.parse()
        {
            let element = self.word_type(element, varying)?;
            return Some(self.unit.types.intern(TypeKind::Vector { element, lanes }));
        }
        let target = &self.unit.target;
        Some(TypeId::int(match word {
            "T" => return Some(varying),
            "cT" => return Some(self.unit.types.intern(TypeKind::Complex(varying))),
            "void" => return Some(TypeId::VOID),
            "cvvoid" => return Some(TypeId::VOID.with(Qualifiers::CONST | Qualifiers::VOLATILE)),
            "bool" => return Some(TypeId::BOOL),
            "float" => return Some(TypeId::float(FloatKind::Float)),
            "double" => return Some(TypeId::DOUBLE),
            "ldouble" => return Some(TypeId::float(FloatKind::LongDouble)),
            "valist" => return Some(self.value_type(self.builtins.va_list?)),
            "char" => IntKind::Char,
            "schar" => IntKind::SignedChar,
            "uchar" => IntKind::UnsignedChar,
            "short" => IntKind::Short,
            "ushort" => IntKind::UnsignedShort,
            "int" => IntKind::Int,
            "uint" => IntKind::UnsignedInt,
            "long" => IntKind::Long,
            "ulong" => IntKind::UnsignedLong,
            "llong" => IntKind::LongLong,
            "ullong" => IntKind::UnsignedLongLong,
            "size" => target.size_type,
            "intmax" => target.intmax_type,
            "wint" => target.wint_type,
            _ => target.int_of_width(word.get(1..)?.parse().ok()?, word.starts_with('i'))?,
        }))
    }
}
