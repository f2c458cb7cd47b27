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
            keywords.resize(keywords.len().max(index + 2), None);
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

    #[inline(always)]
    fn fetch(&mut self) -> Token {
        let Some(preprocessor) = &mut self.preprocessor else { return self.fetch_replayed().copied() };
        let mut token = preprocessor.next_inline(&mut self.sema.unit.compilation);
        // Without a branch, which would often be mispredicted. The last entry stands for all later symbols.
        let keyword = self.keywords[token.symbol.index().min(self.keywords.len() - 1)];
        token.kind = std::hint::select_unpredictable(
            keyword.is_some() & (token.kind == T::Identifier),
            keyword.map_or(T::End, T::Keyword),
            token.kind,
        );
        if matches!(
            token.kind,
            T::PragmaStart
                | T::Stray
                | T::Hash
                | T::HashHash
                | T::Keyword(K::Trait | K::Transform | K::PackElement)
        ) {
            return self.fetch_unusual(token.copied()).copied();
        }
        token
    }

    #[inline(never)]
    fn fetch_unusual(&mut self, mut token: Token) -> Token {
        while matches!(token.kind, T::PragmaStart | T::Stray | T::Hash | T::HashHash) {
            self.set_aside(token);
            let Some(preprocessor) = &mut self.preprocessor else { break };
            token = preprocessor.next(&mut self.sema.unit.compilation);
            if let (T::Identifier, Some(&Some(keyword))) =
                (token.kind, self.keywords.get(token.symbol.index()))
            {
                token.kind = T::Keyword(keyword);
            }
        }
        // libstdc++ gives some of the names of traits to its own classes and members.
        let follower = match token.kind {
            T::Keyword(K::Trait | K::Transform) => T::LeftParen,
            T::Keyword(K::PackElement) => T::Less,
            _ => return token,
        };
        if self
            .preprocessor
            .as_mut()
            .is_some_and(|preprocessor| preprocessor.peek(&mut self.sema.unit.compilation) != follower)
        {
            token.kind = T::Identifier;
        }
        token
    }

    #[inline]
    fn fetch_replayed(&mut self) -> Token {
        loop {
            let next = self.replay.next().filter(|_| !self.sema.unit.compilation.diagnostics.is_stopped());
            match next {
                Some(&Token { kind: T::PragmaStart, pos, .. }) => self.set_replayed_pragma_aside(pos),
                _ => return next.copied().unwrap_or(Token { kind: T::End, ..self.token }),
            }
        }
    }

    #[cold]
    fn set_replayed_pragma_aside(&mut self, pos: Pos) {
        let tokens: Vec<_> =
            self.replay.by_ref().copied().take_while(|token| token.kind != T::PragmaEnd).collect();
        let last = tokens.last().map_or(pos, |token| token.pos);
        self.pragmas.push((tokens, Span::new(pos, last)));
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
        self.step();
        self.previous.copied()
    }

    #[inline(never)]
    fn step(&mut self) {
        self.previous = self.token.copied();
        if self.cxx.marks > 0 {
            self.cxx.history.push(self.token.copied());
        }
        self.token = match self.ahead.front().map(Token::copied) {
            Some(token) => {
                self.ahead.pop_front();
                token
            }
            None => self.fetch().copied(),
        };
    }

    #[inline(never)]
    fn look_ahead(&mut self, distance: usize) {
        while self.ahead.len() < distance {
            let token = self.fetch();
            self.ahead.push_back(token.copied());
        }
    }

    /// The token `distance` after the current one.
    #[inline]
    pub(crate) fn peek(&mut self, distance: usize) -> Token {
        if self.ahead.len() < distance {
            self.look_ahead(distance);
        }
        if distance == 0 { self.token.copied() } else { self.ahead[distance - 1].copied() }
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
