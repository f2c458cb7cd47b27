//! Operators on classes and enumerations ([over.match.oper]).

use crate::cxx::convert::{Best, Candidate, Choice, Request};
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
        Form::MemberPointer { is_arrow: true } => Operator::ArrowStar,
        _ => return None,
    })
}

impl Sema {
    /// Adds to an operator in a template the functions that are visible where it is written.
    pub(super) fn with_operators_in_sight(&mut self, mut form: Form, pos: Pos) -> Form {
        let operator = operator_of(form).filter(|&operator| operator != Operator::Assign(None));
        if let (Some(operator), Form::Binary(_, found) | Form::Assign(_, found) | Form::Fold { found, .. }) =
            (operator, &mut form)
        {
            let name = self.operator_name(operator);
            let visible = self.lookup(name, Want::NonMember, pos);
            *found = self.unit.entity_lists.add(visible);
        }
        form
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
            others = match form {
                Form::Binary(_, found) | Form::Assign(_, found) if self.cxx.place.env.is_some() => {
                    self.unit[found].into()
                }
                _ => self.lookup(name, Want::NonMember, pos),
            };
            self.lookup_by_arguments(name, operands, &mut others);
            self.add_candidates(&others, &request, &mut candidates);
        }
        if !has_class {
            candidates.retain(|candidate| {
                candidate.function().is_some_and(|function| self.takes_enumeration(function, operands))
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
        match self.best_candidate(candidates, Some(arguments.len())) {
            Best::One(candidate) if let Some(function) = candidate.function() => {
                let call = match class.filter(|_| self.unit[function].properties.is(Marks::HAS_THIS)) {
                    Some(class) => {
                        self.check_access(class, Entity::Function(function), pos);
                        self.call_function(function, Some(operands[0]), &arguments[1..], span)
                    }
                    None => self.call_function(function, None, &arguments, span),
                };
                self.unit[call].flags |= ExprFlags::OPERATOR;
                call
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
                    self.unit[id].properties.specialization.is_none()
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
            candidates.extend(sequences.map(|sequences| Candidate {
                choice: Choice::Builtin(types),
                sequences,
                after: None,
            }));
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
                if op.is_comparison() && a == b && matches!(self.kind(a), TypeKind::Enum(_)) =>
            {
                [a, b]
            }
            Form::Binary(BinaryOp::Comma, _) => return None,
            Form::Binary(..) if self.is_numeric(a) && self.is_numeric(b) => [promoted(a)?, promoted(b)?],
            Form::Binary(op, _) if op.is_comparison() || op == BinaryOp::Subtract => {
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
