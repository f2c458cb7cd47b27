//! What C++ adds to sema. The parser and the template substituter call the same builders.

mod access;
mod bindings;
mod class;
mod constant;
mod constraint;
mod convert;
mod coroutine;
mod decl;
mod expr;
mod init;
mod lookup;
mod names;
mod namespace;
mod needed;
mod request;
mod rules;
mod stmt;
mod template;
mod transforms;
mod types;

use std::sync::Arc;

pub use class::BaseSpecifier;
pub(crate) use coroutine::OpenCoroutine;
use decl::Deferred;
pub use decl::{CxxDeclarator, DeferredKind, Ending};
pub use expr::{Capture, CaptureDefault, trait_keywords};
pub use init::MemberInitializer;
pub use names::Meaning;
use portico_base::{Id, Token};
pub use template::TemplateHead;

pub(crate) mod prelude {
    pub(crate) use smallvec::smallvec;

    pub(crate) use super::class::Member;
    pub(crate) use super::lookup::{Found, Want};
    pub(crate) use super::template::{EnvId, Origin};
    pub(crate) use super::{Arguments, Exprs, Written};
    pub(crate) use crate::prelude::*;
}

use prelude::*;

pub(crate) type Exprs = SmallVec<[ExprId; 8]>;
pub(crate) type Arguments = SmallVec<[TemplateArgument; 4]>;

/// Reads tokens that were put aside. The parser supplies it.
pub type Reader = fn(&mut Sema, &[Token], DeferredKind) -> Option<Written>;

/// An initialiser as written: after `=`, or directly in parentheses or braces.
#[derive(Clone, Copy, Debug, Encoded)]
pub struct Written {
    pub expr: ExprId,
    pub is_direct: bool,
}

/// Where sema stands. It is set aside whole while something else is instantiated or read.
#[derive(Clone, Copy, Encoded)]
pub(crate) struct Place {
    pub scope: ScopeId,
    /// Namespace members declared at or after this count are not visible yet.
    pub horizon: u32,
    /// The type of `*this`.
    pub this: Option<TypeId>,
    /// The template arguments being substituted.
    pub env: Option<EnvId>,
    /// Which element of the packs in the innermost expansion is being substituted.
    pub pack_index: Option<usize>,
    pub is_extern_c: bool,
    /// Errors only make a substitution fail; `Some(true)` once one has.
    pub trap: Option<bool>,
    /// The variable or member whose initialiser is being read.
    pub initialized: Option<Entity>,
    /// The end of the text of an edit, which sees nothing that is declared after it.
    pub edited: Option<Pos>,
    /// What each lookup finds is kept, for renaming.
    pub records_lookups: bool,
    /// The template whose declaration is being substituted, with its own rights of access.
    pub on_behalf_of: Option<TemplateId>,
    /// The call that a default argument is being made again for, and the function around it.
    pub call_site: Option<(Pos, Option<FunctionId>)>,
    /// A default argument is being read or made, and whether it has just asked where it is called.
    pub in_default: Option<bool>,
    /// The initialiser of a capture is being made, which belongs to the function around the lambda.
    pub is_capturing: bool,
    /// How many constructor calls wait for the conversion of their arguments.
    pub constructions: u32,
}

impl Place {
    fn at(scope: ScopeId) -> Self {
        Self {
            scope,
            horizon: u32::MAX,
            this: None,
            env: None,
            pack_index: None,
            is_extern_c: false,
            trap: None,
            initialized: None,
            edited: None,
            records_lookups: false,
            on_behalf_of: None,
            call_site: None,
            in_default: None,
            is_capturing: false,
            constructions: 0,
        }
    }
}

/// The names under which members without an identifier are found.
#[derive(Clone, Copy, Encoded)]
pub(crate) struct Known {
    pub constructor: Symbol,
    pub destructor: Symbol,
    pub conversion: Symbol,
    pub assign: Symbol,
    pub call: Symbol,
}

#[derive(Encoded)]
pub(crate) struct Cxx {
    pub place: Place,
    pub known: Known,
    #[stored(skip)]
    pub reader: Option<Reader>,
    names: bindings::Names,
    /// For each scope, how many template parameter lists enclose it.
    depths: Vec<u16>,
    /// For each scope, the nearest that is no block, which may be itself.
    outside_blocks: Vec<ScopeId>,
    classes: Vec<class::Notes>,
    pub templates: template::Templates,
    constraints: constraint::Constraints,
    /// The definitions whose tokens wait, by their function, variable or field.
    deferred: IdMap<Entity, Arc<Deferred>>,
    /// Those that the end of the outermost class makes readable.
    awaiting_class: Vec<Entity>,
    open_classes: Vec<RecordId>,
    /// The initialisers of patterns, as written.
    written: IdMap<Entity, Written>,
    /// What the variable of each range `for` in a pattern runs over.
    ranges: IdMap<VariableId, ExprId>,
    functions: decl::Functions,
    needed: needed::Needed,
    pending_access: Vec<access::Check>,
    operator_names: IdMap<Operator, Symbol>,
    /// The latest long result of a lookup, by its first entity, and how much of that list is used.
    overload_lists: IdMap<Entity, (List<Entity>, usize)>,
    /// The type that each unscoped enumeration without a fixed type promotes to.
    pub promotions: IdMap<EnumId, TypeId>,
    /// The names of each structured binding, by its unnamed variable; and the type that `decltype` gives each.
    bindings: IdMap<VariableId, Vec<VariableId>>,
    binding_types: IdMap<VariableId, TypeId>,
    bound_bit_fields: IdMap<VariableId, (VariableId, FieldId)>,
    /// The blocks that declare a function, which turns argument-dependent lookup off.
    block_functions: IdSet<(ScopeId, Symbol)>,
    rules: rules::Rules,
    /// How many local or unnamed entities each scope has had of each kind.
    discriminators: IdMap<(ScopeId, Option<Entity>, Symbol, TypeId), u32>,
    handler_variables: IdSet<VariableId>,
    /// The closure scopes whose call operator, not yet declared, is `consteval`.
    immediate_lambdas: IdSet<ScopeId>,
    /// Why the latest substitution failed.
    #[stored(skip)]
    pub failure: Option<&'static DiagnosticKind>,
}

impl Cxx {
    pub fn new(unit: &mut Unit) -> Self {
        let mut name = |text| unit.compilation.lexicon.intern_str(text);
        let known = Known {
            constructor: name("{constructor}"),
            destructor: name("{destructor}"),
            conversion: name("operator {conversion}"),
            assign: name("operator="),
            call: name("operator()"),
        };
        Self {
            place: Place::at(unit.file_scope()),
            known,
            reader: None,
            names: bindings::Names::default(),
            depths: vec![0],
            outside_blocks: vec![ScopeId::from_index(0)],
            classes: Vec::new(),
            templates: template::Templates::default(),
            constraints: constraint::Constraints::default(),
            deferred: IdMap::default(),
            awaiting_class: Vec::new(),
            open_classes: Vec::new(),
            written: IdMap::default(),
            ranges: IdMap::default(),
            functions: decl::Functions::default(),
            needed: needed::Needed::default(),
            pending_access: Vec::new(),
            operator_names: IdMap::default(),
            overload_lists: IdMap::default(),
            promotions: IdMap::default(),
            bindings: IdMap::default(),
            binding_types: IdMap::default(),
            bound_bit_fields: IdMap::default(),
            block_functions: IdSet::default(),
            rules: rules::Rules::default(),
            discriminators: IdMap::default(),
            handler_variables: IdSet::default(),
            immediate_lambdas: IdSet::default(),
            failure: None,
        }
    }
}

impl Sema {
    #[inline]
    pub fn is_cxx(&self) -> bool {
        self.has(Feature::Cxx)
    }

    pub fn set_reader(&mut self, reader: Reader) {
        self.cxx.reader = Some(reader);
    }

    /// Works in `scope`, as if nothing else were under way.
    pub(crate) fn elsewhere<R>(
        &mut self,
        scope: ScopeId,
        env: Option<EnvId>,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let place = std::mem::replace(&mut self.cxx.place, Place { env, ..Place::at(scope) });
        let (function, unevaluated) = (self.function.take(), std::mem::take(&mut self.unevaluated_depth));
        let result = with_stack(|| work(self));
        (self.cxx.place, self.function, self.unevaluated_depth) = (place, function, unevaluated);
        result
    }

    /// Does `work` without reporting; `None` if it met an error ([temp.deduct]/8).
    pub(crate) fn attempt<R>(&mut self, work: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        let outer = self.cxx.place.trap.replace(false);
        let result = work(self);
        let has_failed = std::mem::replace(&mut self.cxx.place.trap, outer) == Some(true);
        result.filter(|_| !has_failed)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.cxx.place.trap == Some(true) || self.unit.compilation.diagnostics.is_stopped()
    }

    pub(crate) fn without_evaluation<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.unevaluated_depth += 1;
        let result = work(self);
        self.unevaluated_depth -= 1;
        result
    }

    pub fn scope(&self) -> ScopeId {
        self.cxx.place.scope
    }

    pub fn set_scope(&mut self, scope: ScopeId) {
        self.cxx.place.scope = scope;
    }

    pub(crate) fn new_scope(&mut self, kind: ScopeKind, parent: ScopeId) -> ScopeId {
        self.cxx.depths.push(self.depth_of(parent));
        let id = self.unit.scopes.push(Scope { kind, parent: Some(parent) });
        self.cxx.outside_blocks.push(if kind == ScopeKind::Block {
            self.cxx.outside_blocks[parent.index()]
        } else {
            id
        });
        id
    }

    pub(crate) fn push_scope(&mut self, kind: ScopeKind) -> ScopeId {
        self.cxx.place.scope = self.new_scope(kind, self.scope());
        self.scope()
    }

    pub(crate) fn pop_scope(&mut self) -> ScopeId {
        let scope = self.scope();
        self.cxx.place.scope = self.unit[scope].parent.unwrap_or(scope);
        scope
    }

    pub(crate) fn depth_of(&self, scope: ScopeId) -> u16 {
        self.cxx.depths[scope.index()]
    }

    pub(crate) fn set_depth(&mut self, scope: ScopeId, depth: u16) {
        self.cxx.depths[scope.index()] = depth;
    }

    /// Whether a template is being read.
    #[inline]
    pub(crate) fn is_templated(&self) -> bool {
        self.depth_of(self.scope()) > 0
    }

    /// `scope` and those around it, innermost first.
    pub(crate) fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.unit[scope].parent)
    }

    /// Likewise, without the blocks.
    pub(crate) fn wide_scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let outside = |scope: ScopeId| self.cxx.outside_blocks[scope.index()];
        std::iter::successors(Some(outside(scope)), move |&scope| self.unit[scope].parent.map(outside))
    }

    /// Whether `scope` lies in the body of a function.
    pub(crate) fn is_local(&self, scope: ScopeId) -> bool {
        self.wide_scopes_from(scope).any(|scope| matches!(self.unit[scope].kind, ScopeKind::Function(_)))
    }

    /// The scope that a declaration here is a member of.
    pub(crate) fn home_scope(&self) -> ScopeId {
        let mut scopes = self.scopes_from(self.scope());
        scopes.find(|&scope| self.unit[scope].kind != ScopeKind::TemplateParameters).unwrap_or(self.scope())
    }

    pub(crate) fn is_namespace(&self, scope: ScopeId) -> bool {
        matches!(self.unit[scope].kind, ScopeKind::File | ScopeKind::Namespace(_))
    }

    pub(crate) fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        self.wide_scopes_from(scope).find(|&scope| self.is_namespace(scope)).unwrap_or(scope)
    }

    pub(crate) fn record_of_scope(&self, scope: ScopeId) -> Option<RecordId> {
        if let ScopeKind::Record(id) = self.unit[scope].kind { Some(id) } else { None }
    }

    pub(crate) fn marks(&self, entity: Entity) -> Marks {
        self.unit.properties(entity).map_or(Marks::empty(), |properties| properties.marks)
    }

    #[inline]
    pub(crate) fn is_marked(&self, entity: Entity, marks: Marks) -> bool {
        self.marks(entity).intersects(marks)
    }

    pub(crate) fn mark(&mut self, entity: Entity, marks: Marks) {
        if let Some(properties) = self.unit.properties_mut(entity) {
            properties.marks |= marks;
        }
    }

    pub(crate) fn scope_of(&self, entity: Entity) -> ScopeId {
        self.unit.properties(entity).and_then(|properties| properties.scope).unwrap_or(self.unit.file_scope())
    }

    /// Makes a new entity a member of `scope`, with the access and linkage in force.
    pub(crate) fn adopt(&mut self, entity: Entity, scope: ScopeId) {
        let access = self.record_of_scope(scope).map_or(Access::Public, |id| self.notes(id).access);
        let is_templated = self.is_templated();
        if let Some(properties) = self.unit.properties_mut(entity) {
            (properties.scope, properties.access) = (Some(scope), access);
            properties.marks.set(Marks::TEMPLATED, is_templated);
        }
    }

    /// Numbers a local entity, or an unnamed type, among those like it.
    pub(crate) fn discriminate(&mut self, entity: Entity, name: Symbol, ty: TypeId) {
        let scope = self.wide_scopes_from(self.scope_of(entity)).next();
        let context = self.unit.properties(entity).and_then(|properties| properties.details().context);
        let count = self
            .cxx
            .discriminators
            .entry((scope.unwrap_or(self.unit.file_scope()), context, name, ty))
            .or_default();
        *count += 1;
        if let Some(properties) = self.unit.properties_mut(entity).filter(|_| *count > 1) {
            properties.details_mut().discriminator = *count - 1;
        }
    }

    #[inline]
    pub(crate) fn is_dependent(&self, ty: TypeId) -> bool {
        self.unit.types.flags(ty).contains(TypeFlags::DEPENDENT)
    }

    #[inline]
    pub(crate) fn has_placeholder(&self, ty: TypeId) -> bool {
        self.unit.types.flags(ty).contains(TypeFlags::PLACEHOLDER)
    }

    #[inline]
    pub(crate) fn canonical(&self, ty: TypeId) -> TypeId {
        self.unit.types.canonical(ty)
    }

    #[inline]
    pub(crate) fn bare(&self, ty: TypeId) -> TypeId {
        self.unit.types.canonical_unqualified(ty)
    }

    /// Whether a typedef's `aligned` or `may_alias` governs what is reached through a `ty`.
    pub(crate) fn leads_to_adorned(&self, mut ty: TypeId) -> bool {
        loop {
            ty = match self.kind(ty) {
                TypeKind::Pointer(inner) | TypeKind::Reference { referee: inner, .. } => inner,
                TypeKind::Function(id) => self.unit.types.signature(id).result,
                _ => return false,
            };
            if self.unit.types.adornment(ty) != Adornment::default() {
                return true;
            }
        }
    }

    /// As [`Self::bare`], but such a typedef stays, because a canonical type would promise more than it does.
    pub(crate) fn bare_of_value(&self, ty: TypeId) -> TypeId {
        if !self.leads_to_adorned(ty) {
            return self.bare(ty);
        }
        let layers = std::iter::successors(Some(ty), |&ty| Some(self.unit.types.sugar(ty)?.1));
        let mut layers = layers.map(TypeId::without_written_qualifiers);
        layers.find(|&ty| self.qualifiers(ty).is_empty()).unwrap_or(self.bare(ty))
    }

    #[inline]
    pub(crate) fn record(&self, ty: TypeId) -> Option<RecordId> {
        if let TypeKind::Record(id) = self.kind(ty) { Some(id) } else { None }
    }

    #[inline]
    pub(crate) fn is_error_type(&self, ty: TypeId) -> bool {
        self.kind(ty).is_error()
    }

    pub(crate) fn pos_of(&self, expr: ExprId) -> Pos {
        self.unit[expr].pos
    }

    pub(crate) fn type_of(&self, expr: ExprId) -> TypeId {
        self.unit[expr].ty
    }

    /// Does what C++ leaves for the end of the unit.
    pub(crate) fn finish_cxx(&mut self) {
        self.define_all_needed();
        self.check_instantiations_are_defined();
        self.unit.functions.ids().for_each(|id| self.unit[id].is_inline_only = self.wraps_symbol(id));
    }

    /// A `gnu_inline` body defines no symbol. The C library's stand in for a symbol that they go on to call.
    /// One with a mangled name is emitted like any inline function, which gives way to a real definition.
    fn wraps_symbol(&self, id: FunctionId) -> bool {
        let Function { body, is_inline, linkage, ref properties, .. } = self.unit[id];
        properties.has(Traits::GNU_INLINE)
            && body.is_some()
            && is_inline
            && linkage == Linkage::External
            && !properties.is(Marks::HAS_THIS | Marks::TEMPLATED)
            && (properties.is(Marks::EXTERN_C) || properties.details().asm_label.is_some())
    }
}
