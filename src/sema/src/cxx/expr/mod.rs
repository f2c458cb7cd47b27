//! C++ expressions. Every one goes through [`Sema::build`], which keeps its syntax if it is part of
//! a template, and otherwise checks it.

mod allocation;
mod apparent;
mod builtin_operator;
mod call;
mod cast;
mod comparison;
mod conditional;
mod exceptions;
mod lambda;
mod layout_traits;
mod literal;
mod member;
mod name;
mod operator;
mod pretty_function;
mod traits;
mod value;

pub(crate) use comparison::Ordering;
pub(crate) use lambda::Closure;
pub use lambda::{Capture, CaptureDefault};
pub use traits::trait_keywords;

use super::prelude::*;

impl Sema {
    #[inline]
    pub(crate) fn checked(&self, expr: ExprId) -> Option<ExprId> {
        self.unit.checked(expr)
    }

    pub(crate) fn expr_flags(&self, expr: ExprId) -> TypeFlags {
        match self.unit[expr] {
            Expr { kind: ExprKind::Pattern(_), flags, .. } if flags.contains(ExprFlags::PACK) => {
                TypeFlags::DEPENDENT | TypeFlags::PACK
            }
            Expr { kind: ExprKind::Pattern(_), .. } => TypeFlags::DEPENDENT,
            _ => TypeFlags::empty(),
        }
    }

    /// The type, the template arguments and the qualifier that a form holds.
    pub(crate) fn parts_of_form(form: Form) -> (Option<TypeId>, Option<ArgumentsId>, Option<TypeId>) {
        match form {
            Form::Name { name, .. } | Form::Member { name, .. } => {
                let ty = if let Unqualified::Conversion(ty) | Unqualified::Destructor(ty) = name.id {
                    Some(ty)
                } else {
                    None
                };
                (ty, name.arguments, if let Qualifier::Type(ty) = name.qualifier { Some(ty) } else { None })
            }
            Form::Cast { ty, .. }
            | Form::New { ty, .. }
            | Form::VaArg(ty)
            | Form::ConvertVector(ty)
            | Form::Requirement(Requirement::Type(ty))
            | Form::Offsetof(ty) => (Some(ty), None, None),
            Form::Requirement(Requirement::Compound { constraint, .. }) => {
                (None, constraint.map(|it| it.arguments), None)
            }
            Form::Measure(_, ty) | Form::Typeid(ty) => (ty, None, None),
            Form::PackSize(arguments)
            | Form::Trait(_, arguments)
            | Form::Requires { types: arguments, .. } => (None, Some(arguments), None),
            _ => (None, None, None),
        }
    }

    /// What a form itself waits for, and whether it must be built anew in each instance even so.
    fn form_flags(&mut self, form: Form, pos: Pos) -> (TypeFlags, bool) {
        let types = &self.unit.types;
        let (ty, arguments, qualifier) = Self::parts_of_form(form);
        let flags = ty
            .into_iter()
            .chain(qualifier)
            .map(|ty| types.flags(ty))
            .chain(arguments.map(|list| types.list_flags(list)))
            .collect::<TypeFlags>()
            - TypeFlags::PLACEHOLDER;
        let (more, is_local) = match form {
            Form::Name { found, .. } => self.name_flags(found, pos),
            Form::Parameter(place) => (types.name_flags(TemplateName::Parameter(place)), false),
            Form::KnownPack(_) => (TypeFlags::DEPENDENT | TypeFlags::PACK, false),
            Form::Trait(name, _) if self.is_integer_pack(name) => {
                (TypeFlags::DEPENDENT | TypeFlags::PACK, false)
            }
            Form::This | Form::FunctionName(_) | Form::Statements(_) | Form::Lambda(_)
                if self.is_templated() =>
            {
                if form == Form::This {
                    self.note_this_in_pattern(pos);
                }
                let has_packs =
                    matches!(form, Form::Lambda(closure) if !self.packs_of_lambda(closure).is_empty());
                (if has_packs { TypeFlags::DEPENDENT | TypeFlags::PACK } else { TypeFlags::DEPENDENT }, false)
            }
            Form::Expansion | Form::Fold { .. } => (TypeFlags::DEPENDENT, false),
            Form::Await { .. } if self.is_templated() => (TypeFlags::DEPENDENT, false),
            // A mangled name spells `new` as it was written.
            Form::LabelAddress(_) | Form::New { .. } => (TypeFlags::empty(), self.is_templated()),
            _ => (TypeFlags::empty(), false),
        };
        (flags | more, is_local)
    }

    /// `span` runs from where messages point to the last token.
    pub fn build(&mut self, mut form: Form, operands: &[ExprId], span: Span) -> ExprId {
        if let Form::Await { is_yield, .. } = form
            && !self.may_suspend(is_yield, span.first)
        {
            return self.error_expr(span.first);
        }
        if operands.iter().any(|&operand| self.is_error(operand))
            || Self::parts_of_form(form).0.is_some_and(|ty| self.is_error_type(ty))
        {
            return self.error_expr(span.first);
        }
        if let Form::Measure(_, Some(ty))
        | Form::Typeid(Some(ty))
        | Form::Cast {
            style:
                CastStyle::C | CastStyle::Static | CastStyle::Const | CastStyle::Dynamic | CastStyle::Reinterpret,
            ty,
        } = form
            && self.without_placeholder(ty, span.first) != ty
        {
            return self.error_expr(span.first);
        }
        let (mut flags, is_local) = self.form_flags(form, span.first);
        let inner: TypeFlags = operands.iter().map(|&operand| self.expr_flags(operand)).collect();
        let checked = if flags.is_empty() && inner.is_empty() && !is_local {
            let sites = self.cxx.functions.sites_in_patterns;
            let resolved = self.resolve(form, operands, span);
            let is_per_instance = self.cxx.functions.sites_in_patterns != sites && self.is_templated();
            // What depends on the place of a call keeps its syntax, to be built again for each.
            if self.cxx.place.in_default != Some(true) && !is_per_instance {
                return resolved;
            }
            self.cxx.place.in_default = self.cxx.place.in_default.map(|_| false);
            Some(resolved)
        } else {
            let checked: Option<Exprs> = operands.iter().map(|&operand| self.checked(operand)).collect();
            checked.filter(|_| flags.is_empty()).map(|checked| self.resolve(form, &checked, span))
        };
        if checked.is_some_and(|checked| self.is_error(checked)) {
            return self.error_expr(span.first);
        }
        flags |= inner;
        if matches!(form, Form::Expansion | Form::Fold { .. }) {
            if !flags.contains(TypeFlags::PACK) {
                return self.fail(d::NOTHING_TO_EXPAND, span.first, &[]);
            }
            flags -= TypeFlags::PACK;
        }
        if self.cxx.place.env.is_none() {
            form = self.with_operators_in_sight(form, span.first);
        }
        let id = self.pattern(form, operands, checked);
        let (ty, category) = checked.map_or((TypeId::UNKNOWN, Category::Rvalue), |checked| {
            (self.type_of(checked), self.unit[checked].category)
        });
        let flags = if flags.contains(TypeFlags::PACK) { ExprFlags::PACK } else { ExprFlags::empty() };
        self.unit.exprs.push(Expr {
            kind: ExprKind::Pattern(id),
            ty,
            pos: span.first,
            last: span.last,
            category,
            flags,
        })
    }

    fn pattern(&mut self, form: Form, operands: &[ExprId], checked: Option<ExprId>) -> PatternId {
        let operands = self.unit.expr_lists.add(operands.iter().copied());
        self.unit.patterns.push(Pattern { form, operands, checked })
    }

    fn unresolved(&mut self, form: Form, operands: &[ExprId], ty: TypeId, span: Span) -> ExprId {
        let id = self.pattern(form, operands, None);
        self.rvalue(ExprKind::Unresolved(id), ty, span.first, span.last)
    }

    pub(crate) fn query(
        &mut self,
        form: Form,
        operands: &[ExprId],
        value: u64,
        ty: TypeId,
        span: Span,
    ) -> ExprId {
        let written = self.pattern(form, operands, None);
        self.rvalue(ExprKind::Query { written, value }, ty, span.first, span.last)
    }

    /// A node of any category.
    pub(crate) fn node(&mut self, kind: ExprKind, ty: TypeId, category: Category, span: Span) -> ExprId {
        self.unit.exprs.push(Expr {
            kind,
            ty,
            pos: span.first,
            last: span.last,
            category,
            flags: ExprFlags::empty(),
        })
    }

    fn list_form(&self, expr: ExprId) -> Option<(Form, Exprs)> {
        let ExprKind::Unresolved(id) = self.unit[expr].kind else { return None };
        let Pattern { form, operands, .. } = self.unit[id];
        matches!(form, Form::Braces | Form::Parentheses).then(|| (form, self.unit[operands].into()))
    }

    /// The items of a list in braces or parentheses.
    pub(crate) fn list_items(&self, expr: ExprId) -> Option<Exprs> {
        self.list_form(expr).map(|(_, items)| items)
    }

    pub(crate) fn braced_items(&self, expr: ExprId) -> Option<Exprs> {
        self.list_form(expr).filter(|(form, _)| *form == Form::Braces).map(|(_, items)| items)
    }

    /// Checks a form whose operands depend on nothing.
    fn resolve(&mut self, form: Form, written: &[ExprId], span: Span) -> ExprId {
        let mut operands: Exprs = written.into();
        let kept = usize::from(matches!(form, Form::Call | Form::Paren | Form::Unary(UnaryOp::AddressOf)));
        operands[kept..].iter_mut().for_each(|operand| *operand = self.try_settle(*operand));
        if operands.iter().any(|&operand| self.is_error(operand)) {
            return self.error_expr(span.first);
        }
        let pos = span.first;
        match (form, &operands[..]) {
            (Form::Name { name, found }, _) => self.resolve_name(name, found, span),
            (Form::LabelAddress(name), _) => self.label_address(name, span),
            (Form::This, _) => self.this_expr(pos),
            (Form::FunctionName(spelling), _) => self.function_name(spelling, pos),
            (Form::Paren, &[inner]) => {
                let is_member =
                    self.overload_set(inner).is_some_and(|set| matches!(set.found[..], [Entity::Field(_)]));
                let inner = if is_member { self.try_settle(inner) } else { inner };
                self.parentheses(inner, span)
            }
            (
                Form::Unary(_)
                | Form::Step { .. }
                | Form::Binary(..)
                | Form::Assign(..)
                | Form::Index
                | Form::MemberPointer { .. },
                _,
            ) => self.operator(form, &operands, span),
            (Form::Conditional, _) => self.cxx_conditional(&operands, span),
            (Form::Call, [callee, arguments @ ..]) => self.cxx_call(*callee, arguments, span),
            (Form::Member { name, is_arrow }, &[object]) => self.member_access(object, name, is_arrow, span),
            (Form::Cast { style, ty }, &[operand]) => self.cxx_cast(style, ty, operand, span),
            (
                Form::Braces
                | Form::Parentheses
                | Form::Designated(_)
                | Form::DesignatedList(_)
                | Form::DesignatedIndex,
                _,
            ) => self.unresolved(form, &operands, TypeId::VOID, span),
            (Form::Measure(what, ty), _) => self.cxx_measure(what, ty, &operands, span),
            (Form::PackSize(pack), _) => {
                self.query(form, &[], self.unit.types.arguments(pack).len() as u64, self.size_type(), span)
            }
            (Form::Noexcept, &[operand]) => {
                let operand = self.settle(operand);
                let is_temporary = self.unit[operand].category == Category::Rvalue;
                let may_throw = self.may_throw(&mut vec![Code::Expr(operand)])
                    || is_temporary && self.destructor_may_throw(self.type_of(operand));
                self.query(form, &[operand], (!may_throw).into(), TypeId::BOOL, span)
            }
            (Form::Requirement(requirement), _) => self.check_requirement(requirement, &operands, span),
            (Form::Requires { .. }, _) => {
                let holds = operands.iter().all(|&requirement| self.is_met(requirement));
                self.query(form, &operands, holds.into(), TypeId::BOOL, span)
            }
            (Form::Typeid(ty), _) => self.typeid(ty, operands.first().copied(), span),
            (Form::Trait(name, arguments), _) => match self.evaluate_trait(name, arguments, pos) {
                Some((value, ty)) => self.query(form, &[], value, ty, span),
                None => self.error_expr(pos),
            },
            (Form::New { ty, is_global, is_array }, _) => {
                self.new_expr(ty, is_global, is_array, &operands, span)
            }
            (Form::Delete { is_global, is_array }, &[pointer]) => {
                self.delete_expr(pointer, is_global, is_array, span)
            }
            (Form::Await { is_yield, .. }, &[operand]) => self.written_await(form, is_yield, operand, span),
            (Form::Throw, _) => self.throw(operands.first().copied(), span),
            (Form::Statements(block), _) => self.statement_expression(block, span),
            (Form::ConvertVector(ty), &[operand]) => {
                let name = self.made_type_name(ty, span);
                self.convert_vector(operand, name, span)
            }
            (Form::VaArg(ty), &[list]) => {
                self.try_complete(ty, pos);
                let name = self.made_type_name(ty, span);
                self.va_arg(list, name, span)
            }
            (Form::Offsetof(_), &[member]) => match self.offset_within(member) {
                Some(offset) => self.query(form, &[], offset, self.size_type(), span),
                None => self.fail(d::INVALID_OFFSETOF, pos, &[]),
            },
            _ => self.fail(d::NOTHING_TO_EXPAND, pos, &[]),
        }
    }

    pub(crate) fn made_type_name(&mut self, ty: TypeId, span: Span) -> TypeNameId {
        let specifiers = Specifiers {
            span,
            storage: StorageClass::None,
            flags: SpecifierFlags::empty(),
            ty,
            tag: None,
            attributes: List::EMPTY,
        };
        let specifiers = self.unit.specifiers.push(specifiers);
        self.unit.type_names.push(TypeName { ty, specifiers, derivations: List::EMPTY, span })
    }

    fn cxx_measure(&mut self, what: Measure, ty: Option<TypeId>, operands: &[ExprId], span: Span) -> ExprId {
        let operand = operands.first().map(|&operand| self.settle(operand));
        let measured = self
            .unit
            .types
            .referee(ty.or(operand.map(|operand| self.type_of(operand))).unwrap_or(TypeId::ERROR));
        let needed =
            if what == Measure::Size { measured } else { self.unit.types.innermost_element(measured) };
        if !self.require_complete(needed, span.first) {
            return self.error_expr(span.first);
        }
        let value = match (operand, what) {
            (Some(operand), _) => return self.measure(what, Operand::Expr(operand), span),
            (None, Measure::Size) => self.size_of(measured),
            (None, Measure::Align) => Some(portico_layout::align_of(&self.unit, measured).into()),
            (None, Measure::PreferredAlign) => {
                Some(portico_layout::preferred_align_of(&self.unit, measured).into())
            }
        };
        match value {
            Some(value) => self.query(Form::Measure(what, ty), &[], value, self.size_type(), span),
            None => {
                let name = self.made_type_name(measured, span);
                self.measure(what, Operand::Type(name), span)
            }
        }
    }

    /// How far a chain of members and subscripts leads from the pointer that it starts at.
    fn offset_within(&mut self, member: ExprId) -> Option<u64> {
        match self.unit[member].kind {
            ExprKind::Member { base, field, .. } if self.unit[field].bit_width.is_none() => {
                Some(self.offset_within(base)? + self.unit[field].offset)
            }
            ExprKind::Index { left, right } => {
                let index = self.constant_integer(right, "the subscript")?;
                Some(
                    self.offset_within(left)?
                        .wrapping_add((index as u64).wrapping_mul(self.size_of(self.type_of(member))?)),
                )
            }
            ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand } => {
                self.offset_within(operand)
            }
            ExprKind::Convert { conversion: Conversion::ToBase, operand } => {
                let id = self
                    .record(self.type_of(operand))
                    .filter(|&id| self.unit[id].completion == Completion::Complete)?;
                let class = self.class(id);
                let index = class
                    .bases
                    .iter()
                    .position(|base| self.same_unqualified(base.ty, self.type_of(member)))?;
                let offset = class.layout.base_offsets[index];
                Some(self.offset_within(operand)? + offset)
            }
            ExprKind::Unary { op: UnaryOp::Dereference, .. } => Some(0),
            _ => None,
        }
    }

    /// A null pointer to `ty`, for `offsetof` to start from.
    pub fn null_pointer_to(&mut self, ty: TypeId, pos: Pos) -> ExprId {
        let (null, ty) = (self.null_pointer(pos), self.pointer_to(ty, pos));
        self.build(Form::Cast { style: CastStyle::Static, ty }, &[null], Span::at(pos))
    }

    /// `sizeof...(name)`.
    pub fn pack_size(&mut self, name: Name, pos: Pos, span: Span) -> ExprId {
        let pack = match self.meaning(name, pos) {
            super::Meaning::Type(ty) => self.type_argument(ty),
            super::Meaning::Template(template) => TemplateArgument::Template(template),
            meaning => {
                let value = self.name_expr(name, meaning, span);
                self.expr_argument(value)
            }
        };
        let expansion = self.expand_argument(pack, span.last);
        let pack = self.unit.types.intern_arguments(&[expansion]);
        self.build(Form::PackSize(pack), &[], span)
    }
}
