//! Named lists of values that a host attaches to nodes.

use std::ffi::{c_char, c_void};

use portico_base::{List, Pos, Symbol};
use portico_il::*;
use rustc_hash::FxHashMap;

use crate::boundary::{Outcome, Payload, PorticoStatus, array_argument, string_argument};
use crate::host::portico_unit_report;
use crate::il::{Node, PorticoNode, PorticoType};
use crate::unit::{PorticoUnit, ask, update};

/// Which fields of a `PorticoAnnotationValue` count.
#[repr(C)]
#[derive(Clone, Copy, Debug, strum::FromRepr)]
pub enum PorticoAnnotationKind {
    Integer = 0,
    Float = 1,
    String = 2,
    Type = 3,
    /// `node` is an entity, and `integer` an offset from it.
    Symbol = 4,
    /// `node` is an expression.
    Expression = 5,
}

/// One value of an annotation. In a result, the fields that its kind does not use are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoAnnotationValue {
    /// A `PorticoAnnotationKind`.
    pub kind: u32,
    pub integer: i64,
    pub real: f64,
    pub string: *const c_char,
    pub r#type: PorticoType,
    pub node: PorticoNode,
}

/// A named list of values on a node.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoAnnotation {
    pub node: PorticoNode,
    pub name: *const c_char,
    pub value_count: usize,
    /// Its place among all the unit's, until one is removed.
    pub index: usize,
}

/// Gives the text that the display shows for an annotation's values, or null for the usual. The text is copied
/// before the next call. It may pass `unit` to any function that takes it as const, and must return normally.
pub type PorticoAnnotationPrinter = Option<
    unsafe extern "C" fn(
        payload: *mut c_void,
        unit: *const PorticoUnit,
        annotation: *const PorticoAnnotation,
    ) -> *const c_char,
>;

#[derive(Default)]
pub(crate) struct Annotations {
    /// Places in the IL's own list.
    by_subject: FxHashMap<Subject, Vec<usize>>,
    pub printers: FxHashMap<Vec<u8>, (PorticoAnnotationPrinter, Payload)>,
}

impl Annotations {
    pub fn new(il: &Unit) -> Self {
        let mut annotations = Self::default();
        for (index, annotation) in il.annotations.iter().enumerate() {
            annotations.by_subject.entry(annotation.subject).or_default().push(index);
        }
        annotations
    }
}

/// The nodes that are subjects in their own right, and those that are the one item of a list.
macro_rules! subjects {
    (by_id: $($id:ident)*; by_place: $($node:ident $subject:ident),*) => {
        impl PorticoUnit {
            fn subject_of(&self, node: PorticoNode) -> Outcome<Subject> {
                let of_macro = |id, part| {
                    let portico_preprocess::Macro { name, pos, .. } = self.macros().all()[id];
                    Subject::Macro { name, pos, part }
                };
                Ok(match self.node_of(node)? {
                    Node::Unit => Subject::Unit,
                    $(Node::$id(id) => Subject::$id(id),)*
                    $(Node::$node(place) => Subject::$subject(List::single(place)),)*
                    Node::Base(class, place) => Subject::Base(class, place as u32),
                    Node::Argument(list, place) => Subject::Argument(list, place as u32),
                    Node::Macro(id) => of_macro(id, MacroPart::Whole),
                    Node::MacroParameter(id, place) => of_macro(id, MacroPart::Parameter(place as u32)),
                    Node::MacroToken(id, place) => of_macro(id, MacroPart::Token(place as u32)),
                })
            }

            fn node_of_subject(&self, subject: Subject) -> Option<Node> {
                Some(match subject {
                    Subject::Unit => Node::Unit,
                    $(Subject::$id(id) => Node::$id(id),)*
                    $(Subject::$subject(list) => Node::$node(list.range().start),)*
                    Subject::Base(class, place) => Node::Base(class, place as usize),
                    Subject::Argument(list, place) => Node::Argument(list, place as usize),
                    Subject::Macro { name, pos, part } => {
                        let id = match pos {
                            Pos::NONE => self.macros().all().iter().find(|(_, it)| it.name == name)?.0,
                            _ => *self.index.macros.get(&pos)?,
                        };
                        match part {
                            MacroPart::Whole => Node::Macro(id),
                            MacroPart::Parameter(place) => Node::MacroParameter(id, place as usize),
                            MacroPart::Token(place) => Node::MacroToken(id, place as usize),
                        }
                    }
                })
            }
        }
    };
}

subjects! {
    by_id: Scope Entity Label Declaration Decl Specifiers TypeName QueriedAttribute Stmt Expr DefaultArgument;
    by_place: Derivation Derivation, Attribute Attribute, AttributeWord AttributeArgument, AsmOperand AsmOperand,
        Association Association, Designator Designator, InitItem InitItem, Element Element, Token Token,
        MemberInit MemberInit, Handler Handler
}

impl PorticoUnit {
    fn annotations_of(&self, subject: Subject) -> &[usize] {
        self.annotations.by_subject.get(&subject).map_or(&[], Vec::as_slice)
    }

    fn find_annotation(&self, subject: Subject, name: Symbol) -> Option<usize> {
        self.annotations_of(subject).iter().copied().find(|&index| self.il().annotations[index].name == name)
    }

    unsafe fn named_annotation(&self, node: PorticoNode, name: *const c_char) -> Outcome<usize> {
        let (subject, name) = (self.subject_of(node)?, unsafe { string_argument(name) }?);
        let name = self.il().compilation.lexicon.find(name);
        name.and_then(|name| self.find_annotation(subject, name)).ok_or(PorticoStatus::NotApplicable)
    }

    fn annotation(&self, index: usize) -> Outcome<PorticoAnnotation> {
        let annotation = self.il().annotations.get(index).ok_or(PorticoStatus::OutOfRange)?;
        Ok(PorticoAnnotation {
            node: self.node(self.node_of_subject(annotation.subject).ok_or(PorticoStatus::InvalidHandle)?),
            name: self.string(self.il().compilation.lexicon.bytes(annotation.name)),
            value_count: annotation.values.len(),
            index,
        })
    }

    pub(crate) fn printed_annotation(&self, annotation: &Annotation) -> Option<String> {
        let (printer, payload) =
            *self.annotations.printers.get(self.il().compilation.lexicon.bytes(annotation.name))?;
        let annotation = self.annotation(self.find_annotation(annotation.subject, annotation.name)?).ok()?;
        let text = unsafe { string_argument(printer?(payload.0, self, &annotation)) }.ok()?;
        Some(String::from_utf8_lossy(text).into())
    }

    unsafe fn annotation_value_of(&self, value: &PorticoAnnotationValue) -> Outcome<AnnotationValue> {
        use PorticoAnnotationKind as Kind;
        Ok(match Kind::from_repr(value.kind as usize).ok_or(PorticoStatus::OutOfRange)? {
            Kind::Integer => AnnotationValue::Integer(value.integer),
            Kind::Float => AnnotationValue::Float(value.real.to_bits()),
            Kind::String => AnnotationValue::String(unsafe { string_argument(value.string) }?.into()),
            Kind::Type => AnnotationValue::Type(self.il_type_of(value.r#type)?),
            kind => match (kind, self.node_of(value.node)?) {
                (Kind::Symbol, Node::Entity(entity)) => {
                    AnnotationValue::Symbol { entity, offset: value.integer }
                }
                (Kind::Expression, Node::Expr(expr)) => AnnotationValue::Expr(expr),
                _ => return Err(PorticoStatus::WrongKind),
            },
        })
    }

    fn annotation_value(&self, value: &AnnotationValue) -> PorticoAnnotationValue {
        use PorticoAnnotationKind as Kind;
        let of = |kind: Kind| PorticoAnnotationValue { kind: kind as u32, ..Default::default() };
        match *value {
            AnnotationValue::Integer(integer) => PorticoAnnotationValue { integer, ..of(Kind::Integer) },
            AnnotationValue::Float(bits) => {
                PorticoAnnotationValue { real: f64::from_bits(bits), ..of(Kind::Float) }
            }
            AnnotationValue::String(ref text) => {
                PorticoAnnotationValue { string: self.string(text), ..of(Kind::String) }
            }
            AnnotationValue::Type(ty) => {
                PorticoAnnotationValue { r#type: self.il_type(ty), ..of(Kind::Type) }
            }
            AnnotationValue::Symbol { entity, offset } => PorticoAnnotationValue {
                node: self.node(Node::Entity(entity)),
                integer: offset,
                ..of(Kind::Symbol)
            },
            AnnotationValue::Expr(expr) => {
                PorticoAnnotationValue { node: self.node(Node::Expr(expr)), ..of(Kind::Expression) }
            }
        }
    }
}

/// Attaches `count` values to a node of any kind, in place of those that it has under `name`. They change nothing
/// of the program. They are displayed, and kept in IL files, in JSON and when units are merged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_annotate(
    unit: *mut PorticoUnit,
    node: PorticoNode,
    name: *const c_char,
    values: *const PorticoAnnotationValue,
    count: usize,
) -> PorticoStatus {
    let annotate = |unit: &mut PorticoUnit| {
        let values = unsafe { array_argument(values, count) }?.iter();
        let values =
            values.map(|value| unsafe { unit.annotation_value_of(value) }).collect::<Outcome<_>>()?;
        let subject = unit.subject_of(node)?;
        let name = unit.parsed.unit.compilation.lexicon.intern(unsafe { string_argument(name) }?);
        match (unit.find_annotation(subject, name), &mut unit.parsed.unit.annotations) {
            (Some(index), all) => all[index].values = values,
            (None, all) => {
                unit.annotations.by_subject.entry(subject).or_default().push(all.len());
                all.push(Annotation { subject, name, values });
            }
        }
        Ok(())
    };
    unsafe { update(unit, &mut (), annotate) }
}

/// Takes an annotation off a node. If it has none of that name, the status is `PORTICO_STATUS_NOT_APPLICABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_remove_annotation(
    unit: *mut PorticoUnit,
    node: PorticoNode,
    name: *const c_char,
) -> PorticoStatus {
    let remove = |unit: &mut PorticoUnit| {
        let index = unsafe { unit.named_annotation(node, name) }?;
        let (all, places) = (&mut unit.parsed.unit.annotations, &mut unit.annotations.by_subject);
        places.entry(all.swap_remove(index).subject).or_default().retain(|&place| place != index);
        let of_moved = all.get(index).and_then(|moved| places.get_mut(&moved.subject)).into_iter().flatten();
        of_moved.filter(|place| **place == all.len()).for_each(|place| *place = index);
        Ok(())
    };
    unsafe { update(unit, &mut (), remove) }
}

/// A node's annotation of that name. If it has none, the status is `PORTICO_STATUS_NOT_APPLICABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_find_annotation(
    unit: *const PorticoUnit,
    node: PorticoNode,
    name: *const c_char,
    annotation: *mut PorticoAnnotation,
) -> PorticoStatus {
    unsafe { ask(unit, annotation, |unit| unit.annotation(unit.named_annotation(node, name)?)) }
}

/// How many annotations a node has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_annotation_count(
    unit: *const PorticoUnit,
    node: PorticoNode,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.annotations_of(unit.subject_of(node)?).len())) }
}

/// A node's annotation at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_annotation(
    unit: *const PorticoUnit,
    node: PorticoNode,
    index: usize,
    annotation: *mut PorticoAnnotation,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        unit.annotation(
            *unit.annotations_of(unit.subject_of(node)?).get(index).ok_or(PorticoStatus::OutOfRange)?,
        )
    };
    unsafe { ask(unit, annotation, find) }
}

/// How many annotations all the unit's nodes have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_annotation_count(
    unit: *const PorticoUnit,
    count: *mut usize,
) -> PorticoStatus {
    unsafe { ask(unit, count, |unit| Ok(unit.il().annotations.len())) }
}

/// The annotation at `index` among all the unit's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_annotation(
    unit: *const PorticoUnit,
    index: usize,
    annotation: *mut PorticoAnnotation,
) -> PorticoStatus {
    unsafe { ask(unit, annotation, |unit| unit.annotation(index)) }
}

/// The value at `index` of the annotation whose own `index` is `annotation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_annotation_value(
    unit: *const PorticoUnit,
    annotation: usize,
    index: usize,
    value: *mut PorticoAnnotationValue,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let found = unit.il().annotations.get(annotation).and_then(|annotation| annotation.values.get(index));
        Ok(unit.annotation_value(found.ok_or(PorticoStatus::OutOfRange)?))
    };
    unsafe { ask(unit, value, find) }
}

/// Has the display call `printer` for the annotations of that name; null for none. `payload` is passed back to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_set_annotation_printer(
    unit: *mut PorticoUnit,
    name: *const c_char,
    printer: PorticoAnnotationPrinter,
    payload: *mut c_void,
) -> PorticoStatus {
    let set = |unit: &mut PorticoUnit| {
        unit.annotations
            .printers
            .insert(unsafe { string_argument(name) }?.into(), (printer, Payload(payload)));
        Ok(())
    };
    unsafe { update(unit, &mut (), set) }
}

/// Like `portico_unit_report`, at the place where a message about `node` would point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_report(
    unit: *mut PorticoUnit,
    node: PorticoNode,
    severity: u32,
    message: *const c_char,
) -> PorticoStatus {
    let mut pos = std::mem::MaybeUninit::uninit();
    match unsafe { ask(unit, pos.as_mut_ptr(), |unit| Ok(unit.pos(unit.place_of(unit.node_of(node)?).0))) } {
        PorticoStatus::Ok => unsafe { portico_unit_report(unit, severity, pos.assume_init(), message) },
        status => status,
    }
}
