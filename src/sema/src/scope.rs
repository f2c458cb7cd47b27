//! Scopes and name lookup. Each name's innermost binding is one vector access away.

use portico_base::{Id, Table, define_ids};

use crate::prelude::*;

define_ids! {
    struct BindingId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(crate) enum Namespace {
    Ordinary,
    Tag,
}

#[derive(Clone, Copy, Debug, Encoded)]
pub(crate) struct Binding {
    pub entity: Entity,
    /// The type that the name has in this scope (C23 6.2.7p5).
    pub ty: TypeId,
    name: Symbol,
    namespace: Namespace,
    depth: u32,
    hidden: Option<BindingId>,
}

/// What a name meant at one time.
#[derive(Clone, Copy)]
pub(crate) struct Innermost(Namespace, Symbol, Option<BindingId>);

#[derive(Encoded)]
struct OpenScope {
    kind: ScopeKind,
    id: Option<ScopeId>,
    first_binding: usize,
}

#[derive(Encoded)]
pub(crate) struct Scopes {
    open: Vec<OpenScope>,
    bindings: Vec<Binding>,
    innermost: Table<Symbol, [Option<BindingId>; 2]>,
    /// The parameter scope of the last declarator, in case a function body follows.
    kept: Vec<Binding>,
}

impl Scopes {
    pub fn new(file: ScopeId) -> Self {
        Self {
            open: vec![OpenScope { kind: ScopeKind::File, id: Some(file), first_binding: 0 }],
            bindings: Vec::new(),
            innermost: Table::default(),
            kept: Vec::new(),
        }
    }

    #[inline]
    pub fn find(&self, namespace: Namespace, name: Symbol) -> Option<Binding> {
        let id = self.innermost.get(name)?[namespace as usize]?;
        Some(self.bindings[id.index()])
    }

    pub fn ordinary(&self) -> impl Iterator<Item = (Symbol, Entity)> {
        self.bindings.iter().filter(|it| it.namespace == Namespace::Ordinary).map(|it| (it.name, it.entity))
    }

    /// Looks in the innermost scope alone.
    #[inline]
    pub fn find_here(&self, namespace: Namespace, name: Symbol) -> Option<Binding> {
        self.find(namespace, name).filter(|binding| binding.depth == self.depth())
    }

    pub fn bind(&mut self, namespace: Namespace, name: Symbol, entity: Entity, ty: TypeId) {
        while self.innermost.len() <= name.index() {
            self.innermost.push([None; 2]);
        }
        let id = BindingId::from_index(self.bindings.len());
        let hidden = self.innermost[name][namespace as usize].replace(id);
        self.bindings.push(Binding { entity, ty, name, namespace, depth: self.depth(), hidden });
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.open.len() as u32 - 1
    }

    pub fn kind(&self) -> ScopeKind {
        self.open[self.open.len() - 1].kind
    }

    pub fn push(&mut self, kind: ScopeKind) {
        self.open.push(OpenScope { kind, id: None, first_binding: self.bindings.len() });
    }

    /// Opens a block again, without its names.
    pub fn resume(&mut self, id: Option<ScopeId>) {
        self.open.push(OpenScope { kind: ScopeKind::Block, id, first_binding: self.bindings.len() });
    }

    pub fn innermost(&self, namespace: Namespace, name: Symbol) -> Innermost {
        Innermost(namespace, name, self.innermost.get(name).and_then(|both| both[namespace as usize]))
    }

    /// Makes a name mean nothing, and gives what it meant.
    pub fn conceal(&mut self, namespace: Namespace, name: Symbol) -> Innermost {
        let meant = self.innermost(namespace, name);
        self.restore(Innermost(namespace, name, None));
        meant
    }

    pub fn restore(&mut self, Innermost(namespace, name, binding): Innermost) {
        if self.innermost.get(name).is_some() {
            self.innermost[name][namespace as usize] = binding;
        }
    }

    /// Gives the scope's id, if it declared anything.
    pub fn pop(&mut self) -> Option<ScopeId> {
        let scope = self.open.pop()?;
        for binding in self.bindings.drain(scope.first_binding..).rev() {
            self.innermost[binding.name][binding.namespace as usize] = binding.hidden;
        }
        scope.id
    }

    pub fn keep_innermost(&mut self) {
        self.kept.clear();
        self.kept.extend_from_slice(&self.bindings[self.open[self.open.len() - 1].first_binding..]);
    }

    /// Opens again the scope that `keep_innermost` saw.
    pub fn reopen(&mut self, id: Option<ScopeId>) {
        self.open.push(OpenScope { kind: ScopeKind::Parameters, id, first_binding: self.bindings.len() });
        for Binding { namespace, name, entity, ty, .. } in std::mem::take(&mut self.kept) {
            self.bind(namespace, name, entity, ty);
        }
    }
}

impl Sema {
    /// The innermost scope, which is recorded in the IL from now on.
    pub(crate) fn current_scope(&mut self) -> ScopeId {
        if self.is_cxx() {
            return self.scope();
        }
        let open = &mut self.scopes.open;
        let recorded = open.iter().rposition(|scope| scope.id.is_some()).unwrap_or(0);
        let mut id = open[recorded].id.unwrap_or(self.unit.file_scope());
        for scope in &mut open[recorded + 1..] {
            id = self.unit.scopes.push(Scope { kind: scope.kind, parent: Some(id) });
            scope.id = Some(id);
        }
        id
    }

    pub(crate) fn is_at_file_scope(&self) -> bool {
        self.scopes.depth() == 0
    }

    #[inline]
    pub fn is_typedef_name(&self, name: Symbol) -> bool {
        matches!(
            self.scopes.find(Namespace::Ordinary, name),
            Some(Binding { entity: Entity::Typedef(_), .. })
        )
    }

    pub fn is_declared(&self, name: Symbol) -> bool {
        self.scopes.find(Namespace::Ordinary, name).is_some()
    }

    pub fn enter_parameters(&mut self) {
        if self.is_cxx() {
            self.push_scope(ScopeKind::Parameters);
        } else {
            self.scopes.push(ScopeKind::Parameters);
        }
    }

    /// `may_have_body` keeps the names for [`Sema::begin_function`].
    pub fn leave_parameters(&mut self, may_have_body: bool) -> Option<ScopeId> {
        if self.is_cxx() {
            return Some(self.pop_scope());
        }
        if may_have_body {
            self.scopes.keep_innermost();
        }
        self.scopes.pop()
    }
}
