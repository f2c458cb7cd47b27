//! Coroutines ([dcl.fct.def.coroutine]). A function becomes one at its first `co_await`, `co_yield` or `co_return`.

mod frame;
mod suspension;

use super::prelude::*;

/// Of the function whose body is being read.
#[derive(Clone, Copy)]
pub(crate) struct OpenCoroutine {
    /// Of the first keyword.
    pos: Pos,
    is_valid: bool,
    /// `None` in a template, and after an error.
    promise: Option<Promise>,
}

#[derive(Clone, Copy)]
struct Promise {
    variable: VariableId,
    class: RecordId,
    /// `std::coroutine_handle` of the class.
    handle: TypeId,
}

impl Sema {
    /// Marks the start or end of a handler, and gives what was marked.
    pub fn set_in_handler(&mut self, is_inside: bool) -> bool {
        self.function.as_mut().is_some_and(|it| std::mem::replace(&mut it.is_in_handler, is_inside))
    }

    /// Notes a `return`, and says whether it is refused.
    pub(super) fn note_return(&mut self, pos: Pos) -> bool {
        let Some(function) = &mut self.function else { return false };
        function.first_return = function.first_return.or(Some(pos));
        let Some(coroutine) = function.coroutine else { return false };
        self.refuse_return(pos, coroutine.pos);
        true
    }

    fn refuse_return(&mut self, pos: Pos, keyword: Pos) {
        self.report(d::RETURN_IN_COROUTINE, pos, &[]);
        self.report(d::COROUTINE_SINCE, keyword, &[]);
    }

    /// An instance is a coroutine even if `if constexpr` discards what made its pattern one.
    pub(super) fn open_coroutine_like(&mut self, pattern: FunctionId) {
        if let Some(&pos) = self.cxx.functions.coroutines.get(&pattern) {
            self.open_coroutine("co_await", pos);
        }
    }

    /// For text that an edit adds to a finished function, which stays what it is.
    pub(crate) fn reopen_coroutine(&mut self, id: FunctionId) {
        let pos = self.cxx.functions.coroutines.get(&id).copied();
        let promise = self.unit.coroutine_of(id).and_then(|coroutine| {
            let Variable { ty, pos, .. } = self.unit[coroutine.promise];
            let handle = self.coroutine_class("coroutine_handle", &[ty], pos)?;
            Some(Promise { variable: coroutine.promise, class: self.record(ty)?, handle })
        });
        let pos = pos.or(promise.map(|it| self.unit[it.variable].pos));
        self.function
            .iter_mut()
            .for_each(|it| it.coroutine = pos.map(|pos| OpenCoroutine { pos, is_valid: true, promise }));
    }

    /// Makes the current function a coroutine; false after an error.
    fn open_coroutine(&mut self, keyword: &str, pos: Pos) -> bool {
        let Some(function) = &self.function else {
            self.report(d::MISPLACED_SUSPENSION, pos, &[&keyword, &"outside a function"]);
            return false;
        };
        if let Some(coroutine) = function.coroutine {
            return coroutine.is_valid;
        }
        let (id, first_return) = (function.id, function.first_return);
        let mut coroutine = OpenCoroutine { pos, is_valid: false, promise: None };
        if let Some(what) = self.why_no_coroutine(id) {
            self.report(d::CANNOT_BE_COROUTINE, pos, &[&what, &keyword]);
        } else if let Some(statement) = first_return {
            self.refuse_return(statement, pos);
        } else if self.is_templated() {
            coroutine.is_valid = true;
        } else {
            coroutine.promise = self.declare_promise(id, pos);
            coroutine.is_valid = coroutine.promise.is_some();
        }
        if coroutine.is_valid && self.is_templated() {
            self.cxx.functions.coroutines.insert(id, pos);
        }
        self.function.iter_mut().for_each(|function| function.coroutine = Some(coroutine));
        coroutine.is_valid
    }

    fn why_no_coroutine(&self, id: FunctionId) -> Option<&'static str> {
        let (function, entity) = (&self.unit[id], Entity::Function(id));
        // A lambda is `constexpr` only where it can be.
        let is_constant = self.is_marked(entity, Marks::CONSTEVAL)
            || self.is_marked(entity, Marks::CONSTEXPR) && self.closure_of(id).is_none();
        Some(match self.unit.function_kind(id) {
            FunctionKind::Constructor => "a constructor",
            FunctionKind::Destructor => "a destructor",
            _ if self.unit.text(function.name) == "main"
                && self.scope_of(entity) == self.unit.file_scope() =>
            {
                "'main'"
            }
            _ if function.body.is_some() && self.cxx.place.edited.is_some() => {
                "a function that an edit changes"
            }
            _ if is_constant => "a 'constexpr' or 'consteval' function",
            _ if self.has_placeholder(self.function.as_ref()?.result) => {
                "a function whose return type is deduced"
            }
            _ if self.signature(id).form.is_variadic => "a function with '...' among its parameters",
            _ => return None,
        })
    }

    fn promise(&self) -> Option<Promise> {
        self.function.as_ref()?.coroutine?.promise
    }

    /// `std::name<types>`, which must be a complete class.
    fn coroutine_class(&mut self, name: &str, types: &[TypeId], pos: Pos) -> Option<TypeId> {
        let Some(Entity::Template(template)) = self.library_name(name) else {
            self.report(d::MISSING_HEADER, pos, &[&"a coroutine", &"coroutine"]);
            return None;
        };
        let arguments: Arguments = types.iter().map(|&ty| self.type_argument(ty)).collect();
        let arguments = self.unit.types.intern_arguments(&arguments);
        let ty = self.specialize(TemplateName::Template(template), arguments, pos);
        (!self.is_error_type(ty) && self.require_complete(ty, pos)).then_some(ty)
    }

    /// `*this`, which in a lambda is the closure.
    fn own_object_type(&self, id: FunctionId) -> Option<TypeId> {
        let class = self
            .unit
            .owner_of(Entity::Function(id))
            .filter(|_| self.unit[id].properties.is(Marks::HAS_THIS))?;
        Some(self.unit[class].ty.with(self.signature(id).form.qualifiers))
    }

    fn declare_promise(&mut self, id: FunctionId, pos: Pos) -> Option<Promise> {
        let signature = self.signature(id);
        let is_rvalue = signature.form.ref_qualifier == RefQualifier::Rvalue;
        let mut types = vec![signature.result];
        types.extend(self.own_object_type(id).map(|ty| self.reference_to(ty, is_rvalue, pos)));
        types.extend(self.unit.types.parameters(signature));
        if types.iter().any(|&ty| self.is_error_type(ty)) {
            return None;
        }
        let (traits, member) =
            (self.coroutine_class("coroutine_traits", &types, pos)?, self.intern("promise_type"));
        if self.lookup_member(self.record(traits)?, member, Want::Any, pos).is_empty() {
            self.report(d::NO_PROMISE_TYPE, pos, &[&signature.result, &traits]);
            return None;
        }
        let name =
            Name { qualifier: Qualifier::Type(traits), id: Unqualified::Identifier(member), arguments: None };
        let ty = self.type_named(name, pos);
        if self.record(ty).is_none() && !self.is_error_type(ty) {
            self.report(d::PROMISE_NOT_CLASS, pos, &[&ty]);
        }
        let class = self.record(ty).filter(|_| self.require_object_type(ty, pos))?;
        let handle = self.coroutine_class("coroutine_handle", &[ty], pos)?;
        Some(Promise { variable: self.hidden_variable("__promise", ty, pos), class, handle })
    }

    fn hidden_variable(&mut self, name: &str, ty: TypeId, pos: Pos) -> VariableId {
        let name = self.intern(name);
        let id = self.new_variable(Some(name), pos, ty, VariableKind::Ordinary, Duration::Automatic);
        let scope =
            self.scopes_from(self.scope()).find(|&it| matches!(self.unit[it].kind, ScopeKind::Function(_)));
        self.adopt(Entity::Variable(id), scope.unwrap_or(self.scope()));
        self.mark(Entity::Variable(id), Marks::IMPLICIT);
        id
    }

    fn promise_has(&mut self, promise: Promise, name: &str, pos: Pos) -> bool {
        let name = self.intern(name);
        !self.lookup_member(promise.class, name, Want::Any, pos).is_empty()
    }

    fn call_with(&mut self, callee: ExprId, arguments: &[ExprId], span: Span) -> ExprId {
        let operands: Exprs = [callee].iter().chain(arguments).copied().collect();
        self.build(Form::Call, &operands, span)
    }

    fn call_member(&mut self, object: ExprId, member: &str, arguments: &[ExprId], span: Span) -> ExprId {
        let name = Name {
            qualifier: Qualifier::None,
            id: Unqualified::Identifier(self.intern(member)),
            arguments: None,
        };
        let callee = self.build(Form::Member { name, is_arrow: false }, &[object], span);
        self.call_with(callee, arguments, span)
    }

    fn call_promise(&mut self, promise: Promise, member: &str, arguments: &[ExprId], span: Span) -> ExprId {
        let object = self.variable_expr(promise.variable, span.first);
        self.call_member(object, member, arguments, span)
    }

    /// [stmt.return.coroutine].
    pub fn co_return(&mut self, operand: Option<ExprId>, span: Span) -> StmtId {
        if !self.open_coroutine("co_return", span.first) {
            return self.statement(StmtKind::Error, span);
        }
        let Some(promise) = self.promise() else {
            operand.into_iter().for_each(|operand| self.forbid_packs_in(operand));
            return self.statement(StmtKind::CoReturn { operand, effect: None, call: None }, span);
        };
        let value = operand.map(|operand| self.try_settle(operand));
        let (effect, call) = match value {
            Some(value) if !self.unit.kind_of(value).is_void() || self.list_items(value).is_some() => {
                // A local is taken as an rvalue, if that works ([class.copy.elision]/3).
                let moved = self.is_implicitly_movable(value).then(|| {
                    let xvalue = self.as_xvalue(value);
                    self.attempt(|sema| Some(sema.call_promise(promise, "return_value", &[xvalue], span)))
                });
                (
                    None,
                    moved
                        .flatten()
                        .unwrap_or_else(|| self.call_promise(promise, "return_value", &[value], span)),
                )
            }
            _ => (value, self.call_promise(promise, "return_void", &[], span)),
        };
        if !matches!(self.unit.kind_of(call), TypeKind::Void | TypeKind::Error) {
            self.report(
                d::COROUTINE_CALL_TYPE,
                span.first,
                &[
                    &if effect == value { "return_void" } else { "return_value" },
                    &"'void'",
                    &self.type_of(call),
                ],
            );
        }
        self.statement(StmtKind::CoReturn { operand, effect, call: Some(call) }, span)
    }
}
