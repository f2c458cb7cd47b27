//! Mistakes with C++ classes.

use crate::prelude::*;

impl Linter<'_> {
    pub(crate) fn check_delete(&mut self, delete: Delete, pos: Pos) {
        let unit = self.unit;
        let Some(ty) = unit.types.pointee(unit[delete.pointer].ty).filter(|_| !delete.is_array) else {
            return;
        };
        if let TypeKind::Record(id) = unit.types.kind(ty)
            && let Some(class) = &unit[id].class
            && class.facts.contains(ClassFacts::POLYMORPHIC)
            && !unit[id].properties.is(Marks::FINAL)
            && !class.destructor.is_some_and(|destructor| unit[destructor].properties.is(Marks::VIRTUAL))
        {
            self.warn(d::DELETE_WITHOUT_VIRTUAL, pos, &[self.type_name(ty)]);
        }
    }

    fn initialized_name(&self, target: InitTarget) -> String {
        match target {
            InitTarget::Base(id) | InitTarget::VirtualBase(id) => {
                format!("base {}", self.name(Entity::Record(id)))
            }
            InitTarget::Field(path) => {
                self.unit[path].last().map_or(String::new(), |&id| self.name(Entity::Field(id)))
            }
            InitTarget::Delegate => String::new(),
        }
    }

    pub(crate) fn check_initializer_order(&mut self, id: FunctionId) {
        let unit = self.unit;
        let Some(method) = &unit[id].method else { return };
        let written: Vec<_> = unit[method.initializers].iter().filter(|init| init.is_written).collect();
        let place = |init: &MemberInit| unit.compilation.sources.expansion_point(unit[init.value].pos);
        if let Some(pair) = written.windows(2).find(|pair| place(pair[1]) < place(pair[0])) {
            let names = [pair[1], pair[0]].map(|init| self.initialized_name(init.target));
            self.warn(d::INITIALIZER_ORDER, unit.start_of(pair[1].value), &names);
        }
    }
}
