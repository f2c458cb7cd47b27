//! Function calls (C23 6.5.3.3).

use super::Purpose;
use crate::prelude::*;

impl Sema {
    pub fn call(&mut self, callee: ExprId, arguments: &mut [ExprId], close: Pos) -> ExprId {
        let (pos, function) = (self.unit[callee].pos, self.unit.called_function(callee));
        let callee = if function.is_some() && self.unit.kind_of(callee).is_function() {
            let pointer = self.value_type(self.unit[callee].ty);
            self.convert(Conversion::FunctionToPointer, callee, pointer)
        } else {
            self.value(callee)
        };
        let ty = self.unit[callee].ty;
        let pointee = self.unit.types.pointee(ty).unwrap_or(ty);
        let Some(signature) = self.unit.types.function_signature(pointee) else {
            if self.kind(pointee).is_error() {
                return self.error_expr(pos);
            }
            return self.fail(d::NOT_CALLABLE, pos, &[&ty]);
        };
        if let Some(id) = function
            && let Some(call) = self.builtin_call(id, callee, arguments, close)
        {
            return call;
        }
        let name = function.map(|id| self.unit[id].name);
        if !self.convert_arguments(signature, name, arguments, pos) {
            return self.error_expr(pos);
        }
        if !self.kind(signature.result).is_void() && !self.unit.is_complete(signature.result) {
            return self.fail(d::INCOMPLETE_RESULT, pos, &[&signature.result]);
        }
        self.call_node(callee, arguments, signature.result, close)
    }

    /// The callee for a call of a builtin that sema makes.
    pub(crate) fn builtin_callee(&mut self, builtin: FunctionId, pos: Pos) -> ExprId {
        let ty = self.unit[builtin].ty;
        let (named, pointer) =
            (self.lvalue(ExprKind::Function(builtin), ty, pos, pos), self.unit.types.pointer(ty));
        self.convert(Conversion::FunctionToPointer, named, pointer)
    }

    pub(crate) fn call_node(
        &mut self,
        callee: ExprId,
        arguments: &[ExprId],
        result: TypeId,
        close: Pos,
    ) -> ExprId {
        let arguments = self.unit.expr_lists.add(arguments.iter().copied());
        let result = self.unit.types.unqualified(result);
        self.rvalue(ExprKind::Call { callee, arguments }, result, self.unit[callee].pos, close)
    }

    pub(crate) fn check_argument_count(
        &mut self,
        given: usize,
        least: usize,
        most: usize,
        name: Option<Symbol>,
        pos: Pos,
    ) -> bool {
        if (least..=most).contains(&given) {
            return true;
        }
        let (amount, expected) = if given < least { ("few", least) } else { ("many", most) };
        let function =
            name.map_or("the function".into(), |name| format!("function '{}'", self.unit.text(name)));
        self.report(d::ARGUMENT_COUNT, pos, &[&amount, &function, &expected, &given]);
        false
    }

    /// False after an error.
    pub(crate) fn convert_arguments(
        &mut self,
        signature: Signature,
        name: Option<Symbol>,
        arguments: &mut [ExprId],
        pos: Pos,
    ) -> bool {
        let named = signature.parameters.len();
        let most =
            if signature.form.has_prototype && !signature.form.is_variadic { named } else { usize::MAX };
        let mut is_valid = self.check_argument_count(arguments.len(), named, most, name, pos);
        for (index, argument) in arguments.iter_mut().enumerate() {
            *argument = match self.unit.types.parameters(signature).get(index) {
                Some(&ty) if !self.unit.is_complete(ty) => {
                    self.fail(d::INCOMPLETE_FORMAL_PARAMETER, self.unit[*argument].pos, &[&(index + 1), &ty])
                }
                Some(&ty) => self.assign_to(*argument, ty, Purpose::Argument(index, name)),
                None => {
                    let value = self.non_void_value(*argument);
                    self.promote_argument(value)
                }
            };
            is_valid &= !self.is_error(*argument);
        }
        is_valid
    }

    pub(crate) fn non_void_value(&mut self, expr: ExprId) -> ExprId {
        if self.unit.kind_of(expr).is_void() {
            return self.fail(d::VOID_VALUE, self.unit[expr].pos, &[]);
        }
        self.value(expr)
    }
}
