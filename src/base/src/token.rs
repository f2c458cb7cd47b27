//! Tokens, as the preprocessor hands them to the parser.

use bitflags::bitflags;

use crate::{Keyword, Pos, Stored, StoredFlags, Symbol};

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
