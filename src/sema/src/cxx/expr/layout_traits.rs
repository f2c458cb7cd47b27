//! Layout compatibility and pointer interconvertibility ([basic.types.general]/11, [basic.compound]/4).

use crate::cxx::prelude::*;

impl Sema {
    fn standard_layout_class(&self, ty: TypeId) -> Option<RecordId> {
        self.record(ty).filter(|_| self.class_facts(ty).contains(ClassFacts::STANDARD_LAYOUT))
    }

    /// In a standard-layout class, one class of the hierarchy declares them all.
    fn data_members(&self, class: RecordId) -> Vec<FieldId> {
        let own = self.unit[self.unit[class].fields].iter().copied();
        own.chain(
            self.direct_bases(class).into_iter().flat_map(|base| with_stack(|| self.data_members(base))),
        )
        .collect()
    }

    pub(super) fn are_layout_compatible(&self, a: TypeId, b: TypeId) -> bool {
        match (self.kind(a), self.kind(b)) {
            _ if self.same_unqualified(a, b) => true,
            (TypeKind::Enum(a), TypeKind::Enum(b)) => {
                self.same_unqualified(self.unit[a].underlying, self.unit[b].underlying)
            }
            (TypeKind::Array { element: a, length: m }, TypeKind::Array { element: b, length: n }) => {
                m == n && self.are_layout_compatible(a, b)
            }
            _ => {
                let Some((first, second)) = self.standard_layout_class(a).zip(self.standard_layout_class(b))
                else {
                    return false;
                };
                let (ours, mut theirs) = (self.data_members(first), self.data_members(second));
                let is_union = self.is_union(a);
                // The members of unions may be in any order.
                is_union == self.is_union(b)
                    && ours.len() == theirs.len()
                    && ours.into_iter().all(|field| {
                        let candidates = &theirs[..if is_union { theirs.len() } else { 1 }];
                        let found =
                            candidates.iter().position(|&other| self.members_correspond(field, other));
                        found.map(|index| theirs.remove(index)).is_some()
                    })
            }
        }
    }

    /// [class.mem.general]/23.
    fn members_correspond(&self, a: FieldId, b: FieldId) -> bool {
        let shape = |id: FieldId| {
            let field = &self.unit[id];
            (field.offset, field.bit_offset, field.bit_width, field.properties.has(Traits::NO_UNIQUE_ADDRESS))
        };
        shape(a) == shape(b) && with_stack(|| self.are_layout_compatible(self.unit[a].ty, self.unit[b].ty))
    }

    /// `None` after an error.
    pub(super) fn is_pointer_interconvertible_base(
        &mut self,
        base: TypeId,
        derived: TypeId,
        pos: Pos,
    ) -> Option<bool> {
        if [base, derived].iter().any(|&ty| self.record(ty).is_none() || self.is_union(ty)) {
            return Some(false);
        } else if self.same_unqualified(base, derived) {
            return Some(true);
        }
        self.require_complete_classes(&[derived], pos)?;
        Some(self.standard_layout_class(derived).is_some() && self.derives_from(derived, base))
    }

    /// The offsets at which `classes` have members that correspond, and that have these types.
    fn common_offsets(&self, classes: [RecordId; 2], types: [TypeId; 2], start: u64, offsets: &mut Vec<u64>) {
        let [ours, theirs] = classes.map(|class| self.data_members(class));
        for (a, b) in ours.into_iter().zip(theirs) {
            let (pair, offset) = ([a, b].map(|id| &self.unit[id]), start + self.unit[a].offset);
            // A pointer may lead into an anonymous structure, which need not correspond to its end.
            if let [Some(x), Some(y)] =
                pair.map(|it| self.record(it.ty).filter(|_| it.name.is_none() && !self.is_union(it.ty)))
                && pair[0].offset == pair[1].offset
            {
                with_stack(|| self.common_offsets([x, y], types, offset, offsets));
            }
            if !self.members_correspond(a, b) {
                break;
            } else if pair
                .iter()
                .zip(types)
                .all(|(it, ty)| it.bit_width.is_none() && self.same_unqualified(it.ty, ty))
            {
                offsets.push(offset);
            }
        }
    }

    /// `__builtin_is_pointer_interconvertible_with_class` of one pointer to a member, and
    /// `__builtin_is_corresponding_member` of two ([meta.member]).
    pub(super) fn member_relation(
        &mut self,
        builtin: FunctionId,
        arguments: &[ExprId],
        count: usize,
        span: Span,
    ) -> ExprId {
        let (name, pos) = (self.unit[builtin].name, span.first);
        let mut operands: Exprs = arguments.iter().map(|&argument| self.value(argument)).collect();
        let parts = |&operand: &ExprId| match self.unit.kind_of(operand) {
            TypeKind::MemberPointer { class, member } => Some((class, member)),
            _ => None,
        };
        let parts =
            operands.iter().map(parts).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == count);
        let Some(parts) = parts else { return self.fail(d::TRAIT_OPERANDS, pos, &[&name]) };
        if !parts.iter().all(|&(class, _)| self.require_complete(class, pos)) {
            return self.error_expr(pos);
        }
        let mut offsets = Vec::new();
        let class = |ty| self.standard_layout_class(ty);
        match parts[..] {
            [(own, member)] if class(own).is_some() && !self.kind(member).is_function() => offsets.push(0),
            [(a, m), (b, n)]
                if let Some((x, y)) = class(a).zip(class(b))
                    && !self.is_union(a)
                    && !self.is_union(b) =>
            {
                self.common_offsets([x, y], [m, n], 0, &mut offsets)
            }
            _ => {}
        }
        let callee = self.builtin_callee(builtin, pos);
        let call = self.call_node(callee, &operands, TypeId::BOOL, span.last);
        let ty = TypeId::int(self.unit.target.ptrdiff_type);
        operands.extend(offsets.into_iter().map(|offset| self.integer_node(offset.into(), ty, pos)));
        let meaning = self.call_node(callee, &operands, TypeId::BOOL, span.last);
        self.like(meaning, ExprKind::Answered { call, meaning }, pos, span.last)
    }
}
