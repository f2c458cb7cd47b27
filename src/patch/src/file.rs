//! Source files as lists of tokens, and the way from a unit's positions to them.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use portico_base::{Compilation, Dialect, FileId, Pos, SourceText, TokenKind};
use portico_preprocess::{Charset, WrittenToken, written_tokens};
use rustc_hash::FxHashMap;

pub struct SourceFile {
    /// Canonical, if it is on the disk.
    pub path: Arc<Path>,
    pub is_on_disk: bool,
    pub text: Arc<SourceText>,
    pub tokens: Vec<WrittenToken>,
    pub(crate) charset: Option<Charset>,
}

pub(crate) fn from_working_directory(path: &Path) -> PathBuf {
    let Some(here) = std::env::current_dir().ok().filter(|_| path.is_absolute()) else { return path.into() };
    let shared = here.components().zip(path.components()).take_while(|(ours, its)| ours == its).count();
    here.components()
        .skip(shared)
        .map(|_| std::path::Component::ParentDir)
        .chain(path.components().skip(shared))
        .collect()
}

impl SourceFile {
    /// Text that is in no file.
    pub fn of_text(text: SourceText, dialect: &Dialect) -> Self {
        let tokens = written_tokens(&text, dialect);
        Self { path: Path::new("").into(), is_on_disk: false, text: Arc::new(text), tokens, charset: None }
    }

    pub fn place(&self, offset: usize) -> String {
        let (line, column) = self.text.line_and_column(offset as u32);
        format!("{}:{line}:{column}", from_working_directory(&self.path).display())
    }

    pub fn changed(&self) -> String {
        format!("{}: the file is not the same in all units", from_working_directory(&self.path).display())
    }

    pub fn kind(&self, token: usize) -> TokenKind {
        self.tokens.get(token).map_or(TokenKind::End, |token| token.kind)
    }

    /// Empty past either end.
    pub fn spelling(&self, token: usize) -> &[u8] {
        self.tokens.get(token).map_or(&[], |token| &self.text.bytes()[token.range()])
    }

    /// From the start of one token to the end of another.
    pub fn range(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].start as usize..self.tokens[last].end as usize
    }

    /// Whether `token` is in the definition of a macro that has a parameter called `word`.
    pub fn is_macro_parameter(&self, token: usize, word: &[u8]) -> bool {
        self.tokens[token].directive.map(|hash| hash as usize + 2).is_some_and(|name| {
            let mut list =
                (name + 2..self.tokens.len()).take_while(|&it| self.kind(it) != TokenKind::RightParen);
            self.spelling(name - 1) == b"define"
                && self.touches_parenthesis(name)
                && list.any(|it| self.spelling(it) == word)
        })
    }

    pub(crate) fn touches_parenthesis(&self, token: usize) -> bool {
        self.kind(token + 1) == TokenKind::LeftParen && self.tokens[token].end == self.tokens[token + 1].start
    }

    /// How far a token leads into brackets.
    pub fn nesting(&self, token: usize) -> isize {
        use TokenKind::*;
        match self.kind(token) {
            LeftParen | LeftBracket | LeftBrace => 1,
            RightParen | RightBracket | RightBrace => -1,
            _ => 0,
        }
    }

    /// The last token of the group that starts at `first`, which is that itself unless it opens a bracket.
    pub fn group_end(&self, first: usize) -> Option<usize> {
        let (mut depth, directive) = (0, self.tokens.get(first)?.directive);
        (first..self.tokens.len()).filter(|&token| self.tokens[token].directive == directive).find(|&token| {
            depth += self.nesting(token);
            depth <= 0
        })
    }

    /// The tokens from `first` to `last` that are in no brackets, with each opening bracket. `None` unless the
    /// brackets match, and both ends are in the same directive or in none.
    pub fn outer_tokens(&self, first: usize, last: usize) -> Option<Vec<usize>> {
        let (mut tokens, mut next, directive) = (Vec::new(), first, self.tokens.get(first)?.directive);
        while next <= last {
            if self.tokens.get(next)?.directive != directive {
                next = directive.is_none().then_some(next + 1)?;
                continue;
            }
            tokens.push(next);
            next = self.group_end(next).filter(|&end| end <= last && self.nesting(next) >= 0)? + 1;
        }
        (first <= last && self.tokens[last].directive == directive).then_some(tokens)
    }

    /// The tokens between the commas of a list in brackets. With `has_angles`, a `<` is a bracket if it can be.
    pub fn list_items(&self, open: usize, close: usize, has_angles: bool) -> Vec<Range<usize>> {
        let (mut items, mut start, mut token) = (Vec::new(), open + 1, open + 1);
        while token < close {
            if self.kind(token) == TokenKind::Comma {
                items.push(std::mem::replace(&mut start, token + 1)..token);
            }
            let is_angle = has_angles && self.kind(token) == TokenKind::Less;
            token = is_angle
                .then(|| self.closing_angle(token))
                .flatten()
                .or(self.group_end(token))
                .unwrap_or(close)
                + 1;
        }
        items.extend((close > open + 1).then_some(start..close));
        items
    }

    /// The `>` for the `<` at `open`, if those are brackets.
    pub fn closing_angle(&self, open: usize) -> Option<usize> {
        let (mut depth, mut token) = (0, open);
        loop {
            depth += match self.kind(token) {
                TokenKind::Less => 1,
                TokenKind::Greater => -1,
                TokenKind::GreaterGreater => -2,
                TokenKind::Semicolon | TokenKind::End => return None,
                _ if self.nesting(token) < 0 => return None,
                _ => 0,
            };
            if depth <= 0 {
                return Some(token);
            }
            token = self.group_end(token)? + 1;
        }
    }
}

/// A token of a file. It is the same in every unit, and renaming does not move it.
#[derive(Clone)]
pub struct Site {
    pub file: Arc<SourceFile>,
    pub token: usize,
}

impl Site {
    pub fn is_beside(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
            && self.file.tokens[self.token].directive == other.file.tokens[other.token].directive
    }
}

impl Ord for Site {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.file.path.as_os_str(), self.token).cmp(&(other.file.path.as_os_str(), other.token))
    }
}

impl PartialOrd for Site {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Site {}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.file.place(self.file.tokens[self.token].start as usize))
    }
}

/// The files that units share, so that each is scanned and held once.
#[derive(Default)]
pub struct Shelf(Mutex<FxHashMap<Arc<Path>, Arc<SourceFile>>>);

/// The files of one unit.
pub struct Files<'a> {
    pub compilation: &'a Compilation,
    charset: Option<Charset>,
    shelf: &'a Shelf,
    known: RefCell<FxHashMap<FileId, Arc<SourceFile>>>,
}

impl<'a> Files<'a> {
    pub fn new(compilation: &'a Compilation, charset: Option<Charset>, shelf: &'a Shelf) -> Self {
        Self { compilation, charset, shelf, known: RefCell::default() }
    }

    /// The file that holds `pos`, outside all macros.
    pub fn file_at(&self, pos: Pos) -> Option<Arc<SourceFile>> {
        let sources = &self.compilation.sources;
        let (id, (text, _)) = (sources.physical_file(pos)?, sources.shared_text_at(pos)?);
        let load = || {
            let name = Path::new(OsStr::from_bytes(sources.file_name(id)));
            let canonical = name.canonicalize().ok().filter(|path| path.is_file());
            let (is_on_disk, path) =
                (canonical.is_some(), Arc::<Path>::from(canonical.unwrap_or(name.into())));
            let mut shelf = self.shelf.0.lock().unwrap_or_else(PoisonError::into_inner);
            let is_same =
                |file: &&Arc<SourceFile>| Arc::ptr_eq(&file.text, text) || file.text.bytes() == text.bytes();
            shelf.get(&path).filter(is_same).cloned().unwrap_or_else(|| {
                let tokens = written_tokens(text, &self.compilation.dialect);
                let file = SourceFile {
                    path: path.clone(),
                    is_on_disk,
                    text: text.clone(),
                    tokens,
                    charset: self.charset,
                };
                shelf.entry(path).insert_entry(Arc::new(file)).get().clone()
            })
        };
        Some(self.known.borrow_mut().entry(id).or_insert_with(load).clone())
    }

    /// The token at `pos`, or the name of the outermost macro invocation that produced it.
    pub fn site(&self, pos: Pos) -> Option<Site> {
        let (file, (_, offset)) = (self.file_at(pos)?, self.compilation.sources.text_at(pos)?);
        let token = file.tokens.binary_search_by_key(&offset, |token| token.start).ok()?;
        Some(Site { file, token })
    }

    /// Where the token at `pos` was written.
    pub fn spelling(&self, pos: Pos) -> Option<Site> {
        self.site(self.compilation.sources.spelling(pos))
    }
}
