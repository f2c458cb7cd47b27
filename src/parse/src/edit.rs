//! Reading the text of an edit.

use portico_preprocess::Preprocessor;
use portico_sema::{Edit, EditIndex, Grammar, Inserted, Sema};

use crate::prelude::*;

/// An `Err` that is empty stands for the diagnostics.
pub(crate) fn edit(
    sema: &mut Sema,
    index: &mut EditIndex,
    preprocessor: &mut Preprocessor,
    edit: Edit,
    text: &[u8],
) -> Result<Option<Inserted>, String> {
    let site = sema.site_of(edit, index)?;
    let (postscript, start) = preprocessor.begin_insertion(text.into(), site.pos, &mut sema.unit.compilation);
    let mut parser = Parser::new(preprocessor, sema);
    let mut tokens = vec![parser.token];
    while !parser.at(T::End) {
        parser.advance();
        tokens.push(parser.token);
    }
    let has_pragmas = !parser.pragmas.is_empty();
    preprocessor.end_postscript(postscript);
    if has_pragmas {
        return Err("the text of an edit cannot hold a pragma".into());
    } else if sema.unit.compilation.diagnostics.error_count() > 0 {
        return Err(String::new());
    }
    sema.edit(&site, (start, &tokens), index, &mut |sema, grammar| {
        Parser::replaying(sema, &tokens).whole_text(grammar).ok()
    })
}

impl Parser<'_> {
    fn whole_text(&mut self, grammar: Grammar) -> Parse<Inserted> {
        if self.is_cxx {
            self.choose_recording(self.token.pos);
        }
        let inserted = match grammar {
            Grammar::Expression => Inserted::Expr(self.expression()?),
            Grammar::Statements => Inserted::Statements(self.up_to_end(|p| p.block_item(false))?),
            Grammar::Declarations if self.is_cxx => {
                Inserted::Declarations(self.cxx_declarations(Context::File))
            }
            Grammar::Declarations => Inserted::Declarations(self.up_to_end(Self::external_declaration)?),
        };
        if self.at(T::End) { Ok(inserted) } else { Err(self.expected("the end of the text")) }
    }

    fn up_to_end<I>(&mut self, mut item: impl FnMut(&mut Self) -> Parse<I>) -> Parse<Vec<I>> {
        std::iter::from_fn(|| (!self.at(T::End)).then(|| item(self))).collect()
    }
}
