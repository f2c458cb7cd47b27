//! The bounds of variable length arrays, each evaluated once and kept in a local.

use portico_base::{Symbol, with_stack};
use portico_il::{self as il, ArrayLength, Sugar};
use portico_layout::size_of;
use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Lowerer;
use crate::build::Steps;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Measured {
    Bound(il::ExprId),
    Size(il::RecordId),
    Offset(il::FieldId),
}

/// What has been evaluated of variably modified types, in a function and in those that it is nested in.
#[derive(Default)]
pub(crate) struct Bounds {
    pub locals: FxHashMap<Measured, LocalId>,
    typeof_operands: FxHashSet<il::ExprId>,
    pub records: FxHashSet<il::RecordId>,
    /// Where each bit-field at a variable offset starts in its unit.
    pub first_bits: FxHashMap<il::FieldId, u32>,
}

impl Lowerer<'_> {
    /// Evaluates the bounds that are written in a type, if there are any.
    #[inline]
    pub fn evaluate_bounds(&mut self, ty: il::TypeId) -> Option<ExprId> {
        if self.unit.types.is_variably_modified(ty) { with_stack(|| self.written_bounds(ty)) } else { None }
    }

    /// The first bound of an array parameter is evaluated too, although the pointer does not keep it.
    pub fn evaluate_parameter_bounds(&mut self, ty: il::TypeId) -> Option<ExprId> {
        match self.unit.types.sugar(ty) {
            Some((Sugar::Adjusted(written), _)) => self.evaluate_bounds(written),
            _ => self.evaluate_bounds(ty),
        }
    }

    fn written_bounds(&mut self, ty: il::TypeId) -> Option<ExprId> {
        let unit = self.unit;
        match unit.types.sugar(ty) {
            // These bounds belong to the typedef's own declaration, and to the initialiser.
            Some((Sugar::Typedef(_) | Sugar::Deduced, _)) => return None,
            Some((Sugar::TypeofExpr { operand, .. }, _)) => {
                return self
                    .frame
                    .bounds
                    .typeof_operands
                    .insert(operand)
                    .then(|| self.discard(unit.as_written(operand)));
            }
            Some((Sugar::TypeofType { operand: name, .. } | Sugar::Atomic(name), _)) => {
                return self.evaluate_bounds(unit[name].ty);
            }
            Some((Sugar::Adjusted(inner), _) | (Sugar::Adorned(_), inner)) => {
                return self.evaluate_bounds(inner);
            }
            None => {}
        }
        match unit.types.kind(ty) {
            il::TypeKind::Array { element, length } => {
                let inner = self.evaluate_bounds(element);
                match length {
                    ArrayLength::Variable(bound)
                        if !self.frame.bounds.locals.contains_key(&Measured::Bound(bound)) =>
                    {
                        let own = self.evaluate_bound(bound);
                        Some(self.preceded(inner, own))
                    }
                    _ => inner,
                }
            }
            il::TypeKind::Record(id) => self.evaluate_record(id),
            il::TypeKind::Pointer(pointee) => self.evaluate_bounds(pointee),
            _ => self.evaluate_bounds(unit.types.function_signature(ty)?.result),
        }
    }

    fn evaluate_bound(&mut self, bound: il::ExprId) -> ExprId {
        let value = self.full_value(bound);
        let count = self.convert(value, self.types.size);
        let place = self.new_measure(Measured::Bound(bound));
        self.initialize(place, count)
    }

    fn new_measure(&mut self, what: Measured) -> PlaceId {
        let ty = self.types.size;
        let local = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
        self.frame.bounds.locals.insert(what, local);
        self.plain_place(PlaceKind::Local(local), ty)
    }

    /// Gives an expression that reads it back.
    pub fn keep_measure(&mut self, steps: &mut Steps, what: Measured, value: ExprId) -> ExprId {
        let place = self.new_measure(what);
        steps.run(self.initialize(place, value));
        self.load(place)
    }

    pub fn kept_measure(&mut self, what: Measured) -> Option<ExprId> {
        let kind = self.reach_local(*self.frame.bounds.locals.get(&what)?);
        let place = self.plain_place(kind, self.types.size);
        Some(self.load(place))
    }

    /// `sizeof`, as a `size_t`.
    pub fn size_value(&mut self, mut ty: il::TypeId) -> ExprId {
        let mut counts = Vec::new();
        let size = loop {
            match (size_of(self.unit, ty), self.unit.types.kind(ty)) {
                (None, il::TypeKind::Array { element, length }) => {
                    counts.push(self.array_length(length));
                    ty = element;
                }
                (None, il::TypeKind::Record(id)) if self.unit.types.is_variable_record(ty) => {
                    break self.record_measure(id, Measured::Size(id));
                }
                (size, _) => break self.size_constant(size.unwrap_or(1)),
            }
        };
        counts.into_iter().rev().fold(size, |size, count| self.binary(BinaryOp::Multiply, count, size))
    }

    pub fn array_length(&mut self, length: ArrayLength) -> ExprId {
        match length {
            ArrayLength::Fixed(count) => self.size_constant(count),
            ArrayLength::Unknown | ArrayLength::Unspecified => self.size_constant(0),
            ArrayLength::Variable(bound) => match self.kept_measure(Measured::Bound(bound)) {
                Some(count) => count,
                None if self.is_in_local_class() => {
                    let what = "the size of a variable length array of an enclosing function";
                    self.error(crate::messages::UNSUPPORTED, self.frame.pos, what);
                    self.size_constant(0)
                }
                // It stands in an operand that was not evaluated.
                None => {
                    let value = self.value(bound);
                    self.convert(value, self.types.size)
                }
            },
        }
    }
}
