//! The values of constant expressions.

use std::ffi::c_char;

use portico_base::Feature;
use portico_eval::{Base, Constant, Integer, Reason, Value};
use portico_il::*;
use portico_target::FloatFormat;

use super::types::PorticoType;
use super::{Node, PorticoNode};
use crate::boundary::{Outcome, PorticoStatus};
use crate::unit::{PorticoUnit, ask};

/// Each comment says which parts of `PorticoValue` the kind has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub enum PorticoValueKind {
    #[default]
    Void = 0,
    /// Also a pointer that is only a number, such as null. `integer` holds the low 64 bits; `words` hold
    /// all, extended as the type's signedness says.
    Integer = 1,
    /// `real` is the nearest `double`, and `words` are the target's encoding.
    Float = 2,
    /// `words` are the code units, one each, without the terminator. `text` is the same as bytes, if they are.
    String = 3,
    /// `node` (a variable, function, label or string expression) plus `integer` addressable units.
    Address = 4,
    /// The address of the label `node`, less that of `other`, plus `integer`.
    LabelDifference = 5,
    /// A complex number or a vector: `count` values in `parts`.
    Parts = 6,
    /// An array, structure or union. `node` is the expression that makes it, whose own parts need not be
    /// constant.
    Object = 7,
    /// An array, structure or union that is all zeros.
    ZeroObject = 8,
}

/// A constant, in the target's arithmetic. The parts that its kind lacks are zero. The pointers belong to
/// the unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoValue {
    pub kind: PorticoValueKind,
    pub r#type: PorticoType,
    pub integer: i64,
    pub real: f64,
    /// How many `words` or `parts` there are.
    pub count: usize,
    /// The least significant comes first.
    pub words: *const u64,
    pub parts: *const PorticoValue,
    /// `count` bytes, which may include NULs, and a NUL after them.
    pub text: *const c_char,
    pub node: PorticoNode,
    pub other: PorticoNode,
}

use PorticoValueKind as K;

impl PorticoUnit {
    fn with_words(&self, words: Vec<u64>, value: PorticoValue) -> PorticoValue {
        PorticoValue { count: words.len(), words: self.arrays.words.keep(words.clone(), || words), ..value }
    }

    fn string_value(&self, string: StringId, blank: PorticoValue) -> PorticoValue {
        let il = self.il();
        let text = match il[string].units {
            StringUnits::Narrow(units) => {
                let bytes = [&il[units], &[0]].concat();
                self.arrays.bytes.keep(bytes.clone(), || bytes).cast()
            }
            StringUnits::Wide(_) => std::ptr::null(),
        };
        self.with_words(
            il.string_units(string).map(u64::from).collect(),
            PorticoValue { kind: K::String, text, ..blank },
        )
    }

    /// `source` is the node whose value this is, and identifies the array of its parts.
    fn export_value(&self, value: &Value, ty: TypeId, source: Node) -> Outcome<PorticoValue> {
        let il = self.il();
        let blank = PorticoValue { r#type: self.il_type(ty), ..PorticoValue::default() };
        Ok(match *value {
            Value::Void => blank,
            Value::Integer(ref integer) => {
                let bits = il.int_format(ty).map_or(il.target.pointer_bits(), |format| format.bits);
                let value = PorticoValue { kind: K::Integer, integer: integer.low_bits() as i64, ..blank };
                self.with_words(integer.words(bits.next_multiple_of(64)), value)
            }
            Value::Float(float) => {
                let real = f64::from_bits(float.converted(FloatFormat::Binary64).bits as u64);
                let words = Integer::from(float.bits).words(float.format.bits());
                self.with_words(words, PorticoValue { kind: K::Float, real, ..blank })
            }
            Value::Parts(ref parts) => {
                let (TypeKind::Complex(part) | TypeKind::Vector { element: part, .. }) = il.types.kind(ty)
                else {
                    return Err(PorticoStatus::NotConstant);
                };
                let parts: Vec<_> =
                    parts.iter().map(|it| self.export_value(it, part, source)).collect::<Outcome<_>>()?;
                PorticoValue {
                    kind: K::Parts,
                    count: parts.len(),
                    parts: self.arrays.parts.keep(source, || parts),
                    ..blank
                }
            }
            Value::Address(address) if !address.is_static(il) => return Err(PorticoStatus::NotConstant),
            Value::Address(address) => {
                let base = match address.base {
                    Base::Variable(id) => Node::Entity(Entity::Variable(id)),
                    Base::Function(id) => Node::Entity(Entity::Function(id)),
                    Base::String(expr) => Node::Expr(expr),
                    Base::Label(id) => Node::Label(id),
                };
                PorticoValue { kind: K::Address, node: self.node(base), integer: address.offset, ..blank }
            }
            Value::LabelDifference { left, right, addend } => {
                let (node, other) = (self.node(Node::Label(left)), self.node(Node::Label(right)));
                PorticoValue { kind: K::LabelDifference, node, other, integer: addend, ..blank }
            }
            Value::Object(Some(expr)) => match il[il.without_parens(expr)].kind {
                ExprKind::String(string) | ExprKind::FunctionName { string, .. } => {
                    self.string_value(string, blank)
                }
                _ => PorticoValue { kind: K::Object, node: self.node(Node::Expr(expr)), ..blank },
            },
            Value::Object(None) => PorticoValue { kind: K::ZeroObject, ..blank },
        })
    }

    fn export_integer(&self, value: i128, ty: TypeId, source: Node) -> Outcome<PorticoValue> {
        let format = self.il().int_format(ty).ok_or(PorticoStatus::SourceErrors)?;
        self.export_value(&Integer::from(value).wrapped(format).into(), ty, source)
    }

    fn evaluate(&self, node: Node) -> Outcome<PorticoValue> {
        let il = self.il();
        let expr = match node {
            Node::Expr(expr) => expr,
            Node::Entity(Entity::Enumerator(id)) if il[id].properties.is(Marks::TEMPLATED) => {
                return Err(PorticoStatus::NotConstant);
            }
            Node::Entity(Entity::Enumerator(id)) => {
                return self.export_integer(il[id].value, il[id].ty, node);
            }
            _ if let Some(TemplateArgument::Integer { value, ty }) = super::cxx::argument(il, node) => {
                return self.export_integer(value, ty, node);
            }
            _ => return Err(PorticoStatus::WrongKind),
        };
        if il.compilation.dialect.has(Feature::Cxx) {
            if super::cxx::waits(il, expr) {
                return Err(PorticoStatus::NotConstant);
            }
            // Only this evaluator runs `constexpr` functions.
            let limits = self.options.frontend.sema.constexpr_limits;
            if il[expr].category == Category::Rvalue
                && let Ok(Constant::Integer(value)) = portico_eval::constant(il, expr, limits)
            {
                return self.export_integer(value, il[expr].ty, node);
            }
        }
        let value = match il[il.without_parens(expr)].kind {
            ExprKind::String(_) | ExprKind::FunctionName { .. } => Value::Object(Some(expr)),
            ExprKind::Braces(_) => return Err(PorticoStatus::NotConstant),
            _ if il[expr].category != Category::Rvalue => return Err(PorticoStatus::NotConstant),
            _ => portico_eval::evaluate(il, expr).map_err(|failure| match failure.reason {
                Reason::Error => PorticoStatus::SourceErrors,
                _ => PorticoStatus::NotConstant,
            })?,
        };
        self.export_value(&value, il[expr].ty, node)
    }
}

/// The value of an expression, an enumerator or a template argument, or else
/// `PORTICO_STATUS_NOT_CONSTANT`. Of lvalues only a
/// string has one: ask for the conversion above it. For a variable's initial value, ask for its RESOLVED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_evaluate(
    unit: *const PorticoUnit,
    node: PorticoNode,
    value: *mut PorticoValue,
) -> PorticoStatus {
    unsafe { ask(unit, value, |unit| unit.evaluate(unit.node_of(node)?)) }
}
