//! "Did you mean": the nearest name to one that was not found.

use crate::prelude::*;

/// Each search reads every name, so a flood of errors gets none.
const MOST_SEARCHES: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Among {
    Visible,
    Types,
    Members(TypeId),
    Scope(ScopeId),
}

impl Sema {
    pub(crate) fn undeclared_name(&mut self, name: Symbol, pos: Pos) -> ExprId {
        if self.is_reserved_for_intrinsics(name) {
            return self.fail(d::UNKNOWN_INTRINSIC, pos, &[&name]);
        }
        self.report(d::UNDECLARED, pos, &[&name]);
        self.suggest(name, pos, Among::Visible);
        self.error_expr(pos)
    }

    pub(crate) fn no_such_member(&mut self, ty: TypeId, name: Symbol, pos: Pos) -> ExprId {
        if name == self.cxx.known.conversion {
            return self.fail(d::NO_SUCH_CONVERSION, pos, &[&ty]);
        }
        self.report(d::NO_SUCH_MEMBER, pos, &[&ty, &name]);
        self.suggest(name, pos, Among::Members(ty));
        self.error_expr(pos)
    }

    /// Adds a note to the diagnostic that was just reported.
    #[cold]
    pub(crate) fn suggest(&mut self, name: Symbol, pos: Pos, among: Among) {
        if self.cxx.place.trap.is_some() || self.unit.compilation.diagnostics.all().len() > MOST_SEARCHES {
            return;
        }
        let written = self.unit.text(name).into_owned();
        let rated = self.candidates(among).into_iter().filter_map(|candidate| {
            let text = self.unit.text(candidate);
            let distance = strsim::osa_distance(&written.to_lowercase(), &text.to_lowercase());
            let is_reserved = text.starts_with('_') && !written.starts_with('_');
            (candidate != name && !is_reserved && distance * 3 <= written.len())
                .then(|| (distance, text.into_owned()))
        });
        let elsewhere =
            (self.is_cxx() && matches!(among, Among::Visible)).then(|| self.in_other_namespace(name));
        if let Some(meant) = elsewhere.flatten().or_else(|| Some(rated.min()?.1)) {
            self.report(d::DID_YOU_MEAN, pos, &[&meant]);
            self.unit.compilation.offer_replacement(pos, written.as_bytes(), &meant);
        }
    }

    fn candidates(&self, among: Among) -> Vec<Symbol> {
        match among {
            Among::Members(ty) if !self.is_cxx() => self.field_names(ty),
            Among::Members(ty) => self.names_in(self.record(ty).map(|id| self.class(id).scope)),
            Among::Scope(scope) => self.names_in([scope]),
            _ if self.is_cxx() => self.names_in(self.scopes_from(self.scope())),
            _ => {
                let wants_type = matches!(among, Among::Types);
                let fitting =
                    self.scopes.ordinary().filter(|it| matches!(it.1, Entity::Typedef(_)) == wants_type);
                fitting.map(|it| it.0).collect()
            }
        }
    }

    fn field_names(&self, ty: TypeId) -> Vec<Symbol> {
        let Some(id) = self.record(ty) else { return Vec::new() };
        let fields = self.unit[self.unit[id].fields].iter().map(|&field| &self.unit[field]);
        fields
            .flat_map(|field| field.name.map_or_else(|| self.field_names(field.ty), |name| vec![name]))
            .collect()
    }
}
