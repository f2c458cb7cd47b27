//! Candidates, and the choice among them ([over.match.viable], [over.match.best]).

use super::{Rank, Sequence, Source, Standard, Steps};
use crate::cxx::prelude::*;

/// The most candidates that a failed call lists.
const MOST_NOTES: usize = 8;
const UNSATISFIED: &str = ": its constraints are not satisfied";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Choice {
    Function(FunctionId),
    /// A built-in operator, by its operands' types.
    Builtin([TypeId; 2]),
    /// A conversion to a pointer to a function, which is then called.
    Surrogate(FunctionId),
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub choice: Choice,
    pub sequences: SmallVec<[Sequence; 3]>,
    /// What a conversion function's result still goes through.
    pub after: Option<Standard>,
    pub rewriting: Rewriting,
}

/// How `==` or `<=>` stands for another comparison, from the best way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rewriting {
    None,
    InOrder,
    Reversed,
}

impl Candidate {
    pub fn new(choice: Choice, sequences: SmallVec<[Sequence; 3]>) -> Self {
        Self { choice, sequences, after: None, rewriting: Rewriting::None }
    }

    pub fn function(&self) -> Option<FunctionId> {
        if let Choice::Function(id) = self.choice { Some(id) } else { None }
    }
}

pub(crate) enum Best {
    One(Candidate),
    None,
    Ambiguous(SmallVec<[FunctionId; 2]>),
}

/// A call to find a function for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub object: Option<Source>,
    pub arguments: &'a [ExprId],
    pub explicit: Option<ArgumentsId>,
    pub allows_explicit: bool,
    /// Whether the first argument may take a user-defined conversion ([over.best.ics]/4).
    pub allows_user: bool,
    pub pos: Pos,
}

impl Request<'_> {
    pub fn at(pos: Pos) -> Self {
        Self { object: None, arguments: &[], explicit: None, allows_explicit: true, allows_user: true, pos }
    }
}

/// Why a function is not viable.
enum Rejection {
    NoFunction,
    Explicit,
    Deduction,
    Constraints,
    Count,
    Object,
    Argument(usize, TypeId),
}

impl Sema {
    /// How many arguments a call must give.
    pub(crate) fn required_arguments(&self, id: FunctionId) -> usize {
        let Some(method) = &self.unit[id].method else { return self.signature(id).parameters.len() };
        self.unit[method.parameters]
            .iter()
            .filter(|&&parameter| !self.unit[parameter].properties.is(Marks::DEFINED | Marks::PACK))
            .count()
    }

    fn viable(&mut self, entity: Entity, request: &Request) -> Result<Candidate, Rejection> {
        let pattern = self.function_of(entity).ok_or(Rejection::NoFunction)?;
        if !request.allows_explicit && self.unit[pattern].properties.is(Marks::EXPLICIT) {
            return Err(Rejection::Explicit);
        }
        let mut sequences = SmallVec::new();
        if let Some(object) = request.object {
            sequences.push(self.object_sequence(object, pattern).ok_or(Rejection::Object)?);
        }
        let function = match entity {
            Entity::Template(template) => self
                .deduce_call(template, request.explicit, request.arguments, request.pos)
                .ok_or(Rejection::Deduction)?,
            _ if request.explicit.is_some() => return Err(Rejection::NoFunction),
            _ => pattern,
        };
        let signature = self.signature(function);
        let count = request.arguments.len();
        if count > signature.parameters.len() && !signature.form.is_variadic
            || count < signature.parameters.len() && count < self.required_arguments(function)
        {
            return Err(Rejection::Count);
        }
        if !self.is_satisfied(function, request.pos) {
            return Err(Rejection::Constraints);
        }
        // As in GCC, what is explicit is dropped before its parameters could lead back to this same conversion.
        if !request.allows_explicit && self.is_explicit(function) {
            return Err(Rejection::Explicit);
        }
        self.add_sequences(signature, request, &mut sequences)?;
        if self.unit[function].properties.is(Marks::DEFAULTED)
            && self.special_kind(function).is_some_and(|special| special.is_move())
        {
            // A defaulted move that cannot be done gives way to copying ([class.copy.ctor]/10).
            self.check_defaulted(function);
            if self.unit[function].properties.is(Marks::DELETED) {
                return Err(Rejection::NoFunction);
            }
        }
        Ok(Candidate::new(Choice::Function(function), sequences))
    }

    fn add_sequences(
        &mut self,
        signature: Signature,
        request: &Request,
        sequences: &mut SmallVec<[Sequence; 3]>,
    ) -> Result<(), Rejection> {
        for (index, &argument) in request.arguments.iter().enumerate() {
            sequences.push(match self.unit.types.parameters(signature).get(index).copied() {
                Some(ty) => self
                    .implicit_sequence(argument, ty, request.allows_user || index > 0)
                    .ok_or(Rejection::Argument(index, ty))?,
                None if self.list_items(argument).is_some() => return Err(Rejection::Count),
                None => Steps::Ellipsis.into(),
            });
        }
        Ok(())
    }

    pub(crate) fn add_candidates(
        &mut self,
        found: &[Entity],
        request: &Request,
        candidates: &mut Vec<Candidate>,
    ) {
        self.gather(found, request, candidates, |sema, entity| sema.viable(entity, request).ok());
    }

    /// No template can beat a function that matches perfectly, so, as in GCC and Clang, none is then tried. Libraries rely
    /// on that to keep a constraint from asking about itself.
    fn gather(
        &mut self,
        found: &[Entity],
        request: &Request,
        candidates: &mut Vec<Candidate>,
        mut make: impl FnMut(&mut Self, Entity) -> Option<Candidate>,
    ) {
        let (is_template, start) =
            (|entity: &&Entity| matches!(entity, Entity::Template(_)), candidates.len());
        candidates.extend(
            found.iter().filter(|entity| !is_template(entity)).filter_map(|&entity| make(self, entity)),
        );
        let mut templates = found.iter().filter(is_template).peekable();
        if templates.peek().is_some()
            && !candidates[start..].iter().any(|candidate| self.is_perfect(candidate, request))
        {
            candidates.extend(templates.filter_map(|&entity| make(self, entity)));
        }
    }

    fn is_perfect(&self, candidate: &Candidate, request: &Request) -> bool {
        let arguments = request
            .arguments
            .iter()
            .map(|&argument| self.list_items(argument).is_none().then(|| self.type_of(argument)));
        let types = request.object.map(|object| Some(object.ty)).into_iter().chain(arguments);
        candidate.sequences.iter().zip(types).all(|(sequence, ty)| match (sequence.steps, ty) {
            (Steps::Any, _) => true,
            (Steps::Standard(Standard { rank: Rank::Exact, from, to, binding }), Some(ty)) => {
                self.same_unqualified(from, to)
                    && binding.is_none_or(|binding| {
                        self.qualifiers(to) == self.qualifiers(ty)
                            && (binding.is_plain_object
                                || binding.is_rvalue_reference == binding.binds_rvalue)
                    })
            }
            _ => false,
        })
    }

    /// [over.call.object]/2.
    pub(crate) fn add_surrogates(
        &mut self,
        object: Source,
        request: &Request,
        candidates: &mut Vec<Candidate>,
    ) {
        for entity in self.conversion_functions(object.ty) {
            let Entity::Function(conversion) = entity else { continue };
            let result = self.unit.types.referee(self.signature(conversion).result);
            let Some(signature) =
                self.unit.types.function_signature(self.unit.types.pointee(result).unwrap_or(result))
            else {
                continue;
            };
            let Some(Sequence { steps: Steps::Standard(step), .. }) =
                self.object_sequence(object, conversion)
            else {
                continue;
            };
            let mut sequences = smallvec![Steps::User(Some(conversion), step).into()];
            let count = request.arguments.len();
            let fits = count == signature.parameters.len()
                || signature.form.is_variadic && count > signature.parameters.len();
            if fits
                && self.is_satisfied(conversion, request.pos)
                && !self.is_explicit(conversion)
                && self.add_sequences(signature, request, &mut sequences).is_ok()
            {
                candidates.push(Candidate::new(Choice::Surrogate(conversion), sequences));
            }
        }
    }

    /// Its own constructors, and those that it inherits.
    pub(crate) fn constructors(&mut self, class: RecordId) -> Found {
        let mut found = self.lookup_member(class, self.cxx.known.constructor, Want::Any, Pos::NONE);
        for base in self.notes(class).inherited.clone() {
            found.extend(with_stack(|| self.constructors(base)));
        }
        found
    }

    pub(crate) fn add_constructors(
        &mut self,
        class: RecordId,
        request: &Request,
        admits: impl Fn(&mut Self, Entity) -> bool,
        candidates: &mut Vec<Candidate>,
    ) {
        let ty = self.unit[class].ty;
        let constructors = self.constructors(class);
        self.gather(&constructors, request, candidates, |sema, entity| {
            let candidate = admits(sema, entity).then(|| sema.viable(entity, request).ok())??;
            let function = candidate.function()?;
            let owner =
                sema.unit.owner_of(Entity::Function(function)).map_or(ty, |owner| sema.unit[owner].ty);
            let first = sema
                .unit
                .types
                .parameters(sema.signature(function))
                .first()
                .copied()
                .filter(|_| request.arguments.len() == 1);
            // No template takes its own class by value, and a base's copy constructor is not inherited.
            let is_excluded = first.is_some_and(|first| {
                let referee = sema.unit.types.referee(first);
                sema.same_unqualified(first, owner)
                    || owner != ty
                        && sema.reference_relation(owner, referee).0
                        && sema.reference_relation(referee, ty).0
            });
            (!is_excluded).then_some(candidate)
        });
    }

    pub(crate) fn takes_initializer_list(&mut self, entity: Entity) -> bool {
        let Some(function) =
            self.function_of(entity).filter(|&function| self.required_arguments(function) <= 1)
        else {
            return false;
        };
        let first = self.unit.types.parameters(self.signature(function)).first().copied();
        first.is_some_and(|first| self.initializer_list_element(self.unit.types.referee(first)).is_some())
    }

    /// The constructor for a list, and whether it takes the list whole ([over.match.list]).
    pub(crate) fn best_list_constructor(
        &mut self,
        class: RecordId,
        list: ExprId,
        items: &[ExprId],
    ) -> (Best, bool) {
        let mut candidates = Vec::new();
        let pos = self.pos_of(list);
        let has_default = items.is_empty()
            && self
                .constructors(class)
                .into_iter()
                .any(|entity| self.function_of(entity).is_some_and(|id| self.required_arguments(id) == 0));
        if !has_default {
            self.add_constructors(
                class,
                &Request { arguments: &[list], ..Request::at(pos) },
                Self::takes_initializer_list,
                &mut candidates,
            );
        }
        let takes_whole = !candidates.is_empty();
        if !takes_whole {
            let is_nested = matches!(*items, [only] if self.braced_items(only).is_some());
            let is_copy = |sema: &mut Self, entity| {
                sema.function_of(entity).and_then(|id| sema.special_kind(id)).is_some()
            };
            let admits = |sema: &mut Self, entity| !(is_nested && is_copy(sema, entity));
            self.add_constructors(
                class,
                &Request { arguments: items, ..Request::at(pos) },
                admits,
                &mut candidates,
            );
        }
        (self.best_candidate(candidates, Some(if takes_whole { 1 } else { items.len() })), takes_whole)
    }

    pub(crate) fn best_guide(
        &mut self,
        guides: &[Entity],
        arguments: &[ExprId],
        allows_explicit: bool,
        pos: Pos,
    ) -> Option<FunctionId> {
        let mut candidates = Vec::new();
        self.add_candidates(
            guides,
            &Request { arguments, allows_explicit, ..Request::at(pos) },
            &mut candidates,
        );
        if let Best::One(best) = self.best_candidate(candidates, Some(arguments.len())) {
            best.function()
        } else {
            None
        }
    }

    /// `count` is the number of arguments, by which templates are ordered.
    pub(crate) fn best_candidate(&mut self, mut candidates: Vec<Candidate>, count: Option<usize>) -> Best {
        let Some(best) = (0..candidates.len()).reduce(|best, other| {
            if self.is_better(&candidates[other], &candidates[best], count) { other } else { best }
        }) else {
            return Best::None;
        };
        let is_same =
            |other: &Candidate| other.function().is_some() && other.function() == candidates[best].function();
        let rivals: SmallVec<[usize; 2]> = (0..candidates.len())
            .filter(|&other| {
                other != best
                    && !is_same(&candidates[other])
                    && !self.is_better(&candidates[best], &candidates[other], count)
            })
            .collect();
        if rivals.is_empty() {
            return Best::One(candidates.swap_remove(best));
        }
        Best::Ambiguous(
            [best].into_iter().chain(rivals).filter_map(|index| candidates[index].function()).collect(),
        )
    }

    fn is_better(&mut self, a: &Candidate, b: &Candidate, count: Option<usize>) -> bool {
        let mut wins = false;
        for (x, y) in a.sequences.iter().zip(&b.sequences) {
            let order = self.compare_sequences(x, y);
            if order.is_gt() {
                return false;
            }
            wins |= order.is_lt();
        }
        if wins {
            return true;
        }
        if let (Some(x), Some(y)) = (a.after, b.after)
            && let order = self.compare_standard(&x, &y)
            && order.is_ne()
        {
            return order.is_lt();
        }
        let template = |candidate: &Candidate| {
            candidate
                .function()
                .and_then(|id| self.unit[id].properties.specialization)
                .map(|specialization| specialization.template)
        };
        let reversed = [a, b].map(|candidate| candidate.rewriting == Rewriting::Reversed);
        match (template(a), template(b)) {
            (None, Some(_)) => return true,
            (Some(_), None) => return false,
            (Some(x), Some(y)) if self.orders_first(x, y, count, reversed) => return true,
            (Some(x), Some(y)) if self.orders_first(y, x, count, [reversed[1], reversed[0]]) => return false,
            (None, None)
                if let Some(is_better) =
                    a.function().zip(b.function()).and_then(|(f, g)| self.order_by_constraints(f, g)) =>
            {
                return is_better;
            }
            _ => {}
        }
        if a.rewriting != b.rewriting {
            return a.rewriting < b.rewriting;
        }
        let (Some(f), Some(g)) = (a.function(), b.function()) else { return false };
        match (
            self.unit.function_kind(f),
            self.unit.owner_of(Entity::Function(f)),
            self.unit.owner_of(Entity::Function(g)),
        ) {
            (FunctionKind::Constructor, Some(derived), Some(base)) => {
                derived != base
                    && self.unit.function_kind(g) == FunctionKind::Constructor
                    && self.is_base_of(base, derived)
            }
            (FunctionKind::Guide, ..) => {
                // Written guides, then the copy guide, then those of constructors that are no templates.
                let standing = |id: FunctionId| {
                    Some(self.unit[id].properties.marks).map(|marks| {
                        (
                            !marks.contains(Marks::IMPLICIT),
                            marks.contains(Marks::TRIVIAL),
                            marks.contains(Marks::USER_PROVIDED),
                        )
                    })
                };
                standing(f) > standing(g)
            }
            _ => false,
        }
    }

    /// Whether the first of two functions that are no templates is the better, if constraints tell.
    fn order_by_constraints(&mut self, f: FunctionId, g: FunctionId) -> Option<bool> {
        let (a, b) = (Entity::Function(f), Entity::Function(g));
        let types = |id| self.unit.types.parameters(self.signature(id)).iter().map(|&ty| self.bare(ty));
        ((self.is_constrained(a) || self.is_constrained(b)) && types(f).eq(types(g))).then_some(())?;
        if self.is_more_constrained(a, b) {
            Some(true)
        } else {
            self.is_more_constrained(b, a).then_some(false)
        }
    }

    pub(crate) fn is_refused_for_argument(&mut self, entity: Entity, request: &Request) -> bool {
        matches!(self.viable(entity, request), Err(Rejection::Argument(..)))
    }

    /// Reports why no one of `found` could be called as `what`, and gives the faulty expression.
    pub(crate) fn report_no_match(
        &mut self,
        best: Best,
        what: &dyn crate::Argument,
        found: &[Entity],
        request: &Request,
    ) -> ExprId {
        if self.cxx.place.trap.is_some() {
            return self.fail(d::NO_MATCHING_FUNCTION, request.pos, &[what, &""]);
        }
        let describe = |&argument: &ExprId| {
            if self.list_items(argument).is_some() {
                "{...}".into()
            } else {
                self.unit.type_text(self.type_of(argument))
            }
        };
        let types = request.arguments.iter().map(describe).collect::<Vec<_>>().join(", ");
        if let Best::Ambiguous(functions) = best {
            self.report(d::AMBIGUOUS_CALL, request.pos, &[what, &types]);
            for function in functions.into_iter().take(MOST_NOTES) {
                self.report(d::CANDIDATE, self.unit[function].pos, &[&Entity::Function(function), &""]);
            }
            return self.error_expr(request.pos);
        }
        let mut reasons = Vec::new();
        for &entity in found.iter().take(MOST_NOTES) {
            self.cxx.failure = None;
            let reason: String = match self.viable(entity, request) {
                Ok(_) | Err(Rejection::NoFunction) => continue,
                Err(Rejection::Explicit) => ": it is explicit".into(),
                Err(Rejection::Count) => ": it takes another number of arguments".into(),
                Err(Rejection::Object) => ": the object's qualifiers or category do not fit".into(),
                Err(Rejection::Argument(index, ty)) => {
                    format!(": argument {} does not convert to '{}'", index + 1, self.unit.type_text(ty))
                }
                Err(Rejection::Constraints) => UNSATISFIED.into(),
                Err(Rejection::Deduction)
                    if self.cxx.failure.is_some_and(|kind| kind.code == d::UNSATISFIED_CONSTRAINTS.code) =>
                {
                    UNSATISFIED.into()
                }
                Err(Rejection::Deduction) => {
                    self.cxx.failure.map_or(": its template arguments cannot be deduced".into(), |kind| {
                        format!(": substitution failed [{}]", kind.tag)
                    })
                }
            };
            let unmet = self.cxx.constraints.unmet.filter(|_| reason == UNSATISFIED);
            reasons.push((entity, reason, unmet));
        }
        self.report(d::NO_MATCHING_FUNCTION, request.pos, &[what, &types]);
        for (entity, reason, unmet) in reasons {
            self.report(d::CANDIDATE, self.unit.name_and_pos(entity).1, &[&entity, &reason]);
            self.cxx.constraints.unmet = unmet;
            self.note_unmet();
        }
        self.error_expr(request.pos)
    }
}
