//! Names as expressions ([expr.prim.id]).

use crate::cxx::Meaning;
use crate::cxx::prelude::*;

impl Sema {
    pub fn name_expr(&mut self, name: Name, meaning: Meaning, span: Span) -> ExprId {
        let Meaning::Other(found) = meaning else {
            let symbol = self.symbol_of(name.id);
            return if matches!(meaning, Meaning::Type(TypeId::ERROR)) {
                self.error_expr(span.first)
            } else {
                self.fail(d::TYPE_AS_EXPRESSION, span.first, &[&symbol])
            };
        };
        match self.unit[found] {
            // A pattern has no implicit members yet.
            [] if name.qualifier == Qualifier::None
                && name.id == Unqualified::Operator(Operator::Assign(None))
                && self.cxx.place.this.is_some() =>
            {
                let this = self.build(Form::This, &[], span);
                self.build(Form::Member { name, is_arrow: true }, &[this], span)
            }
            [Entity::TemplateParameter(id)] => self.build(Form::Parameter(self.unit[id].place), &[], span),
            _ => self.build(Form::Name { name, found }, &[], span),
        }
    }

    /// What a name waits for, and whether it is a local variable of a pattern whose type is known.
    pub(super) fn name_flags(&mut self, found: List<Entity>, pos: Pos) -> (TypeFlags, bool) {
        if let [Entity::Variable(id)] = self.unit[found]
            && self.unit.owner_of(Entity::Variable(id)).is_none()
        {
            let Variable { ty, duration, init, kind, ref properties, .. } = self.unit[id];
            let (is_templated, is_pack) = (properties.is(Marks::TEMPLATED), properties.is(Marks::PACK));
            if duration == Duration::Automatic && self.is_templated() {
                // The parameters of a prototype or of a requires-expression are not there to be captured.
                if kind != VariableKind::Parameter || self.unit[id].owner.is_some() {
                    self.note_local_in_pattern(id, pos);
                }
            } else if !is_templated {
                return (TypeFlags::empty(), false);
            }
            let may_be_constant = (self.qualifiers(ty).contains(Qualifiers::CONST)
                || self.qualifiers(self.unit.types.referee(ty)).contains(Qualifiers::CONST)
                    && self.kind(self.unit.types.referee(ty)).is_integer())
                && kind != VariableKind::Parameter;
            return match () {
                () if is_pack => (TypeFlags::DEPENDENT | TypeFlags::PACK, false),
                () if !self.unit.types.flags(ty).is_empty()
                    || is_templated && may_be_constant && init.is_none() =>
                {
                    (TypeFlags::DEPENDENT, false)
                }
                () => (TypeFlags::empty(), true),
            };
        }
        let needs_object = |sema: &Self, entity| {
            matches!(entity, Entity::Field(_)) || sema.is_marked(sema.pattern_of(entity), Marks::HAS_THIS)
        };
        let uses_this = self.is_templated()
            && self.cxx.place.this.is_some()
            && self.unit[found].iter().any(|&entity| needs_object(self, entity));
        if uses_this {
            self.note_this_in_pattern(pos);
        }
        let is_dependent =
            uses_this || self.unit[found].iter().any(|&entity| self.is_marked(entity, Marks::TEMPLATED));
        (if is_dependent { TypeFlags::DEPENDENT } else { TypeFlags::empty() }, false)
    }

    pub(super) fn resolve_name(&mut self, name: Name, mut found: List<Entity>, span: Span) -> ExprId {
        let (symbol, pos) = (self.symbol_of(name.id), span.first);
        if found.is_empty()
            && matches!(name.qualifier, Qualifier::None | Qualifier::Scope(_))
            && let Some(builtin) = self.find_builtin(symbol)
        {
            found = self.unit.entity_lists.add([Entity::Function(builtin)]);
        }
        if let Unqualified::Conversion(target) = name.id
            && let Some(class) = self.unit[found].first().and_then(|&entity| self.unit.owner_of(entity))
        {
            let named = if let Qualifier::Type(ty) = name.qualifier {
                self.record(ty)
            } else {
                self.cxx.place.this.and_then(|this| self.record(this))
            };
            let functions = self.conversions_to(named.unwrap_or(class), target, pos);
            found = self.unit.entity_lists.add(functions);
        }
        match self.unit[found].first().copied() {
            None if name.qualifier != Qualifier::None => {
                self.report_not_found(name.qualifier, symbol, pos);
                self.error_expr(pos)
            }
            Some(Entity::Field(field)) if name.qualifier == Qualifier::None => {
                self.implicit_member_expr(name, field, span)
            }
            Some(entity) if self.function_of(entity).is_none() && !matches!(entity, Entity::Field(_)) => {
                self.check_named_access(name.qualifier, entity, pos);
                self.static_entity_expr(entity, name, span)
            }
            _ => self.unresolved(Form::Name { name, found }, &[], TypeId::OVERLOADS, span),
        }
    }

    /// A variable, a variable template's specialisation or an enumerator.
    pub(super) fn static_entity_expr(&mut self, entity: Entity, name: Name, span: Span) -> ExprId {
        let (symbol, pos) = (self.symbol_of(name.id), span.first);
        self.check_availability(entity, pos);
        match (entity, self.pattern_of(entity), name.arguments) {
            (Entity::Error, ..) => self.error_expr(pos),
            (Entity::Variable(id), _, None) => self.variable_expr(id, pos),
            (Entity::Enumerator(id), _, None) => {
                self.rvalue(ExprKind::Enumerator(id), self.unit[id].ty, pos, span.last)
            }
            (Entity::Template(concept), _, Some(arguments)) if self.is_concept(concept) => {
                let form = Form::Name { name, found: self.unit.entity_lists.add([entity]) };
                match self.concept_holds(concept, arguments, pos) {
                    Some(holds) => self.query(form, &[], holds.into(), TypeId::BOOL, span),
                    None => self.error_expr(pos),
                }
            }
            (Entity::Template(template), Entity::Variable(_), Some(arguments)) => {
                match self.variable_specialization(template, arguments, pos) {
                    Some(id) => self.variable_expr(id, pos),
                    None => self.error_expr(pos),
                }
            }
            (Entity::Template(_), Entity::Variable(_), None) => {
                self.fail(d::TEMPLATE_WITHOUT_ARGUMENTS, pos, &[&symbol])
            }
            (Entity::Variable(_) | Entity::Enumerator(_), ..) => {
                self.fail(d::NOT_A_TEMPLATE, pos, &[&symbol])
            }
            _ => self.fail(d::TYPE_AS_EXPRESSION, pos, &[&symbol]),
        }
    }

    pub(crate) fn variable_expr(&mut self, id: VariableId, pos: Pos) -> ExprId {
        if let Some(&(whole, field)) = self.cxx.bound_bit_fields.get(&id) {
            let object = self.variable_expr(whole, pos);
            return self.field_of(object, field, pos);
        }
        self.prepare_variable(id, pos);
        self.unit[id].flags |= VariableFlags::REFERENCED;
        let Variable { ty, duration, name, .. } = self.unit[id];
        if self.has_placeholder(ty) {
            return self.fail(d::USED_IN_OWN_DEDUCTION, pos, &[&name]);
        }
        if duration == Duration::Automatic
            && !self.is_templated()
            && let Some(function) = self.function.as_ref().map(|function| function.id)
        {
            return self.local_in(Some(function), id, pos);
        }
        self.lvalue(ExprKind::Variable(id), self.unit.types.referee(ty), pos, pos)
    }

    /// Checks a use of a function, and deduces its result type.
    pub(crate) fn use_function(&mut self, id: FunctionId, pos: Pos) -> bool {
        if !self.is_satisfied(id, pos) {
            self.report(d::UNSATISFIED_CONSTRAINTS, pos, &[&Entity::Function(id)]);
            self.note_unmet();
            return false;
        }
        self.check_defaulted(id);
        self.unit[id].is_referenced = true;
        if self.unit[id].properties.is(Marks::DELETED) {
            self.report(d::DELETED_FUNCTION, pos, &[&Entity::Function(id)]);
            self.report(d::DECLARED_HERE, self.unit[id].pos, &[]);
            return false;
        }
        self.check_availability(Entity::Function(id), pos);
        self.deduce_result(id, pos);
        let is_undeduced = self.has_placeholder(self.unit[id].ty);
        if is_undeduced {
            self.report(d::USED_BEFORE_DEDUCTION, pos, &[&Entity::Function(id)]);
        }
        !is_undeduced
    }

    pub(crate) fn deduce_result(&mut self, id: FunctionId, pos: Pos) {
        if self.has_placeholder(self.unit[id].ty) {
            self.define_function(id, pos);
        }
    }

    pub(crate) fn function_expr(&mut self, id: FunctionId, span: Span) -> ExprId {
        if !self.use_function(id, span.first) {
            return self.error_expr(span.first);
        }
        self.resolve_exceptions(id);
        self.lvalue(ExprKind::Function(id), self.unit[id].ty, span.first, span.last)
    }

    /// `&C::member`.
    pub(crate) fn member_address(&mut self, member: Entity, pos: Pos) -> ExprId {
        let (class, ty) = match member {
            Entity::Field(id) if self.unit[id].bit_width.is_some() => {
                return self.fail(d::ADDRESS_OF_BIT_FIELD, pos, &[&member]);
            }
            Entity::Field(id) => {
                let around = |&class: &RecordId| {
                    if let Some(Entity::Field(holder)) = self.notes(class).holder {
                        Some(self.unit[holder].record)
                    } else {
                        None
                    }
                };
                (std::iter::successors(Some(self.unit[id].record), around).last(), self.unit[id].ty)
            }
            Entity::Function(id) if self.use_function(id, pos) => {
                self.resolve_exceptions(id);
                self.cxx.functions.addressed.insert(id);
                (self.unit.owner_of(member), self.unit[id].ty)
            }
            _ => return self.error_expr(pos),
        };
        let ty = self.member_pointer(class.map_or(TypeId::ERROR, |class| self.unit[class].ty), ty, pos);
        self.rvalue(ExprKind::MemberAddress(member), ty, pos, pos)
    }

    /// Makes a name that can mean only one thing mean it. Any other expression is left as it is.
    #[inline]
    pub(crate) fn try_settle(&mut self, expr: ExprId) -> ExprId {
        let Some(set) = (self.type_of(expr) == TypeId::OVERLOADS).then(|| self.overload_set(expr)).flatten()
        else {
            return expr;
        };
        match set.found[..] {
            [] if set.object.is_none() => {
                let symbol = self.symbol_of(set.name.id);
                let is_new = self.cxx.place.trap.is_some() || self.undeclared.insert(symbol);
                if is_new {
                    self.undeclared_name(symbol, set.span.first)
                } else {
                    self.error_expr(set.span.first)
                }
            }
            [Entity::Field(field)] => self.implicit_member_expr(set.name, field, set.span),
            _ => match self
                .only_function(&set)
                .filter(|&id| set.is_address || !self.unit[id].properties.is(Marks::HAS_THIS))
            {
                Some(function) => self.chosen_from(&set, function),
                None => expr,
            },
        }
    }

    /// Likewise, where nothing else could choose.
    pub(crate) fn settle(&mut self, expr: ExprId) -> ExprId {
        let expr = self.try_settle(expr);
        match self.unit[expr].kind {
            _ if self.type_of(expr) == TypeId::OVERLOADS => {
                self.fail(d::UNRESOLVED_OVERLOADS, self.pos_of(expr), &[])
            }
            ExprKind::Unresolved(_) => self.fail(d::MISPLACED_LIST, self.pos_of(expr), &[]),
            _ => expr,
        }
    }
}
