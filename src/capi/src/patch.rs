//! Editing the text of source files at the places of nodes.

use std::ffi::c_char;

use portico_base::{Feature, Span};
use portico_il::{ExprId, Syntax, Unit};
use portico_patch::{Files, Patch, Shelf, first_token};

use crate::boundary::{Outcome, PorticoStatus, answer, c_string, guarded, string_argument};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, ask};

/// Edits to source text, from any number of units. It does not depend on them, and they do not change.
#[derive(Default)]
pub struct PorticoPatch {
    patch: Patch,
    shelf: Shelf,
    /// The last diff or message, with a NUL after it.
    text: Vec<u8>,
}

/// What `portico_patch_edit` does with a node's text.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoPatchAction {
    Replace = 0,
    InsertBefore = 1,
    InsertAfter = 2,
    /// The text is not used, and may be null.
    Delete = 3,
}

impl PorticoPatch {
    fn keep(&mut self, mut text: Vec<u8>) -> *const c_char {
        text.push(0);
        self.text = text;
        self.text.as_ptr().cast()
    }

    unsafe fn settle<T>(&mut self, outcome: Result<T, String>, error: *mut *const c_char) -> Outcome<T> {
        outcome.map_err(|message| {
            _ = unsafe { answer(error, || Ok(self.keep(c_string(message.as_bytes()).into_bytes()))) };
            PorticoStatus::PatchRefused
        })
    }
}

/// `None` for an expression of C++ that was not written.
fn written_span(unit: &Unit, expr: ExprId, own: Span) -> Option<Span> {
    if !unit.compilation.dialect.has(Feature::Cxx) {
        return Some(own);
    }
    if let Some(written) = unit.written_form(expr) {
        return Some(Span::new(first_token(unit, written), unit[unit[written].meaning].last));
    }
    // A function's name is a node of its own only once its use has chosen it.
    let names_it = |syntax| matches!(syntax, Syntax::Name(name) if unit[name].last().is_some_and(|it| it.pos == own.first));
    unit.called_function(expr)?;
    let (written, _) = unit.written_exprs.iter().find(|(_, written)| names_it(written.syntax))?;
    Some(Span::new(unit[written].pos, unit[unit[written].meaning].last))
}

/// Makes an empty patch. The caller frees `*patch` with `portico_patch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_patch_create(patch: *mut *mut PorticoPatch) -> PorticoStatus {
    guarded(|| unsafe { answer(patch, || Ok(Box::into_raw(Box::default()))) })
}

/// Adds an edit at the text of `node`, from its first token to its last; that of an entity is its name in one
/// declaration. `action` is a `PorticoPatchAction`. `text` is UTF-8, is not checked, and gets the file's line ends.
/// An edit that is in the patch already is not made twice, and insertions at one place keep their order.
///
/// The node may be a whole macro invocation, or lie in one argument. Any other part of an expansion, a node in a
/// system header or without text, and an edit that overlaps an earlier one give `PORTICO_STATUS_PATCH_REFUSED`.
/// The patch is then as it was, and unless `error` is null, `*error` is a message that lasts until its next use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_patch_edit(
    patch: *mut PorticoPatch,
    unit: *const PorticoUnit,
    node: PorticoNode,
    action: u32,
    text: *const c_char,
    error: *mut *const c_char,
) -> PorticoStatus {
    use PorticoPatchAction::*;
    let edit = |unit: &PorticoUnit| {
        let patch = unsafe { patch.as_mut() }.ok_or(PorticoStatus::NullPointer)?;
        let mut actions = [Replace, InsertBefore, InsertAfter, Delete].into_iter();
        let action = actions.find(|&known| known as u32 == action).ok_or(PorticoStatus::OutOfRange)?;
        let text = if matches!(action, Delete) { &[] } else { unsafe { string_argument(text) }? };
        let node = unit.node_of(node)?;
        let (_, mut span) = unit.place_of(node);
        if let Node::Expr(expr) = node {
            span = written_span(unit.il(), expr, span).unwrap_or_default();
        }
        let files =
            Files::new(&unit.il().compilation, unit.options.frontend.preprocessor.charset, &patch.shelf);
        let outcome = files.written_range(span).and_then(|(first, last)| {
            let range = first.file.range(first.token, last);
            let range = match action {
                Replace | Delete => range,
                InsertBefore => range.start..range.start,
                InsertAfter => range.end..range.end,
            };
            patch.patch.add(&first.file, range, text)
        });
        unsafe { patch.settle(outcome, error) }
    };
    unsafe { ask(unit, &mut (), edit) }
}

/// A unified diff that `git apply` takes in the working directory. It has `*length` bytes and then a NUL, and
/// lasts until the patch is next used. Text that a file's encoding cannot hold is refused as in `portico_patch_edit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_patch_diff(
    patch: *mut PorticoPatch,
    text: *mut *const c_char,
    length: *mut usize,
    error: *mut *const c_char,
) -> PorticoStatus {
    let diff = || unsafe {
        let (patch, length) = patch.as_mut().zip(length.as_mut()).ok_or(PorticoStatus::NullPointer)?;
        let diff = patch.settle(patch.patch.diff(), error)?;
        *length = diff.len();
        Ok(patch.keep(diff))
    };
    guarded(|| unsafe { answer(text, diff) })
}

/// Changes all the files or none, keeping their line ends, encodings and permissions. If one is no longer as it
/// was parsed, or cannot be written, the patch is refused as in `portico_patch_edit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_patch_apply(
    patch: *mut PorticoPatch,
    error: *mut *const c_char,
) -> PorticoStatus {
    guarded(|| unsafe {
        let patch = patch.as_mut().ok_or(PorticoStatus::NullPointer)?;
        patch.settle(patch.patch.apply(), error)
    })
}

/// Frees a patch. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_patch_free(patch: *mut PorticoPatch) {
    if !patch.is_null() {
        drop(unsafe { Box::from_raw(patch) });
    }
}
