//! The links that the IL holds in one direction only, turned round.

use portico_base::{Feature, Id, Pos};
use portico_il::*;
use portico_preprocess::{MacroId, Macros};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(crate) struct Index {
    /// By scope, what it declares and the scopes within it.
    pub scopes: Vec<(Vec<DeclId>, Vec<ScopeId>)>,
    /// The declarators that own their specifiers, rather than share them with a declaration.
    pub parameters: FxHashSet<DeclId>,
    pub definitions: FxHashMap<Entity, DeclId>,
    /// In source order, and then those that C++ makes.
    pub routines: Vec<FunctionId>,
    known_routines: FxHashSet<FunctionId>,
    pub cxx: super::cxx::Links,
    stmts_seen: usize,
    pub macros: FxHashMap<Pos, MacroId>,
    /// By expression. Searching each time would take quadratic time over a chain of operators.
    starts: Vec<Pos>,
    decls_seen: usize,
    derivations_seen: usize,
}

impl Index {
    pub fn new(il: &Unit, macros: &Macros) -> Self {
        let macros = macros.all().iter().map(|(id, definition)| (definition.pos, id)).collect();
        let mut index = Self { macros, ..Self::default() };
        index.catch_up(il);
        // What is added later stands in scopes of its own, which are not part of the file.
        for (id, scope) in il.scopes.iter() {
            if let Some(parent) = scope.parent {
                index.scopes[parent.index()].1.push(id);
            }
        }
        index
    }

    /// Takes in what was added to the unit since the last call.
    pub fn catch_up(&mut self, il: &Unit) {
        self.scopes.resize_with(il.scopes.len(), Default::default);
        for id in (self.decls_seen..il.decls.len()).map(DeclId::from_index) {
            let decl = &il[id];
            // The `void` of `f(void)` declares nothing (C23 6.7.7.4p9).
            if decl.name.is_some() || il.types.kind(decl.ty) != TypeKind::Void {
                self.scopes[decl.scope.index()].0.push(id);
            }
            if decl.is_definition {
                self.definitions.insert(decl.entity, id);
            }
            if let Entity::Function(function) = decl.entity
                && il[function].body.is_some_and(|body| body.decl == id)
            {
                self.routines.extend(self.known_routines.insert(function).then_some(function));
            }
        }
        if il.compilation.dialect.has(Feature::Cxx) {
            self.cxx.catch_up(il);
            // A body may come long after its function.
            if std::mem::replace(&mut self.stmts_seen, il.stmts.len()) != il.stmts.len() {
                let defined = il.functions.iter().filter(|(_, function)| function.body.is_some());
                self.routines.extend(defined.map(|(id, _)| id).filter(|&id| self.known_routines.insert(id)));
            }
        }
        for derivation in &il.derivations.as_slice()[self.derivations_seen..] {
            if let DerivationKind::Function { parameters, .. } = derivation.kind {
                self.parameters.extend(&il[parameters]);
            }
        }
        (self.decls_seen, self.derivations_seen) = (il.decls.len(), il.derivations.as_slice().len());
        for id in (self.starts.len()..il.exprs.len()).map(ExprId::from_index) {
            let known =
                |first: ExprId| self.starts.get(first.index()).copied().unwrap_or_else(|| il.start_of(first));
            self.starts.push(match il[id].kind {
                _ if let Some(first) = super::cxx::leading_operand(il, id) => known(first),
                ExprKind::Convert { operand: first, .. }
                | ExprKind::Step { target: first, is_postfix: true, .. }
                | ExprKind::Binary { left: first, .. }
                | ExprKind::Call { callee: first, .. }
                | ExprKind::Index { left: first, .. }
                | ExprKind::Member { base: first, .. } => known(first),
                _ => il.start_of(id),
            });
        }
    }

    pub fn start_of(&self, expr: ExprId) -> Pos {
        self.starts[expr.index()]
    }
}
