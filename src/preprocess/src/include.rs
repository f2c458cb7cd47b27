//! Entering and leaving files (C23 6.10.3).

use std::io;
use std::sync::Arc;

use portico_base::timeline::Activity;
use portico_base::{
    Cleaning, Compilation, Encoded, Feature, Id, Pos, SourceText, Token, TokenFlags, TokenKind,
};

use crate::conditional::Guard;
use crate::directive::Directive;
use crate::files::{Found, Search, Unreadable, directory_of};
use crate::lexer::{Lexer, bare_token};
use crate::messages::*;
use crate::preprocessor::{Event, Jump, fail, shown};
use crate::{Input, Preprocessor, limits, scan, spelling};

#[derive(Debug)]
pub(crate) enum ForcedInclude {
    /// From the command line: looked for in the working directory first.
    Named(Vec<u8>),
    /// Read if it exists.
    Implicit(&'static str),
}

#[derive(Debug)]
pub(crate) struct HeaderName {
    pub name: Vec<u8>,
    pub is_angled: bool,
    pub pos: Pos,
}

/// A directive of user code that includes a system header.
#[derive(Clone, Debug, Encoded)]
pub struct SystemInclude {
    pub pos: Pos,
    pub name: Vec<u8>,
    pub is_angled: bool,
    /// How many of [`Macros::bindings`](crate::Macros::bindings) came before it.
    pub earlier_bindings: usize,
}

pub(crate) fn report_unreadable<T>(
    path: &[u8],
    error: &io::Error,
    pos: Pos,
    compilation: &mut Compilation,
) -> Option<T> {
    let reason = error.to_string();
    let reason = reason.split(" (os error").next().unwrap_or_default();
    fail(compilation, UNREADABLE_FILE, pos, &[&String::from_utf8_lossy(path), &reason])
}

impl Preprocessor {
    pub(crate) fn cleaning(&self, compilation: &Compilation) -> Cleaning {
        match compilation.dialect.has(Feature::Trigraphs) {
            _ if self.options.is_preprocessed => Cleaning::LineEnds,
            true => Cleaning::SplicesAndTrigraphs,
            false => Cleaning::Splices,
        }
    }

    pub(crate) fn enter_main_file(&mut self, input: Input, compilation: &mut Compilation) -> Option<()> {
        let cleaning = self.cleaning(compilation);
        let (loaded, name) = match input {
            Input::File(path) => (self.files.load(&path, false, &self.options, cleaning), path),
            Input::Buffer { name, bytes } => {
                (self.files.add(&name, bytes, self.options.charset, cleaning), name)
            }
        };
        let file =
            loaded.map_or_else(|error| report_unreadable(&name, &error, Pos::NONE, compilation), Some)?;
        self.main_name = name;
        self.enter_file(Found { file, next_directory: None, is_system: false }, Pos::NONE, compilation)?;
        self.includers.clear();
        if let Some([Event::Jump { kind, .. }]) = self.events.as_deref_mut() {
            *kind = Jump::Rename;
        }
        Some(())
    }

    pub(crate) fn enter_text(
        &mut self,
        name: &[u8],
        text: Arc<SourceText>,
        is_system: bool,
        from: Pos,
        compilation: &mut Compilation,
    ) -> Option<()> {
        self.inclusions += 1;
        if self.includers.len() >= self.options.max_include_depth {
            return fail(compilation, INCLUDED_TOO_DEEPLY, from, &[&self.options.max_include_depth]);
        } else if self.inclusions > limits::INCLUSIONS {
            return fail(compilation, TOO_MANY_INCLUSIONS, from, &[&limits::INCLUSIONS]);
        }
        let Some(start) = compilation.sources.enter_file(name, text.clone(), is_system, from) else {
            return fail(compilation, OUT_OF_POSITIONS, from, &[&"bytes of source"]);
        };
        compilation.diagnostics.pragmas.continue_after(Pos(start.0 - 1), &compilation.sources);
        let mut lexer = Lexer::new(text, start);
        (lexer.is_system, lexer.outer_conditionals) = (is_system, self.conditionals.len());
        if lexer.text.ends_with_splice() {
            compilation.report(SPLICE_AT_END_OF_FILE, lexer.pos_at(lexer.text.bytes().len() - 1), &[]);
        }
        self.includers.push(std::mem::replace(&mut self.lexer, lexer));
        self.record(|| Event::Jump { pos: start, kind: Jump::Enter });
        Some(())
    }

    /// `None` if the file is not entered, be it for its guard or for an error.
    fn enter_file(&mut self, found: Found, from: Pos, compilation: &mut Compilation) -> Option<()> {
        let file = &self.files[found.file];
        if file.guard.is_some_and(|guard| self.macros.lookup(guard).is_some())
            || self.files.is_once(found.file)
        {
            return None;
        }
        let is_system = found.is_system || self.lexer.is_system;
        self.enter_text(&file.path.clone(), file.text.clone(), is_system, from, compilation)?;
        self.files.note_entry(found.file, is_system);
        self.lexer.found = Some(found);
        // The main file is never left.
        self.lexer.begun = (self.inclusions > 1).then(|| compilation.timeline.begin()).flatten();
        Some(())
    }

    /// `None` if reading goes on in the includer.
    #[cold]
    pub(crate) fn reach_end_of_file(&mut self, compilation: &mut Compilation) -> Option<Token> {
        self.close_conditionals(compilation);
        if self.includers.is_empty()
            || self.lexer.is_isolated
            || self.is_collecting_arguments
            || compilation.diagnostics.is_stopped()
        {
            return Some(bare_token(TokenKind::End, self.lexer.pos_at(self.lexer.text.bytes().len() - 1)));
        }
        self.leave_file(compilation);
        if self.includers.is_empty() {
            self.enter_next_forced(compilation);
        }
        None
    }

    pub(crate) fn leave_file(&mut self, compilation: &mut Compilation) {
        let Some(includer) = self.includers.pop() else { return };
        let left = std::mem::replace(&mut self.lexer, includer);
        if let Some((begun, found)) = left.begun.zip(left.found) {
            let path = &self.files[found.file].path;
            let name = || String::from_utf8_lossy(path).into_owned();
            compilation.timeline.end(begun, Activity::Header(found.file.index()), name, name);
        }
        if let (Some(found), Guard::Whole(name)) = (left.found, left.guard) {
            self.files[found.file].guard = Some(name);
        }
        // The includer waits at the newline of its directive, or has not started.
        let pos = self.lexer.pos_at(self.lexer.at + usize::from(self.lexer.at > 0));
        compilation.diagnostics.pragmas.continue_after(Pos(pos.0 - 1), &compilation.sources);
        self.record(|| Event::Jump { pos, kind: Jump::Leave });
    }

    pub(crate) fn enter_next_forced(&mut self, compilation: &mut Compilation) {
        while let Some(forced) = self.forced.pop()
            && !self.enter_forced(forced, compilation)
        {}
    }

    pub(crate) fn enter_forced(&mut self, forced: ForcedInclude, compilation: &mut Compilation) -> bool {
        let (name, is_angled) = match forced {
            ForcedInclude::Named(name) => (name, false),
            ForcedInclude::Implicit(name) => (name.into(), true),
        };
        let search = Search { name: &name, first: (!is_angled).then_some(b""), from_directory: 0, is_angled };
        match self.search(&search, Pos::NONE, compilation) {
            Some(found) => return self.enter_file(found, Pos::NONE, compilation).is_some(),
            None if is_angled => {}
            None => self.report_missing(HeaderName { name, is_angled, pos: Pos::NONE }, compilation),
        }
        false
    }

    fn search(&mut self, search: &Search, pos: Pos, compilation: &mut Compilation) -> Option<Found> {
        let found = self.files.find(search, &self.options, self.cleaning(compilation));
        found.unwrap_or_else(|Unreadable { path, error }| report_unreadable(&path, &error, pos, compilation))
    }

    pub(crate) fn report_missing(&mut self, header: HeaderName, compilation: &mut Compilation) {
        if self.options.allows_missing_headers {
            return self.files.add_dependency(header.name, header.is_angled || self.lexer.is_system);
        }
        let name = String::from_utf8_lossy(&header.name);
        compilation.report(UNREADABLE_FILE, header.pos, &[&name, &"No such file or directory"]);
    }

    pub(crate) fn current_directory(&self) -> &[u8] {
        self.lexer.found.map_or(&[], |found| directory_of(&self.files[found.file].path))
    }

    pub(crate) fn find_header(
        &mut self,
        header: &HeaderName,
        is_next: bool,
        compilation: &mut Compilation,
    ) -> Option<Found> {
        let next_directory = self.lexer.found.and_then(|found| found.next_directory).filter(|_| is_next);
        let own = (!header.is_angled && next_directory.is_none()).then(|| self.current_directory().to_vec());
        let search = Search {
            name: &header.name,
            first: own.as_deref(),
            from_directory: next_directory.unwrap_or(0),
            is_angled: header.is_angled && next_directory.is_none(),
        };
        self.search(&search, header.pos, compilation)
    }

    /// A header name written right in the file, where it is one token.
    fn written_header_name(&mut self) -> Option<HeaderName> {
        if !self.is_in_directive || self.peek_pending().is_some() {
            return None;
        }
        let text = self.lexer.text.bytes();
        let start = scan::blank_end(text, self.lexer.at, &self.rules);
        let closing = match text[start] {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let end = start + 1 + memchr::memchr2(closing, b'\n', &text[start + 1..])?;
        let name = text[start + 1..=end].strip_suffix(&[closing])?.to_vec();
        self.lexer.at = end + 1;
        Some(HeaderName { name, is_angled: closing == b'>', pos: self.lexer.pos_at(start) })
    }

    /// The file name that `user`, a directive or operator, needs next.
    pub(crate) fn header_name(&mut self, user: &str, compilation: &mut Compilation) -> Option<HeaderName> {
        let header = self.written_header_name().or_else(|| self.computed_header_name(user, compilation))?;
        if header.name.is_empty() {
            fail(compilation, EMPTY_FILE_NAME, header.pos, &[&user])
        } else {
            Some(header)
        }
    }

    fn computed_header_name(&mut self, user: &str, compilation: &mut Compilation) -> Option<HeaderName> {
        let first = self.next(compilation);
        if let (TokenKind::String, [b'"', name @ .., b'"']) =
            (first.kind, compilation.lexicon.bytes(first.symbol))
        {
            return Some(HeaderName { name: name.to_vec(), is_angled: false, pos: first.pos });
        } else if first.kind != TokenKind::Less {
            return fail(compilation, EXPECTED_FILE_NAME, first.pos, &[&user]);
        }
        let mut name = Vec::new();
        loop {
            let token = self.next(compilation);
            match token.kind {
                TokenKind::Greater => return Some(HeaderName { name, is_angled: true, pos: first.pos }),
                TokenKind::End => return fail(compilation, UNCLOSED_FILE_NAME, first.pos, &[]),
                _ if token.flags.contains(TokenFlags::AFTER_SPACE) => name.push(b' '),
                _ => {}
            }
            name.extend_from_slice(spelling(token, &compilation.lexicon));
        }
    }

    pub(crate) fn include(
        &mut self,
        directive: Directive,
        pos: Pos,
        compilation: &mut Compilation,
    ) -> Option<()> {
        let name = match directive {
            Directive::IncludeNext => "#include_next",
            Directive::Import => "#import",
            _ => "#include",
        };
        if directive != Directive::Include {
            compilation.report(GNU_DIRECTIVE, pos, &[&&name[1..]]);
        }
        if directive == Directive::IncludeNext && self.includers.is_empty() {
            compilation.report(INCLUDE_NEXT_IN_MAIN_FILE, pos, &[]);
        }
        let header = self.header_name(name, compilation)?;
        let extra = self.next(compilation);
        if extra.kind != TokenKind::End {
            compilation.report(EXTRA_TOKENS, extra.pos, &[&&name[1..]]);
        }
        self.end_directive(compilation);
        let Some(found) = self.find_header(&header, directive == Directive::IncludeNext, compilation) else {
            self.report_missing(header, compilation);
            return None;
        };
        if found.is_system && !self.lexer.is_system && directive == Directive::Include {
            let (HeaderName { name, is_angled, .. }, earlier_bindings) =
                (header, self.macros.bindings().len());
            self.system_includes.push(SystemInclude { pos, name, is_angled, earlier_bindings });
        }
        if directive != Directive::Import || !self.files[found.file].has_been_entered {
            self.enter_file(found, pos, compilation);
        }
        if directive == Directive::Import {
            self.files.mark_once(found.file);
        }
        Some(())
    }

    pub(crate) fn has_include(
        &mut self,
        operator: Token,
        is_next: bool,
        compilation: &mut Compilation,
    ) -> Option<bool> {
        let header = self.header_name(&shown(operator, compilation), compilation)?;
        Some(self.find_header(&header, is_next, compilation).is_some())
    }
}
