//! The token stream: lookahead, keywords, and what is set aside before the grammar sees it.

use portico_base::{Id, TokenFlags};
use portico_preprocess::Preprocessor;
use portico_sema::Sema;

use crate::prelude::*;

impl<'a> Parser<'a> {
    pub(crate) fn new(preprocessor: &'a mut Preprocessor, sema: &'a mut Sema) -> Self {
        let mut keywords = Vec::new();
        let compilation = &mut sema.unit.compilation;
        let traits = portico_sema::trait_keywords(&compilation.dialect);
        for (spelling, keyword) in K::all_in(&compilation.dialect).chain(traits) {
            let index = compilation.lexicon.intern_str(spelling).index();
            keywords.resize(keywords.len().max(index + 1), None);
            keywords[index] = Some(keyword);
        }
        Self::start(Some(preprocessor), &[], sema, keywords)
    }

    pub(crate) fn replaying(sema: &'a mut Sema, tokens: &'a [Token]) -> Self {
        Self::start(None, tokens, sema, Vec::new())
    }

    fn start(
        preprocessor: Option<&'a mut Preprocessor>,
        replay: &'a [Token],
        sema: &'a mut Sema,
        keywords: Vec<Option<K>>,
    ) -> Self {
        let start = Token { kind: T::End, flags: TokenFlags::empty(), pos: Pos::NONE, symbol: Symbol::EMPTY };
        let mut parser = Self {
            preprocessor,
            replay: replay.iter(),
            is_cxx: sema.is_cxx(),
            cxx: Default::default(),
            is_in_type_name: false,
            sema,
            token: start,
            previous: start,
            ahead: Default::default(),
            keywords,
            pragmas: Vec::new(),
            nesting: 0,
            last_error: Pos::NONE,
            deducing: None,
        };
        parser.advance();
        parser
    }

    #[inline]
    fn fetch(&mut self) -> Token {
        loop {
            let Some(preprocessor) = &mut self.preprocessor else {
                let next =
                    self.replay.next().filter(|_| !self.sema.unit.compilation.diagnostics.is_stopped());
                let Some(&Token { kind: T::PragmaStart, pos, .. }) = next else {
                    return next.copied().unwrap_or(Token { kind: T::End, ..self.token });
                };
                let tokens: Vec<_> =
                    self.replay.by_ref().copied().take_while(|token| token.kind != T::PragmaEnd).collect();
                let last = tokens.last().map_or(pos, |token| token.pos);
                self.pragmas.push((tokens, Span::new(pos, last)));
                continue;
            };
            let mut token = preprocessor.next(&mut self.sema.unit.compilation);
            match token.kind {
                T::Identifier => {
                    if let Some(&Some(keyword)) = self.keywords.get(token.symbol.index()) {
                        // libstdc++ gives some of the names of traits to its own classes and members.
                        let is_keyword = match keyword {
                            K::Trait | K::Transform => {
                                preprocessor.peek(&mut self.sema.unit.compilation) == T::LeftParen
                            }
                            K::PackElement => preprocessor.peek(&mut self.sema.unit.compilation) == T::Less,
                            _ => true,
                        };
                        if is_keyword {
                            token.kind = T::Keyword(keyword);
                        }
                    }
                    return token;
                }
                T::PragmaStart | T::Stray | T::Hash | T::HashHash => self.set_aside(token),
                _ => return token,
            }
        }
    }

    #[cold]
    fn set_aside(&mut self, first: Token) {
        if first.kind != T::PragmaStart {
            let text = first
                .kind
                .spelling()
                .map_or_else(|| self.sema.unit.text(first.symbol).into_owned(), String::from);
            return match text.chars().find(|&c| c == '"' || c == '\'') {
                Some(quote) => self.sema.report(d::UNTERMINATED_QUOTE, first.pos, &[&quote.to_string()]),
                None => self.sema.report(
                    d::STRAY_TOKEN,
                    first.pos,
                    &[&text.escape_debug().to_string().replace("\\\\", "\\")],
                ),
            };
        }
        let Some(preprocessor) = &mut self.preprocessor else { return };
        let next = || preprocessor.next(&mut self.sema.unit.compilation);
        let tokens: Vec<_> = std::iter::repeat_with(next)
            .take_while(|token| !matches!(token.kind, T::PragmaEnd | T::End))
            .collect();
        let span = Span::new(first.pos, tokens.last().unwrap_or(&first).pos);
        self.pragmas.push((tokens, span));
    }

    /// Moves on, and gives the token that was current.
    #[inline]
    pub(crate) fn advance(&mut self) -> Token {
        self.previous = self.token;
        if self.cxx.marks > 0 {
            self.cxx.history.push(self.token);
        }
        self.token = match self.ahead.pop_front() {
            Some(token) => token,
            None => self.fetch(),
        };
        self.previous
    }

    /// The token `distance` after the current one.
    pub(crate) fn peek(&mut self, distance: usize) -> Token {
        while self.ahead.len() < distance {
            let token = self.fetch();
            self.ahead.push_back(token);
        }
        if distance == 0 { self.token } else { self.ahead[distance - 1] }
    }

    #[inline]
    pub(crate) fn at(&self, kind: T) -> bool {
        self.token.kind == kind
    }

    #[inline]
    pub(crate) fn at_keyword(&self, keyword: K) -> bool {
        self.token.kind == T::Keyword(keyword)
    }

    #[inline]
    pub(crate) fn eat(&mut self, kind: T) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline]
    pub(crate) fn expect(&mut self, kind: T) -> Parse<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind)) }
    }

    pub(crate) fn identifier(&mut self) -> Parse<(Symbol, Pos)> {
        if !self.at(T::Identifier) {
            return Err(self.expected("an identifier"));
        }
        let token = self.advance();
        Ok((token.symbol, token.pos))
    }

    /// From `first` to the last token that was read.
    #[inline]
    pub(crate) fn span_from(&self, first: Pos) -> Span {
        Span::new(first, self.previous.pos)
    }

    /// One or more items with commas between them.
    pub(crate) fn comma_list<I>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parse<I>,
    ) -> Parse<SmallVec<[I; 8]>> {
        let mut items = SmallVec::new();
        loop {
            items.push(item(self)?);
            if !self.eat(T::Comma) {
                return Ok(items);
            }
        }
    }

    /// Reads under `__extension__`, which silences what `-pedantic` would say.
    pub(crate) fn as_extension<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        self.sema.unit.compilation.diagnostics.extension_depth += 1;
        while self.eat(T::Keyword(K::Extension)) {}
        let result = read(self);
        self.sema.unit.compilation.diagnostics.extension_depth -= 1;
        result
    }
}
