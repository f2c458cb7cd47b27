//! Which of two conversion sequences is better ([over.ics.rank]). The better one is the lesser.

use std::cmp::Ordering;

use super::{Sequence, Standard, Steps};
use crate::cxx::prelude::*;

/// `Less` if only the first holds.
fn prefer(first: bool, second: bool) -> Ordering {
    second.cmp(&first)
}

impl Sema {
    pub(crate) fn compare_sequences(&mut self, a: &Sequence, b: &Sequence) -> Ordering {
        let class = |steps| match steps {
            Steps::Standard(_) | Steps::Any => 0,
            Steps::User(..) => 1,
            Steps::Ellipsis => 2,
        };
        match (a.steps, b.steps) {
            (Steps::Any, _) | (_, Steps::Any) => Ordering::Equal,
            (Steps::Ellipsis, _) | (_, Steps::Ellipsis) => class(a.steps).cmp(&class(b.steps)),
            _ if a.makes_initializer_list != b.makes_initializer_list => {
                prefer(a.makes_initializer_list, b.makes_initializer_list)
            }
            (Steps::Standard(x), Steps::Standard(y))
                if a.array_length.is_some()
                    && b.array_length.is_some()
                    && a.array_length != b.array_length
                    && self.same_unqualified(x.to, y.to) =>
            {
                a.array_length.cmp(&b.array_length)
            }
            (Steps::Standard(a), Steps::Standard(b)) => self.compare_standard(&a, &b),
            (Steps::User(f, a), Steps::User(g, b))
                if f == g && (f.is_some() || self.same_unqualified(a.to, b.to)) =>
            {
                self.compare_standard(&a, &b)
            }
            (a, b) => class(a).cmp(&class(b)),
        }
    }

    pub(super) fn compare_standard(&mut self, a: &Standard, b: &Standard) -> Ordering {
        let is_pointer_test =
            |step: &Standard| self.kind(step.to) == TypeKind::Bool && !self.kind(step.from).is_arithmetic();
        let to_underlying = |step: &Standard| matches!(self.kind(step.from), TypeKind::Enum(id) if self.unit[id].is_fixed && self.same_unqualified(self.unit[id].underlying, step.to));
        let plain = a
            .rank
            .cmp(&b.rank)
            .then(prefer(!is_pointer_test(a), !is_pointer_test(b)))
            .then(prefer(to_underlying(a), to_underlying(b)));
        plain.then_with(|| self.compare_derivations(a, b)).then_with(|| self.compare_bindings(a, b))
    }

    /// The nearer base is the better, and any is better than `void`.
    fn compare_derivations(&mut self, a: &Standard, b: &Standard) -> Ordering {
        if a.rank != super::Rank::Conversion {
            return Ordering::Equal;
        }
        let class = |ty| match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { class: inner, .. } => inner,
            _ => ty,
        };
        let [from_a, to_a, from_b, to_b] = [a.from, a.to, b.from, b.to].map(class);
        let order = if self.same_unqualified(from_a, from_b) {
            let is_void = |ty| self.kind(ty).is_void() && self.record(from_a).is_some();
            prefer(!is_void(to_a), !is_void(to_b))
                .then_with(|| prefer(self.derives_from(to_a, to_b), self.derives_from(to_b, to_a)))
        } else {
            prefer(self.derives_from(from_b, from_a), self.derives_from(from_a, from_b))
        };
        if matches!(self.kind(a.to), TypeKind::MemberPointer { .. }) { order.reverse() } else { order }
    }

    fn compare_bindings(&mut self, a: &Standard, b: &Standard) -> Ordering {
        if let (Some(x), Some(y)) = (a.binding, b.binding)
            && !x.is_plain_object
            && !y.is_plain_object
        {
            let order = if self.kind(a.to).is_function() {
                prefer(!x.is_rvalue_reference, !y.is_rvalue_reference)
            } else {
                prefer(x.is_rvalue_reference && x.binds_rvalue, y.is_rvalue_reference && y.binds_rvalue)
            };
            // A conversion that adds no qualifiers is a subsequence, which comes first.
            let is_identity = |step: &Standard| self.same_unqualified(step.from, step.to);
            if order.is_ne() && is_identity(a) == is_identity(b) {
                return order;
            }
        }
        if !self.same_unqualified(a.to, b.to) {
            let is_identity =
                prefer(self.same_unqualified(a.from, a.to), self.same_unqualified(b.from, b.to));
            let inner = self
                .similar_parts(a.to, b.to)
                .filter(|_| !self.kind(a.from).is_integer() && self.kind(a.from) != TypeKind::NullPtr);
            return is_identity.then_with(|| {
                inner.map_or(Ordering::Equal, |(x, y)| {
                    prefer(self.only_gains_qualifiers(x, y), self.only_gains_qualifiers(y, x))
                })
            });
        }
        let (x, y) = (a.to.written_qualifiers(), b.to.written_qualifiers());
        // The results of two conversion functions may reach one type, one of them unchanged ([over.ics.rank]/3.2.1).
        let adjusts = |step: &Standard| {
            step.rank == super::Rank::Exact
                && self.similar_parts(step.from, step.to).is_some()
                && !self.same_unqualified(step.from, step.to)
        };
        prefer(!adjusts(a), !adjusts(b)).then(if a.binding.is_some() && b.binding.is_some() {
            prefer(y.contains(x), x.contains(y))
        } else {
            Ordering::Equal
        })
    }
}
