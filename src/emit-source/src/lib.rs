//! The source-generating back end: prints the IL in the language that it was read from.
//!
//! C is printed from the checked nodes, less the implicit ones. C++ adds the IL's written forms.

mod attribute;
mod cxx;
mod declaration;
mod declarator;
mod directives;
mod expr;
mod precedence;
mod specifiers;
mod stmt;
mod writer;

mod prelude {
    pub(crate) use portico_base::{Feature, List, Pos, Symbol};
    pub(crate) use portico_il::*;

    pub(crate) use crate::Printer;
    pub(crate) use crate::precedence::Precedence;
}

use directives::Directives;
use portico_preprocess::Preprocessor;
pub use precedence::Precedence;
use prelude::*;
use writer::Writer;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Writes the `#include`s of system headers in place of their contents.
    pub keeps_includes: bool,
    /// Ends with the definitions of macros.
    pub defines_macros: bool,
}

/// What could not be printed.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    pub what: &'static str,
    pub pos: Pos,
}

struct Printer<'a> {
    unit: &'a Unit,
    is_cxx: bool,
    out: Writer<'a>,
    directives: Directives<'a>,
    /// The parameters of the C function whose body is being printed.
    parameters: List<VariableId>,
    /// How many more levels may nest. Only a cycle can use them up.
    levels_left: usize,
    refusal: Option<Refusal>,
}

/// Prints a unit that has no errors, and that `preprocessor` has read.
pub fn emit(unit: &Unit, preprocessor: &Preprocessor, options: Options) -> Result<Vec<u8>, Refusal> {
    let trial = print(unit, Directives::new(unit, preprocessor, options, Vec::new()))?;
    // Only now is it known which macros would capture words of the output.
    let directives = Directives::new(unit, preprocessor, options, trial.used_words);
    Ok(if directives.may_hide_macros() { print(unit, directives)?.text } else { trial.text })
}

fn print<'a>(unit: &'a Unit, directives: Directives<'a>) -> Result<Writer<'a>, Refusal> {
    let mut printer = Printer {
        unit,
        is_cxx: unit.compilation.dialect.has(Feature::Cxx),
        out: Writer::new(&unit.compilation),
        directives,
        parameters: List::EMPTY,
        levels_left: unit.exprs.len()
            + unit.written_exprs.len()
            + unit.stmts.len()
            + unit.declarations.len()
            + unit.specifiers.len()
            + unit.type_names.len()
            + unit.decls.len(),
        refusal: None,
    };
    printer.directives.begin(&mut printer.out);
    printer.outer_declarations(&unit.top_level);
    printer.directives.end(&mut printer.out);
    printer.out.end_line();
    printer.refusal.map_or(Ok(printer.out), Err)
}

impl Printer<'_> {
    fn has(&self, feature: Feature) -> bool {
        self.unit.compilation.dialect.has(feature)
    }

    fn refuse(&mut self, what: &'static str, pos: Pos) {
        self.refusal.get_or_insert(Refusal { what, pos });
    }

    /// Prints something that may hold more of its own kind.
    fn nested(&mut self, print: impl FnOnce(&mut Self)) {
        if self.levels_left == 0 {
            self.refuse("IL that contains itself", Pos::NONE);
        } else if self.refusal.is_none() {
            self.levels_left -= 1;
            portico_base::with_stack(|| print(self));
            self.levels_left += 1;
        }
    }

    fn enclosed(&mut self, open: &str, close: &str, print: impl FnOnce(&mut Self)) {
        self.out.put(open);
        print(self);
        self.out.put_tight(close);
    }

    fn parenthesized(&mut self, print: impl FnOnce(&mut Self)) {
        self.enclosed("(", ")", print);
    }

    /// `keyword(...)`.
    fn applied(&mut self, keyword: &str, print: impl FnOnce(&mut Self)) {
        self.out.put(keyword);
        self.parenthesized(print);
    }

    fn comma(&mut self) {
        self.out.put_tight(",");
        self.out.space();
    }

    fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.comma();
            }
            print(self, item);
        }
    }

    /// Braces around indented items; the closing one was at `close`.
    fn braced(&mut self, close: Pos, print: impl FnOnce(&mut Self)) {
        self.out.put_spaced("{");
        self.out.depth += 1;
        print(self);
        self.out.depth -= 1;
        self.out.start(close);
        self.out.put("}");
    }
}
