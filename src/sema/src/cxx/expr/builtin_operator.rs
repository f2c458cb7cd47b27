//! The built-in operators. Arithmetic is C's; categories, `bool` and pointer comparisons are not.

use crate::cxx::convert::Source;
use crate::cxx::prelude::*;

impl Sema {
    pub(super) fn builtin_operator(&mut self, form: Form, operands: &[ExprId], span: Span) -> ExprId {
        let pos = span.first;
        if operands.iter().any(|&operand| self.is_error(operand)) {
            return self.error_expr(pos);
        }
        match (form, operands) {
            (Form::Unary(UnaryOp::AddressOf), &[operand]) => return self.cxx_address_of(operand, span),
            (Form::Assign(None, _), &[target, value]) => return self.builtin_assignment(target, value, span),
            _ => {}
        }
        let operands: Exprs = operands.iter().map(|&operand| self.settle(operand)).collect();
        let is_comparison = matches!(form, Form::Binary(op, _) if op.is_comparison() || matches!(op, BinaryOp::Comma | BinaryOp::ThreeWay));
        if let Some(&scoped) =
            operands.iter().find(|&&operand| self.is_scoped_enum(self.type_of(operand)) && !is_comparison)
        {
            return self.fail(d::SCOPED_ENUM_OPERAND, pos, &[&self.type_of(scoped)]);
        }
        if let Some(pointee) = operands.iter().find_map(|&operand| {
            self.unit.types.pointee(self.type_of(operand)).or(self.unit.types.element(self.type_of(operand)))
        }) && matches!(
            form,
            Form::Index
                | Form::Step { .. }
                | Form::Assign(..)
                | Form::Binary(BinaryOp::Add | BinaryOp::Subtract, _)
        ) && !self.try_complete(pointee, pos)
            && self.cxx.place.trap.is_some()
        {
            return self.fail(d::INCOMPLETE_POINTER_ARITHMETIC, pos, &[&pointee]);
        }
        match (form, &operands[..]) {
            (Form::Unary(UnaryOp::Not), &[operand]) if self.unit.kind_of(operand).is_vector() => {
                self.compared_with_zero(BinaryOp::Equal, operand)
            }
            (Form::Unary(UnaryOp::Not), &[operand]) => {
                let operand = self.convert_to_bool(operand);
                self.boolean_node(ExprKind::Unary { op: UnaryOp::Not, operand }, &[operand], span)
            }
            (Form::Unary(UnaryOp::Plus), &[operand])
                if !self.unit.kind_of(operand).is_arithmetic() && !self.unit.kind_of(operand).is_vector() =>
            {
                let value = self.value(operand);
                if self.unit.kind_of(value).is_pointer() {
                    self.parentheses(value, span)
                } else {
                    self.unary(UnaryOp::Plus, value, pos)
                }
            }
            (Form::Unary(op), &[operand]) => {
                let result = self.unary(op, operand, pos);
                if self.unit.kind_of(result).is_void() {
                    self.fail(d::INVALID_OPERAND, pos, &[&"*", &self.type_of(operand)])
                } else {
                    result
                }
            }
            (Form::Step { is_increment, is_postfix }, &[target]) => {
                if matches!(self.unit.kind_of(target), TypeKind::Bool | TypeKind::Enum(_)) {
                    return self.fail(
                        d::INVALID_OPERAND,
                        pos,
                        &[&if is_increment { "++" } else { "--" }, &self.type_of(target)],
                    );
                }
                let step = self.step(target, is_increment, is_postfix, pos);
                if is_postfix { step } else { self.as_its_target(step, target) }
            }
            (Form::Assign(Some(op), _), &[target, value]) => {
                if matches!(self.unit.kind_of(target), TypeKind::Enum(_)) {
                    return self.fail(
                        d::INVALID_OPERANDS,
                        pos,
                        &[&op.spelling(), &self.type_of(target), &self.type_of(value)],
                    );
                }
                let assignment = self.compound_assign(op, target, value, pos);
                self.as_its_target(assignment, target)
            }
            (Form::Index, &[left, right]) => {
                let is_temporary = self.unit.kind_of(left).is_array() && !self.is_lvalue(left);
                let element = self.index(left, right, span);
                if is_temporary && !self.is_error(element) {
                    self.unit[element].category = Category::Xvalue;
                }
                element
            }
            (Form::MemberPointer { is_arrow }, &[object, pointer]) => {
                self.through_member_pointer(object, pointer, is_arrow, span)
            }
            (Form::Binary(BinaryOp::ThreeWay, _), &[left, right]) => {
                self.builtin_three_way(left, right, span)
            }
            (Form::Binary(op, _), &[left, right]) => self.builtin_binary(op, left, right, span),
            _ => self.error_expr(pos),
        }
    }

    /// Gives -1 or 0 in each lane of a vector.
    pub(super) fn compared_with_zero(&mut self, op: BinaryOp, vector: ExprId) -> ExprId {
        let pos = self.pos_of(vector);
        let zero = self.rvalue(ExprKind::Zero, self.bare(self.type_of(vector)), pos, pos);
        self.binary(op, vector, zero, pos)
    }

    fn boolean_node(&mut self, kind: ExprKind, operands: &[ExprId], span: Span) -> ExprId {
        if operands.iter().any(|&operand| self.is_error(operand)) {
            self.error_expr(span.first)
        } else {
            self.rvalue(kind, TypeId::BOOL, span.first, span.last)
        }
    }

    /// An assignment is an lvalue for what it assigns to.
    fn as_its_target(&mut self, assignment: ExprId, target: ExprId) -> ExprId {
        if !self.is_error(assignment) {
            (self.unit[assignment].ty, self.unit[assignment].category) =
                (self.type_of(target), Category::Lvalue);
        }
        assignment
    }

    fn builtin_assignment(&mut self, target: ExprId, value: ExprId, span: Span) -> ExprId {
        let target = self.settle(target);
        let assignment = self.assign(target, value, span.first);
        self.as_its_target(assignment, target)
    }

    fn cxx_address_of(&mut self, operand: ExprId, span: Span) -> ExprId {
        match self.overload_set(operand) {
            Some(set) if let [member @ Entity::Field(_)] = set.found[..] => {
                self.check_named_access(set.name.qualifier, member, span.first);
                self.member_address(member, span.first)
            }
            Some(set) if !set.found.is_empty() => {
                self.unresolved(Form::Unary(UnaryOp::AddressOf), &[operand], TypeId::OVERLOADS, span)
            }
            _ => {
                let operand = self.settle(operand);
                let operand = self.with_identity(operand);
                self.address_of(operand, span.first)
            }
        }
    }

    fn builtin_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        if op == BinaryOp::Comma {
            let left = self.without_value(left);
            return self.like(right, ExprKind::Binary { op, left, right }, span.first, span.last);
        }
        if matches!(op, BinaryOp::And | BinaryOp::Or)
            && (self.unit.kind_of(left).is_vector() || self.unit.kind_of(right).is_vector())
        {
            if !(self.unit.kind_of(left).is_vector() && self.unit.kind_of(right).is_vector()) {
                return self.fail(d::UNSUPPORTED, span.first, &[&"'&&' or '||' of a vector and a scalar"]);
            }
            let [left, right] =
                [left, right].map(|operand| self.compared_with_zero(BinaryOp::NotEqual, operand));
            return self.binary(
                if op == BinaryOp::And { BinaryOp::BitAnd } else { BinaryOp::BitOr },
                left,
                right,
                span.first,
            );
        } else if matches!(op, BinaryOp::And | BinaryOp::Or) {
            let (left, right) = (self.convert_to_bool(left), self.convert_to_bool(right));
            return self.boolean_node(ExprKind::Binary { op, left, right }, &[left, right], span);
        }
        let types = (self.type_of(left), self.type_of(right));
        let is_plain = |ty| self.is_numeric(ty) || self.kind(ty).is_vector();
        if !op.is_comparison()
            || is_plain(types.0) && is_plain(types.1)
            || self.is_scoped_enum(types.0) && self.same_unqualified(types.0, types.1)
        {
            let result = self.binary(op, left, right, span.first);
            if op.is_comparison() && self.type_of(result) == TypeId::INT {
                self.unit[result].ty = TypeId::BOOL;
            }
            return result;
        }
        let (left, right) = (self.value(left), self.value(right));
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let are_pointers = self.unit.kind_of(left).is_pointer() && self.unit.kind_of(right).is_pointer();
        let Some(ty) = self
            .composite_pointer(self.source(left), self.source(right))
            .filter(|_| is_equality || are_pointers)
        else {
            return self.fail(d::INVALID_OPERANDS, span.first, &[&op.spelling(), &types.0, &types.1]);
        };
        let (left, right) = (self.initialize(ty, left, false), self.initialize(ty, right, false));
        self.boolean_node(ExprKind::Binary { op, left, right }, &[left, right], span)
    }

    /// The composite pointer type of two prvalues ([expr]/14).
    pub(super) fn composite_pointer(&mut self, a: Source, b: Source) -> Option<TypeId> {
        let is_pointer = |ty| {
            matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPtr)
        };
        match (is_pointer(a.ty), is_pointer(b.ty)) {
            (true, _) if self.is_null_constant(b) => return Some(a.ty),
            (_, true) if self.is_null_constant(a) => return Some(b.ty),
            (true, true) => {}
            _ => return None,
        }
        let combined = [self.with_qualifiers_of(a.ty, b.ty), self.with_qualifiers_of(b.ty, a.ty)];
        combined.into_iter().find(|&ty| {
            self.standard_conversion(a, ty).is_some() && self.standard_conversion(b, ty).is_some()
        })
    }

    /// `ty`, with the qualifiers that `other` has at each level, and `const` above those.
    fn with_qualifiers_of(&mut self, ty: TypeId, other: TypeId) -> TypeId {
        let inner = |sema: &Self, ty| match sema.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        let Some((ours, theirs)) = inner(self, ty).zip(inner(self, other)) else { return self.bare(ty) };
        let deeper = self.with_qualifiers_of(ours, theirs);
        let is_changed = inner(self, ours).is_some()
            && inner(self, theirs).is_some()
            && !(self.same_unqualified(deeper, ours) && self.same_unqualified(deeper, theirs));
        let part = self.with_qualifiers(
            deeper,
            self.qualifiers(ours)
                | self.qualifiers(theirs)
                | if is_changed { Qualifiers::CONST } else { Qualifiers::empty() },
        );
        match self.kind(ty) {
            TypeKind::MemberPointer { class, .. } => {
                self.unit.types.intern(TypeKind::MemberPointer { class, member: part })
            }
            _ => self.unit.types.pointer(part),
        }
    }

    /// [expr.mptr.oper].
    fn through_member_pointer(
        &mut self,
        mut object: ExprId,
        pointer: ExprId,
        is_arrow: bool,
        span: Span,
    ) -> ExprId {
        let (pointer, written) = (self.value(pointer), self.type_of(object));
        if is_arrow {
            object = self.value(object);
            object = self.dereferenced(object);
        }
        let (ty, operator) = (self.type_of(object), if is_arrow { "->*" } else { ".*" });
        let (class, member) = match self.unit.kind_of(pointer) {
            TypeKind::MemberPointer { class, member }
                if let Some(id) = self.record(class)
                    && (self.same_unqualified(ty, class) || self.derives_from(ty, class)) =>
            {
                (id, member)
            }
            _ => {
                return self.fail(
                    d::INVALID_OPERANDS,
                    span.first,
                    &[&operator, &written, &self.type_of(pointer)],
                );
            }
        };
        object = self.materialized(object);
        object = self.convert_to_base(object, class, true);
        if self.kind(member).is_function() {
            return self.unresolved(
                Form::MemberPointer { is_arrow },
                &[object, pointer],
                TypeId::OVERLOADS,
                span,
            );
        }
        self.node(
            ExprKind::MemberPointerAccess { object, pointer },
            member.with(self.qualifiers(ty)),
            self.unit[object].category,
            span,
        )
    }
}
