//! The names of C++ entities, for people to read.

use portico_base::with_stack;

use crate::*;

/// Argument lists that nest deeper than this are cut, since they can be exponentially long.
const DEEPEST_LIST: usize = 4;

impl Unit {
    /// With the scopes around it, and any template arguments.
    pub fn qualified_name(&self, entity: Entity) -> String {
        self.name_within(entity, DEEPEST_LIST)
    }

    /// Without scopes or template arguments, as `__func__` has it.
    pub fn function_name(&self, id: FunctionId) -> String {
        let class = self.owner_of(Entity::Function(id)).and_then(|owner| self[owner].name);
        let class = class.map_or("".into(), |name| self.text(name));
        match (self.function_kind(id), self.types.function_signature(self[id].ty)) {
            (FunctionKind::Constructor, _) => class.into_owned(),
            (FunctionKind::Destructor, _) => format!("~{class}"),
            (FunctionKind::Conversion, Some(signature)) => {
                format!("operator {}", self.tight_text(signature.result))
            }
            _ => self.text(self[id].name).into_owned(),
        }
    }

    /// Without scopes or template arguments.
    pub fn plain_name(&self, entity: Entity) -> String {
        match entity {
            Entity::Function(id) => self.function_name(id),
            Entity::Template(id) if let Entity::Function(pattern) = self[id].pattern => {
                self.function_name(pattern)
            }
            Entity::Record(id) if self[id].class.as_ref().is_some_and(|class| class.lambda.is_some()) => {
                "<lambda>".into()
            }
            _ => {
                let for_linkage = || self.properties(entity)?.details().linkage_name;
                let name = self.name_and_pos(entity).0.or_else(for_linkage);
                name.map_or("<anonymous>".into(), |name| self.text(name).into_owned())
            }
        }
    }

    /// A type as GCC writes it in C++.
    fn tight_text(&self, ty: TypeId) -> String {
        self.type_text(ty).replace(" *", "*").replace(" &", "&")
    }

    fn name_within(&self, entity: Entity, room: usize) -> String {
        let properties = self.properties(entity);
        let outer =
            properties.and_then(|properties| properties.scope).and_then(|scope| match self[scope].kind {
                ScopeKind::Record(id) => Some(Entity::Record(id)),
                ScopeKind::Namespace(id) => Some(Entity::Namespace(id)),
                ScopeKind::Enum(id) => Some(Entity::Enum(id)),
                _ => None,
            });
        let mut text =
            outer.map_or(String::new(), |outer| with_stack(|| self.name_within(outer, room)) + "::");
        text += &self.plain_name(entity);
        if let Some(specialization) = properties.and_then(|properties| properties.specialization) {
            text += &format!("<{}>", self.list_within(specialization.arguments, room));
        }
        text
    }

    pub fn arguments_text(&self, arguments: ArgumentsId) -> String {
        self.list_within(arguments, DEEPEST_LIST)
    }

    fn list_within(&self, arguments: ArgumentsId, room: usize) -> String {
        let Some(room) = room.checked_sub(1) else { return "...".into() };
        let text = |&argument: &TemplateArgument| match argument {
            TemplateArgument::Type(ty) => match self.types.kind(ty) {
                TypeKind::Record(id) if ty.written_qualifiers().is_empty() => {
                    self.name_within(Entity::Record(id), room)
                }
                _ if room == 0 && self.types.depth(ty) > 1 => "...".into(),
                _ => with_stack(|| self.type_text(ty)),
            },
            TemplateArgument::Integer { value, ty: TypeId::BOOL } => (value != 0).to_string(),
            TemplateArgument::Integer { value, .. } => value.to_string(),
            TemplateArgument::Address { entity, .. } => format!("&{}", self.name_within(entity, room)),
            TemplateArgument::Null(_) => "nullptr".into(),
            TemplateArgument::Float { bits, ty } => format!("({})[{bits:x}]", self.type_text(ty)),
            TemplateArgument::Object { parts, ty } => {
                let name = if self.types.kind(ty).is_array() { String::new() } else { self.type_text(ty) };
                format!("{name}{{{}}}", self.list_within(parts, room))
            }
            TemplateArgument::Subobject { way, .. } => {
                let step = |&step: &TemplateArgument| match step {
                    TemplateArgument::Address { entity: Entity::Field(id), .. } => {
                        self[id].name.map_or(String::new(), |name| format!(".{}", self.text(name)))
                    }
                    TemplateArgument::Address { entity, .. } => {
                        format!("&{}", self.name_within(entity, room))
                    }
                    TemplateArgument::Integer { value, .. } => format!("[{value}]"),
                    TemplateArgument::Null(_) => " + 1".into(),
                    _ => String::new(),
                };
                self.types.arguments(way).iter().map(step).collect()
            }
            TemplateArgument::Template(name) => self.template_text(name),
            TemplateArgument::TemplateExpansion(name) => self.template_text(name) + "...",
            TemplateArgument::Expr(_) => "<expression>".into(),
            TemplateArgument::Pack(elements) => self.list_within(elements, room + 1),
        };
        let texts: Vec<_> =
            self.types.arguments(arguments).iter().map(text).filter(|text| !text.is_empty()).collect();
        texts.join(", ")
    }

    fn template_text(&self, name: TemplateName) -> String {
        match name {
            TemplateName::Template(id) => self.qualified_name(Entity::Template(id)),
            TemplateName::Parameter(place) => {
                format!("<parameter {}.{}>", u32::from(place.depth) + 1, u32::from(place.index) + 1)
            }
            TemplateName::Member { qualifier, name } => {
                format!("{}::{}", self.type_text(qualifier), self.text(name))
            }
        }
    }

    pub(crate) fn dependent_text(&self, dependent: Dependent) -> String {
        match dependent {
            Dependent::Unknown => "<dependent>".into(),
            Dependent::Overloads => "<overloaded function>".into(),
            Dependent::Auto { is_decltype, constraint } => {
                let concept = constraint.map(|it| self.qualified_name(Entity::Template(it.concept)) + " ");
                concept.unwrap_or_default() + if is_decltype { "decltype(auto)" } else { "auto" }
            }
            Dependent::DeducedClass(name) => self.template_text(name),
            Dependent::Parameter(place) => self.template_text(TemplateName::Parameter(place)),
            Dependent::Specialization { template, arguments } => {
                format!("{}<{}>", self.template_text(template), self.arguments_text(arguments))
            }
            Dependent::Member { qualifier, name } => {
                self.template_text(TemplateName::Member { qualifier, name })
            }
            Dependent::Decltype(_) => "decltype(<expression>)".into(),
            Dependent::Underlying(ty) => format!("__underlying_type({})", self.type_text(ty)),
            Dependent::Transformed { name, arguments } => {
                format!("{}({})", self.text(name), self.arguments_text(arguments))
            }
            Dependent::Nested(entity) => self.qualified_name(entity),
            Dependent::Expansion(pattern) => self.type_text(pattern) + "...",
            Dependent::KnownPack(elements) => format!("{{{}}}", self.arguments_text(elements)),
            Dependent::Aligned { element, .. } => self.type_text(element),
            Dependent::Vector { element, .. } => {
                format!("__vector(<expression>) {}", self.type_text(element))
            }
            Dependent::Array { element, .. } => self.type_text(element) + "[<expression>]",
        }
    }
}
