//! The cross-reference.

use std::ffi::c_char;

use portico_base::Id;
use portico_xref::{Code, CrossReference, Reference, Subject, reference_at};

use crate::boundary::{PorticoStatus, string_argument};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoLocation, PorticoPos, PorticoUnit, ask};

/// What a reference does. Each number is the letter that `--emit=xref` writes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoReferenceKind {
    Definition = 68,
    Declaration = 100,
    Use = 85,
    Modification = 77,
    /// Used and modified in one operation.
    Change = 67,
    /// Its address is taken, or a reference is bound to it.
    Address = 65,
    FullInstantiation = 84,
    PartialInstantiation = 116,
    Other = 82,
    /// A name that means nothing.
    Error = 69,
}

/// One line of the cross-reference.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoReference {
    /// From 1. A template and its instances have one number, and so have the macros of one name.
    pub symbol: u32,
    pub kind: PorticoReferenceKind,
    pub name: *const c_char,
    /// The entity, label or macro. For a name that means nothing, the error entity.
    pub node: PorticoNode,
    /// The token, in the first expansion if it is in a macro.
    pub pos: PorticoPos,
    pub location: PorticoLocation,
    /// The name is in the text: the use is not implicit, nor made by `##`.
    pub is_written: bool,
}

pub(crate) struct References {
    xref: CrossReference,
    distinct: Vec<Reference>,
}

impl PorticoUnit {
    fn references(&self) -> &References {
        self.references.get_or_init(|| {
            let xref = CrossReference::new(self.il(), self.macros());
            References { distinct: xref.distinct(self.il()), xref }
        })
    }

    fn reference(&self, index: usize) -> Option<PorticoReference> {
        use PorticoReferenceKind as Kind;
        let References { xref, distinct } = self.references();
        let reference = distinct.get(index)?;
        Some(PorticoReference {
            symbol: reference.symbol.index() as u32 + 1,
            kind: match reference.code {
                Code::Definition => Kind::Definition,
                Code::Declaration => Kind::Declaration,
                Code::Use => Kind::Use,
                Code::Modification => Kind::Modification,
                Code::Change => Kind::Change,
                Code::Address => Kind::Address,
                Code::FullInstantiation => Kind::FullInstantiation,
                Code::PartialInstantiation => Kind::PartialInstantiation,
                Code::Other => Kind::Other,
                Code::Error => Kind::Error,
            },
            name: self.string(xref.name_of(reference, self.il())),
            node: self.node(match reference.subject {
                Subject::Entity(entity) => Node::Entity(entity),
                Subject::Label(id) => Node::Label(id),
                Subject::Macro(id) => Node::Macro(id),
                Subject::Unknown => Node::Entity(portico_il::Entity::Error),
            }),
            pos: self.pos(reference.pos),
            location: self.location(reference.place(self.il())),
            is_written: reference.is_spelled,
        })
    }
}

/// How many lines `--emit=xref` would write. The list is made when it is first asked for, and later edits of
/// the IL do not change it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_reference_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.references().distinct.len())) }
}

/// The reference at `index`. They are in the order in which the files were entered, and then of the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_reference(
    unit: *const PorticoUnit,
    index: usize,
    reference: *mut PorticoReference,
) -> PorticoStatus {
    unsafe { ask(unit, reference, |unit| unit.reference(index).ok_or(PorticoStatus::OutOfRange)) }
}

/// What is named by the token that covers this place, whose `file` is spelled as in a `PorticoLocation`. Where a
/// macro or a template gives the name several meanings, this is the first. With none, the status is
/// `PORTICO_STATUS_NOT_APPLICABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_reference_at(
    unit: *const PorticoUnit,
    file: *const c_char,
    line: u32,
    column: u32,
    reference: *mut PorticoReference,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let pos = unit.il().compilation.sources.find(unsafe { string_argument(file) }?, line, column);
        let index = pos.and_then(|pos| reference_at(&unit.references().distinct, unit.il(), pos));
        index.and_then(|index| unit.reference(index)).ok_or(PorticoStatus::NotApplicable)
    };
    unsafe { ask(unit, reference, find) }
}
