//! Merges translation units into one IL.
//!
//! The units are first put end to end, so that one lexicon and one set of types serve them all. Entities that
//! are the same are then matched, and a last copy keeps one of each.

mod agreement;
mod bodies;
mod internal;
pub mod messages;
mod scopes;
mod symbols;
mod tags;
mod transplant;

use portico_base::{DiagnosticKind, Dialect, Feature, Id, Pos, Stored};
use portico_il::*;
use portico_mangle::{Mangled, Mangler, Named, Variant};
use rustc_hash::FxHashMap;

/// A unit, the name of its main file, and anything else that has its names and positions in it.
pub struct Part<T> {
    pub unit: Unit,
    pub name: String,
    pub more: T,
}

/// All the code of a unit is made under one setting of these.
const UNIFORM_FEATURES: &[Feature] =
    &[Feature::CommonSymbols, Feature::Cxx17, Feature::Exceptions, Feature::Rtti, Feature::TrappingOverflow];

/// These only allow something, so what holds for one unit may hold for all.
const CAUTIOUS_SETTINGS: &[(Feature, bool)] = &[
    (Feature::LibraryBuiltins, false),
    (Feature::MathErrno, true),
    (Feature::StrictAliasing, false),
    (Feature::WrappingOverflow, true),
    (Feature::WrappingPointers, true),
    (Feature::C11, true),
    (Feature::C23, true),
];

fn obstacle(first: &Unit, other: &Unit) -> Option<String> {
    let (ours, theirs) = (&first.compilation.dialect, &other.compilation.dialect);
    if ours.language != theirs.language {
        Some("one is C and the other C++".into())
    } else if first.target != other.target {
        Some("their targets differ".into())
    } else {
        let feature = UNIFORM_FEATURES.iter().find(|&&feature| ours.has(feature) != theirs.has(feature))?;
        Some(format!("only one has the feature {feature:?}"))
    }
}

fn common_dialect<T>(parts: &[Part<T>]) -> Dialect {
    let mut dialect = parts[0].unit.compilation.dialect;
    for &(feature, is_on) in CAUTIOUS_SETTINGS {
        if parts.iter().any(|part| part.unit.compilation.dialect.has(feature) == is_on) {
            dialect.set(feature, is_on);
        }
    }
    dialect
}

/// There must be at least one part. The result has the diagnostics of all, and those of merging; if one is an
/// error, nothing in it has been matched.
pub fn merge<T: Stored>(mut parts: Vec<Part<T>>) -> (Unit, Vec<T>) {
    let has_errors = |unit: &Unit| unit.compilation.diagnostics.error_count() > 0;
    let mut refusal = (parts.iter().skip(1))
        .filter(|_| !parts.iter().any(|part| has_errors(&part.unit)))
        .find_map(|part| Some((part.name.clone(), obstacle(&parts[0].unit, &part.unit)?)));
    let dialect = common_dialect(&parts);
    let Part { mut unit, name, more } = parts.remove(0);
    unit.compilation.dialect = dialect;
    let (mut starts, mut all_more) = (vec![Start::of(name.clone(), None)], vec![more]);
    for Part { unit: next, name, mut more } in parts {
        starts.push(Start::of(name.clone(), Some(&unit)));
        if transplant::append(next, &mut unit, &mut more).is_none() {
            refusal = Some((name, "together they have too much source text".into()));
            break;
        }
        all_more.push(more);
    }
    if let Some((other, why)) = refusal {
        unit.compilation.report(messages::CANNOT_MERGE, Pos::NONE, &[&other, &name, &why]);
    }
    if has_errors(&unit) {
        return (unit, all_more);
    }
    let is_cxx = dialect.has(Feature::Cxx);
    let mut merger = Merger { unit, is_cxx, starts, same: Same::default(), link_names: Vec::new() };
    merger.separate_internal_names();
    merger.match_tags_by_name();
    merger.match_symbols();
    merger.match_remaining_tags();
    (if has_errors(&merger.unit) { merger.unit } else { merger.keep_one_of_each() }, all_more)
}

/// Where the entities of a part start, once the parts are end to end.
struct Start {
    name: String,
    variables: usize,
    functions: usize,
    records: usize,
    enums: usize,
    asms: usize,
    declarations: usize,
}

impl Start {
    fn of(name: String, before: Option<&Unit>) -> Self {
        let count = |count: fn(&Unit) -> usize| before.map_or(0, count);
        Self {
            name,
            variables: count(|unit| unit.variables.len()),
            functions: count(|unit| unit.functions.len()),
            records: count(|unit| unit.records.len()),
            enums: count(|unit| unit.enums.len()),
            asms: count(|unit| unit.asms.len()),
            declarations: count(|unit| unit.declarations.len()),
        }
    }
}

/// The entities that have been matched. Each leads to the one that is kept in its place.
#[derive(Default)]
struct Same(FxHashMap<Entity, Entity>);

impl Same {
    fn kept(&self, mut entity: Entity) -> Entity {
        while let Some(&next) = self.0.get(&entity) {
            entity = next;
        }
        entity
    }

    fn join(&mut self, kept: Entity, dropped: Entity) {
        let (kept, dropped) = (self.kept(kept), self.kept(dropped));
        if kept != dropped {
            self.0.insert(dropped, kept);
        }
    }
}

struct Merger {
    unit: Unit,
    is_cxx: bool,
    starts: Vec<Start>,
    same: Same,
    /// What each external function and variable that is kept was called in its own unit.
    link_names: Vec<(Entity, String)>,
}

/// Gathers entities by key, in the order in which the keys first come.
fn groups<K: Eq + std::hash::Hash>(keyed: impl IntoIterator<Item = (K, Entity)>) -> Vec<Vec<Entity>> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<_>>::new());
    for (key, entity) in keyed {
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(entity);
    }
    groups
}

impl Merger {
    fn part_of(&self, entity: Entity) -> usize {
        let is_before = |start: &Start| match entity {
            Entity::Variable(id) => start.variables <= id.index(),
            Entity::Function(id) => start.functions <= id.index(),
            Entity::Record(id) => start.records <= id.index(),
            Entity::Enum(id) => start.enums <= id.index(),
            _ => unreachable!("only these are asked about"),
        };
        self.starts.partition_point(is_before) - 1
    }

    fn properties(&self, entity: Entity) -> &Properties {
        self.unit.properties(entity).expect("what is matched has properties")
    }

    fn pos_of(&self, entity: Entity) -> Pos {
        self.unit.name_and_pos(entity).1
    }

    fn is_of_system(&self, entity: Entity) -> bool {
        let pos = self.pos_of(entity);
        pos == Pos::NONE || self.unit.compilation.sources.is_in_system_header(pos)
    }

    /// The functions, and the variables that are not automatic.
    fn symbols(&self) -> impl Iterator<Item = Entity> {
        let variables =
            self.unit.variables.iter().filter(|(_, variable)| variable.duration != Duration::Automatic);
        self.unit.functions.ids().map(Entity::Function).chain(variables.map(|(id, _)| Entity::Variable(id)))
    }

    fn tags(&self) -> impl Iterator<Item = Entity> + use<> {
        self.unit.records.ids().map(Entity::Record).chain(self.unit.enums.ids().map(Entity::Enum))
    }

    /// Reports `kind` at `here`, and names the files that both places were read for.
    fn report_pair(
        &mut self,
        (kind, arguments): (&'static DiagnosticKind, &[&dyn std::fmt::Display]),
        note: &'static DiagnosticKind,
        [(here, pos), (other, other_pos)]: [(Entity, Pos); 2],
    ) {
        let [ours, theirs] =
            [here, other].map(|entity| self.part_of(entity)).map(|part| &self.starts[part].name);
        let compilation = &mut self.unit.compilation;
        let file = compilation.sources.locate(pos).map(|place| compilation.sources.file_name(place.file));
        let is_in_header = file != Some(ours.as_bytes());
        compilation.report(kind, pos, arguments);
        if is_in_header {
            compilation.report(messages::THIS_FILE, Pos::NONE, &[ours]);
        }
        compilation.report(note, other_pos, &[theirs]);
    }

    fn refuse(&mut self, entity: Entity, why: &str) {
        let (name, pos) = (self.unit.qualified_name(entity), self.pos_of(entity));
        self.unit.compilation.report(messages::UNMERGEABLE, pos, &[&name, &why]);
    }

    fn keep_one_of_each(mut self) -> Unit {
        let scopes = self.match_members_and_scopes();
        let (mut entities, names): (Vec<_>, Vec<_>) = self.link_names.into_iter().unzip();
        let mut unit = transplant::compact(self.unit, &self.same, &scopes, &mut entities);
        // A name is made of scopes, templates and types, and is right only if all those were matched.
        let mangler = Mangler::new(&unit);
        let is_changed = |(entity, name): &(Entity, String)| {
            link_name(&unit, &mangler, *entity).is_none_or(|it| it.text != *name)
        };
        if let Some((entity, _)) = entities.into_iter().zip(names).find(is_changed) {
            let (name, pos) = (unit.qualified_name(entity), unit.name_and_pos(entity).1);
            unit.compilation.report(messages::UNMERGEABLE, pos, &[&name, &"its link name would change"]);
        }
        unit
    }
}

/// What the linker calls a function or variable, or the ABI a C++ type. `None` for what has no such name.
fn link_name(unit: &Unit, mangler: &Mangler, entity: Entity) -> Option<Mangled> {
    let is_pattern = |entity| unit.properties(entity).is_some_and(|it| it.is(Marks::TEMPLATED));
    let (named, ty, linkage) = match entity {
        _ if is_pattern(entity) => return None,
        Entity::Function(id) if unit.function_kind(id) == FunctionKind::Guide => return None,
        Entity::Function(id) => (Named::Function(id, Variant::Complete), unit[id].ty, unit[id].linkage),
        Entity::Variable(id) if unit[id].owner.is_some_and(|owner| is_pattern(Entity::Function(owner))) => {
            return None;
        }
        Entity::Variable(id) if unit[id].flags.contains(VariableFlags::REGISTER) => return None,
        Entity::Variable(id) => (Named::Variable(id), unit[id].ty, unit[id].linkage),
        Entity::Record(id) => (Named::TypeName(unit[id].ty), unit[id].ty, Linkage::None),
        Entity::Enum(id) => (Named::TypeName(unit[id].ty), unit[id].ty, Linkage::None),
        _ => return None,
    };
    if unit.compilation.dialect.has(Feature::Cxx) {
        let is_known =
            !unit.types.flags(ty).contains(TypeFlags::DEPENDENT) && unit.types.kind(ty) != TypeKind::Error;
        return is_known.then(|| mangler.mangle(named)).filter(|name| name.unsupported.is_none());
    }
    let has_label = unit.properties(entity)?.details().asm_label.is_some();
    let name = unit.link_name(entity).filter(|_| linkage != Linkage::None || has_label)?;
    Some(Mangled {
        text: unit.text(name).into(),
        is_internal: linkage != Linkage::External,
        unsupported: None,
    })
}
