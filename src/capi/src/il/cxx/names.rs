//! The names of C++: as written, qualified, and as the linker sees them.

use std::ffi::c_char;

use portico_base::Feature;
use portico_il::*;
use portico_mangle::{Mangler, Named, Variant};
use strum::FromRepr;

use super::{argument, pattern};
use crate::boundary::{Outcome, PorticoStatus};
use crate::il::{Node, PorticoNode};
use crate::unit::{PorticoUnit, ask};

fn unqualified_text(il: &Unit, id: Unqualified) -> String {
    match id {
        Unqualified::Identifier(name) => il.text(name).into_owned(),
        Unqualified::Operator(operator) => operator.name(),
        Unqualified::Conversion(ty) => format!("operator {}", il.type_text(ty)),
        Unqualified::Literal(suffix) => format!("operator\"\"{}", il.text(suffix)),
        Unqualified::Destructor(ty) => format!("~{}", il.type_text(ty)),
        Unqualified::DestructorNamed(name) => format!("~{}", il.text(name)),
    }
}

fn cast_text(style: CastStyle) -> &'static str {
    match style {
        CastStyle::C => "()",
        CastStyle::Functional => "T()",
        CastStyle::Static => "static_cast",
        CastStyle::Dynamic => "dynamic_cast",
        CastStyle::Const => "const_cast",
        CastStyle::Reinterpret => "reinterpret_cast",
        CastStyle::Bit => "__builtin_bit_cast",
    }
}

fn entity_text(il: &Unit, entity: Entity) -> Option<String> {
    match entity {
        Entity::Function(id) => Some(il.function_name(id)),
        Entity::Template(id) => entity_text(il, il[id].pattern),
        _ => Some(il.text(il.name_and_pos(entity).0?).into_owned()),
    }
}

fn expr_text(il: &Unit, id: ExprId) -> Option<String> {
    let text = |name| Some(il.text(name).into_owned());
    match (il[id].kind, pattern(il, id).map(|pattern| pattern.form)) {
        (
            ExprKind::Function(function)
            | ExprKind::MemberCall { function, .. }
            | ExprKind::Construct { constructor: function, .. }
            | ExprKind::InheritedConstruct(function),
            _,
        ) => Some(il.function_name(function)),
        (ExprKind::MemberAddress(member), _) => entity_text(il, member),
        (ExprKind::DefaultMemberInit(field), _) => text(il[field].name?),
        (ExprKind::NamedCast { style, .. }, _) | (_, Some(Form::Cast { style, .. })) => {
            Some(cast_text(style).into())
        }
        (_, Some(Form::Name { name, .. } | Form::Member { name, .. })) => Some(unqualified_text(il, name.id)),
        (
            _,
            Some(
                Form::FunctionName(name)
                | Form::Designated(name)
                | Form::DesignatedList(name)
                | Form::Trait(name, _),
            ),
        ) => text(name),
        _ => None,
    }
}

/// `None` where the rules of C give the name, if there is one.
pub fn name_of(il: &Unit, node: Node) -> Option<String> {
    match node {
        _ if !il.compilation.dialect.has(Feature::Cxx) => None,
        Node::Entity(entity @ (Entity::Function(_) | Entity::Template(_))) => entity_text(il, entity),
        Node::Decl(id) if let Entity::Function(function) = il[id].entity => Some(il.function_name(function)),
        Node::Expr(id) => expr_text(il, id),
        Node::Declaration(id) => match il[id].kind {
            DeclarationKind::Namespace { namespace, .. } | DeclarationKind::UsingNamespace(namespace) => {
                entity_text(il, Entity::Namespace(namespace))
            }
            DeclarationKind::Instantiation { entity, .. } => entity_text(il, entity),
            DeclarationKind::Using(name) => Some(unqualified_text(il, name.id)),
            DeclarationKind::NamespaceAlias { name, .. } => Some(il.text(name).into_owned()),
            _ => None,
        },
        Node::MemberInit(at) => match il.member_inits.as_slice()[at].target {
            InitTarget::Base(base) | InitTarget::VirtualBase(base) => entity_text(il, Entity::Record(base)),
            InitTarget::Field(way) => entity_text(il, Entity::Field(*il[way].last()?)),
            InitTarget::Delegate => None,
        },
        Node::Handler(at) => entity_text(il, Entity::Variable(il.handlers.as_slice()[at].variable?)),
        _ => match argument(il, node)? {
            TemplateArgument::Address { entity, .. } => entity_text(il, entity),
            TemplateArgument::Float { bits, .. } => Some(format!("{bits:x}")),
            TemplateArgument::Template(TemplateName::Template(id)) => entity_text(il, Entity::Template(id)),
            _ => None,
        },
    }
}

/// An entity's name with the scopes around it and any template arguments, such as "std::vector<int>::size". It is
/// for people: lists of arguments that nest more than four deep are cut.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_entity_qualified_name(
    unit: *const PorticoUnit,
    entity: PorticoNode,
    name: *mut *const c_char,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| match unit.node_of(entity)? {
        Node::Entity(entity) => Ok(unit.string(unit.il().qualified_name(entity))),
        _ => Err(PorticoStatus::WrongKind),
    };
    unsafe { ask(unit, name, find) }
}

/// One of the symbols that a C++ entity may have.
#[repr(C)]
#[derive(Clone, Copy, Debug, FromRepr)]
pub enum PorticoSymbol {
    /// That of a variable or function; of a constructor or destructor, the one for a complete object.
    Complete = 0,
    /// The constructor or destructor that leaves out the virtual bases.
    Base = 1,
    /// The virtual destructor that also frees the object.
    Deleting = 2,
    /// These three are of a class.
    VirtualTable = 3,
    Vtt = 4,
    TypeInfo = 5,
}

impl PorticoUnit {
    pub(in crate::il) fn mangled(&self, entity: Entity, symbol: PorticoSymbol) -> Outcome<*const c_char> {
        use PorticoSymbol as S;
        let il = self.il();
        // Errors leave types that have no encoding.
        let is_sound =
            il.compilation.dialect.has(Feature::Cxx) && il.compilation.diagnostics.error_count() == 0;
        let properties =
            il.properties(entity).filter(|properties| is_sound && !properties.is(Marks::TEMPLATED));
        let properties = properties.ok_or(PorticoStatus::NotApplicable)?;
        let kind = if let Entity::Function(id) = entity { Some(il.function_kind(id)) } else { None };
        let class = if let Entity::Record(id) = entity { il[id].class.as_ref() } else { None };
        let named = match (entity, symbol, kind) {
            (_, _, Some(FunctionKind::Guide)) => return Err(PorticoStatus::NotApplicable),
            (Entity::Variable(id), S::Complete, _) if il[id].duration != Duration::Automatic => {
                Named::Variable(id)
            }
            (Entity::Function(id), S::Complete, _) => Named::Function(id, Variant::Complete),
            (Entity::Function(id), S::Base, Some(FunctionKind::Constructor | FunctionKind::Destructor)) => {
                Named::Function(id, Variant::Base)
            }
            (Entity::Function(id), S::Deleting, Some(FunctionKind::Destructor))
                if properties.is(Marks::VIRTUAL) =>
            {
                Named::Function(id, Variant::Deleting)
            }
            (Entity::Record(id), S::VirtualTable, _) if class.is_some_and(|it| it.layout.is_dynamic) => {
                Named::VirtualTable(id)
            }
            (Entity::Record(id), S::Vtt, _) if class.is_some_and(|it| !it.virtual_bases.is_empty()) => {
                Named::Vtt(id)
            }
            (Entity::Record(id), S::TypeInfo, _) => Named::TypeInfo(il[id].ty),
            _ => return Err(PorticoStatus::NotApplicable),
        };
        let mangled = Mangler::new(il).mangle(named);
        if mangled.unsupported.is_some() {
            Err(PorticoStatus::NotApplicable)
        } else {
            Ok(self.string(mangled.text))
        }
    }
}

/// The mangled name of a `PorticoSymbol` of a C++ entity. `PORTICO_STATUS_NOT_APPLICABLE` if it has no such symbol,
/// is part of a template, or the unit has errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_entity_symbol(
    unit: *const PorticoUnit,
    entity: PorticoNode,
    symbol: u32,
    name: *mut *const c_char,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let Node::Entity(entity) = unit.node_of(entity)? else { return Err(PorticoStatus::WrongKind) };
        unit.mangled(entity, PorticoSymbol::from_repr(symbol as usize).ok_or(PorticoStatus::OutOfRange)?)
    };
    unsafe { ask(unit, name, find) }
}
