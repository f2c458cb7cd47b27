//! What becomes known of a class at its closing brace.

use super::Special;
use crate::cxx::prelude::*;

const ALL_TRIVIAL: ClassFacts = ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR
    .union(ClassFacts::TRIVIAL_COPY_CONSTRUCTOR)
    .union(ClassFacts::TRIVIAL_MOVE_CONSTRUCTOR)
    .union(ClassFacts::TRIVIAL_COPY_ASSIGNMENT)
    .union(ClassFacts::TRIVIAL_MOVE_ASSIGNMENT)
    .union(ClassFacts::TRIVIAL_DESTRUCTOR);

impl Sema {
    pub(crate) fn complete_class(&mut self, id: RecordId) {
        let fields = self.notes(id).fields.clone();
        self.unit[id].fields = self.unit.field_lists.add(fields.iter().copied());
        if self.unit[id].properties.is(Marks::TEMPLATED) {
            self.unit[id].completion = Completion::Complete;
            return;
        }
        if let Some(&last) = fields.last() {
            self.unit[id].is_flexible =
                matches!(self.kind(self.unit[last].ty), TypeKind::Array { length: ArrayLength::Unknown, .. });
        }
        let mut facts = self.facts_of_subobjects(id, &fields);
        let inherited = facts;
        let mut declared = self.declared_specials(id);
        self.plan_implicit_members(id, &declared);
        if self.has(Feature::Cxx20) {
            self.keep_eligible(id, &mut declared);
            self.declare_implicit_equality(id);
        }
        let has_virtual_destructor =
            self.direct_bases(id).into_iter().any(|base| self.has_virtual_destructor(base));
        if !self.class(id).virtual_functions.is_empty()
            || facts.intersects(ClassFacts::POLYMORPHIC | ClassFacts::HAS_VIRTUAL_BASES)
        {
            facts.set(
                ClassFacts::POLYMORPHIC,
                facts.contains(ClassFacts::POLYMORPHIC) || !self.class(id).virtual_functions.is_empty(),
            );
            facts -= ALL_TRIVIAL - ClassFacts::TRIVIAL_DESTRUCTOR;
            facts -= ClassFacts::EMPTY
                | ClassFacts::AGGREGATE
                | ClassFacts::STANDARD_LAYOUT
                | ClassFacts::POD_FOR_LAYOUT;
        }
        for &(special, function) in &declared {
            if self.unit[function].properties.is(Marks::USER_PROVIDED | Marks::VIRTUAL) {
                facts -= special.triviality();
                // C++03, whose rules these are, has no move assignment.
                if special != Special::MoveAssignment {
                    facts -= ClassFacts::POD_FOR_LAYOUT;
                }
            }
        }
        // Without a move operation of its own, a class is moved by copying.
        for (copy, moving) in [
            (Special::CopyConstructor, Special::MoveConstructor),
            (Special::CopyAssignment, Special::MoveAssignment),
        ] {
            if !self.notes(id).implicit.contains(&moving)
                && declared.iter().all(|&(special, _)| special != moving)
            {
                facts.set(moving.triviality(), facts.contains(copy.triviality()));
            }
        }
        for constructor in self.declared_in(self.class(id).scope, self.cxx.known.constructor) {
            if self.function_of(constructor).is_some_and(|function| {
                let properties = &self.unit[function].properties;
                properties.is(Marks::USER_PROVIDED | Marks::EXPLICIT)
                    || self.has(Feature::Cxx20) && !properties.is(Marks::IMPLICIT)
            }) {
                facts -= ClassFacts::AGGREGATE | ClassFacts::POD_FOR_LAYOUT;
            }
        }
        if !self.notes(id).inherited.is_empty() || self.notes(id).closure.is_some() {
            facts -= ClassFacts::AGGREGATE;
        }
        if self.is_passed_by_address(id, facts, inherited, &declared) {
            facts |= ClassFacts::PASSED_BY_ADDRESS;
        }
        self.class_mut(id).facts |= facts;
        for &(special, function) in &declared {
            if facts.contains(special.triviality()) && self.unit[function].properties.is(Marks::DEFAULTED) {
                self.unit[function].properties.marks |= Marks::TRIVIAL;
            }
            if special == Special::Destructor {
                self.class_mut(id).destructor = Some(function);
            }
        }
        // A trivial destructor is still deleted if that of a part cannot be used.
        let is_in_doubt = |ty| {
            self.record(self.unit.types.innermost_element(ty)).is_some_and(|part| {
                self.class(part).destructor.is_some_and(|destructor| {
                    let properties = &self.unit[destructor].properties;
                    properties.access != Access::Public || properties.is(Marks::DELETED)
                })
            })
        };
        if has_virtual_destructor
            || !facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR)
            || self.subobject_types(id).into_iter().any(is_in_doubt)
        {
            self.declare_implicit_members(id, self.cxx.known.destructor);
        }
        if self.inherits_virtual_assignment(id) {
            self.declare_implicit_members(id, self.cxx.known.assign);
        }
        self.find_pure_functions(id);
        if facts.contains(ClassFacts::HAS_VIRTUAL_BASES) && self.class(id).bases.len() > 1 {
            self.check_final_overriders(id);
        }
        self.complete_record(id);
        if let Some(destructor) = self.class(id).destructor.filter(|&it| {
            self.unit[it].properties.is(Marks::IMPLICIT | Marks::TRIVIAL)
                && facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR)
        }) {
            self.check_defaulted(destructor);
        }
        if self.has_virtual_destructor(id) {
            self.class_mut(id).operator_delete = self
                .attempt(|sema| sema.usual_deallocator(sema.unit[id].ty, false, false, sema.unit[id].pos));
        }
    }

    /// Then an implicit assignment operator may override, and must be declared at once.
    fn inherits_virtual_assignment(&self, id: RecordId) -> bool {
        self.direct_bases(id)
            .into_iter()
            .filter(|&base| self.class(base).facts.contains(ClassFacts::POLYMORPHIC))
            .any(|base| {
                self.class(base)
                    .virtual_functions
                    .iter()
                    .any(|&function| self.unit[function].name == self.cxx.known.assign)
                    || with_stack(|| self.inherits_virtual_assignment(base))
            })
    }

    pub(crate) fn has_virtual_destructor(&self, id: RecordId) -> bool {
        self.class(id)
            .destructor
            .is_some_and(|destructor| self.unit[destructor].properties.is(Marks::VIRTUAL))
    }

    /// What the bases and data members leave possible.
    fn facts_of_subobjects(&mut self, id: RecordId, fields: &[FieldId]) -> ClassFacts {
        let kept = ALL_TRIVIAL | ClassFacts::STANDARD_LAYOUT | ClassFacts::POD_FOR_LAYOUT;
        let passed_on = ClassFacts::HAS_MUTABLE_MEMBER | ClassFacts::PASSED_BY_ADDRESS;
        let mut facts = kept | ClassFacts::AGGREGATE;
        facts.set(ClassFacts::EMPTY, self.unit[id].kind != TagKind::Union);

        let mut copies_modify = [false; 2];
        let mut combine = |sema: &Self, facts: &mut ClassFacts, part: RecordId| {
            let theirs = sema.class(part).facts;
            *facts = (*facts - (kept - theirs)) | theirs & passed_on;
            copies_modify = [0, 1].map(|index| copies_modify[index] || sema.notes(part).copies_modify[index]);
        };
        for base in &self.class(id).bases {
            let Some(part) = self.record(base.ty) else { continue };
            combine(self, &mut facts, part);
            let theirs = self.class(part).facts;
            facts |= theirs & (ClassFacts::POLYMORPHIC | ClassFacts::HAS_VIRTUAL_BASES);
            facts -= ClassFacts::POD_FOR_LAYOUT | (ClassFacts::EMPTY - theirs);

            if base.is_virtual {
                facts |= ClassFacts::HAS_VIRTUAL_BASES;
            }
            if base.access != Access::Public || !self.has(Feature::Cxx17) {
                facts -= ClassFacts::AGGREGATE;
            }
        }
        for &field in fields {
            let Field { ty, bit_width, ref properties, .. } = self.unit[field];
            if let Some(part) = self.record(self.unit.types.innermost_element(ty)) {
                combine(self, &mut facts, part);
            }
            let takes_no_room = bit_width == Some(0)
                || properties.has(Traits::NO_UNIQUE_ADDRESS)
                    && self.class_facts(ty).contains(ClassFacts::EMPTY);
            for (holds, lost) in [
                (!takes_no_room, ClassFacts::EMPTY),
                (properties.has(Traits::NO_UNIQUE_ADDRESS), ClassFacts::POD_FOR_LAYOUT),
                (properties.access != Access::Public, ClassFacts::AGGREGATE | ClassFacts::POD_FOR_LAYOUT),
                (properties.access != self.unit[fields[0]].properties.access, ClassFacts::STANDARD_LAYOUT),
                (self.kind(ty).is_reference(), ClassFacts::STANDARD_LAYOUT | ClassFacts::POD_FOR_LAYOUT),
                (
                    properties.is(Marks::DEFINED),
                    ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR | ClassFacts::POD_FOR_LAYOUT,
                ),
                (properties.is(Marks::DEFINED) && !self.has(Feature::Cxx14), ClassFacts::AGGREGATE),
            ] {
                if holds {
                    facts -= lost;
                }
            }
            if properties.is(Marks::MUTABLE) {
                facts |= ClassFacts::HAS_MUTABLE_MEMBER;
            }
        }
        if facts.contains(ClassFacts::STANDARD_LAYOUT) && !self.bases_allow_standard_layout(id) {
            facts -= ClassFacts::STANDARD_LAYOUT;
        }
        self.notes_mut(id).copies_modify = copies_modify;
        facts
    }

    /// One class of the hierarchy has all the members; no base occurs twice, nor as a member that would share its
    /// address ([class.prop]/3).
    fn bases_allow_standard_layout(&self, id: RecordId) -> bool {
        if self.class(id).bases.is_empty() {
            return true;
        }
        let (mut classes, mut pending) = (IdSet::default(), vec![id]);
        while let Some(class) = pending.pop() {
            if !classes.insert(class) {
                return false;
            }
            pending.extend(self.direct_bases(class));
        }
        if classes.iter().filter(|&&class| !self.notes(class).fields.is_empty()).count() > 1 {
            return false;
        }
        pending.push(id);
        let mut seen = IdSet::default();
        while let Some(class) = pending.pop() {
            for (index, &field) in self.notes(class).fields.iter().enumerate() {
                let Field { ty, ref properties, .. } = self.unit[field];
                let is_at_start = index == 0
                    || self.unit[class].kind == TagKind::Union
                    || properties.has(Traits::NO_UNIQUE_ADDRESS)
                        && self.class_facts(ty).contains(ClassFacts::EMPTY);
                match self.record(self.unit.types.innermost_element(ty)).filter(|_| is_at_start) {
                    Some(part) if classes.contains(&part) => return false,
                    part => pending.extend(part.filter(|&part| seen.insert(part))),
                }
            }
        }
        true
    }

    /// Itanium ABI 1.1: a copy, move or destructor is not trivial, or every copy and move is deleted.
    fn is_passed_by_address(
        &self,
        id: RecordId,
        facts: ClassFacts,
        inherited: ClassFacts,
        declared: &[(Special, FunctionId)],
    ) -> bool {
        let is_copy =
            |special: Special| matches!(special, Special::CopyConstructor | Special::MoveConstructor);
        let notes = self.notes(id);
        let declared = declared.iter().filter(|&&(special, function)| {
            is_copy(special) && !self.unit[function].properties.is(Marks::DELETED)
        });
        let implicit = notes.implicit.iter().filter(|&&special| {
            is_copy(special) && !(special == Special::CopyConstructor && notes.deletes_copies)
        });
        let mut usable = declared.map(|&(special, _)| special).chain(implicit.copied()).peekable();
        inherited.contains(ClassFacts::PASSED_BY_ADDRESS)
            || !facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR)
            || usable.peek().is_none()
            || usable.any(|special| !facts.contains(special.triviality()))
    }

    /// A function of a shared base must have one overrider that hides all the others ([class.virtual]/2).
    fn check_final_overriders(&mut self, id: RecordId) {
        let (mut classes, mut seen) = (vec![id], IdSet::default());
        let mut overriders = Vec::new();
        while let Some(class) = classes.pop() {
            classes.extend(self.direct_bases(class).into_iter().filter(|&base| seen.insert(base)));
            for &function in &self.class(class).virtual_functions {
                overriders.extend(self.method(function).overrides.iter().map(|&first| (first, class)));
            }
        }
        overriders.sort_by_key(|&(function, _)| function);
        for rivals in overriders.chunk_by(|a, b| a.0 == b.0) {
            let function = Entity::Function(rivals[0].0);
            let wins = |class| rivals.iter().all(|rival| rival.1 == class || self.is_base_of(rival.1, class));
            if !rivals.iter().any(|rival| wins(rival.1))
                && self.unit.owner_of(function).is_some_and(|owner| self.paths_to_base(id, owner).len() == 1)
            {
                let pos = self.unit[id].pos;
                return self.report(d::NO_FINAL_OVERRIDER, pos, &[&function, &Entity::Record(id)]);
            }
        }
    }

    fn find_pure_functions(&mut self, id: RecordId) {
        let methods = self
            .class(id)
            .virtual_functions
            .iter()
            .filter_map(|&function| self.unit[function].method.as_ref());
        let overridden: IdSet<_> = methods.flat_map(|method| method.overrides.iter().copied()).collect();
        let bases = self.direct_bases(id);
        let mut pure: Vec<_> = bases.iter().flat_map(|&base| self.notes(base).pure.iter().copied()).collect();
        let still_pure: IdSet<_> = bases
            .iter()
            .flat_map(|&base| self.notes(base).pure.iter().map(move |&function| (base, function)))
            .collect();
        pure.retain(|&function| {
            // In a shared virtual base, an overrider on any path will do.
            let owner = self.unit.owner_of(Entity::Function(function)).unwrap_or(id);
            let is_shared = self.paths_to_base(id, owner).len() == 1;
            let is_done_in =
                |&base: &RecordId| self.is_base_of(owner, base) && !still_pure.contains(&(base, function));
            !(overridden.contains(&function) || is_shared && bases.iter().any(is_done_in))
        });
        pure.extend(
            self.class(id)
                .virtual_functions
                .iter()
                .filter(|&&function| self.unit[function].properties.is(Marks::PURE_VIRTUAL)),
        );
        self.class_mut(id).facts.set(ClassFacts::ABSTRACT, !pure.is_empty());
        self.notes_mut(id).pure = pure;
    }

    /// Finds what a new member function overrides, and enters it among the virtual ones ([class.virtual]).
    pub(crate) fn settle_virtual(&mut self, class: RecordId, id: FunctionId, says_override: bool) {
        let Function { name, pos, .. } = self.unit[id];
        let mut overrides = Vec::new();
        let mut pending: Vec<_> = self.direct_bases(class).into_iter().collect();
        while let Some(base) = pending.pop() {
            if self.class(base).facts.contains(ClassFacts::POLYMORPHIC) {
                pending.extend(self.direct_bases(base));
                for other in self.rivals_in(self.class(base).scope, name, Entity::Function(id)) {
                    if let Entity::Function(other) = other
                        && self.unit[other].properties.is(Marks::VIRTUAL)
                        && self.unit.owner_of(Entity::Function(other)) == Some(base)
                        && !overrides.contains(&other)
                        && self.have_same_parameters(Entity::Function(id), Entity::Function(other))
                    {
                        overrides.push(other);
                    }
                }
            }
        }
        for &other in &overrides {
            let (ours, theirs) = (self.signature(id), self.signature(other));
            let fault = if self.unit[other].properties.is(Marks::FINAL) {
                "that function is final"
            } else if !self.unit[id].properties.is(Marks::HAS_THIS) {
                "it is static"
            } else if self.unit[id].properties.is(Marks::DELETED)
                != self.unit[other].properties.is(Marks::DELETED)
                && [id, other]
                    .iter()
                    .all(|&it| !self.unit[it].properties.is(Marks::DEFAULTED | Marks::IMPLICIT))
            {
                "only one of them is deleted"
            } else if self.unit[id].properties.is(Marks::CONSTEVAL)
                != self.unit[other].properties.is(Marks::CONSTEVAL)
            {
                "only one of them is 'consteval'"
            } else if !self.is_covariant(ours.result, theirs.result) {
                "their return types conflict"
            } else if theirs.form.exceptions == Exceptions::None
                && ours.form.exceptions == Exceptions::Any
                && !self.has_pending_exceptions(id)
                && !self.unit[id].properties.is(Marks::DELETED)
            {
                "it may throw, and that function may not"
            } else {
                continue;
            };
            self.report(d::INVALID_OVERRIDE, pos, &[&Entity::Function(id), &Entity::Function(other), &fault]);
            break;
        }
        if !overrides.is_empty() {
            self.unit[id].properties.marks |= Marks::VIRTUAL;
        } else if says_override {
            self.report(d::OVERRIDES_NOTHING, pos, &[&Entity::Function(id)]);
        }
        self.method_mut(id).overrides = overrides;
        if self.unit[id].properties.is(Marks::VIRTUAL) {
            self.class_mut(class).virtual_functions.push(id);
        } else if self.unit[id].properties.is(Marks::PURE_VIRTUAL | Marks::FINAL) {
            self.report(d::NOT_VIRTUAL, pos, &[&Entity::Function(id)]);
        }
    }

    fn is_covariant(&mut self, ours: TypeId, theirs: TypeId) -> bool {
        let (a, b) = match (self.kind(ours), self.kind(theirs)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return true,
            _ if self.canonical(ours) == self.canonical(theirs) => return true,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => (a, b),
            (
                TypeKind::Reference { referee: a, is_rvalue: x },
                TypeKind::Reference { referee: b, is_rvalue: y },
            ) if x == y => (a, b),
            _ => return false,
        };
        self.qualifiers(b).contains(self.qualifiers(a))
            && self.record(a).is_some()
            && (self.same_unqualified(a, b) || self.derives_from(a, b))
    }
}
