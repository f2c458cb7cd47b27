//! The type traits that give a value.

use portico_base::{Dialect, Keyword};

use crate::cxx::class::Special;
use crate::cxx::prelude::*;

const INTEGER_PACK: &str = "__integer_pack";

/// Each is followed by types in parentheses, but for `__integer_pack`, which takes a value.
const OF_GCC: &str = "__has_nothrow_assign __has_nothrow_constructor __has_nothrow_copy __has_trivial_assign \
    __has_trivial_constructor __has_trivial_copy __has_trivial_destructor __has_unique_object_representations \
    __has_virtual_destructor __integer_pack __is_abstract __is_aggregate __is_assignable __is_base_of __is_class \
    __is_constructible __is_empty __is_enum __is_final __is_layout_compatible __is_literal_type __is_nothrow_assignable \
    __is_nothrow_constructible __is_pod __is_pointer_interconvertible_base_of __is_polymorphic __is_same __is_same_as \
    __is_standard_layout __is_trivial __is_trivially_assignable __is_trivially_constructible __is_trivially_copyable \
    __is_union";

const OF_CLANG: &str = "__array_extent __array_rank __is_arithmetic __is_array __is_bounded_array __is_compound \
    __is_const __is_convertible __is_convertible_to __is_destructible __is_floating_point __is_function __is_fundamental \
    __is_integral __is_lvalue_reference __is_member_function_pointer __is_member_object_pointer __is_member_pointer \
    __is_nothrow_convertible __is_nothrow_destructible __is_object __is_pointer __is_reference __is_rvalue_reference \
    __is_scalar __is_scoped_enum __is_signed __is_trivially_destructible __is_unbounded_array __is_unsigned __is_void \
    __is_volatile __reference_binds_to_temporary __reference_constructs_from_temporary \
    __reference_converts_from_temporary";

/// The names of the traits in a dialect, each with the keyword that it is before its operands.
pub fn trait_keywords(dialect: &Dialect) -> impl Iterator<Item = (&'static str, Keyword)> + use<> {
    let is_cxx = dialect.has(Feature::Cxx);
    // GCC 13 began to take up Clang's.
    let has_more = is_cxx && (dialect.has(Feature::Clang) || dialect.gcc_version.major >= 13);
    [
        (OF_GCC, Keyword::Trait, is_cxx),
        (OF_CLANG, Keyword::Trait, has_more),
        (crate::cxx::transforms::NAMES, Keyword::Transform, has_more),
        (crate::cxx::transforms::PACK_ELEMENT, Keyword::PackElement, has_more),
    ]
    .into_iter()
    .filter(|row| row.2)
    .flat_map(|(names, keyword, _)| names.split(' ').map(move |name| (name, keyword)))
}

impl Sema {
    pub(crate) fn is_integer_pack(&self, name: Symbol) -> bool {
        self.unit.compilation.lexicon.bytes(name) == INTEGER_PACK.as_bytes()
    }

    /// The value and its type; `None` after an error.
    pub(super) fn evaluate_trait(
        &mut self,
        name: Symbol,
        arguments: ArgumentsId,
        pos: Pos,
    ) -> Option<(u64, TypeId)> {
        let value = match (self.unit.compilation.lexicon.bytes(name), self.unit.types.arguments(arguments)) {
            (b"__array_rank", &[TemplateArgument::Type(ty)]) => self.array_lengths(ty).count() as u64,
            (b"__array_extent", &[TemplateArgument::Type(ty), dimension]) => {
                let dimension = self.index_argument(dimension, "the dimension of an array", pos)?;
                self.array_lengths(ty).nth(dimension).unwrap_or(0)
            }
            _ => return self.trait_holds(name, arguments, pos).map(|holds| (holds.into(), TypeId::BOOL)),
        };
        Some((value, self.size_type()))
    }

    /// From the outermost, with 0 for one that is unknown.
    fn array_lengths(&self, ty: TypeId) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(ty), |&ty| self.unit.types.element(ty)).filter_map(|ty| {
            match self.kind(ty) {
                TypeKind::Array { length: ArrayLength::Fixed(length), .. } => Some(length),
                kind => kind.is_array().then_some(0),
            }
        })
    }

    fn trait_holds(&mut self, name: Symbol, arguments: ArgumentsId, pos: Pos) -> Option<bool> {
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
            (_, &[ty]) if let Some(holds) = self.category_trait(&text, ty) => Some(holds),
            ("__is_convertible" | "__is_convertible_to" | "__is_nothrow_convertible", &[from, to]) => Some(
                [from, to].iter().all(|&ty| self.kind(ty).is_void())
                    || self.try_operation(&text, |sema| sema.trial_conversion(from, to, pos)),
            ),
            (_, &[reference, source]) if text.starts_with("__reference_") => {
                Some(self.binds_to_temporary(&text, reference, source, pos))
            }
            ("__is_layout_compatible", &[a, b]) => {
                self.require_complete_classes(&types, pos)?;
                Some(self.are_layout_compatible(a, b))
            }
            ("__is_pointer_interconvertible_base_of", &[base, derived]) => {
                Some(self.is_pointer_interconvertible_base(base, derived, pos)?)
            }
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
                self.require_complete_classes(&types, pos)?;
                self.property_trait(&text, ty, self.unit.types.innermost_element(ty), pos)
            }
            _ => None,
        };
        if holds.is_none() {
            self.report(d::TRAIT_OPERANDS, pos, &[&name]);
        }
        holds
    }

    pub(super) fn require_complete_classes(&mut self, types: &[TypeId], pos: Pos) -> Option<()> {
        types.iter().try_for_each(|&ty| {
            let element = self.unit.types.innermost_element(ty);
            (self.record(element).is_none() || self.require_complete(element, pos)).then_some(())
        })
    }

    /// What holds of a type whether or not it is complete ([meta.unary.cat], [meta.unary.comp]).
    fn category_trait(&self, name: &str, ty: TypeId) -> Option<bool> {
        use TypeKind as K;
        let kind = self.kind(ty);
        let is_number = kind.is_arithmetic() && !matches!(kind, K::Enum(_));
        let is_fundamental = is_number || matches!(kind, K::Void | K::NullPtr);
        let signed = self.unit.int_format(ty).filter(|_| is_number).map(|format| format.signed);
        let points_to_function = if let K::MemberPointer { member, .. } = kind {
            Some(self.kind(member).is_function())
        } else {
            None
        };
        Some(match name.strip_prefix("__is_")? {
            "arithmetic" => is_number,
            // As in Clang, `T[0]` matches none of the specialisations for arrays.
            "array" => matches!(kind, K::Array { length, .. } if length != ArrayLength::Fixed(0)),
            "bounded_array" => matches!(kind, K::Array { length: ArrayLength::Fixed(1..), .. }),
            "class" => self.record(ty).is_some() && !self.is_union(ty),
            "compound" => !is_fundamental && !kind.is_vector(),
            "const" => self.qualifiers(ty).contains(Qualifiers::CONST),
            "enum" => matches!(kind, K::Enum(_)),
            "floating_point" => matches!(kind, K::Float(_)),
            "function" => kind.is_function(),
            "fundamental" => is_fundamental,
            "integral" => signed.is_some(),
            "lvalue_reference" => matches!(kind, K::Reference { is_rvalue: false, .. }),
            "member_function_pointer" => points_to_function == Some(true),
            "member_object_pointer" => points_to_function == Some(false),
            "member_pointer" => points_to_function.is_some(),
            "object" => !matches!(kind, K::Void | K::Function(_) | K::Reference { .. }),
            "pointer" => kind.is_pointer(),
            "reference" => kind.is_reference(),
            "rvalue_reference" => matches!(kind, K::Reference { is_rvalue: true, .. }),
            "scalar" => kind.is_scalar(),
            "scoped_enum" => matches!(kind, K::Enum(id) if self.unit[id].properties.is(Marks::SCOPED)),
            "signed" => signed == Some(true) || matches!(kind, K::Float(_)),
            "unbounded_array" => matches!(kind, K::Array { length: ArrayLength::Unknown, .. }),
            "union" => self.is_union(ty),
            "unsigned" => signed == Some(false),
            "void" => kind == K::Void,
            "volatile" => self.qualifiers(ty).contains(Qualifiers::VOLATILE),
            _ => return None,
        })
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
            "__is_destructible" | "__is_nothrow_destructible" | "__is_trivially_destructible" => {
                self.kind(ty).is_reference()
                    || self.try_operation(name, |sema| sema.trial_destruction(ty, pos))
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

    fn trial_destruction(&mut self, ty: TypeId, pos: Pos) -> Option<(ExprId, TypeId)> {
        (!self.kind(ty).is_function() && self.unit.is_complete(ty)).then_some(())?;
        self.check_destructible(ty, pos);
        Some((self.void_value(pos), ty))
    }

    fn trial_conversion(&mut self, from: TypeId, to: TypeId, pos: Pos) -> Option<(ExprId, TypeId)> {
        (!self.kind(to).is_array() && !self.kind(to).is_function() && self.require_object_type(to, pos))
            .then_some(())?;
        self.check_destructible(to, pos);
        let source = self.declared_value(from, pos)?;
        Some((self.initialize(to, source, false), to))
    }

    /// [meta.unary.prop]: the source is a prvalue unless it is a reference or a function.
    fn binds_to_temporary(&mut self, name: &str, reference: TypeId, source: TypeId, pos: Pos) -> bool {
        let is_prvalue = name.ends_with("from_temporary")
            && !self.kind(source).is_reference()
            && !self.kind(source).is_function();
        self.kind(reference).is_reference()
            && self.try_operation("", |sema| {
                let mut value = sema.declared_value(source, pos)?;
                if is_prvalue {
                    let ty = sema.result_source(source).ty;
                    value = sema.node(ExprKind::Zero, ty, Category::Rvalue, Span::at(pos));
                }
                let mut bound = sema.initialize(reference, value, !name.contains("converts"));
                loop {
                    match sema.unit[bound].kind {
                        ExprKind::Convert { operand, .. }
                            if sema.unit[bound].category != Category::Rvalue =>
                        {
                            bound = operand
                        }
                        kind => {
                            return matches!(kind, ExprKind::Materialize { .. })
                                .then_some((bound, reference));
                        }
                    }
                }
            })
    }

    fn trial_assignment(&mut self, target: TypeId, source: TypeId, pos: Pos) -> Option<(ExprId, TypeId)> {
        let operands = [self.declared_value(target, pos)?, self.declared_value(source, pos)?];
        Some((self.build(Form::Assign(None, List::EMPTY), &operands, Span::at(pos)), TypeId::VOID))
    }
}
