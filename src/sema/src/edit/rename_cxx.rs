//! Renaming in C++, where each written name must be traced to what it names.

use super::{EditIndex, Outcome};
use crate::prelude::*;

impl Sema {
    /// Bases and using-directives let a name reach almost any scope, so only locals may share one.
    pub(super) fn clashes_in_cxx(&self, entity: Entity, name: Symbol, index: &EditIndex) -> bool {
        let function_around = |scope| {
            self.scopes_from(scope)
                .filter(|&scope| {
                    matches!(self.unit[scope].kind, ScopeKind::Function(_) | ScopeKind::Parameters)
                })
                .last()
        };
        let is_users = |pos| !self.unit.compilation.sources.is_in_system_header(pos);
        let own = function_around(self.scope_of(entity));
        let is_apart = |scope| own.zip(function_around(scope)).is_some_and(|(own, other)| own != other);
        let declared = index.named(name).map(|decl| self.unit[decl]);
        let is_used = |part: &NamePart| {
            matches!(part.kind, NamePartKind::Identifier(word) if word == name)
                && is_users(part.pos)
                && self
                    .unit
                    .written
                    .referents
                    .get(&(part.pos, name))
                    .is_some_and(|&other| !is_apart(self.scope_of(other)))
        };
        declared.filter(|decl| is_users(decl.pos)).any(|decl| !is_apart(decl.scope))
            || self.scopes_from(self.scope_of(entity)).any(|scope| !self.declared_in(scope, name).is_empty())
            || self.unit.name_parts.as_slice().iter().any(is_used)
            || self.unit.owner_of(entity).is_some_and(|class| self.declaring_class(class, name).is_some())
    }

    /// The language itself relies on some of these names.
    fn is_in_std(&self, entity: Entity) -> bool {
        let own =
            if let Entity::Namespace(id) = entity { self.unit[id].scope } else { self.scope_of(entity) };
        let outermost = self.scopes_from(own).take_while(|&scope| scope != self.unit.file_scope()).last();
        matches!(outermost.map(|scope| self.unit[scope].kind), Some(ScopeKind::Namespace(id)) if self.unit[id].name.is_some_and(|name| self.unit.text(name) == "std"))
    }

    fn check_renamable(&self, entity: Entity, old: Symbol, index: &EditIndex) -> Outcome {
        let unit = &self.unit;
        let is_designator = |written: &WrittenExpr| matches!(written.syntax, Syntax::Operation(Form::Designated(name) | Form::DesignatedList(name)) if name == old);
        let is_in_library =
            || index.named(old).any(|decl| unit.compilation.sources.is_in_system_header(unit[decl].pos));
        Err(match entity {
            _ if self.is_in_std(entity) => "the namespace 'std', or a name in it,",
            Entity::Variable(id)
                if unit[id].duration == Duration::Automatic && unit[id].properties.is(Marks::TEMPLATED) =>
            {
                return Ok(());
            }
            Entity::Template(_) | Entity::TemplateParameter(_) => {
                "a template, or a part or an instance of one,"
            }
            Entity::Typedef(id) if unit[id].latest.is_none() => {
                "a template, or a part or an instance of one,"
            }
            _ if self.is_marked(
                entity,
                Marks::TEMPLATED | Marks::INSTANTIATED | Marks::SPECIALIZED | Marks::IMPLICIT,
            ) =>
            {
                "a template, or a part or an instance of one,"
            }
            Entity::Function(id) if unit.function_kind(id) != FunctionKind::Ordinary => {
                "a function whose name is no identifier of its own"
            }
            Entity::Function(id) if unit[id].properties.is(Marks::VIRTUAL) => "a virtual function",
            Entity::Field(id)
                if unit[unit[id].record].name.is_none()
                    && unit[unit[id].record].properties.details().linkage_name.is_none() =>
            {
                "a member of an unnamed class"
            }
            Entity::Field(_) if unit.written_exprs.as_slice().iter().any(is_designator) => {
                "a member that a designator may name"
            }
            Entity::Field(_) | Entity::Function(_) => return Ok(()),
            _ if unit.owner_of(entity).is_some() && is_in_library() => {
                "a member whose name the library's templates may look for"
            }
            _ => return Ok(()),
        })
        .map_err(|what| format!("{what} cannot be renamed"))
    }

    /// Where the code uses a function or field called `old`, and which.
    fn uses_by_name(&self, old: Symbol) -> Vec<(Pos, Entity)> {
        let used = |expr: &Expr| match expr.kind {
            ExprKind::Function(id) | ExprKind::MemberCall { function: id, .. } => {
                Some((expr.pos, Entity::Function(id)))
            }
            ExprKind::Member { field, .. } => Some((expr.pos, Entity::Field(field))),
            _ => None,
        };
        self.unit
            .exprs
            .as_slice()
            .iter()
            .filter_map(used)
            .filter(|&(_, entity)| self.unit.name_and_pos(entity).0 == Some(old))
            .collect()
    }

    /// Changes the written names of `entity`, and what lookup finds. Gives the declarations of its constructors.
    pub(super) fn rename_written(
        &mut self,
        entity: Entity,
        old: Symbol,
        name: Symbol,
        index: &EditIndex,
    ) -> Outcome<Vec<DeclId>> {
        self.check_renamable(entity, old, index)?;
        let unit = &self.unit;
        let is_constructor = |decl: DeclId| {
            matches!(unit[decl].entity, Entity::Function(id) if unit.function_kind(id) == FunctionKind::Constructor)
                && unit.owner_of(unit[decl].entity).map(Entity::Record) == Some(entity)
        };
        let mut certain: IdMap<Pos, bool> = index
            .named(old)
            .map(|decl| (unit[decl].pos, unit[decl].entity == entity || is_constructor(decl)))
            .collect();
        for binding in unit.written.declarators.values().flat_map(|declarator| &unit[declarator.bindings]) {
            certain.insert(binding.pos, false);
        }
        certain.insert(unit.name_and_pos(entity).1, true);
        for (&id, written) in unit.written.declarations.iter() {
            if let (
                &WrittenDeclaration::Namespace { name, .. },
                DeclarationKind::Namespace { namespace, .. },
            ) = (written, unit[id].kind)
            {
                certain
                    .extend(unit[name].last().map(|part| (part.pos, Entity::Namespace(namespace) == entity)));
            }
        }
        let uses = if matches!(entity, Entity::Function(_) | Entity::Field(_)) {
            self.uses_by_name(old)
        } else {
            Vec::new()
        };
        let mut chosen = IdMap::<Pos, Option<bool>>::default();
        for &(pos, used) in &uses {
            let verdict = chosen.entry(pos).or_insert(Some(used == entity));
            *verdict = verdict.filter(|&is_ours| is_ours == (used == entity));
        }
        // A name that no lookup has met may be that of a dependent member, which only a member can turn out to be.
        let member_name = |written: &WrittenExpr| match written.syntax {
            Syntax::Member { name, .. } => unit[name].last().map(|part| part.pos),
            _ => None,
        };
        let members: IdSet<_> = unit
            .written_exprs
            .as_slice()
            .iter()
            .filter(|_| unit.owner_of(entity).is_none())
            .filter_map(member_name)
            .collect();
        let (mut ours, mut places) = (Vec::new(), IdSet::default());
        for (at, part) in unit.name_parts.as_slice().iter().enumerate() {
            let (NamePartKind::Identifier(word) | NamePartKind::Destructor(word)) = part.kind else {
                continue;
            };
            if word != old || unit.compilation.sources.is_in_system_header(part.pos) {
                continue;
            }
            let found = unit.written.referents.get(&(part.pos, old)).copied();
            let verdict = match (certain.get(&part.pos), chosen.get(&part.pos), found) {
                (Some(&is_ours), ..) => Some(is_ours),
                (_, Some(&verdict), Some(Entity::Error | Entity::Function(_) | Entity::Template(_))) => {
                    verdict
                }
                (_, _, Some(Entity::Error)) => (!matches!(entity, Entity::Function(_))).then_some(false),
                (_, _, Some(found)) => Some(found == entity),
                (_, _, None) => members.contains(&part.pos).then_some(false),
            };
            if verdict.ok_or_else(|| self.untraceable(old, part.pos))? {
                ours.push(at);
                places.insert(part.pos);
            }
        }
        // Implicit copying uses fields, at the place of the class or of the defaulted function.
        let is_by_name = |pos: Pos| {
            matches!(entity, Entity::Function(_)) || unit.compilation.sources.is_in_system_header(pos)
        };
        if let Some(&(pos, _)) =
            uses.iter().find(|&&(pos, used)| used == entity && !places.contains(&pos) && is_by_name(pos))
        {
            return Err(self.untraceable(old, pos));
        }
        let constructors = index.named(old).filter(|&decl| is_constructor(decl)).collect();
        for at in ours {
            let part = &mut self.unit.name_parts.as_mut_slice()[at];
            part.kind = if matches!(part.kind, NamePartKind::Destructor(_)) {
                NamePartKind::Destructor(name)
            } else {
                NamePartKind::Identifier(name)
            };
            self.unit.written.referents.insert((part.pos, name), entity);
        }
        self.rebind(entity, old, name);
        self.rename_for_linkage(entity, old, name);
        Ok(constructors)
    }

    fn untraceable(&self, name: Symbol, pos: Pos) -> String {
        let sources = &self.unit.compilation.sources;
        let place = sources.locate(pos).map_or(String::new(), |at| {
            format!(" at {}:{}", String::from_utf8_lossy(sources.file_name(at.file)), at.line)
        });
        format!("the use of '{}'{place} is implicit, or may mean more than one entity", self.unit.text(name))
    }

    /// An unnamed class has its first typedef name for linkage ([dcl.typedef]/9).
    fn rename_for_linkage(&mut self, entity: Entity, old: Symbol, name: Symbol) {
        let tag = match (entity, self.type_of_entity(entity).map(|ty| self.kind(ty))) {
            (Entity::Typedef(_), Some(TypeKind::Record(id))) => Entity::Record(id),
            (Entity::Typedef(_), Some(TypeKind::Enum(id))) => Entity::Enum(id),
            _ => return,
        };
        if let Some(properties) =
            self.unit.properties_mut(tag).filter(|it| it.details().linkage_name == Some(old))
        {
            properties.details_mut().linkage_name = Some(name);
        }
    }
}
