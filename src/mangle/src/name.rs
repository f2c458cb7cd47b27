//! The names of entities, with the scopes around them.

use portico_base::{Id, Symbol, with_stack};
use portico_il::*;

use crate::expression::operator_code;
use crate::{Component, Variant, Writer};

impl<'a> Writer<'a> {
    fn properties(&self, entity: Entity) -> &'a Properties {
        self.unit.properties(entity).expect("what is named has properties")
    }

    pub(crate) fn source_name(&mut self, name: Symbol) {
        self.spelled(&self.unit.text(name));
    }

    pub(crate) fn spelled(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.put(text);
    }

    fn linkage(&self, entity: Entity) -> Linkage {
        match entity {
            Entity::Variable(id) => self.unit[id].linkage,
            Entity::Function(id) => self.unit[id].linkage,
            Entity::Template(id) => self.linkage(self.unit[id].pattern),
            _ => Linkage::None,
        }
    }

    /// What an entity is named within: a namespace, class, function, or the variable or member that a
    /// lambda initialises.
    fn parent(&self, entity: Entity) -> Option<Entity> {
        let (unit, properties) = (self.unit, self.properties(entity));
        if let Some(context) = properties.details().context {
            return Some(
                self.default_argument_of(entity).map_or(context, |(function, _)| Entity::Function(function)),
            );
        }
        let mut is_in_block = false;
        let mut next = match entity {
            Entity::Variable(id) if let Some(owner) = unit[id].owner => return Some(Entity::Function(owner)),
            Entity::Field(id) => return Some(Entity::Record(unit[id].record)),
            _ => properties.scope,
        };
        while let Some(scope) = next {
            match unit[scope].kind {
                ScopeKind::Namespace(id) => return Some(Entity::Namespace(id)),
                ScopeKind::Record(id) if !is_in_block => return Some(Entity::Record(id)),
                ScopeKind::Function(id) if self.linkage(entity) == Linkage::None => {
                    return Some(Entity::Function(id));
                }
                // What a block declares with linkage belongs to the namespace around it.
                ScopeKind::Function(_) => is_in_block = true,
                _ => {}
            }
            next = unit[scope].parent;
        }
        None
    }

    /// For a closure type in a default argument: the function, and the parameter counted from the last.
    fn default_argument_of(&self, entity: Entity) -> Option<(FunctionId, usize)> {
        let Entity::Variable(id) = self.properties(entity).details().context? else { return None };
        let parameter = Some(id).filter(|&id| self.unit[id].kind == VariableKind::Parameter)?;
        let (function, index) = self.mangler.parameter_position(parameter)?;
        Some((function, self.unit[function].method.as_ref()?.parameters.len() - 1 - index))
    }

    fn has_name(&self, entity: Entity, name: &str) -> bool {
        self.unit
            .name_and_pos(entity)
            .0
            .is_some_and(|own| self.unit.compilation.lexicon.bytes(own) == name.as_bytes())
    }

    fn is_std(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Namespace(_))
            && self.has_name(entity, "std")
            && self.parent(entity).is_none()
    }

    fn is_in_std(&self, entity: Entity) -> bool {
        match self.parent(entity) {
            Some(parent) => self.is_std(parent),
            // Both ARM standards put the record behind `va_list` there.
            None => matches!(entity, Entity::Record(_)) && self.has_name(entity, "__va_list"),
        }
    }

    /// Whether a type is `std::name<char, std::rest<char>...>`.
    fn is_of_char(&self, entity: Entity, name: &str, rest: &[&str]) -> bool {
        let Some(specialization) = self.properties(entity).specialization else { return false };
        let arguments = self.unit.types.arguments(specialization.arguments);
        let is_next = |(argument, name): (&TemplateArgument, &&str)| {
            matches!(*argument, TemplateArgument::Type(ty) if ty.written_qualifiers().is_empty()
                && matches!(self.unit.types.kind(ty), TypeKind::Record(id) if self.is_of_char(Entity::Record(id), name, &[])))
        };
        arguments.len() == rest.len() + 1
            && arguments[0] == TemplateArgument::Type(TypeId::CHAR)
            && self.has_name(entity, name)
            && self.is_in_std(entity)
            && arguments[1..].iter().zip(rest).all(is_next)
    }

    pub(crate) fn abbreviation(&self, component: Component) -> Option<&'static str> {
        const TRAITS: &str = "char_traits";
        let entity = match component {
            Component::Entity(entity) if self.is_std(entity) => return Some("St"),
            Component::Entity(entity @ Entity::Record(_)) => entity,
            Component::Template(TemplateName::Template(id)) => Entity::Template(id),
            _ => return None,
        };
        let is_template = matches!(entity, Entity::Template(_));
        Some(match () {
            () if !self.is_in_std(entity) => return None,
            () if is_template && self.has_name(entity, "allocator") => "Sa",
            () if is_template && self.has_name(entity, "basic_string") => "Sb",
            () if self.is_of_char(entity, "basic_string", &[TRAITS, "allocator"]) => "Ss",
            () if self.is_of_char(entity, "basic_istream", &[TRAITS]) => "Si",
            () if self.is_of_char(entity, "basic_ostream", &[TRAITS]) => "So",
            () if self.is_of_char(entity, "basic_iostream", &[TRAITS]) => "Sd",
            () => return None,
        })
    }

    /// Whether the linker knows it by its bare name.
    fn is_unmangled(&self, entity: Entity) -> bool {
        let properties = self.properties(entity);
        let is_global = || self.parent(entity).is_none() && properties.specialization.is_none();
        let is_c = properties.is(Marks::EXTERN_C) && self.linkage(entity) == Linkage::External;
        match entity {
            Entity::Function(id) => {
                self.unit[id].method.is_none()
                    || is_c && self.unit.function_kind(id) == FunctionKind::Ordinary
                    || self.has_name(entity, "main") && is_global()
            }
            _ => {
                is_c || is_global()
                    && self.linkage(entity) == Linkage::External
                    && properties.details().abi_tags.is_empty()
                    && self.implicit_tags(entity).is_empty()
            }
        }
    }

    pub(crate) fn link_name(&mut self, entity: Entity, variant: Variant) {
        let unit = self.unit;
        let label = self.properties(entity).details().asm_label;
        match label.or_else(|| unit.name_and_pos(entity).0.filter(|_| self.is_unmangled(entity))) {
            Some(name) => {
                self.is_internal = self.linkage(entity) == Linkage::Internal;
                self.put(&unit.text(name));
            }
            None => {
                self.put("_Z");
                self.encoding(entity, Some(variant));
            }
        }
    }

    /// The function whose type a specialisation's name is made from.
    fn pattern_of(&self, id: FunctionId) -> FunctionId {
        match self.unit[id].properties.specialization.map(|it| self.unit[it.template].pattern) {
            Some(Entity::Function(pattern)) => pattern,
            _ => id,
        }
    }

    fn encodes_result(&self, id: FunctionId) -> bool {
        use FunctionKind::*;
        self.unit[id].properties.specialization.is_some()
            && !matches!(self.unit.function_kind(id), Constructor | Destructor | Conversion)
    }

    /// Without a variant, a constructor or destructor is named as a whole.
    pub(crate) fn encoding(&mut self, entity: Entity, variant: Option<Variant>) {
        let unit = self.unit;
        if let Some(value) = self.properties(entity).details().argument {
            self.put("TA");
            return unit.types.arguments(value).iter().for_each(|&value| self.argument(value));
        } else if matches!(entity, Entity::Function(_)) && self.is_unmangled(entity) {
            return self.source_name(unit.name_and_pos(entity).0.unwrap_or(Symbol::EMPTY));
        }
        self.name(entity, variant);
        let Entity::Function(id) = entity else { return };
        let ty = unit.types.canonical(unit[self.pattern_of(id)].ty);
        let Some(signature) = unit.types.function_signature(ty) else { return };
        let outer = std::mem::take(&mut self.open_lists);
        if self.encodes_result(id) {
            self.ty(signature.result);
        }
        self.parameters(signature);
        self.open_lists = outer;
    }

    /// Whether every unit that uses it has a definition of its own.
    fn is_defined_everywhere(&self, entity: Entity) -> bool {
        self.properties(entity).is(Marks::INSTANTIATED | Marks::INLINE | Marks::TEMPLATED)
            || matches!(entity, Entity::Function(id) if self.unit[id].is_inline)
            || matches!(entity, Entity::Field(_))
    }

    pub(crate) fn name(&mut self, entity: Entity, variant: Option<Variant>) {
        let mut outermost = entity;
        let function = loop {
            match self.parent(outermost) {
                Some(function @ Entity::Function(_)) => break function,
                Some(parent) => outermost = parent,
                None => return with_stack(|| self.scoped_name(entity, variant)),
            }
        };
        let default_argument = self.default_argument_of(outermost);
        let is_in_class = default_argument.is_some() && self.unit.owner_of(function).is_some();
        self.is_internal |= !is_in_class && !self.is_defined_everywhere(function);
        self.put("Z");
        with_stack(|| self.encoding(function, None));
        self.put("E");
        if let Some((_, from_last)) = default_argument {
            self.put("d");
            self.ordinal(from_last);
        }
        self.scoped_name(entity, variant);
        let details = self.properties(outermost).details();
        let is_type = matches!(outermost, Entity::Record(_) | Entity::Enum(_));
        let is_named = !is_type || self.unit.name_and_pos(outermost).0.or(details.linkage_name).is_some();
        match details.discriminator.checked_sub(1).filter(|_| is_named) {
            None => {}
            Some(number @ ..10) => self.put(&format!("_{number}")),
            Some(number) => self.put(&format!("__{number}_")),
        }
    }

    /// Whether a name needs no `N` and `E` around it.
    pub(crate) fn is_unscoped(&self, entity: Entity) -> bool {
        self.parent(entity).is_none_or(|parent| self.is_std(parent) || matches!(parent, Entity::Function(_)))
    }

    fn scoped_name(&mut self, entity: Entity, variant: Option<Variant>) {
        if self.is_unscoped(entity) {
            return self.path(entity, variant);
        }
        self.put("N");
        if let Entity::Function(id) = entity
            && let Some(signature) = self.unit.types.function_signature(self.unit[id].ty)
        {
            self.qualifiers(signature.form.qualifiers - Qualifiers::RESTRICT);
            self.ref_qualifier(signature.form.ref_qualifier);
        }
        self.path(entity, variant);
        self.put("E");
    }

    /// The scopes, name and template arguments of an entity.
    pub(crate) fn path(&mut self, entity: Entity, variant: Option<Variant>) {
        let specialization = self.properties(entity).specialization;
        let template = specialization.map(|it| Component::Template(TemplateName::Template(it.template)));
        if !template.is_some_and(|template| self.substitute(template)) {
            match self.parent(entity) {
                Some(parent) => with_stack(|| self.prefix(parent)),
                None if self.is_in_std(entity) => self.put("St"),
                None => {}
            }
            self.unqualified_name(entity, variant);
            template.into_iter().for_each(|template| self.remember(template));
        }
        if let Some(specialization) = specialization {
            self.arguments(self.unit.types.arguments(specialization.arguments));
        }
    }

    pub(crate) fn prefix(&mut self, entity: Entity) {
        match entity {
            Entity::Function(_) => {}
            Entity::Variable(_) | Entity::Field(_) => {
                self.is_internal |= !self.is_defined_everywhere(entity);
                self.path(entity, None);
                self.put("M");
            }
            _ if self.substitute(Component::Entity(entity)) => {}
            _ => {
                self.path(entity, None);
                self.remember(Component::Entity(entity));
            }
        }
    }

    fn unqualified_name(&mut self, entity: Entity, variant: Option<Variant>) {
        let (unit, details) = (self.unit, self.properties(entity).details());
        let parent = self.parent(entity);
        let is_in_namespace = matches!(parent, None | Some(Entity::Namespace(_)));
        let is_static = self.linkage(entity) == Linkage::Internal;
        self.is_internal |= is_static;
        if is_static && is_in_namespace && parent.is_none_or(|parent| unit.name_and_pos(parent).0.is_some()) {
            self.put("L");
        }
        match (entity, unit.name_and_pos(entity).0.or(details.linkage_name)) {
            (Entity::Function(id), _) => self.function_name(id, variant),
            (Entity::Record(id), _) if let Some(call) = unit[id].class.as_ref().and_then(|it| it.lambda) => {
                self.is_internal |= is_in_namespace || unit[id].properties.is(Marks::UNIT_LOCAL);
                self.put("Ul");
                if let Some(signature) = unit.types.function_signature(unit.types.canonical(unit[call].ty)) {
                    self.parameters(signature);
                }
                self.put("E");
                self.ordinal(details.discriminator as usize);
            }
            (_, Some(name)) => self.source_name(name),
            (Entity::Namespace(_), None) => {
                self.is_internal = true;
                self.spelled("_GLOBAL__N_1");
            }
            (Entity::Record(_) | Entity::Enum(_), None) if !is_in_namespace => {
                self.put("Ut");
                self.ordinal(details.discriminator as usize);
            }
            (_, None) => {
                self.is_internal = true;
                self.spelled(&match entity {
                    Entity::Record(id) => format!("._anon_{}", id.index()),
                    Entity::Enum(id) => format!("._anon_enum_{}", id.index()),
                    Entity::Variable(id) => format!("._anon_object_{}", id.index()),
                    _ => "._anon".into(),
                });
            }
        }
        self.abi_tags(entity);
    }

    fn function_name(&mut self, id: FunctionId, variant: Option<Variant>) {
        let unit = self.unit;
        let signature = unit.types.function_signature(unit[self.pattern_of(id)].ty);
        let digit = match variant {
            Some(Variant::Deleting) => "0",
            Some(Variant::Complete) => "1",
            Some(Variant::Base) => "2",
            None => "4",
        };
        match unit.function_kind(id) {
            FunctionKind::Ordinary | FunctionKind::Guide => self.source_name(unit[id].name),
            FunctionKind::Constructor => {
                let inherited = |id: FunctionId| unit[id].method.as_ref()?.inherits;
                let original = std::iter::successors(inherited(id), |&id| inherited(id)).last();
                let base = original.and_then(|original| unit.owner_of(Entity::Function(original)));
                self.put(if base.is_some() { "CI" } else { "C" });
                self.put(digit);
                base.into_iter().for_each(|base| self.ty(unit[base].ty));
            }
            FunctionKind::Destructor => self.put(&format!("D{digit}")),
            FunctionKind::Conversion => {
                self.put("cv");
                self.ty(signature.map_or(TypeId::VOID, |signature| signature.result));
            }
            FunctionKind::Operator(operator) => {
                let written = unit.types.function_signature(unit[id].ty).map_or(0, |it| it.parameters.len());
                let operands = written + usize::from(unit[id].properties.is(Marks::HAS_THIS));
                self.put(operator_code(operator, operands == 1));
            }
            FunctionKind::Literal(suffix) => {
                self.put("li");
                self.source_name(suffix);
            }
        }
    }

    fn abi_tags(&mut self, entity: Entity) {
        let unit = self.unit;
        let template = self.properties(entity).specialization.map(|it| Entity::Template(it.template));
        let pattern = match template.unwrap_or(entity) {
            Entity::Template(id) => Some(unit[id].pattern).filter(|&it| unit.properties(it).is_some()),
            _ => None,
        };
        let mut tags = self.implicit_tags(entity);
        tags.extend(
            [entity].into_iter().chain(pattern).flat_map(|it| &self.properties(it).details().abi_tags),
        );
        self.tags.extend(&tags);
        // The tags of a namespace show only on what uses its types.
        if !matches!(entity, Entity::Namespace(_)) {
            tags.sort_by_key(|&tag| unit.compilation.lexicon.bytes(tag));
            tags.dedup();
            for tag in tags {
                self.put("B");
                self.source_name(tag);
            }
        }
    }

    /// The tags in the type of a variable, or in a function's result, that the name would not show.
    fn implicit_tags(&self, entity: Entity) -> Vec<Symbol> {
        let unit = self.unit;
        let ty = match entity {
            _ if self.is_trial => None,
            Entity::Variable(id) => Some(unit[id].ty),
            Entity::Function(id)
                if !self.encodes_result(id) && unit.function_kind(id) != FunctionKind::Conversion =>
            {
                unit.types.function_signature(unit[id].ty).map(|signature| signature.result)
            }
            _ => None,
        };
        let Some(ty) = ty else { return Vec::new() };
        let trial = || Writer { is_trial: true, ..Writer::new(self.mangler) };
        let mut of_type = trial();
        of_type.ty(ty);
        if !of_type.tags.is_empty() {
            let mut of_name = trial();
            of_name.name(entity, None);
            if let Some(signature) = unit.types.function_signature(self.type_of(entity)) {
                of_name.parameters(signature);
            }
            of_type.tags.retain(|tag| !of_name.tags.contains(tag));
        }
        of_type.tags
    }

    fn type_of(&self, entity: Entity) -> TypeId {
        if let Entity::Function(id) = entity {
            self.unit.types.canonical(self.unit[id].ty)
        } else {
            TypeId::VOID
        }
    }
}
