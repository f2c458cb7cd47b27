//! Gives new link names to internal entities whose own are in use in another unit.

use portico_base::Id;
use portico_il::*;
use portico_mangle::Mangler;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Merger, link_name};

impl Merger {
    pub fn separate_internal_names(&mut self) {
        let (unit, mangler) = (&self.unit, Mangler::new(&self.unit));
        // In C++ the names of all else that is internal follow from those that a namespace declares.
        let is_outermost = |entity| {
            let properties = self.properties(entity);
            let scope = properties.scope.map_or(ScopeKind::File, |scope| unit[scope].kind);
            let is_local = matches!(entity, Entity::Variable(id) if unit[id].owner.is_some());
            matches!(scope, ScopeKind::File | ScopeKind::Namespace(_)) && !is_local
                || properties.details().asm_label.is_some()
        };
        let (mut users, mut internal) = (FxHashMap::<String, FxHashSet<usize>>::default(), Vec::new());
        for entity in self.symbols().chain(self.tags()).filter(|&entity| !self.is_cxx || is_outermost(entity))
        {
            let Some(name) = link_name(unit, &mangler, entity) else { continue };
            match self.properties(entity).details().indirection {
                Some(Indirection::WeakRef(target)) => {
                    _ = users.entry(unit.text(target).into()).or_default().insert(self.part_of(entity))
                }
                _ if name.is_internal => internal.push((entity, name.text)),
                _ => _ = users.entry(name.text).or_default().insert(self.part_of(entity)),
            }
        }
        // An `asm` may name it, and so it is the first to keep its name.
        let words = self.words_in_asm();
        let is_pinned =
            |merger: &Self, entity, name: &String| words[merger.part_of(entity)].contains(name.as_bytes());
        internal.sort_by_key(|(entity, name)| !is_pinned(self, *entity, name));
        let mut renamed = Vec::new();
        for (entity, name) in internal {
            let (part, users) = (self.part_of(entity), users.entry(name.clone()).or_default());
            if users.iter().all(|&user| user == part) {
                users.insert(part);
            } else if is_pinned(self, entity, &name) {
                self.refuse(entity, "it is internal, an 'asm' names it, and another file has that name too");
            } else {
                self.rename(entity, &name, part);
                renamed.push((entity, name));
            }
        }
        self.redirect_aliases(renamed);
    }

    /// No identifier has a dot in it.
    fn rename(&mut self, entity: Entity, name: &str, part: usize) {
        let is_mangled = self.is_cxx && self.properties(entity).details().asm_label.is_none();
        let text = if is_mangled { format!("file{}", part + 1) } else { format!("{name}.file{}", part + 1) };
        let symbol = self.unit.compilation.lexicon.intern_str(&text);
        let Some(details) = self.unit.properties_mut(entity).map(Properties::details_mut) else { return };
        if is_mangled { details.abi_tags.push(symbol) } else { details.asm_label = Some(symbol) }
    }

    fn redirect_aliases(&mut self, renamed: Vec<(Entity, String)>) {
        let mangler = Mangler::new(&self.unit);
        let new_name = |(entity, old)| {
            Some(((self.part_of(entity), old), link_name(&self.unit, &mangler, entity)?.text))
        };
        let new_names: FxHashMap<_, _> = renamed.into_iter().filter_map(new_name).collect();
        for entity in self.symbols().collect::<Vec<_>>() {
            let Some(mut indirection) = self.properties(entity).details().indirection else { continue };
            let (Indirection::Alias(target) | Indirection::WeakRef(target) | Indirection::IFunc(target)) =
                &mut indirection;
            if let Some(name) = new_names.get(&(self.part_of(entity), self.unit.text(*target).into())) {
                *target = self.unit.compilation.lexicon.intern_str(name);
                self.properties_mut(entity).details_mut().indirection = Some(indirection);
            }
        }
    }

    /// By part.
    fn words_in_asm(&self) -> Vec<FxHashSet<Vec<u8>>> {
        let (unit, starts) = (&self.unit, &self.starts);
        let in_functions = unit
            .asms
            .iter()
            .map(|(id, asm)| (starts.partition_point(|it| it.asms <= id.index()), asm.template));
        let at_file_scope = unit.declarations.iter().filter_map(|(id, declaration)| match declaration.kind {
            DeclarationKind::Asm(text) => {
                Some((starts.partition_point(|it| it.declarations <= id.index()), text))
            }
            _ => None,
        });
        let mut words = vec![FxHashSet::default(); starts.len()];
        for (after, text) in in_functions.chain(at_file_scope) {
            let statements = unit.narrow_string(text).unwrap_or_default().split(|byte| b"\n;".contains(byte));
            words[after - 1].extend(statements.flat_map(operand_words).map(Vec::from));
        }
        words
    }
}

/// Leaves out the mnemonic, as a function is often named after the instruction that it holds.
fn operand_words(statement: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_break = |&byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_';
    let defines = statement.iter().any(|byte| b":=".contains(byte));
    statement.split(is_break).filter(|word| !word.is_empty()).skip(usize::from(!defines))
}
