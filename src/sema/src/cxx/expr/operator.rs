//! Operators on classes and enumerations ([over.match.oper]).

use crate::cxx::convert::{Best, Candidate, Choice, Request, Rewriting};
use crate::cxx::prelude::*;

fn operator_of(form: Form) -> Option<Operator> {
    Some(match form {
        Form::Unary(UnaryOp::Plus) => Operator::Binary(BinaryOp::Add),
        Form::Unary(UnaryOp::Negate) => Operator::Binary(BinaryOp::Subtract),
        Form::Unary(UnaryOp::Dereference) => Operator::Binary(BinaryOp::Multiply),
        Form::Unary(UnaryOp::AddressOf) => Operator::Binary(BinaryOp::BitAnd),
        Form::Unary(UnaryOp::Not) => Operator::Not,
        Form::Unary(UnaryOp::Complement) => Operator::Complement,
        Form::Step { is_increment, .. } => Operator::Step { is_increment },
        Form::Binary(op, _) | Form::Fold { op, is_assignment: false, .. } => Operator::Binary(op),
        Form::Assign(op, _) => Operator::Assign(op),
        Form::Fold { op, .. } => Operator::Assign(Some(op)),
        Form::Index => Operator::Index,
        Form::Await { .. } => Operator::CoAwait,
        Form::MemberPointer { is_arrow: true } => Operator::ArrowStar,
        _ => return None,
    })
}

impl Sema {
    /// Adds to an operator in a template the functions that are visible where it is written.
    pub(crate) fn with_operators_in_sight(&mut self, mut form: Form, pos: Pos) -> Form {
        let operator = operator_of(form).filter(|&operator| operator != Operator::Assign(None));
        let other = self.rewritten_with(form).map(Operator::Binary).filter(|&other| Some(other) != operator);
        if let (
            Some(operator),
            Form::Binary(_, found)
            | Form::Assign(_, found)
            | Form::Fold { found, .. }
            | Form::Await { found, .. },
        ) = (operator, &mut form)
        {
            let mut visible = Found::new();
            for operator in [operator].into_iter().chain(other) {
                let name = self.operator_name(operator);
                visible.extend(self.lookup(name, Want::NonMember, pos));
            }
            *found = self.found_list(visible);
        }
        form
    }

    /// Those that were in sight where the operator was written, and those that its operands lead to.
    pub(super) fn non_member_operators(
        &mut self,
        form: Form,
        name: Symbol,
        operands: &[ExprId],
        pos: Pos,
    ) -> Found {
        let mut others = match form {
            Form::Binary(_, found) | Form::Assign(_, found) | Form::Await { found, .. }
                if self.cxx.place.env.is_some() =>
            {
                self.unit[found].into()
            }
            _ => self.lookup(name, Want::NonMember, pos),
        };
        if self.rewritten_with(form).is_some() {
            others.retain(|other| self.unit.name_and_pos(*other).0 == Some(name));
        }
        self.lookup_by_arguments(name, operands, &mut others);
        others
    }

    /// Calls the function that was chosen for an operator.
    pub(super) fn call_operator(&mut self, function: FunctionId, operands: &[ExprId], span: Span) -> ExprId {
        let call = match self
            .record(self.type_of(operands[0]))
            .filter(|_| self.unit[function].properties.is(Marks::HAS_THIS))
        {
            Some(class) => {
                self.check_access(class, Entity::Function(function), span.first);
                self.call_function(function, Some(operands[0]), &operands[1..], span)
            }
            None => self.call_function(function, None, operands, span),
        };
        self.unit[call].flags |= ExprFlags::OPERATOR;
        call
    }

    pub(super) fn operator(&mut self, form: Form, operands: &[ExprId], span: Span) -> ExprId {
        let has_class = operands.iter().any(|&operand| self.record(self.type_of(operand)).is_some());
        let has_enum =
            operands.iter().any(|&operand| matches!(self.unit.kind_of(operand), TypeKind::Enum(_)));
        let is_plain_assignment =
            matches!(form, Form::Assign(None, _)) && self.record(self.type_of(operands[0])).is_none();
        let Some(operator) = operator_of(form).filter(|_| (has_class || has_enum) && !is_plain_assignment)
        else {
            return self.builtin_operator(form, operands, span);
        };
        let (name, pos) = (self.operator_name(operator), span.first);
        let mut arguments: Exprs = operands.into();
        if matches!(form, Form::Step { is_postfix: true, .. }) {
            arguments.push(self.integer_node(0, TypeId::INT, pos));
        }
        let mut candidates = Vec::new();
        let class = self.record(self.type_of(operands[0]));
        let mut members = Found::new();
        let as_member = Request {
            object: Some(self.source(operands[0])),
            arguments: &arguments[1..],
            ..Request::at(pos)
        };
        if let Some(class) = class {
            self.try_complete(self.type_of(operands[0]), pos);
            members = self.lookup_member(class, name, Want::Any, pos);
            self.add_candidates(&members, &as_member, &mut candidates);
        }
        let request = Request { arguments: &arguments, ..Request::at(pos) };
        let mut others = Found::new();
        if !matches!(operator, Operator::Assign(None) | Operator::Index) {
            others = self.non_member_operators(form, name, operands, pos);
            self.add_candidates(&others, &request, &mut candidates);
        }
        // A defaulted `!=` or `<` is no candidate in its own definition ([class.compare.secondary]/2).
        if let Some(own) = self.function.as_ref().map(|it| it.id).filter(|&id| {
            self.unit[id].properties.is(Marks::DEFAULTED)
                && !matches!(self.comparison_of(id), None | Some(BinaryOp::Equal | BinaryOp::ThreeWay))
        }) {
            candidates.retain(|candidate| candidate.function() != Some(own));
        }
        self.add_rewritten_candidates(form, operands, &mut candidates, pos);
        if !has_class {
            candidates.retain(|candidate| {
                let mut operands: Exprs = operands.into();
                if candidate.rewriting == Rewriting::Reversed {
                    operands.reverse();
                }
                candidate.function().is_some_and(|function| self.takes_enumeration(function, &operands))
            });
            if candidates.is_empty() {
                return self.builtin_operator(form, operands, span);
            }
        }
        self.add_builtin_candidates(form, operands, &mut candidates);
        let always_exists = matches!(
            form,
            Form::Unary(UnaryOp::AddressOf | UnaryOp::Not)
                | Form::Binary(BinaryOp::Comma | BinaryOp::And | BinaryOp::Or, _)
        );
        let is_reversed = |candidate: &Candidate| candidate.rewriting == Rewriting::Reversed;
        let in_order: Option<Vec<_>> = candidates
            .iter()
            .any(is_reversed)
            .then(|| candidates.iter().filter(|it| !is_reversed(it)).cloned().collect());
        let best = match (self.best_candidate(candidates, Some(arguments.len())), in_order) {
            // As in GCC and Clang, code that was valid before operands could be reversed stays so.
            (Best::Ambiguous(_), Some(in_order)) if !in_order.is_empty() => {
                self.best_candidate(in_order, Some(arguments.len()))
            }
            (best, _) => best,
        };
        self.cxx.functions.had_no_operator = matches!(best, Best::None);
        match best {
            Best::One(candidate) if let Some(function) = candidate.function() => {
                match (form, candidate.rewriting) {
                    (Form::Binary(op, _), Rewriting::InOrder | Rewriting::Reversed) => {
                        self.rewritten_comparison(op, (function, candidate.rewriting), operands, span)
                    }
                    _ => self.call_operator(function, &arguments, span),
                }
            }
            Best::One(Candidate { choice: Choice::Builtin(types), .. }) => {
                let convert = |(&operand, ty)| {
                    if self.record(self.type_of(operand)).is_some() {
                        self.initialize(ty, operand, false)
                    } else {
                        operand
                    }
                };
                let converted: Exprs = operands.iter().zip(types).map(convert).collect();
                self.builtin_operator(form, &converted, span)
            }
            Best::None if always_exists => self.builtin_operator(form, operands, span),
            best if members.is_empty() => self.report_no_match(best, &name, &others, &request),
            best => self.report_no_match(best, &name, &members, &as_member),
        }
    }

    /// Applies `operator co_await`, if one is viable ([expr.await]/3.3).
    pub(crate) fn apply_await_operator(&mut self, form: Form, operand: ExprId, span: Span) -> ExprId {
        let (name, pos, ty) = (self.operator_name(Operator::CoAwait), span.first, self.type_of(operand));
        if !matches!(self.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_)) {
            return operand;
        }
        let (mut candidates, operands) = (Vec::new(), [operand]);
        if let Some(class) = self.record(ty).filter(|_| self.try_complete(ty, pos)) {
            let members = self.lookup_member(class, name, Want::Any, pos);
            let request = Request { object: Some(self.source(operand)), ..Request::at(pos) };
            self.add_candidates(&members, &request, &mut candidates);
        }
        let others = self.non_member_operators(form, name, &operands, pos);
        let request = Request { arguments: &operands, ..Request::at(pos) };
        self.add_candidates(&others, &request, &mut candidates);
        match self.best_candidate(candidates, Some(1)) {
            Best::One(candidate) if let Some(function) = candidate.function() => {
                self.call_operator(function, &operands, span)
            }
            Best::None => operand,
            best => self.report_no_match(best, &name, &others, &request),
        }
    }

    /// [over.match.oper]/3.2.
    fn takes_enumeration(&self, function: FunctionId, operands: &[ExprId]) -> bool {
        let mut pairs = self.unit.types.parameters(self.signature(function)).iter().zip(operands);
        pairs.any(|(&ty, &operand)| {
            matches!(self.unit.kind_of(operand), TypeKind::Enum(_))
                && self.same_unqualified(self.unit.types.referee(ty), self.type_of(operand))
        })
    }

    /// The types that an operand can become, references among them.
    fn possible_types(&mut self, operand: ExprId) -> SmallVec<[TypeId; 4]> {
        if self.record(self.type_of(operand)).is_some() {
            self.conversion_targets(self.type_of(operand))
        } else {
            smallvec![self.type_with_category(operand)]
        }
    }

    /// Of the endless built-in candidates ([over.built]), those that the operands lead to.
    fn add_builtin_candidates(&mut self, form: Form, operands: &[ExprId], candidates: &mut Vec<Candidate>) {
        let lefts = self.possible_types(operands[0]);
        let rights = operands.get(1).map_or(smallvec![TypeId::INT], |&right| self.possible_types(right));
        // An operand with a conversion template can take the other's type.
        let (lefts, rights) = (
            if lefts.is_empty() { &rights } else { &lefts },
            if rights.is_empty() { &lefts } else { &rights },
        );
        let mut seen = SmallVec::<[[TypeId; 2]; 4]>::new();
        for (&left, &right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
            let Some(types) =
                self.builtin_parameters(form, left, right, operands).filter(|types| !seen.contains(types))
            else {
                continue;
            };
            seen.push(types);
            let is_replaced = |candidate: &Candidate| {
                candidate.function().is_some_and(|id| {
                    candidate.rewriting == Rewriting::None
                        && self.unit[id].properties.specialization.is_none()
                        && self
                            .unit
                            .types
                            .parameters(self.signature(id))
                            .iter()
                            .map(|&ty| self.bare(ty))
                            .eq(types)
                })
            };
            if candidates.iter().any(is_replaced) {
                continue;
            }
            let sequences: Option<_> = operands
                .iter()
                .zip(types)
                .map(|(&operand, ty)| self.implicit_sequence(operand, ty, true))
                .collect();
            candidates.extend(sequences.map(|sequences| Candidate::new(Choice::Builtin(types), sequences)));
        }
    }

    fn builtin_parameters(
        &mut self,
        form: Form,
        left: TypeId,
        right: TypeId,
        operands: &[ExprId],
    ) -> Option<[TypeId; 2]> {
        let [a, b] = [left, right].map(|ty| {
            let ty = self.value_type(self.unit.types.referee(ty));
            self.bare(ty)
        });
        let difference = TypeId::int(self.unit.target.ptrdiff_type);
        let promoted = |ty| self.is_numeric(ty).then(|| self.bare(self.integer_promotion(ty)));
        let (is_pointer, is_offset) = (|ty| self.kind(ty).is_pointer(), |ty| self.is_numeric(ty));
        let is_modifiable = matches!(self.kind(left), TypeKind::Reference { is_rvalue: false, .. })
            && !matches!(self.kind(a), TypeKind::Enum(_) | TypeKind::Record(_));
        Some(match form {
            Form::Unary(UnaryOp::Not) | Form::Binary(BinaryOp::And | BinaryOp::Or, _) => [TypeId::BOOL; 2],
            Form::Unary(UnaryOp::Dereference | UnaryOp::Plus) if is_pointer(a) => [a; 2],
            Form::Unary(UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Complement) => [promoted(a)?; 2],
            Form::Step { .. } if is_modifiable => [self.canonical(left), TypeId::INT],
            Form::Assign(Some(_), _) if is_modifiable => {
                [self.canonical(left), if is_pointer(a) { difference } else { promoted(b)? }]
            }
            Form::Index | Form::Binary(BinaryOp::Add | BinaryOp::Subtract, _)
                if is_pointer(a) && is_offset(b) =>
            {
                [a, difference]
            }
            Form::Index | Form::Binary(BinaryOp::Add, _) if is_offset(a) && is_pointer(b) => [difference, b],
            Form::MemberPointer { .. } if is_pointer(a) => [a, b],
            Form::Binary(op, _)
                if (op.is_comparison() || op == BinaryOp::ThreeWay)
                    && a == b
                    && matches!(self.kind(a), TypeKind::Enum(_)) =>
            {
                [a, b]
            }
            Form::Binary(BinaryOp::Comma, _) => return None,
            Form::Binary(..) if self.is_numeric(a) && self.is_numeric(b) => [promoted(a)?, promoted(b)?],
            Form::Binary(op, _)
                if op.is_comparison() || matches!(op, BinaryOp::Subtract | BinaryOp::ThreeWay) =>
            {
                let sources = [(a, operands[0]), (b, operands[1])].map(|(ty, expr)| {
                    crate::cxx::convert::Source { ty, category: Category::Rvalue, expr: Some(expr) }
                });
                let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
                let are_pointers = self.kind(a).is_pointer() && self.kind(b).is_pointer();
                let composite =
                    self.composite_pointer(sources[0], sources[1]).filter(|_| is_equality || are_pointers)?;
                [self.bare(composite); 2]
            }
            _ => return None,
        })
    }
}
