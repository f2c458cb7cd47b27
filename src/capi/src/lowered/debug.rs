//! Locations, and types as a debugger is told them.

use std::ffi::c_char;

use portico_lowered::*;

use super::handles::*;
use super::types::PorticoLowPosition;
use super::{PorticoModule, ask, item};
use crate::boundary::PorticoStatus;

/// A place in the source. Counts start at 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLocationInfo {
    /// The file's name as the compiler was given it. Equal names are the same pointer.
    pub file: *const c_char,
    pub line: u32,
    pub column: u32,
}

/// The location at `index`, for a back end that wants them all in advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_module_location(
    module: *const PorticoModule,
    index: usize,
    location: *mut PorticoLowLocation,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| module.nth(index);
    unsafe { ask(module, location, describe) }
}

/// Describes a location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_location_info(
    module: *const PorticoModule,
    handle: PorticoLowLocation,
    info: *mut PorticoLowLocationInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let Location { file, line, column } = module.il[module.node(handle)?];
        Ok(PorticoLowLocationInfo { file: module.name(file), line, column })
    };
    unsafe { ask(module, info, describe) }
}

/// The kinds of debug type. Each comment names the fields of `PorticoLowDebugTypeInfo` that it uses. An absent
/// `inner` is `void`. Cycles pass through a struct or union.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowDebugKind {
    /// `name`, `encoding` and `size`.
    #[default]
    Base = 0,
    /// To `inner`.
    Pointer = 1,
    /// `inner` with `qualifier`.
    Qualified = 2,
    /// `name` for `inner`.
    Typedef = 3,
    /// Of `inner`. With `is_complete`, there are `count` elements, or as many as `count_local` holds.
    Array = 4,
    /// `count` lanes of `inner`.
    Vector = 5,
    /// These two have `name`, which may be empty, and with `is_complete`, `size` and `count` members.
    Struct = 6,
    Union = 7,
    /// It has `name`, and with `is_complete`, the underlying type `inner`, `size` and `count` enumerators.
    Enum = 8,
    /// It returns `inner`, and has `count` parameters, `is_variadic` and `is_prototyped`.
    Function = 9,
    /// These two refer to `inner`.
    Reference = 10,
    RvalueReference = 11,
    /// Of `size`, to a member of type `inner`. Its scope is the member's class.
    MemberPointer = 12,
    /// `std::nullptr_t`.
    Null = 13,
    /// These two are no types, but scopes of them. `name` may be empty.
    Namespace = 14,
    InlineNamespace = 15,
}

/// How a debugger reads a base type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowEncoding {
    #[default]
    Bool = 0,
    Signed = 1,
    Unsigned = 2,
    SignedChar = 3,
    UnsignedChar = 4,
    Float = 5,
    ComplexFloat = 6,
    ComplexInt = 7,
    /// A code unit of UTF-16 or UTF-32.
    Unicode = 8,
}

mirror! {
    Encoding => PorticoLowEncoding:
    Bool Signed Unsigned SignedChar UnsignedChar Float ComplexFloat ComplexInt Unicode
}

/// A qualifier of a debug type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowQualifier {
    #[default]
    Const = 0,
    Volatile = 1,
    Restrict = 2,
    Atomic = 3,
}

mirror! {
    Qualifier => PorticoLowQualifier:
    Const Volatile Restrict Atomic
}

/// A type as the source has it. There are some only when the options ask for debug information.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowDebugTypeInfo {
    pub kind: PorticoLowDebugKind,
    pub name: *const c_char,
    pub location: PorticoLowLocation,
    pub inner: PorticoLowDebugType,
    /// 0 where it is not constant.
    pub size: u64,
    pub count: u64,
    pub count_local: PorticoLowLocal,
    pub encoding: PorticoLowEncoding,
    pub qualifier: PorticoLowQualifier,
    pub is_complete: bool,
    pub is_variadic: bool,
    pub is_prototyped: bool,
}

/// Describes a debug type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_info(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    info: *mut PorticoLowDebugTypeInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowDebugKind as Kind;
        let mut it = PorticoLowDebugTypeInfo::default();
        match module.il[module.node(handle)?] {
            DebugType::Base { name, encoding, size } => {
                (it.kind, it.name, it.encoding, it.size) =
                    (Kind::Base, module.name(name), encoding.into(), size)
            }
            DebugType::Reference { to, is_rvalue } => {
                it.kind = if is_rvalue { Kind::RvalueReference } else { Kind::Reference };
                it.inner = module.optional(to);
            }
            DebugType::MemberPointer { member, size, .. } => {
                (it.kind, it.inner, it.size) = (Kind::MemberPointer, module.optional(member), size)
            }
            DebugType::Null => it.kind = Kind::Null,
            DebugType::Namespace { name, is_inline, .. } => {
                it.kind = if is_inline { Kind::InlineNamespace } else { Kind::Namespace };
                it.name = module.name(name);
            }
            DebugType::Pointer(inner) => (it.kind, it.inner) = (Kind::Pointer, module.optional(inner)),
            DebugType::Qualified(qualifier, inner) => {
                (it.kind, it.qualifier, it.inner) =
                    (Kind::Qualified, qualifier.into(), module.optional(inner))
            }
            DebugType::Typedef { name, ty, location, .. } => {
                (it.kind, it.name) = (Kind::Typedef, module.name(name));
                (it.inner, it.location) = (module.optional(ty), module.optional(location));
            }
            DebugType::Array { element, count, size } => {
                (it.kind, it.inner, it.size) = (Kind::Array, module.handle(element), size);
                match count {
                    DebugCount::Unknown => {}
                    DebugCount::Fixed(count) => (it.is_complete, it.count) = (true, count),
                    DebugCount::Variable(local) => {
                        (it.is_complete, it.count_local) = (true, module.handle(local))
                    }
                }
            }
            DebugType::Vector { element, count, size } => {
                (it.kind, it.inner, it.count, it.size) =
                    (Kind::Vector, module.handle(element), count.into(), size)
            }
            DebugType::Record { name, is_union, size, members, location, .. } => {
                it.kind = if is_union { Kind::Union } else { Kind::Struct };
                (it.name, it.size, it.location) = (module.name(name), size, module.optional(location));
                (it.is_complete, it.count) = (members.is_some(), members.unwrap_or_default().len() as u64);
            }
            DebugType::Enum { name, underlying, size, enumerators, location, .. } => {
                (it.kind, it.name, it.location) = (Kind::Enum, module.name(name), module.optional(location));
                (it.is_complete, it.inner) = (underlying.is_some(), module.optional(underlying));
                (it.size, it.count) = (size, enumerators.len() as u64);
            }
            DebugType::Function { result, parameters, is_variadic, is_prototyped } => {
                (it.kind, it.inner, it.count) =
                    (Kind::Function, module.optional(result), parameters.len() as u64);
                (it.is_variadic, it.is_prototyped) = (is_variadic, is_prototyped);
            }
        }
        Ok(it)
    };
    unsafe { ask(module, info, describe) }
}

/// A member of a debug type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowDebugMember {
    /// Empty for an unnamed member.
    pub name: *const c_char,
    pub r#type: PorticoLowDebugType,
    pub position: PorticoLowPosition,
    pub location: PorticoLowLocation,
}

/// The member at `index` of a struct or union. In C++, see `portico_low_debug_type_member_kind` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_member(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    member: *mut PorticoLowDebugMember,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let DebugType::Record { members: Some(members), .. } = module.il[module.node(handle)?] else {
            return Err(PorticoStatus::NotApplicable);
        };
        let found = item(&module.il[members], index)?;
        Ok(PorticoLowDebugMember {
            name: module.name(found.name),
            r#type: module.handle(found.ty),
            position: PorticoLowPosition::new(found.offset, found.bits),
            location: module.optional(found.location),
        })
    };
    unsafe { ask(module, member, describe) }
}

/// An enumerator, whose value is `high * 2^64 + low`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowEnumerator {
    pub name: *const c_char,
    pub low: u64,
    pub high: i64,
}

/// The enumerator at `index` of an enum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_enumerator(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    enumerator: *mut PorticoLowEnumerator,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let DebugType::Enum { enumerators, .. } = module.il[module.node(handle)?] else {
            return Err(PorticoStatus::NotApplicable);
        };
        let Enumerator { name, value } = item(&module.il[enumerators], index)?;
        Ok(PorticoLowEnumerator { name: module.name(name), low: value as u64, high: (value >> 64) as i64 })
    };
    unsafe { ask(module, enumerator, describe) }
}

/// The type of the parameter at `index` of a function type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_debug_type_parameter(
    module: *const PorticoModule,
    handle: PorticoLowDebugType,
    index: usize,
    parameter: *mut PorticoLowDebugType,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| match module.il[module.node(handle)?] {
        DebugType::Function { parameters, .. } => Ok(module.handle(item(&module.il[parameters], index)?)),
        _ => Err(PorticoStatus::NotApplicable),
    };
    unsafe { ask(module, parameter, describe) }
}
