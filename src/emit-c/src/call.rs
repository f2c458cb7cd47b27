//! Calls.

use portico_lowered::*;

use crate::Emitter;
use crate::signature::{Carrier, ResultAddress, Travel};
use crate::survey::{call_flags, direct_callee};
use crate::value::Value;

#[derive(Clone)]
pub enum Callee {
    Direct(GlobalId),
    Pointer(Value),
}

impl Emitter<'_> {
    fn carried_bytes(&self, object: &Value, carrier: &Carrier) -> (Value, Value) {
        (
            object.prefixed("&").cast("char *").with("+", carrier.offset),
            Value::stable(carrier.size.to_string()),
        )
    }

    /// Both are variables, here and below.
    pub fn load_carrier(&mut self, part: &Value, object: &Value, carrier: &Carrier) {
        let (start, size) = self.carried_bytes(object, carrier);
        let copy = self.move_bytes(&part.prefixed("&"), &start, &size);
        self.run(copy);
    }

    pub fn unload(&mut self, object: &Value, part: &Value, carrier: &Carrier) {
        let (start, size) = self.carried_bytes(object, carrier);
        let copy = self.move_bytes(&start, &part.prefixed("&"), &size);
        self.run(copy);
    }

    pub fn result_part(result: &Value, index: usize, count: usize) -> Value {
        if count == 1 { result.clone() } else { result.suffixed(&format!(".part{index}")) }
    }

    pub fn call(&mut self, call: &Call, ty: TypeId) -> Value {
        let module = self.module;
        let is_function = |&id: &GlobalId| !matches!(self.aliased(id).kind, GlobalKind::Variable(_));
        let direct = direct_callee(module, call).filter(is_function);
        let ids = [direct.is_none().then_some(call.callee).as_slice(), &module[call.arguments]].concat();
        let mut values = self.values(&ids);
        let callee = direct.map_or_else(|| Callee::Pointer(values.remove(0)), Callee::Direct);
        let arguments: Vec<_> =
            values.into_iter().zip(module[call.arguments].iter().map(|&id| module[id].ty)).collect();
        if let Some(function) = direct.filter(|&id| self.expands(id, call)) {
            return self.expand(function, &arguments, ty);
        }
        let result = if !self.frame.regions.is_empty() && self.survey.may_throw(module, call) {
            self.invoke(callee, call.signature, arguments)
        } else {
            self.plain_call(callee, call.signature, arguments)
        };
        if !call_flags(module, call).contains(FunctionFlags::NO_RETURN) || self.is_c89() {
            return result;
        }
        self.run(result);
        self.line("__builtin_unreachable();");
        Value::default()
    }

    fn callee_of_type(&mut self, callee: Callee, signature: SignatureId) -> Value {
        let ty = self.function_pointer_type(signature);
        match callee {
            Callee::Pointer(pointer) if self.is_c89() => pointer.cast(self.address_integer(false)).cast(&ty),
            Callee::Pointer(pointer) => pointer.cast(&ty),
            Callee::Direct(id) => {
                let name = Value::stable(self.callee(id));
                let (GlobalKind::Function(Function { signature: declared, .. })
                | GlobalKind::IndirectFunction { signature: declared, .. }) = self.aliased(id).kind
                else {
                    unreachable!("it is a function")
                };
                if self.function_pointer_type(declared) == ty { name } else { name.cast(&ty) }
            }
        }
    }

    /// A call from which an exception goes straight on to this function's caller.
    pub fn plain_call(
        &mut self,
        callee: Callee,
        signature: SignatureId,
        mut arguments: Vec<(Value, TypeId)>,
    ) -> Value {
        let module = self.module;
        let extra =
            arguments[module[signature].parameters.len()..].iter().map(|argument| argument.1).collect();
        let (shape, callee) = (self.shape(signature, extra), self.callee_of_type(callee, signature));
        let address = self
            .result_address(signature)
            .filter(|&it| it != ResultAddress::FirstParameter)
            .map(|_| arguments.remove(0).0);
        let mut values = Vec::new();
        for ((value, ty), travel) in arguments.into_iter().zip(&shape.arguments) {
            let Travel::Carried(carriers) = travel else {
                values.push(value);
                continue;
            };
            let object = if carriers.is_empty() { value } else { self.copy(&value, ty) };
            for carrier in carriers {
                let part = self.temporary_of(&carrier.ty);
                self.load_carrier(&part, &object, carrier);
                values.push(part);
            }
        }
        let call = match address {
            Some(address) => self.call_with_result_address(&callee, signature, &values, &address),
            None => callee.call(&values),
        };
        let Travel::Carried(carriers) = &shape.result else { return call };
        let object = self.temporary(module[signature].result);
        if carriers.is_empty() {
            self.run(call);
            return object;
        }
        let returned = self.temporary_of(&shape.result_type);
        self.line(format!("{returned} = {call};"));
        for (index, carrier) in carriers.iter().enumerate() {
            self.unload(&object, &Self::result_part(&returned, index, carriers.len()), carrier);
        }
        object
    }

    /// Goes through a few instructions that put the address where it belongs. They find it and the callee by way of
    /// the static chain, which is the one register that C can fill without moving an argument.
    fn call_with_result_address(
        &mut self,
        callee: &Value,
        signature: SignatureId,
        arguments: &[Value],
        address: &Value,
    ) -> Value {
        let (bridge, ty) = (self.result_bridge(), self.function_pointer_type(signature));
        let pair = self.lasting_variable("pair", |_, name| format!("void *{name}[2]"));
        self.line(format!("{pair}[0] = {}, {pair}[1] = {address};", callee.cast("void *")));
        let call = Value::stable(bridge).cast(&ty).call(arguments);
        Value::stable("__builtin_call_with_static_chain").call(&[call, Value::stable(pair)])
    }
}
