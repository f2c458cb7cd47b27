//! What is declared and never used.

use crate::prelude::*;

/// What holds of all the variables at one position: a template's, and those of its instances.
#[derive(Clone, Copy)]
struct Verdict {
    variable: VariableId,
    is_referenced: bool,
    /// Its construction or destruction may be the point of it.
    has_effects: bool,
    is_known: bool,
    is_templated: bool,
}

impl Linter<'_> {
    pub(crate) fn note_assignment(&mut self, expr: ExprId) {
        let unit = self.unit;
        let mut target = match unit[unit.as_written(expr)].kind {
            ExprKind::Assign { target, .. } => target,
            ExprKind::Binary { op: BinaryOp::Comma, right, .. } => return self.note_assignment(right),
            _ => return,
        };
        loop {
            target = match unit[unit.without_parens(target)].kind {
                ExprKind::Member { base, field, is_arrow: false }
                    if !unit.types.kind(unit[field].ty).is_reference() =>
                {
                    base
                }
                ExprKind::Index { left, .. }
                    if let ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand } =
                        unit[left].kind =>
                {
                    operand
                }
                ExprKind::Variable(_) => break,
                _ => return,
            };
        }
        self.assigned_names.insert(unit[unit.without_parens(target)].pos);
    }

    pub(crate) fn check_uses(&mut self) {
        let variables = [
            d::UNUSED_VARIABLE,
            d::UNUSED_CONSTANT,
            d::UNUSED_PARAMETER,
            d::VARIABLE_ONLY_SET,
            d::PARAMETER_ONLY_SET,
        ];
        if variables.iter().any(|kind| self.wants(kind)) {
            self.check_variables();
        }
        if self.wants(d::UNUSED_FUNCTION) {
            self.check_functions();
        }
        if self.wants(d::UNUSED_LABEL) {
            self.check_labels();
        }
    }

    /// What the patterns of templates name, and the targets of aliases.
    fn mentioned(&self) -> FxHashSet<Entity> {
        let unit = self.unit;
        let mut entities = FxHashSet::default();
        for (_, pattern) in unit.patterns.iter() {
            if let Form::Name { found, .. }
            | Form::Binary(_, found)
            | Form::Assign(_, found)
            | Form::Await { found, .. } = pattern.form
            {
                entities.extend(&unit[found]);
            }
        }
        let all = || {
            let functions = unit.functions.iter().map(|(id, _)| Entity::Function(id));
            functions.chain(unit.variables.iter().map(|(id, _)| Entity::Variable(id)))
        };
        let targets: FxHashSet<_> = all()
            .filter_map(|entity| unit.properties(entity)?.details().indirection)
            .map(|(Indirection::Alias(name) | Indirection::WeakRef(name) | Indirection::IFunc(name))| name)
            .collect();
        if !targets.is_empty() {
            entities.extend(
                all().filter(|&entity| unit.link_name(entity).is_some_and(|name| targets.contains(&name))),
            );
        }
        entities.extend(
            unit.variables.iter().filter_map(|(_, it)| it.properties.details().cleanup.map(Entity::Function)),
        );
        entities
    }

    fn is_internal(&self, linkage: Linkage, properties: &Properties) -> bool {
        let unit = self.unit;
        let is_unnamed =
            |scope: ScopeId| matches!(unit[scope].kind, ScopeKind::Namespace(id) if unit[id].name.is_none());
        linkage == Linkage::Internal
            || !properties.is(Marks::EXTERN_C)
                && std::iter::successors(properties.scope, |&scope| unit[scope].parent).any(is_unnamed)
    }

    fn is_wanted_unused(&self, properties: &Properties) -> bool {
        let details = properties.details();
        properties.has(Traits::UNUSED | Traits::USED)
            || details.cleanup.is_some()
            || details.constructor.is_some()
            || details.destructor.is_some()
    }

    fn has_effects(&self, variable: &Variable) -> bool {
        let unit = self.unit;
        let ty = unit.types.innermost_element(unit.types.referee(variable.ty));
        let mut sugared = std::iter::successors(Some(variable.ty), |&ty| Some(unit.types.sugar(ty)?.1));
        let is_marked = |ty| matches!(unit.types.sugar(ty), Some((Sugar::Typedef(id), _)) if unit[id].properties.has(Traits::UNUSED));
        let TypeKind::Record(id) = unit.types.kind(ty) else { return sugared.any(is_marked) };
        let is_constructed = |init| {
            matches!(unit[unit.as_written(init)].kind,
                ExprKind::Construct { constructor, .. } if !unit[constructor].properties.is(Marks::TRIVIAL))
                || matches!(unit[init].kind, ExprKind::ArrayLoop { .. } | ExprKind::NamedCast { .. })
        };
        let is_temporary = |init| matches!(unit[unit.as_written(init)].kind, ExprKind::Materialize { .. });
        let owns = !unit.types.kind(variable.ty).is_reference() || variable.init.is_some_and(is_temporary);
        sugared.any(is_marked)
            || unit[id].properties.has(Traits::UNUSED)
            || variable.kind != VariableKind::Parameter
                && owns
                && (unit.destructor_of(ty).is_some() || variable.init.is_some_and(is_constructed))
    }

    fn verdicts(&self) -> FxHashMap<Pos, Verdict> {
        let (unit, mentioned) = (self.unit, self.mentioned());
        let mut unwritten = FxHashSet::default();
        for (_, declaration) in unit.declarations.iter() {
            if let DeclarationKind::Variables(variables) = declaration.kind {
                unwritten.extend(unit[variables].iter().map(|&id| unit[id].pos));
            }
        }
        unwritten
            .extend(unit.handlers.as_slice().iter().filter_map(|handler| Some(unit[handler.variable?].pos)));
        let parameters = unit.functions.iter().filter_map(|(_, function)| {
            let is_written =
                !function.properties.is(Marks::DEFAULTED) && !function.properties.has(Traits::NAKED);
            Some(&unit[function.body.filter(|_| is_written)?.parameters])
        });
        let others = unit.variables.iter().filter(|(_, variable)| {
            variable.kind == VariableKind::Ordinary
                && variable.definition != Definition::Elsewhere
                && (variable.owner.is_some() || self.is_internal(variable.linkage, &variable.properties))
        });
        let mut verdicts = FxHashMap::default();
        for id in parameters.flatten().copied().chain(others.map(|(id, _)| id)) {
            let variable = &unit[id];
            if variable.name.is_none() || unwritten.contains(&variable.pos) || !self.is_users(variable.pos) {
                continue;
            }
            let verdict = verdicts.entry(variable.pos).or_insert(Verdict {
                variable: id,
                is_referenced: false,
                has_effects: false,
                is_known: variable.kind == VariableKind::Parameter,
                is_templated: false,
            });
            verdict.is_referenced |= variable.flags.contains(VariableFlags::REFERENCED)
                || mentioned.contains(&Entity::Variable(id));
            verdict.has_effects |= self.is_wanted_unused(&variable.properties) || self.has_effects(variable);
            verdict.is_known |= unit.types.flags(variable.ty).is_empty();
            verdict.is_templated |= variable.properties.is(Marks::TEMPLATED) || verdict.variable != id;
        }
        verdicts
    }

    fn check_variables(&mut self) {
        let unit = self.unit;
        let (mut assigned, mut read) = (FxHashSet::default(), FxHashSet::default());
        for (_, expr) in unit.exprs.iter() {
            if let ExprKind::Variable(id) = expr.kind {
                if self.assigned_names.contains(&expr.pos) { &mut assigned } else { &mut read }.insert(id);
            }
        }
        for (pos, verdict) in self.verdicts().into_iter().filter(|(_, it)| it.is_known && !it.has_effects) {
            let (id, variable) = (verdict.variable, &unit[verdict.variable]);
            let (is_parameter, qualifiers) =
                (variable.kind == VariableKind::Parameter, unit.types.qualifiers(variable.ty));
            let is_only_set = assigned.contains(&id)
                && !read.contains(&id)
                && variable.owner.is_some()
                && !verdict.is_templated
                && !qualifiers.contains(Qualifiers::VOLATILE)
                && !unit.types.kind(variable.ty).is_reference()
                && variable.properties.details().asm_label.is_none();
            let is_in_header = || unit.compilation.sources.include_stack(pos).next().is_some();
            let kind = match (verdict.is_referenced, is_parameter) {
                (true, _) if !is_only_set => continue,
                (true, true) => d::PARAMETER_ONLY_SET,
                (true, false) => d::VARIABLE_ONLY_SET,
                (false, true) => d::UNUSED_PARAMETER,
                _ if variable.owner.is_some() => d::UNUSED_VARIABLE,
                _ if unit.owner_of(Entity::Variable(id)).is_some() || verdict.is_templated => continue,
                _ if qualifiers.contains(Qualifiers::VOLATILE)
                    || unit.types.kind(variable.ty).is_reference() =>
                {
                    continue;
                }
                _ if !qualifiers.contains(Qualifiers::CONST) => d::UNUSED_VARIABLE,
                _ if self.is_cxx || is_in_header() => continue,
                _ => d::UNUSED_CONSTANT,
            };
            self.warn(kind, pos, &[self.name(Entity::Variable(id))]);
        }
    }

    fn check_functions(&mut self) {
        let (unit, mentioned) = (self.unit, self.mentioned());
        for (id, function) in unit.functions.iter() {
            let entity = Entity::Function(id);
            if function.body.is_some()
                && (self.is_internal(function.linkage, &function.properties)
                    || unit.enclosing_function(id).is_some())
                && !(function.is_referenced || function.is_inline || mentioned.contains(&entity))
                && !function.properties.is(Marks::TEMPLATED | Marks::INSTANTIATED | Marks::SPECIALIZED)
                && unit.owner_of(entity).is_none()
                && !self.is_wanted_unused(&function.properties)
                && self.is_users(function.pos)
            {
                self.warn(d::UNUSED_FUNCTION, function.pos, &[self.name(entity)]);
            }
        }
    }

    fn check_labels(&mut self) {
        let unit = self.unit;
        let mut excused: FxHashSet<Pos> = unit
            .labels
            .iter()
            .filter(|(_, it)| it.is_referenced || !it.is_defined)
            .map(|(_, it)| it.pos)
            .collect();
        for (_, stmt) in unit.stmts.iter() {
            if let StmtKind::Attributed { body, .. } = stmt.kind
                && let StmtKind::Label { label, .. } = unit[body].kind
            {
                excused.insert(unit[label].pos);
            }
        }
        for (_, label) in unit.labels.iter().filter(|(_, label)| !excused.contains(&label.pos)) {
            self.warn(d::UNUSED_LABEL, label.pos, &[format!("'{}'", unit.text(label.name))]);
        }
    }
}
