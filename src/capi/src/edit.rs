//! Changing a unit, and printing it as source.

use std::ffi::c_char;

use portico_frontend::{Anchor, Edit, Inserted, Side, SourceOptions};
use portico_il::Entity;

use crate::boundary::{Outcome, PorticoStatus, answer, string_argument};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, update};

/// Where `portico_insert` puts its text.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoInsertion {
    /// Before a statement or a declaration, or before the declaration that defines a function.
    Before = 0,
    After = 1,
    /// First in a function's body, a block, a namespace, a linkage specification or the unit.
    AtStart = 2,
    AtEnd = 3,
}

/// Choices for `portico_emit_source`, to be combined with `|`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoSourceFlag {
    /// Writes the `#include`s of system headers in place of their contents, as `--keep-includes` does.
    KeepIncludes = 1,
    /// Ends with the definitions of macros, as `-g3` does.
    Macros = 2,
}

impl PorticoUnit {
    /// Stores the first node that was added, if there is one and the host wants it.
    unsafe fn edit(
        &mut self,
        edit: Edit,
        text: *const c_char,
        added: *mut PorticoNode,
        error: *mut *const c_char,
    ) -> Outcome {
        let outcome = self.parsed.edit(&mut self.reader, edit, unsafe { string_argument(text) }?);
        self.index.catch_up(&self.parsed.unit);
        self.lowered = None;
        let first = match outcome {
            Ok(None) => None,
            Ok(Some(Inserted::Expr(expr))) => Some(Node::Expr(expr)),
            Ok(Some(Inserted::Statements(items))) => items.first().copied().map(Node::Stmt),
            Ok(Some(Inserted::Declarations(items))) => items.first().copied().map(Node::Declaration),
            Err(message) => {
                _ = unsafe { answer(error, || Ok(self.string(message))) };
                return Err(PorticoStatus::SourceErrors);
            }
        };
        _ = unsafe { answer(added, || Ok(first.map(|node| self.node(node)).unwrap_or_default())) };
        Ok(())
    }
}

/// Gives an entity or a label another name, in all its declarations and uses. `entity` may also be one of its
/// declarators. A function or variable with linkage is then linked by the new name.
///
/// Every edit is either carried out whole or refused. A refusal gives `PORTICO_STATUS_SOURCE_ERRORS` and, if
/// `error` is not null, a message there that belongs to the unit. Handles stay valid, and the verifier checks
/// the unit before it is next lowered or printed. A module that was lowered earlier does not change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_rename(
    unit: *mut PorticoUnit,
    entity: PorticoNode,
    name: *const c_char,
    error: *mut *const c_char,
) -> PorticoStatus {
    let rename = |unit: &mut PorticoUnit| {
        let edit = match unit.node_of(entity)? {
            Node::Entity(entity) => Edit::Rename(entity),
            Node::Decl(id) => Edit::Rename(unit.il()[id].entity),
            Node::Label(id) => Edit::RenameLabel(id),
            _ => return Err(PorticoStatus::WrongKind),
        };
        unsafe { unit.edit(edit, name, std::ptr::null_mut(), error) }
    };
    unsafe { update(unit, &mut (), rename) }
}

/// Reads `text` as an expression where `expr` stands, and puts it in its place. It must have the same type, or
/// both must be arithmetic, and then a cast is added; where an lvalue is needed it must be one. `expr` becomes
/// parentheses around the new expression, which `added` receives unless it is null. See `portico_rename` for errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_replace_expression(
    unit: *mut PorticoUnit,
    expr: PorticoNode,
    text: *const c_char,
    added: *mut PorticoNode,
    error: *mut *const c_char,
) -> PorticoStatus {
    let replace = |unit: &mut PorticoUnit| match unit.node_of(expr)? {
        Node::Expr(id) => unsafe { unit.edit(Edit::Replace(id), text, added, error) },
        _ => Err(PorticoStatus::WrongKind),
    };
    unsafe { update(unit, &mut (), replace) }
}

/// Reads `text` as any number of statements, or outside functions as declarations, and inserts them. `place` is
/// a `PorticoInsertion`, and `anchor` a statement, a declaration, a function or the unit's root. The text sees
/// the names that are declared before that place, and the macros of the end of the unit. Unless it is null,
/// `added` receives the first new node. See `portico_rename` for errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_insert(
    unit: *mut PorticoUnit,
    anchor: PorticoNode,
    place: u32,
    text: *const c_char,
    added: *mut PorticoNode,
    error: *mut *const c_char,
) -> PorticoStatus {
    let insert = |unit: &mut PorticoUnit| {
        let anchor = match unit.node_of(anchor)? {
            Node::Unit => Anchor::Unit,
            Node::Entity(Entity::Function(id)) => Anchor::Function(id),
            Node::Declaration(id) => Anchor::Declaration(id),
            Node::Stmt(id) => Anchor::Stmt(id),
            _ => return Err(PorticoStatus::WrongKind),
        };
        use PorticoInsertion::*;
        let sides =
            [(Before, Side::Before), (After, Side::After), (AtStart, Side::Start), (AtEnd, Side::End)];
        let (_, side) =
            sides.into_iter().find(|&(known, _)| known as u32 == place).ok_or(PorticoStatus::OutOfRange)?;
        unsafe { unit.edit(Edit::Insert(anchor, side), text, added, error) }
    };
    unsafe { update(unit, &mut (), insert) }
}

/// Prints the unit as C or C++ source, as `--emit=source` does. `flags` are `PorticoSourceFlag`s. The text belongs
/// to the unit, and has `*length` bytes and then a NUL. Without `PORTICO_SOURCE_FLAG_KEEP_INCLUDES`, a C++ unit
/// that has system headers must have been read with `-fno-defer-bodies`.
///
/// A unit with errors gives `PORTICO_STATUS_SOURCE_ERRORS`. What cannot be printed gives
/// `PORTICO_STATUS_GENERATION_FAILED`, and becomes an error of the unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_emit_source(
    unit: *mut PorticoUnit,
    flags: u32,
    text: *mut *const c_char,
    length: *mut usize,
) -> PorticoStatus {
    let emit = |unit: &mut PorticoUnit| {
        let (includes, macros) = (PorticoSourceFlag::KeepIncludes as u32, PorticoSourceFlag::Macros as u32);
        if length.is_null() {
            return Err(PorticoStatus::NullPointer);
        } else if flags & !(includes | macros) != 0 {
            return Err(PorticoStatus::OutOfRange);
        } else if unit.il().compilation.diagnostics.error_count() > 0 {
            return Err(PorticoStatus::SourceErrors);
        }
        let options =
            SourceOptions { keeps_includes: flags & includes != 0, defines_macros: flags & macros != 0 };
        let mut source =
            unit.parsed.source_text(&unit.reader, options).ok_or(PorticoStatus::GenerationFailed)?;
        unsafe { length.write(source.len()) };
        source.push(0);
        Ok(unit.arrays.keep_bytes(source).cast())
    };
    unsafe { update(unit, text, emit) }
}
