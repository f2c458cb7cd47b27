//! Substitution into expressions: each pattern's syntax is given to the builders again.

use crate::cxx::prelude::*;

impl Sema {
    #[inline]
    pub(crate) fn substitute_expr(&mut self, expr: ExprId) -> ExprId {
        match self.unit[expr].kind {
            ExprKind::Pattern(id) => with_stack(|| self.substitute_pattern(expr, id)),
            _ => expr,
        }
    }

    pub(crate) fn substitute_written(&mut self, written: Written) -> Written {
        Written { expr: self.substitute_expr(written.expr), ..written }
    }

    pub(crate) fn substitute_operands(&mut self, operands: List<ExprId>) -> Exprs {
        let mut result = Exprs::new();
        for index in 0..operands.len() {
            let operand = self.unit[operands][index];
            match self.expanded_expr(operand) {
                None => result.push(self.substitute_expr(operand)),
                Some(pattern) => self.substitute_expansion(pattern, &mut result),
            }
        }
        result
    }

    fn substitute_expansion(&mut self, pattern: ExprId, result: &mut Exprs) {
        let pos = self.pos_of(pattern);
        self.for_each_element(&self.packs_in(|packs| packs.expr(pattern)), pos, |sema, is_expansion| {
            let element = sema.substitute_expr(pattern);
            let is_pack = is_expansion && sema.expr_flags(element).contains(TypeFlags::PACK);
            result.push(if is_pack {
                sema.build(Form::Expansion, &[element], Span::at(pos))
            } else {
                element
            });
        });
    }

    fn substitute_pattern(&mut self, expr: ExprId, id: PatternId) -> ExprId {
        let Pattern { form, operands, .. } = self.unit[id];
        let (pos, span) = (self.pos_of(expr), Span::new(self.pos_of(expr), self.unit[expr].last));
        if self.has_failed() {
            return self.error_expr(pos);
        }
        let form = match form {
            Form::Name { name, found } => return self.substitute_name_expr(name, found, span),
            Form::Parameter(place) => {
                return self
                    .argument_for(place)
                    .map_or(expr, |argument| self.value_of_argument(argument, span));
            }
            Form::KnownPack(elements) => {
                let element = self.current_element(elements);
                return self.value_of_argument(element, span);
            }
            Form::Lambda(closure) => return self.substitute_lambda(expr, closure, span),
            Form::Statements(block) => return self.instantiate_statement_expression(block, span),
            Form::Fold { .. } => return self.substitute_fold(form, operands, span),
            Form::Requires { .. } => return self.substitute_requires(form, operands, span),
            Form::Requirement(Requirement::Type(ty)) => {
                Form::Requirement(Requirement::Type(self.substitute_type(ty, pos)))
            }
            Form::Requirement(Requirement::Compound { is_noexcept, constraint }) => {
                let operands = self.substitute_operands(operands);
                let constraint = self.substitute_type_constraint(constraint, pos);
                return self.build(
                    Form::Requirement(Requirement::Compound { is_noexcept, constraint }),
                    &operands,
                    span,
                );
            }
            Form::Trait(name, count)
                if self.is_integer_pack(name)
                    && let Some(index) = self.cxx.place.pack_index =>
            {
                let ty = self.integer_pack_length(count, pos).map_or(TypeId::ERROR, |(_, ty)| ty);
                return self.integer_node(index as i128, ty, pos);
            }
            Form::Member { name, is_arrow } => {
                Form::Member { name: self.substitute_name(name, pos), is_arrow }
            }
            Form::Cast { style, ty } => Form::Cast { style, ty: self.substitute_type(ty, pos) },
            Form::Measure(what, ty) => Form::Measure(what, ty.map(|ty| self.substitute_type(ty, pos))),
            Form::Typeid(ty) => Form::Typeid(ty.map(|ty| self.substitute_type(ty, pos))),
            Form::PackSize(pack) => {
                Form::PackSize(self.without_evaluation(|sema| sema.substitute_arguments(pack, pos)))
            }
            Form::Trait(name, arguments) => Form::Trait(name, self.substitute_arguments(arguments, pos)),
            Form::New { ty, is_global, is_array } => {
                Form::New { ty: self.substitute_type(ty, pos), is_global, is_array }
            }
            Form::ConvertVector(ty) => Form::ConvertVector(self.substitute_type(ty, pos)),
            Form::VaArg(ty) => Form::VaArg(self.substitute_type(ty, pos)),
            Form::Offsetof(ty) => Form::Offsetof(self.substitute_type(ty, pos)),
            _ => form,
        };
        let operands = if matches!(form, Form::Measure(..) | Form::Noexcept) {
            self.without_evaluation(|sema| sema.substitute_operands(operands))
        } else {
            self.substitute_operands(operands)
        };
        self.build(form, &operands, span)
    }

    fn value_of_argument(&mut self, argument: TemplateArgument, span: Span) -> ExprId {
        match argument {
            TemplateArgument::Pack(elements) => self.build(Form::KnownPack(elements), &[], span),
            _ => self.argument_as_expr(argument, span.first),
        }
    }

    pub(crate) fn substitute_name(&mut self, name: Name, pos: Pos) -> Name {
        let mut part = |ty| {
            let ty = self.substitute_type(ty, pos);
            self.canonical(ty)
        };
        let qualifier =
            if let Qualifier::Type(ty) = name.qualifier { Qualifier::Type(part(ty)) } else { name.qualifier };
        let id = match name.id {
            Unqualified::Conversion(ty) => Unqualified::Conversion(part(ty)),
            Unqualified::Destructor(ty) => Unqualified::Destructor(part(ty)),
            id => id,
        };
        Name {
            qualifier,
            id,
            arguments: name.arguments.map(|arguments| self.substitute_arguments(arguments, pos)),
        }
    }

    fn substitute_name_expr(&mut self, written: Name, found: List<Entity>, span: Span) -> ExprId {
        let pos = span.first;
        let name = self.substitute_name(written, pos);
        let symbol = self.symbol_of(name.id);
        let templated =
            self.unit[found].iter().copied().find(|&entity| self.is_marked(entity, Marks::TEMPLATED));
        // A member of a pattern is looked up again, in the instance of its class or enumeration.
        let owner = templated.and_then(|entity| match self.unit[self.scope_of(entity)].kind {
            ScopeKind::Record(id) => Some(self.unit[id].ty),
            ScopeKind::Enum(id) => Some(self.unit[id].ty),
            _ => None,
        });
        let found = match (written.qualifier, owner, templated) {
            (Qualifier::Type(ty), ..) if self.is_dependent(ty) => {
                let found = self.lookup_qualified(name.qualifier, symbol, Want::Any, pos).unwrap_or_default();
                self.found_list(found)
            }
            (_, Some(owner), _) => {
                let owner = self.substitute_type(owner, pos);
                self.lookup_qualified(Qualifier::Type(owner), symbol, Want::Any, pos)
                    .map_or(found, |found| self.found_list(found))
            }
            (_, None, Some(local)) => {
                let instances = self.instances_of(local, pos);
                let index =
                    self.cxx.place.pack_index.filter(|_| self.is_marked(local, Marks::PACK)).unwrap_or(0);
                if self.cxx.place.pack_index.is_none()
                    && self.is_marked(local, Marks::PACK)
                    && instances.len() != 1
                {
                    // Its expansion still waits for the pack of an inner template.
                    let elements: Arguments = instances
                        .into_iter()
                        .map(|instance| {
                            let found = self.unit.entity_lists.add([instance]);
                            let named = self.build(Form::Name { name, found }, &[], span);
                            self.expr_argument(named)
                        })
                        .collect();
                    let elements = self.unit.types.intern_arguments(&elements);
                    return self.build(Form::KnownPack(elements), &[], span);
                }
                self.unit.entity_lists.add(instances.get(index).copied())
            }
            _ => found,
        };
        self.build(Form::Name { name, found }, &[], span)
    }

    /// [temp.variadic]/9.
    fn substitute_fold(&mut self, form: Form, operands: List<ExprId>, span: Span) -> ExprId {
        let Form::Fold { op, is_assignment, is_left, found } = form else {
            return self.error_expr(span.first);
        };
        let written: Exprs = self.unit[operands].into();
        let (pack, initial) = if is_left {
            (written[written.len() - 1], written[..written.len() - 1].first())
        } else {
            (written[0], written.get(1))
        };
        let mut elements = Exprs::new();
        self.substitute_expansion(pack, &mut elements);
        let initial = initial.map(|&initial| self.substitute_expr(initial));
        if let Some(pattern) = elements.iter().find_map(|&element| self.expanded_expr(element)) {
            if elements.len() > 1 {
                return self.fail(
                    d::UNSUPPORTED,
                    span.first,
                    &[&"a fold over a pack that is only partly known"],
                );
            }
            let operands: Exprs = if is_left {
                initial.into_iter().chain([pattern]).collect()
            } else {
                [pattern].into_iter().chain(initial).collect()
            };
            return self.build(form, &operands, span);
        }
        let step = if is_assignment {
            Form::Assign(Some(op).filter(|&op| op != BinaryOp::Comma), found)
        } else {
            Form::Binary(op, found)
        };
        let folded = if is_left {
            initial.into_iter().chain(elements).reduce(|left, right| self.build(step, &[left, right], span))
        } else {
            elements
                .into_iter()
                .chain(initial)
                .rev()
                .reduce(|right, left| self.build(step, &[left, right], span))
        };
        match (folded, op) {
            (Some(folded), _) => self.build(Form::Paren, &[folded], span),
            (None, BinaryOp::And | BinaryOp::Or) => {
                self.integer_node((op == BinaryOp::And).into(), TypeId::BOOL, span.first)
            }
            (None, BinaryOp::Comma) if !is_assignment => self.void_value(span.first),
            (None, _) => self.fail(d::EMPTY_FOLD, span.first, &[&op.spelling()]),
        }
    }
}
