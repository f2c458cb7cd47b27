//! Exception specifications that are worked out only when they are needed ([except.spec]/13).

use crate::cxx::prelude::*;

impl Sema {
    /// Takes a dependent condition out of a new function's type.
    pub(super) fn set_aside_exceptions(&mut self, id: FunctionId) {
        if let Exceptions::Dependent(condition) = self.signature(id).form.exceptions {
            self.cxx.functions.conditions.insert(id, condition.expr);
            self.cxx.functions.pending.insert(id);
            self.unit[id].ty = self.without_noexcept(self.unit[id].ty);
        }
    }

    pub(crate) fn inherit_pending_exceptions(&mut self, pattern: FunctionId, instance: FunctionId) {
        if let Some(&condition) = self.cxx.functions.conditions.get(&pattern) {
            self.cxx.functions.conditions.insert(instance, condition);
            self.cxx.functions.pending.insert(instance);
        }
    }

    fn says_nothing_of_exceptions(&self, id: FunctionId) -> bool {
        self.signature(id).form.exceptions == Exceptions::Any && !self.cxx.functions.pending.contains(&id)
    }

    pub(crate) fn leave_to_be_checked(&mut self, id: FunctionId) {
        let infers = self.says_nothing_of_exceptions(id);
        self.cxx.functions.unchecked.insert(id, infers);
    }

    pub(super) fn leave_destructor_pending(&mut self, id: FunctionId) {
        if self.has(Feature::Cxx11) && self.signature(id).form.exceptions == Exceptions::Any {
            self.cxx.functions.pending.insert(id);
        }
    }

    pub(crate) fn has_pending_exceptions(&self, id: FunctionId) -> bool {
        self.cxx.functions.pending.contains(&id) || self.cxx.functions.unchecked.contains_key(&id)
    }

    pub(crate) fn make_noexcept(&mut self, id: FunctionId) {
        self.unit[id].ty =
            self.with_signature(self.unit[id].ty, |signature| signature.form.exceptions = Exceptions::None);
    }

    /// Makes the function's type say whether it may throw.
    pub(crate) fn resolve_exceptions(&mut self, id: FunctionId) {
        self.check_defaulted(id);
        let (entity, owner) = (Entity::Function(id), self.unit.owner_of(Entity::Function(id)));
        let condition = self.cxx.functions.conditions.get(&id).copied();
        let is_too_soon = condition.is_none()
            && owner.is_some_and(|class| self.unit[class].completion != Completion::Complete);
        if self.is_marked(entity, Marks::TEMPLATED) || is_too_soon || !self.cxx.functions.pending.remove(&id)
        {
            return;
        }
        let is_noexcept = match (condition, self.cxx.templates.origins.get(&entity).copied()) {
            (Some(condition), Some(origin)) => self.instantiating(entity, self.unit[id].pos, |sema| {
                let (scope, env) = (sema.new_scope(ScopeKind::Function(id), origin.scope), origin.env);
                sema.elsewhere(scope, env, |sema| {
                    sema.cxx.place.this = sema.object_type(id);
                    let condition = sema.without_evaluation(|sema| sema.substitute_expr(condition));
                    Some(sema.exception_specification(condition) == Exceptions::None)
                })
            }),
            (None, _) => owner.map(|class| {
                !self.subobject_types(class).into_iter().any(|ty| self.destructor_may_throw(ty))
            }),
            (Some(_), None) => None,
        };
        if is_noexcept == Some(true) {
            self.make_noexcept(id);
        }
    }

    /// Notes that `noexcept(false)` or `throw(...)` was written, so that nothing is inferred.
    pub(super) fn keep_throwing(&mut self, id: FunctionId) {
        let written = self.integer_node(0, TypeId::BOOL, self.unit[id].pos);
        self.cxx.functions.conditions.insert(id, written);
        self.cxx.functions.pending.insert(id);
    }
}
