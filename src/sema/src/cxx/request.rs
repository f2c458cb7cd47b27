//! Work that was put off, and that a host asks for after the end of the unit.

use super::prelude::*;

impl Sema {
    /// Gives an entity the definition that a use of it would.
    pub fn define_on_request(&mut self, entity: Entity) {
        if !self.is_cxx() {
            return;
        }
        let pos = self.unit.name_and_pos(entity).1;
        let has_default = self.is_marked(entity, Marks::DEFINED);
        match entity {
            Entity::Template(id) => return self.define_on_request(self.unit[id].pattern),
            Entity::Function(id) => {
                self.resolve_exceptions(id);
                if !self.is_marked(entity, Marks::TRIVIAL) {
                    self.define_function(id, pos);
                }
                let parameters =
                    self.unit[id].method.as_ref().map_or(List::EMPTY, |method| method.parameters);
                for index in 0..parameters.len() {
                    let parameter = Entity::Variable(self.unit[parameters][index]);
                    if self.is_marked(parameter, Marks::DEFINED) && !self.is_marked(entity, Marks::TEMPLATED)
                    {
                        self.default_argument(id, index, pos);
                    }
                }
            }
            _ if self.is_marked(entity, Marks::TEMPLATED) => {}
            Entity::Record(id) => self.complete_on_request(id, pos),
            Entity::Variable(id) if self.unit[id].duration != Duration::Automatic => {
                _ = self.define_variable(id, pos)
            }
            Entity::Field(id) if has_default => _ = self.default_member_initializer(id, pos),
            _ => {}
        }
        self.define_all_needed();
    }

    fn complete_on_request(&mut self, id: RecordId, pos: Pos) {
        if self.unit[id].class.is_none() || !self.try_complete(self.unit[id].ty, pos) {
            return;
        }
        let (known, scope) = (self.cxx.known, self.class(id).scope);
        for name in [known.constructor, known.assign, known.destructor] {
            self.declare_implicit_members(id, name);
            let members: Vec<_> = self.bindings(scope, name).iter().map(|bound| bound.entity).collect();
            for member in members {
                // This also finds whether it is deleted.
                if let Entity::Function(function) = member {
                    self.resolve_exceptions(function);
                }
            }
        }
    }

    /// Makes what a host's questions about a phrase need: the class that it names, or the functions that it calls.
    pub fn prepare_for_questions(&mut self, operand: Operand) {
        if !self.is_cxx() {
            return;
        }
        match operand {
            Operand::Type(name) => _ = self.try_complete(self.unit[name].ty, self.unit[name].span.first),
            Operand::Expr(expr) if !self.is_error(expr) => _ = self.constant(expr),
            Operand::Expr(_) => {}
        }
        self.define_all_needed();
    }
}
