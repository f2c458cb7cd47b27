//! Deciding whether constraints hold ([temp.constr.constr]).

use crate::cxx::prelude::*;

#[derive(Clone, Copy, Encoded)]
pub(super) enum Verdict {
    Pending,
    Holds,
    /// With the innermost part that failed.
    Fails(Option<ExprId>),
}

impl Sema {
    /// Does `work` so that an error is one even during a substitution.
    fn in_earnest<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let trap = self.cxx.place.trap.take();
        let result = work(self);
        self.cxx.place.trap = trap;
        result
    }

    /// The value of an atomic constraint that depends on nothing, as a `bool`; `None` after an error.
    pub(super) fn atomic_value(&mut self, atom: ExprId) -> Option<ExprId> {
        let atom = self.settle(atom);
        if self.is_error(atom) {
            return None;
        } else if self.bare(self.type_of(atom)) != TypeId::BOOL {
            let (pos, ty) = (self.pos_of(atom), self.type_of(atom));
            self.in_earnest(|sema| sema.report(d::CONSTRAINT_NOT_BOOL, pos, &[&ty]));
            return None;
        }
        Some(self.value(atom))
    }

    /// Under the arguments in force; `None` if it waits for others.
    pub(super) fn satisfies(&mut self, constraint: ExprId) -> Option<bool> {
        if let Some((op, [left, right])) = self.connective(constraint) {
            let holds = with_stack(|| self.satisfies(left))?;
            return if holds == (op == BinaryOp::Or) { Some(holds) } else { self.satisfies(right) };
        }
        let pos = self.pos_of(constraint);
        self.cxx.constraints.unmet = None;
        let holds = if let Some((concept, written)) = self.concept_id(constraint) {
            let holds = match self.attempt(|sema| Some(sema.substitute_arguments(written, pos))) {
                Some(arguments) if !self.unit.types.list_flags(arguments).is_empty() => return None,
                Some(arguments) => self.attempt(|sema| sema.concept_holds(concept, arguments, pos)),
                None => None,
            };
            holds.or_else(|| self.holds_despite_faults(concept, written, pos).then_some(true))
        } else if self.mentions_fault(constraint) {
            None
        } else {
            let substitute = |sema: &mut Self| {
                let atom = sema.substitute_expr(constraint);
                sema.checked(atom).map_or(Some(None), |atom| sema.atomic_value(atom).map(Some))
            };
            let atom = self.attempt(|sema| sema.without_evaluation(substitute));
            if atom == Some(None) {
                return None;
            }
            let is_explained = |atom: ExprId| matches!(self.unit[atom].kind, ExprKind::Query { written, .. } if matches!(self.unit[written].form, Form::Requires { .. }));
            let inner = self.cxx.constraints.unmet.filter(|_| atom.flatten().is_some_and(is_explained));
            let value = atom
                .flatten()
                .and_then(|atom| self.in_earnest(|sema| sema.constant_integer(atom, "a constraint")));
            self.cxx.constraints.unmet = inner;
            value.map(|value| value != 0)
        };
        if holds != Some(true) {
            self.cxx.constraints.unmet =
                self.cxx.constraints.unmet.filter(|_| holds.is_some()).or(Some(constraint));
        }
        Some(holds == Some(true))
    }

    /// In the current scope, and whatever the pack being expanded.
    pub(crate) fn satisfies_all(&mut self, constraints: &[ExprId], env: Option<EnvId>) -> bool {
        constraints
            .iter()
            .all(|&constraint| self.with_env(env, |sema| sema.satisfies(constraint)) != Some(false))
    }

    /// Runs `decide` only once for an entity and its arguments.
    fn remembered(
        &mut self,
        key: (Entity, Option<ArgumentsId>),
        pos: Pos,
        decide: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        match self.cxx.constraints.verdicts.get(&key).copied() {
            Some(Verdict::Holds) => return true,
            Some(Verdict::Fails(unmet)) => self.cxx.constraints.unmet = unmet,
            Some(Verdict::Pending) => {
                self.in_earnest(|sema| sema.report(d::CIRCULAR_CONSTRAINT, pos, &[&key.0]))
            }
            None => {
                self.cxx.constraints.verdicts.insert(key, Verdict::Pending);
                let holds = self.instantiating(key.0, pos, |sema| Some(decide(sema))) == Some(true);
                let verdict = if holds { Verdict::Holds } else { Verdict::Fails(self.cxx.constraints.unmet) };
                self.cxx.constraints.verdicts.insert(key, verdict);
                return holds;
            }
        }
        false
    }

    /// The value of `concept<written>`; `None` after an error in the arguments.
    pub(crate) fn concept_holds(
        &mut self,
        concept: TemplateId,
        written: ArgumentsId,
        pos: Pos,
    ) -> Option<bool> {
        let arguments = self.convert_template_arguments(concept, written, pos)?.grouped?;
        self.definition_holds(concept, arguments, pos)
    }

    fn definition_holds(&mut self, concept: TemplateId, arguments: ArgumentsId, pos: Pos) -> Option<bool> {
        let (entity, definition) = (Entity::Template(concept), self.concept_definition(concept)?);
        Some(self.remembered((entity, Some(arguments)), pos, |sema| {
            let env = sema.level_env(None, sema.unit[concept].depth, arguments);
            sema.elsewhere(sema.scope_of(entity), None, |sema| sema.satisfies_all(&[definition], Some(env)))
        }))
    }

    /// An argument that cannot be formed fails only the atoms that mention it ([temp.constr.atomic]/3).
    fn holds_despite_faults(&mut self, concept: TemplateId, written: ArgumentsId, pos: Pos) -> bool {
        let faulty = TemplateArgument::Type(TypeId::ERROR);
        let mut given = Arguments::new();
        for argument in self.argument_list(written) {
            let single = self.unit.types.intern_arguments(&[argument]);
            match self.attempt(|sema| Some(sema.substitute_arguments(single, pos))) {
                Some(list) if self.unit.types.list_flags(list).is_empty() => {
                    given.extend(self.argument_list(list))
                }
                None if self.expansion_pattern(argument).is_none() => given.push(faulty),
                _ => return false,
            }
        }
        let (parameters, mut rest) = (self.unit[concept].parameters, given.into_iter());
        let mut grouped = Arguments::new();
        for index in 0..parameters.len() {
            let id = self.unit[parameters][index];
            let is_pack = self.unit[id].place.is_pack;
            let mut convert = |given: Option<TemplateArgument>| {
                let converted = self.attempt(|sema| match given {
                    Some(argument) => sema.convert_argument(id, argument, None, &grouped, pos),
                    None => sema.default_template_argument(id, None, &grouped, pos),
                });
                converted.unwrap_or(faulty)
            };
            let argument = if is_pack {
                let elements: Arguments = rest.by_ref().map(Some).map(convert).collect();
                TemplateArgument::Pack(self.unit.types.intern_arguments(&elements))
            } else {
                convert(rest.next())
            };
            grouped.push(argument);
        }
        let arguments = self.unit.types.intern_arguments(&grouped);
        rest.next().is_none() && self.definition_holds(concept, arguments, pos) == Some(true)
    }

    fn mentions_fault(&self, atom: ExprId) -> bool {
        self.binds_fault()
            && self
                .parameters_in_expr(atom)
                .into_iter()
                .filter_map(|place| self.bound_argument(place))
                .any(|it| self.is_faulty(it))
    }

    /// `None` after an error.
    pub(super) fn type_satisfies(
        &mut self,
        ty: TypeId,
        constraint: TypeConstraint,
        pos: Pos,
    ) -> Option<bool> {
        let arguments = self.constrained_arguments(constraint, ty);
        self.concept_holds(constraint.concept, arguments, pos)
    }

    /// The type-constraint of the `auto` in `ty`.
    pub(crate) fn placeholder_constraint(&self, mut ty: TypeId) -> Option<TypeConstraint> {
        loop {
            ty = match self.kind(ty) {
                TypeKind::Dependent(Dependent::Auto { constraint, .. }) => return constraint,
                TypeKind::Pointer(inner)
                | TypeKind::Reference { referee: inner, .. }
                | TypeKind::MemberPointer { member: inner, .. }
                | TypeKind::Array { element: inner, .. } => inner,
                TypeKind::Function(id) => self.unit.types.signature(id).result,
                _ => return None,
            };
        }
    }

    /// Checks what the `auto` in `written` has become.
    pub(crate) fn check_placeholder(&mut self, written: TypeId, deduced: TypeId, pos: Pos) {
        if let Some(constraint) = self.placeholder_constraint(written)
            && self.unit.types.list_flags(constraint.arguments).is_empty()
            && self.unit.types.flags(deduced).is_empty()
            && self.type_satisfies(deduced, constraint, pos) == Some(false)
        {
            self.report(d::PLACEHOLDER_UNSATISFIED, pos, &[&deduced, &Entity::Template(constraint.concept)]);
            self.note_unmet();
        }
    }

    pub(crate) fn note_unmet(&mut self) {
        if let Some(unmet) = self.cxx.constraints.unmet {
            self.report(d::UNMET_CONSTRAINT, self.pos_of(unmet), &[]);
        }
    }

    /// Does `work` where the declaration of a template or of an instance was written, with its rights of access.
    fn in_declaration_of<R>(&mut self, entity: Entity, work: impl FnOnce(&mut Self) -> R) -> R {
        let scope =
            self.cxx.templates.origins.get(&entity).map_or(self.scope_of(entity), |origin| origin.scope);
        self.elsewhere(scope, None, |sema| {
            sema.cxx.place.this = sema.function_of(entity).and_then(|id| sema.object_type(id));
            if let Entity::Template(template) = entity {
                sema.cxx.place.on_behalf_of = Some(template);
            }
            work(sema)
        })
    }

    /// `arguments` has one for each parameter.
    pub(crate) fn template_admits(&mut self, template: TemplateId, arguments: ArgumentsId, pos: Pos) -> bool {
        let entity = Entity::Template(template);
        let constraints = self.constraints_of(entity);
        constraints.is_empty()
            || self.remembered((entity, Some(arguments)), pos, |sema| {
                sema.in_declaration_of(entity, |sema| {
                    let env = sema.attempt(|sema| Some(sema.written_env(template, true, arguments)));
                    env.is_some() && sema.satisfies_all(&constraints, env)
                })
            })
    }

    /// Likewise, and reports if it does not.
    pub(crate) fn require_admitted(
        &mut self,
        template: TemplateId,
        arguments: ArgumentsId,
        pos: Pos,
    ) -> bool {
        let is_admitted = self.template_admits(template, arguments, pos);
        if !is_admitted {
            self.report(d::UNSATISFIED_CONSTRAINTS, pos, &[&Entity::Template(template)]);
            self.note_unmet();
        }
        is_admitted
    }

    /// A specialisation exists only if its constraints hold, so this is about the members and friends of instances.
    #[inline]
    pub(crate) fn is_satisfied(&mut self, id: FunctionId, pos: Pos) -> bool {
        let (function, entity) = (&self.unit[id], Entity::Function(id));
        let Some(constraint) = function.method.as_ref().and_then(|method| method.constraint) else {
            return true;
        };
        function.properties.specialization.is_some()
            || function.properties.is(Marks::TEMPLATED)
            || self.remembered((entity, None), pos, |sema| {
                let env = sema.cxx.templates.origins.get(&entity).and_then(|origin| origin.env);
                sema.in_declaration_of(entity, |sema| sema.satisfies_all(&[constraint], env))
            })
    }

    /// The operand of `explicit(...)` is substituted only when it is needed, as a constraint is.
    pub(crate) fn is_explicit(&mut self, id: FunctionId) -> bool {
        let condition = self.unit[id].method.as_ref().and_then(|method| method.explicit_condition);
        if let Some(condition) = condition.filter(|_| !self.unit[id].properties.is(Marks::TEMPLATED)) {
            self.method_mut(id).explicit_condition = None;
            let specialization = self.unit[id].properties.specialization;
            let entity = specialization.map_or(Entity::Function(id), |it| Entity::Template(it.template));
            let holds = self.instantiating(Entity::Function(id), self.unit[id].pos, |sema| {
                sema.in_declaration_of(entity, |sema| {
                    sema.cxx.place.env = match specialization {
                        Some(it) => Some(sema.written_env(it.template, true, it.arguments)),
                        None => sema.cxx.templates.origins.get(&entity)?.env,
                    };
                    let condition = sema.substitute_expr(condition);
                    sema.constant_condition(sema.checked(condition)?, "the condition of 'explicit'")
                })
            });
            self.unit[id].properties.marks.set(Marks::EXPLICIT, holds == Some(true));
        }
        self.unit[id].properties.is(Marks::EXPLICIT)
    }
}
