//! Deduction for function templates and placeholders, and their partial ordering ([temp.deduct]).

use super::deduce::{Deduction, Slack};
use crate::cxx::prelude::*;
use crate::cxx::types::Types;

/// The depth of the parameter that stands for `auto`.
const AUTO_DEPTH: u16 = u16::MAX;

impl Sema {
    /// Deduces in the template's own scope, where errors only make the deduction fail.
    fn deducing(
        &mut self,
        template: TemplateId,
        call: &[ExprId],
        pos: Pos,
        deduce: impl FnOnce(&mut Self, FunctionId) -> Option<Deduction>,
    ) -> Option<FunctionId> {
        let (entity, pattern) = (Entity::Template(template), self.function_of(Entity::Template(template))?);
        let scope =
            self.cxx.templates.origins.get(&entity).map_or(self.scope_of(entity), |origin| origin.scope);
        let state = self.on_behalf_of(template, |sema| sema.attempt(|sema| deduce(sema, pattern)))?;
        // Constraints come first, then the parameters that depend on nothing, and then substitution ([temp.deduct.general]/5).
        let is_constrained = self.is_constrained(entity);
        let converts = |sema: &mut Self| {
            sema.on_behalf_of(template, |sema| {
                sema.attempt(|sema| sema.takes_plainly(pattern, call).then_some(()))
            })
        };
        if !is_constrained {
            converts(self)?;
        }
        self.instantiating(entity, pos, |sema| {
            sema.elsewhere(scope, None, |sema| {
                sema.cxx.place.on_behalf_of = Some(template);
                sema.attempt(|sema| {
                    let arguments = sema.finish_deduction(&state, sema.outer_env(template), pos)?;
                    if is_constrained {
                        if !sema.template_admits(template, arguments, pos) {
                            sema.report(d::UNSATISFIED_CONSTRAINTS, pos, &[&entity]);
                            return None;
                        }
                        converts(sema)?;
                    }
                    sema.function_specialization(template, arguments)
                })
            })
        })
    }

    /// Whether the arguments convert to those parameters that depend on nothing ([temp.deduct.call]/10).
    fn takes_plainly(&mut self, pattern: FunctionId, arguments: &[ExprId]) -> bool {
        let is_ordinary = self.unit.function_kind(pattern) == FunctionKind::Ordinary;
        let written = self.unit.types.parameters(self.signature(pattern)).iter().copied();
        let pairs =
            written.zip(arguments.iter().copied()).take_while(|&(ty, _)| self.expanded_type(ty).is_none());
        let plain: SmallVec<[_; 4]> = pairs
            .filter(|&(ty, argument)| {
                !self.is_dependent(ty)
                    && (is_ordinary
                        || self.record(self.unit.types.referee(ty)).is_none()
                            && self.record(self.type_of(argument)).is_none())
            })
            .collect();
        plain.into_iter().all(|(ty, argument)| self.implicit_sequence(argument, ty, true).is_some())
    }

    /// The state after the explicit arguments, and those of them that are no pack.
    fn with_explicit(
        &mut self,
        template: TemplateId,
        explicit: Option<ArgumentsId>,
        pos: Pos,
    ) -> Option<(Deduction, Arguments)> {
        let Template { depth, parameters, .. } = self.unit[template];
        let (mut state, mut prefix) = (Deduction::new(depth, parameters), Arguments::new());
        let written = explicit.map(|explicit| self.argument_list(explicit)).unwrap_or_default();
        for (index, &argument) in written.iter().enumerate() {
            let parameter = *self.unit[parameters].get(index)?;
            let outer = self.outer_env(template);
            if self.unit[parameter].place.is_pack {
                let elements: Option<Arguments> = written[index..]
                    .iter()
                    .map(|&element| self.convert_argument(parameter, element, outer, &prefix, pos))
                    .collect();
                state.slots[index] =
                    Some(TemplateArgument::Pack(self.unit.types.intern_arguments(&elements?)));
                break;
            }
            let argument = self.convert_argument(parameter, argument, outer, &prefix, pos)?;
            state.slots[index] = Some(argument);
            prefix.push(argument);
        }
        Some((state, prefix))
    }

    /// [temp.deduct.call].
    pub(crate) fn deduce_call(
        &mut self,
        template: TemplateId,
        explicit: Option<ArgumentsId>,
        arguments: &[ExprId],
        pos: Pos,
    ) -> Option<FunctionId> {
        self.deducing(template, arguments, pos, |sema, pattern| {
            let signature = sema.signature(pattern);
            let written = sema.parameter_types(signature);
            let is_open =
                signature.form.is_variadic || written.iter().any(|&ty| sema.expanded_type(ty).is_some());
            if arguments.len() < sema.required_arguments(pattern)
                || arguments.len() > written.len() && !is_open
            {
                return None;
            }
            let (mut state, prefix) = sema.with_explicit(template, explicit, pos)?;
            let mut rest = arguments;
            for (index, &ty) in written.iter().enumerate() {
                let ty = if prefix.is_empty() {
                    ty
                } else {
                    sema.with_prefix(None, state.depth, &prefix, |sema| sema.substitute_type(ty, pos))
                };
                let ty = sema.adjusted(ty, pos);
                if let Some(each) = sema.expanded_type(ty) {
                    let given = sema.explicit_elements(each, &state);
                    let taken =
                        if index + 1 == written.len() { rest.len().max(given.len()) } else { given.len() };
                    let elements = rest.get(..taken)?;
                    rest = &rest[taken..];
                    let fits = sema.deduce_pack(
                        TemplateArgument::Type(each),
                        taken,
                        &mut state,
                        |sema, element, state| match given.get(element) {
                            Some(&(place, known)) => state.set(place, known),
                            None => sema.deduce_from_expr(each, elements[element], state),
                        },
                    );
                    fits.then_some(())?;
                } else if let Some((&argument, more)) = rest.split_first() {
                    rest = more;
                    sema.deduce_from_expr(ty, argument, &mut state).then_some(())?;
                }
            }
            Some(state)
        })
    }

    /// The explicit arguments of the pack that `pattern` names.
    fn explicit_elements(
        &self,
        pattern: TypeId,
        state: &Deduction,
    ) -> SmallVec<[(ParameterRef, TemplateArgument); 4]> {
        let places = self.parameters_in(pattern);
        let known = places
            .iter()
            .filter(|place| place.is_pack && place.depth == state.depth)
            .map(|&place| (place, state.slots.get(usize::from(place.index)).copied().flatten()));
        match known.collect::<SmallVec<[_; 2]>>()[..] {
            [(place, Some(TemplateArgument::Pack(elements)))] => {
                self.unit.types.arguments(elements).iter().map(|&element| (place, element)).collect()
            }
            _ => SmallVec::new(),
        }
    }

    fn deduce_from_expr(&mut self, parameter: TypeId, argument: ExprId, state: &mut Deduction) -> bool {
        if !self.is_deducible(parameter) {
            return !self.is_error_type(parameter);
        }
        let p = self.bare(self.unit.types.referee(parameter));
        if let Some(items) = self.braced_items(argument) {
            let element = match self.kind(p) {
                TypeKind::Array { element, .. } => element,
                TypeKind::Dependent(Dependent::Array { element, length }) if !items.is_empty() => {
                    let count =
                        TemplateArgument::Integer { value: items.len() as i128, ty: self.size_type() };
                    if !self.deduce_argument(TemplateArgument::Expr(length), count, state) {
                        return false;
                    }
                    element
                }
                _ if let Some(element) = self.initializer_list_element(p) => element,
                _ => return true,
            };
            return items.into_iter().all(|item| self.deduce_from_expr(element, item, state));
        }
        if self.type_of(argument) != TypeId::OVERLOADS {
            let Expr { ty, category, .. } = self.unit[argument];
            return self.deduce_from_value(parameter, ty, category, state);
        }
        // Of a set without templates, the one member that fits counts ([temp.deduct.call]/6).
        let mut only = None;
        for (ty, category) in self.types_in_set(argument) {
            let mut tried = state.clone();
            if self.deduce_from_value(parameter, ty, category, &mut tried) && only.replace(tried).is_some() {
                return true;
            }
        }
        if let Some(tried) = only {
            *state = tried;
        }
        true
    }

    fn deduce_from_value(
        &mut self,
        parameter: TypeId,
        mut a: TypeId,
        category: Category,
        state: &mut Deduction,
    ) -> bool {
        let slack = Slack { qualifiers: false, inner_qualifiers: true, derived: true };
        let TypeKind::Reference { referee, is_rvalue } = self.kind(parameter) else {
            a = self.value_type(a);
            return !self.kind(a).is_void() && self.deduce(self.bare(parameter), a, slack, state);
        };
        let is_forwarding = is_rvalue
            && self.qualifiers(referee).is_empty()
            && matches!(self.kind(referee), TypeKind::Dependent(Dependent::Parameter(place)) if !self.is_class_parameter(place, state));
        if is_forwarding && category == Category::Lvalue {
            a = self.reference_to(a, false, Pos::NONE);
        }
        self.deduce(referee, a, Slack { qualifiers: true, ..slack }, state)
    }

    /// The specialisation whose type is `target`; without one, that which the explicit arguments alone name.
    pub(crate) fn deduce_address(
        &mut self,
        template: TemplateId,
        explicit: Option<ArgumentsId>,
        target: Option<TypeId>,
        pos: Pos,
    ) -> Option<FunctionId> {
        self.deducing(template, &[], pos, |sema, pattern| {
            let (mut state, prefix) = sema.with_explicit(template, explicit, pos)?;
            let Some(mut wanted) = target.and_then(|target| sema.unit.types.function_signature(target))
            else {
                return Some(state);
            };
            let (object, written) = (sema.object_type(pattern), sema.unit[pattern].ty);
            let outer = std::mem::replace(&mut sema.cxx.place.this, object);
            let ty = sema.with_prefix(None, state.depth, &prefix, |sema| sema.substitute_type(written, pos));
            sema.cxx.place.this = outer;
            let mut own = sema.unit.types.function_signature(sema.canonical(ty))?;
            (own.form.exceptions, wanted.form.exceptions) = (Exceptions::Any, Exceptions::Any);
            if sema.has_placeholder(own.result) {
                own.result = wanted.result;
            }
            wanted.parameters = sema.unit.types.function_signature(sema.canonical(target?))?.parameters;
            sema.deduce_signature(own, wanted, false, &mut state).then_some(state)
        })
    }

    /// [temp.deduct.conv].
    pub(crate) fn deduce_conversion(
        &mut self,
        template: TemplateId,
        target: TypeId,
        pos: Pos,
    ) -> Option<FunctionId> {
        self.deducing(template, &[], pos, |sema, pattern| {
            let Template { depth, parameters, .. } = sema.unit[template];
            let (mut state, result) = (Deduction::new(depth, parameters), sema.signature(pattern).result);
            let (mut p, mut a) = (sema.unit.types.referee(result), sema.unit.types.referee(target));
            if !sema.kind(target).is_reference() || !sema.kind(result).is_reference() {
                (p, a) = (sema.bare(p), sema.bare(a));
            }
            sema.deduce(p, a, Slack { qualifiers: true, inner_qualifiers: true, derived: false }, &mut state)
                .then_some(state)
        })
    }

    /// Puts `with` in place of the `auto` in `ty`.
    pub(crate) fn replace_auto(&mut self, ty: TypeId, with: TypeId) -> TypeId {
        if !self.has_placeholder(ty) {
            return ty;
        }
        let kind = match self.kind(ty) {
            TypeKind::Pointer(inner) => TypeKind::Pointer(self.replace_auto(inner, with)),
            TypeKind::Reference { referee, is_rvalue } => {
                TypeKind::Reference { referee: self.replace_auto(referee, with), is_rvalue }
            }
            TypeKind::MemberPointer { class, member } => {
                TypeKind::MemberPointer { class, member: self.replace_auto(member, with) }
            }
            TypeKind::Array { element, length } => {
                TypeKind::Array { element: self.replace_auto(element, with), length }
            }
            TypeKind::Function(id) => {
                let result = self.replace_auto(self.unit.types.signature(id).result, with);
                return self.with_signature(ty, |signature| signature.result = result);
            }
            _ => return self.with_qualifiers(with, self.qualifiers(ty)),
        };
        self.unit.types.intern(kind).with(self.qualifiers(ty))
    }

    /// The type that `ty`, which has a placeholder, takes from its initialiser ([dcl.type.auto.deduct]).
    pub(crate) fn deduce_placeholder(&mut self, ty: TypeId, written: Written) -> TypeId {
        let (mut expr, pos) = (written.expr, self.pos_of(written.expr));
        if let TypeKind::Dependent(Dependent::DeducedClass(template)) = self.kind(ty) {
            return self.deduce_class(template, written).with(self.qualifiers(ty));
        }
        if let Some([only]) = self.list_items(expr).filter(|_| written.is_direct).as_deref() {
            expr = *only;
        }
        expr = self.try_settle(expr);
        if self.is_error(expr) {
            return TypeId::ERROR;
        }
        if self.is_decltype_auto(ty) {
            return if self.list_items(expr).is_none() {
                let deduced = self.decltype(expr);
                self.check_placeholder(ty, deduced, pos);
                deduced
            } else {
                self.fail_type(d::CANNOT_DEDUCE_PLACEHOLDER, pos, &[&ty, &"'{...}'"])
            };
        }
        let place = ParameterRef { depth: AUTO_DEPTH, index: 0, is_pack: false };
        let mut unknown = self.unit.types.dependent(Dependent::Parameter(place));
        if self.braced_items(expr).is_some() && !written.is_direct {
            unknown = self.initializer_list_of(unknown, pos);
        }
        let pattern = self.replace_auto(ty, unknown);
        let mut state = Deduction::new(AUTO_DEPTH, List::EMPTY);
        match (self.deduce_from_expr(pattern, expr, &mut state), state.slots[0]) {
            (true, Some(deduced)) => {
                if let TemplateArgument::Type(deduced) = deduced {
                    self.check_placeholder(ty, deduced, pos);
                }
                let deduced =
                    self.with_prefix(None, AUTO_DEPTH, &[deduced], |sema| sema.substitute_type(pattern, pos));
                self.adorned_as_in(deduced, self.type_of(expr))
            }
            _ => self.fail_type(d::CANNOT_DEDUCE_PLACEHOLDER, pos, &[&ty, &self.type_of(expr)]),
        }
    }

    /// Whether `a` is more specialised than `b`, for a call with `count` arguments, or else as a whole ([temp.func.order]).
    pub(crate) fn is_more_specialized(&mut self, a: TemplateId, b: TemplateId, count: Option<usize>) -> bool {
        self.orders_first(a, b, count, [false; 2])
    }

    /// Likewise, where either may be an operator whose operands are reversed.
    pub(crate) fn orders_first(
        &mut self,
        a: TemplateId,
        b: TemplateId,
        count: Option<usize>,
        reversed: [bool; 2],
    ) -> bool {
        let (Some(f), Some(g)) =
            (self.function_of(Entity::Template(a)), self.function_of(Entity::Template(b)))
        else {
            return false;
        };
        let has_this = |function: FunctionId| self.unit[function].properties.is(Marks::HAS_THIS);
        let counts_object = has_this(f) != has_this(g) || reversed[0] != reversed[1];
        let [ours, theirs] = [(f, reversed[0]), (g, reversed[1])].map(|(function, is_reversed)| {
            let mut types = self.ordering_types(function, counts_object, count);
            if is_reversed {
                types.reverse();
            }
            types
        });
        match (
            self.is_at_least_as_specialized(&ours, b, &theirs),
            self.is_at_least_as_specialized(&theirs, a, &ours),
        ) {
            (true, true) => {}
            (false, false) => return self.wins_by_constraints((a, &ours), (b, &theirs)),
            (is_ours, _) => return is_ours,
        }
        // Where two types are alike, an lvalue reference and then a more qualified one wins ([temp.deduct.partial]/9).
        let (mut wins, mut loses) = (false, false);
        for (&x, &y) in ours.iter().zip(&theirs) {
            let (x, y) = (self.expanded_type(x).unwrap_or(x), self.expanded_type(y).unwrap_or(y));
            if let (
                TypeKind::Reference { referee: x, is_rvalue: r },
                TypeKind::Reference { referee: y, is_rvalue: s },
            ) = (self.kind(x), self.kind(y))
            {
                let (x, y) = (self.qualifiers(x), self.qualifiers(y));
                wins |= if r == s { x != y && x.contains(y) } else { s };
                loses |= if r == s { x != y && y.contains(x) } else { r };
            }
        }
        let ends_in_pack = |function| {
            self.unit
                .types
                .parameters(self.signature(function))
                .last()
                .is_some_and(|&ty| self.expanded_type(ty).is_some())
        };
        match (ends_in_pack(f), ends_in_pack(g)) {
            _ if wins || loses => !loses,
            (ours, theirs) if ours != theirs => theirs,
            _ => self.wins_by_constraints((a, &ours), (b, &theirs)),
        }
    }

    /// Constraints order only templates that are otherwise alike ([temp.func.order]/6).
    fn wins_by_constraints(
        &mut self,
        (a, ours): (TemplateId, &[TypeId]),
        (b, theirs): (TemplateId, &[TypeId]),
    ) -> bool {
        let (x, y) = (Entity::Template(a), Entity::Template(b));
        self.is_constrained(x)
            && self.have_same_shape(self.unit[a].parameters, self.unit[b].parameters)
            && ours.len() == theirs.len()
            && ours
                .iter()
                .zip(theirs)
                .all(|(&own, &other)| self.are_same_in((x, self.bare(own)), (y, self.bare(other))))
            && self.is_more_constrained(x, y)
    }

    fn ordering_types(&mut self, function: FunctionId, counts_object: bool, count: Option<usize>) -> Types {
        let signature = self.signature(function);
        if self.unit.function_kind(function) == FunctionKind::Conversion {
            return smallvec![signature.result];
        }
        let mut types = self.parameter_types(signature);
        let Some(mut count) = count else { return types.into_iter().chain([signature.result]).collect() };
        let has_this = |function: FunctionId| self.unit[function].properties.is(Marks::HAS_THIS);
        if let FunctionKind::Operator(_) = self.unit.function_kind(function)
            && counts_object
        {
            // Beside an operator that is no member, the object counts as a first parameter.
            if let Some(class) = self.unit.owner_of(Entity::Function(function)).filter(|_| has_this(function))
            {
                let object = self.unit[class].ty.with(signature.form.qualifiers);
                types.insert(
                    0,
                    self.reference_to(
                        object,
                        signature.form.ref_qualifier == RefQualifier::Rvalue,
                        Pos::NONE,
                    ),
                );
            }
            count = types.len();
        }
        types.truncate(count);
        types
    }

    fn is_at_least_as_specialized(&mut self, ours: &[TypeId], other: TemplateId, theirs: &[TypeId]) -> bool {
        let mut state = Deduction::new(self.unit[other].depth, self.unit[other].parameters);
        let [ours, theirs]: [Arguments; 2] = [ours, theirs].map(|types| {
            types
                .iter()
                .map(|&ty| {
                    let each = self.bare(self.unit.types.referee(self.expanded_type(ty).unwrap_or(ty)));
                    TemplateArgument::Type(self.type_expanded_if_pack(each))
                })
                .collect()
        });
        // A pair that has nothing to deduce on either side tells nothing.
        let tells = |index: usize| {
            [&ours, &theirs].iter().any(|list| {
                list.get(index).is_none_or(|&argument| !self.unit.types.argument_flags(argument).is_empty())
            })
        };
        let [ours, theirs]: [Arguments; 2] = [&ours, &theirs]
            .map(|list| (0..list.len()).filter(|&index| tells(index)).map(|index| list[index]).collect());
        if !self.deduce_list(&theirs, &ours, &mut state) {
            return false;
        }
        // A parameter that is mentioned but not deduced makes the other no more general ([temp.deduct.partial]/12).
        let mentioned = theirs.iter().filter_map(|&argument| {
            if let TemplateArgument::Type(ty) = argument { Some(self.parameters_in(ty)) } else { None }
        });
        mentioned.flatten().all(|place| {
            place.depth != state.depth
                || place.is_pack
                || state.slots.get(usize::from(place.index)).is_some_and(Option::is_some)
        })
    }
}
