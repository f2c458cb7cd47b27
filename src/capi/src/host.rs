//! What a host adds to the language: macros, builtins, pragmas and diagnostics.

use std::ffi::{c_char, c_void};

use portico_base::{Id, Severity};
use portico_frontend::messages::{HOST_ERROR, HOST_NOTE, HOST_WARNING};
use portico_il::{DeclarationId, DeclarationKind};
use portico_preprocess::spelling;

use crate::boundary::{Outcome, Payload, PorticoStatus, string_argument};
use crate::diagnostics::PorticoSeverity;
use crate::il::{Node, PorticoNode};
use crate::options::{PorticoOptions, configure};
use crate::unit::{PorticoPos, PorticoUnit, update};

/// Receives each `PRAGMA` node of its name, in source order, once the whole unit is read and before parsing
/// returns, on that thread. It may use `unit` in any way but to free it, and must return normally.
pub type PorticoPragmaHandler =
    Option<unsafe extern "C" fn(payload: *mut c_void, unit: *mut PorticoUnit, pragma: PorticoNode)>;

#[derive(Clone)]
pub(crate) struct HostPragma {
    words: Vec<Vec<u8>>,
    handler: PorticoPragmaHandler,
    payload: Payload,
}

fn require(condition: bool) -> Outcome {
    condition.then_some(()).ok_or(PorticoStatus::InvalidOptions)
}

fn is_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether `text` cannot reach past the line that it is written into.
fn stays_on_its_line(text: &[u8]) -> bool {
    !text.iter().any(|byte| b"\n\r".contains(byte)) && !text.trim_ascii_end().ends_with(b"\\")
}

/// Adds a predefined macro, which `-D` and `-U` may still change and `-undef` does not remove. `name` may
/// have parameters, as in "MAX(a, b)". A null `replacement` removes one instead, be it Portico's own.
/// `PORTICO_STATUS_INVALID_OPTIONS` unless the name is an ASCII identifier and both fit on one line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_predefine(
    options: *mut PorticoOptions,
    name: *const c_char,
    replacement: *const c_char,
) -> PorticoStatus {
    let predefine = |options: &mut PorticoOptions| {
        let head = unsafe { string_argument(name) }?;
        let name = head.split(|&byte| byte == b'(').next().unwrap_or_default();
        require(is_identifier(name) && stays_on_its_line(head) && (name == head || head.ends_with(b")")))?;
        let mut lines = [b"#undef ", name, b"\n"].concat();
        if let Ok(replacement) = unsafe { string_argument(replacement) } {
            require(stays_on_its_line(replacement))?;
            lines.extend([b"#define ", head, b" ", replacement, b"\n"].concat());
        }
        options.edit().prelude.predefined.extend(lines);
        Ok(())
    };
    unsafe { configure(options, predefine) }
}

/// Adds a builtin function or object, which needs no declaration and which `__has_builtin` knows. `type_name`
/// is in C's syntax, as in "int (const char *, ...)", and may use predefined macros. Uses are checked against
/// it, and are lowered to uses of the external symbol `name`, which the host's back end may treat as it likes.
/// `PORTICO_STATUS_INVALID_OPTIONS` unless the name is an ASCII identifier, and the type is one line with
/// matching parentheses; any other mistake in the type is a diagnostic of each unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_add_builtin(
    options: *mut PorticoOptions,
    name: *const c_char,
    type_name: *const c_char,
) -> PorticoStatus {
    let add = |options: &mut PorticoOptions| {
        let (name, ty) = unsafe { (string_argument(name)?, string_argument(type_name)?) };
        let depth = ty.iter().try_fold(0usize, |depth, byte| match byte {
            b'(' => Some(depth + 1),
            b')' => depth.checked_sub(1),
            _ => Some(depth),
        });
        require(is_identifier(name) && stays_on_its_line(ty) && depth == Some(0))?;
        let options = options.edit();
        options.host_declarations.extend([b"extern __typeof__(", ty, b") ", name, b";\n"].concat());
        options.preprocessor.host_builtins.push(String::from_utf8_lossy(name).into_owned());
        Ok(())
    };
    unsafe { configure(options, add) }
}

/// Adds a pragma that starts with the words of `name`, as in "acme unroll". If `expands_macros`, those in the
/// rest of it are replaced. `handler` may be null, since every pragma is in the tree anyway; `payload` is passed
/// back to it. `PORTICO_STATUS_INVALID_OPTIONS` unless the words are ASCII identifiers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_options_add_pragma(
    options: *mut PorticoOptions,
    name: *const c_char,
    expands_macros: bool,
    handler: PorticoPragmaHandler,
    payload: *mut c_void,
) -> PorticoStatus {
    let add = |options: &mut PorticoOptions| {
        let words: Vec<_> =
            unsafe { string_argument(name) }?.split(|&byte| byte == b' ').map(Vec::from).collect();
        require(words.iter().all(|word| is_identifier(word)))?;
        if expands_macros {
            options.edit().preprocessor.expanded_pragmas.push(words.clone());
        }
        options.pragmas.push(HostPragma { words, handler, payload: Payload(payload) });
        Ok(())
    };
    unsafe { configure(options, add) }
}

impl PorticoUnit {
    fn host_pragmas(&self) -> Vec<(PorticoPragmaHandler, Payload, PorticoNode)> {
        let (il, mut calls) = (self.il(), Vec::new());
        for (index, declaration) in il.declarations.as_slice().iter().enumerate() {
            let DeclarationKind::Pragma(tokens) = declaration.kind else { continue };
            for HostPragma { words, handler, payload } in &self.options.pragmas {
                let written = il[tokens].iter().map(|&token| spelling(token, &il.compilation.lexicon));
                if written.take(words.len()).eq(words.iter().map(Vec::as_slice)) {
                    calls.push((
                        *handler,
                        *payload,
                        self.node(Node::Declaration(DeclarationId::from_index(index))),
                    ));
                }
            }
        }
        calls
    }

    pub(crate) fn deliver_pragmas(&mut self) {
        for (handler, payload, pragma) in self.host_pragmas() {
            if let Some(handler) = handler {
                unsafe { handler(payload.0, self, pragma) };
            }
        }
    }
}

/// Adds a diagnostic of the host's own, of a `PorticoSeverity` below fatal. Options such as `-w` and `-Werror`
/// apply, and an error keeps the unit from being lowered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_report(
    unit: *mut PorticoUnit,
    severity: u32,
    pos: PorticoPos,
    message: *const c_char,
) -> PorticoStatus {
    let report = |unit: &mut PorticoUnit| {
        let (pos, message) =
            (unit.pos_of(pos)?, String::from_utf8_lossy(unsafe { string_argument(message) }?));
        let compilation = &mut unit.parsed.unit.compilation;
        match PorticoSeverity::from_repr(severity as usize) {
            Some(PorticoSeverity::Note) => {
                compilation.diagnostics.add(HOST_NOTE, Severity::Note, pos, &[&message])
            }
            Some(PorticoSeverity::Warning) => compilation.report(HOST_WARNING, pos, &[&message]),
            Some(PorticoSeverity::Error) => compilation.report(HOST_ERROR, pos, &[&message]),
            Some(PorticoSeverity::Fatal | PorticoSeverity::Remark) | None => {
                return Err(PorticoStatus::OutOfRange);
            }
        }
        Ok(())
    };
    unsafe { update(unit, &mut (), report) }
}
