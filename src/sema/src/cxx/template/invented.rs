//! The template parameters that `auto` makes, in generic lambdas and abbreviated function templates ([dcl.fct]/22).

use super::TemplateHead;
use crate::cxx::prelude::*;

#[derive(Encoded)]
pub(super) struct Invention {
    /// Of the function's parameters.
    scope: ScopeId,
    depth: u16,
    /// Those that the function's own `template <...>` has, and then the invented ones.
    parameters: Vec<TemplateParameterId>,
    written: usize,
}

impl Sema {
    /// At the start of the parameters, whose scope is current. `head` is the last list before the declaration.
    pub fn begin_invention(&mut self, head: Option<TemplateHead>) {
        let scope = self.scope();
        let home =
            self.scopes_from(scope).skip(1).find(|&it| self.unit[it].kind != ScopeKind::TemplateParameters);
        let own = self.own_head(head.as_slice(), home.unwrap_or(scope));
        let parameters = own.map_or(Vec::new(), |head| self.unit[head.parameters].to_vec());
        let depth = own.map_or(self.depth_of(scope), |head| head.depth);
        self.cxx.templates.inventions.push(Invention { scope, depth, written: parameters.len(), parameters });
    }

    /// Turns the `auto` in the type of a parameter into a template parameter.
    pub(crate) fn invent_parameter(&mut self, ty: TypeId, is_pack: bool, pos: Pos) -> TypeId {
        let is_class =
            matches!(self.kind(self.unit.types.referee(ty)), TypeKind::Dependent(Dependent::DeducedClass(_)));
        let Some(invention) =
            self.cxx.templates.inventions.last().filter(|it| it.scope == self.scope() && !is_class)
        else {
            return self.without_placeholder(ty, pos);
        };
        let place =
            ParameterRef { depth: invention.depth, index: invention.parameters.len() as u16, is_pack };
        self.set_depth(self.scope(), place.depth + 1);
        let constraint = self.placeholder_constraint(ty).map(|it| self.declared_constraint(it, place, pos));
        let kind = TemplateParameterKind::Type;
        let parameter =
            TemplateParameter { name: None, pos, place, kind, default: None, constraint, clause: None };
        let id = self.unit.template_parameters.push(parameter);
        self.cxx
            .templates
            .inventions
            .last_mut()
            .into_iter()
            .for_each(|invention| invention.parameters.push(id));
        let parameter = self.unit.types.dependent(Dependent::Parameter(place));
        self.replace_auto(ty, parameter)
    }

    /// After the function's `parameters`. Gives its whole list, if that has grown.
    pub fn finish_invention(&mut self, parameters: List<DeclId>) -> Option<TemplateHead> {
        let invention = self.cxx.templates.inventions.pop().filter(|it| it.parameters.len() > it.written)?;
        // Those before the first `auto` did not know that they are in a template.
        for index in 0..parameters.len() {
            if let Entity::Variable(id) = self.unit[self.unit[parameters][index]].entity {
                self.mark(Entity::Variable(id), Marks::TEMPLATED);
                self.cxx.functions.positions.entry(id).or_insert(index as u32 * 2);
            }
        }
        Some(self.template_head(&invention.parameters, invention.depth))
    }
}
