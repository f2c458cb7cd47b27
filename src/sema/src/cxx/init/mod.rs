//! Initialisation ([dcl.init]): the IL for each conversion that overload resolution only ranked.

mod list;
mod members;
mod reference;

pub use members::MemberInitializer;

use super::convert::{Best, Goal, Request, Steps};
use super::prelude::*;

/// A constructor that takes its own class by value, even through an ellipsis, would never end.
const MAX_NESTED_CONSTRUCTIONS: u32 = 1024;

impl Sema {
    /// `init` is an expression, or a list in braces or (if direct) in parentheses.
    pub(crate) fn initialize(&mut self, ty: TypeId, init: ExprId, is_direct: bool) -> ExprId {
        let pos = self.pos_of(init);
        if self.is_error_type(ty) || self.is_error(init) {
            return self.error_expr(pos);
        }
        if let Some(items) = self.braced_items(init) {
            return with_stack(|| self.initialize_from_list(ty, init, &items, is_direct));
        }
        let arguments = self.list_items(init).unwrap_or_else(|| smallvec![self.try_settle(init)]);
        match (self.kind(ty), &arguments[..]) {
            (_, &[only]) if self.is_error(only) => only,
            (TypeKind::Reference { .. }, []) => self.fail(d::UNINITIALIZED_REFERENCE, pos, &[&ty]),
            (_, []) => self.value_initialize(ty, true, pos),
            (TypeKind::Record(class), _) => self.initialize_class(class, ty, &arguments, is_direct, pos),
            (TypeKind::Array { .. }, &[first, ..])
                if self.has(Feature::Cxx20)
                    && self.list_items(init).is_some()
                    && !(arguments.len() == 1 && self.is_string_for(ty, first)) =>
            {
                self.initialize_aggregate_from(ty, &arguments, pos)
            }
            (_, &[only]) if self.braced_items(only).is_some() => self.initialize(ty, only, is_direct),
            (TypeKind::Reference { referee, is_rvalue }, &[only]) => {
                self.bind_reference(referee, is_rvalue, only, is_direct)
            }
            (TypeKind::Array { .. }, &[only]) if self.is_string_for(ty, only) => {
                self.initialize_from_string(ty, only)
            }
            (TypeKind::Array { .. }, _) => self.fail(d::INVALID_ARRAY_INITIALIZER, pos, &[&ty]),
            (_, &[only]) => self.initialize_scalar_from(ty, only, is_direct),
            _ => self.fail(d::EXCESS_ELEMENTS, pos, &[&ty]),
        }
    }

    fn initialize_from_string(&mut self, ty: TypeId, string: ExprId) -> ExprId {
        if let (
            TypeKind::Array { length: ArrayLength::Fixed(room), .. },
            TypeKind::Array { length: ArrayLength::Fixed(needed), .. },
        ) = (self.kind(ty), self.unit.kind_of(string))
            && needed > room
        {
            return self.fail(d::STRING_TOO_LONG, self.pos_of(string), &[&ty]);
        }
        self.initialize_with_string(ty, string)
    }

    pub(crate) fn report_no_conversion(&mut self, expr: ExprId, ty: TypeId, best: &Best) -> ExprId {
        let kind =
            if matches!(best, Best::Ambiguous(_)) { d::AMBIGUOUS_CONVERSION } else { d::NO_CONVERSION };
        self.fail(kind, self.pos_of(expr), &[&self.type_of(expr), &ty])
    }

    /// Calls a conversion function on `object`.
    fn call_conversion(&mut self, function: FunctionId, object: ExprId) -> ExprId {
        let span = Span::new(self.pos_of(object), self.unit[object].last);
        if let Some(class) = self.record(self.type_of(object)) {
            self.check_access(class, Entity::Function(function), span.first);
        }
        let call = self.call_function(function, Some(object), &[], span);
        self.unit[call].flags |= ExprFlags::IMPLICIT;
        call
    }

    fn initialize_scalar_from(&mut self, ty: TypeId, mut expr: ExprId, is_direct: bool) -> ExprId {
        if self.record(self.type_of(expr)).is_some() {
            expr = match self.best_conversion(self.source(expr), ty, Goal::Value, is_direct) {
                Best::One(candidate) if let Some(function) = candidate.function() => {
                    self.call_conversion(function, expr)
                }
                best => return self.report_no_conversion(expr, ty, &best),
            };
        }
        let is_null_test =
            is_direct && self.kind(ty) == TypeKind::Bool && self.unit.kind_of(expr) == TypeKind::NullPtr;
        if !is_null_test && self.standard_conversion(self.source(expr), ty).is_none() {
            return self.convert_permissively(expr, ty);
        }
        if let Some((set, (function, _))) =
            self.overload_set(expr).and_then(|set| Some((set, self.address_for(expr, ty)?)))
        {
            expr = self.chosen_from(&set, function);
        }
        let value = self.value(expr);
        self.apply_standard(value, ty)
    }

    /// What C converts without a cast is an error that can be lowered, and is then converted as by one.
    fn convert_permissively(&mut self, expr: ExprId, ty: TypeId) -> ExprId {
        let (from, to) = (self.unit.kind_of(expr), self.kind(ty));
        let is_plain = |sema: &Self, kind| match kind {
            TypeKind::Enum(id) => !sema.unit[id].properties.is(Marks::SCOPED),
            kind => kind.is_integer() || kind.is_pointer() || kind.is_array() || kind.is_function(),
        };
        if !is_plain(self, from)
            || !is_plain(self, to)
            || self.cxx.place.trap.is_some()
            || self.overload_set(expr).is_some()
        {
            return self.report_no_conversion(expr, ty, &Best::None);
        }
        let (pos, errors) = (self.pos_of(expr), self.unit.compilation.diagnostics.error_count());
        self.report(d::INVALID_CONVERSION, pos, &[&self.type_of(expr), &ty]);
        if self.unit.compilation.diagnostics.error_count() > errors {
            return self.error_expr(pos);
        }
        self.build(Form::Cast { style: CastStyle::C, ty }, &[expr], Span::new(pos, self.unit[expr].last))
    }

    /// Converts a prvalue that is known to convert.
    fn apply_standard(&mut self, mut value: ExprId, ty: TypeId) -> ExprId {
        let (from, ty) = (self.type_of(value), self.unit.types.unqualified(ty));
        let conversion = match (self.kind(from), self.kind(ty)) {
            (TypeKind::Error, _) => return value,
            _ if self.same_unqualified(from, ty) => return value,
            (_, TypeKind::Bool) => Conversion::ToBool,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                if let Some(base) = self.record(b).filter(|_| self.record(a).is_some()) {
                    value = self.convert_to_base(value, base, true);
                }
                return if self.is_error(value) { value } else { self.convert_pointer(value, ty) };
            }
            (
                TypeKind::MemberPointer { class: base, member },
                TypeKind::MemberPointer { class: derived, .. },
            ) => {
                let pos = self.pos_of(value);
                let Some(path) = self
                    .record(base)
                    .zip(self.record(derived))
                    .and_then(|(base, derived)| self.path_to_derived(base, derived, true, pos))
                else {
                    return self.error_expr(pos);
                };
                for step in path {
                    let ty = self.member_pointer(self.unit[step].ty, member, pos);
                    value = self.convert(Conversion::MemberToDerived, value, ty);
                }
                if self.same_unqualified(self.type_of(value), ty) {
                    return value;
                }
                Conversion::MemberReinterpret
            }
            (_, TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPtr) => {
                Conversion::Null
            }
            (_, TypeKind::Vector { .. }) => Conversion::Reinterpret,
            _ => Conversion::Arithmetic,
        };
        self.convert(conversion, value, ty)
    }

    /// [dcl.init]/17.6.
    fn initialize_class(
        &mut self,
        class: RecordId,
        ty: TypeId,
        arguments: &[ExprId],
        is_direct: bool,
        pos: Pos,
    ) -> ExprId {
        let only = if let [only] = *arguments {
            Some(only).filter(|&only| self.list_items(only).is_none())
        } else {
            None
        };
        if let Some(only) = only.filter(|&only| {
            self.unit[only].category == Category::Rvalue && self.same_unqualified(self.type_of(only), ty)
        }) {
            return only;
        }
        if !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        let Some(source) =
            only.filter(|&only| !is_direct && !self.reference_relation(ty, self.type_of(only)).0)
        else {
            return self.construct(class, arguments, is_direct, pos);
        };
        match self.best_conversion(self.source(source), ty, Goal::Value, false) {
            Best::One(candidate) if let Some(function) = candidate.function() => {
                if self.unit.function_kind(function) == FunctionKind::Constructor {
                    return self.construct_with(class, function, arguments, pos);
                }
                let converted = self.call_conversion(function, source);
                self.initialize(ty, converted, true)
            }
            best => self.report_no_conversion(source, ty, &best),
        }
    }

    /// [over.match.ctor].
    fn construct(
        &mut self,
        class: RecordId,
        arguments: &[ExprId],
        allows_explicit: bool,
        pos: Pos,
    ) -> ExprId {
        let request = Request { arguments, allows_explicit, ..Request::at(pos) };
        let mut candidates = Vec::new();
        self.add_constructors(class, &request, |_, _| true, &mut candidates);
        let best = self.best_candidate(candidates, Some(arguments.len()));
        if let [only] = *arguments
            && let Some(function) = self.conversion_in_place(class, &best, only)
        {
            return self.call_conversion(function, only);
        }
        match best {
            Best::One(candidate) if let Some(constructor) = candidate.function() => {
                self.construct_with(class, constructor, arguments, pos)
            }
            // An explicit conversion function may still give the class itself ([over.match.copy]/1.2).
            Best::None
                if let [only] = *arguments
                    && allows_explicit
                    && self.record(self.type_of(only)).is_some()
                    && let Best::One(candidate) =
                        self.best_conversion(self.source(only), self.unit[class].ty, Goal::Value, true)
                    && let Some(function) = candidate.function().filter(|&function| {
                        self.unit.function_kind(function) == FunctionKind::Conversion
                    }) =>
            {
                let converted = self.call_conversion(function, only);
                self.initialize(self.unit[class].ty, converted, true)
            }
            Best::None
                if allows_explicit
                    && self.has(Feature::Cxx20)
                    && !arguments.is_empty()
                    && self.class(class).facts.contains(ClassFacts::AGGREGATE) =>
            {
                self.initialize_aggregate_from(self.unit[class].ty, arguments, pos)
            }
            best => {
                let constructors = self.constructors(class);
                self.report_no_match(best, &Entity::Record(class), &constructors, &request)
            }
        }
    }

    /// The conversion function whose result a copy or move constructor would only pass on. As in GCC and Clang, it
    /// makes the object itself, and wins over other constructors that need a conversion (core issue 2327).
    fn conversion_in_place(&mut self, class: RecordId, best: &Best, source: ExprId) -> Option<FunctionId> {
        let ty = self.unit[class].ty;
        let is_other_class =
            self.has(Feature::Cxx17) && self.record(self.type_of(source)).is_some_and(|own| own != class);
        let tied: SmallVec<[_; 2]> = match best {
            Best::One(candidate) if is_other_class => candidate.function().into_iter().collect(),
            Best::Ambiguous(functions) if is_other_class => functions.clone(),
            _ => return None,
        };
        let copier = tied.into_iter().find(|&id| self.special_kind(id).is_some())?;
        let parameter = *self.unit.types.parameters(self.signature(copier)).first()?;
        let Steps::User(Some(function), _) = self.implicit_sequence(source, parameter, true)?.steps else {
            return None;
        };
        let gives_value = self.unit.function_kind(function) == FunctionKind::Conversion
            && self.same_unqualified(self.signature(function).result, ty);
        gives_value.then_some(function)
    }

    fn construct_with(
        &mut self,
        class: RecordId,
        chosen: FunctionId,
        arguments: &[ExprId],
        pos: Pos,
    ) -> ExprId {
        if let Some(owner) = self.unit.owner_of(Entity::Function(chosen)).filter(|&owner| {
            owner == class
                || self.unit[chosen].properties.access == Access::Private
                || !self.is_member_or_friend(class)
        }) {
            self.check_access(owner, Entity::Function(chosen), pos);
        }
        let constructor = self.inheriting_constructor(class, chosen);
        if self.cxx.place.constructions == MAX_NESTED_CONSTRUCTIONS {
            return self.fail(
                d::ENDLESS_CONSTRUCTION,
                pos,
                &[&Entity::Record(class), &MAX_NESTED_CONSTRUCTIONS],
            );
        }
        self.cxx.place.constructions += 1;
        let converted = self
            .use_function(constructor, pos)
            .then(|| {
                with_stack(|| self.converted_arguments(self.signature(chosen), Some(chosen), arguments, pos))
            })
            .flatten();
        self.cxx.place.constructions -= 1;
        let Some(converted) = converted else { return self.error_expr(pos) };
        let arguments = self.unit.expr_lists.add(converted);
        self.rvalue(ExprKind::Construct { constructor, arguments }, self.unit[class].ty, pos, pos)
    }

    /// `None` if nothing is done ([dcl.init]/7).
    pub(crate) fn default_initialize(&mut self, ty: TypeId, pos: Pos) -> Option<ExprId> {
        self.default_initializer(ty, false, pos)
    }

    /// A base or member that has a destructor counts as constructed, even by doing nothing, if its constructor then throws.
    fn default_initialize_part(&mut self, ty: TypeId, pos: Pos) -> Option<ExprId> {
        self.default_initializer(ty, self.unit.destructor_of(ty).is_some(), pos)
    }

    fn default_initializer(&mut self, ty: TypeId, keeps_trivial: bool, pos: Pos) -> Option<ExprId> {
        let class = self.record(self.unit.types.innermost_element(ty));
        if self.kind(ty).is_reference() {
            return Some(self.fail(d::UNINITIALIZED_REFERENCE, pos, &[&ty]));
        }
        if self.qualifiers(ty).contains(Qualifiers::CONST)
            && class.is_none_or(|class| !self.is_const_default_constructible(class))
            && !self.is_error_type(ty)
        {
            return Some(self.fail(d::UNINITIALIZED_CONST, pos, &[&ty]));
        }
        let value = self.construct(class?, &[], true, pos);
        let is_trivial = matches!(self.unit[value].kind, ExprKind::Construct { constructor, .. } if self.unit[constructor].properties.is(Marks::TRIVIAL));
        (!is_trivial || keeps_trivial || self.qualifiers(ty).contains(Qualifiers::CONST))
            .then(|| self.retyped(value, self.bare(ty)))
    }

    fn is_const_default_constructible(&self, class: RecordId) -> bool {
        let fits = |ty| {
            self.record(self.unit.types.innermost_element(ty))
                .is_some_and(|part| self.is_const_default_constructible(part))
        };
        let has_constructor_template = self
            .bindings(self.class(class).scope, self.cxx.known.constructor)
            .iter()
            .any(|bound| matches!(bound.entity, Entity::Template(_)));
        self.notes(class).has_user_default_constructor
            || has_constructor_template
            || self.direct_bases(class).into_iter().all(|base| fits(self.unit[base].ty))
                && (self.is_union(self.unit[class].ty)
                    || self.notes(class).fields.iter().all(|&field| {
                        self.unit[field].properties.is(Marks::DEFINED)
                            || self.is_padding(field)
                            || fits(self.unit[field].ty)
                    }))
    }

    /// [dcl.init]/8.
    fn value_initialize(&mut self, ty: TypeId, allows_explicit: bool, pos: Pos) -> ExprId {
        if !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        let Some(class) = self.record(self.unit.types.innermost_element(ty)) else {
            let ty = self.unit.types.unqualified(ty);
            return self.rvalue(ExprKind::Zero, ty, pos, pos);
        };
        let value = self.construct(class, &[], allows_explicit, pos);
        if let ExprKind::Construct { constructor, .. } = self.unit[value].kind
            && !self.unit[constructor].properties.is(Marks::USER_PROVIDED)
        {
            self.unit[value].flags |= ExprFlags::ZEROED;
        }
        self.retyped(value, self.bare(ty))
    }

    /// Copy-initialises from a local variable that is about to end, moving from it if that can be done ([class.copy.elision]/3).
    pub(crate) fn initialize_moving(&mut self, ty: TypeId, expr: ExprId) -> ExprId {
        // A scalar too may go to a constructor that takes an rvalue reference.
        let is_movable = self.record(self.type_of(expr)).or(self.record(ty)).is_some()
            && !self.kind(ty).is_reference()
            && self.is_implicitly_movable(expr);
        let moved = is_movable.then(|| {
            let xvalue = self.as_xvalue(expr);
            self.attempt(|sema| Some(sema.initialize(ty, xvalue, false)))
        });
        moved.flatten().unwrap_or_else(|| self.initialize(ty, expr, false))
    }

    pub(crate) fn is_implicitly_movable(&self, expr: ExprId) -> bool {
        let is_own_reference = matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::Variable(id)
 if self.has(Feature::Cxx20) && matches!(self.kind(self.unit[id].ty), TypeKind::Reference { is_rvalue: true, .. }) && self.is_own_automatic(id) && !self.cxx.binding_types.contains_key(&id));
        is_own_reference || self.expiring_variable(expr).is_some()
    }

    /// The automatic object of the current function that `expr` names.
    pub(crate) fn expiring_variable(&self, expr: ExprId) -> Option<VariableId> {
        let ExprKind::Variable(id) = self.unit[self.unit.without_parens(expr)].kind else { return None };
        (self.is_own_automatic(id) && !self.kind(self.unit[id].ty).is_reference()).then_some(id)
    }

    fn is_own_automatic(&self, id: VariableId) -> bool {
        let Variable { ty, duration, owner, .. } = self.unit[id];
        let is_own = owner.is_some() && owner == self.function.as_ref().map(|function| function.id);
        is_own
            && duration == Duration::Automatic
            && !self.qualifiers(self.unit.types.referee(ty)).contains(Qualifiers::VOLATILE)
    }
}
