//! The yes-or-no questions that C++ adds.

use portico_il::*;

use super::{argument, bases, pattern};
use crate::il::Node;
use crate::il::flags::PorticoFlag as F;

fn marks_for(flag: F) -> Marks {
    match flag {
        F::Implicit => Marks::IMPLICIT,
        F::Inline => Marks::INLINE,
        F::Constexpr => Marks::CONSTEXPR,
        F::Consteval => Marks::CONSTEVAL,
        F::Constinit => Marks::CONSTINIT,
        F::Templated => Marks::TEMPLATED,
        F::Virtual => Marks::VIRTUAL,
        F::PureVirtual => Marks::PURE_VIRTUAL,
        F::Final => Marks::FINAL,
        F::Deleted => Marks::DELETED,
        F::Defaulted => Marks::DEFAULTED,
        F::Explicit => Marks::EXPLICIT,
        F::Concept => Marks::CONCEPT,
        F::HasThis => Marks::HAS_THIS,
        F::Mutable => Marks::MUTABLE,
        F::ExternC => Marks::EXTERN_C,
        F::Trivial => Marks::TRIVIAL,
        F::UserProvided => Marks::USER_PROVIDED,
        F::Scoped => Marks::SCOPED,
        F::ClassKey => Marks::CLASS_KEY,
        F::Instantiated => Marks::INSTANTIATED,
        F::ExplicitlyInstantiated => Marks::INSTANTIATED_HERE,
        F::InstantiatedElsewhere => Marks::INSTANTIATED_ELSEWHERE,
        F::Specialized => Marks::SPECIALIZED,
        F::OdrUsed => Marks::USED,
        F::Pack => Marks::PACK,
        F::Returned => Marks::RETURNED,
        _ => Marks::empty(),
    }
}

fn facts_for(flag: F) -> ClassFacts {
    match flag {
        F::Polymorphic => ClassFacts::POLYMORPHIC,
        F::Abstract => ClassFacts::ABSTRACT,
        F::Empty => ClassFacts::EMPTY,
        F::Aggregate => ClassFacts::AGGREGATE,
        F::StandardLayout => ClassFacts::STANDARD_LAYOUT,
        F::PassedByAddress => ClassFacts::PASSED_BY_ADDRESS,
        F::TrivialDefaultConstructor => ClassFacts::TRIVIAL_DEFAULT_CONSTRUCTOR,
        F::TrivialCopyConstructor => ClassFacts::TRIVIAL_COPY_CONSTRUCTOR,
        F::TrivialMoveConstructor => ClassFacts::TRIVIAL_MOVE_CONSTRUCTOR,
        F::TrivialCopyAssignment => ClassFacts::TRIVIAL_COPY_ASSIGNMENT,
        F::TrivialMoveAssignment => ClassFacts::TRIVIAL_MOVE_ASSIGNMENT,
        F::TrivialDestructor => ClassFacts::TRIVIAL_DESTRUCTOR,
        F::Anonymous => ClassFacts::ANONYMOUS,
        _ => ClassFacts::empty(),
    }
}

fn access_is(access: Access, flag: F) -> bool {
    matches!(
        (access, flag),
        (Access::Public, F::Public) | (Access::Protected, F::Protected) | (Access::Private, F::Private)
    )
}

fn is_deferred(il: &Unit, entity: Entity, properties: &Properties) -> bool {
    let is_templated = properties.is(Marks::TEMPLATED);
    match entity {
        Entity::Template(id) => has(il, Node::Entity(il[id].pattern), F::Deferred),
        Entity::Function(id) => {
            il[id].body.is_none()
                && properties.is(Marks::DEFINED | Marks::DEFAULTED | Marks::INSTANTIATED)
                && !properties.is(Marks::DELETED | Marks::TRIVIAL)
        }
        _ if is_templated => false,
        Entity::Record(id) => il[id].completion == Completion::Declared && properties.is(Marks::INSTANTIATED),
        Entity::Variable(id) if il[id].kind == VariableKind::Parameter => {
            il[id].init.is_none() && properties.is(Marks::DEFINED)
        }
        Entity::Variable(id) => {
            il[id].definition == Definition::Elsewhere
                && il[id].init.is_none()
                && properties.is(Marks::INSTANTIATED)
        }
        Entity::Field(id) => il[id].init.is_none() && properties.is(Marks::DEFINED),
        _ => false,
    }
}

fn entity_has(il: &Unit, entity: Entity, flag: F) -> bool {
    let Some(properties) = il.properties(entity) else {
        return flag == F::Pack && matches!(entity, Entity::TemplateParameter(id) if il[id].place.is_pack);
    };
    let class = if let Entity::Record(id) = entity { il[id].class.as_ref() } else { None };
    match flag {
        F::Public | F::Protected | F::Private => {
            il.owner_of(entity).is_some() && access_is(properties.access, flag)
        }
        F::Deferred => is_deferred(il, entity, properties),
        F::Closure => class.is_some_and(|class| class.lambda.is_some()),
        _ => {
            properties.is(marks_for(flag))
                || class.is_some_and(|class| class.facts.intersects(facts_for(flag)))
        }
    }
}

fn expr_has(il: &Unit, id: ExprId, flag: F) -> bool {
    let Expr { kind, category, flags, .. } = il[id];
    match (flag, kind, pattern(il, id).map(|pattern| pattern.form)) {
        (F::Xvalue, ..) => category == Category::Xvalue,
        (F::Virtual, ..) => flags.contains(ExprFlags::VIRTUAL),
        (F::OperatorSyntax, ..) => flags.contains(ExprFlags::OPERATOR),
        (F::Zeroed, ..) => flags.contains(ExprFlags::ZEROED),
        (F::Rewritten, ..) => flags.contains(ExprFlags::REWRITTEN),
        (F::Parenthesized, ..) => flags.contains(ExprFlags::PARENTHESIZED),
        (F::Repeated, ..) => flags.contains(ExprFlags::EACH),
        (F::Templated, ExprKind::Pattern(_), _) => true,
        (F::Array, ExprKind::New(new), _) => il[new].count.is_some(),
        (F::Array, ExprKind::Delete(delete), _) => il[delete].is_array,
        (F::Global, ExprKind::Delete(delete), _) => il[delete].is_global,
        (F::Array, _, Some(Form::New { is_array, .. } | Form::Delete { is_array, .. })) => is_array,
        (F::Global, _, Some(Form::New { is_global, .. } | Form::Delete { is_global, .. })) => is_global,
        (F::Arrow, _, Some(Form::Member { is_arrow, .. } | Form::MemberPointer { is_arrow })) => is_arrow,
        (F::LeftFold, _, Some(Form::Fold { is_left, .. })) => is_left,
        (F::NoThrow, _, Some(Form::Requirement(Requirement::Compound { is_noexcept, .. }))) => is_noexcept,
        _ => false,
    }
}

/// False where only the rules of C can say yes.
pub fn has(il: &Unit, node: Node, flag: F) -> bool {
    match node {
        Node::Entity(entity) => entity_has(il, entity, flag),
        Node::Expr(id) => expr_has(il, id, flag),
        Node::Base(class, at) => {
            let base = bases(il, class)[at];
            access_is(base.access, flag) || flag == F::Virtual && base.is_virtual
        }
        Node::MemberInit(at) => {
            let init = il.member_inits.as_slice()[at];
            flag == F::Implicit && !init.is_written
                || flag == F::Virtual && matches!(init.target, InitTarget::VirtualBase(_))
        }
        Node::Declaration(id) => match il[id].kind {
            DeclarationKind::Access(access) => access_is(access, flag),
            DeclarationKind::Linkage { is_c, .. } => is_c && flag == F::ExternC,
            DeclarationKind::Instantiation { is_extern, .. } => is_extern && flag == F::InstantiatedElsewhere,
            _ => false,
        },
        Node::Stmt(id) => matches!(
            (il[id].kind, flag),
            (StmtKind::Try { is_function_body: true, .. }, F::FunctionTry)
                | (StmtKind::ConstantIf { .. }, F::Constexpr)
        ),
        _ => flag == F::Pack && matches!(argument(il, node), Some(TemplateArgument::TemplateExpansion(_))),
    }
}
