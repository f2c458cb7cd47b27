//! Initialiser lists and designators.

use crate::prelude::*;

impl Parser<'_> {
    #[inline]
    pub(crate) fn initializer(&mut self) -> Parse<ExprId> {
        if self.at(T::LeftBrace) { self.braced_initializer() } else { self.assignment_expression() }
    }

    pub(crate) fn braced_initializer(&mut self) -> Parse<ExprId> {
        let first = self.token.pos;
        let mut items = SmallVec::<[InitItem; 8]>::new();
        self.enclosed(T::LeftBrace, |p| {
            while !p.at(T::RightBrace) {
                let designators = p.designation()?;
                items.push(InitItem { designators, value: p.initializer()? });
                if !p.eat(T::Comma) {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(self.sema.braces(&items, self.span_from(first)))
    }

    fn designation(&mut self) -> Parse<List<Designator>> {
        let first = self.token.pos;
        if self.at(T::Identifier) && self.peek(1).kind == T::Colon {
            self.sema.extension(first, "designators of the form 'member:'");
            let name = self.advance().symbol;
            self.advance();
            return Ok(self.sema.unit.designators.add([Designator::Name(name, first)]));
        }
        let mut designators = SmallVec::<[Designator; 2]>::new();
        loop {
            designators.push(match self.token.kind {
                T::Dot => {
                    self.advance();
                    self.identifier().map(|(name, pos)| Designator::Name(name, pos))?
                }
                T::LeftBracket => self.enclosed(T::LeftBracket, Self::index_designator)?,
                _ if designators.is_empty() => return Ok(List::EMPTY),
                _ => break,
            });
        }
        self.sema.needs(Feature::C99, first, "designators");
        if matches!(designators[..], [Designator::Index(_) | Designator::Range(..)]) && !self.at(T::Equal) {
            self.sema.extension(first, "a designator without '='");
        } else {
            self.expect(T::Equal)?;
        }
        Ok(self.sema.unit.designators.add(designators))
    }

    fn index_designator(&mut self) -> Parse<Designator> {
        let first = self.conditional_expression()?;
        let first = self.sema.value(first);
        if !self.eat(T::Ellipsis) {
            return Ok(Designator::Index(first));
        }
        self.sema.extension(self.previous.pos, "ranges in designators");
        let last = self.conditional_expression()?;
        Ok(Designator::Range(first, self.sema.value(last)))
    }
}
