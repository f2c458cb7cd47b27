//! Builds objects in place, and destroys them.

use portico_base::with_stack;
use portico_il::{self as il, Conversion, ExprFlags, ExprKind as Kind, Marks, Traits};
use portico_layout::{class_layout, data_size_of, size_of};
use portico_lowered::*;
use portico_mangle::Variant;

use super::cleanup::{Action, Due};
use crate::build::Steps;
use crate::{Lowerer, messages};

/// What an object is to those around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Complete,
    /// Another object may lie in its tail padding.
    Overlapping,
    /// Likewise, and it has no virtual bases of its own. If its class has any, this is its part of the VTT.
    Base(Option<ExprId>),
}

/// An array whose elements are being built in order.
pub(super) struct Filling {
    first: ExprId,
    element: il::TypeId,
    /// Counts those that unwinding must destroy, and what ends that duty.
    progress: Option<(PlaceId, ExprId)>,
}

impl Lowerer<'_> {
    pub(super) fn member_role(&self, field: il::FieldId) -> Role {
        if self.unit[field].properties.has(Traits::NO_UNIQUE_ADDRESS) {
            Role::Overlapping
        } else {
            Role::Complete
        }
    }

    /// How much of an object its initialisation may write.
    fn own_size(&self, ty: il::TypeId, role: Role) -> u64 {
        let unit = self.unit;
        match (self.record_of(ty).map(|id| class_layout(unit, id)), role) {
            (Some(layout), _) if layout.is_empty => 0,
            (Some(layout), Role::Base(_)) => layout.base_size.min(layout.data_size),
            (_, Role::Overlapping) => data_size_of(unit, ty).unwrap_or(0),
            _ => size_of(unit, ty).unwrap_or(0),
        }
    }

    fn first_units(&mut self, object: PlaceId, size: u64) -> PlaceId {
        let Place { ty, align, is_volatile, .. } = self.out[object];
        if self.out[ty].size == size {
            return object;
        }
        let (address, ty) = (self.address(object), self.array_type(self.types.byte, size));
        self.raw_place(PlaceKind::Deref(address), ty, align.min(self.unit.target.pointer.align), is_volatile)
    }

    /// Copies the first units of an object. `from` is evaluated once.
    pub(super) fn copy_data(&mut self, steps: &mut Steps, to: PlaceId, from: PlaceId, size: u64) {
        if size == 0 {
            return steps.run(self.address(from));
        }
        let (to, from) = (self.first_units(to, size), self.first_units(from, size));
        let from = self.place_like(from, self.out[from].kind);
        self.out[from].ty = self.out[to].ty;
        let value = self.load(from);
        steps.run(self.store(to, value));
    }

    pub(super) fn zero_initialize(&mut self, steps: &mut Steps, object: PlaceId, ty: il::TypeId, role: Role) {
        if self.unit.types.is_variable_length(ty) {
            let operands = [self.address(object), self.zero(self.types.int), self.size_value(ty)];
            return steps.run(self.effect(Intrinsic::MemSet, &operands));
        }
        let size = self.own_size(ty, role);
        if size == 0 {
            return;
        }
        if self.holds_member_pointer(ty) {
            let image = self.zero_image(ty);
            let (lowered, pieces) = (self.ty(ty), self.pieces(image));
            let data = self.private_constant(lowered, self.out[lowered].align, pieces);
            let source = self.plain_place(PlaceKind::Global(data), lowered);
            return self.copy_data(steps, object, source, size);
        }
        let part = self.first_units(object, size);
        let zero = self.zero(self.out[part].ty);
        steps.run(self.initialize(part, zero));
    }

    /// Whether an initialiser means what it would in C.
    fn is_plain_initializer(&mut self, ty: il::TypeId, init: il::ExprId) -> bool {
        let unit = self.unit;
        let id = match unit[init].kind {
            _ if self.is_reference(ty) || unit[init].flags.contains(ExprFlags::EACH) => return false,
            Kind::DefaultMemberInit(_) => return false,
            Kind::String(_) => return true,
            Kind::Aggregate(id) if self.is_object_type(ty) => id,
            _ => {
                return !self.is_object_type(ty)
                    && !matches!(unit.types.kind(ty), il::TypeKind::MemberPointer { .. });
            }
        };
        let fields = self.record_of(ty).map(|record| &unit[unit[record].fields]);
        let is_plain_element = |this: &mut Self, element: &il::Element| {
            let ty = match fields {
                Some(fields) => unit[fields[element.index as usize]].ty,
                None => unit.types.element(ty).unwrap_or(ty),
            };
            with_stack(|| this.is_plain_initializer(ty, element.value))
        };
        unit[id].bases.is_empty()
            && unit.destructor_of(ty).is_none()
            && !self.holds_member_pointer(ty)
            && !self.record_of(ty).is_some_and(|record| class_layout(unit, record).is_empty)
            && unit[unit[id].elements].iter().all(|element| is_plain_element(self, element))
    }

    /// Initialises `object`, which may be named many times, as part of the current full-expression.
    pub(super) fn construct(
        &mut self,
        steps: &mut Steps,
        object: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
        role: Role,
    ) {
        if self.is_reference(ty) {
            let address = self.address_of(init);
            steps.run(self.initialize(object, address));
        } else if self.is_object_type(ty) {
            with_stack(|| self.construct_object(steps, object, ty, self.essence(init), role));
        } else {
            let value = self.initial_value(init);
            steps.run(self.initialize(object, value));
        }
    }

    fn construct_object(
        &mut self,
        steps: &mut Steps,
        object: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
        role: Role,
    ) {
        let unit = self.unit;
        let (size, is_fixed) = (self.own_size(ty, role), !unit.types.is_variable_length(ty));
        match unit[init].kind {
            Kind::Aggregate(_) | Kind::String(_)
                if role == Role::Complete && is_fixed && self.is_plain_initializer(ty, init) =>
            {
                steps.run(self.initializer(object, ty, init));
            }
            Kind::String(_) if is_fixed => steps.run(self.initializer(object, ty, init)),
            _ if unit.immediate_callee(init).is_some() && !self.is_glvalue(init) && is_fixed => {
                let source = self.immediate_object(init);
                self.copy_data(steps, object, source, size);
            }
            Kind::Convert { conversion: Conversion::BitCast, operand } => {
                let source = self.reinterpreted(operand, ty);
                self.copy_data(steps, object, source, size);
            }
            Kind::Construct { .. } if unit.types.kind(ty).is_array() => {
                self.construct_elements(steps, object, ty, init)
            }
            Kind::Construct { constructor, arguments } => {
                if unit[init].flags.contains(ExprFlags::ZEROED) {
                    self.zero_initialize(steps, object, ty, role);
                }
                if !unit[constructor].properties.is(Marks::TRIVIAL) {
                    let values =
                        self.passed_values(self.parameter_types(unit[constructor].ty), &unit[arguments]);
                    let call = self.call_for_object(constructor, object, role, values);
                    steps.run(self.located(call, unit[init].pos));
                } else if let Some(&source) = unit[arguments].first() {
                    let source = self.place(source);
                    self.copy_data(steps, object, source, size);
                }
            }
            Kind::InheritedConstruct(constructor) => {
                if unit.types.function_signature(unit[constructor].ty).is_some_and(|it| it.form.is_variadic) {
                    self.error(messages::UNSUPPORTED, unit[init].pos, "inheriting a variadic constructor");
                }
                steps.run(self.call_for_object(constructor, object, role, self.frame.cxx.passed.clone()));
            }
            Kind::Zero => self.zero_initialize(steps, object, ty, role),
            Kind::Aggregate(id) => match self.record_of(ty) {
                Some(record) => self.construct_members(steps, object, record, init, unit[id], role),
                None => self.construct_listed_elements(steps, object, ty, init, unit[id]),
            },
            Kind::ArrayLoop { each, count } => {
                if let Some((array, shared)) = unit.copied_array(init) {
                    let address = self.address_of(array);
                    let address = self.keep(steps, address);
                    let place = self.dereference(address, unit[array].ty);
                    self.frame.shared_values.insert(shared, place);
                }
                let (filling, end) = (self.start_filling(steps, object, ty, init), self.size_constant(count));
                self.fill_range(steps, &filling, 0, end, each, true);
                self.end_filling(steps, filling);
            }
            Kind::DefaultMemberInit(field) if unit[field].init.is_some() => {
                self.in_default_initializer(field, |this, init| {
                    this.construct(steps, object, ty, init, role)
                });
            }
            Kind::Conditional { condition, then, otherwise } if !self.is_glvalue(init) => {
                let mut arm = |this: &mut Self, arm| this.construction(object, ty, arm, role);
                steps.run(self.select(condition, [then, otherwise], self.types.void, &mut arm));
            }
            Kind::Binary { op: il::BinaryOp::Comma, left, right } => {
                steps.run(self.discard(left));
                self.construct(steps, object, ty, right, role);
            }
            Kind::Await(id) if !self.is_glvalue(init) => {
                let resume = self.suspend(steps, id);
                self.construct(steps, object, ty, resume, role);
            }
            Kind::Throw(operand) => steps.run(self.throw(operand)),
            Kind::Statements(block) => {
                steps.run(self.within_expression(|this| this.statements_into(block, object, ty, role)))
            }
            Kind::Convert { conversion: Conversion::Load, operand } => {
                let source = self.place(operand);
                self.copy_data(steps, object, source, size);
            }
            Kind::Call { .. } | Kind::MemberCall { .. } | Kind::MemberPointerCall { .. }
                if self.is_passed_by_address(ty) && !self.is_glvalue(init) =>
            {
                if matches!(role, Role::Base(Some(_))) {
                    let what = "initialising a base that has virtual bases from a call";
                    self.error(messages::UNSUPPORTED, unit[init].pos, what);
                }
                let address = self.address(object);
                steps.run(self.cxx_call(init, Some(address)));
            }
            Kind::Call { .. }
            | Kind::MemberCall { .. }
            | Kind::MemberPointerCall { .. }
            | Kind::VaArg { .. }
            | Kind::ConvertVector { .. }
            | Kind::Convert { .. }
            | Kind::Cast { .. }
                if !self.is_glvalue(init) && !self.is_passed_by_address(ty) =>
            {
                let (value, lowered) = (self.value(init), self.out[object].ty);
                if size == self.out[lowered].size {
                    return steps.run(self.initialize(object, value));
                }
                let copy = self.temporary(lowered);
                steps.run(self.initialize(copy, value));
                self.copy_data(steps, object, copy, size);
            }
            _ if !self.is_passed_by_address(ty)
                && (self.is_glvalue(init)
                    || matches!(
                        unit[init].kind,
                        Kind::Member { .. } | Kind::Index { .. } | Kind::CompoundLiteral { .. }
                    )) =>
            {
                let source = self.place(init);
                self.copy_data(steps, object, source, size);
            }
            _ => self.error(messages::UNSUPPORTED, unit[init].pos, "this kind of initialiser"),
        }
    }

    /// The initialiser of a compound literal.
    pub(crate) fn literal_initializer(
        &mut self,
        object: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
    ) -> ExprId {
        if self.is_cxx {
            self.construction(object, ty, init, Role::Complete)
        } else {
            self.initializer(object, ty, init)
        }
    }

    fn construction(&mut self, object: PlaceId, ty: il::TypeId, init: il::ExprId, role: Role) -> ExprId {
        let mut steps = Steps::default();
        self.construct(&mut steps, object, ty, init, role);
        self.finish(steps)
    }

    /// A statement expression whose last statement initialises the object.
    fn statements_into(&mut self, block: il::StmtId, object: PlaceId, ty: il::TypeId, role: Role) -> ExprId {
        let unit = self.unit;
        let il::StmtKind::Block { items, .. } = unit[block].kind else { unreachable!("the body is a block") };
        let last = unit[items].iter().rposition(|&item| matches!(unit[item].kind, il::StmtKind::Expr(_)));
        let body = self.scoped(|this| {
            for (index, &item) in unit[items].iter().enumerate() {
                match unit[item].kind {
                    il::StmtKind::Expr(value) if Some(index) == last => {
                        this.initialize_object(object, ty, value, role)
                    }
                    _ => this.stmt(item),
                }
            }
        });
        self.as_expression(body)
    }

    /// Calls the variant of a constructor or destructor that suits the object's role.
    fn call_for_object(
        &mut self,
        function: il::FunctionId,
        object: PlaceId,
        role: Role,
        values: Vec<ExprId>,
    ) -> ExprId {
        let (variant, vtt) =
            if let Role::Base(vtt) = role { (Variant::Base, vtt) } else { (Variant::Complete, None) };
        let arguments: Vec<_> = [self.address(object)].into_iter().chain(vtt).chain(values).collect();
        self.call_variant(function, variant, &arguments)
    }

    fn construct_members(
        &mut self,
        steps: &mut Steps,
        object: PlaceId,
        id: il::RecordId,
        init: il::ExprId,
        aggregate: il::Aggregate,
        role: Role,
    ) {
        let (unit, record) = (self.unit, &self.unit[id]);
        let (fields, elements) = (&unit[record.fields], &unit[aggregate.elements]);
        let bases = record.class.as_ref().map_or(&[][..], |class| &class.bases);
        if let Some(whole) = aggregate.base {
            self.construct(steps, object, record.ty, whole, role);
        } else if elements.len() < fields.len() || aggregate.bases.len() < bases.len() {
            self.zero_initialize(steps, object, record.ty, role);
        }
        let address = self.address(object);
        self.frame.cxx.objects.push((id, address));
        let mut parts = Vec::new();
        for ((base, &value), &offset) in
            bases.iter().zip(&unit[aggregate.bases]).zip(&class_layout(unit, id).base_offsets)
        {
            let address = self.moved_by(address, offset as i64);
            parts.push((self.dereference(address, base.ty), base.ty, value, Role::Base(None)));
        }
        for element in elements {
            let field = fields[element.index as usize];
            parts.push((
                self.field_place(object, field, unit[field].ty),
                unit[field].ty,
                element.value,
                self.member_role(field),
            ));
        }
        let mut disarms = Vec::new();
        // A part needs a cleanup only while a later one can still fail.
        let is_literal = |value| {
            matches!(
                unit[unit.as_written(value)].kind,
                Kind::Integer { .. }
                    | Kind::Character { .. }
                    | Kind::Float { .. }
                    | Kind::Enumerator(_)
                    | Kind::String(_)
                    | Kind::Zero
                    | Kind::NullPtr
            )
        };
        let last_fallible = parts.iter().rposition(|part| !is_literal(part.2)).unwrap_or(0);
        for (index, &(part, ty, value, role)) in parts.iter().enumerate() {
            self.construct(steps, part, ty, value, role);
            if index < last_fallible && self.may_abandon() && unit.destructor_of(ty).is_some() {
                let address = self.address(part);
                let kept = self.keep(steps, address);
                let part = self.dereference(kept, ty);
                let action = self.destruction(part, ty, role);
                disarms.extend(action.map(|action| self.arm(steps, action, Due::OnUnwind, unit[init].pos)));
            }
        }
        disarms.into_iter().for_each(|disarm| steps.run(disarm));
        self.frame.cxx.objects.pop();
    }

    fn start_filling(
        &mut self,
        steps: &mut Steps,
        array: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
    ) -> Filling {
        let first = self.address(array);
        self.start_filling_at(steps, first, self.unit.types.element(ty).unwrap_or(ty), self.unit[init].pos)
    }

    pub(super) fn start_filling_at(
        &mut self,
        steps: &mut Steps,
        first: ExprId,
        element: il::TypeId,
        pos: portico_base::Pos,
    ) -> Filling {
        let first = self.keep(steps, first);
        let progress = (self.may_abandon() && self.unit.destructor_of(element).is_some()).then(|| {
            let (counter, zero) = (self.lasting_temporary(self.types.size), self.size_constant(0));
            steps.run(self.initialize(counter, zero));
            let built = self.load(counter);
            let action =
                self.array_destruction(first, element, built).expect("the elements have a destructor");
            (counter, self.arm(steps, action, Due::OnUnwind, pos))
        });
        Filling { first, element, progress }
    }

    pub(super) fn end_filling(&mut self, steps: &mut Steps, filling: Filling) {
        filling.progress.into_iter().for_each(|(_, disarm)| steps.run(disarm));
    }

    pub(super) fn note_progress(&mut self, steps: &mut Steps, filling: &Filling, built: ExprId) {
        if let Some((counter, _)) = filling.progress {
            steps.run(self.initialize(counter, built));
        }
    }

    fn fill_element(&mut self, steps: &mut Steps, filling: &Filling, index: ExprId, init: il::ExprId) {
        self.note_progress(steps, filling, index);
        let address = self.step_pointer(filling.first, index, filling.element);
        let element = self.dereference(address, filling.element);
        self.construct(steps, element, filling.element, init, Role::Complete);
    }

    /// The temporaries of each element end before the next ([class.temporary]).
    pub(super) fn fill_range(
        &mut self,
        steps: &mut Steps,
        filling: &Filling,
        from: u64,
        end: ExprId,
        init: il::ExprId,
        is_indexed: bool,
    ) {
        let each = |this: &mut Self, index| {
            this.full_expression(init, |this| {
                let mut steps = Steps::default();
                this.fill_element(&mut steps, filling, index, init);
                this.finish(steps)
            })
        };
        steps.run(self.repeat(from, end, &mut |this, index| {
            if is_indexed { this.with_loop_index(index, |this| each(this, index)) } else { each(this, index) }
        }));
    }

    /// Whether an initialiser leaves its object as it is.
    pub(super) fn is_vacuous(&self, init: il::ExprId) -> bool {
        let (unit, init) = (self.unit, self.essence(init));
        matches!(unit[init].kind, Kind::Construct { constructor, arguments }
            if arguments.is_empty() && unit[constructor].properties.is(Marks::TRIVIAL))
            && !unit[init].flags.contains(ExprFlags::ZEROED)
    }

    /// The number of objects under all the dimensions of an array.
    fn object_count(&mut self, ty: il::TypeId) -> ExprId {
        let unit = self.unit;
        let Some(element) = unit.types.element(ty) else { return self.size_constant(1) };
        let il::TypeKind::Array { length, .. } = unit.types.kind(ty) else { unreachable!("it has elements") };
        let (length, inner) = (self.array_length(length), self.object_count(element));
        self.binary(BinaryOp::Multiply, length, inner)
    }

    /// Applies one `Construct` to every object in an array.
    fn construct_elements(&mut self, steps: &mut Steps, array: PlaceId, ty: il::TypeId, init: il::ExprId) {
        if self.is_vacuous(init) {
            return;
        }
        let (first, count) = (self.address(array), self.object_count(ty));
        let filling =
            self.start_filling_at(steps, first, self.unit.types.innermost_element(ty), self.unit[init].pos);
        self.fill_range(steps, &filling, 0, count, init, false);
        self.end_filling(steps, filling);
    }

    fn construct_listed_elements(
        &mut self,
        steps: &mut Steps,
        array: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
        aggregate: il::Aggregate,
    ) {
        let unit = self.unit;
        let elements = &unit[aggregate.elements];
        let listed = il::ArrayLength::Fixed(elements.iter().map(|element| element.count).sum());
        if let Some(whole) = aggregate.base {
            self.construct(steps, array, ty, whole, Role::Complete);
        } else if !matches!(unit.types.kind(ty), il::TypeKind::Array { length, .. } if length == listed) {
            self.zero_initialize(steps, array, ty, Role::Complete);
        }
        let filling = self.start_filling(steps, array, ty, init);
        for element in elements {
            let index = self.size_constant(element.index);
            let end = self.size_constant(element.index + element.count);
            if element.count == 1 {
                self.fill_element(steps, &filling, index, element.value);
            } else if unit[element.value].flags.contains(ExprFlags::EACH)
                || self.is_object_type(filling.element)
            {
                self.fill_range(steps, &filling, element.index, end, element.value, false);
            } else {
                let value = self.value(element.value);
                let value = self.keep(steps, value);
                steps.run(self.repeat(element.index, end, &mut |this, index| {
                    let address = this.step_pointer(filling.first, index, filling.element);
                    let place = this.dereference(address, filling.element);
                    this.initialize(place, value)
                }));
            }
        }
        self.end_filling(steps, filling);
    }

    /// What destroys an object, whose place uses no bound value; `None` if nothing need be done.
    pub(super) fn destruction(&mut self, object: PlaceId, ty: il::TypeId, role: Role) -> Option<Action> {
        let destructor = self.unit.destructor_of(ty)?;
        if self.unit.types.kind(ty).is_array() {
            let (first, count) = (self.address(object), self.object_count(ty));
            return self.array_destruction(first, self.unit.types.innermost_element(ty), count);
        }
        Some(Action {
            effect: self.call_for_object(destructor, object, role, Vec::new()),
            may_throw: self.may_throw(destructor),
        })
    }

    /// Destroys `count` elements from the last. If one throws, the rest are still destroyed.
    pub(super) fn array_destruction(
        &mut self,
        first: ExprId,
        element: il::TypeId,
        count: ExprId,
    ) -> Option<Action> {
        self.unit.destructor_of(element)?;
        let (remaining, one) = (self.lasting_temporary(self.types.size), self.size_constant(1));
        let (start, left) = (self.initialize(remaining, count), self.load(remaining));
        let (condition, fewer) = (Some(self.is_true(left)), self.binary(BinaryOp::Subtract, left, one));
        let (step, address) = (self.initialize(remaining, fewer), self.step_pointer(first, left, element));
        let last = self.dereference(address, element);
        let Action { effect, may_throw } = self.destruction(last, element, Role::Complete)?;
        let round = self.sequence(step, effect);
        let body = self.as_statement(round);
        let mut body = self.statement(StmtKind::Loop {
            condition,
            body,
            step: None,
            tests_first: true,
            must_progress: true,
        });
        if may_throw {
            let on_unwind = self.or_terminate(body);
            body = self.statement(StmtKind::Cleanup { body, on_unwind });
        }
        let all = self.as_expression(body);
        Some(Action { effect: self.sequence(start, all), may_throw })
    }
}
