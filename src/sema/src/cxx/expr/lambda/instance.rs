//! The instances of lambdas in templates.

use super::Capture;
use crate::cxx::prelude::*;

impl Sema {
    /// A body is instantiated only once all the arguments are known; until then the lambda keeps those that it has met.
    pub(crate) fn substitute_lambda(&mut self, written: ExprId, pattern: RecordId, span: Span) -> ExprId {
        let (mut levels, pos) =
            (self.cxx.templates.waiting_lambdas.get(&written).cloned().unwrap_or_default(), span.first);
        for level in &mut levels {
            level.1 = self.substitute_arguments(level.1, pos);
        }
        let (outer, mut env) = (self.cxx.place.env, self.cxx.place.env);
        for &(depth, arguments) in &levels {
            env = Some(self.level_env(env, depth, arguments));
        }
        self.cxx.place.env = env;
        let is_known = self.binds_all_below(self.depth_of(self.class(pattern).scope))
            && levels.iter().all(|level| self.unit.types.list_flags(level.1).is_empty());
        let result = match self.home_of_instance(pattern, pos) {
            _ if self.has_failed() => self.error_expr(pos),
            _ if !is_known => self.waiting_lambda(written, pos),
            Some(home) => {
                let (pack_index, is_trapped) = (self.cxx.place.pack_index, self.cxx.place.trap.is_some());
                let made = self.elsewhere(home, env, |sema| {
                    sema.cxx.place.pack_index = pack_index;
                    let make = |sema: &mut Self| Some(sema.instantiate_lambda(pattern, span));
                    if is_trapped { sema.attempt(make) } else { make(sema) }
                });
                made.unwrap_or_else(|| {
                    self.cxx.place.trap = Some(true);
                    self.error_expr(pos)
                })
            }
            None => self.instantiate_lambda(pattern, span),
        };
        self.cxx.place.env = outer;
        result
    }

    fn waiting_lambda(&mut self, written: ExprId, pos: Pos) -> ExprId {
        let mut levels: Vec<_> = self.levels_in_force().collect();
        levels.reverse();
        let has_pack =
            |level: &(u16, ArgumentsId)| self.unit.types.list_flags(level.1).contains(TypeFlags::PACK);
        if levels.iter().any(has_pack) {
            let trap = self.cxx.place.trap.take();
            self.unsupported(
                pos,
                "a lambda in an alias or default argument that is given an unexpanded pack",
            );
            self.cxx.place.trap = trap.map(|_| true);
            return self.error_expr(pos);
        }
        let waiting = self.unit.exprs.push(self.unit[written]);
        self.cxx.templates.waiting_lambdas.insert(waiting, levels);
        waiting
    }

    /// The namespace or class of a lambda in a type or a constraint, if sema stands elsewhere.
    fn home_of_instance(&mut self, pattern: RecordId, pos: Pos) -> Option<ScopeId> {
        let is_in_code = self.closure(pattern)?.enclosing.is_some()
            || self.unit[pattern].properties.details().context.is_some();
        let written = Some(self.scope_of(Entity::Record(pattern))).filter(|_| !is_in_code)?;
        let home = match self.record_of_scope(written) {
            Some(class) => {
                let instance = self.attempt(|sema| Some(sema.substitute_type(sema.unit[class].ty, pos)))?;
                self.class(self.record(instance)?).scope
            }
            None => Some(written).filter(|&scope| self.is_namespace(scope))?,
        };
        Some(home).filter(|&home| home != self.scope())
    }

    fn instantiate_lambda(&mut self, pattern: RecordId, span: Span) -> ExprId {
        let Some(closure) = self.closure(pattern) else { return self.error_expr(span.first) };
        let (default, captures, named, call) =
            (closure.default, closure.written.clone(), closure.named.clone(), closure.call);
        let (place, pos) = (self.cxx.place, span.first);
        // The body is substituted on its own, so the current element of each pack is fixed here.
        let packs = self.packs_of_lambda(pattern).to_vec();
        let env = self.env_for_element(&packs, pos);
        let mut written = Vec::new();
        for (capture, variable) in captures {
            match (variable, capture.init) {
                (Some(variable), Some(init)) => {
                    let mut instances = SmallVec::new();
                    let mut add = |sema: &mut Self, _| {
                        let (init, own) = (sema.substitute_written(init), sema.capture_variable(&capture));
                        instances.push(Entity::Variable(own));
                        written.push((Capture { init: Some(init), ..capture }, Some(own)));
                    };
                    if capture.is_expansion {
                        self.for_each_element(&self.packs_in(|packs| packs.expr(init.expr)), pos, add);
                    } else {
                        add(self, false);
                    }
                    self.with_env(Some(env), |sema| {
                        sema.set_instances(Entity::Variable(variable), instances)
                    });
                }
                _ => written.extend(
                    self.with_env(Some(env), |sema| sema.instantiated_locals(variable, pos))
                        .into_iter()
                        .map(|variable| (capture, variable)),
                ),
            }
        }
        let id = self.new_closure(default, written, pos);
        self.mark(Entity::Record(id), Marks::INSTANTIATED);
        self.cxx.templates.lambdas_made += 1;
        (self.cxx.place.scope, self.cxx.place.env, self.cxx.place.pack_index) =
            (self.class(id).scope, Some(env), None);
        let call = self.instantiate_callable(call, self.scope());
        if let Some(call) = call {
            self.enter_call_operator(id, call);
            match call {
                Entity::Function(function) => _ = self.define_function(function, pos),
                _ => named
                    .into_iter()
                    .flat_map(|variable| self.instantiated_locals(variable, pos))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|variable| self.capture_if_possible(id, variable, pos)),
            }
        }
        self.cxx.place = crate::cxx::Place { trap: self.cxx.place.trap, ..place };
        if call.is_some() { self.closure_object(id, span) } else { self.error_expr(pos) }
    }

    fn instantiated_locals(
        &mut self,
        variable: Option<VariableId>,
        pos: Pos,
    ) -> SmallVec<[Option<VariableId>; 1]> {
        let Some(variable) = variable else { return smallvec![None] };
        let instances = self
            .instances_of(Entity::Variable(variable), pos)
            .into_iter()
            .filter(|&entity| !self.is_marked(entity, Marks::TEMPLATED));
        instances
            .filter_map(|entity| if let Entity::Variable(id) = entity { Some(Some(id)) } else { None })
            .collect()
    }
}
