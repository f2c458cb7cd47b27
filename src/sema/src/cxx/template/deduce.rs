//! Deducing template arguments from a type ([temp.deduct.type]).

use super::packs::Mention;
use crate::cxx::prelude::*;

/// The parameters of one depth, and what is known of them so far.
#[derive(Clone)]
pub(crate) struct Deduction {
    pub depth: u16,
    pub parameters: List<TemplateParameterId>,
    pub slots: SmallVec<[Option<TemplateArgument>; 4]>,
    /// The parameters of two function types are being compared.
    is_in_parameters: bool,
    /// A template template parameter may match without the default arguments.
    pub drops_defaults: bool,
}

/// How an argument's type may differ from the parameter's ([temp.deduct.call]/4).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slack {
    pub qualifiers: bool,
    pub inner_qualifiers: bool,
    pub derived: bool,
}

pub(crate) const EXACT: Slack = Slack { qualifiers: false, inner_qualifiers: false, derived: false };

impl Deduction {
    pub fn new(depth: u16, parameters: List<TemplateParameterId>) -> Self {
        Self {
            depth,
            parameters,
            is_in_parameters: false,
            drops_defaults: true,
            slots: smallvec![None; parameters.len().max(1)],
        }
    }

    pub fn set(&mut self, place: ParameterRef, value: TemplateArgument) -> bool {
        let Some(slot) = self.slots.get_mut(usize::from(place.index)) else { return false };
        match (*slot.get_or_insert(value), value) {
            (TemplateArgument::Integer { value: a, .. }, TemplateArgument::Integer { value: b, .. }) => {
                a == b
            }
            (known, _) => known == value,
        }
    }
}

impl Sema {
    pub(crate) fn deduce(&mut self, p: TypeId, a: TypeId, slack: Slack, state: &mut Deduction) -> bool {
        let (p, a) = (self.canonical(p), self.canonical(a));
        if !self.is_dependent(p) {
            return p == a
                || slack != EXACT && (!self.kind(p).is_function() || self.is_same_or_less_noexcept(a, p));
        }
        let (wanted, given) = (p.written_qualifiers(), a.written_qualifiers());
        match self.kind(p) {
            TypeKind::Dependent(Dependent::Parameter(place)) if place.depth == state.depth => {
                let rest = a.without_written_qualifiers().with(given - wanted);
                return (slack.qualifiers || given.contains(wanted))
                    && state.set(place, TemplateArgument::Type(rest));
            }
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(alias),
                ..
            }) if matches!(self.unit[alias].pattern, Entity::Typedef(_)) => {
                let expanded = self.expanded_alias(p).filter(|&ty| self.is_dependent(ty));
                return expanded.is_none_or(|expanded| self.deduce(expanded, a, slack, state));
            }
            TypeKind::Dependent(
                Dependent::Member { .. }
                | Dependent::Decltype(_)
                | Dependent::Underlying(_)
                | Dependent::Nested(_)
                | Dependent::Vector { counts_lanes: false, .. }
                | Dependent::Transformed { .. }
                | Dependent::Aligned { .. }
                | Dependent::KnownPack(_)
                | Dependent::Specialization { template: TemplateName::Member { .. }, .. },
            ) => return true,
            _ => {}
        }
        let is_array =
            matches!(self.kind(p), TypeKind::Array { .. } | TypeKind::Dependent(Dependent::Array { .. }));
        (is_array || wanted == given || slack.qualifiers && wanted.contains(given))
            && with_stack(|| self.deduce_parts(p, a, slack, state))
    }

    fn deduce_parts(&mut self, p: TypeId, a: TypeId, slack: Slack, state: &mut Deduction) -> bool {
        use TypeKind as K;
        let (wanted, given) = (p.written_qualifiers(), a.written_qualifiers());
        let same_level = Slack { derived: false, ..slack };
        match (self.kind(p), self.kind(a)) {
            (K::Pointer(p), K::Pointer(a)) => {
                let derived = slack.derived && !self.kind(p).is_pointer();
                self.deduce(p, a, Slack { qualifiers: slack.inner_qualifiers, derived, ..slack }, state)
            }
            (K::Reference { referee: p, is_rvalue: x }, K::Reference { referee: a, is_rvalue: y }) => {
                x == y && self.deduce(p, a, EXACT, state)
            }
            (K::MemberPointer { class: c, member: p }, K::MemberPointer { class: d, member: a }) => {
                self.deduce(c, d, EXACT, state)
                    && self.deduce(p, a, Slack { qualifiers: slack.inner_qualifiers, ..same_level }, state)
            }
            (K::Array { element: p, length: m }, K::Array { element: a, length: n }) => {
                m == n && self.deduce(p.with(wanted), a.with(given), same_level, state)
            }
            (K::Dependent(Dependent::Array { element: p, length }), other) => {
                let (element, bound) = match other {
                    K::Array { element, length: ArrayLength::Fixed(value) } => {
                        (element, TemplateArgument::Integer { value: value.into(), ty: self.size_type() })
                    }
                    K::Dependent(Dependent::Array { element, length }) => {
                        (element, TemplateArgument::Expr(length))
                    }
                    _ => return false,
                };
                self.deduce(p.with(wanted), element.with(given), same_level, state)
                    && self.deduce_argument(TemplateArgument::Expr(length), bound, state)
            }
            (K::Dependent(Dependent::Vector { element: p, size, .. }), other) => {
                let (element, lanes) = match other {
                    K::Vector { element, lanes } => {
                        (element, TemplateArgument::Integer { value: lanes.into(), ty: TypeId::INT })
                    }
                    K::Dependent(Dependent::Vector { element, size, counts_lanes: true }) => {
                        (element, TemplateArgument::Expr(size))
                    }
                    _ => return false,
                };
                self.deduce(p, element, EXACT, state)
                    && self.deduce_argument(TemplateArgument::Expr(size), lanes, state)
            }
            (K::Function(f), K::Function(g)) => self.deduce_signature(
                self.unit.types.signature(f),
                self.unit.types.signature(g),
                slack != EXACT,
                state,
            ),
            (K::Dependent(Dependent::Specialization { template, arguments }), _) => {
                let before = state.clone();
                self.deduce_specialization(template, arguments, a, state)
                    || slack.derived && self.deduce_from_base(template, arguments, a, before, state)
            }
            _ => self.same_unqualified(p, a),
        }
    }

    pub(super) fn deduce_signature(
        &mut self,
        p: Signature,
        a: Signature,
        may_drop_noexcept: bool,
        state: &mut Deduction,
    ) -> bool {
        let shape = |form: SignatureForm| (form.is_variadic, form.qualifiers, form.ref_qualifier);
        let exceptions_fit = match (p.form.exceptions, a.form.exceptions) {
            (Exceptions::Dependent(p), Exceptions::Dependent(a)) => {
                self.deduce_argument(TemplateArgument::Expr(p), TemplateArgument::Expr(a), state)
            }
            (Exceptions::Dependent(p), a) => self.deduce_argument(
                TemplateArgument::Expr(p),
                TemplateArgument::Integer { value: (a == Exceptions::None).into(), ty: TypeId::BOOL },
                state,
            ),
            (p, a) => p == a || may_drop_noexcept && p == Exceptions::Any,
        };
        let [ours, theirs]: [Arguments; 2] = [p, a].map(|signature| {
            self.unit.types.parameters(signature).iter().map(|&ty| self.type_argument(ty)).collect()
        });
        let outer = std::mem::replace(&mut state.is_in_parameters, true);
        let parameters_fit = self.deduce_list(&ours, &theirs, state);
        state.is_in_parameters = outer;
        shape(p.form) == shape(a.form)
            && exceptions_fit
            && parameters_fit
            && self.deduce(p.result, a.result, EXACT, state)
    }

    fn deduce_specialization(
        &mut self,
        template: TemplateName,
        arguments: ArgumentsId,
        a: TypeId,
        state: &mut Deduction,
    ) -> bool {
        let (theirs, given) = match self.kind(a) {
            TypeKind::Record(id) if let Some(specialization) = self.unit[id].properties.specialization => {
                (TemplateName::Template(specialization.template), self.flattened(specialization.arguments))
            }
            TypeKind::Dependent(Dependent::Specialization { template, arguments }) => {
                (template, self.argument_list(arguments))
            }
            _ => return false,
        };
        let ours = self.argument_list(arguments);
        let given = if state.drops_defaults && matches!(template, TemplateName::Parameter(_)) {
            self.without_defaults(theirs, given, &ours)
        } else {
            given
        };
        self.deduce_argument(TemplateArgument::Template(template), TemplateArgument::Template(theirs), state)
            && self.deduce_list(&ours, &given, state)
    }

    /// `X<T>` matches `std::vector<int>`, whose further arguments are its defaults.
    fn without_defaults(
        &mut self,
        template: TemplateName,
        given: Arguments,
        ours: &[TemplateArgument],
    ) -> Arguments {
        let TemplateName::Template(id) = template else { return given };
        if given.len() <= ours.len()
            || !self.has(Feature::Cxx17)
            || ours.iter().any(|&argument| self.expansion_pattern(argument).is_some())
        {
            return given;
        }
        let short = self.unit.types.intern_arguments(&given[..ours.len()]);
        let full = self.attempt(|sema| sema.convert_template_arguments(id, short, Pos::NONE));
        if full.is_some_and(|full| self.argument_list(full.flat) == given) {
            self.argument_list(short)
        } else {
            given
        }
    }

    /// Of the bases that match, the nearest must be the only one ([temp.deduct.call]/5).
    fn deduce_from_base(
        &mut self,
        template: TemplateName,
        arguments: ArgumentsId,
        a: TypeId,
        before: Deduction,
        state: &mut Deduction,
    ) -> bool {
        let Some(class) = self.record(a) else { return false };
        self.try_complete(a, Pos::NONE);
        let mut pending: Vec<_> = self.direct_bases(class).into_iter().collect();
        let mut matched: Option<RecordId> = None;
        while let Some(base) = pending.pop() {
            let mut tried = before.clone();
            if !self.deduce_specialization(template, arguments, self.unit[base].ty, &mut tried) {
                pending.extend(self.direct_bases(base));
            } else if matched.is_none_or(|other| self.is_base_of(other, base)) {
                (matched, *state) = (Some(base), tried);
            } else if matched.is_some_and(|other| !self.is_base_of(base, other)) {
                return false;
            }
        }
        matched.is_some()
    }

    pub(super) fn deduce_argument(
        &mut self,
        p: TemplateArgument,
        a: TemplateArgument,
        state: &mut Deduction,
    ) -> bool {
        use TemplateArgument as A;
        match (p, a) {
            // There a forwarding reference matches an lvalue reference ([temp.deduct.type]/10).
            (A::Type(p), A::Type(a))
                if state.is_in_parameters
                    && let (
                        TypeKind::Reference { referee, is_rvalue: true },
                        TypeKind::Reference { is_rvalue: false, .. },
                    ) = (self.kind(p), self.kind(a))
                    && matches!(self.kind(referee), TypeKind::Dependent(Dependent::Parameter(_)))
                    && self.qualifiers(referee).is_empty()
                    && !self.is_dependent(a) =>
            {
                self.deduce(referee, a, EXACT, state)
            }
            (A::Type(p), A::Type(a)) => {
                let outer = std::mem::take(&mut state.is_in_parameters);
                let fits = self.deduce(p, a, EXACT, state);
                state.is_in_parameters = outer;
                fits
            }
            (A::Template(TemplateName::Parameter(place)), A::Template(_)) if place.depth == state.depth => {
                state.set(place, a)
            }
            (A::Template(TemplateName::Member { .. }), A::Template(_)) => true,
            (A::Expr(_), A::Type(_) | A::Template(_)) => false,
            (A::Expr(value), _) => {
                match self.parameter_named_by(value.expr).filter(|place| place.depth == state.depth) {
                    None => true,
                    Some(place) => {
                        // The parameter's own type is deduced from the value ([temp.deduct.type]/13).
                        if let Some(&id) = self.unit[state.parameters].get(usize::from(place.index))
                            && let TemplateParameterKind::Value(declared) = self.unit[id].kind
                            && let Some(ty) = a.value_type()
                        {
                            match self.kind(declared) {
                                TypeKind::Dependent(Dependent::Parameter(of_type))
                                    if of_type.depth == state.depth =>
                                {
                                    _ = state.slots[usize::from(of_type.index)].get_or_insert(A::Type(ty))
                                }
                                _ if self
                                    .parameters_in(declared)
                                    .iter()
                                    .any(|it| it.depth == state.depth)
                                    && !self.has_placeholder(declared)
                                    && !self.deduce(
                                        declared,
                                        ty,
                                        Slack { qualifiers: true, ..EXACT },
                                        state,
                                    ) =>
                                {
                                    return false;
                                }
                                _ => {}
                            }
                        }
                        state.set(place, a)
                    }
                }
            }
            (A::Integer { value: p, .. }, A::Integer { value: a, .. }) => p == a,
            _ => p == a,
        }
    }

    pub(super) fn deduce_list(
        &mut self,
        ours: &[TemplateArgument],
        theirs: &[TemplateArgument],
        state: &mut Deduction,
    ) -> bool {
        for (index, &p) in ours.iter().enumerate() {
            if let Some(pattern) = self.expansion_pattern(p) {
                // Only a last expansion is deduced.
                let rest = theirs.get(index..).unwrap_or_default();
                return index + 1 < ours.len()
                    || self.deduce_pack(pattern, rest.len(), state, |sema, element, state| {
                        let a = sema.expansion_pattern(rest[element]).unwrap_or(rest[element]);
                        sema.deduce_argument(pattern, a, state)
                    });
            }
            if !theirs
                .get(index)
                .is_some_and(|&a| self.expansion_pattern(a).is_none() && self.deduce_argument(p, a, state))
            {
                return false;
            }
        }
        theirs.len() == ours.len()
            || theirs.len() == ours.len() + 1 && self.expansion_pattern(theirs[ours.len()]).is_some()
    }

    /// Deduces the packs in `pattern` from `count` elements, each of which `deduce` compares.
    pub(super) fn deduce_pack(
        &mut self,
        pattern: TemplateArgument,
        count: usize,
        state: &mut Deduction,
        mut deduce: impl FnMut(&mut Self, usize, &mut Deduction) -> bool,
    ) -> bool {
        let own = |mention| {
            if let Mention::Parameter(place) = mention {
                Some(place).filter(|place| place.depth == state.depth)
            } else {
                None
            }
        };
        let places = self
            .packs_in(|packs| packs.argument(pattern))
            .into_iter()
            .filter_map(own)
            .map(|place| usize::from(place.index));
        let mut packs: SmallVec<[_; 1]> = places
            .filter(|&index| index < state.slots.len())
            .map(|index| (index, state.slots[index], Arguments::new()))
            .collect();
        for element in 0..count {
            packs.iter().for_each(|pack| state.slots[pack.0] = None);
            if !deduce(self, element, state) {
                return false;
            }
            for (index, _, elements) in &mut packs {
                elements.extend(state.slots[*index].map(|value| self.expanded_if_pack(value)));
            }
        }
        packs.into_iter().all(|(index, earlier, elements)| {
            let deduced = (elements.len() == count)
                .then(|| TemplateArgument::Pack(self.unit.types.intern_arguments(&elements)));
            state.slots[index] = deduced.or(earlier);
            // Explicit arguments are the start of a pack, which deduction may extend.
            match (earlier, deduced) {
                (Some(TemplateArgument::Pack(start)), Some(_)) => {
                    elements.starts_with(self.unit.types.arguments(start))
                }
                _ => true,
            }
        })
    }

    /// One argument for each parameter, with defaults for those not deduced; `None` if there is none such.
    pub(super) fn finish_deduction(
        &mut self,
        state: &Deduction,
        outer: Option<EnvId>,
        pos: Pos,
    ) -> Option<ArgumentsId> {
        let mut arguments = Arguments::new();
        for index in 0..state.parameters.len() {
            let parameter = self.unit[state.parameters][index];
            let argument = match state.slots[index] {
                Some(TemplateArgument::Pack(elements))
                    if matches!(self.unit[parameter].kind, TemplateParameterKind::Value(_)) =>
                {
                    let elements = self.argument_list(elements).into_iter();
                    let elements: Option<Arguments> = elements
                        .map(|element| self.convert_argument(parameter, element, outer, &arguments, pos))
                        .collect();
                    TemplateArgument::Pack(self.unit.types.intern_arguments(&elements?))
                }
                Some(pack @ TemplateArgument::Pack(_)) => pack,
                Some(argument) => self.convert_argument(parameter, argument, outer, &arguments, pos)?,
                None if self.unit[parameter].place.is_pack => {
                    if let TemplateParameterKind::Value(ty) = self.unit[parameter].kind
                        && !self.has_pack(ty)
                    {
                        self.with_prefix(outer, state.depth, &arguments, |sema| {
                            sema.substitute_type(ty, pos)
                        });
                    }
                    TemplateArgument::Pack(self.unit.types.intern_arguments(&[]))
                }
                None => self.default_template_argument(parameter, outer, &arguments, pos)?,
            };
            arguments.push(argument);
        }
        Some(self.unit.types.intern_arguments(&arguments)).filter(|_| !self.has_failed())
    }

    /// Whether a template parameter appears in `ty` outside every non-deduced context ([temp.deduct.type]/5).
    pub(super) fn is_deducible(&mut self, ty: TypeId) -> bool {
        let is_parameter = |sema: &Self, value: TypeExpr| sema.parameter_named_by(value.expr).is_some();
        self.is_dependent(ty)
            && match self.kind(ty) {
                TypeKind::Pointer(inner)
                | TypeKind::Array { element: inner, .. }
                | TypeKind::Reference { referee: inner, .. }
                | TypeKind::Dependent(Dependent::Expansion(inner)) => self.is_deducible(inner),
                TypeKind::MemberPointer { class, member } => {
                    self.is_deducible(class) || self.is_deducible(member)
                }
                TypeKind::Function(id) => {
                    let signature = self.unit.types.signature(id);
                    matches!(signature.form.exceptions, Exceptions::Dependent(condition) if is_parameter(self, condition))
                        || self
                            .parameter_types(signature)
                            .into_iter()
                            .chain([signature.result])
                            .any(|part| self.is_deducible(part))
                }
                TypeKind::Dependent(
                    Dependent::Array { element, length }
                    | Dependent::Vector { element, size: length, counts_lanes: true },
                ) => is_parameter(self, length) || self.is_deducible(element),
                TypeKind::Dependent(
                    Dependent::Parameter(_)
                    | Dependent::Specialization { template: TemplateName::Parameter(_), .. },
                ) => true,
                TypeKind::Dependent(Dependent::Specialization {
                    template: TemplateName::Template(_),
                    arguments,
                }) => match self.expanded_alias(ty) {
                    Some(expanded) => self.same_unqualified(expanded, ty) || self.is_deducible(expanded),
                    None => self.argument_list(arguments).into_iter().any(|argument| {
                        match self.expansion_pattern(argument).unwrap_or(argument) {
                            TemplateArgument::Type(ty) => with_stack(|| self.is_deducible(ty)),
                            TemplateArgument::Expr(value) => is_parameter(self, value),
                            argument => {
                                matches!(argument, TemplateArgument::Template(TemplateName::Parameter(_)))
                            }
                        }
                    }),
                },
                _ => false,
            }
    }
}
