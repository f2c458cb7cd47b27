//! Diagnostics as data. Each crate declares its rows with [`diagnostics!`](crate::diagnostics).

use std::fmt::{Display, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Pos, Shift, SourceMap, Stored, WarningAction, WarningPragmas};

/// What a row is, before options have their say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// An error after which nothing more is read.
    Fatal,
    Error,
    /// An error that `-fpermissive` or `-Wno-error=<tag>` makes a warning, and `-Wno-<tag>` silences.
    Lowerable,
    /// A broken constraint that GCC only warns of: an error under `-pedantic-errors`.
    Lenient,
    /// Silent, but a warning under `-pedantic` and an error under `-pedantic-errors`.
    Extension,
    Warning,
    /// A warning that `-W<tag>` turns on.
    Optional,
    /// Belongs to the diagnostic before it, and is shown only with it.
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    /// A warning that is not turned on, under `--remarks`.
    Remark,
    Warning,
    Error,
    Fatal,
}

#[derive(Debug)]
pub struct DiagnosticKind {
    pub code: u16,
    /// GCC's `-W` name where it has one. Several rows may share a tag.
    pub tag: &'static str,
    pub level: Level,
    pub text: &'static str,
}

/// Declares rows, `NAME = code, Level, "tag", "text with {0}";`, and `ALL`, which lists them.
#[macro_export]
macro_rules! diagnostics {
    ($($name:ident = $code:literal, $level:ident, $tag:literal, $text:literal;)*) => {
        $(pub static $name: &$crate::DiagnosticKind =
            &$crate::DiagnosticKind { code: $code, tag: $tag, level: $crate::Level::$level, text: $text };)*
        pub static ALL: &[&$crate::DiagnosticKind] = &[$($name),*];
    };
}

#[derive(Debug)]
pub struct Diagnostic {
    pub kind: &'static DiagnosticKind,
    pub severity: Severity,
    pub pos: Pos,
    pub message: String,
    pub fix: Option<Fix>,
}

/// An edit that would put the source right: `text` takes the place of `length` bytes of a file.
#[derive(Debug)]
pub struct Fix {
    pub pos: Pos,
    pub length: u32,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct DiagnosticOptions {
    pub no_warnings: bool,
    pub warnings_are_errors: bool,
    pub pedantic: bool,
    pub pedantic_errors: bool,
    pub in_system_headers: bool,
    pub is_permissive: bool,
    pub shows_remarks: bool,
    /// `-W<tag>` and `-Wno-<tag>`.
    pub enabled: FxHashMap<String, bool>,
    /// `-Werror=<tag>` and `-Wno-error=<tag>`.
    pub as_error: FxHashMap<String, bool>,
    /// Stop after this many errors; 0 for no limit.
    pub max_errors: usize,
}

/// A file keeps only what the source asked for: the options and messages belong to one run.
#[derive(Debug, Stored)]
pub struct Diagnostics {
    #[stored(skip)]
    pub options: DiagnosticOptions,
    /// How many `__extension__` operands enclose the current token.
    #[stored(skip)]
    pub extension_depth: u32,
    pub pragmas: WarningPragmas,
    #[stored(skip)]
    list: Vec<Diagnostic>,
    #[stored(skip)]
    errors: usize,
    #[stored(skip)]
    stopped: bool,
    #[stored(skip)]
    last_was_shown: bool,
    #[stored(skip)]
    errors_in_macros: FxHashSet<(u16, Pos, Pos)>,
}

impl Diagnostics {
    pub fn new(options: DiagnosticOptions) -> Self {
        Self {
            options,
            extension_depth: 0,
            pragmas: WarningPragmas::default(),
            list: Vec::new(),
            errors: 0,
            stopped: false,
            last_was_shown: false,
            errors_in_macros: FxHashSet::default(),
        }
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.list
    }

    /// Adds those of a unit whose sources were appended to this one's.
    pub fn append(&mut self, other: Self, shift: Shift) {
        self.pragmas.append(other.pragmas, shift);
        self.list.extend(other.list.into_iter().map(|it| Diagnostic {
            pos: shift.apply(it.pos),
            fix: it.fix.map(|fix| Fix { pos: shift.apply(fix.pos), ..fix }),
            ..it
        }));
        self.errors += other.errors;
        self.stopped |= other.stopped;
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// A fatal error or the error limit was met: read no further.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub(crate) fn severity(
        &mut self,
        kind: &DiagnosticKind,
        pos: Pos,
        sources: &SourceMap,
    ) -> Option<Severity> {
        // A system header's macro may use extensions, but breaking a constraint with one, as in
        // `int i = NULL`, is its user's doing.
        let is_in_system_header = || match kind.level {
            Level::Lenient => sources.is_in_system_header(pos),
            _ => sources.is_in_system_header(pos) || sources.is_spelled_in_system_header(pos),
        };
        let severity = match kind.level {
            Level::Note => return self.last_was_shown.then_some(Severity::Note),
            _ if self.stopped => None,
            Level::Fatal => Some(Severity::Fatal),
            Level::Error if self.is_repeated(kind, pos, sources) => None,
            Level::Error => Some(Severity::Error),
            Level::Lowerable if !self.is_lowered(kind, pos, sources) => Some(Severity::Error),
            // As in GCC, `-w` also silences what other options made errors.
            _ if self.options.no_warnings => None,
            _ => self
                .warning_severity(kind, pos, sources)
                .filter(|_| self.options.in_system_headers || !is_in_system_header()),
        };
        self.last_was_shown = severity.is_some();
        severity
    }

    fn is_lowered(&self, kind: &DiagnosticKind, pos: Pos, sources: &SourceMap) -> bool {
        let options = &self.options;
        options.is_permissive
            || [&options.enabled, &options.as_error].iter().any(|named| named.get(kind.tag) == Some(&false))
            || self.pragmas.action([kind.tag; 2], pos, sources).is_some()
    }

    /// Whether a warning may be shown anywhere, and so is worth looking for.
    pub fn may_show(&self, kind: &DiagnosticKind) -> bool {
        let by_default = kind.level != Level::Optional || self.options.shows_remarks;
        self.options.enabled.get(kind.tag).copied().unwrap_or(by_default)
            || self.pragmas.ever_turns_on(kind.tag)
    }

    /// Whether this error was given for the same token of the same line already, as happens when a macro
    /// uses an argument or another macro twice. Its notes are then left out with it.
    fn is_repeated(&mut self, kind: &DiagnosticKind, pos: Pos, sources: &SourceMap) -> bool {
        let key = (kind.code, sources.spelling(pos), sources.expansion_point(pos));
        pos.is_in_macro() && !self.errors_in_macros.insert(key)
    }

    /// Gives a fix to the diagnostic that was reported last, if that was shown.
    pub fn offer(&mut self, fix: Fix) {
        if let Some(diagnostic) = self.list.last_mut().filter(|_| self.last_was_shown) {
            diagnostic.fix = Some(fix);
        }
    }

    fn warning_severity(&self, kind: &DiagnosticKind, pos: Pos, sources: &SourceMap) -> Option<Severity> {
        let options = &self.options;
        let (by_default, group) = match kind.level {
            Level::Extension if self.extension_depth > 0 => return None,
            Level::Extension => (options.pedantic, "pedantic"),
            Level::Optional => (false, kind.tag),
            _ => (true, kind.tag),
        };
        match self.pragmas.action([kind.tag, group], pos, sources) {
            Some(WarningAction::Ignore) => return None,
            Some(WarningAction::Warn) => return Some(Severity::Warning),
            Some(WarningAction::Error) => return Some(Severity::Error),
            None => {}
        }
        let is_enabled = options.enabled.get(kind.tag).copied();
        if !is_enabled.unwrap_or(by_default) {
            let is_remark = options.shows_remarks && kind.level == Level::Optional && is_enabled.is_none();
            return is_remark.then_some(Severity::Remark);
        }
        let breaks_standard = matches!(kind.level, Level::Lenient | Level::Extension);
        let by_default = options.warnings_are_errors || breaks_standard && options.pedantic_errors;
        let is_error = options.as_error.get(kind.tag).or_else(|| options.as_error.get(group));
        Some(if is_error.copied().unwrap_or(by_default) { Severity::Error } else { Severity::Warning })
    }

    pub fn add(
        &mut self,
        kind: &'static DiagnosticKind,
        severity: Severity,
        pos: Pos,
        arguments: &[&dyn Display],
    ) {
        self.list.push(Diagnostic {
            kind,
            severity,
            pos,
            message: substitute(kind.text, arguments),
            fix: None,
        });
        if severity >= Severity::Error {
            self.errors += 1;
            self.stopped = severity == Severity::Fatal || self.errors == self.options.max_errors;
        }
    }
}

fn substitute(template: &str, arguments: &[&dyn Display]) -> String {
    let mut message = String::new();
    let mut rest = template;
    while let Some(next) = rest.chars().next() {
        if let [b'{', digit @ b'0'..=b'9', b'}', ..] = rest.as_bytes() {
            // Writing to a string cannot fail.
            let _ = write!(message, "{}", arguments[usize::from(digit - b'0')]);
            rest = &rest[3..];
        } else {
            message.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    message
}
