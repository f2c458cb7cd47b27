//! The tokens of a text as they stand, for tools that work on what was written. Nothing is expanded or skipped.

use std::ops::Range;

use portico_base::{Dialect, SourceText, TokenKind};

use crate::scan::{self, Rules};

#[derive(Clone, Copy, Debug)]
pub struct WrittenToken {
    /// A keyword is an identifier.
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
    /// In a directive, the index of its `#`.
    pub directive: Option<u32>,
}

impl WrittenToken {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub fn written_tokens(text: &SourceText, dialect: &Dialect) -> Vec<WrittenToken> {
    let (text, rules) = (text.bytes(), Rules::new(dialect));
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let (first, mut directive) = (tokens.len(), None);
        loop {
            at = scan::blank_end(text, at, &rules);
            if text[at] == b'\n' {
                break;
            }
            let scanned = scan::scan_rarely(text, at, &rules);
            if scanned.kind == TokenKind::Hash && tokens.len() == first {
                directive = Some(first as u32);
            }
            tokens.push(WrittenToken {
                kind: scanned.kind,
                start: at as u32,
                end: scanned.end as u32,
                directive,
            });
            at = scanned.end.min(text.len() - 1);
        }
        at += 1;
    }
    tokens
}

/// The kind and spelling of the token that starts at `offset`.
pub fn token_at<'a>(text: &'a SourceText, offset: u32, dialect: &Dialect) -> Option<(TokenKind, &'a [u8])> {
    let (text, start) = (text.bytes(), offset as usize);
    text.get(start).filter(|byte| !byte.is_ascii_whitespace())?;
    let scanned = scan::scan_rarely(text, start, &Rules::new(dialect));
    Some((scanned.kind, &text[start..scanned.end]))
}
