//! What can be settled only once the whole unit has been read.

use crate::prelude::*;

#[derive(Default, Encoded)]
pub(crate) struct EndChecks {
    /// Static functions that were used before any definition.
    undefined_uses: IdSet<FunctionId>,
    /// What each inline function does that an inline definition may not (C23 6.7.5p3).
    statics_in_inline: Vec<(FunctionId, Symbol, Pos)>,
}

impl Sema {
    pub(crate) fn note_use_without_definition(&mut self, id: FunctionId) {
        if self.unevaluated_depth == 0 {
            self.end_checks.undefined_uses.insert(id);
        }
    }

    pub(crate) fn note_static_in_inline(&mut self, name: Symbol, pos: Pos) {
        if let Some(function) = &self.function
            && self.unit[function.id].is_inline
            && self.unit[function.id].linkage == Linkage::External
        {
            self.end_checks.statics_in_inline.push((function.id, name, pos));
        }
    }

    pub(crate) fn check_end_of_unit(&mut self) {
        for id in self.unit.variables.ids() {
            if self.unit[id].definition == Definition::Tentative {
                self.complete_tentative_definition(id);
            }
        }
        for id in self.unit.functions.ids() {
            let function = &self.unit[id];
            let (name, pos) = (function.name, function.pos);
            if function.body.is_some() {
                self.unit[id].is_inline_only = self.is_inline_only(id);
            } else if function.properties.details().indirection.is_some() {
                continue;
            } else if self.end_checks.undefined_uses.contains(&id) {
                self.report(d::USED_BUT_NOT_DEFINED, pos, &[&name]);
            } else if function.is_inline
                && function.linkage == Linkage::External
                && !self.follows_gnu_inline(id)
            {
                self.report(d::INLINE_NOT_DEFINED, pos, &[&name]);
            }
        }
        for (id, name, pos) in std::mem::take(&mut self.end_checks.statics_in_inline) {
            if self.unit[id].is_inline_only && !self.follows_gnu_inline(id) {
                let function = self.unit[id].name;
                self.report(d::STATIC_IN_INLINE, pos, &[&name, &function]);
            }
        }
    }

    /// C23 6.9.3p2.
    fn complete_tentative_definition(&mut self, id: VariableId) {
        let Variable { name, pos, ty, .. } = self.unit[id];
        if self.unit.is_complete(ty) {
            return;
        }
        self.unit[id].ty = match self.unit.types.element(ty) {
            Some(element) => {
                self.report(d::ASSUMED_ONE_ELEMENT, pos, &[&name]);
                self.unit.types.array(element, ArrayLength::Fixed(1))
            }
            None => self.fail_type(d::INCOMPLETE_VARIABLE, pos, &[&name, &ty]),
        };
    }
}
