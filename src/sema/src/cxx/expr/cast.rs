//! Casts ([expr.cast], and the four that have names).

use crate::cxx::convert::Source;
use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn cxx_cast(
        &mut self,
        style: CastStyle,
        mut ty: TypeId,
        mut operand: ExprId,
        span: Span,
    ) -> ExprId {
        let pos = span.first;
        if self.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, Written { expr: operand, is_direct: true });
        }
        if self.is_error_type(ty) {
            return self.error_expr(pos);
        }

        let is_braced = self.braced_items(operand).is_some();
        if let Some([only]) = self.list_items(operand).filter(|_| !is_braced).as_deref()
            && self.list_items(*only).is_none()
        {
            operand = *only;
        }
        // The member's type chooses among overloads, whatever its class ([over.over]/1).
        if matches!(self.kind(ty), TypeKind::MemberPointer { .. })
            && matches!(style, CastStyle::Static | CastStyle::C | CastStyle::Functional)
            && let Some(set) = self.overload_set(operand)
            && let Some((function, _)) = self.address_for(operand, ty)
        {
            operand = self.chosen_from(&set, function);
        }
        let result = match style {
            _ if self.list_items(operand).is_some_and(|items| items.is_empty())
                && self.kind(ty).is_void() =>
            {
                Some(self.void_value(pos))
            }
            _ if self.list_items(operand).is_some() => Some(self.temporary_object(ty, operand)),
            CastStyle::Bit => Some(self.bit_cast(operand, ty, pos)),
            CastStyle::Static => self.static_cast(operand, ty, false),
            CastStyle::Const => self.const_cast(operand, ty),
            CastStyle::Reinterpret => self.reinterpret_cast(operand, ty, false),
            CastStyle::Dynamic => self.dynamic_cast(operand, ty),
            CastStyle::C | CastStyle::Functional => self
                .const_cast(operand, ty)
                .or_else(|| self.static_cast(operand, ty, true))
                .or_else(|| self.reinterpret_cast(operand, ty, true)),
        };
        match result {
            Some(result) if self.is_error(result) => result,
            Some(operand) => self.like(operand, ExprKind::NamedCast { style, operand }, pos, span.last),
            None => self.fail(d::INVALID_CAST, pos, &[&self.type_of(operand), &ty]),
        }
    }

    fn temporary_object(&mut self, ty: TypeId, init: ExprId) -> ExprId {
        let pos = self.pos_of(init);
        if self.record(self.unit.types.innermost_element(ty)).is_some() {
            if !self.require_object_type(self.unit.types.innermost_element(ty), pos) {
                return self.error_expr(pos);
            }
            self.check_destructible(ty, pos);
        }
        let value = self.initialize(ty, init, true);
        self.as_cast_result(value, ty)
    }

    /// Gives what was converted exactly the type and category of a cast to `ty`.
    fn as_cast_result(&mut self, value: ExprId, ty: TypeId) -> ExprId {
        match self.result_source(ty) {
            Source { ty, category: Category::Rvalue, .. } if self.record(ty).is_some() => {
                self.retyped(value, ty)
            }
            Source { category: Category::Rvalue, .. } if self.kind(ty).is_array() || self.is_error(value) => {
                value
            }
            Source { ty, category: Category::Rvalue, .. }
                if self.same_unqualified(self.type_of(value), ty) && !self.leads_to_adorned(ty) =>
            {
                value
            }
            Source { ty, category: Category::Rvalue, .. } => {
                self.convert(Conversion::PointerToPointer, value, ty)
            }
            Source { ty, category, .. } => self.rebound(value, ty, category),
        }
    }

    /// Whether going from `from` to `to` loses a qualifier at some level ([expr.const.cast]/8).
    fn casts_away(&self, mut from: TypeId, mut to: TypeId) -> bool {
        let inner = |ty| match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        loop {
            if !self.qualifiers(to).contains(self.qualifiers(from) - Qualifiers::RESTRICT) {
                return true;
            }
            let Some(deeper) = inner(from).zip(inner(to)) else { return false };
            (from, to) = deeper;
        }
    }

    fn const_cast(&mut self, operand: ExprId, ty: TypeId) -> Option<ExprId> {
        let from = self.type_of(operand);
        let (mut a, mut b) = match self.kind(ty) {
            TypeKind::Reference { referee, is_rvalue }
                if self.is_lvalue(operand)
                    || is_rvalue
                        && (self.unit[operand].category == Category::Xvalue
                            || self.record(from).is_some()) =>
            {
                (from, referee)
            }
            _ if from == TypeId::OVERLOADS => return None,
            _ => {
                let from = self.value_type(from);
                self.similar_parts(from, ty)?
            }
        };
        while let Some(inner) = self.similar_parts(a, b) {
            (a, b) = inner;
        }
        if !self.same_unqualified(a, b) || self.unit.bit_field(operand).is_some() {
            return None;
        }
        let value =
            if self.kind(ty).is_reference() { self.materialized(operand) } else { self.value(operand) };
        if matches!(self.kind(ty), TypeKind::MemberPointer { .. }) {
            return Some(self.convert(Conversion::MemberReinterpret, value, self.bare(ty)));
        }
        Some(self.as_cast_result(value, ty))
    }

    /// With `is_forced`, as part of a C-style cast: access and qualifiers do not stand in the way.
    fn static_cast(&mut self, operand: ExprId, ty: TypeId, is_forced: bool) -> Option<ExprId> {
        if self.kind(ty).is_void() {
            let value = self.without_value(operand);
            return Some(if self.unit.kind_of(value).is_void() || self.is_error(value) {
                value
            } else {
                self.convert(Conversion::ToVoid, value, TypeId::VOID)
            });
        }
        if let Some(filled) = self.splat_cast(operand, ty) {
            return Some(filled);
        }
        if let Some(moved) = self.hierarchy_cast(operand, ty, is_forced) {
            return Some(self.as_cast_result(moved, ty));
        }
        if self.record(ty).is_some() {
            return Some(self.temporary_object(ty, operand));
        }
        let direct = self
            .attempt(|sema| Some(sema.initialize(ty, operand, true)).filter(|&value| !sema.is_error(value)));
        if let Some(value) = direct {
            return Some(self.as_cast_result(value, ty));
        }
        let from = self.value_type(self.type_of(operand));
        let conversion = match (self.kind(from), self.kind(ty)) {
            (source, TypeKind::Bool) if source.is_integer() => Conversion::ToBool,
            (source, target) if source.is_real() && target.is_real() => Conversion::Arithmetic,
            (TypeKind::Pointer(a), TypeKind::Pointer(b))
                if self.kind(a).is_void()
                    && !self.kind(b).is_function()
                    && (is_forced || self.qualifiers(b).contains(self.qualifiers(a))) =>
            {
                Conversion::PointerToPointer
            }
            (
                TypeKind::MemberPointer { class: derived, member: a },
                TypeKind::MemberPointer { class: base, member: b },
            ) if self.same_unqualified(a, b) && self.derives_from(derived, base) => {
                let path = self.path_to_base(
                    self.record(derived)?,
                    self.record(base)?,
                    !is_forced,
                    self.pos_of(operand),
                )?;
                let value = self.value(operand);
                return path.into_iter().try_fold(value, |value, (step, is_virtual)| {
                    let ty = self.member_pointer(self.unit[step].ty, b, Pos::NONE);
                    (!is_virtual).then(|| self.convert(Conversion::MemberToBase, value, ty))
                });
            }
            _ => return None,
        };
        let value = self.value(operand);
        Some(self.convert(conversion, value, self.bare_of_value(ty)))
    }

    /// Up or down a class hierarchy, by reference or pointer; or from an lvalue to an xvalue.
    fn hierarchy_cast(&mut self, operand: ExprId, ty: TypeId, is_forced: bool) -> Option<ExprId> {
        let decayed = self.value_type(self.type_of(operand));
        let (from, to) = match (self.kind(ty), self.kind(decayed)) {
            (TypeKind::Reference { referee, is_rvalue }, _)
                if self.is_lvalue(operand)
                    || is_rvalue && self.unit[operand].category == Category::Xvalue =>
            {
                (self.type_of(operand), referee)
            }
            (TypeKind::Pointer(to), TypeKind::Pointer(from)) => (from, to),
            _ => return None,
        };
        if !is_forced && !self.qualifiers(to).contains(self.qualifiers(from) - Qualifiers::RESTRICT)
            || self.unit.bit_field(operand).is_some()
        {
            return None;
        }
        let (is_up, is_down) = (self.derives_from(from, to), self.derives_from(to, from));
        if !is_up && !is_down && !self.same_unqualified(from, to) {
            return None;
        }
        let value = if self.kind(ty).is_reference() { operand } else { self.value(operand) };
        Some(match self.record(to) {
            Some(base) if is_up => self.convert_to_base(value, base, !is_forced),
            Some(derived) if is_down => self.convert_to_derived(value, derived, !is_forced),
            _ => value,
        })
    }

    fn reinterpret_cast(&mut self, operand: ExprId, ty: TypeId, is_forced: bool) -> Option<ExprId> {
        let operand = self.settle(operand);
        if let TypeKind::Reference { referee, .. } = self.kind(ty) {
            let fits = self.unit[operand].category != Category::Rvalue
                && self.unit.bit_field(operand).is_none()
                && (is_forced || !self.casts_away(self.type_of(operand), referee));
            return fits.then(|| self.as_cast_result(operand, ty));
        }
        if self.record(self.type_of(operand)).is_some() {
            return None;
        }
        let (value, ty) = (self.value(operand), self.bare_of_value(ty));
        let from = self.type_of(value);
        let is_wide_enough = matches!(self.kind(ty), TypeKind::Int(_) | TypeKind::Character(_))
            && self.size_of(ty) >= self.size_of(from);
        let conversion = match (self.kind(from), self.kind(ty)) {
            (TypeKind::Error, _) => return Some(value),
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) if is_forced || !self.casts_away(a, b) => {
                Conversion::PointerToPointer
            }
            (TypeKind::MemberPointer { member: a, .. }, TypeKind::MemberPointer { member: b, .. })
                if self.kind(a).is_function() == self.kind(b).is_function()
                    && (is_forced || !self.casts_away(a, b)) =>
            {
                Conversion::MemberReinterpret
            }
            (TypeKind::Pointer(_), _) if is_wide_enough => Conversion::PointerToInteger,
            (TypeKind::NullPtr, _) if is_wide_enough => {
                return Some(self.integer_node(0, ty, self.pos_of(value)))
                    .map(|zero| self.after_effects_of(value, zero));
            }
            (source, TypeKind::Pointer(_)) if source.is_integer() => Conversion::IntegerToPointer,
            (source, _) if source.is_integer() && self.same_unqualified(from, ty) => return Some(value),
            (source, target) if source.is_vector() || target.is_vector() => {
                self.cast_conversion(value, ty)?
            }
            _ => return None,
        };
        Some(self.convert(conversion, value, ty))
    }

    fn dynamic_cast(&mut self, operand: ExprId, ty: TypeId) -> Option<ExprId> {
        let pos = self.pos_of(operand);
        let (value, from, to) = match self.kind(ty) {
            TypeKind::Reference { referee, is_rvalue } if is_rvalue || self.is_lvalue(operand) => {
                (self.materialized(operand), self.type_of(operand), referee)
            }
            TypeKind::Pointer(to) => {
                let value = self.value(operand);
                (value, self.unit.types.pointee(self.type_of(value))?, to)
            }
            _ => return None,
        };
        let is_to_void = self.kind(to).is_void();
        if self.record(from).is_none()
            || self.record(to).is_none() && !is_to_void
            || self.casts_away(from, to)
        {
            return None;
        }
        if !self.require_complete(from, pos) || !is_to_void && !self.require_complete(to, pos) {
            return Some(self.error_expr(pos));
        }
        if let Some(base) = self.record(to).filter(|_| self.reference_relation(to, from).0) {
            let part = self.convert_to_base(value, base, true);
            return Some(self.as_cast_result(part, ty));
        }
        if !self.class_facts(from).contains(ClassFacts::POLYMORPHIC) {
            return Some(self.fail(d::NOT_POLYMORPHIC, pos, &[&from]));
        }
        if !is_to_void && !self.has(Feature::Rtti) {
            return Some(self.fail(d::DISABLED_FEATURE, pos, &[&"dynamic_cast", &"-fno-rtti"]));
        }
        let Source { ty, category, .. } = self.result_source(ty);
        let result = self.convert(Conversion::Dynamic, value, ty);
        self.unit[result].category = category;
        Some(result)
    }

    pub(super) fn typeid(&mut self, ty: Option<TypeId>, operand: Option<ExprId>, span: Span) -> ExprId {
        let (operand, pos) = (operand.map(|operand| self.settle(operand)), span.first);
        let ty = self.bare(
            self.unit
                .types
                .referee(ty.or(operand.map(|operand| self.type_of(operand))).unwrap_or(TypeId::ERROR)),
        );
        let Some(info) = self.library_name("type_info").and_then(|entity| self.type_of_entity(entity)) else {
            return self.fail(d::MISSING_HEADER, pos, &[&"'typeid'", &"typeinfo"]);
        };
        if !self.has(Feature::Rtti) {
            return self.fail(d::DISABLED_FEATURE, pos, &[&"typeid", &"-fno-rtti"]);
        }
        if self.is_error_type(ty) || self.record(ty).is_some() && !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        let operand = operand.filter(|&operand| {
            self.unit[operand].category != Category::Rvalue
                && self.class_facts(ty).contains(ClassFacts::POLYMORPHIC)
        });
        self.lvalue(ExprKind::Typeid { ty, operand }, info.with(Qualifiers::CONST), pos, span.last)
    }
}
