//! Tokens, as the preprocessor hands them to the parser.

use bitflags::bitflags;

use crate::{Keyword, Pos, Stored, StoredFlags, Symbol};

const fn padded(spelling: &str) -> u32 {
    let mut bytes = [0; 4];
    bytes.split_at_mut(spelling.len()).0.copy_from_slice(spelling.as_bytes());
    u32::from_le_bytes(bytes)
}

macro_rules! token_kinds {
    ($($name:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
        pub enum TokenKind {
            End,
            Identifier,
            /// Made by the parser from an identifier; the preprocessor knows no keywords.
            Keyword(Keyword),
            /// A preprocessing number, not yet checked.
            Number,
            Character,
            String,
            /// A character that starts no token, or an unclosed quote and the rest of its line.
            Stray,
            /// The tokens of a `#pragma` or `_Pragma` follow, up to `PragmaEnd`.
            PragmaStart,
            PragmaEnd,
            /// Made by the parser for a C++ name that it has read; `symbol` then only numbers it.
            Annotation,
            $($name),*
        }

        impl TokenKind {
            /// A punctuator's spelling, padded with zeros. Unlike [`Self::spelling`], it is found without a jump.
            #[inline]
            pub fn padded_spelling(self) -> u32 {
                match self {
                    $(Self::$name => const { padded($spelling) },)*
                    _ => 0,
                }
            }

            /// The usual spelling of a punctuator or keyword.
            pub fn spelling(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($spelling),)*
                    Self::Keyword(keyword) => Some(keyword.spelling()),
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    LeftParen "(" RightParen ")" LeftBracket "[" RightBracket "]" LeftBrace "{" RightBrace "}"
    Dot "." Arrow "->" Ellipsis "..." Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--"
    Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!" AmpAmp "&&" PipePipe "||"
    LessLess "<<" GreaterGreater ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AmpEqual "&=" PipeEqual "|=" CaretEqual "^=" LessLessEqual "<<=" GreaterGreaterEqual ">>="
    Hash "#" HashHash "##" DotStar ".*" ArrowStar "->*" Spaceship "<=>"
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct TokenFlags: u8 {
        const STARTS_LINE = 1;
        const AFTER_SPACE = 1 << 1;
        /// A macro name that met its own expansion, and is never replaced (C23 6.10.5.4p2).
        const NEVER_EXPAND = 1 << 2;
        const DIGRAPH = 1 << 3;
    }
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    pub pos: Pos,
    /// The spelling of an identifier (in UTF-8), a literal (prefix and quotes included) or a stray
    /// character, without line splices. Empty for a punctuator, unless it is written as a word.
    pub symbol: Symbol,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    /// A copy made field by field. A plain one moves eight bytes at once, and the processor stalls on
    /// that when they were just written one at a time.
    #[inline(always)]
    pub fn copied(&self) -> Self {
        // The rotation keeps rustc from making this a plain copy again, and LLVM drops it.
        Self { kind: self.kind, flags: self.flags, pos: Pos(self.pos.0.rotate_left(0)), symbol: self.symbol }
    }
}
