//! Function bodies and initialisers: read at once, read later from their tokens, or instantiated.

use std::sync::Arc;

use portico_base::Token;

use crate::Declarator;
use crate::cxx::Place;
use crate::cxx::prelude::*;
use crate::stmt::OpenFunction;

#[derive(Clone, Copy, Debug, Encoded)]
pub enum DeferredKind {
    Body(DeclId),
    /// A default argument, or a default member initialiser from its `=` or `{`.
    Initializer,
    /// The parenthesised condition of the `noexcept` after these parameters.
    Exceptions(ScopeId),
}

/// Tokens that wait, with the place at which they were written.
#[derive(Encoded)]
pub struct Deferred {
    tokens: Vec<Token>,
    kind: DeferredKind,
    place: Place,
    is_in_system_header: bool,
}

impl Sema {
    /// Whether the tokens of a member wait for the end of its class.
    pub fn is_in_class_body(&self) -> bool {
        let mut scopes = self.scopes_from(self.scope());
        let nearest = scopes.find(|&scope| {
            !matches!(self.unit[scope].kind, ScopeKind::TemplateParameters | ScopeKind::Parameters)
        });
        nearest
            .and_then(|scope| self.record_of_scope(scope))
            .is_some_and(|class| self.cxx.open_classes.contains(&class))
    }

    /// Whether a body is put aside: until its class is complete, or in a system header until it is needed.
    pub fn defers_body(&self, decl: DeclId) -> bool {
        let Entity::Function(id) = self.unit[decl].entity else { return false };
        self.is_in_class_body()
            || (self.unit[id].is_inline || self.is_templated()) && self.may_stay_unread(self.unit[decl].pos)
    }

    pub fn may_stay_unread(&self, pos: Pos) -> bool {
        !self.options.parse_all_bodies && self.unit.compilation.sources.is_in_system_header(pos)
    }

    pub fn defer(&mut self, decl: DeclId, tokens: Vec<Token>, kind: DeferredKind) {
        let Decl { entity, pos, .. } = self.unit[decl];
        let mut place = Place { horizon: self.horizon_now(), ..self.cxx.place };
        if let Entity::Field(id) = entity {
            place.this = Some(self.unit[self.unit[id].record].ty);
        }
        self.mark(entity, Marks::DEFINED);
        self.cxx.deferred.insert(
            entity,
            Arc::new(Deferred { tokens, kind, place, is_in_system_header: self.may_stay_unread(pos) }),
        );
        if self.is_in_class_body() {
            self.cxx.awaiting_class.push(entity);
        }
    }

    /// Puts aside the condition of a member's `noexcept`, which may name what the class declares later ([class.mem]/6).
    pub fn defer_exceptions(&mut self, tokens: Vec<Token>) {
        let is_in_system_header = tokens.first().is_some_and(|token| self.may_stay_unread(token.pos));
        let place = Place { horizon: self.horizon_now(), ..self.cxx.place };
        self.cxx.functions.unclaimed = Some(Arc::new(Deferred {
            tokens,
            kind: DeferredKind::Exceptions(self.scope()),
            place,
            is_in_system_header,
        }));
    }

    /// Gives a new function the condition that was put aside while its declarator was read.
    pub(super) fn claim_exceptions(&mut self, id: FunctionId) {
        let Some(deferred) = self.cxx.functions.unclaimed.take() else { return };
        if !deferred.is_in_system_header {
            self.cxx.functions.awaiting_class.push(id);
        }
        self.cxx.functions.unread.insert(id, deferred);
        self.cxx.functions.late.insert(id, id);
        self.cxx.functions.pending.insert(id);
    }

    pub(super) fn read_exceptions(&mut self, id: FunctionId) {
        let Some((deferred, reader)) = self.cxx.functions.unread.remove(&id).zip(self.cxx.reader) else {
            return;
        };
        let condition = self.elsewhere(deferred.place.scope, None, |sema| {
            sema.cxx.place = deferred.place;
            if !sema.unit[id].properties.is(Marks::HAS_THIS) {
                sema.cxx.place.this = None;
            }
            let condition = reader(sema, &deferred.tokens, deferred.kind)?.expr;
            sema.checked(condition).or(Some(condition))
        });
        self.cxx.functions.conditions.extend(condition.map(|condition| (id, condition)));
    }

    /// Reads the user's members of a class that is now complete. A system header's wait until they are needed.
    pub(crate) fn read_awaiting(&mut self, class: RecordId) {
        let (horizon, scope) = (self.horizon_now(), self.class(class).scope);
        let is_inside = |entity: &Entity| {
            self.cxx
                .deferred
                .get(entity)
                .is_none_or(|deferred| self.scopes_from(deferred.place.scope).any(|outer| outer == scope))
        };
        let (ours, others): (Vec<_>, Vec<_>) = self.cxx.awaiting_class.iter().copied().partition(is_inside);
        self.cxx.awaiting_class = others;
        for entity in &ours {
            if let Some(deferred) = self.cxx.deferred.get_mut(entity).and_then(Arc::get_mut) {
                deferred.place.horizon = horizon;
            }
        }
        let (members, others): (Vec<_>, Vec<_>) =
            self.cxx.functions.awaiting_class.iter().partition(|&&id| {
                self.scopes_from(self.scope_of(Entity::Function(id))).any(|outer| outer == scope)
            });
        self.cxx.functions.awaiting_class = others;
        for id in members {
            self.read_exceptions(id);
            self.resolve_exceptions(id);
        }
        for entity in ours {
            if self.cxx.deferred.get(&entity).is_some_and(|deferred| !deferred.is_in_system_header) {
                self.read_deferred(entity);
            }
        }
    }

    fn read_deferred(&mut self, entity: Entity) {
        let Some((deferred, reader)) = self.cxx.deferred.remove(&entity).zip(self.cxx.reader) else { return };
        self.elsewhere(deferred.place.scope, None, |sema| {
            let in_default = matches!(entity, Entity::Variable(_) | Entity::Field(_)).then_some(false);
            sema.cxx.place = Place { initialized: Some(entity), in_default, ..deferred.place };
            if let Some(written) = reader(sema, &deferred.tokens, deferred.kind) {
                sema.set_default_initializer(entity, written);
            }
        });
    }

    /// Gives a parameter its default argument, or a field its default initialiser.
    pub fn set_default_initializer(&mut self, entity: Entity, written: Written) {
        self.mark(entity, Marks::DEFINED);
        self.cxx.written.insert(entity, written);
        if self.unit.written.exprs.contains_key(&written.expr) {
            self.unit.written.defaults.insert(entity, written.expr);
        }
        if !self.is_marked(entity, Marks::TEMPLATED) && !self.is_templated()
            || self.checked(written.expr) == Some(written.expr) && !self.is_marked(entity, Marks::TEMPLATED)
        {
            self.convert_default_initializer(entity, written);
        }
    }

    /// A default is evaluated wherever it is used, where no function's variables are at hand ([dcl.fct.default]/7).
    fn refuse_local_variables(&mut self, init: ExprId) {
        let mut pending = vec![init];
        while let Some(expr) = pending.pop() {
            self.unit.for_each_evaluated_child(Code::Expr(expr), &mut |child| {
                if let Code::Expr(child) = child {
                    pending.push(child);
                }
            });
            if let ExprKind::Variable(id) = self.unit[expr].kind
                && self.unit[id].duration == Duration::Automatic
                && self.unit[id].name.is_some()
                && !self.is_usable_uncaptured(id)
            {
                return self.report(d::LOCAL_IN_DEFAULT, self.unit[expr].pos, &[&Entity::Variable(id)]);
            }
        }
    }

    fn convert_default_initializer(&mut self, entity: Entity, mut written: Written) {
        let Some(checked) = self.checked(written.expr) else { return };
        if checked != written.expr {
            self.cxx.functions.per_call.insert(entity, (written.expr, self.scope()));
            written.expr = checked;
        }
        let init = match entity {
            Entity::Field(id) => {
                let init = self.initialize(self.unit[id].ty, written.expr, written.is_direct);
                *self.unit[id].init.insert(init)
            }
            Entity::Variable(id) => {
                let init = self.initialize_parameter(self.unit[id].ty, written.expr);
                *self.unit[id].init.insert(init)
            }
            _ => return,
        };
        self.refuse_local_variables(init);
    }

    /// Reads or instantiates a default argument or default member initialiser.
    fn make_default_initializer(
        &mut self,
        entity: Entity,
        this: Option<TypeId>,
        template: Option<TemplateId>,
        pos: Pos,
    ) {
        if !self.cxx.functions.defining.insert(entity) {
            return;
        }
        match self.cxx.templates.origins.get(&entity).copied() {
            None => self.read_deferred(entity),
            Some(origin) => {
                self.read_deferred(origin.pattern);
                self.instantiating(entity, pos, |sema| {
                    let (written, env) =
                        (*sema.cxx.written.get(&origin.pattern)?, sema.fresh_env(origin.env));
                    sema.elsewhere(origin.scope, Some(env), |sema| {
                        (sema.cxx.place.this, sema.cxx.place.initialized) = (this, Some(entity));
                        sema.cxx.place.in_default = Some(false);
                        sema.cxx.place.on_behalf_of = template;
                        let written = sema.substitute_written(written);
                        sema.convert_default_initializer(entity, written);
                    });
                    Some(())
                });
            }
        }
        self.cxx.functions.defining.remove(&entity);
    }

    pub(crate) fn default_member_initializer(&mut self, id: FieldId, pos: Pos) -> Option<ExprId> {
        if self.unit[id].init.is_none() {
            self.make_default_initializer(
                Entity::Field(id),
                Some(self.unit[self.unit[id].record].ty),
                None,
                pos,
            );
        }
        self.unit[id].init
    }

    pub(crate) fn default_argument(
        &mut self,
        function: FunctionId,
        index: usize,
        pos: Pos,
    ) -> Option<ExprId> {
        let parameter = *self.unit[self.unit[function].method.as_ref()?.parameters].get(index)?;
        if self.unit[parameter].init.is_none() {
            let template = self.unit[function].properties.specialization.map(|it| it.template);
            self.make_default_initializer(Entity::Variable(parameter), None, template, pos);
        }
        if self.unit[parameter].init.is_none() {
            self.report(d::INITIALIZER_NEEDED_TOO_SOON, pos, &[&Entity::Variable(parameter)]);
        }
        let Some(value) = self.default_at_site(Entity::Variable(parameter), pos) else {
            return self.unit[parameter].init;
        };
        Some(self.initialize_parameter(self.unit[parameter].ty, value))
    }

    /// A default that asks where it is used, made again for `pos`.
    pub(crate) fn default_at_site(&mut self, entity: Entity, pos: Pos) -> Option<ExprId> {
        let &(written, scope) = self.cxx.functions.per_call.get(&entity)?;
        let site = self.call_site().unwrap_or((pos, self.function.as_ref().map(|function| function.id)));
        let env = self.fresh_env(None);
        Some(self.elsewhere(scope, Some(env), |sema| {
            sema.cxx.place.call_site = Some(site);
            sema.substitute_expr(written)
        }))
    }

    /// Where the default argument that is being made is used, if that is known. `__builtin_LINE()` and its like give that place.
    pub(crate) fn call_site(&mut self) -> Option<(Pos, Option<FunctionId>)> {
        self.cxx.place.in_default = self.cxx.place.in_default.map(|_| true);
        self.cxx.functions.sites_in_patterns += u32::from(self.function.is_some() && self.is_templated());
        self.cxx.place.call_site
    }

    /// Marks the start or end of a default argument outside a class, and gives what was marked.
    pub fn set_in_default(&mut self, is_inside: bool) -> bool {
        std::mem::replace(&mut self.cxx.place.in_default, is_inside.then_some(false)).is_some()
    }

    /// The type of `*this` in a function.
    pub(crate) fn object_type(&self, id: FunctionId) -> Option<TypeId> {
        if let Some(closure) = self.closure_of(id) {
            return self.notes(closure).closure.as_ref()?.this;
        }
        let class = self
            .unit
            .owner_of(Entity::Function(id))
            .filter(|_| self.unit[id].properties.is(Marks::HAS_THIS))?;
        Some(self.unit[class].ty.with(self.signature(id).form.qualifiers))
    }

    /// Lets the rest of a member's declarator use `this`, and gives what to restore.
    pub fn allow_this(&mut self, qualifiers: Qualifiers) -> Option<TypeId> {
        let outer = self.cxx.place.this;
        let mut scopes = self.scopes_from(self.scope()).filter(|&scope| {
            !matches!(self.unit[scope].kind, ScopeKind::TemplateParameters | ScopeKind::Parameters)
        });
        let class = scopes
            .next()
            .and_then(|scope| self.record_of_scope(scope))
            .filter(|&class| self.notes(class).closure.is_none());
        drop(scopes);
        self.cxx.place.this = class.map(|class| self.unit[class].ty.with(qualifiers)).or(outer);
        outer
    }

    pub fn restore_this(&mut self, this: Option<TypeId>) {
        self.cxx.place.this = this;
    }

    /// Opens the body that follows `decl`. [`Sema::close_body`] ends it, and the caller restores the scope.
    pub fn begin_cxx_body(&mut self, decl: DeclId) -> bool {
        let Decl { entity: Entity::Function(id), derivations, pos, .. } = self.unit[decl] else {
            return false;
        };
        let Some(DerivationKind::Function { parameters, scope: Some(scope), .. }) =
            self.first_derivation(derivations)
        else {
            self.report(d::BODY_WITHOUT_PARAMETERS, pos, &[]);
            return false;
        };
        self.unit[scope].kind = ScopeKind::Function(id);
        if self.unit[id].properties.is(Marks::TEMPLATED) {
            self.set_depth(scope, self.depth_of(scope).max(1));
        }
        let parameters = self.unit[parameters]
            .iter()
            .filter_map(
                |&decl| if let Entity::Variable(id) = self.unit[decl].entity { Some(id) } else { None },
            )
            .collect();
        self.set_scope(scope);
        self.cxx.functions.defining.insert(Entity::Function(id));
        self.check_constexpr_definition(id);
        self.open_body(id, decl, parameters);
        true
    }

    /// Opens a body that sema makes, with the declared parameters.
    pub(crate) fn open_made_body(&mut self, id: FunctionId) {
        let Function { name, pos, ty, latest, .. } = self.unit[id];
        let decl = latest.unwrap_or_else(|| self.new_decl(None, &Declarator::bare(Some(name), pos), ty));
        self.unit[decl].is_implicit = latest.is_none() || self.unit[decl].is_implicit;
        self.attach_once(decl, id);
        self.push_scope(ScopeKind::Function(id));
        self.open_body(id, decl, self.unit[self.method(id).parameters].to_vec());
    }

    fn attach_once(&mut self, decl: DeclId, id: FunctionId) {
        if self.unit[id].latest != Some(decl) {
            self.attach(decl, Entity::Function(id));
        }
    }

    fn open_body(&mut self, id: FunctionId, decl: DeclId, parameters: Vec<VariableId>) {
        let result = self.signature(id).result;
        for &parameter in &parameters {
            self.unit[parameter].owner = Some(id);
            let Variable { ty, pos, .. } = self.unit[parameter];
            if !self.is_templated() && self.record(ty).is_some() && !self.require_object_type(ty, pos) {
                self.unit[parameter].ty = TypeId::ERROR;
            }
        }
        if !self.is_templated() && self.record(result).is_some() {
            self.require_object_type(result, self.unit[id].pos);
        }
        if matches!(self.unit.function_kind(id), FunctionKind::Constructor | FunctionKind::Destructor)
            && !self.unit[id].properties.is(Marks::TEMPLATED | Marks::DEFAULTED)
            && let Some(class) = self.unit.owner_of(Entity::Function(id))
        {
            self.check_parts_destructible(class, true, self.unit[id].pos);
        }
        (self.cxx.place.this, self.cxx.place.in_default) = (self.object_type(id), None);
        self.undeclared.clear();
        let mut function = OpenFunction::new(id, decl, result, List::EMPTY, None);
        function.variables = self.unit.variable_lists.add(parameters);
        self.function = Some(function);
    }

    pub fn close_body(&mut self, items: &[StmtId], span: Span) {
        let coroutine = self.finish_coroutine(span);
        let labels = self.check_jumps();
        let Some(OpenFunction { id, decl, variables: parameters, returned, .. }) = self.function.take()
        else {
            return;
        };
        self.cxx.place.this = None;
        self.cxx.functions.defining.remove(&Entity::Function(id));
        if self.has_placeholder(self.unit[id].ty) && !self.is_templated() {
            self.deduce_return_type(id, self.signature(id).result, None, span.last);
        }
        if let Some(allowed) = self.method(id).allowed_exceptions.filter(|_| !self.is_templated()) {
            self.enforce_listed_exceptions(id, allowed.types);
        }
        if let Some(Some(variable)) = returned {
            self.mark(Entity::Variable(variable), Marks::RETURNED);
        }
        let block = match *items {
            [only] if matches!(self.unit[only].kind, StmtKind::Try { is_function_body: true, .. }) => only,
            _ => self.block(items, Some(self.scope()), span),
        };
        self.unit[id].body = Some(Body {
            decl,
            passed_as: self.unit[id].ty,
            parameters,
            old_style_declarations: List::EMPTY,
            block,
            labels,
            coroutine,
        });
        let waits_for_a_use = self.is_marked(Entity::Function(id), Marks::INSTANTIATED | Marks::IMPLICIT)
            || (self.unit[id].is_inline && self.may_stay_unread(span.first));
        if !waits_for_a_use {
            self.need(Entity::Function(id), span.first);
        }
    }

    /// Gives a function its body if this unit can, and says whether it has one.
    pub(crate) fn define_function(&mut self, id: FunctionId, pos: Pos) -> bool {
        let entity = Entity::Function(id);
        if self.unit[id].body.is_some()
            || self.unit[id].method.is_none()
            || self.is_marked(entity, Marks::DELETED)
            || !self.cxx.functions.defining.insert(entity)
        {
            return self.unit[id].body.is_some();
        }
        if self.cxx.deferred.contains_key(&entity) {
            self.read_deferred(entity);
        } else if let Some(&target) = self.cxx.functions.forwards.get(&id) {
            self.define_forwarder(id, target);
        } else if self.is_marked(entity, Marks::DEFAULTED) {
            self.instantiating(entity, pos, |sema| {
                sema.define_defaulted(id);
                Some(())
            });
        } else if let Some(origin) = self.function_origin(id) {
            self.instantiating(entity, pos, |sema| sema.instantiate_body(id, origin));
        }
        self.cxx.functions.defining.remove(&entity);
        self.unit[id].body.is_some()
    }

    fn instantiate_body(&mut self, id: FunctionId, origin: Origin) -> Option<()> {
        let pattern = self.function_of(origin.pattern)?;
        self.read_deferred(Entity::Function(pattern));
        self.unit[id].is_inline |= self.unit[pattern].is_inline;
        if self.unit[pattern].properties.is(Marks::DEFAULTED) {
            self.define_defaulted(id);
            return Some(());
        }
        self.method_mut(id).allowed_exceptions = self.method(pattern).allowed_exceptions;
        let body = self.unit[pattern].body?;
        let env = self.fresh_env(origin.env);
        self.elsewhere(origin.scope, Some(env), |sema| {
            sema.push_scope(ScopeKind::Function(id));
            let parameters = (0..body.parameters.len())
                .flat_map(|index| sema.instantiate_parameter(sema.unit[body.parameters][index]))
                .collect();
            sema.open_body(id, body.decl, parameters);
            if sema.unit.function_kind(id) == FunctionKind::Constructor {
                sema.substitute_member_initializers(pattern);
            }
            sema.open_coroutine_like(pattern);
            let items = sema.substitute_items(body.block);
            sema.close_body(&items, sema.unit[body.block].span);
        });
        Some(())
    }
}
