//! Substitution into statements and local declarations.

use crate::AsmParts;
use crate::cxx::prelude::*;

impl Sema {
    pub(crate) fn substitute_items(&mut self, block: StmtId) -> Vec<StmtId> {
        match self.unit[block].kind {
            StmtKind::Block { items, .. } => {
                (0..items.len()).map(|index| self.substitute_stmt(self.unit[items][index])).collect()
            }
            _ => vec![self.substitute_stmt(block)],
        }
    }

    fn substitute_block(&mut self, block: StmtId) -> StmtId {
        let items = self.substitute_items(block);
        let scope = self.leave_block();
        self.block(&items, scope, self.unit[block].span)
    }

    pub(super) fn instantiate_statement_expression(&mut self, block: StmtId, span: Span) -> ExprId {
        if !self.enter_statement_expression(span.first) {
            return self.error_expr(span.first);
        }
        let block = self.substitute_block(block);
        self.statement_expression(block, span)
    }

    fn substitute_condition(&mut self, condition: ExprId) -> ExprId {
        let condition = self.substitute_expr(condition);
        self.condition(condition)
    }

    fn substitute_discarded(&mut self, expr: ExprId) -> ExprId {
        let expr = self.substitute_expr(expr);
        self.discarded(expr)
    }

    fn substitute_scoped(&mut self, stmt: StmtId) -> StmtId {
        self.enter_block();
        let stmt = self.substitute_stmt(stmt);
        self.leave_block();
        stmt
    }

    fn substitute_loop_body(&mut self, body: StmtId) -> StmtId {
        self.enter_loop_body();
        let body = self.substitute_scoped(body);
        self.leave_loop_body();
        body
    }

    fn substitute_stmt(&mut self, stmt: StmtId) -> StmtId {
        with_stack(|| self.substitute_statement(stmt))
    }

    fn substitute_statement(&mut self, stmt: StmtId) -> StmtId {
        use StmtKind as S;
        let Stmt { kind, span } = self.unit[stmt];
        let kind = match kind {
            S::Error | S::Empty | S::Break | S::Continue | S::RangeFor { .. } => return stmt,
            S::Expr(expr) => S::Expr(self.substitute_discarded(expr)),
            S::Declaration(declaration) => S::Declaration(self.substitute_declaration(declaration)),
            S::Block { .. } => {
                self.enter_block();
                return self.substitute_block(stmt);
            }
            S::If { condition, then, otherwise } => S::If {
                condition: self.substitute_condition(condition),
                then: self.substitute_scoped(then),
                otherwise: otherwise.map(|otherwise| self.substitute_scoped(otherwise)),
            },
            S::ConstantIf { condition, then, otherwise } => {
                let condition = self.substitute_expr(condition);
                let (condition, holds) = self.constant_if_condition(condition);
                let empty = self.statement(S::Empty, span);
                let then = if holds == Some(true) { self.substitute_scoped(then) } else { empty };
                S::If {
                    condition,
                    then,
                    otherwise: otherwise
                        .filter(|_| holds == Some(false))
                        .map(|otherwise| self.substitute_scoped(otherwise)),
                }
            }
            S::While { condition, body } => S::While {
                condition: self.substitute_condition(condition),
                body: self.substitute_loop_body(body),
            },
            S::DoWhile { body, condition } => S::DoWhile {
                body: self.substitute_loop_body(body),
                condition: self.substitute_condition(condition),
            },
            S::For { init, condition, step, body } => {
                self.enter_block();
                let kind = S::For {
                    init: init.map(|init| self.substitute_stmt(init)),
                    condition: condition.map(|condition| self.substitute_condition(condition)),
                    step: step.map(|step| self.substitute_discarded(step)),
                    body: self.substitute_loop_body(body),
                };
                self.leave_block();
                kind
            }
            S::Headed { init, declared, statement } => {
                self.enter_block();
                let [init, declared] =
                    [init, declared].map(|part| part.map(|part| self.substitute_stmt(part)));
                let statement = self.substitute_stmt(statement);
                self.leave_block();
                S::Headed { init, declared, statement }
            }
            S::RangeForPattern { declared, range, body } => {
                self.enter_block();
                let range = self.substitute_expr(range);
                let S::Declaration(declaration) = self.unit[declared].kind else { return stmt };
                let Some(pattern) = self.unit.declared_variables(declaration).next() else { return stmt };
                let variable = self.instantiate_local(pattern);
                let head = self.begin_range_for(variable, range);
                let body = self.substitute_loop_body(body);
                self.leave_block();
                return self.finish_range_for(head, body, span);
            }
            S::Switch { value, body, .. } => {
                let value = self.substitute_expr(value);
                self.begin_switch(value);
                let body = self.substitute_scoped(body);
                return self.finish_switch(body, span);
            }
            S::Case { case, body } => {
                let values = match self.unit[case] {
                    Case::Default => None,
                    Case::Values { first, last, .. } => {
                        Some((self.substitute_expr(first), last.map(|last| self.substitute_expr(last))))
                    }
                };
                let label = self.case_label(values, span);
                return self.with_substituted_body(label, body);
            }
            S::Label { label, body } => {
                let label = self.define_label(self.unit[label].name, span);
                return self.with_substituted_body(label, body);
            }
            S::LocalLabels(labels) => {
                let names: Vec<_> =
                    self.unit[labels].iter().map(|&label| (self.unit[label].name, span.first)).collect();
                return self.local_labels(&names, span);
            }
            S::Goto(label) => self.jump_target(self.unit[label].name, span.first).map_or(S::Error, S::Goto),
            S::ComputedGoto(target) => {
                let target = self.substitute_expr(target);
                return self.computed_goto(target, span);
            }
            S::Return(value) => {
                let value = value.map(|value| self.substitute_expr(value));
                return self.return_statement(value, span);
            }
            S::CoReturn { operand, .. } => {
                let operand = operand.map(|operand| self.substitute_expr(operand));
                return self.co_return(operand, span);
            }
            S::Asm(id) => return self.substitute_asm(id, span),
            S::Attributed { attributes, body } => {
                S::Attributed { attributes, body: self.substitute_stmt(body) }
            }
            S::Try { body, handlers, is_function_body } => {
                self.enter_try();
                let body = self.substitute_stmt(body);
                self.leave_block();
                let handlers: Vec<_> = (0..handlers.len())
                    .map(|index| self.substitute_handler(self.unit[handlers][index]))
                    .collect();
                return self.try_statement(body, &handlers, is_function_body, span);
            }
        };
        self.statement(kind, span)
    }

    fn with_substituted_body(&mut self, label: StmtId, body: Option<StmtId>) -> StmtId {
        if let Some(body) = body.map(|body| self.substitute_stmt(body)) {
            self.set_label_body(label, body);
        }
        label
    }

    fn substitute_handler(&mut self, pattern: Handler) -> Handler {
        self.enter_handler();
        let variable = pattern.variable.map(|variable| self.instantiate_local(variable));
        let ty = variable.map(|variable| self.catch_into(variable));
        let body = self.substitute_stmt(pattern.body);
        self.leave_block();
        Handler { ty, variable, body }
    }

    fn substitute_asm(&mut self, id: AsmId, span: Span) -> StmtId {
        let Asm { flags, template, outputs, inputs, clobbers, labels } = self.unit[id];
        let [outputs, inputs] = [outputs, inputs].map(|operands| {
            (0..operands.len())
                .map(|index| AsmOperand {
                    value: self.substitute_expr(self.unit[operands][index].value),
                    ..self.unit[operands][index]
                })
                .collect()
        });
        let labels = (0..labels.len())
            .filter_map(|index| self.jump_target(self.unit[self.unit[labels][index]].name, span.first))
            .collect();
        self.asm_statement(
            template,
            AsmParts { flags, outputs, inputs, clobbers: self.unit[clobbers].to_vec(), labels },
            span,
        )
    }

    pub(super) fn substitute_static_assertion(&mut self, id: DeclarationId) -> DeclarationId {
        let Declaration { kind: DeclarationKind::StaticAssert { condition, message }, span } = self.unit[id]
        else {
            return id;
        };
        let condition = self.substitute_expr(condition);
        self.static_assertion(condition, message, span)
    }

    /// Typedefs and using-declarations leave nothing to do: what they name is bound already.
    fn substitute_declaration(&mut self, id: DeclarationId) -> DeclarationId {
        let mut made = SmallVec::<[VariableId; 4]>::new();
        let mut patterns: SmallVec<[VariableId; 4]> = self.unit.declared_variables(id).collect();
        match self.unit[id].kind {
            DeclarationKind::StaticAssert { .. } => return self.substitute_static_assertion(id),
            DeclarationKind::Simple { specifiers, declarators } => {
                if self.unit[specifiers].storage == StorageClass::Extern {
                    patterns.clear();
                }
                for index in 0..declarators.len() {
                    self.instantiate_linked(
                        self.unit[self.unit[declarators][index]].entity,
                        self.unit[specifiers].storage,
                    );
                }
                match self.unit[specifiers].tag.map(|tag| self.unit[tag].entity) {
                    Some(Entity::Record(class)) => self.instantiate_nested_class(class, self.scope(), true),
                    Some(Entity::Enum(enumeration)) => self.instantiate_enum(enumeration, self.scope()),
                    _ => {}
                }
            }
            _ => {}
        }
        patterns.retain(|&mut pattern| {
            self.unit[pattern].properties.is(Marks::TEMPLATED)
                && !self.cxx.binding_types.contains_key(&pattern)
        });
        for pattern in patterns {
            let variable = self.instantiate_local(pattern);
            let written = self
                .cxx
                .written
                .get(&Entity::Variable(pattern))
                .copied()
                .map(|written| self.substitute_written(written));
            made.extend(self.initialize_local(variable, written));
        }
        let made = self.unit.variable_lists.add(made);
        self.declaration(DeclarationKind::Variables(made), self.unit[id].span)
    }

    /// Declares what a block declares with linkage, if its type waited.
    fn instantiate_linked(&mut self, pattern: Entity, storage: StorageClass) {
        let instance = match pattern {
            _ if !self.is_marked(pattern, Marks::TEMPLATED) => None,
            Entity::Variable(id) if storage == StorageClass::Extern => {
                Some(Entity::Variable(self.instantiate_extern(id)))
            }
            Entity::Function(id) => {
                self.instantiate_function(id, self.namespace_around(self.scope())).map(|id| {
                    self.cxx.templates.origins.remove(&Entity::Function(id));
                    self.unit[id].properties.marks -= Marks::INSTANTIATED;
                    self.introduce_function(Entity::Function(id), true)
                })
            }
            _ => None,
        };
        instance.into_iter().for_each(|instance| self.set_instances(pattern, smallvec![instance]));
    }

    /// The instance of a local variable, and of the names that it is decomposed into, without an initialiser.
    pub(crate) fn instantiate_local(&mut self, pattern: VariableId) -> VariableId {
        let Variable { name, pos, ty, duration, flags, latest, .. } = self.unit[pattern];
        let written = latest.map_or(ty, |decl| self.unit[decl].ty);
        let ty = self.substitute_type(written, pos);
        let id = self.new_variable(name, pos, ty, VariableKind::Ordinary, duration);
        self.unit[id].flags = flags & VariableFlags::CONSTEXPR;
        self.copy_properties(Entity::Variable(pattern), Entity::Variable(id), self.scope());
        self.set_instances(Entity::Variable(pattern), smallvec![Entity::Variable(id)]);
        if let Some(names) = self.cxx.bindings.get(&pattern).cloned() {
            let names = names.into_iter().map(|name| self.instantiate_local(name)).collect();
            self.cxx.bindings.insert(id, names);
        }
        if name.is_none()
            && let Some(class) = self.record(ty)
            && self.unit[class].name.is_none()
            && !self.cxx.bindings.contains_key(&id)
        {
            self.expose_members(Entity::Variable(id), ty, self.scope());
        }
        id
    }
}
