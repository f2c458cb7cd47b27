//! Conditional inclusion, and noticing include guards (C23 6.10.2).

use portico_base::{Compilation, Pos, Symbol, TokenKind};

use crate::directive::Directive;
use crate::messages::*;
use crate::preprocessor::Event;
use crate::{Preprocessor, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
}

impl Branch {
    fn name(self) -> &'static str {
        ["if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Conditional {
    pos: Pos,
    latest: Branch,
    /// No later group is to be taken.
    is_settled: bool,
    is_in_skipped_group: bool,
}

/// Whether a file is all one `#ifndef NAME` group, so that it need not be read while `NAME` is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    Unseen,
    Open(Symbol),
    Whole(Symbol),
    Absent,
}

impl Preprocessor {
    /// Carries out a conditional directive whose `#` is at `offset`. Returns whether the group after
    /// it is skipped.
    pub(crate) fn branch(
        &mut self,
        branch: Branch,
        offset: usize,
        pos: Pos,
        is_skipping: bool,
        compilation: &mut Compilation,
    ) -> bool {
        if matches!(branch, Branch::If | Branch::Ifdef | Branch::Ifndef) {
            if self.lexer.guard == Guard::Unseen {
                self.lexer.guard =
                    self.opening_guard(branch, offset, compilation).map_or(Guard::Absent, Guard::Open);
            }
            let is_taken = !is_skipping && self.test(branch, pos, compilation);
            let is_settled = is_skipping || is_taken;
            self.conditionals.push(Conditional {
                pos,
                latest: branch,
                is_settled,
                is_in_skipped_group: is_skipping,
            });
            return !is_taken;
        }
        let open = &mut self.conditionals[self.lexer.outer_conditionals..];
        let is_outermost = open.len() == 1;
        let Some(conditional) = open.last_mut() else {
            compilation.report(BRANCH_WITHOUT_IF, pos, &[&branch.name()]);
            return false;
        };
        if conditional.latest == Branch::Else && branch != Branch::Endif {
            compilation.report(BRANCH_AFTER_ELSE, pos, &[&branch.name()]);
            compilation.report(CONDITIONAL_BEGAN_HERE, conditional.pos, &[]);
        } else {
            conditional.latest = branch;
        }
        let Conditional { is_settled, is_in_skipped_group, .. } = *conditional;
        if !is_in_skipped_group {
            match branch {
                Branch::Else | Branch::Endif => self.expect_line_end(branch.name(), compilation),
                Branch::Elifdef | Branch::Elifndef if !self.rules.c23 => {
                    compilation.report(C23_FEATURE, pos, &[&format_args!("#{}", branch.name())]);
                }
                _ => {}
            }
        }
        if is_outermost && let Guard::Open(name) = self.lexer.guard {
            let text = self.lexer.text.bytes();
            let is_whole = branch == Branch::Endif
                && scan::next_token_start(text, self.lexer.at, &self.rules) == text.len();
            self.lexer.guard = if is_whole { Guard::Whole(name) } else { Guard::Absent };
        }
        if branch == Branch::Endif {
            self.conditionals.pop();
            return is_in_skipped_group;
        }
        let is_taken = !is_settled && self.test(branch, pos, compilation);
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.is_settled |= is_taken;
        }
        !is_taken
    }

    fn test(&mut self, branch: Branch, pos: Pos, compilation: &mut Compilation) -> bool {
        match branch {
            Branch::If | Branch::Elif => {
                self.condition(branch.name(), pos, compilation).is_some_and(|value| value.is_true())
            }
            Branch::Else | Branch::Endif => true,
            _ => self.macro_name(branch.name(), compilation).is_some_and(|name| {
                self.expect_line_end(branch.name(), compilation);
                self.macros.test(name) == matches!(branch, Branch::Ifdef | Branch::Elifdef)
            }),
        }
    }

    /// The name in `#ifndef NAME` or `#if !defined(NAME)`, if that is the first thing in the file.
    fn opening_guard(&self, branch: Branch, offset: usize, compilation: &mut Compilation) -> Option<Symbol> {
        let text = self.lexer.text.bytes();
        if scan::next_token_start(text, 0, &self.rules) != offset {
            return None;
        }
        let tokens = scan::line_tokens(text, self.lexer.at, self.rules).take(6);
        let spellings: Vec<_> = tokens.map(|(start, scanned)| &text[start..scanned.end]).collect();
        let name = match (branch, &spellings[..]) {
            (Branch::Ifndef, [name])
            | (Branch::If, [b"!", b"defined", name] | [b"!", b"defined", b"(", name, b")"]) => name,
            _ => return None,
        };
        Some(compilation.lexicon.intern(name))
    }

    /// Skips lines until a group is taken or the conditional ends.
    pub(crate) fn skip_groups(&mut self, compilation: &mut Compilation) {
        let after = self.lexer.pos();
        let before = self.skip_to_directive(compilation);
        let before = self.lexer.pos_at(before);
        self.record(|| Event::Skip { after, before });
    }

    /// Gives the offset of the directive that ended the skipping, or of the end of the file.
    fn skip_to_directive(&mut self, compilation: &mut Compilation) -> usize {
        loop {
            let text = self.lexer.text.bytes();
            let start = scan::next_token_start(text, self.lexer.at, &self.rules);
            self.lexer.at = start;
            let Some(first) = text.get(start) else { return start };
            if matches!(first, b'#' | b'%')
                && let hash = scan::scan_rarely(text, start, &self.rules)
                && hash.kind == TokenKind::Hash
            {
                self.lexer.at = hash.end;
                if let (Directive::Branch(branch), name) = self.directive_name(compilation) {
                    self.is_in_directive = true;
                    let is_skipping = self.branch(branch, start, self.lexer.pos_at(name), true, compilation);
                    self.end_directive(compilation);
                    if !is_skipping {
                        return start;
                    }
                }
            }
            self.skip_line(compilation);
        }
    }

    pub(crate) fn close_conditionals(&mut self, compilation: &mut Compilation) {
        for conditional in self.conditionals.drain(self.lexer.outer_conditionals..).rev() {
            compilation.report(UNTERMINATED_CONDITIONAL, conditional.pos, &[&conditional.latest.name()]);
        }
    }
}
