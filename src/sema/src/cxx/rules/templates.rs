//! Constraints on templates, their specialisations and explicit instantiations.

use crate::cxx::TemplateHead;
use crate::cxx::prelude::*;

impl Sema {
    /// Before the parameter list of a template declaration ([temp]/4, [temp.mem]/2).
    pub fn check_template_place(&mut self, pos: Pos) {
        let place = if self.cxx.place.is_extern_c {
            "with C linkage"
        } else if self.is_local(self.scope()) {
            "in a local class"
        } else {
            return;
        };
        self.report(d::MISPLACED_TEMPLATE, pos, &[&place]);
    }

    /// The parameters of a primary class, alias or variable template ([temp.param]/11).
    pub(crate) fn check_parameter_order(&mut self, parameters: List<TemplateParameterId>) {
        for index in 1..parameters.len() {
            let [before, own] = [index - 1, index].map(|index| self.unit[self.unit[parameters][index]]);
            // One that expands an outer pack has a known length.
            let is_open = match before.kind {
                TemplateParameterKind::Type => true,
                TemplateParameterKind::Value(ty) => !self.has_pack(ty),
                TemplateParameterKind::Template(inner) => {
                    !self.value_types(inner).any(|ty| self.has_pack(ty))
                }
            };
            if before.place.is_pack && is_open {
                return self.report(d::PACK_NOT_LAST, before.pos, &[]);
            } else if before.default.is_some() && own.default.is_none() && !own.place.is_pack {
                return self.report(d::MISSING_TEMPLATE_DEFAULT, own.pos, &[]);
            }
        }
    }

    /// [temp.param]/12.
    pub(crate) fn check_defaults_are_new(&mut self, template: TemplateId, head: &TemplateHead) {
        let pairs = self.unit[self.unit[template].parameters].iter().zip(&self.unit[head.parameters]);
        let again = pairs.into_iter().find(|&(&old, &new)| {
            old != new && self.unit[old].default.is_some() && self.unit[new].default.is_some()
        });
        if let Some((_, &new)) = again.filter(|_| self.cxx.place.env.is_none()) {
            self.report(d::DEFAULT_ARGUMENT_AGAIN, self.unit[new].pos, &[]);
        }
    }

    /// The parameter lists before a member that is declared outside its class `scope` ([temp.expl.spec]/5, [temp.param]/9).
    pub(crate) fn check_member_heads(&mut self, scope: ScopeId, heads: &[TemplateHead], pos: Pos) {
        let classes = self.scopes_from(scope).filter_map(|scope| self.record_of_scope(scope));
        let instances = classes
            .take_while(|&class| !self.unit[class].properties.is(Marks::SPECIALIZED | Marks::TEMPLATED))
            .filter(|&class| {
                self.unit[class].properties.specialization.is_some()
                    && self.unit[class].properties.is(Marks::INSTANTIATED)
            })
            .count();
        if heads.iter().take_while(|head| head.parameters.is_empty()).count() < instances {
            return self.report(d::MISSING_SPECIALIZATION_HEAD, pos, &[]);
        }
        let has_default = |head: &TemplateHead| {
            self.unit[head.parameters].iter().any(|&id| self.unit[id].default.is_some())
        };
        if self.depth_of(scope) > 0 && heads.iter().any(has_default) {
            self.report(d::DEFAULT_OUTSIDE_CLASS, pos, &[]);
        }
    }

    /// A specialisation or instantiation stands in a namespace around its template ([temp.expl.spec]/2, [temp.explicit]/3).
    pub(crate) fn check_specialization_scope(&mut self, entity: Entity, pos: Pos) {
        self.check_enclosing(self.scope_of(entity), self.scope(), pos);
    }

    /// [temp.class.spec]/8, [temp.class.spec.match]/3.
    pub(crate) fn check_partial(
        &mut self,
        template: TemplateId,
        head: &TemplateHead,
        arguments: ArgumentsId,
        pos: Pos,
    ) -> bool {
        let primary = self.unit[template].parameters;
        if self.own_arguments(head.parameters) == arguments
            && self.have_same_shape(primary, head.parameters)
            && self.value_types(primary).eq(self.value_types(head.parameters))
            && !self.is_head_more_constrained(
                [*head, TemplateHead { parameters: primary, depth: self.unit[template].depth }],
                pos,
            )
        {
            self.report(d::PARTIAL_LIKE_PRIMARY, pos, &[]);
        } else if self.unit[head.parameters].iter().any(|&id| self.unit[id].default.is_some()) {
            self.report(d::PARTIAL_WITH_DEFAULT, pos, &[]);
        } else if self.is_users(pos)
            && let Some(missing) = self.undeducible_parameter(head, arguments)
        {
            let name = self.unit[missing].name;
            self.report(d::UNDEDUCIBLE_PARAMETER, pos, &[&name]);
        } else {
            return true;
        }
        false
    }

    /// `template ...;` or `extern template ...;`, as the program wrote it ([temp.spec]/5, [temp.explicit]).
    pub fn explicit_instantiation(&mut self, entity: Entity, is_extern: bool, pos: Pos) {
        let fault = match entity {
            Entity::Error => return,
            _ if self.is_marked(entity, Marks::SPECIALIZED)
                || self
                    .unit
                    .owner_of(entity)
                    .is_some_and(|class| self.unit[class].properties.is(Marks::SPECIALIZED))
                    && !self.is_marked(entity, Marks::INSTANTIATED) =>
            {
                return;
            }
            _ if self.is_marked(entity, Marks::TEMPLATED) => return,
            _ if !self.is_marked(entity, Marks::INSTANTIATED) => Some("it is not made from a template"),
            _ if !is_extern && self.cxx.rules.instantiated_set.contains(&entity) => {
                Some("it is explicitly instantiated already")
            }
            // Checking an `extern` one of the library's would instantiate what most programs never use.
            Entity::Record(id)
                if (!is_extern || self.is_users(pos)) && !self.try_complete(self.unit[id].ty, pos) =>
            {
                Some("its template is not defined")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return self.report(d::INVALID_INSTANTIATION, pos, &[&entity, &fault]);
        }
        self.check_specialization_scope(entity, pos);
        if !is_extern {
            self.cxx.rules.instantiated_set.insert(entity);
            self.cxx.rules.instantiated.push((entity, pos));
        }
        self.instantiate_explicitly(entity, is_extern, pos);
    }

    /// At the end of the unit, by when the definitions must have come ([temp.explicit]/5).
    pub(crate) fn check_instantiations_are_defined(&mut self) {
        for (entity, pos) in std::mem::take(&mut self.cxx.rules.instantiated) {
            let is_missing = match entity {
                Entity::Function(id) => {
                    self.unit[id].body.is_none()
                        && !self.unit[id]
                            .properties
                            .is(Marks::DELETED | Marks::DEFAULTED | Marks::PURE_VIRTUAL)
                }
                Entity::Variable(id) => self.unit[id].definition != Definition::Here,
                _ => false,
            };
            if is_missing {
                self.report(d::INVALID_INSTANTIATION, pos, &[&entity, &"its template is not defined"]);
            }
        }
    }
}
