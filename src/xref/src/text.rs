//! `--emit=xref`.

use portico_base::Id;
use portico_il::{Entity, FunctionKind, Unit};
use portico_preprocess::quote;

use crate::{CrossReference, Reference, Subject};

impl CrossReference {
    /// Without scopes. That of an instantiation has its arguments.
    pub fn name_of(&self, reference: &Reference, unit: &Unit) -> String {
        let name = match reference.subject {
            Subject::Entity(Entity::Function(id)) if unit.function_kind(id) != FunctionKind::Ordinary => {
                unit.function_name(id)
            }
            _ => unit.text(self.symbols[reference.symbol].name).into_owned(),
        };
        if reference.code.is_instantiation()
            && let Subject::Entity(entity) = reference.subject
            && let Some(specialization) = unit.properties(entity).and_then(|it| it.specialization)
        {
            return format!("{name}<{}>", unit.arguments_text(specialization.arguments));
        }
        name
    }

    pub fn text(&self, unit: &Unit) -> Vec<u8> {
        let (sources, mut text) = (&unit.compilation.sources, Vec::new());
        for reference in self.distinct(unit) {
            let Some(at) = sources.locate(reference.place(unit)) else { continue };
            let (id, name) = (reference.symbol.index() + 1, self.name_of(&reference, unit));
            text.extend(format!("{id}\t{name}\t{}\t", char::from(reference.code.letter())).bytes());
            // A tab or a newline in the name would end its field.
            let file = sources.file_name(at.file);
            text.extend(if file.iter().any(|&byte| byte < b' ') { quote(file) } else { file.into() });
            text.extend(format!("\t{}\t{}\n", at.line, at.column).bytes());
        }
        text
    }
}
