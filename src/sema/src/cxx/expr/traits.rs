//! GCC's type-trait builtins.

use crate::cxx::class::Special;
use crate::cxx::prelude::*;

const INTEGER_PACK: &str = "__integer_pack";

/// The names that are followed by types in parentheses, but for `__integer_pack`, which takes a value.
pub fn trait_names() -> impl Iterator<Item = &'static str> {
    "__has_nothrow_assign __has_nothrow_constructor __has_nothrow_copy __has_trivial_assign __has_trivial_constructor \
     __has_trivial_copy __has_trivial_destructor __has_unique_object_representations __has_virtual_destructor __is_abstract \
     __is_aggregate __is_assignable __is_base_of __is_class __is_constructible __is_empty __is_enum __is_final __is_literal_type \
     __is_nothrow_assignable __is_nothrow_constructible __is_pod __is_polymorphic __is_same __is_same_as __is_standard_layout \
     __is_trivial __is_trivially_assignable __is_trivially_constructible __is_trivially_copyable __is_union"
        .split(' ')
        .chain([INTEGER_PACK])
}

impl Sema {
    pub(crate) fn is_integer_pack(&self, name: Symbol) -> bool {
        self.unit.compilation.lexicon.bytes(name) == INTEGER_PACK.as_bytes()
    }

    /// `None` after an error.
    pub(super) fn evaluate_trait(&mut self, name: Symbol, arguments: ArgumentsId, pos: Pos) -> Option<bool> {
        let types = self
            .unit
            .types
            .arguments(arguments)
            .iter()
            .map(|&argument| if let TemplateArgument::Type(ty) = argument { Some(ty) } else { None });
        let types: SmallVec<[TypeId; 4]> = types.collect::<Option<_>>().unwrap_or_default();
        if types.iter().any(|&ty| self.is_error_type(ty)) {
            return None;
        }
        let text = self.unit.text(name).into_owned();
        let holds = match (text.as_str(), &types[..]) {
            ("__is_same" | "__is_same_as", &[a, b]) => Some(a == b),
            ("__is_class", &[ty]) => {
                Some(self.record(ty).is_some_and(|id| self.unit[id].kind != TagKind::Union))
            }
            ("__is_union", &[ty]) => Some(self.is_union(ty)),
            ("__is_enum", &[ty]) => Some(matches!(self.kind(ty), TypeKind::Enum(_))),
            ("__is_base_of", &[base, derived]) => Some(
                self.record(base).is_some()
                    && !self.is_union(base)
                    && (self.same_unqualified(base, derived) || self.derives_from(derived, base)),
            ),
            (_, [target, sources @ ..]) if text.ends_with("_constructible") => {
                Some(self.try_operation(&text, |sema| sema.trial_construction(*target, sources, pos)))
            }
            (_, &[target, source]) if text.ends_with("_assignable") => {
                Some(self.try_operation(&text, |sema| sema.trial_assignment(target, source, pos)))
            }
            (_, &[ty]) => {
                let element = self.unit.types.innermost_element(ty);
                if self.record(element).is_some() && !self.require_complete(element, pos) {
                    return None;
                }
                self.property_trait(&text, ty, element, pos)
            }
            _ => None,
        };
        if holds.is_none() {
            self.report(d::TRAIT_OPERANDS, pos, &[&name]);
        }
        holds
    }

    fn property_trait(&mut self, name: &str, ty: TypeId, element: TypeId, pos: Pos) -> Option<bool> {
        let is_plain = self.kind(element).is_scalar() || self.kind(element).is_vector();
        let (own, facts) = (self.class_facts(ty), self.class_facts(element));
        let constant = self.reference_to(
            if is_plain || self.record(element).is_some() {
                element.with(Qualifiers::CONST)
            } else {
                TypeId::INT
            },
            false,
            pos,
        );
        Some(match name {
            "__is_abstract" => own.contains(ClassFacts::ABSTRACT),
            "__is_empty" => own.contains(ClassFacts::EMPTY),
            "__is_polymorphic" => own.contains(ClassFacts::POLYMORPHIC),
            "__is_aggregate" => {
                own.contains(ClassFacts::AGGREGATE) || self.kind(ty).is_array() || self.kind(ty).is_vector()
            }
            "__is_final" => self.record(ty).is_some_and(|id| self.unit[id].properties.is(Marks::FINAL)),
            "__has_virtual_destructor" => self.record(ty).is_some_and(|id| self.has_virtual_destructor(id)),
            "__is_standard_layout" => is_plain || facts.contains(ClassFacts::STANDARD_LAYOUT),
            "__is_trivially_copyable" => is_plain || self.is_trivially_copyable(element),
            "__is_trivial" => is_plain || self.is_trivial_class(element),
            "__is_pod" => {
                is_plain || self.is_trivial_class(element) && facts.contains(ClassFacts::STANDARD_LAYOUT)
            }
            "__has_trivial_destructor" => {
                is_plain || self.kind(ty).is_reference() || facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR)
            }
            "__has_trivial_constructor" => is_plain || self.has_trivial_default(element),
            "__has_trivial_copy" => {
                is_plain
                    || self.kind(ty).is_reference()
                    || facts.contains(ClassFacts::TRIVIAL_COPY_CONSTRUCTOR)
            }
            "__has_trivial_assign" => {
                !self.qualifiers(ty).contains(Qualifiers::CONST)
                    && (is_plain || facts.contains(ClassFacts::TRIVIAL_COPY_ASSIGNMENT))
            }
            "__has_nothrow_constructor" => {
                self.try_operation("nothrow", |sema| sema.trial_construction(element, &[], pos))
            }
            "__has_nothrow_copy" => {
                self.try_operation("nothrow", |sema| sema.trial_construction(element, &[constant], pos))
            }
            "__has_nothrow_assign" => {
                let target = self.reference_to(
                    self.unit.types.referee(constant).without_written_qualifiers(),
                    false,
                    pos,
                );
                self.try_operation("nothrow", |sema| sema.trial_assignment(target, constant, pos))
            }
            "__is_literal_type" => self.is_literal(element),
            "__has_unique_object_representations" => self.has_unique_representations(element),
            _ => return None,
        })
    }

    pub(crate) fn is_trivially_copyable(&self, ty: TypeId) -> bool {
        let specials = [
            Special::CopyConstructor,
            Special::MoveConstructor,
            Special::CopyAssignment,
            Special::MoveAssignment,
            Special::Destructor,
        ];
        specials.into_iter().all(|special| self.class_facts(ty).contains(special.triviality()))
    }

    fn has_trivial_default(&mut self, ty: TypeId) -> bool {
        let has_default = |sema: &mut Self, id| {
            sema.constructors(id).into_iter().any(|entity| matches!(entity, Entity::Function(function) if sema.required_arguments(function) == 0))
        };
        self.class_facts(ty).contains(ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR)
            && self.record(ty).is_some_and(|id| has_default(self, id))
    }

    fn is_trivial_class(&mut self, ty: TypeId) -> bool {
        self.is_trivially_copyable(ty) && self.has_trivial_default(ty)
    }

    /// [basic.types]/10.
    pub(crate) fn is_literal(&mut self, ty: TypeId) -> bool {
        let Some(id) = self.record(self.unit.types.innermost_element(ty)) else {
            return !self.kind(ty).is_function();
        };
        let facts = self.class(id).facts;
        let can_be_made = facts.contains(ClassFacts::AGGREGATE)
            || self.notes(id).closure.is_some()
            || self.constructors(id).into_iter().filter_map(|entity| self.function_of(entity)).any(
                |function| {
                    self.unit[function].properties.is(Marks::CONSTEXPR | Marks::DEFAULTED)
                        && self
                            .special_kind(function)
                            .is_none_or(|special| special == Special::DefaultConstructor)
                },
            );
        self.has_constexpr_destructor(ty)
            && can_be_made
            && (self.is_union(ty)
                || self.subobject_types(id).into_iter().all(|part| with_stack(|| self.is_literal(part))))
    }

    fn has_unique_representations(&mut self, ty: TypeId) -> bool {
        let Some(id) = self.record(ty) else {
            return self.kind(ty).is_integer()
                || matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::MemberPointer { .. });
        };
        let parts: Vec<_> = self
            .subobject_types(id)
            .into_iter()
            .filter(|&part| !self.class_facts(part).contains(ClassFacts::EMPTY))
            .collect();
        let sizes = parts.iter().map(|&part| self.size_of(part));
        let is_full = if self.is_union(ty) {
            !parts.is_empty() && sizes.clone().all(|size| size == self.size_of(ty))
        } else {
            sizes.sum::<Option<u64>>() == self.size_of(ty)
        };
        let has_bit_fields = self.notes(id).fields.iter().any(|&field| self.unit[field].bit_width.is_some());
        is_full
            && !has_bit_fields
            && self.is_trivially_copyable(ty)
            && parts
                .into_iter()
                .all(|part| self.has_unique_representations(self.unit.types.innermost_element(part)))
    }

    /// Whether an operation is valid from an unrelated place, and is what `name` further asks.
    fn try_operation(
        &mut self,
        name: &str,
        operation: impl FnOnce(&mut Self) -> Option<(ExprId, TypeId)>,
    ) -> bool {
        self.elsewhere(self.unit.file_scope(), None, |sema| {
            let Some((expr, destroyed)) = sema
                .attempt(|sema| sema.without_evaluation(operation).filter(|&(expr, _)| !sema.is_error(expr)))
            else {
                return false;
            };
            if name.contains("nothrow") {
                return !sema.destructor_may_throw(destroyed) && !sema.may_throw(&mut vec![Code::Expr(expr)]);
            }
            !name.contains("trivially")
                || sema.unit.destructor_of(destroyed).is_none() && sema.calls_nothing(Code::Expr(expr))
        })
    }

    pub(crate) fn calls_nothing(&self, code: Code) -> bool {
        let mut is_trivial = match code {
            Code::Stmt(_) => true,
            Code::Expr(expr) => match self.unit[expr].kind {
                ExprKind::MemberCall { function, .. } | ExprKind::Construct { constructor: function, .. } => {
                    self.unit[function].properties.is(Marks::TRIVIAL)
                }
                kind => !matches!(kind, ExprKind::Call { .. }),
            },
        };
        self.unit.for_each_evaluated_child(code, &mut |child| is_trivial &= self.calls_nothing(child));
        is_trivial
    }

    /// `declval<ty>()`.
    fn declared_value(&mut self, ty: TypeId, pos: Pos) -> Option<ExprId> {
        let reference = self.reference_to(ty, true, pos);
        let source = self.result_source(reference);
        Some(self.node(ExprKind::Zero, source.ty, source.category, Span::at(pos)))
            .filter(|_| !self.has_failed())
    }

    fn trial_construction(
        &mut self,
        target: TypeId,
        sources: &[TypeId],
        pos: Pos,
    ) -> Option<(ExprId, TypeId)> {
        self.require_object_type(target, pos).then_some(())?;
        self.check_destructible(target, pos);
        let arguments: Exprs =
            sources.iter().map(|&source| self.declared_value(source, pos)).collect::<Option<_>>()?;
        let list = self.build(Form::Parentheses, &arguments, Span::at(pos));
        Some((self.initialize(target, list, true), target))
    }

    fn trial_assignment(&mut self, target: TypeId, source: TypeId, pos: Pos) -> Option<(ExprId, TypeId)> {
        let operands = [self.declared_value(target, pos)?, self.declared_value(source, pos)?];
        Some((self.build(Form::Assign(None, List::EMPTY), &operands, Span::at(pos)), TypeId::VOID))
    }
}
