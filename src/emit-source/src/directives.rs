//! The `#include`s that are kept, and the macros around them.
//!
//! The IL's tokens are already expanded, but the output is preprocessed again. So a kept header must see the
//! macros that it saw in the input, while the code must see none that has the name of one of its words.

use std::collections::BTreeSet;

use portico_base::Id;
use portico_preprocess::{Binding, MacroId, MacroKind, Macros, Preprocessor, SystemInclude};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::prelude::*;
use crate::writer::Writer;

/// Where the compiler that reads the output gets a macro from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Predefined,
    /// The kept include with this index.
    Header(usize),
    /// Only from the output.
    Program,
}

pub(crate) struct Directives<'a> {
    unit: &'a Unit,
    macros: &'a Macros,
    options: Options,
    used_words: Vec<bool>,
    includes: &'a [SystemInclude],
    include_at: FxHashMap<Pos, usize>,
    /// The includes whose tokens were printed as part of some declaration.
    spelled_out: FxHashSet<usize>,
    includes_done: usize,
    bindings_done: usize,
    /// What the input has changed since the output last caught up.
    changes: FxHashMap<Symbol, Option<MacroId>>,
    /// The macros of the output, with those that are hidden.
    defined: FxHashMap<Symbol, MacroId>,
    hidden: Vec<Symbol>,
    /// Those that have been defined since code was last written.
    fresh: Vec<Symbol>,
}

impl<'a> Directives<'a> {
    pub fn new(
        unit: &'a Unit,
        preprocessor: &'a Preprocessor,
        options: Options,
        used_words: Vec<bool>,
    ) -> Self {
        let includes = if options.keeps_includes { preprocessor.system_includes() } else { &[] };
        let mut directives = Self {
            unit,
            macros: preprocessor.macros(),
            options,
            used_words,
            includes,
            include_at: includes.iter().enumerate().map(|(index, include)| (include.pos, index)).collect(),
            spelled_out: FxHashSet::default(),
            includes_done: 0,
            bindings_done: 0,
            changes: FxHashMap::default(),
            defined: FxHashMap::default(),
            hidden: Vec::new(),
            fresh: Vec::new(),
        };
        for &binding in directives.macros.bindings() {
            if directives.origin(binding.pos) == Origin::Predefined {
                directives.take_over(binding);
            }
        }
        directives
    }

    /// The kept include that `pos` lies in.
    pub fn include_around(&self, pos: Pos) -> Option<usize> {
        let sources = &self.unit.compilation.sources;
        let is_candidate = !self.includes.is_empty() && sources.is_in_system_header(pos);
        is_candidate
            .then(|| sources.include_stack(pos).find_map(|from| self.include_at.get(&from).copied()))?
    }

    fn is_in_root(&self, pos: Pos, name: &[u8]) -> bool {
        let sources = &self.unit.compilation.sources;
        let root = sources.presumed(pos).filter(|presumed| presumed.included_from == Pos::NONE);
        root.is_some_and(|root| {
            sources.file_name(root.file).rsplit(|&byte| byte == b'/').next() == Some(name)
        })
    }

    fn origin(&self, pos: Pos) -> Origin {
        if pos == Pos::NONE || self.is_in_root(pos, b"<built-in>") || self.is_in_root(pos, b"stdc-predef.h") {
            return Origin::Predefined;
        }
        self.include_around(pos)
            .filter(|index| !self.spelled_out.contains(index))
            .map_or(Origin::Program, Origin::Header)
    }

    /// Notes a change that the reader of the output makes too.
    fn take_over(&mut self, Binding { name, definition, .. }: Binding) {
        match definition {
            Some(id) => self.defined.insert(name, id),
            None => self.defined.remove(&name),
        };
    }

    fn captures_word(&self, id: MacroId) -> bool {
        let definition = self.macros.all()[id];
        let is_itself = || self.macros.body(id).map(|token| token.symbol).eq([definition.name]);
        self.used_words.get(definition.name.index()) == Some(&true)
            && !(definition.kind == MacroKind::Object && is_itself())
    }

    /// Those of `-D`, which the reader of the output may be given too.
    fn capturing_options(&self) -> impl Iterator<Item = Symbol> {
        let captures = |binding: &&Binding| {
            binding.definition.is_some_and(|id| self.captures_word(id))
                && self.is_in_root(binding.pos, b"<command-line>")
        };
        self.macros.bindings().iter().filter(captures).map(|binding| binding.name)
    }

    pub fn may_hide_macros(&self) -> bool {
        !self.includes.is_empty()
            || self.capturing_options().next().is_some()
            || self.defined.values().any(|&id| self.captures_word(id))
    }

    fn name(&self, name: Symbol) -> &'a [u8] {
        self.unit.compilation.lexicon.bytes(name)
    }

    fn undefine(&self, name: Symbol, out: &mut Writer) {
        out.directive(Pos::NONE, &[b"#undef ", self.name(name)].concat());
    }

    /// Prepares for code.
    pub fn hide_macros(&mut self, out: &mut Writer) {
        let names = std::mem::take(&mut self.fresh);
        let capturing = names.into_iter().filter_map(|name| Some((name, *self.defined.get(&name)?)));
        let sorted: BTreeSet<_> = capturing
            .filter(|&(_, id)| self.captures_word(id))
            .map(|(name, id)| (self.name(name), name, id))
            .collect();
        for (text, name, id) in sorted {
            if self.includes.is_empty() || self.origin(self.macros.all()[id].pos) == Origin::Program {
                self.defined.remove(&name);
                self.changes.insert(name, Some(id));
            } else {
                // The reader's own header may define it otherwise.
                out.directive(Pos::NONE, &[b"#pragma push_macro(\"", text, b"\")"].concat());
                self.hidden.push(name);
            }
            self.undefine(name, out);
        }
    }

    /// Gives the output the macros that the input had after `count` bindings.
    fn catch_up(&mut self, count: usize, out: &mut Writer) {
        for name in std::mem::take(&mut self.hidden) {
            self.fresh.push(name);
            out.directive(Pos::NONE, &[b"#pragma pop_macro(\"", self.name(name), b"\")"].concat());
        }
        for binding in self.macros.bindings().get(self.bindings_done..count).unwrap_or_default() {
            if self.origin(binding.pos) != Origin::Predefined {
                self.changes.insert(binding.name, binding.definition);
            }
        }
        self.bindings_done = self.bindings_done.max(count);
        let changes = std::mem::take(&mut self.changes).into_iter();
        for (definition, _, name) in
            changes.map(|(name, id)| (id, self.name(name), name)).collect::<BTreeSet<_>>()
        {
            if self.defined.get(&name).copied() == definition {
                continue;
            } else if self.defined.remove(&name).is_some() {
                self.undefine(name, out);
            }
            if let Some(id) = definition.filter(|&id| self.macros.all()[id].kind != MacroKind::Builtin) {
                let mut text = Vec::new();
                self.macros.spell(id, &self.unit.compilation.lexicon, &mut text);
                out.directive(self.macros.all()[id].pos, text.trim_ascii_end());
                self.defined.insert(name, id);
                self.fresh.push(name);
            }
        }
    }

    pub fn begin(&mut self, out: &mut Writer) {
        for name in self.capturing_options() {
            self.undefine(name, out);
        }
        self.fresh.extend(self.defined.keys());
    }

    /// Writes those of the first `count` includes that are still to come.
    pub fn include_up_to(&mut self, count: usize, out: &mut Writer) {
        for pos in std::mem::take(&mut out.system_places) {
            self.spelled_out.extend(self.include_around(pos));
        }

        for index in self.includes_done..count {
            let SystemInclude { pos, ref name, is_angled, earlier_bindings } = self.includes[index];
            if self.spelled_out.contains(&index) {
                continue;
            }
            self.catch_up(earlier_bindings, out);
            let (open, close) = if is_angled { (b"<", b">") } else { (b"\"", b"\"") };
            out.directive(pos, &[&b"#include "[..], open, name, close].concat());
            while let Some(&binding) = self.macros.bindings().get(self.bindings_done)
                && self.origin(binding.pos) == Origin::Header(index)
            {
                self.take_over(binding);
                self.fresh.push(binding.name);
                self.bindings_done += 1;
            }
        }
        self.includes_done = self.includes_done.max(count);
    }

    /// How many includes are known to have come before the declaration at `pos`, which is in none of them.
    pub fn includes_before(&self, pos: Pos) -> usize {
        let sources = &self.unit.compilation.sources;
        let includer = |pos| sources.presumed(pos).map(|presumed| presumed.included_from);
        let is_earlier = |include: &&SystemInclude| {
            let mut places = [sources.expansion_point(pos)].into_iter().chain(sources.include_stack(pos));
            places.any(|place| includer(place) == includer(include.pos) && include.pos < place)
        };
        self.includes_done + self.includes[self.includes_done..].iter().take_while(is_earlier).count()
    }

    pub fn end(&mut self, out: &mut Writer) {
        self.include_up_to(self.includes.len(), out);
        if self.options.defines_macros {
            // An IL file knows what is in force at the end, but not each step on the way.
            let rest = &self.macros.bindings()[self.bindings_done..];
            let changes: Vec<_> = rest
                .iter()
                .filter(|binding| self.origin(binding.pos) != Origin::Predefined)
                .map(|binding| (binding.name, self.macros.lookup(binding.name)))
                .collect();
            self.changes.extend(changes);
            self.catch_up(self.bindings_done, out);
        }
    }
}
