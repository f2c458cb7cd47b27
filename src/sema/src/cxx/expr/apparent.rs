//! What is known of an expression's type while its template is read, so that `object.name <` can be parsed.
//!
//! Whatever uses `this` or a member of a pattern is kept as syntax, even where its type depends on nothing
//! ([temp.dep.expr]). Here that type is worked out on the side.

use crate::cxx::prelude::*;

impl Sema {
    /// What is known, while a template is read, of the type of an expression.
    fn apparent_type(&mut self, expr: ExprId) -> Option<TypeId> {
        let ExprKind::Pattern(id) = self.unit[expr].kind else { return Some(self.type_of(expr)) };
        let Pattern { form, operands, checked } = self.unit[id];
        let first = self.unit[operands].first().copied();
        match form {
            _ if let Some(checked) = checked => Some(self.type_of(checked)),
            Form::This => self.cxx.place.this.map(|ty| self.unit.types.pointer(ty)),
            Form::Name { .. } | Form::Member { .. } => {
                let ty = match *self.apparent_members(expr)?.first()? {
                    Entity::Variable(id) => self.apparent_variable_type(id)?,
                    Entity::Field(id) => self.unit[id].ty,
                    _ => return None,
                };
                Some(self.unit.types.referee(ty))
            }
            Form::Paren => self.apparent_type(first?),
            Form::Cast { ty, .. } => Some(self.unit.types.referee(ty)),
            Form::Unary(UnaryOp::Dereference) => {
                self.apparent_type(first?).and_then(|ty| self.unit.types.pointee(ty))
            }
            _ => None,
        }
    }

    /// The class in which a name after `.` or `->` is looked up, if that is known yet.
    pub(crate) fn class_of_object(&mut self, object: ExprId, is_arrow: bool) -> Option<RecordId> {
        let mut ty = self
            .apparent_type(object)
            .or_else(|| self.with_stand_in(object, |sema, value| Some(sema.type_of(value))))?;
        if is_arrow && self.record(ty).is_some() {
            let pointer = self.with_stand_in(object, |sema, value| {
                Some(sema.through_arrows(value, Span::at(sema.pos_of(object))))
            })?;
            ty = self.type_of(pointer);
        }
        let ty = if is_arrow { self.unit.types.pointee(ty).or(self.unit.types.element(ty))? } else { ty };
        self.try_complete(ty, self.pos_of(object));
        if let Some(Entity::Record(class)) = self.pattern_spelled_by(ty) { Some(class) } else { None }
    }

    /// A stand-in with the type and category of `expr`, if those depend on no template parameter.
    fn stand_in(&mut self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Pattern(id) = self.unit[expr].kind else { return Some(expr) };
        let (Pattern { form, operands, checked }, span) = (self.unit[id], Span::at(self.pos_of(expr)));
        let first = self.unit[operands].first().copied();
        let declared = match form {
            _ if checked.is_some() => return checked,
            Form::Cast { ty, .. } => ty,
            Form::Call if let Some(result) = first.and_then(|callee| self.result_of_members(callee)) => {
                result
            }
            Form::Name { .. } | Form::Member { .. }
                if let Some(ty) =
                    self.apparent_type(expr).filter(|&ty| self.unit.types.flags(ty).is_empty()) =>
            {
                self.reference_to(ty, false, span.first)
            }
            Form::Name { found, .. }
                if self.unit[found].iter().any(|&entity| {
                    self.function_of(entity).is_none() || self.is_marked(entity, Marks::TEMPLATED)
                }) =>
            {
                return None;
            }
            Form::This
            | Form::Name { .. }
            | Form::Member { .. }
            | Form::Call
            | Form::Paren
            | Form::Index
            | Form::Unary(_)
            | Form::Binary(..)
            | Form::Conditional => {
                let (ty, arguments, qualifier) = Self::parts_of_form(form);
                let is_dependent = ty
                    .into_iter()
                    .chain(qualifier)
                    .chain(self.cxx.place.this.filter(|_| form == Form::This))
                    .any(|ty| self.is_dependent(ty));
                if is_dependent || arguments.is_some_and(|list| !self.unit.types.list_flags(list).is_empty())
                {
                    return None;
                }
                let operands: Exprs = (0..operands.len())
                    .map(|index| with_stack(|| self.stand_in(self.unit[operands][index])))
                    .collect::<Option<_>>()?;
                return Some(self.resolve(form, &operands, span));
            }
            _ => return None,
        };
        let source =
            Some(self.result_source(declared)).filter(|_| self.unit.types.flags(declared).is_empty())?;
        Some(self.node(ExprKind::Zero, source.ty, source.category, span))
    }

    /// The result of calling members of a pattern, if all of them have the same.
    fn result_of_members(&mut self, callee: ExprId) -> Option<TypeId> {
        let found = self.apparent_members(callee)?;
        // A member of a base that depends on nothing is still called through the dependent `this`.
        if let [Entity::Function(id)] = found[..]
            && self.unit[id].properties.is(Marks::HAS_THIS)
            && self.unit.types.flags(self.signature(id).result).is_empty()
        {
            return Some(self.signature(id).result);
        }
        let result = |&entity: &Entity| {
            self.function_of(entity)
                .filter(|_| {
                    self.unit
                        .owner_of(entity)
                        .is_some_and(|class| self.unit[class].properties.is(Marks::TEMPLATED))
                })
                .map(|id| self.signature(id).result)
        };
        let first = result(found.first()?)?;
        let class = |ty| self.bare(self.unit.types.pointee(ty).unwrap_or(self.unit.types.referee(ty)));
        found.iter().all(|entity| result(entity).is_some_and(|ty| class(ty) == class(first))).then_some(first)
    }

    /// What a name, or a member access, finds.
    fn apparent_members(&mut self, expr: ExprId) -> Option<Found> {
        let ExprKind::Pattern(id) = self.unit[expr].kind else { return None };
        match self.unit[id].form {
            Form::Name { found, .. } => Some(self.unit[found].into()),
            Form::Member { name, is_arrow } => {
                let (class, symbol) = (
                    self.class_of_object(self.unit[self.unit[id].operands][0], is_arrow)?,
                    self.symbol_of(name.id),
                );
                self.attempt(|sema| Some(sema.lookup_member(class, symbol, Want::Any, Pos::NONE)))
            }
            _ => None,
        }
    }

    /// Does `work` on a stand-in for `expr`, without reporting or evaluating.
    fn with_stand_in<R>(
        &mut self,
        expr: ExprId,
        work: impl FnOnce(&mut Self, ExprId) -> Option<R>,
    ) -> Option<R> {
        self.attempt(|sema| {
            sema.without_evaluation(|sema| {
                let value = sema.stand_in(expr)?;
                work(sema, value)
            })
        })
    }

    /// The type of a pattern's variable, if `auto` in it can be deduced already.
    fn apparent_variable_type(&mut self, id: VariableId) -> Option<TypeId> {
        let declared = self.unit[id].latest.map_or(self.unit[id].ty, |decl| self.unit[decl].ty);
        if self.unit[id].ty != TypeId::UNKNOWN || !self.has_placeholder(declared) {
            return Some(self.unit[id].ty);
        }
        let (source, is_range) = match self.cxx.written.get(&Entity::Variable(id)) {
            Some(written) => (written.expr, false),
            None => (*self.cxx.ranges.get(&id)?, true),
        };
        self.with_stand_in(source, |sema, mut expr| {
            if is_range {
                let [first, _] = sema.range_ends(expr);
                expr = sema.build(Form::Unary(UnaryOp::Dereference), &[first], Span::at(sema.pos_of(first)));
            }
            Some(sema.deduce_placeholder(declared, Written { expr, is_direct: false }))
        })
    }
}
