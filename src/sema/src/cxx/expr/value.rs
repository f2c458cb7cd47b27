//! Changes of category, and the conversions that a context asks for.

use crate::cxx::prelude::*;

impl Sema {
    fn converted(
        &mut self,
        conversion: Conversion,
        operand: ExprId,
        ty: TypeId,
        category: Category,
    ) -> ExprId {
        let node = self.convert(conversion, operand, ty);
        self.unit[node].category = category;
        node
    }

    /// The same object, with another type or category.
    pub(crate) fn rebound(&mut self, glvalue: ExprId, ty: TypeId, category: Category) -> ExprId {
        let is_same = self.unit[glvalue].category == category
            && self.canonical(self.type_of(glvalue)) == self.canonical(ty)
            && [Adornment::default(), self.unit.types.adornment(self.type_of(glvalue))]
                .contains(&self.unit.types.adornment(ty));
        if is_same || self.is_error(glvalue) {
            glvalue
        } else {
            self.converted(Conversion::Rebind, glvalue, ty, category)
        }
    }

    pub(crate) fn as_xvalue(&mut self, glvalue: ExprId) -> ExprId {
        self.rebound(glvalue, self.type_of(glvalue), Category::Xvalue)
    }

    /// Gives a prvalue a temporary to live in ([conv.rval]).
    pub(crate) fn materialized(&mut self, expr: ExprId) -> ExprId {
        let Expr { ty, category, pos, .. } = self.unit[expr];
        if category != Category::Rvalue || self.is_error(expr) {
            return expr;
        }
        if !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        self.check_destructible(ty, pos);
        let node = self.implicit(ExprKind::Materialize { value: expr, extended_by: None }, ty, expr);
        self.unit[node].category = Category::Xvalue;
        node
    }

    /// A glvalue of class type, or a pointer to one, as its base.
    pub(crate) fn convert_to_base(&mut self, expr: ExprId, base: RecordId, checks_access: bool) -> ExprId {
        let pointee = self.unit.types.pointee(self.type_of(expr));
        let whole = pointee.unwrap_or(self.type_of(expr));
        let Some(derived) = self.record(whole).filter(|&derived| derived != base) else { return expr };
        let Some(path) = self.path_to_base(derived, base, checks_access, self.pos_of(expr)) else {
            return self.error_expr(self.pos_of(expr));
        };
        path.into_iter().fold(expr, |expr, (step, is_virtual)| {
            let part = self.unit[step].ty.with(self.qualifiers(whole));
            let ty = if pointee.is_some() { self.unit.types.pointer(part) } else { part };
            self.converted(
                if is_virtual { Conversion::ToVirtualBase } else { Conversion::ToBase },
                expr,
                ty,
                self.unit[expr].category,
            )
        })
    }

    /// A glvalue as a direct or virtual base of its class, even where that base is also ambiguous.
    pub(crate) fn as_own_base(&mut self, whole: ExprId, base: RecordId, is_virtual: bool) -> ExprId {
        let ty = self.unit[base].ty.with(self.qualifiers(self.type_of(whole)));
        self.converted(
            if is_virtual { Conversion::ToVirtualBase } else { Conversion::ToBase },
            whole,
            ty,
            self.unit[whole].category,
        )
    }

    /// `None` after an error.
    pub(crate) fn path_to_base(
        &mut self,
        derived: RecordId,
        base: RecordId,
        checks_access: bool,
        pos: Pos,
    ) -> Option<SmallVec<[(RecordId, bool); 4]>> {
        let mut paths = self.paths_to_base(derived, base);
        let fault = match paths.len() {
            0 => "not a",
            1 if checks_access && !self.is_templated() && !self.is_accessible_base(base, derived) => {
                "an inaccessible"
            }
            1 => return paths.pop(),
            _ => "an ambiguous",
        };
        self.report(d::UNUSABLE_BASE, pos, &[&Entity::Record(base), &fault, &Entity::Record(derived)]);
        None
    }

    /// The classes from `base` down to `derived`, without `base`; `None` after an error.
    pub(crate) fn path_to_derived(
        &mut self,
        base: RecordId,
        derived: RecordId,
        checks_access: bool,
        pos: Pos,
    ) -> Option<SmallVec<[RecordId; 4]>> {
        let path = self.path_to_base(derived, base, checks_access, pos)?;
        if path.iter().any(|step| step.1) {
            self.report(
                d::UNUSABLE_BASE,
                pos,
                &[&Entity::Record(base), &"a virtual", &Entity::Record(derived)],
            );
            return None;
        }
        Some(path.iter().rev().map(|step| step.0).chain([derived]).skip(1).collect())
    }

    /// The reverse of [`Sema::to_base`].
    pub(super) fn convert_to_derived(
        &mut self,
        expr: ExprId,
        derived: RecordId,
        checks_access: bool,
    ) -> ExprId {
        let pointee = self.unit.types.pointee(self.type_of(expr));
        let part = pointee.unwrap_or(self.type_of(expr));
        let pos = self.pos_of(expr);
        let Some(path) =
            self.record(part).and_then(|base| self.path_to_derived(base, derived, checks_access, pos))
        else {
            return self.error_expr(pos);
        };
        path.into_iter().fold(expr, |expr, step| {
            let whole = self.unit[step].ty.with(self.qualifiers(part));
            let ty = if pointee.is_some() { self.unit.types.pointer(whole) } else { whole };
            self.converted(Conversion::ToDerived, expr, ty, self.unit[expr].category)
        })
    }

    pub(crate) fn void_value(&mut self, pos: Pos) -> ExprId {
        let zero = self.integer_node(0, TypeId::INT, pos);
        self.convert(Conversion::ToVoid, zero, TypeId::VOID)
    }

    /// An expression whose value is not wanted ([expr]/12).
    pub fn discarded(&mut self, expr: ExprId) -> ExprId {
        if !self.is_cxx() {
            return self.value(expr);
        }
        if self.is_templated() {
            self.forbid_packs_in(expr);
            return expr;
        }
        self.without_value(expr)
    }

    pub(crate) fn without_value(&mut self, expr: ExprId) -> ExprId {
        let expr = self.settle(expr);
        let Expr { ty, category, .. } = self.unit[expr];
        match category {
            _ if self.is_error(expr) => expr,
            Category::Rvalue if self.record(ty).is_some() => {
                let temporary = self.materialized(expr);
                self.convert(Conversion::ToVoid, temporary, TypeId::VOID)
            }
            Category::Rvalue => expr,
            _ if self.qualifiers(ty).contains(Qualifiers::VOLATILE)
                && self.kind(ty).is_scalar()
                && self.names_object(expr) =>
            {
                self.value(expr)
            }
            _ => self.convert(Conversion::ToVoid, expr, TypeId::VOID),
        }
    }

    fn names_object(&self, expr: ExprId) -> bool {
        matches!(
            self.unit[self.unit.without_parens(expr)].kind,
            ExprKind::Variable(_) | ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Unary { .. }
        )
    }

    /// What [`Sema::value`] does first in C++; `Err` holds the finished result.
    pub(crate) fn before_value(&mut self, expr: ExprId) -> Result<ExprId, ExprId> {
        let expr = self.settle(self.checked(expr).ok_or(expr)?);
        let Expr { ty, category, .. } = self.unit[expr];
        match self.kind(ty) {
            TypeKind::Record(_) if category != Category::Rvalue => {
                Err(self.initialize(self.bare(ty), expr, false))
            }
            TypeKind::Array { .. } => Ok(self.materialized(expr)),
            _ => Ok(expr),
        }
    }

    /// Contextual conversion ([conv]/4).
    pub(crate) fn convert_to_bool(&mut self, expr: ExprId) -> ExprId {
        self.initialize(TypeId::BOOL, expr, true)
    }

    /// The value of `expr`; of a class, through its one conversion to a type that `fits` ([conv]/5).
    pub(crate) fn contextual_value(&mut self, expr: ExprId, fits: impl Fn(TypeKind) -> bool) -> ExprId {
        let expr = self.try_settle(expr);
        let mut targets = self.conversion_targets(self.type_of(expr));
        targets.iter_mut().for_each(|ty| *ty = self.bare(self.unit.types.referee(*ty)));
        targets.retain(|ty| fits(self.kind(*ty)));
        targets.dedup();
        if let [only] = targets[..] { self.initialize(only, expr, false) } else { self.value(expr) }
    }

    /// The result types of the conversion functions that are neither explicit nor templates.
    pub(super) fn conversion_targets(&mut self, ty: TypeId) -> SmallVec<[TypeId; 4]> {
        let functions = self
            .conversion_functions(ty)
            .into_iter()
            .filter_map(|entity| if let Entity::Function(id) = entity { Some(id) } else { None });
        let usable = |id| {
            (self.is_satisfied(id, Pos::NONE) && !self.is_explicit(id)).then(|| {
                self.deduce_result(id, Pos::NONE);
                self.signature(id).result
            })
        };
        functions.filter_map(usable).collect()
    }

    /// A prvalue of integer or enumeration type, for `what`.
    pub(crate) fn integer_value(&mut self, expr: ExprId, what: &str) -> ExprId {
        let value = self.contextual_value(expr, TypeKind::is_integer);
        if self.require_integer(value, what) { value } else { self.error_expr(self.pos_of(expr)) }
    }

    /// Checks a full-expression of a template.
    pub(crate) fn forbid_packs_in(&mut self, expr: ExprId) {
        if self.expr_flags(expr).contains(TypeFlags::PACK)
            && !self.leave_packs_to_lambda(self.packs_in(|packs| packs.expr(expr)))
        {
            self.report(d::UNEXPANDED_PACK, self.pos_of(expr), &[]);
        }
    }
}
