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
        if let Some(&written) = self.cxx.functions.late.get(&pattern) {
            self.cxx.functions.late.insert(instance, written);
            self.cxx.functions.pending.insert(instance);
        } else if let Some(&condition) = self.cxx.functions.conditions.get(&pattern) {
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
        if !self.cxx.functions.pending.contains(&id) || self.is_marked(entity, Marks::TEMPLATED) {
            return;
        }
        let written = self.cxx.functions.late.get(&id).copied().unwrap_or(id);
        self.read_exceptions(written);
        let condition = self.cxx.functions.conditions.get(&written).copied();
        let is_too_soon = condition.is_none()
            && owner.is_some_and(|class| self.unit[class].completion != Completion::Complete);
        if is_too_soon || !self.cxx.functions.pending.remove(&id) {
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
            (Some(condition), None) => Some(self.exception_specification(condition) == Exceptions::None),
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

    /// The types of a `throw(...)`.
    pub fn check_listed_exceptions(&mut self, types: ArgumentsId, pos: Pos) {
        for listed in self.argument_list(types) {
            match listed {
                TemplateArgument::Type(ty) => self.forbid_packs_in_type(ty, pos),
                _ => self.report(d::EXCEPTION_NOT_A_TYPE, pos, &[]),
            }
        }
    }

    /// Readies the `throw(...)` of the function whose body is being made ([except.unexpected]).
    pub(super) fn enforce_listed_exceptions(&mut self, id: FunctionId, written: ArgumentsId) {
        let pos = self.unit[id].pos;
        let types = self.substitute_arguments(written, pos);
        let types = self.argument_list(types);
        let adjusted = |listed| {
            if let TemplateArgument::Type(ty) = listed {
                let ty = self.adjusted(ty, pos);
                self.type_argument(ty)
            } else {
                listed
            }
        };
        let types: Arguments = types.into_iter().map(adjusted).collect();
        let types = self.unit.types.intern_arguments(&types);
        let bad = self.library_name("bad_exception").and_then(|entity| self.type_of_entity(entity));
        let mut allows_bad = false;
        for listed in self.argument_list(types) {
            let TemplateArgument::Type(ty) = listed else { continue };
            let ty = self.unit.types.referee(ty);
            allows_bad |= self.record(ty).is_some()
                && self.require_complete(ty, pos)
                && bad.is_some_and(|bad| self.reference_relation(ty, bad).0);
        }
        let replacement = bad.filter(|_| allows_bad && self.has(Feature::Exceptions)).map(|ty| {
            let span = Span::at(pos);
            let nothing = self.build(Form::Parentheses, &[], span);
            let object = self.build(Form::Cast { style: CastStyle::Functional, ty }, &[nothing], span);
            let throw = self.build(Form::Throw, &[object], span);
            self.statement(StmtKind::Expr(throw), span)
        });
        self.method_mut(id).allowed_exceptions = Some(AllowedExceptions { types, replacement });
    }
}
