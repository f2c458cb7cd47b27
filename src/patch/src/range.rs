//! From the first and last tokens of a construct, which macros may have produced, to the text that is just it.

use portico_base::{MacroFrame, Pos, Span, TokenKind};
use portico_il::{Form, Syntax, Unit, WrittenExprId};

use crate::{Files, Outcome, Site};

/// Of an expression of C++, whose nodes may start at its last name or lack its object.
pub fn first_token(unit: &Unit, mut id: WrittenExprId) -> Pos {
    use Form::*;
    loop {
        id = match (unit[id].syntax, unit[unit[id].operands].first()) {
            (
                Syntax::Member { .. }
                | Syntax::Operation(
                    Call
                    | Index
                    | Binary(..)
                    | Assign(..)
                    | Conditional
                    | MemberPointer { .. }
                    | Expansion
                    | Step { is_postfix: true, .. },
                ),
                Some(&first),
            ) => first,
            _ => return unit[id].pos,
        };
    }
}

impl Files<'_> {
    /// The first token and the last, in a file or in an argument of a macro; never in a macro's definition.
    pub fn written_range(&self, span: Span) -> Outcome<(Site, usize)> {
        let sources = &self.compilation.sources;
        if span.first == Pos::NONE || span.last == Pos::NONE {
            return Err("the node has no text of its own".into());
        }
        let partial = || "the node is only a part of what a macro expands to".to_owned();
        // `is_invocation` says that `last` is a macro's name, which stands for its arguments too.
        let (mut first, mut last, mut is_invocation, mut is_in_argument) =
            (span.first, span.last, false, false);
        loop {
            match (sources.macro_frame(first), sources.macro_frame(last)) {
                (None, None) => break,
                (Some(start), Some(end))
                    if start.start == end.start
                        && self.are_arguments(first, last)
                        && !self.are_several(first, last) =>
                {
                    (first, last, is_in_argument) = (start.origin, end.origin, true);
                }
                (Some(start), end) if end.is_none_or(|end| end.start <= start.start) => {
                    first = Some(start.site).filter(|_| first == start.start).ok_or_else(partial)?;
                }
                (_, Some(end)) if self.ends_expansion(last, end, is_invocation) => {
                    (last, is_invocation) = (end.site, self.takes_arguments(end))
                }
                _ => return Err(partial()),
            }
        }
        let (start, end) = self
            .site(first)
            .zip(self.site(last))
            .filter(|(start, end)| start.is_beside(end))
            .ok_or("the node does not lie in one file")?;
        let file = &start.file;
        let last = if is_invocation { file.group_end(end.token + 1).ok_or_else(partial)? } else { end.token };
        let outer =
            file.outer_tokens(start.token, last).ok_or("the node's brackets are not all in its text")?;
        if is_in_argument && outer.iter().any(|&token| file.kind(token) == TokenKind::Comma) {
            return Err(partial());
        } else if sources.is_in_system_header(first) {
            return Err("the node is in a system header".into());
        }
        Ok((start, last))
    }

    fn are_arguments(&self, first: Pos, last: Pos) -> bool {
        let origins = (first.0..=last.0).map(|pos| self.compilation.sources.macro_frame(Pos(pos)));
        let origins: Option<Vec<_>> =
            origins.map(|frame| Some(frame.filter(|it| it.is_argument)?.origin)).collect();
        // The same argument may stand twice in a row.
        origins.is_some_and(|origins| origins.iter().skip(1).all(|&origin| origin != origins[0]))
    }

    /// Whether the tokens come from different arguments.
    fn are_several(&self, first: Pos, last: Pos) -> bool {
        let sites = self.spelling(first).zip(self.spelling(last));
        let is_one = sites
            .and_then(|(start, end)| Some((start.file.outer_tokens(start.token, end.token)?, start.file)));
        is_one.is_some_and(|(outer, file)| outer.iter().any(|&token| file.kind(token) == TokenKind::Comma))
    }

    fn takes_arguments(&self, frame: MacroFrame) -> bool {
        self.site(frame.definition).is_some_and(|Site { file, token }| file.touches_parenthesis(token))
    }

    fn ends_expansion(&self, mut last: Pos, frame: MacroFrame, is_invocation: bool) -> bool {
        let sources = &self.compilation.sources;
        let is_inside = |pos| sources.macro_frame(pos).is_some_and(|other| other.start == frame.start);
        let mut depth = 0;
        while is_invocation && is_inside(Pos(last.0 + 1)) {
            last.0 += 1;
            depth += self.spelling(last).map_or(0, |site| site.file.nesting(site.token));
            if depth == 0 {
                break;
            }
        }
        !is_inside(Pos(last.0 + 1))
    }
}
