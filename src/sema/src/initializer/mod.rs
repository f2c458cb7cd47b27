//! Initialisers: from lists as written to the value of each subobject (C23 6.7.11).

mod overlay;

use overlay::{Part, Pending, Slot};

use crate::expr::Purpose;
use crate::prelude::*;

/// An aggregate that the list has entered, by a designator or by leaving out braces.
struct Frame {
    pending: Pending,
    /// The subobjects that the next value goes to.
    index: u64,
    count: u64,
}

impl Frame {
    fn new(ty: TypeId) -> Self {
        Self { pending: Pending::new(ty), index: 0, count: 1 }
    }
}

/// The aggregates that are open, from the one in braces inwards.
type Frames = SmallVec<[Frame; 2]>;

/// Whether, and where, a flexible array member may be given elements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flexible {
    Allowed,
    Automatic,
    /// In a member that ends a static object, where GCC takes a string.
    AtEnd,
    Nested,
}

impl Sema {
    pub fn braces(&mut self, items: &[InitItem], span: Span) -> ExprId {
        if items.is_empty() {
            self.needs(Feature::C23, span.first, "empty initializers");
        }
        let items = self.unit.init_items.add(items.iter().copied());
        self.rvalue(ExprKind::Braces(items), TypeId::VOID, span.first, span.last)
    }

    pub(crate) fn initialize_variable(&mut self, id: VariableId, written: ExprId) {
        let Variable { ty, duration, flags, .. } = self.unit[id];
        let pos = self.unit[written].pos;
        let is_empty = matches!(self.unit[written].kind, ExprKind::Braces(items) if items.is_empty());
        if self.unit.types.is_variable_length(ty) && !is_empty {
            return self.report(d::VARIABLE_LENGTH_INITIALIZED, pos, &[]);
        }
        let flexible = if duration == Duration::Automatic { Flexible::Automatic } else { Flexible::Allowed };
        let init = self.initialize_object(ty, written, flexible);
        if self.is_error(init) {
            if !self.unit.is_complete(ty) {
                self.unit[id].ty = TypeId::ERROR;
            }
            return;
        }
        if let TypeKind::Array { element, length: ArrayLength::Unknown } = self.kind(ty)
            && let TypeKind::Array { length, .. } = self.unit.kind_of(init)
        {
            if length == ArrayLength::Fixed(0) {
                self.extension(pos, "arrays of size zero");
            }
            self.unit[id].ty =
                self.unit.types.array(element, length).with(self.qualifiers(ty) - self.qualifiers(element));
        }
        let is_constexpr = flags.contains(VariableFlags::CONSTEXPR);
        if duration != Duration::Automatic || is_constexpr {
            if let Err(failure) = portico_eval::check_initializer(&self.unit, init) {
                return self.report_not_constant(failure, "initializer element");
            }
            if is_constexpr {
                self.check_constexpr_value(init);
            }
        }
        self.unit[id].init = Some(init);
    }

    /// C23 6.7.2p6: no value changes, and pointers are null.
    fn check_constexpr_value(&mut self, init: ExprId) {
        let mut pending = vec![init];
        while let Some(value) = pending.pop() {
            let Expr { kind, ty, pos, .. } = self.unit[value];
            let written = self.unit.as_written(value);
            let (from, to) = (self.unit.kind_of(written), self.kind(ty));
            if let ExprKind::Aggregate(id) = kind {
                pending.extend(self.unit[self.unit[id].elements].iter().map(|element| element.value));
            } else if matches!(kind, ExprKind::Zero) {
                continue;
            } else if to.is_pointer() && portico_eval::fold_condition(&self.unit, value) != Some(false) {
                self.report(d::CONSTEXPR_POINTER, pos, &[]);
            } else if to.is_integer()
                && !(from.is_integer() && portico_eval::is_integer_constant_expression(&self.unit, value))
            {
                self.report(d::CONSTEXPR_INTEGER, pos, &[]);
            } else if to.is_arithmetic()
                && (to.is_real() && !from.is_real() || !portico_eval::is_representable(&self.unit, value))
            {
                self.report(d::CONSTEXPR_NOT_REPRESENTABLE, pos, &[&ty]);
            }
        }
    }

    /// The value for an object of type `ty`. That of an array of unknown length has a complete type.
    fn initialize_object(&mut self, ty: TypeId, written: ExprId, flexible: Flexible) -> ExprId {
        let Expr { kind, pos, .. } = self.unit[written];
        match (self.kind(ty), kind) {
            (TypeKind::Error, _) => self.error_expr(pos),
            (
                TypeKind::Array { .. } | TypeKind::Record(_) | TypeKind::Vector { .. },
                ExprKind::Braces(items),
            ) => {
                if let Some(&InitItem { designators, value }) = self.unit[items].first()
                    && designators.is_empty()
                    && self.is_string_for(ty, value)
                {
                    if let Some(extra) = self.unit[items].get(1) {
                        return self.fail(d::EXCESS_AFTER_STRING, self.unit[extra.value].pos, &[]);
                    }
                    return self.initialize_with_string(ty, value);
                }
                with_stack(|| self.initialize_aggregate(ty, written, items, flexible))
            }
            (_, ExprKind::Braces(items)) => with_stack(|| self.initialize_scalar(ty, written, items)),
            (TypeKind::Array { .. }, _) if self.is_string_for(ty, written) => {
                self.initialize_with_string(ty, written)
            }
            (TypeKind::Array { .. }, _) => match self.unit[self.unit.without_parens(written)].kind {
                // GNU C lets a compound literal stand for its list.
                ExprKind::CompoundLiteral { variable, .. }
                    if self.compatible_unqualified(ty, self.unit[variable].ty) =>
                {
                    self.extension(pos, "initializing an array from a compound literal");
                    self.unit[variable].init.unwrap_or_else(|| self.error_expr(pos))
                }
                _ if self.is_error(written) => written,
                _ => self.fail(d::INVALID_ARRAY_INITIALIZER, pos, &[&ty]),
            },
            _ => self.assign_to(written, ty, Purpose::Initialization),
        }
    }

    fn initialize_scalar(&mut self, ty: TypeId, braces: ExprId, items: List<InitItem>) -> ExprId {
        let Some(&InitItem { designators, value }) = self.unit[items].first() else {
            let ty = self.unit.types.unqualified(ty);
            return self.implicit(ExprKind::Zero, ty, braces);
        };
        let pos = self.unit[value].pos;
        if !designators.is_empty() {
            return self.fail(d::DESIGNATOR_FOR_SCALAR, pos, &[&ty]);
        }
        if let Some(extra) = self.unit[items].get(1) {
            self.report(d::EXCESS_ELEMENTS, self.unit[extra.value].pos, &[&ty]);
        }
        if matches!(self.unit[value].kind, ExprKind::Braces(_)) {
            self.report(d::BRACES_AROUND_SCALAR, pos, &[]);
        }
        self.initialize_object(ty, value, Flexible::Nested)
    }

    /// Whether `value` is a string literal, and `ty` an array that it is meant for.
    pub(crate) fn is_string_for(&self, ty: TypeId, value: ExprId) -> bool {
        self.unit.types.element(ty).is_some_and(|element| {
            matches!(self.kind(element), TypeKind::Int(_) | TypeKind::Enum(_) | TypeKind::Character(_))
        }) && matches!(
            self.unit[self.unit.without_parens(value)].kind,
            ExprKind::String(_) | ExprKind::FunctionName { .. }
        )
    }

    pub(crate) fn initialize_with_string(&mut self, ty: TypeId, written: ExprId) -> ExprId {
        let mut string = self.unit.without_parens(written);
        let Expr { kind, ty: from, pos, .. } = self.unit[string];
        let (
            TypeKind::Array { element, length },
            TypeKind::Array { element: unit, length: ArrayLength::Fixed(given) },
        ) = (self.kind(ty), self.kind(from))
        else {
            return self.error_expr(pos);
        };
        let is_character = |ty| matches!(self.kind(ty), TypeKind::Int(kind) if kind.rank() == 1);
        // A UTF-8 literal may still fill an array of `char` ([dcl.init.string]/1).
        let is_utf8 = self.kind(unit) == TypeKind::Character(CharKind::Utf8)
            && self.kind(element) != TypeKind::Int(IntKind::SignedChar);
        if !(is_character(element) && (is_character(unit) || is_utf8)
            || self.compatible_unqualified(element, unit))
        {
            return self.fail(d::STRING_ELEMENT_MISMATCH, pos, &[&element, &unit]);
        }
        if matches!(length, ArrayLength::Fixed(length) if given - 1 > length) {
            self.report(d::STRING_TOO_LONG, pos, &[&ty]);
        }
        if string != written || !matches!(kind, ExprKind::String(_)) {
            self.extension(pos, "initializing an array from anything but a plain string literal or a list");
        }
        if let ExprKind::FunctionName { string: text, .. } = kind {
            string = self.like(string, ExprKind::String(text), pos, pos);
        }
        string
    }

    fn initialize_aggregate(
        &mut self,
        ty: TypeId,
        braces: ExprId,
        items: List<InitItem>,
        flexible: Flexible,
    ) -> ExprId {
        let mut frames: Frames = smallvec::smallvec![Frame::new(ty)];
        let mut is_valid = true;
        for index in 0..items.len() {
            let InitItem { designators, value } = self.unit[items][index];
            if !designators.is_empty() && !self.designate(&mut frames, designators) {
                is_valid = false;
                continue;
            }
            is_valid &= self.place(&mut frames, value, !designators.is_empty(), flexible);
        }
        self.close_to_outermost(&mut frames);
        let value = self.finish_pending(frames.swap_remove(0).pending, braces);
        if is_valid { value } else { self.error_expr(self.unit[braces].pos) }
    }

    /// The type of the subobject that `frame` is at, after skipping unnamed bit-fields.
    fn current_subobject(&self, frame: &mut Frame) -> Option<TypeId> {
        match self.kind(frame.pending.ty) {
            TypeKind::Array { element, length: ArrayLength::Fixed(length) } => {
                (frame.index < length).then_some(element)
            }
            TypeKind::Array { element, .. } => Some(element),
            TypeKind::Vector { element, lanes } => (frame.index < lanes.into()).then_some(element),
            TypeKind::Record(id) => loop {
                let field = &self.unit[*self.unit[self.unit[id].fields].get(frame.index as usize)?];
                if field.name.is_some() || field.bit_width.is_none() {
                    break Some(field.ty);
                }
                frame.index += 1;
            },
            _ => None,
        }
    }

    pub(crate) fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Record(id) if self.unit[id].kind == TagKind::Union)
    }

    fn fill(&self, frame: &mut Frame, part: Part) {
        frame.pending.add(Slot { index: frame.index, count: frame.count, part });
        frame.index = if self.is_union(frame.pending.ty) { u64::MAX } else { frame.index + frame.count };
        frame.count = 1;
    }

    fn close_innermost(&self, frames: &mut Frames) {
        if let Some((closed, parent)) = frames.pop().zip(frames.last_mut()) {
            self.fill(parent, Part::Open(Box::new(closed.pending)));
        }
    }

    fn close_to_outermost(&self, frames: &mut Frames) {
        while frames.len() > 1 {
            self.close_innermost(frames);
        }
    }

    /// What holds inside the subobject that `frames` are at.
    fn flexibility_at(&self, frames: &[Frame], flexible: Flexible) -> Flexible {
        let is_at_end = |frame: &Frame| {
            matches!(self.kind(frame.pending.ty), TypeKind::Record(id)
                if self.is_union(frame.pending.ty) || frame.index + 1 == self.unit[id].fields.len() as u64)
        };
        let may_grow =
            matches!(flexible, Flexible::Allowed | Flexible::AtEnd) && frames.iter().all(is_at_end);
        if may_grow { Flexible::AtEnd } else { Flexible::Nested }
    }

    /// Gives `value` to the next subobject that takes it; false after an error.
    fn place(&mut self, frames: &mut Frames, value: ExprId, is_designated: bool, flexible: Flexible) -> bool {
        let Expr { kind, ty: from, pos, .. } = self.unit[value];
        let mut was_just_entered = is_designated;
        loop {
            let depth = frames.len();
            let Some(ty) = self.current_subobject(&mut frames[depth - 1]) else {
                if depth > 1 && !was_just_entered {
                    self.close_innermost(frames);
                    continue;
                }
                let ty = frames[depth - 1].pending.ty;
                self.report(d::EXCESS_ELEMENTS, pos, &[&ty]);
                return true;
            };
            let is_unknown =
                |ty| matches!(self.kind(ty), TypeKind::Array { length: ArrayLength::Unknown, .. });
            let is_empty = matches!(kind, ExprKind::Braces(items) if items.is_empty());
            if is_unknown(ty) || depth > 1 && is_unknown(frames[1].pending.ty) && is_designated {
                let place = if depth > 1 && is_unknown(ty) {
                    self.flexibility_at(frames, flexible)
                } else {
                    flexible
                };
                let is_allowed =
                    place == Flexible::Allowed || place == Flexible::AtEnd && self.is_string_for(ty, value);
                if !is_allowed && !is_empty {
                    let place = if place == Flexible::Automatic {
                        "of an automatic object"
                    } else {
                        "inside another object"
                    };
                    self.report(d::FLEXIBLE_ARRAY_INITIALIZED, pos, &[&place]);
                    frames[depth - 1].index += 1;
                    return false;
                }
                self.extension(pos, "initializing a flexible array member");
            }
            let takes_whole = match (self.kind(ty), self.kind(from)) {
                _ if matches!(kind, ExprKind::Braces(_)) => true,
                (TypeKind::Record(_), TypeKind::Record(_)) => self.compatible_unqualified(ty, from),
                (TypeKind::Vector { .. }, source) => source.is_vector(),
                (TypeKind::Array { .. }, _) => self.is_string_for(ty, value),
                (TypeKind::Record(_), source) => source.is_error(),
                _ => true,
            };
            if takes_whole {
                let value = self.initialize_object(ty, value, self.flexibility_at(frames, flexible));
                self.fill(&mut frames[depth - 1], Part::Value(value));
                return !self.is_error(value);
            }
            frames.push(Frame::new(ty));
            was_just_entered = true;
        }
    }

    /// Moves to the subobject that the designators name; false after an error.
    fn designate(&mut self, frames: &mut Frames, designators: List<Designator>) -> bool {
        self.close_to_outermost(frames);
        for position in 0..designators.len() {
            if position > 0 && !self.enter_current(frames) {
                return false;
            }
            let depth = frames.len();
            let ty = frames[depth - 1].pending.ty;
            let is_found = match self.unit[designators][position] {
                Designator::Name(name, pos) => self.find_member(ty, name, pos).is_some_and(|path| {
                    self.unit
                        .written
                        .referents
                        .extend(path.last().map(|&field| ((pos, name), Entity::Field(field))));
                    path.iter().enumerate().all(|(step, &field)| {
                        let is_entered = step == 0 || self.enter_current(frames);
                        let depth = frames.len();
                        frames[depth - 1].index = self.unit[field].index.into();
                        is_entered
                    })
                }),
                Designator::Index(index) => self.designate_range(&mut frames[depth - 1], index, index),
                Designator::Range(first, last) => self.designate_range(&mut frames[depth - 1], first, last),
                Designator::Field(_) => false,
            };
            if !is_found {
                frames.truncate(1);
                frames[0].count = 1;
                return false;
            }
        }
        true
    }

    fn enter_current(&self, frames: &mut Frames) -> bool {
        let ty = frames.last_mut().and_then(|frame| self.current_subobject(frame));
        frames.extend(ty.map(Frame::new));
        ty.is_some()
    }

    fn designate_range(&mut self, frame: &mut Frame, first: ExprId, last: ExprId) -> bool {
        const WHAT: &str = "the array index in an initializer";
        let (ty, pos) = (frame.pending.ty, self.unit[first].pos);
        let limit = match self.kind(ty) {
            TypeKind::Array { length: ArrayLength::Fixed(length), .. } => length,
            TypeKind::Array { element, .. } => {
                portico_layout::max_object_size(&self.unit.target) / self.size_of(element).unwrap_or(1).max(1)
            }
            TypeKind::Error => return false,
            _ => {
                self.report(d::NOT_AN_ARRAY, pos, &[&ty]);
                return false;
            }
        };
        let Some(low) = self.integer_constant(first, WHAT) else { return false };
        let Some(high) = (if last == first { Some(low) } else { self.integer_constant(last, WHAT) }) else {
            return false;
        };
        if low < 0 || high >= limit.into() {
            self.report(d::DESIGNATOR_OUT_OF_BOUNDS, pos, &[&ty]);
            return false;
        }
        if high < low {
            self.report(d::EMPTY_DESIGNATOR_RANGE, pos, &[]);
            return false;
        }
        (frame.index, frame.count) = (low as u64, (high - low) as u64 + 1);
        true
    }
}
