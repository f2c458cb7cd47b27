//! Templates: their parameters, and the environments that bind those to arguments ([temp]).

mod alias_guides;
mod arguments;
mod call_deduction;
mod deduce;
mod equivalence;
mod explicit;
mod guides;
mod instantiate;
mod invented;
mod objects;
mod packs;
mod partial;
mod substitute_expr;
mod substitute_stmt;
mod substitute_type;

pub(crate) use packs::Mention;
use portico_base::timeline::{Activity, Begun};
use portico_base::{Table, define_ids};

use super::prelude::*;

const DEFAULT_DEPTH_LIMIT: u32 = 900;

/// The most instantiations that are listed after an error.
const LONGEST_TRACE: usize = 8;

define_ids! {
    pub(crate) struct EnvId;
}

/// One list of template arguments, or just a place for the instances of local entities.
#[derive(Encoded)]
struct Env {
    parent: Option<EnvId>,
    level: Option<(u16, ArgumentsId)>,
}

/// What an instance is made from: always what was written, never another instance.
#[derive(Clone, Copy, Debug, Encoded)]
pub(crate) struct Origin {
    pub pattern: Entity,
    pub env: Option<EnvId>,
    /// The scope that it is written in, which for a friend is not its own.
    pub scope: ScopeId,
}

/// `template <...>`.
#[derive(Clone, Copy, Debug, Encoded)]
pub struct TemplateHead {
    pub parameters: List<TemplateParameterId>,
    pub depth: u16,
}

#[derive(Default, Encoded)]
pub(crate) struct Templates {
    envs: Table<EnvId, Env>,
    levels: IdMap<(Option<EnvId>, u16, ArgumentsId), EnvId>,
    /// What each local entity or nested type of a pattern became; a pack, several.
    instances: IdMap<(Entity, EnvId), SmallVec<[Entity; 1]>>,
    substituted: IdMap<(TypeId, EnvId), TypeId>,
    /// By the arguments as written.
    spelled: IdMap<(TemplateId, ArgumentsId), TypeId>,
    specializations: IdMap<(TemplateId, ArgumentsId), Entity>,
    partials: IdMap<TemplateId, Vec<partial::Partial>>,
    guides: IdMap<TemplateId, guides::Guides>,
    equivalents: equivalence::Equivalents,
    /// What is being instantiated, outermost first.
    active: Vec<(Entity, Pos)>,
    pub origins: IdMap<Entity, Origin>,
    /// Patterns that differ only in their constraints have the same type.
    pub patterns_by_type: IdMap<TypeId, SmallVec<[RecordId; 1]>>,
    pub of_function: IdMap<FunctionId, TemplateId>,
    pub enum_scopes: IdMap<EnumId, ScopeId>,
    pub widths: IdMap<FieldId, ExprId>,
    /// The alignment attributes that wait for template arguments.
    pub alignments: IdMap<Entity, Vec<Attribute>>,
    /// The parameter lists being read in which `auto` makes a template parameter.
    inventions: Vec<invented::Invention>,
    guide_sources: IdMap<TemplateId, guides::Source>,
    /// The template parameter objects, by their values.
    objects: IdMap<TemplateArgument, VariableId>,
    /// The arguments that a lambda has been given while it waits for others, from the outermost.
    pub waiting_lambdas: IdMap<ExprId, Vec<(u16, ArgumentsId)>>,
    pub lambdas_made: u32,
}

impl Sema {
    /// `parent`, with `arguments` for the parameters at `depth`. There may be fewer of them than parameters.
    pub(crate) fn level_env(&mut self, parent: Option<EnvId>, depth: u16, arguments: ArgumentsId) -> EnvId {
        let Templates { envs, levels, .. } = &mut self.cxx.templates;
        *levels
            .entry((parent, depth, arguments))
            .or_insert_with(|| envs.push(Env { parent, level: Some((depth, arguments)) }))
    }

    pub(crate) fn fresh_env(&mut self, parent: Option<EnvId>) -> EnvId {
        self.cxx.templates.envs.push(Env { parent, level: None })
    }

    fn envs_in_force(&self) -> impl Iterator<Item = EnvId> {
        std::iter::successors(self.cxx.place.env, |&env| self.cxx.templates.envs[env].parent)
    }

    pub(crate) fn bound_argument(&self, place: ParameterRef) -> Option<TemplateArgument> {
        let (_, arguments) = self.levels_in_force().find(|level| level.0 == place.depth)?;
        self.unit.types.arguments(arguments).get(usize::from(place.index)).copied()
    }

    /// Whether one of the innermost arguments could not be formed.
    pub(crate) fn binds_fault(&self) -> bool {
        self.levels_in_force().next().is_some_and(|level| self.is_faulty(TemplateArgument::Pack(level.1)))
    }

    /// The depths and their arguments, from the innermost.
    pub(crate) fn levels_in_force(&self) -> impl Iterator<Item = (u16, ArgumentsId)> {
        self.envs_in_force().filter_map(|env| self.cxx.templates.envs[env].level)
    }

    /// Whether the innermost of `depth` parameter lists has all its arguments, and those depend on nothing.
    pub(crate) fn binds_all_below(&self, depth: u16) -> bool {
        let mut levels = self.levels_in_force().peekable();
        let is_known = |level: (u16, ArgumentsId)| self.unit.types.list_flags(level.1).is_empty();
        levels.peek().is_none()
            || depth == 0
            || levels.find(|level| level.0 == depth - 1).is_some_and(is_known)
    }

    pub(crate) fn with_env<R>(&mut self, env: Option<EnvId>, work: impl FnOnce(&mut Self) -> R) -> R {
        let saved = (std::mem::replace(&mut self.cxx.place.env, env), self.cxx.place.pack_index.take());
        let result = with_stack(|| work(self));
        (self.cxx.place.env, self.cxx.place.pack_index) = saved;
        result
    }

    pub(crate) fn set_instances(&mut self, pattern: Entity, instances: SmallVec<[Entity; 1]>) {
        if let Some(env) = self.cxx.place.env {
            self.cxx.templates.instances.insert((pattern, env), instances);
        }
    }

    /// The arguments of the templates around a member template of an instance.
    pub(crate) fn outer_env(&self, template: TemplateId) -> Option<EnvId> {
        self.cxx.templates.origins.get(&Entity::Template(template)).and_then(|origin| origin.env)
    }

    pub(crate) fn is_within_depth(&mut self, depth: usize, pos: Pos) -> bool {
        let limit = self.options.template_depth.unwrap_or(DEFAULT_DEPTH_LIMIT);
        if depth > limit as usize {
            self.cxx.place.trap = None;
            self.report(d::INSTANTIATION_TOO_DEEP, pos, &[&limit]);
        }
        depth <= limit as usize && !self.unit.compilation.diagnostics.is_stopped()
    }

    /// Does `work` as part of instantiating `entity`; `None` past the limit on depth.
    pub(crate) fn instantiating<R>(
        &mut self,
        entity: Entity,
        pos: Pos,
        work: impl FnOnce(&mut Self) -> Option<R>,
    ) -> Option<R> {
        if !self.is_within_depth(self.cxx.templates.active.len(), pos) {
            return None;
        }
        let begun = self.unit.compilation.timeline.begin();
        let result = self.within_instance(entity, pos, work);
        begun.into_iter().for_each(|begun| self.record_instantiation(begun, entity));
        result
    }

    pub(crate) fn within_instance<R>(
        &mut self,
        entity: Entity,
        pos: Pos,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.cxx.templates.active.push((entity, pos));
        let result = work(self);
        self.cxx.templates.active.pop();
        result
    }

    #[cold]
    fn record_instantiation(&mut self, begun: Begun, entity: Entity) {
        let specialization = self.unit.properties(entity).and_then(|properties| properties.specialization);
        let mut source = specialization.map_or(entity, |it| Entity::Template(it.template));
        source = self.cxx.templates.origins.get(&source).map_or(source, |origin| origin.pattern);
        let (mut timeline, pos) =
            (std::mem::take(&mut self.unit.compilation.timeline), self.unit.name_and_pos(source).1);
        timeline.end(
            begun,
            Activity::Instantiation(pos),
            || self.unit.qualified_name(source),
            || self.unit.qualified_name(entity),
        );
        self.unit.compilation.timeline = timeline;
    }

    /// Says, after an error, what asked for the instantiation that met it.
    pub(crate) fn note_instantiations(&mut self) {
        let active = self.cxx.templates.active.iter().rev().copied();
        let mut trace: Vec<_> = active
            .chain(
                self.chain_of_uses()
                    .filter(|&(entity, _)| self.is_marked(entity, Marks::INSTANTIATED | Marks::IMPLICIT)),
            )
            .collect();
        trace.reverse();
        trace.dedup_by_key(|step| step.0);
        if trace.len() > LONGEST_TRACE {
            trace.drain(LONGEST_TRACE / 2..trace.len() - LONGEST_TRACE / 2);
        }
        for (entity, pos) in trace.into_iter().rev() {
            self.report(d::REQUIRED_HERE, pos, &[&entity]);
        }
    }

    /// The pattern of a template; any other entity itself.
    pub(crate) fn pattern_of(&self, entity: Entity) -> Entity {
        if let Entity::Template(id) = entity { self.unit[id].pattern } else { entity }
    }

    /// Opens the scope of a parameter list. The caller goes back with [`Sema::set_scope`].
    pub fn begin_template_parameters(&mut self, is_empty: bool) -> u16 {
        let depth = self.depth_of(self.scope());
        let scope = self.push_scope(ScopeKind::TemplateParameters);
        self.set_depth(scope, depth + u16::from(!is_empty));
        depth
    }

    pub fn template_head(&mut self, parameters: &[TemplateParameterId], depth: u16) -> TemplateHead {
        TemplateHead { parameters: self.unit.template_parameter_lists.add(parameters.iter().copied()), depth }
    }

    pub fn declare_template_parameter(&mut self, mut parameter: TemplateParameter) -> TemplateParameterId {
        if let TemplateParameterKind::Value(ty) = &mut parameter.kind {
            *ty = self.adjusted(*ty, parameter.pos);
            *ty = self.bare(*ty);
            if !self.is_structural(*ty, parameter.pos) {
                *ty = self.fail_type(d::INVALID_PARAMETER_TYPE, parameter.pos, &[ty]);
            }
        }
        if parameter.place.is_pack && parameter.default.take().is_some() {
            self.report(d::PACK_WITH_DEFAULT, parameter.pos, &[]);
        }
        let id = self.unit.template_parameters.push(parameter);
        if let Some(name) = parameter.name {
            if self.bindings(self.scope(), name).is_empty() {
                self.check_declared_name(name, Entity::Error, parameter.pos);
            }
            let entity = if matches!(parameter.kind, TemplateParameterKind::Type) {
                let ty = self.unit.types.dependent(Dependent::Parameter(parameter.place));
                Entity::Typedef(self.new_typedef(name, parameter.pos, ty))
            } else {
                Entity::TemplateParameter(id)
            };
            self.bind_new(self.scope(), name, entity, parameter.pos);
        }
        id
    }

    /// The list that belongs to the declaration itself, and not to a class that qualifies its name.
    pub(crate) fn own_head<'a>(
        &self,
        heads: &'a [TemplateHead],
        target: ScopeId,
    ) -> Option<&'a TemplateHead> {
        heads.last().filter(|head| !head.parameters.is_empty() && head.depth >= self.depth_of(target))
    }

    pub(crate) fn new_template(
        &mut self,
        name: Symbol,
        pos: Pos,
        head: &TemplateHead,
        pattern: Entity,
        scope: ScopeId,
    ) -> TemplateId {
        let id = self.unit.templates.push(Template {
            name,
            pos,
            depth: head.depth,
            parameters: head.parameters,
            pattern,
            properties: Properties::default(),
        });
        self.adopt(Entity::Template(id), scope);
        let is_templated = self.depth_of(scope) > 0;
        self.unit[id].properties.marks.set(Marks::TEMPLATED, is_templated);
        self.mark(pattern, Marks::TEMPLATED);
        if let Entity::Function(function) = pattern {
            self.cxx.templates.of_function.insert(function, id);
        }
        id
    }

    pub(crate) fn have_same_shape(&self, a: List<TemplateParameterId>, b: List<TemplateParameterId>) -> bool {
        let shape = |&id: &TemplateParameterId| {
            (std::mem::discriminant(&self.unit[id].kind), self.unit[id].place.is_pack)
        };
        let have_same_inner = |(&a, &b): (&TemplateParameterId, &TemplateParameterId)| match (
            self.unit[a].kind,
            self.unit[b].kind,
        ) {
            (TemplateParameterKind::Template(a), TemplateParameterKind::Template(b)) => {
                self.have_same_shape(a, b)
            }
            _ => true,
        };
        self.unit[a].iter().map(shape).eq(self.unit[b].iter().map(shape))
            && self.unit[a].iter().zip(&self.unit[b]).all(have_same_inner)
    }

    /// Shares default arguments between two declarations; with `takes_over`, the new one's list stands.
    pub(crate) fn merge_template_heads(
        &mut self,
        template: TemplateId,
        head: &TemplateHead,
        takes_over: bool,
    ) {
        if !self.is_in_class_body() {
            self.check_defaults_are_new(template, head);
        }
        for index in 0..head.parameters.len() {
            let (old, new) =
                (self.unit[self.unit[template].parameters][index], self.unit[head.parameters][index]);
            let default = self.unit[old].default.or(self.unit[new].default);
            if self.unit[template].depth == head.depth {
                (self.unit[old].default, self.unit[new].default) = (default, default);
            }
        }
        if takes_over {
            (self.unit[template].parameters, self.unit[template].depth) = (head.parameters, head.depth);
        }
    }

    /// A parameter as an argument; a pack is not expanded.
    pub(crate) fn own_argument(&mut self, id: TemplateParameterId, place: ParameterRef) -> TemplateArgument {
        match self.unit[id].kind {
            TemplateParameterKind::Type => {
                TemplateArgument::Type(self.unit.types.dependent(Dependent::Parameter(place)))
            }
            TemplateParameterKind::Template(_) => TemplateArgument::Template(TemplateName::Parameter(place)),
            TemplateParameterKind::Value(_) => {
                let value = self.build(Form::Parameter(place), &[], Span::at(self.unit[id].pos));
                TemplateArgument::Expr(self.type_expr(value))
            }
        }
    }

    /// The arguments with which a template names itself, ungrouped.
    pub(crate) fn own_arguments(&mut self, parameters: List<TemplateParameterId>) -> ArgumentsId {
        let arguments: Arguments = (0..parameters.len())
            .map(|index| {
                let id = self.unit[parameters][index];
                let argument = self.own_argument(id, self.unit[id].place);
                self.expanded_if_pack(argument)
            })
            .collect();
        self.unit.types.intern_arguments(&arguments)
    }

    /// Arguments that turn `parameters` into those from index `first` at `depth`, grouped.
    pub(crate) fn renaming(
        &mut self,
        parameters: List<TemplateParameterId>,
        depth: u16,
        first: u16,
    ) -> ArgumentsId {
        let arguments: Arguments = (0..parameters.len())
            .map(|index| {
                let id = self.unit[parameters][index];
                let place = ParameterRef { depth, index: first + index as u16, ..self.unit[id].place };
                let argument = self.own_argument(id, place);
                let argument = self.expanded_if_pack(argument);
                if place.is_pack {
                    TemplateArgument::Pack(self.unit.types.intern_arguments(&[argument]))
                } else {
                    argument
                }
            })
            .collect();
        self.unit.types.intern_arguments(&arguments)
    }

    pub(crate) fn flattened(&self, arguments: ArgumentsId) -> Arguments {
        let mut flat = Arguments::new();
        for &argument in self.unit.types.arguments(arguments) {
            match argument {
                TemplateArgument::Pack(elements) => {
                    flat.extend_from_slice(self.unit.types.arguments(elements))
                }
                _ => flat.push(argument),
            }
        }
        flat
    }

    pub(crate) fn argument_list(&self, arguments: ArgumentsId) -> Arguments {
        self.unit.types.arguments(arguments).into()
    }
}
