//! Machine-level types and signatures. Qualifiers, typedefs and enums survive only in `debug`.

use portico_base::{List, Symbol};
use portico_target::{CallingConvention, FloatFormat};

use crate::{AliasId, RecordId, TypeId};

/// Interned by [`crate::Module::intern_type`], so equal types have equal ids. The alignment is the one that
/// the ABI gives the type; what a typedef or declaration changes goes on the place, local or global.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub kind: TypeKind,
    pub size: u64,
    pub align: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// No value. Also the type of a place or an external variable whose type is incomplete.
    Void,
    /// 0 or 1: C's `bool`, and the type of every condition and scalar comparison.
    Bool,
    /// Of any width. Storage beyond `bits` holds the sign or zero extension.
    Int {
        bits: u32,
        signed: bool,
    },
    Float(FloatFormat),
    /// Any address, of data or of code.
    Pointer,
    /// A pair of integers or floats. It has no arithmetic: lowering works on the parts.
    Complex(TypeId),
    Vector {
        element: TypeId,
        count: u32,
    },
    /// A count of 0 also stands for an unknown one. Arrays of variable length do not exist here: they are
    /// addresses from [`crate::Intrinsic::Alloca`].
    Array {
        element: TypeId,
        count: u64,
    },
    Record(RecordId),
}

impl TypeKind {
    /// Whether values of this type live only in memory.
    pub fn is_aggregate(self) -> bool {
        matches!(self, Self::Array { .. } | Self::Record(_))
    }
}

/// A struct or union. Fields reached through different records are taken not to alias, so source types that
/// are compatible share one record.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// For readers only; may be empty and need not be unique.
    pub name: Symbol,
    pub is_union: bool,
    /// In order of declaration, with unnamed and zero-width bit-fields, which calling conventions look at.
    pub fields: List<Field>,
    /// The alignment that the fields give, before any attribute on the record. ARM passes by this one.
    pub natural_align: u32,
    /// The size without the tail padding in which another object may lie.
    pub data_size: u64,
    /// The last field is a flexible array member, rather than an array of length zero.
    pub has_flexible_array: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Empty for an unnamed field.
    pub name: Symbol,
    /// For a bit-field, the declared type, which is also the type of its places.
    pub ty: TypeId,
    /// For a bit-field, the offset of the unit that holds its first bit.
    pub offset: u64,
    pub bits: Option<BitField>,
    /// The aliasing class of a scalar field.
    pub alias: Option<AliasId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// Bits before the field in its first unit, so less than `char_bits`. They count from the least
    /// significant end on a little-endian target and from the most significant on a big-endian one.
    pub start: u32,
    pub width: u32,
}

/// Accesses of two classes overlap only if one is the other or its ancestor. No class at all overlaps with
/// everything, as `char` does.
#[derive(Clone, Copy, Debug)]
pub struct AliasClass {
    /// Unique in the module, and the same in every module: link-time optimisation compares names.
    pub name: Symbol,
    pub parent: Option<AliasId>,
}

/// How a function is called. Each call has its own, which need not be that of its callee's declaration.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub result: TypeId,
    /// Never of array type. A transparent union appears as its first member.
    pub parameters: List<TypeId>,
    pub arity: Arity,
    pub convention: CallingConvention,
    /// The first parameter is the address at which the callee builds a result of this type, and `result` is void.
    /// It travels as the address of a large structure result would.
    pub result_object: Option<TypeId>,
}

impl Signature {
    pub fn has_result_address(&self) -> bool {
        self.result_object.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    Fixed,
    /// Calls may pass more arguments, already promoted.
    Variadic,
    /// For a call, the parameters are the promoted types of its arguments, and the callee may turn out to be
    /// variadic. A declaration has no parameters. A definition is never unprototyped.
    Unprototyped,
}
