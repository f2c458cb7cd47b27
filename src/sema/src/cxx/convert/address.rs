//! Choosing among overloaded functions by the type that is wanted ([over.over]).

use crate::cxx::prelude::*;

/// A name that denotes functions, or a data member whose address may be about to be taken.
pub(crate) struct OverloadSet {
    pub name: Name,
    pub found: Found,
    /// What it is a member of, if it follows `.` or `->`.
    pub object: Option<ExprId>,
    pub is_address: bool,
    pub is_parenthesized: bool,
    pub span: Span,
}

impl Sema {
    pub(crate) fn overload_set(&self, mut expr: ExprId) -> Option<OverloadSet> {
        let (mut is_address, mut is_parenthesized) = (false, false);
        while self.type_of(expr) == TypeId::OVERLOADS {
            let id = match self.unit[expr].kind {
                ExprKind::Paren(inner) => {
                    (expr, is_parenthesized) = (inner, true);
                    continue;
                }
                ExprKind::Unresolved(id) => id,
                _ => return None,
            };
            let object = self.unit[self.unit[id].operands].first().copied();
            let Form::Name { name, found } = self.unit[id].form else {
                (expr, is_address) = (object.filter(|_| matches!(self.unit[id].form, Form::Unary(_)))?, true);
                continue;
            };
            let span = Span::new(self.pos_of(expr), self.unit[expr].last);
            return Some(OverloadSet {
                name,
                found: self.unit[found].into(),
                object,
                is_address,
                is_parenthesized,
                span,
            });
        }
        None
    }

    /// The type of the set's expression, once `function` is chosen.
    fn type_in_set(&mut self, set: &OverloadSet, function: FunctionId) -> TypeId {
        self.deduce_result(function, set.span.first);
        self.resolve_exceptions(function);
        let ty = self.unit[function].ty;
        match self
            .unit
            .owner_of(Entity::Function(function))
            .filter(|_| self.unit[function].properties.is(Marks::HAS_THIS))
        {
            Some(class) => self.member_pointer(self.unit[class].ty, ty, set.span.first),
            None if set.is_address => self.unit.types.pointer(ty),
            None => ty,
        }
    }

    /// The types that a set may have, for deduction; none if it has a template that its arguments do not settle.
    pub(crate) fn types_in_set(&mut self, expr: ExprId) -> SmallVec<[(TypeId, Category); 4]> {
        let Some(set) = self.overload_set(expr) else { return SmallVec::new() };
        let category = if set.is_address { Category::Rvalue } else { Category::Lvalue };
        let mut functions = SmallVec::<[FunctionId; 4]>::new();
        for &entity in &set.found {
            match (entity, set.name.arguments) {
                (Entity::Function(id), None) => {
                    functions.extend(self.is_eligible(entity, set.span.first).then_some(id))
                }
                (Entity::Function(_), Some(_)) => {}
                (Entity::Template(id), Some(_))
                    if let Some(function) =
                        self.deduce_address(id, set.name.arguments, None, set.span.first) =>
                {
                    functions.push(function)
                }
                _ => return SmallVec::new(),
            }
        }
        functions.into_iter().map(|function| (self.type_in_set(&set, function), category)).collect()
    }

    /// The one function that a set names without any help.
    pub(crate) fn only_function(&mut self, set: &OverloadSet) -> Option<FunctionId> {
        match (&set.found[..], set.name.arguments) {
            (&[Entity::Function(id)], None) => Some(id),
            (found, None)
                if found.iter().all(|it| matches!(it, Entity::Function(_)))
                    && found.iter().any(|&it| self.is_constrained(it)) =>
            {
                let mut functions: SmallVec<[_; 4]> =
                    found.iter().filter_map(|&it| self.function_of(it)).collect();
                functions.retain(|&mut id| self.is_satisfied(id, set.span.first));
                self.most_specialized(&functions).filter(|_| {
                    functions.iter().all(|&id| self.has_same_type(id, self.unit[functions[0]].ty))
                })
            }
            (_, None) => None,
            (found, explicit) => {
                let templates = found
                    .iter()
                    .filter_map(|&entity| if let Entity::Template(id) = entity { Some(id) } else { None });
                let fitting: SmallVec<[_; 2]> = templates
                    .filter_map(|id| self.deduce_address(id, explicit, None, set.span.first))
                    .collect();
                if let [only] = fitting[..] { Some(only) } else { None }
            }
        }
    }

    /// The function of a set that converts to `target`, and the type that the set then has.
    pub(crate) fn address_for(&mut self, expr: ExprId, target: TypeId) -> Option<(FunctionId, TypeId)> {
        let set = self.overload_set(expr)?;
        let (wanted, is_member) = match self.kind(target) {
            TypeKind::MemberPointer { member, .. } => (member, true),
            TypeKind::Pointer(pointee) => (pointee, false),
            _ => (target, false),
        };
        if is_member && (!set.is_address || set.object.is_some()) {
            return None;
        }
        let function = if self.kind(wanted).is_function() {
            let mut matches = SmallVec::<[FunctionId; 2]>::new();
            for &entity in &set.found {
                let function = match entity {
                    Entity::Function(id) if set.name.arguments.is_none() => Some(id),
                    Entity::Template(id) => {
                        self.deduce_address(id, set.name.arguments, Some(wanted), set.span.first)
                    }
                    _ => None,
                };
                let Some(id) = function.filter(|&id| {
                    self.unit[id].properties.is(Marks::HAS_THIS) == is_member
                        && self.has_same_type(id, wanted)
                        && self.is_satisfied(id, set.span.first)
                }) else {
                    continue;
                };
                self.type_in_set(&set, id);
                if self.is_same_or_less_noexcept(self.unit[id].ty, wanted) {
                    matches.push(id);
                }
            }
            let plain: SmallVec<[_; 2]> = matches
                .iter()
                .copied()
                .filter(|&id| self.unit[id].properties.specialization.is_none())
                .collect();
            self.most_specialized(if plain.is_empty() { &matches } else { &plain })?
        } else {
            self.only_function(&set).filter(|&id| !self.unit[id].properties.is(Marks::HAS_THIS))?
        };
        Some((function, self.type_in_set(&set, function)))
    }

    /// The expression that a set stands for, once `function` is chosen.
    pub(crate) fn chosen_from(&mut self, set: &OverloadSet, function: FunctionId) -> ExprId {
        let pos = set.span.first;
        self.check_named_access(set.name.qualifier, Entity::Function(function), pos);
        if self.unit[function].properties.is(Marks::HAS_THIS) {
            if !set.is_address || set.name.qualifier == Qualifier::None || set.object.is_some() {
                return self.fail(d::MEMBER_FUNCTION_NOT_CALLED, pos, &[&Entity::Function(function)]);
            }
            return self.member_address(Entity::Function(function), pos);
        }
        let named = self.function_expr(function, set.span);
        if set.is_address { self.address_of(named, pos) } else { named }
    }
}
