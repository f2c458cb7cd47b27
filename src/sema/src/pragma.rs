//! The state that pragmas set.

use crate::Options;
use crate::prelude::*;

/// The forms of `#pragma pack`.
#[derive(Clone, Copy, Debug)]
pub enum Pack {
    Set(Option<u32>),
    Push { label: Option<Symbol>, align: Option<u32> },
    Pop { label: Option<Symbol> },
}

/// What `#pragma GCC target` and `optimize` give to the functions after them.
#[derive(Clone, Copy, Default, Encoded)]
struct FunctionOptions {
    target: Option<Symbol>,
    traits: Traits,
}

#[derive(Default, Encoded)]
pub(crate) struct Pragmas {
    pub pack: Option<u32>,
    pub storage_order: Traits,
    pack_stack: Vec<(Option<Symbol>, Option<u32>)>,
    visibility: Vec<Visibility>,
    weak: Vec<(Symbol, Option<Symbol>, Pos)>,
    renames: IdMap<Symbol, Symbol>,
    options: FunctionOptions,
    option_stack: Vec<FunctionOptions>,
}

impl Pragmas {
    pub fn new(options: &Options) -> Self {
        Self { pack: options.pack_struct, ..Self::default() }
    }
}

impl Sema {
    pub fn pragma_pack(&mut self, action: Pack, pos: Pos) {
        if let Pack::Set(Some(align)) | Pack::Push { align: Some(align), .. } = action
            && !matches!(align, 0 | 1 | 2 | 4 | 8 | 16)
        {
            return self.report(d::PACK_ALIGNMENT, pos, &[&align]);
        }
        let state = &mut self.pragmas;
        let pack = match action {
            Pack::Set(align) => align.or(self.options.pack_struct),
            Pack::Push { label, align } => {
                state.pack_stack.push((label, state.pack));
                align.or(state.pack)
            }
            Pack::Pop { label } => {
                let named = state.pack_stack.iter().rposition(|entry| label.is_some() && entry.0 == label);
                let Some(index) = named.or(state.pack_stack.len().checked_sub(1)) else {
                    return self.report(d::POP_WITHOUT_PUSH, pos, &[]);
                };
                let saved = state.pack_stack[index].1;
                state.pack_stack.truncate(index);
                saved
            }
        };
        state.pack = pack.filter(|&align| align != 0);
    }

    /// `#pragma GCC visibility push(name)`, or `pop` without a name.
    pub fn pragma_visibility(&mut self, name: Option<Symbol>, pos: Pos) {
        match name {
            Some(name) => {
                let visibility = self.visibility_named(name, pos);
                self.pragmas.visibility.push(visibility);
            }
            None if self.pragmas.visibility.pop().is_none() => self.report(d::POP_WITHOUT_PUSH, pos, &[]),
            None => {}
        }
    }

    pub fn pragma_weak(&mut self, name: Symbol, alias_of: Option<Symbol>, pos: Pos) {
        self.pragmas.weak.push((name, alias_of, pos));
    }

    pub fn pragma_redefine_extname(&mut self, name: Symbol, link_name: Symbol, pos: Pos) {
        match self.linked.get(&name) {
            Some(&entity) => self.set_asm_label(entity, link_name, pos),
            None => _ = self.pragmas.renames.insert(name, link_name),
        }
    }

    /// A note that stands alone, and that no option silences.
    pub fn show_pragma_message(&mut self, text: &str, pos: Pos) {
        let diagnostics = &mut self.unit.compilation.diagnostics;
        diagnostics.add(d::PRAGMA_MESSAGE, portico_base::Severity::Note, pos, &[&text.escape_debug()]);
    }

    pub fn pragma_push_options(&mut self) {
        self.pragmas.option_stack.push(self.pragmas.options);
    }

    pub fn pragma_pop_options(&mut self, pos: Pos) {
        match self.pragmas.option_stack.pop() {
            Some(options) => self.pragmas.options = options,
            None => self.report(d::POP_WITHOUT_PUSH, pos, &[]),
        }
    }

    pub fn pragma_reset_options(&mut self) {
        self.pragmas.options = FunctionOptions::default();
    }

    pub fn pragma_target(&mut self, features: &str, pos: Pos) {
        self.pragmas.options.target = self.joined_target(self.pragmas.options.target, features, pos);
    }

    pub fn pragma_optimize(&mut self, options: &str, pos: Pos) {
        self.pragmas.options.traits = self.optimize_traits(self.pragmas.options.traits, options, pos);
    }

    pub(crate) fn apply_pending_pragmas(&mut self, name: Symbol, entity: Entity) {
        if let Some(&link_name) = self.pragmas.renames.get(&name) {
            self.set_asm_label(entity, link_name, Pos::NONE);
        }
    }

    /// Gives a declared variable or function what the pragmas in force say, before its attributes do.
    pub(crate) fn apply_pragma_state(&mut self, entity: Entity) {
        let is_external = match entity {
            Entity::Variable(id) => self.unit[id].linkage == Linkage::External,
            Entity::Function(id) => {
                let (FunctionOptions { target, traits }, properties) =
                    (self.pragmas.options, &mut self.unit[id].properties);
                properties.traits |= traits;
                if target.is_some() {
                    properties.details_mut().target = target;
                }
                self.unit[id].linkage == Linkage::External
            }
            _ => false,
        };
        if is_external
            && let Some(&visibility) = self.pragmas.visibility.last()
            && let Some(properties) = self.unit.properties_mut(entity)
        {
            properties.details_mut().visibility.get_or_insert(visibility);
        }
    }

    pub(crate) fn apply_weak_pragmas(&mut self) {
        for (name, alias_of, pos) in std::mem::take(&mut self.pragmas.weak) {
            let target = alias_of.and_then(|target| self.linked.get(&target).copied());
            let entity = match (self.linked.get(&name).copied(), target) {
                (Some(entity), _) => entity,
                (None, Some(Entity::Function(id))) => {
                    Entity::Function(self.new_function(name, pos, self.unit[id].ty, Linkage::External))
                }
                (None, Some(Entity::Variable(id))) => {
                    let Variable { ty, duration, .. } = self.unit[id];
                    let alias = self.new_variable(Some(name), pos, ty, VariableKind::Ordinary, duration);
                    (self.unit[alias].linkage, self.unit[alias].definition) =
                        (Linkage::External, Definition::Elsewhere);
                    Entity::Variable(alias)
                }
                (None, _) => continue,
            };
            self.make_weak(entity, pos);
            if let Some((target, properties)) = alias_of.zip(self.unit.properties_mut(entity)) {
                properties.details_mut().indirection = Some(Indirection::Alias(target));
            }
        }
    }
}
