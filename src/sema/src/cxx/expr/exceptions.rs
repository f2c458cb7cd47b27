//! `throw`, and whether code can throw ([except.spec]).

use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn throw(&mut self, operand: Option<ExprId>, span: Span) -> ExprId {
        if !self.has(Feature::Exceptions) && self.unevaluated_depth == 0 {
            return self.fail(d::DISABLED_FEATURE, span.first, &[&"throw", &"-fno-exceptions"]);
        }
        let mut value = None;
        if let Some(operand) = operand.map(|operand| self.settle(operand)) {
            let ty = self.value_type(self.type_of(operand));
            if !self.require_object_type(ty, span.first) {
                return self.error_expr(span.first);
            }
            self.check_destructible(ty, span.first);
            // A variable may be used again in a handler, unless its scope ends first.
            value = Some(if self.ends_before_any_handler(operand) {
                self.initialize_moving(ty, operand)
            } else {
                self.initialize(ty, operand, false)
            });
        }
        self.rvalue(ExprKind::Throw(value), TypeId::VOID, span.first, span.last)
    }

    pub(crate) fn function_may_throw(&mut self, id: FunctionId) -> bool {
        self.resolve_exceptions(id);
        self.signature(id).form.exceptions != Exceptions::None
            && !self.unit[id].properties.has(Traits::NO_THROW)
    }

    pub(crate) fn destructor_may_throw(&mut self, ty: TypeId) -> bool {
        self.try_complete(ty, Pos::NONE);
        self.unit.destructor_of(ty).is_some_and(|destructor| self.function_may_throw(destructor))
    }

    fn callee_may_throw(&self, pointer: ExprId) -> bool {
        let (TypeKind::Pointer(ty) | TypeKind::MemberPointer { member: ty, .. }) = self.unit.kind_of(pointer)
        else {
            return true;
        };
        self.unit
            .types
            .function_signature(ty)
            .is_none_or(|signature| signature.form.exceptions != Exceptions::None)
    }

    pub(crate) fn may_throw(&mut self, pending: &mut Vec<Code>) -> bool {
        self.may_throw_besides(pending, &|_, _| false)
    }

    pub(crate) fn may_throw_besides(
        &mut self,
        pending: &mut Vec<Code>,
        is_trusted: &dyn Fn(&Unit, FunctionId) -> bool,
    ) -> bool {
        while let Some(code) = pending.pop() {
            self.unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
            let Code::Expr(expr) = code else { continue };
            let Expr { kind, ty, category, .. } = self.unit[expr];
            let may_throw = match kind {
                ExprKind::Call { callee, .. } => match self.unit.called_function(callee) {
                    Some(function) => !is_trusted(&self.unit, function) && self.function_may_throw(function),
                    None => self.callee_may_throw(callee),
                },
                ExprKind::MemberPointerCall { pointer, .. } => self.callee_may_throw(pointer),
                ExprKind::MemberCall { function, .. }
                | ExprKind::Construct { constructor: function, .. }
                | ExprKind::InheritedConstruct(function) => {
                    !is_trusted(&self.unit, function) && self.function_may_throw(function)
                }
                ExprKind::New(id) => self.function_may_throw(self.unit[id].allocator),
                ExprKind::Delete(id) => {
                    let object =
                        self.unit.types.pointee(self.type_of(self.unit[id].pointer)).unwrap_or(TypeId::VOID);
                    self.function_may_throw(self.unit[id].deallocator) || self.destructor_may_throw(object)
                }
                ExprKind::Materialize { .. } => self.destructor_may_throw(ty),
                ExprKind::Convert { conversion: Conversion::Dynamic, .. } => category != Category::Rvalue,
                ExprKind::Throw(_) | ExprKind::Typeid { operand: Some(_), .. } => true,
                _ => false,
            };
            if may_throw {
                return true;
            }
        }
        false
    }
}
