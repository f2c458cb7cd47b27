//! Implicit conversion sequences: by user-defined conversion, to references, and from lists.

use super::{Best, Binding, Candidate, Choice, Rank, Request, Sequence, Source, Standard, Steps};
use crate::cxx::prelude::*;

/// What a conversion function has to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Value,
    /// An lvalue, or an rvalue, that a reference binds to directly ([over.match.ref]).
    Lvalue,
    Rvalue,
}

impl Sema {
    /// With `allows_user` false, only a standard conversion will do.
    pub(crate) fn implicit_sequence(
        &mut self,
        expr: ExprId,
        to: TypeId,
        allows_user: bool,
    ) -> Option<Sequence> {
        match self.braced_items(expr) {
            Some(items) => with_stack(|| self.list_sequence(expr, &items, to, allows_user)),
            None if self.cannot_convert(self.type_of(expr), to) => None,
            None => self.sequence_from(self.source(expr), to, allows_user),
        }
    }

    pub(crate) fn sequence_from(
        &mut self,
        source: Source,
        to: TypeId,
        allows_user: bool,
    ) -> Option<Sequence> {
        if let TypeKind::Reference { referee, is_rvalue } = self.kind(to) {
            return self.reference_sequence(source, referee, is_rvalue, allows_user);
        }
        if let Some(standard) = self.standard_conversion(source, to) {
            return Some(Steps::Standard(standard).into());
        }
        if !allows_user || self.record(source.ty).is_none() && self.record(to).is_none() {
            return None;
        }
        let best = self.best_conversion(source, to, Goal::Value, false);
        self.user_sequence(best, to)
    }

    fn identity(&self, ty: TypeId) -> Standard {
        Standard { rank: Rank::Exact, from: self.bare(ty), to: self.bare(ty), binding: None }
    }

    fn user_sequence(&self, best: Best, to: TypeId) -> Option<Sequence> {
        match best {
            Best::One(candidate) => {
                Some(Steps::User(candidate.function(), candidate.after.unwrap_or(self.identity(to))).into())
            }
            Best::Ambiguous(_) => Some(Steps::User(None, self.identity(to)).into()),
            Best::None => None,
        }
    }

    /// Whether `referee` is reference-related to `ty`, and whether it is also compatible ([dcl.init.ref]/4).
    pub(crate) fn reference_relation(&mut self, referee: TypeId, ty: TypeId) -> (bool, bool) {
        let is_related = self.is_same_or_less_noexcept(ty, referee)
            || self.only_loses_bound(ty, referee)
            || self.derives_from(ty, referee)
            || self.is_error_type(ty)
            || self.is_error_type(referee);
        (
            is_related,
            is_related && self.qualifiers(referee).contains(self.qualifiers(ty) - Qualifiers::RESTRICT),
        )
    }

    pub(crate) fn may_bind_rvalue(&self, referee: TypeId, is_rvalue: bool) -> bool {
        is_rvalue
            || self.qualifiers(referee) & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST
    }

    /// Binding directly to `source`, if that is possible.
    pub(crate) fn direct_binding(
        &mut self,
        source: Source,
        referee: TypeId,
        is_rvalue: bool,
    ) -> Option<Standard> {
        let binds_rvalue = source.category != Category::Lvalue;
        let fits = if binds_rvalue {
            self.may_bind_rvalue(referee, is_rvalue)
        } else {
            !is_rvalue || self.kind(referee).is_function()
        };
        if !fits || !self.reference_relation(referee, source.ty).1 {
            return None;
        }
        let rank = if self.record(referee).is_some() && !self.same_unqualified(referee, source.ty) {
            Rank::Conversion
        } else {
            Rank::Exact
        };
        let binding = Some(Binding { is_rvalue_reference: is_rvalue, binds_rvalue, is_plain_object: false });
        Some(Standard { rank, from: self.bare(source.ty), to: self.canonical(referee), binding })
    }

    /// The conversion function whose result a reference binds to directly.
    pub(crate) fn best_direct_conversion(
        &mut self,
        source: Source,
        referee: TypeId,
        is_rvalue: bool,
        allows_explicit: bool,
    ) -> Best {
        let reference = self.unit.types.intern(TypeKind::Reference { referee, is_rvalue });
        let best = if is_rvalue && !self.kind(referee).is_function() {
            Best::None
        } else {
            self.best_conversion(source, reference, Goal::Lvalue, allows_explicit)
        };
        match best {
            Best::None if self.may_bind_rvalue(referee, is_rvalue) => {
                self.best_conversion(source, reference, Goal::Rvalue, allows_explicit)
            }
            best => best,
        }
    }

    fn reference_sequence(
        &mut self,
        mut source: Source,
        referee: TypeId,
        is_rvalue: bool,
        allows_user: bool,
    ) -> Option<Sequence> {
        if source.ty == TypeId::OVERLOADS && self.kind(referee).is_function() {
            source = Source {
                ty: self.address_for(source.expr?, referee)?.1,
                category: Category::Lvalue,
                expr: None,
            };
        }
        if let Some(standard) = self.direct_binding(source, referee, is_rvalue) {
            return Some(Steps::Standard(standard).into());
        }
        if self.reference_relation(referee, source.ty).0 {
            return None;
        }
        if allows_user && self.record(source.ty).is_some() {
            let best = self.best_direct_conversion(source, referee, is_rvalue, false);
            if let Some(sequence) = self.user_sequence(best, referee) {
                return Some(sequence);
            }
        }
        if !self.may_bind_rvalue(referee, is_rvalue) {
            return None;
        }
        let sequence = self.sequence_from(source, self.bare(referee), allows_user)?;
        if let Steps::User(Some(function), _) = sequence.steps
            && is_rvalue
            && let result = self.result_source(self.signature(function).result)
            && result.category == Category::Lvalue
            && self.reference_relation(referee, result.ty).0
        {
            return None;
        }
        Some(self.bound_to_temporary(sequence, referee, is_rvalue))
    }

    fn bound_to_temporary(&self, mut sequence: Sequence, referee: TypeId, is_rvalue: bool) -> Sequence {
        if let Steps::Standard(last) | Steps::User(_, last) = &mut sequence.steps {
            last.binding =
                Some(Binding { is_rvalue_reference: is_rvalue, binds_rvalue: true, is_plain_object: false });
            last.to = last.to.with(self.qualifiers(referee));
        }
        sequence
    }

    /// [over.ics.list].
    fn list_sequence(
        &mut self,
        list: ExprId,
        items: &[ExprId],
        to: TypeId,
        allows_user: bool,
    ) -> Option<Sequence> {
        let only = if let [only] = *items {
            Some(only).filter(|&only| self.list_items(only).is_none())
        } else {
            None
        };
        if let TypeKind::Reference { referee, is_rvalue } = self.kind(to) {
            if let Some(only) = only
                && self.reference_relation(referee, self.type_of(only)).0
            {
                return self.implicit_sequence(only, to, allows_user);
            }
            let sequence = self
                .list_sequence(list, items, self.bare(referee), allows_user)
                .filter(|_| self.may_bind_rvalue(referee, is_rvalue))?;
            return Some(self.bound_to_temporary(sequence, referee, is_rvalue));
        }
        if let Some(element) = self.initializer_list_element(to) {
            return Some(Sequence { makes_initializer_list: true, ..self.worst_sequence(items, element)? });
        }
        match self.kind(to) {
            TypeKind::Array { .. } if only.is_some_and(|only| self.is_string_for(to, only)) => {
                Some(Steps::Standard(self.identity(to)).into())
            }
            TypeKind::Array { element, length: ArrayLength::Fixed(length) }
                if items.len() as u64 <= length =>
            {
                Some(Sequence { array_length: Some((length, false)), ..self.worst_sequence(items, element)? })
            }
            TypeKind::Array { element, length: ArrayLength::Unknown }
                if self.has(Feature::Cxx20) && !items.is_empty() =>
            {
                Some(Sequence {
                    array_length: Some((items.len() as u64, true)),
                    ..self.worst_sequence(items, element)?
                })
            }
            TypeKind::Array { .. } => None,
            TypeKind::Record(class) => {
                if !self.try_complete(to, self.pos_of(list)) {
                    return None;
                }
                if self.class(class).facts.contains(ClassFacts::AGGREGATE) {
                    if let Some(only) = only
                        && self.reference_relation(to, self.type_of(only)).0
                    {
                        return self.implicit_sequence(only, to, allows_user);
                    }
                    let fits = allows_user
                        && self
                            .attempt(|sema| {
                                sema.without_evaluation(|sema| {
                                    Some(sema.initialize_aggregate_list(to, list, false))
                                        .filter(|&value| !sema.is_error(value))
                                })
                            })
                            .is_some();
                    return fits.then(|| Steps::User(None, self.identity(to)).into());
                }
                let best =
                    if allows_user { self.best_list_constructor(class, list, items).0 } else { Best::None };
                if let (Best::One(candidate), Some(only)) = (&best, only)
                    && candidate
                        .function()
                        .is_some_and(|function| !self.takes_initializer_list(Entity::Function(function)))
                    && let Some(standard) = self.standard_conversion(self.source(only), to)
                {
                    return Some(Steps::Standard(standard).into());
                }
                self.user_sequence(best, to)
            }
            _ if items.is_empty() => Some(Steps::Standard(self.identity(to)).into()),
            _ => self.implicit_sequence(only?, to, allows_user),
        }
    }

    fn worst_sequence(&mut self, items: &[ExprId], element: TypeId) -> Option<Sequence> {
        if items.iter().any(|&item| self.designation(item).is_some()) {
            return None;
        }
        let mut worst: Sequence = Steps::Standard(self.identity(element)).into();
        for &item in items {
            let sequence = Sequence::from(self.implicit_sequence(item, element, true)?.steps);
            if self.compare_sequences(&sequence, &worst).is_gt() {
                worst = sequence;
            }
        }
        Some(worst)
    }

    /// The conversion functions of a class and its bases, but for those that are hidden.
    pub(crate) fn conversion_functions(&mut self, ty: TypeId) -> Found {
        let mut found = Found::new();
        let mut pending: SmallVec<[RecordId; 4]> = self.record(ty).into_iter().collect();
        self.try_complete(ty, Pos::NONE);
        let result = |sema: &Self, entity| {
            sema.function_of(entity).map(|function| sema.canonical(sema.signature(function).result))
        };
        let mut index = 0;
        while let Some(&class) = pending.get(index) {
            let is_hidden = |entity: &Entity| {
                found.iter().any(|&other| {
                    other == *entity
                        || result(self, other) == result(self, *entity)
                            && self
                                .unit
                                .owner_of(other)
                                .is_some_and(|owner| owner != class && self.is_base_of(class, owner))
                })
            };
            let own: Found = self
                .declared_in(self.class(class).scope, self.cxx.known.conversion)
                .into_iter()
                .filter(|entity| !is_hidden(entity))
                .collect();
            found.extend(own);
            pending.extend(self.direct_bases(class));
            index += 1;
        }
        // A virtual base may have been reached before a class that hides its functions.
        let hides = |other: Entity, entity: Entity| {
            other != entity
                && result(self, other) == result(self, entity)
                && self
                    .unit
                    .owner_of(entity)
                    .zip(self.unit.owner_of(other))
                    .is_some_and(|(base, derived)| self.class(derived).virtual_bases.contains(&base))
        };
        found.iter().copied().filter(|&entity| !found.iter().any(|&other| hides(other, entity))).collect()
    }

    /// The constructor or conversion function that takes `source` to `to` ([over.match.copy], [over.match.conv]).
    pub(crate) fn best_conversion(
        &mut self,
        source: Source,
        to: TypeId,
        goal: Goal,
        allows_explicit: bool,
    ) -> Best {
        let pos = source.expr.map_or(Pos::NONE, |expr| self.pos_of(expr));
        let mut candidates = Vec::new();
        if let (Some(class), Some(expr)) = (self.record(to), source.expr)
            && self.try_complete(to, pos)
        {
            let request = Request {
                arguments: &[expr],
                allows_explicit: false,
                allows_user: false,
                ..Request::at(pos)
            };
            self.add_constructors(class, &request, |_, _| true, &mut candidates);
        }
        let generic = self.generic_lambda_conversion(source.ty, to, pos);
        for entity in self.conversion_functions(source.ty).into_iter().chain(generic) {
            let is_explicit = self.is_marked(self.pattern_of(entity), Marks::EXPLICIT);
            let function = match entity {
                _ if is_explicit && !allows_explicit => None,
                Entity::Function(id) => Some(id),
                Entity::Template(id) => self.deduce_conversion(id, to, pos),
                _ => None,
            };
            let Some((function, object)) =
                function.and_then(|function| Some((function, self.object_sequence(source, function)?)))
            else {
                continue;
            };
            // A result that cannot convert rules the function out before its constraints are asked.
            let result = self.result_source(self.signature(function).result);
            let is_useless = self.is_constrained(Entity::Function(function))
                && !self.has_placeholder(result.ty)
                && match goal {
                    Goal::Value => self.standard_conversion(result, to).is_none(),
                    _ => !self.reference_relation(self.unit.types.referee(to), result.ty).0,
                };
            if is_useless || !self.is_satisfied(function, pos) {
                continue;
            }
            let is_explicit = self.is_explicit(function);
            if is_explicit && !allows_explicit {
                continue;
            }
            self.deduce_result(function, pos);
            let result = self.result_source(self.signature(function).result);
            let after = match (goal, self.kind(to)) {
                (Goal::Value, _) => self.standard_conversion(result, to).filter(|after| {
                    after.rank == Rank::Exact || !is_explicit && matches!(entity, Entity::Function(_))
                }),
                (_, TypeKind::Reference { referee, is_rvalue })
                    if (result.category == Category::Lvalue) == (goal == Goal::Lvalue)
                        && !(is_explicit
                            && result.category == Category::Rvalue
                            && self.record(referee).is_none()) =>
                {
                    self.direct_binding(result, referee, is_rvalue)
                }
                _ => None,
            };
            candidates.extend(after.map(|after| Candidate {
                after: Some(after),
                ..Candidate::new(Choice::Function(function), smallvec![object])
            }));
        }
        self.best_candidate(candidates, Some(1))
    }

    /// How `source` becomes the object of a member function ([over.match.funcs]/4).
    pub(crate) fn object_sequence(&mut self, source: Source, function: FunctionId) -> Option<Sequence> {
        if !self.unit[function].properties.is(Marks::HAS_THIS) {
            return Some(Steps::Any.into());
        }
        let SignatureForm { qualifiers, ref_qualifier, .. } = self.signature(function).form;
        let (from, binds_rvalue) = (self.bare(source.ty), source.category != Category::Lvalue);
        // Only an operator competes with functions that are no members, so only there does the base count.
        let base = self
            .record(from)
            .filter(|_| matches!(self.unit.function_kind(function), FunctionKind::Operator(_)))
            .and_then(|class| {
                self.declaring_class(class, self.unit[function].name).filter(|&found| found != class)
            });
        let rank = if base.is_some() { Rank::Conversion } else { Rank::Exact };
        let to = base.map_or(from, |base| self.unit[base].ty).with(qualifiers);
        let fits = match ref_qualifier {
            RefQualifier::None => true,
            RefQualifier::Lvalue => !binds_rvalue || self.may_bind_rvalue(to, false),
            RefQualifier::Rvalue => binds_rvalue,
        };
        let is_destructor = self.unit.function_kind(function) == FunctionKind::Destructor;
        let binding = Binding {
            is_rvalue_reference: ref_qualifier == RefQualifier::Rvalue,
            binds_rvalue,
            is_plain_object: ref_qualifier == RefQualifier::None,
        };
        (fits && (is_destructor || qualifiers.contains(self.qualifiers(source.ty))))
            .then(|| Steps::Standard(Standard { rank, from, to, binding: Some(binding) }).into())
    }
}
