//! Handles to the nodes of a module, and their checking.

use portico_base::Id;
use portico_lowered::*;

use super::PorticoModule;
use crate::boundary::{Outcome, PorticoStatus};

/// What every handle into a module holds. Where there is no node, `owner` is 0. The nodes of each kind are
/// numbered from 0 by `index`, so a host can keep its own data about them in arrays.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowId {
    pub owner: u32,
    pub index: u32,
}

/// A machine-level type. Equal types have equal handles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowType {
    pub id: PorticoLowId,
}

/// How a function is called.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowSignature {
    pub id: PorticoLowId,
}

/// A class of accesses that may overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowAliasClass {
    pub id: PorticoLowId,
}

/// A function, variable or other symbol of the object file.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowGlobal {
    pub id: PorticoLowId,
}

/// A parameter or automatic variable of one function.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLocal {
    pub id: PorticoLowId,
}

/// A point in one function that can be jumped to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLabel {
    pub id: PorticoLowId,
}

/// An object, and the way to access it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowPlace {
    pub id: PorticoLowId,
}

/// An expression of the lowered IL.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowExpr {
    pub id: PorticoLowId,
}

/// A statement of the lowered IL.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowStmt {
    pub id: PorticoLowId,
}

/// A file, line and column.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowLocation {
    pub id: PorticoLowId,
}

/// A type as the source has it, for a debugger.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoLowDebugType {
    pub id: PorticoLowId,
}

pub(super) trait Handle: Default {
    type Node: Id;
    fn new(id: PorticoLowId) -> Self;
    fn id(self) -> PorticoLowId;
    fn count(il: &Module) -> usize;
}

macro_rules! handles {
    ($($handle:ident: $node:ident, $count:expr;)*) => {
        $(impl Handle for $handle {
            type Node = $node;

            fn new(id: PorticoLowId) -> Self {
                Self { id }
            }

            fn id(self) -> PorticoLowId {
                self.id
            }

            fn count(il: &Module) -> usize {
                let count: fn(&Module) -> usize = $count;
                count(il)
            }
        })*
    };
}

handles! {
    PorticoLowType: TypeId, |il| il.types().len();
    PorticoLowSignature: SignatureId, |il| il.signatures.len();
    PorticoLowAliasClass: AliasId, |il| il.alias_classes.len();
    PorticoLowGlobal: GlobalId, |il| il.globals.len();
    PorticoLowLocal: LocalId, |il| il.locals.len();
    PorticoLowLabel: LabelId, |il| il.labels.len();
    PorticoLowPlace: PlaceId, |il| il.places.len();
    PorticoLowExpr: ExprId, |il| il.exprs.len();
    PorticoLowStmt: StmtId, |il| il.stmts.len();
    PorticoLowLocation: LocationId, |il| il.locations.len();
    PorticoLowDebugType: DebugTypeId, |il| il.debug_types.len();
}

impl PorticoModule {
    pub(super) fn handle<H: Handle>(&self, node: H::Node) -> H {
        H::new(PorticoLowId { owner: self.owner.0, index: node.index() as u32 })
    }

    pub(super) fn optional<H: Handle>(&self, node: Option<H::Node>) -> H {
        node.map_or_else(H::default, |node| self.handle(node))
    }

    pub(super) fn nth<H: Handle>(&self, index: usize) -> Outcome<H> {
        let is_in_range = index < H::count(&self.il);
        is_in_range.then(|| self.handle(H::Node::from_index(index))).ok_or(PorticoStatus::OutOfRange)
    }

    pub(super) fn node<H: Handle>(&self, handle: H) -> Outcome<H::Node> {
        let PorticoLowId { owner, index } = handle.id();
        let is_ours = owner == self.owner.0 && (index as usize) < H::count(&self.il);
        is_ours.then(|| H::Node::from_index(index as usize)).ok_or(PorticoStatus::InvalidHandle)
    }
}
