//! Settles which of several initialisers for one subobject stands (C23 6.7.11p20).

use std::collections::BTreeMap;

use crate::prelude::*;

/// The parts of an aggregate in the order written, so that they may overlap.
#[derive(Clone)]
pub(super) struct Pending {
    pub ty: TypeId,
    base: Option<ExprId>,
    slots: Vec<Slot>,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub index: u64,
    pub count: u64,
    pub part: Part,
}

#[derive(Clone)]
pub(super) enum Part {
    /// Replaces all that came before it.
    Value(ExprId),
    /// Had no braces of its own, so it replaces only what it names.
    Open(Box<Pending>),
}

impl Pending {
    pub fn new(ty: TypeId) -> Self {
        Self { ty, base: None, slots: Vec::new() }
    }

    pub fn add(&mut self, slot: Slot) {
        self.slots.push(slot);
    }
}

impl Slot {
    fn end(&self) -> u64 {
        self.index + self.count
    }
}

impl Sema {
    pub(super) fn finish_pending(&mut self, pending: Pending, at: ExprId) -> ExprId {
        let Pending { mut ty, mut base, mut slots } = pending;
        if self.is_union(ty)
            && let Some(member) = slots.last().map(|slot| slot.index)
            && let Some(other) = slots.iter().rposition(|slot| slot.index != member)
        {
            slots.drain(..=other);
            base = None;
        }
        if !slots.windows(2).all(|pair| pair[0].end() <= pair[1].index) {
            slots = self.without_overlap(slots);
        }
        if let TypeKind::Array { element, length: ArrayLength::Unknown } = self.kind(ty) {
            let from_base = match base.map(|base| self.unit.kind_of(base)) {
                Some(TypeKind::Array { length: ArrayLength::Fixed(length), .. }) => length,
                _ => 0,
            };
            let length = ArrayLength::Fixed(slots.last().map_or(0, Slot::end).max(from_base));
            ty = self.array_type(element, length, self.unit[at].pos);
        }
        let elements: Vec<_> = slots
            .into_iter()
            .map(|Slot { index, count, part }| match part {
                Part::Value(value) => Element { index, count, value },
                Part::Open(inner) => {
                    Element { index, count, value: with_stack(|| self.finish_pending(*inner, at)) }
                }
            })
            .collect();
        let elements = self.unit.elements.add(elements);
        let aggregate = self.unit.aggregates.push(Aggregate { bases: List::EMPTY, base, elements });
        let ty = self.unit.types.unqualified(ty);
        self.implicit(ExprKind::Aggregate(aggregate), ty, at)
    }

    fn without_overlap(&mut self, slots: Vec<Slot>) -> Vec<Slot> {
        let mut settled = BTreeMap::new();
        for slot in slots {
            let (mut next, end) = (slot.index, slot.end());
            self.split_at(&mut settled, next);
            self.split_at(&mut settled, end);
            let covered: Vec<_> = settled.extract_if(next..end, |_, _| true).map(|(_, old)| old).collect();
            if let Part::Open(update) = &slot.part {
                let is_split = covered.iter().any(|old: &Slot| old.count != slot.count);
                if is_split {
                    self.mark_shared(&slot.part);
                }
                for old in covered {
                    if next < old.index {
                        settled.insert(
                            next,
                            Slot { index: next, count: old.index - next, part: slot.part.clone() },
                        );
                    }
                    next = old.end();
                    let mut merged = self.reopen(old.part, update.ty);
                    merged.slots.extend(update.slots.iter().cloned());
                    settled.insert(old.index, Slot { part: Part::Open(merged), ..old });
                }
            }
            if next < end {
                settled.insert(next, Slot { index: next, count: end - next, part: slot.part });
            }
        }
        settled.into_values().collect()
    }

    /// Cuts the range that runs across `index`, if there is one.
    fn split_at(&mut self, settled: &mut BTreeMap<u64, Slot>, index: u64) {
        if let Some((_, slot)) = settled.range_mut(..index).next_back()
            && slot.end() > index
        {
            let rest = Slot { index, count: slot.end() - index, part: slot.part.clone() };
            slot.count = index - slot.index;
            self.mark_shared(&rest.part);
            settled.insert(index, rest);
        }
    }

    fn mark_shared(&mut self, part: &Part) {
        with_stack(|| match part {
            Part::Value(value) => self.unit[*value].flags |= ExprFlags::SHARED,
            Part::Open(pending) => {
                if let Some(base) = pending.base {
                    self.unit[base].flags |= ExprFlags::SHARED;
                }
                pending.slots.iter().for_each(|slot| self.mark_shared(&slot.part));
            }
        });
    }

    fn reopen(&mut self, part: Part, ty: TypeId) -> Box<Pending> {
        let value = match part {
            Part::Open(pending) => return pending,
            Part::Value(value) => value,
        };
        let ExprKind::Aggregate(id) = self.unit[value].kind else {
            return Box::new(Pending { ty, base: Some(value), slots: Vec::new() });
        };
        let Aggregate { base, elements, .. } = self.unit[id];
        let slot = |&Element { index, count, value }| Slot { index, count, part: Part::Value(value) };
        let part =
            Part::Open(Box::new(Pending { ty, base, slots: self.unit[elements].iter().map(slot).collect() }));
        if self.unit[value].flags.contains(ExprFlags::SHARED) {
            self.mark_shared(&part);
        }
        self.reopen(part, ty)
    }
}
