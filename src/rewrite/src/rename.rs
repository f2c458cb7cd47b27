//! `rename` rules. Units know a symbol to be the same by the places of its declarations, or by its linkage.

use std::collections::{BTreeMap, BTreeSet};

use portico_base::{Feature, Id};
use portico_il::{Entity, Linkage, Marks, Qualifiers, ScopeKind};
use portico_patch::{Outcome, Site};
use portico_xref::{Named, NamedId, Partition, Reference, Subject};
use rustc_hash::FxHashMap;

use crate::edits::{Edit, Proposal, Verdict};
use crate::rules::{Rules, Target};
use crate::survey::{Context, Survey};

/// Where a token is written, and where the macro that brings it is invoked.
type Place = (Site, Site);

struct Occurrence {
    place: Place,
    declares: bool,
    /// Why it cannot be edited.
    obstacle: Option<&'static str>,
}

/// Two symbols with one home may not get one name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    /// A namespace, for what the linker sees.
    Program(String),
    /// A kind of name, and the number of its scope, record or function.
    Unit(&'static str, usize),
}

/// A symbol that has the old or the new name of some rule.
pub struct Watched {
    name: String,
    /// The lines of the rules that name it.
    pub rules: Vec<usize>,
    family: NamedId,
    linked_as: Option<String>,
    homes: Vec<Home>,
    /// Why no rule may rename it.
    refusal: Option<&'static str>,
    occurrences: Vec<Occurrence>,
}

pub fn watch(context: &Context) -> Vec<Watched> {
    let Context { unit, xref, rules, .. } = context;
    let words: BTreeSet<_> =
        rules.renames().flat_map(|(_, target, name)| [target.word().as_bytes(), name.as_bytes()]).collect();
    let mut references = BTreeMap::<usize, Vec<&Reference>>::new();
    for reference in xref.references.iter().filter(|it| !it.code.is_instantiation()) {
        if words.contains(unit.compilation.lexicon.bytes(xref.symbols[reference.symbol].name)) {
            references.entry(reference.symbol.index()).or_default().push(reference);
        }
    }
    references.into_values().map(|references| watched(context, &references)).collect()
}

fn watched(context: &Context, references: &[&Reference]) -> Watched {
    let (unit, named) = (context.unit, context.xref.symbols[references[0].symbol]);
    let (sources, name) = (&unit.compilation.sources, unit.text(named.name).into_owned());
    let occurrence = |reference: &&Reference| {
        let invocation = context.files.site(reference.pos)?;
        let written =
            if reference.is_spelled { context.files.spelling(reference.pos)? } else { invocation.clone() };
        let obstacle = match () {
            () if !reference.is_spelled => Some("the name is used implicitly here, or is made by '##'"),
            () if context.editable(reference.pos).is_none() => {
                Some("the name is in a system header, or on the command line")
            }
            () => None,
        };
        Some(Occurrence { place: (written, invocation), declares: reference.code.declares(), obstacle })
    };
    let declarations = || references.iter().filter(|it| it.code.declares());
    let mut watched = Watched {
        rules: context
            .rules
            .renames()
            .filter(|it| is_target(context, it.1, named, references))
            .map(|it| it.0)
            .collect(),
        family: named.family,
        linked_as: None,
        homes: Vec::new(),
        refusal: (declarations().next().is_none()
            || declarations().any(|it| sources.is_in_system_header(it.pos)))
        .then_some("is built in, or declared in a system header"),
        occurrences: references.iter().filter_map(occurrence).collect(),
        name,
    };
    match named.subject {
        Subject::Entity(entity) => watched.settle(context, entity),
        Subject::Label(label) => watched.homes.push(Home::Unit("label", unit[label].function.index())),
        Subject::Macro(_) => watched.homes.push(Home::Unit("macro", 0)),
        Subject::Unknown => {}
    }
    watched
}

fn is_target(context: &Context, target: &Target, named: Named, references: &[&Reference]) -> bool {
    let Context { unit, names, .. } = context;
    match (target, named.subject) {
        _ if unit.text(named.name) != target.word() => false,
        (Target::Place { path, offset, .. }, _) => {
            let mut sites =
                references.iter().filter(|it| it.is_spelled).filter_map(|it| context.files.spelling(it.pos));
            sites.any(|Site { file, token }| *file.path == *path && file.tokens[token].start == *offset)
        }
        (Target::Named { name, parameters: None, .. }, Subject::Macro(_)) => {
            name.scopes.is_empty() && !name.is_tag
        }
        (Target::Named { name, parameters, is_const }, Subject::Entity(entity)) => {
            let fits = |types: &Vec<String>| {
                names.function_of(entity).and_then(|function| names.signature(function)).is_some_and(
                    |signature| {
                        signature.parameters.len() == types.len()
                            && signature.form.qualifiers.contains(Qualifiers::CONST) == *is_const
                            && names.takes(signature, types.iter().map(|text| Some(text.as_str())))
                    },
                )
            };
            names.is_called(entity, name) && parameters.as_ref().is_none_or(fits)
        }
        _ => false,
    }
}

impl Watched {
    /// Finds its homes and its linkage.
    fn settle(&mut self, context: &Context, entity: Entity) {
        let Context { unit, names, .. } = context;
        let is_cxx = unit.compilation.dialect.has(Feature::Cxx);
        let scope = names.scope_of(entity);
        self.homes.extend(match entity {
            Entity::Field(id) if !is_cxx => Some(Home::Unit("member", unit[id].record.index())),
            _ => scope.map(|scope| {
                Home::Unit(if !is_cxx && names.is_tag(entity) { "tag" } else { "name" }, scope.index())
            }),
        });
        if names.linkage_of(entity) != Linkage::External
            || scope.is_some_and(|it| matches!(unit[it].kind, ScopeKind::Record(_)))
        {
            return;
        }
        let is_plain = !is_cxx || unit.properties(entity).is_some_and(|it| it.is(Marks::EXTERN_C));
        let qualified = if is_plain { self.name.clone() } else { unit.qualified_name(entity) };
        self.homes.push(Home::Program(qualified.strip_suffix(&self.name).unwrap_or_default().into()));
        if qualified == "main" {
            self.refusal = Some("is where the program starts");
        }
        self.linked_as = Some(match entity {
            Entity::Function(id) if !is_plain => {
                unit.declaration_text(unit.types.canonical(unit[id].ty), &qualified)
            }
            _ => qualified,
        });
    }

    fn declarations(&self) -> impl Iterator<Item = &Place> {
        self.occurrences.iter().filter(|it| it.declares).map(|it| &it.place)
    }

    fn declared_at(&self) -> String {
        self.declarations().next().map_or(String::new(), |place| format!(" at {}", place.0))
    }
}

/// For each symbol of each unit in turn, the line and the new name of the rule that renames it.
fn assign<'a>(rules: &'a Rules, symbols: &[(usize, &Watched)]) -> Outcome<Vec<Option<(usize, &'a str)>>> {
    let mut same = Partition::default();
    let (mut by_place, mut by_link, mut by_family) = (BTreeMap::new(), BTreeMap::new(), FxHashMap::default());
    for (index, &(unit, symbol)) in symbols.iter().enumerate() {
        same.join(index, *by_family.entry((unit, symbol.family)).or_insert(index));
        symbol.linked_as.iter().for_each(|link| same.join(index, *by_link.entry(link).or_insert(index)));
        for place in symbol.declarations() {
            // One unit may declare several things at one place, by including it twice.
            let &mut (first_unit, first) = by_place.entry((place, &symbol.name)).or_insert((unit, index));
            if first_unit != unit {
                same.join(index, first);
            }
        }
    }
    let names: FxHashMap<_, _> = rules.renames().map(|(line, _, name)| (line, name)).collect();
    let mut chosen = FxHashMap::default();
    for (index, (_, symbol)) in symbols.iter().enumerate() {
        for &line in &symbol.rules {
            let (earlier, name) = *chosen.entry(same.find(index)).or_insert((line, names[&line]));
            if name != names[&line] {
                let message = format!("'{}' is also renamed to '{name}', at line {earlier}", symbol.name);
                return Err(rules.error(line, &message));
            }
        }
    }
    Ok((0..symbols.len()).map(|index| chosen.get(&same.find(index)).copied()).collect())
}

pub fn proposals(rules: &Rules, surveys: &[Survey]) -> Outcome<Vec<Proposal>> {
    let symbols: Vec<_> = surveys
        .iter()
        .enumerate()
        .flat_map(|(unit, it)| it.symbols.iter().map(move |symbol| (unit, symbol)))
        .collect();
    let (mut proposals, mut tenants) = (Vec::new(), BTreeMap::new());
    for (&(unit, symbol), rename) in symbols.iter().zip(assign(rules, &symbols)?) {
        if let Some(((line, _), why)) = rename.zip(symbol.refusal) {
            return Err(rules.error(
                line,
                &format!("'{}'{} {why}, and cannot be renamed", symbol.name, symbol.declared_at()),
            ));
        }
        let name = rename.map_or(symbol.name.as_str(), |(_, name)| name);
        for home in &symbol.homes {
            let key = (matches!(home, Home::Unit(..)).then_some(unit), home, name);
            let (other, its_rename) = *tenants.entry(key).or_insert((symbol, rename));
            if let Some((line, _)) = rename.or(its_rename).filter(|_| other.name != symbol.name) {
                let other = if rename.is_some() { other } else { symbol };
                return Err(rules.error(
                    line,
                    &format!("'{name}' collides with '{}'{}", other.name, other.declared_at()),
                ));
            }
        }
        for Occurrence { place: (site, _), obstacle, .. } in &symbol.occurrences {
            let verdict = match (rename, obstacle) {
                (None, None) => Verdict::Keep,
                (None, Some(_)) => continue,
                (Some((line, _)), Some(why)) => Verdict::Leave(line, why),
                (Some((line, name)), None) => Verdict::Change(
                    line,
                    vec![Edit::plain(&site.file, site.file.range(site.token, site.token), name.as_bytes())],
                ),
            };
            proposals.push(Proposal { site: site.clone(), verdict });
        }
    }
    Ok(proposals)
}

/// Each occurrence, with the first declarations of its symbol and of the virtual functions that it belongs to.
fn meanings(symbols: &[Watched]) -> BTreeMap<(&Place, Option<&Place>, Option<&Place>), &str> {
    let mut families = FxHashMap::<_, Option<&Place>>::default();
    for symbol in symbols {
        let first = families.entry(symbol.family).or_default();
        *first = symbol.declarations().chain(*first).min();
    }
    let mut meanings = BTreeMap::new();
    for symbol in symbols {
        let (own, family) = (symbol.declarations().min(), families[&symbol.family]);
        meanings.extend(symbol.occurrences.iter().map(|it| ((&it.place, own, family), symbol.name.as_str())));
    }
    meanings
}

/// Fails if some name has been captured by another declaration, or has lost its own.
pub fn check_meanings(rules: &Rules, before: &[Watched], after: &[Watched]) -> Outcome {
    let (before, after) = (meanings(before), meanings(after));
    let lost = before.iter().filter(|(key, _)| !after.contains_key(key));
    let Some(((place, ..), &name)) =
        lost.chain(after.iter().filter(|(key, _)| !before.contains_key(key))).next()
    else {
        return Ok(());
    };
    let rule = rules
        .renames()
        .find(|rule| rule.2 == name)
        .or_else(|| rules.renames().find(|rule| rule.1.word() == name));
    let (line, _, new) = rule.ok_or("no rule has the name that changed its meaning")?;
    Err(rules
        .error(line, &format!("'{new}' collides: '{name}' at {} would not mean what it does now", place.0)))
}
