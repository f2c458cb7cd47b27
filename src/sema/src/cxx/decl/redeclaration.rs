//! Matching a function's declaration with earlier ones ([over.dcl], [temp.over.link]).

use super::{Declaring, Ending};
use crate::cxx::TemplateHead;
use crate::cxx::prelude::*;

impl Sema {
    /// A function type without what overloading ignores.
    pub(crate) fn parameters_key(&mut self, ty: TypeId) -> TypeId {
        let key = self.with_signature(ty, |signature| {
            (signature.result, signature.form.exceptions) = (TypeId::VOID, Exceptions::Any)
        });
        self.canonical(key)
    }

    /// `ty`, of the template `entity`, as it would be written with parameters at `depth`.
    fn at_depth(&mut self, entity: Entity, ty: TypeId, depth: u16) -> TypeId {
        let Entity::Template(id) = entity else { return self.canonical(ty) };
        let (Template { depth: own, parameters, pos, .. }, outer) =
            (self.unit[id].clone(), self.outer_env(id));
        if own == depth && outer.is_none() || !self.is_dependent(ty) {
            return self.canonical(ty);
        }
        let renaming = self.renaming(parameters, depth, 0);
        let env = self.level_env(outer, own, renaming);
        let renamed =
            self.attempt(|sema| Some(sema.with_env(Some(env), |sema| sema.substitute_type(ty, pos))));
        self.canonical(renamed.unwrap_or(ty))
    }

    pub(crate) fn are_same_in(&mut self, a: (Entity, TypeId), b: (Entity, TypeId)) -> bool {
        let depth = if let Entity::Template(id) = a.0 { self.unit[id].depth } else { 0 };
        self.at_depth(a.0, a.1, depth) == self.at_depth(b.0, b.1, depth)
    }

    pub(crate) fn have_same_parameters(&mut self, a: Entity, b: Entity) -> bool {
        let Some((f, g)) = self.function_of(a).zip(self.function_of(b)) else { return false };
        let (ours, theirs) = (self.signature(f), self.signature(g));
        let is_alike = match (a, b) {
            (Entity::Template(a), Entity::Template(b)) => {
                self.have_same_shape(self.unit[a].parameters, self.unit[b].parameters)
            }
            _ => matches!((a, b), (Entity::Function(_), Entity::Function(_))),
        };
        if !is_alike || ours.parameters.len() != theirs.parameters.len() {
            return false;
        }
        let keys = (self.parameters_key(self.unit[f].ty), self.parameters_key(self.unit[g].ty));
        self.are_same_in((a, keys.0), (b, keys.1))
            && (self.unit.function_kind(f) != FunctionKind::Conversion || self.have_same_result(a, b))
    }

    fn have_same_result(&mut self, a: Entity, b: Entity) -> bool {
        let result = |entity| self.function_of(entity).map_or(TypeId::ERROR, |id| self.signature(id).result);
        let results = (result(a), result(b));
        self.are_same_in((a, results.0), (b, results.1))
    }

    fn have_same_template_parameters(&mut self, a: Entity, b: Entity) -> bool {
        let (Entity::Template(x), Entity::Template(y)) = (a, b) else { return true };
        (0..self.unit[x].parameters.len()).all(|index| {
            match [x, y].map(|id| self.unit[self.unit[self.unit[id].parameters][index]].kind) {
                [TemplateParameterKind::Value(ours), TemplateParameterKind::Value(theirs)] => {
                    self.are_same_in((a, ours), (b, theirs))
                }
                _ => true,
            }
        })
    }

    pub(crate) fn declare_the_same(&mut self, a: Entity, b: Entity) -> bool {
        self.have_same_parameters(a, b)
            && (matches!(a, Entity::Function(_))
                || self.have_same_result(a, b) && self.have_same_template_parameters(a, b))
            && self.have_same_constraints(a, b)
    }

    pub(crate) fn introduce_friend(&mut self, entity: Entity) -> Entity {
        let introduced = self.introduce_function(entity, true);
        if let Entity::Function(id) = introduced
            && introduced == entity
            && self.is_marked(entity, Marks::DEFAULTED)
        {
            self.leave_to_be_checked(id);
        }
        introduced
    }

    /// Enters a function in its namespace, or merges it with the one that it declares again.
    pub(crate) fn introduce_function(&mut self, entity: Entity, is_hidden: bool) -> Entity {
        let Some(id) = self.function_of(entity) else { return entity };
        let (Function { name, pos, .. }, scope) = (&self.unit[id], self.scope_of(entity));
        let (name, pos, is_extern_c) = (*name, *pos, self.unit[id].properties.is(Marks::EXTERN_C));
        let mut previous = None;
        for other in self.rivals_in(scope, name, entity) {
            if self.function_of(other).is_none()
                && !matches!(other, Entity::Record(_) | Entity::Enum(_))
                && !self.is_from_inline_namespace(other, scope)
            {
                self.report_redeclaration(name, pos, other, false);
            } else if self.scope_of(other) == scope && self.declare_the_same(entity, other) {
                previous = Some(other);
                break;
            } else if self.scope_of(other) != scope
                && !is_hidden
                && !self.is_from_inline_namespace(other, scope)
            {
                self.check_used_function(entity, other, pos);
            }
        }
        // All functions with C linkage and one name are one function ([dcl.link]/6).
        if let (None, true, Some(&linked @ Entity::Function(other))) =
            (previous, is_extern_c, self.linked.get(&name))
        {
            if self.have_same_parameters(entity, linked) {
                previous = Some(linked);
            } else {
                self.report_conflict(name, pos, self.unit[id].ty, linked, self.unit[other].ty);
            }
        }
        let entity = match previous {
            Some(previous) => self.merge_functions(previous, entity),
            None if is_extern_c => {
                self.recognize_library_function(id);
                self.introduce_linked(name, entity);
                entity
            }
            None => entity,
        };
        self.bind_as(scope, name, entity, Access::Public, is_hidden);
        entity
    }

    /// A declaration with a qualified name repeats one of its scope.
    pub(super) fn redeclare_qualified(&mut self, entity: Entity, qualifier: Qualifier) -> Entity {
        let (Some(id), scope) = (self.function_of(entity), self.scope_of(entity)) else { return entity };
        let Function { name, pos, .. } = self.unit[id];
        let mut matches = if self.is_templated() {
            self.declared_in(scope, name)
        } else {
            self.rivals_in(scope, name, entity)
        };
        matches.retain(|other| {
            (self.scope_of(*other) == scope || self.is_namespace(scope))
                && self.have_same_parameters(entity, *other)
        });
        let alike: Found =
            matches.iter().copied().filter(|&other| self.have_same_constraints(entity, other)).collect();
        let counts = |sema: &Self, entity| sema.constraints_of(entity).len();
        matches.retain(|other| {
            if alike.is_empty() {
                counts(self, *other) == counts(self, entity) && !self.is_users(pos)
            } else {
                alike.contains(other)
            }
        });
        // A result type is read before the class is entered, so a dependent one may be spelled otherwise.
        let exact = matches.iter().copied().find(|&other| self.declare_the_same(entity, other));
        let undefined = matches
            .iter()
            .copied()
            .filter(|&other| !self.is_marked(self.pattern_of(other), Marks::DEFINED))
            .collect::<Found>();
        let by_result = undefined.iter().copied().find(|&other| self.have_same_result(entity, other));
        let by_parameters =
            undefined.iter().copied().find(|&other| self.have_same_template_parameters(entity, other));
        match exact.or(by_parameters).or(by_result).or(undefined.first().copied()) {
            Some(previous) if !self.is_marked(previous, Marks::IMPLICIT) || self.is_namespace(scope) => {
                self.merge_functions(previous, entity)
            }
            _ => {
                let owner = if let Qualifier::Type(ty) = qualifier {
                    self.unit.type_text(ty)
                } else {
                    "its namespace".into()
                };
                self.report(d::NO_MATCHING_DECLARATION, pos, &[&entity, &owner]);
                self.mark(self.pattern_of(entity), Marks::TEMPLATED);
                entity
            }
        }
    }

    /// An explicit specialisation or instantiation names an instance.
    pub(super) fn redeclare_instance(&mut self, proposed: FunctionId, declaring: &Declaring) -> Entity {
        let Function { name, ty, pos, .. } = self.unit[proposed];
        let Some(id) = self.find_instance(declaring.scope, name, declaring.name.arguments, ty, pos) else {
            self.mark(Entity::Function(proposed), Marks::TEMPLATED);
            return Entity::Function(proposed);
        };
        if declaring.ending == Ending::Instantiation {
            self.mark(Entity::Function(proposed), Marks::TEMPLATED);
            return Entity::Function(id);
        }
        if self.unit[id].body.is_some() && !self.unit[id].properties.is(Marks::SPECIALIZED) {
            self.report(d::SPECIALIZED_TOO_LATE, pos, &[&Entity::Function(id)]);
        }
        if self.required_arguments(proposed) < self.signature(proposed).parameters.len() {
            self.report(
                d::INVALID_FUNCTION,
                pos,
                &[&name, &"a specialization cannot have default arguments"],
            );
        }
        self.resolve_exceptions(id);
        self.make_specialized(Entity::Function(id));
        self.merge_functions(Entity::Function(id), Entity::Function(proposed))
    }

    /// Adds what a new declaration says to the earlier entity, and gives that.
    fn merge_functions(&mut self, previous: Entity, new: Entity) -> Entity {
        let Some((old, id)) = self.function_of(previous).zip(self.function_of(new)) else { return new };
        let Function { name, pos, ty, is_inline, linkage, .. } = self.unit[id];
        let (marks, earlier) = (self.unit[id].properties.marks, self.signature(old));
        let (ours, is_defined) = (self.signature(id), marks.contains(Marks::DEFINED));
        let is_known = |ty| self.unit.types.flags(ty).is_empty() && !self.is_error_type(ty);
        if is_known(ours.result)
            && is_known(earlier.result)
            && self.canonical(ours.result) != self.canonical(earlier.result)
        {
            self.report_conflict(name, pos, ty, previous, self.unit[old].ty);
        } else if is_defined
            && self.unit[old].properties.is(Marks::DEFINED)
            && !self.unit[old].properties.is(Marks::INSTANTIATED)
        {
            self.report(d::REDEFINITION, pos, &[&new]);
            self.note_previous(self.unit[old].pos);
            self.mark(Entity::Function(id), Marks::TEMPLATED);
            return new;
        } else if linkage == Linkage::Internal && self.unit[old].linkage == Linkage::External {
            self.report(d::STATIC_AFTER_NON_STATIC, pos, &[&name]);
        } else if marks.contains(Marks::DELETED)
            && !self.unit[old].properties.is(Marks::SPECIALIZED)
            && self.cxx.place.env.is_none()
            && self.unit[old].pos != Pos::NONE
            && !self.is_in_class_body()
        {
            self.report(
                d::INVALID_FUNCTION,
                pos,
                &[&new, &"only its first declaration can delete a function"],
            );
        } else if (marks ^ self.unit[old].properties.marks).contains(Marks::CONSTEVAL)
            && !self.unit[old].properties.is(Marks::SPECIALIZED)
        {
            self.report(
                d::INVALID_FUNCTION,
                pos,
                &[&new, &"all its declarations are 'consteval', or none is"],
            );
            self.note_previous(self.unit[old].pos);
        } else if ours.form.exceptions != earlier.form.exceptions && self.exceptions_must_agree(old, id) {
            self.report(d::DIFFERENT_EXCEPTIONS, pos, &[&new]);
            self.note_previous(self.unit[old].pos);
        }
        let origin = self.cxx.templates.origins.get(&new).copied();
        if let (Entity::Template(template), Entity::Template(again)) = (previous, new) {
            let head =
                TemplateHead { parameters: self.unit[again].parameters, depth: self.unit[again].depth };
            // A declaration from another depth or class cannot be mixed in: if it defines, it stands for both.
            let is_foreign = head.depth != self.unit[template].depth
                || origin.is_some()
                || self.cxx.templates.origins.contains_key(&previous);
            let takes_over = is_foreign
                && (is_defined || !self.unit[old].properties.is(Marks::DEFINED) && origin.is_none());
            self.merge_template_heads(template, &head, takes_over);
            if takes_over {
                let kept = self.unit[old].properties.marks
                    & (Marks::EXPLICIT | Marks::CONSTEXPR | Marks::CONSTEVAL | Marks::HAS_THIS);
                self.unit[id].properties.marks = (marks - Marks::HAS_THIS) | kept;
                self.unit[id].properties.access = self.unit[old].properties.access;
                self.method_mut(id).explicit_condition = self.method(old).explicit_condition;
                self.unit[template].pattern = Entity::Function(id);
                self.cxx.templates.of_function.insert(id, template);
                self.cxx.templates.origins.remove(&previous);
                self.cxx.templates.origins.extend(origin.map(|origin| (previous, origin)));
            }
            if is_foreign {
                return previous;
            }
        } else if let Some(origin) = origin.filter(|_| is_defined) {
            self.cxx.templates.origins.insert(previous, origin);
            self.mark(previous, Marks::INSTANTIATED);
        } else if origin.is_none() && !self.unit[old].properties.is(Marks::DEFINED) {
            self.cxx.templates.origins.remove(&previous);
            self.unit[old].properties.marks -= Marks::INSTANTIATED;
        }
        if is_defined {
            self.method_mut(old).allowed_exceptions = self.method(id).allowed_exceptions;
        }
        self.merge_default_arguments(old, id);
        self.mark(Entity::Function(id), Marks::TEMPLATED);
        let function = &mut self.unit[old];
        function.is_inline |= is_inline;
        function.properties.marks |= marks
            & (Marks::DEFINED | Marks::DEFAULTED | Marks::DELETED | Marks::CONSTEXPR | Marks::CONSTEVAL);
        if is_defined || function.pos == Pos::NONE {
            function.pos = pos;
        }
        if marks.contains(Marks::DEFAULTED) {
            self.need(previous, pos);
        }
        previous
    }

    fn exceptions_must_agree(&self, old: FunctionId, new: FunctionId) -> bool {
        let is_plain = |id: FunctionId| {
            let function = &self.unit[id];
            function.pos != Pos::NONE
                && !self.unit.compilation.sources.is_in_system_header(function.pos)
                && !self.has_pending_exceptions(id)
                && !function.properties.is(Marks::INSTANTIATED | Marks::SPECIALIZED)
        };
        is_plain(old) && is_plain(new) && self.unit.function_kind(old) != FunctionKind::Destructor
    }

    fn merge_default_arguments(&mut self, old: FunctionId, new: FunctionId) {
        // A block may give a function defaults of its own ([dcl.fct.default]/4).
        let is_written = self.cxx.place.env.is_none()
            && !self.is_in_function()
            && self.scope_of(Entity::Function(old)) == self.scope_of(Entity::Function(new))
            && !self.cxx.block_functions.iter().any(|block| block.1 == self.unit[old].name);
        let has_default = |id: VariableId| self.unit[id].properties.is(Marks::DEFINED);
        let pairs = self.unit[self.method(old).parameters]
            .iter()
            .copied()
            .zip(self.unit[self.method(new).parameters].iter().copied());
        if is_written
            && let Some((_, again)) = pairs.clone().find(|&(old, new)| has_default(old) && has_default(new))
        {
            self.report(d::DEFAULT_ARGUMENT_AGAIN, self.unit[again].pos, &[]);
        } else if is_written
            && self.is_templated()
            && !self.is_in_class_body()
            && let Some((_, added)) = pairs.clone().find(|&(_, new)| has_default(new))
        {
            self.report(d::DEFAULT_ADDED_TO_TEMPLATE, self.unit[added].pos, &[]);
        } else if pairs.clone().any(|(_, new)| has_default(new)) {
            let merged: Vec<_> = pairs
                .map(|(old, new)| if has_default(new) && !has_default(old) { new } else { old })
                .collect();
            self.method_mut(old).parameters = self.unit.variable_lists.add(merged);
        }
    }
}
