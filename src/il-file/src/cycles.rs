//! Checks that nothing in a unit contains itself, so that every walk over it ends.
//!
//! A unit has cycles, as a function names itself. So each way of walking is a graph of its own, which leaves
//! out the links that such a walk does not follow.

use portico_base::stored::{Link, Space};
use portico_base::{List, Stored};
use portico_il::*;
use rustc_hash::FxHashMap;

/// Its nodes are the items of some tables.
#[derive(Default)]
struct Graph {
    firsts: FxHashMap<Space, u32>,
    node_count: u32,
    edges: Vec<(u32, u32)>,
}

macro_rules! spaces {
    ($($type:ty),* $(,)?) => { [$(Space::of::<$type>()),*] };
}

impl Graph {
    fn of(spaces: &[Space], counts: &FxHashMap<Space, usize>) -> Self {
        let mut graph = Self::default();
        for space in spaces {
            graph.firsts.insert(*space, graph.node_count);
            graph.node_count += counts[space] as u32;
        }
        graph
    }

    fn add(&mut self, from: u32, to: &Link) {
        if let Some(first) = self.firsts.get(&to.space) {
            self.edges.extend((0..to.count).map(|item| (from, first + to.index + item)));
        }
    }

    fn node(&self, mut id: impl Stored) -> u32 {
        let mut node = 0;
        id.links(&mut |link| node = self.firsts[&link.space] + link.index);
        node
    }

    /// Adds an edge to each thing in `parts` that is a node.
    fn join(&mut self, whole: impl Stored, mut parts: impl Stored) {
        let from = self.node(whole);
        parts.links(&mut |link| self.add(from, link));
    }

    fn join_types(&mut self, entries: &mut TypeEntries) {
        self.join_each::<TypeId>(&mut entries.types);
        self.join_each::<SignatureId>(&mut entries.signatures);
        self.join_each::<ArgumentsId>(&mut entries.argument_lists);
    }

    fn join_each<I: 'static>(&mut self, items: &mut [impl Stored]) {
        for (from, item) in (self.firsts[&Space::of::<I>()]..).zip(items) {
            item.links(&mut |link| self.add(from, link));
        }
    }

    /// Takes away nodes that nothing leads to, for as long as there are any.
    fn is_acyclic(&self) -> bool {
        const END: u32 = u32::MAX;
        let (mut entries, mut latest) =
            (vec![0u32; self.node_count as usize], vec![END; self.node_count as usize]);
        let mut earlier = Vec::with_capacity(self.edges.len());
        for (edge, &(from, to)) in (0..).zip(&self.edges) {
            earlier.push(std::mem::replace(&mut latest[from as usize], edge));
            entries[to as usize] += 1;
        }
        let mut free: Vec<_> = (0..self.node_count).filter(|&node| entries[node as usize] == 0).collect();
        while let Some(node) = free.pop() {
            let mut edge = latest[node as usize];
            while edge != END {
                let to = self.edges[edge as usize].1;
                entries[to as usize] -= 1;
                free.extend((entries[to as usize] == 0).then_some(to));
                edge = earlier[edge as usize];
            }
        }
        entries.iter().all(|&count| count == 0)
    }
}

pub fn check(unit: &mut Unit) -> Result<(), &'static str> {
    let mut types = unit.types.entries();
    let mut counts: FxHashMap<_, _> = unit.stores().iter().map(|it| (it.space(), it.item_count())).collect();
    let type_counts = [types.types.len(), types.signatures.len(), types.argument_lists.len()];
    counts.extend(spaces![TypeId, SignatureId, ArgumentsId].into_iter().zip(type_counts));
    if !objects(unit, &counts).is_acyclic() {
        Err("a type contains itself")
    } else if !names(unit, &mut types, &counts).is_acyclic() {
        Err("a name contains itself")
    } else if !code(unit, &mut types, &counts).is_acyclic() {
        Err("a declaration, statement or expression contains itself")
    } else {
        Ok(())
    }
}

/// What an object is made of.
fn objects(unit: &Unit, counts: &FxHashMap<Space, usize>) -> Graph {
    let mut graph = Graph::of(&spaces![TypeId, RecordId, EnumId], counts);
    for ty in unit.types.ids() {
        match unit.types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::Reference { .. } | TypeKind::MemberPointer { .. } => {}
            TypeKind::Dependent(_) => {}
            kind => graph.join(ty, kind),
        }
    }
    for (id, record) in unit.records.iter() {
        unit[record.fields].iter().for_each(|&field| graph.join(id, unit[field].ty));
        // A pattern may derive from itself until it is instantiated.
        if let Some(class) = record.class.as_ref().filter(|_| !record.properties.is(Marks::TEMPLATED)) {
            graph.join(id, (class.bases.clone(), class.virtual_bases.clone(), class.layout.primary_base));
        }
    }
    unit.enums.iter().for_each(|(id, it)| graph.join(id, it.underlying));
    graph
}

/// What a qualified or mangled name is made of.
fn names(unit: &Unit, types: &mut TypeEntries, counts: &FxHashMap<Space, usize>) -> Graph {
    let spaces = spaces![
        TypeId,
        SignatureId,
        ArgumentsId,
        ScopeId,
        VariableId,
        FunctionId,
        RecordId,
        FieldId,
        EnumId,
        NamespaceId,
        TemplateId,
        TemplateParameterId,
    ];
    let mut graph = Graph::of(&spaces, counts);
    graph.join_types(types);
    unit.scopes.iter().for_each(|(id, &scope)| graph.join(id, scope));
    let entities = (unit.variables.ids().map(Entity::Variable))
        .chain(unit.functions.ids().map(Entity::Function))
        .chain(unit.records.ids().map(Entity::Record))
        .chain(unit.fields.ids().map(Entity::Field))
        .chain(unit.enums.ids().map(Entity::Enum))
        .chain(unit.namespaces.ids().map(Entity::Namespace))
        .chain(unit.templates.ids().map(Entity::Template));
    for (entity, properties) in entities.filter_map(|entity| Some((entity, unit.properties(entity)?))) {
        graph.join(entity, (properties.scope, properties.specialization, properties.details().context));
    }
    unit.variables.iter().for_each(|(id, variable)| graph.join(id, variable.owner));
    unit.fields.iter().for_each(|(id, field)| graph.join(id, field.record));
    let parameters = |id: FunctionId| {
        let signature = unit.types.function_signature(unit.types.canonical(unit[id].ty));
        signature.map_or(Vec::new(), |signature| unit.types.parameters(signature).to_vec())
    };
    for (id, _) in unit.functions.iter().filter(|(_, function)| function.method.is_some()) {
        graph.join(id, parameters(id));
    }
    for (id, record) in unit.records.iter() {
        graph.join(id, record.class.as_ref().and_then(|class| class.lambda).map(parameters));
    }
    for (id, parameter) in unit.template_parameters.iter() {
        if let TemplateParameterKind::Template(own) = parameter.kind {
            graph.join(id, unit[own].to_vec());
        }
    }
    for (id, template) in unit.templates.iter() {
        graph.join(id, if let Entity::Template(pattern) = template.pattern { Some(pattern) } else { None });
    }
    graph
}

/// What is written inside what, and what running one thing runs.
fn code(unit: &mut Unit, types: &mut TypeEntries, counts: &FxHashMap<Space, usize>) -> Graph {
    let spaces = spaces![
        TypeId,
        SignatureId,
        ArgumentsId,
        DeclarationId,
        DeclId,
        SpecifiersId,
        TypeNameId,
        ExprId,
        AggregateId,
        GenericId,
        AttributeQueryId,
        StmtId,
        CaseId,
        AsmId,
        PatternId,
        NewId,
        DeleteId,
        CoroutineId,
        AwaitId,
        List<DeclarationId>,
        List<DeclId>,
        List<ExprId>,
        List<StmtId>,
        List<Derivation>,
        List<Attribute>,
        List<AttributeArgument>,
        List<Association>,
        List<Designator>,
        List<InitItem>,
        List<Element>,
        List<AsmOperand>,
        List<MemberInit>,
        List<Handler>,
        WrittenExprId,
        List<WrittenExprId>,
        List<WrittenArgument>,
        List<NamePart>,
        List<Mention>,
    ];
    let mut graph = Graph::of(&spaces, counts);
    graph.join_types(types);
    for store in unit.stores() {
        let Some(&first) = graph.firsts.get(&store.space()) else { continue };
        // An initialiser may declare its own variable again.
        let is_decl = store.space() == Space::of::<DeclId>();
        for (from, index) in (first..).zip(0..store.item_count()) {
            store.item_links(index, &mut |link| {
                if !(is_decl && link.is::<DeclId>()) {
                    graph.add(from, link);
                }
            });
        }
    }
    join_definitions(unit, &mut graph);
    graph
}

/// The edges from code to the definitions of the entities that it holds.
fn join_definitions(unit: &Unit, graph: &mut Graph) {
    let definition =
        |id: FunctionId| (unit[id].body, unit[id].method.as_ref().map(|method| method.initializers));
    let code_of = |(body, initializers): (Option<Body>, Option<List<MemberInit>>)| {
        (body.map(|body| ((body.block, body.coroutine), body.old_style_declarations)), initializers)
    };
    for (id, decl) in unit.decls.iter() {
        match if let Entity::Template(template) = decl.entity { unit[template].pattern } else { decl.entity }
        {
            Entity::Variable(variable)
                if decl.is_definition
                    || decl.value.is_some()
                    || unit[variable].duration == Duration::Automatic =>
            {
                graph.join(id, unit[variable].init);
            }
            Entity::Function(function) if unit[function].body.is_some_and(|body| body.decl == id) => {
                graph.join(id, code_of(definition(function)));
            }
            Entity::Record(record) if decl.is_definition => graph.join(id, unit[record].members),
            Entity::Field(field) => graph.join(id, unit[field].init),
            Entity::Enum(owner) if decl.is_definition => {
                unit[unit[owner].enumerators].iter().for_each(|&it| graph.join(id, unit[it].decl));
            }
            _ => {}
        }
    }
    for (id, declaration) in unit.declarations.iter() {
        if let DeclarationKind::Variables(variables) = declaration.kind {
            unit[variables].iter().for_each(|&variable| graph.join(id, unit[variable].init));
        }
    }
    for (place, handler) in unit.handlers.as_slice().iter().enumerate() {
        graph.join(List::<Handler>::single(place), handler.variable.and_then(|variable| unit[variable].init));
    }
    for (id, expr) in unit.exprs.iter() {
        match expr.kind {
            ExprKind::CompoundLiteral { variable, .. } => graph.join(id, unit[variable].init),
            ExprKind::DefaultMemberInit(field) => graph.join(id, unit[field].init),
            _ => {}
        }
    }
    for (id, pattern) in unit.patterns.iter() {
        if let Form::Lambda(closure) = pattern.form {
            let call = unit[closure].class.as_ref().and_then(|class| class.lambda);
            graph.join(id, call.map(definition).map(code_of));
        }
    }
}
