//! The syntax and the types that wait for a template's arguments.

use std::ffi::c_char;

use portico_base::Symbol;
use portico_il::*;

use super::{argument, pattern};
use crate::boundary::{Outcome, PorticoStatus};
use crate::il::kinds::PorticoNodeKind as K;
use crate::il::types::{PorticoType, PorticoTypeKind, Step};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, ask};

pub fn form_kind(form: Form) -> K {
    match form {
        Form::Name { .. } => K::NameExpr,
        Form::Parameter(_) => K::ParameterExpr,
        Form::KnownPack(_) => K::PackExpr,
        Form::This => K::ThisExpr,
        Form::FunctionName(_) => K::FunctionNameExpr,
        Form::Paren => K::ParenExpr,
        Form::Unary(_) | Form::Step { .. } => K::UnaryExpr,
        Form::Binary(..) => K::BinaryExpr,
        Form::Assign(None, _) => K::AssignExpr,
        Form::Assign(Some(_), _) => K::CompoundAssignExpr,
        Form::Conditional => K::ConditionalExpr,
        Form::Index => K::IndexExpr,
        Form::Call => K::CallExpr,
        Form::Member { .. } => K::MemberExpr,
        Form::MemberPointer { .. } => K::MemberPointerExpr,
        Form::Cast { .. } => K::NamedCastExpr,
        Form::Braces => K::BraceListExpr,
        Form::Parentheses => K::ParenListExpr,
        Form::DesignatedList(_) | Form::Designated(_) | Form::DesignatedIndex => K::DesignatedExpr,
        Form::Requires { .. } => K::RequiresExpr,
        Form::Requirement(Requirement::Simple) => K::SimpleRequirement,
        Form::Requirement(Requirement::Type(_)) => K::TypeRequirement,
        Form::Requirement(Requirement::Compound { .. }) => K::CompoundRequirement,
        Form::Requirement(Requirement::Nested) => K::NestedRequirement,
        Form::Measure(Measure::Size, _) => K::SizeofExpr,
        Form::Measure(Measure::Align, _) => K::AlignofExpr,
        Form::Measure(Measure::PreferredAlign, _) => K::PreferredAlignofExpr,
        Form::PackSize(_) => K::PackSizeExpr,
        Form::Noexcept => K::NoexceptExpr,
        Form::Typeid(_) => K::TypeidExpr,
        Form::Trait(..) => K::TraitExpr,
        Form::New { .. } => K::NewExpr,
        Form::Delete { .. } => K::DeleteExpr,
        Form::Throw => K::ThrowExpr,
        Form::Await { is_yield: true, .. } => K::YieldExpr,
        Form::Await { .. } => K::AwaitExpr,
        Form::Expansion => K::ExpansionExpr,
        Form::Fold { .. } => K::FoldExpr,
        Form::Lambda(_) => K::LambdaExpr,
        Form::Statements(_) => K::StatementExpr,
        Form::VaArg(_) => K::VaArgExpr,
        Form::LabelAddress(_) => K::LabelAddressExpr,
        Form::ConvertVector(_) => K::ConvertVectorExpr,
        Form::Offsetof(_) => K::OffsetofExpr,
    }
}

pub fn argument_kind(argument: TemplateArgument) -> K {
    match argument {
        TemplateArgument::Type(_) => K::TypeArgument,
        TemplateArgument::Integer { .. } => K::IntegerArgument,
        TemplateArgument::Address { .. } | TemplateArgument::Null(_) => K::AddressArgument,
        TemplateArgument::Template(_) | TemplateArgument::TemplateExpansion(_) => K::TemplateArgument,
        TemplateArgument::Expr(_) => K::ExprArgument,
        TemplateArgument::Pack(_) => K::PackArgument,
        TemplateArgument::Float { .. } => K::FloatArgument,
        TemplateArgument::Object { .. } => K::ObjectArgument,
        TemplateArgument::Subobject { .. } => K::SubobjectArgument,
    }
}

pub(in crate::il) fn dependent_step(il: &Unit, dependent: Dependent) -> Step {
    use PorticoTypeKind as T;
    let known = |name| {
        if let TemplateName::Template(id) = name { Some(Node::Entity(Entity::Template(id))) } else { None }
    };
    let count = |list| il.types.arguments(list).len() as u64;
    match dependent {
        Dependent::Unknown => (T::Dependent, None, None, 0),
        Dependent::Overloads => (T::Overloaded, None, None, 0),
        Dependent::Auto { is_decltype, constraint } => {
            let concept = constraint.and_then(|it| known(TemplateName::Template(it.concept)));
            (
                if is_decltype { T::DecltypeAuto } else { T::Auto },
                None,
                concept,
                constraint.map_or(0, |it| count(it.arguments)),
            )
        }
        Dependent::DeducedClass(name) => (T::DeducedClass, None, known(name), 0),
        Dependent::Parameter(_) => (T::Parameter, None, None, 0),
        Dependent::Specialization { template, arguments } => {
            (T::Specialization, None, known(template), count(arguments))
        }
        Dependent::Member { qualifier, .. } => (T::DependentMember, Some(qualifier), None, 0),
        Dependent::Decltype(operand) => (T::Decltype, None, Some(Node::Expr(operand.expr)), 0),
        Dependent::Underlying(ty) => (T::Underlying, Some(ty), None, 0),
        Dependent::Nested(entity) => (T::Nested, None, Some(Node::Entity(entity)), 0),
        Dependent::Expansion(pattern) => (T::Expansion, Some(pattern), None, 0),
        Dependent::KnownPack(elements) => (T::Pack, None, None, count(elements)),
        Dependent::Aligned { element, align } => {
            (T::DependentAligned, Some(element), Some(Node::Expr(align.expr)), 0)
        }
        Dependent::Transformed { arguments, .. } => (T::Transformed, None, None, count(arguments)),
        Dependent::Vector { element, size, counts_lanes } => (
            if counts_lanes { T::DependentExtVector } else { T::DependentVector },
            Some(element),
            Some(Node::Expr(size.expr)),
            0,
        ),
        Dependent::Array { element, length } => {
            (T::DependentArray, Some(element), Some(Node::Expr(length.expr)), 0)
        }
    }
}

/// The template argument at `index` of a `SPECIALIZATION` or `PACK` type, or of the concept before an `AUTO`. Those of
/// a class are links of its entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_template_argument(
    unit: *const PorticoUnit,
    of: PorticoType,
    index: usize,
    argument: *mut PorticoNode,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let types = &unit.il().types;
        let TypeKind::Dependent(
            Dependent::Specialization { arguments: list, .. }
            | Dependent::KnownPack(list)
            | Dependent::Transformed { arguments: list, .. }
            | Dependent::Auto { constraint: Some(TypeConstraint { arguments: list, .. }), .. },
        ) = types.kind(unit.il_type_of(of)?)
        else {
            return Err(PorticoStatus::WrongKind);
        };
        types
            .arguments(list)
            .get(index)
            .map(|_| unit.node(Node::Argument(list, index)))
            .ok_or(PorticoStatus::OutOfRange)
    };
    unsafe { ask(unit, argument, find) }
}

/// What a name in a template stands for: a parameter, or else a member of a type that depends on one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoDependence {
    pub is_parameter: bool,
    pub is_pack: bool,
    /// How many lists of template parameters are around the parameter's own, and its place in that.
    pub depth: u32,
    pub index: u32,
    /// The member, and what it is a member of.
    pub name: *const c_char,
    pub qualifier: PorticoType,
}

impl PorticoUnit {
    fn dependence(&self, name: TemplateName) -> Outcome<PorticoDependence> {
        let text = |name: Symbol| self.string(self.il().compilation.lexicon.bytes(name));
        match name {
            TemplateName::Template(_) => Err(PorticoStatus::NotApplicable),
            TemplateName::Parameter(ParameterRef { depth, index, is_pack }) => Ok(PorticoDependence {
                is_parameter: true,
                is_pack,
                depth: depth.into(),
                index: index.into(),
                ..Default::default()
            }),
            TemplateName::Member { qualifier, name } => Ok(PorticoDependence {
                name: text(name),
                qualifier: self.il_type(qualifier),
                ..Default::default()
            }),
        }
    }
}

/// For a `PARAMETER` or `DEPENDENT_MEMBER` type, or a `SPECIALIZATION` or `DEDUCED_CLASS` whose template is not known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_dependence(
    unit: *const PorticoUnit,
    of: PorticoType,
    dependence: *mut PorticoDependence,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let TypeKind::Dependent(dependent) = unit.il().types.kind(unit.il_type_of(of)?) else {
            return Err(PorticoStatus::WrongKind);
        };
        unit.dependence(match dependent {
            Dependent::Parameter(place) => TemplateName::Parameter(place),
            Dependent::Member { qualifier, name } => TemplateName::Member { qualifier, name },
            Dependent::Specialization { template, .. } | Dependent::DeducedClass(template) => template,
            _ => return Err(PorticoStatus::WrongKind),
        })
    };
    unsafe { ask(unit, dependence, find) }
}

/// For a template parameter, a `PARAMETER_EXPR`, or a `TEMPLATE_ARGUMENT` whose template is not known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_dependence(
    unit: *const PorticoUnit,
    node: PorticoNode,
    dependence: *mut PorticoDependence,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let (il, node) = (unit.il(), unit.node_of(node)?);
        unit.dependence(match (node, argument(il, node)) {
            (Node::Entity(Entity::TemplateParameter(id)), _) => TemplateName::Parameter(il[id].place),
            (Node::Expr(id), _)
                if let Some(Pattern { form: Form::Parameter(place), .. }) = pattern(il, id) =>
            {
                TemplateName::Parameter(place)
            }
            (_, Some(TemplateArgument::Template(name) | TemplateArgument::TemplateExpansion(name))) => name,
            _ => return Err(PorticoStatus::WrongKind),
        })
    };
    unsafe { ask(unit, dependence, find) }
}

fn named_type(il: &Unit, node: Node) -> Option<TypeId> {
    let qualifier = |name: Name| if let Qualifier::Type(ty) = name.qualifier { Some(ty) } else { None };
    match node {
        Node::Declaration(id) if let DeclarationKind::Using(name) = il[id].kind => qualifier(name),
        Node::Derivation(at) => match il.derivations.as_slice()[at].kind {
            DerivationKind::MemberPointer { class, .. } => Some(class),
            DerivationKind::FunctionTail { result, .. } => result,
            _ => None,
        },
        Node::Expr(id) => match il[id].kind {
            ExprKind::New(new) => Some(il[new].ty),
            ExprKind::Typeid { ty, .. } => Some(ty),
            ExprKind::NamedCast { .. } => Some(il[id].ty),
            _ => match pattern(il, id)?.form {
                Form::Name { name, .. } | Form::Member { name, .. } => qualifier(name),
                Form::Cast { ty, .. }
                | Form::New { ty, .. }
                | Form::VaArg(ty)
                | Form::ConvertVector(ty)
                | Form::Requirement(Requirement::Type(ty))
                | Form::Offsetof(ty) => Some(ty),
                Form::Measure(_, ty) | Form::Typeid(ty) => ty,
                _ => None,
            },
        },
        _ => None,
    }
}

/// The type that a C++ node names, where it has no TYPE_NAME: that in a cast, `new`, `sizeof`, `typeid`, `va_arg` or
/// `offsetof`; the class before a name or a `::*`; or a trailing result. Otherwise `PORTICO_STATUS_NOT_APPLICABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_named_type(
    unit: *const PorticoUnit,
    node: PorticoNode,
    named: *mut PorticoType,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        named_type(unit.il(), unit.node_of(node)?)
            .map(|ty| unit.il_type(ty))
            .ok_or(PorticoStatus::NotApplicable)
    };
    unsafe { ask(unit, named, find) }
}
