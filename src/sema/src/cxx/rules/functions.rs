//! The signatures that some functions must have.

use crate::cxx::class::Special;
use crate::cxx::prelude::*;

impl Sema {
    /// [basic.stc.dynamic].
    pub(crate) fn allocation_fault(
        &mut self,
        id: FunctionId,
        is_new: bool,
        is_template: bool,
    ) -> Option<&'static str> {
        let (signature, scope) = (self.signature(id), self.scope_of(Entity::Function(id)));
        let object = self.unit.owner_of(Entity::Function(id)).filter(|_| self.is_destroying_delete(id));
        let pointer = self.unit.types.pointer(object.map_or(TypeId::VOID, |class| self.unit[class].ty));
        let (result, first) = if is_new { (pointer, self.size_type()) } else { (TypeId::VOID, pointer) };
        let fits = |ty, wanted| self.same_unqualified(ty, wanted) || self.is_error_type(ty);
        Some(match self.unit.types.parameters(signature) {
            _ if self.is_namespace(scope) && scope != self.unit.file_scope() => {
                "it must be a member of a class or of the global namespace"
            }
            _ if self.unit[id].linkage == Linkage::Internal => "it cannot be static",
            _ if !fits(signature.result, result) => {
                if is_new {
                    "it must return 'void *'"
                } else {
                    "it must return 'void'"
                }
            }
            [own, ..]
                if fits(*own, first)
                    && self.is_marked(
                        Entity::Variable(self.unit[self.method(id).parameters][0]),
                        Marks::DEFINED,
                    )
                    && is_new =>
            {
                "the size cannot have a default"
            }
            [own, rest @ ..] if fits(*own, first) => {
                return (is_template && rest.is_empty()).then_some("as a template, it needs two parameters");
            }
            _ if is_new => "its first parameter must be a 'size_t'",
            _ if object.is_some() => "its first parameter must point to its class",
            _ => "its first parameter must be a 'void *'",
        })
    }

    /// [over.literal]/3.
    pub(crate) fn has_literal_parameters(&self, id: FunctionId) -> bool {
        let is_character =
            |ty| matches!(self.kind(ty), TypeKind::Int(IntKind::Char) | TypeKind::Character(_));
        let text = |ty| {
            self.unit
                .types
                .pointee(ty)
                .filter(|&unit| self.qualifiers(unit) == Qualifiers::CONST && is_character(unit))
        };
        match *self.unit.types.parameters(self.signature(id)) {
            [only] => {
                is_character(only)
                    || matches!(
                        self.kind(only),
                        TypeKind::Int(IntKind::UnsignedLongLong)
                            | TypeKind::Float(FloatKind::LongDouble)
                            | TypeKind::Error
                    )
                    || text(only).is_some_and(|unit| self.bare(unit) == TypeId::CHAR)
            }
            [string, length] => {
                text(string).is_some()
                    && (self.bare(length) == self.size_type() || self.is_error_type(length))
            }
            _ => false,
        }
    }

    /// [dcl.fct.def.default]/1.
    pub(crate) fn defaulted_fault(&mut self, id: FunctionId) -> Option<&'static str> {
        if let Some(op) = self.comparison_of(id) {
            return self.comparison_fault(id, op);
        }
        let Some(special) = self.special_kind(id) else {
            return Some("only a special member function can be defaulted");
        };
        let (signature, class) =
            (self.signature(id), self.unit[self.unit.owner_of(Entity::Function(id))?].ty);
        let result = self.reference_to(class, false, Pos::NONE);
        let allowed = if special.is_move() { Qualifiers::empty() } else { Qualifiers::CONST };
        let takes_source = match *self.unit.types.parameters(signature) {
            [source] => {
                self.kind(source).is_reference()
                    && allowed.contains(self.qualifiers(self.unit.types.referee(source)))
            }
            ref others => {
                others.is_empty() && matches!(special, Special::DefaultConstructor | Special::Destructor)
            }
        };
        let fits = takes_source
            && self.required_arguments(id) == signature.parameters.len()
            && !signature.form.is_variadic
            && signature.form.qualifiers.is_empty()
            && (!special.is_assignment() || self.canonical(signature.result) == self.canonical(result));
        (!fits).then_some("a defaulted function must have the type that it would implicitly have")
    }

    /// [dcl.constexpr]/3. An instance that breaks these is just not `constexpr`.
    pub(crate) fn check_constexpr_definition(&mut self, id: FunctionId) {
        let (entity, pos) = (Entity::Function(id), self.unit[id].pos);
        if !self.is_checked_constexpr(id) {
            return;
        }
        let signature = self.signature(id);
        let kind = self.unit.function_kind(id);
        if matches!(kind, FunctionKind::Constructor | FunctionKind::Destructor)
            && self.unit.owner_of(entity).is_some_and(|class| !self.class(class).virtual_bases.is_empty())
        {
            return self.report(
                d::INVALID_FUNCTION,
                pos,
                &[&entity, &"a class with virtual bases has no 'constexpr' constructor or destructor"],
            );
        }
        if kind == FunctionKind::Destructor
            && self.unit.owner_of(entity).is_some_and(|class| !self.has_constexpr_part_destructors(class))
        {
            return self.report(
                d::INVALID_FUNCTION,
                pos,
                &[&entity, &"the destructor of a base or member is not 'constexpr'"],
            );
        }
        for ty in self.parameter_types(signature).into_iter().chain([signature.result]) {
            self.require_literal(ty, pos);
        }
    }

    pub(crate) fn is_checked_constexpr(&self, id: FunctionId) -> bool {
        let properties = &self.unit[id].properties;
        properties.is(Marks::CONSTEXPR)
            && !properties.is(Marks::TEMPLATED | Marks::INSTANTIATED | Marks::DEFAULTED | Marks::IMPLICIT)
            && self.closure_of(id).is_none()
            && self.is_users(self.unit[id].pos)
    }

    /// [dcl.constexpr]/3.
    pub(crate) fn refuse_in_constexpr(&mut self, what: &str, pos: Pos) {
        if self.function.as_ref().is_some_and(|function| self.is_checked_constexpr(function.id)) {
            self.report(d::NOT_IN_CONSTEXPR, pos, &[&what]);
        }
    }

    pub(crate) fn require_literal(&mut self, ty: TypeId, pos: Pos) {
        if self.record(self.unit.types.innermost_element(ty)).is_some()
            && self.try_complete(ty, pos)
            && !self.is_literal(ty)
        {
            self.report(d::NOT_LITERAL, pos, &[&ty]);
        }
    }

    /// After a default argument, every parameter has one ([dcl.fct.default]/4).
    pub(crate) fn check_default_arguments(&mut self, id: FunctionId, pos: Pos) {
        let marks = self.unit[self.method(id).parameters]
            .iter()
            .map(|&parameter| self.unit[parameter].properties.marks);
        let fault = if marks.clone().any(|marks| marks.contains(Marks::DEFINED | Marks::PACK)) {
            "a parameter pack cannot have a default argument"
        } else if marks
            .skip_while(|marks| !marks.contains(Marks::DEFINED))
            .any(|marks| !marks.intersects(Marks::DEFINED | Marks::PACK))
        {
            "a parameter after a default argument has none"
        } else {
            return;
        };
        self.report(d::INVALID_FUNCTION, pos, &[&Entity::Function(id), &fault]);
    }

    /// Overloads with the same parameters all have a ref-qualifier, or none has ([over.load]/2.3).
    pub(crate) fn mixes_ref_qualifiers(&self, a: Entity, b: Entity) -> bool {
        let is_constrained = self.is_constrained(a) || self.is_constrained(b);
        let (Entity::Function(a), Entity::Function(b)) = (a, b) else { return false };
        let is_conversion = self.unit.function_kind(a) == FunctionKind::Conversion;
        let [a, b] = [a, b].map(|id| self.signature(id));
        let types = |signature| self.unit.types.parameters(signature).iter().map(|&ty| self.bare(ty));
        // Conversions to different types have different names.
        (!is_conversion || self.canonical(a.result) == self.canonical(b.result))
            && !is_constrained
            && (a.form.ref_qualifier == RefQualifier::None) != (b.form.ref_qualifier == RefQualifier::None)
            && types(a).eq(types(b))
    }

    /// A friend with a qualified name is a function that is declared already, and accessible ([class.friend]).
    pub(crate) fn check_named_friend(&mut self, proposed: FunctionId, qualifier: Qualifier, pos: Pos) {
        let Qualifier::Type(ty) = qualifier else { return };
        let Some(class) = self.record(ty).filter(|_| !self.is_templated() && self.try_complete(ty, pos))
        else {
            return;
        };
        let (entity, scope) = (Entity::Function(proposed), self.class(class).scope);
        let mut found = self.lookup_member(class, self.unit[proposed].name, Want::Any, pos);
        if found.is_empty() || found.iter().any(|other| !matches!(other, Entity::Function(_))) {
            return;
        }
        found.retain(|other| self.scope_of(*other) == scope && self.have_same_parameters(entity, *other));
        match found.first() {
            Some(&member) => self.check_access(class, member, pos),
            None => {
                let owner = self.unit.type_text(ty);
                self.report(d::NO_MATCHING_DECLARATION, pos, &[&entity, &owner])
            }
        }
    }

    /// [temp.deduct.guide]/3.
    pub(crate) fn guide_fault(
        &self,
        guide: FunctionId,
        template: Option<TemplateId>,
    ) -> Option<&'static str> {
        let Some(template) = template.filter(|&id| matches!(self.unit[id].pattern, Entity::Record(_))) else {
            return Some("only a class template has deduction guides");
        };
        let gives_it = match self.kind(self.signature(guide).result) {
            TypeKind::Record(id) => self.template_named_by(Entity::Record(id)) == Some(template),
            kind => matches!(kind, TypeKind::Error | TypeKind::Dependent(Dependent::Specialization { .. })),
        };
        if self.scope_of(Entity::Template(template)) != self.scope_of(Entity::Function(guide)) {
            return Some("a deduction guide belongs in the scope of its template");
        }
        (!gives_it).then_some("a deduction guide must give a specialization of its template")
    }
}
