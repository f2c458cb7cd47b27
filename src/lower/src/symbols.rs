//! The module's globals: one for each link name, made when something first refers to it.

use std::collections::VecDeque;

use portico_base::{Feature, Id, Pos, Symbol};
use portico_il::{self as il, Code, Entity, Indirection, Traits};
use portico_layout::{size_of, variable_align};
use portico_lowered::*;
use portico_target::Architecture;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::Image;
use crate::types::TypeList;
use crate::{Lowerer, messages};

/// A global that still lacks its contents.
enum Job {
    Function(il::FunctionId, GlobalId, Vec<il::FunctionId>),
    Variable(il::VariableId, GlobalId),
}

/// What the body of an inline function does that bears on how it is emitted.
#[derive(Clone, Copy, Default)]
struct InlineBody {
    uses_pack: bool,
    names_own_symbol: bool,
}

#[derive(Default)]
pub(crate) struct Symbols {
    variables: Vec<Option<GlobalId>>,
    functions: Vec<Option<GlobalId>>,
    /// The entity that defines each link name, or failing that has an inline body for it.
    pub definitions: FxHashMap<Symbol, Entity>,
    /// By the module's own symbols.
    pub by_name: FxHashMap<Symbol, GlobalId>,
    /// Declarations that nothing but a `weakref` has named.
    only_weakly_named: FxHashSet<GlobalId>,
    strings: FxHashMap<(Vec<u8>, TypeId), GlobalId>,
    inline_bodies: FxHashMap<il::FunctionId, InlineBody>,
    copies: FxHashMap<(il::FunctionId, TypeList), GlobalId>,
    jobs: VecDeque<Job>,
    pub copied_images: FxHashMap<(il::ExprId, il::TypeId), Image>,
    /// How much data ranges and copies of constants have made.
    pub repeated_data: u64,
}

impl Symbols {
    pub fn new(unit: &il::Unit) -> Self {
        Self {
            variables: vec![None; unit.variables.len()],
            functions: vec![None; unit.functions.len()],
            ..Self::default()
        }
    }
}

impl<'a> Lowerer<'a> {
    pub fn lower_unit(&mut self) {
        let unit = self.unit;
        for &declaration in &unit.top_level {
            if let il::DeclarationKind::Asm(text) = unit[declaration].kind {
                self.top_level_asm(text);
            }
        }
        let entities =
            unit.variables.ids().map(Entity::Variable).chain(unit.functions.ids().map(Entity::Function));
        let defined: Vec<_> = entities
            .filter(|&entity| {
                !self.is_cxx && self.linkage(entity) != il::Linkage::None && self.is_defined(entity)
            })
            .collect();
        for &entity in &defined {
            if let Some(name) = unit.link_name(entity)
                && self.symbols.definitions.insert(name, entity).is_some()
            {
                self.error(messages::SYMBOL_DEFINED_TWICE, unit.name_and_pos(entity).1, unit.text(name));
            }
        }
        for (id, function) in unit.functions.iter().filter(|(_, function)| function.is_inline_only) {
            let name = function.properties.details().asm_label.unwrap_or(function.name);
            self.symbols.definitions.entry(name).or_insert(Entity::Function(id));
        }
        for entity in defined {
            if self.linkage(entity) == il::Linkage::External || self.is_kept(entity) {
                self.global(entity);
            }
        }
        if self.is_cxx {
            self.reach_cxx_roots();
        }
        loop {
            match self.symbols.jobs.pop_front() {
                Some(Job::Function(id, global, copied_for)) => {
                    self.define_with_nested(id, global, copied_for)
                }
                Some(Job::Variable(id, global)) if self.is_cxx => self.define_cxx_variable(id, global),
                Some(Job::Variable(id, global)) => self.define_variable(id, global),
                None if self.finish_a_table() => {}
                None => break,
            }
        }
    }

    pub fn properties(&self, entity: Entity) -> &'a il::Properties {
        self.unit.properties(entity).expect("globals are variables and functions")
    }

    fn linkage(&self, entity: Entity) -> il::Linkage {
        match entity {
            Entity::Variable(id) => self.unit[id].linkage,
            Entity::Function(id) => self.unit[id].linkage,
            _ => il::Linkage::None,
        }
    }

    /// Whether this unit gives the entity's symbol its meaning.
    pub fn is_defined(&self, entity: Entity) -> bool {
        let unit = self.unit;
        match (entity, self.properties(entity).details().indirection) {
            _ if self.properties(entity).is(il::Marks::TEMPLATED | il::Marks::CONSTEVAL)
                || self.is_instantiated_elsewhere(entity) =>
            {
                false
            }
            (_, Some(indirection)) => !matches!(indirection, Indirection::WeakRef(_)),
            (Entity::Variable(id), _) => {
                unit[id].definition != il::Definition::Elsewhere
                    && !unit[id].flags.contains(il::VariableFlags::REGISTER)
            }
            (Entity::Function(id), _) => unit[id].body.is_some() && !unit[id].is_inline_only,
            _ => false,
        }
    }

    /// Whether a definition is emitted although nothing refers to it.
    pub fn is_kept(&self, entity: Entity) -> bool {
        let properties = self.properties(entity);
        let details = properties.details();
        properties.has(Traits::USED | Traits::RETAIN)
            || details.constructor.or(details.destructor).is_some()
            || !details.versions.is_empty()
    }

    pub fn function_global(&mut self, id: il::FunctionId, pos: Pos) -> GlobalId {
        let function = &self.unit[id];
        if function.builtin.is_some() && !function.is_in_library && function.body.is_none() {
            self.error(messages::BUILTIN_NOT_CALLED, pos, self.unit.text(function.name));
        }
        self.global(Entity::Function(id))
    }

    pub fn function_address(&mut self, id: il::FunctionId, pos: Pos) -> ExprId {
        if self.unit.enclosing_function(id).is_some() {
            return self.nested_address(id, pos);
        }
        let global = self.function_global(id, pos);
        self.node(ExprKind::GlobalAddress(global), self.types.pointer)
    }

    fn slot(&mut self, entity: Entity) -> &mut Option<GlobalId> {
        match entity {
            Entity::Variable(id) => &mut self.symbols.variables[id.index()],
            Entity::Function(id) => &mut self.symbols.functions[id.index()],
            _ => unreachable!("globals are variables and functions"),
        }
    }

    pub fn global(&mut self, entity: Entity) -> GlobalId {
        if let Some(known) = *self.slot(entity) {
            return known;
        }
        let global = self.find_global(entity);
        *self.slot(entity) = Some(global);
        global
    }

    fn find_global(&mut self, entity: Entity) -> GlobalId {
        let unit = self.unit;
        let properties = self.properties(entity);
        if self.is_cxx
            && let Some(global) = self.mangled_global(entity)
        {
            return global;
        }
        if self.linkage(entity) == il::Linkage::None && properties.details().asm_label.is_none() {
            let stem =
                unit.name_and_pos(entity).0.map_or("__compound_literal".into(), |name| unit.text(name));
            let name = self.unique_name(&stem);
            return self.create(entity, name);
        }
        let weak_target = match properties.details().indirection {
            Some(Indirection::WeakRef(target)) => Some(target),
            _ => None,
        };
        let link_name = weak_target.or(unit.link_name(entity)).unwrap_or(Symbol::EMPTY);
        let name = self.name(link_name);
        let owner = self.symbols.definitions.get(&link_name).copied().unwrap_or(entity);
        let is_declaration = !self.is_defined(owner);
        let known = self.symbols.by_name.get(&name).copied();
        let global = known.unwrap_or_else(|| self.create(owner, name));
        if known.is_some() && self.linkage(entity) == il::Linkage::None {
            self.error(messages::SYMBOL_DEFINED_TWICE, unit.name_and_pos(entity).1, unit.text(link_name));
        }
        if is_declaration && self.out[global].linkage != Linkage::AvailableExternally {
            if weak_target.is_none() {
                let was_weakly_named = self.symbols.only_weakly_named.remove(&global);
                if properties.has(Traits::WEAK) {
                    self.out[global].linkage = Linkage::Weak;
                } else if was_weakly_named {
                    self.out[global].linkage = Linkage::External;
                }
            } else if known.is_none() {
                self.symbols.only_weakly_named.insert(global);
                self.out[global].linkage = Linkage::Weak;
            }
        }
        global
    }

    /// No identifier has a dot in it, and no other global has this number.
    pub fn unique_name(&mut self, stem: &str) -> Symbol {
        self.out.names.intern_str(&format!("{stem}.{}", self.out.globals.len()))
    }

    pub fn create(&mut self, entity: Entity, name: Symbol) -> GlobalId {
        let unit = self.unit;
        let properties = self.properties(entity);
        let details = properties.details();
        let is_defined = self.is_defined(entity);
        let kind = match entity {
            Entity::Variable(id) => GlobalKind::Variable(self.declare_variable(id)),
            Entity::Function(id) => GlobalKind::Function(self.declare_function(id)),
            _ => unreachable!("globals are variables and functions"),
        };
        let linkage = match entity {
            _ if self.is_cxx
                && let Some(linkage) = self.cxx_linkage(entity) =>
            {
                linkage
            }
            _ if is_defined && !self.is_cxx && self.linkage(entity) != il::Linkage::External => {
                Linkage::Internal
            }
            _ if properties.has(Traits::WEAK) => Linkage::Weak,
            Entity::Variable(id) if self.is_common(id) => Linkage::Common,
            Entity::Function(id) if !is_defined && self.offers_body(id) => Linkage::AvailableExternally,
            _ => Linkage::External,
        };
        let visibility = self.visibility(self.stated_visibility(entity), linkage, is_defined);
        let pos = unit.name_and_pos(entity).1;
        let has_contents =
            is_defined && details.indirection.is_none() || linkage == Linkage::AvailableExternally;
        let global = Global {
            linkage,
            visibility,
            section: details.section.map(|section| self.name(section)),
            is_retained: properties.has(Traits::RETAIN),
            is_used: is_defined
                && (properties.has(Traits::USED | Traits::RETAIN) || !details.versions.is_empty()),
            location: if is_defined { self.exact_location(pos) } else { self.location(pos) },
            debug: if has_contents { self.describe_global(entity) } else { None },
            ..Global::new(name, kind)
        };
        let global = self.out.globals.push(global);
        self.symbols.by_name.insert(name, global);
        for &version in &details.versions {
            let text = format!(".symver {}, {}", self.out.names.text(name), unit.text(version));
            let asm =
                TopLevelAsm { text: self.out.names.intern_str(&text), location: self.exact_location(pos) };
            self.out.top_level_asm.push(asm);
        }
        match (entity, details.indirection) {
            (_, Some(Indirection::Alias(target))) => self.define_alias(global, target, pos),
            (_, Some(Indirection::IFunc(resolver))) => self.define_ifunc(global, resolver, pos),
            (Entity::Variable(id), _) if has_contents => {
                self.symbols.jobs.push_back(Job::Variable(id, global))
            }
            (Entity::Function(id), _) if has_contents => {
                self.symbols.jobs.push_back(Job::Function(id, global, Vec::new()))
            }
            _ => {}
        }
        global
    }

    pub fn visibility(
        &self,
        stated: Option<il::Visibility>,
        linkage: Linkage,
        is_defined: bool,
    ) -> Visibility {
        match stated {
            _ if linkage == Linkage::Internal => Visibility::Default,
            None if is_defined => self.options.visibility,
            None | Some(il::Visibility::Default) => Visibility::Default,
            Some(il::Visibility::Hidden) => Visibility::Hidden,
            Some(il::Visibility::Protected) => Visibility::Protected,
            Some(il::Visibility::Internal) => Visibility::Internal,
        }
    }

    /// The definition that a link name leads to, through any aliases.
    fn aliased(&mut self, mut name: Symbol, pos: Pos) -> Option<GlobalId> {
        for _ in 0..=self.symbols.definitions.len() {
            let Some(&entity) =
                self.symbols.definitions.get(&name).filter(|&&entity| self.is_defined(entity))
            else {
                self.error(messages::ALIAS_UNDEFINED, pos, self.unit.text(name));
                return None;
            };
            match self.properties(entity).details().indirection {
                Some(Indirection::Alias(next)) => name = next,
                _ => return Some(self.global(entity)),
            }
        }
        self.error(messages::ALIAS_CYCLE, pos, self.unit.text(name));
        None
    }

    fn define_alias(&mut self, alias: GlobalId, target: Symbol, pos: Pos) {
        let Some(target) = self.aliased(target, pos) else { return };
        self.out[alias].kind = GlobalKind::Alias(target);
        // A common symbol has no place of its own to name.
        if self.out[target].linkage == Linkage::Common {
            self.out[target].linkage = Linkage::External;
        }
    }

    fn define_ifunc(&mut self, global: GlobalId, name: Symbol, pos: Pos) {
        let Some(resolver) = self.aliased(name, pos) else { return };
        match self
            .out
            .function(global)
            .filter(|_| resolver != global && self.out.function(resolver).is_some())
        {
            Some(function) => {
                self.out[global].kind =
                    GlobalKind::IndirectFunction { resolver, signature: function.signature }
            }
            None => self.error(messages::RESOLVER_NOT_FUNCTION, pos, self.unit.text(name)),
        }
    }

    fn is_common(&self, id: il::VariableId) -> bool {
        let variable = &self.unit[id];
        let properties = &variable.properties;
        variable.definition == il::Definition::Tentative
            && variable.duration == il::Duration::Static
            && properties.details().section.is_none()
            && properties.details().indirection.is_none()
            && (properties.has(Traits::COMMON)
                || self.has(Feature::CommonSymbols) && !properties.has(Traits::NO_COMMON))
    }

    /// The alignment that a variable's own storage gets.
    pub fn storage_align(&self, id: il::VariableId) -> u32 {
        const LARGE_ARRAY: u32 = 16;
        let unit = self.unit;
        let variable = &unit[id];
        // The x86-64 psABI aligns an array variable of 16 bytes or more to 16, and other units rely on it.
        let is_large_array = unit.target.architecture == Architecture::X86_64
            && unit.types.kind(variable.ty).is_array()
            && size_of(unit, variable.ty).is_some_and(|size| size >= LARGE_ARRAY.into())
            && variable.properties.align.is_none()
            && variable.properties.details().section.is_none();
        variable_align(unit, id).max(if is_large_array { LARGE_ARRAY } else { 1 })
    }

    fn declare_variable(&mut self, id: il::VariableId) -> Variable {
        let unit = self.unit;
        let variable = &unit[id];
        let ty = self.ty(variable.ty);
        let is_defined = variable.definition != il::Definition::Elsewhere;
        let mut qualifiers = unit.types.qualifiers(variable.ty);
        if let il::TypeKind::Record(record) = unit.types.kind(unit.types.innermost_element(variable.ty)) {
            qualifiers |= unit[record].member_qualifiers - il::Qualifiers::CONST;
        }
        // An atomic read of a wide object may write.
        let may_be_written =
            qualifiers.intersects(il::Qualifiers::VOLATILE | il::Qualifiers::ATOMIC) || self.is_common(id);
        Variable {
            // In C++ that depends on how it is initialised.
            is_constant: qualifiers.contains(il::Qualifiers::CONST) && !may_be_written && !self.is_cxx,
            is_thread_local: variable.duration == il::Duration::Thread,
            tls_model: variable.properties.details().tls_model.map(|model| match model {
                il::TlsModel::GlobalDynamic => TlsModel::GlobalDynamic,
                il::TlsModel::LocalDynamic => TlsModel::LocalDynamic,
                il::TlsModel::InitialExec => TlsModel::InitialExec,
                il::TlsModel::LocalExec => TlsModel::LocalExec,
            }),
            ..Variable::new(
                ty,
                self.out[ty].size,
                if is_defined { self.storage_align(id) } else { variable_align(unit, id) },
            )
        }
    }

    fn define_variable(&mut self, id: il::VariableId, global: GlobalId) {
        let variable = &self.unit[id];
        let mut image = Image::default();
        if let Some(init) = variable.init {
            self.write_data(&mut image, 0, variable.ty, init);
        }
        let (end, extra) = (image.end(), variable.init.map_or(0, |init| self.flexible_size(init)));
        let pieces = self.pieces(image);
        if let GlobalKind::Variable(lowered) = &mut self.out[global].kind {
            lowered.size = (lowered.size + extra).max(end);
            lowered.data = Some(pieces);
        }
    }

    /// The size of the elements that an initialiser gives a flexible array member.
    pub fn flexible_size(&self, mut init: il::ExprId) -> u64 {
        let unit = self.unit;
        while let (il::ExprKind::Aggregate(id), il::TypeKind::Record(record)) =
            (unit[init].kind, unit.kind_of(init))
            && let Some(last) = unit[unit[id].elements].last()
        {
            init = last.value;
            if !unit.is_complete(unit[unit[unit[record].fields][last.index as usize]].ty) {
                return size_of(unit, unit[init].ty).unwrap_or(0);
            }
        }
        0
    }

    pub fn private_constant(&mut self, ty: TypeId, align: u32, pieces: Vec<Piece>) -> GlobalId {
        let variable = Variable {
            data: Some(pieces),
            is_constant: true,
            is_mergeable: true,
            ..Variable::new(ty, self.out[ty].size, align)
        };
        self.out.globals.push(Global {
            linkage: Linkage::Private,
            ..Global::new(Symbol::EMPTY, GlobalKind::Variable(variable))
        })
    }

    /// Equal literals are one array.
    pub fn string_global(&mut self, literal: il::ExprId) -> GlobalId {
        let ty = self.type_of(literal);
        let mut bytes = self.string_bytes(literal);
        bytes.resize(self.out[ty].size as usize, 0);
        let key = (bytes, ty);
        if let Some(&known) = self.symbols.strings.get(&key) {
            return known;
        }
        let kind = PieceKind::Bytes(self.out.bytes.add(key.0.iter().copied()));
        let global = self.private_constant(ty, self.out[ty].align, vec![Piece { offset: 0, kind }]);
        self.symbols.strings.insert(key, global);
        global
    }

    /// A support routine, which the unit itself may declare or define.
    pub fn runtime_global(&mut self, name: &str, signature: SignatureId) -> GlobalId {
        self.runtime_symbol(name, GlobalKind::Function(Function::new(signature)))
    }

    pub fn runtime_symbol(&mut self, name: &str, declared: GlobalKind) -> GlobalId {
        let link_name = self.unit.compilation.lexicon.find(name.as_bytes());
        if let Some(&entity) = link_name.and_then(|name| self.symbols.definitions.get(&name)) {
            return self.global(entity);
        }
        let name = self.out.names.intern_str(name);
        let declaration = || self.out.globals.push(Global::new(name, declared));
        *self.symbols.by_name.entry(name).or_insert_with(declaration)
    }

    fn inline_body(&mut self, id: il::FunctionId) -> InlineBody {
        let unit = self.unit;
        *self.symbols.inline_bodies.entry(id).or_insert_with(|| {
            let mut found = InlineBody::default();
            let mut pending: Vec<_> = unit[id].body.iter().map(|body| Code::Stmt(body.block)).collect();
            while let Some(code) = pending.pop() {
                if let Code::Expr(expr) = code
                    && let il::ExprKind::Function(named) = unit[expr].kind
                {
                    found.uses_pack |= matches!(
                        unit[named].builtin,
                        Some(il::Builtin::VaArgPack | il::Builtin::VaArgPackLength)
                    );
                    found.names_own_symbol |=
                        unit.link_name(Entity::Function(named)) == unit.link_name(Entity::Function(id));
                }
                unit.for_each_evaluated_child(code, &mut |child| pending.push(child));
            }
            found
        })
    }

    /// Whether the optimiser gets the body of a function that is defined elsewhere.
    fn offers_body(&mut self, id: il::FunctionId) -> bool {
        let unit = self.unit;
        let Some(body) = unit[id].body.filter(|_| self.options.optimize && unit[id].is_inline_only) else {
            return false;
        };
        let found = self.inline_body(id);
        !unit[id].properties.has(Traits::ALWAYS_INLINE | Traits::NO_INLINE)
            && !found.uses_pack
            && !found.names_own_symbol
            && !unit[body.labels].iter().any(|&label| unit[label].is_address_taken)
    }

    /// The private copy of an inline function that a direct call must go to, if any, and the signature to call it by.
    ///
    /// An inline-only function that must be inlined may call its own symbol, so it needs another name. One that
    /// uses `__builtin_va_arg_pack` is copied for each list of `extra` arguments, which become parameters.
    pub fn inline_copy(
        &mut self,
        id: il::FunctionId,
        written: SignatureId,
        mut extra: TypeList,
        pos: Pos,
    ) -> Option<(GlobalId, SignatureId)> {
        let function = &self.unit[id];
        let is_forced = function.properties.has(Traits::ALWAYS_INLINE);
        if function.body.is_none() || !function.is_inline && !is_forced {
            return None;
        }
        let uses_pack = self.out[written].arity == Arity::Variadic && self.inline_body(id).uses_pack;
        if !(uses_pack || function.is_inline_only && is_forced) {
            return None;
        }
        let mut copied_for = Vec::new();
        let mut signature = written;
        if uses_pack {
            if self.frame.copied_for.contains(&id) {
                self.error(
                    messages::UNSUPPORTED,
                    pos,
                    "recursion in a function that uses '__builtin_va_arg_pack'",
                );
                return None;
            }
            copied_for = [&self.frame.copied_for[..], &[id]].concat();
            let Signature { result, parameters, convention, .. } = self.out[written];
            let parameters = self.out[parameters].iter().chain(&extra).copied().collect();
            signature = self.intern_signature(result, parameters, Arity::Fixed, convention);
        } else {
            extra.clear();
        }
        let key = (id, extra);
        if let Some(&copy) = self.symbols.copies.get(&key) {
            return Some((copy, signature));
        }
        let mut declared = Function { constructor: None, destructor: None, ..self.declare_function(id) };
        if uses_pack {
            declared.signature = signature;
        }
        let name = self.unique_name(&format!("{}.inline", self.unit.text(function.name)));
        let copy = Global {
            linkage: Linkage::Internal,
            location: self.location(function.pos),
            debug: self.describe_global(Entity::Function(id)),
            ..Global::new(name, GlobalKind::Function(declared))
        };
        let copy = self.out.globals.push(copy);
        self.symbols.copies.insert(key, copy);
        self.symbols.jobs.push_back(Job::Function(id, copy, copied_for));
        Some((copy, signature))
    }
}
