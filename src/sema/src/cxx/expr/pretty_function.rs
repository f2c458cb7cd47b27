//! `__PRETTY_FUNCTION__` in GCC's words, which programs take apart to find the names of types and values.

use crate::cxx::prelude::*;

/// Types can have exponentially long spellings; past this many names the rest is cut.
const MOST_NAMES: usize = 10_000;

struct Printer<'a> {
    sema: &'a mut Sema,
    /// The template parameters in force, innermost list first, each with its argument.
    bound: Vec<(TemplateParameterId, TemplateArgument)>,
    names: usize,
}

impl Sema {
    pub(crate) fn pretty_function(&mut self, id: FunctionId) -> String {
        let mut printer = Printer { sema: self, bound: Vec::new(), names: 0 };
        let pattern = printer.bind_parameters(id);
        let heading = printer.heading(pattern);
        let mut bindings: Vec<_> =
            printer.bound.clone().into_iter().map(|(id, argument)| printer.binding(id, argument)).collect();
        if !bindings.is_empty() {
            bindings.extend(printer.typedef_bindings(pattern, id));
        }
        if bindings.is_empty() { heading } else { format!("{heading} [with {}]", bindings.join("; ")) }
    }
}

/// Two `>` never touch.
fn angled(list: &str) -> String {
    format!("<{list}{}>", if list.ends_with('>') { " " } else { "" })
}

fn integer_name(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Short => "short int",
        IntKind::UnsignedShort => "short unsigned int",
        IntKind::Long => "long int",
        IntKind::UnsignedLong => "long unsigned int",
        IntKind::LongLong => "long long int",
        IntKind::UnsignedLongLong => "long long unsigned int",
        IntKind::UnsignedInt128 => "__int128 unsigned",
        _ => kind.spelling(),
    }
}

impl Printer<'_> {
    /// Gathers the parameters of the function and of the classes around it, and gives the function as written.
    fn bind_parameters(&mut self, id: FunctionId) -> FunctionId {
        let sema = &mut *self.sema;
        let origin = sema.function_origin(id);
        let mut pattern = origin.and_then(|origin| sema.function_of(origin.pattern)).unwrap_or(id);
        let mut lists = Vec::new();
        if let Some(Specialization { template, arguments }) = sema.unit[id].properties.specialization {
            lists.push((sema.unit[template].parameters, arguments));
            if pattern == id {
                pattern = sema.function_of(Entity::Template(template)).unwrap_or(id);
            }
        }
        let classes = std::iter::successors(sema.unit.owner_of(Entity::Function(id)), |&class| {
            sema.unit.owner_of(Entity::Record(class))
        });
        lists.extend(classes.filter_map(|class| sema.notes(class).made_with));
        for (parameters, arguments) in lists {
            self.bound.extend(sema.unit[parameters].iter().copied().zip(sema.argument_list(arguments)));
        }
        pattern
    }

    fn binding(&mut self, id: TemplateParameterId, argument: TemplateArgument) -> String {
        let TemplateParameter { kind, place, .. } = self.sema.unit[id];
        let mut name = self.parameter(place);
        if let TemplateParameterKind::Value(ty) = kind {
            name = format!("{} {}{name}", self.ty(ty), if place.is_pack { "..." } else { "" });
        }
        let value = self.argument(argument);
        if place.is_pack { format!("{name} = {{{value}}}") } else { format!("{name} = {value}") }
    }

    /// What each typedef name in the signature stands for.
    fn typedef_bindings(&mut self, pattern: FunctionId, instance: FunctionId) -> Vec<String> {
        let [written, made] = [pattern, instance].map(|id| {
            let signature = self.sema.signature(id);
            [signature.result].into_iter().chain(self.sema.parameter_types(signature)).collect::<Vec<_>>()
        });
        let mut bindings = Vec::new();
        for (written, made) in written.into_iter().zip(made) {
            let (written, made) = (self.sema.unit.types.referee(written), self.sema.unit.types.referee(made));
            if let Some((Sugar::Typedef(id), _)) = self.sema.unit.types.sugar(written)
                && self.sema.unit[id].latest.is_some()
            {
                let binding =
                    format!("{} = {}", self.entity(Entity::Typedef(id)), self.ty(self.sema.bare(made)));
                bindings.extend(Some(binding).filter(|binding| !bindings.contains(binding)));
            }
        }
        bindings
    }

    fn heading(&mut self, id: FunctionId) -> String {
        use FunctionKind::{Constructor, Conversion, Destructor};
        let (entity, sema) = (Entity::Function(id), &*self.sema);
        let (signature, marks) = (sema.signature(id), sema.marks(entity));
        if let Some(closure) = sema.closure_of(id) {
            let specifier = if signature.form.qualifiers.is_empty() { " mutable" } else { "" };
            return self.entity(Entity::Record(closure)) + specifier;
        }
        let specifiers = [
            (sema.unit.owner_of(entity).is_some() && !marks.contains(Marks::HAS_THIS), "static "),
            (marks.contains(Marks::VIRTUAL), "virtual "),
            (
                marks.contains(Marks::CONSTEXPR),
                if marks.contains(Marks::CONSTEVAL) { "consteval " } else { "constexpr " },
            ),
        ];
        let specifiers: String = specifiers.into_iter().filter(|row| row.0).map(|row| row.1).collect();
        let has_result = !matches!(sema.unit.function_kind(id), Constructor | Destructor | Conversion);
        let declarator = self.function(id);
        specifiers
            + &if has_result {
                self.declaration(signature.result, format!(" {declarator}"))
            } else {
                declarator
            }
    }

    fn function(&mut self, id: FunctionId) -> String {
        let mut signature = self.sema.signature(id);
        signature.form.exceptions = Exceptions::Any;
        self.entity(Entity::Function(id)) + &self.parameters(signature)
    }

    fn parameters(&mut self, signature: Signature) -> String {
        let SignatureForm { is_variadic, qualifiers, ref_qualifier, exceptions, .. } = signature.form;
        let mut list: Vec<_> = self
            .sema
            .parameter_types(signature)
            .into_iter()
            .map(|ty| self.ty(ty.without_written_qualifiers()))
            .collect();
        list.extend(is_variadic.then(|| "...".into()));
        let qualifiers: String = qualifiers.spellings().flat_map(|word| [" ", word]).collect();
        let exceptions = if exceptions == Exceptions::None { " noexcept" } else { "" };
        format!("({}){qualifiers}{}{exceptions}", list.join(", "), ["", " &", " &&"][ref_qualifier as usize])
    }

    fn scope(&mut self, entity: Entity) -> String {
        let sema = &*self.sema;
        let around = sema.scopes_from(sema.scope_of(entity)).find_map(|scope| match sema.unit[scope].kind {
            ScopeKind::Record(id) => Some(Entity::Record(id)),
            ScopeKind::Namespace(id) => Some(Entity::Namespace(id)),
            ScopeKind::Enum(id) if sema.unit[id].properties.is(Marks::SCOPED) => Some(Entity::Enum(id)),
            ScopeKind::Function(id) => Some(Entity::Function(id)),
            _ => None,
        });
        with_stack(|| match around {
            None => String::new(),
            // A class template's own typedefs go by their plain names.
            Some(class)
                if matches!(entity, Entity::Typedef(_)) && self.sema.is_marked(class, Marks::TEMPLATED) =>
            {
                String::new()
            }
            Some(Entity::Function(id)) if let Some(closure) = self.sema.closure_of(id) => {
                self.entity(Entity::Record(closure)) + "::"
            }
            Some(Entity::Function(id)) => self.function(id) + "::",
            Some(outer) => self.entity(outer) + "::",
        })
    }

    fn entity(&mut self, entity: Entity) -> String {
        self.names += 1;
        if self.names > MOST_NAMES {
            return "...".into();
        }
        let (scope, unit) = (self.scope(entity), &self.sema.unit);
        let name =
            unit.name_and_pos(entity).0.or(unit.properties(entity).and_then(|it| it.details().linkage_name));
        let name = match (entity, name) {
            (Entity::Function(id), _) if unit.function_kind(id) == FunctionKind::Conversion => {
                format!("operator {}", self.ty(self.sema.signature(id).result))
            }
            (Entity::Function(id), _) => unit.function_name(id),
            (Entity::Record(id), _) if let Some(call) = self.sema.class(id).lambda => {
                let signature = Signature { form: SignatureForm::default(), ..self.sema.signature(call) };
                format!("<lambda{}>", self.parameters(signature))
            }
            (_, Some(name)) => unit.text(name).into_owned(),
            (Entity::Record(id), None) => format!("<unnamed {}>", unit[id].kind.spelling()),
            (Entity::Enum(_), None) => "<unnamed enum>".into(),
            (_, None) => "{anonymous}".into(),
        };
        let Entity::Record(id) = entity else { return scope + &name };
        let arguments =
            match (self.sema.unit[id].properties.specialization, self.sema.kind(self.sema.unit[id].ty)) {
                (Some(Specialization { template, arguments }), _) => {
                    self.arguments(TemplateName::Template(template), arguments)
                }
                (_, TypeKind::Dependent(Dependent::Specialization { arguments, .. })) => {
                    angled(&self.argument(TemplateArgument::Pack(arguments)))
                }
                _ => String::new(),
            };
        scope + &name + &arguments
    }

    /// Without the last arguments that are the defaults.
    fn arguments(&mut self, template: TemplateName, arguments: ArgumentsId) -> String {
        let all = self.sema.flattened(arguments);
        let shortest = (0..all.len()).find_map(|count| {
            let TemplateName::Template(id) = template else { return None };
            self.sema.unit[self.sema.unit[id].parameters]
                .get(count)
                .and_then(|&next| self.sema.unit[next].default)?;
            let short = self.sema.unit.types.intern_arguments(&all[..count]);
            let full = self.sema.attempt(|sema| sema.convert_template_arguments(id, short, Pos::NONE))?.flat;
            (self.sema.argument_list(full) == all).then_some(short)
        });
        angled(&self.argument(TemplateArgument::Pack(shortest.unwrap_or(arguments))))
    }

    fn parameter(&mut self, place: ParameterRef) -> String {
        let unit = &self.sema.unit;
        let name = self
            .bound
            .iter()
            .map(|bound| unit[bound.0])
            .find(|parameter| parameter.place == place)
            .and_then(|it| it.name);
        name.map_or_else(|| format!("auto:{}", place.index + 1), |name| unit.text(name).into_owned())
    }

    fn template(&mut self, name: TemplateName) -> String {
        match name {
            TemplateName::Template(id) => self.entity(Entity::Template(id)),
            TemplateName::Parameter(place) => self.parameter(place),
            TemplateName::Member { qualifier, name } => {
                format!("{}::{}", self.ty(qualifier), self.sema.unit.text(name))
            }
        }
    }

    fn argument(&mut self, argument: TemplateArgument) -> String {
        match argument {
            TemplateArgument::Type(ty) => with_stack(|| self.ty(ty)),
            TemplateArgument::Integer { value, ty } => self.integer(value, ty),
            TemplateArgument::Float { .. }
            | TemplateArgument::Object { .. }
            | TemplateArgument::Subobject { .. } => {
                let list = self.sema.unit.types.intern_arguments(&[argument]);
                self.sema.unit.arguments_text(list)
            }
            TemplateArgument::Address { entity, ty } => match self.sema.kind(ty) {
                TypeKind::MemberPointer { .. } => format!("&{}", self.entity(entity)),
                TypeKind::Pointer(_) if matches!(entity, Entity::Variable(_)) => {
                    format!("(& {})", self.entity(entity))
                }
                _ => self.entity(entity),
            },
            TemplateArgument::Null(ty) => if ty == TypeId::NULLPTR { "nullptr" } else { "0" }.into(),
            TemplateArgument::Template(name) => self.template(name),
            TemplateArgument::TemplateExpansion(name) => self.template(name) + " ...",
            TemplateArgument::Expr(value) => self.value(value.expr),
            TemplateArgument::Pack(elements) => {
                let elements: Vec<_> =
                    self.sema.flattened(elements).into_iter().map(|element| self.argument(element)).collect();
                elements.join(", ")
            }
        }
    }

    fn value(&mut self, expr: ExprId) -> String {
        match (self.sema.parameter_named_by(expr), self.sema.expanded_expr(expr)) {
            (Some(place), _) => self.parameter(place),
            (_, Some(pattern)) => self.value(pattern) + " ...",
            _ => "<expression>".into(),
        }
    }

    fn integer(&mut self, value: i128, ty: TypeId) -> String {
        let unit = &self.sema.unit;
        match self.sema.kind(ty) {
            TypeKind::Bool => (value != 0).to_string(),
            TypeKind::Int(IntKind::Char) => match value as u8 {
                code @ (b'\'' | b'"' | b'\\') => format!("'\\{}'", char::from(code)),
                code @ b' '..=b'~' => format!("'{}'", char::from(code)),
                code => format!("'\\{code:03o}'"),
            },
            TypeKind::Enum(id) => {
                match unit[unit[id].enumerators].iter().find(|&&it| unit[it].value == value) {
                    Some(&enumerator) => self.entity(Entity::Enumerator(enumerator)),
                    None => format!("({}){value}", self.ty(ty)),
                }
            }
            _ => value.to_string(),
        }
    }

    fn ty(&mut self, ty: TypeId) -> String {
        self.declaration(ty, String::new())
    }

    fn declaration(&mut self, mut ty: TypeId, mut declarator: String) -> String {
        let mut is_pointed_to = false;
        let specifier = loop {
            let qualifiers = ty.written_qualifiers();
            match self.sema.unit.types.sugar(ty) {
                Some((Sugar::Typedef(id), _)) if self.sema.unit[id].latest.is_some() => {
                    break self.entity(Entity::Typedef(id));
                }
                Some((_, beneath)) => {
                    ty = beneath.with(qualifiers);
                    continue;
                }
                None => {}
            }
            let words: String = qualifiers.spellings().flat_map(|word| [" ", word]).collect();
            let kind = self.sema.kind(ty);
            let (inner, suffix) = match kind {
                TypeKind::Pointer(inner) => (inner, Err(format!("*{words}"))),
                TypeKind::Reference { referee, is_rvalue } => {
                    (referee, Err(if is_rvalue { "&&" } else { "&" }.into()))
                }
                TypeKind::MemberPointer { class, member } => {
                    (member, Err(format!(" {}::*{words}", self.ty(class))))
                }
                TypeKind::Array { element, length: ArrayLength::Fixed(count) } => {
                    (element.with(qualifiers), Ok(format!("[{count}]")))
                }
                TypeKind::Array { element, .. } => (element.with(qualifiers), Ok("[]".into())),
                TypeKind::Dependent(Dependent::Array { element, length }) => {
                    (element.with(qualifiers), Ok(format!("[{}]", self.value(length.expr))))
                }
                TypeKind::Function(id) => {
                    let signature = self.sema.unit.types.signature(id);
                    (signature.result, Ok(self.parameters(signature)))
                }
                _ => break self.specifier(ty),
            };
            declarator = match &suffix {
                Err(prefix) => format!("{prefix}{declarator}"),
                Ok(suffix) if is_pointed_to => format!(" ({}){suffix}", declarator.trim_start()),
                Ok(suffix) if declarator.is_empty() && !kind.is_function() => format!(" {suffix}"),
                Ok(suffix) => declarator + suffix,
            };
            (ty, is_pointed_to) = (inner, suffix.is_err());
        };
        ty.written_qualifiers().spellings().flat_map(|word| [word, " "]).collect::<String>()
            + &specifier
            + &declarator
    }

    fn specifier(&mut self, ty: TypeId) -> String {
        match self.sema.kind(ty) {
            TypeKind::Int(kind) => integer_name(kind).into(),
            TypeKind::NullPtr => "std::nullptr_t".into(),
            TypeKind::Record(id) => self.entity(Entity::Record(id)),
            TypeKind::Enum(id) => self.entity(Entity::Enum(id)),
            TypeKind::Dependent(Dependent::Nested(entity)) => self.entity(entity),
            TypeKind::Dependent(Dependent::Parameter(place)) => self.parameter(place),
            TypeKind::Dependent(Dependent::Expansion(pattern)) => self.ty(pattern) + " ...",
            TypeKind::Dependent(Dependent::Specialization { template, arguments }) => {
                self.template(template) + &self.arguments(template, arguments)
            }
            TypeKind::Dependent(Dependent::Member { qualifier, name }) => {
                format!("typename {}", self.template(TemplateName::Member { qualifier, name }))
            }
            _ => self.sema.unit.type_text(ty.without_written_qualifiers()),
        }
    }
}
