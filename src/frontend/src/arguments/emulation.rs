//! What follows from `--emulate`, and the options that builds give a compiler that they take for Clang.

use portico_base::Language;

use super::Parser;
use super::flags::is_listed;

/// These steer only the look of Clang's output, or ask for what Portico does anyway.
const WITHOUT_EFFECT: &str = "\
    -Qunused-arguments -fansi-escape-codes -fcaret-diagnostics -fdiagnostics-absolute-paths \
    -fdiagnostics-show-note-include-stack -fintegrated-as -fmacro-backtrace-limit=* -fno-addrsig \
    -fno-limit-debug-info -flimit-debug-info -fstandalone-debug -fno-standalone-debug -fno-spell-checking";

impl Parser {
    /// Returns whether `option` is one of these.
    pub(super) fn clang_option(&mut self, option: &str) -> bool {
        match option.strip_prefix("-ferror-limit=").and_then(|limit| limit.parse().ok()) {
            Some(limit) => self.line.options.diagnostics.max_errors = limit,
            None => return is_listed(WITHOUT_EFFECT, option),
        }
        true
    }

    pub(super) fn take_default_standards(&mut self) {
        let options = &mut self.line.options;
        let Some(emulation) = options.emulation.filter(|_| !self.has_ansi) else { return };
        let given = &self.line.language_options;
        let is_open = |language| !given.iter().any(|row| row.0 == language && row.1.starts_with("-std="));
        let (c, cxx) = emulation.default_standards();
        if is_open(Language::C) {
            options.standard = c;
        }
        if is_open(Language::Cxx) {
            options.cxx_standard = cxx;
        }
    }
}
