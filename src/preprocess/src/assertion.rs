//! GCC's assertions: `#assert system(unix)`, `#unassert` and `#if #system(unix)`.

use portico_base::{Compilation, Pos, Symbol, TokenKind};

use crate::messages::*;
use crate::preprocessor::fail;
use crate::{Preprocessor, scan};

impl Preprocessor {
    /// A predicate and, if there is one, the spelling of its answer.
    fn read_assertion(
        &mut self,
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<(Symbol, Option<Vec<u8>>)> {
        compilation.report(ASSERTION, pos, &[]);
        let predicate = self.next_unexpanded(compilation);
        if predicate.kind != TokenKind::Identifier {
            return fail(compilation, MALFORMED_ASSERTION, predicate.pos, &[&"a predicate"]);
        } else if !self.is_before_parenthesis() {
            return Some((predicate.symbol, None));
        }
        self.next_unexpanded(compilation);
        let mut tokens = Vec::new();
        loop {
            let token = self.next_unexpanded(compilation);
            match token.kind {
                TokenKind::RightParen if !tokens.is_empty() => break,
                TokenKind::RightParen | TokenKind::End => {
                    return fail(compilation, MALFORMED_ASSERTION, token.pos, &[&"an answer in parentheses"]);
                }
                _ => tokens.push(token),
            }
        }
        let mut answer = Vec::new();
        scan::spell_all(tokens, &compilation.lexicon, &mut answer);
        Some((predicate.symbol, Some(answer)))
    }

    pub(crate) fn assert(
        &mut self,
        is_asserted: bool,
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<()> {
        let (predicate, answer) = self.read_assertion(pos, compilation)?;
        let answers = self.assertions.entry(predicate).or_default();
        match answer {
            Some(answer) if is_asserted => _ = answers.insert(answer),
            Some(answer) => _ = answers.remove(&answer),
            None if is_asserted => {
                return fail(compilation, MALFORMED_ASSERTION, pos, &[&"an answer in parentheses"]);
            }
            None => answers.clear(),
        }
        self.expect_line_end(if is_asserted { "assert" } else { "unassert" }, compilation);
        Some(())
    }

    pub(crate) fn test_assertion(&mut self, pos: Pos, compilation: &mut Compilation) -> Option<bool> {
        let (predicate, answer) = self.read_assertion(pos, compilation)?;
        let answers = self.assertions.get(&predicate);
        Some(
            answers.is_some_and(|answers| {
                answer.map_or(!answers.is_empty(), |answer| answers.contains(&answer))
            }),
        )
    }
}
