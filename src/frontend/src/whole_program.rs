//! Several units as one.

use portico_il_file::{Include, MacroChange, Origin};
use portico_merge::Part;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Options, Parsed, Reader, Source};

/// The macros in force at the end of a unit, each with its definition as text.
fn definitions(parsed: &Parsed, reader: &Reader) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    let (lexicon, macros) = (&parsed.unit.compilation.lexicon, reader.macros());
    macros.all().iter().filter(|&(id, it)| macros.lookup(it.name) == Some(id)).map(|(id, it)| {
        let mut text = Vec::new();
        macros.spell(id, lexicon, &mut text);
        (lexicon.bytes(it.name).to_vec(), text)
    })
}

impl Options {
    /// There must be at least one source. Several are merged.
    pub fn parse_together(&self, sources: Vec<Source>) -> (Parsed, Reader) {
        match <[_; 1]>::try_from(sources) {
            Ok([only]) => self.parse_with_reader(only),
            Err(sources) => self.merge(sources.into_iter().map(|source| self.parse_with_reader(source))),
        }
    }

    /// There must be at least one unit. The result has the diagnostics of all, and then those of merging.
    pub fn merge(&self, units: impl IntoIterator<Item = (Parsed, Reader)>) -> (Parsed, Reader) {
        let (mut parts, mut dependencies, mut il_file) = (Vec::new(), Vec::new(), None);
        let (mut meanings, mut ambiguous) = (FxHashMap::default(), FxHashSet::default());
        for (parsed, reader) in units {
            for (name, text) in definitions(&parsed, &reader) {
                if *meanings.entry(name.clone()).or_insert_with(|| text.clone()) != text {
                    ambiguous.insert(name);
                }
            }
            let (more, name) = (parsed.origin(&reader), String::from_utf8_lossy(&parsed.name).into());
            dependencies.extend(parsed.dependencies);
            il_file = il_file.or(parsed.il_file);
            parts.push(Part { unit: parsed.unit, name, more });
        }
        let mut seen = FxHashSet::default();
        dependencies.retain(|dependency| seen.insert(dependency.path.clone()));
        let merge = || {
            let (unit, origins) = portico_merge::merge(parts);
            let mut whole = origins.into_iter().reduce(combined).expect("there is a unit");
            for place in &mut whole.macros {
                place.is_in_force &= !ambiguous.contains(unit.compilation.lexicon.bytes(place.name));
            }
            self.revive(unit, whole).expect("the macros were read once before")
        };
        let (parsed, reader) = match &il_file {
            Some(path) => crate::il_file::distrusting(merge).unwrap_or_else(|why| {
                self.unusable(path, &format!("this or another IL file is damaged: {why}"))
            }),
            None => merge(),
        };
        let mut parsed = Parsed { dependencies, il_file, ..parsed };
        if self.verifies_il || parsed.il_file.is_some() {
            parsed.guarded(Parsed::verify);
        }
        (parsed, reader)
    }
}

fn combined(mut whole: Origin, part: Origin) -> Origin {
    let Origin { name, merged, macros, macro_changes, system_includes, disabled_builtins } = part;
    let (definitions, changes) = (whole.macros.len(), whole.macro_changes.len());
    let change =
        |it: MacroChange| MacroChange { definition: it.definition.map(|index| definitions + index), ..it };
    whole.macro_changes.extend(macro_changes.into_iter().map(change));
    let include = |it: Include| Include { earlier_changes: changes + it.earlier_changes, ..it };
    whole.system_includes.extend(system_includes.into_iter().map(include));
    whole.merged.extend([name].into_iter().chain(merged));
    whole.macros.extend(macros);
    whole.disabled_builtins.extend(disabled_builtins);
    whole
}
