//! What edits look up: the part around each part of the program, and the declarations of each name.

use std::collections::BTreeSet;

use portico_base::Id;

use crate::prelude::*;

/// A node that code can be put in, or that lies around such a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Unit,
    Declaration(DeclarationId),
    Function(FunctionId),
    Variable(VariableId),
    Stmt(StmtId),
    Expr(ExprId),
}

/// Made by the first edit of a unit, and kept up to date by the others.
#[derive(Default)]
pub struct EditIndex {
    parents: IdMap<Part, Part>,
    /// Default arguments and member initialisers, which stand wherever they are used.
    shared: IdSet<ExprId>,
    decls: BTreeSet<(Symbol, ScopeId, DeclId)>,
    decls_seen: usize,
    functions_seen: usize,
}

impl EditIndex {
    pub(super) fn catch_up(&mut self, unit: &Unit) {
        if self.decls_seen == 0 {
            let parameters = unit.variables.as_slice().iter().filter(|it| it.kind == VariableKind::Parameter);
            self.shared = parameters
                .map(|it| it.init)
                .chain(unit.fields.as_slice().iter().map(|it| it.init))
                .flatten()
                .collect();
            unit.top_level.iter().for_each(|&id| self.adopt(unit, Part::Declaration(id), Part::Unit));
        }
        for id in (self.decls_seen..unit.decls.len()).map(DeclId::from_index) {
            self.decls.extend(unit[id].name.map(|name| (name, unit[id].scope, id)));
        }
        for id in (self.functions_seen..unit.functions.len()).map(FunctionId::from_index) {
            if is_written(unit, id) {
                self.adopt(unit, Part::Function(id), Part::Unit);
            }
        }
        (self.decls_seen, self.functions_seen) = (unit.decls.len(), unit.functions.len());
    }

    /// Enters `part`, and all that it holds.
    pub(super) fn adopt(&mut self, unit: &Unit, part: Part, parent: Part) {
        let mut pending = vec![(part, parent)];
        while let Some((part, parent)) = pending.pop() {
            if !matches!(part, Part::Expr(expr) if self.shared.contains(&expr)) {
                self.parents.insert(part, parent);
                children(unit, part, &mut |child| pending.push((child, part)));
            }
        }
    }

    pub(super) fn set_parent(&mut self, part: Part, parent: Part) {
        self.parents.insert(part, parent);
    }

    /// Takes out all that `part` holds.
    pub(super) fn forget_within(&mut self, unit: &Unit, part: Part) {
        descendants(unit, part).iter().skip(1).for_each(|inner| _ = self.parents.remove(inner));
    }

    /// `part` and those around it, innermost first.
    pub(super) fn path(&self, part: Part) -> Result<Vec<Part>, String> {
        let path: Vec<_> =
            std::iter::successors(Some(part), |part| self.parents.get(part).copied()).collect();
        match path.last() {
            Some(Part::Unit) => Ok(path),
            _ => Err("only code that the program wrote and can run may be changed: not a system header, an instance \
                      of a template, a default argument, or a constant or operand that is part of a type or a check"
                .into()),
        }
    }

    pub(super) fn named_in(&self, name: Symbol, scope: ScopeId) -> impl Iterator<Item = DeclId> {
        let from = self.decls.range((name, scope, DeclId::from_index(0))..);
        from.take_while(move |entry| (entry.0, entry.1) == (name, scope)).map(|entry| entry.2)
    }

    pub(super) fn named(&self, name: Symbol) -> impl Iterator<Item = DeclId> {
        let from = self.decls.range((name, ScopeId::from_index(0), DeclId::from_index(0))..);
        from.take_while(move |entry| entry.0 == name).map(|entry| entry.2)
    }

    pub(super) fn rename(&mut self, unit: &mut Unit, decl: DeclId, name: Symbol) {
        let scope = unit[decl].scope;
        if let Some(old) = unit[decl].name.replace(name) {
            self.decls.remove(&(old, scope, decl));
        }
        self.decls.insert((name, scope, decl));
    }
}

fn is_written(unit: &Unit, id: FunctionId) -> bool {
    let Function { body, ref properties, .. } = unit[id];
    body.is_some_and(|body| {
        unit[body.decl].entity == Entity::Function(id)
            && !unit.compilation.sources.is_in_system_header(unit[body.decl].pos)
    }) && !properties.is(Marks::IMPLICIT | Marks::DEFAULTED)
}

/// `part` first.
pub(super) fn descendants(unit: &Unit, part: Part) -> Vec<Part> {
    let (mut all, mut done) = (vec![part], 0);
    while let Some(&next) = all.get(done) {
        children(unit, next, &mut |child| all.push(child));
        done += 1;
    }
    all
}

fn children(unit: &Unit, part: Part, visit: &mut dyn FnMut(Part)) {
    let evaluated = |code, visit: &mut dyn FnMut(Part)| {
        unit.for_each_evaluated_child(code, &mut |child| match child {
            Code::Expr(expr) => visit(Part::Expr(expr)),
            Code::Stmt(stmt) => visit(Part::Stmt(stmt)),
        })
    };
    match part {
        Part::Unit => {}
        Part::Declaration(id) => match unit[id].kind {
            DeclarationKind::Namespace { members, .. } | DeclarationKind::Linkage { members, .. } => {
                unit[members].iter().for_each(|&member| visit(Part::Declaration(member)))
            }
            DeclarationKind::Simple { declarators, .. } => {
                for decl in unit[declarators].iter().map(|&decl| unit[decl]).filter(|decl| decl.is_definition)
                {
                    if let Entity::Variable(variable) = decl.entity {
                        visit(Part::Variable(variable));
                    }
                }
            }
            _ => unit.declared_variables(id).for_each(|variable| visit(Part::Variable(variable))),
        },
        Part::Function(id) => {
            let initializers = unit[id].method.as_ref().map_or(List::EMPTY, |method| method.initializers);
            unit[initializers].iter().filter(|it| it.is_written).for_each(|it| visit(Part::Expr(it.value)));
            unit[id].body.into_iter().for_each(|body| visit(Part::Stmt(body.block)));
        }
        Part::Variable(id) => unit[id].init.into_iter().for_each(|init| visit(Part::Expr(init))),
        Part::Stmt(id) => match unit[id].kind {
            StmtKind::Declaration(declaration) => visit(Part::Declaration(declaration)),
            StmtKind::RangeForPattern { body, .. } => visit(Part::Stmt(body)),
            StmtKind::ConstantIf { then, otherwise, .. } => {
                [then].into_iter().chain(otherwise).for_each(|it| visit(Part::Stmt(it)))
            }
            _ => evaluated(Code::Stmt(id), visit),
        },
        Part::Expr(id)
            if matches!(
                unit[id].kind,
                ExprKind::Answered { .. } | ExprKind::Imaginary(_) | ExprKind::Measure { .. }
            ) => {}
        Part::Expr(id) => evaluated(Code::Expr(id), visit),
    }
}
