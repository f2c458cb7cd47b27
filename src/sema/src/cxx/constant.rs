//! What must be constant in C++20, and the builtins that constant expressions lean on.

use super::prelude::*;

impl Sema {
    /// Notes that the lambda whose declarator is being read is `consteval`.
    pub fn make_lambda_immediate(&mut self, is_also_constexpr: bool, pos: Pos) {
        if is_also_constexpr {
            self.report(d::CONFLICTING_CONSTANT_SPECIFIERS, pos, &[]);
        }
        let closure =
            self.wide_scopes_from(self.scope()).find(|&scope| self.record_of_scope(scope).is_some());
        self.cxx.immediate_lambdas.extend(closure);
    }

    /// Whether destroying a `ty` may be part of a constant expression.
    pub(crate) fn has_constexpr_destructor(&mut self, ty: TypeId) -> bool {
        let Some(class) = self.record(self.unit.types.innermost_element(ty)) else { return true };
        self.class(class).facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR)
            || self.has(Feature::Cxx20)
                && self.find_destructor(ty).is_some_and(|destructor| {
                    self.check_defaulted(destructor);
                    self.unit[destructor].properties.is(Marks::CONSTEXPR)
                })
    }

    /// A union destroys none of its members.
    pub(crate) fn has_constexpr_part_destructors(&mut self, class: RecordId) -> bool {
        self.unit[class].kind == TagKind::Union
            || self.subobject_types(class).into_iter().all(|part| {
                self.class_facts(part).contains(ClassFacts::ANONYMOUS)
                    || with_stack(|| self.has_constexpr_destructor(part))
            })
    }

    /// [dcl.constexpr]/10, [dcl.constinit]/2.
    pub(crate) fn check_constant_variable(&mut self, id: VariableId) {
        let Variable { name, pos, flags, ty, .. } = self.unit[id];
        let is_constexpr = flags.contains(VariableFlags::CONSTEXPR);
        if !is_constexpr && !self.unit[id].properties.is(Marks::CONSTINIT) {
            return;
        }
        let (failure, part) = match self.constant_initializer(id) {
            Err(failure) => (failure, "initializer"),
            Ok(()) if !is_constexpr || self.unit.destructor_of(ty).is_none() => return,
            Ok(()) => {
                let destruction = self.evaluating(pos, |sema| {
                    portico_eval::constant_destruction(&sema.unit, id, sema.options.constexpr_limits)
                });
                let Err(failure) = destruction else { return };
                (failure, "destruction")
            }
        };
        let what = format!(
            "the {part} of '{}' variable '{}'",
            if is_constexpr { "constexpr" } else { "constinit" },
            name.map_or("".into(), |name| self.unit.text(name))
        );
        self.report_not_constant_expression(failure, &what, pos);
    }

    fn immediate_function_named_by(&self, expr: ExprId) -> Option<FunctionId> {
        let (ExprKind::Function(id) | ExprKind::MemberAddress(Entity::Function(id))) = self.unit[expr].kind
        else {
            return None;
        };
        self.unit[id].properties.is(Marks::CONSTEVAL).then_some(id)
    }

    pub(super) fn names_immediate_function(&self, expr: ExprId) -> bool {
        self.unit.immediate_callee(expr).or(self.immediate_function_named_by(expr)).is_some()
    }

    /// A variable that is initialised before the program runs is evaluated whole, and in its place.
    fn is_evaluated_whole(&mut self, id: VariableId) -> bool {
        let Variable { duration, flags, .. } = self.unit[id];
        flags.contains(VariableFlags::CONSTEXPR)
            || duration != Duration::Automatic && self.constant_initializer(id).is_ok()
    }

    /// Outside an immediate function, each outermost call of one is a constant expression ([expr.const]/13).
    pub(super) fn check_immediate_invocations(&mut self, mut pending: Vec<Code>, owner: Option<Entity>) {
        match owner {
            Some(Entity::Variable(id)) if self.is_evaluated_whole(id) => return,
            Some(function) if self.is_marked(function, Marks::CONSTEVAL) => return,
            _ => {}
        }
        while let Some(code) = pending.pop() {
            let start = pending.len();
            match code {
                Code::Expr(expr) if let Some(function) = self.unit.immediate_callee(expr) => {
                    self.check_immediate_invocation(expr, function)
                }
                Code::Expr(expr) if let Some(function) = self.immediate_function_named_by(expr) => {
                    self.report(d::ADDRESS_OF_IMMEDIATE, self.pos_of(expr), &[&Entity::Function(function)])
                }
                Code::Stmt(stmt) if let StmtKind::Declaration(declaration) = self.unit[stmt].kind => {
                    let variables = self.unit.declared_variables(declaration).map(|id| &self.unit[id]);
                    let running = variables.filter(|it| {
                        it.duration == Duration::Automatic && !it.flags.contains(VariableFlags::CONSTEXPR)
                    });
                    pending.extend(running.filter_map(|variable| variable.init).map(Code::Expr));
                }
                _ => self.unit.for_each_evaluated_child(code, &mut |child| pending.push(child)),
            }
            pending[start..].reverse();
        }
    }

    fn check_immediate_invocation(&mut self, call: ExprId, function: FunctionId) {
        let pos = self.pos_of(call);
        let outcome = self.evaluating(pos, |sema| {
            portico_eval::immediate_invocation(&sema.unit, call, sema.options.constexpr_limits)
        });
        if let Err(failure) = outcome {
            let what = format!("the call of 'consteval' function '{}'", self.unit.function_name(function));
            self.report_not_constant_expression(failure, &what, pos);
        }
    }

    /// [bit.cast].
    pub(crate) fn bit_cast(&mut self, operand: ExprId, ty: TypeId, pos: Pos) -> ExprId {
        let mut operand = self.settle(operand);
        let from = self.type_of(operand);
        let is_object = |ty| !self.kind(ty).is_reference() && !self.kind(ty).is_function();
        let fault = if !is_object(from) || !is_object(ty) || self.kind(ty).is_array() {
            "the operand is an object, and the result an object that is no array"
        } else if self.is_error(operand)
            || !self.require_complete(from, pos)
            || !self.require_complete(ty, pos)
        {
            return self.error_expr(pos);
        } else if [from, ty]
            .into_iter()
            .map(|ty| self.unit.types.innermost_element(ty))
            .any(|ty| self.record(ty).is_some() && !self.is_trivially_copyable(ty))
        {
            "both must be trivially copyable"
        } else if self.size_of(from) != self.size_of(ty) {
            "their sizes differ"
        } else {
            if self.unit.bit_field(operand).is_some() {
                operand = self.value(operand);
            }
            let object = self.materialized(operand);
            return self.convert(Conversion::BitCast, object, self.bare(ty));
        };
        self.fail(d::INVALID_BIT_CAST, pos, &[&from, &ty, &fault])
    }

    /// `__builtin_source_location()`: the address of a static `std::source_location::__impl`.
    pub(crate) fn source_location(&mut self, builtin: FunctionId, span: Span) -> ExprId {
        let (pos, ty) = (span.first, self.signature(builtin).result);
        let callee = self.lvalue(ExprKind::Function(builtin), self.unit[builtin].ty, pos, pos);
        let call = self.call(callee, &mut [], span.last);
        // The library asks for its type before the class is complete.
        if self.unevaluated_depth > 0 {
            return call;
        }
        let (site, function) =
            self.call_site().unwrap_or((pos, self.function.as_ref().map(|function| function.id)));
        let Some(variable) = self.location_variable(site, function, pos) else {
            return self.fail(d::UNEXPECTED_LIBRARY_CLASS, pos, &[&"'std::source_location::__impl'"]);
        };
        let object = self.variable_expr(variable, pos);
        let address = self.address_of(object, pos);
        let meaning = self.initialize(ty, address, false);
        self.like(meaning, ExprKind::Answered { call, meaning }, pos, span.last)
    }

    fn location_variable(&mut self, site: Pos, function: Option<FunctionId>, pos: Pos) -> Option<VariableId> {
        let outer = self.library_name("source_location").and_then(|entity| self.type_of_entity(entity))?;
        let name = self.intern("__impl");
        let found = self.declared_in(self.class(self.record(outer)?).scope, name);
        let ty = self.type_of_entity(*found.first()?).filter(|&ty| self.unit.is_complete(ty))?;
        let location = self.unit.compilation.sources.locate(site);
        let (line, column) = location.map_or((0, 0), |it| (it.line, it.column));
        let mut items = Exprs::new();
        for field in self.notes(self.record(ty)?).fields.clone() {
            let text = match &*self.unit.text(self.unit[field].name?) {
                "_M_line" => Err(line),
                "_M_column" => Err(column),
                "_M_file_name" => Ok(location.map_or(Vec::new(), |it| self.file_name_in_program(it.file))),
                "_M_function_name" => {
                    Ok(function.map_or(Vec::new(), |id| self.pretty_function(id).into_bytes()))
                }
                _ => return None,
            };
            items.push(match text {
                Ok(text) => {
                    let (string, ty) = self.made_string(&text);
                    self.lvalue(ExprKind::String(string), ty, pos, pos)
                }
                Err(number) => self.integer_node(number.into(), TypeId::INT, pos),
            });
        }
        let name = self.intern(&format!("__source_location_{}", self.unit.variables.len()));
        Some(self.elsewhere(self.unit.file_scope(), None, |sema| {
            let id = sema.new_variable(
                Some(name),
                pos,
                ty.with(Qualifiers::CONST),
                VariableKind::Ordinary,
                Duration::Static,
            );
            sema.adopt(Entity::Variable(id), sema.scope());
            sema.mark(Entity::Variable(id), Marks::IMPLICIT | Marks::DEFINED);
            (sema.unit[id].linkage, sema.unit[id].flags) = (Linkage::Internal, VariableFlags::CONSTEXPR);
            let expr = sema.build(Form::Braces, &items, Span::at(pos));
            sema.initialize_cxx_variable(id, Some(Written { expr, is_direct: false }));
            id
        }))
    }

    /// A default member initialiser that asks where it is used. One that names `this` stays with its class.
    pub(crate) fn member_default_at_site(
        &mut self,
        field: FieldId,
        shared: ExprId,
        pos: Pos,
    ) -> Option<ExprId> {
        let value = self.default_at_site(Entity::Field(field), pos)?;
        let mut pending = vec![Code::Expr(shared)];
        while let Some(code) = pending.pop() {
            if matches!(code, Code::Expr(expr) if matches!(self.unit[expr].kind, ExprKind::This)) {
                return None;
            }
            self.unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
        }
        let is_direct = self.list_items(value).is_some()
            && self.cxx.written.get(&Entity::Field(field)).is_none_or(|it| it.is_direct);
        Some(self.initialize(self.unit[field].ty, value, is_direct))
    }
}
