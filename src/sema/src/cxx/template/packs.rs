//! Parameter packs and their expansions ([temp.variadic]).

use crate::cxx::prelude::*;

/// Something in a pattern that substitution replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(crate) enum Mention {
    Parameter(ParameterRef),
    Variable(VariableId),
    Known(ArgumentsId),
    /// `__integer_pack(n)`.
    Integers(ArgumentsId),
}

/// Gathers mentions, looking only into what has one of the `wanted` flags.
pub(crate) struct Mentions<'a> {
    sema: &'a Sema,
    wanted: TypeFlags,
    found: SmallVec<[Mention; 4]>,
}

impl Mentions<'_> {
    fn add(&mut self, mention: Mention) {
        if !self.found.contains(&mention) {
            self.found.push(mention);
        }
    }

    pub fn ty(&mut self, ty: TypeId) {
        let types = &self.sema.unit.types;
        if !types.flags(ty).intersects(self.wanted) {
            return;
        }
        with_stack(|| match types.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Array { element: inner, .. }
            | TypeKind::Reference { referee: inner, .. } => self.ty(inner),
            TypeKind::MemberPointer { class, member } => {
                [class, member].into_iter().for_each(|part| self.ty(part))
            }
            TypeKind::Function(id) => {
                let signature = types.signature(id);
                types.parameters(signature).iter().chain([&signature.result]).for_each(|&part| self.ty(part));
                if let Exceptions::Dependent(condition) = signature.form.exceptions {
                    self.expr(condition.expr);
                }
            }
            TypeKind::Dependent(dependent) => match dependent {
                Dependent::Parameter(place) => self.add(Mention::Parameter(place)),
                Dependent::Specialization { template, arguments } => {
                    self.template(template);
                    self.list(arguments);
                }
                Dependent::Member { qualifier: inner, .. }
                | Dependent::Underlying(inner)
                | Dependent::Expansion(inner) => self.ty(inner),
                Dependent::Decltype(operand) => self.expr(operand.expr),
                Dependent::Transformed { arguments, .. } => self.list(arguments),
                Dependent::Auto { constraint: Some(constraint), .. } => self.list(constraint.arguments),
                Dependent::KnownPack(elements) => self.add(Mention::Known(elements)),
                Dependent::Array { element, length }
                | Dependent::Vector { element, size: length, .. }
                | Dependent::Aligned { element, align: length } => {
                    self.ty(element);
                    self.expr(length.expr);
                }
                _ => {}
            },
            _ => {}
        });
    }

    fn template(&mut self, name: TemplateName) {
        match name {
            TemplateName::Parameter(place)
                if self.sema.unit.types.name_flags(name).intersects(self.wanted) =>
            {
                self.add(Mention::Parameter(place))
            }
            TemplateName::Member { qualifier, .. } => self.ty(qualifier),
            _ => {}
        }
    }

    fn list(&mut self, arguments: ArgumentsId) {
        self.sema.unit.types.arguments(arguments).iter().for_each(|&argument| self.argument(argument));
    }

    pub fn argument(&mut self, argument: TemplateArgument) {
        match argument {
            _ if !self.sema.unit.types.argument_flags(argument).intersects(self.wanted) => {}
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Template(name) | TemplateArgument::TemplateExpansion(name) => {
                self.template(name)
            }
            TemplateArgument::Expr(value) => self.expr(value.expr),
            TemplateArgument::Pack(elements) => self.list(elements),
            _ => {}
        }
    }

    pub fn expr(&mut self, expr: ExprId) {
        let unit = &self.sema.unit;
        let ExprKind::Pattern(id) = unit[expr].kind else { return };
        if !self.sema.expr_flags(expr).intersects(self.wanted) {
            return;
        }
        let Pattern { form, operands, .. } = unit[id];
        let (ty, arguments, qualifier) = Sema::parts_of_form(form);
        ty.into_iter().chain(qualifier).for_each(|ty| self.ty(ty));
        arguments.into_iter().for_each(|arguments| self.list(arguments));
        match form {
            Form::Parameter(place) => self.add(Mention::Parameter(place)),
            Form::KnownPack(elements) => self.add(Mention::Known(elements)),
            Form::Trait(name, arguments)
                if self.sema.is_integer_pack(name) && self.wanted == TypeFlags::PACK =>
            {
                self.add(Mention::Integers(arguments))
            }
            Form::Name { found, .. }
                if let [Entity::Variable(id)] = unit[found]
                    && unit[id].properties.is(Marks::PACK) =>
            {
                self.add(Mention::Variable(id))
            }
            Form::Lambda(closure) => {
                self.sema.packs_of_lambda(closure).iter().for_each(|&mention| self.add(mention))
            }
            _ => {}
        }
        with_stack(|| unit[operands].iter().for_each(|&operand| self.expr(operand)));
    }
}

impl Sema {
    /// The packs that no `...` inside what `visit` shows expands.
    pub(crate) fn packs_in(&self, visit: impl FnOnce(&mut Mentions)) -> SmallVec<[Mention; 4]> {
        let mut mentions = Mentions { sema: self, wanted: TypeFlags::PACK, found: SmallVec::new() };
        visit(&mut mentions);
        mentions.found
    }

    pub(super) fn parameters_in(&self, ty: TypeId) -> SmallVec<[ParameterRef; 4]> {
        self.parameters_shown(|mentions| mentions.ty(ty))
    }

    pub(crate) fn parameters_in_expr(&self, expr: ExprId) -> SmallVec<[ParameterRef; 4]> {
        self.parameters_shown(|mentions| mentions.expr(expr))
    }

    pub(super) fn parameters_shown(&self, visit: impl FnOnce(&mut Mentions)) -> SmallVec<[ParameterRef; 4]> {
        let mut mentions = Mentions { sema: self, wanted: TypeFlags::DEPENDENT, found: SmallVec::new() };
        visit(&mut mentions);
        mentions
            .found
            .into_iter()
            .filter_map(|mention| if let Mention::Parameter(place) = mention { Some(place) } else { None })
            .collect()
    }

    /// How many elements the packs have; `None` while one of them is unknown.
    pub(crate) fn pack_length(&mut self, packs: &[Mention], pos: Pos) -> Option<usize> {
        let mut common = None;
        for &pack in packs {
            let length = match pack {
                Mention::Parameter(place) => match self.bound_argument(place)? {
                    TemplateArgument::Pack(elements) => self.unit.types.arguments(elements).len(),
                    _ => return None,
                },
                Mention::Known(elements) => self.unit.types.arguments(elements).len(),
                Mention::Variable(id) => match &self.instances_of(Entity::Variable(id), pos)[..] {
                    [only] if self.is_marked(*only, Marks::PACK) => return None,
                    instances => instances.len(),
                },
                Mention::Integers(count) => self.integer_pack_length(count, pos)?.0,
            };
            if common.replace(length).is_some_and(|other| other != length) {
                self.report(d::PACK_LENGTHS_DIFFER, pos, &[]);
                return Some(0);
            }
        }
        common
    }

    pub(super) fn integer_pack_length(&mut self, count: ArgumentsId, pos: Pos) -> Option<(usize, TypeId)> {
        /// GCC has a like limit.
        const LONGEST: i128 = 1 << 18;
        let written = *self.unit.types.arguments(count).first()?;
        let argument = self.with_env(self.cxx.place.env, |sema| sema.substitute_argument(written, pos));
        let count = self.argument_as_expr(argument, pos);
        let count = self.checked(count)?;
        let count = self.integer_value(count, "the length of an integer pack");
        let length = self.constant_integer(count, "the length of an integer pack").unwrap_or(0);
        if !(0..=LONGEST).contains(&length) {
            self.report(d::INTEGER_PACK_LENGTH, pos, &[&LONGEST]);
        }
        Some((usize::try_from(length).ok().filter(|_| length <= LONGEST).unwrap_or(0), self.type_of(count)))
    }

    /// Substitutes once for each element of the packs, or just once while they are unknown.
    /// `substitute` is told whether what it makes has still to be expanded.
    pub(crate) fn for_each_element(
        &mut self,
        packs: &[Mention],
        pos: Pos,
        mut substitute: impl FnMut(&mut Self, bool),
    ) {
        let outer = self.cxx.place.pack_index.take();
        match self.pack_length(packs, pos) {
            Some(length) => (0..length).for_each(|index| {
                self.cxx.place.pack_index = Some(index);
                let is_expansion = packs.iter().any(|&pack| self.is_element_an_expansion(pack, index));
                substitute(self, is_expansion);
            }),
            None => substitute(self, true),
        }
        self.cxx.place.pack_index = outer;
    }

    /// What a parameter stands for here: for a pack, the current element, or else all of it.
    pub(super) fn argument_for(&mut self, place: ParameterRef) -> Option<TemplateArgument> {
        match self.bound_argument(place)? {
            TemplateArgument::Pack(elements) => Some(self.current_element(elements)),
            argument => Some(argument),
        }
    }

    pub(super) fn current_element(&mut self, elements: ArgumentsId) -> TemplateArgument {
        match self
            .cxx
            .place
            .pack_index
            .and_then(|index| self.unit.types.arguments(elements).get(index).copied())
        {
            Some(element) => self.expansion_pattern(element).unwrap_or(element),
            None => TemplateArgument::Pack(elements),
        }
    }

    /// What an expansion expands; `None` if `argument` is not one.
    pub(crate) fn expansion_pattern(&mut self, argument: TemplateArgument) -> Option<TemplateArgument> {
        match argument {
            TemplateArgument::Type(ty) => self.expanded_type(ty).map(TemplateArgument::Type),
            TemplateArgument::TemplateExpansion(name) => Some(TemplateArgument::Template(name)),
            TemplateArgument::Expr(value) => {
                self.expanded_expr(value.expr).map(|operand| TemplateArgument::Expr(self.type_expr(operand)))
            }
            _ => None,
        }
    }

    pub(crate) fn expanded_type(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeKind::Dependent(Dependent::Expansion(pattern)) = self.kind(ty) {
            Some(pattern)
        } else {
            None
        }
    }

    pub(crate) fn expanded_expr(&self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Pattern(id) = self.unit[expr].kind else { return None };
        (self.unit[id].form == Form::Expansion).then(|| self.unit[self.unit[id].operands][0])
    }

    pub fn has_pack(&self, ty: TypeId) -> bool {
        self.unit.types.flags(ty).contains(TypeFlags::PACK)
    }

    /// `ty...`, if it names a pack.
    pub(crate) fn type_expanded_if_pack(&mut self, ty: TypeId) -> TypeId {
        if self.has_pack(ty) { self.unit.types.dependent(Dependent::Expansion(ty)) } else { ty }
    }

    pub(crate) fn expanded_if_pack(&mut self, argument: TemplateArgument) -> TemplateArgument {
        match argument {
            _ if !self.unit.types.argument_flags(argument).contains(TypeFlags::PACK) => argument,
            TemplateArgument::Type(ty) => TemplateArgument::Type(self.type_expanded_if_pack(ty)),
            TemplateArgument::Template(name) => TemplateArgument::TemplateExpansion(name),
            TemplateArgument::Expr(value) => {
                let expansion = self.build(Form::Expansion, &[value.expr], Span::at(self.pos_of(value.expr)));
                TemplateArgument::Expr(self.type_expr(expansion))
            }
            _ => argument,
        }
    }

    /// `argument...` as written.
    pub fn expand_argument(&mut self, argument: TemplateArgument, pos: Pos) -> TemplateArgument {
        let expansion = self.expanded_if_pack(argument);
        if expansion == argument && !matches!(argument, TemplateArgument::Type(TypeId::ERROR)) {
            self.report(d::NOTHING_TO_EXPAND, pos, &[]);
        }
        expansion
    }

    /// A new environment in which each of `packs` is just its current element.
    pub(crate) fn env_for_element(&mut self, packs: &[Mention], pos: Pos) -> EnvId {
        let mut env = self.cxx.place.env;
        let mut variables = SmallVec::<[_; 2]>::new();
        for (&pack, index) in packs.iter().zip(self.cxx.place.pack_index.into_iter().cycle()) {
            match pack {
                Mention::Parameter(place) => {
                    let mut levels = std::iter::successors(env, |&env| self.cxx.templates.envs[env].parent)
                        .filter_map(|env| self.cxx.templates.envs[env].level);
                    let Some((depth, arguments)) = levels.find(|level| level.0 == place.depth) else {
                        continue;
                    };
                    let mut arguments = self.argument_list(arguments);
                    arguments[usize::from(place.index)] =
                        self.argument_for(place).unwrap_or(arguments[usize::from(place.index)]);
                    let arguments = self.unit.types.intern_arguments(&arguments);
                    env = Some(self.level_env(env, depth, arguments));
                }
                Mention::Variable(id) => variables.push((
                    Entity::Variable(id),
                    self.instances_of(Entity::Variable(id), pos).get(index).copied(),
                )),
                Mention::Known(_) | Mention::Integers(_) => {}
            }
        }
        let env = self.fresh_env(env);
        self.cxx.templates.instances.extend(
            variables.into_iter().map(|(pattern, element)| ((pattern, env), element.into_iter().collect())),
        );
        env
    }

    fn is_element_an_expansion(&mut self, pack: Mention, index: usize) -> bool {
        let elements = match pack {
            Mention::Parameter(place)
                if let Some(TemplateArgument::Pack(elements)) = self.bound_argument(place) =>
            {
                elements
            }
            Mention::Known(elements) => elements,
            _ => return false,
        };
        self.expansion_pattern(self.unit.types.arguments(elements)[index]).is_some()
    }
}
