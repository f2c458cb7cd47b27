//! Machine-level types, signatures and aliasing classes.

use std::ffi::c_char;

use portico_lowered::*;
use portico_target::FloatFormat;

use super::handles::*;
use super::{PorticoModule, ask, item};
use crate::boundary::PorticoStatus;

/// The kinds of machine-level type. Qualifiers, typedefs and enums survive only in debug types.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowTypeKind {
    /// No value. Also the type of a place or an external variable whose type is incomplete.
    #[default]
    Void = 0,
    /// 0 or 1: C's `bool`, and the type of every condition and scalar comparison.
    Bool = 1,
    /// Of any number of `bits`. Storage beyond them holds the sign or zero extension.
    Int = 2,
    Float = 3,
    /// Any address, of data or of code.
    Pointer = 4,
    /// A pair of `element`. It has no arithmetic: lowering works on the parts.
    Complex = 5,
    /// `count` lanes of `element`.
    Vector = 6,
    /// `count` of `element`. A count of 0 also stands for an unknown one.
    Array = 7,
    /// These two have `count` fields. Fields reached through different types do not overlap.
    Struct = 8,
    Union = 9,
}

/// The encoding of a floating type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowFloatFormat {
    #[default]
    Binary16 = 0,
    Binary32 = 1,
    Binary64 = 2,
    X87Extended = 3,
    Binary128 = 4,
}

mirror!(FloatFormat => PorticoLowFloatFormat: Binary16 Binary32 Binary64 X87Extended Binary128);

/// A machine-level type. Arrays, structs and unions are aggregates, whose values live only in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowTypeInfo {
    pub kind: PorticoLowTypeKind,
    pub size: u64,
    /// As the ABI has it. What a typedef or declaration changes goes on the place, local or global.
    pub align: u32,
    /// The width of a bool, integer, float or pointer, without padding.
    pub bits: u32,
    pub is_signed: bool,
    pub format: PorticoLowFloatFormat,
    pub element: PorticoLowType,
    pub count: u64,
    /// A struct's or union's tag, for readers only; it may be empty and need not be unique.
    pub name: *const c_char,
    /// The alignment that the fields give, before any attribute on the record. ARM passes by this one.
    pub natural_align: u32,
    /// The last field is a flexible array member, rather than an array of length zero.
    pub has_flexible_array: bool,
}

/// Describes a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_type_info(
    module: *const PorticoModule,
    handle: PorticoLowType,
    info: *mut PorticoLowTypeInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowTypeKind as Kind;
        let (il, id) = (&module.il, module.node(handle)?);
        let Type { kind, size, align } = il[id];
        let base =
            PorticoLowTypeInfo { size, align, bits: il.scalar_bits(id).unwrap_or(0), ..Default::default() };
        let made_of = |kind, element, count| PorticoLowTypeInfo {
            kind,
            element: module.handle(element),
            count,
            ..base
        };
        Ok(match kind {
            TypeKind::Void => base,
            TypeKind::Bool => PorticoLowTypeInfo { kind: Kind::Bool, ..base },
            TypeKind::Int { signed, .. } => PorticoLowTypeInfo { kind: Kind::Int, is_signed: signed, ..base },
            TypeKind::Float(format) => {
                PorticoLowTypeInfo { kind: Kind::Float, format: format.into(), ..base }
            }
            TypeKind::Pointer => PorticoLowTypeInfo { kind: Kind::Pointer, ..base },
            TypeKind::Complex(part) => made_of(Kind::Complex, part, 2),
            TypeKind::Vector { element, count } => made_of(Kind::Vector, element, count.into()),
            TypeKind::Array { element, count } => made_of(Kind::Array, element, count),
            TypeKind::Record(record) => PorticoLowTypeInfo {
                kind: if il[record].is_union { Kind::Union } else { Kind::Struct },
                count: il[record].fields.len() as u64,
                name: module.name(il[record].name),
                natural_align: il[record].natural_align,
                has_flexible_array: il[record].has_flexible_array,
                ..base
            },
        })
    };
    unsafe { ask(module, info, describe) }
}

/// The size of a type without the tail padding in which C++ may put another object, and which a write to a
/// bit-field must not touch. It is 0 for an empty class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_type_data_size(
    module: *const PorticoModule,
    handle: PorticoLowType,
    size: *mut u64,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let ty = module.il[module.node(handle)?];
        Ok(if let TypeKind::Record(record) = ty.kind { module.il[record].data_size } else { ty.size })
    };
    unsafe { ask(module, size, describe) }
}

/// Where a member lies in its struct or union.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowPosition {
    /// For a bit-field, the offset of the unit that holds its first bit.
    pub offset: u64,
    pub is_bit_field: bool,
    /// Bits before the field in its first unit. They count from the least significant end on a little-endian
    /// target, and from the most significant on a big-endian one.
    pub bit_start: u32,
    pub bit_width: u32,
}

impl PorticoLowPosition {
    pub(super) fn new(offset: u64, bits: Option<BitField>) -> Self {
        let BitField { start, width } = bits.unwrap_or(BitField { start: 0, width: 0 });
        Self { offset, is_bit_field: bits.is_some(), bit_start: start, bit_width: width }
    }
}

/// A field of a struct or union.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowField {
    /// Empty for an unnamed field.
    pub name: *const c_char,
    /// For a bit-field, the declared type, which is also the type of its places.
    pub r#type: PorticoLowType,
    pub position: PorticoLowPosition,
    /// The class of a scalar field, if it has one.
    pub alias_class: PorticoLowAliasClass,
}

/// The field at `index`, in order of declaration. Unnamed and zero-width bit-fields count, as calling
/// conventions look at them. In C++, a table pointer and the bases that are neither virtual nor empty come first,
/// and a field may start in the tail padding of the one before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_type_field(
    module: *const PorticoModule,
    handle: PorticoLowType,
    index: usize,
    field: *mut PorticoLowField,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let (il, id) = (&module.il, module.node(handle)?);
        let TypeKind::Record(record) = il[id].kind else { return Err(PorticoStatus::NotApplicable) };
        let found = item(&il[il[record].fields], index)?;
        Ok(PorticoLowField {
            name: module.name(found.name),
            r#type: module.handle(found.ty),
            position: PorticoLowPosition::new(found.offset, found.bits),
            alias_class: module.optional(found.alias),
        })
    };
    unsafe { ask(module, field, describe) }
}

/// Accesses of two classes overlap only if one is the other or its ancestor. An access with no class
/// overlaps with everything.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowAliasClassInfo {
    /// Unique in the module, and the same in every module.
    pub name: *const c_char,
    pub parent: PorticoLowAliasClass,
}

/// Describes an aliasing class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_alias_class_info(
    module: *const PorticoModule,
    handle: PorticoLowAliasClass,
    info: *mut PorticoLowAliasClassInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let class = module.il[module.node(handle)?];
        Ok(PorticoLowAliasClassInfo { name: module.name(class.name), parent: module.optional(class.parent) })
    };
    unsafe { ask(module, info, describe) }
}

/// Whether a call may pass more arguments than there are parameters.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowArity {
    #[default]
    Fixed = 0,
    /// Calls may pass more arguments, already promoted.
    Variadic = 1,
    /// For a call, the parameters are the promoted types of its arguments, and the callee may turn out to be
    /// variadic. A declaration has no parameters. A definition is never unprototyped.
    Unprototyped = 2,
}

mirror! {
    Arity => PorticoLowArity:
    Fixed Variadic Unprototyped
}

/// A calling convention.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowConvention {
    /// The target's own.
    #[default]
    C = 0,
    /// `ms_abi` on x86-64.
    Microsoft = 1,
    /// `regparm(1)`, `regparm(2)` and `regparm(3)` on 32-bit x86.
    Regparm1 = 2,
    Regparm2 = 3,
    Regparm3 = 4,
    /// `stdcall` on 32-bit x86.
    Stdcall = 5,
}

mirror!(CallingConvention => PorticoLowConvention: C Microsoft Regparm1 Regparm2 Regparm3 Stdcall);

/// How a function is called. Each call has its own, which need not be that of its callee's declaration.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowSignatureInfo {
    pub result: PorticoLowType,
    pub parameter_count: usize,
    pub arity: PorticoLowArity,
    pub convention: PorticoLowConvention,
}

/// Describes a signature.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_signature_info(
    module: *const PorticoModule,
    handle: PorticoLowSignature,
    info: *mut PorticoLowSignatureInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let signature = module.il[module.node(handle)?];
        Ok(PorticoLowSignatureInfo {
            result: module.handle(signature.result),
            parameter_count: signature.parameters.len(),
            arity: signature.arity.into(),
            convention: signature.convention.into(),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// The type of the parameter at `index`: never an array. A transparent union appears as its first member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_signature_parameter(
    module: *const PorticoModule,
    handle: PorticoLowSignature,
    index: usize,
    parameter: *mut PorticoLowType,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let il = &module.il;
        Ok(module.handle(item(&il[il[module.node(handle)?].parameters], index)?))
    };
    unsafe { ask(module, parameter, describe) }
}

/// The type of the C++ object that the callee builds at the address in its first parameter, or an absent handle.
/// That address travels as that of a large structure result would, and the signature's own result is void.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_signature_result_object(
    module: *const PorticoModule,
    handle: PorticoLowSignature,
    object: *mut PorticoLowType,
) -> PorticoStatus {
    let describe =
        |module: &PorticoModule| Ok(module.optional(module.il[module.node(handle)?].result_object));
    unsafe { ask(module, object, describe) }
}
