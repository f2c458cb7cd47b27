//! Checks that every id of a unit that was just read leads somewhere.

use portico_base::stored::{Link, Space};
use portico_base::{Pos, Stored, Symbol};
use portico_il::{ArgumentsId, SignatureId, TypeId, Unit};
use rustc_hash::FxHashMap;

use crate::Origin;

struct Extent<'a> {
    count: u64,
    new_indices: Option<&'a [u32]>,
}

/// The ids of types are still the file's: `renumberings` gives ours.
pub fn check_and_renumber(
    unit: &mut Unit,
    origin: &mut Origin,
    renumberings: &[(Space, Vec<u32>)],
) -> Result<(), &'static str> {
    let plain = |count: usize| Extent { count: count as u64, new_indices: None };
    let mut extents: FxHashMap<_, _> =
        unit.stores().iter().map(|store| (store.space(), plain(store.item_count()))).collect();
    extents.insert(Space::of::<Symbol>(), plain(unit.compilation.lexicon.symbol_count()));
    // A position that is nowhere is shown as none.
    extents.insert(Space::of::<Pos>(), Extent { count: u64::MAX, new_indices: None });
    for (space, indices) in renumberings {
        extents.insert(*space, Extent { count: indices.len() as u64, new_indices: Some(indices) });
    }
    let mut is_sound = !unit.scopes.is_empty();
    let mut check = |link: &mut Link| match extents.get(&link.space) {
        Some(extent) if u64::from(link.index) + u64::from(link.count) <= extent.count => {
            link.index = extent.new_indices.map_or(link.index, |indices| indices[link.index as usize]);
        }
        _ => (is_sound, link.index) = (false, 0),
    };
    unit.links(&mut check);
    origin.links(&mut check);
    unit.types.entries().links(&mut |link| {
        if !link.is::<TypeId>() && !link.is::<SignatureId>() && !link.is::<ArgumentsId>() {
            check(link);
        }
    });
    let Origin { macros, macro_changes, system_includes, .. } = origin;
    is_sound &= macro_changes.iter().filter_map(|change| change.definition).all(|index| index < macros.len())
        && system_includes.iter().all(|include| include.earlier_changes <= macro_changes.len());
    if is_sound { Ok(()) } else { Err("an id leads nowhere") }
}
