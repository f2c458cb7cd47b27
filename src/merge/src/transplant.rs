//! Moves all the nodes of one unit into another.

use portico_base::stored::{Link, Space};
use portico_base::{Compilation, DiagnosticOptions, Id, Pos, Stored, Symbol};
use portico_il::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Same;

/// An item of a table that is left behind, and the one that stands for it.
type Replacements = FxHashMap<(Space, u32), u32>;

enum Renumbering {
    After(u32),
    Each(Vec<u32>),
}

fn place(mut id: impl Stored) -> (Space, u32) {
    let mut place = None;
    id.links(&mut |link| place = Some((link.space, link.index)));
    place.expect("an id is one link")
}

/// Leaves an empty one in its place.
fn take_compilation(unit: &mut Unit) -> Compilation {
    let empty = Compilation::new(unit.compilation.dialect, DiagnosticOptions::default());
    std::mem::replace(&mut unit.compilation, empty)
}

/// Puts `from` after all that `into` has. `more` follows. `None` if positions run out.
pub fn append(mut from: Unit, into: &mut Unit, more: &mut impl Stored) -> Option<()> {
    let Compilation { dialect: _, lexicon, mut sources, diagnostics, timeline: _ } =
        take_compilation(&mut from);
    let ours = &mut into.compilation;
    let intern = |index| ours.lexicon.intern(lexicon.bytes(Symbol::from_index(index))).index() as u32;
    let symbols: Vec<_> = (0..lexicon.symbol_count()).map(intern).collect();
    sources.links(&mut |link| link.index = symbols[link.index as usize]);
    let shift = ours.sources.append(sources)?;
    ours.diagnostics.append(diagnostics, shift);
    let outer = |link: &mut Link| match () {
        () if link.is::<Symbol>() => link.index = symbols[link.index as usize],
        () if link.is::<Pos>() => link.index = shift.apply(Pos(link.index)).0,
        () => {}
    };
    transplant(from, into, &Replacements::default(), &outer, more);
    Some(())
}

/// A copy of `unit` without the entities and scopes that others stand for. `more` follows.
pub fn compact(
    mut unit: Unit,
    same: &Same,
    scopes: &FxHashMap<ScopeId, ScopeId>,
    more: &mut impl Stored,
) -> Unit {
    let entities = same.0.keys().map(|&entity| (place(entity), place(same.kept(entity)).1));
    let replacements =
        entities.chain(scopes.iter().map(|(&scope, &kept)| (place(scope), place(kept).1))).collect();
    let mut whole = Unit::new(take_compilation(&mut unit), unit.target.clone());
    transplant(unit, &mut whole, &replacements, &|_| {}, more);
    let mut seen = FxHashSet::default();
    whole.initialization_order.retain(|&variable| seen.insert(variable));
    // Of annotations with one name on what is now one entity, the first holds.
    let mut seen = FxHashSet::default();
    whole.annotations.retain(|annotation| seen.insert((annotation.subject, annotation.name)));
    whole
}

/// `outer` deals with the links that lead out of the IL: symbols and positions.
fn transplant(
    mut from: Unit,
    into: &mut Unit,
    replacements: &Replacements,
    outer: &dyn Fn(&mut Link),
    more: &mut impl Stored,
) {
    let file_scope = place(from.file_scope());
    let thinned: FxHashSet<_> = replacements.keys().map(|key| key.0).chain([file_scope.0]).collect();
    let keeps = |space, index: usize| {
        let place = (space, index as u32);
        !thinned.contains(&space) || place != file_scope && !replacements.contains_key(&place)
    };
    let mut renumberings = FxHashMap::default();
    for (theirs, ours) in from.stores().into_iter().zip(into.stores()) {
        let (space, mut next) = (theirs.space(), ours.item_count() as u32);
        if !thinned.contains(&space) {
            renumberings.insert(space, Renumbering::After(next));
            continue;
        }
        // The file scope is the first of both units, so it keeps the 0.
        let mut indices = vec![0; theirs.item_count()];
        for index in (0..indices.len()).filter(|&index| keeps(space, index)) {
            (indices[index], next) = (next, next + 1);
        }
        for (&(_, index), &kept) in replacements.iter().filter(|(key, _)| key.0 == space) {
            indices[index as usize] = indices[kept as usize];
        }
        renumberings.insert(space, Renumbering::Each(indices));
    }
    let renumber = |renumberings: &FxHashMap<_, _>, link: &mut Link| match renumberings.get(&link.space) {
        Some(Renumbering::After(first)) => link.index += first,
        Some(Renumbering::Each(indices)) => link.index = indices[link.index as usize],
        None => outer(link),
    };
    let mut types = from.types.entries();
    types.links(&mut |link| renumber(&renumberings, link));
    let interned = into.types.intern_entries(types).expect("a unit's own types are in order");
    renumberings.extend(interned.map(|(space, indices)| (space, Renumbering::Each(indices))));
    from.links(&mut |link| renumber(&renumberings, link));
    more.links(&mut |link| renumber(&renumberings, link));
    into.append(from, &keeps);
}
