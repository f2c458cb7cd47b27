//! Expressions, type names and macros, read in the file scope of a finished unit.

use std::ffi::c_char;

use portico_frontend::Phrase;
use portico_preprocess::{MacroId, MacroKind};

use super::{Node, PorticoNode};
use crate::boundary::{Outcome, PorticoStatus, string_argument};
use crate::unit::{PorticoUnit, update};

impl PorticoUnit {
    unsafe fn read_phrase(
        &mut self,
        phrase: Phrase,
        text: &[u8],
        revived: Option<MacroId>,
        error: *mut *const c_char,
    ) -> Outcome<PorticoNode> {
        let outcome = self.reader.read(phrase, text, revived, &mut self.parsed.unit);
        self.index.catch_up(&self.parsed.unit);
        outcome.map(|operand| self.node(operand.into())).map_err(|message| {
            if !error.is_null() {
                unsafe { error.write(self.string(message)) };
            }
            PorticoStatus::SourceErrors
        })
    }
}

/// Reads `text` as an expression at the end of the unit, with its macros, names and types. The result is
/// converted to a value, but a string literal keeps its array type; `portico_evaluate` gives the value.
/// The node joins the unit, outside its tree. In C++, the functions that its value needs are defined.
///
/// A mistake gives `PORTICO_STATUS_SOURCE_ERRORS` and, if `error` is not null, a message there that belongs
/// to the unit. It is not one of the unit's diagnostics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_parse_expression(
    unit: *mut PorticoUnit,
    text: *const c_char,
    expr: *mut PorticoNode,
    error: *mut *const c_char,
) -> PorticoStatus {
    unsafe {
        update(unit, expr, |unit| unit.read_phrase(Phrase::Expression, string_argument(text)?, None, error))
    }
}

/// Like `portico_parse_expression`, for a type name such as "struct stat *". The node has the type.
/// In C++, a class that it names is instantiated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_parse_type_name(
    unit: *mut PorticoUnit,
    text: *const c_char,
    type_name: *mut PorticoNode,
    error: *mut *const c_char,
) -> PorticoStatus {
    unsafe {
        update(unit, type_name, |unit| {
            unit.read_phrase(Phrase::TypeName, string_argument(text)?, None, error)
        })
    }
}

/// Like `portico_parse_expression`, for what an `OBJECT_MACRO` expands to, even one that has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_parse_macro(
    unit: *mut PorticoUnit,
    definition: PorticoNode,
    expr: *mut PorticoNode,
    error: *mut *const c_char,
) -> PorticoStatus {
    let read = |unit: &mut PorticoUnit| {
        let Node::Macro(id) = unit.node_of(definition)? else { return Err(PorticoStatus::WrongKind) };
        let definition = unit.macros().all()[id];
        if definition.kind != MacroKind::Object {
            return Err(PorticoStatus::WrongKind);
        }
        let name = unit.il().compilation.lexicon.bytes(definition.name).to_vec();
        unsafe { unit.read_phrase(Phrase::Expression, &name, Some(id), error) }
    };
    unsafe { update(unit, expr, read) }
}

/// Does what C++ puts off until an entity is used, if that is not done yet:
/// - for a function, its body (read from a system header, instantiated or implicit) and its default arguments;
/// - for a class, its instantiation and the declarations of its implicit members;
/// - for a static variable or a field, its initialiser;
/// - for a template, the body of its pattern.
///
/// Errors that this finds are diagnostics of the unit, as they would be after a use, and give
/// `PORTICO_STATUS_SOURCE_ERRORS`. An entity that has nothing put off is left as it is.
/// `PORTICO_STATUS_NOT_APPLICABLE` in a C++ unit that was merged or comes from an IL file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_entity_define(unit: *mut PorticoUnit, entity: PorticoNode) -> PorticoStatus {
    let define = |unit: &mut PorticoUnit| {
        let Node::Entity(entity) = unit.node_of(entity)? else { return Err(PorticoStatus::WrongKind) };
        let errors = |unit: &PorticoUnit| unit.il().compilation.diagnostics.error_count();
        let before = errors(unit);
        unit.reader.define(entity, &mut unit.parsed.unit).ok_or(PorticoStatus::NotApplicable)?;
        unit.index.catch_up(&unit.parsed.unit);
        if errors(unit) == before { Ok(()) } else { Err(PorticoStatus::SourceErrors) }
    };
    unsafe { update(unit, &mut (), define) }
}
