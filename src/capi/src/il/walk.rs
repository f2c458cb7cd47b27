//! Walking a tree without recursion, and listing the routines.

use std::ffi::c_void;

use portico_il::{Entity, ExprFlags};
use rustc_hash::FxHashSet;
use strum::FromRepr;

use super::kinds::PorticoNodeKind;
use super::{Node, PorticoNode, PorticoRole};
use crate::boundary::{Outcome, PorticoStatus};
use crate::unit::{PorticoUnit, ask};

/// Which form of each initialiser a walk goes through. The two share their subexpressions.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum PorticoView {
    /// Children alone.
    Written = 0,
    /// RESOLVED in place of INITIALIZER, so that every implicit conversion is met.
    Resolved = 1,
}

/// What a walk does after a callback.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum PorticoWalk {
    Continue = 0,
    /// Leaves out this node's children. It is still left.
    Skip = 1,
    /// Ends the walk at once, successfully.
    Stop = 2,
}

/// Where a walk is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoVisit {
    pub node: PorticoNode,
    pub kind: PorticoNodeKind,
    /// What the node is to its parent; `PORTICO_ROLE_CHILD` at the start.
    pub role: PorticoRole,
    /// At the start, the node itself.
    pub parent: PorticoNode,
    /// 0 at the start.
    pub depth: usize,
}

/// Returns a `PorticoWalk`. It may pass `unit` to any function that takes it as const, and must return
/// normally. `visit` lasts for the call.
pub type PorticoVisitor = Option<
    unsafe extern "C" fn(payload: *mut c_void, unit: *const PorticoUnit, visit: *const PorticoVisit) -> u32,
>;

struct Pending {
    node: Node,
    parent: Node,
    role: PorticoRole,
    depth: usize,
    is_entered: bool,
}

impl PorticoUnit {
    fn push_children(&self, parent: Node, depth: usize, view: PorticoView, stack: &mut Vec<Pending>) {
        let floor = stack.len();
        self.for_each_relative(parent, &mut |role, count, at| {
            // RESOLVED comes right after the INITIALIZER that it stands for.
            let replaces = role == PorticoRole::Resolved
                && view == PorticoView::Resolved
                && stack[floor..].last().is_some_and(|last| last.role == PorticoRole::Initializer);
            if replaces {
                stack.pop();
            }
            if replaces || role.is_child() {
                let child = |index| Pending { node: at(index), parent, role, depth, is_entered: false };
                stack.extend((0..count).map(child));
            }
        });
        stack[floor..].reverse();
    }

    fn walk(&self, start: Node, view: PorticoView, call: impl Fn(bool, &PorticoVisit) -> u32) -> Outcome {
        let role = PorticoRole::Child;
        let mut stack = vec![Pending { node: start, parent: start, role, depth: 0, is_entered: false }];
        let mut shared = FxHashSet::default();
        while let Some(pending @ Pending { node, parent, role, depth, is_entered }) = stack.pop() {
            let (handle, kind) = (self.node(node), self.node_kind(node));
            let next = call(
                is_entered,
                &PorticoVisit { node: handle, kind, role, parent: self.node(parent), depth },
            );
            let next = PorticoWalk::from_repr(next as usize).ok_or(PorticoStatus::OutOfRange)?;
            if next == PorticoWalk::Stop {
                break;
            } else if is_entered {
                continue;
            }
            stack.push(Pending { is_entered: true, ..pending });
            let is_repeated = matches!(node, Node::Expr(id)
                if self.il()[id].flags.contains(ExprFlags::SHARED) && !shared.insert(id));
            if next == PorticoWalk::Continue && !is_repeated {
                self.push_children(node, depth + 1, view, &mut stack);
            }
        }
        Ok(())
    }
}

/// Goes through `start` and all beneath it, in a `PorticoView`. `enter` is called before a node's children
/// and `leave` after them, on the calling thread; either may be null. The children of a SHARED expression
/// are visited only the first time. However deep the tree, the walk needs no more stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_walk(
    unit: *const PorticoUnit,
    start: PorticoNode,
    view: u32,
    enter: PorticoVisitor,
    leave: PorticoVisitor,
    payload: *mut c_void,
) -> PorticoStatus {
    let call = |is_leaving, visit: &PorticoVisit| {
        let visitor = if is_leaving { leave } else { enter };
        visitor.map_or(PorticoWalk::Continue as u32, |visitor| unsafe { visitor(payload, unit, visit) })
    };
    let walk = |unit: &PorticoUnit| {
        let view = PorticoView::from_repr(view as usize).ok_or(PorticoStatus::OutOfRange)?;
        unit.walk(unit.node_of(start)?, view, call)
    };
    unsafe { ask(unit, &mut (), walk) }
}

/// Iterates over the functions that the unit defines, in source order; in C++, patterns too, and then the instances
/// and implicit members that have a body. Start with `*cursor` at 0: each call
/// gives an entity and advances it, until `PORTICO_STATUS_OUT_OF_RANGE` says that none is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_next_routine(
    unit: *const PorticoUnit,
    cursor: *mut usize,
    function: *mut PorticoNode,
) -> PorticoStatus {
    let next = |unit: &PorticoUnit| {
        let cursor = unsafe { cursor.as_mut() }.ok_or(PorticoStatus::NullPointer)?;
        let &id = unit.index.routines.get(*cursor).ok_or(PorticoStatus::OutOfRange)?;
        *cursor += 1;
        Ok(unit.node(Node::Entity(Entity::Function(id))))
    };
    unsafe { ask(unit, function, next) }
}
