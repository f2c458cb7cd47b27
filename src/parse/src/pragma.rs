//! The pragmas that the preprocessor passes on. All are kept in the IL; those that GCC does not act
//! on (OpenMP without its option, `STDC`, loop hints) have no effect here either.

use portico_sema::Pack;

use crate::prelude::*;

/// A pragma's token, in the form that its grammar needs.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Word {
    Name(Symbol),
    Number(u32),
    Text(String),
    Mark(T),
}

use Word::{Mark, Name, Number, Text};

impl Parser<'_> {
    /// Acts on the pragmas that were passed since the last declaration or statement started.
    #[inline]
    pub(crate) fn take_pragmas(&mut self) -> Vec<DeclarationId> {
        if self.pragmas.is_empty() {
            return Vec::new();
        }
        std::mem::take(&mut self.pragmas)
            .into_iter()
            .map(|(tokens, span)| self.pragma(&tokens, span))
            .collect()
    }

    /// Whether a pragma concerns only the code that it stands in, and changes nothing for sema.
    fn is_local_pragma(&self, tokens: &[Token]) -> bool {
        let word = |index: usize| {
            tokens.get(index).map_or(&b""[..], |token| self.sema.unit.compilation.lexicon.bytes(token.symbol))
        };
        matches!(
            (word(0), word(1)),
            (b"GCC", b"diagnostic" | b"unroll" | b"ivdep" | b"novector")
                | (b"omp" | b"acc" | b"STDC" | b"clang", _)
        )
    }

    /// Whether all the waiting pragmas are local.
    pub(crate) fn has_local_pragmas(&self) -> bool {
        !self.pragmas.is_empty() && self.pragmas.iter().all(|(tokens, _)| self.is_local_pragma(tokens))
    }

    /// Keeps local pragmas among the tokens of a body that is put aside.
    pub(crate) fn defer_pragmas(&mut self, body: &mut Vec<Token>) {
        if self.has_local_pragmas() {
            for (tokens, span) in self.pragmas.drain(..) {
                let mark = |kind, pos| Token { kind, pos, ..self.token };
                body.extend(
                    [mark(T::PragmaStart, span.first)]
                        .into_iter()
                        .chain(tokens)
                        .chain([mark(T::PragmaEnd, span.last)]),
                );
            }
        }
    }

    fn pragma(&mut self, tokens: &[Token], span: Span) -> DeclarationId {
        let name_at = |index: usize| {
            tokens.get(index).map_or(String::new(), |token| self.sema.unit.text(token.symbol).into_owned())
        };
        let (name, length) =
            if name_at(0) == "GCC" { (format!("GCC {}", name_at(1)), 2) } else { (name_at(0), 1) };
        if !self.act_on_pragma(&name, tokens.get(length..).unwrap_or_default(), span.first) {
            self.sema.report(d::MALFORMED_PRAGMA, span.first, &[&name]);
        }
        let tokens = self.sema.unit.tokens.add(tokens.iter().copied());
        self.sema.declaration(DeclarationKind::Pragma(tokens), span)
    }

    fn words(&mut self, tokens: &[Token]) -> Vec<Word> {
        let word = |run: &[Token]| match run[0].kind {
            T::Identifier => Name(run[0].symbol),
            T::Number => {
                let number = self.sema.number(run[0].symbol, run[0].pos);
                match self.sema.unit[number].kind {
                    ExprKind::Integer { value, .. } => Number(value.try_into().unwrap_or(u32::MAX)),
                    _ => Mark(T::Number),
                }
            }
            T::String => {
                let string = self.sema.string(run);
                self.sema.narrow_text(string).map_or(Mark(T::String), Text)
            }
            kind => Mark(kind),
        };
        tokens.chunk_by(|a, b| a.kind == T::String && b.kind == T::String).map(word).collect()
    }

    /// False if the pragma is known but malformed.
    fn act_on_pragma(&mut self, name: &str, tokens: &[Token], pos: Pos) -> bool {
        match name {
            "GCC push_options" => self.sema.pragma_push_options(),
            "GCC pop_options" => self.sema.pragma_pop_options(pos),
            "GCC reset_options" => self.sema.pragma_reset_options(),
            // As in GCC, the first word of `big-endian` decides.
            "scalar_storage_order" => {
                let word = tokens.first().map_or("".into(), |first| self.sema.unit.text(first.symbol));
                let name = if word == "default" { word.into_owned() } else { format!("{word}-endian") };
                return self.sema.pragma_storage_order(&name, pos);
            }
            "clang" if self.sema.unit.compilation.dialect.has(portico_base::Feature::Clang) => {
                let kind = tokens.first().map(|kind| self.sema.unit.text(kind.symbol).into_owned());
                // The others steer only diagnostics and the optimiser.
                if let Some(kind @ ("attribute" | "section" | "fp")) = kind.as_deref() {
                    self.sema.unsupported(pos, &format!("'#pragma clang {kind}'"));
                }
            }
            "pack" => match self.words(tokens).as_slice() {
                [Mark(T::LeftParen), inside @ .., Mark(T::RightParen)] => {
                    return self.pragma_pack(inside, pos);
                }
                _ => return false,
            },
            "weak" => match self.words(tokens)[..] {
                [Name(name)] => self.sema.pragma_weak(name, None, pos),
                [Name(name), Mark(T::Equal), Name(target)] => self.sema.pragma_weak(name, Some(target), pos),
                _ => return false,
            },
            "redefine_extname" => match self.words(tokens)[..] {
                [Name(name), Name(link_name)] => self.sema.pragma_redefine_extname(name, link_name, pos),
                _ => return false,
            },
            "GCC visibility" => match self.words(tokens)[..] {
                [Name(action), Mark(T::LeftParen), Name(name), Mark(T::RightParen)]
                    if self.sema.unit.text(action) == "push" =>
                {
                    self.sema.pragma_visibility(Some(name), pos);
                }
                [Name(action)] if self.sema.unit.text(action) == "pop" => {
                    self.sema.pragma_visibility(None, pos)
                }
                _ => return false,
            },
            "GCC target" | "GCC optimize" | "message" => {
                for word in self.words(tokens) {
                    match (name, word) {
                        ("GCC target", Text(features)) => self.sema.pragma_target(&features, pos),
                        ("GCC optimize", Text(options)) => self.sema.pragma_optimize(&options, pos),
                        ("GCC optimize", Number(level)) => self.sema.pragma_optimize(&level.to_string(), pos),
                        (_, Text(text)) => self.sema.show_pragma_message(&text, pos),
                        (_, Mark(T::LeftParen | T::RightParen | T::Comma)) => {}
                        _ => return false,
                    }
                }
            }
            _ => {}
        }
        true
    }

    fn pragma_pack(&mut self, words: &[Word], pos: Pos) -> bool {
        let action = match words {
            [] => Pack::Set(None),
            [Number(align)] => Pack::Set(Some(*align)),
            [Name(action), rest @ ..] => {
                let (mut label, mut align) = (None, None);
                for pair in rest.chunks(2) {
                    match *pair {
                        [Mark(T::Comma), Name(name)] if label.is_none() => label = Some(name),
                        [Mark(T::Comma), Number(number)] if align.is_none() => align = Some(number),
                        _ => return false,
                    }
                }
                match &*self.sema.unit.text(*action) {
                    "push" => Pack::Push { label, align },
                    "pop" if align.is_none() => Pack::Pop { label },
                    _ => return false,
                }
            }
            _ => return false,
        };
        self.sema.pragma_pack(action, pos);
        true
    }
}
