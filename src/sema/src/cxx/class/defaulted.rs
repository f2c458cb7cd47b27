//! The definitions of defaulted special members. Trying one out tells whether it is deleted or may throw.

use super::Special;
use crate::cxx::prelude::*;

impl Sema {
    /// Decides, once, whether a member that was defaulted where it was declared is deleted, and what it may throw.
    pub(crate) fn check_defaulted(&mut self, id: FunctionId) {
        if !self.unit[id].properties.is(Marks::DEFAULTED) {
            return;
        } else if let Some(op) = self.comparison_of(id) {
            return self.check_defaulted_comparison(id, op);
        }
        let Some(class) = self
            .unit
            .owner_of(Entity::Function(id))
            .filter(|&class| self.unit[class].completion == Completion::Complete)
        else {
            return;
        };
        let Some(infers_exceptions) = self.cxx.functions.unchecked.remove(&id) else { return };
        if self.unit[id].properties.is(Marks::DELETED) {
            return;
        }
        let may_throw = self.elsewhere(self.class(class).scope, None, |sema| {
            sema.attempt(|sema| {
                sema.open_made_body(id);
                let (initializers, statements) = sema.defaulted_parts(class, id)?;
                let mut parts: Vec<_> = initializers
                    .iter()
                    .map(|init| Code::Expr(init.value))
                    .chain(statements.into_iter().map(Code::Stmt))
                    .collect();
                // The overload chosen for a part may be a template, which is never trivial.
                if !parts.iter().all(|&part| sema.calls_nothing(part)) {
                    sema.unit[id].properties.marks -= Marks::TRIVIAL;
                }
                let destroys = sema.unit.function_kind(id) == FunctionKind::Destructor;
                let subobjects = if destroys { sema.subobject_types(class) } else { Vec::new() };
                Some(
                    subobjects.into_iter().any(|ty| sema.destructor_may_throw(ty))
                        || sema.may_throw(&mut parts),
                )
            })
        });
        match may_throw {
            None => self.unit[id].properties.marks |= Marks::DELETED,
            Some(false) if infers_exceptions => self.make_noexcept(id),
            Some(_) => {}
        }
        if self.class(class).virtual_bases.is_empty()
            && (self.unit.function_kind(id) != FunctionKind::Destructor
                || self.has(Feature::Cxx20) && self.has_constexpr_part_destructors(class))
        {
            self.unit[id].properties.marks |= Marks::CONSTEXPR;
        }
    }

    pub(crate) fn define_defaulted(&mut self, id: FunctionId) {
        if let Some(op) = self.comparison_of(id) {
            return self.define_defaulted_comparison(id, op);
        }
        let Some(class) = self.unit.owner_of(Entity::Function(id)) else { return };
        self.check_defaulted(id);
        if self.unit[id].properties.is(Marks::DELETED)
            || self.unit[id].properties.is(Marks::TRIVIAL) && !self.cxx.functions.addressed.contains(&id)
        {
            return;
        }
        self.elsewhere(self.class(class).scope, None, |sema| {
            sema.open_made_body(id);
            let (initializers, statements) = sema.defaulted_parts(class, id).unwrap_or_default();
            sema.method_mut(id).initializers = sema.unit.member_inits.add(initializers);
            sema.close_body(&statements, Span::at(sema.unit[id].pos));
        });
    }

    fn defaulted_parts(&mut self, class: RecordId, id: FunctionId) -> Option<(Vec<MemberInit>, Vec<StmtId>)> {
        let pos = self.unit[id].pos;
        let special = if self.method(id).inherits.is_some() {
            Special::DefaultConstructor
        } else {
            self.special_kind(id)?
        };
        let is_trivial = self.class(class).facts.contains(special.triviality());
        if self.unit[class].kind == TagKind::Union && !is_trivial {
            // A union cannot know which member to see to, unless one has an initialiser ([class.union]).
            let has_initializer = self
                .notes(class)
                .fields
                .iter()
                .any(|&field| self.reaches(field, &|field| field.properties.is(Marks::DEFINED)));
            if !(special == Special::DefaultConstructor && has_initializer) {
                self.report(d::UNION_MEMBER_NOT_TRIVIAL, pos, &[]);
                return None;
            }
        }
        if !special.is_assignment() {
            self.check_parts_destructible(class, false, pos);
        }
        match special {
            Special::Destructor => Some(Default::default()),
            Special::DefaultConstructor => {
                Some((self.constructor_initializers(class, id, Vec::new()), Vec::new()))
            }
            _ => {
                let source = self.unit[self.method(id).parameters][0];
                let source = self.variable_expr(source, pos);
                let source = if special.is_move() { self.as_xvalue(source) } else { source };
                Some(if special.is_assignment() {
                    (Vec::new(), self.memberwise_assignment(class, source, pos))
                } else {
                    (self.memberwise_copy(class, source), Vec::new())
                })
            }
        }
    }

    pub(super) fn copied_fields(&self, class: RecordId) -> Vec<FieldId> {
        let has_value = |field: &Field| {
            (field.name.is_some() || field.bit_width.is_none()) && self.unit.is_complete(field.ty)
        };
        self.notes(class).fields.iter().copied().filter(|&field| has_value(&self.unit[field])).collect()
    }

    fn memberwise_copy(&mut self, class: RecordId, source: ExprId) -> Vec<MemberInit> {
        let mut initializers = Vec::new();
        for (target, base) in self.constructed_bases(class) {
            let part = self.as_own_base(source, base, matches!(target, InitTarget::VirtualBase(_)));
            let value = self.initialize_base(
                base,
                Some(Written { expr: part, is_direct: true }),
                self.pos_of(source),
            );
            initializers.extend(value.map(|value| MemberInit { target, value, is_written: false }));
        }
        for field in self.copied_fields(class) {
            let (ty, mut part) = (self.unit[field].ty, self.field_of(source, field, self.pos_of(source)));
            if matches!(self.kind(ty), TypeKind::Reference { is_rvalue: true, .. }) && !self.is_lvalue(source)
            {
                part = self.as_xvalue(part);
            }
            let value = self.copy_elements(ty, part, true);
            initializers.push(MemberInit {
                target: InitTarget::Field(self.unit.field_lists.add([field])),
                value,
                is_written: false,
            });
        }
        initializers
    }

    /// The element of an array that the `ArrayLoop` at `depth` is at.
    fn loop_element(&mut self, array: ExprId, depth: u32) -> ExprId {
        let index = self.implicit(ExprKind::LoopIndex(depth), self.size_type(), array);
        self.build(Form::Index, &[array, index], Span::at(self.pos_of(array)))
    }

    /// The lengths of all the dimensions of `ty`, outermost first, each with its array type.
    fn dimensions(&self, mut ty: TypeId) -> SmallVec<[(TypeId, u64); 2]> {
        let mut dimensions = SmallVec::new();
        while let TypeKind::Array { element, length: ArrayLength::Fixed(count) } = self.kind(ty) {
            dimensions.push((ty, count));
            ty = element;
        }
        dimensions
    }

    pub(super) fn innermost_loop_element(&mut self, array: ExprId) -> ExprId {
        (0..self.dimensions(self.type_of(array)).len() as u32)
            .rev()
            .fold(array, |array, depth| self.loop_element(array, depth))
    }

    /// Initialises a `ty` from `source`; an array, element by element.
    pub(crate) fn copy_elements(&mut self, ty: TypeId, mut source: ExprId, is_direct: bool) -> ExprId {
        let dimensions = self.dimensions(ty);
        // A copy of one element could change what any expression but a name designates.
        let is_name = matches!(self.unit[self.unit.without_parens(source)].kind, ExprKind::Variable(_));
        if !dimensions.is_empty() && !is_name {
            let Expr { ty, category, .. } = self.unit[source];
            source = self.convert(Conversion::Rebind, source, ty);
            self.unit[source].category = category;
            self.unit[source].flags |= ExprFlags::SHARED;
        }
        let element = if dimensions.is_empty() { source } else { self.innermost_loop_element(source) };
        let each = self.initialize(self.unit.types.innermost_element(ty), element, is_direct);
        dimensions.into_iter().rfold(each, |each, (ty, count)| {
            self.implicit(ExprKind::ArrayLoop { each, count }, self.bare(ty), each)
        })
    }

    fn memberwise_assignment(&mut self, class: RecordId, source: ExprId, pos: Pos) -> Vec<StmtId> {
        let span = Span::at(pos);
        let this = self.build(Form::This, &[], span);
        let object = self.build(Form::Unary(UnaryOp::Dereference), &[this], span);
        let mut assignments = Vec::new();
        for Base { ty, is_virtual, .. } in self.class(class).bases.clone() {
            let Some(base) = self.record(ty) else { continue };
            let name = Name {
                qualifier: Qualifier::Type(self.unit[base].ty),
                id: Unqualified::Operator(Operator::Assign(None)),
                arguments: None,
            };
            let (target, value) =
                (self.as_own_base(object, base, is_virtual), self.as_own_base(source, base, is_virtual));
            // Through the whole object, a protected operator of the base is accessible.
            let object = if self.paths_to_base(class, base).len() == 1 { object } else { target };
            let callee = self.build(Form::Member { name, is_arrow: false }, &[object], span);
            assignments.push(self.build(Form::Call, &[callee, value], span));
        }
        for field in self.copied_fields(class) {
            let ty = self.unit[field].ty;
            if self.kind(ty).is_reference() {
                self.report(d::ASSIGNS_REFERENCE_MEMBER, pos, &[]);
            }
            let [target, value] = [object, source].map(|whole| {
                let member = self.field_of(whole, field, pos);
                self.innermost_loop_element(member)
            });
            let each = self.build(Form::Assign(None, List::EMPTY), &[target, value], span);
            assignments.push(self.dimensions(ty).into_iter().rfold(each, |each, (_, count)| {
                self.implicit(ExprKind::ArrayLoop { each, count }, TypeId::VOID, each)
            }));
        }
        let mut statements: Vec<_> = assignments
            .into_iter()
            .map(|assignment| {
                let value = self.discarded(assignment);
                self.statement(StmtKind::Expr(value), span)
            })
            .collect();
        statements.push(self.return_statement(Some(object), span));
        statements
    }
}
