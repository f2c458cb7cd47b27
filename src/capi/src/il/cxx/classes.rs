//! Where the parts of a class lie, its virtual table, and what kind of member a function is.

use portico_il::*;
use portico_layout::{Adjustment, Entry, VirtualTables, class_layout, virtual_base_offset};

use super::is_laid_out;
use crate::boundary::{Outcome, PorticoStatus};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, ask};

/// What the name of a function says that it is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoFunctionKind {
    Ordinary = 0,
    /// The types of these two have a void result.
    Constructor = 1,
    Destructor = 2,
    Conversion = 3,
    Operator = 4,
    LiteralOperator = 5,
    DeductionGuide = 6,
}

/// What C++ adds to a function, beyond its flags.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoFunctionInfo {
    pub kind: PorticoFunctionKind,
    /// Whether it is virtual, in a class that is laid out.
    pub has_slot: bool,
    /// Where a call finds it, in pointers from the one that an object of its own class starts with. The slot after a
    /// destructor's holds the one that also frees the object.
    pub slot: usize,
}

/// Describes a function entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_function_info(
    unit: *const PorticoUnit,
    function: PorticoNode,
    info: *mut PorticoFunctionInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        use PorticoFunctionKind as K;
        let Node::Entity(entity @ Entity::Function(id)) = unit.node_of(function)? else {
            return Err(PorticoStatus::WrongKind);
        };
        let il = unit.il();
        let is_placed = il[id].properties.is(Marks::VIRTUAL)
            && il.owner_of(entity).is_some_and(|class| is_laid_out(il, class));
        let slot = is_placed.then(|| VirtualTables::new(il).slot(id)).flatten();
        let kind = match il.function_kind(id) {
            FunctionKind::Ordinary => K::Ordinary,
            FunctionKind::Constructor => K::Constructor,
            FunctionKind::Destructor => K::Destructor,
            FunctionKind::Conversion => K::Conversion,
            FunctionKind::Operator(_) => K::Operator,
            FunctionKind::Literal(_) => K::LiteralOperator,
            FunctionKind::Guide => K::DeductionGuide,
        };
        Ok(PorticoFunctionInfo { kind, has_slot: slot.is_some(), slot: slot.unwrap_or(0) })
    };
    unsafe { ask(unit, info, describe) }
}

/// What the layout of a C++ class has, beyond a size and an alignment.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoClassLayout {
    /// As a base: without its virtual bases, and without tail padding that others may use.
    pub base_size: u64,
    pub base_alignment: u64,
    /// As a whole object, without that padding: what a trivial assignment copies.
    pub data_size: u64,
    /// The entries of its virtual tables. If there are any, it starts with a pointer into them.
    pub table_entry_count: usize,
}

/// The kinds of entry in a virtual table.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoTableEntryKind {
    /// No call goes through it.
    #[default]
    Unused = 0,
    /// `offset`: for a virtual call, to a virtual base, or to the top of the object.
    Offset = 1,
    /// Of the class `entity`.
    TypeInfo = 2,
    /// `entity`, which may be pure or deleted, through a thunk if there is anything to adjust.
    Function = 3,
    /// Likewise, the variant of a destructor that frees the object.
    DeletingDestructor = 4,
}

/// What a thunk adds to a pointer: `fixed`, and what the object's table holds at `table_offset`, unless that is 0.
/// `fixed` is added to `this` first, and to a result last.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoAdjustment {
    pub fixed: i64,
    pub table_offset: i64,
}

/// One pointer-sized entry of the virtual tables of a class (Itanium C++ ABI 2.5).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoTableEntry {
    pub kind: PorticoTableEntryKind,
    /// For `TYPE_INFO`, the offset in the object of the table pointer that points just past this entry.
    pub offset: i64,
    pub entity: PorticoNode,
    pub this_adjustment: PorticoAdjustment,
    pub result_adjustment: PorticoAdjustment,
}

impl PorticoUnit {
    fn laid_out_class(&self, class: PorticoNode) -> Outcome<RecordId> {
        let Node::Entity(Entity::Record(id)) = self.node_of(class)? else {
            return Err(PorticoStatus::WrongKind);
        };
        let il = self.il();
        if il[id].class.is_some() && is_laid_out(il, id) { Ok(id) } else { Err(PorticoStatus::NotApplicable) }
    }

    fn table_entries(&self, class: RecordId) -> Vec<PorticoTableEntry> {
        use PorticoTableEntryKind as K;
        if !class_layout(self.il(), class).is_dynamic {
            return Vec::new();
        }
        let group = VirtualTables::new(self.il()).group(class, 0);
        let adjustment =
            |it: Adjustment| PorticoAdjustment { fixed: it.fixed, table_offset: it.from_table.unwrap_or(0) };
        let blank = PorticoTableEntry::default();
        let export = |&entry: &Entry| match entry {
            Entry::Unused => blank,
            Entry::Offset(offset) => PorticoTableEntry { kind: K::Offset, offset, ..blank },
            Entry::TypeInfo(id) => PorticoTableEntry {
                kind: K::TypeInfo,
                entity: self.node(Node::Entity(Entity::Record(id))),
                ..blank
            },
            Entry::Function { function, is_deleting, thunk } => PorticoTableEntry {
                kind: if is_deleting { K::DeletingDestructor } else { K::Function },
                offset: 0,
                entity: self.node(Node::Entity(Entity::Function(function))),
                this_adjustment: adjustment(thunk.this),
                result_adjustment: adjustment(thunk.result),
            },
        };
        let mut entries: Vec<_> = group.entries.iter().map(export).collect();
        group.address_points.iter().for_each(|(&offset, &next)| entries[next - 1].offset = offset as i64);
        entries
    }

    /// How many entries there are, and the one at `index`.
    fn table_entry(&self, class: RecordId, index: usize) -> (usize, Option<PorticoTableEntry>) {
        self.arrays.tables.item(class, || self.table_entries(class), index)
    }
}

/// The layout of a class entity. `PORTICO_STATUS_NOT_APPLICABLE` unless it is of C++, complete and no pattern.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_class_layout(
    unit: *const PorticoUnit,
    of: PorticoNode,
    layout: *mut PorticoClassLayout,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let id = unit.laid_out_class(of)?;
        let layout = class_layout(unit.il(), id);
        Ok(PorticoClassLayout {
            base_size: layout.base_size,
            base_alignment: layout.base_align.into(),
            data_size: layout.data_size,
            table_entry_count: unit.table_entry(id, 0).0,
        })
    };
    unsafe { ask(unit, layout, describe) }
}

/// The entry at `index` of the symbol `PORTICO_SYMBOL_VIRTUAL_TABLE` of a class: its primary table, then the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_class_table_entry(
    unit: *const PorticoUnit,
    of: PorticoNode,
    index: usize,
    entry: *mut PorticoTableEntry,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        unit.table_entry(unit.laid_out_class(of)?, index).1.ok_or(PorticoStatus::OutOfRange)
    };
    unsafe { ask(unit, entry, find) }
}

/// Where a base lies in a class entity. `base` is one of its BASE nodes, or one of its VIRTUAL_BASE classes. The
/// offset of a virtual base holds only in a complete object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_class_base_offset(
    unit: *const PorticoUnit,
    of: PorticoNode,
    base: PorticoNode,
    offset: *mut u64,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let (il, class) = (unit.il(), unit.laid_out_class(of)?);
        match unit.node_of(base)? {
            Node::Base(owner, at) => {
                class_layout(il, class).base_offsets.get(at).copied().filter(|_| owner == class)
            }
            Node::Entity(Entity::Record(base)) => virtual_base_offset(il, class, base),
            _ => return Err(PorticoStatus::WrongKind),
        }
        .ok_or(PorticoStatus::NotApplicable)
    };
    unsafe { ask(unit, offset, find) }
}
