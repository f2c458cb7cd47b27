//! Compatible and composite types (C23 6.2.7).

use crate::prelude::*;

/// One comparison. Pairs are assumed compatible once met, which ends cycles and avoids repeats.
struct Comparison<'a> {
    sema: &'a Sema,
    assumed: IdSet<(TypeId, TypeId)>,
}

impl Comparison<'_> {
    fn types(&mut self, a: TypeId, b: TypeId) -> bool {
        let unit = &self.sema.unit;
        let (a, b) = (unit.types.canonical(a), unit.types.canonical(b));
        let kinds = (unit.types.kind(a), unit.types.kind(b));
        if a == b || kinds.0.is_error() || kinds.1.is_error() {
            return true;
        }
        if a.written_qualifiers() != b.written_qualifiers() {
            return false;
        }
        with_stack(|| match kinds {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => self.types(a, b),
            (TypeKind::Array { element: a, length: m }, TypeKind::Array { element: b, length: n }) => {
                !matches!((m, n), (ArrayLength::Fixed(m), ArrayLength::Fixed(n)) if m != n)
                    && self.types(a, b)
            }
            (TypeKind::Vector { element: a, lanes: m }, TypeKind::Vector { element: b, lanes: n }) => {
                m == n && self.types(a, b)
            }
            (TypeKind::Function(f), TypeKind::Function(g)) => {
                !self.assumed.insert((a, b))
                    || self.signatures(unit.types.signature(f), unit.types.signature(g))
            }
            (TypeKind::Record(r), TypeKind::Record(s)) if self.sema.has(Feature::C23) => {
                unit[r].name.is_some() && (!self.assumed.insert((a, b)) || self.records(r, s))
            }
            (TypeKind::Enum(e), TypeKind::Enum(f)) => {
                self.sema.has(Feature::C23) && self.sema.enums_agree(e, f)
            }
            (TypeKind::Enum(id), other) | (other, TypeKind::Enum(id)) => {
                unit.is_complete(unit[id].ty) && unit.types.kind(unit[id].underlying) == other
            }
            _ => false,
        })
    }

    fn signatures(&mut self, f: Signature, g: Signature) -> bool {
        let types = &self.sema.unit.types;
        if f.form.convention != g.form.convention || !self.types(f.result, g.result) {
            return false;
        }
        if f.form.has_prototype && g.form.has_prototype {
            let (ours, theirs) = (types.parameters(f), types.parameters(g));
            return f.form.is_variadic == g.form.is_variadic
                && ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(&a, &b)| self.parameters(a, b));
        }
        let prototype = if f.form.has_prototype { f } else { g };
        !prototype.form.is_variadic
            && types.parameters(prototype).iter().all(|&ty| self.types(ty, self.sema.argument_promotion(ty)))
    }

    /// In GNU C a transparent union parameter also matches the type of any of its members.
    fn parameters(&mut self, a: TypeId, b: TypeId) -> bool {
        let unit = &self.sema.unit;
        let mut is_member = |union, ty| {
            self.sema.transparent_union(union).is_some_and(|record| {
                let members = unit[unit[record].fields].iter();
                members
                    .map(|&field| unit.types.canonical_unqualified(unit[field].ty))
                    .any(|member| self.types(member, ty))
            })
        };
        is_member(a, b) || is_member(b, a) || self.types(a, b)
    }

    fn records(&mut self, r: RecordId, s: RecordId) -> bool {
        let unit = &self.sema.unit;
        let (r, s) = (&unit[r], &unit[s]);
        let shape =
            |record: &Record| (record.name, record.kind, record.fields.len(), record.size, record.align);
        if shape(r) != shape(s)
            || r.completion != Completion::Complete
            || s.completion != Completion::Complete
        {
            return false;
        }
        unit[r.fields].iter().zip(&unit[s.fields]).all(|(&ours, &theirs)| {
            let ours = &unit[ours];
            // The members of a union may come in any order.
            let by_name = ours.name.and_then(|name| self.sema.members.get(&(unit[theirs].record, name)));
            let theirs = &unit[by_name.copied().filter(|_| r.kind == TagKind::Union).unwrap_or(theirs)];
            let shape = |field: &Field| (field.name, field.bit_width, field.offset, field.properties.align);
            shape(ours) == shape(theirs)
                && match (unit.types.kind(ours.ty), unit.types.kind(theirs.ty)) {
                    (TypeKind::Record(r), TypeKind::Record(s)) if unit[r].name.is_none() && r != s => {
                        with_stack(|| self.records(r, s))
                    }
                    _ => self.types(ours.ty, theirs.ty),
                }
        })
    }
}

impl Sema {
    #[inline]
    pub(crate) fn compatible(&self, a: TypeId, b: TypeId) -> bool {
        self.unit.types.canonical(a) == self.unit.types.canonical(b)
            || Comparison { sema: self, assumed: IdSet::default() }.types(a, b)
    }

    #[inline]
    pub(crate) fn compatible_unqualified(&self, a: TypeId, b: TypeId) -> bool {
        self.compatible(self.unit.types.canonical_unqualified(a), self.unit.types.canonical_unqualified(b))
    }

    #[inline]
    pub(crate) fn same_unqualified(&self, a: TypeId, b: TypeId) -> bool {
        self.unit.types.canonical_unqualified(a) == self.unit.types.canonical_unqualified(b)
    }

    /// Whether pointers to these types mix without a cast, `const`, `volatile` and `restrict` aside.
    pub(crate) fn compatible_pointees(&self, a: TypeId, b: TypeId) -> bool {
        !(self.qualifiers(a) ^ self.qualifiers(b)).contains(Qualifiers::ATOMIC)
            && self.compatible_unqualified(a, b)
    }

    pub(crate) fn enums_agree(&self, e: EnumId, f: EnumId) -> bool {
        let unit = &self.unit;
        let constants = |id: EnumId| -> IdSet<_> {
            unit[unit[id].enumerators]
                .iter()
                .map(|&constant| (unit[constant].name, unit[constant].value))
                .collect()
        };
        unit[e].name.is_some()
            && (unit[e].name, unit[e].is_fixed) == (unit[f].name, unit[f].is_fixed)
            && self.same_unqualified(unit[e].underlying, unit[f].underlying)
            && constants(e) == constants(f)
    }

    pub(crate) fn transparent_union(&self, ty: TypeId) -> Option<RecordId> {
        let TypeKind::Record(id) = self.kind(ty) else { return None };
        self.unit[id].properties.has(Traits::TRANSPARENT_UNION).then_some(id)
    }

    /// Of two compatible types; it is `a` itself where `b` adds nothing.
    pub(crate) fn composite(&mut self, a: TypeId, b: TypeId) -> TypeId {
        self.composite_of(a, b, &mut IdMap::default())
    }

    fn composite_of(&mut self, a: TypeId, b: TypeId, done: &mut IdMap<(TypeId, TypeId), TypeId>) -> TypeId {
        if self.same_unqualified(a, b) {
            return a;
        }
        if let Some(&ty) = done.get(&(a, b)) {
            return ty;
        }
        let merged = with_stack(|| match (self.kind(a), self.kind(b)) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                let pointee = self.composite_of(a, b, done);
                self.unit.types.pointer(pointee)
            }
            (TypeKind::Array { element: a, length: m }, TypeKind::Array { element: b, length: n }) => {
                let knowledge = |length| match length {
                    ArrayLength::Fixed(_) => 3,
                    ArrayLength::Variable(_) => 2,
                    ArrayLength::Unspecified => 1,
                    ArrayLength::Unknown => 0,
                };
                let element = self.composite_of(a, b, done);
                self.unit.types.array(element, if knowledge(n) > knowledge(m) { n } else { m })
            }
            (TypeKind::Function(f), TypeKind::Function(g)) => {
                let (f, g) = (self.unit.types.signature(f), self.unit.types.signature(g));
                let result = self.composite_of(f.result, g.result, done);
                let (first, second) = if f.form.has_prototype { (f, g) } else { (g, f) };
                let mut parameters = self.unit.types.parameters(first).to_vec();
                for (parameter, other) in
                    parameters.iter_mut().zip(self.unit.types.parameters(second).to_vec())
                {
                    *parameter = self.composite_of(*parameter, other, done);
                }
                self.unit.types.function(result, &parameters, first.form)
            }
            _ => a,
        });
        let ty = if self.same_unqualified(merged, a) { a } else { merged.with(self.qualifiers(a)) };
        done.insert((a, b), ty);
        ty
    }
}
