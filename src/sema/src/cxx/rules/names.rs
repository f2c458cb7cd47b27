//! Names that may not be declared where they are ([basic.scope], [class.mem]/14, [temp.local]/6).

use crate::cxx::prelude::*;

impl Sema {
    /// The names of the current scope may not be declared again in the block `distance` further in ([basic.scope.block]).
    pub fn guard_names(&mut self, distance: usize) {
        self.cxx.rules.guards.insert(self.scope(), distance);
    }

    /// Checks the name in a declaration that the program wrote.
    pub(crate) fn check_declared_name(&mut self, name: Symbol, entity: Entity, pos: Pos) {
        let here = self.scope();
        let is_parameter = |&scope: &ScopeId| {
            self.unit[scope].kind == ScopeKind::TemplateParameters
                && !self.bindings(scope, name).is_empty()
                && !self.is_superseded(scope)
        };
        if self.is_templated() && self.wide_scopes_from(here).any(|scope| is_parameter(&scope)) {
            return self.report(d::SHADOWS_TEMPLATE_PARAMETER, pos, &[&name]);
        }
        match self.unit[self.home_scope()].kind {
            ScopeKind::Block => {
                let mut around = self.scopes_from(here).enumerate().skip(1).take(2);
                let guard =
                    around.find(|(distance, scope)| self.cxx.rules.guards.get(scope) == Some(distance));
                drop(around);
                if let Some(&previous) =
                    guard.and_then(|(_, scope)| self.declared_in(scope, name).first().copied()).as_ref()
                {
                    self.report_redeclaration(name, pos, previous, true);
                }
            }
            ScopeKind::Enum(id) if !self.unit[id].properties.is(Marks::SCOPED) => {
                self.check_member_name(self.scope_of(Entity::Enum(id)), name, pos)
            }
            ScopeKind::Record(_)
                if !matches!(entity, Entity::Field(_))
                    && self.unit.name_and_pos(entity).0 == Some(name)
                    && self.scope_of(entity) == self.home_scope() =>
            {
                self.check_member_name(self.home_scope(), name, pos);
            }
            _ => {}
        }
    }

    pub(crate) fn check_member_name(&mut self, scope: ScopeId, name: Symbol, pos: Pos) {
        if self.record_of_scope(scope).is_some_and(|class| self.unit[class].name == Some(name)) {
            self.report(d::MEMBER_NAMED_AS_CLASS, pos, &[&name]);
        }
    }

    /// A function that a using-declaration brings may not clash with one declared here ([namespace.udecl]/14).
    pub(crate) fn check_used_function(&mut self, own: Entity, brought: Entity, pos: Pos) {
        let are_c = [own, brought].iter().all(|&entity| self.is_marked(entity, Marks::EXTERN_C));
        if own != brought
            && !are_c
            && self.is_users(pos)
            && self.is_users(self.unit.name_and_pos(brought).1)
            && self.declare_the_same(own, brought)
        {
            self.report(d::USING_CONFLICT, pos, &[&own, &brought]);
        }
    }

    /// A qualified name is declared only in a scope around its own ([dcl.meaning]/1).
    pub(crate) fn check_enclosing(&mut self, target: ScopeId, from: ScopeId, pos: Pos) {
        let home =
            self.scopes_from(from).find(|&scope| self.unit[scope].kind != ScopeKind::TemplateParameters);
        if !self.scopes_from(target).any(|scope| Some(scope) == home) {
            self.report(d::NOT_ENCLOSING, pos, &[]);
        }
    }
}
