//! Declarations and their types.

use std::ffi::c_char;

use portico_base::Id;
use portico_il::{DeclId, Entity, TagKind, TypeId, Unit};

use crate::boundary::{Outcome, PorticoStatus};
use crate::unit::{PorticoHandle, PorticoPos, PorticoUnit, ask};

/// One declaration of one name. A name that is declared twice has two.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDecl {
    handle: PorticoHandle,
}

/// A type as it was written, with its typedef names and qualifiers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoType {
    handle: PorticoHandle,
}

/// What a declaration declares.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoDeclKind {
    /// The declaration was in error.
    Invalid,
    Variable,
    Function,
    Typedef,
    Struct,
    Union,
    Field,
    Enum,
    Enumerator,
}

/// What every declaration has.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoDeclInfo {
    pub kind: PorticoDeclKind,
    /// In UTF-8; "" for a tag without a name.
    pub name: *const c_char,
    /// Of the name, or of where it would stand.
    pub pos: PorticoPos,
    /// As this declaration alone gives it.
    pub declared_type: PorticoType,
    pub is_definition: bool,
}

/// In addressable units, which are bytes on all common machines.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoLayout {
    pub size: u64,
    pub alignment: u64,
}

pub(crate) fn at_file_scope(unit: &Unit) -> Vec<DeclId> {
    unit.decls
        .iter()
        .filter(|(_, decl)| decl.scope == unit.file_scope() && !decl.is_implicit)
        .map(|(id, _)| id)
        .collect()
}

impl PorticoUnit {
    fn type_of(&self, ty: PorticoType) -> Outcome<TypeId> {
        self.parsed.unit.types.id_from_bits(self.value_of(ty.handle)?).ok_or(PorticoStatus::InvalidHandle)
    }
}

/// How many declarations are at file scope, those of headers included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_decl_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.file_scope_decls.len())) }
}

/// The declaration at `index` among those at file scope, in source order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_decl(
    unit: *const PorticoUnit,
    index: usize,
    decl: *mut PorticoDecl,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let id = unit.file_scope_decls.get(index).ok_or(PorticoStatus::OutOfRange)?;
        Ok(PorticoDecl { handle: unit.handle(id.index() as u32) })
    };
    unsafe { ask(unit, decl, find) }
}

/// Describes a declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_decl_info(
    unit: *const PorticoUnit,
    decl: PorticoDecl,
    info: *mut PorticoDeclInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let il = &unit.parsed.unit;
        let decl = il
            .decls
            .as_slice()
            .get(unit.value_of(decl.handle)? as usize)
            .ok_or(PorticoStatus::InvalidHandle)?;
        Ok(PorticoDeclInfo {
            kind: match decl.entity {
                Entity::Error => PorticoDeclKind::Invalid,
                Entity::Variable(_) => PorticoDeclKind::Variable,
                Entity::Function(_) => PorticoDeclKind::Function,
                Entity::Typedef(_) => PorticoDeclKind::Typedef,
                Entity::Record(record) if il[record].kind == TagKind::Union => PorticoDeclKind::Union,
                Entity::Record(_) => PorticoDeclKind::Struct,
                Entity::Field(_) => PorticoDeclKind::Field,
                Entity::Enum(_) => PorticoDeclKind::Enum,
                Entity::Enumerator(_) => PorticoDeclKind::Enumerator,
                Entity::Namespace(_) | Entity::Template(_) | Entity::TemplateParameter(_) => {
                    return Err(PorticoStatus::CxxNotSupported);
                }
            },
            name: unit.string(decl.name.map_or(&[][..], |name| il.compilation.lexicon.bytes(name))),
            pos: unit.pos(decl.pos),
            declared_type: PorticoType { handle: unit.handle(decl.ty.bits()) },
            is_definition: decl.is_definition,
        })
    };
    unsafe { ask(unit, info, describe) }
}

/// A type in C's syntax, such as "int (*)[4]".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_spelling(
    unit: *const PorticoUnit,
    of: PorticoType,
    spelling: *mut *const c_char,
) -> PorticoStatus {
    unsafe { ask(unit, spelling, |unit| Ok(unit.string(unit.parsed.unit.type_text(unit.type_of(of)?)))) }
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
        let (il, ty) = (&unit.parsed.unit, unit.type_of(of)?);
        let is_object = il.is_complete(ty) && !il.types.kind(ty).is_function();
        let size = is_object
            .then(|| portico_layout::size_of(il, ty))
            .flatten()
            .ok_or(PorticoStatus::NotApplicable)?;
        Ok(PorticoLayout { size, alignment: portico_layout::align_of(il, ty).into() })
    };
    unsafe { ask(unit, layout, measure) }
}
