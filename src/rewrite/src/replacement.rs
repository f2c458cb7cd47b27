//! The right side of a `call` or `method` rule. It is not checked here, so how tightly it binds is judged from
//! its tokens; in doubt, there are more parentheses.

use std::ops::Range;

use portico_base::TokenKind as T;
use portico_emit_source::Precedence;
use portico_il::BinaryOp;
use portico_patch::{Outcome, SourceFile};

pub struct Replacement {
    pub parts: Vec<Part>,
    pub precedence: Precedence,
    /// The names that `(` follows.
    pub callees: Vec<String>,
    pub words: Vec<String>,
}

pub enum Part {
    Text(Vec<u8>),
    Operand { index: usize, needed: Precedence },
}

struct Tokens<'a> {
    file: &'a SourceFile,
    range: Range<usize>,
}

/// That of an infix operator, and what its left and right operands need.
fn infix(kind: T) -> Option<[Precedence; 3]> {
    use BinaryOp::*;
    use Precedence as P;
    const BINARY: [BinaryOp; 19] = [
        Multiply,
        Divide,
        Remainder,
        Add,
        Subtract,
        ShiftLeft,
        ShiftRight,
        Less,
        Greater,
        LessEqual,
        ThreeWay,
        GreaterEqual,
        Equal,
        NotEqual,
        BitAnd,
        BitXor,
        BitOr,
        And,
        Or,
    ];
    let spelling = kind.spelling()?;
    Some(match kind {
        _ if let Some(op) = BINARY.into_iter().find(|op| op.spelling() == spelling) => {
            let (own, right) = P::of_binary(op);
            [own, own, right]
        }
        _ if spelling.ends_with('=') => [P::Assignment, P::Cast, P::Assignment],
        T::Comma => [P::Comma, P::Assignment, P::Assignment],
        T::Question => [P::Conditional, P::Or, P::Assignment],
        T::Colon => [P::Conditional, P::Assignment, P::Conditional],
        T::DotStar | T::ArrowStar => [P::MemberPointer, P::MemberPointer, P::Cast],
        _ => return None,
    })
}

impl Tokens<'_> {
    fn kind(&self, token: usize) -> T {
        if self.range.contains(&token) { self.file.kind(token) } else { T::End }
    }

    fn is_prefix_word(&self, token: usize) -> bool {
        matches!(
            self.file.spelling(token),
            b"new" | b"delete" | b"sizeof" | b"alignof" | b"noexcept" | b"throw"
        )
    }

    fn ends_operand(&self, token: usize) -> bool {
        match self.kind(token) {
            T::Identifier => !self.is_prefix_word(token),
            T::PlusPlus | T::MinusMinus => self.ends_operand(token - 1),
            kind => matches!(
                kind,
                T::Number | T::Character | T::String | T::RightParen | T::RightBracket | T::RightBrace
            ),
        }
    }

    fn touches_next(&self, token: usize) -> bool {
        self.file.tokens[token].end == self.file.tokens[token + 1].start
    }

    fn needed_at(&self, token: usize) -> Precedence {
        let left = match self.kind(token - 1) {
            T::End | T::LeftParen | T::LeftBracket | T::LeftBrace | T::Comma => Precedence::Assignment,
            // `(T)&$x`.
            _ if self.kind(token - 2) == T::RightParen && self.touches_next(token - 1) => Precedence::Cast,
            kind if self.ends_operand(token - 2)
                && let Some([.., right]) = infix(kind) =>
            {
                right
            }
            _ if self.file.spelling(token - 1) == b"sizeof" => Precedence::Unary,
            _ => Precedence::Cast,
        };
        let right = match self.kind(token + 1) {
            T::End | T::RightParen | T::RightBracket | T::RightBrace => Precedence::Assignment,
            kind => infix(kind).map_or(Precedence::Postfix, |[_, left, _]| left),
        };
        left.max(right)
    }

    fn precedence(&self) -> Precedence {
        let (mut loosest, mut token) = (Precedence::Postfix, self.range.start);
        while token < self.range.end {
            let follows_operand = self.ends_operand(token - 1);
            loosest = loosest.min(match self.kind(token) {
                // `name<...>`, where a comparison would have a space.
                T::Less
                    if self.kind(token - 1) == T::Identifier
                        && !self.file.spelling(token - 1).starts_with(b"$")
                        && self.touches_next(token - 1)
                        && let Some(close) = self.file.closing_angle(token) =>
                {
                    token = close;
                    Precedence::Postfix
                }
                kind if follows_operand && let Some([own, ..]) = infix(kind) => own,
                _ if self.file.spelling(token) == b"throw" => Precedence::Assignment,
                _ if self.is_prefix_word(token) => Precedence::Cast,
                T::Identifier | T::Number | T::Character | T::String | T::LeftParen
                    if self.kind(token - 1) == T::RightParen =>
                {
                    Precedence::Cast
                }
                T::PlusPlus | T::MinusMinus if follows_operand => Precedence::Postfix,
                T::Identifier | T::Number | T::Character | T::String | T::Dot | T::Arrow | T::ColonColon => {
                    Precedence::Postfix
                }
                T::LeftParen | T::LeftBracket | T::LeftBrace => Precedence::Postfix,
                _ => Precedence::Cast,
            });
            token = self.file.group_end(token).unwrap_or(token) + 1;
        }
        loosest
    }
}

impl Replacement {
    pub fn parse(file: &SourceFile, range: Range<usize>, operands: &[String]) -> Outcome<Self> {
        let (tokens, whole) = (Tokens { file, range: range.clone() }, file.range(range.start, range.end - 1));
        if file
            .outer_tokens(range.start, range.end - 1)
            .into_iter()
            .flatten()
            .any(|token| file.kind(token) == T::Semicolon)
        {
            return Err("the replacement must be one expression, with no ';'".into());
        }
        let (mut parts, mut callees, mut words, mut next) = (Vec::new(), Vec::new(), Vec::new(), whole.start);
        let text =
            |range: Range<usize>| (!range.is_empty()).then(|| Part::Text(file.text.bytes()[range].into()));
        for token in range {
            let word = String::from_utf8_lossy(file.spelling(token));
            if file.kind(token) == T::Stray {
                return Err(format!("stray '{word}' in the replacement"));
            } else if word.starts_with('$') {
                let index = operands.iter().position(|operand| *operand == word);
                let index = index.ok_or_else(|| format!("there is no operand '{word}' before '=>'"))?;
                parts.extend(text(next..file.tokens[token].start as usize));
                parts.push(Part::Operand { index, needed: tokens.needed_at(token) });
                next = file.tokens[token].end as usize;
            } else if file.kind(token) == T::Identifier {
                callees.extend((tokens.kind(token + 1) == T::LeftParen).then(|| word.to_string()));
                words.push(word.into_owned());
            }
        }
        parts.extend(text(next..whole.end));
        Ok(Self { parts, precedence: tokens.precedence(), callees, words })
    }
}
