//! The macros of a unit that comes from an IL file. Their definitions are read again from its sources.

use portico_base::{Compilation, Pos, Symbol};

use crate::lexer::Lexer;
use crate::{Binding, MacroId, Preprocessor, SystemInclude};

impl Preprocessor {
    /// In place of [`Self::start`]: there is then nothing to read, and no macro but those built in.
    pub fn start_at_end(&mut self, main_name: Vec<u8>, compilation: &mut Compilation) {
        self.main_name = main_name;
        self.define_builtins(compilation);
    }

    /// Adds the definition whose name is at `pos`, which is none for a macro that is built in. It is not in force.
    pub fn restore_macro(
        &mut self,
        name: Symbol,
        pos: Pos,
        ended_at: Option<Pos>,
        compilation: &mut Compilation,
    ) -> Option<MacroId> {
        let id = if pos == Pos::NONE {
            self.macros
                .definitions
                .iter()
                .take_while(|(_, it)| it.pos == pos)
                .find(|(_, it)| it.name == name)?
                .0
        } else {
            let (text, offset) = compilation.sources.shared_text_at(pos).filter(|_| !pos.is_in_macro())?;
            let mut lexer = Lexer::new(text.clone(), Pos(pos.0 - offset));
            lexer.at = Some(offset as usize).filter(|&at| at < text.bytes().len())?;
            let (id, own) = (self.macros.definitions.next_id(), std::mem::replace(&mut self.lexer, lexer));
            self.is_in_directive = true;
            let outcome = self.define(compilation);
            (self.lexer, self.is_in_directive) = (own, false);
            outcome.map(|()| id).filter(|&id| self.macros.definitions[id].name == name)?
        };
        self.macros.name_mut(name).definition = None;
        self.macros.definitions[id].ended_at = ended_at;
        Some(id)
    }

    /// Once all the macros are restored.
    pub fn restore_directives(&mut self, bindings: Vec<Binding>, system_includes: Vec<SystemInclude>) {
        (self.macros.bindings, self.system_includes) = (bindings, system_includes);
    }

    pub fn put_in_force(&mut self, id: MacroId) {
        let name = self.macros.definitions[id].name;
        self.macros.name_mut(name).definition = Some(id);
    }
}
