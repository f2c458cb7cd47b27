//! What a host of the library adds: declarations, pragmas, and text to read after the unit.

use std::sync::Arc;

use portico_base::{Cleaning, Compilation, Pos, SourceText, Symbol, Token};

use crate::{MacroId, Preprocessor, spelling};

/// What [`Preprocessor::end_postscript`] puts back.
#[derive(Debug)]
pub struct Postscript {
    includers: usize,
    hidden: Option<(Symbol, Option<MacroId>)>,
}

impl Preprocessor {
    /// Has `text` read before all else, as a system header is. Call this right after [`Self::start`].
    pub fn prepend(&mut self, name: &[u8], text: Vec<u8>, compilation: &mut Compilation) {
        self.enter_text(
            name,
            Arc::new(SourceText::new(text, Cleaning::LineEnds)),
            true,
            Pos::NONE,
            compilation,
        );
    }

    /// After the end of the unit, makes `text` all that is left to read. Until the postscript ends,
    /// `revived` is the meaning of its name, whatever has become of it.
    pub fn begin_postscript(
        &mut self,
        text: Vec<u8>,
        revived: Option<MacroId>,
        compilation: &mut Compilation,
    ) -> Postscript {
        self.begin_text(b"<text>", text, revived, Pos::NONE, compilation)
    }

    /// A postscript that counts as included at `place`. Also gives its first position.
    pub fn begin_insertion(
        &mut self,
        text: Vec<u8>,
        place: Pos,
        compilation: &mut Compilation,
    ) -> (Postscript, Pos) {
        let place = compilation.sources.expansion_point(place);
        (self.begin_text(b"<edit>", text, None, place, compilation), self.lexer.pos_at(0))
    }

    fn begin_text(
        &mut self,
        name: &[u8],
        text: Vec<u8>,
        revived: Option<MacroId>,
        place: Pos,
        compilation: &mut Compilation,
    ) -> Postscript {
        // A fatal error may have stopped the reading anywhere.
        self.drop_pending(0);
        (self.is_in_directive, self.is_collecting_arguments, self.inclusions) = (false, false, 0);
        let hidden = revived.map(|id| {
            let name = self.macros.definitions[id].name;
            (name, self.macros.name_mut(name).definition.replace(id))
        });
        let postscript = Postscript { includers: self.includers.len(), hidden };
        let text = Arc::new(SourceText::new(text, Cleaning::LineEnds));
        self.enter_text(name, text, false, place, compilation);
        self.lexer.is_isolated = true;
        postscript
    }

    pub fn end_postscript(&mut self, postscript: Postscript) {
        self.drop_pending(0);
        if let Some(lexer) = self.includers.drain(postscript.includers..).next() {
            self.lexer = lexer;
        }
        if let Some((name, definition)) = postscript.hidden {
            self.macros.name_mut(name).definition = definition;
        }
    }

    /// If the host wants the macros in this pragma expanded, the number of tokens in its name.
    pub(crate) fn expanded_pragma(&self, tokens: &[Token], compilation: &Compilation) -> Option<usize> {
        let words = || tokens.iter().map(|&token| spelling(token, &compilation.lexicon));
        let starts = |name: &&Vec<Vec<u8>>| words().take(name.len()).eq(name.iter().map(Vec::as_slice));
        self.options.expanded_pragmas.iter().find(starts).map(Vec::len)
    }
}
