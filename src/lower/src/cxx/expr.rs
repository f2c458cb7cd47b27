//! The expressions of C++, as values and as places.

use portico_base::{Id, Symbol, with_stack};
use portico_il::{self as il, Conversion, ExprKind as Kind};
use portico_layout::align_of;
use portico_lowered::*;

use super::cleanup::Due;
use super::init::Role;
use crate::build::Steps;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    pub(super) fn is_glvalue(&self, expr: il::ExprId) -> bool {
        self.unit[expr].category != il::Category::Rvalue
    }

    /// Looks through what is its operand in every respect.
    pub(super) fn essence(&self, mut expr: il::ExprId) -> il::ExprId {
        loop {
            expr = self.unit.without_parens(expr);
            expr = match self.unit[expr].kind {
                Kind::NamedCast { operand, .. } | Kind::Lambda { init: operand } => operand,
                Kind::Convert { conversion: Conversion::Identity, operand }
                    if self.is_object_type(self.unit[expr].ty) && !self.is_glvalue(expr) =>
                {
                    operand
                }
                _ => return expr,
            };
        }
    }

    pub(super) fn address_of(&mut self, expr: il::ExprId) -> ExprId {
        let place = self.place(expr);
        self.address_of_place(place, expr)
    }

    pub(super) fn address_of_place(&mut self, place: PlaceId, expr: il::ExprId) -> ExprId {
        if self.is_bit_field(place) {
            self.error(messages::UNSUPPORTED, self.unit[expr].pos, "here, a bit-field as an lvalue");
            return self.zero(self.types.pointer);
        }
        self.address(place)
    }

    fn is_bit_field(&self, place: PlaceId) -> bool {
        matches!(self.out[place].kind, PlaceKind::Field { base, index }
            if self.out.fields_of(self.out[base].ty)[index as usize].bits.is_some())
    }

    /// The same place at an address that `change` makes of its own, or of its record's for a bit-field.
    fn readdressed(
        &mut self,
        place: PlaceId,
        change: &mut dyn FnMut(&mut Self, ExprId) -> ExprId,
    ) -> PlaceId {
        let kind = match self.out[place].kind {
            PlaceKind::Field { base, index } if self.is_bit_field(place) => {
                PlaceKind::Field { base: self.readdressed(base, change), index }
            }
            _ => {
                let address = self.address(place);
                PlaceKind::Deref(change(self, address))
            }
        };
        self.place_like(place, kind)
    }

    /// Finds the object now, and gives a place for it that may be named many times.
    pub(super) fn pinned(&mut self, steps: &mut Steps, place: PlaceId) -> PlaceId {
        if matches!(self.out[place].kind, PlaceKind::Local(_) | PlaceKind::Global(_)) {
            return place;
        }
        self.readdressed(place, &mut |this, address| this.bind(steps, address))
    }

    pub(super) fn place_following(&mut self, effect: ExprId, place: PlaceId) -> PlaceId {
        self.readdressed(place, &mut |this, address| this.sequence(effect, address))
    }

    /// `None` if the expression is discarded as in C.
    pub(crate) fn cxx_discard(&mut self, expr: il::ExprId) -> Option<ExprId> {
        let unit = self.unit;
        Some(match unit[expr].kind {
            Kind::NamedCast { operand, .. } => with_stack(|| self.discard(operand)),
            Kind::Assign { .. } | Kind::CompoundAssign { .. } | Kind::Step { .. } => {
                with_stack(|| self.assignment(expr))
            }
            Kind::Binary { op: il::BinaryOp::Comma, left, right } => {
                let (first, second) = with_stack(|| (self.discard(left), self.discard(right)));
                self.sequence(first, second)
            }
            Kind::Conditional { condition, then, otherwise } if self.is_glvalue(expr) => {
                self.select(condition, [then, otherwise], self.types.void, &mut Self::discard)
            }
            // It may have no definition, and need not.
            Kind::Variable(_) => self.nothing(),
            _ if self.is_glvalue(expr) || self.unit.destructor_of(unit[expr].ty).is_some() => {
                self.locate(expr)
            }
            _ => return None,
        })
    }

    /// Evaluates one arm, to a value of type `ty`. An arm of another type than `ty` throws.
    pub(super) fn select(
        &mut self,
        condition: il::ExprId,
        arms: [il::ExprId; 2],
        ty: TypeId,
        lower: &mut dyn FnMut(&mut Self, il::ExprId) -> ExprId,
    ) -> ExprId {
        let mut arm = |this: &mut Self, arm| match this.unit[this.essence(arm)].kind {
            Kind::Throw(operand) => {
                let (throw, value) = (this.throw(operand), this.node(ExprKind::Undefined, ty));
                this.sequence(throw, value)
            }
            _ => {
                let value = with_stack(|| lower(this, arm));
                this.convert(value, ty)
            }
        };
        let condition = self.condition(condition);
        if let Some((effect, truth)) = self.settled(condition) {
            let value = arm(self, arms[usize::from(truth == 0)]);
            return self.preceded(effect, value);
        }
        let (then, otherwise) = (arm(self, arms[0]), arm(self, arms[1]));
        self.choose(condition, then, otherwise)
    }

    /// An assignment or step, for the value that it gives; for a class, for its effect.
    fn assignment(&mut self, expr: il::ExprId) -> ExprId {
        let unit = self.unit;
        let effect = match unit[expr].kind {
            Kind::Assign { target, value } if self.is_object_type(unit[target].ty) => {
                let source = match unit[self.essence(value)].kind {
                    Kind::Convert { conversion: Conversion::Load, operand } => operand,
                    _ => value,
                };
                self.trivial_assignment(target, source)
            }
            Kind::Assign { target, value } => self.assign(target, value),
            Kind::CompoundAssign { op, target, value, computation } => {
                self.compound_assign(op, target, value, computation)
            }
            Kind::Step { target, is_increment, is_postfix } => self.step(target, is_increment, is_postfix),
            _ => unreachable!("not an assignment"),
        };
        self.located(effect, unit[expr].pos)
    }

    /// The value of a constant, which need not be defined if it is only read ([basic.def.odr]).
    fn constant_read(&mut self, load: il::ExprId, object: il::ExprId) -> Option<ExprId> {
        let (unit, mut root) = (self.unit, self.essence(object));
        let is_whole = matches!(unit[root].kind, Kind::Variable(_));
        while let Kind::Member { base: inner, is_arrow: false, .. }
        | Kind::Convert { operand: inner, .. }
        | Kind::Index { left: inner, .. } = unit[root].kind
        {
            root = self.essence(inner);
        }
        let Kind::Variable(id) = unit[root].kind else { return None };
        let variable = &unit[id];
        let init = variable.init.filter(|_| {
            unit.types.qualifiers(variable.ty) == il::Qualifiers::CONST
                && variable.kind != il::VariableKind::Parameter
                && !variable.properties.has(il::Traits::WEAK)
        })?;
        let ty = self.type_of(object);
        let value = if load != object { portico_eval::fold(unit, load) } else { None };
        // Folding the initialiser of a local would read other variables as they are now.
        let value = value.or_else(|| {
            portico_eval::fold(unit, init).filter(|_| is_whole && variable.duration == il::Duration::Static)
        });
        self.constant(&value.filter(|_| !self.out[ty].kind.is_aggregate())?, ty)
    }

    /// `None` if the value is found as in C.
    pub(crate) fn cxx_value(&mut self, expr: il::ExprId) -> Option<ExprId> {
        let unit = self.unit;
        let il::Expr { kind, ty: written, pos, .. } = unit[expr];
        let (ty, is_object) = (self.ty(written), self.is_object_type(written));
        Some(match kind {
            Kind::NamedCast { operand, .. } => self.value(operand),
            Kind::Assign { .. } | Kind::CompoundAssign { .. } | Kind::Step { .. } if !is_object => {
                self.assignment(expr)
            }
            Kind::Binary { op: il::BinaryOp::Comma, left, right } => {
                let (first, second) = (self.discard(left), self.value(right));
                self.sequence(first, second)
            }
            Kind::Conditional { condition, then, otherwise }
                if !self.is_passed_by_address(written) && !unit.kind_of(condition).is_vector() =>
            {
                self.select(condition, [then, otherwise], ty, &mut Self::value)
            }
            Kind::Variable(_) if let Some(constant) = self.constant_read(expr, expr) => constant,
            _ if self.is_glvalue(expr) => self.read(expr),
            _ if unit.immediate_callee(expr).is_some() && !self.is_passed_by_address(written) => {
                self.immediate_value(expr)
            }
            Kind::Convert { conversion: Conversion::Load, operand } => self.constant_read(expr, operand)?,
            Kind::Convert { conversion, operand } | Kind::Cast { conversion, operand, .. } => {
                self.cxx_conversion(conversion, operand, written)?
            }
            Kind::Await(id) if !self.is_passed_by_address(written) => {
                let mut steps = Steps::default();
                let resume = self.suspend(&mut steps, id);
                let value = self.value(resume);
                self.after(steps, value)
            }
            Kind::Call { callee, .. }
                if portico_eval::called_builtin(unit, callee) == Some(il::Builtin::IsConstantEvaluated) =>
            {
                self.zero(ty)
            }
            Kind::Call { .. } | Kind::MemberCall { .. } | Kind::MemberPointerCall { .. }
                if !self.is_passed_by_address(written) =>
            {
                let call = self.cxx_call(expr, None);
                let call = self.located(call, pos);
                if ty == self.types.void { self.convert(call, ty) } else { call }
            }
            Kind::Construct { constructor, arguments }
                if let (&[source], true) =
                    (&unit[arguments], unit[constructor].properties.is(il::Marks::TRIVIAL))
                    && self.record_of(written).is_some_and(|id| {
                        portico_layout::class_layout(unit, id).data_size == unit[id].size
                    }) =>
            {
                let source = self.place(source);
                self.load(source)
            }
            Kind::Statements(block) if !self.is_passed_by_address(written) => {
                self.within_expression(|this| this.statement_expression(block, ty))
            }
            Kind::VaArg { .. }
            | Kind::ConvertVector { .. }
            | Kind::Member { .. }
            | Kind::Index { .. }
            | Kind::String(_) => return None,
            Kind::Throw(operand) => {
                let (throw, value) = (self.throw(operand), self.node(ExprKind::Undefined, ty));
                let throw = self.located(throw, pos);
                self.sequence(throw, value)
            }
            _ if is_object => {
                let object = self.materialize_temporary(expr, expr, None);
                self.load(object)
            }
            Kind::Zero if matches!(unit.types.kind(written), il::TypeKind::MemberPointer { .. }) => {
                self.null_member_pointer(written)
            }
            Kind::Binary { op: op @ (il::BinaryOp::Equal | il::BinaryOp::NotEqual), left, right }
                if self.is_method_pointer(unit[left].ty) =>
            {
                let same = self.are_same_methods(left, right);
                if op == il::BinaryOp::Equal { same } else { self.unary(UnaryOp::Not, same) }
            }
            Kind::This => self.this(written),
            Kind::MemberAddress(member) => self.member_address(member, written),
            Kind::DefaultMemberInit(field) => {
                self.in_default_initializer(field, |this, init| this.value(init))?
            }
            Kind::ArrayLoop { each, count } => {
                let end = self.size_constant(count);
                self.repeat(0, end, &mut |this, index| {
                    this.with_loop_index(index, |this| this.full_effect(each))
                })
            }
            Kind::LoopIndex(level) => *self.frame.cxx.indices.iter().nth_back(level as usize)?,
            Kind::New(id) => self.new_expression(unit[id], pos),
            Kind::Delete(id) => self.delete_expression(unit[id], pos),
            Kind::Query { value, .. } => self.number(value, ty),
            _ => return None,
        })
    }

    fn this(&mut self, ty: il::TypeId) -> ExprId {
        let class = self.unit.types.pointee(ty).and_then(|class| self.record_of(class));
        let state = &self.frame.cxx;
        let initialized =
            state.objects[..state.visible_objects].iter().rfind(|object| Some(object.0) == class);
        initialized
            .map(|object| object.1)
            .or(state.this)
            .expect("`this` is in a member function or initialiser")
    }

    /// Lowers a member's default initialiser, in which `this` is the object being initialised.
    pub(super) fn in_default_initializer<T>(
        &mut self,
        field: il::FieldId,
        lower: impl FnOnce(&mut Self, il::ExprId) -> T,
    ) -> Option<T> {
        let init = self.unit[field].init?;
        let state = &mut self.frame.cxx;
        let outer = std::mem::replace(&mut state.visible_objects, state.objects.len());
        let result = with_stack(|| lower(self, init));
        self.frame.cxx.visible_objects = outer;
        Some(result)
    }

    pub(super) fn with_loop_index<T>(&mut self, index: ExprId, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.cxx.indices.push(index);
        let result = lower(self);
        self.frame.cxx.indices.pop();
        result
    }

    /// The object that an expression designates, or a temporary that it initialises.
    pub(crate) fn cxx_place(&mut self, expr: il::ExprId) -> PlaceId {
        let noted = self.frame.cxx.assigned.take_if(|assigned| assigned.0 == expr);
        let place = with_stack(|| self.find_cxx_place(self.essence(expr)));
        let Some((_, holder)) = noted else { return place };
        self.frame.cxx.assigned_place = Some(place);
        self.readdressed(place, &mut |this, address| this.store(holder, address))
    }

    fn find_cxx_place(&mut self, expr: il::ExprId) -> PlaceId {
        let unit = self.unit;
        let il::Expr { kind, ty, .. } = unit[expr];
        let address = match kind {
            Kind::Convert { conversion: Conversion::Rebind, .. }
                if let Some(&place) = self.frame.shared_values.get(&expr) =>
            {
                return place;
            }
            Kind::Variable(id) => return self.cxx_variable(expr, id),
            Kind::Materialize { value, extended_by } => {
                return self.materialize_temporary(expr, value, extended_by);
            }
            Kind::Member { field, .. } if self.is_reference(unit[field].ty) => {
                let Kind::Member { base, is_arrow, .. } = kind else { unreachable!("matched above") };
                let record = if is_arrow { self.value(base) } else { self.address_of(base) };
                let record = self.dereference(record, unit[unit[field].record].ty);
                let holder = self.field_place(record, field, unit[field].ty);
                self.load(holder)
            }
            Kind::Member { .. } | Kind::Index { .. } | Kind::String(_) | Kind::CompoundLiteral { .. } => {
                return self.compound_place(expr);
            }
            _ if !self.is_glvalue(expr) => return self.materialize_temporary(expr, expr, None),
            _ if unit.immediate_callee(expr).is_some() => self.immediate_value(expr),
            Kind::Assign { .. } if self.is_object_type(ty) => self.assignment(expr),
            Kind::Assign { target, .. } | Kind::CompoundAssign { target, .. } | Kind::Step { target, .. } => {
                return self.assigned_object(expr, target);
            }
            Kind::Binary { op: il::BinaryOp::Comma, left, right } => {
                let (effect, place) = (self.discard(left), self.place(right));
                return self.place_following(effect, place);
            }
            Kind::Conditional { condition, then, otherwise } => {
                return self.chosen_place(condition, [then, otherwise], ty);
            }
            Kind::Convert { conversion: Conversion::Rebind | Conversion::Identity, operand }
                if unit.types.canonical_unqualified(unit[operand].ty)
                    == unit.types.canonical_unqualified(ty) =>
            {
                let place = self.place(operand);
                let (mut place, is_overlaid) =
                    (self.out[place], self.overlaid[place.index()] || self.may_alias(ty));
                place.is_volatile |= unit.types.qualifiers(ty).contains(il::Qualifiers::VOLATILE);
                place.align =
                    unit.types.adornment(ty).align.map_or(place.align, |align| place.align.min(align.get()));
                place.alias = place.alias.filter(|_| !self.may_alias(ty));
                return self.add_place(place, is_overlaid);
            }
            Kind::Convert { conversion, operand } | Kind::Cast { conversion, operand, .. } => {
                let address = self.address_of(operand);
                self.convert_address(conversion, address, unit[operand].ty, ty, false)
            }
            Kind::Call { .. } | Kind::MemberCall { .. } | Kind::MemberPointerCall { .. } => {
                self.cxx_call(expr, None)
            }
            Kind::MemberPointerAccess { object, pointer } => {
                let (object, offset) = (self.address_of(object), self.value(pointer));
                self.moved(object, offset)
            }
            Kind::DefaultMemberInit(field)
                if let Some(place) = self.in_default_initializer(field, |this, init| this.place(init)) =>
            {
                return place;
            }
            Kind::Await(id) => {
                let mut steps = Steps::default();
                let resume = self.suspend(&mut steps, id);
                let address = self.address_of(resume);
                self.after(steps, address)
            }
            Kind::Awaiter if let Some(place) = self.awaiter() => return place,
            Kind::Caught if let Some(place) = self.frame.cxx.caught => return place,
            Kind::Typeid { ty, operand: None } => self.type_info_address(ty),
            Kind::Typeid { operand: Some(operand), .. } => self.dynamic_type_info(operand),
            _ => return self.compound_place(expr),
        };
        self.dereference(address, ty)
    }

    /// `?:` of two objects. No more is known of it than of either.
    fn chosen_place(&mut self, condition: il::ExprId, arms: [il::ExprId; 2], ty: il::TypeId) -> PlaceId {
        let (mut align, mut is_overlaid) = (align_of(self.unit, ty), false);
        let address = self.select(condition, arms, self.types.pointer, &mut |this, arm| {
            let place = this.place(arm);
            align = align.min(this.out[place].align);
            is_overlaid |= this.overlaid[place.index()];
            this.address_of_place(place, arm)
        });
        self.typed_place(PlaceKind::Deref(address), ty, align, is_overlaid)
    }

    /// The target of an assignment, after the assignment.
    fn assigned_object(&mut self, expr: il::ExprId, target: il::ExprId) -> PlaceId {
        if matches!(self.unit[self.essence(target)].kind, Kind::Variable(_)) {
            let (effect, place) = (self.assignment(expr), self.place(target));
            return self.place_following(effect, place);
        }
        let holder = self.lasting_temporary(self.types.pointer);
        let outer = self.frame.cxx.assigned.replace((target, holder));
        let effect = self.assignment(expr);
        self.frame.cxx.assigned = outer;
        let place = self.frame.cxx.assigned_place.take().expect("an assignment finds its target");
        let noted = self.load(holder);
        self.readdressed(place, &mut |this, _| this.sequence(effect, noted))
    }

    fn cxx_variable(&mut self, expr: il::ExprId, id: il::VariableId) -> PlaceId {
        let variable = &self.unit[id];
        let is_foreign = variable.duration == il::Duration::Automatic
            && variable.kind != il::VariableKind::Parameter
            && variable.owner.is_some_and(|owner| Some(owner) != self.frame.cxx.function);
        // A lambda or local class may use a constant of the function around it without capturing it.
        if let Some(init) = variable.init.filter(|_| is_foreign) {
            return if self.is_reference(variable.ty) {
                self.place(init)
            } else {
                self.materialize_temporary(expr, init, None)
            };
        }
        let mut place = self.variable_place(id);
        if let Some(effect) = self.thread_initialization(id) {
            place = self.place_following(effect, place);
        }
        if !self.is_reference(variable.ty) {
            return place;
        }
        let address = self.load(place);
        self.dereference(address, self.unit[expr].ty)
    }

    /// A new object of the type of `expr`, which `init` initialises.
    pub(super) fn materialize_temporary(
        &mut self,
        expr: il::ExprId,
        init: il::ExprId,
        extended_by: Option<il::VariableId>,
    ) -> PlaceId {
        let unit = self.unit;
        let (ty, mut steps) = (unit[expr].ty, Steps::default());
        let static_owner = extended_by.filter(|&id| unit[id].duration != il::Duration::Automatic);
        let (lowered, align) = (self.ty(ty), align_of(unit, ty));
        let kind = match static_owner {
            Some(owner) => PlaceKind::Global(self.static_temporary(expr, owner)),
            None => {
                let local = self.new_local(Symbol::EMPTY, lowered, align);
                self.frame.locals.push(local);
                PlaceKind::Local(local)
            }
        };
        let object = self.typed_place(kind, ty, align, false);
        self.construct(&mut steps, object, ty, init, Role::Complete);
        if let PlaceKind::Global(global) = kind {
            steps.run(self.destroy_at_exit(global, ty));
        } else if let Some(action) = self.destruction(object, ty, Role::Complete) {
            self.arm(
                &mut steps,
                action,
                if extended_by.is_some() { Due::WithVariable } else { Due::AtEnd },
                unit[expr].pos,
            );
        }
        let effect = self.finish(steps);
        self.place_following(effect, object)
    }
}
