//! Calls of functions and constructors.

use portico_il::{
    Body, Entity, ExprFlags, ExprId, ExprKind, FunctionId, FunctionKind, InitTarget, Marks, Operator, TypeId,
};

use super::datum::{Datum, record_of};
use super::destroy::Due;
use super::pointer::{Pointer, Root, Step, length_of};
use super::stmt::Flow;
use super::{At, Frame, Machine, Mode};
use crate::evaluator::Outcome;
use crate::{Base, Reason, Value, called_builtin};

/// The result of a call that takes fewer steps than this is not worth keeping.
const COSTLY: u64 = 64;

#[derive(Clone, Copy)]
enum Receiver<'a> {
    None,
    Unevaluated(ExprId),
    Object(&'a Pointer),
}

impl Machine<'_> {
    /// `result` is where a class is returned. A reference is returned as a pointer.
    pub(super) fn call(&mut self, expr: ExprId, result: Option<&Pointer>) -> Outcome<Datum> {
        let unit = self.unit;
        match unit[expr].kind {
            ExprKind::Call { callee, arguments } if let Some(builtin) = called_builtin(unit, callee) => {
                self.builtin(expr, callee, builtin, &unit[arguments])
            }
            ExprKind::Call { callee, arguments } => {
                let pointer = self.pointer(callee)?;
                match pointer.root {
                    Root::Symbol(Base::Function(function)) if pointer.path.is_empty() => {
                        self.invoke(expr, function, Receiver::None, &unit[arguments], result)
                    }
                    Root::Null => Err(Reason::NullPointer).at(expr),
                    _ => Err(Reason::Reinterpretation).at(expr),
                }
            }
            ExprKind::MemberCall { function, arguments } if unit[expr].flags.contains(ExprFlags::VIRTUAL) => {
                let (&object, arguments) = unit[arguments].split_first().at(expr)?;
                let object = self.place(object)?;
                self.call_virtual(expr, function, object, arguments, result)
            }
            ExprKind::MemberCall { function, arguments } => {
                let (&object, arguments) = unit[arguments].split_first().at(expr)?;
                self.invoke(expr, function, Receiver::Unevaluated(object), arguments, result)
            }
            ExprKind::MemberPointerCall { pointer, arguments } => {
                let (&object, arguments) = unit[arguments].split_first().at(expr)?;
                let (object, member) = (self.place(object)?, self.member_pointer(pointer)?);
                let Entity::Function(function) = member.entity else { return None.at(expr) };
                let object = self.owner(object, &member).at(expr)?;
                if unit[function].properties.is(Marks::VIRTUAL) {
                    return self.call_virtual(expr, function, object, arguments, result);
                }
                self.invoke(expr, function, Receiver::Object(&object), arguments, result)
            }
            _ => None.at(expr),
        }
    }

    fn call_virtual(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        object: Pointer,
        arguments: &[ExprId],
        result: Option<&Pointer>,
    ) -> Outcome<Datum> {
        if !self.is_cxx20() {
            return Err(Reason::VirtualCall).at(expr);
        }
        let (overrider, object) = self.final_overrider(function, object).at(expr)?;
        match self.invoke(expr, overrider, Receiver::Object(&object), arguments, result)? {
            Datum::Pointer(pointer) => {
                self.covariant_result(pointer, overrider, function).map(Datum::Pointer).at(expr)
            }
            value => Ok(value),
        }
    }

    /// Runs the body of a destructor.
    pub(super) fn run_destructor(
        &mut self,
        expr: ExprId,
        destructor: FunctionId,
        object: &Pointer,
    ) -> Outcome<()> {
        let body = self.body_of(destructor).at(expr)?;
        self.enter(expr, destructor, body, self.bindings.len(), Some(object.clone()), None).map(drop)
    }

    /// Constructs the object at `place`, or each element of it.
    pub(super) fn construct(
        &mut self,
        place: &Pointer,
        ty: TypeId,
        expr: ExprId,
        constructor: FunctionId,
        arguments: &[ExprId],
    ) -> Outcome<()> {
        let unit = self.unit;
        if unit[constructor].properties.is(Marks::TRIVIAL) {
            let Some(&source) = arguments.first() else { return Ok(()) };
            let value = self.load(source)?;
            return self.store_initial(place, value).at(expr);
        }
        let Some(element) = unit.types.element(ty) else {
            return self.invoke(expr, constructor, Receiver::Object(place), arguments, None).map(drop);
        };
        (0..length_of(unit, ty).at(expr)?).try_for_each(|index| {
            self.spend(1).at(expr)?;
            let place = place.then(Step::Element { whole: ty, index });
            self.full_expression(|machine| machine.construct(&place, element, expr, constructor, arguments))
        })
    }

    /// The base's constructor has the very parameters of the one that is running ([class.inhctor.init]p1).
    pub(super) fn construct_inherited(
        &mut self,
        place: &Pointer,
        expr: ExprId,
        constructor: FunctionId,
    ) -> Outcome<()> {
        let body = self.body_of(constructor).at(expr)?;
        let first = self.frame.first_binding;
        let own = self.bindings.get(first..first + body.parameters.len()).at(expr)?.to_vec();
        let outer = self.bindings.len();
        self.bindings.extend(own);
        let outcome = self.enter(expr, constructor, body, outer, Some(place.clone()), None);
        self.bindings.truncate(outer);
        outcome.map(drop)
    }

    fn body_of(&self, id: FunctionId) -> Result<Body, Reason> {
        let function = &self.unit[id];
        if !function.properties.is(Marks::CONSTEXPR) || function.body.is_some_and(|it| it.coroutine.is_some())
        {
            Err(Reason::NotConstexprFunction)
        } else if self.depth >= self.limits.depth {
            Err(Reason::TooDeep)
        } else {
            function.body.ok_or(Reason::NeedsDefinition(Entity::Function(id)))
        }
    }

    fn receiver(&mut self, expr: ExprId, receiver: Receiver) -> Outcome<Option<Pointer>> {
        let object = match receiver {
            Receiver::None => return Ok(None),
            Receiver::Unevaluated(object) => self.place(object)?,
            Receiver::Object(object) => object.clone(),
        };
        self.check_alive(&object).map(|()| Some(object)).at(expr)
    }

    fn invoke(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        receiver: Receiver,
        arguments: &[ExprId],
        result: Option<&Pointer>,
    ) -> Outcome<Datum> {
        let unit = self.unit;
        let is_assignment =
            matches!(unit.function_kind(function), FunctionKind::Operator(Operator::Assign(_)));
        match unit.function_kind(function) {
            FunctionKind::Destructor if self.is_cxx20() => {
                let object = self.receiver(expr, receiver)?.at(expr)?;
                let class = unit.owner_of(Entity::Function(function)).at(expr)?;
                return self.destroy(&object, unit[class].ty, expr).map(|()| Datum::VOID);
            }
            FunctionKind::Operator(operator @ (Operator::New { .. } | Operator::Delete { .. }))
                if self.is_cxx20() && !unit[function].properties.is(Marks::CONSTEXPR) =>
            {
                return self.call_allocation_function(expr, function, operator, arguments);
            }
            _ => {}
        }
        if unit[function].properties.is(Marks::TRIVIAL) {
            let (true, &[source]) = (is_assignment, arguments) else { return None.at(expr) };
            let value = self.load(source)?;
            let object = self.receiver(expr, receiver)?.at(expr)?;
            if let Receiver::Unevaluated(target) = receiver {
                self.activate(target, &object).at(expr)?;
            }
            return self.assign(&object, value).map(|()| Datum::Pointer(object)).at(expr);
        }
        let body = self.body_of(function).at(expr)?;
        let parameters = &unit[body.parameters];
        // [over.match.oper]p2: operands keep the order that they have for the built-in operator.
        let is_backwards = is_assignment && unit[expr].flags.contains(ExprFlags::OPERATOR);
        self.block(|machine| {
            let mut this = if is_backwards { None } else { machine.receiver(expr, receiver)? };
            let first = machine.bindings.len();
            for &parameter in parameters {
                machine.bind_parameter(unit[parameter].ty).at(expr)?;
            }
            for turn in 0..arguments.len() {
                let index = if is_backwards { arguments.len() - 1 - turn } else { turn };
                let Some(&parameter) = parameters.get(index) else {
                    machine.discard(arguments[index])?;
                    continue;
                };
                let place = machine.cell_pointer(machine.bindings[first + index].cell);
                machine.initialize(&place, unit[parameter].ty, arguments[index])?;
                machine.due_with_expression.extend(Due::new(unit, &place, unit[parameter].ty, expr));
            }
            if is_backwards {
                this = machine.receiver(expr, receiver)?;
            }
            if this.is_some() || result.is_some() {
                return machine.enter(expr, function, body, first, this, result);
            }
            machine.enter_remembering(expr, function, body, first)
        })
    }

    /// A function that is given only integers can reach nothing that changes, so it gives the same each time.
    fn enter_remembering(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        body: Body,
        first: usize,
    ) -> Outcome<Datum> {
        let integer = |binding: &super::Binding| match &self.cells[binding.cell as usize].object.datum {
            Datum::Number(Value::Integer(value)) => value.to_i128(),
            _ => None,
        };
        let key =
            self.bindings[first..].iter().map(integer).collect::<Option<Vec<_>>>().map(|all| (function, all));
        if let Some(known) = key.as_ref().and_then(|key| self.results.get(key)) {
            return Ok(Datum::Number(known.clone()));
        }
        let (steps, accesses) = (self.steps, self.subject_accesses);
        let result = self.enter(expr, function, body, first, None, None)?;
        if let (Some(key), Datum::Number(value)) = (key, &result)
            && self.steps - steps > COSTLY
            && self.subject_accesses == accesses
        {
            self.results.insert(key, value.clone());
        }
        Ok(result)
    }

    /// Runs a function whose parameters are the bindings from `first_binding` on.
    fn enter(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        body: Body,
        first_binding: usize,
        this: Option<Pointer>,
        result: Option<&Pointer>,
    ) -> Outcome<Datum> {
        let unit = self.unit;
        for (binding, &parameter) in self.bindings[first_binding..].iter_mut().zip(&unit[body.parameters]) {
            binding.variable = Some(parameter);
        }
        let constructed = this.clone().filter(|_| unit.function_kind(function) == FunctionKind::Constructor);
        let frame = Frame { function: Some(function), this, result: result.cloned(), first_binding };
        let outer = std::mem::replace(&mut self.frame, frame);
        let (constructing, phases, mode) = (self.constructing.len(), self.phases.len(), self.mode);
        if unit[function].properties.is(Marks::CONSTEVAL) {
            self.mode = Mode::Strict;
        }
        self.calls.push(function);
        self.depth += 1;
        let outcome = constructed
            .map_or(Ok(()), |object| self.member_initializers(expr, function, &object))
            .and_then(|()| self.run(expr, body.block));
        self.depth -= 1;
        self.constructing.truncate(constructing);
        self.phases.truncate(phases);
        self.calls.pop();
        self.mode = mode;
        self.frame = outer;
        match outcome? {
            Flow::Return(value) => Ok(value),
            _ if self.result_type(function).is_some_and(|ty| unit.types.kind(ty).is_void()) => {
                Ok(Datum::VOID)
            }
            _ => Err(Reason::MissingReturn).at(expr),
        }
    }

    pub(super) fn result_type(&self, function: FunctionId) -> Option<TypeId> {
        Some(self.unit.types.function_signature(self.unit[function].ty)?.result)
    }

    fn member_initializers(
        &mut self,
        expr: ExprId,
        constructor: FunctionId,
        object: &Pointer,
    ) -> Outcome<()> {
        let unit = self.unit;
        let class = self.object_type(object).and_then(|ty| record_of(unit, ty)).at(expr)?;
        if unit[class].class.as_ref().is_some_and(|class| !class.virtual_bases.is_empty()) {
            return None.at(expr);
        }
        self.constructing.push((object.root, object.path.len()));
        self.begin_phase(object, class);
        let contents = self.contents(object.root, &object.path, true).at(expr)?;
        if let Datum::Dead = contents {
            *contents = Datum::Absent;
        }
        contents.split_class(unit, class);
        for member in &unit[unit[constructor].method.as_ref().at(expr)?.initializers] {
            let mut place = object.clone();
            match member.target {
                InitTarget::Base(base) => place = self.direct_base(place, class, base).at(member.value)?,
                InitTarget::Field(way) => {
                    place.path.extend(unit[way].iter().map(|&field| Step::Field(field)))
                }
                InitTarget::Delegate => {}
                InitTarget::VirtualBase(_) => return None.at(member.value),
            }
            let ty = self.object_type(&place).at(member.value)?;
            let holder = &place.path[..place.path.len().saturating_sub(1).max(object.path.len())];
            let holder = Pointer { path: holder.to_vec(), ..*object };
            self.full_expression(|machine| {
                machine.within(&holder, |machine| machine.initialize(&place, ty, member.value))
            })?;
        }
        Ok(())
    }
}
