//! Whether types from two units are the same type: by C23 6.2.7 in C, and by [basic.def.odr] in C++.

use portico_il::*;
use rustc_hash::FxHashSet;

use crate::Merger;

pub enum Clash {
    /// The types are not even built alike.
    Types,
    /// Two definitions of a tag, and the first difference between them.
    Tags([Entity; 2], String),
}

/// Tags are taken for the same once they are met, which ends cycles.
pub struct Agreement<'a> {
    merger: &'a Merger,
    unit: &'a Unit,
    assumed: FxHashSet<[Entity; 2]>,
    /// Those of `assumed` that have yet to be compared are at the end.
    tags: Vec<[Entity; 2]>,
}

/// What has been found to be the same, if all agrees.
pub type Verdict = Result<Vec<[Entity; 2]>, Clash>;

pub fn is_defined(unit: &Unit, tag: Entity) -> bool {
    match tag {
        Entity::Record(id) => unit[id].completion == Completion::Complete,
        Entity::Enum(id) => unit[id].completion == Completion::Complete,
        _ => false,
    }
}

impl Merger {
    fn agreement(&self) -> Agreement<'_> {
        Agreement { merger: self, unit: &self.unit, assumed: FxHashSet::default(), tags: Vec::new() }
    }

    pub fn compare_types(&self, first: TypeId, second: TypeId) -> Verdict {
        let mut agreement = self.agreement();
        if agreement.types(first, second) { agreement.definitions() } else { Err(Clash::Types) }
    }

    /// Both must be defined.
    pub fn compare_tags(&self, pair: [Entity; 2]) -> Verdict {
        let mut agreement = self.agreement();
        agreement.assume(pair);
        agreement.definitions()
    }
}

impl Agreement<'_> {
    fn assume(&mut self, pair: [Entity; 2]) {
        if self.assumed.insert(pair) {
            self.tags.push(pair);
        }
    }

    fn definitions(mut self) -> Verdict {
        let mut next = 0;
        while let Some(&pair) = self.tags.get(next) {
            next += 1;
            let difference = match pair {
                [Entity::Record(first), Entity::Record(second)] => self.records(first, second),
                [Entity::Enum(first), Entity::Enum(second)] => self.enums(first, second),
                _ => Some("only one is an enumeration".into()),
            };
            if let Some(difference) = difference {
                return Err(Clash::Tags(pair, difference));
            }
        }
        Ok(self.tags)
    }

    fn types(&mut self, first: TypeId, second: TypeId) -> bool {
        use TypeKind::*;
        let (unit, types) = (self.unit, &self.unit.types);
        let (mut pending, mut seen) = (vec![(first, second)], FxHashSet::default());
        while let Some((first, second)) = pending.pop() {
            let (first, second) = (types.canonical(first), types.canonical(second));
            if first == second || !seen.insert((first, second)) {
                continue;
            }
            let is_alike = match (types.kind(first), types.kind(second)) {
                (Pointer(first), Pointer(second)) => (pending.push((first, second)), true).1,
                (
                    Reference { referee: first, is_rvalue },
                    Reference { referee: second, is_rvalue: other },
                ) => {
                    pending.push((first, second));
                    is_rvalue == other
                }
                (MemberPointer { class, member }, MemberPointer { class: other, member: second }) => {
                    pending.extend([(class, other), (member, second)]);
                    true
                }
                (Array { element: first, length }, Array { element: second, length: other }) => {
                    pending.push((first, second));
                    !matches!((length, other), (ArrayLength::Fixed(m), ArrayLength::Fixed(n)) if m != n)
                }
                (Vector { element: first, lanes }, Vector { element: second, lanes: other }) => {
                    pending.push((first, second));
                    lanes == other
                }
                (Function(first), Function(second)) => {
                    self.signatures(types.signature(first), types.signature(second), &mut pending)
                }
                (Record(first), Record(second)) => self.tags([first, second].map(Entity::Record)),
                (Enum(first), Enum(second)) => self.tags([first, second].map(Entity::Enum)),
                (Enum(id), other) | (other, Enum(id)) => {
                    !self.merger.is_cxx && types.kind(unit[id].underlying) == other
                }
                // A result that one unit had no need to deduce.
                (Dependent(_), _) | (_, Dependent(_)) => continue,
                _ => false,
            };
            if !is_alike || first.written_qualifiers() != second.written_qualifiers() {
                return false;
            }
        }
        true
    }

    /// Exception specifications are left out, as a unit works one out only when it needs it.
    fn signatures(&self, first: Signature, second: Signature, pending: &mut Vec<(TypeId, TypeId)>) -> bool {
        let (unit, types) = (self.unit, &self.unit.types);
        let form = |it: Signature| (it.form.convention, it.form.qualifiers, it.form.ref_qualifier);
        pending.push((first.result, second.result));
        let is_alike = if first.form.has_prototype && second.form.has_prototype {
            pending.extend(
                types.parameters(first).iter().copied().zip(types.parameters(second).iter().copied()),
            );
            first.form.is_variadic == second.form.is_variadic
                && first.parameters.len() == second.parameters.len()
        } else {
            let is_promoted = |&ty: &TypeId| {
                let is_narrow =
                    |format: IntFormat| Some(format.bits) < unit.int_format(TypeId::INT).map(|it| it.bits);
                let is_float =
                    unit.float_format(ty).is_some_and(|it| Some(it) < unit.float_format(TypeId::DOUBLE));
                is_float
                    || unit.int_format(ty).is_some_and(is_narrow)
                        && !matches!(types.kind(ty), TypeKind::BitInt { .. })
            };
            [first, second]
                .into_iter()
                .all(|it| !it.form.is_variadic && !types.parameters(it).iter().any(is_promoted))
        };
        is_alike && form(first) == form(second)
    }

    fn tags(&mut self, pair: [Entity; 2]) -> bool {
        let (merger, unit) = (self.merger, self.unit);
        let pair @ [first, second] = pair.map(|tag| merger.same.kept(tag));
        let name = |tag| unit.name_and_pos(tag).0;
        // In C++, what has a name for linkage has been matched by it.
        let is_named = |tag| name(tag).or(merger.properties(tag).details().linkage_name).is_some();
        if first == second {
            return true;
        } else if name(first) != name(second) || merger.is_cxx && pair.into_iter().any(is_named) {
            return false;
        } else if pair.into_iter().all(|tag| is_defined(unit, tag)) {
            self.assume(pair);
        }
        true
    }

    fn enums(&mut self, first: EnumId, second: EnumId) -> Option<String> {
        let unit = self.unit;
        let (first, second) = (&unit[first], &unit[second]);
        let meaning = |&id: &EnumeratorId| (unit[id].name, unit[id].value);
        let mut pairs = unit[first.enumerators].iter().zip(&unit[second.enumerators]);
        if let Some((_, &id)) = pairs.find(|(first, second)| meaning(first) != meaning(second)) {
            Some(format!("the enumerator '{}' differs", unit.text(unit[id].name)))
        } else if first.enumerators.len() != second.enumerators.len() {
            Some("they have different numbers of enumerators".into())
        } else {
            (!self.types(first.underlying, second.underlying)).then(|| "their underlying types differ".into())
        }
    }

    fn records(&mut self, first: RecordId, second: RecordId) -> Option<String> {
        let unit = self.unit;
        // The C library renames some members according to the feature test macros.
        let minds_names = ![first, second].into_iter().all(|id| self.merger.is_of_system(Entity::Record(id)));
        let (first, second) = (&unit[first], &unit[second]);
        if first.kind != second.kind {
            return Some("only one is a union".into());
        }
        for (ours, theirs) in
            unit[first.fields].iter().zip(&unit[second.fields]).map(|(&a, &b)| (&unit[a], &unit[b]))
        {
            let name = |field: &Field| field.name.map_or("<anonymous>".into(), |name| unit.text(name));
            if minds_names && ours.name != theirs.name {
                return Some(format!("it has the member '{}' in place of '{}'", name(ours), name(theirs)));
            } else if !self.types(ours.ty, theirs.ty) {
                let (other, own) = (unit.type_text(ours.ty), unit.type_text(theirs.ty));
                return Some(format!(
                    "the member '{}' has type '{own}' here, and '{other}' there",
                    name(theirs)
                ));
            } else if ours.bit_width != theirs.bit_width {
                return Some(format!("the width of '{}' differs", name(theirs)));
            }
        }
        if first.fields.len() != second.fields.len() {
            return Some("they have different numbers of members".into());
        } else if let (Some(first), Some(second)) = (&first.class, &second.class)
            && let Some(difference) = self.classes(first, second)
        {
            return Some(difference.into());
        }
        let places =
            |record: &Record| unit[record.fields].iter().map(|&id| (unit[id].offset, unit[id].bit_offset));
        let is_alike =
            (first.size, first.align) == (second.size, second.align) && places(first).eq(places(second));
        (!is_alike).then(|| "their layouts differ".into())
    }

    fn classes(&mut self, first: &Class, second: &Class) -> Option<&'static str> {
        let unit = self.unit;
        let are_same = |(first, second): (&Base, &Base)| {
            first.is_virtual == second.is_virtual && self.types(first.ty, second.ty)
        };
        if first.bases.len() != second.bases.len() || !first.bases.iter().zip(&second.bases).all(are_same) {
            return Some("their bases differ");
        }
        let are_same = |(&first, &second): (&FunctionId, &FunctionId)| {
            let outline = |id: FunctionId| (unit[id].name, unit[id].properties.marks & Marks::PURE_VIRTUAL);
            outline(first) == outline(second) && self.types(unit[first].ty, unit[second].ty)
        };
        let (ours, theirs) = (&first.virtual_functions, &second.virtual_functions);
        if ours.len() != theirs.len() || !ours.iter().zip(theirs).all(are_same) {
            return Some("their virtual functions differ");
        }
        (first.facts != second.facts).then_some("their constructors, destructors or access differ")
    }
}
