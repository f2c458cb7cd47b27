//! Places, and the locals and labels of functions.

use std::ffi::c_char;

use portico_lowered::*;

use super::handles::*;
use super::{PorticoModule, ask};
use crate::boundary::PorticoStatus;

/// The ways to name an object.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoLowPlaceKind {
    /// `local`. The place's type may differ from the local's, which reinterprets its storage.
    #[default]
    Local = 0,
    /// `global`, likewise.
    Global = 1,
    /// The object at the address `operand`.
    Deref = 2,
    /// The field of `base` whose index is `field`.
    Field = 3,
    /// Element `operand`, an integer of any type, of `base`: an array, a vector or a complex number.
    Element = 4,
    /// The global register variable in `register_name`. It has no address.
    Register = 5,
}

/// An object and the way to access it. Only the properties of the outermost place count for an access.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowPlaceInfo {
    pub kind: PorticoLowPlaceKind,
    pub r#type: PorticoLowType,
    /// What the address is known to have, which may be less than the type's. For a bit-field, that of the
    /// record that holds it.
    pub align: u32,
    pub is_volatile: bool,
    /// Without one, the access overlaps with everything. A back end may refine it by the path of fields.
    pub alias_class: PorticoLowAliasClass,
    pub local: PorticoLowLocal,
    pub global: PorticoLowGlobal,
    pub base: PorticoLowPlace,
    pub operand: PorticoLowExpr,
    pub field: u32,
    pub register_name: *const c_char,
}

/// Describes a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_place_info(
    module: *const PorticoModule,
    handle: PorticoLowPlace,
    info: *mut PorticoLowPlaceInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        use PorticoLowPlaceKind as Kind;
        let place = module.il[module.node(handle)?];
        let mut it = PorticoLowPlaceInfo {
            r#type: module.handle(place.ty),
            align: place.align,
            is_volatile: place.is_volatile,
            alias_class: module.optional(place.alias),
            ..Default::default()
        };
        match place.kind {
            PlaceKind::Local(local) => (it.kind, it.local) = (Kind::Local, module.handle(local)),
            PlaceKind::Global(global) => (it.kind, it.global) = (Kind::Global, module.handle(global)),
            PlaceKind::Deref(pointer) => (it.kind, it.operand) = (Kind::Deref, module.handle(pointer)),
            PlaceKind::Field { base, index } => {
                (it.kind, it.base, it.field) = (Kind::Field, module.handle(base), index)
            }
            PlaceKind::Element { base, index } => {
                (it.kind, it.base, it.operand) = (Kind::Element, module.handle(base), module.handle(index))
            }
            PlaceKind::Register(name) => (it.kind, it.register_name) = (Kind::Register, module.name(name)),
        }
        Ok(it)
    };
    unsafe { ask(module, info, describe) }
}

/// A parameter or automatic variable. One that no block lists lives through the whole call.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLocalInfo {
    /// It may be empty and need not be unique.
    pub name: *const c_char,
    pub r#type: PorticoLowType,
    pub align: u32,
    /// These two are for parameters only.
    pub is_restrict: bool,
    pub is_non_null: bool,
    /// Absent unless a debugger is to see the local.
    pub debug_type: PorticoLowDebugType,
    pub location: PorticoLowLocation,
    /// The local holds the address of what `debug_type` describes: an array of variable length.
    pub is_indirect: bool,
}

/// Describes a local.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_local_info(
    module: *const PorticoModule,
    handle: PorticoLowLocal,
    info: *mut PorticoLowLocalInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let local = module.il[module.node(handle)?];
        Ok(PorticoLowLocalInfo {
            name: module.name(local.name),
            r#type: module.handle(local.ty),
            align: local.align,
            is_restrict: local.flags.contains(ParameterFlags::RESTRICT),
            is_non_null: local.flags.contains(ParameterFlags::NON_NULL),
            debug_type: module.optional(local.debug.map(|debug| debug.ty)),
            location: module.optional(local.debug.and_then(|debug| debug.location)),
            is_indirect: local.debug.is_some_and(|debug| debug.is_indirect),
        })
    };
    unsafe { ask(module, info, describe) }
}

/// A label.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLabelInfo {
    /// It may be empty and need not be unique.
    pub name: *const c_char,
    pub function: PorticoLowGlobal,
    /// Some expression or static data holds its address.
    pub is_address_taken: bool,
}

/// Describes a label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_low_label_info(
    module: *const PorticoModule,
    handle: PorticoLowLabel,
    info: *mut PorticoLowLabelInfo,
) -> PorticoStatus {
    let describe = |module: &PorticoModule| {
        let label = module.il[module.node(handle)?];
        Ok(PorticoLowLabelInfo {
            name: module.name(label.name),
            function: module.handle(label.function),
            is_address_taken: label.is_address_taken,
        })
    };
    unsafe { ask(module, info, describe) }
}
