//! Identifiers beyond ASCII (C23 6.4.2, C17 Annex D).

use portico_base::{Compilation, Pos, Symbol};

use crate::literal::is_valid_ucn;
use crate::messages::*;
use crate::scan::Rules;

pub(crate) fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The code and length of the universal character name that starts `text`.
fn universal_character(text: &[u8]) -> Option<(u32, usize)> {
    let length = match text {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => return None,
    };
    let mut digits = text.get(2..length)?.iter().map(|&byte| char::from(byte).to_digit(16));
    Some((digits.try_fold(0, |code, digit| Some(code << 4 | digit?))?, length))
}

fn may_continue(character: char, rules: &Rules) -> bool {
    match u32::from(character) {
        0x24 => rules.dollars,
        _ if rules.c23 => unicode_ident::is_xid_continue(character),
        code @ 0x10000.. => code < 0xf0000 && code & 0xffff <= 0xfffd,
        code => matches!(
            code,
            0xa8 | 0xaa | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0xd6 | 0xd8..=0xf6
                | 0xf8..=0x167f | 0x1681..=0x180d | 0x180f..=0x1fff | 0x200b..=0x200d | 0x202a..=0x202e
                | 0x203f..=0x2040 | 0x2054 | 0x2060..=0x218f | 0x2460..=0x24ff | 0x2776..=0x2793
                | 0x2c00..=0x2dff | 0x2e80..=0x2fff | 0x3004..=0x3007 | 0x3021..=0x302f | 0x3031..=0xd7ff
                | 0xf900..=0xfd3d | 0xfd40..=0xfdcf | 0xfdf0..=0xfe44 | 0xfe47..=0xfffd
        ),
    }
}

fn may_start(character: char, rules: &Rules) -> bool {
    match u32::from(character) {
        ..0x80 => true,
        _ if rules.c23 => unicode_ident::is_xid_start(character),
        code => !matches!(code, 0x300..=0x36f | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f),
    }
}

/// The length of the `$`, UTF-8 character or universal character name that starts `text`, if an
/// identifier takes it in.
pub(crate) fn extended_character_length(text: &[u8], rules: &Rules) -> Option<usize> {
    match text[0] {
        b'$' => rules.dollars.then_some(1),
        b'\\' if rules.extended_identifiers => Some(universal_character(text)?.1),
        0x80.. if rules.extended_identifiers => {
            first_character(text).filter(|&character| may_continue(character, rules)).map(char::len_utf8)
        }
        _ => None,
    }
}

/// Checks an extended identifier and interns it in UTF-8, so that both spellings are one name.
#[cold]
pub(crate) fn intern_extended(
    spelling: &[u8],
    pos: Pos,
    rules: &Rules,
    compilation: &mut Compilation,
) -> Symbol {
    let mut name = String::new();
    let mut rest = spelling;
    while let Some(mut character) = first_character(rest) {
        let mut length = character.len_utf8();
        if let Some((code, written)) = universal_character(rest) {
            length = written;
            let is_allowed = |&character: &char| is_valid_ucn(character) && may_continue(character, rules);
            character = char::from_u32(code).filter(is_allowed).unwrap_or_else(|| {
                compilation.report(UCN_NOT_IN_IDENTIFIER, pos, &[&String::from_utf8_lossy(&rest[..length])]);
                '_'
            });
        }
        if name.is_empty() && !may_start(character, rules) {
            compilation.report(NOT_AT_IDENTIFIER_START, pos, &[&format!("U+{:04X}", u32::from(character))]);
        }
        name.push(character);
        rest = &rest[length..];
    }
    compilation.lexicon.intern_str(&name)
}
