//! Defines what the program uses: instances, implicit members, and bodies that were put aside.
//!
//! Uses are found by walking finished code, so no builder has to know whether its result is evaluated.

use std::collections::VecDeque;

use portico_base::with_stack;
use portico_eval::{Constant, NotConstant, Reason};

use super::prelude::*;

#[derive(Default, Encoded)]
pub(crate) struct Needed {
    queue: VecDeque<Entity>,
    /// Where each was first used, and by what.
    users: IdMap<Entity, (Pos, Option<Entity>)>,
    user: Option<Entity>,
    tables: IdSet<RecordId>,
}

impl Needed {
    /// The oldest comes first, which keeps chains of uses short. But in that order a recursion that branches would fill
    /// memory long before it reached the limit on depth.
    fn next(&mut self) -> Option<Entity> {
        if self.queue.len() < 1 << 15 { self.queue.pop_front() } else { self.queue.pop_back() }
    }
}

impl Sema {
    /// Notes a function or variable that this unit defines whether or not it is used, or that it uses.
    pub(crate) fn need(&mut self, entity: Entity, pos: Pos) {
        if !self.is_marked(entity, Marks::USED | Marks::TEMPLATED) {
            self.mark(entity, Marks::USED);
            let needed = &mut self.cxx.needed;
            needed.users.insert(entity, (pos, needed.user));
            needed.queue.push_back(entity);
        }
    }

    /// The uses that led to the definition being made at the end of the unit, innermost first.
    pub(crate) fn chain_of_uses(&self) -> impl Iterator<Item = (Entity, Pos)> {
        let users = &self.cxx.needed.users;
        std::iter::successors(self.cxx.needed.user, |entity| users.get(entity)?.1)
            .filter_map(|entity| Some((entity, users.get(&entity)?.0)))
    }

    pub(crate) fn define_all_needed(&mut self) {
        while let Some(entity) = self.cxx.needed.next().filter(|_| !self.has_failed()) {
            self.cxx.needed.user = Some(entity);
            let pos = self.unit.name_and_pos(entity).1;
            let depth =
                self.chain_of_uses().filter(|&(user, _)| self.is_marked(user, Marks::INSTANTIATED)).count();
            if !self.is_within_depth(depth, pos) {
                break;
            }
            match entity {
                Entity::Function(id) => self.define_needed_function(id, pos),
                Entity::Variable(id) => {
                    self.define_variable(id, pos);
                    self.need_for_variable(id);
                }
                _ => {}
            }
        }
        self.cxx.needed.user = None;
    }

    fn define_needed_function(&mut self, id: FunctionId, pos: Pos) {
        self.resolve_exceptions(id);
        let properties = &self.unit[id].properties;
        let is_worth_inlining =
            self.unit[id].is_inline && (self.has(Feature::Optimize) || properties.has(Traits::ALWAYS_INLINE));
        if !properties.is(Marks::INSTANTIATED_ELSEWHERE) || is_worth_inlining {
            self.define_function(id, pos);
        }
        let Some(body) = self.unit[id].body else { return };
        let initializers = self.unit[id].method.as_ref().map_or(List::EMPTY, |method| method.initializers);
        let mut pending: Vec<_> = self.unit[initializers].iter().map(|init| Code::Expr(init.value)).collect();
        pending.push(Code::Stmt(body.block));
        pending.extend(self.unit.coroutine_exprs(id).into_iter().map(Code::Expr));
        if let Some(Coroutine { allocator, deallocator, promise, .. }) = self.unit.coroutine_of(id) {
            self.need(Entity::Function(allocator), pos);
            self.need(Entity::Function(deallocator), pos);
            self.need_destructor(self.unit[promise].ty, pos);
        }
        let allowed = self.unit[id].method.as_ref().and_then(|method| method.allowed_exceptions);
        pending.extend(allowed.and_then(|allowed| allowed.replacement).map(Code::Stmt));
        self.need_for_code(pending, Some(Entity::Function(id)));
        if let (FunctionKind::Constructor | FunctionKind::Destructor, Some(class)) =
            (self.unit.function_kind(id), self.unit.owner_of(Entity::Function(id)))
        {
            // Once its target has run, a delegating constructor can only destroy the whole object.
            let delegates =
                matches!(self.unit[initializers], [MemberInit { target: InitTarget::Delegate, .. }]);
            for ty in if delegates {
                [self.unit[class].ty].into_iter().collect()
            } else {
                self.subobject_types(class)
            } {
                self.need_destructor(ty, pos);
            }
            self.need_virtual_functions(class, pos);
        } else if let Some(class) = self
            .unit
            .owner_of(Entity::Function(id))
            .filter(|_| self.unit[id].properties.is(Marks::VIRTUAL) && !self.unit[id].is_inline)
        {
            self.need_virtual_functions(class, pos);
        }
    }

    /// All that the virtual table of `class` may point to.
    pub(crate) fn need_virtual_functions(&mut self, class: RecordId, pos: Pos) {
        if !self.class(class).facts.contains(ClassFacts::POLYMORPHIC) || !self.cxx.needed.tables.insert(class)
        {
            return;
        }
        for function in
            self.class(class).virtual_functions.clone().into_iter().chain(self.class(class).operator_delete)
        {
            if !self.unit[function].properties.is(Marks::PURE_VIRTUAL) {
                self.need(Entity::Function(function), pos);
            }
        }
        for base in self.direct_bases(class) {
            with_stack(|| self.need_virtual_functions(base, pos));
        }
    }

    fn need_destructor(&mut self, ty: TypeId, pos: Pos) {
        if let Some(destructor) = self.unit.destructor_of(ty) {
            self.need(Entity::Function(destructor), pos);
        }
    }

    fn need_for_variable(&mut self, id: VariableId) {
        let Variable { ty, pos, init, definition, .. } = self.unit[id];
        if definition == Definition::Here {
            self.need_destructor(ty, pos);
        }
        // A constant that is only declared is still read through its initialiser.
        self.need_for_code(init.map(Code::Expr).into_iter().collect(), Some(Entity::Variable(id)));
    }

    /// `owner` is the function or variable that the code belongs to.
    pub(crate) fn need_for_code(&mut self, mut pending: Vec<Code>, owner: Option<Entity>) {
        let roots = if self.has(Feature::Cxx20) { pending.clone() } else { Vec::new() };
        let mut names_immediate = false;
        while let Some(code) = pending.pop() {
            self.unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
            match code {
                Code::Expr(expr) => {
                    names_immediate |= self.names_immediate_function(expr);
                    self.need_for_expr(expr);
                }
                Code::Stmt(stmt) => match self.unit[stmt].kind {
                    StmtKind::Declaration(id) => {
                        for variable in self.unit.declared_variables(id).collect::<SmallVec<[_; 4]>>() {
                            let Variable { ty, pos, duration, .. } = self.unit[variable];
                            if duration == Duration::Automatic {
                                self.need_destructor(ty, pos)
                            } else {
                                self.need(Entity::Variable(variable), pos)
                            }
                        }
                    }
                    StmtKind::Try { handlers, .. } => {
                        let variables = self.unit[handlers].iter().filter_map(|handler| handler.variable);
                        pending.extend(
                            variables.filter_map(|variable| self.unit[variable].init).map(Code::Expr),
                        );
                    }
                    _ => {}
                },
            }
        }
        if names_immediate {
            self.check_immediate_invocations(roots, owner);
        }
    }

    fn need_for_expr(&mut self, expr: ExprId) {
        let Expr { kind, ty, pos, category, .. } = self.unit[expr];
        if category == Category::Rvalue {
            self.need_destructor(ty, pos);
        }
        let functions = match kind {
            ExprKind::Function(id)
            | ExprKind::MemberCall { function: id, .. }
            | ExprKind::Construct { constructor: id, .. }
            | ExprKind::InheritedConstruct(id)
            | ExprKind::MemberAddress(Entity::Function(id)) => [Some(id), None],
            ExprKind::Variable(id) if self.unit[id].duration != Duration::Automatic => {
                return self.need(Entity::Variable(id), pos);
            }
            ExprKind::New(id) => [Some(self.unit[id].allocator), self.unit[id].deallocator],
            ExprKind::Delete(id) => {
                let Delete { pointer, deallocator, .. } = self.unit[id];
                [
                    Some(deallocator),
                    self.unit.types.pointee(self.type_of(pointer)).and_then(|ty| self.unit.destructor_of(ty)),
                ]
            }
            _ => return,
        };
        functions.into_iter().flatten().for_each(|function| self.need(Entity::Function(function), pos));
    }

    /// Evaluates, defining on the way whatever the evaluation reaches.
    pub(super) fn evaluating<R>(
        &mut self,
        pos: Pos,
        evaluate: impl Fn(&Self) -> Result<R, NotConstant>,
    ) -> Result<R, NotConstant> {
        loop {
            let result = evaluate(self);
            let Err(NotConstant { reason: Reason::NeedsDefinition(entity), .. }) = result else {
                return result;
            };
            let is_defined = match entity {
                Entity::Function(id) => self.define_function(id, pos),
                Entity::Variable(id) => self.define_and_evaluate(id, pos),
                Entity::Field(id) => self.default_member_initializer(id, pos).is_some(),
                _ => false,
            };
            if !is_defined {
                return result;
            }
        }
    }

    /// What the initialiser reaches is instantiated within the variable, and so counts towards the limit on depth.
    fn define_and_evaluate(&mut self, id: VariableId, pos: Pos) -> bool {
        if !self.define_variable(id, pos) || self.unit[id].init.is_none() {
            return false;
        }
        let evaluate =
            |sema: &Self| portico_eval::constant_initializer(&sema.unit, id, sema.options.constexpr_limits);
        // The evaluator keeps the outcome for the evaluation that waits.
        _ = self
            .within_instance(Entity::Variable(id), pos, |sema| with_stack(|| sema.evaluating(pos, evaluate)));
        true
    }

    pub(crate) fn constant(&mut self, expr: ExprId) -> Result<Constant, NotConstant> {
        if let ExprKind::Integer { value, .. } | ExprKind::Query { value, .. } = self.unit[expr].kind
            && value <= i32::MAX as u64
        {
            return Ok(Constant::Integer(value.into()));
        }
        self.evaluating(self.pos_of(expr), |sema| {
            portico_eval::constant(&sema.unit, expr, sema.options.constexpr_limits)
        })
    }

    pub(crate) fn constant_structure(
        &mut self,
        expr: ExprId,
    ) -> Result<portico_eval::Structure, NotConstant> {
        self.evaluating(self.pos_of(expr), |sema| {
            portico_eval::structure(&sema.unit, expr, sema.options.constexpr_limits)
        })
    }

    pub(crate) fn constant_initializer(&mut self, id: VariableId) -> Result<(), NotConstant> {
        self.evaluating(self.unit[id].pos, |sema| {
            portico_eval::constant_initializer(&sema.unit, id, sema.options.constexpr_limits)
        })
    }

    pub(crate) fn report_not_constant_expression(&mut self, failure: NotConstant, what: &str, pos: Pos) {
        if matches!(failure.reason, Reason::Error) {
            self.cxx.place.trap = self.cxx.place.trap.map(|_| true);
            return;
        }
        self.report(d::NOT_CONSTANT, pos, &[&what]);
        self.report(d::BECAUSE, self.pos_of(failure.expr), &[&failure.reason.text()]);
    }

    /// The value of a prvalue of integer type; `None` after an error.
    pub(crate) fn constant_integer(&mut self, value: ExprId, what: &str) -> Option<i128> {
        if self.is_error(value) {
            return None;
        }
        match self.constant(value) {
            Ok(Constant::Integer(value)) => return Some(value),
            Ok(_) => self.report(d::NOT_CONSTANT, self.pos_of(value), &[&what]),
            Err(failure) => self.report_not_constant_expression(failure, what, self.pos_of(value)),
        }
        None
    }

    pub(crate) fn constant_condition(&mut self, expr: ExprId, what: &str) -> Option<bool> {
        let value = self.convert_to_bool(expr);
        self.constant_integer(value, what).map(|value| value != 0)
    }
}
