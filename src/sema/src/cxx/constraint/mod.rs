//! Concepts, and the constraints of templates and their members ([temp.constr]).
//!
//! A constraint is never instantiated. It stays as it was written, and is decided under the arguments of all the
//! templates around it.

mod ordering;
mod requirement;
mod satisfaction;

use crate::Declarator;
use crate::cxx::prelude::*;
use crate::cxx::{Meaning, TemplateHead};

#[derive(Default, Encoded)]
pub(crate) struct Constraints {
    /// By the concept or template and its arguments, or by a function that is no template.
    verdicts: IdMap<(Entity, Option<ArgumentsId>), satisfaction::Verdict>,
    /// The innermost constraint or requirement that failed last.
    pub unmet: Option<ExprId>,
    /// The parameter lists that have constraints, by their scopes.
    lists: IdMap<ScopeId, TemplateHead>,
    #[stored(skip)]
    forms: ordering::NormalForms,
}

impl Sema {
    pub(crate) fn is_concept(&self, template: TemplateId) -> bool {
        self.is_marked(self.unit[template].pattern, Marks::CONCEPT)
    }

    pub fn concept_named(&self, meaning: Meaning) -> Option<TemplateId> {
        let Meaning::Other(found) = meaning else { return None };
        let [Entity::Template(id)] = self.unit[found] else { return None };
        Some(id).filter(|&id| self.is_concept(id))
    }

    fn concept_definition(&self, concept: TemplateId) -> Option<ExprId> {
        self.cxx.written.get(&self.unit[concept].pattern).map(|written| written.expr)
    }

    /// `concept name = constraint`. The name is not in scope in its own definition.
    pub fn declare_concept(
        &mut self,
        declarator: &Declarator,
        constraint: ExprId,
        heads: &[TemplateHead],
    ) -> (DeclId, DeclarationKind) {
        let (name, pos, scope) =
            (declarator.name.unwrap_or(Symbol::EMPTY), declarator.pos, self.home_scope());
        let ty = TypeId::BOOL.with(Qualifiers::CONST);
        let type_name = self.made_type_name(ty, Span::at(pos));
        let specifiers = self.unit[type_name].specifiers;
        let decl = self.new_decl(Some(specifiers), declarator, ty);
        let kind = DeclarationKind::Simple { specifiers, declarators: self.unit.decl_lists.add([decl]) };
        let fault = match heads {
            _ if !self.is_namespace(scope) => "a concept must be a member of a namespace",
            [head] if !self.constraints_in(head.parameters).is_empty() => "a concept cannot be constrained",
            [head] if !head.parameters.is_empty() => {
                let id = self.new_variable(Some(name), pos, ty, VariableKind::Ordinary, Duration::Static);
                let entity = Entity::Variable(id);
                self.adopt(entity, scope);
                self.mark(entity, Marks::CONCEPT | Marks::DEFINED);
                (self.unit[id].linkage, self.unit[id].owner) = (Linkage::External, None);
                (self.unit[decl].value, self.unit[decl].is_definition) = (Some(constraint), true);
                self.check_constraint(constraint);
                self.cxx.written.insert(entity, Written { expr: constraint, is_direct: false });
                self.check_parameter_order(head.parameters);
                let template = Entity::Template(self.new_template(name, pos, head, entity, scope));
                self.check_declared_name(name, template, pos);
                match self.declared_in(scope, name).first() {
                    Some(&other) => self.report_redeclaration(
                        name,
                        pos,
                        other,
                        matches!(other, Entity::Template(id) if self.is_concept(id)),
                    ),
                    None => self.bind(scope, name, template),
                }
                self.attach(decl, entity);
                self.apply_decl_attributes(decl);
                return (decl, kind);
            }
            _ => "a concept needs one list of template parameters",
        };
        self.report(d::INVALID_DECLARATION, pos, &[&name, &fault]);
        (decl, kind)
    }

    /// What can be seen to be wrong with a constraint where it is written.
    pub fn check_constraint(&mut self, constraint: ExprId) {
        self.forbid_packs_in(constraint);
        let mut pending = vec![constraint];
        while let Some(part) = pending.pop() {
            match self.connective(part) {
                Some((_, operands)) => pending.extend(operands),
                None if let Some(atom) = self.checked(part) => _ = self.atomic_value(atom),
                None => {}
            }
        }
    }

    /// The operator and operands of a conjunction or disjunction, under any parentheses.
    fn connective(&self, constraint: ExprId) -> Option<(BinaryOp, [ExprId; 2])> {
        let (op, operands) = match self.unit[self.bare_constraint(constraint)].kind {
            ExprKind::Binary { op, left, right } => (op, [left, right].map(|it| self.unit.as_written(it))),
            ExprKind::Pattern(id) if let Form::Binary(op, _) = self.unit[id].form => {
                (op, self.unit[self.unit[id].operands].try_into().ok()?)
            }
            _ => return None,
        };
        matches!(op, BinaryOp::And | BinaryOp::Or).then_some((op, operands))
    }

    fn bare_constraint(&self, mut constraint: ExprId) -> ExprId {
        loop {
            constraint = match self.unit[constraint].kind {
                ExprKind::Paren(inner) => inner,
                ExprKind::Pattern(id) if self.unit[id].form == Form::Paren => {
                    self.unit[self.unit[id].operands][0]
                }
                _ => return constraint,
            };
        }
    }

    /// The concept and arguments of `C<...>`.
    fn concept_id(&self, constraint: ExprId) -> Option<(TemplateId, ArgumentsId)> {
        let (ExprKind::Pattern(id) | ExprKind::Query { written: id, .. }) =
            self.unit[self.bare_constraint(constraint)].kind
        else {
            return None;
        };
        let Form::Name { name, found } = self.unit[id].form else { return None };
        self.concept_named(Meaning::Other(found)).zip(name.arguments)
    }

    pub fn type_constraint(&mut self, concept: TemplateId, name: Name, pos: Pos) -> TypeConstraint {
        let first = self.unit[self.unit[concept].parameters][0];
        if !matches!(self.unit[first].kind, TemplateParameterKind::Type) {
            self.report(d::NOT_A_TYPE_CONCEPT, pos, &[&Entity::Template(concept)]);
        }
        let arguments = name.arguments.unwrap_or_else(|| self.unit.types.intern_arguments(&[]));
        TypeConstraint { concept, arguments: self.with_first_equivalents(arguments) }
    }

    pub fn constrained_auto(&mut self, constraint: TypeConstraint, is_decltype: bool) -> TypeId {
        self.unit.types.dependent(Dependent::Auto { is_decltype, constraint: Some(constraint) })
    }

    fn constrained_arguments(&mut self, constraint: TypeConstraint, ty: TypeId) -> ArgumentsId {
        let mut arguments = self.argument_list(constraint.arguments);
        arguments.insert(0, self.type_argument(ty));
        self.unit.types.intern_arguments(&arguments)
    }

    /// What a type-constraint says of the template parameter at `place` ([temp.param]/4).
    pub fn declared_constraint(
        &mut self,
        constraint: TypeConstraint,
        place: ParameterRef,
        pos: Pos,
    ) -> ExprId {
        let ty = self.unit.types.dependent(Dependent::Parameter(place));
        let arguments = self.constrained_arguments(constraint, ty);
        let id = Unqualified::Identifier(self.unit[constraint.concept].name);
        let name = Name { qualifier: Qualifier::None, id, arguments: Some(arguments) };
        let found = self.unit.entity_lists.add([Entity::Template(constraint.concept)]);
        let first = self.unit[self.unit[constraint.concept].parameters][0];
        if !matches!(self.unit[first].kind, TemplateParameterKind::Type)
            || self.convert_template_arguments(constraint.concept, arguments, pos).is_none()
        {
            return self.error_expr(pos);
        }
        let each = self.build(Form::Name { name, found }, &[], Span::at(pos));
        let fold = Form::Fold { op: BinaryOp::And, is_assignment: false, is_left: false, found: List::EMPTY };
        if place.is_pack { self.build(fold, &[each], Span::at(pos)) } else { each }
    }

    /// Gives the list whose scope is current its requires-clause, if it has one.
    pub fn constrain_head(&mut self, head: TemplateHead, clause: Option<ExprId>) {
        match (self.unit[head.parameters].last().copied(), clause) {
            (Some(last), _) => self.unit[last].clause = clause,
            (None, Some(clause)) => self.report(d::CONSTRAINT_WITHOUT_TEMPLATE, self.pos_of(clause), &[]),
            (None, None) => {}
        }
        if !self.constraints_in(head.parameters).is_empty() {
            self.cxx.constraints.lists.insert(self.scope(), head);
        }
    }

    pub(crate) fn constrain_function(&mut self, id: FunctionId, clause: Option<ExprId>) {
        let Some(clause) = clause else { return };
        let is_lambda = self.closure_of(id).is_some();
        if !is_lambda && !self.is_templated() && !self.is_marked(Entity::Function(id), Marks::SPECIALIZED) {
            return self.report(d::CONSTRAINT_WITHOUT_TEMPLATE, self.pos_of(clause), &[]);
        }
        // Once the body has begun, the parameters are no longer known just by their places.
        self.type_expr(clause);
        self.method_mut(id).constraint = Some(clause);
    }

    /// In the order in which they are checked.
    pub(crate) fn constraints_in(&self, parameters: List<TemplateParameterId>) -> Exprs {
        let parameters = self.unit[parameters].iter().map(|&id| &self.unit[id]);
        parameters.flat_map(|parameter| [parameter.constraint, parameter.clause]).flatten().collect()
    }

    /// The associated constraints of a template or function ([temp.constr.decl]/3).
    pub(crate) fn constraints_of(&self, entity: Entity) -> Exprs {
        let mut constraints = match entity {
            _ if !self.has(Feature::Cxx20) => return Exprs::new(),
            Entity::Template(id) if let Some(source) = self.aliased_guide(id) => {
                return self.constraints_of(Entity::Template(source));
            }
            Entity::Template(id) => self.constraints_in(self.unit[id].parameters),
            _ => Exprs::new(),
        };
        constraints.extend(self.function_of(entity).and_then(|id| self.unit[id].method.as_ref()?.constraint));
        constraints
    }

    pub(crate) fn is_constrained(&self, entity: Entity) -> bool {
        !self.constraints_of(entity).is_empty()
    }

    /// The constraints of the parameter list in force at `depth`.
    pub(crate) fn constraints_at(&self, depth: u16) -> Exprs {
        let mut lists =
            self.scopes_from(self.scope()).filter_map(|scope| self.cxx.constraints.lists.get(&scope));
        lists
            .find(|head| head.depth == depth)
            .map(|head| self.constraints_in(head.parameters))
            .unwrap_or_default()
    }

    /// For constraints that are written at the same depth.
    pub(crate) fn are_equivalent(&mut self, ours: &[ExprId], theirs: &[ExprId]) -> bool {
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(&a, &b)| self.type_expr(a) == self.type_expr(b))
    }

    /// Whether two declarations of functions or function templates are constrained alike ([temp.over.link]/6).
    pub(crate) fn have_same_constraints(&mut self, a: Entity, b: Entity) -> bool {
        let (ours, theirs) = (self.constraints_of(a), self.constraints_of(b));
        if ours.is_empty() || ours.len() != theirs.len() {
            return ours.len() == theirs.len();
        }
        let [own, other] = [a, b].map(|entity| {
            let depth = if let Entity::Template(id) = entity { Some(self.unit[id].depth) } else { None };
            (depth, self.cxx.templates.origins.get(&entity).and_then(|origin| origin.env))
        });
        if own == other || own.0.is_none() && self.unit.owner_of(a).is_some() {
            return self.are_equivalent(&ours, &theirs);
        }
        let (Entity::Template(x), Entity::Template(y)) = (a, b) else { return false };
        // A friend whose constraints involve its class is declared nowhere else ([temp.friend]/9).
        let involves_class = |template: TemplateId, constraints: &[ExprId]| {
            let mut mentioned = constraints.iter().flat_map(|&it| self.parameters_in_expr(it));
            mentioned.any(|place| place.depth < self.unit[template].depth)
        };
        if self.unit.owner_of(a).is_none() && (involves_class(x, &ours) || involves_class(y, &theirs)) {
            return false;
        }
        let renamed = [(x, ours), (y, theirs)].map(|(template, constraints)| {
            let renaming = self.renaming(self.unit[template].parameters, ordering::COMMON_DEPTH, 0);
            let env = self.level_env(self.outer_env(template), self.unit[template].depth, renaming);
            let substitute =
                |sema: &mut Self| constraints.iter().map(|&it| sema.substitute_expr(it)).collect::<Exprs>();
            self.attempt(|sema| Some(sema.without_evaluation(|sema| sema.with_env(Some(env), substitute))))
        });
        matches!(renamed, [Some(ours), Some(theirs)] if self.are_equivalent(&ours, &theirs))
    }
}
