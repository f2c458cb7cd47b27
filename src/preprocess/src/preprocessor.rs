//! The preprocessor's state, and its start.

use std::fmt::Display;
use std::sync::Arc;

use portico_base::{Cleaning, Compilation, DiagnosticKind, Pos, SourceText, Symbol, Token, TokenKind};
use portico_target::Target;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::Clock;
use crate::conditional::Conditional;
use crate::expand::Invocation;
use crate::files::Files;
use crate::include::{ForcedInclude, SystemInclude};
use crate::lexer::Lexer;
use crate::macros::BodyToken;
use crate::scan::{OPERATOR_WORDS, Rules};
use crate::target_pragmas::TargetOptions;
use crate::{
    Dependency, FeatureQueries, Input, MacroId, MacroOption, Macros, Options, Prelude, limits, spelling,
};

/// What `-E` shows besides tokens.
#[derive(Debug)]
pub(crate) enum Event {
    /// Reading goes on at `pos`, which does not follow from the last line.
    Jump {
        pos: Pos,
        kind: Jump,
    },
    Comment {
        pos: Pos,
        text: Vec<u8>,
    },
    /// The lines between those of two directives are skipped.
    Skip {
        after: Pos,
        before: Pos,
    },
    Define(MacroId),
    Undefine(Token),
    Ident(Token),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    Enter,
    Leave,
    Rename,
}

#[derive(Debug)]
pub(crate) struct Words {
    pub defined: Symbol,
    pub va_args: Symbol,
    pub va_opt: Symbol,
}

#[derive(Debug)]
pub struct Preprocessor {
    pub(crate) options: Options,
    pub(crate) queries: FeatureQueries,
    pub(crate) target: Target,
    pub(crate) rules: Rules,
    pub(crate) words: Words,

    pub(crate) files: Files,
    pub(crate) main_name: Vec<u8>,
    pub(crate) lexer: Lexer,
    pub(crate) includers: Vec<Lexer>,
    pub(crate) inclusions: usize,
    pub(crate) system_includes: Vec<SystemInclude>,
    /// The files still to be read before the main one, last first.
    pub(crate) forced: Vec<ForcedInclude>,
    pub(crate) conditionals: Vec<Conditional>,
    pub(crate) is_in_directive: bool,
    pub(crate) is_collecting_arguments: bool,

    pub(crate) macros: Macros,
    pub(crate) new_parameters: Vec<Symbol>,
    pub(crate) new_body: Vec<BodyToken>,
    pub(crate) pushed_macros: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    pub(crate) target_options: TargetOptions,
    /// The answers of each `#assert` predicate.
    pub(crate) assertions: FxHashMap<Symbol, FxHashSet<Vec<u8>>>,

    /// Tokens to be read before the file's, last first. An `End` with a macro's name marks where
    /// that macro's replacement ends; one without is a barrier, which reading does not pass.
    pub(crate) pending: Vec<Token>,
    #[allow(clippy::vec_box, reason = "each expansion moves one out and back")]
    pub(crate) spare_invocations: Vec<Box<Invocation>>,
    pub(crate) spelled: Vec<u8>,
    /// How many arguments or operands are being expanded, one within another.
    pub(crate) depth: u32,
    /// What is left of [`limits::EXPANSION_WORK`] for the current outermost invocation.
    pub(crate) budget: usize,
    pub(crate) counter: u32,
    pub(crate) clock: Option<Clock>,
    pub(crate) passing_influence: Option<&'static str>,

    /// `Some` when the output is text.
    pub(crate) events: Option<Vec<Event>>,
    pub(crate) keeps_comments: bool,
}

/// Reports `kind`, for a caller that then gives up.
#[cold]
pub(crate) fn fail<T>(
    compilation: &mut Compilation,
    kind: &'static DiagnosticKind,
    pos: Pos,
    arguments: &[&dyn Display],
) -> Option<T> {
    compilation.report(kind, pos, arguments);
    None
}

/// A token as a message quotes it.
pub(crate) fn shown(token: Token, compilation: &Compilation) -> String {
    let text = String::from_utf8_lossy(spelling(token, &compilation.lexicon));
    // A stray character may be invisible, as a no-break space is.
    if token.kind == TokenKind::Stray && !text.is_ascii() {
        text.escape_debug().to_string()
    } else {
        text.into_owned()
    }
}

impl Preprocessor {
    pub fn new(
        options: Options,
        queries: FeatureQueries,
        target: Target,
        compilation: &mut Compilation,
    ) -> Self {
        let mut word = |spelling| compilation.lexicon.intern_str(spelling);
        let words =
            Words { defined: word("defined"), va_args: word("__VA_ARGS__"), va_opt: word("__VA_OPT__") };
        let mut preprocessor = Self {
            options,
            queries,
            target,
            rules: Rules::new(&compilation.dialect),
            words,
            files: Files::default(),
            main_name: Vec::new(),
            lexer: Lexer::new(Arc::new(SourceText::new(Vec::new(), Cleaning::LineEnds)), Pos::NONE),
            includers: Vec::new(),
            inclusions: 0,
            system_includes: Vec::new(),
            forced: Vec::new(),
            conditionals: Vec::new(),
            is_in_directive: false,
            is_collecting_arguments: false,
            macros: Macros::default(),
            new_parameters: Vec::new(),
            new_body: Vec::new(),
            pushed_macros: FxHashMap::default(),
            target_options: TargetOptions::default(),
            assertions: FxHashMap::default(),
            pending: Vec::new(),
            spare_invocations: Vec::new(),
            spelled: Vec::new(),
            depth: 0,
            budget: limits::EXPANSION_WORK,
            counter: 0,
            clock: None,
            passing_influence: None,
            events: None,
            keeps_comments: false,
        };
        preprocessor.macros.name_mut(preprocessor.words.va_args).is_restricted = true;
        preprocessor.macros.name_mut(preprocessor.words.va_opt).is_restricted = true;
        if preprocessor.rules.operator_words {
            for (word, _) in OPERATOR_WORDS {
                preprocessor.macros.name_mut(compilation.lexicon.intern_str(word)).is_restricted = true;
            }
        }
        preprocessor
    }

    /// Opens the main file and reads what comes before it. Call this once, before [`Self::next`].
    pub fn start(&mut self, input: Input, prelude: Prelude, compilation: &mut Compilation) {
        if self.enter_main_file(input, compilation).is_none() || self.options.is_preprocessed {
            return;
        }
        self.define_builtins(compilation);
        self.read_definitions(b"<built-in>", prelude.predefined, true, compilation);
        self.read_definitions(b"<command-line>", directives_for(&prelude.command_line), false, compilation);
        for name in prelude.macro_files {
            if self.enter_forced(ForcedInclude::Named(name), compilation) {
                self.read_for_macros(compilation);
            }
        }
        self.forced = prelude.includes.into_iter().rev().map(ForcedInclude::Named).collect();
        self.forced.extend(prelude.implicit_header.map(ForcedInclude::Implicit));
        self.enter_next_forced(compilation);
    }

    fn read_definitions(
        &mut self,
        name: &[u8],
        lines: Vec<u8>,
        is_system: bool,
        compilation: &mut Compilation,
    ) {
        let text = Arc::new(SourceText::new(lines, Cleaning::LineEnds));
        if self.enter_text(name, text, is_system, Pos::NONE, compilation).is_some() {
            self.read_for_macros(compilation);
        }
    }

    /// Reads the file just entered, and drops its tokens.
    fn read_for_macros(&mut self, compilation: &mut Compilation) {
        self.lexer.is_isolated = true;
        let keeps_comments = std::mem::take(&mut self.keeps_comments);
        while self.next(compilation).kind != TokenKind::End {}
        self.keeps_comments = keeps_comments;
        self.leave_file(compilation);
    }

    #[inline]
    pub(crate) fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    pub fn macros(&self) -> &Macros {
        &self.macros
    }

    pub fn system_includes(&self) -> &[SystemInclude] {
        &self.system_includes
    }

    /// The files read from disk, in the order first met.
    pub fn dependencies(&self) -> &[Dependency] {
        &self.files.dependencies
    }
}

fn directives_for(options: &[MacroOption]) -> Vec<u8> {
    let mut text = Vec::new();
    for option in options {
        let (MacroOption::Define(argument) | MacroOption::Undefine(argument)) = option;
        // As in GCC, a definition ends at its first newline: it cannot smuggle in a directive.
        let line = &argument[..memchr::memchr2(b'\n', b'\r', argument).unwrap_or(argument.len())];
        let parts: [&[u8]; 4] = match (option, memchr::memchr(b'=', line)) {
            (MacroOption::Undefine(_), _) => [b"#undef ", line, b"", b""],
            (_, Some(equal)) => [b"#define ", &line[..equal], b" ", &line[equal + 1..]],
            (_, None) => [b"#define ", line, b" ", b"1"],
        };
        text.extend(parts.concat());
        text.push(b'\n');
    }
    text
}
