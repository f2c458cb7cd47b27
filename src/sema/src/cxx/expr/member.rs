//! Class member access ([expr.ref]).

use crate::cxx::prelude::*;

/// The longest chain of `operator->`.
const LONGEST_ARROW_CHAIN: usize = 256;

impl Sema {
    /// Applies `operator->` until there is no class left ([over.ref]).
    pub(super) fn through_arrows(&mut self, mut object: ExprId, span: Span) -> ExprId {
        for _ in 0..LONGEST_ARROW_CHAIN {
            if self.record(self.type_of(object)).is_none() {
                return self.value(object);
            }
            let name = Name {
                qualifier: Qualifier::None,
                id: Unqualified::Operator(Operator::Arrow),
                arguments: None,
            };
            let callee = self.member_access(object, name, false, span);
            object = self.build(Form::Call, &[callee], span);
        }
        self.fail(d::ENDLESS_ARROWS, span.first, &[&LONGEST_ARROW_CHAIN])
    }

    pub(crate) fn dereferenced(&mut self, pointer: ExprId) -> ExprId {
        let ty = self.unit.types.pointee(self.type_of(pointer)).unwrap_or(TypeId::ERROR);
        let node = self.implicit(ExprKind::Unary { op: UnaryOp::Dereference, operand: pointer }, ty, pointer);
        self.unit[node].category = Category::Lvalue;
        node
    }

    pub(super) fn member_access(
        &mut self,
        mut object: ExprId,
        name: Name,
        is_arrow: bool,
        span: Span,
    ) -> ExprId {
        let pos = span.first;
        object = self.settle(object);
        if is_arrow {
            let pointer = self.through_arrows(object, span);
            if !self.unit.kind_of(pointer).is_pointer() && !self.is_error(pointer) {
                return self.fail(d::ARROW_NON_POINTER, pos, &[&self.type_of(pointer)]);
            }
            object = self.dereferenced(pointer);
        }
        let (ty, symbol) = (self.type_of(object), self.symbol_of(name.id));
        let is_destructor = symbol == self.cxx.known.destructor;
        let Some(class) = self.record(ty) else {
            return match name.id {
                _ if self.is_error(object) => object,
                Unqualified::Destructor(named)
                    if (self.kind(ty).is_scalar() || self.kind(ty).is_vector())
                        && self.same_unqualified(named, ty) =>
                {
                    self.unresolved(
                        Form::Name { name, found: List::EMPTY },
                        &[object],
                        TypeId::OVERLOADS,
                        span,
                    )
                }
                _ => self.fail(d::MEMBER_OF_NON_RECORD, pos, &[&ty, &symbol]),
            };
        };
        if self.unit[class].completion != Completion::BeingDefined && !self.require_complete(ty, pos) {
            return self.error_expr(pos);
        }
        let naming = match (name.qualifier, name.id) {
            (_, Unqualified::Destructor(named)) | (Qualifier::Type(named), _) => {
                self.record(named).filter(|&base| self.is_base_of(base, class))
            }
            (_, Unqualified::DestructorNamed(written)) => {
                Some(class).filter(|_| self.unit[class].name == Some(written))
            }
            _ => Some(class),
        };
        let Some(naming) = naming else { return self.fail(d::NOT_THE_OBJECTS_CLASS, pos, &[&ty]) };
        let found = match name.id {
            Unqualified::Conversion(target) => self.conversions_to(naming, target, pos),
            _ => self.lookup_member(naming, symbol, Want::Any, pos),
        };
        object = if self.unit[class].completion == Completion::Complete {
            self.materialized(object)
        } else {
            object
        };
        if naming != class {
            self.path_to_base(class, naming, true, pos);
        }
        match found.first().copied() {
            None => self.no_such_member(ty, symbol, pos),
            Some(entity) if self.function_of(entity).is_some() || is_destructor => {
                let found = self.found_list(found);
                self.unresolved(Form::Name { name, found }, &[object], TypeId::OVERLOADS, span)
            }
            Some(entity @ Entity::Field(field)) => {
                self.check_member_access(class, naming, entity, pos);
                self.check_protected_object(class, entity, pos);
                let part = self.convert_to_base(object, naming, false);
                self.field_of(part, field, pos)
            }
            Some(entity) => {
                self.check_access(naming, entity, pos);
                let member = self.static_entity_expr(entity, name, span);
                self.after_effects_of(object, member)
            }
        }
    }

    /// `value`, after whatever evaluating `object` does.
    pub(super) fn after_effects_of(&mut self, object: ExprId, value: ExprId) -> ExprId {
        if self.is_error(value)
            || self.unevaluated_depth > 0
            || !portico_eval::has_side_effects(&self.unit, object)
        {
            return value;
        }
        let left = self.convert(Conversion::ToVoid, object, TypeId::VOID);
        self.like(
            value,
            ExprKind::Binary { op: BinaryOp::Comma, left, right: value },
            self.pos_of(value),
            self.unit[value].last,
        )
    }

    pub(super) fn conversions_to(&mut self, class: RecordId, target: TypeId, pos: Pos) -> Found {
        let functions =
            self.conversion_functions(self.unit[class].ty).into_iter().filter_map(|entity| match entity {
                Entity::Function(id) => Some(id),
                Entity::Template(id) => self.deduce_conversion(id, target, pos),
                _ => None,
            });
        let functions: SmallVec<[FunctionId; 4]> = functions.collect();
        functions
            .into_iter()
            .filter(|&id| self.canonical(self.signature(id).result) == self.canonical(target))
            .map(Entity::Function)
            .collect()
    }

    /// A data member of `object`, a glvalue of its class or of one that holds it by derivation or anonymously.
    pub(crate) fn field_of(&mut self, object: ExprId, field: FieldId, pos: Pos) -> ExprId {
        let Field { record, ty, .. } = self.unit[field];
        let base = match self.notes(record).holder {
            Some(Entity::Field(holder)) if self.record(self.type_of(object)) != Some(record) => {
                self.field_of(object, holder, pos)
            }
            _ => self.convert_to_base(object, record, false),
        };
        if self.is_error(base) {
            return base;
        }
        let mut inherited = self.qualifiers(self.type_of(base)) & (Qualifiers::CONST | Qualifiers::VOLATILE);
        if self.unit[field].properties.is(Marks::MUTABLE) {
            inherited -= Qualifiers::CONST;
        }
        let (ty, category) = match self.kind(ty) {
            TypeKind::Reference { referee, .. } => (referee, Category::Lvalue),
            _ => (ty.with(inherited), if self.is_lvalue(base) { Category::Lvalue } else { Category::Xvalue }),
        };
        self.check_availability(Entity::Field(field), pos);
        self.node(ExprKind::Member { base, field, is_arrow: false }, ty, category, Span::at(pos))
    }

    /// `*this`, if there is one and `member` belongs to its class.
    pub(super) fn implicit_object(&mut self, owner: RecordId, pos: Pos) -> Option<ExprId> {
        self.record(self.cxx.place.this?).filter(|&class| self.is_base_of(owner, class))?;
        let this = self.this_expr(pos);
        self.unit[this].flags |= ExprFlags::IMPLICIT;
        Some(self.dereferenced(this))
    }

    /// A data member that is named without an object ([class.mfct.non-static]/3).
    pub(super) fn implicit_member_expr(&mut self, name: Name, field: FieldId, span: Span) -> ExprId {
        let (mut owner, pos) = (self.unit[field].record, span.first);
        loop {
            match self.notes(owner).holder {
                Some(Entity::Field(holder)) => owner = self.unit[holder].record,
                Some(Entity::Variable(holder)) => {
                    let object = self.variable_expr(holder, pos);
                    return self.field_of(object, field, pos);
                }
                _ => break,
            }
        }
        self.check_named_access(name.qualifier, Entity::Field(field), pos);
        let naming =
            if let Qualifier::Type(ty) = name.qualifier { self.record(ty).unwrap_or(owner) } else { owner };
        let object = match self.implicit_object(naming, pos) {
            Some(object) => self.convert_to_base(object, naming, false),
            None if self.unevaluated_depth > 0 => self.lvalue(ExprKind::Zero, self.unit[owner].ty, pos, pos),
            None => return self.fail(d::MEMBER_WITHOUT_OBJECT, pos, &[&Entity::Field(field)]),
        };
        self.field_of(object, field, pos)
    }
}
