//! What C++ adds to the IL's nodes.

mod classes;
mod flags;
mod links;
mod names;
mod relatives;
mod templates;

use portico_il::*;

pub(super) use self::classes::PorticoTableEntry;
pub(super) use self::flags::has;
pub(crate) use self::links::Links;
pub(super) use self::names::{PorticoSymbol, name_of};
pub(super) use self::templates::{argument_kind, dependent_step, form_kind};
use super::Node;

pub(super) fn bases(il: &Unit, class: RecordId) -> &[Base] {
    il[class].class.as_ref().map_or(&[], |class| &class.bases)
}

pub(super) fn is_laid_out(il: &Unit, record: RecordId) -> bool {
    il[record].completion == Completion::Complete && !il[record].properties.is(Marks::TEMPLATED)
}

/// The syntax of an expression that has no other meaning yet, or that sema has answered.
pub(super) fn pattern(il: &Unit, expr: ExprId) -> Option<Pattern> {
    match il[expr].kind {
        ExprKind::Pattern(id) | ExprKind::Unresolved(id) | ExprKind::Query { written: id, .. } => {
            Some(il[id])
        }
        _ => None,
    }
}

/// Whether an expression is only syntax, which nothing evaluates.
pub(super) fn waits(il: &Unit, expr: ExprId) -> bool {
    matches!(il[expr].kind, ExprKind::Pattern(_) | ExprKind::Unresolved(_))
        || !il.types.flags(il[expr].ty).is_empty()
}

pub(super) fn argument(il: &Unit, node: Node) -> Option<TemplateArgument> {
    match node {
        Node::Argument(list, at) => Some(il.types.arguments(list)[at]),
        Node::DefaultArgument(parameter) => il[parameter].default,
        _ => None,
    }
}

pub(super) fn entity_of_scope(il: &Unit, scope: ScopeId) -> Option<Entity> {
    match il[scope].kind {
        ScopeKind::Record(id) => Some(Entity::Record(id)),
        ScopeKind::Namespace(id) => Some(Entity::Namespace(id)),
        ScopeKind::Enum(id) => Some(Entity::Enum(id)),
        ScopeKind::Function(id) => Some(Entity::Function(id)),
        _ => None,
    }
}

/// The nearest class, namespace, enumeration or function around an entity.
fn owner(il: &Unit, entity: Entity) -> Option<Entity> {
    let scopes = std::iter::successors(il.properties(entity)?.scope, |&scope| il[scope].parent);
    scopes.into_iter().find_map(|scope| entity_of_scope(il, scope))
}

/// The type of a node that only C++ has.
pub(super) fn type_of(il: &Unit, node: Node) -> Option<TypeId> {
    match node {
        Node::Base(class, at) => Some(bases(il, class)[at].ty),
        Node::Handler(at) => il.handlers.as_slice()[at].ty,
        Node::Entity(Entity::TemplateParameter(id)) if let TemplateParameterKind::Value(ty) = il[id].kind => {
            Some(ty)
        }
        _ => match argument(il, node)? {
            TemplateArgument::Type(ty)
            | TemplateArgument::Integer { ty, .. }
            | TemplateArgument::Address { ty, .. }
            | TemplateArgument::Float { ty, .. }
            | TemplateArgument::Object { ty, .. }
            | TemplateArgument::Subobject { ty, .. }
            | TemplateArgument::Null(ty) => Some(ty),
            TemplateArgument::Expr(value) => Some(il[value.expr].ty),
            TemplateArgument::Template(_)
            | TemplateArgument::TemplateExpansion(_)
            | TemplateArgument::Pack(_) => None,
        },
    }
}

/// The operand whose first token is also that of a C++ expression.
pub(super) fn leading_operand(il: &Unit, expr: ExprId) -> Option<ExprId> {
    let is_operator = il[expr].flags.contains(ExprFlags::OPERATOR);
    let is_prefix = |function: Option<FunctionId>, arguments: &[ExprId]| {
        let kind = function.map(|id| il.function_kind(id));
        arguments.len() == 1
            && !matches!(kind, Some(FunctionKind::Operator(Operator::Arrow | Operator::Call)))
    };
    match il[expr].kind {
        ExprKind::Materialize { value: first, .. } | ExprKind::MemberPointerAccess { object: first, .. } => {
            Some(first)
        }
        ExprKind::MemberCall { function, arguments }
            if is_operator && is_prefix(Some(function), &il[arguments]) =>
        {
            None
        }
        ExprKind::MemberCall { arguments, .. } | ExprKind::MemberPointerCall { arguments, .. } => {
            il[arguments].first().copied()
        }
        ExprKind::Call { arguments, .. } if is_operator && !is_prefix(None, &il[arguments]) => {
            il[arguments].first().copied()
        }
        _ => {
            let Pattern { form, operands, .. } = pattern(il, expr)?;
            let leads = matches!(
                form,
                Form::Step { is_postfix: true, .. }
                    | Form::Binary(..)
                    | Form::Assign(..)
                    | Form::Conditional
                    | Form::Index
                    | Form::Call
                    | Form::Member { .. }
                    | Form::MemberPointer { .. }
                    | Form::Expansion
            );
            il[operands].first().copied().filter(|_| leads)
        }
    }
}
