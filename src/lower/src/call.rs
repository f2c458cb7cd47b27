//! Calls.

use portico_eval::called_builtin;
use portico_il as il;
use portico_lowered::*;
use smallvec::SmallVec;

use crate::build::Steps;
use crate::types::TypeList;
use crate::{Lowerer, messages};

pub(crate) type Arguments = SmallVec<[ExprId; 8]>;

impl Lowerer<'_> {
    pub fn call(&mut self, call: il::ExprId, callee: il::ExprId, arguments: &[il::ExprId]) -> ExprId {
        let unit = self.unit;
        let function = unit.called_function(callee);
        if let Some((builtin, function)) = called_builtin(unit, callee).zip(function)
            && let Some(value) = self.builtin(builtin, function, call, arguments)
        {
            return value;
        }
        let pos = unit[call].pos;
        let ty = unit.types.pointee(unit[callee].ty).expect("a callee points to a function");
        let mut signature = self.signature(ty);
        let pointer = function.is_none().then(|| self.value(callee));
        let mut steps = Steps::default();
        let room = unit.types.is_variable_record(unit[call].ty).then(|| {
            let room = self.stack_temporary(unit[call].ty);
            self.bind(&mut steps, room)
        });
        let mut values = self.arguments(signature, room, arguments);
        let mut flags = self.exception_flags(ty);
        let callee = match (pointer, function) {
            (Some(pointer), _) => pointer,
            (None, Some(function)) if unit.enclosing_function(function).is_some() => {
                self.check_inlined_features(function, pos);
                self.nested_callee(function, pos, &mut signature, &mut values)
            }
            (None, function) => {
                let function = function.expect("the callee is a function or a value");
                self.check_inlined_features(function, pos);
                flags = self.function_flags(function)
                    & (FunctionFlags::NO_RETURN | FunctionFlags::NO_THROW | FunctionFlags::RETURNS_TWICE);
                let fixed = self.out[signature].parameters.len();
                let extra: TypeList = values.iter().skip(fixed).map(|&value| self.out[value].ty).collect();
                let global = match self.inline_copy(function, signature, extra, pos) {
                    Some((copy, own_signature)) => {
                        signature = own_signature;
                        copy
                    }
                    None => self.function_global(function, pos),
                };
                self.node(ExprKind::GlobalAddress(global), self.types.pointer)
            }
        };
        if self.out[signature].arity == Arity::Unprototyped {
            signature = self.unprototyped_signature(callee, signature, &values);
        }
        let value = self.call_node(callee, signature, &values, flags);
        let details = function.map(|function| unit[function].properties.details());
        if details.is_some_and(|details| details.call_error.or(details.call_warning).is_some()) {
            self.out[value].location = self.exact_location(pos);
        }
        let value = room.map_or(value, |room| self.sequence(value, room));
        self.after(steps, value)
    }

    /// `room`, for a result of variable size, comes first.
    fn arguments(
        &mut self,
        signature: SignatureId,
        room: Option<ExprId>,
        arguments: &[il::ExprId],
    ) -> Arguments {
        let unit = self.unit;
        let parameters = self.out[signature].parameters;
        let mut values = Arguments::from_iter(room);
        for (index, &argument) in arguments.iter().enumerate() {
            if unit.types.is_variable_record(unit[argument].ty) {
                let (original, copy) = (self.value(argument), self.stack_temporary(unit[argument].ty));
                values.push(self.copy_record(copy, original, unit[argument].ty));
                continue;
            }
            let Some(&ty) = self.out[parameters].get(values.len()) else {
                if index + 1 == arguments.len() && self.is_va_arg_pack(argument) {
                    values.extend(self.packed_arguments(unit[argument].pos, "__builtin_va_arg_pack"));
                } else {
                    values.push(self.value(argument));
                }
                continue;
            };
            // A transparent union travels as its first member.
            let argument = match unit[argument].kind {
                il::ExprKind::Convert { conversion: il::Conversion::ToUnion, operand }
                    if self.type_of(operand) == ty =>
                {
                    operand
                }
                _ => argument,
            };
            let value = self.value(argument);
            values.push(self.through_memory(value, ty));
        }
        values
    }

    fn is_va_arg_pack(&self, argument: il::ExprId) -> bool {
        matches!(self.unit[self.unit.as_written(argument)].kind,
            il::ExprKind::Call { callee, .. } if called_builtin(self.unit, callee) == Some(il::Builtin::VaArgPack))
    }

    /// The variable arguments of the call for which the current function was copied.
    pub fn packed_arguments(&mut self, pos: portico_base::Pos, builtin: &str) -> Vec<ExprId> {
        if self.frame.pack.is_none() {
            self.error(messages::STRAY_VA_ARG_PACK, pos, builtin);
        }
        let pack = self.frame.pack.clone().unwrap_or_default();
        pack.into_iter().map(|parameter| self.load(parameter)).collect()
    }

    /// Takes the callee's own signature if the arguments suit it, so that the call can be inlined.
    fn unprototyped_signature(
        &mut self,
        callee: ExprId,
        written: SignatureId,
        values: &[ExprId],
    ) -> SignatureId {
        let Signature { result, convention, .. } = self.out[written];
        let types: TypeList = values.iter().map(|&value| self.out[value].ty).collect();
        if let ExprKind::GlobalAddress(global) = self.out[callee].kind
            && let Some(function) = self.out.function(global)
        {
            let own = self.out[function.signature];
            if own.arity == Arity::Fixed && own.result == result && self.out[own.parameters] == types[..] {
                return function.signature;
            }
        }
        self.intern_signature(result, types, Arity::Unprototyped, convention)
    }

    pub fn call_node(
        &mut self,
        callee: ExprId,
        signature: SignatureId,
        arguments: &[ExprId],
        flags: FunctionFlags,
    ) -> ExprId {
        let arguments = self.out.expr_lists.add(arguments.iter().copied());
        let call = self.out.calls.push(Call { callee, signature, arguments, flags });
        self.node(ExprKind::Call(call), self.out[signature].result)
    }

    /// Calls a routine of the compiler's support libraries.
    pub fn call_runtime(&mut self, name: &str, arguments: &[ExprId], result: TypeId) -> ExprId {
        let types = arguments.iter().map(|&argument| self.out[argument].ty).collect();
        let signature = self.intern_signature(result, types, Arity::Fixed, CallingConvention::C);
        let global = self.runtime_global(name, signature);
        let callee = self.node(ExprKind::GlobalAddress(global), self.types.pointer);
        self.call_node(callee, signature, arguments, FunctionFlags::NO_THROW)
    }

    /// The call that a `cleanup` attribute asks for.
    pub fn cleanup_call(
        &mut self,
        function: il::FunctionId,
        object: PlaceId,
        pos: portico_base::Pos,
    ) -> ExprId {
        let address = self.address(object);
        let mut signature = self.signature(self.unit[function].ty);
        let mut values = Arguments::from_iter([match self.out[self.out[signature].parameters] {
            [ty] if self.out[ty].kind.is_aggregate() => self.through_memory(address, ty),
            [ty] => self.convert(address, ty),
            _ => address,
        }]);
        let callee = if self.unit.enclosing_function(function).is_some() {
            self.nested_callee(function, pos, &mut signature, &mut values)
        } else {
            let global = match self.inline_copy(function, signature, TypeList::new(), pos) {
                Some((copy, own_signature)) => {
                    signature = own_signature;
                    copy
                }
                None => self.function_global(function, pos),
            };
            self.node(ExprKind::GlobalAddress(global), self.types.pointer)
        };
        if self.out[signature].parameters.len() != values.len() {
            signature = self.unprototyped_signature(callee, signature, &values);
        }
        self.call_node(callee, signature, &values, FunctionFlags::empty())
    }
}
