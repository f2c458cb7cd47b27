//! Calls that pass references, objects or `this`.

use portico_eval::called_builtin;
use portico_il::{self as il, ExprFlags, FunctionKind, Marks, Operator};
use portico_layout::data_size_of;
use portico_lowered::*;
use portico_mangle::Variant;

use crate::Lowerer;
use crate::build::Steps;

impl<'a> Lowerer<'a> {
    pub(super) fn parameter_types(&self, function_type: il::TypeId) -> &'a [il::TypeId] {
        let types = &self.unit.types;
        types.function_signature(function_type).map_or(&[], |signature| types.parameters(signature))
    }

    fn travels_as_pointer(&self, ty: il::TypeId) -> bool {
        self.is_reference(ty) || self.is_passed_by_address(ty)
    }

    /// What travels for an argument or result of type `ty`.
    pub(super) fn passed_value(&mut self, ty: il::TypeId, expr: il::ExprId) -> ExprId {
        if self.is_reference(ty) {
            self.address_of(expr)
        } else if self.is_passed_by_address(ty) {
            let object = self.materialize_temporary(expr, expr, None);
            self.address(object)
        } else {
            self.value(expr)
        }
    }

    /// Those past the parameters are passed as their own types.
    pub(super) fn passed_values(&mut self, types: &[il::TypeId], arguments: &[il::ExprId]) -> Vec<ExprId> {
        let pass = |(index, &argument): (usize, &il::ExprId)| {
            self.passed_value(types.get(index).copied().unwrap_or(self.unit[argument].ty), argument)
        };
        arguments.iter().enumerate().map(pass).collect()
    }

    pub(super) fn call_variant(
        &mut self,
        id: il::FunctionId,
        variant: Variant,
        arguments: &[ExprId],
    ) -> ExprId {
        let global = self.variant_global(id, variant);
        let (callee, signature) = (self.global_address(global), self.variant_signature(id, variant));
        self.call_node(callee, signature, arguments, self.call_flags(id))
    }

    fn call_flags(&self, id: il::FunctionId) -> FunctionFlags {
        self.function_flags(id) & (FunctionFlags::NO_RETURN | FunctionFlags::NO_THROW)
    }

    /// The function that a virtual call reaches for the object at `this`.
    fn virtual_callee(&mut self, id: il::FunctionId, variant: Variant, this: ExprId) -> ExprId {
        let slot = self.cxx.tables.slot(id).expect("a virtual function has a slot")
            + usize::from(variant == Variant::Deleting);
        let table = self.table_pointer(this);
        self.load_at(table, slot as i64 * self.word_size(), self.types.pointer)
    }

    pub(super) fn call_virtual_destructor(
        &mut self,
        id: il::FunctionId,
        variant: Variant,
        this: ExprId,
    ) -> ExprId {
        let (callee, signature) =
            (self.virtual_callee(id, variant, this), self.variant_signature(id, variant));
        self.call_node(callee, signature, &[this], self.exception_flags(self.unit[id].ty))
    }

    /// Whether a call of a function has nothing that C lacks.
    pub(super) fn is_plain_call(
        &self,
        expr: il::ExprId,
        callee: il::ExprId,
        arguments: &[il::ExprId],
    ) -> bool {
        let unit = self.unit;
        let ty = unit.types.pointee(unit[callee].ty).unwrap_or(unit[callee].ty);
        let result = unit.types.function_signature(ty).map(|signature| signature.result);
        let mut types = self
            .parameter_types(ty)
            .iter()
            .copied()
            .chain(result)
            .chain(arguments.iter().map(|&it| unit[it].ty));
        called_builtin(unit, callee).is_some_and(|builtin| builtin != il::Builtin::Library)
            || !unit[expr].flags.contains(ExprFlags::OPERATOR) && !types.any(|ty| self.travels_as_pointer(ty))
    }

    /// The right operand of an assignment is evaluated first, even if the operator is overloaded ([over.match.oper]).
    fn is_right_to_left(&self, expr: il::ExprId, function: Option<il::FunctionId>) -> bool {
        self.unit[expr].flags.contains(ExprFlags::OPERATOR)
            && function.is_some_and(|id| {
                matches!(self.unit.function_kind(id), FunctionKind::Operator(Operator::Assign(_)))
            })
    }

    /// Any kind of call. It gives the address for a reference; a result that is returned by address is built at `result`.
    pub(super) fn cxx_call(&mut self, expr: il::ExprId, result: Option<ExprId>) -> ExprId {
        let unit = self.unit;
        let mut steps = Steps::default();
        let (callee, signature, values, flags) = match unit[expr].kind {
            il::ExprKind::Call { callee, arguments }
                if self.is_plain_call(expr, callee, &unit[arguments]) =>
            {
                return self.call(expr, callee, &unit[arguments]);
            }
            il::ExprKind::Call { callee, arguments }
                if unit.called_function(callee).is_some_and(|id| self.is_library_cast(id)) =>
            {
                return self.address_of(unit[arguments][0]);
            }
            il::ExprKind::Call { callee, arguments } => {
                let ty = unit.types.pointee(unit[callee].ty).expect("a callee points to a function");
                let (function, types, signature) =
                    (unit.called_function(callee), self.parameter_types(ty), self.signature(ty));
                let wrapper = function
                    .filter(|&id| unit[id].is_inline_only && self.out[signature].arity == Arity::Fixed);
                let pointer = match wrapper
                    .and_then(|id| self.inline_copy(id, signature, Default::default(), unit[expr].pos))
                {
                    Some((copy, _)) => self.global_address(copy),
                    None => self.value(callee),
                };
                let pointer = if function.is_some() { pointer } else { self.bind(&mut steps, pointer) };
                let values = match unit[arguments] {
                    [left, right] if self.is_right_to_left(expr, function) => {
                        let right = self.passed_value(types[1], right);
                        let right = self.bind(&mut steps, right);
                        vec![self.passed_value(types[0], left), right]
                    }
                    _ => self.passed_values(types, &unit[arguments]),
                };
                function.into_iter().for_each(|id| self.check_inlined_features(id, unit[expr].pos));
                let flags = function.map_or(self.exception_flags(ty), |id| self.call_flags(id));
                (pointer, signature, values, flags)
            }
            il::ExprKind::MemberCall { function, arguments }
                if unit[function].properties.is(Marks::TRIVIAL) =>
            {
                return match unit[arguments] {
                    [target, source] => self.trivial_assignment(target, source),
                    _ => self.discard(unit[arguments][0]),
                };
            }
            il::ExprKind::MemberCall { function, arguments } => {
                let (ty, (&object, rest)) =
                    (unit[function].ty, unit[arguments].split_first().expect("there is an object"));
                let mut values = Vec::new();
                let is_right_to_left = self.is_right_to_left(expr, Some(function));
                if is_right_to_left {
                    values = self.passed_values(self.parameter_types(ty), rest);
                    values.iter_mut().for_each(|value| *value = self.bind(&mut steps, *value));
                }
                let this = self.address_of(object);
                let this = self.bind(&mut steps, this);
                if !is_right_to_left {
                    values = self.passed_values(self.parameter_types(ty), rest);
                }
                values.insert(0, this);
                let (callee, flags) = if unit[expr].flags.contains(ExprFlags::VIRTUAL) {
                    (self.virtual_callee(function, Variant::Complete, this), self.exception_flags(ty))
                } else {
                    self.check_inlined_features(function, unit[expr].pos);
                    let global = self.variant_global(function, Variant::Complete);
                    (self.global_address(global), self.call_flags(function))
                };
                (callee, self.variant_signature(function, Variant::Complete), values, flags)
            }
            il::ExprKind::MemberPointerCall { pointer, arguments } => {
                let il::TypeKind::MemberPointer { member: ty, .. } = unit.kind_of(pointer) else {
                    unreachable!("the callee points to a member")
                };
                let (&object, rest) = unit[arguments].split_first().expect("there is an object");
                let (callee, this) = self.resolve_method_pointer(&mut steps, object, pointer);
                let mut values = self.passed_values(self.parameter_types(ty), rest);
                values.insert(0, this);
                (callee, self.method_signature(ty, 1, false), values, self.exception_flags(ty))
            }
            _ => unreachable!("not a call"),
        };
        let values: Vec<_> = result.into_iter().chain(values).collect();
        let call = self.call_node(callee, signature, &values, flags);
        let call = self.located(call, unit[expr].pos);
        self.after(steps, call)
    }

    /// Gives the target's address.
    pub(super) fn trivial_assignment(&mut self, target: il::ExprId, source: il::ExprId) -> ExprId {
        let (ty, mut steps) = (self.unit[target].ty, Steps::default());
        let [from, to] = [source, target].map(|operand| {
            let place = self.place(operand);
            self.pinned(&mut steps, place)
        });
        self.copy_data(&mut steps, to, from, data_size_of(self.unit, ty).unwrap_or(0));
        let address = self.address(to);
        self.after(steps, address)
    }
}
