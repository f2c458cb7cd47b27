//! Reading one more expression or type name after the end of a unit.

use portico_base::{Compilation, DiagnosticOptions};
use portico_preprocess::Preprocessor;
use portico_sema::{Edit, EditIndex, Inserted, Sema};

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// Taken as a value, unless it is a string literal, which keeps its array type.
    Expression,
    TypeName,
}

/// What names mean at the end of a unit. Its sema holds an empty unit, but while it reads.
pub struct FileScope(Option<Sema>, EditIndex);

impl FileScope {
    pub(crate) fn part_from_unit(mut sema: Sema) -> (Unit, Self) {
        let compilation = Compilation::new(sema.unit.compilation.dialect, DiagnosticOptions::default());
        let empty = Unit::new(compilation, sema.unit.target.clone());
        (std::mem::replace(&mut sema.unit, empty), Self(Some(sema), EditIndex::default()))
    }

    /// For a unit from an IL file. What C++ knows of names and templates is not all in its IL, so
    /// nothing can be read in such a unit.
    pub fn resume(unit: Unit, is_merged: bool, options: &portico_sema::Options) -> (Unit, Self) {
        if unit.compilation.dialect.has(Feature::Cxx) {
            (unit, Self(None, EditIndex::default()))
        } else {
            Self::part_from_unit(Sema::resume_c(unit, is_merged, options))
        }
    }

    pub fn can_read(&self) -> bool {
        self.0.is_some()
    }

    /// Mistakes in `text` are left in the unit's diagnostics, and then the `Err` is empty.
    pub fn edit(
        &mut self,
        edit: Edit,
        text: &[u8],
        unit: &mut Unit,
        preprocessor: &mut Preprocessor,
    ) -> Result<Option<Inserted>, String> {
        let mut sema = self.0.take().ok_or_else(String::new)?;
        std::mem::swap(&mut sema.unit, unit);
        let outcome = crate::edit::edit(&mut sema, &mut self.1, preprocessor, edit, text);
        std::mem::swap(&mut self.0.insert(sema).unit, unit);
        outcome
    }

    /// Reads all that `preprocessor` has left as one phrase. Faults are left in the unit's diagnostics.
    pub fn read(
        &mut self,
        phrase: Phrase,
        unit: &mut Unit,
        preprocessor: &mut Preprocessor,
    ) -> Option<Operand> {
        let mut sema = self.0.take()?;
        std::mem::swap(&mut sema.unit, unit);
        let mut parser = Parser::new(preprocessor, &mut sema);
        // In a scope of its own, so that a tag which it declares is not seen by the next phrase.
        parser.sema.enter_parameters();
        let operand = parser.whole_phrase(phrase);
        parser.sema.leave_parameters(false);
        operand.iter().for_each(|&operand| parser.sema.prepare_for_questions(operand));
        std::mem::swap(&mut self.0.insert(sema).unit, unit);
        operand.ok()
    }

    /// Makes the definition of `entity`, if that was put off. Faults are left in the unit's diagnostics.
    pub fn define(&mut self, entity: Entity, unit: &mut Unit) {
        let Some(mut sema) = self.0.take() else { return };
        std::mem::swap(&mut sema.unit, unit);
        sema.define_on_request(entity);
        std::mem::swap(&mut self.0.insert(sema).unit, unit);
    }
}

impl Parser<'_> {
    fn whole_phrase(&mut self, phrase: Phrase) -> Parse<Operand> {
        let operand = if phrase == Phrase::TypeName {
            Operand::Type(self.type_name()?)
        } else {
            let expr = self.expression()?;
            let unit = &self.sema.unit;
            let is_string = matches!(unit[unit.without_parens(expr)].kind, ExprKind::String(_));
            Operand::Expr(if is_string { expr } else { self.sema.value(expr) })
        };
        if self.at(T::End) { Ok(operand) } else { Err(self.expected("the end of the text")) }
    }
}
