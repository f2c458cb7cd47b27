//! Types, as written and canonical.

use std::ffi::c_char;

use portico_il::*;
use portico_target::{FloatKind, IntKind};
use strum::{FromRepr, IntoStaticStr};

use super::{Node, PorticoNode};
use crate::boundary::{Outcome, PorticoStatus, enumerator_name};
use crate::unit::{PorticoHandle, PorticoUnit, ask};

/// A type as it was written, with its typedef names and qualifiers. Two types are the same when the
/// bytes of their `canonical` handles are equal.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoType {
    handle: PorticoHandle,
}

/// Each comment says which of the optional parts of `PorticoTypeInfo` the kind has. Kinds from 300 on are
/// other ways to write their `inner` type, and no canonical type has one at any level.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case", suffix = "\0")]
pub enum PorticoTypeKind {
    /// Its declaration was in error.
    Invalid = 0,
    Void = 1,
    Bool = 2,
    Nullptr = 3,
    Char = 10,
    SignedChar = 11,
    UnsignedChar = 12,
    Short = 13,
    UnsignedShort = 14,
    Int = 15,
    UnsignedInt = 16,
    Long = 17,
    UnsignedLong = 18,
    LongLong = 19,
    UnsignedLongLong = 20,
    Int128 = 21,
    UnsignedInt128 = 22,
    BitInt = 23,
    /// These three are types of their own only in C++.
    Wchar = 24,
    Char16 = 25,
    Char32 = 26,
    Char8 = 27,
    Float = 50,
    Double = 51,
    LongDouble = 52,
    Float16 = 53,
    Float32 = 54,
    Float64 = 55,
    Float128 = 56,
    Float32x = 57,
    Float64x = 58,
    /// `inner`.
    Complex = 100,
    /// `inner`.
    Pointer = 101,
    /// `inner`, `count`.
    Array = 102,
    /// `[]`. `inner`.
    IncompleteArray = 103,
    /// `inner`; `node` is the length, but not for `[*]`.
    VariableArray = 104,
    /// `inner`, `count`.
    Vector = 105,
    /// `inner` is the result, and `count` the number of parameters.
    Function = 106,
    /// `inner`. No expression has either of these.
    LvalueReference = 107,
    RvalueReference = 108,
    /// `inner` is the member's type, and `original` its class.
    MemberPointer = 109,
    /// `node`.
    Struct = 200,
    /// `node`.
    Union = 201,
    /// `node`; `inner` is the compatible integer type.
    Enum = 202,
    /// From here to 299, types that wait for a template's arguments or for an initialiser. This is that of an
    /// expression in a template.
    Dependent = 250,
    /// That of a name of several functions.
    Overloaded = 251,
    Auto = 252,
    DecltypeAuto = 253,
    /// A class template whose arguments an initialiser gives. `node` is the template, if it is known.
    DeducedClass = 254,
    /// See `portico_type_dependence`.
    Parameter = 255,
    /// `node` is the template, if it is known, and `count` the number of its arguments.
    Specialization = 256,
    /// `typename T::name`. `inner` is `T`; see `portico_type_dependence`.
    DependentMember = 257,
    /// `node` is the operand.
    Decltype = 258,
    /// `__underlying_type`. `inner`.
    Underlying = 259,
    /// A class or enumeration inside a template. `node`.
    Nested = 260,
    /// `T...`. `inner`.
    Expansion = 261,
    /// A pack whose `count` elements are known.
    Pack = 262,
    /// `inner`; `node` is the length.
    DependentArray = 263,
    /// `inner`; `node` is the argument of `vector_size`.
    DependentVector = 264,
    /// `inner`; `node` is the argument of `aligned`.
    DependentAligned = 265,
    /// A trait that gives a type, such as `__remove_cv(T)`, or `_BitInt(N)`. `count` is the number of its arguments.
    Transformed = 290,
    /// `inner`; `node` is the argument of `ext_vector_type`.
    DependentExtVector = 291,
    /// `node`.
    Typedef = 300,
    /// `node` is the operand: an expression or a type name.
    Typeof = 301,
    /// `node`.
    TypeofUnqual = 302,
    /// `_Atomic(T)`. `node`.
    Atomic = 303,
    /// A parameter that was written with the array or function type `original`.
    Adjusted = 304,
    /// `auto` or `__auto_type`.
    Deduced = 305,
    /// With `aligned`, whose value is `count` (or 0), or with `may_alias`.
    Attributed = 306,
}

/// The name of a `PorticoTypeKind` in lower case; null if there is no such kind. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_type_kind_name(kind: u32) -> *const c_char {
    enumerator_name(PorticoTypeKind::from_repr(kind as usize))
}

/// The bits of `PorticoTypeInfo.flags`. All hold through typedefs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoTypeFlag {
    Const = 1,
    Volatile = 2,
    Restrict = 4,
    Atomic = 8,
    /// An integer or enumeration type.
    Signed = 16,
    /// An object type with a size by the end of the unit.
    Complete = 32,
    VariablyModified = 64,
    MayAlias = 128,
    Variadic = 256,
    Prototype = 512,
    MsAbi = 1024,
    /// `regparm(1)`, `regparm(2)` and `regparm(3)`.
    Regparm1 = 2048,
    Regparm2 = 4096,
    Regparm3 = 8192,
    Stdcall = 16384,
    /// It waits for a template's arguments.
    Dependent = 32768,
    /// A function type. That of an entity has it once the entity is used or defined.
    Noexcept = 65536,
    /// The qualifiers after the parameters of a member function.
    ConstObject = 131072,
    VolatileObject = 262144,
    LvalueObject = 524288,
    RvalueObject = 1048576,
}

/// One step of a type. The parts that its kind lacks are zero, and are no valid handles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoTypeInfo {
    pub kind: PorticoTypeKind,
    /// The `PorticoTypeFlag`s that hold.
    pub flags: u32,
    /// The qualifiers among them that were written at this step.
    pub written_qualifiers: u32,
    /// The bits of an integer, enumeration or real floating type, without padding.
    pub bits: u32,
    pub count: u64,
    pub canonical: PorticoType,
    pub inner: PorticoType,
    pub original: PorticoType,
    pub node: PorticoNode,
}

/// In addressable units, which are bytes on all common machines.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLayout {
    pub size: u64,
    pub alignment: u64,
}

use PorticoTypeKind as K;

fn flag_set(flags: impl IntoIterator<Item = (PorticoTypeFlag, bool)>) -> u32 {
    flags.into_iter().filter(|flag| flag.1).fold(0, |set, flag| set | flag.0 as u32)
}

fn qualifier_set(qualifiers: Qualifiers) -> u32 {
    flag_set([
        (PorticoTypeFlag::Const, qualifiers.contains(Qualifiers::CONST)),
        (PorticoTypeFlag::Volatile, qualifiers.contains(Qualifiers::VOLATILE)),
        (PorticoTypeFlag::Restrict, qualifiers.contains(Qualifiers::RESTRICT)),
        (PorticoTypeFlag::Atomic, qualifiers.contains(Qualifiers::ATOMIC)),
    ])
}

fn flags_of(il: &Unit, ty: TypeId) -> u32 {
    let form = il.types.function_signature(ty).map(|signature| signature.form).unwrap_or_default();
    qualifier_set(il.types.qualifiers(ty))
        | flag_set([
            (PorticoTypeFlag::Signed, il.int_format(ty).is_some_and(|format| format.signed)),
            (PorticoTypeFlag::Complete, il.is_complete(ty)),
            (PorticoTypeFlag::VariablyModified, il.types.is_variably_modified(ty)),
            (PorticoTypeFlag::MayAlias, il.types.adornment(ty).may_alias),
            (PorticoTypeFlag::Variadic, form.is_variadic),
            (PorticoTypeFlag::Prototype, form.has_prototype),
            (PorticoTypeFlag::MsAbi, form.convention == Convention::Microsoft),
            (PorticoTypeFlag::Regparm1, form.convention == Convention::Regparm1),
            (PorticoTypeFlag::Regparm2, form.convention == Convention::Regparm2),
            (PorticoTypeFlag::Regparm3, form.convention == Convention::Regparm3),
            (PorticoTypeFlag::Stdcall, form.convention == Convention::Stdcall),
            (PorticoTypeFlag::Dependent, il.types.flags(ty).contains(TypeFlags::DEPENDENT)),
            (PorticoTypeFlag::Noexcept, form.exceptions == Exceptions::None),
            (PorticoTypeFlag::ConstObject, form.qualifiers.contains(Qualifiers::CONST)),
            (PorticoTypeFlag::VolatileObject, form.qualifiers.contains(Qualifiers::VOLATILE)),
            (PorticoTypeFlag::LvalueObject, form.ref_qualifier == RefQualifier::Lvalue),
            (PorticoTypeFlag::RvalueObject, form.ref_qualifier == RefQualifier::Rvalue),
        ])
}

/// The kind of a type, with its inner type, its node and its count.
pub(super) type Step = (K, Option<TypeId>, Option<Node>, u64);

fn sugar_step(sugar: Sugar, beneath: TypeId) -> Step {
    let typeof_kind = |unqualified| if unqualified { K::TypeofUnqual } else { K::Typeof };
    let (kind, node, count) = match sugar {
        Sugar::Typedef(id) => (K::Typedef, Some(Node::Entity(Entity::Typedef(id))), 0),
        Sugar::TypeofExpr { operand, unqualified } => {
            (typeof_kind(unqualified), Some(Node::Expr(operand)), 0)
        }
        Sugar::TypeofType { operand, unqualified } => {
            (typeof_kind(unqualified), Some(Node::TypeName(operand)), 0)
        }
        Sugar::Atomic(operand) => (K::Atomic, Some(Node::TypeName(operand)), 0),
        Sugar::Adjusted(_) => (K::Adjusted, None, 0),
        Sugar::Deduced => (K::Deduced, None, 0),
        Sugar::Adorned(adornment) => {
            (K::Attributed, None, adornment.align.map_or(0, |align| align.get().into()))
        }
    };
    (kind, Some(beneath), node, count)
}

fn plain_step(il: &Unit, ty: TypeId) -> Step {
    let leaf = |kind| (kind, None, None, 0);
    match il.types.kind(ty) {
        TypeKind::Error => leaf(K::Invalid),
        TypeKind::Void => leaf(K::Void),
        TypeKind::Bool => leaf(K::Bool),
        TypeKind::NullPtr => leaf(K::Nullptr),
        TypeKind::Int(kind) => leaf(match kind {
            IntKind::Char => K::Char,
            IntKind::SignedChar => K::SignedChar,
            IntKind::UnsignedChar => K::UnsignedChar,
            IntKind::Short => K::Short,
            IntKind::UnsignedShort => K::UnsignedShort,
            IntKind::Int => K::Int,
            IntKind::UnsignedInt => K::UnsignedInt,
            IntKind::Long => K::Long,
            IntKind::UnsignedLong => K::UnsignedLong,
            IntKind::LongLong => K::LongLong,
            IntKind::UnsignedLongLong => K::UnsignedLongLong,
            IntKind::Int128 => K::Int128,
            IntKind::UnsignedInt128 => K::UnsignedInt128,
        }),
        TypeKind::BitInt { .. } => leaf(K::BitInt),
        TypeKind::Float(kind) => leaf(match kind {
            FloatKind::Float => K::Float,
            FloatKind::Double => K::Double,
            FloatKind::LongDouble => K::LongDouble,
            FloatKind::Float16 => K::Float16,
            FloatKind::Float32 => K::Float32,
            FloatKind::Float64 => K::Float64,
            FloatKind::Float128 => K::Float128,
            FloatKind::Float32x => K::Float32x,
            FloatKind::Float64x => K::Float64x,
        }),
        TypeKind::Complex(part) => (K::Complex, Some(part), None, 0),
        TypeKind::Pointer(pointee) => (K::Pointer, Some(pointee), None, 0),
        TypeKind::Array { length, .. } => match (length, il.types.element(ty)) {
            (ArrayLength::Fixed(count), element) => (K::Array, element, None, count),
            (ArrayLength::Unknown, element) => (K::IncompleteArray, element, None, 0),
            (ArrayLength::Variable(length), element) => {
                (K::VariableArray, element, Some(Node::Expr(length)), 0)
            }
            (ArrayLength::Unspecified, element) => (K::VariableArray, element, None, 0),
        },
        TypeKind::Vector { element, lanes } => (K::Vector, Some(element), None, lanes.into()),
        TypeKind::Function(id) => {
            let signature = il.types.signature(id);
            (K::Function, Some(signature.result), None, signature.parameters.len() as u64)
        }
        TypeKind::Record(id) => {
            let kind = if il[id].kind == TagKind::Union { K::Union } else { K::Struct };
            (kind, None, Some(Node::Entity(Entity::Record(id))), 0)
        }
        TypeKind::Enum(id) => (K::Enum, Some(il[id].underlying), Some(Node::Entity(Entity::Enum(id))), 0),
        TypeKind::Character(CharKind::Utf8) => leaf(K::Char8),
        TypeKind::Character(CharKind::Wide) => leaf(K::Wchar),
        TypeKind::Character(CharKind::Utf16) => leaf(K::Char16),
        TypeKind::Character(CharKind::Utf32) => leaf(K::Char32),
        TypeKind::Reference { referee, is_rvalue } => {
            (if is_rvalue { K::RvalueReference } else { K::LvalueReference }, Some(referee), None, 0)
        }
        TypeKind::MemberPointer { member, .. } => (K::MemberPointer, Some(member), None, 0),
        TypeKind::Dependent(dependent) => super::cxx::dependent_step(il, dependent),
    }
}

impl PorticoUnit {
    pub(crate) fn il_type(&self, ty: TypeId) -> PorticoType {
        PorticoType { handle: self.handle(ty.bits()) }
    }

    pub(crate) fn il_type_of(&self, ty: PorticoType) -> Outcome<TypeId> {
        self.il().types.id_from_bits(self.value_of(ty.handle)?).ok_or(PorticoStatus::InvalidHandle)
    }
}

/// Describes the outermost step of a type, as it was written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_info(
    unit: *const PorticoUnit,
    of: PorticoType,
    info: *mut PorticoTypeInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let (il, ty) = (unit.il(), unit.il_type_of(of)?);
        let sugar = il.types.sugar(ty);
        let (kind, inner, node, count) =
            sugar.map_or_else(|| plain_step(il, ty), |(sugar, beneath)| sugar_step(sugar, beneath));
        let bits =
            il.int_format(ty).map(|format| format.bits).or(il.float_format(ty).map(|format| format.bits()));
        Ok(PorticoTypeInfo {
            kind,
            flags: flags_of(il, ty),
            written_qualifiers: qualifier_set(ty.written_qualifiers()),
            bits: bits.unwrap_or(0),
            count,
            canonical: unit.il_type(il.types.canonical(ty)),
            inner: inner.map(|inner| unit.il_type(inner)).unwrap_or_default(),
            original: match sugar {
                Some((Sugar::Adjusted(original), _)) => unit.il_type(original),
                None if let TypeKind::MemberPointer { class, .. } = il.types.kind(ty) => unit.il_type(class),
                _ => PorticoType::default(),
            },
            node: node.map(|node| unit.node(node)).unwrap_or_default(),
        })
    };
    unsafe { ask(unit, info, describe) }
}

/// The parameter at `index` of a function type, which may be under typedefs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_parameter(
    unit: *const PorticoUnit,
    of: PorticoType,
    index: usize,
    parameter: *mut PorticoType,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let types = &unit.il().types;
        let signature = types.function_signature(unit.il_type_of(of)?).ok_or(PorticoStatus::WrongKind)?;
        types.parameters(signature).get(index).map(|&ty| unit.il_type(ty)).ok_or(PorticoStatus::OutOfRange)
    };
    unsafe { ask(unit, parameter, find) }
}

/// A type in the language's syntax, such as "int (*)[4]".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_spelling(
    unit: *const PorticoUnit,
    of: PorticoType,
    spelling: *mut *const c_char,
) -> PorticoStatus {
    unsafe { ask(unit, spelling, |unit| Ok(unit.string(unit.il().type_text(unit.il_type_of(of)?)))) }
}

/// `None` unless `ty` is a complete object type of constant size.
pub(super) fn constant_size(il: &Unit, ty: TypeId) -> Option<u64> {
    let is_valid = il.types.flags(ty).is_empty()
        && match il.types.kind(il.types.innermost_element(ty)) {
            TypeKind::Error | TypeKind::Dependent(_) => false,
            TypeKind::Record(id) => super::cxx::is_laid_out(il, id),
            _ => true,
        };
    (is_valid && il.is_complete(ty)).then(|| portico_layout::size_of(il, ty)).flatten()
}

/// The size and alignment of a type. `PORTICO_STATUS_NOT_APPLICABLE` unless it is an object type that
/// is complete by the end of the unit and has a constant size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_layout(
    unit: *const PorticoUnit,
    of: PorticoType,
    layout: *mut PorticoLayout,
) -> PorticoStatus {
    let measure = |unit: &PorticoUnit| {
        let (il, ty) = (unit.il(), unit.il_type_of(of)?);
        let size = constant_size(il, ty).ok_or(PorticoStatus::NotApplicable)?;
        Ok(PorticoLayout { size, alignment: portico_layout::align_of(il, ty).into() })
    };
    unsafe { ask(unit, layout, measure) }
}
