//! Which C++ entities a unit emits, under what names and with what linkage.

use portico_base::{Pos, Symbol};
use portico_il::{self as il, Entity, FunctionKind, Marks, Operator, Traits};
use portico_lowered::*;
use portico_mangle::{Named, Variant};

use crate::{Lowerer, messages};

fn named(entity: Entity, variant: Variant) -> Named {
    match entity {
        Entity::Function(id) => Named::Function(id, variant),
        Entity::Variable(id) => Named::Variable(id),
        _ => unreachable!("globals are variables and functions"),
    }
}

impl Lowerer<'_> {
    /// The link name, and whether it is internal.
    pub(super) fn mangled(&mut self, named: Named) -> (Symbol, bool) {
        if let Some(&known) = self.cxx.names.get(&named) {
            return known;
        }
        let mangled = self.cxx.mangler.mangle(named);
        if let Some(construct) = mangled.unsupported {
            let pos = if let Named::Function(id, _) = named { self.unit[id].pos } else { Pos::NONE };
            self.error(messages::UNSUPPORTED, pos, format!("in a signature, {construct}"));
        }
        let name = (self.out.names.intern_str(&mangled.text), mangled.is_internal);
        self.cxx.names.insert(named, name);
        name
    }

    /// Whether every unit that uses the entity defines it.
    pub(super) fn is_vague(&self, entity: Entity) -> bool {
        let unit = self.unit;
        self.properties(entity).is(Marks::INSTANTIATED | Marks::INLINE)
            || match entity {
                Entity::Function(id) => unit[id].is_inline,
                // Its name is internal unless the function is vague.
                Entity::Variable(id) => unit[id].linkage == il::Linkage::None,
                _ => false,
            }
    }

    pub(crate) fn is_instantiated_elsewhere(&self, entity: Entity) -> bool {
        let properties = self.properties(entity);
        properties.is(Marks::INSTANTIATED_ELSEWHERE) && !properties.is(Marks::INSTANTIATED_HERE)
    }

    fn is_internal(&mut self, entity: Entity) -> bool {
        // GCC leaves out the parameters of such a constructor where it need not pass them on.
        let inherits_with_virtual_bases = matches!(entity, Entity::Function(id)
            if self.unit[id].method.as_ref().is_some_and(|it| it.inherits.is_some())
                && !self.virtual_bases(self.owner(id)).is_empty());
        inherits_with_virtual_bases || self.mangled(named(entity, Variant::Complete)).1
    }

    /// `None` where the rules of C hold.
    pub(crate) fn cxx_linkage(&mut self, entity: Entity) -> Option<Linkage> {
        if !self.is_defined(entity) {
            let Entity::Function(id) = entity else { return None };
            let function = &self.unit[id];
            let is_offered = self.is_instantiated_elsewhere(entity)
                && function.body.is_some()
                && (function.is_inline && self.options.optimize
                    || function.properties.has(Traits::ALWAYS_INLINE));
            return is_offered.then_some(Linkage::AvailableExternally);
        }
        if self.is_internal(entity) {
            return Some(Linkage::Internal);
        }
        self.is_vague(entity).then_some(Linkage::LinkOnce)
    }

    /// What the entity, or the nearest function, class or namespace around it, asks for.
    pub(crate) fn stated_visibility(&self, entity: Entity) -> Option<il::Visibility> {
        let unit = self.unit;
        let properties = unit.properties(entity)?;
        let mut scopes = std::iter::successors(properties.scope, |&scope| unit[scope].parent);
        // As in GCC, the option outweighs the class's attribute, and spares explicit instantiations.
        let is_hidden_inline = self.is_cxx
            && self.options.hides_inline_functions
            && matches!(entity, Entity::Function(id) if unit[id].is_inline)
            && self.is_defined(entity)
            && !properties.is(Marks::INSTANTIATED_HERE);
        properties.details().visibility.or(is_hidden_inline.then_some(il::Visibility::Hidden)).or_else(|| {
            scopes.find_map(|scope| match unit[scope].kind {
                il::ScopeKind::Record(id) => unit[id].properties.details().visibility,
                il::ScopeKind::Namespace(id) => unit[id].properties.details().visibility,
                il::ScopeKind::Function(id) => unit[id].properties.details().visibility,
                _ => None,
            })
        })
    }

    pub(super) fn variants(&self, id: il::FunctionId) -> &'static [Variant] {
        match self.unit.function_kind(id) {
            FunctionKind::Destructor if self.unit[id].properties.is(Marks::VIRTUAL) => {
                &[Variant::Base, Variant::Complete, Variant::Deleting]
            }
            FunctionKind::Constructor | FunctionKind::Destructor => &[Variant::Base, Variant::Complete],
            _ => &[Variant::Complete],
        }
    }

    /// Makes the globals that the unit must define, used or not.
    pub(crate) fn reach_cxx_roots(&mut self) {
        let unit = self.unit;
        let variables = unit.variables.iter().filter(|(_, it)| it.linkage != il::Linkage::None);
        let entities =
            variables.map(|(id, _)| Entity::Variable(id)).chain(unit.functions.ids().map(Entity::Function));
        let mut roots = Vec::new();
        for entity in entities {
            let properties = self.properties(entity);
            let is_required = !self.is_vague(entity) || properties.is(Marks::INSTANTIATED_HERE);
            if !self.is_defined(entity)
                || !(is_required || properties.is(Marks::EXTERN_C) || self.is_kept(entity))
            {
                continue;
            }
            // An alias or a declaration of C may spell the link name out.
            let (name, is_internal) = self.mangled(named(entity, Variant::Complete));
            if let Some(spelled) = unit.compilation.lexicon.find(self.out.names.bytes(name))
                && self.symbols.definitions.insert(spelled, entity).is_some()
            {
                self.error(messages::SYMBOL_DEFINED_TWICE, unit.name_and_pos(entity).1, unit.text(spelled));
            }
            if is_required && !is_internal || self.is_kept(entity) {
                roots.push(entity);
            }
        }
        for entity in roots {
            match entity {
                Entity::Function(id) => self.require_function(id),
                _ => {
                    let global = self.global(entity);
                    self.require(global);
                }
            }
        }
        for (id, record) in unit.records.iter() {
            if record.class.as_ref().is_some_and(|class| class.layout.is_dynamic) {
                self.require_tables(id);
            }
        }
        self.initialize_statics();
    }

    /// Keeps a definition that other units count on.
    pub(super) fn require(&mut self, global: GlobalId) {
        self.out[global].is_used |= self.out[global].linkage == Linkage::LinkOnce;
    }

    fn require_function(&mut self, id: il::FunctionId) {
        let properties = &self.unit[id].properties;
        let is_virtual = properties.is(Marks::VIRTUAL) && !properties.is(Marks::PURE_VIRTUAL);
        let thunks = if is_virtual { self.cxx.tables.thunks(id) } else { Vec::new() };
        for &variant in self.variants(id) {
            let global = self.variant_global(id, variant);
            self.require(global);
            for &thunk in thunks.iter().filter(|_| variant != Variant::Base) {
                let global = self.thunk_global(id, variant, thunk);
                self.require(global);
            }
        }
    }

    pub(super) fn variant_global(&mut self, id: il::FunctionId, variant: Variant) -> GlobalId {
        if !self.has_variants(id) {
            return self.function_global(id, self.unit[id].pos);
        }
        let (entity, key) = (Entity::Function(id), Named::Function(id, variant));
        if let Some(&known) = self.cxx.globals.get(&key) {
            return known;
        }
        let is_same_as_base = variant == Variant::Complete
            && self.virtual_bases(self.owner(id)).is_empty()
            && !self.unit[id].properties.is(Marks::INSTANTIATED_HERE)
            && self.is_defined(entity);
        let global = if is_same_as_base {
            let base = self.variant_global(id, Variant::Base);
            match self.out[base].linkage {
                Linkage::LinkOnce | Linkage::Internal => base,
                _ => {
                    let (name, _) = self.mangled(key);
                    let Global { linkage, visibility, .. } = self.out[base];
                    self.add_global(Global {
                        linkage,
                        visibility,
                        ..Global::new(name, GlobalKind::Alias(base))
                    })
                }
            }
        } else {
            self.entity_global(entity, variant)
        };
        self.cxx.globals.insert(key, global);
        global
    }

    pub(super) fn add_global(&mut self, global: Global) -> GlobalId {
        let name = global.name;
        let global = self.out.globals.push(global);
        self.symbols.by_name.insert(name, global);
        global
    }

    /// `None` if the entity has the name that C would give it.
    pub(crate) fn mangled_global(&mut self, entity: Entity) -> Option<GlobalId> {
        let (name, _) = self.mangled(named(entity, Variant::Complete));
        let is_weak_reference =
            matches!(self.properties(entity).details().indirection, Some(il::Indirection::WeakRef(_)));
        let is_plain = is_weak_reference || name == self.name(self.unit.link_name(entity));
        (!is_plain).then(|| self.entity_global(entity, Variant::Complete))
    }

    fn entity_global(&mut self, entity: Entity, variant: Variant) -> GlobalId {
        let (mut name, is_internal) = self.mangled(named(entity, variant));
        if let Some(&known) = self.symbols.by_name.get(&name) {
            let other = self.cxx.origins.get(&known).map(|origin| origin.0).filter(|&other| other != entity);
            if !other.is_some_and(|other| self.is_defined(other) && self.is_defined(entity)) {
                return known;
            }
            let text = self.out.names.text(name).into_owned();
            if !is_internal {
                self.error(messages::SYMBOL_DEFINED_TWICE, self.unit.name_and_pos(entity).1, &*text);
            }
            name = self.unique_name(&text);
        }
        let global = self.create(entity, name);
        self.cxx.origins.insert(global, (entity, variant));
        if let Entity::Function(id) = entity {
            let signature = self.variant_signature(id, variant);
            // The optimiser must not take a direct call of these for one that a `new` expression makes.
            let is_allocation = matches!(
                self.unit.function_kind(id),
                FunctionKind::Operator(Operator::New { .. } | Operator::Delete { .. })
            );
            if let GlobalKind::Function(function) = &mut self.out[global].kind {
                function.signature = signature;
                function.flags.set(FunctionFlags::NO_BUILTIN, is_allocation);
            }
        }
        global
    }

    /// A global that belongs with another, such as a guard: it is defined in the same units.
    pub(super) fn companion(&mut self, named: Named, like: GlobalId, kind: GlobalKind) -> GlobalId {
        let (mut name, _) = self.mangled(named);
        let Global { linkage, visibility, .. } = self.out[like];
        let linkage = if linkage == Linkage::LinkOnce { linkage } else { Linkage::Internal };
        if self.symbols.by_name.contains_key(&name) {
            let text = self.out.names.text(name).into_owned();
            name = self.unique_name(&text);
        }
        let visibility = if linkage == Linkage::Internal { Visibility::Default } else { visibility };
        let global = self.add_global(Global { linkage, visibility, ..Global::new(name, kind) });
        self.cxx.globals.insert(named, global);
        global
    }

    /// An object of the runtime library.
    pub(super) fn runtime_object(&mut self, name: &str) -> GlobalId {
        let name = self.out.names.intern_str(name);
        let declaration = Global::new(name, GlobalKind::Variable(Variable::new(self.types.void, 0, 1)));
        self.symbols.by_name.get(&name).copied().unwrap_or_else(|| self.add_global(declaration))
    }

    /// Gives one table or thunk its contents. False if none is waiting.
    pub(crate) fn finish_a_table(&mut self) -> bool {
        let Some((named, global)) = self.cxx.unfinished.pop() else { return false };
        match named {
            Named::Thunk(function, variant, thunk) => self.define_thunk(global, function, variant, thunk),
            Named::TypeInfo(ty) => self.define_type_info(global, ty),
            _ => self.define_table(global, named),
        }
        true
    }
}
