//! The raw listing: each source line under a key, with what macros made of it and the messages about it.

use std::sync::Arc;

use portico_base::{Compilation, Pos, SourceMap, SourceText, Token, TokenFlags, TokenKind};
use rustc_hash::FxHashMap;

use crate::preprocessor::{Event, Jump};
use crate::scan::{self, Rules};
use crate::{Input, Prelude, Preprocessor, quote, spelling};

/// Finished lines, to be listed after a line of source.
#[derive(Debug)]
pub struct ListedMessage {
    pub file: Vec<u8>,
    pub line: u32,
    pub text: Vec<u8>,
}

struct OpenFile {
    text: Arc<SourceText>,
    start: u32,
    /// The offset of the first line that has not been listed.
    next: usize,
    /// The predefined macros and those of the command line are read as files too.
    is_listed: bool,
}

/// The tokens of one logical line, or of the several that a macro's invocation spans.
#[derive(Default)]
struct Group {
    text: Vec<u8>,
    previous: Option<Token>,
    /// The offset after its last newline.
    end: usize,
    has_macro: bool,
}

struct Lister {
    rules: Rules,
    output: Vec<u8>,
    files: Vec<OpenFile>,
    /// As presumed for the next line.
    name: Vec<u8>,
    line: u32,
    group: Group,
    messages: Vec<Option<Vec<u8>>>,
    /// Indexes of `messages`, by file and line.
    waiting: FxHashMap<Vec<u8>, FxHashMap<u32, Vec<usize>>>,
    due: Vec<usize>,
}

impl Preprocessor {
    /// This takes the place of [`Self::start`] and [`Self::next`]. Messages whose line is never met come last.
    pub fn list(
        &mut self,
        input: Input,
        prelude: Prelude,
        messages: Vec<ListedMessage>,
        compilation: &mut Compilation,
    ) -> Vec<u8> {
        let mut lister = Lister::new(self.rules, messages);
        self.events = Some(Vec::new());
        self.start(input, prelude, compilation);
        loop {
            let token = self.next(compilation);
            for event in self.events.replace(Vec::new()).into_iter().flatten() {
                lister.event(event, &compilation.sources);
            }
            if token.kind == TokenKind::End {
                break;
            }
            lister.token(token, self.lexer.at, compilation);
        }
        lister.close_group();
        lister.list_through(if compilation.diagnostics.is_stopped() { self.lexer.at } else { usize::MAX });
        lister.output.extend(lister.messages.into_iter().flatten().flatten());
        lister.output
    }
}

impl Lister {
    fn new(rules: Rules, messages: Vec<ListedMessage>) -> Self {
        let mut waiting = FxHashMap::<_, FxHashMap<_, Vec<_>>>::default();
        for (index, message) in messages.iter().enumerate() {
            waiting.entry(message.file.clone()).or_default().entry(message.line).or_default().push(index);
        }
        Self {
            rules,
            output: Vec::new(),
            files: Vec::new(),
            name: Vec::new(),
            line: 0,
            group: Group::default(),
            messages: messages.into_iter().map(|message| Some(message.text)).collect(),
            waiting,
            due: Vec::new(),
        }
    }

    fn event(&mut self, event: Event, sources: &SourceMap) {
        match event {
            Event::Jump { pos, kind } => {
                self.close_group();
                self.jump(pos, kind, sources);
            }
            Event::Skip { after, before } => {
                self.close_group();
                self.list_through(self.offset_of(after));
                self.list_lines(self.line_start(self.offset_of(before)), b'S');
                self.write_due_messages();
            }
            _ => {}
        }
    }

    fn jump(&mut self, pos: Pos, kind: Jump, sources: &SourceMap) -> Option<()> {
        let ((text, offset), location) = (sources.shared_text_at(pos)?, sources.locate(pos)?);
        let (start, name) = (pos.0 - offset, sources.file_name(location.file));
        let is_listed = if self.files.last().is_some_and(|file| file.start == start) {
            self.list_lines(offset as usize, b'N');
            self.write_due_messages();
            true
        } else if kind == Jump::Leave {
            self.list_through(usize::MAX);
            self.files.pop()?.is_listed
        } else {
            if let Some(directive) = sources.include_stack(pos).next() {
                let (text, at) = sources.text_at(directive)?;
                self.list_through(
                    scan::line_end(text.bytes(), at as usize, &self.rules).unwrap_or(at as usize),
                );
            }
            let is_listed = !matches!(name, b"<built-in>" | b"<command-line>");
            self.files.push(OpenFile { text: text.clone(), start, next: 0, is_listed });
            is_listed
        };
        // A line may start with a splice, and the position is then on the line after it.
        let splices = text.as_written(offset as usize..(offset as usize + 1).min(text.bytes().len()));
        let splices = splices.iter().rev().skip(1).filter(|&&byte| byte == b'\n').count() as u32;
        (self.name, self.line) = (name.into(), location.line.wrapping_sub(splices));
        if is_listed {
            let key: &[u8] = match kind {
                Jump::Enter => b" 1\n",
                Jump::Leave => b" 2\n",
                Jump::Rename => b"\n",
            };
            self.output.extend([format!("L {} ", self.line).as_bytes(), &quote(name), key].concat());
        }
        Some(())
    }

    /// `reached` is how far the file has been read.
    fn token(&mut self, token: Token, reached: usize, compilation: &Compilation) {
        let offset = self.offset_of(compilation.sources.expansion_point(token.pos));
        if offset >= self.group.end {
            self.close_group();
            self.list_lines(self.line_start(offset), b'N');
            self.write_due_messages();
        }
        if reached >= self.group.end {
            self.group.end = self.line_end(reached.max(offset));
        }
        let Group { text, previous, has_macro, .. } = &mut self.group;
        let spelled = match token.kind {
            TokenKind::PragmaStart => b"#pragma",
            TokenKind::PragmaEnd => return,
            _ => spelling(token, &compilation.lexicon),
        };
        let would_join = |previous: Token| {
            let before = spelling(previous, &compilation.lexicon);
            scan::scan_rarely(&[before, spelled, b"\n"].concat(), 0, &self.rules).end != before.len()
        };
        if let Some(previous) = previous.replace(token)
            && (token.flags.intersects(TokenFlags::AFTER_SPACE | TokenFlags::STARTS_LINE)
                || previous.kind == TokenKind::PragmaStart
                || (previous.pos.is_in_macro() || token.pos.is_in_macro()) && would_join(previous))
        {
            text.push(b' ');
        }
        text.extend_from_slice(spelled);
        *has_macro |= token.pos.is_in_macro();
    }

    fn close_group(&mut self) {
        let Group { text, end, has_macro, .. } = std::mem::take(&mut self.group);
        if self.list_lines(end, b'N') || has_macro {
            for line in text.split(|&byte| byte == b'\n') {
                self.output.extend([b"X", line, b"\n"].concat());
            }
        }
        self.write_due_messages();
    }

    fn text(&self) -> &[u8] {
        self.files.last().map_or(&[], |file| file.text.bytes())
    }

    fn offset_of(&self, pos: Pos) -> usize {
        let start = self.files.last().map_or(0, |file| file.start);
        (pos.0.saturating_sub(start) as usize).min(self.text().len())
    }

    fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.text()[..offset]).map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        let text = self.text();
        (scan::next_newline(text, offset.min(text.len())) + 1).min(text.len())
    }

    /// Lists what is left as far as the line of `offset`, and that too.
    fn list_through(&mut self, offset: usize) {
        self.list_lines(self.line_end(offset), b'N');
        self.write_due_messages();
    }

    /// Lists the lines before `end`, and says whether they had splices or trigraphs.
    fn list_lines(&mut self, end: usize, key: u8) -> bool {
        let Some(file) = self.files.last_mut().filter(|file| file.is_listed && file.next < end) else {
            return false;
        };
        let range = std::mem::replace(&mut file.next, end)..end;
        let written = file.text.as_written(range.clone());
        for line in written.split_inclusive(|&byte| byte == b'\n') {
            self.write_due_messages();
            self.output.push(key);
            self.output.extend_from_slice(line);
            let due = self.waiting.get_mut(&self.name).and_then(|lines| lines.remove(&self.line));
            self.due.extend(due.into_iter().flatten());
            self.line = self.line.wrapping_add(1);
        }
        written.len() != range.len()
    }

    fn write_due_messages(&mut self) {
        for index in self.due.drain(..) {
            self.output.extend(self.messages[index].take().into_iter().flatten());
        }
    }
}
