//! Errors and warnings, ours and LLVM's, as values with a place in the source.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};

use inkwell::context::ContextRef;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{LLVMAttributeFunctionIndex, LLVMDiagnosticHandler, LLVMDiagnosticSeverity};
use inkwell::module::Module as LlvmModule;
use inkwell::values::AsValueRef;
use portico_base::{Compilation, DiagnosticKind, Id, Pos};
use portico_lowered::{Location, LocationId, Module};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub is_error: bool,
    pub text: String,
    /// Its file is one of the lowered module's names.
    pub location: Option<Location>,
}

pub type Messages = Vec<Message>;

impl Message {
    pub(crate) fn error(text: String, location: Option<Location>) -> Self {
        Self { is_error: true, text, location }
    }

    /// What LLVM said to a host's own handler about the IR made from `module`. `cookie` is the `srcloc` of the
    /// call in question, or 0.
    ///
    /// # Safety
    /// `info` is alive.
    pub unsafe fn from_llvm(module: &Module, info: LLVMDiagnosticInfoRef, cookie: u64) -> Option<Self> {
        let (is_error, text) = unsafe { describe(info) }?;
        let (text, own_cookie) = split_cookie(&text, &mut Vec::new());
        Some(Self { is_error, text, location: locate(module, own_cookie.or(Some(cookie))) })
    }

    /// Adds this to the diagnostics of the compilation that `module` came from, as one of the two kinds.
    pub fn report(
        &self,
        module: &Module,
        into: &mut Compilation,
        [error, warning]: [&'static DiagnosticKind; 2],
    ) {
        let find =
            |Location { file, line, column }| into.sources.find(module.names.bytes(file), line, column);
        let pos = self.location.and_then(find).unwrap_or(Pos::NONE);
        into.report(if self.is_error { error } else { warning }, pos, &[&self.text]);
    }
}

/// LLVM's C API gives a diagnostic only as text, so a location travels through it as this number.
pub(crate) fn cookie(location: LocationId) -> u64 {
    location.index() as u64 + 1
}

fn locate(module: &Module, cookie: Option<u64>) -> Option<Location> {
    let index = cookie?.checked_sub(1).filter(|&index| index < module.locations.len() as u64)?;
    Some(module[LocationId::from_index(index as usize)])
}

const MARKER_START: &str = "\n# 1 \"<asm ";

/// A line marker, which makes the assembler's messages about what follows carry the location's cookie.
pub(crate) fn assembler_marker(location: LocationId) -> String {
    format!("{MARKER_START}{}>\"\n", cookie(location))
}

#[derive(Default)]
struct Heard {
    diagnostics: Vec<(bool, String)>,
    /// Each function with an `error` or `warning` attribute, and the cookie of a call that is left.
    marked_calls: Vec<(String, u64)>,
}

/// Collects a context's diagnostics, which would otherwise be printed and end the process.
pub(crate) struct Listener<'a> {
    context: ContextRef<'a>,
    heard: Box<RefCell<Heard>>,
    /// A host's own handler, to put back.
    previous: (LLVMDiagnosticHandler, *mut c_void),
}

/// Whether a diagnostic is an error, and its text. `None` for a remark or a note.
unsafe fn describe(info: LLVMDiagnosticInfoRef) -> Option<(bool, String)> {
    // SAFETY: the caller's diagnostic is alive, and the description is ours to free.
    unsafe {
        let is_error = match LLVMGetDiagInfoSeverity(info) {
            LLVMDiagnosticSeverity::LLVMDSError => true,
            LLVMDiagnosticSeverity::LLVMDSWarning => false,
            _ => return None,
        };
        let description = LLVMGetDiagInfoDescription(info);
        let text = CStr::from_ptr(description).to_string_lossy().into_owned();
        LLVMDisposeMessage(description);
        Some((is_error, text))
    }
}

extern "C" fn hear(info: LLVMDiagnosticInfoRef, heard: *mut c_void) {
    // SAFETY: `heard` is the listener's box, which outlives its registration.
    unsafe { (*heard.cast::<RefCell<Heard>>()).borrow_mut().diagnostics.extend(describe(info)) };
}

impl<'a> Listener<'a> {
    pub fn attach(context: ContextRef<'a>) -> Self {
        let heard = Box::<RefCell<Heard>>::default();
        // SAFETY: the context is alive.
        let previous = unsafe {
            (LLVMContextGetDiagnosticHandler(context.raw()), LLVMContextGetDiagnosticContext(context.raw()))
        };
        // SAFETY: `drop` removes the handler before the box goes.
        unsafe {
            LLVMContextSetDiagnosticHandler(context.raw(), Some(hear), (&raw const *heard).cast_mut().cast())
        };
        Self { context, heard, previous }
    }

    /// LLVM's message about a call of a `dontcall` function names only the callee, so find the calls.
    pub fn note_marked_calls(&self, ir: &LlvmModule<'_>) {
        for function in ir.get_functions() {
            let callee = function.as_value_ref();
            // SAFETY: only reads the module.
            unsafe {
                let has = |key: &str| {
                    !LLVMGetStringAttributeAtIndex(
                        callee,
                        LLVMAttributeFunctionIndex,
                        key.as_ptr().cast(),
                        key.len() as u32,
                    )
                    .is_null()
                };
                if !has("dontcall-error") && !has("dontcall-warn") {
                    continue;
                }
                let kind = self.context.get_kind_id("srcloc");
                let mut usage = LLVMGetFirstUse(callee);
                while !usage.is_null() {
                    let call = LLVMIsAInstruction(LLVMGetUser(usage));
                    let node = if call.is_null() { call } else { LLVMGetMetadata(call, kind) };
                    if !node.is_null() {
                        let cookie = LLVMConstIntGetZExtValue(LLVMGetOperand(node, 0));
                        let name = function.get_name().to_string_lossy().into_owned();
                        self.heard.borrow_mut().marked_calls.push((name, cookie));
                    }
                    usage = LLVMGetNextUse(usage);
                }
            }
        }
    }

    pub fn messages(&self, module: &Module) -> Messages {
        let Heard { diagnostics, mut marked_calls } = self.heard.take();
        let message = |(is_error, text): &(bool, String)| {
            let (text, cookie) = split_cookie(text, &mut marked_calls);
            Message { is_error: *is_error, text, location: locate(module, cookie) }
        };
        diagnostics.iter().map(message).collect()
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is alive.
        unsafe { LLVMContextSetDiagnosticHandler(self.context.raw(), self.previous.0, self.previous.1) };
    }
}

fn split_cookie(text: &str, marked_calls: &mut Vec<(String, u64)>) -> (String, Option<u64>) {
    let line = text.lines().next().unwrap_or_default();
    if let Some((cookie, rest)) = line.strip_prefix("<asm ").and_then(|rest| rest.split_once('>')) {
        let rest = rest.split_once(": ").map_or(rest, |(_, rest)| rest);
        let rest = ["error: ", "warning: "].iter().find_map(|level| rest.strip_prefix(level)).unwrap_or(rest);
        let source = text.lines().nth(1).unwrap_or_default().trim();
        return (format!("{rest}, in assembly '{source}'"), cookie.parse().ok());
    }
    if let Some((callee, rest)) =
        line.strip_prefix("call to ").and_then(|rest| rest.split_once(" marked \"dontcall-"))
    {
        let attribute = if rest.starts_with("error") { "error" } else { "warning" };
        let note = rest.split_once('"').map_or("", |(_, note)| note);
        let call =
            marked_calls.iter().rposition(|call| call.0 == callee).map(|index| marked_calls.remove(index).1);
        return (format!("call to '{callee}' declared with attribute {attribute}{note}"), call);
    }
    let text = ["<unknown>:0:0: ", "<unknown>:0: "]
        .iter()
        .find_map(|place| text.strip_prefix(place))
        .unwrap_or(text);
    // A message that quotes a template has our marker in it.
    let text = match text
        .split_once(MARKER_START)
        .and_then(|(before, rest)| Some((before, rest.split_once('\n')?.1)))
    {
        Some((before, after)) => &format!("{before}{after}"),
        None => text,
    };
    match text
        .trim_end()
        .rsplit_once(" at line ")
        .and_then(|(text, cookie)| Some((text, cookie.parse().ok()?)))
    {
        Some((text, cookie)) => (text.into(), Some(cookie)),
        None => (text.trim_end().into(), None),
    }
}
