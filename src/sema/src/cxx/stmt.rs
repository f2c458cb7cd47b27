//! The statements that C++ adds, and those that it checks in its own way ([stmt.stmt]).

use super::prelude::*;

/// A range `for`, up to its body.
pub struct RangeHead {
    declared: StmtId,
    /// As written, in a template.
    range: ExprId,
    /// The range and its ends, the test and the step.
    meaning: Option<(StmtId, ExprId, ExprId)>,
}

impl Sema {
    pub(crate) fn cxx_condition(&mut self, expr: ExprId) -> ExprId {
        if !self.is_templated() {
            return self.convert_to_bool(expr);
        }
        self.forbid_packs_in(expr);
        if let Some(checked) = self.checked(expr) {
            self.convert_to_bool(checked);
        }
        expr
    }

    /// The converted condition of `if constexpr`, and its value unless that waits or is in error.
    pub fn constant_if_condition(&mut self, condition: ExprId) -> (ExprId, Option<bool>) {
        let condition = self.cxx_condition(condition);
        let value = (!self.is_templated())
            .then(|| self.constant_integer(condition, "the condition of 'if constexpr'"))
            .flatten();
        if let Some(value) = value {
            self.unit[condition].flags |=
                if value != 0 { ExprFlags::KNOWN_TRUE } else { ExprFlags::KNOWN_FALSE };
        }
        (condition, value.map(|value| value != 0))
    }

    /// If `holds`, a `return` deduces nothing from here on. Gives what [`Sema::keep_returns`] restores.
    pub fn discard_returns(&mut self, holds: bool) -> bool {
        self.function.as_mut().is_some_and(|function| {
            let was = function.is_discarded;
            function.is_discarded |= holds;
            was
        })
    }

    pub fn keep_returns(&mut self, was_discarded: bool) {
        if let Some(function) = &mut self.function {
            function.is_discarded = was_discarded;
        }
    }

    /// Outside a template both branches are checked, but only one is kept.
    pub fn constant_if(
        &mut self,
        condition: ExprId,
        holds: Option<bool>,
        then: StmtId,
        otherwise: Option<StmtId>,
        span: Span,
    ) -> StmtId {
        let empty = self.statement(StmtKind::Empty, span);
        let kind = match holds {
            _ if self.is_templated() => StmtKind::ConstantIf { condition, then, otherwise },
            Some(true) => StmtKind::If { condition, then, otherwise: None },
            _ => StmtKind::If { condition, then: empty, otherwise },
        };
        self.statement(kind, span)
    }

    /// The value of a variable that a condition declares.
    pub fn declared_condition(&mut self, decl: DeclId) -> ExprId {
        let Decl { entity, name, pos, .. } = self.unit[decl];
        let name = Name {
            qualifier: Qualifier::None,
            id: Unqualified::Identifier(name.unwrap_or(Symbol::EMPTY)),
            arguments: None,
        };
        let found = self.unit.entity_lists.add([entity]);
        self.build(Form::Name { name, found }, &[], Span::at(pos))
    }

    /// Deduces the result type from one `return`, and checks it against the others ([dcl.spec.auto]/7).
    pub(crate) fn deduce_return_type(
        &mut self,
        id: FunctionId,
        declared: TypeId,
        value: Option<ExprId>,
        pos: Pos,
    ) -> TypeId {
        let deduced = match value
            .filter(|&value| !self.unit.kind_of(value).is_void() || self.list_items(value).is_some())
        {
            Some(list) if self.list_items(list).is_some() => {
                self.fail_type(d::CANNOT_DEDUCE_PLACEHOLDER, pos, &[&declared, &"'{...}'"])
            }
            Some(expr) => self.deduce_placeholder(declared, Written { expr, is_direct: false }),
            None if matches!(self.kind(declared), TypeKind::Dependent(_)) => {
                self.check_placeholder(declared, TypeId::VOID, pos);
                TypeId::VOID
            }
            None => self.fail_type(d::CANNOT_DEDUCE_PLACEHOLDER, pos, &[&declared, &TypeId::VOID]),
        };
        let earlier = self.signature(id).result;
        if self.has_placeholder(earlier) {
            self.unit[id].ty = self.with_signature(self.unit[id].ty, |signature| signature.result = deduced);
        } else if self.canonical(earlier) != self.canonical(deduced)
            && !self.is_error_type(earlier)
            && !self.is_error_type(deduced)
        {
            return self.fail_type(d::INCONSISTENT_RETURNS, pos, &[&deduced, &earlier]);
        }
        deduced
    }

    pub(crate) fn cxx_return(&mut self, value: Option<ExprId>, span: Span) -> StmtId {
        let Some((id, mut result)) = self.function.as_ref().map(|function| (function.id, function.result))
        else {
            return self.statement(StmtKind::Error, span);
        };
        if self.note_return(span.first) {
            return self.statement(StmtKind::Error, span);
        }
        if value.is_some()
            && matches!(self.unit.function_kind(id), FunctionKind::Constructor | FunctionKind::Destructor)
        {
            self.report(d::RETURN_WITH_VALUE, span.first, &[]);
            return self.statement(StmtKind::Error, span);
        }
        if self.is_templated() {
            value.into_iter().for_each(|value| self.forbid_packs_in(value));
            return self.statement(StmtKind::Return(value), span);
        }
        let (pos, value) = (span.first, value.map(|value| self.try_settle(value)));
        if self.has_placeholder(result) {
            if self.function.as_ref().is_some_and(|function| function.is_discarded) {
                return self.statement(StmtKind::Empty, span);
            }
            result = self.deduce_return_type(id, result, value, pos);
        }
        let variable = value.and_then(|value| self.expiring_variable(value)).filter(|&variable| {
            let Variable { ty, kind, ref properties, .. } = self.unit[variable];
            kind == VariableKind::Ordinary
                && properties.align.is_none()
                && self.record(ty).is_some()
                && self.same_unqualified(ty, result)
                && !self.cxx.handler_variables.contains(&variable)
        });
        if let Some(function) = &mut self.function {
            function.returned =
                Some(variable.filter(|_| function.returned.is_none_or(|earlier| earlier == variable)));
        }
        let value = match (value, self.kind(result)) {
            (None, TypeKind::Void | TypeKind::Error) => None,
            (None, _) => Some(self.fail(d::RETURN_WITHOUT_VALUE, pos, &[&result])),
            (Some(value), TypeKind::Void) => {
                let value = self.settle(value);
                Some(if matches!(self.unit.kind_of(value), TypeKind::Void | TypeKind::Error) {
                    value
                } else {
                    self.fail(d::RETURN_WITH_VALUE, pos, &[])
                })
            }
            (Some(value), _) => {
                self.check_destructible(result, pos);
                Some(self.initialize_moving(result, value))
            }
        };
        self.statement(StmtKind::Return(value), span)
    }

    pub(crate) fn variables_statement(&mut self, variables: &[VariableId], pos: Pos) -> StmtId {
        let variables = self.unit.variable_lists.add(variables.iter().copied());
        let declaration = self.declaration(DeclarationKind::Variables(variables), Span::at(pos));
        self.statement(StmtKind::Declaration(declaration), Span::at(pos))
    }

    pub(crate) fn made_variable(&mut self, name: &str, ty: TypeId, expr: ExprId) -> (VariableId, ExprId) {
        let (name, pos) = (self.intern(name), self.pos_of(expr));
        let id = self.new_variable(Some(name), pos, ty, VariableKind::Ordinary, Duration::Automatic);
        self.adopt(Entity::Variable(id), self.scope());
        self.mark(Entity::Variable(id), Marks::IMPLICIT);
        self.initialize_local(id, Some(Written { expr, is_direct: false }));
        (id, self.variable_expr(id, pos))
    }

    pub(crate) fn range_ends(&mut self, object: ExprId) -> [ExprId; 2] {
        let (ty, pos) = (self.type_of(object), self.pos_of(object));
        if let TypeKind::Array { length: ArrayLength::Fixed(length), .. } = self.kind(ty) {
            let length = self.integer_node(length.into(), self.size_type(), pos);
            [object, self.build(Form::Binary(BinaryOp::Add, List::EMPTY), &[object, length], Span::at(pos))]
        } else if self.unit.types.is_variable_length(ty) {
            let (span, one) = (Span::at(pos), self.integer_node(1, TypeId::INT, pos));
            let whole = self.address_of(object, pos);
            let past = self.build(Form::Binary(BinaryOp::Add, List::EMPTY), &[whole, one], span);
            [object, self.dereferenced(past)]
        } else {
            let names = ["begin", "end"].map(|name| self.intern(name));
            let class = self.record(ty).filter(|_| self.try_complete(ty, pos));
            let is_member = class.is_some_and(|class| {
                names.iter().all(|&name| !self.lookup_member(class, name, Want::Any, pos).is_empty())
            });
            names.map(|name| {
                self.call_member_or_free(
                    Name { qualifier: Qualifier::None, id: Unqualified::Identifier(name), arguments: None },
                    object,
                    is_member,
                )
            })
        }
    }

    /// [stmt.ranged].
    pub fn begin_range_for(&mut self, variable: VariableId, range: ExprId) -> RangeHead {
        let (pos, auto) = (self.pos_of(range), self.auto_type(false));
        let span = Span::at(pos);
        if self.is_templated() {
            if self.has_placeholder(self.unit[variable].ty) {
                self.unit[variable].ty = TypeId::UNKNOWN;
                self.cxx.ranges.insert(variable, range);
            }
            return RangeHead { declared: self.variables_statement(&[variable], pos), range, meaning: None };
        }
        let forwarding = self.reference_to(auto, true, pos);
        let (whole, object) = self.made_variable("__for_range", forwarding, range);
        let [first, last] = self.range_ends(object);
        let ((begin, at), (end, stop)) =
            (self.made_variable("__for_begin", auto, first), self.made_variable("__for_end", auto, last));
        let unequal = self.with_operators_in_sight(Form::Binary(BinaryOp::NotEqual, List::EMPTY), pos);
        let test = self.build(unequal, &[at, stop], span);
        let step = self.build(Form::Step { is_increment: true, is_postfix: false }, &[at], span);
        let meaning = Some((
            self.variables_statement(&[whole, begin, end], pos),
            self.convert_to_bool(test),
            self.discarded(step),
        ));
        let element = self.build(Form::Unary(UnaryOp::Dereference), &[at], span);
        let variables = self.initialize_local(variable, Some(Written { expr: element, is_direct: false }));
        RangeHead { declared: self.variables_statement(&variables, pos), range, meaning }
    }

    pub fn finish_range_for(&mut self, head: RangeHead, body: StmtId, span: Span) -> StmtId {
        let RangeHead { declared, range, meaning } = head;
        let Some((ends, test, step)) = meaning else {
            return self.statement(StmtKind::RangeForPattern { declared, range, body }, span);
        };
        let body = self.block(&[declared, body], None, self.unit[body].span);
        let repeat =
            self.statement(StmtKind::For { init: None, condition: Some(test), step: Some(step), body }, span);
        let meaning = self.block(&[ends, repeat], None, span);
        self.statement(StmtKind::RangeFor { meaning }, span)
    }

    /// Opens the scope of a try block, which no jump may enter. [`Sema::leave_block`] ends it.
    pub fn enter_try(&mut self) {
        self.enter_block();
        self.guard_try(false);
    }

    /// Likewise for a handler.
    pub fn enter_handler(&mut self) {
        self.enter_block();
        self.guard_try(true);
    }

    /// Initialises a handler's variable, and gives the type that it catches.
    pub fn catch_into(&mut self, variable: VariableId) -> TypeId {
        let pos = self.unit[variable].pos;
        let ty = self.without_placeholder(self.unit[variable].ty, pos);
        let ty = self.adjusted(ty, pos);
        if matches!(self.kind(ty), TypeKind::Reference { is_rvalue: true, .. }) {
            self.report(d::CATCH_RVALUE_REFERENCE, pos, &[]);
        }
        let caught = self.bare(self.unit.types.referee(ty));
        self.unit[variable].ty = ty;
        self.cxx.handler_variables.insert(variable);
        if !self.is_templated() && (self.kind(caught).is_function() || self.require_complete(caught, pos)) {
            let exception = self.lvalue(ExprKind::Caught, caught, pos, pos);
            self.initialize_local(variable, Some(Written { expr: exception, is_direct: false }));
        }
        caught
    }

    pub fn try_statement(
        &mut self,
        body: StmtId,
        handlers: &[Handler],
        is_function_body: bool,
        span: Span,
    ) -> StmtId {
        if !self.has(Feature::Exceptions) {
            self.report(d::DISABLED_FEATURE, span.first, &[&"try", &"-fno-exceptions"]);
        }
        if handlers.iter().rev().skip(1).any(|handler| handler.ty.is_none()) {
            self.report(d::CATCH_ALL_NOT_LAST, span.first, &[]);
        }
        let handlers = self.unit.handlers.add(handlers.iter().copied());
        self.statement(StmtKind::Try { body, handlers, is_function_body }, span)
    }
}
