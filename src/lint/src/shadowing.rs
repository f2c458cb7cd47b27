//! Local variables that hide other variables.

use crate::prelude::*;

impl Linter<'_> {
    pub(crate) fn check_shadowing(&mut self) {
        if !self.wants(d::SHADOWS) {
            return;
        }
        let unit = self.unit;
        let mut declared = FxHashMap::default();
        for (id, field) in unit.fields.iter().filter(|_| self.is_cxx) {
            declared.extend(
                field.properties.scope.zip(field.name).map(|key| (key, (Entity::Field(id), field.pos))),
            );
        }
        for (_, decl) in unit.decls.iter() {
            let (Entity::Variable(id), Some(name)) = (decl.entity, decl.name) else { continue };
            declared.entry((decl.scope, name)).or_insert((decl.entity, decl.pos));
            if unit[id].owner.is_none() || !self.is_users(decl.pos) {
                continue;
            }
            let mut around = std::iter::successors(unit[decl.scope].parent, |&scope| unit[scope].parent);
            if let Some(&(hidden, pos)) = around.find_map(|scope| declared.get(&(scope, name)))
                && pos != decl.pos
                && self.is_users(pos)
            {
                let what = match hidden {
                    Entity::Variable(id) if unit[id].kind == VariableKind::Parameter => "a parameter",
                    Entity::Variable(id) if unit[id].owner.is_some() => "a local variable",
                    _ if unit.owner_of(hidden).is_some() => "a member",
                    _ => "a global variable",
                };
                self.warn(d::SHADOWS, decl.pos, &[self.name(decl.entity), what.into()]);
                self.note(d::DECLARED_HERE, pos);
            }
        }
    }
}
