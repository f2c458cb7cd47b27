//! Equivalent expressions, so that redeclarations have the same types ([temp.over.link]).

use crate::cxx::prelude::*;

/// What tells an expression from others that have the same operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Encoded)]
enum Head {
    Form(Form),
    Named(Name, Entity),
    Unqualified(Name, ScopeId),
    /// A function parameter, by its type and its place in the list.
    Parameter(TypeId, u32),
    Value(i128, TypeId),
    Entity(Entity, TypeId),
    Other(u8, TypeId, u8),
    Unique(ExprId),
}

#[derive(Default, Encoded)]
pub(super) struct Equivalents {
    first: IdMap<(Head, SmallVec<[ExprId; 2]>), ExprId>,
    known: IdMap<ExprId, ExprId>,
}

impl Sema {
    pub(crate) fn type_expr(&mut self, expr: ExprId) -> TypeExpr {
        let first = self.first_equivalent(expr);
        TypeExpr { expr: first, flags: self.expr_flags(first) }
    }

    fn first_equivalent(&mut self, expr: ExprId) -> ExprId {
        if let Some(&first) = self.cxx.templates.equivalents.known.get(&expr) {
            return first;
        }
        let (head, mut operands) = self.head_and_operands(expr);
        for operand in &mut operands {
            *operand = with_stack(|| self.first_equivalent(*operand));
        }
        let Equivalents { first, known } = &mut self.cxx.templates.equivalents;
        let first = *first.entry((head, operands)).or_insert(expr);
        known.insert(expr, first);
        first
    }

    fn head_and_operands(&self, expr: ExprId) -> (Head, SmallVec<[ExprId; 2]>) {
        let Expr { kind, ty, category, .. } = self.unit[expr];
        let ty = self.canonical(ty);
        let head = match kind {
            ExprKind::Pattern(id) if matches!(self.unit[id].form, Form::Lambda(_)) => Head::Unique(expr),
            ExprKind::Pattern(id) | ExprKind::Unresolved(id) => {
                return (self.head_of_form(self.unit[id].form), self.unit[self.unit[id].operands].into());
            }
            ExprKind::Integer { value, spelling } => {
                Head::Value(i128::from(value) * 2 + i128::from(spelling == Symbol::EMPTY && value == 0), ty)
            }
            ExprKind::Query { value, .. } => Head::Value(i128::from(value) * 2 + i128::from(value == 0), ty),
            ExprKind::Character { value, .. } => Head::Value(i128::from(value) * 2, ty),
            ExprKind::Variable(id) => Head::Entity(Entity::Variable(id), ty),
            ExprKind::Enumerator(id) => Head::Entity(Entity::Enumerator(id), ty),
            ExprKind::Member { field, .. } => Head::Entity(Entity::Field(field), ty),
            ExprKind::Function(id)
            | ExprKind::MemberCall { function: id, .. }
            | ExprKind::Construct { constructor: id, .. } => Head::Entity(Entity::Function(id), ty),
            ExprKind::Binary { op, .. } => Head::Other(variant_of(kind), ty, op as u8),
            ExprKind::Unary { op, .. } => Head::Other(variant_of(kind), ty, op as u8),
            ExprKind::Paren(_)
            | ExprKind::Convert { .. }
            | ExprKind::NamedCast { .. }
            | ExprKind::Call { .. }
            | ExprKind::Materialize { .. }
            | ExprKind::Conditional { .. }
            | ExprKind::Zero
            | ExprKind::NullPtr
            | ExprKind::This => Head::Other(variant_of(kind), ty, category as u8),
            ExprKind::Aggregate(id) if self.unit[id].elements.is_empty() => {
                Head::Other(variant_of(kind), ty, 0)
            }
            _ => Head::Unique(expr),
        };
        let mut operands = SmallVec::new();
        self.unit.for_each_evaluated_child(Code::Expr(expr), &mut |child| {
            operands.extend(if let Code::Expr(child) = child { Some(child) } else { None })
        });
        (head, operands)
    }

    /// The functions that lookup found do not count; the first declaration's stand for all.
    fn head_of_form(&self, form: Form) -> Head {
        Head::Form(match form {
            Form::Name { name, found } => match self.unit[found].first() {
                Some(&Entity::Variable(id))
                    if self.unit[id].kind == VariableKind::Parameter && self.unit[id].owner.is_none() =>
                {
                    return Head::Parameter(
                        self.canonical(self.unit[id].ty),
                        self.cxx.functions.positions.get(&id).copied().unwrap_or(0),
                    );
                }
                Some(&entity)
                    if self.function_of(entity).is_none() || self.unit.owner_of(entity).is_some() =>
                {
                    return Head::Named(name, entity);
                }
                // Unqualified, the same name means other functions in another namespace.
                Some(&entity) if name.qualifier == Qualifier::None => {
                    return Head::Unqualified(name, self.scope_of(entity));
                }
                _ => Form::Name { name, found: List::EMPTY },
            },
            Form::Binary(op, _) => Form::Binary(op, List::EMPTY),
            Form::Assign(op, _) => Form::Assign(op, List::EMPTY),
            Form::Requires { types, .. } => Form::Requires { parameters: List::EMPTY, types },
            Form::Fold { op, is_assignment, is_left, .. } => {
                Form::Fold { op, is_assignment, is_left, found: List::EMPTY }
            }
            _ => form,
        })
    }
}

/// A number in place of `std::mem::discriminant`, which a precompiled header cannot hold.
fn variant_of(kind: ExprKind) -> u8 {
    let mut output = portico_base::stored::Encoder::default();
    kind.encode(&mut output);
    output.bytes[0]
}
