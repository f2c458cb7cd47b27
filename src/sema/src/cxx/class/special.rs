//! Special member functions: which a class declares, and which it gets ([special]).

use crate::cxx::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Special {
    pub fn triviality(self) -> ClassFacts {
        match self {
            Self::DefaultConstructor => ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR,
            Self::CopyConstructor => ClassFacts::TRIVIAL_COPY_CONSTRUCTOR,
            Self::MoveConstructor => ClassFacts::TRIVIAL_MOVE_CONSTRUCTOR,
            Self::CopyAssignment => ClassFacts::TRIVIAL_COPY_ASSIGNMENT,
            Self::MoveAssignment => ClassFacts::TRIVIAL_MOVE_ASSIGNMENT,
            Self::Destructor => ClassFacts::TRIVIAL_DESTRUCTOR,
        }
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::MoveConstructor | Self::MoveAssignment)
    }

    pub fn is_assignment(self) -> bool {
        matches!(self, Self::CopyAssignment | Self::MoveAssignment)
    }
}

impl Sema {
    /// Which special member a function is, if any.
    pub(crate) fn special_kind(&self, id: FunctionId) -> Option<Special> {
        let class = self.unit[self.unit.owner_of(Entity::Function(id))?].ty;
        let first = self.unit.types.parameters(self.signature(id)).first().copied();
        let takes_own_class =
            first.is_some_and(|ty| self.same_unqualified(self.unit.types.referee(ty), class));
        let is_move =
            matches!(first.map(|ty| self.kind(ty)), Some(TypeKind::Reference { is_rvalue: true, .. }));
        Some(match self.unit.function_kind(id) {
            _ if self.unit[id].properties.specialization.is_some() => return None,
            FunctionKind::Destructor => Special::Destructor,
            FunctionKind::Constructor if takes_own_class && self.required_arguments(id) <= 1 => {
                if is_move {
                    Special::MoveConstructor
                } else {
                    Special::CopyConstructor
                }
            }
            FunctionKind::Constructor if self.required_arguments(id) == 0 => Special::DefaultConstructor,
            FunctionKind::Operator(Operator::Assign(None)) if takes_own_class => {
                if is_move {
                    Special::MoveAssignment
                } else {
                    Special::CopyAssignment
                }
            }
            _ => return None,
        })
    }

    pub(super) fn declared_specials(&self, id: RecordId) -> Vec<(Special, FunctionId)> {
        let (known, scope) = (self.cxx.known, self.class(id).scope);
        let members = [known.constructor, known.assign, known.destructor]
            .into_iter()
            .flat_map(|name| self.bindings(scope, name));
        let special = |entity| match entity {
            Entity::Function(function) if self.scope_of(entity) == scope => {
                Some((self.special_kind(function)?, function))
            }
            _ => None,
        };
        members.filter_map(|bound| special(bound.entity)).collect()
    }

    /// Leaves out those that constraints rule out ([special]/6), where that makes a difference to the class.
    pub(super) fn keep_eligible(&mut self, id: RecordId, declared: &mut Vec<(Special, FunctionId)>) {
        let all = declared.clone();
        declared.retain(|&(special, function)| {
            let (entity, Function { name, pos, .. }) = (Entity::Function(function), &self.unit[function]);
            let (name, pos, mut alike) = (*name, *pos, all.iter().filter(|other| other.0 == special));
            let matters = special == Special::Destructor
                || alike.clone().any(|other| {
                    self.is_marked(Entity::Function(other.1), Marks::USER_PROVIDED | Marks::DELETED)
                });
            let is_kept = !matters
                || !alike.any(|other| self.is_constrained(Entity::Function(other.1)))
                || self.is_eligible(entity, pos);
            if !is_kept && special == Special::Destructor {
                self.unbind(self.class(id).scope, name, entity);
            }
            is_kept
        });
        let destructors =
            |list: &[(Special, FunctionId)]| list.iter().filter(|it| it.0 == Special::Destructor).count();
        if destructors(&all) > 0 && destructors(declared) != 1 {
            self.report(d::NO_ELIGIBLE_DESTRUCTOR, self.unit[id].pos, &[&Entity::Record(id)]);
        }
    }

    pub(super) fn plan_implicit_members(&mut self, id: RecordId, declared: &[(Special, FunctionId)]) {
        use Special::*;
        let has = |wanted| declared.iter().any(|&(special, _)| special == wanted);
        let has_constructor = !self.bindings(self.class(id).scope, self.cxx.known.constructor).is_empty();
        let is_closure = self.is_bound_closure(id);
        let may_move =
            self.has(Feature::Cxx11) && declared.iter().all(|&(special, _)| special == DefaultConstructor);
        let wanted = [
            (DefaultConstructor, !has_constructor && !is_closure),
            (CopyConstructor, !has(CopyConstructor)),
            (MoveConstructor, may_move),
            (CopyAssignment, !has(CopyAssignment)),
            (MoveAssignment, may_move && !is_closure),
            (Destructor, !has(Destructor)),
        ];
        let takes_const = |&(_, function): &(Special, FunctionId)| {
            let ty = self.unit.types.parameters(self.signature(function))[0];
            !self.kind(ty).is_reference()
                || self.qualifiers(self.unit.types.referee(ty)).contains(Qualifiers::CONST)
        };
        let own = [CopyConstructor, CopyAssignment]
            .map(|kind| has(kind).then(|| !declared.iter().filter(|entry| entry.0 == kind).any(takes_const)));
        let is_user_default = |&(special, function): &(Special, FunctionId)| {
            special == DefaultConstructor && self.unit[function].properties.is(Marks::USER_PROVIDED)
        };
        let has_user_default_constructor = declared.iter().any(is_user_default);
        let notes = self.notes_mut(id);
        notes.implicit = wanted.into_iter().filter(|entry| entry.1).map(|entry| entry.0).collect();
        notes.deletes_copies = has(MoveConstructor) || has(MoveAssignment);
        notes.copies_modify = [0, 1].map(|index| own[index].unwrap_or(notes.copies_modify[index]));
        notes.has_user_default_constructor = has_user_default_constructor;
    }

    /// Declares those of the implicit members that have `name`, now that it is looked up.
    pub(crate) fn declare_implicit_members(&mut self, id: RecordId, name: Symbol) {
        let known = self.cxx.known;
        let name_of = |special: Special| match special {
            Special::Destructor => known.destructor,
            _ if special.is_assignment() => known.assign,
            _ => known.constructor,
        };
        while let Some(index) = self.notes(id).implicit.iter().position(|&special| name_of(special) == name) {
            let special = self.notes_mut(id).implicit.remove(index);
            self.declare_implicit_member(id, special, name);
        }
    }

    fn declare_implicit_member(&mut self, id: RecordId, special: Special, name: Symbol) {
        let Record { ty, pos, .. } = self.unit[id];
        let is_const =
            !special.is_move() && !self.notes(id).copies_modify[usize::from(special.is_assignment())];
        let source =
            self.reference_to(if is_const { ty.with(Qualifiers::CONST) } else { ty }, special.is_move(), pos);
        let (kind, result, parameters) = match special {
            Special::DefaultConstructor => (FunctionKind::Constructor, TypeId::VOID, None),
            Special::Destructor => (FunctionKind::Destructor, TypeId::VOID, None),
            Special::CopyConstructor | Special::MoveConstructor => {
                (FunctionKind::Constructor, TypeId::VOID, Some(source))
            }
            _ => (
                FunctionKind::Operator(Operator::Assign(None)),
                self.reference_to(ty, false, pos),
                Some(source),
            ),
        };
        let ty = self.function_of_parts(result, parameters.as_slice(), SignatureForm::default(), pos);
        let function = self.implicit_member(id, name, kind, ty, Marks::HAS_THIS | Marks::DEFAULTED);
        let is_deleted = match special {
            Special::CopyConstructor => self.notes(id).deletes_copies,
            Special::CopyAssignment => self.notes(id).deletes_copies || self.is_bound_closure(id),
            _ => false,
        };
        let is_trivial = self.class(id).facts.contains(special.triviality());
        let marks = &mut self.unit[function].properties.marks;
        marks.set(Marks::DELETED, is_deleted);
        marks.set(Marks::TRIVIAL, is_trivial);
        self.leave_to_be_checked(function);
        for brought in self.declared_in(self.class(id).scope, name) {
            if self.unit.owner_of(brought) != Some(id)
                && self.have_same_parameters(Entity::Function(function), brought)
            {
                self.unbind(self.class(id).scope, name, brought);
            }
        }
        self.bind(self.class(id).scope, name, Entity::Function(function));
        if special == Special::Destructor {
            self.class_mut(id).destructor = Some(function);
        }
        if special == Special::Destructor
            || special.is_assignment() && self.unit[id].completion != Completion::Complete
        {
            self.settle_virtual(id, function, false);
        }
    }

    /// A public inline member that the compiler declares. It is not bound.
    pub(crate) fn implicit_member(
        &mut self,
        class: RecordId,
        name: Symbol,
        kind: FunctionKind,
        ty: TypeId,
        marks: Marks,
    ) -> FunctionId {
        let id = self.implicit_function(self.class(class).scope, name, kind, ty, self.unit[class].pos);
        self.mark(Entity::Function(id), marks);
        id
    }

    /// Likewise in any scope.
    pub(crate) fn implicit_function(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        kind: FunctionKind,
        ty: TypeId,
        pos: Pos,
    ) -> FunctionId {
        let id = self.new_function(name, pos, ty, Linkage::External);
        let types = self
            .unit
            .types
            .function_signature(ty)
            .map(|signature| self.parameter_types(signature))
            .unwrap_or_default();
        let parameters: SmallVec<[_; 4]> =
            types.into_iter().map(|ty| self.new_parameter(None, pos, ty)).collect();
        let parameters = self.unit.variable_lists.add(parameters);
        let function = &mut self.unit[id];
        function.method = Some(Box::new(Method { kind, parameters, ..Method::default() }));
        function.is_inline = true;
        function.properties.scope = Some(scope);
        function.properties.marks = Marks::IMPLICIT | Marks::DEFINED;
        id
    }

    /// The constructor of `class` that stands for `inherited`, a constructor of one of its bases.
    pub(crate) fn inheriting_constructor(&mut self, class: RecordId, inherited: FunctionId) -> FunctionId {
        let owner = self.unit.owner_of(Entity::Function(inherited)).unwrap_or(class);
        if owner == class {
            return inherited;
        }
        if let Some(&id) = self.cxx.functions.inheriting.get(&(class, inherited)) {
            return id;
        }
        let through = self
            .notes(class)
            .inherited
            .iter()
            .copied()
            .find(|&base| self.is_base_of(owner, base))
            .unwrap_or(owner);
        let target = self.inheriting_constructor(through, inherited);
        let ty = self.without_noexcept(self.unit[inherited].ty);
        self.is_explicit(inherited);
        let kept =
            self.unit[inherited].properties.marks & (Marks::EXPLICIT | Marks::DELETED | Marks::CONSTEVAL);
        let id = self.implicit_member(
            class,
            self.cxx.known.constructor,
            FunctionKind::Constructor,
            ty,
            kept | Marks::HAS_THIS | Marks::DEFAULTED,
        );
        self.method_mut(id).inherits = Some(target);
        self.unit[id].properties.specialization = self.unit[inherited].properties.specialization;
        self.leave_to_be_checked(id);
        self.cxx.functions.inheriting.insert((class, inherited), id);
        id
    }

    /// The destructor of a class, or of the elements of an array of them.
    pub(crate) fn find_destructor(&mut self, ty: TypeId) -> Option<FunctionId> {
        let id = self.record(self.unit.types.innermost_element(ty))?;
        self.declare_implicit_members(id, self.cxx.known.destructor);
        self.class(id).destructor
    }

    /// A constructor or destructor may have to destroy each part, but for the members of a union ([class.base.init]/12).
    pub(crate) fn check_parts_destructible(&mut self, class: RecordId, is_written: bool, pos: Pos) {
        let bases = self.constructed_bases(class).into_iter().map(|(_, base)| self.unit[base].ty);
        let fields =
            self.notes(class).fields.iter().map(|&field| &self.unit[field]).filter(|field| {
                !is_written || field.name.is_some() && self.unit[class].kind != TagKind::Union
            });
        let parts: SmallVec<[_; 8]> = bases.chain(fields.map(|field| field.ty)).collect();
        parts.into_iter().for_each(|ty| self.check_destructible(ty, pos));
    }

    /// Checks that an object of this type can be destroyed here.
    pub(crate) fn check_destructible(&mut self, ty: TypeId, pos: Pos) {
        let Some(class) = self.record(self.unit.types.innermost_element(ty)) else { return };
        let is_plain = self.class(class).destructor.is_none()
            && self.class(class).facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR);
        if let Some(destructor) = if is_plain { None } else { self.find_destructor(ty) } {
            self.check_access(class, Entity::Function(destructor), pos);
            self.use_function(destructor, pos);
        }
    }
}
