//! Requires-expressions ([expr.prim.req]).

use crate::cxx::prelude::*;

impl Sema {
    /// The form of a requires-expression with these parameters.
    pub fn requires_form(&mut self, parameters: List<DeclId>) -> Form {
        let mut variables = SmallVec::<[VariableId; 4]>::new();
        for index in 0..parameters.len() {
            let Decl { entity, pos, .. } = self.unit[self.unit[parameters][index]];
            if self.is_marked(entity, Marks::DEFINED) {
                self.report(d::MISPLACED_DEFAULT_ARGUMENT, pos, &[]);
            }
            variables.extend(if let Entity::Variable(id) = entity { Some(id) } else { None });
        }
        self.requires_with(&variables)
    }

    fn requires_with(&mut self, parameters: &[VariableId]) -> Form {
        let types: Arguments = parameters
            .iter()
            .map(|&id| {
                let (ty, is_pack) = (self.unit[id].ty, self.unit[id].properties.is(Marks::PACK));
                let ty = if is_pack { self.type_expanded_if_pack(ty) } else { ty };
                self.type_argument(ty)
            })
            .collect();
        let parameters = self.unit.variable_lists.add(parameters.iter().copied());
        Form::Requires { parameters, types: self.unit.types.intern_arguments(&types) }
    }

    /// A requirement whose operand depends on nothing, and is valid so far.
    pub(crate) fn check_requirement(
        &mut self,
        requirement: Requirement,
        operands: &[ExprId],
        span: Span,
    ) -> ExprId {
        let holds = match (requirement, operands) {
            (Requirement::Nested, &[constraint]) => self.satisfies(constraint),
            (_, &[operand]) => self.expression_meets(requirement, operand),
            _ => Some(true),
        };
        match holds {
            Some(holds) => {
                self.query(Form::Requirement(requirement), operands, holds.into(), TypeId::BOOL, span)
            }
            None => self.error_expr(span.first),
        }
    }

    fn expression_meets(&mut self, requirement: Requirement, operand: ExprId) -> Option<bool> {
        let operand = self.settle(operand);
        let discarded = Some(self.without_value(operand)).filter(|&it| !self.is_error(it))?;
        let Requirement::Compound { is_noexcept, constraint } = requirement else { return Some(true) };
        if is_noexcept && self.may_throw(&mut vec![Code::Expr(discarded)]) {
            return Some(false);
        }
        let ty = self.type_with_category(operand);
        constraint.map_or(Some(true), |constraint| self.type_satisfies(ty, constraint, self.pos_of(operand)))
    }

    pub(crate) fn is_met(&self, requirement: ExprId) -> bool {
        matches!(self.unit[requirement].kind, ExprKind::Query { value: 1, .. })
    }

    /// Goes through the requirements in order, and stops at the first that fails. Those that wait for further
    /// arguments make a requires-expression again.
    pub(crate) fn substitute_requires(
        &mut self,
        form: Form,
        requirements: List<ExprId>,
        span: Span,
    ) -> ExprId {
        let Form::Requires { parameters, .. } = form else { return self.error_expr(span.first) };
        let instances = self.attempt(|sema| {
            let mut instances = SmallVec::<[VariableId; 4]>::new();
            for index in 0..parameters.len() {
                instances.extend(sema.instantiate_parameter(sema.unit[parameters][index]));
            }
            Some(instances).filter(|all| all.iter().all(|&id| !sema.kind(sema.unit[id].ty).is_void()))
        });
        let Some(instances) = instances else {
            self.cxx.constraints.unmet = None;
            return self.query(form, &[], 0, TypeId::BOOL, span);
        };
        let mut waiting = Exprs::new();
        for index in 0..requirements.len() {
            let requirement = self.unit[requirements][index];
            match self.without_evaluation(|sema| sema.substitute_requirement(requirement)) {
                Ok(true) => {}
                Ok(false) => {
                    self.cxx.constraints.unmet = Some(requirement);
                    return self.query(form, &[], 0, TypeId::BOOL, span);
                }
                Err(rest) => waiting.push(rest),
            }
        }
        let form = self.requires_with(&instances);
        self.build(form, &waiting, span)
    }

    /// `Err` holds what is left of a requirement that still waits.
    fn substitute_requirement(&mut self, requirement: ExprId) -> Result<bool, ExprId> {
        if let ExprKind::Pattern(id) = self.unit[requirement].kind
            && self.unit[id].form == Form::Requirement(Requirement::Nested)
            && let Some(holds) = self.satisfies(self.unit[self.unit[id].operands][0])
        {
            return Ok(holds);
        }
        match self.attempt(|sema| Some(sema.substitute_expr(requirement))) {
            Some(result) => self.checked(result).map(|checked| self.is_met(checked)).ok_or(result),
            None => Ok(false),
        }
    }

    pub(crate) fn substitute_type_constraint(
        &mut self,
        constraint: Option<TypeConstraint>,
        pos: Pos,
    ) -> Option<TypeConstraint> {
        constraint.map(|it| TypeConstraint { arguments: self.substitute_arguments(it.arguments, pos), ..it })
    }
}
