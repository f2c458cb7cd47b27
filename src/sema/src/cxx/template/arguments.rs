//! Matching template arguments to parameters, and naming specialisations ([temp.arg]).

use portico_eval::Structure;

use crate::cxx::prelude::*;

pub(crate) struct Converted {
    pub flat: ArgumentsId,
    /// One for each parameter; `None` where an expansion stands for parameters that are no pack.
    pub grouped: Option<ArgumentsId>,
}

impl Sema {
    pub fn type_argument(&self, ty: TypeId) -> TemplateArgument {
        TemplateArgument::Type(self.canonical(ty))
    }

    pub fn expr_argument(&mut self, expr: ExprId) -> TemplateArgument {
        TemplateArgument::Expr(match self.checked(expr) {
            Some(expr) => TypeExpr { expr, flags: TypeFlags::empty() },
            None => self.type_expr(expr),
        })
    }

    pub(crate) fn is_faulty(&self, argument: TemplateArgument) -> bool {
        match argument {
            TemplateArgument::Pack(elements) => {
                self.unit.types.arguments(elements).iter().any(|&it| self.is_faulty(it))
            }
            TemplateArgument::Type(ty) => self.is_error_type(ty),
            TemplateArgument::Expr(value) => self.is_error(value.expr),
            _ => false,
        }
    }

    /// Does `work` with the arguments so far in force.
    pub(super) fn with_prefix<R>(
        &mut self,
        outer: Option<EnvId>,
        depth: u16,
        prefix: &[TemplateArgument],
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let prefix = self.unit.types.intern_arguments(prefix);
        let env = self.level_env(outer, depth, prefix);
        self.with_env(Some(env), work)
    }

    /// `None` after an error.
    pub(crate) fn convert_argument(
        &mut self,
        parameter: TemplateParameterId,
        argument: TemplateArgument,
        outer: Option<EnvId>,
        prefix: &[TemplateArgument],
        pos: Pos,
    ) -> Option<TemplateArgument> {
        let TemplateParameter { kind, place, .. } = self.unit[parameter];
        let expected = match (kind, argument) {
            _ if self.is_faulty(argument) => return None,
            _ if self.expansion_pattern(argument).is_some() => return Some(argument),
            (TemplateParameterKind::Type, TemplateArgument::Type(_)) => return Some(argument),
            (TemplateParameterKind::Type, _) => "a type",
            (
                TemplateParameterKind::Template(wanted),
                TemplateArgument::Template(TemplateName::Template(id)),
            ) if !self.can_stand_for(self.unit[id].parameters, wanted) => "a template whose parameters match",
            (TemplateParameterKind::Template(_), TemplateArgument::Template(_)) => return Some(argument),
            // Inside a class template its own name may stand for the template ([temp.local]/1).
            (TemplateParameterKind::Template(_), TemplateArgument::Type(ty))
                if let Some(class @ Entity::Record(id)) = self.pattern_spelled_by(ty)
                    && self.holders().any(
                        |holder| matches!(holder, Entity::Record(inner) if self.is_base_of(id, inner)),
                    )
                    && let Some(name) = self.template_name(class) =>
            {
                return Some(TemplateArgument::Template(name));
            }
            (TemplateParameterKind::Template(_), _) => "a class or alias template",
            (TemplateParameterKind::Value(_), TemplateArgument::Type(_) | TemplateArgument::Template(_)) => {
                "a value"
            }
            (TemplateParameterKind::Value(mut ty), _) => {
                if self.is_dependent(ty) && !self.unit.types.flags(ty).contains(TypeFlags::PACK) {
                    ty = self.with_prefix(outer, place.depth, prefix, |sema| sema.substitute_type(ty, pos));
                    ty = self.adjusted(ty, pos);
                }
                return self.convert_value(self.bare(ty), argument, pos);
            }
        };
        self.report(d::WRONG_KIND_OF_ARGUMENT, pos, &[&(usize::from(place.index) + 1), &expected]);
        None
    }

    /// Whether a template with the `given` parameters takes what one with the `wanted` would ([temp.arg.template]/3).
    fn can_stand_for(&self, given: List<TemplateParameterId>, wanted: List<TemplateParameterId>) -> bool {
        let (mut given, mut wanted) = (&self.unit[given], &self.unit[wanted]);
        let is_pack = |id: TemplateParameterId| self.unit[id].place.is_pack;
        while let (&[ours, ..], &[theirs, ..]) = (given, wanted) {
            if std::mem::discriminant(&self.unit[ours].kind)
                != std::mem::discriminant(&self.unit[theirs].kind)
            {
                return is_pack(theirs) && (self.unit[ours].default.is_some() || is_pack(ours));
            }
            given = &given[usize::from(!is_pack(ours) || is_pack(theirs))..];
            wanted = &wanted[usize::from(!is_pack(theirs))..];
        }
        wanted.iter().all(|&id| is_pack(id))
            && given.iter().all(|&id| is_pack(id) || self.unit[id].default.is_some())
    }

    /// [temp.arg.nontype].
    fn convert_value(
        &mut self,
        mut ty: TypeId,
        argument: TemplateArgument,
        pos: Pos,
    ) -> Option<TemplateArgument> {
        match argument {
            _ if self.is_error_type(ty) => return None,
            _ if argument.value_type() == Some(ty) => return Some(argument),
            TemplateArgument::Expr(value) if !value.flags.is_empty() => return Some(argument),
            TemplateArgument::Expr(value) if self.is_dependent(ty) => {
                return Some(TemplateArgument::Expr(self.type_expr(value.expr)));
            }
            _ if self.is_dependent(ty) => return Some(argument),
            _ => {}
        }
        let written = self.argument_as_expr(argument, pos);
        if self.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, Written { expr: written, is_direct: false });
            ty = self.bare(ty);
        }
        if !self.is_structural(ty, pos) {
            self.report(d::INVALID_PARAMETER_TYPE, pos, &[&ty]);
            return None;
        }
        let is_pointer = matches!(
            self.kind(ty),
            TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPtr
        );
        if is_pointer && self.unit.kind_of(written).is_integer() && !self.is_gnu_null(written) {
            self.report(d::NO_CONVERSION, pos, &[&self.type_of(written), &ty]);
            return None;
        }
        if self.kind(ty).is_arithmetic() && self.narrows(written, ty) {
            self.report(d::NARROWING, pos, &[&self.type_of(written), &ty]);
            return None;
        }
        let value = self.initialize(ty, written, false);
        if self.is_error(value) {
            return None;
        }
        let is_simple = self.kind(ty).is_integer();
        let result = if is_simple {
            self.constant(value).map(Structure::Scalar)
        } else {
            self.constant_structure(value)
        };
        match result {
            Ok(value) => return self.structured_argument(value, ty, pos),
            Err(failure) => self.report_not_constant_expression(failure, "the template argument", pos),
        }
        None
    }

    pub(crate) fn integer_node(&mut self, value: i128, ty: TypeId, pos: Pos) -> ExprId {
        let bits = value as u128
            & u128::MAX >> (128 - self.unit.int_format(ty).map_or(128, |format| format.bits.min(128)));
        let kind = match u64::try_from(bits) {
            Ok(value) => ExprKind::Integer { value, spelling: Symbol::EMPTY },
            Err(_) => {
                ExprKind::BigInteger { value: self.unit.big_ints.push(bits.into()), spelling: Symbol::EMPTY }
            }
        };
        self.rvalue(kind, ty, pos, pos)
    }

    pub(crate) fn argument_as_expr(&mut self, argument: TemplateArgument, pos: Pos) -> ExprId {
        match argument {
            TemplateArgument::Expr(value) => value.expr,
            TemplateArgument::Integer { value, ty } => self.integer_node(value, ty, pos),
            TemplateArgument::Null(ty) => self.rvalue(ExprKind::Zero, ty, pos, pos),
            TemplateArgument::Float { bits, ty } => {
                let bits = self.unit.floats.push(bits);
                self.rvalue(ExprKind::Float { bits, spelling: Symbol::EMPTY }, ty, pos, pos)
            }
            TemplateArgument::Object { ty, .. } => self.parameter_object(argument, ty, pos),
            TemplateArgument::Subobject { way, ty } => self.subobject_expr(way, ty, pos),
            TemplateArgument::Address { entity, ty }
                if matches!(self.kind(ty), TypeKind::MemberPointer { .. }) =>
            {
                let address = self.member_address(entity, pos);
                self.initialize(ty, address, false)
            }
            TemplateArgument::Address { entity, ty } => {
                let named = match entity {
                    Entity::Function(id) => self.function_expr(id, Span::at(pos)),
                    Entity::Variable(id) => self.variable_expr(id, pos),
                    _ => return self.error_expr(pos),
                };
                let decays = self.unit.kind_of(named).is_array()
                    && self.unit.types.pointee(ty).is_some_and(|pointee| !self.kind(pointee).is_array());
                let value =
                    if self.kind(ty).is_reference() || decays { named } else { self.address_of(named, pos) };
                self.initialize(ty, value, false)
            }
            _ => self.fail(d::WRONG_KIND_OF_ARGUMENT, pos, &[&1usize, &"a value"]),
        }
    }

    /// The default argument of a parameter, with the arguments before it substituted.
    pub(crate) fn default_template_argument(
        &mut self,
        parameter: TemplateParameterId,
        outer: Option<EnvId>,
        prefix: &[TemplateArgument],
        pos: Pos,
    ) -> Option<TemplateArgument> {
        let TemplateParameter { default, place, .. } = self.unit[parameter];
        let mut argument = default?;
        if !self.unit.types.argument_flags(argument).is_empty() {
            argument =
                self.with_prefix(outer, place.depth, prefix, |sema| sema.substitute_argument(argument, pos));
        }
        self.convert_argument(parameter, argument, outer, prefix, pos)
    }

    pub(crate) fn convert_template_arguments(
        &mut self,
        template: TemplateId,
        written: ArgumentsId,
        pos: Pos,
    ) -> Option<Converted> {
        let Template { parameters, name, .. } = self.unit[template];
        self.convert_for_parameters(parameters, Some(name), Some(template), written, pos)
    }

    /// A template template parameter's own defaults stand, whatever template is passed ([temp.param]/14).
    pub(crate) fn with_own_defaults(
        &mut self,
        parameter: TemplateParameterId,
        written: ArgumentsId,
        pos: Pos,
    ) -> Option<ArgumentsId> {
        let TemplateParameter { kind: TemplateParameterKind::Template(parameters), name, .. } =
            self.unit[parameter]
        else {
            return Some(written);
        };
        let given = self.argument_list(written);
        let flat = self.convert_for_parameters(parameters, name, None, written, pos)?.flat;
        let defaults = self.argument_list(flat).into_iter().skip(given.len());
        Some(self.unit.types.intern_arguments(&given.into_iter().chain(defaults).collect::<Arguments>()))
    }

    /// The types of `template <Outer... values>`, once the outer pack is known.
    fn expanded_parameter_types(
        &mut self,
        parameter: TemplateParameterId,
        outer: Option<EnvId>,
        pos: Pos,
    ) -> Option<crate::cxx::types::Types> {
        let TemplateParameterKind::Value(ty) = self.unit[parameter].kind else { return None };
        let (expansion, mut types) =
            (Some(self.type_expanded_if_pack(ty)).filter(|_| self.has_pack(ty))?, SmallVec::new());
        self.with_env(Some(outer?), |sema| sema.substitute_type_into(expansion, pos, &mut types));
        Some(types).filter(|types: &crate::cxx::types::Types| types.iter().all(|&ty| !self.is_dependent(ty)))
    }

    fn convert_for_parameters(
        &mut self,
        parameters: List<TemplateParameterId>,
        name: Option<Symbol>,
        template: Option<TemplateId>,
        written: ArgumentsId,
        pos: Pos,
    ) -> Option<Converted> {
        let outer = template.and_then(|template| self.outer_env(template));
        let written = self.argument_list(written);
        let mut rest = written.iter().copied();
        let (mut flat, mut grouped) = (Arguments::new(), Arguments::new());
        for index in 0..parameters.len() {
            let parameter = self.unit[parameters][index];
            if self.unit[parameter].place.is_pack {
                let start = flat.len();
                let types = self.expanded_parameter_types(parameter, outer, pos).filter(|_| {
                    written.iter().all(|&argument| self.unit.types.argument_flags(argument).is_empty())
                });
                if let Some(types) = types {
                    for ty in types {
                        let Some(argument) = rest.next() else {
                            self.report(d::TEMPLATE_ARGUMENT_COUNT, pos, &[&"few", &name]);
                            return None;
                        };
                        flat.push(self.convert_value(self.bare(ty), argument, pos)?);
                    }
                } else {
                    for argument in rest.by_ref() {
                        flat.push(self.convert_argument(parameter, argument, outer, &grouped, pos)?);
                    }
                }
                grouped.push(TemplateArgument::Pack(self.unit.types.intern_arguments(&flat[start..])));
                continue;
            }
            let argument = match rest.next() {
                Some(expansion) if self.expansion_pattern(expansion).is_some() => {
                    flat.extend([expansion].into_iter().chain(rest));
                    return Some(Converted { flat: self.unit.types.intern_arguments(&flat), grouped: None });
                }
                Some(argument) => self.convert_argument(parameter, argument, outer, &grouped, pos)?,
                None if self.unit[parameter].default.is_some() => {
                    let default =
                        |sema: &mut Self| sema.default_template_argument(parameter, outer, &grouped, pos);
                    match template {
                        Some(template) => self.on_behalf_of(template, default)?,
                        None => default(self)?,
                    }
                }
                None => {
                    self.report(d::TEMPLATE_ARGUMENT_COUNT, pos, &[&"few", &name]);
                    return None;
                }
            };
            flat.push(argument);
            grouped.push(argument);
        }
        if rest.any(|argument| self.expansion_pattern(argument).is_none()) {
            self.report(d::TEMPLATE_ARGUMENT_COUNT, pos, &[&"many", &name]);
            return None;
        }
        Some(Converted {
            flat: self.unit.types.intern_arguments(&flat),
            grouped: Some(self.unit.types.intern_arguments(&grouped)),
        })
    }

    /// So that equivalent lists that are not converted are equal.
    pub(crate) fn with_first_equivalents(&mut self, written: ArgumentsId) -> ArgumentsId {
        let mut arguments = self.argument_list(written);
        for argument in &mut arguments {
            if let TemplateArgument::Expr(value) = argument {
                *value = self.type_expr(value.expr);
            }
        }
        self.unit.types.intern_arguments(&arguments)
    }

    /// The type `template<written>`.
    pub(crate) fn specialize(&mut self, template: TemplateName, written: ArgumentsId, pos: Pos) -> TypeId {
        let TemplateName::Template(id) = template else {
            let arguments = self.with_first_equivalents(written);
            return self.unit.types.dependent(Dependent::Specialization { template, arguments });
        };
        if let Some(&ty) = self.cxx.templates.spelled.get(&(id, written)) {
            return ty;
        }
        let lambdas = self.cxx.templates.lambdas_made;
        let Some(Converted { flat, grouped }) = self.convert_template_arguments(id, written, pos) else {
            return TypeId::ERROR;
        };
        // A default argument makes a new closure type at each use.
        let is_repeatable = lambdas == self.cxx.templates.lambdas_made;
        let is_dependent = self.unit.types.list_flags(flat).contains(TypeFlags::DEPENDENT);
        let ty = match (self.unit[id].pattern, grouped) {
            (_, Some(grouped)) if !is_dependent && !self.require_admitted(id, grouped, pos) => TypeId::ERROR,
            (Entity::Typedef(_), Some(grouped))
                if (!is_dependent
                    || !self.drops_argument(id, grouped) && !self.is_constrained(Entity::Template(id)))
                    && let ty = self.expand_alias(id, grouped, pos)
                    && self.keeps_packs(flat, ty) =>
            {
                ty
            }
            (Entity::Record(_), Some(grouped)) if !is_dependent => {
                let record = self.class_instance(id, grouped);
                self.unit[record].ty
            }
            _ => self.unit.types.dependent(Dependent::Specialization { template, arguments: flat }),
        };
        if is_repeatable && !self.has_failed() && !self.is_error_type(ty) {
            self.cxx.templates.spelled.insert((id, written), ty);
        }
        ty
    }

    pub(super) fn expand_alias(&mut self, template: TemplateId, arguments: ArgumentsId, pos: Pos) -> TypeId {
        let Entity::Typedef(alias) = self.unit[template].pattern else { return TypeId::ERROR };
        let env = self.level_env(self.outer_env(template), self.unit[template].depth, arguments);
        let expand = |sema: &mut Self| {
            Some(sema.with_env(Some(env), |sema| sema.substitute_type(sema.unit[alias].underlying, pos)))
        };
        self.on_behalf_of(template, |sema| sema.instantiating(Entity::Template(template), pos, expand))
            .unwrap_or(TypeId::ERROR)
    }

    /// An expansion inside an alias must not capture a pack that waits for one outside it.
    fn keeps_packs(&self, arguments: ArgumentsId, expanded: TypeId) -> bool {
        let given = self.packs_in(|packs| packs.argument(TemplateArgument::Pack(arguments)));
        given.is_empty() || self.is_error_type(expanded) || {
            let kept = self.packs_in(|packs| packs.ty(expanded));
            given.iter().all(|pack| kept.contains(pack))
        }
    }

    /// Whether an alias ignores a dependent argument, whose substitution must still be tried ([temp.alias]/3).
    fn drops_argument(&self, template: TemplateId, arguments: ArgumentsId) -> bool {
        let Template { pattern: Entity::Typedef(alias), depth, .. } = self.unit[template] else {
            return false;
        };
        let used = self.parameters_in(self.unit[alias].underlying);
        let is_used =
            |index| used.iter().any(|place| place.depth == depth && usize::from(place.index) == index);
        self.unit
            .types
            .arguments(arguments)
            .iter()
            .enumerate()
            .any(|(index, &argument)| !self.unit.types.argument_flags(argument).is_empty() && !is_used(index))
    }

    /// The class for these arguments, which is declared but not yet instantiated.
    pub(super) fn class_instance(&mut self, template: TemplateId, arguments: ArgumentsId) -> RecordId {
        if let Some(&Entity::Record(id)) = self.cxx.templates.specializations.get(&(template, arguments)) {
            return id;
        }
        let Template { name, pos, pattern, .. } = self.unit[template];
        let scope = self.scope_of(Entity::Template(template));
        let kind =
            if let Entity::Record(pattern) = pattern { self.unit[pattern].kind } else { TagKind::Struct };
        let id = self.elsewhere(scope, None, |sema| sema.new_class(kind, Some(name), pos, scope));
        let tags = self
            .unit
            .properties(pattern)
            .map(|properties| properties.details().abi_tags.clone())
            .unwrap_or_default();
        let access = self.unit[template].properties.access;
        let properties = &mut self.unit[id].properties;
        (properties.specialization, properties.access) =
            (Some(Specialization { template, arguments }), access);
        properties.marks |= Marks::INSTANTIATED;
        if !tags.is_empty() {
            properties.details_mut().abi_tags = tags;
        }
        self.cxx.templates.specializations.insert((template, arguments), Entity::Record(id));
        id
    }

    /// What an alias that was kept for the sake of its arguments stands for.
    pub(super) fn expanded_alias(&mut self, ty: TypeId) -> Option<TypeId> {
        let TypeKind::Dependent(Dependent::Specialization {
            template: TemplateName::Template(alias),
            arguments,
        }) = self.kind(ty)
        else {
            return None;
        };
        let Entity::Typedef(_) = self.unit[alias].pattern else { return None };
        self.attempt(|sema| {
            let grouped = sema.convert_template_arguments(alias, arguments, Pos::NONE)?.grouped?;
            let expanded = sema.expand_alias(alias, grouped, Pos::NONE);
            Some(sema.with_qualifiers(expanded, sema.qualifiers(ty)))
        })
    }
}
